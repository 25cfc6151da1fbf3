"""The start panel, in the empty well: the rules, the mode, and the level or the opponent."""

from functools import partial
from typing import TYPE_CHECKING

from retrogames.language import tr, tr_as, tr_later
from retrogames.nyet import art, controls, saved
from retrogames.nyet.controls import KeySet
from retrogames.nyet.panels import INSIDE, LEFT, RIGHT, Panels, WellPicture
from retrogames.nyet.rules import MATCH, ORIGINAL, RULE_SETS
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import (
    DIG,
    FORTY_ROWS,
    MARATHON,
    MODES,
    THREE_MINUTES,
    VERSUS,
    Game,
    Mode,
    Pairing,
)
from retrogames.nyet.rules.versus import KEYS_FRIEND, MOUSE_FRIEND, OPPONENTS
from retrogames.nyet.session import new_game
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View

if TYPE_CHECKING:
    from retrogames.nyet.window import NyetWindow

_RULES = Box(INSIDE.x, 48, INSIDE.width, 32)
_MODES = Box(INSIDE.x, 122, INSIDE.width, 166)
_LEVEL = Box(INSIDE.x, 330, INSIDE.width, 34)
_START = Box(INSIDE.x, 388, INSIDE.width, 46)
_BACK = Box(INSIDE.x, 444, INSIDE.width, 34)
_GOAL = RIGHT._replace(y=14, height=122)
_HELP = RIGHT._replace(y=176, height=156)
_LEVELS_UP_OR_DOWN = 5
_GOALS = {
    # Translators: this and the next four are the goals of Nyet's modes. Five lines of 18 letters.
    MARATHON: tr_later("Fill rows with the falling pieces."),
    FORTY_ROWS: tr_later("Clear 40 rows as fast as you can."),
    THREE_MINUTES: tr_later("Score all that you can in 3 minutes."),
    DIG: tr_later("Clear ten rows of rubble as fast as you can."),
    VERSUS: tr_later("Clear rows to send rubble to the other well. Two rounds win."),
}


class StartPanel(View):
    def __init__(self, window: "NyetWindow") -> None:
        self._window, self._settings = window, window.settings
        self._rules = choices(
            {rules: tr(rules.TITLE) for rules in RULE_SETS},
            lambda: self._chosen.rules,
            self._choose_rules,
        )
        self._modes = choices(
            {mode: tr(mode.title) for mode in (*MODES, VERSUS)},
            lambda: self._chosen.mode,
            self._choose_mode,
        )

    @property
    def _chosen(self) -> Pairing:
        return self._settings[saved.CHOSEN]

    @property
    def _level(self) -> int:
        return self._settings[saved.level_field(self._chosen)]

    @property
    def _levels(self) -> range:
        return OPPONENTS if self._chosen == MATCH else self._chosen.rules.LEVELS

    def start(self) -> None:
        self._window.session.start(self._chosen, self._level)
        self._window.resume()

    def draw(self, scene: Scene) -> None:
        window, is_match = self._window, self._chosen == MATCH
        panels = Panels(scene, self._settings, new_game(self._settings, self._chosen, 0))
        self._draw_sides(scene, panels)
        WellPicture(scene, Classic, self._settings[saved.MONOCHROME]).walls()
        for heading, key, box in (
            (tr("RULES"), "R", _RULES),
            (tr("MODE"), "G", _MODES),
            (tr("OPPONENT") if is_match else tr("STARTING LEVEL"), "", _LEVEL),
        ):
            room = box.width - (20 if key else 0)
            scene.text((box.x, box.y - 15), heading, panels.palette.heading, "left", room=room)
            scene.text((box.right, box.y - 15), key, art.GREY, "right")
        boxes = *_RULES.split(2, gap=4), *_MODES.split(1, len(self._modes), gap=4)
        for box, command in zip(boxes, (*self._rules, *self._modes), strict=True):
            window.button(box, command)
        for x, label, steps in (_LEVEL.x, "◀", -1), (_LEVEL.right - 32, "▶", 1):
            window.button(
                _LEVEL._replace(x=x, width=32), Command(label, partial(self._step, steps))
            )
        level, dot = (saved.opponent_title(self._level), 2) if is_match else (str(self._level), 3)
        scene.text(_LEVEL.centre, level, panels.palette.value, dot=dot, room=_LEVEL.width - 70)
        window.button(_START, Command(tr_as("begin a game", "Start"), self.start), prominent=True)
        if self._has_another_game():
            window.button(_BACK, Command(tr("Resume"), self._resume_chosen))
        elif window.play.is_paused:
            window.button(_BACK, Command(tr("Back to my game"), window.resume))

    def on_key(self, key: Key) -> bool:
        window, digit, chosen = self._window, controls.plain(key.name), self._chosen
        if key.name in ("Return", "Space"):
            self.start()
        elif digit.isdecimal():
            if (level := int(digit) or 10) in self._levels:
                self._settings[saved.level_field(chosen)] = level
        elif key.direction:
            down, right = key.direction
            self._step(right + down * (1 if chosen == MATCH else _LEVELS_UP_OR_DOWN))
        elif key.name == "R":
            self._choose_rules(RULE_SETS[chosen.rules is RULE_SETS[0]])
        elif key.name == "G":
            modes = MODES if chosen.rules is Classic else (*MODES, VERSUS)
            self._choose_mode(modes[(modes.index(chosen.mode) + 1) % len(modes)])
        elif key.name == "Escape" and window.play.is_paused:
            window.show_view(window)
        else:
            return False
        return True

    def _draw_sides(self, scene: Scene, panels: Panels) -> None:
        window, settings, (rules, mode) = self._window, self._settings, self._chosen
        friend = self._level if mode is VERSUS else None
        key_set = KeySet.LEFT if friend == KEYS_FRIEND else KeySet.of(rules)
        if mode is VERSUS:
            panels.key_help(_HELP._replace(x=LEFT.x), saved.bindings(settings, key_set))
        else:
            panels.figures(saved.best(window.store, self._chosen))
            panels.key_help(panels.help_box, saved.bindings(settings, key_set))
        if rules is Classic:
            panels.pocket(is_hidden=True)
        else:
            panels.title()
        if friend in (KEYS_FRIEND, MOUSE_FRIEND):
            for panel, name in (LEFT, tr("Left player")), (RIGHT, tr("Right player")):
                at = panel.x, _HELP.y - 16
                scene.text(at, name, panels.palette.heading, "left", room=panel.width)
        if friend == KEYS_FRIEND:
            panels.key_help(_HELP, saved.bindings(settings, KeySet.RIGHT))
        elif friend == MOUSE_FRIEND or settings[saved.MOUSE]:
            panels.mouse_help(_HELP)
        prose.paragraph(scene, _GOAL, tr(_GOALS[mode]), panels.palette.value)
        window.draw_buttons(rules)

    def _choose_rules(self, rules: type[Game]) -> None:
        """A match has the modern rules alone."""
        is_kept = rules is MATCH.rules or self._chosen != MATCH
        self._choose(self._chosen._replace(rules=rules) if is_kept else ORIGINAL)

    def _choose_mode(self, mode: Mode) -> None:
        self._choose(MATCH if mode is VERSUS else self._chosen._replace(mode=mode))

    def _choose(self, pairing: Pairing) -> None:
        self._settings[saved.CHOSEN] = pairing
        self._window.load_keys()

    def _step(self, steps: int) -> None:
        level = (self._level - 1 + steps) % len(self._levels) + 1
        self._settings[saved.level_field(self._chosen)] = level

    def _has_another_game(self) -> bool:
        """The chosen pairing has an unfinished game, and it is not the one in play."""
        play = self._window.play
        is_in_play = play.is_paused and play.game.pairing == self._chosen
        return not is_in_play and saved.has_game(self._window.store, self._chosen)

    def _resume_chosen(self) -> None:
        if self._window.session.take_up_saved(self._chosen):
            self._window.resume()
        else:
            words = tr("The saved game is damaged, and cannot be played on.")
            self._window.tell(tr("Resume"), words)
