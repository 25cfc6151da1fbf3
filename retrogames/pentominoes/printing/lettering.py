"""Text in print: how wide it is, making it fit, and drawing it in pixels.

Our own font has Latin, Greek and Cyrillic. The rest of a title comes from the system's fonts.
"""

import subprocess
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont
from ttf_opensans import OPENSANS_BOLD

from retrogames.pentominoes.printing import simplified

OWN_FONT = str(OPENSANS_BOLD.path)
_SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "arial.ttf",
    "Arial Unicode.ttf",
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "DroidSansFallbackFull.ttf",
    "segoeui.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
    "Nirmala.ttc",
    "LeelawUI.ttf",
    "ebrima.ttf",
    "seguisym.ttf",
    "Apple Symbols.ttf",
)
STENCIL_SIZE = 128  # pixels
_WIDEST = 1.1  # of a character that our font lacks, as a part of the size


def text_width(text: str) -> float:
    """With the font's size for the unit."""
    return sum(map(_width, text))


@lru_cache(maxsize=1024)
def _width(character: str) -> float:
    return _font(OWN_FONT, 1000).getlength(character) / 1000 if is_own(character) else _WIDEST


def size_to_fit(text: str, room: float, size: float) -> float:
    """For our own words, which are never cut: a long translation is set smaller."""
    return size * room / max(room, size * text_width(text))


def fitted(title: str, room: float, size: float) -> tuple[str, float]:
    """The text and its size: a long title shrinks, by half at most, and only then is cut."""
    size = max(size / 2, size_to_fit(title, room, size))
    return shortened(title, 1.001 * room / size), size


def shortened(title: str, room: float) -> str:
    """Cut to `room` times the font's size."""
    if text_width(title) <= room:
        return title
    kept = sum(end + _width("…") <= room for end in accumulate(map(_width, title)))
    return title[:kept].rstrip() + "…"


def wrapped(text: str, room: float) -> Iterator[str]:
    """Lines of at most `room` times the font's size, unless a word is longer."""
    line = ""
    for word in text.split():
        if line and text_width(f"{line} {word}") > room:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    if line:
        yield line


def write(
    draw: ImageDraw.ImageDraw,
    text: str,
    at: tuple[float, float],
    size: float,
    colour: str,
    anchor: float = 0,
) -> None:
    """`at` is on the baseline, and `anchor` is the part of the text that lies left of it."""
    pixels = max(1, round(size))
    x = at[0] - anchor * _length(text, pixels)
    for name, part in runs(text):
        font = _font(name, pixels)
        draw.text((x, at[1]), part, colour, font, "ls")
        x += font.getlength(part)


def stencil(text: str) -> Image.Image:
    """The text, white on black, with its baseline half its size from the bottom."""
    margin = STENCIL_SIZE // 16
    image = Image.new("L", (round(_length(text, STENCIL_SIZE)) + 2 * margin, 2 * STENCIL_SIZE))
    write(ImageDraw.Draw(image), text, (margin, 1.5 * STENCIL_SIZE), STENCIL_SIZE, "white")
    return image


def is_own(text: str) -> bool:
    return text.isascii() or all(_has(OWN_FONT, character) for character in text)


def drawable(text: str) -> str:
    """Without what no font of this system has."""
    return simplified(text, lambda character: _font_for(character) is not None)


@lru_cache(maxsize=64)
def runs(text: str) -> tuple[tuple[str, str], ...]:
    """A font's name and its part of the text, from left to right."""
    text = drawable(text)
    if is_own(text):
        return ((OWN_FONT, text),)
    found: list[tuple[str, str]] = []
    while text:
        # The font that goes furthest, so that words and their accents are kept together.
        names = dict.fromkeys(_font_for(character) or OWN_FONT for character in text)
        name = max(reversed(names), key=lambda name: _reach(name, text))
        reach = max(1, _reach(name, text))
        found.append((name, text[:reach]))
        text = text[reach:]
    return tuple(reversed(found) if _is_right_to_left(found[0][1]) else found)


def _length(text: str, size: int) -> float:
    return sum(_font(name, size).getlength(part) for name, part in runs(text))


def _is_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _reach(name: str, text: str) -> int:
    return next((at for at, character in enumerate(text) if not _has(name, character)), len(text))


@lru_cache(maxsize=4096)
def _font_for(character: str) -> str | None:
    for name in OWN_FONT, *_SYSTEM_FONTS:
        if _has(name, character):
            return name
    return next((name for name in _listed_with(character) if _has(name, character)), None)


def _listed_with(character: str) -> list[str]:
    """The files of the fonts that have it, where there is fontconfig to ask."""
    command = ["fc-list", "--format=%{file}\n", f":charset={ord(character):x}"]
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        listing = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=10
        )
        return sorted(listing.stdout.splitlines())
    return []


@lru_cache(maxsize=4096)
def _has(name: str, character: str) -> bool:
    """A missing character is drawn the same as one that no font has."""
    try:
        font = _font(name, 15)
        _font(name, STENCIL_SIZE)  # one of bitmaps has only a few sizes
    except OSError:
        return False
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, size)
