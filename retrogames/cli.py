"""Arguments and exit codes. Tk is imported only when a window is wanted.

A game that takes arguments has a module `cli`, whose `configure(command, parser)` adds them and
sets one of two defaults, each a function of the parsed arguments: `run` does the work and gives
the exit status, or `window_options` gives the keywords for the game's `open_window`.
"""

import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from retrogames import __version__, catalog, failure, language
from retrogames.language import tr, tr_later
from retrogames.words import cause

if TYPE_CHECKING:
    import datetime
    from argparse import ArgumentParser, Namespace

    from retrogames.ui.app import App

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_TK_PACKAGES = """\
  sudo apt install python3-tk         (Debian, Ubuntu)
  sudo dnf install python3-tkinter    (Fedora)
  brew install python-tk              (macOS)"""
_NO_TK = tr_later(
    "this Python has no tkinter, which the windows need. Install it with one of:\n{commands}\n"
    'On Windows, run the Python installer again and tick "tcl/tk".'
)
_NO_WINDOW = {
    "win32": tr_later(
        'Run the Python installer again, choose Modify or Repair, and tick "tcl/tk".'
    ),
    "darwin": tr_later("Run it while logged in at the Mac's own screen."),
}
_NO_DISPLAY = tr_later("Run it on a desktop, or over 'ssh -X'.")


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        # A menu entry has nothing to parse, and starts sooner without argparse.
        if not words:
            return _open_launcher()
        if len(words) == 1 and f"retrogames.{words[0]}" in catalog.PACKAGES:
            return _open_window(words[0], lambda app: app.open(words[0]))
        _choose_language()
        options = _parse(words)
        return _print_version() if options.version else int(options.run(options))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _choose_language() -> None:
    from retrogames.core.game import LANGUAGE
    from retrogames.storage.settings import peek

    language.use(peek(LANGUAGE))


def _new_parser() -> "ArgumentParser":
    import argparse

    from retrogames.core.terminal import Terminal

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            advice = tr("Try '{command} --help'.").format(command=self.prog)
            self.exit(_fail(f"{message}\n{advice}"))

        def print_help(self, file: object = None) -> None:
            """Not by argparse, which fails on a letter that the output's code page lacks."""
            with suppress(OSError):
                Terminal().write(self.format_help())

    return Parser(
        prog="retrogames",
        description=tr("Four games of 1987-95. With no command, opens the launcher."),
        epilog=tr("'retrogames puzzle15 F' starts in Fool mode, where no deal can be solved."),
        allow_abbrev=False,
    )


def _parse(arguments: list[str]) -> "Namespace":
    parser = _new_parser()
    parser.add_argument("--version", action="store_true", help=tr("show the version, and stop"))
    parser.set_defaults(run=_open_launcher, window_options=lambda options: {})
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> "ArgumentParser":
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    for game in catalog.games(arguments[0]):
        tools = ((name, tr(summary)) for name, summary in game.tools)
        for name, summary in (game.name, f"{game.title}: {tr(game.summary)}"), *tools:
            command = add(name, summary)
            command.set_defaults(run=_open_game)
            if arguments[0] == name and game.has_part("cli"):
                game.part("cli").configure(name, command)
    if arguments[0] in commands.choices:  # so the other commands need not be built
        return parser.parse_args(arguments)
    daily = add("daily", tr("print the codes of a day's three puzzles"))
    daily.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help=tr("the default is today"))
    daily.set_defaults(run=_print_daily)
    opening = add("open", tr("open the puzzle that a code holds"))
    opening.add_argument(
        "code", nargs="+", metavar="CODE", help=tr("it may stand among other words")
    )
    opening.set_defaults(run=_open_code)
    for name, summary in (
        ("install-desktop", tr("add the games to the desktop menu")),
        ("uninstall-desktop", tr("take them out of the desktop menu")),
    ):
        add(name, summary).set_defaults(run=_change_desktop_menu)

    if not arguments[0].startswith("-") and arguments[0] not in commands.choices:
        from difflib import get_close_matches

        close = get_close_matches(arguments[0].lower(), commands.choices, n=1)
        advice = " " + tr("Did you mean '{command}'?").format(command=close[0]) if close else ""
        parser.error(tr("'{word}' is not a command.").format(word=arguments[0]) + advice)
    return parser.parse_args(arguments)


def _date(word: str) -> "datetime.date":
    import datetime
    from argparse import ArgumentTypeError

    try:
        return datetime.date.fromisoformat(word)
    except ValueError:
        message = tr("'{word}' is not a date such as 2027-01-31").format(word=word)
        raise ArgumentTypeError(message) from None


def _print_daily(options: "Namespace") -> int:
    from retrogames.core import daily

    day, games = options.date or daily.today(), [g for g in catalog.games() if g.has_puzzles]
    return _print(*(f"{g.name} {g.rules.code(daily.puzzle_of(g, day))}" for g in games))


def _print_version() -> int:
    from retrogames import kernel

    return _print(f"retrogames {__version__} ({kernel.describe()})")


def _change_desktop_menu(options: "Namespace") -> int:
    from retrogames import desktop

    is_adding = options.command == "install-desktop"
    try:
        entries = desktop.install() if is_adding else desktop.uninstall()
    except OSError as error:
        return _fail(tr("cannot change the desktop menu: {reason}").format(reason=error))
    if is_adding and (warning := desktop.warning()):
        failure.report(warning)
    line = tr("Added {path}") if is_adding else tr("Removed {path}")
    lines = [line.format(path=entry) for entry in entries]
    if sys.stdout is None:  # an installer runs it with no console
        return 0
    return _print(*lines or [tr("The games were not in the desktop menu.")])


def _open_launcher(options: object = None) -> int:
    return _open_window(None, lambda app: app.open_launcher())


def _open_game(options: "Namespace") -> int:
    """Bad input is refused before there is any window, as it is for a code."""
    try:
        keywords = options.window_options(options)
    except ValueError as error:
        return _fail(str(error))
    return _open_window(options.command, lambda app: app.open(options.command, **keywords))


def _open_code(options: "Namespace") -> int:
    from retrogames.core import codes

    try:
        shared = codes.read(catalog.games(), " ".join(options.code))
    except ValueError as error:
        return _fail(str(error))
    name = shared.game.name
    return _open_window(name, lambda app: app.open(name).open_shared(shared))


def _open_window(game: str | None, open_first: Callable[["App"], object]) -> int:
    try:
        import tkinter
    except ImportError as error:
        _choose_language()
        return _fail(tr(_NO_TK).format(commands=_TK_PACKAGES), error)
    gc.disable()  # what start-up makes is there to stay, so looking it over would only delay it
    # Makes hashlib use Python's own SHA-256: OpenSSL's would add a tenth to a window's memory.
    sys.modules.setdefault("_hashlib", None)  # type: ignore[arg-type]
    from retrogames.ui.root import new_root

    if sys.platform == "win32":
        from retrogames.desktop import windows

        windows.claim_taskbar_button(game)
    try:
        root = new_root(meanwhile=lambda: _import_window(game))
    except tkinter.TclError as error:
        gc.enable()
        _choose_language()
        reason = str(error).rstrip(". \n")
        advice = tr(_NO_WINDOW.get(sys.platform, _NO_DISPLAY))
        if sys.platform == "win32" and getattr(sys, "frozen", False):
            advice = tr("Run the installer again.")
        message = tr(
            "cannot open a window: {reason}.\n{advice} 'retrogames solve' needs no display."
        )
        return _fail(message.format(reason=reason, advice=advice), error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # an idle Tk would not notice Ctrl-C
    from retrogames.ui.app import App

    _choose_language()
    app = App(catalog.games, root)
    try:
        open_first(app)
    except Exception as error:  # from a desktop menu, nobody would see a traceback
        app.report_error(type(error), error, error.__traceback__)
    gc.freeze()
    gc.enable()
    app.run()
    return 0


def _import_window(game: str | None) -> None:
    import_module(f"retrogames.{game}.window" if game else "retrogames.launcher")
    import_module("sqlite3")
    catalog.games(game or "")


def _print(*lines: str) -> int:
    from retrogames.core.terminal import Terminal

    try:
        Terminal().write("".join(f"{line}\n" for line in lines))
    except BrokenPipeError:
        raise
    except OSError as error:
        return _fail(tr("cannot write standard output: {reason}").format(reason=cause(error)))
    return 0


def _fail(message: str, error: Exception | None = None) -> int:
    failure.report(message, error)
    return BAD_INPUT
