import pytest

from retrogames.pentominoes import Board
from retrogames.pentominoes.library import rectangle
from retrogames.pentominoes.solver_window.plane import Drawing, line


def test_painting_keeps_pieces_in_place_unless_it_touches_them():
    drawing = Drawing(Board.parse("PP###\nPP###\nP####"), (3, 3)).painted(
        frozenset(line((1, 0), (1, 4))), True
    )
    assert str(drawing.board) == "#####...\n........\n...PP###\n...PP###\n...P####"
    assert not drawing.painted(frozenset([(3, 3)]), True).board.pieces
    with pytest.raises(ValueError, match="400"):
        Drawing(rectangle(20, 20)).painted(frozenset([(0, 20)]), True)


def test_a_side_has_its_limit():
    with pytest.raises(ValueError, match="64 cells a side"):
        Drawing(rectangle(1, 64)).painted(frozenset([(0, -1)]), True)


@pytest.mark.parametrize("name", ["cat", "6x10", "triplication:F", "soma", "3x4x5"])
def test_painting_drops_a_built_in_name_but_keeps_the_players_own(name):
    board, far = Board.named(name), frozenset([(0, -1)])
    changed = Drawing(board).painted(far, True).board
    assert not changed.title
    assert Drawing(changed.but(title=board.title)).painted(far, True).board.title == board.title
