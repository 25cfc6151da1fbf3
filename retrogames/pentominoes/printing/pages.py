"""Where boards go: on one sheet, on pages that they fill, or on pages to a true scale."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, groupby, islice, pairwise, product
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple

from retrogames.language import figure, tr, tr_as
from retrogames.pentominoes.pieces import Cell, Shape, extent
from retrogames.pentominoes.printing import PAPERS, UNTITLED, Options, figures, for_people, shared
from retrogames.pentominoes.printing.drawing import (
    BLACK,
    INCH,
    RIGHT,
    WHITE,
    Disc,
    Group,
    Lines,
    Mark,
    Page,
    Text,
    centred,
)
from retrogames.pentominoes.printing.figures import Style
from retrogames.pentominoes.printing.lettering import (
    fitted,
    shortened,
    size_to_fit,
    text_width,
    wrapped,
)
from retrogames.pentominoes.solids import AnyBoard
from retrogames.ui.drawing.geometry import Box

SAMPLE = 120  # a stream of solutions is laid out to suit this many of the first
CAPTION_SIZE, CAPTION_RISE = 0.55, 0.28  # in cells
GREY = "#555555"

# In millimetres.
MARGIN = 10  # what office printers reach, and just enough for 6x10 in inches on Letter
_HEAD, _FOOT = 11, 9
_TITLE_SIZE, _REMARK_SIZE, _NOTE_SIZE, _SMALL = 5.5, 3.2, 2.8, 2.4
_NAME_LINE = 55
_SECOND_HEAD, _LEADING = 6, 4.4
_RULER = 114  # with the words at its end
_SMALLEST_CELL = 3.5
_GAP = 8  # between boards to scale, with their captions
_OVERLAP = 3  # of the neighbouring part, shown by each part of a large board
_EDGE = 7  # the room round such a part for its joining marks
_TARGET = 4.5  # from the board to the middle of such a mark
_NOTE_ROOM = 5
_DASH = 2

_LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"
_LOCALE_IPAPERSIZE = 0x100A
_WINDOWS_PAPERS = {"1": "letter", "5": "letter", "8": "a4", "9": "a4"}  # Letter, Legal, A3, A4


def lay_out(boards: Iterator[AnyBoard], options: Options) -> tuple[Iterator[Page], str]:
    """Solutions as line drawings: the pages, and their title."""
    sample = list(islice(boards, SAMPLE))
    paper = options.paper or "a4"
    filled = Filled.suiting(sample, paper)
    title, boards = filled.sheet.title or UNTITLED, chain(sample, boards)
    if options.scale:
        return numbered(_to_scale(boards, filled.sheet, paper, options.scale)), title
    return filled.pages(boards), title


def below(box: Box, depth: float) -> Box:
    """What is left when this much is taken off the top."""
    return Box(box.x, box.y + depth, box.width, box.height - depth)


class Slot(NamedTuple):
    x: float
    y: float
    scale: float  # under 1 for a board that is larger than those in the sample
    caption: str

    def holding(self, marks: list[Mark], ink: str = BLACK) -> Group:
        caption = [Text(self.caption, 0, -CAPTION_RISE, CAPTION_SIZE, ink)] if self.caption else []
        return Group(self.x, self.y, self.scale, [*marks, *caption])


class Sheet(NamedTuple):
    """Slots of one size, `across` to a line, under a band with the title. The unit is a cell."""

    title: str
    rows: int
    columns: int
    across: int
    numbered: bool
    has_band: bool

    @classmethod
    def suiting(cls, boards: Sequence[AnyBoard], has_band: bool = True) -> "Sheet":
        """A little wider than it is tall, for these boards."""
        rows = max(figures.size(board)[0] for board in boards)
        columns = max(figures.size(board)[1] for board in boards)
        across = max(1, round(sqrt(1.3 * len(boards) * (rows + 1.6) / (columns + 1))))
        across = ceil(len(boards) / ceil(len(boards) / across))  # fill the last line
        title = shared(board.title for board in boards)
        return cls(title, rows, columns, across, len(boards) > 1, has_band)

    @property
    def width(self) -> int:
        return max(7 if self.has_band else 0, self.across * (self.columns + 1) + 1)

    @property
    def title_size(self) -> float:
        return min(4, max(0.5, self.width / 42))

    @property
    def band(self) -> float:
        return 2.4 * self.title_size if self.has_band else 0

    @property
    def pitch(self) -> float:
        """From one line of boards to the next."""
        return self.rows + (1.5 if self.numbered else 1)

    def height(self, count: int) -> float:
        return self.band + ceil(count / self.across) * self.pitch + 1

    def slot(self, place: int, number: int, board: AnyBoard) -> Slot:
        line, column = divmod(place, self.across)
        rows, columns = figures.size(board)
        margin = (self.width - self.across * (self.columns + 1) + 1) / 2
        caption = figure(number) if self.numbered else ""
        if self.numbered and (title := for_people(board.title)) != self.title:
            caption = shortened(f"{caption}. {title}", self.columns / CAPTION_SIZE)
        return Slot(
            margin + column * (self.columns + 1),
            self.band + (line + 1) * self.pitch - self.rows,
            min(1, self.rows / rows, self.columns / columns),
            caption,
        )


class Paper(NamedTuple):
    """In millimetres: a heading, room to draw in, and a foot."""

    width: float
    height: float
    title: str = ""  # stands above each page's own heading
    note: str = ""  # and this below it

    @classmethod
    def both_ways(cls, name: str, title: str = "") -> tuple["Paper", "Paper"]:
        """Upright, then on its side."""
        short, long = PAPERS[name]
        return cls(short, long, title), cls(long, short, title)

    @property
    def room(self) -> Box:
        head = _HEAD + _SECOND_HEAD * bool(self.title) + _LEADING * len(self._note_lines)
        height = self.height - 2 * MARGIN - head - _FOOT
        return Box(MARGIN, MARGIN + head, self.width - 2 * MARGIN, height)

    @property
    def _note_lines(self) -> list[str]:
        return list(wrapped(self.note, (self.width - 2 * MARGIN) / _REMARK_SIZE))

    def page(
        self,
        heading: str,
        marks: Sequence[Mark],
        *,
        scale: float | None = None,
        remark: str = "",
        asks_name: bool = False,
    ) -> Page:
        """With a `scale`, it has a ruler."""
        left, right, y = MARGIN, self.width - MARGIN, MARGIN + 5.5
        rule = (right - _NAME_LINE if asks_name else left, y + 2), (right, y + 2)
        end = right - _NAME_LINE - 2 if asks_name else right
        # Translators: before the line on which a pupil writes their name.
        remark = " \N{MIDDLE DOT} ".join(
            filter(None, [remark, tr_as("worksheet", "Name:") * asks_name])
        )
        room = end - left - text_width(remark) * _REMARK_SIZE - 4
        text, size = fitted(self.title or heading, room, _TITLE_SIZE)
        head: list[Mark] = [Text(text, left, y, size), Lines((rule,), BLACK, 0.25)]
        if remark:
            head.append(Text(remark, end, y, _REMARK_SIZE, BLACK, RIGHT))
        if self.title and heading != self.title:
            text, size = fitted(heading, right - left, 4)
            head.append(Text(text, left, y + _SECOND_HEAD + 2, size))
        for up, line in enumerate(reversed(self._note_lines)):
            head.append(Text(line, left, self.room.y - 3 - up * _LEADING, _REMARK_SIZE))
        foot = _ruler(left, self.height - MARGIN - 3.2, right, scale) if scale else []
        return Page(self.width, self.height, [*head, *marks, *foot])


def page_name(number: int) -> str:
    return tr("Page {number}").format(number=figure(number))


def numbered(pages: Iterable[Page]) -> Iterator[Page]:
    for number, (width, height, marks) in enumerate(pages, 1):
        text = Text(page_name(number), width - MARGIN, height - MARGIN, _SMALL, GREY, RIGHT)
        yield Page(width, height, [*marks, text])


def _ruler(x: float, y: float, right: float, scale: float) -> list[Mark]:
    """Ten centimetres above the line, and four inches below it."""
    ticks = [(at, -3 if at % 10 == 0 else -1.2) for at in map(float, range(0, 101, 5))]
    ticks += [(quarter * INCH / 4, 1.2 if quarter % 4 else 3) for quarter in range(17)]
    lines = ((x, y), (x + 4 * INCH, y)), *(((x + at, y), (x + at, y + to)) for at, to in ticks)
    # Translators: the ends of a ruler, in centimetres and in inches. Eight letters at most.
    centimetres, inches = tr("10 cm"), tr("4 in")
    above, below = [*map(str, range(10)), centimetres], [*map(str, range(4)), inches]
    # Translators: at the foot of a page, in 60 letters at most.
    advice = tr("Print at actual size, and check with this ruler.")
    size = size_to_fit(advice, right - x - _RULER, _SMALL)
    millimetres = f"{scale:g}".replace(".", tr_as("decimal mark", "."))
    return [
        Lines(lines, BLACK, 0.15),
        *(Text(text, x + 10 * at + 0.6, y - 1.2, 2) for at, text in enumerate(above)),
        *(Text(text, x + INCH * at + 0.6, y + 2.8, 2) for at, text in enumerate(below)),
        Text(advice, x + _RULER, y - 0.4, size, GREY),
        Text(tr("A cell is {size} mm.").format(size=millimetres), x + _RULER, y + 3.2, size, GREY),
    ]


class Filled(NamedTuple):
    """A sheet that is cut into pages, each of which its boards fill."""

    paper: Paper
    sheet: Sheet

    @classmethod
    def suiting(cls, boards: Sequence[AnyBoard], paper: str = "a4") -> "Filled":
        """The largest cells that put them all on one page, if those are not too small."""
        upright, sideways = Paper.both_ways(paper)
        sheet = Sheet.suiting(boards)._replace(across=1)
        best = cls(upright, sheet)
        if len(boards) == 1:
            return max(best, cls(sideways, sheet), key=lambda filled: filled.cell)
        for across in count(2):
            denser = cls(upright, sheet._replace(across=across))
            if best.capacity >= len(boards) or denser.cell < _SMALLEST_CELL:
                break
            best = denser
        return best

    @property
    def room(self) -> Box:
        """Nothing stands at the foot, but thick lines need a little play."""
        x, y, width, height = self.paper.room
        return Box(x + 2, y + 2, width - 4, height + _FOOT - 4)

    @property
    def span(self) -> int:
        """The cells across a line of boards."""
        return self.sheet.across * (self.sheet.columns + 1) - 1

    @property
    def cell(self) -> float:
        tall = self.sheet.pitch if self.sheet.numbered else self.sheet.rows
        return min(self.room.width / self.span, self.room.height / tall)

    @property
    def capacity(self) -> int:
        return self.sheet.across * max(1, int(self.room.height / self.cell / self.sheet.pitch))

    def slot(self, place: int, number: int, board: AnyBoard) -> Slot:
        """Its scale is the size of a cell."""
        sheet, cell, room = self.sheet, self.cell, self.room
        line, column = divmod(place, sheet.across)
        slot = sheet.slot(place, number, board)
        if sheet.numbered:
            y = room.y + (line * sheet.pitch + 0.8) * cell
        else:
            y = room.y + (room.height - sheet.rows * cell) / 2
        x = (self.paper.width - self.span * cell) / 2 + column * (sheet.columns + 1) * cell
        return Slot(x, y, cell * slot.scale, slot.caption)

    def pages(self, boards: Iterator[AnyBoard]) -> Iterator[Page]:
        style, capacity = Style.for_paper(self.cell), self.capacity
        for index, batch in enumerate(iter(lambda: list(islice(boards, capacity)), [])):
            marks = [
                self.slot(at, index * capacity + at + 1, board).holding(
                    figures.figure(board, style)
                )
                for at, board in enumerate(batch)
            ]
            remark = page_name(index + 1) if self.sheet.numbered else ""
            yield self.paper.page(self.sheet.title or UNTITLED, marks, remark=remark)


def _to_scale(boards: Iterator[AnyBoard], sheet: Sheet, paper: str, scale: float) -> Iterator[Page]:
    """Boards of one size share pages, if they are small enough."""
    style, papers = Style.for_paper(scale), Paper.both_ways(paper)

    def caption(number: int, board: AnyBoard) -> str:
        return f"{figure(number)}. {for_people(board.title)}".removesuffix(". ")

    for (rows, columns), alike in groupby(enumerate(boards, 1), lambda item: figures.size(item[1])):
        width, height = columns * scale + _GAP, rows * scale + _GAP
        across, down, way = max(
            (
                (int((way.room.width + _GAP) / width), int(way.room.height / height), way)
                for way in papers
            ),
            key=lambda fit: fit[0] * fit[1],
        )
        if across * down < 2 or not sheet.numbered:
            for number, board in alike:
                title = caption(number, board) if sheet.numbered else sheet.title or UNTITLED
                tiling = min(
                    (Tiling(figures.footprint(board), way, scale) for way in papers), key=len
                )
                yield from tiling.pages(title, figures.figure(board, style))
            continue
        while batch := list(islice(alike, across * down)):
            marks: list[Mark] = []
            for place, (number, board) in enumerate(batch):
                x = way.room.x + place % across * width
                y = way.room.y + place // across * height + _GAP - 2
                text = caption(
                    number, board.but(title="") if sheet.title == for_people(board.title) else board
                )
                marks.append(Text(shortened(text, width / 3), x, y - 1.5, 3))
                marks.append(Group(x, y, scale, figures.figure(board, style)))
            yield way.page(sheet.title or UNTITLED, marks, scale=scale)


class Tiling:
    """A figure at its true size, on as many pages as that takes.

    It is cut along the grid into nearly equal parts, and those with no cell are left out.
    """

    def __init__(self, cells: Shape, paper: Paper, scale: float) -> None:
        self.paper, self.scale = paper, scale
        rows, columns = extent(cells)
        room = paper.room
        self.is_whole = columns * scale <= room.width and rows * scale <= room.height
        self._edge = 0 if self.is_whole else _EDGE
        self.room = room if self.is_whole else below(room, _NOTE_ROOM)
        down = _spans(rows, (self.room.height - 2 * self._edge) / scale, self.is_whole)
        across = _spans(columns, (self.room.width - 2 * self._edge) / scale, self.is_whole)
        self._parts = {
            (line, place): Box(xs.start, ys.start, len(xs), len(ys))
            for (line, ys), (place, xs) in product(enumerate(down), enumerate(across))
            if not cells.isdisjoint(product(ys, xs))
        }
        self._joins = [
            ((line, place), other)
            for line, place in self._parts
            for other in ((line, place + 1), (line + 1, place))
            if other in self._parts
        ]

    def __len__(self) -> int:
        return len(self._parts)

    @property
    def first_size(self) -> tuple[float, float]:
        """The width and height that the first part takes of the room."""
        part = next(iter(self._parts.values()))
        return part.width * self.scale + 2 * self._edge, part.height * self.scale + 2 * self._edge

    def pages(
        self,
        title: str,
        drawn: Sequence[Mark],
        extra: Sequence[Mark] = (),
        at_left: bool = False,
        asks_name: bool = False,
    ) -> Iterator[Page]:
        """The first page has the `extra` marks too. Parts are at the top, and centred or not."""
        scale, room = self.scale, self.room
        # Translators: a board too large for a page is printed in parts. 120 letters at most.
        how = tr(
            "Cut one side of each join along the dashes. Lay it on the other, so that like numbers"
            " meet."
        )
        for number, (key, part) in enumerate(self._parts.items(), 1):
            left = self._edge if at_left else (room.width - part.width * scale) / 2
            x, y = room.x + left - part.x * scale, room.y + self._edge - part.y * scale
            if self.is_whole:
                yield self.paper.page(
                    title, [Group(x, y, scale, drawn), *extra], scale=scale, asks_name=asks_name
                )
                return
            more = _OVERLAP / scale
            clip = Box(part.x - more, part.y - more, part.width + 2 * more, part.height + 2 * more)
            marks: list[Mark] = [
                Text(how, room.x, room.y - 2.5, size_to_fit(how, room.width, _NOTE_SIZE), GREY),
                Group(x, y, scale, drawn, clip),
                Group(x, y, 1, list(self._joining_marks(key))),
                *(extra if number == 1 else ()),
            ]
            remark = tr("Part {number} of {total}").format(number=number, total=len(self))
            yield self.paper.page(
                title, marks, scale=scale, remark=remark, asks_name=asks_name and number == 1
            )

    def _joining_marks(self, key: Cell) -> Iterator[Mark]:
        for number, (first, second) in enumerate(self._joins, 1):
            if key not in (first, second):
                continue
            part, is_upright = self._parts[second], first[0] == second[0]
            length = self.scale * (part.height if is_upright else part.width)
            along, inward = (1j, 1 + 0j) if is_upright else (1 + 0j, 1j)
            # A target lies beyond its end of the line, unless another join would cut it off there.
            before, after = (self._goes_on(first, second, step) for step in (-1, 1))
            inside = min(_EDGE + _TARGET, length / 3)
            targets = inside if before else -_TARGET, length + (-inside if after else _TARGET)
            start = self.scale * complex(part.x, part.y)
            side = inward if key == second else -inward
            yield from _join(start, along, side, length, targets, str(number))

    def _goes_on(self, first: Cell, second: Cell, step: int) -> bool:
        """Whether more parts lie this way along the join of these two."""
        down, right = step * (second[1] - first[1]), step * (second[0] - first[0])
        return any((line + down, place + right) in self._parts for line, place in (first, second))


def _spans(cells: int, most: float, is_whole: bool) -> list[range]:
    parts = 1 if is_whole else ceil(cells / int(most))
    cuts = (cells * part // parts for part in range(parts + 1))
    return [range(start, end) for start, end in pairwise(cuts)]


def _join(
    start: complex,
    along: complex,
    inward: complex,
    length: float,
    targets: Sequence[float],
    name: str,
) -> list[Mark]:
    """A dashed line with targets so far along it. Points are x + yj."""

    def point(distance: float, aside: float = 0) -> tuple[float, float]:
        at = start + distance * along + aside * inward
        return at.real, at.imag

    line = ((point(0), point(length)),)
    dashes = tuple((point(at), point(at + _DASH)) for at in range(0, int(length) - 1, 2 * _DASH))
    marks: list[Mark] = [Lines(line, WHITE, 0.2), Lines(dashes, BLACK, 0.4)]
    for end in targets:
        cross = (point(end - 2.5), point(end + 2.5)), (point(end, -2.5), point(end, 2.5))
        marks += Disc(*point(end), 1.6, None, BLACK, 0.2), Lines(cross, BLACK, 0.2)
        marks.append(centred(name, *point(end, 5.5), 3))
    return marks


def usual_paper(platform: str = sys.platform) -> str:
    """The size that is usual where the player lives."""
    if name := os.environ.get("LC_ALL") or os.environ.get("LC_PAPER"):
        return _paper_of(name)
    if platform == "win32" and (paper := _WINDOWS_PAPERS.get(_windows_setting())):
        return paper
    if platform == "darwin" and (name := _apple_locale()):
        return _paper_of(name)
    return _paper_of(os.environ.get("LANG", ""))


def _paper_of(locale: str) -> str:
    """As in en_US.UTF-8, zh-Hans_US, or en_US@rg=gbzzzz, whose region is Britain."""
    country = re.search(r"rg=([a-z]{2})", locale) or re.search(r"[_-]([A-Z]{2})\b", locale)
    return "letter" if country and country[1].upper() in _LETTER_COUNTRIES.split() else "a4"


def _windows_setting() -> str:
    if sys.platform == "win32":
        import ctypes

        answer = ctypes.create_unicode_buffer(8)
        ctypes.windll.kernel32.GetLocaleInfoEx(None, _LOCALE_IPAPERSIZE, answer, len(answer))
        return answer.value
    return ""


def _apple_locale() -> str:
    """A program that the Finder starts has no LANG."""
    import plistlib
    from xml.parsers.expat import ExpatError

    with suppress(OSError, ValueError, ExpatError, KeyError, TypeError):
        path = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        return str(plistlib.loads(path.read_bytes())["AppleLocale"])
    return ""
