"""Finding, listing and counting the solutions of a board, flat or solid.

A board's `layout` goes to the kernel. The other modules search a flat board in Python, and are
loaded only when wanted: a `plan` runs `backtrack` and `sweep`, for GO's steps and the challenges'
answers. The sweep also counts narrow boards whose solutions are too many to visit.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from retrogames.kernel import packing
from retrogames.kernel.packing import WHOLE, Listener, Meter, Packing, Part, Sift, Tally
from retrogames.language import tr
from retrogames.pentominoes import Either
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement, flipped, neighbours
from retrogames.pentominoes.solver.layout import Layout, Posed
from retrogames.pentominoes.solver.obstacles import obstacle_in

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard, Solid


def solutions(
    board: Either,
    raw: bool = False,
    *,
    rules: Sequence[str] = (),
    part: Part = WHOLE,
    progress: Listener | None = None,
) -> Iterator[Either]:
    """The solved boards that meet a `Filter`'s rules, as found. `progress` may raise to stop."""
    if posed := _pose(board, rules):
        problem, solved, sift = posed
        yield from map(solved, packing.packings(problem, raw, part, progress, sift))


def first_solution(board: Either) -> Either | None:
    return next(solutions(board), None)


def tally(
    board: "AnyBoard",
    progress: Listener | None = None,
    *,
    rules: Sequence[str] = (),
    part: Part = WHOLE,
) -> Tally:
    """How many `solutions` there are, distinct and raw."""
    if not (posed := _pose(board, rules)):
        return Tally(0, 0)
    problem, _, sift = posed
    if isinstance(board, Board) and part == WHOLE and not rules and problem.is_large:
        from retrogames.pentominoes.solver import plan

        if plan.is_best_swept(Layout(board)):
            return packing.quick_count(problem) or plan.count(board, Meter(progress))
    return packing.count(problem, part, progress, sift)


def obstacle(board: "AnyBoard") -> str | None:
    """The simple reason that it has no solution, if there is one, as a clause."""
    return obstacle_in(Layout(board)) if isinstance(board, Board) else board.obstacle()


def _pose(
    board: "AnyBoard", rules: Sequence[str]
) -> tuple[packing.Problem, Callable[[Packing], Any], Sift | None] | None:
    where = Filter(board, rules) if rules else None
    if not isinstance(board, Board):
        moves = [(at, place) for at, kind in enumerate(board.kinds()) for place in kind.places]
        if board.obstacle():
            return None
        return problem_of(board), lambda found: board.solved(moves[n] for n in found), None
    if obstacle_in(layout := Layout(board)):
        return None
    if where:
        return where.pose(layout)
    posed = Posed(layout)
    return posed.problem, posed.solved, None


def problem_of(solid: "Solid") -> packing.Problem:
    """The search fills cells in the order of their numbers, so it goes along the longest side."""
    slow, middle, fast = sorted(range(3), key=lambda axis: -solid.size[axis])
    order = sorted(solid.free, key=lambda cube: (cube[slow], cube[middle], cube[fast]))
    number = {cube: at for at, cube in enumerate(order)}
    kinds = [
        packing.Kind([tuple(sorted(map(number.__getitem__, p))) for p in places], least, most)
        for _, least, most, places in solid.kinds()
    ]
    symmetries = [
        packing.Symmetry([number[cubes[cube]] for cube in order], list(twins.values()))
        for cubes, twins in solid.symmetries()
    ]
    optional = [number[cube] for cube in order if cube not in solid.must_cover]
    return packing.Problem(len(order), kinds, optional, symmetries)


class Filter:
    """The rules of `--where`, and of the Solver's filter. One that cannot be is a ValueError.

    To name a piece is to name its copies too, and to ask that one of them be on the board.
    """

    def __init__(self, board: "AnyBoard", rules: Iterable[str]) -> None:
        if not isinstance(board, Board):
            raise ValueError(tr("it is for flat boards"))
        self._board = board
        self._rim = {cell for cell in board.cells if not neighbours(cell) <= board.cells}
        self._allows_crossroads = True
        self._on_edge: dict[str, bool] = {}  # by label; False is inside
        self._wanted: set[str] = set()  # the copies of each named piece
        for rule in rules:
            self._add(rule.strip())

    def _add(self, rule: str) -> None:
        kind, _, names = rule.partition(":")
        pieces = self._board.set
        if rule.lower() == "no-crossroads":
            self._allows_crossroads = False
            return
        if kind.lower() not in ("edge", "inside") or not names.strip(", "):
            # Translators: the rules are typed, so they stay in English.
            message = tr("{rule} is not a rule: use no-crossroads, edge:all, edge:XI or inside:I")
            raise ValueError(message.format(rule=repr(rule[:30])))
        is_all, on_edge = names.strip().lower() == "all", kind.lower() == "edge"
        for name in pieces.labels if is_all else "".join(names.replace(",", " ").split()):
            label = name if name in pieces.shapes else name.upper()
            if label not in pieces.shapes:
                message = tr("no piece has the label {letter}: the labels are {letters}")
                raise ValueError(message.format(letter=repr(name), letters=pieces.labels))
            if self._on_edge.get(label, on_edge) != on_edge:
                message = tr("the piece {letter} cannot be both on the edge and inside")
                raise ValueError(message.format(letter=label))
            self._on_edge |= dict.fromkeys(pieces.copies(label), on_edge)
            if not is_all:
                self._wanted.add(pieces.copies(label))

    def pose(
        self, layout: Layout
    ) -> tuple[packing.Problem, Callable[[Packing], Any], Sift | None] | None:
        board = self._board
        is_one_handed = self._is_one_handed()
        if not (is_one_handed or all(map(self.allows, board.pieces))):
            return None
        posed = Posed(layout, None if is_one_handed else self.allows)

        def sift(found: Packing) -> Sequence[Packing]:
            if is_one_handed:
                return [p for p in posed.problem.twins(found) if self._accepts(posed.solved(p))]
            return posed.problem.twins(found) if self._accepts(posed.solved(found)) else []

        may_be_left_out = self._wanted and board.set.area > board.room
        must_sift = is_one_handed or may_be_left_out or not self._allows_crossroads
        return posed.problem, posed.solved, sift if must_sift else None

    def _is_one_handed(self) -> bool:
        """Where pieces may not be flipped, a rule about one says nothing of its mirror twin."""
        pieces = self._board.set
        for label in self._on_edge if pieces.can_mirror else ():
            own, twins = pieces.copies(label), pieces.labels_for(flipped(pieces.shapes[label]))
            is_alike = (own in self._wanted) == (twins in self._wanted)
            if not is_alike or self._on_edge.get(twins[0]) != self._on_edge[label]:
                return True
        return False

    def allows(self, piece: Placement) -> bool:
        on_edge = not self._rim.isdisjoint(piece.cells)
        return self._on_edge.get(piece.letter, on_edge) == on_edge

    def _accepts(self, solution: Board) -> bool:
        placed = {piece.letter for piece in solution.pieces}
        return (
            all(map(self.allows, solution.pieces))
            and not any(map(placed.isdisjoint, self._wanted))
            and (self._allows_crossroads or not _has_crossroads(solution))
        )


def _has_crossroads(board: Board) -> bool:
    """Whether four pieces meet at some point."""
    at = {cell: label for label, cells in board.pieces for cell in cells}.get
    return any(
        len({label, at((r, c + 1)), at((r + 1, c)), at((r + 1, c + 1))} - {None}) == 4
        for label, cells in board.pieces
        for r, c in cells
    )
