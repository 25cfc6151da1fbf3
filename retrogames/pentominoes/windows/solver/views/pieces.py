"""Choosing the pieces: tick them, set their copies, take a named set, or draw one."""

from collections.abc import Callable
from functools import partial

from retrogames.language import tr, tr_as, tr_later
from retrogames.pentominoes import art
from retrogames.pentominoes.art import bevelled, flat
from retrogames.pentominoes.pieces import (
    SHAPES,
    Shape,
    extent,
    is_connected,
    normalised,
    orientations,
)
from retrogames.pentominoes.sets import MAX_PIECES, TWELVE, PieceSet
from retrogames.pentominoes.windows.solver import panels
from retrogames.pentominoes.windows.solver.easel import Easel
from retrogames.pentominoes.windows.solver.views.pad import Pad
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.look import mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.ui.window import Window

_SETS = Box(10, 8, 780, 36)
_SHELF = Box(10, 58, 560, 450)
_PAD_PANEL = Box(580, 58, 210, 290)
_COLUMNS, _ROWS = 6, 4
_PAGE = _COLUMNS * _ROWS
_ALWAYS_OFFERED = PieceSet.parse("pentominoes tetrominoes")
_NAMED = {
    # Translators: the twelve pieces of five cells, not the name of the game.
    tr_later("Pentominoes"): "pentominoes",
    tr_later("Tetrominoes"): "tetrominoes",
    # Translators: pentominoes and tetrominoes together.
    tr_later("Both"): "pentominoes tetrominoes",
    # Translators: the 18 pentominoes that may not be flipped over.
    tr_later("One-sided"): "one-sided",
}
_UNTICKED = mix(art.BLUE, art.WHITE, 0.4)


class PieceChooser(View):
    """Each change goes to the easel at once, so that it can be undone there."""

    def __init__(self, window: Window, easel: Easel, leave: Callable[[], None]) -> None:
        self._window, self._easel = window, easel
        self._emptied: object = None  # the sketch, while no piece is ticked: a set is never empty
        self._offered = list(_ALWAYS_OFFERED.shapes.values())
        self._kinds: list[Shape] = []
        self._listed_for: PieceSet | None = None
        self._cursor = 0
        self._note = ""
        self.pad = Pad(window.scene, Box(594, 78, 182, 182))
        self._done = Command(tr("Done"), leave, ["Escape", "Return"])
        self._add = Command(tr("Add"), self._add_drawn, ["A"], lambda: bool(self.pad.cells))
        self._wipe = Command(
            tr_as("erase the drawn piece", "Wipe"),
            self._wipe_pad,
            ["W"],
            lambda: bool(self.pad.cells),
        )
        self._sets = [
            *(self._named(label, number) for number, label in enumerate(_NAMED, 1)),
            Command(
                tr_as("no pieces", "None"),
                partial(self._choose, []),
                ["0"],
                checked=lambda: not self._chosen,
            ),
            None,
            Command(tr("May flip"), self._toggle_flip, ["F"], checked=lambda: self._set.may_flip),
        ]

    @property
    def _set(self) -> PieceSet:
        return self._easel.sketch.board.set

    @property
    def _chosen(self) -> list[Shape]:
        return [] if self._emptied is self._easel.sketch else list(self._set.shapes.values())

    def kinds(self) -> list[Shape]:
        """A piece that has been offered keeps its place, even with no copies."""
        pieces = self._set
        if self._listed_for != pieces:
            self._offered = list(dict.fromkeys([*self._offered, *pieces.shapes.values()]))
            kinds: dict[frozenset[Shape], Shape] = {}
            for shape in self._offered:
                kinds.setdefault(frozenset(orientations(shape, pieces.may_flip)), shape)
            self._kinds, self._listed_for = list(kinds.values()), pieces
            self._cursor = min(self._cursor, len(kinds) - 1)
        return self._kinds

    def draw(self, scene: Scene) -> None:
        window, board, kinds = self._window, self._easel.sketch.board, self.kinds()
        panels.button_row(window, _SETS, self._sets)
        art.panel(scene, _SHELF, tr("Pieces"))
        first = self._cursor - self._cursor % _PAGE
        boxes = _SHELF.inset(16).split(_COLUMNS, _ROWS, gap=4)
        for at, box in zip(range(first, len(kinds)), boxes, strict=False):
            self._draw_kind(scene, at, box)
        if len(kinds) > _PAGE:
            for label, step, x in ("◀", -_PAGE, 470), ("▶", _PAGE, 512):
                window.button(Box(x, 488, 38, 26), Command(label, partial(self._move_cursor, step)))
        self._draw_pad(scene)
        cells = len(board.cells) - len(board.blanks)
        panels.gauge(scene, Box(584, 366, 202, 64), cells, sum(map(len, self._chosen)))
        window.button(Box(580, 460, 210, 48), self._done, prominent=True)
        art.status_bar(scene, self._note or self._advice())

    def on_press(self, point: Point) -> None:
        self._note = ""
        self.pad.press(point)

    def on_motion(self, point: Point) -> None:
        self.pad.move(point)

    def on_release(self, point: Point) -> None:
        self.pad.release()

    def on_wheel(self, point: Point, down: int) -> None:
        self._move_cursor(down * _PAGE)

    def on_key(self, key: Key) -> bool:
        commands = *self._sets, self._done, self._add, self._wipe
        if self.pad.key(key):
            self._note = ""
        elif self.pad.cursor and key.name == "Return":
            self._window.perform(self._add)
        elif command := panels.command_for(key, commands):
            self._window.perform(command)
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
        shape = self.kinds()[at]
        labels = self._labels(shape)
        if labels:
            scene.fill(box, art.DEEP)
        scene.frame(box, art.YELLOW if at == self._cursor and not self.pad.cursor else _UNTICKED)
        picture = box._replace(height=box.height - 28)
        grid = scene.grid(picture.inset(7), *extent(shape), largest=14)
        if labels:
            scene.group(bevelled, grid, shape, self._set.colour(labels[0]))
        else:
            scene.group(flat, grid, shape, _UNTICKED)
        if (letter := TWELVE.labels_for(shape)) and shape in SHAPES.values():
            scene.text((box.x + 6, box.y + 13), letter, art.WHITE if labels else art.GREY, "left")
        scene.zone(f"Piece {at + 1}", picture, partial(self._tick, at))
        less, number, more = Box(box.x + 4, box.bottom - 28, box.width - 8, 25).split(3)
        ink = art.WHITE if labels else art.GREY
        scene.text(number.centre, str(len(labels)), ink, room=number.width)
        fewer = Command("-", partial(self._change, at, -1), enabled=lambda: bool(labels))
        self._window.button(less, fewer)
        self._window.button(more, Command("+", partial(self._change, at, 1)))

    def _draw_pad(self, scene: Scene) -> None:
        art.panel(scene, _PAD_PANEL, tr("Draw a piece"))
        self.pad.draw(scene)
        panels.button_row(self._window, Box(594, 282, 182, 40), [self._add, self._wipe])

    def _named(self, label: str, number: int) -> Command:
        pieces = PieceSet.parse(_NAMED[label])
        choose = partial(self._choose, list(pieces.shapes.values()), pieces.may_flip)
        return Command(
            tr(label),
            choose,
            [str(number)],
            checked=lambda: bool(self._chosen) and self._set == pieces,
        )

    def _labels(self, shape: Shape) -> str:
        return "" if self._emptied is self._easel.sketch else self._set.labels_for(shape)

    def _move_cursor(self, step: int) -> None:
        self._cursor = max(0, min(self._cursor + step, len(self.kinds()) - 1))

    def _tick(self, at: int) -> None:
        self._change(at, -len(self._labels(self.kinds()[at])) or 1)

    def _change(self, at: int, more: int) -> None:
        self._cursor, shape = at, self.kinds()[at]
        self.pad.cursor = None
        if more > 0:
            self._choose([*self._chosen, shape])
        elif dropped := self._labels(shape)[more:]:
            self._choose([each for name, each in self._set.shapes.items() if name not in dropped])

    def _toggle_flip(self) -> None:
        chosen = self._chosen
        self._choose(list(self._set.shapes.values()), not self._set.may_flip)
        self._choose(chosen and self._chosen)

    def _add_drawn(self) -> None:
        if not is_connected(self.pad.cells):
            self._note = tr("The cells of a piece must all be joined by their sides.")
            return
        shape = normalised(self.pad.cells)
        self._choose([*self._chosen, shape])
        if not self._note:
            self.pad.cells, self.pad.cursor = frozenset(), None
            ways = orientations(shape, self._set.may_flip)
            self._cursor = next(at for at, kind in enumerate(self.kinds()) if kind in ways)

    def _wipe_pad(self) -> None:
        self.pad.cells, self._note = frozenset(), ""

    def _choose(self, shapes: list[Shape], may_flip: bool | None = None) -> None:
        self._note = ""
        if len(shapes) > MAX_PIECES:
            self._note = tr("A set has at most {most} pieces.").format(most=MAX_PIECES)
        elif shapes:
            pieces = PieceSet(shapes, self._set.may_flip if may_flip is None else may_flip)
            self._emptied = None
            self._easel.put(self._easel.sketch.with_set(pieces))
        else:
            self._emptied = self._easel.sketch
