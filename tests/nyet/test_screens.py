"""The rules, the modes and the computer, in the window and by its real pixels."""

import datetime

import pytest
from PIL import ImageStat

from retrogames import cli
from retrogames.nyet import art, coach, saved
from retrogames.nyet.computer import Speed
from retrogames.nyet.controls import KEYS, Play
from retrogames.nyet.panels import CARD, LEFT, PEEKED, Panels
from retrogames.nyet.rules import (
    DIG,
    INSTANT,
    MARATHON,
    ORIGINAL,
    PAIRINGS,
    RULE_SETS,
    Aid,
    Classic,
    Modern,
    Pairing,
    pairing_named,
)
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import cells_of
from retrogames.nyet.saved import AT_ONCE, Score
from retrogames.nyet.views import DEMO_SPEED
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.geometry import Box
from tests.nyet.helpers import deal_only, play_well, searched
from tests.nyet.playing import (
    blocks_seen,
    cells_seen,
    column,
    game,
    lose,
    outlined,
    skip_countdown,
    start,
)
from tests.pixels import lettering, photograph
from tests.screens import xdotool

MODERN = Pairing(Modern, MARATHON)


def freeze(player):
    """Stops the fall without hiding the well."""
    player.window.timers.stop_all()
    player.window.redraw()


def blocks_in(game):
    return game.well.blocks | dict.fromkeys(game.piece.cells, game.piece.kind)


@pytest.mark.parametrize("is_monochrome", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_block_is_on_the_screen_where_the_game_has_it(play, app, rules, is_monochrome):
    app.settings[saved.MONOCHROME] = is_monochrome
    player = start(play, Pairing(rules, DIG))
    player.keys(*["Left"] * 4, "space", *["Right"] * 4, "space", "space")
    freeze(player)
    assert blocks_seen(player, is_monochrome) == blocks_in(game(player))
    colours = [colour for _, colour in photograph(player).getcolors(9999)]
    assert all(r == g == b for r, g, b in colours) == is_monochrome


def test_no_block_looks_like_a_hole():
    for kind in art.BLOCK_COLOURS:
        face = art.paint_block(24, 24, kind, True).crop((3, 3, 20, 20)).convert("L")
        assert ImageStat.Stat(face).mean[0] > 25
    red, green, blue = art.paint_block(24, 24, "O", False).getpixel((12, 12))
    luminance = sum(
        s * (c / 255) ** 2.2 for s, c in ((0.2126, red), (0.7152, green), (0.0722, blue))
    )
    assert (luminance + 0.05) / 0.05 > 3  # its contrast with black


def test_the_score_and_the_next_piece_are_really_drawn(play, monkeypatch):
    deal_only(monkeypatch, "S")
    player = start(play)
    green = art.paint_block(24, 24, "S", False).getpixel((12, 12))
    assert green not in {colour for _, colour in photograph(player, PEEKED).getcolors()}
    player.keys("space", "m")
    freeze(player)
    assert green in {colour for _, colour in photograph(player, PEEKED).getcolors()}
    seen = lettering(photograph(player, Box(LEFT.x, 146, LEFT.width, 24)), art.COLOUR.value)
    assert seen == list(pixelfont.rows(str(game(player).score))[:7])


def test_the_choice_is_made_by_keys_too_and_is_remembered(play):
    player = play("nyet")
    player.keys("4", "r", "g", "g", "g", "2", "Down", "Down")
    player.close()
    player = play("nyet")
    player.click("Start")
    assert (game(player).pairing.name, game(player).level) == ("modern-dig", 12)
    player.menu("Game", "Choose…")
    player.click("1988")
    player.click("Start")
    assert (game(player).pairing.name, game(player).level) == ("1988-dig", 4)


@pytest.mark.parametrize("pairing", PAIRINGS[1:], ids=lambda pairing: pairing.name)
def test_every_pairing_is_played_by_mouse_and_comes_back_paused(play, pairing):
    player = start(play, pairing)
    player.move(column(player, 9))
    player.click(column(player, 0))
    assert min(column for _, column in game(player).last_landing.piece.cells) == 0
    player.click("Pause")
    before = blocks_in(game(player)), game(player).milliseconds, game(player).queue
    player.close()
    player = play("nyet")
    assert "PAUSED" in player.text
    assert not blocks_seen(player)
    assert (blocks_in(game(player)), game(player).milliseconds, game(player).queue) == before


def test_another_pairings_game_waits_where_the_level_is_chosen(play):
    player = start(play)
    player.keys("space", "F2", "r", "Return", "F2", "r")
    player.click("Resume")
    assert (game(player).pairing, game(player).placed) == (ORIGINAL, 1)
    assert player.window.play.is_running


def test_modern_keys_and_mouse(play, monkeypatch):
    deal_only(monkeypatch, "T")
    player = start(play, MODERN)
    player.really("key", "x", "Up", "Up", "z", "j", "k", "4", "Left")
    assert (game(player).piece[3:], game(player).placed) == ((3, 2), 0)
    player.click(column(player, 3), 3)
    player.wheel(column(player, 3), 2)
    assert game(player).piece.turns == 1
    for hold in ("key", "c"), ("key", "Shift_L"), "Hold", "Held piece":
        assert game(player).can_hold
        player.click(hold) if isinstance(hold, str) else player.really(*hold)
        assert not game(player).can_hold
        player.keys("space")


def test_each_set_of_rules_has_its_own_keys(play):
    player = start(play, MODERN)
    player.prefer("Modern…")
    slot = player.wait_for_dialog().slots[KEYS[Modern], "left", 0]
    slot.invoke()
    slot.focus_force()
    player.really("key", "q")
    player.answer("OK")
    player.close()
    assert [KEYS[rules].bindings(Settings())["left"][0] for rules in RULE_SETS] == ["J", "Q"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_down_really_held_stops_with_the_piece_that_it_locked(play, rules):
    player = start(play, Pairing(rules, MARATHON))
    try:
        player.really("keydown", "Down")
        player.wait(lambda: game(player).placed)
        locked = game(player).milliseconds
        player.idle(0.6)
    finally:
        xdotool("keyup", "Down")
    by_gravity = (game(player).milliseconds - locked + 100) * 1000 // rules(0).row_microseconds()
    assert locked < 4000
    assert game(player).piece.row - rules.PIECES["T"].row <= by_gravity


def test_modern_rules_show_the_shadow(play):
    player = start(play, MODERN)
    freeze(player)
    grey = tuple(bytes.fromhex(art.GREY[1:]))
    framed = {
        c for c, seen in cells_seen(player).items() if seen.getpixel((seen.width // 2, 3)) == grey
    }
    shadow = set(game(player).well.dropped(game(player).piece).cells)
    assert framed - set(game(player).piece.cells) == shadow


def finish(player):
    skip_countdown(player)
    player.idle(0.02)
    player.keys("Left")
    play_well(game(player), depth=3)
    player.keys("Left")


def test_a_finished_race_is_no_game_over_and_the_name_is_asked_once(play):
    player = play("nyet")
    player.window.rng.seed(1)
    player.keys("r", "g", "g", "g", "Return")
    finish(player)
    time = player.reads_after("TIME")
    assert player.reads_after("FINISHED") == time
    assert "A new record!" in player.text
    player.answer("OK")
    assert blocks_seen(player) == game(player).well.blocks  # nothing covers the well
    assert saved.best(Store(), game(player).pairing).milliseconds == game(player).milliseconds
    player.click("Share")
    assert player.root.clipboard_get() == f"Nyet, Modern, Dig: {time}, {game(player).placed} pieces"
    player.click("Next")
    finish(player)
    player.keys("F3")
    assert not player.window.dialog
    assert {"Modern, Dig", time} <= set(player.text.splitlines())
    assert player.text.count("Anonymous") == 2
    player.click("▶")
    assert "1988, Marathon" in player.text
    assert time not in player.text


def test_one_key_restarts_with_the_same_choice_and_the_game_can_be_brought_back(play, app):
    app.settings[saved.START_LEVELS[Modern]] = 3
    player = start(play, pairing_named("modern-rows"))
    first = game(player)
    player.keys("space", "r", "r")
    again = game(player)
    assert (again.pairing, again.level, again.placed) == (first.pairing, 3, 0)
    assert (again.seed != first.seed, player.window.play.count) == (True, 3)
    player.menu("Edit", "Bring back the last game")
    assert game(player) is first


def test_a_countdown_that_begins_again_sounds_its_first_number(play):
    player, heard = play("nyet"), []
    player.window._beep = heard.append
    player.burst("r", "g", "Return", "r")
    assert heard == [art.COUNT] * 2


def test_a_long_click_is_a_soft_drop_and_drops_no_further(play):
    player = start(play, MODERN)
    player.mouse("<Button-1>", column(player, 4))
    player.wait(lambda: game(player).score >= 3)
    player.mouse("<ButtonRelease-1>", column(player, 4))
    player.wait(lambda: not game(player).is_soft_dropping)
    assert game(player).placed == 0


def test_the_handling_is_set_in_preferences(play, monkeypatch):
    deal_only(monkeypatch, "O")
    player = start(play, MODERN)
    player.menu("Edit", "Preferences…")
    sliders = player.wait_for_dialog().controls
    for name, place in ("Repeat delay", 0), ("Repeat rate", 99), ("Soft drop", 99):
        sliders[name].set(place)
    player.answer("Close")
    player.click("Resume")
    seat = player.window.play.seats[0]
    assert (seat.delay, seat.rate) == (50, AT_ONCE)
    assert game(player).soft_drop == INSTANT


def test_five_pieces_to_come_and_the_pace_are_shown(play):
    player = start(play, MODERN)
    player.keys("space", "space", "space")
    freeze(player)
    shelf = CARD.centred(126, 0)._replace(y=45, height=244)
    for kind, box in zip(game(player).coming, shelf.split(1, 5), strict=True):
        colour = art.paint_block(24, 24, kind, False, True).getpixel((12, 12))
        assert colour in {colour for _, colour in photograph(player, box).getcolors()}
    seconds = max(1, game(player).milliseconds / 1000)
    assert player.reads_after("PIECES/S") == f"{3 / seconds:.2f}"


def test_a_race_that_is_lost_enters_no_table(play):
    player = start(play, pairing_named("1988-rows"))
    lose(player)
    player.keys("F3")
    assert "1988, 40 rows" in player.text
    assert "Anonymous" not in player.text


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hint_outlines_the_computers_choice_and_marks_the_score(play, rules):
    player = start(play, Pairing(rules, MARATHON))
    player.keys("space", "p")
    assert "AIDED" not in player.text
    player.menu("Assist", "Hint")
    choice = player.wait(lambda: player.window.play.hint.choice)
    freeze(player)
    assert choice == searched(game(player)).choice
    assert ("Hold first" in player.text) == choice.holds
    assert {cell for cell in outlined(player, None, rules is Modern) if cell[0] > 9} == set(
        cells_of(choice.place)
    )
    assert "AIDED" in player.text
    player.keys("space")
    assert not outlined(player, None, rules is Modern)
    lose(player)
    player.answer("OK")
    assert saved.best(Store(), game(player).pairing).aids == {Aid.HINT}
    player.keys("F3")
    assert "H" in player.text.splitlines()


def test_a_hint_asked_for_in_the_countdown_comes_as_that_ends(play):
    player = play("nyet")
    player.keys("r", "g", "Return", "F5")
    skip_countdown(player)
    assert game(player).aids_used == {Aid.HINT}
    player.wait(lambda: player.window.play.hint and player.window.play.hint.choice)


def test_the_replay_shows_each_mistake_with_its_reason_beside_a_better_move(play):
    player = start(play, pairing_named("1988-rows"))
    assert not player.is_enabled("Results", "Replay last game")
    lose(player)
    player.wait_for_text("Replay")
    player.click("Replay")
    player.wait_for_text("Worst mistakes: ")
    player.keys("Home")
    halves = Box(24, 44, 712, 358).split(2, gap=20)
    wells = [Panels(player.window, Classic(0), half._replace(width=180)) for half in halves]
    mistakes = list(coach.review(Moments(Tape.of(game(player)))))[-1]
    assert mistakes
    for mistake in mistakes:
        player.keys("n")
        assert {mistake.reason, "YOUR MOVE", "BETTER"} <= set(player.text.splitlines())
        places = mistake.turn.played.bits, mistake.better.place
        for well, place in zip(wells, places, strict=True):
            assert outlined(player, well.grid) == {cell for cell in cells_of(place) if cell[0] >= 0}
    player.keys("Escape")
    assert "GAME OVER" in player.text


def test_the_demo_plays_and_touches_no_score_or_saved_game(play, app):
    saved.keep(app.store, play_well(Classic(1), 3))
    app.settings[saved.CHOSEN], app.settings[DEMO_SPEED] = (
        pairing_named("modern-dig"),
        Speed.TOP,
    )
    app.store.save()
    tables = "saves", "records", "results"
    before = [Store().rows(f"SELECT * FROM {table} WHERE game = 'nyet'") for table in tables]
    options = cli._parse(["nyet", "--demo"])
    player = play("nyet", **options.window_options(options))
    demo = player.window.view
    player.wait(lambda: demo.play.game.placed)
    player.click("Pause")
    demo.play = Play(play_well(Modern(1, mode=DIG), 15), [Speed.TOP.value])  # a short one
    freeze(player)
    assert blocks_seen(player) == blocks_in(demo.play.game)
    player.click("Pause")
    player.wait(lambda: demo.play.game.is_over)
    player.click("Stop demo")
    assert "PAUSED" in player.text
    player.close()
    assert before == [Store().rows(f"SELECT * FROM {t} WHERE game = 'nyet'") for t in tables]


def test_the_demo_keeps_real_time_at_any_level_and_its_score_is_not_the_best(play, app):
    app.settings[saved.CHOSEN] = pairing_named("modern-minutes")
    app.settings[saved.START_LEVELS[Modern]] = 15
    player = play("nyet", demo=True)
    demo = player.window.view.play.game
    player.idle(1.5)
    assert demo.milliseconds > 700
    assert (demo.score > 0, player.reads_after("BEST")) == (True, "0")


def test_the_demo_has_a_choice_of_speed_and_rests_while_minimised(play):
    player = play("nyet")
    player.menu("Assist", "Demo")
    player.click("Slow")
    player.keys("plus", "plus")
    assert player.window.settings[DEMO_SPEED] is Speed.FAST
    demo = player.window.view.play.game
    player.wait(lambda: demo.placed)
    player.window.top.withdraw()
    player.idle(0.1)
    moment = demo.milliseconds
    player.idle(0.3)
    assert demo.milliseconds == moment
    player.window.top.deiconify()
    player.wait(lambda: demo.milliseconds > moment)


def test_a_right_to_left_name_is_turned_round_only_where_tk_does_not_do_it(play, app):
    name = "\u05d3\u05d5\u05d3\u05d9"
    score = Score(5, 1, 0, datetime.date(2026, 1, 1), frozenset(), name)
    app.store[saved.SCORES[ORIGINAL].entry("a")] = score
    player = play("nyet")
    player.keys("F3")
    assert (name[::-1] if app.screen.system == "x11" else name) in player.text
