from functools import partial

from retrogames.ui.drawing.look import INK, PAPER, Look, draw_key
from retrogames.ui.input.commands import Command, Item
from retrogames.ui.puzzle_window import PuzzleWindow
from retrogames.ui.view import Box, prose
from tests.countdown import about
from tests.countdown.rules import TAKES


def open_window(app):
    return app.find(CountdownWindow) or CountdownWindow(app)


class CountdownWindow(PuzzleWindow):
    KEY, TITLE, GAME = "countdown", about.GAME.title, about.GAME
    SIZE = 680, 470
    LOOK = Look(INK, INK, PAPER, partial(draw_key, face=PAPER, ink=INK, shadow="#000000"))
    HOW_TO_PLAY = ("Take 3 or 5 at a time, and end on exactly 0.",)

    def __init__(self, app):
        super().__init__(app)
        self.takes = [self._take(number) for number in TAKES]
        self.start([Item.NEW.does(self.go_on), self.restart, *self.takes])

    def _take(self, number):
        play = partial(self.play, number)
        return Command(f"Take {number}", play, [str(number)], lambda: self.game.state >= number)

    def deal(self):
        return self.rng.randrange(11, 30)

    def draw(self, scene):
        self.draw_position(scene, Box(20, 20, 360, 300), self.game.puzzle, self.game.state)
        self.button_row(Box(20, 380, 360, 60), self.takes, gap=20)
        status = self.note or self.challenge() or self.standing
        prose.line(scene, Box(20, 330, 360, 30), status, PAPER)
        self.draw_card(scene, Box(400, 20, 260, 420))

    def draw_position(self, scene, box, puzzle, state):
        scene.text(box.centre, str(state), PAPER, dot=10)
        return lambda move: []
