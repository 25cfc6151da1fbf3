"""The `solve` and `boards` commands."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from retrogames.core.terminal import Terminal
from retrogames.kernel.packing import WHOLE, Part, Tally
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import library, printing, solids
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.cli.common import (
    DONE,
    NO_SOLUTION,
    Target,
    about,
    add_board,
    add_date,
    load_any,
    millimetres,
    positive,
)
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.printing import text
from retrogames.pentominoes.solids import search
from retrogames.pentominoes.solids.solid import AnyBoard
from retrogames.pentominoes.where import Filter

_FORMATS = "list", "json", "pdf", "svg", "png", "jpeg", "gif", "webp", "bmp", "xmpuzzle"


def _add_solve(parser: ArgumentParser) -> None:
    add_board(parser)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("--all", action="store_true", help=tr("print every solution"))
    amount.add_argument("--limit", type=positive, metavar="N", help=tr("print at most N solutions"))
    amount.add_argument("--count", action="store_true", help=tr("print only how many there are"))
    add = parser.add_argument
    add("--raw", action="store_true", help=tr("include turned and flipped repeats"))
    add(
        "--where",
        action="append",
        default=[],
        metavar="RULE",
        # Translators: the rules are typed, so they stay in English.
        help=tr("only solutions that meet a rule: no-crossroads, edge:all, edge:XI or inside:I"),
    )
    add_date(parser)
    # Translators: K and N stay as they are.
    words = tr("do only the Kth of N shares of the search")
    add("--part", type=_part, default=WHOLE, metavar="K/N", help=words)
    add("--cell", metavar="CHAR", help=tr("the character that marks a cell in the file"))
    add(
        "--format",
        choices=("list", "draw", "json", "svg", "png", "pdf", "xmpuzzle"),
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


def _part(word: str) -> Part:
    try:
        return Part.parse(word)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _solve(options: Namespace, terminal: Terminal, target: Target) -> int:
    format = options.format or target.format(["list"] if options.count else _FORMATS)
    format = "list" if options.count else format
    choices = printing.Options(ascii=options.ascii, paper=options.paper, scale=options.scale)
    choices.check()
    target.refuse_screen(format)
    boards = load_any(options.board, terminal, options.pieces, options.cell, options.date)
    if (choices.paper or choices.scale) and format not in printing.PICTURE_FORMATS:
        terminal.note(tr("--paper and --scale are for pictures, and change nothing in text"))

    if format == "xmpuzzle":
        return _write_puzzles(boards, options, target)
    job = _Job(boards, options, terminal)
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


def _write_puzzles(boards: list[AnyBoard], options: Namespace, target: Target) -> int:
    from retrogames.pentominoes.boardfile import burrtools

    if options.where or options.part != WHOLE:
        raise ValueError(
            tr("a BurrTools file holds the whole puzzle: leave out --where and --part")
        )
    target.write([burrtools.write(boards)])
    return DONE


def _has_box_lines(terminal: Terminal) -> bool:
    return b"?" not in "┌─┼".encode(terminal.encoding, errors="replace")


class _Job:
    """Works through the boards, reporting progress and those with no solution."""

    def __init__(self, boards: list[AnyBoard], options: Namespace, terminal: Terminal) -> None:
        self.status = DONE
        self._boards, self._terminal = boards, terminal
        self._raw: bool = options.raw
        self._part: Part = options.part
        self._rules: list[str] = options.where
        self._is_by_date = options.date == "all"
        self._number = 0  # of the board in hand
        self._found = 0
        for board in {board.set: board for board in boards}.values():
            self._filter(board)  # a bad rule is refused before any work

    def counts(self) -> Iterator[str]:
        for board in self._each_board():
            if sieve := self._filter(board):
                tally = sieve.tally(self._progress, part=self._part)
            else:
                tally = search.tally(board, self._progress, part=self._part)
            self._found = tally.raw if self._raw else tally.distinct
            yield self._count_line(board)

    def _count_line(self, board: AnyBoard) -> str:
        if self._is_by_date and isinstance(board, Board):
            return f"{calendar.uncovered(board)} {self._found}\n"
        if self._terminal.is_screen and len(self._boards) > 1:  # a script gets the bare number
            return f"{self._found:>9}  {text.for_people(board.title)[:60] or self._number}\n"
        return f"{self._found}\n"

    def solutions(self, limit: int | None) -> Iterator[AnyBoard]:
        """A `limit` of None asks for every solution of each board."""
        for board in self._each_board():
            found: Iterator[AnyBoard]
            if sieve := self._filter(board):
                found = sieve.solutions(self._raw, part=self._part, progress=self._progress)
            else:
                found = search.solutions(board, self._raw, part=self._part, progress=self._progress)
            for solution in islice(found, limit and min(limit, sys.maxsize)):
                self._found += 1
                yield solution

    def _filter(self, board: AnyBoard) -> Filter | None:
        if not self._rules:
            return None
        if not isinstance(board, Board):
            raise ValueError(about(board, tr("--where is for flat boards")))
        try:
            return Filter(board, self._rules)
        except ValueError as error:
            raise ValueError(f"--where: {error}") from None

    def _each_board(self) -> Iterator[AnyBoard]:
        failed_dates = []
        for board in self._boards:
            self._number += 1
            self._found = 0
            if len(self._boards) > 1:
                self._progress(None)
            yield board
            if self._found:
                continue
            reason = search.obstacle(board)
            if self._part != WHOLE and not reason:
                continue  # the solutions may all be in the other shares
            self.status = NO_SOLUTION
            verdict = tr("no solution that meets the rules") if self._rules else tr("no solution")
            if self._is_by_date:
                failed_dates.append(about(board, verdict, reason))
            else:
                self._terminal.note(about(board, verdict, reason))
        if failed_dates:
            self._terminal.note(failed_dates[0])
        if (more := len(failed_dates) - 1) > 0:
            self._terminal.note(tr_count("nor has {n} more date", "nor have {n} more dates", more))

    def _progress(self, so_far: Tally | None) -> None:
        total, fraction = len(self._boards), so_far.fraction if so_far else 0
        line = so_far.describe(self._raw) if so_far else ""
        if total > 1:
            line = tr("board {number} of {total}: {progress}").format(
                number=figure(self._number), total=figure(total), progress=line
            )
        self._terminal.progress(line.rstrip(": "), (self._number - 1 + fraction) / total)


def _boards(options: Namespace, terminal: Terminal, target: Target) -> int:
    def by_name(names: Iterable[str]) -> dict[str, Board]:
        return {name: library.named(name) for name in names}

    groups: dict[str, Mapping[str, AnyBoard]] = {
        **library.GROUPS,
        "Other pieces": library.OTHER_SETS | by_name(calendar.BUILT_IN),
        "Triplications": by_name(library.TRIPLICATIONS),
        "Solids": solids.built_in(),
    }
    sections = (
        "".join([f"{heading}\n", *map(_line, boards, boards.values())])
        for heading, boards in groups.items()
    )
    target.write(["\n".join(sections)])
    return DONE


def _line(name: str, board: AnyBoard) -> str:
    size = " by ".join(f"{side:>2}" for side in board.size)
    unit = "cells" if isinstance(board, Board) else "cubes"
    pieces = f": {board.set}" if board.set.heading else ""
    return f"  {name:<11} {size}, {len(board.cells)} {unit}{pieces}\n"


COMMANDS = {"solve": (_add_solve, _solve), "boards": (lambda parser: None, _boards)}
