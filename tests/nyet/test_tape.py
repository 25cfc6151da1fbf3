from pathlib import Path

import pytest

from retrogames.nyet.rules import PAIRINGS, Aid, Classic, Modern
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import Chance
from tests.nyet.helpers import do, picture, state, stumble


def test_the_generator_is_splitmix64_and_the_deals_never_change():
    chance = Chance(1234567)
    assert [chance.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]
    assert "".join(chance.kind(is_fair=False) for _ in range(14)) == "SSIZOLIITZOSZZ"
    assert "".join(chance.kind(is_fair=True) for _ in range(14)) == "TZLJSOIZJILTOS"
    assert [line.index(".") for line in chance.rubble(6).lines] == [5, 2, 7, 8, 1, 4]


@pytest.mark.parametrize(
    ("text", "score", "well"),
    [
        (
            "1988-marathon 3 fair 7 9000 100LLLAX900RRR50DPX5FSHX",
            78,
            "..LIIII... ..L..SSTTT ..LLSS..T.",
        ),
        (
            "modern-rows 12 plain 7 1500 100LLLAX50KRRRC10D5EX",
            66,
            "LL.....S.. .L.....SS. .L.IIII.S.",
        ),
    ],
)
def test_a_stored_game_always_plays_out_the_same(text, score, well):
    game = Tape(text).played()
    assert (game.score, picture(game.well)) == (score, well)
    assert Tape.of(game) == text


@pytest.mark.parametrize("pairing", PAIRINGS, ids=lambda pairing: pairing.name)
def test_every_moment_of_a_game_replays_exactly(pairing):
    game, moments = pairing.rules(5, 8, pairing.mode, frozenset([Aid.FAIR])), {}
    for step, _ in enumerate(stumble(game, pairing.name)):
        moments[game.milliseconds] = state(game.copy())
        if step % 37 == 0 or game.is_over:
            assert state(Tape.of(game).played()) == state(game)
    tape = Tape.of(game)
    replay = Moments(tape)
    assert state(replay.after(0)) == state(tape.read()[0])
    last_steps = {moment: step for step, moment in enumerate(replay.times, start=1)}
    for moment in reversed(moments):
        before = max((step for at, step in last_steps.items() if at <= moment), default=0)
        shown = replay.after(before)
        assert shown.next_change > moment or shown.is_over  # so it misses nothing
        shown.advance(moment - shown.milliseconds)
        assert state(shown) == moments[moment]


def test_games_stored_by_release_1_1_end_as_they_did():
    """Each line was played, and its outcome noted, by that release. Some empty the well."""
    lines = Path(__file__).with_name("tapes-1.1.tsv").read_text(encoding="utf-8").splitlines()
    for score, rows, well, text in (line.split("\t") for line in lines):
        game = Tape(text).played()
        assert (game.score, game.rows, picture(game.well)) == (int(score), int(rows), well)
        assert Tape.of(game) == text
    bonuses = [Tape("2 " + line.split("\t")[3]).played().score for line in lines[-2:]]
    assert all(new > int(old.split()[0]) for new, old in zip(bonuses, lines[-2:], strict=True))


def test_a_repeated_deal_is_marked_and_stays_the_same_deal():
    game, again = Classic(4), Classic(4, aids=frozenset([Aid.REPEAT]))
    again.use_aids(frozenset([Aid.FAIR, Aid.SHADOW]))
    for each in game, again:
        each.advance(10**6)
    assert (again.well, again.aids_used) == (game.well, {Aid.REPEAT, Aid.SHADOW})


def test_a_move_that_does_nothing_is_not_kept():
    game = Modern(9)
    game.advance(120)
    do(game, "KK")
    game.advance(5)
    do(game, "LL")
    assert Tape.of(game) == "2 modern-marathon 1 plain 9 125 120K5LL"
    assert Tape.of(Tape.of(Classic(0)).played()) == Tape.of(Classic(0))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1989-marathon 1 plain 1 0",
        "1988-marathon 11 plain 1 0",
        "modern-dig 0 plain 1 0",
        "1988-marathon 1 magic 1 0",
        f"1988-marathon 1 plain {2**32} 0",
        "1988-marathon 1 plain 1 10 5L5",
        "1988-marathon 1 plain 1 10 5Q",
        "1988-marathon 1 plain 1 10 K",
        "1988-marathon 1 plain 1 10 x",
        "modern-marathon 1 plain 1 10 N",
        "3 modern-marathon 1 plain 1 10",
        "2 modern-versus 8 plain 1 10",
        "2 modern-versus 1 plain 1 10 N",
        "1988-marathon 1 plain 1 10 11L",
        "1988-marathon 1 plain 1 999999999 999999999L",
    ],
)
def test_what_play_cannot_have_made_is_refused(text):
    with pytest.raises(ValueError, match=r"not a|out of range|cannot be made|ends before"):
        Tape(text).played()
