"""A flat board's moves, and a depth-first search that branches where there is least choice.

The moves still possible are the bits of one integer, so making a move is one AND, and so is
asking which moves can still cover a cell. Only corners of the free region are asked: shifts find
them all at once, and the cell with the fewest moves is nearly always among them.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from operator import or_
from random import Random
from typing import NamedTuple

from retrogames.kernel.packing import Kind, ones
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import MAX_CELLS
from retrogames.pentominoes.solver.layout import Layout

GAP = "-"  # the "letter" of a move that leaves one spare cell empty

# A *stock* is what remains to be placed, in one integer, so that a move is one subtraction:
#
#     | 1 | 1 1 0 | 0 | 0 0 0 0 1 0 0 0 1 |
#       L   three   X   17 cells to cover
#           2x2
#
# Each kind's counter is offset so that its top bit, its *flag*, is set while a copy is left.
TO_COVER = (1 << MAX_CELLS.bit_length()) - 1

Moves = tuple[int, ...]
Node = tuple[int, int, int]  # the free cells, the possible moves and the stock
Rule = Callable[[int, int, int], int]  # from a node, moves of which every solution has one

_LARGEST_POCKET = 4
_LONGEST_WALL = 4  # longer walls are seldom built by two pieces, and cost more to look for
_MOVES_PER_REPORT = 64
_MOVES_PER_DIVE = 1500
_MEMORY = 100_000_000  # bytes, for remembering which moves are compatible


class Report(NamedTuple):
    """What a search yields: each solution, and a sign of life every millisecond or two."""

    moves: Moves = ()
    solved: bool = False
    fraction: float = 0.0  # of a count, that is done since its last report
    counted: int = 0  # raw solutions, likewise


class Puzzle(Layout):
    """A *move* is the number of a placement: of one piece, or of a gap on one spare cell."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.cells, self._spots = [*self.grid.cells.values()], [*self.grid.cells]
        # The searches try high numbers first, so leaving a cell empty is their last resort.
        gaps = [(cell,) for cell in range(len(self.cells)) if self.spare]
        self.kinds = {GAP: Kind(gaps, 0, self.spare)} | {p: self.kind(p) for p in self.pieces}
        if x := self.kinds.get("X"):  # snug against an edge, it is likeliest to lead to a solution
            self.kinds["X"] = x._replace(places=sorted(x.places, key=self._openness, reverse=True))
        self.letters = [*map([*self.kinds].__getitem__, self.problem.kind_of)]
        self.moves_of = dict(zip(self.kinds, self.problem.of_kind, strict=True))
        self.covering = dict(zip(self._spots, self.problem.covering, strict=True))
        self.moves = (1 << len(self.letters)) - 1
        self.is_classic = self.only_pentominoes and not self.spare

        self.flags, self.costs = {}, {}  # by letter; a cost is what a move takes from the stock
        self.stock, unit = self.to_cover, TO_COVER + 1
        for letter, kind in self.kinds.items():
            self.flags[letter] = unit << (kind.most - 1).bit_length()
            self.costs[letter] = unit + self.sizes.get(letter, 0)
            self.stock += self.flags[letter] + unit * (kind.most - 1)
            unit = self.flags[letter] << 1

    def _openness(self, place: Iterable[int]) -> int:
        region = sum(1 << self._spots[cell] for cell in place)
        return (self.grid.beside(region) & self.grid.free).bit_count()

    def spots(self, move: int) -> list[int]:
        return [self._spots[cell] for cell in self.problem.places[move]]

    def region(self, move: int) -> int:
        return sum([1 << spot for spot in self.spots(move)])

    def tiling(self, moves: Moves) -> Moves:
        """A solution's moves in their standard form: sorted, and without the gaps."""
        return tuple(sorted(moves)[-self.copies.total() :] if self.spare else sorted(moves))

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
    def _pockets(self) -> dict[int, tuple[list[int], int]]:
        """The small regions that no piece fits in, and that only a short *wall* of free cells joins
        to the rest. Each has the spots of its wall, and the moves that do not enter it.
        """
        grid, covering, pockets = self.grid, self.covering, {}
        regions = {1 << spot: self.moves ^ covering[spot] for spot in grid.cells if not self.spare}
        for size in range(1, _LARGEST_POCKET + 1):
            larger = {}
            for region, outside in regions.items():
                wall = grid.beside(region) & grid.free & ~region
                if wall.bit_count() <= _LONGEST_WALL:
                    spots = [*ones(wall)]
                    not_within = reduce(or_, map(covering.__getitem__, spots), outside)
                    if not self.areas >> size & 1 or not_within == self.moves:
                        pockets[region] = spots, outside
                    for spot in spots if size < _LARGEST_POCKET else ():
                        larger[region | 1 << spot] = outside ^ outside & covering[spot]
            regions = larger
        return pockets

    @cached_property
    def _pockets_behind(self) -> dict[int, list[int]]:
        behind: dict[int, list[int]] = {spot: [] for spot in self._spots}
        for pocket, (wall, _) in self._pockets.items():
            for spot in wall:
                behind[spot].append(pocket)
        return behind

    def _sealing(self, pockets: Iterable[int], built: Container[int] = ()) -> int:
        """The moves that would finish the wall of one of these, and so are hopeless."""
        found = 0
        for wall, moves in map(self._pockets.__getitem__, pockets):
            for spot in wall:
                if spot not in built:
                    moves &= self.covering[spot]
            found |= moves
        return found

    @cached_property
    def sensible(self) -> int:
        """The moves, less those that wall off a few cells that would have to be covered."""
        return self.moves ^ self._sealing(self._pockets)

    def compatible(self, move: int, region: int) -> int:
        """The moves that can share a solution with this one, as far as a glance shows."""
        spots, behind = self.spots(move), self._pockets_behind
        pockets = {pocket for spot in spots for pocket in behind[spot] if not pocket & region}
        return self.problem.apart_from(move) & ~self._sealing(pockets, spots)


class Confinement:
    """Searching for only one of each set of solutions that are turns or flips of one another.

    The symmetries sort the places of the first piece (of the twelve, X) into sets that are all
    alike, and it is *confined* to the one of each that comes soonest in an order of the spots.
    That leaves twins only where it lies on an axis, is not used, or has a copy. Of those twins
    the least is kept, comparing move numbers piece by piece.
    """

    def __init__(self, puzzle: Puzzle, order: Iterable[int]) -> None:
        self._turns = turns = puzzle.problem.turns
        lone = [puzzle.moves_of[p] if puzzle.is_lone(p) else 0 for p in puzzle.pieces[:2]]
        first, self._seconds, *_ = *lone, 0
        self.confines = bool(first)
        rank = {spot: number for number, spot in enumerate(order)}.__getitem__
        self._keeping: dict[int, list[Callable[[int], int]]] = {}  # the turns that leave a place
        barred: set[int] = set()
        for move in sorted(ones(first), key=lambda move: sorted(map(rank, puzzle.spots(move)))):
            if move not in barred:
                self._keeping[move] = [turn for turn in turns if turn(move) == move]
                barred |= {turn(move) for turn in turns} - {move}
        self.allowed = puzzle.sensible & ~sum(1 << move for move in barred)

    def barred_after(self, move: int) -> int:
        """With the first piece on an axis, the second piece's moves that cannot be the least."""
        if not (keeping := self._keeping.get(move)):
            return 0
        seconds = ones(self._seconds)
        return sum(1 << other for other in seconds if any(turn(other) < other for turn in keeping))

    def worth(self, move: int) -> int:
        """How many moves this one stands for: itself, and those barred in its favour."""
        if move not in self._keeping:
            return 1
        return (len(self._turns) + 1) // (len(self._keeping[move]) + 1)

    def is_least(self, tiling: Moves) -> bool:
        rivals = self._keeping.get(tiling[0], self._turns)
        return all(tiling <= tuple(sorted(map(turn, tiling))) for turn in rivals)


def tightest_corner(puzzle: Puzzle) -> Rule:
    """Branch on the ways to fill one corner.

    A corner is a free cell that is not between two others, either across or down:

        C - - C
        | - - - C
        C - - - C
    """
    width = puzzle.grid.width
    more_than_any = len(puzzle.letters) + 1
    # A set's `bit_length` names its top cell. This gives that cell, and the moves that cover it.
    by_length = [(0, 0)] * (puzzle.grid.free.bit_length() + 1)
    for spot, moves in puzzle.covering.items():
        by_length[spot + 1] = 1 << spot, moves

    def rule(free: int, possible: int, _stock: int) -> int:
        between_two = free << 1 & free >> 1 | free << width & free >> width
        corners = free ^ free & between_two
        fewest, best = more_than_any, 0
        while corners:
            corner, covering = by_length[corners.bit_length()]
            options = possible & covering
            if not options:
                return 0
            if (number := options.bit_count()) < fewest:
                fewest, best = number, options
            corners ^= corner
        return best

    return rule


def scarcest_piece(puzzle: Puzzle) -> Rule:
    """Branch on the places of one piece. Only for boards that use every piece."""
    pieces = [(puzzle.flags[letter], puzzle.moves_of[letter]) for letter in puzzle.pieces]

    def rule(_free: int, possible: int, stock: int) -> int:
        return min([possible & moves for flag, moves in pieces if stock & flag], key=int.bit_count)

    return rule


def corner_or_piece(puzzle: Puzzle) -> Rule:
    by_corner, by_piece = tightest_corner(puzzle), scarcest_piece(puzzle)

    def rule(free: int, possible: int, stock: int) -> int:
        corner = by_corner(free, possible, stock)
        return corner and min(by_piece(free, possible, stock), corner, key=int.bit_count)

    return rule


class Backtracker:
    def __init__(
        self,
        puzzle: Puzzle,
        rule: Callable[[Puzzle], Rule],
        allowed: int,
        barred_after: Callable[[int], int] = lambda _move: 0,
    ) -> None:
        self._puzzle, self._rule = puzzle, rule(puzzle)
        self._root = puzzle.grid.free, allowed, puzzle.stock
        if puzzle.opens_with_first and not puzzle.spare:
            self._openings = allowed & puzzle.moves_of[puzzle.pieces[0]]
        else:
            self._openings = self._rule(*self._root)

        @lru_cache(maxsize=_MEMORY // (400 + len(puzzle.letters) // 4))
        def effects(move: int) -> tuple[int, int, int, int, int]:
            """Its region, cost and flag; what fits with it; and the same if it is the last copy."""
            letter, region = puzzle.letters[move], puzzle.region(move)
            fitting = puzzle.compatible(move, region) & ~barred_after(move)
            last = fitting ^ fitting & puzzle.moves_of[letter]
            return region, puzzle.costs[letter], puzzle.flags[letter], fitting, last

        self._effects = effects

    def dive(self, rng: Random) -> tuple[Moves, int]:
        """A solution's moves, or none, from a short search in a random order; and the tries."""
        puzzle, tried = self._puzzle, 0
        stack: list[tuple[Node, Moves]] = [(self._root, ())]  # the node before a path's last move
        while stack and tried < _MOVES_PER_DIVE:
            tried += 1
            node, path = stack.pop()
            free, possible, stock = node
            if path:
                region, cost, flag, fitting, fitting_last = self._effects(path[-1])
                stock -= cost
                node = free ^ region, possible & (fitting if stock & flag else fitting_last), stock
            if not stock & TO_COVER:
                return path, tried
            moves = [*ones(self._rule(*node) if path else self._openings)]
            rng.shuffle(moves)
            if puzzle.spare:  # an empty cell is the last resort, so that the pieces lie together
                moves.sort(key=lambda move: puzzle.letters[move] != GAP)
            stack += [(node, (*path, move)) for move in moves]
        return (), tried

    def run(self, moves_per_report: int = _MOVES_PER_REPORT) -> Iterator[Report]:
        """Report each solution, and now and then the moves that are on the board."""
        effects, rule, made = self._effects, self._rule, 0
        stack: list[tuple[Moves, int, int, int, int]] = [((), self._openings, *self._root)]
        while stack:
            path, options, free, possible, stock = stack.pop()
            while options:
                move = options.bit_length() - 1
                options ^= (bit := 1 << move)
                possible ^= bit  # so that no later option's copy comes back here
                region, cost, flag, fitting, fitting_last = effects(move)
                left = stock - cost
                rest = possible & (fitting if left & flag else fitting_last)
                if not left & TO_COVER:
                    yield Report((*path, move), True)
                elif choice := rule(free ^ region, rest, left):
                    stack.append((path, options, free, possible, stock))
                    path, options = (*path, move), choice
                    free, possible, stock = free ^ region, rest, left
                    if not (made := made + 1) % moves_per_report:
                        yield Report(path)
