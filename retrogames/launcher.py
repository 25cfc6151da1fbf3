"""The launcher: the game last played, today's puzzles, every game, and the days that are past."""

import math
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING

from retrogames import desktop
from retrogames.core import daily
from retrogames.core.daily import Day, Mark
from retrogames.core.game import COLLECTION, LAST_PLAYED, Game
from retrogames.core.rules import Aid
from retrogames.language import tr, tr_as, tr_later
from retrogames.ui.app import App
from retrogames.ui.card import link
from retrogames.ui.drawing.look import STRIPES, Button, Look, draw_key, lighter
from retrogames.ui.input.commands import Command, Item
from retrogames.ui.input.keys import shown
from retrogames.ui.view import Box, Illustration, Key, Keys, Page, Point, Scene, prose
from retrogames.ui.window import Window
from retrogames.words import clock_text, month_name, short_weekday_name

if TYPE_CHECKING:
    from PIL import Image

NIGHT, CARD, CREAM, MIST, GOLD = "#171923", "#262a3a", "#f4f1e8", "#aab2c9", "#ffcf4a"
GREEN = "#55d88a"
_CONTINUE = Box(24, 82, 236, 128)
_TODAY = Box(274, 82, 522, 128)
_CARDS = Box(24, 224, 772, 280)
_FOOTER = Box(24, 516, 772, 30)
_WATCH_SECONDS = 1.0
_GRID = Box(24, 152, 520, 336)
_SIDE = Box(564, 84, 232, 404)
_EARLIEST = date(2000, 1, 1)


def _draw_button(scene: Scene, button: Button) -> None:
    if button.is_prominent:
        draw_key(scene, button, GOLD, NIGHT, "#8a6a14")
    else:
        draw_key(scene, button, lighter(CARD, 0.12), CREAM, "#0d0e14")


_LOOK = Look(NIGHT, CARD, GOLD, _draw_button, CREAM, CARD, CREAM, GOLD)


def open_window(app: App) -> "Launcher":
    return app.find(Launcher) or Launcher(app)


class Launcher(Window):
    KEY, TITLE, GAME = "launcher", COLLECTION.title, COLLECTION
    SIZE = 820, 556
    LOOK = _LOOK
    HOW_TO_PLAY = (
        tr_later(
            "Click a card to play. Each game opens in a window of its own, has its own page of "
            "rules under Help, and continues where you left it."
        ),
        tr_later(
            "Three of the games have a new puzzle every day, easy on Monday and hard on Sunday. "
            "Solve any one of them on its day to keep your streak going."
        ),
        tr_later("Paste a code that a friend has sent, and its puzzle opens in the right game."),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games, self.dailies = app.games, [game for game in app.games if game.has_puzzles]
        boxes = _CARDS.split(2, math.ceil(len(self.games) / 2), gap=14)
        self._cards = dict(zip(self.games, boxes, strict=False))
        self.selected = self._cards[self.games[0]] if self._last_played() is None else _CONTINUE
        self.menu_status = desktop.status()
        self.note = ""
        self._targets: dict[Box, Callable[[], object]] = {}
        self._progress: dict[Game, tuple[int, str]] = {}
        self._seen: object = None
        self.show(self._commands(), self._preferences())
        self._watch()

    def _commands(self) -> list[Command]:
        def play(number: int, game: Game) -> Command:
            run, keys = partial(self.app.open, game.name), [str(number), f"Pad{number}"]
            return Command(game.title, run, keys, place=Item.CHOOSE)

        self._month = Item.PAST_DAYS.does(self.show_month, "M")
        return [*starmap(play, enumerate(self.games, start=1)), self._month, self.paste]

    def _preferences(self) -> list[Command]:
        """An installer's entries are not ours to add or remove."""
        self._install = Command(tr("Add to desktop menu"), partial(self._change_menu, True), ["D"])
        uninstall = Command(
            tr("Remove from desktop menu"),
            partial(self._change_menu, False),
            enabled=lambda: self.menu_status != "absent",
        )
        return [] if self.menu_status == "packaged" else [self._install, uninstall]

    def controls(self) -> Sequence[tuple[str, str]]:
        return [(tr("Arrows") + f", {shown('Return')}", tr("Choose a card, open it"))]

    def illustrations(self) -> Sequence[Illustration]:
        return [
            Illustration(1, 130, partial(_draw_shelf, games=self.games)),
            Illustration(2, 76, _draw_week),
        ]

    def draw(self, scene: Scene) -> None:
        self._targets = {}
        _draw_heading(scene, self.SIZE[0])
        self._draw_continue(scene)
        self._draw_today(scene)
        for game, box in self._cards.items():
            self._draw_game(scene, game, box)
        prose.line(scene, _FOOTER._replace(width=370), self.note, MIST)
        if self.menu_status in ("absent", "stale"):
            mend = self._install._replace(label=tr("Mend the desktop menu"))
            offer = mend if self.menu_status == "stale" else self._install
            width = min(400, scene.text_width(offer.label) + 6)
            link(self, _FOOTER._replace(x=_FOOTER.right - width, width=width), offer, MIST)

    def on_motion(self, point: Point) -> None:
        self.selected = next((box for box in self._targets if box.holds(point)), self.selected)

    def on_key(self, key: Key) -> bool:
        if key.name in ("Return", "Space") and self.selected in self._targets:
            self._targets[self.selected]()
        elif key.direction:
            self.selected = self.selected.neighbour(self._targets, *key.direction)
        else:
            return False
        return True

    def _card(
        self, scene: Scene, name: str, box: Box, action: Callable[[], object], face: str = CARD
    ) -> None:
        _draw_card(scene, box, box == self.selected, face)
        self._targets[box] = action
        scene.zone(name, box, lambda: self.perform(Command(name, action)))

    def _draw_continue(self, scene: Scene) -> None:
        last = self._last_played()
        game, heading = last or self.games[0], tr("Continue") if last else tr("Start here")
        self._card(scene, heading, _CONTINUE, partial(self.app.open, game.name), "#4a3c12")
        room = _CONTINUE.inset(14)
        prose.line(scene, room._replace(height=24), f"{heading} ▶", GOLD)
        scene.sprite(Box(room.x, room.bottom - 60, 60, 60), _paint_artwork, game)
        words = Box(room.x + 70, room.bottom - 60, room.width - 64, 30)
        prose.line(scene, words, game.title, CREAM)
        prose.line(scene, words.moved(0, 30), self._progress_in(game), CREAM)

    def _draw_today(self, scene: Scene) -> None:
        today = daily.today()
        streak, best = daily.streaks(self.store, [game.name for game in self.dailies])
        prose.line(scene, Box(_TODAY.x, _TODAY.y, 110, 32), tr("Today"), CREAM)
        words = tr("Streak {now}, best {best}").format(now=streak, best=best)
        prose.line(scene, Box(_TODAY.x + 116, _TODAY.y, 262, 32), words * bool(best), GOLD, "right")
        self.button(Box(_TODAY.right - 136, _TODAY.y, 136, 32), self._month)
        tiles = Box(_TODAY.x, _TODAY.y + 40, _TODAY.width, _TODAY.height - 40)
        boxes = tiles.split(max(1, len(self.dailies)), gap=8)
        for game, box in zip(self.dailies, boxes, strict=False):
            self._card(scene, f"Today's {game.title}", box, partial(self.open_daily, game, today))
            _draw_daily(scene, box.inset(8), game, self.store[daily.record(game.name, today)])

    def _draw_game(self, scene: Scene, game: Game, box: Box) -> None:
        self._card(scene, game.title, box, partial(self.app.open, game.name))
        artwork = Box(box.x, box.y, box.height, box.height).inset(10)
        scene.sprite(artwork, _paint_artwork, game)
        words = Box(artwork.right + 14, artwork.y, box.right - artwork.right - 24, artwork.height)
        title, *rows = words.split(1, min(4, int(words.height // 21)))
        scene.text((title.x, title.centre[1]), game.title, CREAM, "left", 2.5, words.width)
        lines = (
            (f"{game.year} · {game.machine}", MIST),
            (tr(game.summary), CREAM),
            (self._progress_in(game), GOLD),
        )
        for row, (text, colour) in zip(rows, lines[-len(rows) :], strict=True):
            prose.line(scene, row, text, colour)

    def _progress_in(self, game: Game) -> str:
        """Worked out again only when the store has changed."""
        if self._progress.get(game, (None,))[0] != self.store.revision:
            self._progress[game] = self.store.revision, game.progress(self.store, self.settings)
        return self._progress[game][1]

    def _last_played(self) -> Game | None:
        return next((game for game in self.games if game.name == self.store[LAST_PLAYED]), None)

    def _watch(self) -> None:
        """For progress made in any window of any copy, and for midnight."""
        self.quiet_timers.start("watch", _WATCH_SECONDS, self._watch)
        self.store.refresh()
        seen = self.store.revision, daily.today()
        if seen != self._seen:
            self._seen = seen
            self.redraw()

    def open_daily(self, game: Game, day: date) -> None:
        self.app.open(game.name).open_daily(day)

    def show_month(self) -> None:
        self.look_at(Month(self))

    def _change_menu(self, install: bool) -> None:
        try:
            (desktop.install if install else desktop.uninstall)()
        except OSError as error:
            why = tr("The desktop menu could not be changed: {reason}").format(reason=error)
            self.tell(tr("Desktop menu"), why)
        else:
            added, removed = tr("Added to the desktop menu."), tr("Removed from the desktop menu.")
            self.note = added if install else removed
            if install and (warning := desktop.warning()):
                self.tell(tr("Desktop menu"), warning)
        self.menu_status = desktop.status()


class Month(Page[Launcher]):
    def __init__(self, window: Launcher) -> None:
        super().__init__(window)
        self._games = window.dailies
        self.day = daily.today()

    def draw(self, scene: Scene) -> None:
        window, day = self.window, self.day
        _draw_heading(scene, window.SIZE[0])
        window.arrows(Box(_GRID.x, 84, _GRID.width, 36), 44, self.on_page, self._can_turn)
        name = tr("{month} {year}").format(month=month_name(day.month), year=day.year)
        prose.line(scene, Box(_GRID.x + 50, 84, _GRID.width - 100, 34), name, CREAM, "centre")
        for weekday, box in enumerate(Box(_GRID.x, 126, _GRID.width, 24).split(7, gap=4)):
            prose.line(scene, box, short_weekday_name(weekday), MIST, "centre")
        first = day.replace(day=1)
        dates = (first + timedelta(days - first.weekday()) for days in range(42))
        for when, box in zip(dates, _GRID.split(7, 6, gap=4), strict=False):
            if when.month == day.month:
                self._draw_day(scene, box, when)
        self._draw_choice(scene)
        for mark, box in zip(list(Mark)[1:], Box(24, 494, 630, 26).split(3), strict=True):
            prose.line(scene, box, f"{mark.sign} {mark.meaning}", _colour_of(mark))
        now, best = daily.streaks(window.store, [game.name for game in self._games])
        words = tr("Streak: {now}, best {best}. Only a puzzle's own day counts.")
        prose.line(scene, Box(24, 522, 630, 26), words.format(now=now, best=best), MIST)
        window.button(Box(_SIDE.right - 120, 506, 120, 36), self.back)

    def keys(self) -> Keys:
        return {f"{n} Pad{n}": partial(self._play, n) for n in range(1, 10)}

    def on_arrow(self, down: int, right: int) -> None:
        self._choose(self.day + timedelta(7 * down + right))

    def on_page(self, down: int) -> None:
        middle = self.day.replace(day=15) + timedelta(30 * down)
        self._choose(middle.replace(day=min(self.day.day, 28)))

    def _draw_day(self, scene: Scene, box: Box, when: date) -> None:
        if when > daily.today():
            scene.text((box.x + 8, box.y + 15), str(when.day), "#858da6", "left")
            return
        _draw_card(scene, box, when == self.day)
        ink = GOLD if when == daily.today() else CREAM
        scene.text((box.x + 8, box.y + 15), str(when.day), ink, "left")
        places = Box(box.x + 5, box.bottom - 27, box.width - 10, 22).split(len(self._games))
        for game, place in zip(self._games, places, strict=True):
            mark = (self._tries(game, when) or Day()).mark
            for shift in (-1, 1) if mark is Mark.PAR else (0,):  # no room to stand side by side
                at = place.moved(4 * shift, 6 * shift).centre
                scene.text(at, mark.sign[:1] or "·", _colour_of(mark))
        scene.zone(str(when), box, partial(self._choose, when), is_stop=False)  # arrows reach it

    def _draw_choice(self, scene: Scene) -> None:
        prose.line(scene, _SIDE._replace(height=34), str(self.day), GOLD, "centre")
        cards = Box(_SIDE.x, 126, _SIDE.width, _SIDE.bottom - 126)
        boxes = cards.split(1, len(self._games), gap=8)
        for number, (game, box) in enumerate(zip(self._games, boxes, strict=True), start=1):
            _draw_card(scene, box, self.window.pointer.is_over(box))
            room = box.inset(box.height / 10)
            _draw_daily(scene, room, game, self._tries(game, self.day), f"{number} ")
            scene.zone(game.title, box, partial(self._play, number))

    def _tries(self, game: Game, day: date) -> Day | None:
        return self.window.store[daily.record(game.name, day)]

    def _can_turn(self, months: int) -> bool:
        return months < 0 or self.day < daily.today().replace(day=1)

    def _play(self, number: int) -> None:
        if number <= len(self._games):
            self.window.open_daily(self._games[number - 1], self.day)

    def _choose(self, day: date) -> None:
        self.day = max(_EARLIEST, min(day, daily.today()))


def _draw_heading(scene: Scene, width: float) -> None:
    scene.text((24, 36), "RETRO GAMES", CREAM, "left", dot=4)
    scene.text((width - 24, 42), "1987 - 1995", MIST, "right")
    for box, colour in zip(Box(24, 62, width - 48, 4).split(len(STRIPES)), STRIPES, strict=True):
        scene.fill(box, colour)


def _draw_card(scene: Scene, box: Box, is_chosen: bool, face: str = CARD) -> None:
    scene.fill(box, lighter(face, 0.06) if is_chosen else face)
    if is_chosen:
        scene.frame(box, GOLD, 3)


def _draw_daily(scene: Scene, box: Box, game: Game, day: Day | None, key: str = "") -> None:
    """Its game, and then its mark and its figures, or the way in."""
    title, upper, lower = box.split(1, 3)
    prose.line(scene, title, key + game.title, CREAM)
    if day and day.mark:
        meaning = tr("Solved") if day.moves is None else day.mark.meaning
        prose.line(scene, upper, f"{day.mark.sign} {meaning}", _colour_of(day.mark))
        if day.moves is not None:
            figures = f"{game.rules.counted(day.moves)}, {clock_text(day.seconds or 0)}"
            prose.line(scene, lower, figures, MIST)
    elif day and Aid.SOLVE in day.seen:
        prose.line(scene, upper, tr("Answer shown"), MIST)
    else:
        # Translators: with a puzzle that is begun. About 12 letters.
        prose.line(scene, upper, (tr("Go on") if day else tr_as("a puzzle", "Play")) + " ▶", GOLD)


def _colour_of(mark: Mark) -> str:
    return (MIST, GREEN, CREAM, GOLD)[mark]


def _draw_shelf(scene: Scene, box: Box, games: Sequence[Game]) -> None:
    for game, card in zip(games, box.inset(6).split(len(games), gap=6), strict=True):
        _draw_card(scene, card, game is games[0])
        side = min(card.width, card.height - 24) - 16
        scene.sprite(card.moved(0, -12).centred(side, side), _paint_artwork, game)
        scene.text((card.centre[0], card.bottom - 17), game.title, CREAM, room=card.width - 8)


def _draw_week(scene: Scene, box: Box) -> None:
    """A streak of four days, with today's puzzle still to be solved."""
    for weekday, card in enumerate(box.inset(6).split(7, gap=4)):
        _draw_card(scene, card, weekday == 4)
        name, mark = card.inset(6).split(1, 2)
        scene.text(name.centre, short_weekday_name(weekday), CREAM, room=name.width)
        scene.text(mark.centre, *(("★", GOLD) if weekday < 4 else ("·", MIST)))


def _paint_artwork(width: int, height: int, game: Game) -> "Image.Image":
    from PIL import Image

    with Image.open(game.card()) as artwork:
        picture = artwork.convert("RGB")
    return picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
