"""A board as marks, with a cell for the unit."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library.calendar import shown_labels
from retrogames.pentominoes.outline import middle
from retrogames.pentominoes.pieces import COLOURS, Cell, Placement, Shape, extent
from retrogames.pentominoes.printing.drawing import (
    BLACK,
    Area,
    Disc,
    Lines,
    Mark,
    Point,
    Text,
    centred,
)
from retrogames.pentominoes.printing.lettering import size_to_fit

Segments = tuple[tuple[Point, Point], ...]

INK, PALE = "#141a3c", "#dfe2ec"
SHADE, HOLE_SHADE = "#d6d6d6", "#9c9c9c"
_DARKER = {COLOURS["X"]: "#e2d9c0"}  # on white paper, ivory would pass for no piece
_DOT = 0.16


class Style(NamedTuple):
    outline: float  # the width of the line round a piece
    letter_size: float
    ink: str = BLACK
    grid: float = 0.22  # the opacity of the lines between cells
    is_coloured: bool = False

    @classmethod
    def for_paper(cls, cell: float, grid: float = 0.22) -> "Style":
        """Black lines, for a cell of so many millimetres."""
        return cls(min(0.075, 0.7 / cell), 0.4 if cell > 10.5 else 0.6, grid=grid)


COLOURED = Style(0.07, 0.55, INK, 0.2, is_coloured=True)


def figure(board: Board, style: Style, shaded: frozenset[Placement] = frozenset()) -> list[Mark]:
    """Without colour, only the `shaded` pieces are filled."""
    pieces, empty = sorted(board.pieces), uncovered(board)
    marks = hole_marks(holes(board.cells), style)
    if style.is_coloured:
        marks.append(Area(empty, PALE))
        marks += (Area(cells, fill(board, label), INK, style.outline) for label, cells in pieces)
        marks.append(grid(board.cells, style))
    else:
        marks += (Area(piece.cells, SHADE) for piece in pieces if piece in shaded)
        marks.append(grid(board.cells, style))
        marks += (Area(piece.cells, None, style.ink, style.outline) for piece in pieces)
    marks.append(Area(board.cells, None, style.ink, style.outline))
    marks += (letter(piece, style) for piece in pieces)
    names = shown_labels(board)
    for cell in sorted(empty):
        is_left = board.is_solved or cell in board.blanks
        marks += empty_cell_marks(cell, names.get(cell, ""), is_left, style)
    return marks


def fill(board: Board, label: str) -> str:
    colour = board.set.colour(label)
    return _DARKER.get(colour, colour)


def uncovered(board: Board) -> Shape:
    return board.free | board.blanks


def letter(piece: Placement, style: Style) -> Text:
    row, column = middle(piece.cells)
    return centred(piece.letter, column + 0.5, row + 0.5, style.letter_size, style.ink)


def empty_cell_marks(cell: Cell, name: str, is_left: bool, style: Style) -> list[Mark]:
    """One that is left empty has a dot, or a ring round its name."""
    x, y = cell[1] + 0.5, cell[0] + 0.5
    if not name:
        return [Disc(x, y, _DOT / 2, style.ink)] if is_left else []
    text = centred(name, x, y, size_to_fit(name, 0.68, 0.3 if len(name) > 2 else 0.36), style.ink)
    return [text, Disc(x, y, 0.41, None, style.ink, style.outline * 0.7)] if is_left else [text]


def hole_marks(cells: Shape, style: Style) -> list[Mark]:
    """Crossed as well as shaded, since in grey any shade might be a piece's."""
    if not cells:
        return []
    return [Area(cells, HOLE_SHADE), Lines(_crosses(cells), style.ink, style.outline / 3)]


def grid(cells: Shape, style: Style) -> Lines:
    return Lines(_seams(cells), style.ink, style.outline / 3, style.grid)


@lru_cache(maxsize=16)
def holes(cells: Shape) -> Shape:
    """The squares that a normalised shape encloses."""
    rows, columns = extent(cells)
    rest = {(row, column) for row in range(-1, rows + 1) for column in range(-1, columns + 1)}
    rest -= cells
    outside = [(-1, -1)]
    for row, column in outside:
        reached = rest & {
            (row - 1, column),
            (row + 1, column),
            (row, column - 1),
            (row, column + 1),
        }
        rest -= reached
        outside += reached
    return frozenset(rest)


@lru_cache(maxsize=16)
def _crosses(cells: Shape) -> Segments:
    return tuple(
        ((x + side, y), (x + 1 - side, y + 1)) for y, x in sorted(cells) for side in (0, 1)
    )


@lru_cache(maxsize=64)
def _seams(cells: Shape) -> Segments:
    """The grid lines between cells, each as long as it can be."""
    turned = frozenset((column, row) for row, column in cells)
    return (
        *(((start, y), (end, y)) for y, start, end in _level_seams(cells)),
        *(((x, start), (x, end)) for x, start, end in _level_seams(turned)),
    )


def _level_seams(cells: Shape) -> Iterator[tuple[int, int, int]]:
    below = {(row, column) for row, column in cells if (row - 1, column) in cells}
    for row, start in sorted(below):
        if (row, start - 1) not in below:
            end = start + 1
            while (row, end) in below:
                end += 1
            yield row, start, end
