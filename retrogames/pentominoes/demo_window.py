"""The Demo: solved boards, assembled piece by piece."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Self

from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import about, art, library, solutions
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.pieces import Placement, normalised, top_left
from retrogames.pentominoes.rules import missing_pieces
from retrogames.pentominoes.widgets.boardwindow import BoardWindow
from retrogames.storage import fields
from retrogames.ui.app import App
from retrogames.ui.input.commands import Command, Item, Menu, preference
from retrogames.ui.view import Box, Grid, Scene
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard, Solid


class Speed(Enum):
    SLOW = auto()
    NORMAL = auto()
    FAST = auto()


SPEED = fields.choice(about.GAME.name, "demo_speed", Speed.NORMAL)
_FRAME = Box(10, 14, 780, 336)
_BUTTONS = Box(10, 358, 780, 36)
_PIECE_SECONDS = {Speed.SLOW: 1.2, Speed.NORMAL: 0.5, Speed.FAST: 0.15}
_REST_PIECES = 5  # a finished board stays for as long as this many pieces take
_DROP = 1.5  # cubes from which a solid's piece is lowered
# The groups take turns. A board goes by its name until it is due, since solids are slow to load.
_TURNS = zip_longest(*library.GROUPS.values(), library.SOLIDS)
_BUILT_IN = [name for turn in _TURNS for name in turn if name]


class DemoWindow(BoardWindow):
    KEY, TITLE = "pentominoes_demo", f"{about.GAME.title} Demo"
    TAKES_SOLIDS = True
    HOW_TO_PLAY = (
        tr_later(
            "Sit back: the computer solves one built-in board after another, and shows another "
            "solution each time round."
        ),
        tr_later("Open a List print-out, or any board file, to have that shown instead."),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.top.title(tr("{game} Demo").format(game=self.GAME.title))
        self.is_paused = False
        self._searcher = self.worker()
        self.load(_BUILT_IN)

        def stepping(label: str, step: int, keys: str) -> Command:
            return Command(label, partial(self.step, step), keys.split(), place=Item.CHOOSE)

        self._pause = Item.PAUSE.does(self._toggle_pause, "Space", checked=lambda: self.is_paused)
        self._previous = stepping(tr("Previous board"), -1, "Left Pad4 PageUp")
        self._next = stepping(tr("Next board"), 1, "Right Pad6 PageDown")
        self._speed = Command(tr("Next speed"), self._cycle_speed, ["S"])
        built_in = Item.NEW.does(partial(self.load, _BUILT_IN))._replace(
            label=tr("Built-in boards")
        )
        solver = Item.SOLVER.does(lambda: app.open("pentominoes", boards=[self.board], solver=True))
        speeds = {
            Speed.SLOW: tr_as("speed", "Slow"),
            Speed.NORMAL: tr_as("speed", "Normal"),
            Speed.FAST: tr_as("speed", "Fast"),
        }
        showing = self._pause, self._next, self._previous, self._speed
        self.show(
            [*showing, built_in, self.open_file, self.paste, solver],
            [Menu(tr("Speed"), preference(self.settings, SPEED, speeds))],
        )

    # The show.

    def load(self, boards: Sequence["AnyBoard | str"], source: Path | None = None) -> None:
        self.boards, self.place = boards, 0
        self.step(0)

    def step(self, step: int) -> None:
        """Its `place` counts on through the rounds, each of which has another solution."""
        self.place = self.place + step if self.place + step >= 0 else len(self.boards) - 1
        board = self.boards[self.place % len(self.boards)]
        self.board: AnyBoard = library.named(board) if isinstance(board, str) else board
        self.pieces: Sequence[Placement] = ()  # in the order of laying
        self.laid: int = 0
        self._is_solving, self._trouble = True, ""
        self._searcher.cancel()
        if self.board.is_solved:
            self._assemble(self.board)
        else:
            self._go_on()

    def on_visibility_change(self) -> None:
        self._searcher.cancel()
        self._go_on()

    def hand_over(self, successor: Self) -> None:
        successor.load(self.boards)

    def _toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self.timers.finish("piece")
        self._go_on()

    def _cycle_speed(self) -> None:
        self.settings[SPEED] = Speed(self.settings[SPEED].value % len(Speed) + 1)

    def _go_on(self) -> None:
        """Starts whatever is due, in place of what was."""
        seconds = _PIECE_SECONDS[self.settings[SPEED]]
        self.timers.stop("piece")
        self.timers.stop("rest")
        if self._is_solving:
            self.after_redraw("search", self._search)
        elif self.is_minimised or self.is_paused:
            return
        elif self.laid < len(self.pieces):
            self.timers.animate("piece", seconds, self._land)
        elif isinstance(self.board, Board) or self.is_calm:
            self.timers.start("rest", _REST_PIECES * seconds, partial(self.step, 1))
        else:
            self.timers.animate("rest", 2 * _REST_PIECES * seconds, partial(self.step, 1))

    def _search(self) -> None:
        if self._is_solving and not (self.is_minimised or self._searcher.is_busy):
            job = _solution, self.board, self.place // len(self.boards)
            self._searcher.run(*job, on_done=self._assemble, on_error=self._pass_over)

    def _pass_over(self, error: Exception) -> None:
        if not isinstance(error, MemoryError):
            raise error
        self._trouble = sentence(str(error))
        self._assemble(None)

    def _assemble(self, solution: "AnyBoard | None") -> None:
        self._is_solving = False
        if isinstance(solution, Board):
            self.pieces = missing_pieces(solution.but(pieces=frozenset()), solution)
        elif solution:
            self.pieces = solution.building_order()
        if self.is_paused:
            self.laid = len(self.pieces)  # so that Next and Previous leaf through finished boards
        self._go_on()

    def _land(self) -> None:
        self.laid += 1
        self._go_on()

    # The picture.

    def draw(self, scene: Scene) -> None:
        room = art.panel(scene, _FRAME, shown_title(self.board.title) or tr("Demo"))
        paces = {
            # Translators: a button, with room for 14 letters.
            Speed.SLOW: tr("Slow pace"),
            Speed.NORMAL: tr("Normal pace"),
            Speed.FAST: tr("Fast pace"),
        }
        buttons = (
            self._previous._replace(label=tr("◀ Previous")),
            self._pause,
            self._next._replace(label=tr("Next ▶")),
            self._speed._replace(label=paces[self.settings[SPEED]]),
            self.open_file,
        )
        self.button_row(_BUTTONS, buttons, gap=8)
        art.status_bar(scene, self._trouble or self._status())
        shown = self.board.but(pieces=frozenset(self.pieces[: self.laid]))
        if isinstance(shown, Board):
            self._draw_flat(scene, room, shown)
        else:
            self._draw_solid(scene, room.inset(-6), shown)

    def _draw_flat(self, scene: Scene, room: Box, board: Board) -> None:
        """In the picker each piece lies as it will on the board. It grows on its way there."""
        grid, picker = art.board_grid(scene, room, board), art.picker_for(board.set)
        art.draw_board(scene, grid, board)
        shapes = {**board.set.shapes, **{label: normalised(cells) for label, cells in self.pieces}}
        if (progress := self.timers.progress("piece")) is None:
            picker.draw(scene, shapes, board.unused)
            return
        label, cells = self.pieces[self.laid]
        picker.draw(scene, shapes, board.unused.replace(label, ""))
        start, end = picker.grid(scene, label, shapes[label]), grid.cell(*top_left(cells))
        share = 1 - (1 - min(1, progress * 1.25)) ** 3
        x, y, side = (a + (b - a) * share for a, b in zip(start[:3], end[:3], strict=True))
        flying = Placement(label, shapes[label])
        art.piece(scene, Grid(x, y, side, 0, 0), flying, board.set.colour(label))

    def _draw_solid(self, scene: Scene, room: Box, solid: "Solid") -> None:
        """It turns a little while each piece is lowered, and right round once it is whole."""
        from retrogames.pentominoes.projection import USUAL, Pose
        from retrogames.pentominoes.widgets.viewer import draw_layers, draw_solid

        landing, resting = self.timers.progress("piece"), self.timers.progress("rest") or 0
        turn = 0.04 * (self.laid + (landing or 0) - len(self.pieces))
        turn = 0 if self.is_calm else turn + math.pi * (1 - math.cos(math.pi * resting))
        built = self.laid + (landing is not None)
        raised = 0 if landing is None else _DROP * (1 - landing) ** 3
        whole = solid.but(pieces=frozenset(self.pieces or self.board.pieces))
        pose = Pose(USUAL.yaw + turn, built=built if self.pieces else None, raised=raised)
        draw_solid(scene, room, whole, pose)
        draw_layers(scene, art.PICKER, solid)

    def _status(self) -> str:
        if self._is_solving:
            text = tr("Board {number} of {boards}: solving...")
        elif not self.pieces:
            text = tr("Board {number} of {boards}: it has no solution.")
        elif self.is_paused:
            text = tr_count(
                "Board {number} of {boards}: {laid} of {n} piece. Paused.",
                "Board {number} of {boards}: {laid} of {n} pieces. Paused.",
                len(self.pieces),
            )
        else:
            text = tr_count(
                "Board {number} of {boards}: {laid} of {n} piece.",
                "Board {number} of {boards}: {laid} of {n} pieces.",
                len(self.pieces),
            )
        number, boards = self.place % len(self.boards) + 1, len(self.boards)
        return text.format(number=figure(number), boards=figure(boards), laid=self.laid)


def _solution(report: object, board: "AnyBoard", number: int) -> "AnyBoard | None":
    """A board may have fewer solutions than the show has had rounds. It runs in the background."""
    found = list(islice(solutions(board), number + 1))
    return found[number % len(found)] if found else None
