import string

import pytest

from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.geometry import Box
from tests.pixels import photograph

RUSSIAN = "".join(map(chr, range(0x410, 0x450))) + "\u0401\u0451"
ACCENTED = "ÄÖÜäöüßÁÉÍÓÚÑáéíóúñ¿¡àâêîïôçÇåčřžąęłőű"


@pytest.mark.parametrize("alphabet", [string.ascii_letters + ACCENTED, RUSSIAN, string.digits])
def test_each_letter_has_a_shape_of_its_own(alphabet):
    assert pixelfont.can_draw(alphabet)
    assert len({pixelfont.rows(letter) for letter in alphabet + "?"}) == len(alphabet) + 1
    assert len(set(map(len, pixelfont.rows(alphabet)))) == 1


@pytest.fixture
def show(play):
    player = play()

    def draw(text, **options):
        player.window.draw = lambda scene: scene.text((20, 50), text, "#ffffff", "left", **options)
        player.window.redraw()
        player.settle()
        return player

    return draw


def test_different_texts_look_different_and_no_script_is_a_question_mark(show):
    texts = "?", "E", "É", "\u0416", "\u03a9", "\u674e"
    pictures = [photograph(show(text), Box(0, 20, 100, 60)).tobytes() for text in texts]
    assert len(set(pictures[:4])) == 4
    assert pictures[0] not in pictures[4:]


@pytest.mark.parametrize("room", [500, 260, 150, 60])
def test_a_text_keeps_to_its_room(show, room):
    window = show("Schwierigkeit ändern", dot=4, room=room).window
    left, _, right, _ = window.canvas.bbox("all")
    assert 0.6 * room < (right - left) / window.scene.scale <= room + 2


@pytest.mark.parametrize("share", [1, 0.8, 0.55])
def test_a_long_text_grows_narrow_and_stays_in_pixel_lettering(show, share):
    words = "Zurück zu meinem Spiel"
    room = share * show("").window.scene.text_width(words)
    canvas = show(words, room=room).window.canvas
    assert [canvas.type(item) for item in canvas.find_all() if canvas.bbox(item)] == ["image"]


@pytest.mark.parametrize("stroke", [2, 3, 4, 5])
def test_uprights_are_equally_thick_at_any_width(stroke):
    row = pixelfont.rows("HMЖlu", stroke)[5]
    assert {len(run) for run in row.split(".") if run} == {stroke}
    assert len(row) == pixelfont.width("HMЖlu", stroke)
