"""The Solver's grid, where cells are painted and pieces pinned. A solid shows one layer there."""

import math
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.language import figure, tr
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import (
    MAX_SIDE,
    Cell,
    Placement,
    Shape,
    middle,
    normalised,
    shifted,
)
from retrogames.pentominoes.solver_window.document import Document
from retrogames.pentominoes.solver_window.plane import Area, Drawing, line, pinned
from retrogames.pentominoes.widgets.page import SIGNS
from retrogames.ui.drawing.look import mix
from retrogames.ui.input.commands import Item
from retrogames.ui.view import Box, Grid, Key, Point, Scene
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard
    from retrogames.pentominoes.solver_window.window import SolverWindow

PANEL = Box(10, 58, 560, 340)
LAYER_PANEL = Box(10, 58, 390, 290)
TRAY = Box(10, 410, 560, 98)
_BLANK_PAGE = Area(0, 0, 10, 16)
_LARGEST_CELL = 54
_RULING = mix(art.DEEP, art.FLOOR, 0.45)
_GROWING_SECONDS = 0.2  # for each row or column, while a drag is held past the edge


class Tool(Enum):
    PAINT = auto()
    RECTANGLE = auto()
    PIN = auto()


class _Stroke(NamedTuple):
    first: Cell
    last: Cell
    is_adding: bool


class Painter:
    """Paints cells, on a grid that grows with the board and centres it."""

    def __init__(self, window: "SolverWindow", document: Document) -> None:
        self._window = window
        # Undo goes back through opened files too, so each step names a document and its page.
        self._steps, self._at = [(Drawing(document.boards[0]), document, 0)], 0
        self.drawing, self.document, self.page = self._steps[0]  # with what the hand has done since
        self.tool, self.layer = Tool.PAINT, 0
        self.cursor: Cell | None = None  # shown while the keys have the pen, and not the mouse
        self.stroke: _Stroke | None = None
        self.undo = Item.UNDO.does(partial(self._travel, -1), enabled=lambda: self._at > 0)
        self.redo = Item.REDO.does(
            partial(self._travel, 1), enabled=lambda: self._at + 1 < len(self._steps)
        )
        self.fit()

    # What is in sight.

    @property
    def panel(self) -> Box:
        return PANEL if isinstance(self.drawing.board, Board) else LAYER_PANEL

    @property
    def layers(self) -> range:
        """Those of a solid that can be painted: its own, and a new one on top."""
        floor, height = self.drawing.floor, self.drawing.board.size[0]
        return range(min(floor, self.layer), max(floor + min(height + 1, MAX_SIDE), self.layer + 1))

    @property
    def visible(self) -> Area:
        side, framed, room = self.grid().side, self._framed, self._room
        down, across = room.height / side - framed.rows, room.width / side - framed.columns
        return framed.grown(int(down / 2), int(across / 2))

    @property
    def _room(self) -> Box:
        return self.panel.inset(10)

    def grid(self, area: Area = _BLANK_PAGE) -> Grid:
        """Of that part of the plane. Without one, it numbers the cells as the plane does."""
        top, left, rows, columns = self._framed
        framed = self._window.scene.grid(self._room, rows, columns, _LARGEST_CELL)
        corner = framed.point(area.top - top, area.left - left)
        return Grid(*corner, framed.side, area.rows, area.columns)

    def cell_at(self, point: Point) -> Cell:
        row, column = self.grid().locate(point)
        return math.floor(row), math.floor(column)

    def fit(self) -> None:
        """Centres the board, with a cell of room all round."""
        area = self.drawing.area.grown(1, 1) if self.drawing.board.cells else _BLANK_PAGE
        self._framed = area.including(self.cursor) if self.cursor else area

    def draw(self, scene: Scene, shown: "AnyBoard") -> None:
        """`shown` is the board with whatever is to lie on it."""
        paper, grid = self.grid(self.visible), self.grid(self.drawing.area)
        fixed = pinned(self.drawing.board)
        scene.fill(self._room.inset(-4), art.DEEP)
        scene.group(art.rule, paper, _RULING)
        if not shown.cells and not self.cursor:
            scene.fill(paper.box.centred(300, 40), art.DEEP)
            scene.text(paper.box.centre, tr("Drag to draw a board"), art.GREY, room=290)
        elif not isinstance(shown, Board):
            number = self.layer - self.drawing.floor
            for cell in sorted(shown.layer(number - 1).cells):  # what the layer will rest on
                scene.fill(grid.cell(*cell).inset(grid.side / 3), _RULING)
            art.draw_layer(scene, grid, shown, number, _RULING, "".join(dict(fixed)))
        elif shown.cells:
            art.draw_board(scene, grid, shown, _RULING, fixed)
        if self.stroke and self.tool is Tool.RECTANGLE:
            scene.frame(self.grid(Area.between(*self.stroke[:2])).box, art.YELLOW)
        if self.cursor:
            scene.frame(self.grid().cell(*self.cursor), art.GREEN if self.stroke else art.YELLOW, 3)

    def draw_pointer(self, scene: Scene, point: Point) -> None:
        if not self.cursor and self.grid(self.visible).box.holds(point):
            scene.frame(self.grid().cell(*self.cell_at(point)), art.CYAN)

    def status(self) -> str:
        """About what the hand is in the middle of."""
        if self.stroke and self.tool is Tool.RECTANGLE:
            _, _, rows, columns = Area.between(*self.stroke[:2])
            return tr("{rows} by {columns}").format(rows=rows, columns=columns)
        is_pen_down = self.stroke and self.cursor
        return tr("The pen is down: the arrows draw, and Return lifts it.") if is_pen_down else ""

    # Changes, each of which can be undone.

    def open(self, document: Document, page: int = 0) -> None:
        self.cursor, self.layer = None, 0
        self._steps[self._at + 1 :] = [(Drawing(document.boards[page]), document, page)]
        self._travel(1)

    def change(self, board: "AnyBoard") -> None:
        """To one with the same cells."""
        self._record(self.drawing._replace(board=board))
        self.fit()

    def finish(self) -> None:
        """Keeps a stroke that is under way. The grid moves only if it must make room."""
        if self.stroke:
            framed, visible = self._framed, self.visible
            self._record(self.drawing)
            wider = visible.including(*self.drawing.area.grown(1, 1).corners)
            self._framed = wider if self.drawing.board.cells and wider != visible else framed

    def let_go(self) -> None:
        """Gives up what is under way."""
        self.drawing, self.document, self.page = self._steps[self._at]
        self.stroke = None

    def _record(self, drawing: Drawing) -> None:
        self.let_go()
        if drawing != self.drawing or drawing.board.title != self.drawing.board.title:
            self._steps[self._at + 1 :] = [(drawing, self.document, self.page)]
            self._travel(1)

    def _travel(self, steps: int) -> None:
        self._at += steps
        self.let_go()
        self.fit()
        self.document.put(self.page, self.drawing.board)
        self._window.on_change()

    # Input.

    def press(self, point: Point) -> None:
        if self._room.holds(point):
            self.finish()
            self.cursor = None
            self._begin(self.visible.nearest(self.cell_at(point)))

    def move(self, point: Point) -> None:
        if self.stroke and not self.cursor:
            if (cell := self.visible.nearest(self.cell_at(point))) != self.stroke.last:
                self._paint(self.stroke, cell)
            if not self._room.holds(point) and not self._window.timers.is_running("grow"):
                self._window.timers.start("grow", _GROWING_SECONDS, self._grow)
        elif not self.panel.holds(point):  # not sooner, or cells would move from under the pointer
            self.fit()

    def key(self, key: Key) -> bool:
        is_dragging = self.stroke and not self.cursor
        if key.name == "Escape" and self.stroke:
            self.let_go()
        elif key.name in SIGNS and not isinstance(self.drawing.board, Board):
            self.finish()
            if self.layer + SIGNS[key.name] in self.layers:
                self.layer += SIGNS[key.name]
        elif key.name == "O" and self.cursor:
            self.toggle_optional(self.cursor)
        elif (key.direction or key.name in ("Space", "Return")) and not is_dragging:
            self._work_pen(key)
        else:
            return False
        return True

    def toggle_optional(self, cell: Cell) -> None:
        """Whether a solid's cube may stay empty."""
        solid, cube = self.drawing.board, self.drawing.at(cell, self.layer)
        if not isinstance(solid, Board) and cube in solid.free:
            self.change(solid.but(optional=solid.optional ^ {cube}))

    def _work_pen(self, key: Key) -> None:
        """Space paints or clears a cell. Return lowers the pen, and then the arrows draw."""
        if self.cursor is None:
            self.cursor = self.drawing.origin if self.drawing.board.cells else (1, 1)
        elif key.direction:
            self.cursor = self._reach().nearest(self.cursor, *key.direction)
            if self.stroke:
                self._paint(self.stroke, self.cursor)
        elif self.stroke:
            self.finish()
        else:
            self._begin(self.cursor)
            if key.name == "Space" and self.tool is Tool.PAINT:
                self.finish()
        if self.visible.nearest(self.cursor) != self.cursor or self.drawing.board.cells:
            self.fit()

    def _begin(self, cell: Cell) -> None:
        is_adding = self.drawing.at(cell, self.layer) not in self.drawing.board.free
        self.stroke = _Stroke(cell, cell, is_adding)
        self._paint(self.stroke, cell)

    def _paint(self, stroke: _Stroke, cell: Cell) -> None:
        if self.tool is Tool.RECTANGLE:
            base, cells = self._steps[self._at][0], Area.between(stroke.first, cell).cells
        else:
            base, cells = self.drawing, frozenset(line(stroke.last, cell))
        try:
            self.drawing = base.painted(cells, stroke.is_adding, self.layer)
            self.stroke, self._window.note = stroke._replace(last=cell), ""
        except ValueError as error:
            self._window.note = sentence(str(error).removesuffix("."))

    def _grow(self) -> None:
        point, is_at_limit = self._window.pointer.point, bool(self._window.note)
        if self.stroke and not (self.cursor or is_at_limit or self._room.holds(point)):
            beyond = self.visible.grown(1, 1).nearest(self.cell_at(point))
            self._framed = self._framed.including(self._reach().nearest(beyond))
            self.move(point)

    def _reach(self) -> Area:
        """A cell beyond it would make a side too long."""
        area = self.drawing.area if self.drawing.board.cells else _BLANK_PAGE
        return area.grown(MAX_SIDE - area.rows, MAX_SIDE - area.columns)


class Editor(Painter):
    """Also pins pieces: where the solution on show has them, or on a flat board from the tray."""

    held: Placement | None = None  # with its cell (0, 0) under the pointer
    _lifted: Placement | None = None  # where it lay, if it came off the board

    @property
    def _flat(self) -> Board:
        """Only its pieces can be held."""
        assert isinstance(self.drawing.board, Board)
        return self.drawing.board

    def draw(self, scene: Scene, shown: "AnyBoard") -> None:
        if isinstance(shown, Board):
            label = self.held.letter if self.held else None
            turned = {self.held.letter: normalised(self.held.cells)} if self.held else {}
            tray = art.picker_for(shown.set, None, TRAY)
            tray.draw(scene, {**shown.set.shapes, **turned}, self._flat.unused, label)
        super().draw(scene, shown)

    def draw_pointer(self, scene: Scene, point: Point) -> None:
        """A piece in hand snaps to the cells where it fits, and elsewhere follows the pointer."""
        if self.tool is not Tool.PIN:
            super().draw_pointer(scene, point)
        elif self.held and (self.cursor or PANEL.holds(point)):
            piece = self._placed(self.held, self.cursor or self.cell_at(point))
            grid, fits = self.grid(self.drawing.area), self._flat.fits(piece)
            if not (fits or self.cursor):
                piece, half = self.held, grid.side / 2
                grid = grid._replace(x=point[0] - half, y=point[1] - half)
            art.piece(scene, grid, piece, self._flat.set.colour(piece.letter))
            if fits:
                art.outline(scene, grid, piece.cells, art.WHITE, 1, 3)

    def status(self) -> str:
        return tr("Right click, the wheel or R turns the piece.") if self.held else super().status()

    def let_go(self) -> None:
        super().let_go()
        self.held = self._lifted = None

    def take_next(self) -> None:
        """The first unused copy of the next kind."""
        held = self.held.letter if self.held else ""
        self.let_go()
        board = self._flat
        firsts = {board.set.copies(label): label for label in reversed(board.unused)}.values()
        labels = sorted(firsts, key=board.unused.index)
        self._take(labels[(labels.index(held) + 1) % len(labels) if held in labels else 0])
        self.cursor = self.cursor or self.drawing.origin

    def turn(self, step: int = 1) -> None:
        """Through every way that the piece can lie: its turns, then those of its other side."""
        if self.held:
            ways = self._flat.set.orientations[self.held.letter]
            shape = ways[(ways.index(normalised(self.held.cells)) + step) % len(ways)]
            self._hold(self.held.letter, shape, middle(shape))

    def press(self, point: Point) -> None:
        if isinstance(board := self.drawing.board, Board) and TRAY.holds(point):
            self.finish()
            self.cursor = None
            label = art.picker_for(board.set, None, TRAY).label_at(point, board.unused)
            if self.held and self.held.letter == label:
                self.turn()
            elif label and board.cells:
                self._take(label)
            else:
                self.let_go()
        elif self.tool is not Tool.PIN:
            super().press(point)
        elif self.panel.holds(point):
            self.cursor = None
            self._touch(self.cell_at(point))

    def release(self, point: Point) -> None:
        if self._lifted or PANEL.holds(point):
            self._drop(self.cell_at(point))
        self.finish()

    def key(self, key: Key) -> bool:
        if key.name == "Escape" and self.held:
            self.let_go()
        elif key.name in ("Space", "Return") and self.cursor and self.tool is Tool.PIN:
            self._touch(self.cursor)
            self._drop(self.cursor)
        else:
            return super().key(key)
        return True

    def _take(self, label: str) -> None:
        self.tool, shape = Tool.PIN, self._flat.set.shapes[label]
        self._hold(label, shape, middle(shape))

    def _hold(self, label: str, cells: Shape, grip: Cell) -> None:
        self.held = Placement(label, shifted(cells, -grip[0], -grip[1]))

    def _placed(self, held: Placement, cell: Cell) -> Placement:
        return held._replace(cells=shifted(held.cells, *self.drawing.on_board(cell)))

    def _touch(self, cell: Cell) -> None:
        """Pins a piece of the solution. A pinned one is lifted; from a solid, it is taken out."""
        board: Any = self.drawing.board
        at, shown = self.drawing.at(cell, self.layer), self._window.results.solution or board
        piece = next((piece for piece in shown.pieces if at in piece.cells), None)
        if self.held or not piece:
            return
        if piece not in board.pieces:
            self.change(board.with_piece(piece))
        elif isinstance(board, Board):
            self.drawing, self._lifted = self.drawing._replace(board=board.without(piece)), piece
            self._hold(piece.letter, piece.cells, self.drawing.on_board(cell))
        else:
            self.change(board.without(piece))

    def _drop(self, cell: Cell) -> None:
        """Off the board, or just where it lay, the piece goes back to the tray."""
        if not self.held:
            return
        board, piece = self._flat, self._placed(self.held, cell)
        if piece == self._lifted or self.drawing.on_board(cell) not in board.cells:
            self.change(board)
        elif board.fits(piece):
            self.change(board.with_piece(piece))
        else:
            self._window.note = tr("The piece does not fit there.")
            if self._lifted:
                self.let_go()


def draw_gauge(scene: Scene, box: Box, board: "AnyBoard", piece_cells: int) -> None:
    """The board's cells against the pieces', as two bars."""
    colour = art.GREEN if board.room == piece_cells else art.YELLOW
    # Translators: before a number of cells, with room for 15 letters.
    rows = (tr("Board cells"), board.room), (tr("Piece cells"), piece_cells)
    for row, (name, cells) in zip(box.split(1, 2, gap=4), rows, strict=True):
        scene.text((row.x, row.y + 8), name, art.CYAN, "left", room=row.width - 52)
        scene.text((row.right, row.y + 8), figure(cells), colour, "right", room=50)
        share = cells / max(1, board.room, piece_cells)
        art.bar(scene, row._replace(y=row.y + 19, height=5), share, colour)
