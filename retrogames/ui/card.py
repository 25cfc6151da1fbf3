"""A card beside the board, in the game's look: the win panel, or a step of a lesson."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from retrogames.language import tr_as
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Scene, prose
from retrogames.ui.window import Window

GOOD, BAD = "#3dff7a", "#ff5555"
_LINE, _BUTTON, _GAP = 24, 36, 6


class Card(NamedTuple):
    heading: str
    lines: Sequence[str]  # a row each, or run together where there is no room for that
    buttons: Sequence[Command]  # the first is the way on
    links: Sequence[Command] = ()  # quieter than buttons


def win_buttons(
    go_on: Callable[[], object], replay: Callable[[], object], share: Callable[[], object]
) -> list[Command]:
    return [
        Command(tr_as("puzzle or game", "Next"), go_on),
        Command(tr_as("verb", "Replay"), replay),
        Command(tr_as("copy the result for a friend", "Share"), share),
    ]


def draw(window: Window, box: Box, card: Card) -> None:
    """It covers what lies under it. A wide box has the buttons at its side, else at its foot."""
    scene, look, count = window.scene, window.LOOK, len(card.buttons)
    scene.fill(box, look.panel)
    scene.frame(box, look.accent)
    scene.zone("Card", box, lambda: None, is_stop=False)
    room = box.inset(10)
    if room.width > 3 * room.height:
        side = Box(room.right - 120 * count, room.y, 120 * count, room.height)
        links = Box(side.x, side.bottom - _LINE, side.width, _LINE)
        side = side._replace(height=side.height - (_LINE + _GAP) * bool(card.links))
        buttons = side.centred(side.width, min(side.height, 44)).split(count, gap=_GAP)
        room = room._replace(width=room.width - side.width - 12)
    else:
        links = Box(room.x, room.bottom - _LINE, room.width, _LINE)
        rows = 1 if room.width >= 110 * count else count
        height = rows * (_BUTTON + _GAP) - _GAP
        top = room.bottom - height - (_LINE + _GAP) * bool(card.links)
        buttons = Box(room.x, top, room.width, height).split(count // rows, rows, gap=_GAP)
        room = room._replace(height=top - room.y - _GAP)
    _draw_words(window, room, card)
    for place, command in zip(buttons, card.buttons, strict=True):
        window.button(place, command._replace(is_prominent=count > 1 and place is buttons[0]))
    for place, command in zip(links.split(len(card.links) or 1), card.links, strict=False):
        link(window, place, command, look.panel_text)


def link(window: Window, box: Box, command: Command, colour: str) -> None:
    """Underlined words in the middle of the box."""
    scene = window.scene
    box = box.centred(min(box.width - 4, scene.text_width(command.label) + 1), box.height)
    prose.line(scene, box, command.label, colour, "centre")
    scene.fill(Box(box.x, box.centre[1] + 10, box.width, 1 + window.pointer.is_over(box)), colour)
    scene.zone(command.label, box, partial(window.perform, command))


def mark(scene: Scene, place: Box, colour: str) -> None:
    """Round a place on the board. A bad move is also crossed out, so as not to go by colour."""
    scene.frame(place, "#000000", min(9, place.width / 5))
    scene.frame(place.inset(2), colour, min(5, place.width / 9))
    if colour == BAD:
        side = place.width / 5
        x, y = place.right - 1.6 * side, place.y + 0.6 * side
        scene.fill(Box(x, y, side, side).inset(-2), "#000000")
        scene.line([(x, y), (x + side, y + side)], colour, 3)
        scene.line([(x, y + side), (x + side, y)], colour, 3)


def _draw_words(window: Window, room: Box, card: Card) -> None:
    scene, look = window.scene, window.LOOK
    is_roomy = len(card.lines) != 1 and room.height > 60 + _LINE * len(card.lines)
    heading = room._replace(height=44 if is_roomy else _LINE)
    dot = 3 if is_roomy and scene.text_width(card.heading, 3) <= room.width else 2
    scene.text((room.x, heading.centre[1]), card.heading, look.accent, "left", dot, room.width)
    words = Box(room.x, heading.bottom + 2, room.width, room.height - heading.height - 2)
    if len(card.lines) <= 1:
        prose.paragraph(scene, words, "".join(card.lines), look.panel_text)
        return
    in_a_row = math.ceil(len(card.lines) / max(1, words.height // _LINE))
    rows = [card.lines[at : at + in_a_row] for at in range(0, len(card.lines), in_a_row)]
    words = words._replace(height=min(words.height, (_LINE + 6) * len(rows)))
    for place, row in zip(words.split(1, len(rows)), rows, strict=True):
        prose.line(scene, place, " · ".join(row), look.panel_text)
