"""The further screens: the start panel, records, statistics, replays and the demo."""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

from retrogames.core.results import Counting, Result
from retrogames.language import tr, tr_as, tr_later
from retrogames.nyet import art, coach, controls, rules, saved
from retrogames.nyet.computer import STEPS_A_FRAME, Speed
from retrogames.nyet.panels import BUTTONS, INSIDE, LEFT, RIGHT, Panels, draw_match, player_names
from retrogames.nyet.rules import MATCH, MODES, PAIRINGS, VERSUS, Classic, Game, Modern, Pairing
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import SEEDS, cells_of
from retrogames.nyet.saved import Score
from retrogames.storage import fields
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, choices, preference
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View

if TYPE_CHECKING:
    from retrogames.nyet.window import NyetWindow


def _new_game(window: "NyetWindow", pairing: Pairing, seed: int) -> Game:
    level = window.settings[saved.START_LEVELS[pairing.rules]]
    return pairing.rules(seed, level, pairing.mode, saved.aids(window.settings))


def _alone(pairing: Pairing) -> Pairing:
    """A match has no table and no Demo: the Marathon of its rules stands in."""
    return pairing._replace(mode=rules.MARATHON) if pairing == MATCH else pairing


def _draw_arrows(window: "NyetWindow", box: Box, width: int, step: Callable[[int], None]) -> None:
    for x, label, way in (box.x, "◀", -1), (box.right - width, "▶", 1):
        window.button(box._replace(x=x, width=width), Command(label, partial(step, way)))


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
        self._window, self._settings = window, window.settings

    def draw(self, scene: Scene) -> None:
        window, chosen = self._window, self._window.pairing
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
        commands = choices(titles, lambda: chosen.rules, self._choose_rules)
        modes = {mode: tr(mode.title) for mode in _GOALS}
        commands += choices(modes, lambda: chosen.mode, self._choose_mode)
        boxes = *_RULES.split(2, gap=4), *_MODES.split(1, len(modes), gap=4)
        for box, command in zip(boxes, commands, strict=True):
            window.button(box, command)
        _draw_arrows(window, _LEVEL, 32, self._step)
        words, dot = (saved.opponent_title(level), 2) if is_match else (str(level), 3)
        scene.text(_LEVEL.centre, words, panels.palette.value, dot=dot, room=_LEVEL.width - 70)
        start = Command(tr_as("begin a game", "Start"), window.restart)
        window.button(_START, start, prominent=True)
        is_in_play = window.play.is_paused and window.game.pairing == chosen
        if not is_in_play and saved.has_game(window.store, chosen):
            window.button(_BACK, Command(tr("Resume"), partial(window.resume_saved, chosen)))
        elif window.play.is_paused:
            window.button(_BACK, Command(tr("Back to my game"), window.resume))

    def on_key(self, key: Key) -> bool:
        window, digit, chosen = self._window, controls.plain(key.name), self._window.pairing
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
            window.show_view(window)
        else:
            return False
        return True

    def _draw_sides(self, scene: Scene, panels: Panels, opponent: int) -> None:
        window, settings = self._window, self._settings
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
                prose.line(
                    scene, box._replace(y=box.y - 16, height=0), name, panels.palette.heading
                )
        prose.paragraph(scene, _GOAL, tr(_GOALS[window.pairing.mode]), panels.palette.value)
        window.draw_buttons()

    def _choose_rules(self, chosen: type[Game]) -> None:
        """A match has the modern rules alone."""
        pairing = self._window.pairing._replace(rules=chosen)
        self._choose(pairing if pairing in (*PAIRINGS, MATCH) else rules.ORIGINAL)

    def _choose_mode(self, mode: rules.Mode) -> None:
        self._choose(MATCH if mode is VERSUS else self._window.pairing._replace(mode=mode))

    def _choose(self, pairing: Pairing) -> None:
        self._settings[saved.CHOSEN] = pairing
        self._window.load_keys()

    def _step(self, steps: int) -> None:
        field, levels = saved.level_field(self._window.pairing), self._window.pairing.levels
        self._settings[field] = levels[(self._settings[field] - 1 + steps) % len(levels)]


_COLUMNS = {400: 100, 508: 100, 584: 70, 742: 140}  # where each ends, and its heading's room
_PAGER = Box(18, 476, 360, 36)


class Records(View):
    """A table of high scores for each pairing of rules and mode."""

    def __init__(self, window: "NyetWindow") -> None:
        self._window, self._leave = window, window.way_back()
        self._pairing = _alone(window.pairing)

    def draw(self, scene: Scene) -> None:
        window, pairing = self._window, self._pairing
        palette = art.PALETTES[window.settings[saved.MONOCHROME]]
        scene.text((18, 28), tr("RECORDS"), palette.title, "left", dot=3, room=270)
        measure = tr("TIME") if pairing.mode.is_race else tr("SCORE")
        for x, heading in zip(
            _COLUMNS, (measure, tr("LEVEL"), tr("ROWS"), tr("DATE")), strict=True
        ):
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
        _draw_arrows(window, _PAGER, 44, self._turn)
        scene.text(_PAGER.centre, pairing.title, palette.value, room=_PAGER.width - 100)
        new_game, back = Box(432, 476, 310, 36).split(2, gap=10)
        window.button(new_game, window.buttons["new"])
        window.button(back, Command(tr("Back"), self._leave))

    def on_key(self, key: Key) -> bool:
        if key.name in ("Escape", "Return", "Space"):
            self._leave()
        elif key.direction:
            self._turn(sum(key.direction))
        else:
            return False
        return True

    def _draw_score(self, scene: Scene, score: Score, y: float, ink: str, mark_ink: str) -> None:
        name = score.name or tr(saved.NAMELESS)
        if self._window.screen.system == "x11":  # there Tk knows only left to right
            from retrogames.nyet.bidi import drawing_order

            name = drawing_order(name)
        scene.text((62, y), name, ink, "left", room=240)
        is_race = self._pairing.mode.is_race
        result = saved.clock_text(score.milliseconds) if is_race else score.points
        for x, value in zip(_COLUMNS, (result, score.level, score.rows, score.date), strict=True):
            scene.text((x, y), str(value), ink, "right")
        marks = "".join(aid.value for aid in rules.Aid if aid in score.aids)
        scene.text((410, y), marks, mark_ink, "left")

    def _turn(self, pages: int) -> None:
        self._pairing = PAIRINGS[(PAIRINGS.index(self._pairing) + pages) % len(PAIRINGS)]


def show_statistics(window: "NyetWindow") -> None:
    from retrogames.ui.statistics import Statistics

    def watch(result: Result) -> None:
        show_replay(window, result, partial(window.show_view, view))

    every = [(pairing, level) for pairing in (*PAIRINGS, MATCH) for level in pairing.levels]
    titles = {saved.mode_name(*each): saved.mode_title(*each) for each in every}
    words = tr("Pieces"), tr("Fewest pieces"), tr("Pieces a second")
    view = Statistics(
        window,
        watch,
        window.way_back(),
        lambda mode: titles.get(mode, mode),
        Counting(*words, is_match=lambda mode: mode.startswith(VERSUS.name)),
        saved.mode_name(window.pairing, window.game.start_level) if window.view is window else None,
    )
    window.show_view(view)


def show_replay(window: "NyetWindow", result: Result, back: Callable[[], None]) -> None:
    try:
        window.show_view(ReviewedReplay(window, Tape(result.log), back).replay)
    except ValueError as error:
        words = tr("This game cannot be replayed: {reason}.").format(reason=error)
        window.tell(tr("Replay"), words if result.log else tr("No moves were kept for this game."))


class ReviewedReplay:
    """Stopped at a mistake, it shows that placement beside the computer's."""

    def __init__(self, window: "NyetWindow", tape: Tape, back: Callable[[], None]) -> None:
        from retrogames.ui.replay import Film, Replay

        self._window, self._moments = window, Moments(tape)
        self._mistakes: dict[int, coach.Mistake] = {}
        times = [milliseconds / 1000 for milliseconds in self._moments.times]
        game = self._moments.after(0)
        pairing, level, aids = game.pairing, game.start_level, game.start_aids | {rules.Aid.REPEAT}
        again = partial(window.begin, pairing.start(game.seed, level, aids))  # by today's scoring
        film = Film(saved.mode_title(pairing, level), times, self._draw, again)
        self.replay = Replay(window, film, back)
        self._review = coach.review(self._moments)
        window.quiet_timers.start("review", 0, self._think)

    def _think(self) -> None:
        *_, mistakes = islice(self._review, STEPS_A_FRAME)
        if mistakes is not None:
            self._mistakes = {mistake.turn.step: mistake for mistake in mistakes}
            self.replay.remarks = {at: tr(each.reason) for at, each in self._mistakes.items()}
            words = tr("Worst mistakes: {count}. Show the next").format(count=len(mistakes))
            self.replay.summary = f"{words} ▶" if mistakes else tr("The computer finds no mistake.")
            self._window.redraw()
        elif self._window.view is self.replay:
            self._window.quiet_timers.start("review", 0, self._think)

    def _draw(self, scene: Scene, box: Box, step: int) -> None:
        game = self._moments.after(step)
        if step in self._mistakes and not self.replay.is_running:
            self._draw_mistake(scene, box, self._mistakes[step])
        elif isinstance(game, Game):
            self._draw_game(box, game)
        else:
            wells = [
                Box(x, box.y + 22, 160, box.height - 22) for x in (box.x + 90, box.right - 250)
            ]
            for panels in draw_match(self._window, game, wells, box.centred(150, 100)):
                panels.contents()

    def _draw_game(self, box: Box, game: Game) -> None:
        panels = Panels(self._window, game, box)
        panels.walls()
        panels.contents()
        well, side = panels.area, panels.grid.side
        left = Box(well.x - 230, box.y, 190, box.height)
        figures = {tr("LEVEL"): game.level, tr("ROWS"): game.rows, tr("SCORE"): game.score}
        panels.table(left, box.y + 130, 27, figures | {tr("PIECES"): game.placed})
        panels.last_clear(left, box.y + 260)
        if isinstance(game, Modern):
            panels.held(Box(left.right - 90, box.y + 30, 90, 56), side)
        if game.coming:
            panels.queue(Box(well.right + 40, box.y + 30, 90, 240), side)

    def _draw_mistake(self, scene: Scene, box: Box, mistake: coach.Mistake) -> None:
        game, played = mistake.turn.game, mistake.turn.played
        better = tr("BETTER, BY HOLD") if mistake.better.holds else tr("BETTER")
        left, right = box.split(2, gap=20)
        for half, heading, kind, place in (
            (left, tr("YOUR MOVE"), played.kind, played.bits),
            (right, better, mistake.better_kind, mistake.better.place),
        ):
            panels = Panels(self._window, game, half._replace(width=180))
            panels.walls()
            panels.blocks()
            panels.piece(kind, cells_of(place))
            panels.outline(cells_of(place))
            words = Box(half.x + 190, half.y + 200, half.width - 190, 0)
            prose.line(scene, words, heading, art.WHITE)
            names = tr("Rows cleared"), tr("New holes"), tr("Height")
            figures = zip(names, coach.Effects.of(game.well.bits, place), strict=True)
            panels.table(words, words.y + 36, 26, dict(figures))


DEMO_SPEED = fields.choice(saved.SECTION, "demo_speed", Speed.NORMAL)
_BETWEEN_GAMES_SECONDS = 3
_HIDDEN_SECONDS = 1  # how often it looks whether the window is back
_FASTER = {"+": 1, "=": 1, "Up": 1, "Right": 1, "-": -1, "Down": -1, "Left": -1}


class Demo(View):
    """The computer plays the chosen rules and mode, in real time. Nothing of it is stored."""

    def __init__(self, window: "NyetWindow") -> None:
        self._window, self._settings, self._leave = window, window.settings, window.way_back()
        self._is_paused = False
        self._begin()

    def draw(self, scene: Scene) -> None:
        window, pilot = self._window, self.play.pilots[0]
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
        window.button(BUTTONS[3], Command(tr("Stop demo"), self._leave), prominent=True)

    def on_key(self, key: Key) -> bool:
        settings, speeds = self._settings, list(Speed)
        if key.name in ("Escape", "Return", "Space"):
            self._leave()
        elif key.name in _FASTER:
            place = speeds.index(settings[DEMO_SPEED]) + _FASTER[key.name]
            settings[DEMO_SPEED] = speeds[max(0, min(place, len(speeds) - 1))]
        elif controls.action_for(key.name, self._window.bindings) == "pause":
            self._toggle_pause()
        else:
            return False
        return True

    def _begin(self) -> None:
        game = _new_game(self._window, _alone(self._settings[saved.CHOSEN]), random.choice(SEEDS))
        game.log = None  # it may run for days
        self.play = controls.Play(game, [self._settings[DEMO_SPEED].value])
        self._window.quiet_timers.start("demo", 0.3, self._step)

    def _step(self) -> None:
        window, play, now = self._window, self.play, time.monotonic()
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
