import os
import subprocess
import sys
from itertools import islice, pairwise
from pathlib import Path

import pytest

from retrogames import pentominoes
from retrogames.kernel import packing
from retrogames.pentominoes import Board, count, solutions
from retrogames.pentominoes.pieces import Placement, normalised, shifted
from retrogames.pentominoes.solver import (
    Tally,
    first_solution,
    obstacle,
    tally,
)
from retrogames.pentominoes.solver import solutions as search
from retrogames.pentominoes.solver.plan import watch


def block(rows, columns, top=0, left=0):
    return frozenset((top + row, left + column) for row in range(rows) for column in range(columns))


def islands(*shapes):
    placed = [shifted(shape, 9 * (n // 7), 9 * (n % 7)) for n, shape in enumerate(shapes)]
    return Board(frozenset().union(*placed))


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(pentominoes.__file__).parents[2],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    ).stdout


class StopError(Exception):
    pass


@pytest.mark.parametrize(
    ("cells", "distinct", "raw"),
    [
        (block(6, 10), 2339, 9356),
        (block(12, 5), 1010, 4040),
        (block(4, 15), 368, 1472),
        (block(3, 20), 2, 8),
        (block(8, 8) - block(2, 2, 3, 3), 65, 520),
        (block(5, 5), 107, 856),
        (block(1, 5), 1, 1),
    ],
)
def test_published_counts(cells, distinct, raw):
    assert tally(Board(cells)) == Tally(distinct, raw, 1.0)


def test_counting_and_listing_by_the_public_names():
    board = Board(block(5, 3), title="Little")
    assert (count(board), count(board, raw=True)) == (7, 28)
    assert [solved.title for solved in solutions(board)] == ["Little"] * 7


@pytest.mark.parametrize("function", [count, solutions])
def test_text_is_not_a_board(function):
    with pytest.raises(ValueError, match=r"Board\.parse.*not str"):
        function("#####")


def test_importing_loads_neither_the_solver_nor_a_toolkit():
    loaded = python("import sys, retrogames.pentominoes; print(*sys.modules)").split()
    assert not {"tkinter", "PIL", "retrogames.pentominoes.solver"} & set(loaded)


def test_the_order_does_not_depend_on_hashing():
    code = (
        "from itertools import islice; from retrogames.pentominoes import Board, solutions\n"
        "for rows, columns in (5, 4), (9, 9):\n"
        "    board = Board(frozenset((r, c) for r in range(rows) for c in range(columns)))\n"
        "    print(*islice(solutions(board, raw=True), 200))"
    )
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")


def test_a_solved_board_is_its_own_solution():
    solved = first_solution(Board(block(8, 8)))
    assert list(solutions(solved, raw=True)) == list(watch(solved)) == [solved]
    assert (count(solved), first_solution(solved), obstacle(solved)) == (1, solved, None)


I_IN_COLUMN_1 = frozenset({Placement("I", block(5, 1, 0, 1))})


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (Board(frozenset()), "the board is empty"),
        (Board(block(1, 1)), "1 cell is not a multiple of five"),
        (Board(block(6, 10) - {(0, 0)}), "59 cells is not a multiple of five"),
        (
            islands(block(2, 4), block(1, 7)),
            "a cut-off part has 7 cells, which is not a multiple of five",
        ),
        (Board(block(5, 6), I_IN_COLUMN_1), "no piece can cover the cell at row 1, column 1"),
        (Board(block(2, 30)), "the X fits nowhere"),
        (Board(block(2, 64)), "the X fits nowhere"),
        (
            islands(*[block(3, 3)] * 9, block(2, 5)),
            "there is room for only 11 of the 12 pieces still to place",
        ),
    ],
)
def test_simple_obstacles(board, reason):
    assert obstacle(board) == reason
    assert (count(board), first_solution(board)) == (0, None)
    assert list(solutions(board)) == list(watch(board)) == []


@pytest.mark.parametrize(
    "board",
    [
        Board(block(2, 64) | block(3, 6)),
        Board(block(30, 30) - block(26, 26, 2, 2)),
        islands(*[block(3, 4)] * 6, block(1, 5)),
    ],
    ids=["corridor with one room", "thin ring", "islands"],
)
def test_roomy_boards_with_no_solution_are_refused(board):
    assert obstacle(board) is None
    assert (count(board), first_solution(board)) == (0, None)
    assert not any(position.is_solved for position in watch(board))


@pytest.mark.parametrize(
    "cells",
    [
        block(20, 20),
        block(6, 64),
        block(3, 21),
        normalised(frozenset((row, row + column) for row in range(58) for column in range(5))),
    ],
    ids=["20x20", "6x64", "3x21", "diagonal strip"],
)
def test_boards_with_spare_cells_are_solved_lazily(cells):
    board = Board(cells)
    watched = next(position for position in watch(board) if position.is_solved)
    for solved in watched, *islice(solutions(board), 3):
        assert len(solved.pieces) == 12
        assert len(solved.free) == board.spare


@pytest.mark.parametrize("work", [tally, lambda *a, **k: list(search(*a, **k))])
def test_progress_never_falls_and_agrees_with_the_result(work, monkeypatch):
    monkeypatch.setattr(packing, "_REPORT_SECONDS", 0)
    monkeypatch.setattr(packing, "_SHORT_SEARCH", 0)
    heard = []
    work(Board(block(8, 8) - block(2, 2)), progress=heard.append)
    for series in zip(*[each[:3] for each in heard], strict=True):
        assert list(series) == sorted(series)
    assert heard[0].fraction < 0.2
    assert (heard[-1].distinct, heard[-1].fraction) == (5027, pytest.approx(1))
    halfway = next(each for each in heard if each.fraction >= 0.5)
    assert 0.25 < halfway.distinct / 5027 < 0.9


@pytest.mark.parametrize("work", [tally, lambda *a, **k: list(search(*a, **k))])
def test_progress_can_stop_an_endless_search(work):
    calls = iter(range(3))

    def progress(_):
        if next(calls, None) is None:
            raise StopError

    with pytest.raises(StopError):
        work(Board(block(9, 9)), progress=progress)


def test_watching_moves_one_piece_at_a_time_and_never_the_players():
    solved = first_solution(Board(block(6, 10), title="Begun"))
    board = solved.but(pieces=frozenset(sorted(solved.pieces)[:4]))
    positions = [board, *watch(board)]
    assert all(len(a.pieces ^ b.pieces) == 1 for a, b in pairwise(positions))
    assert all(each.pieces >= board.pieces and each.title == "Begun" for each in positions)
    assert solved in positions
    assert positions[-1] == board


def test_watching_meets_every_raw_solution_of_a_symmetric_board():
    board = Board(block(3, 20))
    watched = [str(position) for position in watch(board) if len(position.pieces) == 12]
    assert sorted(watched) == sorted(map(str, solutions(board, raw=True)))
