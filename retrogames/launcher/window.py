"""The launcher: the game last played, today's puzzles, and every game."""

import math
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from retrogames import desktop
from retrogames.core import daily
from retrogames.core.game import COLLECTION, LAST_PLAYED, Game
from retrogames.language import tr, tr_later
from retrogames.launcher import art
from retrogames.ui import card
from retrogames.ui.app import App
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, Item
from retrogames.ui.input.keys import Key, shown
from retrogames.ui.view import Illustration
from retrogames.ui.window import Window

_CONTINUE = Box(24, 82, 236, 128)
_TODAY = Box(274, 82, 522, 128)
_CARDS = Box(24, 224, 772, 280)
_FOOTER = Box(24, 516, 772, 30)
_WATCH_SECONDS = 1.0


def open_window(app: App) -> "Launcher":
    return app.find(Launcher) or Launcher(app)


class Launcher(Window):
    KEY, TITLE, GAME = "launcher", COLLECTION.title, COLLECTION
    SIZE = 820, 556
    LOOK = art.LOOK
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
        tr_later(
            '"Add to desktop menu" puts the collection and each game among your other programs.'
        ),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.games, self._dailies = app.games, [game for game in app.games if game.has_puzzles]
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
        play = [
            Command(
                game.title,
                partial(self.app.open, game.name),
                [str(n), f"Pad{n}"],
                place=Item.CHOOSE,
            )
            for n, game in enumerate(self.games, start=1)
        ]
        self._month = Item.PAST_DAYS.does(self.show_month, "M")
        return [*play, self._month, Item.PASTE.does(self.paste_code)]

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
            Illustration(1, 130, partial(art.draw_shelf, games=self.games)),
            Illustration(2, 76, art.draw_week),
        ]

    def draw(self, scene: Scene) -> None:
        self._targets = {}
        art.draw_heading(scene, self.SIZE[0])
        self._draw_continue(scene)
        self._draw_today(scene)
        for game, box in self._cards.items():
            self._draw_game(scene, game, box)
        prose.line(scene, _FOOTER._replace(width=480), self.note, art.MIST)
        if self.menu_status in ("absent", "stale"):
            mend = self._install._replace(label=tr("Mend the desktop menu"))
            offer = mend if self.menu_status == "stale" else self._install
            width = min(290, scene.text_width(offer.label) + 6)
            card.link(self, _FOOTER._replace(x=_FOOTER.right - width, width=width), offer, art.MIST)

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
        self, scene: Scene, name: str, box: Box, action: Callable[[], object], face: str = art.CARD
    ) -> None:
        art.draw_card(scene, box, box == self.selected, face)
        self._targets[box] = action
        scene.zone(name, box, lambda: self.perform(Command(name, action)))

    def _draw_continue(self, scene: Scene) -> None:
        last = self._last_played()
        game, heading = last or self.games[0], tr("Continue") if last else tr("Start here")
        self._card(scene, heading, _CONTINUE, partial(self.app.open, game.name), "#4a3c12")
        room = _CONTINUE.inset(14)
        prose.line(scene, room._replace(height=24), f"{heading} ▶", art.GOLD)
        art.draw_artwork(scene, Box(room.x, room.bottom - 60, 60, 60), game)
        words = Box(room.x + 70, room.bottom - 60, room.width - 64, 30)
        prose.line(scene, words, game.title, art.CREAM)
        prose.line(scene, words.moved(0, 30), self._progress_in(game), art.CREAM)

    def _draw_today(self, scene: Scene) -> None:
        today = daily.today()
        streak, best = daily.streaks(self.store, [game.name for game in self._dailies])
        prose.line(scene, Box(_TODAY.x, _TODAY.y, 110, 32), tr("Today"), art.CREAM)
        words = tr("Streak {now}, best {best}").format(now=streak, best=best)
        prose.line(
            scene, Box(_TODAY.x + 116, _TODAY.y, 262, 32), words * bool(best), art.GOLD, "right"
        )
        self.button(Box(_TODAY.right - 136, _TODAY.y, 136, 32), self._month)
        tiles = Box(_TODAY.x, _TODAY.y + 40, _TODAY.width, _TODAY.height - 40)
        for game, box in zip(
            self._dailies, tiles.split(max(1, len(self._dailies)), gap=8), strict=False
        ):
            self._card(scene, f"Today's {game.title}", box, partial(self._open_daily, game, today))
            room = box.inset(8)
            prose.line(scene, room._replace(height=24), game.title, art.CREAM)
            words_box = room._replace(y=room.y + 24, height=room.height - 24)
            art.draw_standing(scene, words_box, game, self.store[daily.record(game.name, today)])

    def _draw_game(self, scene: Scene, game: Game, box: Box) -> None:
        self._card(scene, game.title, box, partial(self.app.open, game.name))
        artwork = Box(box.x, box.y, box.height, box.height).inset(10)
        art.draw_artwork(scene, artwork, game)
        words = Box(artwork.right + 14, artwork.y, box.right - artwork.right - 24, artwork.height)
        title, origin, summary, progress = words.split(1, 4)
        scene.text((title.x, title.centre[1]), game.title, art.CREAM, "left", 2.5, words.width)
        prose.line(scene, origin, f"{game.year} · {game.machine}", art.MIST)
        prose.line(scene, summary, tr(game.summary), art.CREAM)
        prose.line(scene, progress, self._progress_in(game), art.GOLD)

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

    def _open_daily(self, game: Game, day: date) -> None:
        self.app.open(game.name).open_daily(day)

    def show_month(self) -> None:
        from retrogames.launcher.month import Month

        self.view = Month(self, self._dailies, self._open_daily)
        self.redraw()

    def _change_menu(self, install: bool) -> None:
        try:
            if install:
                desktop.install()
            else:
                desktop.uninstall()
        except OSError as error:
            self.tell(
                tr("Desktop menu"),
                tr("The desktop menu could not be changed: {reason}").format(reason=error),
            )
        else:
            self.note = (
                tr("Added to the desktop menu.")
                if install
                else tr("Removed from the desktop menu.")
            )
            if install and (warning := desktop.warning()):
                self.tell(tr("Desktop menu"), warning)
        self.menu_status = desktop.status()
