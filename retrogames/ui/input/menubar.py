"""Tk menus, built from a window's commands."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from retrogames.ui.drawing.look import FAINT_INK, FIELD, INK, PAPER, Look
from retrogames.ui.drawing.screen import Screen
from retrogames.ui.input import keys
from retrogames.ui.input.commands import Command, Menu
from retrogames.ui.timers import Timers

Entries = Sequence[Command | Menu | None]
Ticks = dict[int, tk.BooleanVar]  # by the index of the item

_WATCH_SECONDS = 0.1
# Tk shows copies of our menus, which only the class hears. Their names begin with their window's.
_TELL_ITS_WINDOW = "event generate .[lindex [split %W .] 1] <<MenuActivity>>"
_MARK_SIZE = 24  # an item has no padding to set, so the picture props it apart from the next
_CHECK_INDENT = 3  # pixels that Tk puts before an item that can be checked

# A word for each row: # is ink and - is white, o is ink only while the item is checked.
_BOX = "####### #-----# #-ooo-# #-ooo-# #-ooo-# #-----# #######"
_RING = "..###.. .#---#. #-ooo-# #-ooo-# #-ooo-# .#---#. ..###.."


class MenuBar:
    def __init__(
        self,
        top: tk.Toplevel,
        screen: Screen,
        look: Look,
        menus: Sequence[Menu],
        perform: Callable[[Command], None],
    ) -> None:
        self._perform = perform
        self.is_open = False  # known only of the system's own menus
        self._menu_style: dict[str, Any] = {}
        self._marks = Marks(top, screen)
        self._margin = ""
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
            self._margin = "  "
        self.menu = self._new_menu(top)
        if not self._is_native:
            top.bind(
                "<Alt-KeyPress>", partial(self._follow_letter, "::tk::TraverseToMenu", self.menu)
            )
        self._fill(self.menu, menus, {})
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

    def _submenu(self, parent: tk.Menu, entries: Entries) -> tk.Menu:
        """It is filled when first opened, which lets the window open sooner."""
        menu = self._new_menu(parent)
        ticks: Ticks = {}

        def prepare() -> None:
            if menu.index("end") is None:
                self._fill(menu, entries, ticks)
            self._refresh(menu, entries, ticks)

        menu.configure(postcommand=prepare)
        if self._is_native:  # it builds them ahead. The window may not be ready to be asked yet
            self._fill(menu, entries, ticks)
        return menu

    def _fill(self, menu: tk.Menu, entries: Entries, ticks: Ticks) -> None:
        for index, entry in enumerate(entries):
            if entry is None:
                menu.add_separator()
                continue
            item: dict[str, Any] = {
                "label": entry.label,
                "underline": _mnemonic(entry.label, self._letters[menu]),
            }
            if not self._is_native and menu is not self.menu:
                item |= self._marks.options_for(entry)
            if isinstance(entry, Menu):
                menu.add_cascade(**item, menu=self._submenu(menu, entry.entries))
                continue
            item["command"] = partial(self._choose, entry)
            shortcut = keys.shown(entry.keys[0]) if entry.keys else ""
            item["accelerator"] = self._margin + shortcut + self._margin
            if entry.checked is None:
                menu.add_command(**item)
                continue
            ticks[index] = tk.BooleanVar(menu)
            if entry.is_choice:
                menu.add_radiobutton(**item, variable=ticks[index], value=True)
            else:
                menu.add_checkbutton(**item, variable=ticks[index])

    def _refresh(self, menu: tk.Menu, entries: Entries, ticks: Ticks) -> None:
        for index, entry in enumerate(entries):
            if isinstance(entry, Command):
                menu.entryconfigure(index, state="normal" if entry.enabled() else "disabled")
                if entry.checked:
                    ticks[index].set(entry.checked())


def _mnemonic(label: str, letters: dict[str, str]) -> int:
    """The place of the first letter whose key no earlier item of the menu has claimed."""
    for place, letter in enumerate(label):
        key = keys.key_for(letter)
        is_accented = "\xc0" <= letter <= "\u024f"  # it may take two keys, or be on none
        if letter.isalnum() and not is_accented and key not in letters:
            letters[key] = letter
            return place
    return -1


class Marks:
    """Check marks for X11, where Tk's own are tiny and push their labels out of line."""

    def __init__(self, master: tk.Misc, screen: Screen) -> None:
        self._master, self._screen = master, screen
        self._pictures: dict[tuple[str, str], tk.PhotoImage] = {}

    def options_for(self, entry: Command | Menu) -> dict[str, object]:
        if isinstance(entry, Menu) or entry.checked is None:
            return {"compound": "left", "image": self._picture("", FIELD)}
        pattern = _RING if entry.is_choice else _BOX
        return {
            "compound": "left",
            "indicatoron": False,
            "image": self._picture(pattern, FIELD),
            "selectimage": self._picture(pattern, INK),
        }

    def _picture(self, pattern: str, middle: str) -> tk.PhotoImage:
        if (pattern, middle) not in self._pictures:
            side, dot = self._screen.pixels(_MARK_SIZE), int(2 * self._screen.scale)
            width = side if pattern else side + _CHECK_INDENT
            picture = tk.PhotoImage(master=self._master, width=width, height=side)
            rows = pattern.split()
            margin = (side - dot * len(rows)) // 2
            for y, row in enumerate(rows):
                for x, symbol in enumerate(row):
                    if colour := {"#": INK, "-": FIELD, "o": middle}.get(symbol):
                        left, top = margin + x * dot, margin + y * dot
                        picture.put(colour, to=(left, top, left + dot, top + dot))
            self._pictures[pattern, middle] = picture
        return self._pictures[pattern, middle]
