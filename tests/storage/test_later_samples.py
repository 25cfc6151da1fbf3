"""Files that release 1.1 wrote. They must open whole for good, so never edit them."""

import datetime
import os
import random
import shutil
from pathlib import Path

import pytest

from retrogames.core.results import Results
from retrogames.core.rules import Aid
from retrogames.core.sharing import daily
from retrogames.storage import paths
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store
from tests.storage.test_formats import damaged
from tests.windows import WINDOWS, open_named

SAMPLES = Path(__file__).parent / "formats"
SETTINGS = (SAMPLES / "settings-1.1.ini").read_bytes()
ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "2"))


@pytest.fixture
def results_file():
    paths.results_file().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "results-1.sqlite", paths.results_file())


def test_each_game_resumes_with_its_times_and_aids(settings_file, play):
    settings_file.write_bytes(SETTINGS)
    lights = play("lightsoff")
    assert (str(lights.window.game.puzzle.field.size), lights.window.game.made) == ("4x7", (1, 28))
    lights.keys("Escape")
    assert [entry[1:3] for entry in lights.window.game.log] == [(16, Aid.HINT)]
    tiles = play("puzzle15").window.game
    assert (tiles.state, tiles.aids) == ((7, 2, 1, 0, 6, 5, 8, 3, 4), {Aid.HINT})
    assert (tiles.puzzle.size, tiles.made, tiles.log[1].at) == ((3, 3), (8,), 0.166)
    pieces = play("pentominoes").window.game
    assert (pieces.puzzle.title, pieces.moves) == ("Calendar, 29 February", 2)
    nyet = play("nyet").window
    assert (nyet.play.is_paused, nyet.play.game.placed, nyet.is_calm) == (True, 1, True)


@pytest.mark.parametrize("name", ["lightsoff", "pentominoes", "puzzle15"])
def test_the_streak_stands_and_a_daily_resumes(settings_file, play, name):
    settings_file.write_bytes(SETTINGS)
    assert daily.streak(Settings(), [name], datetime.date(2026, 12, 22)) == 1
    window = play(name).window
    window.extras.open_daily(datetime.date(2026, 12, 15))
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
def test_every_result_is_listed_and_can_be_replayed(results_file, play, name, mode, moves, par):
    newest = Results(Store()).every(name)[-1]
    assert (newest.mode, newest.moves, newest.par) == (mode, moves, par)
    player = play(name)
    player.keys("F4")
    player.click("Replay")
    player.keys("End")
    assert "Play this one again" in player.text


def test_no_damage_keeps_a_window_from_opening(settings_file, play, app):
    rng = random.Random(1)
    for _ in range(ROUNDS):
        settings_file.write_bytes(damaged(rng, SETTINGS))
        for name in WINDOWS:
            player = open_named(play, name)
            assert player.text
            player.close()
