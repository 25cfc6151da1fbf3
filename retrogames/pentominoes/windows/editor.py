"""The Solver's grid, where cells are painted and pieces pinned. A solid shows one layer there."""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.language import tr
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
    top_left,
)
from retrogames.pentominoes.windows.drawing import Area, Document, Drawing, line
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.look import mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.keys import Key
from retrogames.ui.timers import Timers
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard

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


class _Step(NamedTuple):
    """Undo goes back through opened files too."""

    drawing: Drawing
    document: Document
    page: int


class _Stroke(NamedTuple):
    drawing: Drawing  # so far
    first: Cell
    last: Cell
    is_adding: bool


class Editor:
    """The grid grows with the board, and centres it."""

    def __init__(
        self, scene: Scene, timers: Timers, document: Document, on_change: Callable[[], None]
    ) -> None:
        self._scene, self._timers, self._on_change = scene, timers, on_change
        self._steps = [_Step(Drawing(document.boards[0]), document, 0)]
        self._undone: list[_Step] = []
        self.tool = Tool.PAINT
        self.layer = 0
        self.cursor: Cell | None = None  # shown once the keyboard is used
        self.is_pen_down = False  # so that the arrows paint
        self.refusal = ""  # why the last stroke went no further
        self._stroke: _Stroke | None = None
        self._pointer: Point | None = None  # while its button is down
        self._framed = _BLANK_PAGE
        self.fit()

    @property
    def drawing(self) -> Drawing:
        return self._stroke.drawing if self._stroke else self._steps[-1].drawing

    @property
    def document(self) -> Document:
        return self._steps[-1].document

    @property
    def page(self) -> int:
        """Which of the document's boards it is."""
        return self._steps[-1].page

    @property
    def is_painting(self) -> bool:
        return self._stroke is not None

    @property
    def rectangle(self) -> Area | None:
        """The one that is being dragged out."""
        if self._stroke and self.tool is Tool.RECTANGLE:
            return Area.between(self._stroke.first, self._stroke.last)
        return None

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

    def grid(self) -> Grid:
        """Of the plane: it has a place for any cell."""
        top, left, rows, columns = self._framed
        framed = self._scene.grid(self._room, rows, columns, _LARGEST_CELL)
        return Grid(*framed.point(-top, -left), framed.side, 0, 0)

    def grid_of(self, area: Area) -> Grid:
        grid = self.grid()
        return Grid(*grid.point(area.top, area.left), grid.side, area.rows, area.columns)

    def cell_at(self, point: Point) -> Cell:
        row, column = self.grid().locate(point)
        return math.floor(row), math.floor(column)

    def fit(self) -> None:
        """Centres the board, with a cell of room all round."""
        drawing = self.drawing
        self._framed = drawing.area.grown(1, 1) if drawing.board.cells else _BLANK_PAGE
        if self.cursor:
            self._framed = self._framed.including(self.cursor)

    def open(self, document: Document, page: int = 0) -> None:
        self.finish()
        self.cursor, self.layer = None, 0
        self._steps.append(_Step(Drawing(document.boards[page]), document, page))
        self._undone.clear()
        self._arrive()

    def put(self, drawing: Drawing) -> None:
        self.let_go()
        self._record(drawing)
        self.fit()

    def change(self, board: "AnyBoard") -> None:
        """To one with the same cells."""
        self.put(self.drawing._replace(board=board))

    def can_undo(self) -> bool:
        return len(self._steps) > 1

    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._undone.append(self._steps.pop())
        self._arrive()

    def redo(self) -> None:
        self._steps.append(self._undone.pop())
        self._arrive()

    def let_go(self) -> None:
        """Gives up a stroke that is under way."""
        self._stroke = self._pointer = None
        self.is_pen_down, self.refusal = False, ""
        self._timers.stop("grow")

    def climb(self, step: int) -> None:
        self.finish()
        self.layer = max(self.layers.start, min(self.layer + step, self.layers.stop - 1))

    def toggle_optional(self, cell: Cell) -> None:
        """Whether a solid's cube may stay empty."""
        solid, cube = self.drawing.board, self.drawing.at(cell, self.layer)
        if not isinstance(solid, Board) and cube in solid.free:
            self.change(solid.but(optional=solid.optional ^ {cube}))

    def draw(self, scene: Scene, shown: "AnyBoard") -> None:
        """`shown` is the board with whatever is to lie on it."""
        paper, drawing = self.grid_of(self.visible), self.drawing
        scene.fill(self._room.inset(-4), art.DEEP)
        scene.group(art.rule, paper, _RULING)
        grid, pinned = self.grid_of(drawing.area), drawing.board
        if not shown.cells and not self.cursor:
            scene.fill(paper.box.centred(300, 40), art.DEEP)
            scene.text(paper.box.centre, tr("Drag to draw a board"), art.GREY, room=290)
        elif isinstance(shown, Board) and isinstance(pinned, Board) and shown.cells:
            fixed = frozenset() if pinned.is_solved else pinned.pieces
            art.draw_board(scene, grid, shown, _RULING, fixed)
        elif not isinstance(shown, Board):
            number = self.layer - drawing.floor
            for cell in sorted(shown.layer(number - 1).cells):  # what the layer will rest on
                scene.fill(grid.cell(*cell).inset(grid.side / 3), _RULING)
            fixed_labels = "" if pinned.is_solved else "".join(pinned.placements)
            art.draw_layer(scene, grid, shown, number, _RULING, fixed_labels)
        if rectangle := self.rectangle:
            scene.frame(self.grid_of(rectangle).box, art.YELLOW)
        if self.cursor:
            colour = art.GREEN if self._stroke else art.YELLOW
            scene.frame(self.grid().cell(*self.cursor), colour, 3)

    def draw_pointer(self, scene: Scene, point: Point) -> None:
        if not self.cursor and self.grid_of(self.visible).box.holds(point):
            scene.frame(self.grid().cell(*self.cell_at(point)), art.CYAN)

    def press(self, point: Point) -> None:
        if self._room.holds(point):
            self.finish()
            self.cursor, self._pointer = None, point
            self._begin(self.visible.nearest(self.cell_at(point)))

    def move(self, point: Point) -> None:
        if self._pointer:
            self._pointer = point
            self._extend(self.visible.nearest(self.cell_at(point)))
            if not self._room.holds(point) and not self._timers.is_running("grow"):
                self._timers.start("grow", _GROWING_SECONDS, self._grow)
        elif not self.panel.holds(point):  # not sooner, or cells would move from under the pointer
            self.fit()

    def finish(self) -> None:
        if not self._stroke:
            return
        drawing, refusal = self._stroke.drawing, self.refusal
        self.let_go()
        self._record(drawing)
        self.refusal = refusal
        wider = self.visible.including(*drawing.area.grown(1, 1).corners)
        if drawing.board.cells and wider != self.visible:
            self._framed = wider

    def key(self, key: Key) -> bool:
        """Space paints or clears a cell. Return lowers the pen, and then the arrows draw."""
        if key.name == "Escape" and self._stroke:
            self.let_go()
            return True
        if self._pointer or not (key.direction or key.name in ("Space", "Return")):
            return False
        if self.cursor is None:
            self.cursor = self.drawing.origin if self.drawing.board.cells else (1, 1)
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
        if self.visible.nearest(self.cursor) != self.cursor or self.drawing.board.cells:
            self.fit()
        return True

    def _begin(self, cell: Cell) -> None:
        self.refusal, drawing = "", self.drawing
        is_adding = drawing.at(cell, self.layer) not in drawing.board.free
        self._stroke = _Stroke(drawing, cell, cell, is_adding)
        self._paint(self._stroke, cell)

    def _extend(self, cell: Cell) -> None:
        if self._stroke and cell != self._stroke.last:
            self._paint(self._stroke, cell)

    def _paint(self, stroke: _Stroke, cell: Cell) -> None:
        if self.tool is Tool.RECTANGLE:
            base, cells = self._steps[-1].drawing, Area.between(stroke.first, cell).cells
        else:
            base, cells = stroke.drawing, line(stroke.last, cell)
        try:
            painted = base.painted(cells, stroke.is_adding, self.layer)
        except ValueError as error:
            self.refusal = sentence(str(error).removesuffix("."))
        else:
            self._stroke, self.refusal = stroke._replace(drawing=painted, last=cell), ""

    def _grow(self) -> None:
        if not self._pointer or self._room.holds(self._pointer) or self.refusal:
            return
        beyond = self.visible.grown(1, 1).nearest(self.cell_at(self._pointer))
        self._framed = self._framed.including(self._within_reach(beyond))
        self.move(self._pointer)

    def _within_reach(self, cell: Cell) -> Cell:
        area = self.drawing.area if self.drawing.board.cells else _BLANK_PAGE
        return area.grown(MAX_SIDE - area.rows, MAX_SIDE - area.columns).nearest(cell)

    def _record(self, drawing: Drawing) -> None:
        old = self._steps[-1]
        if drawing != old.drawing or drawing.board.title != old.drawing.board.title:
            self._steps.append(old._replace(drawing=drawing))
            self._undone.clear()
            self._announce()

    def _arrive(self) -> None:
        self.let_go()
        self._announce()
        self.fit()

    def _announce(self) -> None:
        self.document.put(self.page, self.drawing.board)
        self._on_change()


class _Held(NamedTuple):
    label: str
    shape: Shape
    grip: Cell  # the cell of the shape that is under the pointer
    lifted: Placement | None = None  # where it lay, if it came off the board


class Pins:
    """Pins pieces where a solution has them. On a flat board they also come from the tray."""

    def __init__(self, editor: Editor, solution: Callable[[], "AnyBoard | None"]) -> None:
        self._editor, self._solution = editor, solution
        self.held: _Held | None = None
        self.refusal = ""

    @property
    def flat(self) -> Board | None:
        """The board, without a piece that is being moved."""
        board = self._editor.drawing.board
        if not isinstance(board, Board):
            return None
        return board.without(self.held.lifted) if self.held and self.held.lifted else board

    def let_go(self) -> None:
        self.held, self.refusal = None, ""

    def turn(self, step: int = 1) -> None:
        """Through every way that the piece can lie: its turns, then those of its other side."""
        if self.held and self.flat:
            ways = self.flat.set.orientations[self.held.label]
            shape = ways[(ways.index(self.held.shape) + step) % len(ways)]
            self.held = self.held._replace(shape=shape, grip=middle(shape))

    def can_take(self) -> bool:
        return bool(self.flat and self.flat.cells and self.flat.unused)

    def take_next(self) -> None:
        if board := self.flat:
            labels = [*{board.set.copies(c): c for c in reversed(board.unused)}.values()]
            labels.sort(key=board.unused.index)
            at = labels.index(self.held.label) + 1 if self.held and self.held.label in labels else 0
            self._take(board, labels[at % len(labels)])
            self._editor.cursor = self._editor.cursor or self._editor.drawing.origin

    def press(self, point: Point) -> bool:
        """Whether it was about a piece."""
        self.refusal, editor = "", self._editor
        if (board := self.flat) and TRAY.holds(point):
            editor.cursor = None
            label = art.picker_for(board.set, None, TRAY).label_at(point, board.unused)
            if self.held and self.held.label == label:
                self.turn()
            elif label and board.cells:
                self._take(board, label)
            else:
                self.let_go()
            return True
        if editor.tool is Tool.PIN and editor.panel.holds(point):
            editor.cursor = None
            if not self.held:
                self._touch(editor.cell_at(point))
        return editor.tool is Tool.PIN

    def release(self, point: Point) -> None:
        if self.held and (self.held.lifted or PANEL.holds(point)):
            self._drop(self._editor.cell_at(point))

    def key(self, key: Key) -> bool:
        cursor = self._editor.cursor
        if key.name == "Escape" and self.held:
            self.let_go()
        elif key.name in ("Space", "Return") and cursor and self._editor.tool is Tool.PIN:
            if not self.held:
                self._touch(cursor)
            self._drop(cursor)
        else:
            return False
        return True

    def draw_tray(self, scene: Scene, board: Board) -> None:
        held = self.held
        shapes = {**board.set.shapes, **({held.label: held.shape} if held else {})}
        art.picker_for(board.set, None, TRAY).draw(scene, shapes, board.unused, held and held.label)

    def draw_held(self, scene: Scene, point: Point) -> None:
        """It snaps to the cells where it fits, and elsewhere follows the pointer."""
        editor, held, board = self._editor, self.held, self.flat
        if not held or not board or not (editor.cursor or PANEL.holds(point)):
            return
        placement = self._placement(held, editor.cursor or editor.cell_at(point))
        grid, fits = editor.grid_of(editor.drawing.area), board.fits(placement)
        if not (fits or editor.cursor):
            down, right = ((cell + 0.5) * grid.side for cell in held.grip)
            grid = Grid(point[0] - right, point[1] - down, grid.side, 0, 0)
            placement = Placement(held.label, held.shape)
        art.piece(scene, grid, placement, board.set.colour(held.label))
        if fits:
            art.outline(scene, grid, placement.cells, art.WHITE, 1, 3)

    def _take(self, board: Board, label: str) -> None:
        self._editor.finish()
        self._editor.tool = Tool.PIN
        shape = board.set.shapes[label]
        self.held = _Held(label, shape, middle(shape))

    def _touch(self, cell: Cell) -> None:
        """Pins a piece of the solution. A pinned one is lifted; from a solid, it is taken out."""
        board: Any = self._editor.drawing.board
        at = self._editor.drawing.at(cell, self._editor.layer)
        for piece in (self._solution() or board).pieces:
            if at not in piece.cells:
                continue
            if piece not in board.pieces:
                self._put(board.with_piece(piece))
            elif isinstance(piece, Placement):
                top, left = top_left(piece.cells)
                grip = at[0] - top, at[1] - left
                self.held = _Held(piece.letter, normalised(piece.cells), grip, piece)
            else:
                self._put(board.without(piece))

    def _placement(self, held: _Held, cell: Cell) -> Placement:
        row, column = self._editor.drawing.on_board(cell)
        return Placement(held.label, shifted(held.shape, row - held.grip[0], column - held.grip[1]))

    def _drop(self, cell: Cell) -> None:
        if not (held := self.held) or not (board := self.flat):
            return
        placement = self._placement(held, cell)
        if placement == held.lifted or self._editor.drawing.on_board(cell) not in board.cells:
            self._put(board)
        elif board.fits(placement):
            self._put(board.with_piece(placement))
        else:
            self.held = None if held.lifted else held
            self.refusal = tr("The piece does not fit there.")

    def _put(self, board: "AnyBoard") -> None:
        self.let_go()
        self._editor.change(board)
