"""The Amiga Workbench look: greys, bevels, one muted blue, and the glowing lights."""

from itertools import pairwise
from typing import TYPE_CHECKING

from retrogames.core.size import Size
from retrogames.lightsoff.levels import level
from retrogames.lightsoff.lights import DARK, ORIGINAL, SIDE, Field, Lit
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Grid
from retrogames.ui.drawing.look import Button, Look, lighter, mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.view import Illustration

if TYPE_CHECKING:
    from PIL import Image

    from retrogames.ui.drawing.photos import Picture

GREY, BLACK, WHITE, BLUE = "#aaaaaa", "#000000", "#ffffff", "#6688bb"
DEEP_GREY, GHOST, GOLD = "#8e8e8e", "#626262", "#ffc53d"
KEY_FACE = "#4b505c"
BOARD, PANEL = Box(12, 40, 362, 362), Box(386, 40, 382, 362)

# A lamp is a series of rings: each a radius, as a share of the button's half, and its colour.
_LIT = (
    (1.30, "#6b5a50"),
    (0.92, "#a8703c"),
    (0.74, "#f08a1d"),
    (0.70, "#8a3c00"),
    (0.66, "#ff9d14"),
    (0.50, "#ffcf3a"),
    (0.28, "#fff3a8"),
    (0.00, "#ffffff"),
)
_DARK = (
    (1.30, KEY_FACE),
    (0.78, KEY_FACE),
    (0.74, "#666c7a"),
    (0.70, "#0b0d12"),
    (0.64, "#151a26"),
    (0.00, "#2b3852"),
)


def paint_light(width: int, height: int, is_lit: bool) -> "Image.Image":
    from PIL import Image, ImageDraw

    fine = 2  # drawn larger and then reduced, for smooth edges
    size = width * fine, height * fine
    rings = _LIT if is_lit else _DARK
    image = Image.new("RGB", size, rings[0][1])

    def disc(x: float, y: float, radius: float, flatness: float = 1) -> list[float]:
        edges = x - radius, y - radius * flatness, x + radius, y + radius * flatness
        return [(edge + 1) * size[0] / 2 for edge in edges]

    for (outer, outer_colour), (inner, inner_colour) in pairwise(rings):
        shades = 12
        for shade in range(shades):
            share = shade / shades
            colour = mix(outer_colour, inner_colour, share)
            ImageDraw.Draw(image).ellipse(disc(0, 0, outer + (inner - outer) * share), colour)
    glint = disc(-0.2, -0.34, 0.2, flatness=0.6)
    ImageDraw.Draw(image, "RGBA").ellipse(glint, "#ffffff70" if is_lit else "#ffffff30")
    return image.reduce(fine)


def paint_picture(width: int, height: int, picture: "Picture") -> "Image.Image":
    return picture.image.resize((width, height))


def grid_in(scene: Scene, box: Box, field: Field) -> Grid:
    """Where `draw_position` puts the buttons."""
    return scene.grid(box.inset(min(box.width, box.height) / 60), *field.size)


def draw_position(
    scene: Scene, box: Box, field: Field, lit: Lit, pressed: int | None = None
) -> Grid:
    """The board, as large as fits the box, with a frame round the button last pressed."""
    grid = grid_in(scene, box, field)
    draw_well(scene, box, grid, field.wrap)
    draw_buttons(scene, grid, field, lit)
    if pressed:
        draw_cursor(scene, grid.cell(*field.place(pressed)))
    return grid


def draw_buttons(scene: Scene, grid: Grid, field: Field, lit: Lit) -> None:
    scene.fill(grid.box, BLACK)
    for button in field.buttons:
        key = grid.cell(*field.place(button)).inset(scene.snap(1))
        scene.sprite(key, paint_light, button in lit)
        draw_rim(scene, key)


def draw_well(scene: Scene, box: Box, grid: Grid, wrap: bool) -> None:
    """What the buttons stand in. Where the edges wrap, each row and column has a way out."""
    margin = min(box.width, box.height) / 60
    well = grid.box.inset(-margin)
    sunken(scene, well, BLACK)
    if wrap:
        for row in range(grid.rows):
            for x in well.x, grid.box.right:
                gate = Box(x, grid.point(row, 0)[1], margin, grid.side)
                scene.fill(gate.centred(margin, grid.side / 3), GOLD)
        for column in range(grid.columns):
            for y in well.y, grid.box.bottom:
                gate = Box(grid.point(0, column)[0], y, grid.side, margin)
                scene.fill(gate.centred(grid.side / 3, margin), GOLD)


def draw_rim(scene: Scene, key: Box, colour: str = GREY) -> None:
    scene.bevel(key, colour, "#1c1e24", 2 if key.width > 40 else 1)


def draw_cursor(scene: Scene, cell: Box) -> None:
    width = min(6, cell.width / 7)
    scene.frame(cell, BLUE, width)
    scene.frame(cell, WHITE, width / 2)


def draw_tick(scene: Scene, key: Box) -> None:
    """In a corner, and small enough to leave the light in view."""
    side, margin = (26, 5) if key.width > 60 else (20, 2) if key.width > 45 else (15, 1)
    badge = Box(key.right - side - margin, key.y + margin, side, side)
    raised(scene, badge, WHITE)
    scene.text(badge.centre, "✓", BLACK, dot=2 if side >= 20 else 1)


def raised(scene: Scene, box: Box, face: str = GREY) -> None:
    scene.fill(box, face)
    scene.bevel(box, WHITE, BLACK)


def sunken(scene: Scene, box: Box, face: str = GREY) -> None:
    scene.fill(box, face)
    scene.bevel(box, BLACK, WHITE)


def _draw_button(scene: Scene, button: Button) -> None:
    if button.is_down or button.is_checked:
        sunken(scene, button.box, BLUE)
    else:
        face = GOLD if button.is_prominent else GREY
        raised(scene, button.box, lighter(face, 0.3) if button.is_hovered else face)
    ink = BLACK if button.is_enabled else GHOST
    scene.text(button.box.centre, button.label, ink, room=button.box.width - 8)


def draw_title_bar(scene: Scene, title: str) -> Box:
    """Returns the box of its close gadget."""
    visible = scene.visible
    gadget = Box(visible.x, visible.y, 34, 28)
    raised(scene, Box(gadget.right, visible.y, visible.width - gadget.width, gadget.height), BLUE)
    raised(scene, gadget, BLUE)
    scene.fill(gadget.centred(10, 10), WHITE)
    scene.frame(gadget.centred(10, 10), BLACK)
    prose.line(scene, title_box(scene), title, BLACK)
    return gadget


def title_box(scene: Scene) -> Box:
    visible = scene.visible
    return Box(visible.x + 46, visible.y, visible.width - 46, 28)


LOOK = Look(GREY, BLUE, BLACK, _draw_button, text=BLACK, panel_text=WHITE, accent=GOLD)


# The pictures on the help page.


def _presses(scene: Scene, box: Box) -> None:
    """In the middle, at an edge, and in a corner."""
    for place, button in zip(box.inset(10).split(3), (13, 3, 21), strict=True):
        draw_position(scene, place, ORIGINAL, ORIGINAL.press(DARK, button), button)


def _chase(scene: Scene, box: Box) -> None:
    """Level 1, with a frame round each button that is below a light of the highest lit row."""
    lit = level(1)
    for place in box.inset(10).split(3):
        row = ORIGINAL.place(min(lit, default=1))[0]
        below = [button + SIDE for button in lit if ORIGINAL.place(button)[0] == row]
        draw_position(scene, place, ORIGINAL, lit)
        for button in below:
            draw_cursor(scene, grid_in(scene, place, ORIGINAL).cell(*ORIGINAL.place(button)))
            lit = ORIGINAL.press(lit, button)
        if below:
            scene.text((place.right, place.centre[1]), "▶", BLACK)


def _edges(scene: Scene, box: Box) -> None:
    """The same press, with plain edges and with edges that wrap."""
    for place, wrap in zip(box.inset(10).split(2), (False, True), strict=True):
        field = Field(Size(4, 6), wrap)
        draw_position(scene, place, field, field.press(DARK, 1), 1)


ILLUSTRATIONS = (
    Illustration(1, 150, _presses),
    Illustration(2, 150, _chase),
    Illustration(5, 130, _edges),
)
