"""Every search, held against a brute force that shares no code with it."""

from itertools import count
from random import Random

import pytest

from retrogames.pentominoes import Board, solutions
from retrogames.pentominoes.board import canonical
from retrogames.pentominoes.pieces import Placement, normalised, shifted
from retrogames.pentominoes.sets import TWELVE
from retrogames.pentominoes.solver import (
    Tally,
    first_solution,
    obstacle,
    plan,
    sweep,
    tally,
)
from retrogames.pentominoes.solver.backtrack import (
    Backtracker,
    Puzzle,
    corner_or_piece,
    scarcest_piece,
    tightest_corner,
)
from retrogames.pentominoes.solver.plan import watch


def brute_force(board):
    """The List form of every solution: fill the first free cell in every way, or skip it."""
    starting = {
        cell: [
            Placement(letter, cells)
            for letter in board.unused
            for shape in TWELVE.orientations[letter]
            if (cells := shifted(shape, cell[0] - min(shape)[0], cell[1] - min(shape)[1]))
            <= board.free
        ]
        for cell in board.free
    }

    def fill(free, spare, pieces):
        if len(free) == spare:
            yield str(board.but(pieces=board.pieces.union(pieces.values())))
            return
        cell = min(free)
        for piece in starting[cell]:
            if piece.letter not in pieces and piece.cells <= free:
                yield from fill(free - piece.cells, spare, pieces | {piece.letter: piece})
        if spare:
            yield from fill(free - {cell}, spare - 1, pieces)

    return sorted(fill(board.free, board.spare, {}))


def turns(text):
    rows = text.split("\n")
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield "\n".join(rows)
        yield "\n".join(reversed(rows))


def least_twin(board, solution):
    pairs = zip(turns(str(board)), turns(solution), strict=True)
    return min(twin for turned, twin in pairs if turned == str(board))


def block(rows, columns):
    return frozenset((row, column) for row in range(rows) for column in range(columns))


def small_board(random):
    """A box with holes or blanks, which are often mirrored or turned to keep it symmetric."""
    while True:
        rows, columns = random.randint(2, 5), random.randint(3, 7)
        box = block(rows, columns)
        holes = set(random.sample(sorted(box), random.randint(0, 4)))
        mirrored = {(rows - 1 - row, column) for row, column in holes}
        turned = {(rows - 1 - row, columns - 1 - column) for row, column in holes}
        transposed = {(column, row) for row, column in holes}
        holes = box & (holes | random.choice([holes, mirrored, turned, transposed]))
        if len(box - holes) in (5, 10, 15, 20):
            if random.random() < 0.3:
                return Board(box, blanks=holes)
            return Board(normalised(box - holes))


def begun(random, board, left):
    """A solution with some pieces lifted; half the time, one is put back wherever it fits."""
    solved = first_solution(board)
    if not solved:
        return board
    row, column = random.choice(sorted(board.cells))
    pieces = sorted(
        solved.pieces,
        key=lambda piece: (
            min(abs(r - row) + abs(c - column) for r, c in piece.cells),
            piece.letter,
        ),
    )
    board = board.but(pieces=frozenset(pieces[left:]))
    if random.random() < 0.5:
        puzzle = Puzzle(board)
        places = [move for move, spots in enumerate(puzzle.problem.places) if len(spots) > 1]
        board = puzzle.solved((random.choice(places),))
    return board


def random_board(seed):
    random = Random(seed)
    if seed % 4 == 0:
        return begun(random, small_board(random), 3)
    if seed % 4 == 1:
        rows, columns = random.choice([(6, 10), (7, 9), (8, 8), (4, 16), (6, 11)])
        blanks = random.sample(sorted(block(rows, columns)), random.randint(0, rows * columns > 60))
        board = Board(block(rows, columns), blanks=frozenset(blanks))
        return begun(random, board, 3 if board.spare else 5)
    return small_board(random)


def assert_tiles(board, solved):
    assert solved.pieces >= board.pieces
    for piece in solved.pieces - board.pieces:
        board = board.with_piece(piece)  # which refuses an overlap, a wrong shape or a repeat
    assert board == solved
    assert solved.is_solved


@pytest.mark.parametrize("seed", range(48))
def test_the_solver_agrees_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr(plan, "_TURNS_ALONE", seed % 3)
    monkeypatch.setattr(plan, "_PATIENCE", 0)
    board = random_board(seed)
    expected = brute_force(board)
    classes = sorted({least_twin(board, solution) for solution in expected})

    raw = list(solutions(board, raw=True))
    for solved in raw:
        assert_tiles(board, solved)
    assert sorted(map(str, raw)) == expected
    assert sorted(least_twin(board, str(solved)) for solved in solutions(board)) == classes
    assert sorted(str(position) for position in watch(board) if position.is_solved) == expected
    assert tally(board) == Tally(len(classes), len(expected), 1.0)
    assert first_solution(board) in (raw or [None])
    assert not (expected and obstacle(board))
    assert all(canonical(solved) == min(turns(str(solved))) for solved in raw[:3])


def board_to_search(seed):
    """The searches are never given a board that is solved or has a simple obstacle."""
    boards = (random_board(seed + 100 * attempt) for attempt in count())
    return next(board for board in boards if not board.is_solved and not obstacle(board))


@pytest.mark.parametrize("seed", range(48, 72))
def test_each_search_agrees_with_brute_force(seed, monkeypatch):
    """The sweep gets any order at all, and at times so little memory that it works in parts."""
    board = board_to_search(seed)
    random = Random(seed)
    monkeypatch.setattr(sweep, "_MEMORY", random.choice([0, 100_000, 100_000_000]))
    puzzle = Puzzle(board)
    order = random.sample(list(puzzle.grid.cells), len(board.free))
    rules = [corner_or_piece, scarcest_piece] if board.spare else [tightest_corner]
    searches = [Backtracker(puzzle, rule, puzzle.sensible) for rule in rules]
    expected = brute_force(board)
    for search in *searches, sweep.Sweep(puzzle, order, puzzle.sensible):
        tilings = [puzzle.tiling(report.moves) for report in search.run() if report.solved]
        assert sorted(str(puzzle.solved(tiling)) for tiling in tilings) == expected
    monkeypatch.setattr(sweep, "_MOST_PAIRS", random.choice([0, 30, 1_000_000]))
    reports = sweep.Sweep(puzzle, order, puzzle.sensible).run(lambda _move: 1)
    assert sum(report.counted for report in reports) == len(expected)


def test_symmetry_on_a_board_with_a_spare_cell():
    """This is beyond brute force, so the check is a sweep that knows nothing of symmetry."""
    cross = Placement("X", shifted(TWELVE.orientations["X"][0], 1, 0))
    board = Board(block(20, 3) | {(20, 1)}).with_piece(cross)
    puzzle = Puzzle(board)
    reports = sweep.Sweep(puzzle, list(puzzle.grid.cells), puzzle.moves).run()
    tilings = [puzzle.tiling(report.moves) for report in reports if report.solved]
    expected = sorted(str(puzzle.solved(tiling)) for tiling in tilings)
    classes = sorted({least_twin(board, solution) for solution in expected})
    assert len(expected) == 2 * len(classes) > 0
    assert sorted(map(str, solutions(board, raw=True))) == expected
    assert sorted(least_twin(board, str(solved)) for solved in solutions(board)) == classes
