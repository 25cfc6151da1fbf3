"""A beam search that needs no tables, and brings home any chosen tiles at any size.

A position's score grows faster than each tile's straight distance from home, so that no tile is
left far behind, and it favours the tiles far from the gap's corner, which are best placed first.

A position is one integer: from the low bits up, its score, its gap, then its cells. So a move is
one addition. Tiles that are not chosen are all 0, which makes their orders one position.
"""

from collections.abc import Collection
from math import dist

from retrogames.core.size import Size
from retrogames.puzzle15.rules import GAP, Tiles, distance, neighbours

POWER = 1.6
FAR_CORNER_WEIGHT = 1.5  # beside 1 for the gap's corner

_SCORE_BITS = 20
_SCORE_MASK = (1 << _SCORE_BITS) - 1
_SCORE_UNIT = 20  # scores are whole numbers, which sort quickly


def find_route(
    position: Tiles, size: Size, chosen: Collection[int], width: int, limit: int
) -> Tiles | None:
    """A route that ends with the chosen tiles home, or None if none is met in `limit` moves."""
    bits = (size.cells - 1).bit_length()
    mask = (1 << bits) - 1
    offsets = [_SCORE_BITS + bits * (cell + 1) for cell in range(size.cells)]
    # What each tile adds to the integer on each cell.
    worth = [
        [
            _score(tile, cell, size) + (tile << offset) if tile in chosen else 0
            for tile in range(size.cells)
        ]
        for cell, offset in enumerate(offsets)
    ]
    moves = [
        [
            (offsets[cell], _changes(worth[cell], worth[gap], cell - gap << _SCORE_BITS))
            for cell in beside
        ]
        for gap, beside in enumerate(neighbours(size))
    ]

    def successors(beam: list[int]) -> set[int]:
        return {
            packed + changes[packed >> offset & mask]
            for packed in beam
            for offset, changes in moves[packed >> _SCORE_BITS & mask]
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
    packed, gaps = beam[0], []
    for earlier in reversed(range(depth)):
        gaps.append(packed >> _SCORE_BITS & mask)
        packed = next(each for each in successors([packed]) if depths.get(each) == earlier)
    return _tiles_met(position, gaps[::-1])


def _score(tile: int, cell: int, size: Size) -> int:
    home, last = tile - 1, size.cells - 1
    weight = 1 + (FAR_CORNER_WEIGHT - 1) * distance(home, last, size) / distance(0, last, size)
    away: float = dist(divmod(home, size.columns), divmod(cell, size.columns)) ** POWER
    return round(_SCORE_UNIT * weight * away)


def _changes(before: list[int], after: list[int], gap_change: int) -> list[int]:
    return [new - old + gap_change for old, new in zip(before, after, strict=True)]


def _tiles_met(position: Tiles, gaps: list[int]) -> Tiles:
    """The tiles that slide as the gap goes through these cells."""
    board, gap, route = list(position), position.index(GAP), []
    for cell in gaps:
        route.append(board[cell])
        board[gap], gap = board[cell], cell
    return tuple(route)
