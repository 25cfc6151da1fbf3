"""Measure Nyet's computer player.

    scripts/bench nyet [--games 10] [--rows 50000] [--first-seed 1]

It plays seeded Marathons under the 1988 rules, making every shift, turn and drop through the
game's own moves, with no time passing between them. The exit status is 1 if a game ends early,
if it places under 5,000 pieces a second of processor time, or if a choice takes a whole frame.
"""

import argparse
import platform
import sys
from time import process_time, thread_time

from retrogames.nyet.computer import advice
from retrogames.nyet.rules import RULE_SETS
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import Move

REQUIRED_PIECES_A_SECOND = 5000
FRAME_SECONDS = 1 / 60


def marathon(seed, rows):
    game = Classic(seed)
    game.log = None
    while not game.is_over and game.rows < rows:
        for move in advice(game).moves:
            game.do(move)
    return game


def slowest_choice(rules):
    """Over games that gravity alone plays, so with the piece at every height over ragged heaps."""
    slowest = 0.0
    for seed in range(20):
        game = rules(seed)
        while not game.is_over:
            began = thread_time()
            advice(game)
            slowest = max(slowest, thread_time() - began)
            game.do((Move.LEFT, Move.RIGHT)[game.placed % 2])
            game.advance(game.next_change - game.milliseconds)
    return slowest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}")
    is_good = True
    for seed in range(options.first_seed, options.first_seed + options.games):
        began = process_time()
        game = marathon(seed, options.rows)
        pace = game.placed / (process_time() - began)
        print(f"seed {seed:3}  {game.rows:7,} rows  {pace:7,.0f} pieces a second", flush=True)
        is_good &= game.rows >= options.rows and pace >= REQUIRED_PIECES_A_SECOND
    for rules in RULE_SETS:
        slowest = slowest_choice(rules)
        print(f"slowest choice, {rules.TITLE} rules: {1000 * slowest:.1f} ms")
        is_good &= slowest < FRAME_SECONDS
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
