"""The way a person is taught to solve it, one move at a time, from any position at any size.

Rows are finished from the top, until two are left; those go column by column from the left; and
the last four cells are turned round. The last two tiles of a line cannot go in one at a time: the
first is parked in the other's home, the other is lined up behind it, and both turn in together.

Nothing is remembered between moves. The first unfinished line has a list of tasks, the last of
its work first, and the hint is a shortest way to do the first task that can be done. Each move
brings that task nearer or makes an earlier one possible, so hints never go in circles.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from retrogames.core.size import Size
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import GAP, SIZE, Tiles

Cells = tuple[int, ...]


class Stage(Enum):
    PLACE = auto()  # one tile goes straight home
    PARK = auto()  # the first of a pair goes to the other's home
    LINE_UP = auto()  # the other goes behind it: below in a row, to its right in a column
    FREE = auto()  # as LINE_UP, but they are in each other's way, so both must move
    TURN_IN = auto()  # the pair slides home together
    LAST_SQUARE = auto()  # the last three tiles go round until they are home


class Step(NamedTuple):
    tile: int  # to slide now, one place
    stage: Stage
    tiles: Tiles  # those being worked on; of a pair, the one to park comes first
    targets: Cells  # where this stage takes each of them, counted from 0
    row: int | None  # the row being finished, from 0; None in the last two rows
    column: int | None  # the column of the last two rows being finished, from 0


class _Task(NamedTuple):
    stage: Stage
    tiles: Tiles
    targets: Cells
    rooms: tuple[frozenset[int], ...]  # the cells that each tile may use
    free: frozenset[int]  # those that the gap may use: all that are not finished


def next_step(position: Tiles, size: Size = SIZE) -> Step | None:
    """None at the goal, which an impossible position never reaches.

    Such a one is taken for its twin with two tiles of the last square swapped. No step names
    those, so it gets the very advice of a fair deal, until they go round without end.
    """
    if rules.is_solvable(position, size):
        return _next_step(position, size)
    corner = size.cells - size.columns
    twin = tuple({corner: corner - 1, corner - 1: corner}.get(tile, tile) for tile in position)
    step = _next_step(twin, size)
    if step and step.stage is not Stage.LAST_SQUARE:
        return step._replace(tile=position[twin.index(step.tile)])
    ring = corner - 2, corner - 1, size.cells - 1, size.cells - 2
    tile = position[ring[ring.index(position.index(GAP)) - 1]]
    homes = corner - 2, corner - 1, size.cells - 2
    return Step(tile, Stage.LAST_SQUARE, tuple(home + 1 for home in homes), homes, None, None)


def route(position: Tiles, size: Size = SIZE) -> Tiles:
    """Every move of the method, from a solvable position."""
    tiles = []
    while step := _next_step(position, size):
        tiles.append(step.tile)
        position = rules.slide(position, step.tile, size)
    return tuple(tiles)


def _next_step(position: Tiles, size: Size) -> Step | None:
    tasks, row, column = _work_in_hand(position, size)
    gap = position.index(GAP)
    for task in tasks:
        cell = _ways(task, size).get((gap, *map(position.index, task.tiles)))
        if cell is not None:
            return Step(position[cell], task.stage, task.tiles, task.targets, row, column)
    return None


def _work_in_hand(position: Tiles, size: Size) -> tuple[list[_Task], int | None, int | None]:
    """The tasks of the first unfinished line, with its row or its column."""
    rows, columns = size
    free = frozenset(range(size.cells))

    def are_home(*cells: int) -> bool:
        return all(position[cell] == cell + 1 for cell in cells)

    for row in range(rows - 2):
        *singles, first, second = range(row * columns, (row + 1) * columns)
        for cell in singles:
            if not are_home(cell):
                return [_Task(Stage.PLACE, (cell + 1,), (cell,), (free,), free)], row, None
            free -= {cell}
        if not are_home(first, second):
            return _pair_tasks(first, second, columns, free), row, None
        free -= {first, second}
    for column in range(columns - 2):
        upper = (rows - 2) * columns + column
        if not are_home(upper + columns, upper):
            return _pair_tasks(upper + columns, upper, 1, free), None, column
        free -= {upper, upper + columns}
    homes = tuple(sorted(free))[:3]
    tiles = tuple(cell + 1 for cell in homes)
    return [_Task(Stage.LAST_SQUARE, tiles, homes, (free,) * 3, free)], None, None


def _pair_tasks(first: int, second: int, inward: int, free: frozenset[int]) -> list[_Task]:
    """For the tiles of these two homes. Adding `inward` to a cell leads away from their line."""
    pair, behind = (first + 1, second + 1), second + inward
    corner = frozenset(cell + inward * depth for cell in (first, second) for depth in range(3))
    turning = frozenset({first, second}), frozenset({second, behind})
    return [
        _Task(Stage.TURN_IN, pair, (first, second), turning, free),
        _Task(Stage.LINE_UP, pair, (second, behind), (frozenset({second}), free), free),
        _Task(Stage.FREE, pair, (second, behind), (corner, corner), free),
        _Task(Stage.PARK, pair[:1], (second,), (free,), free),
    ]


@lru_cache(maxsize=8)
def _ways(task: _Task, size: Size) -> dict[Cells, int | None]:
    """Where the gap goes next, for the cells of the gap and the tiles, wherever the task can be
    done. It is a breadth-first search back from the task's end, where the answer is None.
    """
    ways: dict[Cells, int | None] = {
        (gap, *task.targets): None for gap in sorted(task.free) if gap not in task.targets
    }
    queue = list(ways)
    for state in queue:
        for earlier in _moves(state, task, size):
            if earlier not in ways:
                ways[earlier] = state[0]
                queue.append(earlier)
    return ways


def _moves(state: Cells, task: _Task, size: Size) -> Iterable[Cells]:
    gap, cells = state[0], state[1:]
    for cell in rules.neighbours(size)[gap]:
        if cell in cells:
            if gap in task.rooms[cells.index(cell)]:
                yield (cell, *(gap if each == cell else each for each in cells))
        elif cell in task.free:
            yield (cell, *cells)
