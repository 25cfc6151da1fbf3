"""Placing pieces in the play window, as a person would."""

from retrogames.language import tr_as
from retrogames.pentominoes import rules
from retrogames.pentominoes.pieces import middle, normalised
from retrogames.pentominoes.solver import first_solution


def board(player):
    return player.window.game.state.board


def cell(player, row, column):
    return player.window.grid.cell(row, column)


def slot(player, label):
    copies = board(player).set.copies(label)
    return next(box for kind, box in player.window.picker.slots.items() if kind in copies)


def place(player, piece):
    """With left clicks only."""
    player.click(slot(player, piece.letter))
    for button in ["Rotate"] * 4 + ["Flip"] + ["Rotate"] * 4:
        if player.window.hand.shapes[piece.letter] == normalised(piece.cells):
            break
        player.click(button)
    player.click(cell(player, *middle(piece.cells)))
    assert piece.cells in {laid.cells for laid in board(player).pieces}


def solve(player):
    for piece in rules.missing_pieces(board(player), first_solution(board(player))):
        place(player, piece)
    assert is_won(player)


def zones(player):
    player.settle()
    return {zone.name: zone.box for zone in player.window.scene.zones}


def is_won(player):
    """The win panel is up."""
    return {tr_as("verb", "Replay"), "Card"} <= zones(player).keys()


def puzzle(player):
    return player.window.game.puzzle


def finish(player):
    """In one move, where the laying is not what is tested."""
    missing = rules.missing_pieces(board(player), first_solution(board(player)))
    player.window.play(rules.Move(put=missing))
    player.settle()


def words(player):
    """However the lines are broken."""
    return " ".join(player.text.split())
