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
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Key, Point, Scene, View, prose
from retrogames.ui.window import Window
from retrogames.words import cause, clock_text, short_weekday_name

_PLOTTED = 100
_ROW, _COLUMN = 23, 96
_LISTED = 5
_WEEKS = 5


class Row(NamedTuple):
    cells: list[str]
    counts: bool
    open: Callable[[], object]


class Statistics(View):
    """`watch` replays a result, and `title_of` translates a stored mode or name.

    A game that counts something other than moves passes a `Counting`. It opens on `mode`, or else
    on the one last played.
    """

    def __init__(
        self,
        window: Window,
        watch: Callable[[Result], None],
        back: Callable[[], None],
        title_of: Callable[[str], str] = str,
        moves: Counting | None = None,
        mode: str | None = None,
    ) -> None:
        self._window, self._results, self._game = window, window.app.results, window.GAME.name
        self.watch, self._back, self.title_of = watch, back, title_of
        self.counting = moves or _moves()
        first = [] if mode is None else [mode]
        self._modes = list(dict.fromkeys([*first, *self._results.modes(self._game)])) or [""]
        self._turn(0)

    def draw(self, scene: Scene) -> None:
        window, (width, height) = self._window, self._window.SIZE
        prose.line(scene, Box(14, 12, 200, 34), tr("Statistics"), window.LOOK.text)
        choice = Box(width - 432, 12, 420, 34)
        can_turn = len(self._modes) > 1 or self._is_daily()
        for box, label, step in (choice, "◀", -1), (choice.moved(choice.width - 40, 0), "▶", 1):
            turn = Command(label, partial(self._step, step), enabled=lambda: can_turn)
            window.button(box._replace(width=40), turn)
        prose.line(scene, choice.centred(320, 34), self._page.title, window.LOOK.text, "centre")
        table = Box(12, height - 70 - _ROW * (_LISTED + 1), width - 24, _ROW * (_LISTED + 1) + 10)
        figures = Box(12, 56, 384, table.y - 64)
        chart = Box(figures.right + 8, figures.y, width - figures.right - 20, figures.height)
        for box in figures, chart, table:
            scene.fill(box, window.LOOK.panel)
            scene.frame(box, _faint(window, 0.7), 1)
        self._draw_figures(scene, figures.inset(8))
        self._page.draw_chart(scene, chart.inset(10))
        self._draw_table(scene, table.inset(5))
        commands = self._commands()
        boxes = Box(12, height - 50, width - 24, 38).split(len(commands), gap=10)
        for box, command in zip(boxes, commands, strict=True):
            window.button(box, command)

    def on_wheel(self, point: Point, down: int) -> None:
        self._choose(self._chosen + down)

    def on_key(self, key: Key) -> bool:
        down, right = key.direction or {"PageUp": (-5, 0), "PageDown": (5, 0)}.get(key.name, (0, 0))
        if right:
            self._step(right)
        elif down:
            self._choose(self._chosen + down)
        elif key.name == "Return":
            self._open(self._chosen)
        elif key.name == "Escape":
            self._back()
        else:
            return False
        return True

    def _commands(self) -> list[Command]:
        on_rows = partial(Command, enabled=lambda: bool(self._rows))
        chosen, back = partial(self._open, self._chosen), Command(tr("Back"), self._back)
        if self._is_daily():
            everything = Command(tr("All results"), partial(self._turn, 0))
            return [on_rows(tr_as("a daily puzzle", "Open"), chosen), everything, back]
        # Translators: the daily puzzles. About 10 letters.
        dailies = Command(tr("Dailies"), lambda: self._show(DailyPage(self._window, self.counting)))
        return [
            on_rows(tr_as("verb", "Replay"), chosen),
            *[dailies] * self._window.GAME.has_puzzles,
            on_rows(tr("Export…"), self._export),
            on_rows(tr_as("the history", "Clear…"), self._confirm_clear),
            back,
        ]

    def _is_daily(self) -> bool:
        return isinstance(self._page, DailyPage)

    def _step(self, step: int) -> None:
        self._turn(0 if self._is_daily() else step)

    def _turn(self, step: int) -> None:
        """The mode on show is the first of the list."""
        self._modes = self._modes[step:] + self._modes[:step]
        self._show(ModePage(self._window, self, self._modes[0]))

    def _show(self, page: "ModePage | DailyPage") -> None:
        self._page, self._first = page, 0
        self._choose(0)

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(index, self._page.length - 1))
        self._first = max(min(self._first, self._chosen), self._chosen - _LISTED + 1)
        self._rows = dict(enumerate(self._page.rows(self._first), self._first))

    def _open(self, index: int) -> None:
        self._choose(index)
        if row := self._rows.get(self._chosen):
            row.open()

    def _draw_figures(self, scene: Scene, room: Box) -> None:
        """A line without a name heads the columns below it."""
        look = self._window.LOOK
        for box, (name, values) in zip(room.split(1, 9), self._page.figures.items(), strict=False):
            left = box.right - _COLUMN * len(values)
            prose.line(scene, box._replace(width=left - box.x), name, look.panel_text)
            for at, value in enumerate(values):
                cell = Box(left + _COLUMN * at + 6, box.y, _COLUMN - 6, box.height)
                prose.line(scene, cell, value, look.accent if name else look.panel_text, "right")

    def _draw_table(self, scene: Scene, room: Box) -> None:
        look, faint = self._window.LOOK, _faint(self._window)
        heading, *boxes = room.split(1, _LISTED + 1)
        _draw_row(scene, heading, [tr("Date"), *self._page.headings, ""], look.accent)
        if not self._rows:
            prose.line(scene, boxes[1], tr("No game has been finished yet."), faint, "centre")
        for box, (index, row) in zip(boxes, self._rows.items(), strict=False):
            if index == self._chosen:
                scene.fill(box, _faint(self._window, 0.82))
                scene.frame(box, look.accent, 1)
            _draw_row(scene, box, row.cells, look.panel_text if row.counts else faint)
            scene.zone(f"Game {index + 1}", box, partial(self._open, index))

    def _export(self) -> None:
        from retrogames.ui.dialogs import filedialog

        kinds, name = [(tr("Spreadsheet"), ".csv")], f"{self._game}-results.csv"
        filedialog.ask_to_save(self._window, tr("Export the results"), kinds, name, self._write)

    def _write(self, path: Path) -> None:
        try:
            write_atomically(path, [as_csv(self._results.every(self._game))])
        except OSError as error:
            why = tr("{file} was not written: {reason}.")
            self._window.tell(tr("Not exported"), why.format(file=path.name, reason=cause(error)))
        else:
            self._window.tell(tr("Exported"), tr("The results are in {path}").format(path=path))

    def _confirm_clear(self) -> None:
        question = tr(
            "Delete every finished game of {game}, with its replay? "
            "This cannot be undone. Your records and your streak stay."
        ).format(game=self._window.GAME.title)
        self._window.confirm(tr("Clear the history"), question, tr("Delete them"), self._clear)

    def _clear(self) -> None:
        self._results.clear(self._game)
        self._modes = self._modes[:1]
        self._turn(0)


class ModePage:
    def __init__(self, window: Window, view: Statistics, mode: str) -> None:
        self._window, self._view, counting = window, view, view.counting
        results, which = window.app.results, (window.GAME.name, mode)
        self._latest = partial(results.latest, *which, _LISTED)
        self._measures, totals = results.measures(*which), results.totals(*which)
        self._is_match = counting.is_match(mode)
        self._is_by_points = any(result.score is not None for result in self._latest())
        self.title, self.length = view.title_of(mode) if mode else "", totals.games
        self.headings = (
            "" if self._is_match else tr("Score") if self._is_by_points else tr("Time"),
            counting.heading if totals.moves_over_par is None else counting.beside_par,
        )
        self.figures = self._figures(totals, counting)
        self.draw_chart = self._draw_matches if self._is_match else self._draw_plot

    def rows(self, first: int) -> list[Row]:
        return [
            Row(self._cells(result), not result.aids, partial(self._view.watch, result))
            for result in self._latest(first)
        ]

    def _cells(self, result: Result) -> list[str]:
        outcome = self._shown(result.measure)
        if self._is_match:
            outcome = tr_as("a match", "won") if result.won else tr_as("a match", "lost")
        return [
            result.finished[:16].replace("T", " "),
            outcome,
            str(result.moves) if result.par is None else f"{result.moves}/{result.par}",
            " · ".join(filter(None, [standing(result.aids), self._view.title_of(result.name)])),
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
        look, grid = self._window.LOOK, scene.grid(room._replace(height=room.height - 28), 5, 10)
        matches = self._measures[-grid.rows * grid.columns :]
        for index, measure in enumerate(matches):
            box = grid.cell(*divmod(index, grid.columns)).inset(3)
            if math.isfinite(measure):
                scene.fill(box, look.accent)
            else:
                scene.frame(box, _faint(self._window))
        if matches:
            won = sum(map(math.isfinite, matches))
            words = tr("Won: {won} of the last {played}").format(won=won, played=len(matches))
            foot = Box(room.x, room.bottom - 22, room.width, 22)
            prose.line(scene, foot, words, look.panel_text, "centre")

    def _draw_plot(self, scene: Scene, room: Box) -> None:
        look, faint = self._window.LOOK, _faint(self._window)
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
            scene.line([(area.x, y), (area.right, y)], _faint(self._window, 0.8), 1)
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


class DailyPage:
    def __init__(self, window: Window, counting: Counting) -> None:
        self._window, name = window, window.GAME.name
        days = sorted(daily.days(window.store, name).items(), reverse=True)
        self._solved = {when: day for when, day in days if day.mark}
        self.title, self.length = tr("Daily puzzles"), len(self._solved)
        self.headings = tr("Time"), counting.heading
        marks = [day.mark for day in self._solved.values()]
        self.figures = {tr("Days solved"): [figure(len(marks))]}
        for mark in daily.Mark.PAR, daily.Mark.UNAIDED, daily.Mark.HINTED:
            self.figures[mark.caption] = [figure(marks.count(mark))]
        self.figures[""] = _now_and_best()
        self.figures[tr("Days in a row")] = [*map(figure, daily.streaks(window.store, [name]))]

    def rows(self, first: int) -> list[Row]:
        rows = []
        for when, day in [*self._solved.items()][first : first + _LISTED]:
            time = "-" if day.seconds is None else clock_text(day.seconds, tenths=True)
            moves = "-" if day.moves is None else str(day.moves)
            cells = [str(when), time, moves, day.mark.caption]
            rows.append(Row(cells, True, partial(self._open, when)))
        return rows

    def draw_chart(self, scene: Scene, room: Box) -> None:
        """The last few weeks, from Monday to Sunday."""
        look, today = self._window.LOOK, daily.today()
        boxes = room.split(7, 1 + _WEEKS, gap=3)
        for weekday, box in enumerate(boxes[:7]):
            prose.line(scene, box, short_weekday_name(weekday), look.panel_text, "centre")
        monday = today - timedelta(today.weekday(), weeks=_WEEKS - 1)
        for number, box in enumerate(boxes[7:][: (today - monday).days + 1]):
            scene.frame(box, _faint(self._window, 0.7), 1)
            when = monday + timedelta(number)
            if day := self._solved.get(when):
                prose.line(scene, box.inset(2), day.mark.sign, look.accent, "centre")
            else:
                prose.line(scene, box.inset(2), str(when.day), _faint(self._window), "centre")

    def _open(self, day: date) -> None:
        self._window.app.open(self._window.GAME.name).open_daily(day)


def _draw_row(scene: Scene, row: Box, cells: list[str], colour: str) -> None:
    when, outcome, moves, remark = cells
    prose.line(scene, Box(row.x + 6, row.y, 214, row.height), when, colour)
    prose.line(scene, Box(row.x + 232, row.y, 120, row.height), outcome, colour, "right")
    prose.line(scene, Box(row.x + 364, row.y, 110, row.height), moves, colour, "right")
    prose.line(scene, Box(row.x + 486, row.y, row.width - 492, row.height), remark, colour)


def _moves() -> Counting:
    # Translators: par is the fewest moves that a puzzle can take.
    by_par = tr("Moves over par"), tr("Moves/par")
    return Counting(tr("Moves"), tr("Fewest moves"), tr("Moves a second"), *by_par)


def _now_and_best() -> list[str]:
    return [tr_as("an average or a streak", "Now"), tr_as("an average or a streak", "Best")]


def _faint(window: Window, share: float = 0.3) -> str:
    return mix(window.LOOK.panel_text, window.LOOK.panel, share)
