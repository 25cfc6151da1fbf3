"""The twelve pieces, and the geometry of sets of squares."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

Cell = tuple[int, int]  # row, column
Shape = frozenset[Cell]
Corner = tuple[int, int]  # row, column of a grid point; cell (0, 0) spans (0, 0) to (1, 1)
At = TypeVar("At", bound=tuple[int, ...])  # a cell, or a cube of a solid

PIECE_SIZE = 5
MAX_SIDE = 64
MAX_CELLS = 400

FREE, BLANK, HOLE = "#", "-", "."
MAY_BE_LEFT = "?"  # marks a cube that may stay empty, and ends a piece that may be left out

_PICTURES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "##.. .###",
    "P": "## ## #.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "..#. ####",
    "Z": "##. .#. .##",
}
# Any two stay apart for the colour-blind too: those alike in hue differ in lightness.
COLOURS = {
    "F": "#f8564b",
    "I": "#61e5fe",
    "L": "#ea8c21",
    "N": "#977afb",
    "P": "#f497bf",
    "T": "#ffe94c",
    "U": "#00a652",
    "V": "#90abff",
    "W": "#b7eb70",
    "X": "#fcfff7",
    "Y": "#dab18a",
    "Z": "#e04dc3",
}


class Placement(NamedTuple):
    letter: str
    cells: frozenset[Any]  # or cubes


def shifted(cells: Iterable[Cell], down: int, right: int) -> Shape:
    return frozenset([(row + down, column + right) for row, column in cells])


def top_left(cells: Shape) -> Cell:
    """The corner of the rectangle round the cells, which need not be one of them."""
    rows, columns = zip(*cells or [(0, 0)], strict=True)
    return min(rows), min(columns)


def normalised(cells: Shape) -> Shape:
    """Moved up and left until it touches row 0 and column 0."""
    top, left = top_left(cells)
    return shifted(cells, -top, -left)


@lru_cache(maxsize=256)
def extent(cells: Shape) -> tuple[int, int]:
    """The rows and columns that a normalised shape spans."""
    rows = max((row + 1 for row, _ in cells), default=0)
    return rows, max((column + 1 for _, column in cells), default=0)


@lru_cache(maxsize=1024)
def rotated(shape: Shape) -> Shape:
    """A quarter turn clockwise."""
    return normalised(frozenset((column, -row) for row, column in shape))


@lru_cache(maxsize=1024)
def flipped(shape: Shape) -> Shape:
    """Mirrored left to right."""
    return normalised(frozenset((row, -column) for row, column in shape))


def pictured(picture: str) -> Shape:
    """From a word of # and dots for each row."""
    return frozenset(
        (row, column)
        for row, line in enumerate(picture.split())
        for column, mark in enumerate(line)
        if mark == "#"
    )


def picture_of(shape: Shape) -> str:
    """The reverse of `pictured`, for a normalised shape."""
    rows, columns = extent(shape)
    return " ".join(
        "".join([FREE if (row, column) in shape else HOLE for column in range(columns)])
        for row in range(rows)
    )


def block(rows: int, columns: int) -> Shape:
    return frozenset((row, column) for row in range(rows) for column in range(columns))


@lru_cache(maxsize=4096)
def neighbours(cell: tuple[int, ...]) -> frozenset[Any]:
    """Those that share a side with a cell, or a face with a cube."""
    steps = ((axis, at + step) for axis, at in enumerate(cell) for step in (-1, 1))
    return frozenset((*cell[:axis], at, *cell[axis + 1 :]) for axis, at in steps)


def beside(shape: frozenset[At]) -> frozenset[At]:
    return shape.union(*map(neighbours, shape)) - shape


def parts(shape: frozenset[At]) -> Iterator[list[At]]:
    """The groups of cells or cubes that are joined as neighbours."""
    unreached = set(shape)
    while unreached:
        part = [unreached.pop()]
        for cell in part:
            reached = neighbours(cell) & unreached
            part += reached
            unreached -= reached
        yield part


def is_connected(shape: frozenset[At]) -> bool:
    return len(next(parts(shape))) == len(shape)


@lru_cache(maxsize=512)
def orientations(shape: Shape, may_flip: bool = True) -> tuple[Shape, ...]:
    """The different ways that a normalised shape can lie, itself first."""
    found = []
    for side in (shape, flipped(shape)) if may_flip else (shape,):
        for _ in range(4):
            found.append(side)
            side = rotated(side)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=512)
def outlines(cells: Shape) -> tuple[tuple[Corner, ...], ...]:
    """Closed loops of corners, each with the cells on its right: so holes run anticlockwise."""
    edges: set[tuple[Corner, tuple[int, int]]] = set()
    for row, column in cells:
        corner = row, column
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            if (row - right, column + down) not in cells:
                edges.add((corner, (down, right)))
            corner = corner[0] + down, corner[1] + right
    loops = []
    unvisited = set(edges)
    while unvisited:
        loop = []
        edge = min(unvisited)
        while edge in unvisited:
            unvisited.remove(edge)
            (row, column), (down, right) = edge
            end = row + down, column + right
            # Turning right first keeps apart two parts that touch only at a corner.
            turns = (right, -down), (down, right), (-right, down)
            edge = next((end, turn) for turn in turns if (end, turn) in edges)
            if edge[1] != (down, right):
                loop.append(end)
        loops.append(tuple(loop))
    return tuple(loops)


@lru_cache(maxsize=4096)
def middle(cells: Shape) -> Cell:
    """The cell nearest the centre of a piece, which carries its letter."""
    return min(
        sorted(cells),
        key=lambda cell: sum((cell[0] - row) ** 2 + (cell[1] - col) ** 2 for row, col in cells),
    )


SHAPES = {letter: pictured(picture) for letter, picture in _PICTURES.items()}
LETTERS = "".join(SHAPES)
FULL_AREA = PIECE_SIZE * len(LETTERS)
