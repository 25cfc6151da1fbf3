"""Which board follows which: in a set, the course, a calendar's year, or the built-in list."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import GROUPS, OTHER_SETS, TRIPLICATIONS, calendar, course
from retrogames.pentominoes.library.calendar import DATES, WEEKDAY_LABELS, Date

_named = cache(Board.named)


def neighbour(board: Board, step: int, opened: Sequence[Board] = ()) -> Board | None:
    """The set that was `opened` comes first, should it hold a challenge or a date."""
    if board in opened:
        at = opened.index(board) + step
        return opened[at] if 0 <= at < len(opened) else None
    if number := course.number_of(board):
        return course.challenge(number + step).board if number + step in course.NUMBERS else None
    if (shown := date_of(board)) and shown[:2] in (days := days_of(board)):
        day = days[(days.index(shown[:2]) + step) % len(days)]
        ahead = (shown.weekday or 0) - weekday_of(*shown[:2])
        return dated(board, *day, weekday_of(*day) + ahead)
    return None


def built_in() -> Iterator[Board]:
    """In the order in which to play them, which begins with the ladder."""
    originals, figures, ladder = GROUPS.values()
    for boards in ladder, originals, figures, OTHER_SETS:
        yield from boards.values()
    yield from map(_named, TRIPLICATIONS)


def our_title(board: Board) -> str:
    """Nothing unless it comes with the game. Each that does has a solution."""
    if number := course.number_of(board):
        return course.challenge(number).board.title
    known = built_in()
    if (shown := date_of(board)) and shown[:2] in DATES:
        known = (dated(calendar.built_in(name), *shown) for name in calendar.BUILT_IN)
    return next((each.title for each in known if each == board), "")


def playable(board: Board) -> Board:
    """A solution is played from the start. A calendar with no date gets its next, from today."""
    if board.is_solved:
        board = board.but(pieces=frozenset(), blanks=None if board.labels else frozenset())
    if board.labels and not calendar.uncovered(board):
        with suppress(ValueError):  # it has no date at all, or a fixed piece covers this one
            days, today = days_of(board), calendar.today()[:2]
            return dated(board, *min(days, key=lambda day: (day < today, day), default=today))
    return board


# Calendars. One of the player's own may lack any of the labels.


def date_of(board: Board) -> Date | None:
    """If the board is a date's puzzle, rather than a challenge made from one."""
    return None if board.pieces else calendar.uncovered(board)


def days_of(board: Board) -> list[tuple[int, int]]:
    labels = set(board.labels.values())
    return [day for day in DATES if labels.issuperset(Date(*day).labels)]


def weekday_of(month: int, day: int) -> int:
    """In the year that brings the date nearest to today."""
    today = date.today()
    near = (date(today.year + years, month, 1) + timedelta(day - 1) for years in (-1, 0, 1))
    return min(near, key=lambda each: abs(each - today)).weekday()


def dated(board: Board, month: int, day: int, weekday: int | None = None) -> Board:
    """On that weekday, or else its true one; or on the next that the calendar has."""
    first = weekday_of(month, day) if weekday is None else weekday
    week = (each % 7 for each in range(first, first + 7))
    found = next((each for each in week if WEEKDAY_LABELS[each] in board.labels.values()), None)
    return calendar.on(board, Date(month, day, found))


def undated(board: Board) -> Board:
    """The calendar itself, of a date's puzzle. Any other board is left alone."""
    if not date_of(board):
        return board
    return board.but(blanks=board.blanks.difference(board.labels), title=calendar.name_of(board))
