"""A game as its seed and its timed moves: what is saved, kept with a result, and replayed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from retrogames.language import tr
from retrogames.nyet.rules import pairing_named
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import Aid, Game, Landing, Move, Pairing, read_aids, write_aids
from retrogames.nyet.rules.well import SEEDS

_STEP = rf"([0-9]{{0,9}})([{''.join(move.value for move in Move)}])"
_TAPE = rf"(\S+) ([0-9]+) (\S+) ([0-9]+) ([0-9]{{1,12}}) ?((?:{_STEP})*+)(?: ?@ (.+))?"
_STEPS_BETWEEN_COPIES = 100


class Tape(NamedTuple):
    pairing: Pairing
    start_level: int
    start_aids: frozenset[Aid]
    seed: int
    milliseconds: int
    log: str
    position: str = ""  # where it begins, if not with an empty well

    @classmethod
    def of(cls, game: Game) -> "Tape":
        start = game.pairing, game.start_level, game.start_aids, game.seed
        return cls(*start, game.milliseconds, game.log or "", game.start_position)

    @classmethod
    def read(cls, text: str) -> "Tape":
        """Checks the form alone. Whether the moves can be made shows when it is played."""
        match = re.fullmatch(_TAPE, " ".join(text.split()))
        if not match:
            raise ValueError(tr("this is not a game of Nyet"))
        pairing, level, seed = pairing_named(match[1]), int(match[2]), int(match[4])
        if level not in pairing.rules.LEVELS or seed not in SEEDS:
            raise ValueError(tr("the level or the seed is out of range"))
        return cls(
            pairing, level, read_aids(match[3]), seed, int(match[5]), match[6], match[9] or ""
        )

    def __str__(self) -> str:
        start = f"{self.pairing.name} {self.start_level} {write_aids(self.start_aids)} {self.seed}"
        text = f"{start} {self.milliseconds} {self.log}".rstrip()
        return f"{text} @ {self.position}" if self.position else text

    def start(self) -> Game:
        if self.position:
            return Classic.from_position(self.position, self.seed)
        return self.pairing.rules(self.seed, self.start_level, self.pairing.mode, self.start_aids)

    def steps(self) -> Iterator[tuple[int, Move]]:
        """Each move, with the millisecond at which it was made."""
        moment = 0
        for wait, letter in re.findall(_STEP, self.log):
            moment += int(wait or 0)
            yield moment, Move(letter)

    def played(self) -> Game:
        """The game as it was left. Raises ValueError if play cannot have made this tape."""
        return self._play(self.start())

    def landings(self) -> list[Landing]:
        game, landings = self.start(), list[Landing]()
        game.log, game.on_landing = None, landings.append
        self._play(game)
        return landings

    def _play(self, game: Game) -> Game:
        for moment, move in self.steps():
            _make(game, moment, move)
        if self.milliseconds < game.milliseconds:
            raise ValueError(tr("the game ends before its last move"))
        game.advance(self.milliseconds - game.milliseconds)
        return game


class Moments:
    """The position after each move and each step of the fall. Going back costs little."""

    def __init__(self, tape: Tape) -> None:
        """Raises ValueError if play cannot have made the tape."""
        self.times: list[int] = []  # of each step, in milliseconds
        self._moves: list[Move | None] = []  # None where the game went on by itself
        game = tape.start()
        game.log = None
        self._copies = [game.copy()]
        for moment, move in *tape.steps(), (tape.milliseconds, None):
            while not game.is_over and game.next_change <= moment:
                self._add(game, game.next_change, None)
            if move:
                self._add(game, moment, move)

    def after(self, steps: int) -> Game:
        nearest = steps // _STEPS_BETWEEN_COPIES
        game = self._copies[nearest].copy()
        for step in range(nearest * _STEPS_BETWEEN_COPIES, steps):
            _make(game, self.times[step], self._moves[step])
        return game

    def _add(self, game: Game, moment: int, move: Move | None) -> None:
        _make(game, moment, move)
        self.times.append(moment)
        self._moves.append(move)
        if len(self.times) % _STEPS_BETWEEN_COPIES == 0:
            self._copies.append(game.copy())


def _make(game: Game, moment: int, move: Move | None) -> None:
    game.advance(moment - game.milliseconds)
    if move and not game.do(move):
        raise ValueError(tr("the game holds a move that cannot be made"))
