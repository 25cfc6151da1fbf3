"""The tiles on the screen: where they lie, how they slide, and which the pointer pushes."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from retrogames.core.size import Size
from retrogames.language import tr, tr_later
from retrogames.puzzle15 import art, rules
from retrogames.puzzle15.art import AREA
from retrogames.puzzle15.rules import GAP, SIZE, Deal, Tiles, goal
from retrogames.storage import fields, paths
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.pictures import PictureChoices
from retrogames.ui.puzzle_window import Places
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
    def __init__(self, window: Window) -> None:
        self._window = window
        self._size = SIZE
        self._tiles: Tiles = ()
        self._before: Tiles = ()
        ours = {name: paths.image_file(f"picture-{name}.png") for name in ARTWORK}
        self.pictures = PictureChoices(window, art.IVORY, PICTURE, ours=ours)

    @property
    def picture(self) -> "Picture | None":
        return self.pictures[PICTURE]

    def picture_choices(self) -> list[Command]:
        settings = self._window.settings
        labels = {"": tr("Numbers"), **{name: tr(title) for name, title in ARTWORK.items()}}
        photo = Command(
            tr("My photo…"),
            partial(self.pictures.ask, PICTURE, tr("A photo for the tiles")),
            checked=lambda: settings[PICTURE] not in labels,
            is_choice=True,
        )
        use = partial(self.pictures.use, PICTURE)
        return [*choices(labels, lambda: settings[PICTURE], use), photo]

    def grid(self) -> Grid:
        return self._window.scene.grid(AREA, *self._size)

    def box(self, tiles: Tiles, tile: int) -> Box:
        return _cell(self.grid(), tiles.index(tile))

    def slide_to(self, tiles: Tiles, size: Size) -> None:
        """Only the picture lags behind the game, so quick input is never lost."""
        self._before = self._tiles if self._tiles and size == self._size else tiles
        self._tiles, self._size = tiles, size
        if self._before != tiles:
            self._window.timers.animate("slide", _SLIDE_SECONDS)

    def draw(self, scene: Scene, needs_numbers: bool) -> None:
        """Whatever speaks of tiles by their numbers needs those, even on a picture."""
        tiles, size, grid = self._tiles, self._size, self.grid()
        picture, has_number = self.picture, needs_numbers or self._has_numbers()
        scene.group(art.draw_frame, grid.box)
        progress = self._window.timers.progress("slide")
        still_to_go = 0 if progress is None else (1 - progress) ** 2
        for tile in range(1, size.cells):
            place, earlier = tiles.index(tile), self._before.index(tile)
            box = _cell(grid, place)
            if place != earlier:
                origin = _cell(grid, earlier)
                box = box.moved((origin.x - box.x) * still_to_go, (origin.y - box.y) * still_to_go)
            scene.sprite(box, art.paint_tile, tile, size, picture, has_number)
        if tiles == goal(size) and progress is None:
            gap = self.box(tiles, GAP)
            if picture:
                scene.sprite(gap, art.paint_tile, size.cells, size, picture, False)
            else:
                scene.text(gap.centre, "★", art.GOLD, dot=gap.width // 11)

    def draw_hint(self, scene: Scene, tile: int, targets: Mapping[int, int]) -> None:
        """`targets` gives the tiles that are being worked on, with the cell that each is for."""
        tiles, grid = self._tiles, self.grid()
        for worked_on, cell in targets.items():
            art.draw_target(scene, self.box(tiles, worked_on), _cell(grid, cell))
        (row, column), (gap_row, gap_column) = (
            divmod(tiles.index(each), grid.columns) for each in (tile, GAP)
        )
        art.draw_hint(scene, self.box(tiles, tile), gap_row - row, gap_column - column)

    def draw_position(self, scene: Scene, box: Box, deal: Deal, tiles: Tiles) -> Places:
        grid = scene.grid(box.inset(20), *deal.size)
        face = deal.size, self.picture, self._has_numbers()
        art.draw_frame(scene, grid.box)
        for place, tile in enumerate(tiles):
            if tile != GAP:
                scene.sprite(_cell(grid, place), art.paint_tile, tile, *face)
        return lambda tile: [_cell(grid, tiles.index(tile))]

    def draw_cover(self, scene: Scene) -> None:
        """Square at every size, as a narrow lid has no room for its words."""
        lid = scene.grid(AREA, *SIZE).box
        art.draw_frame(scene, lid)
        art.draw_lid(scene, lid)

    def _has_numbers(self) -> bool:
        return not self.picture or self._window.settings[NUMBERS]


class Gestures:
    """A press on a tile that can slide pushes it at once, and a drag goes on from there.
    A stroke from anywhere else in the tray is a swipe, and acts as the arrow keys do.
    """

    def __init__(self) -> None:
        self._cell: Cell | None = None  # that the pointer last entered
        self._is_dragging = False
        self._swipe_from: Point | None = None
        self._swiped: Cell | None = None  # down and right

    def press(self, grid: Grid, tiles: Tiles, point: Point) -> int | None:
        self._cell = grid.cell_at(point)
        tile = _tile_at(grid, tiles, self._cell)
        self._is_dragging = bool(rules.pushed_by(tiles, tile, Size(grid.rows, grid.columns)))
        is_swipe = not self._is_dragging and grid.box.inset(-_RIM).holds(point)
        self._swipe_from, self._swiped = point if is_swipe else None, None
        return tile

    def release(self) -> None:
        self._is_dragging, self._swipe_from = False, None

    def move(self, grid: Grid, tiles: Tiles, point: Point, hovers: bool) -> int | None:
        before, cell = self._cell, grid.cell_at(point)
        margin = grid.side * (_DRAG_MARGIN if self._is_dragging else _HOVER_MARGIN)
        if cell is None or grid.cell(*cell).inset(margin).holds(point):
            self._cell = cell
        if self._swipe_from:
            return self._swipe(Size(grid.rows, grid.columns), tiles, self._swipe_from, point)
        if self._cell == before or self._cell is None:
            return None
        if not self._is_dragging:
            return _tile_at(grid, tiles, self._cell) if hovers else None
        gap = divmod(tiles.index(GAP), grid.columns)
        is_towards_gap = before and _way(before, self._cell) == _way(before, gap)
        return _tile_at(grid, tiles, before) if is_towards_gap else None

    def _swipe(self, size: Size, tiles: Tiles, start: Point, point: Point) -> int | None:
        """One tile for each straight stretch of the stroke."""
        right, down = point[0] - start[0], point[1] - start[1]
        if max(abs(right), abs(down)) < _SWIPE:
            return None
        way = (0, _sign(right)) if abs(right) > abs(down) else (_sign(down), 0)
        is_new, self._swiped, self._swipe_from = way != self._swiped, way, point
        return rules.tile_moving(tiles, *way, size) if is_new else None


def _tile_at(grid: Grid, tiles: Tiles, cell: Cell | None) -> int:
    return tiles[cell[0] * grid.columns + cell[1]] if cell else GAP


def _way(start: Cell, end: Cell) -> Cell:
    return _sign(end[0] - start[0]), _sign(end[1] - start[1])


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _cell(grid: Grid, place: int) -> Box:
    return grid.cell(*divmod(place, grid.columns))
