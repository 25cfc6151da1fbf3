"""Plays a real window through Tk events, as a person would through mouse and keyboard."""

import _tkinter
import time
import tkinter as tk
from pathlib import Path

from retrogames.language import tr
from retrogames.ui.drawing.geometry import Box
from tests.screens import IS_WINE, on_linux, until

# Windows has no KP_ names. The keypad sends these codes, and the like keys beside it a flag too.
_BESIDE_THE_KEYPAD = "Prior", "Next", "End", "Home", "Left", "Up", "Right", "Down"
_WINDOWS_KEYPAD = {
    **{f"KP_{digit}": 0x60 + digit for digit in range(10)},
    **{f"KP_{name}": code for code, name in enumerate(_BESIDE_THE_KEYPAD, start=0x21)},
    "KP_Enter": 0x0D,
    "KP_Add": 0x6B,
    "KP_Subtract": 0x6D,
}


class Player:
    def __init__(self, window, errors):
        self.window = window
        self.root = window.app.root
        self._errors = errors
        until(window.canvas.winfo_viewable, self.settle)
        self.wait(lambda: window.has_focus or window.dialog or window.app.notices)  # by itself
        self.wait(lambda: not window.timers.is_running("resize"))

    def settle(self):
        if IS_WINE:
            # Where a frame is slow the next is always due, and update would sit an animation out.
            self._handle_all_but_timers()
            self.root.tk.dooneevent(_tkinter.TIMER_EVENTS | _tkinter.DONT_WAIT)
            self._handle_all_but_timers()
        else:
            self.root.update()
        if self._errors:
            raise self._errors.pop(0)

    def _handle_all_but_timers(self):
        kinds = _tkinter.WINDOW_EVENTS | _tkinter.IDLE_EVENTS
        while self.root.tk.dooneevent(kinds | _tkinter.DONT_WAIT):
            pass

    def wait(self, condition):
        value = until(condition, self.settle)
        self.settle()
        return value

    def idle(self, seconds):
        end = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > end)

    def focus(self):
        """As by a click on the title bar, which says nothing of the canvas."""

        def has_focus():
            (self.window.top.focus_lastfor() or self.window.top).focus_force()
            self.root.update()
            return self.window.has_focus

        self.wait(has_focus)

    @property
    def text(self):
        """All the words on the canvas."""
        self.settle()
        return "\n".join(self.window.scene.texts)

    def reads_after(self, label):
        lines = self.text.split("\n")
        return lines[lines.index(label) + 1]

    def wait_for_text(self, words):
        self.wait(lambda: words in self.text)

    def pixels(self, target):
        """`target` is a zone's name, a box, or a point in design units."""
        if isinstance(target, str):
            self.settle()
            target = {zone.name: zone.box for zone in self.window.scene.zones}[target]
        return self.window.scene.to_pixels(*(target.centre if isinstance(target, Box) else target))

    def mouse(self, sequence, target):
        x, y = self.pixels(target)
        self.window.canvas.event_generate(sequence, x=x, y=y)
        self.settle()

    def move(self, target):
        self.mouse("<Motion>", target)

    def click(self, target, button=1):
        point = self.window.scene.to_design(*self.pixels(target))
        for sequence in "<Motion>", f"<Button-{button}>", f"<ButtonRelease-{button}>":
            self.mouse(sequence, point)

    def wheel(self, target, down):
        """Turns the wheel by unhurried notches: towards the player if `down` is positive."""
        x, y = self.pixels(target)
        for _ in range(abs(down)):
            if self.window.screen.system == "x11" and tk.TkVersion < 8.7:
                self.window.canvas.event_generate(f"<Button-{5 if down > 0 else 4}>", x=x, y=y)
            else:
                delta = -120 if down > 0 else 120
                self.window.canvas.event_generate("<MouseWheel>", x=x, y=y, delta=delta)
            self.settle()

    def drag(self, start, *path):
        self.move(start)
        self.mouse("<Button-1>", start)
        for target in path:
            self.move(target)
        self.mouse("<ButtonRelease-1>", path[-1])

    def keys(self, *names):
        """Named as Tk does: "Left", "plus", "Control-z"."""
        for name in names:
            self.burst(name)

    def burst(self, *names):
        """Keys so quick that no timer or search gets a turn between them."""
        if not self.window.has_focus and not self.window.dialog:
            self.focus()
        for name in names:
            *modifiers, keysym = name.split("-")
            key, options = [keysym], {}
            if self.window.screen.system == "win32":
                if keysym in _WINDOWS_KEYPAD:
                    key, options = [], {"keycode": _WINDOWS_KEYPAD[keysym]}
                elif keysym in _BESIDE_THE_KEYPAD:
                    modifiers.append("Extended")
            for kind in "KeyPress", "KeyRelease":
                if self.window.is_open:
                    sequence = "-".join([*modifiers, kind, *key])
                    self.window.canvas.event_generate(f"<{sequence}>", **options)
        self.settle()

    def really(self, *words):
        """Has xdotool work the X server's own keyboard, whose held keys repeat."""
        on_linux("xdotool", *words, meanwhile=self.settle)
        self.idle(0.03)

    def menu_item(self, *labels):
        menu = self.window.menu_bar.menu
        for label in labels:
            parent = menu
            self.root.tk.eval(str(menu.cget("postcommand")))
            index = next(
                index
                for index in range(menu.index("end") + 1)
                if menu.type(index) != "separator" and menu.entrycget(index, "label") == label
            )
            if menu.type(index) == "cascade":
                menu = self.root.nametowidget(str(menu.entrycget(index, "menu")))
        return parent, index

    def menu(self, *labels):
        menu, index = self.menu_item(*labels)
        menu.invoke(index)
        self.settle()

    def prefer(self, label):
        """Clicks that control in Preferences, and closes the dialog."""
        self.menu(tr("Edit"), tr("Preferences…"))
        dialog = self.wait_for_dialog()
        dialog.controls[label].invoke()
        self.settle()
        if self.window.dialog is dialog:
            self.answer(tr("Close"))

    def is_enabled(self, *labels):
        menu, index = self.menu_item(*labels)
        return menu.entrycget(index, "state") != "disabled"

    def wait_for_dialog(self):
        dialog = self.wait(lambda: self.window.dialog)
        self.wait(dialog.top.winfo_viewable)
        return dialog

    def answer(self, label):
        """Clicks a button of the open dialog, and returns what the dialog said."""
        dialog = self.wait_for_dialog()
        said = getattr(dialog, "text", None)
        for sequence in "<Enter>", "<Button-1>", "<ButtonRelease-1>":
            dialog.buttons[label].event_generate(sequence, x=5, y=5)
        self.settle()
        if not self.window.dialog and self.window.is_open:
            self.idle(0.03)  # for the window manager to hand the focus back
        return said

    def will_choose_file(self, path: Path):
        """Types the path into Tk's own file dialog, when that next appears."""
        if self.window.screen.system == "win32":
            self._stand_in_for_chooser(path)
            return
        parent = self.window.dialog.top if self.window.dialog else self.window.top
        controls = f"{parent}.__tk_filedialog.contents.f2"
        call = self.root.tk.call

        def fill_in():
            if not (call("winfo", "exists", controls) and call("grab", "current")):
                self.root.after(10, fill_in)
                return
            call(f"{controls}.ent", "delete", 0, "end")
            call(f"{controls}.ent", "insert", 0, str(path))
            call(f"{controls}.ok", "invoke")

        self.root.after(10, fill_in)

    def _stand_in_for_chooser(self, path):
        """Tk cannot reach into the system's dialog. test_windows.py types into the real one."""
        names = "tk_getOpenFile", "tk_getSaveFile"

        def choose(*options):
            for name in names:
                self.root.tk.deletecommand(name)
                self.root.tk.call("rename", f"real_{name}", name)
            return path.as_posix()

        for name in names:
            self.root.tk.call("rename", name, f"real_{name}")
            self.root.tk.createcommand(name, choose)

    def copy(self, text):
        self.root.clipboard_clear()
        self.root.clipboard_append(text)

    def close(self):
        """By the window manager's close button."""
        self.root.tk.eval(self.window.top.protocol("WM_DELETE_WINDOW"))
        self.settle()
