"""From keys and pointer to moves, in real time: bindings, key repeat and mouse steering."""

import math
from collections.abc import Collection, Sequence

from retrogames.language import tr, tr_as
from retrogames.nyet import saved
from retrogames.nyet.coach import Hint
from retrogames.nyet.computer import FRAME_MILLISECONDS, STRENGTHS, Pilot, Skill
from retrogames.nyet.rules import KEYS_FRIEND, SIDEWAYS, Classic, Contest, Game, Match, Modern, Move
from retrogames.nyet.rules.well import COLUMNS
from retrogames.storage.fields import Field, quote, read_words
from retrogames.storage.settings import Settings

KEYS_PER_ACTION = 3
STALL_SECONDS = 0.5
LATE_DROP_SECONDS = 0.2  # a drop this soon after a piece locked was meant for that piece
COUNT_FROM, COUNT_SECONDS = 3, 0.6
BETWEEN_ROUNDS_SECONDS = 2.0
MOUSE_BUTTON = -1  # as a key code

_BUMP = 0.6  # of a cell: the pointer must move further to take over from the keys
_REPEATING = Move.LEFT, Move.RIGHT, Move.DOWN
# On Windows, the codes of each keypad key as a digit, and as Insert, End, Down and so on.
_KEYPAD = dict(enumerate((0x2D, 0x23, 0x28, 0x22, 0x25, 0x0C, 0x27, 0x24, 0x26, 0x21), start=0x60))
WINDOWS_TWINS = _KEYPAD | {other: digit for digit, other in _KEYPAD.items()}

Action = str  # what a key can be given to, by its name in the settings
Bindings = dict[Action, list[str]]

# The other actions are commands of the window's.
MOVES = {move.name.lower(): move for move in Move if move is not Move.PEEK}
MOVES["rotate"] = Move.ANTICLOCKWISE


def title(action: Action) -> str:
    return {
        "left": tr_as("move a falling piece, in 10 letters", "Left"),
        "right": tr_as("move a falling piece, in 10 letters", "Right"),
        "rotate": tr_as("move a falling piece, in 10 letters", "Rotate"),
        "clockwise": tr_as("move a falling piece, in 10 letters", "Turn right"),
        "anticlockwise": tr_as("move a falling piece, in 10 letters", "Turn left"),
        "half_turn": tr_as("move a falling piece, in 10 letters", "Half turn"),
        "down": tr_as("move a falling piece, in 10 letters", "Down"),
        "drop": tr_as("move a falling piece, in 10 letters", "Drop"),
        # Translators: put the falling piece aside for later. A button of 8 letters.
        "hold": tr("Hold"),
        # Translators: look at the next piece. A button of 8 letters.
        "peek": tr("Peek"),
        "restart": tr("Restart"),
        "pause": tr("Pause"),
        "sound": tr("Sound"),
    }[action]


def plain(key: str) -> str:
    """A digit is the same key on the top row and on the keypad."""
    return key.removeprefix("Pad")


def is_bindable(key: str) -> bool:
    """The menus and dialogs need the others."""
    return not key.startswith("Ctrl+") and key not in ("", "Escape", "Tab", "F1", "F2", "F10")


def action_for(key: str, bindings: Bindings) -> Action | None:
    wanted = plain(key).lower()
    return next((a for a, keys in bindings.items() if wanted in map(str.lower, keys)), None)


def _read_keys(value: str) -> tuple[str, ...]:
    keys = tuple(key[:1].upper() + key[1:] for key in read_words(value))
    if len(keys) > KEYS_PER_ACTION or not all(map(is_bindable, keys)):
        raise ValueError("these keys cannot be used")
    return keys


def _write_keys(keys: tuple[str, ...]) -> str:
    return " ".join(key if key.isalnum() else quote(key) for key in keys)


class KeySet:
    """One player's keys: a section of the settings."""

    def __init__(self, section: str, **defaults: str) -> None:
        self.fields = {
            action: Field(section, action, tuple(keys.split()), _read_keys, _write_keys)
            for action, keys in defaults.items()
        }

    def bindings(self, settings: Settings) -> Bindings:
        """A default gives way where a player has chosen its key for something else."""
        group = TWO_PLAYERS if self in TWO_PLAYERS else [self]
        fields = [field for key_set in group for field in key_set.fields.values()]
        chosen = {field: settings[field] for field in fields if settings[field] != field.default}
        taken = {key for keys in chosen.values() for key in keys}
        return {
            action: [key for key in settings[field] if field in chosen or key not in taken]
            for action, field in self.fields.items()
        }


KEYS: dict[type[Game], KeySet] = {
    Classic: KeySet(
        "nyet.keys", left="J 7 Left", rotate="K 8 Up", right="L 9 Right", down="Down",
        drop="Space 4", peek="M 1", pause="P", sound="S",
    ),
    Modern: KeySet(
        "nyet.modern_keys", left="Left", right="Right", clockwise="X Up", anticlockwise="Z",
        half_turn="A", down="Down", drop="Space", hold="C Shift", restart="R", pause="P", sound="S",
    ),
}  # fmt: skip
# Far apart, since a cheap keyboard loses neighbouring keys that are held together.
TWO_PLAYERS = [
    KeySet(
        "nyet.left_keys", left="A", right="D", clockwise="W", anticlockwise="Q", half_turn="R",
        down="S", drop="Space", hold="E",
    ),
    KeySet(
        "nyet.right_keys", left="Left", right="Right", clockwise="Up", anticlockwise="K",
        half_turn="J", down="Down", drop="Return", hold="L",
    ),
]  # fmt: skip


def players_keys(game: Contest, settings: Settings) -> list[Bindings]:
    """For each player who is at the keyboard."""
    key_sets = TWO_PLAYERS if game.opponent == KEYS_FRIEND else [KEYS[game.pairing.rules]]
    return [key_set.bindings(settings) for key_set in key_sets]


class Seat:
    """One person's hands on one game. `now` is always a reading of a monotonic clock.

    Held keys repeat by that clock. The system's repeat would not do: its speed varies, and
    tapping a second key ends it.
    """

    delay, rate = saved.REPEAT_DELAY.default, saved.REPEAT_RATE.default
    column: int | None = None  # to which the pointer leads the piece, unless the keys are in charge
    _pointer: tuple[float, float] | None = None
    _resting_at: tuple[float, float] | None = None

    def __init__(self, game: Game) -> None:
        self._pressed: dict[int, tuple[Move, float]] = {}  # by key code: what, and when next
        self.released: set[int] = set()  # of those: it may be only the first half of a repeat
        self.take(game)

    def take(self, game: Game) -> None:
        self.game, self._placed = game, game.placed
        self._no_drop_until = -math.inf

    def prefer(self, settings: Settings) -> None:
        """The quickest repeats belong to the modern rules."""
        self.delay, self.rate = settings[saved.REPEAT_DELAY], settings[saved.REPEAT_RATE]
        if isinstance(self.game, Modern):
            self.game.use_soft_drop(settings[saved.SOFT_DROP])
        elif isinstance(self.game, Classic):
            self.delay, self.rate = max(self.delay, 100), min(self.rate, 50)
            self.game.use_aids(saved.aids(settings))
            if self.game.is_peeking != settings[saved.PEEK]:
                self.game.do(Move.PEEK)

    @property
    def held(self) -> dict[int, tuple[Move, float]]:
        """The keys that repeat. Of Left and Right the later wins; Down repeats beside either."""
        codes = (code for code in self._pressed if code not in self.released)
        latest = {self._pressed[code][0] is Move.DOWN: code for code in codes}
        return {code: self._pressed[code] for code in latest.values()}

    def hold(self, code: int, move: Move, now: float) -> None:
        gone, self.released = self.released, set()
        self._pressed = {each: key for each, key in self._pressed.items() if each not in gone}
        if move in _REPEATING:
            self._pressed[code] = move, now + self.delay / 1000

    def forget(self, moves: Collection[Move] = _REPEATING) -> None:
        """Their keys do nothing more until they are pressed again."""
        self._pressed = {code: key for code, key in self._pressed.items() if key[0] not in moves}

    def point(self, position: tuple[float, float]) -> None:
        """`position` is a row and a column, with their fractions.

        The pointer takes charge inside the well. Past a wall, it then holds the piece there.
        """
        self._pointer, self._resting_at = position, self._resting_at or position
        has_moved = math.dist(position, self._resting_at) > _BUMP
        if self.column is not None or (has_moved and 0 <= position[1] < COLUMNS):
            self.column = max(0, min(int(position[1]), COLUMNS - 1))

    def yield_to_keys(self) -> None:
        self.column, self._resting_at = None, self._pointer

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
        interval = 1 / min(self.rate, 100)
        for code, (move, due) in self.held.items():
            if due <= now and code in self._pressed:  # unless the one before it locked the piece
                self._pressed[code] = move, (due if now < due + interval else now) + interval
                while self.game.do(move) and move in SIDEWAYS and self.rate == saved.AT_ONCE:
                    pass
                self._note_lock(now)
        self.follow_pointer()

    def follow_pointer(self) -> None:
        if self.column is not None:
            self.game.shift_towards(self.column)

    def _note_lock(self, now: float) -> None:
        if self.game.placed != self._placed:
            self._placed, self._no_drop_until = self.game.placed, now + LATE_DROP_SECONDS
            self.forget(self.game.PRESS_AGAIN)


class Play:
    """A game or a match in real time, with its people and its computers. It begins paused.

    `skills` has one for each player, and None for a person. By default the first is a person.
    """

    def __init__(self, game: Contest, skills: Sequence[Skill | None] = ()) -> None:
        self.game, skills = game, skills or (None, STRENGTHS.get(game.opponent))
        players = list(zip(game.games, skills, strict=False))
        self.seats = {side: Seat(own) for side, (own, skill) in enumerate(players) if not skill}
        self.pilots = {at: Pilot(own, skill) for at, (own, skill) in enumerate(players) if skill}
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
            seat.forget()
            seat.yield_to_keys()

    def deadline(self) -> float:
        """When `tick` next has something to do, in a game that is running."""
        game = self.game
        assert self._origin is not None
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
        repeats = (due for seat in self.seats.values() for _, due in seat.held.values())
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
            seat.yield_to_keys()
        self.tick(now)
        if self.is_running:
            seat.hold(code, move, now)
            if not self.count:
                seat.make(move, now)
                self._update_hint()

    def point(self, position: tuple[float, float], now: float, side: int = 0) -> None:
        self.tick(now)
        if self.is_running:
            self.seats[side].point(position)
            if not self.count:
                self.seats[side].follow_pointer()

    def _advance(self, milliseconds: int, now: float) -> None:
        for seat in self.seats.values():
            if Move.DOWN not in (move for move, _ in seat.held.values()):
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
