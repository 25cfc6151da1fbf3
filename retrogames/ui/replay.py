"""Watch a finished game: play, pause, step, drag and speed, and see where ground was lost."""

import time
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.core.playthrough import Playthrough, Snapshot, read_log
from retrogames.core.results import Result
from retrogames.core.rules import Act, Rules, Verdict
from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.ui import card
from retrogames.ui.drawing.look import mix
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Key, Point, Scene, View, prose
from retrogames.ui.window import Window
from retrogames.words import clock_text

if TYPE_CHECKING:
    from retrogames.ui.puzzle_window import PuzzleWindow

_SPEEDS = 1, 2, 4, 8, 0.5
_UNTIMED_SECONDS = 0.5
_LONGEST_WAIT = 3.0  # nobody wants to watch a long think


class Film(NamedTuple):
    title: str
    times: Sequence[float | None]  # of each step, in seconds on the game's clock
    draw: Callable[[Scene, Box, int], None]  # the position after so many steps, to fit the box
    play_again: Callable[[], None] | None = None


class Replay(View):
    def __init__(self, window: Window, film: Film, back: Callable[[], None]) -> None:
        self._window, self._film, self._back = window, film, back
        self.remarks: Mapping[int, str] = {}  # on the steps that lost ground
        self.summary = ""  # for the other steps
        self.step = 0
        self._speed: float = _SPEEDS[0]
        self._is_dragging = False
        waits = (
            _UNTIMED_SECONDS if late is None or early is None else min(late - early, _LONGEST_WAIT)
            for early, late in pairwise([None, *film.times])
        )
        self._due = [0.0, *accumulate(max(0, wait) for wait in waits)]
        width, height = window.SIZE
        self.track = Box(24, height - 90, width - 48, 28)
        self._toggle()

    @property
    def is_running(self) -> bool:
        return self._window.timers.is_running("replay")

    def draw(self, scene: Scene) -> None:
        window, film, (width, height) = self._window, self._film, self._window.SIZE
        ink = window.LOOK.text
        prose.line(scene, Box(14, 8, width - 258, 28), film.title, ink)
        at = film.times[self.step - 1] if self.step else None
        place = f"{self.step}/{len(film.times)}  {'' if at is None else clock_text(at)}".strip()
        prose.line(scene, Box(width - 234, 8, 220, 28), place, ink, "right")
        film.draw(scene, Box(24, 44, width - 48, self.track.y - 80), self.step)
        note = Box(24, self.track.y - 30, width - 48, 26)
        prose.line(scene, note, self.remarks.get(self.step, self.summary), ink, "centre")
        if self.remarks:
            scene.zone("Next mark", note, self._seek_remark)
        self._draw_track(scene)
        self._draw_buttons(width, height - 50)

    def on_press(self, point: Point) -> None:
        self._is_dragging = self.track.inset(-10).holds(point)
        self.on_motion(point)

    def on_motion(self, point: Point) -> None:
        if self._is_dragging:
            self.seek(round((point[0] - self.track.x) / self.track.width * len(self._film.times)))

    def on_release(self, point: Point) -> None:
        self._is_dragging = False

    def on_wheel(self, point: Point, down: int) -> None:
        self._seek_by(down)

    def on_key(self, key: Key) -> bool:
        ends = {"Home": 0, "End": len(self._film.times)}
        actions = {"Space": self._toggle, "S": self._change_speed, "Escape": self.leave}
        actions["N"] = self._seek_remark
        if key.direction:
            self._seek_by(sum(key.direction))
        elif key.name in ends:
            self.seek(ends[key.name])
        elif key.name in actions:
            actions[key.name]()
        else:
            return False
        return True

    def offer(self) -> Command | None:
        again = self._film.play_again
        return Command(tr("Play this one again"), again) if again else None

    def _draw_buttons(self, width: int, top: int) -> None:
        def button(left: int, room: int, command: Command | None) -> None:
            if command:
                self._window.button(Box(left, top, room, 38), command)

        run = tr_as("a replay", "Pause") if self.is_running else tr_as("a replay", "Play")
        speed = figure(self._speed, 0 if self._speed >= 1 else 1)
        button(12, 46, Command("◀", partial(self._seek_by, -1), enabled=lambda: self.step > 0))
        button(64, 96, Command(run, self._toggle))
        button(166, 46, Command("▶", partial(self._seek_by, 1), enabled=self._has_more))
        button(218, 64, Command(f"{speed}x", self._change_speed))
        button(296, width - 412, self.offer())
        button(width - 108, 96, Command(tr("Back"), self.leave))

    def _draw_track(self, scene: Scene) -> None:
        look, track = self._window.LOOK, self.track

        def x(step: int) -> float:
            return track.x + track.width * step / max(1, len(self._film.times))

        scene.fill(track.inset(-2), mix(look.panel, look.panel_text, 0.4))
        scene.fill(track, look.panel)
        scene.fill(Box(track.x, track.y + 20, x(self.step) - track.x, 8), look.accent)
        for step in sorted(self.remarks):
            tip = x(step), track.y + 17
            scene.polygon([tip, (tip[0] - 5, track.y + 2), (tip[0] + 5, track.y + 2)], look.accent)
        scene.fill(Box(x(self.step) - 2, track.y - 5, 4, track.height + 10), look.panel_text)

    def _has_more(self) -> bool:
        return self.step < len(self._film.times)

    def seek(self, step: int) -> None:
        self._window.timers.stop("replay")
        self.step = max(0, min(step, len(self._film.times)))

    def _seek_by(self, steps: int) -> None:
        self.seek(self.step + steps)

    def _seek_remark(self) -> None:
        later = (step for step in sorted(self.remarks) if step > self.step)
        self.seek(next(later, min(self.remarks, default=self.step)))

    def _toggle(self) -> None:
        was_running = self.is_running
        self.seek(self.step if self._has_more() else 0)
        if not was_running:
            self._run()

    def _change_speed(self) -> None:
        self._speed = _SPEEDS[(_SPEEDS.index(self._speed) + 1) % len(_SPEEDS)]
        if self.is_running:
            self._run()

    def _run(self) -> None:
        """By the clock, so that quick moves are not slowed to one a frame."""
        began = time.monotonic() - self._due[self.step] / self._speed

        def advance() -> None:
            elapsed = (time.monotonic() - began) * self._speed
            self.step = max(self.step, bisect(self._due, elapsed) - 1)
            if self._has_more() and self._window.view is self:
                wait = (self._due[self.step + 1] - elapsed) / self._speed
                self._window.timers.start("replay", wait, advance)

        self._window.timers.start("replay", 0, advance)

    def leave(self) -> None:
        self._window.timers.stop("replay")
        self._back()


class PuzzleReplay(Replay):
    """Paused at a move that lost ground, it shows the position before, and a better move."""

    def __init__(
        self,
        window: "PuzzleWindow[Any, Any, Any]",
        puzzle: object,
        result: Result,
        back: Callable[[], None],
    ) -> None:
        """Raises ValueError if the result's log cannot be played."""
        self._owner, self._puzzle, rules = window, puzzle, window.session.rules
        try:
            log = read_log(rules, puzzle, result.log).log
        except ValueError as error:
            raise ValueError(tr("its moves cannot be read")) from error
        # A code holds the board but not its level, so the level's limits on aids are left out.
        self._entries = [entry._replace(aid=None) for entry in log if entry.act is not Act.LOOK]
        game = Playthrough(rules, Snapshot(puzzle))
        self._states = [game.state]
        for entry in self._entries:
            game.enter(entry)
            self._states.append(game.state)
        self._better: dict[int, object] = {}
        title = f"{result.finished[:10]}  {window.title_of(result.name or result.mode)}".strip()
        super().__init__(window, Film(title, [each.at for each in self._entries], self._draw), back)
        window.reviewer.run(_review, rules, puzzle, self._states, on_done=self._take_review)

    def offer(self) -> Command:
        step = self.step - self._is_teaching()
        if 0 < step < len(self._entries) and not self.is_running:
            return Command(tr("Play on from here"), partial(self._play_from, step))
        return Command(tr("Play this one again"), partial(self._play_from, 0))

    def leave(self) -> None:
        self._owner.reviewer.close()
        super().leave()

    def _play_from(self, step: int) -> None:
        self.leave()
        session, log = self._owner.session, tuple(self._entries[:step])
        session.play_on(self._puzzle, Playthrough(session.rules, Snapshot(self._puzzle, log)).made)

    def _is_teaching(self) -> bool:
        return self.step in self.remarks and not self.is_running

    def _draw(self, scene: Scene, box: Box, step: int) -> None:
        state = self._states[step - self._is_teaching()]
        places = self._owner.draw_position(scene, box, self._puzzle, state)
        move = self._entries[step - 1].move if step else None
        lesson = (move, card.BAD), (self._better.get(step), card.GOOD)
        for each, colour in lesson if self._is_teaching() else [(move, "#ffffff")]:
            for place in () if each is None else places(each):
                card.mark(scene, place, colour)

    def _take_review(self, verdicts: Sequence[Verdict[Any]]) -> None:
        lost = {step: each.better for step, each in enumerate(verdicts, 1) if each.lost_ground}
        plain, shown = tr("This lost ground."), tr("The crossed one lost ground; green was better.")
        self._better = lost
        self.remarks = {step: plain if better is None else shown for step, better in lost.items()}
        if lost:
            words = tr_count("{n} mistake: show it", "{n} mistakes: show the next", len(lost))
            self.summary = f"{words} ▶"
        elif all(each.lost_ground is not None for each in verdicts):
            self.summary = tr("No ground was lost.")


def _review(
    report: object, rules: Rules[Any, Any, Any], puzzle: object, states: Sequence[object]
) -> list[Verdict[Any]]:
    return rules.review(puzzle, states)
