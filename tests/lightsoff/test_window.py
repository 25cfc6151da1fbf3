import pytest
from PIL import Image

from retrogames.lightsoff import art, level, rules, solve
from retrogames.lightsoff.rules import RULES, Best, Difficulty
from retrogames.lightsoff.window import SLIDER
from retrogames.storage.store import Store
from retrogames.ui.drawing.geometry import Box
from tests.lightsoff.playing import PERFECT, choose_difficulty, press, skip
from tests.pixels import colour_in, lettering, photograph

HELP = "Help: make a step"


def open_at(play, settings_file, level, highest=100, difficulty="normal"):
    settings_file.write_text(
        f"[lightsoff]\nlevel={level}\nhighest={highest}\ndifficulty={difficulty}"
    )
    return play("lightsoff")


def test_the_worked_example_press_by_press(player):
    assert player.window.lights_shown() == {11, 13, 15}
    assert player.reads_after("Steps to solve :") == "6"
    assert player.reads_after("Difficulty :") == "Normal"
    table = {
        16: {13, 15, 16, 17, 21},
        18: {15, 16, 18, 19, 21, 23},
        20: {16, 18, 20, 21, 23, 25},
        21: {18, 20, 22, 23, 25},
        23: {20, 24, 25},
    }
    for steps, (button, lit) in enumerate(table.items(), start=1):
        press(player, button)
        assert player.window.lights_shown() == lit
        assert player.reads_after("Number of steps :") == str(steps)
    press(player, 25)
    assert "Perfect!" in player.text
    assert Store()[rules.best_record(player.window.game.puzzle)] == Best(6, Difficulty.NORMAL, True)
    first = player.window.lights_shown()
    player.wait(lambda: player.window.lights_shown() != first)
    player.click("Next")
    assert "Game 2" in player.text
    assert player.window.lights_shown() == level(2)


@pytest.mark.parametrize(
    ("difficulty", "spare"), [("Easy", 24), ("Normal", 10), ("Hard", 4), ("Hazard", 0)]
)
def test_solved_on_the_last_allowed_step(player, difficulty, spare):
    choose_difficulty(player, difficulty)
    press(player, *[1] * spare, *PERFECT)
    assert (f"{spare} extra steps" if spare else "Perfect!") in player.text
    if spare:
        assert player.window.lights_shown() in art.numeral(spare)
    skip(player)
    press(player, 1)  # the dark board leads on, as Next does
    assert (player.window.game.puzzle.level, player.window.game.moves) == (2, 0)


@pytest.mark.parametrize(("difficulty", "limit"), [("Normal", 16), ("Hard", 10), ("Hazard", 6)])
def test_unsolved_on_the_last_allowed_step_brings_the_cross(player, difficulty, limit):
    choose_difficulty(player, difficulty)
    press(player, *[1] * (limit - 1))
    assert "steps left: 1" in player.text
    press(player, 2)
    assert player.window.lights_shown() == art.CROSS
    skip(player)
    assert (player.window.lights_shown(), player.window.game.moves) == (level(1), 0)


def test_easy_has_no_limit(player):
    choose_difficulty(player, "Easy")
    press(player, *[1] * 40)
    assert player.reads_after("Number of steps :") == "40"
    assert player.window.lights_shown() == level(1)


def test_the_cycle_gadget_goes_round_and_starts_afresh(player):
    press(player, 1)
    for shown in "Normal", "Hard", "Hazard", "Easy":
        player.click(shown)
    assert player.reads_after("Difficulty :") == "Normal"
    player.keys("d")
    assert player.reads_after("Difficulty :") == "Hard"
    assert player.window.game.moves == 0


def test_help_works_twice_and_not_after_a_press(player):
    for steps in 1, 2:
        player.click(HELP)
        skip(player)
        assert player.window.game.moves == steps
        assert len(solve(player.window.lights_shown())) == 6 - steps
    assert not player.is_enabled("Assist", "Hint")
    player.click("Start")
    assert player.is_enabled("Assist", "Hint")
    press(player, 1)
    player.click(HELP)
    assert player.window.game.moves == 1


def test_the_slider_runs_from_1_to_the_highest_level(play, settings_file):
    player = open_at(play, settings_file, level=3, highest=9)
    player.drag(player.window.knob(), (5000, 0))
    assert "Game 9" in player.text
    player.click((SLIDER.x + 8, SLIDER.centre[1]))
    assert player.window.lights_shown() == level(8)
    player.drag(player.window.knob(), (0, 0))
    assert "Game 1" in player.text


def test_level_100_ends_in_a_finale_and_stays(play, settings_file):
    player = open_at(play, settings_file, level=100)
    press(player, *solve(level(100)))
    assert "last level" in player.text
    player.click("Next")
    assert player.window.lights_shown() == level(100)
    assert RULES.progress(Store()) == "All levels solved"


def test_it_continues_where_the_player_was(play, settings_file):
    player = open_at(play, settings_file, level=7, difficulty="hard")
    player.click(HELP)
    skip(player)
    press(player, 3)
    lit = player.window.lights_shown()
    player.keys("Control-q")
    assert not player.window.is_open
    again = play("lightsoff").window
    assert (again.lights_shown(), again.game.moves, again.game.puzzle.limit) == (lit, 2, 10)


def test_the_keyboard_alone_solves_a_level(player):
    player.keys("Down", "Down", "Left", "Left", "space", "Right", "Right", "space")
    player.keys("KP_Right", "KP_6", "space", "Down", "Return", "Left", "Left", "space")
    player.keys("Left", "Left", "space")
    assert "Perfect!" in player.text


def test_info_and_quit(player):
    player.click("Info")
    assert "Juergen Kempkes" in player.answer("OK")
    player.keys("i")
    player.answer("OK")
    player.click("Quit")
    assert not player.window.is_open


def test_undo_is_for_easy_and_free_play(player):
    press(player, 1)
    player.keys("Control-z")
    assert player.window.game.moves == 1
    choose_difficulty(player, "Easy")
    press(player, 1, 2)
    player.keys("Control-z", "Control-z", "Control-y")
    assert player.window.game.made == (1,)


def test_the_players_own_pictures_and_while_one_is_missing(player, play, tmp_path):
    def colour(button):
        canvas = player.window.canvas
        x, y = player.pixels(player.window.box(button))
        image = canvas.itemcget(canvas.find_overlapping(x, y, x, y)[-1], "image")
        return player.root.tk.call(image, "get", 20, 20)

    player.menu("Edit", "Preferences…")
    for name, rgb in ("lit", (0, 255, 0)), ("dark", (0, 0, 99)):
        Image.new("RGB", (8, 8), rgb).save(tmp_path / f"{name}.png")
        player.will_choose_file(tmp_path / f"{name}.png")
        player.wait_for_dialog().controls[f"{name.title()}…"].invoke()
    player.answer("Close")
    assert (colour(11), colour(12)) == ((0, 255, 0), (0, 0, 99))
    player.close()
    (tmp_path / "lit.png").rename(tmp_path / "away.png")
    player = play("lightsoff")
    assert "lit.png cannot be used: there is no such file" in player.answer("OK")
    assert colour(11) != (0, 255, 0)
    assert colour(12) == (0, 0, 99)
    player.close()
    (tmp_path / "away.png").rename(tmp_path / "lit.png")
    player = play("lightsoff")
    assert colour(11) == (0, 255, 0)
    press(player, *PERFECT)
    player.menu("Results", "Replay last game")
    player.keys("Home")
    assert (0, 255, 0) in {rgb for _, rgb in photograph(player).getcolors(10**6)}


def test_each_missing_picture_is_named(play, settings_file):
    settings_file.write_text("[lightsoff]\nlit_picture = sun.png\ndark_picture = moon.png")
    said = play("lightsoff").answer("OK")
    assert "sun.png cannot be used" in said
    assert "moon.png cannot be used" in said


def test_the_screen_shows_what_is_lit_and_the_steps(player):
    press(player, 16)
    picture, window = photograph(player), player.window
    bright = {b for b in range(1, 26) if sum(colour_in(player, picture, window.box(b))) > 600}
    assert bright == {13, 15, 16, 17, 21}
    fewest, steps = (photograph(player, Box(666, y, 88, 40)) for y in (80, 146))
    assert " ".join(lettering(fewest, art.GOLD)) == (
        "..###. .##... ##.... #####. ##..## ##..## .####."
    )
    assert " ".join(lettering(steps, art.GOLD)) == ".##. ###. .##. .##. .##. .##. ####"


@pytest.mark.parametrize("difficulty", ["Easy", "Normal"])
def test_an_attempt_that_start_threw_away_can_be_brought_back(player, difficulty):
    choose_difficulty(player, difficulty)
    press(player, 16, 18)
    player.click("Start")
    player.keys("Control-z")
    if difficulty == "Normal":
        assert player.reads_after("Number of steps :") == "0"
        player.menu("Edit", "Bring back the last game")
    assert player.reads_after("Number of steps :") == "2"


@pytest.mark.parametrize("presses", [PERFECT, [1] * 6])
def test_the_automatic_retry_and_the_next_level_cannot_be_taken_back(player, presses):
    choose_difficulty(player, "Hazard")
    press(player, *presses)
    skip(player)
    if presses is PERFECT:
        player.click("Next")
    assert not player.is_enabled("Edit", "Bring back the last game")


def test_the_title_says_when_the_star_is_lost_until_the_next_start(player):
    assert "With hints" not in player.text
    player.click(HELP)
    skip(player)
    assert "With hints" in player.text
    player.click("Start")
    assert "With hints" not in player.text


def test_a_held_key_spends_one_step(player):
    player.keys("Down")
    player.really("keydown", "space", "sleep", 0.9, "keyup", "space")
    assert player.window.game.moves == 1


def test_help_follows_the_worked_example_and_says_that_it_presses(player):
    for button in PERFECT[:2]:
        player.click(HELP)
        assert "Help makes this step for you" in player.text
        assert player.text.count("✓") == 1
        skip(player)
        assert player.window.game.made[-1] == button


def test_help_is_still_spent_after_reopening(player, play):
    player.keys("h", "x")
    player.close()
    player = play("lightsoff")
    assert "With hints" in player.text
    player.keys("h", "x")
    assert player.window.game.made == (16, 18)
    assert not player.is_enabled("Assist", "Hint")


class Clock:
    """Stands in for the one that animations go by."""

    now = 0

    def monotonic(self):
        return self.now


def test_quick_clicks_neither_dismiss_the_cross_nor_land_on_the_next_attempt(player, monkeypatch):
    monkeypatch.setattr("retrogames.ui.timers.time", clock := Clock())
    monkeypatch.setattr("retrogames.lightsoff.window._SETTLE_SECONDS", 60)
    choose_difficulty(player, "Hard")
    press(player, *[1] * 10)
    clock.now = 0.7
    press(player, 1, 2)
    player.keys("space")
    assert player.window.lights_shown() == art.CROSS
    clock.now = 0.9
    press(player, 1, 2, 3)
    assert (player.window.lights_shown(), player.window.game.moves) == (level(1), 0)
    assert player.is_enabled("Assist", "Hint")


def test_presses_count_again_soon_after_the_cross(player):
    choose_difficulty(player, "Hazard")
    press(player, *[1] * 6)
    player.wait_for_text("steps left: 6")
    player.idle(0.4)
    press(player, 16)
    assert player.window.game.made == (16,)


def test_a_menu_does_not_wait_for_the_cross(player):
    choose_difficulty(player, "Hazard")
    press(player, *[1] * 6)
    player.menu("Game", "Choose…")
    assert player.window.timers.progress("display") is None
    assert "Level 1 · Not solved yet" in player.text


def test_a_double_click_that_skips_a_display_presses_nothing(player):
    press(player, *PERFECT)
    x, y = player.pixels(player.window.box(13))
    for milliseconds in 1000, 1150:
        for event in "<Button-1>", "<ButtonRelease-1>":
            player.window.canvas.event_generate(event, x=x, y=y, time=milliseconds)
        player.settle()
    assert (player.window.game.puzzle.level, player.window.lights_shown()) == (1, set())
    assert "Share" in player.text


def test_a_note_shows_until_the_position_changes(player):
    player.window.note = "Copied."
    player.move((5, 5))
    assert "Copied." in player.text
    press(player, 1)
    assert "Copied." not in player.text
