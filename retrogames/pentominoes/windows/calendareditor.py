"""Designing a calendar: labelling its cells, choosing a date, and checking every date."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.pentominoes import art
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar, shown_title
from retrogames.pentominoes.library.calendar import (
    DAY_LABELS,
    LABELS,
    MONTH_LABELS,
    WEEKDAY_LABELS,
    Date,
)
from retrogames.pentominoes.pieces import Cell
from retrogames.pentominoes.windows.sheet import button_row, presses
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.kernel.packing import Tally
    from retrogames.pentominoes.windows.solver import SolverWindow

_TOOLS = Box(10, 8, 780, 36)
_BOARD = Box(10, 58, 450, 450)
_SIDE = Box(470, 58, 320, 392)
_ROOM = _SIDE.inset(16)
_DONE = Box(470, 460, 320, 48)
_KINDS = (MONTH_LABELS, 6), (DAY_LABELS, 7), (WEEKDAY_LABELS, 7)  # and how many to a row
_LINES = 11  # of dates

Counts = list[tuple[int, Date]]


def count_dates(report: Callable[[float], None], board: Board) -> tuple[Counts, str | None]:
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
    return counts, solver.obstacle(calendar.on(board, counts[0][1]))


class CalendarEditor(View):
    """Each change goes to the editor at once, so that it can be undone there."""

    STAYS = True

    def __init__(self, window: "SolverWindow") -> None:
        self._window = window
        self._label = self._next_unused() or LABELS[0]  # the one in hand
        self._cursor: Cell | None = None  # shown once the keyboard is used
        self._stroke: set[Cell] | None = None  # the cells that a drag has labelled
        self._checked: Board | None = None  # while its dates take the place of the labels
        self._fraction = 0.0
        self._counts: Counts = []
        self._top = 0  # the first date in sight
        self._note = self._reason = ""

        def has_room() -> bool:
            return bool(self._next_unused()) and len(self._board.labels) < len(self._board.cells)

        def has_labels() -> bool:
            return bool(self._board.labels)

        labels = tr_as("of a calendar's cells", "Labels")
        self._done = Command(tr("Done"), self._leave, ["Escape", "Return"])
        self._tools = [
            Command(labels, self._stop_checking, ["L"], checked=lambda: not self._checked),
            Command(
                tr("Check every date"), self._check, ["C"], has_labels, lambda: bool(self._checked)
            ),
            None,
            # Translators: a button that gives a calendar's other cells the labels that are left.
            Command(tr("Fill in"), self._fill, ["F"], has_room),
            Command(tr("Remove all"), partial(self._relabel, {}), ["W"], has_labels),
        ]

    @property
    def _board(self) -> Board:
        board = self._window.editor.drawing.board
        assert isinstance(board, Board)
        return board

    def _undated(self) -> Board:
        board = self._board
        return board.but(pieces=frozenset(), blanks=board.blanks.difference(board.labels))

    def _grid(self) -> Grid:
        return art.board_grid(self._window.scene, _BOARD.inset(20), self._board)

    # The picture.

    def draw(self, scene: Scene) -> None:
        if self._checked not in (None, self._undated()):  # as after Undo
            self._stop_checking()
        board, grid = self._board, self._grid()
        button_row(self._window, _TOOLS, self._tools)
        art.panel(scene, _BOARD, shown_title(board.title) or tr("Calendar"))
        art.draw_board(scene, grid, board.but(pieces=frozenset()))
        cell = self._cursor or grid.cell_at(self._window.pointer.point)
        if cell in board.cells or (cell and self._cursor):
            scene.frame(grid.cell(*cell), art.YELLOW if self._cursor else art.CYAN, 3)
        if self._checked:
            self._draw_dates(scene)
        else:
            self._draw_labels(scene)
        self._window.button(_DONE, self._done, prominent=True)
        art.status_bar(scene, self._note or self._advice())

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
        back = Command("◀", partial(self._scroll, -_LINES), enabled=lambda: self._top > 0)
        has_more = self._top + _LINES < len(self._counts)
        on = Command("▶", partial(self._scroll, _LINES), enabled=lambda: has_more)
        button_row(self._window, lines[-1].centred(110, 24), [back, on])

    def _advice(self) -> str:
        if self._checked:
            return self._reason or tr(
                "Click a date, or cells of the board, to leave them uncovered."
            )
        if self._cursor:
            return tr("Space labels the cell, and Delete clears it. + and - choose the label.")
        return tr("Click or drag to label cells in turn. Right click clears one.")

    # Input.

    def interrupt(self) -> bool:
        self._note = ""
        return False

    def on_press(self, point: Point) -> None:
        self._cursor = None
        if (cell := self._grid().cell_at(point)) and cell in self._board.cells:
            self._stroke = None if self._checked else {cell}
            self._touch(cell)

    def on_motion(self, point: Point) -> None:
        cell = self._grid().cell_at(point)
        is_bare = cell in self._board.cells and cell not in self._board.labels
        if cell and is_bare and self._stroke and cell not in self._stroke and self._next_unused():
            self._stroke.add(cell)
            self._touch(cell)

    def on_release(self, point: Point) -> None:
        self._stroke = None

    def on_right_click(self, point: Point) -> None:
        self._clear(self._grid().cell_at(point))

    def on_wheel(self, point: Point, down: int) -> None:
        if self._checked:
            self._scroll(3 * down)
        else:
            self._step(down)

    def on_key(self, key: Key) -> bool:
        if presses(self._window, key, [*self._tools, self._done]):
            return True
        if key.direction:
            (row, column), (down, right) = self._cursor or min(self._board.cells), key.direction
            rows, columns = self._board.size
            moved = min(max(row + down, 0), rows - 1), min(max(column + right, 0), columns - 1)
            self._cursor = moved if self._cursor else (row, column)
        elif key.name == "Space" and self._cursor and self._cursor in self._board.cells:
            self._touch(self._cursor)
        elif key.name in ("Delete", "BackSpace"):
            self._clear(self._cursor)
        elif key.name in ("+", "=", "-"):
            self._step(-1 if key.name == "-" else 1)
        elif key.name in ("PageDown", "PageUp"):
            self._scroll(_LINES if key.name == "PageDown" else -_LINES)
        else:
            return False
        return True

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

    def _scroll(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, len(self._counts) - _LINES))

    # Labels.

    def _touch(self, cell: Cell) -> None:
        if self._checked:
            self._uncover(cell)
            return
        labels = dict(self._board.labels)
        old = labels.pop(cell, None)
        for other in [other for other, label in labels.items() if label == self._label]:
            del labels[other]
            labels |= {other: old} if old else {}  # the two change places
        self._relabel(labels | {cell: self._label})
        self._label = self._next_unused(self._label) or self._label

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
            left = left[: -len(WEEKDAY_LABELS)]
        self._relabel({**board.labels, **dict(zip(bare, left, strict=False))})
        self._label = self._next_unused() or self._label

    def _next_unused(self, after: str = LABELS[-1]) -> str | None:
        at, used = LABELS.index(after) + 1, self._board.labels.values()
        return next((label for label in LABELS[at:] + LABELS[:at] if label not in used), None)

    def _relabel(self, labels: dict[Cell, str]) -> None:
        """The date stays, wherever its labels have gone."""
        board = self._board
        date = {board.labels[cell] for cell in board.blanks if cell in board.labels}
        blanks = self._undated().blanks.difference(labels)
        self._show(labels, blanks | {cell for cell, label in labels.items() if label in date})

    # Dates.

    def _uncover(self, cell: Cell) -> None:
        """In place of the other month, day or weekday."""
        board = self._board
        if cell in board.labels:
            kind = next(labels for labels, _ in _KINDS if board.labels[cell] in labels)
            others = {blank for blank in board.blanks if board.labels.get(blank) not in kind}
            self._show(dict(board.labels), frozenset({cell, *others}))

    def _choose(self, date: Date) -> None:
        self._show(dict(self._board.labels), calendar.on(self._undated(), date).blanks)

    def _show(self, labels: dict[Cell, str], blanks: frozenset[Cell]) -> None:
        old = self._board
        kept = frozenset(piece for piece in old.pieces if piece.cells.isdisjoint(blanks))
        board = old.but(pieces=kept, blanks=blanks, labels=labels)
        if board != old:
            self._window.editor.change(calendar.retitled(board))

    def _check(self) -> None:
        board = self._undated()
        if missing := calendar.missing_labels(board):
            message = tr("no cell has the label {label}")
            self._note = sentence(message.format(label=calendar.shown_label(missing[0])))
            self._label = missing[0]
        elif board != self._checked:
            self._stop_checking()
            self._checked = board
            self._window.results.rest()  # the check has more use for the cores
            self._window.helper.run(
                count_dates,
                board,
                on_done=self._take_counts,
                on_progress=partial(setattr, self, "_fraction"),
            )

    def _take_counts(self, result: tuple[Counts, str | None]) -> None:
        self._counts, reason = result
        self._reason = sentence(f"{self._counts[0][1].shown()}: {reason}") if reason else ""

    def _stop_checking(self) -> None:
        self._window.helper.cancel()
        self._checked, self._counts, self._fraction, self._top, self._reason = None, [], 0.0, 0, ""

    def _leave(self) -> None:
        """With no date there would be nothing to solve, so a whole calendar takes today's."""
        if not calendar.uncovered(self._board) and not calendar.missing_labels(self._board):
            self._choose(calendar.today())
        self._window.come_back()
