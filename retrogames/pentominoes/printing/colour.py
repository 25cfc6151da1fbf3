"""Solutions in colour on one sheet, as SVG or in pixels."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain, islice
from math import ceil, sqrt
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from PIL import Image, features

from retrogames.language import tr, tr_count
from retrogames.pentominoes import printing
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Shape, extent, normalised, top_left
from retrogames.pentominoes.printing import Options, drawing, figures, lettering
from retrogames.pentominoes.printing.drawing import INCH, WHITE, Group, Mark, Text, picture
from retrogames.pentominoes.printing.figures import COLOURED, INK, PALE
from retrogames.pentominoes.printing.text import UNTITLED, numbered_title, shared_title
from retrogames.pentominoes.solids import AnyBoard, Solid

BAND = "#0b1f8f"
_CAPTION_SIZE, _CAPTION_RISE = 0.55, 0.28  # in cells
_CAPTION_CELL = 18  # pixels: a caption is drawn as if its cell were no smaller, to be legible
_SVG_CELL = 40

MAX_PIXELS = 64_000_000  # in a PNG: a viewer holds them all, at four bytes each
MAX_HELD = 16_000_000  # in another format, whose encoder needs them all at once
MAX_STRIP = 3_000_000  # pixels in a line of boards
MAX_SOLUTIONS = 5000
SMALLEST_CELL, LARGEST_CELL = 14, 80
USUAL_WIDTH = 2400
_BORDER = 5  # pixels round a piece's sprite, for the outer half of its outline
_ALWAYS_OPAQUE = "jpeg", "bmp"
_LONGEST_SIDE = {"webp": 16_383, "jpeg": 65_500, "gif": 65_535}
_MOST_LOSSLESS = 4_000_000  # pixels in a WebP: beyond them its exact encoder takes too much memory


class Sheet(NamedTuple):
    """Places of one size, `across` to a line, under a band with the title. The unit is a cell."""

    title: str
    rows: int
    columns: int
    across: int
    numbered: bool
    has_band: bool

    @classmethod
    def suiting(cls, boards: Sequence[AnyBoard], has_band: bool = True) -> "Sheet":
        """A little wider than it is tall, for these boards."""
        rows, columns = figures.size(*boards)
        across = max(1, round(sqrt(1.3 * len(boards) * (rows + 1.6) / (columns + 1))))
        across = ceil(len(boards) / ceil(len(boards) / across))  # fill the last line
        return cls(shared_title(boards), rows, columns, across, len(boards) > 1, has_band)

    @property
    def width(self) -> int:
        return max(7 if self.has_band else 0, self.across * (self.columns + 1) + 1)

    @property
    def band(self) -> float:
        return min(9.6, max(1.2, self.width / 17.5)) if self.has_band else 0

    @property
    def pitch(self) -> float:
        """From one line of boards to the next."""
        return self.rows + (1.5 if self.numbered else 1)

    def height(self, count: int) -> float:
        return self.band + ceil(count / self.across) * self.pitch + 1

    def banner(self, count: int) -> list[Mark]:
        if not self.has_band:
            return []
        size = self.band / 2.4
        words = tr_count("{n} solution", "{n} solutions", count) if self.numbered else ""
        baseline = (self.band + lettering.CAP_HEIGHT * size) / 2
        remark = Text(words, self.width - 1, baseline, 0.7 * size, PALE, drawing.RIGHT)
        room = self.width - 2 - (remark.width + remark.size if words else 0)
        heading = Text(self.title or UNTITLED, 1, baseline, size, WHITE).fitted(room)
        return [drawing.rectangle(self.width, self.band, BAND), heading, remark]

    def place(self, index: int, board: AnyBoard, marks: Sequence[Mark] = ()) -> Group:
        """With the caption. Its scale is under 1 if the board is larger than those expected."""
        line, column = divmod(index, self.across)
        rows, columns = figures.size(board)
        x = (self.width + 1) / 2 + (column - self.across / 2) * (self.columns + 1)
        y = self.band + (line + 1) * self.pitch - self.rows
        if self.numbered:
            words = numbered_title(index + 1, board, self.title)
            caption = Text(words, 0, -_CAPTION_RISE, _CAPTION_SIZE, INK)
            marks = [*marks, caption.fitted(self.columns)]
        return Group(x, y, min(1, self.rows / rows, self.columns / columns), marks)

    def millimetres(self, count: int, options: Options) -> float | None:
        """The size of a cell when it is printed, if a scale or a paper says."""
        if options.scale or not options.paper:
            return options.scale
        short, long = (side - 2 * printing.MARGIN for side in printing.PAPERS[options.paper])
        sides = self.width, self.height(count)
        return min(short / min(sides), long / max(sides))


def preview(board: AnyBoard, options: Options, width: int, height: int) -> Image.Image:
    sheet = Sheet.suiting([board], options.banner)
    marks = [*sheet.banner(1), sheet.place(0, board, figures.figure(board, COLOURED))]
    page = drawing.Page(sheet.width, sheet.height(1), marks)
    return drawing.page_picture(page, width, height, None if options.clear else WHITE)


def svg(boards: Iterator[AnyBoard], options: Options) -> Iterator[bytes]:
    sample = list(islice(boards, printing.SAMPLE))
    sheet = Sheet.suiting(sample, options.banner)
    with SpooledTemporaryFile(2**22) as body:  # the first tag has the height, which is known last
        for count, board in enumerate(chain(sample, boards), 1):
            group = sheet.place(count - 1, board, figures.figure(board, COLOURED))
            if group.scale < 1 and options.scale:
                raise ValueError(tr("boards so unlike in size can be printed to scale only as PDF"))
            body.write(f"{drawing.svg_element(group, _SVG_CELL)}\n".encode())
        width, height, cell = sheet.width, sheet.height(count), sheet.millimetres(count, options)
        zoom, unit = (cell / _SVG_CELL, "mm") if cell else (min(1, 40 / width), "")  # for a screen
        size = _SVG_CELL * width, _SVG_CELL * height
        yield drawing.svg_opening(sheet.title or UNTITLED, *size, zoom, unit).encode()
        ground = [] if options.clear else [drawing.rectangle(width, height, WHITE)]
        for mark in *ground, *sheet.banner(count):
            yield f"{drawing.svg_element(mark, _SVG_CELL)}\n".encode()
        yield from printing.read_back(body)
    yield b"</svg>\n"


def bitmap(boards: Iterator[AnyBoard], format: str, options: Options) -> Iterator[bytes]:
    """A PNG is drawn and compressed a line of boards at a time, where Pillow would hold it all."""
    if format == "webp" and not features.check("webp"):
        raise ValueError(tr("this Pillow cannot write WebP; print as PNG"))
    solutions = list(islice(boards, MAX_SOLUTIONS + 1))
    sheet = Sheet.suiting(solutions, options.banner)
    widest = int(MAX_STRIP / SMALLEST_CELL**2 / sheet.pitch / (sheet.columns + 2))
    if not widest:
        message = tr("the board is too large for a {format} picture; print it as PDF or SVG")
        raise ValueError(message.format(format=format.upper()))
    sheet = sheet._replace(across=min(sheet.across, widest))
    largest = min(LARGEST_CELL, int(sqrt(MAX_STRIP / sheet.width / sheet.pitch)))
    cell = max(SMALLEST_CELL, min(largest, USUAL_WIDTH // sheet.width))
    width, height = size = sheet.width * cell, round(sheet.height(len(solutions)) * cell)
    if (
        len(solutions) > MAX_SOLUTIONS
        or width * height > (MAX_PIXELS if format == "png" else MAX_HELD)
        or max(size) > _LONGEST_SIDE.get(format, MAX_PIXELS)
    ):
        message = tr(
            "there are too many solutions for one {format} sheet; print them as PDF or SVG"
        )
        raise ValueError(message.format(format=format.upper()))
    mode = "RGBA" if options.clear and format not in _ALWAYS_OPAQUE else "RGB"
    millimetres = sheet.millimetres(len(solutions), options)
    dpi = INCH * cell / millimetres if millimetres else None
    strips = _strips(sheet, solutions, cell, mode)
    if format == "png":
        yield from _png(strips, size, sheet.title or UNTITLED, mode, dpi)
        return
    image, top = Image.new(mode, size), 0
    for strip in strips:
        image.paste(strip, (0, top))
        top += strip.height
    if format == "gif" and mode == "RGBA":  # its pixels are either clear or not
        image.putalpha(image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    result, is_small = BytesIO(), width * height <= _MOST_LOSSLESS
    printed = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(result, format, quality=92, subsampling=0, lossless=is_small, method=1, **printed)
    yield result.getvalue()


def _png(
    strips: Iterator[Image.Image], size: tuple[int, int], title: str, mode: str, dpi: float | None
) -> Iterator[bytes]:
    yield b"\x89PNG\r\n\x1a\n"
    yield _chunk(b"IHDR", struct.pack(">2I5B", *size, 8, 6 if mode == "RGBA" else 2, 0, 0, 0))
    if dpi:
        per_metre = round(1000 * dpi / INCH)
        yield _chunk(b"pHYs", struct.pack(">2IB", per_metre, per_metre, 1))
    yield _chunk(b"iTXt", b"Title\0\0\0\0\0" + title[:200].encode())
    packer = zlib.compressobj()
    for strip in strips:
        rows = (strip.crop((0, y, strip.width, y + 1)).tobytes() for y in range(strip.height))
        # The zero before each row says that it is not filtered.
        yield _chunk(b"IDAT", b"".join(packer.compress(b"\0" + row) for row in rows))
    yield _chunk(b"IDAT", packer.flush())
    yield _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _strips(sheet: Sheet, boards: list[AnyBoard], cell: int, mode: str) -> Iterator[Image.Image]:
    """The sheet from top to bottom: the band, then each line of boards."""
    width, top = sheet.width * cell, round(sheet.band * cell)
    if sheet.has_band:
        yield picture(Group(0, 0, cell, sheet.banner(len(boards))), width, top, BAND).convert(mode)
    for first in range(0, len(boards), sheet.across):
        end = min(first + sheet.across, len(boards))
        bottom = round((sheet.height(end) - (0.6 if end < len(boards) else 0)) * cell)
        strip = Image.new(mode, (width, bottom - top), WHITE if mode == "RGB" else f"{INK}00")
        for index in range(first, end):
            place = sheet.place(index, boards[index])
            x, y = round(place.x * cell), round(place.y * cell) - top
            for sprite, (row, column) in _sprites(boards[index], cell):
                at = x + column * cell - _BORDER, y + row * cell - _BORDER
                if mode == "RGBA":
                    strip.alpha_composite(sprite, at)
                else:
                    strip.paste(sprite, at, sprite)
            drawing.paint(strip, Group(x, y, max(cell, _CAPTION_CELL), place.marks))
        yield strip
        top = bottom


def _sprites(board: AnyBoard, cell: int) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
    """What `figures.figure` draws, in parts that thousands of boards can share. Each has a cell."""
    if isinstance(board, Solid):
        yield _sprite(figures.figure(board, COLOURED), figures.size(board), cell), (0, 0)
        return
    empty = figures.empty_cells(board)
    if empty or figures.hole_marks(board.cells, COLOURED):
        yield _bare(board.cells, cell), (0, 0)
    for label, cells in sorted(board.pieces):
        yield _piece(label, normalised(cells), COLOURED.fill(board, label), cell), top_left(cells)
    for at, name, is_left in empty:
        yield _empty_cell(name, is_left, cell), at


def _sprite(marks: Sequence[Mark], size: tuple[int, int], cell: int) -> Image.Image:
    height, width = (side * cell + 2 * _BORDER for side in size)
    return picture(Group(_BORDER, _BORDER, cell, marks), width, height, None)


@lru_cache(maxsize=2)
def _bare(cells: Shape, cell: int) -> Image.Image:
    return _sprite(figures.figure(Board(cells), COLOURED), extent(cells), cell)


@lru_cache(maxsize=128)
def _empty_cell(name: str, is_left: bool, cell: int) -> Image.Image:
    return _sprite(figures.empty_cell_marks((0, 0), name, is_left, COLOURED), (1, 1), cell)


@lru_cache(maxsize=256)
def _piece(label: str, shape: Shape, fill: str, cell: int) -> Image.Image:
    marks = figures.outline(shape, COLOURED, fill), figures.grid(shape, COLOURED)
    return _sprite([*marks, figures.letter(label, shape, COLOURED)], extent(shape), cell)
