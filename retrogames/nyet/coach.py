"""The computer as a coach: a hint for the falling piece, and the mistakes of a finished game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from retrogames.language import tr_later
from retrogames.nyet.computer import Choice, Search, cleared, holes, places
from retrogames.nyet.rules import Ending, Game
from retrogames.nyet.rules.tape import Moments
from retrogames.nyet.rules.well import COLUMNS, ROWS, Piece, cells_of, height

MOST_SHOWN = 5
_MOST_WEIGHED = 30
_WORTH_SHOWING = 150  # a lasting hole costs about twice this; less is a matter of taste
_SOON = 12  # pieces
_HIGH = 14  # rows

# Translators: this and the next three say why a move in Nyet was a mistake.
HOLE = tr_later("This leaves a needless hole.")
RUBBLE = tr_later("This passes up a row of rubble.")
ROWS_MISSED = tr_later("This passes up a row, with the heap near the top.")
TOO_HIGH = tr_later("This builds too near the top.")


class Hint:
    """It holds for as long as the piece can still get there."""

    def __init__(self, game: Game) -> None:
        self._game, self.placed = game, game.placed
        self._search = Search(game)
        self.choice: Choice | None = None  # None while it thinks

    def think(self) -> None:
        game, choice = self._game, self.choice
        if choice is None:
            self.choice = self._search.choice if self._search.think() else None
        elif not (choice.holds and game.can_hold) and choice.place not in places(
            game.pairing.rules, game.well.bits, game.piece
        ):
            self._search, self.choice = Search(game), None


class Effects(NamedTuple):
    """The figures by which two placements are compared."""

    rows: int
    new_holes: int
    height: int

    @classmethod
    def of(cls, blocks: int, place: int) -> "Effects":
        after, gone = cleared(blocks | place)
        new_holes = holes(after).bit_count() - holes(blocks).bit_count()
        return cls(gone.bit_count() // COLUMNS, max(0, new_holes), height(after))


class Turn(NamedTuple):
    step: int  # of the replay, at which the piece locked
    game: Game  # as the piece entered
    played: Piece
    effects: Effects


class Mistake(NamedTuple):
    turn: Turn
    better: Choice
    reason: str
    loss: float

    @property
    def better_kind(self) -> str:
        game = self.turn.game
        return (game.held or game.coming[0]) if self.better.holds else game.piece.kind


def review(moments: Moments) -> Iterator[list[Mistake] | None]:
    """Yields None after each small step of the work, and at last the worst few, in their order.

    A mistake must show in the figures. Another placement must mend it, and be no worse in any of
    them. And a search of what the player could see must find that one clearly better.
    """
    turns = []
    for (_, before), (step, after) in pairwise(moments.entries):
        game, landing = before.games[0], after.games[0].last_landing
        if landing:  # else a new round has begun
            effects = Effects.of(game.well.bits, landing.piece.bits)
            turns.append(Turn(step, game, landing.piece, effects))
            yield None
    last = moments.entries[-1][1].games[0]
    mistakes, weighed = list[Mistake](), 0
    for number, turn in sorted(enumerate(turns), key=lambda each: -each[1].effects.new_holes):
        is_near_the_end = last.ending is Ending.NO_ROOM and len(turns) - number <= _SOON
        later = turns[number + 1 : number + _SOON]
        for reason, mends in _faults(turn, later, is_near_the_end, uses_hold=bool(last.held)):
            better = Search(turn.game, width=8, allowed=mends)
            played = Search(turn.game, width=8, allowed=partial(_is_as_played, turn))
            yield from better.steps if weighed < _MOST_WEIGHED else ()
            if better.choice:
                weighed += 1
                yield from played.steps
                if played.choice and (loss := played.cost - better.cost) >= _WORTH_SHOWING:
                    mistakes.append(Mistake(turn, better.choice, reason, loss))
                    break
        yield None
    worst = sorted(mistakes, key=lambda mistake: -mistake.loss)[:MOST_SHOWN]
    yield sorted(worst, key=lambda mistake: mistake.turn.step)


def _faults(
    turn: Turn, later: Sequence[Turn], is_near_the_end: bool, uses_hold: bool
) -> list[tuple[str, Callable[[Choice], bool]]]:
    """What may be wrong with the turn, each with the test of a placement that mends it."""
    well, played, is_dig = turn.game.well, turn.effects, turn.game.mode.rubble_rows
    is_in_danger = is_near_the_end and played.height >= _HIGH
    kept_open = () if is_dig or is_in_danger else _open_columns([turn, *later])

    def mends(reason: str, choice: Choice) -> bool:
        other, cells = Effects.of(well.bits, choice.place), cells_of(choice.place)
        if choice.holds and not uses_hold:  # to play without it is a style, and no mistake
            return False
        if other.rows < 4 and any(column in kept_open for _, column in cells):
            return False
        is_in_rubble = any(ROWS - row <= well.rubble_rows for row, _ in cells)
        gains = {
            HOLE: played.new_holes - other.new_holes,
            RUBBLE: (other.rows - played.rows) * is_in_rubble,
            ROWS_MISSED: other.rows - played.rows,
            TOO_HIGH: played.height - other.height,
        }
        return gains[reason] > 0 and min(gains.values()) >= 0

    # An overhang that is soon filled from the side was meant, as for a T-spin.
    is_meant = any(each.played.bits & holes(each.game.well.bits) for each in later)
    reasons = [HOLE] if played.new_holes and not is_meant else []
    reasons += [RUBBLE] if is_dig and not played.rows else []
    reasons += [ROWS_MISSED, TOO_HIGH] if is_in_danger else []
    return [(reason, partial(mends, reason)) for reason in reasons]


def _open_columns(turns: Sequence[Turn]) -> set[int]:
    """The one or two that wait for an I: the deepest, where these turns put nothing else."""
    tops = [ROWS] * COLUMNS
    for row, column in cells_of(turns[0].game.well.bits):
        tops[column] = min(tops[column], row)
    columns = {column for column, top in enumerate(tops) if top == max(tops)}
    for turn in turns:
        covered = {column for _, column in turn.played.cells}
        if len(columns) == 1 and turn is not turns[0]:
            break
        columns -= covered if len(covered) > 1 else set()
    return columns if len(columns) <= 2 else set()


def _is_as_played(turn: Turn, choice: Choice) -> bool:
    return choice.place == turn.played.bits
