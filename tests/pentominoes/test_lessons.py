"""The lessons and the welcome, played through on the real window."""

import pytest

from retrogames.core.results import Results
from retrogames.pentominoes import lessons, rules, saved
from retrogames.pentominoes.boards.builtin import BOARDS
from retrogames.pentominoes.outline import middle
from retrogames.pentominoes.pieces import normalised
from retrogames.pentominoes.solver import first_solution
from retrogames.pentominoes.windows.play import panels
from retrogames.storage import paths
from retrogames.storage.store import Store
from tests.pentominoes.playing import board, cell, place, slot

each_lesson = pytest.mark.parametrize("lesson", lessons.LESSONS, ids=lambda lesson: lesson.title)


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("retrogames.ui.tutor._WRONG_SECONDS", 0.05)


def stored(player):
    """All but the window's size and the mark of the first opening."""
    player.window.settings.save()
    lines = paths.settings_file().read_text(encoding="utf-8").split("\n[")
    ours = "\n".join(part for part in lines if part.lstrip("[").startswith(("pent", "logs", "dai")))
    return [line for line in ours.splitlines() if "=" in line and "welcomed" not in line]


def words(player):
    return " ".join(player.text.split())


def by_mouse(player, piece):
    player.click(slot(player, piece.letter))
    for button in ["Rotate"] * 4 + ["Flip"] + ["Rotate"] * 4:
        if player.window.table.hand.shapes[piece.letter] == normalised(piece.cells):
            break
        player.click(button)
    player.click(cell(player, *middle(piece.cells)))


def by_keys(player, piece):
    player.keys("plus")
    hand = player.window.table.hand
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
    player.menu("Lessons", lesson.title)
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
    assert mistakes >= 2
    assert lesson.steps[-1].text in words(player)
    assert "SOLVED!" in player.text
    assert stored(player) == before
    player.click("Leave")
    assert board(player) == ordinary
    assert stored(player) == before
    assert not list(Results(Store()).every("pentominoes"))


@each_lesson
def test_the_card_hides_neither_the_board_nor_the_picker_nor_the_buttons(play, lesson):
    player = play("pentominoes")
    player.menu("Lessons", lesson.title)
    card, zones = panels.LESSON_CARD, {zone.name: zone.box for zone in player.window.scene.zones}
    assert player.window.table.grid().box.right < card.x
    assert all(box.y > card.bottom for box in player.window.table.picker.slots.values())
    assert min(zones["Rotate"].x, zones["Flip"].x) > card.right
    assert not player.is_enabled("Computer", "GO")
    assert not player.is_enabled("Computer", "Hint")


def test_the_pocket_has_seven_numbered_cells_and_is_dead(play):
    player, lesson = play("pentominoes"), lessons.LESSONS[2]
    player.menu("Lessons", lesson.title)
    for step in lesson.steps[:2]:
        place(player, *step.moves[0].put)
    assert "\n".join("1234567") in player.text
    assert lesson.steps[2].shown[0].put[0].cells < board(player).free
    assert first_solution(board(player)) is None
    before = board(player)
    player.click(cell(player, 0, 0))
    assert "Not yet." in player.text
    player.wait(lambda: board(player) == before)


def test_the_first_lesson_needs_its_flip_even_when_it_is_begun_again(play):
    player, lesson = play("pentominoes"), lessons.LESSONS[0]
    player.menu("Lessons", lesson.title)
    player.click(slot(player, "L"))
    player.click("Flip")
    player.menu("Lessons", lesson.title)
    player.click(slot(player, "L"))
    for _ in range(4):
        player.click("Rotate")
        shape = player.window.table.hand.shapes["L"]
        assert shape != normalised(lesson.steps[3].moves[0].put[0].cells)


def test_escape_removes_the_piece_on_trial_and_then_leaves_for_the_chooser(play):
    player = play("pentominoes")
    player.click("Show me how")
    player.keys("Return", "plus", "Escape")
    assert lessons.LESSONS[0].title in player.text
    player.keys("Escape")
    assert "The originals" in player.text
    assert "Back" not in player.text
    assert lessons.GOAL not in player.text
    assert stored(player) == []
    player.click("5x5")
    assert board(player) == BOARDS["5x5"]
    assert not player.is_enabled("Edit", "Undo")


def test_closing_in_a_lesson_before_any_board_leaves_no_bookmark(play):
    player = play("pentominoes")
    assert lessons.GOAL in player.text
    player.click("Show me how")
    player.keys("Return", "plus", "Return")
    player.close()
    player = play("pentominoes")
    assert "The originals" in player.text
    assert lessons.GOAL not in player.text
    assert player.window.settings[saved.CURRENT] is None


def test_a_first_opening_on_a_board_has_the_welcome_until_a_move(play):
    player = play("pentominoes", boards=[BOARDS["5x5"]])
    assert lessons.GOAL in player.text
    player.keys("plus", "Return")
    assert lessons.GOAL not in player.text


def test_a_set_of_boards_outlasts_a_lesson(play):
    player = play("pentominoes", boards=[BOARDS["5x5"], BOARDS["5x6"]])
    player.menu("Lessons", lessons.LESSONS[0].title)
    assert not player.is_enabled("Game", "Other puzzles", "Next board")
    player.click("Leave")
    assert "1 of 2: 5x5" in player.text
