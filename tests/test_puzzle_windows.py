"""What all the puzzle games share, as a player meets it in each window."""

import datetime
import signal
import subprocess

import pytest

from retrogames import catalog
from retrogames.core import daily
from retrogames.core.results import Results
from retrogames.core.rules import Aid
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import FEWEST_MOVES, RULES, Deal
from retrogames.storage import paths
from retrogames.storage.store import Store
from tests import inspection
from tests.pixels import photograph
from tests.player import Player
from tests.screens import until
from tests.storage.test_results import held
from tests.test_cli import PROGRAM, press
from tests.windows import advance

NAMES = [game.name for game in catalog.games() if game.has_puzzles]
MONDAY = datetime.date(2027, 3, 22)
NEAR = Deal(rules.after(rules.GOAL, [15, 11, 7]))


@pytest.fixture(autouse=True)
def today(monkeypatch):
    days = [MONDAY]
    monkeypatch.setattr(daily, "today", lambda: days[-1])
    return days


@pytest.fixture(params=NAMES)
def player(request, play):
    """With an ordinary game begun."""
    player = play(request.param)
    if request.param == "pentominoes":
        player.click("5x5")
    advance(player, 1)
    return player


def newest(app, errors):
    return Player(app.windows[-1], errors)


@pytest.mark.parametrize("name", ["lightsoff", "nyet", "pentominoes", "puzzle15"])
def test_every_game_has_the_same_five_menus_and_no_key_twice(play, name):
    window = play(name).window
    assert [menu.label for menu in window.menus] == ["Game", "Edit", "Assist", "Results", "Help"]
    items = [entry for menu in window.menus for entry in menu.entries if entry]
    assert len(items) == len({item.place for item in items}) <= 28
    keys = [key for command in window.all_commands for key in command.keys]
    assert sorted(keys) == sorted(set(keys))


def test_a_game_comes_back_as_it_was_left_in_every_mode(player, play):
    """So no game can supply a writer that its reader does not match."""
    window = player.window
    ordinary = window.game.snapshot()
    window.session.open_shared(daily.puzzle_of(window.GAME, MONDAY + datetime.timedelta(2)))
    advance(player, 1)
    shared = window.game.snapshot()
    player.keys("Control-d")
    advance(player, 1)
    todays = window.game.snapshot()
    player.close()
    player = play(window.KEY)
    for left, key in (shared, "Control-d"), (todays, "Control-b"), (ordinary, "F1"):
        game = player.window.game
        assert (game.puzzle, game.aids, game.made) == (left.puzzle, left.aids, (left.log[0].move,))
        player.keys(key)


def test_a_daily_ends_in_a_line_that_opens_it_with_the_score_to_beat(
    player, play, app, tmp_path, monkeypatch
):
    window = player.window
    player.menu("Game", "Today's puzzle")
    assert window.top.title().endswith("2027-03-22")
    advance(player)
    player.wait_for_text("★★ At par")
    assert "Streak: 1 day" in player.text.replace("\n", " ")
    player.click("Share")
    line, moves = player.root.clipboard_get(), window.game.rules.counted(window.game.moves)
    assert line.startswith(f"{window.TITLE} 2027-03-22 ★★ At par · {moves} · 0:")
    app.close_all()
    for file in paths.results_file().parent.glob("*.sqlite"):  # now it is the friend's
        file.unlink()
    friend = play(window.KEY)
    friend.copy(line.replace(" · 0:", " · 9:"))
    friend.keys("Control-v")
    assert (friend.window.game.day, friend.window.game.counts) == (MONDAY, True)
    assert f"To beat: {moves} in 9:" in friend.text
    advance(friend)
    assert "You win" in friend.text.replace("\n", " ")


def test_next_leads_through_the_days_puzzles_and_then_back(play, app, errors):
    player = play("lightsoff")
    player.keys("Control-d")
    for name in NAMES:
        assert (player.window.KEY, player.window.game.day) == (name, MONDAY)
        advance(player)
        player.click("Next")
        player = newest(app, errors)
    assert [window.game.day for window in app.windows] == [None] * len(NAMES)


@pytest.mark.parametrize("player", ["lightsoff", "pentominoes", "puzzle15"], indirect=True)
def test_the_answer_to_a_daily_is_shown_only_after_a_question_and_earns_nothing(player):
    window = player.window
    player.keys("Control-d", "s")
    dialog = player.wait_for_dialog()
    assert "no mark" in dialog.text
    dialog.present()
    player.settle()
    dialog.top.event_generate("<Return>")
    player.wait(lambda: not window.dialog)
    assert not window.game.log
    player.keys("s")
    player.answer("Show the answer")
    player.wait(lambda: Aid.SOLVE in window.game.aids)
    if window.KEY == "lightsoff":
        advance(player)
    player.wait(lambda: window.game.is_won)
    assert "Answer shown" in player.text.replace("\n", " ")
    assert (window.session.tries_on(MONDAY).mark, daily.streaks(Store(), NAMES)) == (0, (0, 0))


def test_a_daily_that_hints_alone_have_solved_says_why_it_has_no_mark(play):
    player = play("lightsoff")
    player.keys("Control-d")
    for _ in range(player.window.game.par):
        player.menu("Assist", "Hint")
    assert "Only hints: no mark" in player.text


def test_a_game_with_hints_can_be_paused_too(play):
    player = play("puzzle15")
    advance(player, 1)
    player.window.session.look(Aid.HINT)
    for is_paused in True, False:
        player.keys("space")
        assert ("PAUSED" in player.text, player.window.game.clock.is_running) == (
            is_paused,
            not is_paused,
        )


def test_the_lamp_is_a_hint_on_a_daily_puzzle(play):
    player = play("pentominoes")
    player.keys("Control-d", "l")
    advance(player, 1)
    player.wait_for_text("can be finished")
    advance(player)
    assert player.window.session.tries_on(MONDAY).mark is daily.Mark.HINTED


def test_a_second_try_and_a_friends_code_are_called_what_they_are(player):
    player.keys("Control-d")
    advance(player, 1)
    player.keys("Control-r")
    assert "Second try" in player.text
    player.keys("Control-k", "Control-v")
    assert "Shared puzzle" in player.text
    assert "aided" not in player.text


def test_a_solved_card_opens_its_result(play, app, errors):
    launcher = play()
    for is_solved in False, True:
        launcher.click("Today's Pentominoes")
        player = newest(app, errors)
        if not is_solved:
            advance(player)
        assert {"Perfect!", "Replay"} <= set(player.text.split("\n"))
        player.close()
    assert len(Results(Store()).every("pentominoes")) == 1


def test_a_replay_shows_a_better_move_and_plays_on_from_there(play):
    player = play("lightsoff")
    for button in 16, 1, 1:
        player.window.play(button)
    advance(player)
    player.click("Replay")
    player.wait_for_text("1 mistake: show it")
    player.keys("Home")
    player.click("Next mark")
    assert ("2/8" in player.text, "green was better" in player.text) == (True, True)
    colours = {colour for _, colour in photograph(player).getcolors(10**6)}
    assert {(0x3D, 0xFF, 0x7A), (0xFF, 0x55, 0x55)} <= colours
    player.click("Play on from here")
    assert (player.window.game.made, player.window.is_playing) == ((16,), True)


def test_a_result_that_met_a_locked_file_is_tried_again_by_itself(play, app, monkeypatch):
    monkeypatch.setattr("retrogames.ui.app._RETRY_SECONDS", 0.05)
    player = play("lightsoff")
    app.store.save()
    app.store.file.be_patient(0)
    with held(paths.results_file()):
        advance(player)
        player.wait(lambda: app.timers.is_running("save again"))
    player.wait(lambda: Results(Store()).every("lightsoff"))


@pytest.mark.linux
def test_sigterm_waits_for_a_locked_file_and_loses_nothing(display, importable):
    Results(Store()).clear("lightsoff")
    with subprocess.Popen([*PROGRAM, "lightsoff"]) as process:
        press("^LightsOff$", "w")
        until(lambda: Store().saved("lightsoff", "warm_up"))
        with held(paths.results_file()):
            press("^LightsOff$", "space", "space")
            press("^Settings$", "Return")  # the notice, which shows that the win has met the lock
            process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0
    assert [result.mode for result in Results(Store()).every("lightsoff")] == ["warm-ups"]


def test_a_code_is_copied_and_opens_its_own_game_from_any_window(player, play, app, errors):
    start, key = player.window.game.rules.start(player.window.game.puzzle), player.window.KEY
    player.menu("Edit", "Copy code")
    message = f"Try this: {player.root.clipboard_get().lower()}, it is fun"
    for name in ["launcher", "nyet", *NAMES]:
        app.close_all()
        other = play(name)
        other.copy(message)
        other.keys("Control-v")
        opened = other.wait(lambda: next((w for w in app.windows if key == w.KEY), None))
        assert (opened.game.state, opened.game.moves) == (start, 0)
        assert not opened.game.counts


def test_a_mistyped_code_leaves_the_game_untouched(player):
    before = player.window.game.state
    player.menu("Edit", "Copy code")
    code = player.root.clipboard_get()
    player.copy(code[:-1] + "AB"[code[-1] == "A"])
    player.keys("Control-v")
    assert "wrong or missing" in player.answer("OK")
    assert player.window.game.state == before


def test_the_code_of_an_impossible_deal_opens_without_a_word(play):
    texts = []
    for tiles in NEAR.tiles, rules.swap_last_two(NEAR.tiles):
        player = play("puzzle15")
        player.copy(RULES.code(Deal(tiles)))
        player.keys("Control-v")
        assert (player.window.game.state, player.window.dialog) == (tiles, None)
        texts.append(player.text)
    assert texts[0] == texts[1]


def test_a_new_game_from_a_daily_can_be_undone_to_the_ordinary_one(play):
    player = play("puzzle15")
    advance(player, 1)
    ordinary = player.window.game.state
    player.keys("Control-d", "F2", "Control-z")
    assert player.window.game.state == ordinary


def test_a_first_try_at_a_daily_sets_a_record_and_a_second_does_not(play, today):
    today.append(MONDAY + datetime.timedelta(4))
    for tries, route in enumerate([2, 0], start=1):
        player = play("puzzle15")
        player.keys("Control-d", "Control-r")
        advance(player, 1)
        for _ in range(route + 1):
            player.window.play(player.window.game.made[0])
        advance(player)
        if tries == 1:
            first = player.window.game.moves
        assert player.window.game.moves <= first
        player.close()
        assert Store()[FEWEST_MOVES.entry("4x4")] == first
    assert [result.aids for result in Results(Store()).every("puzzle15")] == ["", "restart"]


def test_the_launcher_follows_today_past_midnight_and_opens_past_days(play, app, errors, today):
    launcher = play()
    assert "Streak" not in launcher.text
    launcher.click("Today's LightsOff")
    advance(newest(app, errors))
    launcher.wait_for_text("LightsOff\n★★ At par\n4 steps, 0:")
    assert "Streak 1, best 1" in launcher.text
    today.append(MONDAY + datetime.timedelta(2))
    launcher.wait_for_text("Streak 0, best 1")
    assert "At par" not in launcher.text
    app.windows[-1].close()
    launcher.click("Past days")
    assert "2027-03-25" not in [zone.name for zone in launcher.window.scene.zones]
    launcher.click("2027-03-23")
    launcher.click("LightsOff")
    assert app.windows[-1].game.day == MONDAY + datetime.timedelta(1)
    advance(newest(app, errors))
    launcher.wait_for_text("22\n★\n★\n·\n·\n23\n★\n★")
    launcher.click("Back")
    assert "Streak 0, best 1" in launcher.text


def test_a_finished_game_is_kept_once_and_can_be_watched_and_played_again(player):
    window = player.window
    player.keys("Control-d")
    start = window.game.state
    advance(player)
    steps = window.game.moves
    assert len(Results(Store()).every(window.KEY)) == 1
    player.click("Replay")
    player.wait_for_text(f"{steps}/{steps}")
    board = window.view.track._replace(y=44, height=300)
    end = photograph(player, board)
    player.drag(window.view.track.centre, (0, 0))
    assert f"0/{steps}" in player.text
    assert photograph(player, board) != end
    player.click("▶")
    player.keys("Right", "Left")
    assert f"1/{steps}" in player.text
    player.keys("Home")
    player.click("Play this one again")
    assert (window.game.state, window.game.counts, window.view) == (start, False, window)


def test_a_replay_that_is_opened_during_another_runs(player):
    advance(player)
    player.menu("Results", "Replay last game")
    player.burst("Home", "space", "F7")
    assert player.window.view.is_running


def test_a_game_whose_moves_are_damaged_says_so(player):
    advance(player)
    results = player.window.app.results
    results.keep(results.last(player.window.KEY)._replace(log="0 plain nonsense"))
    player.menu("Results", "Replay last game")
    assert "cannot be replayed" in player.answer("OK")


def test_play_goes_on_without_the_results_file(play, app):
    paths.results_file().mkdir(parents=True)
    player = play("lightsoff")
    advance(player)
    (notice,) = player.wait(app.notices.values)
    assert "cannot be saved" in notice.label.cget("text")
    notice.close()
    player.click("Next")
    player.wait_for_text("Game 2")


@pytest.mark.parametrize("is_stretched", [False, True])
def test_statistics_and_replays_are_marked_fit_and_can_be_read(request, player, is_stretched):
    window, name = player.window, player.window.KEY
    advance(player)
    results = window.app.results
    (result,) = results.latest(name, *results.modes(name), 1)
    for number in range(13):
        aids = "hint" if number == 11 else ""
        results.keep(result._replace(seconds=61.5 + number**2, aids=aids, par=3))
    checks = [inspection.misfits, inspection.faint]
    if is_stretched:
        request.getfixturevalue("stretched")
        checks = [inspection.misfits]
    window.top.geometry("{}x{}".format(*window.SIZE))
    player.wait(lambda: window.scene.scale == 1)
    player.menu("Results", "Statistics")
    for view, keys in ("ModePage", ()), ("PuzzleReplay", ("Return", "End")):
        player.keys(*keys)
        player.settle()
        assert type(window.view).__name__ == view
        assert not [fault for check in checks for fault in check(player)]
        assert ("Back" in player.text) != is_stretched


def test_a_replay_runs_on_at_another_speed_and_stops_when_it_is_left(play):
    player = play("lightsoff")
    advance(player)
    result = player.window.app.results.last("lightsoff")
    log = " ".join(f"{3000 * at}::1" for at in range(100))
    player.window.app.results.keep(result._replace(log=f"300000 plain {log}"))
    player.menu("Results", "Replay last game")
    replay = player.window.view
    player.keys("s", "s", "s")
    assert "8x" in player.text
    player.wait(lambda: replay.step >= 2)
    player.keys("F4")
    player.wait(lambda: not replay.is_running)
    assert replay.step < 100
