"""Menus, pasted boards, and what a win is called, costs and leads to."""

import pytest

from retrogames.core import daily
from retrogames.lightsoff import level
from retrogames.ui import card
from retrogames.ui.drawing.geometry import Box
from tests.lightsoff.playing import PERFECT, paste, press, skip, win
from tests.pixels import photograph

GRID = "3\n1 1 0\n0 0 1\n1 0 0\n"


def test_the_five_menus(player):
    assert {
        menu.label: [each.label for each in menu.entries if each] for menu in player.window.menus
    } == {
        "Game": ["Restart", "Choose…", "Today's puzzle", "Back to my game", "All games", "Quit"],
        "Edit": [
            "Undo",
            "Redo",
            "Bring back the last game",
            "Copy code",
            "Copy position",
            "Paste",
            "Preferences…",
        ],
        "Assist": ["Hint", "Solve for me"],
        "Results": ["Statistics", "Replay last game", "Past days"],
        "Help": ["How to play", "Lessons", "About"],
    }


@pytest.mark.parametrize("leave", [lambda p: p.keys("Escape"), lambda p: (win(p), p.click("Next"))])
def test_pasted_rows_are_a_shared_puzzle_that_leads_back(player, leave):
    player.keys("f", "Return")
    press(player, 7)
    ours = player.window.lights_shown()
    paste(player, GRID)
    assert player.window.lights_shown() == {1, 2, 6, 7}
    assert player.reads_after("Steps to solve :") == "4"
    assert "3x3 · Shared puzzle" in player.text
    leave(player)
    assert player.window.lights_shown() == ours


def test_a_copied_position_is_pasted_with_its_edges(player):
    player.keys("f", "Up", "w", "Return")
    press(player, 1)
    lit = player.window.lights_shown()
    player.keys("Control-c", "Escape", "Control-v")
    assert player.window.lights_shown() == lit
    assert "4x5 · edges wrap · Shared puzzle" in player.text


def test_a_pasted_board_with_no_solution_says_so_and_offers_none(player):
    paste(player, "10000/00000/00000/00000/00000")
    assert "This board has no solution" in player.text
    assert not any(player.is_enabled("Assist", aid) for aid in ("Hint", "Solve for me"))


@pytest.mark.parametrize(
    ("text", "cause"), [("000/000/000", "no light is on"), ("Hi", "rows of 0")]
)
def test_a_bad_paste_changes_nothing(player, text, cause):
    paste(player, text)
    assert cause in player.answer("OK")
    assert player.window.lights_shown() == level(1)


def test_the_win_panel_stands_beside_the_board_with_par_and_best(player):
    press(player, *PERFECT)
    player.click("Next")
    player.keys("Next")  # which is Page Down
    press(player, 1, 1, *PERFECT)
    assert "Solved!\n8 steps\nPar 6\nTime 0:0" in player.text
    assert player.text.endswith("Your best: 6 steps ★\nNext\nReplay\nShare")
    panel = next(zone.box for zone in player.window.scene.zones if zone.name == "Card")
    assert panel.x > player.window.box(25).right
    player.click("Share")
    assert "· 8 steps ·" in player.root.clipboard_get()


def test_the_clock_counts_the_thinking_before_the_first_step(player):
    player.keys("w")
    player.idle(1.1)
    press(player, 13)
    assert "Time 0:" in player.text
    assert "Time 0:00" not in player.text


def test_the_answer_to_a_warm_up_is_asked_about_while_it_costs_the_star(player):
    player.keys("w", "s")
    assert "no star" in player.answer("Cancel")
    assert "✓" not in player.text
    press(player, 13)
    skip(player)
    player.keys("F2", "s")
    assert (player.window.dialog, player.text.count("✓")) == (None, 1)


def test_the_answer_to_a_daily_is_asked_about_and_costs_its_mark_for_good(player):
    player.keys("Control-d")
    player.click("Solve for me")
    assert "no mark" in player.answer("Show the answer")
    player.click("Start")
    win(player)
    assert "Streak" not in player.text
    assert not player.window.session.tries_on(daily.today()).mark


def test_a_daily_with_help_is_marked_so(player):
    player.keys("Control-d", "h")
    skip(player)
    win(player)
    assert "✓ With hints" in player.text


def test_a_replay_shows_a_better_step_and_plays_on_from_there(player):
    def frame(colour):
        ink = tuple(bytes.fromhex(colour[1:]))
        return ink in {
            each for _, each in photograph(player, Box(200, 40, 380, 300)).getcolors(10**6)
        }

    press(player, 16, 18, 1, 1, 20, 21, 23, 25)
    player.click("Replay")
    player.keys("Home")
    player.wait(lambda: player.window.view.remarks)
    player.keys("n")
    assert "3/8" in player.text
    assert frame(card.GOOD)
    assert frame(card.BAD)
    player.click("Play on from here")
    assert player.reads_after("Number of steps :") == "2"
    assert "Second try" in player.text
    press(player, 20, 21, 23, 25)
    player.click("Next")
    assert "Game 2" in player.text


def test_the_statistics_count_in_steps_throughout(player):
    press(player, *PERFECT)
    player.menu("Results", "Statistics")
    assert player.reads_after("Steps over par") == "0.0"
    assert "Moves" not in player.text


def test_the_answer_is_announced_even_just_after_a_copy(player):
    player.keys("f", "Return", "Control-c", "s")
    assert "Answer shown: press each ticked light" in player.text
