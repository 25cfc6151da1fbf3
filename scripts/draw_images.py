"""Draws the project's images: the icons, the launcher's cards and Puzzle 15's pictures.

Run it with the project installed: .venv/bin/python scripts/draw_images.py
"""

import math
import random
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw

from retrogames.core.game import ICON_SIZES
from retrogames.core.size import Size
from retrogames.lightsoff import art as lightsoff_art
from retrogames.nyet import art as nyet_art
from retrogames.pentominoes import Board, solutions
from retrogames.pentominoes.pieces import COLOURS, outlines
from retrogames.puzzle15 import art as puzzle15_art
from retrogames.ui.drawing.look import darker, lighter, mix

FOLDER = Path(__file__).resolve().parent.parent / "images"
SIDE = 1024
MARGIN = 92
CARD_SIDE = 384
PICTURE_SIDE = 1200
FINE = 2  # pictures are drawn larger and then reduced, for smooth edges


def tiled(background, rows, paint):
    """A square of sprites, one for each mark that is not a dot."""
    image = Image.new("RGB", (SIDE, SIDE), background)
    side = (SIDE - 2 * MARGIN) // len(rows)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            if mark != ".":
                image.paste(paint(side, mark), (MARGIN + column * side, MARGIN + row * side))
    return image


def lightsoff():
    def light(side, mark):
        button = Image.new("RGB", (side, side), "#101218")
        button.paste(lightsoff_art.paint_light(side - 20, side - 20, mark == "#"), (10, 10))
        return button

    return tiled(lightsoff_art.GREY, ["o#o", "###", "o#o"], light)


def nyet():
    rows = [".TTT.", "..T.I", "S...I", "SS.ZI", "JSZZI"]
    return tiled("#000000", rows, lambda side, kind: nyet_art.paint_block(side, side, kind, False))


def pentominoes():
    image = Image.new("RGB", (SIDE, SIDE), "#0000aa")
    draw = ImageDraw.Draw(image)
    square = next(solutions(Board.parse("UUX##\nUXXX#\nUUX##\n#####\n#####")))
    side = (SIDE - 2 * MARGIN) / 5
    loops = {
        letter: [
            (MARGIN + column * side, MARGIN + row * side) for row, column in outlines(cells)[0]
        ]
        for letter, cells in square.pieces
    }
    for letter, loop in loops.items():
        draw.polygon(loop, fill=COLOURS[letter])
    for loop in loops.values():
        draw.line([*loop, *loop[:2]], fill="#000058", width=30, joint="curve")
    return image


def puzzle15():
    def tile(side, number):
        return puzzle15_art.paint_tile(side, side, int(number), Size(4, 4), None, True)

    image = tiled(puzzle15_art.TRAY, [["11", "12"], ["15", "."]], tile)
    ImageDraw.Draw(image).rectangle((0, 0, SIDE, SIDE), outline="#3a3a44", width=MARGIN - 16)
    return image


def collection(emblems):
    image = Image.new("RGB", (SIDE, SIDE))
    for place, emblem in enumerate(emblems):
        corner = place % 2 * SIDE // 2, place // 2 * SIDE // 2
        image.paste(emblem.resize((SIDE // 2, SIDE // 2), Image.Resampling.LANCZOS), corner)
    return image


def save_icons(folder, emblem):
    mask = Image.new("L", emblem.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, SIDE - 1, SIDE - 1), SIDE // 7, fill=255)
    icon = emblem.convert("RGBA")
    icon.putalpha(mask)
    for size in ICON_SIZES:
        small = icon.resize((size, size), Image.Resampling.LANCZOS)
        small.save(folder / f"icon-{size}.png", optimize=True)


class Canvas:
    """Coordinates run from 0 to 100."""

    def __init__(self):
        self.image = Image.new("RGB", (PICTURE_SIDE * FINE,) * 2)
        self.draw = ImageDraw.Draw(self.image)
        self.unit = PICTURE_SIDE * FINE / 100

    def scaled(self, points):
        return [(x * self.unit, y * self.unit) for x, y in points]

    def polygon(self, points, colour):
        self.draw.polygon(self.scaled(points), fill=colour)

    def line(self, points, colour, width):
        self.draw.line(self.scaled(points), colour, round(width * self.unit), joint="curve")

    def oval(self, x, y, across, down, colour):
        self.draw.ellipse(self.scaled([(x - across, y - down), (x + across, y + down)]), colour)

    def band(self, top, bottom, colour):
        self.polygon([(0, top), (100, top), (100, bottom), (0, bottom)], colour)

    def sky(self, *stops):
        """In steps, as a small palette would have it."""
        for (top, upper), (bottom, lower) in pairwise(stops):
            for y in range(top, bottom, 2):
                self.band(y, y + 2, mix(upper, lower, (y - top) / (bottom - top)))

    def stars(self, rng, count, lowest):
        for _ in range(count):
            size = rng.uniform(0.12, 0.4)
            self.oval(rng.uniform(0, 100), rng.uniform(0, lowest), size, size, "#fff6e0")

    def hill(self, height, swell, phase, colour):
        ridge = [(x, height + swell * math.sin(x / 14 + phase) + x / 18) for x in range(101)]
        self.polygon([*ridge, (100, 100), (0, 100)], colour)


def sunset():
    canvas, rng = Canvas(), random.Random(1)
    canvas.sky((0, "#150a3a"), (32, "#6b1f86"), (62, "#ff6a5a"))
    canvas.stars(rng, 70, 30)
    canvas.oval(13, 12, 6, 6, "#fff6e0")
    canvas.oval(16, 10, 5, 5, mix("#150a3a", "#6b1f86", 0.3))
    canvas.line([(78, 16), (94, 6)], "#ffd9f4", 0.4)
    canvas.oval(78, 16, 0.9, 0.9, "#ffffff")
    for step in range(200):
        y = 16 + step / 4
        half = math.sqrt(max(0, 25**2 - (y - 41) ** 2))
        if y < 40 or (y - 40) % 5 > (y - 36) / 11:
            colour = mix("#ffe95c", "#ff3d8b", step / 200)
            canvas.line([(54 - half, y), (54 + half, y)], colour, 0.35)
    for peaks, colour in (
        ([(0, 44), (9, 36), (17, 47), (24, 42), (40, 62), (0, 62)], "#3b1466"),
        ([(68, 62), (81, 46), (86, 51), (95, 38), (100, 44), (100, 62)], "#3b1466"),
        ([(0, 55), (12, 48), (29, 62), (0, 62)], "#200b45"),
    ):
        canvas.polygon(peaks, colour)
    canvas.band(62, 100, "#120830")
    for step in range(-14, 15):
        canvas.line([(54 + step * 4, 62), (54 + step * 22, 100)], "#2fd8f0", 0.35)
    for step in range(8):
        y = 62 + 0.7 * step**2
        canvas.line([(0, y), (100, y)], "#ff4fd0", 0.35)
    return canvas.image


def balloons():
    canvas = Canvas()
    canvas.sky((0, "#2a7fe0"), (80, "#cdeeff"), (100, "#cdeeff"))
    canvas.oval(89, 11, 8, 8, "#fff0a0")
    for x, y, size in (12, 10, 4), (64, 13, 3), (10, 60, 4), (88, 63, 3):
        for shift, rise in (-1.2, 0), (0, 0.6), (1.2, 0), (0, 0):
            canvas.oval(x + shift * size, y - rise * size, size, size * 0.75, "#ffffff")
    canvas.hill(74, 4, 0, "#8cc96a")
    canvas.hill(82, 4, 2.5, "#55a84f")
    canvas.hill(91, 3, 4.5, "#2f8043")
    for x, y in (8, 84), (14, 87), (58, 91), (64, 89), (92, 90):
        canvas.line([(x, y), (x, y + 5)], "#5b3a1e", 0.8)
        canvas.polygon([(x - 3, y + 3), (x, y - 6), (x + 3, y + 3)], "#17552f")
    canvas.polygon([(32, 88), (42, 88), (42, 95), (32, 95)], "#fff6e0")
    canvas.polygon([(30, 88), (37, 82), (44, 88)], "#c32b2b")
    canvas.polygon([(36, 91), (38.5, 91), (38.5, 95), (36, 95)], "#5b3a1e")
    for x, y, size, colours in (
        (36, 32, 21, ("#e8382f", "#ffd23e")),
        (77, 40, 12, ("#7b3fd4", "#fff6e0")),
        (58, 64, 5, ("#ff8a2a", "#16938a")),
    ):
        for side in -1, 1:
            rope = (
                (x + side * size * 0.25, y + size * 1.3),
                (x + side * size * 0.14, y + size * 1.6),
            )
            canvas.line(rope, "#4a2f18", size / 45)
        canvas.oval(x, y + size * 1.66, size * 0.18, size * 0.14, "#8a5a2b")
        for gore, share in enumerate((1, 0.8, 0.5, 0.17)):
            arc = [math.radians(degrees) for degrees in range(-135, 136, 5)]
            crown = [(x + size * share * math.sin(a), y - size * math.cos(a)) for a in arc]
            throat = [(x + side * size * share * 0.25, y + size * 1.3) for side in (1, -1)]
            canvas.polygon(crown + throat, colours[gore % 2])
    return canvas.image


def planet():
    canvas, rng = Canvas(), random.Random(3)
    canvas.sky((0, "#05061c"), (100, "#1d2a6b"))
    canvas.stars(rng, 160, 100)

    def tilted(along, across):
        return 50 + along * 0.92 + across * 0.39, 50 - along * 0.39 + across * 0.92

    def rings(half):
        for radius, colour in (36, "#b9925c"), (40, "#f3dcae"), (44, "#d9b67c"), (49, "#8f7a6a"):
            angles = (math.radians(degrees) for degrees in half)
            arc = [tilted(radius * math.cos(a), 0.3 * radius * math.sin(a)) for a in angles]
            canvas.line(arc, colour, 1.5)

    rings(range(178, 363, 2))
    bands = "#f0a94c", "#d9772f", "#f6d08a", "#b85a2b", "#f0a94c", "#f8e0b0", "#c9662e"
    for step in range(280):
        across = step / 5 - 28
        half = math.sqrt(28**2 - across**2)
        colour = darker(bands[int(step / 22) % len(bands)], step / 640)
        canvas.line([tilted(-half, across), tilted(half, across)], colour, 0.4)
    rings(range(0, 181, 2))
    for x, y, size, colour in (
        (13, 14, 8, "#9fb4d9"),
        (86, 86, 10, "#4fb6a2"),
        (62, 9, 3, "#e98fb0"),
    ):
        canvas.oval(x, y, size, size, colour)
        for across, down, crater in (-0.35, -0.3, 0.22), (0.35, 0.1, 0.3), (-0.2, 0.5, 0.15):
            spot = crater * size
            canvas.oval(x + across * size, y + down * size, spot, spot, darker(colour, 0.25))
    canvas.polygon([(4, 97), (13, 88), (16, 92)], "#ffb03a")
    canvas.polygon([(9, 86), (18, 83), (21, 88), (17, 96)], "#e8382f")
    canvas.polygon([(12, 87), (24, 78), (32, 77), (28, 84), (16, 93)], "#f4f1e8")
    canvas.oval(24, 82.5, 1.6, 1.6, "#2a7fe0")
    canvas.polygon([(84, 13), (99, 2), (99, 7)], lighter("#1d2a6b", 0.5))
    canvas.oval(84, 13, 1.6, 1.6, "#ffffff")
    return canvas.image


def main():
    emblems = {draw.__name__: draw() for draw in (lightsoff, nyet, pentominoes, puzzle15)}
    for name, emblem in emblems.items():
        folder = FOLDER.parent / "retrogames" / name / "images"
        save_icons(folder, emblem)
        card = emblem.resize((CARD_SIDE, CARD_SIDE), Image.Resampling.LANCZOS)
        card.save(folder / "card.png", optimize=True)
    save_icons(FOLDER, collection(emblems.values()))
    for draw in sunset, balloons, planet:
        draw().reduce(FINE).save(FOLDER / f"picture-{draw.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
