"""Pentominoes' codes and daily puzzles, which must never change."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from retrogames.core.codes import Unpacker
from retrogames.core.codes import pack as pack_digits
from retrogames.core.daily import Dice
from retrogames.language import tr
from retrogames.pentominoes import solutions
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import BOARDS, OTHER_SETS, calendar, course
from retrogames.pentominoes.pieces import BLANK, FREE, MAX_CELLS, Placement, normalised
from retrogames.pentominoes.sets import TWELVE, PieceSet

_SIDE = 64
_CHARACTERS = 128  # of ASCII, in which a set is worded; 0 ends it
_DAILY_BOARDS = "5x12", "4x15", "8x8", "cat", "dog", "rabbit", "duck", "fish", "heart"
_PIECES_TO_PLACE = 3, 4, 5, 6, 7, 8, 9  # from Monday


def pack(puzzle: Board) -> int:
    """The size, the set, which places are cells, which marks they bear, and each cell's mark."""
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
    digits.finish()
    if not 0 < len(cells) <= MAX_CELLS:
        raise ValueError(tr("a board has 1 to {most} cells").format(most=MAX_CELLS))
    if normalised(frozenset(cells)) != frozenset(cells):
        raise ValueError(tr("its board has a margin"))
    marked = {mark: frozenset(cell for cell in cells if marks[cell] == mark) for mark in used}
    board = Board(frozenset(cells), blanks=marked.get(BLANK, frozenset()), set=pieces)
    for label in marked.keys() - {FREE, BLANK}:
        board = board.with_piece(Placement(label, marked[label]))
    return board.but(title=_title(board))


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


def _title(board: Board) -> str:
    """A code holds none, but our own boards are known by sight."""
    if number := course.number_of(board):
        return course.challenge(number).board.title
    if day := calendar.plain_date(board):
        return calendar.calendar(*day).title
    bare, built_in = board.but(pieces=frozenset()), (BOARDS | OTHER_SETS).values()
    return next((known.title for known in built_in if known == bare), "")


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
