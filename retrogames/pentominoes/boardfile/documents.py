"""Find the pictures of boards in JSON and YAML, whatever program chose the keys."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from retrogames.language import figure, tr
from retrogames.pentominoes.boardfile import check_boards
from retrogames.pentominoes.boardfile import text as plain
from retrogames.pentominoes.boardfile.pieces import (
    FLIP_KEY,
    LIST_KEY,
    NO_FLIPPING,
    PIECE_KEY,
    AnySet,
    PieceLists,
    coordinates,
    may_name_pieces,
    pairs,
    symbol,
    truth,
    whole,
)
from retrogames.pentominoes.boardfile.text import MAX_PICTURE, SIZE, Kind, Picture, at_line
from retrogames.pentominoes.pieces import LETTERS, MAX_SIDE, Shape, block, picture_of
from retrogames.pentominoes.sets import TWELVE, PieceSet, drawn
from retrogames.pentominoes.solids import SolidSet

MAX_BRACKETS = 2_000_000  # more than our own JSON has within the limit on bytes
MAX_YAML = 2**20  # characters; and values, once its anchors are multiplied out
MAX_DEPTH = 40
_VALUES_PER_BOARD = 100

Record = dict[str, Any]

_JSON_START = re.compile(r"\s*+(?:(?://|#).*+\s*+)*+([\[{])")
# A record with a key, however that is quoted: so not just rows between braces.
_JSON_KEY = re.compile(r"""[\s\[]*+\{\s*+(?://.*+\s*+)*+[^\n{}\[\]:]{1,80}:""")
_CURLY_QUOTE = re.compile(r"[{\[,]\s*+[“”„‘’«]|^ *+- [“”„‘’«]", re.M)  # noqa: RUF001
_KEY = r"""(?:- +)*+["']?[\w<][\w .()/<-]*+["']?:"""
_BLOCK = r"[|>][-+\d]{0,2} *(?:#.*)?$"
# A key, and then a block of text, an open bracket or a list: nothing that plain text would have.
_YAML_STRUCTURE = re.compile(
    rf"^ *+{_KEY} *+(?:&\w+ *)?(?:{_BLOCK}|[\[{{].*[\[{{,] *$|[\[{{] *$"
    r"""|(?:#.*)?\n *(?:- (?!(?:[-#.] ){2})|\[\s*[\["']))""",
    re.M,
)
# A line that is neither a key and its value, nor a comment.
_NOT_YAML = re.compile(rf"^(?! *+(?:{_KEY}|#.*[^\W\d]{{2}}|---|%YAML|\.\.\. *$|$)).", re.M)
# A block of text, which is left alone; or else the value of a key or of a list's item.
_YAML_VALUE = re.compile(
    rf"^( *+)(?:{_KEY}|-) +(?:&\w+ +)?{_BLOCK}(?:\n(?:\1 .*|\s*$))*"
    rf"""|^( *+(?:{_KEY} +|(?:- +)++))([^\s\[{{"'&!].*?)( +#+ *[^\W\d]{{2}}.*)?$""",
    re.M,
)
_STROKED = re.compile(r"[^\s/]+(/[^\s/]+)+|##+")  # rows on one line

_TITLE_KEYS = "title", "name", "label"
_BOARD_KEY = re.compile(
    r"(?i)(board|grid|space|target|map|layout|field|mask|matrix|picture|area|region|puzzle|problem"
    r"|row|line|cell|tile)s?|shape|data"
)
_SIZE_KEY = re.compile(r"(?i)((board|grid)[ _-]?)?(size|dim|dims|dimensions)")
_SIDE_KEYS = ("rows", "columns"), ("rows", "cols"), ("height", "width"), ("h", "w")
_HOLE_KEY = re.compile(
    r"(?i)holes?|blocked(.?cells)?|obstacles|(exclud|remov)ed(.?cells)?|forbidden"
)
_LIST_KEY = re.compile(rf"{LIST_KEY.pattern}|items|tiles|\w{{0,8}}[oa]minoe?s|use|set")
_MAY_FLIP_KEY = re.compile(
    r"(?i)((allow|can|may|with|use).?)?(flip|reflect|mirror)[a-z]*(.?allowed)?"
)
_PLACED_KEY = re.compile(r"(?i)placed|fixed")
_SOLID_KEY = re.compile(r"(?i)shape|mirror|reflect|(?<!re)turn")  # a solid has no use for these
_HARMLESS_KEY = re.compile(
    r"(?i)colou?r|size|style|image|comment|note|descr|tags|^id$|solution|answer|result|stat"
)


def load(text: str) -> object:
    """The document in the text, or None if it is not meant as one. A faulty one is a ValueError."""
    text = re.sub(r"(?m)^```\w*$", "", text.replace("\ufeff", ""))
    try:
        if start := _JSON_START.match(text):
            return _json(text, start.start(1))
        text = text.replace("\xa0", " ")  # as a web page or a word processor leaves them
        head = text[:MAX_YAML]
        is_yaml = _YAML_STRUCTURE.search(head) or (":" in head and not _NOT_YAML.search(head))
        return _yaml(text, quoting=True) if is_yaml else None
    except RecursionError:
        raise _too_deep() from None


def is_data(document: object, text: str) -> bool:
    """Whether the text could be nothing but the document, even if that holds no board."""
    records = document if isinstance(document, list) else [document]
    return any(isinstance(each, dict) for each in records) and bool(_JSON_START.match(text))


def _json(text: str, start: int) -> object:
    above, text = text[:start], "\n" * text.count("\n", 0, start) + text[start:]
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        message = tr("it has more than the limit of {most} brackets")
        raise ValueError(message.format(most=figure(MAX_BRACKETS)))
    if above.strip() and ":" not in text:  # bare rows under a comment, which is their title
        return None
    try:
        return json.loads(text, object_pairs_hook=_record)
    except json.JSONDecodeError as error:
        fault = at_line(error.lineno, tr("this is not valid JSON: {cause}").format(cause=error.msg))
    _check_quotes(text)
    if not _JSON_KEY.match(text):
        return None  # rows, as a program would list them
    with suppress(json.JSONDecodeError):  # JSON Lines
        lines = filter(str.strip, text.split("\n"))
        return [json.loads(line, object_pairs_hook=_record) for line in lines]
    with suppress(ValueError):  # YAML forgives single quotes, bare keys and a comma too many
        return _yaml(re.sub(r"(?m)(^|[\s,])//.*", r"\1", text).replace("\t", " "))
    raise fault


def _check_quotes(text: str) -> None:
    if curly := _CURLY_QUOTE.search(text):
        cause = tr('it has curly quotation marks: change them to straight ones (")')
        raise at_line(text.count("\n", 0, curly.end()) + 1, cause)


def _record(items: list[tuple[str, object]]) -> Record:
    record = dict(items)
    if len(record) < len(items):
        key, _ = Counter(key for key, _ in items).most_common(1)[0]
        raise ValueError(tr("the key {key} is there twice").format(key=repr(key[:30])))
    return record


def _quoted(match: re.Match[str]) -> str:
    """YAML would take a row such as ##..# for a comment, and **..* for an alias."""
    before, value = match[2], match[3]
    if not value or re.match(rf"{_KEY}|#+ +[^\W\d]{{2}}|\*\w{{2}}|\*[^\W\dxXoO]|[|>]", value):
        return match[0]
    return before + json.dumps(value.strip(), ensure_ascii=False)


def _yaml(text: str, quoting: bool = False) -> object:
    import yaml  # slow to import

    if len(text) > MAX_YAML:
        raise ValueError(tr("YAML has a limit of {most} MB").format(most=MAX_YAML // 2**20))
    _check_quotes(text)
    text = _YAML_VALUE.sub(_quoted, text) if quoting else text
    try:
        _check_growth(yaml.parse(text, _yaml_loader()))
        return list(yaml.load_all(text, _yaml_loader()))
    except yaml.YAMLError as error:
        cause = tr("this is not valid YAML: {cause}")
        cause = cause.format(cause=getattr(error, "problem", None) or str(error).split("\n")[0])
        mark = getattr(error, "problem_mark", None)
        raise (at_line(mark.line + 1, cause) if mark else ValueError(cause)) from None


@cache
def _yaml_loader() -> Any:
    """The base loader leaves every value a string, so 0110 stays a row, and N a piece."""
    import yaml

    def construct_mapping(loader: Any, node: Any, deep: bool = False) -> Record:
        record = _record([(str(key), value) for key, value in loader.construct_pairs(node, deep)])
        shared = record.pop("<<", [])
        for each in shared if isinstance(shared, list) else [shared]:
            record = each | record if isinstance(each, dict) else record
        return record

    base = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return type("Loader", (base,), {"construct_mapping": construct_mapping})


def _check_growth(events: Iterable[Any]) -> None:
    """A few lines of anchors can stand for a billion values, so count them before making any."""
    import yaml

    size, sizes = 0, dict[str, int]()
    begun = []
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            size += sizes.get(str(event.anchor), 1)
        elif isinstance(event, yaml.NodeEvent):
            begun.append((str(event.anchor), size))
            size += 1 + len(getattr(event, "value", ""))
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent):
            anchor, before = begun.pop()
            sizes[anchor] = size - before
        if len(begun) > MAX_DEPTH:
            raise _too_deep()
        if size > 4 * MAX_YAML:
            raise ValueError(tr("its anchors multiply into too many values"))


def _too_deep() -> ValueError:
    message = tr("its lists and records lie more than {most} deep within one another")
    return ValueError(message.format(most=MAX_DEPTH))


def pictures(document: object, lists: PieceLists) -> list[Picture]:
    return _Finder(lists).pictures(document, None, _Context())


class _Context(NamedTuple):
    """What the records round a value have said."""

    pieces: AnySet | None = None
    may_flip: bool = True
    depth: int = 0


@lru_cache(maxsize=64)
def _unflipped(pieces: AnySet) -> PieceSet:
    return PieceSet(pieces.shapes.values(), may_flip=False)


class _Finder:
    def __init__(self, lists: PieceLists) -> None:
        self._lists = lists
        self._count = 0
        self._patience = plain.MAX_TEXT

    def pictures(self, value: object, key: str | None, outer: _Context) -> list[Picture]:
        """Under a key that is not known for boards, only what looks like a picture counts."""
        self._spend(1)
        if outer.depth > MAX_DEPTH:
            raise _too_deep()
        context = outer._replace(depth=outer.depth + 1)
        is_expected = key is None or bool(_BOARD_KEY.fullmatch(key))
        label = key or ""
        if isinstance(value, dict):
            record = {key.lower(): each for key, each in value.items()} if key is None else {}
            if isinstance(record.get("layers"), list):
                return [self._counted(self._of_solid(record), "layers")]
            return self._of_record(dict(value), context)
        if is_expected and (size := _size(value)):
            return self._of_cells(_rectangle(size, label), label, context)
        if isinstance(value, str) and "\n" in value:
            found = plain.pictures(value, self._lists, self._set(context))
            return [self._counted(picture, label) for picture in found]
        if is_expected and (cells := coordinates(value)) and len(cells) > 4:
            return self._of_cells(cells, label, context)
        if rows := self._rows(value, label, is_expected, context):
            return [self._counted(Picture(list(enumerate(rows, 1)), self._set(context)), label)]
        if not isinstance(value, list):
            return []
        check_boards(len(value))
        parts = [each for each in value if each and isinstance(each, dict | list | str)]
        under = [self.pictures(each, key, context) for each in parts]
        if key and is_expected and any(under) and not all(under):
            cause = tr("entry {number} is not a board").format(number=under.index([]) + 1)
            raise _at_key(key, cause)
        return [picture for each in under for picture in each]

    def _rows(self, value: object, key: str, is_expected: bool, context: _Context) -> list[str]:
        """From "###/###", a list of strings, or a list of lists of symbols."""
        if isinstance(value, str) and is_expected and _STROKED.fullmatch(value):
            value, is_expected = value.split("/"), False
        if not isinstance(value, list) or not 0 < len(value) <= MAX_PICTURE:
            return []
        if any(isinstance(row, list | str) and len(row) > MAX_PICTURE for row in value):
            return []
        if not (rows := _as_text(value, key, is_expected)):
            may_be_layers = key.lower() in ("space", "target", "grid") and len(value) > 1
            if may_be_layers and len(self._rows(value[0], "", False, context)) > 1:
                raise _solid()
            return []
        # Under a board's key one sound row is enough, so that a fault in another is reported.
        kinds = plain.kinds_of(rows, self._set(context))
        sound = sum(kind in (Kind.ROW, Kind.BAR, Kind.GAP) for kind in kinds)
        is_picture = is_expected or 1 < sound == len(rows) < len("".join(rows))
        return rows if is_picture and Kind.ROW in kinds else []

    def _set(self, context: _Context) -> AnySet:
        pieces = context.pieces or self._lists.default()
        return pieces if context.may_flip else _unflipped(pieces)

    def _spend(self, values: int) -> None:
        self._patience -= values
        if self._patience < 0:
            raise ValueError(tr("this is mostly other data, not boards"))

    def _counted(self, picture: Picture, key: str) -> Picture:
        self._patience += _VALUES_PER_BOARD
        self._count += 1
        check_boards(self._count)
        picture.key = key
        return picture

    def _of_cells(self, cells: Shape, key: str, context: _Context) -> list[Picture]:
        return [self._counted(Picture(_lines(cells), self._set(context), exact=True), key)]

    def _of_record(self, record: Record, context: _Context) -> list[Picture]:
        self._spend(len(record))
        if isinstance(layers := record.get("layers"), list) and len(layers) > 1:
            raise _at_key("layers", tr("put a solid at the top of the file, or in a list there"))
        if ours := self._of_our_record(record):
            return [self._counted(ours, "rows")]
        names = [record.pop(key) for key in list(record) if key.lower() in _TITLE_KEYS]
        holes = {key: record.pop(key) for key in list(record) if _HOLE_KEY.fullmatch(key)}
        holes = {key: value for key, value in holes.items() if value and _is_nested(value)}
        context, refusal = self._take_rules(record, context)
        sizes = _take_sizes(record)
        unknown = [key for key in record if not _BOARD_KEY.fullmatch(key)]
        strays = {key: record.pop(key) for key in unknown if sizes and pairs(record[key])}
        found = self._under_keys(record, context)
        if found and holes:
            raise _at_key(min(holes), tr("holes go with a size; in a picture, draw them as dots"))
        if sizes and len(found) == 1:
            _, (rows, columns) = sizes[0]
            if rows != columns and max(rows, columns) <= MAX_SIDE:  # else it may mean anything
                found[0].size = 0, f"{rows}x{columns}"
        elif sizes and not found:
            key, size = sizes[0]
            cells = _rectangle(size, key)
            for each in holes.values():
                cells -= _holes(each, cells, is_x_first=key in ("height", "h"))
            if strays:
                # Translators: "holes" is typed, so it stays in English.
                raise _at_key(min(strays), tr('if these cells are holes, call them "holes"'))
            found = self._of_cells(cells, key, context)
        if not found:
            return []
        if refusal:
            raise refusal
        self._check_rest(record, found[0].set)
        if len(found) == 1:
            titles = (str(name) for name in names if isinstance(name, str | int))
            found[0].title = found[0].title or next(titles, "")
        return found

    def _of_our_record(self, record: Record) -> Picture | None:
        """Its `pieces` only repeat what the rows show."""
        if not record.keys() <= {"title", "rows", "pieces", "set", "calendar"}:
            return None
        if (placed := _in_place(record.get("rows"), record.get("pieces"))) is None:
            return None
        rows, pieces = record["rows"], TWELVE if placed else self._lists.default()
        if "set" in record:
            pieces = self._set_under("set", record["set"]) or pieces
        elif not placed.keys() <= set(LETTERS):  # with no `set`, they are all that there are
            pieces = self._lists.of_value(" ".join(map(drawn, placed.values())))
            labels = {piece.cells: piece.letter for piece in pieces.labelled(placed.values())}
            table = {ord(name): labels[cells] for name, cells in placed.items()}
            rows = [row.translate(table) for row in rows]
        title, words = str(record.get("title") or ""), str(record.get("calendar") or "")
        is_exact = set("".join(rows)) <= {*"#.-", *pieces.labels}
        return Picture(list(enumerate(rows, 1)), pieces, title, is_exact, labels=words)

    def _of_solid(self, record: Record) -> Picture:
        """Its pieces in place are read from their labels."""
        layers: list[Any] = record["layers"]
        layers = [each.get("rows") if isinstance(each, dict) else each for each in layers]
        layers = [each.split() if isinstance(each, str) else each for each in layers]
        if not all(isinstance(rows, list) and {*map(type, rows)} <= {str} for rows in layers):
            raise ValueError(tr('"layers" must be a list of layers, each a list of rows in quotes'))
        if not (rows := [row for layer in layers for row in layer]):
            raise ValueError(tr("the board is empty"))
        named, marks = set(), set("".join(rows))
        for value in (record[key] for key in ("set", "pieces") if record.get(key) is not None):
            entries = value if isinstance(value, list) else [value]
            if not all(isinstance(each, dict) and "cells" in each for each in entries):
                named.add(self._set_under("pieces", " ".join(map(str, entries)), is_solid=True))
            elif not (self._lists.chosen or {str(each.get("name")) for each in entries} <= marks):
                raise _not_in_solid("pieces")  # they are no mere repeat of the picture
        if len(named) > 1 and not self._lists.chosen:
            raise _at_key("pieces", tr("another key has named other pieces"))
        pieces = next(filter(None, named), self._lists.default(is_solid=True))
        rest = record.keys() - {"layers", "pieces", "set", *_TITLE_KEYS}
        self._check_rest({key: record[key] for key in sorted(rest)}, pieces)
        title = str(record.get("title") or record.get("name") or "")
        sides = re.findall(r"\d{1,9}", str(record.get("size")))
        size = (0, "x".join(sides)) if len(sides) == 3 else None
        return Picture([*enumerate(rows, 1)], pieces, title, size=size, layers=[*map(len, layers)])

    def _under_keys(self, record: Record, context: _Context) -> list[Picture]:
        """Removes from the record whatever it finds boards in."""
        known = [key for key in record if _BOARD_KEY.fullmatch(key)]
        for keys in known, [k for k in record if k not in known and not PIECE_KEY.search(k)]:
            under = {key: self.pictures(record[key], key, context) for key in keys}
            under = {key: each for key, each in under.items() if each}
            for key, each in under.items():
                del record[key]
                # Where several boards stand side by side, their keys are all the names they have.
                if keys is not known and len(under) > 1 and len(each) == 1:
                    each[0].title = each[0].title or key
            if under:
                return [picture for each in under.values() for picture in each]
        return []

    def _set_under(self, key: str, value: object, is_solid: bool = False) -> AnySet | None:
        if key.lower() == "items" and isinstance(n := whole(value), int) and n != len(LETTERS):
            value = {"pentominoes": value}  # so many of each
        try:
            return self._lists.of_value(value, is_solid)
        except ValueError as error:
            if self._lists.chosen:
                return None
            cause = str(error) if is_solid else f"{error}; {_how_to_name_pieces()}"
            raise _at_key(key, cause) from None

    def _take_rules(self, record: Record, context: _Context) -> tuple[_Context, ValueError | None]:
        """Removes the keys about pieces. Faults in them matter only if the record has a board."""
        has_board = any(_BOARD_KEY.fullmatch(key) and key.lower() != "tiles" for key in record)
        named: list[AnySet] = []
        refusal = None
        for key in list(record):
            if _LIST_KEY.fullmatch(key) and (has_board or key.lower() != "tiles"):
                try:
                    named += filter(None, [self._set_under(key, record.pop(key))])
                except ValueError as error:
                    refusal = error
                if len(set(named)) > 1:
                    refusal = _at_key(key, tr("another key has named other pieces"))
            elif _MAY_FLIP_KEY.fullmatch(key) and (may_flip := truth(record[key])) is not None:
                del record[key]
                context = context._replace(may_flip=may_flip or bool(self._lists.chosen))
        if named:
            context = context._replace(pieces=named[0])
        for key in list(record):  # such as "piece_count": 12
            if PIECE_KEY.search(key) and whole(record[key]) == len(self._set(context).labels):
                del record[key]
        return context, refusal

    def _check_rest(self, value: object, used: AnySet, depth: int = 0) -> None:
        """Refuses any key, among those left over, that might have changed the puzzle."""
        if depth > MAX_DEPTH:
            raise _too_deep()
        entries = value.items() if isinstance(value, dict) else ()
        for key, each in [("", each) for each in value] if isinstance(value, list) else entries:
            if _HARMLESS_KEY.search(key):
                continue
            with suppress(ValueError):  # as where YAML defines an anchor
                if _LIST_KEY.fullmatch(key) and self._lists.of_value(each) == used:
                    continue
            is_set = _is_set(each)
            if _PLACED_KEY.search(key) and is_set:
                raise _at_key(key, tr("show the pieces in place by their letters in the picture"))
            if FLIP_KEY.search(key):  # turning and flipping are allowed, unless it says otherwise
                is_usual = truth(each) is (not re.search(r"(?i)^no|sided|chiral|forbid|dis", key))
            else:
                is_usual = not (is_set and PIECE_KEY.search(key)) and not _is_rule(key, each)
            if isinstance(used, SolidSet) and (
                not is_usual or _SOLID_KEY.search(key) or (is_set and _HOLE_KEY.fullmatch(key))
            ):
                raise _not_in_solid(key)
            if not is_usual and not self._lists.chosen:
                raise _at_key(key, tr("this cannot be honoured") + f"; {_how_to_name_pieces()}")
            self._check_rest(each, used, depth + 1)


def _is_set(value: object) -> bool:
    return value not in ("", None, [], {}) and truth(value) is not False


def _is_rule(key: str, value: object) -> bool:
    """Whether, under any key, it reads as a list of pieces or a ban on flipping them."""
    if isinstance(value, list) and all(isinstance(each, str) and len(each) == 1 for each in value):
        value = " ".join(value)
    if not isinstance(value, str) or len(value) > 200 or "\n" in value:
        return False
    is_list = bool(re.search("[A-Z]", value)) and may_name_pieces(f"{key or 'it'}: {value}")
    return is_list or bool(NO_FLIPPING.search(value))


def _at_key(key: str, cause: str) -> ValueError:
    return ValueError(f"{key[:30]!r}: {cause}" if key else cause)


def _not_in_solid(key: str) -> ValueError:
    return ValueError(tr("the key {key} cannot be honoured in a solid").format(key=repr(key[:30])))


def _how_to_name_pieces() -> str:
    # Translators: "pieces": "L T Y" and no-flip are typed, so they stay as they are.
    return tr('beside the board, write "pieces": "L T Y", with no-flip if they may not be flipped')


def _in_place(rows: Any, entries: Any) -> dict[str, Shape] | None:
    """The cells under each name, if the entries only repeat the rows."""
    with suppress(LookupError, TypeError, ValueError):
        if {*map(type, rows)} == {str} and max(len(rows), *map(len, rows)) <= MAX_SIDE:
            placed = {each["name"]: frozenset(map(tuple, each["cells"])) for each in entries}
            marks = [{rows[row][column] for row, column in cells} for cells in placed.values()]
            if marks == [{name} for name in placed] and type(rows) is type(entries) is list:
                return placed
    return None


@lru_cache(maxsize=64)
def _lines(cells: Shape) -> list[plain.Line]:
    return list(enumerate(picture_of(cells).split(), 1))


def _take_sizes(record: Record) -> list[tuple[str, tuple[int, int]]]:
    """Removes the sizes from the record, and gives each with its key."""
    found = []
    for key, value in list(record.items()):
        is_size = bool(_SIZE_KEY.fullmatch(key))
        if is_size and isinstance(value, dict) and (sides := _sides(value)):
            value = list(sides[0][1])
        elif is_size and isinstance(whole(value), int):
            value = [value, value]
        if (is_size or _BOARD_KEY.fullmatch(key)) and (size := _size(value)):
            found.append((key, size))
            del record[key]
    return found + _sides(record)


def _sides(record: Record) -> list[tuple[str, tuple[int, int]]]:
    get = {key.lower(): whole(value) for key, value in record.items()}.get
    depth = get("depth", get("layers", 1))
    return [(a, size) for a, b in _SIDE_KEYS if (size := _size([depth, get(a), get(b)]))]


def _size(value: object) -> tuple[int, int] | None:
    """Rows and columns, from "3x20" or [3, 20]."""
    if isinstance(value, str) and (SIZE.fullmatch(value) or re.fullmatch(r"\d+x\d+x\d+", value)):
        value = [int(side[:9]) for side in re.findall(r"\d+", value)]
    if not (isinstance(value, list) and len(value) in (2, 3)):
        return None
    if all(isinstance(row, str) and set(row) <= set("01") for row in value):
        return None  # rows, more likely
    sides = [side for side in map(whole, value) if isinstance(side, int)]
    if len(sides) < len(value) or min(sides) < 1 or max(sides) < 2:
        return None
    if len(sides) == 3:
        if 1 not in sides:
            raise _solid()
        sides.remove(1)
    return sides[0], sides[1]


def _solid() -> ValueError:
    # Translators: "layers" is typed, so it stays in English.
    return ValueError(tr('it has three dimensions: list the rows of each layer under "layers"'))


@lru_cache(maxsize=64)
def _rectangle(size: tuple[int, int], key: str) -> Shape:
    if max(size) > MAX_SIDE:
        raise _at_key(key, tr("the limit is {most} cells a side").format(most=MAX_SIDE))
    return block(*size)


def _holes(value: Any, cells: Shape, is_x_first: bool) -> Shape:
    found = pairs(value)
    if found and is_x_first and isinstance(value[0], list):
        found = [(y, x) for x, y in found]
    if not found or not cells > set(found):
        raise ValueError(
            tr("each hole must be a cell of the board, as [x, y] counted from 0")
            if is_x_first
            else tr("each hole must be a cell of the board, as [row, column] counted from 0")
        )
    return frozenset(found)


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict) or (isinstance(value, str) and "\n" in value)


def _as_text(rows: list[Any], key: str, is_expected: bool) -> list[str]:
    if all(isinstance(row, str) and not re.search(r"\n|/", row) for row in rows):
        return [] if any(map(_size, rows)) else rows
    if all(type(row) is int for row in rows) and rows[0] > 9:
        return list(map(str, rows))
    if all(isinstance(row, list) and not any(map(_is_nested, row)) for row in rows):
        table = [[symbol(field) for field in row] for row in rows]
        are_symbols = [len(field) <= 1 for row in table for field in row]
        if all(are_symbols):
            return [",".join(row) for row in table]
        if is_expected and 2 * sum(are_symbols) > len(are_symbols):
            raise _at_key(key, tr("each field of a row must be one symbol"))
    return []
