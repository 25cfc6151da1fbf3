"""Watch a finished game: play, pause, step, drag and speed, and see where ground was lost."""

import time
from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from retrogames.core.playthrough import Playthrough, Snapshot, read_log
from retrogames.core.results import Result
from retrogames.core.rules import Act, Rules, Verdict
from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.ui import card
from retrogames.ui.drawing.look import mix
from retrogames.ui.game_window import Back
from retrogames.ui.input.commands import Command
from retrogames.ui.puzzle_window import PuzzleWindow
from retrogames.ui.view import Box, Keys, Page, Point, Scene, W, prose
from retrogames.words import clock_text

_SPEEDS = 1, 2, 4, 8, 0.5
_UNTIMED_SECONDS = 0.5
_LONGEST_WAIT = 3.0  # nobody wants to watch a long think

_Window = PuzzleWindow[Any, Any, Any]


class Replay(Page[W]):
    """A subclass draws the position. `times` has each step's, in seconds on the game's clock."""

    def __init__(self, window: W, back: Back, title: str, times: Sequence[float | None]) -> None:
        super().__init__(window, back)
        self._title, self._times = title, times
        self.remarks: Mapping[int, str] = {}  # on the steps that lost ground
        self.summary = ""  # for the other steps
        self.step = 0
        self._speed: float = _SPEEDS[0]
        waits = (
            _UNTIMED_SECONDS if late is None or early is None else min(late - early, _LONGEST_WAIT)
            for early, late in pairwise([None, *times])
        )
        self._due = [0.0, *accumulate(max(0, wait) for wait in waits)]
        width, height = window.SIZE
        self.track = Box(24, height - 90, width - 48, 28)
        self._run()

    @property
    def is_running(self) -> bool:
        return self.window.timers.is_running("replay")

    def draw_step(self, scene: Scene, box: Box) -> None:
        """The position after `step` steps, to fit the box."""
        raise NotImplementedError

    def offer(self) -> Command:
        """A way to play the game."""
        raise NotImplementedError

    def draw(self, scene: Scene) -> None:
        ink, (width, height) = self.window.LOOK.text, self.window.SIZE
        prose.line(scene, Box(14, 8, width - 258, 28), self._title, ink)
        at = self._times[self.step - 1] if self.step else None
        place = f"{self.step}/{len(self._times)}  {'' if at is None else clock_text(at)}".strip()
        prose.line(scene, Box(width - 234, 8, 220, 28), place, ink, "right")
        self.draw_step(scene, Box(24, 44, width - 48, self.track.y - 80))
        note = Box(24, self.track.y - 30, width - 48, 26)
        prose.line(scene, note, self.remarks.get(self.step, self.summary), ink, "centre")
        if self.remarks:
            scene.zone("Next mark", note, self._seek_remark)
        self._draw_track(scene)
        self._draw_buttons(width, height - 50)

    def keys(self) -> Keys:
        return {
            "Home": partial(self._seek, 0),
            "End": partial(self._seek, len(self._times)),
            "Space": self._toggle,
            "S": self._change_speed,
            "N": self._seek_remark,
        }

    def on_arrow(self, down: int, right: int) -> None:
        self.on_page(down + right)

    def on_page(self, down: int) -> None:
        self._seek(self.step + down)

    def on_drag(self, start: Point, point: Point) -> None:
        if self.track.inset(-10).holds(start):
            self._seek(round((point[0] - self.track.x) / self.track.width * len(self._times)))

    def _draw_buttons(self, width: int, top: int) -> None:
        def button(left: int, room: int, command: Command) -> None:
            self.window.button(Box(left, top, room, 38), command)

        run = tr_as("a replay", "Pause") if self.is_running else tr_as("a replay", "Play")
        speed = figure(self._speed, 0 if self._speed >= 1 else 1)
        button(12, 46, Command("◀", partial(self.on_page, -1), enabled=lambda: self.step > 0))
        button(64, 96, Command(run, self._toggle))
        button(166, 46, Command("▶", partial(self.on_page, 1), enabled=self._has_more))
        button(218, 64, Command(f"{speed}x", self._change_speed))
        button(296, width - 412, self.offer())
        button(width - 108, 96, self.back)

    def _draw_track(self, scene: Scene) -> None:
        look, track = self.window.LOOK, self.track

        def x(step: int) -> float:
            return track.x + track.width * step / max(1, len(self._times))

        scene.fill(track.inset(-2), mix(look.panel, look.panel_text, 0.4))
        scene.fill(track, look.panel)
        scene.fill(Box(track.x, track.y + 20, x(self.step) - track.x, 8), look.accent)
        for step in sorted(self.remarks):
            tip = x(step), track.y + 17
            scene.polygon([tip, (tip[0] - 5, track.y + 2), (tip[0] + 5, track.y + 2)], look.accent)
        scene.fill(Box(x(self.step) - 2, track.y - 5, 4, track.height + 10), look.panel_text)

    def _has_more(self) -> bool:
        return self.step < len(self._times)

    def _seek(self, step: int) -> None:
        self.window.timers.stop("replay")
        self.step = max(0, min(step, len(self._times)))

    def _seek_remark(self) -> None:
        later = (step for step in sorted(self.remarks) if step > self.step)
        self._seek(next(later, min(self.remarks, default=self.step)))

    def _toggle(self) -> None:
        was_running = self.is_running
        self._seek(self.step if self._has_more() else 0)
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
            if self._has_more() and self.window.view is self:
                wait = (self._due[self.step + 1] - elapsed) / self._speed
                self.window.timers.start("replay", wait, advance)

        self.window.timers.start("replay", 0, advance)


class PuzzleReplay(Replay[_Window]):
    """Paused at a move that lost ground, it shows the position before, and a better move."""

    def __init__(self, window: _Window, puzzle: object, result: Result, back: Back) -> None:
        """Raises ValueError if the result's log cannot be played."""
        self._puzzle, self._back, rules = puzzle, back, window.session.rules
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
        super().__init__(window, self._leave, title, [each.at for each in self._entries])
        window.reviewer.run(_review, rules, puzzle, self._states, on_done=self._take_review)

    def offer(self) -> Command:
        step = self.step - self._is_teaching()
        if 0 < step < len(self._entries) and not self.is_running:
            return Command(tr("Play on from here"), partial(self._play_from, step))
        return Command(tr("Play this one again"), partial(self._play_from, 0))

    def _leave(self) -> None:
        self.window.reviewer.close()
        self._back()

    def _play_from(self, step: int) -> None:
        self._leave()
        session, log = self.window.session, tuple(self._entries[:step])
        session.play_on(self._puzzle, Playthrough(session.rules, Snapshot(self._puzzle, log)).made)

    def _is_teaching(self) -> bool:
        return self.step in self.remarks and not self.is_running

    def draw_step(self, scene: Scene, box: Box) -> None:
        step, state = self.step, self._states[self.step - self._is_teaching()]
        places = self.window.draw_position(scene, box, self._puzzle, state)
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
