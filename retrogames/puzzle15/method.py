"""The way a person is taught to solve it, one move at a time, from any position at any size.

Rows are finished from the top, until two are left; those go column by column from the left; and
the last four cells are turned round. The last two tiles of a line cannot go in one at a time: the
first is parked in the other's home, the other is lined up behind it, and both turn in together.

Nothing is remembered between moves. The first unfinished line has a list of tasks, the last of
its work first, and the hint is a shortest way to do the first task that can be done. Each move
brings that task nearer or makes an earlier one possible, so hints never go in circles.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from retrogames.core.size import Size
from retrogames.language import tr, tr_later
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import GAP, Tiles

Cells = tuple[int, ...]

# Translators: {first} and {second} are the numbers on tiles. A tile's home is its place in
# the finished puzzle, and to park it is to leave it somewhere for a while.
_PLACE = tr_later("Row {line}: bring {first} home.")
_PAIR_IN_A_ROW = (
    tr_later("Row {line}: park {first} in the corner."),
    tr_later("Row {line}: bring {second} under {first}."),
    tr_later("Row {line}: untangle them, to get {second} under {first}."),
    tr_later("Row {line}: turn {first} and {second} in together."),
)
_PAIR_IN_A_COLUMN = (
    tr_later("Column {line}: park {first} above its home."),
    tr_later("Column {line}: bring {second} to the right of {first}."),
    tr_later("Column {line}: untangle them, to get {second} beside {first}."),
    tr_later("Column {line}: turn {first} and {second} in together."),
)
_LAST_SQUARE = tr_later("Turn the last three tiles round until home.")


class Advice(NamedTuple):
    tile: int  # to slide now, one place
    words: str
    targets: dict[int, int]  # the cell that each tile in hand is bound for; none in the last square


class _Task(NamedTuple):
    words: str
    tiles: Tiles  # of a pair, the one to park comes first
    targets: Cells
    rooms: tuple[frozenset[int], ...]  # the cells that each tile may use
    free: frozenset[int]  # those that the gap may use: all that are not finished


def advise(position: Tiles, size: Size) -> Advice | None:
    """None at the goal, which an impossible position never reaches.

    Such a one is taken for its twin with two tiles of the last square swapped. No advice names
    those, so it gets the very advice of a fair deal, until they go round without end.
    """
    if rules.is_solvable(position, size):
        return _advise(position, size)
    corner = size.cells - size.columns
    twin = tuple({corner: corner - 1, corner - 1: corner}.get(tile, tile) for tile in position)
    if (advice := _advise(twin, size)) and advice.targets:
        return advice._replace(tile=position[twin.index(advice.tile)])
    ring = corner - 2, corner - 1, size.cells - 1, size.cells - 2
    return Advice(position[ring[ring.index(position.index(GAP)) - 1]], tr(_LAST_SQUARE), {})


def route(position: Tiles, size: Size) -> Iterable[int]:
    """Every move of the method, from a solvable position."""
    while advice := _advise(position, size):
        yield advice.tile
        position = rules.slide(position, advice.tile, size)


def _advise(position: Tiles, size: Size) -> Advice | None:
    tasks, line = _work_in_hand(position, size)
    for task in tasks:
        cell = _ways(task, size).get(tuple(map(position.index, (GAP, *task.tiles))))
        if cell is not None:
            words = tr(task.words).format(line=line + 1, first=task.tiles[0], second=task.tiles[-1])
            targets = dict(zip(task.tiles, task.targets, strict=True))
            return Advice(position[cell], words, {} if task.words == _LAST_SQUARE else targets)
    return None


def _work_in_hand(position: Tiles, size: Size) -> tuple[list[_Task], int]:
    """The tasks of the first unfinished line, with its row or its column."""
    rows, columns = size
    free = frozenset(range(size.cells))

    def are_home(*cells: int) -> bool:
        return all(position[cell] == cell + 1 for cell in cells)

    for row in range(rows - 2):
        *singles, first, second = range(row * columns, (row + 1) * columns)
        for cell in singles:
            if not are_home(cell):
                return [_Task(_PLACE, (cell + 1,), (cell,), (free,), free)], row
            free -= {cell}
        if not are_home(first, second):
            return _pair_tasks(first, second, columns, free), row
        free -= {first, second}
    for column in range(columns - 2):
        upper = (rows - 2) * columns + column
        if not are_home(upper + columns, upper):
            return _pair_tasks(upper + columns, upper, 1, free), column
        free -= {upper, upper + columns}
    homes = tuple(sorted(free))[:3]
    return [_Task(_LAST_SQUARE, tuple(cell + 1 for cell in homes), homes, (free,) * 3, free)], 0


def _pair_tasks(first: int, second: int, inward: int, free: frozenset[int]) -> list[_Task]:
    """For the tiles of these two homes. Adding `inward` to a cell leads away from their line."""
    park, line_up, untangle, turn_in = _PAIR_IN_A_COLUMN if inward == 1 else _PAIR_IN_A_ROW
    pair, behind = (first + 1, second + 1), second + inward
    corner = frozenset(cell + inward * depth for cell in (first, second) for depth in range(3))
    turning = frozenset({first, second}), frozenset({second, behind})
    return [
        _Task(turn_in, pair, (first, second), turning, free),
        _Task(line_up, pair, (second, behind), (frozenset({second}), free), free),
        _Task(untangle, pair, (second, behind), (corner, corner), free),
        _Task(park, pair[:1], (second,), (free,), free),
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
