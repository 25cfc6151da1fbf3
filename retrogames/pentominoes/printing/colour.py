"""Solutions in colour on one sheet, as SVG or in pixels."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain, islice
from tempfile import SpooledTemporaryFile

from PIL import Image, ImageDraw, features

from retrogames.language import tr, tr_count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library.calendar import shown_labels
from retrogames.pentominoes.pieces import Placement, Shape, extent, normalised, top_left
from retrogames.pentominoes.printing import PAPERS, UNTITLED, Options, drawing, figures, read_back
from retrogames.pentominoes.printing.drawing import (
    CAP_HEIGHT,
    INCH,
    RIGHT,
    WHITE,
    Area,
    Group,
    Mark,
    Text,
    picture,
    rgb,
)
from retrogames.pentominoes.printing.figures import COLOURED, INK, PALE
from retrogames.pentominoes.printing.lettering import fitted, text_width, write
from retrogames.pentominoes.printing.pages import CAPTION_RISE, CAPTION_SIZE, MARGIN, SAMPLE, Sheet
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.ui.drawing.geometry import Box

BAND = "#0b1f8f"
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


def svg(boards: Iterator[AnyBoard], options: Options) -> Iterator[bytes]:
    sample = list(islice(boards, SAMPLE))
    sheet = Sheet.suiting(sample, options.banner)
    with SpooledTemporaryFile(2**22) as body:  # the first tag has the height, which is known last
        for count, board in enumerate(chain(sample, boards), 1):
            slot = sheet.slot(count - 1, count, board)
            if slot.scale < 1 and options.scale:
                raise ValueError(tr("boards so unlike in size can be printed to scale only as PDF"))
            group = slot.holding(figures.figure(board, COLOURED), INK)
            body.write(f"{drawing.svg_element(group, _SVG_CELL)}\n".encode())
        yield _svg_head(sheet, count, options).encode()
        yield from read_back(body)
    yield drawing.SVG_CLOSING


def _svg_head(sheet: Sheet, count: int, options: Options) -> str:
    width, height = _SVG_CELL * sheet.width, _SVG_CELL * sheet.height(count)
    cell = _millimetres(sheet, count, options)
    zoom, unit = (cell / _SVG_CELL, "mm") if cell else (min(1, 40 / sheet.width), "")  # a screen
    head = drawing.svg_opening(sheet.title or UNTITLED, width, height, zoom, unit)
    if not options.clear:
        head += drawing.svg_rectangle(Box(0, 0, width, height), WHITE)
    if sheet.has_band:
        head += drawing.svg_rectangle(Box(0, 0, width, _SVG_CELL * sheet.band), BAND)
        for mark in _band_text(sheet, count):
            head += f"{drawing.svg_element(mark, _SVG_CELL)}\n"
    return head


def _band_text(sheet: Sheet, count: int) -> list[Text]:
    remark = tr_count("{n} solution", "{n} solutions", count) if sheet.numbered else ""
    small = 0.7 * sheet.title_size
    room = sheet.width - 2 - (small * (text_width(remark) + 1) if remark else 0)
    heading, size = fitted(sheet.title or UNTITLED, room, sheet.title_size)
    baseline = (sheet.band + CAP_HEIGHT * sheet.title_size) / 2
    return [
        Text(heading, 1, baseline, size, WHITE),
        Text(remark, sheet.width - 1, baseline, small, PALE, RIGHT),
    ]


def _millimetres(sheet: Sheet, count: int, options: Options) -> float | None:
    """The size of a cell when it is printed, if a scale or a paper says."""
    if options.scale or not options.paper:
        return options.scale
    short, long = (side - 2 * MARGIN for side in PAPERS[options.paper])
    sides = sheet.width, sheet.height(count)
    return min(short / min(sides), long / max(sides))


def bitmap(boards: Iterator[AnyBoard], format: str, options: Options) -> Iterator[bytes]:
    """A PNG is drawn and compressed a line of boards at a time, where Pillow would hold it all."""
    if format == "webp" and not features.check("webp"):
        raise ValueError(tr("this Pillow cannot write WebP; print as PNG"))
    solutions = list(islice(boards, MAX_SOLUTIONS + 1))
    sheet = Sheet.suiting(solutions, options.banner)
    widest = int(MAX_STRIP / SMALLEST_CELL**2 / sheet.pitch / (sheet.columns + 2))
    sheet = sheet._replace(across=min(sheet.across, widest))
    cell = min(LARGEST_CELL, max(SMALLEST_CELL, USUAL_WIDTH // sheet.width))
    while cell > SMALLEST_CELL and sheet.width * sheet.pitch * cell**2 > MAX_STRIP:
        cell -= 1
    width, height = size = _size(sheet, len(solutions), cell)
    if (
        len(solutions) > MAX_SOLUTIONS
        or width * height > (MAX_PIXELS if format == "png" else MAX_HELD)
        or max(size) > _LONGEST_SIDE.get(format, MAX_PIXELS)
    ):
        message = tr(
            "there are too many solutions for one {format} sheet; print them as PDF or SVG"
        )
        raise ValueError(message.format(format=format.upper()))
    is_clear = options.clear and format not in _ALWAYS_OPAQUE
    millimetres = _millimetres(sheet, len(solutions), options)
    dpi = INCH * cell / millimetres if millimetres else None
    strips = _strips(sheet, solutions, cell, is_clear)
    if format == "png":
        yield from _png(strips, size, sheet.title or UNTITLED, is_clear, dpi)
    else:
        yield _encoded(_joined(strips, size, is_clear), format, dpi)


def preview(board: AnyBoard, options: Options, width: int, height: int) -> Image.Image:
    sheet = Sheet.suiting([board], options.banner)
    fitting = int(min(width / sheet.width, height / sheet.height(1)))
    cell = min(LARGEST_CELL, max(SMALLEST_CELL, fitting))
    strips = _strips(sheet, [board], cell, options.clear)
    image = _joined(strips, _size(sheet, 1, cell), options.clear)
    image.thumbnail((width, height))
    return image


def _size(sheet: Sheet, count: int, cell: int) -> tuple[int, int]:
    return sheet.width * cell, round(sheet.height(count) * cell)


def _png(
    strips: Iterator[Image.Image],
    size: tuple[int, int],
    title: str,
    is_clear: bool,
    dpi: float | None,
) -> Iterator[bytes]:
    yield b"\x89PNG\r\n\x1a\n"
    yield _chunk(b"IHDR", struct.pack(">2I5B", *size, 8, 6 if is_clear else 2, 0, 0, 0))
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


def _encoded(image: Image.Image, format: str, dpi: float | None) -> bytes:
    if format == "gif" and image.mode == "RGBA":  # its pixels are either clear or not
        image.putalpha(image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    result = BytesIO()
    is_small = image.width * image.height <= _MOST_LOSSLESS
    size = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(result, format, quality=92, subsampling=0, lossless=is_small, method=1, **size)
    return result.getvalue()


def _ground(size: tuple[int, int], is_clear: bool) -> Image.Image:
    return Image.new("RGBA", size, (*rgb(INK), 0)) if is_clear else Image.new("RGB", size, WHITE)


def _joined(strips: Iterator[Image.Image], size: tuple[int, int], is_clear: bool) -> Image.Image:
    image, top = _ground(size, is_clear), 0
    for strip in strips:
        image.paste(strip, (0, top))
        top += strip.height
    return image


def _strips(
    sheet: Sheet, boards: Sequence[AnyBoard], cell: int, is_clear: bool
) -> Iterator[Image.Image]:
    """The sheet from top to bottom: the band, then each line of boards."""
    width, top = sheet.width * cell, round(sheet.band * cell)
    if sheet.has_band:
        band = picture([Group(0, 0, cell, _band_text(sheet, len(boards)))], width, top, BAND)
        yield band.convert("RGBA") if is_clear else band
    for first in range(0, len(boards), sheet.across):
        end = min(first + sheet.across, len(boards))
        bottom = round((sheet.height(end) - (0.6 if end < len(boards) else 0)) * cell)
        strip = _ground((width, bottom - top), is_clear)
        for place in range(first, end):
            slot = sheet.slot(place, place + 1, boards[place])
            x, y = round(slot.x * cell), round(slot.y * cell) - top
            _paint(strip, boards[place], x, y, cell)
            at, size = (x, y - CAPTION_RISE * cell), max(10, CAPTION_SIZE * cell)
            write(ImageDraw.Draw(strip), slot.caption, at, size, INK)
        yield strip
        top = bottom


def _paint(image: Image.Image, board: AnyBoard, x: int, y: int, cell: int) -> None:
    """What `figures.figure` draws, but from sprites, which thousands of boards can share."""

    def paste(sprite: Image.Image, row: int = 0, column: int = 0) -> None:
        at = x + column * cell - _BORDER, y + row * cell - _BORDER
        if image.mode == "RGBA":
            image.alpha_composite(sprite, at)
        else:
            image.paste(sprite, at, sprite)

    if isinstance(board, Solid):
        paste(_sprite(figures.figure(board, COLOURED), figures.size(board), cell))
        return
    if figures.uncovered(board) or figures.holes(board.cells):
        paste(_bare(board.cells, cell))
    for label, cells in sorted(board.pieces):
        paste(_piece(label, normalised(cells), figures.fill(board, label), cell), *top_left(cells))
    names = shown_labels(board)
    for at in figures.uncovered(board):
        paste(_empty_cell(names.get(at, ""), board.is_solved or at in board.blanks, cell), *at)


def _sprite(marks: Sequence[Mark], size: tuple[int, int], cell: int) -> Image.Image:
    height, width = (side * cell + 2 * _BORDER for side in size)
    return picture([Group(_BORDER, _BORDER, cell, marks)], width, height, None)


@lru_cache(maxsize=2)
def _bare(cells: Shape, cell: int) -> Image.Image:
    return _sprite(figures.figure(Board(cells), COLOURED), extent(cells), cell)


@lru_cache(maxsize=128)
def _empty_cell(name: str, is_left: bool, cell: int) -> Image.Image:
    return _sprite(figures.empty_cell_marks((0, 0), name, is_left, COLOURED), (1, 1), cell)


@lru_cache(maxsize=256)
def _piece(label: str, shape: Shape, fill: str, cell: int) -> Image.Image:
    seams = COLOURED._replace(ink="#" + bytes(rgb(INK, COLOURED.grid, fill)).hex(), grid=1)
    marks: list[Mark] = [Area(shape, fill), figures.grid(shape, seams)]
    marks += (
        Area(shape, None, INK, COLOURED.outline),
        figures.letter(Placement(label, shape), COLOURED),
    )
    return _sprite(marks, extent(shape), cell)
