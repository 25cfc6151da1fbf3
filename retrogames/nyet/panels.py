"""A game on the screen: its well, and the panels on either side."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from retrogames.language import figure, tr, tr_as, tr_later
from retrogames.nyet import art, rules, saved
from retrogames.nyet.controls import MOVES, Bindings, title
from retrogames.nyet.rules import Aid, Classic, Ending, Game, Match, Modern, Move, Spin
from retrogames.nyet.rules.well import COLUMNS, KINDS, ROWS, Cell, Piece, Well
from retrogames.nyet.saved import clock_text
from retrogames.ui.drawing.scene import Align
from retrogames.ui.input.keys import shown
from retrogames.ui.view import Box, Grid, Point, Scene, prose
from retrogames.ui.window import Window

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
_HELP, _MODERN_HELP = LEFT._replace(y=218, height=184), LEFT._replace(y=250, height=180)
_GAP = 10  # between a name and its value
_STRIP_ROWS, _ARROW_ROOM = 6, 36  # in the help's pictures


def _dots(scene: Scene, grid: Grid, colour: str) -> None:
    side = scene.snap(3)
    for row in range(ROWS):
        for column in range(1, COLUMNS, 2):
            scene.fill(Box(*grid.point(row + 0.45, column + 0.45), side, side), colour)


def _cup(box: Box, gap: float) -> list[Point]:
    """Down the left side, along the bottom, and up the right."""
    left, right, bottom = box.x - gap, box.right + gap, box.bottom + gap
    return [(left, box.y), (left, bottom), (right, bottom), (right, box.y)]


class Panels:
    """One game's well, and all that stands round it."""

    def __init__(self, window: Window, game: Game, box: Box = WELL, is_hidden: bool = False):
        self._window, self._scene, self._game = window, window.scene, game
        self._coming = () if is_hidden or game.is_over else game.coming  # as a pause hides the well
        self._is_modern = isinstance(game, Modern)
        self._colours = window.settings[saved.MONOCHROME], self._is_modern
        self.palette = art.PALETTES[window.settings[saved.MONOCHROME]]
        self.help_box = _MODERN_HELP if self._is_modern else _HELP
        # Where pieces enter above the well, it shrinks to show those rows too.
        self._top = min(row for row, _ in game.PIECES["T"].cells)
        whole = window.scene.grid(box, ROWS - self._top, COLUMNS)
        self.area = whole.box
        self.grid = Grid(*whole.point(-self._top, 0), whole.side, ROWS, COLUMNS)

    # The well

    def walls(self) -> None:
        """A double line, open at the top."""
        scene = self._scene
        for gap in scene.snap(4), scene.snap(4) + 2 * scene.snap(2):
            for ends in pairwise(_cup(self.grid.box, gap)):
                scene.line(ends, self.palette.wall)

    def contents(self) -> None:
        """A finished well stays in full view; a lost one says so."""
        game = self._game
        self.blocks()
        if game.ending is Ending.NO_ROOM:
            words = tr("GAME OVER") if game.mode in rules.MODES else tr("NO ROOM")
            self.notice(words, self.palette.title)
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

    def blocks(self) -> None:
        scene, grid = self._scene, self.grid
        scene.group(_dots, grid, self.palette.dots)
        for kind in KINDS:
            scene.prepare(grid.cell(0, 0), art.paint_block, kind, *self._colours)
        for cell, kind in self._game.well.blocks.items():
            if cell[0] >= self._top:
                scene.sprite(grid.cell(*cell), art.paint_block, kind, *self._colours)

    def piece(self, kind: str, cells: Iterable[Cell]) -> None:
        for box in self._boxes(cells):
            self._scene.sprite(box, art.paint_block, kind, *self._colours)

    def outline(self, cells: Sequence[Cell]) -> None:
        """One bold line round the whole piece, where the shadow frames each cell."""
        line = self._scene.snap(4)
        colour = art.WHITE if self._is_modern else self.palette.value  # its O is yellow
        for row, column in (cell for cell in cells if cell[0] >= self._top):
            box = self.grid.cell(row, column)
            sides = {
                (row - 1, column): box._replace(height=line),
                (row + 1, column): box._replace(y=box.bottom - line, height=line),
                (row, column - 1): box._replace(width=line),
                (row, column + 1): box._replace(x=box.right - line, width=line),
            }
            for neighbour in sides.keys() - cells:
                self._scene.fill(sides[neighbour], colour)

    def mark_full_rows(self, progress: float | None) -> None:
        """Where they were, a bar of light thins to nothing; or else steady arrowheads point."""
        scene, area, landing = self._scene, self.area, self._game.last_landing
        for box in self._boxes((row, 0) for row in (landing.full_rows if landing else ())):
            bar, y = box._replace(width=area.width), box.centre[1]
            if progress is not None:
                scene.fill(bar.centred(bar.width, bar.height * (1 - progress)), art.WHITE)
            if self._window.is_calm:
                for tip, back in (area.x - 12, -9), (area.right + 12, 9):
                    scene.polygon([(tip, y), (tip + back, y - 7), (tip + back, y + 7)], art.WHITE)

    def _boxes(self, cells: Iterable[Cell]) -> list[Box]:
        return [self.grid.cell(*cell) for cell in cells if cell[0] >= self._top]

    # Round the well

    def logo(self) -> None:
        self._scene.text((LEFT.centre[0], 44), "NYET", self.palette.title, dot=7)

    def figures(self, is_demo: bool = False) -> None:
        game, mode = self._game, self._game.mode
        best = saved.best(self._window.store, game.pairing)
        name = "" if game.pairing == rules.ORIGINAL else tr(mode.title)
        caption = tr("DEMO") if is_demo else name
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
            figures |= self.pace()
            heading, top, step = 100, 123, 21
        else:
            self.logo()
            heading = 84
            top, step = (106, 21) if mode.has_clock else (110, 25) if caption else (104, 27)
        self._pair(LEFT, heading, caption, aided, art.GREY, self.palette.title)
        self.table(LEFT, top, step, figures)
        for y in (244, 434) if self._is_modern else (208, 410):
            self._rule(LEFT, y)

    def pace(self) -> dict[str, str]:
        milliseconds = max(self._game.milliseconds - self._game.began, 1000)
        # Translators: pieces a second. 12 letters.
        return {tr("PIECES/S"): figure(1000 * self._game.placed / milliseconds, 2)}

    def key_help(self, box: Box, bindings: Bindings, pressed: Move | None = None) -> None:
        if self._is_modern:  # they have buttons, and the room is needed
            bindings = {a: keys for a, keys in bindings.items() if a not in ("pause", "sound")}
        for row, (action, keys) in zip(box.split(1, len(bindings)), bindings.items(), strict=True):
            names = [_ARROWS.get(key) or shown(key) for key in keys]
            room = min(116, box.width - 14 - self._scene.text_width(title(action)))
            while len(names) > 1 and self._scene.text_width("  ".join(names)) > room:
                names.pop()
            y, inks = row.centre[1] - 0.5, (art.GREY, art.WHITE)
            if pressed and MOVES.get(action) is pressed:
                self._scene.fill(Box(box.x - 4, y - 10, box.width + 8, 21), art.GREY)
                inks = art.BLACK, art.BLACK
            self._pair(box, y, title(action), "  ".join(names), *inks)

    def mouse_help(self, box: Box) -> None:
        # Translators: a gesture and what it does share a line of 18 letters.
        turn = tr_as("what the mouse does to a falling piece", "Turn")
        gestures = {
            tr("Mouse"): tr_as("what the mouse does to a falling piece", "Steer"),
            tr("Click"): title("drop"),
            **({tr("Long click"): title("down")} if self._is_modern else {}),
            tr("Right click"): turn,
            tr("Wheel"): turn,
        }
        for line, (gesture, effect) in enumerate(gestures.items()):
            self._pair(box, box.y + 11 + 23 * line, gesture, effect, art.WHITE, art.GREY)

    def pocket(self) -> None:
        """The piece that is held, or else the one that Peek shows."""
        scene, game = self._scene, self._game
        # Translators: the piece put aside. This and NEXT have room for 6 letters.
        name, box = (tr("HOLD"), HELD) if self._is_modern else (tr("NEXT"), PEEKED)
        kind = game.held if self._is_modern else next(iter(self._coming), None)
        at = LEFT.x, box.centre[1]
        scene.text(at, name, self.palette.heading, "left", room=box.x - LEFT.x - 4)
        scene.frame(box, art.DARK_GREY)
        if kind:
            self._sample(kind, box, self.grid.side)
        elif not self._is_modern:
            scene.text(box.centre, "?", art.DIM, dot=4)
        self.last_clear(LEFT, 449)

    def pieces(self) -> None:
        """Those to come, or those gone."""
        scene, game = self._scene, self._game
        if self._is_modern:
            self.queue(RIGHT.centred(126, 0)._replace(y=42, height=250), 19)
        else:
            heading = tr("STATISTICS")
            scene.text((RIGHT.centre[0], 26), heading, self.palette.heading, room=RIGHT.width)
            for line, kind in enumerate(KINDS):
                box = Box(RIGHT.x, 46 + 36 * line, 64, 32)
                self._sample(kind, box, 14)
                at = RIGHT.right, box.centre[1]
                scene.text(at, str(game.counts[kind]), self.palette.value, "right")
        self._rule(RIGHT, 302)
        self.table(RIGHT, 323, 0, {tr("TOTAL"): game.counts.total()})

    def queue(self, box: Box, side: float) -> None:
        self._shelf(box, tr("NEXT"), self._coming, Modern.QUEUE_LENGTH, side)

    def held(self, box: Box, side: float) -> None:
        self._shelf(box, tr("HOLD"), [self._game.held] if self._game.held else [], 1, side)

    def last_clear(self, panel: Box, top: float, align: Align = "centre") -> None:
        clear = self._game.last_clear if isinstance(self._game, Modern) else rules.Clear()
        # Translators: so many pieces in a row have each cleared rows.
        run = tr("RUN OF {pieces}").format(pieces=clear.earlier_in_run + 1)
        lines = (
            tr(_SPINS[clear.spin]),
            tr("EMPTY WELL") if clear.empties_well else tr(_ROWS[clear.rows]),
            # Translators: a bonus, for one hard clear of rows straight after another.
            tr("BACK TO BACK") if clear.is_back_to_back else "",
            run if clear.earlier_in_run else "",
        )
        for line, text in enumerate(filter(None, lines)):
            box = panel._replace(y=top + 19 * line, height=0)
            prose.line(self._scene, box, text, self.palette.value, align)

    def table(self, panel: Box, top: float, step: float, figures: Mapping[str, object]) -> None:
        inks = self.palette.heading, self.palette.value
        for line, (name, value) in enumerate(figures.items()):
            self._pair(panel, top + step * line, name, str(value), *inks)

    def _shelf(self, box: Box, name: str, kinds: Sequence[str], places: int, side: float) -> None:
        at = box.centre[0], box.y - 15
        self._scene.text(at, name, self.palette.heading, room=box.width + 6)
        self._scene.frame(box, art.DARK_GREY)
        for kind, place in zip(kinds, box.inset(3).split(1, places), strict=False):
            self._sample(kind, place, side)

    def _sample(self, kind: str, box: Box, side: float) -> None:
        """A piece outside the well, as it will enter."""
        shape = self._game.PIECES[kind].shape
        rows, columns = shape.bottom - shape.top + 1, shape.right - shape.left + 1
        grid = self._scene.grid(box, rows, columns, largest=side)
        for row, column in shape.cells:
            cell = grid.cell(row - shape.top, column - shape.left)
            self._scene.sprite(cell, art.paint_block, kind, *self._colours)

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


def player_names(opponent: int) -> tuple[str, str]:
    if opponent in rules.COMPUTERS:
        return tr("You"), saved.opponent_title(opponent)
    return tr("Left player"), tr("Right player")


def draw_match(
    window: Window, match: Match, wells: Sequence[Box], middle: Box, is_hidden: bool = False
) -> list[Panels]:
    """All but what is in the wells."""
    scene, names, sides = window.scene, player_names(match.opponent), []
    for side, (game, box) in enumerate(zip(match.games, wells, strict=True)):
        panels, held = Panels(window, game, box, is_hidden), held_beside(box, side)
        scene.text((box.centre[0], box.y - 16), names[side], art.WHITE, room=box.width)
        panels.walls()
        panels.held(held, 12)
        panels.queue(held._replace(y=held.bottom + 36, height=200), 12)
        bar = box.x - 20 if side else box.right + 12  # a step for each row that is to rise
        for row in range(max(0, ROWS - len(game.waiting)), ROWS):
            step = panels.grid.cell(row, 0)
            scene.fill(Box(bar, step.y, 8, step.height - 2), panels.palette.title)
        sides.append(panels)
    x, words = middle.centre[0], tr("ROUND {number}").format(number=len(match.rounds))
    scene.text((x, middle.y + 20), "{} : {}".format(*match.wins), panels.palette.value, dot=5)
    scene.text((x, middle.y + 58), words, panels.palette.heading, room=middle.width)
    return sides


Strip = Sequence[tuple[Well, Piece | None]]  # pictures of the bottom of a well


def help_strips() -> list[Strip]:
    """Filling a row, turning, and a T-spin."""

    def landing(well: Well, before: Piece, at_rest: Piece) -> Strip:
        return (well, before), (well, at_rest), (well.landed(at_rest)[0], None)

    heap = Well.of(["J.......OO", "JJJL...ZOO", "IIIIL.ZZS."])
    falling = Classic.PIECES["T"].moved(ROWS - _STRIP_ROWS, 0)
    turning = [(Well(), Classic.PIECES["L"].moved(ROWS - 4, 0).turned(turns)) for turns in range(3)]
    slot = Well.of(["JJLL....OO", "JSS...ZZOO", "SSLL.IIIIZ"])
    upright = slot.dropped(Modern.PIECES["T"].turned())
    spinning = landing(slot, upright, upright.turned())
    return [landing(heap, falling, heap.dropped(falling)), turning, spinning]


def draw_strip(is_monochrome: bool, strip: Strip, scene: Scene, box: Box) -> None:
    palette, boxes = art.PALETTES[is_monochrome], box.inset(14).split(len(strip), gap=_ARROW_ROOM)
    for (well, piece), room in zip(strip, boxes, strict=True):
        grid = scene.grid(room, _STRIP_ROWS, COLUMNS)
        scene.line(_cup(grid.box.inset(-3), 0), palette.wall)
        blocks = well.blocks | (dict.fromkeys(piece.cells, piece.kind) if piece else {})
        for (row, column), kind in blocks.items():
            cell = grid.cell(row - ROWS + _STRIP_ROWS, column)
            scene.sprite(cell, art.paint_block, kind, is_monochrome)
    for room in boxes[1:]:
        scene.text((room.x - _ARROW_ROOM / 2, room.centre[1]), "→", palette.value)
