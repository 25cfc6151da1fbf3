"""What gives each window its period: its colours, and the shape of its buttons."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from retrogames.ui.drawing.geometry import Box

if TYPE_CHECKING:  # prints mix colours too, and need no Tk
    from retrogames.ui.drawing.scene import Scene

# Menus are the same in every game.
PAPER, FIELD, INK, FAINT_INK = "#f4f1e8", "#ffffff", "#1d1f27", "#8b8878"
STRIPES = "#ff5555", "#ffa23e", "#ffcf4a", "#55d88a", "#55d8f0"


class Button(NamedTuple):
    box: Box
    label: str
    is_enabled: bool
    is_hovered: bool
    is_down: bool
    is_checked: bool
    is_prominent: bool


class Look(NamedTuple):
    background: str
    banner: str  # behind the title of a dialog, and the menu item under the pointer
    banner_text: str
    draw_button: Callable[["Scene", Button], None]
    text: str = PAPER  # on the background
    panel: str = "#000000"  # behind a lesson, a table or a plot
    panel_text: str = PAPER
    accent: str = "#ffcf4a"  # on a panel


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """Two #rrggbb colours blended, with this share of the second."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)


def contrast(one: str, other: str) -> float:
    """As the Web Content Accessibility Guidelines define it."""
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def luminance(colour: str) -> float:
    channels = (value / 255 for value in bytes.fromhex(colour[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def draw_key(scene: "Scene", button: Button, face: str, ink: str, shadow: str) -> None:
    """A flat button that stands on its own shadow, and sinks into it when pressed."""
    depth = scene.snap(3)
    raised = button.box._replace(height=button.box.height - depth)
    top = raised.moved(0, depth) if button.is_down else raised
    if not button.is_enabled:
        face = mix(face, shadow, 0.7)
        ink = lighter(face, 0.35)
    elif button.is_hovered:
        face = lighter(face, 0.25)
    scene.fill(raised.moved(0, depth), shadow)
    scene.fill(top, face)
    dot = 4 if button.is_prominent and top.height > 50 else 2
    scene.text(top.centre, button.label, ink, dot=dot, room=top.width - 8)
