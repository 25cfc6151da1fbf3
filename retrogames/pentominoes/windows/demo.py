"""The Demo: solved boards, assembled piece by piece."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from itertools import zip_longest

from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import about, art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boards import titles
from retrogames.pentominoes.boards.builtin import GROUPS
from retrogames.pentominoes.pieces import Placement, normalised, top_left
from retrogames.pentominoes.rules import missing_pieces
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.windows import jobs
from retrogames.pentominoes.windows.base import BoardWindow
from retrogames.storage import fields
from retrogames.ui.app import App
from retrogames.ui.drawing.geometry import Box, Grid
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, Menu, preference
from retrogames.ui.view import Illustration


class Speed(Enum):
    SLOW = auto()
    NORMAL = auto()
    FAST = auto()


SPEED = fields.choice(about.GAME.name, "demo_speed", Speed.NORMAL)
_FRAME = Box(10, 14, 780, 336)
_BUTTONS = Box(10, 358, 780, 36)
_PIECE_SECONDS = {Speed.SLOW: 1.2, Speed.NORMAL: 0.5, Speed.FAST: 0.15}
_REST_PIECES = 5  # a finished board stays for as long as this many pieces take


class DemoWindow(BoardWindow):
    KEY, TITLE = "pentominoes_demo", f"{about.GAME.title} Demo"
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
        self.load_built_in()
        self.show(self._menus())

    def _menus(self) -> list[Menu]:
        self._pause = Command(
            tr("Pause"), self.toggle_pause, ["Space", "P"], checked=lambda: self.is_paused
        )
        self._previous = Command(
            tr("Previous board"), partial(self.step, -1), ["Left", "Pad4", "PageUp"]
        )
        self._next = Command(tr("Next board"), partial(self.step, 1), ["Right", "Pad6", "PageDown"])
        self._speed = Command(tr("Next speed"), self.cycle_speed, ["S"])
        labels = {
            Speed.SLOW: tr_as("speed", "Slow"),
            Speed.NORMAL: tr_as("speed", "Normal"),
            Speed.FAST: tr_as("speed", "Fast"),
        }
        speeds = preference(self.settings, SPEED, labels)
        built_in = Command(tr("Built-in boards"), self.load_built_in, ["F2"])
        sources = built_in, self.open_file, self.paste
        return [
            Menu(
                tr("Demo"),
                [self._pause, self._next, self._previous, None, *sources, None, self.quit],
            ),
            Menu(tr("Speed"), [*speeds, None, self._speed]),
        ]

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.pentominoes.windows import helppictures

        return helppictures.DEMO

    def load_built_in(self) -> None:
        """The groups take turns."""
        turns = zip_longest(*(boards.values() for boards in GROUPS.values()))
        self.load([board for turn in turns for board in turn if board])

    def step(self, step: int) -> None:
        self._begin(self.place + step)

    def load(self, boards: Sequence[Board]) -> None:
        self.boards = boards
        self._begin(0)

    @property
    def board(self) -> Board:
        return self.boards[self.place % len(self.boards)]

    def draw(self, scene: Scene) -> None:
        room = art.panel(scene, _FRAME, titles.shown(self.board.title) or tr("Demo"))
        grid = art.board_grid(scene, room, self.board)
        shown = self.board.but(pieces=frozenset(self.pieces[: self.laid]))
        art.draw_board(scene, grid, shown)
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
        # In the picker each piece already lies as it will on the board.
        shapes = {
            **shown.set.shapes,
            **{letter: normalised(cells) for letter, cells in self.pieces},
        }
        progress = self.timers.progress("piece")
        flying = None if progress is None else self.pieces[self.laid]
        unused = shown.unused.replace(flying.letter, "") if flying else shown.unused
        art.picker_for(shown.set).draw(scene, shapes, unused)
        art.status_bar(scene, self.status())
        if flying and progress is not None:
            _draw_in_flight(scene, grid, shown.set, flying, progress)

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
        self.pieces: tuple[Placement, ...] = ()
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
        def on_done(solution: Board | None) -> None:
            if solution is None and index:
                self._search(0)  # it has fewer solutions than the show has had rounds
            else:
                self._assemble(solution)

        self._searcher.run(jobs.nth_solution, self.board, index, on_done=on_done)

    def _assemble(self, solution: Board | None) -> None:
        self._is_solving = False
        if solution:
            self.pieces = missing_pieces(solution.but(pieces=frozenset()), solution)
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
        else:
            self.timers.start("rest", _REST_PIECES * seconds, lambda: self.step(1))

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
