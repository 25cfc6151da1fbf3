"""Depth-first search that always branches where there is least choice.

The moves still possible are the bits of one integer, so making a move is one AND, and so is
asking which moves can still cover a cell. Only corners of the free region are asked: shifts find
them all at once, and the cell with the fewest moves is nearly always among them.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

from retrogames.pentominoes.solver.layout import ones
from retrogames.pentominoes.solver.moves import GAP, TO_COVER, Puzzle, Report

Node = tuple[int, int, int]  # the free cells, the possible moves and the stock

# From the three parts of a node, a set of moves of which every solution has at least one.
Rule = Callable[[int, int, int], int]

# A node, the rule's answer, and the part of that answer still to try.
_Frame = tuple[int, int, int, int, int]

_MOVES_PER_REPORT = 64
_MOVES_PER_DIVE = 1500
_MEMORY = 100_000_000  # bytes, for remembering which moves are compatible


def tightest_corner(puzzle: Puzzle) -> Rule:
    """Branch on the ways to fill one corner.

    A corner is a free cell that is not between two others, either across or down:

        C - - C
        | - - - C
        C - - - C
    """
    width = puzzle.grid.width
    more_than_any = len(puzzle.spots) + 1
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
    pieces = [puzzle.moves_of[letter] for letter in puzzle.pieces]
    flags = sum(puzzle.flags.values())

    def rule(_free: int, possible: int, stock: int) -> int:
        places = [options for moves in pieces if (options := possible & moves)]
        kinds_left = (stock & flags).bit_count()
        return min(places, key=int.bit_count) if len(places) == kinds_left else 0

    return rule


def corner_or_piece(puzzle: Puzzle) -> Rule:
    """For boards that use every piece. A corner may also stay empty while cells are spare."""
    by_corner, by_piece = tightest_corner(puzzle), scarcest_piece(puzzle)

    def rule(free: int, possible: int, stock: int) -> int:
        if free.bit_count() == stock & TO_COVER:
            possible &= puzzle.placements
        corner = by_corner(free, possible, stock)
        return corner and min(by_piece(free, possible, stock), corner, key=int.bit_count)

    return rule


def _minding_copies(puzzle: Puzzle, rule: Rule) -> Rule:
    """The rule, kept from the kinds whose copies are all placed. A lone piece bars itself."""
    several = {
        flag: puzzle.moves_of[letter]
        for letter, flag in puzzle.flags.items()
        if puzzle.copies[letter] > 1
    }
    flags = sum(several)

    @lru_cache(maxsize=1024)
    def in_stock(left: int) -> int:
        return puzzle.moves ^ sum(moves for flag, moves in several.items() if not left & flag)

    return lambda free, possible, stock: rule(free, possible & in_stock(stock & flags), stock)


class Backtracker:
    def __init__(
        self,
        puzzle: Puzzle,
        rule: Rule,
        allowed: int,
        barred_after: Callable[[int], int] = lambda _move: 0,
    ) -> None:
        self._puzzle = puzzle
        self._rule = _minding_copies(puzzle, rule) if puzzle.has_copies else rule
        self._barred_after = barred_after
        self.root: Node = puzzle.grid.free, allowed, puzzle.stock
        self._compatible = [0] * len(puzzle.spots)  # filled in as moves are first tried
        self._room = _MEMORY // (1 + len(puzzle.spots) // 8)

    def _learn(self, move: int) -> int:
        moves = self._puzzle.compatible(move) & ~self._barred_after(move)
        if self._room:
            self._room -= 1
            self._compatible[move] = moves
        return moves

    def options(self, node: Node) -> int:
        """The moves to try from an unsolved node."""
        puzzle = self._puzzle
        if node is self.root and puzzle.opens_with_first and not puzzle.spare:
            return node[1] & puzzle.moves_of[puzzle.pieces[0]]
        return self._rule(*node)

    def child(self, node: Node, move: int) -> Node:
        free, possible, stock = node
        fitting = possible & (self._compatible[move] or self._learn(move))
        return free ^ self._puzzle.regions[move], fitting, stock - self._puzzle.costs[move]

    def dive(self, rng: Random) -> tuple[tuple[int, ...], int]:
        """A solution's moves, or none, from a short search in a random order; and the tries."""
        puzzle, tried = self._puzzle, 0
        stack: list[tuple[Node, tuple[int, ...]]] = [(self.root, ())]  # before a path's last move
        while stack and tried < _MOVES_PER_DIVE:
            tried += 1
            node, path = stack.pop()
            node = _, _, stock = self.child(node, path[-1]) if path else node
            if not stock & TO_COVER:
                return path, tried
            moves = list(ones(self.options(node)))
            rng.shuffle(moves)
            if puzzle.spare:  # an empty cell is the last resort, so that the pieces lie together
                moves.sort(key=lambda move: puzzle.letters[move] != GAP)
            stack += [(node, (*path, move)) for move in moves]
        return (), tried

    def run(self, every_move: bool = False) -> Iterator[Report]:
        """Report each solution, and now and then (or always) the moves that are on the board.

        This is a walk by `options` and `child`, written out as one loop for speed.
        """
        puzzle, rule, has_copies = self._puzzle, self._rule, self._puzzle.has_copies
        regions, costs, compatible = puzzle.regions, puzzle.costs, self._compatible
        free, possible, stock = self.root
        options = untried = self.options(self.root)
        stack: list[_Frame] = []
        path: list[int] = []
        countdown = _MOVES_PER_REPORT
        while untried or stack:
            if not untried:
                free, possible, stock, options, untried = stack.pop()
                path.pop()
                continue
            move = untried.bit_length() - 1  # the highest
            untried ^= 1 << move
            if has_copies:  # a later option's copy must not come back to this place
                possible ^= 1 << move
            left = stock - costs[move]
            if not left & TO_COVER:
                yield Report((*path, move), True)
                continue
            rest = free ^ regions[move]
            fitting = possible & (compatible[move] or self._learn(move))
            if choice := rule(rest, fitting, left):
                stack.append((free, possible, stock, options, untried))
                path.append(move)
                free, possible, stock = rest, fitting, left
                options = untried = choice
                countdown = countdown - 1 or _MOVES_PER_REPORT
                if every_move or countdown == _MOVES_PER_REPORT:
                    yield Report(tuple(path))
