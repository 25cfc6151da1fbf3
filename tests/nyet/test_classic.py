from collections import Counter

import pytest

from retrogames.nyet.rules import Aid, Classic, Ending, Move
from retrogames.nyet.rules.well import KINDS, Well
from tests.nyet.helpers import do, game_with, give, picture


@pytest.mark.parametrize(
    ("kind", "positions"), {"O": 1, "I": 2, "S": 2, "Z": 2, "T": 4, "L": 4, "J": 4}.items()
)
def test_a_new_piece_turns_at_once_through_its_positions(kind, positions):
    game, seen = game_with(Classic, kind), set()
    for _ in range(8):
        assert do(game, "A")
        seen.add(frozenset(game.piece.cells))
    assert len(seen) == positions


@pytest.mark.parametrize(
    ("kind", "shape"),
    {
        "T": "....TTT... .....T....",
        "J": "....JJJ... ......J...",
        "L": "....LLL... ....L.....",
        "S": ".....SS... ....SS....",
        "Z": "....ZZ.... .....ZZ...",
        "O": "....OO.... ....OO....",
        "I": "...IIII...",
    }.items(),
)
def test_pieces_enter_flat_side_up_in_the_top_row(kind, shape):
    piece = Classic.PIECES[kind]
    assert min(row for row, _ in piece.cells) == 0
    assert picture(Well().landed(Well().dropped(piece))[0]) == shape


def test_pieces_turn_anticlockwise_only_and_there_is_no_hold():
    game = game_with(Classic, "T")
    assert not any(do(game, letter) for letter in "CKE")
    do(game, "A")
    assert set(game.piece.cells) == {(-1, 5), (0, 5), (1, 5), (0, 6)}


def test_there_are_no_wall_kicks():
    game = game_with(Classic, "I")
    do(game, "A")
    game.shift_towards(0)
    assert game.piece.column == 0
    assert not do(game, "A")


def test_steering_never_passes_through_blocks():
    game = game_with(Classic, "O", ".......J.. " * 20)
    game.shift_towards(9)
    assert game.piece.column == 6


def test_full_rows_disappear_and_those_above_come_down():
    game = game_with(Classic, "I", "JJJJJ.JJJJ .LLLL.LLLL JJJJJ.JJJJ")
    do(game, "AX")
    assert (game.rows, game.last_landing.full_rows) == (2, (17, 19))
    assert game.well == Well.of([".....I....", ".LLLLILLLL"])
    assert game.score == 24  # rows score nothing


def test_a_piece_locks_when_its_next_step_is_blocked():
    game = game_with(Classic, "O")
    game.advance(19 * 500 - 1)
    assert game.placed == 0
    game.advance(1)
    assert len(game.well.blocks) == 4
    assert game.score == 21 + 3 - 18
    assert game.next_change == 20 * 500


def test_down_locks_a_piece_that_has_landed():
    game = game_with(Classic, "O")
    do(game, "D" * 18)
    assert game.placed == 0
    do(game, "D")
    assert (game.placed, game.score) == (1, 24)


def test_the_score_depends_on_level_speed_and_peeking():
    game = game_with(Classic, "O", start_level=4)
    game.advance(5 * 256 + 100)
    do(game, "DX")  # by hand, which costs nothing
    assert game.score == 21 + 12 - 5
    do(game, "PPX")
    assert game.score == 28 + 22
    do(game, "X")
    assert game.score == 28 + 22 + 33
    do(game, "PXX")
    assert game.score == 28 + 22 + 33 + 22 + 22


def test_peeking_shows_the_piece_that_does_come_next():
    game = Classic(1)
    assert game.coming == ()
    for _ in range(5):
        do(game, "P")
        (coming,) = game.coming
        do(game, "PX")
        assert game.piece.kind == coming


@pytest.mark.parametrize(
    ("start", "rows", "level"), [(1, 9, 1), (1, 10, 2), (3, 29, 3), (3, 30, 4), (1, 500, 10)]
)
def test_the_level_rises_every_ten_rows(start, rows, level):
    game = Classic(0, start)
    game.rows = rows
    assert game.level == level


def test_the_piece_that_raises_the_level_is_paid_at_the_old_one():
    game = game_with(Classic, "I", "JJJ....JJJ JJJ....JJJ")
    game.rows = 8
    do(game, "X")
    assert not game.last_landing.is_new_level
    give(game, "I")
    do(game, "X")
    assert (game.score, game.level, game.last_landing.is_new_level) == (48, 2, True)


def test_each_level_is_a_fifth_quicker():
    for level in Classic.LEVELS:
        assert Classic(0, level).row_microseconds() == pytest.approx(
            5e5 * 0.8 ** (level - 1), abs=1
        )


def test_the_fall_does_not_depend_on_how_time_is_cut_up():
    coarse, fine = Classic(5, 7), Classic(5, 7)
    coarse.advance(10_001)
    for _ in range(10_001):
        fine.advance(1)
    assert (coarse.well, coarse.piece, coarse.score) == (fine.well, fine.piece, fine.score)


def test_the_game_ends_when_a_new_piece_has_no_room_and_that_piece_scores_nothing():
    game = game_with(Classic, "O", ".....J.... " * 18)
    do(game, "X")
    assert game.ending is Ending.NO_ROOM
    assert not do(game, "X")
    game.advance(100_000)
    assert (game.score, game.counts.total(), game.milliseconds) == (24, 1, 0)


def dealt(aids, count):
    game, kinds = Classic(2, aids=frozenset(aids)), []
    for _ in range(count):
        kinds.append(game.piece.kind)
        game.well = Well()
        game.do(Move.DROP)
    assert game.counts == Counter([*kinds, game.piece.kind])
    return kinds


def test_pieces_are_uniformly_random():
    kinds = dealt([], 3500)
    assert all(420 < kinds.count(kind) < 580 for kind in KINDS)
    assert any(len(set(kinds[start : start + 7])) < 7 for start in range(0, 70, 7))


def test_a_fair_deal_gives_each_piece_once_in_every_seven():
    kinds = dealt([Aid.FAIR], 140)
    assert all(set(kinds[start : start + 7]) == set(KINDS) for start in range(0, 140, 7))


def test_an_aid_marks_the_game_even_if_turned_off_again():
    game = Classic(0)
    game.use_aids(frozenset([Aid.SHADOW]))
    assert game.has(Aid.SHADOW)
    game.use_aids(frozenset())
    assert (game.has(Aid.SHADOW), game.aids_used) == (False, {Aid.SHADOW})


def test_a_hint_lasts_for_one_piece_and_marks_the_game():
    game = Classic(0)
    assert not game.is_hinted
    assert do(game, "H")
    assert game.is_hinted
    do(game, "X")
    assert (game.is_hinted, game.aids_used) == (False, {Aid.HINT})


def test_a_game_taken_up_from_a_position_falls_at_the_level_that_it_had_reached():
    position = "1 10 0 plain / T 0 5 0 0 no no / O / 1 0 0 0 0 0 0 /"
    assert Classic.from_position(position, 0).next_change == 400


def test_a_well_knows_where_its_blocks_are():
    assert Well.of([".T........", "J........I"]).blocks == {
        (18, 1): "T",
        (19, 0): "J",
        (19, 9): "I",
    }
    assert Well() == Well.of([".........."])
