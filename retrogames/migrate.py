"""Moves the progress that releases 1.0 and 1.1 kept in settings.ini into the store.

First the file is copied, then one transaction fills the store and notes that it has, and only then
are the keys removed. So it may be killed at any point, or run by two copies at once. A value that
cannot be read costs only itself, and stays in the copy.
"""

import datetime
import hashlib
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any, TypeVar

from retrogames.core import daily
from retrogames.core.game import LAST_PLAYED
from retrogames.core.playthrough import Playthrough, Snapshot, log_of, read_log, write_log
from retrogames.core.rules import Act, Aid, Entry, Rules
from retrogames.core.session import DAILY_SLOTS, shared_slot
from retrogames.core.size import Size
from retrogames.lightsoff import rules as lightsoff
from retrogames.lightsoff import solve
from retrogames.lightsoff.levels import LEVELS, WARM_UPS
from retrogames.lightsoff.rules import ORIGINAL as FIVE_BY_FIVE
from retrogames.lightsoff.rules import Field
from retrogames.nyet import saved as nyet
from retrogames.nyet.rules import ORIGINAL, PAIRINGS, Classic, pairing_named, read_aids
from retrogames.nyet.rules.tape import Tape
from retrogames.pentominoes import rules as pentomino_rules
from retrogames.pentominoes import saved as pentominoes
from retrogames.pentominoes.board import Board, read_line, write_line
from retrogames.pentominoes.library import BOARDS
from retrogames.pentominoes.library.course import Challenge
from retrogames.pentominoes.solver_window.document import LATEST, keep_draft
from retrogames.puzzle15 import rules as puzzle15
from retrogames.storage import files, paths
from retrogames.storage.fields import (
    read_choice,
    read_flag,
    read_number,
    read_word,
    read_words,
    unquote,
)
from retrogames.storage.settings import FORMAT, FORMAT_FIELD, Settings, understood
from retrogames.storage.store import Record, Save, Store
from retrogames.ui.tutor import welcomed

T = TypeVar("T")
Sections = dict[str, dict[str, str]]

_PUZZLE_GAMES = "lightsoff", "pentominoes", "puzzle15"
_MOVED_KEYS = {
    "retrogames": "last_played",
    "lightsoff": "welcomed level highest difficulty game free_play other_field warm_up",
    "nyet": "game last_played",
    "pentominoes": "welcomed board given playing solver_board solver_pieces",
    "puzzle15": "welcomed game fewest_moves best_seconds given_size",
}
_MOVED_SECTIONS = re.compile(
    r"logs|daily\..+|lightsoff\.(levels|warm_ups)|nyet\.(games|scores.*)|puzzle15\.\d+x\d+"
    r"|pentominoes\.(boards|sets|made|course|games|given|found\..+)"
)
_DONE = Record("retrogames", "migrated", bool)


def migrate(settings: Settings, store: Store) -> None:
    """If the store cannot be written, the progress waits in it, and settings.ini stays as it is."""
    if settings[FORMAT_FIELD] > FORMAT:
        return
    moved = {
        (section, key): value
        for (section, key), value in settings.stored.items()
        if _MOVED_SECTIONS.fullmatch(section) or key in _MOVED_KEYS.get(section, "").split()
    }
    name = hashlib.sha256(ascii(moved).encode()).hexdigest()[:8]
    is_copied, is_saved = not moved or _copy(name), store.save()
    if moved and not store[_DONE.entry(name)]:
        sections: Sections = defaultdict(dict)
        for (section, key), value in settings.stored.items():
            sections[section][key] = value
        for move in _dailies, _lightsoff, _nyet, _pentominoes, _puzzle15:
            move(store, sections)
        _put(store, LAST_PLAYED, _value(sections["retrogames"], "last_played", read_word))
        for game in _PUZZLE_GAMES:
            _put(store, welcomed(game), _value(sections[game], "welcomed", read_flag))
        store[_DONE.entry(name)] = True
        is_saved = store.save(unless=_DONE.entry(name))
    if is_copied and is_saved:
        settings.change(dict.fromkeys(moved))
        settings[FORMAT_FIELD] = FORMAT
        settings.save()


def _copy(name: str) -> bool:
    with suppress(OSError):
        path = paths.settings_file()
        data, copy = path.read_bytes(), path.with_stem(f"{path.stem}-old-{name}")
        if not copy.exists():
            files.write_atomically(copy, [data])
        return True
    return False


def _value(section: dict[str, str], key: str, read: Callable[[str], T]) -> T | None:
    return understood(read, section[key]) if key in section else None


def _entries(section: dict[str, str], read: Callable[[str], T]) -> Iterator[tuple[str, T]]:
    values = ((key, understood(read, words)) for key, words in section.items())
    return ((key, value) for key, value in values if value is not None)


def _put(store: Store, record: Record[T], value: T | None) -> None:
    if value is not None:
        store[record] = value


def _keep(
    store: Store, game: str, rules: Rules[Any, Any, Any], kept: Snapshot[Any, Any], slot: str = ""
) -> None:
    save = Save(rules.write_puzzle(kept.puzzle), write_log(rules, kept))
    store.keep(game, slot or rules.slot(kept.puzzle), lambda: save)


def _game(
    sections: Sections,
    section: str,
    key: str,
    rules: Rules[Any, Any, Any],
    read: Callable[[str], Snapshot[Any, Any]],
    gist: Callable[[Playthrough[Any, Any, Any]], object],
) -> Snapshot[Any, Any] | None:
    """Each game stood under its key, and again with its times in [logs].

    Release 1.0 changes only the key, so the log counts only if the two have the same gist.
    """
    plain = _value(sections[section], key, lambda words: Playthrough(rules, read(words)))
    if plain is None or plain.is_finished:
        return None
    with suppress(KeyError, ValueError):
        timed = read_log(rules, plain.puzzle, unquote(sections["logs"][f"{section}.{key}"]))
        if gist(Playthrough(rules, timed)) == gist(plain):
            return timed
    return plain.snapshot()


def _dailies(store: Store, sections: Sections) -> None:
    """A day keeps its sign: a star if it was solved on the day, and a tick if later."""
    marks = {
        "tried": daily.Day(),
        "solved": daily.Day(daily.Mark.HINTED),
        "on_the_day": daily.Day(daily.Mark.UNAIDED, on_the_day=True),
    }

    def read_days(value: str) -> list[int]:
        runs = [[read_number(end, range(1, 32)) for end in run.split("-")] for run in value.split()]
        return [day for run in runs for day in range(run[0], run[-1] + 1)]

    for game in _PUZZLE_GAMES:
        for key, days in _entries(sections[f"daily.{game}"], read_days):
            month, _, kind = key.partition(".")
            for day in days:
                with suppress(KeyError, ValueError):
                    date = datetime.date.fromisoformat(f"{month}-{day:02}")
                    store[daily.record(game, date)] = marks[kind]
    for key, log in _entries(sections["daily.games"], unquote):
        if found := re.fullmatch(r"(\w+)\.([\d-]+)", key):
            save = partial(Save, "", log.replace("given", "restart"))  # that was a second try
            store.keep(found[1], DAILY_SLOTS + found[2], save)


def _lightsoff(store: Store, sections: Sections) -> None:
    own, rules, Puzzle = sections["lightsoff"], lightsoff.RULES, lightsoff.Puzzle  # noqa: N806

    def read_best(value: str) -> lightsoff.Best:
        steps, difficulty, is_perfect = value.split()
        hardest = read_choice(difficulty, lightsoff.Difficulty)
        return lightsoff.Best(read_number(steps), hardest, read_flag(is_perfect))

    def read_game(key: str, value: str) -> Snapshot[lightsoff.Puzzle, int]:
        *heading, start, actions = (value if "/" in value else f"{value}/").lower().split("/")
        if key == "game":
            level, difficulty = start.split()
            puzzle = Puzzle.at_level(int(level), read_choice(difficulty, lightsoff.Difficulty))
        elif key == "warm_up":
            puzzle = Puzzle.at_warm_up(int(start))
        else:
            field = Field.parse(heading[0]) if heading else FIVE_BY_FIVE
            puzzle = Puzzle.given(field, field.checked(map(int, start.split())))
        game = Playthrough(rules, Snapshot(puzzle))
        for word in actions.split():
            if word == "help":  # it does not name its button: the solver's first choice is meant
                game.enter(Entry(Act.MOVE, (solve(game.state) or [0])[0], Aid.HINT))
            elif word.isdecimal():
                game.enter(Entry(Act.MOVE, int(word)))
            else:
                game.enter(Entry(read_choice(word, (Act.UNDO, Act.REDO))))
        return game.snapshot()

    def load(key: str) -> Snapshot[lightsoff.Puzzle, int] | None:
        def gist(game: lightsoff.Attempt) -> object:
            return [entry[:2] for entry in game.log if entry.act is not Act.LOOK]

        return _game(sections, "lightsoff", key, rules, partial(read_game, key), gist)

    numbered = [("levels", n, Puzzle.at_level(n, lightsoff.Difficulty.EASY)) for n in LEVELS]
    for table, number, puzzle in numbered + [
        ("warm_ups", n, Puzzle.at_warm_up(n)) for n in WARM_UPS
    ]:
        best = _value(sections[f"lightsoff.{table}"], str(number), read_best)
        _put(store, lightsoff.best_record(puzzle), best)
    level, highest = (
        _value(own, k, partial(read_number, allowed=LEVELS)) for k in ("level", "highest")
    )
    _put(store, lightsoff.HIGHEST, max(level or 0, highest or 0) or None)
    difficulty = _value(own, "difficulty", partial(read_choice, choices=lightsoff.Difficulty))
    if level or highest or difficulty is not None or "game" in own:
        difficulty = lightsoff.Difficulty.NORMAL if difficulty is None else difficulty
        last, game = Puzzle.at_level(level or 1, difficulty), load("game")
        _keep(store, "lightsoff", rules, game if game and game.puzzle == last else Snapshot(last))
    for aside in filter(None, map(load, ("warm_up", "other_field", "free_play"))):
        _keep(store, "lightsoff", rules, aside)  # the window opened on the last of these


def _puzzle15(store: Store, sections: Sections) -> None:
    def read_size(word: str) -> Size:
        return Size.parse(word, puzzle15.SIDES)

    def read_game(size: Size, value: str) -> Snapshot[puzzle15.Deal, int]:
        numbers, clock, pushes = value.split("/")
        seconds, is_aided = clock.split()
        deal = puzzle15.Deal.given(puzzle15.checked(map(int, numbers.split()), size), size)
        if not puzzle15.is_solvable(*deal):
            raise ValueError("an impossible game was never saved")
        aids = frozenset([Aid.HINT] * read_flag(is_aided))
        return Snapshot(deal, log_of(map(int, pushes.split())), read_number(seconds), aids)

    def gist(game: Playthrough[Any, Any, Any]) -> object:
        return game.made, int(game.clock.seconds), game.counts

    own, rules = sections["puzzle15"], puzzle15.RULES
    chosen, given = (
        _value(own, "size", read_size) or puzzle15.SIZE,
        _value(own, "given_size", read_size),
    )
    sizes = (Size(rows, columns) for rows in puzzle15.SIDES for columns in puzzle15.SIDES)
    for size in sorted(sizes, key=lambda size: (size == given, size == chosen)):
        name = "puzzle15" if size == puzzle15.SIZE else f"puzzle15.{size}"
        for best in puzzle15.FEWEST_MOVES, puzzle15.BEST_SECONDS:
            figure = _value(sections[name], best.key, partial(read_number, allowed=range(1, 10**9)))
            _put(store, best.entry(size), figure)
        if game := _game(sections, name, "game", rules, partial(read_game, size), gist):
            slot = shared_slot(rules, game.puzzle) if size == given else ""
            _keep(store, "puzzle15", rules, game, slot)


def _pentominoes(store: Store, sections: Sections) -> None:
    def read_board(value: str) -> Board:
        return Board.parse(unquote(value))

    def read_set(value: str) -> list[Board]:
        return [read_line(line) for line in unquote(value).split("\n")]

    def read_made(value: str) -> Challenge:
        return pentominoes.MADE.read(unquote(value).split("\n"))

    own, rules = sections["pentominoes"], pentomino_rules.RULES
    current = _value(own, "board", read_word)
    boards = [board for _, board in _entries(sections["pentominoes.boards"], read_board)]
    for board in boards:
        pentominoes.keep_board(store, board)
    for _, of_file in _entries(sections["pentominoes.sets"], read_set):
        kept = pentominoes.keep_set(store, of_file)
        if any(pentominoes.key_of(board) == current for board in of_file):
            store[pentominoes.OPEN_SET] = kept.key
    for key, made in _entries(sections["pentominoes.made"], read_made):
        store[pentominoes.MADE.entry(key)] = made
    read_result = partial(read_choice, choices=pentominoes.Result)
    for key, result in _entries(sections["pentominoes.course"], read_result):
        store[pentominoes.COURSE.entry(key)] = result
    for name in [name for name in sections if name.startswith("pentominoes.found.")]:
        for key, rows in _entries(sections[name], unquote):
            store[pentominoes.FOUND.entry(name.rpartition(".")[2]).entry(key)] = rows
    empty = _value(own, "solver_pieces", lambda value: LATEST.read({"pieces": unquote(value)}))
    if drawing := _value(own, "solver_board", read_board) or empty:
        keep_draft(store, drawing)

    # A game names only its board's id. That will do for all but the one that the window opens on.
    for key in sections["pentominoes.games"]:
        if log := _pentomino_log(sections, "games", key):
            store.keep("pentominoes", key, partial(Save, "", log))
    playing = _value(own, "playing", lambda value: read_line(unquote(value)))
    known = *BOARDS.values(), *filter(None, [playing]), *boards
    if current and (start := next((b for b in known if pentominoes.key_of(b) == current), None)):
        line, log = write_line(start), _pentomino_log(sections, "games", current)
        store.keep("pentominoes", current, partial(Save, line, log or "0 plain"))
        if _value(own, "given", read_word) == current:
            time, _, *moves = (_pentomino_log(sections, "given", current) or "0 plain").split()
            log = " ".join([time, "given", *moves])
            store.keep("pentominoes", shared_slot(rules, start), partial(Save, line, log))


def _pentomino_log(sections: Sections, table: str, key: str) -> str | None:
    """As `_game`, but by the words alone. The key has the moves since the board was last empty."""
    with suppress(KeyError, ValueError):
        is_aided, *words = sections[f"pentominoes.{table}"][key].split()
        with suppress(KeyError, ValueError, IndexError):
            log = unquote(sections["logs"][f"pentominoes.{table}.{key}"])
            made: list[str] = []
            undone: list[str] = []
            for _, _, what in (word.split(":", 2) for word in log.split()[2:]):
                if what == "undo":
                    undone.append(made.pop())
                elif what:
                    made.append(undone.pop() if what == "redo" else what.replace("!!", "!"))
            laid = accumulate((move.count(">") - move.count("<") for move in made), initial=0)
            if made[max(at for at, count in enumerate(laid) if not count) :] == words:
                return log
        entries = (f":{'hint' * word.startswith('!')}:{word}" for word in words)
        return " ".join(["0", "hint" if read_flag(is_aided) else "plain", *entries])
    return None


def _nyet(store: Store, sections: Sections) -> None:
    own, tapes = sections.get("nyet", {}), dict(sections.get("nyet.games", {}))
    tapes[ORIGINAL.name] = _nyet_marathon(own.get("game", ""), tapes.get(ORIGINAL.name, ""))
    for pairing in PAIRINGS:
        if tape := tapes.get(pairing.name):
            store.keep("nyet", pairing.name, partial(Save, "", tape))
        section = "nyet.scores" if pairing == ORIGINAL else f"nyet.scores.{pairing.name}"
        for key, value in sections.get(section, {}).items():
            with suppress(ValueError):
                words = ["0"] * (pairing == ORIGINAL) + read_words(value)  # it kept no times
                milliseconds, points, level, rows, date, aids, *name = words
                store[nyet.SCORES[pairing].entry(key)] = nyet.Score(
                    read_number(points),
                    read_number(level, pairing.rules.LEVELS),
                    read_number(rows),
                    datetime.date.fromisoformat(date),
                    read_aids(aids),
                    nyet.clean_name(" ".join(name)),
                    read_number(milliseconds),
                )
    with suppress(KeyError, ValueError):
        store[nyet.LAST_PLAYED] = pairing_named(read_word(own["last_played"]))


def _nyet_marathon(position: str, tape: str) -> str:
    """Release 1.0 changes only the position, so the tape counts only if it leads there."""
    try:
        game = Classic.from_position(position, random.getrandbits(32))
    except ValueError:
        return ""
    with suppress(ValueError):
        played = Tape(tape).played()
        if all(getattr(played, n) == getattr(game, n) for n in ("well", "piece", "queue", "score")):
            return tape
    return str(Tape.of(game))
