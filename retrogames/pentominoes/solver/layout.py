"""What is left to do on a board: as a problem for the searches, or as a simple reason why not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, compress, filterfalse

from retrogames.kernel.packing import Kind, Packing, Problem, Sift, Symmetry, ones
from retrogames.language import tr, tr_as, tr_count
from retrogames.pentominoes.board import Board, symmetries
from retrogames.pentominoes.pieces import LETTERS, Cell, Placement, Shape, flipped

# X has the fewest places and all the symmetries, and F has none: see `backtrack.Confinement`.
PIECE_ORDER = "XFWZTVUINYLP"

Offsets = tuple[int, ...]  # the spots of a shape, counted from its first

_DIGITS_AS_BYTES = bytes.maketrans(b"01", bytes([0, 1]))


@lru_cache(maxsize=4096)
def _offsets(shape: Shape, width: int) -> Offsets:
    spots = sorted([row * width + column for row, column in shape])
    return tuple([spot - spots[0] for spot in spots])


class Grid:
    """A set of cells as one integer, so that a few shifts look at every cell at once.

    A cell's *spot* is its bit. Shifting by 1 moves cells sideways, and by `width` up or down.
    """

    def __init__(self, board: Board) -> None:
        # A column that is never used keeps the end of one row from touching the start of the next.
        self.width = board.size[1] + 1
        self.cells = {row * self.width + col: (row, col) for row, col in sorted(board.free)}
        self.free = sum([1 << spot for spot in self.cells])

    def beside(self, region: int) -> int:
        """Every spot that has a neighbour in the region."""
        return region << 1 | region >> 1 | region << self.width | region >> self.width

    def parts(self, region: int) -> Iterator[int]:
        """The region's connected parts."""
        while region:
            part = region & -region
            while (grown := part | self.beside(part) & region) != part:
                part = grown
            yield part
            region ^= part

    def room(self, shape: Shape) -> tuple[Offsets, int]:
        """With its offsets, the first spot of each place where a shape lies on free cells."""
        offsets, room = _offsets(shape, self.width), self.free
        for offset in offsets:
            room &= self.free >> offset
        return offsets, room


class Layout:
    """The free cells, and the pieces in hand.

    The copies of a piece are one *kind*, so that no search ever tells them apart. A kind's
    *letter* is the label of its first copy in the set.
    """

    sift: Sift | None = None

    def __init__(self, board: Board) -> None:
        self.board = board
        self.grid = Grid(board)
        self.spare = board.spare
        self.to_cover = len(board.free) - board.spare
        self.uses_every_piece = board.room >= board.set.area

        # By letter.
        self.copies = Counter(board.set.copies(label)[0] for label in board.unused)
        self.sizes = {letter: len(board.set.shapes[letter]) for letter in self.copies}
        self.has_copies = len(self.copies) < self.copies.total()
        self.only_pentominoes = not self.has_copies and all(map(PIECE_ORDER.count, self.copies))
        self.pieces = self._in_order()
        self._pieces = cache(self._piece)

    def _in_order(self) -> list[str]:
        """First the best piece to confine. The last are tried first, so they are the awkward."""
        if self.only_pentominoes and self.board.set.may_flip:
            return sorted(self.copies, key=PIECE_ORDER.index)

        def awkwardness(letter: str) -> tuple[int, int, int]:
            shape = self.board.set.shapes[letter]
            joins = sum(((r + 1, c) in shape) + ((r, c + 1) in shape) for r, c in shape)
            ways = len(self.board.set.orientations[letter])
            return len(shape), -joins, -ways

        pieces = sorted(self.copies, key=awkwardness)
        if lone := [letter for letter in pieces if self.is_lone(letter)]:
            pieces.remove(lone[-1])
            pieces.insert(0, lone[-1])
        return pieces

    def is_lone(self, letter: str) -> bool:
        """Whether no turn or flip of a solution can put another piece in this one's place."""
        pieces = self.board.set
        if self.copies[letter] > 1:
            return False
        if pieces.may_flip or not pieces.can_mirror:
            return True
        return letter in pieces.labels_for(flipped(pieces.shapes[letter]))

    @cached_property
    def areas(self) -> int:
        """Bit n is set if some choice of the pieces has n cells."""
        areas = 1
        for letter in self.copies.elements():
            areas |= areas << self.sizes[letter]
        return areas

    @cached_property
    def labels(self) -> dict[str, list[str]]:
        """By letter, those of the copies in hand."""
        unused, copies = self.board.unused, self.board.set.copies
        return {
            letter: [each for each in copies(letter) if each in unused] for letter in self.pieces
        }

    @cached_property
    def rooms(self) -> dict[str, list[tuple[Offsets, int]]]:
        """By letter, the `room` for each orientation."""
        grid, orientations = self.grid, self.board.set.orientations
        return {
            letter: [grid.room(shape) for shape in orientations[letter]] for letter in self.pieces
        }

    def obstacle(self) -> str | None:
        """The simple reason that it has no solution, if there is one, as a clause."""
        if not self.board.room:
            return tr("the board is empty")
        if self.board.is_solved:
            return None
        return _too_little_room(self) if self.spare else _no_exact_cover(self)

    # The problem, and the way back from its answers.

    @cached_property
    def cells(self) -> list[Cell]:
        """By number."""
        return _across_the_short_side(self.board.free)

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(self.cells)}

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """By letter, in order: for the kernel, the awkward first."""
        return {letter: self.kind(letter) for letter in reversed(self.pieces)}

    def kind(self, letter: str) -> Kind:
        places: list[Sequence[int]] = []
        for offsets, room in self.rooms[letter]:
            everywhere = zip(*[self._by_spot[offset:] for offset in offsets], strict=False)
            places += compress(everywhere, f"{room:b}"[::-1].encode().translate(_DIGITS_AS_BYTES))
        copies = self.copies[letter]
        return Kind(places, copies if self.uses_every_piece else 0, copies)

    @cached_property
    def _by_spot(self) -> list[int]:
        numbers = {spot: self.numbers[cell] for spot, cell in self.grid.cells.items()}
        return [numbers.get(spot, 0) for spot in range(self.grid.free.bit_length())]

    @cached_property
    def problem(self) -> Problem:
        pieces, letters, turns = self.board.set, [*self.kinds], []
        for motion in symmetries(self.board)[1:]:
            images, twins = [self.numbers[motion[cell]] for cell in self.cells], []
            for letter, (places, _, _) in self.kinds.items():
                if places and letter in self.copies and not pieces.may_flip:
                    letter = pieces.labels_for(self.shape(images[cell] for cell in places[0]))[0]
                twins.append(letters.index(letter))
            turns.append(Symmetry(images, twins))
        optional = range(len(self.cells) if self.spare else 0)
        return Problem(len(self.cells), [*self.kinds.values()], optional, turns)

    def shape(self, place: Iterable[int]) -> Shape:
        return frozenset(map(self.cells.__getitem__, place))

    def _piece(self, number: int) -> Placement:
        letter = [*self.kinds][self.problem.kind_of[number]]
        return Placement(self.labels[letter][0], self.shape(self.problem.places[number]))

    def solved(self, packing: Packing, board: Board | None = None) -> Board:
        """With these added, unchecked. Copies take the labels that are left, in reading order."""
        board = board or self.board
        pieces: Iterable[Placement] = map(self._pieces, packing)
        if self.has_copies:
            placed = {piece.letter for piece in board.pieces}
            left = {
                each[0]: filterfalse(placed.__contains__, each) for each in self.labels.values()
            }
            in_order = sorted(pieces, key=lambda piece: min(piece.cells))
            pieces = [Placement(next(left[label]), cells) for label, cells in in_order]
        pieces = board.pieces.union(pieces)
        return Board(board.cells, pieces, board.blanks, board.title, board.set, board.labels)


def _across_the_short_side(cells: Shape) -> list[Cell]:
    """By rows, columns or diagonals: whichever keeps the edge of the filled part shortest."""

    def work(way: tuple[int, int, float]) -> float:
        down, across, growth = way
        lines = Counter([row * down + column * across for row, column in cells])
        return sum(length * growth**length for length in lines.values())

    down, across, _ = min([(1, 0, 1.5), (0, 1, 1.5), (1, 1, 1.8), (1, -1, 1.8)], key=work)
    return sorted(cells, key=lambda cell: (cell[0] * down + cell[1] * across, cell))


# The obstacles.


def _no_exact_cover(layout: Layout) -> str | None:
    if reason := _wrong_area(layout):
        return reason
    if bare := layout.grid.free & ~_coverable(layout):
        row, column = layout.grid.cells[next(ones(bare))]
        reason = tr("no piece can cover the cell at row {row}, column {column}")
        return reason.format(row=row + 1, column=column + 1)
    return (layout.uses_every_piece and _homeless_piece(layout)) or _wrong_colours(layout)


def _coverable(layout: Layout) -> int:
    cells = 0
    for offsets, room in chain(*layout.rooms.values()):
        for offset in offsets:
            cells |= room << offset
    return cells


def _wrong_area(layout: Layout) -> str | None:
    grid, area = layout.grid, layout.board.room
    parts = [part.bit_count() for part in grid.parts(grid.free)]
    odd = [part for part in parts if not layout.areas >> part & 1]
    size, *other_sizes = {len(shape) for shape in layout.board.set.shapes.values()}
    if other_sizes:
        if not layout.areas >> layout.to_cover & 1:
            return tr_count(
                "no choice of the pieces covers exactly {n} cell",
                "no choice of the pieces covers exactly {n} cells",
                layout.to_cover,
            )
        if odd:
            return tr_count(
                "a cut-off part has {n} cell, which no choice of the pieces covers exactly",
                "a cut-off part has {n} cells, which no choice of the pieces covers exactly",
                min(odd),
            )
    elif area % size:
        return tr_count(
            "{n} cell is not a multiple of {size}", "{n} cells is not a multiple of {size}", area
        ).format(size=_in_words(size))
    elif odd:
        return tr_count(
            "a cut-off part has {n} cell, which is not a multiple of {size}",
            "a cut-off part has {n} cells, which is not a multiple of {size}",
            min(odd),
        ).format(size=_in_words(size))
    return None


def _in_words(size: int) -> str:
    words = {
        2: tr_as("a multiple of", "two"),
        3: tr_as("a multiple of", "three"),
        4: tr_as("a multiple of", "four"),
        5: tr_as("a multiple of", "five"),
        6: tr_as("a multiple of", "six"),
        7: tr_as("a multiple of", "seven"),
        8: tr_as("a multiple of", "eight"),
    }
    return words.get(size, str(size))


def _wrong_colours(layout: Layout) -> str | None:
    """Wherever a piece lies on a chessboard, it splits its cells between the colours alike."""
    board = layout.board
    # By area: bit n is set if some choice of the pieces with that area can cover n dark cells.
    darks = {0: 1}
    for letter in layout.copies.elements():
        size, dark = layout.sizes[letter], _dark_cells(board.set.shapes[letter])
        for area, before in list(darks.items()):
            if area + size <= layout.to_cover:
                after = before << dark | before << size - dark
                darks[area + size] = darks.get(area + size, 0) | after
    dark = _dark_cells(board.free)
    if darks[layout.to_cover] >> dark & 1:
        return None
    # Translators: {dark} and {light} may be any numbers, so let no word agree with them.
    return tr(
        "coloured like a chessboard, the free cells are {dark} dark and"
        " {light} light, and the pieces cannot cover just those numbers"
    ).format(dark=dark, light=layout.to_cover - dark)


def _dark_cells(cells: Shape) -> int:
    return sum((row + column) % 2 for row, column in cells)


def _too_little_room(layout: Layout) -> str | None:
    if reason := _homeless_piece(layout):
        return reason
    grid, pieces = layout.grid, layout.copies.total()
    parts = [part.bit_count() for part in grid.parts(_coverable(layout))]
    room = sum(part // min(layout.sizes.values()) for part in parts)
    if room < pieces:
        return tr_count(
            "there is room for only {room} of the {n} piece still to place",
            "there is room for only {room} of the {n} pieces still to place",
            pieces,
        ).format(room=room)
    # The greatest area, of those that the pieces can make, that is no more than each part's.
    usable = sum((layout.areas % (2 << part)).bit_length() - 1 for part in parts)
    if usable < layout.to_cover:
        return tr_count(
            "the pieces still to place have {n} cell, with room for only {room}",
            "the pieces still to place have {n} cells, with room for only {room}",
            layout.to_cover,
        ).format(room=usable)
    return None


def _homeless_piece(layout: Layout) -> str | None:
    for letter in layout.pieces:
        if not any(room for _, room in layout.rooms[letter]):
            if letter in LETTERS:
                return tr("the {letter} fits nowhere").format(letter=letter)
            shape = layout.board.set.word(letter)
            return tr("piece {letter} ({shape}) fits nowhere").format(letter=letter, shape=shape)
    return None
