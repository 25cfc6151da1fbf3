"""A game's finished games, with a page for each mode and one for the daily puzzles.

A page has figures, a chart, and a list whose rows can be opened.
"""

import math
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from retrogames.core import daily
from retrogames.core.results import Counting, Result, Totals, as_csv, averages
from retrogames.core.session import standing
from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.storage.files import write_atomically
from retrogames.ui.drawing.look import mix
from retrogames.ui.game_window import Back, GameWindow
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Keys, Page, Point, Scene, prose
from retrogames.words import cause, clock_text, short_weekday_name

_PLOTTED = 100
_ROW, _COLUMN = 23, 96
_LISTED = 5
_WEEKS = 5


class Row(NamedTuple):
    cells: list[str]
    counts: bool
    open: Callable[[], object]


class Statistics(Page[GameWindow]):
    """The first of `modes` is the one on show, or to go back to."""

    title: str
    length: int  # of the list
    headings: tuple[str, str]  # of its second and third columns
    figures: dict[str, list[str]]

    def __init__(self, window: GameWindow, back: Back, modes: list[str]) -> None:
        """A subclass first sets those four."""
        super().__init__(window, back)
        self._modes, self._first = modes, 0
        self._choose(0)

    def rows(self, first: int) -> list[Row]:
        raise NotImplementedError

    def draw_chart(self, scene: Scene, room: Box) -> None:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def can_turn(self, step: int) -> bool:
        return True

    def turn(self, step: int = 0) -> None:
        self.window.look_at(ModePage(self.window, self.back.run, self._modes))

    def draw(self, scene: Scene) -> None:
        window, (width, height) = self.window, self.window.SIZE
        prose.line(scene, Box(14, 12, 200, 34), tr("Statistics"), window.LOOK.text)
        choice = Box(width - 432, 12, 420, 34)
        window.arrows(choice, 40, self.turn, self.can_turn)
        prose.line(scene, choice.centred(320, 34), self.title, window.LOOK.text, "centre")
        table = Box(12, height - 70 - _ROW * (_LISTED + 1), width - 24, _ROW * (_LISTED + 1) + 10)
        figures = Box(12, 56, 384, table.y - 64)
        chart = Box(figures.right + 8, figures.y, width - figures.right - 20, figures.height)
        for box in figures, chart, table:
            scene.fill(box, window.LOOK.panel)
            scene.frame(box, self._faint(0.7), 1)
        self._draw_figures(scene, figures.inset(8))
        self.draw_chart(scene, chart.inset(10))
        self._draw_table(scene, table.inset(5))
        window.button_row(Box(12, height - 50, width - 24, 38), [*self.commands(), self.back], 10)

    def keys(self) -> Keys:
        return {"Return": self._open_chosen}

    def on_arrow(self, down: int, right: int) -> None:
        if right:
            self.turn(right)
        else:
            self._choose(self._chosen + down)

    def on_page(self, down: int) -> None:
        self._choose(self._chosen + _LISTED * down)

    def on_wheel(self, point: Point, down: int) -> None:
        self._choose(self._chosen + down)

    def _on_rows(self, label: str, run: Callable[[], object]) -> Command:
        return Command(label, run, enabled=lambda: bool(self._rows))

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(index, self.length - 1))
        self._first = max(min(self._first, self._chosen), self._chosen - _LISTED + 1)
        self._rows = dict(enumerate(self.rows(self._first), self._first))

    def _open_chosen(self) -> None:
        self._open(self._chosen)

    def _open(self, index: int) -> None:
        self._choose(index)
        if row := self._rows.get(self._chosen):
            row.open()

    def _faint(self, share: float = 0.3) -> str:
        return mix(self.window.LOOK.panel_text, self.window.LOOK.panel, share)

    def _draw_figures(self, scene: Scene, room: Box) -> None:
        """A line without a name heads the columns below it."""
        look = self.window.LOOK
        for box, (name, values) in zip(room.split(1, 9), self.figures.items(), strict=False):
            left = box.right - _COLUMN * len(values)
            prose.line(scene, box._replace(width=left - box.x), name, look.panel_text)
            for at, value in enumerate(values):
                cell = Box(left + _COLUMN * at + 6, box.y, _COLUMN - 6, box.height)
                prose.line(scene, cell, value, look.accent if name else look.panel_text, "right")

    def _draw_table(self, scene: Scene, room: Box) -> None:
        look, faint = self.window.LOOK, self._faint()
        heading, *boxes = room.split(1, _LISTED + 1)
        _draw_row(scene, heading, [tr("Date"), *self.headings, ""], look.accent)
        if not self._rows:
            prose.line(scene, boxes[1], tr("No game has been finished yet."), faint, "centre")
        for box, (index, row) in zip(boxes, self._rows.items(), strict=False):
            if index == self._chosen:
                scene.fill(box, self._faint(0.82))
                scene.frame(box, look.accent, 1)
            _draw_row(scene, box, row.cells, look.panel_text if row.counts else faint)
            scene.zone(f"Game {index + 1}", box, partial(self._open, index))


class ModePage(Statistics):
    def __init__(self, window: GameWindow, back: Back, modes: list[str]) -> None:
        results, mode, counting = window.app.results, modes[0], window.counting()
        which = window.GAME.name, mode
        self._latest = partial(results.latest, *which, _LISTED)
        self._measures, totals = results.measures(*which), results.totals(*which)
        self._is_match, self._is_by_points = counting.is_match(mode), counting.is_by_points(mode)
        self.title, self.length = window.title_of(mode) if mode else "", totals.games
        self.headings = (
            "" if self._is_match else tr("Score") if self._is_by_points else tr("Time"),
            counting.heading if totals.moves_over_par is None else counting.beside_par,
        )
        self.figures = self._figures(totals, counting)
        super().__init__(window, back, modes)

    def rows(self, first: int) -> list[Row]:
        return [
            Row(self._cells(result), not result.aids, partial(self.window.watch, result))
            for result in self._latest(first)
        ]

    def draw_chart(self, scene: Scene, room: Box) -> None:
        (self._draw_matches if self._is_match else self._draw_plot)(scene, room)

    def commands(self) -> list[Command]:
        page = partial(DailyPage, self.window, self.back.run, self._modes)
        # Translators: the daily puzzles. About 10 letters.
        dailies = Command(tr("Dailies"), lambda: self.window.look_at(page()))
        return [
            self._on_rows(tr_as("verb", "Replay"), self._open_chosen),
            *[dailies] * self.window.GAME.has_puzzles,
            self._on_rows(tr("Export…"), self._export),
            self._on_rows(tr_as("the history", "Clear…"), self._confirm_clear),
        ]

    def can_turn(self, step: int) -> bool:
        return len(self._modes) > 1

    def turn(self, step: int = 0) -> None:
        self._modes = self._modes[step:] + self._modes[:step]
        super().turn()

    def _export(self) -> None:
        from retrogames.ui.dialogs import filedialog

        kinds, name = [(tr("Spreadsheet"), ".csv")], f"{self.window.GAME.name}-results.csv"
        filedialog.ask_to_save(self.window, tr("Export the results"), kinds, name, self._write)

    def _write(self, path: Path) -> None:
        try:
            write_atomically(path, [as_csv(self.window.app.results.every(self.window.GAME.name))])
        except OSError as error:
            why = tr("{file} was not written: {reason}.")
            self.window.tell(tr("Not exported"), why.format(file=path.name, reason=cause(error)))
        else:
            self.window.tell(tr("Exported"), tr("The results are in {path}").format(path=path))

    def _confirm_clear(self) -> None:
        question = tr(
            "Delete every finished game of {game}, with its replay? "
            "This cannot be undone. Your records and your streak stay."
        ).format(game=self.window.GAME.title)
        self.window.confirm(tr("Clear the history"), question, tr("Delete them"), self._clear)

    def _clear(self) -> None:
        self.window.app.results.clear(self.window.GAME.name)
        self._modes = self._modes[:1]
        self.turn()

    def _cells(self, result: Result) -> list[str]:
        outcome = self._shown(result.measure)
        if self._is_match:
            outcome = tr_as("a match", "won") if result.won else tr_as("a match", "lost")
        return [
            result.finished[:16].replace("T", " "),
            outcome,
            str(result.moves) if result.par is None else f"{result.moves}/{result.par}",
            " · ".join(filter(None, [standing(result.aids), self.window.title_of(result.name)])),
        ]

    def _shown(self, measure: float | None) -> str:
        if measure is None:
            return "-"
        if self._is_by_points:
            return figure(measure)
        return tr("not finished") if math.isinf(measure) else clock_text(measure, tenths=True)

    def _figures(self, totals: Totals, counting: Counting) -> dict[str, list[str]]:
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
                rows[counting.fewest] = [figure(totals.fewest_moves)]
        if totals.moves_over_par is not None:
            rows[counting.over_par] = [figure(totals.moves_over_par, 1)]
        if totals.moves_a_second is not None:
            rows[counting.a_second] = [figure(totals.moves_a_second, 2)]
        rows[""] = _now_and_best()
        for name, count in (tr("Average of 5"), 5), (tr("Average of 12"), 12):
            runs = averages(self._measures, count)
            best = (max if self._is_by_points else min)(runs, default=None)
            rows[name] = [self._shown(runs[-1] if runs else None), self._shown(best)]
        return rows

    def _draw_matches(self, scene: Scene, room: Box) -> None:
        """The latest, the oldest first: a full square for each that was won."""
        look, grid = self.window.LOOK, scene.grid(room._replace(height=room.height - 28), 5, 10)
        matches = self._measures[-grid.rows * grid.columns :]
        for index, measure in enumerate(matches):
            box = grid.cell(*divmod(index, grid.columns)).inset(3)
            if math.isfinite(measure):
                scene.fill(box, look.accent)
            else:
                scene.frame(box, self._faint())
        if matches:
            won = sum(map(math.isfinite, matches))
            words = tr("Won: {won} of the last {played}").format(won=won, played=len(matches))
            foot = Box(room.x, room.bottom - 22, room.width, 22)
            prose.line(scene, foot, words, look.panel_text, "centre")

    def _draw_plot(self, scene: Scene, room: Box) -> None:
        look, faint = self.window.LOOK, self._faint()
        measures = self._measures[-_PLOTTED:]
        finite = [measure for measure in measures if math.isfinite(measure)]
        if len(finite) < 2:
            words = tr("Finish two games without aids, and your progress is plotted here.")
            prose.paragraph(scene, room.centred(room.width, 100), words, faint, "centre")
            return
        top, bottom = max(finite), min(finite)
        area = Box(room.x + 4, room.y + 24, room.width - 8, room.height - 50)

        def point(index: int, measure: float) -> Point:
            share = (measure - bottom) / (top - bottom) if top > bottom else 0.5
            across = area.width * index / (len(measures) - 1)
            return area.x + across, area.bottom - area.height * share

        for y in area.y, area.centre[1], area.bottom:
            scene.line([(area.x, y), (area.right, y)], self._faint(0.8), 1)
        games = tr_count("last {n} game", "last {n} games", len(measures))
        for y, measure, note, colour in (
            (room.y - 4, top, f"· {games}", look.panel_text),
            (room.bottom - 18, bottom, "- " + tr("average of 5"), look.accent),
        ):
            prose.line(scene, Box(room.x, y, 100, 22), self._shown(measure), faint)
            prose.line(scene, Box(room.x + 100, y, room.width - 100, 22), note, colour, "right")
        for index, measure in enumerate(measures):
            if math.isfinite(measure):
                scene.fill(Box(*point(index, measure), 0, 0).centred(5, 5), look.panel_text)
        means = enumerate(averages(measures, 5), start=4)
        trend = [point(index, average) for index, average in means if math.isfinite(average)]
        if len(trend) > 1:
            scene.line(trend, look.accent, 2)


class DailyPage(Statistics):
    def __init__(self, window: GameWindow, back: Back, modes: list[str]) -> None:
        name = window.GAME.name
        days = sorted(daily.days(window.store, name).items(), reverse=True)
        self._solved = {when: day for when, day in days if day.mark}
        self.title, self.length = tr("Daily puzzles"), len(self._solved)
        self.headings = tr("Time"), window.counting().heading
        marks = [day.mark for day in self._solved.values()]
        self.figures = {tr("Days solved"): [figure(len(marks))]}
        for mark in daily.Mark.PAR, daily.Mark.UNAIDED, daily.Mark.HINTED:
            self.figures[mark.caption] = [figure(marks.count(mark))]
        self.figures[""] = _now_and_best()
        self.figures[tr("Days in a row")] = [*map(figure, daily.streaks(window.store, [name]))]
        super().__init__(window, back, modes)

    def commands(self) -> list[Command]:
        open_day = self._on_rows(tr_as("a daily puzzle", "Open"), self._open_chosen)
        return [open_day, Command(tr("All results"), self.turn)]

    def rows(self, first: int) -> list[Row]:
        rows = []
        for when, day in [*self._solved.items()][first : first + _LISTED]:
            time = "-" if day.seconds is None else clock_text(day.seconds, tenths=True)
            moves = "-" if day.moves is None else str(day.moves)
            cells = [str(when), time, moves, day.mark.caption]
            rows.append(Row(cells, True, partial(self._open_day, when)))
        return rows

    def draw_chart(self, scene: Scene, room: Box) -> None:
        """The last few weeks, from Monday to Sunday."""
        look, today = self.window.LOOK, daily.today()
        boxes = room.split(7, 1 + _WEEKS, gap=3)
        for weekday, box in enumerate(boxes[:7]):
            prose.line(scene, box, short_weekday_name(weekday), look.panel_text, "centre")
        monday = today - timedelta(today.weekday(), weeks=_WEEKS - 1)
        for number, box in enumerate(boxes[7:][: (today - monday).days + 1]):
            scene.frame(box, self._faint(0.7), 1)
            when = monday + timedelta(number)
            if day := self._solved.get(when):
                prose.line(scene, box.inset(2), day.mark.sign, look.accent, "centre")
            else:
                prose.line(scene, box.inset(2), str(when.day), self._faint(), "centre")

    def _open_day(self, day: date) -> None:
        self.window.app.open(self.window.GAME.name).open_daily(day)


def _draw_row(scene: Scene, row: Box, cells: list[str], colour: str) -> None:
    when, outcome, moves, remark = cells
    prose.line(scene, Box(row.x + 6, row.y, 214, row.height), when, colour)
    prose.line(scene, Box(row.x + 232, row.y, 120, row.height), outcome, colour, "right")
    prose.line(scene, Box(row.x + 364, row.y, 110, row.height), moves, colour, "right")
    prose.line(scene, Box(row.x + 486, row.y, row.width - 492, row.height), remark, colour)


def _now_and_best() -> list[str]:
    return [tr_as("an average or a streak", "Now"), tr_as("an average or a streak", "Best")]
