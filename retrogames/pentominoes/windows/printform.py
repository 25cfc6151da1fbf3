"""The Print dialog's choices, of which it shows those that bear on the print in hand."""

import tkinter as tk
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from tkinter import ttk

from retrogames.language import tr, tr_as, tr_later
from retrogames.pentominoes import printing
from retrogames.pentominoes.library.titles import GRADES, grade_names
from retrogames.pentominoes.printing import (
    LARGEST_SCALE,
    MOST_PER_PAGE,
    SMALLEST_SCALE,
    USUAL_GAP,
    USUAL_SCALE,
    Options,
)
from retrogames.pentominoes.printing.pages import usual_paper
from retrogames.pentominoes.sets import MAX_PIECES
from retrogames.storage import fields
from retrogames.storage.settings import Settings

WORKSHEET, BOOKLET = tr_later("The board as a worksheet"), tr_later("A booklet of challenges")
# Translators: the game's own numbered challenges.
COURSE = tr_later("The course of challenges")
MAKE = tr_later("Pieces and tray, to make")
MOST_CHALLENGES = 100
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
_PAPERS = "a4", "letter"


def _one_of(key: str, default: str, words: Iterable[str]) -> fields.Field[str]:
    def read(value: str) -> str:
        if (word := fields.read_word(value)) not in words:
            raise ValueError(tr("{word} is not one of the choices").format(word=word))
        return word

    return fields.Field(_SECTION, key, default, read)


def _read_scale(text: str) -> float:
    with suppress(ValueError):
        if SMALLEST_SCALE <= (scale := float(text.replace(",", "."))) <= LARGEST_SCALE:
            return scale
    refusal = tr("a cell must be from {least} to {most} millimetres")
    raise ValueError(refusal.format(least=SMALLEST_SCALE, most=LARGEST_SCALE))


def _read_gap(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (gap := float(text.replace(",", "."))) <= LARGEST_SCALE:
            return gap
    raise ValueError(tr("the gap must be 0 or more millimetres"))


def _read_grades(text: str) -> list[str]:
    if not (words := set(text.lower().replace(",", " ").split())) or words - set(GRADES):
        raise ValueError(tr("choose at least one grade"))
    return [grade for grade in GRADES if grade in words]


def _read_count(text: str, most: int, refusal: str) -> int:
    try:
        return fields.read_number(text, range(1, most + 1))
    except ValueError:
        raise ValueError(refusal.format(most=most)) from None


FORMAT = fields.Field(_SECTION, "print_format", "list", fields.read_word)
ASCII = fields.flag(_SECTION, "print_ascii", False)
PAPER = _one_of("print_paper", "", _PAPERS)  # until one is chosen, the locale decides
SCALE = fields.Field(_SECTION, "print_scale", USUAL_SCALE, _read_scale, "{:g}".format)
TO_SCALE = fields.flag(_SECTION, "print_to_scale", False)
BANNER = fields.flag(_SECTION, "print_banner", True)
CLEAR = fields.flag(_SECTION, "print_clear", False)
SHEET_FORMAT = _one_of("worksheet_format", "pdf", _SHEET_FORMATS)
PENCIL = fields.flag(_SECTION, "worksheet_pencil", False)
PER_PAGE = fields.number(_SECTION, "worksheet_per_page", 6, range(1, MOST_PER_PAGE + 1))
KEY = fields.flag(_SECTION, "worksheet_key", True)
GRADE = fields.Field(_SECTION, "booklet_grade", ["easy"], _read_grades, ",".join)
NUMBER = fields.number(_SECTION, "booklet_number", 6, range(1, MOST_CHALLENGES + 1))
HAS_LEFT = fields.flag(_SECTION, "booklet_has_left", False)
LEFT = fields.number(_SECTION, "booklet_left", 4, range(1, MAX_PIECES + 1))
MAKE_FORMAT = _one_of("make_format", "svg", _MAKE_FORMATS)
GAP = fields.Field(_SECTION, "make_gap", USUAL_GAP, _read_gap, "{:g}".format)


class PrintForm:
    def __init__(
        self,
        frame: ttk.Frame,
        settings: Settings,
        choices: Mapping[str, str],
        format: str | None,
        has_dates: bool,
        gap: int,
        on_change: Callable[[], None],
    ) -> None:
        """`choices` gives each its label. `format` beats the one that was used last."""
        self._frame, self._settings, self._gap = frame, settings, gap
        format = format or settings[FORMAT]
        self.choice = tk.StringVar(frame, next(iter(choices)))
        self.format = tk.StringVar(frame, format if format in printing.FORMATS else "list")
        self._grades = {grade: tk.BooleanVar(frame, grade in settings[GRADE]) for grade in GRADES}
        self._sheet_format = tk.StringVar(frame, settings[SHEET_FORMAT])
        self._make_format = tk.StringVar(frame, settings[MAKE_FORMAT])
        self._title = tk.StringVar(frame)
        self.every_date = tk.BooleanVar(frame)
        self._left = tk.StringVar(frame, str(settings[LEFT]))
        self._play = tk.StringVar(frame, f"{settings[GAP]:g}")
        self._paper = tk.StringVar(frame, settings[PAPER] or usual_paper())
        self._scale = tk.StringVar(frame, f"{settings[SCALE]:g}")
        self._per_page = tk.StringVar(frame, str(settings[PER_PAGE]))
        self._number = tk.StringVar(frame, str(settings[NUMBER]))
        self._flags = {
            field: tk.BooleanVar(frame, settings[field])
            for field in (ASCII, TO_SCALE, BANNER, CLEAR, PENCIL, KEY, HAS_LEFT)
        }
        self._rows: list[tuple[ttk.Frame, Callable[[], bool], int]] = []
        self._add_rows(choices, has_dates)
        width = height = 0
        for choice in reversed(list(choices)):  # makes room for the largest, and ends on the first
            self.choice.set(choice)
            self._show_rows()
            frame.update_idletasks()
            width, height = max(width, frame.winfo_reqwidth()), max(height, frame.winfo_reqheight())
        frame.configure(width=width, height=height)
        frame.columnconfigure(0, weight=1)
        frame.grid_propagate(False)

        def changed(*trace: object) -> None:
            self._show_rows()
            on_change()

        variables = [each for each in vars(self).values() if isinstance(each, tk.Variable)]
        variables += *self._flags.values(), *self._grades.values()
        self._traces = [(each, each.trace_add("write", changed)) for each in variables]

    def close(self) -> None:
        """A trace would keep the dialog alive for good."""
        while self._traces:
            variable, name = self._traces.pop()
            variable.trace_remove("write", name)

    @property
    def is_sheet(self) -> bool:
        return self.choice.get() in (WORKSHEET, BOOKLET, COURSE)

    @property
    def is_made(self) -> bool:
        return self.choice.get() == MAKE

    @property
    def chosen_format(self) -> str:
        other = self._make_format if self.is_made else self.format
        return (self._sheet_format if self.is_sheet else other).get()

    def grades(self) -> tuple[str, ...]:
        return tuple(_read_grades(" ".join(name for name in GRADES if self._grades[name].get())))

    def left(self) -> int | None:
        refusal = tr("there can be from 1 to {most} pieces to place")
        is_chosen = self._flags[HAS_LEFT].get()
        return _read_count(self._left.get(), MAX_PIECES, refusal) if is_chosen else None

    def number(self) -> int:
        refusal = tr("a booklet holds from 1 to {most} challenges")
        return _read_count(self._number.get(), MOST_CHALLENGES, refusal)

    def options(self) -> Options:
        """A ValueError if a number that matters is not allowed."""
        flags = {field: variable.get() for field, variable in self._flags.items()}
        paper = self._paper.get() if self._has_paper() else None
        if self.is_made:
            return Options(scale=_read_scale(self._scale.get()), gap=_read_gap(self._play.get()))
        title = self._title.get()
        if self.is_sheet and flags[PENCIL]:
            refusal = tr("a page holds from 1 to {most} boards")
            per_page = _read_count(self._per_page.get(), MOST_PER_PAGE, refusal)
            return Options(paper=paper, per_page=per_page, key=flags[KEY], title=title)
        has_scale = self.is_sheet or (self._is("svg", "png", "pdf") and flags[TO_SCALE])
        scale = _read_scale(self._scale.get()) if has_scale else None
        ascii = flags[ASCII]
        return Options(
            ascii, paper, scale, flags[BANNER], flags[CLEAR], key=flags[KEY], title=title
        )

    def remember(self) -> None:
        settings, options = self._settings, self.options()
        other = MAKE_FORMAT if self.is_made else FORMAT
        settings[SHEET_FORMAT if self.is_sheet else other] = self.chosen_format
        for field, variable in self._flags.items():
            settings[field] = variable.get()
        if options.paper and (settings[PAPER] or options.paper != usual_paper()):
            settings[PAPER] = options.paper
        if options.scale:
            settings[SCALE] = options.scale
        if options.per_page:
            settings[PER_PAGE] = options.per_page
        if options.gap is not None:
            settings[GAP] = options.gap
        if self.choice.get() == BOOKLET:
            settings[GRADE], settings[NUMBER] = list(self.grades()), self.number()
            settings[LEFT] = self.left() or settings[LEFT]

    def _is(self, *formats: str) -> bool:
        return not (self.is_sheet or self.is_made) and self.format.get() in formats

    def _has_paper(self) -> bool:
        return self.is_sheet or self._is("pdf")

    def _add_rows(self, choices: Mapping[str, str], has_dates: bool) -> None:
        def is_booklet() -> bool:
            return self.choice.get() == BOOKLET

        def is_sheet() -> bool:
            return self.is_sheet

        for choice, label in choices.items():
            self._radios(self._row(lambda: True), self.choice, {choice: label})
        for place, (name, label) in enumerate(_FORMATS.items()):
            row = self._row(lambda: self._is(*_FORMATS), is_apart=place == 0)
            self._radios(row, self.format, {name: tr(label)})
        self._check(self._row(lambda: self._is("draw"), True), ASCII, tr("Draw with + - | only"))
        self._check(
            self._row(lambda: self._is("svg", "png"), True), BANNER, tr("Banner with the title")
        )
        # Translators: a transparent background.
        self._check(self._row(lambda: self._is("svg", "png")), CLEAR, tr("Clear ground"))

        for place, (name, label) in enumerate(_MAKE_FORMATS.items()):
            row = self._row(lambda: self.is_made, is_apart=place == 0)
            self._radios(row, self._make_format, {name: tr(label)})
        row = self._row(lambda: self.is_made, True)
        ttk.Label(row, text=tr("A cell, mm:")).pack(side="left")
        self._spinner(row, self._scale, SMALLEST_SCALE, LARGEST_SCALE)
        row = self._row(lambda: self.is_made)
        ttk.Label(row, text=tr("Gap between pieces, mm:")).pack(side="left")
        self._spinner(row, self._play, 0, 2).configure(increment=0.05)

        row = self._row(lambda: has_dates and self.choice.get() == WORKSHEET, True)
        ttk.Checkbutton(row, text=tr("Every date"), variable=self.every_date).pack(side="left")
        row = self._row(lambda: self.choice.get() in (BOOKLET, COURSE), True)
        for grade, label in grade_names().items():
            button = ttk.Checkbutton(row, text=label, variable=self._grades[grade])
            button.pack(side="left", padx=(0, self._gap // 2))
        row = self._row(is_booklet)
        ttk.Label(row, text=tr("Challenges of each grade:")).pack(side="left")
        self._spinner(row, self._number, 1, MOST_CHALLENGES)
        row = self._row(is_booklet)
        self._check(row, HAS_LEFT, tr("Pieces left to place:"))
        self._spinner(row, self._left, 1, MAX_PIECES, (HAS_LEFT, True))

        row = self._row(is_sheet, True)
        ttk.Label(row, text=tr("Title:"), width=-8).pack(side="left")
        ttk.Entry(row, textvariable=self._title, width=1).pack(side="left", fill="x", expand=True)
        self._radios(self._row(is_sheet), self._sheet_format, _SHEET_FORMATS, tr("Format:"))
        papers = dict(zip(_PAPERS, ("A4", tr_as("paper size", "Letter")), strict=True))
        self._radios(self._row(self._has_paper), self._paper, papers, tr("Paper:"))

        row = self._row(lambda: self._is("svg", "png", "pdf"))
        self._check(row, TO_SCALE, tr("To scale, mm a cell:"))
        self._spinner(row, self._scale, SMALLEST_SCALE, LARGEST_SCALE, (TO_SCALE, True))
        row = self._row(is_sheet)
        self._radios(row, self._flags[PENCIL], {False: tr("To scale, mm a cell:")})
        self._spinner(row, self._scale, SMALLEST_SCALE, LARGEST_SCALE, (PENCIL, False))
        row = self._row(is_sheet)
        self._radios(row, self._flags[PENCIL], {True: tr("For pencil, boards a page:")})
        self._spinner(row, self._per_page, 1, MOST_PER_PAGE, (PENCIL, True))
        # Translators: the key is the page of answers.
        self._check(self._row(is_sheet), KEY, tr("End with a key"))

    def _row(self, is_shown: Callable[[], bool], is_apart: bool = False) -> ttk.Frame:
        row = ttk.Frame(self._frame)
        self._rows.append((row, is_shown, self._gap if is_apart else 0))
        return row

    def _show_rows(self) -> None:
        for place, (row, is_shown, gap) in enumerate(self._rows):
            if is_shown():
                row.grid(row=place, column=0, sticky="ew", pady=(gap, 0))
            else:
                row.grid_remove()

    def _radios(
        self,
        row: ttk.Frame,
        variable: tk.Variable,
        labels: Mapping[str, str] | Mapping[bool, str],
        heading: str = "",
    ) -> None:
        if heading:
            ttk.Label(row, text=heading, width=-8).pack(side="left")
        for value, label in labels.items():
            button = ttk.Radiobutton(row, text=label, value=value, variable=variable)
            button.pack(side="left", padx=(0, self._gap))

    def _check(self, row: ttk.Frame, field: fields.Field[bool], label: str) -> None:
        ttk.Checkbutton(row, text=label, variable=self._flags[field]).pack(side="left")

    def _spinner(
        self,
        row: ttk.Frame,
        variable: tk.StringVar,
        least: int,
        most: int,
        implies: tuple[fields.Field[bool], bool] | None = None,
    ) -> ttk.Spinbox:
        """Changing the number also sets the switch that it `implies`."""

        def imply() -> bool:
            if implies and self._flags[implies[0]].get() != implies[1]:
                self._flags[implies[0]].set(implies[1])
            return True

        box = ttk.Spinbox(row, textvariable=variable, from_=least, to=most, width=5, command=imply)
        box.bind("<Key>", lambda event: event.char.isdigit() and imply())
        box.pack(side="right", padx=(self._gap, 0), pady=1)
        return box
