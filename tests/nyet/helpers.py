"""Games in set positions, and ways to play them."""

import random

from retrogames.nyet.computer import advice
from retrogames.nyet.rules.game import Move
from retrogames.nyet.rules.well import Chance, Well


def game_with(rules, kind, picture="", **options):
    """`picture` is the bottom of the well, with a space between its rows."""
    game = rules(0, **options)
    game.well = Well.of(picture.split())
    give(game, kind)
    return game


def give(game, kind):
    game._enter(kind)


def do(game, letters):
    """True if every move was made."""
    return all([game.do(Move(letter)) for letter in letters])  # noqa: C419


def picture(well):
    return " ".join(reversed(well.lines))


def play_well(game, pieces=10**6, wait=0):
    while pieces and not game.is_over:
        game.advance(wait)
        for move in advice(game).moves:
            game.do(move)
        pieces -= 1
    return game


def stumble(game, seed):
    """Plays at random to the end, and yields after every move and every wait."""
    rng = random.Random(seed)
    while not game.is_over:
        game.advance(rng.choice([0, 0, 1, 30, 200, 700]))
        yield
        game.do(rng.choice([*Move, *[Move.LEFT, Move.RIGHT] * 3, *advice(game).moves * 4]))
        yield


def state(game):
    """Everything that could affect what happens next."""
    own = {name: value for name, value in vars(game).items() if "log" not in name}
    return own | {"chance": vars(game.chance), "on_landing": None}


def deal_only(monkeypatch, kind):
    for name in "any_kind", "fair_kind":
        monkeypatch.setattr(Chance, name, lambda chance: kind)
