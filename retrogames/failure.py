"""Says why the program cannot go on. It imports little, since a failed import may be the reason."""

import sys

from retrogames.language import tr


def has_console() -> bool:
    """A Windows shortcut runs pythonw, which has nowhere to print."""
    return sys.stderr is not None


def report(message: str, error: BaseException | None = None) -> None:
    """On standard error; failing that, in the log and a message box."""
    if has_console():
        print(f"retrogames: {message}", file=sys.stderr)
        return
    try:
        from retrogames.storage.files import log_error

        log = log_error(error or RuntimeError(message))
        message += "\n\n" + tr("The details are in {path}.").format(path=log)
    except (OSError, ImportError) as trouble:
        message += "\n\n" + tr("The log could not be written ({reason}).").format(reason=trouble)
    if sys.platform == "win32":
        import ctypes

        error_icon, in_front = 0x10, 0x10000
        ctypes.windll.user32.MessageBoxW(
            None, message, tr("Retro Games cannot start"), error_icon | in_front
        )


def report_uncaught() -> None:
    """From now on, a traceback that nobody could see is reported instead."""
    if not has_console():
        sys.excepthook = lambda kind, error, trace: report(f"{kind.__name__}: {error}", error)
