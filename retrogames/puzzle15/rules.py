"""The rules of Puzzle 15, its records and its codes. A move is the tile that is pushed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from retrogames.core import codes
from retrogames.core.playthrough import Playthrough
from retrogames.core.rules import Aid, Aids, Claim, Rules, Verdict
from retrogames.core.size import Size
from retrogames.language import tr, tr_count
from retrogames.puzzle15 import sliding
from retrogames.puzzle15.sliding import GAP, SIDES, SIZE, Tiles, goal, pushed_by, slide
from retrogames.storage.store import Record, Store, number

if TYPE_CHECKING:
    from retrogames.core.daily import Dice

# Each has an entry for every size.
FEWEST_MOVES = Record("puzzle15", "fewest_moves", lambda n: number(n, range(1, 10**9)), merge=min)
BEST_SECONDS = FEWEST_MOVES._replace(key="best_seconds")

_REVIEW_SECONDS = 6
_SIDE = 10
# From Monday: the size, and how far the tiles are from home in all. These are ordinary deals,
# neither kinder nor harder than chance often gives, since a daily game may set a record.
_DAILY = (
    (Size(3, 3), range(11, 14)),
    (Size(3, 3), range(16, 19)),
    (Size(3, 4), range(20, 24)),
    (Size(3, 4), range(26, 30)),
    (Size(4, 4), range(33, 36)),
    (Size(4, 4), range(37, 40)),
    (Size(4, 4), range(42, 46)),
)


class Deal(NamedTuple):
    tiles: Tiles
    size: Size = SIZE


Game = Playthrough[Deal, Tiles, int]


class Puzzle15(Rules[Deal, Tiles, int]):
    KIND = 2
    SPOILERS = frozenset(Aid) - {Aid.UNDO}

    def start(self, puzzle: Deal) -> Tiles:
        return puzzle.tiles

    def after(self, puzzle: Deal, state: Tiles, move: int) -> Tiles:
        return slide(state, move, puzzle.size)

    def is_won(self, puzzle: Deal, state: Tiles) -> bool:
        return state == goal(puzzle.size)

    def cost(self, puzzle: Deal, state: Tiles, move: int) -> int:
        return len(pushed_by(state, move, puzzle.size))

    def write_move(self, puzzle: Deal, move: int) -> str:
        return str(move)

    def read_move(self, puzzle: Deal, word: str) -> int:
        return int(word)

    def aids_on_restart(self, aids: Aids, has_moved: bool) -> Aids:
        return aids | {Aid.RESTART} if has_moved else aids

    def pack(self, puzzle: Deal) -> int:
        """The size, and then each tile's place among those that are left."""
        left = sorted(puzzle.tiles)
        digits = [(side, _SIDE) for side in puzzle.size]
        for tile in puzzle.tiles:
            digits.append((left.index(tile), len(left)))
            left.remove(tile)
        return codes.pack(digits)

    def unpack(self, number: int) -> Deal:
        """An impossible deal is a deal like any other."""
        digits = codes.Unpacker(number)
        size = Size(digits.take(_SIDE), digits.take(_SIDE)).within(SIDES)
        left = list(range(size.cells))
        tiles = tuple(left.pop(digits.take(len(left))) for _ in range(size.cells))
        digits.finish()
        if tiles == sliding.goal(size):
            raise ValueError(tr("it is solved already"))
        return Deal(tiles, size)

    def daily(self, dice: "Dice", weekday: int) -> Deal:
        size, wanted = _DAILY[weekday]
        while True:
            tiles = tuple(dice.shuffled(range(size.cells)))
            homes = ((cell, tile - 1) for cell, tile in enumerate(tiles) if tile != GAP)
            scatter = sum(sliding.distance(cell, home, size) for cell, home in homes)
            if scatter in wanted and sliding.is_solvable(tiles, size):
                return Deal(tiles, size)

    def slot(self, puzzle: Deal) -> str:
        return str(puzzle.size)

    def is_saved(self, puzzle: Deal) -> bool:
        """An impossible game leaves no trace, and so spares the saved game before it."""
        return sliding.is_solvable(*puzzle)

    def group(self, puzzle: Deal) -> str:
        return str(puzzle.size)

    def claims(self, game: Game) -> Iterator[Claim]:
        size = game.puzzle.size
        yield Claim(FEWEST_MOVES.entry(size), game.moves, self.SPOILERS)
        yield Claim(BEST_SECONDS.entry(size), max(1, int(game.clock.seconds)), self.SPOILERS)

    def progress(self, store: Store) -> str:
        """The original's record, or else that of the size last taken up."""
        records = store.entries(FEWEST_MOVES)
        if moves := records.get(str(SIZE)):
            return tr_count("Best: {n} move", "Best: {n} moves", moves)
        for size, moves in reversed(records.items()):
            return tr_count("{size}: {n} move", "{size}: {n} moves", moves).format(size=size)
        return tr("No record yet")

    def review(self, puzzle: Deal, states: Sequence[Tiles]) -> list[Verdict[int]]:
        from retrogames.puzzle15 import solver  # late, so that windows open sooner

        return [Verdict(*each) for each in solver.review(states, puzzle.size, _REVIEW_SECONDS)]


RULES = Puzzle15()
