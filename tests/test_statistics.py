"""Averages, the export for a spreadsheet, and the view that shows them."""

import csv
import io
import math
from datetime import timedelta

import pytest

from retrogames import language
from retrogames.core import daily
from retrogames.core.results import Result, as_csv, averages
from retrogames.ui.statistics import ModePage
from tests import inspection

GAME = Result("puzzle15", "4x4", 10.25, 100)
NEVER = math.inf


def exported(*results, separator=","):
    text = as_csv(results).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def test_an_average_drops_the_best_and_the_worst():
    assert averages([90, 10, 20, 30, 1, 500], 5) == [20, 20]
    assert averages([1, NEVER, 10, 20, 30], 5) == [20]
    assert averages([1, NEVER, NEVER, 20, 30], 5) == [NEVER]
    assert averages(range(1, 13), 12) == [6.5]
    assert averages([1, 2, 3, 4], 5) == []


@pytest.mark.parametrize(
    ("name", "is_marked"),
    [
        *((name, True) for name in ("=1+1", "+A1", "-2", "@SUM(1)", " =A1", "\t=A1", "007", "1e5")),
        *((name, True) for name in ("1-2", "3/4", "12:30 pm", "50%", "March 1", "TRUE", "#N/A")),
        *((name, True) for name in ("1,5", "1. März", "8 марта", "3 dic", "Wahr", "ложь")),
        *((name, False) for name in ("Zoë 李", "6x10", "May", 'a "b", c\nd', "R2-D2", "")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, is_marked):
    (row,) = exported(GAME._replace(name=name, mode=name))
    assert row["name"] == row["mode"] == "'" * is_marked + name
    assert (row["seconds"], row["won"], row["par"]) == ("10.25", "1", "")


@pytest.mark.parametrize(
    ("code", "separator", "seconds"),
    [("en", ",", "10.25"), ("de", ";", "10,25"), ("es", ";", "10,25"), ("ru", ";", "10,25")],
)
def test_the_export_follows_the_language_and_quotes_either_separator(code, separator, seconds):
    language.use(code)
    result = GAME._replace(name="a;b", mode="c,d")
    (row,) = exported(result, separator=separator)
    assert (row["name"], row["mode"], row["seconds"], row["moves"]) == (
        "a;b",
        "c,d",
        seconds,
        "100",
    )
    assert f'"c,d"{separator}"a;b"'.encode() in as_csv([result])


def figures(player, name, count=1):
    lines = player.text.split("\n")
    return lines[lines.index(name) + 1 :][:count]


def show(player, *results):
    window = player.window
    for result in results:
        window.app.results.keep(result)
    window.look_at(ModePage(window, print, window.app.results.modes(window.GAME.name) or [""]))
    return player


def test_the_present_averages_stand_beside_the_best(play):
    times = [10, 11, 12, 13, 14, *[60] * 200, 20, 21, 22, 23, 24]
    hinted = GAME._replace(seconds=1, aids="hint")
    player = play("puzzle15")
    player.window.store.save = lambda: False  # one transaction, not hundreds
    for result in *(GAME._replace(seconds=time) for time in times), hinted:
        player.window.app.results.keep(result)
    del player.window.store.save
    player.window.store.save()
    show(player)
    assert figures(player, "Average of 5", 2) == ["0:22.0", "0:12.0"]
    assert figures(player, "Average of 12", 2) == ["0:45.0", "0:41.0"]
    assert figures(player, "Not counted") == ["1"]


def test_the_best_average_of_points_is_the_highest(play):
    games = (
        Result("nyet", "1988-marathon", 9, 9, score=score) for score in (50, 40, 30, 20, 10, 0)
    )
    assert figures(show(play("nyet"), *games), "Average of 5", 2) == ["20", "30"]


def test_a_mode_that_goes_by_points_says_so_before_its_first_game(play):
    player = play("nyet")
    player.keys("Return", "F4")
    assert "Best score" in player.text


def test_matches_are_won_or_lost(play):
    matches = (Result("nyet", "versus", 9, 9, won) for won in (True, False, False))
    player = show(play("nyet"), *matches)
    assert figures(player, "Won") + figures(player, "Lost") == ["1", "2"]
    assert player.text.split("\n").count("lost") == 2
    assert "Best time" not in player.text


@pytest.mark.parametrize("code", language.available())
@pytest.mark.parametrize("name", ["lightsoff", "puzzle15"])  # the lowest window, and the narrowest
def test_every_figure_fits_and_can_be_read(play, name, code):
    language.use(code)
    player = play(name)
    player.window.top.geometry("{}x{}".format(*player.window.SIZE))
    player.wait(lambda: player.window.scene.scale == 1)
    games = (
        Result(name, "x", 661.5 + at**2, 120, at != 9, "hint" * (at == 11), 30) for at in range(14)
    )
    show(player, *games).settle()
    assert inspection.misfits(player) + inspection.faint(player) == []
    solve_days(player, [daily.Mark.PAR, daily.Mark.UNAIDED, daily.Mark.HINTED])
    player.click(language.tr("Dailies"))
    assert inspection.misfits(player) + inspection.faint(player) == []


def solve_days(player, marks):
    """From today backwards."""
    for back, mark in enumerate(marks):
        record = daily.record(player.window.GAME.name, daily.today() - timedelta(back))
        player.window.store[record] = daily.Day(mark, bool(mark), moves=30 + back, seconds=61.5)


def test_the_dailies_have_a_page_from_which_each_opens(play):
    player = play("lightsoff")
    solve_days(player, map(daily.Mark, [3, 1, 0, 2, 2, 3, 2]))
    player.keys("F4")
    player.click("Dailies")
    names = "Days solved", "★★ At par", "★ Unaided", "✓ With hints"
    assert [*map(player.reads_after, names)] == ["6", "2", "3", "1"]
    assert figures(player, "Days in a row", 2) == ["2", "4"]
    yesterday = daily.today() - timedelta(1)
    assert figures(player, str(yesterday), 3) == ["1:01.5", "31", "✓ With hints"]
    player.keys("Down", "Return")
    assert player.window.view is player.window
    assert player.window.game.day == yesterday


def test_it_opens_on_the_size_in_play_and_is_exported_and_cleared(play, tmp_path):
    player = play("puzzle15")
    player.keys("F2")
    size = str(player.window.game.puzzle.size)
    for result in (
        *(GAME._replace(mode=size, seconds=seconds) for seconds in (50, 10, 20, 30, 90)),
        GAME._replace(mode=size, seconds=1, moves=5, aids="restart"),
        GAME._replace(mode="7x7", seconds=7, moves=20),
    ):
        player.window.app.results.keep(result)
    player.keys("F4")
    names = "Games", "Best time", "Average of 5", "Average of 12", "Moves a second"
    assert [*map(player.reads_after, names)] == ["6", "0:10.0", "0:33.3", "-", "2.50"]
    assert player.text.count("Second try") == 1
    player.click("Game 2")
    assert "No moves were kept" in player.answer("OK")
    player.click("▶")
    assert player.reads_after("Best time") == "0:07.0"
    player.will_choose_file(tmp_path / "mine.csv")
    player.click("Export")
    player.answer("OK")
    with (tmp_path / "mine.csv").open(encoding="utf-8-sig") as file:
        assert [row["moves"] for row in csv.DictReader(file)][-2:] == ["5", "20"]
    for answer, left in ("Cancel", "1"), ("Delete them", "0"):
        player.click("Clear")
        player.answer(answer)
        assert player.reads_after("Games") == left
