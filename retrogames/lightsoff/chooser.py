"""Choose: the warm-ups and the levels with their best results, and a new board for free play."""

from collections.abc import Callable
from functools import partial
from operator import eq

from retrogames.core.size import Size
from retrogames.language import tr, tr_as, tr_later
from retrogames.lightsoff import art, rules
from retrogames.lightsoff.levels import LEVELS, WARM_UPS
from retrogames.lightsoff.rules import ORIGINAL, SIDES, Puzzle
from retrogames.lightsoff.solver import step_range
from retrogames.lightsoff.window import FIELD, STEPS, LightsOffWindow
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Grid, Key, Keys, Page, Point, Scene, prose

_COLUMNS, _PAGE = 5, 25
# The cursor runs along one row of places. A level's is its number, and the warm-ups end at 0.
_PLACES = range(1 - len(WARM_UPS), len(LEVELS) + 1)
_PAGES = _PLACES[: len(WARM_UPS)], *(range(first, first + _PAGE) for first in LEVELS[::_PAGE])
_TABS = Box(12, 36, 756, 32)
_TILES = Box(12, 78, 756, 296).split(_COLUMNS, _PAGE // _COLUMNS, gap=6)
_KEYS = Box(12, 384, 560, 78).split(1, 3, gap=3)
GRID, _SIDE = Box(12, 78, 324, 324), Box(348, 78, 420, 324)
_DIM_INK = "#262626"
_ADVICE = tr_later(
    "Click or drag on the grid, or use the arrows. + and - set the steps, and W the edges."
)


def _draw_head(window: LightsOffWindow, title: str, shown: range | None) -> None:
    """The title bar, and a tab for each page. Free play's page is None."""

    def show(page: range | None) -> None:
        window.look_at(LevelMap(window, page[0]) if page else FreePlay(window))

    window.scene.zone("Close", art.draw_title_bar(window.scene, title), window.look_at)
    levels = ((f"{page[0]}-{page[-1]}", page, 96) for page in _PAGES[1:])
    left = _TABS.x
    for label, page, width in (
        (tr("Warm-ups"), _PAGES[0], 146),
        *levels,
        (tr("Free play"), None, 196),
    ):
        tab = Command(label, partial(show, page), checked=partial(eq, shown, page))
        window.button(_TABS._replace(x=left, width=width), tab)
        left += width + 6


class LevelMap(Page[LightsOffWindow]):
    def __init__(self, window: LightsOffWindow, place: int | None = None) -> None:
        """Without a place, it opens on the puzzle in play."""
        super().__init__(window)
        self._highest = window.highest
        last, playing = window.last_level(), window.game.puzzle
        self._difficulty = last.difficulty
        in_play = _PLACES[playing.warm_up - 1] if playing.warm_up else playing.level or last.level
        self._cursor = (in_play or 0) if place is None else place

    def draw(self, scene: Scene) -> None:
        window, page = self.window, self._page
        _draw_head(window, self._caption(), page)
        for place, box in zip(page, _TILES, strict=False):
            self._draw_tile(scene, place, box)
        cursor = _TILES[page.index(self._cursor)]
        scene.frame(cursor.inset(-4), art.BLACK, 6)
        scene.frame(cursor.inset(-2), art.WHITE, 2)
        _draw_legend(scene)
        if self._cursor in LEVELS:
            cycle = Command("↻ " + self._difficulty.title, self._cycle_difficulty)
            window.button(Box(588, 384, 180, 36), cycle)
        window.button(Box(588, 426, 180, 36), self.back)

    def on_motion(self, point: Point) -> None:
        tiles = zip(self._page, _TILES, strict=False)
        self._cursor = next((place for place, box in tiles if box.holds(point)), self._cursor)

    def keys(self) -> Keys:
        return {"Return Space": partial(self._choose, self._cursor), "D": self._cycle_difficulty}

    def on_arrow(self, down: int, right: int) -> None:
        if (place := self._cursor + down * _COLUMNS + right) in _PLACES:
            self._cursor = place

    def on_page(self, down: int) -> None:
        if 0 <= (at := _PAGES.index(self._page) + down) < len(_PAGES):
            self._cursor = _PAGES[at][0]

    @property
    def _page(self) -> range:
        return next(page for page in _PAGES if self._cursor in page)

    def _puzzle(self, place: int) -> Puzzle:
        if place in LEVELS:
            return Puzzle.at_level(place, self._difficulty)
        return Puzzle.at_warm_up(place + len(WARM_UPS))

    def _choose(self, place: int) -> None:
        if place <= self._highest:
            self.window.session.turn_to(self._puzzle(place))

    def _cycle_difficulty(self) -> None:
        self._difficulty = self._difficulty.next

    def _caption(self) -> str:
        puzzle = self._puzzle(self._cursor)
        if not (best := self.window.store[rules.best_record(puzzle)]):
            words = tr("Not solved yet") if self._cursor <= self._highest else tr("Not reached yet")
            return f"{_name(puzzle)} · {words}"
        # Translators: as in "Solved on Hard".
        hardest = tr("Solved on {difficulty}").format(difficulty=best.difficulty.title)
        return " · ".join([_name(puzzle), best.caption, *[hardest] * bool(puzzle.level)])

    def _draw_tile(self, scene: Scene, place: int, box: Box) -> None:
        if place > self._highest:
            scene.fill(box, art.DEEP_GREY)
            scene.text(box.centre, str(place), _DIM_INK)
            return
        puzzle = self._puzzle(place)
        number, result = str(puzzle.number), self.window.store[rules.best_record(puzzle)]
        scene.zone(_name(puzzle), box, partial(self._choose, place))
        face = art.GREY if not result else art.GOLD if result.is_perfect else art.BLUE
        art.raised(scene, box, face)
        _draw_thumbnail(scene, Box(box.x + 7, box.y + 7, 42, 42), puzzle)
        words = Box(box.x + 56, box.y + 4, box.width - 62, box.height - 8)
        upper, lower = words.split(1, 2)
        prose.line(scene, upper if result and puzzle.level else words, number, art.BLACK)
        if result:
            extra = result.steps - (puzzle.minimum or 0)
            mark = "★" if result.is_perfect else f"+{extra}" if extra else "✓"
            line, taken = upper if puzzle.level else words, scene.text_width(number) + 4
            room = line._replace(x=line.x + taken, width=line.width - taken)
            prose.line(scene, room, mark, art.BLACK, "right")
            prose.line(scene, lower, result.difficulty.title if puzzle.level else "", art.BLACK)


class FreePlay(Page[LightsOffWindow]):
    """A size, its edges and a length."""

    def __init__(self, window: LightsOffWindow) -> None:
        super().__init__(window)
        self._field = window.game.puzzle.field if window.is_free else window.settings[FIELD]
        self._wanted_steps = window.settings[STEPS]

    def draw(self, scene: Scene) -> None:
        title = tr("A new board for free play · {size}").format(size=self._field.size)
        _draw_head(self.window, title, None)
        self._draw_grid(scene)
        art.sunken(scene, _SIDE)
        rows, columns = self._field.size
        self._draw_stepper(90, tr("Rows :"), rows, SIDES, lambda n: self._resize(n, columns))
        self._draw_stepper(138, tr("Columns :"), columns, SIDES, partial(self._resize, rows))
        self._draw_stepper(186, tr("Steps :"), self._steps, step_range(self._field), self._wish)
        tick = Box(362, 244, 28, 28)
        scene.zone("Tick", tick, self._toggle_wrap, is_stop=False)
        wrap = Command(tr("Edges wrap round"), self._toggle_wrap, checked=lambda: self._field.wrap)
        self.window.button(Box(398, 238, 356, 40), wrap)
        art.sunken(scene, tick, art.WHITE)
        scene.text(tick.centre, "✓" if self._field.wrap else "", art.BLACK)
        prose.paragraph(scene, Box(362, 290, 392, 104), tr(_ADVICE), art.BLACK)
        deal = Command(tr_as("make a random board", "Deal"), self._deal, is_prominent=True)
        paint = Command(tr_as("set the lights by hand", "Paint"), self._paint)
        self.window.button_row(Box(12, 414, 756, 44), [deal, paint, self.back], gap=12)

    def keys(self) -> Keys:
        steps = {"+": partial(self.on_page, -1), "-": partial(self.on_page, 1)}
        return {"Return Space": self._deal, "P": self._paint, "W": self._toggle_wrap, **steps}

    def hears_repeat(self, key: Key) -> bool:
        return key.is_for_holding or key.name in ("+", "-")

    def on_arrow(self, down: int, right: int) -> None:
        self._resize(self._field.size.rows + down, self._field.size.columns + right)

    def on_page(self, down: int) -> None:
        self._wish(self._steps - down)

    def on_drag(self, start: Point, point: Point) -> None:
        if self._grid().cell_at(start) and (cell := self._grid().cell_at(point)):
            self._resize(cell[0] + 1, cell[1] + 1)

    @property
    def _steps(self) -> int:
        """The wish outlasts a visit to a field that is too small for it."""
        return min(self._wanted_steps, step_range(self._field)[-1])

    def _toggle_wrap(self) -> None:
        self._field = self._field._replace(wrap=not self._field.wrap)

    def _resize(self, rows: int, columns: int) -> None:
        self._field = self._field._replace(size=Size.nearest((rows, columns), SIDES))

    def _wish(self, steps: int) -> None:
        if steps in step_range(self._field):
            self._wanted_steps = steps

    def _deal(self) -> None:
        self._remember()
        self.window.deal_free(self._field, self._steps)

    def _paint(self) -> None:
        self._remember()
        self.window.paint(self._field)

    def _remember(self) -> None:
        self.window.settings[FIELD] = self._field
        self.window.settings[STEPS] = self._wanted_steps

    def _grid(self) -> Grid:
        return self.window.scene.grid(GRID.inset(6), SIDES[-1], SIDES[-1])

    def _draw_grid(self, scene: Scene) -> None:
        """The chosen size in a corner of the largest, lit by one press to show how far it goes."""
        grid, field = self._grid(), self._field
        art.sunken(scene, GRID, art.DEEP_GREY)
        for cell in grid.box.split(grid.columns, grid.rows):
            scene.fill(cell.inset(3), art.WHITE if self.window.pointer.is_over(cell) else art.GREY)
        rows, columns = field.size
        art.draw_buttons(scene, grid._replace(rows=rows, columns=columns), field, field.reach(1))

    def _draw_stepper(
        self, y: int, label: str, value: int, values: range, choose: Callable[[int], None]
    ) -> None:
        scene, row, shown = self.window.scene, Box(566, y, 188, 40), Box(616, y, 88, 40)
        scene.text((362, shown.centre[1]), label, art.BLACK, "left", room=row.x - 370)
        art.sunken(scene, shown, art.BLACK)
        scene.text(shown.centre, str(value), art.GOLD, dot=3)
        self.window.arrows(row, 44, lambda by: choose(value + by), lambda by: value + by in values)


def _name(puzzle: Puzzle) -> str:
    if puzzle.level:
        return tr("Level {level}").format(level=puzzle.level)
    return tr("Warm-up {number}").format(number=puzzle.warm_up)


def _draw_legend(scene: Scene) -> None:
    legend = (
        ("★", art.GOLD, tr_as("solved in the fewest steps, unaided", "Perfect")),
        ("✓", art.BLUE, tr("Fewest steps, with Help or Undo")),
        ("+3", art.BLUE, tr("Three extra steps")),
    )
    for box, (mark, face, meaning) in zip(_KEYS, legend, strict=True):
        sample = box._replace(width=60)
        art.raised(scene, sample, face)
        scene.text(sample.centre, mark, art.BLACK, room=sample.width - 6)
        prose.line(scene, Box(box.x + 66, box.y, box.width - 66, box.height), meaning, art.BLACK)


def _draw_thumbnail(scene: Scene, box: Box, puzzle: Puzzle) -> None:
    grid = scene.grid(box.inset(1), *ORIGINAL.size)
    scene.fill(grid.box.inset(-1), art.BLACK)
    for button in ORIGINAL.buttons:
        colour = art.GOLD if button in puzzle.lit else art.KEY_FACE
        scene.fill(grid.cell(*ORIGINAL.place(button)).inset(scene.snap(1)), colour)
