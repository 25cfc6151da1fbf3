"""What Nyet keeps: preferences, unfinished games and high scores."""

import datetime
import os
import random
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from retrogames.core.records import recording
from retrogames.language import figure, tr, tr_later
from retrogames.nyet import controls
from retrogames.nyet.computer import Speed
from retrogames.nyet.controls import Action, Bindings
from retrogames.nyet.rules import ORIGINAL, PAIRINGS, pairing_named
from retrogames.nyet.rules.classic import Classic, Position
from retrogames.nyet.rules.game import Aid, Game, Mode, Pairing, read_aids, write_aids
from retrogames.nyet.rules.modern import Modern
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import COLUMNS, EMPTY, KINDS, ROWS, SEEDS, Piece, Well, fits
from retrogames.storage import fields, ini
from retrogames.storage.fields import Field, Table
from retrogames.storage.settings import Settings

TABLE_SIZE = 20
NAME_LENGTH = 15
NAMELESS = tr_later("Anonymous")  # stored in English
_MARKS = {Aid.SHADOW: "S", Aid.FAIR: "F", Aid.HINT: "H", Aid.REPEAT: "R"}


class Score(NamedTuple):
    points: int
    level: int
    rows: int
    date: datetime.date
    aids: frozenset[Aid]
    name: str
    milliseconds: int = 0  # not kept for the 1988 Marathon


def clean_name(typed: str) -> str:
    """As typed, less control characters, and never blank."""
    kept = "".join(c for c in typed if unicodedata.category(c) not in ("Cc", "Cs", "Zl", "Zp"))
    return kept.strip()[:NAME_LENGTH].rstrip() or NAMELESS


def shown_name(name: str) -> str:
    return tr(NAMELESS) if name == NAMELESS else name


def ranked(scores: Mapping[str, Score], mode: Mode) -> dict[str, Score]:
    """The best twenty, best first. Of equal scores, the one that was there first stays ahead."""

    def rank(key: str) -> int:
        return scores[key].milliseconds if mode.is_race else -scores[key].points

    return {key: scores[key] for key in sorted(scores, key=rank)[:TABLE_SIZE]}


def clock_text(milliseconds: int, is_exact: bool = True) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{seconds // 60}:{seconds % 60:02}" + (f".{rest // 10:02}" if is_exact else "")


def marks(aids: frozenset[Aid]) -> str:
    return "".join(_MARKS[aid] for aid in Aid if aid in aids)


_HEADROOM = 2  # rows above the well, into which a new piece may turn


def read_score(value: str, levels: range = Classic.LEVELS) -> Score:
    points, level, rows, date, aids, *name = ini.words(value)
    return Score(
        fields.read_number(points),
        fields.read_number(level, levels),
        fields.read_number(rows),
        datetime.date.fromisoformat(date),
        read_aids(aids),
        clean_name(" ".join(name)),
    )


def write_score(score: Score) -> str:
    points, level, rows, date, aids, name, _ = score
    return f"{points} {level} {rows} {date} {write_aids(aids)} {ini.quote(name)}"


def read_timed_score(value: str, levels: range) -> Score:
    milliseconds, rest = value.split(maxsplit=1)
    return read_score(rest, levels)._replace(milliseconds=fields.read_number(milliseconds))


def write_timed_score(score: Score) -> str:
    return f"{score.milliseconds} {write_score(score)}"


def read_position(value: str) -> Position:
    totals, falling, coming, counts, lines = (part.split() for part in value.upper().split("/"))
    start_level, rows, score, aids = totals
    kind, row, column, turns, rows_fallen, has_peeked, is_peeking = falling
    next_kind, *bag = coming
    if not {kind, next_kind, *bag} <= set(KINDS) or not set("".join(lines)) <= {*KINDS, EMPTY}:
        raise ValueError("there is no such piece")
    if len(lines) > ROWS + _HEADROOM or any(len(line) != COLUMNS for line in lines):
        raise ValueError("the well is the wrong size")
    if len(counts) != len(KINDS):
        raise ValueError("there must be a count for each piece")
    form, well = Classic.entering(kind).form, Well.of(lines)
    piece = Piece(form, fields.read_number(row, range(ROWS)), int(column)).turned(int(turns))
    if not all(EMPTY in line for line in lines) or not fits(well, piece):
        raise ValueError("play cannot lead to this position")
    return Position(
        fields.read_number(start_level, Classic.LEVELS),
        fields.read_number(rows),
        fields.read_number(score),
        read_aids(aids),
        piece,
        fields.read_number(rows_fallen, range(piece.row + 1)),
        fields.read_flag(has_peeked) | fields.read_flag(is_peeking),
        fields.read_flag(is_peeking),
        next_kind,
        tuple(dict.fromkeys(bag)),
        tuple(map(fields.read_number, counts)),
        well,
    )


def write_position(position: Position) -> str:
    peeking = map(fields.write_flag, (position.has_peeked, position.is_peeking))
    parts: list[tuple[object, ...]] = [
        (position.start_level, position.rows, position.score, write_aids(position.aids_used)),
        (position.piece.kind, *position.piece[1:], position.rows_fallen, *peeking),
        (position.next_kind, *position.bag),
        position.counts,
        position.well.lines[::-1],
    ]
    return " / ".join(" ".join(map(str, part)) for part in parts)


def read_keys(value: str) -> tuple[str, ...]:
    keys = tuple(key[:1].upper() + key[1:] for key in ini.words(value))
    if (
        len(keys) > controls.KEYS_PER_ACTION
        or not all(keys)
        or not all(map(controls.is_bindable, keys))
    ):
        raise ValueError("these keys cannot be used")
    return keys


def write_keys(keys: tuple[str, ...]) -> str:
    return " ".join(key if key.isalnum() else ini.quote(key) for key in keys)


SECTION = "nyet"


def _pairing(key: str) -> Field[Pairing]:
    return Field(SECTION, key, ORIGINAL, pairing_named, lambda pairing: pairing.name)


def _score_table(pairing: Pairing) -> Table[Score]:
    if pairing == ORIGINAL:
        return Table(f"{SECTION}.scores", read_score, write_score)
    read = partial(read_timed_score, levels=pairing.rules.LEVELS)
    return Table(f"{SECTION}.scores.{pairing.name}", read, write_timed_score)


CHOSEN = _pairing("chosen")  # for the next game
LAST_PLAYED = _pairing("last_played")
START_LEVELS: dict[type[Game], Field[int]] = {
    Classic: fields.number(SECTION, "start_level", 1, Classic.LEVELS),
    Modern: fields.number(SECTION, "modern_start_level", 1, Modern.LEVELS),
}
SOUND = fields.flag(SECTION, "sound", True)
MONOCHROME = fields.flag(SECTION, "monochrome", False)
MOUSE = fields.flag(SECTION, "mouse", True)
PEEK = fields.flag(SECTION, "peek", False)
AIDS = {
    Aid.SHADOW: fields.flag(SECTION, "shadow", False),
    Aid.FAIR: fields.flag(SECTION, "fair_deal", False),
}
REPEAT_DELAY = fields.number(SECTION, "repeat_delay", 200, controls.REPEAT_DELAYS)
REPEAT_RATE = fields.number(SECTION, "repeat_rate", 20, controls.REPEAT_RATES)
DEMO_SPEED = fields.choice(SECTION, "demo_speed", Speed.NORMAL)
NAME = fields.text(SECTION, "name")
KEYS: dict[type[Game], dict[Action, Field[tuple[str, ...]]]] = {
    rules: {
        action: Field(section, action.name.lower(), tuple(keys), read_keys, write_keys)
        for action, keys in controls.DEFAULT_KEYS[rules].items()
    }
    for rules, section in ((Classic, f"{SECTION}.keys"), (Modern, f"{SECTION}.modern_keys"))
}
SCORES = {pairing: _score_table(pairing) for pairing in PAIRINGS}

# Each pairing has one unfinished game. The 1988 Marathon is also kept as a bare position, which
# is all that format 1 has: where the two differ, the position counts.
TAPES = {
    pairing: fields.optional(f"{SECTION}.games", pairing.name, Tape.read, str)
    for pairing in PAIRINGS
}
GAME = fields.optional(SECTION, "game", read_position, write_position)


def aids(settings: Settings) -> frozenset[Aid]:
    return frozenset(aid for aid, field in AIDS.items() if settings[field])


def bindings(settings: Settings, rules: type[Game] = Classic) -> Bindings:
    return {action: settings[field] for action, field in KEYS[rules].items()}


def has_game(settings: Settings, pairing: Pairing) -> bool:
    return bool(settings[GAME] if pairing == ORIGINAL else settings[TAPES[pairing]])


def load(settings: Settings, pairing: Pairing | None = None) -> Game | None:
    """The unfinished game of that pairing, or else of the one last played."""
    pairing, game = pairing or settings[LAST_PLAYED], None
    if (tape := settings[TAPES[pairing]]) and tape.pairing == pairing:
        with suppress(ValueError):
            game = tape.played()
    if game and game.is_over:
        game = None
    if pairing == ORIGINAL and not (isinstance(game, Classic) and game.position == settings[GAME]):
        position = settings[GAME]
        return Classic.from_position(position, random.choice(SEEDS)) if position else None
    return game


def store(settings: Settings, game: Game) -> None:
    settings[LAST_PLAYED] = game.pairing
    settings[TAPES[game.pairing]] = None if game.is_over else Tape.of(game)
    if isinstance(game, Classic) and game.pairing == ORIGINAL:
        settings[GAME] = None if game.is_over else game.position


def keep_unless_replaced(settings: Settings, game: Game) -> None:
    """Stores a paused game again if the end of another copy's game has emptied its place."""
    with recording(settings):
        if not has_game(settings, game.pairing):
            store(settings, game)


def high_scores(settings: Settings, pairing: Pairing = ORIGINAL) -> dict[str, Score]:
    return ranked(settings.entries(SCORES[pairing]), pairing.mode)


def best(settings: Settings, pairing: Pairing = ORIGINAL) -> Score | None:
    return next(iter(high_scores(settings, pairing).values()), None)


def record(settings: Settings, game: Game) -> str | None:
    """Saves a finished game's score at once, under the last name used.

    Returns its key in the table, or None if it is not good enough.
    """
    key = os.urandom(4).hex()  # so that two copies of the game never pick the same
    table, today = SCORES[game.pairing], datetime.date.today()
    with recording(settings):
        name = clean_name(settings[NAME])
        settings[table.entry(key)] = Score(
            game.score, game.level, game.rows, today, game.aids_used, name, game.milliseconds
        )
        kept = high_scores(settings, game.pairing)
        for beaten in settings.entries(table).keys() - kept.keys():
            settings[table.entry(beaten)] = None
    return key if key in kept else None


def rename(settings: Settings, pairing: Pairing, key: str, typed: str) -> None:
    name, entry = clean_name(typed), SCORES[pairing].entry(key)
    with recording(settings):
        settings[NAME] = "" if name == NAMELESS else name
        if score := settings[entry]:
            settings[entry] = score._replace(name=name)


def progress(settings: Settings) -> str:
    pairing = settings[LAST_PLAYED]
    if score := best(settings, pairing):
        if pairing.mode.is_race:
            return tr("Best time {time}").format(time=clock_text(score.milliseconds))
    elif has_game(settings, pairing):
        return tr("Game paused")
    if score := score or best(settings):
        return tr("High score {points}").format(points=figure(score.points))
    return tr("No score yet")
