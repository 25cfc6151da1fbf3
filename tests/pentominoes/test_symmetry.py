from retrogames.pentominoes import Board, solutions
from retrogames.pentominoes.board import canonical, symmetries
from retrogames.pentominoes.pieces import Placement
from retrogames.pentominoes.sets import PieceSet


def rectangle(rows, columns, **contents):
    cells = frozenset((row, column) for row in range(rows) for column in range(columns))
    return Board(cells, **contents)


def test_the_stored_key_is_the_least_list_form():
    assert canonical(Board.parse("UUPPP\nUNNPP\nUUNNN")) == "NNNUU\nPPNNU\nPPPUU"


def test_keys_are_equal_just_for_turns_and_flips():
    keys = {canonical(solved) for solved in solutions(rectangle(5, 3), raw=True)}
    assert len(keys) == 7
    assert keys == {canonical(solved) for solved in solutions(rectangle(3, 5))}


def test_a_square_has_eight_symmetries_and_a_rectangle_four():
    assert len(symmetries(rectangle(5, 5))) == 8
    assert len(symmetries(rectangle(5, 6))) == 4


def test_pieces_and_blanks_break_symmetries():
    top_row = Placement("I", frozenset((0, column) for column in range(5)))
    assert len(symmetries(rectangle(5, 5, pieces=frozenset({top_row})))) == 2
    assert len(symmetries(rectangle(5, 5, blanks=frozenset({(0, 1)})))) == 1


def test_copies_are_interchangeable_in_keys_and_symmetries():
    dominoes = "## ## ## ##"
    keys = {canonical(Board.parse(rows, dominoes)) for rows in ("AABC\nDDBC", "DACC\nDABB")}
    assert keys == {"Pieces: 1x2 1x2 1x2 1x2\nAA\nBB\nCD\nCD"}
    assert len(symmetries(Board.parse("A##B\nA##B", dominoes))) == 4


def test_a_mirror_is_a_symmetry_only_if_the_set_holds_each_twin():
    assert len(symmetries(rectangle(5, 5, set=PieceSet.parse("pentominoes no-flip")))) == 4
    assert len(symmetries(rectangle(5, 5, set=PieceSet.parse("one-sided")))) == 8
