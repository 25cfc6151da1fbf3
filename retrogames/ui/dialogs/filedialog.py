"""Asks for a file: with the desktop's chooser where Linux has one, and otherwise with Tk's.

The desktop's is another program, which no window waits for.
"""

import os
import re
import shutil
import subprocess
import tkinter as tk
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import NamedTuple

from retrogames import language
from retrogames.core.game import LANGUAGE
from retrogames.language import tr, tr_later
from retrogames.storage import fields
from retrogames.ui.dialogs.theme import apply_theme
from retrogames.ui.timers import Timers
from retrogames.ui.window import Window

LAST_FOLDER = fields.text("retrogames", "folder")

Then = Callable[[Path], object]
Kinds = Sequence[tuple[str, str]]  # each a description, and endings parted by spaces

PROGRAMS: Sequence[str] = ("zenity", "kdialog")
_ALL_FILES = tr_later("All files")

_CHOSEN = 0
# By default zenity ends with 1 both for Cancel and when it cannot open the display.
_CANCELLED = {"zenity": 70, "kdialog": 1}
_ZENITY_STATUSES = dict.fromkeys(("ZENITY_CANCEL", "ZENITY_ESC"), str(_CANCELLED["zenity"]))
_POLL_SECONDS = 0.05


class Request(NamedTuple):
    title: str
    kinds: Kinds
    folder: str
    name: str | None = None  # to save under; None asks for a file to open


def ask_to_open(window: Window, title: str, kinds: Kinds, then: Then) -> None:
    """Calls `then` with the chosen file, at once or later, unless the player cancels."""
    _ask(window, Request(title, kinds, _last_folder(window)), then)


def ask_to_save(window: Window, title: str, kinds: Kinds, name: str, then: Then) -> None:
    _ask(window, Request(title, kinds, _last_folder(window), name), then)


def _ask(window: Window, request: Request, then: Then) -> None:
    def on_choice(path: Path) -> None:
        if request.name and not path.suffix and not _exists(path):
            path = Path(f"{path}{Path(request.name).suffix}")
            if _exists(path):  # the player has not been asked about replacing this one
                _ask(window, request._replace(folder=str(path.parent), name=path.name), then)
                return
        _answer(window, path, then)

    ask_tk = partial(_ask_tk, window, request, then)
    window.close_file_chooser()
    if window.screen.system == "x11":
        with suppress(OSError):
            if command := _command(request, _parent(window).winfo_id()):
                timers, chosen = window.quiet_timers, window.settings[LANGUAGE]
                window.file_chooser = Chooser(command, chosen, timers, on_choice, ask_tk)
                return
    ask_tk()


def _ask_tk(window: Window, request: Request, then: Then) -> None:
    parent, kinds = _parent(window), request.kinds
    if window.screen.system == "x11":
        apply_theme(window.screen)
        parent.tk.call("::msgcat::mclocale", language.current())
        kinds = [(kind, _in_any_case(endings)) for kind, endings in kinds]
    dialog: Callable[..., str | tuple[()]] = filedialog.askopenfilename
    if request.name is not None:
        ending = Path(request.name).suffix
        dialog = partial(
            filedialog.asksaveasfilename, initialfile=request.name, defaultextension=ending
        )
    try:
        answer = dialog(
            parent=parent,
            title=request.title,
            initialdir=request.folder,
            filetypes=[*kinds, (tr(_ALL_FILES), "*")],
        )
    except tk.TclError:
        if window.is_open and parent.winfo_exists():
            raise
        return  # its window was closed under it
    if answer and window.is_open:
        _answer(window, Path(answer), then)


def _answer(window: Window, path: Path, then: Then) -> None:
    window.settings[LAST_FOLDER] = str(path.parent)
    window.redraw()
    then(path)


def _parent(window: Window) -> tk.Toplevel:
    return window.dialog.top if window.dialog else window.top


def _in_any_case(endings: str) -> str:
    """Tk shows the first few, so the plain ones lead."""
    return f"{endings} {endings.upper()} {_any_case(endings)}"


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False


def _last_folder(window: Window) -> str:
    try:
        path = Path(window.settings[LAST_FOLDER] or "~").expanduser()
        return str(path.absolute() if path.is_dir() else Path.home())
    except (OSError, RuntimeError, ValueError):
        return ""


def _any_case(ending: str) -> str:
    """A pattern such as ".[tT][xX][tT]"."""
    return "".join(f"[{c.lower()}{c.upper()}]" if c.isalpha() else c for c in ending)


def _command(request: Request, parent: int) -> list[str] | None:
    """None where the desktop has no chooser. `parent` is the id of the window that asks."""
    is_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "")
    for name in reversed(PROGRAMS) if is_kde else PROGRAMS:
        if program := shutil.which(name):
            if name == "zenity":
                return [program, *_zenity(request, program)]
            return [program, *_kdialog(request, parent)]
    return None


def _zenity(request: Request, program: str) -> list[str]:
    filters = [f"{kind} | {_patterns(endings)}" for kind, endings in request.kinds]
    return [
        "--file-selection",
        f"--title={request.title}",
        f"--filename={_start(request)}",
        *([] if request.name is None else _zenity_saving(program)),
        *(f"--file-filter={each}" for each in (*filters, f"{tr(_ALL_FILES)} | *")),
    ]


def _zenity_saving(program: str) -> list[str]:
    """From 3.90, which became 4, it always asks before replacing, and deprecates the option."""
    answer = b""
    with suppress(subprocess.TimeoutExpired):
        answer = subprocess.run([program, "--version"], capture_output=True, timeout=2).stdout
    version = [int(number) for number in re.findall(rb"\d+", answer)]
    return ["--save"] if version >= [3, 90] else ["--save", "--confirm-overwrite"]


def _kdialog(request: Request, parent: int) -> list[str]:
    # Qt matches in any case by itself.
    filters = [f"{kind} (*{' *'.join(endings.split())})" for kind, endings in request.kinds]
    return [
        f"--title={request.title}",
        f"--attach={parent}",
        "--getopenfilename" if request.name is None else "--getsavefilename",
        _start(request),
        "\n".join([*filters, f"{tr(_ALL_FILES)} (*)"]),
    ]


def _patterns(endings: str) -> str:
    return " ".join(f"*{_any_case(ending)}" for ending in endings.split())


def _start(request: Request) -> str:
    return f"{request.folder.rstrip('/')}/{request.name or ''}"


class Chooser:
    """Raises OSError if the program cannot be started, and calls `on_failure` if it breaks."""

    def __init__(
        self,
        command: Sequence[str],
        language: str,  # empty for the desktop's own
        timers: Timers,
        on_choice: Callable[[Path], object],
        on_failure: Callable[[], object],
    ) -> None:
        self._timers, self._on_choice, self._on_failure = timers, on_choice, on_failure
        quiet = subprocess.DEVNULL
        environment = os.environ | _ZENITY_STATUSES | ({"LANGUAGE": language} if language else {})
        self._cancelled = _CANCELLED[Path(command[0]).name]
        self._process = subprocess.Popen(
            command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, env=environment
        )
        self._poll()

    def close(self) -> None:
        self._timers.stop("chooser")
        with self._process:
            self._process.kill()

    def _poll(self) -> None:
        self._timers.start("chooser", _POLL_SECONDS, self._look)

    def _look(self) -> None:
        status, output = self._process.poll(), self._process.stdout
        if status is None or output is None:
            self._poll()
            return
        # One read, not to the end: a service that it started may hold the pipe open.
        line = os.read(output.fileno(), 2**16) if status == _CHOSEN else b""
        answer = os.fsdecode(line).removesuffix("\n")
        self.close()
        if status == _CHOSEN and answer:
            self._on_choice(Path(answer))
        elif status != self._cancelled:
            self._on_failure()
