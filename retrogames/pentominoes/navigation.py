"""The way from one board to another: Choose, Next, and Another like this."""

import random
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from retrogames.core.session import Mode
from retrogames.language import figure, tr, tr_as
from retrogames.pentominoes import chooser, computer, saved, series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar, shown_title
from retrogames.pentominoes.library.course import Challenge
from retrogames.ui.input.commands import Command, Item
from retrogames.ui.view import View

if TYPE_CHECKING:
    from retrogames.pentominoes.window import PlayWindow


class Navigation:
    def __init__(self, window: "PlayWindow") -> None:
        self._window, self._store = window, window.store
        self._maker = computer.Job(window)
        self.place: series.Place | None = None  # in the course, the year or a file's set
        self.challenge: Challenge | None = None
        self._is_in_set = False

        self.boards = self._page(tr("Boards"), chooser.BoardsPage, "B")
        self._challenges = self._page(tr("Challenges"), chooser.ChallengesPage, "K")
        self.dates = self._page(tr("Calendar"), chooser.DatesPage, "D")
        # Translators: the page of Choose that has the player's own boards. Up to 8 letters.
        self._own = self._page(tr_as("boards", "Yours"), chooser.OwnPage, "Y")
        self.tabs = self.boards, self._challenges, self.dates, self._own
        # Translators: "one" is a challenge. Up to 9 letters.
        self.make = self._page(tr("Make one"), chooser.Maker, "M")._replace(checked=None)
        self.next = self._stepper(tr("Next board"), 1, "N")
        self.previous = self._stepper(tr("Previous board"), -1, "P")
        self.back = Command(tr("Back"), window.look_at)
        self.choose = Item.CHOOSE.does(self._choose)

    def commands(self) -> list[Command]:
        def has_collection() -> bool:
            return bool(self._store.count(saved.found(self._window.game.puzzle)))

        return [
            *(self.choose, *self.tabs, self.make, self.next, self.previous),
            Command(tr("Today's date"), self._play_today, ["T"]),
            Command(tr("Another like this"), self._make_another, ["A"]),
            Item.RECORDS.does(self._show_collection, "C", enabled=has_collection),
        ]

    @property
    def title(self) -> str:
        game = self._window.game
        title = shown_title(game.puzzle.title) or (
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
        return tr("Making a challenge. Any key or click stops it.") if self._maker.is_busy else ""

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
            self.place = series.place_of(game.puzzle, opened)
            self.challenge = saved.as_challenge(self._store, game.puzzle)

    def play(self, board: Board, set_key: str = "") -> None:
        if set_key != (self._store[saved.OPEN_SET] or ""):
            self._store[saved.OPEN_SET] = set_key or None
        self._window.session.turn_to(board)

    def load(self, boards: Sequence[Board]) -> None:
        """From outside. One board joins the player's own, and several become a set."""
        first, *others = different = list(dict.fromkeys(map(series.playable, boards)))
        if not (others or series.our_title(first)):
            saved.keep_board(self._store, series.undated(first))
        self.play(first, saved.keep_set(self._store, different).key if others else "")

    def go_on(self) -> None:
        """Along a series or the built-in boards, to a like challenge, or else to Choose."""
        following = dict(pairwise(series.built_in())).get(self._window.game.puzzle)
        if self.next.enabled():
            self.next.run()
        elif self.challenge:
            self._make_another()
        elif following and not self._is_in_set:
            self.play(following)
        else:
            self._choose()

    def make_challenge(self, base: Board, grade: str) -> None:
        def play(board: Board) -> None:
            self._store[saved.MADE.entry(saved.key_of(board))] = Challenge(board, grade, base)
            self.play(board)

        def refuse(reason: str) -> None:
            words = tr("That cannot be made: {reason}.").format(reason=reason)
            self._window.tell(tr("No challenge"), words)

        order = base, grade, random.getrandbits(32), self._window.game.puzzle
        self._maker.run(
            computer.ASKED_SECONDS, computer.make_challenge, *order, on_done=play, on_failure=refuse
        )

    def _make_another(self) -> None:
        if self.challenge and self._window.is_playing:
            self.make_challenge(self.challenge.base, self.challenge.grade)
        else:
            self.make.run()

    def _choose(self) -> None:
        """At the page that has the board in play."""
        puzzle = self._window.game.puzzle
        is_own = self._store[saved.OWN_BOARDS.entry(saved.key_of(series.undated(puzzle)))]
        if is_own or (self.place and self._is_in_set):
            self._own.run()
        else:
            (self._challenges if self.challenge else self.boards).run()

    def _play_today(self) -> None:
        """On the calendar in play, if there is one."""
        puzzle = self._window.game.puzzle
        board = series.undated(puzzle) if series.date_of(puzzle) else calendar.built_in("calendar")
        self.play(series.playable(board))

    def _show_collection(self) -> None:
        window = self._window
        if solutions := list(self._store.entries(saved.found(window.game.puzzle)).values()):
            window.look_at(chooser.Collection(window, solutions))

    def _page(self, label: str, page: Callable[["PlayWindow"], View], key: str) -> Command:
        def is_shown() -> bool:
            return type(self._window.view) is page

        window = self._window
        return Command(label, lambda: window.look_at(page(window)), [key], checked=is_shown)

    def _stepper(self, label: str, step: int, key: str) -> Command:
        def run() -> None:
            assert self.place
            self._window.session.turn_to(self.place.board(step))

        def can_run() -> bool:
            return self._window.is_playing and bool(self.place and self.place.has(step))

        return Command(label, run, [key], can_run)
