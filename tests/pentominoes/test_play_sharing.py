"""What codes, daily puzzles and the statistics do to the boards that the player keeps."""

import datetime
import multiprocessing

import pytest

from retrogames.core.results import Results
from retrogames.core.sharing import code_of, daily
from retrogames.pentominoes import Board, saved, sharing
from retrogames.pentominoes.boards import course
from retrogames.pentominoes.boards.builtin import BOARDS, OTHER_SETS
from retrogames.storage import paths
from retrogames.storage.store import Store
from tests.pentominoes.playing import board, solve

SMALL = BOARDS["5x3"]


@pytest.fixture(autouse=True)
def monday(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2027, 3, 22))
    monkeypatch.setattr("retrogames.ui.extras._CELEBRATION_SECONDS", 600)


@pytest.fixture
def player(play):
    return play("pentominoes")


def paste(player, puzzle):
    player.copy(code_of(sharing, puzzle))
    player.keys("Control-v")


def begin(player, name):
    player.keys("b")
    player.click(name)
    player.keys("plus", "Return")
    return board(player)


@pytest.mark.parametrize("puzzle", [SMALL, course.challenge(1).board])
def test_a_game_by_code_earns_nothing_and_says_so(player, puzzle):
    paste(player, puzzle)
    assert puzzle.title in player.text
    assert not player.is_enabled("Edit", "Undo")
    player.keys("plus", "Return", "F2")
    assert "does not count" in player.text
    solve(player)
    assert "sets no record" in player.text
    assert saved.progress(player.window.settings) == "No solution yet"


@pytest.mark.parametrize("elsewhere", [False, True])
def test_undo_brings_back_the_own_position_on_that_board_and_it_counts(player, elsewhere):
    own = begin(player, "5x3")
    if elsewhere:
        begin(player, "5x4")
    paste(player, SMALL)
    assert board(player) == SMALL
    player.keys("Control-z")
    assert board(player) == own
    assert "does not count" not in player.text
    player.keys("Control-y")
    assert "does not count" in player.text


def test_a_game_by_code_resumes_and_the_chooser_leads_to_the_own_one(player, play):
    own = begin(player, "5x3")
    paste(player, SMALL)
    player.keys("plus", "Right", "Return")
    given = board(player)
    assert given != own
    player.close()
    player = play("pentominoes")
    assert board(player) == given
    assert "given: does not count" in player.text
    player.keys("b")
    player.click("5x3")
    assert board(player) == own
    player.keys("F2")
    solve(player)
    assert saved.found_count(player.window.settings, SMALL) == 1
    assert "given" not in paths.settings_file().read_text(encoding="utf-8").replace(".given]", "")


def test_an_untouched_game_by_code_still_does_not_count_after_closing(player, play):
    paste(player, Board.parse("#####\n#####\n###\n##"))
    player.close()
    text = play("pentominoes").text
    assert "Shared board" in text
    assert "does not count" in text


@pytest.mark.parametrize(
    "known",
    [BOARDS["cat"], *OTHER_SETS.values(), course.challenge(9).board, Board.named("calendar:2-29")],
)
def test_our_own_boards_keep_their_titles_through_a_code(known):
    assert sharing.unpack(sharing.pack(known)).title == known.title


def test_all_dates_share_a_mode():
    assert {sharing.mode(Board.named(f"calendar:1-{day}")) for day in (1, 2)} == {"Calendar"}


def test_a_daily_from_the_chooser_leaves_no_bookmark_and_leads_nowhere(player, play):
    assert not player.is_enabled("More", "Copy code")
    player.keys("Control-d", "plus", "Return")
    assert "Daily puzzle 2027-03-22" in player.text
    player.keys("Escape")
    solve(player)
    player.idle(0.1)
    assert "Solved unaided" in player.text
    assert "Next" not in player.text
    assert not multiprocessing.active_children()
    player.click("Back to my game")
    assert "The originals" in player.text
    player.keys("Control-d")
    player.close()
    player = play("pentominoes")
    assert "The originals" in player.text
    assert saved.progress(player.window.settings) == "No solution yet"


def test_only_the_first_try_at_a_daily_counts(player):
    player.keys("Control-d")
    solve(player)
    player.keys("Escape")
    assert "2nd try: does not count" in player.text
    player.keys("F2")
    solve(player)
    assert [result.aids for result in Results(Store()).every("pentominoes")] == ["", "given"]


def test_the_statistics_return_to_where_the_player_was(player):
    player.keys("F4", "F4")
    player.click("Back")
    assert "The originals" in player.text
    player.click("5x3")
    solve(player)
    player.keys("F4")
    assert "5x3" in player.text
    player.keys("Escape")
    assert "SOLVED!" in player.text


def test_emptying_a_daily_does_not_shake_off_a_hint(player):
    player.keys("Control-d", "h")
    player.wait_for_text("goes there")
    player.keys("Escape")
    assert "does not count" in player.text
