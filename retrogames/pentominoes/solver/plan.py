"""The searches in Python, put to use for GO's steps and the challenges' answers.

A seed's challenges depend on the order of the findings, signs of life included, and so on every
figure here and in `backtrack` and `sweep`. Change none of them for the sake of speed.

The sweep is far faster on a narrow board, but finds nothing until it is nearly done, and is
swamped on a wide one. Backtracking soon finds a first solution. So *starters* take turns until the
first solutions are out, and then one search does the whole job, passing over those solutions:

    main  main  ...  main | starter  starter  starter  ... | main  main  main  ...
    in case it is easy    | until the head start is found  | to the end
"""

from collections.abc import Iterator
from itertools import chain, cycle, repeat
from random import Random

from retrogames.kernel.packing import ones
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.solver.backtrack import (
    GAP,
    Backtracker,
    Confinement,
    Moves,
    Puzzle,
    Report,
    corner_or_piece,
    scarcest_piece,
    tightest_corner,
)
from retrogames.pentominoes.solver.sweep import (
    FEW_HANDS,
    FEW_SPARE,
    MOST_HANDS,
    Order,
    Sweep,
    best_order,
    number_of_hands,
)

# The widths up to which a sweep beats backtracking, as measured.
_WIDEST_SWEEP = 6.5
_WIDEST_OPEN_SWEEP = 7.6  # see `_is_open`
_WIDEST_SWEEP_WITH_SPARE = 8.5  # each spare cell multiplies the work of backtracking
_WIDEST_QUICK_SWEEP = 3.5  # however many cells are spare
_OPEN_MOVES_PER_CELL = 28

# With spare cells or other pieces the sweep may start late, so someone browsing needs more.
_LONG_HEAD_START = 200
_MANY_PIECES = 20  # from here, an early mistake can take backtracking for ever to undo
_TURNS_PER_DIVE = 16
_MOST_TURNED = 20_000  # early solutions, where no piece is confined
_FAVOURITES_TURNS = 8  # more than each other starter has
_TURNS_ALONE = 32  # an easy board is finished by then, and needs no second search

_PATIENCE = 1000  # moves without a solution, before the scout is asked
_MOVES_PER_SCOUT_TURN = 8

_Search = Iterator[Report]


def findings(puzzle: Puzzle) -> Iterator[Moves]:
    """Each distinct solution's tiling once, among empty ones as signs of life.

    The puzzle is not solved already, and has no simple obstacle.
    """
    order = best_order(puzzle.grid)
    confinement = Confinement(puzzle, order.spots)
    starters, main = _searches(puzzle, confinement, order)
    fallback, dives = starters[0], _dives(puzzle, confinement.allowed)
    if not puzzle.spare and puzzle.copies.total() >= _MANY_PIECES:
        starters.append(dives)
    turns: Iterator[_Search] = cycle(starters)
    if main and order.width <= (_WIDEST_QUICK_SWEEP if puzzle.spare else _WIDEST_SWEEP):
        turns = chain(repeat(main, _TURNS_ALONE), turns)
    head_start = 1 if puzzle.is_classic else _LONG_HEAD_START
    # Several searches meet the early solutions. With no piece to confine, one may long meet only
    # twins that are not the least: so then many more count as early, and each becomes its least.
    is_turning = not (confinement.confines or puzzle.only_pentominoes)
    most_early = max(head_start, _MOST_TURNED * is_turning)
    early: set[Moves] = set()
    search = next(turns)
    # Any one search finds every solution, so the first to end ends the job.
    while report := next(search, None):
        if not report.solved:
            yield ()
            search = next(turns)
            continue
        tiling, is_early = puzzle.tiling(report.moves), len(early) < most_early
        if is_early and is_turning:
            tiling = min(puzzle.problem.twins(tiling))
        is_new = tiling not in early and confinement.is_least(tiling)
        yield tiling if is_new else ()
        if is_new and is_early:
            early.add(tiling)
            if len(early) == head_start:
                # For want of a favourite, the one that delivers.
                search = main or (fallback if search is dives else search)
                turns = repeat(search)
                starters.clear()  # frees the others' memory


def _searches(
    puzzle: Puzzle, confinement: Confinement, order: Order
) -> tuple[list[_Search], _Search | None]:
    """The starters in their turns, and the quickest search for the whole job if that is known."""
    allowed, hands = confinement.allowed, number_of_hands(puzzle)
    # Each rule is hopelessly slow on some board that another settles at once.
    rules = [scarcest_piece if puzzle.spare else tightest_corner]
    if puzzle.uses_every_piece and not puzzle.is_classic:
        rules.append(corner_or_piece)
    starters = [Backtracker(puzzle, r, allowed, confinement.barred_after).run() for r in rules]
    sweep = Sweep(puzzle, order.spots, allowed).run() if hands <= MOST_HANDS else None
    if puzzle.spare:
        widest = _WIDEST_SWEEP_WITH_SPARE if puzzle.spare < FEW_SPARE else _WIDEST_QUICK_SWEEP
    else:
        widest = _WIDEST_OPEN_SWEEP if _is_open(puzzle, allowed, order.spots) else _WIDEST_SWEEP
    main = sweep if order.width <= widest else None
    if not (main or puzzle.spare) and (puzzle.only_pentominoes or hands > FEW_HANDS):
        main = starters[0]
    elif sweep and not puzzle.is_classic:
        starters.append(sweep)
    if main and not (puzzle.spare or puzzle.only_pentominoes):
        starters += [main] * _FAVOURITES_TURNS
    return starters, main


def _is_open(puzzle: Puzzle, allowed: int, spots: list[int]) -> bool:
    """Whether few holes prune backtracking, and X is confined to the sweep's first half.

    Until the sweep has passed a place of X, it cannot merge that place's states with others.
    """
    is_roomy = allowed.bit_count() >= _OPEN_MOVES_PER_CELL * len(spots)
    if not (is_roomy and puzzle.only_pentominoes and puzzle.opens_with_x):
        return False
    places = [*map(puzzle.spots, ones(allowed & puzzle.moves_of["X"]))]
    return sum(map(set(spots[len(spots) // 2 :]).issuperset, places)) < len(places) / 4


def _dives(puzzle: Puzzle, allowed: int) -> _Search:
    """Random solutions, without end. This is the one starter that cannot do the whole job."""
    tree, rng = Backtracker(puzzle, tightest_corner, allowed), Random(0)
    while True:
        yield from repeat(Report(), _TURNS_PER_DIVE)
        moves, _ = tree.dive(rng)
        yield Report(moves, bool(moves))


def watch(board: Board) -> Iterator[Board]:
    """The position after every piece that a backtracking search tries or takes back.

    Every raw solution comes once among them. The board's own pieces are never moved.
    """
    if board.is_solved:
        yield board
        return
    puzzle = Puzzle(board)
    if puzzle.obstacle():
        return
    shown: Moves = ()
    positions = [board]  # before each move shown, and after the last
    for moves in chain(_plain(puzzle) if puzzle.is_classic else _scouted(puzzle), [()]):
        while shown != moves[: len(shown)]:
            shown = shown[:-1]
            positions.pop()
            yield positions[-1]
        for move in moves[len(shown) :]:
            positions.append(puzzle.solved([move], positions[-1]))
            yield positions[-1]
        shown = moves


def _plain(puzzle: Puzzle) -> Iterator[Moves]:
    allowed = puzzle.sensible
    if puzzle.opens_with_x:
        # If X fails in one place of each symmetric set, it would fail in the others too.
        confined = Confinement(puzzle, reversed(puzzle.grid.cells)).allowed
        solvable = False
        for report in Backtracker(puzzle, tightest_corner, confined).run(moves_per_report=1):
            solvable |= report.solved
            yield report.moves
        if not solvable:
            return
        allowed ^= confined & puzzle.moves_of["X"]
    for report in Backtracker(puzzle, tightest_corner, allowed).run(moves_per_report=1):
        yield report.moves


def _scouted(puzzle: Puzzle) -> Iterator[Moves]:
    """With spare cells or other pieces, backtracking can be lost for hours: the plan scouts."""
    scout = chain.from_iterable(map(puzzle.problem.twins, findings(puzzle)))
    seen: set[Moves] = set()
    fruitless = 0
    rule = corner_or_piece if puzzle.uses_every_piece else tightest_corner
    for report in Backtracker(puzzle, rule, puzzle.sensible).run(moves_per_report=1):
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
