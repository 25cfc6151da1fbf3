"""A command is declared once. That gives its menu item, shortcut, button and line in the help."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import partial
from typing import NamedTuple, TypeVar

from retrogames.language import tr, tr_as, tr_later
from retrogames.storage.fields import Field
from retrogames.storage.settings import Settings

T = TypeVar("T")


class Command(NamedTuple):
    label: str
    run: Callable[[], object]
    keys: Sequence[str] = ()
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    is_choice: bool = False  # one of several, rather than on or off
    is_prominent: bool = False  # as a button
    place: "Item | None" = None  # in the menus. Without one it has just its keys or its button

    @property
    def is_checked(self) -> bool:
        return bool(self.checked and self.checked())


class Item(Enum):
    """The places in the menus, with the name and the keys that each has in every window."""

    NEW = tr_later("New game"), "F2"
    RESTART = tr_later("Restart"), "Ctrl+R"
    PAUSE = tr_later("Pause"), "P"
    CHOOSE = tr_later("Choose…"), "F3"
    TODAY = tr_later("Today's puzzle"), "Ctrl+D"
    BACK = tr_later("Back to my game"), "Ctrl+B"
    OPEN = tr_later("Open…"), "Ctrl+O"
    PRINT = tr_later("Print…"), "Ctrl+P"
    ALL_GAMES = tr_later("All games"), "Ctrl+L"
    QUIT = tr_later("Quit"), "Ctrl+Q Ctrl+W"
    UNDO = tr_later("Undo"), "Ctrl+Z"
    REDO = tr_later("Redo"), "Ctrl+Y Ctrl+Shift+Z"
    TAKE_BACK = tr_later("Bring back the last game"), ""
    COPY_CODE = tr_later("Copy code"), "Ctrl+K"
    COPY_POSITION = tr_later("Copy position"), "Ctrl+C"
    PASTE = tr_later("Paste"), "Ctrl+V"
    PREFERENCES = tr_later("Preferences…"), "Ctrl+,"
    HINT = tr_later("Hint"), "H"
    GUIDE = tr_later("Guide me"), ""
    SOLVE = tr_later("Solve for me"), "S"
    SOLVER = tr_later("Solver"), "F5"
    DEMO = tr_later("Demo"), "F6"
    STATISTICS = tr_later("Statistics"), "F4"
    REPLAY = tr_later("Replay last game"), "F7"
    RECORDS = tr_later("Records"), "F8"
    # Translators: the calendar of daily puzzles. About 12 letters.
    PAST_DAYS = tr_later("Past days"), "F9"
    HOW_TO_PLAY = tr_later("How to play"), "F1"
    LESSONS = tr_later("Lessons"), ""
    ABOUT = tr_later("About"), ""

    def does(
        self,
        run: Callable[[], object],
        *more_keys: str,
        enabled: Callable[[], bool] = lambda: True,
        checked: Callable[[], bool] | None = None,
    ) -> Command:
        label, keys = self.value
        return Command(tr(label), run, [*keys.split(), *more_keys], enabled, checked, place=self)


class Menu(NamedTuple):
    label: str
    entries: Sequence[Command | None]  # None is a separator


class Slider(NamedTuple):
    label: str
    field: Field[int]
    values: Sequence[int]
    words: Callable[[int], str] = str


class TextLine(NamedTuple):
    label: str
    field: Field[str]


# A row of Preferences. A command is a switch or a button, and a menu is several under one label.
Preference = Command | Menu | Slider | TextLine


def five_menus(commands: Sequence[Command]) -> list[Menu]:
    """A window leaves out what it lacks. Commands of one place stay in their order."""
    layout = {
        tr("Game"): "NEW RESTART PAUSE | CHOOSE TODAY BACK | OPEN PRINT | ALL_GAMES QUIT",
        tr("Edit"): "UNDO REDO TAKE_BACK | COPY_CODE COPY_POSITION PASTE | PREFERENCES",
        tr_as("menu", "Assist"): "HINT GUIDE SOLVE | SOLVER DEMO",
        tr_as("menu", "Results"): "STATISTICS REPLAY RECORDS PAST_DAYS",
        tr_as("menu", "Help"): "HOW_TO_PLAY LESSONS ABOUT",
    }
    menus = []
    for label, groups in layout.items():
        entries: list[Command | None] = []
        for names in map(str.split, groups.split("|")):
            if group := [each for name in names for each in commands if each.place is Item[name]]:
                entries += [None, *group]
        if entries:
            menus.append(Menu(label, entries[1:]))
    return menus


def toggle(label: str, settings: Settings, field: Field[bool], *keys: str) -> Command:
    def flip() -> None:
        settings[field] = not settings[field]

    return Command(label, flip, keys, checked=lambda: settings[field])


def choices(
    labels: dict[T, str], current: Callable[[], T], choose: Callable[[T], object]
) -> list[Command]:
    def is_current(value: T) -> bool:
        return current() == value

    return [
        Command(label, partial(choose, value), checked=partial(is_current, value), is_choice=True)
        for value, label in labels.items()
    ]


def preference(settings: Settings, field: Field[T], labels: dict[T, str]) -> list[Command]:
    """Choices that do nothing but set the field."""
    return choices(labels, lambda: settings[field], partial(settings.__setitem__, field))


def commands_in(entries: Iterable[Preference | None]) -> Iterator[Command]:
    for entry in entries:
        if isinstance(entry, Menu):
            yield from commands_in(entry.entries)
        elif isinstance(entry, Command):
            yield entry
