"""The Nyet window: a game or a match in play, with its commands and preferences."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from retrogames.language import tr, tr_as, tr_count
from retrogames.nyet import about, art, controls, panels, saved, views
from retrogames.nyet.controls import AT_ONCE, MOUSE_BUTTON, TWO_PLAYERS, Action, KeySet, Play
from retrogames.nyet.panels import BUTTONS, CARD, HELD, INSIDE, MIDDLE, Panels, WellPicture
from retrogames.nyet.rules import (
    COMPUTERS,
    INSTANT,
    MATCH,
    SOFT_DROPS,
    Aid,
    Classic,
    Ending,
    Game,
    Landing,
    Match,
    Modern,
    Move,
    Pairing,
)
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import cells_of
from retrogames.nyet.session import Session
from retrogames.ui import card
from retrogames.ui.app import App
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.look import Look
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, Item, Menu, Preference, Slider, TextLine, toggle
from retrogames.ui.input.keys import Key
from retrogames.ui.sound import Speaker, Tune
from retrogames.ui.view import Illustration, View
from retrogames.ui.window import Window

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
        window.show_demo()
    if versus:
        window.settings[saved.CHOSEN] = MATCH
        if window.settings[saved.OPPONENT] not in COMPUTERS:
            window.settings[saved.OPPONENT] = COMPUTERS[0]
        window.show_view(window.start_panel)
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
        self.start_panel = views.StartPanel(self)
        self._wall_clock = time.time()
        self._landings = [game.last_landing for game in self.play.game.games]  # those acted out
        self._count = 0
        self._is_name_due = False
        self._keys: dict[Action, list[str]] = {Action.PEEK: [], Action.PAUSE: [], Action.SOUND: []}
        if self.play.game.is_over:
            self.view = self.start_panel
        self.load_keys()
        self.show(self._commands(), self._preferences())

    @property
    def LOOK(self) -> Look:  # type: ignore[override]  # noqa: N802
        return art.MONOCHROME_LOOK if self.settings[saved.MONOCHROME] else art.LOOK

    @property
    def play(self) -> Play:
        return self.session.play

    @property
    def pairing(self) -> Pairing:
        """The one on show."""
        return self.play.game.pairing if self.view is self else self.settings[saved.CHOSEN]

    @property
    def _is_match(self) -> bool:
        return self.pairing == MATCH

    # Commands

    def _commands(self) -> list[Command]:
        settings, session = self.settings, self.session

        def is_on_show() -> bool:
            return self.view is self and not self.play.game.is_over

        def can_peek(is_in_play: Callable[[], bool]) -> bool:
            return self.pairing.rules is Classic and (is_in_play() or self.view is self.start_panel)

        def item(place: Item, action: Callable[[], object], *keys: str) -> Command:
            command = place.does(self._named(action))
            return command._replace(keys=keys) if keys else command

        self.new_game = item(Item.NEW, self._offer_or_start)
        self._records = item(Item.RECORDS, self._show_records, "F8", "F3")
        self._by_action = {
            Action.RESTART: item(Item.RESTART, self._restart),
            Action.PAUSE: Command(
                tr("Pause"),
                lambda: self.pause() if self.play.is_running else self.resume(),
                enabled=lambda: not self.play.game.is_over,
                checked=lambda: self.play.is_paused,
            ),
            Action.PEEK: toggle(tr("Peek"), settings, saved.PEEK)._replace(
                run=self._toggle_peek,
                keys=self._keys[Action.PEEK],
                enabled=partial(can_peek, lambda: self.play.is_running),
            ),
            Action.SOUND: toggle(tr("Sound"), settings, saved.SOUND)._replace(
                run=self._toggle_sound, keys=self._keys[Action.SOUND]
            ),
            Action.HOLD: Command(
                tr("Hold"),
                partial(self._act, Move.HOLD, 0),
                enabled=lambda: self.play.is_running and self.play.game.games[0].can_hold,
            ),
        }
        # Opening a menu pauses. So its Pause is no toggle, and its Peek and Hint work paused.
        # F3, F6 and F7 have meanings of their own in Nyet.
        return [
            self.new_game,
            self._by_action[Action.RESTART],
            Item.PAUSE.does(self.pause, enabled=is_on_show)._replace(keys=self._keys[Action.PAUSE]),
            item(Item.CHOOSE, partial(self.show_view, self.start_panel))._replace(keys=()),
            item(Item.TAKE_BACK, self._take_back)._replace(enabled=lambda: bool(session.given_up)),
            Item.PASTE.does(self.paste_code),
            Item.HINT.does(self._hint, "F5", enabled=lambda: is_on_show() and not self._is_match),
            self._by_action[Action.PEEK]._replace(
                enabled=partial(can_peek, is_on_show), place=Item.GUIDE
            ),
            item(Item.DEMO, self.show_demo, "F7"),
            item(Item.STATISTICS, partial(views.show_statistics, self)),
            item(Item.REPLAY, self._replay, "F6")._replace(
                enabled=lambda: bool(session.last_result)
            ),
            self._records,
        ]

    def _preferences(self) -> list[Preference]:
        def delay(number: int) -> str:
            return tr("{number} ms").format(number=number)

        def rate(number: int) -> str:
            words = tr("{number} a second").format(number=number)
            return tr("At once") if number == AT_ONCE else words

        def soft_drop(times: int) -> str:
            return tr("At once") if times == INSTANT else f"{times}x"

        settings, delays = self.settings, controls.REPEAT_DELAYS[::5]
        aids = [
            toggle(tr("Landing shadow"), settings, saved.AIDS[Aid.SHADOW]),
            # Translators: each of the seven pieces comes once in every seven.
            toggle(tr("Fair deal"), settings, saved.AIDS[Aid.FAIR]),
        ]
        keys = [
            Command(f"{Classic.TITLE}…", partial(self._edit_keys, KeySet.CLASSIC)),
            Command(f"{tr(Modern.TITLE)}…", partial(self._edit_keys, KeySet.MODERN)),
            Command(tr("Two players…"), partial(self._edit_keys, *TWO_PLAYERS)),
        ]
        return [
            TextLine(tr("Your name"), saved.NAME),
            Menu(tr("Keys"), keys),
            # Translators: how long a key is held before it repeats.
            Slider(tr("Repeat delay"), saved.REPEAT_DELAY, delays, delay),
            # Translators: how often a held key repeats.
            Slider(tr("Repeat rate"), saved.REPEAT_RATE, controls.REPEAT_RATES, rate),
            # Translators: how fast the piece falls while Down is held, under modern rules.
            Slider(tr("Soft drop"), saved.SOFT_DROP, SOFT_DROPS, soft_drop),
            Menu(tr("Aids for 1988"), aids),
            toggle(tr("Play with the mouse"), settings, saved.MOUSE),
            self._by_action[Action.SOUND],
            toggle(tr("Monochrome"), settings, saved.MONOCHROME),
        ]

    def load_keys(self) -> None:
        """After a change of the bindings, or of the rules whose bindings count."""
        bindings = saved.bindings(self.settings, KeySet.of(self.pairing.rules))
        for action, keys in self._keys.items():
            keys[:] = bindings.get(action, ())  # in place: the commands share these lists

    def show_view(self, view: View) -> None:
        self.pause()
        self.view = view
        self.load_keys()
        self.redraw()

    def way_back(self) -> Callable[[], None]:
        """For a screen that is about to open."""
        has_game = self.session.has_finished or not self.play.game.is_over
        is_home = has_game and self.view is not self.start_panel
        return partial(self.show_view, self if is_home else self.start_panel)

    def pause(self) -> None:
        self.session.pause()
        self.timers.stop("tick")

    def resume(self) -> None:
        if not self.play.is_running:
            self.show_view(self)
            self._landings = [game.last_landing for game in self.play.game.games]
            self.play.resume(time.monotonic())
            self._settle()

    def play_again(self, tape: Tape) -> None:
        self.session.play_again(tape)
        self.resume()

    def show_demo(self) -> None:
        self.show_view(views.Demo(self))

    def _offer_or_start(self) -> None:
        if self.view is self.start_panel:
            self.start_panel.start()
        else:
            self.show_view(self.start_panel)

    def _restart(self) -> None:
        """The same rules, mode and level, with a new deal."""
        if self.view is self:
            self.session.start(self.play.game.pairing, self.play.game.start_level)
            self.resume()
        else:
            self.start_panel.start()

    def _take_back(self) -> None:
        self.pause()
        self.session.take_back()
        self.show_view(self)

    def _hint(self) -> None:
        self.resume()
        self._act(Move.HINT, 0)

    def _toggle_peek(self) -> None:
        self.settings[saved.PEEK] = not self.settings[saved.PEEK]
        self._settle()

    def _toggle_sound(self) -> None:
        self.settings[saved.SOUND] = not self.settings[saved.SOUND]
        self._beep(art.SOUND_ON)

    def _show_records(self) -> None:
        self.show_view(views.Records(self))

    def _replay(self) -> None:
        if result := self.session.last_result:
            views.show_replay(self, result, self.way_back())

    def _edit_keys(self, *key_sets: KeySet) -> None:
        from retrogames.nyet.dialogs import KeysDialog

        KeysDialog(self, key_sets, self.load_keys)

    def _named(self, action: Callable[[], object]) -> Callable[[], None]:
        """A score that waits for its name comes before anything else."""

        def run() -> None:
            if not self._ask_name():
                action()

        return run

    def _ask_name(self) -> bool:
        """False if no score is waiting for one."""
        self.timers.stop("quiet")
        game, was_due, self._is_name_due = self.play.game, self._is_name_due, False
        if was_due and isinstance(game, Game):
            from retrogames.nyet.dialogs import NameDialog

            NameDialog(self, game, self._place(), self._take_name)
        return was_due

    def _take_name(self, typed: str) -> None:
        self.session.rename(typed)
        if self.play.game.pairing.rules is Classic:
            self._show_records()

    def _place(self) -> int:
        """Of the game that has ended, in its table; 0 if it is not there."""
        key = self.session.new_score
        table = list(saved.high_scores(self.store, self.play.game.pairing)) if key else []
        return table.index(key) + 1 if key in table else 0

    # Input

    def on_key(self, key: Key) -> bool:
        side, action = next(self._meanings(key), (0, None))
        is_quiet = self.timers.is_running("quiet")
        if action and is_quiet:
            self.timers.start("quiet", _QUIET_SECONDS, self._ask_name)
        if key.is_repeat:
            for seat in self.play.seats.values():
                seat.repeater.still_held(key.code)
        elif key.name == "Escape":
            self.perform(self._by_action[Action.PAUSE])
        elif key.name in ("Return", "Space") and self._has_card() and not (action and is_quiet):
            self.perform(self._by_action[Action.RESTART])
        elif action is None:
            return False
        elif action.move:
            self.play.press(key.code, action.move, time.monotonic(), side)
        else:
            self.perform(self._by_action[action])
        self._settle()
        return True

    def _meanings(self, key: Key) -> Iterator[tuple[int, Action]]:
        """Whose key it is, and for what. Two players share the modern Pause, if it is free."""
        key_sets = self.session.key_sets
        players = [(at, saved.bindings(self.settings, each)) for at, each in enumerate(key_sets)]
        players.append((0, {Action.PAUSE: self._keys[Action.PAUSE]}))
        for name in (key.name, key.label) if controls.is_bindable(key.name) else ():
            for side, bindings in players:
                if action := controls.action_for(name, bindings):
                    yield side, action

    def on_key_up(self, code: int) -> None:
        for each in controls.codes_released(code, self.screen.system):
            for seat in self.play.seats.values():
                seat.repeater.release(each)

    def on_motion(self, point: Point) -> None:
        # Some window managers report the pointer as gone before each click.
        if (side := self.session.mouse_side) is not None and self.scene.visible.holds(point):
            self.play.point(self.well_picture(side).grid.locate(point), time.monotonic(), side)
            self._settle()

    def on_press(self, point: Point) -> None:
        """Under modern rules a click drops as it ends, since a long one is a soft drop."""
        if self.pairing.rules is Classic:
            self._click(point, Move.DROP)
        elif (side := self._side_at(point)) is not None and self.play.is_running:
            self.timers.start("click", _LONG_CLICK_SECONDS, partial(self._hold_down, side))

    def on_release(self, point: Point) -> None:
        self.on_key_up(MOUSE_BUTTON)
        if self.timers.is_running("click"):
            self.timers.stop("click")
            self._act(Move.DROP, self.session.mouse_side or 0)

    def on_right_click(self, point: Point) -> None:
        self._click(point, self.pairing.rules.TURNS[0])

    def on_wheel(self, point: Point, down: int) -> None:
        self._click(point, Move.ANTICLOCKWISE if down > 0 else self.pairing.rules.TURNS[0])

    def on_focus_change(self) -> None:
        if not self.has_focus:
            self.pause()

    def on_close(self) -> None:
        self.speaker.close()
        self.session.close()

    def well_picture(self, side: int = 0) -> WellPicture:
        box = panels.MATCH_WELLS[side] if self._is_match else panels.WELL
        return WellPicture(self.scene, self.pairing.rules, box=box)

    def _side_at(self, point: Point) -> int | None:
        side = self.session.mouse_side
        area = self.well_picture(side or 0).area.inset(-_PAST_THE_WALL)
        return side if area.holds(point) else None

    def _click(self, point: Point, move: Move) -> None:
        if (side := self._side_at(point)) is not None:
            self._act(move, side)

    def _hold_down(self, side: int) -> None:
        self.play.press(MOUSE_BUTTON, Move.DOWN, time.monotonic(), side)
        self._settle()

    def _act(self, move: Move, side: int) -> None:
        self.play.act(move, time.monotonic(), side)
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
        play, has_ended = self.play, self.session.settle()
        self._wall_clock = time.time()
        self.timers.stop("tick")
        if (deadline := play.deadline()) is not None:
            self.timers.start("tick", deadline - time.monotonic(), self._tick)
        if play.is_running and play.count != self._count:
            self._beep(art.COUNT if play.count else art.GO)
        self._count = play.count
        if play.is_running or has_ended:
            for side, game in enumerate(play.game.games):
                if game.last_landing and game.last_landing is not self._landings[side]:
                    self._act_out(side, game.last_landing)
        if has_ended:
            asks = play.game.pairing.rules is Classic or not saved.is_named(self.settings)
            self._is_name_due = bool(self.session.new_score) and asks
            self.timers.start("quiet", _QUIET_SECONDS, self._ask_name)
            # Between two people, one of them has won.
            endings = [seat.game.ending for seat in play.seats.values()]
            self._beep(art.NO_ROOM if set(endings) == {Ending.NO_ROOM} else art.FINISHED)

    def _act_out(self, side: int, landing: Landing) -> None:
        self._landings[side] = landing
        if side in self.play.seats:
            self._beep(art.landing_tune(landing))
        if landing.full_rows and not self.is_calm:
            self.timers.animate(f"flash {side}", _FLASH_SECONDS)

    def _beep(self, tune: Tune) -> None:
        if self.settings[saved.SOUND]:
            self.after_redraw("beep", lambda: self.speaker.play(tune))

    # Drawing

    def draw(self, scene: Scene) -> None:
        game = self.play.game
        if isinstance(game, Match):
            self._draw_match(scene, game)
        else:
            self._draw_game(scene, game)

    def draw_buttons(self, rules: type[Game]) -> None:
        boxes = *BUTTONS[:2], *BUTTONS[2].split(2, gap=8), BUTTONS[3]
        actions = Action.PAUSE, Action.PEEK if rules is Classic else Action.HOLD, Action.SOUND
        commands = self.new_game, *(self._by_action[each] for each in actions), self._records
        for box, command in zip(boxes, commands, strict=True):
            self.button(box, command)

    def controls(self) -> Sequence[tuple[str, str]]:
        return views.help_controls(saved.bindings(self.settings, KeySet.of(self.pairing.rules)))

    def illustrations(self) -> Sequence[Illustration]:
        return views.help_pictures(self.settings[saved.MONOCHROME])

    def _draw_game(self, scene: Scene, game: Game) -> None:
        play, around = self.play, Panels(scene, self.settings, game)
        around.figures(saved.best(self.store, game.pairing))
        if play.is_running and play.seats[0].steering.column is not None:
            around.mouse_help(around.help_box)
        else:
            around.key_help(around.help_box, saved.bindings(self.settings, KeySet.of(type(game))))
        around.pocket(is_hidden=play.is_paused)
        if isinstance(game, Modern):
            scene.zone("Held piece", HELD, partial(self._act, Move.HOLD, 0), is_stop=False)
        if self._has_card():
            self._draw_card(CARD, *self._outcome(game))
        else:
            around.pieces(is_hidden=play.is_paused)
        self.draw_buttons(type(game))
        around.well.walls()
        if play.is_paused:
            self._draw_pause(scene, _RESUME)
            if self.settings[saved.MOUSE]:
                around.mouse_help(INSIDE._replace(y=360))
            return
        self._draw_well(around, 0)
        if play.hint and (choice := play.hint.choice):
            around.well.outline(cells_of(choice.place))
            if choice.holds and game.can_hold:
                scene.frame(HELD, art.WHITE, 4)
                at = INSIDE.centre[0], 130
                scene.text(at, tr("Hold first"), art.WHITE, room=INSIDE.width)
        if game.is_over and not self._has_card() and not self.timers.is_running("quiet"):
            scene.fill(_AFTERWARDS.inset(-6), art.BLACK)
            self.button(_AFTERWARDS, Command(tr_as("verb", "Replay"), self._replay))

    def _draw_match(self, scene: Scene, match: Match) -> None:
        play, session = self.play, self.session
        for side, box in enumerate(panels.MATCH_WELLS):
            around = panels.draw_side(scene, self.settings, match, side, box, play.is_paused)
            game = match.games[side]
            # Translators: the rows of rubble that a player has sent to the other. 10 letters.
            around.table(box, 496, 20, {tr("SENT"): game.sent, **panels.pace(game)})
            if side == session.mouse_side:
                hold = partial(self._act, Move.HOLD, side)
                scene.zone("Held piece", panels.held_beside(box, side), hold, is_stop=False)
            if play.is_running:
                around.last_clear(MIDDLE, 160 + 110 * side, "right" if side else "left")
            if not play.is_paused:
                self._draw_well(around, side)
            elif side < len(session.key_sets):
                bindings = saved.bindings(self.settings, session.key_sets[side])
                around.key_help(box.centred(190, 200), bindings)
            elif side == session.mouse_side:
                around.mouse_help(box.centred(190, 200))
        panels.draw_rounds(scene, self.settings, match, MIDDLE)
        if match.is_over:
            winner = panels.player_names(match)[match.wins[1] > match.wins[0]]
            lines = [winner, saved.clock_text(match.milliseconds, is_exact=False)]
            self._draw_card(MIDDLE._replace(y=120, height=270), tr("WINNER"), lines)
        elif play.is_paused:
            self._draw_pause(scene, MIDDLE._replace(y=256, height=44))
        pause, new_game = MIDDLE._replace(y=408, height=76).split(1, 2, gap=8)
        self.button(pause, self._by_action[Action.PAUSE])
        self.button(new_game, self.new_game)

    def _draw_well(self, around: Panels, side: int) -> None:
        game = self.play.game.games[side]
        around.well.game(game)
        rows = game.last_landing.full_rows if game.last_landing else ()
        if (progress := self.timers.progress(f"flash {side}")) is not None:
            around.well.flash(rows, progress)
        if self.is_calm:
            around.well.point_at(rows)
        if self.play.count:
            around.well.countdown(self.play.count)

    def _draw_pause(self, scene: Scene, button: Box) -> None:
        room = INSIDE.width if button is _RESUME else button.width
        scene.text((button.centre[0], 210), tr("PAUSED"), self.LOOK.accent, dot=4, room=room)
        self.button(button, Command(tr("Resume"), self.resume), prominent=True)

    def _has_card(self) -> bool:
        """A 1988 game that runs out of room ends as the original did."""
        game = self.play.game
        return game.is_over and not (isinstance(game, Classic) and game.ending is Ending.NO_ROOM)

    def _outcome(self, game: Game) -> tuple[str, list[str]]:
        place, best = self._place(), saved.best(self.store, game.pairing)
        lines = [tr_count("{n} piece", "{n} pieces", game.placed)]
        if game.has_result:
            lines.insert(0, _result_text(game.mode.is_race, game.milliseconds, game.score))
        if place == 1:
            lines.append(tr("A new record!"))
        elif best:
            record = _result_text(game.mode.is_race, best.milliseconds, best.points)
            lines.append(tr("Best: {result}").format(result=record))
        headings = {Ending.GOAL: tr("FINISHED"), Ending.TIME_UP: tr("TIME UP")}
        return headings.get(game.ending or Ending.NO_ROOM, tr("NO ROOM")), lines

    def _draw_card(self, box: Box, heading: str, lines: list[str]) -> None:
        def share() -> None:
            game = self.play.game
            title = saved.mode_titles()[saved.mode_name(game.pairing, game.start_level)]
            score = ["{} : {}".format(*game.wins)] if isinstance(game, Match) else lines[:2]
            self.copy(f"{self.TITLE}, {title}: {', '.join(score)}")
            self.timers.start("copied", 2, lambda: None)

        buttons = card.win_buttons(self._named(self._restart), self._named(self._replay), share)
        if self._is_match:
            buttons[0] = buttons[0]._replace(label=tr("Rematch"))
        if self.timers.is_running("copied"):
            buttons[2] = buttons[2]._replace(label=tr("Copied"))
        card.draw(self, box, card.Card(heading, lines, buttons))


def _result_text(is_race: bool, milliseconds: int, points: int) -> str:
    if is_race:
        return saved.clock_text(milliseconds)
    return tr_count("{n} point", "{n} points", points)
