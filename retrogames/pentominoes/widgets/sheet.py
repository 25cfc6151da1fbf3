"""A sheet of boards as small pictures, in groups, that scrolls above a row of buttons.

It scrolls by rows and asks only for the cards in sight, so a group may have millions.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, repeat
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from retrogames.language import tr
from retrogames.pentominoes import art
from retrogames.storage.store import Record
from retrogames.ui.input.commands import Command
from retrogames.ui.view import Box, Key, Point, Scene, View
from retrogames.ui.window import Window

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard

FOOT = Box(10, 472, 780, 38)
SHEET = Box(10, 0, 756, 464)
TRACK = Box(772, 14, 18, 444)
_ABOVE, _BELOW = 26, 8  # a group's cards, for its frame
ROOM = SHEET.width - 20, SHEET.height - _ABOVE - _BELOW  # for the cards of a group that fills it
SIGNS = {"+": 1, "=": 1, "-": -1}  # the keys for more and less
PAGING = {"PageDown": 1, "PageUp": -1}
_BANNER = Box(10, 6, 756, 30)
_EMPTY_HEIGHT = 40
_SHORTEST_THUMB = 30
_PIECES_A_FRAME = 24  # a sheet full of solutions takes too long for one frame
_REST_SECONDS = 0.15
_GAP, _GROUP_GAP, _PADDING = 6, 14, 12

Banner = Callable[[Scene, Box], object]  # draws a line at the top of the sheet
Shown = TypeVar("Shown", bound="AnyBoard")


class Card(NamedTuple, Generic[Shown]):
    board: Shown
    name: str
    choose: Callable[[], object]
    forget: Callable[[], object] | None = None


class Group(NamedTuple, Generic[Shown]):
    heading: str
    cards: Sequence[Card[Shown]]
    colour: str
    columns: int = 6
    card_height: int = 84
    if_empty: str = ""  # without these words, an empty group is left out

    @property
    def rows(self) -> int:
        return max(1, -(-len(self.cards) // self.columns))


class Sheet(View, Generic[Shown]):
    """A subclass calls `lay_out`, and says what the status line and the marks are."""

    LARGEST_CELL = 9

    def __init__(
        self,
        window: Window,
        buttons: Sequence[Command | None],
        back: Command,
        banner: Banner | None = None,
    ) -> None:
        self._window, self._buttons, self._back, self._banner = window, buttons, back, banner
        self._groups: list[Group[Shown]] = []
        self._marks: dict[Shown, str] = {}
        self._drawn: dict[Box, Card[Shown]] = {}  # these may lag a few frames behind a scroll
        self._top = self._drawn_top = 0  # the first row in sight
        self._grip: float | None = None  # where on the scroll bar's thumb it is held
        self.cursor = 0

    def mark(self, board: Shown) -> str:
        """After the name on a card. It is asked once."""
        return ""

    def status(self, card: Card[Shown]) -> str:
        raise NotImplementedError

    def fixed(self, board: Shown) -> frozenset[object]:
        """The pieces that are drawn as part of the puzzle."""
        return board.pieces

    def on_scroll(self) -> None:
        """Other cards are `in_sight`, and the scroll bar is not held."""

    def _list(self) -> list[Group[Shown]]:
        """Of a sheet from which boards can be forgotten."""
        raise NotImplementedError

    def ask_to_forget(self, title: str, question: str, record: Record[Any]) -> None:
        def forget() -> None:
            self._window.store[record] = None
            self.lay_out(self._list())

        self._window.confirm(title, question, tr("Forget"), forget)

    def lay_out(self, groups: Sequence[Group[Shown]]) -> None:
        self._groups = [group for group in groups if group.cards or group.if_empty]
        self._top_for = lru_cache(maxsize=8)(self._least_scroll)
        self.point_at(self.cursor)

    @property
    def in_sight(self) -> range:
        """The numbers of the cards."""
        rows = [numbers for _, numbers, _ in self._rows_from(self._top)]
        return range(rows[0].start, rows[-1].stop) if rows else range(0)

    def point_at(self, number: int) -> None:
        """Scrolls no further than it takes to show that card."""
        self.cursor = max(0, min(number, self._length - 1))
        row, _ = self._locate(self.cursor)
        is_last = self.cursor == self._length - 1
        self.scroll_to(min(max(self._top, self._top_for(self._rows - 1 if is_last else row)), row))

    def scroll_to(self, row: int) -> None:
        self._top = max(0, min(row, self._last_top))
        seen = self.in_sight
        self.cursor = max(seen.start, min(self.cursor, seen.stop - 1))
        if self._grip is None:
            self.on_scroll()

    def draw(self, scene: Scene) -> None:
        self._top = min(self._top, self._last_top)
        if self._banner and not self._top:
            self._banner(scene, _BANNER)
        for _, rows in groupby(self._rows_from(self._top), lambda row: id(row[0])):
            groups, _, boxes = zip(*rows, strict=True)
            group, top = groups[0], boxes[0].y - 12
            frame = SHEET._replace(y=top, height=boxes[-1].bottom + _BELOW - top)
            room = art.panel(scene, frame, group.heading)
            words = "" if group.cards else group.if_empty
            scene.text((room.x, room.centre[1]), words, art.GREY, "left", room=room.width)
        self._draw_cards(scene)
        # A canvas cannot clip, so the end of a row that is half in sight is painted over.
        scene.fill(scene.visible._replace(y=SHEET.bottom), art.BLUE)
        scene.fill(TRACK, art.DEEP)
        scene.fill(self._thumb().inset(2), art.CYAN)
        buttons = [*self._buttons, self._back] if self._back.enabled() else self._buttons
        button_row(self._window, FOOT, buttons)
        _, card = self._locate(self.cursor)
        art.status_bar(scene, self.status(card) if card else "")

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

    def on_key(self, key: Key) -> bool:
        _, card = self._locate(self.cursor)
        if key.direction and key.direction[1]:
            self.point_at((self.cursor + key.direction[1]) % max(1, self._length))
        elif key.direction:
            self._move_down(key.direction[0])
        elif key.name in PAGING:
            self.turn_page(PAGING[key.name])
        elif key.name in ("Home", "End"):
            self.point_at(0 if key.name == "Home" else self._length)
        elif key.name in ("Return", "Space") and card:
            card.choose()
        elif key.name == "Delete" and card and card.forget:
            card.forget()
        elif key.name == "Escape":
            self._window.perform(self._back)
        else:
            return False
        return True

    def turn_page(self, step: int) -> None:
        rows = sum(box.bottom <= SHEET.bottom for _, _, box in self._rows_from(self._top))
        top = self._top
        self._move_down(step * rows)
        self.scroll_to(top + step * rows)

    def can_turn_page(self, step: int) -> bool:
        return self.in_sight.start > 0 if step < 0 else self.in_sight.stop < self._length

    def _draw_cards(self, scene: Scene) -> None:
        stale, self._drawn, budget = self._drawn, {}, _PIECES_A_FRAME
        is_flying = self._grip is not None and abs(self._top - self._drawn_top) > 1
        self._drawn_top = self._top
        if is_flying:  # the names could not be read, and are slow to set: they come at rest
            self._window.timers.start("names", _REST_SECONDS, lambda: None)
        for number, box, group in self._places():
            (_, card), old = self._locate(number), stale.get(box)
            assert card
            if self._grip is not None and card.board.is_solved:  # it would only flicker past
                card = card._replace(board=card.board.but(pieces=frozenset()))  # type: ignore[arg-type]
            if card.board.is_solved and (not old or old.board != card.board):
                if budget <= 0:
                    self._window.timers.start("cards", 0, lambda: None)  # a frame follows any timer
                    if not old:
                        continue
                    card = old
                budget -= len(card.board.pieces)
            self._drawn[box] = card
            shown = card._replace(name="") if is_flying else card
            self._draw_card(scene, shown, box, group.colour, number)

    def _draw_card(
        self, scene: Scene, card: Card[Shown], box: Box, colour: str, number: int
    ) -> None:
        board, is_chosen = card.board, number == self.cursor
        if is_chosen:
            scene.fill(box, art.DEEP)
            scene.frame(box, art.WHITE)
        picture = Box(box.x + 6, box.y + 5, box.width - 12, box.height - 26)
        ground = art.DEEP if is_chosen and not board.is_solved else art.BLUE
        fixed = self.fixed(board)
        scene.group(art.thumbnail, picture, board, colour, ground, self.LARGEST_CELL, fixed)
        if not board.is_solved and board not in self._marks:
            self._marks[board] = self.mark(board)
        name_at = box.centre[0], box.bottom - 12
        art.short_name(scene, name_at, card.name, box.width - 6, self._marks.get(board, ""))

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
            scene.zone("Forget", corner, partial(self._window.perform, Command("", card.forget)))

    @property
    def _length(self) -> int:
        return sum(len(group.cards) for group in self._groups)

    @property
    def _rows(self) -> int:
        return sum(group.rows for group in self._groups)

    @property
    def _last_top(self) -> int:
        return self._top_for(self._rows - 1)  # a group may grow while it is shown

    def _row(self, row: int) -> tuple[Group[Shown], range]:
        """With the numbers of its cards, which run on through all the groups."""
        first = 0
        for group in self._groups:
            if row < group.rows:
                numbers = range(first, first + len(group.cards))
                return group, numbers[row * group.columns :][: group.columns]
            row, first = row - group.rows, first + len(group.cards)
        raise IndexError(row)

    def _locate(self, number: int) -> tuple[int, Card[Shown] | None]:
        """A card's row, and the card."""
        row = 0
        for group in self._groups:
            if number < len(group.cards):
                return row + number // group.columns, group.cards[number]
            row, number = row + group.rows, number - len(group.cards)
        return 0, None

    def _rows_from(self, top: int) -> Iterator[tuple[Group[Shown], range, Box]]:
        """Those that are in sight when this one is the first, each with its place."""
        y, last = (_BANNER.bottom if self._banner and not top else 0) - _BELOW, None
        for group, numbers in map(self._row, range(top, self._rows)):
            y += 0 if group is last else _BELOW + _ABOVE
            if y > SHEET.bottom - _ABOVE:
                return
            height, last = group.card_height if numbers else _EMPTY_HEIGHT, group
            yield group, numbers, Box(SHEET.x + 10, y, SHEET.width - 20, height)
            y += height

    def _places(self) -> Iterator[tuple[int, Box, Group[Shown]]]:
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


def button_row(window: Window, box: Box, commands: Sequence[Command | None]) -> None:
    """Each is as wide as its label asks, and they share the rest. None parts two groups."""
    labels = [command.label.removesuffix("…") for command in commands if command]
    widths = [window.scene.text_width(label) + _PADDING for label in labels]
    gaps = _GAP * (len(widths) - 1) + _GROUP_GAP * (len(commands) - len(widths))
    squeeze = min(1, (box.width - gaps) / sum(widths))
    extra, left = (box.width - gaps - squeeze * sum(widths)) / len(widths), box.x
    for command in commands:
        if command:
            width = squeeze * widths.pop(0) + extra
            window.button(box._replace(x=left, width=width), command)
        left += width + _GAP if command else _GROUP_GAP


def back_and_on(
    go: Callable[[int], object], can_go: Callable[[int], bool], step: int = 1
) -> tuple[Command, Command]:
    back = Command("◀", partial(go, -step), enabled=partial(can_go, -step))
    return back, Command("▶", partial(go, step), enabled=partial(can_go, step))


def stepper(
    window: Window, box: Box, words: str, back: Command, on: Command, arrows: str = "<>"
) -> None:
    """Words between two small buttons."""
    width = box.height + 5
    window.button(box._replace(width=width), back, arrows[0])
    window.button(box._replace(x=box.right - width, width=width), on, arrows[1])
    window.scene.text(box.centre, words, art.WHITE, room=box.width - 2 * width - 4)


def presses(window: Window, key: Key, buttons: Sequence[Command | None]) -> bool:
    """Performs the one that has this key, if any. The window knows only the keys of its menus."""
    if button := next((each for each in buttons if each and key.name in each.keys), None):
        window.perform(button)
    return button is not None
