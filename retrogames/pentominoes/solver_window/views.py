"""What the Solver shows in place of its board: boards to choose, the solutions, or a puzzle."""

import random
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import art, challenge
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.chooser import built_in_groups, solids_group
from retrogames.pentominoes.library import grade_names, shown_title
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.pentominoes.solver_window.document import DRAFTS, Document, pinned
from retrogames.pentominoes.widgets.sheet import (
    FOOT,
    ROOM,
    Card,
    Group,
    Sheet,
    back_and_on,
    button_row,
    presses,
)
from retrogames.pentominoes.widgets.viewer import draw_layers, draw_solid
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.view import Box, Key, Scene, View, prose
from retrogames.ui.window import Window
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.solver_window.window import SolverWindow

MOST_DRAWN_FROM = 100_000  # a search reaches a solution only by passing all before it
_MOST = 10**15
_SHAPES = (2, 8), (3, 6), (4, 5), (5, 4), (6, 3), (9, 2)  # of a page: columns and rows
_CAPTION = 26
_PUZZLE_PANEL = Box(10, 14, 780, 340)
_PUZZLE_TRAY = Box(10, 366, 780, 98)
_MAKING_SECONDS = 30
_NO_PUZZLE = tr_later(
    "No puzzle of this grade was found in this solution. Try another grade or solution."
)


class Chooser(Sheet[AnyBoard]):
    """The drawings that are not saved, and the built-in boards."""

    _window: "SolverWindow"

    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window, [window.open_file, window.paste], _back(window))
        self.lay_out(self._list())

    def status(self, card: Card[AnyBoard]) -> str:
        facts = tr_count("{n} cell", "{n} cells", len(card.board.cells))
        name = shown_title(card.board.title)[:30] or card.name
        advice = tr("Choose a board.   {name}: {facts}.").format(name=name, facts=facts)
        return self._window.note or advice

    def _list(self) -> list[Group[AnyBoard]]:
        window = self._window

        def choose(board: AnyBoard) -> None:
            window.open(Document.resumed(window.store, board))

        def card(board: AnyBoard) -> Card[AnyBoard]:
            return Card(board, shown_title(board.title) or tr("Untitled"), partial(choose, board))

        drafts = [
            card(board)._replace(forget=partial(self._forget, name))
            for name, board in reversed(window.store.entries(DRAFTS).items())
        ]
        originals, *others = built_in_groups(choose)
        unsaved = Group(tr("Drawings that are not saved"), drafts, art.CYAN)
        return [unsaved, originals, solids_group(choose), *others]

    def _forget(self, name: str) -> None:
        question = tr("This drawing is in no file. Delete it?")
        self.ask_to_forget(tr("Forget a board"), question, DRAFTS.entry(name))


class _Solutions(Sequence[Card[AnyBoard]]):
    """A card for each. It shows the bare board until its solution is at hand."""

    def __init__(self, window: "SolverWindow", page: int) -> None:
        self._window, self._page = window, page

    def __len__(self) -> int:
        """Until the solutions are counted, there is always a page more."""
        results = self._window.results
        return min(results.reached + self._page if results.total is None else results.total, _MOST)

    def __getitem__(self, index: Any) -> Any:
        results, name = self._window.results, figure(index + 1)
        enlarge = partial(self._window.show_solution, index)
        return Card(results.at(index) or results.board, name, enlarge)


class Browser(Sheet[AnyBoard]):
    """The solutions as small pictures."""

    LARGEST_CELL = 30
    _window: "SolverWindow"

    def __init__(self, window: "SolverWindow") -> None:
        results = window.results
        filtering = Command(tr("Filter…"), self._filter, ["F"], checked=lambda: bool(results.rules))
        buttons = [
            *back_and_on(self.turn_page, self.can_turn_page),
            None,
            *([filtering] if isinstance(results.board, Board) else []),
            # Translators: a button that shows a solution picked at random.
            Command(tr("Random"), self._pick, ["R"], lambda: self._known() > 1),
            # Translators: a button that asks for the number of a solution.
            Command(tr("Go to…"), self._go_to, ["G"], results.can_show),
            None,
            window.stop,
        ]
        super().__init__(window, buttons, _back(window))
        self.cursor = max(0, results.index)
        self._arrange()

    def draw(self, scene: Scene) -> None:
        if self._window.results.total != self._arranged_for:
            self._arrange()
        super().draw(scene)

    def _arrange(self) -> None:
        results = self._window.results
        height, width = results.board.size if isinstance(results.board, Board) else (4, 5)

        def cell(shape: tuple[int, int]) -> float:
            return min(ROOM[0] / shape[0] / width, (ROOM[1] / shape[1] - _CAPTION) / height)

        # A few solutions, which all fit in fewer places, are shown larger.
        few = [(c, r) for c in range(1, 5) for r in range(1, 5) if c * r >= (results.total or 99)]
        columns, rows = max([*_SHAPES, *few], key=cell)
        self._page = columns * rows
        self._arranged_for: int | None = results.total
        heading = tr("Filtered solutions") if results.rules else tr("Solutions")
        heading = (not results.rules and shown_title(results.board.title)) or heading
        cards, none = _Solutions(self._window, self._page), tr("There are none.")
        self.lay_out([Group(heading, cards, art.DEEP, columns, int(ROOM[1] / rows), none)])

    def fixed(self, board: AnyBoard) -> frozenset[object]:
        return pinned(self._window.board)

    def status(self, card: Card[AnyBoard]) -> str:
        results, seen = self._window.results, self.in_sight
        # Translators: the numbers of the solutions on show.
        text = tr("{first} to {last} of {total}") if results.total else tr("{first} to {last}")
        first, last, total = map(figure, (seen.start + 1, seen.stop, results.total or 0))
        news = self._window.note or results.progress() or results.note
        news = news or tr("Click a solution to enlarge it.")
        return f"{text.format(first=first, last=last, total=total)}.  {news}"

    def on_scroll(self) -> None:
        seen = self.in_sight
        self._window.results.fetch(range(seen.start, seen.stop + self._page))  # and a page ahead

    def on_key(self, key: Key) -> bool:
        if key.name in ("N", "P"):
            self.point_at(self.cursor + (1 if key.name == "N" else -1))
        elif key.name == "Escape" or not presses(self._window, key, self._buttons):
            return super().on_key(key)
        return True

    def _known(self) -> int:
        """There are at least so many."""
        results = self._window.results
        return max(results.reached, results.tally.distinct if results.tally else 0)

    def _pick(self) -> None:
        self._window.show_solution(random.randrange(min(self._known(), MOST_DRAWN_FROM)))

    def _go_to(self) -> None:
        def accept() -> None:
            digits, total = _typed(number).replace(".", ""), self._window.results.total or _MOST
            if not (digits.isdecimal() and len(digits) < 99 and 0 < int(digits) <= total):
                raise ValueError(tr("give a number from 1 to {most}").format(most=figure(total)))
            self._window.show_solution(int(digits) - 1)

        form = _Form(self._window, tr("Go to…").removesuffix("…"))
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
            self._window.turn_to("solutions")

        results, form = self._window.results, _Form(self._window, tr("Filter…").removesuffix("…"))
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


class PuzzleMaker(View):
    """A puzzle made from one solution, to play or print."""

    def __init__(self, window: "SolverWindow") -> None:
        self._window, self._solution = window, window.results.solution
        self.puzzle: Any = None  # flat or solid, once it is made
        self._grade = "easy"

        def is_made() -> bool:
            return self.puzzle is not None

        def play() -> None:
            window.app.open("pentominoes", boards=[self.puzzle])

        grades = choices(grade_names(), lambda: self._grade, self._make)
        playing = Command(tr_as("a puzzle", "Play"), play, ["F5", "Return"], is_made)
        self._buttons = [
            *(grade._replace(keys=[str(number)]) for number, grade in enumerate(grades, 1)),
            Command(tr_as("another puzzle", "Another"), lambda: self._make(self._grade), ["A"]),
            None,
            *([playing] if isinstance(self._solution, Board) else []),
            Command(tr("Print…"), lambda: window.print({}, board=self.puzzle), ["Ctrl+P"], is_made),
            _back(window),
        ]
        self._make(self._grade)

    def draw(self, scene: Scene) -> None:
        puzzle, title = self.puzzle, shown_title(self.puzzle.title) if self.puzzle else tr("Puzzle")
        room = art.panel(scene, _PUZZLE_PANEL, title)
        if isinstance(puzzle, Board):
            art.draw_position(scene, room, puzzle, puzzle)
            picker = art.picker_for(puzzle.set, puzzle.unused, _PUZZLE_TRAY)
            picker.draw(scene, puzzle.set.shapes, puzzle.unused)
        elif isinstance(puzzle, Solid):
            draw_solid(scene, room, puzzle)
            draw_layers(scene, _PUZZLE_TRAY, puzzle)
        else:
            words = tr("Making a puzzle...") if self._window.helper.is_busy else tr(_NO_PUZZLE)
            prose.paragraph(scene, room.centred(560, 72), words, art.WHITE, "centre")
        button_row(self._window, FOOT, self._buttons)
        verdict = tr("There is just one way to finish it.") if puzzle else ""
        art.status_bar(scene, self._window.note or verdict)

    def on_key(self, key: Key) -> bool:
        return presses(self._window, key, self._buttons)

    def _make(self, grade: str) -> None:
        self._grade, self.puzzle, helper = grade, None, self._window.helper
        helper.run(_make_puzzle, self._solution, grade, on_done=partial(setattr, self, "puzzle"))
        self._window.timers.start("making", _MAKING_SECONDS, helper.cancel)


def _make_puzzle(report: object, solution: AnyBoard, grade: str) -> AnyBoard | None:
    try:
        return challenge(solution, grade, random.Random())
    except ValueError:
        return None


def _back(window: "SolverWindow") -> Command:
    return Command(tr("Back"), window.come_back, ["Escape"])
