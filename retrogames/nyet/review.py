"""The placements of a game that cost most."""

from typing import NamedTuple

from retrogames.nyet.computer import choose, cost, holes
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import Piece, Well, landed

MOST_SHOWN = 5
_WORTH_SHOWING = 100  # a new hole costs about 300; less than this is a matter of taste


class Slip(NamedTuple):
    number: int  # of the piece, from 1
    well: Well
    played: Piece
    better: Piece
    loss: int


def costliest(tape: Tape) -> list[Slip]:
    """In the order in which they were played."""
    rules, slips = tape.pairing.rules, []
    for number, (well, piece, _, _) in enumerate(tape.landings(), start=1):
        best = choose(rules, well, rules.entering(piece.kind))
        if (loss := cost(well.bits, piece.bits) - best.cost) >= _WORTH_SHOWING:
            slips.append(Slip(number, well, piece, best.place, loss))
    worst = sorted(slips, key=lambda slip: -slip.loss)[:MOST_SHOWN]
    return sorted(worst, key=lambda slip: slip.number)


def effects(well: Well, piece: Piece) -> tuple[int, int]:
    """How many rows a landing clears, and how many more holes it leaves."""
    after, full_rows = landed(well, piece)
    return len(full_rows), holes(after.bits) - holes(well.bits)
