"""Decide which symbols of a picture are cells, holes and pieces, and make the layout."""

from collections import Counter
from functools import lru_cache, reduce

from retrogames.language import tr, tr_count
from retrogames.pentominoes.boardfile.layout import Layout, totals
from retrogames.pentominoes.boardfile.placed import Placed
from retrogames.pentominoes.boardfile.spacing import grid
from retrogames.pentominoes.boardfile.splitting import Picture
from retrogames.pentominoes.library.calendar import DAY_CELLS, MONTH_CELLS
from retrogames.pentominoes.pieces import (
    BLANK,
    FREE,
    HOLE,
    LETTERS,
    MAX_CELLS,
    MAX_SIDE,
    PIECE_SIZE,
    Placement,
    Shape,
    extent,
    normalised,
    shifted,
    top_left,
)

DOTS = ".·"
_FAINT = " " + DOTS  # holes, unless there is good reason to think otherwise
_MONTHS, _DAYS = frozenset(MONTH_CELLS.values()), frozenset(DAY_CELLS.values())


class AmbiguousCell(ValueError):  # noqa: N818 (it is a question more than an error)
    """Any of `symbols` might be the one that marks a cell."""

    def __init__(self, message: str, symbols: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.symbols = symbols


def name(symbol: str) -> str:
    # Translators: it stands for {symbol} in many messages, where others are quoted, as '#' is.
    # If your language has cases, put it in quotation marks too.
    return tr("a space") if symbol == " " else repr(symbol)


def cell_note(cell: str | None, rival: str | None = None, area: int = 0) -> str:
    """Says which symbol was taken for a cell, if any, and which other would make the `area`."""
    if cell and rival:
        # Translators: {area} is a number of cells, that of all the pieces together.
        note = tr(
            "took {symbol} as a cell, though {other} would make {area};"
            " --cell chooses another symbol"
        )
    elif cell:
        note = tr("took {symbol} as a cell; --cell chooses another symbol")
    elif rival:
        note = tr(
            "took only the pieces as cells, though {other} would make {area};"
            " --cell chooses another symbol"
        )
    else:
        note = tr("took only the pieces as cells; --cell chooses another symbol")
    return note.format(symbol=cell and name(cell), other=rival and name(rival), area=area)


class Marks:
    """A picture as one string, row after row, with the pieces that are found in it."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.full_area = picture.set.area
        rows = grid(picture)
        self.size = len(rows), len(rows[0])
        self.text = "".join(rows)
        self.counts = Counter(self.text)
        for letter in self.counts.keys() & LETTERS.lower():
            both = self.counts[letter] + self.counts[letter.upper()]
            if both in (PIECE_SIZE, self.full_area) and letter not in picture.set.labels:
                self._merge_cases(letter)
        self.placed = Placed(self.text, self.counts, self.size[1], picture.set)
        self.pieces = self.placed.pieces
        self._covered = sum([self.counts[symbol] for symbol in self.pieces])

    def _merge_cases(self, letter: str) -> None:
        if letter.upper() in self.counts:
            self.text = self.text.replace(letter, letter.upper())
            self.counts = Counter(self.text)

    def place(self, symbol: str = "") -> str:
        """Where the symbol first comes, or else where the picture starts."""
        return self.picture.place(self.text.index(symbol) // max(1, self.size[1]))

    def error(self, cause: str, symbol: str = "") -> ValueError:
        return ValueError(f"{self.place(symbol)}: {cause}")

    def area(self, cell: str) -> int:
        return self.counts[cell] + self._covered

    def others(self, *known: str) -> list[str]:
        """The symbols that are neither pieces nor faint, commonest first."""
        found = self.counts.keys() - self.pieces.keys() - {*_FAINT, *known}
        return sorted(found, key=lambda symbol: (-self.counts[symbol], symbol))

    def guess_cell(self, notes: list[str]) -> str:
        if self.picture.exact:
            return FREE
        strong = self.others(BLANK) if self.pieces else self.others()
        candidates = (symbol for symbol in (*strong, *_FAINT) if symbol in self.counts)
        full = [symbol for symbol in candidates if self.area(symbol) == self.full_area]
        cell = self._likeliest(strong, full)
        self.check_leftovers(cell)
        rival = next((symbol for symbol in full if symbol != cell), None)
        pieces_only = cell not in self.counts
        if cell != FREE or rival or (pieces_only and not self._has_no_margin()):
            notes.append(cell_note(None if pieces_only else cell, rival, self.full_area))
        holes = self.others(cell, BLANK)
        if holes and self.area(cell) != self.full_area:
            note = tr("took {symbol} as a hole").format(symbol=name(holes[0]))
            notes.append(f"{self.place(holes[0])}: {note}")
        return cell

    def _likeliest(self, strong: list[str], full: list[str]) -> str:
        if FREE in self.counts:
            area = self.area(FREE)
            if area > self.full_area or area in totals(self.picture.set):
                return FREE
        if self.pieces and not strong and (not full or self._has_no_margin()):
            return FREE
        choices = [symbol for symbol in full if symbol in strong] or full
        if not choices and FREE in self.counts:
            return FREE
        choices = choices or strong
        if self.pieces and not full:  # a piece with a square too many is not the rest of a board
            self._check_letters([s for s in strong if self.counts[s] <= 2 * PIECE_SIZE])
        if len(choices) == 1:
            return choices[0]
        if choices:
            # Translators: a symbol in a file, and how often it comes there.
            each, either = tr("{symbol} ({count} of them)"), tr("{one} or {other}")
            listed = reduce(
                lambda one, other: either.format(one=one, other=other),
                (each.format(symbol=name(s), count=self.counts[s]) for s in choices[:4]),
            )
            cause = tr("cannot tell whether a cell is {symbols}; choose with --cell").format(
                symbols=listed
            )
        else:
            choices = [HOLE]
            cause = tr("the board is empty; if its dots are the cells, say so with --cell .")
        raise AmbiguousCell(f"{self.place()}: {cause}", tuple(choices))

    def _has_no_margin(self, holes: str = _FAINT) -> bool:
        """Which is always so in our List form."""
        text, width = self.text, self.size[1]
        edges = text[:width], text[-width:], text[::width], text[width - 1 :: width]
        return all(edge.strip(holes) for edge in edges)

    def check_leftovers(self, cell: str) -> None:
        """What is left should be one symbol for holes: more would be slips of the hand."""
        left = self.others(cell, BLANK)
        is_full = self.area(cell) == self.full_area
        may_be_piece = not (is_full or cell in DOTS)
        letter_for_holes = not self.pieces and (
            (cell != FREE and (is_full or left in (["0"], ["1"])))
            or (
                left in (["x"], ["X"]) and not (may_be_piece and self.counts[left[0]] == PIECE_SIZE)
            )
        )
        if not letter_for_holes:
            self._check_letters(left)
        if len(left) > 1:
            cause = tr("{symbol} is not a cell, a hole or a piece; remove it, or use --cell")
            raise self.error(cause.format(symbol=name(left[-1])), left[-1])

    def _check_letters(self, symbols: list[str]) -> None:
        for symbol in symbols:
            is_hole = self.placed.labels.get(symbol) == "I" and symbol in "Oo"  # as it often is
            if symbol in self.placed.labels and not is_hole:
                raise self.error(self.placed.fault(symbol), symbol)

    def _has_blanks(self, cell: str) -> bool:
        """A dash is a cell left empty in our form, but other people use it for a hole."""
        if cell != FREE or BLANK not in self.counts:
            return False
        is_ours = self.picture.exact or bool(self.pieces) or HOLE in self.counts
        return is_ours or (self.area(cell) > self.full_area and self._has_no_margin(BLANK))

    def layout(self, cell: str, notes: list[str], is_named: bool = False) -> Layout:
        """`is_named` if it was the user who chose the symbol for a cell."""
        picture = self.picture
        if picture.exact:
            cell = FREE
        elif is_named and cell not in self.counts and not self.pieces:
            raise self.error(tr("there is no {symbol} in this board").format(symbol=name(cell)))
        if self.pieces.pop(cell, None):
            self._covered -= self.counts[cell]
        has_blanks = self._has_blanks(cell)
        marks = {cell, *self.pieces, *(BLANK if has_blanks else "")}
        area = sum(self.counts[symbol] for symbol in marks)
        if not 0 < area <= MAX_CELLS:
            cause = tr_count(
                "the board has {n} cell; the limit is 1 to {most}",
                "the board has {n} cells; the limit is 1 to {most}",
                area,
            )
            raise self.error(cause.format(most=MAX_CELLS))
        if self.pieces or picture.exact:
            self._check_letters(self.others(*marks))
        self._check_repeats()
        if self.placed.is_conway and self.pieces:
            notes.append(tr("took O, Q, R and S as Conway's letters for I, L, F and N"))

        mask = self.text.translate({ord(s): FREE if s in marks else HOLE for s in self.counts})
        cells, top, left = _outline(mask, self.size[1])
        pieces = frozenset(self.pieces.values())
        blanks = self.placed.cells(BLANK) if has_blanks else frozenset()
        if top or left:
            pieces = frozenset(Placement(p.letter, shifted(p.cells, -top, -left)) for p in pieces)
            blanks = shifted(blanks, -top, -left)
        if blanks and not picture.exact and not _is_date(cells, blanks):
            if not pieces:
                notes.append(tr("took '-' as a cell that is to stay empty"))
            elif len(pieces) == len(picture.set.labels) and not self.counts[cell]:
                blanks = frozenset()  # in a solution they are just the cells left over
        self._check_size(cells, notes)
        return Layout(cells, pieces, blanks, picture.title, picture.set)

    def _check_repeats(self) -> None:
        labels = [piece.letter for piece in self.pieces.values()]
        if len(set(labels)) < len(labels):
            symbol = max(s for s, piece in self.pieces.items() if labels.count(piece.letter) > 1)
            cause = tr("the {letter} piece is there twice")
            raise self.error(cause.format(letter=self.pieces[symbol].letter), symbol)

    def _check_size(self, cells: Shape, notes: list[str]) -> None:
        size = extent(cells)
        shown = "{}x{}".format
        if max(size) > MAX_SIDE:
            cause = tr("the board is {size}; the limit is {most} cells a side")
            raise self.error(cause.format(size=shown(*size), most=MAX_SIDE))
        stated = self.picture.size
        if stated and sorted(stated) not in (sorted(size), sorted(self.size)):
            note = tr("the board is {size}, not {stated} as stated above it")
            notes.append(f"{self.place()}: {note.format(size=shown(*size), stated=shown(*stated))}")


def _is_date(cells: Shape, blanks: Shape) -> bool:
    is_one_of_each = len(blanks & _MONTHS) == len(blanks - _MONTHS) == 1
    return is_one_of_each and cells == _MONTHS | _DAYS


@lru_cache(maxsize=16)
def _outline(mask: str, width: int) -> tuple[Shape, int, int]:
    """The normalised cells, and the row and column where they began."""
    cells = frozenset(divmod(place, width) for place, mark in enumerate(mask) if mark == FREE)
    return normalised(cells), *top_left(cells)
