"""Words that must fit a box, whatever their length or script."""

from collections.abc import Callable
from functools import partial

from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Align, Scene

# The letters' share of their full width, and the lines' pitch.
_PIXEL_SETTINGS = (1, 24), (1, 21), (0.75, 24), (0.75, 20), (0.5, 20)
_FONT_HEIGHTS = 20, 18, 16, 14, 12


def paragraph(scene: Scene, box: Box, text: str, colour: str, align: Align = "left") -> None:
    """In pixel lettering if that can show it in the room; else in the largest font that can."""
    x = {"left": box.x, "centre": box.centre[0], "right": box.right}[align]
    width: Callable[[str], float]
    for share, pitch in _PIXEL_SETTINGS if pixelfont.can_draw(text) else ():
        width = partial(scene.text_width, share=share)
        lines = _wrapped(text, box.width, width)
        if _fits(lines, box, pitch, width):
            for row, line in enumerate(lines):  # each held to its width, so that all look alike
                scene.text((x, box.y + (row + 0.5) * pitch), line, colour, align, room=width(line))
            return
    for height in _FONT_HEIGHTS:
        width = partial(scene.label_width, height=height)
        lines = _wrapped(text, box.width, width)
        if _fits(lines, box, height + 2, width):
            break
    for row, line in enumerate(lines):
        scene.label((x, box.y + (row + 0.5) * (height + 2)), line, colour, align, height)


def line(scene: Scene, box: Box, text: str, colour: str, align: Align = "left") -> None:
    """One line across the middle of the box: smaller if need be, and at last cut short."""
    at = {"left": box.x, "centre": box.centre[0], "right": box.right}[align], box.centre[1]
    scene.text(at, text, colour, align, room=box.width)


def _wrapped(text: str, room: float, width: Callable[[str], float]) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _fits(lines: list[str], box: Box, height: float, width: Callable[[str], float]) -> bool:
    return len(lines) * height <= box.height and all(width(line) <= box.width for line in lines)
