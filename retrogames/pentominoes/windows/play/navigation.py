"""The way from one board to another: the views that choose one, Next, and Another like this."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from retrogames.core.session import Mode
from retrogames.language import figure, tr
from retrogames.pentominoes import saved
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import BOARDS, OTHER_SETS, calendar, course, titles
from retrogames.pentominoes.library.course import Challenge
from retrogames.pentominoes.windows.play import analysis
from retrogames.ui.input.commands import Command, Item

if TYPE_CHECKING:
    from retrogames.pentominoes.windows.play.window import PlayWindow


class Navigation:
    def __init__(self, window: "PlayWindow") -> None:
        self._window, self._store = window, window.store
        self._maker = analysis.Job(window)
        self.place: course.Place | None = None  # in the course, the year or a file's set
        self.challenge: Challenge | None = None
        self._is_in_set = False

        open_tool = partial(window.app.open, "pentominoes")
        self.solver = Item.SOLVER.does(self._open_solver)
        self.demo = Item.DEMO.does(partial(open_tool, demo=True))
        self.boards = Command(tr("Boards"), self.show_boards)
        self.challenges = Command(tr("Challenges"), self._show_course, ["K"])
        self.make = Command(tr("Make a challenge"), self._show_maker, ["M"])
        self.today = Command(tr("Today's date"), lambda: self.play(Board.named("calendar")), ["T"])
        self.dates = Command(tr("Another date"), self._show_dates, ["D"])
        self.next = self._stepper(tr("Next board"), 1, "N")
        self.previous = self._stepper(tr("Previous board"), -1, "P")
        self.back = Command(tr("Back"), window.look_at)
        self.choose = Item.CHOOSE.does(self.show_boards, "B")

    def commands(self) -> list[Command]:
        def has_collection() -> bool:
            return bool(self._store.entries(saved.found(self._window.game.puzzle)))

        return [
            *(self.choose, self.solver, self.demo, self.challenges, self.make),
            *(self.today, self.dates, self.next, self.previous),
            Command(tr("Another like this"), self._make_another, ["A"]),
            Item.RECORDS.does(self._show_collection, "C", enabled=has_collection),
        ]

    @property
    def title(self) -> str:
        game = self._window.game
        title = titles.shown(game.puzzle.title) or (
            tr("Shared board") if game.mode is Mode.SHARED else tr("Your board")
        )
        if game.day:
            return tr("Daily puzzle {date}: {title}").format(date=game.day, title=title)
        if self.place and self._is_in_set:
            return tr("{number} of {total}: {title}").format(
                number=figure(self.place.at + 1), total=figure(self.place.length), title=title
            )
        return title

    def status(self) -> str:
        return tr("Making a challenge. Any key or click stops it.") * self._maker.is_busy

    def stop(self) -> bool:
        was_making = self._maker.is_busy
        self._maker.stop()
        return was_making

    def on_open(self) -> None:
        """A lesson or a daily puzzle leads nowhere."""
        self.stop()
        game, self.place, self.challenge = self._window.game, None, None
        if game.mode in (Mode.ORDINARY, Mode.SHARED):
            opened = saved.open_set(self._store)
            self._is_in_set = game.puzzle in opened
            self.place = course.place_of(game.puzzle, opened if self._is_in_set else ())
            self.challenge = saved.as_challenge(self._store, game.puzzle)

    def play(self, board: Board, among: saved.Boards | None = None) -> None:
        if (key := among.key if among else None) != self._store[saved.OPEN_SET]:
            self._store[saved.OPEN_SET] = key
        self._window.session.turn_to(board)

    def load(self, boards: Sequence[Board]) -> None:
        """From outside. One board joins the player's own, and several become a set."""
        first, *others = different = list(dict.fromkeys(map(_playable, boards)))
        if not (others or course.place_of(first, ())):
            saved.keep_board(self._store, first)
        self.play(first, saved.keep_set(self._store, different) if others else None)

    def go_on(self) -> None:
        """Along a series or the ladder, or through the built-in boards."""
        built_in, puzzle = [*(BOARDS | OTHER_SETS).values()], self._window.game.puzzle
        if self.next.enabled():
            self.next.run()
        elif self.challenge:
            self.make_challenge(self.challenge.base, self.challenge.grade)
        elif puzzle == BOARDS["5x11"]:  # the top of the ladder
            self.play(BOARDS["5x12"])
        elif puzzle in built_in[:-1]:
            self.play(built_in[built_in.index(puzzle) + 1])
        else:
            self.show_boards()

    def make_challenge(self, base: Board, grade: str) -> None:
        def play(board: Board) -> None:
            self._store[saved.MADE.entry(saved.key_of(board))] = Challenge(board, grade, base)
            self.play(board)

        def refuse(reason: str) -> None:
            words = tr("That cannot be made: {reason}.").format(reason=reason)
            self._window.tell(tr("No challenge"), words)

        order = base, grade, random.getrandbits(32), self._window.game.puzzle
        self._maker.run(
            analysis.ASKED_SECONDS, analysis.make_challenge, *order, on_done=play, on_failure=refuse
        )

    # The views are imported when first shown, so that the window opens sooner.

    def show_boards(self) -> None:
        from retrogames.pentominoes.windows.play.chooser import Chooser

        self._window.look_at(Chooser(self._window))

    def _show_course(self) -> None:
        from retrogames.pentominoes.windows.play.chooser import Course

        self._window.look_at(Course(self._window))

    def _show_dates(self) -> None:
        from retrogames.pentominoes.windows.play.chooser import Dates

        self._window.look_at(Dates(self._window))

    def _show_collection(self) -> None:
        from retrogames.pentominoes.windows.play.chooser import Collection

        self._window.look_at(Collection(self._window))

    def _show_maker(self) -> None:
        from retrogames.pentominoes.windows.play.chooser import Maker

        like = self.challenge
        base, grade = (like.base, like.grade) if like else (self._window.game.puzzle, "easy")
        self._window.look_at(Maker(self._window, base, grade))

    def _make_another(self) -> None:
        if self.challenge and self._window.is_playing:
            self.make_challenge(self.challenge.base, self.challenge.grade)
        else:
            self._show_maker()

    def _open_solver(self) -> None:
        """On the position in play, unless that would give away the answer for nothing."""
        window = self._window
        is_open_to_it = window.is_playing and window.game.mode is Mode.ORDINARY
        has_position = is_open_to_it and window.game.state.order and not self.challenge
        boards = [window.game.state.board] if has_position else []
        window.app.open("pentominoes", boards=boards, solver=True)

    def _stepper(self, label: str, step: int, key: str) -> Command:
        def run() -> None:
            assert self.place
            self._window.session.turn_to(self.place.board(step))

        def can_run() -> bool:
            return self._window.is_playing and bool(self.place and self.place.has(step))

        return Command(label, run, [key], can_run)


def _playable(board: Board) -> Board:
    """A solution is played from the start. A calendar keeps its date, or gets today's."""
    if board.labels and not calendar.uncovered(board):
        with suppress(ValueError):
            return calendar.on(board, calendar.today())
    if not board.is_solved:
        return board
    return board.but(pieces=frozenset(), blanks=None if board.labels else frozenset())
