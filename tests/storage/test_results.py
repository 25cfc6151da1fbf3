import datetime
import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from retrogames.core.results import Result, Results, Totals, as_csv, averages
from retrogames.storage import database, paths
from retrogames.storage.store import Store

GAME = Result("game", "4x4", 10.0, 20)


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def store(troubles):
    return Store(on_trouble=troubles.append)


@pytest.fixture
def results(store):
    return Results(store)


@pytest.fixture
def file():
    paths.results_file().parent.mkdir(parents=True)
    return paths.results_file()


def count():
    return len(Results(Store()).every("game"))


@contextmanager
def held(file):
    """As by another copy that hangs."""
    with closing(sqlite3.connect(file, isolation_level=None)) as theirs:
        theirs.execute("BEGIN EXCLUSIVE")
        yield


def test_looking_makes_no_file(results, home):
    assert (results.modes("game"), results.totals("game", "4x4")) == ([], Totals())
    assert not paths.results_file().parent.exists()


def test_aided_and_lost_games_are_counted_but_set_no_best(results):
    for result in (
        GAME._replace(par=14),
        GAME._replace(seconds=30, moves=18, par=16),
        GAME._replace(seconds=1, moves=1, par=1, aids="hint"),
        GAME._replace(seconds=2, moves=2, won=False),
        GAME._replace(mode="3x3"),
        GAME._replace(game="other"),
    ):
        results.keep(result)
    assert results.totals("game", "4x4") == Totals(4, 1, 3, 10, 18, None, 4, 38 / 40)
    assert results.modes("game") == ["3x3", "4x4"]
    assert [each.moves for each in results.latest("game", "4x4", 2, skip=1)] == [1, 18]
    assert results.last("game").mode == "3x3"


def test_what_is_known_later_goes_to_the_right_game(results):
    first, second = GAME._replace(log="a"), GAME._replace(log="b")
    results.keep(first)
    results.keep(second)
    results.amend(first, par=9)
    assert [each.par for each in results.every("game")] == [9, None]


def test_clearing_one_game_leaves_the_others_and_no_trace(results):
    results.keep(GAME._replace(name="Secret", log="x" * 99_000))
    results.keep(GAME._replace(game="other", name="Zoë \ud800"))
    results.clear("game")
    assert (count(), results.every("other")[0].name) == (0, "Zoë ?")
    assert paths.results_file().stat().st_size < 50_000
    assert not [f for f in paths.results_file().parent.iterdir() if b"Secret" in f.read_bytes()]


def other_database(path):
    with closing(sqlite3.connect(path)) as file:
        file.execute("CREATE TABLE recipes (name)")


def torn_pages(path):
    Results(Store()).keep(GAME)
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))
    path.with_stem("results-backup").unlink()


@pytest.mark.parametrize(
    "damage", [lambda path: path.write_bytes(b"words " * 99), other_database, torn_pages]
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(results, troubles, file, damage):
    damage(file)
    data = file.read_bytes()
    results.keep(GAME)
    aside = file.with_name("results-unreadable-1.sqlite")
    assert (aside.read_bytes(), count()) == (data, 1)
    assert [str(aside) in trouble for trouble in troubles] == [True]


def test_no_damage_makes_the_reader_fail(file):
    for number in range(30):
        Results(Store()).keep(GAME._replace(moves=number, log="x" * 200))
    sound, rng = file.read_bytes(), random.Random(1)
    for _ in range(100):
        data = bytearray(sound)
        for _ in range(rng.choice([1, 10, 200])):
            data[rng.randrange(len(data))] = rng.randrange(256)
        file.write_bytes(data)
        results = Results(Store())
        for mode in results.modes("game"):
            results.totals("game", mode)
            averages(results.measures("game", mode), 5)
        assert as_csv(results.every("game"))


def test_a_later_releases_file_is_left_alone(results, troubles, file):
    Results(Store()).keep(GAME)
    with closing(sqlite3.connect(file)) as theirs:
        theirs.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    data = file.read_bytes()
    results.keep(GAME)
    results.clear("game")
    assert (results.modes("game"), file.read_bytes()) == ([], data)
    assert ["later release" in trouble for trouble in troubles] == [True]


def test_a_full_disk_keeps_the_old_games_and_the_new_ones_wait(
    results, store, troubles, monkeypatch
):
    def cramped(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    results.keep(GAME)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        for _ in range(2):
            results.keep(GAME._replace(log="x" * 20_000))
    assert (count(), ["disk is full" in trouble for trouble in troubles]) == (1, [True])
    store.save()
    assert count() == 3


def test_play_goes_on_with_a_hung_copy_or_without_sqlite(
    results, store, troubles, file, monkeypatch
):
    store.file.be_patient(0.01)
    with held(file):
        results.keep(GAME)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "sqlite3", None)
        results.keep(GAME)
    results.keep(GAME)
    assert (count(), len(troubles)) == (3, 1)


WRITER = """
import sys
from tests.storage.test_results import GAME, Results, Store
results = Results(store := Store())
for number in range(int(sys.argv[1])):
    results.keep(GAME._replace(moves=number, log="x" * 9000))
    print(flush=True)
while not store.save():
    pass
"""


def test_copies_at_once_keep_each_others_games(importable):
    command = [sys.executable, "-c", WRITER, "40"]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    assert [writer.communicate() and writer.returncode for writer in writers] == [0, 0]
    assert count() == 80


def test_a_killed_copy_loses_no_game_that_it_had_kept(importable, results, troubles):
    rng, kept = random.Random(1), 0
    for _ in range(8):
        command = [sys.executable, "-c", WRITER, "9999"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
            for _ in range(rng.randint(1, 9)):
                kept += bool(writer.stdout.readline())
            sum(range(rng.randrange(100_000)))
            writer.kill()
        games = results.latest("game", "4x4", 10**6)
        assert len(games) >= kept
        assert {len(game.log) for game in games} == {9000}
    assert not troubles


def test_games_that_wait_can_be_amended_and_cleared_too(results, store, file):
    store.file.be_patient(0.01)
    with held(file):
        for result in GAME._replace(log="a"), GAME, GAME._replace(game="other"):
            results.keep(result)
        results.amend(GAME, par=9)
    results.clear("other")
    assert ([each.par for each in results.every("game")], results.every("other")) == ([None, 9], [])


def test_a_game_is_dated_and_a_garbled_one_is_passed_over(results, file):
    for moves in 1, 2, 3:
        results.keep(GAME._replace(moves=moves))
    with closing(sqlite3.connect(file)) as raw, raw:
        raw.execute("UPDATE results SET seconds = 'soon' WHERE moves = 1")
        raw.execute("UPDATE results SET name = x'ff' WHERE moves = 2")
    (sound,) = results.every("game")
    assert datetime.datetime.fromisoformat(sound.finished).date() == datetime.date.today()
