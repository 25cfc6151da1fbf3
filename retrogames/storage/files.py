"""Writing files safely: whole or not at all, one copy of the program at a time, and the log."""

import errno
import itertools
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from retrogames import __version__
from retrogames.language import tr
from retrogames.storage import paths

PATIENCE_SECONDS = 1.0  # with a copy that holds a file: a window is frozen meanwhile
_MOST_LINKS = 40
_LOG_BYTES = 1_000_000


def write_atomically(path: Path, chunks: Iterable[bytes]) -> None:
    """Any reader, after any crash, finds the old content or the new."""
    if (descriptor := open_stream(path)) is not None:
        with os.fdopen(descriptor, "wb", closefd=False) as stream:
            stream.writelines(chunks)
        return
    if path.exists() and not path.is_file():
        # A device or a pipe must not be replaced; a folder gives its own clear error.
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    target = Path(os.path.realpath(path))  # replacing a symlink would destroy it
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with draft_of(target) as draft, draft.open("wb") as stream:
        stream.writelines(chunks)
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A file to be written, which then takes the target's place."""
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
    try:
        yield draft
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def open_stream(path: Path) -> int | None:
    """The descriptor, if the path names one of ours, or the file that our output is going to.

    To open such a file afresh would wipe what `>>` is adding to.
    """
    with suppress(OSError, RuntimeError):
        link = path
        for _ in range(_MOST_LINKS):  # /dev/stdout leads to /proc/self/fd/1, and that to the file
            if link.name.isdecimal() and link.parent.resolve() == Path("/dev/fd").resolve():
                return int(link.name) if link.exists() else None
            if not link.is_symlink():
                break
            link = link.parent / link.readlink()
    for descriptor in 1, 2:
        with suppress(OSError):
            ours = os.fstat(descriptor)
            if stat.S_ISREG(ours.st_mode) and ours.st_ino and os.path.samestat(ours, path.stat()):
                return descriptor
    return None


def _replace(draft: Path, target: Path) -> None:
    # Windows refuses for as long as a reader, or a virus scanner, has either file open.
    for _ in range(10):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.01)
    draft.replace(target)


def remove_drafts(path: Path) -> None:
    """Clears up after killed writers. Call it only while no other process can be writing."""
    target = Path(os.path.realpath(path))
    for draft in target.parent.glob(f".{target.name}.*.tmp"):
        with suppress(OSError):
            draft.unlink()


def keep_copy(path: Path, names: Iterable[Path]) -> Path:
    """Of a file that is about to be replaced, under the first of the names that no file has."""
    import shutil  # slow to import

    for copy in names:
        with suppress(FileExistsError):
            copy.touch(0o600, exist_ok=False)
            break
    try:
        with path.open("rb") as old, copy.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
        shutil.copystat(path, copy)
    except BaseException:
        copy.unlink()
        raise
    return copy


def unused_name(path: Path, word: str) -> Path:
    """Such as settings-unreadable-1.ini, beside the file."""
    names = (path.with_stem(f"{path.stem}-{word}-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Against other copies of the program. The system frees the lock if its holder dies."""
    import filelock

    try:
        with filelock.FileLock(f"{path}.lock", PATIENCE_SECONDS):
            yield
    except filelock.Timeout:
        raise TimeoutError(tr("another copy of the program is holding the file")) from None


def log_error(error: BaseException) -> Path:
    """Returns the log's path, or raises OSError."""
    import logging.handlers

    class Log(logging.handlers.RotatingFileHandler):
        def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
            raise  # the caller tells the player, where logging would only print

    path = paths.log_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    record = logging.makeLogRecord({"exc_info": (type(error), error, error.__traceback__)})
    # Opened for each error, since on Windows an open file would stop another copy rotating it.
    with closing(Log(path, "a", _LOG_BYTES, 1, "utf-8", errors="backslashreplace")) as log:
        log.setFormatter(logging.Formatter(f"%(asctime)s retrogames {__version__}"))
        log.handle(record)
    return path
