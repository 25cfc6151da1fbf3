"""The board and the picker as the player handles them, by mouse and by the original's keys."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from retrogames.language import tr
from retrogames.pentominoes import art, rules
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import (
    BLANK,
    Cell,
    Placement,
    Shape,
    flipped,
    middle,
    normalised,
    rotated,
    shifted,
    top_left,
)
from retrogames.pentominoes.rules import Move, fits_at_next_cell
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.ui.drawing.geometry import Box, Grid, Point
from retrogames.ui.drawing.look import lighter, mix
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.keys import Key

if TYPE_CHECKING:
    from retrogames.pentominoes.window import PlayWindow

ROOM = art.BOARD_PANEL.inset(22)
_SNAP_CELLS = 1.5  # how far a piece will jump to a place where it fits
_BLINK_SECONDS = 0.5
_DRAG_DISTANCE = 6


class Hand:
    """The piece on trial by the keys, or held by the mouse. Undo does not see it."""

    def __init__(self, pieces: PieceSet = TWELVE) -> None:
        self.set = pieces
        self.shapes = dict(pieces.shapes)  # each, with its copies, as it was last turned
        self.held: str | None = None
        self.grip: Cell = 0, 0  # the held piece's cell that is under the pointer
        self.trial: Placement | None = None

    @property
    def letter(self) -> str | None:
        return self.trial.letter if self.trial else self.held

    def empty(self) -> None:
        self.held = self.trial = None

    def take(self, letter: str) -> None:
        self.held, self.trial = letter, None
        self.grip = middle(self.shapes[letter])

    def lift(self, piece: Placement, cell: Cell) -> None:
        """Takes a piece that was on the board, by this cell of the board."""
        self.lay(piece.letter, normalised(piece.cells))
        self.take(piece.letter)
        top, left = top_left(piece.cells)
        self.grip = cell[0] - top, cell[1] - left

    def rotate(self, board: Board, quarters: int = 1) -> None:
        """Clockwise. A piece on trial goes to its next position that fits."""
        if self.trial:
            self.next_position(board, quarters)
        for _ in range(quarters % 4):
            self._turn_held(rotated)

    def flip(self, board: Board) -> None:
        """A piece on trial goes to its mirror image, or to the nearest turn of it that fits."""
        if self.trial:
            fits = {
                normalised(fit.cells): fit for fit in fits_at_next_cell(board)[self.trial.letter]
            }
            shape = flipped(self.trial.cells)
            for _ in range(4):
                if shape in fits:
                    self._try(fits[shape])
                    break
                shape = rotated(shape)
        self._turn_held(flipped)

    def bring(self, board: Board) -> bool:
        """Puts a piece on trial at the next cell: the held one if it fits. False if none does."""
        fits = fits_at_next_cell(board)
        if fits:
            held = self.set.copies(self.held) if self.held else ""
            letter = next((copy for copy in held if copy in fits), next(iter(fits)))
            self._try_as_turned(fits[letter])
        return bool(fits)

    def next_piece(self, board: Board, step: int) -> None:
        if self.trial:
            fits = fits_at_next_cell(board)
            letters = list(fits)
            letter = letters[(letters.index(self.trial.letter) + step) % len(letters)]
            self._try_as_turned(fits[letter])

    def next_position(self, board: Board, step: int) -> None:
        if self.trial:
            fits = fits_at_next_cell(board)[self.trial.letter]
            self._try(fits[(fits.index(self.trial) + step) % len(fits)])

    def aim(self, board: Board, row: float, column: float) -> Placement | None:
        """Where the held piece goes with the pointer here, fit or not. None off the board."""
        cell = math.floor(row), math.floor(column)
        rows, columns = board.size
        if self.held is None or not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            return None
        letter, shape = self.held, self.shapes[self.held]

        def by(grip: Cell) -> Placement:
            return Placement(letter, shifted(shape, cell[0] - grip[0], cell[1] - grip[1]))

        # Where in the shape the pointer is, counted from the middles of the cells.
        pointer = self.grip[0] + row - cell[0] - 0.5, self.grip[1] + column - cell[1] - 0.5
        near = [grip for grip in sorted(shape) if math.dist(grip, self.grip) <= _SNAP_CELLS]
        near.sort(key=lambda grip: (grip != self.grip, math.dist(grip, pointer)))
        return next((by(grip) for grip in near if board.fits(by(grip))), by(self.grip))

    def lay(self, letter: str, shape: Shape) -> None:
        self.shapes.update(dict.fromkeys(self.set.copies(letter), shape))

    def _turn_held(self, turn: Callable[[Shape], Shape]) -> None:
        if self.held:
            self.lay(self.held, turn(self.shapes[self.held]))
            self.take(self.held)

    def _try_as_turned(self, fits: list[Placement]) -> None:
        as_turned = self.shapes[fits[0].letter]
        self._try(next((fit for fit in fits if normalised(fit.cells) == as_turned), fits[0]))

    def _try(self, piece: Placement) -> None:
        self.held, self.trial = None, piece


class BoardView:
    def __init__(self, window: "PlayWindow") -> None:
        self._window = window
        self.hand = Hand()
        self.room = ROOM
        self.is_blink_on = True
        self._pressed_at: Point | None = None  # while the button that took a piece is down
        self._is_dragging = False
        self._lifted: Placement | None = None  # off the board to the eye, but not yet in the game

    @property
    def board(self) -> Board:
        position = self._window.game.state
        return position.board_without(self._lifted) if self._lifted else position.board

    @property
    def picker(self) -> art.Picker:
        """Of the pieces that the puzzle leaves to be placed."""
        puzzle = self._window.game.puzzle
        return art.picker_for(puzzle.set, puzzle.unused)

    def grid(self) -> Grid:
        return art.board_grid(self._window.scene, self.room, self._window.game.puzzle)

    def places_of(self, move: Move) -> list[Box]:
        """The move's cells, and the slots of the pieces that it lays."""
        grid, slots = self.grid(), self.picker.slots
        cells = [cell for piece in (*move.take, *move.put) for cell in sorted(piece.cells)]
        picked = [slots[piece.letter] for piece in move.put if piece.letter in slots]
        return [
            *(grid.cell(*cell) for cell in cells),
            *(slot.inset(-4).moved(0, 4) for slot in picked),
        ]

    def cancel(self) -> None:
        """Lets go of whatever is in hand."""
        self.hand.empty()
        if self.hand.set != self._window.game.puzzle.set:
            self.hand = Hand(self._window.game.puzzle.set)
        self._pressed_at = self._lifted = None
        self._is_dragging = False

    def blink(self, is_on: bool = True) -> None:
        self.is_blink_on = is_on
        window = self._window
        window.timers.stop("blink")
        if window.has_focus and window.view is window and not self._window.game.is_won:
            window.timers.start("blink", _BLINK_SECONDS, lambda: self.blink(not is_on))

    def draw(self, scene: Scene, trying: Board | None = None) -> None:
        """`trying` is a position of GO's, to show in place of the player's."""
        board, grid, hand = trying or self.board, self.grid(), self.hand
        art.draw_board(scene, grid, board, fixed=self._window.game.puzzle.pieces)
        if not self._window.shows_win:
            self.picker.draw(scene, hand.shapes, board.unused, hand.letter, self._window.game.par)
        if trying:
            return
        is_lit = self.is_blink_on or self._window.is_calm
        if hand.trial:
            colour = hand.set.colour(hand.trial.letter)
            art.piece(scene, grid, hand.trial, colour if is_lit else lighter(colour, 0.6))
            art.outline(scene, grid, hand.trial.cells, art.WHITE, 1)
        elif (cell := rules.next_cell(board)) and not hand.held:
            cursor = grid.cell(*cell).inset(grid.side / 6)
            if board.labels:  # its cells have words on them
                scene.frame(grid.cell(*cell).inset(1), art.YELLOW, 4 if is_lit else 1)
            elif is_lit:
                scene.fill(cursor, art.YELLOW)
            else:
                scene.frame(cursor, art.YELLOW)

    def draw_held(self, scene: Scene) -> None:
        """Drawn last, since it passes over everything."""
        hand, grid, point = self.hand, self.grid(), self._window.pointer.point
        if hand.held is None:
            return
        shadow, colour = self._aim(point), hand.set.colour(hand.held)
        fits = shadow is not None and self.board.fits(shadow)
        if shadow and fits:
            art.piece(scene, grid, shadow, mix(colour, art.BLUE, 0.45))
        if self._is_dragging:
            row, column = hand.grip
            x, y = point[0] - (column + 0.5) * grid.side, point[1] - (row + 0.5) * grid.side
            carried = Grid(*scene.to_design(*scene.to_pixels(x, y)), grid.side, 0, 0)
            art.piece(scene, carried, Placement(hand.held, hand.shapes[hand.held]), colour)
        if shadow:  # its outline lies over the piece, which would hide it
            art.outline(scene, grid, shadow.cells, art.WHITE if fits else art.RED, 1, 3)
            for cell in sorted(shadow.cells - self.board.free):
                x, y, width, height = grid.cell(*cell).inset(grid.side / 3)
                scene.line([(x, y), (x + width, y + height)], art.RED, 3)
                scene.line([(x, y + height), (x + width, y)], art.RED, 3)

    def press(self, point: Point) -> None:
        aimed = self._aim(point)
        if aimed and self.board.fits(aimed):
            self._window.make(Move(put=(aimed,)))
        elif self._take_at(point):
            self._pressed_at = point
        elif aimed:
            self._window.note = _misfit(aimed)
        else:
            self.cancel()

    def move(self, point: Point) -> None:
        if self._pressed_at and math.dist(point, self._pressed_at) > _DRAG_DISTANCE:
            self._is_dragging = True

    def release(self, point: Point) -> None:
        if self._pressed_at is None:
            return
        aimed, was_dragging = self._aim(point), self._is_dragging
        taken = (self._lifted,) if self._lifted else ()
        self._pressed_at, self._is_dragging = None, False
        if not was_dragging:
            self._keep_lifted_in_hand()
        elif aimed == self._lifted and aimed:
            self.cancel()
        elif aimed and self.board.fits(aimed):
            self._window.make(Move(taken, (aimed,)))
        elif taken and not aimed:
            self._window.make(Move(taken))
        elif aimed:
            if taken:
                self.cancel()
            self._window.note = _misfit(aimed)

    def turn_at(self, point: Point, quarters: int | None) -> None:
        """Rotates, or with None flips: the piece in hand, or else the one under the pointer."""
        is_over_picker = art.PICKER.holds(point) and not self._is_dragging
        if (is_over_picker or not self.hand.letter) and self._take_at(point):
            self._keep_lifted_in_hand()
        if self.hand.letter:
            self.turn(quarters)

    @property
    def can_turn(self) -> bool:
        return bool(self.hand.letter or self._last_placed())

    def turn(self, quarters: int | None) -> None:
        """With none in hand, the piece last placed. It stays on the board if it still fits."""
        hand = self.hand
        if quarters is None and not hand.set.may_flip:
            self._window.note = tr("These pieces cannot be flipped.")
            return
        if last := None if hand.letter else self._last_placed():
            self._lifted = last
            hand.lift(last, middle(last.cells))
        hand.flip(self.board) if quarters is None else hand.rotate(self.board, quarters)
        if last:
            row, column = middle(last.cells)
            turned = hand.aim(self.board, row + 0.5, column + 0.5)
            if turned == last:
                self.cancel()
            elif turned and self.board.fits(turned):
                self._window.make(Move((last,), (turned,)))
            else:
                self._keep_lifted_in_hand()
        self.blink()

    def key(self, key: Key) -> bool:
        window, hand = self._window, self.hand
        if self._pressed_at:
            if key.name == "Escape":
                self.cancel()
            return key.name == "Escape"
        board = self.board
        if key.name in ("+", "=") or (key.direction and not hand.trial):
            if hand.trial:
                hand.next_piece(board, 1)
            elif not board.is_solved and not hand.bring(board):
                window.note = (
                    tr("No piece fits the yellow cell. Space skips it.")
                    if board.spare
                    else tr("No piece fits the yellow cell. Escape takes one back.")
                )
                return True
        elif key.direction:
            down, right = key.direction
            hand.next_piece(board, right) if right else hand.next_position(board, down)
        elif key.name == "Return":
            if hand.trial:
                window.make(Move(put=(hand.trial,)))
        elif key.name == "Escape":
            if hand.letter:
                self.cancel()
            elif window.game.state.order:
                window.make(Move(take=window.game.state.order[-1:]))
        elif key.name == "Space":
            return self._leave_empty()
        else:
            return False
        if not window.game.is_won:
            window.note = ""
        self.blink()
        return True

    def _last_placed(self) -> Placement | None:
        window = self._window
        order = () if window.game.is_won or window.is_in_lesson else window.game.state.order
        return next((piece for piece in reversed(order) if piece.letter != BLANK), None)

    def _leave_empty(self) -> bool:
        cell = rules.next_cell(self.board)
        if cell and self.board.spare:
            self._window.make(Move(put=(rules.blank(cell),)))
        elif cell:
            self._window.note = tr("No cell is spare: every one must be covered.")
        return True

    def _aim(self, point: Point) -> Placement | None:
        return self.hand.aim(self.board, *self.grid().locate(point))

    def _take_at(self, point: Point) -> bool:
        window = self._window
        letter = self.picker.label_at(point, self.board.unused)
        cell = self.grid().cell_at(point)
        laid = window.game.state.movable_at(cell) if cell else None
        if letter and not self.board.is_solved:
            self.hand.take(letter)
        elif cell and laid and laid.letter != BLANK:
            self._lifted = laid
            self.hand.lift(laid, cell)
        else:
            if laid:
                window.make(Move(take=(laid,)))
            elif any(cell in piece.cells for piece in window.game.puzzle.pieces):
                window.note = tr("That piece is part of the puzzle, and stays.")
            return False
        window.note = ""
        return True

    def _keep_lifted_in_hand(self) -> None:
        if lifted := self._lifted:
            grip = self.hand.grip
            self._window.make(Move(take=(lifted,)))
            if lifted.letter in self.board.unused:  # a lesson may have kept it on the board
                self.hand.take(lifted.letter)
                self.hand.grip = grip


def _misfit(piece: Placement) -> str:
    return tr("The {piece} does not fit there.").format(piece=piece.letter)
