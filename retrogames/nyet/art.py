"""The DOS machine: the CGA palette, its monochrome twin, the blocks, and the speaker's tunes."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from retrogames.nyet.rules import Landing
from retrogames.nyet.rules.well import RUBBLE
from retrogames.ui.drawing.look import Button, Look, darker, lighter
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.sound import Tune

if TYPE_CHECKING:
    from PIL import Image

BLACK, DARK_GREY, GREY, WHITE = "#000000", "#555555", "#aaaaaa", "#ffffff"
DIM = "#777777"  # the darkest grey in which text can be read on black
# The CGA hue and its lit edge, and the colour that players of later games know. Each is as light
# or as dark as keeps it from the others for the colour-blind.
BLOCK_COLOURS = {
    "O": ("#4545ff", "#a0a0ff", "#ffee55"),
    "S": ("#00dd00", "#99ff99", "#22aa66"),
    "Z": ("#009999", "#55ffff", "#b80000"),
    "I": ("#990000", "#ff5555", "#40e8ff"),
    "L": ("#aa00aa", "#ff55ff", "#ff8800"),
    "T": ("#bb5d00", "#ffaa55", "#8a2a9a"),
    "J": ("#cccccc", "#ffffff", "#3355ff"),
    RUBBLE: ("#665544", "#998877", "#555555"),
}

# Whether a dot of a block's 6 by 6 face is bright, in monochrome.
_PATTERNS: dict[str, Callable[[int, int], bool]] = {
    "I": lambda x, y: True,
    "O": lambda x, y: 0 < x < 5 and 0 < y < 5,
    "T": lambda x, y: x in (2, 3) or y in (2, 3),
    "S": lambda x, y: y in (1, 4),
    "Z": lambda x, y: x in (1, 4),
    "L": lambda x, y: (x + y) % 2 == 0,
    "J": lambda x, y: x >= y,
}


class Palette(NamedTuple):
    title: str
    heading: str
    value: str
    wall: str
    dots: str


COLOUR = Palette("#ff5555", "#55ffff", "#ffff55", "#5555ff", "#3434c4")
PALETTES = {False: COLOUR, True: Palette(WHITE, GREY, WHITE, GREY, DARK_GREY)}  # by monochrome


def paint_block(
    width: int, height: int, kind: str, is_monochrome: bool, is_modern: bool = False
) -> "Image.Image":
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (width, height), BLACK)
    draw = ImageDraw.Draw(image)
    side = width - max(1, width // 24)  # the rest is the seam between blocks
    edge = max(1, round(side / 8))

    def square(left: int, top: int, right: int, bottom: int, colour: str) -> None:
        if left < right and top < bottom:
            draw.rectangle((left, top, right - 1, bottom - 1), fill=colour)

    if is_monochrome and kind == RUBBLE:  # plain, so that its gaps stand out
        square(0, 0, side, side, DARK_GREY)
    elif is_monochrome:
        square(0, 0, side, side, GREY)
        steps = [edge + round(step * (side - 2 * edge) / 6) for step in range(7)]
        for y in range(6):
            for x in range(6):
                colour = WHITE if _PATTERNS[kind](x, y) else BLACK
                square(steps[x], steps[y], steps[x + 1], steps[y + 1], colour)
    else:
        hue, lit, modern = BLOCK_COLOURS[kind]
        colour, bright = (modern, lighter(modern, 0.5)) if is_modern else (hue, lit)
        square(0, 0, side, side, darker(colour, 0.35))
        draw.polygon([(0, 0), (side - 1, 0), (0, side - 1)], fill=bright)
        square(edge, edge, side - edge, side - edge, lighter(colour, 0.06))
    return image


def _draw_button(scene: Scene, button: Button) -> None:
    """A framed word, which turns to reverse video."""
    ink = WHITE if button.is_hovered or button.is_prominent else GREY
    if not button.is_enabled:
        ink = DARK_GREY
    is_reversed = button.is_down != button.is_checked
    scene.fill(button.box, ink if is_reversed else BLACK)
    scene.frame(button.box, ink)
    room = button.box.width - 8
    scene.text(button.box.centre, button.label, BLACK if is_reversed else ink, room=room)


LOOK = Look(BLACK, BLACK, COLOUR.value, _draw_button, WHITE, BLACK, WHITE, COLOUR.value)
MONOCHROME_LOOK = LOOK._replace(accent=WHITE)

_SCALE = 523, 659, 784, 1047, 1319

SOUND_ON: Tune = ((784, 0.05),)
COUNT: Tune = ((523, 0.08),)
GO: Tune = ((1047, 0.15),)
NO_ROOM: Tune = ((392, 0.16), (330, 0.16), (262, 0.16), (196, 0.4))
FINISHED: Tune = ((523, 0.1), (659, 0.1), (784, 0.1), (1047, 0.35))
_THUD: Tune = ((131, 0.03), (98, 0.03))
_NEW_LEVEL: Tune = ((784, 0.08), (1047, 0.08), (784, 0.08), (1568, 0.22))


def landing_tune(landing: Landing) -> Tune:
    if landing.is_new_level:
        return _NEW_LEVEL
    if landing.full_rows:
        return tuple((hertz, 0.06) for hertz in _SCALE[: len(landing.full_rows) + 1])
    return _THUD
