"""A game as its seed and its timed moves: what is saved, kept with a result, and replayed."""

import re
from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from retrogames.language import tr
from retrogames.nyet import rules
from retrogames.nyet.rules import EDITION, NEXT_ROUND, Aids, Classic, Contest, Match, Move, Pairing
from retrogames.nyet.rules.well import SEEDS

_LETTERS = "".join(move.value for move in Move)
_STEP = rf"([0-9]{{0,9}})([{_LETTERS}{_LETTERS.lower()}{NEXT_ROUND}])"
_TAPE = (
    rf"(?:(?P<edition>{EDITION}) )?(?P<pairing>\S+) (?P<level>[0-9]+) (?P<aids>\S+) "
    rf"(?P<seed>[0-9]+) (?P<time>[0-9]{{1,12}}) ?(?P<log>(?:{_STEP})*+)(?: ?@ (?P<position>.+))?"
)


class Tape(NamedTuple):
    """As text: [EDITION] PAIRING LEVEL AIDS SEED MILLISECONDS LOG [@ POSITION]."""

    edition: int
    pairing: Pairing
    start_level: int
    start_aids: Aids
    seed: int
    milliseconds: int
    log: str
    position: str  # where it begins, if not with an empty well

    @classmethod
    def of(cls, game: Contest) -> "Tape":
        start = game.edition, game.pairing, game.start_level, game.start_aids, game.seed
        log = game.log.text if game.log else ""
        return cls(*start, game.milliseconds, log, game.start_position)

    @classmethod
    def read(cls, text: str) -> "Tape":
        """Checks the form alone. Whether the moves can be made shows when it is played."""
        found = re.fullmatch(_TAPE, " ".join(text.split()))
        if not found:
            raise ValueError(tr("this is not a game of Nyet"))
        pairing = rules.pairing_named(found["pairing"])
        level, seed = int(found["level"]), int(found["seed"])
        if level not in pairing.levels or seed not in SEEDS:
            raise ValueError(tr("the level or the seed is out of range"))
        start = int(found["edition"] or 1), pairing, level, rules.read_aids(found["aids"]), seed
        return cls(*start, int(found["time"]), found["log"], found["position"] or "")

    def __str__(self) -> str:
        words = [
            self.edition if self.edition > 1 else "",
            *(self.pairing.name, self.start_level, rules.write_aids(self.start_aids), self.seed),
            *(self.milliseconds, self.log, self.position and f"@ {self.position}"),
        ]
        return " ".join(filter(None, map(str, words)))

    def start(self) -> Contest:
        if self.position and self.pairing != rules.MATCH:
            return Classic.from_position(self.position, self.seed)
        game = self.pairing.start(self.seed, self.start_level, self.start_aids)
        game.edition = self.edition if game.pairing != rules.MATCH else EDITION
        return game

    def again(self) -> Contest:
        """A new game with the same deal, and today's scoring."""
        return self.pairing.start(self.seed, self.start_level, self.start_aids | {rules.Aid.REPEAT})

    def moves(self) -> Iterator[tuple[int, str]]:
        """The letter of each, with the millisecond at which it was made."""
        moment = 0
        for wait, letter in re.findall(_STEP, self.log):
            moment += int(wait or 0)
            yield moment, letter

    def played(self) -> Contest:
        """The game as it was left. Raises ValueError if play cannot have made this tape."""
        game = self.start()
        for moment, letter in self.moves():
            _make(game, moment, letter)
        if self.milliseconds < game.milliseconds:
            raise ValueError(tr("the game ends before its last move"))
        game.advance(self.milliseconds - game.milliseconds)
        return game


class Moments:
    """The position after each move and each step of the fall. Going back costs little."""

    def __init__(self, tape: Tape) -> None:
        """Raises ValueError if play cannot have made the tape."""
        self.times: list[int] = []  # of each step, in milliseconds
        self._letters: list[str] = []  # empty where the game went on by itself
        game = tape.start().copy()
        self.entries = [(0, game.copy())]  # the steps at which the first player got a new piece
        for moment, letter in *tape.moves(), (tape.milliseconds, ""):
            while not game.games[0].is_over and game.next_change <= moment:
                self._add(game, game.next_change, "")
            if letter:
                self._add(game, moment, letter)

    def after(self, steps: int) -> Contest:
        nearest, game = self.entries[bisect(self.entries, steps, key=lambda entry: entry[0]) - 1]
        game = game.copy()
        for step in range(nearest, steps):
            _make(game, self.times[step], self._letters[step])
        return game

    def _add(self, game: Contest, moment: int, letter: str) -> None:
        placed = game.games[0].placed
        _make(game, moment, letter)
        self.times.append(moment)
        self._letters.append(letter)
        if game.games[0].placed != placed or letter == NEXT_ROUND:
            self.entries.append((len(self.times), game.copy()))


def _make(game: Contest, moment: int, letter: str) -> None:
    game.advance(moment - game.milliseconds)
    if letter == NEXT_ROUND:
        is_made = isinstance(game, Match) and game.next_round()
    elif letter.islower():
        is_made = isinstance(game, Match) and game.games[1].do(Move(letter.upper()))
    else:
        is_made = not letter or game.games[0].do(Move(letter))
    if not is_made:
        raise ValueError(tr("the game holds a move that cannot be made"))
