"""What Nyet keeps: preferences, unfinished games and high scores."""

import datetime
import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from retrogames.core.results import Result
from retrogames.language import figure, tr, tr_later
from retrogames.nyet import controls
from retrogames.nyet.computer import Speed
from retrogames.nyet.controls import TWO_PLAYERS, Bindings, KeySet
from retrogames.nyet.rules import (
    COMPUTERS,
    KEYS_FRIEND,
    MATCH,
    OPPONENTS,
    ORIGINAL,
    PAIRINGS,
    SOFT_DROPS,
    VERSUS,
    Aid,
    Classic,
    Contest,
    Game,
    Match,
    Modern,
    Pairing,
    pairing_named,
    read_aids,
    write_aids,
)
from retrogames.nyet.rules.tape import Tape
from retrogames.storage import fields
from retrogames.storage.fields import Field
from retrogames.storage.settings import Settings
from retrogames.storage.store import Record, Save, Store, number, text

TABLE_SIZE = 20
NAME_LENGTH = 15
NAMELESS = tr_later("Anonymous")  # stored in English


class Score(NamedTuple):
    points: int
    level: int
    rows: int
    date: datetime.date
    aids: frozenset[Aid]
    name: str
    milliseconds: int = 0


def clean_name(typed: str) -> str:
    """As typed, less control characters, and never blank."""
    kept = "".join(c for c in typed if unicodedata.category(c) not in ("Cc", "Cs", "Zl", "Zp"))
    return kept.strip()[:NAME_LENGTH].rstrip() or NAMELESS


def shown_name(name: str) -> str:
    return tr(NAMELESS) if name == NAMELESS else name


def clock_text(milliseconds: int, is_exact: bool = True) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{seconds // 60}:{seconds % 60:02}" + figure(rest // 10 / 100, 2)[1:] * is_exact


def marks(aids: frozenset[Aid]) -> str:
    return "".join(aid.value for aid in Aid if aid in aids)


def read_keys(value: str) -> tuple[str, ...]:
    keys = tuple(key[:1].upper() + key[1:] for key in fields.read_words(value))
    if (
        len(keys) > controls.KEYS_PER_ACTION
        or not all(keys)
        or not all(map(controls.is_bindable, keys))
    ):
        raise ValueError("these keys cannot be used")
    return keys


def write_keys(keys: tuple[str, ...]) -> str:
    return " ".join(key if key.isalnum() else fields.quote(key) for key in keys)


SECTION = "nyet"


def _one_of(key: str, default: int, allowed: Sequence[int]) -> Field[int]:
    return Field(SECTION, key, default, lambda word: allowed[allowed.index(int(word))])


def _read_score(value: Any) -> Score:
    points, level, rows, date, aids, name, milliseconds = map(value.get, Score._fields)
    when, name = datetime.date.fromisoformat(date), clean_name(text(name))
    figures = number(points), number(level, Modern.LEVELS), number(rows)
    return Score(*figures, when, read_aids(aids), name, number(milliseconds))


def _write_score(score: Score) -> object:
    return score._asdict() | {"date": str(score.date), "aids": write_aids(score.aids)}


CHOSEN = Field(SECTION, "chosen", ORIGINAL, pairing_named, lambda pairing: pairing.name)
START_LEVELS: dict[type[Game], Field[int]] = {
    Classic: fields.number(SECTION, "start_level", 1, Classic.LEVELS),
    Modern: fields.number(SECTION, "modern_start_level", 1, Modern.LEVELS),
}
OPPONENT = fields.number(SECTION, "opponent", 1, OPPONENTS)
SOUND = fields.flag(SECTION, "sound", True)
MONOCHROME = fields.flag(SECTION, "monochrome", False)
MOUSE = fields.flag(SECTION, "mouse", True)
PEEK = fields.flag(SECTION, "peek", False)
AIDS = {
    Aid.SHADOW: fields.flag(SECTION, "shadow", False),
    Aid.FAIR: fields.flag(SECTION, "fair_deal", False),
}
REPEAT_DELAY = fields.number(SECTION, "repeat_delay", 200, controls.REPEAT_DELAYS)
REPEAT_RATE = _one_of("repeat_rate", 20, controls.REPEAT_RATES)
SOFT_DROP = _one_of("soft_drop", Modern.soft_drop, SOFT_DROPS)
DEMO_SPEED = fields.choice(SECTION, "demo_speed", Speed.NORMAL)
NAME = fields.text(SECTION, "name")
IS_NAMED = fields.flag(SECTION, "named", False)  # the player has been asked
KEYS = {
    key_set: {
        action: Field(
            f"{SECTION}.{key_set.value}", action.name.lower(), tuple(keys), read_keys, write_keys
        )
        for action, keys in defaults.items()
    }
    for key_set, defaults in controls.DEFAULT_KEYS.items()
}

LAST_PLAYED = Record(SECTION, "last_played", pairing_named, lambda pairing: pairing.name)
SCORES = {
    pairing: Record(SECTION, f"scores.{pairing.name}", _read_score, _write_score)
    for pairing in PAIRINGS
}


def aids(settings: Settings) -> frozenset[Aid]:
    return frozenset(aid for aid, field in AIDS.items() if settings[field])


def bindings(settings: Settings, key_set: KeySet = KeySet.CLASSIC) -> Bindings:
    """A default gives way where the player has chosen its key for something else."""
    group = TWO_PLAYERS if key_set in TWO_PLAYERS else (key_set,)
    every = [field for each in group for field in KEYS[each].values()]
    taken = {key for field in every if settings[field] != field.default for key in settings[field]}
    return {
        action: [key for key in keys if keys != field.default or key not in taken]
        for action, field in KEYS[key_set].items()
        for keys in [settings[field]]
    }


def is_named(settings: Settings) -> bool:
    return settings[IS_NAMED] or bool(settings[NAME])


def level_field(pairing: Pairing) -> Field[int]:
    """A match has an opponent where a game has a starting level."""
    return OPPONENT if pairing == MATCH else START_LEVELS[pairing.rules]


def has_game(store: Store, pairing: Pairing) -> bool:
    return store.saved(SECTION, pairing.name) is not None


def load(store: Store, pairing: Pairing | None = None) -> Contest | None:
    """Each pairing has one unfinished game. By default it is that of the one last played."""
    pairing = pairing or store[LAST_PLAYED] or ORIGINAL
    if save := store.saved(SECTION, pairing.name):
        with suppress(ValueError):
            game = Tape.read(save.log).played()
            return game if game.pairing == pairing and not game.is_over else None
    return None


def keep(store: Store, game: Contest) -> None:
    tape = Tape.of(game)
    if store[LAST_PLAYED] != game.pairing:
        store[LAST_PLAYED] = game.pairing
    store.keep(SECTION, game.pairing.name, None if game.is_over else lambda: Save("", str(tape)))


def high_scores(store: Store, pairing: Pairing = ORIGINAL) -> dict[str, Score]:
    """The best twenty, best first. Of equal scores, the one that was there first stays ahead."""
    scores = store.entries(SCORES[pairing])

    def rank(key: str) -> int:
        return scores[key].milliseconds if pairing.mode.is_race else -scores[key].points

    return {key: scores[key] for key in sorted(scores, key=rank)[:TABLE_SIZE]}


def best(store: Store, pairing: Pairing = ORIGINAL) -> Score | None:
    return next(iter(high_scores(store, pairing).values()), None)


def record(store: Store, game: Game, name: str = "") -> str | None:
    """Saves a finished game's score at once. Returns its key, if it has made the table."""
    key = os.urandom(4).hex()  # so that two copies of the game never pick the same
    table, today = SCORES[game.pairing], datetime.date.today()
    store.refresh()
    store[table.entry(key)] = Score(
        game.score,
        game.level,
        game.rows,
        today,
        game.aids_used,
        clean_name(name),
        game.milliseconds,
    )
    kept = high_scores(store, game.pairing)
    for beaten in store.entries(table).keys() - kept.keys():
        store[table.entry(beaten)] = None
    store.save()
    return key if key in kept else None


def rename(store: Store, pairing: Pairing, key: str, name: str) -> None:
    entry = SCORES[pairing].entry(key)
    store.refresh()
    if score := store[entry]:
        store[entry] = score._replace(name=clean_name(name))
        store.save()


def progress(store: Store, settings: Settings) -> str:
    pairing = store[LAST_PLAYED] or ORIGINAL
    score = None if pairing == MATCH else best(store, pairing)
    if score and pairing.mode.is_race:
        return tr("Best time {time}").format(time=clock_text(score.milliseconds))
    if not score and has_game(store, pairing):
        return tr("Game paused")
    if score := score or best(store):
        return tr("High score {points}").format(points=figure(score.points))
    return tr("No score yet")


def result_of(game: Contest, name: str = "") -> Result:
    seconds, log = game.milliseconds / 1000, str(Tape.of(game))
    if isinstance(game, Match):
        pieces, wins = sum(first.placed for first, _ in game.rounds), game.wins
        mode = mode_name(MATCH, game.opponent)
        return Result(SECTION, mode, seconds, pieces, wins[0] > wins[1], name=name, log=log)
    aids_used = write_aids(game.aids_used) if game.aids_used else ""
    result = Result(SECTION, game.pairing.name, seconds, game.placed, game.has_result, aids_used)
    return result._replace(score=None if game.mode.is_race else game.score, name=name, log=log)


def opponent_title(opponent: int) -> str:
    if opponent in COMPUTERS:
        return tr("Computer {strength}").format(strength=opponent)
    # Translators: the second player of a match, and what they play with. 13 letters.
    return tr("Friend: keys") if opponent == KEYS_FRIEND else tr("Friend: mouse")


def mode_name(pairing: Pairing, level: int) -> str:
    """Results are compared within one. Each opponent has its own."""
    return f"{VERSUS.name}-{level}" if pairing == MATCH else pairing.name


def mode_titles() -> dict[str, str]:
    """For each mode that a result can have."""
    matches = {mode_name(MATCH, n): f"{tr(VERSUS.title)}, {opponent_title(n)}" for n in OPPONENTS}
    return {pairing.name: pairing.title for pairing in PAIRINGS} | matches
