"""Linux and other Unix: files that follow the Desktop Entry Specification, with themed icons."""

import os
import re
from contextlib import suppress
from pathlib import Path

from retrogames.core.game import COLLECTION, ICON_SIZES, Game
from retrogames.desktop import identifier, invocation
from retrogames.language import tr, translations
from retrogames.storage import paths
from retrogames.storage.files import write_atomically

# GLib cannot start a program with % in its path, however escaped, so the paths go to the shell
# as arguments of this fixed script.
_RUN_IN_FOLDER = 'cd "$0" && exec "$@"'


def location(game: Game) -> Path:
    return paths.data_folder() / "applications" / f"{identifier(game)}.desktop"


def is_current(game: Game) -> bool:
    folder, programs = (_quoted(str(path)) for path in invocation(game).origin)
    return f"{folder} {programs[:-1]}/".encode() in location(game).read_bytes()


def add(game: Game) -> None:
    files = {_icon(game, size): game.icon(size).read_bytes() for size in ICON_SIZES}
    # Last, as a menu may show it at once.
    files[location(game)] = entry_text(game, _launch_keys(game)).encode()
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, [content])
    _outdate_icon_caches()


def remove(game: Game) -> None:
    location(game).unlink(missing_ok=True)
    for size in ICON_SIZES:
        _icon(game, size).unlink(missing_ok=True)
    _outdate_icon_caches()


def _icon_theme() -> Path:
    return paths.data_folder() / "icons" / "hicolor"


def _icon(game: Game, size: int) -> Path:
    return _icon_theme() / f"{size}x{size}" / "apps" / f"{identifier(game)}.png"


def _outdate_icon_caches() -> None:
    # Desktops look for new icons only when the theme's top folder has changed.
    with suppress(OSError):
        os.utime(_icon_theme())


def entry_text(game: Game, launch_keys: str) -> str:
    translated = translations(game.summary).items()
    comments = "".join(f"Comment[{code}]={summary}\n" for code, summary in translated)
    category = "" if game == COLLECTION else f"{game.category};"
    return f"""\
[Desktop Entry]
Type=Application
Name={game.title}
Comment={game.summary}
{comments}\
{launch_keys}
Icon={identifier(game)}
Categories=Game;{category}
Terminal=false
StartupNotify=false
StartupWMClass={game.window_class}
"""


def _launch_keys(game: Game) -> str:
    """TryExec hides the entry while its program is gone."""
    folder, program, arguments = invocation(game)
    quoted = map(_quoted, [_RUN_IN_FOLDER, str(folder), str(program)])
    escaped = str(program).replace("\\", "\\\\")
    return f"TryExec={escaped}\nExec={' '.join(['/bin/sh', '-c', *quoted, *arguments])}"


def _quoted(argument: str) -> str:
    """One argument of Exec. A reader undoes string escapes, then quoting, then % codes."""
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", argument):
        message = tr("the path {path} has a control character, or is not UTF-8")
        raise OSError(message.format(path=repr(argument)))
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument.replace("%", "%%"))
    return f'"{escaped}"'.replace("\\", "\\\\")
