"""Codes, daily puzzles, statistics and replays, as a player meets them in each window."""

import csv
import datetime

import pytest

from retrogames import catalog, lightsoff, pentominoes, puzzle15
from retrogames.core import sharing
from retrogames.core.results import Result, Results
from retrogames.core.sharing import daily
from retrogames.pentominoes.rules import Move, missing_pieces
from retrogames.puzzle15 import saved, sliding
from retrogames.puzzle15 import sharing as puzzle15_sharing
from retrogames.puzzle15.rules import Deal
from retrogames.storage import paths
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store
from tests import inspection
from tests.pixels import photograph
from tests.player import Player

NAMES = [game.name for game in sharing.sharers(catalog.games())]
MONDAY = datetime.date(2027, 3, 22)
NEAR = Deal(sliding.after(sliding.GOAL, [15, 11, 7]))


@pytest.fixture(autouse=True)
def today(monkeypatch):
    days = [MONDAY]
    monkeypatch.setattr(daily, "today", lambda: days[-1])
    monkeypatch.setattr("retrogames.ui.extras._CELEBRATION_SECONDS", 0.05)
    return days


@pytest.fixture(params=NAMES)
def player(request, play):
    """With an ordinary game begun."""
    player = play(request.param)
    if request.param == "pentominoes":
        player.click("5x5")
    advance(player, 1)
    return player


def advance(player, count=None):
    """The moves themselves are tested with each game."""
    game = player.window.game
    if player.window.KEY == "lightsoff":
        moves = lightsoff.solve(game.state)
    elif player.window.KEY == "puzzle15":
        moves = (
            puzzle15.route(game.state, size=game.puzzle.size)
            if count is None
            else [game.state[game.state.index(0) ^ 1]]
        )
    else:
        pieces = missing_pieces(game.state.board, next(pentominoes.solutions(game.state.board)))
        moves = [Move(put=(piece,)) for piece in pieces]
    for move in moves[:count]:
        player.window.play(move)
    player.settle()


def newest(app, errors):
    return Player(app.windows[-1], errors)


def test_a_code_is_copied_and_opens_its_own_game_from_any_window(player, play, app, errors):
    start, key = player.window.rules.start(player.window.game.puzzle), player.window.KEY
    player.menu("More", "Copy code")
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
    player.menu("More", "Copy code")
    code = player.root.clipboard_get()
    player.copy(code[:-1] + "AB"[code[-1] == "A"])
    player.keys("Control-v")
    assert "wrong or missing" in player.answer("OK")
    assert player.window.game.state == before


def test_the_code_of_an_impossible_deal_opens_without_a_word(play):
    texts = []
    for tiles in NEAR.tiles, sliding.swap_last_two(NEAR.tiles):
        player = play("puzzle15")
        player.copy(sharing.code_of(puzzle15_sharing, Deal(tiles)))
        player.keys("Control-v")
        assert (player.window.game.state, player.window.dialog) == (tiles, None)
        texts.append(player.text)
    assert texts[0] == texts[1]


def test_a_daily_resumes_spares_the_ordinary_game_and_ends_in_a_line(player, play):
    name, ordinary = player.window.KEY, player.window.game.state
    player.menu("More", "Today's puzzle")
    assert player.window.top.title().endswith("2027-03-22")
    advance(player, 1)
    begun = player.window.game.state
    player.close()
    player = play(name)
    assert player.window.game.state == ordinary
    player.keys("Control-d")
    assert player.window.game.state == begun
    advance(player)
    assert "Your streak: 1 day" in player.answer("Copy this line")
    line = player.root.clipboard_get()
    assert f"{player.window.TITLE} · 2027-03-22" in line
    assert line.endswith("no aids")
    assert ("(par " in line) == (name != "pentominoes")
    player.menu("More", "Back to my game")
    assert player.window.game.state == ordinary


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
        player.keys("Control-d")
        advance(player, 1)
        for _ in range(route + 1):
            player.window.play(player.window.game.made[0])
        advance(player)
        if tries == 1:
            first = player.window.game.moves
        assert player.window.game.moves <= first
        player.close()
        assert Settings()[saved.FEWEST_MOVES] == first
    assert [bool(result.aids) for result in Results(Store()).every("puzzle15")] == [False, True]


def test_the_launcher_follows_today_past_midnight_and_opens_past_days(play, app, errors, today):
    launcher = play()
    assert "Streak: 0 days" in launcher.text
    launcher.click("Today's LightsOff")
    advance(newest(app, errors))
    launcher.wait_for_text("LightsOff\n✓ Solved")
    assert "Streak: 1 day" in launcher.text
    today.append(MONDAY + datetime.timedelta(2))
    launcher.wait_for_text("Streak: 0 days")
    assert "Solved" not in launcher.text
    app.windows[-1].close()
    launcher.click("Past days")
    assert "2027-03-25" not in [zone.name for zone in launcher.window.scene.zones]
    launcher.click("2027-03-23")
    launcher.click("LightsOff")
    assert app.windows[-1].game.day == MONDAY + datetime.timedelta(1)
    advance(newest(app, errors))
    launcher.wait_for_text("22\n★\n·\n·\n23\n✓")
    launcher.click("Back")
    assert "Streak: 0 days" in launcher.text


def test_a_finished_game_is_kept_once_and_can_be_watched_and_played_again(player):
    window = player.window
    player.keys("Control-d")
    start = window.game.state
    advance(player)
    steps = window.game.moves
    player.answer("Cancel")
    player.menu("More", "Statistics")
    assert player.reads_after("Games") == "1"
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
    player.click("Play this one again")
    assert (window.game.state, window.game.counts, window.view) == (start, False, window)


def test_a_replay_marks_the_moves_that_led_away_and_needs_no_times(play, settings_file):
    numbers = " ".join(map(str, NEAR.tiles))
    settings_file.write_text(f"[puzzle15]\ngame = {numbers} / 9 no / 3 3")
    player = play("puzzle15")
    advance(player)
    player.wait(lambda: Results(Store()).every("puzzle15")[0].par == 3)
    player.keys("F4")
    assert player.reads_after("Moves over par") == "2.0"
    player.keys("Return", "Home")
    player.wait_for_text("led away, marked below: 1")
    player.keys("Right")
    assert "This move led away" in player.text
    player.keys("space")
    player.wait_for_text("5/5")


def test_statistics_by_mode_exported_and_cleared(play, tmp_path):
    results = Results(Store())
    for seconds in 50, 10, 20, 30, 90:
        results.keep(Result("puzzle15", "4x4", seconds, 100))
    results.keep(Result("puzzle15", "4x4", 1, 5, aids="solve"))
    results.keep(Result("puzzle15", "3x3", 7, 20))
    player = play("puzzle15")
    player.menu("More", "Statistics")
    assert player.reads_after("Best time") == "0:07.0"
    player.click("▶")
    figures = "Games", "Best time", "Average of 5", "Average of 12", "Moves a second"
    assert [*map(player.reads_after, figures)] == ["6", "0:10.0", "0:33.3", "-", "2.50"]
    assert player.text.count("aided") == 1
    player.click("Game 2")
    assert "cannot be replayed" in player.answer("OK")
    player.will_choose_file(tmp_path / "mine.csv")
    player.click("Export")
    player.answer("OK")
    with (tmp_path / "mine.csv").open(encoding="utf-8-sig") as file:
        assert [row["moves"] for row in csv.DictReader(file)][-2:] == ["5", "20"]
    for answer, left in ("Cancel", "6"), ("Delete them", "0"):
        player.click("Clear")
        player.answer(answer)
        assert player.reads_after("Games") == left


def test_play_goes_on_without_the_results_file(play, app):
    paths.results_file().mkdir(parents=True)
    player = play("lightsoff")
    advance(player)
    (notice,) = player.wait(app.notices.values)
    assert "Finished games cannot be kept" in notice.label.cget("text")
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
    player.menu("More", "Statistics")
    for view, keys in ("Statistics", ()), ("Replay", ("Return", "End")):
        player.keys(*keys)
        player.settle()
        assert type(window.view).__name__ == view
        assert not [fault for check in checks for fault in check(player)]
        assert ("Back" in player.text) != is_stretched
