"""From keys and pointer to moves, in real time: bindings, key repeat and mouse steering."""

import math
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from retrogames.language import tr, tr_as
from retrogames.nyet.coach import Hint
from retrogames.nyet.computer import FRAME_MILLISECONDS, Pilot, Skill
from retrogames.nyet.rules import SIDEWAYS, Classic, Contest, Game, Match, Modern, Move
from retrogames.nyet.rules.well import COLUMNS


class Action(Enum):
    """What a key can be given to."""

    LEFT = auto()
    RIGHT = auto()
    ROTATE = auto()
    CLOCKWISE = auto()
    ANTICLOCKWISE = auto()
    HALF_TURN = auto()
    DOWN = auto()
    DROP = auto()
    HOLD = auto()
    PEEK = auto()
    RESTART = auto()
    PAUSE = auto()
    SOUND = auto()

    @property
    def move(self) -> Move | None:
        """None if the window deals with it."""
        if self is Action.ROTATE:
            return Move.ANTICLOCKWISE
        return None if self is Action.PEEK else Move.__members__.get(self.name)

    @property
    def title(self) -> str:
        return {
            Action.LEFT: tr_as("move a falling piece, in 10 letters", "Left"),
            Action.RIGHT: tr_as("move a falling piece, in 10 letters", "Right"),
            Action.ROTATE: tr_as("move a falling piece, in 10 letters", "Rotate"),
            Action.CLOCKWISE: tr_as("move a falling piece, in 10 letters", "Turn right"),
            Action.ANTICLOCKWISE: tr_as("move a falling piece, in 10 letters", "Turn left"),
            Action.HALF_TURN: tr_as("move a falling piece, in 10 letters", "Half turn"),
            Action.DOWN: tr_as("move a falling piece, in 10 letters", "Down"),
            Action.DROP: tr_as("move a falling piece, in 10 letters", "Drop"),
            # Translators: put the falling piece aside for later. A button of 8 letters.
            Action.HOLD: tr("Hold"),
            # Translators: look at the next piece. A button of 8 letters.
            Action.PEEK: tr("Peek"),
            Action.RESTART: tr("Restart"),
            Action.PAUSE: tr("Pause"),
            Action.SOUND: tr("Sound"),
        }[self]


class KeySet(Enum):
    """The values name their sections of the settings."""

    CLASSIC = "keys"
    MODERN = "modern_keys"
    LEFT = "left_keys"  # this and the next are for two people at one keyboard
    RIGHT = "right_keys"

    @classmethod
    def of(cls, rules: type[Game]) -> "KeySet":
        return cls.CLASSIC if rules is Classic else cls.MODERN


TWO_PLAYERS = KeySet.LEFT, KeySet.RIGHT
Bindings = Mapping[Action, Sequence[str]]


def _keys(**keys: str) -> Bindings:
    return {Action[action.upper()]: tuple(names.split()) for action, names in keys.items()}


DEFAULT_KEYS = {
    KeySet.CLASSIC: _keys(
        left="J 7 Left", rotate="K 8 Up", right="L 9 Right", down="Down", drop="Space 4",
        peek="M 1", pause="P", sound="S",
    ),
    KeySet.MODERN: _keys(
        left="Left", right="Right", clockwise="X Up", anticlockwise="Z", half_turn="A",
        down="Down", drop="Space", hold="C Shift", restart="R", pause="P", sound="S",
    ),
    # Far apart, since a cheap keyboard loses neighbouring keys that are held together.
    KeySet.LEFT: _keys(
        left="A", right="D", clockwise="W", anticlockwise="Q", half_turn="R",
        down="S", drop="Space", hold="E",
    ),
    KeySet.RIGHT: _keys(
        left="Left", right="Right", clockwise="Up", anticlockwise="K", half_turn="J",
        down="Down", drop="Return", hold="L",
    ),
}  # fmt: skip
KEYS_PER_ACTION = 3
REPEAT_DELAYS = range(50, 501)  # milliseconds
AT_ONCE = 1000  # as a rate, it takes the piece straight to the wall
REPEAT_RATES = *range(5, 51), AT_ONCE  # moves a second

STALL_SECONDS = 0.5
LATE_DROP_SECONDS = 0.2  # a drop this soon after a piece locked was meant for that piece
COUNT_FROM, COUNT_SECONDS = 3, 0.6
BETWEEN_ROUNDS_SECONDS = 2.0

MOUSE_BUTTON = -1  # as a key code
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


class Handling(NamedTuple):
    """How held keys repeat."""

    delay: int = 200
    rate: int = 20

    def under(self, rules: type[Game]) -> "Handling":
        """The quickest settings belong to the modern rules."""
        return Handling(max(self.delay, 100), min(self.rate, 50)) if rules is Classic else self


class Repeater:
    """Repeats held keys on our own clock.

    The system's repeat would not do: its speed varies, and tapping a second key ends it.
    """

    def __init__(self) -> None:
        self.handling = Handling()
        self._held: dict[int, tuple[Move, float]] = {}  # by key code: what, and when next
        self._just_released: dict[int, tuple[Move, float]] = {}

    def press(self, code: int, move: Move, now: float) -> None:
        self._just_released.clear()
        if move in _REPEATING:
            self._held[code] = move, now + self.handling.delay / 1000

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
        interval = 1 / min(self.handling.rate, 100)
        due_now = {code: held for code, held in self._active().items() if held[1] <= now}
        for code, (move, due) in due_now.items():
            is_on_time = now < due + interval
            self._held[code] = move, (due if is_on_time else now) + interval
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


class Seat:
    """One person's hands on one game. `now` is always a reading of a monotonic clock."""

    def __init__(self, game: Game) -> None:
        self.repeater, self.steering = Repeater(), Steering()
        self.take(game)

    def take(self, game: Game) -> None:
        self.game, self._placed = game, game.placed
        self._no_drop_until = -math.inf

    def make(self, move: Move, now: float) -> None:
        if move is Move.DROP and now < self._no_drop_until:
            return
        self.game.do(move)
        self._note_lock(now)
        if move in (Move.DROP, *SIDEWAYS, *self.game.TURNS):  # the player has seen the new piece
            self._no_drop_until = -math.inf
        self.follow_pointer()

    def repeat(self, now: float) -> None:
        self._note_lock(now)
        for move in self.repeater.take_due(now):
            if self.repeater.is_held(move):  # unless the one before it locked the piece
                is_at_once = move in SIDEWAYS and self.repeater.handling.rate == AT_ONCE
                while self.game.do(move) and is_at_once:
                    pass
                self._note_lock(now)
        self.follow_pointer()

    def follow_pointer(self) -> None:
        if self.steering.column is not None:
            self.game.shift_towards(self.steering.column)

    def _note_lock(self, now: float) -> None:
        if self.game.placed != self._placed:
            self._placed = self.game.placed
            self._no_drop_until = now + LATE_DROP_SECONDS
            self.repeater.forget(self.game.PRESS_AGAIN)


class Play:
    """A game or a match in real time, with its people and its computers. It begins paused.

    `skills` has one for each player, and None for a person.
    """

    def __init__(self, game: Contest, skills: Sequence[Skill | None] = (None,)) -> None:
        self.game = game
        players = list(zip(game.games, skills, strict=True))
        self.seats = {side: Seat(own) for side, (own, skill) in enumerate(players) if not skill}
        self.pilots = {
            side: Pilot(own, skill) for side, (own, skill) in enumerate(players) if skill
        }
        self.hint: Hint | None = None
        self.count = 0  # what the countdown shows
        self._origin: float | None = None  # when the game would have begun, had it never paused

    @property
    def is_running(self) -> bool:
        return self._origin is not None and not self.game.is_over

    @property
    def is_paused(self) -> bool:
        return self._origin is None and not self.game.is_over

    def resume(self, now: float) -> None:
        game = self.game
        if isinstance(game, Match) and game.next_round():
            for side, seat in self.seats.items():
                seat.take(game.games[side])
            self.pilots = {at: Pilot(game.games[at], old.skill) for at, old in self.pilots.items()}
        is_race = isinstance(game, Modern) and game.mode.has_clock and not game.milliseconds
        self.count = COUNT_FROM if self.seats and (is_race or isinstance(game, Match)) else 0
        self._origin = now + self.count * COUNT_SECONDS - game.milliseconds / 1000

    def pause(self) -> None:
        self._origin, self.count = None, 0
        for seat in self.seats.values():
            seat.repeater.forget()
            seat.steering.yield_to_keys()

    def deadline(self) -> float | None:
        """When `tick` next has something to do."""
        game = self.game
        if self._origin is None or game.is_over:
            return None
        present = self._origin + game.milliseconds / 1000
        if self.count:
            return present - (self.count - 1) * COUNT_SECONDS
        if game.games[0].is_over:
            return present + BETWEEN_ROUNDS_SECONDS
        moments = [game.next_change, *(pilot.due for pilot in self.pilots.values())]
        if game.mode.has_clock or game.pairing.rules is Modern:  # its figures change by the second
            moments.append((game.milliseconds // 1000 + 1) * 1000)
        if self.hint and not self.hint.choice:
            moments.append(game.milliseconds + FRAME_MILLISECONDS)
        repeats = (seat.repeater.deadline for seat in self.seats.values())
        return min([self._origin + min(moments) / 1000, *repeats])

    def tick(self, now: float) -> None:
        game = self.game
        if self._origin is None or game.is_over:
            return
        elapsed = round(1000 * (now - self._origin)) - game.milliseconds
        self.count = max(0, math.ceil(-elapsed / (1000 * COUNT_SECONDS))) if self.count else 0
        if game.games[0].is_over:
            if elapsed >= 1000 * BETWEEN_ROUNDS_SECONDS:
                self.resume(now)
        elif now > self._origin + game.next_change / 1000 + STALL_SECONDS:
            self.pause()  # the machine was asleep or stuck: catching up would be unfair
        elif not self.count:
            self._advance(max(0, elapsed), now)

    def press(self, code: int, move: Move, now: float, side: int = 0) -> None:
        """A key that goes down in the countdown acts if it is still held when that ends."""
        seat = self.seats[side]
        if move is not Move.DROP and code != MOUSE_BUTTON:
            seat.steering.yield_to_keys()
        self.tick(now)
        if self.is_running:
            seat.repeater.press(code, move, now)
            if not self.count:
                seat.make(move, now)
                self._update_hint()

    def act(self, move: Move, now: float, side: int = 0) -> None:
        """A move that no key holds: a click or a button."""
        self.tick(now)
        if self.is_running and not self.count:
            self.seats[side].make(move, now)
            self._update_hint()

    def point(self, position: tuple[float, float], now: float, side: int = 0) -> None:
        self.tick(now)
        if self.is_running:
            self.seats[side].steering.point(position)
            if not self.count:
                self.seats[side].follow_pointer()

    def _advance(self, milliseconds: int, now: float) -> None:
        for seat in self.seats.values():
            if not seat.repeater.is_held(Move.DOWN):
                seat.game.do(Move.EASE)
        self.game.advance(milliseconds)
        for seat in self.seats.values():
            seat.repeat(now)
        for pilot in self.pilots.values():
            if pilot.due <= self.game.milliseconds and not pilot.game.is_over:
                pilot.act()
        self._update_hint()
        if self.hint:
            self.hint.think()

    def _update_hint(self) -> None:
        game = self.game.games[0]
        if game.is_over or (self.hint and self.hint.placed != game.placed):
            self.hint = None
        if game.is_hinted and not (self.hint or game.is_over):
            self.hint = Hint(game)
