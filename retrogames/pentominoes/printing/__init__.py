"""Solutions as text, JSON or pictures, however many there are.

For a picture, `figures` turns a board into marks; `colour`, `pages` or `worksheet` lays those out;
and `drawing` puts them down as SVG, PDF or pixels. `make` is for cutters and 3D printers. Those
are imported only when wanted, since they bring Pillow and reportlab.
"""

import errno
import json
import os
import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, repeat
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from retrogames.language import figure, tr
from retrogames.pentominoes.boardfile import to_record
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.pieces import BLANK, FREE, Cell, extent, middle
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.storage.files import open_stream, write_atomically

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = "list", "draw", "json", "svg", "png", "pdf"  # those that are offered by name
TEXT_FORMATS = "list", "draw"
PICTURE_FORMATS = "svg", "png", "pdf", "jpeg", "gif", "webp", "bmp"

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # upright, in millimetres
SCALES = 1, 150  # the least and the most: a cell must fit on a page
USUAL_SCALE, USUAL_GAP = 20.0, 0.2
MARGIN = 10  # millimetres: what office printers reach, and just enough for 6x10 in inches on Letter
MOST_PER_PAGE = 100
SAMPLE = 120  # a stream of solutions is laid out to suit this many of the first
UNTITLED = "Pentominoes"

# Indexed by the lines that meet at a point: 1 up, 2 down, 4 left, 8 right.
_BOX_LINES = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_ASCII_LINES = "   | +++ +++-+++"
_DELETE_ON_CLOSE = getattr(os, "O_TEMPORARY", 0)  # Windows cannot unlink an open file


class Options(NamedTuple):
    """Each format heeds those that concern it."""

    ascii: bool = False  # Draw uses + - | only
    paper: str | None = None  # by default A4 for solutions, and the locale's for worksheets
    scale: float | None = None  # millimetres a cell
    banner: bool = True  # a colour picture has a band with its title
    clear: bool = False  # a colour picture has no ground, where its format allows that
    per_page: int | None = None  # a worksheet has this many small boards to a page, for pencil
    key: bool = True  # a worksheet ends with a solution of each board
    title: str = ""  # at the head of each page of a worksheet
    gap: float | None = None  # millimetres between pieces that are made

    def check(self) -> None:
        if self.paper is not None and self.paper not in PAPERS:
            raise ValueError(f"the paper must be a4 or letter, not {self.paper!r}")
        if self.scale is not None and not SCALES[0] <= self.scale <= SCALES[1]:
            message = tr("the scale must be from {least} to {most} millimetres a cell")
            raise ValueError(message.format(least=SCALES[0], most=SCALES[1]))
        if self.per_page is not None and not 1 <= self.per_page <= MOST_PER_PAGE:
            raise ValueError(tr("a page holds from 1 to {most} boards").format(most=MOST_PER_PAGE))
        if self.scale is not None and self.per_page is not None:
            raise ValueError(tr("choose either a scale or a number of boards to a page, not both"))


DEFAULTS = Options()


def render(
    solutions: Iterable[AnyBoard], format: str, options: Options = DEFAULTS
) -> Iterator[bytes]:
    """The content of the file, a part at a time. No solutions give no parts, except in JSON."""
    if format not in (*FORMATS, *PICTURE_FORMATS):
        raise ValueError(f"there is no print format called {format!r}")
    options.check()
    if format == "json":
        yield from map(str.encode, _json_array(solutions))
        return
    rest = iter(solutions)
    first = list(islice(rest, 2))
    if not first:
        return
    if not first[0].cells:
        raise ValueError(tr("the board is empty"))
    boards = chain(first, rest)
    if format in TEXT_FORMATS:
        yield from map(str.encode, entries(boards, format, options.ascii, len(first) > 1))
        return
    from retrogames.pentominoes.printing import colour, drawing, pages

    if format == "pdf":
        yield drawing.pdf(*pages.lay_out(boards, options))
    elif format == "svg":
        yield from colour.svg(boards, options)
    else:
        yield from colour.bitmap(boards, format, options)


def print_to_file(
    solutions: Iterable[AnyBoard], path: Path, format: str, options: Options = DEFAULTS
) -> int:
    """Returns how many were written. Unless that is all of one or more, the file is untouched."""
    written = 0

    def counted() -> Iterator[AnyBoard]:
        nonlocal written
        for solution in solutions:
            written += 1
            yield solution

    write(path, (part for part in render(counted(), format, options) if written))
    return written


def preview(
    board: AnyBoard, format: str, options: Options, width: int, height: int
) -> "str | Image":
    """The text of the print-out, or a picture of it that fits in `width` by `height` pixels."""
    if format not in PICTURE_FORMATS:
        return b"".join(render([board], format, options)).decode().removesuffix("\n")
    from retrogames.pentominoes.printing import colour, drawing, pages

    if format == "pdf":
        return drawing.page_picture(next(pages.lay_out(iter([board]), options)[0]), width, height)
    return colour.preview(board, options, width, height)


def write(path: Path, parts: Iterable[bytes]) -> None:
    """The file is untouched unless there are some, and it gets them all."""
    with draft_for(path) as draft:
        draft.writelines(parts)
        if draft.tell():
            write_atomically(path, read_back(draft))


@contextmanager
def draft_for(path: Path) -> Iterator[IO[bytes]]:
    """A print goes to a draft, and takes the place of its file only when it is whole.

    A hopeless target is refused now, rather than after a long search. Not even a killed process
    leaves the draft behind.
    """
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    is_stream = open_stream(path) is not None  # open already, whoever may write to its folder
    if path.exists() and not is_stream and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if is_stream or (path.exists() and not path.is_file()):  # or a device, or a pipe
        with tempfile.TemporaryFile() as draft:
            yield draft
        return
    # On Windows `tempfile` takes a folder's refusal for a clash of names, and tries for ever.
    name = Path(os.path.realpath(path)).with_name(f".{os.urandom(8).hex()}.tmp")
    with open(name, "x+b", opener=_open_doomed) as draft:
        yield draft


def _open_doomed(name: str, flags: int) -> int:
    descriptor = os.open(name, flags | _DELETE_ON_CLOSE, 0o600)
    if not _DELETE_ON_CLOSE:
        Path(name).unlink()
    return descriptor


def read_back(draft: IO[bytes]) -> Iterator[bytes]:
    draft.seek(0)
    return iter(lambda: draft.read(2**16), b"")


# The original's two print forms, List and Draw; and JSON


def entries(boards: Iterable[AnyBoard], format: str, ascii: bool, numbered: bool) -> Iterator[str]:
    """One string for each board, as soon as the board comes."""
    for number, board in enumerate(boards, 1):
        picture = drawn(board, ascii) if format == "draw" else str(board)
        if not numbered:
            yield f"{picture}\n"
            continue
        title = one_line(board.title)
        if ascii:
            title = simplified(title, str.isascii)
        heading = f"Solution {number}: {title}" if title else f"Solution {number}"
        gap = "\n" if number > 1 else ""
        yield f"{gap}{heading}\n{picture}\n"


def drawn(board: AnyBoard, ascii: bool = False) -> str:
    if isinstance(board, Solid):
        # A piece may cross a layer at several places, so each cube has its label, and its colour.
        layers: list[dict[Cell, str]] = [{} for _ in range(board.size[0])]
        for (layer, row, column), mark in board.marks().items():
            layers[layer][row, column] = mark
        names = [dict(marks) for marks in layers]
        for (layer, row, column), colour in board.colours:
            names[layer][row, column] += str(colour)
        pictures = map(_outlined, layers, names, repeat(ascii))
        return "\n".join(f"Layer {number}\n{each}" for number, each in enumerate(pictures, 1))
    marks = board.marks()
    labels = {cell: mark for cell, mark in marks.items() if mark in (FREE, BLANK)}
    return _outlined(marks, labels | {middle(cells): label for label, cells in board.pieces}, ascii)


def _outlined(marks: dict[Cell, str], labels: dict[Cell, str], ascii: bool) -> str:
    """A cell is four characters by two, which looks square."""
    lines = _ASCII_LINES if ascii else _BOX_LINES
    if ascii:  # only the largest sets have labels beyond it
        labels = {cell: re.sub("[^ -~]", "*", label) for cell, label in labels.items()}
    rows, columns = extent(frozenset(marks))
    result: list[str] = []
    above: list[str | None] = [None] * (columns + 2)
    for row in range(rows + 1):
        below = [marks.get((row, column)) for column in range(-1, columns + 1)]
        edge, inside = [], []
        for column in range(columns + 1):
            up, down = above[column] != above[column + 1], below[column] != below[column + 1]
            left, right = above[column] != below[column], above[column + 1] != below[column + 1]
            edge.append(lines[up + 2 * down + 4 * left + 8 * right] + lines[12 * right] * 3)
            inside.append(lines[3 * down] + labels.get((row, column), "").ljust(2).rjust(3))
        result += "".join(edge).rstrip(), "".join(inside).rstrip()
        above = below
    return "\n".join(result[:-1])


def _json_array(boards: Iterable[AnyBoard]) -> Iterator[str]:
    """A line for each board, as soon as the board comes."""
    opening = "["
    for board in boards:
        yield opening + json.dumps(to_record(board))
        opening = ",\n"
    yield "[]\n" if opening == "[" else "]\n"


# Titles that are safe to print


def one_line(title: str) -> str:
    """Without control characters, which XML forbids and terminals obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in title).split())


def for_people(title: str) -> str:
    """On one line, and in the reader's language if it is one of ours. Results keep the English."""
    return shown_title(one_line(title))


def shared_title(boards: Iterable[AnyBoard]) -> str:
    """The title that they all have, if there is one."""
    different = {board.title for board in boards}
    return for_people(different.pop()) if len(different) == 1 else ""


def caption(number: int, board: AnyBoard, shared: str) -> str:
    """Its title is left out if that is the one which the sheet has."""
    title = for_people(board.title)
    return figure(number) if title in ("", shared) else f"{figure(number)}. {title}"


def simplified(title: str, is_drawable: Callable[[str], bool]) -> str:
    """For a font with few characters: accents are dropped, then whatever is still missing."""
    plain = "".join(c if is_drawable(c) else _unaccented(c, is_drawable) for c in title)
    kept = "".join(c if is_drawable(c) else "?" * c.isalnum() for c in plain)
    return one_line(kept.replace("?", " ") if 3 * kept.count("?") > len(kept) else kept)


def _unaccented(character: str, is_drawable: Callable[[str], bool]) -> str:
    name = unicodedata.name(character, "")
    if latin := re.match(r"LATIN (CAPITAL|SMALL) LETTER (.) WITH", name):
        return latin[2] if latin[1] == "CAPITAL" else latin[2].lower()
    parts = "".join(
        c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)
    )
    return parts if all(map(is_drawable, filter(str.isalnum, parts))) else character
