"""Results on standard output; notes and progress on standard error."""

import errno
import io
import os
import stat
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from retrogames.language import tr

if TYPE_CHECKING:
    from tqdm import tqdm

PATIENCE = 0.5  # seconds of work before progress shows


def _is_screen(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where NUL claims to be one, but has no size
        try:
            os.get_terminal_size(stream.fileno())
        except io.UnsupportedOperation:
            pass  # no file at all, as in IDLE: take its word
        except (OSError, ValueError):
            return False
    return True


def _is_pipe(stream: TextIO) -> bool:
    return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)


def _room() -> dict[str, Any]:
    """A terminal may claim to have no size, and tqdm would then show nothing."""
    columns = 0
    with suppress(OSError, ValueError):
        columns = os.get_terminal_size(sys.stderr.fileno()).columns
    return {"ncols": (columns or 80) - 1, "nrows": 24}


class Terminal:
    """Keeps a line of progress, if a person is watching, from mixing with anything else."""

    def __init__(self) -> None:
        self._watched = _is_screen(sys.stderr)
        self._started = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None
        self.is_screen = _is_screen(sys.stdout)
        # A file or a pipe gets UTF-8, the same as a print-out; a screen gets what it can show.
        self.encoding = sys.stdout.encoding if self.is_screen else "utf-8"

    def progress(self, text: str, fraction: float | None = None) -> None:
        if not self._watched or time.monotonic() - self._started < PATIENCE:
            return
        if self._bar is None:
            from tqdm import tqdm  # slow to import, so only work that has proved long pays for it

            self._bar = tqdm(
                desc=text, total=1, leave=False, miniters=0, bar_format="{desc}", **_room()
            )
        self._bar.bar_format = "{desc}" if fraction is None else "|{bar:10}| {desc}"
        self._bar.set_description_str(text, refresh=False)
        self._bar.update(min(fraction or 0, 1) - self._bar.n)

    def clear_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def note(self, message: str) -> None:
        self.clear_progress()
        if sys.stderr is not None:
            with suppress(OSError):  # the results matter more
                print(f"retrogames: {message}", file=sys.stderr, flush=True)

    def write(self, result: str | bytes) -> None:
        if sys.stdout is None:
            # Translators: said of standard output.
            raise OSError(tr("it is closed"))
        if self.is_screen:
            self.clear_progress()
        if isinstance(result, str):
            result = result.encode(self.encoding, errors="replace")
        try:
            sys.stdout.buffer.write(result)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            if error.errno == errno.EINVAL and _is_pipe(sys.stdout):  # as Windows puts it
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            # Python would try the unwritten bytes again on exit, and complain again.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), sys.stdout.fileno())
            raise
