"""Puzzles on paper: the boards, then the pieces to cut out, then the key."""

import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product, repeat, takewhile
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

from retrogames import language
from retrogames.language import tr, tr_as, tr_count
from retrogames.pentominoes import projection, solver
from retrogames.pentominoes import solids as cubes
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement, Shape, extent, orientations, rotated, shifted
from retrogames.pentominoes.printing import (
    DEFAULTS,
    UNTITLED,
    USUAL_SCALE,
    Options,
    draft_for,
    drawing,
    figures,
    for_people,
    one_line,
    shared,
)
from retrogames.pentominoes.printing.drawing import (
    BLACK,
    CENTRE,
    LEFT,
    WHITE,
    Area,
    Group,
    Mark,
    Page,
    Text,
)
from retrogames.pentominoes.printing.figures import SHADE, Style, figure, grid, letter
from retrogames.pentominoes.printing.lettering import fitted, wrapped
from retrogames.pentominoes.printing.pages import Paper, Tiling, below, numbered, usual_paper
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.storage.files import write_atomically
from retrogames.ui.drawing.geometry import Box

FORMATS = "pdf", "svg"

# In millimetres.
_GAP = 7
_PENCIL_CELLS = 1.5, 15  # the smallest and the largest
_KEY_CELLS = 4, 10
_CAPTION = 3.6
LEGIBLE, _LARGEST_CELL = 2.2, 7.0  # in the picture of the pieces to use
_LARGEST_TEXT = 3.2

_KEYS_TO_A_PAGE = 12
_BOARD_SHARE = 0.7  # of the height of its place on a page for pencil
_GRID = 0.5
_STYLE = Style(0.08, 0, grid=0.5)
_PIECES_TO_TRY = 600  # over all the orders of packing that are tried


class Puzzle(NamedTuple):
    name: str
    board: AnyBoard


class Worksheet:
    """`report` is told the number of each board, from 1, as the key's search for it begins."""

    def __init__(
        self,
        boards: Iterable[AnyBoard],
        options: Options = DEFAULTS,
        report: Callable[[int], None] = lambda number: None,
    ) -> None:
        options.check()
        given = list(boards)
        if not given:
            raise ValueError(tr("there is no board to print"))
        if not all(board.cells for board in given):
            raise ValueError(tr("the board is empty"))
        self.title = one_line(options.title) or shared(each.title for each in given) or UNTITLED
        self.unsolvable: list[AnyBoard] = []  # those that the key has found to be
        self._options, self._report = options, report
        self._puzzles = list(map(Puzzle, _names(given), map(unsolved, given)))
        self._given = given  # one that came solved is its own key

    def pages(self) -> Iterator[Page]:
        return numbered(self._pages(self._solutions()))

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
        pages = [drawing.svg_page(page, self.title) for page in self.pages()]
        files = [path, *islice(later, len(pages) - 1)]
        for file in files[1:]:
            with draft_for(file):  # nobody has agreed to its being replaced
                if file.exists() and not _is_as_printed(file):
                    message = tr("each page is a file of its own, and {file} is in the way")
                    raise ValueError(message.format(file=file.name))
        for file, page in zip(files, pages, strict=True):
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
        options, puzzles = self._options, self._puzzles
        papers = Paper.both_ways(options.paper or usual_paper(), one_line(options.title))
        scale = options.scale or USUAL_SCALE
        sets = [board.set for _, board in puzzles if isinstance(board, Board)]
        if options.per_page or not (sets or options.scale):  # nothing is laid on a solid's figure
            yield from for_pencil(puzzles, self.title, papers, options.per_page or 1)
        else:
            for puzzle in puzzles:
                yield from to_scale(puzzle, papers, scale)
            yield from _cutouts(dict.fromkeys(sets), papers, scale)
        if options.key:
            yield from key(puzzles, solutions, papers[0])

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


def unsolved(board: AnyBoard) -> AnyBoard:
    """A solved board with its pieces taken off. Any other is a puzzle as it stands."""
    return board.but(pieces=frozenset()) if board.is_solved else board


def _names(boards: list[AnyBoard]) -> list[str]:
    """Their titles, numbered unless those alone tell them apart in the key."""
    titles = [for_people(board.title) or UNTITLED for board in boards]
    if len(set(titles)) == len(titles):
        return titles
    return [f"{language.figure(number)}. {title}" for number, title in enumerate(titles, 1)]


# The boards


def _unsolved_figure(board: AnyBoard, cell: float) -> list[Mark]:
    return figure(board, Style.for_paper(cell, _GRID), "".join(board.placements))


def to_scale(puzzle: Puzzle, papers: Sequence[Paper], scale: float) -> Iterator[Page]:
    """The picture of the pieces goes below the board, or beside it, or on a page of its own."""
    name, board = puzzle
    layouts = []
    for way in papers:
        tiling = Tiling(figures.footprint(board), way, scale)
        (width, height), room = tiling.first_size, tiling.room
        gap = min(_GAP, max(2, (room.height - height) / 8))
        beside = room._replace(x=room.x + width + _GAP, width=room.width - width - _GAP)
        for box, is_beside in (below(room, height + gap), False), (beside, True):
            pieces = legend(board, box, LEFT if is_beside else CENTRE)
            rank = len(tiling) + (pieces.cell < LEGIBLE), -min(pieces.cell, 3)
            layouts.append((rank, tiling, pieces, is_beside))
    _, tiling, pieces, is_beside = min(layouts, key=lambda layout: layout[0])
    drawn = _unsolved_figure(board, scale)
    if pieces.cell >= LEGIBLE:
        yield from tiling.pages(name, drawn, pieces.marks, is_beside, asks_name=True)
    else:
        yield from tiling.pages(name, drawn, asks_name=True)
        yield tiling.paper.page(name, legend(board, tiling.paper.room).marks)


class _Places(NamedTuple):
    """Equal boxes on a page, in each of which a caption goes above a board."""

    paper: Paper
    boxes: list[Box]
    caption: float  # its size
    share: float  # of the height below the caption that a board may take

    @classmethod
    def suiting(
        cls, puzzles: Sequence[Puzzle], papers: Sequence[Paper], count: int, share: float
    ) -> "_Places":
        """Those with the largest cells. The first paper is kept unless another is far better."""
        ways = [
            cls.of(paper, count, across, share)
            for paper in papers
            for across in range(1, count + 1)
        ]
        return max(
            ways,
            key=lambda way: way.smallest_cell(puzzles) * (1.15 if way.paper == papers[0] else 1),
        )

    @classmethod
    def of(cls, paper: Paper, count: int, across: int, share: float) -> "_Places":
        room, down = paper.room, ceil(count / across)
        gap = min(_GAP, room.width / across / 8, room.height / down / 8)
        caption = min(_CAPTION, (room.height + gap) / down / 10)
        return cls(paper, room.split(across, down, gap)[:count], caption, share)

    def cell(self, board: AnyBoard) -> float:
        box, (rows, columns) = below(self.boxes[0], 1.5 * self.caption), figures.size(board)
        return min(box.width / columns, box.height * self.share / rows)

    def smallest_cell(self, puzzles: Sequence[Puzzle]) -> float:
        return min(self.cell(puzzle.board) for puzzle in puzzles)

    def pages(
        self, puzzles: Sequence[Puzzle], draw: Callable[[AnyBoard, Box], list[Mark]]
    ) -> Iterator[list[Mark]]:
        for first in range(0, len(puzzles), len(self.boxes)):
            marks: list[Mark] = []
            for box, (name, board) in zip(self.boxes, puzzles[first:], strict=False):
                text, size = fitted(name, box.width, self.caption)
                marks.append(Text(text, box.x, box.y + self.caption, size))
                marks += draw(board, below(box, 1.5 * self.caption))
            yield marks


def for_pencil(
    puzzles: Sequence[Puzzle], title: str, papers: Sequence[Paper], count: int
) -> Iterator[Page]:
    """What all the puzzles share is said once, at the head of the page."""
    note, *others = {task(board) for _, board in puzzles}
    papers = [paper._replace(title="", note="" if others else note) for paper in papers]
    if shared(board.title for _, board in puzzles) == title:
        puzzles = [Puzzle(name.removesuffix(title).strip(), board) for name, board in puzzles]
    places = _Places.suiting(puzzles, papers, count, _BOARD_SHARE)
    if places.smallest_cell(puzzles) < _PENCIL_CELLS[0]:
        raise ValueError(
            tr_count(
                "the cells would be too small to see with {n} board to a page",
                "the cells would be too small to see with {n} boards to a page",
                count,
            )
        )

    def draw(board: AnyBoard, box: Box) -> list[Mark]:
        cell = min(_PENCIL_CELLS[1], places.cell(board))
        rest = below(box, (figures.size(board)[0] + 0.2) * cell)
        largest = min(_LARGEST_CELL, cell / (1.5 if isinstance(board, Solid) else 2.5))
        pieces = legend(board, rest, LEFT, max(LEGIBLE, largest), has_task=bool(others))
        return [Group(box.x, box.y, cell, _unsolved_figure(board, cell)), *pieces.marks]

    for marks in places.pages(puzzles, draw):
        yield places.paper.page(title, marks, asks_name=True)


def key(
    puzzles: Sequence[Puzzle], solutions: Iterator[AnyBoard | None], paper: Paper
) -> Iterator[Page]:
    """The pieces that a puzzle gave are shaded here too."""
    for many in range(min(_KEYS_TO_A_PAGE, len(puzzles)), 0, -1):
        places = _Places.suiting(puzzles, [paper], many, 1)
        if places.smallest_cell(puzzles) >= _KEY_CELLS[0]:
            break

    def draw(board: AnyBoard, box: Box) -> list[Mark]:
        cell = min(_KEY_CELLS[1], places.cell(board))
        if solution := next(solutions):
            drawn = figure(solution, Style.for_paper(cell), "".join(board.placements))
            return [Group(box.x, box.y, cell, drawn)]
        text, size = fitted(tr("This board has no solution."), box.width, places.caption)
        return [Text(text, box.x, box.y + 2 * size, size)]

    for marks in places.pages(puzzles, draw):
        yield places.paper.page(tr_as("a worksheet's page of answers", "Key"), marks)


# The picture of the pieces to use, under a line that says what to do with them


class Legend(NamedTuple):
    marks: list[Mark]
    cell: float
    height: float


class _Kind(NamedTuple):
    """A piece's picture, and its size in cells."""

    name: str
    marks: list[Mark]
    rows: float
    columns: float


def task(board: AnyBoard) -> str:
    area = sum(len(board.set.shapes[label]) for label in board.unused)
    is_solid = isinstance(board, Solid)
    if area < len(board.free):
        sentences = [tr("Fit all these pieces on the board. Some cells will be left over.")]
    elif area > len(board.free):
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
        return " ".join([*sentences, tr("You may turn them any way.")])
    may, may_not = tr("You may turn pieces over."), tr("Do not turn a piece over.")
    return " ".join([*sentences, may if board.set.may_flip else may_not])


def legend(
    board: AnyBoard,
    box: Box,
    anchor: float = LEFT,
    largest: float = _LARGEST_CELL,
    has_task: bool = True,
) -> Legend:
    """As large as fits in the box, at its top."""
    cell, words, kinds = largest, task(board) * has_task, list(_kinds(board))
    widest = max((kind.columns for kind in kinds), default=0)
    while True:
        result = _laid_out(words, kinds, box, anchor, cell)
        if cell < 0.1 or (result.height <= box.height and widest * cell <= box.width):
            return result
        cell *= 0.93


def _kinds(board: AnyBoard) -> Iterator[_Kind]:
    """Each shape that is still to place, with its label or the number of its copies."""
    pieces = board.set
    are_flat = all(
        len(cell) == 2 or not cell[0] for each in pieces.shapes.values() for cell in each
    )
    for label, copies in Counter(pieces.copies(label)[0] for label in board.unused).items():
        own = next(copy for copy in pieces.copies(label) if copy in board.unused)
        name = own if copies == 1 else f"\N{MULTIPLICATION SIGN}{copies}"
        if isinstance(board, Solid) and not are_flat:
            alone = Solid(min(board.set.orientations[label], key=_concealment))
            alone = alone.but(pieces=frozenset([Placement(label, alone.cells)]))
            left, top, right, bottom = projection.bounds(projection.faces(alone))
            drawn = figures.whole(alone, _STYLE, lambda label: SHADE, has_letters=False)
            yield _Kind(name, [Group(-left, -top, 1, drawn)], bottom - top, right - left)
        else:
            shape = frozenset(cell[-2:] for cell in pieces.shapes[label])
            shape = rotated(shape) if extent(shape)[0] > extent(shape)[1] else shape
            outline = Area(shape, None, BLACK, _STYLE.outline)
            yield _Kind(name, [Area(shape, SHADE), grid(shape, _STYLE), outline], *extent(shape))


def _concealment(shape: cubes.Cubes) -> tuple[int, ...]:
    """How many cubes lie behind others, as a piece is pictured; and then how tall it stands."""
    steps = (1, 1, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (1, 2, 1), (0, 2, 1)
    return sum(len(shape & cubes.shifted(shape, *step)) for step in steps), *cubes.extent(shape)


def _laid_out(words: str, kinds: list[_Kind], box: Box, anchor: float, cell: float) -> Legend:
    size, y = min(_LARGEST_TEXT, cell), box.y
    marks: list[Mark] = []
    for sentence in wrapped(words, box.width / size):
        marks.append(Text(sentence, box.x + anchor * box.width, y + size, size, BLACK, anchor))
        y += 1.3 * size
    for line in _lines(kinds, box.width / cell):
        x = box.x + anchor * (box.width - cell * (sum(kind.columns + 1 for kind in line) - 1))
        y += cell * (0.3 + max(kind.rows for kind in line))
        for name, drawn, rows, columns in line:
            marks.append(Group(x, y - rows * cell, cell, drawn))
            marks.append(Text(name, x + columns * cell / 2, y + 1.1 * size, size, BLACK, CENTRE))
            x += (columns + 1) * cell
        y += 1.3 * size
    return Legend(marks, cell, y - box.y)


def _lines(kinds: list[_Kind], room: float) -> Iterator[list[_Kind]]:
    line: list[_Kind] = []
    for kind in kinds:
        if line and sum(each.columns + 1 for each in line) + kind.columns > room:
            yield line
            line = []
        line.append(kind)
    if line:
        yield line


# The pieces to cut out. Neighbours share an edge, so one cut does for two.


def _cutouts(sets: Iterable[PieceSet], papers: Sequence[Paper], scale: float) -> Iterator[Page]:
    """Enough for any one of the sets. No piece is turned over, so its printed side is its face."""
    pieces = dict.fromkeys(Placement(*item) for each in sets for item in each.shapes.items())
    rows, columns = int(papers[0].room.height / scale), int(papers[0].room.width / scale)
    small = [piece for piece in pieces if _ways(piece.cells, rows, columns)]
    large = [[piece] for piece in pieces if piece not in small]
    for placed in *_packed(small, rows, columns), *large:
        cells = frozenset(cell for piece in placed for cell in piece.cells)
        tiling = min((Tiling(cells, way, scale) for way in papers), key=len)
        yield from tiling.pages(
            tr("Pieces to cut out"), _cutout_figure(placed, Style.for_paper(scale))
        )


def _cutout_figure(pieces: list[Placement], style: Style) -> list[Mark]:
    """The grid is white, so that every black line is one to cut."""
    marks: list[Mark] = []
    for piece in pieces:
        marks += Area(piece.cells, SHADE), grid(piece.cells, style._replace(ink=WHITE))
    marks += (Area(piece.cells, None, BLACK, style.outline) for piece in pieces)
    return [*marks, *(letter(piece, style) for piece in pieces)]


def _ways(shape: Shape, rows: int, columns: int) -> list[Shape]:
    turns = orientations(shape, may_flip=False)
    return [way for way in turns if extent(way)[0] <= rows and extent(way)[1] <= columns]


def _packed(pieces: list[Placement], rows: int, columns: int) -> list[list[Placement]]:
    """The largest first, or else the first of some other orders that saves a page."""
    order = sorted(pieces, key=lambda piece: -len(piece.cells))
    best, shuffler = _first_fit(order, rows, columns), Random(0)
    area = sum(len(piece.cells) for piece in pieces)
    for _ in range(_PIECES_TO_TRY // max(1, len(pieces))):
        if len(best) < 2 or area > (len(best) - 1) * rows * columns:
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
    for way in _ways(shape, rows, columns):
        height, width = extent(way)
        for down, right in product(range(rows - height + 1), range(columns - width + 1)):
            if taken.isdisjoint((row + down, column + right) for row, column in way):
                places.append(shifted(way, down, right))
                break
    return min(places, key=lambda cells: sum(r * columns + c for r, c in cells), default=None)
