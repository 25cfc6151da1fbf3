"""The `solve` and `boards` commands."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice

from retrogames.core.terminal import Terminal
from retrogames.language import figure, tr
from retrogames.pentominoes import printing, solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.cli.common import (
    DONE,
    NO_SOLUTION,
    Target,
    about,
    add_board,
    add_date,
    load_boards,
    millimetres,
    positive,
)
from retrogames.pentominoes.library import GROUPS, OTHER_SETS
from retrogames.pentominoes.printing import text
from retrogames.pentominoes.sets import TWELVE

_FORMATS = "list", "json", "pdf", "svg", "png", "jpeg", "gif", "webp", "bmp"


def _add_solve(parser: ArgumentParser) -> None:
    add_board(parser)
    add_date(parser)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("--all", action="store_true", help=tr("print every solution"))
    amount.add_argument("--limit", type=positive, metavar="N", help=tr("print at most N solutions"))
    amount.add_argument("--count", action="store_true", help=tr("print only how many there are"))
    add = parser.add_argument
    add("--raw", action="store_true", help=tr("include turned and flipped repeats"))
    add("--cell", metavar="CHAR", help=tr("the character that marks a cell in the file"))
    add(
        "--format",
        choices=("list", "draw", "json", "svg", "png", "pdf"),
        # Translators: FILE and "list" stay as they are.
        help=tr("the default goes by the ending of FILE, and is otherwise list"),
    )
    add("--ascii", action="store_true", help=tr("draw with + - | only"))
    add("--paper", type=str.lower, choices=("a4", "letter"), help=tr("for PDF; the default is a4"))
    add(
        "--scale",
        type=millimetres,
        metavar="MM",
        help=tr("draw a cell this many millimetres wide"),
    )
    add("-o", dest="output", metavar="FILE", help=tr("write to this file"))


def _solve(options: Namespace, terminal: Terminal, target: Target) -> int:
    format = options.format or target.format(["list"] if options.count else _FORMATS)
    format = "list" if options.count else format
    choices = printing.Options(ascii=options.ascii, paper=options.paper, scale=options.scale)
    choices.check()
    target.refuse_screen(format)
    boards = load_boards(options.board, terminal, options.pieces, options.cell, options.date)
    if (choices.paper or choices.scale) and format not in printing.PICTURE_FORMATS:
        terminal.note(tr("--paper and --scale are for pictures, and change nothing in text"))

    job = _Job(boards, options.raw, terminal)
    limit = None if options.all else options.limit or 1
    if options.count:
        target.write(job.counts())
    elif target.path:
        printing.print_to_file(job.solutions(limit), target.path, format, choices)
    elif format in printing.TEXT_FORMATS:
        ascii = choices.ascii or (format == "draw" and not _has_box_lines(terminal))
        # Headings go by what was asked for: to wait for a second solution would hold up the first.
        numbered = limit != 1 or len(boards) > 1
        target.write(text.entries(job.solutions(limit), format, ascii, numbered))
    else:
        target.write(printing.render(job.solutions(limit), format, choices))
    return job.status


def _has_box_lines(terminal: Terminal) -> bool:
    return b"?" not in "┌─┼".encode(terminal.encoding, errors="replace")


def _roughly(number: int) -> str:
    """To two figures, which is all that an estimate is worth."""
    digits = len(str(number))
    return figure(round(number, 2 - digits)) if digits < 16 else f"{number:.1e}"


class _Job:
    """Works through the boards, reporting progress and those with no solution."""

    def __init__(self, boards: list[Board], raw: bool, terminal: Terminal) -> None:
        self.status = DONE
        self._boards = boards
        self._raw = raw
        self._terminal = terminal
        self._number = 0  # of the board in hand
        self._found = 0

    def counts(self) -> Iterator[str]:
        for board in self._each_board():
            self._count_progress(solver.tally(board, self._count_progress))
            yield f"{self._found}\n"

    def solutions(self, limit: int | None) -> Iterator[Board]:
        """A `limit` of None asks for every solution of each board."""
        for board in self._each_board():
            search = solver.search(board, self._raw, self._progress)
            for solution in islice(search, limit and min(limit, sys.maxsize)):
                self._found += 1
                yield solution

    def _each_board(self) -> Iterator[Board]:
        for board in self._boards:
            self._number += 1
            self._found = 0
            yield board
            if not self._found:
                self.status = NO_SOLUTION
                self._terminal.note(about(board, tr("no solution"), solver.obstacle(board)))

    def _count_progress(self, tally: solver.Tally) -> None:
        self._found = tally.raw if self._raw else tally.distinct
        self._progress(tally.fraction, tally.raw_estimate if self._raw else tally.estimate)

    def _progress(self, fraction: float, estimate: int | None = None) -> None:
        if estimate:
            # Translators: a line of progress, in 55 letters. {percent} is such as 12.5%.
            line = tr("{percent} searched, {found} found (estimate: about {estimate})")
        else:
            line = tr("{percent} searched, {found} found")
        line = line.format(
            percent=f"{figure(100 * fraction, 1)}%",
            found=figure(self._found),
            estimate=_roughly(estimate or 0),
        )
        if (total := len(self._boards)) > 1:
            line = tr("board {number} of {total}: {progress}").format(
                number=figure(self._number), total=figure(total), progress=line
            )
        self._terminal.progress(line)


def _boards(options: Namespace, terminal: Terminal, target: Target) -> int:
    groups = GROUPS | {"Other pieces": OTHER_SETS | {"calendar": Board.named("calendar")}}
    sections = (
        "".join([f"{heading}\n", *map(_line, boards, boards.values())])
        for heading, boards in groups.items()
    )
    target.write(["\n".join(sections)])
    return DONE


def _line(name: str, board: Board) -> str:
    rows, columns = board.size
    pieces = "" if board.set == TWELVE else f": {board.set}"
    return f"  {name:<12}{rows:>2} by {columns:>2}, {len(board.cells)} cells{pieces}\n"


COMMANDS = {"solve": (_add_solve, _solve), "boards": (lambda parser: None, _boards)}
