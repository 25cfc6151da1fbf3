"""What the Solver shows in place of its board: boards to choose, the solutions, or a puzzle."""

import random
import tkinter as tk
from collections.abc import Sequence
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.chooser import built_in_groups, solids_group
from retrogames.pentominoes.library import grade_names, shown_title
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.pentominoes.windows.drawing import DRAFTS, Document
from retrogames.pentominoes.windows.sheet import (
    ABOVE,
    BELOW,
    FOOT,
    SHEET,
    Card,
    Group,
    Sheet,
    button_row,
    presses,
)
from retrogames.pentominoes.windows.viewer import draw_layers, draw_solid
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.dialogs.theme import set_tone
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.windows.solver import SolverWindow

MOST_DRAWN_FROM = 100_000  # a search reaches a solution only by passing all before it
_SHAPES = (2, 8), (3, 6), (4, 5), (5, 4), (6, 3), (9, 2)  # of a page: columns and rows
_CAPTION = 26
_PUZZLE_PANEL = Box(10, 14, 780, 340)
_PUZZLE_TRAY = Box(10, 366, 780, 98)
_MAKING_SECONDS = 30


class Chooser(Sheet[AnyBoard]):
    """The drawings that are not saved, and the built-in boards."""

    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window, [window.open_file, window.paste], _back(window))
        self._solver = window
        self.lay_out(self._list())

    def status(self, card: Card[AnyBoard]) -> str:
        facts = tr_count("{n} cell", "{n} cells", len(card.board.cells))
        name = shown_title(card.board.title)[:30] or card.name
        return tr("Choose a board.   {name}: {facts}.").format(name=name, facts=facts)

    def _list(self) -> list[Group[AnyBoard]]:
        window = self._solver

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
        return min(results.reached + self._page if results.total is None else results.total, 10**15)

    def __getitem__(self, index: Any) -> Any:
        results, name = self._window.results, figure(index + 1)
        enlarge = partial(self._window.show_solution, index)
        return Card(results.at(index) or results.board, name, enlarge)


class Browser(Sheet[AnyBoard]):
    """The solutions as small pictures."""

    LARGEST_CELL = 30

    def __init__(self, window: "SolverWindow") -> None:
        self._solver, results = window, window.results
        filtering = Command(
            tr("Filter…"),
            partial(FilterDialog, window),
            ["F"],
            checked=lambda: bool(results.rules),
        )
        buttons = [
            Command("◀", partial(self.turn_page, -1), enabled=lambda: self.in_sight.start > 0),
            Command(
                "▶", partial(self.turn_page, 1), enabled=lambda: self.in_sight.stop < self._length
            ),
            None,
            *([filtering] if isinstance(results.board, Board) else []),
            # Translators: a button that shows a solution picked at random.
            Command(tr("Random"), self._pick, ["R"], lambda: results.known > 1),
            # Translators: a button that asks for the number of a solution.
            Command(tr("Go to…"), partial(GoToDialog, window), ["G"], results.may_have_solutions),
            None,
            window.stop,
        ]
        super().__init__(window, buttons, _back(window))
        height, width = results.board.size[-2:] if isinstance(results.board, Board) else (4, 5)
        room = SHEET.width - 20, SHEET.height - ABOVE - BELOW

        def cell(shape: tuple[int, int]) -> float:
            return min(room[0] / shape[0] / width, (room[1] / shape[1] - _CAPTION) / height)

        # A few solutions, which all fit in fewer places, are shown larger.
        few = [(c, r) for c in range(1, 5) for r in range(1, 5) if c * r >= (results.total or 99)]
        columns, rows = max([*_SHAPES, *few], key=cell)
        self._page, self.cursor = columns * rows, max(0, results.index)
        heading = tr("Filtered solutions") if results.rules else tr("Solutions")
        heading = (not results.rules and shown_title(results.board.title)) or heading
        cards, none = _Solutions(window, self._page), tr("There are none.")
        self.lay_out([Group(heading, cards, art.DEEP, columns, int(room[1] / rows), none)])

    def fixed(self, board: AnyBoard) -> frozenset[object]:
        start = self._solver.results.board
        return frozenset() if start.is_solved else start.pieces

    def status(self, card: Card[AnyBoard]) -> str:
        results, seen = self._solver.results, self.in_sight
        # Translators: the numbers of the solutions on show.
        text = (
            tr("{first} to {last}") if results.total is None else tr("{first} to {last} of {total}")
        )
        first, last, total = map(figure, (seen.start + 1, seen.stop, results.total or 0))
        news = results.progress() or results.note or tr("Click a solution to enlarge it.")
        return f"{text.format(first=first, last=last, total=total)}.  {news}"

    def on_scroll(self) -> None:
        seen = self.in_sight
        self._solver.results.fetch(range(seen.start, seen.stop + self._page))  # and a page ahead

    def on_key(self, key: Key) -> bool:
        if key.name in ("N", "P"):
            self.point_at(self.cursor + (1 if key.name == "N" else -1))
        elif key.name == "Escape" or not presses(self._window, key, self._buttons):
            return super().on_key(key)
        return True

    def _pick(self) -> None:
        self._solver.show_solution(
            random.randrange(min(self._solver.results.known, MOST_DRAWN_FROM))
        )


class _Form(Dialog):
    """Lines to type in. It stays open, and says why, while `accept` raises ValueError."""

    def __init__(self, window: "SolverWindow", title: str) -> None:
        super().__init__(window, title)
        self._solver = window
        self.entries: dict[str, ttk.Entry] = {}

    def accept(self) -> None:
        raise NotImplementedError

    def entry(self, label: str, text: str = "") -> ttk.Entry:
        self.paragraph(label).pack(pady=(self.pixels(8), self.pixels(2)))
        entry = self.entries[label] = ttk.Entry(self.body)
        entry.insert(0, text)
        entry.pack(fill="x")
        return entry

    def ask(self, focus: tk.Widget) -> None:
        self.refusal = self.paragraph("")
        set_tone(self.refusal, "Warning")
        self.show({tr("OK"): self._submit, tr("Cancel"): self.close}, focus)

    def _submit(self) -> None:
        try:
            self.accept()
        except ValueError as error:
            self.refusal.configure(text=sentence(str(error)))
        else:
            self.close()


class GoToDialog(_Form):
    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window, tr("Go to…").removesuffix("…"))
        self._number = self.entry(tr("The number of a solution:"))
        self.ask(self._number)

    def accept(self) -> None:
        digits = "".join(self._number.get().replace(",", "").replace(".", "").split())
        total = self._solver.results.total or 10**15
        if not (digits.isdecimal() and len(digits) < 99 and 0 < int(digits) <= total):
            raise ValueError(tr("give a number from 1 to {most}").format(most=figure(total)))
        self._solver.show_solution(int(digits) - 1)


class FilterDialog(_Form):
    """The rules of `--where`."""

    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window, tr("Filter…").removesuffix("…"))
        rules = window.results.rules
        self.ticks = {}
        for rule, label in (
            ("no-crossroads", tr("No point where four pieces meet")),
            ("edge:all", tr("Every piece touches the edge")),
        ):
            self.ticks[rule] = tk.BooleanVar(self.top, rule in rules)
            tick = ttk.Checkbutton(self.body, text=label, variable=self.ticks[rule])
            tick.pack(anchor="w", pady=self.pixels(2))
        given = dict(rule.split(":") for rule in rules if rule not in self.ticks)
        self._letters = {
            "edge": self.entry(
                tr("Pieces that touch the edge, such as XI:"), given.get("edge", "")
            ),
            "inside": self.entry(tr("Pieces that do not:"), given.get("inside", "")),
        }
        self.ask(self._letters["edge"])

    def accept(self) -> None:
        from retrogames.pentominoes.solver import Filter

        rules = [rule for rule, tick in self.ticks.items() if tick.get()]
        for name, entry in self._letters.items():
            if letters := "".join(entry.get().replace(",", " ").split()):
                rules.append(f"{name}:{letters}")
        Filter(self._solver.results.board, rules)
        self._solver.filter(rules)


class PuzzleMaker(View):
    """A puzzle made from one solution, to play or print."""

    def __init__(self, window: "SolverWindow", solution: AnyBoard) -> None:
        self._window, self._solution = window, solution
        self.puzzle: Any = None  # flat or solid, once it is made
        self._grade, self._failure = "easy", ""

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
            *([playing] if isinstance(solution, Board) else []),
            Command(tr("Print…"), lambda: window.print({}, board=self.puzzle), ["Ctrl+P"], is_made),
            _back(window),
        ]
        self._make(self._grade)

    def draw(self, scene: Scene) -> None:
        puzzle = self.puzzle
        room = art.panel(
            scene, _PUZZLE_PANEL, shown_title(puzzle.title) if puzzle else tr("Puzzle")
        )
        if isinstance(puzzle, Board):
            art.draw_position(scene, room, puzzle, puzzle)
            picker = art.picker_for(puzzle.set, puzzle.unused, _PUZZLE_TRAY)
            picker.draw(scene, puzzle.set.shapes, puzzle.unused)
        elif isinstance(puzzle, Solid):
            draw_solid(scene, room, puzzle)
            draw_layers(scene, _PUZZLE_TRAY, puzzle)
        else:
            words = self._failure or tr("Making a puzzle...")
            prose.paragraph(scene, room.centred(560, 72), words, art.WHITE, "centre")
        button_row(self._window, FOOT, self._buttons)
        art.status_bar(scene, tr("There is just one way to finish it.") if puzzle else "")

    def on_key(self, key: Key) -> bool:
        return presses(self._window, key, self._buttons)

    def _make(self, grade: str) -> None:
        self._grade, self.puzzle, self._failure = grade, None, ""
        job = _make_puzzle, self._solution, grade, random.getrandbits(32)
        self._window.helper.run(*job, on_done=self._take, on_error=self._fail)
        self._window.timers.start("making", _MAKING_SECONDS, partial(self._fail, ValueError()))

    def _take(self, puzzle: AnyBoard) -> None:
        self._window.timers.stop("making")
        self.puzzle = puzzle

    def _fail(self, error: Exception) -> None:
        self._window.timers.stop("making")
        self._window.helper.cancel()
        self._failure = tr(
            "No puzzle of this grade was found in this solution. Try another grade or solution."
        )
        if not isinstance(error, ValueError):
            raise error


def _make_puzzle(report: object, solution: Any, grade: str, seed: int) -> Any:
    from retrogames.pentominoes import challenge

    return challenge(solution, grade, random.Random(seed))


def _back(window: "SolverWindow") -> Command:
    return Command(tr("Back"), window.come_back, ["Escape"])
