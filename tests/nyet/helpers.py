"""Games in set positions, and ways to play them."""

import random

from retrogames.nyet.computer import SURVIVING, Search, holes, route, steer
from retrogames.nyet.rules import Move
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


def searched(game, *details, **options):
    search = Search(game, *details, **options)
    while not search.think():
        pass
    return search


def place_piece(game, choice):
    """With no time passing."""
    placed = game.placed
    for _ in steer(game, choice):
        pass
    assert game.placed > placed or game.is_over, "that place is out of reach"


def advice(game):
    """The moves to a fair place for the falling piece, which need neither Hold nor a soft drop."""

    def moves(choice):
        return route(game.pairing.rules, game.well, game.piece, choice.place)

    def is_plain(choice):
        return not choice.holds and not choice.place & holes(game.well.bits)

    choice = searched(game, 1, 1, SURVIVING, is_plain).choice
    return (choice and moves(choice)) or (Move.DROP,)


def play_well(game, pieces=10**6, wait=0, depth=2, width=3):
    while pieces and not game.is_over:
        game.advance(wait)
        if not game.is_over:
            place_piece(game, searched(game, depth, width).choice)
        pieces -= 1
    return game


def stumble(game, seed):
    """Plays at random to the end, and yields after every move and every wait."""
    rng = random.Random(seed)
    while not game.is_over:
        game.advance(rng.choice([0, 0, 1, 30, 200, 700]))
        yield
        game.do(rng.choice([*Move, *[Move.LEFT, Move.RIGHT] * 3, *advice(game) * 4]))
        yield


def state(game):
    """Everything that could affect what happens next."""
    own = {name: value for name, value in vars(game).items() if name not in ("log", "rival")}
    own |= {name: vars(value) for name, value in own.items() if isinstance(value, Chance)}
    return own | {"edition": game.edition}


def deal_only(monkeypatch, kind):
    monkeypatch.setattr(Chance, "kind", lambda chance, is_fair: kind)
