"""The plane on which the Solver's board is drawn, and what painting does to the board."""

from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.language import tr
from retrogames.pentominoes import library
from retrogames.pentominoes.board import Board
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

if TYPE_CHECKING:  # the solids are loaded when one is opened
    from retrogames.pentominoes.solids import AnyBoard, Cube, Cubes, Solid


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
        return self if new._replace(erased=self.erased) == self else new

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
