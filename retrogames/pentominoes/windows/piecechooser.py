"""Choosing flat or solid pieces: tick them, set their copies, take a named set, or draw one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_later
from retrogames.pentominoes import art
from retrogames.pentominoes.pieces import (
    SHAPES,
    Cell,
    Shape,
    extent,
    is_connected,
    normalised,
    orientations,
)
from retrogames.pentominoes.sets import MAX_PIECES, TWELVE, PieceSet
from retrogames.pentominoes.windows.drawing import Area, line
from retrogames.pentominoes.windows.editor import Editor
from retrogames.pentominoes.windows.sheet import button_row, presses, stepper
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.look import mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard

_SETS = Box(10, 8, 780, 36)
_KINDS = Box(10, 58, 560, 450)
_PAD_PANEL = Box(580, 58, 210, 290)
_PAD = Area(0, 0, 7, 7)
_COLUMNS, _ROWS = 6, 4
_PAGE = _COLUMNS * _ROWS
_UNTICKED = mix(art.BLUE, art.WHITE, 0.4)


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


class Pad:
    """The small grid on which a new piece is drawn, by mouse or by keys."""

    def __init__(self, scene: Scene, box: Box) -> None:
        self._scene, self._box = scene, box
        self.layers: dict[int, Shape] = {}  # a flat piece has only the first
        self.layer = 0
        self.cursor: Cell | None = None  # while the keys are drawing
        self._stroke: tuple[Cell, bool] | None = None  # the last cell, and whether it adds

    @property
    def cells(self) -> Shape:
        return self.layers.get(self.layer, frozenset())

    def is_drawn_on(self) -> bool:
        return any(self.layers.values())

    def wipe(self) -> None:
        self.layers, self.layer = {}, 0

    def grid(self) -> Grid:
        return self._scene.grid(self._box, _PAD.rows, _PAD.columns)

    def draw(self, scene: Scene) -> None:
        grid = self.grid()
        scene.fill(grid.box, art.DEEP)
        scene.group(art.rule, grid, art.FLOOR)
        for cell in sorted(self.cells):
            scene.fill(grid.cell(*cell).inset(1), art.GREEN)
        for cell in sorted(self.layers.get(self.layer - 1, ())):  # what it will rest on
            scene.fill(grid.cell(*cell).inset(grid.side / 3), art.FLOOR)
        if self.cursor:
            scene.frame(grid.cell(*self.cursor), art.BLACK, 5)  # to part it from a drawn cell
            scene.frame(grid.cell(*self.cursor), art.YELLOW, 3)

    def press(self, point: Point) -> None:
        self.cursor = None
        if cell := self.grid().cell_at(point):
            self._stroke = cell, cell not in self.cells
            self.move(point)

    def move(self, point: Point) -> None:
        if self._stroke and (cell := self.grid().cell_at(point)):
            last, is_adding = self._stroke
            stroke = line(last, cell)
            self.layers[self.layer] = self.cells | stroke if is_adding else self.cells - stroke
            self._stroke = cell, is_adding

    def release(self) -> None:
        self._stroke = None

    def key(self, key: Key) -> bool:
        """D brings the cursor, and the arrows and Space are the pad's until D or Escape."""
        if self.cursor is None:
            if key.name == "D":
                self.cursor = _PAD.rows // 2, _PAD.columns // 2
            return key.name == "D"
        if key.name in ("D", "Escape"):
            self.cursor = None
        elif key.direction:
            row, column = self.cursor
            self.cursor = _PAD.nearest((row + key.direction[0], column + key.direction[1]))
        elif key.name == "Space":
            self.layers[self.layer] = self.cells ^ {self.cursor}
        else:
            return False
        return True


class PieceChooser(View):
    """For a flat board. Each change goes to the editor at once, so that it can be undone there."""

    NAMED: tuple[tuple[str, str], ...] = (
        # Translators: the twelve pieces of five cells, not the name of the game.
        (tr_later("Pentominoes"), "pentominoes"),
        (tr_later("Tetrominoes"), "tetrominoes"),
        # Translators: pentominoes and tetrominoes together.
        (tr_later("Both"), "pentominoes tetrominoes"),
        # Translators: the 18 pentominoes that may not be flipped over.
        (tr_later("One-sided"), "one-sided"),
    )
    STAYS = True  # on show when the board changes
    ALWAYS_OFFERED = "pentominoes tetrominoes"
    PAD = Box(594, 78, 182, 182)

    def __init__(self, window: Window, editor: Editor, leave: Callable[[], None]) -> None:
        self._window, self._editor = window, editor
        self._emptied: object = None  # the drawing, while no piece is ticked: a set is never empty
        self._offered = self._pieces_of(self._set.parse(self.ALWAYS_OFFERED))
        self._kinds: list[Any] = []
        self._listed_for: object = None
        self._cursor = 0
        self._note = ""
        self.pad = Pad(window.scene, self.PAD)
        self._done = Command(tr("Done"), leave, ["Escape", "Return"])
        self._add = Command(tr("Add"), self._add_drawn, ["A"], self.pad.is_drawn_on)
        wipe = tr_as("erase the drawn piece", "Wipe")
        self._wipe = Command(wipe, self.pad.wipe, ["W"], self.pad.is_drawn_on)
        none = Command(tr_as("no pieces", "None"), partial(self._choose, []), ["0"])
        self._sets: list[Command | None] = [
            *(self._named(*named, str(number)) for number, named in enumerate(self.NAMED, 1)),
            none._replace(checked=lambda: not self._chosen),
            *self._more_buttons(),
        ]

    # What differs for a solid.

    def _more_buttons(self) -> list[Command | None]:
        def toggle() -> None:
            is_empty = not self._chosen
            self._put(PieceSet(self._pieces_of(self._set), not self._set.may_flip))
            self._emptied = self._editor.drawing if is_empty else None

        return [None, Command(tr("May flip"), toggle, ["F"], checked=lambda: self._set.may_flip)]

    def _pieces_of(self, pieces: Any) -> list[Any]:
        return list(pieces.shapes.values())

    def _set_of(self, pieces: list[Any]) -> Any:
        return PieceSet(pieces, self._set.may_flip)

    def _kind_of(self, piece: Any) -> object:
        return frozenset(orientations(piece, self._set.may_flip))

    def _drawn(self) -> Any:
        """The piece on the pad, if it is in one part."""
        return normalised(self.pad.cells) if is_connected(self.pad.cells) else None

    def _draw_piece(self, scene: Scene, box: Box, piece: Any, colour: str) -> None:
        grid = scene.grid(box.inset(7), *extent(piece), largest=14)
        scene.group(art.bevelled if colour else art.flat, grid, piece, colour or _UNTICKED)
        if piece in SHAPES.values():
            ink = art.WHITE if colour else art.GREY
            scene.text((box.x + 6, box.y + 13), TWELVE.labels_for(piece), ink, "left")

    # What is the same.

    @property
    def _set(self) -> Any:
        return self._editor.drawing.board.set

    @property
    def _chosen(self) -> dict[str, Any]:
        """By label."""
        if self._emptied is self._editor.drawing:
            return {}
        return dict(zip(self._set.labels, self._pieces_of(self._set), strict=True))

    def kinds(self) -> list[Any]:
        """A piece that has been offered keeps its place, even with no copies."""
        if self._listed_for != self._set:
            self._offered = list(dict.fromkeys([*self._offered, *self._pieces_of(self._set)]))
            kinds: dict[object, Any] = {}
            for piece in self._offered:
                kinds.setdefault(self._kind_of(piece), piece)
            self._kinds, self._listed_for = list(kinds.values()), self._set
            self._cursor = min(self._cursor, len(kinds) - 1)
        return self._kinds

    def draw(self, scene: Scene) -> None:
        window, kinds = self._window, self.kinds()
        button_row(window, _SETS, self._sets)
        art.panel(scene, _KINDS, tr("Pieces"))
        first = self._cursor - self._cursor % _PAGE
        boxes = _KINDS.inset(16).split(_COLUMNS, _ROWS, gap=4)
        for at, box in zip(range(first, len(kinds)), boxes, strict=False):
            self._draw_kind(scene, at, box)
        if len(kinds) > _PAGE:
            back = Command("◀", partial(self._move_cursor, -_PAGE), enabled=lambda: first > 0)
            on = Command(
                "▶", partial(self._move_cursor, _PAGE), (), lambda: first + _PAGE < len(kinds)
            )
            button_row(window, Box(470, 490, 80, 24), [back, on])
        art.panel(scene, _PAD_PANEL, tr("Draw a piece"))
        self.pad.draw(scene)
        button_row(window, Box(594, 296, 182, 38), [self._add, self._wipe])
        area = self._set.area if self._chosen else 0
        draw_gauge(scene, Box(584, 366, 202, 64), self._editor.drawing.board, area)
        window.button(Box(580, 460, 210, 48), self._done, prominent=True)
        art.status_bar(scene, self._note or self._advice())

    def interrupt(self) -> bool:
        self._note = ""
        return False

    def on_press(self, point: Point) -> None:
        self.pad.press(point)

    def on_motion(self, point: Point) -> None:
        self.pad.move(point)

    def on_release(self, point: Point) -> None:
        self.pad.release()

    def on_wheel(self, point: Point, down: int) -> None:
        self._move_cursor(down * _PAGE)

    def on_key(self, key: Key) -> bool:
        if self.pad.cursor and key.name == "Return":
            self._window.perform(self._add)
        elif self.pad.key(key) or presses(
            self._window, key, [*self._sets, self._done, self._add, self._wipe]
        ):
            return True
        elif key.direction:
            self._move_cursor(key.direction[0] * _COLUMNS + key.direction[1])
        elif key.name == "Space":
            self._tick(self._cursor)
        elif key.name in ("+", "=", "-"):
            self._change(self._cursor, -1 if key.name == "-" else 1)
        else:
            return False
        return True

    def _advice(self) -> str:
        if self.pad.cursor:
            return tr("The arrows and Space draw. Return adds the piece, Escape leaves.")
        if not self._chosen:
            return tr("Tick at least one piece, or the last set stays.")
        return tr("Click a piece to tick it. + and - set its copies. D draws one.")

    def _draw_kind(self, scene: Scene, at: int, box: Box) -> None:
        labels = self._labels(at)
        if labels:
            scene.fill(box, art.DEEP)
        scene.frame(box, art.YELLOW if at == self._cursor and not self.pad.cursor else _UNTICKED)
        picture = box._replace(height=box.height - 28)
        self._draw_piece(scene, picture, self.kinds()[at], labels and self._set.colour(labels[0]))
        scene.zone(f"Piece {at + 1}", picture, partial(self._tick, at))
        less, number, more = Box(box.x + 4, box.bottom - 28, box.width - 8, 25).split(3)
        ink = art.WHITE if labels else art.GREY
        scene.text(number.centre, str(len(labels)), ink, room=number.width)
        fewer = Command("-", partial(self._change, at, -1), enabled=lambda: bool(labels))
        self._window.button(less, fewer)
        self._window.button(more, Command("+", partial(self._change, at, 1)))

    def _named(self, label: str, words: str, key: str) -> Command:
        pieces = self._set.parse(words)
        choose = partial(self._put, pieces)
        return Command(
            tr(label), choose, [key], checked=lambda: bool(self._chosen) and self._set == pieces
        )

    def _labels(self, at: int) -> str:
        kind = self._kind_of(self.kinds()[at])
        return "".join(label for label, each in self._chosen.items() if self._kind_of(each) == kind)

    def _move_cursor(self, step: int) -> None:
        self._cursor = max(0, min(self._cursor + step, len(self.kinds()) - 1))

    def _tick(self, at: int) -> None:
        self._change(at, -len(self._labels(at)) or 1)

    def _change(self, at: int, more: int) -> None:
        self._cursor, self.pad.cursor = at, None
        if more > 0:
            self._choose([*self._chosen.values(), self.kinds()[at]])
        elif dropped := self._labels(at)[more:]:
            self._choose([each for label, each in self._chosen.items() if label not in dropped])

    def _add_drawn(self) -> None:
        if not (piece := self._drawn()):
            self._note = tr("The cells of a piece must all be joined by their sides.")
            return
        self._choose([*self._chosen.values(), piece])
        if not self._note:
            self.pad.wipe()
            self.pad.cursor = None
            self._cursor = [*map(self._kind_of, self.kinds())].index(self._kind_of(piece))

    def _choose(self, pieces: list[Any]) -> None:
        if len(pieces) > max(MAX_PIECES, len(self._chosen)):
            self._note = tr("A set has at most {most} pieces.").format(most=MAX_PIECES)
        elif pieces:
            self._put(self._set_of(pieces))
        else:
            self._emptied = self._editor.drawing

    def _put(self, pieces: Any) -> None:
        self._emptied = None
        self._editor.put(self._editor.drawing.with_set(pieces))


class SolidPieceChooser(PieceChooser):
    """Its pad has layers."""

    NAMED: tuple[tuple[str, str], ...] = (
        (tr_later("Pentominoes"), "pentominoes"),
        (tr_later("Soma"), "soma"),
        # Translators: the 8 pieces of four cubes, and then the 29 of five.
        (tr_later("Tetracubes"), "tetracubes"),
        (tr_later("Pentacubes"), "pentacubes"),
    )
    ALWAYS_OFFERED = "pentominoes soma tetracubes"
    PAD = Box(594, 76, 182, 178)

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        words = tr("Layer {number}").format(number=self.pad.layer + 1)
        stepper(self._window, Box(594, 262, 182, 28), words, *self._climbing())

    def on_key(self, key: Key) -> bool:
        return presses(self._window, key, self._climbing()) or super().on_key(key)

    def _climbing(self) -> tuple[Command, Command]:
        pad = self.pad

        def climb(step: int) -> None:
            pad.layer += step

        return (
            Command("<", partial(climb, -1), ["PageDown"], lambda: pad.layer > 0),
            Command(">", partial(climb, 1), ["PageUp"], lambda: pad.layer + 1 < _PAD.rows),
        )

    def _more_buttons(self) -> list[Command | None]:
        return []

    def _pieces_of(self, pieces: Any) -> list[Any]:
        return list(pieces.pieces.values())

    def _set_of(self, pieces: list[Any]) -> Any:
        """The copies of a kind that may be left out stay so, and so do any more of it."""
        needed: list[Any] = []
        optional: list[Any] = []
        for at, piece in enumerate(pieces):
            copies = self._set.kinds.get(piece, "")
            is_beyond = pieces[:at].count(piece) >= len(self._set.needed(copies)) != len(copies)
            (optional if is_beyond else needed).append(piece)
        return type(self._set)(needed, optional)

    def _kind_of(self, piece: Any) -> object:
        return piece

    def _drawn(self) -> Any:
        from retrogames.pentominoes import solids as pieces

        layers = (pieces.lying(cells, layer) for layer, cells in self.pad.layers.items())
        cubes: pieces.Cubes = frozenset().union(*layers)
        return pieces.kind_of(pieces.Piece(cubes)) if pieces.is_connected(cubes) else None

    def _draw_piece(self, scene: Scene, box: Box, piece: Any, colour: str) -> None:
        from retrogames.pentominoes.solids import Solid

        art.thumbnail(scene, box.inset(5), Solid(piece.cubes), colour=colour or _UNTICKED)
