"""A finished game, watched again with the computer's review of it."""

from functools import partial
from itertools import islice

from retrogames.language import tr
from retrogames.nyet import art, coach, saved
from retrogames.nyet.computer import STEPS_A_FRAME
from retrogames.nyet.panels import Panels, draw_match
from retrogames.nyet.rules import Aid, Game, Modern
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import cells_of
from retrogames.nyet.window import NyetWindow
from retrogames.ui.game_window import Back
from retrogames.ui.input.commands import Command
from retrogames.ui.replay import Replay
from retrogames.ui.view import Box, Scene, prose


class NyetReplay(Replay[NyetWindow]):
    """Stopped at a mistake, it shows that placement beside the computer's."""

    def __init__(self, window: NyetWindow, tape: Tape, back: Back) -> None:
        self._moments = Moments(tape)
        self._mistakes: dict[int, coach.Mistake] = {}
        game = self._moments.after(0)
        pairing, level, aids = game.pairing, game.start_level, game.start_aids | {Aid.REPEAT}
        self._again = pairing.start(game.seed, level, aids)  # by today's scoring
        times = [milliseconds / 1000 for milliseconds in self._moments.times]
        super().__init__(window, back, saved.mode_title(pairing, level), times)
        self._review = coach.review(self._moments)
        window.quiet_timers.start("review", 0, self._think)

    def offer(self) -> Command:
        return Command(tr("Play this one again"), partial(self.window.begin, self._again))

    def _think(self) -> None:
        *_, mistakes = islice(self._review, STEPS_A_FRAME)
        if mistakes is not None:
            self._mistakes = {mistake.turn.step: mistake for mistake in mistakes}
            self.remarks = {at: tr(each.reason) for at, each in self._mistakes.items()}
            words = tr("Worst mistakes: {count}. Show the next").format(count=len(mistakes))
            self.summary = f"{words} ▶" if mistakes else tr("The computer finds no mistake.")
            self.window.redraw()
        elif self.window.view is self:
            self.window.quiet_timers.start("review", 0, self._think)

    def draw_step(self, scene: Scene, box: Box) -> None:
        game = self._moments.after(self.step)
        if self.step in self._mistakes and not self.is_running:
            self._draw_mistake(scene, box, self._mistakes[self.step])
        elif isinstance(game, Game):
            self._draw_game(box, game)
        else:
            left = Box(box.x + 90, box.y + 22, 160, box.height - 22)
            wells = left, left._replace(x=box.right - 250)
            for panels in draw_match(self.window, game, wells, box.centred(150, 100)):
                panels.contents()

    def _draw_game(self, box: Box, game: Game) -> None:
        panels = Panels(self.window, game, box)
        panels.walls()
        panels.contents()
        well, side = panels.area, panels.grid.side
        left = Box(well.x - 230, box.y, 190, box.height)
        figures = {tr("LEVEL"): game.level, tr("ROWS"): game.rows, tr("SCORE"): game.score}
        panels.table(left, box.y + 130, 27, figures | {tr("PIECES"): game.placed})
        panels.last_clear(left, box.y + 260)
        if isinstance(game, Modern):
            panels.held(Box(left.right - 90, box.y + 30, 90, 56), side)
        if game.coming:
            panels.queue(Box(well.right + 40, box.y + 30, 90, 240), side)

    def _draw_mistake(self, scene: Scene, box: Box, mistake: coach.Mistake) -> None:
        game, played = mistake.turn.game, mistake.turn.played
        better = tr("BETTER, BY HOLD") if mistake.better.holds else tr("BETTER")
        left, right = box.split(2, gap=20)
        for half, heading, kind, place in (
            (left, tr("YOUR MOVE"), played.kind, played.bits),
            (right, better, mistake.better_kind, mistake.better.place),
        ):
            panels = Panels(self.window, game, half._replace(width=180))
            panels.walls()
            panels.blocks()
            panels.piece(kind, cells_of(place))
            panels.outline(cells_of(place))
            words = Box(half.x + 190, half.y + 200, half.width - 190, 0)
            prose.line(scene, words, heading, art.WHITE)
            names = tr("Rows cleared"), tr("New holes"), tr("Height")
            figures = zip(names, coach.Effects.of(game.well.bits, place), strict=True)
            panels.table(words, words.y + 36, 26, dict(figures))
