"""The computer's part in play: GO, Hint, the lamp, and the way back from a dead end."""

import math
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from retrogames.core.rules import Aid
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.rules import Game, Move, missing_pieces
from retrogames.pentominoes.windows.play.analysis import (
    EXHAUSTED,
    Outlook,
    PositionCheck,
    no_solution,
)
from retrogames.storage import fields
from retrogames.ui.timers import FRAME_SECONDS

if TYPE_CHECKING:
    from retrogames.pentominoes.windows.play.window import PlayWindow

_SLICE_SECONDS = 0.008  # of searching at a time, so that the window stays responsive
_CALM_FRAME_SECONDS = 0.6  # at the usual pace, the pieces that GO tries flicker
_UNSEEN_SECONDS = 30  # GO looks this often whether its window has been minimised


class Speed(Enum):
    STEP_BY_STEP = auto()
    SLOW = auto()
    NORMAL = auto()
    INSTANT = auto()


GO_SPEED = fields.choice("pentominoes", "go_speed", Speed.NORMAL)
LAMP = fields.flag("pentominoes", "lamp", False)


def steps_due(speed: Speed, seconds: float) -> float:
    """How many steps the search may have taken by now."""
    if speed is Speed.STEP_BY_STEP:
        return 1 + 1.5 * seconds
    if speed is Speed.SLOW:
        return 1 + 12 * seconds
    # Normal starts slowly enough to follow, and soon runs flat out.
    return 2 ** (8 * seconds) if speed is Speed.NORMAL and seconds < 1.2 else math.inf


class Go:
    """The search from one position. It can be run again, and then goes on to the next solution."""

    def __init__(self, base: Board, clock: Callable[[], float]) -> None:
        from retrogames.pentominoes.solver import watch  # late, so that windows open sooner

        self.base = self.showing = base
        self.solution: Board | None = None  # the latest
        self.solutions_found = 0
        self.is_exhausted = False
        self._clock = clock
        self._positions = watch(base)
        self.begin()

    def begin(self) -> None:
        self.showing = self.base
        self._began, self._steps = self._clock(), 0

    def has_just_solved(self, game: Game) -> bool:
        board = game.state.board
        return board == self.solution and game.made[-1:] == (self._move(board),)

    def move_for(self, game: Game, solution: Board) -> Move:
        """A further solution takes the place of the last, so that one Undo takes GO back."""
        if game.is_won:
            game.undo()
        return self._move(solution)

    def _move(self, solution: Board) -> Move:
        return Move(put=missing_pieces(self.base, solution), aid=Aid.SOLVE)

    def is_behind(self, speed: Speed) -> bool:
        return self._steps + 1 <= steps_due(speed, self._clock() - self._began)

    def advance(self, speed: Speed) -> Board | None:
        """Takes the steps that are due, for one slice of time at most. Returns any solution."""
        slice_end = self._clock() + _SLICE_SECONDS
        while self.is_behind(speed) and self._clock() < slice_end:
            position = next(self._positions, None)
            if position is None:
                self.is_exhausted = True
                break
            self._steps += 1
            if speed is not Speed.INSTANT:
                self.showing = position
            if position.is_solved:
                self.solution = position
                self.solutions_found += 1
                return position
        return None


class Computer:
    def __init__(self, window: "PlayWindow") -> None:
        self._window = window
        self.check = PositionCheck(window)
        self._go: Go | None = None
        self._still: Board | None = None  # as of the last frame
        self.is_going = False

    @property
    def showing(self) -> Board | None:
        """What GO is trying. The game itself is untouched until there is a solution."""
        if not (self._go and self.is_going):
            return None
        return self._still if self._window.is_calm else self._go.showing

    def can_go(self) -> bool:
        """A solved board can go again only if GO has just solved it."""
        game, go = self._window.game, self._go
        return not game.is_won or (go is not None and go.has_just_solved(game))

    def go(self) -> None:
        window, board = self._window, self._window.game.state.board
        if self._go is None or not (board.is_solved or board == self._go.base):
            self._go = Go(board, time.monotonic)
        self._go.begin()
        self.check.withdraw()  # a hint on its way would land in the middle of the search
        self.is_going = True
        self._window.note = tr("Searching. Any key or click stops it.")
        self._show_frame()
        window.quiet_timers.start("go", 0, self._advance)
        window.timers.start("go unseen", _UNSEEN_SECONDS, self._stop_if_unseen)
        if not board.is_solved and window.settings[GO_SPEED] in (Speed.NORMAL, Speed.INSTANT):
            # The full solver proves a dead end much sooner than the search on show.
            window.quiet_timers.start("go check", 1.5, self._check_for_dead_end)

    def stop(self) -> bool:
        was_going, self.is_going = self.is_going, False
        if was_going:
            for name in "go frame", "go unseen":
                self._window.timers.stop(name)
            for name in "go", "go check":
                self._window.quiet_timers.stop(name)
            self.check.withdraw()
            self._window.note = tr("Stopped. The board is as you left it.")
        return was_going

    def hint(self) -> None:
        self._window.note = tr("Thinking...")
        self._examine(self._give_hint)

    def position_changed(self) -> None:
        self.check.forget()
        self._light_lamp_soon()

    def toggle_lamp(self) -> None:
        self._window.settings[LAMP] = not self._window.settings[LAMP]
        self._light_lamp_soon()

    def _examine(self, then: Callable[[Outlook | None], None] | None = None) -> None:
        self.check.examine(self._window.game.state, then)

    def _light_lamp_soon(self) -> None:
        if self._window.settings[LAMP]:
            self._window.after_redraw("lamp", self._light_lamp)

    def _light_lamp(self) -> None:
        if not self.check.is_examining(self._window.game.state):
            self._examine()
            self._window.redraw()

    def _show_frame(self) -> None:
        self._still = self._go.showing if self._go else None
        seconds = _CALM_FRAME_SECONDS if self._window.is_calm else 3 * FRAME_SECONDS
        self._window.timers.start("go frame", seconds, self._show_frame)

    def _stop_if_unseen(self) -> None:
        if self._window.canvas.winfo_viewable():
            self._window.timers.start("go unseen", _UNSEEN_SECONDS, self._stop_if_unseen)
        else:
            self.stop()

    def _advance(self) -> None:
        window, go = self._window, self._go
        assert go
        speed = window.settings[GO_SPEED]
        if solution := go.advance(speed):
            self.stop()
            window.make(go.move_for(window.game, solution))
            window.note = tr("Solution {number}. GO again gives the next.").format(
                number=figure(go.solutions_found)
            )
        elif go.is_exhausted:
            self.stop()
            self._go = None
            if go.solutions_found and not window.game.is_won:
                self.go()  # the last one has been taken off again, so begin with the first
            elif go.solutions_found:
                window.note = tr("There are no more solutions from that position.")
            else:
                window.note = tr("There is no solution from here.")
                self._examine(self._offer_way_back)
        else:
            wait = 0 if go.is_behind(speed) else FRAME_SECONDS
            window.quiet_timers.start("go", wait, self._advance)
            return
        window.redraw()

    def _check_for_dead_end(self) -> None:
        def on_outlook(outlook: Outlook | None) -> None:
            if self.check.can_finish is False:
                self.stop()
                self._offer_way_back(outlook)

        self._examine(on_outlook)

    def _give_hint(self, outlook: Outlook | None) -> None:
        window = self._window
        if self.check.can_finish is False:
            self._offer_way_back(outlook)
        elif outlook and outlook.solution:
            piece = missing_pieces(window.game.state.board, outlook.solution)[0]
            window.make(Move(put=(piece,), aid=Aid.HINT))
            if not window.game.is_won:
                window.note = tr("The {piece} goes there.").format(piece=piece.letter)
        else:
            window.note = tr("No hint was found in time. GO searches for longer.")

    def _offer_way_back(self, outlook: Outlook | None) -> None:
        window = self._window
        window.note = tr("There is no solution from here.")
        if outlook is None:
            return
        if outlook.solution is None:
            from retrogames.pentominoes.solver import obstacle  # late, so that windows open sooner

            reason = obstacle(window.game.puzzle) or tr(EXHAUSTED)
            window.tell(tr("No solution"), no_solution(reason))
            return
        taken = window.game.state.order[-outlook.pops :]
        question = tr_count(
            "This position has no solution. Pop back {n} piece, to the last position that had one?",
            "This position has no solution. Pop back {n} pieces, "
            "to the last position that had one?",
            len(taken),
        )
        window.ask(
            tr("Dead end"),
            question,
            # Translators: take the last pieces off the board again.
            {tr("Pop back"): lambda: window.make(Move(take=taken))},
        )
