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
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from retrogames.pentominoes.solver.layout import Grid, Layout, ones
from retrogames.pentominoes.solver.moves import GAP, TO_COVER, Images, Puzzle, Report

_MEMORY = 140_000_000  # bytes, for the layers
_BYTES_PER_STATE = 288  # apart from the digits of the state and of its hands
_LEAST_BYTES_FOR_HANDS = 512  # with few hands, there are more arrivals instead
_SHORTLISTS_KEPT = 20_000
_STATES_PER_REPORT = 256
FEW_SPARE = 10  # with more, X has too many places to be worth a sweep from each

_EVERY_HAND = -1
_ONLY_THE_EMPTY_HAND = 1

# What a move needs free in a state and what it takes away, the hands that can play it, the stride
# of its piece, and its number.
Step = tuple[int, int, int, int, int]

# By state and hand, the number of ways to finish from there.
_Ways = dict[int, dict[int, int]]

_ADVANCE_SHARE = 0.1  # of the time that a count takes; the rest is for counting back
_MOST_PAIRS = 1_000_000  # of state and hand, held at one time: about 90 MB
_PAIRS_PER_REPORT = 2000
_POSITIONS_PER_REPORT = 256

_GROWTH = 1.5  # about how the work grows for each cell of edge
_RAGGEDNESS = 1.2  # a creeping edge takes more shapes than a straight one of its length


class Layer(NamedTuple):
    hands: dict[int, int]  # by state
    arrivals: dict[int, list[Step]]  # by state, the steps that lead to it
    ends: dict[int, int]  # the hands of the finished states, which are not among the others


def number_of_hands(layout: Layout) -> int:
    return math.prod(copies + 1 for copies in layout.copies.values())


def _most_pieces(puzzle: Puzzle) -> int:
    """As many as a solution can have."""
    sizes = sorted(puzzle.sizes[letter] for letter in puzzle.copies.elements())
    return sum(area <= puzzle.to_cover for area in accumulate(sizes))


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
        self._monominoes = sum(puzzle.sizes[letter] == 1 for letter in puzzle.copies.elements())
        self._most_moves = _most_pieces(puzzle) + puzzle.spare
        self._worth: Callable[[int], int] | None = None  # set if it counts rather than lists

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
        self._steps: dict[int, list[Step]] = {}  # the same moves, made ready when first wanted
        self._shortlists: dict[int, list[Step]] = {}

    def _step(self, move: int) -> Step:
        letter = self._puzzle.letters[move]
        cells = sum(map(self._bits.__getitem__, self._puzzle.spots[move]))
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
        if first not in self._steps:
            self._steps[first] = [self._step(move) for move in ones(self._moves[first])]
        covered = self._near[first] & self._grid_field & ~view
        steps = [step for step in self._steps[first] if not step[0] & covered]
        if not view & self._spare_field:
            steps = [step for step in steps if not step[1] & self._spare_field]  # no more gaps
        self._shortlists[view] = steps
        return steps

    def run(self) -> Iterator[Report]:
        """Report each solution, and signs of life."""
        full_hand = 1 << self._hands - 1
        layers = [Layer({self._start: full_hand}, {}, {})]
        if self._openings:
            opened = {
                self._start - step[1]: [step] for step in map(self._step, ones(self._openings))
            }
            layers.append(Layer(dict.fromkeys(opened, full_hand >> self._strides["X"]), opened, {}))
        return self._advance(layers, self._room, 0.0, 1.0)

    def count(self, worth: Callable[[int], int]) -> Iterator[Report]:
        """Report only how many solutions there are. Each counts as its moves' worths multiplied."""
        self._worth = worth
        return self.run()

    def _advance(
        self, layers: list[Layer], room: int, done: float, share: float
    ) -> Iterator[Report]:
        """Every solution through the last layer. `share` is that layer's part of the whole job."""
        layer, _, ends = layers[-1]
        layers_left = max(1, self._most_moves + 2 - len(layers))
        own = _ADVANCE_SHARE / (self._most_moves + 1)  # this layer's own part of the share
        for state in [s for s, hands in layer.items() if not s or hands == _ONLY_THE_EMPTY_HAND]:
            ends[state] = layer.pop(state)
        if ends and not self._worth:
            yield from walk_back(layers)
        if not layer:
            if self._worth:
                yield from count_back(layers, self._worth, done, share)
            return
        room -= len(layer)
        most = max(1, room // max(2, layers_left // 3))
        batch = min(_STATES_PER_REPORT, 1 + most // 64)
        waiting = iter(layer.items())
        children, part = Layer({}, {}, {}), 0.0
        for unseen in range(len(layer), 0, -batch):
            self._extend(islice(waiting, batch), children)
            part += share * min(batch, unseen) / len(layer)
            spent = part * own
            yield Report((), False, done + spent)
            if unseen <= batch or len(children.hands) >= most:
                yield from self._advance([*layers, children], room, done + spent, part - spent)
                children, done, part = Layer({}, {}, {}), done + part, 0.0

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


def walk_back(layers: list[Layer]) -> Iterator[Report]:
    """Go from the last layer's finished states to the start, by every route that hands allow.

    This meets no dead end, since each state's hands say just which part-solutions reached it.
    """
    stack: list[tuple[int, int, tuple[int, ...]]]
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


def count_back(
    layers: list[Layer], worth: Callable[[int], int], done: float, share: float
) -> Iterator[Report]:
    """Carry numbers of ways back to the start, from all the finished states not yet counted.

    If a layer's numbers would take too much memory, some go on ahead of the rest.
    """
    if not any(layer.ends for layer in layers):
        return
    # As measured, the time goes mostly on the layers just short of the middle.
    work = [depth**3 * (len(layers) - depth) ** 4 for depth in range(len(layers))]
    stack: list[tuple[int, _Ways, int, float]] = [(len(layers) - 1, {}, _MOST_PAIRS, share)]
    while stack:
        depth, ways, room, share = stack.pop()
        _, arrivals, ends = layers[depth]
        while ends:
            state, hands = ends.popitem()
            ways[state] = dict.fromkeys(ones(hands), 1)
        if not depth:
            total = sum(number for by_hand in ways.values() for number in by_hand.values())
            yield Report((), False, done, total)
            continue
        earlier: _Ways = {}
        pairs = unreported = 0
        states, own = len(ways), work[depth] / sum(work[: depth + 1])
        while ways and pairs <= room // 3:
            state, by_hand = ways.popitem()
            pairs += _pass_back(state, by_hand, arrivals[state], layers[depth - 1], worth, earlier)
            done += share * own / states
            unreported += len(by_hand)
            if unreported > _PAIRS_PER_REPORT:
                unreported = 0
                yield Report((), False, done)
        if ways:
            stack.append((depth, ways, room, behind := share * len(ways) / states))
            room, share = max(0, room - pairs), share - behind
        stack.append((depth - 1, earlier, room, share * (1 - own) if states else share))


def _pass_back(
    state: int,
    by_hand: dict[int, int],
    steps: list[Step],
    before: Layer,
    worth: Callable[[int], int],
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


class Order(NamedTuple):
    width: float  # as that of a long strip that is as hard to sweep
    spots: list[int]


def best_order(grid: Grid) -> Order:
    """The work grows exponentially with the edge between the cells behind and those ahead."""
    around = {spot: grid.neighbours(spot) for spot in grid.cells}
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


class _Orbit(NamedTuple):
    region: int
    moves: tuple[int, ...]  # none if its cells stay empty


def unchanged_by(images: Images, puzzle: Puzzle, order: Sequence[int]) -> Iterator[int]:
    """Numbers that add up to the count of solutions that a symmetry leaves as they are.

    With each piece, such a solution holds all its images, so those are placed together as one
    *orbit*. Few orbits are possible, and a number for each position is quick enough. Most of the
    numbers are 0, as signs of life.
    """
    orbits = list(_orbits(images, puzzle))
    placeable = {puzzle.letters[move] for orbit in orbits for move in orbit.moves}
    if puzzle.uses_every_piece and len(placeable) < len(puzzle.pieces):
        yield 0
        return
    ways = Counter({(puzzle.grid.free, puzzle.stock): 1})
    for spot in order:
        cell = 1 << spot
        covering = [orbit for orbit in orbits if orbit.region & cell]
        orbits = [orbit for orbit in orbits if not orbit.region & cell]
        unfilled = [(free, stock) for free, stock in ways if free & cell]
        for seen, (free, stock) in enumerate(unfilled, start=1):
            number = ways.pop((free, stock))
            for region, moves in covering:
                left = _after(moves, stock, puzzle) if free & region == region else None
                if left is not None and (free ^ region).bit_count() >= left & TO_COVER:
                    ways[free ^ region, left] += number
            if not seen % _POSITIONS_PER_REPORT:
                yield 0
    yield ways.total()


def _after(moves: tuple[int, ...], stock: int, puzzle: Puzzle) -> int | None:
    """The stock that is left, or None if it lacks a piece."""
    for move in moves:
        if not stock & puzzle.flags[puzzle.letters[move]]:
            return None
        stock -= puzzle.costs[move]
    return stock


def _orbits(images: Images, puzzle: Puzzle) -> Iterator[_Orbit]:
    for move in ones(puzzle.sensible):
        letter = puzzle.letters[move]
        if letter == GAP:
            gaps = _cycle(puzzle.spots[move][0], images.targets)
            if gaps[0] == min(gaps):
                yield _Orbit(sum(1 << spot for spot in gaps), ())
            continue
        # A quick test that most moves fail: a lone piece must land on itself.
        region, first = puzzle.regions[move], puzzle.spots[move][0]
        if puzzle.is_lone(letter) and not region >> images.targets[first] & 1:
            continue
        moves = _cycle(move, images)
        spots = [spot for each in moves for spot in puzzle.spots[each]]
        in_stock = _after(moves, puzzle.stock, puzzle) is not None
        if move == min(moves) and in_stock and len(set(spots)) == len(spots):
            yield _Orbit(sum(1 << spot for spot in spots), moves)


def _cycle(start: int, following: dict[int, int]) -> tuple[int, ...]:
    found = [start]
    while (image := following[found[-1]]) != start:
        found.append(image)
    return tuple(found)
