"""The base of the pages that change the board's pieces or labels with the help of a grid."""

from functools import partial
from typing import TYPE_CHECKING

from retrogames.language import tr
from retrogames.pentominoes.pieces import Cell
from retrogames.pentominoes.solver_window.plane import Area, line
from retrogames.pentominoes.widgets.page import BoardPage
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Grid, Keys, Point

if TYPE_CHECKING:
    from retrogames.pentominoes.solver_window.window import SolverWindow


class EditingPage(BoardPage["SolverWindow"]):
    """Each change goes to the editor at once, so that it can be undone there."""

    ROW = Box(10, 8, 780, 36)

    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window)
        self.back = Command(tr("Done"), self._leave, is_prominent=True)
        self._cursor: Cell | None = None  # shown once the keys work the grid
        self._dragged: Cell | None = None  # how far a drag has come

    def follow(self) -> bool:
        """Takes in the board as it now is, or says that it cannot."""
        raise NotImplementedError

    def grid(self) -> Grid:
        raise NotImplementedError

    def _touch(self, cell: Cell) -> None:
        """By a click, or by Space."""

    def _drag_over(self, cell: Cell) -> None: ...

    def _leave(self) -> None:
        self.window.look_at()

    def on_press(self, point: Point) -> None:
        self._cursor, self._dragged = None, self.grid().cell_at(point)
        if self._dragged:
            self._touch(self._dragged)

    def on_motion(self, point: Point) -> None:
        if self._dragged and self.window.pointer.is_dragging:
            last, self._dragged = self._dragged, self.grid().cell_at(point) or self._dragged
            for cell in line(last, self._dragged)[1:]:
                self._drag_over(cell)

    def keys(self) -> Keys:
        touch = {"Space": partial(self._touch, self._cursor)} if self._cursor else {}
        return {"Return": self.back.run, **touch}

    def on_arrow(self, down: int, right: int) -> None:
        if self._cursor:
            grid = self.grid()
            self._cursor = Area(0, 0, grid.rows, grid.columns).nearest(self._cursor, down, right)
