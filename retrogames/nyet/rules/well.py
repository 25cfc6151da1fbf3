"""The seven pieces, the well that they fall into, and the deal.

A set of cells is one integer, with the floor in the lowest bits. Each row has a spare bit after
its last column, which stands for both walls:

    row 18    11 12 13 ... 20 | 21
    row 19     0  1  2 ...  9 | 10
"""

from collections.abc import Iterable
from typing import NamedTuple

ROWS, COLUMNS = 20, 10
ROW_BITS = COLUMNS + 1
KINDS = tuple("TJLSZOI")

Cell = tuple[int, int]  # row from the top of the well, column from the left


def bit(row: int, column: int) -> int:
    return 1 << (ROWS - 1 - row) * ROW_BITS + column


def cells_of(bits: int) -> list[Cell]:
    numbers = (number for number in range(bits.bit_length()) if bits >> number & 1)
    return [(ROWS - 1 - number // ROW_BITS, number % ROW_BITS) for number in numbers]


class Shape(NamedTuple):
    """One position of a piece. All is measured from the cell on which it turns."""

    cells: tuple[Cell, ...]
    top: int
    bottom: int
    left: int
    right: int
    bits: int  # as it would lie in the bottom left corner

    @classmethod
    def of(cls, cells: tuple[Cell, ...]) -> "Shape":
        rows, columns = zip(*cells, strict=True)
        bottom, left = max(rows), min(columns)
        bits = sum(bit(ROWS - 1 + row - bottom, column - left) for row, column in cells)
        return cls(cells, min(rows), bottom, left, max(columns), bits)


class Form:
    """A kind of piece under one set of rules: the positions through which it turns."""

    def __init__(self, kind: str, positions: Iterable[tuple[Cell, ...]]) -> None:
        self.kind = kind
        self.shapes = tuple(map(Shape.of, positions))

    def __repr__(self) -> str:
        return self.kind


class Piece(NamedTuple):
    form: Form
    row: int
    column: int
    turns: int = 0

    @property
    def kind(self) -> str:
        return self.form.kind

    @property
    def shape(self) -> Shape:
        return self.form.shapes[self.turns]

    @property
    def cells(self) -> list[Cell]:
        return [(self.row + down, self.column + right) for down, right in self.shape.cells]

    @property
    def bottom(self) -> int:
        return self.row + self.shape.bottom

    @property
    def handle(self) -> int:
        """The column by which the pointer leads it: always one that it covers."""
        return self.column + max(0, self.shape.left)

    @property
    def corner(self) -> int:
        """The number of the bit at the bottom left of the box round it."""
        shape = self.form.shapes[self.turns]
        return (ROWS - 1 - self.row - shape.bottom) * ROW_BITS + self.column + shape.left

    @property
    def bits(self) -> int:
        """Only for a piece between the walls and above the floor."""
        return self.form.shapes[self.turns].bits << self.corner

    def moved(self, down: int, right: int) -> "Piece":
        return Piece(self.form, self.row + down, self.column + right, self.turns)

    def turned(self, steps: int = 1) -> "Piece":
        return Piece(self.form, self.row, self.column, (self.turns + steps) % len(self.form.shapes))


EMPTY, RUBBLE = ".", "X"


class Well(NamedTuple):
    lines: tuple[str, ...] = ()  # from the floor up, with a block's kind or EMPTY for each cell
    bits: int = 0

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Well":
        """From a picture of it, whose last line lies on the floor."""
        upwards = tuple(lines)[::-1]
        bits = sum(
            1 << up * ROW_BITS + column
            for up, line in enumerate(upwards)
            for column, mark in enumerate(line)
            if mark != EMPTY
        )
        return cls(upwards[: height(bits)], bits)

    @property
    def blocks(self) -> dict[Cell, str]:
        return {
            (ROWS - 1 - up, column): mark
            for up, line in enumerate(self.lines)
            for column, mark in enumerate(line)
            if mark != EMPTY
        }

    @property
    def top(self) -> int:
        """The highest row with a block in it; the floor is row ROWS."""
        return ROWS - len(self.lines)

    @property
    def rubble_rows(self) -> int:
        return sum(RUBBLE in line for line in self.lines)

    def is_blocked(self, row: int, column: int) -> bool:
        """By a block, a wall or the floor. The top is open."""
        if row >= ROWS or not 0 <= column < COLUMNS:
            return True
        return row >= self.top and self.lines[ROWS - 1 - row][column] != EMPTY


def fits(well: Well, piece: Piece) -> bool:
    shape = piece.form.shapes[piece.turns]
    return (
        -shape.left <= piece.column < COLUMNS - shape.right
        and piece.row + shape.bottom < ROWS
        and not well.bits & piece.bits
    )


def dropped(well: Well, piece: Piece) -> Piece:
    """Where it comes to rest, straight down."""
    bits, room = piece.bits, ROWS - 1 - piece.bottom
    down = max(0, room - len(well.lines))  # nothing is in the way above the highest block
    while down < room and not well.bits & bits >> (down + 1) * ROW_BITS:
        down += 1
    return piece.moved(down, 0)


def landed(well: Well, piece: Piece) -> tuple[Well, tuple[int, ...]]:
    """The well once the piece has locked where it is, and the rows that it filled and removed."""
    lines, bits = list(well.lines), well.bits | piece.bits
    lines += [EMPTY * COLUMNS] * (height(bits) - len(lines))
    full = []
    for row, column in piece.cells:
        line = lines[ROWS - 1 - row]
        line = lines[ROWS - 1 - row] = line[:column] + piece.kind + line[column + 1 :]
        if EMPTY not in line:
            full.append(row)
    full.sort()
    for row in full:
        del lines[ROWS - 1 - row]
        bits = without_row(bits, ROWS - 1 - row)
    return Well(tuple(lines), bits), tuple(full)


def raised(well: Well, gaps: Iterable[int]) -> Well:
    """With a row of rubble pushed in from below for each gap, in turn."""
    rubble = ((RUBBLE * gap + EMPTY).ljust(COLUMNS, RUBBLE) for gap in gaps)
    return Well.of([*reversed(well.lines), *rubble])


def without_row(bits: int, from_floor: int) -> int:
    start = from_floor * ROW_BITS
    below, above = bits & (1 << start) - 1, bits >> start + ROW_BITS
    return above << start | below


def height(bits: int) -> int:
    return -(-bits.bit_length() // ROW_BITS)


SEEDS = range(2**32)
_WORD = 2**64


class Chance:
    """The luck of a game, by SplitMix64. Stored games depend on every number here, and the
    random module does not promise the same choices in every Python.
    """

    def __init__(self, seed: int) -> None:
        self._state = seed
        self.bag: tuple[str, ...] = ()  # what a fair deal has yet to give of the present seven

    def below(self, limit: int) -> int:
        mixed = self._state = (self._state + 0x9E3779B97F4A7C15) % _WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        return (mixed ^ mixed >> 31) % limit

    def any_kind(self) -> str:
        return KINDS[self.below(len(KINDS))]

    def fair_kind(self) -> str:
        """Each of the seven comes once in every seven."""
        bag = list(self.bag or KINDS)
        kind = bag.pop(self.below(len(bag)))
        self.bag = tuple(bag)
        return kind

    def rubble(self, rows: int) -> Well:
        """Each row has one gap, and never under the gap of the row above."""
        gaps = [self.below(COLUMNS)] if rows else []
        while len(gaps) < rows:
            gaps.append((gaps[-1] + 1 + self.below(COLUMNS - 1)) % COLUMNS)
        return raised(Well(), gaps)
