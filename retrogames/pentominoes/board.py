"""A board with whatever lies on it: empty, begun or solved."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import repeat
from types import MappingProxyType, UnionType
from typing import Final, Generic, Self, cast

from retrogames.language import tr, tr_count
from retrogames.pentominoes.pieces import (
    BLANK,
    FREE,
    HOLE,
    MAX_CELLS,
    MAX_SIDE,
    MAY_BE_LEFT,
    At,
    Cell,
    Placement,
    Shape,
    extent,
    normalised,
)
from retrogames.pentominoes.sets import TWELVE, BaseSet, PieceSet

Labels = Mapping[Cell, str]  # of a calendar, in English: "Jan", "25" or "Mon"


class BaseBoard(Generic[At]):
    """What is the same for a flat `Board` and a `Solid`."""

    cells: frozenset[At]
    pieces: frozenset[Placement]
    blanks: frozenset[At]
    set: BaseSet[At]
    optional: frozenset[At] = frozenset()  # only a solid has these,
    labels: Mapping[At, str] = MappingProxyType({})  # and only a flat calendar these

    def but(self, *, pieces: frozenset[Placement]) -> Self:
        raise NotImplementedError

    def picture(self, marks: dict[At, str]) -> str:
        raise NotImplementedError

    @property
    def is_solved(self) -> bool:
        return bool(self.pieces) and (len(self.pieces) == len(self.set.labels) or not self.free)

    @property
    def placements(self) -> dict[str, list[At]]:
        """The cells of each piece, by its label, as (layer,) row and column from 0."""
        placed = dict(self.pieces)
        return {label: sorted(placed[label]) for label in self.set.labels if label in placed}

    @cached_property
    def free(self) -> frozenset[At]:
        return self.cells.difference(self.blanks, *(cells for _, cells in self.pieces))

    @cached_property
    def unused(self) -> str:
        placed = dict(self.pieces)
        return "".join(label for label in self.set.labels if label not in placed)

    @property
    def room(self) -> int:
        """How many cells are there to be covered, by pieces in place or others."""
        return len(self.cells) - len(self.blanks)

    @property
    def spare(self) -> int:
        """How many more cells must stay empty, since the whole set cannot cover them."""
        return max(0, self.room - self.set.area)

    def fits(self, piece: Placement) -> bool:
        return (
            piece.cells <= self.free
            and piece.letter in self.unused
            and self.set.shapes.get(piece.letter) == self.set.face(piece.cells)
        )

    def with_piece(self, piece: Placement) -> Self:
        if not self.fits(piece):
            raise ValueError(tr("the {letter} does not fit there").format(letter=piece.letter))
        return self.but(pieces=self.pieces | {piece})

    def with_pieces(self, pieces: Iterable[tuple[str, frozenset[At]]]) -> Self:
        """They may come from another set: each keeps its label if it can. Or a ValueError."""
        board = self
        for letter, cells in pieces:
            unused = [label for label in self.set.labels_for(cells) if label in board.unused]
            if not unused:
                message = tr("the piece marked {letter} is not among the chosen pieces")
                raise ValueError(message.format(letter=letter))
            board = board.with_piece(Placement(letter if letter in unused else unused[0], cells))
        return board

    def without(self, piece: Placement) -> Self:
        return self.but(pieces=self.pieces - {piece})

    def marks(self, open: bool = False) -> dict[At, str]:
        """Each cell's character in the List form. With `open`, spare cells always stay free."""
        if self.is_solved and not open:
            marks = dict.fromkeys(self.cells, BLANK)
        else:
            marks = dict.fromkeys(self.cells, FREE) | dict.fromkeys(self.optional, MAY_BE_LEFT)
        for mark, cells in (BLANK, self.blanks), *self.pieces:
            for cell in cells:
                marks[cell] = mark
        return marks

    @property
    def needs_burrtools(self) -> bool:
        """Whether it has something that our own notation cannot say."""
        return False

    @property
    def calendar_line(self) -> str:
        return ""

    @property
    def heading(self) -> str:
        """The lines of the List form that stand above the picture."""
        words = self.calendar_line
        return self.set.heading + (f"Calendar: {words}\n" if words else "")

    def __str__(self) -> str:
        return self.heading + self.picture(self.marks())

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


class Board(BaseBoard[Cell]):
    """Make one with `Board.parse` or `Board.named`; `str()` gives its List form.

    Of the rest, only `placements` is public. Both may give a `Solid`, which has those too.

    It never changes, and its title plays no part in equality. It would be a frozen dataclass,
    but importing that module adds a tenth to the time in which a window opens.
    """

    def __init__(
        self,
        cells: Shape,  # normalised
        pieces: frozenset[Placement] = frozenset(),
        blanks: Shape = frozenset(),  # cells left empty on purpose
        title: str = "",
        set: PieceSet = TWELVE,  # all its pieces, placed or not
        labels: Labels | None = None,
    ) -> None:
        self.cells, self.pieces, self.blanks = cells, pieces, blanks
        self.title: Final = title
        self.set: PieceSet = set
        self.labels = labels or _implied_labels(cells, blanks)

    def but(
        self,
        *,
        pieces: frozenset[Placement] | None = None,
        blanks: Shape | None = None,
        title: str | None = None,
        set: PieceSet | None = None,
        labels: Labels | None = None,
    ) -> "Board":
        """A copy with these changes."""
        return Board(
            self.cells,
            self.pieces if pieces is None else pieces,
            self.blanks if blanks is None else blanks,
            self.title if title is None else title,
            self.set if set is None else set,
            self.labels if labels is None else labels,
        )

    @classmethod
    def parse(cls, text: str, pieces: str | PieceSet | None = None) -> "Board":
        """The one board that the text pictures, or a ValueError that says why there is none.

        `pieces` is a set in words, such as "L T Y". It beats a `Pieces:` line in the text.
        """
        from retrogames.pentominoes import boardfile  # slow to import

        check_type(text, str, "a board as text")
        check_type(pieces, str | PieceSet | None, "pieces in words, such as 'L T Y'")
        boards, _ = boardfile.parse(text, pieces=None if pieces is None else str(pieces))
        if (n := len(boards)) > 1:
            raise ValueError(
                tr_count(
                    "there is {n} board in it, not one", "there are {n} boards in it, not one", n
                )
            )
        return cast(Board, boards[0])

    @classmethod
    def named(cls, name: str) -> "Board":
        """A built-in board, a size such as "5x9", "calendar" (today's) or "calendar:MM-DD"."""
        from retrogames.pentominoes import library

        check_type(name, str, "the name of a board")
        return library.named(name)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Rows and columns."""
        return extent(self.cells)

    def _identity(self) -> tuple[object, ...]:
        return self.pieces, self.blanks, self.cells, self.set

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity() and self.labels == other.labels

    def __hash__(self) -> int:
        return hash(self._identity())

    @property
    def calendar_line(self) -> str:
        """A word for each square, with / between rows; nothing if the picture implies them."""
        if not self.labels or self.labels == _implied_labels(self.cells, self.blanks):
            return ""
        return " / ".join(map(" ".join, self.words())) + " /" * (self.size[0] == 1)

    def words(self) -> list[list[str]]:
        """For each square of each row: its label, # for a plain cell, or a dot."""
        rows, columns = self.size
        words = dict.fromkeys(self.cells, FREE) | dict(self.labels)
        return [[words.get((r, c), HOLE) for c in range(columns)] for r in range(rows)]

    def picture(self, marks: dict[Cell, str]) -> str:
        rows = _squares(*extent(self.cells))
        return "\n".join(["".join(map(marks.get, row, repeat(HOLE))) for row in rows])


def check_type(argument: object, expected: type | UnionType, words: str) -> None:
    """The public names raise only ValueError."""
    if not isinstance(argument, expected):
        raise ValueError(f"expected {words}, not {type(argument).__name__}")


@lru_cache(maxsize=8)
def _squares(rows: int, columns: int) -> list[list[Cell]]:
    return [[(row, column) for column in range(columns)] for row in range(rows)]


def _implied_labels(cells: Shape, blanks: Shape) -> Labels:
    """A built-in calendar is known by its shape and date, so codes and List forms need no words."""
    if len(blanks) not in (2, 3):
        return {}
    from retrogames.pentominoes.library import calendar

    return calendar.implied_labels(cells, blanks)


# Turning and flipping a whole board.

Motion = dict[Cell, Cell]  # where each cell goes


def motions(board: Board) -> Iterator[Motion]:
    """The eight turns and flips of the board's cells, the one that moves nothing first.

    There are only the four turns if the board's set cannot make a solution's mirror image.
    """
    rows, columns = board.size
    for row_step in 1, -1:
        for column_step in 1, -1:
            down, across = range(rows)[::row_step], range(columns)[::column_step]
            # Reversing the rows, reversing the columns and swapping the two are each a flip.
            if board.set.can_mirror or row_step == column_step:
                yield {(row, column): (down[row], across[column]) for row, column in board.cells}
            if board.set.can_mirror or row_step != column_step:
                yield {(row, column): (across[column], down[row]) for row, column in board.cells}


def _image(cells: Shape, motion: Motion) -> Shape:
    return frozenset([motion[cell] for cell in cells])


def symmetries(board: Board) -> list[Motion]:
    """The motions that map the board, with its pieces and blanks, onto itself.

    A piece may land where its copy lay or, if it cannot be flipped, its mirror twin.
    """
    places = {piece.cells for piece in board.pieces}
    return [
        motion
        for motion in motions(board)
        if board.cells.issuperset(motion.values())
        and _image(board.blanks, motion) == board.blanks
        and all(_image(cells, motion) in places for cells in places)
    ]


def moved(board: Board, motion: Motion) -> Board:
    """The board after one of its `motions`, with copies labelled in reading order."""
    pieces = board.set.labelled(_image(piece.cells, motion) for piece in board.pieces)
    cells, blanks = _image(board.cells, motion), _image(board.blanks, motion)
    labels = {motion[cell]: label for cell, label in board.labels.items()}
    return Board(cells, pieces, blanks, board.title, board.set, labels)


def canonical(board: Board) -> str:
    """The least List form among the turns and flips, however the copies are labelled.

    Players' settings store this key, so its definition must never change.
    """
    if board.set != TWELVE:
        images = (moved(board, motion) for motion in motions(board))
        return board.set.heading + min(image.picture(image.marks()) for image in images)
    # The same, more quickly: each of the twelve keeps its letter.
    rows = board.picture(board.marks()).split("\n")
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return min(
        "\n".join(line[::across] for line in lines[::down])
        for lines in (rows, columns)
        for down in (1, -1)
        for across in (1, -1)
    )


# A board in one line of text, for the boards that we store ourselves. Nothing is guessed.


def write_rows(board: Board) -> str:
    """The rows of the List form, parted by spaces."""
    return board.picture(board.marks()).replace("\n", " ")


def read_rows(rows: str, pieces: PieceSet, title: str = "") -> Board:
    """Raises ValueError."""
    places: dict[str, set[Cell]] = {}
    for row, line in enumerate(rows.split()):
        for column, mark in enumerate(line):
            label = mark if mark in pieces.labels else mark.upper()
            places.setdefault(label, set()).add((row, column))
    places.pop(HOLE, None)
    cells = frozenset[Cell]().union(*places.values())
    if (
        not 0 < len(cells) <= MAX_CELLS
        or max(extent(cells)) > MAX_SIDE
        or cells != normalised(cells)
    ):
        raise ValueError(tr("it is not a board"))
    places.pop(FREE, None)
    board = Board(cells, blanks=frozenset(places.pop(BLANK, ())), title=title, set=pieces)
    for label, covered in places.items():
        board = board.with_piece(Placement(label, frozenset(covered)))
    return board


def write_line(board: Board) -> str:
    """ROWS | SET | TITLE, with a calendar's own words after the rows and a colon."""
    rows = " : ".join(filter(None, [write_rows(board), board.calendar_line]))
    return f"{rows} | {board.set} | {' '.join(board.title.splitlines())}"


def read_line(line: str) -> Board:
    """Raises ValueError."""
    from retrogames.pentominoes.library import calendar

    picture, pieces, title = line.split("|", 2)
    rows, _, words = picture.partition(":")
    board = read_rows(rows, PieceSet.parse(pieces), title.strip())
    return calendar.with_words(board, words) if words else board
