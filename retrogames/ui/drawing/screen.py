"""This screen: how large things should be on it, and the size of each window."""

import math
import tkinter as tk
from tkinter import font

from retrogames.core.game import Game
from retrogames.language import tr
from retrogames.storage.fields import optional, read_number
from retrogames.storage.settings import Settings
from retrogames.ui.input.commands import Command

_USUAL_LINE_HEIGHT = 16  # of the default font, at 96 dots an inch
_RESERVED = 16, 104  # for the window's frame and menu bar, and the desktop's panels
_USUAL_ZOOM = 1.2  # a design's own size is the smallest at which its lettering fits
_ZOOM_STEP = 1.25


class Screen:
    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        self._icons: dict[Game, list[tk.PhotoImage]] = {}
        self.system = str(root.tk.call("tk", "windowingsystem"))  # x11, win32 or aqua
        default = font.nametofont("TkDefaultFont", root)
        self.family = str(default.actual("family"))
        self._font_size = int(default.cget("size"))
        self.line_height = default.metrics("linespace")
        # Xft.dpi enlarges the fonts but not "tk scaling", so the font is the honest guide.
        self.scale = max(1.0, math.floor(4 * self.line_height / _USUAL_LINE_HEIGHT + 0.3) / 4)

    def toplevel(self, game: Game, title: str) -> tk.Toplevel:
        """Hidden, so that an error on the way leaves no blank window."""
        top = tk.Toplevel(self.root, class_=game.window_class)
        top.withdraw()
        top.title(title)
        return top

    def set_icon(self, top: tk.Toplevel, game: Game) -> None:
        if game not in self._icons:
            # Read by Python: in the C locale, Tk cannot open a path with accents.
            files = map(game.icon, (128, 48))
            self._icons[game] = [
                tk.PhotoImage(master=self.root, data=file.read_bytes()) for file in files
            ]
        top.iconphoto(False, *self._icons[game])

    def pixels(self, length: float) -> int:
        return round(length * self.scale)

    def font(self, line_height: float, bold: bool = False) -> tuple[str, int, str]:
        """The default font at about this many pixels a line.

        Sized by proportion, because Xft.dpi also scales a size that is given in pixels.
        """
        size = round(self._font_size * line_height / self.line_height)
        return self.family, size or 1, "bold" if bold else "normal"

    def measure(self, text: str, font: tuple[str, int, str]) -> int:
        return int(self.root.tk.call("font", "measure", font, text))

    @property
    def room(self) -> tuple[int, int]:
        return (
            self.root.winfo_screenwidth() - self.pixels(_RESERVED[0]),
            self.root.winfo_screenheight() - self.pixels(_RESERVED[1]),
        )

    def fitted(self, width: float, height: float) -> tuple[int, int]:
        """A size in design units as pixels, shrunk in proportion if the screen is too small."""
        room = self.room
        scale = min(self.scale, room[0] / width, room[1] / height)
        return round(width * scale), round(height * scale)


def _read_size(value: str) -> tuple[int, int]:
    width, height = (read_number(part, range(1, 100_000)) for part in value.lower().split("x"))
    return width, height


class Sizing:
    """A window's size: remembered, zoomable, and never larger than the screen.

    It is stored in design units, so that it suits another screen as well.
    """

    def __init__(
        self, top: tk.Toplevel, screen: Screen, settings: Settings, key: str, size: tuple[int, int]
    ) -> None:
        self._top, self._screen, self._settings = top, screen, settings
        self._field = optional("windows", key, _read_size, lambda size: f"{size[0]}x{size[1]}")
        self._smallest = size
        self._usual = size[0] * _USUAL_ZOOM, size[1] * _USUAL_ZOOM
        width, height = screen.fitted(*size)
        # On X11 the window manager's minimum includes the menu bar, though "wm geometry" does not.
        menu_bar = screen.line_height + screen.pixels(14) if screen.system == "x11" else 0
        top.minsize(width, height + menu_bar)
        self.pixels = self._resize(*(settings[self._field] or self._usual))

    def commands(self) -> list[Command]:
        return [
            Command(tr("Zoom in"), lambda: self._zoom(_ZOOM_STEP), ["Ctrl++", "Ctrl+="]),
            Command(tr("Zoom out"), lambda: self._zoom(1 / _ZOOM_STEP), ["Ctrl+-"]),
            Command(tr("Normal size"), lambda: self._resize(*self._usual), ["Ctrl+0"]),
        ]

    def note(self, width: int, height: int) -> None:
        if (width, height) != self.pixels:
            self.pixels = width, height
            if not self._is_maximised():
                scale = self._screen.scale
                self._settings[self._field] = round(width / scale), round(height / scale)

    def _zoom(self, factor: float) -> None:
        factor /= self._screen.scale
        self._resize(self.pixels[0] * factor, self.pixels[1] * factor)

    def _resize(self, width: float, height: float) -> tuple[int, int]:
        size = self._screen.fitted(max(width, self._smallest[0]), max(height, self._smallest[1]))
        self._top.geometry(f"{size[0]}x{size[1]}")
        return size

    def _is_maximised(self) -> bool:
        if self._screen.system == "x11":
            return self._top.getboolean(self._top.tk.call("wm", "attributes", self._top, "-zoomed"))
        return self._top.state() == "zoomed"
