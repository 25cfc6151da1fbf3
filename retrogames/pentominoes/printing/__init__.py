"""The options of a print, and the way from solutions to a file of any format.

`text` writes List, Draw and JSON. For a picture, `figures` turns a board into marks; `colour`,
`pages` or `worksheet` lays those out; and `drawing` puts them down as SVG, PDF or pixels, in the
fonts of `lettering`. `make` is for cutters and 3D printers, and `orders` serves the Print dialog.
All but `text` are imported only when wanted, since they bring Pillow and reportlab.
"""

import errno
import os
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from retrogames.language import tr, tr_later
from retrogames.pentominoes.printing import text
from retrogames.pentominoes.solids import AnyBoard
from retrogames.storage.files import open_stream, write_atomically

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = "list", "draw", "json", "svg", "png", "pdf"  # those that are offered by name
TEXT_FORMATS = "list", "draw", "json"
PICTURE_FORMATS = "svg", "png", "pdf", "jpeg", "gif", "webp", "bmp"

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # upright, in millimetres
USUAL_SCALE, USUAL_GAP = 20.0, 0.2
MARGIN = 10  # millimetres: what office printers reach, and just enough for 6x10 in inches on Letter
SAMPLE = 120  # a stream of solutions is laid out to suit this many of the first

_DELETE_ON_CLOSE = getattr(os, "O_TEMPORARY", 0)  # Windows cannot unlink an open file


class Limits(NamedTuple):
    """Of a number that is given on the command line or typed in the Print dialog."""

    least: int
    most: float
    refusal: str

    def check(self, number: float | None) -> None:
        if number is not None and not self.least <= number <= self.most:
            raise ValueError(tr(self.refusal).format(least=self.least, most=self.most))


SCALES = Limits(1, 150, tr_later("the scale must be from {least} to {most} millimetres a cell"))
GAPS = Limits(0, inf, tr_later("the gap must be 0 or more millimetres"))
PER_PAGE = Limits(1, 100, tr_later("a page holds from 1 to {most} boards"))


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
    gap: float = USUAL_GAP  # millimetres between pieces that are made

    def check(self) -> None:
        if self.paper is not None and self.paper not in PAPERS:
            raise ValueError(f"the paper must be a4 or letter, not {self.paper!r}")
        SCALES.check(self.scale)
        PER_PAGE.check(self.per_page)
        GAPS.check(self.gap)
        if self.scale is not None and self.per_page is not None:
            raise ValueError(tr("choose either a scale or a number of boards to a page, not both"))


DEFAULTS = Options()


def render(
    solutions: Iterable[AnyBoard], format: str, options: Options = DEFAULTS
) -> Iterator[bytes]:
    """The content of the file, a part at a time. No solutions give no parts."""
    if format not in TEXT_FORMATS + PICTURE_FORMATS:
        raise ValueError(f"there is no print format called {format!r}")
    options.check()
    rest = iter(solutions)
    first = list(islice(rest, 2))
    if not first:
        return
    if not first[0].cells:
        raise ValueError(tr("the board is empty"))
    boards = chain(first, rest)
    if format in TEXT_FORMATS:
        yield from map(str.encode, text.entries(boards, format, options.ascii, len(first) > 1))
        return
    from retrogames.pentominoes.printing import colour, drawing, pages

    if format == "pdf":
        yield drawing.pdf(*pages.lay_out(boards, options))
    elif format == "svg":
        yield from colour.svg(boards, options)
    else:
        yield from colour.bitmap(boards, format, options)


def preview(
    board: AnyBoard, format: str, options: Options, width: int, height: int
) -> "str | Image":
    """The text of the print-out, or a picture of it that fits in `width` by `height` pixels."""
    if format in TEXT_FORMATS:
        return b"".join(render([board], format, options)).decode().removesuffix("\n")
    from retrogames.pentominoes.printing import colour, drawing, pages

    if format == "pdf":
        return drawing.page_picture(next(pages.lay_out(iter([board]), options)[0]), width, height)
    return colour.preview(board, options, width, height)


def write(path: Path, parts: Iterable[bytes]) -> None:
    """The file is untouched unless there are some, and it gets them all."""
    with _draft_for(path) as draft:
        draft.writelines(parts)
        if draft.tell():
            write_atomically(path, read_back(draft))


def check_target(path: Path) -> None:
    """An OSError now, rather than after a long search."""
    _draft_for(path).close()


def _draft_for(path: Path) -> IO[bytes]:
    """Where a print waits until it is whole. Not even a killed process leaves it behind."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    is_stream = open_stream(path) is not None  # open already, whoever may write to its folder
    if path.exists() and not is_stream and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if is_stream or (path.exists() and not path.is_file()):  # or a device, or a pipe
        return tempfile.TemporaryFile()
    # On Windows `tempfile` takes a folder's refusal for a clash of names, and tries for ever.
    name = Path(os.path.realpath(path)).with_name(f".{os.urandom(8).hex()}.tmp")
    return open(name, "x+b", opener=_open_doomed)


def _open_doomed(name: str, flags: int) -> int:
    descriptor = os.open(name, flags | _DELETE_ON_CLOSE, 0o600)
    if not _DELETE_ON_CLOSE:
        Path(name).unlink()
    return descriptor


def read_back(draft: IO[bytes]) -> Iterator[bytes]:
    draft.seek(0)
    return iter(lambda: draft.read(2**16), b"")
