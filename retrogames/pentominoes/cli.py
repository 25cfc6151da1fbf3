"""Pentominoes on the command line, and the boards that BOARD stands for.

The `commands` and the readers are imported late, since they would slow a game's start.
"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from retrogames.language import tr, tr_later
from retrogames.pentominoes.board import Board

if TYPE_CHECKING:
    from retrogames.core.terminal import Terminal
    from retrogames.pentominoes.solids import AnyBoard

# Translators: calendar[:MM-DD] is typed, so it stays as it is.
BOARD_HELP = tr_later(
    "a built-in board, ROWSxCOLUMNS, LAYERSxROWSxCOLUMNS, calendar[:MM-DD], a file,"
    " or - for standard input"
)


def configure(command: str, parser: ArgumentParser) -> None:
    if command == "pentominoes":
        parser.add_argument("board", nargs="?", metavar="BOARD", help=tr(BOARD_HELP))
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--solver", action="store_true", help=tr("open the Solver"))
        mode.add_argument("--demo", action="store_true", help=tr("open the Demo"))
        parser.set_defaults(window_options=_window_options)
        return
    from retrogames.pentominoes.commands import COMMANDS, Job

    add_arguments, work = COMMANDS[command]
    add_arguments(parser)
    parser.set_defaults(run=lambda options: Job(options).run(work), output=None)


def _window_options(options: Namespace) -> dict[str, object]:
    chosen = {"solver": options.solver, "demo": options.demo}
    if options.board is not None:
        from retrogames.core.terminal import Terminal

        chosen["boards"] = load_boards(options.board, Terminal())
    return chosen


def load_boards(
    source: str,
    terminal: "Terminal",
    pieces: str | None = None,
    cell: str | None = None,
    date: str | None = None,
) -> list["AnyBoard"]:
    """A calendar shows the date asked for, or its own, or today's. An empty `date` leaves it be."""
    from retrogames.pentominoes import boardfile, library

    def progress(fraction: float) -> None:
        # Translators: a line of progress, while a file is read. {percent} is such as 40%.
        terminal.progress(tr("{percent} read").format(percent=f"{fraction:.0%}"), fraction)

    if pieces is not None:
        from retrogames.pentominoes.boardfile.pieces import names_solids, set_of

        with boardfile.blaming("--pieces"):  # before any file is read, which would get the blame
            set_of(pieces, names_solids(pieces))
    label = tr("standard input") if source == boardfile.STANDARD_INPUT else source
    try:
        with boardfile.blaming(label):
            boards, notes = boardfile.load(source, cell, pieces, progress)
    finally:
        terminal.clear_progress()
    if date != "":
        boards = [each for board in boards for each in _dated(board, date, terminal)]
    for board in boards if pieces is not None or not library.find(source) else ():
        is_named = pieces is not None or (board.set.heading and not board.set.optional)
        if is_named and board.set.area > board.room and not board.is_solved:
            # Translators: {area} and {room} may be any numbers, so let no word agree with them.
            note = tr(
                "not all of the pieces are used: their area is {area}, and the board's {room}"
            )
            notes.append(note.format(area=board.set.area, room=board.room))
            break
    for note in notes:
        terminal.note(f"{label}: {note}")
    return boards


def _dated(board: "AnyBoard", date: str | None, terminal: "Terminal") -> list["AnyBoard"]:
    from retrogames.pentominoes.library import calendar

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


def about(board: "AnyBoard", *clauses: str | None) -> str:
    """A note that begins with the board's title."""
    from retrogames.pentominoes.printing.text import for_people

    return ": ".join(filter(None, [for_people(board.title)[:60], *clauses]))
