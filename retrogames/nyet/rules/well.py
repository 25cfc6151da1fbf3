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
EMPTY, RUBBLE = ".", "X"
SEEDS = range(2**32)

Cell = tuple[int, int]  # row from the top of the well, column from the left

# Flat side down, about the cell on which each turns.
CELLS = {
    "T": [(0, -1), (0, 0), (0, 1), (-1, 0)],
    "J": [(0, -1), (0, 0), (0, 1), (-1, -1)],
    "L": [(0, -1), (0, 0), (0, 1), (-1, 1)],
    "S": [(0, -1), (0, 0), (-1, 0), (-1, 1)],
    "Z": [(0, 0), (0, 1), (-1, -1), (-1, 0)],
    "O": [(0, 0), (0, 1), (-1, 0), (-1, 1)],
    "I": [(0, -1), (0, 0), (0, 1), (0, 2)],
}
KINDS = tuple(CELLS)

_AS_DIGITS = str.maketrans({EMPTY: "0"} | dict.fromkeys([*KINDS, RUBBLE], "1"))
_WORD = 2**64


def cells_of(bits: int) -> list[Cell]:
    numbers = (number for number in range(bits.bit_length()) if bits >> number & 1)
    return [(ROWS - 1 - number // ROW_BITS, number % ROW_BITS) for number in numbers]


def height(bits: int) -> int:
    return -(-bits.bit_length() // ROW_BITS)


class Shape:
    """One position of a piece. All is measured from the cell on which it turns."""

    def __init__(self, cells: list[Cell]) -> None:
        rows, columns = [row for row, _ in cells], [column for _, column in cells]
        self.cells = cells
        self.top, self.bottom = min(rows), max(rows)
        self.left, self.right = min(columns), max(columns)
        # Its bits, as it would lie in the bottom left corner.
        self.offsets = [(self.bottom - r) * ROW_BITS + c - self.left for r, c in cells]
        self.bits = sum(1 << offset for offset in self.offsets)


class Piece(NamedTuple):
    kind: str
    shapes: tuple[Shape, ...]  # the positions through which it turns
    row: int
    column: int
    turns: int = 0

    @classmethod
    def of(cls, kind: str, positions: Iterable[list[Cell]], row: int, column: int) -> "Piece":
        return cls(kind, tuple(map(Shape, positions)), row, column)

    @property
    def shape(self) -> Shape:
        return self.shapes[self.turns]

    @property
    def cells(self) -> list[Cell]:
        return [(self.row + down, self.column + right) for down, right in self.shape.cells]

    @property
    def bottom(self) -> int:
        return self.row + self.shape.bottom

    @property
    def corner(self) -> int:
        """The number of the bit at the bottom left of the box round it."""
        shape = self.shape
        return (ROWS - 1 - self.row - shape.bottom) * ROW_BITS + self.column + shape.left

    @property
    def bits(self) -> int:
        """Only for a piece between the walls and above the floor."""
        return self.shape.bits << self.corner

    def moved(self, down: int, right: int) -> "Piece":
        return Piece(self.kind, self.shapes, self.row + down, self.column + right, self.turns)

    def turned(self, steps: int = 1) -> "Piece":
        return self._replace(turns=(self.turns + steps) % len(self.shapes))


class Well(NamedTuple):
    lines: tuple[str, ...] = ()  # from the floor up, with a block's kind or EMPTY for each cell
    bits: int = 0

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Well":
        """From a picture of it, whose last line lies on the floor."""
        upwards = tuple(lines)[::-1]
        bits = int("0" + EMPTY.join(upwards)[::-1].translate(_AS_DIGITS), 2)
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

    def fits(self, piece: Piece) -> bool:
        shape = piece.shape
        return (
            -shape.left <= piece.column < COLUMNS - shape.right
            and piece.row + shape.bottom < ROWS
            and not self.bits & piece.bits
        )

    def dropped(self, piece: Piece) -> Piece:
        """Where it comes to rest, straight down."""
        bits, room = piece.bits, ROWS - 1 - piece.bottom
        down = max(0, room - len(self.lines))  # nothing is in the way above the highest block
        while down < room and not self.bits & bits >> (down + 1) * ROW_BITS:
            down += 1
        return piece.moved(down, 0)

    def landed(self, piece: Piece) -> tuple["Well", tuple[int, ...]]:
        """The well once the piece has locked where it rests, and the rows that it cleared."""
        lines = dict(enumerate(reversed(self.lines), start=self.top))
        for row, column in piece.cells:
            line = lines.get(row, EMPTY * COLUMNS)
            lines[row] = line[:column] + piece.kind + line[column + 1 :]
        full = tuple(row for row in sorted(lines) if EMPTY not in lines[row])
        return Well.of([lines[row] for row in sorted(lines) if row not in full]), full

    def raised(self, gaps: Iterable[int]) -> "Well":
        """With a row of rubble pushed in from below for each gap, in turn."""
        rubble = ((RUBBLE * gap + EMPTY).ljust(COLUMNS, RUBBLE) for gap in gaps)
        return Well.of([*reversed(self.lines), *rubble])


class Chance:
    """The luck of a game, by SplitMix64. Stored games depend on every number here, and the
    random module does not promise the same choices in every Python.
    """

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self._seed, self._drawn = seed, drawn
        self.bag: tuple[str, ...] = ()  # what a fair deal has yet to give of the present seven

    def below(self, limit: int) -> int:
        self._drawn += 1
        mixed = (self._seed + self._drawn * 0x9E3779B97F4A7C15) % _WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        return (mixed ^ mixed >> 31) % limit

    def kind(self, is_fair: bool) -> str:
        """A fair deal gives each of the seven once in every seven."""
        if not is_fair:
            return KINDS[self.below(len(KINDS))]
        bag = list(self.bag or KINDS)
        kind = bag.pop(self.below(len(bag)))
        self.bag = tuple(bag)
        return kind

    def rubble(self, rows: int) -> Well:
        """Each row has one gap, and never under the gap of the row above."""
        gaps = [self.below(COLUMNS)] if rows else []
        while len(gaps) < rows:
            gaps.append((gaps[-1] + 1 + self.below(COLUMNS - 1)) % COLUMNS)
        return Well().raised(gaps)
