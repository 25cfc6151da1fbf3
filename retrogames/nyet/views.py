"""The further screens: high scores, replays, the review, the demo, and the pictures of the help."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from retrogames.core.results import Result
from retrogames.language import tr
from retrogames.nyet import about, art, saved
from retrogames.nyet.bidi import drawing_order
from retrogames.nyet.computer import Pilot, Speed
from retrogames.nyet.controls import STALL_SECONDS, Action, Bindings, action_for
from retrogames.nyet.panels import BUTTONS, Panels, WellPicture
from retrogames.nyet.review import costliest, effects
from retrogames.nyet.rules import PAIRINGS
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import Game, Move, Pairing, write_aids
from retrogames.nyet.rules.modern import Modern
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import COLUMNS, ROWS, Piece, Well, dropped, landed
from retrogames.nyet.saved import TABLE_SIZE, Score
from retrogames.nyet.session import deal
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key, shown
from retrogames.ui.view import Illustration, View
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.nyet.window import NyetWindow

_COLUMN_ENDS = 400, 508, 584, 742
_HEADING_ROOMS = 100, 100, 70, 140
_PAGER = Box(18, 476, 360, 36)
_BUTTONS = Box(432, 476, 310, 36).split(2, gap=10)


class Scoreboard(View):
    def __init__(
        self,
        window: Window,
        new_game: Command,
        back_to: View,
        pairing: Pairing,
        newest: str | None = None,
    ) -> None:
        self._window, self._pairing = window, pairing
        self._back_to, self._newest = back_to, newest
        self._buttons = new_game, Command(tr("Back"), self._leave)

    def draw(self, scene: Scene) -> None:
        window, pairing = self._window, self._pairing
        palette = art.palette(window.settings[saved.MONOCHROME])
        scene.text((18, 28), tr("HIGH SCORES"), palette.title, "left", dot=3, room=270)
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
            name = drawing_order(name)
        scene.text((62, y), name, ink, "left", room=240)
        is_race = self._pairing.mode.is_race
        result = saved.clock_text(score.milliseconds) if is_race else score.points
        values = result, score.level, score.rows, score.date
        for value, x in zip(values, _COLUMN_ENDS, strict=True):
            scene.text((x, y), str(value), ink, "right")

    def _turn(self, pages: int) -> None:
        self._pairing = PAIRINGS[(PAIRINGS.index(self._pairing) + pages) % len(PAIRINGS)]

    def _leave(self) -> None:
        self._window.view = self._back_to


def result_of(game: Game, name: str = "") -> Result:
    return Result(
        about.GAME.name,
        game.pairing.name,
        game.milliseconds / 1000,
        game.placed,
        won=game.has_result,
        aids=write_aids(game.aids_used) if game.aids_used else "",
        score=None if game.mode.is_race else game.score,
        name=name,
        log=str(Tape.of(game)),
    )


class History:
    def __init__(
        self, window: Window, show: Callable[[View], None], play_again: Callable[[Tape], None]
    ) -> None:
        self._window, self._show, self._play_again = window, show, play_again
        self._results = window.app.results

    def keep(self, game: Game) -> None:
        self._results.keep(result_of(game, self._window.settings[saved.NAME]))

    def rename(self, game: Game) -> None:
        self._results.amend(result_of(game), name=self._window.settings[saved.NAME])

    def show_statistics(self, back_to: View) -> None:
        from retrogames.ui.views.statistics import Counting, Statistics

        def title_of(mode: str) -> str:
            return next((pairing.title for pairing in PAIRINGS if pairing.name == mode), mode)

        pieces = Counting(tr("Pieces"), tr("Fewest pieces"), tr("Pieces a second"))
        back = partial(self._show, back_to)
        self._show(Statistics(self._window, self._results, self._watch, back, title_of, pieces))

    def show_replay(self, tape: Tape, back_to: View) -> None:
        from retrogames.ui.views.replay import Film, Replay

        moments = Moments(tape)

        def draw(scene: Scene, box: Box, step: int) -> None:
            game = moments.after(step)
            Panels(scene, self._window.settings, game, well=box).replay(box)

        times = [milliseconds / 1000 for milliseconds in moments.times]
        film = Film(tape.pairing.title, times, draw, partial(self._play_again, tape))
        self._show(Replay(self._window, film, partial(self._show, back_to)))

    def _watch(self, result: Result) -> None:
        if not result.log:
            self._window.tell(tr("Replay"), tr("No moves were kept for this game."))
            return
        try:
            self.show_replay(Tape.read(result.log), self._window.view)
        except ValueError as error:
            words = tr("This game cannot be replayed: {reason}.").format(reason=error)
            self._window.tell(tr("Replay"), words)


_WELLS = Box(40, 44, 200, 400), Box(520, 44, 200, 400)
_MIDDLE, _BETWEEN = 380, 250
_STEPS = Box(290, 250, 180, 44).split(2, gap=10)
_BACK = Box(290, 406, 180, 44)


class Review(View):
    def __init__(self, window: Window, tape: Tape, back_to: View) -> None:
        self._window, self._rules, self._back_to = window, tape.pairing.rules, back_to
        self.slips = costliest(tape)
        self._shown = 0

    def draw(self, scene: Scene) -> None:
        window, is_monochrome = self._window, self._window.settings[saved.MONOCHROME]
        palette = art.palette(is_monochrome)
        scene.text((_MIDDLE, 70), tr("REVIEW"), palette.title, dot=4, room=_BETWEEN)
        window.button(_BACK, Command(tr("Back"), self._leave), prominent=True)
        if not self.slips:
            verdict = tr("The computer finds no costly move.")
            scene.text((_MIDDLE, 230), verdict, palette.value, room=720)
            return
        slip = self.slips[self._shown]
        place = tr("{number} of {total}").format(number=self._shown + 1, total=len(self.slips))
        scene.text((_MIDDLE, 170), place, art.WHITE, dot=3, room=_BETWEEN)
        which = tr("Piece {number}").format(number=slip.number)
        scene.text((_MIDDLE, 208), which, art.GREY, room=_BETWEEN)
        for box, label, steps in zip(_STEPS, "◀▶", (-1, 1), strict=True):
            step = Command(label, partial(self._step, steps), (), partial(self._can_step, steps))
            window.button(box, step)
        headings = tr("YOUR MOVE"), tr("THE COMPUTER'S")
        for box, heading, piece in zip(_WELLS, headings, (slip.played, slip.better), strict=True):
            scene.text((box.centre[0], 24), heading, palette.heading, room=box.width + 60)
            picture = WellPicture(scene, self._rules, is_monochrome, box)
            picture.walls()
            picture.blocks(slip.well)
            picture.piece(piece)
            picture.outline(piece)
            rows, holes = effects(slip.well, piece)
            for y, name, value in (
                (478, tr("Rows cleared"), rows),
                (502, tr("New holes"), max(0, holes)),
            ):
                scene.text((box.x, y), name, art.GREY, "left", room=box.width - 20)
                scene.text((box.right, y), str(value), palette.value, "right")

    def on_key(self, key: Key) -> bool:
        if key.name in ("Escape", "Return"):
            self._leave()
        elif key.direction or key.name == "Space":
            self._step(sum(key.direction or (1,)))
        else:
            return False
        return True

    def _can_step(self, steps: int) -> bool:
        return 0 <= self._shown + steps < len(self.slips)

    def _step(self, steps: int) -> None:
        if self._can_step(steps):
            self._shown += steps

    def _leave(self) -> None:
        self._window.view = self._back_to


_BETWEEN_GAMES_SECONDS = 3
_HIDDEN_SECONDS = 1  # how often it looks whether the window is back
_FASTER = {"+": 1, "=": 1, "Up": 1, "Right": 1, "-": -1, "Down": -1, "Left": -1}


class Demo(View):
    def __init__(self, window: "NyetWindow", back_to: View) -> None:
        self._window, self._back_to = window, back_to
        self._is_paused = False
        self._pause = Command(tr("Pause"), self._toggle_pause, checked=lambda: self._is_paused)
        self._begin()
        window.quiet_timers.start("demo", 0.3, self._step)

    def draw(self, scene: Scene) -> None:
        window, game, settings = self._window, self.pilot.game, self._window.settings
        panels = Panels(scene, settings, game)
        panels.figures(saved.best(window.store, game.pairing), is_demo=True)
        is_readable = settings[saved.DEMO_SPEED] in (Speed.SLOW, Speed.NORMAL)
        pressed = self.pilot.last_move if is_readable else None
        panels.key_help(saved.bindings(settings, type(game)), pressed)
        panels.pieces()
        panels.well.walls()
        panels.well.game(game)
        boxes = [half for box in BUTTONS[:2] for half in box.split(2, gap=8)]
        for box, speed in zip(boxes, self._window.speeds, strict=True):
            window.button(box, speed)
        window.button(BUTTONS[2], self._pause)
        window.button(BUTTONS[3], Command(tr("Stop demo"), self._leave), prominent=True)

    def on_key(self, key: Key) -> bool:
        settings, speeds = self._window.settings, list(Speed)
        if key.name in ("Escape", "Return", "Space"):
            self._leave()
        elif key.name in _FASTER:
            place = speeds.index(settings[saved.DEMO_SPEED]) + _FASTER[key.name]
            settings[saved.DEMO_SPEED] = speeds[max(0, min(place, len(speeds) - 1))]
        elif action_for(key.name, saved.bindings(settings, type(self.pilot.game))) is Action.PAUSE:
            self._toggle_pause()
        else:
            return False
        return True

    def _begin(self) -> None:
        game = deal(self._window.settings, random.Random())
        game.log = None  # it may run for days
        self.pilot, self._moment = Pilot(game), time.monotonic()

    def _step(self) -> None:
        window, speed = self._window, self._window.settings[saved.DEMO_SPEED]
        if window.view is not self or self._is_paused:
            return
        if not window.canvas.winfo_viewable():
            window.quiet_timers.start("demo", _HIDDEN_SECONDS, self._step)
            return
        if self.pilot.game.is_over or self.pilot.game.pairing != window.settings[saved.CHOSEN]:
            self._begin()
        else:
            # After a stall it goes on from where it was.
            late = min(time.monotonic() - self._moment, STALL_SECONDS)
            self.pilot.step(speed, round(1000 * late))
        self._moment = time.monotonic()
        wait = _BETWEEN_GAMES_SECONDS if self.pilot.game.is_over else speed.seconds
        window.quiet_timers.start("demo", wait, self._step)
        window.redraw()

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused
        self._step()

    def _leave(self) -> None:
        self._window.view = self._back_to
        self._window.load_keys()


_ROWS_SHOWN = 6
_ARROW_ROOM = 36


class Frame(NamedTuple):
    """One picture of a strip: the bottom of a well."""

    well: Well
    piece: Piece | None = None


def controls(bindings: Bindings) -> Sequence[tuple[str, str]]:
    moves = [
        (", ".join(map(shown, keys)), action.title)
        for action, keys in bindings.items()
        if action.move
    ]
    return [
        *moves,
        (shown("Escape"), Action.PAUSE.title),
        (tr("Click"), Action.DROP.title),
        (tr("Right click, wheel"), Action.ROTATE.title),
    ]


def illustrations(is_monochrome: bool) -> Sequence[Illustration]:
    strips = filling_a_row(), turning(), t_spin()
    return [
        Illustration(after, 116, partial(_draw_strip, frames, is_monochrome))
        for after, frames in enumerate(strips, start=1)
    ]


def filling_a_row() -> list[Frame]:
    well = Well.of(["J.......OO", "JJJL...ZOO", "IIIIL.ZZS."])
    piece = Classic.entering("T").moved(ROWS - _ROWS_SHOWN, 0)
    return _landing(well, piece, dropped(well, piece))


def turning() -> list[Frame]:
    piece = Classic.entering("L").moved(ROWS - 4, 0)
    return [Frame(Well(), piece.turned(turns)) for turns in range(3)]


def t_spin() -> list[Frame]:
    well = Well.of(["JJLL....OO", "JSS...ZZOO", "SSLL.IIIIZ"])
    piece = dropped(well, Modern.entering("T").turned())
    turned = Modern.turned(well, piece, Move.CLOCKWISE)
    assert turned
    return _landing(well, piece, turned)


def _landing(well: Well, before: Piece, at_rest: Piece) -> list[Frame]:
    return [Frame(well, before), Frame(well, at_rest), Frame(landed(well, at_rest)[0])]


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
