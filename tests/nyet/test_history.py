"""Finished games in the statistics, and their replays."""

import pytest

from retrogames.core.results import Result, Results
from retrogames.nyet import saved
from retrogames.nyet.rules import PAIRINGS, Aid, Classic, pairing_named
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.saved import result_of
from retrogames.storage.store import Store
from tests.nyet.helpers import do, play_well
from tests.nyet.playing import game, lose, start
from tests.pixels import photograph


@pytest.mark.parametrize("pairing", PAIRINGS, ids=lambda pairing: pairing.name)
def test_a_race_goes_by_time_and_the_other_modes_by_points(pairing):
    played = play_well(pairing.rules(1, mode=pairing.mode), 8, wait=250)
    do(played, "H")
    played.advance(10**6)
    result = result_of(played)
    assert (result.mode, result.aids, result.moves) == (pairing.name, "hint", played.placed)
    assert (result.won, result.score) == (
        (False, None) if pairing.mode.is_race else (True, played.score)
    )
    assert Tape(result.log).played().milliseconds == round(1000 * result.seconds)


def test_a_game_is_kept_whole_across_a_restart_with_its_name_and_pieces_a_second(play):
    player = start(play, pairing_named("modern-marathon"))
    player.keys("Left", "c", "space")
    player.close()
    player = play("nyet")
    player.click("Resume")
    lose(player)
    player.wait_for_dialog().entry.insert(0, "Ada")
    player.answer("OK")
    (result,) = Results(Store()).latest("nyet", "modern-marathon", 9)
    assert (result.name, result.score, result.aids) == ("Ada", game(player).score, "")
    assert Tape(result.log).played().well == game(player).well
    player.menu("Results", "Statistics")
    assert "Modern, Marathon" in player.text
    assert player.reads_after("Pieces a second") == f"{result.moves / result.seconds:.2f}"
    player.click("Replay")
    player.keys("Home")
    first = photograph(player)
    assert player.reads_after("PIECES") == "0"
    player.keys("End", "Left")
    assert player.reads_after("PIECES") == str(result.moves - 1)
    assert photograph(player) != first
    player.keys("Escape")
    assert "Pieces a second" in player.text


def test_a_game_can_be_replayed_as_it_ends_and_played_again_with_a_mark(play):
    player = start(play, pairing_named("1988-dig"))
    lose(player)
    began, _ = Tape.of(game(player)).read()
    player.wait_for_text("Replay")
    player.click("Replay")
    player.click("Play this one again")
    assert (game(player).well, game(player).queue) == (began.well, began.queue)
    assert (game(player).aids_used, player.window.play.is_running) == ({Aid.REPEAT}, True)
    assert ("REPEAT" in player.text, "AIDED" in player.text) == (True, False)


def test_a_game_taken_up_from_a_position_is_replayed_from_there(play, app):
    text = "1 0 500 plain / T 0 5 0 0 no no / O / 1 0 0 0 0 0 0 /"
    saved.keep(app.store, Classic.from_position(text, 1))
    player = play("nyet")
    player.click("Resume")
    lose(player)
    player.answer("OK")
    player.keys("F4")
    assert player.reads_after("Best score") == str(game(player).score)
    player.click("Replay")
    player.keys("Home")
    assert player.reads_after("SCORE") == "500"


@pytest.mark.parametrize(
    ("log", "words"), [("1988-dig 1 plain 1 10 K", "cannot be replayed"), ("", "No moves")]
)
def test_a_damaged_or_missing_replay_is_refused(play, app, log, words):
    app.results.keep(Result("nyet", "1988-dig", 1, 1, log=log))
    player = play("nyet")
    player.keys("F4")
    player.click("Replay")
    assert words in player.answer("OK")
