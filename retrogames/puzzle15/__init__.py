"""Puzzle 15: slide the tiles into order.

A position is its numbers, row by row, with 0 for the gap. A size is (rows, columns), each from
2 to 8. Anything else is a ValueError.
"""

from collections.abc import Iterable

from retrogames.puzzle15.rules import SIZE, shuffle

__all__ = ["route", "shuffle", "solve"]


def solve(tiles: Iterable[int], *, size: tuple[int, int] = SIZE) -> list[int] | None:
    """A shortest list of tiles to slide, one place each, or None if the position is impossible.

    Beyond 4x4, a well shuffled position takes longer than anyone will wait: see `route`.
    """
    from retrogames.puzzle15 import solver  # late, so that windows open sooner

    return solver.solve(tiles, size)


def route(tiles: Iterable[int], *, size: tuple[int, int] = SIZE) -> list[int] | None:
    """As `solve`, but in about a second at any size. The list is short, and may not be shortest."""
    from retrogames.puzzle15 import solver

    return solver.solve(tiles, size, solver.ROUTE_SECONDS)
