"""One puzzle being played: a timed log of all that the player did, and what follows from it."""

from collections.abc import Iterable
from time import monotonic
from typing import Any, Generic, NamedTuple

from retrogames.core.rules import UNAIDED, Act, Aid, Aids, Entry, Move, Puzzle, Rules, State
from retrogames.language import tr
from retrogames.storage import fields

_PLAIN = "plain"
_ACTS = {"undo": Act.UNDO, "redo": Act.REDO, "": Act.LOOK}
_WORDS = {act: word for word, act in _ACTS.items()}


class Snapshot(NamedTuple, Generic[Puzzle, Move]):
    """A playthrough, frozen."""

    puzzle: Puzzle
    log: tuple[Entry[Move], ...] = ()
    seconds: float = 0
    aids: Aids = UNAIDED


class Clock:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._running_since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._running_since is not None

    @property
    def seconds(self) -> float:
        since = self._running_since
        return self._seconds + (0 if since is None else monotonic() - since)

    def run(self, is_running: bool) -> None:
        self._seconds = self.seconds
        self._running_since = monotonic() if is_running else None


class Playthrough(Generic[Puzzle, State, Move]):
    """The snapshot's log is replayed through the rules, so it cannot make an illegal position.

    Whatever is not allowed raises ValueError.
    """

    def __init__(self, rules: Rules[Puzzle, State, Move], snapshot: Snapshot[Puzzle, Move]) -> None:
        self.rules, self.puzzle = rules, snapshot.puzzle
        self.clock = Clock(snapshot.seconds)
        self.log: list[Entry[Move]] = []
        self.aids = UNAIDED
        self._states = [(rules.start(self.puzzle), 0)]  # each with the count of moves so far
        self._made: list[Move] = []
        self.undone: list[Move] = []
        for entry in snapshot.log:
            self.enter(entry)
        self.aids |= snapshot.aids

    @property
    def state(self) -> State:
        return self._states[-1][0]

    @property
    def moves(self) -> int:
        """As the rules count them. Undo takes a move off the count."""
        return self._states[-1][1]

    @property
    def made(self) -> tuple[Move, ...]:
        return tuple(self._made)

    @property
    def is_won(self) -> bool:
        return self.rules.is_won(self.puzzle, self.state)

    @property
    def is_lost(self) -> bool:
        return not self.is_won and self.rules.is_lost(self.puzzle, self.moves)

    @property
    def is_finished(self) -> bool:
        return self.is_won or self.is_lost

    @property
    def is_over(self) -> bool:
        """Nothing more can be done."""
        return self.is_lost or (self.is_won and self.rules.ENDS_WHEN_WON)

    @property
    def has_moved(self) -> bool:
        return any(entry.act is Act.MOVE for entry in self.log)

    @property
    def counts(self) -> bool:
        return not self.aids & self.rules.SPOILERS

    @property
    def can_undo(self) -> bool:
        return bool(self._made) and self.allows(Aid.UNDO)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    def is_at(self, par: int | None) -> bool:
        """In just that many moves, with no aid and none taken back."""
        return self.counts and self.moves == par and all(e.act is not Act.UNDO for e in self.log)

    def allows(self, aid: Aid) -> bool:
        return not self.is_over and self.rules.allows(self.puzzle, self.log, aid)

    def play(self, move: Move, aid: Aid | None = None) -> None:
        self.enter(Entry(Act.MOVE, move, aid, self.clock.seconds))

    def look(self, aid: Aid) -> None:
        self.enter(Entry(Act.LOOK, None, aid, self.clock.seconds))

    def undo(self) -> None:
        self.enter(Entry(Act.UNDO, at=self.clock.seconds))

    def redo(self) -> None:
        self.enter(Entry(Act.REDO, at=self.clock.seconds))

    def enter(self, entry: Entry[Move]) -> None:
        aid = Aid.UNDO if entry.act is Act.UNDO else entry.aid
        if self.is_over or (aid and not self.allows(aid)):
            raise ValueError(tr("that is not allowed now"))
        if entry.act is Act.MOVE and entry.move is not None:
            self._advance(entry.move)
            self.undone.clear()
        elif entry.act is Act.UNDO and self._made:
            self.undone.append(self._made.pop())
            self._states.pop()
        elif entry.act is Act.REDO and self.undone:
            self._advance(self.undone.pop())
        elif entry.act is not Act.LOOK:
            raise ValueError(tr("that is not allowed now"))
        self.log.append(entry)
        self.aids = self.rules.aids_at(self.state, self.aids | {aid} if aid else self.aids)

    def snapshot(self) -> Snapshot[Puzzle, Move]:
        return Snapshot(self.puzzle, tuple(self.log), self.clock.seconds, self.aids)

    def _advance(self, move: Move) -> None:
        state = self.rules.after(self.puzzle, self.state, move)
        self._states.append((state, self.moves + self.rules.cost(self.puzzle, self.state, move)))
        self._made.append(move)


def log_of(moves: Iterable[Move]) -> tuple[Entry[Move], ...]:
    return tuple(Entry(Act.MOVE, move) for move in moves)


def write_aids(aids: Aids) -> str:
    return "+".join(fields.write_choice(aid) for aid in Aid if aid in aids) or _PLAIN


def read_aids(word: str) -> Aids:
    return frozenset(fields.read_choice(name, Aid) for name in word.split("+") if name != _PLAIN)


def write_log(rules: Rules[Puzzle, Any, Move], snapshot: Snapshot[Puzzle, Move]) -> str:
    """MILLISECONDS AIDS, and then MILLISECONDS:AID:WHAT for each entry."""
    words = [_write_time(snapshot.seconds), write_aids(snapshot.aids)]
    for act, move, aid, at in snapshot.log:
        what = _WORDS[act] if move is None else rules.write_move(snapshot.puzzle, move)
        words.append(f"{_write_time(at)}:{fields.write_choice(aid) if aid else ''}:{what}")
    return " ".join(words)


def read_log(rules: Rules[Puzzle, Any, Move], puzzle: Puzzle, text: str) -> Snapshot[Puzzle, Move]:
    """Raises ValueError. Whether the moves are legal is for a Playthrough to say."""
    seconds, aids, *words = text.split()
    log = []
    for word in words:
        at, aid, what = word.split(":", 2)
        move = None if what in _ACTS else rules.read_move(puzzle, what)
        used = fields.read_choice(aid, Aid) if aid else None
        log.append(Entry(_ACTS.get(what, Act.MOVE), move, used, _read_time(at)))
    return Snapshot(puzzle, tuple(log), _read_time(seconds) or 0, read_aids(aids))


def _write_time(seconds: float | None) -> str:
    return "" if seconds is None else str(int(round(seconds * 1000, 3)))


def _read_time(word: str) -> float | None:
    return fields.read_number(word) / 1000 if word else None
