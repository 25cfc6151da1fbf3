"""The board being drawn in the Solver, the file that it came from, and how both are kept.

Nothing that is drawn gets lost. Until it is saved, a drawing is a draft in the store, whatever
takes its place in the window. Saving over a file keeps a copy of anything else that was in it.
"""

import json
import shutil
import zlib
from collections import Counter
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
    from retrogames.pentominoes.solids import AnyBoard, Cube, Solid, SolidSet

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
        self._store = store
        self.boards = list(boards)
        self.path = path
        self._saved: Sequence[AnyBoard | None] = boards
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
        name = draft_name(board) if board != self._saved[index] and _is_work(board) else None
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
        copy = None
        if (
            path.is_file()
            and path.stat().st_size
            and not (is_own and self._is_as_saved(path, format))
        ):
            copy = _copy_of(path)
        write_atomically(path, [content])
        self._saved = [
            self.boards[at] if at in numbers else old for at, old in enumerate(self._saved)
        ]
        self.path = path if len(self.boards) == 1 else self.path
        for at in numbers:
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


def _is_work(board: "AnyBoard") -> bool:
    """An empty page is, if a piece of its set was drawn."""
    return bool(board.cells) or "#" in str(board.set)


def _copy_of(path: Path) -> Path:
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

    def nearest(self, cell: Cell) -> Cell:
        (top, left), (bottom, right) = self.corners
        return max(top, min(cell[0], bottom)), max(left, min(cell[1], right))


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
        if isinstance(self.board, Board):
            new = self._painted_flat(self.board, stroke, is_adding)
        else:
            new = self._painted_solid(self.board, stroke, is_adding, layer)
        return self if new[:3] == self[:3] else new

    def with_set(self, pieces: "PieceSet | SolidSet") -> "Drawing":
        """What is pinned stays, as far as the new set has such pieces."""
        board: Any = self.board  # flat with a flat set, or solid with a solid one
        chosen: Any = pieces
        used: Counter[str] = Counter()
        kept = []
        for _, cells in sorted(board.pieces):
            copies = chosen.labels_for(cells)
            used[copies] += 1
            if used[copies] <= len(copies):
                kept.append(cells)
        return self._replace(board=board.but(pieces=chosen.labelled(kept), set=chosen))

    def _painted_flat(self, old: Board, stroke: Shape, is_adding: bool) -> "Drawing":
        cells = shifted(old.cells, *self.origin)
        cells = cells | stroke if is_adding else cells - stroke
        if len(cells) > MAX_CELLS:
            raise ValueError(tr("A board has at most {most} cells.").format(most=MAX_CELLS))
        (top, left), (down, right) = top_left(cells), self.origin
        touched, shift = shifted(stroke, -down, -right), (down - top, right - left)
        labels = {cell: label for cell, label in self.erased if label not in old.labels.values()}
        labels |= {(row + down, column + right): it for (row, column), it in old.labels.items()}
        board = Board(
            shifted(cells, -top, -left),
            frozenset(
                Placement(letter, shifted(covered, *shift))
                for letter, covered in old.pieces
                if covered.isdisjoint(touched)
            ),
            shifted(old.blanks - touched, *shift),
            _title_after_painting(old),
            old.set,
            {(r - top, c - left): label for (r, c), label in labels.items() if (r, c) in cells},
        )
        if max(board.size) > MAX_SIDE:
            raise ValueError(tr("A board has at most {most} cells a side.").format(most=MAX_SIDE))
        erased = tuple(each for each in labels.items() if each[0] not in cells)
        return Drawing(board, (top, left), 0, erased)

    def _painted_solid(self, old: "Solid", stroke: Shape, is_adding: bool, layer: int) -> "Drawing":
        from retrogames.pentominoes.solids import corner, cornered, lying

        touched = lying(map(self.on_board, stroke), layer - self.floor)
        solid = old.but(
            cells=old.cells | touched if is_adding else old.cells - touched,
            pieces=frozenset(piece for piece in old.pieces if piece.cells.isdisjoint(touched)),
            blanks=old.blanks - touched,
            title=_title_after_painting(old),
        )
        up, down, right = corner(solid.cells)
        origin = self.origin[0] + down, self.origin[1] + right
        return Drawing(cornered(solid), origin, self.floor + up)


def _title_after_painting(board: "AnyBoard") -> str:
    """A size, or a built-in figure's name, is no longer true once the shape has changed."""
    try:
        built_in = library.find(board.title.replace("Triplication of ", "triplication:"))
    except ValueError:
        built_in = None
    return "" if built_in and built_in.cells == board.cells else board.title


def line(start: Cell, end: Cell) -> Shape:
    """The cells from one to the other: a quick mouse skips some."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    return frozenset(
        (
            round(start[0] + (end[0] - start[0]) * step / steps),
            round(start[1] + (end[1] - start[1]) * step / steps),
        )
        for step in range(steps + 1)
    )


def blank(like: "AnyBoard") -> "AnyBoard":
    """An empty page with the same pieces."""
    pieces: Any = like.set
    return type(like)(frozenset(), set=pieces)
