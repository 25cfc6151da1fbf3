"""The further screens: the start panel, records, replays, the demo, and the help's pictures."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from retrogames.core.results import Counting, Result
from retrogames.language import tr, tr_as, tr_later
from retrogames.nyet import art, coach, saved
from retrogames.nyet.coach import Mistake
from retrogames.nyet.computer import STEPS_A_FRAME, Speed
from retrogames.nyet.controls import Action, Bindings, KeySet, Play, action_for, plain
from retrogames.nyet.panels import (
    BUTTONS,
    INSIDE,
    LEFT,
    RIGHT,
    Panels,
    WellPicture,
    draw_rounds,
    draw_side,
)
from retrogames.nyet.rules import (
    DIG,
    FORTY_ROWS,
    KEYS_FRIEND,
    MARATHON,
    MATCH,
    MODES,
    MOUSE_FRIEND,
    OPPONENTS,
    ORIGINAL,
    PAIRINGS,
    RULE_SETS,
    THREE_MINUTES,
    VERSUS,
    Classic,
    Ending,
    Game,
    Match,
    Mode,
    Modern,
    Move,
    Pairing,
)
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import COLUMNS, ROWS, SEEDS, Piece, Well, cells_of
from retrogames.nyet.saved import TABLE_SIZE, Score
from retrogames.nyet.session import new_game
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, choices, preference
from retrogames.ui.input.keys import Key, shown
from retrogames.ui.view import Illustration, View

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
    """In the empty well: the rules, the mode, and the level or the opponent."""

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
        window, digit, chosen = self._window, plain(key.name), self._chosen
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


_COLUMN_ENDS = 400, 508, 584, 742
_HEADING_ROOMS = 100, 100, 70, 140
_PAGER = Box(18, 476, 360, 36)
_BUTTONS = Box(432, 476, 310, 36).split(2, gap=10)


class Records(View):
    """A table of high scores for each pairing of rules and mode."""

    def __init__(self, window: "NyetWindow") -> None:
        self._window, self._leave = window, window.way_back()
        self._pairing = _alone(window.pairing)
        self._newest = window.session.new_score
        self._buttons = window.new_game, Command(tr("Back"), self._leave)

    def draw(self, scene: Scene) -> None:
        window, pairing = self._window, self._pairing
        palette = art.palette(window.settings[saved.MONOCHROME])
        scene.text((18, 28), tr("RECORDS"), palette.title, "left", dot=3, room=270)
        headings = (
            tr("TIME") if pairing.mode.is_race else tr("SCORE"),
            tr("LEVEL"),
            tr("ROWS"),
            tr("DATE"),
        )
        for heading, x, room in zip(headings, _COLUMN_ENDS, _HEADING_ROOMS, strict=True):
            scene.text((x, 31), heading, palette.heading, "right", room=room)
        scene.line([(18, 48), (742, 48)], palette.wall)
        entries = list(saved.high_scores(window.store, pairing).items())
        for place in range(TABLE_SIZE):
            y, ink, mark_ink = 64 + 19.6 * place, art.GREY if place else art.WHITE, palette.heading
            if place >= len(entries):
                scene.text((46, y), str(place + 1), art.DIM, "right")
                continue
            key, score = entries[place]
            if key == self._newest:
                scene.fill(Box(14, y - 10, 732, 20), palette.value)
                ink = mark_ink = art.BLACK
            scene.text((46, y), str(place + 1), ink, "right")
            self._draw_score(scene, score, y, ink)
            scene.text((410, y), saved.marks(score.aids), mark_ink, "left")
        if any(score.aids for _, score in entries):
            # Translators: keep the letters S, F, H and R, which mark the scores.
            legend = tr("S: shadow    F: fair deal    H: hint    R: repeated deal")
            scene.text((18, 460), legend, palette.heading, "left", room=724)
        window.button(_PAGER._replace(width=44), Command("◀", partial(self._turn, -1)))
        scene.text(_PAGER.centre, pairing.title, palette.value, room=_PAGER.width - 100)
        window.button(
            Box(_PAGER.right - 44, _PAGER.y, 44, 36), Command("▶", partial(self._turn, 1))
        )
        for box, command in zip(_BUTTONS, self._buttons, strict=True):
            window.button(box, command)

    def on_key(self, key: Key) -> bool:
        if key.name in ("Escape", "Return", "Space"):
            self._leave()
        elif key.direction:
            self._turn(sum(key.direction))
        else:
            return False
        return True

    def _draw_score(self, scene: Scene, score: Score, y: float, ink: str) -> None:
        name = saved.shown_name(score.name)
        if self._window.screen.system == "x11":  # there Tk knows only left to right
            from retrogames.nyet.bidi import drawing_order

            name = drawing_order(name)
        scene.text((62, y), name, ink, "left", room=240)
        is_race = self._pairing.mode.is_race
        result = saved.clock_text(score.milliseconds) if is_race else score.points
        values = result, score.level, score.rows, score.date
        for value, x in zip(values, _COLUMN_ENDS, strict=True):
            scene.text((x, y), str(value), ink, "right")

    def _turn(self, pages: int) -> None:
        self._pairing = PAIRINGS[(PAIRINGS.index(self._pairing) + pages) % len(PAIRINGS)]


def _alone(pairing: Pairing) -> Pairing:
    """A match has no table and no Demo: the Marathon of its rules stands in."""
    return pairing._replace(mode=MARATHON) if pairing == MATCH else pairing


def show_statistics(window: "NyetWindow") -> None:
    from retrogames.ui.statistics import Statistics

    def watch(result: Result) -> None:
        show_replay(window, result, partial(window.show_view, view))

    titles, game = saved.mode_titles(), window.play.game
    pieces = Counting(
        tr("Pieces"),
        tr("Fewest pieces"),
        tr("Pieces a second"),
        is_match=lambda mode: mode.startswith(VERSUS.name),
    )
    view = Statistics(
        window,
        watch,
        window.way_back(),
        lambda mode: titles.get(mode, mode),
        pieces,
        saved.mode_name(game.pairing, game.start_level) if window.view is window else None,
    )
    window.show_view(view)


def show_replay(window: "NyetWindow", result: Result, back: Callable[[], None]) -> None:
    if not result.log:
        window.tell(tr("Replay"), tr("No moves were kept for this game."))
        return
    try:
        window.show_view(ReviewedReplay(window, Tape.read(result.log), back).replay)
    except ValueError as error:
        window.tell(
            tr("Replay"), tr("This game cannot be replayed: {reason}.").format(reason=error)
        )


class ReviewedReplay:
    """Stopped at a mistake, it shows that placement beside the computer's."""

    def __init__(self, window: "NyetWindow", tape: Tape, back: Callable[[], None]) -> None:
        from retrogames.ui.replay import Film, Replay

        self._window, self._moments = window, Moments(tape)
        self._mistakes: dict[int, Mistake] = {}
        times = [milliseconds / 1000 for milliseconds in self._moments.times]
        title = saved.mode_titles()[saved.mode_name(tape.pairing, tape.start_level)]
        film = Film(title, times, self._draw, partial(window.play_again, tape))
        self.replay = Replay(window, film, back)
        self._review = coach.review(self._moments)
        window.quiet_timers.start("review", 0, self._think)

    def _think(self) -> None:
        if self._window.view is not self.replay:
            return
        for mistakes in islice(self._review, STEPS_A_FRAME):
            if mistakes is not None:
                self._mistakes = {mistake.turn.step: mistake for mistake in mistakes}
                self.replay.remarks = {at: tr(each.reason) for at, each in self._mistakes.items()}
                words = (
                    tr("Worst mistakes: {count}. Show the next").format(count=len(mistakes)) + " ▶"
                )
                self.replay.summary = words if mistakes else tr("The computer finds no mistake.")
                self._window.redraw()
                return
        self._window.quiet_timers.start("review", 0, self._think)

    def _draw(self, scene: Scene, box: Box, step: int) -> None:
        game = self._moments.after(step)
        if step in self._mistakes and not self.replay.is_running:
            self._draw_mistake(scene, box, self._mistakes[step])
        elif isinstance(game, Match):
            self._draw_match(scene, box, game)
        else:
            self._draw_game(scene, box, game)

    def _draw_game(self, scene: Scene, box: Box, game: Game) -> None:
        panels = Panels(scene, self._window.settings, game, box)
        panels.well.walls()
        panels.well.game(game)
        well = panels.well.area
        left = Box(well.x - 230, box.y, 190, box.height)
        names = tr("LEVEL"), tr("ROWS"), tr("SCORE"), tr("PIECES")
        figures = zip(names, (game.level, game.rows, game.score, game.placed), strict=True)
        panels.table(left, box.y + 130, 27, dict(figures))
        if isinstance(game, Modern):
            panels.held(Box(left.right - 90, box.y + 30, 90, 56), well.width / COLUMNS)
            panels.last_clear(left, box.y + 260)
        if game.coming:
            panels.queue(Box(well.right + 40, box.y + 30, 90, 240), side=well.width / COLUMNS)

    def _draw_match(self, scene: Scene, box: Box, match: Match) -> None:
        settings = self._window.settings
        for side, game in enumerate(match.games):
            room = Box(box.right - 250 if side else box.x + 90, box.y + 22, 160, box.height - 22)
            draw_side(scene, settings, match, side, room).well.game(game)
        draw_rounds(scene, settings, match, box.centred(150, 100))

    def _draw_mistake(self, scene: Scene, box: Box, mistake: Mistake) -> None:
        game, played = mistake.turn.game, mistake.turn.played
        better = tr("BETTER, BY HOLD") if mistake.better.holds else tr("BETTER")
        for half, heading, kind, place in zip(
            box.split(2, gap=20),
            (tr("YOUR MOVE"), better),
            (played.kind, mistake.better_kind),
            (played.bits, mistake.better.place),
            strict=True,
        ):
            panels = Panels(scene, self._window.settings, game, half._replace(width=180))
            panels.well.walls()
            panels.well.blocks(game.well)
            panels.well.piece(kind, cells_of(place))
            panels.well.outline(cells_of(place))
            words = Box(half.x + 190, half.y + 200, half.width - 190, 0)
            scene.text((words.x, words.y), heading, art.WHITE, "left", room=words.width)
            names = tr("Rows cleared"), tr("New holes"), tr("Height")
            figures = zip(names, coach.Effects.of(game.well.bits, place), strict=True)
            panels.table(words, words.y + 36, 26, dict(figures))


_BETWEEN_GAMES_SECONDS = 3
_HIDDEN_SECONDS = 1  # how often it looks whether the window is back
_FASTER = {"+": 1, "=": 1, "Up": 1, "Right": 1, "-": -1, "Down": -1, "Left": -1}


class Demo(View):
    """The computer plays the chosen rules and mode, in real time. Nothing of it is stored."""

    def __init__(self, window: "NyetWindow") -> None:
        self._window, self._settings, self._leave = window, window.settings, window.way_back()
        self._is_paused = False
        speeds = {
            Speed.SLOW: tr_as("speed, in 8 letters", "Slow"),
            Speed.NORMAL: tr_as("speed, in 8 letters", "Normal"),
            Speed.FAST: tr_as("speed, in 8 letters", "Fast"),
            Speed.TOP: tr_as("speed, in 8 letters", "Top"),
        }
        self._speeds = preference(self._settings, saved.DEMO_SPEED, speeds)
        self._begin()

    def draw(self, scene: Scene) -> None:
        window, pilot = self._window, self.play.pilots[0]
        panels = Panels(scene, self._settings, pilot.game)
        panels.figures(saved.best(window.store, pilot.game.pairing), is_demo=True)
        is_readable = self._settings[saved.DEMO_SPEED] in (Speed.SLOW, Speed.NORMAL)
        panels.key_help(panels.help_box, self._bindings(), pilot.last_move if is_readable else None)
        panels.pocket()
        panels.pieces()
        panels.well.walls()
        panels.well.game(pilot.game)
        if pilot.game.ending in (Ending.GOAL, Ending.TIME_UP):
            panels.well.notice(tr("FINISHED"), panels.palette.value)
        boxes = [half for box in BUTTONS[:2] for half in box.split(2, gap=8)]
        for box, speed in zip(boxes, self._speeds, strict=True):
            window.button(box, speed)
        pause = Command(tr("Pause"), self._toggle_pause, checked=lambda: self._is_paused)
        window.button(BUTTONS[2], pause)
        window.button(BUTTONS[3], Command(tr("Stop demo"), self._leave), prominent=True)

    def on_key(self, key: Key) -> bool:
        settings, speeds = self._settings, list(Speed)
        if key.name in ("Escape", "Return", "Space"):
            self._leave()
        elif key.name in _FASTER:
            place = speeds.index(settings[saved.DEMO_SPEED]) + _FASTER[key.name]
            settings[saved.DEMO_SPEED] = speeds[max(0, min(place, len(speeds) - 1))]
        elif action_for(key.name, self._bindings()) is Action.PAUSE:
            self._toggle_pause()
        else:
            return False
        return True

    def _bindings(self) -> Bindings:
        return saved.bindings(self._settings, KeySet.of(self.play.game.pairing.rules))

    def _begin(self) -> None:
        game = new_game(self._settings, _alone(self._settings[saved.CHOSEN]), random.choice(SEEDS))
        game.log = None  # it may run for days
        self.play = Play(game, [self._settings[saved.DEMO_SPEED].value])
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
            play.pilots[0].skill = self._settings[saved.DEMO_SPEED].value
            play.tick(now)
            if play.is_paused:
                play.resume(now)
            wait = (play.deadline() or now + _BETWEEN_GAMES_SECONDS) - time.monotonic()
            window.quiet_timers.start("demo", wait, self._step)
            window.redraw()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._step()


_ROWS_SHOWN = 6
_ARROW_ROOM = 36


class Frame(NamedTuple):
    """One picture of a strip: the bottom of a well."""

    well: Well
    piece: Piece | None = None


def help_controls(bindings: Bindings) -> Sequence[tuple[str, str]]:
    moves = [
        (", ".join(map(shown, keys)), action.title)
        for action, keys in bindings.items()
        if action.move or action is Action.RESTART
    ]
    return [
        *moves,
        (shown("Escape"), Action.PAUSE.title),
        (tr("Click"), Action.DROP.title),
        (tr("Long click"), f"{Action.DOWN.title} ({tr(Modern.TITLE)})"),
        (tr("Right click, wheel"), Action.ROTATE.title),
    ]


def help_pictures(is_monochrome: bool) -> Sequence[Illustration]:
    strips = filling_a_row(), turning(), t_spin()
    return [
        Illustration(after, 116, partial(_draw_strip, frames, is_monochrome))
        for after, frames in enumerate(strips, start=1)
    ]


def filling_a_row() -> list[Frame]:
    well = Well.of(["J.......OO", "JJJL...ZOO", "IIIIL.ZZS."])
    piece = Classic.PIECES["T"].moved(ROWS - _ROWS_SHOWN, 0)
    return _landing(well, piece, well.dropped(piece))


def turning() -> list[Frame]:
    piece = Classic.PIECES["L"].moved(ROWS - 4, 0)
    return [Frame(Well(), piece.turned(turns)) for turns in range(3)]


def t_spin() -> list[Frame]:
    well = Well.of(["JJLL....OO", "JSS...ZZOO", "SSLL.IIIIZ"])
    piece = well.dropped(Modern.PIECES["T"].turned())
    turned = Modern.steered(well, piece, Move.CLOCKWISE)
    assert turned
    return _landing(well, piece, turned)


def _landing(well: Well, before: Piece, at_rest: Piece) -> list[Frame]:
    return [Frame(well, before), Frame(well, at_rest), Frame(well.landed(at_rest)[0])]


def _draw_strip(frames: Sequence[Frame], is_monochrome: bool, scene: Scene, box: Box) -> None:
    palette = art.palette(is_monochrome)
    boxes = box.inset(14).split(len(frames), gap=_ARROW_ROOM)
    for (well, piece), room in zip(frames, boxes, strict=True):
        grid = scene.grid(room, _ROWS_SHOWN, COLUMNS)
        walls = grid.box.inset(-3)
        corners = (walls.x, walls.bottom), (walls.right, walls.bottom)
        scene.line([(walls.x, walls.y), *corners, (walls.right, walls.y)], palette.wall)
        blocks = well.blocks | (dict.fromkeys(piece.cells, piece.kind) if piece else {})
        for (row, column), kind in blocks.items():
            cell = grid.cell(row - ROWS + _ROWS_SHOWN, column)
            scene.sprite(cell, art.paint_block, kind, is_monochrome)
    for room in boxes[1:]:
        scene.text((room.x - _ARROW_ROOM / 2, room.centre[1]), "→", palette.value)
