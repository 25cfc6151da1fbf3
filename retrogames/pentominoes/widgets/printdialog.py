"""Print: choose what and how, see a preview, and write the file in the background."""

import math
import os
import re
import subprocess
import sys
import tkinter as tk
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from threading import Thread
from tkinter import font, ttk
from typing import Any

from PIL import Image

from retrogames.language import figure, tr, tr_as, tr_later
from retrogames.pentominoes import printing
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile.writing import ENDINGS, format_for
from retrogames.pentominoes.library import GRADES, calendar, course, grade_names
from retrogames.pentominoes.printing import Limits, Options, orders
from retrogames.pentominoes.printing.orders import (
    BOOKLET,
    COURSE,
    MAKE,
    OTHERS,
    SHEETS,
    WORKSHEET,
    Booklet,
    Glimpse,
    Order,
    Solutions,
)
from retrogames.pentominoes.printing.pages import usual_paper
from retrogames.pentominoes.sets import MAX_PIECES
from retrogames.pentominoes.solids import AnyBoard
from retrogames.storage.fields import Field, flag, read_word
from retrogames.ui.dialogs import filedialog
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.dialogs.theme import set_tone
from retrogames.ui.drawing.display import photo
from retrogames.ui.drawing.look import FIELD, INK
from retrogames.ui.window import Window
from retrogames.ui.worker import Worker
from retrogames.words import cause, sentence

_SIZE, _BORDER, _CHEQUER = (440, 400), 10, 8
_DESK = "#77797f"  # behind a page: neutral, so that its colours are seen as they will print
_FORM_WIDTH = 325
_SETTLING = 0.12  # seconds, so that each digit of a number does not start a preview
_TIMER = "print preview"
_SAVE = tr_later("Save…")

_SECTION = "pentominoes"

_FORMATS = {
    # Translators: List is the name of a format, and stays as it is.
    "list": tr_later("List: a letter a cell"),
    # Translators: Draw is the name of a format, and stays as it is.
    "draw": tr_later("Draw: outlines in text"),
    "svg": tr_later("SVG: colour, any size"),
    "png": tr_later("PNG: colour picture"),
    "pdf": tr_later("PDF: lines, to cut out"),
    "json": tr_later("JSON: for programs"),
}
_SHEET_FORMATS = {"pdf": "PDF", "svg": "SVG"}
_MAKE_FORMATS = {
    "svg": tr_later("SVG: for a laser cutter"),
    "dxf": tr_later("DXF: for a laser cutter"),
    "stl": tr_later("STL: for a 3D printer"),
}


def _one_of(key: str, default: str, words: Iterable[str]) -> Field[str]:
    def read(value: str) -> str:
        if (word := read_word(value)) not in words:
            raise ValueError(tr("{word} is not one of the choices").format(word=word))
        return word

    return Field(_SECTION, key, default, read)


class _Number(Field[Any]):
    """A whole one, if the default is."""

    def __init__(self, key: str, default: float, limits: Limits) -> None:
        super().__init__(_SECTION, key, default, self._read, "{:g}".format)
        self.limits = limits

    def _read(self, text: str) -> float:
        try:
            number = int(text) if isinstance(self.default, int) else float(text.replace(",", "."))
        except ValueError:
            number = math.nan  # which is within no limits
        self.limits.check(number)
        return number


def _read_grades(text: str) -> list[str]:
    if not (words := set(text.lower().replace(",", " ").split())) or words - set(GRADES):
        raise ValueError(tr("choose at least one grade"))
    return [grade for grade in GRADES if grade in words]


FORMAT = _one_of("print_format", "list", _FORMATS)
SHEET_FORMAT = _one_of("worksheet_format", "pdf", _SHEET_FORMATS)
MAKE_FORMAT = _one_of("make_format", "svg", _MAKE_FORMATS)
PAPER = _one_of("print_paper", "", printing.PAPERS)  # until one is chosen, the locale decides
ASCII = flag(_SECTION, "print_ascii", False)
TO_SCALE = flag(_SECTION, "print_to_scale", False)
BANNER = flag(_SECTION, "print_banner", True)
CLEAR = flag(_SECTION, "print_clear", False)
PENCIL = flag(_SECTION, "worksheet_pencil", False)
SOLID_PENCIL = flag(_SECTION, "worksheet_solid_pencil", True)  # nothing is laid on its figure
KEY = flag(_SECTION, "worksheet_key", True)
HAS_LEFT = flag(_SECTION, "booklet_has_left", False)
GRADE = Field(_SECTION, "booklet_grade", ["easy"], _read_grades, ",".join)
SCALE = _Number("print_scale", printing.USUAL_SCALE, printing.SCALES)
GAP = _Number("make_gap", printing.USUAL_GAP, printing.GAPS)
PER_PAGE = _Number("worksheet_per_page", 6, printing.PER_PAGE)
SOLID_PER_PAGE = _Number("worksheet_solid_per_page", 1, printing.PER_PAGE)
_CHALLENGES = Limits(1, 100, tr_later("a booklet holds from 1 to {most} challenges"))
_PIECES = Limits(1, MAX_PIECES, tr_later("there can be from 1 to {most} pieces to place"))
NUMBER, LEFT = _Number("booklet_number", 6, _CHALLENGES), _Number("booklet_left", 4, _PIECES)


class PrintDialog(Dialog):
    """Each choice is a list of solutions, or a board to print every solution of.

    There may be none. `board` is the puzzle for a worksheet: by default the first listed solution
    with its pieces taken off.
    """

    def __init__(
        self,
        window: Window,
        choices: Mapping[str, Solutions],
        format: str | None = None,
        board: AnyBoard | None = None,
    ) -> None:
        super().__init__(window, tr("Print"))
        self._sources = {label: source for label, source in choices.items() if source}
        sources = self._sources.values()
        # Solutions that can stand, in a preview, for those that are still to be found.
        self._known = next((each for each in sources if isinstance(each, Sequence)), [])
        self._board = board or self._known[0].but(pieces=frozenset())
        self._timers = window.quiet_timers
        self._worker = Worker(self._timers, on_news=lambda: None)
        self._is_printing = False
        self._seed = Random().getrandbits(32)
        self._booklets: dict[Booklet, Sequence[AnyBoard]] = {}  # those that a preview has made

        columns = ttk.Frame(self.body)
        columns.pack(pady=(0, self.pixels(6)))
        self._form = Form(columns, window, self._sources, self._board, self._change)
        self._form.pack(side="left", anchor="n", padx=(0, self.pixels(18)))
        self.choice, self.format = self._form.choice, self._form.variable(FORMAT)
        if format:
            self.format.set(format)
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

    def _order(self) -> Order:
        """A ValueError if a choice that matters is not allowed."""
        board, form, choice = self._board, self._form, self.choice.get()
        source: Solutions | Booklet = self._sources.get(choice, [board])
        if choice == COURSE:
            grades, challenges = form.value(GRADE), map(course.challenge, course.NUMBERS)
            source = [challenge.board for challenge in challenges if challenge.grade in grades]
        elif choice == WORKSHEET and form.every_date.get() and isinstance(board, Board):
            source = [calendar.on(board, date) for date in calendar.dates(board)]
        elif choice == BOOKLET:
            bare, grades = board.but(pieces=frozenset()), tuple(form.value(GRADE))
            left = form.value(LEFT) if form.value(HAS_LEFT) else None
            booklet = Booklet(bare, grades, form.value(NUMBER), left, self._seed)
            source = self._booklets.get(booklet, booklet)
        return Order(choice, source, *form.format_and_options())

    def _change(self) -> None:
        delay = _SETTLING if self.choice.get() in OTHERS else 0
        self._timers.start(_TIMER, delay, partial(self._show_page, 0))

    def _show_page(self, page: int) -> None:
        def show(glimpse: Glimpse) -> None:
            if isinstance(source, Booklet):
                self._booklets[source] = glimpse.boards
            elif isinstance(source, AnyBoard):
                self._known = glimpse.boards
            self.preview.show(glimpse.shown, glimpse.page, glimpse.pages)
            self._say("")

        if self._is_printing:
            return
        self._worker.cancel()
        room = self.preview.room
        try:
            choice, source, format, options = order = self._order()
            known = self._known if isinstance(source, Booklet | AnyBoard) else source
            if choice not in OTHERS and known:
                show(Glimpse(known, printing.preview(known[0], format, options, *room)))
                return
        except ValueError as error:
            self._refuse(error)
            return
        if isinstance(source, Booklet | AnyBoard):  # the search may be long
            self.preview.show("")
        self._say(tr("Drawing the preview…"))
        run = partial(self._worker.run, on_progress=self._say, on_error=self._refuse)
        run(orders.glimpse, order, page, room, on_done=show)

    def _save(self) -> None:
        try:
            choice, _, format, _ = self._order()
        except ValueError as error:
            self._refuse(error)
            return
        ending = ENDINGS.get(format, ".txt").split()[0]
        title = "" if choice == COURSE else self._board.title
        stem = re.sub(r"\W+", "-", title)[:40].strip("-") or "pentominoes"
        name = f"{stem}-{OTHERS.get(choice, format)}".removesuffix(f"-{ending[1:]}") + ending
        files = [(ending[1:].upper(), ending)]
        filedialog.ask_to_save(self.window, tr("Print to a file"), files, name, self._print)

    def _print(self, path: Path) -> None:
        def fail(error: Exception) -> None:
            self._timers.stop(_TIMER)  # a preview that is still to come would wipe out the message
            self._worker.cancel()
            self._is_printing = False
            self.buttons[tr(_SAVE)].state(["!disabled"])
            refusal = tr("{file} was not written: {cause}.")
            self._say(refusal.format(file=path.name, cause=cause(error)), error)

        if self.window.dialog is not self:
            return
        try:  # the choices may have changed while the file was being chosen
            order = self._order()
            order = order._replace(format=_format_for(path, order))
        except ValueError as error:
            fail(error)
            return
        self._form.remember()
        self._is_printing = True
        self.buttons[tr(_SAVE)].state(["disabled"])
        self._say(tr("Printing…"))
        finish: Callable[[str], Any] = partial(Printed, self.window, path)
        run = partial(self._worker.run, on_progress=self._say, on_error=fail)
        run(orders.write, order, path, on_done=finish)

    def _refuse(self, error: Exception) -> None:
        self.preview.show("")
        self._say(sentence(cause(error)), error)

    def _say(self, text: str, error: Exception | None = None) -> None:
        self.message.configure(text=text)
        set_tone(self.message, "Warning" if error else "Faint")
        if error and not isinstance(error, OSError | ValueError):
            raise error


def _format_for(path: Path, order: Order) -> str:
    """An ending that was typed beats the chosen format, unless it means nothing."""
    chosen = order.format
    if order.choice in OTHERS:
        formats = _MAKE_FORMATS if order.choice == MAKE else _SHEET_FORMATS
        return format_for(path, sorted(formats, key=lambda format: format != chosen))
    typed = format_for(path, ["list", "json", *printing.PICTURE_FORMATS])
    is_text = path.suffix.lower() in ENDINGS["list"].split()
    return typed if typed != "list" or (is_text and chosen != "draw") else chosen


class Form(ttk.Frame):
    """The choices. A row shows only while the print in hand is one of those that it bears on."""

    def __init__(
        self,
        parent: tk.Misc,
        window: Window,
        solutions: Iterable[str],
        board: AnyBoard,
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self._settings, self._gap = window.settings, window.screen.pixels(8)
        self.choice, self._title = tk.StringVar(self), tk.StringVar(self)
        self.every_date = tk.BooleanVar(self)
        self._grades = {name: tk.BooleanVar(self, name in self._settings[GRADE]) for name in GRADES}
        self._variables: dict[Field[Any], tk.StringVar] = {}
        self.variable(PAPER).set(self._settings[PAPER] or usual_paper())
        is_flat = isinstance(board, Board)
        self._pencil = (PENCIL, PER_PAGE) if is_flat else (SOLID_PENCIL, SOLID_PER_PAGE)
        self._rows: dict[ttk.Frame, Sequence[str]] = {}
        choices = {choice: choice for choice in solutions} | {each: tr(each) for each in OTHERS}
        for choice, label in choices.items():
            self._radios(self._row(*_FORMATS, *OTHERS), self.choice, {choice: label})
        self._add_options(bool(board.labels))
        width, height = window.screen.pixels(_FORM_WIDTH), 0
        for choice in reversed(choices):  # makes room for the largest, and ends on the first
            self.choice.set(choice)
            self._show_rows()
            self.update_idletasks()
            width, height = max(width, self.winfo_reqwidth()), max(height, self.winfo_reqheight())
        self.configure(width=width, height=height)
        self.columnconfigure(0, weight=1)
        self.grid_propagate(False)

        def changed(*trace: object) -> None:
            self._show_rows()
            on_change()

        variables = self.choice, self._title, self.every_date
        watched = *variables, *self._grades.values(), *self._variables.values()
        self._traces = [(each, each.trace_add("write", changed)) for each in watched]

    def close(self) -> None:
        """A trace would keep the dialog alive for good."""
        while self._traces:
            variable, name = self._traces.pop()
            variable.trace_remove("write", name)

    def variable(self, field: Field[Any]) -> tk.StringVar:
        """It holds what the settings file would."""
        if field not in self._variables:
            self._variables[field] = tk.StringVar(self, field.write(self._settings[field]))
        return self._variables[field]

    def value(self, field: Field[Any]) -> Any:
        """A ValueError if it is not allowed."""
        if field is GRADE:
            return field.read(" ".join(name for name in GRADES if self._grades[name].get()))
        return field.read(self.variable(field).get())

    def format_and_options(self) -> tuple[str, Options]:
        value, kind = self.value, self._kind()
        if kind == MAKE:
            return value(MAKE_FORMAT), Options(scale=value(SCALE), gap=value(GAP))
        if kind in SHEETS:
            pencil, per_page = self._pencil
            size = {"per_page": value(per_page)} if value(pencil) else {"scale": value(SCALE)}
            options = Options(paper=value(PAPER), key=value(KEY), title=self._title.get(), **size)
            return value(SHEET_FORMAT), options
        paper = value(PAPER) if kind == "pdf" else None
        scale = value(SCALE) if kind in printing.PICTURE_FORMATS and value(TO_SCALE) else None
        return kind, Options(value(ASCII), paper, scale, value(BANNER), value(CLEAR))

    def remember(self) -> None:
        """But not the locale's own paper, so that it goes on following the locale."""
        is_usual = not self._settings[PAPER] and self.value(PAPER) == usual_paper()
        for field in GRADE, *self._variables:
            if field is not PAPER or not is_usual:
                with suppress(ValueError):  # one that did not bear on this print
                    self._settings[field] = self.value(field)

    def _kind(self) -> str:
        """The choice or, for solutions, their format."""
        return self.choice.get() if self.choice.get() in OTHERS else self.variable(FORMAT).get()

    def _add_options(self, has_dates: bool) -> None:
        row, variable = self._row, self.variable
        row(*_FORMATS, *OTHERS).configure(height=self._gap)
        for name, label in _FORMATS.items():
            self._radios(row(*_FORMATS), variable(FORMAT), {name: tr(label)})
        for name, label in _MAKE_FORMATS.items():
            self._radios(row(MAKE), variable(MAKE_FORMAT), {name: tr(label)})
        if has_dates:
            self._check(row(WORKSHEET), self.every_date, tr("Every date"))
        line = row(BOOKLET, COURSE)
        for grade, label in grade_names().items():
            self._check(line, self._grades[grade], label)
        self._spinner(row(BOOKLET, label=tr("Challenges of each grade:")), NUMBER)
        self._check(line := row(BOOKLET), variable(HAS_LEFT), tr("Pieces left to place:"))
        self._spinner(line, LEFT)

        row(*_FORMATS, BOOKLET, COURSE, MAKE).configure(height=self._gap)
        self._check(row("draw"), variable(ASCII), tr("Draw with + - | only"))
        self._check(row("svg", "png"), variable(BANNER), tr("Banner with the title"))
        # Translators: a transparent background.
        self._check(row("svg", "png"), variable(CLEAR), tr("Clear ground"))
        self._spinner(row(MAKE, label=tr("A cell, mm:")), SCALE)
        self._spinner(row(MAKE, label=tr("Gap between pieces, mm:")), GAP)
        entry = ttk.Entry(row(*SHEETS, label=tr("Title:")), textvariable=self._title, width=1)
        entry.pack(side="left", fill="x", expand=True)
        self._radios(row(*SHEETS, label=tr("Format:")), variable(SHEET_FORMAT), _SHEET_FORMATS)
        papers = {"a4": "A4", "letter": tr_as("paper size", "Letter")}
        self._radios(row(*SHEETS, "pdf", label=tr("Paper:")), variable(PAPER), papers)
        to_scale, for_pencil = tr("To scale, mm a cell:"), tr("For pencil, boards a page:")
        self._check(line := row("svg", "png", "pdf"), variable(TO_SCALE), to_scale)
        self._spinner(line, SCALE)
        pencil, per_page = self._pencil
        for is_pencil, label, size in ("no", to_scale, SCALE), ("yes", for_pencil, per_page):
            self._radios(line := row(*SHEETS), variable(pencil), {is_pencil: label})
            self._spinner(line, size)
        # Translators: the key is the page of answers.
        self._check(row(*SHEETS), variable(KEY), tr("End with a key"))

    def _row(self, *kinds: str, label: str = "") -> ttk.Frame:
        row = ttk.Frame(self)
        row.grid(row=len(self._rows), sticky="ew")
        if label:
            ttk.Label(row, text=label, width=-9).pack(side="left")
        self._rows[row] = kinds
        return row

    def _show_rows(self) -> None:
        for row, kinds in self._rows.items():
            (row.grid if self._kind() in kinds else row.grid_remove)()

    def _radios(self, row: ttk.Frame, variable: tk.Variable, labels: Mapping[str, str]) -> None:
        for value, label in labels.items():
            button = ttk.Radiobutton(row, text=label, value=value, variable=variable)
            button.pack(side="left", padx=(0, self._gap))

    def _check(self, row: ttk.Frame, variable: tk.Variable, label: str) -> None:
        button = ttk.Checkbutton(row, text=label, variable=variable)
        if isinstance(variable, tk.StringVar):  # it holds a field's words
            button.configure(onvalue="yes", offvalue="no")
        button.pack(side="left", padx=(0, self._gap // 2))

    def _spinner(self, row: ttk.Frame, field: _Number) -> None:
        """Changing the number also turns on the switch beside it."""
        switch: Any = row.winfo_children()[0]

        def imply() -> None:
            if not isinstance(switch, ttk.Label) and switch.instate(["!selected"]):
                switch.invoke()

        box = ttk.Spinbox(row, textvariable=self.variable(field), width=5, command=imply)
        least, most, _ = field.limits
        box.configure(from_=least, to=most, increment=0.05 if field is GAP else 1)
        box.bind("<Key>", lambda event: imply() if event.char.isdigit() else None)
        for arrow in "<<Increment>>", "<<Decrement>>":  # which know no decimal comma
            box.bind(arrow, lambda event: box.set(box.get().replace(",", ".")))
        box.pack(side="right", padx=(self._gap, 0), pady=1)


class Printed(Dialog):
    """Says what was written, and offers to open it."""

    def __init__(self, window: Window, path: Path, text: str) -> None:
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
