"""The launcher's look: a night-blue shelf, gold lettering, and each game's own artwork."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from retrogames.core.daily import Day, Mark
from retrogames.core.game import Game
from retrogames.core.rules import Aid
from retrogames.language import tr, tr_as
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.look import STRIPES, Button, Look, draw_key, lighter
from retrogames.ui.drawing.scene import Scene
from retrogames.words import clock_text, short_weekday_name

if TYPE_CHECKING:
    from PIL import Image

NIGHT, CARD, CREAM, MIST, GOLD = "#171923", "#262a3a", "#f4f1e8", "#aab2c9", "#ffcf4a"
GREEN = "#55d88a"


def draw_heading(scene: Scene, width: float) -> None:
    scene.text((24, 36), "RETRO GAMES", CREAM, "left", dot=4)
    scene.text((width - 24, 42), "1987 - 1995", MIST, "right")
    for box, colour in zip(Box(24, 62, width - 48, 4).split(len(STRIPES)), STRIPES, strict=True):
        scene.fill(box, colour)


def draw_card(scene: Scene, box: Box, is_chosen: bool, face: str = CARD) -> None:
    scene.fill(box, lighter(face, 0.06) if is_chosen else face)
    if is_chosen:
        scene.frame(box, GOLD, 3)


def draw_artwork(scene: Scene, box: Box, game: Game) -> None:
    scene.sprite(box, _paint_artwork, game)


def draw_standing(scene: Scene, box: Box, game: Game, day: Day | None) -> None:
    """Two lines on a daily puzzle: its mark and its figures, or the way in."""
    upper, lower = box.split(1, 2)
    if day and day.mark:
        meaning = tr("Solved") if day.moves is None else day.mark.meaning
        prose.line(scene, upper, f"{day.mark.sign} {meaning}", colour_of(day.mark))
        if day.moves is not None:
            figures = f"{game.rules.counted(day.moves)}, {clock_text(day.seconds or 0)}"
            prose.line(scene, lower, figures, MIST)
    elif day and Aid.SOLVE in day.seen:
        prose.line(scene, upper, tr("Answer shown"), MIST)
    else:
        # Translators: with a puzzle that is begun. About 12 letters.
        prose.line(scene, upper, (tr("Go on") if day else tr_as("a puzzle", "Play")) + " ▶", GOLD)


def colour_of(mark: Mark) -> str:
    return (MIST, GREEN, CREAM, GOLD)[mark]


def draw_shelf(scene: Scene, box: Box, games: Sequence[Game]) -> None:
    for game, card in zip(games, box.inset(6).split(len(games), gap=6), strict=True):
        draw_card(scene, card, game is games[0])
        side = min(card.width, card.height - 24) - 16
        draw_artwork(scene, card._replace(height=card.height - 24).centred(side, side), game)
        scene.text((card.centre[0], card.bottom - 17), game.title, CREAM, room=card.width - 8)


def draw_week(scene: Scene, box: Box) -> None:
    """A streak of four days, with today's puzzle still to be solved."""
    for weekday, card in enumerate(box.inset(6).split(7, gap=4)):
        draw_card(scene, card, weekday == 4)
        name, mark = card.inset(6).split(1, 2)
        scene.text(name.centre, short_weekday_name(weekday), CREAM, room=name.width)
        scene.text(mark.centre, *(("★", GOLD) if weekday < 4 else ("·", MIST)))


def _paint_artwork(width: int, height: int, game: Game) -> "Image.Image":
    from PIL import Image

    with Image.open(game.card()) as artwork:
        return artwork.convert("RGB").resize(
            (width, height), Image.Resampling.LANCZOS, reducing_gap=2
        )


def _draw_button(scene: Scene, button: Button) -> None:
    if button.is_prominent:
        draw_key(scene, button, GOLD, NIGHT, "#8a6a14")
    else:
        draw_key(scene, button, lighter(CARD, 0.12), CREAM, "#0d0e14")


LOOK = Look(NIGHT, CARD, GOLD, _draw_button, CREAM, CARD, CREAM, GOLD)
