"""Finding, listing and counting the solutions of a board, flat or solid.

A board's `layout` goes to the kernel. The other modules search a flat board in Python, and are
loaded only when wanted: a `plan` runs `backtrack` and `sweep`, for GO's steps and the challenges'
answers. The sweep also counts narrow boards whose solutions are too many to visit.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from retrogames.kernel import packing
from retrogames.kernel.packing import WHOLE, Kind, Listener, Packing, Part, Tally
from retrogames.language import tr
from retrogames.pentominoes import Either
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import Placement, flipped, neighbours
from retrogames.pentominoes.solver.layout import Layout

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard
    from retrogames.pentominoes.solver.solid import SolidLayout


def solutions(
    board: Either,
    raw: bool = False,
    *,
    rules: Sequence[str] = (),
    part: Part = WHOLE,
    progress: Listener | None = None,
) -> Iterator[Either]:
    """The solved boards that meet a `Filter`'s rules, as found. `progress` may raise to stop."""
    layout: Any = _layout(board, rules)
    if not layout.obstacle():
        found = packing.packings(layout.problem, raw, part, progress, layout.sift)
        yield from map(layout.solved, found)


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
    layout = _layout(board, rules)
    if layout.obstacle():
        return Tally(0, 0)
    if type(layout) is Layout and part == WHOLE and layout.problem.is_large:
        from retrogames.pentominoes.solver import sweep

        if sweep.beats_kernel(layout):
            return packing.quick_count(layout.problem) or sweep.count(layout.board, progress)
    return packing.count(layout.problem, part, progress, layout.sift)


def obstacle(board: "AnyBoard") -> str | None:
    """The simple reason that it has no solution, if there is one, as a clause."""
    return _layout(board, ()).obstacle()


def _layout(board: "AnyBoard", rules: Sequence[str]) -> "Layout | SolidLayout":
    if rules:
        return Filter(board, rules)
    if isinstance(board, Board):
        return Layout(board)
    from retrogames.pentominoes.solver.solid import SolidLayout  # late, as all solids are

    return SolidLayout(board)


class Filter(Layout):
    """The rules of `--where`, and of the Solver's filter. One that cannot be is a ValueError.

    To name a piece is to name its copies too, and to ask that one of them be on the board.
    """

    def __init__(self, board: "AnyBoard", rules: Iterable[str]) -> None:
        if not isinstance(board, Board):
            raise ValueError(tr("it is for flat boards"))
        super().__init__(board)
        self._rim = {cell for cell in board.cells if not neighbours(cell) <= board.cells}
        self._allows_crossroads = True
        self._on_edge: dict[str, bool] = {}  # by label; False is inside
        self._wanted: set[str] = set()  # the copies of each named piece
        for rule in rules:
            self._add(rule.strip())
        self._has_hope = all(map(self._allows, board.pieces))
        may_lack_one = self._wanted and not self.uses_every_piece
        if self._is_one_handed or may_lack_one or not (self._has_hope and self._allows_crossroads):
            self.sift = self._sift  # only where it must, since it slows the search

    def _add(self, rule: str) -> None:
        kind, _, names = rule.partition(":")
        pieces = self.board.set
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

    def kind(self, letter: str) -> Kind:
        """Without the places that break a rule, unless a mirror may mend that."""
        kind = super().kind(letter)
        if self._is_one_handed or (letter not in self._on_edge and self._has_hope):
            return kind
        places = (p for p in kind.places if self._allows(Placement(letter, self.shape(p))))
        return kind._replace(places=[*places] if self._has_hope else [])

    def _sift(self, found: Packing) -> Sequence[Packing]:
        if self._is_one_handed:
            return [twin for twin in self.problem.twins(found) if self._accepts(self.solved(twin))]
        return self.problem.twins(found) if self._accepts(self.solved(found)) else []

    @cached_property
    def _is_one_handed(self) -> bool:
        """Where pieces may not be flipped, a rule about one says nothing of its mirror twin."""
        pieces = self.board.set
        for label in self._on_edge if pieces.can_mirror else ():
            own, twins = pieces.copies(label), pieces.labels_for(flipped(pieces.shapes[label]))
            is_alike = (own in self._wanted) == (twins in self._wanted)
            if not is_alike or self._on_edge.get(twins[0]) != self._on_edge[label]:
                return True
        return False

    def _allows(self, piece: Placement) -> bool:
        on_edge = not self._rim.isdisjoint(piece.cells)
        return self._on_edge.get(piece.letter, on_edge) == on_edge

    def _accepts(self, solution: Board) -> bool:
        placed = {piece.letter for piece in solution.pieces}
        return (
            all(map(self._allows, solution.pieces))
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
