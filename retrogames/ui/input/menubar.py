"""Tk menus, built from a window's commands. There are no submenus."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from retrogames.ui.drawing.look import FAINT_INK, FIELD, INK, PAPER, Look
from retrogames.ui.drawing.screen import Screen
from retrogames.ui.input import keys
from retrogames.ui.input.commands import Command, Menu
from retrogames.ui.timers import Timers

_WATCH_SECONDS = 0.1
# Tk shows copies of our menus, which only the class hears. Their names begin with their window's.
_TELL_ITS_WINDOW = "event generate .[lindex [split %W .] 1] <<MenuActivity>>"
_MARK_SIZE = 24  # an item has no padding to set, so the picture props it apart from the next
_CHECK_INDENT = 3  # pixels that Tk puts before an item that can be checked


class MenuBar:
    def __init__(
        self,
        top: tk.Toplevel,
        screen: Screen,
        look: Look,
        menus: Sequence[Menu],
        perform: Callable[[Command], None],
    ) -> None:
        self._screen, self._perform = screen, perform
        self.is_open = False  # known only of the system's own menus
        self._menu_style: dict[str, Any] = {}
        self._letters: dict[tk.Menu, dict[str, str]] = {}  # the underlined ones, by their keys
        self._is_native = screen.system != "x11"
        if not self._is_native:
            self._menu_style = {
                "background": PAPER,
                "foreground": INK,
                "disabledforeground": FAINT_INK,
                "activebackground": look.banner,
                "activeforeground": look.banner_text,
                "activeborderwidth": 0,
                "borderwidth": 1,
            }
        self.menu = self._new_menu(top)
        if not self._is_native:
            top.bind(
                "<Alt-KeyPress>", partial(self._follow_letter, "::tk::TraverseToMenu", self.menu)
            )
        for label, entries in menus:
            self._add_menu(label, entries)
        top.configure(menu=self.menu)

    def watch(self, timers: Timers, on_change: Callable[[], None]) -> None:
        """Keeps `is_open` true to the menus of Windows and macOS, which leave the focus alone."""

        def look(event: object = None) -> None:
            is_open = any(self._lit_menus(str(self.menu.master)))
            if is_open:
                timers.start("menu", _WATCH_SECONDS, look)  # macOS does not say when one closes
            if is_open != self.is_open:
                self.is_open = is_open
                on_change()

        if self._is_native:
            self.menu.bind_class("Menu", "<<MenuSelect>>", _TELL_ITS_WINDOW)
            self.menu.master.bind("<<MenuActivity>>", look)

    def _lit_menus(self, parent: str) -> Iterator[str]:
        call = self.menu.tk.call
        for child in map(str, self.menu.tk.splitlist(call("winfo", "children", parent))):
            if str(call("winfo", "class", child)) == "Menu":
                if str(call(child, "index", "active")).isdigit():
                    yield child
                yield from self._lit_menus(child)

    def _choose(self, command: Command) -> None:
        if self._is_native:  # Tk for Windows lights the title of the closed menu, and leaves it lit
            for menu in self._lit_menus(str(self.menu.master)):
                self.menu.tk.call(menu, "activate", "none")
        self._perform(command)

    def _follow_letter(self, traverse: str, menu: tk.Menu, event: "tk.Event[Any]") -> str | None:
        """Tk looks for the letter that a key types, but the labels may be in another script."""
        letters = self._letters[menu]
        for key in keys.menu_keys(event.char, event.keysym, event.keycode):
            if key in letters:
                menu.tk.call(traverse, event.widget, letters[key])
                return "break"
        return None

    def _new_menu(self, parent: tk.Misc) -> tk.Menu:
        menu = tk.Menu(parent, tearoff=False, **self._menu_style)
        self._letters[menu] = {}
        if not self._is_native:
            menu.bind("<KeyPress>", partial(self._follow_letter, "::tk::TraverseWithinMenu", menu))
        return menu

    def _add_menu(self, label: str, commands: Sequence[Command | None]) -> None:
        menu = self._new_menu(self.menu)
        ticks: dict[int, tk.BooleanVar] = {}  # by the index of the item

        def fill() -> None:
            for index, command in enumerate(commands):
                if command is None:
                    menu.add_separator()
                elif command.checked is None:
                    menu.add_command(**self._item(menu, command))
                else:
                    ticks[index] = tk.BooleanVar(menu)
                    menu.add_checkbutton(**self._item(menu, command), variable=ticks[index])

        def refresh() -> None:
            if menu.index("end") is None:  # not before, so that the window opens sooner
                fill()
            for index, command in enumerate(commands):
                if command:
                    menu.entryconfigure(index, state="normal" if command.enabled() else "disabled")
                    if command.checked:
                        ticks[index].set(command.checked())

        menu.configure(postcommand=refresh)
        if self._is_native:  # it builds them ahead. The window may not be ready to be asked yet
            fill()
        underline = _mnemonic(label, self._letters[self.menu])
        self.menu.add_cascade(label=label, underline=underline, menu=menu)

    def _item(self, menu: tk.Menu, command: Command) -> dict[str, Any]:
        shortcut = keys.shown(command.keys[0]) if command.keys else ""
        item = {
            "label": command.label,
            "underline": _mnemonic(command.label, self._letters[menu]),
            "command": partial(self._choose, command),
            "accelerator": shortcut,
        }
        if self._is_native:
            return item
        blank, box, ticked = self._marks
        item |= {"accelerator": f"  {shortcut}  ", "compound": "left", "image": blank}
        if command.checked:
            item |= {"indicatoron": False, "image": box, "selectimage": ticked}
        return item

    @cached_property
    def _marks(self) -> tuple[tk.PhotoImage, ...]:
        """For X11, where Tk's own are tiny and push their labels out of line."""
        side, dot = self._screen.pixels(_MARK_SIZE), int(2 * self._screen.scale)
        blank = tk.PhotoImage(master=self.menu, width=side + _CHECK_INDENT, height=side)
        box, ticked = (tk.PhotoImage(master=self.menu, width=side, height=side) for _ in range(2))
        for picture, middle in (box, FIELD), (ticked, INK):
            for dots, colour in (7, INK), (5, FIELD), (3, middle):
                start = (side - dots * dot) // 2
                picture.put(colour, to=(start, start, start + dots * dot, start + dots * dot))
        return blank, box, ticked


def _mnemonic(label: str, letters: dict[str, str]) -> int:
    """The place of the first letter whose key no earlier item of the menu has claimed."""
    for place, letter in enumerate(label):
        key = keys.key_for(letter)
        is_accented = "\xc0" <= letter <= "\u024f"  # it may take two keys, or be on none
        if letter.isalnum() and not is_accented and key not in letters:
            letters[key] = letter
            return place
    return -1
