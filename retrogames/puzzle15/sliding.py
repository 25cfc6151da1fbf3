"""The rules of Puzzle 15. A position is its numbers, row by row, with 0 for the gap."""

import random
from collections.abc import Iterable
from functools import cache

from retrogames.core.size import Size
from retrogames.language import tr, tr_count

Tiles = tuple[int, ...]

SIDE = 4
SIZE = Size(SIDE, SIDE)  # the original's
SIDES = range(2, 9)
GAP = 0


@cache
def goal(size: Size = SIZE) -> Tiles:
    return (*range(1, size.cells), GAP)


GOAL = goal()


def checked_size(size: tuple[int, int]) -> Size:
    return Size.checked(size, SIDES)


def checked(tiles: Iterable[int], size: Size = SIZE) -> Tiles:
    """The position as a tuple, or a ValueError that says why it is none."""
    cells = size.cells
    try:
        position = tuple(tiles)
    except TypeError:
        raise ValueError(f"a position has {cells} numbers, and {tiles!r:.40} has none") from None
    if len(position) != cells:
        raise ValueError(
            tr_count(
                "a position has {n} number, and this has {found}",
                "a position has {n} numbers, and this has {found}",
                cells,
            ).format(found=len(position))
        )
    if missing := ", ".join(str(tile) for tile in range(cells) if tile not in position):
        message = tr("a position has each of 0 to {last} once; this lacks {missing}")
        raise ValueError(message.format(last=cells - 1, missing=missing))
    try:
        return tuple(map(int, position))
    except TypeError:
        raise ValueError("a position has only whole numbers") from None


def distance(cell: int, other: int, size: Size = SIZE) -> int:
    """In steps along rows and columns. Cells are numbered row by row from 0."""
    columns = size.columns
    return abs(cell // columns - other // columns) + abs(cell % columns - other % columns)


@cache
def neighbours(size: Size = SIZE) -> tuple[tuple[int, ...], ...]:
    """For each cell, those beside it."""
    cells = range(size.cells)
    return tuple(
        tuple(other for other in cells if distance(cell, other, size) == 1) for cell in cells
    )


def is_solvable(tiles: Tiles, size: Size = SIZE) -> bool:
    # Every move keeps the parity of this sum, and it is even in the goal.
    order = [tile for tile in tiles if tile != GAP]
    inversions = sum(early > late for at, early in enumerate(order) for late in order[at + 1 :])
    rows_below_gap = size.rows - 1 - tiles.index(GAP) // size.columns
    return (inversions + rows_below_gap * (size.columns - 1)) % 2 == 0


def check_playable(tiles: Tiles, size: Size = SIZE) -> None:
    if tiles == goal(size):
        raise ValueError(tr("it is solved already"))
    if not is_solvable(tiles, size):
        last = size.cells - 1
        raise ValueError(
            tr(
                "it is impossible. Sliding can reach only half of all orders, and this one ends "
                "with {first} and {second} swapped. Exchange any two tiles and it can be solved"
            ).format(first=last - 1, second=last)
        )


def swap_last_two(tiles: Tiles, size: Size = SIZE) -> Tiles:
    """Exchanges the two highest tiles, which pairs each solvable order with an impossible one."""
    last = size.cells - 1
    return tuple({last - 1: last, last: last - 1}.get(tile, tile) for tile in tiles)


def solvable_twin(tiles: Tiles, size: Size = SIZE) -> Tiles:
    """The position itself if it can be solved, or else with its last two tiles swapped."""
    return tiles if is_solvable(tiles, size) else swap_last_two(tiles, size)


def shuffle(
    rng: random.Random, solvable: bool = True, *, size: tuple[int, int] = SIZE
) -> list[int]:
    """A deal, uniform among the solvable (or the impossible) orders, and never the goal."""
    size = checked_size(size)
    tiles = solved = goal(size)
    while tiles in (solved, swap_last_two(solved, size)):
        try:
            tiles = tuple(rng.sample(solved, len(solved)))
        except (AttributeError, TypeError):
            raise ValueError(f"a deal needs a random.Random, not {rng!r:.40}") from None
    return list(tiles if is_solvable(tiles, size) == solvable else swap_last_two(tiles, size))


def pushed_by(tiles: Tiles, tile: int, size: Size = SIZE) -> Tiles:
    """The tiles that move when this one is pushed, nearest the gap first; none if it is stuck."""
    if tile not in tiles:
        return ()
    gap, place = tiles.index(GAP), tiles.index(tile)
    if place // size.columns == gap // size.columns:
        step = 1
    elif place % size.columns == gap % size.columns:
        step = size.columns
    else:
        return ()
    if place < gap:
        step = -step
    return tuple(tiles[at] for at in range(gap + step, place + step, step))


def slide(tiles: Tiles, tile: int, size: Size = SIZE) -> Tiles:
    """The position after pushing a tile, and any between it and the gap."""
    run = pushed_by(tiles, tile, size)
    if not run:
        raise ValueError(f"tile {tile} is not in line with the gap")
    replacement = dict(zip((GAP, *run), (*run, GAP), strict=True))
    return tuple(replacement.get(each, each) for each in tiles)


def after(tiles: Tiles, route: Iterable[int], size: Size = SIZE) -> Tiles:
    """The position after pushing each of these tiles in turn."""
    for tile in route:
        tiles = slide(tiles, tile, size)
    return tiles


def tile_moving(tiles: Tiles, down: int, right: int, size: Size = SIZE) -> int | None:
    """The tile that would slide one place in this direction, if there is one."""
    gap_row, gap_column = divmod(tiles.index(GAP), size.columns)
    row, column = gap_row - down, gap_column - right
    is_inside = 0 <= row < size.rows and 0 <= column < size.columns
    return tiles[row * size.columns + column] if is_inside else None
