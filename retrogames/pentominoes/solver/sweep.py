"""Breadth-first search that merges all the ways of covering the same cells.

The sweep always fills the first free cell in a fixed order, so the covered part grows like a tide,
and on a narrow board its edge can take few shapes. A *state* is the cells left free. However many
part-solutions reach a state, it is extended once. What differs between them is the *hand*, the
pieces not yet played. Hands are numbered, with a digit for each kind of piece, and a state keeps
all of its *hands* as the bits of one integer (4,096 bits for the twelve). With only T and L:

    hand number      3    2    1    0
    it holds        T L   T    L    -
    holding T        1    1    0    0      T's digit is worth 2, its *stride*

    a state's hands  1    0    1    0      either T and L are left, or only L
    & holding T      1    0    0    0
    >> stride        0    0    1    0      after playing T, only L is left

So one AND and one shift play a piece from every hand that holds it.

Each of the *layers* holds the states after one more move, and solutions are found by walking back
through them. A layer that outgrows its share of the memory is finished off in parts, which costs
time but bounds the memory.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from retrogames.kernel.packing import Listener, Meter, Tally, ones
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.solver.backtrack import GAP, Confinement, Moves, Puzzle, Report
from retrogames.pentominoes.solver.layout import Grid, Layout

FEW_SPARE = 10  # with more, X has too many places to be worth a sweep from each
FEW_HANDS = 1000  # with fewer kinds of piece, a sweep may win at any width
MOST_HANDS = 2**18  # those of the one-sided pieces: 32 kB a state

_WIDEST_COUNT, _WIDEST_COUNT_OF_COPIES = 4.5, 12.5  # that beat the kernel, as measured
_MEMORY = 140_000_000  # bytes, for the layers
_BYTES_PER_STATE = 288  # apart from the digits of the state and of its hands
_LEAST_BYTES_FOR_HANDS = 512  # with few hands, there are more arrivals instead
_SHORTLISTS_KEPT = 20_000
_STATES_PER_REPORT = 256

_EVERY_HAND = -1
_ONLY_THE_EMPTY_HAND = 1

# What a move needs free in a state and what it takes away, the hands that can play it, the stride
# of its piece, and its number.
Step = tuple[int, int, int, int, int]

Worth = Callable[[int], int]  # of a move: how many it stands for

# By state and hand, the number of ways to finish from there.
_Ways = dict[int, dict[int, int]]

_ADVANCE_SHARE = 0.1  # of the time that a count takes; the rest is for counting back
_MOST_PAIRS = 1_000_000  # of state and hand, held at one time: about 90 MB
_PAIRS_PER_REPORT = 2000

_GROWTH = 1.5  # about how the work grows for each cell of edge
_RAGGEDNESS = 1.2  # a creeping edge takes more shapes than a straight one of its length


class Layer(NamedTuple):
    hands: dict[int, int]  # by state
    arrivals: dict[int, list[Step]]  # by state, the steps that lead to it
    ends: dict[int, int]  # the hands of the finished states, which are not among the others


def number_of_hands(layout: Layout) -> int:
    return math.prod(copies + 1 for copies in layout.copies.values())


@lru_cache(maxsize=128)
def _hands_holding(stride: int, copies: int, hands: int) -> int:
    """The hands in which the digit with this stride is not 0."""
    run = "1" * stride * copies + "0" * stride
    return int(run * (hands // len(run)), 2)


class Sweep:
    """A state is three fields in one integer, and a move subtracts from them all.

        | free cells, in sweep order | free cells, as on the grid | spare cells left |

    In the first, `bit_length` names the next cell to fill. In the second, shifts find neighbours.
    """

    def __init__(self, puzzle: Puzzle, order: Sequence[int], allowed: int) -> None:
        self._puzzle = puzzle
        grid = puzzle.grid
        grid_start = puzzle.spare.bit_length()
        self._spare_field = (1 << grid_start) - 1
        self._grid_field = grid.free << grid_start
        top = self._grid_field.bit_length() + len(order)
        self._bits = {
            spot: 1 << top - 1 - rank | 1 << grid_start + spot for rank, spot in enumerate(order)
        }
        self._start = sum(self._bits.values()) + puzzle.spare
        sizes = sorted(puzzle.sizes[letter] for letter in puzzle.copies.elements())
        self._monominoes = sizes.count(1)
        self._most_moves = puzzle.spare + sum(area <= puzzle.to_cover for area in accumulate(sizes))

        # The first piece has the top digit, so once X is played the hands are half as long.
        self._strides, self._hands = {}, 1
        for letter in reversed(puzzle.pieces):
            self._strides[letter] = self._hands
            self._hands *= puzzle.copies[letter] + 1
        hands_bytes = max(self._hands // 8, _LEAST_BYTES_FOR_HANDS)
        self._room = _MEMORY // (_BYTES_PER_STATE + top // 4 + hands_bytes)

        opens_with_x = puzzle.opens_with_x and puzzle.spare < FEW_SPARE
        self._openings = allowed & puzzle.moves_of["X"] if opens_with_x else 0
        allowed ^= self._openings
        # By a state's `bit_length`: the moves that fill its first cell, and the cells within two
        # of that. Few patterns fit there, and each rules out most of the moves.
        self._moves = [0] * (top + 1)
        self._near = [0] * (top + 1)
        for rank, spot in enumerate(order):
            self._moves[top - rank] = allowed & puzzle.covering[spot]
            allowed ^= self._moves[top - rank]
            beside = grid.beside(1 << spot) & grid.free
            near = (beside | grid.beside(beside)) & grid.free
            self._near[top - rank] = self._bits[spot] | near << grid_start | self._spare_field
        self._steps = cache(lambda first: [*map(self._step, ones(self._moves[first]))])
        self._shortlists: dict[int, list[Step]] = {}

    def _step(self, move: int) -> Step:
        letter = self._puzzle.letters[move]
        cells = sum(map(self._bits.__getitem__, self._puzzle.spots(move)))
        if letter == GAP:
            return cells, cells + 1, _EVERY_HAND, 0, move
        stride = self._strides[letter]
        holding = _hands_holding(stride, self._puzzle.copies[letter], self._hands)
        return cells, cells, holding, stride, move

    def _shortlist(self, view: int) -> list[Step]:
        """The steps that may fit a state, judging by the part of it near its first cell."""
        if len(self._shortlists) > _SHORTLISTS_KEPT:
            self._shortlists.clear()
        first = view.bit_length()
        covered = self._near[first] & self._grid_field & ~view
        steps = [step for step in self._steps(first) if not step[0] & covered]
        if not view & self._spare_field:
            steps = [step for step in steps if not step[1] & self._spare_field]  # no more gaps
        self._shortlists[view] = steps
        return steps

    def run(self, worth: Worth | None = None) -> Iterator[Report]:
        """Report each solution, or else only their number: each is its moves' worths multiplied."""
        full_hand = 1 << self._hands - 1
        layers = [Layer({self._start: full_hand}, {}, {})]
        if self._openings:
            steps = map(self._step, ones(self._openings))
            opened = {self._start - step[1]: [step] for step in steps}
            layers.append(Layer(dict.fromkeys(opened, full_hand >> self._strides["X"]), opened, {}))
        yield from self._advance(layers, self._room, 1.0, worth)

    def _advance(
        self, layers: list[Layer], room: int, share: float, worth: Worth | None
    ) -> Iterator[Report]:
        """Every solution through the last layer. `share` is that layer's part of the whole job."""
        layer, _, ends = layers[-1]
        for state in [s for s, hands in layer.items() if not s or hands == _ONLY_THE_EMPTY_HAND]:
            ends[state] = layer.pop(state)
        if not worth:
            yield from _walk_back(layers)
        elif not layer:
            yield from _count_back(layers, worth, len(layers) - 1, {}, _MOST_PAIRS, share)
        room -= len(layer)
        layers_left = self._most_moves + 2 - len(layers)
        most = max(1, room // max(2, layers_left // 3))
        batch = min(_STATES_PER_REPORT, 1 + most // 64)
        own = _ADVANCE_SHARE / (self._most_moves + 1)  # this layer's own part of the share
        waiting = iter(layer.items())
        children, part = Layer({}, {}, {}), 0.0
        for unseen in range(len(layer), 0, -batch):
            self._extend(islice(waiting, batch), children)
            part += (added := share * min(batch, unseen) / len(layer))
            yield Report(fraction=added * own)
            if unseen <= batch or len(children.hands) >= most:
                yield from self._advance([*layers, children], room, part * (1 - own), worth)
                children, part = Layer({}, {}, {}), 0.0

    def _extend(self, parents: Iterable[tuple[int, int]], into: Layer) -> None:
        """Fill each state's first cell in every way that leaves no cell hopelessly alone."""
        children, arrivals, _ = into
        near, shortlists = self._near, self._shortlists
        grid_field, spare_field = self._grid_field, self._spare_field
        width, monominoes = self._puzzle.grid.width, self._monominoes
        for state, hands in parents:
            view = state & near[state.bit_length()]
            for step in shortlists[view] if view in shortlists else self._shortlist(view):
                cells, taken, holding, stride, _ = step
                if state & cells == cells and (playing := hands & holding):
                    child = state - taken
                    if child in children:
                        children[child] |= playing >> stride
                        arrivals[child].append(step)
                        continue
                    free = child & grid_field
                    with_neighbour = free & (free << 1 | free >> 1 | free << width | free >> width)
                    if with_neighbour != free:
                        alone = (free ^ with_neighbour).bit_count()
                        if alone > (child & spare_field) + monominoes:
                            continue
                    children[child] = playing >> stride
                    arrivals[child] = [step]


def _walk_back(layers: list[Layer]) -> Iterator[Report]:
    """Go from the last layer's finished states to the start, by every route that hands allow.

    This meets no dead end, since each state's hands say just which part-solutions reached it.
    """
    stack: list[tuple[int, int, Moves]]
    stack = [(state, hand, ()) for state, hands in layers[-1].ends.items() for hand in ones(hands)]
    while stack:
        state, hand, moves = stack.pop()
        if not (depth := len(layers) - 1 - len(moves)):
            yield Report(moves, True)
            continue
        before = layers[depth - 1].hands
        for _, taken, holding, stride, move in layers[depth].arrivals[state]:
            if (before[state + taken] & holding) >> hand + stride & 1:
                stack.append((state + taken, hand + stride, (*moves, move)))


class Order(NamedTuple):
    width: float  # as that of a long strip that is as hard to sweep
    spots: list[int]


def best_order(grid: Grid) -> Order:
    """The work grows exponentially with the edge between the cells behind and those ahead."""
    around = {spot: [*ones(grid.beside(1 << spot) & grid.free)] for spot in grid.cells}
    straight = min(Order(_width(spots, around), spots) for spots in _straight(grid))
    creeping = _creeping(around)
    return min(straight, Order(_width(creeping, around) + _RAGGEDNESS, creeping))


def _straight(grid: Grid) -> Iterator[list[int]]:
    """By rows, columns and diagonals, both ways; separate parts come one after another."""
    cells = [
        (number, *grid.cells[spot], spot)
        for number, part in enumerate(grid.parts(grid.free))
        for spot in ones(part)
    ]
    for down, across in (1, 0), (0, 1), (1, 1), (1, -1):
        lines = sorted((part, row * down + col * across, spot) for part, row, col, spot in cells)
        spots = [spot for _, _, spot in lines]
        yield spots
        yield spots[::-1]


def _creeping(around: dict[int, list[int]]) -> list[int]:
    """Always the cell that adds least to the edge, which follows a corridor round its bends."""
    order: list[int] = []
    unreached = set(around)
    edge: list[int] = []
    while unreached or edge:
        if not edge:
            edge.append(min(unreached, key=lambda spot: (len(around[spot]), spot)))
            unreached.remove(edge[0])
        spot = min(reversed(edge), key=lambda spot: len(unreached.intersection(around[spot])))
        edge.remove(spot)
        edge += [other for other in around[spot] if other in unreached]
        unreached.difference_update(around[spot])
        order.append(spot)
    return order


def _width(spots: list[int], around: dict[int, list[int]]) -> float:
    """The edge is measured as the mean of the cells just ahead of it and the sides along it."""
    ahead = set(spots)
    edge: set[int] = set()
    sides, work = 0, 0.0
    for spot in spots:
        ahead.remove(spot)
        edge.discard(spot)
        for other in around[spot]:
            if other in ahead:
                edge.add(other)
                sides += 1
            else:
                sides -= 1
        work += _GROWTH ** ((len(edge) + sides) / 2)
    return math.log(work / len(spots), _GROWTH)


# Counting.


def beats_kernel(layout: Layout) -> bool:
    """Whether `count` does: the kernel cannot play a piece from many hands at once."""
    hands = number_of_hands(layout)
    if layout.has_copies and hands <= FEW_HANDS:
        return best_order(layout.grid).width <= _WIDEST_COUNT_OF_COPIES
    can_sweep = layout.spare > 0 and hands <= MOST_HANDS
    return can_sweep and best_order(layout.grid).width <= _WIDEST_COUNT


def count(board: Board, progress: Listener | None = None) -> Tally:
    """It visits no solution."""
    puzzle, meter = Puzzle(board), Meter(progress)
    order, turns = best_order(puzzle.grid).spots, puzzle.problem.turns
    confinement, symmetries = Confinement(puzzle, order), len(turns) + 1
    share = 0.5 if puzzle.has_copies and turns else 1  # the rest is for the symmetries
    for _, _, fraction, raw in Sweep(puzzle, order, confinement.allowed).run(confinement.worth):
        meter.add((meter.raw + raw) // symmetries - meter.distinct, raw, share * fraction)
    # Burnside's lemma: the distinct count is the mean of those that each symmetry leaves alone.
    unchanged = meter.raw
    for turn in turns:
        for more in _unchanged_by(turn, puzzle, order):
            unchanged += more
            meter.add(unchanged // symmetries - meter.distinct)
        meter.add(fraction=(1 - share) / len(turns))
    return Tally(meter.distinct, meter.raw)


def _count_back(
    layers: list[Layer], worth: Worth, last: int, ways: _Ways, room: int, share: float
) -> Iterator[Report]:
    """Carry numbers of ways back to the start, with those of the finished states not yet counted.

    If a layer's numbers would take too much memory, some go on ahead of the rest.
    """
    # As measured, the time goes mostly on the layers just short of the middle.
    work = [depth**3 * (len(layers) - depth) ** 4 for depth in range(len(layers))]
    for depth in range(last, 0, -1):
        _, arrivals, ends = layers[depth]
        ways |= {state: dict.fromkeys(ones(hands), 1) for state, hands in ends.items()}
        ends.clear()
        if not ways:
            continue
        own, each = work[depth] / sum(work[: depth + 1]), share / len(ways)
        earlier: _Ways = {}
        pairs, unreported, share, done = 0, 0, 0.0, 0.0
        while ways:
            state, by_hand = ways.popitem()
            pairs += _pass_back(state, by_hand, arrivals[state], layers[depth - 1], worth, earlier)
            share, done = share + each * (1 - own), done + each * own
            if (unreported := unreported + len(by_hand)) > _PAIRS_PER_REPORT or not ways:
                yield Report(fraction=done)
                unreported, done = 0, 0.0
            if ways and pairs > room // 3:
                yield from _count_back(layers, worth, depth - 1, earlier, room - pairs, share)
                earlier, pairs, share = {}, 0, 0.0
        ways = earlier
    yield Report(fraction=share, counted=sum(sum(by_hand.values()) for by_hand in ways.values()))


def _pass_back(
    state: int,
    by_hand: dict[int, int],
    steps: list[Step],
    before: Layer,
    worth: Worth,
    earlier: _Ways,
) -> int:
    """Add a state's ways to those of the states that lead to it. Says how many pairs are new."""
    can_finish = sum([1 << hand for hand in by_hand])
    new = 0
    for _, taken, holding, stride, move in steps:
        parent = state + taken
        if hands := (before.hands[parent] & holding) >> stride & can_finish:
            ways, times = earlier.setdefault(parent, {}), worth(move)
            new -= len(ways)
            while hands:
                hand = hands.bit_length() - 1
                hands ^= 1 << hand
                ways[hand + stride] = ways.get(hand + stride, 0) + by_hand[hand] * times
            new += len(ways)
    return new


def _unchanged_by(
    turn: Callable[[int], int], puzzle: Puzzle, order: Sequence[int]
) -> Iterator[int]:
    """Numbers that add up to the count of solutions that a symmetry leaves as they are.

    With each move, such a solution holds all its images, so those are made together as one *orbit*.
    Few orbits are possible, and a number for each position is quick enough. Most of the numbers
    are 0, as signs of life.
    """

    def after(letters: list[str], stock: int) -> int | None:
        for letter in letters:
            if not stock & puzzle.flags[letter]:
                return None
            stock -= puzzle.costs[letter]
        return stock

    orbits: dict[int, list[tuple[int, list[str]]]] = {spot: [] for spot in order}  # by first spot
    unplaced = set(puzzle.pieces if puzzle.uses_every_piece else ())
    for move in ones(puzzle.sensible):
        moves = [move]
        while (image := turn(moves[-1])) > move:
            moves.append(image)
        letters = [puzzle.letters[each] for each in moves]
        if image == move and after(letters, puzzle.stock) is not None:
            spots = [spot for each in moves for spot in puzzle.spots(each)]
            if len(set(spots)) == len(spots):
                orbits[min(spots, key=order.index)].append(
                    (sum(map(puzzle.region, moves)), letters)
                )
                unplaced.difference_update(letters)
    ways = Counter({(puzzle.grid.free, puzzle.stock): 1} if not unplaced else {})
    for spot in order:
        for seen, (free, stock) in enumerate([each for each in ways if each[0] >> spot & 1], 1):
            number = ways.pop((free, stock))
            for region, letters in orbits[spot]:
                if free & region == region and (left := after(letters, stock)) is not None:
                    ways[free ^ region, left] += number
            if not seen % _STATES_PER_REPORT:
                yield 0
    yield ways.total()
