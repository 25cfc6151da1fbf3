"""Puzzles in three dimensions: how cubes turn, sets of pieces made of them, and the `Solid`."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import permutations, product
from typing import Any, Final, NamedTuple

from retrogames.language import figure, tr
from retrogames.pentominoes.board import BaseBoard, Board
from retrogames.pentominoes.pieces import (
    HOLE,
    LETTERS,
    MAX_SIDE,
    MAY_BE_LEFT,
    SHAPES,
    Placement,
    Shape,
    beside,
    is_connected,
)
from retrogames.pentominoes.sets import BaseSet, grouped, named_shapes, quoted, read_words

Cube = tuple[int, int, int]  # layer (from the bottom), row, column
Cubes = frozenset[Cube]
Colours = frozenset[tuple[Cube, int]]  # BurrTools' colours, which say what may lie where

MAX_CUBES = 4000
MAX_PIECE_CUBES = 1000
_MAX_TEXT = 1_000_000
IN_PARTS = "in-parts"  # a set with this word may have pieces in several parts, as BurrTools' do
_SOMA = "##/#. ###/#.. ###/.#. ##./.## ##/#.|../#. ##/#.|.#/.. ##/#.|#./.."


class Motion(NamedTuple):
    """One of the 48 ways to turn or mirror a box."""

    axes: tuple[int, ...]  # where each new coordinate comes from
    signs: tuple[int, ...]

    @property
    def is_turn(self) -> bool:
        is_odd = self.axes not in ((0, 1, 2), (1, 2, 0), (2, 0, 1))
        return (is_odd + self.signs.count(-1)) % 2 == 0

    def of(self, cubes: Collection[Cube]) -> dict[Cube, Cube]:
        """Where each cube goes, once the whole is pushed back into the corner."""
        (a, b, c), (i, j, k) = self
        moved = [(i * cube[a], j * cube[b], k * cube[c]) for cube in cubes]
        z, y, x = corner(moved)
        return dict(zip(cubes, [(p - z, q - y, r - x) for p, q, r in moved], strict=True))


MOTIONS = [Motion(*way) for way in product(permutations(range(3)), product((1, -1), repeat=3))]
_TURNS = [motion for motion in MOTIONS if motion.is_turn]
_STILL, _MIRROR = Motion((0, 1, 2), (1, 1, 1)), Motion((0, 1, 2), (1, 1, -1))


class Piece(NamedTuple):
    cubes: Cubes
    colours: Colours = frozenset()

    def moved(self, motion: Motion) -> "Piece":
        to = motion.of(self.cubes)
        return Piece(frozenset(to.values()), frozenset((to[c], n) for c, n in self.colours))


def corner(cubes: Iterable[Cube]) -> Cube:
    """Of the box round the cubes. It need not be one of them."""
    layers, rows, columns = zip(*cubes or [(0, 0, 0)], strict=True)
    return min(layers), min(rows), min(columns)


def shifted(cubes: Iterable[Cube], up: int, down: int, right: int) -> Cubes:
    return frozenset([(layer + up, row + down, column + right) for layer, row, column in cubes])


def stepped(cube: Cube, axis: int, by: int) -> Cube:
    z, y, x = cube
    return (z + by, y, x) if axis == 0 else (z, y + by, x) if axis == 1 else (z, y, x + by)


def normalised(cubes: Cubes) -> Cubes:
    layer, row, column = corner(cubes)
    return shifted(cubes, -layer, -row, -column)


def extent(cubes: Cubes) -> Cube:
    """The layers, rows and columns that normalised cubes span."""
    layers, rows, columns = zip(*cubes or [(-1, -1, -1)], strict=True)
    return max(layers) + 1, max(rows) + 1, max(columns) + 1


def box(layers: int, rows: int, columns: int) -> Cubes:
    return frozenset(product(range(layers), range(rows), range(columns)))


def lying(cells: Iterable[tuple[int, int]], layer: int = 0) -> Cubes:
    """A flat shape, one cube thick."""
    return frozenset([(layer, row, column) for row, column in cells])


def pictured(word: str) -> Cubes:
    """From layers parted by bars, of rows parted by strokes: `##/#.|#./..`."""
    return frozenset(
        (layer, row, column)
        for layer, rows in enumerate(word.split("|"))
        for row, marks in enumerate(rows.split("/"))
        for column, mark in enumerate(marks)
        if mark == "#"
    )


def _rows(size: Cube, marks: dict[Cube, str]) -> list[list[str]]:
    layers, rows, columns = map(range, size)
    return [["".join([marks.get((z, y, x), HOLE) for x in columns]) for y in rows] for z in layers]


@lru_cache(maxsize=32)
def turns(piece: Piece) -> tuple[Piece, ...]:
    """The different ways that it can lie. No turn mirrors it."""
    return tuple(dict.fromkeys(piece.moved(turn) for turn in _TURNS))


_LETTER_OF = {lying(shape): letter for letter, shape in SHAPES.items()}


@lru_cache(maxsize=512)
def kind_of(piece: Piece) -> Piece:
    """The one way of lying that stands for all: a letter's own, or else the flattest."""
    if len(piece.cubes) == 5 and (lettered := {*map(Piece, _LETTER_OF)} & {*turns(piece)}):
        return lettered.pop()
    sides = extent(normalised(piece.cubes))
    flattest = (turn for turn in _TURNS if [sides[axis] for axis in turn.axes] == sorted(sides))
    return min(map(piece.moved, flattest), key=lambda way: (sorted(way.cubes), sorted(way.colours)))


def twin_of(piece: Piece) -> Piece:
    """The kind of its mirror image."""
    return kind_of(piece.moved(_MIRROR))


class SolidSet(BaseSet[Cube]):
    def __init__(
        self, needed: Iterable[Piece | Cubes], optional: Iterable[Piece | Cubes] = ()
    ) -> None:
        needed = list(needed)
        given = [each if isinstance(each, Piece) else Piece(each) for each in (*needed, *optional)]
        super().__init__([piece.cubes for piece in given], _LETTER_OF)
        self.pieces: Final = {label: kind_of(given[at]) for label, at in self._index.items()}
        self.optional = "".join(label for label, at in self._index.items() if at >= len(needed))
        self.kinds: Final = grouped(self.pieces)
        self.paints: Final = {colour for piece in self.kinds for _, colour in piece.colours}

    @staticmethod
    @lru_cache(maxsize=64)
    def parse(words: str) -> "SolidSet":
        """The set that the words name, or a ValueError that says what is wrong with them."""
        named = partial(_shapes, may_be_parted=IN_PARTS in words.lower())
        return SolidSet(*read_words(words, named, _MAX_TEXT))

    def face(self, cells: Cubes) -> Cubes:
        return kind_of(Piece(normalised(cells))).cubes

    def _picture(self, shape: Cubes) -> str:
        return "|".join(map("/".join, _rows(extent(shape), dict.fromkeys(shape, "#"))))

    @cached_property
    def orientations(self) -> dict[str, tuple[Cubes, ...]]:
        return {
            label: tuple(way.cubes for way in turns(Piece(shape)))
            for label, shape in self.shapes.items()
        }

    def copies(self, label: str) -> str:
        """The labels that are interchangeable with this one, itself among them."""
        return self.kinds[self.pieces[label]]

    def needed(self, labels: str) -> str:
        """Those of the labels that may not be left out."""
        return "".join(label for label in labels if label not in self.optional)

    @cached_property
    def groups(self) -> list[list[Piece]]:
        """The pieces that are needed and the others, from which it can be made again."""
        groups = self.needed(self.labels), self.optional
        return [[self.pieces[label] for label in group] for group in groups]

    @cached_property
    def can_mirror(self) -> bool:
        """Whether the mirror image of a solution is always a solution too."""
        ranges = {kind: (len(self.needed(its)), len(its)) for kind, its in self.kinds.items()}
        return all(ranges.get(twin_of(kind)) == ranges[kind] for kind in ranges)

    @cached_property
    def _words(self) -> str:
        """They cannot give colours."""
        sizes = Counter(map(len, self.shapes.values()))  # polycubes take a moment to grow
        names = ["pentacubes"] * (sizes[5] >= 29) + ["tetracubes"] * (sizes[4] >= 8)
        runs = {name: _shapes(name) for name in (*names, "pentominoes", "soma", "tetrominoes")}
        needed = self._spelt(self.needed(self.labels), runs)
        optional = (self.word(label) + MAY_BE_LEFT for label in self.optional)
        is_parted = not all(map(is_connected, self._by_face))
        return " ".join([*needed, *optional, *[IN_PARTS] * is_parted])

    @cached_property
    def _identity(self) -> Hashable:
        return frozenset(self.pieces.items()), self.optional

    def __reduce__(self) -> tuple[object, ...]:
        return SolidSet, tuple(self.groups)

    def __str__(self) -> str:
        return self._words


def check_size(cubes: Cubes, name: str) -> None:
    """Of a piece."""
    if not cubes:
        raise ValueError(tr("the piece {word} has no cells").format(word=name))
    if len(cubes) > MAX_PIECE_CUBES or max(extent(normalised(cubes))) > MAX_SIDE:
        raise _too_large(name)


def _too_large(name: str) -> ValueError:
    message = tr("{word} is too large: a solid piece has at most {cubes} cubes, and {side} a side")
    return ValueError(message.format(word=name, cubes=figure(MAX_PIECE_CUBES), side=MAX_SIDE))


@cache
def _polycubes(size: int) -> list[Cubes]:
    """Every shape of so many cubes: the pentominoes first, as a set labels them."""
    if size == 1:
        return [box(1, 1, 1)]
    grown = {
        kind_of(Piece(smaller | {cube})).cubes
        for smaller in _polycubes(size - 1)
        for cube in beside(smaller)
    }
    return sorted(
        grown, key=lambda shape: (_LETTER_OF.get(shape, "_"), extent(shape), sorted(shape))
    )


def _shapes(word: str, may_be_parted: bool = False) -> list[Cubes]:
    word = word.removesuffix(MAY_BE_LEFT)
    shown, word = quoted(word), word.lower()
    if word in ("no-flip", "one-sided"):
        message = tr("{word} is for flat boards: a solid piece can always be turned over")
        raise ValueError(message.format(word=shown))
    if word == IN_PARTS:
        return []
    if word == "soma":
        return list(map(pictured, _SOMA.split()))
    if word in ("tetracubes", "pentacubes"):
        return _polycubes(4 if word == "tetracubes" else 5)
    if re.fullmatch(f"[a-z]{{3,5}}ominoes|[{LETTERS.lower()}]+", word):
        return list(map(lying, named_shapes(word)))
    if re.fullmatch(r"[0-9]{1,99}([x\xd7][0-9]{1,99}){1,2}", word):
        layers, rows, columns = [1, *map(int, re.split("[x\xd7]", word))][-3:]
        if max(layers, rows, columns) > MAX_SIDE:
            raise _too_large(shown)
        shape = box(layers, rows, columns)
    elif re.fullmatch(r"[#.]+([/|][#.]+)*", word):
        shape = pictured(word)
    else:
        # Translators: soma, tetracubes, pentacubes and pentominoes are typed, so they stay.
        message = tr(
            "{word} is not a solid piece: use the letters {letters}, a block such as 1x2x3, layers"
            " such as ##/#.|#./.., or soma, tetracubes, pentacubes or pentominoes"
        )
        raise ValueError(message.format(word=shown, letters=LETTERS))
    check_size(shape, shown)
    if not (may_be_parted or is_connected(shape)):
        message = tr("the cubes of the piece {word} are not all joined by their faces")
        raise ValueError(message.format(word=shown))
    return [shape]


class Copies(NamedTuple):
    """Of one piece."""

    labels: str
    least: int  # of them that a solution must add


@dataclass(frozen=True, repr=False)
class Solid(BaseBoard[Cube]):
    """A `Board` in three dimensions, with the same members. Its title plays no part in equality.

    As in the plane, one that is too small takes some of its pieces, and one that is too large has
    cubes left empty: any of them, unless some are marked `optional`.
    """

    cells: Cubes  # normalised
    pieces: frozenset[Placement] = frozenset()
    blanks: Cubes = frozenset()  # cubes left empty on purpose
    title: str = field(default="", compare=False)
    set: SolidSet = SolidSet.parse("pentominoes")  # noqa: RUF009 (it never changes)
    optional: Cubes = frozenset()  # cubes that may stay empty
    # The rest come from BurrTools alone.
    colours: Colours = frozenset()
    matches: frozenset[tuple[int, int]] = frozenset()  # a piece's colour, and one it may lie on
    is_strict: bool = False  # too small or too large, it has no solution
    palette: tuple[str, ...] = field(default=(), compare=False)  # as #rrggbb, from colour 1

    def but(self, **changes: Any) -> "Solid":
        return replace(self, **changes)

    @cached_property
    def size(self) -> Cube:
        """Layers, rows and columns."""
        return extent(self.cells)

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
    def in_hand(self) -> dict[Piece, Copies]:
        """The unused copies of each piece that has any."""
        hand, may_leave_any = {}, self.is_too_small and not self.is_strict
        for piece, copies in self.set.kinds.items():
            if left := "".join(label for label in copies if label in self.unused):
                lacking = len(self.set.needed(copies)) - (len(copies) - len(left))
                hand[piece] = Copies(left, 0 if may_leave_any else max(0, lacking))
        return hand

    @cached_property
    def is_solved(self) -> bool:
        lacks_pieces = any(copies.least for copies in self.in_hand.values())
        return bool(self.pieces) and not self.must_cover and not lacks_pieces

    @property
    def is_mismatched(self) -> bool:
        """Whether it is too small, or too large with no cubes marked as spare."""
        return self.is_too_small or bool(self.spare and not self.optional)

    @property
    def needs_burrtools(self) -> bool:
        return bool(self.colours) or (self.is_strict and self.is_mismatched)

    def layer(self, number: int) -> Board:
        """As a flat board, for drawing: its pieces are slices, and it keeps the solid's corner."""

        def cut(cubes: Cubes) -> Shape:
            return frozenset([(row, column) for layer, row, column in cubes if layer == number])

        slices = (Placement(letter, cut(cubes)) for letter, cubes in self.pieces)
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

    def symmetries(self) -> dict[Motion, dict[Cube, Cube]]:
        """The turns that map it onto itself, and the mirrorings if each piece has its twin."""
        return {motion: image for motion in MOTIONS if (image := self._image(motion))}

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

    def layers(self, marks: dict[Cube, str]) -> list[list[str]]:
        """The rows of each, the bottom one first."""
        return _rows(self.size, marks)

    def picture(self, marks: dict[Cube, str]) -> str:
        return f"Layers: {self.size[0]}\n" + "\n\n".join(map("\n".join, self.layers(marks)))


AnyBoard = Board | Solid


def check_limits(cubes: int, sides: Iterable[int] = (0,)) -> None:
    if cubes > MAX_CUBES or max(sides) > MAX_SIDE:
        message = tr("a solid has at most {side} cubes a side and {most} in all")
        raise ValueError(message.format(side=MAX_SIDE, most=figure(MAX_CUBES)))


def cornered(solid: Solid) -> Solid:
    """With its cubes, and all that is said of them, pushed into the corner. Or a ValueError."""
    to = _STILL.of(solid.cells)

    def moved(cubes: Cubes) -> Cubes:
        return frozenset([to[cube] for cube in cubes if cube in to])

    check_limits(len(solid.cells), extent(moved(solid.cells)))
    return solid.but(
        cells=moved(solid.cells),
        pieces=frozenset(Placement(letter, moved(cubes)) for letter, cubes in solid.pieces),
        blanks=moved(solid.blanks),
        optional=moved(solid.optional),
        colours=frozenset((to[cube], colour) for cube, colour in solid.colours if cube in to),
    )


def write_record(solid: Solid) -> list[Any]:
    """All of it, as JSON can hold it, for the solids that we store ourselves."""
    pieces = [[list(map(sorted, piece)) for piece in group] for group in solid.set.groups]
    marked = solid.cells, solid.blanks, solid.optional, solid.colours, solid.matches
    plain = solid.title, pieces, solid.placements, solid.is_strict
    return [*plain, *map(sorted, marked), *solid.palette]


def read_record(record: list[Any]) -> Solid:
    def frozen(items: list[Any]) -> frozenset[Any]:
        return frozenset(tuple(tuple(x) if isinstance(x, list) else x for x in i) for i in items)

    title, pieces, placed, is_strict, *rest = record
    cells, blanks, optional, colours, matches = map(frozen, rest[:5])
    chosen = SolidSet(*([Piece(*map(frozen, piece)) for piece in group] for group in pieces))
    solid = Solid(cells, frozenset(), blanks, title, chosen, optional, colours, matches)
    solid = solid.but(is_strict=is_strict, palette=tuple(rest[5:]))
    return cornered(solid.with_pieces((label, frozen(cubes)) for label, cubes in placed.items()))
