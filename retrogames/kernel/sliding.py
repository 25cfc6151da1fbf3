"""Shortest routes of a sliding puzzle. sliding.c tells how.

A position is its tiles by rows, with 0 for the gap, and must be solvable. A route is the tiles to
slide. Of several shortest routes, every search here gives the same one, whatever its tables.
"""

import ctypes
from array import array
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from math import inf

from retrogames import kernel

Tiles = tuple[int, ...]

_NODES_PER_SECOND = 25_000_000  # on the machine of the benchmarks
_PYTHON_NODE = 50  # the kernel's nodes that take as long
_SLICE = _NODES_PER_SECOND // 50
_SPLIT_DEPTH = 5  # 324 jobs, of which most leave the board or the limit at once
_BEFORE_LARGE_TABLES = 2 * _NODES_PER_SECOND  # about what building them takes
_MOVE = 8  # what one costs of a round's limit

# In all the tables of a size: the small and the large. They are built on the spot, and not stored.
_MOST_ENTRIES = 1 << 22, 1 << 26
# The choice matters: other splits of the 4x4 into compact groups search up to four times as long.
_GROUPS_OF_15 = (
    [(1, 2, 3, 6, 7), (4, 8, 11, 12, 15), (5, 9, 10, 13, 14)],
    [(1, 5, 6, 9, 10, 13), (7, 8, 11, 12, 14, 15), (2, 3, 4)],
)
_EXHAUSTED, _FOUND, _PAUSED = range(3)


class Budget:
    """About so many seconds of work, counted and not timed, so that any machine gets the same."""

    def __init__(self, seconds: float = inf) -> None:
        self.allowed, self.spent = seconds * _NODES_PER_SECOND, 0

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.allowed


def lower_bound(position: Tiles, columns: int) -> int:
    """No route is shorter than this, and any is longer by an even number."""
    if not kernel.library():
        return sum(_steps(cell, tile, columns) for cell, tile in enumerate(position) if tile)
    return _tables(len(position) // columns, columns, False).call(position, None)


def deepen(
    position: Tiles, columns: int, budget: Budget, least: int = 0, most: float = inf
) -> tuple[Tiles | None, int]:
    """A shortest route, and a length that no route is below.

    `least` and `most` are what is known of the length already. There is no route if the budget
    runs out, or once all below `most` is ruled out.
    """
    length = max(least, lower_bound(position, columns))
    while length < most and not budget.is_spent:
        if (route := _round(position, columns, _MOVE * length, _MOVE, budget)) is not None:
            return route, length
        length += 0 if budget.is_spent else 2
    return None, length


def hurry(position: Tiles, columns: int, haste: float, budget: Budget) -> Tiles | None:
    """A route that is at most `haste` times the shortest, and far sooner found."""
    price = round(_MOVE * haste)
    limit, route = price * lower_bound(position, columns), None
    while route is None and not budget.is_spent:
        route = _round(position, columns, limit, price, budget)
        limit += _MOVE
    return route


def _round(position: Tiles, columns: int, limit: int, price: int, budget: Budget) -> Tiles | None:
    """The first route within the limit, where each move that is still needed costs `price`."""
    if not kernel.library():
        return _plain_round(position, columns, limit, price, budget)
    is_endless = budget.allowed == inf
    is_large = is_endless and budget.spent > _BEFORE_LARGE_TABLES
    tables = _tables(len(position) // columns, columns, is_large)
    search = partial(tables.search, position, limit, price)
    if is_endless and budget.spent > _SLICE and limit > _MOVE * _SPLIT_DEPTH:
        slices = kernel.on_every_core(map(search, _openings(_SPLIT_DEPTH)))
    else:
        slices = search((), budget.allowed - budget.spent)
    with closing(slices):
        for route, nodes in filter(None, slices):
            budget.spent += nodes
            if route is not None:
                return route
    return None


def _openings(moves: int) -> Iterator[Tiles]:
    """Each series of ways for the gap to go that never steps straight back."""
    ways = product(range(4), repeat=moves)
    return (each for each in ways if all(one + other != 3 for one, other in pairwise(each)))


class _Digit(ctypes.Structure):
    _fields_ = (("table", ctypes.c_void_p), ("group", ctypes.c_int), ("weight", ctypes.c_int))


class _Round(ctypes.Structure):
    _fields_ = (
        ("budget", ctypes.c_int64),
        *((name, ctypes.c_int) for name in ("limit", "price", "fixed", "length")),
        ("choices", ctypes.c_uint8 * 1024),
    )


class Tables:
    """`by_gap` tables know the gap's cell too, which matters where a few tiles can wall it in."""

    def __init__(self, rows: int, columns: int, groups: Sequence[Tiles], by_gap: bool) -> None:
        cells = rows * columns
        self._steps = -columns, -1, 1, columns
        self._frame = array("i", [rows, columns, by_gap])
        self._digits = (_Digit * cells)()
        try:
            self.entries = [array("B", [0]) * cells ** (len(group) + by_gap) for group in groups]
        except MemoryError:
            raise kernel.out_of_memory() from None
        for number, (group, table) in enumerate(zip(groups, self.entries, strict=True)):
            for digit, tile in enumerate(group, start=by_gap):
                self._digits[tile] = _Digit(table.buffer_info()[0], number, cells**digit)
        with closing(kernel.on_every_core(map(self._build, groups, self.entries))) as built:
            if False in built:
                raise kernel.out_of_memory()

    def _build(self, group: Tiles, table: "array[int]") -> Iterator[bool]:
        build = kernel.function("sliding_table", ctypes.c_bool)
        yield build(self._frame, array("i", group), len(group), table)

    def call(self, position: Tiles, round: _Round | None) -> int:
        search = kernel.function("sliding_search")
        return int(search(self._frame, self._digits, array("i", position), round))

    def search(
        self, position: Tiles, limit: int, price: int, opening: Tiles, most_nodes: float = inf
    ) -> Generator[tuple[Tiles | None, int], None, None]:
        """For each slice of a round, any route and the nodes that it took."""
        round, outcome = _Round(0, limit, price, len(opening), len(opening), opening), _PAUSED
        while outcome == _PAUSED and most_nodes > 0:
            round.budget = allowed = int(min(_SLICE, most_nodes + 1))
            outcome = self.call(position, round)
            most_nodes -= (nodes := allowed - round.budget)
            yield (tuple(self._tiles(position, round)) if outcome == _FOUND else None), nodes

    def _tiles(self, position: Tiles, round: _Round) -> Iterator[int]:
        board, gap = list(position), position.index(0)
        for choice in round.choices[: round.length]:
            cell = gap + self._steps[choice]
            yield board[cell]
            board[gap], gap = board[cell], cell


@lru_cache(maxsize=4)
def _tables(rows: int, columns: int, is_large: bool) -> Tables:
    if rows == columns == 4:
        return Tables(rows, columns, _GROUPS_OF_15[is_large], by_gap=False)
    cells = rows * columns
    tiles = list(range(1, cells))
    if rows < columns:  # taken across the short side, a group is compact
        tiles.sort(key=lambda tile: (tile - 1) % columns)
    each = max(n for n in range(1, 7) if cells ** (n + 2) / n <= _MOST_ENTRIES[is_large])
    groups = [tuple(tiles[at : at + each]) for at in range(0, len(tiles), each)]
    return Tables(rows, columns, groups, by_gap=True)


def _steps(cell: int, tile: int, columns: int) -> int:
    """From the tile's home."""
    (row, column), (home_row, home_column) = divmod(cell, columns), divmod(tile - 1, columns)
    return abs(row - home_row) + abs(column - home_column)


@cache
def _neighbours(cells: int, columns: int) -> list[list[int]]:
    return [[n for n in range(cells) if _steps(cell, n + 1, columns) == 1] for cell in range(cells)]


def _plain_round(
    position: Tiles, columns: int, limit: int, price: int, budget: Budget
) -> Tiles | None:
    """Depth first, turning back once the tiles' steps from home are more than the limit allows."""
    board, cells = list(position), range(len(position))
    beside = _neighbours(len(position), columns)
    steps = [[_steps(cell, tile, columns) for cell in cells] for tile in cells]

    def descend(gap: int, last: int, left: int, needed: int) -> Tiles | None:
        if not needed:
            return ()
        budget.spent += _PYTHON_NODE
        for cell in () if budget.is_spent else beside[gap]:
            tile = board[cell]
            after = needed - steps[tile][cell] + steps[tile][gap]
            if cell != last and after * price <= left - _MOVE:
                board[gap] = tile
                if (rest := descend(cell, gap, left - _MOVE, after)) is not None:
                    return tile, *rest
                board[cell] = tile
        return None

    needed = sum(steps[tile][cell] for cell, tile in enumerate(position) if tile)
    return descend(position.index(0), -1, limit, needed)
