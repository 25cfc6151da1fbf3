"""A file's lists of pieces: the `Pieces:` line, and the values under keys in JSON and YAML."""

import re
from typing import Any

from retrogames.language import figure, tr
from retrogames.pentominoes.pieces import FREE, HOLE, LETTERS, MAX_SIDE, Cell, Shape, normalised
from retrogames.pentominoes.sets import MAX_PIECES, BaseSet, PieceSet, check_count, drawn
from retrogames.pentominoes.solids import SolidSet

AnySet = BaseSet[Any]

MAX_AREA = 100_000  # of all the different sets in one file, each of which takes time and memory
CONWAY = {"O": "I", "Q": "L", "R": "F", "S": "N"}  # his other letters are the same as ours

# A key that names the pieces; one that is about them somehow; one about how they may lie.
LIST_KEY = re.compile(
    r"(?i)((available|allowed|use)[ _-]?)?(pieces?|shapes)([ _-]?(list|set|names|used|to.?use))?"
)
PIECE_KEY = re.compile(
    r"(?i)piece|shapes|items|tiles|[oa]minoe?s|^use$|^set$|teile|steine|piezas|фигур|детал"
)
FLIP_KEY = re.compile(r"(?i)flip|reflect|mirror|rotat|sided|chiral|turn.?over")

_NAMING_KEY = re.compile(r"name|author|by|board|level|puzzle|chapter|source|grade")
_KEYED = re.compile(r"""[\s*_`"'>+-]*+(\w[\w -]{0,40}?)[\s*_`"']*+[:=\uff1a](.*)""")
# Round a list's words: a comment, brackets and quotes, and Markdown unless it is inside a shape.
_PUNCTUATION = re.compile(
    r"""\s(//|# [^\W\d]{3}[a-z]* [a-z]{2}).*|[][(){};"'`“”]|\band\b"""
    r"|(?<![#./|*_])[*_]+|(?<![*_])[*_]++(?![#./|])"
)
_LETTER = rf"(?i:\b[{LETTERS}]\b)"
_SEVERAL = rf"{_LETTER}(?:(?:[\s,;&+/]|and)++{_LETTER})"
_SET_WORD = re.compile(rf"[{LETTERS}OQRS]+|[a-z]|[#./]+|\dx\d|\w+ominoes|one-sided|all")
# Such as "L T Y", "Use L and T", "Without X", "LTY" or "Pieces 2x3".
_UNKEYED = re.compile(
    rf"{_SEVERAL}{{2}}|(?i:piece|\buse|\busing|only|with).{{0,20}}{_SEVERAL}"
    rf"|(?i:without|except) (the )?[{LETTERS}]\b|^\W*[FLNPTVWXYZ]{{3,}}\W*$"
    rf"|(?i:^\W*pieces?)\W*($|\b[{LETTERS}]+\b|\dx\d|[#.]{{2}}|tetrom|one-sided)"
)
_SOLID_WORD = re.compile(r"(?i)soma|cubes|in-parts|[#.]\||[x\xd7]\d+[x\xd7]|(\b\w|[\d#.]|oes)\?")
_FURTHER = re.compile(rf"\W*(and\W+)?([{LETTERS}]\b\W*)+")  # such as "and Y"
NO_FLIPPING = re.compile(r"(?i)\b(no|not|never|without)\b.{0,20}(flip|reflect|mirror|turn.*over)")
_SHAPE_KEYS = "shape", "cells", "rows", "grid", "pattern", "matrix", "coords", "points"
_NAME_KEYS = "name", "letter", "id", "piece", "type"
_COUNT_KEYS = "count", "copies", "quantity", "number", "amount"
_LIMIT_KEY = re.compile(r"min|max|optional|required|position|placed|fixed")
_WHOLE = re.compile(r"(-?[0-9]{1,4})([.,]0*)?([eE][-+]?0+)?")
# As YAML and spreadsheets write them, in the languages of the game.
_TRUTHS = dict.fromkeys(["true", "yes", "wahr", "verdadero", "истина"], True)
_TRUTHS |= dict.fromkeys(["false", "no", "falsch", "falso", "ложь"], False)


def keyed(line: str) -> tuple[str, str]:
    """The key and the value of a line such as `Key: value`, `**Key:** value` or `key = value`."""
    found = _KEYED.fullmatch(line)
    return (found[1].lower(), found[2]) if found else ("", "")


def may_name_pieces(line: str) -> bool:
    """Whether a line that is not a `Pieces:` line may be meant as one."""
    key, value = keyed(line)
    words = _PUNCTUATION.sub(" ", value).replace(",", " ").split()
    if key and all(map(_SET_WORD.fullmatch, words)) and not re.fullmatch(r"\s*\d+x\d+\s*", value):
        is_several = len("".join(words)) > 1 and not _NAMING_KEY.search(key)
        if is_several or (PIECE_KEY.search(key) and (key, len(value.strip())) != ("set", 1)):
            return True
    return bool(_UNKEYED.search(line))


def may_change_pieces(line: str, pieces: AnySet) -> bool:
    """Whether it may be meant to forbid flipping, or to go on with a list."""
    key, value = keyed(line)
    forbids = NO_FLIPPING.search(line) or (
        FLIP_KEY.search(key) and truth(value.strip()) is not True
    )
    return bool((forbids and pieces.may_flip) or _FURTHER.fullmatch(line))


def names_solids(words: str) -> bool:
    return bool(_SOLID_WORD.search(words))


def set_of(words: str, is_solid: bool) -> AnySet:
    if not is_solid and names_solids(words):
        raise ValueError(tr("solid pieces need a solid board, such as 3x3x3"))
    return SolidSet.parse(words) if is_solid else PieceSet.parse(words)


class PieceLists:
    """Reads those of one file. Any that cannot be read is a ValueError."""

    def __init__(self, chosen: str | None) -> None:
        self.chosen = chosen  # it beats the file's own
        self._known: dict[tuple[str, bool], AnySet] = {}
        self._area = 0

    def default(self, is_solid: bool = False) -> AnySet:
        return set_of("pentominoes" if self.chosen is None else self.chosen, is_solid)

    def of_text(self, text: str, is_solid: bool) -> AnySet:
        return self.of_value(" ".join(_PUNCTUATION.sub(" ", text).split()), is_solid)

    def of_value(self, value: object, is_solid: bool = False) -> AnySet:
        words = _words(value)
        if (key := (words, is_solid)) not in self._known:
            self._known[key] = set_of(_without_conway(words), is_solid)
            self._area += self._known[key].area
        if self._area > MAX_AREA:
            message = tr("its sets of pieces have more than {most} cells together")
            raise ValueError(message.format(most=figure(MAX_AREA)))
        return self._known[key]


def _without_conway(words: str) -> str:
    """Only his Q and R are sure signs of him: O and S are also the names of tetrominoes."""
    letters = "".join(words.replace(",", " ").upper().split())
    if {"Q", "R"} & set(letters) and set(letters) <= set("OPQRSTUVWXYZ"):
        return letters.translate(str.maketrans(CONWAY))
    return words


def _words(value: object) -> str:
    value = whole(value)
    if value in ("all", ["all"], 1, len(LETTERS)):
        return "pentominoes"
    if isinstance(value, str):
        pictures = re.split(r"\n\s*\n", value.strip("\n")) if "\n" in value.strip() else []
        return " ".join(map(_word, pictures)) or value
    if not isinstance(value, list | dict):
        raise ValueError(tr("it does not say which pieces"))
    check_count(len(value))
    if isinstance(value, list):
        return " ".join(map(_word, value))
    if all(each in (None, "") for each in value.values()):  # a set, as YAML writes one
        return " ".join(value)
    return " ".join(
        _copies(name, each) if isinstance(whole(each), int) else _word(each, name)
        for name, each in value.items()
    )


def _word(piece: object, name: str = "") -> str:
    """For one entry of a list: a name, a picture, cells, or a record of those with a count."""
    if isinstance(piece, dict):
        record = {key.lower(): value for key, value in piece.items()}
        for key in record:
            if _LIMIT_KEY.match(key) or (FLIP_KEY.search(key) and truth(record[key]) is not True):
                raise ValueError(tr("a piece cannot have its own {key}").format(key=repr(key[:30])))
        what = next((record[key] for key in _SHAPE_KEYS + _NAME_KEYS if key in record), name)
        if not what and len(piece) == 1:
            return _words(piece)
        return _copies(_word(what), next((record[k] for k in _COUNT_KEYS if k in record), 1))
    if isinstance(piece, str) and piece.strip() and "\n" not in piece.strip():
        return re.sub(r"(?i)^(.)[ _-]?pentomino$", r"\1", piece)
    if cells := coordinates(piece):
        return drawn(cells)
    rows = piece.strip("\n").split("\n") if isinstance(piece, str) else piece
    if piece and isinstance(rows, list) and all(isinstance(row, str | list) for row in rows):
        marks = ([symbol(field) for field in row] for row in rows)
        return "/".join("".join(HOLE if s in " .0-_·" else FREE for s in row) for row in marks)
    raise ValueError(tr("one of its entries is not a piece"))


def _copies(word: str, count: object) -> str:
    count = whole(count)
    if not isinstance(count, int) or not 0 <= count <= MAX_PIECES or len(word) > 10_000:
        message = tr("a set has a whole number of each piece, and at most {most} in all")
        raise ValueError(message.format(most=MAX_PIECES))
    return " ".join([word] * count)


# The plain values of which pieces and boards are made.


def whole(value: object) -> object:
    """A whole number as an int, though it was written as 2.0 or "2". Anything else as it is."""
    number = isinstance(value, float | str) and _WHOLE.fullmatch(str(value))
    return int(number[1]) if number else value


def truth(value: object) -> bool | None:
    """None for anything but a yes or a no."""
    if isinstance(number := whole(value), int):
        return {0: False, 1: True}.get(number)
    return _TRUTHS.get(value.lower()) if isinstance(value, str) else None


def symbol(field: object) -> str:
    """A field of a table, as the one character that it stands for if there is one."""
    if isinstance(field, str) and len(field) <= 1:
        return field
    if field in (None, "null") or whole(field) == -1:
        return HOLE
    if isinstance(field, bool) or str(field).lower() in _TRUTHS:
        return FREE if truth(field) else HOLE
    return str(field if str(field).isdecimal() else whole(field))


def pairs(value: object) -> list[Cell] | None:
    """From a list of [row, column], or of records with x and y, or with a row and a column."""
    if not isinstance(value, list) or len(value) > MAX_SIDE**2:
        return None
    found = []
    for pair in value:
        if isinstance(pair, dict):
            keys = ("y", "x") if "x" in pair else ("row", "col" if "col" in pair else "column")
            pair = [] if pair.get("z") else [pair.get(key) for key in keys]
        match [*map(whole, pair)] if isinstance(pair, list) and len(pair) == 2 else None:
            case [int(row), int(column)] if not isinstance(row, bool):
                found.append((row, column))
            case _:
                return None
    return found


def coordinates(value: object) -> Shape | None:
    """The normalised cells of a list of pairs, unless it is more like two columns of 0 and 1."""
    found = pairs(value)
    if not found or len(set(found)) < len(found):
        return None
    if (0, 0) not in found and {number for pair in found for number in pair} <= {0, 1}:
        return None
    cells = normalised(frozenset(found))
    if max(map(max, cells)) >= MAX_SIDE:
        message = tr("its cells span more than the limit of {most} a side")
        raise ValueError(message.format(most=MAX_SIDE))
    return cells
