"""All that a turn-based game must say of its puzzles. It knows no Tk, clock, file or Undo."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from retrogames.core import codes
from retrogames.language import tr_count
from retrogames.storage.store import Record, Store

if TYPE_CHECKING:
    from retrogames.core.daily import Dice
    from retrogames.core.session import Attempt

Puzzle = TypeVar("Puzzle")
State = TypeVar("State")
Move = TypeVar("Move")


class Aid(Enum):
    HINT = auto()
    SOLVE = auto()
    UNDO = auto()
    RESTART = auto()  # a second try: the puzzle has been rehearsed
    GIVEN = auto()  # a shared puzzle: pasted, or opened by its code


Aids = frozenset[Aid]
UNAIDED: Aids = frozenset()


class Act(Enum):
    MOVE = auto()
    UNDO = auto()
    REDO = auto()
    LOOK = auto()  # at a hint, which moves nothing


class Entry(NamedTuple, Generic[Move]):
    """One thing that the player did."""

    act: Act
    move: Move | None = None
    aid: Aid | None = None
    at: float | None = None  # seconds on the game's clock, if that is known


class Verdict(NamedTuple, Generic[Move]):
    """On one step of a finished game."""

    lost_ground: bool | None  # None where that is not known
    better: Move | None = None


class Claim(NamedTuple):
    """What a win earns, unless one of these aids was used. The record's `merge` decides."""

    record: Record[Any]
    value: object
    spoiled_by: Aids


class Rules(ABC, Generic[Puzzle, State, Move]):
    """Puzzles, states and moves never change, and can be compared. Readers raise ValueError."""

    SPOILERS: Aids = frozenset(Aid)  # with any of these, a game no longer counts in full
    ENDS_WHEN_WON = True  # else the player may go on, towards another solution
    KIND: ClassVar[int]  # of its codes: from 1 to 15, and no other game's

    @abstractmethod
    def start(self, puzzle: Puzzle) -> State: ...

    @abstractmethod
    def after(self, puzzle: Puzzle, state: State, move: Move) -> State:
        """Raises ValueError for an illegal move."""

    @abstractmethod
    def is_won(self, puzzle: Puzzle, state: State) -> bool: ...

    # Codes that have been sent, and days that are past, depend on the next three for good.

    @abstractmethod
    def pack(self, puzzle: Puzzle) -> int: ...

    @abstractmethod
    def unpack(self, number: int) -> Puzzle: ...

    @abstractmethod
    def daily(self, dice: "Dice", weekday: int) -> Puzzle:
        """Monday, which is 0, has the easiest."""

    def code(self, puzzle: Puzzle) -> str:
        return str(codes.Code(self.KIND, self.pack(puzzle)))

    # The rest have defaults that suit a simple game.

    def write_move(self, puzzle: Puzzle, move: Move) -> str:
        """As one word. A game whose moves are not numbers needs its own, and its own reader."""
        return str(move)

    def read_move(self, puzzle: Puzzle, word: str) -> Move:
        return cast(Move, int(word))

    def write_puzzle(self, puzzle: Puzzle) -> str:
        """For a saved game. Its code will do, unless that leaves something out."""
        return self.code(puzzle)

    def read_puzzle(self, text: str) -> Puzzle:
        return self.unpack(codes.find(text).number)

    def slot(self, puzzle: Puzzle) -> str:
        """Each slot keeps one unfinished game."""
        return "game"

    def is_saved(self, puzzle: Puzzle) -> bool:
        return True

    def following(self, puzzle: Puzzle) -> Puzzle | None:
        """The one that takes its place once it is won, if they come in order."""
        return None

    def claims(self, game: "Attempt[Puzzle, State, Move]") -> Iterable[Claim]:
        return ()

    def progress(self, store: Store) -> str:
        """A few words for the launcher's card."""
        return ""

    def group(self, puzzle: Puzzle) -> str:
        """Results are compared within one: a size, say."""
        return ""

    def name(self, puzzle: Puzzle) -> str:
        return ""

    def par(self, puzzle: Puzzle) -> int | None:
        """The fewest moves that it can take, if that is quick to prove."""
        return None

    def review(self, puzzle: Puzzle, states: Sequence[State]) -> list[Verdict[Move]]:
        """Of the step to each state but the first. It is run in the background."""
        return [Verdict(None) for _ in states[1:]]

    def is_lost(self, puzzle: Puzzle, moves: int) -> bool:
        """Asked only of a game that is not won."""
        return False

    def cost(self, puzzle: Puzzle, state: State, move: Move) -> int:
        """How many moves it counts as."""
        return 1

    def counted(self, moves: int) -> str:
        return tr_count("{n} move", "{n} moves", moves)

    def allows(self, puzzle: Puzzle, log: Sequence[Entry[Move]], aid: Aid) -> bool:
        return True

    def aids_on_restart(self, aids: Aids, has_moved: bool) -> Aids:
        return aids & {Aid.GIVEN}

    def aids_at(self, state: State, aids: Aids) -> Aids:
        """Those that still count on arriving at this state."""
        return aids
