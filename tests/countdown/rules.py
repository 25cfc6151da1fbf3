from retrogames.core.rules import Claim, Rules
from retrogames.storage.store import Record, number

TAKES = 3, 5
FEWEST = Record("countdown", "fewest", number, merge=min)


class Countdown(Rules[int, int, int]):
    """A puzzle and a state are both a number, and a move is how much to take."""

    KIND = 15

    def start(self, puzzle):
        return puzzle

    def after(self, puzzle, state, move):
        if move not in TAKES or move > state:
            raise ValueError(f"{move} cannot be taken from {state}")
        return state - move

    def is_won(self, puzzle, state):
        return state == 0

    def pack(self, puzzle):
        return puzzle

    def unpack(self, number):
        return number

    def daily(self, dice, weekday):
        return 8 + 5 * weekday + 3 * dice.below(2)

    def par(self, puzzle):
        rests = {fives: puzzle - 5 * fives for fives in range(puzzle // 5 + 1)}
        return min((n + rest // 3 for n, rest in rests.items() if rest % 3 == 0), default=None)

    def claims(self, game):
        return [Claim(FEWEST, game.moves, self.SPOILERS)]

    def progress(self, store):
        return f"Best: {store[FEWEST] or '-'}"


RULES = Countdown()
