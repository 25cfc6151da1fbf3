"""Whatever we write opens again as the same puzzle."""

import io
import random
from itertools import islice

import pytest

from retrogames.pentominoes import count, solutions
from retrogames.pentominoes.board import Board, read_line, write_line
from retrogames.pentominoes.boardfile import Reading, burrtools, parse, read, with_pieces
from retrogames.pentominoes.boardfile.writing import to_text
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.pieces import block, normalised
from retrogames.pentominoes.printing import render
from retrogames.pentominoes.sets import PieceSet

WORDS = *"LPUYF#", "1x2", "1x2", "1x3", "2x2", "##/#.", "###/#..", ".##/##.", "trominoes"
LARGE = "pentominoes", "one-sided", "hexominoes", "tetrominoes tetrominoes no-flip", "1x2 " * 60


def puzzles(seed, number):
    """Solvable boards, with copies, unflippable pieces, holes, spare cells or pieces to spare."""
    rng = random.Random(seed)
    while number:
        words = " ".join([*rng.choices(WORDS, k=rng.randint(1, 4)), rng.choice(["", "no-flip"])])
        pieces = PieceSet.parse(rng.choice(LARGE) if rng.random() < 0.3 else words)
        whole = sorted(block(rng.randint(1, 4), rng.randint(2, 5)))
        cells = normalised(frozenset(rng.sample(whole, len(whole) - rng.randint(0, 1))))
        board = Board(cells, title=rng.choice(["", "Mine", "III", "Pieces: X"]), set=pieces)
        if rng.random() < 0.2:
            board = board.but(labels=dict(zip(sorted(cells), calendar.LABELS[9:], strict=False)))
        if solved := next(solutions(board), None):
            number -= 1
            yield board, solved


def written(boards, format):
    if format == "text":
        return "\n".join(map(to_text, boards))
    return b"".join(render(boards, format)).decode()


@pytest.mark.parametrize("format", ["text", "list", "json"])
def test_solutions_open_again_with_their_sets(format):
    boards = [each for board, _ in puzzles(1, 150) for each in islice(solutions(board), 2)]
    assert sum(bool(board.free) for board in boards) > 20 < sum(bool(b.unused) for b in boards)
    for batch in boards, *([board] for board in boards):
        for board, opened in zip(batch, parse(written(batch, format)).boards, strict=True):
            assert (str(opened), opened.set, opened.labels) == (str(board), board.set, board.labels)
            assert opened.title == board.title or (format == "list" and len(batch) == 1)


@pytest.mark.parametrize("format", ["text", "json"])
def test_empty_and_begun_boards_open_again_with_no_guess(format):
    for empty, solved in puzzles(2, 150):
        begun = solved.without(min(solved.pieces))
        for board in empty, begun, begun.but(blanks=solved.free):
            assert parse(written([board], format)) == Reading([board], []), written([board], format)
            assert read_line(write_line(board)) == board


def test_a_burrtools_file_opens_again_with_as_many_solutions():
    for board, _ in puzzles(3, 60):
        if board.set.may_flip and len(board.set.labels) < 20:
            (opened,) = read(io.BytesIO(burrtools.write([board]))).boards
            assert count(opened, raw=True) == count(board, raw=True), board


@pytest.mark.parametrize("format", ["list", "json"])
@pytest.mark.parametrize("words", ["soma", "1x2 1x2 2x2x1", "##/#.|#./.. " * 2, "tetracubes"])
def test_solids_open_again(format, words):
    boxes = (with_pieces(Board.named(size), words) for size in ("2x2x2", "2x2x3"))
    boards = [each for box in boxes for each in islice(solutions(box), 3)]
    opened = parse(written(boards, format)).boards
    assert boards and [(str(b), b.set) for b in opened] == [(str(b), b.set) for b in boards]
