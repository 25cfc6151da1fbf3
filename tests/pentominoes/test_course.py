import hashlib

import pytest

from retrogames.pentominoes import Board, count
from retrogames.pentominoes.board import canonical, read_line, write_line
from retrogames.pentominoes.challenges import GRADES, grade_of
from retrogames.pentominoes.library import course
from retrogames.pentominoes.library.course import TEXT

COURSE = [course.challenge(number) for number in course.NUMBERS]


def test_the_course_never_changes():
    assert hashlib.sha256(TEXT.encode()).hexdigest()[:16] == "3fbc644b29e9b22b"


def test_each_challenge_has_one_solution_and_its_grade():
    for number, (board, grade, base) in enumerate(COURSE, start=1):
        assert (count(board, raw=bool(board.pieces)), grade_of(board)) == (1, grade), number
        assert (course.number_of(board), board.cells) == (number, base.cells)


def test_it_rises_from_two_pieces_to_expert_over_many_boards():
    grades = [challenge.grade for challenge in COURSE]
    assert grades == sorted(grades, key=list(GRADES).index)
    assert set(grades) == set(GRADES)
    assert [len(COURSE[n - 1].board.unused) for n in course.FIRST_STEPS] == [2, 2, 2, 3, 3, 3]
    assert len({canonical(challenge.board) for challenge in COURSE}) == 60
    assert len({challenge.base for challenge in COURSE}) > 25


@pytest.mark.parametrize(
    "board", [COURSE[10].board, Board.named("calendar:02-29")], ids=["copies", "date"]
)
def test_a_board_survives_as_one_line(board):
    again = read_line(write_line(board.but(title="a | b\n李")))
    assert (again, again.title) == (board, "a | b 李")


@pytest.mark.parametrize(
    "line",
    ["", "| L |", "... | L |", ".# | L |", "LL# | L |", "II? | I |", "# | 7 |", "#" * 65 + "|I|"],
)
def test_a_damaged_line_is_refused(line):
    with pytest.raises(ValueError, match=r"not a board|does not fit|not a piece|not enough"):
        read_line(line)
