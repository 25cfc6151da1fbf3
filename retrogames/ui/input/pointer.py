"""Turns Tk's mouse events into clicks on zones, steps of the wheel, and calls on the view."""

import math
import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Zone
from retrogames.ui.input.keys import is_shifted

if TYPE_CHECKING:
    from retrogames.ui.window import Window

_NOWHERE = -1e6, -1e6
_SWIPE_PIXELS = 40
_DOUBLE_CLICK_MILLISECONDS = 400
NOTCH = 120

# Milliseconds of quiet that end a gesture. A trackpad's glide thins out towards its end.
_WHEEL_PAUSE, _TRACKPAD_PAUSE = 80, 200
_QUICK_NOTCHES = 3  # X11 passes a trackpad off as a wheel that is spun very fast
_MILLISECONDS_A_STEP = 600  # for a gesture that goes on and on


class Click(NamedTuple):
    milliseconds: int  # zero for a synthetic event
    on_screen: tuple[int, int]
    button: Box | None

    def is_stray_double_of(self, first: "Click") -> bool:
        """The first click opened a game or a screen, and this one would land in it."""
        return (
            0 < self.milliseconds - first.milliseconds < _DOUBLE_CLICK_MILLISECONDS
            and math.dist(self.on_screen, first.on_screen) < 5
            and first.button not in (None, self.button)
        )


class Pointer:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._armed: Zone | None = None
        self._wheel = Wheel()
        self.point: Point = _NOWHERE
        self._drag_start: Point | None = None
        self._bind("<Button-1>", self._press)
        self._bind("<ButtonRelease-1>", self._release)
        self._bind("<Motion>", self._move)
        self._bind("<Leave>", self._leave)
        self._bind("<<ContextMenu>>", self._right_click)
        system, is_old_tk = window.screen.system, tk.TkVersion < 8.7
        notch = 1 if system == "aqua" and is_old_tk else NOTCH
        self._bind("<MouseWheel>", lambda event: self._roll(event, event.delta, notch))
        if system == "aqua":
            self._bind("<Control-Button-1>", self._right_click)
        if system == "x11" and is_old_tk:
            self._bind("<Button-4>", lambda event: self._roll(event, NOTCH))
            self._bind("<Button-5>", lambda event: self._roll(event, -NOTCH))
        if not is_old_tk:
            self._bind("<TouchpadScroll>", self._swipe)

    @property
    def is_dragging(self) -> bool:
        return self._drag_start is not None

    def is_over(self, box: Box) -> bool:
        return box.holds(self.point) and not self.is_dragging and not self._window.dialog

    def is_pressing(self, box: Box) -> bool:
        return self._armed is not None and self._armed.box == box and box.holds(self.point)

    def _bind(self, sequence: str, handler: Callable[["tk.Event[tk.Canvas]"], None]) -> None:
        def handle(event: "tk.Event[tk.Canvas]") -> None:
            self.point = self._window.scene.to_design(event.x, event.y)
            self._window.redraw()
            handler(event)

        self._window.canvas.bind(sequence, handle)

    def _press(self, event: "tk.Event[tk.Canvas]") -> None:
        window, zone = self._window, self._window.scene.zone_at(self.point)
        click = Click(event.time, (event.x_root, event.y_root), zone.box if zone else None)
        last, window.app.last_click = window.app.last_click, click
        if not (last and click.is_stray_double_of(last)) and window.takes_input():
            window.canvas.focus_set()
            self._armed, self._drag_start = zone, None if zone else self.point
            if not zone:
                window.view.on_press(self.point)
                window.view.on_drag(self.point, self.point)

    def _release(self, event: object) -> None:
        armed, self._armed = self._armed, None
        if self._drag_start:
            self._drag_start = None
            self._window.view.on_release(self.point)
        elif armed and (zone := self._window.scene.zone_at(self.point)) and zone.box == armed.box:
            zone.action()

    def _move(self, event: object) -> None:
        if not self._window.dialog:
            self._window.view.on_motion(self.point)
            if self._drag_start:
                self._window.view.on_drag(self._drag_start, self.point)

    def _leave(self, event: object) -> None:
        if not self._drag_start:
            self.point = _NOWHERE
            self._move(event)

    def _right_click(self, event: object) -> None:
        if self._window.takes_input():
            self._window.view.on_right_click(self.point)

    def _roll(self, event: "tk.Event[tk.Canvas]", delta: int, notch: int = NOTCH) -> None:
        is_sideways = is_shifted(int(event.state))  # which is how Tk reports it
        if is_sideways or not delta or self._window.dialog:
            return
        if down := self._wheel.roll(delta, event.time, notch):
            self._window.view.on_wheel(self.point, down)

    def _swipe(self, event: "tk.Event[tk.Canvas]") -> None:
        """Tk 9 packs two signed distances, in pixels, into the halves of the delta."""
        across, along = (
            (half + 2**15) % 2**16 - 2**15 for half in (event.delta >> 16, event.delta)
        )
        if abs(along) > abs(across):
            self._roll(event, along, _SWIPE_PIXELS)


class Wheel:
    """Turns scrolling into steps: one for a notch, and one or a few for a whole gesture."""

    def __init__(self) -> None:
        self._began = self._latest = 0
        self._travel = self._steps = 0

    def roll(self, delta: int, milliseconds: int, notch: int = NOTCH) -> int:
        """1 for a step towards the player, -1 for one away, and otherwise 0."""
        is_wheel = delta % NOTCH == 0
        pause = _WHEEL_PAUSE if is_wheel else _TRACKPAD_PAUSE
        goes_on = milliseconds != 0 and 0 <= milliseconds - self._latest < pause  # 0 is synthetic
        if not goes_on:
            self._began, self._steps = milliseconds, 0
        self._latest = milliseconds
        self._travel = delta + (self._travel if self._travel * delta >= 0 else 0)
        if abs(self._travel) < notch:
            return 0
        travel, self._travel = self._travel, 0
        earned = (milliseconds - self._began) // _MILLISECONDS_A_STEP
        if self._steps >= (_QUICK_NOTCHES if is_wheel else 1) + earned:
            return 0
        self._steps += 1
        return -1 if travel > 0 else 1
