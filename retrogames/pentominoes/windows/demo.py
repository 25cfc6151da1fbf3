"""The Demo: solved boards, assembled piece by piece."""

import math
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import about, art, library
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.pieces import Placement, normalised, top_left
from retrogames.pentominoes.rules import missing_pieces
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.windows import BoardWindow, results
from retrogames.storage import fields
from retrogames.ui.app import App
from retrogames.ui.drawing.geometry import Box, Grid
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, Item, Menu, preference
from retrogames.ui.view import Illustration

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
        self.boards: Sequence[AnyBoard] = ()
        self._searcher = self.worker()
        self.load_built_in()
        self._pause = Item.PAUSE.does(self.toggle_pause, "Space", checked=lambda: self.is_paused)
        self._previous = Command(
            tr("Previous board"),
            partial(self.step, -1),
            ["Left", "Pad4", "PageUp"],
            place=Item.CHOOSE,
        )
        self._next = Command(
            tr("Next board"),
            partial(self.step, 1),
            ["Right", "Pad6", "PageDown"],
            place=Item.CHOOSE,
        )
        self._speed = Command(tr("Next speed"), self.cycle_speed, ["S"])
        built_in = Item.NEW.does(self.load_built_in)._replace(label=tr("Built-in boards"))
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

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.pentominoes.windows import helppictures

        return helppictures.DEMO

    def load_built_in(self) -> None:
        """The solids are slow to load, so the first board is shown without waiting for them."""
        self.load([next(iter(library.BOARDS.values()))])
        self._awaits_the_rest = True
        self.after_redraw("boards", self._add_the_rest)

    def _add_the_rest(self) -> None:
        """The groups take turns."""

        if self._awaits_the_rest:
            groups: list[Mapping[str, AnyBoard]] = [*library.GROUPS.values(), library.solids()]
            turns = zip_longest(*(boards.values() for boards in groups))
            self.boards = [board for turn in turns for board in turn if board]
            self._awaits_the_rest = False
            self.redraw()

    def step(self, step: int) -> None:
        self._add_the_rest()
        self._begin(self.place + step)

    def load(self, boards: Sequence["AnyBoard"]) -> None:
        self.boards = boards
        self._awaits_the_rest = False
        self._begin(0)

    @property
    def board(self) -> "AnyBoard":
        return self.boards[self.place % len(self.boards)]

    def draw(self, scene: Scene) -> None:
        room = art.panel(scene, _FRAME, shown_title(self.board.title) or tr("Demo"))
        paces = {
            # Translators: a button, with room for 14 letters.
            Speed.SLOW: tr("Slow pace"),
            Speed.NORMAL: tr("Normal pace"),
            Speed.FAST: tr("Fast pace"),
        }
        buttons = {
            tr("◀ Previous"): self._previous,
            tr("Pause"): self._pause,
            tr("Next ▶"): self._next,
            paces[self.settings[SPEED]]: self._speed,
            self.open_file.label.removesuffix("…"): self.open_file,
        }
        for box, (label, command) in zip(
            _BUTTONS.split(len(buttons), gap=8), buttons.items(), strict=True
        ):
            self.button(box, command, label)
        art.status_bar(scene, "" if self._awaits_the_rest else self.status())
        if isinstance(board := self.board, Board):
            self._draw_flat(scene, room, board)
        else:
            self._draw_solid(scene, room, board)

    def _draw_flat(self, scene: Scene, room: Box, board: Board) -> None:
        grid = art.board_grid(scene, room, board)
        shown = board.but(pieces=frozenset(self.pieces[: self.laid]))
        art.draw_board(scene, grid, shown)
        # In the picker each piece already lies as it will on the board.
        shapes = {
            **shown.set.shapes,
            **{letter: normalised(cells) for letter, cells in self.pieces},
        }
        progress = self.timers.progress("piece")
        flying = None if progress is None else self.pieces[self.laid]
        unused = shown.unused.replace(flying.letter, "") if flying else shown.unused
        art.picker_for(shown.set).draw(scene, shapes, unused)
        if flying and progress is not None:
            _draw_in_flight(scene, grid, shown.set, flying, progress)

    def _draw_solid(self, scene: Scene, room: Box, solid: "Solid") -> None:
        """It turns a little while each piece is lowered, and right round once it is whole."""
        from retrogames.pentominoes import projection
        from retrogames.pentominoes.windows import viewer

        landing, resting = self.timers.progress("piece"), self.timers.progress("rest")
        built, raised = (
            self.laid + (landing is not None),
            0 if landing is None else _DROP * (1 - landing) ** 3,
        )
        turn = 0.04 * (self.laid + (landing or 0) - len(self.pieces)) + math.tau * _eased(
            resting or 0
        )
        yaw = projection.YAW + (0 if self.is_calm else turn)
        if self.pieces:
            whole = solid.but(pieces=frozenset(self.pieces))
            viewer.draw_solid(scene, room.inset(-6), whole, yaw, projection.PITCH, 0, built, raised)
        else:
            viewer.draw_solid(scene, room.inset(-6), solid)
        shown = solid.but(pieces=frozenset(self.pieces[: self.laid]))
        viewer.draw_layers(scene, art.PICKER, shown)

    def status(self) -> str:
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

    def _begin(self, place: int) -> None:
        self.place: int = place if place >= 0 else len(self.boards) - 1
        self.pieces: Sequence[Any] = ()  # flat or solid, in the order of laying
        self.laid: int = 0
        self._rest()
        self._is_solving: bool = not self.board.is_solved
        if self._is_solving:
            self._go_on()
        else:
            self._assemble(self.board)

    def on_visibility_change(self) -> None:
        self._rest()
        self._go_on()

    def _rest(self) -> None:
        self._stop_timers()
        self.quiet_timers.stop("search")
        self._searcher.cancel()

    def _search(self, index: int) -> None:
        def on_done(found: results.Batch | str) -> None:
            if isinstance(found, str) or not found.reached:
                self._assemble(None)
            else:  # it may have fewer solutions than the show has had rounds
                back = found.reached - index % found.reached
                self._assemble(
                    results.unpacked(self.board, found.latest[-min(back, len(found.latest))])
                )

        wanted = range(index, index + 1)
        self._searcher.run(results.solutions, self.board, (), wanted, on_done=on_done)

    def _assemble(self, solution: "AnyBoard | None") -> None:
        self._is_solving = False
        if isinstance(solution, Board):
            self.pieces = missing_pieces(solution.but(pieces=frozenset()), solution)
        elif solution:
            self.pieces = solution.building_order()
        if self.is_paused:
            self.laid = len(self.pieces)  # so that Next and Previous leaf through finished boards
        self._go_on()

    def _go_on(self) -> None:
        seconds = _PIECE_SECONDS[self.settings[SPEED]]
        if self.is_minimised or (self.is_paused and not self._is_solving):
            return
        if self._is_solving:
            if not self._searcher.is_busy:
                self.after_redraw("search", lambda: self._search(self.place // len(self.boards)))
        elif self.laid < len(self.pieces):
            self.timers.animate("piece", seconds, self._land)
        elif isinstance(self.board, Board) or self.is_calm:
            self.timers.start("rest", _REST_PIECES * seconds, partial(self.step, 1))
        else:
            self.timers.animate("rest", 2 * _REST_PIECES * seconds, partial(self.step, 1))

    def _land(self) -> None:
        self.laid += 1
        self._go_on()

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self.timers.finish("piece")
        self._stop_timers()
        self._go_on()

    def _stop_timers(self) -> None:
        self.timers.stop("piece")
        self.timers.stop("rest")

    def cycle_speed(self) -> None:
        speeds = list(Speed)
        following = speeds.index(self.settings[SPEED]) + 1
        self.settings[SPEED] = speeds[following % len(speeds)]


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2


def _draw_in_flight(
    scene: Scene, grid: Grid, pieces: PieceSet, piece: Placement, progress: float
) -> None:
    """On its way from its slot in the picker, growing to the board's scale."""
    shape = normalised(piece.cells)
    start = art.picker_for(pieces).grid(scene, piece.letter, shape)
    x, y = grid.point(*top_left(piece.cells))
    share = 1 - (1 - min(1, progress * 1.25)) ** 3
    now = (a + (b - a) * share for a, b in ((start.x, x), (start.y, y), (start.side, grid.side)))
    between = Grid(next(now), next(now), next(now), 0, 0)
    art.piece(scene, between, Placement(piece.letter, shape), pieces.colour(piece.letter))
