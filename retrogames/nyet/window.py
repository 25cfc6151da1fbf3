"""The Nyet window: the game in play, its commands, and the start panel."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from retrogames.language import tr, tr_as
from retrogames.nyet import about, art, controls, saved
from retrogames.nyet.computer import Speed
from retrogames.nyet.controls import Action, Play
from retrogames.nyet.panels import BUTTONS, INSIDE, POCKET, Panels, WellPicture
from retrogames.nyet.rules import RULE_SETS
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import MODES, Aid, Ending, Game, Move, Pairing
from retrogames.nyet.rules.modern import Modern
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.session import Session
from retrogames.storage import fields
from retrogames.ui.app import App
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.look import Look
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import (
    Command,
    Item,
    Preference,
    choices,
    preference,
    toggle,
)
from retrogames.ui.input.keys import Key
from retrogames.ui.sound import Speaker, Tune
from retrogames.ui.view import Illustration, View
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.nyet.views import History

_QUIET_SECONDS = 0.9  # so that the last keys and clicks of a game do not act on what follows it
_SUSPEND_SECONDS = 2
_FLASH_SECONDS = 0.2
_PAST_THE_WALL = 28  # a click this near still counts as inside the well
_RESUME = Box(INSIDE.x + 26, 256, INSIDE.width - 52, 44)
_AFTERWARDS = Box(INSIDE.x + 26, 316, INSIDE.width - 52, 80)


def open_window(app: App, demo: bool = False) -> "NyetWindow":
    window = app.find(NyetWindow) or NyetWindow(app)
    if demo:
        window.show_demo()
    return window


class NyetWindow(Window):
    KEY, TITLE, GAME = "nyet", about.GAME.title, about.GAME
    SIZE = 760, 528
    HEARS_EVERY_REPEAT = HEARS_SHIFT = True
    HOW_TO_PLAY = about.HOW_TO_PLAY

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.speaker = Speaker(self.quiet_timers)
        self.session = Session(self.settings, self.store)
        self._new_score: str | None = None  # its key in the table, until it has its name
        self._wall_clock = time.time()
        self._flashing: Sequence[int] = ()
        commands = self._declare_commands()
        self._choice = StartPanel(self)
        if self.play.game.is_over:
            self.view = self._choice
            self._choice.welcome()
        self.show(commands, self._preferences())

    @property
    def LOOK(self) -> Look:  # type: ignore[override]  # noqa: N802
        return art.MONOCHROME_LOOK if self.settings[saved.MONOCHROME] else art.LOOK

    @property
    def play(self) -> Play:
        return self.session.play

    @property
    def rules(self) -> type[Game]:
        """Those whose keys and options are on show."""
        return type(self.play.game) if self.is_game_on_show else self.settings[saved.CHOSEN].rules

    @property
    def is_game_on_show(self) -> bool:
        return self.view is self

    @property
    def is_choosing(self) -> bool:
        return isinstance(self.view, StartPanel)

    @property
    def _history(self) -> "History":
        from retrogames.nyet.views import History

        return History(self, self._show, self._start)

    def controls(self) -> Sequence[tuple[str, str]]:
        from retrogames.nyet import views

        return views.controls(saved.bindings(self.settings, self.rules))

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.nyet import views

        return views.illustrations(self.settings[saved.MONOCHROME])

    def draw(self, scene: Scene) -> None:
        game = self.play.game
        panels = Panels(scene, self.settings, game)
        self.draw_panels(panels, game)
        panels.well.walls()
        if self.play.is_paused:
            at = INSIDE.centre[0], 210
            scene.text(at, tr("PAUSED"), panels.palette.value, dot=4, room=INSIDE.width)
            self.button(_RESUME, self.resume_command, prominent=True)
            if self.settings[saved.MOUSE]:
                panels.mouse_help(INSIDE, 380)
            return
        panels.well.game(game)
        if (progress := self.timers.progress("flash")) is not None:
            panels.well.flash(self._flashing, progress)
        if self.is_calm and game.last_landing:
            panels.well.point_at(game.last_landing.full_rows)
        if game.is_over and self.session.finished and not self.timers.is_running("quiet"):
            scene.fill(_AFTERWARDS.inset(-6), art.BLACK)
            review, replay = _AFTERWARDS.split(1, 2, gap=8)
            self.button(review, self.review)
            self.button(replay, self.replay)

    def draw_panels(self, panels: Panels, game: Game) -> None:
        play = self.play
        panels.figures(saved.best(self.store, game.pairing))
        if play.is_running and play.steering.column is not None:
            panels.mouse_help()
        else:
            panels.key_help(saved.bindings(self.settings, type(game)))
        panels.pieces(is_hidden=not play.is_running)
        if isinstance(game, Modern):
            hold = partial(self.perform, self.hold)
            self.scene.zone("Held piece", POCKET, hold, is_stop=False)
        boxes = *BUTTONS[:2], *BUTTONS[2].split(2, gap=8), BUTTONS[3]
        own = self.hold if isinstance(game, Modern) else self.peek
        shown = self.new_game, self.pause_command, own, self.sound, self.scores
        for box, command in zip(boxes, shown, strict=True):
            self.button(box, command)

    def on_key(self, key: Key) -> bool:
        bindings = saved.bindings(self.settings, self.rules)
        action = controls.action_for(key.name, bindings)
        if action is None and controls.is_bindable(key.name):
            action = controls.action_for(key.label, bindings)
        if action and self.timers.is_running("quiet"):
            self.timers.start("quiet", _QUIET_SECONDS, self._ask_name)
        if key.is_repeat:
            self.session.repeater.still_held(key.code)
        elif key.name == "Escape":
            self.perform(self.pause_command)
        elif action is None:
            return False
        elif action.move:
            self.play.press(key.code, action.move, time.monotonic())
        else:
            self.perform(self.by_action[action])
        self._settle()
        return True

    def on_key_up(self, code: int) -> None:
        for each in controls.codes_released(code, self.screen.system):
            self.session.repeater.release(each)

    def on_motion(self, point: Point) -> None:
        # Some window managers report the pointer as gone before each click.
        if self.settings[saved.MOUSE] and self.scene.visible.holds(point):
            position = WellPicture(self.scene, self.rules).grid.locate(point)
            self.play.point(position, time.monotonic())
            self._settle()

    def on_press(self, point: Point) -> None:
        if self._is_mouse_play(point):
            self.act(Move.DROP)

    def on_right_click(self, point: Point) -> None:
        if self._is_mouse_play(point):
            self.act(self.rules.TURNS[0])

    def on_wheel(self, point: Point, down: int) -> None:
        if self._is_mouse_play(point):
            self.act(self.rules.TURNS[-1 if down > 0 else 0])

    def on_focus_change(self) -> None:
        if not self.has_focus:
            self.pause()

    def on_close(self) -> None:
        self.speaker.close()
        self.session.close()

    def _new_game(self) -> None:
        """The first call offers the choices, and the second starts."""
        if self.is_choosing:
            self._start()
        else:
            self._offer_choice()

    def _offer_choice(self) -> None:
        if not self._ask_name():
            self._show(self._choice)

    def _restart(self) -> None:
        if not self._ask_name():
            self._start()

    def take_back(self) -> None:
        if not self._ask_name():
            self.pause()
            self.session.take_back()
            self._show(self)

    def pause(self) -> None:
        self.session.pause()
        self.timers.stop("tick")

    def resume(self) -> None:
        if not self.play.is_running:
            self._show(self)
            self.play.resume(time.monotonic())
            self._settle()

    def act(self, move: Move) -> None:
        self.play.act(move, time.monotonic())
        self._settle()

    def hint(self) -> None:
        self.resume()
        self.act(Move.HINT)

    def toggle_peek(self) -> None:
        self.session.toggle_peek()
        self._settle()

    def toggle_sound(self) -> None:
        self.settings[saved.SOUND] = not self.settings[saved.SOUND]
        self._beep(art.SOUND_ON)

    def show_scores(self, newest: str | None = None) -> None:
        from retrogames.nyet.views import Scoreboard

        if not self._ask_name():
            home = self._home()
            pairing = self.play.game.pairing if home is self else self.settings[saved.CHOSEN]
            self._show(Scoreboard(self, self.new_game, home, pairing, newest))

    def show_demo(self) -> None:
        from retrogames.nyet.views import Demo

        if not self._ask_name():
            self._show(Demo(self, self._home()))

    def show_review(self) -> None:
        from retrogames.nyet.views import Review

        if self.session.finished and not self._ask_name():
            self._show(Review(self, self.session.finished, self._home()))

    def show_replay(self) -> None:
        if self.session.finished and not self._ask_name():
            self._history.show_replay(self.session.finished, self._home())

    def show_statistics(self) -> None:
        if not self._ask_name():
            self._history.show_statistics(self._home())

    def edit_keys(self) -> None:
        from retrogames.nyet.dialogs import KeysDialog

        def then() -> None:
            self.session.load_repeat()
            self.load_keys()

        KeysDialog(self, self.rules, then)

    def _declare_commands(self) -> list[Command]:
        settings, session = self.settings, self.session
        self._keys: dict[Action, list[str]] = {Action.PEEK: [], Action.PAUSE: [], Action.SOUND: []}

        def is_running() -> bool:
            return session.play.is_running

        def is_unfinished() -> bool:
            return not session.play.game.is_over

        def is_on_show() -> bool:
            return self.is_game_on_show and is_unfinished()

        def can_peek(is_in_play: Callable[[], bool]) -> bool:
            return self.rules is Classic and (is_in_play() or self.is_choosing)

        self.new_game = Item.NEW.does(self._new_game)
        self.rule_sets = choices(
            {rules: tr(rules.TITLE) for rules in RULE_SETS},
            lambda: settings[saved.CHOSEN].rules,
            lambda rules: self._choose(settings[saved.CHOSEN]._replace(rules=rules)),
        )
        self.modes = choices(
            {mode: tr(mode.title) for mode in MODES},
            lambda: settings[saved.CHOSEN].mode,
            lambda mode: self._choose(settings[saved.CHOSEN]._replace(mode=mode)),
        )
        self.levels = [self._level(level) for level in RULE_SETS[-1].LEVELS]
        self.resume_command = Command(tr("Resume"), self.resume, enabled=is_unfinished)
        self.pause_command = Command(
            tr("Pause"),
            lambda: self.pause() if is_running() else self.resume(),
            self._keys[Action.PAUSE],
            enabled=is_unfinished,
            checked=lambda: session.play.is_paused,
        )
        self.peek = Command(
            tr("Peek"),
            self.toggle_peek,
            self._keys[Action.PEEK],
            enabled=partial(can_peek, is_running),
            checked=lambda: settings[saved.PEEK],
        )
        self.hold = Command(
            tr("Hold"),
            partial(self.act, Move.HOLD),
            enabled=lambda: is_running() and session.play.game.can_hold,
        )
        self.sound = Command(
            tr("Sound"),
            self.toggle_sound,
            self._keys[Action.SOUND],
            checked=lambda: settings[saved.SOUND],
        )
        self.scores = Item.RECORDS.does(self.show_scores, "F3")
        speeds = {
            Speed.SLOW: tr_as("speed, in 8 letters", "Slow"),
            Speed.NORMAL: tr_as("speed, in 8 letters", "Normal"),
            Speed.FAST: tr_as("speed, in 8 letters", "Fast"),
            Speed.TOP: tr_as("speed, in 8 letters", "Top"),
        }
        self.speeds = preference(settings, saved.DEMO_SPEED, speeds)
        # Translators: go over the worst moves of the last game.
        self.review = Command(
            tr("Review"), self.show_review, ["F6"], lambda: session.finished is not None
        )
        self.replay = Command(tr("Replay"), self.show_replay, enabled=self.review.enabled)
        self.by_action = {
            Action.PEEK: self.peek,
            Action.PAUSE: self.pause_command,
            Action.SOUND: self.sound,
        }

        self.load_keys()
        return [
            self.new_game,
            Item.RESTART.does(self._restart),
            # Opening a menu pauses. So its Pause is no toggle, and its Peek and Hint work paused.
            Item.PAUSE.does(self.pause, enabled=is_on_show)._replace(keys=self.pause_command.keys),
            Item.CHOOSE.does(self._offer_choice)._replace(keys=()),
            Item.TAKE_BACK.does(self.take_back, enabled=lambda: bool(session.given_up)),
            Item.PASTE.does(self.paste_code),
            Item.HINT.does(self.hint, "F5", enabled=is_on_show),
            self.peek._replace(enabled=partial(can_peek, is_on_show), place=Item.GUIDE),
            Item.DEMO.does(self.show_demo)._replace(keys=["F7"]),
            Item.STATISTICS.does(self.show_statistics),
            Item.REPLAY.does(self.show_replay, enabled=self.review.enabled)._replace(keys=()),
            self.review,
            self.scores,
        ]

    def _preferences(self) -> list[Preference]:
        return [
            self.sound,
            toggle(tr("Monochrome"), self.settings, saved.MONOCHROME),
            toggle(tr("Play with the mouse"), self.settings, saved.MOUSE),
            self._aid(tr("Landing shadow"), Aid.SHADOW),
            # Translators: each of the seven pieces comes once in every seven.
            self._aid(tr("Fair deal"), Aid.FAIR),
            Command(tr("Keys…"), self.edit_keys),
        ]

    def load_keys(self) -> None:
        """After a change of the bindings, or of the rules whose bindings count."""
        bindings = saved.bindings(self.settings, self.rules)
        for action, keys in self._keys.items():
            keys[:] = bindings.get(action, ())  # in place: the commands share these lists

    def _choose(self, pairing: Pairing) -> None:
        self.settings[saved.CHOSEN] = pairing
        if self.is_game_on_show:  # a game keeps its rules, so offer a new one
            self._new_game()
        self.load_keys()

    def _level(self, level: int) -> Command:
        settings = self.settings

        def choose() -> None:
            settings[saved.START_LEVELS[settings[saved.CHOSEN].rules]] = level

        return Command(
            str(level),
            choose,
            enabled=lambda: level in settings[saved.CHOSEN].rules.LEVELS,
            checked=lambda: settings[saved.START_LEVELS[settings[saved.CHOSEN].rules]] == level,
            is_choice=True,
        )

    def _aid(self, label: str, aid: Aid) -> Command:
        switch = toggle(label, self.settings, saved.AIDS[aid])
        return switch._replace(enabled=lambda: aid in self.rules.CHOSEN_AIDS)

    def _start(self, again: Tape | None = None) -> None:
        self.session.start(again)
        self.resume()

    def _show(self, view: View) -> None:
        self.pause()
        self.view = view
        self.load_keys()
        self.redraw()

    def _home(self) -> View:
        """Where Back leads from a screen that is about to open."""
        return self if self.session.has_begun and not self.is_choosing else self._choice

    def _is_mouse_play(self, point: Point) -> bool:
        area = WellPicture(self.scene, self.rules).area.inset(-_PAST_THE_WALL)
        return self.settings[saved.MOUSE] and area.holds(point)

    def _tick(self) -> None:
        # A monotonic clock may stand still while the machine sleeps; the wall clock does not.
        if time.time() - self._wall_clock > _SUSPEND_SECONDS:
            self.pause()
        self.play.tick(time.monotonic())
        self._settle()

    def _settle(self) -> None:
        """Stores and acts out whatever has just happened, and sets the next tick."""
        landing, deadline = self.session.settle(), self.play.deadline()
        self._wall_clock = time.time()
        self.timers.stop("tick")
        if deadline is not None:
            self.timers.start("tick", deadline - time.monotonic(), self._tick)
        if self.session.has_just_ended:
            self._beep(art.ending_tune(self.play.game.ending or Ending.NO_ROOM))
            self._new_score = self.session.finish()
            self._history.keep(self.play.game)
            self.timers.start("quiet", _QUIET_SECONDS, self._ask_name)
        elif landing:
            self._beep(art.landing_tune(landing))
            if landing.full_rows and not self.is_calm:
                self._flashing = landing.full_rows
                self.timers.animate("flash", _FLASH_SECONDS)

    def _ask_name(self) -> bool:
        """False if no score is waiting for one."""
        self.timers.stop("quiet")
        key, self._new_score = self._new_score, None
        if key:
            from retrogames.nyet.dialogs import NameDialog

            NameDialog(self, key, self.play.game, then=partial(self._take_name, key))
        return key is not None

    def _take_name(self, key: str) -> None:
        self._history.rename(self.play.game)
        self.show_scores(key)

    def _beep(self, tune: Tune) -> None:
        if self.settings[saved.SOUND]:
            self.after_redraw("beep", lambda: self.speaker.play(tune))


_COLUMNS = 5
_RULES = Box(INSIDE.x, 38, INSIDE.width, 28)
_MODES = Box(INSIDE.x, 96, INSIDE.width, 116)
_LEVELS = Box(INSIDE.x, 242, INSIDE.width, 86)
_START = Box(INSIDE.x, 338, INSIDE.width, 38)
_BACK = Box(INSIDE.x, 381, INSIDE.width, 28)
_GOAL = Box(INSIDE.x, 378, INSIDE.width, 48)
_WELCOMED = fields.flag(saved.SECTION, "welcomed", False)


class StartPanel(View):
    def __init__(self, window: NyetWindow) -> None:
        self._window, self._session = window, window.session
        self._is_first_opening = False

    def welcome(self) -> None:
        """The very first time, it states the goal until a game begins."""
        self._is_first_opening = not self._window.settings[_WELCOMED]
        self._window.settings[_WELCOMED] = True

    def draw(self, scene: Scene) -> None:
        window, settings = self._window, self._window.settings
        rules, mode = settings[saved.CHOSEN]
        game = rules(0, settings[saved.START_LEVELS[rules]], mode, saved.aids(settings))
        panels = Panels(scene, settings, game, is_blank=True)
        window.draw_panels(panels, game)
        WellPicture(scene, Classic, settings[saved.MONOCHROME]).walls()
        levels = window.levels[: len(rules.LEVELS)]
        for heading, key, area, columns, options in (
            (tr("RULES"), "R", _RULES, 2, window.rule_sets),
            (tr("MODE"), "G", _MODES, 1, window.modes),
            (tr("STARTING LEVEL"), "", _LEVELS, _COLUMNS, levels),
        ):
            room = area.width - (20 if key else 0)
            scene.text((area.x, area.y - 13), heading, panels.palette.heading, "left", room=room)
            scene.text((area.right, area.y - 13), key, art.GREY, "right")
            boxes = area.split(columns, len(options) // columns, gap=4)
            for box, choice in zip(boxes, options, strict=True):
                window.button(box, choice)
        window.button(_START, window.new_game, tr_as("begin a game", "Start"), prominent=True)
        if self._has_another_game():
            window.button(_BACK, Command(tr("Resume"), self._resume_chosen))
        elif self._session.play.is_paused:
            window.button(_BACK, window.resume_command, tr("Back to my game"))
        elif self._is_first_opening and not self._session.has_begun:
            # Translators: the goal of Nyet, for a newcomer. Two lines of 18 letters.
            prose.paragraph(
                scene,
                _GOAL,
                tr("Fill rows with the falling pieces."),
                panels.palette.value,
                "centre",
            )
        if settings[saved.MOUSE]:
            panels.mouse_help(INSIDE, 436, 18)

    def on_key(self, key: Key) -> bool:
        window, digit = self._window, controls.plain(key.name)
        levels = [level for level in window.levels if level.enabled()]
        if key.name in ("Return", "Space"):
            window.perform(window.new_game)
        elif digit.isdecimal():
            levels[(int(digit) or 10) - 1].run()
        elif key.direction:
            down, right = key.direction
            _step(levels, down * _COLUMNS + right)
        elif key.name in ("R", "G"):
            _step(window.rule_sets if key.name == "R" else window.modes, 1)
        elif key.name == "Escape" and self._session.play.is_paused:
            window.view = window
            window.load_keys()
        else:
            return False
        return True

    def _has_another_game(self) -> bool:
        """The chosen pairing has an unfinished game, and it is not the one in play."""
        play, chosen = self._session.play, self._window.settings[saved.CHOSEN]
        is_in_play = play.is_paused and play.game.pairing == chosen
        return not is_in_play and saved.has_game(self._window.store, chosen)

    def _resume_chosen(self) -> None:
        if self._session.take_up_saved(self._window.settings[saved.CHOSEN]):
            self._window.resume()
        else:
            self._window.tell(
                tr("Resume"), tr("The saved game is damaged, and cannot be played on.")
            )


def _step(choices: Sequence[Command], steps: int) -> None:
    place = next(at for at, choice in enumerate(choices) if choice.checked and choice.checked())
    choices[(place + steps) % len(choices)].run()
