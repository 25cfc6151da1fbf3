"""What a print is made of, and three ways to put it down: SVG, PDF and pixels.

As on a screen, x runs right and y runs down.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from io import BytesIO
from math import sqrt
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from retrogames.pentominoes.pieces import Shape, outlines
from retrogames.pentominoes.printing import lettering
from retrogames.ui.drawing.geometry import Box, Point

BLACK, WHITE = "#000000", "#ffffff"
LEFT, CENTRE, RIGHT = 0, 0.5, 1
CAP_HEIGHT = 0.72  # as a part of the font's size
INCH = 25.4  # millimetres
POINT = INCH / 72

SVG_CLOSING = b"</svg>\n"
_ANCHORS = {LEFT: ' text-anchor="start"', CENTRE: "", RIGHT: ' text-anchor="end"'}
_PDF_FONT = "Open Sans Bold"
_SMOOTHING = 3  # pixels are drawn this much larger, then reduced,
_MOST_PIXELS = 8_000_000  # unless that would take more than these
_REMEMBERED = 4096  # marks: enough for every place of every piece on a usual board


class Area(NamedTuple):
    """Squares with sides of 1, filled, or outlined together, or both."""

    cells: Shape
    fill: str | None
    ink: str | None = None
    width: float = 0


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str
    ink: str | None = None
    width: float = 0


class Lines(NamedTuple):
    segments: tuple[tuple[Point, Point], ...]
    ink: str
    width: float
    opacity: float = 1  # only SVG lets what lies below show through; the others mix in white


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None
    ink: str | None = None
    width: float = 0


class Text(NamedTuple):
    text: str
    x: float
    y: float  # of the baseline
    size: float
    ink: str = BLACK
    anchor: float = LEFT


class Group(NamedTuple):
    """Marks with an origin and a unit of their own, in which `clip` too is given."""

    x: float
    y: float
    scale: float
    marks: "Sequence[Mark]"
    clip: Box | None = None


Simple = Area | Polygon | Lines | Disc | Text
Mark = Simple | Group


class Page(NamedTuple):
    """In millimetres."""

    width: float
    height: float
    marks: Sequence[Mark]


def centred(text: str, x: float, y: float, size: float, ink: str = BLACK) -> Text:
    """With the middle of its capitals at this point."""
    return Text(text, x, y + CAP_HEIGHT * size / 2, size, ink, CENTRE)


def rgb(colour: str, opacity: float = 1, ground: str = WHITE) -> tuple[int, ...]:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(ground[1:]), strict=True)
    return tuple(round(under + (own - under) * opacity) for own, under in pairs)


# SVG


def svg_page(page: Page, title: str) -> bytes:
    """It tells a browser the size of its paper, so that it prints true to scale."""
    width, height, marks = page
    paper = f"<style>@page {{ size: {width}mm {height}mm; margin: 0 }}</style>\n"
    head = svg_opening(title, width, height, 1, "mm") + paper
    ground = svg_rectangle(Box(0, 0, width, height), WHITE)
    return f"{head}{ground}{svg_element(Group(0, 0, 1, marks), 1)}\n".encode() + SVG_CLOSING


def svg_opening(title: str, width: float, height: float, zoom: float, unit: str) -> str:
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_number(width)} {_number(height)}" \
width="{_number(zoom * width)}{unit}" height="{_number(zoom * height)}{unit}" \
font-family="Open Sans, Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle" \
stroke-linejoin="round" stroke-linecap="round">
<title>{escape(title)}</title>
"""


def svg_rectangle(box: Box, fill: str) -> str:
    return f'<rect {_place(box)} fill="{fill}"/>\n'


def svg_element(mark: Mark, scale: float) -> str:
    """Scales are multiplied out, since some viewers spoil tiny text that is then enlarged."""
    if not isinstance(mark, Group):
        return _svg_simple(mark, scale)
    own = scale * mark.scale
    inside = "".join(svg_element(part, own) for part in mark.marks)
    if mark.clip:
        box = Box(*(own * side for side in mark.clip))
        inside = f'<svg {_place(box)} viewBox="{" ".join(map(_number, box))}">{inside}</svg>'
    at = f"{_number(scale * mark.x)} {_number(scale * mark.y)}"
    return f'<g transform="translate({at})">{inside}</g>'


@lru_cache(maxsize=1024, typed=True)  # no more: a large board's empty cells make a large key
def _svg_simple(mark: Simple, scale: float) -> str:
    def scaled(value: float) -> str:
        return _number(scale * value)

    def line(points: Iterable[tuple[float, float]]) -> str:
        return "M" + " ".join(f"{scaled(x)},{scaled(y)}" for x, y in points)

    def paint(fill: str | None, ink: str | None, width: float) -> str:
        pen = f' stroke="{ink}" stroke-width="{scaled(width)}"' if ink else ""
        return f'fill="{fill or "none"}"{pen}'

    match mark:
        case Area(cells, fill, ink, width):
            path = "".join(line((x, y) for y, x in loop) + "Z" for loop in outlines(cells))
            return f'<path d="{path}" {paint(fill, ink, width)}/>' if path else ""
        case Polygon(points, fill, ink, width):
            return f'<path d="{line(points)}Z" {paint(fill, ink, width)}/>'
        case Lines(segments, ink, width, opacity):
            path = "".join(map(line, segments))
            faint = f' stroke-opacity="{opacity}"' if opacity < 1 else ""
            return f'<path d="{path}" {paint(None, ink, width)}{faint}/>' if path else ""
        case Disc(x, y, radius, fill, ink, width):
            place = f'cx="{scaled(x)}" cy="{scaled(y)}" r="{scaled(radius)}"'
            return f"<circle {place} {paint(fill, ink, width)}/>"
        case Text(text, x, y, size, ink, anchor):
            place = f'x="{scaled(x)}" y="{scaled(y)}" font-size="{scaled(size)}"'
            return f'<text {place} fill="{ink}"{_ANCHORS[anchor]}>{escape(text)}</text>'


def _place(box: Box) -> str:
    return " ".join(f'{name}="{_number(value)}"' for name, value in box._asdict().items())


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


# PDF


def pdf(pages: Iterable[Page], title: str) -> bytes:
    writer = _Pdf(title)
    for page in pages:
        writer.add(page)
    return writer.finish()


class _Pdf:
    """reportlab is imported late, since it takes a tenth of a second."""

    def __init__(self, title: str) -> None:
        from reportlab.pdfbase import pdfmetrics, ttfonts
        from reportlab.pdfgen.canvas import Canvas

        if _PDF_FONT not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(ttfonts.TTFont(_PDF_FONT, lettering.OWN_FONT))
        self._file = BytesIO()
        font: Any = _PDF_FONT  # the stubs take it for a number
        self._canvas: Any = Canvas(self._file, invariant=True, initialFontName=font)
        self._canvas.setTitle(title[:200])
        self._canvas.setCreator("retrogames")
        self._canvas.setViewerPreference("PrintScaling", "None")  # not "fit to page"
        self._operators = lru_cache(_REMEMBERED, typed=True)(self._operators_for)

    def add(self, page: Page) -> None:
        from reportlab.pdfbase.pdfdoc import PDFName, PDFStream

        canvas, height = self._canvas, round(page.height / POINT)
        canvas.setPageSize((round(page.width / POINT), height))
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, height)
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        self._draw(page.marks)
        canvas.showPage()
        # reportlab would hold every page uncompressed until the end, in ten times the memory.
        done = canvas._doc.Pages.pages[-1]
        done.Contents = PDFStream(content=zlib.compress(done.stream.encode()))
        done.Contents.dictionary["Filter"], done.stream = PDFName("FlateDecode"), None

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _draw(self, marks: Sequence[Mark]) -> None:
        canvas = self._canvas
        for mark in marks:
            if isinstance(mark, Group):
                canvas.saveState()
                canvas.transform(mark.scale, 0, 0, mark.scale, mark.x, mark.y)
                if mark.clip:
                    path = canvas.beginPath()
                    path.rect(*mark.clip)
                    canvas.clipPath(path, stroke=0)
                self._draw(mark.marks)
                canvas.restoreState()
            elif isinstance(mark, Text) and not lettering.is_own(mark.text):
                self._stencil(mark._replace(text=lettering.drawable(mark.text)))
            else:
                canvas.addLiteral(self._operators(mark))

    def _operators_for(self, mark: Simple) -> str:
        """As a string, which thousands of boards can share."""
        path = self._canvas.beginPath()

        def close(points: Sequence[Point]) -> None:
            path.moveTo(*points[0])
            for point in points[1:]:
                path.lineTo(*point)
            path.close()

        match mark:
            case Text(text, x, y, size, ink, anchor):
                words = self._canvas.beginText()
                words.setFont(_PDF_FONT, 1)
                x -= anchor * size * lettering.text_width(text)
                words.setTextTransform(size, 0, 0, -size, x, y)
                words.textOut(text)
                return f"{_pdf_colour(rgb(ink))} rg {words.getCode()}"
            case Lines(segments, ink, width, opacity):
                for start, end in segments:
                    path.moveTo(*start)
                    path.lineTo(*end)
                pen = f"{_pdf_colour(rgb(ink, opacity))} RG {width:.4f} w"
                return f"{pen} {path.getCode()} S" if segments else ""
            case Disc(x, y, radius):
                path.circle(x, y, radius)
            case Polygon(points):
                close(points)
            case Area(cells):
                for loop in outlines(cells):
                    close([(x, y) for y, x in loop])
        brush = f"{_pdf_colour(rgb(mark.fill))} rg " if mark.fill else ""
        pen = f"{_pdf_colour(rgb(mark.ink))} RG {mark.width:.4f} w " if mark.ink else ""
        paint = "B" if brush and pen else "f" if brush else "S"
        return f"{brush}{pen}{path.getCode()} {paint}" if path.getCode() else ""

    def _stencil(self, mark: Text) -> None:
        """As a picture, if it needs the system's fonts: those may not be ours to embed."""
        from reportlab.lib.utils import ImageReader

        if lettering.is_own(mark.text):
            self._draw([mark])
            return
        mask = lettering.stencil(mark.text)
        image = Image.new("RGBA", mask.size, mark.ink)
        image.putalpha(mask)
        width, height = (mark.size * side / lettering.STENCIL_SIZE for side in mask.size)
        x, y = mark.x - mark.anchor * width, mark.y + mark.size / 2
        self._canvas.saveState()
        self._canvas.transform(width, 0, 0, -height, x, y)
        self._canvas.drawImage(ImageReader(image), 0, 0, 1, 1, mask="auto")
        self._canvas.restoreState()


def _pdf_colour(parts: Iterable[int]) -> str:
    return " ".join(f"{part / 255:.3g}" for part in parts)


# Pixels


def picture(marks: Sequence[Mark], width: int, height: int, ground: str | None) -> Image.Image:
    """A unit is a pixel. With no `ground` the picture is clear."""
    smoothing = max(1, min(_SMOOTHING, int(sqrt(_MOST_PIXELS / (width * height)))))
    size = width * smoothing, height * smoothing
    image = Image.new("RGB", size, ground) if ground else Image.new("RGBA", size)
    _draw(image, Group(0, 0, smoothing, marks))
    return image.reduce(smoothing)


def page_picture(page: Page, width: int, height: int) -> Image.Image:
    """As large as fits in so many pixels."""
    zoom = min(width / page.width, height / page.height)
    size = (max(1, int(zoom * side)) for side in (page.width, page.height))
    return picture([Group(0, 0, zoom, page.marks)], next(size), next(size), WHITE)


def _draw(image: Image.Image, group: Group) -> None:
    """The group's origin and scale are in the image's pixels."""

    def at(x: float, y: float) -> tuple[int, int]:
        return round(group.x + x * group.scale), round(group.y + y * group.scale)

    def pen(width: float) -> int:
        return max(1, round(width * group.scale))

    def line(points: Sequence[Point], ink: str | tuple[int, ...], width: float) -> None:
        draw.line([at(*point) for point in points], ink, pen(width), joint="curve")

    if clip := group.clip:
        left, top = at(clip.x, clip.y)
        part = image.crop((left, top, *at(clip.right, clip.bottom)))
        _draw(part, Group(group.x - left, group.y - top, group.scale, group.marks))
        image.paste(part, (left, top))
        return
    draw = ImageDraw.Draw(image)
    for mark in group.marks:
        match mark:
            case Group(x, y, scale, marks, clip):
                _draw(image, Group(*at(x, y), group.scale * scale, marks, clip))
            case Area(cells, fill, ink, width):
                for row, column in cells if fill else ():
                    draw.rectangle((at(column, row), at(column + 1, row + 1)), fill)
                if ink:
                    for loop in outlines(cells):
                        line([(x, y) for y, x in loop + loop[:2]], ink, width)
            case Polygon(points, fill):
                draw.polygon([at(*point) for point in points], fill)
            case Lines(segments, ink, width, opacity):
                for segment in segments:
                    line(segment, rgb(ink, opacity), width)
            case Disc(x, y, radius, fill, ink, width):
                reach = radius + width / 2
                draw.ellipse(
                    (at(x - reach, y - reach), at(x + reach, y + reach)), fill, ink, pen(width)
                )
            case Text(text, x, y, size, ink, anchor):
                lettering.write(draw, text, at(x, y), size * group.scale, ink, anchor)
