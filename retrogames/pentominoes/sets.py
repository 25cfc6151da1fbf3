"""Sets of pieces, and the words that name them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, count
from types import MappingProxyType
from typing import Final

from retrogames.language import figure, tr
from retrogames.pentominoes.pieces import (
    COLOURS,
    LETTERS,
    MAX_SIDE,
    SHAPES,
    Placement,
    Shape,
    block,
    extent,
    flipped,
    is_connected,
    neighbours,
    normalised,
    orientations,
    picture_of,
    pictured,
)

MAX_PIECES = 100
MAX_PIECE_CELLS = 100
_MAX_TEXT = 100_000

# For every piece but a pentomino's first copy. All are letters or digits of Latin-1.
OTHER_LABELS = (
    "ABCDEGHJKMOQRS0123456789abcdeghjkmoqrsfilnptuvwxyz"
    "ÀÁÂÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÖØÙÚÛÜàáâäåæçèéêëìíîïñòóôöøùúûü"
)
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


class PieceSet:
    """The pieces that a board is played with, each under a label of one character.

    It never changes. The lettered pentominoes come first, then the others as they were named,
    so sets that give the same labels to the same pieces are equal, and have the same words.
    """

    def __init__(self, shapes: Iterable[Shape], may_flip: bool = True) -> None:
        lettered: dict[str, Shape] = {}
        others = []
        for shape in shapes:
            face = _face(shape, may_flip)
            if (letter := _LETTER_OF.get(face)) and letter not in lettered:
                lettered[letter] = face
            else:
                others.append(face)
        labelled = dict([*sorted(lettered.items()), *zip(OTHER_LABELS, others, strict=False)])
        self.may_flip: Final = may_flip
        self.labels: Final = "".join(labelled)
        self.shapes: Final[Mapping[str, Shape]] = MappingProxyType(labelled)
        self.orientations: Final[Mapping[str, tuple[Shape, ...]]] = MappingProxyType(
            {label: orientations(shape, may_flip) for label, shape in labelled.items()}
        )
        self.area: Final = sum(map(len, labelled.values()))
        self._words: Final = " ".join(_words(sorted(lettered), others, may_flip))

    @staticmethod
    def parse(words: str) -> "PieceSet":
        """The set that the words name, or a ValueError that says what is wrong with them."""
        if not isinstance(words, str):
            raise ValueError(
                f"expected pieces in words, such as 'L T Y', not {type(words).__name__}"
            )
        check_words(words, _MAX_TEXT)
        return _parse(words)

    @cached_property
    def heading(self) -> str:
        """The line that begins a board's List form. The plain twelve have none."""
        return "" if self == TWELVE else f"Pieces: {self}\n"

    def word(self, label: str) -> str:
        """The word for this one piece, such as "L", "2x3" or "###/.#."."""
        return _word(self.shapes[label])

    def copies(self, label: str) -> str:
        """The labels that are interchangeable with this one, itself among them, in order."""
        return self._by_orientation[self.shapes[label]]

    def labels_for(self, cells: Shape) -> str:
        """The labels of the pieces that can lie on just these cells. There may be none."""
        return self._by_orientation.get(normalised(cells), "")

    def labelled(self, places: Iterable[Shape]) -> frozenset[Placement]:
        """Pieces of the set on these cells. Copies take their labels in reading order."""
        used: Counter[str] = Counter()
        pieces = []
        for cells in sorted(places, key=min):
            copies = self.labels_for(cells)
            pieces.append(Placement(copies[used[copies]], cells))
            used[copies] += 1
        return frozenset(pieces)

    def only(self, labels: Iterable[str]) -> "PieceSet":
        """The set of just these pieces. All but pentominoes' first copies may change label."""
        return PieceSet([self.shapes[label] for label in labels], self.may_flip)

    @cached_property
    def can_mirror(self) -> bool:
        """Whether the mirror image of a solution is always a solution too."""
        return all(
            len(self.labels_for(flipped(shape))) == len(self.labels_for(shape))
            for shape in self.shapes.values()
        )

    def colour(self, label: str) -> str:
        """As #rrggbb, light enough for dark lettering. No two pieces of a set share one."""
        return colours_for(self.labels)[label]

    @cached_property
    def _by_orientation(self) -> dict[Shape, str]:
        found: dict[Shape, str] = {}
        for label, shapes in self.orientations.items():
            for shape in shapes:
                found[shape] = found.get(shape, "") + label
        return found

    def __eq__(self, other: object) -> bool:
        return self._words == other._words if isinstance(other, PieceSet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._words)

    def __reduce__(self) -> tuple[object, ...]:
        return _parse, (self._words,)

    def __str__(self) -> str:
        return self._words

    def __repr__(self) -> str:
        return f"PieceSet.parse({self._words!r})"


@lru_cache(maxsize=64)
def colours_for(labels: str) -> dict[str, str]:
    own = {label: COLOURS[label] for label in labels if label in COLOURS}
    rest = (colour for colour in chain(_PALETTE, _hues()) if colour not in own.values())
    return {label: own.get(label) or next(rest) for label in labels}


def check_number(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise ValueError(tr("a set has at most {most} pieces").format(most=MAX_PIECES))


def check_words(words: str, most: int) -> None:
    if len(words) > most:
        message = tr("a list of pieces has at most {most} characters")
        raise ValueError(message.format(most=figure(most)))


def none_named() -> ValueError:
    # Translators: "pentominoes" is a word to be typed, so it stays in English.
    return ValueError(tr("no piece is named: give some, such as L T Y or pentominoes"))


def quoted(word: str) -> str:
    """For a message, so cut short if it is long."""
    return repr(word if len(word) <= 30 else word[:27] + "...")


def _hues() -> Iterator[str]:
    """Each is the golden angle round the colour wheel from the last."""
    from colorsys import hls_to_rgb  # late, since only the largest sets come this far

    for number in count():
        colour = hls_to_rgb(number * 0.381966 % 1, (0.8, 0.6, 0.7)[number % 3], 0.6)
        yield "#" + bytes(round(255 * part) for part in colour).hex()


_LETTER_OF = {shape: letter for letter, shape in SHAPES.items()}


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
        for cell in shape
        for added in neighbours(cell) - shape
    }
    return sorted(grown, key=lambda shape: (extent(shape), picture_of(shape)))


def _words(letters: Sequence[str], others: list[Shape], may_flip: bool) -> Iterator[str]:
    def begins(shapes: list[Shape]) -> bool:
        return others[: len(shapes)] == [_face(shape, may_flip) for shape in shapes]

    one_sided = len(letters) == len(LETTERS) and not may_flip and begins(_TWINS)
    if one_sided:
        yield "one-sided"
        others = others[len(_TWINS) :]
    else:
        yield from ["pentominoes"] if len(letters) == len(LETTERS) else letters
    while others:
        runs = {name: _NAMED[name] for name in ("pentominoes", "tetrominoes")}
        if len(others[0]) == 6 and len(others) >= 35:
            runs["hexominoes"] = _hexominoes()
        name = next((name for name in runs if begins(runs[name])), "")
        yield name or _word(others[0])
        others = others[len(runs[name]) if name else 1 :]
    if not may_flip and not one_sided:
        yield "no-flip"


def _word(shape: Shape) -> str:
    rows, columns = extent(shape)
    if shape in _LETTER_OF:
        return _LETTER_OF[shape]
    if len(shape) == rows * columns:
        return f"{rows}x{columns}"
    return picture_of(shape).replace(" ", "/")


@lru_cache(maxsize=256)
def _parse(text: str) -> PieceSet:
    words = text.replace(",", " ").split()
    shapes: list[Shape] = []
    for word in words:
        shapes += _shapes(word)
        check_number(len(shapes))
    if not shapes:
        raise none_named()
    return PieceSet(shapes, not {"no-flip", "one-sided"} & {word.lower() for word in words})


def _shapes(word: str) -> list[Shape]:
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
