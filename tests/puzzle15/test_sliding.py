import random
from itertools import permutations

import pytest

from retrogames.core.size import Size
from retrogames.puzzle15 import rules

WIDE, TALL = Size(2, 3), Size(3, 2)
ARROWS = (-1, 0), (1, 0), (0, -1), (0, 1)


@pytest.mark.parametrize("size", [WIDE, TALL], ids=str)
def test_the_arrows_reach_just_the_solvable_orders(size):
    reached = [rules.goal(size)]
    for tiles in reached:
        moving = filter(None, (rules.tile_moving(tiles, *arrow, size) for arrow in ARROWS))
        reached += {rules.slide(tiles, tile, size) for tile in moving} - set(reached)
    for tiles in permutations(range(size.cells)):
        assert rules.is_solvable(tiles, size) == (tiles in reached)
        twin = rules.solvable_twin(tiles, size)
        assert twin in reached
        assert (twin == tiles) == (tiles in reached)


@pytest.mark.parametrize(
    ("tiles", "size", "moving"),  # up, down, left and right
    [
        ((1, 0, 2, 3, 4, 5), WIDE, [4, None, 2, 1]),
        ((1, 2, 3, 4, 5, 0), WIDE, [None, 3, None, 5]),
        ((1, 2, 0, 3, 4, 5), TALL, [4, 1, 3, None]),
    ],
)
def test_an_arrow_moves_a_tile_its_way_and_none_over_an_edge(tiles, size, moving):
    assert [rules.tile_moving(tiles, *arrow, size) for arrow in ARROWS] == moving


def test_distances_and_neighbours_follow_rows_and_columns():
    assert [rules.distance(4, cell, WIDE) for cell in range(6)] == [2, 1, 2, 1, 0, 1]
    assert rules.neighbours(TALL) == ((1, 2), (0, 3), (0, 3, 4), (1, 2, 5), (2, 5), (3, 4))


def test_an_impossible_position_is_told_by_its_two_highest_tiles():
    swapped = rules.swap_last_two(rules.goal(WIDE), WIDE)
    assert swapped == (1, 2, 3, 5, 4, 0)
    assert not rules.is_solvable(swapped, WIDE)


def test_a_deal_is_solvable_unless_otherwise_asked():
    assert rules.is_solvable(tuple(rules.shuffle(random.Random(1))))


@pytest.mark.parametrize("size", [(2, 2), (2, 8), (8, 2)])
def test_the_ends_of_the_range_are_sizes(size):
    assert rules.checked_size(size) == size


@pytest.mark.parametrize("size", [(1, 2), (2, 9)])
def test_one_beyond_is_not(size):
    with pytest.raises(ValueError, match="from 2x2 to 8x8"):
        rules.checked_size(size)


def test_missing_tiles_are_named():
    with pytest.raises(ValueError, match=r"each of 0 to 5 once; this lacks 2, 5$"):
        rules.checked([0, 1, 1, 3, 4, 6], WIDE)
