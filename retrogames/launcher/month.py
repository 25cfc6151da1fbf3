"""A month of daily puzzles: what is done, and a way into the days that are past."""

import calendar
import datetime
from collections.abc import Callable, Sequence
from functools import partial

from retrogames.core import daily
from retrogames.core.daily import Mark
from retrogames.core.game import Game
from retrogames.language import tr
from retrogames.launcher import art
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.ui.window import Window
from retrogames.words import month_name, short_weekday_name

Day = datetime.date

_GRID = Box(24, 152, 520, 336)
_SIDE = Box(564, 84, 232, 404)
_EARLIEST = Day(2000, 1, 1)


class Month(View):
    def __init__(
        self, window: Window, games: Sequence[Game], play: Callable[[Game, Day], None]
    ) -> None:
        self._window, self._games, self._play = window, games, play
        self.day = daily.today()

    def draw(self, scene: Scene) -> None:
        window, day = self._window, self.day
        art.draw_heading(scene, window.SIZE[0])
        later = Command("▶", partial(self._turn, 1), enabled=self._is_past_month)
        window.button(Box(_GRID.x, 84, 44, 36), Command("◀", partial(self._turn, -1)))
        window.button(Box(_GRID.right - 44, 84, 44, 36), later)
        name = tr("{month} {year}").format(month=month_name(day.month), year=day.year)
        prose.line(scene, Box(_GRID.x + 50, 84, _GRID.width - 100, 34), name, art.CREAM, "centre")
        for weekday, box in enumerate(Box(_GRID.x, 126, _GRID.width, 24).split(7, gap=4)):
            prose.line(scene, box, short_weekday_name(weekday), art.MIST, "centre")
        dates = calendar.Calendar().itermonthdates(day.year, day.month)
        for date, box in zip(dates, _GRID.split(7, 6, gap=4), strict=False):
            if date.month == day.month:
                self._draw_day(scene, box, date)
        self._draw_choice(scene)
        for mark, box in zip(list(Mark)[1:], Box(24, 494, 630, 26).split(3), strict=True):
            prose.line(scene, box, f"{mark.sign} {mark.meaning}", art.colour_of(mark))
        streaks = daily.streaks(window.store, [game.name for game in self._games])
        words = tr("Streak: {now}, best {best}. Only a puzzle's own day counts.")
        prose.line(
            scene, Box(24, 522, 630, 26), words.format(now=streaks[0], best=streaks[1]), art.MIST
        )
        window.button(Box(_SIDE.right - 120, 506, 120, 36), Command(tr("Back"), self._leave))

    def on_wheel(self, point: Point, down: int) -> None:
        self._turn(down)

    def on_key(self, key: Key) -> bool:
        number = key.name.removeprefix("Pad")
        if key.direction:
            self._choose(self.day + datetime.timedelta(7 * key.direction[0] + key.direction[1]))
        elif key.name in ("PageUp", "PageDown"):
            self._turn(1 if key.name == "PageDown" else -1)
        elif number.isdecimal():
            for game in self._games[int(number) - 1 : int(number)]:
                self._play(game, self.day)
        elif key.name == "Escape":
            self._leave()
        else:
            return False
        return True

    def _draw_day(self, scene: Scene, box: Box, date: Day) -> None:
        if date > daily.today():
            scene.text((box.x + 8, box.y + 15), str(date.day), "#858da6", "left")
            return
        art.draw_card(scene, box, date == self.day)
        ink = art.GOLD if date == daily.today() else art.CREAM
        scene.text((box.x + 8, box.y + 15), str(date.day), ink, "left")
        places = Box(box.x + 5, box.bottom - 26, box.width - 10, 22).split(len(self._games))
        for game, place in zip(self._games, places, strict=True):
            mark = (self._standing(game, date) or daily.Day()).mark
            signs = mark.sign or "·"  # two stars stand one above the other
            for at, sign in enumerate(signs):
                scene.text(place.moved(0, -13 * at).centre, sign, art.colour_of(mark))
        scene.zone(str(date), box, partial(self._choose, date), is_stop=False)  # arrows reach it

    def _draw_choice(self, scene: Scene) -> None:
        prose.line(scene, _SIDE._replace(height=34), str(self.day), art.GOLD, "centre")
        cards = Box(_SIDE.x, 126, _SIDE.width, _SIDE.bottom - 126)
        for number, (game, box) in enumerate(
            zip(self._games, cards.split(1, len(self._games), gap=8), strict=True), start=1
        ):
            art.draw_card(scene, box, self._window.pointer.is_over(box))
            room = box.inset(12)
            prose.line(scene, room._replace(height=30), f"{number} {game.title}", art.CREAM)
            words = room._replace(y=room.bottom - 56, height=56)
            art.draw_standing(scene, words, game, self._standing(game, self.day))
            scene.zone(game.title, box, partial(self._play, game, self.day))

    def _standing(self, game: Game, day: Day) -> daily.Day | None:
        return self._window.store[daily.record(game.name, day)]

    def _is_past_month(self) -> bool:
        return self.day < daily.today().replace(day=1)

    def _turn(self, months: int) -> None:
        middle = self.day.replace(day=15) + datetime.timedelta(30 * months)
        self._choose(middle.replace(day=min(self.day.day, 28)))

    def _choose(self, day: Day) -> None:
        self.day = max(_EARLIEST, min(day, daily.today()))

    def _leave(self) -> None:
        self._window.view = self._window
