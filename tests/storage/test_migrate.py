"""Files that released versions wrote. They must open whole for good, so never edit them.

Those named played-* were made by playing that release's own windows, and what is expected of them
is what those windows showed.
"""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from retrogames import catalog
from retrogames.core import daily
from retrogames.core.game import LAST_PLAYED
from retrogames.core.results import Results
from retrogames.core.rules import Aid
from retrogames.core.session import Mode, Session
from retrogames.lightsoff import rules as lightsoff
from retrogames.lightsoff import window as lightsoff_window
from retrogames.lightsoff.rules import Best, Difficulty, Puzzle
from retrogames.migrate import migrate
from retrogames.nyet import saved as nyet
from retrogames.pentominoes import Board
from retrogames.pentominoes import saved as pentominoes
from retrogames.pentominoes.library import BOARDS
from retrogames.pentominoes.rules import Move
from retrogames.pentominoes.solver_window.document import LATEST
from retrogames.puzzle15 import rules as puzzle15
from retrogames.storage import paths
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store
from tests.storage.test_results import held
from tests.windows import WINDOWS, open_named

SAMPLES = Path(__file__).parent / "formats"
FORMAT_1 = (SAMPLES / "settings-1.ini").read_bytes()
INIS = sorted(path.name for path in SAMPLES.glob("*.ini"))


def install(settings, results=None):
    for path in paths.settings_file(), paths.results_file():
        shutil.rmtree(path.parent, ignore_errors=True)
    for sample, path in (settings, paths.settings_file()), (results, paths.results_file()):
        if sample:
            path.parent.mkdir(parents=True, exist_ok=True)
            data = sample if isinstance(sample, bytes) else (SAMPLES / sample).read_bytes()
            path.write_bytes(data)


def migrated(*samples):
    install(*samples)
    migrate(Settings(), Store())
    return Store()


def resumed(name, store):
    (game,) = catalog.games(name)
    session = Session(game, store)
    session.resume(
        lambda: BOARDS["3x20"] if name == "pentominoes" else daily.puzzle_of(game, date.min)
    )
    return session


def on(session, board):
    return str(session.load(pentominoes.key_of(board), board).state.board)


def contents():
    """Nyet's tape of a bare position has a random seed."""
    with closing(sqlite3.connect(paths.results_file())) as file:
        queries = (
            "SELECT game, slot, puzzle, iif(game = 'nyet', '', log) FROM saves ORDER BY 1, updated",
            "SELECT * FROM records ORDER BY rowid",
            "SELECT * FROM results",
        )
        rows = [file.execute(query).fetchall() for query in queries]
    (copy,) = paths.settings_file().parent.glob("settings-old-*")
    return rows, paths.settings_file().read_bytes(), copy.read_bytes()


def test_every_section_of_release_1_0_opens_whole():
    store, settings = migrated("settings-1.ini"), Settings()
    assert lightsoff.highest(store) == 87
    bests = [store[lightsoff.best_record(Puzzle.at_level(n, Difficulty.EASY))] for n in (1, 86)]
    assert bests == [Best(6, Difficulty.HAZARD, True), Best(18, Difficulty.HARD, False)]
    lights = resumed("lightsoff", store)
    assert (lights.game.state, lights.load("level").made) == ({1, 2, 6, 20, 24, 25}, (1, 7))
    assert settings[lightsoff_window.PICTURES[True]] == "/home/player/sun; 100%.png"

    best, second = nyet.high_scores(store).values()
    assert best == (12840, 7, 63, date(2026, 12, 20), set(), "Zoë [1]; 李", 0)
    assert {aid.name for aid in second.aids} == {"SHADOW", "FAIR"}
    game = nyet.load(store)
    assert (game.score, game.level, len(game.well.blocks), game.rows_fallen) == (90, 3, 12, 3)

    game = resumed("puzzle15", store).game
    assert (game.moves, game.clock.seconds, game.counts) == (3, 41, False)
    records = puzzle15.FEWEST_MOVES, puzzle15.BEST_SECONDS
    assert [store[best.entry("4x4")] for best in records] == [112, 95]

    session = resumed("pentominoes", store)
    assert session.game.puzzle == BOARDS["6x10"]
    assert str(session.game.state.board).endswith("#####IIIII")
    (own,) = pentominoes.lists(store)[0]
    assert (own.title, own.size) == ("Long; thin", (2, 31))
    session.turn_to(own)
    assert (session.game.state.board.blanks, session.game.aids) == ({(0, 0)}, {Aid.HINT})
    assert str(store[LATEST]) == "UU###\nU####\nUU###"
    (found,) = store.entries(pentominoes.found(BOARDS["5x3"])).values()
    session.begin(BOARDS["5x3"])
    session.play(Move(put=tuple(found.pieces)))
    assert (session.game.is_won, session.is_record) == (True, False)


def test_what_was_played_with_release_1_0_opens_whole():
    store = migrated("played-1.0.ini")
    lights = resumed("lightsoff", store).game
    assert set(range(1, 26)) - lights.state == {3, 6, 7, 8, 18}
    assert (lights.puzzle.level, lights.aids) == (2, {Aid.HINT})
    tiles = 7, 11, 5, 6, 10, 8, 4, 9, 2, 14, 0, 13, 12, 15, 1, 3
    assert resumed("puzzle15", store).game.state == tiles
    board = resumed("pentominoes", store).game.state.board
    assert (board.title, str(board)) == ("Step", ".FF##.\nFF###.\n#F####")
    assert len(store.entries(pentominoes.found(BOARDS["5x4"]))) == 1
    assert (nyet.load(store).score, len(nyet.high_scores(store))) == (96, 1)


def test_what_was_played_with_release_1_1_opens_whole(monkeypatch):
    store = migrated("played-1.1.ini", "played-1.1.sqlite")
    lights = resumed("lightsoff", store)
    assert (lights.game.puzzle.warm_up, lights.game.made, lights.game.can_redo) == (2, (7,), True)
    level = lights.load("level")
    assert (level.puzzle[1:3], level.made, level.aids) == ((Difficulty.HARD, 3), (1, 5), {Aid.HINT})
    assert store[lightsoff.best_record(Puzzle.at_warm_up(1))].is_perfect
    monkeypatch.setattr(daily, "today", lambda: date(2026, 12, 29))
    days = {when.day: day.mark.sign for when, day in daily.days(store, "lightsoff").items()}
    assert (days, daily.streaks(store, ["lightsoff"])) == ({21: "✓", 22: "", 28: "★"}, (1, 1))
    lights.open_daily(date(2026, 12, 22))
    assert (lights.game.made, lights.game.spoilers) == ((4,), "restart")
    lights.open_daily(date(2026, 12, 28))
    assert (lights.game.is_won, lights.tries_on(date(2026, 12, 28)).moves) == (True, None)

    tiles = resumed("puzzle15", store)
    assert (tiles.mode, tiles.game.state) == (Mode.SHARED, (1, 2, 3, 4, 5, 0, 6, 7))
    tiles.come_back()
    assert (tiles.game.state, tiles.load("4x4").moves) == ((2, 4, 1, 5, 8, 6, 3, 0, 7), 4)
    assert store[puzzle15.FEWEST_MOVES.entry("3x3")] == 19

    pieces = resumed("pentominoes", store)
    assert (pieces.mode, str(pieces.game.state.board)[:10]) == (Mode.SHARED, "IIIII#####")
    pieces.come_back()
    assert str(pieces.game.state.board).startswith("F#########\nFFF#######\n#F")
    assert [board.title for board in pentominoes.open_set(store)] == ["one", "two", "three"]
    (own,), (made,) = pentominoes.lists(store)[0], store.entries(pentominoes.MADE).values()
    assert (own.title, on(pieces, own)) == ("Zoë; #1", "Pieces: U X U\nU#U##\nUUU##\n#####")
    assert (made.grade, on(pieces, made.board)[:11]) == ("easy", "IIIII\n#VVVT")
    assert "LLLL##.\nL####-." in on(pieces, Board.named("calendar:12-30"))
    assert [each.name for each in store.entries(pentominoes.COURSE).values()] == [
        "UNAIDED",
        "AIDED",
    ]
    (found,) = store.entries(pentominoes.found(BOARDS["5x3"])).values()
    assert (str(found), str(store[LATEST])) == ("UUU\nUFU\nFFF\nPPF\nPPP", "UU###\nU####\nUU###")

    assert (nyet.load(store).score, nyet.load(store, nyet.ORIGINAL).placed) == (112, 2)
    assert [
        score.points for score in nyet.high_scores(store, store[nyet.LAST_PLAYED]).values()
    ] == [266]
    assert store[LAST_PLAYED] == "nyet"
    assert [len(Results(store).every(game.name)) for game in catalog.games()] == [5, 2, 3, 1]


def test_where_release_1_0_has_played_on_its_games_beat_the_stale_logs():
    store = migrated("played-1.0-after-1.1.ini")
    assert resumed("lightsoff", store).load("level").made == (2,)
    assert resumed("puzzle15", store).load("4x4").state[:4] == (15, 14, 3, 0)
    assert resumed("pentominoes", store).game.puzzle.title == "Step"
    assert nyet.load(store, nyet.ORIGINAL).score == 96


def test_only_preferences_and_comments_stay_beside_a_copy_of_the_whole():
    old = b"; mine\n" + (SAMPLES / "played-1.1.ini").read_bytes() + b"[fifth]\nx = y\n"
    migrated(old)
    _, new, copy = contents()
    assert (copy, new[:7]) == (old, b"; mine\n")
    assert {key for _, key in Settings().stored} == {
        *("format", "size", "slide_on_hover", "picture", "welcomed", "name", "chosen", "x")
    }


def test_what_release_1_1_stores_afterwards_is_taken_in_too(play, settings_file):
    migrated("played-1.0.ini")
    with settings_file.open("a") as file:
        file.write("[retrogames]\nlast_played = lightsoff\n[lightsoff.levels]\n1 = 8 hard no\n")
    record = lightsoff.best_record(Puzzle.at_level(1, Difficulty.EASY))
    assert play().window.store[record] == Best(6, Difficulty.HARD, True)


def test_while_the_store_cannot_be_written_the_progress_shows_and_the_file_stays():
    install("played-1.1.ini", "played-1.1.sqlite")
    store = Store()
    store.file.be_patient(0)
    with held(paths.results_file()):
        migrate(Settings(), store)
        assert lightsoff.highest(store) == 3
    assert paths.settings_file().read_bytes() == (SAMPLES / "played-1.1.ini").read_bytes()
    migrate(Settings(), store)
    assert (lightsoff.highest(Store()), ("lightsoff", "highest") in Settings().stored) == (3, False)


def test_killed_before_the_keys_are_removed_it_brings_back_no_game_that_has_ended():
    store = migrated("played-1.0.ini")
    store.keep("puzzle15", "4x4", None)
    store.save()
    shutil.copy(SAMPLES / "played-1.0.ini", paths.settings_file())
    migrate(Settings(), Store())
    assert (Store().saved("puzzle15", "4x4"), len(nyet.high_scores(Store()))) == (None, 1)


RACE = """
import os, sys
import configupdater, filelock, retrogames.pentominoes.boardfile
from tests.storage.test_migrate import *

def start(calls_to_live=None):
    if (child := os.fork()) == 0:
        def count(frame, event, function):
            nonlocal calls_to_live
            if event == "c_call" and function.__name__ in STEPS:
                calls_to_live -= 1
                calls_to_live or os.kill(os.getpid(), 9)
        sys.setprofile(count if calls_to_live else None)
        migrate(Settings(), Store())
        os._exit(0)
    return child

STEPS = "execute", "__exit__", "close", "fsync", "replace", "writelines"
samples = "played-1.1.ini", "played-1.1.sqlite"
migrated(*samples)
whole, kills = contents(), 0
for calls in range(1, 999, int(sys.argv[1])):
    install(*samples)
    was_killed = os.waitpid(start(calls), 0)[1]
    assert [os.waitpid(child, 0)[1] for child in (start(), start())] == [0, 0]
    assert contents() == whole, calls
    if not was_killed:
        break
    kills += 1
for _ in range(5):
    install(*samples)
    assert [os.waitpid(child, 0)[1] for child in (start(), start())] == [0, 0]
    assert contents() == whole
print(kills)
"""


@pytest.mark.linux
def test_killed_at_any_step_or_run_by_two_at_once_it_loses_and_doubles_nothing(importable):
    assert int(subprocess.check_output([sys.executable, "-c", RACE, "4"])) > 20


def test_the_results_restore_a_damaged_highest_level():
    assert lightsoff.highest(migrated(FORMAT_1.replace(b"highest = 87", b"highest = ?"))) == 87


@pytest.mark.parametrize("quotes", ['""', "''", "\u201c\u201d"])
def test_names_may_be_put_in_quotes(quotes):
    text = FORMAT_1.decode()
    for name in "= 33f4c7fe960a", "= easy":
        text = text.replace(name, "= " + name.strip('=" ').join(quotes))
    store = migrated(text.encode())
    assert resumed("pentominoes", store).game.puzzle == BOARDS["6x10"]
    assert resumed("lightsoff", store).load("level").made == (1, 7)


def damaged(rng, sound):
    data = bytearray(sound)
    scraps = [*sound.split(), *(bytes([byte]) for byte in b'\n"\\/-09=[] \xff'), b"", b"9" * 30]
    scraps += ["²".encode(), b"\\ud800", b"\\u0000"]
    for _ in range(rng.choice([1, 3, 30])):
        start = rng.randrange(len(data))
        data[start : start + rng.choice([0, 1, 1, 2, 9])] = rng.choice(scraps)
    return bytes(data)


@pytest.mark.parametrize("sample", INIS)
def test_no_damage_makes_it_fail_or_a_game_illegal(sample):
    rng = random.Random(1)
    for _ in range(15):
        store = migrated(damaged(rng, (SAMPLES / sample).read_bytes()))
        assert all(game.progress(store, Settings()) for game in catalog.games())
        if game := nyet.load(store):
            game.advance(30_000)
        for name in "lightsoff", "pentominoes", "puzzle15":
            assert not resumed(name, store).game.is_finished


def test_every_window_opens_on_release_1_0(play):
    install("settings-1.ini")
    players = {}
    for name in WINDOWS:
        players[name] = open_named(play, name)
        if name == "lightsoff":  # before its dialog can take the focus from the next window
            assert "moon.png cannot be used" in players[name].answer("OK")
    assert "Level 87 of 100" in players["launcher"].text
    assert players["nyet"].window.canvas.winfo_width() == 1000


def test_each_game_of_release_1_1_resumes_with_its_times_and_aids(play):
    install("settings-1.1.ini")
    lights = play("lightsoff")
    assert (str(lights.window.game.puzzle.field.size), lights.window.game.made) == ("4x7", (1, 28))
    lights.keys("Escape")
    assert [entry[1:3] for entry in lights.window.game.log] == [(16, Aid.HINT)]
    tiles = play("puzzle15").window
    assert (tiles.game.state, tiles.game.aids) == ((7, 2, 1, 0, 6, 5, 8, 3, 4), {Aid.HINT})
    assert (tiles.game.made, tiles.game.log[1].at, tiles.is_calm) == ((8,), 0.166, True)
    pieces = play("pentominoes").window
    assert (pieces.game.puzzle.title, pieces.game.moves) == ("Calendar, 29 February", 2)
    assert nyet.load(Store()).placed == 1
    for window in lights.window, tiles, pieces:
        window.open_daily(date(2026, 12, 15))
        assert (len(window.game.made), window.game.counts) == (1, True)


@pytest.mark.parametrize(
    ("name", "mode", "moves", "par"),
    [
        ("lightsoff", "5x5", 4, 4),
        ("nyet", "modern-marathon", 13, None),
        ("pentominoes", "3 to place", 3, None),
        ("puzzle15", "3x3", 24, 24),
    ],
)
def test_every_result_is_listed_and_can_be_replayed(play, name, mode, moves, par):
    install(None, "results-1.sqlite")
    newest = Results(Store()).every(name)[-1]
    assert (newest.mode, newest.moves, newest.par) == (mode, moves, par)
    player = play(name)
    player.menu("Results", "Replay last game")
    player.keys("End")
    assert "Play this one again" in player.text
