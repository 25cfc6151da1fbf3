"""The Puzzle 15 window. Nothing that it shows may depend on Fool mode."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Self

from retrogames.core.playthrough import Snapshot
from retrogames.core.session import Attempt, Mode
from retrogames.core.size import Size, extremes
from retrogames.language import tr, tr_as, tr_count, tr_later
from retrogames.puzzle15 import about, art, lessons, rules
from retrogames.puzzle15.hints import Hints
from retrogames.puzzle15.rules import BEST_SECONDS, FEWEST_MOVES, SIDES, Deal, Tiles
from retrogames.puzzle15.tray import NUMBERS, Tray
from retrogames.storage import fields
from retrogames.ui import card
from retrogames.ui.app import App
from retrogames.ui.drawing.look import lighter
from retrogames.ui.input.commands import Command, Item, toggle
from retrogames.ui.puzzle_window import Places, PuzzleWindow
from retrogames.ui.view import Box, Grid, Illustration, Key, Keys, Page, Point, Scene, prose
from retrogames.words import clock_text

DEALT_SIZE = fields.Field("puzzle15", "size", rules.SIZE, lambda word: Size.parse(word, SIDES))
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
        self.tray = Tray(self)
        self.hints = Hints(self)
        self._new_game = Item.NEW.does(self.go_on)._replace(is_prominent=True)
        self.start(self._commands(), self._preferences())
        if fool:
            self._sizes_shown.clear()  # the saved game has not been on the screen
        if fool or size or self.session.mode is Mode.ORDINARY:
            self.choose_size(size or self.settings[DEALT_SIZE])

    def _commands(self) -> list[Command]:
        def is_under_way() -> bool:
            return self.is_free_to_play and self.game.has_moved and not self.game.is_over

        pause = Item.PAUSE.does(self.cover, enabled=is_under_way)
        sizes = (
            Command(str(size), partial(self.choose_size, size), [f"Ctrl+{size.rows}"])
            for size in (Size(3, 3), Size(4, 4), Size(5, 5))
        )
        aids = self.hints.hint, self.hints.guide, self.hints.solve
        choose = Item.CHOOSE.does(lambda: self.look_at(Chooser(self)))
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
        return Deal(tuple(rules.shuffle(self.rng, not self._is_fooling, size=size)), size)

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
        if rules.is_solvable(tiles, size):
            self.session.open_shared(Deal.given(tiles, size))
            return
        verdict = tr(_IMPOSSIBLE).format(first=size.cells - 2, second=size.cells - 1)
        twin = notation.gap_first_twin(tiles, size)
        if twin and twin != rules.goal(size):
            play = partial(self.session.open_shared, Deal(twin, size))
            question = f"{verdict}\n\n{tr(_OFFER)}"
            self.ask(tr("Paste"), question, {tr("Play it turned and renumbered"): play})
        else:
            self.tell(tr("Paste"), f"{verdict} {tr(_CURE)}")

    def hand_over(self, successor: Self) -> None:
        super().hand_over(successor)
        successor._is_fooling = self._is_fooling

    # The picture.

    def draw(self, scene: Scene) -> None:
        art.draw_title_bar(scene, self.SIZE[0])
        advice = self.hints.advice
        if self.is_covered:
            art.draw_lid(scene)
            scene.zone("Go on", art.AREA, self.uncover)
        else:
            self.tray.draw(scene, needs_numbers=self.is_in_lesson or bool(advice))
            if self.hints.tile:
                self.tray.draw_hint(scene, self.hints.tile, advice.targets if advice else {})
        if not (self.is_in_lesson or self.shows_win):
            self._draw_panel(scene)
        self._draw_status(scene)
        if (progress := self.timers.progress("confetti")) is not None:
            art.draw_confetti(scene, art.AREA.inset(-20), progress)
        self.draw_card(scene, _CARD)

    def draw_position(self, scene: Scene, box: Box, puzzle: Deal, state: Tiles) -> Places:
        grid = scene.grid(box.inset(20), *puzzle.size)
        places = art.places(grid, state)
        self.tray.draw_tiles(scene, grid, places)
        return lambda tile: [places[tile]]

    def places_of(self, move: int) -> list[Box]:
        return [self.tray.box(move)]

    def status(self) -> str:
        game = self.game
        if runner := self.tutor.runner:
            if runner.next_move is None:
                return tr("Return goes on. Escape leaves the lesson.")
            return tr("Slide the tile in the green frame.")
        if news := self.note or self.hints.status():
            return news
        day = tr("Daily puzzle {date}").format(date=game.day) if game.day else ""
        standing = "" if self.shows_win else self.standing  # the win panel says it
        facts = " · ".join(filter(None, [self.challenge() or day, standing]))
        return facts or ("" if game.has_moved else tr(_GOAL))

    def best(self) -> Sequence[str]:
        size, lines = self.game.puzzle.size, []
        if moves := self.store[FEWEST_MOVES.entry(size)]:
            lines.append(tr_count("Best: {n} move", "Best: {n} moves", moves))
        if seconds := self.store[BEST_SECONDS.entry(size)]:
            lines.append(tr("Best time {time}").format(time=clock_text(seconds)))
        return lines

    def win_links(self) -> Sequence[Command]:
        """A newcomer climbs to the original's size."""
        rows, columns = self.game.puzzle.size
        if self.session.mode is not Mode.ORDINARY:
            return ()
        larger = Size(rows, columns + 1) if columns <= rows else Size(rows + 1, columns)
        label = tr("Try {size}").format(size=larger)
        return [Command(label, partial(self.choose_size, larger))] * (max(larger) <= rules.SIDE)

    def records(self, size: Size) -> Sequence[str]:
        """The fewest moves and the best time; or nothing, before the first win."""
        fewest, quickest = (self.store[best.entry(size)] for best in (FEWEST_MOVES, BEST_SECONDS))
        if not (fewest or quickest):
            return ()
        return str(fewest or "-"), clock_text(quickest) if quickest else "-"

    def _draw_status(self, scene: Scene) -> None:
        """A fresh deal offers a newcomer the lesson, and then the guide until a game is won."""
        status = self.status()
        if status == tr(_GOAL) and self.tutor.is_welcoming:
            self.tutor.welcome(scene, art.STATUS, tr(_WELCOME), art.IVORY)
        elif status == tr(_GOAL) and not self.store.entries(FEWEST_MOVES):
            prose.line(scene, art.STATUS._replace(width=art.PANEL.x - 32), tr(_WELCOME), art.IVORY)
            offer = art.STATUS._replace(x=art.PANEL.x, width=art.PANEL.width)
            card.link(self, offer, self.hints.guide, art.GOLD)
        else:
            prose.line(scene, art.STATUS, status, art.IVORY)

    def _draw_panel(self, scene: Scene) -> None:
        """With a picture, the rest closes up to make room."""
        game, panel = self.game, art.PANEL
        commands = self._new_game, self.undo, self.hints.hint, self.quit
        if picture := self.settings[PREVIEW] and self.tray.picture:
            size = game.puzzle.size
            art.draw_well(scene, _PREVIEW)
            scene.sprite(scene.grid(_PREVIEW.inset(6), *size).box, art.paint_picture, size, picture)
            readings = Box(panel.x, 228, panel.width, 106).split(1, 2, gap=6)
            buttons, gap = Box(panel.x, 340, panel.width, 144), 4
        else:
            readings = panel._replace(height=198).split(1, 2, gap=10)
            buttons, gap = Box(panel.x, 288, panel.width, 196), 8
        facts = (tr("MOVES"), str(game.moves)), (tr("TIME"), clock_text(game.clock.seconds))
        records = self.records(game.puzzle.size) or ("-", "-")
        for box, (name, value), best in zip(readings, facts, records, strict=True):
            # Translators: the record, in moves or as a time. About 14 letters in all.
            art.draw_reading(scene, box, name, value, tr("best {record}").format(record=best))
        self.button_column(buttons, commands, gap)

    # Play.

    def interrupt(self) -> bool:
        return self.hints.stop_solving()

    def on_press(self, point: Point) -> None:
        self._push(self.tray.press(point))

    def on_motion(self, point: Point) -> None:
        hovers = self.settings[HOVER] and self.has_focus and not self.is_in_lesson
        tile = self.tray.move(point, hovers)
        if not (self.is_covered or self.hints.is_solving):
            self._push(tile)

    def on_release(self, point: Point) -> None:
        self.tray.release()

    def on_key(self, key: Key) -> bool:
        if super().on_key(key):
            return True
        if self.is_covered and (key.direction or key.name in ("Space", "Return")):
            self.uncover()
            return True
        if key.direction:
            sense = -1 if self.settings[REVERSE_ARROWS] else 1
            down, right = (sense * step for step in key.direction)
            self._push(rules.tile_moving(self.game.state, down, right, self.game.puzzle.size))
        return bool(key.direction)

    def on_secret_key(self, name: str) -> bool:
        self._is_fooling = _SECRET_KEYS.get(name, self._is_fooling)
        return name in _SECRET_KEYS

    def on_open(self) -> None:
        self.timers.stop("confetti")
        self.tray.release()
        self.hints.on_open()
        if self.session.mode is Mode.ORDINARY:
            self._sizes_shown.add(self.game.puzzle.size)

    def on_change(self) -> None:
        self.tray.slide_to(self.game.state, self.game.puzzle.size)
        self.hints.on_change()

    def on_focus_change(self) -> None:
        self.tray.release()
        super().on_focus_change()

    def on_finish(self) -> None:
        if not self.is_calm:
            self.timers.animate("confetti", 2.5)

    def _push(self, tile: int | None) -> None:
        game = self.game
        if tile and not game.is_over and rules.pushed_by(game.state, tile, game.puzzle.size):
            self.play(tile)


class Chooser(Page[Puzzle15Window]):
    """A size, stretched by pointer or keys, and what is printed on the tiles."""

    def __init__(self, window: Puzzle15Window) -> None:
        super().__init__(window)
        self._size = window.settings[DEALT_SIZE]

    def draw(self, scene: Scene) -> None:
        art.draw_title_bar(scene, self.window.SIZE[0])
        grid, size = self._grid(), self._size
        chosen, picture = Grid(grid.x, grid.y, grid.side, *size).box, self.window.tray.picture
        art.draw_frame(scene, grid.box)
        if picture:
            scene.sprite(chosen, art.paint_picture, size, picture)
        for row, column in product(range(grid.rows), range(grid.columns)):
            box, reach = grid.cell(row, column), Size.nearest((row + 1, column + 1), SIDES)
            scene.zone(str(reach), box, partial(self.window.choose_size, reach), is_stop=False)
            tile = row * size.columns + column + 1
            if row >= size.rows or column >= size.columns:
                scene.fill(box.inset(3), lighter(art.TRAY, 0.1))
            elif picture:
                scene.frame(box, art.TRAY, 1)
            elif tile < size.cells:
                art.draw_plain_tile(scene, box, tile, size)
        scene.frame(chosen.inset(-3), art.GOLD, 3)
        self._draw_panel(scene)
        advice = tr("Point or use the arrows: from {least} to {most}.")
        prose.line(scene, art.STATUS, advice.format(**extremes(SIDES)), art.IVORY)

    def on_motion(self, point: Point) -> None:
        if cell := self._grid().cell_at(point):
            self._size = Size.nearest((cell[0] + 1, cell[1] + 1), SIDES)
        else:  # on its way to the buttons, the pointer has chosen nothing
            self._size = self.window.settings[DEALT_SIZE]

    def keys(self) -> Keys:
        return {"Return Space": self._play}

    def on_arrow(self, down: int, right: int) -> None:
        self._size = Size.nearest((self._size.rows + down, self._size.columns + right), SIDES)

    def _play(self) -> None:
        self.window.choose_size(self._size)

    def _grid(self) -> Grid:
        return self.window.scene.grid(art.AREA, SIDES[-1], SIDES[-1])

    def _draw_panel(self, scene: Scene) -> None:
        window, size, area = self.window, self._size, art.PANEL
        best = tr("best {record}").format(record=", ".join(window.records(size)) or "-")
        art.draw_reading(scene, area._replace(height=94), tr("SIZE"), str(size), best)
        pictures = window.tray.picture_choices()
        boxes = Box(area.x, 180, area.width, 200).split(1, len(pictures), gap=4)
        for box, choice in zip(boxes, pictures, strict=True):
            window.button(box, choice, "✓ " * choice.is_checked + choice.label)
        play = Command(tr_as("a puzzle", "Play"), self._play, is_prominent=True)
        window.button_column(Box(area.x, 394, area.width, 90), [play, self.back], gap=6)
