"""The rules of play: what lies on the board, in which order, and what can come next.

A puzzle is the board at the start. The pieces that it already has belong to it, and stay.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from operator import itemgetter
from typing import NamedTuple

from retrogames.core import codes
from retrogames.core.daily import Dice
from retrogames.core.rules import UNAIDED, Aid, Aids, Claim, Rules, Verdict
from retrogames.core.session import Attempt
from retrogames.language import tr, tr_count
from retrogames.pentominoes import saved, series, solutions
from retrogames.pentominoes.board import Board, canonical, read_line, write_line
from retrogames.pentominoes.library import BOARDS, calendar, course
from retrogames.pentominoes.pieces import (
    BLANK,
    FREE,
    MAX_CELLS,
    Cell,
    Placement,
    normalised,
    shifted,
)
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.storage.store import Store

_AID_MARKS = {None: "", Aid.HINT: "!", Aid.SOLVE: "!!"}
_TAKE, _PUT = "<", ">"
_SIDE = 64
_CHARACTERS = 128  # of ASCII, in which a set is worded; 0 ends it
_LABELS = "", *calendar.LABELS
_DAILY_BOARDS = "5x12", "4x15", "8x8", "cat", "dog", "rabbit", "duck", "fish", "heart"
_PIECES_TO_PLACE = 3, 4, 5, 6, 7, 8, 9  # from Monday


class Move(NamedTuple):
    """A cell left empty is put and taken like a piece, as a Placement of BLANK."""

    take: tuple[Placement, ...] = ()
    put: tuple[Placement, ...] = ()
    aid: Aid | None = None  # HINT or SOLVE, if the computer made it


class Position(NamedTuple):
    board: Board
    order: tuple[Placement, ...] = ()  # what can be taken off again, first laid first
    aids: Aids = UNAIDED  # so that coming back to it by Undo does not shake them off

    def movable_at(self, cell: Cell) -> Placement | None:
        return next((laid for laid in self.order if cell in laid.cells), None)

    def boards_popping_back(self) -> list[Board]:
        """The present board, then with the last piece off, and so on back to the start."""
        kept_counts = range(len(self.order), -1, -1)
        return [self.after(Move(take=self.order[kept:])).board for kept in kept_counts]

    def after(self, move: Move) -> "Position":
        board, order = self.board, list(self.order)
        for taken in move.take:
            if taken not in order:
                reason = tr("the {piece} cannot be taken from there")
                raise ValueError(reason.format(piece=taken.letter))
            order.remove(taken)
            if taken.letter == BLANK:
                board = board.but(blanks=board.blanks - taken.cells)
            else:
                board = board.without(taken)
        for laid in move.put:
            if laid.letter != BLANK:
                board = board.with_piece(laid)
            elif board.spare and len(laid.cells) == 1 and laid.cells <= board.free:
                board = board.but(blanks=board.blanks | laid.cells)
            else:
                raise ValueError(tr("that cell cannot be left empty"))
        order += move.put
        aids = self.aids if order else UNAIDED
        return Position(board, tuple(order), aids | {move.aid} if move.aid else aids)


Game = Attempt[Board, Position, Move]


class Pentominoes(Rules[Board, Position, Move]):
    KIND = 3
    SPOILERS = frozenset(Aid) - {Aid.UNDO}
    ENDS_WHEN_WON = False

    def start(self, puzzle: Board) -> Position:
        return Position(puzzle)

    def after(self, puzzle: Board, state: Position, move: Move) -> Position:
        return state.after(move)

    def is_won(self, puzzle: Board, state: Position) -> bool:
        return state.board.is_solved

    def aids_at(self, state: Position, aids: Aids) -> Aids:
        """They outlast an Undo, since the player has seen the hint, but not an empty board."""
        return aids | state.aids if state.order else aids & {Aid.GIVEN, Aid.RESTART}

    def write_move(self, puzzle: Board, move: Move) -> str:
        """Such as <I0,1,2,3,4+>I5,6,7,8,9: a piece taken and put, with cells counted by rows."""
        columns = puzzle.size[1]
        parts = (
            way + letter + ",".join(str(row * columns + column) for row, column in sorted(cells))
            for way, placements in ((_TAKE, move.take), (_PUT, move.put))
            for letter, cells in placements
        )
        return _AID_MARKS[move.aid] + "+".join(parts)

    def read_move(self, puzzle: Board, word: str) -> Move:
        bare = word.lstrip("!")
        aids = {mark + bare: aid for aid, mark in _AID_MARKS.items()}
        lists: dict[str, list[Placement]] = {_TAKE: [], _PUT: []}
        for part in bare.split("+"):
            way, letter, numbers = part[:1], part[1:2], part[2:].split(",")
            if way not in lists or word not in aids:
                raise ValueError(tr("{word} is not a move").format(word=word))
            cells = frozenset(divmod(int(number), puzzle.size[1]) for number in numbers)
            # Only a large set has labels in lower case.
            label = letter if letter in puzzle.set.labels else letter.upper()
            lists[way].append(Placement(label, cells))
        return Move(tuple(lists[_TAKE]), tuple(lists[_PUT]), aids[word])

    def cost(self, puzzle: Board, state: Position, move: Move) -> int:
        """Leaving a cell empty is free."""
        return sum(piece.letter != BLANK for piece in move.put) or int(bool(move.take))

    def par(self, puzzle: Board) -> int | None:
        """Each piece laid once, and none taken back."""
        sizes = {len(puzzle.set.shapes[label]) for label in puzzle.unused}
        area = sum(len(puzzle.set.shapes[label]) for label in puzzle.unused)
        if area <= len(puzzle.free):
            return len(puzzle.unused)
        return len(puzzle.free) // sizes.pop() if len(sizes) == 1 else None

    def review(self, puzzle: Board, states: Sequence[Position]) -> list[Verdict[Move]]:
        """A move loses ground if the board could be finished before it, and cannot after."""
        ends: list[Board | None] = []
        for state in states:
            last = ends[-1] if ends else None
            serves = last and leads_to(state.board, last)
            ends.append(last if serves else next(solutions(state.board), None))
        return [
            Verdict(True, _better(*step, before)) if before and not after else Verdict(False)
            for step, (before, after) in zip(pairwise(states), pairwise(ends), strict=True)
        ]

    def write_puzzle(self, puzzle: Board) -> str:
        return write_line(puzzle)

    def read_puzzle(self, text: str) -> Board:
        return read_line(text)

    def slot(self, puzzle: Board) -> str:
        return saved.key_of(puzzle)

    def group(self, puzzle: Board) -> str:
        if puzzle.pieces:
            return f"{len(puzzle.unused)} to place"
        size = "x".join(map(str, puzzle.size))
        return series.undated(puzzle).title or size

    def name(self, puzzle: Board) -> str:
        return puzzle.title

    def claims(self, game: Game) -> Iterator[Claim]:
        """The one solution of a daily puzzle, or of a challenge of the course, is not collected."""
        if number := course.number_of(game.puzzle):
            yield Claim(saved.COURSE.entry(number), saved.Result.AIDED, frozenset([Aid.GIVEN]))
            yield Claim(saved.COURSE.entry(number), saved.Result.UNAIDED, self.SPOILERS)
        elif not game.day:
            solution = game.state.board
            entry = saved.found(game.puzzle).entry(saved.digest(canonical(solution)))
            yield Claim(entry, solution, self.SPOILERS)

    def progress(self, store: Store) -> str:
        if solved := store.count(saved.COURSE):
            words = tr_count(
                "{solved} of {n} challenge", "{solved} of {n} challenges", len(course.NUMBERS)
            )
            return words.format(solved=solved)
        if found := store.count(saved.FOUND):
            return tr_count("{n} solution found", "{n} solutions found", found)
        return tr("No solution yet")

    # Codes and daily puzzles, which must never change.

    def pack(self, puzzle: Board) -> int:
        return codes.pack(_digits(puzzle))

    def unpack(self, number: int) -> Board:
        digits = codes.Unpacker(number)
        places = list(product(range(1 + digits.take(_SIDE)), range(1 + digits.take(_SIDE))))
        pieces = TWELVE
        if digits.take(2):
            pieces = PieceSet.parse(bytes(iter(lambda: digits.take(_CHARACTERS), 0)).decode())
        cells = [place for place in places if digits.take(2)] if digits.take(2) else places
        used = [FREE, *(mark for mark in BLANK + pieces.labels if digits.take(2))]
        marks = {cell: used[digits.take(len(used))] for cell in cells}
        labelled = cells if digits.take(2) else []
        labels = {cell: word for cell in labelled if (word := _LABELS[digits.take(len(_LABELS))])}
        digits.finish()
        if len(set(labels.values())) < len(labels):
            raise ValueError(tr("it is not a board"))
        if not 0 < len(cells) <= MAX_CELLS:
            raise ValueError(tr("a board has 1 to {most} cells").format(most=MAX_CELLS))
        if normalised(frozenset(cells)) != frozenset(cells):
            raise ValueError(tr("its board has a margin"))
        marked = {mark: frozenset(cell for cell in cells if marks[cell] == mark) for mark in used}
        blanks = marked.get(BLANK, frozenset())
        board = Board(frozenset(cells), blanks=blanks, set=pieces, labels=labels)
        for label in marked.keys() - {FREE, BLANK}:
            board = board.with_piece(Placement(label, marked[label]))
        # A code holds no title, but our own boards are known by sight.
        bare = board if board.labels else board.but(pieces=frozenset())
        return board.but(title=series.our_title(board) or series.our_title(bare))

    def daily(self, dice: Dice, weekday: int) -> Board:
        """A solution, less as many pieces as the day calls for, with only one way to finish."""
        board = BOARDS[_DAILY_BOARDS[dice.below(len(_DAILY_BOARDS))]]
        shifts = {cell: 8 * at for at, cell in enumerate(sorted(board.cells, reverse=True))}

        @cache
        def digits(piece: Placement) -> int:
            """Added up, they sort solutions as their List forms would, in a tenth of the time."""
            return sum(ord(piece.letter) << shifts[cell] for cell in piece.cells)

        every = sorted(solutions(board, raw=True), key=lambda each: sum(map(digits, each.pieces)))
        while True:
            solved = every[dice.below(len(every))]
            in_common = {solved.pieces & other.pieces for other in every if other is not solved}
            for piece in dice.shuffled(sorted(solved.pieces, key=lambda piece: piece.letter)):
                fewer = solved.without(piece)
                if not any(fewer.pieces <= pieces for pieces in in_common):
                    solved = fewer
                if len(solved.unused) == _PIECES_TO_PLACE[weekday]:
                    return solved


RULES = Pentominoes()


def _better(before: Position, after: Position, solution: Board) -> Move | None:
    """Where the piece that was misplaced belongs, if the solution has it; else the next one."""
    missing = missing_pieces(before.board, solution)
    laid = {piece.letter for piece in after.board.pieces - before.board.pieces}
    pieces = tuple(piece for piece in missing if piece.letter in laid) or missing
    return Move(put=pieces[:1]) if pieces else None


def blank(cell: Cell) -> Placement:
    return Placement(BLANK, frozenset([cell]))


def _fill_order(board: Board) -> Callable[[Cell], Cell]:
    """A sort key that runs across the board's short side first."""
    rows, columns = board.size
    return itemgetter(1, 0) if rows <= columns else itemgetter(0, 1)


def next_cell(board: Board) -> Cell | None:
    return None if board.is_solved else min(board.free, key=_fill_order(board), default=None)


def fits_at_next_cell(board: Board) -> dict[str, list[Placement]]:
    """For each piece that can cover the next cell, the ways in which it can. Copies come once."""
    fits: dict[str, list[Placement]] = {}
    if target := next_cell(board):
        unused = board.unused
        for letter in unused:
            if letter != next(copy for copy in board.set.copies(letter) if copy in unused):
                continue
            for shape in board.set.orientations[letter]:
                # Every earlier cell is taken, so only the shape's own first cell can lie there.
                first = min(shape, key=_fill_order(board))
                cells = shifted(shape, target[0] - first[0], target[1] - first[1])
                if cells <= board.free:
                    fits.setdefault(letter, []).append(Placement(letter, cells))
    return fits


def missing_pieces(board: Board, solution: Board) -> tuple[Placement, ...]:
    """The pieces that the solution adds, in the order in which the board fills."""
    missing, order = solution.pieces - board.pieces, _fill_order(board)
    return tuple(sorted(missing, key=lambda piece: min(map(order, piece.cells))))


def leads_to(board: Board, solution: Board) -> bool:
    return (
        (board.cells, board.set) == (solution.cells, solution.set)
        and board.pieces <= solution.pieces
        and board.blanks <= solution.free | solution.blanks
    )


def _digits(board: Board) -> Iterator[tuple[int, int]]:
    """The size, the set, which places are cells, their marks, and a calendar's own labels."""
    rows, columns = board.size
    yield from ((rows - 1, _SIDE), (columns - 1, _SIDE), (board.set != TWELVE, 2))
    if board.set != TWELVE:
        yield from ((character, _CHARACTERS) for character in f"{board.set}\0".encode())
    has_holes = len(board.cells) < rows * columns
    yield has_holes, 2
    if has_holes:
        yield from ((place in board.cells, 2) for place in product(range(rows), range(columns)))
    marks = board.marks() | dict.fromkeys(board.free, FREE)
    present = set(marks.values())
    yield from ((mark in present, 2) for mark in BLANK + board.set.labels)
    used = [FREE, *(mark for mark in BLANK + board.set.labels if mark in present)]
    yield from ((used.index(marks[cell]), len(used)) for cell in sorted(board.cells))
    if board.calendar_line:
        yield 1, 2
        for cell in sorted(board.cells):
            yield _LABELS.index(board.labels.get(cell, "")), len(_LABELS)
