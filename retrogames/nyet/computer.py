"""The computer player, behind Demo, Hint and Review."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from retrogames.nyet.rules.game import SIDEWAYS, Game, Move
from retrogames.nyet.rules.well import COLUMNS, ROW_BITS, ROWS, Piece, Well, dropped, without_row


class Speed(Enum):
    """Seconds between two looks at the game, and the moves made at each."""

    SLOW = 0.35, 1
    NORMAL = 0.14, 1
    FAST = 0.04, 1
    TOP = 0.03, 8

    def __init__(self, seconds: float, moves: int) -> None:
        self.seconds, self.moves = seconds, moves


_REACH = 2  # no cell of a piece is more rows than this below the one on which it turns


class Way(NamedTuple):
    """A place from which to drop a piece."""

    piece: Piece
    moves: tuple[Move, ...]
    bits: int  # the piece's, worked out once


def ways(rules: type[Game], well: Well, piece: Piece) -> tuple[Way, ...]:
    """Every place that shifts and turns can bring it to before it falls, each by fewest moves."""
    if piece.row + _REACH < well.top:
        return _ways_in_the_open(rules, piece)
    return _search(rules, well, piece)


@lru_cache(maxsize=128)
def _ways_in_the_open(rules: type[Game], piece: Piece) -> tuple[Way, ...]:
    return _search(rules, Well(), piece)


def _search(rules: type[Game], well: Well, start: Piece) -> tuple[Way, ...]:
    found, seen = [Way(start, (), start.bits)], {start}
    for piece, moves, _ in found:  # which grows as we go
        for move in *rules.TURNS, *SIDEWAYS:
            if (steered := rules.steered(well, piece, move)) and steered not in seen:
                seen.add(steered)
                found.append(Way(steered, (*moves, move), steered.bits))
    return tuple(found)


# What one of each costs. The proportions, but for cleared cells, follow El-Tetris (imake.ninja).
_HALF_ROW_OF_HEIGHT = 22
_CLEARED_CELL = -10
_ROW_CHANGE = 32
_COLUMN_CHANGE = 93
_HOLE = 79
_SHAFT_DEPTH = 34

_FLOOR = (1 << COLUMNS) - 1
_FIRST_COLUMN = sum(1 << height * ROW_BITS for height in range(ROWS + 8))
_WALLS = _FIRST_COLUMN << COLUMNS


class Choice(NamedTuple):
    place: Piece
    moves: tuple[Move, ...]  # the last is the drop
    cost: int


def choose(rules: type[Game], well: Well, piece: Piece) -> Choice:
    """The cheapest place that shifts, turns and a drop can reach. It sees no further piece."""
    blocks, above_blocks = well.bits, len(well.lines) * ROW_BITS
    best = None
    for way in ways(rules, well, piece):
        # `dropped`, on bits alone: this is where the time goes.
        bits = way.bits
        clear_air = (bits & -bits).bit_length() - 1 - above_blocks
        if clear_air > 0:
            bits >>= clear_air - clear_air % ROW_BITS
        while not (bits & _FLOOR or blocks & bits >> ROW_BITS):
            bits >>= ROW_BITS
        # Ties go by place, not by route, so that the choice holds while the piece is steered.
        rank = cost(blocks, bits), bits
        if best is None or rank < best[0]:
            best = rank, way
    assert best is not None  # it can always be dropped where it is
    (least, _), way = best
    return Choice(dropped(well, way.piece), (*way.moves, Move.DROP), least)


def cost(blocks: int, piece: int) -> int:
    """Of locking a piece among blocks, both as bits. Only differences mean anything."""
    lowest, highest = (piece & -piece).bit_length() - 1, piece.bit_length() - 1
    total = _HALF_ROW_OF_HEIGHT * (lowest // ROW_BITS + highest // ROW_BITS)
    blocks |= piece
    if full := (blocks + _FIRST_COLUMN) & _WALLS:  # adding 1 to a full row carries into its wall
        cells_of_full_rows = full - (full >> COLUMNS)
        total += _CLEARED_CELL * full.bit_count() * (piece & cells_of_full_rows).bit_count()
        while full:
            wall = full.bit_length() - 1
            blocks = without_row(blocks, wall // ROW_BITS)
            full ^= 1 << wall

    solid = blocks | _WALLS
    solid_on_left = solid << 1 | 1
    total += _ROW_CHANGE * (solid ^ solid_on_left).bit_count()
    total += _COLUMN_CHANGE * (blocks ^ (blocks << ROW_BITS | _FLOOR)).bit_count()
    total += _HOLE * holes(blocks)
    shafts = solid_on_left & solid >> 1 & ~solid
    while shafts:  # one of depth 3 counts 3 + 2 + 1
        total += _SHAFT_DEPTH * shafts.bit_count()
        shafts &= shafts >> ROW_BITS
    return total


def holes(blocks: int) -> int:
    """Empty cells with a block somewhere above them."""
    shade = blocks | blocks >> ROW_BITS
    shade |= shade >> 2 * ROW_BITS
    shade |= shade >> 4 * ROW_BITS
    shade |= shade >> 8 * ROW_BITS
    shade |= shade >> 16 * ROW_BITS
    return (shade ^ blocks).bit_count()


def advice(game: Game) -> Choice:
    """For the falling piece, from where it is now."""
    return choose(type(game), game.well, game.piece)


class Pilot:
    """The computer at the controls. It hurries where gravity would outrun its pace."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.last_move: Move | None = None

    def step(self, speed: Speed, milliseconds: int) -> None:
        """Lets that much time pass, and makes the moves that are due."""
        game = self.game
        slices = max(speed.moves, -(-2000 * milliseconds // game.row_microseconds(game.level)))
        for part in range(slices):
            game.advance((milliseconds + part) // slices)
            if not game.is_over:
                self.last_move = advice(game).moves[0]
                game.do(self.last_move)
