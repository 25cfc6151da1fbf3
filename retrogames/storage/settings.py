"""settings.ini: preferences, progress, scores and unfinished games.

A save locks the file, reads it again, applies only the keys that this process changed, and
replaces it whole. So copies of the program keep each other's work, and unknown keys survive.
In a file of a later format, so does any value that this release cannot read.
"""

import itertools
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from retrogames.language import tr
from retrogames.storage import paths
from retrogames.storage.fields import Field, Table, number
from retrogames.storage.files import remove_drafts, write_atomically
from retrogames.storage.ini import QUOTES, Document
from retrogames.storage.lock import locked
from retrogames.storage.text import decode
from retrogames.words import cause

T = TypeVar("T")

FORMAT = 1
_FORMAT_FIELD = number("retrogames", "format", FORMAT, range(1, 10**6), merge=max)

# Any other failure to read may pass, and is no reason to retire a good file. On Windows a
# PermissionError mostly means that another program has it open.
_LASTING_FAULTS: tuple[type[Exception], ...] = (
    (ValueError,) if sys.platform == "win32" else (ValueError, PermissionError, IsADirectoryError)
)


class Settings:
    def __init__(
        self,
        on_change: Callable[[], None] = lambda: None,
        on_trouble: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._on_change = on_change
        self._on_trouble = on_trouble
        self._has_said_cannot_save = False
        self._document = Document(f"[retrogames]\nformat = {FORMAT}")
        self._unsaved: dict[tuple[str, str], tuple[Field[Any], Any]] = {}
        self._unwritten: set[tuple[str, str]] = set()  # of those, the ones not yet put into words
        self._withheld: dict[tuple[str, str], Any] = {}  # kept in memory, to spare a later format
        self._announced: set[tuple[str, str]] = set()
        self._values: dict[tuple[str, str], Any] = {}  # windows ask on every frame
        self._data: bytes | None = None  # the file, as last read or written
        self._changes: Counter[str] = Counter()  # by game, and under "" those read from the file
        self.reload()

    def __getitem__(self, field: Field[T]) -> T:
        value = self._current(field)
        return field.default if value is None else value

    def __setitem__(self, field: Field[T], value: T) -> None:
        """The value must not change afterwards: it is put into words only when that is needed."""
        place = field.section, field.key
        if field.merge and value is not None and (current := self._current(field)) is not None:
            value = field.merge(current, value)
        self._values[place] = value
        self._unsaved[place] = field, value
        self._unwritten.add(place)
        self._changes[field.section.partition(".")[0]] += 1
        self._on_change()

    def entries(self, table: Table[T]) -> dict[str, T]:
        """Every readable entry, in the file's order."""
        self._put_into_words(table.section)
        values = self._document.section(table.section)
        read = {key: _understood(table.read, value) for key, value in values.items()}
        return {key: entry for key, entry in read.items() if entry is not None}

    def reload(self) -> None:
        """Takes in what other copies of the program have saved."""
        try:
            path = paths.settings_file()
        except OSError:
            return  # a save will say so
        try:
            self._read(path)
        except (OSError, ValueError):
            self._write()  # which tries again, and deals with the trouble

    def refresh(self) -> None:
        """Like `reload`, for those who only look: trouble is left for the next save."""
        with suppress(OSError, ValueError):
            self._read(paths.settings_file())

    def revision(self, game: str | None = None) -> int:
        """It rises when that game's sections, or any, may have changed."""
        return self._changes.total() if game is None else self._changes[game] + self._changes[""]

    def save(self) -> bool:
        """False if something is still unsaved."""
        if self._unsaved:
            self._write()
            self._say_what_is_withheld()
        return not self._unsaved

    def _write(self) -> None:
        try:
            path = paths.settings_file()
            path.parent.mkdir(parents=True, exist_ok=True)
            with locked(path.with_name(f"{path.name}.lock")):
                try:
                    self._read(path)
                except _LASTING_FAULTS as error:
                    self._set_aside(path, error)
                self._put_into_words()
                self._apply(_FORMAT_FIELD, FORMAT)
                remove_drafts(path)
                # A lone surrogate from a file name becomes an escape that `unquote` undoes.
                data = str(self._document).encode(errors="backslashreplace")
                write_atomically(path, [data])
                self._data = data
        except OSError as error:
            self._say_cannot_save(error)
        else:
            self._unsaved.clear()

    def _read(self, path: Path) -> None:
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return
        if data == self._data:
            return
        self._document, self._data = Document(decode(data)), data
        self._changes[""] += 1
        self._values.clear()
        self._unwritten = set(self._unsaved)
        self._put_into_words()

    def _put_into_words(self, section: str | None = None) -> None:
        for place, (field, value) in self._unsaved.items():
            if place in self._unwritten and section in (None, field.section):
                self._apply(field, value)
                self._unwritten.remove(place)

    def _current(self, field: Field[T]) -> T | None:
        place = field.section, field.key
        if place not in self._values:
            self._values[place] = self._withheld.get(place, self._stored(field))
        value: T | None = self._values[place]
        return value

    def _stored(self, field: Field[T]) -> T | None:
        value = self._document.section(field.section).get(field.key)
        return None if value is None else _understood(field.read, value)

    def _apply(self, field: Field[T], value: T) -> None:
        place = field.section, field.key
        if field.merge and value is not None:
            stored = self._withheld.get(place, self._stored(field))
            value = value if stored is None else field.merge(stored, value)
        if self._is_from_later_release(field):
            self._withheld[place] = value
        else:
            self._document.set(*place, None if value is None else field.write(value))
        self._values[place] = value

    def _is_from_later_release(self, field: Field[T]) -> bool:
        return (
            (self._stored(_FORMAT_FIELD) or FORMAT) > FORMAT
            and field.key in self._document.section(field.section)
            and self._stored(field) is None
        )

    def _say_what_is_withheld(self) -> None:
        if news := [place for place in self._withheld if place not in self._announced]:
            self._announced.update(news)
            names = ", ".join(
                tr("{key} in [{section}]").format(key=key, section=section) for section, key in news
            )
            self._on_trouble(
                tr(
                    "A later release of the games has stored things that this one cannot read. "
                    "They are left as they are, so these will not be saved: {names}.\n\n"
                    "You can go on playing."
                ).format(names=names)
            )

    def _set_aside(self, path: Path, error: Exception) -> None:
        names = (path.with_name(f"settings-unreadable-{n}.ini") for n in itertools.count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
        self._on_trouble(
            tr(
                "Your settings file could not be read: {reason}.\n\n"
                "It has been kept as {path}, and a new one begun."
            ).format(reason=cause(error), path=aside)
        )

    def _say_cannot_save(self, error: OSError) -> None:
        if not self._has_said_cannot_save:
            self._has_said_cannot_save = True
            folder = Path(error.filename).parent if error.filename else None
            trouble = (
                tr("Progress and scores cannot be saved in {folder}: {reason}.")
                if folder
                else tr("Progress and scores cannot be saved: {reason}.")
            ).format(folder=folder, reason=cause(error))
            comfort = tr("You can go on playing. They will be saved as soon as that is possible.")
            self._on_trouble(f"{trouble}\n\n{comfort}")


def peek(field: Field[T]) -> T:
    """One value, for a command that is to change nothing and to say nothing of trouble."""
    with suppress(OSError, ValueError):
        values = Document(decode(paths.settings_file().read_bytes())).section(field.section)
        if field.key in values:
            return field.read(values[field.key])
    return field.default


def _understood(read: Callable[[str], T], value: str) -> T | None:
    for attempt in value, value.strip(QUOTES):  # people put quotes round numbers too
        with suppress(ValueError):
            return read(attempt)
    return None
