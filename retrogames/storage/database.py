"""The care of results.sqlite: its tables, its backup, and what to do when it cannot be used."""

import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from retrogames.language import tr
from retrogames.storage import files, paths
from retrogames.words import cause

if TYPE_CHECKING:
    from sqlite3 import Connection

T = TypeVar("T")

# The statements that lead from each version of the file to the next.
_UPGRADES = (
    (
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT NOT NULL, mode TEXT NOT NULL,
            seconds REAL NOT NULL, moves INTEGER NOT NULL, won INTEGER NOT NULL,
            aids TEXT NOT NULL, par INTEGER, score INTEGER, name TEXT NOT NULL,
            code TEXT NOT NULL, log TEXT NOT NULL, finished TEXT NOT NULL
        )""",
        # It holds all that the totals need, so that they never read the long logs.
        "CREATE INDEX by_mode ON results (game, mode, id, aids, won, seconds, moves, par, score)",
    ),
    (
        """CREATE TABLE saves (
            game TEXT NOT NULL, slot TEXT NOT NULL, puzzle TEXT NOT NULL, log TEXT NOT NULL,
            updated REAL NOT NULL, PRIMARY KEY (game, slot)
        )""",
        "CREATE INDEX by_time ON saves (game, updated)",
        """CREATE TABLE records (
            game TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (game, key)
        )""",
    ),
)
VERSION = len(_UPGRADES)
_DAMAGE = "SQLITE_NOTADB", "SQLITE_CORRUPT"
_BACKUP_SECONDS = 600
_HEADER_BYTES = 100


class _DamageError(Exception):
    """The file is not ours, or has been damaged."""


class Database:
    """Nothing is opened until it is needed. Trouble is told once, and never raised."""

    def __init__(self, on_trouble: Callable[[str], None]) -> None:
        self._on_trouble = on_trouble
        self._has_said_so = False
        self._is_backed_up, self._backed_up_at = True, time.monotonic()
        self.is_failing = False  # so what reads as absent may well be there
        self._patience = files.PATIENCE_SECONDS

    @cached_property
    def _path(self) -> Path:
        """Raises OSError if there is no home folder."""
        return paths.results_file()

    def read(self, work: Callable[["Connection"], T]) -> T | None:
        """None if there is no file, or it cannot be used."""
        with suppress(OSError):
            if (path := self._path).exists() or _backup_of(path).exists():
                return self._run(work, is_writing=False)
        return None

    def write(self, work: Callable[["Connection"], object]) -> bool:
        """All of the work is done, or none of it."""
        is_done = bool(self._run(lambda file: (work(file),), is_writing=True))
        if is_done:
            self._is_backed_up = False
            is_due = time.monotonic() - self._backed_up_at > _BACKUP_SECONDS
            if is_due or not _backup_of(self._path).exists():
                self.back_up()
        return is_done

    def stamp(self) -> object:
        """It changes when the file does. The header counts the transactions."""
        with suppress(OSError), self._path.open("rb", buffering=0) as file:
            return file.read(_HEADER_BYTES), os.fstat(file.fileno()).st_mtime_ns
        return None

    def back_up(self) -> None:
        """VACUUM reads every row, so a damaged file fails here and spares the last backup."""
        if self._is_backed_up:
            return
        import sqlite3

        backup = _backup_of(self._path)
        self._backed_up_at = time.monotonic()
        with suppress(OSError, sqlite3.Error, UnicodeDecodeError):
            files.remove_drafts(backup)  # at worst, another copy's backup fails this once
            with files.draft_of(backup) as draft, closing(self._connect()) as file:
                file.execute("VACUUM INTO ?", [str(draft)])
            self._is_backed_up = True

    def be_patient(self, seconds: float) -> None:
        """With a copy that holds the file."""
        self._patience, self.is_failing = seconds, False

    def shrink(self) -> None:
        """Gives the room of deleted rows back, and leaves none of them readable."""
        import sqlite3

        with suppress(OSError, sqlite3.Error), closing(self._connect()) as file:
            file.execute("VACUUM")
        self.back_up()

    def _run(self, work: Callable[["Connection"], T], is_writing: bool) -> T | None:
        try:
            import sqlite3  # some Pythons lack it
        except ImportError as error:
            self._say_cannot_save(error)
            return None
        try:
            path = self._path
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(_DamageError):
                return self._transact(work, is_writing)
            with files.locked(path):
                # Tried again under the lock, since another copy may have just mended it.
                for can_restore in _backup_of(path).exists(), False:
                    try:
                        return self._transact(work, is_writing)
                    except _DamageError as error:
                        self._set_aside(path, error, can_restore)
                return self._transact(work, is_writing)
        except (OSError, sqlite3.Error, _DamageError) as error:
            self._say_cannot_save(error)
            return None

    def _connect(self) -> "Connection":
        import sqlite3

        patience = 0 if self.is_failing else self._patience  # a window is frozen only once
        return sqlite3.connect(self._path, timeout=patience, isolation_level=None)

    def _transact(self, work: Callable[["Connection"], T], is_writing: bool) -> T:
        import sqlite3

        try:
            with closing(self._connect()) as file, file:
                file.execute("BEGIN IMMEDIATE" if is_writing else "BEGIN")
                _prepare(file, self._path, is_writing)
                answer = work(file)
            self.is_failing = False
            return answer
        except UnicodeDecodeError as error:  # in SQLite's own message about a garbled schema
            raise _DamageError(tr("it is garbled")) from error
        except sqlite3.DatabaseError as error:
            is_damaged = getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)
            signs = "no such", "has no column", "Could not decode", "already exists", "ON CONFLICT"
            if is_damaged or any(sign in str(error) for sign in signs):
                raise _DamageError(error) from error
            raise

    def _set_aside(self, path: Path, error: Exception, can_restore: bool) -> None:
        """The damaged file stays in place until it is replaced, so a kill loses nothing."""
        aside = files.unused_name(path, "unreadable")
        aside.write_bytes(path.read_bytes())
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").rename(f"{aside}-journal")
        backup = _backup_of(path)
        if can_restore:
            made = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))
            files.write_atomically(path, [backup.read_bytes()])
            remedy = tr("It has been kept as {path}, and the backup of {time} restored.")
        else:
            made, remedy = "", tr("It has been kept as {path}, and a new one begun.")
            backup.unlink(missing_ok=True)  # it has just failed too
            path.unlink()
        trouble = tr("Your file of games and progress could not be read: {reason}.")
        self._on_trouble(f"{trouble}\n\n{remedy}".format(reason=error, path=aside, time=made))

    def _say_cannot_save(self, error: Exception) -> None:
        self.is_failing = True
        if not self._has_said_so:
            self._has_said_so = True
            trouble = tr("Progress and scores cannot be saved: {reason}.")
            comfort = tr("You can go on playing. They will be saved as soon as that is possible.")
            self._on_trouble(f"{trouble.format(reason=cause(error))}\n\n{comfort}")


def _backup_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-backup")


def _prepare(file: "Connection", path: Path, is_writing: bool) -> None:
    """Brings the tables up to date, inside the caller's transaction."""
    (version,) = file.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise OSError(tr("their file is from a later release, and is left as it is"))
    if version < 1 and file.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise _DamageError(tr("it is some other program's database"))
    if version < 1 and _backup_of(path).exists():
        raise _DamageError(tr("it is empty or missing"))
    for statement in (statement for step in _UPGRADES[version:] for statement in step):
        # To a reader, who may not be able to write, the missing tables are merely empty.
        file.execute(statement if is_writing else statement.replace("TABLE", "TEMP TABLE"))
    if is_writing and version < VERSION:
        file.execute(f"PRAGMA user_version = {VERSION}")
