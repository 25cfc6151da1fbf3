"""Sharing a puzzle, by a short code that must open the same in every later release.

    RG  KKK  H  NUMBER...  CCCC     in Crockford's base 32, parted by dashes

K is the game's kind and the length of the number, into which the game has packed the puzzle. H
checks K, and C checks all that goes before it. So one wrong character is always caught: H guards
the length, and no change of one digit is a multiple of C's prime.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.language import tr
from retrogames.words import clock_text

if TYPE_CHECKING:
    from retrogames.core.game import Game

_PREFIX = "RG"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTHS = 2048
_PRIME = 1_048_573  # the greatest that four digits can hold
_MOST_TEXT = 100_000
_LOOKALIKES = str.maketrans("OIL", "011")
_SPACING = r"[\s\-\u00ad\u200b-\u2015\u2060\u2212]+"
_LOOKS_LIKE_ONE = r"(?i)\bRG(?=[\w\s-]{0,12}\d)[\w\s-]{7}"
# By the dots and the figures alone, since the words between them are in the sender's language.
_SCORE = r"·([^·]{1,40})·\s*(?:(\d{1,3}):)?(\d{1,2}):(\d\d)\s*·\s*RG"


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


class Score(NamedTuple):
    """The lesser is the better."""

    moves: int
    seconds: int


class Shared(NamedTuple):
    game: "Game"
    puzzle: Any
    day: date | None = None  # whose daily puzzle it is
    score: Score | None = None  # to beat


def line(game: "Game", puzzle: Any, score: Score, day: date | None, remark: str) -> str:
    """A result for a friend, which spoils nothing. Raises ValueError if the puzzle has no code."""
    heading = " ".join(filter(None, [game.title, str(day or ""), remark]))
    figures = game.rules.counted(score.moves), clock_text(score.seconds)
    return " · ".join([heading, *figures, game.rules.code(puzzle)])


def read(games: Iterable["Game"], text: str) -> Shared:
    """Such a line, or a bare code. Raises a ValueError that says why it holds no puzzle."""
    kind, number = find(text)
    game = next((game for game in games if game.has_puzzles and kind == game.rules.KIND), None)
    if game is None:
        raise ValueError(tr("this code is for a game that only a later release has"))
    try:
        puzzle = game.rules.unpack(number)
    except ValueError as error:
        message = tr("this code is no puzzle of {game}: {reason}")
        raise ValueError(message.format(game=game.title, reason=error)) from error
    return Shared(game, puzzle, _day_in(text, game, puzzle), _score_in(text))


def find(text: str) -> Code:
    """The first sound code in a message, or a ValueError that says why there is none."""
    text = text[:_MOST_TEXT]
    letters = re.sub(_SPACING, "", text).upper().translate(_LOOKALIKES)
    for prefix in re.finditer(_PREFIX, letters):
        with suppress(ValueError):
            return _code_at(letters, prefix.end())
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


def _day_in(text: str, game: "Game", puzzle: Any) -> date | None:
    """So that a friend's line does not spoil the player's own first try."""
    from retrogames.core import daily  # which builds on the rules, as they do on codes

    if found := re.search(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            day = date.fromisoformat(found[0])
            if day <= daily.today() and daily.puzzle_of(game, day) == puzzle:
                return day
    return None


def _score_in(text: str) -> Score | None:
    found = re.search(_SCORE, text)
    if not (found and (moves := re.sub(r"\D", "", found[1]))):
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[1:])
    return Score(int(moves), 3600 * hours + 60 * minutes + seconds)


def _code_at(letters: str, start: int) -> Code:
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
