"""The pocket toy: ivory and red tiles in a dark frame, under a disk magazine's title bar."""

import math
import random
from functools import lru_cache
from typing import TYPE_CHECKING

from retrogames.core.size import Size
from retrogames.language import tr
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import GAP, GOAL, SIZE, Tiles
from retrogames.ui.drawing.look import STRIPES, Button, Look, darker, draw_key, lighter
from retrogames.ui.view import Box, Grid, Illustration, Point, Scene

if TYPE_CHECKING:
    from PIL import Image, ImageFont

    from retrogames.ui.drawing.photos import Picture

DESK, BANNER, FRAME, TRAY = "#1b3a57", "#1747c4", "#26262c", "#0d0d10"
IVORY, RED, GOLD, MIST, VIOLET = "#f2e8cf", "#c32b2b", "#ffcf4a", "#9db8d2", "#d95cff"
AREA, PANEL, STATUS = Box(44, 96, 368, 368), Box(462, 76, 194, 408), Box(24, 496, 632, 28)


def paint_tile(
    width: int, height: int, tile: int, size: Size, picture: "Picture | None", has_number: bool
) -> "Image.Image":
    from PIL import Image, ImageDraw

    row, column = divmod(tile - 1, size.columns)
    is_red = _is_red(tile, size)
    if picture:
        area = _part(picture, size, Box(column, row, 1, 1))
        image = picture.image.resize((width, height), Image.Resampling.BICUBIC, area)
    else:
        image = Image.new("RGB", (width, height), RED if is_red else IVORY)
    bevel = _bevel(width, is_slight=bool(picture))
    image.paste(bevel, mask=bevel)
    draw = ImageDraw.Draw(image)
    if not picture:
        ink, rim = (IVORY, darker(RED, 0.5)) if is_red else (darker(RED, 0.15), "#ffffff")
        font, weight = _font(width * 0.5), round(width / 70)
        for drop, colour in (weight + 1, rim), (0, ink):
            centre = width / 2, height / 2 + drop
            draw.text(centre, str(tile), colour, font, "mm")
    elif has_number:
        corner, edge = (width * 0.11, height * 0.07), max(2, round(width / 45))
        font = _font(width * max(0.24, 0.045 * max(size)))  # small tiles give it more of their room
        draw.text(corner, str(tile), "#ffffff", font, stroke_width=edge, stroke_fill=TRAY)
    return image


def paint_picture(width: int, height: int, size: Size, picture: "Picture") -> "Image.Image":
    """As much of it as the tiles show."""
    from PIL import Image

    area = _part(picture, size, Box(0, 0, size.columns, size.rows))
    return picture.image.resize((width, height), Image.Resampling.BICUBIC, area)


def _part(picture: "Picture", size: Size, cells: Box) -> tuple[float, float, float, float]:
    """The pixels under these cells. A board that is not square takes the picture's middle."""
    most, side = max(size), picture.image.width
    box = cells.moved((most - size.columns) / 2, (most - size.rows) / 2)
    left, top, right, bottom = (edge * side / most for edge in (*box[:2], box.right, box.bottom))
    return left, top, right, bottom


def _is_red(tile: int, size: Size) -> bool:
    return sum(divmod(tile - 1, size.columns)) % 2 == 0


@lru_cache(maxsize=2)
def _font(size: float) -> "ImageFont.FreeTypeFont":
    from PIL import ImageFont
    from ttf_opensans import OPENSANS_BOLD

    basic = ImageFont.Layout.BASIC  # digits need no shaping, whose library takes memory
    return ImageFont.truetype(str(OPENSANS_BOLD.path), max(1, round(size)), layout_engine=basic)


@lru_cache(maxsize=2)
def _bevel(side: int, is_slight: bool) -> "Image.Image":
    """Light and shade to lay over a flat tile, with the tray showing at its rounded corners."""
    from PIL import Image, ImageDraw

    fine = 2
    size = side * fine
    seam, radius = size * (0.008 if is_slight else 0.016), size * (0.06 if is_slight else 0.12)
    slope = size * (0.025 if is_slight else 0.06)
    outer = seam, seam, size - 1 - seam, size - 1 - seam
    shading = Image.new("RGBA", (size, size), "#00000055")
    draw = ImageDraw.Draw(shading)
    draw.polygon([(0, 0), (size, 0), (0, size)], fill="#ffffff70")
    inner = seam + slope, seam + slope, outer[2] - slope, outer[3] - slope
    draw.rounded_rectangle(inner, radius - slope / 2, fill="#00000000")
    shape = Image.new("L", (size, size))
    ImageDraw.Draw(shape).rounded_rectangle(outer, radius, fill=255)
    return Image.composite(shading, Image.new("RGBA", (size, size), TRAY), shape).reduce(fine)


def draw_title_bar(scene: Scene, width: float) -> None:
    visible = scene.visible
    scene.fill(Box(visible.x, visible.y, visible.width, 58 - visible.y), BANNER)
    scene.fill(Box(visible.x, 54, visible.width, 4), IVORY)
    scene.text((27, 31), "PUZZLE 15", darker(BANNER, 0.5), "left", dot=4)
    scene.text((24, 28), "PUZZLE 15", IVORY, "left", dot=4)
    top, lean = visible.y, (54 - visible.y) / 2
    for place, colour in enumerate(STRIPES):
        x = width - 150 + 20 * place
        scene.polygon([(x, 54), (x + 14, 54), (x + 14 + lean, top), (x + lean, top)], colour)
    # Translators: the original came on a magazine's floppy disk.
    scene.text((width - 160, 30), tr("DISK 1988"), lighter(BANNER, 0.75), "right", room=240)


def draw_frame(scene: Scene, tray: Box) -> None:
    body = tray.inset(-20)
    scene.polygon(_rounded(body.moved(5, 7), 18), darker(DESK, 0.4))
    scene.polygon(_rounded(body, 18), lighter(FRAME, 0.25))
    scene.polygon(_rounded(Box(body.x + 2, body.y + 2, body.width - 2, body.height - 2), 17), FRAME)
    scene.fill(tray.inset(-4), TRAY)
    scene.bevel(tray.inset(-4), "#000000", lighter(FRAME, 0.2))


def places(grid: Grid, tiles: Tiles) -> dict[int, Box]:
    """Of each tile, and of the gap."""
    return {tile: grid.cell(*divmod(at, grid.columns)) for at, tile in enumerate(tiles)}


def draw_well(scene: Scene, box: Box) -> None:
    scene.fill(box, TRAY)
    scene.bevel(box, "#000000", MIST)


def draw_reading(scene: Scene, box: Box, name: str, value: str, footnote: str) -> None:
    draw_well(scene, box)
    left, right, room = box.x + 14, box.right - 14, box.width - 28
    if box.height > 80:
        scene.text((left, box.y + 19), name, MIST, "left", room=room)
        scene.text((right, box.y + 49), value, GOLD, "right", dot=4, room=room)
        scene.text((left, box.bottom - 16), footnote, MIST, "left", room=room)
    else:
        scene.text((left, box.y + 15), name, MIST, "left", room=room - scene.text_width(value) - 6)
        scene.text((right, box.y + 15), value, GOLD, "right")
        scene.text((left, box.bottom - 14), footnote, MIST, "left", room=room)


def draw_plain_tile(scene: Scene, box: Box, tile: int, size: Size) -> None:
    """With no sprite to paint, for a board whose size changes as the pointer moves."""
    face, ink = (RED, IVORY) if _is_red(tile, size) else (IVORY, darker(RED, 0.15))
    scene.fill(box.inset(1), face)
    scene.bevel(box.inset(1), lighter(face, 0.4), darker(face, 0.3), 3)
    scene.text(box.centre, str(tile), ink)


def draw_lid(scene: Scene) -> None:
    """Square at every size, as a narrow one has no room for its words."""
    tray = scene.grid(AREA, *SIZE).box
    draw_frame(scene, tray)
    scene.fill(tray, darker(RED, 0.25))
    scene.bevel(tray, lighter(RED, 0.3), darker(RED, 0.6), 5)
    scene.frame(tray.inset(22), IVORY, 3)
    x, y = tray.centre
    scene.text((x, y - 30), tr("PAUSED"), IVORY, dot=5, room=tray.width - 64)
    scene.text((x, y + 36), tr("Click to go on"), GOLD, room=tray.width - 64)


def draw_hint(scene: Scene, box: Box, down: int, right: int) -> None:
    """A gold rim, and an arrowhead that points into the gap."""
    unit = min(box.width, 120) / 92
    scene.frame(box.inset(1), TRAY, 7 * unit)
    scene.frame(box.inset(1), GOLD, 5 * unit)
    x, y = box.moved(right * box.width * 0.56, down * box.height * 0.56).centre
    half, length = 16 * unit, 20 * unit
    corners = (x - half * down, y - half * right), (x + half * down, y + half * right)
    scene.polygon([*corners, (x + length * right, y + length * down)], GOLD)


def draw_target(scene: Scene, tile: Box, target: Box) -> None:
    """A rim round a tile that is being worked on, and corner marks where it is to go."""
    line, arm = max(3, tile.width / 23), target.width / 5
    scene.frame(tile, TRAY, line + 2)
    scene.frame(tile, VIOLET, line)
    if tile == target:
        return
    for x, right in (target.x, 1), (target.right, -1):
        for y, down in (target.y, 1), (target.bottom, -1):
            corners = (x, y), (x + arm * right, y), (x, y + arm * down)
            scene.polygon(corners, VIOLET, TRAY, 1)


def draw_confetti(scene: Scene, area: Box, progress: float) -> None:
    rng = random.Random(15)  # the same pieces on every frame
    for _ in range(70):
        x, delay = rng.random(), rng.random() / 2
        speed, phase = 1.6 + rng.random(), rng.random() * 7
        colour, depth = rng.choice(STRIPES), (progress - delay) * speed * 1.3
        if 0 < depth < 1:
            sway = math.sin(phase + progress * 14)
            left, top = area.x + x * area.width + 12 * sway, area.y + depth * area.height
            scene.fill(Box(left, top, 10, 3 + 6 * abs(sway)), colour)


def _rounded(box: Box, radius: float) -> list[Point]:
    left, top, width, height = box.inset(radius)
    right, bottom = left + width, top + height
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    steps = 8
    return [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for quarter, (x, y) in enumerate(centres)
        for angle in ((quarter + step / steps) * math.pi / 2 for step in range(steps + 1))
    ]


def _draw_button(scene: Scene, button: Button) -> None:
    face, ink = (RED, IVORY) if button.is_prominent else (IVORY, darker(DESK, 0.3))
    draw_key(scene, button, face, ink, darker(DESK, 0.45))


LOOK = Look(DESK, BANNER, IVORY, _draw_button, IVORY, TRAY, IVORY, GOLD)


# The pictures on the help page.

_PARKED = 1, 2, 9, 3, 7, 5, 10, 0, 6, 12, 13, 4, 15, 11, 14, 8


def _run(scene: Scene, box: Box) -> None:
    """Two clicks, of three tiles each, reach the goal."""
    _story(scene, box, rules.after(GOAL, [4, 1]), ([3], [3]), ([12], [12]))


def _row_end(scene: Scene, box: Box) -> None:
    """The 3 is parked, the 4 comes under it, and both turn in."""
    _story(scene, box, _PARKED, ([4, 13, 10, 9], [3, 4]), ([3, 4], [3, 4]))


def _story(scene: Scene, box: Box, tiles: Tiles, *stages: tuple[list[int], list[int]]) -> None:
    """A tray before each stage, and one after the last. A stage is its pushes and its marks."""
    for place, (pushes, marked) in zip(box.split(3), (*stages, ([], [])), strict=True):
        grid = scene.grid(place.inset(12), *SIZE)
        draw_well(scene, grid.box.inset(-4))
        cells = places(grid, tiles)
        for tile in cells.keys() - {GAP}:
            scene.sprite(cells[tile], paint_tile, tile, SIZE, None, True)
        for tile in marked:
            draw_target(scene, cells[tile], cells[tile])
        if pushes:
            scene.text((place.right, place.centre[1]), "▶", GOLD)
        tiles = rules.after(tiles, pushes)


ILLUSTRATIONS = Illustration(1, 156, _run), Illustration(2, 156, _row_end)
