"""Find the pictures of boards in plain text, accounting for every line.

A line is a row, a heading (title, size, pieces, calendar, layers), a comment or a ruled line. One
that may be a row or a list of pieces, and cannot be read as such, is refused: to skip it would be
to solve some other puzzle.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from itertools import chain, groupby, pairwise
from math import gcd
from textwrap import dedent

from retrogames.language import tr
from retrogames.pentominoes.boardfile import EXACT, Progress, check_boards
from retrogames.pentominoes.boardfile.pieces import (
    LIST_KEY,
    AnySet,
    PieceLists,
    keyed,
    may_change_pieces,
    may_name_pieces,
    symbol,
)
from retrogames.pentominoes.library.calendar import label_for
from retrogames.pentominoes.pieces import FULL_AREA, LETTERS, MAX_SIDE
from retrogames.pentominoes.sets import TWELVE
from retrogames.pentominoes.solids import SolidSet

Line = tuple[int, str]  # its number in the file, and its text

MAX_PICTURE = 1000  # lines and characters: a board may have plenty of padding round it
MAX_TEXT = 10_000  # lines that are not rows, beyond one for each that is
SIZE = re.compile(r"\s*(\d{1,3})(?: ?[xX\xd7] ?|, ?|[;\t]| +)(\d{1,3})[\s,;]*")
LAYERS = re.compile(r"(?im)^[ \t>*_`-]*layers[ \t*_`]*[:=][ \t*_`]*(\d+)[ \t*_`,;]*$")

_CHARACTERS_PER_REPORT = 2**16
_LOOKALIKES = str.maketrans(
    {"…": "...", "\uff03": "#", "\uff0e": "."}
    | dict.fromkeys("\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\x1a\u200b\u200e\u200f\ufe0e\ufe0f\ufeff", "")
)
_MARKS = frozenset("#.-")
_USUAL = _MARKS | set(LETTERS + LETTERS.lower())
_SEPARATORS = re.compile(r"""[\s,;|│║"'[\](){}]""")
_DELIMITERS = "\t;,|│"
_TITLE = re.compile(r"""(?i)[\s*_"]*+(?:title[*_ ]*[:\uff1a](?:\*\*)?|solution \d+(?::|$))(.*)""")
_COMMENT = re.compile(r"\s*+(#++(?![.-])|//++|;++|%++|--++)\s*")
_COMMENT_AFTER = re.compile(r"\s(?://|<-|←|[#;] (?=[^\W\d]))(.*)")
_AMONG_LAYERS = re.compile(r"(?i)\s*(//|%|```|(;+|#+ ) *[^\W\d_]{2}|layer +\d+:?\s*$)")
_BESIDE_LAYERS = re.compile(r"\s(//|[#;] [^\W\d_]{2}).*")
_RULE = re.compile(r"([-=~_─═])\1{2,}")
_DECORATION = re.compile(r"""[][(){}][,;]?|"{3}|'{3}|```\w*|sep=.?""")
_FRAME = re.compile(r"[+|┌└├╔╚](?: ?:?[-=─═]+:? ?[+|┬┴┼┐┘┤╗╝])+")
# A title in a box of # or *; and the lines of a Draw print-out.
_BANNER = re.compile(r"(([#*])\2*)\n(?:\2 +\w\w.*(?:\n|$))+(?:\1(?:\n|$))?")
_DRAWING = re.compile(r"[|│] {3}(\+---|[┌└├]─)|(---\+|─[┐┘┤]) {3}[|│]")
_WRAPPERS = (
    re.compile(r"\s*[|│║](.*)[|│║]\s*"),  # a frame, or a Markdown table
    re.compile(r"\s*[(\[{]+([^()\[\]{}]*)[)\]}]+[,;]?\s*"),  # a list in a program
    re.compile(r"""\s*\[?["']([^"']*)["']\]?[,;]?\s*"""),  # a string in a program
)


class Kind(Enum):
    ROW = auto()
    TEXT = auto()
    COMMENT = auto()
    SIZE = auto()
    RULE = auto()  # a frame, a fence or an underline
    BAR = auto()  # a rule that might be a row of holes
    GAP = auto()  # an empty record of a spreadsheet


@dataclass
class Picture:
    lines: list[Line] = field(default_factory=list)
    set: AnySet = TWELVE
    title: str = ""
    exact: bool = False
    size: Line | None = None  # the line above it that states one
    labels: str = ""  # as `Board.calendar_line` has them
    is_calendar: bool = False  # its rows are words
    layers: list[int] = field(default_factory=list)  # of a solid: how many lines each has
    key: str | None = None  # under which it stands in JSON or YAML
    notes: tuple[str, ...] = ()  # what was guessed in finding it

    def place(self, index: int) -> str:
        """Where one of its lines is, for a message."""
        number = self.lines[index][0]
        if self.key is None:
            return tr("line {line}").format(line=number)
        # Translators: a place in a file. The {key} is a name in JSON or YAML, in quotation marks.
        place = tr("row {row} of {key}") if self.key else tr("row {row}")
        return place.format(row=number, key=repr(self.key[:30]))

    def error(self, index: int, cause: str) -> ValueError:
        first = self.lines[0][1].strip()
        may_be_title = not (index or self.title or self.layers) and self.key is None
        if may_be_title and first.replace(" ", "").isalnum():
            # Translators: 'Title:' is to be typed, so it stays in English.
            advice = tr("if the line is a title, write 'Title: {text}'")
            cause += "; " + advice.format(text=first[:30])
        return ValueError(f"{self.place(index)}: {cause}")


def at_line(number: int, cause: object) -> ValueError:
    return ValueError(tr("line {line}").format(line=number) + f": {cause}")


def pictures(
    text: str,
    lists: PieceLists,
    pieces: AnySet,
    progress: Progress | None = None,
    spaces_are_cells: bool = False,
) -> Iterator[Picture]:
    """Lazily, so that a large file is refused at its first fault.

    `pieces` is the set for a picture that has no `Pieces:` line. If it is solid, so are they all.
    """
    text = re.sub(r"[^ -~\n]+", lambda run: run[0].translate(_LOOKALIKES), text)
    splitter = _Splitter(lists, pieces)
    if splitter.is_solid:  # a spreadsheet pads its records, and so its empty ones part the layers
        text = re.sub(r"(?m)(?<![,;\t ])[,;\t ]++$", "", text)
    found = splitter.pictures(_blocks(text, spaces_are_cells, progress))
    first: list[Picture] = []  # for as long as they may be the rows of one
    for picture in found:
        first.append(picture)
        if len(picture.lines) > 1 or picture.layers or len(first) > MAX_SIDE:
            break
    return chain(_single_spaced(first), found)


def _blocks(
    text: str, spaces_are_cells: bool, progress: Progress | None
) -> Iterator[Iterable[Line]]:
    """The runs of lines between blank ones."""

    def lines() -> Iterator[str]:
        return (line[0] for line in re.compile(".+").finditer(text, *paragraph.span()))

    def has_marks(blank: str | None, line: Line) -> bool:
        return bool(line[1].strip(blank))

    number, position, reported = 1, 0, 0
    for paragraph in re.finditer(r".++(?:\n.++)*+", text):
        number += text.count("\n", position, paragraph.start())
        position, end = paragraph.span()
        if progress and position >= reported + _CHARACTERS_PER_REPORT:
            reported = position
            progress(position / len(text))
        blank = None  # what a blank line is made of: by default, any white space
        # A line of tabs is an empty row of a spreadsheet only if the other lines have as many.
        if text.find("\t", position, end) >= 0 and len({line.count("\t") for line in lines()}) == 1:
            blank = " "
        may_be_spaces = spaces_are_cells or text.count(" ", position, end) == FULL_AREA
        if may_be_spaces and len(set(map(len, lines()))) == 1 and not paragraph[0].isspace():
            blank = ""
        runs = groupby(enumerate(lines(), number), partial(has_marks, blank))
        yield from (run for is_block, run in runs if is_block)


def _single_spaced(found: list[Picture]) -> list[Picture]:
    """Text from a web page or a word processor may have a blank line after every row."""
    if not 2 < len(found) <= MAX_SIDE or any(len(picture.lines) > 1 for picture in found):
        return found
    lines = [picture.lines[0] for picture in found]
    if [number for number, _ in lines] != list(range(lines[0][0], lines[-1][0] + 1, 2)):
        return found
    notes = [note for picture in found for note in picture.notes]
    note = tr("there is a blank line after every row: took the rows as one board")
    return [replace(found[0], lines=lines, exact=False, notes=(*notes, note))]


class _Splitter:
    """Gathers headings and rows into the picture in hand, until something ends it."""

    def __init__(self, lists: PieceLists, pieces: AnySet) -> None:
        self._lists, self._count = lists, 0
        self.is_solid = isinstance(pieces, SolidSet)
        self._usual, self._patience = pieces, MAX_TEXT
        self._begin(pieces)

    def _begin(self, pieces: AnySet) -> None:
        self._picture = Picture(set=pieces)
        self._listed_at = 0  # the number of its `Pieces:` line
        self._doubts: list[Line] = []  # lines that may be meant as one, or to add to it
        self._announced_at = self._layers = 0  # the number of its `Layers:` line, and that on it

    def pictures(self, blocks: Iterator[Iterable[Line]]) -> Iterator[Picture]:
        for block in blocks:
            lines: list[Line] = []
            is_caption = False
            for number, line in block:
                if _is_heading(line, self.is_solid):
                    yield from self._take_lines(lines)
                    lines, is_caption = [], bool(self._picture.lines)
                    yield from self._end()
                    self._take_heading(number, line)
                else:
                    self._gather(lines, number, line)
            if is_caption and self._listed_at and not lines:
                raise self._misplaced_list()
            yield from self._take_lines(lines)
            if len(self._picture.layers) == self._layers:
                yield from self._end()
        yield from self._end()
        self._check_doubt()
        if size := self._picture.size:
            raise at_line(size[0], tr("a size needs the rows of its board below it"))
        if self._listed_at:
            raise self._misplaced_list()

    def _gather(self, lines: list[Line], number: int, line: str) -> None:
        """Below `Calendar:` or `Layers:` every line is a row, unless it is plainly a remark."""
        is_calendar = self._picture.is_calendar
        if (is_calendar and _is_remark(line)) or (self.is_solid and _AMONG_LAYERS.match(line)):
            self._spend(number)
            return
        lines.append((number, _BESIDE_LAYERS.sub("", line) if self._layers else line))
        if max(len(lines), len(line)) > MAX_PICTURE:
            cause = tr("too large for a board, which has at most {most} cells a side")
            raise at_line(lines[0][0], cause.format(most=MAX_SIDE))

    def _misplaced_list(self) -> ValueError:
        return at_line(self._listed_at, tr("a list of pieces belongs above the rows of its board"))

    def _end(self) -> Iterator[Picture]:
        picture = self._picture
        if len(picture.layers) < self._layers:
            cause = tr("layers announced: {count}; found: {found}. Part them with blank lines")
            cause = cause.format(count=self._layers, found=len(picture.layers))
            raise at_line(self._announced_at, cause)
        if picture.lines:
            self._check_doubt()
            self._count += 1
            check_boards(self._count)
            self._patience += 3  # for its headings
            self._begin(picture.set if self.is_solid else self._usual)  # a solid's list holds on
            yield picture

    def _check_doubt(self) -> None:
        if self._lists.chosen:
            return
        for number, text in self._doubts:
            if not self._listed_at or may_change_pieces(text, self._picture.set):
                # Translators: 'Pieces: L T Y', no-flip and 'Title:' are typed, so stay in English.
                cause = tr(
                    "{text} may be about the pieces: name them as in 'Pieces: L T Y' (with no-flip"
                    " if they may not be flipped), or begin a title with 'Title:'"
                )
                raise at_line(number, cause.format(text=repr(text.strip()[:40])))

    def _spend(self, number: int) -> None:
        self._patience -= 1
        if self._patience < 0:
            raise at_line(number, tr("this is mostly text, not boards"))

    def _take_heading(self, number: int, line: str) -> None:
        picture = self._picture
        key, value = keyed(line)
        if line == EXACT:
            picture.exact = True
        elif title := _TITLE.fullmatch(line):
            picture.title = _unquoted(title[1].strip())
            if line.startswith("Solution") and not self._listed_at:
                picture.set = self._usual  # a print-out does not name the twelve
        elif layers := LAYERS.match(line):
            self._announced_at, self._layers = number, int(layers[1][:9])
            if not 0 < self._layers <= MAX_SIDE:
                cause = tr("after Layers: comes a number from 1 to {most}")
                raise at_line(number, cause.format(most=MAX_SIDE))
        elif key == "size":
            picture.size = number, value
        elif key == "calendar":
            picture.labels = value if "/" in value else ""
            picture.is_calendar = not picture.labels
        elif self._listed_at:
            cause = tr("line {earlier} has given this board's pieces")
            raise at_line(number, cause.format(earlier=self._listed_at))
        else:
            self._listed_at = number
            try:
                picture.set = self._lists.of_text(value, self.is_solid)
            except ValueError as error:
                if not self._lists.chosen:
                    # Translators: 'Pieces: L T Y' and 'Title:' are typed, so they stay in English.
                    advice = tr("write 'Pieces: L T Y', or begin a title with 'Title:'")
                    raise at_line(number, f"{error}; {advice}") from None
        self._spend(number)

    def _take_lines(self, lines: list[Line]) -> Iterator[Picture]:
        if not lines:
            return
        picture, texts = self._picture, [text for _, text in lines]
        if self._layers:
            picture.layers.append(len(lines))
        elif self.is_solid:
            self._take_solids_title(lines)
            return
        if picture.layers or picture.is_calendar or picture.exact or _is_ours(texts, picture.set):
            picture.lines += lines
            self._patience += len(lines)
            return
        if drawing := _DRAWING.search(whole := "\n".join(texts)):
            # Translators: Draw and List are two formats in the Print dialog.
            cause = tr("a Draw print-out cannot be read; a List print-out can")
            raise at_line(lines[whole.count("\n", 0, drawing.start())][0], cause)
        texts = list(map(_as_symbols, texts))
        kinds = kinds_of(texts, self._picture.set)
        for index, ((number, _), text) in enumerate(zip(lines, texts, strict=True)):
            beside = [i for i in (index - 1, index + 1) if 0 <= i < len(texts)]
            rows = [_without_comment(texts[i]) for i in beside if kinds[i] is Kind.ROW]
            if kinds[index] in (Kind.TEXT, Kind.COMMENT) and self._may_be_row(text, rows):
                # Translators: 'Title:' is typed, so it stays in English.
                cause = tr(
                    "{text} may be a row, but cannot be read as one: a row has one symbol a cell,"
                    " as in ##..##; begin a title with 'Title:', or a comment with //"
                )
                raise at_line(number, cause.format(text=repr(text.strip()[:40])))
            yield from self._take_line(kinds[index], number, text, is_last=index + 1 == len(lines))

    def _take_solids_title(self, lines: list[Line]) -> None:
        """Nothing else may stand outside the layers, lest one of those be lost."""
        for number, text in lines:
            may_be_row = re.search(r"[#?:]|\.\.|^[\sxo.]*$", text) or text == text.upper()
            if may_be_row or self._picture.title:
                cause = tr(
                    "this line is in no layer: check the number after Layers:,"
                    " or begin it with Title: or //"
                )
                raise at_line(number, cause)
            if _is_about_pieces(text):
                self._doubts.append((number, text))
            self._picture.title = text.strip()

    def _may_be_row(self, text: str, rows_beside: list[str]) -> bool:
        if text.lstrip().startswith("//"):
            return False
        picture = self._picture
        is_inside = bool(picture.lines) and not _is_full(picture)
        if is_inside and re.match(r"\s*###", text):
            return True
        if is_inside and len(rows_beside) == 2 and not (picture.title or _COMMENT.match(text)):
            return True
        return any(_is_like(text, row) for row in rows_beside)

    def _take_line(self, kind: Kind, number: int, text: str, is_last: bool) -> Iterator[Picture]:
        picture = self._picture
        if kind is Kind.ROW or (kind is Kind.BAR and not _is_full(picture)):
            if picture.lines and not picture.lines[-1][1]:
                note = tr("line {line}: took an empty row as holes")
                picture.notes += (note.format(line=picture.lines[-1][0]),)
            picture.lines.append((number, _without_comment(text)))
            self._patience += 1
            return
        self._spend(number)
        is_caption = bool(picture.lines) and is_last
        words = _COMMENT.sub("", text, count=1) if kind is Kind.COMMENT else text
        is_doubtful = kind is Kind.TEXT or (kind is Kind.COMMENT and _is_label(words))
        is_doubtful &= _is_about_pieces(words)
        if is_caption and kind is Kind.SIZE and not picture.size:
            picture.size = number, text
        elif is_caption and kind is Kind.TEXT and not is_doubtful:
            note = tr("line {line}: skipped {text} as text")
            picture.notes += (note.format(line=number, text=repr(text.strip()[:40])),)
        else:
            if not is_caption and (kind in (Kind.TEXT, Kind.SIZE) or _is_full(picture)):
                yield from self._end()
                picture = self._picture
            if is_doubtful:
                self._doubts.append((number, text))
            if kind is Kind.GAP and picture.lines:
                picture.lines.append((number, ""))
            elif kind is Kind.SIZE:
                picture.size = number, text
            elif kind in (Kind.TEXT, Kind.COMMENT) and not (picture.lines or picture.title):
                picture.title = words.strip(' \t,;#"*')


def _unquoted(title: str) -> str:
    """One that would not read back as it is, we write as a string of JSON."""
    with suppress(ValueError):
        return str(json.loads(title)) if title.startswith('"') else title
    return title


def _is_about_pieces(text: str) -> bool:
    return may_name_pieces(text) or may_change_pieces(text, TWELVE)


def _is_label(comment: str) -> bool:
    """Rather than a remark: it has a key, or is a single word such as a Markdown heading."""
    return bool(keyed(comment)[0]) or comment.strip().lower() == "pieces"


def _is_heading(line: str, is_solid: bool) -> bool:
    if ":" not in line and "=" not in line and "\uff1a" not in line and line[:1] not in "Ss":
        return False  # quickly, for the rows of a long print-out
    if len(line) > MAX_PICTURE**2:
        return False  # it is about to be refused
    if line == EXACT or _TITLE.fullmatch(line) or (is_solid and LAYERS.match(line)):
        return True
    key, value = keyed(line)
    if key == "calendar":
        return not value.strip(' \t,;*_"') or "/" in value.split()
    return bool(SIZE.fullmatch(value) if key == "size" else LIST_KEY.fullmatch(key))


def _is_ours(texts: list[str], pieces: AnySet) -> bool:
    """Whether they are the rows of a List print-out."""
    whole = "".join(texts)
    if len(texts) == 1 or len(set(map(len, texts))) > 1 or set(whole) - {*pieces.labels, *_MARKS}:
        return False
    if "-" * len(texts[0]) not in texts:
        return True
    # Only in a solution is a line of dashes sure to be cells left empty, and not a rule.
    has_piece = any(whole.count(label) == len(shape) for label, shape in pieces.shapes.items())
    return has_piece and "#" not in whole


def _is_full(picture: Picture) -> bool:
    """If so, a comment, a rule or an empty record ends it; if not, more rows may follow."""
    counts = Counter("".join(_symbols(line) for _, line in picture.lines))
    return picture.set.area in counts.values()


# What kind each line is.


def kinds_of(texts: list[str], pieces: AnySet) -> list[Kind]:
    """For a run of lines with no blank line or heading among them."""
    bare = [_without_comment(text).strip() for text in texts]
    kinds = [_kind(bare, index, pieces) for index in range(len(bare))]
    if (banner := _BANNER.match("\n".join(texts))) and kinds[1] is not Kind.ROW:
        height = banner[0].rstrip("\n").count("\n") + 1
        for index in range(height):  # its bare lines would pass for rows
            kinds[index] = Kind.RULE if kinds[index] is Kind.ROW else Kind.COMMENT
    return kinds


def _kind(texts: list[str], index: int, pieces: AnySet) -> Kind:
    text = texts[index]
    symbols = _symbols(text)
    near = texts[max(0, index - 1) : index] + texts[index + 1 : index + 2]
    near = [other for other in near if not _is_prose(other, pieces)]
    widths, echoes = {len(other) for other in near}, set("".join(map(_symbols, near)))
    is_frame = _FRAME.fullmatch(text) and re.search("[|│║]", "".join(near))
    if is_frame or _DECORATION.fullmatch(text):
        return Kind.RULE
    if not symbols:
        return Kind.GAP if text else Kind.ROW  # spaces may be the cells
    if _RULE.fullmatch(text):
        others = "".join(t for t in texts if t != text and not _is_prose(t, pieces))
        if text[0] not in others and len(text) not in widths:
            return Kind.RULE
        if text[0] not in others and others:
            return Kind.BAR
    if size := SIZE.fullmatch(text):
        longer = max(int(size[1]), int(size[2]))
        is_unlike_rows = not set(symbols) <= echoes | {*"01"}
        if longer > 1 and (longer <= max(widths, default=0) or is_unlike_rows):
            return Kind.SIZE
    if re.match("//+ *[^/ ]", text) or not _is_row(text, echoes, widths, pieces):
        return Kind.COMMENT if _COMMENT.match(text) else Kind.TEXT
    return Kind.ROW


def _is_row(text: str, echoes: set[str], widths: set[int], pieces: AnySet) -> bool:
    """In a picture most symbols come again beside themselves, or in the next line; in words, few.

    A row with a slip in it must count as one, so that the slip is reported.
    """
    symbols = _symbols(text)
    if _is_prose(text, pieces) and re.search(r"\w{3}", text):
        return False
    if len(symbols) == 1 and not widths and symbols not in {*_MARKS, *pieces.labels}:
        return False
    if not re.search(r"[^\W_]", symbols) or set(symbols) <= set(pieces.labels) & {symbols[0]}:
        return True
    if "#" in text and " " not in text and (len(text) in widths or set(text) <= _USUAL):
        return True
    if len(set(symbols)) == 2 and set(symbols) & echoes and len(symbols) > 3:
        return True  # it may have all the holes
    known = _MARKS | echoes | {one for one, other in pairwise(symbols) if one == other}
    known |= {label for label, shape in pieces.shapes.items() if len(shape) == 1}
    if len(symbols) < 5 and not set(symbols) & echoes and len(set(symbols)) > 1:
        return set(symbols) <= known  # such as Zoo
    return 2 * sum(each in known for each in symbols) > len(symbols)


def _is_prose(text: str, pieces: AnySet = TWELVE) -> bool:
    """A row has at most a symbol for cells and one for holes, beside the marks that we write."""
    symbols = set(_symbols(text))
    has_words = re.search(r"\w [a-z]{3}|[a-z]{3} \w", text)
    if has_words and len(symbols - _MARKS) > 3 and not symbols <= _USUAL:
        return True
    strange = symbols - _USUAL - set(pieces.labels + pieces.labels.lower() + "QRSqrs")
    if strange and re.fullmatch(r"\W*[A-Z][a-z]{2,}\W*", text) and len(symbols) > 3:
        return True
    return len(strange) > 2 or (len(symbols) > 3 and len(strange - set("Oo")) > 1)


def _is_like(text: str, row: str) -> bool:
    """Whether a line that is not a row has too much in common with one to be ignored."""
    symbols, theirs = _symbols(text), _symbols(row)
    first = text.split()[0]
    if len(first) == len(row.strip()) > 1 and set(first) <= set(theirs) | _MARKS:
        return True
    if len(symbols) == len(theirs) and len(set(symbols) - set(theirs)) <= 1 < len(set(symbols)):
        return True
    fields, others = _fields(text), _fields(row)
    if len(fields) == len(others) > 1 and set(fields) & set(others) - {""}:
        return True
    if _COMMENT.match(text):
        return False
    runs = (len(list(run)) for is_theirs, run in groupby(symbols, theirs.__contains__) if is_theirs)
    return max(runs, default=0) >= max(3, len(theirs) / 2)


def _without_comment(text: str) -> str:
    comment = _COMMENT_AFTER.search(text)
    if not comment or len(set(_symbols(comment[1])) - _USUAL) < 2:  # that may be more cells
        return text
    row = text[: comment.start()]
    return row if row.strip() and not _is_prose(row) else text


def _as_symbols(text: str) -> str:
    """A program may print a row as 1.0 0.0 1.0, or as True False True."""
    values = re.split(" +", text.strip(" []"))
    if len(values) > 1 and all(len(v) > 1 == len(symbol(v)) and v[-1] != "," for v in values):
        return " ".join(map(symbol, values))
    return text


def _symbols(text: str) -> str:
    return _SEPARATORS.sub("", "".join(_fields(text.replace("[]", "#"))))


def _delimiter(text: str) -> str:
    """The commonest. A comma counts for half, since it may be a decimal one."""
    return max(_DELIMITERS, key=lambda each: text.count(each) * (1 + (each != ",")))


def _fields(text: str, delimiter: str = "") -> list[str]:
    """Those of a spreadsheet's record, where 1.0 and TRUE are a symbol each."""
    fields = text.split(delimiter or _delimiter(text))
    if len(fields) == 1:
        return fields
    return [symbol(field.strip().strip("\"'").strip()) for field in fields]


# The rows of a picture, however they were laid out.


def grid(picture: Picture) -> list[str]:
    """A character for each square, in rows of one length."""
    rows = [text for _, text in picture.lines]
    if re.search(r"""[\s,;|│║"'[({\x80-\uffff]""", "".join(rows)):
        rows = _unwrapped(rows)
        rows = _spreadsheet(rows, picture) or _closed_up(_trimmed(rows, picture), picture)
    width = max(map(len, rows))
    return [row.ljust(width) for row in rows]


def _unwrapped(rows: list[str]) -> list[str]:
    for wrapper in _WRAPPERS:
        if all(wrapper.fullmatch(row) for row in rows if row):
            rows = [wrapper.sub(r"\1", row) if row else row for row in rows]
    return rows


def _table(rows: list[str]) -> list[list[str]]:
    """The fields of each row, or nothing if no delimiter parts any."""
    delimiter = _delimiter(whole := "".join(rows))
    return [_fields(row, delimiter) for row in rows] if delimiter in whole else []


def _spreadsheet(rows: list[str], picture: Picture) -> list[str]:
    table = _table(rows)
    lengths = [len(field) for record in table for field in record]
    if lengths.count(1) <= sum(length > 1 for length in lengths):
        return []
    for index, record in enumerate(table):
        if len(longest := max(record, key=len)) > 1:
            cause = tr("the field {text} is not one symbol").format(text=repr(longest[:20]))
            raise picture.error(index, cause)
    return ["".join(field or " " for field in record) for record in table]


def _trimmed(rows: list[str], picture: Picture) -> list[str]:
    if any(row.isspace() for row in rows):  # the spaces may be the cells
        return rows
    rows = dedent("\n".join(row.rstrip() for row in rows)).split("\n")
    for index, row in enumerate(rows):
        if "\t" in row:
            raise picture.error(index, tr("a tab has no certain width; use spaces or dots"))
    return rows


def _closed_up(rows: list[str], picture: Picture) -> list[str]:
    """Undo the ways of making a cell look square: a space after it, or a double symbol."""
    whole = "\n".join(rows)
    if picture.layers:  # even two columns count as spaced, since layers are often so small
        return rows if any(row[1::2].strip() for row in rows) else [row[::2] for row in rows]
    if whole.count("[]") * 2 == whole.count("[") + whole.count("]") > 0:
        return [row[::2] for row in rows]
    blocks = Counter(each for each in whole if not each.isascii())
    if 2 * FULL_AREA in blocks.values() and all(row[::2] == row[1::2] for row in rows):
        return [row[::2] for row in rows]
    spaced = [not re.search(r"\S\S", row) and len(row.split()) > 2 for row in rows]
    if 2 * sum(spaced) <= len(rows):
        return rows
    step = gcd(*(mark.start() for row in rows for mark in re.finditer(r"\S", row)))
    if step > 1:
        return [row[::step] for row in rows]
    words = [row.split() for row in rows]
    if len(set(map(len, words))) == 1 and not re.search(r"\S\S", whole):
        return ["".join(row) for row in words]
    parities = [{mark.start() % 2 for mark in re.finditer(r"\S", row)} for row in rows]
    usual = max(parities, key=parities.count)
    odd = next((i for i, parity in enumerate(parities) if parity and parity != usual), 0)
    raise picture.error(odd, tr("its symbols do not line up with the other rows"))


def words(picture: Picture) -> list[list[str]]:
    """A word for each square of a calendar."""
    rows = [text.partition(" //")[0] for _, text in picture.lines]
    if not any(delimiter in "".join(map(str.strip, rows)) for delimiter in _DELIMITERS):
        rows = dedent("\n".join(row.rstrip() for row in rows)).split("\n")
        _check_gaps(rows, picture)
        return [row.split() for row in rows]
    return _table([row.strip()[1:-1] if row.lstrip().startswith("|") else row for row in rows])


def _check_gaps(rows: list[str], picture: Picture) -> None:
    """A word set further right, with no dots before it, would land in the wrong column."""
    starts = [[word.start() for word in re.finditer(r"\S+", row)] for row in rows]
    steps = sorted(right - left for row in starts for left, right in pairwise(row))
    if steps and len(set(map(len, starts))) > 1:
        column = steps[len(steps) // 2]
        for index, row in enumerate(rows):
            if row.startswith((" " * column, "\t")) or " " * (column + 1) in row:
                raise picture.error(index, tr("write a dot for each square that has no cell"))


def _is_remark(text: str) -> bool:
    """Whether a line among a calendar's rows is a comment or a ruled line."""
    first, *rest = text.split() or [""]
    if first.startswith(("//", "```")) or _FRAME.fullmatch(text) or _RULE.fullmatch(text.strip()):
        return True
    labels = sum(word in _MARKS or bool(label_for(word.strip("[]"))) for word in rest)
    return first == "#" and 2 * labels < len(rest) > 1
