"""The pictures on the help pages of the Solver and the Demo. The solver works them all out."""

from collections.abc import Sequence
from random import Random

from retrogames.language import figure, tr
from retrogames.pentominoes import art, challenges, solver
from retrogames.pentominoes.board import Board, moved, symmetries
from retrogames.pentominoes.library import rectangle
from retrogames.pentominoes.pieces import pictured
from retrogames.pentominoes.rules import missing_pieces
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.view import Illustration

_DRAWN = Board(pictured(".####. ###### ###### .####."))
_SMALL = rectangle(3, 5)
_GAP = 36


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
    puzzle = challenges.from_solution(solution, "easy", Random(0))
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


SOLVER = (
    Illustration(1, 120, _drawing),
    Illustration(3, 120, _twins),
    Illustration(4, 120, _making_a_puzzle),
)
DEMO = Illustration(1, 120, _assembling), Illustration(2, 120, _opening_a_list)
