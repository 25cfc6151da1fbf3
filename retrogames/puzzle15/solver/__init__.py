"""Shortest solutions of Puzzle 15, short ones when time is short, and reviews of played games.

The kernel finds the shortest. Where that would take too long, it hurries on the 4x4, and other
sizes go to a `beam`. A board of over 25 cells has its top row or left column brought home, which
leaves a smaller board. Should a beam ever lose its way, the taught `method` finishes.

Work is counted and not timed, so a position gets the same route on a busy machine. The
kernel is imported late, since the window loads this module but leaves the searching to workers.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from retrogames.core.size import Size
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import GAP, SIZE, Tiles, distance, goal
from retrogames.puzzle15.solver import beam, method

ROUTE_SECONDS = 1.0
ALWAYS_SHORTEST_CELLS = 12
HOPEFUL_CELLS = 16  # up to here, many deals are proven within seconds
NEAR = 40  # so are larger ones whose tiles are this few steps from home in all
MAX_WHOLE_CELLS = 25
MAX_WHOLE_STEPS = 120  # a larger board this near the goal is tried whole, as well as line by line

# The beams' widths for each second of work, and the least that finds its way.
_WHOLE_WIDTH, _LINE_WIDTH, _LEAST_WIDTH = 4000, 500, 100
_HASTES = (1.125, 0.15), (1.25, 0.5), (1.375, 0.1), (1.5, 0.1)  # each with its share of the work


class Route(NamedTuple):
    tiles: Tiles  # to slide, one place each
    is_shortest: bool  # proven so; many a route is shortest without proof


class Verdict(NamedTuple):
    """On one move. None is for what could not be proven in time."""

    lost_ground: bool | None
    better: int | None = None  # the tile to slide instead, which begins a shortest route


def solve(tiles: Iterable[int], *, size: tuple[int, int] = SIZE) -> list[int] | None:
    """A shortest list of tiles to slide, however long it takes, or None if there is none."""
    size = rules.checked_size(size)
    position = rules.checked(tiles, size)
    if not rules.is_solvable(position, size):
        return None
    return list(_shortest(position, size))


def _shortest(position: Tiles, size: Size) -> Tiles:
    from retrogames.kernel.sliding import Budget, deepen

    return deepen(position, size.columns, Budget())[0] or ()


def route(tiles: Iterable[int], *, size: tuple[int, int] = SIZE) -> list[int] | None:
    """A short list of tiles to slide, the same every time, or None if there is none."""
    size = rules.checked_size(size)
    position = rules.checked(tiles, size)
    if not rules.is_solvable(position, size):
        return None
    return list(quick_route(position, ROUTE_SECONDS, size).tiles)


def steps_from_home(position: Tiles, size: Size) -> int:
    """Of all the tiles together. No route is shorter."""
    return sum(distance(cell, tile - 1, size) for cell, tile in enumerate(position) if tile != GAP)


def is_provable(position: Tiles, size: Size) -> bool:
    """Whether the search for a shortest route has a fair chance to end in seconds."""
    return size.cells <= HOPEFUL_CELLS or steps_from_home(position, size) <= NEAR


def quick_route(position: Tiles, seconds: float, size: Size = SIZE) -> Route:
    """From a solvable position, the best route to be had for about so much work."""
    from retrogames.kernel.sliding import Budget, deepen

    least = steps_from_home(position, size)
    if is_provable(position, size):
        budget = Budget() if size.cells <= ALWAYS_SHORTEST_CELLS else Budget(0.4 * seconds)
        route, least = deepen(position, size.columns, budget)
        if route is not None:
            return Route(route, is_shortest=True)
    route = _hurried(position, seconds) if size == SIZE else _by_beams(position, size, seconds)
    return Route(route, is_shortest=len(route) == least)


def _hurried(position: Tiles, seconds: float) -> Tiles:
    """The 4x4's tables are good enough to steer by."""
    from retrogames.kernel.sliding import Budget, hurry

    for haste, share in _HASTES:
        if route := hurry(position, SIZE.columns, haste, Budget(share * seconds)):
            return route
    return hurry(position, SIZE.columns, 2, Budget()) or ()


def _by_beams(position: Tiles, size: Size, seconds: float) -> Tiles:
    steps = steps_from_home(position, size)
    # Bringing a line home pays no heed to the other tiles, and would scramble an easy board.
    if size.cells > MAX_WHOLE_CELLS and steps <= min(2.5 * size.cells, MAX_WHOLE_STEPS):
        route = _whole(position, size, seconds / 2, steps + 50)
        if route is not None:
            return route
    return _reduced(position, size, seconds)


def _whole(position: Tiles, size: Size, seconds: float, limit: int) -> Tiles | None:
    tiles = range(1, size.cells)
    return beam.find_route(position, size, tiles, _width(_WHOLE_WIDTH, seconds), limit)


def _reduced(position: Tiles, size: Size, seconds: float) -> Tiles:
    """Searches the whole board if it is small enough, and else takes a line off it first."""
    rows, columns = size
    if size.cells <= ALWAYS_SHORTEST_CELLS:
        return _shortest(position, size)
    if size.cells <= MAX_WHOLE_CELLS:
        route = _whole(position, size, seconds, steps_from_home(position, size) + 90)
        if route is not None:
            return route
        seconds /= 4  # most of it has gone
    if rows >= columns:
        line, smaller = range(1, columns + 1), Size(rows - 1, columns)
    else:
        line, smaller = range(1, size.cells, columns), Size(rows, columns - 1)
    limit = 4 * len(line) * (rows + columns)
    first = beam.find_route(position, size, line, _width(_LINE_WIDTH, seconds), limit)
    if first is None:
        return method.route(position, size)
    # What is left is a puzzle of its own, once its tiles are numbered afresh.
    left = [GAP, *(tile for tile in goal(size)[:-1] if tile not in line)]
    reached = rules.after(position, first, size)
    rest = tuple(left.index(tile) for tile in reached if tile not in line)
    return first + tuple(left[tile] for tile in _reduced(rest, smaller, 0.9 * seconds))


def _width(per_second: int, seconds: float) -> int:
    return max(_LEAST_WIDTH, round(per_second * min(seconds, 1)))


def review(positions: Sequence[Tiles], size: Size = SIZE, seconds: float = 2) -> list[Verdict]:
    """For each position but the last, whether the next is further from the goal.

    Impossible positions are measured against the goal with its last two tiles swapped, so that
    Fool mode is not given away.
    """
    from retrogames.kernel.sliding import Budget, deepen

    solvable = [rules.solvable_twin(each, size) for each in positions]
    bounds = _length_bounds(solvable, size, 0.7 * seconds)
    verdicts = [
        Verdict(False if first == second else _is_further(*lengths))
        for (first, second), lengths in zip(pairwise(positions), pairwise(bounds), strict=True)
    ]
    budget = Budget(0.3 * seconds)
    mistakes = [at for at, verdict in enumerate(verdicts) if verdict.lost_ground]
    for at in sorted(mistakes, key=bounds.__getitem__):
        if found := deepen(solvable[at], size.columns, budget, bounds[at][0])[0]:
            verdicts[at] = Verdict(True, positions[at][solvable[at].index(found[0])])
    return verdicts


def _length_bounds(solvable: list[Tiles], size: Size, seconds: float) -> list[tuple[int, float]]:
    """The least and the most that each position's shortest route can be; equal where proven."""
    from retrogames.kernel.sliding import Budget, deepen, lower_bound

    budget = Budget(seconds)
    least = {each: lower_bound(each, size.columns) for each in solvable}
    most = {each: inf if bound else 0 for each, bound in least.items()}
    links: dict[Tiles, dict[Tiles, int]] = {each: {} for each in least}
    for before, after in pairwise(solvable):
        if moves := _moves_between(before, after, size):
            links[before][after] = links[after][before] = moves

    def spread(changed: list[Tiles]) -> None:
        """Positions some moves apart differ in length by no more than those moves."""
        for one in changed:
            for other, moves in links[one].items():
                if least[one] - moves > least[other] or most[one] + moves < most[other]:
                    least[other] = max(least[other], least[one] - moves)
                    most[other] = min(most[other], most[one] + moves)
                    changed.append(other)

    easiest_first = sorted(least, key=least.__getitem__)
    spread(easiest_first.copy())
    for position in easiest_first:
        if budget.is_spent:
            break
        route, least[position] = deepen(
            position, size.columns, budget, least[position], most[position]
        )
        if route is not None:
            most[position] = len(route)
        spread([position])
    return [(least[each], most[each]) for each in solvable]


def _moves_between(before: Tiles, after: Tiles, size: Size) -> int:
    """Of the one push that leads from one to the other; 0 if none does, as after a restart."""
    tile = before[after.index(GAP)]
    run = rules.pushed_by(before, tile, size)
    return len(run) if run and rules.slide(before, tile, size) == after else 0


def _is_further(before: tuple[int, float], after: tuple[int, float]) -> bool | None:
    if after[0] > before[1]:
        return True
    return False if after[1] <= before[0] else None
