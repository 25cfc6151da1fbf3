"""A board as marks, with a cell for the unit. A solid is a picture of it, and then its layers."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, cos, sin
from typing import NamedTuple

from retrogames.language import tr
from retrogames.pentominoes import projection
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library.calendar import shown_labels
from retrogames.pentominoes.pieces import (
    COLOURS,
    MAY_BE_LEFT,
    Cell,
    Placement,
    Shape,
    block,
    extent,
    middle,
    neighbours,
)
from retrogames.pentominoes.printing.drawing import (
    BLACK,
    WHITE,
    Area,
    Disc,
    Group,
    Lines,
    Mark,
    Polygon,
    Text,
    centred,
    rgb,
)
from retrogames.pentominoes.printing.lettering import size_to_fit
from retrogames.pentominoes.solids import AnyBoard, Cube, Solid
from retrogames.ui.drawing.geometry import Point

Segments = tuple[tuple[Point, Point], ...]
Paint = Callable[[str], str | None]  # a piece's fill, by its label

INK, PALE = "#141a3c", "#dfe2ec"
SHADE, HOLE_SHADE = "#d6d6d6", "#9c9c9c"
_DARKER = {COLOURS["X"]: "#e2d9c0"}  # on white paper, ivory would pass for no piece
_FAINT = "#b8b8b8"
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


def size(board: AnyBoard) -> tuple[int, int]:
    """The rows and columns of its figure."""
    return _Layers.of(board.size).size if isinstance(board, Solid) else board.size


def footprint(board: AnyBoard) -> Shape:
    return block(*size(board)) if isinstance(board, Solid) else board.cells


def figure(board: AnyBoard, style: Style, given: str = "") -> list[Mark]:
    """Without colour, only the pieces with the `given` labels are filled."""

    def paint(label: str) -> str | None:
        return fill(board, label) if style.is_coloured else SHADE if label in given else None

    if isinstance(board, Solid):
        return _solid(board, style, paint)
    marks = _outlined(board, style, paint)
    marks += (letter(piece, style) for piece in sorted(board.pieces))
    names = shown_labels(board)
    for cell in sorted(uncovered(board)):
        is_left = board.is_solved or cell in board.blanks
        marks += empty_cell_marks(cell, names.get(cell, ""), is_left, style)
    return marks


def _outlined(board: Board, style: Style, paint: Paint) -> list[Mark]:
    pieces, marks = sorted(board.pieces), hole_marks(holes(board.cells), style)
    if style.is_coloured:
        marks.append(Area(uncovered(board), PALE))
        marks += (Area(cells, paint(label), INK, style.outline) for label, cells in pieces)
        marks.append(grid(board.cells, style))
    else:
        marks += (Area(cells, paint(label)) for label, cells in pieces if paint(label))
        marks.append(grid(board.cells, style))
        marks += (Area(piece.cells, None, style.ink, style.outline) for piece in pieces)
    return [*marks, Area(board.cells, None, style.ink, style.outline)]


class _Layers(NamedTuple):
    """Where the parts of a solid's figure go."""

    across: int
    left: int  # of the first layer
    size: tuple[int, int]

    @classmethod
    def of(cls, size: Cube) -> "_Layers":
        layers, rows, columns = size
        yaw, pitch = projection.YAW, projection.PITCH
        left = ceil(columns * cos(yaw) + rows * sin(yaw) + 1)
        tall = ceil(layers * cos(pitch) + (rows * cos(yaw) + columns * sin(yaw)) * sin(pitch))
        ways = []
        for across in range(layers, 0, -1):
            height = max(tall, ceil(layers / across) * (rows + 2) - 1)
            ways.append(cls(across, left, (height, left + across * (columns + 1) - 1)))
        return min(ways, key=lambda way: max(4.5 * way.size[0], way.size[1]))


def _solid(solid: Solid, style: Style, paint: Paint) -> list[Mark]:
    """Each cube has its label, since a piece may cross a layer at several places."""
    count, rows, columns = solid.size
    across, left, (height, _) = _Layers.of(solid.size)
    marks: list[Mark] = [Group((left - 1) / 2, height / 2, 1, whole(solid, style, paint))]
    top = (height - ceil(count / across) * (rows + 2) + 1) / 2
    for number in range(count):
        layer, frame = solid.layer(number), block(rows, columns)
        drawn: list[Mark] = [Area(frame, None, _FAINT, style.outline / 3)]  # lines the layers up
        drawn += [grid(frame, style._replace(grid=0.12)), *_outlined(layer, style, paint)]
        for label, cells in sorted(layer.pieces):
            drawn += (letter(Placement(label, frozenset([at])), style) for at in sorted(cells))
        for at in sorted(uncovered(layer)):
            name = MAY_BE_LEFT * ((number, *at) in solid.optional and at not in layer.blanks)
            drawn += empty_cell_marks(at, name, at in layer.blanks, style)
        # Translators: under a picture of one layer of a solid. The shorter, the better.
        name = tr("Layer {number}").format(number=number + 1) if number else tr("Bottom layer")
        size = size_to_fit(name, columns + 0.8, min(0.8, max(0.42, columns / 12)))
        drawn.append(centred(name, columns / 2, rows + 0.6, size, style.ink))
        line, place = divmod(number, across)
        marks.append(Group(left + place * (columns + 1), top + line * (rows + 2), 1, drawn))
    return marks


def whole(solid: Solid, style: Style, paint: Paint, has_letters: bool = True) -> list[Mark]:
    """From above its near corner, with its centre at the origin."""
    marks: list[Mark] = []
    for face in projection.faces(solid):
        colour = (paint(face.letter) if face.letter.isalnum() else None) or WHITE
        light = 0.35 + 0.65 * face.light if style.is_coloured else 0.8 + 0.2 * face.light
        colour = "#" + bytes(rgb(colour, light, BLACK)).hex()
        marks.append(Polygon(tuple(face.points), colour, colour, style.outline / 5))  # no cracks
        for runs, width, opacity in (face.seams, 0.3, 0.45), (face.edges, 0.8, 1):
            segments = tuple(pair for run in runs for pair in pairwise(run))
            marks.append(Lines(segments, style.ink, width * style.outline, opacity))
        if face.label_at and has_letters:
            marks.append(centred(face.letter, *face.label_at, 0.34, style.ink))
    return marks


def fill(board: AnyBoard, label: str) -> str:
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
    for cell in outside:
        reached = rest & neighbours(cell)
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
