"""The commands `solve`, `boards`, `challenge`, `worksheet` and `make`.

Each is two functions: one adds its arguments to a parser, and the other does the `Job` and gives
the exit status.
"""

import errno
import filecmp
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from pathlib import Path
from random import Random
from typing import Any

from retrogames import kernel
from retrogames.core.terminal import Terminal
from retrogames.kernel.packing import WHOLE, Part, Tally
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import library, printing, solver
from retrogames.pentominoes.boardfile import AmbiguousCell, blaming, writing
from retrogames.pentominoes.cli import BOARD_HELP
from retrogames.pentominoes.library import GRADES, calendar
from retrogames.pentominoes.solids import AnyBoard
from retrogames.pentominoes.sources import STANDARD_INPUT, about, load_boards
from retrogames.storage.files import keep_copy
from retrogames.words import cause

DONE, NO_SOLUTION, FAILED = 0, 1, 2
_FORMATS = "list", "json", "pdf", "svg", "png", "jpeg", "gif", "webp", "bmp", "xmpuzzle"


class Job:
    """One run of a command. Its results go to standard output, or to the file named with -o."""

    def __init__(self, options: Namespace) -> None:
        self.options, self.terminal = options, Terminal()
        self.path = None if options.output in (None, "-") else Path(options.output)
        self._name = (options.output or "''") if self.path else tr("standard output")
        given = vars(options).keys() & printing.Options._fields
        self.choices = printing.Options(**{name: getattr(options, name) for name in given})

    def run(self, work: Callable[["Job"], int]) -> int:
        """Gives the exit status."""
        try:
            self._check_target()
            self.choices.check()
            with self._sparing_input():
                return work(self)
        except AmbiguousCell as error:
            # Translators: "solve" is a command, so it stays in English.
            advised = tr("{error} (only solve has --cell; here, mark the cells with #)")
            self.terminal.note(
                str(error) if "cell" in self.options else advised.format(error=error)
            )
        except (ValueError, MemoryError) as error:
            self.terminal.note(str(error) or str(kernel.out_of_memory()))
        except OSError as error:
            if isinstance(error, BrokenPipeError) and self.path is None:
                raise  # the reader has had enough, which is no fault
            message = tr("cannot write {file}: {cause}")
            self.terminal.note(message.format(file=self._name, cause=cause(error)))
        finally:
            self.terminal.clear_progress()
        return FAILED

    def boards(self, date: str | None = None, cell: str | None = None) -> list[AnyBoard]:
        return load_boards(self.options.board, self.terminal, self.options.pieces, cell, date)

    def format(self, formats: Sequence[str], named: str | None = None) -> str:
        """The one named, or the one that the file's ending asks for, by default the first."""
        with blaming(self._name):
            format = named or writing.format_for(self.path or "", formats)
        is_binary = format in ("png", "pdf", "stl", "xmpuzzle")
        if is_binary and self.terminal.is_screen and not self.path:
            message = tr("a terminal cannot show {format}; name a file with -o")
            raise ValueError(message.format(format=format.upper()))
        return format

    def write(self, parts: Iterable[str] | Iterable[bytes]) -> None:
        """Standard output gets each as it comes. A file is untouched unless it gets them all."""
        if self.path:
            data = (p.encode(errors="replace") if isinstance(p, str) else p for p in parts)
            printing.write(self.path, data)
        else:
            for part in parts:
                self.terminal.write(part)

    def _check_target(self) -> None:
        """An OSError now, rather than after a long search."""
        if not self.path:
            return
        if os.path.basename(self._name) in ("", "."):  # noqa: PTH119 (a Path forgets the slash)
            raise IsADirectoryError(errno.EISDIR, tr("that is the name of a folder, not a file"))
        printing.check_target(self.path)

    @contextmanager
    def _sparing_input(self) -> Iterator[None]:
        """If the target is the file that the boards come from, a copy of that stays beside it."""
        if not (self.path and _is_same_file(self.path, self.options.board)):
            yield
            return
        file = self.path.resolve() if self.path.is_symlink() else self.path
        endings = chain([".bak"], map(".bak{}".format, count(2)))
        copy = keep_copy(file, (file.with_name(file.name[:200] + ending) for ending in endings))
        try:
            yield
        finally:
            if filecmp.cmp(copy, self.path, shallow=False):
                with suppress(OSError):
                    copy.unlink()
            else:
                note = tr("{file} was also the input, which is kept as {copy}")
                self.terminal.note(note.format(file=self._name, copy=copy))


def _is_same_file(path: Path, source: str) -> bool:
    try:
        if source == STANDARD_INPUT and sys.stdin:
            return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        return path.is_file() and path.samefile(source)
    except (OSError, ValueError):
        return False


# Solving


def _add_solve(parser: ArgumentParser) -> None:
    _add_board(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--all", action="store_true", help=tr("print every solution"))
    add("--limit", **_NUMBER, help=tr("print at most N solutions"))
    add("--count", action="store_true", help=tr("print only how many there are"))
    add = parser.add_argument
    add("--raw", action="store_true", help=tr("include turned and flipped repeats"))
    # Translators: the rules are typed, so they stay in English.
    words = tr("only solutions that meet a rule: no-crossroads, edge:all, edge:XI or inside:I")
    add("--where", action="append", default=[], metavar="RULE", help=words)
    _add_date(parser)
    # Translators: K and N stay as they are.
    words = tr("do only the Kth of N shares of the search")
    add("--part", type=_part, default=WHOLE, metavar="K/N", help=words)
    add("--cell", metavar="CHAR", help=tr("the character that marks a cell in the file"))
    # Translators: FILE and "list" stay as they are.
    words = tr("the default goes by the ending of FILE, and is otherwise list")
    add("--format", choices=(*printing.FORMATS, "xmpuzzle"), help=words)
    add("--ascii", action="store_true", help=tr("draw with + - | only"))
    add("--paper", **_PAPER, help=tr("for PDF; the default is a4"))
    add("--scale", **_LENGTH, help=tr("draw a cell this many millimetres wide"))
    add("-o", **_FILE, help=tr("write to this file"))


def _part(word: str) -> Part:
    try:
        return Part.parse(word)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _solve(job: Job) -> int:
    options, choices = job.options, job.choices
    if options.count:
        format = job.format(["list"], options.format and "list")
    else:
        format = job.format(_FORMATS, options.format)
    boards = job.boards(options.date, options.cell)
    if (choices.paper or choices.scale) and format not in printing.PICTURE_FORMATS:
        job.terminal.note(tr("--paper and --scale are for pictures, and change nothing in text"))
    if format == "xmpuzzle":
        if options.where or options.part != WHOLE:
            message = tr("a BurrTools file holds the whole puzzle: leave out --where and --part")
            raise ValueError(message)
        job.write([writing.encoded(boards, format)])
        return DONE
    search = _Search(boards, options, job.terminal)
    limit = None if options.all else min(options.limit or 1, sys.maxsize)
    if options.count:
        job.write(search.counts())
    elif format in printing.TEXT_FORMATS and not job.path:
        lacks_lines = b"?" in "┌─┼".encode(job.terminal.encoding, errors="replace")
        ascii = choices.ascii or (format == "draw" and lacks_lines)
        # Headings go by what was asked for: to wait for a second solution would hold up the first.
        numbered = limit != 1 or len(boards) > 1
        job.write(printing.text.entries(search.solutions(limit), format, ascii, numbered))
    else:
        job.write(printing.render(search.solutions(limit), format, choices))
    return NO_SOLUTION if search.failures else DONE


class _Search:
    """Works through the boards, reporting progress and those with no solution."""

    def __init__(self, boards: list[AnyBoard], options: Namespace, terminal: Terminal) -> None:
        self._boards, self._options, self._terminal = boards, options, terminal
        self._share = {"rules": options.where, "part": options.part, "progress": self._progress}
        self._number = self._found = 0  # of the board in hand
        self.failures: list[str] = []
        if options.where:  # a bad rule is refused before any work
            with blaming("--where"):
                for board in {board.set: board for board in boards}.values():
                    solver.Filter(board, options.where)

    def counts(self) -> Iterator[str]:
        for board in self._each_board():
            tally = solver.tally(board, **self._share)
            found = self._found = tally.raw if self._options.raw else tally.distinct
            if self._options.date == "all":
                yield f"{calendar.uncovered(board)} {found}\n"
            elif self._terminal.is_screen and len(self._boards) > 1:  # a script gets bare numbers
                yield f"{found:>9}  {about(board) or self._number}\n"
            else:
                yield f"{found}\n"

    def solutions(self, limit: int | None) -> Iterator[AnyBoard]:
        for board in self._each_board():
            for each in islice(solver.solutions(board, self._options.raw, **self._share), limit):
                self._found += 1
                yield each

    def _each_board(self) -> Iterator[AnyBoard]:
        options, note = self._options, self._terminal.note
        verdict = tr("no solution that meets the rules") if options.where else tr("no solution")
        for number, board in enumerate(self._boards, 1):
            self._number, self._found = number, 0
            if len(self._boards) > 1:
                self._progress(None)
            yield board
            # With no obstacle, the solutions may all be in the other shares.
            if not self._found and ((reason := solver.obstacle(board)) or options.part == WHOLE):
                self.failures.append(about(board, verdict, reason))
                if options.date != "all":
                    note(self.failures[-1])
        if options.date == "all" and self.failures:
            note(self.failures[0])
            if more := len(self.failures) - 1:
                note(tr_count("nor has {n} more date", "nor have {n} more dates", more))

    def _progress(self, so_far: Tally | None) -> None:
        total, fraction = len(self._boards), so_far.fraction if so_far else 0
        line = so_far.describe(self._options.raw) if so_far else ""
        if total > 1:
            several = tr("board {number} of {total}: {progress}")
            line = several.format(number=figure(self._number), total=figure(total), progress=line)
        self._terminal.progress(line.rstrip(": "), (self._number - 1 + fraction) / total)


def _boards(job: Job) -> int:
    groups: dict[str, Iterable[str]] = {
        **library.GROUPS,
        "Other pieces": [*library.OTHER_SETS, *calendar.BUILT_IN],
        "Triplications": library.TRIPLICATIONS,
        "Solids": library.solids(),
    }
    sections = ("\n".join([heading, *map(_line, names)]) for heading, names in groups.items())
    job.write(["\n\n".join(sections) + "\n"])
    return DONE


def _line(name: str) -> str:
    board = library.named(name)
    size = " by ".join(f"{side:>2}" for side in board.size)
    unit = "cells" if len(board.size) == 2 else "cubes"
    pieces = f": {board.set}" if board.set.heading else ""
    return f"  {name:<11} {size}, {len(board.cells)} {unit}{pieces}"


# Puzzles, sheets and pieces


def _add_challenge(parser: ArgumentParser) -> None:
    _add_board(parser)
    add = parser.add_argument
    # Translators: the names of the grades are typed, so they stay in English.
    words = tr(
        "easy, medium, hard or expert, or several with commas; the default is medium, or easy on a"
        " board too small for that"
    )
    add("--grade", type=_grades, default=[], metavar="GRADE", help=words)
    add("--left", **_NUMBER, help=tr("leave exactly N pieces to place"))
    add("--number", **_NUMBER, default=1, help=tr("make N different challenges of each grade"))
    add("--seed", type=int, metavar="N", help=tr("the same seed gives the same challenges"))
    add("-o", **_FILE, help=tr("write them to this board file"))


def _grades(listed: str) -> list[str]:
    words = listed.lower().replace(",", " ").split() or [listed]
    if wrong := [word for word in words if word not in GRADES]:
        # Translators: the names of the grades are typed, so they stay in English.
        message = tr("'{word}' is not a grade: use easy, medium, hard or expert")
        raise ArgumentTypeError(message.format(word=wrong[0]))
    return [grade for grade in GRADES if grade in words]


def _challenge(job: Job) -> int:
    from retrogames.pentominoes.challenges import NoChallenge, batch

    job.format(["list"])
    options, boards = job.options, job.boards()
    rng = Random(options.seed)
    made, wanted = 0, options.number * max(1, len(options.grade)) * len(boards)

    def progress() -> None:
        # Translators: a line of progress, which counts challenges.
        line = tr("{made} of {wanted} made")
        job.terminal.progress(line.format(made=figure(made), wanted=figure(wanted)))

    def challenges(board: AnyBoard) -> Iterator[AnyBoard]:
        if options.grade or options.left:
            return batch(board, options.grade, rng, options.number, progress, options.left)
        medium = batch(board, ["medium"], rng, options.number, progress)
        with suppress(NoChallenge):
            return chain([next(medium)], medium)
        return batch(board, ["easy"], rng, options.number, progress)

    def texts() -> Iterator[str]:
        nonlocal made
        for board in boards:
            try:
                for each in challenges(board):
                    yield ("\n" if made else "") + writing.to_text(each)
                    made += 1
            except NoChallenge as error:
                job.terminal.note(about(board, str(error)))

    job.write(texts())
    return DONE if made == wanted else NO_SOLUTION


def _add_worksheet(parser: ArgumentParser) -> None:
    _add_board(parser)
    _add_date(parser)
    add = parser.add_argument
    add("-o", **_FILE, required=True, help=tr("the PDF or SVG file to write"))
    add("--paper", **_PAPER, help=tr("the default goes by the locale"))
    add_size = parser.add_mutually_exclusive_group().add_argument
    add_size("--scale", **_LENGTH, help=tr("millimetres a cell; the default is 20"))
    add_size("--per-page", **_NUMBER, help=tr("N small boards to a page, for pencil"))
    add("--title", default="", metavar="TEXT", help=tr("put this at the head of each page"))
    add("--no-key", dest="key", action="store_false", help=tr("leave out the solutions"))


def _worksheet(job: Job) -> int:
    from retrogames.pentominoes.printing.worksheet import FORMATS, Worksheet

    format, boards = job.format(FORMATS), job.boards(job.options.date)

    def report(number: int) -> None:
        # Translators: the key is a worksheet's page of answers.
        line = tr("solving board {number} of {total} for the key")
        job.terminal.progress(line.format(number=figure(number), total=figure(len(boards))))

    worksheet = Worksheet(boards, job.choices, report)
    if job.path:
        for note in worksheet.write(job.path, format):
            job.terminal.note(note)
    else:
        job.write([worksheet.pdf()])
    for board in worksheet.unsolvable:
        job.terminal.note(about(board, tr("no solution"), solver.obstacle(board)))
    return NO_SOLUTION if worksheet.unsolvable else DONE


def _add_make(parser: ArgumentParser) -> None:
    _add_board(parser)
    add = parser.add_argument
    words = tr("the file to write: SVG or DXF for a laser cutter, STL for a 3D printer")
    add("-o", **_FILE, required=True, help=words)
    add("--scale", **_LENGTH, help=tr("millimetres a cell; the default is 20"))
    words = tr("millimetres of play between pieces; the default is 0.2")
    add("--gap", **_LENGTH, default=printing.USUAL_GAP, help=words)


def _make(job: Job) -> int:
    from retrogames.pentominoes.printing import make

    format = job.format(make.FORMATS)
    board, *others = job.boards(date="")
    if any((other.cells, other.set) != (board.cells, board.set) for other in others):
        raise ValueError(tr("one tray is made at a time, and these boards differ"))
    job.write([make.render(board, format, job.choices)])
    return DONE


# Arguments that several commands have


def _add_board(parser: ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=tr(BOARD_HELP))
    # Translators: the words from "pentominoes" on are typed, so they stay in English.
    words = tr(
        "the pieces, in words: letters (L T Y), blocks (2x3), shapes (###/.#.), pentominoes,"
        " trominoes, tetrominoes, hexominoes, one-sided, no-flip, soma, tetracubes, pentacubes"
    )
    parser.add_argument("--pieces", metavar="SET", help=words)


def _add_date(parser: ArgumentParser) -> None:
    # Translators: MM-DD, YYYY-MM-DD and "all" are typed, so they stay as they are.
    words = tr("the date that a calendar leaves uncovered: MM-DD, YYYY-MM-DD or all")
    parser.add_argument("--date", type=lambda day: day.lower() or None, metavar="DATE", help=words)


def _positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        message = tr("'{word}' is not a whole number from 1 up")
        raise ArgumentTypeError(message.format(word=word))
    return int(word)


def _millimetres(word: str) -> float:
    try:
        return float(word.lower().removesuffix("mm").replace(",", "."))
    except ValueError:
        message = tr("'{word}' is not a number of millimetres")
        raise ArgumentTypeError(message.format(word=word)) from None


_NUMBER: dict[str, Any] = {"type": _positive, "metavar": "N"}
_LENGTH: dict[str, Any] = {"type": _millimetres, "metavar": "MM"}
_PAPER: dict[str, Any] = {"type": str.lower, "choices": printing.PAPERS}
_FILE: dict[str, Any] = {"dest": "output", "metavar": "FILE"}

COMMANDS = {
    "solve": (_add_solve, _solve),
    "boards": (lambda parser: None, _boards),
    "challenge": (_add_challenge, _challenge),
    "worksheet": (_add_worksheet, _worksheet),
    "make": (_add_make, _make),
}
