"""The board being drawn in the Solver, the file that it came from, and how both are kept.

Nothing that is drawn gets lost. Until it is saved, a drawing is a draft in the store, whatever
takes its place in the window. Saving over a file keeps a copy of anything else that was in it.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.language import tr
from retrogames.pentominoes import about, library
from retrogames.pentominoes.board import Board, read_line, write_line
from retrogames.pentominoes.pieces import (
    MAX_CELLS,
    MAX_SIDE,
    Cell,
    Placement,
    Shape,
    block,
    shifted,
    top_left,
)
from retrogames.pentominoes.sets import PieceSet
from retrogames.storage.files import write_atomically
from retrogames.storage.store import Record, Store

if TYPE_CHECKING:  # the solids are loaded when one is opened
    from retrogames.pentominoes.solids import AnyBoard, Cube, Cubes, Solid

_FORMATS = "list", "json", "xmpuzzle"
_MOST_COMPARED = 100  # boards: a longer file is copied without a look


def _read(value: Any) -> "AnyBoard":
    if "solid" in value:
        from retrogames.pentominoes.solids import read_record

        return read_record(value["solid"])
    if "board" in value:
        return read_line(value["board"])
    return Board(frozenset(), set=PieceSet.parse(value["pieces"]))


def _write(board: "AnyBoard") -> dict[str, object]:
    if isinstance(board, Board):
        return {"board": write_line(board)} if board.cells else {"pieces": str(board.set)}
    from retrogames.pentominoes.solids import write_record

    return {"solid": write_record(board)}


LATEST = Record(about.GAME.name, "solver", _read, _write)  # what the window last showed
DRAFTS = Record(about.GAME.name, "solver_drafts", _read, _write)


def draft_name(board: "AnyBoard") -> str:
    """By its content, so that two copies of the program cannot overwrite each other's."""
    text = json.dumps(_write(board.but(title=""))).encode()
    return f"{zlib.crc32(text):08x}{zlib.adler32(text):08x}"


def keep_draft(store: Store, board: "AnyBoard") -> None:
    """As the drawing with which the Solver opens."""
    store[LATEST] = store[DRAFTS.entry(draft_name(board))] = board


class Document:
    """The boards of a file, a paste or a new page, as they have been edited since."""

    def __init__(
        self, store: Store, boards: Sequence["AnyBoard"], path: Path | None = None
    ) -> None:
        self._store, self.boards, self.path = store, list(boards), path
        self._saved: list[AnyBoard | None] = list(boards)
        self._drafts: dict[int, str] = {}

    @classmethod
    def resumed(cls, store: Store, board: "AnyBoard") -> "Document":
        """If the board is a draft, that follows its edits."""
        document = cls(store, [board])
        if store[DRAFTS.entry(name := draft_name(board))]:
            document._saved, document._drafts = [None], {0: name}
        return document

    @property
    def has_drafts(self) -> bool:
        return any(self._store[DRAFTS.entry(name)] for name in self._drafts.values())

    def put(self, index: int, board: "AnyBoard") -> None:
        self._store[LATEST] = self.boards[index] = board
        self._drop_draft(index)
        is_work = board.cells or "#" in str(board.set)  # an empty page may have a drawn piece
        name = draft_name(board) if is_work and board != self._saved[index] else None
        if name and not self._store[DRAFTS.entry(name)]:
            self._store[DRAFTS.entry(name)], self._drafts[index] = board, name

    def save(self, index: int, path: Path) -> Path | None:
        """One board; but all of them, to their own file. Gives the copy of what was there, if any.

        Raises ValueError or OSError.
        """
        from retrogames.pentominoes.boardfile import encoded, format_for

        format = format_for(path, _FORMATS)
        is_own = bool(
            self.path and self.path.exists() and path.exists() and path.samefile(self.path)
        )
        numbers = range(len(self.boards)) if is_own else [index]
        content = encoded([self.boards[at] for at in numbers if self.boards[at].cells], format)
        has_content = path.is_file() and path.stat().st_size
        is_known = has_content and is_own and self._is_as_saved(path, format)
        copy = _copy_of(path) if has_content and not is_known else None
        write_atomically(path, [content])
        self.path = path if len(self.boards) == 1 else self.path
        for at in numbers:
            self._saved[at] = self.boards[at]
            self._drop_draft(at)
        return copy

    def _is_as_saved(self, path: Path, format: str) -> bool:
        """Whether the file holds only what we know of: no comments, and nothing added since."""
        from retrogames.pentominoes.boardfile import encoded

        boards = [board for board in self._saved if board and board.cells]
        if len(boards) > _MOST_COMPARED:
            return False
        untitled = [board.but(title="") if board.title == path.stem else board for board in boards]
        try:
            return path.read_bytes() in (encoded(boards, format), encoded(untitled, format))
        except ValueError:
            return False

    def _drop_draft(self, index: int) -> None:
        if index in self._drafts:
            self._store[DRAFTS.entry(self._drafts.pop(index))] = None


def _copy_of(path: Path) -> Path:
    import shutil  # slow to import

    names = (path.with_suffix(f".old{number or ''}{path.suffix}") for number in count())
    return Path(shutil.copy2(path, next(name for name in names if not name.exists())))


class Area(NamedTuple):
    """A rectangle of the plane's cells."""

    top: int
    left: int
    rows: int
    columns: int

    @classmethod
    def between(cls, *corners: Cell) -> "Area":
        rows, columns = zip(*corners, strict=True)
        top, left = min(rows), min(columns)
        return cls(top, left, max(rows) - top + 1, max(columns) - left + 1)

    @property
    def corners(self) -> tuple[Cell, Cell]:
        return (self.top, self.left), (self.top + self.rows - 1, self.left + self.columns - 1)

    @property
    def cells(self) -> Shape:
        return shifted(block(self.rows, self.columns), self.top, self.left)

    def grown(self, down: int, across: int) -> "Area":
        """By so much on either side."""
        top, left, rows, columns = self
        return Area(top - down, left - across, rows + 2 * down, columns + 2 * across)

    def including(self, *cells: Cell) -> "Area":
        return Area.between(*self.corners, *cells)

    def nearest(self, cell: Cell, down: int = 0, across: int = 0) -> Cell:
        """To the cell, or to one so many steps from it."""
        (top, left), (bottom, right) = self.corners
        return max(top, min(cell[0] + down, bottom)), max(left, min(cell[1] + across, right))


class Drawing(NamedTuple):
    """A board anywhere on a plane without edges, or a solid on a stack of such planes."""

    board: "AnyBoard"
    origin: Cell = 0, 0  # where the board's own top left corner lies
    floor: int = 0  # and a solid's bottom layer
    erased: tuple[tuple[Cell, str], ...] = ()  # labels, which come back with their cells

    @property
    def area(self) -> Area:
        return Area(*self.origin, *self.board.size[-2:])

    def on_board(self, cell: Cell) -> Cell:
        """A cell of the plane, as the board numbers it."""
        return cell[0] - self.origin[0], cell[1] - self.origin[1]

    def at(self, cell: Cell, layer: int) -> "Cell | Cube":
        """The same, or the cube if it is a solid."""
        row, column = self.on_board(cell)
        return (row, column) if isinstance(self.board, Board) else (layer - self.floor, row, column)

    def painted(self, stroke: Shape, is_adding: bool, layer: int = 0) -> "Drawing":
        """Painting over a placed piece, or a cell left empty, takes it off.

        Past a limit it raises ValueError.
        """
        old: Any = self.board
        touched = frozenset(self.at(cell, layer) for cell in stroke)
        cells = old.cells | touched if is_adding else old.cells - touched
        pieces = frozenset(piece for piece in old.pieces if piece.cells.isdisjoint(touched))
        kept = old.but(pieces=pieces, blanks=old.blanks - touched, title=_title_after_painting(old))
        new = (self._with_cells if isinstance(old, Board) else self._with_cubes)(kept, cells)
        return self if new[:3] == self[:3] else new

    def _with_cells(self, old: Board, cells: Shape) -> "Drawing":
        def moved(shape: Shape) -> Shape:
            return shifted(shape, -top, -left)

        if len(cells) > MAX_CELLS:
            raise ValueError(tr("A board has at most {most} cells.").format(most=MAX_CELLS))
        top, left = top_left(cells)
        cells = moved(cells)
        labels = {cell: label for cell, label in self.erased if label not in old.labels.values()}
        labels = {(r - top, c - left): label for (r, c), label in {**labels, **old.labels}.items()}
        erased = tuple((cell, labels.pop(cell)) for cell in sorted(labels.keys() - cells))
        pieces = frozenset(Placement(letter, moved(covered)) for letter, covered in old.pieces)
        board = Board(cells, pieces, moved(old.blanks), old.title, old.set, labels)
        if max(board.size) > MAX_SIDE:
            raise ValueError(tr("A board has at most {most} cells a side.").format(most=MAX_SIDE))
        return Drawing(board, (self.origin[0] + top, self.origin[1] + left), 0, erased)

    def _with_cubes(self, old: "Solid", cubes: "Cubes") -> "Drawing":
        from retrogames.pentominoes.solids import corner, cornered

        up, down, right = corner(cubes)
        origin = self.origin[0] + down, self.origin[1] + right
        return Drawing(cornered(old.but(cells=cubes)), origin, self.floor + up)


def pinned(board: "AnyBoard") -> frozenset[Any]:
    """A solution that was opened has no such pieces, so that it looks like any other."""
    return frozenset() if board.is_solved else board.pieces


def _title_after_painting(board: "AnyBoard") -> str:
    """A size, or a built-in figure's name, is no longer true once the shape has changed."""
    try:
        built_in = library.find(board.title.replace("Triplication of ", "triplication:"))
    except ValueError:
        built_in = None
    return "" if built_in and built_in.cells == board.cells else board.title


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells from one to the other: a quick mouse skips some."""
    (row, column), down, across = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(across), 1)
    shares = (step / steps for step in range(steps + 1))
    return [(round(row + down * share), round(column + across * share)) for share in shares]
