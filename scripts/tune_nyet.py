"""Improve a set of the weights in retrogames/nyet/computer.py, by the cross-entropy method.

    python -m scripts.tune_nyet DIGGING [--generations 12] [--brood 20] [--games 12]

Each generation scatters a brood round the present weights, has them all play the same seeded
games, and moves to the mean of the best quarter. Weights that are zero stay so. The search is
narrow, for speed, and the seeds are none of the benchmark's. At the end it prints the old and the
new weights' losses on fresh seeds, and the new weights.
"""

import argparse
import random
from statistics import fmean, pstdev

from retrogames.nyet import computer
from retrogames.nyet.computer import Weights
from retrogames.nyet.rules import Ending, Match, pairing_named
from tests.nyet.helpers import place_piece, searched

DEPTH, WIDTH = 3, 3
MOST_PIECES = 250
ROUND_PIECES = 100


def pieces_for(name):
    def loss(weights, seed):
        rules, mode = pairing_named(name)
        game = rules(seed, mode=mode)
        while not game.is_over and game.placed < MOST_PIECES:
            place_piece(game, searched(game, DEPTH, WIDTH, weights).choice)
        return 4 * MOST_PIECES if game.ending is Ending.NO_ROOM else game.placed

    return loss


def rows_not_sent(weights, seed):
    """In a round against attacks of a third of a row for each piece."""
    game, rng = Match(seed, 1).games[0], random.Random(seed)
    while not game.is_over and game.placed < ROUND_PIECES:
        if rng.random() < 1 / 9:
            game.receive(rng.randint(1, 5), -1000)
        place_piece(game, searched(game, DEPTH, WIDTH, weights).choice)
    return ROUND_PIECES * (1 + game.is_over) - game.sent


LOSSES = {
    "DIGGING": pieces_for("modern-dig"),
    "DIGGING_BLIND": pieces_for("1988-dig"),
    "RACING": pieces_for("modern-rows"),
    "STACKING": rows_not_sent,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("weights", choices=LOSSES)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--brood", type=int, default=20)
    parser.add_argument("--games", type=int, default=12)
    options, rng = parser.parse_args(), random.Random(0)

    def seeds(count):
        return [rng.randrange(1000, 2**32) for _ in range(count)]

    def loss(weights, games):
        return fmean(LOSSES[options.weights](weights, seed) for seed in games)

    old = mean = getattr(computer, options.weights)
    spreads = [abs(weight) * 0.4 for weight in mean]
    for generation in range(options.generations):
        games = seeds(options.games)
        brood = [Weights(*map(rng.gauss, mean, spreads)) for _ in range(options.brood)]
        best = sorted((loss(each, games), each) for each in brood)[: max(2, options.brood // 4)]
        columns = list(zip(*(weights for _, weights in best), strict=True))
        mean = Weights(*(round(fmean(column), 2) for column in columns))
        spreads = [pstdev(column) + 0.08 * abs(fmean(column)) for column in columns]
        print(f"{generation + 1:3}  {fmean(each for each, _ in best):7.1f}", flush=True)
    fresh = seeds(5 * options.games)
    print(f"old {loss(old, fresh):.1f}, new {loss(mean, fresh):.1f}\n{mean}")


if __name__ == "__main__":
    main()
