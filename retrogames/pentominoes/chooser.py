"""Choose, with its four pages: boards, challenges, dates and the player's own. And Records."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from retrogames.language import figure, tr, tr_as, tr_count
from retrogames.pentominoes import art, saved, series
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.lessons import GOAL
from retrogames.pentominoes.library import calendar, course, grade_name, shown_title
from retrogames.pentominoes.saved import Boards, Result
from retrogames.pentominoes.widgets.page import BoardPage, grade_buttons
from retrogames.pentominoes.widgets.sheet import Card, Group, Sheet, built_in_groups, name_of
from retrogames.storage.store import Record
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.view import Box, Keys, Scene

if TYPE_CHECKING:
    from retrogames.pentominoes.window import PlayWindow

_STAGE_COLOURS = "#7dff9a", art.CYAN, art.YELLOW, "#ffc074", art.PINK
_LONGEST_NAME = 20  # in the status line
_MARKS = {None: "", Result.AIDED: "✓", Result.UNAIDED: "★"}
_FRAME = Box(10, 14, 780, 446)


def _number_of(board: object, groups: Sequence[Group]) -> int | None:
    cards = (group.card(item) for group in groups for item in group.items)
    return next((number for number, card in enumerate(cards) if card.board == board), None)


def _own_group(boards: Boards, card: Callable[[Board, str], Card]) -> Group:
    """The player's single boards, or a set. `card` is given a board and its name."""
    heading, are_alike = tr("Your boards"), False
    if boards.key:
        # Translators: a heading over so many boards from one file.
        heading = tr("Set of {number}: {name}")
        heading = heading.format(number=figure(len(boards)), name=name_of(boards[0]))
        are_alike = boards[0].title == boards[-1].title

    @cache
    def card_at(at: int) -> Card:
        return card(boards[at], figure(at + 1) if are_alike else name_of(boards[at]))

    return Group(heading, range(len(boards)), card_at, art.CYAN)


class _Tab(Sheet["PlayWindow"]):
    def __init__(self, window: "PlayWindow", extra: Command) -> None:
        super().__init__(window, [*window.tabs, None, extra])
        if window.tutor.is_welcoming:
            self.banner = partial(window.tutor.welcome, goal=tr(GOAL), colour=art.WHITE)
        self._store = window.store
        self._facts = cache(self._facts_of)

    def describe(self, card: Card) -> str:
        if not isinstance(card.board, Board):
            return tr("{name} is solid, and opens in the Solver.").format(name=card.name)
        name = card.name if len(card.name) <= _LONGEST_NAME else f"{card.name[:_LONGEST_NAME]}..."
        # Translators: {facts} is a list, such as "60 cells, begun, 2 solutions found".
        words = tr("Choose a board.   {name}: {facts}.")
        return words.format(name=name, facts=self._facts(card.board))

    def _facts_of(self, board: Board) -> str:
        facts = [tr_count("{n} cell", "{n} cells", len(board.free))]
        begun = self.window.session.load(saved.key_of(board), board)
        if begun and begun.state.order:
            facts.append(tr_as("said of a board", "begun"))
        if found := self._store.count(saved.found(board)):
            facts.append(tr_count("{n} solution found", "{n} solutions found", found))
        return ", ".join(facts)

    def _card(
        self, board: Board, name: str, forget: Callable[[], None] | None = None, set_key: str = ""
    ) -> Card:
        if not isinstance(board, Board):
            return Card(board, name, partial(self.window.app.open, "pentominoes", boards=[board]))
        play = partial(self.window.play_board, board, set_key)
        return Card(board, name, play, forget, _MARKS[saved.result(self._store, board)])

    def _forget(self, table: Record[Any], board: Board) -> None:
        """Positions and solutions stay, should the board be opened again."""
        question = tr("Take “{name}” off this list? No file is deleted.")
        record = table.entry(saved.key_of(board))
        self.ask_to_forget(tr("Forget a board"), question.format(name=name_of(board)), record)


class BoardsPage(_Tab):
    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window, window.open_file)
        self.lay_out(_number_of(window.game.puzzle, self.groups()[:-1]) or 0)

    def groups(self) -> list[Group]:
        return built_in_groups(self._card)


class OwnPage(_Tab):
    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window, window.open_file)
        puzzle, cursor, before = window.game.puzzle, 0, 0
        for boards in saved.lists(self._store):
            if puzzle in boards:
                cursor = before + boards.index(puzzle)
            before += len(boards)
        self.lay_out(cursor)

    def groups(self) -> list[Group]:
        def card(boards: Boards, board: Board, name: str) -> Card:
            one = partial(self._forget, saved.OWN_BOARDS, board)
            forget = partial(self._forget_set, boards) if boards.key else one
            return self._card(series.playable(board), name, forget, boards.key)

        own, *sets = (_own_group(each, partial(card, each)) for each in saved.lists(self._store))
        return [own._replace(if_empty=tr("Open a file, or paint in the Solver.")), *sets]

    def _forget_set(self, boards: Boards) -> None:
        question = tr_count(
            "Take this set of {n} board off the list? No file is deleted.",
            "Take this set of {n} boards off the list? No file is deleted.",
            len(boards),
        )
        self.ask_to_forget(tr("Forget a set"), question, saved.SETS.entry(boards.key))


class ChallengesPage(_Tab):
    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window, window.make_one)
        self.lay_out(saved.first_unsolved(self._store) - 1)

    def describe(self, card: Card) -> str:
        verdicts = {"": "", "✓": tr("✓ Solved with help."), "★": tr("★ Solved unaided.")}
        board = card.board
        size = tr_count("{name}, {n} cell to fill.", "{name}, {n} cells to fill.", len(board.free))
        return f"{size.format(name=name_of(board))} {verdicts[card.mark]}"

    def groups(self) -> list[Group]:
        def stage(number: int) -> str:
            grade = grade_name(course.challenge(number).grade)
            return tr("First steps") if number in course.FIRST_STEPS else grade

        @cache
        def card(number: int) -> Card:
            return self._card(course.challenge(number).board, str(number))

        @cache
        def made_card(made: course.Challenge) -> Card:
            forget = partial(self._forget, saved.MADE, made.board)
            return self._card(made.board, grade_name(made.grade), forget)

        groups, solved = [], self._store.entries(saved.COURSE)
        stages = {name: list(numbers) for name, numbers in groupby(course.NUMBERS, stage)}
        for (name, numbers), colour in zip(stages.items(), _STAGE_COLOURS, strict=True):
            heading = tr("{stage}: {solved} of {total} solved").format(
                stage=name, solved=sum(str(each) in solved for each in numbers), total=len(numbers)
            )
            groups.append(Group(heading, numbers, card, colour))
        made = list(reversed(self._store.entries(saved.MADE).values()))
        return [*groups, Group(tr("Made for you"), made, made_card, art.WHITE)]


class Maker(Sheet["PlayWindow"]):
    """Of challenges: a grade from the buttons, and then a board."""

    def __init__(self, window: "PlayWindow") -> None:
        like = window.as_challenge
        base, self._grade = (like.base, like.grade) if like else (window.game.puzzle, "easy")
        grades = grade_buttons(lambda: self._grade, partial(setattr, self, "_grade"))
        super().__init__(window, [*grades, None])
        self._offered, in_play = built_in_groups(self._card)[:-1], self._card(base, name_of(base))
        if (number := _number_of(in_play.board, self._offered)) is None:
            first = Group(tr("The board in play"), [in_play], lambda card: card, art.CYAN, 3)
            self._offered.insert(0, first)
        self._offered += (_own_group(each, self._card) for each in saved.lists(window.store))
        self.lay_out(number or 0)

    def groups(self) -> list[Group]:
        return self._offered

    def status(self) -> str:
        return self.window.making or tr("A new challenge: choose its grade (1-4), then a board.")

    def interrupt(self) -> bool:
        return self.window.interrupt()

    def _card(self, board: Board, name: str) -> Card:
        bare = series.playable(board.but(pieces=frozenset()))
        return Card(bare, name, lambda: self.window.make_challenge(bare, self._grade))


class DatesPage(BoardPage["PlayWindow"]):
    """For the calendar in play, or a built-in one."""

    def __init__(self, window: "PlayWindow") -> None:
        super().__init__(window)
        self.buttons = [*window.tabs, None, window.open_file, self.back]
        puzzle = window.game.puzzle
        calendars = [calendar.built_in(name) for name in calendar.BUILT_IN]
        shown = series.date_of(puzzle) if series.days_of(puzzle) else None
        # The weekday is None, for the date's true one, until another is picked.
        self._date = shown or calendar.today()
        if self._date.weekday == series.weekday_of(*self._date[:2]):
            self._date = self._date._replace(weekday=None)
        self._switch(series.undated(puzzle) if shown else calendars[0])
        names = {each: name_of(each) for each in (*calendars, self._calendar)}
        self._kinds = choices(names, lambda: self._calendar, self._switch)
        self._play = Command(tr("Play this date"), lambda: window.play_board(self._board()))

    def draw(self, scene: Scene) -> None:
        window, board = self.window, self._board()
        room = art.panel(scene, _FRAME, shown_title(board.title))
        side = Box(room.right - 230, room.y + 4, 230, 42)
        for at, command in enumerate(self._kinds):
            window.button(side.moved(0, 48 * at), command)
        today = Command(tr("Today"), lambda: window.play_board(series.playable(self._calendar)))
        window.button(side._replace(y=room.bottom - 90), today)
        window.button(side._replace(y=room.bottom - 42), self._play._replace(is_prominent=True))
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
        super().draw(scene)

    def status(self) -> str:
        if calendar.has_weekdays(self._calendar):
            return tr("Click a month, a weekday (W) if you like, and then a day.")
        return tr("Click a month, then a day. A star marks a solved one.")

    def keys(self) -> Keys:
        return {"Return Space": self._play.run, "W": self._next_weekday}

    def on_arrow(self, down: int, right: int) -> None:
        at = self._days.index(self._date[:2]) + 7 * down + right
        month, day = self._days[at % len(self._days)]
        self._change(month=month, day=day)

    def on_page(self, down: int) -> None:
        months = sorted({month for month, _ in self._days})
        self._change(month=months[(months.index(self._date.month) + down) % len(months)])

    def _next_weekday(self) -> None:
        if shown := calendar.uncovered(self._board()):
            self._change(weekday=(shown.weekday or 0) + 1)

    def _board(self, **changes: int) -> Board:
        return series.dated(self._calendar, *self._date._replace(**changes))

    def _action(self, label: str) -> Callable[[], None] | None:
        if label in calendar.MONTH_LABELS:
            return partial(self._change, month=calendar.MONTH_LABELS.index(label) + 1)
        if label in calendar.WEEKDAY_LABELS:
            return partial(self._change, weekday=calendar.WEEKDAY_LABELS.index(label))
        if (self._date.month, int(label)) not in self._days:
            return None
        return lambda: self.window.play_board(self._board(day=int(label)))

    def _switch(self, board: Board) -> None:
        self._calendar, self._days = board, series.days_of(board)
        self._change()

    def _change(self, **changes: int) -> None:
        """To the nearest date that the calendar has."""
        month, day, weekday = self._date._replace(**changes)
        month, day = min(self._days, key=lambda each: (abs(each[0] - month), abs(each[1] - day)))
        self._date, store = calendar.Date(month, day, weekday), self.window.store
        days = (each[1] for each in self._days if each[0] == month)
        self._solved = {str(day) for day in days if saved.result(store, self._board(day=day))}


class Collection(BoardPage["PlayWindow"]):
    """The solutions of one board that the player has found unaided."""

    def __init__(self, window: "PlayWindow", found: list[Board]) -> None:
        super().__init__(window)
        self._found, self._at = found, len(found) - 1
        self.buttons = (
            Command(tr("◀ Previous"), partial(self.on_page, -1), enabled=lambda: len(found) > 1),
            Command(tr("Next ▶"), partial(self.on_page, 1), enabled=lambda: len(found) > 1),
            None,
            Command(tr("Print…"), self._print, ["Ctrl+P"]),
            self.back,
        )

    def draw(self, scene: Scene) -> None:
        start = self.window.game.puzzle
        title = tr("Your collection: {board}").format(board=name_of(start))
        art.draw_position(scene, art.panel(scene, _FRAME, title), start, self._found[self._at])
        super().draw(scene)

    def status(self) -> str:
        place = tr("Number {number} of the {total} you have found.")
        return place.format(number=figure(self._at + 1), total=figure(len(self._found)))

    def on_arrow(self, down: int, right: int) -> None:
        self.on_page(down + right)

    def on_page(self, down: int) -> None:
        self._at = (self._at + down) % len(self._found)

    def _print(self) -> None:
        one, every = [self._found[self._at]], self._found
        self.window.print({tr("This solution"): one, tr("The whole collection"): every})
