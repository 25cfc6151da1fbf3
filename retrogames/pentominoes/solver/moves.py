"""What the searches in Python work on: every possible move, numbered, and sets of them as bits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from retrogames.pentominoes.board import Board, symmetries
from retrogames.pentominoes.pieces import MAX_CELLS, Placement, Shape, block
from retrogames.pentominoes.solver.layout import Grid, Layout
from retrogames.pentominoes.solver.layout import ones as ones

GAP = "-"  # the "letter" of a move that leaves one spare cell empty

Tiling = tuple[int, ...]  # the numbers of the moves that place pieces, in rising order

# A *stock* is what remains to be placed, in one integer, so that a move is one subtraction:
#
#     | 1 | 1 1 0 | 0 | 0 0 0 0 1 0 0 0 1 |
#       L   three   X   17 cells to cover
#           2x2
#
# Each kind's counter is offset so that its top bit, its *flag*, is set while a copy is left.
TO_COVER = (1 << MAX_CELLS.bit_length()) - 1

_LARGEST_POCKET = 4
_LONGEST_WALL = 4  # longer walls are seldom built by two pieces, and cost more to look for

# For each bit of a byte, a table that turns a byte into that bit's digit.
_DIGIT_OF_BIT = [(b"0" * 2**bit + b"1" * 2**bit) * (128 >> bit) for bit in range(8)]


class Report(NamedTuple):
    """What a search yields: each solution, and a sign of life every millisecond or two."""

    moves: tuple[int, ...] = ()
    solved: bool = False
    fraction: float = 0.0  # of a count that is done
    counted: int = 0  # raw solutions, since the count's last report


class Pockets:
    """The small groups of cells that only a few free cells, their *wall*, join to the rest.

    A move that walls one off is hopeless, unless some piece can then cover it.
    """

    def __init__(self, grid: Grid, covering: dict[int, int], moves: int, areas: int) -> None:
        """Bit n of `areas` is set if some choice of the pieces has n cells."""
        self._covering = covering
        # By pocket: the spots of its wall, and the moves that do not enter it.
        self._pockets: dict[int, tuple[list[int], int]] = {}
        self._behind: dict[int, list[int]] = {spot: [] for spot in grid.cells}
        groups = {1 << spot: moves ^ covering[spot] for spot in grid.cells}
        for size in range(1, _LARGEST_POCKET + 1):
            larger = {}
            for group, outside in groups.items():
                wall = grid.beside(group) & grid.free & ~group
                if wall.bit_count() <= _LONGEST_WALL:
                    spots = list(ones(wall))
                    if not (areas >> size & 1 and self._within(spots, moves ^ outside)):
                        self._pockets[group] = spots, outside
                        for spot in spots:
                            self._behind[spot].append(group)
                    for spot in spots if size < _LARGEST_POCKET else ():
                        larger[group | 1 << spot] = outside ^ outside & covering[spot]
            groups = larger

    def _within(self, wall: list[int], entering: int) -> int:
        """Of the moves that enter a pocket, those that lie wholly in it."""
        for spot in wall:
            entering &= ~self._covering[spot]
        return entering

    def sealing(self) -> int:
        """The moves that close a pocket on their own."""
        found = 0
        for wall, moves in self._pockets.values():
            for spot in wall:
                moves &= self._covering[spot]
            found |= moves
        return found

    def sealing_with(self, spots: tuple[int, ...], region: int) -> int:
        """The moves that close a pocket together with a piece on these spots."""
        found, covering = 0, self._covering
        for pocket in {each for spot in spots for each in self._behind[spot] if not each & region}:
            wall, moves = self._pockets[pocket]
            for spot in wall:
                if spot not in spots:
                    moves &= covering[spot]
            found |= moves
        return found


class Puzzle(Layout):
    """A *move* puts one piece on free cells, or leaves one spare cell empty."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        # By move number.
        self.letters: list[str] = []
        self.spots: list[tuple[int, ...]] = []
        self.regions: list[int] = []
        self.costs: list[int] = []  # what it takes from the stock
        # Sets of moves.
        self.moves_of: dict[str, int] = {}

        # Searches try high numbers first, so leaving a cell empty is their last resort.
        self._add(GAP, [block(1, 1)] if self.spare else [], cost=0)
        self.stock, unit = self.to_cover, TO_COVER + 1
        self.flags: dict[str, int] = {}
        for letter in self.pieces:
            self._add(letter, board.set.orientations[letter], cost=unit + self.sizes[letter])
            more_copies = self.copies[letter] - 1
            self.flags[letter] = unit << more_copies.bit_length()
            self.stock += self.flags[letter] + unit * more_copies
            unit = self.flags[letter] << 1
        self.covering = _covering(self.grid, self.regions)
        self.moves = (1 << len(self.spots)) - 1
        self.placements = self.moves ^ self.moves_of[GAP]
        self._piece = cache(self._draw)

    def _add(self, letter: str, shapes: Iterable[Shape], cost: int) -> None:
        grid, first = self.grid, len(self.spots)
        for shape in shapes:
            offsets = grid.offsets(shape)
            starts, region = [*ones(grid.room(offsets))], sum(1 << offset for offset in offsets)
            if letter == "X":  # snug against an edge, it is likeliest to lead to a solution
                starts.sort(
                    key=lambda start: -(grid.beside(region << start) & grid.free).bit_count()
                )
            self.regions += [region << start for start in starts]
            self.spots += zip(*[[start + by for start in starts] for by in offsets], strict=True)
        added = len(self.spots) - first
        self.letters += [letter] * added
        self.costs += [cost] * added
        self.moves_of[letter] = (1 << added) - 1 << first

    @property
    def opens_with_x(self) -> bool:
        """X fits in few places and leaves awkward corners, so it is best placed first."""
        return self.uses_every_piece and self.pieces[0] == "X" and self.copies["X"] == 1

    @property
    def opens_with_first(self) -> bool:
        """In other sets too, the most awkward piece is best placed first, if it has no copy."""
        if self.only_pentominoes:
            return self.opens_with_x
        first = self.pieces[0]
        is_largest = self.sizes[first] == max(self.sizes.values())
        return self.uses_every_piece and is_largest and self.is_lone(first)

    @cached_property
    def _pockets(self) -> Pockets:
        return Pockets(self.grid, self.covering, self.moves, self.areas)

    @cached_property
    def sensible(self) -> int:
        """The moves, less those that wall off a few cells that would have to be covered."""
        return self.moves if self.spare else self.moves ^ self._pockets.sealing()

    def compatible(self, move: int) -> int:
        """The moves that can share a solution with this one, as far as a glance shows."""
        letter = self.letters[move]
        clashes = self.moves_of[letter] if self.copies.get(letter) == 1 else 0
        for spot in self.spots[move]:
            clashes |= self.covering[spot]
        if not self.spare:
            clashes |= self._pockets.sealing_with(self.spots[move], self.regions[move])
        return self.moves ^ clashes

    def move_on(self, spots: list[int]) -> int:
        """The move that puts a piece on just these spots. There must be one."""
        moves = self._placements_of_size[len(spots)]
        for spot in spots:
            moves &= self.covering[spot]
        return moves.bit_length() - 1

    @cached_property
    def _placements_of_size(self) -> Counter[int]:
        moves: Counter[int] = Counter()
        for letter, size in self.sizes.items():
            moves[size] |= self.moves_of[letter]
        return moves

    def tiling(self, moves: tuple[int, ...]) -> Tiling:
        """A solution's moves in their standard form: sorted, and without the gaps."""
        return tuple(sorted(moves)[-self.copies.total() :] if self.spare else sorted(moves))

    def with_moves(self, board: Board, moves: tuple[int, ...]) -> Board:
        return self.with_pieces(board, map(self._piece, moves))

    def _draw(self, move: int) -> Placement:
        cells = frozenset([self.grid.cells[spot] for spot in self.spots[move]])
        return Placement(self.labels[self.letters[move]][0], cells)


def _covering(grid: Grid, regions: list[int]) -> dict[int, int]:
    """For each spot, the regions that hold it: bit n stands for `regions[n]`.

    Written one above another, the regions make a table of bits, and this reads its columns.
    """
    row = grid.free.bit_length() // 8 + 1
    table = b"".join([region.to_bytes(row, "little") for region in reversed(regions)])
    return {
        spot: int(table[spot // 8 :: row].translate(_DIGIT_OF_BIT[spot % 8]) or "0", 2)
        for spot in grid.cells
    }


class Images(dict[int, int]):
    """The move that one symmetry makes of each move, worked out when first wanted."""

    def __init__(self, puzzle: Puzzle, targets: dict[int, int]) -> None:
        self._puzzle = puzzle
        self.targets = targets

    def __missing__(self, move: int) -> int:
        spots = [self.targets[spot] for spot in self._puzzle.spots[move]]
        image = self[move] = self._puzzle.move_on(spots)
        return image


class Confinement:
    """Searching for only one of each set of solutions that are turns or flips of one another.

    The symmetries sort the places of the first piece (of the twelve, X) into sets that are all
    alike, and it is *confined* to the one of each that comes soonest in an order of the spots.
    That leaves twins only where it lies on an axis, is not used, or has a copy. Of those twins
    the least is kept, comparing move numbers piece by piece.
    """

    def __init__(self, puzzle: Puzzle, order: Iterable[int]) -> None:
        self._puzzle = puzzle
        grid = puzzle.grid
        self.symmetries = [
            Images(puzzle, {spot: grid.spot(motion[cell]) for spot, cell in grid.cells.items()})
            for motion in symmetries(puzzle.board)[1:]
        ]
        rank = {spot: number for number, spot in enumerate(order)}
        first, second, *_ = (
            *(puzzle.moves_of[letter] if puzzle.is_lone(letter) else 0 for letter in puzzle.pieces),
            0,
        )
        self._seconds = second
        self.confines = bool(first)
        places = sorted(
            ones(first),
            key=lambda move: sorted([rank[spot] for spot in puzzle.spots[move]]),
        )
        self._keeping: dict[int, list[Images]] = {}  # the symmetries that leave a place as it is
        barred = 0
        for move in places:
            if not barred >> move & 1:
                self._keeping[move] = [each for each in self.symmetries if each[move] == move]
                for image in {each[move] for each in self.symmetries} - {move}:
                    barred |= 1 << image
        self.allowed = puzzle.sensible & ~barred

    def barred_after(self, move: int) -> int:
        """With the first piece on an axis, the second piece's moves that cannot be the least."""
        keeping = self._keeping.get(move)
        if not keeping:
            return 0
        seconds = ones(self._seconds)
        return sum(1 << other for other in seconds if any(each[other] < other for each in keeping))

    def worth(self, move: int) -> int:
        """How many moves this one stands for: itself, and those barred in its favour."""
        if move not in self._keeping:
            return 1
        return (len(self.symmetries) + 1) // (len(self._keeping[move]) + 1)

    def is_least(self, tiling: Tiling) -> bool:
        rivals = self._keeping.get(tiling[0], self.symmetries)
        return all(tiling <= tuple(sorted([each[move] for move in tiling])) for each in rivals)

    def twins(self, tiling: Tiling) -> Sequence[Tiling]:
        """The raw solutions that the tiling stands for, itself first."""
        turned = [tuple(sorted([images[move] for move in tiling])) for images in self.symmetries]
        return list(dict.fromkeys([tiling, *turned]))
