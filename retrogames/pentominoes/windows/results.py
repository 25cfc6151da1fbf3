"""What the Solver has found out about one board: some of its solutions, and their count.

Each has a process of its own, so that the solutions can be browsed while they are counted. The
jobs import what they need, so that the window opens without the solver.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr
from retrogames.pentominoes import art
from retrogames.pentominoes.pieces import Placement
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.kernel.packing import Tally
    from retrogames.pentominoes.solids import AnyBoard
    from retrogames.ui.worker import Worker

UNASKED_SECONDS = 10.0  # for the count that follows each change
MOST_KEPT = 3000
_BATCH = 1000
_SETTLING_SECONDS = 0.3  # so that each of several quick edits does not start a count
_TIMER = "count"


class Results:
    def __init__(self, window: Window, board: "AnyBoard") -> None:
        self._window, self._timers = window, window.timers
        self._counter, self._searcher = window.worker(), window.worker()
        self.start(board)

    def start(self, board: "AnyBoard", rules: Sequence[str] = ()) -> None:
        """Afresh. The rules are a filter's."""
        self.board, self.rules = board, tuple(rules)
        self.tally: Tally | None = None
        self.is_counted = False
        self.is_count_asked = False
        self.impossibility = ""  # why there is no solution, once that is known
        self.solution: AnyBoard | None = None  # the one on show
        self.index = -1
        self.reached = 0  # the most solutions that a search has passed
        self.note = ""
        self._passed = 0  # and how many the latest has
        self._packed: dict[int, str] = {}
        self._unpacked = lru_cache(maxsize=64)(partial(unpacked, board))
        self._wanted = range(0)
        self._aim = 0  # the first that the latest search is for
        self._to_show: int | None = None
        self._has_listed_all = False
        self._counter.cancel()
        self._searcher.cancel()
        self._timers.stop(_TIMER)
        if board.cells:
            self._timers.start(_TIMER, _SETTLING_SECONDS, self._count_unasked)

    @property
    def is_counting(self) -> bool:
        return self._counter.is_busy

    @property
    def is_searching(self) -> bool:
        return self._searcher.is_busy

    @property
    def is_busy(self) -> bool:
        return self.is_counting or self.is_searching

    def may_have_solutions(self) -> bool:
        return bool(self.board.cells) and not self.impossibility

    @property
    def total(self) -> int | None:
        if self.impossibility:
            return 0
        if self.tally and self.is_counted:
            return self.tally.distinct
        return self.reached if self._has_listed_all else None

    @property
    def known(self) -> int:
        """There are at least so many."""
        return self.total or max(self.reached, self.tally.distinct if self.tally else 0)

    def at(self, index: int) -> "AnyBoard | None":
        """That solution, if it is at hand."""
        return self._unpacked(self._packed[index]) if index in self._packed else None

    def can_show(self, index: int) -> bool:
        return (
            self.may_have_solutions() and index >= 0 and (self.total is None or index < self.total)
        )

    def can_count(self) -> bool:
        return self.may_have_solutions() and not self.is_counted and not self.is_count_asked

    def show(self, index: int) -> None:
        self.note, self._to_show = "", None
        if solution := self.at(index):
            self.solution, self.index = solution, index
        else:
            self._to_show = index
            if not (self.is_searching and self._aim == index):
                self._search(range(index, index + 1))

    def fetch(self, wanted: range) -> None:
        """Has these found. A search that is on its way to them is left to arrive."""
        self._wanted, total = wanted, self.total
        if wanted.stop < self._aim and self._to_show is None:
            self._searcher.cancel()
        lacking = (at for at in wanted if at not in self._packed and (total is None or at < total))
        if not self.is_searching and next(lacking, None) is not None:
            self._search(wanted)

    def count(self) -> None:
        self._timers.stop(_TIMER)
        self.is_count_asked, self.note = True, ""
        if not self.is_counting:
            self._start_count()

    def stop(self) -> None:
        self.rest()
        self.note = tr("Stopped.")

    def rest(self) -> None:
        """Ends the processes, with the memory that they hold."""
        self._stop_counting()
        self._to_show = None
        self._searcher.close()

    def progress(self) -> str:
        """What the background is doing, if anything."""
        if self.is_searching and self._passed:
            return tr("Searching... {number} found.").format(number=figure(self._passed))
        if self.is_searching:
            return tr("Searching...")
        if self.is_counting and self.tally:
            return tr("Counting: {progress}").format(progress=self.tally.describe())
        return tr("Counting...") if self.is_counting else ""

    def draw_counts(self, scene: Scene, box: Box) -> None:
        if self.impossibility:
            prose.paragraph(scene, box, self.impossibility, art.YELLOW)
            return
        if (tally := self.tally) and not self.is_counted:
            # Translators: above a number of solutions, with room for 18 letters.
            names = tr("Distinct so far:"), tr("In all so far:")
            art.bar(scene, Box(box.x, box.y + 102, box.width, 6), tally.fraction, art.GREEN)
        else:
            # Translators: above a number of solutions. Turned or mirrored ones are not distinct.
            names = tr("Distinct:"), tr("In all:")
        values = (figure(tally.distinct), figure(tally.raw)) if tally else ("?", "?")
        for y, name, value in zip((box.y + 12, box.y + 60), names, values, strict=True):
            scene.text((box.x, y), name, art.CYAN, "left", room=box.width)
            scene.text((box.right, y + 20), value, art.YELLOW, "right", room=box.width)

    def _count_unasked(self) -> None:
        def give_up() -> None:
            self._stop_counting()
            # Translators: the second "Count" is the name of the button.
            self.note = tr("There is more to count. Count goes on to the end.")

        self._start_count()
        self._timers.start(_TIMER, UNASKED_SECONDS, give_up)

    def _start_count(self) -> None:
        self.tally = None
        self._run(self._counter, self._finish_count, self._note_tally, count)

    def _run(self, worker: "Worker", done: Any, news: Any, job: Any, *more: object) -> None:
        question = self.board, self.rules, *more
        worker.run(job, *question, on_done=done, on_progress=news, on_error=self._fail)

    def _stop_counting(self) -> None:
        self.is_count_asked = False
        self._timers.stop(_TIMER)
        self._counter.close()

    def _note_tally(self, tally: "Tally") -> None:
        self.tally = tally

    def _finish_count(self, found: "Tally | str") -> None:
        self._timers.stop(_TIMER)
        if isinstance(found, str) or not found.raw:
            self._rule_out(found if isinstance(found, str) else "")
        else:
            self.tally, self.is_counted, self.is_count_asked = found, True, False

    def _search(self, wanted: range) -> None:
        self.note, self._passed, self._aim = "", 0, wanted.start
        self._run(self._searcher, self._finish_search, self._keep, solutions, wanted)

    def _keep(self, batch: "Batch") -> None:
        self._passed, self.reached = batch.reached, max(self.reached, batch.reached)
        self._has_listed_all |= batch.is_last
        self._packed.update(enumerate(batch.latest, batch.reached - len(batch.latest)))
        if len(self._packed) > MOST_KEPT:
            focus = self._wanted.start if self._to_show is None else self._to_show
            nearest = sorted(self._packed, key=lambda index: abs(index - focus))[:MOST_KEPT]
            self._packed = {index: self._packed[index] for index in nearest}

    def _finish_search(self, found: "Batch | str") -> None:
        if isinstance(found, str) or not found.reached:
            self._rule_out(found if isinstance(found, str) else "")
            return
        self._keep(found)
        if self._to_show is not None and found.is_last and self._to_show >= found.reached:
            self.show(found.reached - 1)
            self.note = tr("That is the last solution.")
        elif self._to_show is not None:
            self.show(self._to_show)
        self.fetch(self._wanted)

    def _rule_out(self, obstacle: str) -> None:
        was_asked = self.is_count_asked or self._to_show is not None
        self.rest()
        self.tally, self.is_counted = None, True
        if obstacle:
            self.impossibility = tr("This board has no solution: {reason}.").format(reason=obstacle)
        elif self.rules:
            self.impossibility = tr("No solution passes the filter.")
        else:
            self.impossibility = tr("This board has no solution. Every way has been tried.")
        if was_asked:
            self._window.tell(tr("No solution"), self.impossibility)

    def _fail(self, error: Exception) -> None:
        self.rest()
        if not isinstance(error, MemoryError):
            raise error
        self.note = str(error)


# The jobs.


class Batch:
    """The latest solutions that a search has passed, packed."""

    def __init__(self) -> None:
        self.latest: deque[str] = deque(maxlen=_BATCH)
        self.reached = 0  # how many it has passed in all
        self.is_last = False


def packed(solution: "AnyBoard") -> str:
    """A character for each cell: a hundredth of the memory that a board takes."""
    return "".join([mark for _, mark in sorted(solution.marks().items())])


def unpacked(board: "AnyBoard", marks: str) -> "AnyBoard":
    places: defaultdict[str, list[Any]] = defaultdict(list)
    for cell, mark in zip(sorted(board.cells), marks, strict=True):
        if mark in board.set.shapes:
            places[mark].append(cell)
    return board.but(pieces=frozenset(Placement(c, frozenset(at)) for c, at in places.items()))


class _Listing:
    """A search that is kept between jobs, so that going on with it costs little."""

    def __init__(
        self, board: "AnyBoard", rules: Sequence[str], report: Callable[[Batch], None]
    ) -> None:
        from retrogames.pentominoes import solver

        self.question, self.batch = (board, rules), Batch()
        self._rest = solver.solutions(board, rules=rules, progress=lambda tally: report(self.batch))

    def advance(self, stop: int) -> Batch:
        batch = self.batch
        while batch.reached < stop and not batch.is_last:
            if not (solution := next(self._rest, None)):
                batch.is_last = True
                break
            if batch.reached < stop - _BATCH:  # too far off to be kept
                batch.latest.clear()
            else:
                batch.latest.append(packed(solution))
            batch.reached += 1
        return batch


_listing: _Listing | None = None


def solutions(
    report: Callable[[Batch], None], board: "AnyBoard", rules: Sequence[str], wanted: range
) -> Batch | str:
    """A batch that holds those wanted, as far as they exist. Or the board's obstacle."""
    from retrogames.pentominoes import solver

    global _listing
    kept_from = _listing.batch.reached - len(_listing.batch.latest) if _listing else 0
    if not _listing or _listing.question != (board, rules) or wanted.start < kept_from:
        if reason := solver.obstacle(board):
            return reason
        _listing = _Listing(board, rules, report)
    return _listing.advance(wanted.stop)


def count(
    report: Callable[["Tally"], None], board: "AnyBoard", rules: Sequence[str]
) -> "Tally | str":
    """Or the board's obstacle."""
    from retrogames.pentominoes import solver

    return solver.obstacle(board) or solver.tally(board, report, rules=rules)
