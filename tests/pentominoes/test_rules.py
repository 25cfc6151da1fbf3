import itertools

import pytest

from retrogames.core.playthrough import Playthrough, Snapshot
from retrogames.core.rules import Aid
from retrogames.pentominoes import Board, rules
from retrogames.pentominoes.computer import Search, Speed, steps_due
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.pieces import (
    COLOURS,
    SHAPES,
    Placement,
    outlines,
    shifted,
)
from retrogames.pentominoes.placing import Hand
from retrogames.pentominoes.rules import RULES, Move
from retrogames.pentominoes.sets import TWELVE, PieceSet


def piece(letter, down=0, right=0):
    return Placement(letter, shifted(SHAPES[letter], down, right))


def put(letter, down=0, right=0, aid=None):
    return Move(put=(piece(letter, down, right),), aid=aid)


def played(start, *moves):
    game = Playthrough(RULES, Snapshot(start))
    for move in moves:
        game.play(move, move.aid)
    return game


def test_twelve_pieces_in_twelve_colours_have_63_orientations():
    assert len(SHAPES) == len(set(COLOURS.values())) == 12
    assert len({shape for shapes in TWELVE.orientations.values() for shape in shapes}) == 63


def test_a_hole_has_an_outline_of_its_own():
    assert sorted(map(len, outlines(BOARDS["8x8"].cells))) == [4, 4]
    assert len(outlines(SHAPES["X"])[0]) == 12


def test_the_next_cell_fills_across_the_short_side():
    assert rules.next_cell(BOARDS["6x10"].with_piece(piece("P"))) == (3, 0)
    assert rules.next_cell(rectangle(10, 6).with_piece(piece("P"))) == (0, 2)


@pytest.mark.parametrize("name", ["6x10", "5x3", "heart"])
def test_the_keys_offer_exactly_the_placements_that_cover_the_next_cell_and_fit(name):
    board = BOARDS[name]
    board = board.with_piece(rules.fits_at_next_cell(board)["P"][0])
    row, column = rules.next_cell(board)
    every = {
        Placement(letter, shifted(shape, row - down, column - right))
        for letter, shapes in TWELVE.orientations.items()
        for shape in shapes
        for down, right in shape
    }
    offered = set(itertools.chain(*rules.fits_at_next_cell(board).values()))
    assert offered == set(filter(board.fits, every))


@pytest.mark.parametrize(
    "move",
    [
        Move(put=(piece("I", 0, 1),)),
        Move(put=(piece("I", 3),)),
        Move(put=(piece("L", 0, 8),)),
        Move(put=(Placement("T", piece("L", 3).cells),)),
        Move(put=(rules.blank((5, 5)),)),
        Move(take=(piece("L", 3),)),
    ],
    ids=["overlap", "used twice", "off the board", "wrong shape", "no spare cell", "not there"],
)
def test_an_illegal_move_is_refused(move):
    game = played(BOARDS["6x10"], put("I"))
    with pytest.raises(ValueError, match=r"does not fit|cannot be left|cannot be taken"):
        game.play(move)


def test_a_hint_counts_as_aid_until_the_board_is_empty_even_if_undone():
    game = played(BOARDS["6x10"], put("I"), put("L", 1, aid=Aid.HINT))
    game.undo()
    assert not game.counts
    game.play(Move(take=game.state.order))
    assert game.counts
    game.undo()
    game.play(put("L", 1))
    assert game.counts


@pytest.mark.parametrize("aid", [Aid.HINT, Aid.SOLVE])
def test_coming_back_to_an_aided_position_brings_its_aid_back(aid):
    game = played(BOARDS["6x10"], put("I", aid=aid), put("L", 1))
    game.aids |= {Aid.GIVEN}
    game.play(Move(take=game.state.order))
    assert game.aids == {Aid.GIVEN}
    game.undo()
    assert game.aids == {Aid.GIVEN, Aid.UNDO, aid}


def test_a_board_that_was_emptied_starts_afresh():
    game = played(BOARDS["6x10"], put("I", aid=Aid.HINT), Move((piece("I"),)), put("L"))
    assert game.counts


def test_moving_the_only_piece_does_not_shake_off_its_hint():
    game = played(BOARDS["6x10"], put("I", aid=Aid.HINT), Move((piece("I"),), (piece("I", 1),)))
    assert game.state.aids == {Aid.HINT}


def test_a_piece_snaps_to_a_place_nearby_where_it_fits():
    hand, board = Hand(), BOARDS["6x10"]
    hand.take("I")
    assert hand.aim(board, 0.5, 1.5) == piece("I")
    assert not board.fits(hand.aim(board, 0.5, 0.5))
    assert hand.aim(board, -0.5, 2.5) is None


def test_go_is_paced_by_its_speed():
    assert steps_due(Speed.STEP_BY_STEP, 2) < steps_due(Speed.SLOW, 2) < steps_due(Speed.NORMAL, 2)
    go = Search(BOARDS["6x10"], clock=lambda: 0)
    assert len(go.advance(Speed.STEP_BY_STEP).pieces) == 1
    assert go.advance(Speed.INSTANT).is_solved


@pytest.mark.parametrize(
    ("board", "par"), [("6x10", 12), ("5x3", 3), ("9x8", 12), ("calendar", 8), ("chessboard", 13)]
)
def test_par_is_each_piece_laid_once(board, par):
    assert RULES.par(Board.named(board)) == par


def test_a_cell_left_empty_is_no_move_and_a_piece_taken_back_is_one():
    game = played(rectangle(3, 21), Move(put=(rules.blank((0, 0)),)), put("I", 1))
    assert game.moves == 1
    game.play(Move(take=(piece("I", 1),)))
    assert game.moves == 2


def test_a_cell_is_left_empty_only_if_it_is_spare_free_and_single():
    start = RULES.start(rectangle(3, 21)).after(put("I"))
    one = rules.blank((2, 2))
    assert start.after(Move(put=(one,))).after(Move(take=(one,))) == start
    for wrong in rules.blank((0, 0)), one._replace(cells=frozenset([(2, 2), (2, 3)])):
        with pytest.raises(ValueError, match="cannot be left empty"):
            start.after(Move(put=(wrong,)))
    last = RULES.start(
        rectangle(1, 6).but(set=PieceSet.parse("1x1"), blanks=shifted(SHAPES["I"], 0, 1) - {(0, 5)})
    )
    assert last.after(Move(put=(rules.blank((0, 0)),))).board.free == {(0, 5)}


def test_pieces_come_off_last_first_and_the_puzzles_own_never():
    start = BOARDS["6x10"].with_piece(piece("I", 5))
    position = played(start, put("L"), put("X", 0, 6)).state
    popped = [{laid.letter for laid in board.pieces} for board in position.boards_popping_back()]
    assert popped == [set("ILX"), set("IL"), set("I")]
    assert [position.movable_at(at) for at in ((1, 7), (5, 0), (3, 3))] == [
        piece("X", 0, 6),
        None,
        None,
    ]
    with pytest.raises(ValueError, match="cannot be taken"):
        position.after(Move(take=(piece("I", 5),)))


def test_play_goes_on_after_a_win_and_no_cell_blinks_at_one():
    start = rectangle(2, 5).but(set=PieceSet.parse("I"))
    game = played(start, put("I"))
    assert (game.is_won, rules.next_cell(game.state.board)) == (True, None)
    assert rules.fits_at_next_cell(game.state.board) == {}
    game.undo()
    assert (game.is_won, game.counts) == (False, True)


def test_a_square_board_fills_by_columns_and_a_solution_adds_pieces_in_that_order():
    assert rules.next_cell(BOARDS["5x5"].with_piece(piece("P"))) == (3, 0)
    solution = Board.parse("UUXPPP\nUXXXPP\nUUX...")
    missing = rules.missing_pieces(solution.but(pieces=frozenset()), solution)
    assert [laid.letter for laid in missing] == list("UXP")
    assert rules.missing_pieces(solution.without(missing[1]), solution) == missing[1:2]


def test_the_keys_offer_only_the_next_of_several_copies():
    board = rectangle(3, 5).but(set=PieceSet.parse("I I I"))
    assert list(rules.fits_at_next_cell(board)) == ["I"]
    assert rules.fits_at_next_cell(board.with_piece(piece("I"))) == {
        "A": [piece("I", 1)._replace(letter="A")]
    }


@pytest.mark.parametrize("word", ["", "!", "I0", "=I0", "!!!>I0", ">I", ">I0,x", ">I0+"])
def test_a_word_that_is_no_move_is_refused(word):
    with pytest.raises(ValueError, match=r"not a move|invalid literal"):
        RULES.read_move(BOARDS["6x10"], word)


def test_a_move_may_be_typed_in_lower_case():
    assert RULES.read_move(BOARDS["6x10"], "!>i10,11,12,13,14") == put("I", 1, aid=Aid.HINT)


def test_a_solution_serves_again_only_for_positions_on_the_way_to_it():
    start = rectangle(3, 5).but(set=PieceSet.parse("I"))
    solution = start.with_piece(piece("I")).but(blanks=frozenset([(2, 0)]))
    assert rules.leads_to(solution, solution)
    assert rules.leads_to(start.but(blanks=solution.free | solution.blanks), solution)
    for other in (
        start.with_piece(piece("I", 1)),
        start.but(blanks=frozenset([(0, 0)])),
        start.but(set=PieceSet.parse("I L")),
        rectangle(4, 5).but(set=start.set),
    ):
        assert not rules.leads_to(other, solution)


def test_the_keys_offer_the_last_piece_and_then_nothing():
    board = rectangle(1, 5)
    assert rules.fits_at_next_cell(board) == {"I": [piece("I")]}
    assert rules.fits_at_next_cell(board.with_piece(piece("I"))) == {}


def test_the_very_last_cell_may_be_left_empty():
    start = rectangle(1, 6).but(set=PieceSet.parse("I"))
    assert not played(start, put("I"), Move(put=(rules.blank((0, 5)),))).state.board.free
