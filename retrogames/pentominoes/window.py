"""Opens one of the three Pentominoes windows: play, Solver or Demo. Solids are not played."""

from collections.abc import Sequence

from retrogames.pentominoes.board import Board
from retrogames.pentominoes.windows.base import BoardWindow
from retrogames.pentominoes.windows.play.window import PlayWindow
from retrogames.ui.app import App


def open_window(
    app: App, boards: Sequence[Board] = (), solver: bool = False, demo: bool = False
) -> BoardWindow:
    window: BoardWindow  # the tools are imported only when wanted: start-up is quicker
    if solver or not (demo or all(isinstance(board, Board) for board in boards)):
        from retrogames.pentominoes.windows.solver.window import SolverWindow

        window = app.find(SolverWindow) or SolverWindow(app)
    elif demo:
        from retrogames.pentominoes.windows.demo import DemoWindow

        window = app.find(DemoWindow) or DemoWindow(app)
    else:
        window = app.find(PlayWindow) or PlayWindow(app)
    if boards:
        window.load(boards)
    return window
