"""The Amiga Workbench look: greys, bevels, one muted blue, the lights and their shows."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from retrogames.core.size import Size
from retrogames.language import tr, tr_count
from retrogames.lightsoff.levels import LEVELS, WARM_UPS, level, pictured
from retrogames.lightsoff.rules import DARK, ORIGINAL, Attempt, Field, Lit, extra_steps
from retrogames.ui.drawing.look import Button, Look, lighter, mix
from retrogames.ui.view import Box, Grid, Illustration, Scene, prose

if TYPE_CHECKING:
    from PIL import Image

    from retrogames.ui.drawing.photos import Picture

Pictures = Sequence["Picture | None"]  # the player's own: for a dark light, and for a lit one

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


def paint_picture(width: int, height: int, picture: "Picture") -> "Image.Image":
    return picture.image.resize((width, height))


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


def grid_in(scene: Scene, box: Box, field: Field) -> Grid:
    """Where `draw_position` puts the buttons."""
    return scene.grid(box.inset(min(box.width, box.height) / 60), *field.size)


def draw_position(
    scene: Scene, box: Box, field: Field, lit: Lit, pictures: Pictures = (None, None)
) -> Grid:
    """The board, as large as fits the box."""
    grid = grid_in(scene, box, field)
    _draw_well(scene, grid, min(box.width, box.height) / 60, field.wrap)
    draw_buttons(scene, grid, field, lit, pictures)
    return grid


def draw_buttons(
    scene: Scene, grid: Grid, field: Field, lit: Lit, pictures: Pictures = (None, None)
) -> None:
    scene.fill(grid.box, BLACK)
    for button in field.buttons:
        key = grid.cell(*field.place(button)).inset(scene.snap(1))
        if picture := pictures[button in lit]:
            scene.sprite(key, paint_picture, picture)
        else:
            scene.sprite(key, paint_light, button in lit)
        draw_rim(scene, key, GREY)


def _draw_well(scene: Scene, grid: Grid, margin: float, wrap: bool) -> None:
    """What the buttons stand in. Where the edges wrap, each row and column has a way out."""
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


def draw_rim(scene: Scene, key: Box, colour: str) -> None:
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


# What the lights show when an attempt ends, frame by frame.

CROSS = pictured("#...# .#.#. ..#.. .#.#. #...#")
_SMILE = pictured(".#.#. .#.#. ..... #...# .###.")
_DIGIT_ROWS = 5
_DIGITS = (
    "### #.# #.# #.# ###",
    ".#. ##. .#. .#. ###",
    "### ..# ### #.. ###",
    "### ..# .## ..# ###",
    "#.# #.# ### ..# ..#",
    "### #.. ### ..# ###",
    "### #.. ### #.# ###",
    "### ..# ..# .#. .#.",
    "### #.# ### #.# ###",
    "### #.# ### ..# ###",
)


class LightShow(NamedTuple):
    caption: str
    frames: list[Lit]
    seconds: float
    still: Lit  # in place of the frames, for a player who wants no blinking

    def frame(self, progress: float) -> Lit:
        return self.frames[min(len(self.frames) - 1, int(progress * len(self.frames)))]


def ending(attempt: Attempt) -> LightShow:
    puzzle, extra = attempt.puzzle, extra_steps(attempt)
    if attempt.is_lost:  # only a level can be
        return LightShow(tr("Too many steps. Try again!"), [CROSS], 1.6, CROSS)
    if extra:
        show = _extra_steps(extra, puzzle.field)
    else:
        frames = _running_lights(puzzle.field)
        caption = tr("Perfect!") if attempt.counts else tr("Solved in the fewest steps")
        show = LightShow(caption, frames, 2, DARK.union(*frames))
    if puzzle.warm_up == WARM_UPS[-1]:
        return show._replace(caption=tr("That was the last warm-up. On to the levels!"))
    return _with_finale(show) if puzzle.level == LEVELS[-1] else show


def helping(before: Lit, button: int) -> LightShow:
    frames = [before ^ {button}, before] * 3
    return LightShow(tr("Help makes this step for you"), frames, 0.9, before)


def _extra_steps(extra: int, field: Field) -> LightShow:
    caption = tr_count("Solved, with {n} extra step", "Solved, with {n} extra steps", extra)
    if field.size.rows < _DIGIT_ROWS:
        return LightShow(caption, _bursts(field) * 2, 1.6, DARK)
    frames = numeral(extra, field)
    still = frames[0] if len(frames) == 1 else DARK  # the caption has the number too
    return LightShow(caption, frames, max(1.6, 0.18 * len(frames)), still)


def numeral(number: int, field: Field = ORIGINAL) -> list[Lit]:
    """It stands still in the middle if it fits, and else scrolls through from the right."""
    digits = [_DIGITS[int(digit)].split() for digit in str(number)]
    lines = [".".join(parts) for parts in zip(*digits, strict=True)]
    (rows, columns), width = field.size, len(lines[0])
    top = (rows - _DIGIT_ROWS) // 2
    lefts = [(columns - width) // 2] if width <= columns else range(columns - 1, -width, -1)
    return [
        frozenset(
            field.button_at(top + row, column)
            for row, line in enumerate(lines)
            for column, mark in enumerate(line, left)
            if mark == "#" and 0 <= column < columns
        )
        for left in lefts
    ]


def _running_lights(field: Field) -> list[Lit]:
    """Two trains of lights, opposite each other, go twice round the rim."""
    bottom, right = (side - 1 for side in field.size)
    half = [(0, column) for column in range(right)] + [(row, right) for row in range(bottom)]
    places = half + [(bottom - row, right - column) for row, column in half]
    rim = [field.button_at(*place) for place in places]
    tails = [start + light for start in (0, len(half)) for light in range(len(rim) // 5)]
    return [
        frozenset(rim[(step + tail) % len(rim)] for tail in tails) for step in range(2 * len(rim))
    ]


def _bursts(field: Field) -> list[Lit]:
    """Rings that spread from the middle, and then darkness."""
    rows, columns = field.size

    def radius(button: int) -> int:
        row, column = field.place(button)
        return abs(2 * row + 1 - rows) // 2 + abs(2 * column + 1 - columns) // 2

    return [frozenset(b for b in field.buttons if radius(b) == r) for r in range(radius(1) + 2)]


def _with_finale(show: LightShow) -> LightShow:
    frame_seconds = 0.08
    count = round(show.seconds / frame_seconds)
    opening = [show.frame(step / count) for step in range(count)]
    all_lit = frozenset(ORIGINAL.buttons)
    frames = [*opening, *_bursts(ORIGINAL) * 4, *[all_lit] * 4, DARK, *[_SMILE] * 20]
    caption = tr("That was the last level. Well done!")
    return LightShow(caption, frames, frame_seconds * len(frames), _SMILE)


# The pictures on the help page.


def _draw_pressed(scene: Scene, box: Box, field: Field, lit: Lit, buttons: list[int]) -> None:
    grid = draw_position(scene, box, field, lit)
    for button in buttons:
        draw_cursor(scene, grid.cell(*field.place(button)))


def _presses(scene: Scene, box: Box) -> None:
    """In the middle, at an edge, and in a corner."""
    for place, button in zip(box.inset(10).split(3), (13, 3, 21), strict=True):
        _draw_pressed(scene, place, ORIGINAL, ORIGINAL.reach(button), [button])


def _chase(scene: Scene, box: Box) -> None:
    """Level 1, with a frame round each button that is below a light of the highest lit row."""
    lit = level(1)
    for place, below in zip(box.inset(10).split(3), ([16, 18, 20], [21, 23, 25], []), strict=True):
        _draw_pressed(scene, place, ORIGINAL, lit, below)
        lit ^= ORIGINAL.lit_by(below)
        if below:
            scene.text((place.right, place.centre[1]), "▶", BLACK)


def _edges(scene: Scene, box: Box) -> None:
    """The same press, with plain edges and with edges that wrap."""
    for place, wrap in zip(box.inset(10).split(2), (False, True), strict=True):
        field = Field(Size(4, 6), wrap)
        _draw_pressed(scene, place, field, field.reach(1), [1])


ILLUSTRATIONS = (
    Illustration(1, 150, _presses),
    Illustration(2, 150, _chase),
    Illustration(5, 130, _edges),
)
