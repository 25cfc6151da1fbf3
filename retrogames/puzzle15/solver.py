"""Shortest solutions of Puzzle 15, short ones when time is short, and reviews of played games.

The kernel finds the shortest. Where that would take too long, it hurries on the 4x4, and other
sizes go to a beam search. A board of over 25 cells has its top row or left column brought home,
which leaves a smaller board. Should a beam ever lose its way, the taught `method` finishes.

Work is counted and not timed, so a position gets the same route on a busy machine. The
kernel is imported late, since the window loads this module but leaves the searching to workers.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from retrogames.core.rules import Verdict
from retrogames.core.size import Size
from retrogames.puzzle15 import method, rules
from retrogames.puzzle15.rules import GAP, SIZE, Tiles, distance

ROUTE_SECONDS = 1.0
ALWAYS_SHORTEST_CELLS = 12
_HOPEFUL_CELLS = 16  # up to here, many deals are proven within seconds
_NEAR = 40  # so are larger ones whose tiles are this few steps from home in all
_MAX_WHOLE_CELLS = 25
_MAX_WHOLE_STEPS = 120  # a larger board this near the goal is tried whole, as well as line by line
_HASTES = (1.125, 0.15), (1.25, 0.5), (1.375, 0.1), (1.5, 0.1)  # each with its share of the work

# The beams' widths for each second of work, and the least that finds its way.
_WHOLE_WIDTH, _LINE_WIDTH, _LEAST_WIDTH = 4000, 500, 100
_POWER = 1.6  # of a tile's straight distance from home, so that none is left far behind
_FAR_CORNER_WEIGHT = 1.5  # beside 1 for the gap's corner, whose tiles are best placed last
_SCORE_UNIT = 20  # scores are whole numbers, which sort quickly
_SCORE_BITS = 20
_SCORE_MASK = (1 << _SCORE_BITS) - 1


class Route(NamedTuple):
    tiles: Tiles  # to slide, one place each
    is_shortest: bool  # proven so; many a route is shortest without proof


def solve(tiles: Iterable[int], size: tuple[int, int], seconds: float = inf) -> list[int] | None:
    """For any input: see `retrogames.puzzle15`."""
    size = rules.checked_size(size)
    position = rules.checked(tiles, size)
    if not rules.is_solvable(position, size):
        return None
    return list(quick_route(position, seconds, size).tiles)


def hint_route(report: object, position: Tiles, seconds: float, size: Size) -> Route:
    """A worker's job. An impossible position gets the route to the order with the last two tiles
    swapped, in the same time as any other, so that no hint gives Fool mode away.
    """
    twin = rules.solvable_twin(position, size)
    tiles, is_shortest = quick_route(twin, seconds, size)
    return Route(tiles if twin == position else rules.swap_last_two(tiles, size), is_shortest)


def steps_from_home(position: Tiles, size: Size) -> int:
    """Of all the tiles together. No route is shorter."""
    return sum(distance(cell, tile - 1, size) for cell, tile in enumerate(position) if tile != GAP)


def is_provable(position: Tiles, size: Size) -> bool:
    """Whether the search for a shortest route has a fair chance to end in seconds."""
    return size.cells <= _HOPEFUL_CELLS or steps_from_home(position, size) <= _NEAR


def quick_route(position: Tiles, seconds: float, size: Size = SIZE) -> Route:
    """From a solvable position, the best route to be had for about so much work."""
    from retrogames.kernel.sliding import Budget, deepen, hurry

    least = steps_from_home(position, size)
    if seconds == inf or is_provable(position, size):
        budget = Budget(inf if size.cells <= ALWAYS_SHORTEST_CELLS else 0.4 * seconds)
        route, least = deepen(position, size.columns, budget)
        if route is not None:
            return Route(route, is_shortest=True)
    if size == SIZE:  # whose tables are good enough to steer by
        for haste, share in _HASTES:
            if route := hurry(position, size.columns, haste, Budget(share * seconds)):
                break
        else:
            route = hurry(position, size.columns, 2, Budget()) or ()
    else:
        route = _by_beams(position, size, seconds)
    return Route(route, is_shortest=len(route) == least)


def _by_beams(position: Tiles, size: Size, seconds: float) -> Tiles:
    steps, route = steps_from_home(position, size), None
    # Bringing a line home pays no heed to the other tiles, and would scramble an easy board.
    if size.cells > _MAX_WHOLE_CELLS and steps <= min(2.5 * size.cells, _MAX_WHOLE_STEPS):
        route = _beam(position, size, range(1, size.cells), seconds / 2, steps + 50)
    return _reduced(position, size, seconds) if route is None else route


def _reduced(position: Tiles, size: Size, seconds: float) -> Tiles:
    """Searches the whole board if it is small enough, and else takes a line off it first."""
    rows, columns = size
    tiles = range(1, size.cells)
    if size.cells <= ALWAYS_SHORTEST_CELLS:
        return quick_route(position, inf, size).tiles
    if size.cells <= _MAX_WHOLE_CELLS:
        route = _beam(position, size, tiles, seconds, steps_from_home(position, size) + 90)
        if route is not None:
            return route
        seconds /= 4  # most of it has gone
    if rows >= columns:
        line, smaller = tiles[:columns], Size(rows - 1, columns)
    else:
        line, smaller = tiles[::columns], Size(rows, columns - 1)
    first = _beam(position, size, line, seconds, 4 * len(line) * (rows + columns))
    if first is None:
        return tuple(method.route(position, size))
    # What is left is a puzzle of its own, once its tiles are numbered afresh.
    left = [GAP, *(tile for tile in tiles if tile not in line)]
    reached = rules.after(position, first, size)
    rest = tuple(left.index(tile) for tile in reached if tile not in line)
    return first + tuple(left[tile] for tile in _reduced(rest, smaller, 0.9 * seconds))


def _beam(position: Tiles, size: Size, chosen: range, seconds: float, limit: int) -> Tiles | None:
    """A route that ends with the chosen tiles home, or None if none is met in `limit` moves.

    A position is one integer: from the low bits up, its score, its gap, then its cells. So a move
    is one addition. Tiles that are not chosen are all 0, which makes their orders one position.
    """
    per_second = _WHOLE_WIDTH if len(chosen) == size.cells - 1 else _LINE_WIDTH
    width = max(_LEAST_WIDTH, round(per_second * min(seconds, 1)))
    cells, bits = range(size.cells), (size.cells - 1).bit_length()
    mask = (1 << bits) - 1
    offsets = [_SCORE_BITS + bits * (cell + 1) for cell in cells]
    # What each tile adds to the integer on each cell.
    worth = [
        [_score(tile, cell, size) + (tile << offset) if tile in chosen else 0 for tile in cells]
        for cell, offset in enumerate(offsets)
    ]

    def changes(cell: int, gap: int) -> list[int]:
        """By tile, what the integer gains as that slides from the cell."""
        gap_change = cell - gap << _SCORE_BITS
        return [worth[gap][tile] - worth[cell][tile] + gap_change for tile in cells]

    beside = rules.neighbours(size)
    moves = [[(offsets[cell], changes(cell, gap)) for cell in beside[gap]] for gap in cells]

    def successors(beam: list[int]) -> set[int]:
        return {
            packed + by_tile[packed >> offset & mask]
            for packed in beam
            for offset, by_tile in moves[packed >> _SCORE_BITS & mask]
        }

    start = sum(worth[cell][tile] for cell, tile in enumerate(position))
    beam = [start + (position.index(GAP) << _SCORE_BITS)]
    depths, depth = {beam[0]: 0}, 0
    while beam[0] & _SCORE_MASK:
        beam = sorted(successors(beam).difference(depths), key=_SCORE_MASK.__and__)[:width]
        depth += 1
        if not beam or depth > limit:
            return None
        depths.update(dict.fromkeys(beam, depth))
    packed, gaps, route = beam[0], [], []
    for earlier in reversed(range(depth)):
        gaps.append(packed >> _SCORE_BITS & mask)
        packed = next(each for each in successors([packed]) if depths.get(each) == earlier)
    for gap in reversed(gaps):
        route.append(position[gap])
        position = rules.slide(position, position[gap], size)
    return tuple(route)


def _score(tile: int, cell: int, size: Size) -> int:
    home, last = tile - 1, size.cells - 1
    weight = 1 + (_FAR_CORNER_WEIGHT - 1) * distance(home, last, size) / distance(0, last, size)
    away: float = dist(divmod(home, size.columns), divmod(cell, size.columns)) ** _POWER
    return round(_SCORE_UNIT * weight * away)


def review(positions: Sequence[Tiles], size: Size = SIZE, seconds: float = 2) -> list[Verdict[int]]:
    """For each position but the last, whether the next is further from the goal.

    Impossible positions are measured against the goal with its last two tiles swapped, so that
    Fool mode is not given away.
    """
    from retrogames.kernel.sliding import Budget, deepen

    solvable = [rules.solvable_twin(each, size) for each in positions]
    bounds = _length_bounds(solvable, size, 0.7 * seconds)
    verdicts: list[Verdict[int]] = [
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
