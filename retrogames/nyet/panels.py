"""A game on the screen: its well, and the panels on either side."""

from collections.abc import Iterable, Mapping, Sequence

from retrogames.language import figure, tr, tr_as, tr_later
from retrogames.nyet import art, saved
from retrogames.nyet.controls import Action, Bindings
from retrogames.nyet.rules import (
    COMPUTERS,
    ORIGINAL,
    Aid,
    Clear,
    Ending,
    Game,
    Match,
    Modern,
    Move,
    Side,
    Spin,
)
from retrogames.nyet.rules.well import COLUMNS, KINDS, ROWS, Cell, Well
from retrogames.nyet.saved import Score, clock_text
from retrogames.storage.settings import Settings
from retrogames.ui.drawing.geometry import Box, Grid
from retrogames.ui.drawing.scene import Align, Scene
from retrogames.ui.input.keys import shown

WELL = Box(260, 18, 240, 480)

LEFT = Box(18, 18, 210, 492)
RIGHT = Box(532, 18, 210, 492)
INSIDE = WELL.centred(212, WELL.height)  # what fits in the well under either set of rules
BUTTONS = Box(RIGHT.x, 346, RIGHT.width, 162).split(1, 4, gap=8)
CARD = RIGHT._replace(height=320)
PEEKED = Box(LEFT.x + 84, 428, LEFT.width - 84, 80)
HELD = PEEKED._replace(y=18, height=64)
MATCH_WELLS = Box(76, 36, 200, 440), Box(484, 36, 200, 440)
MIDDLE = Box(300, 36, 160, 448)  # between the wells of a match

_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
# Translators: a T-spin is turning the T piece into a gap. These have room for 17 letters.
_SPINS = {Spin.NONE: "", Spin.MINI: tr_later("MINI T-SPIN"), Spin.FULL: tr_later("T-SPIN")}
_ROWS = "", tr_later("ONE ROW"), tr_later("TWO ROWS"), tr_later("THREE ROWS"), tr_later("FOUR ROWS")
_HAVE_BUTTONS = Action.PAUSE, Action.SOUND
_GAP = 10  # between a name and its value


def _dots(scene: Scene, grid: Grid, colour: str) -> None:
    side = scene.snap(3)
    for row in range(ROWS):
        for column in range(1, COLUMNS, 2):
            scene.fill(Box(*grid.point(row + 0.45, column + 0.45), side, side), colour)


class WellPicture:
    """Where pieces enter above the well, it shrinks to show those rows too."""

    def __init__(
        self, scene: Scene, rules: type[Game], is_monochrome: bool = False, box: Box = WELL
    ) -> None:
        self._scene = scene
        self._palette, self._rules = art.palette(is_monochrome), rules
        self._colours = is_monochrome, rules is Modern
        self._top = min(row for row, _ in rules.PIECES["T"].cells)
        whole = scene.grid(box, ROWS - self._top, COLUMNS)
        self.area = whole.box
        self.grid = Grid(*whole.point(-self._top, 0), whole.side, ROWS, COLUMNS)

    def walls(self) -> None:
        """A double line, open at the top."""
        well, scene = self.grid.box, self._scene
        for gap in scene.snap(4), scene.snap(4) + 2 * scene.snap(2):
            left, right, bottom = well.x - gap, well.right + gap, well.bottom + gap
            corners = (left, well.y), (left, bottom), (right, bottom), (right, well.y)
            scene.line(corners[:2], self._palette.wall)
            scene.line(corners[1:3], self._palette.wall)
            scene.line(corners[2:], self._palette.wall)

    def game(self, game: Game) -> None:
        """A finished well stays in full view; a lost one says so."""
        self.blocks(game.well)
        if game.ending is Ending.NO_ROOM:
            words = tr("NO ROOM") if isinstance(game, Side) else tr("GAME OVER")
            self.notice(words, self._palette.title)
        if game.is_over:
            return
        if game.has(Aid.SHADOW):
            for box in self._boxes(game.well.dropped(game.piece).cells):
                self._scene.frame(box.inset(self._scene.snap(2)), art.GREY)
        self.piece(game.piece.kind, game.piece.cells)

    def notice(self, words: str, colour: str) -> None:
        box = self.area.centred(min(220, self.area.width), 76)
        self._scene.fill(box, art.BLACK)
        self._scene.frame(box.inset(4), colour)
        self._scene.text(box.centre, words, colour, dot=3, room=box.width - 24)

    def countdown(self, count: int) -> None:
        """High in the well, which the player wants to study meanwhile."""
        self._scene.text(self.grid.point(4, COLUMNS / 2), str(count), self._palette.value, dot=9)

    def blocks(self, well: Well) -> None:
        scene, grid = self._scene, self.grid
        scene.group(_dots, grid, self._palette.dots)
        for kind in KINDS:
            scene.prepare(grid.cell(0, 0), art.paint_block, kind, *self._colours)
        for cell, kind in well.blocks.items():
            if cell[0] >= self._top:
                scene.sprite(grid.cell(*cell), art.paint_block, kind, *self._colours)

    def piece(self, kind: str, cells: Iterable[Cell]) -> None:
        for box in self._boxes(cells):
            self._scene.sprite(box, art.paint_block, kind, *self._colours)

    def sample(self, kind: str, box: Box, side: float = 0) -> None:
        """A piece outside the well, as it will enter."""
        shape = self._rules.PIECES[kind].shape
        rows, columns = shape.bottom - shape.top + 1, shape.right - shape.left + 1
        grid = self._scene.grid(box, rows, columns, largest=side or self.grid.side)
        for row, column in shape.cells:
            cell = grid.cell(row - shape.top, column - shape.left)
            self._scene.sprite(cell, art.paint_block, kind, *self._colours)

    def outline(self, cells: Sequence[Cell]) -> None:
        """One bold line round the whole piece, where the shadow frames each cell."""
        line = self._scene.snap(4)
        colour = art.WHITE if self._rules is Modern else self._palette.value  # its O is yellow
        for row, column in (cell for cell in cells if cell[0] >= self._top):
            box = self.grid.cell(row, column)
            sides = {
                (row - 1, column): box._replace(height=line),
                (row + 1, column): box._replace(y=box.bottom - line, height=line),
                (row, column - 1): box._replace(width=line),
                (row, column + 1): box._replace(x=box.right - line, width=line),
            }
            for neighbour, side in sides.items():
                if neighbour not in cells:
                    self._scene.fill(side, colour)

    def flash(self, rows: Sequence[int], progress: float) -> None:
        """Where full rows were, a bar of light thins to nothing."""
        for box in self._boxes((row, 0) for row in rows):
            bar = box._replace(width=self.area.width)
            self._scene.fill(bar.centred(bar.width, bar.height * (1 - progress)), art.WHITE)

    def point_at(self, rows: Sequence[int]) -> None:
        """In place of the flash: a steady arrowhead outside each wall."""
        for box in self._boxes((row, 0) for row in rows):
            y = box.centre[1]
            for tip, back in (self.area.x - 12, -9), (self.area.right + 12, 9):
                self._scene.polygon([(tip, y), (tip + back, y - 7), (tip + back, y + 7)], art.WHITE)

    def _boxes(self, cells: Iterable[Cell]) -> list[Box]:
        return [self.grid.cell(*cell) for cell in cells if cell[0] >= self._top]


class Panels:
    """One game's well, and all that stands round it."""

    def __init__(self, scene: Scene, settings: Settings, game: Game, well: Box = WELL) -> None:
        self._scene, self._game = scene, game
        self._is_modern = isinstance(game, Modern)
        self.palette = art.palette(settings[saved.MONOCHROME])
        self.well = WellPicture(scene, game.pairing.rules, settings[saved.MONOCHROME], well)

    @property
    def help_box(self) -> Box:
        return Box(LEFT.x, 250, LEFT.width, 180) if self._is_modern else Box(18, 218, 210, 184)

    def title(self) -> None:
        self._scene.text((LEFT.centre[0], 44), "NYET", self.palette.title, dot=7)

    def figures(self, best: Score | None, is_demo: bool = False) -> None:
        game, mode = self._game, self._game.mode
        caption = tr("DEMO") if is_demo else "" if game.pairing == ORIGINAL else tr(mode.title)
        # Translators: this game is played with aids, such as hints. 7 letters.
        aided = tr("AIDED") if game.aids_used else ""
        if game.aids_used == {Aid.REPEAT}:
            # Translators: this game has the pieces of an earlier one. 7 letters.
            aided = tr("REPEAT")
        figures: dict[str, object] = {tr("LEVEL"): game.level}
        # Translators: the rows that are still to be cleared. 10 letters.
        figures |= {tr("TO GO"): game.rows_to_go} if mode.is_race else {tr("ROWS"): game.rows}
        figures[tr("SCORE")] = game.score
        if mode.time_limit:
            left = mode.time_limit - game.milliseconds + 999
            figures[tr("TIME")] = clock_text(left, is_exact=False)
        if mode.is_race:
            figures[tr("TIME")] = clock_text(game.milliseconds, is_exact=game.is_over)
            figures[tr("BEST")] = clock_text(best.milliseconds) if best else "-"
        else:
            figures[tr("BEST")] = max(best.points if best else 0, 0 if is_demo else game.score)
        if self._is_modern:
            figures |= pace(game)
            heading, top, step = 100, 123, 21
        else:
            self.title()
            heading = 84
            top, step = (106, 21) if mode.has_clock else (110, 25) if caption else (104, 27)
        self._pair(LEFT, heading, caption, aided, art.GREY, self.palette.title)
        self.table(LEFT, top, step, figures)
        for y in (244, 434) if self._is_modern else (208, 410):
            self._rule(LEFT, y)

    def key_help(self, box: Box, bindings: Bindings, pressed: Move | None = None) -> None:
        if self._is_modern:  # they have buttons, and the room is needed
            bindings = {a: keys for a, keys in bindings.items() if a not in _HAVE_BUTTONS}
        for row, (action, keys) in zip(box.split(1, len(bindings)), bindings.items(), strict=True):
            names = [_ARROWS.get(key) or shown(key) for key in keys]
            room = min(116, box.width - 14 - self._scene.text_width(action.title))
            while len(names) > 1 and self._scene.text_width("  ".join(names)) > room:
                names.pop()
            y, inks = row.centre[1] - 0.5, (art.GREY, art.WHITE)
            if pressed and action.move is pressed:
                self._scene.fill(Box(box.x - 4, y - 10, box.width + 8, 21), art.GREY)
                inks = art.BLACK, art.BLACK
            self._pair(box, y, action.title, "  ".join(names), *inks)

    def mouse_help(self, box: Box) -> None:
        # Translators: a gesture and what it does share a line of 18 letters.
        turn = tr_as("what the mouse does to a falling piece", "Turn")
        gestures = {
            tr("Mouse"): tr_as("what the mouse does to a falling piece", "Steer"),
            tr("Click"): Action.DROP.title,
            **({tr("Long click"): Action.DOWN.title} if self._is_modern else {}),
            tr("Right click"): turn,
            tr("Wheel"): turn,
        }
        for line, (gesture, effect) in enumerate(gestures.items()):
            self._pair(box, box.y + 11 + 23 * line, gesture, effect, art.WHITE, art.GREY)

    def pocket(self, is_hidden: bool = False) -> None:
        """The piece that is held, or else the one that Peek shows."""
        scene, game = self._scene, self._game
        # Translators: the piece put aside. This and NEXT have room for 6 letters.
        name, box = (tr("HOLD"), HELD) if self._is_modern else (tr("NEXT"), PEEKED)
        kind = game.held if self._is_modern else next(iter(self._coming(is_hidden)), None)
        at = LEFT.x, box.centre[1]
        scene.text(at, name, self.palette.heading, "left", room=box.x - LEFT.x - 4)
        scene.frame(box, art.DARK_GREY)
        if kind:
            self.well.sample(kind, box)
        elif not self._is_modern:
            scene.text(box.centre, "?", art.DIM, dot=4)
        self.last_clear(LEFT, 449)

    def pieces(self, is_hidden: bool = False) -> None:
        """Those to come, or those gone. A pause hides the first sort, as it does the well."""
        scene, game = self._scene, self._game
        if self._is_modern:
            self.queue(RIGHT.centred(126, 0)._replace(y=42, height=250), is_hidden)
        else:
            heading = tr("STATISTICS")
            scene.text((RIGHT.centre[0], 26), heading, self.palette.heading, room=RIGHT.width)
            for line, kind in enumerate(KINDS):
                box = Box(RIGHT.x, 46 + 36 * line, 64, 32)
                self.well.sample(kind, box, 14)
                at = RIGHT.right, box.centre[1]
                scene.text(at, str(game.counts[kind]), self.palette.value, "right")
        self._rule(RIGHT, 302)
        self.table(RIGHT, 323, 0, {tr("TOTAL"): game.counts.total()})

    def queue(self, box: Box, is_hidden: bool = False, side: float = 19) -> None:
        self._shelf(box, tr("NEXT"), self._coming(is_hidden), Modern.QUEUE_LENGTH, side)

    def held(self, box: Box, side: float) -> None:
        self._shelf(box, tr("HOLD"), [self._game.held] if self._game.held else [], 1, side)

    def last_clear(self, panel: Box, top: float, align: Align = "centre") -> None:
        clear = self._game.last_clear if isinstance(self._game, Modern) else Clear()
        # Translators: so many pieces in a row have each cleared rows.
        run = tr("RUN OF {pieces}").format(pieces=clear.earlier_in_run + 1)
        lines = (
            tr(_SPINS[clear.spin]),
            tr("EMPTY WELL") if clear.empties_well else tr(_ROWS[clear.rows]),
            # Translators: a bonus, for one hard clear of rows straight after another.
            tr("BACK TO BACK") if clear.is_back_to_back else "",
            run if clear.earlier_in_run else "",
        )
        x = {"left": panel.x, "centre": panel.centre[0], "right": panel.right}[align]
        for line, text in enumerate(filter(None, lines)):
            self._scene.text(
                (x, top + 19 * line), text, self.palette.value, align, room=panel.width
            )

    def waiting(self, x: float) -> None:
        """A bar beside the well, with a step for each row of rubble that is to rise."""
        grid, game = self.well.grid, self._game
        for row in range(min(ROWS, len(game.waiting)) if isinstance(game, Side) else 0):
            step = grid.cell(ROWS - 1 - row, 0)._replace(x=x, width=8, height=grid.side - 2)
            self._scene.fill(step, self.palette.title)

    def table(self, panel: Box, top: float, step: float, figures: Mapping[str, object]) -> None:
        inks = self.palette.heading, self.palette.value
        for line, (name, value) in enumerate(figures.items()):
            self._pair(panel, top + step * line, name, str(value), *inks)

    def _coming(self, is_hidden: bool) -> Sequence[str]:
        return () if is_hidden or self._game.is_over else self._game.coming

    def _shelf(self, box: Box, name: str, kinds: Sequence[str], places: int, side: float) -> None:
        at = box.centre[0], box.y - 15
        self._scene.text(at, name, self.palette.heading, room=box.width + 6)
        self._scene.frame(box, art.DARK_GREY)
        for kind, place in zip(kinds, box.inset(3).split(1, places), strict=False):
            self.well.sample(kind, place, side)

    def _pair(self, panel: Box, y: float, name: str, value: str, ink: str, value_ink: str) -> None:
        """Where both cannot fit, they share the room by their lengths."""
        scene, room = self._scene, panel.width - _GAP
        wanted, value_room = scene.text_width(name), scene.text_width(value)
        if wanted + value_room > room:
            value_room = min(value_room, max(room / 2, room * value_room / (wanted + value_room)))
        scene.text((panel.x, y), name, ink, "left", room=room - value_room)
        scene.text((panel.right, y), value, value_ink, "right", room=value_room)

    def _rule(self, panel: Box, y: float) -> None:
        self._scene.line([(panel.x, y), (panel.right, y)], art.DARK_GREY)


def held_beside(well: Box, side: int) -> Box:
    return Box(well.right + 14 if side else well.x - 70, well.y + 30, 56, 44)


def player_names(match: Match) -> tuple[str, str]:
    if match.opponent in COMPUTERS:
        return tr("You"), saved.opponent_title(match.opponent)
    return tr("Left player"), tr("Right player")


def draw_side(
    scene: Scene, settings: Settings, match: Match, side: int, box: Box, is_hidden: bool = False
) -> Panels:
    """One player's half of a match, but for what is in the well."""
    panels, held = Panels(scene, settings, match.games[side], box), held_beside(box, side)
    scene.text((box.centre[0], box.y - 16), player_names(match)[side], art.WHITE, room=box.width)
    panels.well.walls()
    panels.held(held, 12)
    panels.queue(held._replace(y=held.bottom + 36, height=200), is_hidden, 12)
    panels.waiting(box.x - 20 if side else box.right + 12)
    return panels


def draw_rounds(scene: Scene, settings: Settings, match: Match, middle: Box) -> None:
    palette, x = art.palette(settings[saved.MONOCHROME]), middle.centre[0]
    scene.text((x, middle.y + 20), "{} : {}".format(*match.wins), palette.value, dot=5)
    words = tr("ROUND {number}").format(number=len(match.rounds))
    scene.text((x, middle.y + 58), words, palette.heading, room=middle.width)


def pace(game: Game) -> dict[str, str]:
    milliseconds = game.milliseconds - (game.began if isinstance(game, Side) else 0)
    # Translators: pieces a second. 12 letters.
    return {tr("PIECES/S"): figure(1000 * game.placed / max(milliseconds, 1000), 2)}
