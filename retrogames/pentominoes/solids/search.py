"""Solving a board that may be flat or solid. Both kinds go to the same kernel."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from retrogames.kernel import packing
from retrogames.kernel.packing import WHOLE, Part, Tally
from retrogames.pentominoes import solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.solids.pieces import Cube
from retrogames.pentominoes.solids.solid import AnyBoard, Solid

Either = TypeVar("Either", bound=AnyBoard)
Progress = Callable[[Tally], object]


def solutions(
    board: Either, raw: bool = False, *, part: Part = WHOLE, progress: Progress | None = None
) -> Iterator[Either]:
    """The solved boards, as they are found. `progress` may raise to stop."""
    if isinstance(board, Board):
        yield from solver.solutions(board, raw, part=part, progress=progress)  # type: ignore[misc]
    elif isinstance(board, Solid) and not board.obstacle():
        moves = [(at, place) for at, kind in enumerate(board.kinds()) for place in kind.places]
        for found in packing.packings(problem_of(board), raw, part, progress):
            yield board.solved(moves[number] for number in found)  # type: ignore[misc]


def tally(board: AnyBoard, progress: Progress | None = None, *, part: Part = WHOLE) -> Tally:
    if isinstance(board, Board):
        return solver.tally(board, progress, part=part)
    return Tally(0, 0) if board.obstacle() else packing.count(problem_of(board), part, progress)


def obstacle(board: AnyBoard) -> str | None:
    """The simple reason that it has no solution, if there is one, as a clause."""
    return solver.obstacle(board) if isinstance(board, Board) else board.obstacle()


def problem_of(solid: Solid) -> packing.Problem:
    """The search fills cells in the order of their numbers, so it goes along the longest side."""
    slow, middle, fast = sorted(range(3), key=lambda axis: -solid.size[axis])
    order: list[Cube] = sorted(solid.free, key=lambda cube: (cube[slow], cube[middle], cube[fast]))
    number = {cube: at for at, cube in enumerate(order)}
    kinds = [
        packing.Kind([tuple(sorted(map(number.__getitem__, p))) for p in places], least, most)
        for _, least, most, places in solid.kinds()
    ]
    symmetries = [
        packing.Symmetry([number[cubes[cube]] for cube in order], list(twins.values()))
        for cubes, twins in solid.symmetries()
    ]
    optional = [number[cube] for cube in order if cube not in solid.must_cover]
    return packing.Problem(len(order), kinds, optional, symmetries)
