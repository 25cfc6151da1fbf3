"""What Nyet keeps: preferences, unfinished games and high scores."""

import datetime
import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from retrogames.core.results import Result, Results
from retrogames.language import figure, tr, tr_later
from retrogames.nyet import rules
from retrogames.nyet.rules import MATCH, ORIGINAL, Aids, Classic, Contest, Game, Modern, Pairing
from retrogames.nyet.rules.tape import Tape
from retrogames.storage import fields
from retrogames.storage.fields import Field
from retrogames.storage.settings import Settings
from retrogames.storage.store import Record, Save, Store, number, text

SECTION = "nyet"
TABLE_SIZE = 20
NAME_LENGTH = 15
NAMELESS = tr_later("Anonymous")  # stored in English
REPEAT_DELAYS = range(50, 501)  # milliseconds
AT_ONCE = 1000  # as a rate, it takes the piece straight to the wall
REPEAT_RATES = *range(5, 51), AT_ONCE  # moves a second


class Score(NamedTuple):
    points: int
    level: int
    rows: int
    date: datetime.date
    aids: Aids
    name: str
    milliseconds: int = 0


def _one_of(key: str, default: int, allowed: Sequence[int]) -> Field[int]:
    return Field(SECTION, key, default, lambda word: allowed[allowed.index(int(word))])


def _read_score(value: Any) -> Score:
    points, level, rows, date, aids, name, milliseconds = map(value.get, Score._fields)
    when, name = datetime.date.fromisoformat(date), clean_name(text(name))
    figures = number(points), number(level, Modern.LEVELS), number(rows)
    return Score(*figures, when, rules.read_aids(aids), name, number(milliseconds))


def _write_score(score: Score) -> object:
    words = {"date": str(score.date), "aids": rules.write_aids(score.aids)}
    return score._asdict() | words | {"name": score.name or NAMELESS}


CHOSEN = Field(SECTION, "chosen", ORIGINAL, rules.pairing_named, lambda pairing: pairing.name)
START_LEVELS: dict[type[Game], Field[int]] = {
    Classic: fields.number(SECTION, "start_level", 1, Classic.LEVELS),
    Modern: fields.number(SECTION, "modern_start_level", 1, Modern.LEVELS),
}
OPPONENT = fields.number(SECTION, "opponent", 1, rules.OPPONENTS)
SOUND = fields.flag(SECTION, "sound", True)
MONOCHROME = fields.flag(SECTION, "monochrome", False)
MOUSE = fields.flag(SECTION, "mouse", True)
PEEK = fields.flag(SECTION, "peek", False)
AIDS = {
    rules.Aid.SHADOW: fields.flag(SECTION, "shadow", False),
    rules.Aid.FAIR: fields.flag(SECTION, "fair_deal", False),
}
REPEAT_DELAY = fields.number(SECTION, "repeat_delay", 200, REPEAT_DELAYS)
REPEAT_RATE = _one_of("repeat_rate", 20, REPEAT_RATES)
SOFT_DROP = _one_of("soft_drop", Modern.soft_drop, rules.SOFT_DROPS)
NAME = fields.text(SECTION, "name")
IS_NAMED = fields.flag(SECTION, "named", False)  # the player has been asked

LAST_PLAYED = Record(SECTION, "last_played", CHOSEN.read, CHOSEN.write)
SCORES = {
    pairing: Record(SECTION, f"scores.{pairing.name}", _read_score, _write_score)
    for pairing in rules.PAIRINGS
}


def aids(settings: Settings) -> Aids:
    return frozenset(aid for aid, field in AIDS.items() if settings[field])


def level_field(pairing: Pairing) -> Field[int]:
    return OPPONENT if pairing == MATCH else START_LEVELS[pairing.rules]


def clean_name(typed: str) -> str:
    """As typed, less control characters. It is empty for a player who gives none."""
    kept = "".join(c for c in typed if unicodedata.category(c) not in ("Cc", "Cs", "Zl", "Zp"))
    name = kept.strip()[:NAME_LENGTH].rstrip()
    return "" if name == NAMELESS else name


def clock_text(milliseconds: int, is_exact: bool = True) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{seconds // 60}:{seconds % 60:02}" + figure(rest // 10 / 100, 2)[1:] * is_exact


def has_game(store: Store, pairing: Pairing) -> bool:
    return store.saved(SECTION, pairing.name) is not None


def load(store: Store, pairing: Pairing | None = None) -> Contest | None:
    """Each pairing has one unfinished game. By default it is that of the one last played."""
    pairing = pairing or store[LAST_PLAYED] or ORIGINAL
    if save := store.saved(SECTION, pairing.name):
        with suppress(ValueError):
            game = Tape(save.log).played()
            return game if game.pairing == pairing and not game.is_over else None
    return None


def keep(store: Store, game: Contest) -> None:
    tape = Tape.of(game)
    if store[LAST_PLAYED] != game.pairing:
        store[LAST_PLAYED] = game.pairing
    store.keep(SECTION, game.pairing.name, None if game.is_over else lambda: Save("", tape))


def high_scores(store: Store, pairing: Pairing = ORIGINAL) -> dict[str, Score]:
    """The best twenty, best first. Of equal scores, the one that was there first stays ahead."""
    scores = store.entries(SCORES[pairing])

    def rank(key: str) -> int:
        return scores[key].milliseconds if pairing.mode.is_race else -scores[key].points

    return {key: scores[key] for key in sorted(scores, key=rank)[:TABLE_SIZE]}


def best(store: Store, pairing: Pairing = ORIGINAL) -> Score | None:
    return next(iter(high_scores(store, pairing).values()), None)


def record(store: Store, game: Game, name: str = "") -> str:
    """Saves a finished game's score at once. Returns its key, if it has made the table."""
    key = os.urandom(4).hex()  # so that two copies of the game never pick the same
    table, figures = SCORES[game.pairing], (game.score, game.level, game.rows)
    score = Score(*figures, datetime.date.today(), game.aids_used, name, game.milliseconds)
    store.refresh()
    store[table.entry(key)] = score
    kept = high_scores(store, game.pairing)
    for beaten in store.entries(table).keys() - kept.keys():
        store[table.entry(beaten)] = None
    store.save()
    return key if key in kept else ""


def rename(store: Store, game: Game, key: str, name: str) -> None:
    """A finished game's result, and its score."""
    entry = SCORES[game.pairing].entry(key)
    store.refresh()
    if score := store[entry]:
        store[entry] = score._replace(name=name)
    Results(store).amend(result_of(game), name=name)  # which saves both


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
    mode = mode_name(game.pairing, game.start_level)
    result = Result(SECTION, mode, game.milliseconds / 1000, 0, name=name, log=Tape.of(game))
    if isinstance(game, rules.Match):
        pieces = sum(first.placed for first, _ in game.rounds)
        return result._replace(moves=pieces, won=game.wins[0] > game.wins[1])
    aids_used = rules.write_aids(game.aids_used) if game.aids_used else ""
    score = None if game.mode.is_race else game.score
    return result._replace(moves=game.placed, won=game.has_result, aids=aids_used, score=score)


def opponent_title(opponent: int) -> str:
    if opponent in rules.COMPUTERS:
        return tr("Computer {strength}").format(strength=opponent)
    # Translators: the second player of a match, and what they play with. 13 letters.
    return tr("Friend: keys") if opponent == rules.KEYS_FRIEND else tr("Friend: mouse")


def mode_name(pairing: Pairing, level: int) -> str:
    """Results are compared within one. Each opponent has its own."""
    return f"{pairing.mode.name}-{level}" if pairing == MATCH else pairing.name


def mode_title(pairing: Pairing, level: int) -> str:
    is_match = pairing == MATCH
    return f"{tr(pairing.mode.title)}, {opponent_title(level)}" if is_match else pairing.title
