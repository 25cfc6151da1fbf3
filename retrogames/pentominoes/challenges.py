"""Puzzles made to order: a board with some pieces in place, and exactly one way to finish it.

One is made from a random solution by lifting pieces off it, for as long as one way to finish
remains, until it is as hard as was asked. On a board too small for the whole set, the challenge
may instead be an empty board with just the pieces of one distinct solution.

Hardness is as a careful person finds it. They take the cell or the piece with the fewest options;
where there is only one, that is no guess. The measure is how many placements they try in vain, on
the way to being sure.

A seed must always give the same challenges, so nothing here goes by the clock.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import cycle, islice, repeat
from random import Random
from typing import Any, NamedTuple

from retrogames.kernel.packing import PlainSearch
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import Either, solver
from retrogames.pentominoes.board import Board, canonical, symmetries
from retrogames.pentominoes.pieces import Placement, beside
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.pentominoes.solver import backtrack, plan
from retrogames.pentominoes.solver.backtrack import Backtracker, Moves, Puzzle
from retrogames.pentominoes.solver.solid import SolidLayout

Pieces = frozenset[Any]  # placements, flat or solid

_FEWEST_TO_PLACE = 2
_ENOUGH_TO_PLACE = 4  # or a third of the pieces

# When to give up looking for one more.
_FUSSY_ATTEMPTS = 10
_MOST_ATTEMPTS = 1000
_MOST_WORK = 250_000  # positions looked at: about two seconds
_WORK_OF_SETTING_UP = 300  # a Person, in positions that they could grade meanwhile

_FEW_SOLUTIONS = 200  # of a solid: so few are listed, and more are sampled
_FINDINGS_PER_TURN = 12
_DIVES_BEFORE_SETTLING = 6  # for one of the plan's, which are much alike until it has them all
_MOST_DIVES = 1500  # without any solution: some tens of seconds


class Band(NamedTuple):
    """Of tries in vain."""

    least: int  # for a challenge that we make: the gaps keep the grades well apart
    most: int


GRADES = {
    "easy": Band(0, 0),
    "medium": Band(4, 19),
    "hard": Band(30, 119),
    "expert": Band(200, 5000),
}
_ANY_GRADE = Band(0, GRADES["expert"].most)


class NoChallenge(ValueError):  # noqa: N818 (it reads as what it means)
    """The board cannot give what was asked for. The message is a clause that says why."""


def challenge(board: Either, grade: str, rng: Random) -> Either:
    """One challenge, or NoChallenge. What lies on an unsolved board stays.

    A solved board is the answer, and any of its pieces may go.
    """
    if not isinstance(grade, str) or grade.lower() not in GRADES:
        raise ValueError(f"the grade is easy, medium, hard or expert, not {grade!r}")
    if not isinstance(rng, Random):
        raise ValueError(f"expected a random.Random, not {type(rng).__name__}")
    return next(batch(board, [grade.lower()], rng, 1))


def batch(
    board: Either,
    grades: Sequence[str],
    rng: Random,
    number: int,
    progress: Callable[[], object] = lambda: None,
    left: int | None = None,
) -> Iterator[Either]:
    """So many of each grade, easiest first; then NoChallenge, if there were not enough.

    None is a turn or flip of another, and each has an answer of its own. Only a batch of one grade
    goes on when the answers run out. With `left`, each has so many pieces to place, and the grades,
    of which there need be none, are but a wish. `progress` may raise to stop.
    """
    maker = Maker(board, rng, progress, may_repeat=len(grades) == 1 and not left)
    wanted = [grade for grade in GRADES if grade in grades]
    shortfalls = []

    def titled(made: Any, grade: str, place: int) -> Any:
        name = f"{grade} {place}" if number > 1 or (left and len(wanted) > 1) else grade
        return made.but(title=f"{board.title}, {name}" if board.title else name.capitalize())

    if left:
        bands = [GRADES[grade] for grade in wanted] or [_ANY_GRADE]
        found = [made for band in bands for made in islice(maker.made(band, left), number)]
        for place, made in enumerate(sorted(found, key=tries_in_vain), 1):
            yield titled(made, grade_of(made), place)
        if len(found) < number * len(bands):
            shortfalls.append(_too_few_with(left, len(found), number * len(bands)))
    for grade in [] if left else wanted:
        place = 0
        for place, made in enumerate(islice(maker.made(GRADES[grade]), number), 1):
            yield titled(made, grade, place)
        if place < number:
            shortfalls.append(_shortfall(grade, place, number))
    if shortfalls:
        raise NoChallenge("; ".join(shortfalls))


def _too_few_with(left: int, found: int, wanted: int) -> str:
    return tr_count(
        "only {found} of {wanted} challenges with {n} piece to place could be found",
        "only {found} of {wanted} challenges with {n} pieces to place could be found",
        left,
    ).format(found=figure(found), wanted=figure(wanted))


def _shortfall(grade: str, found: int, wanted: int) -> str:
    if found:
        return {
            "easy": tr("only {found} of {wanted} different easy challenges could be found"),
            "medium": tr("only {found} of {wanted} different medium challenges could be found"),
            "hard": tr("only {found} of {wanted} different hard challenges could be found"),
            "expert": tr("only {found} of {wanted} different expert challenges could be found"),
        }[grade].format(found=figure(found), wanted=figure(wanted))
    return {
        "easy": tr("no easy challenge could be found: try another grade or board"),
        "medium": tr("no medium challenge could be found: try another grade or board"),
        "hard": tr("no hard challenge could be found: try another grade or board"),
        "expert": tr("no expert challenge could be found: try another grade or board"),
    }[grade]


def tries_in_vain(board: AnyBoard) -> int:
    """For each solution, if there are several. It stops counting a little past the hardest band."""
    if board.is_solved:
        return 0
    solutions, in_vain = Person(board).effort(frozenset(), GRADES["expert"].most * 8, 1000)
    return -(-in_vain // max(1, solutions))  # rounded up, so that 0 means no guess


def grade_of(board: AnyBoard) -> str:
    """The grade of a board that has one distinct way to finish."""
    tries = tries_in_vain(board)
    return next((grade for grade, band in GRADES.items() if tries <= band.most), "expert")


class Person(PlainSearch):
    """Works out positions of one board. Ties go to the first cell in reading order."""

    def __init__(self, board: AnyBoard) -> None:
        self._set = board.set
        self.layout = Puzzle(board) if isinstance(board, Board) else SolidLayout(board, True)
        self._kinds = {letter: number for number, letter in enumerate(self.layout.kinds)}
        needed = [label for label in board.set.labels if label in self._kinds]
        least = {self._kinds[letter]: self.layout.kinds[letter].most for letter in needed}
        super().__init__(self.layout.problem, least if board.room >= board.set.area else {})

    def effort(self, added: Pieces, most_in_vain: int, most_solutions: int) -> tuple[int, int]:
        """With these pieces added, the raw solutions and tries in vain, until one is too many."""
        self.work, solutions, in_vain = len(added), 0, 0
        for found in self.run([*map(self._move, added)]):
            solutions, in_vain = solutions + (found is not None), in_vain + (found is None)
            if in_vain > most_in_vain or solutions > most_solutions:
                break
        return solutions, in_vain

    def _move(self, piece: Placement) -> int:
        kind = self._kinds[self._set.copies(piece.letter)[0]]
        return self._problem.number(kind, map(self.layout.numbers.__getitem__, piece.cells))


class Maker:
    """Makes one board's challenges, and remembers which it has made."""

    def __init__(
        self, board: AnyBoard, rng: Random, progress: Callable[[], object], may_repeat: bool
    ) -> None:
        """`may_repeat` lets two have the same answer, once the board has no other."""
        self._start = board.but(pieces=frozenset()) if board.is_solved else board
        self._rng, self._progress, self._may_repeat = rng, progress, may_repeat
        self._person, self._blanks = Person(self._start), board.blanks
        self._answers = _random_solutions(board, self._person.layout, rng, self._spend)
        self._turns = self._start.symmetries() if isinstance(self._start, Solid) else {}
        self._seen: set[Hashable] = set()  # both challenges and answers
        self._tried_sets: set[tuple[PieceSet, Band]] = set()
        self._work = 0  # since the last challenge

    def made(self, band: Band, left: int | None = None) -> Iterator[Any]:
        """Challenges, flat or solid as the board is, until another is too hard to find."""
        attempts = self._work = 0
        while attempts < _MOST_ATTEMPTS and (left or 0) <= len(self._start.unused):
            if attempts > _FUSSY_ATTEMPTS and self._work > _MOST_WORK:
                return
            self._spend(len(self._start.cells))
            attempts += 1
            solved = next(self._answers)
            answer = set() if self._may_repeat else {self._key(solved)}
            if answer & self._seen:
                continue
            for made in self._candidates(solved, band, left, attempts < _FUSSY_ATTEMPTS):
                if (key := self._key(made)) not in self._seen:
                    self._seen |= {key, *answer}
                    attempts = self._work = 0
                    yield made
                    break

    def _spend(self, moves: int) -> None:
        self._work += moves
        self._progress()

    def _key(self, board: AnyBoard) -> Hashable:
        """The same for all its turns and flips."""
        if isinstance(board, Board):
            return canonical(board)
        return frozenset(
            frozenset(frozenset(map(turn.get, cells)) for _, cells in board.pieces)
            for turn in self._turns.values()
        )

    def _candidates(
        self, solved: AnyBoard, band: Band, left: int | None, is_fussy: bool
    ) -> Iterator[AnyBoard]:
        """What this solution gives on this attempt, which may be nothing.

        To be fussy is to refuse one with few pieces to place or, with `left`, of another grade.
        """
        band = _ANY_GRADE if left and not is_fussy else band
        may_choose = left in (None, len(solved.pieces))
        if isinstance(solved, Board) and may_choose and (chosen := self._by_choosing(solved, band)):
            yield chosen
        enough = min(_ENOUGH_TO_PLACE, (len(solved.pieces) + 1) // 3) if is_fussy else 0
        if lifted := self._by_lifting(solved, band, left or max(_FEWEST_TO_PLACE, enough), left):
            yield lifted

    def _by_choosing(self, solved: Board, band: Band) -> Board | None:
        """The empty board with only this solution's pieces, if they fill it in one distinct way."""
        if self._start.pieces or not solved.unused or len(solved.pieces) < _FEWEST_TO_PLACE:
            return None
        board = solved.but(pieces=frozenset(), set=solved.set.only(solved.placements))
        if (board.set, band) in self._tried_sets:
            return None
        self._tried_sets.add((board.set, band))
        twins = len(symmetries(board)) // len(symmetries(solved.but(set=board.set)))
        person = Person(board)
        solutions, in_vain = person.effort(frozenset(), band.most * twins, twins)
        self._work += _WORK_OF_SETTING_UP + person.work
        fits = band.least * twins <= in_vain <= band.most * twins
        return board if fits and solutions == twins else None

    def _by_lifting(self, solved: Any, band: Band, fewest: int, most: int | None) -> Any:
        """Lift neighbours first, since a hole the shape of one piece is no puzzle."""
        # Spare cells are marked as empty, or else the pieces could nearly always slide.
        empty: Any = self._start.but(blanks=solved.blanks | solved.free)
        if self._blanks != empty.blanks:
            self._person, self._blanks = Person(empty), empty.blanks
            self._work += _WORK_OF_SETTING_UP
        added: Pieces = solved.pieces - empty.pieces
        untried = sorted(added, key=lambda piece: min(piece.cells))
        self._rng.shuffle(untried)
        beside_hole: frozenset[Any] = frozenset()
        lifted = in_vain = 0
        while untried and len(added) + len(empty.pieces) > 1 and lifted != most:
            neighbour = next((piece for piece in untried if piece.cells & beside_hole), None)
            is_good = lifted >= fewest and in_vain >= band.least
            if is_good and (band.least or not neighbour):  # an easy one goes as far as it can
                break
            piece = neighbour or untried[0]
            untried.remove(piece)
            solutions, tries = self._person.effort(added - {piece}, band.most, 1)
            self._work += self._person.work
            if solutions == 1 and tries <= band.most:
                added, lifted, in_vain = added - {piece}, lifted + 1, tries
                beside_hole |= beside(piece.cells)
        if lifted < fewest or in_vain < band.least:
            return None
        return empty.but(pieces=empty.pieces | added)


def _random_solutions(
    board: AnyBoard, layout: Puzzle | SolidLayout, rng: Random, spend: Callable[[int], object]
) -> Iterator[AnyBoard]:
    """Without end: one comes again only when no other is to be had. `spend` hears of the work."""
    if board.is_solved:
        yield from repeat(board)
    if reason := layout.obstacle():
        raise NoChallenge(tr("the board has no solution: {reason}").format(reason=reason))
    if isinstance(layout, Puzzle):
        yield from _random_tilings(layout, rng, spend)
    else:
        yield from _random_packings(layout, rng, spend)


def _random_tilings(puzzle: Puzzle, rng: Random, spend: Callable[[int], object]) -> Iterator[Board]:
    """Where solutions are plentiful, a dive finds one. Where they are rare, the plan is far
    better, and soon has them all. So the two take turns.
    """
    findings, twins = plan.findings(puzzle), puzzle.problem.twins
    rule = backtrack.corner_or_piece if puzzle.spare else backtrack.tightest_corner
    tree = Backtracker(puzzle, rule, puzzle.sensible)
    given: dict[str, Moves] = {}
    pool: list[Moves] = []
    dives = 0
    while True:
        moves, tried = tree.dive(rng)
        tiling = puzzle.tiling(moves)
        spend(tried)
        dives += 1
        if not tiling and pool and dives >= _DIVES_BEFORE_SETTLING:
            tiling = rng.choice(twins(pool.pop(rng.randrange(len(pool)))))
        if tiling and (key := canonical(solved := puzzle.solved(tiling))) not in given:
            given[key], dives = tiling, 0
            yield solved
            continue
        turn = list(islice(findings, _FINDINGS_PER_TURN))
        pool += filter(None, turn)
        if len(turn) < _FINDINGS_PER_TURN or dives > _MOST_DIVES:
            break
    if not pool and not given:
        gave_up = dives > _MOST_DIVES
        raise NoChallenge(
            tr("no solution was found in time") if gave_up else tr("the board has no solution")
        )
    rng.shuffle(pool)
    for tiling in pool:
        solved = puzzle.solved(rng.choice(twins(tiling)))
        if given.setdefault(canonical(solved), tiling) is tiling:
            yield solved
    every = list(given.values())
    while True:
        yield puzzle.solved(rng.choice(twins(rng.choice(every))))


def _random_packings(
    layout: SolidLayout, rng: Random, spend: Callable[[int], object]
) -> Iterator[Solid]:
    """Solutions that are listed together are much alike, so a piece is put in at random first."""

    def first(solid: Solid, many: int) -> list[Solid]:
        if solid.is_solved:
            return [solid]
        return list(islice(solver.solutions(solid, progress=lambda tally: spend(0)), many))

    if not (listed := first(layout.board, _FEW_SOLUTIONS)):
        raise NoChallenge(tr("the board has no solution"))
    rng.shuffle(listed)
    for other in cycle(listed):
        if len(listed) == _FEW_SOLUTIONS:
            begun = layout.solved((rng.randrange(len(layout.problem.places)),))
            other, *_ = *first(begun, 1), other
        yield other
