"""The rules of an attempt at one board: step limits, Help, Undo, what it earns and what follows."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache, reduce
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.core import codes
from retrogames.core.playthrough import Playthrough
from retrogames.core.rules import Act, Aid, Claim, Entry, Rules, Verdict
from retrogames.core.size import Size
from retrogames.language import tr, tr_as, tr_count
from retrogames.lightsoff import levels
from retrogames.lightsoff.levels import LEVELS, WARM_UPS
from retrogames.lightsoff.lights import DARK, ORIGINAL, SIDES, Field, Lit
from retrogames.lightsoff.solver import random_board, solve, step_range
from retrogames.storage import fields
from retrogames.storage.store import Record, Store, number

if TYPE_CHECKING:
    from random import Random

    from retrogames.core.daily import Dice

MOST_HELPS = 2
_TRIES = 20
_PACKED_SIDE = 16
_DAILY_STEPS = 4, 5, 6, 8, 9, 11, 13  # from Monday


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


_SPARE_STEPS = {Difficulty.NORMAL: 10, Difficulty.HARD: 4, Difficulty.HAZARD: 0}
_LAST_LEVEL_WITH_HELP = {
    Difficulty.EASY: 50,
    Difficulty.NORMAL: 50,
    Difficulty.HARD: 25,
    Difficulty.HAZARD: 0,
}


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
        return cls(levels.warm_up(number), warm_up=number)

    @classmethod
    def given(cls, field: Field, lit: Lit) -> "Puzzle":
        if not lit:
            raise ValueError(tr("no light is on"))
        return cls(lit, field=field)

    @property
    def is_free(self) -> bool:
        return self.level is None and self.warm_up is None

    @property
    def minimum(self) -> int | None:
        """None if there is no solution."""
        shortest = solution(self.lit, self.field)
        return None if shortest is None else len(shortest)

    @property
    def limit(self) -> int | None:
        if self.minimum is None or self.difficulty not in _SPARE_STEPS:
            return None
        return self.minimum + _SPARE_STEPS[self.difficulty]


class Best(NamedTuple):
    """Of all the wins at one level or warm-up."""

    steps: int
    difficulty: Difficulty
    is_perfect: bool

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
            and len(presses) < MOST_HELPS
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
            puzzle = Puzzle(reduce(ORIGINAL.press, dice.shuffled(ORIGINAL.buttons)[:steps], DARK))
            if puzzle.minimum == steps:
                return puzzle

    def write_puzzle(self, puzzle: Puzzle) -> str:
        if puzzle.is_free:
            return self.code(puzzle)
        return (
            f"{self.slot(puzzle)} {puzzle.level or puzzle.warm_up} {puzzle.difficulty.name}".lower()
        )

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
    return (_LEVEL_BESTS if puzzle.level else _WARM_UP_BESTS).entry(puzzle.level or puzzle.warm_up)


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


@lru_cache(maxsize=256)
def solution(lit: Lit, field: Field = ORIGINAL) -> Lit | None:
    """The buttons of a shortest one. Remembered, since every frame asks."""
    shortest = solve(lit, size=field.size, wrap=field.wrap)
    return None if shortest is None else frozenset(shortest)
