"""The `challenge`, `worksheet` and `make` commands."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from itertools import chain
from random import Random

from retrogames.core.terminal import Terminal
from retrogames.language import figure, tr
from retrogames.pentominoes.boardfile import to_text
from retrogames.pentominoes.challenges import GRADES, NoChallenge, batch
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
from retrogames.pentominoes.printing import Options
from retrogames.pentominoes.solids import search
from retrogames.pentominoes.solids.solid import AnyBoard


def _add_challenge(parser: ArgumentParser) -> None:
    add_board(parser)
    add = parser.add_argument
    # Translators: the names of the grades are typed, so they stay in English.
    words = tr(
        "easy, medium, hard or expert, or several with commas; the default is medium, or easy on a"
        " board too small for that"
    )
    add("--grade", type=_grades, default=[], metavar="GRADE", help=words)
    add("--left", type=positive, metavar="N", help=tr("leave exactly N pieces to place"))
    add(
        "--number",
        type=positive,
        default=1,
        metavar="N",
        help=tr("make N different challenges of each grade"),
    )
    add("--seed", type=int, metavar="N", help=tr("the same seed gives the same challenges"))
    add("-o", dest="output", metavar="FILE", help=tr("write them to this board file"))


def _grades(text: str) -> list[str]:
    words = text.lower().replace(",", " ").split() or [text]
    if wrong := [word for word in words if word not in GRADES]:
        # Translators: the names of the grades are typed, so they stay in English.
        message = tr("'{word}' is not a grade: use easy, medium, hard or expert")
        raise ArgumentTypeError(message.format(word=wrong[0]))
    return [grade for grade in GRADES if grade in words]


def _challenge(options: Namespace, terminal: Terminal, target: Target) -> int:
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
                    yield ("\n" if made else "") + to_text(each)
                    made += 1
            except NoChallenge as error:
                terminal.note(about(board, str(error)))

    target.write(texts())
    return DONE if made == wanted else NO_SOLUTION


def _challenges(
    board: AnyBoard, options: Namespace, rng: Random, progress: Callable[[], None]
) -> Iterator[AnyBoard]:
    if options.grade or options.left:
        return batch(board, options.grade, rng, options.number, progress, options.left)
    medium = batch(board, ["medium"], rng, options.number, progress)
    try:
        return chain([next(medium)], medium)
    except NoChallenge:
        return batch(board, ["easy"], rng, options.number, progress)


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
    add("--title", default="", metavar="TEXT", help=tr("put this at the head of each page"))
    add("--no-key", dest="key", action="store_false", help=tr("leave out the solutions"))


def _worksheet(options: Namespace, terminal: Terminal, target: Target) -> int:
    from retrogames.pentominoes.printing.worksheet import FORMATS, Worksheet

    format = target.format(FORMATS)
    choices = Options(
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
        terminal.note(about(board, tr("no solution"), search.obstacle(board)))
    return NO_SOLUTION if worksheet.unsolvable else DONE


def _add_make(parser: ArgumentParser) -> None:
    add_board(parser)
    add = parser.add_argument
    words = tr("the file to write: SVG or DXF for a laser cutter, STL for a 3D printer")
    add("-o", dest="output", metavar="FILE", required=True, help=words)
    add("--scale", type=millimetres, metavar="MM", help=tr("millimetres a cell; the default is 20"))
    words = tr("millimetres of play between pieces; the default is 0.2")
    add("--gap", type=millimetres, metavar="MM", help=words)


def _make(options: Namespace, terminal: Terminal, target: Target) -> int:
    from retrogames.pentominoes.printing import make

    format = target.format(make.FORMATS)
    choices = Options(scale=options.scale, gap=options.gap)
    choices.check()
    target.refuse_screen(format)
    board, *others = load_any(options.board, terminal, options.pieces, date="")
    if any((other.cells, other.set) != (board.cells, board.set) for other in others):
        raise ValueError(tr("one tray is made at a time, and these boards differ"))
    target.write([make.render(board, format, choices)])
    return DONE


COMMANDS = {
    "challenge": (_add_challenge, _challenge),
    "worksheet": (_add_worksheet, _worksheet),
    "make": (_add_make, _make),
}
