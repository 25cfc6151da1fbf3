import hashlib
import random

import pytest

from retrogames.core.playthrough import Playthrough, Snapshot
from retrogames.core.records import claim
from retrogames.core.rules import Aid
from retrogames.pentominoes import Board, count, saved
from retrogames.pentominoes.boards import course, lines, series
from retrogames.pentominoes.challenges import GRADES, grade_of
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.library.course import TEXT, Challenge
from retrogames.pentominoes.rules import RULES, Move, missing_pieces
from retrogames.pentominoes.saved import Result
from retrogames.pentominoes.solver import first_solution
from retrogames.pentominoes.symmetry import canonical
from retrogames.pentominoes.windows.play import shelf
from retrogames.storage.settings import Settings

COURSE = [course.challenge(number) for number in course.NUMBERS]


def win(settings, start, aid=None):
    game = Playthrough(RULES, Snapshot(start))
    game.play(Move(put=missing_pieces(start, first_solution(start)), aid=aid), aid)
    return claim(settings, saved.records(game), game.aids)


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


def test_a_result_only_improves_and_takes_one_short_line(settings, settings_file):
    for aid, is_better, result in (
        (Aid.SOLVE, True, Result.AIDED),
        (None, True, Result.UNAIDED),
        (Aid.HINT, False, Result.UNAIDED),
    ):
        assert win(settings, COURSE[1].board, aid) == is_better
        assert saved.result(Settings(), 2) is result
    text = settings_file.read_text(encoding="utf-8")
    assert text.endswith("format = 1\n\n[pentominoes.course]\n2 = unaided\n")
    assert saved.progress(settings) == "1 of 60 challenges"


def test_only_the_latest_made_challenges_leave_a_trace(settings):
    boards = [rectangle(1, 5).but(set=Board.parse("#", "I " * n).set) for n in range(1, 16)]
    saved.keep_board(settings, boards[0])
    for board in boards:
        shelf.keep_made(settings, Challenge(board, "easy", BOARDS["6x10"]))
        win(settings, board)
    assert [made.board for made in shelf.made(Settings())] == boards[:2:-1]
    assert [saved.found_count(Settings(), board) for board in boards[:4]] == [1, 0, 0, 1]


@pytest.mark.parametrize(
    "board", [COURSE[10].board, Board.named("calendar:02-29")], ids=["copies", "date"]
)
def test_a_board_survives_as_one_line(board):
    again = lines.read_line(lines.write_line(board.but(title="a | b\n李")))
    assert (again, again.title) == (board, "a | b 李")


@pytest.mark.parametrize(
    "line",
    ["", "| L |", "... | L |", ".# | L |", "LL# | L |", "II? | I |", "# | 7 |", "#" * 65 + "|I|"],
)
def test_a_damaged_line_is_refused(line):
    with pytest.raises(ValueError, match=r"not a board|does not fit|not a piece|not enough"):
        lines.read_line(line)


def test_the_course_has_two_ends_and_the_year_goes_round():
    first, last = (series.place_of(COURSE[at].board, ()) for at in (0, -1))
    assert (first.has(-1), first.board(1), last.has(1)) == (False, COURSE[1].board, False)
    assert series.place_of(Board.named("calendar:12-31"), ()).board(1) == Board.named(
        "calendar:1-1"
    )
    assert series.place_of(BOARDS["6x10"], ()) is None


def test_own_boards_keep_their_set_their_fixed_pieces_and_their_empty_cells(settings):
    boards = [challenge.board for challenge in COURSE] + [Board.named("calendar:02-29")]
    for board in boards:
        saved.keep_board(settings, board)
    settings.save()
    assert saved.own_boards(Settings()) == boards[::-1]


def test_damage_to_a_set_or_a_made_challenge_costs_only_itself(settings, settings_file):
    shelf.keep_set(settings, [COURSE[10].board, BOARDS["cat"]])
    shelf.keep_made(settings, COURSE[0])
    settings.save()
    text, rng = settings_file.read_text(encoding="utf-8"), random.Random(1)
    for _ in range(200):
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(["", "|", "\\n", '"', "L", " "]) + text[at + 1 :]
        settings_file.write_text(damaged, encoding="utf-8")
        assert shelf.sets(Settings()) or shelf.made(Settings())
