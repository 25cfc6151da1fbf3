"""What is left to do on a board, and the same as a problem for the kernel."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import compress, filterfalse

from retrogames.kernel.packing import Kind, Packing, Problem, Symmetry
from retrogames.pentominoes.board import Board, symmetries
from retrogames.pentominoes.pieces import Cell, Placement, Shape, flipped

# X has the fewest places and all the symmetries, and F has none: see `moves.Confinement`.
PIECE_ORDER = "XFWZTVUINYLP"

Offsets = tuple[int, ...]  # the spots of a shape, counted from its first

_DIGITS_AS_BYTES = bytes.maketrans(b"01", bytes([0, 1]))


def ones(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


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
        self.cells = {self.spot(cell): cell for cell in sorted(board.free)}
        self.free = sum([1 << spot for spot in self.cells])

    def spot(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def beside(self, region: int) -> int:
        """Every spot that has a neighbour in the region."""
        return region << 1 | region >> 1 | region << self.width | region >> self.width

    def neighbours(self, spot: int) -> list[int]:
        around = spot - self.width, spot - 1, spot + 1, spot + self.width
        return [other for other in around if other in self.cells]

    def parts(self, region: int) -> Iterator[int]:
        """The region's connected parts."""
        while region:
            part = region & -region
            while (grown := part | self.beside(part) & region) != part:
                part = grown
            yield part
            region ^= part

    def offsets(self, shape: Shape) -> Offsets:
        return _offsets(shape, self.width)

    def room(self, offsets: Offsets) -> int:
        """The first spot of each place where a shape lies on free cells."""
        room = self.free
        for offset in offsets:
            room &= self.free >> offset
        return room


class Layout:
    """The free cells, and the pieces in hand.

    The copies of a piece are one *kind*, so that no search ever tells them apart. A kind's
    *letter* is the label of its first copy in the set.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.grid = Grid(board)
        self.spare = board.spare
        self.to_cover = len(board.free) - board.spare
        self.uses_every_piece = len(board.cells) - len(board.blanks) >= board.set.area

        # By letter.
        self.copies = Counter(board.set.copies(label)[0] for label in board.unused)
        self.sizes = {letter: len(board.set.shapes[letter]) for letter in self.copies}
        self.has_copies = len(self.copies) < self.copies.total()
        self.only_pentominoes = not self.has_copies and all(map(PIECE_ORDER.count, self.copies))
        self.pieces = self._in_order()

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
        """By letter, the `offsets` and the `room` of each orientation."""
        grid, orientations = self.grid, self.board.set.orientations
        return {
            letter: [(each, grid.room(each)) for each in map(grid.offsets, orientations[letter])]
            for letter in self.pieces
        }

    def with_pieces(self, board: Board, pieces: Iterable[Placement]) -> Board:
        """Unchecked. Each has its kind's first label; copies take those left, in reading order."""
        if self.has_copies:
            placed = {piece.letter for piece in board.pieces}
            left = {
                each[0]: filterfalse(placed.__contains__, each) for each in self.labels.values()
            }
            in_order = sorted(pieces, key=lambda piece: min(piece.cells))
            pieces = [Placement(next(left[label]), cells) for label, cells in in_order]
        pieces = board.pieces.union(pieces)
        return Board(board.cells, pieces, board.blanks, board.title, board.set, board.labels)


class Posed:
    """A layout as the kernel's `problem`, and the way back from its answers."""

    def __init__(self, layout: Layout, allows: Callable[[Placement], bool] | None = None) -> None:
        self._layout = layout
        board, grid = layout.board, layout.grid
        self._cells = cells = _across_the_short_side(board.free)
        number = {cell: at for at, cell in enumerate(cells)}
        self._by_spot = [0] * grid.free.bit_length()
        for spot, cell in grid.cells.items():
            self._by_spot[spot] = number[cell]
        self._letters = letters = layout.pieces[::-1]  # the awkward first
        kinds = [self._kind(letter, allows) for letter in letters]
        turns = []
        for motion in symmetries(board)[1:]:
            images = [number[motion[cell]] for cell in cells]
            turns.append(Symmetry(images, self._twins(kinds, images)))
        self.problem = Problem(len(cells), kinds, range(len(cells) if layout.spare else 0), turns)
        self._piece = cache(self._draw)

    def _kind(self, letter: str, allows: Callable[[Placement], bool] | None) -> Kind:
        places: list[tuple[int, ...]] = []
        for offsets, room in self._layout.rooms[letter]:
            if room:
                everywhere = zip(*[self._by_spot[offset:] for offset in offsets], strict=False)
                places += compress(
                    everywhere, f"{room:b}"[::-1].encode().translate(_DIGITS_AS_BYTES)
                )
        if allows:
            label = self._layout.labels[letter][0]
            places = [place for place in places if allows(Placement(label, self._shape(place)))]
        copies = self._layout.copies[letter]
        return Kind(places, copies if self._layout.uses_every_piece else 0, copies)

    def _twins(self, kinds: list[Kind], images: list[int]) -> list[int]:
        """The kind that a motion makes of each."""
        pieces, twins = self._layout.board.set, list(range(len(kinds)))
        for at, kind in enumerate(kinds):
            if kind.places and not pieces.may_flip:
                image = self._shape([images[cell] for cell in kind.places[0]])
                twins[at] = self._letters.index(pieces.labels_for(image)[0])
        return twins

    def _shape(self, place: Iterable[int]) -> Shape:
        return frozenset(map(self._cells.__getitem__, place))

    def _draw(self, number: int) -> Placement:
        kind, place = self.problem.placement(number)
        return Placement(self._layout.labels[self._letters[kind]][0], self._shape(place))

    def solved(self, packing: Packing) -> Board:
        return self._layout.with_pieces(self._layout.board, map(self._piece, packing))


def _across_the_short_side(cells: Shape) -> list[Cell]:
    """By rows, columns or diagonals: whichever keeps the edge of the filled part shortest."""

    def work(way: tuple[int, int, float]) -> float:
        down, across, growth = way
        lines = Counter([row * down + column * across for row, column in cells])
        return sum(length * growth**length for length in lines.values())

    down, across, _ = min([(1, 0, 1.5), (0, 1, 1.5), (1, 1, 1.8), (1, -1, 1.8)], key=work)
    return sorted(cells, key=lambda cell: (cell[0] * down + cell[1] * across, cell))
