"""The Solver's sheet of solutions, with its filter and its ways to jump."""

import random
import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

from retrogames.language import figure, tr
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.solver_window.plane import pinned
from retrogames.pentominoes.widgets.sheet import ROOM, Card, Group, Sheet
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Keys, Scene
from retrogames.ui.window import Window
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.solver_window.window import SolverWindow

MOST_DRAWN_FROM = 100_000  # a search reaches a solution only by passing all before it
_MOST = 10**15
_SHAPES = (2, 8), (3, 6), (4, 5), (5, 4), (6, 3), (9, 2)  # of a page: columns and rows
_CAPTION = 26


class Browser(Sheet["SolverWindow"]):
    LARGEST_CELL = 30

    def __init__(self, window: "SolverWindow") -> None:
        results = window.results
        filtering = Command(tr("Filter…"), self._filter, ["F"], checked=lambda: bool(results.rules))
        buttons = [
            Command("◀", partial(self.on_page, -1), enabled=partial(self.can_turn_page, -1)),
            Command("▶", partial(self.on_page, 1), enabled=partial(self.can_turn_page, 1)),
            None,
            *([filtering] if isinstance(results.board, Board) else []),
            # Translators: a button that shows a solution picked at random.
            Command(tr("Random"), self._pick, ["R"], lambda: self._known() > 1),
            # Translators: a button that asks for the number of a solution.
            Command(tr("Go to…"), self._go_to, ["G"], results.can_show),
            None,
            window.stop._replace(keys=()),  # Escape goes back
        ]
        super().__init__(window, buttons)
        self.lay_out(max(0, results.index))

    def draw(self, scene: Scene) -> None:
        if (self.window.results.total, self.window.results.reached) != self._laid_out_for:
            self.lay_out(self.cursor)
        super().draw(scene)

    def groups(self) -> list[Group]:
        def card(index: int) -> Card:
            """It shows the bare board until its solution is at hand."""
            enlarge = partial(self.window.show_solution, index)
            return Card(results.at(index) or results.board, figure(index + 1), enlarge)

        results = self.window.results
        height, width = results.board.size if isinstance(results.board, Board) else (4, 5)

        def cell(shape: tuple[int, int]) -> float:
            return min(ROOM[0] / shape[0] / width, (ROOM[1] / shape[1] - _CAPTION) / height)

        # A few solutions, which all fit in fewer places, are shown larger.
        few = [(c, r) for c in range(1, 5) for r in range(1, 5) if c * r >= (results.total or 99)]
        columns, rows = max([*_SHAPES, *few], key=cell)
        self._page = columns * rows
        self._laid_out_for: tuple[int | None, int] = results.total, results.reached
        # Until the solutions are counted, there is always a page more.
        length = results.reached + self._page if results.total is None else results.total
        heading = tr("Filtered solutions") if results.rules else tr("Solutions")
        heading = (not results.rules and shown_title(results.board.title)) or heading
        size, none = (columns, int(ROOM[1] / rows)), tr("There are none.")
        return [Group(heading, range(min(length, _MOST)), card, art.DEEP, *size, none)]

    def fixed(self, board: object) -> frozenset[object]:
        return pinned(self.window.board)

    def describe(self, card: Card) -> str:
        results, seen = self.window.results, self.in_sight
        # Translators: the numbers of the solutions on show.
        text = tr("{first} to {last} of {total}") if results.total else tr("{first} to {last}")
        first, last, total = map(figure, (seen.start + 1, seen.stop, results.total or 0))
        news = self.window.note or results.progress() or results.note
        news = news or tr("Click a solution to enlarge it.")
        return f"{text.format(first=first, last=last, total=total)}.  {news}"

    def on_scroll(self) -> None:
        seen = self.in_sight
        self.window.results.fetch(range(seen.start, seen.stop + self._page))  # and a page ahead

    def keys(self) -> Keys:
        steps = {"N": self.cursor + 1, "P": self.cursor - 1}
        return {**super().keys(), **{key: partial(self.point_at, to) for key, to in steps.items()}}

    def _known(self) -> int:
        """There are at least so many."""
        results = self.window.results
        return max(results.reached, results.tally.distinct if results.tally else 0)

    def _pick(self) -> None:
        self.window.show_solution(random.randrange(min(self._known(), MOST_DRAWN_FROM)))

    def _go_to(self) -> None:
        def accept() -> None:
            digits, total = _typed(number).replace(".", ""), self.window.results.total or _MOST
            if not (digits.isdecimal() and len(digits) < 99 and 0 < int(digits) <= total):
                raise ValueError(tr("give a number from 1 to {most}").format(most=figure(total)))
            self.window.show_solution(int(digits) - 1)

        form = _Form(self.window, tr("Go to…").removesuffix("…"))
        number = form.entry(tr("The number of a solution:"))
        form.ask(accept, number)

    def _filter(self) -> None:
        """By the rules of `--where`."""
        from retrogames.pentominoes.solver import Filter

        def accept() -> None:
            rules = [rule for rule, tick in ticks.items() if tick.get()]
            rules += [f"{name}:{_typed(line)}" for name, line in lines.items() if _typed(line)]
            Filter(results.board, rules)
            results.start(results.board, rules)
            self.window.turn_to("solutions")

        results, form = self.window.results, _Form(self.window, tr("Filter…").removesuffix("…"))
        labels = {
            "no-crossroads": tr("No point where four pieces meet"),
            "edge:all": tr("Every piece touches the edge"),
        }
        ticks = {rule: form.tick(label, rule in results.rules) for rule, label in labels.items()}
        given = dict(rule.split(":") for rule in results.rules if rule not in ticks)
        lines = {
            "edge": form.entry(
                tr("Pieces that touch the edge, such as XI:"), given.get("edge", "")
            ),
            "inside": form.entry(tr("Pieces that do not:"), given.get("inside", "")),
        }
        form.ask(accept, lines["edge"])


class _Form(Dialog):
    """Boxes to tick, and lines to type in."""

    def __init__(self, window: Window, title: str) -> None:
        super().__init__(window, title)
        self.entries: dict[str, ttk.Entry] = {}

    def tick(self, label: str, is_ticked: bool) -> tk.BooleanVar:
        value = tk.BooleanVar(self.top, is_ticked)
        ttk.Checkbutton(self.body, text=label, variable=value).pack(anchor="w", pady=self.pixels(2))
        return value

    def entry(self, label: str, text: str = "") -> ttk.Entry:
        self.paragraph(label).pack(pady=(self.pixels(8), self.pixels(2)))
        entry = self.entries[label] = ttk.Entry(self.body)
        entry.insert(0, text)
        entry.pack(fill="x")
        return entry

    def ask(self, accept: Callable[[], None], focus: tk.Widget) -> None:
        """It stays open, and says why, while `accept` raises ValueError."""

        def submit() -> None:
            try:
                accept()
                self.close()
            except ValueError as error:
                self.refusal.configure(text=sentence(str(error)))

        self.refusal = self.paragraph("", "Warning")
        self.show({tr("OK"): submit, tr("Cancel"): self.close}, focus)


def _typed(entry: ttk.Entry) -> str:
    """Without commas or spaces."""
    return "".join(entry.get().replace(",", " ").split())
