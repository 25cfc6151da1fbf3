"""The computer as a coach: a hint for the falling piece, and the mistakes of a finished game."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from retrogames.language import tr_later
from retrogames.nyet.computer import STEPS_A_FRAME, Choice, Search, cleared, holes, places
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
            self.choice = self._search.choice if self._search.think(STEPS_A_FRAME) else None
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

    def is_no_worse_than(self, other: "Effects") -> bool:
        is_as_tidy = self.new_holes <= other.new_holes and self.height <= other.height
        return is_as_tidy and self.rows >= other.rows


class Turn(NamedTuple):
    step: int  # of the replay, at which the piece locked
    game: Game  # as the piece entered
    played: Piece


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
    turns = [
        Turn(step, before.games[0], after.games[0].last_landing.piece)
        for (_, before), (step, after) in pairwise(moments.entries)
        if after.games[0].last_landing
    ]
    last = moments.entries[-1][1].games[0]
    lost_after = len(turns) if last.ending is Ending.NO_ROOM else 10**9
    suspects, uses_hold = [], bool(last.held)
    for number, turn in enumerate(turns):
        later = turns[number + 1 : number + _SOON]
        faults = _faults(turn, later, lost_after - number <= _SOON, uses_hold)
        suspects += [(turn, *fault) for fault in faults]
        yield None
    suspects.sort(key=lambda each: -Effects.of(each[0].game.well.bits, each[0].played.bits)[1])
    worst: dict[int, Mistake] = {}
    weighed = 0
    for turn, reason, mends in suspects:
        if weighed < _MOST_WEIGHED and turn.step not in worst:
            better = yield from _searched(turn.game, mends)
            if better.choice.place:
                weighed += 1
                played = yield from _searched(turn.game, _is_as_played(turn))
                loss = played.cost - better.cost
                if played.choice.place and loss >= _WORTH_SHOWING:
                    worst[turn.step] = Mistake(turn, better.choice, reason, loss)
    shown = sorted(worst.values(), key=lambda mistake: -mistake.loss)[:MOST_SHOWN]
    yield sorted(shown, key=lambda mistake: mistake.turn.step)


def _faults(
    turn: Turn, later: Sequence[Turn], is_near_the_end: bool, uses_hold: bool
) -> Iterator[tuple[str, Callable[[Choice], bool]]]:
    """What may be wrong with the turn, each with the test of a placement that mends it."""
    blocks, place = turn.game.well.bits, turn.played.bits
    played, is_dig = Effects.of(blocks, place), bool(turn.game.mode.rubble_rows)
    is_in_danger = is_near_the_end and played.height >= _HIGH

    def mending(figure: Callable[[Effects], int]) -> Callable[[Choice], bool]:
        kept_open = () if is_dig or is_in_danger else _open_columns([turn, *later])

        def mends(choice: Choice) -> bool:
            other = Effects.of(blocks, choice.place)
            if choice.holds and not uses_hold:  # to play without it is a style, and no mistake
                return False
            if other.rows < 4 and any(column in kept_open for _, column in cells_of(choice.place)):
                return False
            return other.is_no_worse_than(played) and figure(other) != figure(played)

        return mends

    # An overhang that is soon filled from the side was meant, as for a T-spin.
    if played.new_holes and not any(
        each.played.bits & holes(each.game.well.bits) for each in later
    ):
        yield HOLE, mending(lambda effects: effects.new_holes)
    if is_dig and not played.rows:
        yield RUBBLE, lambda choice: _clears_rubble(turn, choice) and mending(_rows)(choice)
    if is_in_danger:
        yield ROWS_MISSED, mending(_rows)
        yield TOO_HIGH, mending(lambda effects: effects.height)


def _rows(effects: Effects) -> int:
    return effects.rows


def _clears_rubble(turn: Turn, choice: Choice) -> bool:
    return any(ROWS - row <= turn.game.well.rubble_rows for row, _ in cells_of(choice.place))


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


def _is_as_played(turn: Turn) -> Callable[[Choice], bool]:
    return lambda choice: choice.place == turn.played.bits


def _searched(game: Game, allowed: Callable[[Choice], bool]) -> Generator[None, None, Search]:
    search = Search(game, width=8, allowed=allowed)
    while not search.think(1):
        yield None
    yield None
    return search
