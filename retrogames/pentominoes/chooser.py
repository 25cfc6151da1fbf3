"""Choose, with its four pages: boards, challenges, dates and the player's own. And Records."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.pentominoes import art, library, saved, series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.lessons import GOAL
from retrogames.pentominoes.library import calendar, course, grade_name, shown_title
from retrogames.pentominoes.saved import Boards, Result
from retrogames.pentominoes.widgets.sheet import FOOT, Card, Group, Sheet, button_row
from retrogames.storage.store import Record
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.view import Box, Key, Point, Scene, View

if TYPE_CHECKING:
    from retrogames.pentominoes.window import PlayWindow

# For each built-in group: its colour, its columns, and the height of its cards.
_STYLES = (
    (art.YELLOW, 5, 80),
    ("#ffa6cf", 6, 82),
    ("#7dff9a", 9, 60),
    ("#ffc074", 3, 84),
    ("#d9b3ff", 6, 84),
)
_STAGE_COLOURS = "#7dff9a", art.CYAN, art.YELLOW, "#ffc074", art.PINK
_SOLIDS = 12  # known here, so that they are imported only when they come into sight
_LONGEST_NAME = 20  # in the status line
_MARKS = {None: "", Result.AIDED: "✓", Result.UNAIDED: "★"}
_FRAME = Box(10, 14, 780, 446)


class _Cards(Sequence[Card[Any]]):
    """Each is made only when it comes into sight, since the player may have thousands."""

    def __init__(self, items: Sequence[Any], card: Callable[[Any], Card[Any]]) -> None:
        self._items, self._card = items, cache(lambda at: card(items[at]))

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, at: Any) -> Any:
        return self._card(at)


def _name_of(board: Board) -> str:
    return shown_title(board.title) or tr("Untitled")


def built_in_groups(choose: Callable[[Board], object]) -> list[Group[Any]]:
    def card(name: str) -> Card[Board]:
        board = library.BOARDS.get(name) or Board.named(name)
        shown = name.partition(":")[2] or _name_of(series.undated(board))
        return Card(board, shown, partial(choose, board))

    names = {shown_title(heading): list(boards) for heading, boards in library.GROUPS.items()}
    names[tr("Other sets of pieces")] = [*calendar.BUILT_IN, *library.OTHER_SETS]
    names[shown_title("Triplications")] = library.TRIPLICATIONS
    styled = zip(names, _STYLES, strict=True)
    return [Group(heading, _Cards(names[heading], card), *style) for heading, style in styled]


def solids_group(choose: Callable[[Any], object]) -> Group[Any]:
    def card(at: int) -> Card[Any]:
        solid = list(library.solids().values())[at]
        return Card(solid, shown_title(solid.title), partial(choose, solid))

    return Group(tr("Solids"), _Cards(range(_SOLIDS), card), "#9db4ff", 6, 100)


def _number_of(board: Board, groups: Sequence[Group[Any]]) -> int | None:
    cards = (card for group in groups for card in group.cards)
    return next((number for number, card in enumerate(cards) if card.board == board), None)


def _own_group(boards: Boards, card: Callable[[Board, str], Card[Board]]) -> Group[Any]:
    """The player's single boards, or a set. `card` is given a board and its name."""
    heading, are_alike = tr("Your boards"), False
    if boards.key:
        # Translators: a heading over so many boards from one file.
        heading = tr("Set of {number}: {name}")
        heading = heading.format(number=figure(len(boards)), name=_name_of(boards[0]))
        are_alike = boards[0].title == boards[-1].title

    def card_at(at: int) -> Card[Board]:
        return card(boards[at], figure(at + 1) if are_alike else _name_of(boards[at]))

    return Group(heading, _Cards(range(len(boards)), card_at), art.CYAN)


class _Page(Sheet[Any]):
    _window: "PlayWindow"

    def __init__(self, window: "PlayWindow", extra: Command) -> None:
        welcome = partial(window.tutor.welcome, goal=tr(GOAL), colour=art.WHITE)
        banner = welcome if window.tutor.is_welcoming else None
        super().__init__(window, [*window.tabs, None, extra], window.back, banner)
        self._store = window.store
        self._facts: dict[Board, str] = {}

    def mark(self, board: Any) -> str:
        return _MARKS[saved.result(self._store, board)] if isinstance(board, Board) else ""

    def status(self, card: Card[Any]) -> str:
        board = card.board
        if not isinstance(board, Board):
            return tr("{name} is solid, and opens in the Solver.").format(name=card.name)
        if board not in self._facts:
            facts = [tr_count("{n} cell", "{n} cells", len(board.free))]
            begun = self._window.session.load(saved.key_of(board), board)
            if begun and begun.state.order:
                facts.append(tr_as("said of a board", "begun"))
            if found := self._store.count(saved.found(board)):
                facts.append(tr_count("{n} solution found", "{n} solutions found", found))
            self._facts[board] = ", ".join(facts)
        name = card.name if len(card.name) <= _LONGEST_NAME else f"{card.name[:_LONGEST_NAME]}..."
        # Translators: {facts} is a list, such as "60 cells, begun, 2 solutions found".
        return tr("Choose a board.   {name}: {facts}.").format(name=name, facts=self._facts[board])

    def _forget(self, table: Record[Any], board: Board) -> None:
        """Positions and solutions stay, should the board be opened again."""
        question = tr("Take “{name}” off this list? No file is deleted.")
        record = table.entry(saved.key_of(board))
        self.ask_to_forget(tr("Forget a board"), question.format(name=_name_of(board)), record)


class BoardsPage(_Page):
    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window, window.open_file)
        groups = built_in_groups(window.play_board)
        self.cursor = _number_of(window.game.puzzle, groups) or 0
        solids = solids_group(lambda solid: window.app.open("pentominoes", boards=[solid]))
        self.lay_out([*groups, solids])


class OwnPage(_Page):
    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window, window.open_file)
        puzzle, before = window.game.puzzle, 0
        for boards in saved.lists(self._store):
            if puzzle in boards:
                self.cursor = before + boards.index(puzzle)
            before += len(boards)
        self.lay_out(self._list())

    def _list(self) -> list[Group[Any]]:
        def card(boards: Boards, board: Board, name: str) -> Card[Board]:
            forget = partial(self._forget, saved.OWN_BOARDS, board)
            board = series.playable(board)
            play = partial(self._window.play_board, board, boards.key)
            return Card(board, name, play, partial(self._drop, boards) if boards.key else forget)

        own, *sets = (_own_group(each, partial(card, each)) for each in saved.lists(self._store))
        return [own._replace(if_empty=tr("Open a file, or paint in the Solver.")), *sets]

    def _drop(self, boards: Boards) -> None:
        question = tr_count(
            "Take this set of {n} board off the list? No file is deleted.",
            "Take this set of {n} boards off the list? No file is deleted.",
            len(boards),
        )
        self.ask_to_forget(tr("Forget a set"), question, saved.SETS.entry(boards.key))


class ChallengesPage(_Page):
    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window, window.make_one)
        self.cursor = saved.first_unsolved(self._store) - 1
        self.lay_out(self._list())

    def status(self, card: Card[Any]) -> str:
        verdicts = "", tr("✓ Solved with help."), tr("★ Solved unaided.")
        board = card.board
        size = tr_count("{name}, {n} cell to fill.", "{name}, {n} cells to fill.", len(board.free))
        verdict = verdicts[saved.result(self._store, board) or 0]
        return f"{size.format(name=_name_of(board))} {verdict}"

    def _list(self) -> list[Group[Any]]:
        def stage(number: int) -> str:
            grade = grade_name(course.challenge(number).grade)
            return tr("First steps") if number in course.FIRST_STEPS else grade

        def card(board: Board, name: str, forget: Callable[[], None] | None = None) -> Card[Board]:
            return Card(board, name, partial(self._window.play_board, board), forget)

        def made_card(made: course.Challenge) -> Card[Board]:
            forget = partial(self._forget, saved.MADE, made.board)
            return card(made.board, grade_name(made.grade), forget)

        groups, solved = [], self._store.entries(saved.COURSE)
        stages = groupby(course.NUMBERS, stage)
        for (name, numbers), colour in zip(stages, _STAGE_COLOURS, strict=True):
            cards = [card(course.challenge(number).board, str(number)) for number in numbers]
            heading = tr("{stage}: {solved} of {total} solved").format(
                stage=name, solved=sum(each.name in solved for each in cards), total=len(cards)
            )
            groups.append(Group(heading, cards, colour))
        made = list(reversed(self._store.entries(saved.MADE).values()))
        return [*groups, Group(tr("Made for you"), _Cards(made, made_card), art.WHITE)]


class Maker(Sheet[Board]):
    """Of challenges: a grade from the buttons, and then a board."""

    _window: "PlayWindow"

    def __init__(self, window: "PlayWindow") -> None:
        like = window.as_challenge
        base, self._grade = (like.base, like.grade) if like else (window.game.puzzle, "easy")
        self._grades = choices(library.grade_names(), lambda: self._grade, self._set_grade)
        super().__init__(window, [*self._grades, None], window.back)

        def choose(board: Board) -> None:
            window.make_challenge(board, self._grade)

        def card(board: Board, name: str) -> Card[Board]:
            bare = series.playable(board.but(pieces=frozenset()))
            return Card(bare, name, partial(choose, bare))

        groups, in_play = built_in_groups(choose), card(base, _name_of(base))
        if (number := _number_of(in_play.board, groups)) is None:
            groups.insert(0, Group(tr("The board in play"), [in_play], art.CYAN, 3))
        self.cursor = number or 0
        self.lay_out([*groups, *(_own_group(each, card) for each in saved.lists(window.store))])

    def status(self, card: Card[Board]) -> str:
        return self._window.making or tr("A new challenge: choose its grade (1-4), then a board.")

    def interrupt(self) -> bool:
        return self._window.interrupt()

    def on_key(self, key: Key) -> bool:
        by_key = {str(number): grade for number, grade in enumerate(self._grades, start=1)}
        if key.name in by_key:
            by_key[key.name].run()
        return key.name in by_key or super().on_key(key)

    def _set_grade(self, grade: str) -> None:
        self._grade = grade


class DatesPage(View):
    """For the calendar in play, or a built-in one."""

    def __init__(self, window: "PlayWindow") -> None:
        self._window, puzzle = window, window.game.puzzle
        calendars = [calendar.built_in(name) for name in calendar.BUILT_IN]
        shown = series.date_of(puzzle) if series.days_of(puzzle) else None
        # The weekday is None, for the date's true one, until another is picked.
        self._date = shown or calendar.today()
        if self._date.weekday == series.weekday_of(*self._date[:2]):
            self._date = self._date._replace(weekday=None)
        self._switch(series.undated(puzzle) if shown else calendars[0])
        names = {each: _name_of(each) for each in (*calendars, self._calendar)}
        self._kinds = choices(names, lambda: self._calendar, self._switch)
        self._play = Command(tr("Play this date"), lambda: window.play_board(self._board()))

    def draw(self, scene: Scene) -> None:
        window, board = self._window, self._board()
        room = art.panel(scene, _FRAME, shown_title(board.title))
        side = Box(room.right - 230, room.y + 4, 230, 42)
        for at, command in enumerate(self._kinds):
            window.button(side.moved(0, 48 * at), command)
        today = Command(tr("Today"), lambda: window.play_board(series.playable(self._calendar)))
        window.button(side._replace(y=room.bottom - 90), today)
        window.button(side._replace(y=room.bottom - 42), self._play, prominent=True)
        grid = art.draw_position(scene, room._replace(width=room.width - 246), board, board)
        for cell, label in board.labels.items():
            box = grid.cell(*cell)
            if not (action := self._action(label)):
                scene.fill(box.inset(1), art.DEEP)
                continue
            scene.zone(calendar.shown_label(label), box, action, is_stop=False)  # keys lead there
            if window.pointer.is_over(box):
                scene.frame(box, art.WHITE)
            if label in self._solved:
                scene.text((box.right - 9, box.y + 10), "★", art.YELLOW)
        button_row(window, FOOT, [*window.tabs, None, window.open_file, window.back])
        if calendar.has_weekdays(board):
            art.status_bar(scene, tr("Click a month, a weekday (W) if you like, and then a day."))
        else:
            art.status_bar(scene, tr("Click a month, then a day. A star marks a solved one."))

    def on_key(self, key: Key) -> bool:
        if key.direction:
            down, right = key.direction
            at = self._days.index(self._date[:2]) + 7 * down + right
            month, day = self._days[at % len(self._days)]
            self._change(month=month, day=day)
        elif key.name in ("PageDown", "PageUp"):
            months = sorted({month for month, _ in self._days}, reverse=key.name == "PageUp")
            self._change(month=months[(months.index(self._date.month) + 1) % len(months)])
        elif key.name == "W" and (shown := calendar.uncovered(self._board())):
            self._change(weekday=(shown.weekday or 0) + 1)
        elif key.name in ("Return", "Space", "Escape"):
            self._window.perform(self._window.back if key.name == "Escape" else self._play)
        else:
            return False
        return True

    def _board(self, **changes: int) -> Board:
        return series.dated(self._calendar, *self._date._replace(**changes))

    def _action(self, label: str) -> Callable[[], None] | None:
        if label in calendar.MONTH_LABELS:
            return partial(self._change, month=calendar.MONTH_LABELS.index(label) + 1)
        if label in calendar.WEEKDAY_LABELS:
            return partial(self._change, weekday=calendar.WEEKDAY_LABELS.index(label))
        if (self._date.month, int(label)) not in self._days:
            return None
        return lambda: self._window.play_board(self._board(day=int(label)))

    def _switch(self, board: Board) -> None:
        self._calendar, self._days = board, series.days_of(board)
        self._change()

    def _change(self, **changes: int) -> None:
        """To the nearest date that the calendar has."""
        month, day, weekday = self._date._replace(**changes)
        month, day = min(self._days, key=lambda each: (abs(each[0] - month), abs(each[1] - day)))
        self._date, store = calendar.Date(month, day, weekday), self._window.store
        days = (each[1] for each in self._days if each[0] == month)
        self._solved = {str(day) for day in days if saved.result(store, self._board(day=day))}


class Collection(View):
    """The solutions of one board that the player has found unaided."""

    def __init__(self, window: "PlayWindow", solutions: list[Board]) -> None:
        self._window, self._solutions, self._at = window, solutions, len(solutions) - 1
        self._buttons = (
            Command(tr("◀ Previous"), lambda: self._step(-1), enabled=lambda: len(solutions) > 1),
            Command(tr("Next ▶"), lambda: self._step(1), enabled=lambda: len(solutions) > 1),
            None,
            Command(tr("Print…"), self._print),
            window.back,
        )

    def draw(self, scene: Scene) -> None:
        start, number, total = self._window.game.puzzle, self._at + 1, len(self._solutions)
        title = tr("Your collection: {board}").format(board=_name_of(start))
        art.draw_position(scene, art.panel(scene, _FRAME, title), start, self._solutions[self._at])
        button_row(self._window, FOOT, self._buttons)
        place = tr("Number {number} of the {total} you have found.")
        art.status_bar(scene, place.format(number=figure(number), total=figure(total)))

    def on_wheel(self, point: Point, down: int) -> None:
        self._step(down)

    def on_key(self, key: Key) -> bool:
        if key.direction:
            self._step(sum(key.direction))
        elif key.name == "Ctrl+P":
            self._print()
        elif key.name == "Escape":
            self._window.look_at()
        else:
            return False
        return True

    def _step(self, step: int) -> None:
        self._at = (self._at + step) % len(self._solutions)

    def _print(self) -> None:
        one, every = [self._solutions[self._at]], self._solutions
        self._window.print({tr("This solution"): one, tr("The whole collection"): every})
