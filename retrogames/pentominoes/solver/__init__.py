"""Finding, listing and counting the solutions of a flat board.

A board's `layout` is posed to the kernel, unless one of the simple `obstacles` rules it out.

The rest is Python, and is loaded only when wanted. Over numbered `moves`, a `plan` runs two
searches, `backtrack` and `sweep`. They show GO's steps and make the seeded challenges. The sweep
also counts narrow boards whose solutions are too many to visit.
"""

from collections.abc import Callable, Iterator
from random import Random

from retrogames.kernel import packing
from retrogames.kernel.packing import WHOLE, Listener, Meter, Part, Tally
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement
from retrogames.pentominoes.solver.layout import Layout, Posed
from retrogames.pentominoes.solver.obstacles import NoSolution, obstacle, obstacle_in

__all__ = [
    "WHOLE",
    "NoSolution",
    "Part",
    "Tally",
    "first_solution",
    "obstacle",
    "random_solutions",
    "solutions",
    "tally",
    "watch",
]


def solutions(
    board: Board,
    raw: bool = False,
    *,
    part: Part = WHOLE,
    progress: Listener | None = None,
    allows: Callable[[Placement], bool] | None = None,
    accepts: Callable[[Board], bool] | None = None,
) -> Iterator[Board]:
    """The solved boards, as they are found. `progress` may raise to stop.

    `allows` rules out places before the search. `accepts` sifts its solutions, and must not tell
    a solution from its turns and flips.
    """
    layout = Layout(board)
    if obstacle_in(layout):
        return
    posed = Posed(layout, allows)
    is_wanted = (lambda found: accepts(posed.solved(found))) if accepts else None
    yield from map(posed.solved, packing.packings(posed.problem, raw, part, progress, is_wanted))


def tally(
    board: Board,
    progress: Listener | None = None,
    *,
    part: Part = WHOLE,
    allows: Callable[[Placement], bool] | None = None,
    accepts: Callable[[Board], bool] | None = None,
) -> Tally:
    """How many `solutions` there are, distinct and raw."""
    layout = Layout(board)
    if obstacle_in(layout):
        return Tally(0, 0)
    posed = Posed(layout, allows)
    if part == WHOLE and not (allows or accepts) and posed.problem.is_large:
        from retrogames.pentominoes.solver import plan

        if plan.is_best_swept(layout):
            return packing.quick_count(posed.problem) or plan.count(board, Meter(progress))
    is_wanted = (lambda found: accepts(posed.solved(found))) if accepts else None
    return packing.count(posed.problem, part, progress, is_wanted)


def first_solution(board: Board) -> Board | None:
    return next(solutions(board), None)


def watch(board: Board) -> Iterator[Board]:
    """The position after every piece that a backtracking search tries or takes back.

    Every raw solution comes once among them. The board's own pieces are never moved.
    """
    from retrogames.pentominoes.solver import plan

    return plan.watch(board)


def random_solutions(board: Board, rng: Random, spend: Callable[[int], object]) -> Iterator[Board]:
    """An endless series, in which one comes again only when no other is to be had; or NoSolution.

    `spend` often hears how many more moves have been tried.
    """
    from retrogames.pentominoes.solver import plan

    return plan.random_solutions(board, rng, spend)
