"""The window in which Pentominoes is played, and the way to the Solver and the Demo."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from retrogames.core.codes import Shared
from retrogames.core.rules import Aid
from retrogames.core.session import Mode
from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import about, art, chooser, computer, lessons, saved, series, solutions
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.computer import GO_SPEED, LAMP, Speed
from retrogames.pentominoes.library import BOARDS, calendar, course, shown_title
from retrogames.pentominoes.library.course import Challenge
from retrogames.pentominoes.placing import FLIP, LESSON_CARD, PlacingWindow
from retrogames.pentominoes.rules import Move, Position, missing_pieces
from retrogames.pentominoes.widgets.boardwindow import BoardWindow
from retrogames.ui.app import App
from retrogames.ui.input.commands import Command, Item, Menu, preference
from retrogames.ui.input.keys import shown
from retrogames.ui.puzzle_window import Places
from retrogames.ui.view import Box, Point, Scene, View, prose

_STATUS = Box(12, art.STATUS_TOP + 2, 776, 28)
_BUTTONS, _COMPUTER = Box(648, 14, 142, 258), Box(648, 284, 142, 110)
_FOOT = Box(17, art.BOARD_PANEL.bottom - 15, 612, 24)
_IDLE = tr_later("Drag a piece onto the board, or press + to try one.")


def open_window(
    app: App, boards: Sequence[Board] = (), solver: bool = False, demo: bool = False
) -> BoardWindow:
    """Solids are not played, and go to the Solver."""
    window: BoardWindow  # the tools are imported only when wanted: start-up is quicker
    if solver or not (demo or all(isinstance(board, Board) for board in boards)):
        from retrogames.pentominoes.solver_window.window import SolverWindow

        window = app.find(SolverWindow) or SolverWindow(app)
    elif demo:
        from retrogames.pentominoes.demo_window import DemoWindow

        window = app.find(DemoWindow) or DemoWindow(app)
    else:
        window = app.find(PlayWindow) or PlayWindow(app)
    if boards:
        window.load(boards)
    return window


class PlayWindow(BoardWindow, PlacingWindow):
    KEY, TITLE = "pentominoes", about.GAME.title
    HOW_TO_PLAY, LESSONS = lessons.HOW_TO_PLAY, lessons.LESSONS

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.go, self.adviser = computer.Go(self), computer.Adviser(self)
        self._check, self._maker = computer.BoardCheck(self), computer.Job(self, "making")
        self._set: Sequence[Board] = ()  # from a file, if the puzzle is one of them
        self._neighbours: dict[int, Board] = {}  # a step away in that set, the course or the year
        self.as_challenge: Challenge | None = None
        self._found = 0  # the size of the collection, once this position has joined it
        speeds = {
            Speed.STEP_BY_STEP: tr_as("speed", "Step by step"),
            Speed.SLOW: tr_as("speed", "Slow"),
            Speed.NORMAL: tr_as("speed", "Normal"),
            Speed.INSTANT: tr_as("speed", "Instant"),
        }
        go_speed = Menu(tr("GO speed"), preference(self.settings, GO_SPEED, speeds))
        self.start([*self._ways_to_boards(), *self._play_commands(), self.open_file], [go_speed])
        self._choose_if_undecided()

    def _ways_to_boards(self) -> list[Command]:
        def page(label: str, view: Callable[[PlayWindow], View], key: str) -> Command:
            def is_shown() -> bool:
                return type(self.view) is view

            return Command(label, lambda: self.look_at(view(self)), [key], checked=is_shown)

        def step(label: str, way: int, key: str) -> Command:
            def run() -> None:
                self.session.turn_to(self._neighbours[way])

            return Command(label, run, [key], lambda: self.is_playing and way in self._neighbours)

        self._dates = page(tr("Calendar"), chooser.DatesPage, "D")
        self.tabs = (
            page(tr("Boards"), chooser.BoardsPage, "B"),
            page(tr("Challenges"), chooser.ChallengesPage, "K"),
            self._dates,
            # Translators: the page of Choose that has the player's own boards. Up to 8 letters.
            page(tr_as("boards", "Yours"), chooser.OwnPage, "Y"),
        )
        # Translators: "one" is a challenge. Up to 9 letters.
        self.make_one = page(tr("Make one"), chooser.Maker, "M")._replace(checked=None)
        self._next = step(tr("Next board"), 1, "N")
        self._previous = step(tr("Previous board"), -1, "P")
        return [
            *(*self.tabs, self.make_one, self._next, self._previous),
            Command(tr("Today's date"), self._play_today, ["T"]),
            Command(tr("Another like this"), self._make_another, ["A"]),
            Item.RECORDS.does(self._show_collection, "C", enabled=lambda: bool(self._collected())),
        ]

    def _play_commands(self) -> list[Command]:
        def can_flip() -> bool:
            return self.can_turn() and self.hand.set.may_flip

        def has_pieces() -> bool:
            return self.is_free_to_play and bool(self.game.state.order)

        self._buttons = (
            Command(tr("Rotate"), partial(self.turn, 1), ["R"], self.can_turn),
            Command(tr("Flip"), partial(self.turn, FLIP), ["F"], can_flip),
            self.undo,
            Item.NEW.does(self.restart.run, "Ctrl+R", enabled=has_pieces),
            Item.CHOOSE.does(self._choose),
            Item.PRINT.does(self._print, enabled=lambda: self.is_playing),
        )
        self._hint = Item.HINT.does(
            self.adviser.hint, enabled=lambda: self.allows(Aid.HINT) and not self.game.is_won
        )
        lamp = Item.GUIDE.does(self.adviser.toggle_lamp, "L", checked=lambda: self.settings[LAMP])
        self._solve = Command(
            tr("Solve for me") + " (GO)",
            partial(self._show_answer, self.go.start),
            ["G", "S"],
            lambda: self.allows(Aid.SOLVE) and self.go.can_start(),
            place=Item.SOLVE,
        )
        return [
            *(button for button in self._buttons if button is not self.undo),
            self._hint,
            lamp._replace(label=tr("Lamp: can it be finished?")),
            self._solve,
            Item.SOLVER.does(self._open_solver),
            Item.DEMO.does(partial(self.app.open, "pentominoes", demo=True)),
        ]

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
            self._choose()

    def _choose(self) -> None:
        """At the page that has the board in play."""
        is_own = self.store[saved.OWN_BOARDS.entry(saved.key_of(series.undated(self.game.puzzle)))]
        ours = chooser.ChallengesPage if self.as_challenge else chooser.BoardsPage
        self.look_at(chooser.OwnPage(self) if is_own or self._set else ours(self))

    def play_board(self, board: Board, set_key: str = "") -> None:
        if set_key != (self.store[saved.OPEN_SET] or ""):
            self.store[saved.OPEN_SET] = set_key or None
        self.session.turn_to(board)

    def _play_today(self) -> None:
        """On the calendar in play, if there is one."""
        puzzle = self.game.puzzle
        board = series.undated(puzzle) if series.date_of(puzzle) else calendar.built_in("calendar")
        self.play_board(series.playable(board))

    def go_on(self) -> None:
        """Along a series or the built-in boards, to a like challenge, or else to Choose."""
        following = dict(pairwise(series.built_in())).get(self.game.puzzle)
        if self._next.enabled():
            self._next.run()
        elif self.as_challenge:
            self._make_another()
        elif following and not self._set:
            self.play_board(following)
        else:
            self._choose()

    def after_lesson(self) -> None:
        """The first challenge that is unsolved. For the very first, the pieces lie ready turned."""
        board = course.challenge(saved.first_unsolved(self.store)).board
        self.play_board(board)
        if not self.store.count(saved.COURSE):
            for piece in missing_pieces(board, next(solutions(board))):
                self.hand.lay(*piece)

    def load(self, boards: Sequence[Board], source: Path | None = None) -> None:
        """One board joins the player's own, and several become a set."""
        first, *others = different = list(dict.fromkeys(map(series.playable, boards)))
        if not (others or series.our_title(first)):
            saved.keep_board(self.store, series.undated(first))
        self.play_board(first, saved.keep_set(self.store, different).key if others else "")

    def open_shared(self, shared: Shared) -> None:
        super().open_shared(shared._replace(puzzle=saved.recognised(self.store, shared.puzzle)))

    def make_challenge(self, base: Board, grade: str) -> None:
        def play(board: Board) -> None:
            self.store[saved.MADE.entry(saved.key_of(board))] = Challenge(board, grade, base)
            self.play_board(board)

        def refuse(reason: str) -> None:
            words = tr("That cannot be made: {reason}.").format(reason=reason)
            self.tell(tr("No challenge"), words)

        job = computer.make_challenge, base, grade, self.game.puzzle
        self._maker.run(computer.ASKED_SECONDS, *job, on_done=play, on_failure=refuse)

    def _make_another(self) -> None:
        if self.as_challenge and self.is_playing:
            self.make_challenge(self.as_challenge.base, self.as_challenge.grade)
        else:
            self.make_one.run()

    # The picture.

    @property
    def shows_win(self) -> bool:
        return super().shows_win and self.board.is_solved and not self.go.showing

    def draw(self, scene: Scene) -> None:
        frame, puzzle, hand = art.BOARD_PANEL, self.game.puzzle, self.hand
        art.panel(scene, frame, self._title())
        if self._neighbours:  # let into the top of the frame
            self.button(Box(frame.x + 16, frame.y - 9, 36, 27), self._previous, "◀")
            self.button(Box(frame.right - 52, frame.y - 9, 36, 27), self._next, "▶")
        board = self.go.showing or self.board
        art.draw_board(scene, self.grid, board, fixed=puzzle.pieces)
        if not self.shows_win:
            self.picker.draw(scene, hand.shapes, board.unused, hand.letter, self.game.par)
        if not self.go.showing:
            self.draw_cursor(scene)
        self._draw_foot(scene)
        self._draw_buttons(scene)
        status = self.status()
        is_welcoming = status == tr(_IDLE) and self.tutor.is_welcoming
        art.status_bar(scene, "" if is_welcoming else status)
        if is_welcoming:
            self.tutor.welcome(scene, _STATUS, tr(lessons.GOAL), art.BLACK)
        if lesson := self.tutor.runner:
            self._number_cells(scene, lesson.step.shown)
        self.draw_card(scene, art.PICKER, LESSON_CARD)
        self.draw_held(scene)

    def draw_position(self, scene: Scene, box: Box, puzzle: Board, state: Position) -> Places:
        grid = art.draw_position(scene, box, puzzle, state.board)
        return lambda move: [grid.cell(*cell) for piece in move.put for cell in sorted(piece.cells)]

    def _title(self) -> str:
        game = self.game
        untitled = tr("Shared board") if game.mode is Mode.SHARED else tr("Your board")
        title = shown_title(game.puzzle.title) or untitled
        if game.day:
            return tr("Daily puzzle {date}: {title}").format(date=game.day, title=title)
        if self._set:
            at, total = figure(self._set.index(game.puzzle) + 1), figure(len(self._set))
            return tr("{number} of {total}: {title}").format(number=at, total=total, title=title)
        return title

    @property
    def making(self) -> str:
        return tr("Making a challenge. Any key or click stops it.") if self._maker.is_busy else ""

    def status(self) -> str:
        hand, board = self.hand, self.game.state.board
        if news := self.making or self.note:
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
        if (total := self._check.totals.get(self.game.puzzle)) is None:
            return f"{news} " + tr("You have found {found}.").format(found=figure(self._found))
        words = tr("You have found {found} of this board's {total}.")
        return f"{news} " + words.format(found=figure(self._found), total=figure(total))

    def _draw_buttons(self, scene: Scene) -> None:
        self.button_column(_BUTTONS, self._buttons, gap=6)
        heading = _COMPUTER._replace(height=24)
        # Translators: above the buttons Hint and GO. Up to 10 letters.
        prose.line(scene, heading, tr("Computer:"), art.CYAN, "centre")
        hint, go = Box(heading.x, heading.bottom + 4, heading.width, 82).split(1, 2, gap=6)
        self.button(hint, self._hint)
        # Translators: GO is the name of the computer's search, and stays. Up to 10 letters.
        self.button(go, self._solve, tr("STOP") if self.go.showing else tr("GO solves"))

    def _draw_foot(self, scene: Scene) -> None:
        """Words in the foot of the board's frame, some of which can be clicked."""
        notices: list[tuple[str, str, Callable[[], object] | None]] = []
        if self._check.why_impossible:
            notices.append((tr("No solution: why?"), art.PINK, self._check.explain))
        elif self.settings[LAMP] and not (self.go.showing or self.game.is_won):
            notices.append((*self.adviser.lamp(), None))
        if series.date_of(self.game.puzzle):
            notices.append((tr("Another date"), art.YELLOW, self._dates.run))
        standing = "" if self.shows_win else self.standing
        if standing or len(notices) < 2:
            notices.insert(0, (standing, art.GREY, None))
        boxes = _FOOT.split(max(2, len(notices)))
        for box, (words, colour, run) in zip(boxes, notices, strict=False):
            box = box.centred(min(box.width - 10, scene.text_width(words) + 20), box.height)
            if run:
                colour = art.WHITE if self.pointer.is_over(box) else colour
                scene.zone(words, box, partial(self.perform, Command(words, run)))
            if words:
                art.caption(scene, box.centre, words, colour, room=box.width - 20)

    def _number_cells(self, scene: Scene, pockets: Sequence[Move]) -> None:
        for pocket in (piece for move in pockets for piece in move.put):
            for number, cell in enumerate(sorted(pocket.cells), start=1):
                box = self.grid.cell(*cell)
                scene.fill(box.inset(3), art.DEEP)
                scene.text(box.centre, str(number), art.YELLOW, dot=3)

    # Play.

    def look_at(self, view: View | None = None) -> None:
        super().look_at(view)
        self.let_go()
        self.adviser.withdraw()

    def interrupt(self) -> bool:
        return self.go.stop() or self._maker.stop()

    def on_open(self) -> None:
        super().on_open()
        if self.dialog:
            self.dialog.close()  # it was about the last board
        self.go.stop()
        self._maker.stop()
        puzzle = self.game.puzzle
        self._set, self._neighbours, self.as_challenge = (), {}, None
        if not (self.is_in_lesson or self.game.day):  # which lead nowhere
            opened = saved.open_set(self.store)
            self._set = opened if puzzle in opened else ()
            around = {way: series.neighbour(puzzle, way, opened) for way in (-1, 1)}
            self._neighbours = {way: board for way, board in around.items() if board}
            self.as_challenge = saved.as_challenge(self.store, puzzle)
        is_solvable = self.is_in_lesson or self.has_one_solution or bool(series.our_title(puzzle))
        self._check.turn_to(puzzle, is_solvable)

    @property
    def has_one_solution(self) -> bool:
        return bool(self.game.day or self.as_challenge)

    def on_change(self) -> None:
        self._found = 0
        self.let_go()
        self.adviser.position_changed()

    def on_finish(self) -> None:
        if self.game.counts and not self.has_one_solution:
            self._found = self._collected()
            self._check.count(self.game.puzzle)

    def on_wheel(self, point: Point, down: int) -> None:
        if not self.go.showing:
            self.turn_at(point, down)

    def _show_answer(self, show: Callable[[], object]) -> None:
        """It has its price from the start, since a search that is stopped has been seen too."""

        def pay() -> None:
            if self.has_one_solution and not self.game.is_won:
                self.session.look(Aid.SOLVE)
            show()

        self.let_go()
        has_star = saved.result(self.store, self.game.puzzle) is saved.Result.UNAIDED
        self.before_answer(pay, costs_star=bool(self.as_challenge) and not has_star)

    def _open_solver(self) -> None:
        """On the position in play, if the player has laid a piece."""
        state, open_solver = self.game.state, partial(self.app.open, "pentominoes", solver=True)
        if not (self.is_free_to_play and state.order):
            open_solver()
        elif self.game.is_won:
            open_solver(boards=[state.board])
        else:
            self._show_answer(partial(open_solver, boards=[state.board]))

    # Results, sharing and printing.

    def _collected(self) -> int:
        return self.store.count(saved.found(self.game.puzzle))

    def _show_collection(self) -> None:
        if found := list(self.store.entries(saved.found(self.game.puzzle)).values()):
            self.look_at(chooser.Collection(self, found))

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

    def _print(self, format: str | None = None) -> None:
        solution = {tr("This solution"): [self.game.state.board]} if self.game.is_won else {}
        self.print(dict(solution), format, self.game.puzzle)
