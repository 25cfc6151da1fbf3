"""A puzzle for every date: its dice, what the player has made of it, and the streak."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, TypeVar

from retrogames.core.game import Game
from retrogames.core.playthrough import Playthrough, read_aids, write_aids
from retrogames.core.rules import UNAIDED, Act, Aid, Aids
from retrogames.language import tr
from retrogames.storage.store import Record, Store, number

T = TypeVar("T")

HELP: Aids = frozenset([Aid.HINT, Aid.SOLVE])


class Dice:
    """The same throws on every machine and Python version, which `random` does not promise."""

    def __init__(self, game: str, day: date) -> None:
        self._seeds = (f"{game} {day} {throw}" for throw in count())

    def below(self, limit: int) -> int:
        import hashlib

        return int.from_bytes(hashlib.sha256(next(self._seeds).encode()).digest()) % limit

    def shuffled(self, things: Iterable[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left))) for _ in range(len(left))]


class Mark(IntEnum):
    NONE = 0
    HINTED = 1
    UNAIDED = 2
    PAR = 3

    @property
    def sign(self) -> str:
        return ("", "✓", "★", "★★")[self]

    @property
    def meaning(self) -> str:
        # Translators: how a daily puzzle was solved. About 14 letters each.
        return ("", tr("With hints"), tr("Unaided"), tr("At par"))[self]

    @property
    def caption(self) -> str:
        return f"{self.sign} {self.meaning}"


class Day(NamedTuple):
    """All the tries at one game's puzzle of one date."""

    mark: Mark = Mark.NONE
    on_the_day: bool = False  # solved on its own date, which is what a streak counts
    seen: Aids = UNAIDED  # hints, or the answer
    moves: int | None = None  # these two are of the try that earned the mark, if they are known
    seconds: float | None = None

    @property
    def is_open(self) -> bool:
        """It has no mark yet, and can still earn one."""
        return not (self.mark or Aid.SOLVE in self.seen)

    def best_with(self, later: "Day") -> "Day":
        return (later if later.mark > self.mark else self)._replace(
            on_the_day=self.on_the_day or later.on_the_day, seen=self.seen | later.seen
        )


def today() -> date:
    return date.today()


def puzzle_of(game: Game, day: date) -> Any:
    return game.rules.daily(Dice(game.name, day), day.weekday())


def record(game: str, day: date) -> Record[Day]:
    return _table(game).entry(day)


def days(store: Store, game: str) -> dict[date, Day]:
    found = {}
    for name, day in store.entries(_table(game)).items():
        with suppress(ValueError):
            found[date.fromisoformat(name)] = day
    return found


def judged(game: Playthrough[Any, Any, Any], day: date, seen: Aids, par: int | None) -> Day:
    """What this try earns, after earlier ones in which those aids were seen."""
    seen |= HELP & (game.aids | {entry.aid for entry in game.log})
    is_own_work = any(entry.act is Act.MOVE and not entry.aid for entry in game.log)
    if not (game.is_won and is_own_work) or Aid.SOLVE in seen:
        return Day(seen=seen)
    mark = Mark.HINTED if seen else Mark.PAR if game.is_at(par) else Mark.UNAIDED
    return Day(mark, day == today(), seen, game.moves, int(game.clock.seconds * 10) / 10)


def streaks(store: Store, games: Iterable[str]) -> tuple[int, int]:
    """The present one, which lasts through today until that has passed unsolved, and the best."""
    done = {
        when.toordinal()
        for game in games
        for when, day in days(store, game).items()
        if day.on_the_day
    }
    lengths: dict[int, int] = {}  # of the streak that ends on each date
    for when in sorted(done):
        lengths[when] = lengths.get(when - 1, 0) + 1
    now = today().toordinal()
    return lengths.get(now) or lengths.get(now - 1, 0), max(lengths.values(), default=0)


def _table(game: str) -> Record[Day]:
    return Record(game, "daily", _read_day, _write_day, Day.best_with)


def _read_day(value: Any) -> Day:
    mark, on_the_day, seen, moves, seconds = (value[name] for name in Day._fields)
    if moves is not None:
        moves, seconds = number(moves), number(round(10 * seconds)) / 10
    return Day(Mark(mark), bool(on_the_day), read_aids(seen), moves, seconds)


def _write_day(day: Day) -> object:
    return day._asdict() | {"seen": write_aids(day.seen)}
