"""Puts the collection and each game in the user's desktop menu, and takes them out.

Each platform has a module with four functions of a Game: `location` is what the menu shows,
`add` writes that and its icon, `remove` deletes them, and `is_current` tells whether the entry
starts this very copy of the app.
"""

import os
import site
import sys
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple

from retrogames import catalog
from retrogames.core.game import COLLECTION, Game
from retrogames.storage import paths

IMPORT_ROOT = Path(__file__).parents[2]  # the folder that holds this copy of the package
WINDOWED_PROGRAM = "Retro Games.exe"  # in the Windows bundle, beside the one with a console
Status = Literal["absent", "stale", "present", "packaged"]

PACKAGED = "installed-by-package"  # an installer leaves a file of this name beside the package


class Invocation(NamedTuple):
    folder: Path  # to run in
    program: Path
    arguments: list[str]

    @property
    def origin(self) -> tuple[Path, Path]:
        """What tells this copy from another. One environment's Python goes by several names."""
        return self.folder, self.program.parent


def all_entries() -> list[Game]:
    return [COLLECTION, *catalog.games()]


def identifier(game: Game) -> str:
    """A name for its files that no other program will use."""
    return game.window_class.lower()


def invocation(game: Game) -> Invocation:
    """Starts this very copy of the app, whatever folder the desktop happens to be in."""
    if not sys.executable:
        raise OSError("Python cannot tell where its own program is")
    interpreter = Path(sys.executable)  # not resolved: that would leave a virtual environment
    words = [] if game == COLLECTION else [game.name]
    if getattr(sys, "frozen", False):  # a bundle, whose own program takes Python's place
        windowed = interpreter.with_name(WINDOWED_PROGRAM)
        program = windowed if windowed.exists() else interpreter
        return Invocation(paths.home_folder(), program, words)
    # Python looks for the module in the working folder first, unless given -P.
    # A checkout relies on that; an installed copy must not be shadowed by it.
    if _is_in_site_packages():
        return Invocation(paths.home_folder(), interpreter, ["-P", "-m", "retrogames", *words])
    return Invocation(IMPORT_ROOT, interpreter, ["-m", "retrogames", *words])


def _is_in_site_packages() -> bool:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return IMPORT_ROOT.resolve() in [Path(folder).resolve() for folder in folders if folder]


def install() -> list[Path]:
    """Returns the entries made. Raises OSError."""
    menu = _menu()
    for entry in all_entries():
        menu.add(entry)
    return [menu.location(entry) for entry in all_entries()]


def uninstall() -> list[Path]:
    """Returns the entries removed. Raises OSError."""
    menu = _menu()
    present = [path for path in map(menu.location, all_entries()) if os.path.lexists(path)]
    for entry in all_entries():
        menu.remove(entry)
    return present


def status() -> Status:
    """Stale entries start a copy that is elsewhere or gone; `install` mends them. Never raises."""
    menu = _menu()
    try:
        if (IMPORT_ROOT / PACKAGED).exists():
            return "packaged"
        found = [entry for entry in all_entries() if menu.location(entry).exists()]
        if not all(map(menu.is_current, found)):
            return "stale"
    except OSError:
        return "absent"
    return "present" if found == all_entries() else "absent"


def warning() -> str | None:
    """Why the entries that `install` made may not start."""
    return _menu().warning() if sys.platform == "darwin" else None


def _menu() -> ModuleType:
    if sys.platform == "win32":
        from retrogames.desktop import windows as menu
    elif sys.platform == "darwin":
        from retrogames.desktop import macos as menu
    else:
        from retrogames.desktop import linux as menu
    return menu
