"""The marks that a print is made of, and three ways to put them down: SVG, PDF and pixels.

As on a screen, x runs right and y runs down.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import accumulate, chain, pairwise
from math import sqrt
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from retrogames.pentominoes.printing import lettering
from retrogames.pentominoes.printing.lettering import STENCIL_SIZE, text_width
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.look import mix

Runs = tuple[tuple[Point, ...], ...]

BLACK, WHITE = "#000000", "#ffffff"
LEFT, CENTRE, RIGHT = 0, 0.5, 1
INCH = 25.4  # millimetres
POINT = INCH / 72

_ANCHORS = {LEFT: ' text-anchor="start"', CENTRE: "", RIGHT: ' text-anchor="end"'}
_PDF_FONT = "Open Sans Bold"
_SMOOTHING = 3  # pixels are drawn this much larger, then reduced,
_MOST_PIXELS = 8_000_000  # unless that would take more than these
REMEMBERED = 4096  # marks: enough for every place of every piece on a usual board


class Lines(NamedTuple):
    """A run that ends where it began is closed. To be filled it is clockwise, or else a hole."""

    runs: Runs
    ink: str | None
    width: float = 0
    fill: str | None = None
    opacity: float = 1  # of the ink. A PDF mixes it with white, so nothing shows through


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    ink: str | None
    width: float = 0
    fill: str | None = None


class Text(NamedTuple):
    text: str
    x: float
    y: float  # of the baseline
    size: float
    ink: str = BLACK
    anchor: float = LEFT

    @property
    def width(self) -> float:
        return self.size * text_width(self.text)

    def fitted(self, room: float) -> "Text":
        """For a title: a long one shrinks, by half at most, and only then is cut."""
        size = lettering.size_to_fit(self.text, room, self.size)
        if size >= self.size / 2:
            return self._replace(size=size)
        ends = accumulate(map(text_width, self.text))
        kept = sum(end + text_width("…") <= 2 * room / self.size for end in ends)
        return self._replace(text=self.text[:kept].rstrip() + "…", size=self.size / 2)


class Group(NamedTuple):
    """Marks with an origin and a unit of their own, in which `clip` too is given."""

    x: float
    y: float
    scale: float
    marks: "Sequence[Mark]"
    clip: Box | None = None


Mark = Lines | Disc | Text | Group


class Page(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]


def centred(text: str, x: float, y: float, size: float, ink: str = BLACK) -> Text:
    """With the middle of its capitals at this point."""
    return Text(text, x, y + lettering.CAP_HEIGHT * size / 2, size, ink, CENTRE)


def rectangle(width: float, height: float, fill: str) -> Lines:
    return Lines((((0, 0), (width, 0), (width, height), (0, height), (0, 0)),), None, fill=fill)


def is_clockwise(loop: Sequence[Point]) -> bool:
    return sum(x * y2 - x2 * y for (x, y), (x2, y2) in pairwise([*loop, loop[0]])) > 0


# SVG


def svg_page(page: Page, title: str) -> bytes:
    """In millimetres. It tells a browser the size of its paper, so that it prints true to scale."""
    width, height, marks = page
    paper = f"<style>@page {{ size: {width}mm {height}mm; margin: 0 }}</style>\n"
    body = svg_element(Group(0, 0, 1, [rectangle(width, height, WHITE), *marks]), 1)
    return f"{svg_opening(title, width, height, 1, 'mm')}{paper}{body}\n</svg>\n".encode()


def svg_opening(title: str, width: float, height: float, zoom: float, unit: str) -> str:
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_number(width)} {_number(height)}" \
width="{_number(zoom * width)}{unit}" height="{_number(zoom * height)}{unit}" \
font-family="Open Sans, Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle" \
stroke-linejoin="round" stroke-linecap="round">
<title>{escape(title)}</title>
"""


def svg_element(mark: Mark, scale: float) -> str:
    """Scales are multiplied out, since some viewers spoil tiny text that is then enlarged."""
    if not isinstance(mark, Group):
        return _svg_simple(mark, scale)
    own = scale * mark.scale
    inside = "".join(svg_element(part, own) for part in mark.marks)
    if mark.clip:
        x, y, width, height = sides = [_number(own * side) for side in mark.clip]
        place = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{" ".join(sides)}"'
        inside = f"<svg {place}>{inside}</svg>"
    at = f"{_number(scale * mark.x)} {_number(scale * mark.y)}"
    return f'<g transform="translate({at})">{inside}</g>'


@lru_cache(maxsize=1024, typed=True)  # no more: a large board's empty cells make a large key
def _svg_simple(mark: Lines | Disc | Text, scale: float) -> str:
    def scaled(value: float) -> str:
        return _number(scale * value)

    def steps(run: Sequence[Point]) -> str:
        points = [f"{scaled(x)},{scaled(y)}" for x, y in run]
        return f"M{' '.join(points[:-1])}Z" if run[0] == run[-1] else f"M{' '.join(points)}"

    if isinstance(mark, Text):
        place = f'x="{scaled(mark.x)}" y="{scaled(mark.y)}" font-size="{scaled(mark.size)}"'
        return f'<text {place} fill="{mark.ink}"{_ANCHORS[mark.anchor]}>{escape(mark.text)}</text>'
    pen = f' stroke="{mark.ink}" stroke-width="{scaled(mark.width)}"' if mark.ink else ""
    paint = f'fill="{mark.fill or "none"}"{pen}'
    if isinstance(mark, Disc):
        place = f'cx="{scaled(mark.x)}" cy="{scaled(mark.y)}" r="{scaled(mark.radius)}"'
        return f"<circle {place} {paint}/>"
    faint = f' stroke-opacity="{mark.opacity}"' if mark.opacity < 1 else ""
    return f'<path d="{"".join(map(steps, mark.runs))}" {paint}{faint}/>' if mark.runs else ""


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


# PDF. Lines and groups are written as operators here, since reportlab formats numbers slowly.


def pdf(pages: Iterable[Page], title: str) -> bytes:
    """The pages are in millimetres. reportlab is imported late: it takes a tenth of a second."""
    from reportlab.pdfbase import pdfdoc, pdfmetrics, ttfonts
    from reportlab.pdfgen.canvas import Canvas

    @lru_cache(REMEMBERED)
    def glyphs(text: str) -> str:
        words = canvas.beginText()
        words.setFont(_PDF_FONT, 1)
        words.textOut(text)
        return str(words.getCode())

    @lru_cache(REMEMBERED, typed=True)
    def operators(mark: Lines | Disc | Text) -> str:
        """Thousands of boards can share them."""
        if not isinstance(mark, Text):
            return _pdf_path(canvas, mark)
        origin = _pdf_origin(mark.x - mark.anchor * mark.width, mark.y, mark.size, -mark.size)
        return f"q {origin} {_pdf_colour(mark.ink)} rg {glyphs(mark.text)} Q"

    def draw(mark: Mark) -> None:
        if isinstance(mark, Group):
            clip = " {:.4f} {:.4f} {:.4f} {:.4f} re W n".format(*mark.clip) if mark.clip else ""
            canvas.addLiteral(f"q {_pdf_origin(mark.x, mark.y, mark.scale, mark.scale)}{clip}")
            for part in mark.marks:
                draw(part)
            canvas.addLiteral("Q")
        elif not isinstance(mark, Text) or lettering.is_own(mark.text):
            canvas.addLiteral(operators(mark))
        elif lettering.is_own(text := lettering.drawable(mark.text)):
            draw(mark._replace(text=text))
        else:
            _pdf_stencil(canvas, mark)

    if _PDF_FONT not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(ttfonts.TTFont(_PDF_FONT, lettering.OWN_FONT))
    font: Any = _PDF_FONT  # the stubs take it for a number
    canvas: Any = Canvas(BytesIO(), invariant=True, initialFontName=font)
    canvas.setTitle(title[:200])
    canvas.setCreator("retrogames")
    canvas.setViewerPreference("PrintScaling", "None")  # not "fit to page"
    for width, height, marks in pages:
        canvas.setPageSize((round(width / POINT), round(height / POINT)))
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, round(height / POINT))
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        draw(Group(0, 0, 1, marks))
        canvas.showPage()
        # reportlab would hold every page uncompressed until the end, in ten times the memory.
        done = canvas._doc.Pages.pages[-1]
        done.Contents = pdfdoc.PDFStream(content=zlib.compress(done.stream.encode()))
        done.Contents.dictionary["Filter"], done.stream = pdfdoc.PDFName("FlateDecode"), None
    return bytes(canvas.getpdfdata())


def _pdf_path(canvas: Any, mark: Lines | Disc) -> str:
    def steps(run: Sequence[Point]) -> str:
        first, *middle, last = (f"{round(x, 4):g} {round(y, 4):g}" for x, y in run)
        between = "".join(f" {point} l" for point in middle)
        return f"{first} m{between} h" if run[0] == run[-1] else f"{first} m{between} {last} l"

    if isinstance(mark, Disc):
        circle = canvas.beginPath()
        circle.circle(mark.x, mark.y, mark.radius)
        path, opacity = circle.getCode(), 1.0
    else:
        path, opacity = " ".join(map(steps, mark.runs)), mark.opacity
    brush = f"{_pdf_colour(mark.fill)} rg " if mark.fill else ""
    pen = f"{_pdf_colour(mark.ink, opacity)} RG {mark.width:.4f} w " if mark.ink else ""
    paint = "B" if brush and pen else "f" if brush else "S"
    return f"{brush}{pen}{path} {paint}" if path else ""


def _pdf_stencil(canvas: Any, mark: Text) -> None:
    """As a picture, since it needs the system's fonts: those may not be ours to embed."""
    from reportlab.lib.utils import ImageReader

    mask, left, top = lettering.stencil(mark.text, STENCIL_SIZE, mark.anchor)
    image = Image.new("RGBA", mask.size, mark.ink)
    image.putalpha(mask)
    unit = mark.size / STENCIL_SIZE
    x, y = mark.x + unit * left, mark.y + unit * (top + mask.height)
    canvas.addLiteral(f"q {_pdf_origin(x, y, unit * mask.width, -unit * mask.height)}")
    canvas.drawImage(ImageReader(image), 0, 0, 1, 1, mask="auto")
    canvas.addLiteral("Q")


def _pdf_origin(x: float, y: float, across: float, down: float) -> str:
    return f"{across:.5f} 0 0 {down:.5f} {x:.3f} {y:.3f} cm"


def _pdf_colour(colour: str, opacity: float = 1) -> str:
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(mix(WHITE, colour, opacity)[1:]))


# Pixels

_stencil = lru_cache(maxsize=128)(lettering.stencil)  # a sheet has few letters, many times over


def picture(group: Group, width: int, height: int, ground: str | None) -> Image.Image:
    """The group's origin and scale are in pixels. With no `ground` the picture is clear."""
    smoothing = max(1, min(_SMOOTHING, int(sqrt(_MOST_PIXELS / (width * height)))))
    size = width * smoothing, height * smoothing
    image = Image.new("RGB", size, ground) if ground else Image.new("RGBA", size)
    paint(image, Group(0, 0, smoothing, [group]))
    return image.reduce(smoothing)


def page_picture(page: Page, width: int, height: int, ground: str | None = WHITE) -> Image.Image:
    """As large as fits in so many pixels."""
    zoom = min(width / page.width, height / page.height)
    width, height = (max(1, int(zoom * side)) for side in (page.width, page.height))
    return picture(Group(0, 0, zoom, page.marks), width, height, ground)


def paint(image: Image.Image, group: Group) -> None:
    """Only its text is smoothed."""

    def at(x: float, y: float) -> tuple[int, int]:
        return round(group.x + x * group.scale), round(group.y + y * group.scale)

    def pixels(length: float) -> int:
        return max(1, round(length * group.scale))

    if clip := group.clip:
        left, top = at(clip.x, clip.y)
        part = image.crop((left, top, *at(clip.right, clip.bottom)))
        paint(part, Group(group.x - left, group.y - top, group.scale, group.marks))
        image.paste(part, (left, top))
        return
    draw = ImageDraw.Draw(image)
    for mark in group.marks:
        match mark:
            case Group(x, y, scale, marks, clip):
                paint(image, Group(*at(x, y), group.scale * scale, marks, clip))
            case Lines(runs, ink, width, fill, opacity) if runs:
                moved = tuple(tuple(at(*point) for point in run) for run in runs)
                _paint_lines(image, Lines(moved, ink, pixels(width), fill, opacity))
            case Disc(x, y, radius, ink, width, fill):
                reach = radius + width / 2
                box = at(x - reach, y - reach), at(x + reach, y + reach)
                draw.ellipse(box, fill, ink, pixels(width))
            case Text(text, x, y, size, ink, anchor):
                mask, left, top = _stencil(text, pixels(size), anchor)
                x, y = at(x, y)
                draw.bitmap((x + left, y + top), mask, ink)


def _paint_lines(image: Image.Image, mark: Lines) -> None:
    """Pillow overwrites what lies below, so faint ink and holes need a layer of their own."""
    runs, ink, width, fill, opacity = mark
    pen, layer, left, top = round(width), image, 0.0, 0.0
    if opacity < 1 or (fill and len(runs) > 1):
        xs, ys = zip(*chain(*runs), strict=True)
        left, top = max(0, min(xs) - pen), max(0, min(ys) - pen)
        size = min(image.width, max(xs) + pen) - left, min(image.height, max(ys) + pen) - top
        layer = Image.new("RGBA", (max(1, size[0]), max(1, size[1])))
    draw, moved = ImageDraw.Draw(layer), [[(x - left, y - top) for x, y in run] for run in runs]
    for run in moved if fill else ():
        draw.polygon(run, fill if len(runs) == 1 or is_clockwise(run) else 0)
    for run in moved if ink else ():
        points = run + run[1:2] if run[0] == run[-1] else run  # for the last joint
        draw.line(points, f"{ink}{round(255 * opacity):02x}", pen, joint="curve")
    if layer is not image:
        image.paste(layer.convert("RGB"), (int(left), int(top)), layer)
