"""The pictures on the help pages of the three windows. The solver works them all out."""

from collections.abc import Sequence
from random import Random

from retrogames.language import figure, tr
from retrogames.pentominoes import art, challenge, solver
from retrogames.pentominoes.board import Board, moved, symmetries
from retrogames.pentominoes.library import course, rectangle
from retrogames.pentominoes.pieces import pictured
from retrogames.pentominoes.rules import missing_pieces, next_cell
from retrogames.ui.view import Box, Illustration, Scene

_DRAWN = Board(pictured(".####. ###### ###### .####."))
_SMALL = rectangle(3, 5)
_GAP = 36


def _solved_board(scene: Scene, box: Box) -> None:
    board = Board.named("5x12")
    art.draw_position(scene, box.inset(10), board, _solution(board))


def _one_move(scene: Scene, box: Box) -> None:
    """The yellow cell, a piece on trial there, and the piece fixed."""
    start = Board.named("5x5")
    first, second, *_ = missing_pieces(start, _solution(start))
    before = start.with_piece(first)
    after = before.with_piece(second)
    rooms = box.inset(10).split(3)
    for room, board in zip(rooms, (before, after, after), strict=True):
        grid = art.draw_position(scene, room, start, board)
        if room == rooms[1]:
            art.outline(scene, grid, second.cells, art.WHITE, 1)
        elif cell := next_cell(board):
            scene.fill(grid.cell(*cell).inset(grid.side / 6), art.YELLOW)
    for room in rooms[1:]:
        scene.text((room.x, room.centre[1]), "▶", art.YELLOW)


def _puzzles(scene: Scene, box: Box) -> None:
    left, right = box.inset(8).split(2, gap=12)
    puzzle, date = course.challenge(9).board, Board.named("calendar:3-14")
    art.draw_position(scene, left, puzzle, puzzle)
    art.draw_position(scene, right, date, _solution(date))


def _drawing(scene: Scene, box: Box) -> None:
    typed, drawn, solved = _steps(scene, box, 3)
    _write(scene, typed, _DRAWN)
    art.draw_position(scene, drawn, _DRAWN, _DRAWN)
    art.draw_position(scene, solved, _DRAWN, _solution(_DRAWN))


def _twins(scene: Scene, box: Box) -> None:
    """One distinct solution, in each way that it can lie."""
    solution = _solution(_SMALL)
    twins = [moved(solution, motion) for motion in symmetries(_SMALL)]
    count = len(twins)
    pictures = box._replace(height=box.height - 24).inset(10).split(count, gap=16)
    for place, twin in zip(pictures, twins, strict=True):
        art.draw_position(scene, place, _SMALL, twin)
    captions = f"{tr('Distinct:')} {figure(1)}", f"{tr('In all:')} {figure(count)}"
    for half, caption in zip(box.split(2), captions, strict=True):
        scene.text((half.centre[0], box.bottom - 20), caption, art.YELLOW, room=half.width - 16)


def _making_a_puzzle(scene: Scene, box: Box) -> None:
    solution = _solution(rectangle(4, 10))
    puzzle = challenge(solution, "easy", Random(0))
    before, after = _steps(scene, box, 2)
    art.draw_position(scene, before, solution.but(pieces=frozenset()), solution)
    art.draw_position(scene, after, puzzle, puzzle)


def _assembling(scene: Scene, box: Box) -> None:
    pieces = missing_pieces(_DRAWN, _solution(_DRAWN))
    for place, laid in zip(_steps(scene, box, 3), (1, 2, len(pieces)), strict=True):
        art.draw_position(scene, place, _DRAWN, _DRAWN.but(pieces=frozenset(pieces[:laid])))


def _opening_a_list(scene: Scene, box: Box) -> None:
    solution = _solution(rectangle(4, 10))
    listed, shown = _steps(scene, box, 2)
    _write(scene, listed, solution)
    art.draw_position(scene, shown, solution.but(pieces=frozenset()), solution)


def _solution(board: Board) -> Board:
    return next(solver.solutions(board))


def _steps(scene: Scene, box: Box, count: int) -> Sequence[Box]:
    """Places side by side, with arrows drawn between them."""
    places = box.inset(12).split(count, gap=_GAP)
    for place in places[1:]:
        scene.text((place.x - _GAP / 2, place.centre[1]), "▶", art.CYAN)
    return places


def _write(scene: Scene, box: Box, board: Board) -> None:
    """As it stands in a file."""
    scene.fill(box, art.BLACK)
    grid = scene.grid(box.inset(6), *board.size)
    for row, line in enumerate(str(board).splitlines()):
        for column, mark in enumerate(line):
            scene.text(grid.cell(row, column).centre, mark, art.GREY)


PLAY = (
    Illustration(1, 160, _solved_board),
    Illustration(2, 140, _one_move),
    Illustration(4, 210, _puzzles),
)
SOLVER = (
    Illustration(1, 120, _drawing),
    Illustration(3, 120, _twins),
    Illustration(4, 120, _making_a_puzzle),
)
DEMO = Illustration(1, 120, _assembling), Illustration(2, 120, _opening_a_list)
BY_WINDOW = {"pentominoes": PLAY, "pentominoes_solver": SOLVER, "pentominoes_demo": DEMO}
