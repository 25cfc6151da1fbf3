"""Choose: boards, challenges and dates, as pictures. Also the player's collection of solutions."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_count, tr_later
from retrogames.pentominoes import art, saved
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import (
    GROUPS,
    OTHER_SETS,
    TRIPLICATIONS,
    calendar,
    course,
    titles,
)
from retrogames.pentominoes.library.calendar import DATES, DAY_CELLS, MONTH_CELLS
from retrogames.pentominoes.saved import Boards, Result
from retrogames.pentominoes.windows.sheet import Card, Group, Sheet
from retrogames.storage.store import Record
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.input.keys import Key
from retrogames.ui.view import View
from retrogames.words import month_name

if TYPE_CHECKING:
    from retrogames.pentominoes.windows.play.window import PlayWindow

# For each built-in group: its colour, its columns, and the height of its cards.
_STYLES = (art.YELLOW, 5, 80), ("#ffa6cf", 6, 82), ("#7dff9a", 9, 60)
_MOST_OF_A_SET = 100  # to make a challenge on
_LONGEST_NAME = 20  # in the status line
_COLOURS = "#7dff9a", art.CYAN, art.YELLOW, "#ffc074", art.PINK
_MARKS = {None: "", Result.AIDED: "✓", Result.UNAIDED: "★"}
_VERDICTS = {
    None: "",
    Result.AIDED: tr_later("✓ Solved with help."),
    Result.UNAIDED: tr_later("★ Solved unaided."),
}
_FRAME, _BUTTONS = Box(10, 14, 780, 446), Box(10, 472, 780, 38)


class _Cards(Sequence[Card[Board]]):
    """Each is made only when it comes into sight, since the player may have thousands."""

    def __init__(self, boards: Sequence[Board], card: Callable[[Board], Card[Board]]) -> None:
        self._boards, self._card = boards, card

    def __len__(self) -> int:
        return len(self._boards)

    def __getitem__(self, at: Any) -> Any:
        return self._card(self._boards[at])


def name_of(board: Board) -> str:
    return titles.shown(board.title) or tr("Untitled")


def built_in_groups(choose: Callable[[Board], object]) -> list[Group[Board]]:
    def cards(boards: dict[str, Board]) -> list[Card[Board]]:
        return [Card(board, name, partial(choose, board)) for name, board in boards.items()]

    def by_title(boards: dict[str, Board]) -> dict[str, Board]:
        return {name_of(board): board for board in boards.values()}

    weekdays = {titles.shown("Weekday calendar"): Board.named("weekday-calendar")}
    others = {tr("Today"): Board.named("calendar"), **weekdays, **by_title(OTHER_SETS)}
    tripled = {name[-1]: Board.named(name) for name in TRIPLICATIONS}
    return [
        *(
            Group(titles.shown(heading), cards(by_title(boards)), *style)
            for (heading, boards), style in zip(GROUPS.items(), _STYLES, strict=True)
        ),
        Group(tr("Other sets of pieces"), cards(others), "#ffc074", 5),
        Group(titles.shown("Triplications"), cards(tripled), "#d6b3ff"),
    ]


def _number_of(board: Board, groups: Sequence[Group[Board]]) -> int:
    cards = (card for group in groups for card in group.cards)
    return next((at for at, card in enumerate(cards) if card.board == board), 0)


class Chooser(Sheet[Board]):
    HAS_FAVOURITE = True

    def __init__(self, window: "PlayWindow") -> None:
        way = window.navigation
        today = way.today._replace(label=tr("Calendar"))
        buttons = way.challenges, today, window.open_file, way.solver, way.demo
        banner = window.draw_welcome if window.tutor.is_welcoming else None
        super().__init__(window, buttons, way.back, banner)
        self._owner, self._store, self._play = window, window.store, way.play
        self._facts: dict[Board, str] = {}
        self._built_in = built_in_groups(self._play)
        self.cursor = _number_of(window.game.puzzle, self._built_in)
        self._lay_out()

    def mark(self, board: Board) -> str:
        return "★" if self._store.count(saved.found(board)) else ""

    def status(self, card: Card[Board]) -> str:
        board = card.board
        if board not in self._facts:
            facts = [tr_count("{n} cell", "{n} cells", len(board.free))]
            begun = self._owner.session.load(saved.key_of(board), board)
            if begun and begun.state.order:
                facts.append(tr_as("said of a board", "begun"))
            if found := self._store.count(saved.found(board)):
                # Translators: solutions.
                facts.append(tr_count("{n} found", "{n} found", found))
            self._facts[board] = ", ".join(facts)
        name = card.name if len(card.name) <= _LONGEST_NAME else f"{card.name[:_LONGEST_NAME]}..."
        # Translators: {facts} is a list, such as "60 cells, begun, 2 found".
        return tr("Choose a board.   {name}: {facts}.").format(name=name, facts=self._facts[board])

    def _lay_out(self) -> None:
        def card(board: Board) -> Card[Board]:
            return Card(
                board, name_of(board), partial(self._play, board), partial(self._forget, board)
            )

        own = _Cards(saved.own_boards(self._store), card)
        advice = tr("Open a file, or paint in the Solver.")
        sets = map(self._group_of_set, saved.sets(self._store))
        self.lay_out(
            [*self._built_in, Group(tr("Your boards"), own, art.CYAN, if_empty=advice), *sets]
        )

    def _group_of_set(self, boards: Boards) -> Group[Board]:
        def card(board: Board) -> Card[Board]:
            name = str(boards.index(board) + 1) if are_alike else name_of(board)
            return Card(
                board, name, partial(self._play, board, boards), partial(self._forget_set, boards)
            )

        are_alike = boards[0].title == boards[-1].title
        # Translators: a heading over so many boards from one file.
        heading = tr("Set of {number}: {name}").format(number=len(boards), name=name_of(boards[0]))
        return Group(heading, _Cards(boards, card), art.CYAN)

    def _forget(self, board: Board) -> None:
        question = tr("Take “{name}” off this list? No file is deleted.").format(
            name=name_of(board)
        )
        self._confirm(tr("Forget a board"), question, saved.OWN_BOARDS.entry(saved.key_of(board)))

    def _forget_set(self, boards: Boards) -> None:
        question = tr_count(
            "Take this set of {n} board off the list? No file is deleted.",
            "Take this set of {n} boards off the list? No file is deleted.",
            len(boards),
        )
        self._confirm(tr("Forget a set"), question, saved.SETS.entry(boards.key))

    def _confirm(self, title: str, question: str, record: Record[Any]) -> None:
        """Positions and solutions stay, should a board be opened again."""

        def forget() -> None:
            self._store[record] = None
            self._lay_out()

        self._window.ask(title, question, {tr("Forget"): forget})


class Course(Sheet[Board]):
    def __init__(self, window: "PlayWindow") -> None:
        way, store = window.navigation, window.store
        super().__init__(window, (way.make, way.boards), way.back)
        play, results = way.play, store.entries(saved.COURSE)
        self._results: dict[Board, Result | None] = {}
        self._names: dict[Board, str] = {}
        stages: dict[str, list[Card[Board]]] = {}
        for number in course.NUMBERS:
            board, grade, base = course.challenge(number)
            self._results[board] = results.get(str(number))
            self._names[board] = tr("Number {number}: {board}").format(
                number=number, board=name_of(base)
            )
            stage = tr("First steps") if number in course.FIRST_STEPS else titles.grade_name(grade)
            stages.setdefault(stage, []).append(Card(board, str(number), partial(play, board)))
        unsolved = next((board for board, result in self._results.items() if not result), None)
        groups = [
            Group(self._heading(stage, cards), cards, colour)
            for (stage, cards), colour in zip(stages.items(), _COLOURS, strict=True)
        ]
        made = []
        for board, grade, _ in reversed(store.entries(saved.MADE).values()):
            is_solved = store.count(saved.found(board))
            self._results.setdefault(board, Result.UNAIDED if is_solved else None)
            made.append(Card(board, titles.grade_name(grade), partial(play, board)))
        self.lay_out([*groups, Group(tr("Made for you"), made, art.WHITE)], unsolved)

    def mark(self, board: Board) -> str:
        return _MARKS[self._results[board]]

    def status(self, card: Card[Board]) -> str:
        board = card.board
        name = self._names.get(board, card.name)
        size = tr_count("{name}, {n} cell to fill.", "{name}, {n} cells to fill.", len(board.free))
        return f"{size.format(name=name)} {tr(_VERDICTS[self._results[board]])}"

    def _heading(self, stage: str, cards: Sequence[Card[Board]]) -> str:
        solved = sum(bool(self._results[card.board]) for card in cards)
        return tr("{stage}: {solved} of {total} solved").format(
            stage=stage, solved=solved, total=len(cards)
        )


class Maker(Sheet[Board]):
    """A grade from the buttons, and then a board."""

    def __init__(self, window: "PlayWindow", current: Board, grade: str) -> None:
        way = window.navigation

        def choose(board: Board) -> None:
            way.make_challenge(board, self._grade)

        self._grade, self._way = grade, way
        self._grades = choices(titles.grade_names(), lambda: self._grade, self._set_grade)
        super().__init__(window, self._grades, way.back)
        groups = built_in_groups(choose)
        listed = {card.board for group in groups for card in group.cards}
        in_sets = (
            board for boards in saved.sets(window.store) for board in islice(boards, _MOST_OF_A_SET)
        )
        own = current, *saved.own_boards(window.store), *in_sets
        # One card serves a puzzle's board, however its pieces lie.
        bare = {board.but(pieces=frozenset()): None for board in own}
        cards = [
            Card(each, name_of(each), partial(choose, each)) for each in bare if each not in listed
        ]
        self.lay_out([*groups, Group(tr("Your boards"), cards, art.CYAN)], next(iter(bare)))

    def status(self, card: Card[Board]) -> str:
        return self._way.status() or tr("A new challenge: choose its grade (1-4), then a board.")

    def interrupt(self) -> bool:
        return self._way.stop()

    def on_key(self, key: Key) -> bool:
        by_key = {str(number): grade for number, grade in enumerate(self._grades, start=1)}
        if key.name in by_key:
            by_key[key.name].run()
            return True
        return super().on_key(key)

    def _set_grade(self, grade: str) -> None:
        self._grade = grade


class Dates(View):
    def __init__(self, window: "PlayWindow") -> None:
        way = window.navigation
        self._window, self._play, self._back = window, way.play, way.back
        self._solved: set[int] = set()  # days of the month on show
        self._turn_to(*calendar.plain_date(window.game.puzzle) or calendar.today()[:2])
        self._choose = Command(tr("Play this date"), lambda: self._play_day(self._day))
        self._buttons = self._choose, way.today._replace(label=tr("Today")), way.back

    def draw(self, scene: Scene) -> None:
        board = calendar.calendar(self._month, self._day)
        room = art.panel(scene, _FRAME, titles.shown(board.title))
        grid = art.draw_position(scene, room, board, board)
        for month, cell in MONTH_CELLS.items():
            self._zone(
                scene, month_name(month), grid.cell(*cell), partial(self._turn_to, month, self._day)
            )
        for day, cell in DAY_CELLS.items():
            box = grid.cell(*cell)
            if (self._month, day) not in DATES:
                scene.fill(box.inset(1), art.DEEP)
                continue
            self._zone(scene, str(day), box, partial(self._play_day, day))
            if day in self._solved:
                scene.text((box.right - 10, box.y + 10), "★", art.YELLOW)
        for box, command in zip(_BUTTONS.split(3, gap=6), self._buttons, strict=True):
            self._window.button(box, command)
        art.status_bar(scene, tr("Click a month, then a day. A star marks a solved one."))

    def on_key(self, key: Key) -> bool:
        if key.direction:
            down, right = key.direction
            at = DATES.index((self._month, self._day)) + 7 * down + right
            self._turn_to(*DATES[at % len(DATES)])
        elif key.name in ("PageDown", "PageUp"):
            step = 1 if key.name == "PageDown" else -1
            self._turn_to((self._month - 1 + step) % len(MONTH_CELLS) + 1, self._day)
        elif key.name in ("Return", "Space", "Escape"):
            self._window.perform(self._back if key.name == "Escape" else self._choose)
        else:
            return False
        return True

    def _zone(self, scene: Scene, name: str, box: Box, action: Callable[[], None]) -> None:
        scene.zone(name, box, action, is_stop=False)  # the arrows lead there
        if self._window.pointer.is_over(box):
            scene.frame(box, art.WHITE)

    def _turn_to(self, month: int, day: int) -> None:
        days = [each for of_month, each in DATES if of_month == month]
        self._month, self._day = month, min(day, days[-1])
        count = self._window.store.count
        self._solved = {each for each in days if count(saved.found(calendar.calendar(month, each)))}

    def _play_day(self, day: int) -> None:
        self._play(calendar.calendar(self._month, day))


class Collection(View):
    """The solutions of one board that the player has found unaided."""

    def __init__(self, window: "PlayWindow") -> None:
        self._window, self._start = window, window.game.puzzle
        self._solutions = solutions = list(window.store.entries(saved.found(self._start)).values())
        self._back = back = window.look_at
        self.index = len(solutions) - 1
        self._buttons = (
            Command(tr("◀ Previous"), lambda: self._step(-1), enabled=lambda: len(solutions) > 1),
            Command(tr("Next ▶"), lambda: self._step(1), enabled=lambda: len(solutions) > 1),
            Command(tr("Print…"), self._print),
            Command(tr("Back"), back),
        )

    def draw(self, scene: Scene) -> None:
        solution = self._solutions[self.index]
        title = tr("Your collection: {board}").format(board=titles.shown(solution.title))
        room = art.panel(scene, Box(10, 14, 780, 440), title)
        art.draw_position(scene, room, self._start, solution)
        for box, command in zip(Box(10, 466, 780, 42).split(4, gap=10), self._buttons, strict=True):
            self._window.button(box, command)
        place = tr("Number {number} of the {total} you have found.")
        art.status_bar(
            scene, place.format(number=figure(self.index + 1), total=figure(len(self._solutions)))
        )

    def on_wheel(self, point: Point, down: int) -> None:
        self._step(down)

    def on_key(self, key: Key) -> bool:
        if key.direction:
            self._step(sum(key.direction))
        elif key.name == "Ctrl+P":
            self._print()
        elif key.name == "Escape":
            self._back()
        else:
            return False
        return True

    def _step(self, step: int) -> None:
        self.index = (self.index + step) % len(self._solutions)

    def _print(self) -> None:
        shown = self._solutions[self.index]
        self._window.print(
            {tr("This solution"): [shown], tr("The whole collection"): self._solutions}
        )
