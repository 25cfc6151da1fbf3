"""What a game says of itself, for the launcher, the command line and the desktop menu."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from retrogames.core.rules import Rules
from retrogames.language import tr_later
from retrogames.storage import fields, paths
from retrogames.storage.settings import Settings
from retrogames.storage.store import Record, Store, text

ICON_SIZES = (48, 128, 256)


class Game(NamedTuple):
    package: str
    title: str
    summary: str  # marked with tr_later, as are those of the tools
    year: int = 0  # this and the next two are the original's
    machine: str = ""
    author: str = ""
    category: str = "LogicGame"  # in the freedesktop menu
    tools: tuple[tuple[str, str], ...] = ()  # its further commands, each with a summary
    has_puzzles: bool = True  # and so `RULES`, codes and a daily puzzle

    @property
    def name(self) -> str:
        """Of its command, and of all that it stores."""
        return self.package.rpartition(".")[2]

    @property
    def window_class(self) -> str:
        """What a dock matches with a menu entry. Tk wants a capital first, and only there."""
        ours = self.name if self == COLLECTION else f"{COLLECTION.name}-{self.name}"
        return ours.capitalize()

    @property
    def rules(self) -> Rules[Any, Any, Any]:
        rules: Rules[Any, Any, Any] = self.part("rules").RULES
        return rules

    def progress(self, store: Store, settings: Settings) -> str:
        """A few words for the launcher's card."""
        if self.has_puzzles:
            return self.rules.progress(store)
        return str(self.part("saved").progress(store, settings))

    def part(self, module: str) -> ModuleType:
        """Imported on demand, so that starting one game does not pay for the others."""
        return import_module(f"{self.package}.{module}")

    def has_part(self, module: str) -> bool:
        return find_spec(f"{self.package}.{module}") is not None

    def icon(self, size: int = max(ICON_SIZES)) -> Path:
        """A game that has none of its own shows the collection's."""
        own = self._folder / "images" / f"icon-{size}.png"
        return own if own.exists() else paths.image_file(own.name)

    def card(self) -> Path:
        own = self._folder / "images" / "card.png"
        return own if own.exists() else self.icon()

    @property
    def _folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])


COLLECTION = Game("retrogames", "Retro Games", tr_later("Four games of 1987-95"))
LAST_PLAYED = Record(COLLECTION.name, "last_played", text)
LANGUAGE = fields.Field(COLLECTION.name, "language", "", fields.read_word)  # empty: the system's
CALM = fields.flag(COLLECTION.name, "calm", False)  # no blinking, flashing or confetti
