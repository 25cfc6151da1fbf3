"""The rules of Puzzle 15, its records and its codes.

A position is its numbers, row by row, with 0 for the gap. A move is the tile that is pushed.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from retrogames.core import codes
from retrogames.core.rules import Aid, Aids, Claim, Rules, Verdict
from retrogames.core.size import Size
from retrogames.language import tr, tr_count
from retrogames.storage.store import Record, Store, number

if TYPE_CHECKING:
    from retrogames.core.daily import Dice
    from retrogames.core.session import Attempt

Tiles = tuple[int, ...]

SIDE = 4
SIZE = Size(SIDE, SIDE)  # the original's
SIDES = range(2, 9)
GAP = 0

# Each has an entry for every size.
FEWEST_MOVES = Record("puzzle15", "fewest_moves", lambda n: number(n, range(1, 10**9)), merge=min)
BEST_SECONDS = FEWEST_MOVES._replace(key="best_seconds")

_REVIEW_SECONDS = 6
_SIDE = 10
# From Monday: the size, and how far the tiles are from home in all. These are ordinary deals,
# neither kinder nor harder than chance often gives, since a daily game may set a record.
_DAILY = (
    (Size(3, 3), range(11, 14)),
    (Size(3, 3), range(16, 19)),
    (Size(3, 4), range(20, 24)),
    (Size(3, 4), range(26, 30)),
    (Size(4, 4), range(33, 36)),
    (Size(4, 4), range(37, 40)),
    (Size(4, 4), range(42, 46)),
)


class Deal(NamedTuple):
    tiles: Tiles
    size: Size = SIZE

    @classmethod
    def given(cls, tiles: Tiles, size: Size) -> "Deal":
        if tiles == goal(size):
            raise ValueError(tr("it is solved already"))
        return cls(tiles, size)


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
        message = tr_count(
            "a position has {n} number, and this has {found}",
            "a position has {n} numbers, and this has {found}",
            cells,
        )
        raise ValueError(message.format(found=len(position)))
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


class Puzzle15(Rules[Deal, Tiles, int]):
    KIND = 2
    SPOILERS = frozenset(Aid) - {Aid.UNDO}

    def start(self, puzzle: Deal) -> Tiles:
        return puzzle.tiles

    def after(self, puzzle: Deal, state: Tiles, move: int) -> Tiles:
        return slide(state, move, puzzle.size)

    def is_won(self, puzzle: Deal, state: Tiles) -> bool:
        return state == goal(puzzle.size)

    def cost(self, puzzle: Deal, state: Tiles, move: int) -> int:
        return len(pushed_by(state, move, puzzle.size))

    def aids_on_restart(self, aids: Aids, has_moved: bool) -> Aids:
        return aids | {Aid.RESTART} if has_moved else aids

    def pack(self, puzzle: Deal) -> int:
        """The size, and then each tile's place among those that are left."""
        left = sorted(puzzle.tiles)
        digits = [(side, _SIDE) for side in puzzle.size]
        for tile in puzzle.tiles:
            digits.append((left.index(tile), len(left)))
            left.remove(tile)
        return codes.pack(digits)

    def unpack(self, number: int) -> Deal:
        """An impossible deal is a deal like any other."""
        digits = codes.Unpacker(number)
        size = checked_size((digits.take(_SIDE), digits.take(_SIDE)))
        left = list(range(size.cells))
        tiles = tuple(left.pop(digits.take(len(left))) for _ in range(size.cells))
        digits.finish()
        return Deal.given(tiles, size)

    def daily(self, dice: "Dice", weekday: int) -> Deal:
        size, wanted = _DAILY[weekday]
        while True:
            tiles = tuple(dice.shuffled(range(size.cells)))
            homes = ((cell, tile - 1) for cell, tile in enumerate(tiles) if tile != GAP)
            scatter = sum(distance(cell, home, size) for cell, home in homes)
            if scatter in wanted and is_solvable(tiles, size):
                return Deal(tiles, size)

    def slot(self, puzzle: Deal) -> str:
        return str(puzzle.size)

    def is_saved(self, puzzle: Deal) -> bool:
        """An impossible game leaves no trace, and so spares the saved game before it."""
        return is_solvable(*puzzle)

    def group(self, puzzle: Deal) -> str:
        return str(puzzle.size)

    def claims(self, game: "Attempt[Deal, Tiles, int]") -> Iterator[Claim]:
        size = game.puzzle.size
        yield Claim(FEWEST_MOVES.entry(size), game.moves, self.SPOILERS)
        yield Claim(BEST_SECONDS.entry(size), max(1, int(game.clock.seconds)), self.SPOILERS)

    def progress(self, store: Store) -> str:
        """The original's record, or else that of the size last taken up."""
        records = store.entries(FEWEST_MOVES)
        if moves := records.get(str(SIZE)):
            return tr_count("Best: {n} move", "Best: {n} moves", moves)
        for size, moves in reversed(records.items()):
            return tr_count("{size}: {n} move", "{size}: {n} moves", moves).format(size=size)
        return tr("No record yet")

    def review(self, puzzle: Deal, states: Sequence[Tiles]) -> list[Verdict[int]]:
        from retrogames.puzzle15 import solver  # late, so that windows open sooner

        return solver.review(states, puzzle.size, _REVIEW_SECONDS)


RULES = Puzzle15()
