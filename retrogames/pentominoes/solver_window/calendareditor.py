"""Designing a calendar: labelling its cells, choosing a date, and checking every date."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board, Labels
from retrogames.pentominoes.library import calendar, shown_title
from retrogames.pentominoes.library.calendar import LABELS, Date
from retrogames.pentominoes.pieces import Cell
from retrogames.pentominoes.solver_window.editingpage import EditingPage
from retrogames.pentominoes.solver_window.plane import pinned
from retrogames.pentominoes.widgets.page import SIGNS
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Grid, Keys, Point, Scene
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.kernel.packing import Tally
    from retrogames.pentominoes.solver_window.window import SolverWindow

_BOARD = Box(10, 58, 450, 450)
_SIDE = Box(470, 58, 320, 392)
_ROOM = _SIDE.inset(16)
_DONE = Box(470, 460, 320, 48)
# The labels of each kind, and how many go to a row.
_KINDS = (calendar.MONTH_LABELS, 6), (calendar.DAY_LABELS, 7), (calendar.WEEKDAY_LABELS, 7)
_LINES = 11  # of dates

Counts = list[tuple[int, Date]]


def count_dates(report: Callable[[float], None], board: Board) -> tuple[Counts, str]:
    """The dates with the fewest solutions first, and any simple reason that the first has none."""
    from retrogames.pentominoes import solver

    dates = calendar.dates(board)
    counts: Counts = []

    def progress(so_far: "Tally | None" = None) -> None:
        report((len(counts) + (so_far.fraction if so_far else 0)) / len(dates))

    for date in dates:
        progress()
        counts.append((solver.tally(calendar.on(board, date), progress).distinct, date))
    counts.sort()
    hardest = counts[0][1]
    reason = solver.obstacle(calendar.on(board, hardest))
    return counts, sentence(f"{hardest.shown()}: {reason}") if reason else ""


class CalendarEditor(EditingPage):
    def __init__(self, window: "SolverWindow") -> None:
        super().__init__(window)
        self._checked: Board | None = None  # while its dates take the place of the labels
        self._counts: Counts = []
        self._top = 0  # the first date in sight
        self.follow()
        self._label = self._next_unused() or LABELS[0]  # the one in hand

        def has_room() -> bool:
            return bool(self._next_unused()) and len(self._board.labels) < len(self._board.cells)

        def has_labels() -> bool:
            return bool(self._board.labels)

        labels, check = tr_as("of a calendar's cells", "Labels"), tr("Check every date")
        self.buttons = (
            Command(labels, self._stop_checking, ["L"], checked=lambda: not self._checked),
            Command(check, self._check, ["C"], has_labels, lambda: bool(self._checked)),
            None,
            # Translators: a button that gives a calendar's other cells the labels that are left.
            Command(tr("Fill in"), self._fill, ["F"], has_room),
            Command(tr("Remove all"), partial(self._relabel, {}), ["W"], has_labels),
        )

    def follow(self) -> bool:
        if not isinstance(board := self.window.board, Board) or not board.cells:
            return False
        self._board = board
        self._undated = board.but(pieces=frozenset(), blanks=board.blanks.difference(board.labels))
        if self._checked != self._undated:
            self._stop_checking()
        return True

    def grid(self) -> Grid:
        return art.board_grid(self.window.scene, _BOARD.inset(20), self._board)

    # The picture.

    def draw(self, scene: Scene) -> None:
        board, grid = self._board, self.grid()
        super().draw(scene)
        art.panel(scene, _BOARD, shown_title(board.title) or tr("Calendar"))
        art.draw_board(scene, grid, board.but(pieces=frozenset()))
        cell = self._cursor or grid.cell_at(self.window.pointer.point)
        if cell in board.cells or (cell and self._cursor):
            scene.frame(grid.cell(*cell), art.YELLOW if self._cursor else art.CYAN, 3)
        if self._checked:
            self._draw_dates(scene)
        else:
            self._draw_labels(scene)
        self.window.button(_DONE, self.back)

    def _draw_labels(self, scene: Scene) -> None:
        art.panel(scene, _SIDE, tr_as("of a calendar's cells", "Labels"))
        used, top = set(self._board.labels.values()), _ROOM.y + 8
        for labels, columns in _KINDS:
            rows = -(-len(labels) // columns)
            boxes = _ROOM._replace(y=top, height=40 * rows).split(columns, rows, gap=3)
            for label, box in zip(labels, boxes, strict=False):
                is_held = label == self._label
                if is_held or label not in used:
                    scene.fill(box, art.YELLOW if is_held else art.GREY)
                ink = art.CYAN if label in used and not is_held else art.BLACK
                scene.text(box.centre, calendar.shown_label(label), ink, room=box.width - 4)
                scene.zone(label, box, partial(setattr, self, "_label", label), is_stop=False)
            top += 40 * rows + 14

    def _draw_dates(self, scene: Scene) -> None:
        art.panel(scene, _SIDE, tr("Fewest solutions"))
        head, *lines = _ROOM.split(1, _LINES + 2)
        if not self._counts:
            scene.text(head.centre, tr("Counting…"), art.WHITE, room=head.width)
            art.bar(scene, lines[0].centred(lines[0].width, 8), self._fraction, art.GREEN)
            return
        failed = sum(not count for count, _ in self._counts)
        verdict = tr_count("{n} date has no solution", "{n} dates have no solution", failed)
        verdict = verdict if failed else tr("Every date can be solved")
        scene.text(head.centre, verdict, art.PINK if failed else art.GREEN, room=head.width)
        shown = self._counts[self._top : self._top + _LINES]
        for (count, date), box in zip(shown, lines, strict=False):
            if date == calendar.uncovered(self._board):
                scene.fill(box, art.DEEP)
                scene.frame(box, art.YELLOW)
            ink, middle = art.WHITE if count else art.PINK, box.centre[1]
            scene.text((box.x + 6, middle), date.shown(), ink, "left", room=box.width - 90)
            scene.text((box.right - 6, middle), figure(count), ink, "right", room=72)
            scene.zone(str(date), box, partial(self._choose, date), is_stop=False)
        box = lines[-1].centred(110, 24)
        self.window.arrows(box, 52, self.on_page, lambda way: self._top_after(way) != self._top)

    def status(self) -> str:
        if self.window.note:
            return self.window.note
        if self._checked:
            advice = tr("Click a date, or cells of the board, to leave them uncovered.")
            return self._reason or advice
        if self._cursor:
            return tr("Space labels the cell, and Delete clears it. + and - choose the label.")
        return tr("Click or drag to label cells in turn. Right click clears one.")

    # Input.

    def on_right_click(self, point: Point) -> None:
        self._clear(self.grid().cell_at(point))

    def on_wheel(self, point: Point, down: int) -> None:
        if self._checked:
            self._top = self._top_after(down, 3)
        else:
            self._step(down)

    def keys(self) -> Keys:
        signs = {sign: partial(self._step, step) for sign, step in SIGNS.items()}
        return {**super().keys(), **signs, "Delete BackSpace": partial(self._clear, self._cursor)}

    def on_arrow(self, down: int, right: int) -> None:
        super().on_arrow(down, right)
        self._cursor = self._cursor or min(self._board.cells)

    def on_page(self, down: int) -> None:
        self._top = self._top_after(down)

    def _step(self, step: int) -> None:
        """To another label, or another date of the list."""
        if not self._checked:
            self._label = LABELS[(LABELS.index(self._label) + step) % len(LABELS)]
        elif dates := [date for _, date in self._counts]:
            shown = calendar.uncovered(self._board)
            at = dates.index(shown) + step if shown in dates[self._top :][:_LINES] else self._top
            at = min(max(at, 0), len(dates) - 1)
            self._choose(dates[at])
            self._top = min(max(self._top, at - _LINES + 1), at)

    def _top_after(self, down: int, lines: int = _LINES) -> int:
        return max(0, min(self._top + down * lines, len(self._counts) - _LINES))

    # Labels.

    def _touch(self, cell: Cell) -> None:
        if self._checked:
            self._uncover(cell)
        elif cell in self._board.cells:
            # If the label in hand is on another cell, the two change places.
            labels, old = self._board.labels, self._board.labels.get(cell)
            swapped = {at: old if label == self._label else label for at, label in labels.items()}
            self._relabel(
                {at: label for at, label in swapped.items() if label} | {cell: self._label}
            )
            self._label = self._next_unused(self._label) or self._label

    def _drag_over(self, cell: Cell) -> None:
        if cell not in self._board.labels and not self._checked and self._next_unused():
            self._touch(cell)

    def _clear(self, cell: Cell | None) -> None:
        if cell and cell in self._board.labels:
            self._label = self._board.labels[cell]
            self._relabel({at: label for at, label in self._board.labels.items() if at != cell})

    def _fill(self) -> None:
        """In reading order. Weekdays come only if there is room for all seven."""
        board = self._board
        bare = sorted(board.cells.difference(board.labels, board.blanks))
        left = [label for label in LABELS if label not in board.labels.values()]
        if len(bare) < len(left) and not calendar.has_weekdays(board):
            left = left[: -len(calendar.WEEKDAY_LABELS)]
        self._relabel({**board.labels, **dict(zip(bare, left, strict=False))})
        self._label = self._next_unused() or self._label

    def _next_unused(self, after: str = LABELS[-1]) -> str | None:
        at, used = LABELS.index(after) + 1, self._board.labels.values()
        return next((label for label in LABELS[at:] + LABELS[:at] if label not in used), None)

    def _relabel(self, labels: Labels) -> None:
        """The date stays, wherever its labels have gone."""
        board = self._board
        date = {board.labels[cell] for cell in board.blanks if cell in board.labels}
        blanks = self._undated.blanks.difference(labels)
        self._show(labels, blanks | {cell for cell, label in labels.items() if label in date})

    # Dates.

    def _uncover(self, cell: Cell) -> None:
        """In place of the other month, day or weekday."""
        board = self._board
        if cell in board.labels:
            kind = next(labels for labels, _ in _KINDS if board.labels[cell] in labels)
            others = {blank for blank in board.blanks if board.labels.get(blank) not in kind}
            self._show(board.labels, frozenset({cell, *others}))

    def _choose(self, date: Date) -> None:
        self._show(self._board.labels, calendar.on(self._undated, date).blanks)

    def _show(self, labels: Labels, blanks: frozenset[Cell]) -> None:
        kept = frozenset(piece for piece in pinned(self._board) if piece.cells.isdisjoint(blanks))
        board = self._board.but(pieces=kept, blanks=blanks, labels=labels)
        if board != self._board:
            self.window.editor.change(calendar.retitled(board))

    def _check(self) -> None:
        def take(result: tuple[Counts, str]) -> None:
            self._counts, self._reason = result

        if missing := calendar.missing_labels(self._undated):
            message = tr("no cell has the label {label}")
            self.window.note = sentence(message.format(label=calendar.shown_label(missing[0])))
            self._label = missing[0]
        elif not self._checked:
            self._checked = self._undated
            self.window.results.rest()  # the check has more use for the cores
            note = partial(setattr, self, "_fraction")
            self.window.helper.run(count_dates, self._checked, on_done=take, on_progress=note)

    def _stop_checking(self) -> None:
        self.window.helper.cancel()
        self._checked, self._counts, self._fraction, self._top, self._reason = None, [], 0.0, 0, ""

    def _leave(self) -> None:
        """With no date there would be nothing to solve, so a whole calendar takes today's."""
        if not calendar.uncovered(self._board) and not calendar.missing_labels(self._board):
            self._choose(calendar.today())
        super()._leave()
