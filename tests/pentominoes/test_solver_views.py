"""Every view of the Solver and the Demo: its words, its reach by keys or mouse, and its calm."""

from itertools import pairwise

import pytest

from retrogames.core.game import CALM
from retrogames.language import tr
from retrogames.pentominoes import solutions
from retrogames.pentominoes.library import BOARDS, named, rectangle
from retrogames.pentominoes.solver_window.editor import PANEL
from retrogames.pentominoes.solver_window.results import Results
from retrogames.pentominoes.widgets.sheet import TRACK
from tests import inspection
from tests.pixels import photograph


@pytest.fixture
def on(play):
    return lambda *boards: play("pentominoes", boards=boards, solver=True)


def cards(player):
    """The numbers of those that show a solution."""
    drawn = player.window.view._drawn.values()
    return [int(card.name) for card in drawn if card.board.is_solved]


def wait_for_sheet(player):
    player.wait(lambda: cards(player) == [index + 1 for index in player.window.view.in_sight])


def solver_states(player):
    window = player.window
    player.wait(lambda: window.results.is_counted)
    player.keys("s")
    player.wait(lambda: window.results.solution)
    yield "a solution"
    player.keys("b")
    wait_for_sheet(player)
    yield "the sheet"
    for key in "f", "g":
        player.keys(key)
        yield player.wait_for_dialog().top.title()
        window.dialog.close()
    player.keys("m")
    yield "making a puzzle"
    player.wait(lambda: window.view.puzzle)
    yield "a puzzle"
    player.keys("Escape", "t")
    yield "a piece in hand"
    player.keys("Escape", "1", "Return")
    yield "the pen"
    player.keys("Return")
    player.wait(lambda: window.results.impossibility)
    yield "no solution"
    player.keys("Control-Next")
    player.keys("c")
    player.wait(lambda: (tally := window.results.tally) and tally.raw)
    yield "a count"
    player.keys("Escape", "e", "0")
    yield "no pieces"
    player.keys("4", "d", "space", "Up", "Up", "space")
    yield "drawing a piece"
    player.keys("Return")
    yield "a broken piece"
    player.keys("F3")
    yield "the boards"
    window.load([named("soma")])
    player.keys("s")
    player.wait(lambda: window.results.solution)
    player.keys("comma")
    yield "a solid"
    player.keys("1")
    yield "a layer"
    player.keys("e")
    yield "solid pieces"
    player.copy("aaaaabbbbb\n" * 6)
    player.keys("Control-v")
    player.wait_for_dialog()
    yield "an unclear paste"


def faults_in(player, states, *checks):
    player.window.top.geometry("{}x{}".format(*player.window.SIZE))
    player.wait(lambda: player.window.scene.scale == 1)
    return [(state, fault) for state in states for check in checks for fault in check(player)]


def test_every_view_is_translated_and_fits(on, stretched, monkeypatch):
    # The pseudo-language does not reach the process that words the reason.
    fail = Results._fail
    monkeypatch.setattr(Results, "_fail", lambda self, why: fail(self, type(why)(tr(str(why)))))
    player = on(BOARDS["5x5"], rectangle(9, 9))
    assert not faults_in(player, solver_states(player), inspection.unmarked, inspection.misfits)


def test_every_view_is_legible(on):
    player = on(BOARDS["5x5"], rectangle(9, 9))
    assert not faults_in(player, solver_states(player), inspection.misfits, inspection.faint)


def test_the_demo_is_translated_and_fits_in_each_state(play, stretched):
    player = play("pentominoes", demo=True)

    def states():
        player.keys("space")
        player.window.load([BOARDS["5x3"], rectangle(3, 4)])
        player.wait(lambda: player.window.laid == 3)
        yield "paused"
        player.keys("Right")
        yield "solving"
        player.wait(lambda: not player.window._is_solving)
        yield "no solution"

    assert not faults_in(player, states(), inspection.unmarked, inspection.misfits)


def test_a_piece_is_drawn_by_keys(on):
    player = on(rectangle(4, 6))
    player.keys("e", "0", "d", "space", "Down", "Down", "space", "Return")
    assert "joined" in player.text
    player.keys("w", *["Right"] * 5, "space", "Left", "space", "Left", "space", "Left", "space")
    player.keys("space", "Return")
    assert str(player.window.results.board.set) == "1x3"
    player.keys("plus")  # the keys are the shelf's again
    assert player.reads_after("Piece cells") == "6"
    player.keys("d", "Escape")
    assert "Draw a piece" in player.text
    player.keys("Escape")
    assert "Draw a piece" not in player.text


def test_the_sheet_is_paged_by_buttons_and_repainted_a_few_cards_a_frame(on, monkeypatch):
    player = on(BOARDS["5x5"])
    player.wait(lambda: player.window.results.is_counted)
    player.click("Browse")
    wait_for_sheet(player)
    scene, page = player.window.scene, len(cards(player))
    frames, render = [set(cards(player))], scene.render

    def watched(draw):
        render(draw)
        frames.append(set(cards(player)))

    monkeypatch.setattr(scene, "render", watched)
    player.click("▶")
    wait_for_sheet(player)
    assert cards(player)[0] == page + 1
    player.click("◀")
    player.wheel(PANEL, 1)
    wait_for_sheet(player)
    assert max(len(old ^ new) for old, new in pairwise(frames)) <= 10 < page
    player.drag((TRACK.centre[0], TRACK.centre[1]), (TRACK.centre[0], TRACK.bottom))
    wait_for_sheet(player)
    assert cards(player)[-1] == len(list(solutions(BOARDS["5x5"])))


def test_nothing_moves_by_itself_in_a_calm_solver(on):
    player = on(BOARDS["5x3"])
    player.window.settings[CALM] = True
    player.wait(lambda: player.window.results.is_counted)
    player.keys("t")
    first = photograph(player)
    for _ in range(4):
        player.idle(0.15)
        assert photograph(player) == first


@pytest.mark.parametrize(("tool", "pictures"), [("solver", 3), ("demo", 2)])
def test_the_help_page_has_pictures(play, tool, pictures):
    player = play("pentominoes", **{tool: True})
    player.keys("F1")
    said = [scene.texts for scene in player.wait_for_dialog().scenes]
    assert len(said) == pictures
    assert all(set(texts) & set("FILNPTUVWXYZ") for texts in said)  # the labels of pieces
    assert (tool == "solver") == ("In all: 4" in said[1])


def test_a_solid_takes_no_room_from_the_toolbar(on):
    player = on(BOARDS["5x3"])
    flat = player.pixels("Paint"), player.pixels("Save")
    player.window.load([named("soma")])
    assert (player.pixels("Paint"), player.pixels("Save")) == flat
    player.click("Paint")
    player.click("3D")
    assert player.window.is_in_3d
