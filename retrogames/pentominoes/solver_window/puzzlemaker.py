"""A puzzle made from the solution that the Solver shows, to play or print."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from retrogames.language import tr, tr_as, tr_later
from retrogames.pentominoes import art, challenge
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.pentominoes.widgets.page import BoardPage, grade_buttons
from retrogames.pentominoes.widgets.viewer import draw_layers, draw_solid
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Scene, prose

if TYPE_CHECKING:
    from retrogames.pentominoes.solver_window.window import SolverWindow

_PANEL = Box(10, 14, 780, 340)
_TRAY = Box(10, 366, 780, 98)
_MAKING_SECONDS = 30
_NO_PUZZLE = tr_later(
    "No puzzle of this grade was found in this solution. Try another grade or solution."
)


class PuzzleMaker(BoardPage["SolverWindow"]):
    def __init__(self, window: "SolverWindow") -> None:
        def is_made() -> bool:
            return self.puzzle is not None

        def play() -> None:
            window.app.open("pentominoes", boards=[self.puzzle])

        super().__init__(window)
        playing = Command(tr_as("a puzzle", "Play"), play, ["F5", "Return"], is_made)
        self.buttons = [
            *grade_buttons(lambda: self._grade, self._make),
            Command(tr_as("another puzzle", "Another"), lambda: self._make(self._grade), ["A"]),
            None,
            *([playing] if isinstance(window.board, Board) else []),
            Command(tr("Print…"), lambda: window.print({}, board=self.puzzle), ["Ctrl+P"], is_made),
            self.back,
        ]
        self._solution = window.results.solution
        self._make("easy")

    def draw(self, scene: Scene) -> None:
        puzzle, title = self.puzzle, shown_title(self.puzzle.title) if self.puzzle else tr("Puzzle")
        room = art.panel(scene, _PANEL, title)
        if isinstance(puzzle, Board):
            art.draw_position(scene, room, puzzle, puzzle)
            picker = art.picker_for(puzzle.set, puzzle.unused, _TRAY)
            picker.draw(scene, puzzle.set.shapes, puzzle.unused)
        elif isinstance(puzzle, Solid):
            draw_solid(scene, room, puzzle)
            draw_layers(scene, _TRAY, puzzle)
        else:
            words = tr("Making a puzzle...") if self.window.helper.is_busy else tr(_NO_PUZZLE)
            prose.paragraph(scene, room.centred(560, 72), words, art.WHITE, "centre")
        super().draw(scene)

    def status(self) -> str:
        verdict = tr("There is just one way to finish it.") if self.puzzle else ""
        return self.window.note or verdict

    def _make(self, grade: str) -> None:
        self.puzzle: Any = None  # flat or solid, once it is made
        self._grade: str = grade
        helper = self.window.helper
        helper.run(_make_puzzle, self._solution, grade, on_done=partial(setattr, self, "puzzle"))
        self.window.timers.start("making", _MAKING_SECONDS, helper.cancel)


def _make_puzzle(report: object, solution: AnyBoard, grade: str) -> AnyBoard | None:
    try:
        return challenge(solution, grade, Random())
    except ValueError:
        return None
