"""What the windows of all the games share: the way to their statistics and replays."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from retrogames.core.results import Counting, Result
from retrogames.language import tr
from retrogames.ui.app import App
from retrogames.ui.input.commands import Item
from retrogames.ui.view import View
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from random import Random

Back = Callable[[], object]


class GameWindow(Window):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.statistics = Item.STATISTICS.does(self._show_statistics)
        self.replay = Item.REPLAY.does(self._replay_last, enabled=lambda: bool(self.last_result()))

    @cached_property
    def rng(self) -> "Random":
        from random import Random  # late, so that windows open sooner

        return Random()

    def way_back(self) -> Back:
        """From a page that is about to open."""
        raise NotImplementedError

    def replay_of(self, result: Result, back: Back) -> View:
        """Raises a ValueError that says why there is none."""
        raise NotImplementedError

    def mode_on_show(self) -> str | None:
        """The statistics open on it, or else on the one last played."""
        return None

    def title_of(self, stored: str) -> str:
        """A result's mode or name, in the player's language."""
        return stored

    def counting(self) -> Counting:
        # Translators: par is the fewest moves that a puzzle can take.
        by_par = tr("Moves over par"), tr("Moves/par")
        return Counting(tr("Moves"), tr("Fewest moves"), tr("Moves a second"), *by_par)

    def last_result(self) -> Result | None:
        return self.app.results.last(self.GAME.name)

    def watch(self, result: Result, back: Back | None = None) -> None:
        """By default the replay leads back to the present view."""
        try:
            self.look_at(self.replay_of(result, back or partial(self.look_at, self.view)))
        except ValueError as error:
            why = tr("This game cannot be replayed: {reason}.").format(reason=error)
            self.tell(tr("Replay"), why if result.log else tr("No moves were kept for this game."))

    def _replay_last(self) -> None:
        if result := self.last_result():
            self.watch(result, self.way_back())

    def _show_statistics(self) -> None:
        from retrogames.ui.statistics import ModePage

        modes = self.mode_on_show(), *self.app.results.modes(self.GAME.name)
        different = [mode for mode in dict.fromkeys(modes) if mode is not None]
        self.look_at(ModePage(self, self.way_back(), different or [""]))
