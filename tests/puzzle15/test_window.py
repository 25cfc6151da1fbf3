import random
import tkinter as tk
from datetime import date
from functools import reduce

import pytest
from PIL import Image

from retrogames.puzzle15 import art, hints, rules, shuffle, solve, tray
from retrogames.puzzle15.rules import GOAL, RULES, Deal
from retrogames.ui.drawing.geometry import Box
from tests.pixels import colour_in, lettering, photograph
from tests.puzzle15.playing import hinted, paste, push, records, size_of, tiles

NEAR = reduce(rules.slide, [13, 5, 7, 3], GOAL)  # eight moves from the goal
HARDEST = 0, 11, 9, 13, 12, 15, 10, 14, 3, 7, 6, 2, 4, 8, 5, 1


def test_a_game_won_by_clicks_sets_the_records_and_tells_the_shortest(deal):
    player = deal(NEAR)
    push(player, 1, 2, 3, 6, 9, 15)
    assert tiles(player) == GOAL
    assert records()[0] == 12
    assert records()[1] >= 1
    player.wait_for_text("A record!\n12 moves\nPar 8\n")
    push(player, 15)
    assert tiles(player) == GOAL
    assert player.window.session.load("4x4") is None


def test_a_real_deal_is_won_by_quick_clicks(play):
    player = play("puzzle15")
    player.window.rng = random.Random(12)
    player.click("New game")
    route = solve(tiles(player))
    push(player, *route)
    assert (tiles(player), player.window.game.moves) == (GOAL, len(route))


def test_arrows_move_a_tile_their_way_with_num_lock_on_or_off(deal):
    player = deal(NEAR)
    for there, back in ("Left", "Right"), ("KP_4", "KP_6"), ("KP_Left", "KP_Right"):
        player.really("key", there)
        assert tiles(player) == rules.slide(NEAR, 4)
        player.really("key", back)
    player.really("key", "KP_8")
    assert tiles(player) == rules.slide(NEAR, 3)
    player.prefer("Reverse the arrows")
    player.keys("space", "KP_Up")  # the dialog has paused the game
    assert tiles(player) == NEAR


def test_undo_redo_and_restart(deal):
    player = deal(NEAR)
    push(player, 3, 6)
    player.click("Undo")
    assert player.reads_after("MOVES") == "1"
    player.keys("Control-y")
    assert player.reads_after("MOVES") == "3"
    player.menu("Game", "Restart")
    assert (tiles(player), player.reads_after("MOVES")) == (NEAR, "0")


def test_it_continues_where_the_player_was(deal, play):
    player = deal(NEAR)
    push(player, 3, 6)
    before = tiles(player)
    player.click("Quit")
    player = play("puzzle15")
    assert tiles(player) == before
    player.keys("Control-z", "Control-z")
    assert tiles(player) == NEAR


def test_the_clock_starts_with_the_first_move_and_stops_out_of_focus(deal):
    player = deal(NEAR)
    assert not player.window.game.clock.is_running
    push(player, 3)
    player.wait(lambda: player.reads_after("TIME") != "0:00")
    other = tk.Toplevel(player.root)
    other.focus_force()
    player.wait(lambda: not player.window.game.clock.is_running)
    other.destroy()
    player.focus()
    assert "PAUSED" in player.text
    assert not player.window.game.clock.is_running
    before = tiles(player)
    push(player, 6)
    assert (tiles(player), "PAUSED" in player.text) == (before, False)
    assert player.window.game.clock.is_running


@pytest.mark.parametrize("caps_lock", [[], ["Caps_Lock"]])
def test_fool_mode_changes_only_the_next_deals_and_shows_nothing(deal, caps_lock):
    player = deal(NEAR)
    picture = player.window.canvas.find_all()
    player.really("key", *caps_lock, "ctrl+f", *caps_lock)
    assert (tiles(player), player.window.canvas.find_all()) == (NEAR, picture)
    for _ in range(2):
        player.keys("F2")
        assert not rules.is_solvable(tiles(player))
    impossible = tiles(player)
    player.really("key", *caps_lock, "ctrl+n", *caps_lock)
    assert tiles(player) == impossible
    player.keys("F2")
    assert rules.is_solvable(tiles(player))


def test_an_impossible_game_never_comes_back_and_spares_the_saved_one(deal, play):
    deal(NEAR).close()
    player = play("puzzle15", fool=True)
    assert not rules.is_solvable(tiles(player))
    player.keys("Left", "Up", "Right", "Down")
    player.close()
    assert tiles(play("puzzle15")) == NEAR


def test_no_menu_or_help_page_mentions_fool_mode(play):
    player = play("puzzle15", fool=True)
    player.keys("F1")
    words = player.wait_for_dialog().text.get("1.0", "end") + repr(player.window.all_commands)
    for secret in "fool", "ctrl+f", "ctrl+n", "impossible", "solvable":
        assert secret not in (words + player.text + player.window.top.title()).lower()


def test_in_an_impossible_game_solve_plays_along_and_stops_without_a_word(play, monkeypatch):
    monkeypatch.setattr(hints, "SOLVE_STEP_SECONDS", 0.001)
    player = play("puzzle15", fool=True)
    player.menu("Assist", "Solve for me")
    player.wait(lambda: not player.window.hints.is_solving)
    assert tiles(player) == rules.swap_last_two(GOAL)
    assert player.is_enabled("Assist", "Hint")
    assert player.window.status() == "Answer shown"
    assert player.window.dialog is None


def test_hint_is_a_button_and_solve_shows_legal_moves(deal, monkeypatch):
    monkeypatch.setattr(hints, "SOLVE_STEP_SECONDS", 0.02)
    player = deal(NEAR)
    player.click("Hint")
    assert player.wait(lambda: hinted(player)) == 3
    player.menu("Assist", "Solve for me")
    player.wait(lambda: tiles(player) == GOAL)
    assert len(player.window.game.made) == player.window.game.moves == 8
    assert records() == (None, None)


def test_following_hints_alone_finishes_the_hardest_deal(deal, monkeypatch):
    monkeypatch.setattr("retrogames.puzzle15.hints.HINT_SEARCH_SECONDS", 0.01)
    player = deal(HARDEST)
    while tiles(player) != GOAL:
        player.keys("h")
        push(player, player.wait(lambda: hinted(player)))
    assert "Solved!" in player.text
    assert "Par" not in player.text  # the win did not wait for it


def test_a_click_stops_solve_and_moves_nothing(deal):
    player = deal(NEAR)
    player.keys("s")
    player.wait(lambda: tiles(player) != NEAR)
    stopped_at = tiles(player)
    push(player, 3)
    player.idle(hints.SOLVE_STEP_SECONDS + 0.05)
    assert tiles(player) == stopped_at


def test_a_move_during_a_search_never_gets_the_stale_hint(deal):
    player = deal(NEAR)
    player.burst("h", "Left", "h")
    assert player.wait(lambda: hinted(player)) == 4


def test_copy_and_paste_a_position(deal):
    player = deal(NEAR)
    player.keys("Control-c", "F2", "Control-v")
    assert tiles(player) == NEAR
    player.copy(" ".join(map(str, shuffle(random.Random(1), solvable=False))))
    player.keys("Control-v")
    assert "cannot reach our goal" in player.answer("Cancel")
    assert tiles(player) == NEAR


def test_picture_tiles_from_our_artwork_and_from_a_photo(deal, tmp_path):
    player = deal(NEAR)
    for name in "Sunset", "Balloons", "Planet":
        player.keys("F3")
        player.click(name)
        player.click("Back")
        assert player.window.tray.pictures[tray.PICTURE]
    numbered = set(player.window.canvas.find_all())
    player.prefer("Numbers on pictures")
    assert len(set(player.window.canvas.find_all()) - numbered) >= 15
    player.keys("F3")
    Image.new("RGB", (300, 200), "red").save(tmp_path / "photo.JPG")
    player.will_choose_file(tmp_path / "photo.JPG")
    player.click("My photo…")
    assert player.window.tray.pictures[tray.PICTURE].image.size == (200, 200)
    (tmp_path / "letter.jpg").write_text("Dear Sir")
    player.will_choose_file(tmp_path / "letter.jpg")
    player.click("✓ My photo…")
    assert "letter.jpg cannot be used: it is not a JPEG" in player.answer("OK")
    assert player.window.tray.pictures[tray.PICTURE].image.size == (200, 200)


def test_the_secret_keys_work_during_solve(deal):
    player = deal(NEAR)
    player.burst("s", "Control-f", "x", "F2")
    assert not rules.is_solvable(tiles(player))


def red_tiles(player):
    """The places that show a red tile, and those that show the tray."""
    player.wait(lambda: player.window.timers.progress("slide") is None)
    picture, places = photograph(player), {art.RED: set(), art.TRAY: set()}
    for place, tile in enumerate(GOAL):
        box = art.places(player.window.tray.grid(), GOAL)[tile]
        colour = "#" + bytes(colour_in(player, picture, box.moved(0, box.height / 3))).hex()
        places.get(colour, set()).add(place)
    return places[art.RED], places[art.TRAY]


def test_the_screen_shows_each_tile_where_it_lies_and_the_count(deal):
    def face(tile):
        return photograph(player, player.window.tray.box(tile).inset(8)).tobytes()

    player = deal(NEAR)
    faces = {tile: face(tile) for tile in range(1, 16)}
    assert len(set(faces.values())) == 15
    push(player, 3, 6)
    red = {tiles(player).index(tile) for tile in (1, 3, 6, 8, 9, 11, 14)}
    assert red_tiles(player) == (red, {tiles(player).index(0)})
    assert {tile: face(tile) for tile in faces} == faces
    shown = lettering(photograph(player, Box(560, 100, 90, 50)), art.GOLD)
    assert " ".join(shown) == ".####. ##..## ....## ..###. ....## ##..## .####."


@pytest.mark.parametrize("fool", [False, True])
def test_a_begun_game_is_covered_while_its_clock_stands_unless_it_is_aided(play, fool):
    def look_away():
        other = tk.Toplevel(player.root)
        other.geometry("9x9+0+0")
        player.wait(lambda: other.focus_force() or not player.window.has_focus)
        shown = red_tiles(player)[0]
        other.destroy()
        player.focus()
        return len(shown)

    player = play("puzzle15", fool=fool)
    assert look_away() == 7
    player.keys("Left", "Right")
    assert look_away() == 0
    player.keys("space")
    assert player.window.game.clock.is_running
    player.keys("Control-r", "Left", "Right")
    assert look_away() == 7


def test_a_saved_game_opens_covered(deal, play):
    player = deal(NEAR)
    push(player, 3)
    player.close()
    player = play("puzzle15")
    assert red_tiles(player) == (set(), set())
    player.keys("Left")
    assert (player.reads_after("MOVES"), player.window.game.clock.is_running) == ("1", True)


def paste_own_position(player):
    player.keys("Control-c", "F2", "Control-v")


def rehearse(player):
    player.keys("Left", "Control-r")


def rehearse_and_go_back(player):
    player.keys("Left", "Right", "Control-r", "Control-z")


def hint_and_restart(player):
    player.keys("h")
    player.wait(lambda: hinted(player))
    player.keys("Control-r")


@pytest.mark.parametrize(
    ("aid", "name"),
    [
        (paste_own_position, "Shared puzzle"),
        (rehearse, "Second try"),
        (rehearse_and_go_back, "Second try"),
        (hint_and_restart, "With hints"),
    ],
)
def test_an_aided_game_says_so_and_sets_no_record_even_in_another_sitting(deal, play, aid, name):
    player = deal(NEAR)
    assert name not in player.text
    aid(player)
    assert name in player.text
    player.close()
    player = play("puzzle15")
    push(player, *solve(NEAR))
    assert tiles(player) == GOAL
    assert records() == (None, None)


@pytest.mark.parametrize("keys", [["F2"], ["F2", "F2"], ["Control-r"], ["Control-v"]])
def test_undo_brings_back_a_game_that_was_thrown_away_and_redo_returns(deal, keys):
    player = deal(NEAR)
    push(player, 3, 6)
    begun = tiles(player)
    player.copy(" ".join(map(str, HARDEST)))
    player.keys(*keys)
    new = tiles(player)
    player.click("Undo")
    assert (tiles(player), player.reads_after("MOVES")) == (begun, "3")
    assert player.window.session.load("4x4").made == (3, 6)
    player.keys("Control-y")
    assert (tiles(player), player.reads_after("MOVES")) == (new, "0")


def test_the_five_menus(play):
    menus = play("puzzle15").window.menus
    assert {menu.label: [each.label for each in menu.entries if each] for menu in menus} == {
        "Game": [
            "New game",
            "Restart",
            "Pause",
            "Choose…",
            "Today's puzzle",
            "Back to my game",
            "All games",
            "Quit",
        ],
        "Edit": [
            "Undo",
            "Redo",
            "Bring back the last game",
            "Copy code",
            "Copy position",
            "Paste",
            "Preferences…",
        ],
        "Assist": ["Hint", "Guide me", "Solve for me"],
        "Results": ["Statistics", "Replay last game", "Past days"],
        "Help": ["How to play", "Lessons", "About"],
    }


def test_space_pauses_and_goes_on_but_the_menu_only_pauses(deal):
    player = deal(NEAR)
    assert not player.is_enabled("Game", "Pause")
    push(player, 3)
    player.keys("space")
    player.menu("Game", "Pause")
    assert "PAUSED" in player.text
    player.keys("space")
    assert "PAUSED" not in player.text


def test_a_hint_says_how_many_moves_are_left(deal):
    player = deal(NEAR)
    for left in 8, 7:
        player.click("Hint")
        player.wait_for_text(f"{left} moves are left, at best.")
        push(player, hinted(player))
        assert "left" not in player.text


def test_solve_asks_before_it_costs_a_daily_its_mark(play, monkeypatch):
    monkeypatch.setattr(hints, "SOLVE_STEP_SECONDS", 0.001)
    monkeypatch.setattr("retrogames.core.daily.today", lambda: date(2026, 3, 2))  # a 3x3
    player = play("puzzle15")
    player.keys("Control-d", "s")
    assert "no mark" in player.answer("Cancel")
    assert (player.window.hints.is_solving, player.window.game.counts) == (False, True)
    player.keys("s")
    player.answer("Show the answer")
    player.wait_for_text("Answer shown\nNext")
    assert "Streak" not in player.text
    assert not player.window.session.tries_on(date(2026, 3, 2)).mark


def test_next_after_a_shared_puzzle_is_the_players_own_game(deal):
    player = deal(NEAR)
    paste(player, "1 2 0 3")
    push(player, 3)
    assert player.text.endswith("Shared puzzle\nNext\nReplay\nShare")
    player.click("Next")
    assert tiles(player) == NEAR


def test_a_replay_shows_the_better_tile_and_plays_on_from_there(deal):
    player = deal(NEAR)
    push(player, 3, 11, 11, *solve(rules.slide(NEAR, 3)))
    player.click("Replay")
    player.keys("Home")
    player.wait(lambda: player.window.view.remarks)
    player.keys("n")
    assert "2/10" in player.text
    assert "green was better" in player.text
    player.click("Play on from here")
    assert (tiles(player), "Second try" in player.text) == (rules.slide(NEAR, 3), True)


@pytest.mark.parametrize(("key", "words"), [("h", "With hints"), ("m", "Column 2: ")])
def test_at_13_15_14_the_aids_go_on_and_speak_as_in_a_fair_game(play, key, words):
    player = play("puzzle15")
    paste(player, RULES.code(Deal(rules.swap_last_two(GOAL))))
    for _ in range(3):
        player.keys(*[key] * (not hinted(player)))
        tile = player.wait(lambda: hinted(player))
        assert words in player.text
        assert len(rules.pushed_by(tiles(player), tile)) == 1
        push(player, tile)
    assert player.reads_after("MOVES") == "3"


def looks(player):
    """All that shows but the order of the tiles."""
    menus = [each.enabled() for menu in player.window.menus for each in menu.entries if each]
    return player.text, menus


def test_a_start_in_fool_mode_looks_like_a_fresh_game_even_over_a_saved_one(deal, play):
    player = deal(NEAR)
    push(player, 3)
    player.keys("Control-3", "Left", "Right", "Control-5")
    fresh = looks(player)
    player.keys("Control-4")
    player.close()
    player = play("puzzle15", fool=True)
    assert not rules.is_solvable(tiles(player))
    assert looks(player) == fresh
    player.keys("Control-3")
    assert not rules.is_solvable(tiles(player), size_of(player))
    assert looks(player) == fresh


def test_the_secret_key_spares_the_games_in_progress_at_other_sizes(deal):
    player = deal(NEAR)
    push(player, 3)
    player.keys("Control-3", "Control-f", "Control-4")
    assert tiles(player) == rules.slide(NEAR, 3)
