"""A game, under the rules of 1988 or those that later games share; and a match of two games.

Time and chance are passed in, and all arithmetic is in whole numbers, so that a game replays
exactly on any machine.
"""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Self

from retrogames.language import tr, tr_later
from retrogames.nyet.rules.well import CELLS, COLUMNS, KINDS, ROWS, SEEDS, Chance, Piece, Well
from retrogames.storage.fields import read_flag, read_number

ROWS_PER_LEVEL = 10
EDITION = 2  # of the scoring. Under the first, an empty well earns nothing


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


SIDEWAYS = {Move.LEFT: -1, Move.RIGHT: 1}


class Aid(Enum):
    """What the rules in play do not give. A score made with one is marked by its letter."""

    SHADOW = "S"
    FAIR = "F"
    HINT = "H"
    REPEAT = "R"  # the deal of a game that has been played before


Aids = frozenset[Aid]


def read_aids(word: str) -> Aids:
    names = [] if word.lower() == "plain" else word.upper().split("+")
    if not set(names) <= Aid.__members__.keys():
        raise ValueError(tr("{word} is not a list of aids").format(word=word))
    return frozenset(Aid[name] for name in names)


def write_aids(aids: Aids) -> str:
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


class Pairing(NamedTuple):
    rules: type["Game"]
    mode: Mode

    @property
    def name(self) -> str:
        return f"{self.rules.NAME}-{self.mode.name}"

    @property
    def title(self) -> str:
        return f"{tr(self.rules.TITLE)}, {tr(self.mode.title)}"

    @property
    def levels(self) -> range:
        """A match has an opponent where a game has a starting level."""
        return OPPONENTS if self.mode is VERSUS else self.rules.LEVELS

    def start(self, seed: int, level: int, aids: Aids) -> "Game | Match":
        if self.mode is VERSUS:
            return Match(seed, level)
        return self.rules(seed, level, self.mode, aids)


class Ending(Enum):
    NO_ROOM = auto()
    GOAL = auto()
    TIME_UP = auto()


class Landing(NamedTuple):
    piece: Piece
    full_rows: tuple[int, ...]
    is_new_level: bool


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
    CHOSEN_AIDS: ClassVar[tuple[Aid, ...]]  # those that a player may switch on
    PRESS_AGAIN: ClassVar[tuple[Move, ...]]  # a key held for one does not reach the next piece
    QUEUE_LENGTH: ClassVar[int]
    PIECES: ClassVar[dict[str, Piece]]  # as they enter

    piece: Piece
    edition = EDITION
    start_position = ""  # see Classic.from_position
    held: str | None = None
    can_hold = is_peeking = is_second = False
    began = 0  # the millisecond: in a match, that of this round
    opponent = 0  # as in a match

    def __init__(
        self, seed: int, start_level: int = 1, mode: Mode = MARATHON, aids: Aids = frozenset()
    ) -> None:
        self.seed, self.start_level, self.mode = seed, start_level, mode
        self.pairing = Pairing(type(self), mode)
        self.start_aids = self.aids = self.aids_used = aids & {*self.CHOSEN_AIDS, Aid.REPEAT}
        self.chance = Chance(seed)
        self.well = self.chance.rubble(mode.rubble_rows)
        self.rows = self.score = self.placed = 0
        self.counts: Counter[str] = Counter()
        self.ending: Ending | None = None
        self.is_hinted = False  # the falling piece
        self.last_landing: Landing | None = None
        self.log: Log | None = Log()
        self._now = 1000 * self.began  # microseconds, like `_due`
        self._due = 0  # when the piece next falls or locks
        self.queue = tuple(self._deal() for _ in range(self.QUEUE_LENGTH))
        self._enter_next()

    @abstractmethod
    def row_microseconds(self) -> int: ...

    @abstractmethod
    def _begin_fall(self) -> None: ...

    @abstractmethod
    def _move(self, move: Move) -> bool: ...

    @abstractmethod
    def _fall_or_lock(self) -> None: ...

    @abstractmethod
    def _award(self, rows: int, after: Well) -> int:
        """For the piece that is locking, which is not yet in the well."""

    @staticmethod
    def kicks(piece: Piece, turn: Move) -> Iterator[Piece]:
        """The places that the turn tries, in their order. At its simplest it turns on the spot."""
        yield piece.turned()

    @classmethod
    def steered(cls, well: Well, piece: Piece, move: Move) -> Piece | None:
        """The piece after a shift or a turn, if it can make it."""
        if move in cls.TURNS:
            return next(filter(well.fits, cls.kicks(piece, move)), None)
        if move in SIDEWAYS and well.fits(shifted := piece.moved(0, SIDEWAYS[move])):
            return shifted
        return None

    @property
    def games(self) -> tuple["Game", ...]:
        """One for each player, as in a match."""
        return (self,)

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
        if self.ending or not (self._hint() if move is Move.HINT else self._move(move)):
            return False
        if self.log:
            self.log.add(self.milliseconds, move.value.lower() if self.is_second else move.value)
        return True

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
        """A column at a time, so never through blocks. It is led by a column that it covers."""
        gap = column - self.piece.column - max(0, self.piece.shape.left)
        for _ in range(abs(gap)):
            self.do(Move.RIGHT if gap > 0 else Move.LEFT)

    def copy(self) -> Self:
        """It keeps no log."""
        twin = copy.copy(self)
        twin.chance, twin.counts, twin.log = copy.copy(self.chance), self.counts.copy(), None
        return twin

    def _deal(self) -> str:
        return self.chance.kind(self.has(Aid.FAIR))

    def _hint(self) -> bool:
        was_hinted, self.is_hinted = self.is_hinted, True
        self.aids_used |= {Aid.HINT}
        return not was_hinted

    def _is_resting(self) -> bool:
        return not self.well.fits(self.piece.moved(1, 0))

    def _lock(self, is_last: bool = False) -> None:
        level = self.level
        after, full_rows = self.well.landed(self.piece)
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
        if self.well.fits(self.piece):
            self._begin_fall()
        else:
            self._end(Ending.NO_ROOM)


# The rules of 1988

_HEADROOM = 2  # rows above the well, into which a new piece may turn


def _classic_piece(kind: str) -> Piece:
    """It enters flat side up, and turns anticlockwise."""
    positions = [[(-row, -column) for row, column in CELLS[kind]]]
    while len(positions) < (1 if kind == "O" else 2 if kind in "ISZ" else 4):
        positions.append([(-column, row) for row, column in positions[-1]])
    return Piece.of(kind, positions, 0, 5)


class Classic(Game):
    NAME = TITLE = "1988"
    LEVELS = range(1, 11)
    TURNS = (Move.ANTICLOCKWISE,)
    CHOSEN_AIDS = Aid.SHADOW, Aid.FAIR
    PRESS_AGAIN = Move.DOWN, Move.LEFT, Move.RIGHT
    QUEUE_LENGTH = 1
    PIECES: ClassVar = {kind: _classic_piece(kind) for kind in KINDS}

    rows_fallen: int  # by gravity alone
    has_peeked: bool  # at any time during this piece's fall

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
        if not {kind, next_kind, *bag, *"".join(lines).replace(".", "")} <= set(KINDS):
            raise ValueError("there is no such piece")
        if len(lines) > ROWS + _HEADROOM or any(len(line) != COLUMNS for line in lines):
            raise ValueError("the well is the wrong size")
        game = cls(seed, read_number(start_level, cls.LEVELS))
        game.start_position, game.aids_used = " ".join(text.split()), read_aids(aids)
        game.rows, game.score, game.well = read_number(rows), read_number(score), Well.of(lines)
        piece = cls.PIECES[kind]._replace(row=read_number(row, range(ROWS)), column=int(column))
        game.piece = piece.turned(int(turns))
        if not all("." in line for line in lines) or not game.well.fits(game.piece):
            raise ValueError("play cannot lead to this position")
        game.queue, game.chance.bag = (next_kind,), tuple(dict.fromkeys(bag))
        game.counts = Counter(dict(zip(KINDS, map(read_number, counts), strict=True)))
        game.is_peeking = read_flag(is_peeking)
        game._begin_fall()
        game.rows_fallen = read_number(rows_fallen, range(game.piece.row + 1))
        game.has_peeked |= read_flag(has_peeked)
        return game

    def row_microseconds(self) -> int:
        steps = self.level - 1
        return int(500_000 * 4**steps // 5**steps)

    def use_aids(self, aids: Aids) -> None:
        """By moves, so that a replay has the change too. A repeated deal must stay the same."""
        for aid in (Aid.SHADOW,) if Aid.REPEAT in self.aids else self.CHOSEN_AIDS:
            if (aid in aids) != (aid in self.aids):
                self.do(Move[aid.name])

    def _begin_fall(self) -> None:
        self.rows_fallen, self.has_peeked = 0, self.is_peeking
        self._due = self._now + self.row_microseconds()

    def _move(self, move: Move) -> bool:
        if steered := self.steered(self.well, self.piece, move):
            self.piece = steered
        elif move is Move.DOWN and not self._is_resting():
            self.piece = self.piece.moved(1, 0)
        elif move in (Move.DOWN, Move.DROP):
            self.piece = self.well.dropped(self.piece)
            self._lock()
        elif move is Move.PEEK:
            self.is_peeking, self.has_peeked = not self.is_peeking, True
        elif move in (Move.SHADOW, Move.FAIR):
            self.aids ^= {Aid[move.name]}
            self.aids_used |= self.aids
        else:
            return False
        return True

    def _fall_or_lock(self) -> None:
        if self._is_resting():
            self._lock()
        else:
            self.piece = self.piece.moved(1, 0)
            self.rows_fallen += 1
            self._due += self.row_microseconds()

    def _award(self, rows: int, after: Well) -> int:
        points = 21 + 3 * self.level - self.rows_fallen
        return round(points * 2 / 3) if self.has_peeked else points


# The modern rules

LOCK_MICROSECONDS = 500_000
LOCK_RESTARTS = 15
INSTANT = 10**6
SOFT_DROPS = 5, 10, 20, 40, INSTANT  # how many times as fast as the fall
EMPTY_WELL_POINTS = 1800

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


def _modern_piece(kind: str) -> Piece:
    """It turns clockwise about the middle of its box, which for I lies between four cells."""
    positions = [CELLS[kind]]
    while len(positions) < (1 if kind == "O" else 4):
        positions.append([(column, (kind == "I") - row) for row, column in positions[-1]])
    return Piece.of(kind, positions, -1, 4)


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
    CHOSEN_AIDS = ()  # the shadow, the fair deal and the preview are rules here
    PRESS_AGAIN = (Move.DOWN,)
    QUEUE_LENGTH = 5
    PIECES: ClassVar = {kind: _modern_piece(kind) for kind in KINDS}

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
    def kicks(piece: Piece, turn: Move) -> Iterator[Piece]:
        table = _KICKS_OF_I if piece.kind == "I" else _KICKS
        turned = piece.turned({Move.CLOCKWISE: 1, Move.ANTICLOCKWISE: -1, Move.HALF_TURN: 2}[turn])
        if turn is Move.ANTICLOCKWISE:
            return (turned.moved(up, -right) for right, up in table[turned.turns])
        offsets = table[piece.turns] if turn is Move.CLOCKWISE else _KICKS_OF_HALF_TURN
        return (turned.moved(-up, right) for right, up in offsets)

    def row_microseconds(self) -> int:
        steps = self.level - 1
        return int(1_000_000 * (800 - 7 * steps) ** steps // 1000**steps)

    def use_soft_drop(self, speed: int) -> None:
        """By moves, so that a replay has the change too."""
        steps = SOFT_DROPS.index(speed) - SOFT_DROPS.index(self.soft_drop)
        for _ in range(abs(steps)):
            self.do(Move.FASTER if steps > 0 else Move.SLOWER)

    def _begin_fall(self) -> None:
        self.can_hold, self.is_soft_dropping = True, False
        self._lowest = self.piece.bottom
        self._kick = self._restarts = self._lock_at = None
        self._set_due()

    def _move(self, move: Move) -> bool:
        if steered := self.steered(self.well, self.piece, move):
            self._steer(steered, move)
        elif move is Move.DROP:
            place = self.well.dropped(self.piece)
            if rows := place.row - self.piece.row:
                self.score += 2 * rows
                self._put(place)
            self._fall_or_lock()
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

    def _steer(self, piece: Piece, move: Move) -> None:
        kick = None if move in SIDEWAYS else list(self.kicks(self.piece, move)).index(piece)
        was_resting = self._is_resting()
        if self._restarts:
            self._restarts -= 1
            self._lock_at = None
        self._put(piece, kick)
        if was_resting or self._is_resting():  # in mid-air, steering leaves the fall alone
            self._set_due()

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
            self._put(self.piece.moved(1, 0))
            self._set_due()

    def _put(self, piece: Piece, kick: int | None = None) -> None:
        self.piece, self._kick = piece, kick
        if piece.bottom > self._lowest:
            self._lowest = piece.bottom
            self._restarts = self._lock_at = None

    def _set_due(self) -> None:
        if self._is_resting():
            if self._restarts is None:
                self._restarts = LOCK_RESTARTS
            self._lock_at = self._lock_at or self._now + LOCK_MICROSECONDS
            self._due = max(self._now, self._lock_at)
        else:
            speed_up = self.soft_drop if self.is_soft_dropping else 1
            self._due = self._now + self.row_microseconds() // speed_up

    def _award(self, rows: int, after: Well) -> int:
        spun = spin(self.well, self.piece, self._kick)
        self.last_clear = Clear(rows, spun)
        if rows:
            is_hard = rows == 4 or spun is not Spin.NONE
            empties_well = not after.bits and self.edition > 1
            self.last_clear = Clear(rows, spun, is_hard and self.was_hard, self.run, empties_well)
            self.was_hard = is_hard
        self.run = self.run + 1 if rows else 0
        return self.last_clear.points(self.level)


# A match: two wells on one clock, each sending rubble to the other

ROUNDS_TO_WIN = 2
WARNING_MILLISECONDS = 500
MOST_RISING = 10
LEVEL_MILLISECONDS = 30_000
NEXT_ROUND = "N"  # in a log, where the second player's letters are the small ones

# The opponents: five strengths of computer, and a friend at the keys or at the mouse.
COMPUTERS, KEYS_FRIEND, MOUSE_FRIEND = range(1, 6), 6, 7
OPPONENTS = range(1, 8)

_SENT = {Spin.NONE: (0, 0, 1, 2, 4), Spin.MINI: (0, 0, 1), Spin.FULL: (0, 2, 4, 6)}
_SENT_FOR_RUN = 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5
_SENT_FOR_EMPTY_WELL = 10


def rows_sent(clear: Clear) -> int:
    if clear.empties_well:
        return _SENT_FOR_EMPTY_WELL
    for_run = _SENT_FOR_RUN[min(clear.earlier_in_run, len(_SENT_FOR_RUN) - 1)]
    return _SENT[clear.spin][clear.rows] + clear.is_back_to_back + for_run


class Waiting(NamedTuple):
    """A row of rubble that has been sent, and has not yet risen."""

    gap: int
    since: int


class Side(Modern):
    """One player's round. Its clock is the match's."""

    rival: "Side"
    waiting: tuple[Waiting, ...] = ()  # the oldest first
    sent = attacks_met = 0

    def __init__(self, seed: int, began: int, is_second: bool) -> None:
        self.began, self.is_second = began, is_second
        super().__init__(seed, mode=VERSUS)
        self.pairing = MATCH

    @property
    def level(self) -> int:
        rises = (self.milliseconds - self.began) // LEVEL_MILLISECONDS
        return min(self.LEVELS[-1], 1 + rises)

    def receive(self, rows: int, millisecond: int) -> None:
        """The gaps have luck of their own, since attacks must not shift the deal."""
        gap = Chance(self.seed + len(SEEDS), drawn=self.attacks_met).below(COLUMNS)
        self.waiting += (Waiting(gap, millisecond),) * rows
        self.attacks_met += 1

    def _exchange(self, well: Well) -> Well:
        if self.last_clear.rows:
            attack = rows_sent(self.last_clear)
            crossing, self.waiting = attack - len(self.waiting), self.waiting[attack:]
            self.sent += attack
            if crossing > 0:
                self.rival.receive(crossing, self.milliseconds)
            return well
        latest = self.milliseconds - WARNING_MILLISECONDS
        gaps = [row.gap for row in self.waiting[:MOST_RISING] if row.since <= latest]
        self.waiting = self.waiting[len(gaps) :]
        return well.raised(gaps)

    def _end(self, ending: Ending) -> None:
        self.ending, self.rival.ending = ending, Ending.GOAL


class Match:
    """It is played, stored and replayed as a game is. Moves are made on its `games`."""

    pairing, mode, edition = Pairing(Modern, VERSUS), VERSUS, EDITION
    start_aids, start_position = Aids(), ""

    def __init__(self, seed: int, opponent: int) -> None:
        self.seed = seed
        self.opponent = self.start_level = opponent  # a tape has it in the level's place
        self.milliseconds = 0
        self.log: Log | None = Log()
        self.rounds: tuple[tuple[Side, Side], ...] = ()
        self._begin_round()

    @property
    def wins(self) -> list[int]:
        return [sum(games[side].ending is Ending.GOAL for games in self.rounds) for side in (0, 1)]

    @property
    def is_over(self) -> bool:
        return ROUNDS_TO_WIN in self.wins

    @property
    def next_change(self) -> int:
        return min(game.next_change for game in self.games)

    def advance(self, milliseconds: int) -> None:
        """Both in step, so that the outcome does not depend on how the time is cut up."""
        end = self.milliseconds + milliseconds
        while not self.games[0].is_over:
            self.milliseconds = min(end, self.next_change)
            for game in self.games:
                game.advance(self.milliseconds - game.milliseconds)
            if self.milliseconds == end:
                return

    def next_round(self) -> bool:
        """False unless a round has ended, and the match has not."""
        if self.is_over or not self.games[0].is_over:
            return False
        if self.log:
            self.log.add(self.milliseconds, NEXT_ROUND)
        self._begin_round()
        return True

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.log, twin.rounds = None, self.rounds[:-1]
        twin._seat(self.games[0].copy(), self.games[1].copy())
        return twin

    def _begin_round(self) -> None:
        seed = Chance(self.seed, drawn=len(self.rounds)).below(len(SEEDS))
        self._seat(Side(seed, self.milliseconds, False), Side(seed, self.milliseconds, True))

    def _seat(self, first: Side, second: Side) -> None:
        self.games = first, second
        self.rounds += (self.games,)
        first.rival, second.rival = second, first
        first.log = second.log = self.log


Contest = Game | Match

RULE_SETS: tuple[type[Game], ...] = Classic, Modern
PAIRINGS = tuple(Pairing(rules, mode) for rules in RULE_SETS for mode in MODES)  # played alone
ORIGINAL = Pairing(Classic, MARATHON)
MATCH = Match.pairing


def pairing_named(name: str) -> Pairing:
    for pairing in *PAIRINGS, MATCH:
        if pairing.name == name.lower():
            return pairing
    raise ValueError(tr("{name} is not a way to play Nyet").format(name=name))
