"""What codes, daily puzzles and the statistics do to the boards that the player keeps."""

import datetime
import multiprocessing

import pytest

from retrogames.core import daily
from retrogames.core.results import Results
from retrogames.pentominoes import Board, saved
from retrogames.pentominoes.computer import GO_SPEED, Speed
from retrogames.pentominoes.library import BOARDS, OTHER_SETS, course
from retrogames.pentominoes.rules import RULES
from retrogames.storage.store import Store
from tests.pentominoes.playing import board, finish, is_won, solve, words, zones

SMALL = BOARDS["5x3"]


@pytest.fixture(autouse=True)
def monday(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2027, 3, 22))


@pytest.fixture
def player(play):
    return play("pentominoes")


def paste(player, puzzle):
    player.copy(RULES.code(puzzle))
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
    player.keys("plus", "Return", "F2")
    assert "Shared puzzle" in words(player)
    solve(player)
    assert "Shared puzzle" in words(player)
    assert RULES.progress(player.window.store) == "No solution yet"


@pytest.mark.parametrize("elsewhere", [False, True])
def test_undo_brings_back_the_own_game_and_the_own_position_on_that_board_stays(player, elsewhere):
    own = last = begin(player, "5x3")
    if elsewhere:
        last = begin(player, "5x4")
    paste(player, SMALL)
    assert board(player) == SMALL
    player.keys("Control-z")
    assert board(player) == last
    assert "Shared puzzle" not in player.text
    player.keys("Control-y")
    assert "Shared puzzle" in player.text
    player.keys("b")
    player.click("5x3")
    assert board(player) == own


def test_a_game_by_code_resumes_and_the_chooser_leads_to_the_own_one(player, play):
    own = begin(player, "5x3")
    paste(player, SMALL)
    player.keys("plus", "Right", "Return")
    given = board(player)
    assert given != own
    player.close()
    player = play("pentominoes")
    assert board(player) == given
    assert "Shared puzzle" in words(player)
    player.keys("b")
    player.click("5x3")
    assert board(player) == own
    player.keys("F2")
    solve(player)
    assert player.window.store.count(saved.found(SMALL)) == 1


def test_an_untouched_game_by_code_still_does_not_count_after_closing(player, play):
    paste(player, Board.parse("#####\n#####\n###\n##"))
    player.close()
    text = play("pentominoes").text
    assert "Shared board" in text
    assert "Shared puzzle" in text


@pytest.mark.parametrize(
    "known",
    [
        BOARDS["cat"],
        *OTHER_SETS.values(),
        course.challenge(9).board,
        *map(Board.named, ["calendar:2-29", "weekday-calendar", "triplication:X"]),
    ],
)
def test_our_own_boards_keep_their_titles_through_a_code(known):
    assert RULES.unpack(RULES.pack(known)).title == known.title


def test_all_dates_share_a_mode():
    assert {RULES.group(Board.named(f"calendar:1-{day}")) for day in (1, 2)} == {"Calendar"}


def test_a_daily_from_the_chooser_leads_back_there_and_is_not_collected(player, play):
    player.keys("Control-d", "plus", "Return")
    assert "Daily puzzle 2027-03-22" in player.text
    assert "▶" not in zones(player)
    player.keys("Escape")
    solve(player)
    player.idle(0.1)
    assert "★ Unaided" in words(player)
    assert not multiprocessing.active_children()
    player.menu("Game", "Back to my game")
    assert "The originals" in player.text
    player.keys("Control-d")
    player.close()
    player = play("pentominoes")
    assert "The originals" in player.text
    assert RULES.progress(player.window.store) == "No solution yet"


@pytest.mark.parametrize("back", [(), ["Escape"], ["Control-z"], ["F2"], ["r", "Escape", "F2"]])
def test_par_on_a_daily_means_that_no_piece_was_taken_back(player, back):
    player.keys("Control-d", *["plus", "Return", *back] * bool(back))
    solve(player)
    assert ("★★ At par" if not back else "★ Unaided") in words(player)
    assert "Streak: 1 day" in words(player)


@pytest.mark.parametrize("is_stopped", [False, True])
def test_go_on_a_daily_asks_first_and_earns_no_mark_or_streak(player, is_stopped):
    player.window.settings[GO_SPEED] = Speed.STEP_BY_STEP if is_stopped else Speed.INSTANT
    player.keys("Control-d", "g")
    assert "no mark" in player.answer("Show the answer")
    if is_stopped:
        player.keys("x")
    else:
        player.wait(lambda: is_won(player))
        assert "Answer shown" in words(player)
        player.keys("F2")
    solve(player)
    assert not {"★", "✓", "Streak:"} & set(player.text.split())
    assert daily.streaks(player.window.store, ["pentominoes"]) == (0, 0)


def test_one_paste_takes_a_result_to_beat_a_position_or_a_board(player):
    player.click("5x3")
    solve(player)
    player.click("Share")
    player.keys("Control-v")
    assert "To beat: 3 moves" in player.text
    player.keys("plus", "Return", "Control-c")
    position = board(player)
    player.keys("Control-v")
    player.wait(lambda: player.window.game.puzzle == position)
    player.copy("#####\n#####\n###\n##")
    player.menu("Edit", "Paste")
    player.wait(lambda: board(player).size == (4, 5))


def test_only_the_first_try_at_a_daily_counts(player):
    player.keys("Control-d")
    solve(player)
    player.keys("Escape")
    assert "Second try" in player.text
    player.keys("F2")
    solve(player)
    assert [result.aids for result in Results(Store()).every("pentominoes")] == ["", "restart"]


def test_the_statistics_return_to_where_the_player_was(player):
    player.keys("F4", "F4")
    player.click("Back")
    assert "The originals" in player.text
    player.click("5x3")
    solve(player)
    player.keys("F4")
    assert "5x3" in player.text
    player.keys("Escape")
    assert is_won(player)


def test_emptying_a_daily_does_not_shake_off_a_hint(player):
    player.keys("Control-d", "h")
    player.wait_for_text("goes there")
    player.keys("Escape")
    assert "Second try" in player.text
    finish(player)
    assert "✓ With hints" in words(player)
