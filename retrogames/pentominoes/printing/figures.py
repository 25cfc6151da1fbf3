"""A board as marks, with a cell for the unit. A solid is a picture of it, and then its layers."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import ceil, cos, sin
from typing import NamedTuple

from retrogames.language import tr
from retrogames.pentominoes import pieces, projection
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library.calendar import shown_labels
from retrogames.pentominoes.pieces import COLOURS, MAY_BE_LEFT, Cell, Shape, block
from retrogames.pentominoes.printing import drawing, lettering
from retrogames.pentominoes.printing.drawing import BLACK, WHITE, Disc, Group, Lines, Mark, centred
from retrogames.pentominoes.solids import AnyBoard, Cube, Solid
from retrogames.ui.drawing.look import contrast, mix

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
    shaded: str = ""  # without colour, only the pieces with these labels are filled

    @classmethod
    def for_paper(cls, cell: float, grid: float = 0.22, shaded: str = "") -> "Style":
        """Black lines, for a cell of so many millimetres."""
        return cls(min(0.075, 0.7 / cell), 0.4 if cell > 10.5 else 0.6, grid=grid, shaded=shaded)

    def fill(self, board: AnyBoard, label: str) -> str | None:
        if not self.is_coloured:
            return SHADE if label in self.shaded else None
        colour = board.set.colour(label)
        return _DARKER.get(colour, colour)


COLOURED = Style(0.07, 0.55, INK, 0.2, is_coloured=True)


def size(*boards: AnyBoard) -> tuple[int, int]:
    """The rows and columns that hold the figure of any one of them."""
    sizes = [_layout(each.size)[2] if isinstance(each, Solid) else each.size for each in boards]
    return max(rows for rows, _ in sizes), max(columns for _, columns in sizes)


def footprint(board: AnyBoard) -> Shape:
    return block(*size(board)) if isinstance(board, Solid) else board.cells


def figure(board: AnyBoard, style: Style) -> list[Mark]:
    if isinstance(board, Solid):
        return _solid(board, style)
    marks = _outlined(board, board, style)
    marks += [letter(label, cells, style) for label, cells in sorted(board.pieces)]
    for cell, name, is_left in empty_cells(board):
        marks += empty_cell_marks(cell, name, is_left, style)
    return marks


def _outlined(board: Board, owner: AnyBoard, style: Style) -> list[Mark]:
    """Without its lettering. A layer's pieces take their colours from the solid that owns it."""
    placed = [(cells, style.fill(owner, label)) for label, cells in sorted(board.pieces)]
    marks: list[Mark] = [*hole_marks(board.cells, style)]
    if style.is_coloured:
        marks.append(area(board.free | board.blanks, PALE))
        marks += [outline(cells, style, fill) for cells, fill in placed]
        marks.append(grid(board.cells, style))
    else:
        marks += [area(cells, fill) for cells, fill in placed if fill]
        marks.append(grid(board.cells, style))
        marks += [outline(cells, style) for cells, _ in placed]
    return [*marks, outline(board.cells, style)]


@lru_cache(maxsize=16)
def _layout(size: Cube) -> tuple[int, int, tuple[int, int]]:
    """For a solid: the layers to a line, where the first begins, and the size of the figure."""
    layers, rows, columns = size
    yaw, pitch = projection.USUAL.yaw, projection.USUAL.pitch
    left = ceil(columns * cos(yaw) + rows * sin(yaw) + 1)
    tall = ceil(layers * cos(pitch) + (rows * cos(yaw) + columns * sin(yaw)) * sin(pitch))
    ways = []
    for across in range(layers, 0, -1):
        height = max(tall, ceil(layers / across) * (rows + 2) - 1)
        ways.append((across, left, (height, left + across * (columns + 1) - 1)))
    return min(ways, key=lambda way: max(4.5 * way[2][0], way[2][1]))


def _solid(solid: Solid, style: Style) -> list[Mark]:
    """Each cube has its label, since a piece may cross a layer at several places."""
    count, rows, columns = solid.size
    across, left, (height, _) = _layout(solid.size)
    marks: list[Mark] = [Group((left - 1) / 2, height / 2, 1, whole(solid, style))]
    top = (height - ceil(count / across) * (rows + 2) + 1) / 2
    if solid.colours:  # letters make room for the badges
        style = style._replace(letter_size=0.36)
    for number in range(count):
        layer, frame = solid.layer(number), block(rows, columns)
        drawn: list[Mark] = [Lines(_loops(frame), _FAINT, style.outline / 3)]  # lines the layers up
        drawn += [grid(frame, style._replace(grid=0.12)), *_outlined(layer, solid, style)]
        for label, cells in sorted(layer.pieces):
            drawn += (letter(label, frozenset([at]), style) for at in sorted(cells))
        for at in sorted(layer.free | layer.blanks):
            name = MAY_BE_LEFT * ((number, *at) in solid.optional and at not in layer.blanks)
            drawn += empty_cell_marks(at, name, at in layer.blanks, style)
        drawn += _badges(solid, number, style)
        # Translators: under a picture of one layer of a solid. The shorter, the better.
        name = tr("Layer {number}").format(number=number + 1) if number else tr("Bottom layer")
        size = lettering.size_to_fit(name, columns + 0.8, min(0.8, max(0.42, columns / 12)))
        drawn.append(centred(name, columns / 2, rows + 0.6, size, style.ink))
        line, place = divmod(number, across)
        marks.append(Group(left + place * (columns + 1), top + line * (rows + 2), 1, drawn))
    return marks


def whole(solid: Solid, style: Style) -> list[Mark]:
    """From above its near corner, with its centre at the origin."""
    marks: list[Mark] = []
    for face in projection.faces(solid):
        colour = (style.fill(solid, face.letter) if face.letter.isalnum() else None) or WHITE
        light = 0.35 + 0.65 * face.light if style.is_coloured else 0.8 + 0.2 * face.light
        colour, loop = mix(BLACK, colour, light), (*face.points, face.points[0])
        marks.append(Lines((loop,), colour, style.outline / 5, colour))  # the line fills cracks
        for runs, width, opacity in (face.seams, 0.3, 0.45), (face.edges, 0.8, 1):
            ink = mix(colour, style.ink, opacity)
            marks.append(Lines(tuple(map(tuple, runs)), ink, width * style.outline))
        if face.label_at and style.letter_size:
            marks.append(centred(face.letter, *face.label_at, 0.34, style.ink))
    return marks


def _badges(solid: Solid, layer: int, style: Style) -> Iterator[Mark]:
    """A cube that a BurrTools puzzle colours has that colour in its corner, and its number."""
    palette = dict(enumerate(solid.palette if style.is_coloured else (), 1))
    for (_, y, x), number in sorted(each for each in solid.colours if each[0][0] == layer):
        fill = palette.get(number, WHITE)
        ink = max(style.ink, WHITE, key=partial(contrast, fill))
        yield Disc(x + 0.21, y + 0.21, 0.16, style.ink, style.outline / 4, fill)
        size = lettering.size_to_fit(str(number), 0.25, 0.27)
        yield centred(str(number), x + 0.21, y + 0.21, size, ink)


def area(cells: Shape, fill: str | None) -> Lines:
    return Lines(_loops(cells), None, fill=fill)


@lru_cache(drawing.REMEMBERED)
def outline(cells: Shape, style: Style, fill: str | None = None) -> Lines:
    return Lines(_loops(cells), style.ink, style.outline, fill)


@lru_cache(drawing.REMEMBERED)
def letter(label: str, cells: Shape, style: Style) -> drawing.Text:
    row, column = pieces.middle(cells)
    return centred(label, column + 0.5, row + 0.5, style.letter_size, style.ink)


def empty_cells(board: Board) -> list[tuple[Cell, str, bool]]:
    """Each with its name, if it is on a calendar, and whether it is to be left empty."""
    cells, names = sorted(board.free | board.blanks), shown_labels(board)
    return [(at, names.get(at, ""), board.is_solved or at in board.blanks) for at in cells]


def empty_cell_marks(cell: Cell, name: str, is_left: bool, style: Style) -> list[Mark]:
    """One that is left empty has a dot, or a ring round its name."""
    x, y = cell[1] + 0.5, cell[0] + 0.5
    if not name:
        return [Disc(x, y, _DOT / 2, None, fill=style.ink)] if is_left else []
    size = lettering.size_to_fit(name, 0.68, 0.3 if len(name) > 2 else 0.36)
    text = centred(name, x, y, size, style.ink)
    return [text, Disc(x, y, 0.41, style.ink, style.outline * 0.7)] if is_left else [text]


@lru_cache(maxsize=64)
def hole_marks(cells: Shape, style: Style) -> list[Lines]:
    """What a board encloses is crossed as well as shaded: in grey any shade might be a piece's."""
    rows, columns = pieces.extent(cells)
    rest = pieces.shifted(block(rows + 2, columns + 2), -1, -1) - cells
    holes = sorted(cell for part in pieces.parts(rest) if (-1, -1) not in part for cell in part)
    runs = tuple(((x + side, y), (x + 1 - side, y + 1)) for y, x in holes for side in (0, 1))
    crosses = Lines(runs, style.ink, style.outline / 3)
    return [area(frozenset(holes), HOLE_SHADE), crosses] if holes else []


@lru_cache(maxsize=64)
def grid(cells: Shape, style: Style) -> Lines:
    """The lines between cells, each as long as it can be."""
    turned = frozenset((column, row) for row, column in cells)
    runs = [((start, y), (end, y)) for y, start, end in _level_seams(cells)]
    runs += [((x, start), (x, end)) for x, start, end in _level_seams(turned)]
    return Lines(tuple(runs), style.ink, style.outline / 3, opacity=style.grid)


def _level_seams(cells: Shape) -> Iterator[tuple[int, int, int]]:
    below = {(row, column) for row, column in cells if (row - 1, column) in cells}
    starts = sorted((row, column) for row, column in below if (row, column - 1) not in below)
    ends = sorted((row, column + 1) for row, column in below if (row, column + 1) not in below)
    return ((row, start, end) for (row, start), (_, end) in zip(starts, ends, strict=True))


def _loops(cells: Shape) -> drawing.Runs:
    top, left = pieces.top_left(cells)
    loops = pieces.outlines(pieces.normalised(cells))  # so each shape is traced only once
    return tuple(tuple((left + x, top + y) for y, x in (*loop, loop[0])) for loop in loops)
