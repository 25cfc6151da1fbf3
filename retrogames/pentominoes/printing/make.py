"""The tray and the pieces, as files for a laser cutter (SVG, DXF) or a 3D printer (STL).

All are built of *blocks*, on a grid twice as fine as the board's. Along each axis, block 2k + 1 is
the core of cell k, and block 2k is the seam before it, as wide as the gap:

    |0|   1   |2|   3   |4|        A piece has a block if it has every cell that the block touches.
     |  cell 0 |  cell 1 |         So it stands back half the gap all round, in its holes too, and
                                   cubes that meet only along an edge do not meet at all.

Geometry libraries would do this too, but each brings NumPy, which is larger than this program.
"""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise, product
from math import dist, hypot
from typing import NamedTuple

from PIL import ImageFilter

from retrogames.language import tr
from retrogames.pentominoes import printing
from retrogames.pentominoes import solids as cubes
from retrogames.pentominoes.library.calendar import shown_labels
from retrogames.pentominoes.pieces import Cell, block, is_connected, middle, outlines
from retrogames.pentominoes.printing import Options, drawing, lettering
from retrogames.pentominoes.printing.drawing import Lines, Page
from retrogames.pentominoes.printing.text import UNTITLED, for_people
from retrogames.pentominoes.solids import AnyBoard, Cube, Cubes, Solid, stepped
from retrogames.ui.drawing.geometry import Point

FORMATS = "svg", "dxf", "stl"

# In millimetres.
_THINNEST = 0.5  # of a piece's neck
_HAIR = 0.004  # the least gap in a mesh, in which no two corners may be at one place
_SPACING = 4  # between parts
_SUNK = 0.6  # the depth of a label

_LAYERS = {"engrave": ("#0000ff", 5), "cut": ("#ff0000", 1)}  # each one's colour in SVG and DXF
_TOLERANCE = 1.4  # by which a label's outline may stray, in half pixels of its stencil

Loop = list[Point]
Vector = tuple[float, float, float]  # x, y, z
Triangle = tuple[Vector, Vector, Vector]


class Part(NamedTuple):
    """The axes say where each block begins, in millimetres from the part's corner."""

    blocks: Cubes
    zs: Mapping[int, float]
    ys: Mapping[int, float]
    xs: Mapping[int, float]
    labels: Mapping[Cube, str]  # on the tops of these blocks
    guides: Sequence[Loop] = ()  # lines that show where to glue other parts

    @property
    def size(self) -> Point:
        return max(self.xs.values()), max(self.ys.values())

    def loops(self, level: int) -> list[Loop]:
        """Each has the material on its right, and the outermost is first."""
        cells = frozenset((y, x) for z, y, x in self.blocks if z == level)
        return [[(self.xs[x], self.ys[y]) for y, x in loop] for loop in outlines(cells)]

    def on_top(self, at: Cube, point: Point) -> Point:
        """A point of the block's top, which is 1 by 1."""
        (_, y, x), (across, down) = at, point
        xs, ys = self.xs, self.ys
        return xs[x] * (1 - across) + xs[x + 1] * across, ys[y] * (1 - down) + ys[y + 1] * down


def render(board: AnyBoard, format: str, options: Options) -> bytes:
    """The whole set and the bare board, whatever lies on it."""
    placed, size = _arranged(_parts(board, format, options))
    if format == "stl":
        return _stl(placed, size[1])
    if format == "dxf":
        return _dxf(_drawn(placed), size)
    return _svg(_drawn(placed), size, for_people(board.title) or UNTITLED)


def plan(board: AnyBoard, format: str, options: Options) -> Page:
    """What the file holds, as seen from above."""
    placed, (width, height) = _arranged(_parts(board, format, options))
    marks = [
        Lines(((*loop, loop[0]),), _LAYERS[layer][0], max(width, height) / 450)
        for layer, loops in _drawn(placed).items()
        for loop in loops
    ]
    return Page(width, height, marks)


# The parts


def _parts(board: AnyBoard, format: str, options: Options) -> list[Part]:
    options.check()
    scale, gap = options.scale or printing.USUAL_SCALE, options.gap
    if not board.cells:
        raise ValueError(tr("the board is empty"))
    if scale - gap < _THINNEST:
        message = tr("so wide a gap would cut the pieces in two: make it smaller than a cell")
        raise ValueError(message)
    if format == "stl":
        gap = max(gap, _HAIR)
        return [_tray(board, scale, gap), *_pieces(board, scale, gap)]
    tray = _tray(board, scale, gap)
    base, frame = _slices(tray, 0, 1)
    _, *inner = frame.loops(1)
    loose = [loop for loop in inner if drawing.is_clockwise(loop)]
    frames = round((tray.zs[2] - tray.zs[1]) / scale) if isinstance(board, Solid) else 1
    parts = [*[frame] * max(1, frames), base._replace(guides=loose)]
    for label, piece in zip(board.set.labels, _pieces(board, scale, gap), strict=True):
        layers = _slices(piece, *range(1, max(piece.zs), 2))
        if len(layers) == 1:
            parts += layers
            continue
        for number, layer in enumerate(layers, 1):  # each is marked where the next is glued on
            labels, guides = {_middle(layer.blocks): f"{label}{number}"}, piece.loops(2 * number)
            parts.append(layer._replace(labels=labels, guides=guides))
    return parts


def _tray(board: AnyBoard, scale: float, gap: float) -> Part:
    """A floor, and walls wherever the board has no cell. A box has walls to its top."""
    if isinstance(board, Solid):
        cells, names = board.layer(0).cells, {}
        is_upright = all(board.layer(at).cells == cells for at in range(board.size[0]))
        wall = scale * (board.size[0] if is_upright else 0.5)
    else:
        cells, names = board.cells, shown_labels(board)
        wall = 0.7 * _thickness(scale)  # so that the pieces can be picked out
    rows, columns = board.size[-2:]
    around = cubes.shifted(cubes.lying(block(rows + 2, columns + 2)), 0, -1, -1)
    floor = cubes.shifted(_blocks(around), -1, 0, 0)
    rim, bottom = gap / 2 + 0.3 * scale, max(2 * _SUNK, scale / 10)
    ys, xs = (
        {-1: 0}
        | {at: rim + _start(at, scale, gap) for at in range(2 * side + 2)}
        | {2 * side + 2: 2 * rim + side * scale}
        for side in (rows, columns)
    )
    labels = {(0, 2 * row + 1, 2 * column + 1): name for (row, column), name in names.items()}
    walls = _blocks(around - cubes.lying(cells))
    return Part(floor | walls, {0: 0, 1: bottom, 2: bottom + wall}, ys, xs, labels)


def _pieces(board: AnyBoard, scale: float, gap: float) -> Iterator[Part]:
    """Each lies face up. One that may not be flipped has its letter there."""
    for label in board.set.labels:
        if isinstance(board, Solid):
            shape = min(board.set.orientations[label], key=_awkwardness)
        else:
            shape = cubes.lying(board.set.shapes[label])
        if not is_connected(shape):
            message = tr("the {letter} would fall apart, since its cubes do not all share faces")
            raise ValueError(message.format(letter=label))
        zs, ys, xs = (
            {at: _start(at, scale, gap) - gap / 2 for at in range(1, 2 * side + 1)}
            for side in cubes.extent(shape)
        )
        blocks, labels = _blocks(shape), {}
        if not isinstance(board, Solid):
            zs[2] = _thickness(scale)
            labels = {} if board.set.may_flip else {_middle(blocks): label}
        yield Part(blocks, zs, ys, xs, labels)


def _thickness(scale: float) -> float:
    return max(2, scale / 4)


def _awkwardness(shape: Cubes) -> tuple[int, int]:
    """To print: the cubes with nothing beneath them, then the height."""
    return sum(z > 0 and (z - 1, y, x) not in shape for z, y, x in shape), cubes.extent(shape)[0]


def _start(block: int, scale: float, gap: float) -> float:
    return block // 2 * scale + (gap if block % 2 else -gap) / 2


def _blocks(shape: Cubes) -> Cubes:
    return frozenset(
        (2 * z + 1 - up, 2 * y + 1 - down, 2 * x + 1 - right)
        for (z, y, x), (up, down, right) in product(shape, product((0, 1), repeat=3))
        if shape.issuperset(product((z - up, z), (y - down, y), (x - right, x)))
    )


def _middle(blocks: Cubes) -> Cube:
    """The core of a cell in the middle of one layer."""
    return min(blocks)[0], *middle(frozenset((y, x) for _, y, x in blocks if y & x & 1))


def _slices(part: Part, *levels: int) -> list[Part]:
    return [
        part._replace(
            blocks=frozenset(each for each in part.blocks if each[0] == level),
            labels={at: text for at, text in part.labels.items() if at[0] == level},
        )
        for level in levels
    ]


def _arranged(parts: list[Part]) -> tuple[list[tuple[Point, Part]], Point]:
    """Each part with its place, in the rows that best suit a sheet; and the size of it all."""
    widest = max(part.size[0] for part in parts) + _SPACING
    ways = (_in_rows(parts, widest * quarters / 4 + _HAIR) for quarters in range(4, 41))
    return min(ways, key=lambda way: max(way[1][0], 1.4 * way[1][1]))


def _in_rows(parts: list[Part], room: float) -> tuple[list[tuple[Point, Part]], Point]:
    sizes = [(part.size[0] + _SPACING, part.size[1] + _SPACING) for part in parts]
    placed = []
    x = y = right = bottom = 0.0
    for (width, height), part in sorted(zip(sizes, parts, strict=True), key=lambda p: -p[0][1]):
        if x + width > room:
            x, y = 0, bottom
        placed.append(((x + _SPACING, y + _SPACING), part))
        x += width
        right, bottom = max(right, x), max(bottom, y + height)
    return placed, (right + _SPACING, bottom + _SPACING)


# Labels


@lru_cache(maxsize=128)
def _traced(text: str) -> tuple[list[list[Cell]], int]:
    """The outlines of the text in the middle of a square, and the square's side.

    They are traced from large pixels, so that letters which overlap come out as one shape. Their
    coordinates are whole numbers, so that `_triangles` is exact.
    """
    image, _, above = lettering.stencil(text, lettering.STENCIL_SIZE, drawing.CENTRE)
    image = image.filter(ImageFilter.GaussianBlur(1))
    inked = frozenset(divmod(at, image.width) for at, v in enumerate(image.tobytes()) if v > 127)
    size = 2 * lettering.STENCIL_SIZE
    side = round(size / lettering.size_to_fit(text, 0.76, 0.33 if len(text) > 2 else 0.42))
    left, top = (
        side // 2 - image.width,
        round((side + lettering.CAP_HEIGHT * size) / 2 + 2 * above),
    )
    loops = []
    for corners in outlines.__wrapped__(inked):  # too large to be worth remembering
        points = []  # the middle of each pixel's edge, which evens out the steps
        for (y, x), (y2, x2) in pairwise([*corners, corners[0]]):
            down, right = (y2 > y) - (y2 < y), (x2 > x) - (x2 < x)
            steps = range(1, 2 * abs(y2 - y + x2 - x), 2)
            points += [(left + 2 * x + at * right, top + 2 * y + at * down) for at in steps]
        start = points.index(min(points))
        loops.append(_simplified(points[start:] + points[: start + 1]))
    return [loop for loop in loops if len(loop) > 2], side


def _simplified(line: list[Cell]) -> list[Cell]:
    """By Douglas and Peucker's method, and without its last point."""
    first, last = line[0], line[-1]

    def distance(at: int) -> float:
        if first == last:
            return dist(first, line[at])
        return abs(_turn(first, last, line[at])) / dist(first, last)

    far = max(range(len(line)), key=distance)
    if distance(far) <= _TOLERANCE:
        return [first]
    return _simplified(line[: far + 1]) + _simplified(line[far:])


def _turn(a: Cell, b: Cell, c: Cell) -> int:
    """More than 0 if the three run clockwise, as an outline does."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


# For a laser cutter


def _drawn(placed: Iterable[tuple[Point, Part]]) -> dict[str, list[Loop]]:
    """By layer. Holes are cut before what lies round them, while that is still held."""
    layers: dict[str, list[Loop]] = {name: [] for name in _LAYERS}
    for (left, top), part in placed:
        engraved = list(part.guides)
        for at, text in part.labels.items():
            loops, side = _traced(text)
            engraved += ([part.on_top(at, (x / side, y / side)) for x, y in loop] for loop in loops)
        levels = sorted({z for z, _, _ in part.blocks})
        cut = [loop for level in levels for loop in reversed(part.loops(level))]
        for name, found in ("engrave", engraved), ("cut", cut):
            layers[name] += ([(left + x, top + y) for x, y in loop] for loop in found)
    return layers


def _svg(layers: dict[str, list[Loop]], size: Point, title: str) -> bytes:
    width, height = (f"{side:.3f}" for side in size)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg"'
        ' xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
        f' width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
        f"<title>{escape(title)}</title>",
    ]
    for name, loops in layers.items():
        lines.append(
            f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}"'
            f' fill="none" stroke="{_LAYERS[name][0]}" stroke-width="0.1">'
        )
        for loop in loops:
            lines.append(f'<path d="M{" L".join(f"{x:.3f},{y:.3f}" for x, y in loop)} Z"/>')
        lines.append("</g>")
    return "\n".join([*lines, "</svg>\n"]).encode()


def _dxf(layers: dict[str, list[Loop]], size: Point) -> bytes:
    """Release 12, which every cutter's program reads: pairs of a code and a value. Y runs up."""
    words = "0 SECTION 2 HEADER 9 $ACADVER 1 AC1009 9 $INSUNITS 70 4 9 $MEASUREMENT 70 1 0 ENDSEC"
    records = [words, f"0 SECTION 2 TABLES 0 TABLE 2 LAYER 70 {len(layers)}"]
    for name, (_, colour) in _LAYERS.items():
        records.append(f"0 LAYER 2 {name.upper()} 70 0 62 {colour} 6 CONTINUOUS")
    records.append("0 ENDTAB 0 ENDSEC 0 SECTION 2 ENTITIES")
    for name, loops in layers.items():
        layer = f"8 {name.upper()}"
        for loop in loops:
            records.append(f"0 POLYLINE {layer} 66 1 10 0.0 20 0.0 30 0.0 70 1")  # 70 1: closed
            records += (f"0 VERTEX {layer} 10 {x:.3f} 20 {size[1] - y:.3f}" for x, y in loop)
            records.append(f"0 SEQEND {layer}")
    return " ".join([*records, "0 ENDSEC 0 EOF "]).replace(" ", "\r\n").encode()


# For a 3D printer


def _stl(placed: Iterable[tuple[Point, Part]], height: float) -> bytes:
    """Y runs up here, which turns each triangle over."""
    facets = []
    for (left, top), part in placed:
        for triangle in _surface(part):
            a, b, c = ((left + x, height - top - y, z) for x, y, z in reversed(triangle))
            u, v = ([q - p for p, q in zip(a, end, strict=True)] for end in (b, c))
            normal = [u[at - 2] * v[at - 1] - u[at - 1] * v[at - 2] for at in range(3)]
            length = hypot(*normal)
            facets.append(struct.pack("<12f2x", *(n / length for n in normal), *a, *b, *c))
    return struct.pack("<80sI", b"retrogames, in millimetres", len(facets)) + b"".join(facets)


def _surface(part: Part) -> Iterator[Triangle]:
    """Each bare face of each block. They all meet corner to corner, so no crack is left."""
    for at, axis, far in product(sorted(part.blocks), range(3), (0, 1)):
        if stepped(at, axis, 2 * far - 1) in part.blocks:
            continue
        if (axis, far) == (0, 1) and at in part.labels:
            yield from _labelled_top(part, at)
            continue
        first, one, other = stepped(at, axis, far), (axis + 1) % 3, (axis + 2) % 3
        second = stepped(first, one, 1)
        corners = [first, second, stepped(second, other, 1), stepped(first, other, 1)]
        a, b, c, d = ((part.xs[x], part.ys[y], part.zs[z]) for z, y, x in corners[:: 1 - 2 * far])
        yield from ((a, b, c), (a, c, d))


def _labelled_top(part: Part, at: Cube) -> Iterator[Triangle]:
    loops, side = _traced(part.labels[at])

    def lifted(point: Cell, depth: float) -> Vector:
        return *part.on_top(at, (point[0] / side, point[1] / side)), part.zs[at[0] + 1] - depth

    square = [(0, 0), (side, 0), (side, side), (0, side)]
    for depth, region in (0, [square, *loops]), (_SUNK, loops):
        for a, b, c in _triangles(region):
            yield lifted(a, depth), lifted(b, depth), lifted(c, depth)
    for loop in loops:
        for a, b in pairwise([*loop, loop[0]]):
            yield lifted(a, 0), lifted(b, 0), lifted(b, _SUNK)
            yield lifted(a, 0), lifted(b, _SUNK), lifted(a, _SUNK)


class _Front(NamedTuple):
    """Where a sweep has got to, between two edges."""

    before: Cell  # where the edge from the first of the chain ends
    chain: list[Cell]  # the corners that still lack triangles
    after: Cell  # and where that from the last ends


def _triangles(loops: list[list[Cell]]) -> list[tuple[Cell, Cell, Cell]]:
    """Of what lies within an odd number of the loops, by Hertel and Mehlhorn's sweep along x."""
    found: list[tuple[Cell, Cell, Cell]] = []

    def at_start(point: Cell, chain: list[Cell]) -> list[Cell]:
        while len(chain) > 1 and _turn(chain[1], chain[0], point) > 0:
            found.append((chain[1], chain[0], point))
            chain = chain[1:]
        return [point, *chain]

    def at_end(chain: list[Cell], point: Cell) -> list[Cell]:
        while len(chain) > 1 and _turn(chain[-1], chain[-2], point) > 0:
            found.append((chain[-1], chain[-2], point))
            chain = chain[:-1]
        return [*chain, point]

    def holds(front: _Front, point: Cell) -> bool:
        before, chain, after = front
        return _turn(chain[0], before, point) > 0 > _turn(chain[-1], after, point)

    fronts: list[_Front] = []
    corners = ((loop[at - 1], loop[at - 2], loop[at]) for loop in loops for at in range(len(loop)))
    for point, *neighbours in sorted(corners):
        ahead = [each for each in neighbours if each > point]
        low = next((front for front in fronts if front.after == point), None)
        high = next((front for front in fronts if front.before == point), None)
        fronts = [front for front in fronts if front is not low and front is not high]
        if low and low is high:
            at_end(low.chain, point)
        elif low and high:
            chain = at_end(low.chain, point)[:-1] + at_start(point, high.chain)
            fronts.append(_Front(low.before, chain, high.after))
        elif low:
            fronts.append(_Front(low.before, at_end(low.chain, point), ahead[0]))
        elif high:
            fronts.append(_Front(ahead[0], at_start(point, high.chain), high.after))
        else:
            one, other = ahead if _turn(point, *ahead) > 0 else reversed(ahead)
            if split := next((front for front in fronts if holds(front, point)), None):
                fronts.remove(split)
                last = split.chain.index(max(split.chain))
                fronts.append(_Front(split.before, at_end(split.chain[: last + 1], point), one))
                fronts.append(_Front(other, at_start(point, split.chain[last:]), split.after))
            else:
                fronts.append(_Front(one, [point], other))
    return found
