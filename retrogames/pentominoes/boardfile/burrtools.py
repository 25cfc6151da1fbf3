"""BurrTools' `.xmpuzzle` files: XML, usually gzipped.

Its x, y and z are our columns, our rows from the last, and our layers. So nothing is mirrored.
"""

import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, indent, tostring

from retrogames.language import figure, tr, tr_later
from retrogames.pentominoes import solids
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import MAX_BYTES, check_length
from retrogames.pentominoes.pieces import MAX_CELLS, Placement, Shape, is_connected
from retrogames.pentominoes.sets import MAX_COPIES, MAX_PIECE_CELLS, PieceSet, check_count
from retrogames.pentominoes.solids import AnyBoard, Cube, Piece, Solid, SolidSet, kind_of

NOTE = tr_later("the solutions are packings: whether the pieces can be taken apart is not tested")

_MOST_TAGS = 100_000  # and four times as many attributes, beside those of stored solutions
_MOST_PROBLEMS = 1000
_MOST_CUBES = 100_000  # in all the problems of a file, pieces included
_MOST_COLOURS = 63
_NO_RESULT = "4294967295", "-1"
_RGB = "red", "green", "blue"
_GZIP = b"\x1f\x8b"
_START = re.compile(r"[^<\w]*+(<\?xml[^>]*+>\s*+)?(<!(?s:.)*?)?<puzzle[\s>]")
_SOLUTIONS = re.compile(r"(?s)<solutions>.*?(</solutions>|\Z)")
_GRIDS = {
    1: tr_later("triangular prisms"),
    2: tr_later("spheres"),
    3: tr_later("rhombic tetrahedra"),
    4: tr_later("tetrahedra and octahedra"),
}


def is_burrtools(start: bytes) -> bool:
    """By the first few thousand bytes of a file."""
    if start.startswith(_GZIP):
        with suppress(zlib.error):
            start = zlib.decompressobj(wbits=31).decompress(start, 4096)
    return bool(_START.match(start[:4096].decode("ascii", "ignore").replace("\0", "")))


def read(data: bytes) -> list[AnyBoard]:
    """Every problem in the file, or a ValueError that names the cause."""
    puzzle = _parsed(_unpacked(data))
    if (version := puzzle.get("version", "2")) not in ("1", "2"):
        message = tr("it is in version {version} of BurrTools' format; only 1 and 2 can be read")
        raise ValueError(message.format(version=repr(version[:10])))
    if grid := max((_number(each, "type", 0) for each in puzzle.findall("gridType")), default=0):
        message = tr("only puzzles of cubes can be read, and this one's grid is: {grid}")
        raise ValueError(message.format(grid=tr(_GRIDS[grid]) if grid in _GRIDS else grid))
    problems, voxels = puzzle.findall("problems/problem"), _Voxels(puzzle)
    if len(problems) > _MOST_PROBLEMS:
        raise _too_much()
    boards = []
    for number, problem in enumerate(problems, 1):
        try:
            boards.append(_flattened(_solid(problem, voxels)))
        except ValueError as error:
            message = tr("problem {number}: {cause}")
            raise ValueError(message.format(number=number, cause=error)) from error
    if not any(board.cells for board in boards):
        raise ValueError(tr("it has no problem to solve: add one in BurrTools' Puzzle tab"))
    return boards


def write(boards: Iterable[AnyBoard]) -> bytes:
    """A file with a problem for each board. It holds no solutions: BurrTools finds them."""
    puzzle = Element("puzzle", version="2")
    SubElement(puzzle, "gridType", type="0")
    colours, shapes, problems = (
        SubElement(puzzle, tag) for tag in ("colors", "shapes", "problems")
    )
    SubElement(puzzle, "comment")
    most, palette = 0, list[str]()
    for board in boards:
        solid = _unpinned(board if isinstance(board, Solid) else _thickened(board))
        _add_problem(problems, shapes, solid)
        palette += solid.palette[len(palette) :]
        most = max(most, _highest_colour(solid))
    if most > _MOST_COLOURS:
        raise ValueError(tr("too many pieces are in place for a BurrTools file"))
    for number in range(len(palette) + 1, most + 1):
        palette.append("#" + bytes(64 + number * step % 192 for step in (151, 89, 37)).hex())
    for colour in palette[:most]:
        parts = map(str, bytes.fromhex(colour[1:]))
        SubElement(colours, "color", dict(zip(_RGB, parts, strict=True)))
    indent(puzzle, " ")
    return gzip.compress(b'<?xml version="1.0"?>\n' + tostring(puzzle, "utf-8") + b"\n", mtime=0)


# Reading.


def _unpacked(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import

    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(wbits=31)
        try:
            data = unpacker.decompress(data, MAX_BYTES + 1)
        except zlib.error as error:
            raise _damaged(error) from error
        if len(data) <= MAX_BYTES and not unpacker.eof:
            raise _damaged(tr("it ends too soon"))
    check_length(len(data))
    # Older BurrTools wrote Latin-1 without saying so.
    return str(from_bytes(data, threshold=100, cp_isolation=["utf_8", "utf_16", "latin_1"]).best())


def _parsed(text: str) -> Element:
    """Without the stored solutions. The rest is measured first, so that it cannot fill memory."""
    text = _SOLUTIONS.sub(lambda found: "\n" * found[0].count("\n"), text.lstrip())
    if re.search("<!(ENTITY|ATTLIST)", text):
        raise ValueError(tr("it declares XML entities, which no BurrTools file does"))
    if text.count("<") > _MOST_TAGS or text.count("=") > 4 * _MOST_TAGS:
        raise _too_much()
    try:
        return fromstring(text)
    except ParseError as error:
        raise _damaged(error) from error


class _Voxels:
    """A file's shapes. Each is read when a problem asks for it, and its cubes are counted."""

    def __init__(self, puzzle: Element) -> None:
        self._elements, self._cubes = puzzle.findall("shapes/voxel"), 0
        self._read: dict[int, Solid] = {}
        self.palette = tuple(
            "#" + bytes(min(_number(colour, part, 0), 255) for part in _RGB).hex()
            for colour in puzzle.findall("colors/color")
        )

    def __getitem__(self, number: int) -> Solid:
        if number >= len(self._elements):
            raise _damaged(tr("there is no shape {number}").format(number=number + 1))
        if number not in self._read:
            self._read[number] = _voxel(self._elements[number], number + 1)
        self._cubes += len(self._read[number].cells)
        if self._cubes > _MOST_CUBES:
            raise _too_much()
        return self._read[number]


def _voxel(element: Element, number: int) -> Solid:
    columns, rows, layers = (_number(element, axis) for axis in "xyz")
    text = (element.text or "").translate(dict.fromkeys(map(ord, " \t\r\n")))
    filled = text.count("#") + text.count("+")
    solids.check_limits(filled)
    if filled + text.count("_") != columns * rows * layers or re.search(r"[^#+_0-9]|\d{3}", text):
        raise _damaged(tr("the marks of shape {number} do not fit its size").format(number=number))
    cubes, optional, colours = set(), set(), set()
    at, since = -1, 0
    for mark in re.finditer(r"([#+])([0-9]*)", text):
        at, since = at + 1 + text.count("_", since, mark.start()), mark.end()
        cube = at // (columns * rows), rows - 1 - at // columns % rows, at % columns
        cubes.add(cube)
        if mark[1] == "+":
            optional.add(cube)
        if colour := int(mark[2] or 0):
            colours.add((cube, colour))
    return Solid(frozenset(cubes), optional=frozenset(optional), colours=frozenset(colours))


def _solid(problem: Element, voxels: _Voxels) -> Solid:
    """One that its author has not finished is an empty board, so the others keep their numbers."""
    result, title = problem.find("result"), " ".join(problem.get("name", "").split())
    if result is None or result.get("id") in _NO_RESULT or not problem.findall("shapes/shape"):
        return Solid(frozenset(), title=title)
    solid = voxels[_number(result, "id")]
    least: Counter[Piece] = Counter()
    most: Counter[Piece] = Counter()
    for shape in problem.findall("shapes/shape"):
        voxel, count = voxels[_number(shape, "id")], _number(shape, "count", 1)
        name = f"S{_number(shape, 'id') + 1}"  # as BurrTools calls it
        solids.check_size(voxel.cells, name)
        if voxel.optional:
            message = tr("the piece {word} has cubes that may stay empty, as only a board can")
            raise ValueError(message.format(word=name))
        # Where the board has no colours, those of the pieces change nothing.
        kind = kind_of(Piece(voxel.cells, voxel.colours if solid.colours else frozenset()))
        least[kind] += _number(shape, "min", count)
        most[kind] += _number(shape, "max", count)
        check_count(least.total(), len(most) - least.total())
    if any(most[kind] < least[kind] for kind in most):
        raise _damaged("min > max")
    pairs = problem.findall("bitmap/pair") if solid.colours else []
    matches = frozenset((_number(p, "piece") + 1, _number(p, "result") + 1) for p in pairs)
    room = len(solid.cells) - sum(len(kind.cubes) for kind in least.elements())
    pieces, holes = _set(least, most, room), min(len(solid.optional), room)
    if pieces.optional and _number(problem, "maxHoles", holes) < holes:
        message = tr("its limit on the number of holes cannot be kept: remove it in BurrTools")
        raise ValueError(message)
    solid = solid.but(title=title, set=pieces, matches=matches, palette=voxels.palette)
    return solids.cornered(solid.but(is_strict=solid.is_mismatched))


def _set(least: Counter[Piece], most: Counter[Piece], room: int) -> SolidSet:
    """With no more copies that may be left out than there is `room` for."""
    extras = [
        [kind] * min(most[kind] - least[kind], max(0, room) // len(kind.cubes), MAX_COPIES + 1)
        for kind in most
    ]
    # The first copies of all kinds come first, so that they have the plainest labels.
    optional = [kind for copies in zip_longest(*extras) for kind in copies if kind]
    check_count(least.total(), len(optional))
    if not least.total() and not optional:
        raise ValueError(tr("it has no pieces"))
    return SolidSet(least.elements(), optional)


def _flattened(solid: Solid) -> AnyBoard:
    """One that is flat in every way becomes a flat board, which can be played."""
    shapes = solid.set.shapes.values()
    is_flat = solid.size[0] == 1 and len(solid.cells) <= MAX_CELLS
    is_flat &= all(solids.extent(s)[0] == 1 and len(s) <= MAX_PIECE_CELLS for s in shapes)
    if not is_flat or solid.needs_burrtools or not all(map(is_connected, shapes)):
        return solid
    # A flat board can leave any cell empty or none, and any piece out or none.
    if solid.optional != (solid.cells if solid.spare else frozenset()):
        return solid
    is_small = solid.set.area > len(solid.cells)
    if solid.set.optional != (solid.set.labels if is_small else ""):
        return solid
    pieces = PieceSet(frozenset(cube[1:] for cube in shape) for shape in shapes)
    return Board(solid.layer(0).cells, title=solid.title, set=pieces)


def _number(element: Element, name: str, default: int | None = None) -> int:
    text = element.get(name)
    if text is None and default is not None:
        return default
    if not re.fullmatch("[0-9]{1,10}", (text or "").strip()):
        raise _damaged(f'<{element.tag} {name}="{(text or "")[:20]}">')
    return int(text or 0)


def _damaged(cause: object) -> ValueError:
    return ValueError(tr("this BurrTools file is damaged: {cause}").format(cause=cause))


def _too_much() -> ValueError:
    message = tr("it is too large: a file has at most {problems} problems, of {cubes} cubes in all")
    return ValueError(message.format(problems=figure(_MOST_PROBLEMS), cubes=figure(_MOST_CUBES)))


# Writing.


def _thickened(board: Board) -> Solid:
    """One cube thick. Or two, a colour each, so that the pieces cannot be turned over."""
    layers = [0] if board.set.may_flip else [0, 1]

    def piece(cells: Shape) -> Piece:
        colours = frozenset((cube, z + 1) for z in layers for cube in solids.lying(cells, z))
        cubes = frozenset(cube for cube, _ in colours)
        return Piece(cubes, frozenset() if board.set.may_flip else colours)

    pieces = SolidSet(map(piece, board.set.shapes.values()))
    unused = {kind: iter(labels) for kind, labels in pieces.kinds.items()}
    placed = frozenset(
        Placement(next(unused[kind_of(piece(cells))]), piece(cells).cubes)
        for _, cells in sorted(board.pieces)
    )
    cubes, colours = piece(board.cells)
    matches = frozenset((colour, colour) for _, colour in colours)
    blanks = piece(board.blanks).cubes
    return Solid(cubes, placed, blanks, board.title, pieces, frozenset(), colours, matches)


def _highest_colour(solid: Solid) -> int:
    return max([0, *dict(solid.colours).values(), *solid.set.paints, *map(max, solid.matches)])


def _unpinned(solid: Solid) -> Solid:
    """The same puzzle in BurrTools' terms: a piece is kept in place by a colour of its own."""
    colours, matches = dict(solid.colours), set(solid.matches)
    needed, optional = [], []
    for piece, (labels, least) in solid.in_hand.items():
        needed += [piece] * least
        optional += [piece] * (len(labels) - least)
    if solid.pieces:
        # Free cubes without a colour would take the pinned pieces too, so they get one.
        plain = _highest_colour(solid) + 1
        colours = dict.fromkeys(solid.cells, plain) | colours
        matches |= {(colour, plain) for colour in solid.set.paints}
        for colour, (_, cubes) in enumerate(sorted(solid.pieces), plain + 1):
            colours |= dict.fromkeys(cubes, colour)
            matches.add((colour, colour))
            needed.append(Piece(cubes, frozenset((cube, colour) for cube in cubes)))
    return solids.cornered(
        Solid(
            solid.cells - solid.blanks,
            title=solid.title,
            set=SolidSet(needed, optional),
            optional=solid.free - solid.must_cover,
            colours=frozenset(colours.items()),
            matches=frozenset(matches),
            palette=solid.palette,
        )
    )


def _add_problem(problems: Element, shapes: Element, solid: Solid) -> None:
    title = "".join(mark for mark in solid.title if mark.isprintable())
    problem = SubElement(problems, "problem", name=title, state="0")
    listed = SubElement(problem, "shapes")
    for piece, labels in solid.set.kinds.items():
        least, most = str(len(solid.set.needed(labels))), str(len(labels))
        copies = {"count": most} if least == most else {"min": least, "max": most}
        SubElement(listed, "shape", {"id": str(len(shapes)), **copies})
        _add_voxel(shapes, labels[0], Solid(piece.cubes, colours=piece.colours))
    SubElement(problem, "result", id=str(len(shapes)))
    _add_voxel(shapes, title, solid)
    bitmap = SubElement(problem, "bitmap")
    for piece_colour, colour in sorted(solid.matches):
        SubElement(bitmap, "pair", piece=str(piece_colour - 1), result=str(colour - 1))


def _add_voxel(shapes: Element, name: str, voxel: Solid) -> None:
    layers, rows, columns = voxel.size
    colours = dict(voxel.colours)

    def mark(cube: Cube) -> str:
        kind = "+" if cube in voxel.optional else "#" if cube in voxel.cells else "_"
        return f"{kind}{colours.get(cube, '')}"

    order = ((z, y, x) for z in range(layers) for y in range(rows)[::-1] for x in range(columns))
    size = {"x": str(columns), "y": str(rows), "z": str(layers)}
    SubElement(shapes, "voxel", size, name=name, type="0").text = "".join(map(mark, order))
