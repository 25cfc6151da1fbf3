"""The tiles on the screen: where they lie, how they slide, and which the pointer pushes."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from retrogames.core.size import Size
from retrogames.language import tr, tr_later
from retrogames.puzzle15 import art, rules
from retrogames.puzzle15.art import AREA
from retrogames.puzzle15.rules import GAP, SIZE, Tiles, goal
from retrogames.storage import fields, paths
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.pictures import PictureChoices
from retrogames.ui.view import Box, Grid, Point, Scene
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.ui.drawing.photos import Picture

PICTURE = fields.text("puzzle15", "picture")
NUMBERS = fields.flag("puzzle15", "numbers_on_picture", True)
ARTWORK = {
    "sunset": tr_later("Sunset"),
    "balloons": tr_later("Balloons"),
    "planet": tr_later("Planet"),
}

_SLIDE_SECONDS = 0.12
_SWIPE = 36  # design units
_RIM = 20  # a swipe may start on the frame
# A cell is entered only this far inside it, as a share of its side, so that a hand which trembles
# on an edge does not slide a tile to and fro.
_DRAG_MARGIN, _HOVER_MARGIN = 0.2, 0.06

Cell = tuple[int, int]


class Tray:
    """A press on a tile that can slide pushes it at once, and a drag goes on from there.
    A stroke from anywhere else in the tray is a swipe, and acts as the arrow keys do.
    """

    def __init__(self, window: Window) -> None:
        self._window = window
        self._size = SIZE
        self._tiles: Tiles = ()
        self._before: Tiles = ()
        self._cell: Cell | None = None  # that the pointer last entered
        self._is_dragging = False
        self._swipe_from: Point | None = None
        self._swiped: Cell | None = None  # down and right
        ours = {name: paths.image_file(f"picture-{name}.png") for name in ARTWORK}
        self.pictures = PictureChoices(window, art.IVORY, PICTURE, ours=ours)

    @property
    def picture(self) -> "Picture | None":
        return self.pictures[PICTURE]

    def picture_choices(self) -> list[Command]:
        settings = self._window.settings
        labels = {"": tr("Numbers"), **{name: tr(title) for name, title in ARTWORK.items()}}
        ask = partial(self.pictures.ask, PICTURE, tr("A photo for the tiles"))
        photo = Command(tr("My photo…"), ask, checked=lambda: settings[PICTURE] not in labels)
        use = partial(self.pictures.use, PICTURE)
        return [*choices(labels, lambda: settings[PICTURE], use), photo]

    def grid(self) -> Grid:
        return self._window.scene.grid(AREA, *self._size)

    def box(self, tile: int) -> Box:
        return self.grid().cell(*self._cell_of(tile))

    def slide_to(self, tiles: Tiles, size: Size) -> None:
        """Only the picture lags behind the game, so quick input is never lost."""
        self._before = self._tiles if self._tiles and size == self._size else tiles
        self._tiles, self._size = tiles, size
        if self._before != tiles:
            self._window.timers.animate("slide", _SLIDE_SECONDS)

    def draw(self, scene: Scene, needs_numbers: bool) -> None:
        """Whatever speaks of tiles by their numbers needs those, even on a picture."""
        grid, size, progress = self.grid(), self._size, self._window.timers.progress("slide")
        places = art.places(grid, self._tiles)
        to_go = 0 if progress is None else (1 - progress) ** 2
        for tile, origin in art.places(grid, self._before).items() if to_go else ():
            box = places[tile]
            places[tile] = box.moved((origin.x - box.x) * to_go, (origin.y - box.y) * to_go)
        self.draw_tiles(scene, grid, places, needs_numbers)
        if self._tiles == goal(size) and progress is None:
            if self.picture:
                scene.sprite(places[GAP], art.paint_tile, size.cells, size, self.picture, False)
            else:
                scene.text(places[GAP].centre, "★", art.GOLD, dot=grid.side // 11)

    def draw_tiles(
        self, scene: Scene, grid: Grid, places: Mapping[int, Box], needs_numbers: bool = False
    ) -> None:
        size, picture = Size(grid.rows, grid.columns), self.picture
        has_number = needs_numbers or not picture or self._window.settings[NUMBERS]
        scene.group(art.draw_frame, grid.box)
        for tile in range(1, size.cells):
            scene.sprite(places[tile], art.paint_tile, tile, size, picture, has_number)

    def draw_hint(self, scene: Scene, tile: int, targets: Mapping[int, int]) -> None:
        """`targets` gives the tiles that are being worked on, with the cell that each is for."""
        for worked_on, cell in targets.items():
            art.draw_target(scene, self.box(worked_on), self.box(self._tiles[cell]))
        art.draw_hint(scene, self.box(tile), *_way(self._cell_of(tile), self._cell_of(GAP)))

    # The pointer. `press` and `move` give the tile that it pushes, if any.

    def press(self, point: Point) -> int | None:
        self._cell = self.grid().cell_at(point)
        tile = self._tile_at(self._cell)
        self._is_dragging = bool(rules.pushed_by(self._tiles, tile, self._size))
        is_swipe = not self._is_dragging and self.grid().box.inset(-_RIM).holds(point)
        self._swipe_from, self._swiped = point if is_swipe else None, None
        return tile

    def release(self) -> None:
        self._is_dragging, self._swipe_from = False, None

    def move(self, point: Point, hovers: bool) -> int | None:
        grid, before = self.grid(), self._cell
        cell = grid.cell_at(point)
        margin = grid.side * (_DRAG_MARGIN if self._is_dragging else _HOVER_MARGIN)
        if cell is None or grid.cell(*cell).inset(margin).holds(point):
            self._cell = cell
        if self._swipe_from:
            return self._swipe(self._swipe_from, point)
        if self._cell == before or self._cell is None:
            return None
        if not self._is_dragging:
            return self._tile_at(self._cell) if hovers else None
        is_towards_gap = before and _way(before, self._cell) == _way(before, self._cell_of(GAP))
        return self._tile_at(before) if is_towards_gap else None

    def _swipe(self, start: Point, point: Point) -> int | None:
        """One tile for each straight stretch of the stroke."""
        right, down = point[0] - start[0], point[1] - start[1]
        if max(abs(right), abs(down)) < _SWIPE:
            return None
        way = (0, _sign(right)) if abs(right) > abs(down) else (_sign(down), 0)
        is_new, self._swiped, self._swipe_from = way != self._swiped, way, point
        return rules.tile_moving(self._tiles, *way, self._size) if is_new else None

    def _tile_at(self, cell: Cell | None) -> int:
        return self._tiles[cell[0] * self._size.columns + cell[1]] if cell else GAP

    def _cell_of(self, tile: int) -> Cell:
        return divmod(self._tiles.index(tile), self._size.columns)


def _way(start: Cell, end: Cell) -> Cell:
    return _sign(end[0] - start[0]), _sign(end[1] - start[1])


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
