"""Shortest solutions, by Gaussian elimination.

The order of presses does not matter, and a second press undoes the first. So a set of presses,
like a set of lights, is the bits of one integer, and two sets combine by exclusive or.
Elimination gives one solution, and the idle sets of presses, which change nothing. Every other
solution is that one combined with an idle set, so trying them all finds the shortest.
"""

import random
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from retrogames.lightsoff.rules import Field, Lit

_WORK = 1_000_000  # idle sets tried in one search by trial
_MAX_TRIES = 500

_Pivots = dict[int, tuple[int, int]]  # by highest light: some lights, and presses that make them


@lru_cache(maxsize=256)  # every frame asks
def solution(lit: "Lit", field: "Field") -> "Lit | None":
    """The buttons of a shortest one; of equals, the first in order."""
    pivots, idle = _algebra(field)
    still_lit, presses = _eliminate(pivots, _bits(lit, field), 0)
    return None if still_lit else frozenset(_buttons(_shortest(presses, idle), field))


def step_range(field: "Field") -> range:
    """The lengths that `random_board` can deal. A few fields may have harder boards still."""
    return range(1, _hardest(field).bit_count() + 1)


def random_board(rng: random.Random, steps: int, field: "Field") -> "Lit":
    """A board whose shortest solution has exactly this many presses."""
    if steps not in (lengths := step_range(field)):
        raise ValueError(f"a board takes from 1 to {lengths[-1]} presses, not {steps}")
    _, idle = _algebra(field)
    for _ in range(_tries(idle)):
        presses = rng.sample(field.buttons, steps)
        if _shortest(_bits(presses, field), idle).bit_count() == steps:
            return field.lit_by(presses)
    # Any part of a shortest solution is the shortest for the lights that it makes.
    hardest = _moved(_buttons(_hardest(field), field), field, rng)
    return field.lit_by(rng.sample(hardest, steps))


@cache
def _hardest(field: "Field") -> int:
    """The longest of the shortest solutions met on a climb, which is the same every time."""
    (_, idle), rng = _algebra(field), random.Random(0)
    best = _shortest(_bits(field.buttons, field), idle)
    presses = _shortest(rng.getrandbits(field.size.cells), idle)
    for _ in range(_tries(idle) if len(idle) > 1 else 0):
        # Adding a press from a solution this short would shorten that one instead.
        limit, barred = presses.bit_count() + 1, 0
        for other in idle:
            if (presses ^ other).bit_count() <= limit:
                barred |= presses ^ other
        if free := _buttons(~barred, field):
            presses |= _bits([rng.choice(free)], field)
        else:
            presses = _shortest(presses ^ _bits(rng.sample(field.buttons, 2), field), idle)
        best = max(best, presses, key=int.bit_count)
    return best


def _moved(buttons: list[int], field: "Field", rng: random.Random) -> list[int]:
    """Flipped at random and, where the edges wrap, shifted: neither changes what is shortest."""

    def order(side: int) -> list[int]:
        shift = rng.randrange(side) if field.wrap else 0
        return [(at + shift) % side for at in range(side)][:: rng.choice((1, -1))]

    rows, columns = map(order, field.size)
    return [field.button_at(rows[r], columns[c]) for r, c in map(field.place, buttons)]


def _tries(idle: list[int]) -> int:
    return min(_WORK // len(idle), _MAX_TRIES)


def _bits(buttons: Iterable[int], field: "Field") -> int:
    """Button 1 is the highest bit, so that of two equally long lists the earlier is greater."""
    return sum(1 << field.size.cells - field.buttons.index(button) - 1 for button in buttons)


def _buttons(bits: int, field: "Field") -> list[int]:
    return [button for button in field.buttons if bits >> field.size.cells - button & 1]


@lru_cache(maxsize=4)  # the most idle sets are 65,536, on 10x10 with wrapping
def _algebra(field: "Field") -> tuple[_Pivots, list[int]]:
    """The pivots, and every idle set, the empty one too."""
    pivots: _Pivots = {}
    idle = [0]
    for button in field.buttons:
        lit, presses = _eliminate(pivots, _bits(field.reach(button), field), _bits([button], field))
        if lit:
            pivots[lit.bit_length()] = lit, presses
        else:
            idle += [presses ^ other for other in idle]
    return pivots, idle


def _eliminate(pivots: _Pivots, lit: int, presses: int) -> tuple[int, int]:
    """Puts out the highest light, for as long as the pivots can."""
    while pivot := pivots.get(lit.bit_length()):
        lit, presses = lit ^ pivot[0], presses ^ pivot[1]
    return lit, presses


def _shortest(presses: int, idle: list[int]) -> int:
    lengths = [(presses ^ other).bit_count() for other in idle]
    least = min(lengths)
    return max(presses ^ other for other, n in zip(idle, lengths, strict=True) if n == least)
