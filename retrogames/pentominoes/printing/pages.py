"""Boards on paper, in millimetres: several to a page, one that fills it, or one over several."""

import os
import re
import sys
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise, product
from math import ceil
from typing import NamedTuple

from retrogames.language import apple_preference, figure, tr, tr_as
from retrogames.pentominoes import printing
from retrogames.pentominoes.pieces import Cell, Shape, extent
from retrogames.pentominoes.printing import MARGIN, SAMPLE, Options, drawing, figures, lettering
from retrogames.pentominoes.printing.drawing import BLACK, INCH, Group, Lines, Mark, Page, Text
from retrogames.pentominoes.printing.text import UNTITLED, numbered_title, shared_title
from retrogames.pentominoes.solids import AnyBoard
from retrogames.ui.drawing.geometry import Box, Point

Size = tuple[int, int]  # of a figure: its rows and columns
Numbered = Iterable[tuple[int, AnyBoard]]

GAP = 7
_GREY = "#555555"
_HEAD, _FOOT = 11, 9
_TITLE_SIZE, _CAPTION_SIZE, _REMARK_SIZE, _NOTE_SIZE, _SMALL = 5.5, 3.6, 3.2, 2.8, 2.4
_NAME_LINE = 55
_SECOND_HEAD, _LEADING = 6, 4.4
_RULER = 114  # with the words at its end
_SMALLEST_CELL = 3.8
_MOST_ACROSS = 20  # so that each caption has room for a number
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
    title, size, scale = shared_title(sample), figures.size(*sample), options.scale
    heading, every = title or UNTITLED, enumerate(chain(sample, boards), 1)
    papers = Paper.both_ways(options.paper or "a4", scale=scale)
    if len(sample) == 1 and scale:
        return numbered(_tiled(heading, sample[0], papers, scale)), heading
    if len(sample) == 1:
        alone = max((Places.of(paper, 1, 1) for paper in papers), key=lambda way: way.cell(size))
        cell = alone.cell(size)
        x, y, _, _ = alone.paper.room.centred(size[1] * cell, size[0] * cell)
        return iter([alone.paper.page(heading, [drawn(sample[0], x, y, cell)])]), heading
    if scale:
        return numbered(_to_scale(title, every, papers, scale)), heading
    places = Places.fullest(size, papers[0], len(sample), _SMALLEST_CELL)
    return numbered(_several(title, every, places, places.cell(size))), heading


def _to_scale(title: str, boards: Numbered, papers: list["Paper"], scale: float) -> Iterator[Page]:
    """Boards of one size share pages, if they are small enough."""
    for size, alike in groupby(boards, lambda item: figures.size(item[1])):
        ways = (Places.fullest(size, paper, SAMPLE, scale) for paper in papers)
        places = max(ways, key=lambda way: way.number)
        if places.number > 1:
            yield from _several(title, alike, places, scale)
        else:
            for number, board in alike:
                yield from _tiled(numbered_title(number, board, ""), board, papers, scale)


def _several(title: str, boards: Numbered, places: "Places", cell: float) -> Iterator[Page]:
    def draw(board: AnyBoard, box: Box) -> list[Mark]:
        return [drawn(board, box.x, box.y, min(cell, places.cell(figures.size(board))))]

    named = ((numbered_title(number, board, title), board) for number, board in boards)
    return places.pages(title or UNTITLED, named, draw)


def _tiled(heading: str, board: AnyBoard, papers: list["Paper"], scale: float) -> Iterator[Page]:
    tiling = Tiling.least(figures.footprint(board), papers, scale)
    return tiling.pages(heading, figures.figure(board, figures.Style.for_paper(scale)))


def drawn(board: AnyBoard, x: float, y: float, cell: float, shaded: str = "") -> Group:
    return Group(x, y, cell, figures.figure(board, figures.Style.for_paper(cell, shaded=shaded)))


def below(box: Box, depth: float) -> Box:
    """What is left when this much is taken off the top."""
    return Box(box.x, box.y + depth, box.width, box.height - depth)


class Paper(NamedTuple):
    """A heading, room to draw in, and a foot."""

    width: float
    height: float
    title: str = ""  # stands above each page's own heading
    note: str = ""  # and this below it
    scale: float | None = None  # with one, it has a ruler
    asks_name: bool = False

    @classmethod
    def both_ways(cls, name: str, title: str = "", scale: float | None = None) -> list["Paper"]:
        """Upright, then on its side."""
        short, long = printing.PAPERS[name]
        return [cls(short, long, title, scale=scale), cls(long, short, title, scale=scale)]

    @property
    def room(self) -> Box:
        head = _HEAD + _SECOND_HEAD * bool(self.title) + _LEADING * len(self._note_lines)
        return below(Box(0, 0, self.width, self.height - _FOOT).inset(MARGIN), head)

    @property
    def _note_lines(self) -> list[str]:
        return lettering.wrapped(self.note, (self.width - 2 * MARGIN) / _REMARK_SIZE)

    def page(self, heading: str, marks: Sequence[Mark], remark: str = "") -> Page:
        left, right, y = MARGIN, self.width - MARGIN, MARGIN + 5.5
        rule = (right - _NAME_LINE if self.asks_name else left, y + 2), (right, y + 2)
        end = right - _NAME_LINE - 2 if self.asks_name else right
        # Translators: before the line on which a pupil writes their name.
        words = filter(None, [remark, tr_as("worksheet", "Name:") * self.asks_name])
        aside = Text(" \N{MIDDLE DOT} ".join(words), end, y, _REMARK_SIZE, BLACK, drawing.RIGHT)
        title = Text(self.title or heading, left, y, _TITLE_SIZE)
        head: list[Mark] = [title.fitted(end - left - aside.width - 4), Lines((rule,), BLACK, 0.25)]
        if aside.text:
            head.append(aside)
        if self.title and heading != self.title:
            head.append(Text(heading, left, y + _SECOND_HEAD + 2, 4).fitted(right - left))
        for up, line in enumerate(reversed(self._note_lines)):
            head.append(Text(line, left, self.room.y - 3 - up * _LEADING, _REMARK_SIZE))
        foot = _ruler(left, self.height - MARGIN - 3.2, right, self.scale) if self.scale else []
        return Page(self.width, self.height, [*head, *marks, *foot])


def numbered(pages: Iterable[Page]) -> Iterator[Page]:
    for number, (width, height, marks) in enumerate(pages, 1):
        name = tr("Page {number}").format(number=figure(number))
        text = Text(name, width - MARGIN, height - MARGIN, _SMALL, _GREY, drawing.RIGHT)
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
    size = lettering.size_to_fit(advice, right - x - _RULER, _SMALL)
    millimetres = f"{scale:g}".replace(".", tr_as("decimal mark", "."))
    return [
        Lines(lines, BLACK, 0.15),
        *(Text(text, x + 10 * at + 0.6, y - 1.2, 2) for at, text in enumerate(above)),
        *(Text(text, x + INCH * at + 0.6, y + 2.8, 2) for at, text in enumerate(below)),
        Text(advice, x + _RULER, y - 0.4, size, _GREY),
        Text(tr("A cell is {size} mm.").format(size=millimetres), x + _RULER, y + 3.2, size, _GREY),
    ]


class Places(NamedTuple):
    """So many equal boxes on a page, each for a board and under its caption."""

    paper: Paper
    number: int
    across: int
    caption: float  # its size
    first: Box
    pitch: Point

    @classmethod
    def of(cls, paper: Paper, number: int, across: int) -> "Places":
        room, down = paper.room, ceil(number / across)
        gap = min(GAP, room.width / across / 8, room.height / down / 8)
        width, height = pitch = (room.width + gap) / across, (room.height + gap) / down
        caption = min(_CAPTION_SIZE, max(2, height / 10))
        first = below(Box(room.x, room.y, width - gap, height - gap), 1.5 * caption)
        return cls(paper, number, across, caption, first, pitch)

    @classmethod
    def ways(cls, paper: Paper, number: int) -> list["Places"]:
        return [cls.of(paper, number, across + 1) for across in range(min(number, _MOST_ACROSS))]

    @classmethod
    def fullest(cls, size: Size, paper: Paper, most: int, cell: float) -> "Places":
        """As many as can have cells of this size, up to `most`; or else one."""

        def best(number: int) -> Places:
            return max(cls.ways(paper, number), key=lambda way: way.cell(size))

        number = bisect(range(1, most + 1), False, key=lambda many: best(many).cell(size) < cell)
        return best(max(1, number))

    def cell(self, size: Size, share: float = 1) -> float:
        """The largest at which a figure takes no more than this share of a box's height."""
        return min(self.first.height * share / size[0], self.first.width / size[1])

    def pages(
        self,
        heading: str,
        named: Iterable[tuple[str, AnyBoard]],
        draw: Callable[[AnyBoard, Box], list[Mark]],
    ) -> Iterator[Page]:
        rest = iter(named)
        while batch := list(islice(rest, self.number)):
            marks: list[Mark] = []
            for place, (name, board) in enumerate(batch):
                line, column = divmod(place, self.across)
                box = self.first.moved(column * self.pitch[0], line * self.pitch[1])
                caption = Text(name, box.x, box.y - self.caption / 2, self.caption)
                marks += caption.fitted(box.width), *draw(board, box)
            yield self.paper.page(heading, marks)


class Tiling(NamedTuple):
    """A figure at its true size, on as many pages as that takes.

    It is cut along the grid into nearly equal parts, and those with no cell are left out.
    """

    paper: Paper
    scale: float
    room: Box
    edge: float  # round each part, if there are joins
    parts: dict[Cell, Box]  # in cells, by their line and their place in it

    @classmethod
    def of(cls, cells: Shape, paper: Paper, scale: float) -> "Tiling":
        (rows, columns), room, paper = extent(cells), paper.room, paper._replace(scale=scale)
        if columns * scale <= room.width and rows * scale <= room.height:
            return cls(paper, scale, room, 0, {(0, 0): Box(0, 0, columns, rows)})
        room = below(room, _NOTE_ROOM)
        down = enumerate(_spans(rows, (room.height - 2 * _EDGE) / scale))
        across = enumerate(_spans(columns, (room.width - 2 * _EDGE) / scale))
        parts = {
            (line, place): Box(xs.start, ys.start, len(xs), len(ys))
            for (line, ys), (place, xs) in product(down, across)
            if not cells.isdisjoint(product(ys, xs))
        }
        return cls(paper, scale, room, _EDGE, parts)

    @classmethod
    def least(cls, cells: Shape, papers: Iterable[Paper], scale: float) -> "Tiling":
        return min((cls.of(cells, paper, scale) for paper in papers), key=lambda t: len(t.parts))

    @property
    def first_size(self) -> Point:
        """The width and height that the first part takes of the room."""
        part = next(iter(self.parts.values()))
        return part.width * self.scale + 2 * self.edge, part.height * self.scale + 2 * self.edge

    def pages(
        self, title: str, drawn: Sequence[Mark], extra: Sequence[Mark] = (), at_left: bool = False
    ) -> Iterator[Page]:
        """Parts are at the top, and centred or not. The first has the `extra` marks too."""
        paper, scale, room, edge, parts = self
        # Translators: a board too large for a page is printed in parts. 120 letters at most.
        how = tr(
            "Cut one side of each join along the dashes. Lay it on the other, so that like numbers"
            " meet."
        )
        size = lettering.size_to_fit(how, room.width, _NOTE_SIZE)
        for number, (key, part) in enumerate(parts.items(), 1):
            left = edge if at_left else (room.width - part.width * scale) / 2
            x, y = room.x + left - part.x * scale, room.y + edge - part.y * scale
            if not edge:
                yield paper.page(title, [Group(x, y, scale, drawn), *extra])
                return
            marks: list[Mark] = [
                Text(how, room.x, room.y - 2.5, size, _GREY),
                Group(x, y, scale, drawn, part.inset(-_OVERLAP / scale)),
                Group(x, y, 1, list(self._joining_marks(key))),
            ]
            remark = tr("Part {number} of {total}").format(number=number, total=len(parts))
            yield paper.page(title, [*marks, *extra], remark)
            paper, extra = paper._replace(asks_name=False), ()

    def _joining_marks(self, key: Cell) -> Iterator[Mark]:
        """A dashed line with two targets, wherever this part meets another."""
        pairs = (((y, x), other) for y, x in self.parts for other in ((y, x + 1), (y + 1, x)))
        joins = [(first, second) for first, second in pairs if second in self.parts]
        for number, (first, second) in enumerate(joins, 1):
            if key not in (first, second):
                continue
            part, (right, down) = self.parts[second], (second[0] - first[0], second[1] - first[1])
            length = self.scale * (part.height if down else part.width)
            # A target lies beyond its end of the line, unless another join would cut it off there.
            before, after = (
                any((y + way * down, x + way * right) in self.parts for y, x in (first, second))
                for way in (-1, 1)
            )
            inside = min(_EDGE + _TARGET, length / 3)
            targets = inside if before else -_TARGET, length + (-inside if after else _TARGET)
            marks = _join(length, targets, bool(down), 1 if key == second else -1, str(number))
            yield Group(self.scale * part.x, self.scale * part.y, 1, marks)


def _spans(cells: int, most: float) -> list[range]:
    parts = ceil(cells / int(most))
    return [range(*ends) for ends in pairwise(cells * part // parts for part in range(parts + 1))]


def _join(length: float, targets: Point, is_upright: bool, side: int, name: str) -> list[Mark]:
    """It begins at the origin, and its name stands on this side of each target."""

    def point(along: float, aside: float = 0) -> Point:
        return (aside, along) if is_upright else (along, aside)

    line = ((point(0), point(length)),)
    dashes = tuple((point(at), point(at + _DASH)) for at in range(0, int(length) - 1, 2 * _DASH))
    marks: list[Mark] = [Lines(line, drawing.WHITE, 0.2), Lines(dashes, BLACK, 0.4)]
    for end in targets:
        cross = (point(end - 2.5), point(end + 2.5)), (point(end, -2.5), point(end, 2.5))
        marks += drawing.Disc(*point(end), 1.6, BLACK, 0.2), Lines(cross, BLACK, 0.2)
        marks.append(drawing.centred(name, *point(end, 5.5 * side), 3))
    return marks


def usual_paper(platform: str = sys.platform) -> str:
    """The size that is usual where the player lives."""
    if name := os.environ.get("LC_ALL") or os.environ.get("LC_PAPER"):
        return _paper_of(name)
    if platform == "win32" and (paper := _WINDOWS_PAPERS.get(_windows_setting())):
        return paper
    # A program that the Finder starts has no LANG.
    locales = apple_preference("AppleLocale") if platform == "darwin" else []
    return _paper_of(locales[0] if locales else os.environ.get("LANG", ""))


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
