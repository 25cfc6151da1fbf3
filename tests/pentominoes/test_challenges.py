from hashlib import sha256
from random import Random
from statistics import median

import pytest

from retrogames.pentominoes import (
    Board,
    boardfile,
    challenge,
    count,
    library,
    solutions,
    solver,
)
from retrogames.pentominoes.board import canonical
from retrogames.pentominoes.boardfile.writing import to_text
from retrogames.pentominoes.challenges import (
    GRADES,
    NoChallenge,
    batch,
    grade_of,
    tries_in_vain,
)
from retrogames.pentominoes.library.calendar import uncovered
from retrogames.pentominoes.pieces import Placement, shifted
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver import first_solution
from tests.pentominoes.test_solver import python

SIX_BY_TEN = Board.named("6x10")


def with_set(name, words):
    return Board.named(name).but(set=PieceSet.parse(words))


def yields_to_forced_moves(board):
    """Whether there is always a cell or a piece with just one option. It needs all the pieces."""
    while not board.is_solved:
        moves = [
            piece
            for letter in board.unused
            for shape in board.set.orientations[letter]
            for row, column in board.free
            if board.fits(
                piece := Placement(
                    letter, shifted(shape, row - min(shape)[0], column - min(shape)[1])
                )
            )
        ]
        choices = [[move for move in moves if cell in move.cells] for cell in board.free]
        choices += [[move for move in moves if move.letter == letter] for letter in board.unused]
        fewest = min(choices, key=len)
        if len(fewest) != 1:
            return False
        board = board.with_piece(fewest[0])
    return True


def test_easy_needs_no_guess_and_each_next_grade_takes_several_times_more_tries():
    tries = []
    for grade in GRADES:
        made = list(batch(SIX_BY_TEN, [grade], Random(1), 5))
        for board in made:
            assert count(board, raw=True) == 1
            assert grade_of(board) == grade
            assert len(board.pieces) >= 1 and len(board.unused) >= 4
            assert yields_to_forced_moves(board) == (grade == "easy")
        assert len({canonical(first_solution(board)) for board in made}) == 5
        tries.append(median(map(tries_in_vain, made)))
    easy, medium, hard, expert = tries
    assert 0 == easy < medium <= hard / 3 <= expert / 9


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    "board",
    [
        *map(Board.named, ["3x20", "cat", "5x8", "8x9", "tetrominoes", "one-sided"]),
        Board.named("calendar:2-29"),
        with_set("5x8", "pentominoes no-flip"),
    ],
    ids=lambda board: board.title,
)
def test_any_board_and_set(board, grade):
    made = challenge(board, grade, Random(2))
    assert count(made, raw=bool(made.pieces)) == 1
    assert grade_of(made) == grade
    assert made.cells == board.cells and made.blanks >= board.blanks
    assert made.set == board.set or not made.pieces
    assert uncovered(made) == uncovered(board)
    assert made.title == f"{board.title}, {grade}"
    assert Board.parse(str(made)) == made


def test_a_small_board_may_choose_the_pieces_instead():
    made = list(batch(Board.named("5x5"), ["hard"], Random(0), 5))
    chosen = [board for board in made if not board.pieces]
    assert chosen
    assert all(len(board.set.labels) == 5 and count(board) == 1 for board in chosen)


def test_pieces_already_on_the_board_stay():
    own = frozenset(sorted(first_solution(SIX_BY_TEN).pieces)[:2])
    for made in batch(SIX_BY_TEN.but(pieces=own), ["easy"], Random(0), 4):
        assert made.pieces > own


@pytest.mark.parametrize("grade", GRADES)
def test_a_challenge_from_a_given_solution(grade):
    solved = first_solution(SIX_BY_TEN)
    made = challenge(solved, grade, Random(0))
    assert (list(solutions(made, raw=True)), grade_of(made)) == ([solved], grade)


def test_more_challenges_than_solutions_are_still_all_different():
    made = list(batch(Board.named("3x20"), ["medium"], Random(0), 12))
    assert len(set(map(canonical, made))) == 12
    assert made[-1].title == "3x20, medium 12"


@pytest.mark.parametrize(
    ("name", "grade", "number", "digest"),
    [
        ("6x10", "easy", 4, "13cfc85892bb"),
        ("6x10", "hard", 2, "5bcbcde83e25"),
        ("3x20", "medium", 3, "4d8d7d7f0503"),
        ("4x15", "easy", 3, "849543427c04"),
        ("8x8", "medium", 2, "76d626c072c2"),
        ("cat", "expert", 1, "62ef274ef27b"),
        ("5x5", "medium", 3, "95975e17554d"),
        ("5x3", "easy", 5, "510e9481c72a"),
        ("8x9", "medium", 1, "8ac6276d11d2"),
        ("3x21", "easy", 2, "cc1fbd20e08f"),
        ("tetrominoes", "easy", 3, "242ef21f88c5"),
        ("one-sided", "easy", 1, "7eef9b2b8bf6"),
        ("calendar:10-06", "medium", 8, "0ba8a6a66555"),
    ],
)
def test_seeds_give_what_they_have_always_given(name, grade, number, digest):
    made = batch(Board.named(name), [grade], Random(1), number)
    text = "\n".join(f"{board.title}\n{board}" for board in made)
    assert sha256(text.encode()).hexdigest()[:12] == digest


def test_a_seed_repeats_whatever_the_hashing():
    code = (
        "from random import Random; from retrogames.pentominoes import Board, challenge\n"
        "for name in '6x10', '5x6', 'tetrominoes', '8x9':\n"
        "    print(challenge(Board.named(name), 'medium', Random(7)))"
    )
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")
    assert challenge(SIX_BY_TEN, "easy", Random(1)) != challenge(SIX_BY_TEN, "easy", Random(2))


@pytest.mark.parametrize(
    ("board", "grade", "message"),
    [
        (Board.named("5x3"), "expert", "no expert challenge could be found"),
        (Board.named("1x5"), "easy", "no easy challenge could be found"),
        (Board.named("7x7"), "easy", "no solution: 49 cells is not a multiple of five"),
        (with_set("3x5", "L T Z"), "easy", "the board has no solution$"),
        (SIX_BY_TEN, "fiendish", "easy, medium, hard or expert, not 'fiendish'"),
        (SIX_BY_TEN, None, "not None"),
        ("6x10", "easy", "expected a Board"),
    ],
)
def test_what_cannot_be_given_is_refused(board, grade, message):
    with pytest.raises(ValueError, match=message):
        challenge(board, grade, Random(0))


def test_a_seed_is_not_a_generator():
    with pytest.raises(ValueError, match=r"expected a random\.Random, not int"):
        challenge(SIX_BY_TEN, "easy", 7)


def test_running_out_says_how_many_there_were():
    made = []
    with pytest.raises(NoChallenge, match="only 2 of 50 different easy challenges"):
        made.extend(batch(with_set("3x5", "L T Y"), ["easy"], Random(0), 50))
    assert len(made) == 2


def answers(made):
    return {canonical(first_solution(board).but(set=SIX_BY_TEN.set)) for board in made}


@pytest.mark.parametrize("name", ["6x10", "5x6"])
def test_several_grades_come_easiest_first_and_never_share_an_answer(name):
    made = list(batch(Board.named(name), ["hard", "easy", "medium"], Random(1), 3))
    assert list(map(grade_of, made)) == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 3
    assert len(answers(made)) == 9


def test_several_grades_stop_when_the_answers_run_out():
    made = []
    with pytest.raises(NoChallenge, match="no medium challenge"):
        made.extend(batch(Board.named("3x20"), ["easy", "medium"], Random(1), 2))
    assert len(answers(made)) == len(made) == 2


@pytest.mark.parametrize("grades", [[], ["easy"], ["easy", "expert"]])
@pytest.mark.parametrize("left", [1, 3, 8])
def test_exactly_so_many_pieces_are_left_whatever_the_grade(left, grades):
    made = list(batch(SIX_BY_TEN, grades, Random(1), 3, left=left))
    assert len(answers(made)) == len(made) == 3 * max(1, len(grades))
    assert all(len(board.unused) == left and count(board, raw=True) == 1 for board in made)
    assert list(map(tries_in_vain, made)) == sorted(map(tries_in_vain, made))
    assert all(grade_of(board) in board.title for board in made)


def test_more_pieces_than_there_are_cannot_be_left():
    with pytest.raises(NoChallenge, match="only 0 of 1 challenges with 13 pieces"):
        list(batch(SIX_BY_TEN, [], Random(1), 1, left=13))


@pytest.mark.parametrize(("name", "words"), [("3x3x3", "soma"), ("2x5x6", ""), ("3x3x4", "soma")])
def test_a_solid_has_one_way_to_finish(name, words):
    solid = library.named(name)
    solid = solid.but(set=solid.set.parse(words)) if words else solid
    made = list(batch(solid, ["easy", "medium"], Random(1), 2))
    assert list(map(grade_of, made)) == ["easy", "easy", "medium", "medium"]
    assert all(solver.tally(each).raw == 1 and len(each.unused) > 1 for each in made)
    assert made == list(batch(solid, ["easy", "medium"], Random(1), 2))
    assert boardfile.parse("\n".join(map(to_text, made))).boards == made
