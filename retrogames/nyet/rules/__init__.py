"""The two sets of rules: those of 1988, and those that later falling-block games share.

Time and chance are passed in, and all arithmetic is in whole numbers, so that a game replays
exactly on any machine.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from typing import ClassVar, NamedTuple

from retrogames.language import tr, tr_later
from retrogames.nyet.rules.game import MARATHON, MODES, VERSUS, Aid, Game, Move, Pairing, read_aids
from retrogames.nyet.rules.well import (
    COLUMNS,
    EMPTY,
    KINDS,
    ROWS,
    Cell,
    Form,
    Piece,
    Well,
    dropped,
    fits,
)
from retrogames.storage.fields import read_flag, read_number

_HEADROOM = 2  # rows above the well, into which a new piece may turn
# As they enter, flat side up, about the cell on which they turn; and how many positions each has.
_CLASSIC_SHAPES = {
    "T": (((0, -1), (0, 0), (0, 1), (1, 0)), 4),
    "J": (((0, -1), (0, 0), (0, 1), (1, 1)), 4),
    "L": (((0, -1), (0, 0), (0, 1), (1, -1)), 4),
    "S": (((0, 0), (0, 1), (1, -1), (1, 0)), 2),
    "Z": (((0, -1), (0, 0), (1, 0), (1, 1)), 2),
    "O": (((0, -1), (0, 0), (1, -1), (1, 0)), 1),
    "I": (((0, -2), (0, -1), (0, 0), (0, 1)), 2),
}


def _classic_form(kind: str, cells: tuple[Cell, ...], count: int) -> Form:
    positions = [cells]
    while len(positions) < count:
        positions.append(tuple((-column, row) for row, column in positions[-1]))  # anticlockwise
    return Form(kind, positions)


class Classic(Game):
    NAME = TITLE = "1988"
    LEVELS = range(1, 11)
    TURNS = (Move.ANTICLOCKWISE,)
    CHOSEN_AIDS = frozenset({Aid.SHADOW, Aid.FAIR})
    PRESS_AGAIN = frozenset({Move.DOWN, Move.LEFT, Move.RIGHT})
    QUEUE_LENGTH = 1
    PIECES: ClassVar = {
        kind: Piece(_classic_form(kind, *shape), 0, 5) for kind, shape in _CLASSIC_SHAPES.items()
    }

    rows_fallen: int  # by gravity alone
    has_peeked: bool  # at any time during this piece's fall

    @staticmethod
    def kicks(piece: Piece, turn: Move) -> tuple[Piece, Sequence[tuple[int, int]]]:
        return piece.turned(), [(0, 0)]

    @staticmethod
    def row_microseconds(level: int) -> int:
        return int(500_000 * 4 ** (level - 1) // 5 ** (level - 1))

    @classmethod
    def from_position(cls, text: str, seed: int) -> "Classic":
        """A Marathon taken up part-way. The seed deals the pieces after the next.

        The text is LEVEL ROWS SCORE AIDS / PIECE ROW COLUMN TURNS ROWS-FALLEN PEEKED? PEEKING? /
        NEXT BAG / COUNTS / WELL. Raises ValueError if play cannot have led there.
        """
        totals, falling, coming, counts, lines = (part.split() for part in text.upper().split("/"))
        start_level, rows, score, aids = totals
        kind, row, column, turns, rows_fallen, has_peeked, is_peeking = falling
        next_kind, *bag = coming
        if not {kind, next_kind, *bag} <= set(KINDS) or not set("".join(lines)) <= {*KINDS, EMPTY}:
            raise ValueError("there is no such piece")
        if len(lines) > ROWS + _HEADROOM or any(len(line) != COLUMNS for line in lines):
            raise ValueError("the well is the wrong size")
        game = cls(seed, read_number(start_level, cls.LEVELS))
        game.start_position, game.aids_used = " ".join(text.split()), read_aids(aids)
        game.rows, game.score, game.well = read_number(rows), read_number(score), Well.of(lines)
        form = cls.PIECES[kind].form
        game.piece = Piece(form, read_number(row, range(ROWS)), int(column)).turned(int(turns))
        if not all(EMPTY in line for line in lines) or not fits(game.well, game.piece):
            raise ValueError("play cannot lead to this position")
        game.queue, game.chance.bag = (next_kind,), tuple(dict.fromkeys(bag))
        game.counts = Counter(dict(zip(KINDS, map(read_number, counts), strict=True)))
        game.is_peeking = read_flag(is_peeking)
        game._begin_fall()
        game.rows_fallen = read_number(rows_fallen, range(game.piece.row + 1))
        game.has_peeked |= read_flag(has_peeked)
        return game

    def _begin_fall(self) -> None:
        self.rows_fallen, self.has_peeked = 0, self.is_peeking
        self._due = self._now + self.row_microseconds(self.level)

    def _move(self, move: Move) -> bool:
        if steered := self.steered(self.well, self.piece, move):
            self.piece = steered
        elif move is Move.DROP:
            self.piece = dropped(self.well, self.piece)
            self._lock()
        elif move is Move.DOWN:
            self._step_down()
        elif move is Move.PEEK:
            self.is_peeking = not self.is_peeking
            self.has_peeked = True
        else:
            return False
        return True

    def _fall_or_lock(self) -> None:
        if self._step_down():
            self.rows_fallen += 1
            self._due += self.row_microseconds(self.level)

    def _step_down(self) -> bool:
        """False if the step was blocked, and so the piece has locked."""
        if fits(self.well, lower := self.piece.moved(1, 0)):
            self.piece = lower
            return True
        self._lock()
        return False

    def _award(self, rows: int, after: Well) -> int:
        points = 21 + 3 * self.level - self.rows_fallen
        return round(points * 2 / 3) if self.has_peeked else points


LOCK_MICROSECONDS = 500_000
LOCK_RESTARTS = 15
INSTANT = 10**6
SOFT_DROPS = 5, 10, 20, 40, INSTANT  # how many times as fast as the fall
EMPTY_WELL_POINTS = 1800

# As they enter, flat side down, about the middle of their box (for I, the cell above and left).
_MODERN_SHAPES = {
    "T": ((0, -1), (0, 0), (0, 1), (-1, 0)),
    "J": ((0, -1), (0, 0), (0, 1), (-1, -1)),
    "L": ((0, -1), (0, 0), (0, 1), (-1, 1)),
    "S": ((0, -1), (0, 0), (-1, 0), (-1, 1)),
    "Z": ((0, 0), (0, 1), (-1, -1), (-1, 0)),
    "O": ((0, 0), (0, 1), (-1, 0), (-1, 1)),
    "I": ((0, -1), (0, 0), (0, 1), (0, 2)),
}

# What a clockwise turn from each position tries, as right and up. The way back negates them.
_KICKS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_KICKS_OF_I = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)
_KICKS_OF_HALF_TURN = (0, 0), (0, 1), (1, 0), (-1, 0)
_LAST_KICK = 4
_CORNERS = (-1, -1), (-1, 1), (1, 1), (1, -1)  # clockwise, so each position faces two in a row


def _modern_form(kind: str, cells: tuple[Cell, ...]) -> Form:
    positions = [cells]
    while len(positions) < (1 if kind == "O" else 4):
        positions.append(tuple((column, (kind == "I") - row) for row, column in positions[-1]))
    return Form(kind, positions)


class Spin(Enum):
    """With the points for 0, 1, 2 ... rows."""

    NONE = 0, 100, 300, 500, 800
    MINI = 100, 200, 400
    FULL = 400, 800, 1200, 1600


class Clear(NamedTuple):
    """What a landing achieved."""

    rows: int = 0
    spin: Spin = Spin.NONE
    is_back_to_back: bool = False
    earlier_in_run: int = 0
    empties_well: bool = False

    @property
    def is_hard(self) -> bool:
        return self.rows == 4 or (self.rows > 0 and self.spin is not Spin.NONE)

    def points(self, level: int) -> int:
        points: int = self.spin.value[self.rows]
        bonus = points // 2 if self.is_back_to_back else 0
        bonus += EMPTY_WELL_POINTS * self.empties_well
        return (points + bonus + 50 * self.earlier_in_run) * level


def spin(well: Well, piece: Piece, kick: int | None) -> Spin:
    """`kick` is None unless the piece's last move was a turn."""
    if piece.kind != "T" or kick is None:
        return Spin.NONE
    blocked = [well.is_blocked(piece.row + down, piece.column + right) for down, right in _CORNERS]
    if sum(blocked) < 3:
        return Spin.NONE
    is_front_blocked = blocked[piece.turns] and blocked[(piece.turns + 1) % 4]
    return Spin.FULL if is_front_blocked or kick == _LAST_KICK else Spin.MINI


class Modern(Game):
    # Translators: Nyet's other set of rules, beside "1988". A button of 8 letters.
    NAME, TITLE = "modern", tr_later("Modern")
    LEVELS = range(1, 16)
    TURNS = Move.CLOCKWISE, Move.ANTICLOCKWISE, Move.HALF_TURN
    CHOSEN_AIDS = frozenset()  # the shadow, the fair deal and the preview are rules here
    PRESS_AGAIN = frozenset({Move.DOWN})
    QUEUE_LENGTH = 5
    PIECES: ClassVar = {
        kind: Piece(_modern_form(kind, cells), -1, 4) for kind, cells in _MODERN_SHAPES.items()
    }

    soft_drop = 20
    is_peeking = True
    last_clear = Clear()
    was_hard = False  # the last landing that cleared any row
    run = 0  # of pieces that each cleared a row
    _kick: int | None
    _lowest: int
    _restarts: int | None  # how many are left; None until it has landed at its lowest row
    _lock_at: int | None

    @staticmethod
    def kicks(piece: Piece, turn: Move) -> tuple[Piece, Sequence[tuple[int, int]]]:
        table = _KICKS_OF_I if piece.kind == "I" else _KICKS
        if turn is Move.HALF_TURN:
            return piece.turned(2), _KICKS_OF_HALF_TURN
        if turn is Move.CLOCKWISE:
            return piece.turned(1), table[piece.turns]
        turned = piece.turned(-1)
        return turned, [(-right, -up) for right, up in table[turned.turns]]

    @staticmethod
    def row_microseconds(level: int) -> int:
        steps = level - 1
        return int(1_000_000 * (800 - 7 * steps) ** steps // 1000**steps)

    def use_soft_drop(self, speed: int) -> None:
        """By moves, so that a replay has the change too."""
        while speed != self.soft_drop and self.do(
            Move.FASTER if speed > self.soft_drop else Move.SLOWER
        ):
            pass

    def _begin_fall(self) -> None:
        self.can_hold, self.is_soft_dropping = True, False
        self._lowest = self.piece.bottom
        self._kick = self._restarts = self._lock_at = None
        self._set_due()

    def _move(self, move: Move) -> bool:
        if move in self.TURNS and (turn := self.kicked(self.well, self.piece, move)):
            self._steer(*turn)
        elif shifted := self.steered(self.well, self.piece, move):
            self._steer(shifted, None)
        elif move is Move.DROP:
            self._drop()
        elif move is Move.DOWN and not self.is_soft_dropping:
            self.is_soft_dropping = True
            if not self._is_resting():
                self._fall_or_lock()
        elif move is Move.EASE and self.is_soft_dropping:
            self.is_soft_dropping = False
            self._set_due()
        elif move is Move.HOLD and self.can_hold:
            self._hold()
        elif move is Move.FASTER and self.soft_drop < SOFT_DROPS[-1]:
            self.soft_drop = SOFT_DROPS[SOFT_DROPS.index(self.soft_drop) + 1]
        elif move is Move.SLOWER and self.soft_drop > SOFT_DROPS[0]:
            self.soft_drop = SOFT_DROPS[SOFT_DROPS.index(self.soft_drop) - 1]
        else:
            return False
        return True

    def _steer(self, piece: Piece, kick: int | None) -> None:
        was_resting = self._is_resting()
        if self._restarts:
            self._restarts -= 1
            self._lock_at = None
        self._put(piece, kick)
        if was_resting or self._is_resting():  # in mid-air, steering leaves the fall alone
            self._set_due()

    def _drop(self) -> None:
        place = dropped(self.well, self.piece)
        if rows := place.row - self.piece.row:
            self.score += 2 * rows
            self._put(place, None)
        self._fall_or_lock()

    def _hold(self) -> None:
        kind, self.held = self.held, self.piece.kind
        if kind:
            self._enter(kind)
        else:
            self._enter_next()
        self.can_hold = False

    def _fall_or_lock(self) -> None:
        if self._is_resting():
            self._lock(is_last=self.piece.bottom < 0)
        else:
            self.score += self.is_soft_dropping
            self._put(self.piece.moved(1, 0), None)
            self._set_due()

    def _put(self, piece: Piece, kick: int | None) -> None:
        self.piece, self._kick = piece, kick
        if piece.bottom > self._lowest:
            self._lowest = piece.bottom
            self._restarts = self._lock_at = None

    def _is_resting(self) -> bool:
        return not fits(self.well, self.piece.moved(1, 0))

    def _set_due(self) -> None:
        if self._is_resting():
            if self._restarts is None:
                self._restarts = LOCK_RESTARTS
            self._lock_at = self._lock_at or self._now + LOCK_MICROSECONDS
            self._due = max(self._now, self._lock_at)
        else:
            speed_up = self.soft_drop if self.is_soft_dropping else 1
            self._due = self._now + self.row_microseconds(self.level) // speed_up

    def _award(self, rows: int, after: Well) -> int:
        empties_well = not after.bits and self.edition > 1
        clear = Clear(rows, spin(self.well, self.piece, self._kick), empties_well=empties_well)
        if rows:
            is_back_to_back = clear.is_hard and self.was_hard
            clear = clear._replace(is_back_to_back=is_back_to_back, earlier_in_run=self.run)
            self.was_hard = clear.is_hard
        self.run = self.run + 1 if rows else 0
        self.last_clear = clear
        return clear.points(self.level)


RULE_SETS: tuple[type[Game], ...] = Classic, Modern
PAIRINGS = tuple(Pairing(rules, mode) for rules in RULE_SETS for mode in MODES)  # played alone
ORIGINAL = Pairing(Classic, MARATHON)
MATCH = Pairing(Modern, VERSUS)


def pairing_named(name: str) -> Pairing:
    for pairing in *PAIRINGS, MATCH:
        if pairing.name == name.lower():
            return pairing
    raise ValueError(tr("{name} is not a way to play Nyet").format(name=name))
