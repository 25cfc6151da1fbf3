"""Dialogs. None waits in a loop of its own or grabs the mouse, so other windows go on."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from retrogames.core.game import COLLECTION
from retrogames.language import tr
from retrogames.ui.dialogs.theme import Tone, dressed_frame, palette_of, set_tone
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.look import INK, PAPER, Look, lighter
from retrogames.ui.drawing.screen import Screen
from retrogames.ui.input import keys

if TYPE_CHECKING:
    from retrogames.ui.window import Window

Actions = dict[str, Callable[[], object]]

_TEXT_WIDTH = 440
_EDITING = {"A": "<<SelectAll>>", "C": "<<Copy>>", "V": "<<Paste>>", "X": "<<Cut>>"}
_NO_GAME = Look(INK, lighter(INK, 0.1), PAPER, lambda scene, button: None, panel=lighter(INK, 0.1))


class _Frame:
    """A banner, a `body` to fill, and a row of buttons."""

    def __init__(self, screen: Screen, over: "Window | None", title: str, look: Look) -> None:
        self.pixels = screen.pixels
        self.palette = palette_of(look)
        self._screen, self._over = screen, over
        self._near = over.top if over else None
        game = over.GAME if over else COLLECTION
        self.top = screen.toplevel(game, title)
        self.top.configure(background=self.palette.ground)
        self.top.resizable(False, False)
        self.top.protocol("WM_DELETE_WINDOW", self.close)
        self.top.bind("<Escape>", lambda event: self.close())
        self.top.bind("<Control-KeyPress>", _edit)
        screen.set_icon(self.top, game)
        inside, margin = self._add_border(), self.pixels(16)
        self.heading = self._add_banner(inside, title, margin)
        self.body = ttk.Frame(inside, padding=margin)
        self._footer = ttk.Frame(inside, padding=(margin, 0, margin, margin))
        self._footer.pack(side="bottom", fill="x")
        self.body.pack(fill="both", expand=True)
        self.buttons: dict[str, ttk.Button] = {}

    def paragraph(self, text: str, tone: Tone = "") -> ttk.Label:
        label = ttk.Label(self.body, text=text, wraplength=self.pixels(_TEXT_WIDTH))
        set_tone(label, tone)
        if label.winfo_reqheight() > self._screen.room[1] / 2:
            label.configure(
                wraplength=min(2 * self.pixels(_TEXT_WIDTH), self._screen.room[0] * 3 // 4)
            )
        label.pack(anchor="w")
        return label

    def show(self, actions: Actions, focus: tk.Widget | None = None) -> None:
        """The first action is the default."""
        for place, (label, action) in enumerate(actions.items()):
            button = self.buttons[label] = ttk.Button(self._footer, text=label, command=action)
            set_tone(button, "" if place else "Default")
            button.pack(side="right", padx=(self.pixels(6), 0))
            button.lower()  # so that Tab goes from left to right
            button.bind("<Left>", partial(self._move_focus, place + 1))
            button.bind("<Right>", partial(self._move_focus, place - 1))
        default = next(iter(self.buttons.values()))

        def press(event: "tk.Event[tk.Misc]") -> None:
            (event.widget if isinstance(event.widget, ttk.Button) else default).invoke()

        self.top.bind("<Return>", press)
        self.top.bind("<KP_Enter>", press)
        self.top.minsize(self.pixels(340), 0)
        if self._over:
            self.top.transient(self._over.top)
        self._centre()
        self.top.deiconify()
        (focus or default).focus_set()

    def present(self) -> None:
        self.top.lift()
        (self.top.focus_lastfor() or self.top).focus_force()

    def close(self) -> None:
        self.top.destroy()

    def _add_border(self) -> tk.Frame:
        """Returns its inside."""
        palette, line = self.palette, self.pixels(2)
        frame = dressed_frame(self.top, self._screen, palette)
        frame.pack(fill="both", expand=True)
        if palette.border == "bevel":
            frame.configure(relief="raised", border=line)
        elif palette.border == "double":
            frame.configure(padx=2 * line, pady=2 * line)
            for colour in palette.faint, palette.ground, palette.faint:
                frame = tk.Frame(frame, background=colour, padx=line, pady=line)
                frame.pack(fill="both", expand=True)
        return frame

    def _add_banner(self, parent: tk.Frame, title: str, margin: int) -> tk.Label:
        ground, ink = self.palette.banner
        strip = tk.Frame(parent, background=ground, padx=margin, pady=self.pixels(10))
        strip.pack(fill="x")
        heading = tk.Label(strip, text=title, background=ground, foreground=ink, border=0)
        heading.pack(side="left")
        if title and pixelfont.can_draw(title):
            lettering = pixelfont.bitmap(title, self.pixels(2))
            self._lettering = tk.BitmapImage(master=self.top, data=lettering, foreground=ink)
            heading.configure(image=self._lettering)
        else:
            heading.configure(font=self._screen.font(self.pixels(22), bold=True), padx=0, pady=0)
        if self.palette.border == "bevel":
            strip.configure(relief="raised", border=self.pixels(2))
        elif self.palette.border == "double":
            tk.Frame(parent, background=self.palette.faint, height=self.pixels(2)).pack(fill="x")
        return heading

    def _move_focus(self, place: int, event: object) -> None:
        buttons = list(self.buttons.values())
        if 0 <= place < len(buttons) and buttons[place].instate(["!disabled"]):
            buttons[place].focus_set()

    def _centre(self) -> None:
        """On its window, or on the screen if there is none to be seen."""
        self.top.update_idletasks()
        width = max(self.top.winfo_reqwidth(), self.top.minsize()[0])
        height = self.top.winfo_reqheight()
        room = self._screen.room
        left, top, across, down = 0, 0, *room
        if (near := self._near) and near.winfo_viewable():
            left, top = near.winfo_rootx(), near.winfo_rooty()
            across, down = near.winfo_width(), near.winfo_height()
        x, y = left + (across - width) // 2, top + (down - height) // 3
        if 0 <= left < room[0]:  # else on a monitor whose bounds Tk does not know
            x, y = max(0, min(x, room[0] - width)), max(0, min(y, room[1] - height))
        self.top.geometry(f"+{x}+{y}")


def _edit(event: "tk.Event[tk.Misc]") -> None:
    """Tk's own Ctrl+V and its like work only on a Latin layout."""
    if action := _EDITING.get(keys.borrowed_letter(event.keysym, event.keycode) or ""):
        event.widget.event_generate(action)


class Dialog(_Frame):
    """Belongs to one window, which takes no play until it is closed."""

    def __init__(self, window: "Window", title: str) -> None:
        if window.dialog:
            window.dialog.close()
        super().__init__(window.screen, window, title, window.LOOK)
        self.window = window
        window.dialog = self

    def close(self) -> None:
        if self.window.dialog is self:
            self.window.dialog = None
            self.window.close_file_chooser()
            self.window.redraw()
            super().close()

    def _answer(self, action: Callable[[], object]) -> None:
        self.close()
        action()


class Message(Dialog):
    def __init__(self, window: "Window", title: str, text: str, answers: Actions, is_final: bool):
        """An answer that `is_final` cannot be undone, so Return does not give it."""
        super().__init__(window, title)
        self.text = text
        self.paragraph(text)
        actions: Actions = {label: partial(self._answer, run) for label, run in answers.items()}
        leave: Actions = {tr("Cancel") if answers else tr("OK"): self.close}
        self.show(leave | actions if is_final else actions | leave)


class Choice(Dialog):
    """Its answers stand one below another, in their order."""

    def __init__(self, window: "Window", title: str, text: str, answers: Actions) -> None:
        super().__init__(window, title)
        self.paragraph(text)
        buttons = {
            label: ttk.Button(self.body, text=label, command=partial(self._answer, action))
            for label, action in answers.items()
        }
        for button in buttons.values():
            button.pack(fill="x", pady=(self.pixels(8), 0))
        self.show({tr("Cancel"): self.close}, focus=next(iter(buttons.values())))
        self.buttons |= buttons


class Notice(_Frame):
    """Trouble that concerns the whole program. It belongs to no window, and blocks none."""

    def __init__(
        self,
        screen: Screen,
        title: str,
        text: str,
        on_close: Callable[[], None],
        near: "Window | None",
    ) -> None:
        super().__init__(screen, None, title, near.LOOK if near else _NO_GAME)
        self._near = near.top if near else None
        self._on_close = on_close
        self.label = self.paragraph(text)
        self.show({tr("OK"): self.close})

    def show_instead(self, text: str) -> None:
        self.label.configure(text=text)

    def close(self) -> None:
        super().close()
        self._on_close()
