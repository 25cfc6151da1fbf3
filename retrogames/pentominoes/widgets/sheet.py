"""A sheet of boards as small pictures, in groups, that scrolls above a row of buttons.

It scrolls by rows and asks only for the cards in sight, so a group may have millions.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from retrogames.language import tr
from retrogames.pentominoes import art, library, series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar, shown_title
from retrogames.pentominoes.widgets.page import BoardPage
from retrogames.storage.store import Record
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Keys, Point, Scene, W

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard

SHEET = Box(10, 0, 756, 464)
TRACK = Box(772, 14, 18, 444)
_ABOVE, _BELOW = 26, 8  # a group's cards, for its frame
ROOM = SHEET.width - 20, SHEET.height - _ABOVE - _BELOW  # for the cards of a group that fills it
_BANNER = Box(10, 6, 756, 30)
_EMPTY_HEIGHT = 40
_SHORTEST_THUMB = 30
_PIECES_A_FRAME = 24  # a sheet full of solutions takes too long for one frame
_REST_SECONDS = 0.15


class Card(NamedTuple):
    board: "AnyBoard"
    name: str
    choose: Callable[[], object]
    forget: Callable[[], object] | None = None
    mark: str = ""  # after the name


class Group(NamedTuple):
    heading: str
    items: Sequence[Any]
    card: Callable[[Any], Card]  # for an item, asked on every frame while it is in sight
    colour: str
    columns: int = 6
    card_height: int = 84
    if_empty: str = ""  # without these words, an empty group is left out

    @property
    def rows(self) -> int:
        return max(1, -(-len(self.items) // self.columns))


def name_of(board: "AnyBoard") -> str:
    return shown_title(board.title) or tr("Untitled")


class Sheet(BoardPage[W]):
    """A subclass has `groups` and `describe`, and calls `lay_out` once it is ready."""

    LARGEST_CELL = 9
    banner: Callable[[Scene, Box], object] | None = None  # draws a line at the top

    def __init__(self, window: W, buttons: Sequence[Command | None]) -> None:
        super().__init__(window)
        self.buttons = [*buttons, self.back]
        self._drawn: dict[Box, Card] = {}  # these may lag a few frames behind a scroll
        self._top = self._drawn_top = 0  # the first row in sight
        self._grip: float | None = None  # where on the scroll bar's thumb it is held

    def groups(self) -> Sequence[Group]:
        raise NotImplementedError

    def describe(self, card: Card) -> str:
        """In the status line."""
        raise NotImplementedError

    def fixed(self, board: "AnyBoard") -> frozenset[object]:
        """The pieces that are drawn as part of the puzzle."""
        return board.pieces

    def on_scroll(self) -> None:
        """Other cards are `in_sight`, and the scroll bar is not held."""

    def ask_to_forget(self, title: str, question: str, record: Record[Any]) -> None:
        def forget() -> None:
            self.window.store[record] = None
            self.lay_out(self.cursor)

        self.window.confirm(title, question, tr("Forget"), forget)

    def lay_out(self, cursor: int = 0) -> None:
        self._groups = [group for group in self.groups() if group.items or group.if_empty]
        self._length = sum(len(group.items) for group in self._groups)
        self._rows = sum(group.rows for group in self._groups)
        self._last_top = self._least_scroll(self._rows - 1)
        self.point_at(cursor)

    @property
    def in_sight(self) -> range:
        """The numbers of the cards."""
        rows = [numbers for _, numbers, _ in self._rows_from(self._top)]
        return range(rows[0].start, rows[-1].stop) if rows else range(0)

    def point_at(self, number: int) -> None:
        """Scrolls no further than it takes to show that card."""
        self.cursor = max(0, min(number, self._length - 1))
        row, _ = self._locate(self.cursor)
        least = self._last_top if self.cursor == self._length - 1 else self._least_scroll(row)
        self.scroll_to(min(max(self._top, least), row))

    def scroll_to(self, row: int) -> None:
        self._top = max(0, min(row, self._last_top))
        seen = self.in_sight
        self.cursor = max(seen.start, min(self.cursor, seen.stop - 1))
        if self._grip is None:
            self.on_scroll()

    def draw(self, scene: Scene) -> None:
        if self.banner and not self._top:
            self.banner(scene, _BANNER)
        for _, rows in groupby(self._rows_from(self._top), lambda row: id(row[0])):
            groups, _, boxes = zip(*rows, strict=True)
            group, top = groups[0], boxes[0].y - 12
            frame = SHEET._replace(y=top, height=boxes[-1].bottom + _BELOW - top)
            room = art.panel(scene, frame, group.heading)
            words = "" if group.items else group.if_empty
            scene.text((room.x, room.centre[1]), words, art.GREY, "left", room=room.width)
        self._draw_cards(scene)
        # A canvas cannot clip, so the end of a row that is half in sight is painted over.
        scene.fill(scene.visible._replace(y=SHEET.bottom), art.BLUE)
        scene.fill(TRACK, art.DEEP)
        scene.fill(self._thumb().inset(2), art.CYAN)
        super().draw(scene)

    def status(self) -> str:
        _, card = self._locate(self.cursor)
        return self.describe(card) if card else ""

    def on_press(self, point: Point) -> None:
        thumb = self._thumb()
        if TRACK.inset(-6).holds(point):
            is_on_thumb = thumb.y <= point[1] < thumb.bottom
            self._grip = point[1] - thumb.y if is_on_thumb else thumb.height / 2
            self.on_motion(point)

    def on_motion(self, point: Point) -> None:
        if self._grip is not None:
            share = (point[1] - self._grip - TRACK.y) / max(1, TRACK.height - self._thumb().height)
            self.scroll_to(round(share * self._last_top))
        elif SHEET.holds(point):
            under = (number for number, box, _ in self._places() if box.holds(point))
            self.cursor = next(under, self.cursor)

    def on_release(self, point: Point) -> None:
        self._grip = None
        self.scroll_to(self._top)

    def on_wheel(self, point: Point, down: int) -> None:
        self.scroll_to(self._top + down)
        self.on_motion(point)

    def keys(self) -> Keys:
        ends = {"Home": partial(self.point_at, 0), "End": partial(self.point_at, self._length)}
        _, card = self._locate(self.cursor)
        chosen = {"Return Space": card.choose, "Delete": card.forget} if card else {}
        return ends | {names: action for names, action in chosen.items() if action}

    def on_arrow(self, down: int, right: int) -> None:
        if down:
            self._move_down(down)
        else:
            self.point_at((self.cursor + right) % max(1, self._length))

    def on_page(self, down: int) -> None:
        rows = sum(box.bottom <= SHEET.bottom for _, _, box in self._rows_from(self._top))
        top = self._top
        self._move_down(down * rows)
        self.scroll_to(top + down * rows)

    def can_turn_page(self, down: int) -> bool:
        return self.in_sight.start > 0 if down < 0 else self.in_sight.stop < self._length

    def _draw_cards(self, scene: Scene) -> None:
        stale, self._drawn, budget = self._drawn, {}, _PIECES_A_FRAME
        is_flying = self._grip is not None and abs(self._top - self._drawn_top) > 1
        self._drawn_top = self._top
        if is_flying:  # the names could not be read, and are slow to set: they come at rest
            self.window.timers.start("names", _REST_SECONDS, lambda: None)
        for number, box, group in self._places():
            (_, card), old = self._locate(number), stale.get(box)
            assert card
            if self._grip is not None and card.board.is_solved:  # it would only flicker past
                card = card._replace(board=card.board.but(pieces=frozenset()))
            if card.board.is_solved and (not old or old.board != card.board):
                if budget <= 0:
                    self.window.timers.start("cards", 0, lambda: None)  # a frame follows any timer
                    if not old:
                        continue
                    card = old
                budget -= len(card.board.pieces)
            self._drawn[box] = card
            shown = card._replace(name="") if is_flying else card
            self._draw_card(scene, shown, box, group.colour, number)

    def _draw_card(self, scene: Scene, card: Card, box: Box, colour: str, number: int) -> None:
        board, is_chosen = card.board, number == self.cursor
        if is_chosen:
            scene.fill(box, art.DEEP)
            scene.frame(box, art.WHITE)
        picture = Box(box.x + 6, box.y + 5, box.width - 12, box.height - 26)
        ground = art.DEEP if is_chosen and not board.is_solved else art.BLUE
        fixed = self.fixed(board)
        scene.group(art.thumbnail, picture, board, colour, ground, self.LARGEST_CELL, fixed)
        art.short_name(scene, (box.centre[0], box.bottom - 12), card.name, box.width - 6, card.mark)

        def choose() -> None:
            self.cursor = number
            card.choose()

        # The arrows lead to the cards, so that Tab goes straight to the buttons.
        in_sight = box._replace(height=min(box.bottom, SHEET.bottom) - box.y)
        scene.zone(card.name, in_sight, choose, is_stop=False)
        corner = Box(box.right - 22, box.y + 2, 20, 20)
        if is_chosen and card.forget and corner.bottom < SHEET.bottom:
            scene.fill(corner, art.RED)
            scene.text((corner.centre[0], corner.y + 8), "x", art.BLACK)
            scene.zone("Forget", corner, partial(self.window.perform, Command("", card.forget)))

    def _row(self, row: int) -> tuple[Group, range]:
        """With the numbers of its cards, which run on through all the groups."""
        first = 0
        for group in self._groups:
            if row < group.rows:
                numbers = range(first, first + len(group.items))
                return group, numbers[row * group.columns :][: group.columns]
            row, first = row - group.rows, first + len(group.items)
        raise IndexError(row)

    def _locate(self, number: int) -> tuple[int, Card | None]:
        """A card's row, and the card."""
        row = 0
        for group in self._groups:
            if number < len(group.items):
                return row + number // group.columns, group.card(group.items[number])
            row, number = row + group.rows, number - len(group.items)
        return 0, None

    def _rows_from(self, top: int) -> Iterator[tuple[Group, range, Box]]:
        """Those that are in sight when this one is the first, each with its place."""
        y, last = (_BANNER.bottom if self.banner and not top else 0) - _BELOW, None
        for group, numbers in map(self._row, range(top, self._rows)):
            y += 0 if group is last else _BELOW + _ABOVE
            if y > SHEET.bottom - _ABOVE:
                return
            height, last = group.card_height if numbers else _EMPTY_HEIGHT, group
            yield group, numbers, Box(SHEET.x + 10, y, SHEET.width - 20, height)
            y += height

    def _places(self) -> Iterator[tuple[int, Box, Group]]:
        for group, numbers, box in self._rows_from(self._top):
            yield from zip(numbers, box.split(group.columns), repeat(group))

    def _least_scroll(self, row: int) -> int:
        """At which all of this row is in sight."""
        for top in range(row, 0, -1):
            boxes = [box for _, _, box in self._rows_from(top - 1)][row - top + 1 :]
            if not boxes or boxes[0].bottom + _BELOW > SHEET.bottom:
                return top
        return 0

    def _move_down(self, rows: int) -> None:
        """To the card that is most nearly in line. It passes over an empty group."""
        (at, card), step = self._locate(self.cursor), 1 if rows >= 0 else -1
        if not card:
            return
        group, numbers = self._row(at)
        share = (self.cursor - numbers.start + 0.5) / group.columns
        at = max(0, min(at + rows, self._rows - 1))
        while not self._row(at)[1] and 0 <= at + step < self._rows:
            at += step
        group, numbers = self._row(at)
        self.point_at(min(numbers.start + int(share * group.columns), numbers.stop - 1))

    def _thumb(self) -> Box:
        rows = max(1, self._rows)
        height = max(_SHORTEST_THUMB, TRACK.height * (rows - self._last_top) / rows)
        share = self._top / max(1, self._last_top)
        return TRACK._replace(y=TRACK.y + share * (TRACK.height - height), height=height)


# The built-in boards, which the game and the Solver both offer.

# For each group: its colour, its columns, and the height of its cards.
_STYLES = (
    (art.YELLOW, 5, 80),
    ("#ffa6cf", 6, 82),
    ("#7dff9a", 9, 60),
    ("#ffc074", 3, 84),
    ("#d9b3ff", 6, 84),
    ("#9db4ff", 6, 100),
)


def built_in_groups(card: Callable[[Any, str], Card]) -> list[Group]:
    """The solids come last. `card` is given a board and its name."""

    @cache
    def card_for(name: str) -> Card:
        board = library.BOARDS.get(name) or Board.named(name)
        bare = series.undated(board) if name in calendar.BUILT_IN else board
        return card(board, name.partition(":")[2] or name_of(bare))

    names = {shown_title(heading): list(boards) for heading, boards in library.GROUPS.items()}
    names[tr("Other sets of pieces")] = [*calendar.BUILT_IN, *library.OTHER_SETS]
    names[shown_title("Triplications")] = library.TRIPLICATIONS
    names[tr("Solids")] = library.SOLIDS
    styled = zip(names, _STYLES, strict=True)
    return [Group(heading, names[heading], card_for, *style) for heading, style in styled]
