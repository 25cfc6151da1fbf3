"""Choose: a size, stretched by pointer or keys, and what is printed on the tiles."""

from functools import partial
from itertools import product

from retrogames.core.size import Size
from retrogames.language import tr, tr_as
from retrogames.puzzle15 import art
from retrogames.puzzle15.art import AREA
from retrogames.puzzle15.sliding import SIDES
from retrogames.puzzle15.window import DEALT_SIZE, Puzzle15Window
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.look import lighter
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View

_LEAST, _MOST = Size(SIDES[0], SIDES[0]), Size(SIDES[-1], SIDES[-1])


class Chooser(View):
    def __init__(self, window: Puzzle15Window) -> None:
        self._window, self._choose, self._leave = window, window.choose_size, window.look_at
        self._size = window.settings[DEALT_SIZE]

    def draw(self, scene: Scene) -> None:
        art.draw_title_bar(scene, self._window.SIZE[0])
        grid, size = self._grid(), self._size
        chosen, picture = Grid(grid.x, grid.y, grid.side, *size).box, self._window.tray.picture
        art.draw_frame(scene, grid.box)
        if picture:
            scene.sprite(chosen, art.paint_picture, size, picture)
        for row, column in product(range(grid.rows), range(grid.columns)):
            box, reach = grid.cell(row, column), _nearest(row + 1, column + 1)
            scene.zone(str(reach), box, partial(self._choose, reach), is_stop=False)
            tile = row * size.columns + column + 1
            if row >= size.rows or column >= size.columns:
                scene.fill(box.inset(3), lighter(art.TRAY, 0.1))
            elif picture:
                scene.frame(box, art.TRAY, 1)
            elif tile < size.cells:
                art.draw_plain_tile(scene, box, tile, size)
        scene.frame(chosen.inset(-3), art.GOLD, 3)
        self._draw_panel(scene)
        advice = tr("Point or use the arrows: from {least} to {most}.").format(
            least=_LEAST, most=_MOST
        )
        prose.line(scene, art.STATUS, advice, art.IVORY)

    def on_motion(self, point: Point) -> None:
        if cell := self._grid().cell_at(point):
            self._size = _nearest(cell[0] + 1, cell[1] + 1)
        else:  # on its way to the buttons, the pointer has chosen nothing
            self._size = self._window.settings[DEALT_SIZE]

    def on_key(self, key: Key) -> bool:
        if step := key.direction:
            self._size = _nearest(self._size.rows + step[0], self._size.columns + step[1])
        elif key.name in ("Return", "Space"):
            self._choose(self._size)
        elif key.name == "Escape":
            self._leave()
        else:
            return False
        return True

    def _grid(self) -> Grid:
        return self._window.scene.grid(AREA, *_MOST)

    def _draw_panel(self, scene: Scene) -> None:
        window, size, area = self._window, self._size, art.PANEL
        best = tr("best {record}").format(record=", ".join(window.records(size)) or "-")
        art.draw_reading(scene, area._replace(height=94), tr("SIZE"), str(size), best)
        pictures = window.tray.picture_choices()
        boxes = Box(area.x, 180, area.width, 200).split(1, len(pictures), gap=4)
        for box, choice in zip(boxes, pictures, strict=True):
            is_chosen = choice.checked and choice.checked()
            window.button(box, choice, "✓ " * bool(is_chosen) + choice.label)
        play, back = Box(area.x, 394, area.width, 90).split(1, 2, gap=6)
        go = Command(tr_as("a puzzle", "Play"), partial(self._choose, size))
        window.button(play, go, prominent=True)
        window.button(back, Command(tr("Back"), self._leave))


def _nearest(rows: int, columns: int) -> Size:
    return Size(*(max(SIDES[0], min(side, SIDES[-1])) for side in (rows, columns)))
