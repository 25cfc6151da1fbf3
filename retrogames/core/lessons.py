"""Lessons are data. One runner plays any of them, on a game of its own that is never saved."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from retrogames.core.playthrough import Playthrough, Snapshot, log_of
from retrogames.core.rules import Move, Puzzle, Rules, State


class Step(NamedTuple, Generic[Puzzle, Move]):
    text: str  # one sentence; this, the correction and the title are marked with tr_later
    moves: Sequence[Move] = ()  # marked and made in turn; with none, the player just reads on
    puzzle: Puzzle | None = None  # a fresh board for this step and the next ones
    shown: Sequence[Move] = ()  # further places to mark
    correction: str = ""  # for a wrong move, if there is more to say than the usual


class Lesson(NamedTuple, Generic[Puzzle, Move]):
    title: str
    steps: Sequence[Step[Puzzle, Move]]  # the first has a puzzle, and the last no moves


class Runner(Generic[Puzzle, State, Move]):
    def __init__(self, rules: Rules[Puzzle, State, Move], lesson: Lesson[Puzzle, Move]) -> None:
        assert lesson.steps[0].puzzle is not None
        self._rules, self.lesson = rules, lesson
        self._puzzle: Puzzle = lesson.steps[0].puzzle
        self._made: list[Move] = []
        self._to_make: list[Move] = []
        self.number = 0
        self.read_on()

    @property
    def step(self) -> Step[Puzzle, Move]:
        return self.lesson.steps[self.number - 1]

    @property
    def next_move(self) -> Move | None:
        return self._to_make[0] if self._to_make else None

    @property
    def is_at_end(self) -> bool:
        return self.number == len(self.lesson.steps)

    def snapshot(self, *further: Move) -> Snapshot[Puzzle, Move]:
        """The lesson's position, or that after these moves."""
        return Snapshot(self._puzzle, log_of([*self._made, *further]))

    def game(self, *further: Move) -> Playthrough[Puzzle, State, Move]:
        return Playthrough(self._rules, self.snapshot(*further))

    def attempt(self, move: Move) -> bool:
        """A move is right if it gets where the step leads, even several moves on at once."""
        reached = self.game(move).state
        for count in range(1, len(self._to_make) + 1):
            if self.game(*self._to_make[:count]).state == reached:
                self._made += self._to_make[:count]
                del self._to_make[:count]
                return True
        return False

    def read_on(self) -> None:
        self.number += 1
        self._to_make = list(self.step.moves)
        if self.step.puzzle is not None:
            self._puzzle, self._made = self.step.puzzle, []
