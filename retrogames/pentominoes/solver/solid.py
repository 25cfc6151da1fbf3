"""What is left to do on a solid, as `layout` has it for a flat board."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from operator import itemgetter

from retrogames.kernel.packing import Kind, Packing, Problem, Symmetry
from retrogames.language import figure, tr
from retrogames.pentominoes.pieces import Placement
from retrogames.pentominoes.solids import Cube, Piece, Solid, extent, turns, twin_of

_MOST_PLACED = 12_000_000  # cubes, over all the places of all the pieces: under a gigabyte


class SolidLayout:
    """The kernel fills the cubes in the order of their numbers, best along the longest side."""

    sift = None

    def __init__(self, solid: Solid, is_in_reading_order: bool = False) -> None:
        self.board = solid
        axes = sorted(range(3), key=lambda axis: 0 if is_in_reading_order else -solid.size[axis])
        self.cubes = sorted(solid.free, key=itemgetter(*axes))
        self.numbers = {cube: number for number, cube in enumerate(self.cubes)}
        self._by_spot = {self._spot(cube): number for cube, number in self.numbers.items()}
        self._rooms = {colour: self._room(colour) for colour in {0, *solid.set.paints}}

    def obstacle(self) -> str | None:
        """The simple reason that it has no solution, if there is one, as a clause."""
        solid = self.board
        if not solid.room:
            return tr("the board is empty")
        volumes = 1  # bit n is set if some choice of the pieces has n cubes
        for piece, (labels, least) in solid.in_hand.items():
            volumes <<= len(piece.cubes) * least
            for _ in labels[least:]:
                volumes |= volumes << len(piece.cubes)
        if not volumes % (2 << len(solid.free)) >> len(solid.must_cover):
            message = tr("no choice of the pieces has the right volume; cubes to fill: {cubes}")
            return message.format(cubes=figure(len(solid.must_cover) or len(solid.free)))
        bare = {self.numbers[cube] for cube in solid.must_cover}
        for (labels, least), kind in zip(solid.in_hand.values(), self.kinds.values(), strict=True):
            if least and not kind.places:
                return tr("the {letter} fits nowhere").format(letter=labels[0])
            bare.difference_update(*kind.places)
        if bare:
            layer, row, column = (at + 1 for at in min(self.cubes[number] for number in bare))
            message = tr("no piece can fill the cube at layer {layer}, row {row}, column {column}")
            return message.format(layer=layer, row=row, column=column)
        return None

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """By letter, in the order of the pieces in hand."""
        kinds, room = {}, _MOST_PLACED
        for piece, (labels, least) in self.board.in_hand.items():
            every = (place for way in turns(piece) for place in self._places(way))
            places = list(dict.fromkeys(islice(every, room // len(piece.cubes) + 1)))
            if (room := room - len(places) * len(piece.cubes)) < 0:
                raise MemoryError(tr("the pieces can lie in too many places for the memory"))
            kinds[self.board.set.kinds[piece][0]] = Kind(places, least, len(labels))
        return kinds

    @cached_property
    def problem(self) -> Problem:
        pieces, kinds, symmetries = [*self.board.in_hand], [*self.kinds.values()], []
        for motion, image in self.board.symmetries().items():
            twins = [
                pieces.index(piece if motion.is_turn or not kind.places else twin_of(piece))
                for piece, kind in zip(pieces, kinds, strict=True)
            ]
            symmetries.append(Symmetry([self.numbers[image[cube]] for cube in self.cubes], twins))
        optional = [at for at, cube in enumerate(self.cubes) if cube not in self.board.must_cover]
        return Problem(len(self.cubes), kinds, optional, symmetries)

    def solved(self, packing: Packing) -> Solid:
        """With these added, unchecked. Copies take the labels that are left, in reading order."""
        problem = self.problem
        labels = [iter(copies.labels) for copies in self.board.in_hand.values()]
        places = {n: frozenset(map(self.cubes.__getitem__, problem.places[n])) for n in packing}
        in_order = sorted(places, key=lambda number: min(places[number]))
        added = (Placement(next(labels[problem.kind_of[n]]), places[n]) for n in in_order)
        return self.board.but(pieces=self.board.pieces.union(added))

    def _spot(self, cube: Cube) -> int:
        """Its bit. With as much again to spare, no piece reaches into the next row or layer."""
        _, rows, columns = self.board.size
        return (cube[0] * 2 * rows + cube[1]) * 2 * columns + cube[2]

    def _room(self, colour: int) -> int:
        """The free cubes on which one of this colour may lie. No colour is 0."""
        solid = self.board
        clashing = (c for c, its in solid.colours if colour and (colour, its) not in solid.matches)
        return sum(1 << self._spot(cube) for cube in solid.free.difference(clashing))

    def _places(self, way: Piece) -> Iterator[tuple[int, ...]]:
        """Wherever it fits without turning."""
        if any(ours < its for ours, its in zip(self.board.size, extent(way.cubes), strict=True)):
            return
        colours, starts = dict(way.colours), -1
        for cube in way.cubes:
            starts &= self._rooms[colours.get(cube, 0)] >> self._spot(cube)
        offsets, bits, start = [*map(self._spot, way.cubes)], f"{starts:b}"[::-1], -1
        while (start := bits.find("1", start + 1)) >= 0:
            yield tuple(sorted([self._by_spot[start + offset] for offset in offsets]))
