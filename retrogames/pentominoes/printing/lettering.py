"""Measuring and drawing words for a print.

Our own font has Latin, Greek and Cyrillic, and the rest of a title comes from the system's.
"""

import subprocess
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from PIL import Image, ImageDraw, ImageFont
from ttf_opensans import OPENSANS_BOLD

from retrogames.pentominoes.printing.text import simplified

T = TypeVar("T")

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
CAP_HEIGHT = 0.72  # as a part of the font's size
STENCIL_SIZE = 128  # pixels
_WIDEST = 1.1  # of a character that our font lacks, as a part of the size


def in_lines(items: Iterable[T], width: Callable[[T], float], room: float) -> Iterator[list[T]]:
    """As many to a line as there is room for, and at least one."""
    line: list[T] = []
    for item in items:
        if line and sum(map(width, [*line, item])) > room:
            yield line
            line = []
        line.append(item)
    if line:
        yield line


@lru_cache(maxsize=1024)
def text_width(text: str) -> float:
    """With the font's size for the unit."""
    if len(text) != 1:
        return sum(map(text_width, text))
    return _font(OWN_FONT, 1000).getlength(text) / 1000 if is_own(text) else _WIDEST


def size_to_fit(text: str, room: float, size: float) -> float:
    """For our own words, which are never cut: a long translation is set smaller."""
    return size * room / max(room, size * text_width(text))


def wrapped(text: str, room: float) -> list[str]:
    """Lines of at most `room` times the font's size, unless a word is longer."""
    lines = in_lines(text.split(), lambda word: text_width(f"{word} "), room + text_width(" "))
    return [" ".join(line) for line in lines]


def stencil(text: str, size: int, anchor: float) -> tuple[Image.Image, int, int]:
    """The text, white on black; and where its left and top lie from the baseline's anchor."""
    parts = [(_font(name, size), words) for name, words in by_fonts(text)]
    length = sum(font.getlength(words) for font, words in parts)
    margin, baseline = size // 4, 3 * size // 2
    image, x = Image.new("L", (round(length) + 2 * margin, 2 * size)), float(margin)
    for font, words in parts:
        ImageDraw.Draw(image).text((x, baseline), words, 255, font, "ls")
        x += font.getlength(words)
    return image, -margin - round(anchor * length), -baseline


def drawable(text: str) -> str:
    """Without what no font of this system has."""
    return simplified(text, lambda character: _font_for(character) is not None)


@lru_cache(maxsize=64)
def by_fonts(text: str) -> list[tuple[str, str]]:
    """A font's name and its part of the text, from left to right."""

    def reach(name: str) -> int:
        return next((at for at, each in enumerate(text) if not _has(name, each)), len(text))

    text, found = drawable(text), []
    kinds = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    while text:
        # The font that goes furthest, so that words and their accents are kept together.
        names = dict.fromkeys(_font_for(character) or OWN_FONT for character in text)
        name = max(reversed(names), key=reach)
        end = max(1, reach(name))
        found.append((name, text[:end]))
        text = text[end:]
    return found[::-1] if kinds and kinds[0] != "L" else found


def is_own(text: str) -> bool:
    return text.isascii() or all(_has(OWN_FONT, character) for character in text)


@lru_cache(maxsize=4096)
def _font_for(character: str) -> str | None:
    names = chain([OWN_FONT], _SYSTEM_FONTS, _listed_with(character))
    return next((name for name in names if _has(name, character)), None)


def _listed_with(character: str) -> Iterator[str]:
    """The files of the fonts that have it, where there is fontconfig to ask."""
    command = ["fc-list", "--format=%{file}\n", f":charset={ord(character):x}"]
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        listing = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=10
        )
        yield from sorted(listing.stdout.splitlines())


@lru_cache(maxsize=4096)
def _has(name: str, character: str) -> bool:
    """A missing character is drawn the same as one that no font has."""
    try:
        font = _font(name, 15)
        _font(name, STENCIL_SIZE)  # one of bitmaps has only a few sizes
    except OSError:
        return False
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010ffff"))


_font = lru_cache(maxsize=64)(ImageFont.truetype)
