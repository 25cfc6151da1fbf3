"""Turns Tk's key events into a view's keys, a window's commands, and Tab between buttons."""

import tkinter as tk
from typing import TYPE_CHECKING

from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene, Zone
from retrogames.ui.input import keys

if TYPE_CHECKING:
    from retrogames.ui.window import Window


class Keyboard:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.repeats = keys.RepeatDetector()
        window.canvas.bind("<KeyPress>", self._press)
        window.canvas.bind("<Button-1>", lambda event: window.tabbing.leave(), add=True)
        window.canvas.bind("<KeyRelease>", self._release)

    def _press(self, event: "tk.Event[tk.Canvas]") -> None:
        window = self._window
        name = keys.key_name(event.keysym, int(event.state), event.keycode)
        if name is None or name == "F10":  # F10 opens the menus
            return
        if (name == "Shift" and not window.view.HEARS_SHIFT) or window.on_secret_key(name):
            return
        code = keys.physical(event.keycode)
        key = keys.Key(name, code, self.repeats.press(code, event.time), keys.label(event.keysym))
        if key.is_repeat and name != "Tab" and not window.view.hears_repeat(key):
            return
        window.redraw()
        command = next((command for command in window.all_commands if name in command.keys), None)
        if command is window.quit:
            command.run()
        elif not window.takes_input():
            return
        elif name == "Tab":
            window.tabbing.step(-1 if keys.is_shifted(int(event.state)) else 1)
        elif name == "Return" and (zone := window.tabbing.marked):
            zone.action()
        else:
            if name != "Shift":  # it may be on its way to Shift+Tab
                window.tabbing.leave()
            if not window.view.on_key(key) and command:
                window.perform(command)

    def _release(self, event: "tk.Event[tk.Canvas]") -> None:
        code = keys.physical(event.keycode)
        self.repeats.release(code, event.time)
        if keys.label(event.keysym) != "Shift" or self._window.view.HEARS_SHIFT:
            self._window.view.on_key_up(code)


class Tabbing:
    """Tab leads a mark from button to button on a canvas, and Return presses the marked one.

    Any other key or a click takes the mark away, so Return belongs to the game at all other times.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._box: Box | None = None

    @property
    def marked(self) -> Zone | None:
        return next((zone for zone in self._stops() if zone.box == self._box), None)

    def step(self, step: int) -> None:
        boxes = [zone.box for zone in self._stops()]
        here = boxes.index(self._box) if self._box in boxes else min(0, -step)
        self._box = boxes[(here + step) % len(boxes)] if boxes else None

    def leave(self) -> None:
        self._box = None

    def draw(self) -> None:
        """In black and white, so that it shows on any colour."""
        if self._box and (zone := self.marked):
            self._scene.frame(zone.box.inset(-4), "#000000", 7)
            self._scene.frame(zone.box.inset(-2), "#ffffff", 3)

    def _stops(self) -> list[Zone]:
        """Of buttons that a card has been drawn over, none."""
        zones = self._scene.zones
        return [
            zone
            for depth, zone in enumerate(zones)
            if zone.is_stop and not any(over.box.covers(zone.box) for over in zones[depth + 1 :])
        ]
