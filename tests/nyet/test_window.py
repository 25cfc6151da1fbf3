import time
import tkinter as tk

import pytest

from retrogames.nyet import art, saved
from retrogames.nyet.controls import KEYS
from retrogames.nyet.rules import Aid, Classic
from retrogames.nyet.rules.well import KINDS
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store
from retrogames.ui.input.keys import Key
from tests.nyet.helpers import deal_only, state
from tests.nyet.playing import blocks_seen, column, game, grid, lose, start
from tests.screens import xdotool


@pytest.fixture
def player(play, monkeypatch):
    deal_only(monkeypatch, "T")
    yield start(play)
    xdotool("keyup", "Left", "Right", "Up", "Down", "space")


def drop_at(player, number):
    player.move(column(player, 9 - number if number != 5 else 0))
    player.click(column(player, number))


def test_start_clear_a_row_pause_and_record_a_score_with_no_keyboard(play, monkeypatch):
    deal_only(monkeypatch, "O")
    player = play("nyet")
    player.click("▶")
    player.click("▶")
    player.click("Start")
    assert player.reads_after("LEVEL") == "3"
    for number in 1, 3, 5, 7, 9:
        drop_at(player, number)
    assert player.reads_after("ROWS") == "2"
    assert not game(player).well.blocks
    player.click("Pause")
    assert "PAUSED" in player.text
    player.click("Resume")
    for _ in range(10):
        player.click(column(player, 5))
    assert "GAME OVER" in player.text
    assert saved.best(Store()).points == game(player).score  # before any name is given
    player.answer("OK")
    (score,) = saved.high_scores(Store()).values()
    assert (score.name, score.level, score.rows) == ("", 3, 2)
    assert {"RECORDS", "Anonymous"} <= set(player.text.splitlines())


def test_the_keyboard_alone_records_a_name_which_is_offered_next_time(play):
    player = play("nyet")
    for expected, way_in in ("", ["2", "Right"]), ("Zoë", ["F2"]):
        player.keys(*way_in, "Return")
        lose(player)
        entry = player.wait_for_dialog().entry
        assert entry.get() == expected
        entry.delete(0, "end")
        entry.insert(0, "Zoë")
        entry.focus_force()
        player.settle()
        entry.event_generate("<Return>")
        assert "Zoë" in player.text
    assert game(player).start_level == 3


def test_both_key_sets_in_either_case_and_with_num_lock_on_or_off(player):
    for left, rotate, right in (
        ("j", "k", "l"),
        ("J", "K", "L"),
        ("7", "8", "9"),
        ("KP_7", "KP_8", "KP_9"),
        ("KP_Home", "KP_Up", "KP_Prior"),
        ("Left", "Up", "Right"),
    ):
        game(player).piece = Classic.PIECES["T"]
        player.really("key", left, left, rotate, right)
        assert game(player).piece[3:] == (4, 1), left
    for count, drop in enumerate(("space", "4", "KP_4"), start=1):
        player.really("key", drop)
        assert len(game(player).well.blocks) == 4 * count
    for count, peek in enumerate(("m", "M", "1", "KP_1", "KP_End"), start=1):
        player.really("key", peek)
        assert game(player).is_peeking == (count % 2 == 1)


@pytest.mark.linux
def test_keypad_4_drops_with_num_lock_off(player):
    player.really("key", "KP_Left")
    assert len(game(player).well.blocks) == 4


@pytest.mark.parametrize(("down", "up"), [(0x69, 0x21), (0x21, 0x69)])
def test_on_windows_a_keypad_key_does_not_stick_if_num_lock_changes(player, monkeypatch, down, up):
    with monkeypatch.context() as patch:
        patch.setattr(player.window.screen, "system", "win32")
        player.window.on_key(Key("Pad9", down, is_repeat=False))
        player.window.on_key_up(up)
    player.idle(0.35)
    assert game(player).piece.column == 6


def test_tapping_rotate_does_not_stop_a_held_key(player):
    player.really("keydown", "Left", "sleep", 0.05, "key", "Up")
    player.wait(lambda: min(column for _, column in game(player).piece.cells) == 0)
    assert game(player).piece.turns == 1


def test_a_held_key_takes_over_again_after_a_tap_the_other_way(player):
    player.really("keydown", "Right", "sleep", 0.05, "key", "Left")
    player.wait(lambda: game(player).piece.column == 8)
    assert not game(player).well.blocks


def test_a_tap_moves_one_column(player):
    player.really("keydown", "Left", "sleep", 0.08, "keyup", "Left", "sleep", 0.3)
    assert game(player).piece.column == 4


@pytest.mark.parametrize(("key", "blocks", "turns"), [("space", 4, 0), ("Up", 0, 1)])
def test_drop_and_rotate_never_repeat(player, key, blocks, turns):
    repeats = []
    player.window.canvas.bind("<KeyPress>", repeats.append, add=True)
    player.really("keydown", key, "sleep", 2, "keyup", key)
    assert len(repeats) > 5  # the system did repeat it
    assert (len(game(player).well.blocks), game(player).piece.turns) == (blocks, turns)


def test_a_held_direction_leaves_the_fall_alone(player):
    player.keys("p")
    fallen, until_fall = (
        game(player).piece.row,
        (game(player).next_change - game(player).milliseconds) / 1000,
    )
    began = time.monotonic()
    player.keys("p")
    resumed = time.monotonic()
    player.really("keydown", "Left", "sleep", 1.2)
    before = time.monotonic()
    player.keys("Right")  # which brings the game up to the present
    row = game(player).piece.row - fallen
    shortest, longest = before - resumed - 0.001, time.monotonic() - began + 0.001
    assert (shortest - until_fall) // 0.5 + 1 <= row <= (longest - until_fall) // 0.5 + 1


def test_leaving_pauses_no_key_sticks_and_the_returning_click_drops_nothing(player):
    other = tk.Toplevel(player.root)
    other.geometry("50x50+0+0")
    player.wait(other.winfo_viewable)
    player.focus()
    if player.window.play.is_paused:
        player.click("Resume")
    player.really("keydown", "Left")
    other.focus_force()
    player.wait_for_text("PAUSED")
    player.really("keyup", "Left")
    x, y = player.pixels(column(player, 2).moved(0, 100))
    canvas = player.window.canvas
    player.really("mousemove", canvas.winfo_rootx() + x, canvas.winfo_rooty() + y, "click", 1)
    player.really("mousemove", 0, 0)
    other.destroy()
    assert "PAUSED" in player.text
    game(player).piece = Classic.PIECES["T"]
    player.keys("p")
    player.idle(0.3)
    assert game(player).piece.column == 5
    assert not game(player).well.blocks


def test_nothing_moves_while_paused_and_the_well_is_hidden(player):
    player.keys("space", "p")
    before = state(game(player))
    player.keys("Left", "Right", "Right", "Up", "Down", "space", "m")
    for button in 1, 3:
        player.click(column(player, button).moved(0, 100), button)
    player.wheel(column(player, 4), 1)
    player.click("Peek")
    player.idle(0.55)
    assert state(game(player)) == before
    assert "PAUSED" in player.text
    assert not blocks_seen(player)


def test_the_mouse_rotates_and_drops_inside_the_well_only_and_can_be_turned_off(player):
    player.click(column(player, 5), 3)
    player.wheel(column(player, 5), 1)
    player.wheel(column(player, 5), -1)
    assert game(player).piece.turns == 3
    player.click(column(player, -4))
    player.prefer("Play with the mouse")
    drop_at(player, 1)
    assert (game(player).piece.column, game(player).well.blocks) == (5, {})


@pytest.mark.linux
def test_real_clicks_do_not_end_the_steering_even_just_past_the_wall(player):
    canvas = player.window.canvas
    for number in 2, 7, 10:
        x, y = player.pixels(column(player, number))
        player.really("mousemove", canvas.winfo_rootx() + x, canvas.winfo_rooty() + y)
    for placed in 1, 2, 3:
        player.really("click", 1)
        player.mouse("<Leave>", column(player, 10))  # as Openbox has it, whatever runs here
        player.wait(lambda: game(player).placed == placed)  # noqa: B023
    player.really("mousemove", 0, 0)
    assert {column for _, column in game(player).well.blocks} == {7, 8, 9}


def test_an_unfinished_game_comes_back_paused(player, play):
    player.keys("Left", "space", "m")
    well = game(player).well.blocks
    player.close()
    player = play("nyet")
    assert "PAUSED" in player.text
    assert (game(player).well.blocks, game(player).is_peeking) == (well, True)


def test_new_game_asks_for_a_level_and_can_be_called_off(player):
    player.keys("space", "F2")
    player.click("Back to my game")
    assert player.window.play.is_running
    assert len(game(player).well.blocks) == 4


def test_waking_from_sleep_pauses(player, monkeypatch):
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    player.wait_for_text("PAUSED")
    assert game(player).piece.row <= 1


def test_sound_has_a_toggle(player):
    heard = []
    player.window.speaker.play = heard.append
    player.keys("space")
    player.wait(lambda: heard)
    player.keys("s", "space")
    player.idle(0.1)
    assert len(heard) == 1
    player.click("Sound")
    player.wait(lambda: heard[-1] == art.SOUND_ON)


def test_monochrome_tells_the_pieces_apart_by_pattern(player):
    blocks = [art.paint_block(24, 24, kind, True) for kind in KINDS]
    assert len({block.tobytes() for block in blocks}) == 7
    assert all(r == g == b for block in blocks for _, (r, g, b) in block.getcolors())
    player.prefer("Monochrome")
    canvas = player.window.canvas
    shapes = [item for item in canvas.find_all() if canvas.type(item) != "image"]
    assert all(len(set(canvas.winfo_rgb(canvas.itemcget(s, "fill")))) == 1 for s in shapes)


def test_the_shadow_shows_the_landing_place_and_aids_mark_the_score(player):
    def is_marked():
        box = grid(player).cell(19, 5)
        corners = *player.pixels((box.x + 1, box.y + 1)), *player.pixels((box.x + 5, box.y + 5))
        return bool(player.window.canvas.find_overlapping(*corners))

    assert not is_marked()
    player.prefer("Landing shadow")
    player.click("Resume")
    player.wait(is_marked)
    player.keys("F2")
    player.prefer("Fair deal")
    player.click("Start")
    lose(player)
    player.answer("OK")
    assert [score.aids for score in saved.high_scores(Store()).values()] == [{Aid.SHADOW, Aid.FAIR}]
    assert "SF" in player.text.split()


def test_keys_can_be_rebound_and_a_clash_is_pointed_out(player):
    def bind(action, keysym):
        slot = dialog.slots[KEYS[Classic], action, 0]
        slot.invoke()
        slot.focus_force()
        player.settle()
        slot.event_generate(f"<KeyPress-{keysym}>")

    player.prefer("1988…")
    dialog = player.wait_for_dialog()
    bind("left", "p")
    assert "P is set for Left and Pause" in dialog.message.cget("text")
    assert dialog.buttons["OK"].instate(["disabled"])
    bind("pause", "semicolon")
    player.answer("OK")
    player.keys("semicolon", "p", "j")
    assert game(player).piece.column == 4
    player.close()
    assert KEYS[Classic].bindings(Settings())["pause"] == [";"]


def test_the_menu_pauses_resumes_and_peeks_although_opening_it_pauses(player):
    player.really("key", "--delay", 60, "alt+a", "p")
    player.wait(lambda: player.window.has_focus)
    assert player.window.play.is_paused
    player.click("Resume")
    assert (game(player).is_peeking, player.window.play.is_running) == (True, True)
    player.menu("Game", "Pause")
    assert player.window.play.is_paused


def test_a_paused_game_outlasts_the_end_of_another_copys_game(player):
    player.keys("space", "p")
    player.window.store.save()
    other = Store()
    other.keep("nyet", "1988-marathon", None)
    other.save()
    player.close()
    assert len(saved.load(Store()).well.blocks) == 4


def test_hurrying_on_to_a_new_game_asks_for_the_name_first(player):
    lose(player)
    player.keys("F2")
    assert player.window.dialog.entry
    assert game(player).is_over


def test_escape_pauses_and_resumes(player):
    player.keys("Escape")
    assert "PAUSED" in player.text
    player.keys("Escape")
    assert player.window.play.is_running


def test_peek_can_be_set_before_the_start_and_is_remembered(play):
    player = play("nyet")
    player.click("Peek")
    for way_in in ["Return"], ["F2", "Return"]:
        player.keys(*way_in, "space")
        assert game(player).score == 16
    player.close()
    assert Settings()[saved.PEEK]


def test_the_drop_key_does_not_erase_the_remembered_name(player):
    player.window.settings[saved.NAME] = "Ada"
    lose(player)
    entry = player.wait_for_dialog().entry
    entry.focus_force()
    player.really("key", "space", "space")
    assert entry.get() == "Ada"
    player.really("type", "Bo B")
    assert entry.get() == "Bo B"


def test_the_name_is_not_asked_for_while_the_game_keys_are_still_going(player):
    lose(player)
    for _ in range(12):
        player.idle(0.1)
        player.keys("j")
    assert not player.window.dialog
    assert player.wait_for_dialog()


def test_the_keys_dialog_takes_shift_and_says_why_not_ctrl(player):
    player.prefer("1988…")
    dialog = player.wait_for_dialog()
    slot = dialog.slots[KEYS[Classic], "rotate", 0]
    slot.invoke()
    slot.focus_force()
    player.really("key", "Control_L")
    assert "Ctrl cannot be used" in dialog.message.cget("text")
    player.really("key", "Shift_R")
    player.answer("OK")
    player.keys("p")
    player.really("key", "Shift_L")
    assert game(player).piece.turns == 1


def test_the_mouse_controls_are_shown_before_a_game_in_a_pause_and_while_steering(play):
    player = play("nyet")
    assert "Right click" in player.text
    player.keys("Return")
    assert "Right click" not in player.text
    player.move(column(player, 1))
    player.move(column(player, 8))
    assert "Right click" in player.text
    player.keys("p")
    assert "Right click" in player.text


def test_a_game_given_up_for_a_new_one_can_be_brought_back(player):
    assert not player.is_enabled("Edit", "Bring back the last game")
    player.keys("space", "F2", "Return")
    player.menu("Edit", "Bring back the last game")
    assert "PAUSED" in player.text
    assert game(player).placed == saved.load(player.window.store).placed == 1
