from datetime import date

import pytest

from retrogames.pentominoes import count, solutions
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import BOARDS, GROUPS, OTHER_SETS, TRIPLICATIONS
from retrogames.pentominoes.library.calendar import shown_labels, uncovered
from retrogames.pentominoes.pieces import SHAPES
from retrogames.pentominoes.solver.plan import watch


def test_the_groups():
    originals, figures, ladder = GROUPS.values()
    assert list(originals) == ["6x10", "5x12", "4x15", "3x20", "8x8"]
    assert list(ladder) == [f"5x{columns}" for columns in range(3, 12)]
    assert len(figures) == 12
    assert len(set(BOARDS.values())) == 26
    assert all(len(board.cells) == 60 for board in (originals | figures).values())


def test_figures_fit_the_chooser():
    for name, board in GROUPS["Classic figures"].items():
        rows, columns = board.size
        assert rows <= 12 and columns <= 15
        assert name.isalpha() and board.title.isascii() and len(board.title) <= 12


@pytest.mark.parametrize("name", BOARDS)
def test_go_solves_every_board(name):
    assert Board.parse(str(BOARDS[name])) == BOARDS[name]
    assert any(position.is_solved for position in watch(BOARDS[name]))


@pytest.mark.parametrize("name", OTHER_SETS)
def test_go_solves_every_board_of_another_set(name):
    board = OTHER_SETS[name]
    assert name not in BOARDS and board.set.area == len(board.cells)
    assert any(position.is_solved for position in watch(board))


@pytest.mark.parametrize("name", TRIPLICATIONS)
def test_a_triplication_is_its_piece_made_from_nine_others(name):
    solution = next(solutions(Board.named(name)))
    assert {(row // 3, column // 3) for row, column in solution.cells} == SHAPES[name[-1]]
    assert len(solution.placements) == 9 and name[-1] not in solution.set.labels


def test_boards_by_name():
    assert all(Board.named(name.upper()) == board for name, board in (BOARDS | OTHER_SETS).items())
    assert (len(Board.named("8x8").cells), len(Board.named("8\xd79").cells)) == (60, 72)
    before, today, after = date.today(), uncovered(Board.named("calendar")), date.today()
    assert today[:2] in [(day.month, day.day) for day in (before, after)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("unicorn", "no built-in board called 'unicorn'"),
        ("0x5", "the board is empty"),
        ("21x20", "400 in all"),
        ("calendar:02-30", "February has no day 30"),
        ("calendar:25-12", "there is no month 25"),
        ("calendar:May", "as MM-DD"),
    ],
)
def test_bad_names_are_refused(name, message):
    with pytest.raises(ValueError, match=message):
        Board.named(name)


def test_the_calendar_leaves_the_date_uncovered():
    board = Board.named("calendar:12-25")
    rows = "######. #####-. ####### ####### ####### ###-### ###...."
    assert str(board).split("\n") == ["Pieces: L N P U V Y Z 2x3", *rows.split()]
    assert board.title == "Calendar, 25 December"
    assert [shown_labels(board)[cell] for cell in sorted(board.blanks)] == ["Dec", "25"]
    assert (uncovered(board), uncovered(BOARDS["cat"])) == ((12, 25, None), None)
    assert count(board) == 92
