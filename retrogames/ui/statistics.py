"""A game's finished games, one mode at a time: figures, a plot, and a list to replay from."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from retrogames.core import statistics
from retrogames.core.results import Result, Results
from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.storage.files import write_atomically
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.look import Look, mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.ui.window import Window
from retrogames.words import cause, clock_text

_PLOTTED = 100
_ROW, _COLUMN = 23, 96
_LISTED = 5


class Counting(NamedTuple):
    """What a game counts, in whole phrases that are already translated."""

    heading: str  # "Moves"
    fewest: str  # "Fewest moves"
    a_second: str  # "Moves a second"
    is_match: Callable[[str], bool] = lambda mode: False  # won or lost, rather than timed


class Statistics(View):
    """`watch` replays a result, and `title_of` translates a stored mode or name.

    A game that counts something other than moves passes a `Counting`. It opens on `mode`, or else
    on the one last played.
    """

    def __init__(
        self,
        window: Window,
        results: Results,
        watch: Callable[[Result], None],
        back: Callable[[], None],
        title_of: Callable[[str], str] = str,
        moves: Counting | None = None,
        mode: str | None = None,
    ) -> None:
        self._window, self._results, self._game = window, results, window.GAME.name
        self._watch, self._back, self._title_of = watch, back, title_of
        self._counting = moves or Counting(tr("Moves"), tr("Fewest moves"), tr("Moves a second"))
        first = [] if mode is None else [mode]
        self._modes = list(dict.fromkeys([*first, *results.modes(self._game)]))
        self._turn(0)

    def draw(self, scene: Scene) -> None:
        window, (width, height) = self._window, self._window.SIZE
        prose.line(scene, Box(14, 12, 200, 34), tr("Statistics"), window.LOOK.text)
        choice = Box(width - 432, 12, 420, 34)
        for box, label, step in (choice, "◀", -1), (choice.moved(choice.width - 40, 0), "▶", 1):
            turn = Command(label, partial(self._turn, step), enabled=lambda: len(self._modes) > 1)
            window.button(box._replace(width=40), turn)
        title = self._title_of(self._modes[0]) if self._modes else ""
        prose.line(scene, choice.centred(320, 34), title, window.LOOK.text, "centre")
        table = Box(12, height - 70 - _ROW * (_LISTED + 1), width - 24, _ROW * (_LISTED + 1) + 10)
        figures = Box(12, 56, 384, table.y - 64)
        plot = Box(figures.right + 8, figures.y, width - figures.right - 20, figures.height)
        for box in figures, plot, table:
            scene.fill(box, window.LOOK.panel)
            scene.frame(box, self._faint(0.7), 1)
        _draw_figures(scene, window.LOOK, figures.inset(8), self._figures())
        (self._draw_matches if self._is_match else self._draw_plot)(scene, plot.inset(10))
        self._draw_table(scene, table.inset(5))
        commands = (
            Command(tr_as("verb", "Replay"), self._watch_chosen, enabled=self._has_games),
            Command(tr("Export…"), self._export, enabled=self._has_games),
            Command(tr_as("the history", "Clear…"), self._confirm_clear, enabled=self._has_games),
            Command(tr("Back"), self._back),
        )
        boxes = Box(12, height - 50, width - 24, 38).split(len(commands), gap=10)
        for box, command in zip(boxes, commands, strict=True):
            window.button(box, command)

    def on_wheel(self, point: Point, down: int) -> None:
        self._choose(self._chosen + down)

    def on_key(self, key: Key) -> bool:
        down, right = key.direction or {"PageUp": (-5, 0), "PageDown": (5, 0)}.get(key.name, (0, 0))
        if right:
            self._turn(right)
        elif down:
            self._choose(self._chosen + down)
        elif key.name == "Return" and self._has_games():
            self._watch_chosen()
        elif key.name == "Escape":
            self._back()
        else:
            return False
        return True

    def _turn(self, step: int) -> None:
        """The mode on show is the first of the list."""
        self._modes = self._modes[step:] + self._modes[:step]
        self._which = self._game, self._modes[0] if self._modes else ""
        self._totals = self._results.totals(*self._which)
        self._is_match = self._counting.is_match(self._which[1])
        self._measures = self._results.measures(*self._which)
        self._first = 0
        self._choose(0)
        self._is_by_points = any(result.score is not None for result in self._listed)
        self._averages = {}  # the present one and the best, by the number of games
        for count in 5, 12:
            runs = statistics.averages(self._measures, count)
            best = (max if self._is_by_points else min)(runs, default=None)
            self._averages[count] = runs[-1] if runs else None, best

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(index, self._totals.games - 1))
        self._first = max(min(self._first, self._chosen), self._chosen - _LISTED + 1)
        self._listed = self._results.latest(*self._which, _LISTED, self._first)

    def _has_games(self) -> bool:
        return self._chosen - self._first < len(self._listed)

    def _watch_chosen(self) -> None:
        self._watch(self._listed[self._chosen - self._first])

    def _faint(self, share: float = 0.3) -> str:
        return mix(self._window.LOOK.panel_text, self._window.LOOK.panel, share)

    def _shown(self, measure: float | None) -> str:
        if measure is None:
            return "-"
        if self._is_by_points:
            return figure(measure)
        return tr("not finished") if math.isinf(measure) else clock_text(measure, tenths=True)

    def _outcome(self, result: Result) -> str:
        if self._is_match:
            return tr_as("a match", "won") if result.won else tr_as("a match", "lost")
        return self._shown(result.measure)

    def _figures(self) -> dict[str, list[str]]:
        totals = self._totals
        rows = {tr_as("how many were played", "Games"): [figure(totals.games)]}
        if self._is_match:
            rows[tr_as("how many matches", "Won")] = [figure(totals.won)]
            rows[tr_as("how many matches", "Lost")] = [figure(totals.games - totals.won)]
            return rows
        # Translators: how many games set no record, as one with a hint does not.
        rows[tr("Not counted")] = [figure(totals.aided)]
        if self._is_by_points:
            rows[tr("Best score")] = [self._shown(totals.best_score)]
        else:
            rows[tr("Best time")] = [self._shown(totals.best_seconds)]
            if totals.fewest_moves is not None:
                rows[self._counting.fewest] = [figure(totals.fewest_moves)]
        if totals.moves_over_par is not None:
            # Translators: par is the fewest moves that a puzzle can take.
            rows[tr("Moves over par")] = [figure(totals.moves_over_par, 1)]
        if totals.moves_a_second is not None:
            rows[self._counting.a_second] = [figure(totals.moves_a_second, 2)]
        rows[""] = [tr_as("an average", "Now"), tr_as("an average", "Best")]
        rows[tr("Average of 5")] = [*map(self._shown, self._averages[5])]
        rows[tr("Average of 12")] = [*map(self._shown, self._averages[12])]
        return rows

    def _draw_matches(self, scene: Scene, room: Box) -> None:
        """The latest, the oldest first: a full square for each that was won."""
        look, grid = self._window.LOOK, scene.grid(room._replace(height=room.height - 28), 5, 10)
        matches = self._measures[-grid.rows * grid.columns :]
        for index, measure in enumerate(matches):
            box = grid.cell(*divmod(index, grid.columns)).inset(3)
            if math.isfinite(measure):
                scene.fill(box, look.accent)
            else:
                scene.frame(box, self._faint())
        if matches:
            words = tr("Won: {won} of the last {played}").format(
                won=sum(map(math.isfinite, matches)), played=len(matches)
            )
            prose.line(
                scene,
                Box(room.x, room.bottom - 22, room.width, 22),
                words,
                look.panel_text,
                "centre",
            )

    def _draw_plot(self, scene: Scene, room: Box) -> None:
        look = self._window.LOOK
        measures = self._measures[-_PLOTTED:]
        finite = [measure for measure in measures if math.isfinite(measure)]
        if len(finite) < 2:
            words = tr("Finish two games without aids, and your progress is plotted here.")
            prose.paragraph(scene, room.centred(room.width, 100), words, self._faint(), "centre")
            return
        top, bottom = max(finite), min(finite)
        area = Box(room.x + 4, room.y + 24, room.width - 8, room.height - 50)

        def point(index: int, measure: float) -> Point:
            share = (measure - bottom) / (top - bottom) if top > bottom else 0.5
            across = area.width * index / (len(measures) - 1)
            return area.x + across, area.bottom - area.height * share

        for y in area.y, area.centre[1], area.bottom:
            scene.line([(area.x, y), (area.right, y)], self._faint(0.8), 1)
        for y, measure, note, colour in (
            (
                room.y - 4,
                top,
                "· " + tr_count("last {n} game", "last {n} games", len(measures)),
                look.panel_text,
            ),
            (room.bottom - 18, bottom, "- " + tr("average of 5"), look.accent),
        ):
            prose.line(scene, Box(room.x, y, 100, 22), self._shown(measure), self._faint())
            prose.line(scene, Box(room.x + 100, y, room.width - 100, 22), note, colour, "right")
        for index, measure in enumerate(measures):
            if math.isfinite(measure):
                scene.fill(Box(*point(index, measure), 0, 0).centred(5, 5), look.panel_text)
        averages = enumerate(statistics.averages(measures, 5), start=4)
        trend = [point(index, average) for index, average in averages if math.isfinite(average)]
        if len(trend) > 1:
            scene.line(trend, look.accent, 2)

    def _draw_table(self, scene: Scene, room: Box) -> None:
        look = self._window.LOOK
        heading, *boxes = room.split(1, _LISTED + 1)
        outcome = "" if self._is_match else tr("Score") if self._is_by_points else tr("Time")
        moves = self._counting.heading if self._totals.moves_over_par is None else tr("Moves/par")
        self._draw_row(scene, heading, [tr("Date"), outcome, moves, ""], look.accent)
        if not self._listed:
            prose.line(
                scene, boxes[1], tr("No game has been finished yet."), self._faint(), "centre"
            )
        # Translators: marks a game in which hints or Undo were used. About 10 letters.
        aided = tr("aided")
        for index, (box, result) in enumerate(zip(boxes, self._listed, strict=False), self._first):
            if index == self._chosen:
                scene.fill(box, self._faint(0.82))
                scene.frame(box, look.accent, 1)
            par = "" if result.par is None else f"/{result.par}"
            name = self._title_of(result.name)
            cells = [
                result.finished[:16].replace("T", " "),
                self._outcome(result),
                f"{result.moves}{par}",
                f"{aided}  {name}" if result.aids else name,
            ]
            self._draw_row(scene, box, cells, self._faint() if result.aids else look.panel_text)
            scene.zone(f"Game {index + 1}", box, partial(self._click, index))

    def _draw_row(self, scene: Scene, row: Box, cells: list[str], colour: str) -> None:
        left = row.x + 6
        for cell, width in zip(cells, (214, 120, 110, row.width - 492), strict=True):
            is_figure = 6 < left - row.x < 400
            box = Box(left, row.y, width, row.height)
            prose.line(scene, box, cell, colour, "right" if is_figure else "left")
            left += width + 12

    def _click(self, index: int) -> None:
        self._choose(index)
        if self._has_games():
            self._watch_chosen()

    def _export(self) -> None:
        from retrogames.ui.dialogs import filedialog

        kinds, name = [(tr("Spreadsheet"), ".csv")], f"{self._game}-results.csv"
        filedialog.ask_to_save(self._window, tr("Export the results"), kinds, name, self._write)

    def _write(self, path: Path) -> None:
        results = self._results.every(self._game)
        try:
            write_atomically(path, [statistics.as_csv(results)])
        except OSError as error:
            self._window.tell(
                tr("Not exported"),
                tr("{file} was not written: {reason}.").format(file=path.name, reason=cause(error)),
            )
        else:
            self._window.tell(tr("Exported"), tr("The results are in {path}").format(path=path))

    def _confirm_clear(self) -> None:
        question = tr(
            "Delete every finished game of {game}, with its replay? "
            "This cannot be undone. Your records and your streak stay."
        ).format(game=self._window.GAME.title)
        self._window.ask(tr("Clear the history"), question, {tr("Delete them"): self._clear})

    def _clear(self) -> None:
        self._results.clear(self._game)
        self._modes = self._modes[:1]
        self._turn(0)


def _draw_figures(scene: Scene, look: Look, room: Box, rows: dict[str, list[str]]) -> None:
    """A row without a name heads the columns below it."""
    for box, (name, values) in zip(room.split(1, 9), rows.items(), strict=False):
        left = box.right - _COLUMN * len(values)
        prose.line(scene, box._replace(width=left - box.x), name, look.panel_text)
        for at, value in enumerate(values):
            cell = Box(left + _COLUMN * at + 6, box.y, _COLUMN - 6, box.height)
            prose.line(scene, cell, value, look.accent if name else look.panel_text, "right")
