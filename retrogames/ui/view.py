"""What fills a window: a picture, and the answers to input.

A game imports from here all the names in which a view is written.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from retrogames.language import tr
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key

if TYPE_CHECKING:
    from retrogames.ui.window import Window

__all__ = ["Box", "Grid", "Illustration", "Key", "Keys", "Page", "Point", "Scene", "View", "prose"]

W = TypeVar("W", bound="Window")
Keys = Mapping[str, Callable[[], object]]  # by a key's name, or by several parted by spaces


class Illustration(NamedTuple):
    """A picture on the help page, drawn on the window's background by the game's own art."""

    after: int  # this many paragraphs of the rules
    height: int  # in design units. It is 520 wide
    draw: Callable[[Scene, Box], None]


class View:
    """All is optional but `draw`. Points are in design units. A redraw follows each call."""

    HEARS_SHIFT = False  # as a key of its own, named "Shift"

    def draw(self, scene: Scene) -> None:
        raise NotImplementedError

    def interrupt(self) -> bool:
        """Called before any click or key. Return True to swallow it, as when it ends a show."""
        return False

    def hears_repeat(self, key: Key) -> bool:
        """Of a key that is held."""
        return key.is_for_holding

    def on_key(self, key: Key) -> bool:
        """Return True if the key was used; otherwise it may be a command's shortcut."""
        return False

    def on_key_up(self, code: int) -> None: ...

    def on_press(self, point: Point) -> None:
        """The left button went down outside every button and zone."""

    def on_drag(self, start: Point, point: Point) -> None:
        """Follows `on_press`, and each motion until the release."""

    def on_release(self, point: Point) -> None: ...

    def on_motion(self, point: Point) -> None: ...

    def on_right_click(self, point: Point) -> None: ...

    def on_wheel(self, point: Point, down: int) -> None:
        """One notch: 1 towards the player, -1 away."""


class Page(View, Generic[W]):
    """A further screen of a window, for `look_at`. Escape presses its `back`."""

    def __init__(self, window: W, leave: Callable[[], object] | None = None) -> None:
        self.window = window
        self.back = Command(tr("Back"), leave or window.look_at)

    def keys(self) -> Keys:
        return {}

    def on_arrow(self, down: int, right: int) -> None: ...

    def on_page(self, down: int) -> None:
        """PageDown, PageUp or the wheel."""

    def on_wheel(self, point: Point, down: int) -> None:
        self.on_page(down)

    def on_key(self, key: Key) -> bool:
        if key.direction:
            self.on_arrow(*key.direction)
            return True
        keys: Keys = {
            "Escape": self.back.run,
            "PageUp": partial(self.on_page, -1),
            "PageDown": partial(self.on_page, 1),
            **self.keys(),
        }
        for names, action in keys.items():
            if key.name in names.split():
                action()
                return True
        return False
