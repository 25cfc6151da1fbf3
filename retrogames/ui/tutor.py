"""Lessons are data. The tutor plays any of them in a puzzle window, and welcomes a newcomer."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from retrogames.core.playthrough import Playthrough, Snapshot, log_of
from retrogames.core.rules import Move, Puzzle, Rules, State
from retrogames.language import tr, tr_as
from retrogames.storage.store import Record
from retrogames.ui import card
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Key, Scene, prose

if TYPE_CHECKING:
    from retrogames.ui.puzzle_window import PuzzleWindow

_WRONG_SECONDS = 0.7  # a wrong move stays long enough to show what it did
_RESULT_SECONDS = 0.9  # and so does a right one, before the next step brings another board


class Step(NamedTuple, Generic[Puzzle, Move]):
    text: str  # one sentence, which needs no tr_later; the correction and the title do
    moves: Sequence[Move] = ()  # marked and made in turn; with none, the player just reads on
    puzzle: Puzzle | None = None  # a fresh board for this step and the next ones
    shown: Sequence[Move] = ()  # further places to mark
    correction: str = ""  # for a wrong move, if there is more to say than the usual


class Lesson(NamedTuple, Generic[Puzzle, Move]):
    title: str
    steps: Sequence[Step[Puzzle, Move]]  # the first has a puzzle, and the last no moves


class Runner(Generic[Puzzle, State, Move]):
    """How far a lesson has got, on a game of its own that is never saved."""

    def __init__(self, rules: Rules[Puzzle, State, Move], lesson: Lesson[Puzzle, Move]) -> None:
        assert lesson.steps[0].puzzle is not None
        self._rules, self.lesson = rules, lesson
        self._puzzle: Puzzle = lesson.steps[0].puzzle
        self._made: list[Move] = []
        self._to_make: list[Move] = []
        self.number = 0
        self.read_on()

    @property
    def next_move(self) -> Move | None:
        return self._to_make[0] if self._to_make else None

    @property
    def is_at_end(self) -> bool:
        return self.number == len(self.lesson.steps)

    def game(self, *further: Move) -> Playthrough[Puzzle, State, Move]:
        """The lesson's position, or that after these moves."""
        return Playthrough(self._rules, Snapshot(self._puzzle, log_of([*self._made, *further])))

    def attempt(self, move: Move) -> bool:
        """A move is right if it gets where the step leads, even several moves on at once."""
        reached, self.is_wrong = self.game(move).state, True
        for count in range(1, len(self._to_make) + 1):
            if self.game(*self._to_make[:count]).state == reached:
                self._made += self._to_make[:count]
                self._to_make, self.is_wrong = self._to_make[count:], False
                break
        return not self.is_wrong

    def read_on(self) -> None:
        self.step = self.lesson.steps[self.number]
        self.number += 1
        self._to_make, self.is_wrong = list(self.step.moves), False
        if self.step.puzzle is not None:
            self._puzzle, self._made = self.step.puzzle, []


def welcomed(game: str) -> Record[bool]:
    return Record(game, "welcomed", bool)


class Tutor:
    _runner: Runner[Any, Any, Any]  # once a lesson has begun

    def __init__(self, window: "PuzzleWindow[Any, Any, Any]") -> None:
        self._window, self._lessons = window, window.LESSONS
        self._welcomed = welcomed(window.GAME.name)

    @property
    def runner(self) -> Runner[Any, Any, Any] | None:
        return self._runner if self._window.is_in_lesson else None

    @property
    def is_welcoming(self) -> bool:
        """Until the player has made a move, or begun a lesson."""
        return not self._window.store[self._welcomed]

    def end_welcome(self) -> None:
        if self.is_welcoming:
            self._window.store[self._welcomed] = True

    def offer(self) -> None:
        from retrogames.ui.dialogs.dialog import Choice

        lessons = {tr(each.title): partial(self.begin, each) for each in self._lessons}
        words = tr("Each is played on the board, and changes no game of yours.")
        Choice(self._window, tr("Lessons"), words, dict(lessons))

    def begin(self, lesson: Lesson[Any, Any]) -> None:
        self._window.timers.stop("lesson")
        self.end_welcome()
        self._runner = Runner(self._window.session.rules, lesson)
        self._show()

    def welcome(self, scene: Scene, box: Box, goal: str, colour: str) -> bool:
        """Draws `goal`, already translated, and the way into the first lesson, for a newcomer."""
        if not self.is_welcoming:
            return False
        first = partial(self.begin, self._lessons[0])
        offer = Command(tr("Show me how") + " ▶", first, is_prominent=True)
        width = min(scene.text_width(offer.label) + 16, box.width / 2.5)
        prose.line(scene, box._replace(width=box.width - width - 8), goal, colour)
        self._window.button(Box(box.right - width, box.y, width, box.height), offer)
        return True

    def draw(self, scene: Scene, box: Box) -> None:
        """The marks, and a card that covers whatever lies under it."""
        runner, window = self.runner, self._window
        if runner is None:
            return
        if not window.timers.is_running("lesson"):
            for move in runner.step.shown:
                for place in window.places_of(move):
                    scene.frame(place.inset(3), "#000000", 4)
                    scene.frame(place.inset(4), "#ffffff", 2)
            for place in window.places_of(runner.next_move) if runner.next_move is not None else ():
                card.mark(scene, place, card.GOOD)
        heading = f"{runner.number}/{len(runner.lesson.steps)}  {tr(runner.lesson.title)}"
        correction = tr(runner.step.correction) or tr("Not that one.")
        words = f"{correction if runner.is_wrong else ''} {tr(runner.step.text)}"
        card.draw(window, box, card.Card(heading, [words], self._buttons()))

    def on_key(self, key: Key) -> bool:
        if not (runner := self.runner):
            return False
        if key.name == "Escape":
            self._window.come_back()
        elif runner.next_move is None and key.name in ("Return", "Space"):
            self._buttons()[0].run()
        else:
            return False
        return True

    def judge(self, move: object) -> None:
        runner, timers = self._runner, self._window.timers
        # A move on a position that is on its way out counts only if it mends a wrong one.
        if timers.finish("lesson") and not (runner.is_wrong and move == runner.next_move):
            return
        if runner.is_at_end:
            return
        if runner.next_move is None:  # to move is as good as to press Next
            self._go_on()
            if runner.step.puzzle is not None or runner.next_move is None:
                return
        if not runner.attempt(move):
            self._show(move)
            timers.animate("lesson", _WRONG_SECONDS, self._show)
            return
        self._show()
        if runner.next_move is None and runner.lesson.steps[runner.number].puzzle is None:
            self._go_on()
        elif runner.next_move is None:
            timers.animate("lesson", _RESULT_SECONDS, self._go_on)

    def _buttons(self) -> list[Command]:
        runner, leave = self._runner, Command(tr_as("a lesson", "Leave"), self._window.come_back)
        if runner.next_move is not None:
            return [leave]
        if not runner.is_at_end:
            return [Command(tr_as("step of a lesson", "Next"), self._go_on), leave]
        play = Command(tr_as("a puzzle", "Play"), self._window.after_lesson)
        rest = self._lessons[self._lessons.index(runner.lesson) + 1 :]
        return [play, Command(tr("Next lesson"), partial(self.begin, rest[0])) if rest else leave]

    def _show(self, *wrong: object) -> None:
        self._window.session.practise(self._runner.game(*wrong).snapshot())

    def _go_on(self) -> None:
        self._window.timers.stop("lesson")
        self._runner.read_on()
        self._show()
