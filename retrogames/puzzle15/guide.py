"""The next move of the taught method, with a sentence that says what it is for."""

from random import Random
from typing import NamedTuple

from retrogames.core.size import Size
from retrogames.language import tr, tr_later
from retrogames.puzzle15 import sliding
from retrogames.puzzle15.rules import Deal
from retrogames.puzzle15.sliding import Tiles
from retrogames.puzzle15.solver import method
from retrogames.puzzle15.solver.method import Stage

FIRST_SIZE, FIRST_MOVES = Size(3, 3), 6

_IN_A_ROW = {
    # Translators: {first} and {second} are the numbers on tiles. A tile's home is its place in
    # the finished puzzle, and to park it is to leave it somewhere for a while.
    Stage.PLACE: tr_later("Row {line}: bring {first} home."),
    Stage.PARK: tr_later("Row {line}: park {first} in the corner."),
    Stage.LINE_UP: tr_later("Row {line}: bring {second} under {first}."),
    Stage.FREE: tr_later("Row {line}: untangle them, to get {second} under {first}."),
    Stage.TURN_IN: tr_later("Row {line}: turn {first} and {second} in together."),
}
_IN_A_COLUMN = {
    Stage.PARK: tr_later("Column {line}: park {first} above its home."),
    Stage.LINE_UP: tr_later("Column {line}: bring {second} to the right of {first}."),
    Stage.FREE: tr_later("Column {line}: untangle them, to get {second} beside {first}."),
    Stage.TURN_IN: tr_later("Column {line}: turn {first} and {second} in together."),
}
_AT_THE_END = tr_later("Turn the last three tiles round until home.")


class Advice(NamedTuple):
    tile: int  # to slide now
    words: str
    targets: dict[int, int]  # the tiles being worked on, and the cell that each is bound for


def advise(tiles: Tiles, size: Size) -> Advice | None:
    """None when the method has no more to do."""
    step = method.next_step(tiles, size)
    if step is None:
        return None
    named = dict(zip(("first", "second"), step.tiles, strict=False))
    if step.row is not None:
        words = tr(_IN_A_ROW[step.stage]).format(line=step.row + 1, **named)
    elif step.column is not None:
        words = tr(_IN_A_COLUMN[step.stage]).format(line=step.column + 1, **named)
    else:
        return Advice(step.tile, tr(_AT_THE_END), {})
    return Advice(step.tile, words, dict(zip(step.tiles, step.targets, strict=True)))


def first_deal(rng: Random, size: Size = FIRST_SIZE) -> Deal:
    """For a newcomer: the method finishes it in a handful of moves."""
    while True:
        tiles = sliding.goal(size)
        for _ in range(2 * FIRST_MOVES):
            cell = rng.choice(sliding.neighbours(size)[tiles.index(sliding.GAP)])
            tiles = sliding.slide(tiles, tiles[cell], size)
        position, moves = tiles, 0
        while moves <= FIRST_MOVES and (advice := advise(position, size)):
            position, moves = sliding.slide(position, advice.tile, size), moves + 1
        if moves == FIRST_MOVES:
            return Deal(tiles, size)
