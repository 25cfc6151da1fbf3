"""From keys and pointer to moves, in real time: bindings, key repeat and mouse steering."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto

from retrogames.language import tr, tr_as
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import SIDEWAYS, Game, Move
from retrogames.nyet.rules.modern import Modern
from retrogames.nyet.rules.well import COLUMNS


class Action(Enum):
    """What a key can be given to."""

    LEFT = auto()
    RIGHT = auto()
    ROTATE = auto()
    CLOCKWISE = auto()
    ANTICLOCKWISE = auto()
    DOWN = auto()
    DROP = auto()
    HOLD = auto()
    PEEK = auto()
    PAUSE = auto()
    SOUND = auto()

    @property
    def move(self) -> Move | None:
        """None if the window deals with it."""
        return _MOVES.get(self)

    @property
    def title(self) -> str:
        return {
            Action.LEFT: tr_as("move a falling piece, in 10 letters", "Left"),
            Action.RIGHT: tr_as("move a falling piece, in 10 letters", "Right"),
            Action.ROTATE: tr_as("move a falling piece, in 10 letters", "Rotate"),
            Action.CLOCKWISE: tr_as("move a falling piece, in 10 letters", "Turn right"),
            Action.ANTICLOCKWISE: tr_as("move a falling piece, in 10 letters", "Turn left"),
            Action.DOWN: tr_as("move a falling piece, in 10 letters", "Down"),
            Action.DROP: tr_as("move a falling piece, in 10 letters", "Drop"),
            # Translators: put the falling piece aside for later. A button of 8 letters.
            Action.HOLD: tr("Hold"),
            # Translators: look at the next piece. A button of 8 letters.
            Action.PEEK: tr("Peek"),
            Action.PAUSE: tr("Pause"),
            Action.SOUND: tr("Sound"),
        }[self]


_MOVES = {
    Action.LEFT: Move.LEFT,
    Action.RIGHT: Move.RIGHT,
    Action.ROTATE: Move.ANTICLOCKWISE,
    Action.CLOCKWISE: Move.CLOCKWISE,
    Action.ANTICLOCKWISE: Move.ANTICLOCKWISE,
    Action.DOWN: Move.DOWN,
    Action.DROP: Move.DROP,
    Action.HOLD: Move.HOLD,
}

Bindings = Mapping[Action, Sequence[str]]

DEFAULT_KEYS: Mapping[type[Game], Bindings] = {
    Classic: {
        Action.LEFT: ("J", "7", "Left"),
        Action.ROTATE: ("K", "8", "Up"),
        Action.RIGHT: ("L", "9", "Right"),
        Action.DOWN: ("Down",),
        Action.DROP: ("Space", "4"),
        Action.PEEK: ("M", "1"),
        Action.PAUSE: ("P",),
        Action.SOUND: ("S",),
    },
    Modern: {
        Action.LEFT: ("Left",),
        Action.RIGHT: ("Right",),
        Action.CLOCKWISE: ("X", "Up"),
        Action.ANTICLOCKWISE: ("Z",),
        Action.DOWN: ("Down",),
        Action.DROP: ("Space",),
        Action.HOLD: ("C", "Shift"),
        Action.PAUSE: ("P",),
        Action.SOUND: ("S",),
    },
}
KEYS_PER_ACTION = 3
REPEAT_DELAYS = range(100, 501)  # milliseconds
REPEAT_RATES = range(5, 51)  # moves a second

_REPEATING = Move.LEFT, Move.RIGHT, Move.DOWN
# On Windows, the codes of each keypad key as a digit, and as Insert, End, Down and so on.
_KEYPAD = dict(enumerate((0x2D, 0x23, 0x28, 0x22, 0x25, 0x0C, 0x27, 0x24, 0x26, 0x21), start=0x60))
_TWINS = _KEYPAD | {other: digit for digit, other in _KEYPAD.items()}


def plain(key: str) -> str:
    """A digit is the same key on the top row and on the keypad."""
    return key.removeprefix("Pad")


def codes_released(code: int, system: str) -> tuple[int, ...]:
    """On Windows a keypad key comes up under another code if Shift or Num Lock has changed."""
    return (code, _TWINS[code]) if system == "win32" and code in _TWINS else (code,)


def is_bindable(key: str) -> bool:
    """The menus and dialogs need the others."""
    return not key.startswith("Ctrl+") and key not in ("Escape", "Tab", "F1", "F2", "F10")


def action_for(key: str, bindings: Bindings) -> Action | None:
    wanted = plain(key).lower()
    return next((a for a, keys in bindings.items() if wanted in map(str.lower, keys)), None)


def clashes(bindings: Bindings) -> dict[str, list[Action]]:
    """Each key that is given to more than one action."""
    users = {
        key: [action for action in bindings if key in bindings[action]]
        for keys in bindings.values()
        for key in keys
    }
    return {key: actions for key, actions in users.items() if len(actions) > 1}


class Repeater:
    """Repeats held keys on our own clock.

    The system's repeat would not do: its speed varies, and tapping a second key ends it.
    """

    def __init__(self, delay: float, interval: float) -> None:
        self.delay, self.interval = delay, interval
        self._held: dict[int, tuple[Move, float]] = {}  # by key code: what, and when next
        self._just_released: dict[int, tuple[Move, float]] = {}

    def press(self, code: int, move: Move, now: float) -> None:
        self._just_released.clear()
        if move in _REPEATING:
            self._held[code] = move, now + self.delay

    def release(self, code: int) -> None:
        if code in self._held:
            self._just_released = {code: self._held.pop(code)}

    def still_held(self, code: int) -> None:
        """Takes back a release that was only the first half of a system repeat."""
        if code in self._just_released:
            self._held[code] = self._just_released.pop(code)

    def forget(self, moves: Collection[Move] = _REPEATING) -> None:
        """Their keys do nothing more until they are pressed again."""
        self._held = {code: held for code, held in self._held.items() if held[0] not in moves}
        self._just_released = {
            code: held for code, held in self._just_released.items() if held[0] not in moves
        }

    def is_held(self, move: Move) -> bool:
        return any(held is move for held, _ in self._held.values())

    @property
    def deadline(self) -> float:
        return min((due for _, due in self._active().values()), default=math.inf)

    def take_due(self, now: float) -> list[Move]:
        due_now = {code: held for code, held in self._active().items() if held[1] <= now}
        for code, (move, due) in due_now.items():
            is_on_time = now < due + self.interval
            self._held[code] = move, (due if is_on_time else now) + self.interval
        return [move for move, _ in due_now.values()]

    def _active(self) -> dict[int, tuple[Move, float]]:
        """Of Left and Right the later wins; Down repeats beside either."""
        latest = {move is Move.DOWN: code for code, (move, _) in self._held.items()}
        return {code: self._held[code] for code in latest.values()}


class Steering:
    """The column to which the pointer leads the piece, or None while the keys are in charge."""

    _BUMP = 0.6  # of a cell

    def __init__(self) -> None:
        self.column: int | None = None
        self._position: tuple[float, float] | None = None
        self._resting_at: tuple[float, float] | None = None

    def point(self, position: tuple[float, float]) -> None:
        """`position` is a row and a column, with their fractions.

        The pointer takes charge inside the well. Past a wall, it then holds the piece there.
        """
        self._position = position
        self._resting_at = self._resting_at or position
        has_moved = math.dist(position, self._resting_at) > self._BUMP
        if self.column is not None or (has_moved and 0 <= position[1] < COLUMNS):
            self.column = max(0, min(int(position[1]), COLUMNS - 1))

    def yield_to_keys(self) -> None:
        self.column, self._resting_at = None, self._position


STALL_SECONDS = 0.5
LATE_DROP_SECONDS = 0.2  # a drop this soon after a piece locked was meant for that piece


class Play:
    """It begins paused. `now` is always a reading of a monotonic clock."""

    def __init__(self, game: Game, repeater: Repeater) -> None:
        self.game = game
        self.repeater = repeater
        self.steering = Steering()
        self._origin: float | None = None  # when the game would have begun, had it never paused
        self._placed = game.placed
        self._no_drop_until = -math.inf

    @property
    def is_running(self) -> bool:
        return self._origin is not None and not self.game.is_over

    @property
    def is_paused(self) -> bool:
        return self._origin is None and not self.game.is_over

    def resume(self, now: float) -> None:
        self._origin = now - self.game.milliseconds / 1000

    def pause(self) -> None:
        self._origin = None
        self.repeater.forget()
        self.steering.yield_to_keys()

    def deadline(self) -> float | None:
        """When `tick` next has something to do."""
        game = self.game
        if self._origin is None or game.is_over:
            return None
        next_second = (game.milliseconds // 1000 + 1) * 1000 if game.mode.has_clock else math.inf
        return min(self._origin + min(game.next_change, next_second) / 1000, self.repeater.deadline)

    def tick(self, now: float) -> None:
        game = self.game
        if self._origin is None or game.is_over:
            return
        if now > self._origin + game.next_change / 1000 + STALL_SECONDS:
            self.pause()  # the machine was asleep or stuck: catching up would be unfair
            return
        if not self.repeater.is_held(Move.DOWN):
            game.do(Move.EASE)
        game.advance(max(0, round(1000 * (now - self._origin)) - game.milliseconds))
        self._note_lock(now)
        for move in self.repeater.take_due(now):
            if self.repeater.is_held(move):  # unless the one before it locked the piece
                game.do(move)
                self._note_lock(now)
        self._follow_pointer()

    def press(self, code: int, move: Move, now: float) -> None:
        if move is not Move.DROP:
            self.steering.yield_to_keys()
        self.tick(now)
        if self.is_running:
            self.repeater.press(code, move, now)
            self._make(move, now)

    def act(self, move: Move, now: float) -> None:
        """A move that no key holds: a click, a button, or the computer's."""
        self.tick(now)
        if self.is_running:
            self._make(move, now)

    def point(self, position: tuple[float, float], now: float) -> None:
        self.tick(now)
        if self.is_running:
            self.steering.point(position)
            self._follow_pointer()

    def _make(self, move: Move, now: float) -> None:
        if move is Move.DROP and now < self._no_drop_until:
            return
        self.game.do(move)
        self._note_lock(now)
        if move in (Move.DROP, *SIDEWAYS, *self.game.TURNS):  # the player has seen the new piece
            self._no_drop_until = -math.inf
        self._follow_pointer()

    def _note_lock(self, now: float) -> None:
        if self.game.placed != self._placed:
            self._placed = self.game.placed
            self._no_drop_until = now + LATE_DROP_SECONDS
            self.repeater.forget(self.game.PRESS_AGAIN)

    def _follow_pointer(self) -> None:
        if self.steering.column is not None:
            self.game.shift_towards(self.steering.column)
