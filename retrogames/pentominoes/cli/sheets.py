"""The `challenge` and `worksheet` commands."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from itertools import chain
from random import Random

from retrogames.core.terminal import Terminal
from retrogames.language import figure, tr
from retrogames.pentominoes import solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import to_text
from retrogames.pentominoes.challenges import NoChallenge, different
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
from retrogames.pentominoes.printing import Options
from retrogames.pentominoes.printing.worksheet import FORMATS, Worksheet, about_files


def _add_challenge(parser: ArgumentParser) -> None:
    add_board(parser)
    add = parser.add_argument
    add(
        "--grade",
        type=str.lower,
        choices=("easy", "medium", "hard", "expert"),
        # Translators: "medium" and "easy" are typed, so they stay in English.
        help=tr("the default is medium, or easy on a board too small for that"),
    )
    add("--number", type=positive, default=1, metavar="N", help=tr("make N different challenges"))
    add("--seed", type=int, metavar="N", help=tr("the same seed gives the same challenges"))
    add("-o", dest="output", metavar="FILE", help=tr("write them to this board file"))


def _challenge(options: Namespace, terminal: Terminal, target: Target) -> int:
    target.format(["list"])
    boards = load_boards(options.board, terminal, options.pieces)
    rng = Random(options.seed)
    made, wanted = 0, options.number * len(boards)

    def progress() -> None:
        # Translators: a line of progress, which counts challenges.
        line = tr("{made} of {wanted} made")
        terminal.progress(line.format(made=figure(made), wanted=figure(wanted)))

    def texts() -> Iterator[str]:
        nonlocal made
        for board in boards:
            try:
                for challenge in _challenges(board, options.grade, rng, options.number, progress):
                    yield ("\n" if made else "") + to_text(challenge)
                    made += 1
            except NoChallenge as error:
                terminal.note(about(board, str(error)))

    target.write(texts())
    return DONE if made == wanted else NO_SOLUTION


def _challenges(
    board: Board, grade: str | None, rng: Random, number: int, progress: Callable[[], None]
) -> Iterator[Board]:
    if grade:
        return different(board, grade, rng, number, progress)
    medium = different(board, "medium", rng, number, progress)
    try:
        return chain([next(medium)], medium)
    except NoChallenge:
        return different(board, "easy", rng, number, progress)


def _add_worksheet(parser: ArgumentParser) -> None:
    add_board(parser)
    add_date(parser)
    add = parser.add_argument
    add("-o", dest="output", metavar="FILE", required=True, help=tr("the PDF or SVG file to write"))
    add(
        "--paper",
        type=str.lower,
        choices=("a4", "letter"),
        help=tr("the default goes by the locale"),
    )
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--scale", type=millimetres, metavar="MM", help=tr("millimetres a cell; the default is 20")
    )
    size.add_argument(
        "--per-page", type=positive, metavar="N", help=tr("N small boards to a page, for pencil")
    )
    add("--no-key", dest="key", action="store_false", help=tr("leave out the solutions"))


def _worksheet(options: Namespace, terminal: Terminal, target: Target) -> int:
    format = target.format(FORMATS)
    choices = Options(
        paper=options.paper, scale=options.scale, per_page=options.per_page, key=options.key
    )
    choices.check()
    target.refuse_screen(format)
    boards = load_boards(options.board, terminal, options.pieces, date=options.date)

    def report(number: int) -> None:
        # Translators: the key is a worksheet's page of answers.
        line = tr("solving board {number} of {total} for the key")
        terminal.progress(line.format(number=figure(number), total=figure(len(boards))))

    worksheet = Worksheet(boards, choices, report)
    if format == "pdf" or not target.path:
        target.write([worksheet.pdf()])
    elif len(files := worksheet.write(target.path, format)) > 1:
        terminal.note(about_files(files))
    for board in worksheet.unsolvable:
        terminal.note(about(board, tr("no solution"), solver.obstacle(board)))
    return NO_SOLUTION if worksheet.unsolvable else DONE


COMMANDS = {"challenge": (_add_challenge, _challenge), "worksheet": (_add_worksheet, _worksheet)}
