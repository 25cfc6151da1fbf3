"""The computer's part in play: GO, Hint, the lamp, and the way back from a dead end."""

import math
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.core.rules import Aid
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import art, count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.rules import Move, leads_to, missing_pieces
from retrogames.storage import fields
from retrogames.ui.timers import FRAME_SECONDS
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.pentominoes.window import PlayWindow

LAMP_SECONDS = CHECK_SECONDS = 10
COUNT_SECONDS = 20
ASKED_SECONDS = 60  # for an answer that the player is waiting for
_DIALOG_SECONDS = 0.2
_SLICE_SECONDS = 0.008  # of searching at a time, so that the window stays responsive
_CALM_FRAME_SECONDS = 0.6  # at the usual pace, the pieces that GO tries flicker
_UNSEEN_SECONDS = 30  # GO goes on this long in a minimised window


class Speed(Enum):
    STEP_BY_STEP = auto()
    SLOW = auto()
    NORMAL = auto()
    INSTANT = auto()


GO_SPEED = fields.choice("pentominoes", "go_speed", Speed.NORMAL)
LAMP = fields.flag("pentominoes", "lamp", False)
_STEPS_A_SECOND = {Speed.STEP_BY_STEP: 1.5, Speed.SLOW: 12}


def steps_due(speed: Speed, seconds: float) -> float:
    """How many steps the search may have taken by now."""
    if speed in _STEPS_A_SECOND:
        return 1 + _STEPS_A_SECOND[speed] * seconds
    # Normal starts slowly enough to follow, and soon runs flat out.
    return 2 ** (8 * seconds) if speed is Speed.NORMAL and seconds < 1.2 else math.inf


class Search:
    """GO's steps from one position. Begun again, it goes on to the next solution."""

    def __init__(self, base: Board, clock: Callable[[], float] = time.monotonic) -> None:
        from retrogames.pentominoes.solver.plan import watch  # late, so that windows open sooner

        self.base, self._clock, self._positions = base, clock, watch(base)
        self.solutions: list[Board] = []
        self.begin()

    def begin(self) -> None:
        self.position, self._began, self._steps = self.base, self._clock(), 0

    def is_behind(self, speed: Speed) -> bool:
        return self._steps + 1 <= steps_due(speed, self._clock() - self._began)

    def advance(self, speed: Speed) -> Board | None:
        """By the steps that are due, for a slice of time or to a solution. None if none is left."""
        slice_end = self._clock() + _SLICE_SECONDS
        while self.is_behind(speed) and self._clock() < slice_end:
            if not (position := next(self._positions, None)):
                return None
            self.position, self._steps = position, self._steps + 1
            if position.is_solved:
                self.solutions.append(position)
                break
        return self.position

    def move_to(self, solution: Board) -> Move:
        return Move(put=missing_pieces(self.base, solution), aid=Aid.SOLVE)


class Go:
    """Shows a search. The game itself is untouched until there is a solution."""

    def __init__(self, window: "PlayWindow") -> None:
        self._window = window
        self._search: Search | None = None
        self.showing: Board | None = None  # while it is going

    def can_start(self) -> bool:
        """A solved board can go again only if GO has just solved it, and there may be more."""
        game, search = self._window.game, self._search
        if not game.is_won:
            return True
        if not search or self._window.has_one_solution:
            return False
        board = game.state.board
        return search.solutions[-1:] == [board] and game.made[-1:] == (search.move_to(board),)

    def start(self) -> None:
        window, board = self._window, self._window.game.state.board
        if not self._search or not (board.is_solved or board == self._search.base):
            self._search = Search(board)
        self._search.begin()
        window.adviser.withdraw()  # a hint on its way would land in the middle of the search
        window.note = tr("Searching. Any key or click stops it.")
        self._show(self._search)
        window.quiet_timers.start("go", 0, partial(self._advance, self._search))
        if not board.is_solved and window.settings[GO_SPEED] not in _STEPS_A_SECOND:
            # The full solver proves a dead end much sooner than the search on show.
            window.timers.start("go check", 1.5, window.adviser.check_for_dead_end)

    def stop(self) -> bool:
        """Tells whether it was going."""
        if not self.showing:
            return False
        window, self.showing = self._window, None
        window.quiet_timers.stop("go")
        for name in "go frame", "go unseen", "go check":
            window.timers.stop(name)
        window.adviser.withdraw()
        window.note = tr("Stopped. The board is as you left it.")
        return True

    def _show(self, search: Search) -> None:
        window, speed = self._window, self._window.settings[GO_SPEED]
        self.showing = search.base if speed is Speed.INSTANT else search.position
        seconds = _CALM_FRAME_SECONDS if window.is_calm else 3 * FRAME_SECONDS
        window.timers.start("go frame", seconds, partial(self._show, search))
        if window.canvas.winfo_viewable():
            window.timers.start("go unseen", _UNSEEN_SECONDS, self.stop)

    def _advance(self, search: Search) -> None:
        window, speed = self._window, self._window.settings[GO_SPEED]
        position = search.advance(speed)
        if position and not position.is_solved:
            wait = 0 if search.is_behind(speed) else FRAME_SECONDS
            window.quiet_timers.start("go", wait, partial(self._advance, search))
            return
        self.stop()
        window.redraw()
        if position:
            if window.game.is_won:
                window.game.undo()  # the last solution, so that one Undo takes GO back
            window.play(search.move_to(position), Aid.SOLVE)
            if self.can_start():
                news = tr("Solution {number}. GO again gives the next.")
                window.note = news.format(number=figure(len(search.solutions)))
            return
        self._search = None
        if not search.solutions:
            window.note = tr("There is no solution from here.")
            window.adviser.check_for_dead_end()
        elif window.game.is_won:
            window.note = tr("There are no more solutions from that position.")
        else:
            self.start()  # the last one has been taken off again, so begin with the first


class Outlook(NamedTuple):
    solution: Board | None  # None if not even the start has one
    pops: int = 0  # how many pieces must come off first
    reason: str = ""  # why there is none, as a clause


class Adviser:
    """Finds out whether the position can still be finished: for the lamp, Hint and GO."""

    def __init__(self, window: "PlayWindow") -> None:
        self._window, self._worker = window, window.worker()
        self._outlook: Outlook | None = None
        self._solution: Board | None = None  # the last one found, which may serve again
        self._then: Callable[[], None] | None = None  # for the answer, or the end of its time
        self.can_finish: bool | None = None  # None until it is known
        self._has_given_up = False

    def position_changed(self) -> None:
        """No stale answer can come."""
        self._then = self.can_finish = None
        serves = self._solution and leads_to(self._window.game.state.board, self._solution)
        self._conclude(Outlook(self._solution) if serves else None)
        self._window.after_redraw("lamp", self._light_lamp)

    def toggle_lamp(self) -> None:
        self._window.settings[LAMP] = not self._window.settings[LAMP]
        self._window.after_redraw("lamp", self._light_lamp)

    def lamp(self) -> tuple[str, str]:
        """Its words and its colour."""
        if self.can_finish is None:
            return tr("? too hard to tell") if self._has_given_up else tr("? thinking"), art.GREY
        # Translators: this and the like tell the state of the board; up to 22 letters.
        good, bad = tr("✓ can be finished"), tr("x dead end")
        return (good, art.GREEN) if self.can_finish else (bad, art.PINK)

    def hint(self) -> None:
        self._window.let_go()
        self._window.note = tr("Thinking...")
        self._examine(self._give_hint)

    def check_for_dead_end(self) -> None:
        self._examine(self._offer_way_back)

    def withdraw(self) -> None:
        """The search goes on a while, for the lamp, but nobody is told of its end."""
        if self._then:
            self._window.note = ""
            self._examine(None)

    def _examine(self, then: Callable[[], None] | None) -> None:
        self._then, self._has_given_up = then, False
        if self._outlook:
            self._conclude(self._outlook)
            return
        if not self._worker.is_busy:
            boards = self._window.game.state.boards_popping_back()
            self._worker.run(_outlook, boards, on_done=self._conclude, on_progress=self._note)
        seconds = ASKED_SECONDS if then else LAMP_SECONDS
        give_up = partial(self._conclude, None, is_out_of_time=True)
        self._window.timers.start("advice", seconds, give_up)

    def _note(self, can_finish: bool) -> None:
        self.can_finish = can_finish

    def _conclude(self, outlook: Outlook | None, is_out_of_time: bool = False) -> None:
        self._worker.cancel()
        self._window.timers.stop("advice")
        self._outlook, self._has_given_up = outlook, is_out_of_time
        if outlook:
            self._solution = outlook.solution
            self.can_finish = bool(outlook.solution) and not outlook.pops
        then, self._then = self._then, None
        if then:
            then()

    def _light_lamp(self) -> None:
        if self._window.settings[LAMP]:
            if not self._worker.is_busy:
                self._examine(None)
            self._count_as_hint()
            self._window.redraw()

    def _count_as_hint(self) -> None:
        """A daily puzzle has one solution, so a dead end tells which piece is wrong."""
        game = self._window.game
        if game.day and game.state.order and not game.is_won and Aid.HINT not in game.aids:
            self._window.session.look(Aid.HINT)

    def _give_hint(self) -> None:
        window = self._window
        if self.can_finish is False:
            self._count_as_hint()
            self._offer_way_back()
        elif self._outlook and self._outlook.solution:
            piece = missing_pieces(window.game.state.board, self._outlook.solution)[0]
            window.play(Move(put=(piece,), aid=Aid.HINT), Aid.HINT)
            if not window.game.is_won:
                window.note = tr("The {piece} goes there.").format(piece=piece.letter)
        else:
            window.note = tr("No hint was found in time. GO searches for longer.")

    def _offer_way_back(self) -> None:
        """If this is a dead end."""
        if self.can_finish is not False:
            return
        window, outlook = self._window, self._outlook
        window.go.stop()
        window.note = tr("There is no solution from here.")
        if outlook and outlook.solution:
            question = tr_count(
                "This position has no solution. Pop back {n} piece, "
                "to the last position that had one?",
                "This position has no solution. Pop back {n} pieces, "
                "to the last position that had one?",
                outlook.pops,
            )
            move = Move(take=window.game.state.order[-outlook.pops :])
            # Translators: take the last pieces off the board again.
            answer = tr("Pop back")
            window.ask(tr("Dead end"), question, {answer: partial(window.play, move)})
        elif outlook:
            _tell_no_solution(window, outlook.reason)


class Job:
    """Background work within a limit of time. It leaves no process behind."""

    def __init__(self, window: Window, name: str) -> None:
        self._window, self._name, self._worker = window, name, window.worker()

    @property
    def is_busy(self) -> bool:
        return self._window.timers.is_running(self._name)

    def run(
        self,
        seconds: float,
        job: Callable[..., object],
        *arguments: object,
        on_done: Callable[[Any], object],
        on_failure: Callable[[str], object] = lambda reason: None,
    ) -> None:
        """`on_failure` hears a clause: the job's ValueError, or that the time ran out."""

        def end(result: object) -> None:
            self.stop()
            if isinstance(result, ValueError):
                on_failure(str(result))
            elif isinstance(result, Exception):
                raise result
            else:
                on_done(result)

        self.stop()
        start = partial(self._worker.run, job, *arguments, on_done=end, on_error=end)
        self._window.after_redraw(self._name, start)
        too_long = ValueError(tr("it took too long"))
        self._window.timers.start(self._name, seconds, partial(end, too_long))

    def stop(self) -> bool:
        """Tells whether it was busy."""
        was_busy = self.is_busy
        self._window.timers.stop(self._name)
        self._window.quiet_timers.stop(self._name)
        self._worker.close()
        return was_busy


class BoardCheck:
    """Whether the puzzle itself has a solution, and how many."""

    def __init__(self, window: Window) -> None:
        self._window, self._job = window, Job(window, "facts")
        self._puzzle: Board | None = None
        self.totals: dict[Board, int | None] = {}  # None for one that took too long
        self.why_impossible = ""

    def turn_to(self, puzzle: Board, is_solvable: bool) -> None:
        """Looks for a solution unless the puzzle is known to have one, and says if it has none."""
        if puzzle != self._puzzle:
            self._puzzle, self.why_impossible = puzzle, ""
            self._job.stop()
            if not is_solvable:
                self._job.run(CHECK_SECONDS, _outlook, [puzzle], on_done=self._conclude)

    def count(self, puzzle: Board) -> None:
        if puzzle not in self.totals:
            note = partial(self.totals.__setitem__, puzzle)
            self._job.run(
                COUNT_SECONDS, _count, puzzle, on_done=note, on_failure=lambda why: note(None)
            )

    def explain(self) -> None:
        self._job.stop()
        _tell_no_solution(self._window, self.why_impossible)

    def _conclude(self, outlook: Outlook) -> None:
        """It is not said over another dialog, another view or a piece in flight."""
        window, self.why_impossible = self._window, outlook.reason
        if outlook.reason and (window.dialog or window.pointer.is_dragging):
            window.timers.start("facts", _DIALOG_SECONDS, partial(self._conclude, outlook))
        elif outlook.reason and window.view is window:
            self.explain()


def _tell_no_solution(window: Window, reason: str) -> None:
    words = tr("This board has no solution: {reason}.")
    window.tell(tr("No solution"), words.format(reason=reason))


# The work itself. Each imports what it needs, so that the window opens without the solver.


def _outlook(report: Callable[[bool], None], popping_back: list[Board]) -> Outlook:
    """Reports as soon as the first board proves to be a dead end."""
    from retrogames.pentominoes import solver

    for pops, board in enumerate(popping_back):
        if solution := solver.first_solution(board):
            return Outlook(solution, pops)
        report(False)
    reason = solver.obstacle(board) or tr("every way of placing the pieces has been tried")
    return Outlook(None, reason=reason)


def _count(report: object, board: Board) -> int:
    return count(board)


def make_challenge(report: object, base: Board, grade: str, unlike: Board) -> Board:
    """Raises ValueError, with a clause that says why there is none."""
    from retrogames.pentominoes import challenges

    made = challenges.batch(base, [grade], Random(), 2)
    board = next(board for board in made if board != unlike)
    return board.but(title=f"{base.title}, {grade}" if base.title else grade.capitalize())
