"""The board and the picker as the player handles them, by mouse and by the original's keys."""

import math
from collections.abc import Sequence
from typing import TypeVar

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
    orientations,
    shifted,
    top_left,
)
from retrogames.pentominoes.rules import Move, Position, fits_at_next_cell
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.ui.app import App
from retrogames.ui.drawing.look import lighter, mix
from retrogames.ui.puzzle_window import PuzzleWindow
from retrogames.ui.view import Box, Grid, Key, Point, Scene

T = TypeVar("T")

FLIP = 0  # in place of a number of quarter turns
_ROOM = art.BOARD_PANEL.inset(22)
_LESSON_ROOM, LESSON_CARD = _ROOM._replace(width=280), _ROOM._replace(x=326, width=290)
_SNAP_CELLS = 1.5  # how far a piece will jump to a place where it fits
_BLINK_SECONDS = 0.5
_DRAG_DISTANCE = 6


def _round(items: Sequence[T], start: T, steps: int) -> T:
    return items[(items.index(start) + steps) % len(items)]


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

    def lay(self, letter: str, cells: Shape) -> None:
        """In the picker, turned as these cells are."""
        self.shapes.update(dict.fromkeys(self.set.copies(letter), normalised(cells)))

    def take(self, letter: str, grip: Cell | None = None) -> None:
        self.held, self.trial = letter, None
        self.grip = grip or middle(self.shapes[letter])

    def turn(self, board: Board, quarters: int) -> None:
        """Clockwise. A piece on trial goes only to positions that fit."""
        if self.held:
            shape = self.shapes[self.held]
            turned = _round(orientations(shape, may_flip=False), shape, quarters)
            self.lay(self.held, flipped(shape) if quarters == FLIP else turned)
            self.take(self.held)
        elif self.trial:
            letter, cells = self.trial
            fits = fits_at_next_cell(board)[letter]
            if quarters == FLIP:
                self._try(fits, *orientations(flipped(cells), may_flip=False), normalised(cells))
            else:
                self.trial = _round(fits, self.trial, quarters)

    def bring(self, board: Board, step: int) -> bool:
        """Tries the held piece at the next cell, or else another. False if none fits there."""
        if not (fits := fits_at_next_cell(board)):
            return False
        if self.trial:
            letter = _round(list(fits), self.trial.letter, step)
        else:
            held = self.set.copies(self.held) if self.held else ""
            letter = next(label for label in (*held, *fits) if label in fits)
        self._try(fits[letter], self.shapes[letter])
        return True

    def aim(self, board: Board, row: float, column: float) -> Placement | None:
        """Where the held piece goes with the pointer here, fit or not. None off the board."""
        cell = math.floor(row), math.floor(column)
        rows, columns = board.size
        if self.held is None or not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            return None
        shape = self.shapes[self.held]
        # Where in the shape the pointer is, counted from the middles of the cells.
        pointer = self.grip[0] + row - cell[0] - 0.5, self.grip[1] + column - cell[1] - 0.5
        near = [grip for grip in sorted(shape) if math.dist(grip, self.grip) <= _SNAP_CELLS]
        near.sort(key=lambda grip: (grip != self.grip, math.dist(grip, pointer)))
        places = [Placement(self.held, shifted(shape, cell[0] - r, cell[1] - c)) for r, c in near]
        return next(filter(board.fits, places), places[0])

    def _try(self, fits: list[Placement], *wanted: Shape) -> None:
        """The first of the wanted shapes that fits, or else any."""
        best = (fit for shape in wanted for fit in fits if normalised(fit.cells) == shape)
        self.held, self.trial = None, next(best, fits[0])


class PlacingWindow(PuzzleWindow[Board, Position, Move]):
    """As much of the play window as it takes to lay the pieces."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.hand = Hand()
        self._is_blink_on = True
        self._pressed_at: Point | None = None  # while the button that took a piece is down
        self._is_dragging = False
        self._lifted: tuple[Placement, ...] = ()  # off the board to the eye, not yet in the game

    @property
    def board(self) -> Board:
        position = self.game.state
        return position.after(Move(take=self._lifted)).board

    @property
    def picker(self) -> art.Picker:
        """Of the pieces that the puzzle leaves to be placed."""
        return art.picker_for(self.game.puzzle.set, self.game.puzzle.unused)

    @property
    def grid(self) -> Grid:
        room = _LESSON_ROOM if self.is_in_lesson else _ROOM
        return art.board_grid(self.scene, room, self.game.puzzle)

    def places_of(self, move: Move) -> list[Box]:
        """The move's cells, and the slots of the pieces that it lays."""
        grid, slots = self.grid, self.picker.slots
        cells = [cell for piece in (*move.take, *move.put) for cell in sorted(piece.cells)]
        picked = [slots[piece.letter] for piece in move.put if piece.letter in slots]
        return [grid.cell(*cell) for cell in cells] + [box.inset(-4).moved(0, 4) for box in picked]

    def on_open(self) -> None:
        lesson, pieces = self.tutor.runner, self.game.puzzle.set
        # The words of a lesson count on how the pieces lie.
        if pieces != self.hand.set or (lesson and lesson.number == 1):
            self.hand = Hand(pieces)

    def let_go(self) -> None:
        self.hand.held = self.hand.trial = self._pressed_at = None
        self._lifted, self._is_dragging = (), False
        self.blink()

    # The picture.

    def blink(self, is_on: bool = True) -> None:
        self._is_blink_on = is_on
        self.timers.stop("blink")
        if self.has_focus and self.is_playing and not self.game.is_won:
            self.timers.start("blink", _BLINK_SECONDS, lambda: self.blink(not is_on))

    def on_focus_change(self) -> None:
        super().on_focus_change()
        self.blink()

    def draw_cursor(self, scene: Scene) -> None:
        """The piece on trial, or the yellow cell."""
        grid, hand, is_lit = self.grid, self.hand, self._is_blink_on or self.is_calm
        if hand.trial:
            colour = hand.set.colour(hand.trial.letter)
            art.piece(scene, grid, hand.trial, colour if is_lit else lighter(colour, 0.6))
            art.outline(scene, grid, hand.trial.cells, art.WHITE, 1)
        elif not hand.held and (cell := rules.next_cell(self.board)):
            if self.board.labels:  # its cells have words on them
                scene.frame(grid.cell(*cell).inset(1), art.YELLOW, 4 if is_lit else 1)
            else:
                draw = scene.fill if is_lit else scene.frame
                draw(grid.cell(*cell).inset(grid.side / 6), art.YELLOW)

    def draw_held(self, scene: Scene) -> None:
        """Drawn last, since it passes over everything."""
        hand, grid, point = self.hand, self.grid, self.pointer.point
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

    # The mouse.

    def on_press(self, point: Point) -> None:
        aimed = self._aim(point)
        if self._drop(aimed):
            return
        if self._take_at(point):
            self._pressed_at = point
        elif aimed:
            self.note = _misfit(aimed)
        else:
            self.let_go()

    def on_motion(self, point: Point) -> None:
        if self._pressed_at and math.dist(point, self._pressed_at) > _DRAG_DISTANCE:
            self._is_dragging = True

    def on_release(self, point: Point) -> None:
        aimed, was_dragging = self._aim(point), self._is_dragging
        self._pressed_at, self._is_dragging = None, False
        if not was_dragging:
            self._keep_lifted_in_hand()
        elif self._lifted and not aimed:
            self.play(Move(take=self._lifted))
        elif aimed and not self._drop(aimed):
            if self._lifted:
                self.let_go()
            self.note = _misfit(aimed)

    def on_right_click(self, point: Point) -> None:
        self.turn_at(point, FLIP)

    def turn_at(self, point: Point, quarters: int) -> None:
        """The piece in hand, or else the one under the pointer."""
        is_over_picker = art.PICKER.holds(point) and not self._is_dragging
        if (is_over_picker or not self.hand.letter) and self._take_at(point):
            self._keep_lifted_in_hand()
        if self.hand.letter:
            self.turn(quarters)

    def _aim(self, point: Point) -> Placement | None:
        return self.hand.aim(self.board, *self.grid.locate(point))

    def _take_at(self, point: Point) -> bool:
        letter, cell = self.picker.label_at(point, self.board.unused), self.grid.cell_at(point)
        laid = self.game.state.movable_at(cell) if cell else None
        if letter and not self.board.is_solved:
            self.hand.take(letter)
        elif cell and laid and laid.letter != BLANK:
            self._lift(laid, cell)
        else:
            if laid:
                self.play(Move(take=(laid,)))
            elif any(cell in piece.cells for piece in self.game.puzzle.pieces):
                self.note = tr("That piece is part of the puzzle, and stays.")
            return False
        self.note = ""
        return True

    def _lift(self, piece: Placement, cell: Cell) -> None:
        top, left = top_left(piece.cells)
        self._lifted = (piece,)
        self.hand.lay(*piece)
        self.hand.take(piece.letter, grip=(cell[0] - top, cell[1] - left))

    def _drop(self, piece: Placement | None) -> bool:
        """Lays it if it fits. Back where it was lifted, that is no move."""
        if not (piece and self.board.fits(piece)):
            return False
        if piece in self._lifted:
            self.let_go()
        else:
            self.play(Move(self._lifted, (piece,)))
        return True

    def _keep_lifted_in_hand(self) -> None:
        for piece in self._lifted:
            grip = self.hand.grip
            self.play(Move(take=(piece,)))
            if piece.letter in self.board.unused:  # a lesson may have kept it on the board
                self.hand.take(piece.letter, grip)

    # The keys and buttons.

    def can_turn(self) -> bool:
        return self.is_playing and bool(self.hand.letter or self._last_placed())

    def turn(self, quarters: int) -> None:
        """With none in hand, the piece last placed. It stays on the board if it still fits."""
        if quarters == FLIP and not self.hand.set.may_flip:
            self.note = tr("These pieces cannot be flipped.")
        elif not self.hand.letter and (last := self._last_placed()):
            self._lift(last, pivot := middle(last.cells))
            self.hand.turn(self.board, quarters)
            if not self._drop(self.hand.aim(self.board, pivot[0] + 0.5, pivot[1] + 0.5)):
                self._keep_lifted_in_hand()
        else:
            self.hand.turn(self.board, quarters)
        self.blink()

    def _last_placed(self) -> Placement | None:
        order = () if self.game.is_won or self.is_in_lesson else self.game.state.order
        return next((piece for piece in reversed(order) if piece.letter != BLANK), None)

    def on_key(self, key: Key) -> bool:
        hand, board, order = self.hand, self.board, self.game.state.order
        # Escape leaves a lesson only when it has no piece to remove.
        move = self.tutor.runner and self.tutor.runner.next_move
        removes = key.name == "Escape" and (hand.letter or (move and move.take))
        if not removes and super().on_key(key):
            return True
        is_ours = key.direction or key.name in ("+", "=", "Return", "Space")
        if key.name != "Escape" and (self._pressed_at or not is_ours):
            return False
        if not self.game.is_won:
            self.note = ""
        self.blink()
        if key.name == "Escape":
            if hand.letter:
                self.let_go()
            elif order:
                self.play(Move(take=order[-1:]))
        elif key.name == "Return":
            self._drop(hand.trial)
        elif cell := rules.next_cell(board):
            down, right = key.direction or (0, 1)
            if key.name == "Space" and board.spare:
                self.play(Move(put=(rules.blank(cell),)))
            elif key.name == "Space":
                self.note = tr("No cell is spare: every one must be covered.")
            elif hand.trial and not right:
                hand.turn(board, down)
            elif not hand.bring(board, right):
                self.note = (
                    tr("No piece fits the yellow cell. Space skips it.")
                    if board.spare
                    else tr("No piece fits the yellow cell. Escape takes one back.")
                )
        return True


def _misfit(piece: Placement) -> str:
    return tr("The {piece} does not fit there.").format(piece=piece.letter)
