"""Nyet's two dialogs: the name for a high score, and the keys."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, product
from tkinter import ttk
from typing import NamedTuple

from retrogames.language import tr, tr_count, tr_later
from retrogames.nyet import controls, saved
from retrogames.nyet.controls import KEYS, KEYS_PER_ACTION, TWO_PLAYERS, Action, KeySet, title
from retrogames.nyet.rules import Classic, Game, Modern
from retrogames.nyet.saved import NAME_LENGTH, clock_text
from retrogames.ui.dialogs.dialog import Actions, Dialog
from retrogames.ui.dialogs.theme import set_tone
from retrogames.ui.input.keys import key_name, shown
from retrogames.ui.window import Window

_TITLES = {
    KEYS[Classic]: tr_later("Keys for 1988 rules"),
    KEYS[Modern]: tr_later("Keys for Modern rules"),
    TWO_PLAYERS[0]: tr_later("Keys for two players"),
}


class NameDialog(Dialog):
    """The score is saved already, so however this is closed it only settles the name."""

    def __init__(self, window: Window, game: Game, place: int, then: Callable[[str], None]) -> None:
        super().__init__(window, tr("High score"))
        self._then = then
        if game.mode.is_race:
            result = tr("Finished in {time}: number {place} in the table.")
        else:
            result = tr_count(
                "{n} point: number {place} in the table.",
                "{n} points: number {place} in the table.",
                game.score,
            )
        self.paragraph(result.format(time=clock_text(game.milliseconds), place=place))
        ask = tr_count(
            "Your name, in up to {n} character:", "Your name, in up to {n} characters:", NAME_LENGTH
        )
        self.paragraph(ask)
        self.entry = ttk.Entry(self.body, width=NAME_LENGTH + 5)
        self.entry.insert(0, window.settings[saved.NAME])
        self.entry.selection_range(0, "end")
        self.entry.pack(fill="x", pady=(self.pixels(10), 0))
        self.entry.bind("<KeyPress-space>", self._on_space)
        self.show({tr("OK"): self.close}, focus=self.entry)

    def _on_space(self, event: object) -> str | None:
        """No name begins with a space: there it is the drop key, and would erase the name."""
        start = "sel.first" if self.entry.selection_present() else "insert"
        return "break" if self.entry.index(start) == 0 else None

    def close(self) -> None:
        typed = self.entry.get()
        super().close()
        self._then(typed)


class Slot(NamedTuple):
    key_set: KeySet
    action: Action
    place: int


class KeysDialog(Dialog):
    _ADVICE = tr_later("Choose a box, then press a key. Backspace empties it.")
    # Translators: on a small button, of about 14 letters.
    _PROMPT = tr_later("press a key")

    def __init__(
        self, window: Window, key_sets: Sequence[KeySet], then: Callable[[], None]
    ) -> None:
        super().__init__(window, tr(_TITLES[key_sets[0]]))
        self._then = then
        self._players = dict(zip(TWO_PLAYERS, (tr("Left player"), tr("Right player")), strict=True))
        self._keys: dict[Slot, str] = {}
        self._listening: Slot | None = None
        self.slots: dict[Slot, ttk.Button] = {}
        table = ttk.Frame(self.body)
        table.pack(fill="x", pady=(0, self.pixels(10)))
        places, width = KEYS_PER_ACTION + 1 - len(key_sets), max(11, len(tr(self._PROMPT)) + 1)
        for side, name in enumerate(filter(None, map(self._players.get, key_sets))):
            ttk.Label(table, text=name).grid(row=0, column=1 + side * places, columnspan=places)
        for row, action in enumerate(key_sets[0].fields, start=1):
            label = ttk.Label(table, text=title(action), padding=(0, 0, self.pixels(12), 0))
            label.grid(row=row, column=0, sticky="w")
            for column, (key_set, place) in enumerate(product(key_sets, range(places)), start=1):
                slot = Slot(key_set, action, place)
                button = ttk.Button(table, width=-width, command=partial(self._listen, slot))
                gap = self.pixels(12) if column > 1 and not place else 0
                button.grid(row=row, column=column, sticky="ew", padx=(gap, 0))
                button.bind("<KeyPress>", self._on_key)
                button.bind("<FocusOut>", partial(self._on_focus_out, slot))
                self.slots[slot] = button
        self.message = self.paragraph(tr(self._ADVICE))
        reset = partial(self._fill, lambda key_set, action: key_set.fields[action].default)
        actions: Actions = {tr("OK"): self._accept, tr("Cancel"): self.close, tr("Defaults"): reset}
        self.show(actions, focus=next(iter(self.slots.values())))
        self._fill(lambda key_set, action: key_set.bindings(window.settings)[action])

    def _fill(self, keys_of: Callable[[KeySet, Action], Sequence[str]]) -> None:
        for slot in self.slots:
            keys = keys_of(slot.key_set, slot.action)
            self._keys[slot] = keys[slot.place] if slot.place < len(keys) else ""
        self._listen(None)

    def _clashes(self) -> dict[str, list[str]]:
        """Each key that is given to more than one action, of either player, with their titles."""
        users: dict[str, list[str]] = {}
        for (key_set, action, _), key in self._keys.items():
            whose = f" ({self._players[key_set]})" if key_set in self._players else ""
            if key and (user := title(action) + whose) not in users.setdefault(key, []):
                users[key].append(user)
        return {key: titles for key, titles in users.items() if len(titles) > 1}

    def _listen(self, slot: Slot | None) -> None:
        self._listening, clashes = slot, self._clashes()
        for each, button in self.slots.items():
            key = self._keys[each]
            text = f"! {shown(key)} !" if key in clashes else shown(key)
            button.configure(text=tr(self._PROMPT) if each == slot else text)
            set_tone(button, "Default" if each == slot else "")
        if slot:
            self.slots[slot].focus_set()
        trouble = [
            tr("{key} is set for {one} and {other}. Change one.").format(
                key=shown(key), one=", ".join(titles[:-1]), other=titles[-1]
            )
            for key, titles in clashes.items()
        ]
        self.message.configure(text="\n".join(trouble) or tr(self._ADVICE))
        set_tone(self.message, "Warning" if trouble else "Faint")
        self.buttons[tr("OK")].state(["disabled" if trouble else "!disabled"])

    def _on_focus_out(self, slot: Slot, event: object) -> None:
        if self._listening == slot:
            self._listen(None)

    def _on_key(self, event: "tk.Event[ttk.Button]") -> str | None:
        if self._listening is None:
            return None
        key = key_name(event.keysym, int(event.state), event.keycode)
        if key == "Escape":
            self._listen(None)
        elif key and controls.is_bindable(key):
            self._keys[self._listening] = "" if key == "BackSpace" else controls.plain(key)
            self._listen(None)
        else:
            self.message.configure(text=_refusal(key, event.keysym))
            set_tone(self.message, "Warning")
        return "break"

    def _accept(self) -> None:
        for (key_set, action), slots in groupby(self.slots, lambda slot: slot[:2]):
            keys = filter(None, map(self._keys.get, slots))
            self.window.settings[key_set.fields[action]] = tuple(dict.fromkeys(keys))
        self.close()
        self._then()


def _refusal(key: str | None, keysym: str) -> str:
    if keysym.startswith("Control") or (key or "").startswith("Ctrl+"):
        return tr("Ctrl cannot be used: while it is down, other keys are shortcuts, such as Quit.")
    if key is None:
        return tr("That key cannot be used: it changes what other keys do. Shift is allowed.")
    return tr("{key} is needed for the menus.").format(key=shown(key))
