"""The Solver window: any board, drawn, opened or pasted, with any pieces."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from retrogames.language import tr, tr_later
from retrogames.pentominoes import about, saved
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.pentominoes.windows.base import BoardWindow, board_files
from retrogames.pentominoes.windows.solver import layout
from retrogames.pentominoes.windows.solver.commands import SolverCommands
from retrogames.pentominoes.windows.solver.drawing import LATEST
from retrogames.pentominoes.windows.solver.easel import Easel, Tool
from retrogames.pentominoes.windows.solver.pins import Pins
from retrogames.pentominoes.windows.solver.results import Results, Task
from retrogames.pentominoes.windows.solver.sketch import Sketch
from retrogames.storage.files import write_atomically
from retrogames.ui.app import App
from retrogames.ui.drawing.geometry import Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input import keys
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import Illustration
from retrogames.words import cause

if TYPE_CHECKING:
    from retrogames.pentominoes.windows.solver.views.puzzle import PuzzleMaker

MINIMISED_SECONDS = 600.0  # for which a count or a search goes on out of sight


class SolverWindow(BoardWindow):
    KEY, TITLE = "pentominoes_solver", f"{about.GAME.title} Solver"
    HOW_TO_PLAY = (
        tr_later(
            "Draw any board, or open or paste a text picture of one, with # for a cell and a dot "
            "for none. Choose its pieces, and pin some in place. The count follows each change."
        ),
        tr_later(
            "A board with fewer cells than its pieces takes some of them. On one with more, all "
            "are placed and the other cells stay empty."
        ),
        tr_later(
            'Solutions that differ only by turning or flipping the whole board are one "distinct" '
            'solution. "In all" counts each of them.'
        ),
        tr_later('"Make a puzzle" lifts pieces off a solution, leaving just one way to finish it.'),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.top.title(tr("{game} Solver").format(game=self.GAME.title))
        latest = self.store[LATEST]
        board = latest if isinstance(latest, Board) else _blank(TWELVE).board
        self.easel = Easel(self.scene, self.timers, Sketch(board), self._on_change)
        self.pins = Pins(self.easel, lambda: self.results.solution)
        self._searcher, self._maker = self.worker(), self.worker()
        self.results: Results = self._new_results()
        self.file_boards: Sequence[Board] = ()
        self.file_index = 0
        self._puzzle_view: PuzzleMaker | None = None
        self._is_choosing_pieces = False
        self.commands = SolverCommands(self)
        self.show(self.commands.menus)

    def controls(self) -> Sequence[tuple[str, str]]:
        return (
            (tr("Click, drag"), tr("Paint cells, or clear painted ones")),
            (tr("Drag a piece"), tr("Pin it to the board, move it or take it off")),
            (tr("Right click"), tr("Turn the piece in hand")),
            (tr("Wheel"), tr("Step through the solutions")),
            (tr("Arrows, Space"), tr("Choose a cell; paint, clear or pin there")),
            (keys.shown("Return"), tr("Pen down or up: the arrows then draw")),
            ("D", tr("While choosing pieces: draw one with the arrows and Space")),
        )

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.pentominoes.windows import helppictures

        return helppictures.SOLVER

    def draw(self, scene: Scene) -> None:
        layout.draw(self, self, self.commands, self.file_index)

    def on_press(self, point: Point) -> None:
        if not self.pins.press(point):
            self.easel.press(point)

    def on_motion(self, point: Point) -> None:
        self.easel.move(point)

    def on_release(self, point: Point) -> None:
        self.pins.release(point)
        self.easel.finish()

    def on_right_click(self, point: Point) -> None:
        self.pins.turn()

    def on_wheel(self, point: Point, down: int) -> None:
        if self.pins.held:
            self.pins.turn(down)
        else:
            self.perform(self.commands.next if down > 0 else self.commands.previous)

    def on_key(self, key: Key) -> bool:
        return self.pins.key(key) or self.easel.key(key)

    def interrupt(self) -> bool:
        self.results.note = ""
        return False

    def perform(self, command: Command) -> None:
        self.easel.finish()  # a command is about the board as it is seen
        super().perform(command)

    def on_visibility_change(self) -> None:
        self.timers.stop("unseen")
        if self.is_minimised:
            self.timers.start("unseen", MINIMISED_SECONDS, lambda: self.results.rest())

    def hand_over(self, successor: Self) -> None:
        successor.file_boards, successor.file_index = self.file_boards, self.file_index

    def load(self, boards: Sequence[Board]) -> None:
        self.file_boards, self.file_index = boards, 0
        self.step_in_file(0)

    def step_in_file(self, step: int) -> None:
        self.file_index = (self.file_index + step) % len(self.file_boards)
        self._start(Sketch(self.file_boards[self.file_index]))

    def clear(self) -> None:
        self.easel.tool = Tool.PAINT if self.easel.tool is Tool.PIN else self.easel.tool
        self._start(_blank(self.results.board.set))

    def unpin_all(self) -> None:
        sketch = self.easel.sketch
        self.easel.put(sketch._replace(board=sketch.board.but(pieces=frozenset())))

    def take_piece(self) -> None:
        self._come_back()
        self.pins.take_next()

    def choose_tool(self, tool: Tool) -> None:
        self._come_back()
        self.pins.let_go()
        self.easel.tool = tool

    def choose_pieces(self) -> None:
        from retrogames.pentominoes.windows.solver.views.pieces import PieceChooser

        self._come_back()
        if self.results.is_busy:  # this view would not show it
            self.results.stop()
        self.view = PieceChooser(self, self.easel, self._come_back)
        self._is_choosing_pieces = True

    def show_solution(self, index: int) -> None:
        self._come_back()
        self.pins.let_go()
        self.easel.fit()
        self.results.show(index)

    def count(self) -> None:
        self._come_back()
        self.results.count()

    def browse(self) -> None:
        from retrogames.pentominoes.windows.solver.views.sheet import Sheet

        self._come_back()
        if self.results.may_have_solutions():
            self.view = Sheet(self, self.results, self.commands.stop, self._come_back)

    def make_puzzle(self) -> None:
        from retrogames.pentominoes.windows.solver.views.puzzle import PuzzleMaker

        self._come_back()
        if solution := self.results.solution:
            self.results.rest()
            self.view = self._puzzle_view = PuzzleMaker(
                self, self._maker, solution, self._come_back
            )

    def play(self) -> None:
        self.app.open("pentominoes", boards=[self.results.board])

    def copy_board(self) -> None:
        from retrogames.pentominoes.boards.text import to_text  # slow to import

        self.copy(to_text(self.results.solution or self.results.board))
        self.results.note = tr("Copied.")

    def save(self) -> None:
        from retrogames.ui.dialogs import filedialog

        filedialog.ask_to_save(self, tr("Save the board"), board_files(), "board.txt", self._write)

    def print_board(self) -> None:
        from retrogames.pentominoes.windows.printform import WORKSHEET

        results = self.results
        choices: dict[str, list[Board] | Board] = {}
        if results.solution:
            choices[tr("This solution")] = [results.solution]
        if results.task in (None, Task.GLANCE):  # two searches could take twice the memory
            results.rest()
            if not results.impossibility:
                choices[tr("All distinct solutions")] = results.board
        board = results.board
        dialog = self.print(
            choices, board=board.but(pieces=frozenset()) if board.is_solved else board
        )
        if not results.solution:
            dialog.choice.set(WORKSHEET)

    def _write(self, path: Path) -> None:
        from retrogames.pentominoes.boards.text import to_text

        board = self.results.board
        try:
            write_atomically(path, [to_text(board).encode(errors="replace")])
        except OSError as error:
            message = tr("{file} was not written: {cause}.")
            self.tell(tr("Not saved"), message.format(file=path.name, cause=cause(error)))
        else:
            saved.keep_board(self.store, board.but(title=board.title or path.stem))
            self.results.note = tr("Saved. It is among your own boards too.")

    def _start(self, sketch: Sketch) -> None:
        self._come_back()
        self.easel.cursor = None
        self.easel.put(sketch)
        self.redraw()

    def _come_back(self) -> None:
        if self._puzzle_view:
            self._puzzle_view.stop()
        self._puzzle_view, self._is_choosing_pieces = None, False
        self.results.stop_fetching()
        self.view = self

    def _new_results(self) -> Results:
        board = self.easel.history.state.board
        return Results(board, self._searcher, self.timers, partial(self.tell, tr("No solution")))

    def _on_change(self) -> None:
        if not self._is_choosing_pieces:
            self._come_back()
        self.pins.let_go()
        self.results = self._new_results()
        self.store[LATEST] = self.results.board


def _blank(pieces: PieceSet) -> Sketch:
    return Sketch(Board(frozenset(), set=pieces))
