"""The one dialog for all that is set once. Each change acts at once."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from retrogames import language
from retrogames.core.game import LANGUAGE
from retrogames.language import tr
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.input.commands import Command, Menu, Slider, TextLine, choices, commands_in
from retrogames.ui.window import Window

_IN_A_ROW = 3


class Preferences(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, tr("Preferences"))
        self._ticks: dict[ttk.Widget, tuple[Command, tk.BooleanVar]] = {}
        self.controls: dict[str, ttk.Widget] = {}  # by their labels
        self._gap = self.pixels(3)
        names = {code: language.own_name(code) for code in language.available()}
        # Translators: the language that the computer itself is set to.
        labels = {"": tr("The system's"), **names}
        languages = choices(labels, lambda: window.settings[LANGUAGE], window.app.choose_language)
        for row, preference in enumerate([*window.preferences, Menu(tr("Language"), languages)]):
            if isinstance(preference, Command):
                control = self._control(self.body, preference)
                control.grid(row=row, column=0, columnspan=2, sticky="w", pady=self._gap)
                continue
            label, cell = ttk.Label(self.body, text=preference.label), ttk.Frame(self.body)
            label.grid(row=row, column=0, sticky="nw", padx=(0, 6 * self._gap), pady=3 * self._gap)
            cell.grid(row=row, column=1, sticky="ew", pady=self._gap)
            if isinstance(preference, Menu):
                for at, command in enumerate(commands_in(preference.entries)):
                    down, across = divmod(at, _IN_A_ROW)
                    control = self._control(cell, command)
                    control.grid(row=down, column=across, sticky="ew", padx=(0, 2 * self._gap))
            elif isinstance(preference, Slider):
                self._add_slider(cell, preference)
            else:
                self._add_line(cell, preference)
        self._refresh()
        self.top.bind("<FocusIn>", lambda event: self._refresh())  # as after choosing a file
        self.show({tr("Close"): self.close})

    def _control(self, parent: ttk.Frame, command: Command) -> ttk.Widget:
        tick, run = tk.BooleanVar(parent), partial(self._run, command)
        control: ttk.Widget
        if command.checked is None:
            control = ttk.Button(parent, text=command.label, command=run)
        elif command.is_choice:
            control = ttk.Radiobutton(
                parent, text=command.label, variable=tick, value=True, command=run
            )
        else:
            control = ttk.Checkbutton(parent, text=command.label, variable=tick, command=run)
        self._ticks[control], self.controls[command.label] = (command, tick), control
        return control

    def _add_slider(self, cell: ttk.Frame, slider: Slider) -> None:
        settings, values = self.window.settings, slider.values
        words = ttk.Label(cell, width=max(len(slider.words(value)) for value in values) + 1)

        def move(place: str) -> None:
            value = values[round(float(place))]
            if value != settings[slider.field]:
                settings[slider.field] = value
            words.configure(text=slider.words(value))

        at = min(range(len(values)), key=lambda at: abs(values[at] - settings[slider.field]))
        scale = ttk.Scale(cell, to=len(values) - 1, value=at, command=move, length=self.pixels(200))
        words.configure(text=slider.words(settings[slider.field]))
        scale.pack(side="left", pady=2 * self._gap)
        words.pack(side="left", padx=(3 * self._gap, 0))
        self.controls[slider.label] = scale

    def _add_line(self, cell: ttk.Frame, line: TextLine) -> None:
        def keep(typed: str) -> bool:
            self.window.settings[line.field] = typed
            return True

        entry = self.controls[line.label] = ttk.Entry(cell)
        entry.insert(0, self.window.settings[line.field])
        entry.configure(validate="key", validatecommand=(entry.register(keep), "%P"))
        entry.pack(side="left")

    def _run(self, command: Command) -> None:
        command.run()
        self.window.redraw()
        self._refresh()

    def _refresh(self) -> None:
        if self.window.dialog is self:  # a command may have opened another in its place
            for control, (command, tick) in self._ticks.items():
                control.state(["!disabled" if command.enabled() else "disabled"])
                tick.set(command.is_checked)
