"""Puzzles made to order: a board with some pieces in place, and exactly one way to finish it.

One is made from a random solution by lifting pieces off it, for as long as one way to finish
remains, until it is as hard as was asked. On a board too small for the whole set, the challenge
may instead be an empty board with just the pieces of one distinct solution.

Hardness is as a careful person finds it. They take the cell or the piece with the fewest options;
where there is only one, that is no guess. The measure is how many placements they try in vain, on
the way to being sure.

A seed must always give the same challenges, so nothing here goes by the clock.
"""

from collections.abc import Callable, Iterator
from itertools import islice, repeat
from random import Random
from typing import NamedTuple

from retrogames.language import figure, tr
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement, Shape, shifted
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver.backtrack import Backtracker, corner_or_piece, tightest_corner
from retrogames.pentominoes.solver.grid import ones
from retrogames.pentominoes.solver.obstacles import obstacle_in
from retrogames.pentominoes.solver.plan import Plan
from retrogames.pentominoes.solver.puzzle import Puzzle, Tiling
from retrogames.pentominoes.symmetry import canonical, symmetries

_FEWEST_TO_PLACE = 2
_ENOUGH_TO_PLACE = 4  # or a third of the pieces

# When to give up looking for one more.
_FUSSY_ATTEMPTS = 10
_MOST_ATTEMPTS = 1000
_MOST_WORK = 250_000  # positions looked at: about two seconds
_WORK_OF_SETTING_UP = 300  # a Person, in positions that they could grade meanwhile

_FINDINGS_PER_TURN = 12
_DIVES_BEFORE_SETTLING = 6  # for one of the solver's, which are much alike until it has them all
_MOST_DIVES = 1500  # without any solution: some tens of seconds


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


class NoChallenge(ValueError):  # noqa: N818 (it reads as what it means)
    """The board cannot give what was asked for. The message is a clause that says why."""


def challenge(board: Board, grade: str, rng: Random) -> Board:
    """One challenge, or NoChallenge. What lies on an unsolved board stays."""
    return next(different(board, grade, rng, 1))


def from_solution(solved: Board, grade: str, rng: Random) -> Board:
    """A challenge whose answer is this solution, or NoChallenge. Any of its pieces may go."""
    if not solved.is_solved:
        raise NoChallenge(tr("the board is not solved"))
    return challenge(solved, grade, rng)


def different(
    board: Board,
    grade: str,
    rng: Random,
    number: int,
    progress: Callable[[], object] = lambda: None,
) -> Iterator[Board]:
    """So many challenges, none a turn or flip of another, or NoChallenge when they run out.

    Their answers differ too, while the board has others. `progress` may raise to stop.
    """
    if not isinstance(grade, str) or grade.lower() not in GRADES:
        raise ValueError(f"the grade is easy, medium, hard or expert, not {grade!r}")
    if not isinstance(rng, Random):
        raise ValueError(f"expected a random.Random, not {type(rng).__name__}")
    return _different(board, grade.lower(), rng, number, progress)


def _different(
    board: Board, grade: str, rng: Random, number: int, progress: Callable[[], object]
) -> Iterator[Board]:
    start = board.but(pieces=frozenset()) if board.is_solved else board
    maker = Maker(start, grade, rng)

    def spend(moves: int) -> None:
        maker.work += moves
        progress()

    answers = random_solutions(board, rng, spend)
    seen: set[str] = set()
    attempts = 0
    while len(seen) < number:
        if attempts == _MOST_ATTEMPTS or (attempts > _FUSSY_ATTEMPTS and maker.work > _MOST_WORK):
            raise NoChallenge(_shortfall(grade, len(seen), number))
        spend(len(board.cells))
        attempts += 1
        for made in maker.candidates(next(answers), attempts < _FUSSY_ATTEMPTS):
            if (key := canonical(made)) not in seen:
                seen.add(key)
                attempts = maker.work = 0
                name = f"{grade} {len(seen)}" if number > 1 else grade
                yield made.but(title=f"{board.title}, {name}" if board.title else name.capitalize())
                break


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


def tries_in_vain(board: Board) -> int:
    """For each solution, if there are several. It stops counting a little past the hardest band."""
    if board.is_solved:
        return 0
    solutions, in_vain = Person(board).effort(frozenset(), GRADES["expert"].most * 8, 1000)
    return -(-in_vain // max(1, solutions))  # rounded up, so that 0 means no guess


def grade_of(board: Board) -> str:
    """The grade of a board that has one distinct way to finish."""
    tries = tries_in_vain(board)
    return next((grade for grade, band in GRADES.items() if tries <= band.most), "expert")


class Person:
    """Works out positions of one board. Ties go to the first cell in reading order."""

    def __init__(self, board: Board) -> None:
        self._puzzle = puzzle = Puzzle(board)
        self.work = 0  # positions looked at
        self._letters = sorted(puzzle.pieces, key=board.set.labels.index)
        self._apart: dict[int, int] = {}

    def _not_overlapping(self, move: int) -> int:
        if move not in self._apart:
            clashes = 0
            for spot in self._puzzle.spots[move]:
                clashes |= self._puzzle.covering[spot]
            self._apart[move] = self._puzzle.moves ^ clashes
        return self._apart[move]

    def effort(self, added: frozenset[Placement], most_in_vain: int, most_solutions: int) -> Effort:
        """With these pieces added to the board. It stops once either limit is passed."""
        puzzle = self._puzzle
        left = dict(puzzle.copies)
        solutions = in_vain = 0

        def play(move: int, possible: int) -> int:
            possible &= self._not_overlapping(move)
            if (letter := puzzle.letters[move]) in left:
                left[letter] -= 1
                if not left[letter]:
                    possible &= ~puzzle.moves_of[letter]
            return possible

        def explore(free: list[int], possible: int, to_cover: int) -> None:
            nonlocal solutions, in_vain
            self.work += 1
            if not to_cover:
                solutions += 1
                return
            if len(free) == to_cover:
                possible &= puzzle.placements  # no more cells may stay empty
            for move in ones(self._fewest_options(free, possible, left)):
                letter, spots, before = puzzle.letters[move], puzzle.spots[move], solutions
                rest = [spot for spot in free if spot not in spots]
                explore(rest, play(move, possible), to_cover - puzzle.sizes.get(letter, 0))
                if letter in left:
                    left[letter] += 1
                in_vain += solutions == before
                if in_vain > most_in_vain or solutions > most_solutions:
                    return

        grid, possible, to_cover = puzzle.grid, puzzle.moves, puzzle.to_cover
        free = grid.free
        self.work += len(added)
        for piece in added:
            move = puzzle.move_on([grid.spot(cell) for cell in piece.cells])
            possible = play(move, possible)
            free, to_cover = free ^ puzzle.regions[move], to_cover - len(piece.cells)
        explore(list(ones(free)), possible, to_cover)
        return Effort(solutions, in_vain)

    def _fewest_options(self, free: list[int], possible: int, left: dict[str, int]) -> int:
        puzzle, covering = self._puzzle, self._puzzle.covering
        choices = [possible & covering[spot] for spot in free]
        for letter in self._letters if puzzle.uses_every_piece else ():
            places = possible & puzzle.moves_of[letter]
            if left[letter] == 1:
                choices.append(places)
            elif places.bit_count() < left[letter]:
                return 0
        return min(choices, key=int.bit_count)


class Maker:
    def __init__(self, start: Board, grade: str, rng: Random) -> None:
        self._start = start
        self._band = GRADES[grade]
        self._rng = rng
        self._person, self._blanks = Person(start), start.blanks
        self._tried_sets: set[PieceSet] = set()
        self.work = 0  # positions graded

    def candidates(self, solved: Board, is_fussy: bool) -> Iterator[Board]:
        """What this solution gives on this attempt, which may be nothing.

        To be fussy is to refuse a challenge with only a very few pieces to place.
        """
        enough = min(_ENOUGH_TO_PLACE, (len(solved.pieces) + 1) // 3) if is_fussy else 0
        if chosen := self._by_choosing(solved):
            yield chosen
        if lifted := self._by_lifting(solved, max(_FEWEST_TO_PLACE, enough)):
            yield lifted

    def _effort(self, person: Person, added: frozenset[Placement], solutions: int) -> Effort:
        before = person.work
        effort = person.effort(added, self._band.most * solutions, solutions)
        self.work += person.work - before
        return effort

    def _by_choosing(self, solved: Board) -> Board | None:
        """The empty board with only this solution's pieces, if they fill it in one distinct way."""
        start = self._start
        if start.pieces or not solved.unused or len(solved.pieces) < _FEWEST_TO_PLACE:
            return None
        board = start.but(set=start.set.only(solved.placements))
        if board.set in self._tried_sets:
            return None
        self._tried_sets.add(board.set)
        self.work += _WORK_OF_SETTING_UP
        twins = len(symmetries(board)) // len(symmetries(solved.but(set=board.set)))
        solutions, in_vain = self._effort(Person(board), frozenset(), twins)
        fits = self._band.least * twins <= in_vain <= self._band.most * twins
        return board if fits and solutions == twins else None

    def _by_lifting(self, solved: Board, fewest: int) -> Board | None:
        """Lift neighbours first, since a hole the shape of one piece is no puzzle."""
        # Spare cells are marked as empty, or else the pieces could nearly always slide.
        empty = self._start.but(blanks=solved.blanks | solved.free)
        if self._blanks != empty.blanks:
            self._person, self._blanks = Person(empty), empty.blanks
            self.work += _WORK_OF_SETTING_UP
        added = solved.pieces - empty.pieces
        untried = sorted(added, key=lambda piece: min(piece.cells))
        self._rng.shuffle(untried)
        beside_hole: Shape = frozenset()
        lifted = in_vain = 0
        while untried and len(added) + len(empty.pieces) > 1:
            neighbour = next((piece for piece in untried if piece.cells & beside_hole), None)
            is_good = lifted >= fewest and in_vain >= self._band.least
            if is_good and (self._band.least or not neighbour):  # an easy one goes as far as it can
                break
            piece = neighbour or untried[0]
            untried.remove(piece)
            effort = self._effort(self._person, added - {piece}, 1)
            if effort.solutions == 1 and effort.in_vain <= self._band.most:
                added, lifted, in_vain = added - {piece}, lifted + 1, effort.in_vain
                beside_hole |= _beside(piece.cells)
        if lifted < fewest or in_vain < self._band.least:
            return None
        return empty.but(pieces=empty.pieces | added)


def _beside(cells: Shape) -> Shape:
    return frozenset().union(
        *(shifted(cells, *step) for step in ((0, 1), (1, 0), (0, -1), (-1, 0)))
    )


def random_solutions(board: Board, rng: Random, spend: Callable[[int], object]) -> Iterator[Board]:
    """An endless series, in which one comes again only when no other is to be had.

    Where solutions are plentiful, a short search in a random order finds one. Where they are rare,
    the full solver is far better, and soon has them all. So the two take turns.

    `spend` often hears how many more moves have been tried.
    """
    if board.is_solved:
        yield from repeat(board)
    puzzle = Puzzle(board)
    if reason := obstacle_in(puzzle):
        raise NoChallenge(tr("the board has no solution: {reason}").format(reason=reason))
    plan = Plan(puzzle)
    findings = plan.findings()
    rule = corner_or_piece(puzzle) if puzzle.spare else tightest_corner(puzzle)
    tree = Backtracker(puzzle, rule, puzzle.sensible)
    given: dict[str, Tiling] = {}
    pool: list[Tiling] = []
    dives = 0
    while True:
        moves, tried = tree.dive(rng)
        tiling = puzzle.tiling(moves)
        spend(tried)
        dives += 1
        if not tiling and pool and dives >= _DIVES_BEFORE_SETTLING:
            tiling = rng.choice(plan.confinement.twins(pool.pop(rng.randrange(len(pool)))))
        if tiling and (key := canonical(solved := puzzle.with_moves(board, tiling))) not in given:
            given[key], dives = tiling, 0
            yield solved
            continue
        turn = list(islice(findings, _FINDINGS_PER_TURN))
        pool += [finding.tiling for finding in turn if finding.weight]
        if len(turn) < _FINDINGS_PER_TURN or dives > _MOST_DIVES:
            break
    if not pool and not given:
        gave_up = dives > _MOST_DIVES
        raise NoChallenge(
            tr("no solution was found in time") if gave_up else tr("the board has no solution")
        )
    rng.shuffle(pool)
    for tiling in pool:
        solved = puzzle.with_moves(board, rng.choice(plan.confinement.twins(tiling)))
        if given.setdefault(canonical(solved), tiling) is tiling:
            yield solved
    every = list(given.values())
    while True:
        yield puzzle.with_moves(board, rng.choice(plan.confinement.twins(rng.choice(every))))
