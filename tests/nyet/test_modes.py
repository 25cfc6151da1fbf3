from itertools import pairwise

import pytest

from retrogames.nyet.rules import DIG, FORTY_ROWS, MARATHON, RULE_SETS, THREE_MINUTES, Ending
from tests.nyet.helpers import play_well

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def test_forty_rows_ends_with_the_fortieth(rules):
    game = rules(1, mode=FORTY_ROWS)
    while game.rows < 40:
        assert (game.is_over, game.rows_to_go) == (False, 40 - game.rows)
        play_well(game, 1, wait=10)
    assert (game.ending, game.has_result, game.rows_to_go) == (Ending.GOAL, True, 0)
    game.advance(1000)
    assert game.milliseconds == 10 * game.placed


def test_three_minutes_ends_on_the_millisecond(rules):
    game = play_well(rules(1, mode=THREE_MINUTES), 179, wait=1000)
    game.advance(999)
    assert (game.is_over, game.next_change) == (False, 180_000)
    late = game.copy()
    game.advance(1)
    late.advance(60_000)
    for each in game, late:
        assert (each.ending, each.has_result, each.milliseconds) == (Ending.TIME_UP, True, 180_000)
    assert late.piece == game.piece


def test_dig_begins_with_ten_rows_whose_gaps_do_not_line_up(rules):
    seen = set()
    for seed in range(30):
        lines = rules(seed, mode=DIG).well.lines
        assert [(line.count("X"), len(line)) for line in lines] == [(9, 10)] * 10
        seen |= set(pairwise(line.index(".") for line in lines))
    assert all(one != other for one, other in seen)
    assert len(seen) > 80


def test_dig_ends_with_the_last_of_the_rubble(rules):
    game = rules(1, mode=DIG)
    assert game.rows_to_go == 10
    while "X" in "".join(game.well.lines):
        assert not game.is_over
        play_well(game, 1)
    assert game.ending is Ending.GOAL


def test_running_out_of_room_gives_a_score_but_no_time(rules):
    for mode, has_result in (MARATHON, True), (FORTY_ROWS, False), (DIG, False):
        game = rules(1, 9, mode)
        assert not game.has_result
        game.advance(10**6)
        assert (game.ending, game.has_result) == (Ending.NO_ROOM, has_result)
