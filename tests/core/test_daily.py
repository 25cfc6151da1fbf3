import datetime
from datetime import date
from itertools import pairwise

import pytest

from retrogames import catalog
from retrogames.core import daily
from retrogames.core.daily import Mark
from retrogames.core.results import Results
from retrogames.core.rules import Aid
from retrogames.core.session import Mode
from retrogames.pentominoes import count, rules
from retrogames.puzzle15.rules import distance, is_solvable
from retrogames.storage.store import Store
from tests.core.test_session import new_session, play
from tests.countdown.rules import Countdown

GAMES = [game for game in catalog.games() if game.has_puzzles]
MONDAY = date(2027, 3, 22)  # summer time begins that week, in Europe
PINNED = {
    "2026-12-25": [
        "RG2079-F4KAG2-NPEQH",
        "RG61W3-2VCCXN-ZA0XTQ-ZDQKFZ-QNYVJB-1DGGD0-R65HG6-60RZZ3-ZYFZSZ-Z40F01-R028R8-MDZ5",
        "RG40AE-3WXZKA-WEFGXF-AR",
    ],
    "2028-02-29": [
        "RG2079-5CYCRJ-NTGJM",
        "RG61PX-614DXC-NWAF1C-3QNQ3R-QH22EC-TMBQ27-8KBBCS-7SQZZZ-ZYFSZZ-ZZZRE7-HMWW",
        "RG4059-PHSS5P-X65",
    ],
    "2040-01-01": [
        "RG2079-DKAVKJ-N9BC6",
        "RG61HR-2G01A0-000F00-1TG0Y8-10024G-77KZKZ-RZWFZK-QR1W0M-0A058M-9JZMJ",
        "RG40AE-7S54HE-FMR8QH-WV",
    ],
}


def later(days):
    return MONDAY + datetime.timedelta(days)


@pytest.mark.parametrize(("day", "codes"), PINNED.items())
def test_the_puzzles_of_a_date_never_change(day, codes):
    made = [game.rules.code(daily.puzzle_of(game, date.fromisoformat(day))) for game in GAMES]
    assert made == codes


def test_the_pentomino_puzzle_does_not_depend_on_the_solvers_order(monkeypatch):
    module, usual = rules, daily.puzzle_of(GAMES[1], MONDAY)
    solutions = module.solutions
    monkeypatch.setattr(module, "solutions", lambda *a, **k: list(solutions(*a, **k))[::-1])
    assert daily.puzzle_of(GAMES[1], MONDAY) == usual


def test_each_day_of_the_week_is_harder_and_can_be_solved():
    def scatter(deal):
        return sum(distance(at, t - 1, deal.size) for at, t in enumerate(deal.tiles) if t)

    lights, boards, deals = (
        [daily.puzzle_of(game, later(day)) for day in range(7)] for game in GAMES
    )
    assert all(count(board, raw=True) == 1 for board in boards)
    assert all(is_solvable(*deal) for deal in deals)
    for hardness in (
        [puzzle.minimum for puzzle in lights],
        [len(board.unused) for board in boards],
        map(scatter, deals),
    ):
        assert all(easier < harder for easier, harder in pairwise(hardness))


@pytest.fixture
def session():
    return new_session()


@pytest.fixture
def open_day(session, monkeypatch):
    """Its puzzle is 15, which takes three fives at par, or five threes."""
    monkeypatch.setattr(Countdown, "daily", lambda *dice: 15)

    def open_day(day, *moves, on=None):
        monkeypatch.setattr(daily, "today", lambda: later(day if on is None else on))
        session.come_back()
        session.open_daily(later(day))
        return play(session, *moves)

    return open_day


def streaks(session):
    session.store.save()
    return daily.streaks(Store(), ["countdown", "other"])


def test_a_streak_counts_each_date_once_whichever_game_was_solved(session, open_day, monkeypatch):
    for day in range(-2, 9):
        if day % 2:
            session.store[daily.record("other", later(day))] = daily.Day(Mark.HINTED, True)
        if day % 2 == 0 or day == 7:
            open_day(day, 5, 5, 5)
    for day, wanted in (8, (11, 11)), (9, (11, 11)), (10, (0, 11)):
        monkeypatch.setattr(daily, "today", lambda day=day: later(day))
        assert streaks(session) == wanted


def test_a_past_day_is_marked_but_mends_no_streak(session, open_day):
    open_day(0, 5, 5, 5)
    open_day(2, 5, 5, 5)
    open_day(1, 5, 5, 5, on=2)
    assert (session.tries_on(later(1)).mark, streaks(session)) == (Mark.PAR, (1, 1))


@pytest.mark.parametrize(
    ("moves", "mark"),
    [
        ([5, 5, 5], Mark.PAR),
        ([3] * 5, Mark.UNAIDED),
        ([3, "undo", 5, 5, 5], Mark.UNAIDED),
        ([3, "restart", 5, 5, 5], Mark.UNAIDED),
        (["restart", 5, 5, 5], Mark.PAR),
        ([Aid.HINT, 5, 5, 5], Mark.HINTED),
        ([Aid.HINT, "restart", 5, 5, 5], Mark.HINTED),
        ([(5, Aid.HINT)] * 3, Mark.NONE),
        ([Aid.SOLVE, 5, 5, 5], Mark.NONE),
        ([5, (5, Aid.SOLVE), (5, Aid.SOLVE)], Mark.NONE),
        ([Aid.SOLVE, "restart", 5, 5, 5], Mark.NONE),
    ],
)
def test_what_a_daily_puzzle_earns(session, open_day, moves, mark):
    game = open_day(0, *moves)
    day = session.tries_on(MONDAY)
    assert (game.is_won, day.mark, day.moves) == (True, mark, game.moves if mark else None)
    assert streaks(session)[0] == bool(mark)


def test_a_solved_day_opens_on_its_result_and_only_the_first_try_counts(session, open_day):
    open_day(0, 3)
    assert open_day(0, 3, 3, 3, 3).counts
    assert open_day(0).made == (3,) * 5
    again = play(session, "restart")
    assert (again.state, again.spoilers, again.mode) == (15, "restart", Mode.DAILY)
    play(session, 5, 5, 5, "restart", Aid.SOLVE, 5, 5, 5)
    assert session.tries_on(MONDAY)[:2] == (Mark.UNAIDED, True)
    assert [each.aids for each in Results(Store()).every("countdown")][:2] == ["", "restart"]


def test_a_solved_day_whose_history_is_cleared_opens_as_a_second_try(session, open_day):
    open_day(0, 5, 5, 5)
    Results(session.store).clear("countdown")
    assert (open_day(0).spoilers, session.tries_on(MONDAY).mark) == ("restart", Mark.PAR)


def test_a_days_time_is_cut_short_as_every_clock_is(session, open_day):
    open_day(0).clock._seconds = 59.97
    play(session, 5, 5, 5, "come_back")
    assert session.tries_on(MONDAY).seconds == 59.9
    assert open_day(0).made == (5, 5, 5)


def test_every_unfinished_day_is_kept(session, open_day):
    for day in range(40):
        open_day(-day, 3, 3)
    session.store.save()
    assert {open_day(-day).state for day in range(40)} == {9}


def test_a_restart_before_any_move_keeps_the_time_spent_thinking(session, open_day):
    open_day(0).clock._seconds = 30
    assert play(session, "restart").clock.seconds == 30


def test_copies_keep_each_others_days_and_the_better_mark(session, open_day):
    other = new_session()
    other.open_daily(MONDAY)
    open_day(0, 5, 5, 5)
    play(other, *[3] * 5)
    assert Store()[daily.record("countdown", MONDAY)][:2] == (Mark.PAR, True)
