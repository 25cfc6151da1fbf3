"""What both sets of rules share: the moves, the modes, and a game with its clock and log."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self

from retrogames.language import tr, tr_later
from retrogames.nyet.rules.well import Chance, Piece, Well, fits, landed


class Move(Enum):
    """The values are the letters of a stored game."""

    LEFT = "L"
    RIGHT = "R"
    CLOCKWISE = "C"
    ANTICLOCKWISE = "A"
    HALF_TURN = "U"
    DOWN = "D"  # one row; under modern rules it begins a soft drop
    EASE = "E"  # ends a soft drop
    DROP = "X"
    HOLD = "K"
    HINT = "H"
    SLOWER = "V"  # this and the next choose the speed of soft drops
    FASTER = "W"
    PEEK = "P"  # this and the next two switch on, or off
    SHADOW = "S"
    FAIR = "F"


class Aid(Enum):
    """What the rules in play do not give. A score made with one is marked."""

    SHADOW = auto()
    FAIR = auto()
    HINT = auto()
    REPEAT = auto()  # the deal of a game that has been played before


_MOVES = {move.value: move for move in Move}
SIDEWAYS = {Move.LEFT: -1, Move.RIGHT: 1}
SWITCHES = {Move.SHADOW: Aid.SHADOW, Move.FAIR: Aid.FAIR}


def read_aids(word: str) -> frozenset[Aid]:
    names = [] if word.lower() == "plain" else word.upper().split("+")
    if not set(names) <= Aid.__members__.keys():
        raise ValueError(tr("{word} is not a list of aids").format(word=word))
    return frozenset(Aid[name] for name in names)


def write_aids(aids: frozenset[Aid]) -> str:
    return "+".join(aid.name.lower() for aid in Aid if aid in aids) or "plain"


class Mode(NamedTuple):
    name: str  # in stored files
    title: str
    goal_rows: int = 0
    rubble_rows: int = 0
    time_limit: int = 0  # milliseconds

    @property
    def is_race(self) -> bool:
        """It has a goal, and the shortest time is the best."""
        return bool(self.goal_rows or self.rubble_rows)

    @property
    def has_clock(self) -> bool:
        return self.is_race or bool(self.time_limit)


MARATHON = Mode("marathon", tr_later("Marathon"))
FORTY_ROWS = Mode("rows", tr_later("40 rows"), goal_rows=40)
THREE_MINUTES = Mode("minutes", tr_later("3 minutes"), time_limit=180_000)
# Translators: a way to play Nyet, in which rows of rubble are to be cleared.
DIG = Mode("dig", tr_later("Dig"), rubble_rows=10)
MODES = MARATHON, FORTY_ROWS, THREE_MINUTES, DIG  # those that are played alone
# Translators: a way to play Nyet, against the computer or a friend.
VERSUS = Mode("versus", tr_later("Versus"))


ROWS_PER_LEVEL = 10
EDITION = 2  # of the scoring. Under the first, an empty well earns nothing


class Ending(Enum):
    NO_ROOM = auto()
    GOAL = auto()
    TIME_UP = auto()


class Landing(NamedTuple):
    piece: Piece
    full_rows: tuple[int, ...]
    is_new_level: bool


class Pairing(NamedTuple):
    rules: type["Game"]
    mode: Mode

    @property
    def name(self) -> str:
        return f"{self.rules.NAME}-{self.mode.name}"

    @property
    def title(self) -> str:
        return f"{tr(self.rules.TITLE)}, {tr(self.mode.title)}"


class Log:
    """The moves of a game: for each, the milliseconds since the last, and its letter."""

    def __init__(self) -> None:
        self.text, self._until = "", 0

    def add(self, millisecond: int, letter: str) -> None:
        self.text += f"{millisecond - self._until or ''}{letter}"
        self._until = millisecond


class Game(ABC):
    """It changes only through `do` and `advance`. A set of rules is a subclass.

    The player acts on whole milliseconds. Gravity keeps microseconds, so that it does not drift.
    """

    NAME: ClassVar[str]  # in stored files
    TITLE: ClassVar[str]
    LEVELS: ClassVar[range]
    TURNS: ClassVar[tuple[Move, ...]]
    CHOSEN_AIDS: ClassVar[frozenset[Aid]]  # those that a player may switch on
    PRESS_AGAIN: ClassVar[frozenset[Move]]  # a key held for one does not reach the next piece
    QUEUE_LENGTH: ClassVar[int]
    PIECES: ClassVar[dict[str, Piece]]  # as they enter

    piece: Piece
    edition = EDITION
    start_position = ""  # see Classic.from_position
    held: str | None = None
    can_hold = is_peeking = is_soft_dropping = False

    def __init__(
        self,
        seed: int,
        start_level: int = 1,
        mode: Mode = MARATHON,
        aids: frozenset[Aid] = frozenset(),
    ) -> None:
        self.seed, self.start_level, self.mode = seed, start_level, mode
        self.start_aids = self.aids = self.aids_used = aids & {*self.CHOSEN_AIDS, Aid.REPEAT}
        self.chance = Chance(seed)
        self.well = self.chance.rubble(mode.rubble_rows)
        self.rows = self.score = self.placed = 0
        self.counts: Counter[str] = Counter()
        self.ending: Ending | None = None
        self.is_hinted = False  # the falling piece
        self.last_landing: Landing | None = None
        self.log: Log | None = Log()
        self._now = 0  # microseconds, like `_due`
        self._due = 0  # when the piece next falls or locks
        self.queue = tuple(self._deal() for _ in range(self.QUEUE_LENGTH))
        self._enter_next()

    @staticmethod
    @abstractmethod
    def kicks(piece: Piece, turn: Move) -> tuple[Piece, Sequence[tuple[int, int]]]:
        """The piece turned on the spot, and the offsets that it then tries, as right and up."""

    @staticmethod
    @abstractmethod
    def row_microseconds(level: int) -> int: ...

    @abstractmethod
    def _begin_fall(self) -> None: ...

    @abstractmethod
    def _move(self, move: Move) -> bool: ...

    @abstractmethod
    def _fall_or_lock(self) -> None: ...

    @abstractmethod
    def _award(self, rows: int, after: Well) -> int:
        """For the piece that is locking, which is not yet in the well."""

    @classmethod
    def steered(cls, well: Well, piece: Piece, move: Move) -> Piece | None:
        """The piece after a shift or a turn, if it can make it."""
        if move in SIDEWAYS:
            shifted = piece.moved(0, SIDEWAYS[move])
            return shifted if fits(well, shifted) else None
        turn = cls.kicked(well, piece, move) if move in cls.TURNS else None
        return turn[0] if turn else None

    @classmethod
    def kicked(cls, well: Well, piece: Piece, turn: Move) -> tuple[Piece, int] | None:
        """The piece after the turn, and which of its offsets it took, from 0."""
        turned, offsets = cls.kicks(piece, turn)
        for kick, (right, up) in enumerate(offsets):
            if fits(well, moved := turned.moved(-up, right)):
                return moved, kick
        return None

    @property
    def games(self) -> tuple["Game", ...]:
        """One for each player, as in a match."""
        return (self,)

    @property
    def pairing(self) -> Pairing:
        return Pairing(type(self), self.mode)

    @property
    def coming(self) -> tuple[str, ...]:
        """The next pieces that the player may see."""
        return self.queue if self.is_peeking else ()

    @property
    def level(self) -> int:
        return min(self.LEVELS[-1], max(self.start_level, 1 + self.rows // ROWS_PER_LEVEL))

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def has_result(self) -> bool:
        """A race has none unless its goal was reached."""
        return self.ending is Ending.GOAL if self.mode.is_race else self.is_over

    @property
    def rows_to_go(self) -> int:
        is_dig = self.mode.rubble_rows
        return self.well.rubble_rows if is_dig else max(0, self.mode.goal_rows - self.rows)

    @property
    def milliseconds(self) -> int:
        return -(-self._now // 1000)

    @property
    def next_change(self) -> int:
        """The millisecond by which something will have happened of itself."""
        due = -(-self._due // 1000)
        return min(due, self.mode.time_limit or due)

    def has(self, aid: Aid) -> bool:
        """The shadow or the fair deal: where it cannot be chosen, it is a rule."""
        return aid in self.aids or aid not in self.CHOSEN_AIDS

    def do(self, move: Move) -> bool:
        """False if it changed nothing."""
        if self.ending or not (self._use_aid(move) or self._move(move)):
            return False
        if self.log:
            self.log.add(self.milliseconds, self._letter(move))
        return True

    def redo(self, letter: str) -> bool:
        """A move of a log. False if it cannot be made."""
        return letter in _MOVES and self.do(_MOVES[letter])

    def advance(self, milliseconds: int) -> None:
        limit, end = 1000 * self.mode.time_limit, self._now + 1000 * milliseconds
        end = min(end, limit or end)
        while not self.ending and self._due <= end:
            self._now = self._due
            self._fall_or_lock()
        if not self.ending:
            self._now = end
            if limit and end == limit:
                self._end(Ending.TIME_UP)

    def shift_towards(self, column: int) -> None:
        """A column at a time, so never through blocks."""
        while (gap := column - self.piece.handle) and self.do(Move.RIGHT if gap > 0 else Move.LEFT):
            pass

    def use_aids(self, aids: frozenset[Aid]) -> None:
        for move, aid in SWITCHES.items():
            is_fixed = aid is Aid.FAIR and Aid.REPEAT in self.aids  # it would change the deal
            if (aid in aids) != (aid in self.aids) and not is_fixed:
                self.do(move)

    def copy(self) -> Self:
        """It keeps no log."""
        twin = copy.copy(self)
        twin.chance, twin.counts = copy.copy(self.chance), self.counts.copy()
        twin.log = None
        return twin

    def _deal(self) -> str:
        return self.chance.fair_kind() if self.has(Aid.FAIR) else self.chance.any_kind()

    def _letter(self, move: Move) -> str:
        return move.value

    def _use_aid(self, move: Move) -> bool:
        if move is Move.HINT and not self.is_hinted:
            self.is_hinted = True
            self.aids_used |= {Aid.HINT}
        elif (aid := SWITCHES.get(move)) and aid in self.CHOSEN_AIDS:
            self.aids ^= {aid}
            self.aids_used |= self.aids
        else:
            return False
        return True

    def _lock(self, is_last: bool = False) -> None:
        level = self.level
        after, full_rows = landed(self.well, self.piece)
        self.score += self._award(len(full_rows), after)
        self.well = self._exchange(after)
        self.rows += len(full_rows)
        self.placed += 1
        self.last_landing = Landing(self.piece, full_rows, self.level > level)
        if self.mode.is_race and not self.rows_to_go:
            self._end(Ending.GOAL)
        elif is_last:
            self._end(Ending.NO_ROOM)
        else:
            self._enter_next()

    def _exchange(self, well: Well) -> Well:
        """The well for the next piece. In a match, this is where rubble is sent and rises."""
        return well

    def _end(self, ending: Ending) -> None:
        self.ending = ending

    def _enter_next(self) -> None:
        self._enter(self.queue[0])
        if not self.ending:
            self.counts[self.queue[0]] += 1
            self.queue = (*self.queue[1:], self._deal())

    def _enter(self, kind: str) -> None:
        self.piece, self.is_hinted = self.PIECES[kind], False
        if fits(self.well, self.piece):
            self._begin_fall()
        else:
            self._end(Ending.NO_ROOM)
