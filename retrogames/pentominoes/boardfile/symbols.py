"""Decide which symbols of a picture are cells, holes and pieces, and make the board."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from typing import NamedTuple

from retrogames.language import tr, tr_count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import AmbiguousCell, Reading
from retrogames.pentominoes.boardfile.pieces import CONWAY
from retrogames.pentominoes.boardfile.text import Picture, at_line, grid, words
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.pieces import (
    BLANK,
    FREE,
    HOLE,
    LETTERS,
    MAX_CELLS,
    MAX_SIDE,
    MAY_BE_LEFT,
    PIECE_SIZE,
    Placement,
    Shape,
    normalised,
    parts,
    shifted,
    top_left,
)
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.pentominoes.solids import AnyBoard, Cube, Solid, SolidSet, check_limits, cornered

_DOTS = ".·"
_FAINT = " " + _DOTS  # holes, unless there is good reason to think otherwise
_CONWAYS_OWN = frozenset("QRSqrs")  # an O alone is no sign of him: it is often a hole
_FEW_HOLES = 20
_OTHER_CUBES = "xXoO*1█■"  # as other programs draw a cell


def boards(pictures: Callable[[], Iterator[Picture]], cell: str | None) -> Reading:
    """The usual reading of a file, unless it fails and dots as cells do better."""
    found, refusal = [], None
    for picture in pictures():
        try:
            found.append(_read(picture, cell))
        except ValueError as error:
            refusal = error
            break
    is_plain = all(each.cell == FREE for each in found)
    is_sound = not refusal and (is_plain or all(_is_workable(each.board) for each in found))
    if cell is None and not is_sound and (dotted := _dots_as_cells(pictures())):
        found = dotted
    elif refusal:
        raise refusal
    return Reading([each.board for each in found], [note for each in found for note in each.notes])


class _Candidate(NamedTuple):
    """What a picture is, with this symbol for a cell."""

    board: AnyBoard
    cell: str
    notes: tuple[str, ...]


def _read(picture: Picture, cell: str | None = None) -> _Candidate:
    if picture.layers or picture.is_calendar:
        return _Candidate(_solid(picture) if picture.layers else _calendar(picture), FREE, ())
    marks = _Marks(picture)
    if picture.exact:
        return marks.read(FREE)
    if cell and cell not in marks.counts and not marks.pieces:
        raise marks.error(tr("there is no {symbol} in this board").format(symbol=_name(cell)))
    return marks.read(cell or marks.guess_cell())


def _calendar(picture: Picture) -> Board:
    rows = words(picture)
    _check_area(picture, sum(len(row) - row.count(HOLE) - row.count("") for row in rows))
    board = calendar.from_words(rows, picture.error)
    _check_size(picture, board.size, board.size)
    assert isinstance(picture.set, PieceSet)
    return board.but(title=picture.title, set=picture.set)


def _solid(picture: Picture) -> Solid:
    """The layers come bottom first, each seen from above with the same top left corner."""
    pieces = picture.set
    assert isinstance(pieces, SolidSet)
    width = max(len(text) for _, text in picture.lines)
    check_limits(0, [len(picture.layers), max(picture.layers) // 4, width // 16])  # with margins
    rows = grid(picture)
    counts = Counter("".join(rows))
    marks = counts.keys() - {HOLE, " ", "\xa0"}
    if marks == {"0", "1"} and "1" not in pieces.labels:
        marks = {"1"}
    if not marks:
        raise ValueError(tr("the board is empty"))
    check_limits(sum(counts[mark] for mark in marks))
    cubes: defaultdict[str, frozenset[Cube]] = defaultdict(frozenset)
    places = ((z, y) for z, height in enumerate(picture.layers) for y in range(height))
    for (z, y), row in zip(places, rows, strict=True):
        for mark in dict.fromkeys(filter(marks.__contains__, row)):
            cubes[mark] |= {(z, y, x) for x, its in enumerate(row) if its == mark}
    solid = Solid(frozenset().union(*cubes.values()), title=picture.title, set=pieces)
    solid = solid.but(blanks=cubes[BLANK], optional=cubes[MAY_BE_LEFT])
    placed = [Placement(mark, at) for mark, at in cubes.items() if mark not in "#-?"]
    if len(marks) == 1 and (mark := min(marks)) in _OTHER_CUBES:
        placed = placed if counts[mark] == len(pieces.shapes.get(mark, ())) else []
    if misfit := next((piece.letter for piece in placed if not solid.fits(piece)), None):
        index = next(at for at, row in enumerate(rows) if misfit in row)
        if misfit in pieces.labels:
            cause = tr("the cubes marked {mark} do not have the shape of that piece")
            raise picture.error(index, cause.format(mark=misfit))
        cause = tr("{mark} is no piece of the set: write # for a cube, and a dot for none")
        raise picture.error(index, cause.format(mark=repr(misfit)))
    solid = cornered(solid.but(pieces=frozenset(placed)))
    _check_size(picture, solid.size, (len(picture.layers), max(picture.layers), len(rows[0])))
    return solid


def _dots_as_cells(pictures: Iterable[Picture]) -> list[_Candidate]:
    """Nothing, unless more of the boards work only with dots as cells than only with dots as holes.

    A board that can be read in neither way is a ValueError.
    """
    chosen = [_better(picture) for picture in pictures]
    return [each for each, _ in chosen] if sum(vote for _, vote in chosen) > 0 else []


def _better(picture: Picture) -> tuple[_Candidate, int]:
    """What it is in a file whose dots may be cells, and its vote for that: 1, 0 or -1."""
    dotted = _with_dots(picture)
    try:
        usual = _read(picture)
    except ValueError:
        if not dotted:
            raise
        return dotted, _is_workable(dotted.board)
    if not dotted or usual.cell == dotted.cell:
        return usual, bool(dotted)
    if not _is_workable(usual.board):
        return dotted, _is_workable(dotted.board) and _looks_like_holes(usual, dotted)
    if usual.cell == FREE or not _is_workable(dotted.board):
        return usual, -1
    return dotted, 0


def _with_dots(picture: Picture) -> _Candidate | None:
    if not (picture.exact or picture.is_calendar or picture.layers):
        with suppress(ValueError):
            marks = _Marks(picture)
            if marks.counts[dot := max(_DOTS, key=marks.counts.__getitem__)]:
                marks.check_leftovers(dot)
                marks.notes.append(_cell_note(dot))
                return marks.read(dot)
    return None


def _looks_like_holes(usual: _Candidate, dotted: _Candidate) -> bool:
    """Rather than like a board with a cell too few, drawn on a ground of dots.

    A # never does: a saved board must open as it was, whether or not it has a solution.
    """
    holes, dots = len(usual.board.free), len(dotted.board.free)
    is_starred = usual.cell == "*" and holes <= 2 * dots <= 2 * usual.board.set.area
    return usual.cell != FREE and (is_starred or holes < min(dots, _FEW_HOLES))


def _is_workable(board: AnyBoard) -> bool:
    """False if the sizes of its parts alone rule out a solution."""
    return isinstance(board, Solid) or _must_stay_empty(board.free, board.set) <= board.spare


@lru_cache(maxsize=16)
def _must_stay_empty(free: Shape, pieces: PieceSet) -> int:
    sizes = map(len, parts(free))
    return sum(size - max(n for n in _totals(pieces) if n <= size) for size in sizes)


@lru_cache(maxsize=64)
def _totals(pieces: PieceSet) -> frozenset[int]:
    """Every number of cells that some of the pieces make together."""
    found = {0}
    for shape in pieces.shapes.values():
        found |= {total + len(shape) for total in found}
    return frozenset(found)


class _Marks:
    """A picture as one string, row after row, with the pieces that are found in it."""

    def __init__(self, picture: Picture) -> None:
        assert isinstance(picture.set, PieceSet)
        self.picture, self.set = picture, picture.set
        self.notes = list(picture.notes)
        rows = grid(picture)
        self.height, self.width = len(rows), len(rows[0])
        self._put("".join(rows))
        for small in self.counts.keys() & set(LETTERS.lower()).difference(self.set.labels):
            capitals = self.counts[small.upper()]
            if capitals and capitals + self.counts[small] in (PIECE_SIZE, self.set.area):
                self._put(self.text.replace(small, small.upper()))

        self.labels = _labels_by_symbol(self.set)
        self.is_conway = any(
            self._is_pentomino(sign, CONWAY[sign.upper()])
            for sign in (_CONWAYS_OWN & self.counts.keys()) - self.labels.keys()
        )
        if self.is_conway:
            self.labels = _labels_by_symbol(self.set, conway=True)
        self.pieces: dict[str, Placement] = {}
        for symbol, count in self.counts.items():
            ways = self.set.orientations.get(label := self.labels.get(symbol, ""))
            if ways and count == len(ways[0]):
                piece, shape = _placement(label, tuple(self.places[symbol]), self.width)
                if shape in ways:
                    self.pieces[symbol] = piece

    def _put(self, text: str) -> None:
        self.text = text
        self.places: defaultdict[str, list[int]] = defaultdict(list)
        for place, symbol in enumerate(text):
            self.places[symbol].append(place)
        self.counts = Counter({symbol: len(places) for symbol, places in self.places.items()})

    def _cells(self, symbol: str) -> Shape:
        return frozenset(divmod(place, self.width) for place in self.places[symbol])

    def _is_pentomino(self, symbol: str, letter: str) -> bool:
        is_five = self.counts[symbol] == PIECE_SIZE
        return is_five and TWELVE.labels_for(self._cells(symbol)) == letter

    def _row(self, symbol: str) -> int:
        return self.text.index(symbol) // max(1, self.width)

    def error(self, cause: str, symbol: str = "") -> ValueError:
        """At the row where the symbol first comes, or else where the picture starts."""
        return self.picture.error(self._row(symbol), cause)

    def _area(self, cell: str) -> int:
        return self.counts[cell] + sum([self.counts[symbol] for symbol in self.pieces])

    def _others(self, *known: str) -> list[str]:
        """The symbols that are neither pieces nor faint, commonest first."""
        found = self.counts.keys() - self.pieces.keys() - {*_FAINT, *known}
        return sorted(found, key=lambda symbol: (-self.counts[symbol], symbol))

    def guess_cell(self) -> str:
        strong = self._others(BLANK) if self.pieces else self._others()
        candidates = (symbol for symbol in (*strong, *_FAINT) if symbol in self.counts)
        full = [symbol for symbol in candidates if self._area(symbol) == self.set.area]
        cell = self._likeliest(strong, full)
        self.check_leftovers(cell)
        rival = next((symbol for symbol in full if symbol != cell), None)
        pieces_only = cell not in self.counts
        if cell != FREE or rival or (pieces_only and not self._has_no_margin()):
            self.notes.append(_cell_note(None if pieces_only else cell, rival, self.set.area))
        if (holes := self._others(cell, BLANK)) and self._area(cell) != self.set.area:
            note = tr("took {symbol} as a hole").format(symbol=_name(holes[0]))
            self.notes.append(f"{self.picture.place(self._row(holes[0]))}: {note}")
        return cell

    def _likeliest(self, strong: list[str], full: list[str]) -> str:
        if FREE in self.counts:
            area = self._area(FREE)
            if area > self.set.area or area in _totals(self.set):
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
                (each.format(symbol=_name(s), count=self.counts[s]) for s in choices[:4]),
            )
            cause = tr("cannot tell whether a cell is {symbols}; choose with --cell")
            cause = cause.format(symbols=listed)
        else:
            choices = [HOLE]
            cause = tr("the board is empty; if its dots are the cells, say so with --cell .")
        raise AmbiguousCell(f"{self.picture.place(0)}: {cause}", tuple(choices))

    def _has_no_margin(self, holes: str = _FAINT) -> bool:
        """Which is always so in our List form."""
        text, width = self.text, self.width
        edges = text[:width], text[-width:], text[::width], text[width - 1 :: width]
        return all(edge.strip(holes) for edge in edges)

    def check_leftovers(self, cell: str) -> None:
        """What is left should be the one symbol for holes. Any other may be a cell or a piece."""
        if not (left := self._others(cell, BLANK)):
            return
        is_full = self._area(cell) == self.set.area
        is_hole = cell != FREE and (is_full or left in (["0"], ["1"]))
        if left in (["x"], ["X"]):
            is_hole |= is_full or cell in _DOTS or self.counts[left[0]] != PIECE_SIZE
        if self.pieces or not is_hole:
            self._check_letters(left)
        has_dots = cell not in _DOTS and HOLE in self.counts
        is_doubtful = has_dots or (left[0].isalnum() and left[0] not in "xXoO01")
        if is_doubtful and not is_full:
            raise self._stray(left[0])
        if len(left) > 1:
            raise self._stray(left[-1])

    def _stray(self, symbol: str) -> ValueError:
        cause = tr("{symbol} is not a cell, a hole or a piece; remove it, or use --cell")
        if labels := self.set.labels_for(self._cells(symbol)):
            cause += "; " + tr("for the piece of that shape, write {letter}")
        return self.error(cause.format(symbol=_name(symbol), letter=labels[:1]), symbol)

    def _check_letters(self, symbols: list[str]) -> None:
        for symbol in symbols:
            is_hole = self.labels.get(symbol) == "I" and symbol in "Oo"  # as it often is
            if symbol in self.labels and not is_hole:
                raise self.error(self._fault(symbol), symbol)

    def _fault(self, symbol: str) -> str:
        """Why the cells of this symbol, which is one of the `labels`, are not that piece."""
        label, count = self.labels[symbol], self.counts[symbol]
        fields: dict[str, object] = {"symbol": symbol, "letter": label, "count": count}
        if label not in self.set.labels:
            fault = tr("there are cells marked {symbol}, but {letter} is not among the pieces")
        elif self._is_pentomino(symbol, label):
            fault = tr("the {letter} piece lies flipped, which these pieces may not")
        elif label not in LETTERS:
            fault = tr("the cells marked {symbol} are not the piece {letter}, which is {shape}")
            fields["shape"] = self.set.only(label)
        else:
            # Translators: the name of a pentomino, as in "not an F" and "not a T".
            piece = tr("an {letter}") if label in "FILNX" else tr("a {letter}")
            fields["piece"] = piece.format(letter=label)
            fields["next"] = next_copy = self.set.copies(label)[1:2]
            if count == PIECE_SIZE:
                fault = tr("the cells marked {symbol} are not {piece}")
            elif count > PIECE_SIZE and next_copy:
                fault = tr(
                    "the cells marked {symbol} are not {piece}: there are {count}, not five"
                    " (mark the next copy {next})"
                )
            else:
                fault = tr("the cells marked {symbol} are not {piece}: there are {count}, not five")
        return fault.format_map(fields)

    def _has_blanks(self, cell: str) -> bool:
        """A dash is a cell left empty in our form, but other people use it for a hole."""
        if cell != FREE or BLANK not in self.counts:
            return False
        if self.picture.exact or self.picture.labels or self.pieces or HOLE in self.counts:
            return True
        return self._area(cell) > self.set.area and self._has_no_margin(BLANK)

    def read(self, cell: str) -> _Candidate:
        picture = self.picture
        self.pieces.pop(cell, None)
        has_blanks = self._has_blanks(cell)
        marks = {cell, *self.pieces, *(BLANK if has_blanks else "")}
        _check_area(picture, sum(self.counts[symbol] for symbol in marks))
        if self.pieces or picture.exact:
            self._check_letters(self._others(*marks))
        if picture.exact and (strays := self._others(*marks)):
            raise self._stray(strays[0])
        self._check_repeats()
        if self.is_conway and self.pieces:
            self.notes.append(tr("took O, Q, R and S as Conway's letters for I, L, F and N"))

        mask = self.text.translate({ord(s): FREE if s in marks else HOLE for s in self.counts})
        cells, top, left = _outline(mask, self.width)
        pieces = frozenset(self.pieces.values())
        blanks = shifted(self._cells(BLANK), -top, -left) if has_blanks else frozenset()
        if top or left:
            pieces = frozenset(Placement(p.letter, shifted(p.cells, -top, -left)) for p in pieces)
        board = Board(cells, pieces, blanks, picture.title, self.set)
        _check_size(picture, board.size, (self.height, self.width))
        if picture.labels:
            board = calendar.with_words(board, picture.labels, lambda row, cause: self.error(cause))
        if blanks and not board.labels:
            is_printed = not picture.exact or picture.key is not None
            if is_printed and not board.unused and not board.free:
                board = board.but(blanks=frozenset())  # in a solution they are just left over
            elif not pieces and not picture.exact:
                self.notes.append(tr("took '-' as a cell that is to stay empty"))
        return _Candidate(board, cell, tuple(self.notes))

    def _check_repeats(self) -> None:
        labels = [piece.letter for piece in self.pieces.values()]
        if len(set(labels)) < len(labels):
            symbol = max(s for s, piece in self.pieces.items() if labels.count(piece.letter) > 1)
            cause = tr("the {letter} piece is there twice")
            raise self.error(cause.format(letter=self.pieces[symbol].letter), symbol)


def _check_area(picture: Picture, area: int) -> None:
    if not 0 < area <= MAX_CELLS:
        cause = tr_count(
            "the board has {n} cell; the limit is 1 to {most}",
            "the board has {n} cells; the limit is 1 to {most}",
            area,
        )
        raise picture.error(0, cause.format(most=MAX_CELLS))


def _check_size(picture: Picture, size: tuple[int, ...], with_margins: tuple[int, ...]) -> None:
    shown = "x".join(map(str, size))
    if max(size) > MAX_SIDE:
        cause = tr("the board is {size}; the limit is {most} cells a side")
        raise picture.error(0, cause.format(size=shown, most=MAX_SIDE))
    stated = [int(side) for side in re.findall(r"\d+", picture.size[1])] if picture.size else []
    true = [sorted(sides[-len(stated) :]) for sides in (size, with_margins)]
    if picture.size and sorted(stated) not in true:
        # Translators: 'Pieces: ###/#.# ##' is typed, so it stays as it is.
        cause = tr(
            "the size is {stated}, but the picture is {size}: correct one of them; if the"
            " pictures are pieces, write them as in 'Pieces: ###/#.# ##' above the board's rows"
        )
        cause = cause.format(stated="x".join(map(str, stated)), size=shown)
        raise at_line(picture.size[0], cause) if picture.size[0] else picture.error(0, cause)


def _name(symbol: str) -> str:
    # Translators: it stands for {symbol} in many messages, where others are quoted, as '#' is.
    # If your language has cases, put it in quotation marks too.
    return tr("a space") if symbol == " " else repr(symbol)


def _cell_note(cell: str | None, rival: str | None = None, area: int = 0) -> str:
    """Says which symbol was taken for a cell, if any, and which other would make the `area`."""
    note = tr("took {symbol} as a cell") if cell else tr("took only the pieces as cells")
    if rival:
        # Translators: {area} is a number of cells, that of all the pieces together.
        note += ", " + tr("though {other} would make {area}")
    note += "; " + tr("--cell chooses another symbol")
    return note.format(symbol=cell and _name(cell), other=rival and _name(rival), area=area)


@lru_cache(maxsize=64)
def _labels_by_symbol(pieces: PieceSet, conway: bool = False) -> dict[str, str]:
    """Either case will do, unless the set is so large that it needs both."""
    labels = (CONWAY if conway else {}) | {label: label for label in LETTERS + pieces.labels}
    return {symbol.lower(): label for symbol, label in labels.items()} | labels


# These caches let the thousands of solutions in a print-out share their parts.
@lru_cache(maxsize=8192)
def _placement(label: str, places: tuple[int, ...], width: int) -> tuple[Placement, Shape]:
    cells = frozenset(divmod(place, width) for place in places)
    return Placement(label, cells), normalised(cells)


@lru_cache(maxsize=16)
def _outline(mask: str, width: int) -> tuple[Shape, int, int]:
    """The normalised cells, and the row and column where they began."""
    cells = frozenset(divmod(place, width) for place, mark in enumerate(mask) if mark == FREE)
    return normalised(cells), *top_left(cells)
