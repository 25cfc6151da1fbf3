"""Check and time Puzzle 15's shortest routes, hints, and short routes at other sizes.

Each line of a FILE is a number, the tiles of a square position by rows with 0 for the gap, and
before or after them the length of its shortest route. Text after # is skipped. If slidingpuzzle
is installed, it is timed too, on the three 4x4 positions that we solve soonest.
"""

import argparse
import math
import random
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

from retrogames import kernel
from retrogames.core.size import Size
from retrogames.kernel.sliding import lower_bound
from retrogames.puzzle15 import notation, route, rules, shuffle, solve, solver
from retrogames.puzzle15.hints import HINT_SEARCH_SECONDS
from retrogames.puzzle15.rules import GOAL, SIZE, Tiles

HARDEST = (
    "0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1",
    "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1",
    "0 12 9 13 15 11 10 14 7 8 5 6 4 3 2 1",
    "0 12 10 13 15 11 14 9 3 7 6 2 4 8 5 1",
    "0 12 14 13 15 11 9 10 8 3 6 2 4 7 5 1",
    "0 15 9 13 11 12 10 14 3 7 6 2 4 8 5 1",
)

Case = tuple[Tiles, int]  # with the length of its shortest route, or 0 if that is not known


def measure(name: str, find: Callable, cases: list[Case], size: Size) -> list[float]:
    """Prints a line, and gives the CPU times."""
    lengths, times, start = [], [], time.perf_counter()
    for tiles, _ in cases:
        before = time.process_time()
        found = find(tiles, size=size)
        times.append(time.process_time() - before)
        lengths.append(len(found))
        if rules.after(tiles, found, size) != rules.goal(size):
            raise SystemExit(f"{tiles}: the route does not reach the goal")
    extra = [length - known for length, (_, known) in zip(lengths, cases, strict=True) if known]
    if find is solve and any(extra):
        raise SystemExit("a route is not of the length that is listed")
    print(
        f"{name}, {len(cases)} of {size}: {mean(lengths):.1f} moves; CPU {sum(times):.2f} s,"
        f" median {median(times):.3f}, worst {max(times):.3f};"
        f" {time.perf_counter() - start:.2f} s by the clock"
    )
    if any(extra):
        print(
            f"  {extra.count(0)} shortest; extra moves: mean {mean(extra):.1f}, most {max(extra)}"
        )
    return times


def hint(tiles: Tiles, size: Size) -> Tiles:
    return solver.quick_route(tiles, HINT_SEARCH_SECONDS, size).tiles


def beside_the_peer(cases: list[Case], times: list[float]) -> None:
    import slidingpuzzle

    for ours, (tiles, _) in sorted(zip(times, cases, strict=True))[:3]:
        start = time.process_time()
        slidingpuzzle.search(slidingpuzzle.from_iter(4, 4, tiles))
        theirs = time.process_time() - start
        print(f"slidingpuzzle: {theirs:.1f} s, {theirs / ours:,.0f} times as long")


def listed(path: Path) -> None:
    lines = [line.partition("#")[0].split() for line in path.read_text("utf-8").splitlines()]
    rows = [tuple(map(int, line[1:])) for line in lines if line]
    cases = [(row[1:], row[0]) if row[0] > row[-1] else (row[:-1], row[-1]) for row in rows]
    side = math.isqrt(len(cases[0][0]))
    if (size := Size(side, side)) != SIZE:
        measure("route", route, cases, size)
        return
    with patch.object(kernel, "cores", lambda: 1):
        times = measure("solve on one core", solve, cases, size)
    measure("solve on all cores", solve, cases, size)
    measure("hint", hint, cases, size)
    if find_spec("slidingpuzzle"):
        beside_the_peer(cases, times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    files = parser.parse_args().files
    print(kernel.describe())
    start = time.process_time()
    lower_bound(GOAL, SIZE.columns)
    print(f"The tables of the 4x4: {time.process_time() - start:.2f} s CPU")
    for path in files:
        listed(path)
    measure("hint at 80 moves", hint, [(notation.read(text).tiles, 80) for text in HARDEST], SIZE)
    for find, number, sizes in (solve, 100, "3x3 3x4 2x6"), (route, 5, "2x8 6x6 8x8"):
        for size in (Size.parse(word, rules.SIDES) for word in sizes.split()):
            rng = random.Random(1)
            deals = [(tuple(shuffle(rng, size=size)), 0) for _ in range(number)]
            measure(find.__name__, find, deals, size)


if __name__ == "__main__":
    main()
