"""Every finished game: kept in the results file, averaged, and written out for a spreadsheet."""

import datetime
import math
import re
from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from retrogames.language import tr_as
from retrogames.storage.store import Store, storable


class Result(NamedTuple):
    game: str
    mode: str  # results are compared only within one: a size, say
    seconds: float
    moves: int
    won: bool = True  # if not, it is a speed-solver's "did not finish"
    aids: str = ""  # those that keep it out of the averages, joined by +
    par: int | None = None  # the fewest moves possible, where that is proven
    score: int | None = None  # in a mode that goes by points, and not by time
    name: str = ""  # of the player, or of the board
    code: str = ""  # what the game needs to set the puzzle up again
    log: str = ""  # the moves and their times, in the game's own words
    finished: str = ""  # the local date and time; `keep` fills it in

    @property
    def measure(self) -> float:
        """Points, or seconds. A game that was not finished takes for ever."""
        return self.score if self.score is not None else self.seconds if self.won else math.inf


class Totals(NamedTuple):
    """All but the first three are of the games that were won unaided."""

    games: int = 0
    aided: int = 0
    won: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None
    best_score: int | None = None
    moves_over_par: float | None = None
    moves_a_second: float | None = None


class Counting(NamedTuple):
    """What a game counts, in whole phrases that are already translated."""

    heading: str  # "Moves"
    fewest: str  # "Fewest moves"
    a_second: str  # "Moves a second"
    over_par: str = ""  # "Moves over par"; this and the next are for a game that has one
    beside_par: str = ""  # "Moves/par"
    is_match: Callable[[str], bool] = lambda mode: False  # won or lost, rather than timed
    is_by_points: Callable[[str], bool] = lambda mode: False


_COLUMNS = ", ".join(Result._fields)
_MODE = "game = ? AND mode = ?"
_OF_MODE = f"FROM results WHERE {_MODE}"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"""(?ix) \s*[=+\-@'\uff1d\uff0b\uff0d\uff20] | [\t\r\n]
    | (?=.*\d) (?: [\W\d] | e | [ap]m
        | (?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|abr|ago|dic
            |янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]* )++ $
    | \s*(?:true|false|wahr|falsch|verdadero|falso|истина|ложь|\#\S+)\s*$"""
)
_EXPORTED = "finished game mode name won seconds moves par score aids code"


class Results:
    def __init__(self, store: Store) -> None:
        self._store, self._rows = store, store.rows

    def keep(self, result: Result) -> None:
        """It is saved at once, together with all else that waits in the store."""
        now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        name, mode = storable(result.name), storable(result.mode)
        row = result._replace(finished=result.finished or now, name=name, mode=mode)
        marks = ", ".join("?" * len(row))
        self._store.execute(f"INSERT INTO results ({_COLUMNS}) VALUES ({marks})", *row)
        self._store.save()

    def amend(self, result: Result, **values: object) -> None:
        """For what is known only after the game: its par, or the player's name."""
        same = result.game, storable(result.mode), result.log
        changes = ", ".join(f"{column} = ?" for column in values)
        latest = f"SELECT id {_OF_MODE} AND log = ? ORDER BY id DESC LIMIT 1"
        update = f"UPDATE results SET {changes} WHERE id = ({latest})"
        self._store.execute(update, *values.values(), *same)
        self._store.save()

    def last(self, game: str) -> Result | None:
        # The plus keeps SQLite off the index, which would have it sort every game.
        return next(iter(self._select("+game = ? ORDER BY id DESC LIMIT 1", game)), None)

    def wins_of(self, game: str, mode: str, code: str) -> list[Result]:
        """Of one puzzle, the oldest first."""
        return self._select(f"{_MODE} AND won AND code = ? ORDER BY id", game, storable(mode), code)

    def latest(self, game: str, mode: str, count: int, skip: int = 0) -> list[Result]:
        """The newest first."""
        return self._select(f"{_MODE} ORDER BY id DESC LIMIT ? OFFSET ?", game, mode, count, skip)

    def every(self, game: str) -> list[Result]:
        """The oldest first, and without their logs."""
        return self._select("game = ? ORDER BY id", game, columns=_COLUMNS.replace("log", "''"))

    def modes(self, game: str) -> list[str]:
        """The one last played comes first."""
        query = "SELECT mode FROM results WHERE game = ? GROUP BY mode ORDER BY max(id) DESC"
        return [mode for (mode,) in self._rows(query, game) if isinstance(mode, str)]

    def totals(self, game: str, mode: str) -> Totals:
        every = self._rows(f"SELECT count(*), total(aids != ''), total(won) {_OF_MODE}", game, mode)
        fair = self._rows(
            "SELECT min(seconds), min(moves), max(score), avg(moves - par), "
            f"total(moves) / total(seconds) {_OF_MODE} AND won AND aids = ''",
            game,
            mode,
        )
        if not (every and fair):
            return Totals()
        return Totals(*map(int, every[0]), *(n if _is_figure(n) else None for n in fair[0]))

    def measures(self, game: str, mode: str) -> list[float]:
        """The `measure` of every unaided game, the oldest first."""
        measure = "coalesce(score, CASE WHEN won THEN seconds ELSE 9e999 END)"  # that is infinity
        rows = self._rows(f"SELECT {measure} {_OF_MODE} AND aids = '' ORDER BY id", game, mode)
        return [n for (n,) in rows if _is_figure(n) or n == math.inf]

    def clear(self, game: str) -> None:
        self._store.execute("DELETE FROM results WHERE game = ?", game)
        if self._store.save():
            self._store.file.shrink()

    def _select(self, where: str, *values: object, columns: str = _COLUMNS) -> list[Result]:
        """SQLite has no checksums, so damage can leave any value in any column."""
        rows = self._rows(f"SELECT {columns} FROM results WHERE {where}", *values)
        return [
            each
            for each in map(Result._make, rows)
            if all(map(_is_figure, (each.seconds, each.moves, each.par or 0, each.score or 0)))
            and all(isinstance(text, str) for text in (*each[:2], each.aids, *each[-4:]))
        ]


def _is_figure(value: object) -> bool:
    return isinstance(value, (int, float)) and abs(value) < 1e12


def averages(measures: Sequence[float], count: int) -> list[float]:
    """Of each run of so many games, less its best and its worst.

    So one unfinished game is forgiven, and a second makes the average infinite.
    """
    found, run = [], sorted(measures[: count - 1])
    for oldest, newest in zip(measures, measures[count - 1 :], strict=False):
        insort(run, newest)  # twice as quick as sorting each run afresh
        found.append(sum(run[1:-1]) / (count - 2))
        run.remove(oldest)
    return found


def as_csv(results: Iterable[Result]) -> bytes:
    """Where the language has a decimal comma, its spreadsheets part the fields by semicolons."""
    decimal_mark = tr_as("decimal mark", ".")
    separator, columns = ";" if decimal_mark == "," else ",", _EXPORTED.split()
    rows = [columns]
    for result in results:
        values = result._asdict() | {
            "mode": _as_text(result.mode),
            "name": _as_text(result.name),
            "won": int(result.won),
            "seconds": str(round(float(result.seconds), 3)).replace(".", decimal_mark),
        }
        rows.append(["" if values[name] is None else _field(str(values[name])) for name in columns])
    text = "".join(separator.join(row) + "\r\n" for row in rows)
    return text.encode("utf-8-sig")  # without the mark, Excel garbles other scripts


def _field(text: str) -> str:
    """Some programs split at every separator, and the csv module quotes only for the one in use."""
    return '"' + text.replace('"', '""') + '"' if re.search('[,;\t"\r\n]', text) else text


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name
