"""The rules that later falling-block games share."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from retrogames.language import tr_later
from retrogames.nyet.rules.game import Game, Move
from retrogames.nyet.rules.well import Cell, Form, Piece, Well, dropped, fits

LOCK_MICROSECONDS = 500_000
LOCK_RESTARTS = 15
INSTANT = 10**6
SOFT_DROPS = 5, 10, 20, 40, INSTANT  # how many times as fast as the fall
EMPTY_WELL_POINTS = 1800

# As they enter, flat side down, about the middle of their box (for I, the cell above and left).
_ENTERING = {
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


def _form(kind: str, cells: tuple[Cell, ...]) -> Form:
    positions = [cells]
    while len(positions) < (1 if kind == "O" else 4):
        positions.append(tuple((column, (kind == "I") - row) for row, column in positions[-1]))
    return Form(kind, positions)


_PIECES = {kind: Piece(_form(kind, cells), -1, 4) for kind, cells in _ENTERING.items()}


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
    CHOSEN_AIDS = frozenset()  # the shadow and the fair deal are rules here
    PRESS_AGAIN = frozenset({Move.DOWN})
    QUEUE_LENGTH = 5

    soft_drop = 20
    last_clear = Clear()
    was_hard = False  # the last landing that cleared any row
    run = 0  # of pieces that each cleared a row
    _kick: int | None
    _lowest: int
    _restarts: int | None  # how many are left; None until it has landed at its lowest row
    _lock_at: int | None

    @staticmethod
    def entering(kind: str) -> Piece:
        return _PIECES[kind]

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

    @property
    def coming(self) -> tuple[str, ...]:
        return self.queue

    @property
    def has_shadow(self) -> bool:
        return True

    def use_soft_drop(self, speed: int) -> None:
        """By moves, so that a replay has the change too."""
        while speed != self.soft_drop and self.do(
            Move.FASTER if speed > self.soft_drop else Move.SLOWER
        ):
            pass

    def _deal(self) -> str:
        return self.chance.fair_kind()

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
