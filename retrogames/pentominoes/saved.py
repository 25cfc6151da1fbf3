"""What Pentominoes keeps beside its games: boards, sets, challenges and the collection."""

import hashlib
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache, partial
from typing import Any

from retrogames.language import tr
from retrogames.pentominoes.board import Board, read_line, read_rows, write_line, write_rows
from retrogames.pentominoes.library import BOARDS, GRADES, OTHER_SETS, course
from retrogames.pentominoes.library.course import Challenge
from retrogames.storage.store import Record, Store, text

_GAME = "pentominoes"
_read_line = lru_cache(maxsize=256)(read_line)


class Result(IntEnum):
    """How a board was solved. The better is the greater."""

    AIDED = 1
    UNAIDED = 2


class Boards(Sequence[Board]):
    """Boards as their lines, each read only when it is wanted: a set may have thousands."""

    def __init__(self, lines: Iterable[str], key: str = "") -> None:
        self.lines, self.key = list(lines), key

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, at: Any) -> Any:
        line = self.lines[at]
        try:
            return _read_line(line)
        except ValueError:  # a damaged one must not keep its neighbours from being shown
            return BOARDS["6x10"].but(title="?")

    def __contains__(self, board: object) -> bool:
        return isinstance(board, Board) and _untitled(write_line(board)) in self._places

    def index(self, board: Board, start: int = 0, stop: int = 0) -> int:
        return self._places.get(_untitled(write_line(board)), 0)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {_untitled(line): at for at, line in enumerate(self.lines)}


def _untitled(line: str) -> str:
    return "|".join(line.split("|", 2)[:2])


def _read_challenge(value: Any) -> Challenge:
    grade, board, base = value
    if grade not in GRADES:
        raise ValueError(tr("{word} is not a grade").format(word=grade))
    return Challenge(read_line(board), grade, read_line(base))


def _write_challenge(made: Challenge) -> list[str]:
    return [made.grade, write_line(made.board), write_line(made.base)]


def _read_solution(start: Board, rows: Any) -> Board:
    solution = read_rows(rows, start.set, start.title).but(labels=start.labels)
    if not solution.is_solved or solution.cells != start.cells:
        raise ValueError(tr("it is not a solution"))
    return solution


# Each of these has an entry for every board, set or number.
OWN_BOARDS = Record(_GAME, "board", text)
SETS = Record(_GAME, "set", lambda lines: [text(line) for line in (lines[0], *lines[1:])])
MADE = Record(_GAME, "made", _read_challenge, _write_challenge)
COURSE = Record(_GAME, "course", Result, merge=max)
FOUND = Record(_GAME, "found", text)
OPEN_SET = Record(_GAME, "open_set", text)  # the one last played from


def digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:12]


@lru_cache(maxsize=256)
def key_of(board: Board) -> str:
    """It goes by the picture alone, so titles may change."""
    return digest(str(board))


def found(start: Board) -> Record[Board]:
    """A board's collection. A turned or flipped repeat has the same key, and the first stays."""
    key = FOUND.entry(key_of(start)).key
    return Record(_GAME, key, partial(_read_solution, start), write_rows, lambda first, _: first)


def lists(store: Store) -> list[Boards]:
    """The player's single boards, and then each set. The newest come first."""
    sets = (Boards(lines, key) for key, lines in reversed(store.entries(SETS).items()))
    return [Boards(reversed(store.entries(OWN_BOARDS).values())), *sets]


def keep_board(store: Store, board: Board) -> None:
    if board not in (BOARDS | OTHER_SETS).values():
        store[OWN_BOARDS.entry(key_of(board))] = write_line(board)


def keep_set(store: Store, boards: Sequence[Board]) -> Boards:
    lines = [write_line(board) for board in boards]
    key = digest("\n".join(map(_untitled, lines)))
    store[SETS.entry(key)] = lines
    return Boards(lines, key)


def open_set(store: Store) -> Boards:
    key = store[OPEN_SET] or ""
    return Boards(store[SETS.entry(key)] or (), key)


def as_challenge(store: Store, board: Board) -> Challenge | None:
    if number := course.number_of(board):
        return course.challenge(number)
    return store[MADE.entry(key_of(board))]


def result(store: Store, board: Board) -> Result | None:
    if number := course.number_of(board):
        return store[COURSE.entry(number)]
    return Result.UNAIDED if store.count(found(board)) else None


def first_unsolved(store: Store) -> int:
    """The number of a challenge of the course."""
    solved = store.entries(COURSE)
    return next((number for number in course.NUMBERS if str(number) not in solved), 1)


def recognised(store: Store, board: Board) -> Board:
    """With its title, if the player has made or kept it."""
    if made := as_challenge(store, board):
        return made.board
    line = store[OWN_BOARDS.entry(key_of(board))]
    return board.but(title=Boards([line])[0].title) if line else board
