"""What the menu entries say and what they run, on any platform."""

import site
import sys
from pathlib import Path
from typing import NamedTuple

from retrogames import catalog
from retrogames.core.game import COLLECTION, Game
from retrogames.storage import paths

IMPORT_ROOT = Path(__file__).parents[2]  # the folder that holds this copy of the package
WINDOWED_PROGRAM = "Retro Games.exe"  # in the Windows bundle, beside the one with a console


class Invocation(NamedTuple):
    folder: Path  # to run in
    program: Path
    arguments: list[str]

    @property
    def origin(self) -> tuple[Path, Path]:
        """What tells this copy from another. One environment's Python goes by several names."""
        return self.folder, self.program.parent


class Entry(NamedTuple):
    game: Game  # or the collection

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def summary(self) -> str:
        return self.game.summary

    @property
    def categories(self) -> tuple[str, ...]:
        """In the freedesktop menu."""
        return ("Game",) if self.game == COLLECTION else ("Game", self.game.category)

    @property
    def identifier(self) -> str:
        """A name for its files that no other program will use."""
        return self.game.window_class.lower()

    def command(self) -> Invocation:
        """Starts this very copy of the app, whatever folder the desktop happens to be in."""
        if not sys.executable:
            raise OSError("Python cannot tell where its own program is")
        interpreter = Path(sys.executable)  # not resolved: that would leave a virtual environment
        game = [] if self.game == COLLECTION else [self.game.name]
        if getattr(sys, "frozen", False):  # a bundle, whose own program takes Python's place
            windowed = interpreter.with_name(WINDOWED_PROGRAM)
            program = windowed if windowed.exists() else interpreter
            return Invocation(paths.home_folder(), program, game)
        arguments = ["-m", "retrogames", *game]
        # Python looks for the module in the working folder first, unless given -P.
        # A checkout relies on that; an installed copy must not be shadowed by it.
        if _is_in_site_packages():
            return Invocation(paths.home_folder(), interpreter, ["-P", *arguments])
        return Invocation(IMPORT_ROOT, interpreter, arguments)


def all_entries() -> list[Entry]:
    return [Entry(game) for game in (COLLECTION, *catalog.games())]


def _is_in_site_packages() -> bool:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return IMPORT_ROOT.resolve() in [Path(folder).resolve() for folder in folders if folder]
