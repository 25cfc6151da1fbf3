"""Sets of pieces, and the words that name them."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import chain, count
from math import prod
from typing import Final, Generic, TypeVar

from retrogames.language import figure, tr
from retrogames.pentominoes.pieces import (
    COLOURS,
    LETTERS,
    MAX_SIDE,
    MAY_BE_LEFT,
    SHAPES,
    At,
    Cell,
    Placement,
    Shape,
    beside,
    block,
    extent,
    flipped,
    is_connected,
    normalised,
    orientations,
    picture_of,
    pictured,
)

MAX_PIECES = 100
MAX_COPIES = 200  # with those that may be left out: 25 kinds of burr, up to six of each
MAX_PIECE_CELLS = 100
_MAX_TEXT = 100_000

# For every piece but a pentomino's first copy. All are letters or digits of Latin-1.
OTHER_LABELS = (
    "ABCDEGHJKMOQRS0123456789abcdeghjkmoqrsfilnptuvwxyz"
    "ÀÁÂÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÖØÙÚÛÜàáâäåæçèéêëìíîïñòóôöøùúûü"
)
_LABELS = OTHER_LABELS + "".join(map(chr, range(0x100, 0x17F)))  # enough for MAX_COPIES
_TETROMINOES = [pictured(rows) for rows in ("####", "### #..", "## ##", ".## ##.", "### .#.")]
# The mirror images of the six pentominoes that no turn makes into their own.
_TWINS = [flipped(SHAPES[letter]) for letter in "FLNPYZ"]
_NAMED = {
    "pentominoes": [*SHAPES.values()],
    "tetrominoes": _TETROMINOES,
    "trominoes": [pictured("###"), pictured("## #.")],
    "one-sided": [*SHAPES.values(), *_TWINS],
    "no-flip": [],
}
# The twelve's colours in an order that keeps like ones apart, then as many darker ones.
_PALETTE = [
    *(COLOURS[letter] for letter in "FITUNLVPWZYX"),
    *["#2fb5a8", "#e0457b", "#9aa7b8", "#a3a82e", "#8a6fe8", "#d9731f", "#2f95dc", "#9ff0c8"],
]
_LETTER_OF = {shape: letter for letter, shape in SHAPES.items()}

Kind = TypeVar("Kind")


class BaseSet(Generic[At]):
    """The pieces that a board is played with, flat or solid, each under a label of one character.

    It never changes. The lettered pentominoes come first, then the others as they were named,
    so sets that give the same labels to the same pieces are equal, and have the same words.
    """

    may_flip = True
    optional = ""  # the labels of those that may be left out

    def __init__(
        self, shapes: Iterable[frozenset[At]], letter_of: Mapping[frozenset[At], str]
    ) -> None:
        faces = list(map(self.face, shapes))
        lettered = {letter_of[face]: faces.index(face) for face in faces if face in letter_of}
        others = [at for at in range(len(faces)) if at not in lettered.values()]
        self._index = dict([*sorted(lettered.items()), *zip(_LABELS, others, strict=False)])
        self._letter_of = letter_of
        self.labels: Final = "".join(self._index)
        self.shapes: Final[Mapping[str, frozenset[At]]] = {
            label: faces[at] for label, at in self._index.items()
        }
        self.area: Final = sum(map(len, faces))

    def face(self, cells: frozenset[At]) -> frozenset[At]:
        """The one way of lying that stands for all in which a piece on these cells can lie."""
        raise NotImplementedError

    def _picture(self, shape: frozenset[At]) -> str:
        raise NotImplementedError

    def labels_for(self, cells: frozenset[At]) -> str:
        """The labels of the pieces that can lie on just these cells. There may be none."""
        return self._by_face.get(self.face(cells), "")

    def labelled(self, places: Iterable[frozenset[At]]) -> frozenset[Placement]:
        """Pieces of the set on these cells, as far as it has such. Copies go in reading order."""
        placed: dict[str, frozenset[At]] = {}
        for cells in sorted(places, key=min):
            if label := next((c for c in self.labels_for(cells) if c not in placed), None):
                placed[label] = cells
        return frozenset(map(Placement._make, placed.items()))

    def colour(self, label: str) -> str:
        """As #rrggbb, light enough for dark lettering. No two pieces of a set share one."""
        return self._colours[label]

    def word(self, label: str) -> str:
        """The word for this one piece, such as "L", "2x3" or "###/.#."."""
        shape = self.shapes[label]
        if shape in self._letter_of:
            return self._letter_of[shape]
        sides = [max(axis) + 1 for axis in zip(*shape, strict=True)]
        return "x".join(map(str, sides)) if len(shape) == prod(sides) else self._picture(shape)

    @property
    def heading(self) -> str:
        """The line that begins a board's List form. The plain twelve have none."""
        return "" if str(self) == "pentominoes" else f"Pieces: {self}\n"

    def _spelt(self, labels: str, runs: Mapping[str, list[frozenset[At]]]) -> Iterator[str]:
        """A word for each piece, or the name of one of the `runs` for several."""
        faces = {
            name: list(map(self.face, run)) for name, run in runs.items() if len(run) <= len(labels)
        }
        while shapes := [self.shapes[label] for label in labels]:
            name = next((name for name, run in faces.items() if shapes[: len(run)] == run), "")
            yield name or self.word(labels[0])
            labels = labels[len(runs[name]) if name else 1 :]

    @cached_property
    def _by_face(self) -> dict[frozenset[At], str]:
        return grouped(self.shapes)

    @cached_property
    def _colours(self) -> dict[str, str]:
        own = {label: COLOURS[label] for label in self.labels if label in COLOURS}
        rest = (colour for colour in chain(_PALETTE, _hues()) if colour not in own.values())
        return {label: own.get(label) or next(rest) for label in self.labels}

    @cached_property
    def _identity(self) -> Hashable:
        return frozenset(self.shapes.items()), self.may_flip  # a frozenset remembers its hash

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, BaseSet) and self._identity == other._identity)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"


class PieceSet(BaseSet[Cell]):
    def __init__(self, shapes: Iterable[Shape], may_flip: bool = True) -> None:
        self.may_flip = may_flip
        super().__init__(shapes, _LETTER_OF)
        self.orientations: Final[Mapping[str, tuple[Shape, ...]]] = {
            label: orientations(shape, may_flip) for label, shape in self.shapes.items()
        }

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(words: str) -> "PieceSet":
        """The set that the words name, or a ValueError that says what is wrong with them."""
        shapes, _ = read_words(words, named_shapes, _MAX_TEXT)
        return PieceSet(shapes, not any(word in words.lower() for word in ("no-flip", "one-sided")))

    def face(self, cells: Shape) -> Shape:
        return _face(normalised(cells), self.may_flip)

    def _picture(self, shape: Shape) -> str:
        return drawn(shape)

    def copies(self, label: str) -> str:
        """The labels that are interchangeable with this one, itself among them, in order."""
        return self._by_face[self.shapes[label]]

    def only(self, labels: Iterable[str]) -> "PieceSet":
        """The set of just these pieces. All but pentominoes' first copies may change label."""
        return PieceSet([self.shapes[label] for label in labels], self.may_flip)

    @cached_property
    def can_mirror(self) -> bool:
        """Whether the mirror image of a solution is always a solution too."""
        return all(
            len(self.labels_for(flipped(shape))) == len(labels)
            for shape, labels in self._by_face.items()
        )

    @cached_property
    def _words(self) -> str:
        names = ["pentominoes", "tetrominoes"] + ["hexominoes"] * (len(self.labels) >= 35)
        runs = {name: named_shapes(name) for name in names}  # the 35 take a moment to grow
        if self.may_flip:
            return " ".join(self._spelt(self.labels, runs))
        if [*self.shapes.values()][:18] == [*map(self.face, named_shapes("one-sided"))]:
            return " ".join(["one-sided", *self._spelt(self.labels[18:], runs)])
        return " ".join([*self._spelt(self.labels, runs), "no-flip"])

    def __reduce__(self) -> tuple[object, ...]:
        return PieceSet.parse, (self._words,)

    def __str__(self) -> str:
        return self._words


def grouped(kinds: Mapping[str, Kind]) -> dict[Kind, str]:
    """The labels of each kind's copies, in order."""
    found: dict[Kind, str] = {}
    for label, kind in kinds.items():
        found[kind] = found.get(kind, "") + label
    return found


def read_words(
    words: str, named: Callable[[str], list[Kind]], longest: int
) -> tuple[list[Kind], list[Kind]]:
    """The pieces that are needed, and those that may be left out."""
    if len(words) > longest:
        message = tr("a list of pieces has at most {most} characters")
        raise ValueError(message.format(most=figure(longest)))
    needed: list[Kind] = []
    optional: list[Kind] = []
    for word in words.replace(",", " ").split():
        (optional if word.endswith(MAY_BE_LEFT) else needed).extend(named(word))
        check_count(len(needed), len(optional))
    if not needed and not optional:
        # Translators: "pentominoes" is a word to be typed, so it stays in English.
        raise ValueError(tr("no piece is named: give some, such as L T Y or pentominoes"))
    return needed, optional


def check_count(needed: int, optional: int = 0) -> None:
    if needed > MAX_PIECES:
        raise ValueError(tr("a set has at most {most} pieces").format(most=MAX_PIECES))
    if needed + optional > MAX_COPIES:
        message = tr("a set has at most {most} pieces, counting those that may be left out")
        raise ValueError(message.format(most=MAX_COPIES))


def quoted(word: str) -> str:
    """For a message, so cut short if it is long."""
    return repr(word if len(word) <= 30 else word[:27] + "...")


def drawn(cells: Shape) -> str:
    """The word for a piece of this shape."""
    return picture_of(normalised(cells)).replace(" ", "/")


def _hues() -> Iterator[str]:
    """Each is the golden angle round the colour wheel from the last."""
    from colorsys import hls_to_rgb  # late, since only the largest sets come this far

    for number in count():
        colour = hls_to_rgb(number * 0.381966 % 1, (0.8, 0.6, 0.7)[number % 3], 0.6)
        yield "#" + bytes(round(255 * part) for part in colour).hex()


@lru_cache(maxsize=512)
def _face(shape: Shape, may_flip: bool) -> Shape:
    """The one orientation that stands for all: a letter's own, or else one that lies flat."""
    ways = orientations(shape, may_flip)
    lettered = [way for way in ways if way in _LETTER_OF]
    return min(lettered or ways, key=lambda way: (extent(way), picture_of(way)))


@cache
def _hexominoes() -> list[Shape]:
    """The 35, each of which is a pentomino with a square added."""
    grown = {
        _face(normalised(shape | {added}), True)
        for shape in SHAPES.values()
        for added in beside(shape)
    }
    return sorted(grown, key=lambda shape: (extent(shape), picture_of(shape)))


def named_shapes(word: str) -> list[Shape]:
    shown = quoted(word)
    if word.lower() in _NAMED:
        return _NAMED[word.lower()]
    if word.lower() == "hexominoes":
        return _hexominoes()
    if set(word) <= set(LETTERS + LETTERS.lower()):
        return [SHAPES[letter] for letter in word.upper()]
    if size := re.fullmatch(r"([0-9]{1,99})[xX\xd7]([0-9]{1,99})", word):
        # A side past the limit is cut to just past it, so that no huge shape is ever built.
        shape = block(*(min(int(side), MAX_SIDE + 1) for side in size.groups()))
    elif re.fullmatch(r"[#.]+(/[#.]+)*", word):
        shape = normalised(pictured(word.replace("/", " ")))
    elif set(word.upper()) <= set("IJLOSTZ"):
        # Translators: "tetrominoes" and the shapes are typed, so they stay as they are.
        message = tr(
            "{word} is not a pentomino, and letters name only those: write tetrominoes for all"
            " five, or 1x4 for I, 2x2 for O, ###/#.. for L, .##/##. for S and ###/.#. for T"
        )
        raise ValueError(message.format(word=shown))
    else:
        # Translators: the words from "pentominoes" on are typed, so they stay in English.
        message = tr(
            "{word} is not a piece: use the letters {letters}, a block such as 2x3, a shape such as"
            " ###/.#., or pentominoes, trominoes, tetrominoes, hexominoes, one-sided or no-flip"
        )
        raise ValueError(message.format(word=shown, letters=LETTERS))
    if not shape:
        raise ValueError(tr("the piece {word} has no cells").format(word=shown))
    if len(shape) > MAX_PIECE_CELLS or max(extent(shape)) > MAX_SIDE:
        message = tr("{word} is too large: a piece has at most {cells} cells, and {side} a side")
        raise ValueError(message.format(word=shown, cells=MAX_PIECE_CELLS, side=MAX_SIDE))
    if not is_connected(shape):
        message = tr("the cells of the piece {word} are not all joined by their sides")
        raise ValueError(message.format(word=shown))
    return [shape]


TWELVE: Final = PieceSet.parse("pentominoes")
