"""The rules of Nyet: one game, under two sets of rules and in five modes.

Time and chance are passed in, and all arithmetic is in whole numbers, so that a game replays
exactly on any machine.
"""

from retrogames.language import tr
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import MARATHON, MODES, VERSUS, Game, Pairing
from retrogames.nyet.rules.modern import Modern

RULE_SETS: tuple[type[Game], ...] = Classic, Modern
PAIRINGS = tuple(Pairing(rules, mode) for rules in RULE_SETS for mode in MODES)  # played alone
ORIGINAL = Pairing(Classic, MARATHON)
MATCH = Pairing(Modern, VERSUS)


def pairing_named(name: str) -> Pairing:
    for pairing in *PAIRINGS, MATCH:
        if pairing.name == name.lower():
            return pairing
    raise ValueError(tr("{name} is not a way to play Nyet").format(name=name))
