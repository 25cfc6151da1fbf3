"""What the Solver has found out about one board: some of its solutions, and their count.

Each has a process of its own, so that the solutions can be browsed while they are counted. The
jobs import what they need, so that the window opens without the solver.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr
from retrogames.pentominoes.pieces import Placement

if TYPE_CHECKING:
    from retrogames.kernel.packing import Tally
    from retrogames.pentominoes.solids import AnyBoard
    from retrogames.ui.window import Window
    from retrogames.ui.worker import Worker

UNASKED_SECONDS = 10.0  # for the count that follows each change
MOST_KEPT = 3000
_BATCH = 1000
_SETTLING_SECONDS = 0.3  # so that each of several quick edits does not start a count

Rules = tuple[str, ...]  # a filter's


class Results:
    def __init__(self, window: "Window", board: "AnyBoard") -> None:
        self._window, self._timers = window, window.timers
        self.counter, self.searcher = window.worker(), window.worker()
        self.start(board)

    def start(self, board: "AnyBoard", rules: Sequence[str] = ()) -> None:
        self.board, self.rules = board, tuple(rules)
        self.tally: Tally | None = None
        self.total: int | None = None  # once a count or a search has come to the end
        self.is_counted = self.is_count_asked = False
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
        self.counter.cancel()
        self.searcher.cancel()
        self._timers.start("count", _SETTLING_SECONDS, self._count_unasked)

    def is_busy(self) -> bool:
        return self.counter.is_busy or self.searcher.is_busy

    def can_show(self, index: int = 0) -> bool:
        """Whether there may be a solution of that number."""
        return bool(self.board.cells) and index >= 0 and (self.total is None or index < self.total)

    def can_count(self) -> bool:
        return self.can_show() and not self.is_counted and not self.is_count_asked

    def at(self, index: int) -> "AnyBoard | None":
        """That solution, if it is at hand."""
        return self._unpacked(self._packed[index]) if index in self._packed else None

    def show(self, index: int) -> None:
        self.note, self._to_show = "", None
        if solution := self.at(index):
            self.solution, self.index = solution, index
        else:
            self._to_show = index
            if not (self.searcher.is_busy and self._aim == index):
                self._search(range(index, index + 1))

    def fetch(self, wanted: range) -> None:
        """Has these found. A search that is on its way to them is left to arrive."""
        self._wanted = wanted
        if wanted.stop < self._aim and self._to_show is None:
            self.searcher.cancel()
        is_lacking = any(at not in self._packed and self.can_show(at) for at in wanted)
        if is_lacking and not self.searcher.is_busy:
            self._search(wanted)

    def count(self, is_asked: bool = True) -> None:
        self._timers.stop("count")
        if is_asked:
            self.is_count_asked, self.note = True, ""
        if not self.counter.is_busy:
            self.tally = None
            self._run(self.counter, self._finish_count, partial(setattr, self, "tally"), count)

    def rest(self, note: str = "") -> None:
        """Ends the processes, with the memory that they hold."""
        self._stop_counting(note)
        self._to_show = None
        self.searcher.close()

    def progress(self) -> str:
        """What the background is doing, if anything."""
        if self.searcher.is_busy and self._passed:
            return tr("Searching... {number} found.").format(number=figure(self._passed))
        if self.searcher.is_busy:
            return tr("Searching...")
        if self.counter.is_busy and self.tally:
            return tr("Counting: {progress}").format(progress=self.tally.describe())
        return tr("Counting...") if self.counter.is_busy else ""

    def _run(self, worker: "Worker", done: Any, news: Any, job: Any, *more: object) -> None:
        question = self.board, self.rules, *more
        worker.run(job, *question, on_done=done, on_progress=news, on_error=self._fail)

    def _count_unasked(self) -> None:
        if self.board.cells:
            self.count(is_asked=False)
            # Translators: the second "Count" is the name of the button.
            note = tr("There is more to count. Count goes on to the end.")
            self._timers.start("count", UNASKED_SECONDS, partial(self._stop_counting, note))

    def _stop_counting(self, note: str) -> None:
        self.is_count_asked, self.note = False, note or self.note
        self._timers.stop("count")
        self.counter.close()

    def _finish_count(self, tally: "Tally") -> None:
        self._timers.stop("count")
        self.tally, self.total = tally, tally.distinct
        self.is_counted, self.is_count_asked = True, False

    def _search(self, wanted: range) -> None:
        self.note, self._passed, self._aim = "", 0, wanted.start
        self._run(self.searcher, self._finish_search, self._keep, solutions, wanted)

    def _keep(self, batch: "Batch") -> None:
        self._passed, self.reached = batch.reached, max(self.reached, batch.reached)
        self._packed.update(enumerate(batch.latest, batch.first))
        if len(self._packed) > MOST_KEPT:
            focus = self._wanted.start if self._to_show is None else self._to_show
            nearest = sorted(self._packed, key=lambda index: abs(index - focus))[:MOST_KEPT]
            self._packed = {index: self._packed[index] for index in nearest}

    def _finish_search(self, batch: "Batch") -> None:
        self._keep(batch)
        self.total = batch.reached if batch.is_last else self.total
        if self._to_show is not None and not self.can_show(self._to_show):
            self.show(batch.reached - 1)
            self.note = tr("That is the last solution.")
        elif self._to_show is not None:
            self.show(self._to_show)
        self.fetch(self._wanted)

    def _fail(self, error: Exception) -> None:
        was_asked = self.is_count_asked or self._to_show is not None
        self.rest(str(error) if isinstance(error, MemoryError) else "")
        if isinstance(error, NoSolutionError):
            self.tally, self.total, self.is_counted, self.impossibility = None, 0, True, str(error)
            if was_asked:
                self._window.tell(tr("No solution"), self.impossibility)
        elif not isinstance(error, MemoryError):
            raise error


# The jobs.


class NoSolutionError(Exception):
    """Its text says why."""


class Batch:
    """The latest solutions that a search has passed, packed."""

    def __init__(self) -> None:
        self.latest: deque[str] = deque(maxlen=_BATCH)
        self.reached = 0  # how many it has passed in all
        self.is_last = False

    @property
    def first(self) -> int:
        return self.reached - len(self.latest)


def packed(solution: "AnyBoard") -> str:
    """A character for each cell: a hundredth of the memory that a board takes."""
    return "".join([mark for _, mark in sorted(solution.marks().items())])


def unpacked(board: "AnyBoard", marks: str) -> "AnyBoard":
    places: defaultdict[str, list[Any]] = defaultdict(list)
    for cell, mark in zip(sorted(board.cells), marks, strict=True):
        if mark in board.set.shapes:
            places[mark].append(cell)
    return board.but(pieces=frozenset(Placement(c, frozenset(at)) for c, at in places.items()))


def count(report: Callable[["Tally"], None], board: "AnyBoard", rules: Rules) -> "Tally":
    from retrogames.pentominoes import solver

    if not (tally := solver.tally(board, report, rules=rules)).raw:
        raise NoSolutionError(_why_none(board, rules))
    return tally


def solutions(
    report: Callable[[Batch], None], board: "AnyBoard", rules: Rules, wanted: range
) -> Batch:
    """A batch that holds those wanted, as far as they exist."""
    if wanted.start < _listing(report, board, rules)[0].first:
        _listing.cache_clear()
    batch, rest = _listing(report, board, rules)
    for number, solution in zip(range(batch.reached, wanted.stop), rest, strict=False):
        if number < wanted.stop - _BATCH:  # too far off to be kept
            batch.latest.clear()
        else:
            batch.latest.append(packed(solution))
        batch.reached += 1
    if not batch.reached:
        raise NoSolutionError(_why_none(board, rules))
    batch.is_last |= batch.reached < wanted.stop
    return batch


@lru_cache(maxsize=1)
def _listing(
    report: Callable[[Batch], None], board: "AnyBoard", rules: Rules
) -> tuple[Batch, Iterator["AnyBoard"]]:
    """A search is kept between jobs, so that going on with it costs little."""
    from retrogames.pentominoes import solver

    batch = Batch()
    return batch, solver.solutions(board, rules=rules, progress=lambda tally: report(batch))


def _why_none(board: "AnyBoard", rules: Rules) -> str:
    from retrogames.pentominoes import solver

    if obstacle := solver.obstacle(board):
        return tr("This board has no solution: {reason}.").format(reason=obstacle)
    if rules:
        return tr("No solution passes the filter.")
    return tr("This board has no solution. Every way has been tried.")
