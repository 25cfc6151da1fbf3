"""The window in which Pentominoes is played, and the way to the Solver and the Demo."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from retrogames.core.codes import Shared
from retrogames.core.rules import Aid
from retrogames.core.session import Mode
from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import about, art, lessons, saved, series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardview import ROOM, BoardView, Hand
from retrogames.pentominoes.computer import GO_SPEED, LAMP, BoardCheck, Computer, Speed
from retrogames.pentominoes.library import BOARDS, course, shown_title
from retrogames.pentominoes.navigation import Navigation
from retrogames.pentominoes.pieces import normalised
from retrogames.pentominoes.rules import Move, Position, missing_pieces
from retrogames.pentominoes.windows.base import BoardWindow
from retrogames.ui.app import App
from retrogames.ui.drawing import prose
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, Item, Menu, preference
from retrogames.ui.input.keys import Key, shown
from retrogames.ui.puzzle_window import Places, PuzzleWindow
from retrogames.ui.view import Illustration, View

_LESSON_ROOM = ROOM._replace(width=280)
_LESSON_CARD = Box(326, ROOM.y, 290, ROOM.height)
_STATUS = Box(12, art.STATUS_TOP + 2, 776, 28)
_BUTTONS, _COMPUTER = Box(648, 14, 142, 258), Box(648, 284, 142, 110)
_LEFT_FOOT = art.BOARD_PANEL.x + 160, art.BOARD_PANEL.bottom - 3
_RIGHT_FOOT = art.BOARD_PANEL.right - 160, art.BOARD_PANEL.bottom - 3
_FOOT_ROOM = 276
_IDLE = tr_later("Drag a piece onto the board, or press + to try one.")
_LAMPS = {
    # Translators: this and the next two tell the state of the board; up to 22 letters.
    True: (tr_later("✓ can be finished"), art.GREEN),
    False: (tr_later("x dead end"), art.PINK),
    None: (tr_later("? thinking"), art.GREY),
}


def open_window(
    app: App, boards: Sequence[Board] = (), solver: bool = False, demo: bool = False
) -> BoardWindow:
    """Solids are not played, and go to the Solver."""
    window: BoardWindow  # the tools are imported only when wanted: start-up is quicker
    if solver or not (demo or all(isinstance(board, Board) for board in boards)):
        from retrogames.pentominoes.windows.solver import SolverWindow

        window = app.find(SolverWindow) or SolverWindow(app)
    elif demo:
        from retrogames.pentominoes.windows.demo import DemoWindow

        window = app.find(DemoWindow) or DemoWindow(app)
    else:
        window = app.find(PlayWindow) or PlayWindow(app)
    if boards:
        window.load(boards)
    return window


class PlayWindow(BoardWindow, PuzzleWindow[Board, Position, Move]):
    KEY, TITLE = "pentominoes", about.GAME.title
    HOW_TO_PLAY, LESSONS = lessons.HOW_TO_PLAY, lessons.LESSONS

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.board_view = BoardView(self)
        self.computer = Computer(self)
        self.navigation = Navigation(self)
        self._check = BoardCheck(self)
        self._found = 0  # the size of the collection, once this position has joined it
        speeds = {
            Speed.STEP_BY_STEP: tr_as("speed", "Step by step"),
            Speed.SLOW: tr_as("speed", "Slow"),
            Speed.NORMAL: tr_as("speed", "Normal"),
            Speed.INSTANT: tr_as("speed", "Instant"),
        }
        self.start(
            self._commands(), [Menu(tr("GO speed"), preference(self.settings, GO_SPEED, speeds))]
        )
        self._choose_if_undecided()

    def _commands(self) -> list[Command]:
        view, computer = self.board_view, self.computer

        def can_turn() -> bool:
            return self.is_playing and view.can_turn

        def can_flip() -> bool:
            return can_turn() and self.game.puzzle.set.may_flip

        self._go = Command(
            tr("Solve for me") + " (GO)",
            partial(self._show_answer, computer.go),
            ["G", "S"],
            lambda: self.allows(Aid.SOLVE) and computer.can_go(),
            place=Item.SOLVE,
        )
        self._hint = Item.HINT.does(
            self._give_hint, enabled=lambda: self.allows(Aid.HINT) and not self.game.is_won
        )
        lamp = Command(
            tr("Lamp: can it be finished?"),
            computer.toggle_lamp,
            ["L"],
            checked=lambda: self.settings[LAMP],
            place=Item.GUIDE,
        )
        self._buttons = (
            Command(tr("Rotate"), partial(view.turn, 1), ["R"], can_turn),
            Command(tr("Flip"), partial(view.turn, None), ["F"], can_flip),
            self.undo,
            Item.NEW.does(
                self.restart.run,
                "Ctrl+R",
                enabled=lambda: self.is_free_to_play and bool(self.game.state.order),
            ),
            self.navigation.choose,
            Item.PRINT.does(self._print, enabled=lambda: self.is_playing),
        )
        own = [each for each in self._buttons if each not in (self.undo, self.navigation.choose)]
        tools = (
            Item.SOLVER.does(self._open_solver),
            Item.DEMO.does(partial(self.app.open, "pentominoes", demo=True)),
        )
        assists = self._hint, lamp, self._go, *tools
        return [*own, *assists, self.open_file, *self.navigation.commands()]

    def controls(self) -> Sequence[tuple[str, str]]:
        return [
            (tr("Wheel, right click"), tr("Rotate, flip")),
            (tr_as("key", "Plus"), tr("Bring a piece to the yellow cell")),
            (f"{shown('Up')}, {shown('Down')}", tr("Turn and flip it")),
            (f"{shown('Left')}, {shown('Right')}", tr("Change it for another")),
            (shown("Return"), tr("Fix it")),
            (shown("Escape"), tr("Remove it; then pop the fixed pieces")),
            (shown("Space"), tr("Leave the cell empty, if any are spare")),
        ]

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.pentominoes.windows import helppictures

        return helppictures.PLAY

    # Which puzzle is played.

    def deal(self) -> Board:
        return BOARDS["6x10"]

    def come_back(self) -> None:
        super().come_back()
        self._choose_if_undecided()

    def _choose_if_undecided(self) -> None:
        """The original starts with a choice of boards."""
        game = self.game
        if game.mode is Mode.ORDINARY and game.puzzle == self.deal() and not game.log:
            self.navigation.choose.run()

    def go_on(self) -> None:
        self.navigation.go_on()

    def after_lesson(self) -> None:
        """The first challenge that is unsolved. For the very first, the pieces lie ready turned."""
        board = course.challenge(saved.first_unsolved(self.store)).board
        self.navigation.play(board)
        if not self.store.count(saved.COURSE):
            from retrogames.pentominoes import solver  # late, so that windows open sooner

            for label, cells in missing_pieces(board, next(solver.solutions(board))):
                self.board_view.hand.lay(label, normalised(cells))

    def load(self, boards: Sequence[Board]) -> None:
        self.navigation.load(boards)

    def open_shared(self, shared: Shared) -> None:
        super().open_shared(shared._replace(puzzle=saved.recognised(self.store, shared.puzzle)))

    def position_text(self) -> str:
        return str(self.game.state.board)

    def title_of(self, stored: str) -> str:
        if to_place := re.fullmatch(r"(\d{1,3}) to place", stored):
            # Translators: a kind of puzzle in the statistics, with so many pieces to be placed.
            return tr_count("{n} to place", "{n} to place", int(to_place[1]))
        return shown_title(stored)

    def win_links(self) -> Sequence[Command]:
        # Translators: List and Draw are the names of two formats, and stay as they are.
        forms = (tr("Print List"), "list"), (tr("Print Draw"), "draw")
        return [Command(label, partial(self._print, form)) for label, form in forms]

    # The picture.

    @property
    def shows_win(self) -> bool:
        return super().shows_win and self.board_view.board.is_solved and not self.computer.is_going

    def draw(self, scene: Scene) -> None:
        way = self.navigation
        art.panel(scene, art.BOARD_PANEL, way.title)
        if way.place:  # let into the top of the frame
            frame = art.BOARD_PANEL
            self.button(Box(frame.x + 16, frame.y - 9, 36, 27), way.previous, "◀")
            self.button(Box(frame.right - 52, frame.y - 9, 36, 27), way.next, "▶")
        self.board_view.draw(scene, self.computer.showing)
        self._draw_foot(scene)
        self._draw_buttons(scene)
        status = self.status()
        is_welcoming = status == tr(_IDLE) and self.tutor.is_welcoming
        art.status_bar(scene, "" if is_welcoming else status)
        if is_welcoming:
            self.tutor.welcome(scene, _STATUS, tr(lessons.GOAL), art.BLACK)
        if lesson := self.tutor.runner:
            self._number_cells(scene, lesson.step.shown)
        self.draw_card(scene, art.PICKER, _LESSON_CARD)
        self.board_view.draw_held(scene)

    def draw_welcome(self, scene: Scene, box: Box) -> None:
        self.tutor.welcome(scene, box, tr(lessons.GOAL), art.WHITE)

    def draw_position(self, scene: Scene, box: Box, puzzle: Board, state: Position) -> Places:
        grid = art.draw_position(scene, box, puzzle, state.board)
        return lambda move: [grid.cell(*cell) for piece in move.put for cell in sorted(piece.cells)]

    def places_of(self, move: Move) -> list[Box]:
        return self.board_view.places_of(move)

    def status(self) -> str:
        hand, board = self.board_view.hand, self.game.state.board
        if news := self.navigation.status() or self.note:
            return news
        if self.tutor.runner and self.tutor.runner.next_move is None:
            return tr("Return goes on. Escape leaves the lesson.")
        if hand.trial:
            return tr("↑↓ turn    ←→ change    Return fixes    Escape removes")
        if hand.held and hand.set.may_flip:
            return tr("Put it on the board. Wheel rotates, right click flips.")
        if hand.held:
            return tr("Put it on the board. The wheel rotates it.")
        if self.game.is_won:
            return self._tally()
        if self._check.why_impossible:
            return tr("This board has no solution.")
        if challenge := self.challenge():
            return challenge
        if board.spare:
            return tr_count(
                "{n} cell will stay empty. Space skips the yellow one.",
                "{n} cells will stay empty. Space skips the yellow one.",
                board.spare,
            )
        return tr(_IDLE)

    def _tally(self) -> str:
        if not self._found:
            return tr("Return brings the next puzzle.")
        news = tr("A new solution!") if self.session.is_record else tr("You had this one already.")
        if (total := self._check.total) is None:
            return f"{news} " + tr("You have found {found}.").format(found=figure(self._found))
        words = tr("You have found {found} of this board's {total}.")
        return f"{news} " + words.format(found=figure(self._found), total=figure(total))

    def _draw_buttons(self, scene: Scene) -> None:
        boxes = _BUTTONS.split(1, len(self._buttons), gap=6)
        for box, command in zip(boxes, self._buttons, strict=True):
            self.button(box, command)
        heading = _COMPUTER._replace(height=24)
        # Translators: above the buttons Hint and GO. Up to 10 letters.
        prose.line(scene, heading, tr("Computer:"), art.CYAN, "centre")
        hint, go = Box(heading.x, heading.bottom + 4, heading.width, 82).split(1, 2, gap=6)
        self.button(hint, self._hint)
        # Translators: GO is the name of the computer's search, and stays. Up to 10 letters.
        self.button(go, self._go, tr("STOP") if self.computer.is_going else tr("GO solves"))

    def _draw_foot(self, scene: Scene) -> None:
        """Words in the foot of the board's frame."""
        check = self.computer.check
        if self.standing and not self.shows_win:
            art.caption(scene, _LEFT_FOOT, self.standing, art.GREY, room=_FOOT_ROOM)
        if self._check.why_impossible:
            self._draw_link(scene, Command(tr("No solution: why?"), self._check.explain), art.PINK)
        elif self.settings[LAMP] and not (self.computer.is_going or self.game.is_won):
            text, colour = _LAMPS[check.can_finish]
            if check.has_given_up and check.can_finish is None:
                text = tr_later("? too hard to tell")
            art.caption(scene, _RIGHT_FOOT, tr(text), colour, room=_FOOT_ROOM)
        elif series.date_of(self.game.puzzle):
            dates = self.navigation.dates._replace(label=tr("Another date"))
            self._draw_link(scene, dates, art.YELLOW)

    def _draw_link(self, scene: Scene, command: Command, colour: str) -> None:
        width = min(_FOOT_ROOM, scene.text_width(command.label)) + 20
        box = Box(*_RIGHT_FOOT, 0, 0).centred(width, 24)
        colour = art.WHITE if self.pointer.is_over(box) else colour
        art.caption(scene, _RIGHT_FOOT, command.label, colour, room=_FOOT_ROOM)
        scene.zone(command.label, box, partial(self.perform, command))

    def _number_cells(self, scene: Scene, pockets: Sequence[Move]) -> None:
        for pocket in (piece for move in pockets for piece in move.put):
            for number, cell in enumerate(sorted(pocket.cells), start=1):
                box = self.board_view.grid().cell(*cell)
                scene.fill(box.inset(3), art.DEEP)
                scene.text(box.centre, str(number), art.YELLOW, dot=3)

    # Play.

    def make(self, move: Move) -> None:
        self.play(move, move.aid)

    def look_at(self, view: View | None = None) -> None:
        super().look_at(view)
        self.board_view.cancel()
        self.board_view.blink()
        self.computer.check.withdraw()

    def interrupt(self) -> bool:
        return self.computer.stop() or self.navigation.stop()

    def on_open(self) -> None:
        if self.dialog:
            self.dialog.close()  # it was about the last board
        self.computer.stop()
        game, lesson = self.game, self.tutor.runner
        self.board_view.room = _LESSON_ROOM if lesson else ROOM
        if lesson and lesson.number == 1:  # its words count on how the pieces lie
            self.board_view.hand = Hand(game.puzzle.set)
        self.navigation.on_open()
        is_ours = game.mode in (Mode.LESSON, Mode.DAILY) or bool(self.navigation.challenge)
        self._check.turn_to(game.puzzle, is_solvable=is_ours)

    def on_change(self) -> None:
        self._found = 0
        self.board_view.cancel()
        self.board_view.blink()
        self.computer.position_changed()

    def on_finish(self) -> None:
        if self.game.counts and not (self.navigation.challenge or self.game.day):
            self._found = self.store.count(saved.found(self.game.puzzle))
            self._check.count()

    def on_press(self, point: Point) -> None:
        self.board_view.press(point)

    def on_motion(self, point: Point) -> None:
        self.board_view.move(point)

    def on_release(self, point: Point) -> None:
        self.board_view.release(point)

    def on_right_click(self, point: Point) -> None:
        self.board_view.turn_at(point, None)

    def on_wheel(self, point: Point, down: int) -> None:
        if not self.computer.is_going:
            self.board_view.turn_at(point, down)

    def on_key(self, key: Key) -> bool:
        """In a lesson, Escape leaves only when it has no piece to remove."""
        move = self.tutor.runner and self.tutor.runner.next_move
        removes = key.name == "Escape" and (self.board_view.hand.letter or (move and move.take))
        return (not removes and super().on_key(key)) or self.board_view.key(key)

    def on_focus_change(self) -> None:
        super().on_focus_change()
        self.board_view.blink()

    # The computer's help.

    def _has_star_to_earn(self) -> bool:
        result = saved.result(self.store, self.game.puzzle)
        return bool(self.navigation.challenge) and result is not saved.Result.UNAIDED

    def _show_answer(self, show: Callable[[], object]) -> None:
        """It has its price from the start, since a search that is stopped has been seen too."""

        def pay() -> None:
            if (self.game.day or self.navigation.challenge) and not self.game.is_won:
                self.session.look(Aid.SOLVE)
            show()

        self.board_view.cancel()
        self.before_answer(pay, self._has_star_to_earn())

    def _open_solver(self) -> None:
        """On the position in play, if the player has laid a piece."""
        state, open_solver = self.game.state, partial(self.app.open, "pentominoes", solver=True)
        if not (self.is_free_to_play and state.order):
            open_solver()
        elif self.game.is_won:
            open_solver(boards=[state.board])
        else:
            self._show_answer(partial(open_solver, boards=[state.board]))

    def _give_hint(self) -> None:
        self.board_view.cancel()
        self.computer.hint()

    def _print(self, format: str | None = None) -> None:
        game = self.game
        self.print(
            {tr("This solution"): [game.state.board]} if game.is_won else {}, format, game.puzzle
        )
