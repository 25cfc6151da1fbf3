"""A match: two wells on one clock, each sending rubble to the other."""

import copy
from typing import NamedTuple, Self

from retrogames.nyet.rules import MATCH, Clear, Modern, Spin
from retrogames.nyet.rules.game import EDITION, VERSUS, Aid, Ending, Log, Move, Pairing
from retrogames.nyet.rules.well import COLUMNS, SEEDS, Chance, Well, raised

ROUNDS_TO_WIN = 2
WARNING_MILLISECONDS = 500
MOST_RISING = 10
LEVEL_MILLISECONDS = 30_000
NEXT_ROUND = "N"  # in a log, where the second player's letters are the small ones

# The opponents: five strengths of computer, and a friend at the keys or at the mouse.
COMPUTERS, KEYS_FRIEND, MOUSE_FRIEND = range(1, 6), 6, 7
OPPONENTS = range(1, 8)

_SENT = {Spin.NONE: (0, 0, 1, 2, 4), Spin.MINI: (0, 0, 1), Spin.FULL: (0, 2, 4, 6)}
_SENT_FOR_RUN = 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5
_SENT_FOR_EMPTY_WELL = 10


def rows_sent(clear: Clear) -> int:
    if clear.empties_well:
        return _SENT_FOR_EMPTY_WELL
    for_run = _SENT_FOR_RUN[min(clear.earlier_in_run, len(_SENT_FOR_RUN) - 1)]
    return _SENT[clear.spin][clear.rows] + clear.is_back_to_back + for_run


class Waiting(NamedTuple):
    """A row of rubble that has been sent, and has not yet risen."""

    gap: int
    since: int


class Side(Modern):
    """One player's round. Its clock is the match's."""

    rival: "Side"

    def __init__(self, seed: int, began: int, is_second: bool) -> None:
        self.began, self._is_second = began, is_second
        self.waiting: tuple[Waiting, ...] = ()  # the oldest first
        self.sent = 0
        self._gaps = Chance(seed + len(SEEDS))  # apart from the deal, which attacks must not shift
        super().__init__(seed, mode=VERSUS)
        self._now = 1000 * began
        self._begin_fall()

    @property
    def pairing(self) -> Pairing:
        return MATCH

    @property
    def level(self) -> int:
        rises = max(0, self.milliseconds - self.began) // LEVEL_MILLISECONDS
        return min(self.LEVELS[-1], 1 + rises)

    def receive(self, rows: int, millisecond: int) -> None:
        self.waiting += (Waiting(self._gaps.below(COLUMNS), millisecond),) * rows

    def copy(self) -> Self:
        twin = super().copy()
        twin._gaps = copy.copy(self._gaps)
        return twin

    def _letter(self, move: Move) -> str:
        return move.value.lower() if self._is_second else move.value

    def _exchange(self, well: Well) -> Well:
        if self.last_clear.rows:
            attack = rows_sent(self.last_clear)
            crossing, self.waiting = attack - len(self.waiting), self.waiting[attack:]
            self.sent += attack
            if crossing > 0:
                self.rival.receive(crossing, self.milliseconds)
            return well
        latest = self.milliseconds - WARNING_MILLISECONDS
        gaps = [row.gap for row in self.waiting[:MOST_RISING] if row.since <= latest]
        self.waiting = self.waiting[len(gaps) :]
        return raised(well, gaps) if gaps else well

    def _end(self, ending: Ending) -> None:
        self.ending, self.rival.ending = ending, Ending.GOAL


class Match:
    """It is played, stored and replayed as a game is. Moves are made on its `games`."""

    pairing, mode, edition = MATCH, VERSUS, EDITION
    start_aids, start_position = frozenset[Aid](), ""
    games: tuple[Side, Side]

    def __init__(self, seed: int, opponent: int) -> None:
        self.seed = seed
        self.opponent = self.start_level = opponent  # a tape has it in the level's place
        self.milliseconds = 0
        self.log: Log | None = Log()
        self._seeds = Chance(seed)
        self._earlier: tuple[tuple[Side, Side], ...] = ()
        self._begin_round()

    @property
    def rounds(self) -> tuple[tuple[Side, Side], ...]:
        return *self._earlier, self.games

    @property
    def wins(self) -> list[int]:
        return [sum(games[side].ending is Ending.GOAL for games in self.rounds) for side in (0, 1)]

    @property
    def is_over(self) -> bool:
        return ROUNDS_TO_WIN in self.wins

    @property
    def next_change(self) -> int:
        return min(game.next_change for game in self.games)

    def advance(self, milliseconds: int) -> None:
        """Both in step, so that the outcome does not depend on how the time is cut up."""
        end = self.milliseconds + milliseconds
        while not self.games[0].is_over:
            self.milliseconds = min(end, self.next_change)
            for game in self.games:
                game.advance(self.milliseconds - game.milliseconds)
            if self.milliseconds == end:
                return

    def next_round(self) -> bool:
        """False unless a round has ended, and the match has not."""
        if self.is_over or not self.games[0].is_over:
            return False
        if self.log:
            self.log.add(self.milliseconds, NEXT_ROUND)
        self._earlier = self.rounds
        self._begin_round()
        return True

    def redo(self, letter: str) -> bool:
        if letter == NEXT_ROUND:
            return self.next_round()
        return self.games[letter.islower()].redo(letter.upper())

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.log, twin._seeds = None, copy.copy(self._seeds)
        twin._seat(self.games[0].copy(), self.games[1].copy())
        return twin

    def _begin_round(self) -> None:
        seed = self._seeds.below(len(SEEDS))
        self._seat(Side(seed, self.milliseconds, False), Side(seed, self.milliseconds, True))

    def _seat(self, first: Side, second: Side) -> None:
        self.games = first, second
        first.rival, second.rival = second, first
        first.log = second.log = self.log
