"""A game on the screen: its well, and the panels on either side."""

from collections.abc import Iterable, Sequence

from retrogames.language import tr, tr_as, tr_later
from retrogames.nyet import art, saved
from retrogames.nyet.controls import Action, Bindings
from retrogames.nyet.rules import ORIGINAL
from retrogames.nyet.rules.game import Ending, Game, Move
from retrogames.nyet.rules.modern import Clear, Modern, Spin
from retrogames.nyet.rules.well import COLUMNS, KINDS, ROWS, Cell, Piece, Well, dropped
from retrogames.nyet.saved import Score, clock_text
from retrogames.storage.settings import Settings
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.geometry import Box, Grid
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.keys import shown

WELL = Box(260, 18, 240, 480)

_ENDINGS = {
    Ending.NO_ROOM: tr_later("GAME OVER"),
    Ending.GOAL: tr_later("FINISHED"),
    Ending.TIME_UP: tr_later("TIME UP"),
}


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
        self._scene, self._is_monochrome = scene, is_monochrome
        self._palette = art.palette(is_monochrome)
        self._top = min(row for row, _ in rules.entering("T").cells)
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
        self.blocks(game.well)
        if game.ending:
            notice = self.area.centred(min(220, self.area.width), 76)
            self._scene.fill(notice, art.BLACK)
            self._scene.frame(notice.inset(4), self._palette.title)
            self._scene.text(
                notice.centre,
                tr(_ENDINGS[game.ending]),
                self._palette.title,
                dot=3,
                room=notice.width - 16,
            )
            return
        if game.has_shadow:
            for box in self._boxes(dropped(game.well, game.piece).cells):
                self._scene.frame(box.inset(self._scene.snap(2)), art.GREY)
        self.piece(game.piece)
        if game.is_hinted:
            from retrogames.nyet.computer import advice

            self.outline(advice(game).place)

    def blocks(self, well: Well) -> None:
        scene, grid = self._scene, self.grid
        scene.group(_dots, grid, self._palette.dots)
        for kind in KINDS:
            scene.prepare(grid.cell(0, 0), art.paint_block, kind, self._is_monochrome)
        for cell, kind in well.blocks.items():
            if cell[0] >= self._top:
                scene.sprite(grid.cell(*cell), art.paint_block, kind, self._is_monochrome)

    def piece(self, piece: Piece) -> None:
        for box in self._boxes(piece.cells):
            self._scene.sprite(box, art.paint_block, piece.kind, self._is_monochrome)

    def outline(self, piece: Piece) -> None:
        """One bold line round the whole piece, where the shadow frames each cell."""
        cells, line = piece.cells, self._scene.snap(4)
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
                    self._scene.fill(side, self._palette.value)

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


LEFT = Box(18, 18, 210, 492)
RIGHT = Box(532, 18, 210, 492)
INSIDE = WELL.centred(212, WELL.height)  # what fits in the well under either set of rules
BUTTONS = Box(RIGHT.x, 346, RIGHT.width, 162).split(1, 4, gap=8)
POCKET = Box(LEFT.x + 84, 428, LEFT.width - 84, 80)  # for the next piece, or the held one

_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
# Translators: a T-spin is turning the T piece into a gap. These have room for 17 letters.
_SPINS = {Spin.NONE: "", Spin.MINI: tr_later("MINI T-SPIN"), Spin.FULL: tr_later("T-SPIN")}
_ROWS = "", tr_later("ONE ROW"), tr_later("TWO ROWS"), tr_later("THREE ROWS"), tr_later("FOUR ROWS")
_GAP = 10  # between a name and its value


class Panels:
    """With `is_blank`, they show the game's settings but none of its pieces."""

    def __init__(
        self, scene: Scene, settings: Settings, game: Game, is_blank: bool = False, well: Box = WELL
    ) -> None:
        self._scene, self._game, self._is_blank = scene, game, is_blank
        self._is_monochrome = settings[saved.MONOCHROME]
        self.palette = art.palette(self._is_monochrome)
        self.well = WellPicture(scene, type(game), self._is_monochrome, well)

    def figures(self, best: Score | None, is_demo: bool = False) -> None:
        scene, game, mode = self._scene, self._game, self._game.mode
        scene.text((LEFT.centre[0], 44), "NYET", self.palette.title, dot=7)
        caption = tr("DEMO") if is_demo else "" if game.pairing == ORIGINAL else tr(mode.title)
        # Translators: this game is played with aids, such as hints. 7 letters.
        aided = tr("AIDED") if game.aids_used else ""
        self._pair(LEFT, 84, caption, aided, art.GREY, self.palette.title)
        figures: dict[str, object] = {tr("LEVEL"): game.level}
        # Translators: the rows that are still to be cleared. 10 letters.
        figures |= {tr("TO GO"): game.rows_to_go} if mode.is_race else {tr("ROWS"): game.rows}
        figures[tr("SCORE")] = game.score
        if mode.time_limit:
            figures[tr("TIME")] = clock_text(
                mode.time_limit - game.milliseconds + 999, is_exact=False
            )
        if mode.is_race:
            figures[tr("TIME")] = clock_text(game.milliseconds, is_exact=game.is_over)
            figures[tr("BEST")] = clock_text(best.milliseconds) if best else "-"
        else:
            figures[tr("BEST")] = max(best.points if best else 0, 0 if is_demo else game.score)
        top, step = (106, 21) if mode.has_clock else (110, 25) if caption else (104, 27)
        for line, (name, value) in enumerate(figures.items()):
            self.figure(LEFT, top + step * line, name, value)
        self._rule(LEFT, 208)
        self._rule(LEFT, 410)

    def key_help(self, bindings: Bindings, pressed: Move | None = None) -> None:
        step = min(23, 164 / (len(bindings) - 1))
        for line, (action, keys) in enumerate(bindings.items()):
            names = [_ARROWS.get(key) or shown(key) for key in keys]
            title = action.title
            room = min(58, 98 - pixelfont.width(title) if pixelfont.can_draw(title) else 0)
            while len(names) > 1 and self._scene.text_width("  ".join(names)) > 2 * room:
                names.pop()
            y, inks = 229 + step * line, (art.GREY, art.WHITE)
            if pressed and action.move is pressed:
                self._scene.fill(Box(LEFT.x - 4, y - 10, LEFT.width + 8, 21), art.GREY)
                inks = art.BLACK, art.BLACK
            self._pair(LEFT, y, title, "  ".join(names), *inks)

    def mouse_help(self, panel: Box = LEFT, top: float = 229, step: float = 23) -> None:
        # Translators: a gesture and what it does share a line of 18 letters.
        turn = tr_as("what the mouse does to a falling piece", "Turn")
        gestures = {
            tr("Mouse"): tr_as("what the mouse does to a falling piece", "Steer"),
            tr("Click"): Action.DROP.title,
            tr("Right click"): turn,
            tr("Wheel"): turn,
        }
        for line, (gesture, effect) in enumerate(gestures.items()):
            self._pair(panel, top + step * line, gesture, effect, art.WHITE, art.GREY)

    def pieces(self, is_hidden: bool = False) -> None:
        """Those to come and those gone. A pause hides the first sort, as it does the well."""
        game = self._game
        coming = () if is_hidden or self._is_blank or game.is_over else game.coming
        if isinstance(game, Modern):
            # Translators: the piece put aside. This and NEXT have room for 6 letters.
            self._pocket(tr("HOLD"), game.held, "")
            self._queue(coming)
            self._last_clear(game.last_clear)
        else:
            self._pocket(tr("NEXT"), coming[0] if coming else None, "?")
            self._statistics()
        self._rule(RIGHT, 302)
        self.figure(RIGHT, 323, tr("TOTAL"), 0 if self._is_blank else game.counts.total())

    def replay(self, room: Box) -> None:
        """The well, with only what fits beside it in a replay."""
        scene, game, well = self._scene, self._game, self.well.area
        self.well.walls()
        self.well.game(game)
        left = Box(well.x - 230, room.y, 190, room.height)
        figures = {
            tr("LEVEL"): game.level,
            tr("ROWS"): game.rows,
            tr("SCORE"): game.score,
            tr("PIECES"): game.placed,
        }
        for line, (name, value) in enumerate(figures.items()):
            self.figure(left, room.y + 24 + 27 * line, name, value)
        for name, kinds, x, y in (
            (tr("HOLD"), [game.held] if game.held else [], left.centre[0], room.y + 190),
            (tr("NEXT"), () if game.is_over else game.coming, well.right + 110, room.y + 24),
        ):
            scene.text((x, y), name if kinds else "", self.palette.heading, room=160)
            for place, kind in enumerate(kinds):
                self._piece(kind, Box(x - 50, y + 16 + 52 * place, 100, 48), self.well.grid.side)

    def figure(self, panel: Box, y: float, name: str, value: object) -> None:
        self._pair(panel, y, name, str(value), self.palette.heading, self.palette.value)

    def _pocket(self, name: str, kind: str | None, otherwise: str) -> None:
        self._scene.text(
            (LEFT.x, POCKET.centre[1]),
            name,
            self.palette.heading,
            "left",
            room=POCKET.x - LEFT.x - 4,
        )
        self._scene.frame(POCKET, art.DARK_GREY)
        if kind:
            self._piece(kind, POCKET, self.well.grid.side)
        else:
            self._scene.text(POCKET.centre, otherwise, art.DIM, dot=4)

    def _queue(self, kinds: Sequence[str]) -> None:
        self._scene.text((RIGHT.centre[0], 26), tr("NEXT"), self.palette.heading, room=RIGHT.width)
        frame = Box(RIGHT.centre[0] - POCKET.width / 2, 42, POCKET.width, 172)
        self._scene.frame(frame, art.DARK_GREY)
        for kind, box in zip(kinds, frame.inset(4).split(1, 3), strict=False):
            self._piece(kind, box, self.well.grid.side)

    def _last_clear(self, clear: Clear) -> None:
        lines = (
            tr(_SPINS[clear.spin]),
            tr(_ROWS[clear.rows]),
            # Translators: a bonus, for one hard clear of rows straight after another.
            tr("BACK TO BACK") if clear.is_back_to_back else "",
            # Translators: so many pieces in a row have each cleared rows.
            tr("RUN OF {pieces}").format(pieces=clear.earlier_in_run + 1)
            if clear.earlier_in_run
            else "",
        )
        for line, text in enumerate(filter(None, lines)):
            self._scene.text(
                (RIGHT.centre[0], 230 + 19 * line), text, self.palette.value, room=RIGHT.width
            )

    def _statistics(self) -> None:
        scene = self._scene
        scene.text((RIGHT.centre[0], 26), tr("STATISTICS"), self.palette.heading, room=RIGHT.width)
        for line, kind in enumerate(KINDS):
            box = Box(RIGHT.x, 46 + 36 * line, 64, 32)
            self._piece(kind, box, 14)
            count = 0 if self._is_blank else self._game.counts[kind]
            scene.text((RIGHT.right, box.centre[1]), str(count), self.palette.value, "right")

    def _piece(self, kind: str, box: Box, side: float) -> None:
        shape = self._game.entering(kind).shape
        rows, columns = shape.bottom - shape.top + 1, shape.right - shape.left + 1
        grid = self._scene.grid(box, rows, columns, largest=side)
        for row, column in shape.cells:
            cell = grid.cell(row - shape.top, column - shape.left)
            self._scene.sprite(cell, art.paint_block, kind, self._is_monochrome)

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
