"""The boards that BOARD stands for on the command line: a built-in name, a file, or a pipe."""

import os
import sys
from pathlib import Path

from retrogames.core.terminal import Terminal
from retrogames.language import tr
from retrogames.pentominoes import boardfile, library
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import Reading, blaming
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.solids import AnyBoard

STANDARD_INPUT = "-"


def load_boards(
    source: str,
    terminal: Terminal,
    pieces: str | None = None,
    cell: str | None = None,
    date: str | None = None,
) -> list[AnyBoard]:
    """A calendar shows the date asked for, or its own, or today's. An empty `date` leaves it be."""
    if pieces is not None:
        from retrogames.pentominoes.boardfile.pieces import names_solids, set_of

        with blaming("--pieces"):  # before any file is read, which would get the blame
            set_of(pieces, names_solids(pieces))
    label = tr("standard input") if source == STANDARD_INPUT else source
    with blaming(label):
        built_in = _built_in(source, pieces)
        boards, notes = built_in or _read(source, cell, pieces, terminal)
    if date != "":
        boards = [each for board in boards for each in _dated(board, date, terminal)]
    if pieces is not None:
        notes += _spare_pieces(boards)
    elif not built_in:
        notes += _spare_pieces([b for b in boards if b.set.heading and not b.set.optional])
    for note in notes:
        terminal.note(f"{label}: {note}")
    return boards


def _built_in(name: str, pieces: str | None) -> Reading | None:
    if not (board := library.find(name)):
        return None
    note = tr("took the built-in board; the file of that name is ./{name}").format(name=name)
    hides_file = os.path.isfile(name)  # noqa: PTH113 (it never raises)
    return Reading([boardfile.with_pieces(board, pieces)], [note] if hides_file else [])


def _read(source: str, cell: str | None, pieces: str | None, terminal: Terminal) -> Reading:
    """Boards without a title are named after the file."""

    def progress(fraction: float) -> None:
        # Translators: a line of progress, while a file is read. {percent} is such as 40%.
        terminal.progress(tr("{percent} read").format(percent=f"{fraction:.0%}"), fraction)

    is_file = source != STANDARD_INPUT
    if is_file and not os.path.lexists(source):
        raise ValueError(tr("no such file or built-in board; 'retrogames boards' lists the boards"))
    if not is_file and sys.stdin is None:
        raise ValueError(tr("it is closed"))
    file, name = (Path(source), Path(source).stem) if is_file else (sys.stdin.buffer, "")
    try:
        boards, notes = boardfile.read(file, cell, pieces, progress)
    finally:
        terminal.clear_progress()
    for at, board in enumerate(boards):
        if not board.title:
            is_numbered = len(boards) > 1 and not board.pieces
            boards[at] = board.but(title=f"{name or 'Board'} {at + 1}" if is_numbered else name)
    return Reading(boards, notes)


def _spare_pieces(boards: list[AnyBoard]) -> list[str]:
    """A note on the first that is too small for the pieces which were named for it."""
    for board in boards:
        if board.set.area > board.room and not board.is_solved:
            # Translators: {area} and {room} may be any numbers, so let no word agree with them.
            note = tr(
                "not all of the pieces are used: their area is {area}, and the board's {room}"
            )
            return [note.format(area=board.set.area, room=board.room)]
    return []


def _dated(board: AnyBoard, date: str | None, terminal: Terminal) -> list[AnyBoard]:
    if not isinstance(board, Board) or not board.labels:
        if date is not None:
            raise ValueError(about(board, tr("it is not a calendar, so it has no dates")))
        return [board]
    try:
        if date is not None:
            dates = calendar.dates(board) if date == "all" else [calendar.read_date(date)]
            return [calendar.on(board, each) for each in dates]
        if calendar.is_bare(board):
            board = calendar.on(board, calendar.today())
            terminal.note(about(board, tr("took today's date")))
    except ValueError as error:
        raise ValueError(about(board.but(title=calendar.name_of(board)), str(error))) from None
    return [board]


def about(board: AnyBoard, *clauses: str | None) -> str:
    """A note that begins with the board's title."""
    from retrogames.pentominoes.printing.text import for_people  # windows start sooner without

    return ": ".join(filter(None, [for_people(board.title)[:60], *clauses]))
