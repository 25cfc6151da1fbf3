"""The Solver's grid, on which a board is drawn. It grows with the board, and centres it."""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from retrogames.language import tr
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import MAX_SIDE, Cell
from retrogames.pentominoes.windows.solver.sketch import Area, Sketch, line
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.look import mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.keys import Key
from retrogames.ui.timers import Timers

PANEL = Box(10, 58, 560, 340)
_ROOM = PANEL.inset(10)
_BLANK_PAGE = Area(0, 0, 10, 16)
_LARGEST_CELL = 54
_RULING = mix(art.DEEP, art.FLOOR, 0.45)
_GROWING_SECONDS = 0.2  # for each row or column, while a drag is held past the edge


class Tool(Enum):
    PAINT = auto()
    RECTANGLE = auto()
    PIN = auto()


class _Stroke(NamedTuple):
    sketch: Sketch  # so far
    first: Cell
    last: Cell
    is_adding: bool


class _History:
    def __init__(self, start: Sketch) -> None:
        self._states = [start]
        self._undone: list[Sketch] = []

    @property
    def state(self) -> Sketch:
        return self._states[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def play(self, sketch: Sketch) -> None:
        self._states.append(sketch)
        self._undone.clear()

    def undo(self) -> None:
        self._undone.append(self._states.pop())

    def redo(self) -> None:
        self._states.append(self._undone.pop())


class Easel:
    def __init__(
        self, scene: Scene, timers: Timers, sketch: Sketch, on_change: Callable[[], None]
    ) -> None:
        self._scene, self._timers, self._on_change = scene, timers, on_change
        self.history: _History = _History(sketch)
        self.tool = Tool.PAINT
        self.cursor: Cell | None = None  # shown once the keyboard is used
        self.is_pen_down = False  # so that the arrows paint
        self.refusal = ""  # why the last stroke went no further
        self._stroke: _Stroke | None = None
        self._pointer: Point | None = None  # while its button is down
        self._framed = _BLANK_PAGE
        self.fit()

    @property
    def sketch(self) -> Sketch:
        return self._stroke.sketch if self._stroke else self.history.state

    @property
    def is_painting(self) -> bool:
        return self._stroke is not None

    @property
    def rectangle(self) -> Area | None:
        """The one that is being dragged out."""
        if self._stroke and self.tool is Tool.RECTANGLE:
            return Area.between(self._stroke.first, self._stroke.last)
        return None

    def grid(self) -> Grid:
        """Of the plane: it has a place for any cell."""
        top, left, rows, columns = self._framed
        framed = self._scene.grid(_ROOM, rows, columns, _LARGEST_CELL)
        return Grid(*framed.point(-top, -left), framed.side, 0, 0)

    def grid_of(self, area: Area) -> Grid:
        grid = self.grid()
        return Grid(*grid.point(area.top, area.left), grid.side, area.rows, area.columns)

    def cell_at(self, point: Point) -> Cell:
        row, column = self.grid().locate(point)
        return math.floor(row), math.floor(column)

    @property
    def visible(self) -> Area:
        side, framed = self.grid().side, self._framed
        down, across = _ROOM.height / side - framed.rows, _ROOM.width / side - framed.columns
        return framed.grown(int(down / 2), int(across / 2))

    def fit(self) -> None:
        """Centres the board, with a cell of room all round."""
        sketch = self.sketch
        self._framed = sketch.area.grown(1, 1) if sketch.board.cells else _BLANK_PAGE
        if self.cursor:
            self._framed = self._framed.including(self.cursor)

    def put(self, sketch: Sketch) -> None:
        self.let_go()
        self._record(sketch)
        self.fit()

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def let_go(self) -> None:
        """Gives up a stroke that is under way."""
        self._stroke = self._pointer = None
        self.is_pen_down, self.refusal = False, ""
        self._timers.stop("grow")

    def draw(self, scene: Scene, shown: Board) -> None:
        """`shown` is the board with whatever is to lie on it."""
        paper, pinned = self.grid_of(self.visible), self.sketch.board
        scene.fill(_ROOM.inset(-4), art.DEEP)
        scene.group(art.rule, paper, _RULING)
        if shown.cells:
            fixed = frozenset() if pinned.is_solved else pinned.pieces
            art.draw_board(scene, self.grid_of(self.sketch.area), shown, _RULING, fixed)
        elif not self.cursor:
            scene.fill(paper.box.centred(300, 40), art.DEEP)
            scene.text(paper.box.centre, tr("Drag to draw a board"), art.GREY, room=290)
        if rectangle := self.rectangle:
            scene.frame(self.grid_of(rectangle).box, art.YELLOW)
        if self.cursor:
            scene.frame(
                self.grid().cell(*self.cursor), art.GREEN if self._stroke else art.YELLOW, 3
            )

    def draw_pointer(self, scene: Scene, point: Point) -> None:
        if not self.cursor and self.grid_of(self.visible).box.holds(point):
            scene.frame(self.grid().cell(*self.cell_at(point)), art.CYAN)

    def press(self, point: Point) -> None:
        if _ROOM.holds(point):
            self.finish()
            self.cursor, self._pointer = None, point
            self._begin(self.visible.nearest(self.cell_at(point)))

    def move(self, point: Point) -> None:
        if self._pointer:
            self._pointer = point
            self._extend(self.visible.nearest(self.cell_at(point)))
            if not _ROOM.holds(point) and not self._timers.is_running("grow"):
                self._timers.start("grow", _GROWING_SECONDS, self._grow)
        elif not PANEL.holds(point):  # not sooner, or cells would move from under the pointer
            self.fit()

    def finish(self) -> None:
        if not self._stroke:
            return
        sketch, refusal = self._stroke.sketch, self.refusal
        self.let_go()
        self._record(sketch)
        self.refusal = refusal
        wider = self.visible.including(*sketch.area.grown(1, 1).corners)
        if sketch.board.cells and wider != self.visible:
            self._framed = wider

    def key(self, key: Key) -> bool:
        """Space paints or clears a cell. Return lowers the pen, and then the arrows draw."""
        if key.name == "Escape" and self._stroke:
            self.let_go()
            return True
        if self._pointer or not (key.direction or key.name in ("Space", "Return")):
            return False
        if self.cursor is None:
            self.cursor = self.sketch.origin if self.sketch.board.cells else (1, 1)
        elif key.direction:
            cell = self.cursor[0] + key.direction[0], self.cursor[1] + key.direction[1]
            self.cursor = self._within_reach(cell)
            self._extend(self.cursor)
        elif self._stroke:
            self.finish()
        else:
            self._begin(self.cursor)
            self.is_pen_down = True
            if key.name == "Space" and self.tool is Tool.PAINT:
                self.finish()
        if self.visible.nearest(self.cursor) != self.cursor or self.sketch.board.cells:
            self.fit()
        return True

    def _begin(self, cell: Cell) -> None:
        self.refusal = ""
        self._stroke = _Stroke(self.sketch, cell, cell, not self.sketch.is_free(cell))
        self._paint(self._stroke, cell)

    def _extend(self, cell: Cell) -> None:
        if self._stroke and cell != self._stroke.last:
            self._paint(self._stroke, cell)

    def _paint(self, stroke: _Stroke, cell: Cell) -> None:
        if self.tool is Tool.RECTANGLE:
            base, cells = self.history.state, Area.between(stroke.first, cell).cells
        else:
            base, cells = stroke.sketch, line(stroke.last, cell)
        try:
            self._stroke = stroke._replace(sketch=base.painted(cells, stroke.is_adding), last=cell)
            self.refusal = ""
        except ValueError as error:
            self.refusal = str(error)

    def _grow(self) -> None:
        if not self._pointer or _ROOM.holds(self._pointer) or self.refusal:
            return
        beyond = self.visible.grown(1, 1).nearest(self.cell_at(self._pointer))
        cell = self._within_reach(beyond)
        self._framed = self._framed.including(cell)
        self.move(self._pointer)

    def _within_reach(self, cell: Cell) -> Cell:
        area = self.sketch.area if self.sketch.board.cells else _BLANK_PAGE
        return area.grown(MAX_SIDE - area.rows, MAX_SIDE - area.columns).nearest(cell)

    def _record(self, sketch: Sketch) -> None:
        if sketch != self.history.state or sketch.board.title != self.history.state.board.title:
            self.history.play(sketch)
            self._on_change()

    def _travel(self, step: Callable[[], None]) -> None:
        self.let_go()
        step()
        self._on_change()
        self.fit()
