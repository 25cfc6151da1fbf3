import pytest

from retrogames.nyet import saved
from retrogames.nyet.rules import ORIGINAL, PAIRINGS, pairing_named
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import Aid
from retrogames.nyet.rules.tape import Tape
from retrogames.storage.settings import Settings
from tests.nyet.helpers import do, picture, play_well, state, stumble

POSITION = "3 12 90 fair / Z 3 5 1 3 yes no / L S I / 1 2 0 0 1 1 0 / JJJOO..TTT ..JOO...T."


def record(settings, points, pairing=ORIGINAL, milliseconds=0):
    game = pairing.rules(0, pairing.rules.LEVELS[-1], pairing.mode)
    game.advance(milliseconds)
    game.score = points
    return saved.record(settings, game)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *(
            (name, name)
            for name in ("100% = [a];#b", 'say "hi" \\', "Zoë Ångström", "李小龍", "👩‍🚀🎮")
        ),
        ("a\r\n[nyet]\nb\0", "a[nyet]b"),
        ("    ", "Anonymous"),
        ("", "Anonymous"),
        ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmno"),
    ],
)
def test_a_name_comes_back_as_typed_less_control_characters(settings, typed, kept):
    saved.rename(settings, ORIGINAL, record(settings, 100), typed)
    assert [score.name for score in saved.high_scores(Settings()).values()] == [kept]


def test_the_table_keeps_the_best_twenty_and_an_equal_score_goes_below(settings):
    keys = [record(settings, points) for points in range(10, 230, 10)]
    assert record(settings, 30) is None
    equal = record(settings, 220)
    table = Settings().entries(saved.SCORES[ORIGINAL])
    assert len(table) == 20
    assert list(saved.high_scores(settings))[:2] == [keys[-1], equal]


def test_two_copies_keep_each_others_scores():
    one, other = Settings(), Settings()
    first = record(one, 100)
    record(other, 200)
    saved.rename(one, ORIGINAL, first, "Ada")
    scores = saved.high_scores(Settings()).values()
    assert [(score.points, score.name) for score in scores] == [(200, "Anonymous"), (100, "Ada")]


def test_each_pairing_has_its_own_table_and_a_race_goes_to_the_quickest(settings):
    for number, pairing in enumerate(PAIRINGS):
        record(settings, 10 + number, pairing, 200)
        record(settings, 50 + number, pairing, 300)
    for number, pairing in enumerate(PAIRINGS):
        points = [
            score.points - number for score in saved.high_scores(Settings(), pairing).values()
        ]
        assert points == ([10, 50] if pairing.mode.is_race else [50, 10])
    settings[saved.LAST_PLAYED] = pairing_named("modern-dig")
    assert saved.progress(settings) == "Best time 0:00.20"


def test_every_moment_of_a_marathon_can_be_kept_as_a_position():
    game = Classic(3, 2, aids=frozenset(Aid))
    for _ in stumble(game, 3):
        if not game.is_over:
            position = saved.GAME.read(saved.GAME.write(game.position))
            assert Classic.from_position(position, 0).position == game.position


def test_each_pairing_keeps_its_own_unfinished_game_until_that_ends(settings):
    games = [play_well(rules(7, 2, mode), 9, wait=333) for rules, mode in PAIRINGS]
    for game in games:
        saved.store(settings, game)
    settings.save()
    assert state(saved.load(Settings())) == state(games[-1])
    for game in games:
        loaded = saved.load(settings, game.pairing)
        assert (state(loaded), Tape.of(loaded)) == (state(game), Tape.of(game))
        game.advance(10**6)
        saved.store(settings, game)
        assert saved.load(settings) is None


@pytest.mark.parametrize("name", ["1988-dig", "modern-minutes"])
def test_a_finished_tape_is_not_resumed(settings, name):
    pairing = pairing_named(name)
    game = pairing.rules(1, mode=pairing.mode)
    game.advance(10**6)
    settings[saved.TAPES[pairing]] = Tape.of(game)
    assert saved.load(settings, pairing) is None


def test_what_is_stored_does_not_follow_the_live_game(settings):
    game = Classic(1)
    saved.store(settings, game)
    do(game, "X")
    do(saved.load(settings), "X")
    assert saved.load(settings).placed == 0


def test_a_format_1_game_plays_on_without_a_log_and_outlasts_other_games(settings_file):
    settings_file.write_text(f"[nyet]\ngame = {POSITION}\n", encoding="utf-8")
    settings = Settings()
    game = saved.load(settings)
    assert (game.rows, game.queue, game.counts["J"], Tape.of(game)) == (12, ("L",), 2, None)
    saved.store(settings, game)
    saved.store(settings, PAIRINGS[-1].rules(0, mode=PAIRINGS[-1].mode))
    settings.save()
    assert f"game = {POSITION}\n" in settings_file.read_text(encoding="utf-8")
    assert game.next_change == 320
    game.advance(320)
    do(game, "X")
    assert (game.score, game.piece.kind) == (90 + 17, "L")


@pytest.mark.parametrize(
    "tape", ["1988-marathon 1 plain 5 0 X", "1988-marathon 1 plain 5 0 K", "?"]
)
def test_the_position_counts_where_the_log_is_stale_or_damaged(settings_file, tape):
    text = f"[nyet]\ngame = {POSITION}\n[nyet.games]\n1988-marathon = {tape}\n"
    settings_file.write_text(text, encoding="utf-8")
    assert picture(saved.load(Settings()).well) == "JJJOO..TTT ..JOO...T."


@pytest.mark.parametrize("well", ["JJJJJJJJJJ", "JJJ", "....Q.....", "JJJJJJJJJ. " * 20, ". " * 99])
def test_a_position_that_play_cannot_reach_is_refused(well):
    with pytest.raises(ValueError, match=r"cannot lead|wrong size|no such piece"):
        saved.GAME.read(f"1 0 0 plain / T 0 5 0 0 no no / O / 1 0 0 0 0 0 0 / {well}")
