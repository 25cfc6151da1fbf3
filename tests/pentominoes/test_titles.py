import re
from random import Random

import pytest

from retrogames.pentominoes import Board, challenges, library
from retrogames.pentominoes.library import (
    BOARDS,
    GROUPS,
    OTHER_SETS,
    calendar,
    course,
    grade_names,
    shown_title,
)


@pytest.fixture(scope="module")
def ours():
    boards = [*BOARDS.values(), *OTHER_SETS.values()]
    boards += (course.challenge(number).board for number in course.NUMBERS)
    boards += (calendar.named("calendar", f"{month}-{day}") for month, day in calendar.DATES)
    boards += map(Board.named, ["weekday-calendar", "triplication:F", *library.solids()])
    for title in "Cat", "":
        boards += challenges.batch(Board.named("5x5").but(title=title), ["easy"], Random(1), 2)
    graded = [f"Cat, {grade}" for grade in challenges.GRADES]
    return {*GROUPS, *graded, *(board.title for board in boards)}


def test_english_titles_are_shown_as_they_are_stored(ours):
    assert all(shown_title(title) == title for title in ours)


def test_all_our_titles_are_translated(ours, stretched):
    assert not [title for title in ours if re.search("[A-Za-z]{2}", shown_title(title))]


def test_what_is_stored_stays_english(stretched):
    date = Board.named("calendar:5-1")
    assert date.title == "Calendar, 1 May"
    assert course.challenge(1).board.title.startswith("Challenge 1: ")


@pytest.mark.parametrize("title", ["", "Quit", "My {cat}", "Calendar, 1 Maybe", "Challenge me"])
def test_a_players_own_title_is_left_alone(stretched, title):
    assert shown_title(title) == title


def test_every_grade_has_a_name():
    assert grade_names() == {grade: grade.capitalize() for grade in challenges.GRADES}
