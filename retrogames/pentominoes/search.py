"""Solving a board, flat or solid, for all its solutions or for those that meet some rules.

Both kinds go to the same kernel. The rules are those of `--where`, and of the Solver's filter.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from retrogames.kernel import packing
from retrogames.kernel.packing import WHOLE, Listener, Part, Tally
from retrogames.language import tr
from retrogames.pentominoes import Either, solver
from retrogames.pentominoes.board import Board, moved, symmetries
from retrogames.pentominoes.pieces import Placement, flipped, neighbours
from retrogames.pentominoes.solids import AnyBoard, Cube, Solid


def solutions(
    board: Either,
    raw: bool = False,
    *,
    rules: Sequence[str] = (),
    part: Part = WHOLE,
    progress: Listener | None = None,
) -> Iterator[Either]:
    """The solved boards, as they are found. `progress` may raise to stop."""
    found: Iterable[Any] = ()
    if rules:
        found = Filter(board, rules).solutions(raw, part=part, progress=progress)
    elif isinstance(board, Board):
        found = solver.solutions(board, raw, part=part, progress=progress)
    elif isinstance(board, Solid) and not board.obstacle():
        moves = [(at, place) for at, kind in enumerate(board.kinds()) for place in kind.places]
        packings = packing.packings(problem_of(board), raw, part, progress)
        found = (board.solved(moves[number] for number in each) for each in packings)
    yield from found


def tally(
    board: AnyBoard,
    progress: Listener | None = None,
    *,
    rules: Sequence[str] = (),
    part: Part = WHOLE,
) -> Tally:
    if rules:
        return Filter(board, rules).tally(progress, part=part)
    if isinstance(board, Board):
        return solver.tally(board, progress, part=part)
    return Tally(0, 0) if board.obstacle() else packing.count(problem_of(board), part, progress)


def obstacle(board: AnyBoard) -> str | None:
    """The simple reason that it has no solution, if there is one, as a clause."""
    return solver.obstacle(board) if isinstance(board, Board) else board.obstacle()


def problem_of(solid: Solid) -> packing.Problem:
    """The search fills cells in the order of their numbers, so it goes along the longest side."""
    slow, middle, fast = sorted(range(3), key=lambda axis: -solid.size[axis])
    order: list[Cube] = sorted(solid.free, key=lambda cube: (cube[slow], cube[middle], cube[fast]))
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
    """The solutions of a board that meet every rule. A rule that cannot be is a ValueError.

    To name a piece is to name its copies too, and to ask that one of them be on the board.
    """

    def __init__(self, board: AnyBoard, rules: Iterable[str]) -> None:
        if not isinstance(board, Board):
            raise ValueError(tr("it is for flat boards"))
        self._board = board
        self._rim = {cell for cell in board.cells if not neighbours(cell) <= board.cells}
        self._allows_crossroads = True
        self._on_edge: dict[str, bool] = {}  # by label; False is inside
        self._wanted: set[str] = set()  # the copies of each named piece
        for rule in rules:
            self._add(rule.strip())
        # Where pieces may not be flipped, a rule about one says nothing of its mirror twin.
        pieces = board.set
        self._is_one_handed = pieces.can_mirror and any(
            self._on_edge.get(pieces.labels_for(flipped(pieces.shapes[label]))[0]) != on_edge
            for label, on_edge in self._on_edge.items()
        )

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

    def solutions(
        self, raw: bool = False, *, part: Part = WHOLE, progress: Listener | None = None
    ) -> Iterator[Board]:
        if self._is_one_handed:
            for images in self._classes(part, progress):
                yield from images if raw else images[:1]
        elif all(map(self._allows, self._board.pieces)):
            yield from solver.solutions(
                self._board, raw, part=part, progress=progress, **self._sieves()
            )

    def tally(self, progress: Listener | None = None, *, part: Part = WHOLE) -> Tally:
        if not self._is_one_handed:
            if not all(map(self._allows, self._board.pieces)):
                return Tally(0, 0)
            return solver.tally(self._board, progress, part=part, **self._sieves())
        distinct = raw = 0

        def report(so_far: Tally) -> None:
            if progress:
                progress(so_far._replace(distinct=distinct, raw=raw))

        for images in self._classes(part, report):
            distinct, raw = distinct + 1, raw + len(images)
        return Tally(distinct, raw)

    def _sieves(self) -> dict[str, Any]:
        """Only those that are needed, since each one slows the search."""
        board = self._board
        may_be_left_out = self._wanted and board.set.area > board.room
        return {
            "allows": self._allows if self._on_edge else None,
            "accepts": self.accepts if may_be_left_out or not self._allows_crossroads else None,
        }

    def _classes(self, part: Part, progress: Listener | None) -> Iterator[list[Board]]:
        """For each distinct solution, those of its turns and flips that pass, if any do."""
        motions = symmetries(self._board)
        for solution in solver.solutions(self._board, part=part, progress=progress):
            images = dict.fromkeys(
                moved(solution, motion).but(labels=solution.labels) for motion in motions
            )
            if passing := list(filter(self.accepts, images)):
                yield passing

    def _allows(self, piece: Placement) -> bool:
        on_edge = not self._rim.isdisjoint(piece.cells)
        return self._on_edge.get(piece.letter, on_edge) == on_edge

    def accepts(self, solution: Board) -> bool:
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
