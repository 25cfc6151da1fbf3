"""The rules of 1988."""

from collections import Counter
from collections.abc import Sequence

from retrogames.nyet.rules.game import Aid, Game, Move, read_aids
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
        form = cls.entering(kind).form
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

    def _award(self, rows: int, after: Well) -> int:
        return award(self.level, self.rows_fallen, self.has_peeked)
