"""What the commands share: their arguments, getting the boards, and where the results go."""

import errno
import filecmp
import os
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from retrogames import kernel
from retrogames.core.terminal import Terminal
from retrogames.language import tr
from retrogames.pentominoes import boardfile
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import Reading
from retrogames.pentominoes.cli import BOARD_HELP
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.printing import draft_for, keep
from retrogames.pentominoes.printing.text import for_people
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids.pieces import SolidSet
from retrogames.pentominoes.solids.solid import AnyBoard, Solid
from retrogames.words import cause

DONE, NO_SOLUTION, FAILED = 0, 1, 2
STANDARD_INPUT = "-"


def add_board(parser: ArgumentParser) -> None:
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


def add_date(parser: ArgumentParser) -> None:
    # Translators: MM-DD, YYYY-MM-DD and "all" are typed, so they stay as they are.
    words = tr("the date that a calendar leaves uncovered: MM-DD, YYYY-MM-DD or all")
    parser.add_argument(
        "--date", type=lambda word: word.lower() or None, metavar="DATE", help=words
    )


def positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        message = tr("'{word}' is not a whole number from 1 up")
        raise ArgumentTypeError(message.format(word=word))
    return int(word)


def millimetres(word: str) -> float:
    try:
        return float(word.lower().removesuffix("mm").replace(",", "."))
    except ValueError:
        message = tr("'{word}' is not a number of millimetres")
        raise ArgumentTypeError(message.format(word=word)) from None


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
    if pieces is not None or not boardfile.named(source):
        notes += _left_over(boards, is_chosen=pieces is not None)
    for note in notes:
        terminal.note(f"{label}: {note}")
    return boards


def _check_pieces(words: str) -> None:
    """Before any file is read, so that the fault is not laid on that."""
    try:
        (SolidSet if boardfile.names_solids(words) else PieceSet).parse(words)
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
    if board := boardfile.named(source):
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
        room = len(board.cells) - len(board.blanks)
        has_ranges = isinstance(board, Solid) and board.set.optional
        is_named = is_chosen or (board.set.heading and not has_ranges)
        if is_named and board.set.area > room and not board.is_solved:
            # Translators: {area} and {room} may be any numbers, so let no word agree with them.
            note = tr(
                "not all of the pieces are used: their area is {area}, and the board's {room}"
            )
            return [note.format(area=board.set.area, room=room)]
    return []


def _dated(board: AnyBoard, date: str | None, terminal: Terminal) -> Sequence[AnyBoard]:
    try:
        if not isinstance(board, Board) or not board.labels:
            if date is not None:
                raise ValueError(tr("it is not a calendar, so it has no dates"))
        elif date == "all":
            return [calendar.on(board, each) for each in calendar.dates(board)]
        elif date is not None:
            return [calendar.on(board, calendar.read_date(date))]
        elif not board.pieces and board.blanks.isdisjoint(board.labels):
            board = calendar.on(board, calendar.today())
            terminal.note(about(board, tr("took today's date")))
    except ValueError as error:
        name = dated[0] if (dated := calendar.split_title(board.title)) else board.title
        raise ValueError(about(board.but(title=name), str(error))) from None
    return [board]


def about(board: AnyBoard, *clauses: str | None) -> str:
    """A note that begins with the board's title."""
    return ": ".join(part for part in (for_people(board.title)[:60], *clauses) if part)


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
            with draft_for(self.path):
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
        with draft_for(self.path) as draft:
            for part in parts:
                draft.write(part.encode(errors="replace") if isinstance(part, str) else part)
            if draft.tell():
                keep(draft, self.path)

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
