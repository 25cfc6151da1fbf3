import pytest

from retrogames.lightsoff import level, rules, solve
from retrogames.lightsoff.levels import WARM_UPS
from tests.lightsoff.playing import press, win


def warm_up(number):
    return rules.Puzzle.at_warm_up(number).lit


def test_there_are_three_different_boards_of_each_length_from_1_to_5():
    assert [len(solve(warm_up(number))) for number in WARM_UPS] == sorted([1, 2, 3, 4, 5] * 3)
    assert len(set(map(warm_up, WARM_UPS))) == 15


@pytest.mark.parametrize("number", [0, 16])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(ValueError, match="1 to 15"):
        warm_up(number)


def test_they_lead_on_to_the_levels_and_leave_those_as_they_were(player):
    press(player, 16)
    player.keys("w")
    for number in WARM_UPS:
        assert f"Warm-up {number} of 15" in player.text
        win(player)
        assert ("Perfect!" if number < 15 else "On to the levels!") in player.text
        player.click("Next")
    assert (player.window.game.puzzle.level, player.window.game.made) == (1, (16,))
    assert rules.highest(player.window.store) == 1
    player.keys("m", "Prior")
    assert player.text.count("\n★") == 15 + 1  # and one in the legend


def test_they_resume_and_go_on_from_the_first_unsolved(player, play):
    player.keys("w")
    win(player)
    player.close()
    player = play("lightsoff")
    press(player, 25)
    player.close()
    player = play("lightsoff")
    assert player.window.lights_shown() == warm_up(2) ^ {20, 24, 25}
    player.keys("plus", "plus", "Escape")
    assert player.window.lights_shown() == level(1)
    player.keys("w")
    assert "Warm-up 2 of 15" in player.text


def test_help_may_make_the_winning_press(player):
    player.keys("w", "h")
    assert "Solved in the fewest steps" in player.text
    player.click("Next")
    assert "Warm-up 2 of 15" in player.text
