"""The searches in Python, put to use: GO's steps, the challenges' answers, and narrow counts.

A seed's challenges depend on the order of the findings, signs of life included, and so on every
figure here and in `backtrack` and `sweep`. Change none of them for the sake of speed.

The sweep is far faster on a narrow board, but finds nothing until it is nearly done, and is
swamped on a wide one. Backtracking soon finds a first solution. So *starters* take turns until the
first solutions are out, and then one search does the whole job, passing over those solutions:

    main  main  ...  main | starter  starter  starter  ... | main  main  main  ...
    in case it is easy    | until the head start is found  | to the end
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, cycle, islice, repeat
from random import Random

from retrogames.kernel.packing import Meter, Tally
from retrogames.language import tr
from retrogames.pentominoes.board import Board, canonical
from retrogames.pentominoes.solver.backtrack import (
    Backtracker,
    Rule,
    corner_or_piece,
    scarcest_piece,
    tightest_corner,
)
from retrogames.pentominoes.solver.layout import Layout, ones
from retrogames.pentominoes.solver.moves import GAP, Confinement, Puzzle, Report, Tiling
from retrogames.pentominoes.solver.obstacles import NoSolution, obstacle_in
from retrogames.pentominoes.solver.sweep import (
    FEW_SPARE,
    Sweep,
    best_order,
    number_of_hands,
    unchanged_by,
)

# The widths up to which a sweep beats backtracking, as measured.
_WIDEST_SWEEP = 6.5
_WIDEST_OPEN_SWEEP = 7.6  # see `_is_open`
_WIDEST_SWEEP_WITH_SPARE = 8.5  # each spare cell multiplies the work of backtracking
_WIDEST_QUICK_SWEEP = 3.5  # however many cells are spare
_WIDEST_COUNT, _WIDEST_COUNT_OF_COPIES = 4.5, 12.5  # and beats the kernel: see `is_best_swept`
_OPEN_MOVES_PER_CELL = 28
_FEW_HANDS = 1000  # with fewer kinds of piece, a sweep may win at any width
_MOST_HANDS = 2**18  # those of the one-sided pieces: 32 kB a state

# With spare cells or other pieces the sweep may start late, so someone browsing needs more.
_LONG_HEAD_START = 200
_MANY_PIECES = 20  # from here, an early mistake can take backtracking for ever to undo
_TURNS_PER_DIVE = 16
_MOST_TURNED = 20_000  # see `_Sieve`
_FAVOURITES_TURNS = 8  # more than each other starter has
_TURNS_ALONE = 32  # an easy board is finished by then, and needs no second search

_PATIENCE = 1000  # moves without a solution, before the scout is asked
_MOVES_PER_SCOUT_TURN = 8

_FINDINGS_PER_TURN = 12
_DIVES_BEFORE_SETTLING = 6  # for one of the plan's, which are much alike until it has them all
_MOST_DIVES = 1500  # without any solution: some tens of seconds

_Search = Iterator[Report]


class _Sieve:
    """Lets each distinct solution through once, though several searches meet the early ones.

    With no piece to confine, a search may long meet only twins that are not the least. So in that
    case many more count as early, and each is turned into its least twin.
    """

    def __init__(self, puzzle: Puzzle, confinement: Confinement, head_start: int) -> None:
        self._confinement = confinement
        self._turns_them = not (confinement.confines or puzzle.only_pentominoes)
        self._most_early = max(head_start, _MOST_TURNED) if self._turns_them else head_start
        self._early: set[Tiling] = set()

    def sift(self, tiling: Tiling) -> Tiling:
        """The tiling to give, or else an empty one."""
        is_early = len(self._early) < self._most_early
        if is_early and self._turns_them:
            tiling = min(self._confinement.twins(tiling))
        if tiling in self._early or not self._confinement.is_least(tiling):
            return ()
        if is_early:
            self._early.add(tiling)
        return tiling


class Plan:
    """For a puzzle that is not solved already and has no simple obstacle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._order = best_order(puzzle.grid)
        self.order = self._order.spots
        self.confinement = Confinement(puzzle, self.order)

    def sweep(self) -> Sweep:
        return Sweep(self._puzzle, self._order.spots, self.confinement.allowed)

    def _listing_sweep(self) -> _Search:
        yield from self.sweep().run()  # not even built until its first turn

    def backtrack(self, rule: Rule) -> _Search:
        confinement = self.confinement
        return Backtracker(self._puzzle, rule, confinement.allowed, confinement.barred_after).run()

    def _dives(self) -> _Search:
        """Random solutions, without end. This is the one starter that cannot do the whole job."""
        tree = Backtracker(self._puzzle, tightest_corner(self._puzzle), self.confinement.allowed)
        rng = Random(0)
        while True:
            yield from repeat(Report(), _TURNS_PER_DIVE)
            moves, _ = tree.dive(rng)
            yield Report(moves, bool(moves))

    def _is_open(self) -> bool:
        """Whether few holes prune backtracking, and X is confined to the sweep's first half.

        Until the sweep has passed a place of X, it cannot merge that place's states with others.
        """
        puzzle, allowed, spots = self._puzzle, self.confinement.allowed, self._order.spots
        if not (puzzle.only_pentominoes and puzzle.opens_with_x):
            return False
        if allowed.bit_count() < _OPEN_MOVES_PER_CELL * len(spots):
            return False
        second_half = sum(1 << spot for spot in spots[len(spots) // 2 :])
        places = [puzzle.regions[move] for move in ones(allowed & puzzle.moves_of["X"])]
        late = [place for place in places if place & second_half == place]
        return len(late) < len(places) / 4

    @property
    def can_sweep(self) -> bool:
        return number_of_hands(self._puzzle) <= _MOST_HANDS

    @cached_property
    def favours_sweep(self) -> bool:
        """Whether the sweep is known to be the quickest way through the whole job."""
        puzzle = self._puzzle
        if puzzle.spare:
            widest = _WIDEST_SWEEP_WITH_SPARE if puzzle.spare < FEW_SPARE else _WIDEST_QUICK_SWEEP
        else:
            widest = _WIDEST_OPEN_SWEEP if self._is_open() else _WIDEST_SWEEP
        return self.can_sweep and self._order.width <= widest

    @property
    def favours_corners(self) -> bool:
        """Whether backtracking by the first of the `rules` is known to be the quickest."""
        puzzle = self._puzzle
        many_kinds = puzzle.only_pentominoes or number_of_hands(puzzle) > _FEW_HANDS
        return many_kinds and not puzzle.spare and not self.favours_sweep

    def rules(self) -> list[Rule]:
        """Each is hopelessly slow on some board that another settles at once."""
        puzzle = self._puzzle
        if puzzle.spare:
            return [scarcest_piece(puzzle), corner_or_piece(puzzle)]
        if puzzle.uses_every_piece and not puzzle.only_pentominoes:
            return [tightest_corner(puzzle), corner_or_piece(puzzle)]
        return [tightest_corner(puzzle)]

    @property
    def is_measured(self) -> bool:
        """Whether it is the sort of puzzle for which the width alone tells the best search."""
        return self._puzzle.only_pentominoes and not self._puzzle.spare

    def _searches(self) -> tuple[list[_Search], _Search | None]:
        """The starters in their turns, and the best search for the whole job if that is known."""
        starters, sweep = [self.backtrack(rule) for rule in self.rules()], self._listing_sweep()
        main = sweep if self.favours_sweep else starters[0] if self.favours_corners else None
        if self.is_measured:
            return starters, main
        if self.can_sweep and not self.favours_corners:
            starters.append(sweep)
        if main and not self._puzzle.spare:
            starters += [main] * _FAVOURITES_TURNS
        return starters, main

    def findings(self) -> Iterator[Tiling]:
        """Each distinct solution once, among empty ones as signs of life."""
        spare = self._puzzle.spare
        starters, main = self._searches()
        fallback, dives = starters[0], self._dives()
        if not spare and self._puzzle.copies.total() >= _MANY_PIECES:
            starters.append(dives)
        turns: Iterator[_Search] = cycle(starters)
        may_be_easy = self._order.width <= (_WIDEST_QUICK_SWEEP if spare else _WIDEST_SWEEP)
        if main and may_be_easy:
            turns = chain(repeat(main, _TURNS_ALONE), turns)
        head_start = 1 if self.is_measured else _LONG_HEAD_START
        sieve = _Sieve(self._puzzle, self.confinement, head_start)
        found = 0
        search = next(turns)
        # Any one search finds every solution, so the first to end ends the job.
        while report := next(search, None):
            if not report.solved:
                yield ()
                search = next(turns)
                continue
            yield (tiling := sieve.sift(self._puzzle.tiling(report.moves)))
            if tiling and (found := found + 1) == head_start:
                # For want of a favourite, the one that delivers.
                search = main = main or (fallback if search is dives else search)
                turns = repeat(main)
                starters.clear()  # frees the others' memory


def watch(board: Board) -> Iterator[Board]:
    """The position after every piece that a backtracking search tries or takes back.

    Every raw solution comes once among them. The board's own pieces are never moved.
    """
    if board.is_solved:
        yield board
        return
    puzzle = Puzzle(board)
    if obstacle_in(puzzle):
        return
    shown: tuple[int, ...] = ()
    positions = [board]  # before each move shown, and after the last
    is_quick = puzzle.only_pentominoes and not puzzle.spare
    for moves in chain(_plain(puzzle) if is_quick else _scouted(puzzle), [()]):
        while shown != moves[: len(shown)]:
            shown = shown[:-1]
            positions.pop()
            yield positions[-1]
        for move in moves[len(shown) :]:
            positions.append(puzzle.with_moves(positions[-1], (move,)))
            yield positions[-1]
        shown = moves


def _plain(puzzle: Puzzle) -> Iterator[tuple[int, ...]]:
    rule = tightest_corner(puzzle)
    allowed = puzzle.sensible
    if puzzle.opens_with_x:
        # If X fails in one place of each symmetric set, it would fail in the others too.
        confined = Confinement(puzzle, reversed(puzzle.grid.cells)).allowed
        solvable = False
        for report in Backtracker(puzzle, rule, confined).run(every_move=True):
            solvable |= report.solved
            yield report.moves
        if not solvable:
            return
        allowed ^= confined & puzzle.moves_of["X"]
    for report in Backtracker(puzzle, rule, allowed).run(every_move=True):
        yield report.moves


def _scouted(puzzle: Puzzle) -> Iterator[tuple[int, ...]]:
    """With spare cells or other pieces, backtracking can be lost for hours: the solver scouts."""
    scout = _scout(puzzle)
    seen: set[Tiling] = set()
    fruitless = 0
    rule = corner_or_piece(puzzle) if puzzle.uses_every_piece else tightest_corner(puzzle)
    for report in Backtracker(puzzle, rule, puzzle.sensible).run(every_move=True):
        fruitless += 1
        if not report.solved and fruitless > _PATIENCE and not fruitless % _MOVES_PER_SCOUT_TURN:
            tiling = next(scout, None)
            if tiling is None:
                return  # the scout has shown everything there is
            if tiling:
                report = Report(tiling, True)
        if report.solved:
            if puzzle.tiling(report.moves) in seen:
                continue
            seen.add(puzzle.tiling(report.moves))
            fruitless = 0
        yield tuple([move for move in report.moves if puzzle.letters[move] != GAP])


def _scout(puzzle: Puzzle) -> Iterator[Tiling]:
    """Every raw solution, with an empty one for each short spell that finds none."""
    plan = Plan(puzzle)
    for tiling in plan.findings():
        yield from plan.confinement.twins(tiling)


def random_solutions(board: Board, rng: Random, spend: Callable[[int], object]) -> Iterator[Board]:
    """Where solutions are plentiful, a dive finds one. Where they are rare, the plan is far
    better, and soon has them all. So the two take turns.
    """
    if board.is_solved:
        yield from repeat(board)
    puzzle = Puzzle(board)
    if reason := obstacle_in(puzzle):
        raise NoSolution(tr("the board has no solution: {reason}").format(reason=reason))
    plan = Plan(puzzle)
    findings = plan.findings()
    rule = corner_or_piece(puzzle) if puzzle.spare else tightest_corner(puzzle)
    tree = Backtracker(puzzle, rule, puzzle.sensible)
    given: dict[str, Tiling] = {}
    pool: list[Tiling] = []
    dives = 0
    while True:
        moves, tried = tree.dive(rng)
        tiling = puzzle.tiling(moves)
        spend(tried)
        dives += 1
        if not tiling and pool and dives >= _DIVES_BEFORE_SETTLING:
            tiling = rng.choice(plan.confinement.twins(pool.pop(rng.randrange(len(pool)))))
        if tiling and (key := canonical(solved := puzzle.with_moves(board, tiling))) not in given:
            given[key], dives = tiling, 0
            yield solved
            continue
        turn = list(islice(findings, _FINDINGS_PER_TURN))
        pool += filter(None, turn)
        if len(turn) < _FINDINGS_PER_TURN or dives > _MOST_DIVES:
            break
    if not pool and not given:
        gave_up = dives > _MOST_DIVES
        raise NoSolution(
            tr("no solution was found in time") if gave_up else tr("the board has no solution")
        )
    rng.shuffle(pool)
    for tiling in pool:
        solved = puzzle.with_moves(board, rng.choice(plan.confinement.twins(tiling)))
        if given.setdefault(canonical(solved), tiling) is tiling:
            yield solved
    every = list(given.values())
    while True:
        yield puzzle.with_moves(board, rng.choice(plan.confinement.twins(rng.choice(every))))


def is_best_swept(layout: Layout) -> bool:
    """Whether `count` beats the kernel, which cannot play a piece from many hands at once."""
    hands = number_of_hands(layout)
    if layout.has_copies and hands <= _FEW_HANDS:
        return best_order(layout.grid).width <= _WIDEST_COUNT_OF_COPIES
    can_sweep = layout.spare > 0 and hands <= _MOST_HANDS
    return can_sweep and best_order(layout.grid).width <= _WIDEST_COUNT


def count(board: Board, meter: Meter) -> Tally:
    """By a sweep, which visits no solution."""
    puzzle = Puzzle(board)
    plan = Plan(puzzle)
    symmetries = plan.confinement.symmetries
    turns = len(symmetries) + 1
    share = 0.5 if puzzle.has_copies and symmetries else 1  # the rest is for the symmetries
    for report in plan.sweep().count(plan.confinement.worth):
        more = (meter.raw + report.counted) // turns - meter.distinct
        meter.add(more, report.counted, max(0, share * report.fraction - meter.fraction))
    # Burnside's lemma: the distinct count is the mean of those that each symmetry leaves alone.
    unchanged = meter.raw
    for images in symmetries:
        for more in unchanged_by(images, puzzle, plan.order):
            unchanged += more
            meter.add(unchanged // turns - meter.distinct)
        meter.add(fraction=(1 - share) / len(symmetries))
    return Tally(meter.distinct, meter.raw)
