"""How a game declares a preference: its place in settings.ini, and its words there."""

import json
import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Generic, TypeVar

T = TypeVar("T")
E = TypeVar("E", bound=Enum)

QUOTES = "\"'\u2018\u2019\u201c\u201d"  # as people and word processors type them
QUOTED = r'"(?:\\.|[^"\\])*+"'
_TRUE, _FALSE = ("yes", "on", "true", "1"), ("no", "off", "false", "0")


class Field(Generic[T]):
    """One key. `read` raises ValueError for a bad value, and the default stands in."""

    def __init__(
        self,
        section: str,
        key: str,
        default: T,
        read: Callable[[str], T],
        write: Callable[[T], str] = str,
    ) -> None:
        self.section, self.key, self.default = section, key, default
        self.read, self.write = read, write


def optional(
    section: str, key: str, read: Callable[[str], T], write: Callable[[T], str]
) -> Field[T | None]:
    """A key that may be absent: it reads as None then, and storing None removes it."""
    return Field(section, key, None, read, write)  # type: ignore[arg-type]


def flag(section: str, key: str, default: bool) -> Field[bool]:
    return Field(section, key, default, read_flag, write_flag)


def number(section: str, key: str, default: int, allowed: range) -> Field[int]:
    return Field(section, key, default, lambda word: read_number(word, allowed))


def choice(section: str, key: str, default: E) -> Field[E]:
    return Field(section, key, default, lambda word: read_choice(word, type(default)), write_choice)


def text(section: str, key: str, default: str = "") -> Field[str]:
    return Field(section, key, default, unquote, quote)


def read_word(value: str) -> str:
    """For a name that has no letter case, whether or not it has been put in quotes."""
    return unquote(value).lower()


def read_flag(word: str) -> bool:
    if word.lower() not in _TRUE + _FALSE:
        raise ValueError(f"{word} is neither yes nor no")
    return word.lower() in _TRUE


def write_flag(value: bool) -> str:
    return "yes" if value else "no"


def read_number(word: str, allowed: range = range(10**12)) -> int:
    if int(word) not in allowed:
        raise ValueError(f"{word} is out of range")
    return int(word)


def read_choice(word: str, choices: Iterable[E]) -> E:
    for member in choices:
        if member.name == word.upper():
            return member
    raise ValueError(f"{word} is not one of the choices")


def write_choice(member: Enum) -> str:
    return member.name.lower()


def quote(text: str) -> str:
    """Any text as a single word of a value."""
    return json.dumps(text, ensure_ascii=False)


def unquote(word: str) -> str:
    """The reverse of `quote`. Text typed without the quotes stands for itself."""
    if word.startswith('"'):
        return str(json.loads(word))
    return word[1:-1] if len(word) > 1 and word[0] in QUOTES and word[-1] in QUOTES else word


def read_words(value: str) -> list[str]:
    return [unquote(word) for word in re.findall(rf"{QUOTED}|\S+", value)]
