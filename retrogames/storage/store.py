"""All that the player has done: saved games, records, and the way to the finished games.

Changes wait in memory, where they can be read, until `save` writes them in one transaction. What
cannot be written goes on waiting.
"""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from retrogames.storage.database import Database

if TYPE_CHECKING:
    from sqlite3 import Connection

T = TypeVar("T")

_LAST_CHARACTER = "\U0010ffff"
_SET_RECORD = """INSERT INTO records VALUES (?, ?, ?)
    ON CONFLICT (game, key) DO UPDATE SET value = excluded.value"""
# The newest save must stay the newest, even if the computer's clock has been put back.
_SET_SAVE = """INSERT OR REPLACE INTO saves VALUES (:game, :slot, :puzzle, :log,
    max(:now, (SELECT coalesce(max(updated), 0) + 0.001 FROM saves WHERE game = :game)))"""


class Record(NamedTuple, Generic[T]):
    """One value, stored as JSON. It reads as None while absent, and storing None removes it.

    `read` checks what JSON gives, and may raise whatever a wrong value leads to. `merge` picks
    between the stored value and a new one, so that another copy of the program cannot lower it.
    """

    game: str
    key: str
    read: Callable[[Any], T]
    write: Callable[[T], object] = lambda value: value
    merge: Callable[[T, T], T] | None = None

    def entry(self, name: object) -> "Record[T]":
        """One of many like values, each under its own key so that a bad one costs only itself."""
        return self._replace(key=f"{self.key}.{name}")

    def parsed(self, text: str) -> T | None:
        with suppress(ValueError, TypeError, LookupError, AttributeError, OverflowError):
            return self.read(json.loads(text))
        return None

    def merged(self, old: T | None, new: T | None) -> T | None:
        return self.merge(old, new) if self.merge and old is not None and new is not None else new


class Save(NamedTuple):
    """An unfinished game, in its own game's words."""

    puzzle: str
    log: str


def number(value: object, allowed: range = range(10**12)) -> int:
    """For a record's `read`, as is `text`."""
    if not isinstance(value, int) or value not in allowed:
        raise ValueError(f"{value} is out of range")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{value} is not text")
    return value


class Store:
    def __init__(
        self,
        on_change: Callable[[], None] = lambda: None,
        on_trouble: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._on_change = on_change
        self.file = Database(on_trouble)
        self._records: dict[tuple[str, str], tuple[Record[Any], Any, bool]] = {}
        self._saves: dict[tuple[str, str], Callable[[], Save] | None] = {}  # the newest last
        self._statements: list[tuple[str, Sequence[object]]] = []
        self._values: dict[tuple[str, str], Any] = {}  # windows ask on every frame
        self._tables: dict[tuple[str, str], dict[str, Any]] = {}
        self._stamp = self.file.stamp()
        self.revision = 0  # it rises when a record may have changed

    def __getitem__(self, record: Record[T]) -> T | None:
        place = record.game, record.key
        if place not in self._values:
            stored = self.file.read(lambda file: _stored(file, record))
            self._values[place] = self._with_change(place, stored)
        value: T | None = self._values[place]
        return value

    def __setitem__(self, record: Record[T], value: T | None) -> None:
        """The value must not change afterwards: it is put into words only when it is saved."""
        place = record.game, record.key
        _, waiting, replaces = self._records.get(place, (record, None, False))
        self._records[place] = record, record.merged(waiting, value), replaces or value is None
        self._values.pop(place, None)
        self._tables.clear()
        self.revision += 1
        self._on_change()

    def entries(self, table: Record[T]) -> dict[str, T]:
        """Every readable `table.entry`, by its name, the oldest first."""
        if table[:2] not in self._tables:
            game, start = table.game, f"{table.key}."
            rows = self.rows(
                "SELECT key, value FROM records WHERE game = ? AND key BETWEEN ? AND ? "
                "ORDER BY rowid",
                *(game, start, start + _LAST_CHARACTER),
            )
            found = {key: table.parsed(value) for key, value in rows if isinstance(key, str)}
            for key in self._changed_keys(table):
                found[key] = self._with_change((game, key), found.get(key))
            self._tables[game, table.key] = {
                key.removeprefix(start): value for key, value in found.items() if value is not None
            }
        return self._tables[table[:2]]

    def count(self, table: Record[Any]) -> int:
        """Of the entries. Unless some are waiting to be saved, none is read."""
        if self._changed_keys(table):
            return len(self.entries(table))
        query = "SELECT count(*) FROM records WHERE game = ? AND key BETWEEN ? AND ?"
        rows = self.rows(query, table.game, f"{table.key}.", f"{table.key}.{_LAST_CHARACTER}")
        return int(rows[0][0]) if rows else 0

    def saved(self, game: str, slot: str) -> Save | None:
        if (game, slot) in self._saves:
            write = self._saves[game, slot]
            return write() if write else None
        rows = self.rows("SELECT puzzle, log FROM saves WHERE game = ? AND slot = ?", game, slot)
        return Save(*map(str, rows[0])) if rows else None

    def latest_slot(self, game: str, other_than: str = "") -> str | None:
        """The one last saved to, of those whose names do not match that pattern."""
        for (owner, slot), write in reversed(self._saves.items()):
            if owner == game and write and not fnmatchcase(slot, other_than):
                return slot
        query = (
            "SELECT slot FROM saves WHERE game = ? AND slot NOT GLOB ? "
            "ORDER BY updated DESC LIMIT ?"
        )
        rows = self.rows(query, game, other_than, len(self._saves) + 1)
        return next((str(slot) for (slot,) in rows if (game, slot) not in self._saves), None)

    def keep(self, game: str, slot: str, write: Callable[[], Save] | None) -> None:
        """`write` is called late, as a long log is slow to write out. None empties the slot."""
        self._saves.pop((game, slot), None)
        self._saves[game, slot] = write
        self._on_change()

    def execute(self, statement: str, *values: object) -> None:
        """With the next save."""
        self._statements.append((statement, values))
        self._on_change()

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.file.read(lambda file: file.execute(query, values).fetchall()) or []

    def refresh(self) -> None:
        """Takes in what other copies of the program have saved."""
        stamp = self.file.stamp()
        if stamp != self._stamp or self.file.is_failing:
            self._stamp = stamp
            self._values.clear()
            self._tables.clear()
            self.revision += 1

    def save(self, unless: Record[Any] | None = None) -> bool:
        """False if something is still unsaved. If the file has that record, all is dropped."""
        if not (self._records or self._saves or self._statements):
            return True
        if not self.file.write(partial(self._write, unless)):
            return False
        self._records, self._saves, self._statements, self._stamp = {}, {}, [], None
        self.refresh()
        return True

    def _changed_keys(self, table: Record[Any]) -> list[str]:
        start = f"{table.key}."
        return [key for game, key in self._records if game == table.game and key.startswith(start)]

    def _with_change(self, place: tuple[str, str], stored: Any) -> Any:
        if place not in self._records:
            return stored
        record, value, replaces = self._records[place]
        return record.merged(None if replaces else stored, value)

    def _write(self, unless: Record[Any] | None, file: "Connection") -> None:
        if unless and _stored(file, unless):
            return
        for place, (record, _, _) in self._records.items():
            value = self._with_change(place, _stored(file, record) if record.merge else None)
            if value is None:
                file.execute("DELETE FROM records WHERE game = ? AND key = ?", place)
            else:
                file.execute(_SET_RECORD, (*place, json.dumps(record.write(value))))
        for (game, slot), write in self._saves.items():
            if write:
                row = {name: storable(words) for name, words in write()._asdict().items()}
                file.execute(_SET_SAVE, {"game": game, "slot": slot, "now": time.time(), **row})
            else:
                file.execute("DELETE FROM saves WHERE game = ? AND slot = ?", (game, slot))
        for statement, values in self._statements:
            file.execute(statement, values)


def storable(words: str) -> str:
    """SQLite refuses the lone surrogates that stand for a file name's stray bytes."""
    return words.encode(errors="replace").decode()


def _stored(file: "Connection", record: Record[T]) -> T | None:
    query = "SELECT value FROM records WHERE game = ? AND key = ?"
    row = file.execute(query, (record.game, record.key)).fetchone()
    return record.parsed(row[0]) if row else None
