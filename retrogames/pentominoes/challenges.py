"""Puzzles made to order: a board with some pieces in place, and exactly one way to finish it.

One is made from a random solution by lifting pieces off it, for as long as one way to finish
remains, until it is as hard as was asked. On a board too small for the whole set, the challenge
may instead be an empty board with just the pieces of one distinct solution.

Hardness is as a careful person finds it. They take the cell or the piece with the fewest options;
where there is only one, that is no guess. The measure is how many placements they try in vain, on
the way to being sure.

A seed must always give the same challenges, so nothing here goes by the clock.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import Either, solver
from retrogames.pentominoes import solids as cubes
from retrogames.pentominoes.board import Board, canonical, symmetries
from retrogames.pentominoes.pieces import Placement, Shape, shifted
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.pentominoes.solver import plan
from retrogames.pentominoes.solver.moves import Puzzle, ones
from retrogames.pentominoes.solver.obstacles import NoSolution

Pieces = frozenset[Any]  # placements, flat or solid

_FEWEST_TO_PLACE = 2
_ENOUGH_TO_PLACE = 4  # or a third of the pieces

# When to give up looking for one more.
_FUSSY_ATTEMPTS = 10
_MOST_ATTEMPTS = 1000
_MOST_WORK = 250_000  # positions looked at: about two seconds
_WORK_OF_SETTING_UP = 300  # a Person, in positions that they could grade meanwhile

_FEW_SOLUTIONS = 200  # of a solid: so few are listed, and more are sampled


class Band(NamedTuple):
    """Of tries in vain."""

    least: int  # for a challenge that we make: the gaps keep the grades well apart
    most: int


GRADES = {
    "easy": Band(0, 0),
    "medium": Band(4, 19),
    "hard": Band(30, 119),
    "expert": Band(200, 5000),
}
_ANY_GRADE = Band(0, GRADES["expert"].most)


class NoChallenge(ValueError):  # noqa: N818 (it reads as what it means)
    """The board cannot give what was asked for. The message is a clause that says why."""


def challenge(board: Either, grade: str, rng: Random) -> Either:
    """One challenge, or NoChallenge. What lies on an unsolved board stays.

    A solved board is the answer, and any of its pieces may go.
    """
    return next(different(board, grade, rng, 1))


def different(
    board: Either,
    grade: str,
    rng: Random,
    number: int,
    progress: Callable[[], object] = lambda: None,
) -> Iterator[Either]:
    """A `batch` of one grade."""
    if not isinstance(grade, str) or grade.lower() not in GRADES:
        raise ValueError(f"the grade is easy, medium, hard or expert, not {grade!r}")
    if not isinstance(rng, Random):
        raise ValueError(f"expected a random.Random, not {type(rng).__name__}")
    return batch(board, [grade.lower()], rng, number, progress)


def batch(
    board: Either,
    grades: Sequence[str],
    rng: Random,
    number: int,
    progress: Callable[[], object] = lambda: None,
    left: int | None = None,
) -> Iterator[Either]:
    """So many of each grade, easiest first; then NoChallenge, if there were not enough.

    None is a turn or flip of another, and each has an answer of its own. Only a batch of one grade
    goes on when the answers run out. With `left`, each has so many pieces to place, and the grades,
    of which there need be none, are but a wish. `progress` may raise to stop.
    """
    maker = Maker(board, rng, progress, may_repeat=len(grades) == 1 and not left)
    wanted = [grade for grade in GRADES if grade in grades]
    shortfalls = []

    def titled(made: Any, grade: str, place: int) -> Any:
        name = f"{grade} {place}" if number > 1 or (left and len(wanted) > 1) else grade
        return made.but(title=f"{board.title}, {name}" if board.title else name.capitalize())

    if left:
        bands = [GRADES[grade] for grade in wanted] or [_ANY_GRADE]
        found = [made for band in bands for made in islice(maker.made(band, left), number)]
        for place, made in enumerate(sorted(found, key=tries_in_vain), 1):
            yield titled(made, grade_of(made), place)
        if len(found) < number * len(bands):
            shortfalls.append(_too_few_with(left, len(found), number * len(bands)))
    for grade in [] if left else wanted:
        place = 0
        for place, made in enumerate(islice(maker.made(GRADES[grade]), number), 1):
            yield titled(made, grade, place)
        if place < number:
            shortfalls.append(_shortfall(grade, place, number))
    if shortfalls:
        raise NoChallenge("; ".join(shortfalls))


def _too_few_with(left: int, found: int, wanted: int) -> str:
    return tr_count(
        "only {found} of {wanted} challenges with {n} piece to place could be found",
        "only {found} of {wanted} challenges with {n} pieces to place could be found",
        left,
    ).format(found=figure(found), wanted=figure(wanted))


def _shortfall(grade: str, found: int, wanted: int) -> str:
    if found:
        return {
            "easy": tr("only {found} of {wanted} different easy challenges could be found"),
            "medium": tr("only {found} of {wanted} different medium challenges could be found"),
            "hard": tr("only {found} of {wanted} different hard challenges could be found"),
            "expert": tr("only {found} of {wanted} different expert challenges could be found"),
        }[grade].format(found=figure(found), wanted=figure(wanted))
    return {
        "easy": tr("no easy challenge could be found: try another grade or board"),
        "medium": tr("no medium challenge could be found: try another grade or board"),
        "hard": tr("no hard challenge could be found: try another grade or board"),
        "expert": tr("no expert challenge could be found: try another grade or board"),
    }[grade]


class Effort(NamedTuple):
    solutions: int  # raw
    in_vain: int


def tries_in_vain(board: AnyBoard) -> int:
    """For each solution, if there are several. It stops counting a little past the hardest band."""
    if board.is_solved:
        return 0
    solutions, in_vain = Person(board).effort(frozenset(), GRADES["expert"].most * 8, 1000)
    return -(-in_vain // max(1, solutions))  # rounded up, so that 0 means no guess


def grade_of(board: AnyBoard) -> str:
    """The grade of a board that has one distinct way to finish."""
    tries = tries_in_vain(board)
    return next((grade for grade, band in GRADES.items() if tries <= band.most), "expert")


class Person:
    """Works out positions of one board. Ties go to the first cell in reading order.

    A *move* is a number for a piece in one place, and a set of moves is the bits of an integer.
    """

    def __init__(self, board: AnyBoard) -> None:
        self.work = 0  # positions looked at
        self._board, pieces = board, board.set
        self._spot: dict[Any, int]  # each free cell's number
        if isinstance(board, Solid):
            self._spot = {cube: spot for spot, cube in enumerate(sorted(board.free))}
            kinds = board.kinds()
            self._letters = [
                pieces.copies(kind.labels[0])[0] for kind in kinds for _ in kind.places
            ]
            self._spots = [tuple(map(self._spot.__getitem__, p)) for k in kinds for p in k.places]
            self._covering = dict.fromkeys(self._spot.values(), 0)
            for move, spots in enumerate(self._spots):
                for spot in spots:
                    self._covering[spot] |= 1 << move
        else:
            puzzle = Puzzle(board)  # where cells are spare, its first moves leave one empty
            self._spot = {cell: spot for spot, cell in puzzle.grid.cells.items()}
            self._letters, self._spots = puzzle.letters, puzzle.spots
            self._covering = puzzle.covering
        self._copies = Counter(pieces.copies(label)[0] for label in board.unused)
        self._moves_of, first = dict.fromkeys(self._copies, 0), 0
        for letter, places in Counter(self._letters).items():
            self._moves_of[letter], first = (1 << places) - 1 << first, first + places
        self._every_move = (1 << first) - 1
        self._placements = sum(self._moves_of[letter] for letter in self._copies)
        uses_all = board.room >= pieces.area
        self._needed = sorted(self._copies, key=pieces.labels.index) if uses_all else []
        self._apart: dict[int, int] = {}

    def _not_overlapping(self, move: int) -> int:
        if move not in self._apart:
            clashes = 0
            for spot in self._spots[move]:
                clashes |= self._covering[spot]
            self._apart[move] = self._every_move ^ clashes
        return self._apart[move]

    def effort(self, added: Pieces, most_in_vain: int, most_solutions: int) -> Effort:
        """With these pieces added to the board. It stops once either limit is passed."""
        left = dict(self._copies)
        solutions = in_vain = 0

        def play(move: int, possible: int) -> int:
            possible &= self._not_overlapping(move)
            if (letter := self._letters[move]) in left:
                left[letter] -= 1
                if not left[letter]:
                    possible &= ~self._moves_of[letter]
            return possible

        def explore(free: list[int], possible: int, to_cover: int) -> None:
            nonlocal solutions, in_vain
            self.work += 1
            if not to_cover:
                solutions += 1
                return
            if len(free) == to_cover:
                possible &= self._placements  # no more cells may stay empty
            for move in ones(self._fewest_options(free, possible, left)):
                letter, spots, before = self._letters[move], self._spots[move], solutions
                rest = [spot for spot in free if spot not in spots]
                explore(rest, play(move, possible), to_cover - len(spots) * (letter in left))
                if letter in left:
                    left[letter] += 1
                in_vain += solutions == before
                if in_vain > most_in_vain or solutions > most_solutions:
                    return

        possible, free = self._every_move, set(self._spot.values())
        self.work += len(added)
        for label, cells in added:
            moves = self._moves_of[self._board.set.copies(label)[0]]
            for spot in map(self._spot.__getitem__, cells):
                moves &= self._covering[spot]
                free.remove(spot)
            possible = play(moves.bit_length() - 1, possible)
        explore(sorted(free), possible, len(free) - self._board.spare)
        return Effort(solutions, in_vain)

    def _fewest_options(self, free: list[int], possible: int, left: dict[str, int]) -> int:
        covering = self._covering
        choices = [possible & covering[spot] for spot in free]
        for letter in self._needed:
            places = possible & self._moves_of[letter]
            if left[letter] == 1:
                choices.append(places)
            elif places.bit_count() < left[letter]:
                return 0
        return min(choices, key=int.bit_count)


class Maker:
    """Makes one board's challenges, and remembers which it has made."""

    def __init__(
        self, board: AnyBoard, rng: Random, progress: Callable[[], object], may_repeat: bool
    ) -> None:
        """`may_repeat` lets two have the same answer, once the board has no other."""
        self._start = board.but(pieces=frozenset()) if board.is_solved else board
        self._rng, self._progress, self._may_repeat = rng, progress, may_repeat
        self._person, self._blanks = Person(self._start), board.blanks
        self._answers = _random_solutions(board, rng, self._spend)
        self._turns = self._start.symmetries() if isinstance(self._start, Solid) else []
        self._seen: set[Hashable] = set()  # both challenges and answers
        self._tried_sets: set[tuple[PieceSet, Band]] = set()
        self._work = 0  # since the last challenge

    def made(self, band: Band, left: int | None = None) -> Iterator[Any]:
        """Challenges, flat or solid as the board is, until another is too hard to find."""
        attempts = self._work = 0
        while attempts < _MOST_ATTEMPTS and (left or 0) <= len(self._start.unused):
            if attempts > _FUSSY_ATTEMPTS and self._work > _MOST_WORK:
                return
            self._spend(len(self._start.cells))
            attempts += 1
            solved = next(self._answers)
            answer = set() if self._may_repeat else {self._key(solved)}
            if answer & self._seen:
                continue
            for made in self._candidates(solved, band, left, attempts < _FUSSY_ATTEMPTS):
                if (key := self._key(made)) not in self._seen:
                    self._seen |= {key, *answer}
                    attempts = self._work = 0
                    yield made
                    break

    def _spend(self, moves: int) -> None:
        self._work += moves
        self._progress()

    def _key(self, board: AnyBoard) -> Hashable:
        """The same for all its turns and flips."""
        if isinstance(board, Board):
            return canonical(board)
        return frozenset(
            frozenset(frozenset(map(turn.cubes.get, cells)) for _, cells in board.pieces)
            for turn in self._turns
        )

    def _candidates(
        self, solved: AnyBoard, band: Band, left: int | None, is_fussy: bool
    ) -> Iterator[AnyBoard]:
        """What this solution gives on this attempt, which may be nothing.

        To be fussy is to refuse one with few pieces to place or, with `left`, of another grade.
        """
        band = _ANY_GRADE if left and not is_fussy else band
        may_choose = left in (None, len(solved.pieces))
        if isinstance(solved, Board) and may_choose and (chosen := self._by_choosing(solved, band)):
            yield chosen
        enough = min(_ENOUGH_TO_PLACE, (len(solved.pieces) + 1) // 3) if is_fussy else 0
        if lifted := self._by_lifting(solved, band, left or max(_FEWEST_TO_PLACE, enough), left):
            yield lifted

    def _effort(self, person: Person, added: Pieces, band: Band, solutions: int) -> Effort:
        before = person.work
        effort = person.effort(added, band.most * solutions, solutions)
        self._work += person.work - before
        return effort

    def _by_choosing(self, solved: Board, band: Band) -> Board | None:
        """The empty board with only this solution's pieces, if they fill it in one distinct way."""
        if self._start.pieces or not solved.unused or len(solved.pieces) < _FEWEST_TO_PLACE:
            return None
        board = solved.but(pieces=frozenset(), set=solved.set.only(solved.placements))
        if (board.set, band) in self._tried_sets:
            return None
        self._tried_sets.add((board.set, band))
        self._work += _WORK_OF_SETTING_UP
        twins = len(symmetries(board)) // len(symmetries(solved.but(set=board.set)))
        solutions, in_vain = self._effort(Person(board), frozenset(), band, twins)
        fits = band.least * twins <= in_vain <= band.most * twins
        return board if fits and solutions == twins else None

    def _by_lifting(self, solved: Any, band: Band, fewest: int, most: int | None) -> Any:
        """Lift neighbours first, since a hole the shape of one piece is no puzzle."""
        # Spare cells are marked as empty, or else the pieces could nearly always slide.
        empty: Any = self._start.but(blanks=solved.blanks | solved.free)
        if self._blanks != empty.blanks:
            self._person, self._blanks = Person(empty), empty.blanks
            self._work += _WORK_OF_SETTING_UP
        beside: Callable[[Any], Any] = cubes.beside if isinstance(solved, Solid) else _beside
        added: Pieces = solved.pieces - empty.pieces
        untried = sorted(added, key=lambda piece: min(piece.cells))
        self._rng.shuffle(untried)
        beside_hole: frozenset[Any] = frozenset()
        lifted = in_vain = 0
        while untried and len(added) + len(empty.pieces) > 1 and lifted != most:
            neighbour = next((piece for piece in untried if piece.cells & beside_hole), None)
            is_good = lifted >= fewest and in_vain >= band.least
            if is_good and (band.least or not neighbour):  # an easy one goes as far as it can
                break
            piece = neighbour or untried[0]
            untried.remove(piece)
            effort = self._effort(self._person, added - {piece}, band, 1)
            if effort.solutions == 1 and effort.in_vain <= band.most:
                added, lifted, in_vain = added - {piece}, lifted + 1, effort.in_vain
                beside_hole |= beside(piece.cells)
        if lifted < fewest or in_vain < band.least:
            return None
        return empty.but(pieces=empty.pieces | added)


def _beside(cells: Shape) -> Shape:
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    return frozenset().union(*(shifted(cells, *step) for step in steps))


def _random_solutions(
    board: AnyBoard, rng: Random, spend: Callable[[int], object]
) -> Iterator[AnyBoard]:
    """Without end. `spend` often hears how many more moves have been tried."""
    if isinstance(board, Board):
        try:
            yield from plan.random_solutions(board, rng, spend)
        except NoSolution as error:
            raise NoChallenge(str(error)) from None
    elif reason := not board.is_solved and board.obstacle():
        raise NoChallenge(tr("the board has no solution: {reason}").format(reason=reason))
    else:
        yield from _random_packings(board, rng, spend)


def _random_packings(solid: Solid, rng: Random, spend: Callable[[int], object]) -> Iterator[Solid]:
    """Solutions that are listed together are much alike, so a piece is put in at random first."""

    def first(solid: Solid, many: int) -> list[Solid]:
        if solid.is_solved:
            return [solid]
        return list(islice(solver.solutions(solid, progress=lambda tally: spend(0)), many))

    if not (listed := first(solid, _FEW_SOLUTIONS)):
        raise NoChallenge(tr("the board has no solution"))
    rng.shuffle(listed)
    moves = [(kind.labels[0], place) for kind in solid.kinds() for place in kind.places]
    for other in cycle(listed):
        if len(listed) == _FEW_SOLUTIONS:
            label, place = rng.choice(moves)
            other, *_ = *first(solid.with_piece(Placement(label, frozenset(place))), 1), other
        yield other
