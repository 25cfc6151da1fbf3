"""`retrogames daily` and `retrogames open`."""

import datetime
import subprocess

import pytest

from retrogames.storage.store import Store
from tests.core.test_daily import PINNED
from tests.test_cli import PROGRAM, assert_refused, press, run

pytestmark = pytest.mark.usefixtures("importable")

CODES = PINNED["2026-12-25"]


def test_daily_prints_a_line_for_each_puzzle_whatever_the_hash_seed(monkeypatch):
    names = "lightsoff", "pentominoes", "puzzle15"
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        lines = run("daily", "--date", "2026-12-25").stdout.splitlines()
        assert lines == [f"{name} {code}" for name, code in zip(names, CODES, strict=True)]


def test_daily_is_of_the_local_date():
    assert run("daily").stdout == run("daily", "--date", str(datetime.date.today())).stdout


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["daily", "--date", "2027-02-30"], "not a date"),
        (["open", "hello"], "no puzzle code"),
        (["open", CODES[0][:9] + "Z" + CODES[0][10:]], "wrong or missing"),
    ],
)
def test_a_mistyped_date_or_code_is_refused_and_nothing_is_stored(words, advice, settings_file):
    assert_refused(run(*words), advice)
    assert not settings_file.exists()


def test_open_plays_a_code_in_its_game(display):
    with subprocess.Popen([*PROGRAM, "open", "try", *CODES[2].lower().split("-")]) as process:
        press("^Puzzle 15$", "ctrl+q")
        assert process.wait(60) == 0
    assert Store().latest_slot("puzzle15").startswith("shared.")
