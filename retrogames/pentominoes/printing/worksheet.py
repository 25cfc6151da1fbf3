"""Puzzles on paper: the boards, then the pieces to cut out, then the key."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product, repeat, takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from retrogames import language
from retrogames.language import tr, tr_as, tr_count
from retrogames.pentominoes import printing, projection, solids, solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement, Shape, extent, orientations, rotated, shifted
from retrogames.pentominoes.printing import Options, drawing, figures, lettering, pages
from retrogames.pentominoes.printing.drawing import BLACK, CENTRE, LEFT, Group, Mark, Page, Text
from retrogames.pentominoes.printing.figures import SHADE, Style, area, grid, outline
from retrogames.pentominoes.printing.pages import GAP, Paper, Places, Tiling, below
from retrogames.pentominoes.printing.text import UNTITLED, for_people, one_line, shared_title
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.storage.files import write_atomically
from retrogames.ui.drawing.geometry import Box

FORMATS = "pdf", "svg"

# In millimetres.
_PENCIL_CELLS = 1.5, 15  # the smallest and the largest
_KEY_CELLS = 4, 10
_LEGIBLE, _LARGEST_CELL = 2.2, 7.0  # in the picture of the pieces to use
_LARGEST_TEXT = 3.2

_KEYS_TO_A_PAGE = 12
_BOARD_SHARE = 0.7  # of the height of its place on a page for pencil
_GRID = 0.5
_STYLE = Style(0.08, 0, grid=_GRID)
_PIECES_TO_TRY = 600  # over all the orders of packing that are tried


class Worksheet:
    """`report` is told the number of each board, from 1, as the key's search for it begins."""

    def __init__(
        self,
        boards: Iterable[AnyBoard],
        options: Options = printing.DEFAULTS,
        report: Callable[[int], None] = lambda number: None,
    ) -> None:
        options.check()
        given = list(boards)
        if not given:
            raise ValueError(tr("there is no board to print"))
        if not all(board.cells for board in given):
            raise ValueError(tr("the board is empty"))
        self.title = one_line(options.title) or shared_title(given) or UNTITLED
        self.unsolvable: list[AnyBoard] = []  # those that the key has found to be
        self._options, self._report = options, report
        self._given = given  # one that came solved is printed bare, and is its own key
        names = [for_people(board.title) or UNTITLED for board in given]
        if len(set(names)) < len(names):  # the key must tell them apart
            names = [f"{language.figure(at)}. {name}" for at, name in enumerate(names, 1)]
        self._names = names
        self._boards = [each.but(pieces=frozenset()) if each.is_solved else each for each in given]

    def pages(self) -> Iterator[Page]:
        return pages.numbered(self._pages(self._solutions()))

    def count_pages(self) -> int:
        """Without the key's searches, which may be long."""
        return sum(1 for _ in self._pages(repeat(None)))

    def pdf(self) -> bytes:
        return drawing.pdf(self.pages(), self.title)

    def write(self, path: Path, format: str) -> list[str]:
        """Returns notes on the files: an SVG holds one page, so later ones go beside the first.

        Nothing is written until every page is ready.
        """
        if format == "pdf":
            write_atomically(path, [self.pdf()])
            return []
        later = (path.with_name(f"{path.stem}-page-{number}.svg") for number in count(2))
        sheets = [drawing.svg_page(page, self.title) for page in self.pages()]
        files = [path, *islice(later, len(sheets) - 1)]
        for file in files[1:]:
            printing.check_target(file)
            if file.exists() and not _is_as_printed(file):  # nobody has agreed to replace it
                message = tr("each page is a file of its own, and {file} is in the way")
                raise ValueError(message.format(file=file.name))
        for file, page in zip(files, sheets, strict=True):
            write_atomically(file, [_sealed(page, file)])
        note = tr("each page is a file of its own, from {first} to {last}")
        notes = [note.format(first=path.name, last=files[-1].name)] if files[1:] else []
        for file in takewhile(Path.exists, later):  # left by a longer print
            with suppress(OSError):
                if _is_as_printed(file):
                    file.unlink()
                    continue
            notes.append(tr("{file} is no page of this worksheet").format(file=file.name))
        return notes

    def _pages(self, solutions: Iterator[AnyBoard | None]) -> Iterator[Page]:
        options = self._options
        papers = Paper.both_ways(options.paper or pages.usual_paper(), one_line(options.title))
        scale = options.scale or printing.USUAL_SCALE
        sets = [board.set for board in self._boards if isinstance(board, Board)]
        if options.per_page or not (sets or options.scale):  # nothing is laid on a solid's figure
            yield from self._for_pencil(papers, options.per_page or 1)
        else:
            for name, board in zip(self._names, self._boards, strict=True):
                yield from _to_scale(name, board, papers, scale)
            yield from _cutouts(dict.fromkeys(sets), papers, scale)
        if options.key:
            yield from self._key(papers[0], solutions)

    def _for_pencil(self, papers: Sequence[Paper], number: int) -> Iterator[Page]:
        """What all the puzzles share is said once, at the head of the page."""
        names, size = self._names, figures.size(*self._boards)
        if shared_title(self._boards) == self.title:
            names = [name.removesuffix(self.title).strip() for name in names]
        task, *others = set(map(_task, self._boards))
        upright, sideways = (
            Places.ways(
                paper._replace(title="", note="" if others else task, asks_name=True), number
            )
            for paper in papers
        )
        places = max(  # a page is turned only if that is far better
            upright + sideways,
            key=lambda way: way.cell(size, _BOARD_SHARE) * (1.15 if way in upright else 1),
        )
        if places.cell(size, _BOARD_SHARE) < _PENCIL_CELLS[0]:
            raise ValueError(
                tr_count(
                    "the cells would be too small to see with {n} board to a page",
                    "the cells would be too small to see with {n} boards to a page",
                    number,
                )
            )

        def draw(board: AnyBoard, box: Box) -> list[Mark]:
            cell = min(_PENCIL_CELLS[1], places.cell(figures.size(board), _BOARD_SHARE))
            rest = below(box, (figures.size(board)[0] + 0.2) * cell)
            largest = min(_LARGEST_CELL, cell / (1.5 if isinstance(board, Solid) else 2.5))
            pieces, _ = _legend(board, rest, LEFT, max(_LEGIBLE, largest), has_task=bool(others))
            return [Group(box.x, box.y, cell, _unsolved(board, cell)), *pieces]

        return places.pages(self.title, zip(names, self._boards, strict=True), draw)

    def _key(self, paper: Paper, solutions: Iterator[AnyBoard | None]) -> Iterator[Page]:
        """The pieces that a puzzle gave are shaded here too."""
        most = min(_KEYS_TO_A_PAGE, len(self._boards))
        places = Places.fullest(figures.size(*self._boards), paper, most, _KEY_CELLS[0])

        def draw(board: AnyBoard, box: Box) -> list[Mark]:
            cell = min(_KEY_CELLS[1], places.cell(figures.size(board)))
            if solution := next(solutions):
                return [pages.drawn(solution, box.x, box.y, cell, "".join(board.placements))]
            words, size = tr("This board has no solution."), places.caption
            return [Text(words, box.x, box.y + 2 * size, size).fitted(box.width)]

        heading = tr_as("a worksheet's page of answers", "Key")
        return places.pages(heading, zip(self._names, self._boards, strict=True), draw)

    def _solutions(self) -> Iterator[AnyBoard | None]:
        self.unsolvable.clear()
        for number, board in enumerate(self._given, 1):
            self._report(number)
            solution = board if board.is_solved else next(solver.solutions(board), None)
            if solution is None:
                self.unsolvable.append(board)
            yield solution


def _sealed(page: bytes, path: Path) -> bytes:
    return page + b"<!-- retrogames %08x -->\n" % zlib.crc32(os.fsencode(path.name) + page)


def _is_as_printed(path: Path) -> bool:
    """A page that has been edited or renamed since is its owner's, and is left alone."""
    content = path.read_bytes() if path.is_file() else b""
    return content == _sealed(content.rpartition(b"<!--")[0], path)


def _unsolved(board: AnyBoard, cell: float) -> list[Mark]:
    return figures.figure(board, Style.for_paper(cell, _GRID, "".join(board.placements)))


def _to_scale(name: str, board: AnyBoard, papers: Sequence[Paper], scale: float) -> Iterator[Page]:
    """The picture of the pieces goes below the board, or beside it, or on a page of its own."""
    layouts = []
    for paper in papers:
        tiling = Tiling.of(figures.footprint(board), paper._replace(asks_name=True), scale)
        (width, height), room = tiling.first_size, tiling.room
        gap = min(GAP, max(2, (room.height - height) / 8))
        beside = room._replace(x=room.x + width + GAP, width=room.width - width - GAP)
        for box, is_beside in (below(room, height + gap), False), (beside, True):
            pieces, cell = _legend(board, box, LEFT if is_beside else CENTRE)
            rank = len(tiling.parts) + (cell < _LEGIBLE), -min(cell, 3)
            layouts.append((rank, paper, tiling, pieces, cell, is_beside))
    _, paper, tiling, pieces, cell, is_beside = min(layouts, key=lambda layout: layout[0])
    if cell >= _LEGIBLE:
        yield from tiling.pages(name, _unsolved(board, scale), pieces, is_beside)
    else:
        yield from tiling.pages(name, _unsolved(board, scale))
        yield paper.page(name, _legend(board, paper.room)[0])


# The picture of the pieces to use, under a line that says what to do with them


class _Kind(NamedTuple):
    """A piece's picture, and its size in cells."""

    name: str
    marks: list[Mark]
    rows: float
    columns: float


def _task(board: AnyBoard) -> str:
    needed = sum(len(board.set.shapes[label]) for label in board.unused)
    is_solid = isinstance(board, Solid)
    if needed < len(board.free):
        sentences = [tr("Fit all these pieces on the board. Some cells will be left over.")]
    elif needed > len(board.free):
        build = tr("Build the solid from some of these pieces.")
        sentences = [build if is_solid else tr("Fill the board with some of these pieces.")]
    else:
        build = tr("Build the solid with these pieces.")
        sentences = [build if is_solid else tr("Fill the board with these pieces.")]
    if isinstance(board, Board) and board.blanks & board.labels.keys():
        sentences.append(tr("Leave the date uncovered."))
    elif board.blanks:
        sentences.append(tr("Leave the dots uncovered."))
    if isinstance(board, Solid):
        if board.colours:
            pairs = ", ".join(f"{ours}/{theirs}" for ours, theirs in sorted(board.matches))
            # Translators: {pairs} is such as "1/1, 2/1".
            rule = tr("A number on a piece may lie on another only in these pairs: {pairs}.")
            sentences.append(rule.format(pairs=pairs or "-"))
        return " ".join([*sentences, tr("You may turn them any way.")])
    may, may_not = tr("You may turn pieces over."), tr("Do not turn a piece over.")
    return " ".join([*sentences, may if board.set.may_flip else may_not])


def _legend(
    board: AnyBoard,
    box: Box,
    anchor: float = LEFT,
    largest: float = _LARGEST_CELL,
    has_task: bool = True,
) -> tuple[list[Mark], float]:
    """As large as fits in the box, at its top; and the size of its cells."""
    cell, words, kinds = largest, _task(board) * has_task, list(_kinds(board))
    widest = max((kind.columns for kind in kinds), default=0)
    while True:
        size, y = min(_LARGEST_TEXT, cell), box.y
        marks: list[Mark] = []
        for sentence in lettering.wrapped(words, box.width / size):
            marks.append(Text(sentence, box.x + anchor * box.width, y + size, size, BLACK, anchor))
            y += 1.3 * size
        for line in lettering.in_lines(kinds, lambda kind: kind.columns + 1, box.width / cell + 1):
            x = box.x + anchor * (box.width - cell * (sum(kind.columns + 1 for kind in line) - 1))
            y += cell * (0.3 + max(kind.rows for kind in line))
            for name, drawn, rows, columns in line:
                marks.append(Group(x, y - rows * cell, cell, drawn))
                marks.append(
                    Text(name, x + columns * cell / 2, y + 1.1 * size, size, BLACK, CENTRE)
                )
                x += (columns + 1) * cell
            y += 1.3 * size
        if cell < 0.1 or (y <= box.bottom and widest * cell <= box.width):
            return marks, cell
        cell *= 0.93


def _kinds(board: AnyBoard) -> Iterator[_Kind]:
    """Each shape that is still to place, with its label or the number of its copies."""
    pieces = board.set
    are_flat = all(len(at) == 2 or not at[0] for each in pieces.shapes.values() for at in each)
    for label, copies in Counter(pieces.copies(label)[0] for label in board.unused).items():
        own = next(copy for copy in pieces.copies(label) if copy in board.unused)
        name = own if copies == 1 else f"\N{MULTIPLICATION SIGN}{copies}"
        if isinstance(board, Solid) and (piece := board.set.pieces[label]).colours:
            alone = Solid(piece.cubes, colours=piece.colours)  # only its layers show every cube
            yield _Kind(name, figures.figure(alone, _STYLE), *figures.size(alone))
        elif isinstance(board, Solid) and not are_flat:
            cubes = min(board.set.orientations[label], key=_concealment)
            alone = Solid(cubes, frozenset([Placement(label, cubes)]))
            left, top, right, bottom = projection.bounds(projection.faces(alone))
            drawn = figures.whole(alone, _STYLE._replace(shaded=label))
            yield _Kind(name, [Group(-left, -top, 1, drawn)], bottom - top, right - left)
        else:
            shape = frozenset(cell[-2:] for cell in pieces.shapes[label])
            shape = rotated(shape) if extent(shape)[0] > extent(shape)[1] else shape
            drawn = [area(shape, SHADE), grid(shape, _STYLE), outline(shape, _STYLE)]
            yield _Kind(name, drawn, *extent(shape))


def _concealment(shape: solids.Cubes) -> tuple[int, ...]:
    """How many cubes lie behind others, as a piece is pictured; and then how tall it stands."""
    steps = (1, 1, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (1, 2, 1), (0, 2, 1)
    return sum(len(shape & solids.shifted(shape, *step)) for step in steps), *solids.extent(shape)


# The pieces to cut out. Neighbours share an edge, so one cut does for two.


def _cutouts(sets: Iterable[PieceSet], papers: Sequence[Paper], scale: float) -> Iterator[Page]:
    """Enough for any one of the sets. No piece is turned over, so its printed side is its face."""
    pieces = dict.fromkeys(Placement(*item) for each in sets for item in each.shapes.items())
    size = int(papers[0].room.height / scale), int(papers[0].room.width / scale)
    small = [piece for piece in pieces if _highest_place(piece.cells, [], *size)]
    large = [[piece] for piece in pieces if piece not in small]
    style = Style.for_paper(scale)
    for placed in *_packed(small, *size), *large:
        marks: list[Mark] = []
        for _, cells in placed:  # the grid is white, so that every black line is one to cut
            marks += area(cells, SHADE), grid(cells, style._replace(ink=drawing.WHITE))
        marks += (outline(cells, style) for _, cells in placed)
        marks += (figures.letter(label, cells, style) for label, cells in placed)
        covered = frozenset(cell for _, cells in placed for cell in cells)
        yield from Tiling.least(covered, papers, scale).pages(tr("Pieces to cut out"), marks)


def _packed(pieces: list[Placement], rows: int, columns: int) -> list[list[Placement]]:
    """The largest first, or else the first of some other orders that saves a page."""
    order = sorted(pieces, key=lambda piece: -len(piece.cells))
    best, shuffler = _first_fit(order, rows, columns), Random(0)
    needed = sum(len(piece.cells) for piece in pieces)
    for _ in range(_PIECES_TO_TRY // max(1, len(pieces))):
        if len(best) < 2 or needed > (len(best) - 1) * rows * columns:
            break
        shuffler.shuffle(order)
        best = min(best, _first_fit(order, rows, columns), key=len)
    return best


def _first_fit(pieces: list[Placement], rows: int, columns: int) -> list[list[Placement]]:
    sheets: list[list[Placement]] = []
    for label, shape in pieces:
        for sheet in *sheets, []:
            if cells := _highest_place(shape, sheet, rows, columns):
                if not sheet:
                    sheets.append(sheet)
                sheet.append(Placement(label, cells))
                break
    return sheets


def _highest_place(shape: Shape, sheet: list[Placement], rows: int, columns: int) -> Shape | None:
    taken = {cell for piece in sheet for cell in piece.cells}
    if len(taken) + len(shape) > rows * columns:
        return None
    places = []
    for way in orientations(shape, may_flip=False):
        height, width = extent(way)
        for down, right in product(range(rows - height + 1), range(columns - width + 1)):
            if taken.isdisjoint((row + down, column + right) for row, column in way):
                places.append(shifted(way, down, right))
                break
    return min(places, key=lambda cells: sum(r * columns + c for r, c in cells), default=None)
