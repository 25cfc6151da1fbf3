"""macOS: app bundles in ~/Applications, each a shell script with an icon and an Info.plist."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

from retrogames import __version__, desktop
from retrogames.core.game import COLLECTION
from retrogames.desktop import Entry
from retrogames.language import tr
from retrogames.storage import paths

_SCRIPT = Path("Contents", "MacOS", "retrogames")
_ICON = Path("Contents", "Resources", "icon.icns")
_INFO = Path("Contents", "Info.plist")
_GUARDED = "Desktop", "Documents", "Downloads"


def location(entry: Entry) -> Path:
    # In a folder of our own, where no other maker's Pentominoes.app can be.
    return paths.home_folder() / "Applications" / COLLECTION.title / f"{entry.title}.app"


def is_current(entry: Entry) -> bool:
    script = (location(entry) / _SCRIPT).read_text("utf-8", "surrogateescape")
    try:
        _shebang, _cd, folder, _and, _exec, program, *_ = shlex.split(script)
    except ValueError:
        return False
    return (Path(folder), Path(program).parent) == entry.command().origin


def add(entry: Entry) -> None:
    import plistlib

    from PIL import Image

    bundle = location(entry)
    script = _script(entry)
    with Image.open(entry.game.icon()) as icon:
        (bundle / _ICON).parent.mkdir(parents=True, exist_ok=True)
        icon.save(bundle / _ICON)
    (bundle / _SCRIPT).parent.mkdir(exist_ok=True)
    (bundle / _SCRIPT).write_text(script, "utf-8", "surrogateescape")
    (bundle / _SCRIPT).chmod(0o755)
    (bundle / _INFO).write_bytes(plistlib.dumps(_info(entry)))


def remove(entry: Entry) -> None:
    import shutil

    with suppress(FileNotFoundError):
        shutil.rmtree(location(entry))
    with suppress(OSError):  # it stays while it holds anything
        location(entry).parent.rmdir()


def warning() -> str | None:
    """A bundle that is only a script cannot ask for access to the folders that macOS guards."""
    home = paths.home_folder().resolve()
    needed = desktop.IMPORT_ROOT.resolve(), Path(sys.executable).parent.resolve()
    for name in _GUARDED:
        if any(path.is_relative_to(home / name) for path in needed):
            return tr(
                "The games are in your {folder} folder, which macOS will not let an entry read. "
                "Move them elsewhere, or install them with pipx, and add them to the menu again."
            ).format(folder=name)
    return None


def _script(entry: Entry) -> str:
    folder, program, arguments = entry.command()
    command = shlex.join([str(program), *arguments])
    return f"#!/bin/sh\ncd {shlex.quote(str(folder))} && exec {command}\n"


def _info(entry: Entry) -> dict[str, object]:
    return {
        "CFBundleExecutable": _SCRIPT.name,
        "CFBundleIconFile": _ICON.name,
        "CFBundleIdentifier": f"local.{entry.identifier}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": entry.title,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.puzzle-games",
        # Without this, Apple silicon asks for Rosetta to run a bundle that is only a script.
        "LSArchitecturePriority": ["arm64", "x86_64"],
        "NSHighResolutionCapable": True,
    }
