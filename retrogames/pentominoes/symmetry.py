"""Turning and flipping a whole board."""

from collections.abc import Iterator

from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Cell, Shape
from retrogames.pentominoes.sets import TWELVE

Motion = dict[Cell, Cell]  # where each cell goes


def motions(board: Board) -> Iterator[Motion]:
    """The eight turns and flips of the board's cells, the one that moves nothing first.

    There are only the four turns if the board's set cannot make a solution's mirror image.
    """
    rows, columns = board.size
    for row_step in 1, -1:
        for column_step in 1, -1:
            down, across = range(rows)[::row_step], range(columns)[::column_step]
            # Reversing the rows, reversing the columns and swapping the two are each a flip.
            if board.set.can_mirror or row_step == column_step:
                yield {(row, column): (down[row], across[column]) for row, column in board.cells}
            if board.set.can_mirror or row_step != column_step:
                yield {(row, column): (across[column], down[row]) for row, column in board.cells}


def _image(cells: Shape, motion: Motion) -> Shape:
    return frozenset([motion[cell] for cell in cells])


def symmetries(board: Board) -> list[Motion]:
    """The motions that map the board, with its pieces and blanks, onto itself.

    A piece may land where its copy lay or, if it cannot be flipped, its mirror twin.
    """
    places = {piece.cells for piece in board.pieces}
    return [
        motion
        for motion in motions(board)
        if board.cells.issuperset(motion.values())
        and _image(board.blanks, motion) == board.blanks
        and all(_image(cells, motion) in places for cells in places)
    ]


def moved(board: Board, motion: Motion) -> Board:
    """The board after one of its `motions`, with copies labelled in reading order."""
    pieces = board.set.labelled(_image(piece.cells, motion) for piece in board.pieces)
    cells, blanks = _image(board.cells, motion), _image(board.blanks, motion)
    labels = {motion[cell]: label for cell, label in board.labels.items()}
    return Board(cells, pieces, blanks, board.title, board.set, labels)


def canonical(board: Board) -> str:
    """The least List form among the turns and flips, however the copies are labelled.

    Players' settings store this key, so its definition must never change.
    """
    if board.set != TWELVE:
        images = (moved(board, motion) for motion in motions(board))
        return board.set.heading + min(image.picture(image.marks()) for image in images)
    # The same, more quickly: each of the twelve keeps its letter.
    rows = board.picture(board.marks()).split("\n")
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return min(
        "\n".join(line[::across] for line in lines[::down])
        for lines in (rows, columns)
        for down in (1, -1)
        for across in (1, -1)
    )
