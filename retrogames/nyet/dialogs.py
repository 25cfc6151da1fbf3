"""Nyet's two dialogs: the name for a high score, and the keys."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from retrogames.language import tr, tr_count, tr_later
from retrogames.nyet import controls, saved
from retrogames.nyet.controls import KEYS_PER_ACTION, Action, Bindings
from retrogames.nyet.rules.game import Game
from retrogames.nyet.rules.modern import Modern
from retrogames.nyet.saved import NAME_LENGTH, clock_text
from retrogames.storage.fields import Field
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.dialogs.theme import set_tone
from retrogames.ui.input.keys import key_name, shown
from retrogames.ui.window import Window


class NameDialog(Dialog):
    """The score is saved already, so however this is closed it only settles the name."""

    def __init__(self, window: Window, key: str, game: Game, then: Callable[[], None]) -> None:
        super().__init__(window, tr("High score"))
        self._key, self._pairing, self._then, self._store = key, game.pairing, then, window.store
        table = saved.high_scores(window.store, game.pairing)
        place = list(table).index(key) + 1 if key in table else len(table)
        if game.mode.is_race:
            result = tr("Finished in {time}: number {place} in the table.")
        else:
            result = tr_count(
                "Game over, with {n} point: number {place} in the table.",
                "Game over, with {n} points: number {place} in the table.",
                game.score,
            )
        self.paragraph(result.format(time=clock_text(game.milliseconds), place=place))
        self.paragraph(
            tr_count(
                "Your name, in up to {n} character:",
                "Your name, in up to {n} characters:",
                NAME_LENGTH,
            )
        )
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
        name = saved.clean_name(self.entry.get())
        self.window.settings[saved.NAME] = "" if name == saved.NAMELESS else name
        saved.rename(self._store, self._pairing, self._key, name)
        super().close()
        self._then()


class KeysDialog(Dialog):
    _ADVICE = tr_later("Choose a box, then press a key. Backspace empties it.")
    # Translators: on a small button, of about 14 letters.
    _PROMPT = tr_later("press a key")

    def __init__(self, window: Window, rules: type[Game], then: Callable[[], None]) -> None:
        title = tr("Keys for Modern rules") if rules is Modern else tr("Keys for 1988 rules")
        super().__init__(window, title)
        self._rules, self._then = rules, then
        self._defaults = controls.DEFAULT_KEYS[rules]
        self._keys: dict[tuple[Action, int], str] = {}
        self._listening: tuple[Action, int] | None = None
        self.slots: dict[tuple[Action, int], ttk.Button] = {}
        self.scales: dict[Field[int], ttk.Scale] = {}
        table = ttk.Frame(self.body)
        table.pack(fill="x", pady=(0, self.pixels(10)))
        width = max(11, len(tr(self._PROMPT)) + 1)
        for row, action in enumerate(self._defaults):
            ttk.Label(table, text=action.title).grid(row=row, column=0, sticky="w")
            for place in range(KEYS_PER_ACTION):
                slot = ttk.Button(
                    table, width=-width, command=partial(self._listen, (action, place))
                )
                slot.grid(row=row, column=1 + place, sticky="ew")
                slot.bind("<KeyPress>", self._on_key)
                slot.bind("<FocusOut>", partial(self._on_focus_out, (action, place)))
                self.slots[action, place] = slot
        # Translators: how long a key is held before it repeats, in milliseconds.
        name, unit = tr("Repeat delay"), tr("{number} ms")
        self._add_scale(table, name, saved.REPEAT_DELAY, controls.REPEAT_DELAYS, unit)
        # Translators: how often a held key repeats, in moves a second.
        name, unit = tr("Repeat rate"), tr("{number} a second")
        self._add_scale(table, name, saved.REPEAT_RATE, controls.REPEAT_RATES, unit)
        self.message = self.paragraph(tr(self._ADVICE))
        actions = {tr("OK"): self._accept, tr("Cancel"): self.close, tr("Defaults"): self._reset}
        self.show(dict(actions), focus=self.slots[Action.LEFT, 0])
        self._fill(saved.bindings(window.settings, rules))

    def _add_scale(
        self, table: ttk.Frame, name: str, field: Field[int], allowed: range, unit: str
    ) -> None:
        row, gap = table.grid_size()[1], (self.pixels(6), 0)
        reading = ttk.Label(table, width=-len(unit.format(number=allowed[-1])))
        scale = self.scales[field] = ttk.Scale(
            table,
            from_=allowed[0],
            to=allowed[-1],
            command=lambda value: reading.configure(text=unit.format(number=round(float(value)))),
        )
        scale.set(self.window.settings[field])
        label = ttk.Label(table, text=name, padding=(0, 0, self.pixels(12), 0))
        label.grid(row=row, column=0, sticky="w", pady=gap)
        scale.grid(row=row, column=1, columnspan=2, sticky="ew", padx=self.pixels(2), pady=gap)
        reading.grid(row=row, column=3, sticky="w", padx=(self.pixels(6), 0), pady=gap)

    def _bindings(self) -> Bindings:
        return {
            action: tuple(
                dict.fromkeys(
                    key for (owner, _), key in self._keys.items() if owner is action and key
                )
            )
            for action in self._defaults
        }

    def _fill(self, bindings: Bindings) -> None:
        self._keys = {
            (action, place): [*bindings[action], *[""] * KEYS_PER_ACTION][place]
            for action, place in self.slots
        }
        self._listen(None)

    def _listen(self, slot: tuple[Action, int] | None) -> None:
        self._listening = slot
        clashes = controls.clashes(self._bindings())
        for each, button in self.slots.items():
            key = self._keys[each]
            text = f"! {shown(key)} !" if key in clashes else shown(key)
            button.configure(text=tr(self._PROMPT) if each == slot else text)
            set_tone(button, "Default" if each == slot else "")
        if slot:
            self.slots[slot].focus_set()
        trouble = [
            tr("{key} is set for {one} and {other}. Change one.").format(
                key=shown(key),
                one=", ".join(action.title for action in actions[:-1]),
                other=actions[-1].title,
            )
            for key, actions in clashes.items()
        ]
        self.message.configure(text="\n".join(trouble) or tr(self._ADVICE))
        set_tone(self.message, "Warning" if trouble else "Faint")
        self.buttons[tr("OK")].state(["disabled" if trouble else "!disabled"])

    def _on_focus_out(self, slot: tuple[Action, int], event: object) -> None:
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

    def _reset(self) -> None:
        self._fill(self._defaults)
        for field, scale in self.scales.items():
            scale.set(field.default)

    def _accept(self) -> None:
        settings = self.window.settings
        for action, keys in self._bindings().items():
            settings[saved.KEYS[self._rules][action]] = tuple(keys)
        for field, scale in self.scales.items():
            settings[field] = round(scale.get())
        self.close()
        self._then()


def _refusal(key: str | None, keysym: str) -> str:
    if keysym.startswith("Control") or (key or "").startswith("Ctrl+"):
        return tr("Ctrl cannot be used: while it is down, other keys are shortcuts, such as Quit.")
    if key is None:
        return tr("That key cannot be used: it changes what other keys do. Shift is allowed.")
    return tr("{key} is needed for the menus.").format(key=shown(key))
