"""Check the packing search's counts, and time it beside miniexact on one core and on all.

Each FILE is a JSON list of puzzles with "name" and "distinct". A flat one has "rows", with # for a
cell, and may have "pieces" in words. A solid one has a "box" of three sides or a list of "cells",
and its "pieces" in words or as lists of cells. The peer must be there: pip install miniexact
"""

import argparse
import json
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch

from retrogames import kernel
from retrogames.kernel.packing import Problem, Tally
from retrogames.pentominoes import solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar, named
from retrogames.pentominoes.pieces import block
from retrogames.pentominoes.solids import AnyBoard, Solid, SolidSet, box, normalised
from retrogames.pentominoes.solver.layout import Layout
from retrogames.pentominoes.solver.solid import SolidLayout

MOST_SOLUTIONS = 20_000  # beyond this the peer takes too long
PRINTED = "6x10", "5x12", "4x15"
COUNTED = "3x22", "4x16", "chessboard", "3x4x5"
LONG = "4x17", "5x13"
FOUND = 10  # the peer's code for a solution


def board_of(entry: dict) -> AnyBoard:
    pieces = entry.get("pieces")
    if "rows" in entry:
        return Board.parse("\n".join(entry["rows"]), pieces)
    cells = box(*entry["box"]) if "box" in entry else frozenset(map(tuple, entry["cells"]))
    if isinstance(pieces, str):
        return Solid(normalised(cells), set=SolidSet.parse(pieces))
    shapes = [normalised(frozenset(map(tuple, piece))) for piece in pieces]
    return Solid(normalised(cells), set=SolidSet(shapes))


def timed(work: Callable[[], object], cores: int) -> float:
    """CPU time on one core, and time by the clock on more. A quick one gets the best of five."""
    clock, times = time.process_time if cores == 1 else time.perf_counter, []
    with patch.object(kernel, "cores", lambda: cores):
        while len(times) < 5 and sum(times) < 0.2:
            start = clock()
            work()
            times.append(clock() - start)
    return min(times)


def time_the_peer(problem: Problem) -> float:
    """From ready options to lists of their numbers, with the scarcest lone piece confined."""
    from miniexact import miniexacts_x

    kinds = range(len(problem.kinds))
    lone = [k for k in kinds if all(each.kinds[k] == k for each in problem.symmetries)]
    confined = min(lone, key=lambda k: len(problem.kinds[k].places), default=None)
    options = [
        [problem.cells + kind, *cells]
        for number, (kind, cells) in enumerate(zip(problem.kind_of, problem.places, strict=True))
        if kind != confined or min(problem.twins([number])) == (number,)
    ]
    optional = [problem.cells + k for k in kinds if not problem.kinds[k].least]
    needed = [problem.cells + k for k in kinds if problem.kinds[k].least] + [*range(problem.cells)]

    def work() -> None:
        peer = miniexacts_x()
        items = {item: peer.primary(str(item)) for item in needed}
        items |= {item: peer.secondary(str(item)) for item in optional}
        for option in options:
            peer.add([items[item] for item in option])
        while peer.solve() == FOUND:
            peer.selected_options()

    return timed(work, cores=1)


def race(name: str, board: AnyBoard, work: Callable[[], object], kept: dict) -> float | None:
    """Prints a line, and gives how many times as fast we are on one core."""
    is_flat = isinstance(board, Board)
    problem = Layout(board).problem if is_flat else SolidLayout(board).problem
    if problem.gap.most or any(kind.most > 1 for kind in problem.kinds):
        return None  # the peer's plain exact cover has no copies or spare cells
    peer = kept[name] = kept.get(name) or time_the_peer(problem)
    one, every = timed(work, 1), timed(work, kernel.cores())
    print(
        f"{name[-38:]:38} {peer:8.4f} {one:8.4f} {peer / one:6.1f} {every:8.4f} {peer / every:6.1f}"
    )
    return peer / one


def listed(path: Path, kept: dict) -> None:
    print(f"\n{path.name}: every distinct solution, as a board")
    ratios = {}
    for entry in json.loads(path.read_text(encoding="utf-8")):
        if entry["distinct"] > MOST_SOLUTIONS:
            continue
        name, board = entry["name"], board_of(entry)

        def work(board: AnyBoard = board, entry: dict = entry) -> None:
            if (found := sum(1 for _ in solver.solutions(board))) != entry["distinct"]:
                raise SystemExit(f"{entry['name']}: {found} solutions, not {entry['distinct']}")

        if ratio := race(name, board, work, kept):
            ratios[name] = ratio
    worst = min(ratios, key=ratios.__getitem__)
    mean = geometric_mean(ratios.values())
    print(f"Geometric mean of {len(ratios)}: {mean:.1f}; least {ratios[worst]:.1f} ({worst})")


def printed(kept: dict) -> None:
    print("\nEvery distinct solution, in the List form")
    for name in PRINTED:
        board = Board.named(name)
        race(name, board, lambda board=board: [*map(str, solver.solutions(board))], kept)


def counted(name: str, board: AnyBoard) -> None:
    """Also holds the time left, as told after each tenth of the time, against the truth."""
    heard = []
    start, cpu = time.perf_counter(), time.process_time()

    def listen(so_far: Tally) -> None:
        heard.append((time.perf_counter() - start, so_far.seconds_left))

    total = solver.tally(board, listen)
    took, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"{name}: {total.distinct:,} distinct, {total.raw:,} raw; {cpu:.2f} s CPU, {took:.2f} s")
    if told := [left / (took - at) for at, left in heard if left and 0.1 < at / took < 0.9]:
        print(f"  the time left was told as {min(told):.2f} to {max(told):.2f} of the truth")


def every_date() -> None:
    board, start = Board.named("calendar"), time.process_time()
    counts = [solver.tally(calendar.on(board, date)).raw for date in calendar.dates(board)]
    print(
        f"{len(counts)} dates: {sum(counts):,} solutions; {time.process_time() - start:.2f} s CPU"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    parser.add_argument("--long", action="store_true", help="only the counts that take minutes")
    parser.add_argument("--peer-times", metavar="JSON", type=Path, help="keep them between runs")
    options = parser.parse_args()
    print(kernel.describe())
    for name in LONG if options.long else COUNTED:
        counted(name, named(name))
    if options.long:
        counted("8x8 with no hole", Board(block(8, 8)))
        return
    every_date()
    if not find_spec("miniexact"):
        parser.error("the peer is missing: pip install miniexact")
    path = options.peer_times
    kept = json.loads(path.read_text("utf-8")) if path and path.exists() else {}
    print(f"\n{'Seconds':38} {'Peer':>8} {'One core':>8} {'Ratio':>6} {'All':>8} {'Ratio':>6}")
    printed(kept)
    for file in options.files:
        listed(file, kept)
    if path:
        path.write_text(json.dumps(kept), "utf-8")


if __name__ == "__main__":
    main()
