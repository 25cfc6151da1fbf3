"""Hint, Solve and the guide to the method, and the search for the deal's shortest solution."""

from collections.abc import Callable
from typing import NamedTuple

from retrogames.core.rules import Aid
from retrogames.core.size import Size
from retrogames.language import tr, tr_count, tr_later
from retrogames.puzzle15 import rules
from retrogames.puzzle15.coach import Coach
from retrogames.puzzle15.rules import SIZE, Deal, Tiles
from retrogames.ui.input.commands import Item
from retrogames.ui.puzzle_window import PuzzleWindow

SOLVE_STEP_SECONDS = 0.35  # up to 4x4; a larger board goes faster, as it has far to go

_PAR_POLL_SECONDS = 0.25
_STUDY_SECONDS = 180  # a deal takes seconds, but a pasted position could take hours

# What the guide says, by the name of the method's stage.
_IN_A_ROW = {
    # Translators: {first} and {second} are the numbers on tiles. A tile's home is its place in
    # the finished puzzle, and to park it is to leave it somewhere for a while.
    "PLACE": tr_later("Row {line}: bring {first} home."),
    "PARK": tr_later("Row {line}: park {first} in the corner."),
    "LINE_UP": tr_later("Row {line}: bring {second} under {first}."),
    "FREE": tr_later("Row {line}: untangle them, to get {second} under {first}."),
    "TURN_IN": tr_later("Row {line}: turn {first} and {second} in together."),
}
_IN_A_COLUMN = {
    "PARK": tr_later("Column {line}: park {first} above its home."),
    "LINE_UP": tr_later("Column {line}: bring {second} to the right of {first}."),
    "FREE": tr_later("Column {line}: untangle them, to get {second} beside {first}."),
    "TURN_IN": tr_later("Column {line}: turn {first} and {second} in together."),
}
_AT_THE_END = tr_later("Turn the last three tiles round until home.")


class Advice(NamedTuple):
    tile: int  # to slide now
    words: str
    targets: dict[int, int]  # the tiles being worked on, and the cell that each is bound for


def advise(tiles: Tiles, size: Size) -> Advice | None:
    """The next move of the taught method. None at the goal."""
    from retrogames.puzzle15.solver import method  # late, so that windows open sooner

    step = method.next_step(tiles, size)
    if step is None:
        return None
    named = dict(zip(("first", "second"), step.tiles, strict=False))
    if step.row is not None:
        words = tr(_IN_A_ROW[step.stage.name]).format(line=step.row + 1, **named)
    elif step.column is not None:
        words = tr(_IN_A_COLUMN[step.stage.name]).format(line=step.column + 1, **named)
    else:
        return Advice(step.tile, tr(_AT_THE_END), {})
    return Advice(step.tile, words, dict(zip(step.tiles, step.targets, strict=True)))


class Hints:
    def __init__(self, window: PuzzleWindow[Deal, Tiles, int]) -> None:
        self._window = window
        self.coach = Coach(window.worker(), window.worker())
        self.tile: int | None = None  # that is marked to be slid
        self.advice: Advice | None = None
        self.is_solving = self.is_guiding = False
        self._is_waiting = False
        self._studied: Deal | None = None
        self.hint = Item.HINT.does(self._give_hint, enabled=lambda: window.allows(Aid.HINT))
        self.guide = Item.GUIDE.does(
            self._switch_guide, "M", enabled=self.hint.enabled, checked=lambda: self.is_guiding
        )
        self.solve = Item.SOLVE.does(
            lambda: window.before_answer(self._solve), enabled=lambda: window.allows(Aid.SOLVE)
        )

    def status(self) -> str:
        if self._is_waiting and self._window.game.puzzle.size != SIZE:  # whose hints are quick
            return tr("Looking for a way...")
        if self.is_solving:
            return tr("Solving. Any click or key stops it.")
        if self.advice:
            return self.advice.words
        if self.tile and (left := self.coach.routes.moves_left(self._window.game.state)):
            return tr_count("{n} move is left, at best.", "{n} moves are left, at best.", left)
        return ""

    def on_open(self) -> None:
        self.stop_solving()
        self.is_guiding = False
        if (deal := self._window.game.puzzle) != self._studied:
            self._studied = None
            self.coach.new_deal(deal.size)

    def on_change(self) -> None:
        window = self._window
        self._withdraw()
        self._advise()
        if self._studied is None and window.is_at_play and window.game.par is None:
            self._studied = window.game.puzzle
            window.after_redraw("study", self._study)
            window.timers.start("give up", _STUDY_SECONDS, self.coach.stop_studying)
        self._note_par()

    def stop_solving(self) -> bool:
        was_solving, self.is_solving = self.is_solving, False
        if was_solving:
            self._withdraw()
            self._window.timers.stop("solve")
        return was_solving

    def _study(self) -> None:
        self.coach.study(self._window.game.puzzle.tiles)
        self._note_par()

    def _note_par(self) -> None:
        window, game = self._window, self._window.game
        par = self.coach.routes.shortest_length(game.puzzle.tiles)
        if par is not None and game.par is None:
            window.session.prove_par(par)
            window.redraw()
        elif par is None and self.coach.is_studying:
            window.quiet_timers.start("par", _PAR_POLL_SECONDS, self._note_par)

    def _withdraw(self) -> None:
        self._is_waiting = False
        self.coach.withdraw()

    def _advise(self) -> None:
        game = self._window.game
        self._window.note = ""  # it would hide what is said next
        self.advice = advise(game.state, game.puzzle.size) if self.is_guiding else None
        self.tile = self.advice.tile if self.advice else None

    def _switch_guide(self) -> None:
        self.is_guiding = not self.is_guiding
        if self.is_guiding:
            self._window.session.look(Aid.HINT)
        self._withdraw()
        self._advise()

    def _ask_coach(self, aid: Aid, then: Callable[[], None]) -> None:
        def answer() -> None:
            self._is_waiting = False
            self._window.session.look(aid)
            then()

        self._is_waiting, self.is_guiding = True, False
        self._advise()
        self.coach.ask(self._window.game.state, answer)

    def _next_tile(self) -> int | None:
        return self.coach.routes.next_tile(self._window.game.state)

    def _give_hint(self) -> None:
        self._ask_coach(Aid.HINT, self._show_hint)

    def _show_hint(self) -> None:
        self.tile = self._next_tile()

    def _solve(self) -> None:
        self.is_solving = True
        self._ask_coach(Aid.SOLVE, self._solve_step)

    def _solve_step(self) -> None:
        if tile := self._next_tile():
            self._window.play(tile, Aid.SOLVE)
        game = self._window.game  # an impossible deal ends with its last two tiles swapped
        size = game.puzzle.size
        self.is_solving = rules.solvable_twin(game.state, size) != rules.goal(size)
        if self.is_solving:
            pace = min(1, SIZE.cells / size.cells)
            self._window.timers.start("solve", SOLVE_STEP_SECONDS * pace, self._solve_step)
