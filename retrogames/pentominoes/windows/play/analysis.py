"""What is found out about a board in the background, each question within a limit of time."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from retrogames.language import tr, tr_later
from retrogames.pentominoes import series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.rules import Position, leads_to

if TYPE_CHECKING:
    from retrogames.ui.window import Window

Result = TypeVar("Result")

LAMP_SECONDS = CHECK_SECONDS = 10
COUNT_SECONDS = 20
ASKED_SECONDS = 60  # for an answer that the player is waiting for
EXHAUSTED = tr_later("every way of placing the pieces has been tried")
_DIALOG_SECONDS = 0.2


class Job:
    """One at a time, and it leaves no process behind."""

    def __init__(self, window: "Window") -> None:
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


class Outlook(NamedTuple):
    pops: int  # how many pieces must come off before the board can be finished
    solution: Board | None  # None if not even the start can be


class PositionCheck:
    """Whether a position can still be finished."""

    def __init__(self, window: "Window") -> None:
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

    def __init__(self, window: "Window") -> None:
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
            self._window.tell(tr("No solution"), no_solution(self.why_impossible))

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


def no_solution(reason: str) -> str:
    return tr("This board has no solution: {reason}.").format(reason=reason)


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

    if solver.first_solution(board):
        return None
    return solver.obstacle(board) or tr(EXHAUSTED)


def make_challenge(report: object, base: Board, grade: str, seed: int, unlike: Board) -> Board:
    """Raises ValueError, with a clause that says why there is none."""
    from retrogames.pentominoes import challenges

    made = challenges.different(base, grade, Random(seed), 2)
    board = next(board for board in made if board != unlike)
    return board.but(title=f"{base.title}, {grade}" if base.title else grade.capitalize())
