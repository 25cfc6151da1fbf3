"""A result as a line to send to a friend, and what such a line, or a bare code, opens."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from retrogames.core import codes, daily
from retrogames.core.game import Game
from retrogames.language import tr
from retrogames.words import clock_text

# By the dots and the figures alone, since the words between them are in the sender's language.
_SCORE = re.compile(r"·([^·]{1,40})·\s*(?:(\d{1,3}):)?(\d{1,2}):(\d\d)\s*·\s*RG")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Score(NamedTuple):
    """The lesser is the better."""

    moves: int
    seconds: int


class Shared(NamedTuple):
    game: Game
    puzzle: Any
    day: date | None = None  # whose daily puzzle it is
    score: Score | None = None  # to beat


def line(game: Game, puzzle: Any, score: Score, day: date | None, remark: str) -> str:
    """It names no move, and so spoils nothing. Raises ValueError if the puzzle has no code."""
    heading = " ".join(filter(None, [game.title, str(day or ""), remark]))
    figures = game.rules.counted(score.moves), clock_text(score.seconds)
    return " · ".join([heading, *figures, game.rules.code(puzzle)])


def read(games: Iterable[Game], text: str) -> Shared:
    """Raises a ValueError that says why there is no puzzle in the message."""
    kind, number = codes.find(text)
    game = next((game for game in games if game.has_puzzles and kind == game.rules.KIND), None)
    if game is None:
        raise ValueError(tr("this code is for a game that only a later release has"))
    try:
        puzzle = game.rules.unpack(number)
    except ValueError as error:
        message = tr("this code is no puzzle of {game}: {reason}")
        raise ValueError(message.format(game=game.title, reason=error)) from error
    return Shared(game, puzzle, _day_in(text, game, puzzle), _score_in(text))


def _day_in(text: str, game: Game, puzzle: Any) -> date | None:
    """So that a friend's line does not spoil the player's own first try."""
    if found := _DATE.search(text):
        with suppress(ValueError):
            day = date.fromisoformat(found[0])
            if day <= daily.today() and daily.puzzle_of(game, day) == puzzle:
                return day
    return None


def _score_in(text: str) -> Score | None:
    found = _SCORE.search(text)
    if not (found and (moves := re.sub(r"\D", "", found[1]))):
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[1:])
    return Score(int(moves), 3600 * hours + 60 * minutes + seconds)
