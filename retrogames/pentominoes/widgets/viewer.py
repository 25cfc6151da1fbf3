"""A solid in three dimensions, to turn, pull apart and build; and its layers as flat pictures."""

import math
from collections.abc import Callable
from functools import partial

from retrogames.language import tr, tr_as
from retrogames.pentominoes import art, projection
from retrogames.pentominoes.projection import USUAL, Pose
from retrogames.pentominoes.solids import Solid
from retrogames.pentominoes.widgets.page import SIGNS
from retrogames.ui.view import Box, Key, Point, Scene

_LARGEST_CUBE = 64
_LARGEST_LAYER_CELL = 30
_MOST_LAYERS = 16  # in sight at once
_CAPTION = 16
_DRAG = math.pi / 300  # for each unit that the pointer moves
_KEY_TURN = math.pi / 12
_APART_STEPS = 40


class Viewer:
    def __init__(self, box: Box) -> None:
        self.picture = box._replace(height=box.height - 58)
        rows = Box(box.x + 6, box.bottom - 54, box.width - 12, 54).split(1, 2)
        self.sliders = [Box(row.x + 116, row.y, row.width - 124, row.height) for row in rows]
        self.turned = USUAL
        self.apart = 0.0
        self.left_out = 0  # pieces, from the end of the building order
        self._pieces = 0
        self._pressed: Point = 0, 0  # where a drag began
        self._last: Point = 0, 0  # and how far it has come

    def built(self, solid: Solid) -> Solid:
        """As far as it has been built."""
        if not self.left_out:
            return solid
        order = projection.building_order(solid)
        return solid.but(pieces=frozenset(order[: max(1, len(order) - self.left_out)]))

    def status(self, solid: Solid) -> str:
        if not self.left_out or not solid.is_solved:
            return ""
        number, order = len(self.built(solid).pieces), projection.building_order(solid)
        words = tr("Step {number} of {total}: add the {letter}.")
        return words.format(number=number, total=len(order), letter=order[number - 1].letter)

    def draw(self, scene: Scene, solid: Solid) -> None:
        """The sliders are for a solution."""
        self._pieces = len(solid.pieces) if solid.is_solved else 0
        self.left_out = min(self.left_out, max(0, self._pieces - 1))
        if not self._pieces:
            draw_solid(scene, self.picture, solid, self.turned)
            return
        pose = self.turned._replace(apart=self.apart, built=self._pieces - self.left_out)
        draw_solid(scene, self.picture, solid, pose)
        # Translators: a slider that pulls the pieces of a solid apart; 9 letters.
        apart = tr_as("slider", "Apart"), self.apart
        # Translators: a slider that builds a solid piece by piece; 9 letters.
        build = tr_as("slider", "Build"), 1 - self.left_out / max(1, self._pieces - 1)
        for box, (name, share) in zip(self.sliders, (apart, build), strict=True):
            scene.text((box.x - 116, box.centre[1]), name, art.CYAN, "left", room=104)
            art.bar(scene, box.centred(box.width, 6), share, art.CYAN)
            knob = Box(box.x + share * box.width - 7, box.centre[1] - 10, 14, 20)
            scene.fill(knob, art.GREY)
            scene.bevel(knob, art.WHITE, art.BLACK)

    def press(self, point: Point) -> None:
        self._pressed = self._last = point
        self.move(point)

    def move(self, point: Point) -> None:
        """While the button is down."""
        if self.picture.holds(self._pressed):
            self._turn((point[1] - self._last[1]) * _DRAG, (point[0] - self._last[0]) * _DRAG)
            self._last = point
        for box, slide in zip(self.sliders, (self._pull, self._build), strict=True):
            if self._pieces and box.centred(box.width + 20, box.height).holds(self._pressed):
                slide(max(0, min((point[0] - box.x) / box.width, 1)))

    def key(self, key: Key) -> bool:
        if key.direction:
            self._turn(*(step * _KEY_TURN for step in key.direction))
        elif key.name in SIGNS:
            self._pull(max(0, min(self.apart + SIGNS[key.name] / 8, 1)))
        elif key.name in (",", "."):
            self.left_out = max(0, self.left_out + (1 if key.name == "," else -1))
        elif key.name == "Space":  # on through the steps, and from the last to the first
            self.left_out = (self.left_out - 1) % max(1, self._pieces)
        else:
            return False
        return True

    def _turn(self, down: float, right: float) -> None:
        pitch = max(-math.pi / 2, min(self.turned.pitch + down, math.pi / 2))
        self.turned = Pose(self.turned.yaw - right, pitch)

    def _pull(self, share: float) -> None:
        self.apart = round(share * _APART_STEPS) / _APART_STEPS

    def _build(self, share: float) -> None:
        self.left_out = round((1 - share) * (self._pieces - 1))


def draw_solid(scene: Scene, box: Box, solid: Solid, pose: Pose = USUAL) -> None:
    """At a size that fits however it is turned."""
    fitting = min(box.width, box.height) / 2 / projection.radius(solid, pose.apart)
    faces = projection.faces(solid, pose)
    art.draw_faces(scene, box.centre, min(_LARGEST_CUBE, fitting), solid, faces)


def draw_layers(
    scene: Scene,
    box: Box,
    solid: Solid,
    fixed: str = "",
    choose: Callable[[int], None] | None = None,
    layers: range | None = None,
    chosen: int | None = None,
) -> None:
    """In a frame, the bottom one first: at the left if they stand in a row, else at the foot."""
    room = art.panel(scene, box, tr("Layers")).inset(-10).moved(0, 2)
    layers = layers or range(solid.size[0])
    start = min((chosen or 0) - layers.start - _MOST_LAYERS // 2, len(layers) - _MOST_LAYERS)
    layers = layers[max(0, start) :][:_MOST_LAYERS]
    height, width = (max(1, side) for side in solid.size[1:])

    def places(columns: int) -> list[Box]:
        boxes = room.split(columns, -(-len(layers) // columns))
        return sorted(boxes, key=lambda place: (-place.y, place.x))

    def picture(place: Box) -> Box:
        return place.centred(place.width - _CAPTION, place.height).moved(_CAPTION / 2, 0).inset(5)

    def cell(places: list[Box]) -> float:
        return min(picture(places[0]).width / width, picture(places[0]).height / height)

    best = max(map(places, range(1, len(layers) + 1)), key=cell, default=[])
    for number, place in zip(layers, best, strict=False):
        if number == chosen:
            scene.frame(place, art.YELLOW)
        if 0 <= number < solid.size[0]:
            grid = scene.grid(picture(place), height, width, _LARGEST_LAYER_CELL)
            at = grid.x - 10, grid.box.centre[1]
            scene.text(at, str(number + 1), art.WHITE, dot=2 if number < 9 else 1)
            scene.fill(grid.box, art.DEEP)  # which shows how the layers line up
            art.draw_layer(scene, grid, solid, number, fixed=fixed)
        else:
            scene.text(place.centre, "+", art.WHITE)
        if choose:
            scene.zone(f"Layer {number + 1}", place, partial(choose, number), is_stop=False)
