"""The further screens: the start panel, the records and the demo."""

import random
import time
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from retrogames.language import tr, tr_as, tr_later
from retrogames.nyet import art, controls, rules, saved
from retrogames.nyet.computer import Speed
from retrogames.nyet.panels import BUTTONS, INSIDE, LEFT, RIGHT, Panels, player_names
from retrogames.nyet.rules import MATCH, MODES, PAIRINGS, VERSUS, Classic, Game, Modern, Pairing
from retrogames.nyet.rules.well import SEEDS
from retrogames.nyet.saved import Score
from retrogames.storage import fields
from retrogames.ui.input.commands import Command, choices, preference
from retrogames.ui.view import Box, Key, Keys, Page, Scene, View, prose

if TYPE_CHECKING:
    from retrogames.nyet.window import NyetWindow


def _new_game(window: "NyetWindow", pairing: Pairing, seed: int) -> Game:
    level = window.settings[saved.START_LEVELS[pairing.rules]]
    return pairing.rules(seed, level, pairing.mode, saved.aids(window.settings))


def _alone(pairing: Pairing) -> Pairing:
    """A match has no table and no Demo: the Marathon of its rules stands in."""
    return pairing._replace(mode=rules.MARATHON) if pairing == MATCH else pairing


_RULES = Box(INSIDE.x, 48, INSIDE.width, 32)
_MODES = Box(INSIDE.x, 122, INSIDE.width, 166)
_LEVEL = Box(INSIDE.x, 330, INSIDE.width, 34)
_START = Box(INSIDE.x, 388, INSIDE.width, 46)
_BACK = Box(INSIDE.x, 444, INSIDE.width, 34)
_GOAL = RIGHT._replace(y=14, height=122)
_HELP = [panel._replace(y=176, height=156) for panel in (LEFT, RIGHT)]
_LEVELS_UP_OR_DOWN = 5
_GOALS = {
    # Translators: this and the next four are the goals of Nyet's modes. Five lines of 18 letters.
    rules.MARATHON: tr_later("Fill rows with the falling pieces."),
    rules.FORTY_ROWS: tr_later("Clear 40 rows as fast as you can."),
    rules.THREE_MINUTES: tr_later("Score all that you can in 3 minutes."),
    rules.DIG: tr_later("Clear ten rows of rubble as fast as you can."),
    VERSUS: tr_later("Clear rows to send rubble to the other well. Two rounds win."),
}


class StartPanel(View):
    """In the empty well: the rules, the mode, and the level or the opponent."""

    def __init__(self, window: "NyetWindow") -> None:
        self.window, self._settings = window, window.settings

    def draw(self, scene: Scene) -> None:
        window, chosen = self.window, self.window.pairing
        panels = Panels(window, _new_game(window, chosen, 0), is_hidden=True)
        level, is_match = self._settings[saved.level_field(chosen)], chosen == MATCH
        self._draw_sides(scene, panels, opponent=level if is_match else 0)
        Panels(window, Classic(0)).walls()
        for heading, key, box in (
            (tr("RULES"), "R", _RULES),
            (tr("MODE"), "G", _MODES),
            (tr("OPPONENT") if is_match else tr("STARTING LEVEL"), "", _LEVEL),
        ):
            room = box.width - (20 if key else 0)
            scene.text((box.x, box.y - 15), heading, panels.palette.heading, "left", room=room)
            scene.text((box.right, box.y - 15), key, art.GREY, "right")
        titles = {each: tr(each.TITLE) for each in rules.RULE_SETS}
        window.button_row(_RULES, choices(titles, lambda: chosen.rules, self._choose_rules), gap=4)
        modes = {mode: tr(mode.title) for mode in _GOALS}
        window.button_column(_MODES, choices(modes, lambda: chosen.mode, self._choose_mode), gap=4)
        window.arrows(_LEVEL, 32, self._step)
        words, dot = (saved.opponent_title(level), 2) if is_match else (str(level), 3)
        scene.text(_LEVEL.centre, words, panels.palette.value, dot=dot, room=_LEVEL.width - 70)
        start = Command(tr_as("begin a game", "Start"), window.restart, is_prominent=True)
        window.button(_START, start)
        is_in_play = window.play.is_paused and window.game.pairing == chosen
        if not is_in_play and saved.has_game(window.store, chosen):
            window.button(_BACK, Command(tr("Resume"), partial(window.resume_saved, chosen)))
        elif window.play.is_paused:
            window.button(_BACK, Command(tr("Back to my game"), window.resume))

    def on_key(self, key: Key) -> bool:
        window, digit, chosen = self.window, controls.plain(key.name), self.window.pairing
        if key.name in ("Return", "Space"):
            window.restart()
        elif digit.isdecimal():
            if (level := int(digit) or 10) in chosen.levels:
                self._settings[saved.level_field(chosen)] = level
        elif key.direction:
            down, right = key.direction
            self._step(right + down * (1 if chosen == MATCH else _LEVELS_UP_OR_DOWN))
        elif key.name == "R":
            self._choose_rules(Modern if chosen.rules is Classic else Classic)
        elif key.name == "G":
            modes = MODES if chosen.rules is Classic else (*MODES, VERSUS)
            self._choose_mode(modes[(modes.index(chosen.mode) + 1) % len(modes)])
        elif key.name == "Escape" and window.play.is_paused:
            window.look_at(window)
        else:
            return False
        return True

    def _draw_sides(self, scene: Scene, panels: Panels, opponent: int) -> None:
        window, settings = self.window, self._settings
        if window.pairing.rules is Classic:
            panels.pocket()
        else:
            panels.logo()
        if not opponent:
            panels.figures()
        if opponent == rules.KEYS_FRIEND:
            for box, key_set in zip(_HELP, controls.TWO_PLAYERS, strict=True):
                panels.key_help(box, key_set.bindings(settings))
        else:
            panels.key_help(_HELP[0] if opponent else panels.help_box, window.bindings)
            if opponent == rules.MOUSE_FRIEND or settings[saved.MOUSE]:
                panels.mouse_help(_HELP[1])
        if opponent in (rules.KEYS_FRIEND, rules.MOUSE_FRIEND):
            for box, name in zip(_HELP, player_names(opponent), strict=True):
                scene.text(
                    (box.x, box.y - 16), name, panels.palette.heading, "left", room=box.width
                )
        prose.paragraph(scene, _GOAL, tr(_GOALS[window.pairing.mode]), panels.palette.value)
        window.draw_buttons()

    def _choose_rules(self, chosen: type[Game]) -> None:
        """A match has the modern rules alone."""
        pairing = self.window.pairing._replace(rules=chosen)
        self._choose(pairing if pairing in (*PAIRINGS, MATCH) else rules.ORIGINAL)

    def _choose_mode(self, mode: rules.Mode) -> None:
        self._choose(MATCH if mode is VERSUS else self.window.pairing._replace(mode=mode))

    def _choose(self, pairing: Pairing) -> None:
        self._settings[saved.CHOSEN] = pairing
        self.window.load_keys()

    def _step(self, steps: int) -> None:
        field, levels = saved.level_field(self.window.pairing), self.window.pairing.levels
        self._settings[field] = levels[(self._settings[field] - 1 + steps) % len(levels)]


_COLUMNS = {400: 100, 508: 100, 584: 70, 742: 140}  # where each ends, and its heading's room
_PAGER = Box(18, 476, 360, 36)


class Records(Page["NyetWindow"]):
    """A table of high scores for each pairing of rules and mode."""

    def __init__(self, window: "NyetWindow") -> None:
        super().__init__(window, window.way_back())
        self._pairing = _alone(window.pairing)

    def draw(self, scene: Scene) -> None:
        window, pairing = self.window, self._pairing
        palette = art.PALETTES[window.settings[saved.MONOCHROME]]
        scene.text((18, 28), tr("RECORDS"), palette.title, "left", dot=3, room=270)
        measure = tr("TIME") if pairing.mode.is_race else tr("SCORE")
        headings = measure, tr("LEVEL"), tr("ROWS"), tr("DATE")
        for x, heading in zip(_COLUMNS, headings, strict=True):
            scene.text((x, 31), heading, palette.heading, "right", room=_COLUMNS[x])
        scene.line([(18, 48), (742, 48)], palette.wall)
        scores = saved.high_scores(window.store, pairing)
        for place, key in zip_longest(range(saved.TABLE_SIZE), scores):
            y, ink, mark_ink = 64 + 19.6 * place, art.GREY if place else art.WHITE, palette.heading
            if key and key == window.new_score:
                scene.fill(Box(14, y - 10, 732, 20), palette.value)
                ink = mark_ink = art.BLACK
            scene.text((46, y), str(place + 1), ink if key in scores else art.DIM, "right")
            if key in scores:
                self._draw_score(scene, scores[key], y, ink, mark_ink)
        if any(score.aids for score in scores.values()):
            # Translators: keep the letters S, F, H and R, which mark the scores.
            legend = tr("S: shadow    F: fair deal    H: hint    R: repeated deal")
            scene.text((18, 460), legend, palette.heading, "left", room=724)
        window.arrows(_PAGER, 44, self.on_page)
        scene.text(_PAGER.centre, pairing.title, palette.value, room=_PAGER.width - 100)
        window.button_row(Box(432, 476, 310, 36), [window.buttons["new"], self.back], gap=10)

    def keys(self) -> Keys:
        return {"Return Space": self.back.run}

    def on_arrow(self, down: int, right: int) -> None:
        self.on_page(down + right)

    def on_page(self, down: int) -> None:
        self._pairing = PAIRINGS[(PAIRINGS.index(self._pairing) + down) % len(PAIRINGS)]

    def _draw_score(self, scene: Scene, score: Score, y: float, ink: str, mark_ink: str) -> None:
        name = score.name or tr(saved.NAMELESS)
        if self.window.screen.system == "x11":  # there Tk knows only left to right
            from retrogames.nyet.bidi import drawing_order

            name = drawing_order(name)
        scene.text((62, y), name, ink, "left", room=240)
        is_race = self._pairing.mode.is_race
        result = saved.clock_text(score.milliseconds) if is_race else score.points
        for x, value in zip(_COLUMNS, (result, score.level, score.rows, score.date), strict=True):
            scene.text((x, y), str(value), ink, "right")
        marks = "".join(aid.value for aid in rules.Aid if aid in score.aids)
        scene.text((410, y), marks, mark_ink, "left")


DEMO_SPEED = fields.choice(saved.SECTION, "demo_speed", Speed.NORMAL)
_BETWEEN_GAMES_SECONDS = 3
_HIDDEN_SECONDS = 1  # how often it looks whether the window is back
_FASTER = {"+": 1, "=": 1, "Up": 1, "Right": 1, "-": -1, "Down": -1, "Left": -1}


class Demo(Page["NyetWindow"]):
    """The computer plays the chosen rules and mode, in real time. Nothing of it is stored."""

    def __init__(self, window: "NyetWindow") -> None:
        super().__init__(window, window.way_back())
        self._settings, self._is_paused = window.settings, False
        self._begin()

    def draw(self, scene: Scene) -> None:
        window, pilot = self.window, self.play.pilots[0]
        panels = Panels(window, pilot.game)
        panels.figures(is_demo=True)
        is_readable = self._settings[DEMO_SPEED] in (Speed.SLOW, Speed.NORMAL)
        panels.key_help(panels.help_box, window.bindings, pilot.last_move if is_readable else None)
        panels.pocket()
        panels.pieces()
        panels.walls()
        panels.contents()
        if pilot.game.ending in (rules.Ending.GOAL, rules.Ending.TIME_UP):
            panels.notice(tr("FINISHED"), panels.palette.value)
        speeds = {
            Speed.SLOW: tr_as("speed, in 8 letters", "Slow"),
            Speed.NORMAL: tr_as("speed, in 8 letters", "Normal"),
            Speed.FAST: tr_as("speed, in 8 letters", "Fast"),
            Speed.TOP: tr_as("speed, in 8 letters", "Top"),
        }
        boxes = [half for box in BUTTONS[:2] for half in box.split(2, gap=8)]
        for box, speed in zip(boxes, preference(self._settings, DEMO_SPEED, speeds), strict=True):
            window.button(box, speed)
        pause = Command(tr("Pause"), self._toggle_pause, checked=lambda: self._is_paused)
        window.button(BUTTONS[2], pause)
        window.button(BUTTONS[3], Command(tr("Stop demo"), self.back.run, is_prominent=True))

    def on_key(self, key: Key) -> bool:
        speeds = list(Speed)
        if key.name in _FASTER:
            place = speeds.index(self._settings[DEMO_SPEED]) + _FASTER[key.name]
            self._settings[DEMO_SPEED] = speeds[max(0, min(place, len(speeds) - 1))]
        elif key.name in ("Escape", "Return", "Space"):
            self.back.run()
        elif controls.action_for(key.name, self.window.bindings) == "pause":
            self._toggle_pause()
        else:
            return False
        return True

    def _begin(self) -> None:
        game = _new_game(self.window, _alone(self._settings[saved.CHOSEN]), random.choice(SEEDS))
        game.log = None  # it may run for days
        self.play = controls.Play(game, [self._settings[DEMO_SPEED].value])
        self.window.quiet_timers.start("demo", 0.3, self._step)

    def _step(self) -> None:
        window, play, now = self.window, self.play, time.monotonic()
        if window.view is not self or self._is_paused:
            play.pause()
        elif not window.canvas.winfo_viewable():
            play.pause()
            window.quiet_timers.start("demo", _HIDDEN_SECONDS, self._step)
        elif play.game.is_over:
            self._begin()
        else:
            play.pilots[0].skill = self._settings[DEMO_SPEED].value
            play.tick(now)
            if play.is_paused:
                play.resume(now)
            due = play.deadline() if play.is_running else now + _BETWEEN_GAMES_SECONDS
            window.quiet_timers.start("demo", due - time.monotonic(), self._step)
            window.redraw()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._step()
