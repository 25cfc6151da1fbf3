"""A puzzle as a short code, which must open the same in every later release.

    RG  KKK  H  NUMBER...  CCCC     in Crockford's base 32, parted by dashes

K is the game's kind and the length of the number, into which the game has packed the puzzle. H
checks K, and C checks all that goes before it. So one wrong character is always caught: H guards
the length, and no change of one digit is a multiple of C's prime.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from retrogames.language import tr

_PREFIX = "RG"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTHS = 2048
_PRIME = 1_048_573  # the greatest that four digits can hold
_MOST_TEXT = 100_000
_LOOKALIKES = str.maketrans("OIL", "011")
_SPACING = r"[\s\-\u00ad\u200b-\u2015\u2060\u2212]+"
_LOOKS_LIKE_ONE = r"(?i)\bRG(?=[\w\s-]{0,12}\d)[\w\s-]{7}"


class Code(NamedTuple):
    kind: int  # of game, below 16
    number: int

    def __str__(self) -> str:
        """Raises ValueError for a puzzle that is too large."""
        length = max(1, -(-self.number.bit_length() // 5))
        if length >= _LENGTHS:
            raise ValueError(tr("this puzzle is too large for a code"))
        head = _written(self.kind * _LENGTHS + length, 3)
        body = head + _head_check(head) + _written(self.number, length)
        text = _PREFIX + body + _check(body)
        return "-".join(text[at : at + 6] for at in range(0, len(text), 6))


class NoCodeError(ValueError):
    """The text has nothing like a code in it, so it may be something else."""


def find(text: str) -> Code:
    """The first sound code in a message, or a ValueError that says why there is none."""
    text = text[:_MOST_TEXT]
    letters = re.sub(_SPACING, "", text).upper().translate(_LOOKALIKES)
    for prefix in re.finditer(_PREFIX, letters):
        with suppress(ValueError):
            return _read(letters, prefix.end())
    if re.search(_LOOKS_LIKE_ONE, text):
        raise ValueError(
            tr("a character of this code is wrong or missing: please compare it again")
        )
    raise NoCodeError(tr("there is no puzzle code in that: a code begins with RG"))


def pack(digits: Iterable[tuple[int, int]]) -> int:
    """One number from values, each with its limit. `Unpacker` gives them back in this order."""
    number = 0
    for value, limit in reversed(list(digits)):
        assert 0 <= value < limit
        number = number * limit + value
    return number


class Unpacker:
    def __init__(self, number: int) -> None:
        self.rest = number

    def take(self, limit: int) -> int:
        self.rest, value = divmod(self.rest, limit)
        return value

    def finish(self) -> None:
        if self.rest:
            raise ValueError(tr("it holds more than this release knows of"))


def _read(letters: str, start: int) -> Code:
    head = letters[start : start + 3]
    kind, length = divmod(_value(head), _LENGTHS)
    end = start + 4 + length
    body = letters[start:end]
    if body[3:4] != _head_check(head) or letters[end : end + 4] != _check(body):
        raise ValueError("its checks fail")
    return Code(kind, _value(body[4:]))


def _head_check(head: str) -> str:
    return _DIGITS[sum(map(_DIGITS.index, head)) % 32]


def _check(body: str) -> str:
    return _written((_value(body) * 32**4 + 1) % _PRIME, 4)


def _written(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(length)))


def _value(digits: str) -> int:
    return pack((_DIGITS.index(digit), 32) for digit in reversed(digits))
