"""The computer player: where a piece can go, what a well is worth, and a search of the preview.

A set of cells is one integer (see rules/well.py), so each step takes all its cells at once:
shifting by 1 brings each cell's neighbour in the row to it, and by ROW_BITS its neighbour in the
column. Nothing here reads a clock, so the same game always gets the same answer.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from retrogames.nyet.rules import SIDEWAYS, Game, Modern, Move, Side
from retrogames.nyet.rules.well import COLUMNS, ROW_BITS, ROWS, Chance, Piece, Well, height

FRAME_MILLISECONDS = 16
STEPS_A_FRAME = 8  # of a search: a quarter of the frame
_TAP_MILLISECONDS = 30  # a row of a soft drop

_FLOOR = (1 << COLUMNS) - 1
_FIRST_COLUMN = sum(1 << up * ROW_BITS for up in range(ROWS + 4))
_WALLS = _FIRST_COLUMN << COLUMNS
_ENDLESS_WALLS = sum(1 << up * ROW_BITS + COLUMNS for up in range(4 * ROWS))
_ENTRANCE = 0b1111000 << (ROWS - 2) * ROW_BITS  # a block here, or above, soon ends the game
_FALLS = tuple(rows * ROW_BITS for rows in (1, 2, 4, 8, 16))
_REACH = 2  # no cell of a piece is more rows than this below the one on which it turns
_KICK_ROOM = 5  # rows of corners that a turn can reach, from the one that it is in
_DECISIVE = 1e6  # what the goal is worth, and what losing costs


@cache
def _turns(rules: type[Game], kind: str) -> list[tuple[int, int, list[int]]]:
    """For each turn from each position: that position, the next, and its kicks in bits."""
    turns, entering = [], rules.PIECES[kind]
    for piece in map(entering.turned, range(len(entering.shapes))):
        for turn in rules.TURNS[:2]:  # a half turn could carry an upright I clean over the wall bit
            kicks = list(rules.kicks(piece, turn))
            turns.append((piece.turns, kicks[0].turns, [at.corner - piece.corner for at in kicks]))
    return turns


def places(rules: type[Game], blocks: int, piece: Piece) -> set[int]:
    """Everywhere that it can come to rest, with tucks: a shift or turn after falling all the way.

    One integer holds all the corners that it has reached, in a layer for each of its positions.
    """
    top = height(blocks)
    is_in_the_open = piece.row + _REACH < ROWS - top
    ceiling = (top if is_in_the_open else max(top, ROWS - piece.row)) + _KICK_ROOM
    room, layer = (1 << ceiling * ROW_BITS) - 1, (ceiling + 1) * ROW_BITS
    solid = blocks | _ENDLESS_WALLS & (room << 4 * ROW_BITS | room)
    free = above_all = 0
    for at, shape in enumerate(piece.shapes):
        a, b, c, d = shape.offsets
        free |= (room & ~(solid >> a | solid >> b | solid >> c | solid >> d)) << at * layer
        above_all |= (room & -1 << top * ROW_BITS) << at * layer

    def steered(corners: int) -> int:
        """Where one shift or one turn leads."""
        reached = (corners << 1 | corners >> 1) & free
        for start, target, kicks in _turns(rules, piece.kind):
            left, fit = corners >> start * layer & room, free >> target * layer & room
            for kick in kicks:
                turning = left & (fit >> kick if kick >= 0 else fit << -kick)
                reached |= (turning << kick if kick >= 0 else turning >> -kick) << target * layer
                if not (left := left ^ turning):
                    break
        return reached

    new = seen = free & (above_all if is_in_the_open else 1 << piece.turns * layer + piece.corner)
    while not is_in_the_open and (new := steered(new) & ~seen):
        seen |= new
    new, resting = seen, 0
    while new:
        swept = _swept(new, free)
        new = swept & ~(free << ROW_BITS) & ~resting
        resting |= new
        new = steered(new) if swept != free else 0  # else there is nothing to tuck under
    found = set()
    for shape in piece.shapes:
        corners, resting = resting & room, resting >> layer
        while corner := corners & -corners:
            found.add(shape.bits * corner)
            corners ^= corner
    return found


def _swept(corners: int, free: int) -> int:
    """With all that they pass through in falling."""
    for fall in _FALLS:
        corners |= corners >> fall & free
        free &= free >> fall
    return corners


def route(rules: type[Game], well: Well, start: Piece, place: int) -> tuple[Move, ...]:
    """The fewest moves to lock it there, or none. Here DOWN means all the way down."""
    is_tuck = bool(place & holes(well.bits))
    if start.row + _REACH < well.top and not is_tuck:
        on_the_floor = place >> ((place & -place).bit_length() - 1) // ROW_BITS * ROW_BITS
        return _routes_in_the_open(rules, start._replace(row=0)).get(on_the_floor, ())
    falls = (True,) if is_tuck else (False, True)
    routes = (each for may_fall in falls for each in _routes(rules, well, start, may_fall))
    return next((moves for lowest, moves in routes if lowest == place), ())


@cache
def _routes_in_the_open(rules: type[Game], start: Piece) -> dict[int, tuple[Move, ...]]:
    return dict(reversed(list(_routes(rules, Well(), start, False))))


def _routes(
    rules: type[Game], well: Well, start: Piece, may_fall: bool
) -> Iterator[tuple[int, tuple[Move, ...]]]:
    """Places with their moves, the shortest first."""
    found: list[tuple[Piece, tuple[Move, ...]]] = [(start, ())]
    seen = {start}
    for piece, moves in found:  # which grows as we go
        lowest = well.dropped(piece)
        yield lowest.bits, (*moves, Move.DROP)
        steps = {move: rules.steered(well, piece, move) for move in (*rules.TURNS, *SIDEWAYS)}
        for move, other in (steps | {Move.DOWN: lowest if may_fall else None}).items():
            if other and other not in seen:
                seen.add(other)
                found.append((other, (*moves, move)))


class Weights(NamedTuple):
    """What one of each costs. `python -m scripts.tune_nyet` improves them."""

    # Pierre Dellacherie's six measures, in the proportions of El-Tetris (imake.ninja).
    landing: float = 22  # for half a row of the piece's height
    cleared_cell: float = -10  # of the piece, times the rows cleared
    row_change: float = 32  # from full to empty, or back
    column_change: float = 93
    hole: float = 79
    shaft: float = 34  # one of depth 3 counts 3 + 2 + 1
    danger: float = 0  # the square of the height above half way
    # For a race to clear rows.
    waste: float = 0  # a block above the last row that is needed
    # For four rows at once.
    ready: float = 0  # a row that lacks only the open column, up to four
    four: float = 0
    burn: float = 0  # any smaller clear
    burnt_row: float = 0
    cover: float = 0  # a block above a hole
    # For digging.
    rubble: float = 0  # a row of it
    covering_row: float = 0  # one that must go before the next gap is open
    covering_gap: float = 0  # an empty cell in such a row
    deeper: float = 0  # the share of those two that counts for each gap further down


SURVIVING = Weights()
RACING = Weights(waste=100)
STACKING = Weights(
    landing=4, cleared_cell=0, row_change=25, column_change=60, hole=250, shaft=25, danger=15,
    ready=-30, four=-700, burn=250, burnt_row=20, cover=20,
)  # fmt: skip
DIGGING = Weights(
    landing=5.4, cleared_cell=-3, row_change=35, column_change=21, hole=64, shaft=6.2, danger=2.5,
    rubble=168, covering_row=82, covering_gap=24, deeper=0.24,
)  # fmt: skip
DIGGING_BLIND = Weights(  # for the 1988 rules
    landing=19, cleared_cell=-8, row_change=28, column_change=191, hole=79, shaft=44, danger=4,
    rubble=75, covering_row=18, covering_gap=3.5, deeper=0.65,
)  # fmt: skip


def weights_for(game: Game) -> Weights:
    """Under the 1988 rules rows score nothing, so four at once are not worth the risk."""
    if game.mode.rubble_rows:
        return DIGGING if isinstance(game, Modern) else DIGGING_BLIND
    if game.mode.is_race:
        return RACING
    return STACKING if isinstance(game, Modern) else SURVIVING


def holes(blocks: int) -> int:
    """Empty cells with a block somewhere above them."""
    shade = blocks
    for fall in _FALLS:
        shade |= shade >> fall
    return shade ^ blocks


def cleared(blocks: int) -> tuple[int, int]:
    """The blocks without their full rows, and the cells of those rows."""
    walls = full = (blocks + _FIRST_COLUMN) & _WALLS  # adding 1 to a full row carries into its wall
    while full:
        end = full.bit_length()
        start = end - ROW_BITS
        blocks = blocks >> end << start | blocks % (1 << start)
        full %= 1 << start
    return blocks, walls - (walls >> COLUMNS)


def cost_of_well(weights: Weights, blocks: int, to_go: int, waiting: int = 0) -> float:
    """Only differences mean anything. `to_go` is in a race's rows, and `waiting` in a match's."""
    hidden = holes(blocks)
    cost = weights.hole * hidden.bit_count()
    if (excess := height(blocks) + waiting - ROWS // 2) > 0:
        cost += weights.danger * excess * excess + _DECISIVE * bool((blocks | hidden) & _ENTRANCE)
    if weights.waste:
        cost += weights.waste * (blocks >> to_go * ROW_BITS).bit_count()
    if weights.rubble:
        cost += _cost_of_rubble(weights, blocks, to_go)
    if weights.cover and hidden:
        above = hidden << ROW_BITS | hidden << 2 * ROW_BITS
        cost += weights.cover * (blocks & (above | above << 2 * ROW_BITS)).bit_count()
    if weights.ready:  # the deepest column is meant to be open, so it counts as filled
        closed = blocks | hidden | _WALLS
        deepest = ~closed & (closed + 1)
        blocks |= deepest * _FIRST_COLUMN & (closed << 1 | 1) & closed >> 1
        cost += weights.ready * min(4, ((blocks + _FIRST_COLUMN) & _WALLS).bit_count())

    solid = blocks | _WALLS
    solid_on_left = solid << 1 | 1
    cost += weights.row_change * (solid ^ solid_on_left).bit_count()
    cost += weights.column_change * (blocks ^ (blocks << ROW_BITS | _FLOOR)).bit_count()
    shafts, depths = solid_on_left & solid >> 1 & ~solid, 0
    while shafts:
        depths += shafts.bit_count()
        shafts &= shafts >> ROW_BITS
    return cost + weights.shaft * depths


def _cost_of_rubble(weights: Weights, blocks: int, rows: int) -> float:
    """Rubble goes from the top, a row at a time, once all that covers that row's gap has gone."""
    cost, share, covering = weights.rubble * rows, 1.0, 0
    heap = blocks >> rows * ROW_BITS
    for row in range(rows - 1, max(-1, rows - 5), -1):
        gap = (~blocks >> row * ROW_BITS & _FLOOR).bit_length() - 1
        covering |= heap >> gap & _FIRST_COLUMN
        gaps = (covering * _FLOOR & ~heap).bit_count()
        cost += share * (weights.covering_row * covering.bit_count() + weights.covering_gap * gaps)
        share *= weights.deeper
    return cost


class Choice(NamedTuple):
    place: int  # the cells in which the piece locks
    holds: bool  # it is the piece that Hold brings


class _Line(NamedTuple):
    """A way of playing the next few pieces."""

    cost: float  # of the landings and of the well that they leave
    blocks: int
    held: str | None
    spent: float  # on the landings alone
    to_go: int
    used: int  # how many of the pieces in sight
    first: Choice | None


class Search:
    """A beam search: it follows the `width` cheapest lines through the pieces that are in sight.

    It works in steps of under a millisecond, so that a window can go on between them.
    """

    choice: Choice | None = None  # the best so far: there is one after a step, if any is allowed
    cost = math.inf

    def __init__(
        self,
        game: Game,
        depth: int = 6,
        width: int = 12,
        weights: Weights | None = None,
        allowed: Callable[[Choice], bool] | None = None,
    ) -> None:
        self._rules, self._mode = game.pairing
        self._piece, self._kinds = game.piece, (game.piece.kind, *game.coming)
        self._can_hold, self._has_hold = game.can_hold, isinstance(game, Modern)
        self._waiting = len(game.waiting) if isinstance(game, Side) else 0
        self._weights, self._allowed = weights or weights_for(game), allowed
        self.lines = [_Line(0, game.well.bits, game.held, 0, game.rows_to_go, 0, None)]
        in_sight = len(self._kinds) - (self._has_hold and not game.held)
        self.steps = self._run(min(depth, in_sight), width)

    def think(self, steps: int = STEPS_A_FRAME) -> bool:
        """True once it has finished."""
        return len(list(islice(self.steps, steps))) < steps

    def _run(self, depth: int, width: int) -> Iterator[None]:
        for placed in range(depth):
            best: dict[tuple[int, str | None], _Line] = {}  # for each well and piece held
            for line in self.lines:
                if placed:
                    yield
                for longer in self._continuations(line):
                    key = longer.blocks, longer.held
                    if key not in best or longer.cost < best[key].cost:
                        best[key] = longer
            if not best:
                return
            # Ties go by the well, so that no choice hangs on the order in which they were found.
            self.lines = sorted(best.values(), key=attrgetter("cost", "blocks"))[:width]
            self.cost, self.choice = self.lines[0].cost, self.lines[0].first
            if self._mode.is_race and self.lines[0].to_go <= 0:
                self.cost = -_DECISIVE * (len(self._kinds) - placed)
                return

    def _continuations(self, line: _Line) -> Iterator[_Line]:
        weights, kind, entering = self._weights, self._kinds[line.used], self._rules.PIECES
        is_race, is_dig = self._mode.is_race, self._mode.rubble_rows
        options = [(entering[kind] if line.first else self._piece, line.held, 1, False)]
        if (self._has_hold if line.first else self._can_hold) and line.held != kind:
            other = line.held or self._kinds[line.used + 1]
            options.append((entering[other], kind, 1 if line.held else 2, True))
        for piece, held, used, holds in options:
            for place in places(self._rules, line.blocks, piece):
                first = line.first or Choice(place, holds)
                if self._allowed and not (line.first or self._allowed(first)):
                    continue
                low, high = (place & -place).bit_length() - 1, place.bit_length() - 1
                spent = line.spent + weights.landing * (low // ROW_BITS + high // ROW_BITS)
                blocks, to_go = line.blocks | place, line.to_go
                if (blocks + _FIRST_COLUMN) & _WALLS:
                    blocks, gone = cleared(blocks)
                    rows = gone.bit_count() // COLUMNS
                    spent += weights.cleared_cell * rows * (place & gone).bit_count()
                    spent += weights.four if rows == 4 else weights.burn + weights.burnt_row * rows
                    to_go -= bool(gone % (1 << to_go * ROW_BITS)) if is_dig else rows
                if is_race and to_go <= 0:
                    cost = spent - _DECISIVE
                else:
                    cost = spent + cost_of_well(weights, blocks, to_go, self._waiting)
                spent += _DECISIVE * (cost - spent > _DECISIVE / 2)  # no later piece undoes that
                yield _Line(cost, blocks, held, spent, to_go, line.used + used, first)


def steer(game: Game, choice: Choice) -> Iterator[Sequence[Move]]:
    """Makes a move at each step, and yields it with those still to come.

    The piece may fall between steps. It ends once the piece has locked, or cannot get there.
    """
    placed = game.placed
    if choice.holds and game.can_hold:
        game.do(Move.HOLD)
        yield Move.HOLD, Move.DROP
    moves: Sequence[Move] = ()
    expected = None
    while game.placed == placed and not game.is_over:
        if game.piece != expected:
            moves = route(game.pairing.rules, game.well, game.piece, choice.place)
        if not (made := moves):
            return
        game.do(moves[0])
        expected, moves = game.piece, moves[1:]
        if made[0] is Move.DOWN:
            game.do(Move.EASE)  # it is a tap of the key, and so goes one row
            moves = moves if expected == game.well.dropped(expected) else made
        yield made


class Skill(NamedTuple):
    pace: int  # milliseconds from one move to the next
    wait: int = 0  # before the first move of each piece
    depth: int = 6
    width: int = 12
    slips: int = 0  # of a hundred pieces, how many it puts in some lesser place
    weights: Weights | None = None
    hurries: bool = False  # where gravity would outrun its pace


STRENGTHS = {
    1: Skill(400, 900, 1, 12, 45, SURVIVING),
    2: Skill(280, 600, 1, 6, 12, SURVIVING),
    3: Skill(220, 400, 2, 4, 2),
    4: Skill(130, 200, 4, 4),
    5: Skill(60, 80, 6, 8),
}


class Speed(Enum):
    """Of the Demo."""

    SLOW = Skill(350, hurries=True)
    NORMAL = Skill(140, hurries=True)
    FAST = Skill(40, width=8, hurries=True)
    TOP = Skill(0, width=4, hurries=True)


class Pilot:
    """The computer at the controls, in the game's own time. Call `act` when it is `due`."""

    def __init__(self, game: Game, skill: Skill) -> None:
        self.game, self.skill = game, skill
        self.due = game.milliseconds
        self.last_move: Move | None = None
        self._chance = Chance(game.seed)
        self._placed = -1

    def act(self) -> None:
        """A frame's share of thinking, and then the moves that cannot wait."""
        now = self.game.milliseconds
        if self.game.placed != self._placed:
            self._placed, self._waits = self.game.placed, self._play_piece()
        self.due = now + next(self._waits)

    def _play_piece(self) -> Iterator[int]:
        """Yields how long to wait. It thinks again if the piece has fallen past its way."""
        if self.skill.wait:
            yield self.skill.wait
        while True:
            skill, frames = self.skill, self._time_to_spare() // FRAME_MILLISECONDS - 1
            width = min(skill.width, int(min(frames, skill.width)) * STEPS_A_FRAME // skill.depth)
            search = Search(self.game, skill.depth, max(2, width), skill.weights)
            while not search.think() and self._time_to_spare() >= 2 * FRAME_MILLISECONDS:
                yield FRAME_MILLISECONDS
            is_slip = self._chance.below(100) < skill.slips
            choice = search.lines[self._chance.below(len(search.lines)) if is_slip else 0].first
            for moves in steer(self.game, choice) if choice else ():
                self.last_move = moves[0]
                pace = _TAP_MILLISECONDS if moves[0] is Move.DOWN else math.inf
                pace = min(pace, self.skill.pace, self._time_to_spare() / (len(moves) + 1))
                if pace >= FRAME_MILLISECONDS:
                    yield int(pace)
            yield FRAME_MILLISECONDS

    def _time_to_spare(self) -> float:
        """Milliseconds until the piece is among the blocks, where it cannot move freely."""
        rows = self.game.well.top - self.game.piece.row - _REACH - 1
        return rows * self.game.row_microseconds() / 1000 if self.skill.hurries else 1e9
