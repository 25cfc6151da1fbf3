"""A game as its seed and its timed moves: what is saved, kept with a result, and replayed."""

import re
from bisect import bisect

from retrogames.language import tr
from retrogames.nyet import rules
from retrogames.nyet.rules import EDITION, NEXT_ROUND, Classic, Contest, Game, Match, Move
from retrogames.nyet.rules.well import SEEDS

_LETTERS = "".join(move.value for move in Move)
_STEP = rf"([0-9]{{0,9}})([{_LETTERS}{_LETTERS.lower()}{NEXT_ROUND}])"
_TAPE = (
    rf"(?:(?P<edition>{EDITION}) )?(?P<pairing>\S+) (?P<level>[0-9]+) (?P<aids>\S+) "
    rf"(?P<seed>[0-9]+) (?P<time>[0-9]{{1,12}}) ?(?P<log>(?:{_STEP})*+)(?: ?@ (?P<position>.+))?"
)


class Tape(str):
    """[EDITION] PAIRING LEVEL AIDS SEED MILLISECONDS LOG [@ POSITION].

    Whatever reads one raises ValueError if play cannot have made it.
    """

    @classmethod
    def of(cls, game: Contest) -> "Tape":
        edition = f"{game.edition} " if game.edition > 1 else ""
        start = f"{game.pairing.name} {game.start_level} {rules.write_aids(game.start_aids)}"
        log = f" {game.log.text}" if game.log and game.log.text else ""
        position = f" @ {game.start_position}" if game.start_position else ""
        return cls(f"{edition}{start} {game.seed} {game.milliseconds}{log}{position}")

    def read(self) -> tuple[Contest, list[tuple[int, str]]]:
        """The game as it began, and the millisecond and letter of each move. The last is blank."""
        found = re.fullmatch(_TAPE, " ".join(self.split()))
        if not found:
            raise ValueError(tr("this is not a game of Nyet"))
        pairing = rules.pairing_named(found["pairing"])
        level, seed = int(found["level"]), int(found["seed"])
        if level not in pairing.levels or seed not in SEEDS:
            raise ValueError(tr("the level or the seed is out of range"))
        game = pairing.start(seed, level, rules.read_aids(found["aids"]))
        if isinstance(game, Game):
            game.edition = int(found["edition"] or 1)
            game = Classic.from_position(found["position"], seed) if found["position"] else game
        moment, moves = 0, []
        for wait, letter in re.findall(_STEP, found["log"]):
            moment += int(wait or 0)
            moves.append((moment, letter))
        if int(found["time"]) < moment:
            raise ValueError(tr("the game ends before its last move"))
        return game, [*moves, (int(found["time"]), "")]

    def played(self) -> Contest:
        """The game as it was left."""
        game, moves = self.read()
        for moment, letter in moves:
            _make(game, moment, letter)
        return game


class Moments:
    """The position after each move and each step of the fall. Going back costs little."""

    def __init__(self, tape: Tape) -> None:
        self.times: list[int] = []  # of each step, in milliseconds
        self._letters: list[str] = []  # empty where the game went on by itself
        game, moves = tape.read()
        self.entries = [(0, game.copy())]  # the steps at which the first player got a new piece
        for moment, letter in moves:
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
