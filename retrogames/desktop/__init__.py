"""Puts the collection and each game in the user's desktop menu, and takes them out.

Each platform has a module with four functions of an Entry: `location` is what the menu shows,
`add` writes that and its icon, `remove` deletes them, and `is_current` tells whether the entry
starts this very copy of the app.
"""

import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Literal

from retrogames.desktop import entries
from retrogames.desktop.entries import all_entries

Status = Literal["absent", "stale", "present", "packaged"]

PACKAGED = "installed-by-package"  # an installer leaves a file of this name beside the package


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
        if (entries.IMPORT_ROOT / PACKAGED).exists():
            return "packaged"
        found = [entry for entry in all_entries() if menu.location(entry).exists()]
        if not all(map(menu.is_current, found)):
            return "stale"
    except OSError:
        return "absent"
    return "present" if found == all_entries() else "absent"


def is_installed() -> bool:
    return status() in ("present", "packaged")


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
