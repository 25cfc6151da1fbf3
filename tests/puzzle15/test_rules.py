import random
from collections import Counter

import pytest

from retrogames.core.playthrough import Playthrough, Snapshot, log_of
from retrogames.puzzle15 import notation, rules, shuffle
from retrogames.puzzle15.rules import GOAL, RULES, Deal


def can_be_solved(tiles):
    """By counting swaps, not inversions: each move is one swap, and one step of the gap."""
    tiles, swaps = list(tiles), 0
    gap_steps = 6 - sum(divmod(tiles.index(0), 4))
    for place, wanted in enumerate(GOAL):
        if tiles[place] != wanted:
            other = tiles.index(wanted)
            tiles[place], tiles[other] = wanted, tiles[place]
            swaps += 1
    return swaps % 2 == gap_steps % 2


@pytest.mark.parametrize("solvable", [True, False])
def test_ten_thousand_deals_are_all_solvable_or_none(solvable):
    rng = random.Random(15)
    deals = [shuffle(rng, solvable) for _ in range(10_000)]
    assert all(sorted(deal) == list(range(16)) for deal in deals)
    assert {can_be_solved(deal) for deal in deals} == {solvable}
    for tile in 0, 14, 15:
        assert all(520 < count < 730 for count in Counter(d.index(tile) for d in deals).values())


def test_a_deal_is_never_the_goal():
    class Unlucky(random.Random):
        orders = iter([GOAL, rules.swap_last_two(GOAL), GOAL[::-1]])

        def sample(self, *arguments):
            return next(self.orders)

    assert shuffle(Unlucky())[0] == 0


def test_a_push_slides_the_whole_run_and_each_tile_counts():
    game = Playthrough(RULES, Snapshot(Deal(rules.slide(GOAL, 15)), log_of([3])))
    assert game.state == (1, 2, 0, 4, 5, 6, 3, 8, 9, 10, 7, 12, 13, 14, 11, 15)
    assert game.moves == 3
    for stuck in 5, 0:
        with pytest.raises(ValueError, match="not in line"):
            game.play(stuck)


@pytest.mark.parametrize(
    "text",
    [
        "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0, 15]",
        "1 2 3 4\r\n5 6 7 8\n9\t10 11 12/13 14 _ 15",
    ],
)
def test_a_position_is_read_as_people_write_it(text):
    assert notation.read(text).tiles == rules.slide(GOAL, 15)


@pytest.mark.parametrize(
    ("text", "cause"), [("1 2 3", "has 3"), ("1 " * 16, "lacks 0, 2"), ("hello", "hello")]
)
def test_a_bad_position_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        notation.read(text)
