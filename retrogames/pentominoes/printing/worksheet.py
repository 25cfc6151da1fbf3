"""Puzzles on paper: the boards, then the pieces to cut out, then the key."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, product, repeat
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

from retrogames import language
from retrogames.language import tr, tr_as, tr_count
from retrogames.pentominoes import solver
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement, Shape, extent, orientations, rotated, shifted
from retrogames.pentominoes.printing import DEFAULTS, USUAL_SCALE, Options, draft_for, drawing
from retrogames.pentominoes.printing.drawing import (
    BLACK,
    CENTRE,
    LEFT,
    WHITE,
    Area,
    Box,
    Group,
    Mark,
    Page,
    Text,
)
from retrogames.pentominoes.printing.figures import SHADE, Style, figure, grid, letter
from retrogames.pentominoes.printing.lettering import fitted, wrapped
from retrogames.pentominoes.printing.pages import Paper, Tiling, numbered, usual_paper
from retrogames.pentominoes.printing.text import UNTITLED, for_people, shared
from retrogames.pentominoes.sets import PieceSet
from retrogames.storage.files import write_atomically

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
    board: Board


class Worksheet:
    """`report` is told the number of each board, from 1, as the key's search for it begins."""

    def __init__(
        self,
        boards: Iterable[Board],
        options: Options = DEFAULTS,
        report: Callable[[int], None] = lambda number: None,
    ) -> None:
        options.check()
        given = list(boards)
        if not given:
            raise ValueError(tr("there is no board to print"))
        if not all(board.cells for board in given):
            raise ValueError(tr("the board is empty"))
        self.title = shared(board.title for board in given) or UNTITLED
        self.unsolvable: list[Board] = []  # those that the key has found to be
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

    def write(self, path: Path, format: str) -> list[Path]:
        """Returns the files: an SVG holds one page, so the later ones go beside the first.

        Nothing is written until every page is ready.
        """
        if format == "pdf":
            files = {path: self.pdf()}
        else:
            later = (path.with_name(f"{path.stem}-page-{number}.svg") for number in count(2))
            pages = [drawing.svg_page(page, self.title) for page in self.pages()]
            files = dict(zip(chain([path], later), pages, strict=False))
            for file in list(files)[1:]:
                _check_is_free(file)
        for file, content in files.items():
            write_atomically(file, [content])
        return list(files)

    def _pages(self, solutions: Iterator[Board | None]) -> Iterator[Page]:
        options, puzzles = self._options, self._puzzles
        paper, scale = options.paper or usual_paper(), options.scale or USUAL_SCALE
        if options.per_page:
            yield from for_pencil(puzzles, self.title, paper, options.per_page)
        else:
            for puzzle in puzzles:
                yield from to_scale(puzzle, paper, scale)
            yield from _cutouts(dict.fromkeys(board.set for _, board in puzzles), paper, scale)
        if options.key:
            yield from key(puzzles, solutions, paper)

    def _solutions(self) -> Iterator[Board | None]:
        self.unsolvable.clear()
        for number, board in enumerate(self._given, 1):
            self._report(number)
            solution = board if board.is_solved else solver.first_solution(board)
            if solution is None:
                self.unsolvable.append(board)
            yield solution


def about_files(files: Sequence[Path]) -> str:
    message = tr("each page is a file of its own, from {first} to {last}")
    return message.format(first=files[0].name, last=files[-1].name)


def _check_is_free(path: Path) -> None:
    """Nobody has agreed to its being replaced, so it may hold only an earlier print of the page."""
    with draft_for(path), suppress(FileNotFoundError), path.open("rb") as old:
        if drawing.SVG_PAGE.encode() not in old.read(2**16):
            message = tr("each page is a file of its own, and {file} is in the way")
            raise ValueError(message.format(file=path.name))


def unsolved(board: Board) -> Board:
    """A solved board with its pieces taken off. Any other is a puzzle as it stands."""
    return board.but(pieces=frozenset()) if board.is_solved else board


def _names(boards: list[Board]) -> list[str]:
    """Their titles, numbered unless those alone tell them apart in the key."""
    titles = [for_people(board.title) or UNTITLED for board in boards]
    if len(set(titles)) == len(titles):
        return titles
    return [f"{language.figure(number)}. {title}" for number, title in enumerate(titles, 1)]


# The boards


def _unsolved_figure(board: Board, cell: float) -> list[Mark]:
    return figure(board, Style.for_paper(cell, _GRID), shaded=board.pieces)


def to_scale(puzzle: Puzzle, paper: str, scale: float) -> Iterator[Page]:
    """The picture of the pieces goes below the board, or beside it, or on a page of its own."""
    name, board = puzzle
    layouts = []
    for way in Paper.both_ways(paper):
        tiling = Tiling(board.cells, way, scale)
        (width, height), room = tiling.first_size, tiling.room
        gap = min(_GAP, max(2, (room.height - height) / 8))
        for box, is_beside in (room.below(height + gap), False), (room.beside(width + _GAP), True):
            pieces = legend(board, box, LEFT if is_beside else CENTRE)
            rank = len(tiling) + (pieces.cell < LEGIBLE), -min(pieces.cell, 3)
            layouts.append((rank, tiling, pieces, is_beside))
    _, tiling, pieces, is_beside = min(layouts, key=lambda layout: layout[0])
    if pieces.cell >= LEGIBLE:
        yield from tiling.pages(name, _unsolved_figure(board, scale), pieces.marks, is_beside)
    else:
        yield from tiling.pages(name, _unsolved_figure(board, scale))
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
        width, height = (room.width + gap) / across, (room.height + gap) / down
        boxes = [
            Box(
                room.x + at % across * width,
                room.y + at // across * height,
                width - gap,
                height - gap,
            )
            for at in range(count)
        ]
        return cls(paper, boxes, min(_CAPTION, height / 10), share)

    def cell(self, board: Board) -> float:
        box, (rows, columns) = self.boxes[0].below(1.5 * self.caption), board.size
        return min(box.width / columns, box.height * self.share / rows)

    def smallest_cell(self, puzzles: Sequence[Puzzle]) -> float:
        return min(self.cell(puzzle.board) for puzzle in puzzles)

    def pages(
        self, puzzles: Sequence[Puzzle], draw: Callable[[Board, Box], list[Mark]]
    ) -> Iterator[list[Mark]]:
        for first in range(0, len(puzzles), len(self.boxes)):
            marks: list[Mark] = []
            for box, (name, board) in zip(self.boxes, puzzles[first:], strict=False):
                text, size = fitted(name, box.width, self.caption)
                marks.append(Text(text, box.x, box.y + self.caption, size))
                marks += draw(board, box.below(1.5 * self.caption))
            yield marks


def for_pencil(puzzles: Sequence[Puzzle], title: str, paper: str, count: int) -> Iterator[Page]:
    places = _Places.suiting(puzzles, Paper.both_ways(paper), count, _BOARD_SHARE)
    if places.smallest_cell(puzzles) < _PENCIL_CELLS[0]:
        raise ValueError(
            tr_count(
                "the cells would be too small to see with {n} board to a page",
                "the cells would be too small to see with {n} boards to a page",
                count,
            )
        )

    def draw(board: Board, box: Box) -> list[Mark]:
        cell = min(_PENCIL_CELLS[1], places.cell(board))
        pieces = legend(
            board, box.below((board.size[0] + 0.2) * cell), LEFT, max(LEGIBLE, cell / 2.5)
        )
        return [Group(box.x, box.y, cell, _unsolved_figure(board, cell)), *pieces.marks]

    for marks in places.pages(puzzles, draw):
        yield places.paper.page(title, marks, asks_name=True)


def key(puzzles: Sequence[Puzzle], solutions: Iterator[Board | None], paper: str) -> Iterator[Page]:
    """The pieces that a puzzle gave are shaded here too."""
    for many in range(min(_KEYS_TO_A_PAGE, len(puzzles)), 0, -1):
        places = _Places.suiting(puzzles, Paper.both_ways(paper)[:1], many, 1)
        if places.smallest_cell(puzzles) >= _KEY_CELLS[0]:
            break

    def draw(board: Board, box: Box) -> list[Mark]:
        cell = min(_KEY_CELLS[1], places.cell(board))
        if solution := next(solutions):
            return [
                Group(box.x, box.y, cell, figure(solution, Style.for_paper(cell), board.pieces))
            ]
        text, size = fitted(tr("This board has no solution."), box.width, places.caption)
        return [Text(text, box.x, box.y + 2 * size, size)]

    for marks in places.pages(puzzles, draw):
        yield places.paper.page(tr_as("a worksheet's page of answers", "Key"), marks)


# The picture of the pieces to use, under a line that says what to do with them


class Legend(NamedTuple):
    marks: list[Mark]
    cell: float
    height: float


def task(board: Board) -> str:
    area = sum(len(board.set.shapes[label]) for label in board.unused)
    if area > len(board.free):
        sentences = [tr("Fill the board with some of these pieces.")]
    elif area < len(board.free):
        sentences = [tr("Fit all these pieces on the board. Some cells will be left over.")]
    else:
        sentences = [tr("Fill the board with these pieces.")]
    if board.blanks and board.labels:
        sentences.append(tr("Leave the date uncovered."))
    elif board.blanks:
        sentences.append(tr("Leave the dots uncovered."))
    if not board.set.may_flip:
        sentences.append(tr("Do not turn a piece over."))
    return " ".join(sentences)


def legend(board: Board, box: Box, anchor: float = LEFT, largest: float = _LARGEST_CELL) -> Legend:
    """As large as fits in the box, at its top."""
    cell, words, kinds = largest, task(board), list(_kinds(board))
    widest = max((extent(shape)[1] for _, shape in kinds), default=0)
    while True:
        result = _laid_out(words, kinds, box, anchor, cell)
        if cell < 0.1 or (result.height <= box.height and widest * cell <= box.width):
            return result
        cell *= 0.93


def _kinds(board: Board) -> Iterator[tuple[str, Shape]]:
    """Each shape that is still to place, lying flat, with its label or the number of copies."""
    pieces = board.set
    for label, copies in Counter(pieces.copies(label)[0] for label in board.unused).items():
        shape = pieces.shapes[label]
        rows, columns = extent(shape)
        own = next(copy for copy in pieces.copies(label) if copy in board.unused)
        name = own if copies == 1 else f"\N{MULTIPLICATION SIGN}{copies}"
        yield name, rotated(shape) if rows > columns else shape


def _laid_out(
    words: str, kinds: list[tuple[str, Shape]], box: Box, anchor: float, cell: float
) -> Legend:
    size, y = min(_LARGEST_TEXT, cell), box.y
    marks: list[Mark] = []
    for sentence in wrapped(words, box.width / size):
        marks.append(Text(sentence, box.x + anchor * box.width, y + size, size, BLACK, anchor))
        y += 1.3 * size
    for line in _lines(kinds, box.width / cell):
        x = box.x + anchor * (
            box.width - cell * (sum(extent(shape)[1] + 1 for _, shape in line) - 1)
        )
        y += cell * (0.3 + max(extent(shape)[0] for _, shape in line))
        for name, shape in line:
            rows, columns = extent(shape)
            drawn: list[Mark] = [
                Area(shape, SHADE),
                grid(shape, _STYLE),
                Area(shape, None, BLACK, _STYLE.outline),
            ]
            marks.append(Group(x, y - rows * cell, cell, drawn))
            marks.append(Text(name, x + columns * cell / 2, y + 1.1 * size, size, BLACK, CENTRE))
            x += (columns + 1) * cell
        y += 1.3 * size
    return Legend(marks, cell, y - box.y)


def _lines(kinds: list[tuple[str, Shape]], room: float) -> Iterator[list[tuple[str, Shape]]]:
    line: list[tuple[str, Shape]] = []
    used = 0
    for name, shape in kinds:
        columns = extent(shape)[1]
        if line and used + columns > room:
            yield line
            line, used = [], 0
        line.append((name, shape))
        used += columns + 1
    if line:
        yield line


# The pieces to cut out. Neighbours share an edge, so one cut does for two.


def _cutouts(sets: Iterable[PieceSet], paper: str, scale: float) -> Iterator[Page]:
    """Enough for any one of the sets. No piece is turned over, so its printed side is its face."""
    pieces = dict.fromkeys(Placement(*item) for each in sets for item in each.shapes.items())
    papers = Paper.both_ways(paper)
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
