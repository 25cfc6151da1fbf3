"""The lessons and the welcome, played through on the real window."""

import pytest

from retrogames.core.results import Results
from retrogames.pentominoes import lessons, rules
from retrogames.pentominoes.library import BOARDS
from retrogames.pentominoes.pieces import middle, normalised
from retrogames.pentominoes.solver import first_solution
from retrogames.storage.store import Store
from tests.pentominoes.playing import board, cell, is_won, place, slot, words, zones
from tests.player import Player

each_lesson = pytest.mark.parametrize("lesson", lessons.LESSONS, ids=lambda lesson: lesson.title)


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("retrogames.ui.tutor._WRONG_SECONDS", 0.05)


def stored(player):
    """All but the marks of the first opening."""
    store = player.window.store
    store.save()
    records = store.rows("SELECT key, value FROM records WHERE game = 'pentominoes'")
    saves = store.rows("SELECT slot, puzzle, log FROM saves")
    moves = [(slot, puzzle, log.split()[1:]) for slot, puzzle, log in saves]
    return [row for row in records + moves if row[0] != "welcomed"]


def begin(player, lesson):
    player.menu("Help", "Lessons")
    player.answer(lesson.title)


def by_mouse(player, piece):
    player.click(slot(player, piece.letter))
    for button in ["Rotate"] * 4 + ["Flip"] + ["Rotate"] * 4:
        if player.window.hand.shapes[piece.letter] == normalised(piece.cells):
            break
        player.click(button)
    player.click(cell(player, *middle(piece.cells)))


def by_keys(player, piece):
    player.keys("plus")
    hand = player.window.hand
    for _ in range(12):
        if hand.trial != piece:
            player.keys("Down" if hand.letter == piece.letter else "Right")
    assert hand.trial == piece
    player.keys("Return")


@each_lesson
@pytest.mark.parametrize("lay", [by_mouse, by_keys])
def test_a_lesson_is_played_through_with_wrong_moves_and_leaves_no_trace(play, lesson, lay):
    player = play("pentominoes")
    player.click("5x5")
    player.keys("plus", "Return")
    ordinary = board(player)
    player.keys("b")  # which stops the clock
    before, mistakes = stored(player), 0
    begin(player, lesson)
    for step in lesson.steps[:-1]:
        assert step.text in words(player)
        if not step.moves:
            player.click("Next") if lay is by_mouse else player.keys("Return")
        for move in step.moves:
            start = board(player)
            fits = rules.fits_at_next_cell(start).values()
            if wrong := next((fit for ways in fits for fit in ways if fit not in move.put), None):
                lay(player, wrong)
                assert "Not " in player.text
                player.wait(lambda start=start: board(player) == start)
                mistakes += 1
            if move.put:
                lay(player, *move.put)
            elif lay is by_mouse:
                player.click(cell(player, *min(move.take[0].cells)))
            else:
                player.keys("Escape")
    assert mistakes >= 1
    assert lesson.steps[-1].text in words(player)
    assert board(player).is_solved
    assert stored(player) == before
    player.keys("Escape")
    assert board(player) == ordinary
    assert stored(player) == before
    assert not list(Results(Store()).every("pentominoes"))


@each_lesson
def test_the_card_hides_neither_the_board_nor_the_picker_nor_the_buttons(play, lesson):
    player = play("pentominoes")
    begin(player, lesson)
    boxes = zones(player)
    card = boxes["Card"]
    assert player.window.grid.box.right < card.x
    assert all(box.y > card.bottom for box in player.window.picker.slots.values())
    assert min(boxes["Rotate"].x, boxes["Flip"].x) > card.right
    assert not player.is_enabled("Assist", "Solve for me (GO)")
    assert not player.is_enabled("Assist", "Hint")


def test_the_pocket_has_seven_numbered_cells_and_is_dead(play):
    player, lesson = play("pentominoes"), lessons.LESSONS[3]
    begin(player, lesson)
    for step in lesson.steps[:2]:
        place(player, *step.moves[0].put)
    assert "\n".join("1234567") in player.text
    assert lesson.steps[2].shown[0].put[0].cells < board(player).free
    assert first_solution(board(player)) is None
    before = board(player)
    player.click(cell(player, 0, 0))
    assert "Not that one." in player.text
    player.wait(lambda: board(player) == before)


def test_the_lesson_on_turning_needs_its_flip_even_when_it_is_begun_again(play):
    player, lesson = play("pentominoes"), lessons.LESSONS[1]
    begin(player, lesson)
    player.click(slot(player, "L"))
    player.click("Flip")
    begin(player, lesson)
    player.click(slot(player, "L"))
    for _ in range(4):
        player.click("Rotate")
        shape = player.window.hand.shapes["L"]
        assert shape != normalised(lesson.steps[3].moves[0].put[0].cells)


def test_escape_removes_the_piece_on_trial_and_then_leaves_for_the_chooser(play):
    player = play("pentominoes")
    player.click("Show me how ▶")
    player.keys("plus", "Escape")
    assert lessons.LESSONS[0].title in player.text
    player.keys("Escape")
    assert "The originals" in player.text
    assert lessons.GOAL not in player.text
    player.click("5x5")
    assert board(player) == BOARDS["5x5"]
    assert not player.is_enabled("Edit", "Undo")


def test_closing_in_a_lesson_before_any_board_leaves_no_bookmark(play):
    player = play("pentominoes")
    assert lessons.GOAL in player.text
    player.click("Show me how ▶")
    player.keys("plus", "Return")
    player.close()
    player = play("pentominoes")
    assert "The originals" in player.text
    assert lessons.GOAL not in player.text
    assert stored(player) == []


def test_a_first_opening_on_a_board_has_the_welcome_until_a_move(play):
    player = play("pentominoes", boards=[BOARDS["5x5"]])
    assert lessons.GOAL in player.text
    player.keys("plus", "Return")
    assert lessons.GOAL not in player.text


def test_a_set_of_boards_outlasts_a_lesson(play):
    player = play("pentominoes", boards=[BOARDS["5x5"], BOARDS["5x6"]])
    begin(player, lessons.LESSONS[0])
    assert "▶" not in zones(player)
    player.click("Leave")
    assert "1 of 2: 5x5" in player.text


def test_a_first_win_takes_at_most_15_clicks_from_the_launcher(play, app, errors):
    """The lesson is followed to the letter. Then a piece is tried in the wrong place first."""
    clicks = []

    def click(who, *targets):
        for target in targets:
            clicks.append(target)
            who.click(target)

    click(play(), "Pentominoes")
    player = Player(app.windows[-1], errors)
    click(player, "Show me how ▶")
    click(player, slot(player, "U"), "Rotate", cell(player, 1, 0))
    click(player, slot(player, "X"), cell(player, 1, 2))
    click(player, "Play")
    assert "Challenge 1:" in player.text
    answer = rules.missing_pieces(board(player), first_solution(board(player)))
    for piece, other in zip(answer, reversed(answer), strict=True):
        click(player, slot(player, piece.letter))
        if other not in board(player).pieces:
            click(player, cell(player, *middle(other.cells)))
        if piece not in board(player).pieces:
            click(player, cell(player, *middle(piece.cells)))
    assert is_won(player)
    assert len(clicks) == 13
