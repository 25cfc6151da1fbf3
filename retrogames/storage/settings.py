"""settings.ini: the preferences, in a file that people may edit.

A save locks the file, reads it again, applies only the keys that this process changed, and
replaces it whole. So copies of the program keep each other's work, and comments and unknown keys
survive.
"""

import codecs
import configparser
import json
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from retrogames.language import tr
from retrogames.storage import fields, files, paths
from retrogames.storage.fields import Field
from retrogames.words import cause

T = TypeVar("T")
Place = tuple[str, str]  # a section and a key, in lower case

FORMAT = 2
FORMAT_FIELD = fields.number("retrogames", "format", 1, range(1, 10**6))

# Any other failure to read may pass, and is no reason to retire a good file. On Windows a
# PermissionError mostly means that another program has it open.
_LASTING_FAULTS: tuple[type[Exception], ...] = (
    (ValueError,) if sys.platform == "win32" else (ValueError, PermissionError, IsADirectoryError)
)
_VALUE = re.compile(rf'(?:{fields.QUOTED}|[^;#"]++|".*)*+')  # up to a comment
_HEADER = re.compile(r"\[(?P<header>[^\]]+)\]\s*(?:[;#].*)?")
_ENTRY_OR_COMMENT = re.compile(r"[^=:\[][^=:]*[=:].*|[;#].*|")
_TOP = "[ ]\n"  # the parsers want a section above the first key


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """For the stray bytes that an old editor leaves in UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("cp1252", _as_cp1252)


class Settings:
    def __init__(
        self,
        on_change: Callable[[], None] = lambda: None,
        on_trouble: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._on_change, self._on_trouble = on_change, on_trouble
        self._has_said_cannot_save = False
        self._text = f"[retrogames]\nformat = {FORMAT}\n"
        self.stored = _values_in(self._text)  # as the file has them
        self._unsaved: dict[Place, str | None] = {}
        self._parsed: dict[Place, object] = {}  # windows ask on every frame
        self.reload()

    def __getitem__(self, field: Field[T]) -> T:
        place = field.section, field.key
        if place not in self._parsed:
            words = self._unsaved.get(place, self.stored.get(place))
            self._parsed[place] = None if words is None else understood(field.read, words)
        value = self._parsed[place]
        return field.default if value is None else value  # type: ignore[return-value]

    def __setitem__(self, field: Field[T], value: T) -> None:
        self.change({(field.section, field.key): None if value is None else field.write(value)})

    def change(self, words: Mapping[Place, str | None]) -> None:
        """None removes a key."""
        self._unsaved.update(words)
        self._parsed.clear()
        self._on_change()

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

    def save(self) -> bool:
        """False if something is still unsaved."""
        if self._unsaved:
            self._write()
        return not self._unsaved

    def _read(self, path: Path) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            self._take(_text_of(path))

    def _take(self, text: str) -> None:
        if text != self._text:
            self.stored, self._text = _values_in(text), text
            self._parsed.clear()

    def _write(self) -> None:
        try:
            path = paths.settings_file()
            path.parent.mkdir(parents=True, exist_ok=True)
            with files.locked(path):
                try:
                    self._read(path)
                except _LASTING_FAULTS as error:
                    self._set_aside(path, error)
                if self[FORMAT_FIELD] > FORMAT:
                    raise OSError(tr("their file is from a later release, and is left as it is"))
                text = _changed(self._text, self._unsaved)
                files.remove_drafts(path)
                # A lone surrogate from a file name becomes an escape that `unquote` undoes.
                files.write_atomically(path, [text.encode(errors="backslashreplace")])
        except OSError as error:
            self._say_cannot_save(error)
        else:
            self._take(text)
            self._unsaved.clear()

    def _set_aside(self, path: Path, error: Exception) -> None:
        aside = path.rename(files.unused_name(path, "unreadable"))
        trouble = tr("Your settings file could not be read: {reason}.").format(reason=cause(error))
        remedy = tr("It has been kept as {path}, and a new one begun.").format(path=aside)
        self._on_trouble(f"{trouble}\n\n{remedy}")

    def _say_cannot_save(self, error: OSError) -> None:
        if not self._has_said_cannot_save:
            self._has_said_cannot_save = True
            where = f" ({Path(error.filename).parent})" if error.filename else ""
            trouble = tr("Preferences cannot be saved: {reason}.").format(
                reason=cause(error) + where
            )
            self._on_trouble(f"{trouble}\n\n" + tr("You can go on playing."))


def peek(field: Field[T]) -> T:
    """One value, for a command that is to change nothing and to say nothing of trouble."""
    with suppress(OSError, ValueError, KeyError):
        return field.read(_values_in(_text_of(paths.settings_file()))[field.section, field.key])
    return field.default


def understood(read: Callable[[str], T], words: str) -> T | None:
    for attempt in words, words.strip(fields.QUOTES):  # people put quotes round numbers too
        with suppress(ValueError):
            return read(attempt)
    return None


def _text_of(path: Path) -> str:
    """Raises ValueError for what is no INI file.

    The parsers would take an indented key for more of the value above, and give up on the whole
    file for one stray line. So indents go, and stray lines become comments.
    """
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "cp1252").rstrip("\x1a")  # as DOS ends a file
    lines = [line.strip() for line in re.split("\r\n?|\n", text.rstrip())]
    if "\0" in text:
        raise ValueError(tr("it is not a text file"))
    if not any(map(_HEADER.fullmatch, lines)) and any(line[:1] not in ";#" for line in lines):
        raise ValueError(tr("it has no [section] line"))
    return "".join(
        f"{line}\n"
        if _HEADER.fullmatch(line) or _ENTRY_OR_COMMENT.fullmatch(line)
        else f"; {line}\n"
        for line in lines
    )


def _values_in(text: str) -> dict[Place, str]:
    """Of a repeated key, the last counts."""
    parser = configparser.RawConfigParser(strict=False, default_section="")
    parser.SECTCRE = _HEADER
    parser.read_string(_TOP + text)
    return {
        (section.strip().lower(), key): _parts(value)[0]
        for section in parser.sections()
        for key, value in parser.items(section)
    }


def _parts(value: str) -> tuple[str, str]:
    """The value itself, and any comment after it."""
    comment = _VALUE.sub("", value, count=1)
    return value.removesuffix(comment).strip(), comment


def _changed(text: str, changes: Mapping[Place, str | None]) -> str:
    from configupdater import ConfigUpdater, Section

    document = ConfigUpdater(strict=False).read_string(_TOP + text)
    sections: dict[str, list[Section]] = {}
    for section in document.iter_sections():
        sections.setdefault(section.name.partition("]")[0].strip().lower(), []).append(section)
    for (name, key), words in changes.items():
        old = [each for part in sections.get(name, ()) for each in part.option_blocks()]
        old = [option for option in old if option.key == key]
        if words is not None and old:
            last = old.pop()
            last.value = f"{words}  {_parts(last.value or '')[1]}".rstrip()
        elif words is not None:
            if name not in sections:
                document.add_section(name)
                sections[name] = [document[name]]
                document[name].add_before.space()
            sections[name][-1].insert_at(0).option(key, words)
        for option in old:
            option.detach()
    emptied = r"(?m)^\[[^\]\n]+\]\n+(?=\[|\Z)"
    return re.sub(emptied, "", str(document).removeprefix(_TOP)).rstrip() + "\n"
