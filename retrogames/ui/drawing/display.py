"""What a Scene keeps on its Canvas between frames: the items, and the images that they show."""

import tkinter as tk
from bisect import bisect
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING

from retrogames.ui.drawing import pixelfont

if TYPE_CHECKING:
    from PIL.Image import Image


Bounds = tuple[int, int, int, int]  # left, top, right, bottom, in pixels
# The kind of canvas item, its coordinates, its options as Tk takes them, and what it covers.
Item = tuple[str, tuple[int, ...], tuple[Hashable, ...], Bounds]
# Called as painter(width, height, *details). The result is opaque: Tk blends alpha very slowly.
# A painter imports Pillow itself, so that its window is on the screen before that wait.
Painter = Callable[..., "Image"]


_PATCH_COST = 150_000  # repainting once more costs about as much as this many pixels
_MOST_SPRITES = 72  # the 63 tiles of the largest sliding puzzle must outlast a pause
_MOST_TEXTS = 200


class Display:
    """Brings a Canvas into line with a list of items, touching only what changed."""

    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._depths: dict[Item, int] = {}
        self._identities: dict[Item, int] = {}

    def show(self, items: Iterable[Item]) -> None:
        """Later items lie on top."""
        wanted = list(dict.fromkeys(items))
        old_depths, self._depths = self._depths, {item: at for at, item in enumerate(wanted)}
        changed = [item for item in old_depths if item not in self._depths]
        staying = _longest_rise([old_depths[item] for item in wanted if item in old_depths])
        for item in wanted:
            depth = old_depths.get(item)
            if depth not in staying:
                changed.append(item)
                if depth is not None:  # it has changed places with others
                    self._canvas.delete(self._identities.pop(item))

        # A Canvas repaints one rectangle round all that changed. On a large screen, a counter in
        # one corner and a move in another would repaint everything between them.
        for number, patch in enumerate(_patches(changed) if old_depths else [changed]):
            if number:
                self._canvas.update_idletasks()
            for item in patch:
                if item in self._depths:
                    self._create(item, wanted)
                else:
                    self._canvas.delete(self._identities.pop(item))

    def _create(self, item: Item, wanted: list[Item]) -> None:
        call, path = self._canvas.tk.call, str(self._canvas)
        kind, coordinates, options, _ = item
        identity = int(call(path, "create", kind, coordinates, *options))
        earlier = (wanted[depth] for depth in range(self._depths[item] - 1, -1, -1))
        below = next(filter(None, map(self._identities.get, earlier)), None)
        if below is None:
            call(path, "lower", identity)
        else:
            call(path, "raise", identity, below)
        self._identities[item] = identity


def _longest_rise(depths: list[int]) -> set[int]:
    """The most items that are already in the right order among themselves."""
    if depths == sorted(depths):
        return set(depths)
    ends: list[int] = []  # for each length, the lowest depth at which a rise that long ends
    before: dict[int, int | None] = {}
    for depth in depths:
        length = bisect(ends, depth)
        before[depth] = ends[length - 1] if length else None
        ends[length : length + 1] = [depth]
    rise = [ends[-1]]
    while (earlier := before[rise[-1]]) is not None:
        rise.append(earlier)
    return set(rise)


def _patches(items: list[Item]) -> list[list[Item]]:
    """Groups of items that lie near enough together to be repainted at once."""
    patches: list[tuple[Bounds, list[Item]]] = []
    for item in items:
        bounds, members = item[3], [item]
        for other in patches[::-1]:
            both = _union(bounds, other[0])
            if _area(both) <= _area(bounds) + _area(other[0]) + _PATCH_COST:
                patches.remove(other)
                bounds, members = both, other[1] + members
        patches.append((bounds, members))
    return [members for _, members in patches]


def _union(one: Bounds, other: Bounds) -> Bounds:
    return (
        min(one[0], other[0]),
        min(one[1], other[1]),
        max(one[2], other[2]),
        max(one[3], other[3]),
    )


def _area(bounds: Bounds) -> int:
    return (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])


class Sprites:
    """Tk images for the present size of a window, made once and freed when no longer wanted."""

    def __init__(self, canvas: tk.Canvas) -> None:
        self._canvas = canvas
        self._sprites: dict[Hashable, tuple[tk.PhotoImage, int]] = {}
        self._texts: dict[Hashable, tk.BitmapImage] = {}
        self._in_use: set[Hashable] = set()

    def sprite(
        self, painter: Painter, width: int, height: int, details: tuple[Hashable, ...]
    ) -> str:
        key = painter, width, height, details
        self._in_use.add(key)
        if key not in self._sprites:
            image = photo(self._canvas, painter(width, height, *details))
            # Tk drops its screen-ready copy of an image that no item uses, and redoing it is slow.
            keeper = self._canvas.create_image(0, 0, image=image, state="hidden")
            self._sprites[key] = image, keeper
        return str(self._sprites[key][0])

    def text(self, text: str, dot: int, stroke: int, colour: str) -> str:
        key = text, (dot, stroke), colour
        self._in_use.add(key)
        if key not in self._texts:
            data = pixelfont.bitmap(text, dot, stroke)
            self._texts[key] = tk.BitmapImage(master=self._canvas, data=data, foreground=colour)
        return str(self._texts[key])

    def end_frame(self, forget_unused: bool = False) -> None:
        """Frees the oldest images beyond the limits, but none that this frame asked for."""
        for key in self._surplus(list(self._sprites), 0 if forget_unused else _MOST_SPRITES):
            self._canvas.delete(self._sprites.pop(key)[1])
        for key in self._surplus(list(self._texts), 0 if forget_unused else _MOST_TEXTS):
            del self._texts[key]
        self._in_use.clear()

    def _surplus(self, keys: list[Hashable], limit: int) -> list[Hashable]:
        if len(keys) <= limit:
            return []
        return [key for key in keys if key not in self._in_use][: len(keys) - limit]


def photo(master: tk.Misc, image: "Image") -> tk.PhotoImage:
    """By way of PPM, which needs no encoder, and works where Pillow's ImageTk does not."""
    data = b"P6 %d %d 255\n" % image.size + image.convert("RGB").tobytes()
    made = tk.PhotoImage(master=master)
    master.tk.call(made, "put", data, "-format", "ppm")  # as an option, Tk would keep the data too
    return made
