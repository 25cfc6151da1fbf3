"""The commands `solve`, `boards`, `challenge`, `worksheet` and `make`.

Each is two functions in `COMMANDS`: one adds its arguments to a parser, and the other does the work
and gives the exit status.
"""

import errno
import filecmp
import os
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from pathlib import Path
from random import Random

from retrogames import kernel
from retrogames.core.terminal import Terminal
from retrogames.kernel.packing import WHOLE, Part, Tally
from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import boardfile, library, printing, solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import Reading
from retrogames.pentominoes.boardfile.pieces import names_solids
from retrogames.pentominoes.cli import BOARD_HELP
from retrogames.pentominoes.library import GRADES, calendar
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import AnyBoard, Solid, SolidSet
from retrogames.words import cause

DONE, NO_SOLUTION, FAILED = 0, 1, 2
STANDARD_INPUT = "-"
_FORMATS = "list", "json", "pdf", "svg", "png", "jpeg", "gif", "webp", "bmp", "xmpuzzle"


def run(work: Callable[[Namespace, Terminal, "Target"], int], options: Namespace) -> int:
    """Returns the exit status. The target is checked before any work is done."""
    terminal = Terminal()
    target = Target(options.output, terminal)
    try:
        target.check()
        with target.sparing(getattr(options, "board", None)):
            return work(options, terminal, target)
    except boardfile.AmbiguousCell as error:
        # Translators: "solve" is a command, so it stays in English.
        advised = tr("{error} (only solve has --cell; here, mark the cells with #)")
        terminal.note(str(error) if "cell" in options else advised.format(error=error))
    except (ValueError, MemoryError) as error:
        terminal.note(str(error) or str(kernel.out_of_memory()))
    except OSError as error:
        if isinstance(error, BrokenPipeError) and target.path is None:
            raise  # the reader has had enough, which is no fault
        terminal.note(
            tr("cannot write {file}: {cause}").format(file=target.name, cause=cause(error))
        )
    finally:
        terminal.clear_progress()
    return FAILED


# Solving


def _add_solve(parser: ArgumentParser) -> None:
    _add_board(parser)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("--all", action="store_true", help=tr("print every solution"))
    amount.add_argument(
        "--limit", type=_positive, metavar="N", help=tr("print at most N solutions")
    )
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
    _add_date(parser)
    # Translators: K and N stay as they are.
    words = tr("do only the Kth of N shares of the search")
    add("--part", type=_part, default=WHOLE, metavar="K/N", help=words)
    add("--cell", metavar="CHAR", help=tr("the character that marks a cell in the file"))
    add(
        "--format",
        choices=(*printing.FORMATS, "xmpuzzle"),
        # Translators: FILE and "list" stay as they are.
        help=tr("the default goes by the ending of FILE, and is otherwise list"),
    )
    add("--ascii", action="store_true", help=tr("draw with + - | only"))
    add("--paper", type=str.lower, choices=printing.PAPERS, help=tr("for PDF; the default is a4"))
    add(
        "--scale",
        type=_millimetres,
        metavar="MM",
        help=tr("draw a cell this many millimetres wide"),
    )
    add("-o", dest="output", metavar="FILE", help=tr("write to this file"))


def _part(word: str) -> Part:
    try:
        return Part.parse(word)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _solve(options: Namespace, terminal: Terminal, target: "Target") -> int:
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
        target.write(printing.entries(job.solutions(limit), format, ascii, numbered))
    else:
        target.write(printing.render(job.solutions(limit), format, choices))
    return job.status


def _write_puzzles(boards: list[AnyBoard], options: Namespace, target: "Target") -> int:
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
        for board in {board.set: board for board in boards}.values() if self._rules else ():
            try:
                solver.Filter(board, self._rules)  # a bad rule is refused before any work
            except ValueError as error:
                raise ValueError(f"--where: {error}") from None

    def counts(self) -> Iterator[str]:
        for board in self._each_board():
            tally = solver.tally(board, self._progress, rules=self._rules, part=self._part)
            self._found = tally.raw if self._raw else tally.distinct
            yield self._count_line(board)

    def _count_line(self, board: AnyBoard) -> str:
        if self._is_by_date and isinstance(board, Board):
            return f"{calendar.uncovered(board)} {self._found}\n"
        if self._terminal.is_screen and len(self._boards) > 1:  # a script gets the bare number
            return f"{self._found:>9}  {printing.for_people(board.title)[:60] or self._number}\n"
        return f"{self._found}\n"

    def solutions(self, limit: int | None) -> Iterator[AnyBoard]:
        """A `limit` of None asks for every solution of each board."""
        for board in self._each_board():
            found = solver.solutions(
                board, self._raw, rules=self._rules, part=self._part, progress=self._progress
            )
            for solution in islice(found, limit and min(limit, sys.maxsize)):
                self._found += 1
                yield solution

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
            reason = solver.obstacle(board)
            if self._part != WHOLE and not reason:
                continue  # the solutions may all be in the other shares
            self.status = NO_SOLUTION
            verdict = tr("no solution that meets the rules") if self._rules else tr("no solution")
            if self._is_by_date:
                failed_dates.append(_about(board, verdict, reason))
            else:
                self._terminal.note(_about(board, verdict, reason))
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


def _boards(options: Namespace, terminal: Terminal, target: "Target") -> int:
    def by_name(names: Iterable[str]) -> dict[str, Board]:
        return {name: library.named(name) for name in names}

    groups: dict[str, Mapping[str, AnyBoard]] = {
        **library.GROUPS,
        "Other pieces": library.OTHER_SETS | by_name(calendar.BUILT_IN),
        "Triplications": by_name(library.TRIPLICATIONS),
        "Solids": library.solids(),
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
    add("--left", type=_positive, metavar="N", help=tr("leave exactly N pieces to place"))
    add(
        "--number",
        type=_positive,
        default=1,
        metavar="N",
        help=tr("make N different challenges of each grade"),
    )
    add("--seed", type=int, metavar="N", help=tr("the same seed gives the same challenges"))
    add("-o", dest="output", metavar="FILE", help=tr("write them to this board file"))


def _grades(listed: str) -> list[str]:
    words = listed.lower().replace(",", " ").split() or [listed]
    if wrong := [word for word in words if word not in GRADES]:
        # Translators: the names of the grades are typed, so they stay in English.
        message = tr("'{word}' is not a grade: use easy, medium, hard or expert")
        raise ArgumentTypeError(message.format(word=wrong[0]))
    return [grade for grade in GRADES if grade in words]


def _challenge(options: Namespace, terminal: Terminal, target: "Target") -> int:
    from retrogames.pentominoes.challenges import NoChallenge

    target.format(["list"])
    boards = load_any(options.board, terminal, options.pieces)
    rng = Random(options.seed)
    made, wanted = 0, options.number * max(1, len(options.grade)) * len(boards)

    def progress() -> None:
        # Translators: a line of progress, which counts challenges.
        line = tr("{made} of {wanted} made")
        terminal.progress(line.format(made=figure(made), wanted=figure(wanted)))

    def texts() -> Iterator[str]:
        nonlocal made
        for board in boards:
            try:
                for each in _challenges(board, options, rng, progress):
                    yield ("\n" if made else "") + boardfile.to_text(each)
                    made += 1
            except NoChallenge as error:
                terminal.note(_about(board, str(error)))

    target.write(texts())
    return DONE if made == wanted else NO_SOLUTION


def _challenges(
    board: AnyBoard, options: Namespace, rng: Random, progress: Callable[[], None]
) -> Iterator[AnyBoard]:
    from retrogames.pentominoes.challenges import NoChallenge, batch

    if options.grade or options.left:
        return batch(board, options.grade, rng, options.number, progress, options.left)
    medium = batch(board, ["medium"], rng, options.number, progress)
    try:
        return chain([next(medium)], medium)
    except NoChallenge:
        return batch(board, ["easy"], rng, options.number, progress)


def _add_worksheet(parser: ArgumentParser) -> None:
    _add_board(parser)
    _add_date(parser)
    add = parser.add_argument
    add("-o", dest="output", metavar="FILE", required=True, help=tr("the PDF or SVG file to write"))
    words = tr("the default goes by the locale")
    add("--paper", type=str.lower, choices=printing.PAPERS, help=words)
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--scale", type=_millimetres, metavar="MM", help=tr("millimetres a cell; the default is 20")
    )
    size.add_argument(
        "--per-page", type=_positive, metavar="N", help=tr("N small boards to a page, for pencil")
    )
    add("--title", default="", metavar="TEXT", help=tr("put this at the head of each page"))
    add("--no-key", dest="key", action="store_false", help=tr("leave out the solutions"))


def _worksheet(options: Namespace, terminal: Terminal, target: "Target") -> int:
    from retrogames.pentominoes.printing.worksheet import FORMATS, Worksheet

    format = target.format(FORMATS)
    choices = printing.Options(
        paper=options.paper,
        scale=options.scale,
        per_page=options.per_page,
        key=options.key,
        title=options.title,
    )
    choices.check()
    target.refuse_screen(format)
    boards = load_any(options.board, terminal, options.pieces, date=options.date)

    def report(number: int) -> None:
        # Translators: the key is a worksheet's page of answers.
        line = tr("solving board {number} of {total} for the key")
        terminal.progress(line.format(number=figure(number), total=figure(len(boards))))

    worksheet = Worksheet(boards, choices, report)
    if format == "pdf" or not target.path:
        target.write([worksheet.pdf()])
    else:
        for note in worksheet.write(target.path, format):
            terminal.note(note)
    for board in worksheet.unsolvable:
        terminal.note(_about(board, tr("no solution"), solver.obstacle(board)))
    return NO_SOLUTION if worksheet.unsolvable else DONE


def _add_make(parser: ArgumentParser) -> None:
    _add_board(parser)
    add = parser.add_argument
    words = tr("the file to write: SVG or DXF for a laser cutter, STL for a 3D printer")
    add("-o", dest="output", metavar="FILE", required=True, help=words)
    add(
        "--scale", type=_millimetres, metavar="MM", help=tr("millimetres a cell; the default is 20")
    )
    words = tr("millimetres of play between pieces; the default is 0.2")
    add("--gap", type=_millimetres, metavar="MM", help=words)


def _make(options: Namespace, terminal: Terminal, target: "Target") -> int:
    from retrogames.pentominoes.printing import make

    format = target.format(make.FORMATS)
    choices = printing.Options(scale=options.scale, gap=options.gap)
    choices.check()
    target.refuse_screen(format)
    board, *others = load_any(options.board, terminal, options.pieces, date="")
    if any((other.cells, other.set) != (board.cells, board.set) for other in others):
        raise ValueError(tr("one tray is made at a time, and these boards differ"))
    target.write([make.render(board, format, choices)])
    return DONE


COMMANDS = {
    "solve": (_add_solve, _solve),
    "boards": (lambda parser: None, _boards),
    "challenge": (_add_challenge, _challenge),
    "worksheet": (_add_worksheet, _worksheet),
    "make": (_add_make, _make),
}


# Arguments that several commands have


def _add_board(parser: ArgumentParser) -> None:
    parser.add_argument("board", metavar="BOARD", help=tr(BOARD_HELP))
    parser.add_argument(
        "--pieces",
        metavar="SET",
        # Translators: the words from "pentominoes" on are typed, so they stay in English.
        help=tr(
            "the pieces, in words: letters (L T Y), blocks (2x3), shapes (###/.#.), pentominoes,"
            " trominoes, tetrominoes, hexominoes, one-sided, no-flip, soma, tetracubes, pentacubes"
        ),
    )


def _add_date(parser: ArgumentParser) -> None:
    # Translators: MM-DD, YYYY-MM-DD and "all" are typed, so they stay as they are.
    words = tr("the date that a calendar leaves uncovered: MM-DD, YYYY-MM-DD or all")
    parser.add_argument(
        "--date", type=lambda word: word.lower() or None, metavar="DATE", help=words
    )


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


# Where the boards come from


def load_any(
    source: str,
    terminal: Terminal,
    pieces: str | None = None,
    cell: str | None = None,
    date: str | None = None,
) -> list[AnyBoard]:
    """The titled boards, flat or solid, of a built-in name, a file or standard input.

    A calendar comes with its date uncovered: the one asked for, or its own, or today's. An empty
    `date` leaves it as it is.
    """
    if pieces is not None:
        _check_pieces(pieces)
    label = tr("standard input") if source == STANDARD_INPUT else source
    try:
        boards, notes = _read(source, cell, pieces, terminal)
    except ValueError as error:
        error.args = (f"{label}: {error}",)  # it keeps its class, which callers tell apart
        raise
    finally:
        terminal.clear_progress()
    if date != "":
        boards = [each for board in boards for each in _dated(board, date, terminal)]
    if pieces is not None or not library.find(source):
        notes += _left_over(boards, is_chosen=pieces is not None)
    for note in notes:
        terminal.note(f"{label}: {note}")
    return boards


def _check_pieces(words: str) -> None:
    """Before any file is read, so that the fault is not laid on that."""
    try:
        (SolidSet if names_solids(words) else PieceSet).parse(words)
    except ValueError as error:
        raise ValueError(f"--pieces: {error}") from None


def _read(source: str, cell: str | None, pieces: str | None, terminal: Terminal) -> Reading:
    def progress(fraction: float) -> None:
        # Translators: a line of progress, while a file is read. {percent} is such as 40%.
        terminal.progress(tr("{percent} read").format(percent=f"{fraction:.0%}"), fraction)

    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise ValueError(tr("it is closed"))
        return _titled(boardfile.read(sys.stdin.buffer, cell, pieces, progress), "")
    if board := library.find(source):
        note = tr("took the built-in board; the file of that name is ./{name}").format(name=source)
        hides_file = os.path.isfile(source)  # noqa: PTH113 (it never raises)
        return Reading([boardfile.with_pieces(board, pieces)], [note] if hides_file else [])
    if not os.path.lexists(source):
        raise ValueError(tr("no such file or built-in board; 'retrogames boards' lists the boards"))
    return _titled(boardfile.read(Path(source), cell, pieces, progress), Path(source).stem)


def _titled(reading: Reading, title: str) -> Reading:
    boards = reading.boards
    for index, board in enumerate(boards):
        if not board.title:
            numbered = len(boards) > 1 and not board.pieces
            name = f"{title or 'Board'} {index + 1}" if numbered else title
            boards[index] = board.but(title=name)
    return reading


def _left_over(boards: list[AnyBoard], is_chosen: bool) -> list[str]:
    """A note, if a set that the user named has pieces that must stay off its board."""
    for board in boards:
        has_ranges = isinstance(board, Solid) and board.set.optional
        is_named = is_chosen or (board.set.heading and not has_ranges)
        if is_named and board.set.area > board.room and not board.is_solved:
            # Translators: {area} and {room} may be any numbers, so let no word agree with them.
            note = tr(
                "not all of the pieces are used: their area is {area}, and the board's {room}"
            )
            return [note.format(area=board.set.area, room=board.room)]
    return []


def _dated(board: AnyBoard, date: str | None, terminal: Terminal) -> Sequence[AnyBoard]:
    if not isinstance(board, Board) or not board.labels:
        if date is not None:
            raise ValueError(_about(board, tr("it is not a calendar, so it has no dates")))
        return [board]
    try:
        if date is not None:
            dates = calendar.dates(board) if date == "all" else [calendar.read_date(date)]
            return [calendar.on(board, each) for each in dates]
        if calendar.is_bare(board):
            board = calendar.on(board, calendar.today())
            terminal.note(_about(board, tr("took today's date")))
    except ValueError as error:
        raise ValueError(_about(board.but(title=calendar.name_of(board)), str(error))) from None
    return [board]


def _about(board: AnyBoard, *clauses: str | None) -> str:
    """A note that begins with the board's title."""
    return ": ".join(part for part in (printing.for_people(board.title)[:60], *clauses) if part)


# Where the results go


class Target:
    """Standard output, or the file named with -o."""

    def __init__(self, output: str | None, terminal: Terminal) -> None:
        self.path = None if output is None or output == "-" else Path(output)
        self.name = (output or "''") if self.path else tr("standard output")
        self._terminal = terminal

    def format(self, formats: Sequence[str]) -> str:
        """Which of these its ending asks for, by default the first. Any other is a ValueError."""
        try:
            return boardfile.format_for(self.path or "", formats)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None

    def check(self) -> None:
        """An OSError now, rather than after a long search."""
        if self.path:
            if os.path.basename(self.name) in ("", "."):  # noqa: PTH119 (a Path forgets the slash)
                raise IsADirectoryError(
                    errno.EISDIR, tr("that is the name of a folder, not a file")
                )
            with printing.draft_for(self.path):
                pass

    def refuse_screen(self, format: str) -> None:
        is_binary = format in ("png", "pdf", "stl", "xmpuzzle")
        if is_binary and not self.path and self._terminal.is_screen:
            message = tr("a terminal cannot show {format}; name a file with -o")
            raise ValueError(message.format(format=format.upper()))

    def write(self, parts: Iterable[str] | Iterable[bytes]) -> None:
        """Standard output gets each as it comes. A file is untouched unless it gets them all."""
        if not self.path:
            for part in parts:
                self._terminal.write(part)
            return
        data = (part.encode(errors="replace") if isinstance(part, str) else part for part in parts)
        printing.write(self.path, data)

    @contextmanager
    def sparing(self, source: str | None) -> Iterator[None]:
        """If the target is the file that the boards come from, a copy of that stays beside it."""
        if not (self.path and source and _is_same_file(self.path, source)):
            yield
            return
        copy = _copy_beside(self.path)
        try:
            yield
        finally:
            if filecmp.cmp(copy, self.path, shallow=False):
                with suppress(OSError):
                    copy.unlink()
            else:
                note = tr("{file} was also the input, which is kept as {copy}")
                self._terminal.note(note.format(file=self.name, copy=copy))


def _is_same_file(path: Path, source: str) -> bool:
    try:
        if source == STANDARD_INPUT and sys.stdin:
            return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        return path.is_file() and path.samefile(source)
    except (OSError, ValueError):
        return False


def _copy_beside(path: Path) -> Path:
    """Under a name that no file has yet."""
    file = path.resolve() if path.is_symlink() else path
    for number in count(1):
        copy = file.with_name(f"{file.name[:200]}.bak{number if number > 1 else ''}")
        with suppress(FileExistsError), copy.open("xb"):
            break
    try:
        with file.open("rb") as old, copy.open("wb") as new:
            shutil.copymode(file, copy)
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
    except BaseException:
        copy.unlink()
        raise
    return copy
