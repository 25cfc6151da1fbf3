"""Drawing in design units, scaled to fit the window.

A window describes its whole picture on every frame, and keeps no canvas items of its own.
"""

import math
import tkinter as tk
from collections.abc import Callable, Hashable, Iterable
from typing import Literal, NamedTuple

from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.display import Display, Item, Painter, Sprites
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.screen import Screen

Align = Literal["left", "centre", "right"]

_SHARE_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_ANCHORS = {"left": "w", "centre": "center", "right": "e"}
_SMALLEST_FONT = 11
_LONGEST_LINE = 200
_MOST_FITS = 500


class Zone(NamedTuple):
    """A part of the picture that can be clicked."""

    name: str
    box: Box
    action: Callable[[], None]
    is_stop: bool  # for Tab


class Scene:
    def __init__(self, canvas: tk.Canvas, screen: Screen, size: tuple[int, int]) -> None:
        self._screen = screen
        self._display = Display(canvas)
        self._sprites = Sprites(canvas)
        self._items: list[Item] = []
        self._groups: dict[Hashable, list[Item]] = {}
        self._last_groups = self._groups
        self._fits: dict[Hashable, tuple[str, float]] = {}  # measuring a font is slow
        self._size = size
        self._left = self._top = 0
        self._is_rescaled = False
        self.scale = 1.0
        self.visible = Box(0, 0, *size)  # the design's area, and any margin round it
        self.zones: list[Zone] = []
        self.texts: list[str] = []  # all that the last frame said

    def fit(self, width: int, height: int) -> None:
        scale = max(0.1, min(width / self._size[0], height / self._size[1]))
        self._is_rescaled |= scale != self.scale
        self._groups, self._fits = {}, {}
        self.scale = scale
        self._left = round((width - self._size[0] * scale) / 2)
        self._top = round((height - self._size[1] * scale) / 2)
        self.visible = Box(*self.to_design(0, 0), width / scale, height / scale)

    def render(self, draw: Callable[["Scene"], None]) -> None:
        self._items, self.zones, self.texts = [], [], []
        self._last_groups, self._groups = self._groups, {}
        draw(self)
        self._display.show(self._items)
        self._sprites.end_frame(forget_unused=self._is_rescaled)
        self._is_rescaled = False

    def close(self) -> None:
        self._sprites.end_frame(forget_unused=True)

    def to_design(self, x: int, y: int) -> Point:
        return (x - self._left) / self.scale, (y - self._top) / self.scale

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        return self._left + round(x * self.scale), self._top + round(y * self.scale)

    def snap(self, length: float) -> float:
        """The nearest length that is a whole number of pixels, so that like lines look alike."""
        return self._thickness(length) / self.scale

    def grid(self, box: Box, rows: int, columns: int, largest: float = 1000) -> Grid:
        """The largest grid that fits in the middle of the box."""
        side = min(box.width / columns, box.height / rows, largest)
        side = max(1, int(side * self.scale + 1e-6)) / self.scale
        area = box.centred(columns * side, rows * side)
        return Grid(*self.to_design(*self.to_pixels(area.x, area.y)), side, rows, columns)

    def zone(self, name: str, box: Box, action: Callable[[], None], is_stop: bool = True) -> None:
        self.zones.append(Zone(name, box, action, is_stop))

    def zone_at(self, point: Point) -> Zone | None:
        return next((zone for zone in reversed(self.zones) if zone.box.holds(point)), None)

    def group(self, draw: Callable[..., None], *details: Hashable) -> None:
        """Calls `draw(scene, *details)`, unless the last frame did and its shapes can be reused.

        For fills, lines and polygons only: an image is freed when no frame asks for it.
        """
        key, start = (draw, details), len(self._items)
        if key in self._last_groups:
            self._items += self._last_groups[key]
        else:
            draw(self, *details)
        self._groups[key] = self._items[start:]

    def fill(self, box: Box, colour: str) -> None:
        corners = self._corners(box)
        self._items.append(("rectangle", corners, ("-fill", colour, "-width", 0), corners))

    def frame(self, box: Box, colour: str, width: float = 2) -> None:
        """A line just inside the box."""
        self.bevel(box, colour, colour, width)

    def bevel(self, box: Box, light: str, dark: str, width: float = 2) -> None:
        """A frame that is lit from the top left; swap the colours to sink it."""
        left, top, right, bottom = self._corners(box)
        line = self._thickness(width)
        # Four bars rather than an outline, so that a change repaints nothing between them.
        for colour, corners in (
            (dark, (right - line, top, right, bottom)),
            (dark, (left, bottom - line, right, bottom)),
            (light, (left, top, right - line, top + line)),
            (light, (left, top, left + line, bottom - line)),
        ):
            self._items.append(("rectangle", corners, ("-fill", colour, "-width", 0), corners))

    def polygon(self, points: Iterable[Point], fill: str, edge: str = "", width: float = 2) -> None:
        line = self._thickness(width) if edge else 0
        options = "-fill", fill, "-outline", edge, "-width", line, "-joinstyle", "miter"
        self._add_shape("polygon", points, options)

    def line(self, points: Iterable[Point], colour: str, width: float = 2) -> None:
        options = "-fill", colour, "-width", self._thickness(width), "-capstyle", "projecting"
        self._add_shape("line", points, options)

    def sprite(self, box: Box, painter: Painter, *details: Hashable) -> None:
        image = self.prepare(box, painter, *details)
        size = self._thickness(box.width), self._thickness(box.height)
        self._add_image(image, *self.to_pixels(box.x, box.y), *size)

    def prepare(self, box: Box, painter: Painter, *details: Hashable) -> str:
        """Paints a sprite now, so that there is no wait when it is first shown."""
        size = self._thickness(box.width), self._thickness(box.height)
        return self._sprites.sprite(painter, *size, details)

    def text(
        self,
        at: Point,
        text: str,
        colour: str,
        align: Align = "centre",
        dot: float = 2,
        room: float = math.inf,
    ) -> None:
        """Pixel lettering, with the middle of its capitals at the height of `at`.

        To fit its room it grows smaller, and then narrower. Past that, or for a script that it
        lacks, the system's font is used.
        """
        if not text:
            return
        face = self._face(text, dot, room)
        if face is None:
            height = 9 * (min(dot, 2) if pixelfont.can_draw(text) else dot)
            self.label(at, text, colour, align, height, room)
            return
        self.texts.append(text)
        pixels, stroke = face
        width, rows = pixelfont.width(text, stroke), len(pixelfont.rows(text, stroke))
        x, y = self.to_pixels(*at)
        x -= int(width * _SHARE_BEFORE[align])
        y -= pixelfont.CAPITAL_HEIGHT * pixels // 2 + (rows - pixelfont.HEIGHT) * pixels
        image = self._sprites.text(text, pixels, stroke, colour)
        self._add_image(image, x, y, width, rows * pixels)

    def text_width(self, text: str, dot: float = 2, share: float = 1) -> float:
        """With letters of this share of their full width, which is at least a half."""
        if not pixelfont.can_draw(text):
            return self.label_width(text, 9 * dot)
        return pixelfont.width(text, max(2, math.ceil(2 * self._dot(dot) * share))) / self.scale

    def label(
        self,
        at: Point,
        text: str,
        colour: str,
        align: Align = "centre",
        height: float = 18,
        room: float = math.inf,
    ) -> None:
        """Text in the system's font. It shrinks to fit its room, and at last is cut short."""
        if room < math.inf:
            text, height = self._fitted(text, height, room)
        self.texts.append(text)
        font = self._screen.font(height * self.scale, bold=True)
        options = "-text", text, "-fill", colour, "-font", font, "-anchor", _ANCHORS[align]
        x, y = self.to_pixels(*at)
        self._items.append(("text", (x, y), options, (x, y, x, y)))

    def label_width(self, text: str, height: float = 18) -> float:
        return self._screen.measure(text, self._screen.font(height * self.scale, True)) / self.scale

    def _face(self, text: str, dot: float, room: float) -> tuple[int, int] | None:
        """The largest dot and stroke, in pixels, at which the pixel lettering fits."""
        if not pixelfont.can_draw(text):
            return None
        smallest = self._dot(min(dot, 2))
        faces = [(pixels, 2 * pixels) for pixels in range(self._dot(dot), smallest, -1)]
        faces += [(smallest, stroke) for stroke in pixelfont.strokes(smallest)]
        most = room * self.scale + 0.5
        return next((face for face in faces if pixelfont.width(text, face[1]) <= most), None)

    def _fitted(self, text: str, height: float, room: float) -> tuple[str, float]:
        key = text, height, room
        if key not in self._fits:
            if len(self._fits) > _MOST_FITS:
                self._fits.clear()
            text = text[:_LONGEST_LINE]
            while height > _SMALLEST_FONT and self.label_width(text, height) > room:
                height = max(_SMALLEST_FONT, height - 1)
            while len(text) > 2 and self.label_width(text, height) > room:
                text = text[:-2] + "…"
            self._fits[key] = text, height
        return self._fits[key]

    def _dot(self, size: float) -> int:
        # Rounded down, so that a text never outgrows the room that its design gives it. But in a
        # window forced a little too small, a tight fit reads better than half the size.
        return max(2 if size >= 2 and self.scale > 0.8 else 1, int(size * self.scale + 0.02))

    def _thickness(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def _corners(self, box: Box) -> tuple[int, int, int, int]:
        x, y, width, height = box
        scale, left, top = self.scale, self._left, self._top
        return (
            left + round(x * scale),
            top + round(y * scale),
            left + round((x + width) * scale),
            top + round((y + height) * scale),
        )

    def _add_shape(self, kind: str, points: Iterable[Point], options: tuple[Hashable, ...]) -> None:
        scale, left, top = self.scale, self._left, self._top
        flat: list[int] = []
        for x, y in points:
            flat += left + round(x * scale), top + round(y * scale)
        xs, ys = flat[::2], flat[1::2]
        self._items.append((kind, tuple(flat), options, (min(xs), min(ys), max(xs), max(ys))))

    def _add_image(self, image: str, x: int, y: int, width: int, height: int) -> None:
        options = "-image", image, "-anchor", "nw"
        self._items.append(("image", (x, y), options, (x, y, x + width, y + height)))
