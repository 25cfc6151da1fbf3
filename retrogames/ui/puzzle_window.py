"""The window of a turn-based game: the session's game on show, and all the commands they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from typing import Any, ClassVar, Generic, Self

from retrogames.core import codes, daily
from retrogames.core.results import Result
from retrogames.core.rules import Aid, Move, Puzzle, State
from retrogames.core.session import Attempt, Mode, Session, standing
from retrogames.language import tr, tr_count
from retrogames.ui import card
from retrogames.ui.app import App
from retrogames.ui.card import Card
from retrogames.ui.game_window import Back, GameWindow
from retrogames.ui.input.commands import Command, Item, Preference
from retrogames.ui.tutor import Lesson, Tutor
from retrogames.ui.view import Box, Key, Scene, View
from retrogames.words import clock_text, sentence

Places = Callable[[Any], Iterable[Box]]  # where a move is made, on a board that has been drawn


class PuzzleWindow(GameWindow, ABC, Generic[Puzzle, State, Move]):
    """A subclass draws `game`, turns clicks and keys into calls of `play`, and calls `start`."""

    IS_TIMED: ClassVar[bool] = False  # its clock is on show, waits for a move, and sets records
    LESSONS: ClassVar[Sequence[Lesson[Any, Any]]] = ()

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.session: Session[Puzzle, State, Move] = Session(
            self.GAME, self.store, self._opened, self._changed, self.on_finish
        )
        self.session.resume(self.deal)
        self.tutor = Tutor(self)
        self.reviewer = self.worker()
        self.note = ""  # for the status line, until the position changes
        self.is_at_play = False  # since this game was turned to, or its cover was lifted
        self._is_paused = False
        self._best: Sequence[str] | None = None
        self._came_from: View = self  # to the statistics
        self.restart = Item.RESTART.does(self._restart)
        self.undo = Item.UNDO.does(
            partial(self._retrace, self.session.undo),
            enabled=lambda: self.is_free_to_play and self.session.can_undo,
        )
        self.redo = Item.REDO.does(
            partial(self._retrace, self.session.redo),
            enabled=lambda: self.is_free_to_play and self.session.can_redo,
        )
        self.back_to_my_game = Item.BACK.does(
            self.come_back, enabled=lambda: self.session.mode is not Mode.ORDINARY
        )

    # What a game supplies.

    @abstractmethod
    def deal(self) -> Puzzle:
        """For when there is no game to go on with."""

    @abstractmethod
    def draw_position(self, scene: Scene, box: Box, puzzle: Puzzle, state: State) -> Places:
        """For a replay, as large as fits the box."""

    def places_of(self, move: Move) -> Iterable[Box]:
        """For a lesson's marks, on the board in play."""
        return ()

    def go_on(self) -> None:
        """To a sensible next puzzle, after a win."""
        self.session.begin(self.deal())

    def after_lesson(self) -> None:
        """To an easy first game."""
        self.come_back()

    def position_text(self) -> str:
        return str(self.game.state)

    def best(self) -> Sequence[str]:
        """For the win panel: the player's best at puzzles like this one."""
        totals = self.app.results.totals(self.GAME.name, self.mode_on_show())
        if totals.best_seconds is None:
            return []
        return [tr("Best time {time}").format(time=clock_text(totals.best_seconds))]

    def win_links(self) -> Sequence[Command]:
        return ()

    def on_open(self) -> None:
        """`game` is another game now. `on_change` follows."""

    def on_change(self) -> None:
        """`game` shows another position."""

    def on_finish(self) -> None:
        """The last move has won or lost, and what it earned is saved."""

    # What a game calls.

    def start(self, commands: Sequence[Command], preferences: Sequence[Preference] = ()) -> None:
        """Opens the window, with these beside the commands that every puzzle has."""
        session = self.session
        take_back = partial(self._retrace, session.take_back)
        common = [
            Item.TODAY.does(lambda: self.open_daily(daily.today())),
            self.back_to_my_game,
            self.undo,
            self.redo,
            Item.TAKE_BACK.does(take_back, enabled=lambda: session.can_take_back),
            Item.COPY_CODE.does(partial(self._copy, lambda: session.rules.code(self.game.puzzle))),
            Item.COPY_POSITION.does(partial(self._copy, self.position_text)),
            self.paste,
            self.statistics,
            self.replay,
            Item.PAST_DAYS.does(lambda: self.app.open_launcher().show_month()),
            *([Item.LESSONS.does(self.tutor.offer)] if self.LESSONS else []),
        ]
        self._opened()
        self._changed()
        self.show([*commands, *common], preferences)

    @property
    def game(self) -> Attempt[Puzzle, State, Move]:
        return self.session.game

    @property
    def is_playing(self) -> bool:
        """Rather than looking at another view."""
        return self.view is self

    @property
    def is_in_lesson(self) -> bool:
        return self.session.mode is Mode.LESSON

    @property
    def is_free_to_play(self) -> bool:
        return self.is_playing and not self.is_in_lesson

    @property
    def shows_win(self) -> bool:
        return self.game.is_won and self.game.has_moved and not self.is_in_lesson

    @property
    def standing(self) -> str:
        """Why the game in play sets no record, if it does not."""
        return standing(self.game.spoilers)

    def play(self, move: Move, aid: Aid | None = None) -> None:
        if self.is_in_lesson:
            self.tutor.judge(move)
        else:
            self.is_at_play = True
            self.tutor.end_welcome()
            self.session.play(move, aid)

    def allows(self, aid: Aid) -> bool:
        return self.is_free_to_play and self.game.allows(aid)

    def before_answer(self, show: Callable[[], object], costs_star: bool = False) -> None:
        """Asks first, wherever seeing the answer has a price."""
        if self.game.day and self.session.past.is_open:
            price = tr("This daily puzzle will then earn no mark, and will not add to your streak.")
        elif costs_star and self.game.counts:
            price = tr("This try will then earn no star.")
        else:
            show()
            return
        self.confirm(tr("Show the answer?"), price, tr("Show the answer"), show)

    def come_back(self) -> None:
        self.session.come_back()

    def open_daily(self, day: date, rival: codes.Score | None = None) -> None:
        self.session.open_daily(day, rival)
        self.look_at()

    def open_shared(self, shared: codes.Shared) -> None:
        if shared.day:
            self.open_daily(shared.day, shared.score)
        else:
            self.session.open_shared(shared.puzzle, shared.score)

    def look_at(self, view: View | None = None) -> None:
        """The clock stands still meanwhile."""
        super().look_at(view)
        self.is_at_play &= not self._needs_cover()
        self._keep_time()

    @property
    def is_covered(self) -> bool:
        """Nobody may study a position while the clock that could set a record stands still."""
        return self._is_paused or (self._needs_cover() and not self.game.clock.is_running)

    def uncover(self) -> None:
        self.is_at_play |= self.is_covered
        self._is_paused = False
        self._keep_time()

    def cover(self) -> None:
        self.is_at_play, self._is_paused = False, True
        self._keep_time()

    def challenge(self) -> str:
        """The friend's score to beat, if there is one."""
        if not (rival := self.game.rival) or self.game.is_won:
            return ""
        moves, time = self.session.rules.counted(rival.moves), clock_text(rival.seconds)
        return tr("To beat: {moves} in {time}").format(moves=moves, time=time)

    def draw_card(self, scene: Scene, box: Box, for_lesson: Box | None = None) -> None:
        """The win panel or the lesson, if there is one. Draw it last."""
        if self.shows_win:
            card.draw(self, box, self._win_card())
        self.tutor.draw(scene, for_lesson or box)

    def on_key(self, key: Key) -> bool:
        if self.shows_win and key.name in ("Return", "Space"):
            self.next_puzzle()
            return True
        return self.tutor.on_key(key)

    # The window's own part.

    def perform(self, command: Command) -> None:
        if command is not self.quit and command.place is not Item.PAUSE:
            self.uncover()
        super().perform(command)
        if self.is_open:
            self._keep_time()

    def on_focus_change(self) -> None:
        if not self.has_focus and self._needs_cover():
            self.is_at_play = False
        self._keep_time()

    def on_close(self) -> None:
        self.session.close()

    def hand_over(self, successor: Self) -> None:
        """A window does not open by itself on a daily puzzle, or on a game that is not saved."""
        game = self.game
        is_found = (successor.game.slot, successor.game.puzzle) == (game.slot, game.puzzle)
        if not (is_found or self.is_in_lesson or game.is_finished):
            successor.session.show(game)

    def _opened(self) -> None:
        day, self.view, self.is_at_play = self.game.day, self, False
        self.top.title(f"{self.TITLE} · {day}" if day else self.TITLE)
        if not self.is_in_lesson:
            self.timers.stop("lesson")
        self.on_open()

    def _changed(self) -> None:
        self.note, self._best, self._is_paused = "", None, False
        self._keep_time()
        self.on_change()
        self.redraw()

    def _needs_cover(self) -> bool:
        game = self.game
        could_set_record = game.counts and not game.is_over and not self.is_in_lesson
        return self.IS_TIMED and could_set_record and game.has_moved

    def _keep_time(self) -> None:
        is_watched = self.has_focus and self.is_playing
        self.session.run_clock(is_watched and (self.is_at_play or not self.IS_TIMED))
        if self.game.clock.is_running and self.IS_TIMED:
            self.timers.start("clock", 1 - self.game.clock.seconds % 1, self._tick)

    def _tick(self) -> None:
        if self.game.clock.is_running:
            self.session.save()
            self._keep_time()

    def _restart(self) -> None:
        if self.is_in_lesson:
            self.come_back()
        else:
            self.session.restart()

    def _retrace(self, step: Callable[[], None]) -> None:
        """It may lead to another game, which is not to be covered."""
        self.is_at_play = True
        step()
        self.uncover()

    # The win panel.

    def _win_card(self) -> Card:
        game, session = self.game, self.session
        lines = [session.rules.counted(game.moves)]
        if game.par is not None:
            # Translators: par is the fewest moves that the puzzle can take.
            lines.append(tr("Par {par}").format(par=game.par))
        lines.append(tr("Time {time}").format(time=clock_text(game.clock.seconds)))
        if self._best is None:
            self._best = [*self.best(), *(self._streak() if game.day else ())]
        lines += filter(None, [*self._best, self._remark(), self._against_rival()])
        heading = tr("A record!") if session.is_record and self.IS_TIMED else tr("Solved!")
        heading = tr("Perfect!") if game.is_at(game.par) else heading
        share = partial(self._copy, self._result_line)
        buttons = card.win_buttons(self.next_puzzle, lambda: self.watch(session.as_result()), share)
        return Card(heading, lines, buttons, self.win_links())

    def _remark(self) -> str:
        if not self.game.day:
            return self.standing
        earned = self.session.earned()
        if earned.mark:
            return earned.mark.caption
        # Translators: every move of a daily puzzle was a hint's. About 18 letters.
        return tr("Answer shown") if Aid.SOLVE in earned.seen else tr("Only hints: no mark")

    def _streak(self) -> list[str]:
        days, _ = daily.streaks(self.store, [game.name for game in self.app.games])
        return [tr_count("Streak: {n} day", "Streak: {n} days", days)] if days else []

    def _score(self) -> codes.Score:
        return codes.Score(self.game.moves, int(self.game.clock.seconds))

    def _against_rival(self) -> str:
        if not (rival := self.game.rival) or self.game.aids & daily.HELP:
            return ""
        if rival == self._score():
            return tr("A tie")
        # Translators: against the score that a friend has sent. About 14 letters each.
        return tr("You win") if self._score() < rival else tr("Friend wins")

    def next_puzzle(self) -> None:
        """The player's own game goes on; and after a daily puzzle, another game's of that day."""
        day = self.game.day
        self.come_back()
        if self.game.is_won:
            self.go_on()
        if day is None:
            return
        for game in self.app.games:
            past = self.store[daily.record(game.name, day)] or daily.Day()
            if game.has_puzzles and game != self.GAME and past.is_open:
                self.app.open(game.name).open_daily(day)
                return

    # The clipboard.

    def _result_line(self) -> str:
        return codes.line(self.GAME, self.game.puzzle, self._score(), self.game.day, self._remark())

    def _copy(self, write: Callable[[], str]) -> None:
        try:
            self.copy(write())
            self.note = tr("Copied.")
        except ValueError as error:  # the puzzle has no code
            self.tell(tr("Copy code"), sentence(str(error)))

    # Statistics and replays.

    def mode_on_show(self) -> str:
        return self.session.rules.group(self.game.puzzle)

    def way_back(self) -> Back:
        from retrogames.ui.replay import Replay
        from retrogames.ui.statistics import Statistics

        if not isinstance(self.view, Statistics | Replay):
            self._came_from = self.view
        return partial(self.look_at, self._came_from)

    def replay_of(self, result: Result, back: Back) -> View:
        """A result without a date is of the game in play, whose puzzle may have no code."""
        from retrogames.ui.replay import PuzzleReplay

        stored = codes.read([self.GAME], result.code) if result.finished else None
        return PuzzleReplay(self, stored.puzzle if stored else self.game.puzzle, result, back)
