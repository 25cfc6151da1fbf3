"""The Puzzle 15 window. Nothing that it shows may depend on Fool mode."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from retrogames.core.playthrough import Snapshot
from retrogames.core.session import Attempt, Mode
from retrogames.core.size import Size
from retrogames.language import tr, tr_later
from retrogames.puzzle15 import about, art, lessons, sliding
from retrogames.puzzle15.hints import Hints
from retrogames.puzzle15.rules import BEST_SECONDS, FEWEST_MOVES, Deal
from retrogames.puzzle15.sliding import Tiles
from retrogames.puzzle15.tray import NUMBERS, Gestures, Tray
from retrogames.storage import fields
from retrogames.ui.app import App
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, Item, toggle
from retrogames.ui.input.keys import Key
from retrogames.ui.puzzle_window import Places, PuzzleWindow
from retrogames.ui.view import Illustration
from retrogames.words import clock_text

DEALT_SIZE = fields.Field(
    "puzzle15", "size", sliding.SIZE, lambda word: Size.parse(word).within(sliding.SIDES)
)
REVERSE_ARROWS = fields.flag("puzzle15", "reverse_arrows", False)
HOVER = fields.flag("puzzle15", "slide_on_hover", False)
PREVIEW = fields.flag("puzzle15", "show_picture", False)

_CARD = Box(448, 76, 220, 408)
_PREVIEW = art.PANEL._replace(height=146)
_SECRET_KEYS = {"Ctrl+F": True, "Ctrl+N": False, "Ctrl+Shift+F": True, "Ctrl+Shift+N": False}
_GOAL = tr_later("Slide the tiles into order, with the gap last.")
# Translators: about 30 letters.
_WELCOME = tr_later("Slide the tiles into order.")
_IMPOSSIBLE = tr_later(
    "This position cannot reach our goal, which has the gap last. Sliding can reach only half of "
    "all orders, and this one ends with {first} and {second} swapped."
)
_CURE = tr_later("Exchange any two tiles and it can be solved.")
_OFFER = tr_later(
    "Many books and programs put the gap first instead, and it can reach that goal. Turned half "
    "round and renumbered, it is the same puzzle with our goal."
)


def open_window(app: App, fool: bool = False, size: Size | None = None) -> "Puzzle15Window":
    return app.find(Puzzle15Window) or Puzzle15Window(app, fool, size)


class Puzzle15Window(PuzzleWindow[Deal, Tiles, int]):
    KEY, TITLE, GAME = "puzzle15", about.GAME.title, about.GAME
    SIZE = 680, 530
    LOOK = art.LOOK
    IS_TIMED = True
    PASTES = tr_later("Copy a position's numbers, with 0 for the gap, first.")
    HOW_TO_PLAY, LESSONS = lessons.HOW_TO_PLAY, lessons.LESSONS

    def __init__(self, app: App, fool: bool = False, size: Size | None = None) -> None:
        self._is_fooling = fool
        self._sizes_shown: set[Size] = set()
        super().__init__(app)
        self._gestures = Gestures()
        self.tray = Tray(self)
        self.hints = Hints(self)
        self._new_game = Item.NEW.does(lambda: self.session.begin(self.deal()))
        self.start(self._commands(), self._preferences())
        if fool:
            self._sizes_shown.clear()  # the saved game has not been on the screen
        if fool or size or self.session.mode is Mode.ORDINARY:
            self.choose_size(size or self.settings[DEALT_SIZE])

    def _commands(self) -> list[Command]:
        pause = Item.PAUSE.does(self._pause, enabled=lambda: self.is_playing and self.needs_cover())
        sizes = (
            Command(str(size), partial(self.choose_size, size), [f"Ctrl+{size.rows}"])
            for size in (Size(3, 3), Size(4, 4), Size(5, 5))
        )
        aids = self.hints.hint, self.hints.guide, self.hints.solve
        choose = Item.CHOOSE.does(self._show_chooser)
        return [self._new_game, self.restart, pause._replace(keys=["Space"]), choose, *aids, *sizes]

    def _preferences(self) -> list[Command]:
        settings = self.settings
        of_pictures = (
            toggle(tr("Numbers on pictures"), settings, NUMBERS, "N"),
            toggle(tr("Show the finished picture"), settings, PREVIEW, "P"),
        )
        return [
            *(each._replace(enabled=lambda: bool(self.tray.picture)) for each in of_pictures),
            toggle(tr("Reverse the arrows"), settings, REVERSE_ARROWS),
            # Translators: tiles slide when the pointer passes over them, with no click.
            toggle(tr("Slide on hover"), settings, HOVER),
        ]

    def controls(self) -> Sequence[tuple[str, str]]:
        return (
            (tr("Click or drag"), tr("Slide a tile, or a run of tiles")),
            (tr("Arrows or swipe"), tr("Slide a tile that way")),
        )

    def illustrations(self) -> Sequence[Illustration]:
        return art.ILLUSTRATIONS

    # Which puzzle is played.

    def deal(self) -> Deal:
        size = self.settings[DEALT_SIZE]
        return Deal(tuple(sliding.shuffle(self.rng, not self._is_fooling, size=size)), size)

    def choose_size(self, size: Size) -> None:
        """Turns to the unfinished game of that size, or to a new one.

        Fool mode passes over a game saved in another sitting, and leaves Undo no way back to it.
        """
        if size != self.settings[DEALT_SIZE]:
            self.settings[DEALT_SIZE] = size
        is_in_play = (self.game.mode, self.game.puzzle.size) == (Mode.ORDINARY, size)
        may_resume = size in self._sizes_shown or not self._is_fooling
        if may_resume and is_in_play and not self.game.is_over:
            self.session.save()
            self.look_at()
        elif may_resume and (waiting := self.session.load(str(size))):
            self.session.turn_to(waiting.puzzle)
        else:
            self.session.show(Attempt(self.session.rules, Snapshot(self.deal())))

    def go_on(self) -> None:
        self.come_back()
        if self.game.is_won:
            self._new_game.run()

    def after_lesson(self) -> None:
        """The first leads to a small game with the guide."""
        if self.tutor.runner and self.tutor.runner.lesson is self.LESSONS[0]:
            self.settings[DEALT_SIZE] = lessons.FIRST_DEAL.size
            self.session.begin(lessons.FIRST_DEAL)
            self.hints.guide.run()
        else:
            self.come_back()

    def position_text(self) -> str:
        from retrogames.puzzle15 import notation

        return notation.write(self.game.state, self.game.puzzle.size)

    def on_paste(self, text: str) -> None:
        from retrogames.puzzle15 import notation

        tiles, size = notation.read(text, self.game.puzzle.size)
        if sliding.is_solvable(tiles, size):
            sliding.check_playable(tiles, size)
            self.session.open_shared(Deal(tiles, size))
            return
        verdict = tr(_IMPOSSIBLE).format(first=size.cells - 2, second=size.cells - 1)
        twin = notation.gap_first_twin(tiles, size)
        if twin and twin != sliding.goal(size):
            play = partial(self.session.open_shared, Deal(twin, size))
            question = f"{verdict}\n\n{tr(_OFFER)}"
            self.ask(tr("Paste"), question, {tr("Play it turned and renumbered"): play})
        else:
            self.tell(tr("Paste"), f"{verdict} {tr(_CURE)}")

    def hand_over(self, successor: Self) -> None:
        super().hand_over(successor)
        successor._is_fooling = self._is_fooling

    def _show_chooser(self) -> None:
        from retrogames.puzzle15.chooser import Chooser

        self.look_at(Chooser(self))

    # The picture.

    def draw(self, scene: Scene) -> None:
        art.draw_title_bar(scene, self.SIZE[0])
        advice = self.hints.advice
        if self.is_covered:
            self.tray.draw_cover(scene)
            scene.zone("Go on", art.AREA, self.uncover)
        else:
            self.tray.draw(scene, needs_numbers=self.is_in_lesson or bool(advice))
            if self.hints.tile:
                self.tray.draw_hint(scene, self.hints.tile, advice.targets if advice else {})
        if not (self.is_in_lesson or self.shows_win):
            self._draw_panel(scene)
        status = self.status()
        if status == tr(_GOAL) and self.tutor.is_welcoming:
            self.tutor.welcome(scene, art.STATUS, tr(_WELCOME), art.IVORY)
        else:
            prose.line(scene, art.STATUS, status, art.IVORY)
        if (progress := self.timers.progress("confetti")) is not None:
            art.draw_confetti(scene, art.AREA.inset(-20), progress)
        self.draw_card(scene, _CARD)

    def draw_position(self, scene: Scene, box: Box, puzzle: Deal, state: Tiles) -> Places:
        return self.tray.draw_position(scene, box, puzzle, state)

    def places_of(self, move: int) -> list[Box]:
        return [self.tray.box(self.game.state, move)]

    def status(self) -> str:
        game = self.game
        if runner := self.tutor.runner:
            if runner.next_move is None:
                return tr("Enter goes on; Esc leaves the lesson.")
            return tr("Slide the tile in the green frame.")
        if news := self.note or self.hints.status():
            return news
        day = tr("Daily puzzle {date}").format(date=game.day) if game.day else ""
        standing = "" if self.shows_win else self.standing  # the win panel says it
        facts = " · ".join(filter(None, [self.challenge() or day, standing]))
        return facts or ("" if game.has_moved else tr(_GOAL))

    def best(self) -> Sequence[str]:
        if not (records := self.records(self.game.puzzle.size)):
            return []
        # Translators: the fewest moves and the best time. About 16 letters in all.
        return [tr("Best {moves}, {time}").format(moves=records[0], time=records[1])]

    def win_links(self) -> Sequence[Command]:
        """A newcomer climbs to the original's size."""
        rows, columns = self.game.puzzle.size
        if self.session.mode is not Mode.ORDINARY:
            return ()
        larger = Size(rows, columns + 1) if columns <= rows else Size(rows + 1, columns)
        label = tr("Try {size}").format(size=larger)
        return [Command(label, partial(self.choose_size, larger))] * (max(larger) <= sliding.SIDE)

    def records(self, size: Size) -> Sequence[str]:
        """The fewest moves and the best time; or nothing, before the first win."""
        fewest, quickest = (self.store[best.entry(size)] for best in (FEWEST_MOVES, BEST_SECONDS))
        if not (fewest or quickest):
            return ()
        return str(fewest or "-"), clock_text(quickest) if quickest else "-"

    def _draw_panel(self, scene: Scene) -> None:
        """With a picture, the rest closes up to make room."""
        game, panel = self.game, art.PANEL
        commands = self._new_game, self.undo, self.hints.hint, self.quit
        if picture := self.settings[PREVIEW] and self.tray.picture:
            size = game.puzzle.size
            art.draw_well(scene, _PREVIEW)
            scene.sprite(scene.grid(_PREVIEW.inset(6), *size).box, art.paint_picture, size, picture)
            readings = Box(panel.x, 228, panel.width, 106).split(1, 2, gap=6)
            buttons = Box(panel.x, 340, panel.width, 144).split(1, len(commands), gap=4)
        else:
            readings = panel._replace(height=198).split(1, 2, gap=10)
            buttons = Box(panel.x, 288, panel.width, 196).split(1, len(commands), gap=8)
        facts = (tr("MOVES"), str(game.moves)), (tr("TIME"), clock_text(game.clock.seconds))
        records = self.records(game.puzzle.size) or ("-", "-")
        for box, (name, value), best in zip(readings, facts, records, strict=True):
            # Translators: the record, in moves or as a time. About 14 letters in all.
            art.draw_reading(scene, box, name, value, tr("best {record}").format(record=best))
        for box, command in zip(buttons, commands, strict=True):
            self.button(box, command, prominent=command is self._new_game)

    # Play.

    def interrupt(self) -> bool:
        return self.hints.stop_solving()

    def on_press(self, point: Point) -> None:
        self._push(self._gestures.press(self.tray.grid(), self.game.state, point))

    def on_motion(self, point: Point) -> None:
        hovers = self.settings[HOVER] and self.has_focus and not self.is_in_lesson
        tile = self._gestures.move(self.tray.grid(), self.game.state, point, hovers)
        if not (self.is_covered or self.hints.is_solving):
            self._push(tile)

    def on_release(self, point: Point) -> None:
        self._gestures.release()

    def on_key(self, key: Key) -> bool:
        if super().on_key(key):
            return True
        if self.is_covered and (key.direction or key.name in ("Space", "Return")):
            self.uncover()
            return True
        if key.direction:
            sense = -1 if self.settings[REVERSE_ARROWS] else 1
            down, right = (sense * step for step in key.direction)
            self._push(sliding.tile_moving(self.game.state, down, right, self.game.puzzle.size))
        return bool(key.direction)

    def on_secret_key(self, name: str) -> bool:
        self._is_fooling = _SECRET_KEYS.get(name, self._is_fooling)
        return name in _SECRET_KEYS

    def on_open(self) -> None:
        self.timers.stop("confetti")
        self._gestures.release()
        self.hints.on_open()
        if self.session.mode is Mode.ORDINARY:
            self._sizes_shown.add(self.game.puzzle.size)

    def on_change(self) -> None:
        self.tray.slide_to(self.game.state, self.game.puzzle.size)
        self.hints.on_change()

    def on_focus_change(self) -> None:
        self._gestures.release()
        super().on_focus_change()

    def on_finish(self) -> None:
        if not self.is_calm:
            self.timers.animate("confetti", 2.5)

    def _pause(self) -> None:
        if not self.is_covered:  # as it is once a menu has taken the focus
            self.toggle_cover()

    def _push(self, tile: int | None) -> None:
        game = self.game
        if tile and not game.is_over and sliding.pushed_by(game.state, tile, game.puzzle.size):
            self.play(tile)
