"""The controls and the pictures of the help page."""

from retrogames.language import tr, tr_as
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import course
from retrogames.pentominoes.rules import missing_pieces, next_cell
from retrogames.pentominoes.solver import first_solution
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.keys import shown
from retrogames.ui.view import Illustration


def controls() -> list[tuple[str, str]]:
    return [
        (tr("Wheel, right click"), tr("Rotate, flip")),
        (tr_as("key", "Plus"), tr("Bring a piece to the yellow cell")),
        (f"{shown('Up')}, {shown('Down')}", tr("Turn and flip it")),
        (f"{shown('Left')}, {shown('Right')}", tr("Change it for another")),
        (shown("Return"), tr("Fix it")),
        (shown("Escape"), tr("Remove it; then pop the fixed pieces")),
        (shown("Space"), tr("Leave the cell empty, if any are spare")),
    ]


def illustrations() -> list[Illustration]:
    return [
        Illustration(1, 160, _draw_solution),
        Illustration(2, 140, _draw_one_move),
        Illustration(4, 210, _draw_puzzles),
    ]


def _solved(board: Board) -> Board:
    solution = first_solution(board)
    assert solution
    return solution


def _draw_solution(scene: Scene, box: Box) -> None:
    board = Board.named("5x12")
    art.draw_position(scene, box.inset(10), board, _solved(board))


def _draw_one_move(scene: Scene, box: Box) -> None:
    """The yellow cell, a piece on trial there, and the piece fixed."""
    start = Board.named("5x5")
    first, second, *_ = missing_pieces(start, _solved(start))
    before = start.with_piece(first)
    after = before.with_piece(second)
    rooms = box.inset(10).split(3)
    for room, board, is_on_trial in zip(rooms, (before, after, after), (0, 1, 0), strict=True):
        grid = art.draw_position(scene, room, start, board)
        if is_on_trial:
            art.outline(scene, grid, second.cells, art.WHITE, 1)
        elif cell := next_cell(board):
            scene.fill(grid.cell(*cell).inset(grid.side / 6), art.YELLOW)
    for room in rooms[1:]:
        scene.text((room.x, room.centre[1]), "▶", art.YELLOW)


def _draw_puzzles(scene: Scene, box: Box) -> None:
    left, right = box.inset(8).split(2, gap=12)
    challenge, date = course.challenge(9).board, Board.named("calendar:3-14")
    art.draw_position(scene, left, challenge, challenge)
    art.draw_position(scene, right, date, _solved(date))
