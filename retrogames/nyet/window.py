"""The Nyet window: the game or match in play, from its start to its result."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from retrogames.core.results import Counting, Result
from retrogames.language import tr, tr_as, tr_count
from retrogames.nyet import about, art, controls, panels, rules, saved, views
from retrogames.nyet.controls import KEYS, MOUSE_BUTTON, Action, Bindings, KeySet, Play, title
from retrogames.nyet.panels import BUTTONS, CARD, HELD, INSIDE, MATCH_WELLS, MIDDLE, Panels
from retrogames.nyet.rules import MATCH, Classic, Contest, Ending, Game, Match, Move, Pairing
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import SEEDS, cells_of
from retrogames.storage.fields import Field
from retrogames.ui import card
from retrogames.ui.app import App
from retrogames.ui.drawing.look import Look
from retrogames.ui.game_window import Back, GameWindow
from retrogames.ui.input.commands import Command, Item, Menu, Preference, Slider, TextLine, toggle
from retrogames.ui.input.keys import shown
from retrogames.ui.sound import Speaker, Tune
from retrogames.ui.view import Box, Illustration, Key, Point, Scene, View

_QUIET_SECONDS = 0.9  # so that the last keys and clicks of a game do not act on what follows it
_SUSPEND_SECONDS = 2
_FLASH_SECONDS = 0.2
_LONG_CLICK_SECONDS = 0.2
_PAST_THE_WALL = 28  # a click this near still counts as inside the well
_RESUME = Box(INSIDE.x + 26, 256, INSIDE.width - 52, 44)
_AFTERWARDS = _RESUME._replace(y=316)


def open_window(app: App, demo: bool = False, versus: bool = False) -> "NyetWindow":
    window = app.find(NyetWindow) or NyetWindow(app)
    if demo:
        window.look_at(views.Demo(window))
    if versus:
        window.settings[saved.CHOSEN] = MATCH
        if window.settings[saved.OPPONENT] not in rules.COMPUTERS:
            window.settings[saved.OPPONENT] = rules.COMPUTERS[0]
        window.look_at(window.start_panel)
    return window


class NyetWindow(GameWindow):
    KEY, TITLE, GAME = "nyet", about.GAME.title, about.GAME
    SIZE = 760, 528
    HEARS_SHIFT = True
    HOW_TO_PLAY = about.HOW_TO_PLAY

    _given_up: Contest | None = None  # the game that the present one replaced
    _finished: Result | None = None  # the last in this window, even if it could not be stored
    _to_name: Game | None = None  # one whose score waits for the player's name
    _count = 0  # of the countdown, as last sounded

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.speaker = Speaker(self.quiet_timers)
        self.start_panel = views.StartPanel(self)
        self._wall_clock = time.time()
        self._keys: Bindings = {"peek": [], "pause": [], "sound": []}
        game = saved.load(self.store)
        if game is None:  # a stand-in, with which nothing can be done
            game, self.view = Classic(0), self.start_panel
            game.ending = Ending.NO_ROOM
        self._take_up(game)
        self.load_keys()
        self.show(self._commands(), self._preferences())

    @property
    def LOOK(self) -> Look:  # type: ignore[override]  # noqa: N802
        return art.MONOCHROME_LOOK if self.settings[saved.MONOCHROME] else art.LOOK

    @property
    def pairing(self) -> Pairing:
        """The one on show."""
        return self.game.pairing if self.view is self else self.settings[saved.CHOSEN]

    @property
    def bindings(self) -> Bindings:
        return KEYS[self.pairing.rules].bindings(self.settings)

    # Commands

    def _commands(self) -> list[Command]:
        def is_on_show() -> bool:
            return self.view is self and not self.game.is_over

        def can_hint() -> bool:
            return is_on_show() and self.pairing != MATCH

        def can_peek(is_in_play: bool) -> bool:
            return self.pairing.rules is Classic and (is_in_play or self.view is self.start_panel)

        def switch(action: Action, field: Field[bool]) -> Command:
            command = toggle(title(action), self.settings, field)
            return command._replace(run=partial(self._switch, field), keys=self._keys[action])

        peek, panel = switch("peek", saved.PEEK), self.start_panel
        choose = partial(self.look_at, panel)
        self.buttons = {
            "new": Item.NEW.does(lambda: self.restart() if self.view is panel else choose()),
            "restart": Item.RESTART.does(self.restart),
            "records": Item.RECORDS.does(self._show_records, "F3"),
            "peek": peek._replace(enabled=lambda: can_peek(self.play.is_running)),
            "sound": switch("sound", saved.SOUND),
            "pause": Command(
                title("pause"),
                lambda: self.pause() if self.play.is_running else self.resume(),
                enabled=lambda: not self.game.is_over,
                checked=lambda: self.play.is_paused,
            ),
            "hold": Command(
                title("hold"),
                partial(self._press, Move.HOLD),
                enabled=lambda: self.play.is_running and self.game.games[0].can_hold,
            ),
        }
        # Opening a menu pauses. So its Pause is no toggle, and its Peek and Hint work paused.
        # F3, F6 and F7 have meanings of their own in Nyet.
        return [
            self.buttons["new"],
            self.buttons["restart"],
            Item.PAUSE.does(self.pause, enabled=is_on_show)._replace(keys=self._keys["pause"]),
            Item.CHOOSE.does(choose)._replace(keys=()),
            Item.TAKE_BACK.does(self._take_back, enabled=lambda: bool(self._given_up)),
            self.paste,
            Item.HINT.does(self._hint, "F5", enabled=can_hint),
            peek._replace(enabled=lambda: can_peek(is_on_show()), place=Item.GUIDE),
            Item.DEMO.does(lambda: self.look_at(views.Demo(self)))._replace(keys=["F7"]),
            self.statistics,
            self.replay._replace(keys=["F6"]),
            self.buttons["records"],
        ]

    def _preferences(self) -> list[Preference]:
        def rate(number: int) -> str:
            words = tr("{number} a second").format(number=number)
            return tr("At once") if number == saved.AT_ONCE else words

        def soft_drop(times: int) -> str:
            return tr("At once") if times == rules.INSTANT else f"{times}x"

        def delay(number: int) -> str:
            return tr("{number} ms").format(number=number)

        settings = self.settings
        aids = [
            toggle(tr("Landing shadow"), settings, saved.AIDS[rules.Aid.SHADOW]),
            # Translators: each of the seven pieces comes once in every seven.
            toggle(tr("Fair deal"), settings, saved.AIDS[rules.Aid.FAIR]),
        ]
        keys = [
            *(Command(f"{tr(each.TITLE)}…", partial(self._edit_keys, KEYS[each])) for each in KEYS),
            Command(tr("Two players…"), partial(self._edit_keys, *controls.TWO_PLAYERS)),
        ]
        return [
            TextLine(tr("Your name"), saved.NAME),
            Menu(tr("Keys"), keys),
            # Translators: how long a key is held before it repeats.
            Slider(tr("Repeat delay"), saved.REPEAT_DELAY, saved.REPEAT_DELAYS[::5], delay),
            # Translators: how often a held key repeats.
            Slider(tr("Repeat rate"), saved.REPEAT_RATE, saved.REPEAT_RATES, rate),
            # Translators: how fast the piece falls while Down is held, under modern rules.
            Slider(tr("Soft drop"), saved.SOFT_DROP, rules.SOFT_DROPS, soft_drop),
            Menu(tr("Aids for 1988"), aids),
            toggle(tr("Play with the mouse"), settings, saved.MOUSE),
            self.buttons["sound"],
            toggle(tr("Monochrome"), settings, saved.MONOCHROME),
        ]

    def load_keys(self) -> None:
        """After a change of the bindings, or of the rules whose bindings count."""
        for action, keys in self._keys.items():
            keys[:] = self.bindings.get(action, ())  # in place: the commands share these lists

    def look_at(self, view: View | None = None) -> None:
        if not self._ask_name():
            self.pause()
            super().look_at(view)
            self.load_keys()

    def _switch(self, field: Field[bool]) -> None:
        self.settings[field] = not self.settings[field]
        if field is saved.SOUND:
            self._beep(art.SOUND_ON)
        self._settle()

    def _hint(self) -> None:
        self.resume()
        self.game.games[0].do(Move.HINT)  # even in a countdown, when other moves must wait
        self._tick()

    def _show_records(self) -> None:
        self.look_at(views.Records(self))

    def _edit_keys(self, *key_sets: KeySet) -> None:
        from retrogames.nyet.dialogs import KeysDialog

        KeysDialog(self, key_sets, self.load_keys)

    # Which game is in play

    def begin(self, game: Contest) -> None:
        replaced = self._unfinished(game.pairing)
        if replaced and (replaced.games[0].placed or replaced.start_position or not self._given_up):
            self._given_up = replaced  # but not, by restarting twice, for a game hardly begun
        self._take_up(game)
        self.resume()

    def resume_saved(self, pairing: Pairing) -> None:
        if game := self._unfinished(pairing):
            self._take_up(game)
            self.resume()
        else:
            self.tell(tr("Resume"), tr("The saved game is damaged, and cannot be played on."))

    def resume(self) -> None:
        if not self.play.is_running:
            self.look_at()
            self.play.resume(time.monotonic())
            self._count = 0
            self._settle()

    def pause(self) -> None:
        self.timers.stop("tick")
        if self.play.is_running:
            self.play.pause()
            saved.keep(self.store, self.game)

    def restart(self) -> None:
        """A new deal, with the rules, mode and level that are on show."""
        if not self._ask_name():
            chosen = self.settings[saved.level_field(self.pairing)]
            level = self.game.start_level if self.view is self else chosen
            self.begin(self.pairing.start(self.rng.choice(SEEDS), level, saved.aids(self.settings)))

    def _take_back(self) -> None:
        if (game := self._given_up) and not self._ask_name():
            self.pause()
            self._given_up = self._unfinished(game.pairing)
            self._take_up(game)
            saved.keep(self.store, game)
            self.look_at()

    def _unfinished(self, pairing: Pairing) -> Contest | None:
        is_in_play = not self.game.is_over and self.game.pairing == pairing
        return self.game if is_in_play else saved.load(self.store, pairing)

    def _take_up(self, game: Contest) -> None:
        self.game, self.play = game, Play(game)
        self.new_score = ""  # its key, once it is in its table
        self._is_recorded = game.is_over
        self._landings = [each.last_landing for each in game.games]  # those acted out
        if isinstance(game, Classic) and ((game.log and game.log.text) or game.start_position):
            self.settings[saved.PEEK] = game.is_peeking  # a begun game keeps its own

    def _finish(self) -> None:
        game, name = self.game, saved.clean_name(self.settings[saved.NAME])
        self._is_recorded, self._finished = True, saved.result_of(game, name)
        saved.keep(self.store, game)
        self.app.results.keep(self._finished)
        if isinstance(game, Game) and game.has_result:
            self.new_score = saved.record(self.store, game, name)
            is_named = self.settings[saved.IS_NAMED] or self.settings[saved.NAME]
            if self.new_score and (isinstance(game, Classic) or not is_named):
                self._to_name = game
        self.timers.start("quiet", _QUIET_SECONDS, self._ask_name)
        # Between two people, one of them has won.
        is_lost = all(seat.game.ending is Ending.NO_ROOM for seat in self.play.seats.values())
        self._beep(art.NO_ROOM if is_lost else art.FINISHED)

    def _ask_name(self) -> bool:
        """A score that waits for its name comes before anything else. False if there is none."""
        self.timers.stop("quiet")
        game, self._to_name = self._to_name, None
        if game:
            from retrogames.nyet.dialogs import NameDialog

            NameDialog(self, game, self._place(), partial(self._take_name, game, self.new_score))
        return game is not None

    def _take_name(self, game: Game, key: str, typed: str) -> None:
        self.settings[saved.NAME], self.settings[saved.IS_NAMED] = saved.clean_name(typed), True
        saved.rename(self.store, game, key, self.settings[saved.NAME])
        if isinstance(game, Classic):
            self._show_records()

    def _place(self) -> int:
        """Of the game that has ended, in its table; 0 if it is not there."""
        table = list(saved.high_scores(self.store, self.game.pairing))
        return table.index(self.new_score) + 1 if self.new_score in table else 0

    # Statistics and replays

    def way_back(self) -> Back:
        is_home = (self._finished or not self.game.is_over) and self.view is not self.start_panel
        return partial(self.look_at, self if is_home else self.start_panel)

    def last_result(self) -> Result | None:
        return self._finished or super().last_result()

    def replay_of(self, result: Result, back: Back) -> View:
        from retrogames.nyet.replay import NyetReplay

        return NyetReplay(self, Tape(result.log), back)

    def mode_on_show(self) -> str | None:
        return saved.mode_name(self.pairing, self.game.start_level) if self.view is self else None

    def title_of(self, stored: str) -> str:
        modes = ((each, level) for each in (*rules.PAIRINGS, MATCH) for level in each.levels)
        titles = (saved.mode_title(*mode) for mode in modes if saved.mode_name(*mode) == stored)
        return next(titles, stored)

    def counting(self) -> Counting:
        words = tr("Pieces"), tr("Fewest pieces"), tr("Pieces a second")
        by_points = {pairing.name for pairing in rules.PAIRINGS if not pairing.mode.is_race}
        return Counting(
            *words,
            is_match=lambda mode: mode.startswith(rules.VERSUS.name),
            is_by_points=lambda mode: mode in by_points,
        )

    # Input

    def hears_repeat(self, key: Key) -> bool:
        return True

    def on_key(self, key: Key) -> bool:
        side, action = next(self._meanings(key), (0, None))
        is_still_playing = action and self.timers.is_running("quiet")
        if is_still_playing:
            self.timers.start("quiet", _QUIET_SECONDS, self._ask_name)
        if key.is_repeat:
            for seat in self.play.seats.values():
                seat.released.discard(key.code)
        elif key.name == "Escape":
            self.perform(self.buttons["pause"])
        elif key.name in ("Return", "Space") and self._has_card() and not is_still_playing:
            self.restart()
        elif action is None:
            return False
        elif action in controls.MOVES:
            self.play.press(key.code, controls.MOVES[action], time.monotonic(), side)
        else:
            self.perform(self.buttons[action])
        self._settle()
        return True

    def _meanings(self, key: Key) -> Iterator[tuple[int, Action]]:
        """Whose key it is, and for what. Two players share the modern Pause, if it is free."""
        players = list(enumerate(controls.players_keys(self.game, self.settings)))
        for name in (key.name, key.label) if controls.is_bindable(key.name) else ():
            for side, bindings in *players, (0, {"pause": self._keys["pause"]}):
                if action := controls.action_for(name, bindings):
                    yield side, action

    def on_key_up(self, code: int) -> None:
        """On Windows a keypad key comes up under another code if Shift or Num Lock has changed."""
        twin = controls.WINDOWS_TWINS.get(code, code) if self.screen.system == "win32" else code
        for seat in self.play.seats.values():
            seat.released |= {code, twin}

    def on_motion(self, point: Point) -> None:
        # Some window managers report the pointer as gone before each click.
        if (side := self._mouse_side()) is not None and self.scene.visible.holds(point):
            self.play.point(self.panels(side).grid.locate(point), time.monotonic(), side)
            self._settle()

    def on_press(self, point: Point) -> None:
        """Under modern rules a click drops as it ends, since a long one is a soft drop."""
        if isinstance(self.game, Classic):
            self._click(point, Move.DROP)
        elif self._side_at(point) is not None and self.play.is_running:
            self.timers.start("click", _LONG_CLICK_SECONDS, partial(self._click, point, Move.DOWN))

    def on_release(self, point: Point) -> None:
        self.on_key_up(MOUSE_BUTTON)
        if self.timers.is_running("click"):
            self.timers.stop("click")
            self._press(Move.DROP, self._mouse_side() or 0)

    def on_right_click(self, point: Point) -> None:
        self._click(point, self.pairing.rules.TURNS[0])

    def on_wheel(self, point: Point, down: int) -> None:
        self._click(point, Move.ANTICLOCKWISE if down > 0 else self.pairing.rules.TURNS[0])

    def on_focus_change(self) -> None:
        if not self.has_focus:
            self.pause()

    def on_close(self) -> None:
        self.speaker.close()
        self.pause()
        self.store.refresh()  # the end of another copy's game may have emptied this one's slot
        if self.play.is_paused and not saved.has_game(self.store, self.game.pairing):
            saved.keep(self.store, self.game)

    def _mouse_side(self) -> int | None:
        """The player whom the mouse steers for."""
        if self.game.opponent == rules.MOUSE_FRIEND:
            return 1
        return 0 if self.settings[saved.MOUSE] and self.game.opponent != rules.KEYS_FRIEND else None

    def _side_at(self, point: Point) -> int | None:
        side = self._mouse_side()
        return side if self.panels(side or 0).area.inset(-_PAST_THE_WALL).holds(point) else None

    def _click(self, point: Point, move: Move) -> None:
        if (side := self._side_at(point)) is not None:
            self._press(move, side)

    def _press(self, move: Move, side: int = 0) -> None:
        self.play.press(MOUSE_BUTTON, move, time.monotonic(), side)
        self._settle()

    # Time

    def _tick(self) -> None:
        # A monotonic clock may stand still while the machine sleeps; the wall clock does not.
        if time.time() - self._wall_clock > _SUSPEND_SECONDS + controls.BETWEEN_ROUNDS_SECONDS:
            self.pause()
        self.play.tick(time.monotonic())
        self._settle()

    def _settle(self) -> None:
        """Stores and acts out whatever has just happened, and sets the next tick."""
        play, self._wall_clock = self.play, time.time()
        self.timers.stop("tick")
        if play.is_running:
            for seat in play.seats.values():
                seat.prefer(self.settings)
            saved.keep(self.store, self.game)
            self.timers.start("tick", play.deadline() - time.monotonic(), self._tick)
            if play.count != self._count:
                self._beep(art.COUNT if play.count else art.GO)
        self._count = play.count
        for side, game in enumerate(self.game.games):
            if (landing := game.last_landing) and landing is not self._landings[side]:
                self._landings[side] = landing
                if side in play.seats:
                    self._beep(art.landing_tune(landing))
                if landing.full_rows and not self.is_calm:
                    self.timers.animate(f"flash {side}", _FLASH_SECONDS)
        if self.game.is_over and not self._is_recorded:
            self._finish()

    def _beep(self, tune: Tune) -> None:
        if self.settings[saved.SOUND]:
            self.after_redraw("beep", lambda: self.speaker.play(tune))

    # Drawing

    def panels(self, side: int = 0) -> Panels:
        box = MATCH_WELLS[side] if self.game.opponent else panels.WELL
        return Panels(self, self.game.games[side], box, is_hidden=self.play.is_paused)

    def draw(self, scene: Scene) -> None:
        if isinstance(self.game, Match):
            self._draw_match(scene, self.game)
        else:
            self._draw_game(scene, self.game)

    def draw_buttons(self) -> None:
        boxes = *BUTTONS[:2], *BUTTONS[2].split(2, gap=8), BUTTONS[3]
        own = "peek" if self.pairing.rules is Classic else "hold"
        for box, name in zip(boxes, ("new", "pause", own, "sound", "records"), strict=True):
            self.button(box, self.buttons[name])

    def controls(self) -> Sequence[tuple[str, str]]:
        moves = [
            (", ".join(map(shown, keys)), title(action))
            for action, keys in self.bindings.items()
            if action not in self._keys  # the help lists those with the commands
        ]
        return [
            *moves,
            (shown("Escape"), title("pause")),
            (tr("Click"), title("drop")),
            (tr("Long click"), f"{title('down')} ({tr(rules.Modern.TITLE)})"),
            (tr("Right click, wheel"), title("rotate")),
        ]

    def illustrations(self) -> Sequence[Illustration]:
        draw = partial(panels.draw_strip, self.settings[saved.MONOCHROME])
        strips = enumerate(panels.help_strips(), start=1)
        return [Illustration(after, 116, partial(draw, strip)) for after, strip in strips]

    def _draw_game(self, scene: Scene, game: Game) -> None:
        play, around = self.play, self.panels()
        around.figures()
        if play.is_running and play.seats[0].column is not None:
            around.mouse_help(around.help_box)
        else:
            around.key_help(around.help_box, self.bindings)
        around.pocket()
        if isinstance(game, rules.Modern):
            scene.zone("Held piece", HELD, partial(self._press, Move.HOLD), is_stop=False)
        if self._has_card():
            self._draw_outcome(game)
        else:
            around.pieces()
        self.draw_buttons()
        around.walls()
        if play.is_paused:
            self._draw_pause(scene, _RESUME, INSIDE.width)
            if self.settings[saved.MOUSE]:
                around.mouse_help(INSIDE._replace(y=360))
            return
        self._draw_well(around, 0)
        if play.hint and (choice := play.hint.choice):
            around.outline(cells_of(choice.place))
            if choice.holds and game.can_hold:
                scene.frame(HELD, art.WHITE, 4)
                scene.text((INSIDE.centre[0], 130), tr("Hold first"), art.WHITE, room=INSIDE.width)
        if game.is_over and not self._has_card() and not self.timers.is_running("quiet"):
            scene.fill(_AFTERWARDS.inset(-6), art.BLACK)
            self.button(_AFTERWARDS, Command(tr_as("verb", "Replay"), self.replay.run))

    def _draw_match(self, scene: Scene, match: Match) -> None:
        play, keys = self.play, controls.players_keys(match, self.settings)
        sides = panels.draw_match(self, match, MATCH_WELLS, MIDDLE, is_hidden=play.is_paused)
        for side, (around, box) in enumerate(zip(sides, MATCH_WELLS, strict=True)):
            # Translators: the rows of rubble that a player has sent to the other. 10 letters.
            around.table(box, 496, 20, {tr("SENT"): match.games[side].sent, **around.pace()})
            if side == self._mouse_side():
                hold = partial(self._press, Move.HOLD, side)
                scene.zone("Held piece", panels.held_beside(box, side), hold, is_stop=False)
            if play.is_running:
                around.last_clear(MIDDLE, 160 + 110 * side, "right" if side else "left")
            if not play.is_paused:
                self._draw_well(around, side)
            elif side < len(keys):
                around.key_help(box.centred(190, 200), keys[side])
            elif side == self._mouse_side():
                around.mouse_help(box.centred(190, 200))
        if match.is_over:
            winner = panels.player_names(match.opponent)[match.wins[1] > match.wins[0]]
            lines = [winner, saved.clock_text(match.milliseconds, is_exact=False)]
            box, score = MIDDLE._replace(y=120, height=270), "{} : {}".format(*match.wins)
            self._draw_card(box, tr("WINNER"), lines, score)
        elif play.is_paused:
            self._draw_pause(scene, MIDDLE._replace(y=256, height=44), MIDDLE.width)
        buttons = self.buttons["pause"], self.buttons["new"]
        self.button_column(MIDDLE._replace(y=408, height=76), buttons, gap=8)

    def _draw_well(self, around: Panels, side: int) -> None:
        around.contents()
        around.mark_full_rows(self.timers.progress(f"flash {side}"))
        if self.play.count:  # high in the well, which the player wants to study meanwhile
            at = around.grid.point(4, around.grid.columns / 2)
            self.scene.text(at, str(self.play.count), self.LOOK.accent, dot=9)

    def _draw_pause(self, scene: Scene, button: Box, room: float) -> None:
        scene.text((button.centre[0], 210), tr("PAUSED"), self.LOOK.accent, dot=4, room=room)
        self.button(button, Command(tr("Resume"), self.resume, is_prominent=True))

    def _has_card(self) -> bool:
        """A 1988 game that runs out of room ends as the original did."""
        game = self.game
        return game.is_over and not (isinstance(game, Classic) and game.ending is Ending.NO_ROOM)

    def _draw_outcome(self, game: Game) -> None:
        def result(points: int, milliseconds: int) -> str:
            time_taken = saved.clock_text(milliseconds)
            return time_taken if game.mode.is_race else tr_count("{n} point", "{n} points", points)

        lines = [result(game.score, game.milliseconds)] if game.has_result else []
        lines.append(tr_count("{n} piece", "{n} pieces", game.placed))
        to_share = ", ".join(lines)
        if self._place() == 1:
            lines.append(tr("A new record!"))
        elif best := saved.best(self.store, game.pairing):
            lines.append(tr("Best: {result}").format(result=result(best.points, best.milliseconds)))
        headings = {Ending.GOAL: tr("FINISHED"), Ending.TIME_UP: tr("TIME UP")}
        heading = headings.get(game.ending or Ending.NO_ROOM, tr("NO ROOM"))
        self._draw_card(CARD, heading, lines, to_share)

    def _draw_card(self, box: Box, heading: str, lines: list[str], to_share: str) -> None:
        def share() -> None:
            mode = saved.mode_title(self.game.pairing, self.game.start_level)
            self.copy(f"{self.TITLE}, {mode}: {to_share}")
            self.timers.start("copied", 2, lambda: None)

        buttons = card.win_buttons(self.restart, self.replay.run, share)
        if self.game.opponent:
            buttons[0] = buttons[0]._replace(label=tr("Rematch"))
        if self.timers.is_running("copied"):
            buttons[2] = buttons[2]._replace(label=tr("Copied"))
        card.draw(self, box, card.Card(heading, lines, buttons))
