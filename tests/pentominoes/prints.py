"""Reads our PDFs back with PDFium, the reader in Chromium."""

from ctypes import c_float, c_int, c_uint
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

MM = 72 / 25.4
_CURVE = raw.FPDF_SEGMENT_BEZIERTO


class Shape(NamedTuple):
    points: list  # in millimetres from the page's top left
    fill: float | None  # how light it is, from 0 to 1
    is_stroked: bool
    is_closed: bool
    clip: tuple | None  # left, top, right, bottom

    @property
    def box(self):
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def size(self):
        left, top, right, bottom = self.box
        return round(right - left, 2), round(bottom - top, 2)

    @property
    def is_circle(self):
        return len(self.points) == 5 and self.points[0] == self.points[-1]

    def cells(self, scale):
        """The squares within a single loop, counted from its own corner."""
        left, top, _, _ = self.box
        loop = [(round((x - left) / scale), round((y - top) / scale)) for x, y in self.points]
        uprights = [(a, b) for a, b in zip(loop, loop[1:] + loop[:1], strict=True) if a[0] == b[0]]
        cells = set()
        for (x, one), (_, other) in uprights:
            cells ^= {(y, at) for y in range(min(one, other), max(one, other)) for at in range(x)}
        return frozenset(cells)


class Page(NamedTuple):
    points: tuple  # its width and height
    shapes: list
    texts: list  # each with its x and y
    pictures: int

    @property
    def words(self):
        return [text for text, _, _ in self.texts]

    @property
    def outlines(self):
        return [shape for shape in self.shapes if shape.is_closed and shape.is_stroked]


def read_pdf(data):
    document = pypdfium2.PdfDocument(data)
    pages = list(map(_page, document))
    document.close()
    return pages


def _page(page):
    size, words = tuple(map(round, page.get_size())), page.get_textpage()
    shapes, texts, pictures = [], [], 0

    def place(x, y):
        return x / MM, (size[1] - y) / MM

    for part in page.get_objects(textpage=words):
        matrix = part.get_matrix()
        if part.type == raw.FPDF_PAGEOBJ_TEXT:
            texts.append((part.extract().strip(), *place(*matrix.on_point(0, 0))))
        elif part.type == raw.FPDF_PAGEOBJ_IMAGE:
            assert matrix.a > 0 and matrix.d > 0  # the right way up
            pictures += 1
        else:
            count = raw.FPDFPath_CountSegments(part)
            segments = [raw.FPDFPath_GetPathSegment(part, at) for at in range(count)]
            curves = [s for s in segments if raw.FPDFPathSegment_GetType(s) == _CURVE]
            ends = [s for s in segments if not raw.FPDFPathSegment_GetClose(s)]
            corners = [segments[0], *curves[2::3]] if curves else ends
            points = [place(*matrix.on_point(*_point(corner))) for corner in corners]
            is_filled, is_stroked = _asked(raw.FPDFPath_GetDrawMode, part, c_int, 2)
            *colour, _ = _asked(raw.FPDFPageObj_GetFillColor, part, c_uint, 4)
            fill = sum(colour) / 3 / 255 if is_filled else None
            clip = _clip(part, place)
            shapes.append(Shape(points, fill, bool(is_stroked), len(ends) < count, clip))
    return Page(size, shapes, texts, pictures)


def _asked(function, thing, kind, number):
    answers = [kind() for _ in range(number)]
    assert function(thing, *answers)
    return [answer.value for answer in answers]


def _point(segment):
    return _asked(raw.FPDFPathSegment_GetPoint, segment, c_float, 2)


def _clip(part, place):
    clip = raw.FPDFPageObj_GetClipPath(part)
    if raw.FPDFClipPath_CountPaths(clip) < 1:
        return None
    corners = (raw.FPDFClipPath_GetPathSegment(clip, 0, at) for at in range(4))
    xs, ys = zip(*(place(*_point(corner)) for corner in corners), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
