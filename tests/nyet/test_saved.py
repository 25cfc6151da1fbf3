import subprocess
import sys
from json import dumps

import pytest

from retrogames.nyet import saved
from retrogames.nyet.controls import KEYS
from retrogames.nyet.rules import ORIGINAL, PAIRINGS, Aid, Classic, Modern, pairing_named
from retrogames.nyet.rules.tape import Tape
from retrogames.storage.settings import Settings
from retrogames.storage.store import Save, Store
from tests.nyet.helpers import do, picture, play_well, state

POSITION = "3 12 90 fair / Z 3 5 1 3 yes no / L S I / 1 2 0 0 1 1 0 / JJJOO..TTT ..JOO...T."


@pytest.fixture
def store():
    return Store()


def record(store, points, pairing=ORIGINAL, milliseconds=0):
    game = pairing.rules(0, pairing.rules.LEVELS[-1], pairing.mode)
    game.advance(milliseconds)
    game.score = points
    return saved.record(store, game)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *(
            (name, name)
            for name in ("100% = [a];#b", 'say "hi" \\', "Zoë Ångström", "李小龍", "👩‍🚀🎮")
        ),
        ("a\r\n[nyet]\nb\0", "a[nyet]b"),
        ("    ", ""),
        ("", ""),
        ("Anonymous", ""),
        ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmno"),
    ],
)
def test_a_name_comes_back_as_typed_less_control_characters(store, typed, kept):
    saved.rename(store, Classic(0), record(store, 100), saved.clean_name(typed))
    assert [score.name for score in saved.high_scores(Store()).values()] == [kept]


def test_the_table_keeps_the_best_twenty_and_an_equal_score_goes_below(store):
    keys = [record(store, points) for points in range(10, 230, 10)]
    assert not record(store, 30)
    equal = record(store, 220)
    table = Store().entries(saved.SCORES[ORIGINAL])
    assert len(table) == 20
    assert list(saved.high_scores(store))[:2] == [keys[-1], equal]


def test_a_new_default_key_gives_way_to_one_that_the_player_chose(settings):
    settings[KEYS[Modern].fields["hold"]] = ("A", "R")
    keys = KEYS[Modern].bindings(settings)
    assert (keys["hold"], keys["half_turn"], keys["restart"]) == (["A", "R"], [], [])


def test_two_copies_keep_each_others_scores():
    one, other = Store(), Store()
    first = record(one, 100)
    record(other, 200)
    saved.rename(one, Classic(0), first, "Ada")
    scores = saved.high_scores(Store()).values()
    assert [(score.points, score.name) for score in scores] == [(200, ""), (100, "Ada")]


def test_each_pairing_has_its_own_table_and_a_race_goes_to_the_quickest(store):
    for number, pairing in enumerate(PAIRINGS):
        record(store, 10 + number, pairing, 200)
        record(store, 50 + number, pairing, 300)
    for number, pairing in enumerate(PAIRINGS):
        points = [score.points - number for score in saved.high_scores(Store(), pairing).values()]
        assert points == ([10, 50] if pairing.mode.is_race else [50, 10])
    store[saved.LAST_PLAYED] = pairing_named("modern-dig")
    assert saved.progress(store, Settings()) == "Best time 0:00.20"


def test_each_pairing_keeps_its_own_unfinished_game_until_that_ends(store):
    games = [play_well(rules(7, 2, mode), 9, wait=333) for rules, mode in PAIRINGS]
    for game in games:
        saved.keep(store, game)
    store.save()
    assert state(saved.load(Store())) == state(games[-1])
    for game in games:
        loaded = saved.load(store, game.pairing)
        assert (state(loaded), Tape.of(loaded)) == (state(game), Tape.of(game))
        game.advance(10**6)
        saved.keep(store, game)
        assert saved.load(store) is None


@pytest.mark.parametrize("name", ["1988-dig", "modern-minutes"])
def test_a_finished_tape_is_not_resumed(store, name):
    pairing = pairing_named(name)
    game = pairing.rules(1, mode=pairing.mode)
    game.advance(10**6)
    store.keep("nyet", name, lambda: Save("", Tape.of(game)))
    assert saved.load(store, pairing) is None


def test_what_is_stored_does_not_follow_the_live_game(store):
    game = Classic(1)
    saved.keep(store, game)
    do(game, "X")
    do(saved.load(store), "X")
    assert saved.load(store).placed == 0


def test_a_game_taken_up_from_a_position_plays_on_and_is_stored_as_any_other(store):
    game = Classic.from_position(POSITION, 5)
    assert (game.rows, game.queue, game.counts["J"], game.next_change) == (12, ("L",), 2, 320)
    assert (picture(game.well), game.aids_used) == ("JJJOO..TTT ..JOO...T.", {Aid.FAIR})
    saved.keep(store, game)
    assert state(saved.load(store)) == state(game)
    game.advance(320)
    do(game, "X")
    assert (game.score, game.piece.kind) == (90 + 17, "L")
    saved.keep(store, game)
    store.save()
    assert state(saved.load(Store())) == state(game)


@pytest.mark.parametrize("well", ["JJJJJJJJJJ", "JJJ", "....Q.....", "JJJJJJJJJ. " * 20, ". " * 99])
def test_a_position_that_play_cannot_reach_is_refused(well):
    with pytest.raises(ValueError, match=r"cannot lead|wrong size|no such piece"):
        Classic.from_position(f"1 0 0 plain / T 0 5 0 0 no no / O / 1 0 0 0 0 0 0 / {well}", 0)


@pytest.mark.parametrize("value", [None, [], {"points": 5}, "12 1 0 2020-01-01 plain Ada"])
def test_a_damaged_score_costs_only_itself(store, value):
    record(store, 100)
    store.execute("INSERT INTO records VALUES ('nyet', 'scores.1988-marathon.a', ?)", dumps(value))
    store.save()
    assert [score.points for score in saved.high_scores(Store()).values()] == [100]


def test_the_launchers_line_loads_only_the_rules(importable):
    code = "import sys, retrogames.nyet.saved; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    parts = {name.split(".")[2] for name in loaded if name.startswith("retrogames.nyet.")}
    assert parts == {"rules", "saved"}
