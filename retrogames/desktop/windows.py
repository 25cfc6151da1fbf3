"""Windows: shortcuts (.lnk) in a folder of the user's Start menu, and the taskbar's button.

The usual way to a shortcut, WScript.Shell in a script, garbles letters outside the system's code
page. A COM object is a pointer to a table of functions, so ctypes can call a method by its number.
Any failed call raises OSError.
"""

import ctypes
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import UUID

from retrogames.core.game import COLLECTION, Game
from retrogames.desktop import Invocation, identifier, invocation
from retrogames.language import tr, tr_later
from retrogames.storage import paths

_STORE_ADVICE = tr_later(
    "this is the Microsoft Store's Python, whose new files under AppData are hidden from the Start "
    "menu. Install Python from python.org, install the games with that, and try again"
)
_PROGRAMS_FOLDER = UUID("A77F5D77-2E2B-44C3-A6A2-ABA601054A51").bytes_le
_EVEN_IF_MISSING = 0x4000  # KF_FLAG_DONT_VERIFY

_SHELL_LINK_CLASS = UUID("00021401-0000-0000-C000-000000000046").bytes_le
_ISHELL_LINK_W = UUID("000214F9-0000-0000-C000-000000000046").bytes_le
_IPERSIST_FILE = UUID("0000010B-0000-0000-C000-000000000046").bytes_le
_IPROPERTY_STORE = UUID("886D8EEB-8CF2-4446-8D02-CDBA1DBDCF99").bytes_le
_APP_ID_KEY = UUID("9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3").bytes_le + struct.pack("I", 5)
_IN_THIS_PROCESS = 1  # CLSCTX_INPROC_SERVER
_WIDE_STRING = 31  # VT_LPWSTR

# Of every interface:
_QUERY_INTERFACE = 0
_RELEASE = 2
# Of IShellLinkW:
_GET_PATH = 3
_SET_DESCRIPTION = 7
_GET_WORKING_DIRECTORY = 8
_SET_WORKING_DIRECTORY = 9
_SET_ARGUMENTS = 11
_SET_ICON_LOCATION = 17
_SET_PATH = 20
# Of IPropertyStore:
_SET_VALUE = 6
_COMMIT = 7
# Of IPersistFile:
_LOAD = 5
_SAVE = 6

_LONGEST_PATH = 32767


class _TextProperty(ctypes.Structure):
    """A PROPVARIANT that holds a string."""

    _fields_ = (
        ("kind", ctypes.c_uint16),
        ("reserved", ctypes.c_uint16 * 3),
        ("text", ctypes.c_wchar_p),
        ("unused", ctypes.c_void_p),
    )


def location(game: Game) -> Path:
    return programs_folder() / COLLECTION.title / f"{game.title}.lnk"


def is_current(game: Game) -> bool:
    folder, program = read_shortcut(location(game))
    return (folder, program.parent) == invocation(game).origin


def claim_taskbar_button(game: str | None) -> None:
    """Else the taskbar shows Python's icon, and pins Python. It matches our shortcut by this id."""
    with suppress(OSError):
        set_process_id(_app_id(game or COLLECTION.name))


def add(game: Game) -> None:
    from PIL import Image

    if _is_store_python():
        raise OSError(tr(_STORE_ADVICE))
    command = invocation(game)
    without_console = command.program.with_name("pythonw.exe")
    if without_console.exists():
        command = command._replace(program=without_console)
    for path in location(game), _icon(game):
        path.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(game.icon()) as icon:
        icon.save(_icon(game))  # Pillow adds the smaller sizes
    description = tr(game.summary)
    try:
        save_shortcut(location(game), command, description, _icon(game), _app_id(game.name))
    except OSError as error:
        message = tr("cannot write {path}: {reason}")  # COM names no file
        raise OSError(message.format(path=location(game), reason=error)) from error


def remove(game: Game) -> None:
    for path in location(game), _icon(game):
        path.unlink(missing_ok=True)
        with suppress(OSError):  # it stays while it holds anything
            path.parent.rmdir()


def _is_store_python() -> bool:
    """By its base, since a virtual environment made from it is redirected too."""
    return "\\windowsapps\\pythonsoftwarefoundation." in sys.base_prefix.lower()


def _app_id(game: str) -> str:
    return f"RetroGames.{game.capitalize()}"


def _icon(game: Game) -> Path:
    return paths.data_folder() / paths.APP_NAME / "icons" / f"{identifier(game)}.ico"


def programs_folder() -> Path:
    """The user's part of the Start menu, which an administrator may have moved."""
    if sys.platform != "win32":
        raise NotImplementedError
    folder = ctypes.c_wchar_p()
    try:
        ctypes.OleDLL("shell32").SHGetKnownFolderPath(
            _PROGRAMS_FOLDER, _EVEN_IF_MISSING, None, ctypes.byref(folder)
        )
        return Path(folder.value or "")
    finally:
        ctypes.WinDLL("ole32").CoTaskMemFree(folder)


def set_process_id(app_id: str) -> None:
    if sys.platform != "win32":
        raise NotImplementedError
    ctypes.OleDLL("shell32").SetCurrentProcessExplicitAppUserModelID(app_id)


def save_shortcut(
    path: Path, command: Invocation, description: str, icon: Path, app_id: str
) -> None:
    with _shortcut() as (link, properties, file):
        _call(link, _SET_PATH, str(command.program))
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command.arguments))
        _call(link, _SET_WORKING_DIRECTORY, str(command.folder))
        _call(link, _SET_DESCRIPTION, description)
        _call(link, _SET_ICON_LOCATION, str(icon), 0)
        value = _TextProperty(kind=_WIDE_STRING, text=app_id)
        _call(properties, _SET_VALUE, _APP_ID_KEY, ctypes.byref(value))
        _call(properties, _COMMIT)
        _call(file, _SAVE, str(path), 1)


def read_shortcut(path: Path) -> tuple[Path, Path]:
    """Its working folder and its program."""
    folder, program = (ctypes.create_unicode_buffer(_LONGEST_PATH) for _ in range(2))
    with _shortcut() as (link, _, file):
        _call(file, _LOAD, str(path), 0)
        _call(link, _GET_WORKING_DIRECTORY, folder, _LONGEST_PATH)
        _call(link, _GET_PATH, program, _LONGEST_PATH, None, 0)
    return Path(folder.value), Path(program.value)


@contextmanager
def _shortcut() -> Iterator[tuple[ctypes.c_void_p, ...]]:
    """A blank one, as IShellLinkW, IPropertyStore and IPersistFile."""
    if sys.platform != "win32":
        raise NotImplementedError
    ole32 = ctypes.OleDLL("ole32")
    link, properties, file = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as cleanup:
        ole32.CoInitialize(None)
        cleanup.callback(ctypes.WinDLL("ole32").CoUninitialize)  # WinDLL: it returns no status
        ole32.CoCreateInstance(
            _SHELL_LINK_CLASS, None, _IN_THIS_PROCESS, _ISHELL_LINK_W, ctypes.byref(link)
        )
        cleanup.callback(_call, link, _RELEASE)
        for name, interface in (_IPROPERTY_STORE, properties), (_IPERSIST_FILE, file):
            _call(link, _QUERY_INTERFACE, name, ctypes.byref(interface))
            cleanup.callback(_call, interface, _RELEASE)
        yield link, properties, file


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    if sys.platform != "win32":
        raise NotImplementedError
    c_types: dict[type, type] = {str: ctypes.c_wchar_p, int: ctypes.c_int}
    signature = [c_types.get(type(argument), ctypes.c_void_p) for argument in arguments]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *signature)(method, f"method {method}")(
        interface, *arguments
    )
