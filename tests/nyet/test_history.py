"""Finished games in the statistics, and their replays."""

import pytest

from retrogames.core.results import Result, Results
from retrogames.nyet import saved
from retrogames.nyet.rules import PAIRINGS, pairing_named
from retrogames.nyet.rules.game import Aid
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.views import result_of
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
    assert Tape.read(result.log).played().milliseconds == round(1000 * result.seconds)


def test_a_game_is_kept_whole_across_a_restart_with_its_name_and_pieces_a_second(play):
    player = start(play, pairing_named("modern-marathon"))
    player.keys("Left", "c", "space")
    player.close()
    player = play("nyet")
    player.click("Resume")
    lose(player)
    player.wait_for_dialog().entry.insert(0, "Ada")
    player.answer("OK")
    (result,) = Results().latest("nyet", "modern-marathon", 9)
    assert (result.name, result.score, result.aids) == ("Ada", game(player).score, "")
    assert Tape.read(result.log).played().well == game(player).well
    player.menu("More", "Statistics")
    assert "Modern, Marathon" in player.text
    assert player.reads_after("Pieces a second") == f"{result.moves / result.seconds:.2f}"
    player.click("Replay")
    player.keys("Home")
    first = photograph(player)
    assert player.reads_after("PIECES") == "0"
    player.keys("End")
    assert player.reads_after("SCORE") == str(result.score)
    assert photograph(player) != first
    player.keys("Escape")
    assert "Pieces a second" in player.text


def test_a_game_can_be_replayed_as_it_ends_and_played_again_with_a_mark(play):
    player = start(play, pairing_named("1988-dig"))
    lose(player)
    tape = Tape.of(game(player))
    player.wait_for_text("Replay")
    player.click("Replay")
    player.click("Play this one again")
    assert (game(player).well, game(player).queue) == (tape.start().well, tape.start().queue)
    assert (game(player).aids_used, player.window.play.is_running) == ({Aid.REPEAT}, True)


def test_a_format_1_game_is_kept_but_says_why_it_has_no_replay(play, app):
    text = "1 0 500 plain / T 0 5 0 0 no no / O / 1 0 0 0 0 0 0 /"
    app.settings[saved.GAME] = saved.GAME.read(text)
    player = play("nyet")
    player.click("Resume")
    lose(player)
    player.answer("OK")
    assert not player.is_enabled("More", "Replay")
    player.menu("More", "Statistics")
    assert player.reads_after("Best score") == str(game(player).score)
    player.click("Replay")
    assert "kept no moves" in player.answer("OK")


def test_a_damaged_replay_is_refused(play):
    Results().keep(Result("nyet", "1988-dig", 1, 1, log="1988-dig 1 plain 1 10 K"))
    player = play("nyet")
    player.menu("More", "Statistics")
    player.click("Replay")
    assert "cannot be replayed" in player.answer("OK")
