"""What Pentominoes keeps in the store, and which board follows which."""

import random

import pytest

from retrogames.core.rules import Aid
from retrogames.core.session import Session
from retrogames.pentominoes import Board, rules, saved, series, solutions
from retrogames.pentominoes.about import GAME
from retrogames.pentominoes.library import BOARDS, course, rectangle
from retrogames.pentominoes.pieces import Placement
from retrogames.pentominoes.rules import RULES, Move, missing_pieces
from retrogames.pentominoes.saved import Result
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver import first_solution
from retrogames.storage.store import Store
from tests.pentominoes.test_rules import piece, put

COURSE = [course.challenge(number) for number in course.NUMBERS]


def played(start, *moves):
    """By a program of its own, which has saved."""
    session = Session(GAME, Store())
    session.resume(lambda: start)
    session.turn_to(start)
    for move in moves:
        session.play(move, move.aid)
    session.store.save()
    return session


def test_each_board_keeps_its_position_and_its_undo():
    spare = rectangle(3, 21)
    moves = Move(put=(rules.blank((0, 0)),)), put("I", 1, aid=Aid.SOLVE)
    moves += (Move((piece("I", 1),), (piece("I", 2, 9),)),)
    played(spare, *moves)
    played(BOARDS["5x5"], put("V"))
    game = played(spare).game
    assert (game.made, game.aids) == (moves, {Aid.SOLVE})
    assert played(BOARDS["5x5"]).game.made == (put("V"),)


def test_a_boards_key_and_a_move_keep_their_released_forms():
    assert RULES.slot(BOARDS["6x10"]) == "33f4c7fe960a"
    assert RULES.write_move(BOARDS["6x10"], put("I", aid=Aid.SOLVE)) == "!!>I0,1,2,3,4"


def test_every_label_of_a_large_set_survives_a_save_and_the_collection():
    start = rectangle(10, 10).but(set=PieceSet.parse("1x1 " * 100))
    cells = zip(start.set.labels, sorted(start.cells), strict=True)
    *moves, last = (Move(put=(Placement(label, frozenset([cell])),)) for label, cell in cells)
    played(start, *moves)
    game = played(start, last).game
    assert game.made == (*moves, last)
    assert list(Store().entries(saved.found(start)).values()) == [game.state.board]


def test_the_collection_knows_a_turned_or_flipped_repeat():
    start = BOARDS["5x3"]
    games = [played(start, Move(put=tuple(each.pieces))) for each in solutions(start, raw=True)]
    assert sum(session.is_record for session in games) == 7
    assert len(Store().entries(saved.found(start))) == Store().count(saved.found(start)) == 7


def test_a_challenges_result_only_improves():
    start = COURSE[1].board
    for aid, is_better, result in (
        (Aid.SOLVE, True, Result.AIDED),
        (None, True, Result.UNAIDED),
        (Aid.HINT, False, Result.UNAIDED),
    ):
        session = played(start, Move(put=missing_pieces(start, first_solution(start)), aid=aid))
        assert (session.is_record, saved.result(Store(), start)) == (is_better, result)
    assert RULES.progress(Store()) == "1 of 60 challenges"


def test_own_boards_keep_their_set_their_fixed_pieces_and_their_empty_cells():
    store = Store()
    boards = [challenge.board for challenge in COURSE] + [Board.named("calendar:02-29")]
    for board in boards:
        saved.keep_board(store, board)
    store.save()
    assert list(saved.lists(Store())[0]) == boards[::-1]


def test_damage_to_a_set_or_a_made_challenge_costs_only_itself():
    store, rng = Store(), random.Random(1)
    saved.keep_set(store, [COURSE[10].board, BOARDS["cat"]])
    store[saved.MADE.entry("key")] = COURSE[0]
    store.save()
    rows = store.rows("SELECT value, key FROM records")
    for _ in range(60):
        (text, key), other = rng.sample(rows, 2)
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(["", "|", "\\n", '"', "L", " "]) + text[at + 1 :]
        for row in (damaged, key), other:
            store.execute("UPDATE records SET value = ? WHERE key = ?", *row)
        store.save()
        sets, made = list(map(list, saved.lists(store)[1:])), store.entries(saved.MADE)
        assert sets == [[COURSE[10].board, BOARDS["cat"]]] or made == {"key": COURSE[0]}


def test_the_course_has_two_ends_and_the_year_goes_round():
    first, last = COURSE[0].board, COURSE[-1].board
    assert (series.neighbour(first, -1), series.neighbour(last, 1)) == (None, None)
    assert series.neighbour(first, 1) == COURSE[1].board
    assert series.neighbour(Board.named("calendar:12-31"), 1) == Board.named("calendar:1-1")
    assert series.neighbour(BOARDS["6x10"], 1) is None


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("Jan 5 # #", "Calendar, 5 January"),
        ("Jan 5 Mon #", "Calendar, Mon 5 January"),
        ("Feb 31 # #", ""),
        ("Mon Tue # #", ""),
    ],
)
def test_a_calendar_that_lacks_today_opens_on_a_date_that_it_has(words, title):
    assert series.playable(Board.parse(f"Calendar:\n{words}\n# # # #")).title == title
