"""The rules of LightsOff: the board, step limits, Help, Undo, what a win earns and what follows.

Buttons are numbered row by row from 1. A state is the set of those that are lit.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.core import codes
from retrogames.core.playthrough import Playthrough
from retrogames.core.rules import Act, Aid, Claim, Entry, Rules, Verdict
from retrogames.core.size import Size
from retrogames.language import tr, tr_as, tr_count
from retrogames.lightsoff import levels
from retrogames.lightsoff.levels import LEVELS, WARM_UPS
from retrogames.lightsoff.solver import random_board, solution, step_range
from retrogames.storage import fields
from retrogames.storage.store import Record, Store, number

if TYPE_CHECKING:
    from random import Random

    from retrogames.core.daily import Dice

Lit = frozenset[int]

SIZE = Size(5, 5)  # the original's
SIDES = range(3, 11)
DARK: Lit = frozenset()
_EDGES = "plain", "wrap"
_MOST_HELPS = 2
_TRIES = 20
_PACKED_SIDE = 16
_DAILY_STEPS = 4, 5, 6, 8, 9, 11, 13  # from Monday


class Field(NamedTuple):
    """The buttons of one size. With `wrap`, a press at an edge reaches the opposite edge."""

    size: Size = SIZE
    wrap: bool = False

    def __str__(self) -> str:
        return f"{self.size} {_EDGES[self.wrap]}"

    @classmethod
    def parse(cls, text: str) -> "Field":
        size, edges = text.split()
        return cls(Size.parse(size, SIDES), bool(_EDGES.index(edges.lower())))

    @property
    def buttons(self) -> range:
        return range(1, self.size.cells + 1)

    def place(self, button: int) -> tuple[int, int]:
        """Row and column, from 0."""
        return divmod(button - 1, self.size.columns)

    def button_at(self, row: int, column: int) -> int:
        return row * self.size.columns + column + 1

    def checked(self, buttons: Iterable[int]) -> Lit:
        numbering = f"buttons are numbered 1 to {self.size.cells}"
        try:
            lit = frozenset(buttons)
        except TypeError:
            raise ValueError(f"{numbering}, and {buttons!r:.40} is no list of them") from None
        for button in lit:
            if button not in self.buttons:
                raise ValueError(f"{numbering}, not {button!r}")
        return lit

    def reach(self, button: int) -> Lit:
        """The lights that this button toggles."""
        if button not in self.buttons:
            raise ValueError(f"there is no button {button}")
        rows, columns = self.size
        row, column = self.place(button)
        steps = (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)
        return frozenset(
            self.button_at((row + down) % rows, (column + right) % columns)
            for down, right in steps
            if self.wrap or (0 <= row + down < rows and 0 <= column + right < columns)
        )

    def press(self, lit: Lit, button: int) -> Lit:
        return lit ^ self.reach(button)

    def lit_by(self, presses: Iterable[int]) -> Lit:
        """From a dark board."""
        return reduce(self.press, presses, DARK)


ORIGINAL = Field()


class Difficulty(IntEnum):
    EASY = 0
    NORMAL = 1
    HARD = 2
    HAZARD = 3

    @property
    def title(self) -> str:
        return (
            tr_as("difficulty, in nine letters at most", "Easy"),
            tr_as("difficulty, in nine letters at most", "Normal"),
            tr_as("difficulty, in nine letters at most", "Hard"),
            # Translators: the hardest of the four, which allows no wasted step.
            tr_as("difficulty, in nine letters at most", "Hazard"),
        )[self]

    @property
    def next(self) -> "Difficulty":
        return Difficulty((self + 1) % len(Difficulty))


_SPARE_STEPS = None, 10, 4, 0  # this and the next are by difficulty
_LAST_LEVEL_WITH_HELP = 50, 50, 25, 0


class Puzzle(NamedTuple):
    lit: Lit
    difficulty: Difficulty = Difficulty.EASY
    level: int | None = None  # None in free play and in a warm-up
    field: Field = ORIGINAL
    warm_up: int | None = None

    @classmethod
    def at_level(cls, level: int, difficulty: Difficulty) -> "Puzzle":
        return cls(levels.level(level), difficulty, level)

    @classmethod
    def at_warm_up(cls, number: int) -> "Puzzle":
        return cls(ORIGINAL.lit_by(levels.warm_up(number)), warm_up=number)

    @classmethod
    def given(cls, field: Field, lit: Lit) -> "Puzzle":
        if not lit:
            raise ValueError(tr("no light is on"))
        return cls(lit, field=field)

    @property
    def number(self) -> int | None:
        return self.level or self.warm_up

    @property
    def is_free(self) -> bool:
        return self.number is None

    @property
    def minimum(self) -> int | None:
        """None if there is no solution."""
        shortest = solution(self.lit, self.field)
        return None if shortest is None else len(shortest)

    @property
    def limit(self) -> int | None:
        spare = _SPARE_STEPS[self.difficulty]
        return None if spare is None or self.minimum is None else self.minimum + spare


class Best(NamedTuple):
    """Of all the wins at one level or warm-up."""

    steps: int
    difficulty: Difficulty
    is_perfect: bool

    @property
    def caption(self) -> str:
        words = tr("Your best: {moves}").format(moves=RULES.counted(self.steps))
        return words + " ★" * self.is_perfect

    def best_with(self, other: "Best") -> "Best":
        steps, difficulty = min(self.steps, other.steps), max(self.difficulty, other.difficulty)
        return Best(steps, difficulty, self.is_perfect or other.is_perfect)


def _read_best(value: Any) -> Best:
    return Best(number(value["steps"]), Difficulty(value["difficulty"]), bool(value["is_perfect"]))


HIGHEST = Record("lightsoff", "highest", lambda value: number(value, LEVELS), merge=max)
_LEVEL_BESTS = Record("lightsoff", "level", _read_best, Best._asdict, Best.best_with)
_WARM_UP_BESTS = _LEVEL_BESTS._replace(key="warm_up")
Attempt = Playthrough[Puzzle, Lit, int]


class LightsOff(Rules[Puzzle, Lit, int]):
    KIND = 1

    def start(self, puzzle: Puzzle) -> Lit:
        return puzzle.lit

    def after(self, puzzle: Puzzle, state: Lit, move: int) -> Lit:
        return puzzle.field.press(state, move)

    def is_won(self, puzzle: Puzzle, state: Lit) -> bool:
        return not state

    def is_lost(self, puzzle: Puzzle, moves: int) -> bool:
        return moves == puzzle.limit

    def allows(self, puzzle: Puzzle, log: Sequence[Entry[int]], aid: Aid) -> bool:
        if aid is Aid.UNDO:
            return puzzle.difficulty is Difficulty.EASY
        if aid is Aid.SOLVE:
            return puzzle.level is None
        if puzzle.level is None:
            return puzzle.minimum is not None
        presses = [entry for entry in log if entry.act is Act.MOVE]
        return (
            puzzle.level <= _LAST_LEVEL_WITH_HELP[puzzle.difficulty]
            and len(presses) < _MOST_HELPS
            and all(entry.aid for entry in presses)
        )

    def counted(self, moves: int) -> str:
        return tr_count("{n} step", "{n} steps", moves)

    def par(self, puzzle: Puzzle) -> int | None:
        return puzzle.minimum

    def review(self, puzzle: Puzzle, states: Sequence[Lit]) -> list[Verdict[int]]:
        ways = [solution(lit, puzzle.field) for lit in states]
        return [
            Verdict(None)
            if now is None or then is None
            else Verdict(len(then) >= len(now), min(now, default=None))
            for now, then in pairwise(ways)
        ]

    def pack(self, puzzle: Puzzle) -> int:
        size, wrap = puzzle.field
        lights = ((button in puzzle.lit, 2) for button in puzzle.field.buttons)
        return codes.pack([*((side, _PACKED_SIDE) for side in size), (wrap, 2), *lights])

    def unpack(self, number: int) -> Puzzle:
        digits = codes.Unpacker(number)
        size = Size.checked((digits.take(_PACKED_SIDE), digits.take(_PACKED_SIDE)), SIDES)
        field = Field(size, bool(digits.take(2)))
        lit = frozenset(button for button in field.buttons if digits.take(2))
        digits.finish()
        return Puzzle.given(field, lit)

    def daily(self, dice: "Dice", weekday: int) -> Puzzle:
        steps = _DAILY_STEPS[weekday]
        while True:
            puzzle = Puzzle(ORIGINAL.lit_by(dice.shuffled(ORIGINAL.buttons)[:steps]))
            if puzzle.minimum == steps:
                return puzzle

    def write_puzzle(self, puzzle: Puzzle) -> str:
        if puzzle.is_free:
            return self.code(puzzle)
        return f"{self.slot(puzzle)} {puzzle.number} {puzzle.difficulty.name.lower()}"

    def read_puzzle(self, text: str) -> Puzzle:
        match text.split():
            case ["level", level, difficulty]:
                return Puzzle.at_level(int(level), fields.read_choice(difficulty, Difficulty))
            case ["warm_up", warm_up, _]:
                return Puzzle.at_warm_up(int(warm_up))
        return super().read_puzzle(text)

    def slot(self, puzzle: Puzzle) -> str:
        return "free" if puzzle.is_free else "level" if puzzle.level else "warm_up"

    def following(self, puzzle: Puzzle) -> Puzzle | None:
        return neighbour(puzzle, 1) or (None if puzzle.warm_up or not puzzle.lit else puzzle)

    def claims(self, game: Attempt) -> Iterator[Claim]:
        puzzle = game.puzzle
        if not puzzle.is_free:
            best = Best(game.moves, puzzle.difficulty, False)
            yield Claim(best_record(puzzle), best, frozenset([Aid.GIVEN]))
            if not extra_steps(game):
                yield Claim(best_record(puzzle), best._replace(is_perfect=True), self.SPOILERS)

    def progress(self, store: Store) -> str:
        if store[_LEVEL_BESTS.entry(LEVELS[-1])]:
            return tr("All levels solved")
        return tr("Level {level} of {levels}").format(level=highest(store), levels=len(LEVELS))

    def group(self, puzzle: Puzzle) -> str:
        if not puzzle.is_free:
            return "levels" if puzzle.level else "warm-ups"
        return f"{puzzle.field.size} wrapped" if puzzle.field.wrap else str(puzzle.field.size)

    def name(self, puzzle: Puzzle) -> str:
        return f"#{puzzle.level}" if puzzle.level else ""


RULES = LightsOff()


def best_record(puzzle: Puzzle) -> Record[Best]:
    return (_LEVEL_BESTS if puzzle.level else _WARM_UP_BESTS).entry(puzzle.number)


def highest(store: Store) -> int:
    """The level after the highest that is solved, unless one further on has been reached."""
    solved = store.entries(_LEVEL_BESTS)
    after = (level + 1 for level in reversed(LEVELS[:-1]) if str(level) in solved)
    return max(next(after, 1), store[HIGHEST] or 1)


def next_warm_up(store: Store) -> Puzzle:
    """The first that is unsolved; or, once all are solved, the very first."""
    puzzles = [Puzzle.at_warm_up(number) for number in WARM_UPS]
    return next((puzzle for puzzle in puzzles if not store[best_record(puzzle)]), puzzles[0])


def extra_steps(attempt: Attempt) -> int:
    return attempt.moves - (attempt.puzzle.minimum or 0)


def help_press(lit: Lit, field: Field = ORIGINAL) -> int:
    """The first press of the shortest solution that lies lowest, as in the worked example.

    Of equals the solver takes the highest, so it is given the board upside down.
    """
    opposite = field.size.cells + 1
    return opposite - max(solution(frozenset(opposite - button for button in lit), field) or ())


def neighbour(puzzle: Puzzle, step: int) -> Puzzle | None:
    """The level or warm-up that many further on, if there is one."""
    if puzzle.level and puzzle.level + step in LEVELS:
        return Puzzle.at_level(puzzle.level + step, puzzle.difficulty)
    if puzzle.warm_up and puzzle.warm_up + step in WARM_UPS:
        return Puzzle.at_warm_up(puzzle.warm_up + step)
    return None


def dealt(rng: "Random", field: Field, steps: int, unlike: Lit = DARK) -> Puzzle:
    """A board of that many steps, or of the most that the field can be dealt."""
    steps = min(steps, step_range(field)[-1])
    for _ in range(_TRIES):
        if (lit := random_board(rng, steps, field)) != unlike:
            return Puzzle(lit, field=field)
    return dealt(rng, field, max(1, steps - 1), unlike)  # some lengths have only one board


# A board as text.

_HEADING = r"\W*(\d\d?)(?:\s*[x,; ]\s*(\d\d?))?\W*(plain|wrap)?\W*"
_PUNCTUATION = r"\.0*(?!\d)|[\s,;|\[\](){}\"'`\ufeff]"  # the first is that of 1.0


def write_rows(field: Field, lit: Lit) -> str:
    rows, columns = map(range, field.size)
    lines = [" ".join("01"[field.button_at(r, c) in lit] for c in columns) for r in rows]
    return "\n".join([str(field)] * field.wrap + lines)


def read_rows(text: str) -> tuple[Field, Lit]:
    """Rows of 0 and 1, perhaps under a line with their size. A ValueError says what is wrong."""
    breaks = r"[\r\n/]|[\])}],?\s*[\[({]" + "|;" * ("\n" not in text.strip())
    # A line without a digit is a title or a border.
    lines = [line for line in re.split(breaks, text) if re.search(r"\d", line)]
    head, stated = re.fullmatch(_HEADING, "".join(lines[:1])), None
    if head and all(int(side) in SIDES for side in filter(None, head.groups()[:2])):
        stated, lines = Size(int(head[1]), int(head[2] or head[1])), lines[1:]
    rows = [re.sub(_PUNCTUATION, "", line) for line in lines]
    wrong = [line.strip() for line, row in zip(lines, rows, strict=True) if row.strip("01")]
    if len(wrong) == len(rows):
        raise ValueError(tr("it is neither a code nor rows of 0 and 1"))
    if wrong:
        raise ValueError(tr('"{line}" is not a row of 0 and 1').format(line=wrong[0][:30]))
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(tr("its rows are not all of one length"))
    size = Size.checked((len(rows), len(rows[0])), SIDES)
    if stated not in (None, size):
        message = tr("its first line says {stated}, but its rows make {size}")
        raise ValueError(message.format(stated=stated, size=size))
    field = Field(size, bool(head and head[3] == "wrap"))
    return field, levels.pictured("".join(rows).replace("1", "#"))
