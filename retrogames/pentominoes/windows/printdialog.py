"""Print: choose what and how, see a preview, and write the file in the background."""

import os
import random
import re
import subprocess
import sys
import tkinter as tk
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from threading import Thread
from tkinter import font, ttk
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from retrogames.language import figure, tr, tr_count, tr_later
from retrogames.pentominoes import printing
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import ENDINGS, format_for
from retrogames.pentominoes.challenges import batch
from retrogames.pentominoes.library import calendar, course
from retrogames.pentominoes.printing import Options, make, worksheet
from retrogames.pentominoes.printing.drawing import page_picture
from retrogames.pentominoes.solids import search
from retrogames.pentominoes.solids.solid import AnyBoard
from retrogames.pentominoes.windows.printform import BOOKLET, COURSE, MAKE, WORKSHEET, PrintForm
from retrogames.storage.files import write_atomically
from retrogames.ui.dialogs import filedialog
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.dialogs.theme import set_tone
from retrogames.ui.drawing.display import photo
from retrogames.ui.drawing.look import FIELD, INK
from retrogames.ui.worker import Worker
from retrogames.words import cause, sentence

if TYPE_CHECKING:
    from retrogames.ui.window import Window

Report = Callable[[str], None]
Solutions = Sequence[AnyBoard] | AnyBoard  # some, or a board whose every solution is wanted

_SIZE, _BORDER, _CHEQUER = (440, 400), 10, 8
_DESK = "#77797f"  # behind a page: neutral, so that its colours are seen as they will print
_FORM_WIDTH = 325
_SETTLING = 0.12  # seconds, so that each digit of a number does not start a preview
_TIMER = "print preview"
_SAVE = tr_later("Save…")


class Booklet(NamedTuple):
    """An order for challenges. The same one always gives the same."""

    board: AnyBoard
    grades: tuple[str, ...]
    number: int  # of each
    left: int | None
    seed: int


class Glimpse(NamedTuple):
    boards: list[AnyBoard]
    picture: Image.Image
    page: int
    pages: int


class PrintDialog(Dialog):
    def __init__(
        self,
        window: "Window",
        choices: Mapping[str, Solutions],
        format: str | None = None,
        board: AnyBoard | None = None,
    ) -> None:
        """Each choice is a list of solutions, or a board to print every solution of.

        There may be none. `board` is the puzzle for a worksheet: by default the first solution
        with its pieces taken off.
        """
        super().__init__(window, tr("Print"))
        self.choices = {label: source for label, source in choices.items() if source}
        self._board = board or self._sample().but(pieces=frozenset())
        self._timers = window.quiet_timers
        self._worker = Worker(self._timers, on_news=lambda: None)
        self._is_printing = False
        self._seed = random.getrandbits(32)
        self._booklets: dict[Booklet, list[AnyBoard]] = {}  # those that a preview has made

        columns = ttk.Frame(self.body)
        columns.pack(pady=(0, self.pixels(6)))
        left = ttk.Frame(columns)
        left.pack(side="left", anchor="n", padx=(0, self.pixels(18)))
        left.columnconfigure(0, minsize=self.pixels(_FORM_WIDTH))
        labels = {label: label for label in self.choices}
        labels |= {choice: tr(choice) for choice in (WORKSHEET, BOOKLET, COURSE, MAKE)}
        has_dates = isinstance(self._board, Board) and bool(self._board.labels)
        self._form = PrintForm(
            left, window.settings, labels, format, has_dates, self.pixels(8), self._change
        )
        self.choice, self.format = self._form.choice, self._form.format
        self.preview = Preview(columns, self.pixels, self._show_page)
        self.preview.pack(side="left", anchor="n")
        self.message = self.paragraph("", "Faint")
        self.message.configure(wraplength=self.pixels(_FORM_WIDTH) + self.preview.room[0])
        self._show_page(0)
        self.show({tr(_SAVE): self._save, tr("Cancel"): self.close})

    def close(self) -> None:
        self._timers.stop(_TIMER)
        self._worker.close()
        self._form.close()
        super().close()

    def _sample(self, choice: str = "") -> AnyBoard:
        """A solution that stands for those of this choice."""
        sources = [self.choices.get(choice, []), *self.choices.values()]
        lists = (source for source in sources if isinstance(source, Sequence) and source)
        boards = [source for source in sources if not isinstance(source, Sequence)]
        return next(lists, boards)[0]

    def _sheets(self) -> list[AnyBoard] | Booklet:
        board, form = self._board, self._form
        if self.choice.get() == COURSE:
            grades, challenges = form.grades(), map(course.challenge, course.NUMBERS)
            return [challenge.board for challenge in challenges if challenge.grade in grades]
        if self.choice.get() == WORKSHEET:
            if form.every_date.get() and isinstance(board, Board):
                return [calendar.on(board, date) for date in calendar.dates(board)]
            return [board]
        bare = board.but(pieces=frozenset())
        booklet = Booklet(bare, form.grades(), form.number(), form.left(), self._seed)
        return self._booklets.get(booklet, booklet)

    def _change(self) -> None:
        if not self._is_printing:
            is_slow = self._form.is_sheet or self._form.is_made
            self._timers.start(_TIMER, _SETTLING * is_slow, partial(self._show_page, 0))

    def _show_page(self, page: int) -> None:
        if self._is_printing:
            return
        self._worker.cancel()
        self._say("")
        try:
            options, room = self._form.options(), self.preview.room
            if self._form.is_made:
                self._say(tr("Drawing the preview…"))
                self._worker.run(
                    plan,
                    *(self._board, self._form.chosen_format, options, room),
                    on_done=lambda picture: self._take_glimpse([], Glimpse([], picture, 0, 1)),
                    on_error=self._refuse,
                )
                return
            if not self._form.is_sheet:
                sample = self._sample(self.choice.get())
                self.preview.show(printing.preview(sample, self.format.get(), options, *room))
                return
            source = self._sheets()
        except ValueError as error:
            self._refuse(error)
            return
        if isinstance(source, Booklet):
            self.preview.show("")
        self._say(tr("Drawing the preview…"))
        self._worker.run(
            glimpse,
            source,
            options,
            page,
            room,
            on_progress=self._say,
            on_done=partial(self._take_glimpse, source),
            on_error=self._refuse,
        )

    def _take_glimpse(self, source: list[AnyBoard] | Booklet, glimpse: Glimpse) -> None:
        if isinstance(source, Booklet):
            self._booklets[source] = glimpse.boards
        self.preview.show(glimpse.picture, glimpse.page, glimpse.pages)
        self._say("")

    def _refuse(self, error: Exception) -> None:
        self.preview.show("")
        self._warn(sentence(cause(error)), error)

    def _save(self) -> None:
        try:
            self._form.options()
            if self._form.is_sheet:
                self._sheets()
        except ValueError as error:
            self._refuse(error)
            return
        format = self._form.chosen_format
        ending = ENDINGS.get(format, ".txt").split()[0]
        kinds = {WORKSHEET: "worksheet", BOOKLET: "challenges", COURSE: "course", MAKE: "pieces"}
        kind = kinds.get(self.choice.get(), format)
        title = "" if kind == "course" else self._board.title
        name = re.sub(r"\W+", "-", title)[:40].strip("-") or "pentominoes"
        filedialog.ask_to_save(
            self.window,
            tr("Print to a file"),
            [(ending[1:].upper(), ending)],
            f"{name}-{kind}{ending}",
            self._print,
        )

    def _print(self, path: Path) -> None:
        if self.window.dialog is not self:
            return
        fail = partial(self._fail, path)
        try:  # the choices may have changed while the file was being chosen
            format = self._format_for(path)
            sheets = self._sheets() if self._form.is_sheet else None
            self._form.remember()
        except ValueError as error:
            fail(error)
            return
        self._timers.stop(_TIMER)
        self._is_printing = True
        self.buttons[tr(_SAVE)].state(["disabled"])
        self._say(tr("Printing…"))
        run = partial(self._worker.run, on_progress=self._say, on_error=fail)
        options = self._form.options()
        if sheets:
            run(print_sheets, sheets, path, format, options, on_done=self._finish_sheets)
        elif self._form.is_made:
            run(print_parts, self._board, path, format, options, on_done=self._finish_parts)
        else:
            source, done_all = self.choices[self.choice.get()], partial(self._finish, path)
            run(print_solutions, source, path, format, options, on_done=done_all)

    def _format_for(self, path: Path) -> str:
        """An ending that was typed beats the chosen format, unless it means nothing."""
        chosen = self._form.chosen_format
        if self._form.is_sheet or self._form.is_made:
            formats = make.FORMATS if self._form.is_made else worksheet.FORMATS
            return format_for(path, sorted(formats, key=lambda format: format != chosen))
        typed = format_for(path, ["list", "json", *printing.PICTURE_FORMATS])
        is_text = path.suffix.lower() in ENDINGS["list"].split()
        return typed if typed != "list" or (is_text and chosen != "draw") else chosen

    def _finish(self, path: Path, count: int) -> None:
        if count:
            done = tr_count(
                "{n} solution written to {path}", "{n} solutions written to {path}", count
            )
            Printed(self.window, path, done.format(path=path))
        else:
            self._fail(path, ValueError(tr("there is no solution")))

    def _finish_sheets(self, result: tuple[list[Path], bool]) -> None:
        files, is_solvable = result
        news = [tr("The worksheet is written to {path}").format(path=files[0])]
        if len(files) > 1:
            news.append(sentence(worksheet.about_files(files)))
        if not is_solvable:
            # Translators: the key is the page of answers.
            news.append(tr("The board has no solution, and the key says so."))
        Printed(self.window, files[0], "\n\n".join(news))

    def _finish_parts(self, path: Path) -> None:
        news = tr("The pieces and the tray are written to {path}")
        Printed(self.window, path, news.format(path=path))

    def _fail(self, path: Path, error: Exception) -> None:
        self._is_printing = False
        self.buttons[tr(_SAVE)].state(["!disabled"])
        refusal = tr("{file} was not written: {cause}.")
        self._warn(refusal.format(file=path.name, cause=cause(error)), error)

    def _say(self, text: str) -> None:
        self.message.configure(text=text)
        set_tone(self.message, "Faint")

    def _warn(self, text: str, error: Exception) -> None:
        self.message.configure(text=text)
        set_tone(self.message, "Warning")
        if not isinstance(error, OSError | ValueError):
            raise error


class Printed(Dialog):
    """Says what was written, and offers to open it."""

    def __init__(self, window: "Window", path: Path, text: str) -> None:
        super().__init__(window, tr("Printed"))
        self.text, self._path = text, path
        self.paragraph(text)
        self.show({tr("OK"): self.close, tr("Open the file"): self._open})

    def _open(self) -> None:
        self.close()
        try:
            _open_outside(self._path.absolute())
        except OSError:
            words = tr("No program was found that opens {file}.").format(file=self._path.name)
            self.window.tell(tr("Printed"), words)


def _open_outside(path: Path) -> None:
    if sys.platform == "win32":
        os.startfile(path)
    else:
        command = ["open" if sys.platform == "darwin" else "xdg-open", path]
        viewer = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
        Thread(target=viewer.wait, daemon=True).start()


class Preview(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, pixels: Callable[[float], int], on_turn: Callable[[int], None]
    ) -> None:
        super().__init__(parent)
        width, height = map(pixels, _SIZE)
        self.room = width - 2 * pixels(_BORDER), height - 2 * pixels(_BORDER)
        self._centre, self._chequer = (width // 2, height // 2), pixels(_CHEQUER)
        self._picture: tk.PhotoImage | None = None
        self.canvas = tk.Canvas(self, width=width, height=height, highlightthickness=0)
        self.canvas.grid(columnspan=3, pady=(0, pixels(6)))
        self._page = 0
        self._back = ttk.Button(self, text="◀", width=2, command=lambda: on_turn(self._page - 1))
        self._caption = ttk.Label(self)
        set_tone(self._caption, "Faint")
        self._on = ttk.Button(self, text="▶", width=2, command=lambda: on_turn(self._page + 1))
        for column, part in enumerate((self._back, self._caption, self._on)):
            part.grid(row=1, column=column)
        self.columnconfigure(1, weight=1)
        self.rowconfigure(1, minsize=self._on.winfo_reqheight())
        self.show("")

    def show(self, shown: str | Image.Image, page: int = 0, pages: int = 1) -> None:
        """Pages count from 0."""
        self.canvas.delete("all")
        self.canvas.configure(background=FIELD if isinstance(shown, str) else _DESK)
        if isinstance(shown, str):
            self._show_text(shown)
        else:
            self._picture = photo(self, self._on_chequers(shown) if shown.mode == "RGBA" else shown)
            self.canvas.create_image(self._centre, image=self._picture)
        self._page = page
        caption = tr("Page {page} of {pages}").format(page=figure(page + 1), pages=figure(pages))
        self._caption.configure(text=caption if pages > 1 else "")
        for button, can_turn in (self._back, page > 0), (self._on, page + 1 < pages):
            button.state(["!disabled" if can_turn else "disabled"])
            (button.grid if pages > 1 else button.grid_remove)()

    def _show_text(self, text: str) -> None:
        family = font.nametofont("TkFixedFont", self).actual("family")
        wrap = 0 if "\n" in text else self.room[0]  # JSON is one long line
        item = self.canvas.create_text(self._centre, text=text, fill=INK, width=wrap)
        for size in range(16, 1, -1):
            self.canvas.itemconfigure(item, font=(family, size))
            left, top, right, bottom = self.canvas.bbox(item)
            if right - left <= self.room[0] + 2 and bottom - top <= self.room[1]:
                break

    def _on_chequers(self, image: Image.Image) -> Image.Image:
        """The usual sign of a clear ground."""
        ground, side = Image.new("RGB", image.size, "white"), self._chequer
        for y in range(0, image.height, side):
            for x in range(y % (2 * side), image.width, 2 * side):
                ground.paste("#dddddd", (x, y, x + side, y + side))
        ground.paste(image, mask=image)
        return ground


# The work that is handed to a background process


def print_solutions(
    report: Report, source: Solutions, path: Path, format: str, options: Options
) -> int:
    """Prints the boards of a list, or every solution of a board."""

    def reported(solutions: Iterable[AnyBoard]) -> Iterator[AnyBoard]:
        for number, solution in enumerate(solutions):
            report(
                tr("Printing… {number} so far. Cancel writes nothing.").format(
                    number=figure(number)
                )
            )
            yield solution

    solutions = source if isinstance(source, Sequence) else search.solutions(source)
    return printing.print_to_file(reported(solutions), path, format, options)


def print_sheets(
    report: Report, source: list[AnyBoard] | Booklet, path: Path, format: str, options: Options
) -> tuple[list[Path], bool]:
    """The files, and whether every board has a solution, as far as the key shows."""
    with printing.draft_for(path):  # refuses a hopeless target before the work
        sheets = worksheet.Worksheet(_boards(report, source), options, _solving(report))
        return sheets.write(path, format), not sheets.unsolvable


def print_parts(report: Report, board: AnyBoard, path: Path, format: str, options: Options) -> Path:
    write_atomically(path, [make.render(board, format, options)])
    return path


def plan(
    report: Report, board: AnyBoard, format: str, options: Options, size: tuple[int, int]
) -> Image.Image:
    return page_picture(make.plan(board, format, options), *size)


def glimpse(
    report: Report,
    source: list[AnyBoard] | Booklet,
    options: Options,
    page: int,
    size: tuple[int, int],
) -> Glimpse:
    """One page of a worksheet, or its last if it has fewer."""
    boards = list(_boards(report, source))
    sheets = worksheet.Worksheet(boards, options, _solving(report))
    pages = sheets.count_pages()
    page = min(page, pages - 1)
    return Glimpse(
        boards, page_picture(next(islice(sheets.pages(), page, None)), *size), page, pages
    )


def _solving(report: Report) -> Callable[[int], None]:
    # Translators: the key is the page of answers.
    return lambda number: report(
        tr("Solving board {number} for the key…").format(number=figure(number))
    )


def _boards(report: Report, source: list[AnyBoard] | Booklet) -> Iterator[AnyBoard]:
    if not isinstance(source, Booklet):
        yield from source
        return
    board, grades, number, left, seed = source
    for made, challenge in enumerate(batch(board, grades, Random(seed), number, left=left), 1):
        words = tr("Making the challenges: {made} of {number} so far…")
        report(words.format(made=made, number=number * len(grades)))
        yield challenge
