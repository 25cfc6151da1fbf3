"""Nyet's computer player: how well it plays, its five strengths, and the time that it takes.

    scripts/bench nyet [PART ...] [--seeds N]

Every piece is placed by the game's own moves. The exit status is 1 if a figure is out of bounds.
"""

import argparse
import platform
import sys
from itertools import pairwise
from statistics import median, quantiles
from time import process_time, thread_time

from retrogames.nyet import coach
from retrogames.nyet.computer import (
    STEPS_A_FRAME,
    STRENGTHS,
    SURVIVING,
    Skill,
    Speed,
)
from retrogames.nyet.controls import Play
from retrogames.nyet.rules import PAIRINGS, Ending, Match, Modern, pairing_named, rows_sent
from retrogames.nyet.rules.tape import Moments, Tape
from tests.nyet.helpers import place_piece, searched

MARATHON_PIECES = 140
# It stands in for a beginner: three seconds a piece, no preview, and a slip in every five.
BEGINNER = Skill(400, 1400, depth=1, width=6, slips=20, weights=SURVIVING)


def pieces(name, seed, most=10**9):
    """Yields the game after each piece, with no time passing."""
    rules, mode = pairing_named(name)
    game = rules(seed, mode=mode)
    game.log = None
    while not game.is_over and game.placed < most:
        place_piece(game, searched(game).choice)
        yield game


def played(name, seeds, most=10**9):
    return [list(pieces(name, seed, most))[-1] for seed in range(seeds)]


def lost(games):
    return sum(game.ending is Ending.NO_ROOM for game in games)


def races(seeds):
    for name, bound in {
        "modern-dig": 25,
        "modern-rows": 102,
        "1988-dig": 0,
        "1988-rows": 0,
    }.items():
        games = played(name, seeds)
        middle = median(game.placed for game in games)
        print(f"{name:16} median {middle} pieces, {lost(games)} lost of {seeds}")
        yield not lost(games) and middle <= (bound or middle)


def marathon(seeds):
    placed = sent = rows = by_fours = losses = 0
    for seed in range(seeds):
        for game in pieces("modern-marathon", seed, MARATHON_PIECES):
            clear = game.last_clear
            placed, sent, rows = placed + 1, sent + rows_sent(clear), rows + clear.rows
            by_fours += 4 * (clear.rows == 4)
        losses += game.is_over
    print(f"modern-marathon  {sent / placed:.2f} rows sent for each piece, ", end="")
    print(f"{by_fours / rows:.0%} of rows four at a time, {losses} lost of {seeds}")
    yield sent >= 0.4 * placed and by_fours >= 0.6 * rows and not losses


def endurance(seeds):
    for name, count, most in ("1988-marathon", 5, 250 * seeds), ("modern-marathon", 1, 50 * seeds):
        began = process_time()
        games = played(name, count, most)
        pace = sum(game.placed for game in games) / (process_time() - began)
        print(f"{name:16} {lost(games)} lost of {count} in {most:,} pieces, {pace:,.0f} a second")
        yield not lost(games)


def ticks(game, skills):
    """Yields the processor time of each frame of play, on a clock that never waits."""
    play = Play(game, skills)
    play.resume(0)
    while play.is_running:
        began = thread_time()
        play.tick(play.deadline())
        yield thread_time() - began


def strengths(seeds):
    count = max(1, seeds // 5)
    ladder = [STRENGTHS[1], BEGINNER], *pairwise(STRENGTHS.values())
    names = "The beginner beats 1", *(f"{n + 1} beats {n}" for n in range(1, 5))
    for name, skills in zip(names, ladder, strict=True):
        matches = [Match(seed, 1) for seed in range(count)]
        for match in matches:
            sum(ticks(match, skills))
        wins = sum(match.wins[1] > match.wins[0] for match in matches)
        sides = [second for match in matches for _, second in match.rounds]
        seconds = sum(match.milliseconds for match in matches) / 1000
        pace = sum(side.placed for side in sides) / seconds
        print(f"{name} in {wins} of {count}, at {pace:.1f} pieces a second, ", end="")
        print(f"{seconds / len(sides):.0f} s a round")
        yield wins >= 0.8 * count


def frames(seeds):
    """At the top level, where it has least time."""
    times, games = [], []
    for pairing in PAIRINGS:
        for speed in Speed.SLOW, Speed.TOP:
            games.append(game := pairing.rules(1, pairing.rules.LEVELS[-1], pairing.mode))
            for seconds in ticks(game, [speed.value]):
                times.append(seconds)
                if game.placed >= 2 * seeds:
                    break
    stumbled = Modern(1)
    stumbled.advance(10**6)
    for game in stumbled, games[-1]:
        review = coach.review(Moments(Tape.of(game)))
        while True:
            began = thread_time()
            steps = [next(review, []) for _ in range(STEPS_A_FRAME)]
            times.append(thread_time() - began)
            if steps[-1] is not None:
                break
    print(f"A frame's thinking: 99% within {1000 * quantiles(times, n=100)[-1]:.1f} ms, ", end="")
    print(f"longest {1000 * max(times):.1f} ms; {lost(games)} demos lost of {len(games)}")
    yield max(times) < 1 / 60 and not lost(games)


PARTS = {part.__name__: part for part in (races, marathon, endurance, strengths, frames)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--seeds", type=int, default=100)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    print(f"Python {platform.python_version()}, {platform.machine()}")
    checks = [check for name in options.parts or PARTS for check in PARTS[name](options.seeds)]
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
