"""Pentominoes: tile a board with the twelve five-square pieces."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, TypeVar

from retrogames.pentominoes.board import BaseBoard, Board, check_type

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard

Either = TypeVar("Either", bound="AnyBoard")  # flat or solid

__all__ = ["Board", "challenge", "count", "solutions"]


def solutions(board: Either, raw: bool = False) -> Iterator[Either]:
    """Yield the solved boards as they are found, in the same order on every run.

    Solutions that differ only by turning or flipping the whole board come once, unless `raw`.
    """
    from retrogames.pentominoes import solver  # late, so that windows open sooner

    return solver.solutions(_checked(board), raw)


def count(board: "AnyBoard", raw: bool = False) -> int:
    """How many boards `solutions` would yield."""
    from retrogames.pentominoes.solver import tally

    total = tally(_checked(board))
    return total.raw if raw else total.distinct


def challenge(board: Either, grade: str, rng: Random) -> Either:
    """The board with some pieces in place and exactly one way to finish, or a ValueError.

    The grade is "easy", "medium", "hard" or "expert". A board too small for its whole set may
    instead come back empty, with a set that fills it in one distinct way.
    """
    from retrogames.pentominoes import challenges

    return challenges.challenge(_checked(board), grade, rng)


def _checked(board: Either) -> Either:
    check_type(board, BaseBoard, "a Board, as Board.parse(text) gives")
    return board
