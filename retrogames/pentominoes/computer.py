"""The computer's part in play: GO, Hint, the lamp, and the way back from a dead end."""

import math
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from retrogames.core.rules import Aid
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.rules import Game, Move, Position, leads_to, missing_pieces
from retrogames.storage import fields
from retrogames.ui.timers import FRAME_SECONDS

if TYPE_CHECKING:
    from retrogames.pentominoes.window import PlayWindow


Result = TypeVar("Result")

LAMP_SECONDS = CHECK_SECONDS = 10
COUNT_SECONDS = 20
ASKED_SECONDS = 60  # for an answer that the player is waiting for
_DIALOG_SECONDS = 0.2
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
        from retrogames.pentominoes.solver.plan import watch  # late, so that windows open sooner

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


class Outlook(NamedTuple):
    pops: int  # how many pieces must come off before the board can be finished
    solution: Board | None  # None if not even the start can be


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
        """A solved board can go again only if GO has just solved it, and there may be more."""
        game, go = self._window.game, self._go
        if game.is_won and (game.day or self._window.navigation.challenge):
            return False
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
            self._count_as_hint()
            self._window.redraw()

    def _count_as_hint(self) -> None:
        """A daily puzzle has one solution, so a dead end tells which piece is wrong."""
        game = self._window.game
        if game.day and game.state.order and not game.is_won and Aid.HINT not in game.aids:
            self._window.session.look(Aid.HINT)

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
            news = tr("Solution {number}. GO again gives the next.")
            window.note = news.format(number=figure(go.solutions_found)) if self.can_go() else ""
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
            self._count_as_hint()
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
            _tell_no_solution(window, _reason(window.game.puzzle))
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


# Questions for the background, each within a limit of time.


class Job:
    """One at a time, and it leaves no process behind."""

    def __init__(self, window: "PlayWindow") -> None:
        self._worker, self._timers = window.worker(), window.timers
        self._timer_name = f"job {id(self)}"

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy

    def run(
        self,
        seconds: float,
        job: Callable[..., Result],
        *arguments: object,
        on_done: Callable[[Result], object],
        on_failure: Callable[[str], object] = lambda reason: None,
    ) -> None:
        """`on_failure` hears a clause: the job's ValueError, or that the time ran out."""

        def done(result: Result) -> None:
            self.stop()
            on_done(result)

        def fail(error: Exception) -> None:
            self.stop()
            if not isinstance(error, ValueError):
                raise error
            on_failure(str(error))

        self._worker.run(job, *arguments, on_done=done, on_error=fail)
        self._timers.start(
            self._timer_name, seconds, lambda: fail(ValueError(tr("it took too long")))
        )

    def stop(self) -> None:
        self._timers.stop(self._timer_name)
        self._worker.close()


class PositionCheck:
    """Whether a position can still be finished."""

    def __init__(self, window: "PlayWindow") -> None:
        self._worker, self._timers = window.worker(), window.timers
        self._position: Position | None = None  # the one under examination
        self._outlook: Outlook | None = None
        self._solution: Board | None = None  # the last one found, which may serve again
        self._then: Callable[[Outlook | None], None] | None = None
        self.can_finish: bool | None = None  # None until it is known

    @property
    def has_given_up(self) -> bool:
        return self._position is not None and not (self._outlook or self._worker.is_busy)

    def is_examining(self, position: Position) -> bool:
        return position == self._position

    def examine(
        self, position: Position, then: Callable[[Outlook | None], None] | None = None
    ) -> None:
        """`then` hears None if the time runs out."""
        if not self.is_examining(position) or self.has_given_up:
            self.forget()
            self._position = position
            if self._solution and leads_to(position.board, self._solution):
                self._conclude(Outlook(0, self._solution))
            else:
                boards = position.boards_popping_back()
                self._worker.run(
                    _examine, boards, on_done=self._conclude, on_progress=self._note_dead_end
                )
        self._then = then
        if self._outlook:
            self._conclude(self._outlook)
        else:
            self._timers.start("advice", ASKED_SECONDS if then else LAMP_SECONDS, self._give_up)

    def withdraw(self) -> None:
        """The search goes on a while, for the lamp, but nobody is told of its end."""
        if self._then:
            self._then = None
            self._timers.start("advice", LAMP_SECONDS, self._give_up)

    def forget(self) -> None:
        """Call it when the position changes, so that no stale answer can come."""
        self._worker.cancel()
        self._timers.stop("advice")
        self._position = self._outlook = self._then = self.can_finish = None

    def _note_dead_end(self, news: None) -> None:
        self.can_finish = False

    def _conclude(self, outlook: Outlook) -> None:
        self._timers.stop("advice")
        self._outlook, self._solution = outlook, outlook.solution
        self.can_finish = outlook.solution is not None and not outlook.pops
        self._answer()

    def _give_up(self) -> None:
        self._worker.cancel()
        self._answer()

    def _answer(self) -> None:
        then, self._then = self._then, None
        if then:
            then(self._outlook)


class BoardCheck:
    """Whether the puzzle itself has a solution, and how many."""

    def __init__(self, window: "PlayWindow") -> None:
        self._window = window
        self._job = Job(window)
        self._puzzle: Board | None = None
        self._totals: dict[Board, int | None] = {}  # None for one that took too long
        self.why_impossible: str | None = None

    @property
    def total(self) -> int | None:
        return self._totals.get(self._puzzle) if self._puzzle else None

    def turn_to(self, puzzle: Board, is_solvable: bool = False) -> None:
        """Looks for a solution unless the puzzle is known to have one, and says if it has none."""
        if puzzle == self._puzzle:
            return
        self._puzzle, self.why_impossible = puzzle, None
        self._job.stop()
        self._window.quiet_timers.stop("facts")
        self._window.timers.stop("impossible")
        if not (is_solvable or series.our_title(puzzle)):
            check = partial(self._job.run, CHECK_SECONDS, _why_impossible, puzzle)
            self._window.after_redraw("facts", lambda: check(on_done=self._note_reason))

    def count(self) -> None:
        """Of the solutions, where that can be done soon."""
        puzzle = self._puzzle

        def begin() -> None:
            if puzzle and puzzle not in self._totals:
                self._job.run(
                    COUNT_SECONDS,
                    _count,
                    puzzle,
                    on_done=lambda total: self._totals.update({puzzle: total}),
                    on_failure=lambda reason: self._totals.update({puzzle: None}),
                )

        self._window.after_redraw("facts", begin)

    def explain(self) -> None:
        self._window.timers.stop("impossible")
        if self.why_impossible:
            _tell_no_solution(self._window, self.why_impossible)

    def _note_reason(self, reason: str | None) -> None:
        self.why_impossible = reason
        if reason:
            self._explain_when_free()

    def _explain_when_free(self) -> None:
        """Not over another dialog, another view or a piece in flight."""
        window = self._window
        if window.dialog or window.pointer.is_dragging:
            window.timers.start("impossible", _DIALOG_SECONDS, self._explain_when_free)
        elif window.view is window:
            self.explain()


def _tell_no_solution(window: "PlayWindow", reason: str) -> None:
    window.tell(
        tr("No solution"), tr("This board has no solution: {reason}.").format(reason=reason)
    )


# The work itself. Each imports what it needs, so that the window opens without the solver.


def _examine(report: Callable[[None], None], popping_back: list[Board]) -> Outlook:
    """Reports as soon as the first board proves to be a dead end."""
    from retrogames.pentominoes import solver

    for pops, board in enumerate(popping_back):
        if solution := solver.first_solution(board):
            return Outlook(pops, solution)
        if not pops:
            report(None)
    return Outlook(len(popping_back) - 1, None)


def _count(report: object, board: Board) -> int:
    from retrogames.pentominoes import solver

    return solver.tally(board).distinct


def _why_impossible(report: object, board: Board) -> str | None:
    """As a clause, or None if the board has a solution."""
    from retrogames.pentominoes import solver

    return None if solver.first_solution(board) else _reason(board)


def _reason(board: Board) -> str:
    from retrogames.pentominoes import solver

    return solver.obstacle(board) or tr("every way of placing the pieces has been tried")


def make_challenge(report: object, base: Board, grade: str, seed: int, unlike: Board) -> Board:
    """Raises ValueError, with a clause that says why there is none."""
    from retrogames.pentominoes import challenges

    made = challenges.different(base, grade, Random(seed), 2)
    board = next(board for board in made if board != unlike)
    return board.but(title=f"{base.title}, {grade}" if base.title else grade.capitalize())
