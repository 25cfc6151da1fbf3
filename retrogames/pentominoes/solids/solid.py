"""A solid board with whatever lies in it, and what the search needs to know of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from retrogames.language import figure, tr
from retrogames.pentominoes import pieces as flat
from retrogames.pentominoes.board import BaseBoard, Board
from retrogames.pentominoes.pieces import BLANK, FREE, HOLE, MAX_SIDE
from retrogames.pentominoes.solids.pieces import (
    MAY_BE_LEFT,
    MOTIONS,
    Colours,
    Cube,
    Cubes,
    Motion,
    Piece,
    Placement,
    SolidSet,
    corner,
    extent,
    turns,
    twelve,
    twin_of,
)

MAX_CUBES = 4000
_MOST_PLACED = 12_000_000  # cubes, over all the places of all the pieces: under a gigabyte

Place = tuple[Cube, ...]  # in order


class Kind(NamedTuple):
    """The unused copies of one piece."""

    labels: str
    least: int  # of them that a solution must add
    most: int
    places: tuple[Place, ...]


class Symmetry(NamedTuple):
    cubes: dict[Cube, Cube]
    kinds: dict[int, int]  # by their places in `Solid.kinds`: a mirror swaps twins


@dataclass(frozen=True, repr=False)
class Solid(BaseBoard[Cube, Placement]):
    """A `Board` in three dimensions, with the same members. Its title plays no part in equality.

    As in the plane, one that is too small takes some of its pieces, and one that is too large has
    cubes left empty: any of them, unless some are marked `optional`.
    """

    cells: Cubes  # normalised
    pieces: frozenset[Placement] = frozenset()
    blanks: Cubes = frozenset()  # cubes left empty on purpose
    title: str = field(default="", compare=False)
    set: SolidSet = field(default_factory=twelve)
    optional: Cubes = frozenset()  # cubes that may stay empty
    # The rest come from BurrTools alone.
    colours: Colours = frozenset()
    matches: frozenset[tuple[int, int]] = frozenset()  # a piece's colour, and one it may lie on
    is_strict: bool = False  # too small or too large, it has no solution

    def but(self, **changes: Any) -> "Solid":
        return replace(self, **changes)

    @cached_property
    def size(self) -> Cube:
        """Layers, rows and columns."""
        return extent(self.cells)

    @cached_property
    def unused(self) -> str:
        return super().unused  # asked for each copy of each kind

    @cached_property
    def must_cover(self) -> Cubes:
        """The free cubes that may not stay empty."""
        is_loose = self.spare and not self.optional and not self.is_strict
        return frozenset() if is_loose else self.free - self.optional

    @cached_property
    def is_too_small(self) -> bool:
        needed = sum(len(self.set.shapes[label]) for label in self.set.needed(self.set.labels))
        return needed > self.room

    @cached_property
    def is_solved(self) -> bool:
        lacks_pieces = any(map(self._least, self.set.kinds.values()))
        return bool(self.pieces) and not self.must_cover and not lacks_pieces

    @property
    def needs_burrtools(self) -> bool:
        """Whether it has something that our own notation cannot say."""
        is_mismatched = self.is_too_small or bool(self.spare and not self.optional)
        return bool(self.colours) or (self.is_strict and is_mismatched)

    def fits(self, piece: Placement) -> bool:
        return (
            piece.cells <= self.free
            and piece.letter in self.unused
            and self.set.has_shape(piece.letter, piece.cells)
        )

    def layer(self, number: int) -> Board:
        """As a flat board, for drawing: its pieces are slices, and it keeps the solid's corner."""

        def cut(cubes: Cubes) -> flat.Shape:
            return frozenset([(row, column) for layer, row, column in cubes if layer == number])

        slices = (flat.Placement(letter, cut(cubes)) for letter, cubes in self.pieces)
        empty = self.blanks | self.free if self.is_solved else self.blanks
        return Board(cut(self.cells), frozenset(each for each in slices if each.cells), cut(empty))

    def building_order(self) -> list[Placement]:
        """From the bottom up: where it can be, each is lowered onto those before it."""
        order: list[Placement] = []
        left = sorted(self.pieces, key=lambda p: (min(p.cells)[0], max(p.cells)[0], min(p.cells)))
        while left:
            lowest: dict[tuple[int, int], tuple[int, str]] = {}
            for (layer, row, column), letter in sorted((c, p[0]) for p in left for c in p.cells):
                lowest.setdefault((row, column), (layer, letter))
            overhangs = [sum(lowest[c[1:]][1] != p.letter for c in p.cells) for p in left]
            order.append(left.pop(overhangs.index(min(overhangs))))
        return order

    # What the search needs.

    def kinds(self) -> list[Kind]:
        return list(self._kinds.values())

    def symmetries(self) -> list[Symmetry]:
        """The turns that map it onto itself, and the mirrorings if the set has each piece's twin.

        The first moves nothing. No two do the same, as turning a flat one over and mirroring may.
        """
        numbers = {piece: number for number, piece in enumerate(self._kinds)}
        found = []
        for motion in MOTIONS:
            if cubes := self._image(motion):
                kinds = {
                    number: numbers[piece if motion.is_turn or not kind.places else twin_of(piece)]
                    for number, (piece, kind) in enumerate(self._kinds.items())
                }
                if (cubes, kinds) not in found:
                    found.append(Symmetry(cubes, kinds))
        return found or [Symmetry({}, {})]

    def solved(self, moves: Iterable[tuple[int, Iterable[Cube]]]) -> "Solid":
        """With pieces added, each by its kind's number, unchecked. Copies go in reading order."""
        labels = [iter(kind.labels) for kind in self._kinds.values()]
        places = sorted(
            ((kind, frozenset(cubes)) for kind, cubes in moves), key=lambda m: min(m[1])
        )
        added = (Placement(next(labels[kind]), cubes) for kind, cubes in places)
        return self.but(pieces=self.pieces.union(added))

    def obstacle(self) -> str | None:
        """The simple reason that it has no solution, if there is one, as a clause."""
        if self.cells == self.blanks:
            return tr("the board is empty")
        volumes = 1  # bit n is set if some choice of the pieces has n cubes
        for piece, copies in self.set.kinds.items():
            size, least = len(piece.cubes), self._least(copies)
            volumes <<= size * least
            for _ in range(sum(label in self.unused for label in copies) - least):
                volumes |= volumes << size
        if not volumes % (2 << len(self.free)) >> len(self.must_cover):
            message = tr("no choice of the pieces has the right volume; cubes to fill: {cubes}")
            return message.format(cubes=figure(len(self.must_cover) or len(self.free)))
        covered = {*self.cells} - self.must_cover
        for labels, least, _, places in self.kinds():
            if least and not places:
                return tr("the {letter} fits nowhere").format(letter=labels[0])
            covered.update(*places)
        if self.cells - covered:
            layer, row, column = (at + 1 for at in min(self.cells - covered))
            message = tr("no piece can fill the cube at layer {layer}, row {row}, column {column}")
            return message.format(layer=layer, row=row, column=column)
        return None

    def _least(self, copies: str) -> int:
        if self.is_too_small and not self.is_strict:
            return 0
        placed = sum(label not in self.unused for label in copies)
        return max(0, len(self.set.needed(copies)) - placed)

    @cached_property
    def _kinds(self) -> dict[Piece, Kind]:
        kinds, room = {}, _MOST_PLACED
        for piece, copies in self.set.kinds.items():
            if left := "".join(label for label in copies if label in self.unused):
                every = (place for way in turns(piece) for place in self._places(way))
                places = dict.fromkeys(islice(every, room // len(piece.cubes) + 1))
                if (room := room - len(places) * len(piece.cubes)) < 0:
                    raise MemoryError(tr("the pieces can lie in too many places for the memory"))
                kinds[piece] = Kind(left, self._least(copies), len(left), tuple(places))
        return kinds

    def _places(self, way: Piece) -> Iterator[Place]:
        """Wherever it fits without turning. Cubes are numbered, so that a set of them is bits."""
        if any(ours < its for ours, its in zip(self.size, extent(way.cubes), strict=True)):
            return
        offsets = [self._number(cube) for cube in sorted(way.cubes)]
        starts = -1
        for offset in offsets:
            starts &= self._free_bits >> offset
        for cube, colour in way.colours:
            starts &= ~self._clashing(colour) >> self._number(cube)
        bits = f"{starts:b}"[::-1]
        start = -1
        while (start := bits.find("1", start + 1)) >= 0:
            yield tuple([self._numbered[start + offset] for offset in offsets])

    def _number(self, cube: Cube) -> int:
        # With as much again to spare, so that no piece reaches round into the next row or layer.
        return (cube[0] * 2 * self.size[1] + cube[1]) * 2 * self.size[2] + cube[2]

    @cached_property
    def _numbered(self) -> dict[int, Cube]:
        return {self._number(cube): cube for cube in self.free}

    @cached_property
    def _free_bits(self) -> int:
        return sum(1 << number for number in self._numbered)

    def _clashing(self, colour: int) -> int:
        if colour not in self._clashes:
            cubes = (cube for cube, its in self.colours if (colour, its) not in self.matches)
            self._clashes[colour] = sum(1 << self._number(cube) for cube in cubes)
        return self._clashes[colour]

    @cached_property
    def _clashes(self) -> dict[int, int]:
        return {}

    def _image(self, motion: Motion) -> dict[Cube, Cube] | None:
        """Where each cube goes, if the motion is a symmetry."""
        if not (motion.is_turn or self.set.can_mirror):
            return None
        to = motion.of(self.cells)

        def moved(cubes: Cubes) -> Cubes:
            return frozenset([to[cube] for cube in cubes])

        placed = {(self.set.pieces[letter], cubes) for letter, cubes in self.pieces}
        is_same = (
            all(moved(each) == each for each in (self.cells, self.blanks, self.must_cover))
            and {(to[cube], colour) for cube, colour in self.colours} == self.colours
            and {(p if motion.is_turn else twin_of(p), moved(at)) for p, at in placed} == placed
        )
        return to if is_same else None

    # As text.

    def marks(self) -> dict[Cube, str]:
        """Each cube's character in the List form."""
        return self.open_marks() | dict.fromkeys(self.free if self.is_solved else (), BLANK)

    def open_marks(self) -> dict[Cube, str]:
        """The same, but free cubes stay free even when it is solved."""
        marks = dict.fromkeys(self.cells, FREE) | dict.fromkeys(self.optional, MAY_BE_LEFT)
        for mark, cubes in (BLANK, self.blanks), *self.pieces:
            marks.update(dict.fromkeys(cubes, mark))
        return marks

    def layers(self, marks: dict[Cube, str]) -> list[list[str]]:
        """The rows of each, the bottom one first."""
        layers, rows, columns = map(range, self.size)
        return [
            ["".join([marks.get((z, y, x), HOLE) for x in columns]) for y in rows] for z in layers
        ]

    def picture(self, marks: dict[Cube, str]) -> str:
        return f"Layers: {self.size[0]}\n" + "\n\n".join(map("\n".join, self.layers(marks)))

    def __str__(self) -> str:
        return self.set.heading + self.picture(self.marks())

    def __reduce__(self) -> tuple[object, ...]:
        return Solid, tuple(getattr(self, each.name) for each in fields(self))  # without its caches


AnyBoard = Board | Solid


def check_limits(cubes: int, sides: Iterable[int]) -> None:
    if cubes > MAX_CUBES or max(sides) > MAX_SIDE:
        message = tr("a solid has at most {side} cubes a side and {most} in all")
        raise ValueError(message.format(side=MAX_SIDE, most=figure(MAX_CUBES)))


def cornered(solid: Solid) -> Solid:
    """With its cubes, and all that is said of them, pushed into the corner. Or a ValueError."""
    up, down, right = corner(solid.cells)

    def to(cube: Cube) -> Cube:
        return cube[0] - up, cube[1] - down, cube[2] - right

    def moved(cubes: Cubes) -> Cubes:
        return frozenset(map(to, cubes & solid.cells))

    check_limits(len(solid.cells), extent(moved(solid.cells)))
    return solid.but(
        cells=moved(solid.cells),
        pieces=frozenset(Placement(letter, moved(cubes)) for letter, cubes in solid.pieces),
        blanks=moved(solid.blanks),
        optional=moved(solid.optional),
        colours=frozenset((to(c), colour) for c, colour in solid.colours if c in solid.cells),
    )
