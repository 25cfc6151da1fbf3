"""The rules of 1988."""

from collections import Counter
from typing import NamedTuple

from retrogames.nyet.rules.game import Aid, Game, Move
from retrogames.nyet.rules.well import KINDS, Cell, Form, Piece, Well, dropped, fits

# As they enter, flat side up, about the cell on which they turn; and how many positions each has.
_ENTERING = {
    "T": (((0, -1), (0, 0), (0, 1), (1, 0)), 4),
    "J": (((0, -1), (0, 0), (0, 1), (1, 1)), 4),
    "L": (((0, -1), (0, 0), (0, 1), (1, -1)), 4),
    "S": (((0, 0), (0, 1), (1, -1), (1, 0)), 2),
    "Z": (((0, -1), (0, 0), (1, 0), (1, 1)), 2),
    "O": (((0, -1), (0, 0), (1, -1), (1, 0)), 1),
    "I": (((0, -2), (0, -1), (0, 0), (0, 1)), 2),
}


def _form(kind: str, cells: tuple[Cell, ...], count: int) -> Form:
    positions = [cells]
    while len(positions) < count:
        positions.append(tuple((-column, row) for row, column in positions[-1]))  # anticlockwise
    return Form(kind, positions)


_PIECES = {kind: Piece(_form(kind, *entering), 0, 5) for kind, entering in _ENTERING.items()}


def award(level: int, rows_fallen: int, has_peeked: bool) -> int:
    points = 21 + 3 * level - rows_fallen
    return round(points * 2 / 3) if has_peeked else points


class Position(NamedTuple):
    """A moment of a Marathon: enough to play on, though not to say how it came about."""

    start_level: int
    rows: int
    score: int
    aids_used: frozenset[Aid]
    piece: Piece
    rows_fallen: int
    has_peeked: bool
    is_peeking: bool
    next_kind: str
    bag: tuple[str, ...]
    counts: tuple[int, ...]  # in the order of KINDS
    well: Well


class Classic(Game):
    NAME = TITLE = "1988"
    LEVELS = range(1, 11)
    TURNS = (Move.ANTICLOCKWISE,)
    CHOSEN_AIDS = frozenset({Aid.SHADOW, Aid.FAIR})
    PRESS_AGAIN = frozenset({Move.DOWN, Move.LEFT, Move.RIGHT})
    QUEUE_LENGTH = 1

    rows_fallen: int  # by gravity alone
    has_peeked: bool  # at any time during this piece's fall

    @staticmethod
    def entering(kind: str) -> Piece:
        return _PIECES[kind]

    @staticmethod
    def turned(well: Well, piece: Piece, turn: Move) -> Piece | None:
        piece = piece.turned()
        return piece if fits(well, piece) else None

    @staticmethod
    def row_microseconds(level: int) -> int:
        return int(500_000 * 4 ** (level - 1) // 5 ** (level - 1))

    @classmethod
    def from_position(cls, position: Position, seed: int) -> "Classic":
        """It has no log. The seed deals the pieces after the next."""
        game = cls(seed, position.start_level)
        game.log = None
        game.rows, game.score, game.aids_used = position.rows, position.score, position.aids_used
        game.piece, game.well, game.is_peeking = position.piece, position.well, position.is_peeking
        game.queue, game.chance.bag = (position.next_kind,), position.bag
        game.counts = Counter(dict(zip(KINDS, position.counts, strict=True)))
        game._begin_fall()
        game.rows_fallen, game.has_peeked = position.rows_fallen, position.has_peeked
        return game

    @property
    def position(self) -> Position:
        return Position(
            self.start_level,
            self.rows,
            self.score,
            self.aids_used,
            self.piece,
            self.rows_fallen,
            self.has_peeked,
            self.is_peeking,
            self.queue[0],
            self.chance.bag,
            tuple(self.counts[kind] for kind in KINDS),
            self.well,
        )

    @property
    def coming(self) -> tuple[str, ...]:
        return self.queue if self.is_peeking else ()

    @property
    def has_shadow(self) -> bool:
        return Aid.SHADOW in self.aids

    def _deal(self) -> str:
        return self.chance.fair_kind() if Aid.FAIR in self.aids else self.chance.any_kind()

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

    def _award(self, rows: int) -> int:
        return award(self.level, self.rows_fallen, self.has_peeked)
