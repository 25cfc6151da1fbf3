"""Choosing flat or solid pieces: tick them, set their copies, take a named set, or draw one."""

from functools import partial
from typing import TYPE_CHECKING, Any

from retrogames.language import tr, tr_as, tr_later
from retrogames.pentominoes import art, solids
from retrogames.pentominoes.pieces import SHAPES, Cell, extent, is_connected
from retrogames.pentominoes.sets import MAX_PIECES, TWELVE, PieceSet
from retrogames.pentominoes.solver_window.editingpage import EditingPage
from retrogames.pentominoes.solver_window.editor import draw_gauge
from retrogames.pentominoes.widgets.page import SIGNS, button_row
from retrogames.ui.drawing.look import mix
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Grid, Keys, Scene

if TYPE_CHECKING:
    from retrogames.pentominoes.solver_window.window import SolverWindow

_KINDS = Box(10, 58, 560, 450)
_PAD_PANEL = Box(580, 58, 210, 290)
_PAD_SIDE = 7
_COLUMNS, _ROWS = 6, 4
_PAGE = _COLUMNS * _ROWS
_UNTICKED = mix(art.BLUE, art.WHITE, 0.4)
_FLAT_SETS = {
    # Translators: the twelve pieces of five cells, not the name of the game.
    tr_later("Pentominoes"): "pentominoes",
    tr_later("Tetrominoes"): "tetrominoes",
    # Translators: pentominoes and tetrominoes together.
    tr_later("Both"): "pentominoes tetrominoes",
    # Translators: the 18 pentominoes that may not be flipped over.
    tr_later("One-sided"): "one-sided",
}
_SOLID_SETS = {
    tr_later("Pentominoes"): "pentominoes",
    tr_later("Soma"): "soma",
    # Translators: the 8 pieces of four cubes, and then the 29 of five.
    tr_later("Tetracubes"): "tetracubes",
    tr_later("Pentacubes"): "pentacubes",
}


class PieceChooser(EditingPage):
    """A shelf of the kinds of piece, and a pad on which to draw another."""

    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window)
        self._set: Any = window.board.set
        self._is_flat = isinstance(self._set, PieceSet)
        usual = "pentominoes tetrominoes" if self._is_flat else "pentominoes soma tetracubes"
        self._offered = [*_pieces_of(self._set.parse(usual)).values()]
        self._at = 0  # the kind that the keys are about
        self._cubes: solids.Cubes = frozenset()  # on the pad; a flat piece has one layer
        self._layer = 0
        self._is_adding = True
        wipe = tr_as("erase the drawn piece", "Wipe")
        self._add = Command(tr("Add"), self._add_drawn, enabled=lambda: bool(self._cubes))
        self._wipe = Command(wipe, self._wipe_pad, enabled=self._add.enabled)
        none = Command(tr_as("no pieces", "None"), partial(self._choose, []), ["0"])
        flip = Command(tr("May flip"), self._toggle_flip, ["F"], checked=lambda: self._set.may_flip)
        named = _FLAT_SETS if self._is_flat else _SOLID_SETS
        self.buttons = [
            *(self._named(label, named[label], str(key)) for key, label in enumerate(named, 1)),
            none._replace(checked=lambda: not self._chosen),
            *([None, flip] if self._is_flat else []),
        ]
        self.follow()

    def follow(self) -> bool:
        """A piece that has been offered keeps its place, even with no copies."""
        if isinstance(self.window.board.set, PieceSet) != self._is_flat:
            return False
        self._set = self.window.board.set
        self._chosen = _pieces_of(self._set)  # this may be emptied, as a set cannot
        self._offered = list(dict.fromkeys([*self._offered, *self._chosen.values()]))
        self._kinds = list(dict.fromkeys(map(self._kind_of, self._offered)))
        self._move(0)
        return True

    def grid(self) -> Grid:
        box = Box(594, 78, 182, 182) if self._is_flat else Box(594, 76, 182, 178)
        return self.window.scene.grid(box, _PAD_SIDE, _PAD_SIDE)

    # The picture.

    def draw(self, scene: Scene) -> None:
        window, kinds, first = self.window, range(len(self._kinds)), self._at // _PAGE * _PAGE
        super().draw(scene)
        art.panel(scene, _KINDS, tr("Pieces"))
        boxes = _KINDS.inset(16).split(_COLUMNS, _ROWS, gap=4)
        for at, box in zip(kinds[first:], boxes, strict=False):
            self._draw_kind(scene, at, box)
        if len(kinds) > _PAGE:
            box = Box(470, 490, 80, 24)
            window.arrows(box, 37, self.on_page, lambda way: first + way * _PAGE in kinds)
        self._draw_pad(scene)
        button_row(window, Box(594, 296, 182, 38), [self._add, self._wipe])
        area = self._set.area if self._chosen else 0
        draw_gauge(scene, Box(584, 366, 202, 64), window.board, area)
        window.button(Box(580, 460, 210, 48), self.back)

    def _draw_kind(self, scene: Scene, at: int, box: Box) -> None:
        labels = self._labels(at)
        if labels:
            scene.fill(box, art.DEEP)
        scene.frame(box, art.YELLOW if at == self._at and not self._cursor else _UNTICKED)
        picture = box._replace(height=box.height - 28)
        self._draw_piece(scene, picture, self._kinds[at], labels and self._set.colour(labels[0]))
        scene.zone(f"Piece {at + 1}", picture, partial(self._tick, at))
        less, number, more = Box(box.x + 4, box.bottom - 28, box.width - 8, 25).split(3)
        ink = art.WHITE if labels else art.GREY
        scene.text(number.centre, str(len(labels)), ink, room=number.width)
        fewer = Command("-", partial(self._change, at, -1), enabled=lambda: bool(labels))
        self.window.button(less, fewer)
        self.window.button(more, Command("+", partial(self._change, at, 1)))

    def _draw_piece(self, scene: Scene, box: Box, piece: Any, colour: str) -> None:
        """It has no colour unless it is ticked."""
        face = colour or _UNTICKED
        if not self._is_flat:
            scene.group(art.thumbnail, box.inset(5), solids.Solid(piece.cubes), face)
            return
        grid = scene.grid(box.inset(7), *extent(piece), largest=14)
        scene.group(art.bevelled if colour else art.flat, grid, piece, face)
        if piece in SHAPES.values():
            ink = art.WHITE if colour else art.GREY
            scene.text((box.x + 6, box.y + 13), TWELVE.labels_for(piece), ink, "left")

    def _draw_pad(self, scene: Scene) -> None:
        art.panel(scene, _PAD_PANEL, tr("Draw a piece"))
        grid = self.grid()
        scene.fill(grid.box, art.DEEP)
        scene.group(art.rule, grid, art.FLOOR)
        for layer, row, column in sorted(self._cubes, reverse=True):
            if layer == self._layer:
                scene.fill(grid.cell(row, column).inset(1), art.GREEN)
            elif layer == self._layer - 1:  # what it will rest on
                scene.fill(grid.cell(row, column).inset(grid.side / 3), art.FLOOR)
        if self._cursor:
            scene.frame(grid.cell(*self._cursor), art.BLACK, 5)  # to part it from a drawn cell
            scene.frame(grid.cell(*self._cursor), art.YELLOW, 3)
        if not self._is_flat:
            words = tr("Layer {number}").format(number=self._layer + 1)
            box, layers = Box(594, 262, 182, 28), range(_PAD_SIDE)
            self.window.arrows(box, 33, self._climb, lambda way: self._layer + way in layers)
            scene.text(box.centre, words, art.WHITE, room=112)

    def status(self) -> str:
        if self.window.note:
            return self.window.note
        if self._cursor:
            return tr("The arrows and Space draw. Return adds the piece, Escape leaves.")
        if not self._chosen:
            return tr("Tick at least one piece, or the last set stays.")
        return tr("Click a piece to tick it. + and - set its copies. D draws one.")

    # Input.

    def keys(self) -> Keys:
        """D brings the pad's cursor, which has the arrows and Space until D or Escape."""
        perform = self.window.perform
        climbs = {} if self._is_flat else {"PageUp": 1, "PageDown": -1}
        on_pad: Keys = {"Return": partial(perform, self._add), "Escape": self._toggle_cursor}
        return {
            **super().keys(),
            **(on_pad if self._cursor else {"Space": partial(self._tick, self._at)}),
            **{sign: partial(self._change, self._at, more) for sign, more in SIGNS.items()},
            **{name: partial(self._climb, up) for name, up in climbs.items()},
            "A": partial(perform, self._add),
            "W": partial(perform, self._wipe),
            "D": self._toggle_cursor,
        }

    def on_arrow(self, down: int, right: int) -> None:
        super().on_arrow(down, right)
        if not self._cursor:
            self._move(down * _COLUMNS + right)

    def on_page(self, down: int) -> None:
        self._move(down * _PAGE)

    def _toggle_cursor(self) -> None:
        self._cursor = None if self._cursor else (_PAD_SIDE // 2, _PAD_SIDE // 2)

    def _move(self, step: int) -> None:
        self._at = max(0, min(self._at + step, len(self._kinds) - 1))

    # The pad.

    def _touch(self, cell: Cell) -> None:
        self._is_adding = (self._layer, *cell) not in self._cubes
        self._drag_over(cell)

    def _drag_over(self, cell: Cell) -> None:
        cube = {(self._layer, *cell)}
        self._cubes = self._cubes | cube if self._is_adding else self._cubes - cube

    def _climb(self, step: int) -> None:
        self._layer = max(0, min(self._layer + step, _PAD_SIDE - 1))

    def _wipe_pad(self) -> None:
        self._cubes, self._layer = frozenset(), 0

    def _add_drawn(self) -> None:
        if not is_connected(self._cubes):
            self.window.note = tr("The cells of a piece must all be joined by their sides.")
            return
        cells = frozenset(cube[1:] for cube in self._cubes)
        piece = self._kind_of(cells if self._is_flat else self._cubes)
        self._choose([*self._chosen.values(), piece])
        if not self.window.note:  # else the set was full
            self._at, self._cursor = self._kinds.index(piece), None
            self._wipe_pad()

    # The set.

    def _named(self, label: str, words: str, key: str) -> Command:
        pieces = self._set.parse(words)
        choose = Command(tr(label), partial(self._put, pieces), [key])
        return choose._replace(checked=lambda: bool(self._chosen) and self._set == pieces)

    def _toggle_flip(self) -> None:
        was_emptied = not self._chosen
        self._put(PieceSet(self._set.shapes.values(), not self._set.may_flip))
        if was_emptied:
            self._choose([])

    def _set_of(self, pieces: list[Any]) -> PieceSet | solids.SolidSet:
        """The copies of a kind that may be left out stay so, and so do any more of it."""
        if self._is_flat:
            return PieceSet(pieces, self._set.may_flip)
        needed: list[solids.Piece] = []
        optional: list[solids.Piece] = []
        for at, piece in enumerate(pieces):
            copies = self._set.kinds.get(piece, "")
            is_beyond = pieces[:at].count(piece) >= len(self._set.needed(copies)) != len(copies)
            (optional if is_beyond else needed).append(piece)
        return solids.SolidSet(needed, optional)

    def _kind_of(self, piece: Any) -> Any:
        """As it would lie in the set."""
        return _pieces_of(self._set_of([piece])).popitem()[1]

    def _labels(self, at: int) -> str:
        return "".join(label for label, kind in self._chosen.items() if kind == self._kinds[at])

    def _tick(self, at: int) -> None:
        self._change(at, -len(self._labels(at)) or 1)

    def _change(self, at: int, more: int) -> None:
        self._at, self._cursor = at, None
        if more > 0:
            self._choose([*self._chosen.values(), self._kinds[at]])
        elif dropped := self._labels(at)[more:]:
            self._choose([each for label, each in self._chosen.items() if label not in dropped])

    def _choose(self, pieces: list[Any]) -> None:
        if len(pieces) > max(MAX_PIECES, len(self._chosen)):
            self.window.note = tr("A set has at most {most} pieces.").format(most=MAX_PIECES)
        elif pieces:
            self._put(self._set_of(pieces))
        else:
            self._chosen = {}

    def _put(self, pieces: Any) -> None:
        self._chosen = _pieces_of(pieces)
        board: Any = self.window.board
        kept = pieces.labelled(cells for _, cells in board.pieces)  # as far as it has such
        self.window.editor.change(board.but(pieces=kept, set=pieces))


def _pieces_of(pieces: PieceSet | solids.SolidSet) -> dict[str, Any]:
    """By label. Copies are equal."""
    return dict(pieces.shapes) if isinstance(pieces, PieceSet) else dict(pieces.pieces)
