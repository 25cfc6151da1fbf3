"""What the Print dialog orders, and the work on it that a background process does."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image

from retrogames.language import figure, tr, tr_count, tr_later
from retrogames.pentominoes import printing, solver
from retrogames.pentominoes.challenges import batch
from retrogames.pentominoes.printing import Options, make
from retrogames.pentominoes.printing.drawing import page_picture
from retrogames.pentominoes.printing.worksheet import Worksheet
from retrogames.pentominoes.solids import AnyBoard
from retrogames.words import sentence

Report = Callable[[str], None]
Solutions = Sequence[AnyBoard] | AnyBoard  # some, or a board whose every solution is wanted

WORKSHEET, BOOKLET = tr_later("The board as a worksheet"), tr_later("A booklet of challenges")
# Translators: the game's own numbered challenges.
COURSE = tr_later("The course of challenges")
MAKE = tr_later("Pieces and tray, to make")
SHEETS = WORKSHEET, BOOKLET, COURSE
# All that can be printed besides solutions, each with its word in a file's name.
OTHERS = {WORKSHEET: "worksheet", BOOKLET: "challenges", COURSE: "course", MAKE: "pieces"}


class Booklet(NamedTuple):
    """An order for challenges. The same one always gives the same."""

    board: AnyBoard
    grades: tuple[str, ...]
    number: int  # of each
    left: int | None
    seed: int


class Order(NamedTuple):
    """All that a background process needs to know of a print."""

    choice: str
    source: Solutions | Booklet
    format: str
    options: Options


class Glimpse(NamedTuple):
    boards: Sequence[AnyBoard]  # kept, if they were hard to find
    shown: str | Image.Image
    page: int = 0
    pages: int = 1


def write(report: Report, order: Order, path: Path) -> str:
    """Returns the news."""
    choice, source, format, options = order
    printing.check_target(path)
    boards, count = _boards(report, source), 0

    def counted() -> Iterator[AnyBoard]:
        nonlocal count
        words = tr("Printing… {number} so far. Cancel writes nothing.")
        for board in boards:
            report(words.format(number=figure(count)))
            count += 1
            yield board

    if choice == MAKE:
        printing.write(path, [make.render(next(boards), format, options)])
        return tr("The pieces and the tray are written to {path}").format(path=path)
    if choice not in SHEETS:
        printing.write(path, printing.render(counted(), format, options))
        done = tr_count("{n} solution written to {path}", "{n} solutions written to {path}", count)
        return done.format(path=path)
    sheets = Worksheet(boards, options, partial(_report_key, report))
    notes = sheets.write(path, format)
    news = [tr("The worksheet is written to {path}").format(path=path), *map(sentence, notes)]
    if sheets.unsolvable:
        # Translators: the key is the page of answers.
        news.append(tr("The board has no solution, and the key says so."))
    return "\n\n".join(news)


def glimpse(report: Report, order: Order, page: int, size: tuple[int, int]) -> Glimpse:
    choice, source, format, options = order
    boards = list(islice(_boards(report, source), None if choice in SHEETS else 1))
    if choice == MAKE:
        return Glimpse(boards, page_picture(make.plan(boards[0], format, options), *size))
    if choice not in SHEETS:
        return Glimpse(boards, printing.preview(boards[0], format, options, *size))
    sheets = Worksheet(boards, options, partial(_report_key, report))
    pages = sheets.count_pages()
    page = min(page, pages - 1)
    shown = page_picture(next(islice(sheets.pages(), page, None)), *size)
    return Glimpse(boards, shown, page, pages)


def _report_key(report: Report, number: int) -> None:
    # Translators: the key is the page of answers.
    report(tr("Solving board {number} for the key…").format(number=figure(number)))


def _boards(report: Report, source: Solutions | Booklet) -> Iterator[AnyBoard]:
    if isinstance(source, Booklet):
        board, grades, number, left, seed = source
        for made, challenge in enumerate(batch(board, grades, Random(seed), number, left=left), 1):
            words = tr("Making the challenges: {made} of {number} so far…")
            report(words.format(made=made, number=number * len(grades)))
            yield challenge
        return
    boards = iter(source) if isinstance(source, Sequence) else solver.solutions(source)
    if not (first := next(boards, None)):
        raise ValueError(tr("there is no solution"))
    yield from chain([first], boards)
