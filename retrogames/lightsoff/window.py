"""The LightsOff window, laid out as the original's manual draws it."""

from collections.abc import Sequence
from functools import partial

from retrogames.core.results import Counting
from retrogames.core.rules import Aid
from retrogames.core.session import Mode
from retrogames.core.size import Size
from retrogames.language import tr, tr_as, tr_later
from retrogames.lightsoff import about, art, lessons, rules
from retrogames.lightsoff.levels import WARM_UPS
from retrogames.lightsoff.rules import DARK, ORIGINAL, SIDES, Difficulty, Field, Lit, Puzzle
from retrogames.lightsoff.solver import solution
from retrogames.storage import fields
from retrogames.ui.app import App
from retrogames.ui.input.commands import Command, Item, Menu
from retrogames.ui.pictures import PictureChoices
from retrogames.ui.puzzle_window import Places, PuzzleWindow
from retrogames.ui.view import Box, Grid, Illustration, Key, Point, Scene, prose

FIELD = fields.Field("lightsoff", "field", ORIGINAL, Field.parse)  # as last chosen for free play
STEPS = fields.number("lightsoff", "steps", 8, range(1, SIDES[-1] ** 2 + 1))
PICTURES = fields.text("lightsoff", "dark_picture"), fields.text("lightsoff", "lit_picture")
SLIDER = Box(534, 322, 220, 40)
_CYCLE = Box(534, 256, 220, 40)
_GADGETS = Box(400, 223, 354, 179)
_BUTTONS = Box(12, 414, 150, 44), Box(174, 414, 270, 44), *Box(456, 414, 312, 44).split(2, gap=12)
_TRACK, _KNOB_WIDTH = SLIDER.inset(4), 118
_TRAVEL = _TRACK.width - _KNOB_WIDTH
_SETTLE_SECONDS = 0.35  # after the cross: a press so soon was not meant for the next attempt


def open_window(app: App, size: Size | None = None) -> "LightsOffWindow":
    window = app.find(LightsOffWindow) or LightsOffWindow(app)
    if size:
        begun = window.session.load("free")
        if begun and begun.puzzle.field.size == size:
            window.session.turn_to(begun.puzzle)
        else:
            window.deal_free(Field(size), window.settings[STEPS])
    return window


class LightsOffWindow(PuzzleWindow[Puzzle, Lit, int]):
    KEY, TITLE, GAME = "lightsoff", about.GAME.title, about.GAME
    SIZE = 780, 470
    LOOK = art.LOOK
    HOW_TO_PLAY, LESSONS = lessons.HOW_TO_PLAY, lessons.LESSONS
    PASTES = tr_later("Copy a code, or rows of 0 and 1, first.")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor: int | None = None  # shown once the keyboard is used
        self.is_painting = self.shows_solution = False
        self._field = ORIGINAL
        self._pictures = PictureChoices(self, art.KEY_FACE, *PICTURES)
        self._show: art.LightShow | None = None
        self._grip: float | None = None  # how far along the slider's knob it is held
        self.start(self._commands(), [self._picture_choices()])

    def _commands(self) -> list[Command]:
        def is_level() -> bool:
            return self.game.puzzle.level is not None

        def step(label: str, by: int, *keys: str) -> Command:
            return Command(label, partial(self._step, by), keys, lambda: bool(self._neighbour(by)))

        def can_show() -> bool:
            return self.allows(Aid.SOLVE) and self.game.par is not None

        self._start = Item.RESTART.does(
            self.restart.run, "F2", enabled=lambda: bool(self.game.puzzle.lit)
        )
        self._help = Item.HINT.does(self._give_help, enabled=lambda: self.allows(Aid.HINT))
        self._solve = Item.SOLVE.does(
            self._toggle_solution, enabled=can_show, checked=lambda: self.shows_solution
        )
        self.about = self.about._replace(keys=["I"])
        self._cycle = Command(tr("Next difficulty"), self._cycle_difficulty, ["D"], is_level)
        self._back = Command(
            tr("Back to the levels"), self._go_back, ["Escape"], lambda: not is_level()
        )
        # Translators: another board like this one. About 12 letters.
        self._another = Command(tr("Another"), self._deal_another, ["N"], lambda: self.is_free)
        self._choose = Item.CHOOSE.does(lambda: self._show_chooser(self.is_free))
        return [
            *(self._start, self._help, self._solve, self._choose),
            *(self._cycle, self._back, self._another),
            step(tr("Next level"), 1, "PageUp", "+"),
            step(tr("Previous level"), -1, "PageDown", "-"),
            Command(tr("Levels"), partial(self._show_chooser, False), ["M"]),
            Command(tr("Warm-ups"), self._warm_up, ["W"]),
            Command(tr("Free play"), partial(self._show_chooser, True), ["F"]),
            Command(tr("Paint a board"), self._begin_painting, ["P"]),
        ]

    def _picture_choices(self) -> Menu:
        def drop() -> None:
            for field in PICTURES:
                self._pictures.use(field, "")

        def has_any() -> bool:
            return any(self.settings[field] for field in PICTURES)

        lit = partial(self._pictures.ask, PICTURES[True], tr("Picture for a lit light"))
        dark = partial(self._pictures.ask, PICTURES[False], tr("Picture for a dark light"))
        buttons = Command(tr("Lit…"), lit), Command(tr("Dark…"), dark)
        return Menu(tr("Pictures"), [*buttons, Command(tr("Standard"), drop, enabled=has_any)])

    def controls(self) -> Sequence[tuple[str, str]]:
        return [
            (tr("Click"), tr("Press a light")),
            (tr("Arrows, Space"), tr("Choose a light, press it")),
        ]

    def illustrations(self) -> Sequence[Illustration]:
        return art.ILLUSTRATIONS

    # Which puzzle is played.

    @property
    def is_free(self) -> bool:
        """A lesson's board and a daily puzzle are not the player's to change."""
        return self.game.puzzle.is_free and self.session.mode in (Mode.ORDINARY, Mode.SHARED)

    @property
    def highest(self) -> int:
        return max(rules.highest(self.store), self.game.puzzle.level or 1)

    def last_level(self) -> Puzzle:
        if tried := self.session.load("level"):
            return tried.puzzle
        return Puzzle.at_level(rules.highest(self.store), Difficulty.NORMAL)

    def deal(self) -> Puzzle:
        return self.last_level()

    def go_on(self) -> None:
        if self.is_free:
            self._deal_another()
        else:
            self.session.turn_to(self.session.rules.following(self.game.puzzle) or self.deal())

    def after_lesson(self) -> None:
        """The first leads to a warm-up, and the others to the levels that they are about."""
        if self.tutor.runner and self.tutor.runner.lesson is self.LESSONS[0]:
            self._warm_up()
        else:
            self.session.turn_to(self.last_level())

    def deal_free(self, field: Field, steps: int) -> None:
        self.session.begin(rules.dealt(self.rng, field, steps, unlike=self.game.puzzle.lit))

    def paint(self, field: Field, lit: Lit = DARK) -> None:
        self.session.begin(Puzzle(lit, field=field))
        self.is_painting = True

    def position_text(self) -> str:
        return rules.write_rows(self._field, self.game.state)

    def on_paste(self, text: str) -> None:
        self.session.open_shared(Puzzle.given(*rules.read_rows(text)))

    def _warm_up(self) -> None:
        self.session.turn_to(rules.next_warm_up(self.store))

    def _deal_another(self) -> None:
        self.deal_free(self._field, self.game.par or self.settings[STEPS])

    def _begin_painting(self) -> None:
        if self.is_free:
            self.paint(self._field, self.game.state)
        else:
            self.paint(self.settings[FIELD])

    def _show_chooser(self, is_free_play: bool) -> None:
        from retrogames.lightsoff.chooser import FreePlay, LevelMap

        self.look_at(FreePlay(self) if is_free_play else LevelMap(self))

    def _neighbour(self, step: int) -> Puzzle | None:
        puzzle = rules.neighbour(self.game.puzzle, step)
        return puzzle if puzzle and (puzzle.level or 0) <= self.highest else None

    def _step(self, step: int) -> None:
        if puzzle := self._neighbour(step):
            self.session.turn_to(puzzle)

    def _cycle_difficulty(self) -> None:
        puzzle = self.game.puzzle
        self.session.begin(puzzle._replace(difficulty=puzzle.difficulty.next))

    def _go_back(self) -> None:
        if self.session.mode is Mode.ORDINARY:
            self.session.turn_to(self.last_level())
        else:
            self.come_back()

    # Results.

    def best(self) -> Sequence[str]:
        return [best.caption] if (best := self._best_here()) else super().best()

    def _best_here(self) -> rules.Best | None:
        puzzle = self.game.puzzle
        return None if puzzle.is_free else self.store[rules.best_record(puzzle)]

    def title_of(self, stored: str) -> str:
        size, _, wrapped = stored.partition(" ")
        if wrapped:
            # Translators: a board of a size such as 5x5, whose edges wrap round.
            return tr("{size} wrapped").format(size=size)
        return {"levels": tr("Levels"), "warm-ups": tr("Warm-ups")}.get(stored, stored)

    def counting(self) -> Counting:
        by_par = tr("Steps over par"), tr("Steps/par")
        return Counting(tr("Steps"), tr("Fewest steps"), tr("Steps a second"), *by_par)

    # The picture.

    def draw(self, scene: Scene) -> None:
        self._draw_title(scene)
        self._draw_lights(scene)
        if self._show:  # as a button, it makes the pointer drop a double click's rest
            scene.zone("Skip", art.BOARD, lambda: None, is_stop=False)
        elif self.shows_win:
            scene.zone("Go on", self._grid().box, self.next_puzzle, is_stop=False)
        if not (self.is_in_lesson or self.shows_win):
            self._draw_counters(scene)
            self._draw_gadgets(scene)
        start, help_, info, quit_ = _BUTTONS
        self.button(start, self._start, tr_as("begin this board afresh", "Start"))
        # Translators: the button that presses a light for the player. About 22 letters.
        self.button(help_, self._help, tr("Help: make a step"))
        self.button(info, self.about, tr("Info"))
        self.button(quit_, self.quit)
        self.draw_card(scene, art.PANEL)

    def draw_position(self, scene: Scene, box: Box, puzzle: Puzzle, state: Lit) -> Places:
        pictures = [self._pictures[field] for field in PICTURES]
        grid = art.draw_position(scene, box, puzzle.field, state, pictures)
        return lambda button: [grid.cell(*puzzle.field.place(button))]

    def places_of(self, move: int) -> list[Box]:
        return [self.box(move)]

    def box(self, button: int) -> Box:
        return self._grid().cell(*self._field.place(button))

    def lights_shown(self) -> Lit:
        if not self._show:
            return self.game.state
        progress = self.timers.progress("display") or 0
        return self._show.still if self.is_calm else self._show.frame(progress)

    def knob(self) -> Box:
        """Of the slider, which runs from 1 to the highest level."""
        share = ((self.game.puzzle.level or 1) - 1) / max(1, self.highest - 1)
        return _TRACK._replace(width=_KNOB_WIDTH).moved(_TRAVEL * share, 0)

    def _grid(self) -> Grid:
        return art.grid_in(self.scene, art.BOARD, self._field)

    def _draw_title(self, scene: Scene) -> None:
        news = self._news()
        scene.zone("Close", art.draw_title_bar(scene, news), self.close)
        box, is_own = art.title_box(scene), self.session.mode is Mode.ORDINARY
        if not (news or (is_own and self.tutor.welcome(scene, box, tr(lessons.GOAL), art.BLACK))):
            prose.line(scene, box, self._caption(), art.BLACK)

    def _news(self) -> str:
        """Whatever matters more just now than the name of the game in play."""
        if self.note:
            return self.note
        if self._show:
            return self._show.caption
        if self.is_in_lesson:
            return f"{self.TITLE} · " + tr("lesson")
        if self.is_painting:
            return tr("Paint the lights, then press Start")
        if self.game.par is None:
            return tr("This board has no solution")
        return tr("Answer shown: press each ticked light") if self._ticks() else ""

    def _caption(self) -> str:
        game, puzzle = self.game, self.game.puzzle
        if game.day:
            parts = [tr("Daily puzzle {date}").format(date=game.day.isoformat())]
        elif puzzle.level:
            parts = ["LightsOff", tr("level {level}").format(level=puzzle.level)]
        elif puzzle.warm_up:
            words = tr("Warm-up {number} of {total}")
            parts = [words.format(number=puzzle.warm_up, total=len(WARM_UPS))]
        else:
            parts = [tr("Free play")] * (game.mode is Mode.ORDINARY)
        if puzzle.field != ORIGINAL:
            parts.append(str(puzzle.field.size))
        if puzzle.field.wrap:
            # Translators: a press at one edge of the board reaches the opposite edge.
            parts.append(tr("edges wrap"))
        if puzzle.limit is not None and not game.is_won:
            parts.append(tr("steps left: {steps}").format(steps=puzzle.limit - game.moves))
        return " · ".join(filter(None, [*parts, self.standing, self.challenge()]))

    def _draw_lights(self, scene: Scene) -> None:
        if self._field.size.rows != self._field.size.columns:
            art.sunken(scene, art.BOARD, art.DEEP_GREY)
        self.draw_position(scene, art.BOARD, self.game.puzzle, self.lights_shown())
        for is_lit in False, True:  # a board may begin with only one kind
            scene.prepare(self.box(1).inset(scene.snap(1)), art.paint_light, is_lit)
        if cell := self._grid().cell_at(self.pointer.point):
            key = self._grid().cell(*cell).inset(scene.snap(1))
            art.draw_rim(scene, key, art.WHITE if self.pointer.is_over(key) else art.GREY)
        for button in self._ticks():
            art.draw_tick(scene, self.box(button).inset(scene.snap(1)))
        if self.cursor:
            art.draw_cursor(scene, self.box(self.cursor))

    def _ticks(self) -> Lit:
        if self._show:
            return DARK if self.game.is_over else frozenset(self.game.made[-1:])  # Help's press
        return (self.shows_solution and solution(self.game.state, self._field)) or DARK

    def _draw_counters(self, scene: Scene) -> None:
        art.sunken(scene, art.PANEL)
        counters = (
            (80, tr("Steps to solve :"), self.game.par),
            (146, tr("Number of steps :"), self.game.moves),
        )
        for y, label, value in counters:
            field = Box(666, y, 88, 40)
            self._draw_label(scene, label, field)
            art.sunken(scene, field, art.BLACK)
            none = tr_as("no solution, in six letters at most", "none")
            text, dot = (none, 2) if value is None else (str(value), 3)
            at = field.right - 12, field.centre[1]
            scene.text(at, text, art.GOLD, "right", dot, field.width - 18)
        art.sunken(scene, _GADGETS._replace(y=219, height=4))

    def _draw_label(self, scene: Scene, label: str, gadget: Box) -> None:
        room = gadget._replace(x=_GADGETS.x, width=gadget.x - _GADGETS.x - 4)
        prose.line(scene, room, label, art.BLACK)

    def _draw_gadgets(self, scene: Scene) -> None:
        puzzle = self.game.puzzle
        if puzzle.level:
            self._draw_label(scene, tr("Difficulty :"), _CYCLE)
            self.button(_CYCLE, self._cycle, puzzle.difficulty.title)
            scene.text((_CYCLE.x + 19, _CYCLE.centre[1]), "↻", art.BLACK)
            art.sunken(scene, Box(_CYCLE.x + 36, _CYCLE.y + 6, 4, _CYCLE.height - 12))
            self._draw_label(scene, tr("Level :"), SLIDER)
            art.sunken(scene, SLIDER, art.DEEP_GREY)
            art.raised(scene, self.knob(), art.GREY if self._grip is None else art.BLUE)
            # Translators: a level's number, on a slider's knob. About five letters before it.
            label = tr("Game {number}").format(number=puzzle.level)
            scene.text(self.knob().centre, label, art.BLACK, room=_KNOB_WIDTH - 6)
            return
        back = self._back if self.session.mode is Mode.ORDINARY else self.back_to_my_game
        rows = [[self._another, self._choose]] * self.is_free + [[self._solve], [back]]
        area = _GADGETS.centred(_GADGETS.width, len(rows) * 52 - 12)
        for line, commands in zip(area.split(1, len(rows), gap=12), rows, strict=True):
            self.button_row(line, commands, gap=12)

    # Play.

    def interrupt(self) -> bool:
        """The win panel's buttons work at once. Anything else only skips the display."""
        is_on_panel = self.shows_win and art.PANEL.holds(self.pointer.point)
        return self._skip_show() and not is_on_panel

    def perform(self, command: Command) -> None:
        self.timers.finish("display")  # a choice from a menu is no stray click
        super().perform(command)

    def on_press(self, point: Point) -> None:
        if cell := self._grid().cell_at(point):
            self.cursor = None
            self._press(self._field.button_at(*cell))
        elif self.game.puzzle.level and SLIDER.holds(point):
            along = point[0] - self.knob().x
            if 0 <= along < _KNOB_WIDTH:
                self._grip = along
            else:
                self._step(-1 if along < 0 else 1)

    def on_motion(self, point: Point) -> None:
        if self._grip is not None:
            share = max(0, min(1, (point[0] - self._grip - _TRACK.x) / _TRAVEL))
            level = 1 + round(share * (self.highest - 1))
            if level != self.game.puzzle.level:
                self.session.turn_to(Puzzle.at_level(level, self.game.puzzle.difficulty))

    def on_release(self, point: Point) -> None:
        self._grip = None

    def on_wheel(self, point: Point, down: int) -> None:
        if self.game.puzzle.level and SLIDER.holds(point) and not self._skip_show():
            self._step(-down)

    def on_key(self, key: Key) -> bool:
        if super().on_key(key):
            return True
        if not (key.direction or key.name in ("Space", "Return")):
            return False
        field, (rows, columns) = self._field, self._field.size
        if self.cursor is None:  # the first key only brings it into view
            self.cursor = field.button_at(rows // 2, columns // 2)
        elif key.direction:
            (row, column), (down, right) = field.place(self.cursor), key.direction
            self.cursor = field.button_at((row + down) % rows, (column + right) % columns)
        else:
            self._press(self.cursor)
        return True

    def on_open(self) -> None:
        self._show = None
        self.timers.stop("display")
        self.timers.stop("settle")
        self.is_painting = self.shows_solution = False
        if self._field != self.game.puzzle.field:
            self._field, self.cursor = self.game.puzzle.field, None
        if self.game.is_lost:  # it was left in the middle of its ending
            self.timers.start("again", 0, self._end_show)

    def on_finish(self) -> None:
        self._start_show(art.ending(self.game))

    def _start_show(self, show: art.LightShow) -> None:
        self._show = show
        self.timers.animate("display", show.seconds, self._end_show)

    def _end_show(self) -> None:
        self._show = None
        if self.game.is_lost:
            self.session.begin(self.game.puzzle)
            self.timers.start("settle", _SETTLE_SECONDS, lambda: None)

    def _skip_show(self) -> bool:
        """True if a show takes the input. The cross stays for half its time, to be seen."""
        progress = self.timers.progress("display")
        is_unseen = self.game.is_lost and progress is not None and progress < 0.5
        return is_unseen or self.timers.finish("display")

    def _press(self, button: int) -> None:
        if self.is_painting:
            was_shown = self.shows_solution
            self.paint(self._field, self.game.state ^ {button})
            self.shows_solution = was_shown
        elif self.is_in_lesson or not (self.game.is_over or self.timers.is_running("settle")):
            self.play(button)

    def _give_help(self) -> None:
        before, button = self.game.state, rules.help_press(self.game.state, self._field)
        self.is_painting = False
        self.play(button, Aid.HINT)
        if not self.game.is_over:
            self._start_show(art.helping(before, button))

    def _toggle_solution(self) -> None:
        def show() -> None:
            self.shows_solution, self.note = True, ""
            if not self.is_painting:
                self.session.look(Aid.SOLVE)

        if self.shows_solution:
            self.shows_solution = False
        else:
            has_star = (best := self._best_here()) and best.is_perfect
            self.before_answer(show, costs_star=not (self.game.puzzle.is_free or has_star))
