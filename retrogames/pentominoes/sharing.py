"""Pentominoes' codes and daily puzzles, which must never change."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from retrogames.core.codes import Unpacker
from retrogames.core.codes import pack as pack_digits
from retrogames.core.daily import Dice
from retrogames.language import tr
from retrogames.pentominoes import series, solutions
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import BOARDS, calendar
from retrogames.pentominoes.pieces import BLANK, FREE, MAX_CELLS, Placement, normalised
from retrogames.pentominoes.sets import TWELVE, PieceSet

_SIDE = 64
_CHARACTERS = 128  # of ASCII, in which a set is worded; 0 ends it
_LABELS = "", *calendar.LABELS
_DAILY_BOARDS = "5x12", "4x15", "8x8", "cat", "dog", "rabbit", "duck", "fish", "heart"
_PIECES_TO_PLACE = 3, 4, 5, 6, 7, 8, 9  # from Monday


def pack(puzzle: Board) -> int:
    """The size, the set, which places are cells, their marks, and a calendar's own labels."""
    return pack_digits(_digits(puzzle))


def unpack(number: int) -> Board:
    digits = Unpacker(number)
    places = list(product(range(1 + digits.take(_SIDE)), range(1 + digits.take(_SIDE))))
    pieces = TWELVE
    if digits.take(2):
        pieces = PieceSet.parse(bytes(iter(lambda: digits.take(_CHARACTERS), 0)).decode())
    cells = [place for place in places if digits.take(2)] if digits.take(2) else places
    used = [FREE, *(mark for mark in BLANK + pieces.labels if digits.take(2))]
    marks = {cell: used[digits.take(len(used))] for cell in cells}
    labels = {cell: _LABELS[digits.take(len(_LABELS))] for cell in cells} if digits.take(2) else {}
    labels = {cell: label for cell, label in labels.items() if label}
    digits.finish()
    if len(set(labels.values())) < len(labels):
        raise ValueError(tr("it is not a board"))
    if not 0 < len(cells) <= MAX_CELLS:
        raise ValueError(tr("a board has 1 to {most} cells").format(most=MAX_CELLS))
    if normalised(frozenset(cells)) != frozenset(cells):
        raise ValueError(tr("its board has a margin"))
    marked = {mark: frozenset(cell for cell in cells if marks[cell] == mark) for mark in used}
    blanks = marked.get(BLANK, frozenset())
    board = Board(frozenset(cells), blanks=blanks, set=pieces, labels=labels)
    for label in marked.keys() - {FREE, BLANK}:
        board = board.with_piece(Placement(label, marked[label]))
    # A code holds no title, but our own boards are known by sight.
    bare = board if board.labels else board.but(pieces=frozenset())
    return board.but(title=series.our_title(board) or series.our_title(bare))


def daily(dice: Dice, weekday: int) -> Board:
    """A solution, less as many pieces as the day calls for, with only one way to finish."""
    board = BOARDS[_DAILY_BOARDS[dice.below(len(_DAILY_BOARDS))]]
    shifts = {cell: 8 * at for at, cell in enumerate(sorted(board.cells, reverse=True))}

    @cache
    def digits(piece: Placement) -> int:
        """Added up, they sort solutions as their List forms would, in a tenth of the time."""
        return sum(ord(piece.letter) << shifts[cell] for cell in piece.cells)

    every = sorted(solutions(board, raw=True), key=lambda each: sum(map(digits, each.pieces)))
    while True:
        solved = every[dice.below(len(every))]
        in_common = {solved.pieces & other.pieces for other in every if other is not solved}
        for piece in dice.shuffled(sorted(solved.pieces, key=lambda piece: piece.letter)):
            fewer = solved.without(piece)
            if not any(fewer.pieces <= pieces for pieces in in_common):
                solved = fewer
            if len(solved.unused) == _PIECES_TO_PLACE[weekday]:
                return solved


def _digits(board: Board) -> Iterator[tuple[int, int]]:
    rows, columns = board.size
    yield from ((rows - 1, _SIDE), (columns - 1, _SIDE), (board.set != TWELVE, 2))
    if board.set != TWELVE:
        yield from ((character, _CHARACTERS) for character in f"{board.set}\0".encode())
    has_holes = len(board.cells) < rows * columns
    yield has_holes, 2
    if has_holes:
        yield from ((place in board.cells, 2) for place in product(range(rows), range(columns)))
    marks = board.marks() | dict.fromkeys(board.free, FREE)
    present = set(marks.values())
    yield from ((mark in present, 2) for mark in BLANK + board.set.labels)
    used = [FREE, *(mark for mark in BLANK + board.set.labels if mark in present)]
    yield from ((used.index(marks[cell]), len(used)) for cell in sorted(board.cells))
    if board.calendar_line:
        yield 1, 2
        for cell in sorted(board.cells):
            yield _LABELS.index(board.labels.get(cell, "")), len(_LABELS)
