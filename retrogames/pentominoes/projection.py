"""A solid as flat shapes to be painted in order, for the windows and the print-outs alike.

Pieces that are pulled apart leave the lattice, and may pass through one another, so no sorting of
whole faces is always right. Instead space is cut in two again and again, along the planes of the
faces (a binary space partition), and the far side of each cut is painted first. The order holds
for every view from one octant, so turning costs only the projection.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from retrogames.pentominoes.pieces import MAY_BE_LEFT
from retrogames.pentominoes.solids import Cube, Cubes, Solid, stepped
from retrogames.ui.drawing.geometry import Point

Vector = tuple[float, float, float]  # along the layers, rows and columns

_UNIT = 64  # a cube's side, so that all coordinates are whole numbers
_SPREAD = 2.2  # fully apart, a piece has moved this many times its distance from the centre
_CUTS_TRIED = 5


class Pose(NamedTuple):
    yaw: float = math.radians(32)  # the eye walks round to the right
    pitch: float = math.radians(28)  # and climbs
    apart: float = 0  # from 0 to 1
    built: int | None = None  # only so many pieces of the building order are there,
    raised: float = 0  # and the last is lifted by so many cubes


USUAL = Pose()


class Face(NamedTuple):
    """One side of a cube, or a part of one. Its unit is a cube's side, and y runs down."""

    letter: str  # "" for a free cube, and "?" for one that may stay empty
    points: list[Point]
    light: float  # from 0 to 1
    edges: list[list[Point]]  # lines where the piece's surface ends or bends
    seams: list[list[Point]]  # and between its cubes
    label_at: Point | None  # on one face of each piece


class _Tile(NamedTuple):
    low: Cube  # its corners, which agree along its axis
    high: Cube
    axis: int
    letter: str
    sides: str  # going round: "e" for an edge, "s" for a seam, and " " where it was cut


def faces(solid: Solid, pose: Pose = USUAL) -> list[Face]:
    """Those that face the eye, the farthest first, about the solid's centre."""
    yaw, pitch, apart, built, raised = pose
    eye = math.sin(pitch), math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw)
    right = 0, -math.sin(yaw), math.cos(yaw)
    down = -math.cos(pitch), math.sin(pitch) * math.cos(yaw), math.sin(pitch) * math.sin(yaw)
    signs = tuple(1 if along >= 0 else -1 for along in eye)
    # The lamp is above the eye's left shoulder.
    lamp = [0.55 * e - 0.35 * r - 0.76 * d for e, r, d in zip(eye, right, down, strict=True)]
    lights = [min(1, 0.5 + 0.5 * sign * along) for sign, along in zip(signs, lamp, strict=True)]
    ry, rx, dz, dy, dx = (along / _UNIT for along in (*right[1:], *down))

    tiles = _in_order(solid, signs, apart, built, round(raised * _UNIT))
    labelled = _label_tiles(tiles, eye)
    found = []
    for number, (tile, corners, edges, seams) in enumerate(tiles):
        if abs(eye[tile.axis]) > 1e-9:
            at = [(y * ry + x * rx, z * dz + y * dy + x * dx) for z, y, x in corners]
            middle = (at[0][0] + at[2][0]) / 2, (at[0][1] + at[2][1]) / 2
            edge_lines = [[at[corner] for corner in run] for run in edges]
            seam_lines = [[at[corner] for corner in run] for run in seams]
            label_at = middle if number in labelled else None
            found.append(Face(tile.letter, at, lights[tile.axis], edge_lines, seam_lines, label_at))
    return found


def bounds(shown: Iterable[Face]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*[point for face in shown for point in face.points] or [(0, 0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@lru_cache(maxsize=8)
def radius(solid: Solid, apart: float = 0) -> float:
    """No face lies further than this from the centre, however it is turned."""
    reaches = (
        math.hypot(
            abs((z + 0.5) * _UNIT + up) + _UNIT / 2,
            abs((y + 0.5) * _UNIT + down) + _UNIT / 2,
            abs((x + 0.5) * _UNIT + right) + _UNIT / 2,
        )
        for _, cubes, (up, down, right) in _parts(solid, apart)
        for z, y, x in cubes
    )
    return max(reaches, default=_UNIT) / _UNIT


def _parts(solid: Solid, apart: float) -> Iterator[tuple[str, Cubes, Cube]]:
    """Each piece in building order, then what is free, with where its cube (0, 0, 0) would lie."""
    z, y, x = (-side * _UNIT // 2 for side in solid.size)
    for letter, cubes in building_order(solid):
        middles = (sum(along) / len(cubes) + 0.5 for along in zip(*cubes, strict=True))
        up, down, right = (
            round((middle * _UNIT + start) * apart * _SPREAD)
            for middle, start in zip(middles, (z, y, x), strict=True)
        )
        yield letter, cubes, (z + up, y + down, x + right)
    if not solid.is_solved:
        yield "", solid.free - solid.optional, (z, y, x)
        yield MAY_BE_LEFT, solid.free & solid.optional, (z, y, x)


building_order = lru_cache(maxsize=8)(Solid.building_order)

_Runs = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=12)
def _in_order(
    solid: Solid, signs: tuple[int, ...], apart: float, built: int | None, raised: int
) -> list[tuple[_Tile, list[Cube], _Runs, _Runs]]:
    """Each tile with its corners, and which of those its edges and its seams run through."""
    parts = list(_parts(solid, apart))[:built]
    if raised:
        parts[-1] = *parts[-1][:2], stepped(parts[-1][2], 0, raised)
    together = frozenset().union(*(cubes for _, cubes, _ in parts))
    tiles = [
        tile
        for letter, cubes, start in parts
        for tile in _surface(letter, cubes, cubes if apart or raised else together, start, signs)
    ]
    return [
        (tile, _corners(tile), _runs(tile.sides, "e"), _runs(tile.sides, "s"))
        for tile in _far_to_near(tiles, signs)
    ]


def _surface(
    letter: str, cubes: Cubes, hiding: Cubes, start: Cube, signs: tuple[int, ...]
) -> Iterator[_Tile]:
    for axis, sign in enumerate(signs):
        first, second = (axis + 1) % 3, (axis + 2) % 3
        bare = {cube for cube in cubes if stepped(cube, axis, sign) not in hiding}
        for cube in sorted(bare):
            around = (second, -1), (first, 1), (second, 1), (first, -1)
            sides = "".join(["es"[stepped(cube, *way) in bare] for way in around])
            low = cube[0] * _UNIT + start[0], cube[1] * _UNIT + start[1], cube[2] * _UNIT + start[2]
            low = stepped(low, axis, _UNIT * (sign > 0))
            high = stepped(stepped(low, first, _UNIT), second, _UNIT)
            yield _Tile(low, high, axis, letter, sides)


def _far_to_near(tiles: list[_Tile], signs: tuple[int, ...]) -> Iterator[_Tile]:
    stack = [(tiles, False)]
    while stack:
        tiles, is_in_order = stack.pop()
        if is_in_order or len(tiles) < 2:
            yield from tiles
            continue
        axis, plane = _best_cut(tiles)
        below: list[_Tile] = []
        within: list[_Tile] = []
        above: list[_Tile] = []
        for tile in tiles:
            low, high = tile.low[axis], tile.high[axis]
            if low < plane < high:
                under, over = _cut(tile, axis, plane)
                below.append(under)
                above.append(over)
            else:
                (within if low == high == plane else above if low >= plane else below).append(tile)
        far, near = (below, above) if signs[axis] > 0 else (above, below)
        stack += (near, False), (within, True), (far, False)


def _best_cut(tiles: list[_Tile]) -> tuple[int, int]:
    """Of the planes of a few tiles, the one that cuts fewest others and parts them most evenly."""

    def cost(cut: tuple[int, int]) -> int:
        axis, plane = cut
        below = above = 0
        for low, high, _, _, _ in tiles:
            below += low[axis] < plane
            above += high[axis] > plane
        return 4 * (below + above) + abs(below - above)

    tried = tiles[:: len(tiles) // _CUTS_TRIED + 1]
    return min(sorted({(tile.axis, tile.low[tile.axis]) for tile in tried}), key=cost)


def _cut(tile: _Tile, axis: int, plane: int) -> tuple[_Tile, _Tile]:
    low, high, normal, letter, sides = tile
    far_side, near_side = (1, 3) if axis == (normal + 1) % 3 else (2, 0)
    under, over = (sides[:side] + " " + sides[side + 1 :] for side in (far_side, near_side))
    return (
        _Tile(low, stepped(high, axis, plane - high[axis]), normal, letter, under),
        _Tile(stepped(low, axis, plane - low[axis]), high, normal, letter, over),
    )


def _corners(tile: _Tile) -> list[Cube]:
    low, high, first = tile.low, tile.high, (tile.axis + 1) % 3
    length = high[first] - low[first]
    return [low, stepped(low, first, length), high, stepped(high, first, -length)]


@lru_cache(maxsize=256)
def _runs(sides: str, kind: str) -> _Runs:
    """The corners along each unbroken run of such sides. Side n starts at corner n."""
    start = next((side for side in range(4) if sides[side - 1] != kind), 0)
    going_round = ((start + step) % 4 for step in range(4))
    runs = (list(run) for its, run in groupby(going_round, sides.__getitem__) if its == kind)
    return tuple((*run, (run[-1] + 1) % 4) for run in runs)


def _label_tiles(tiles: list[tuple[_Tile, list[Cube], _Runs, _Runs]], eye: Vector) -> set[int]:
    """For each piece, the number of its uncut tile that is most squarely seen, and nearest."""
    best: dict[str, tuple[tuple[float, float], int]] = {}
    for number, ((low, _, axis, letter, sides), _, _, _) in enumerate(tiles):
        if letter.isalnum() and " " not in sides and abs(eye[axis]) > 0.3:
            merit = abs(eye[axis]), low[0] * eye[0] + low[1] * eye[1] + low[2] * eye[2]
            best[letter] = max(best.get(letter, (merit, number)), (merit, number))
    return {number for _, number in best.values()}
