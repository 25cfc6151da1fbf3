"""macOS: app bundles in ~/Applications, each a shell script with an icon and an Info.plist."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

from retrogames import __version__, desktop
from retrogames.core.game import COLLECTION, Game
from retrogames.desktop import identifier, invocation
from retrogames.language import tr
from retrogames.storage import paths

_SCRIPT = Path("Contents", "MacOS", "retrogames")
_ICON = Path("Contents", "Resources", "icon.icns")
_INFO = Path("Contents", "Info.plist")
_GUARDED = "Desktop", "Documents", "Downloads"


def location(game: Game) -> Path:
    # In a folder of our own, where no other maker's Pentominoes.app can be.
    return paths.home_folder() / "Applications" / COLLECTION.title / f"{game.title}.app"


def is_current(game: Game) -> bool:
    script = (location(game) / _SCRIPT).read_text("utf-8", "surrogateescape")
    try:
        _shebang, _cd, folder, _and, _exec, program, *_ = shlex.split(script)
    except ValueError:
        return False
    return (Path(folder), Path(program).parent) == invocation(game).origin


def add(game: Game) -> None:
    import plistlib

    from PIL import Image

    bundle = location(game)
    script = _script(game)
    with Image.open(game.icon()) as icon:
        (bundle / _ICON).parent.mkdir(parents=True, exist_ok=True)
        icon.save(bundle / _ICON)
    (bundle / _SCRIPT).parent.mkdir(exist_ok=True)
    (bundle / _SCRIPT).write_text(script, "utf-8", "surrogateescape")
    (bundle / _SCRIPT).chmod(0o755)
    (bundle / _INFO).write_bytes(plistlib.dumps(_info(game)))


def remove(game: Game) -> None:
    import shutil

    with suppress(FileNotFoundError):
        shutil.rmtree(location(game))
    with suppress(OSError):  # it stays while it holds anything
        location(game).parent.rmdir()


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


def _script(game: Game) -> str:
    folder, program, arguments = invocation(game)
    command = shlex.join([str(program), *arguments])
    return f"#!/bin/sh\ncd {shlex.quote(str(folder))} && exec {command}\n"


def _info(game: Game) -> dict[str, object]:
    return {
        "CFBundleExecutable": _SCRIPT.name,
        "CFBundleIconFile": _ICON.name,
        "CFBundleIdentifier": f"local.{identifier(game)}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": game.title,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.puzzle-games",
        # Without this, Apple silicon asks for Rosetta to run a bundle that is only a script.
        "LSArchitecturePriority": ["arm64", "x86_64"],
        "NSHighResolutionCapable": True,
    }
