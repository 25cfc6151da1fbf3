"""Long work in another process, where it cannot delay a window and can be stopped at once."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from retrogames import language
from retrogames.language import tr

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

    from retrogames.ui.timers import Timers

Result = TypeVar("Result")

_POLL_SECONDS = 0.02
_REPORT_SECONDS = 0.1


def _raise(error: Exception) -> None:
    raise error


class Worker:
    """Runs one job at a time. The process stays between jobs, with whatever it has loaded."""

    def __init__(self, timers: "Timers", on_news: Callable[[], None]) -> None:
        self._timers = timers
        self._timer_name = f"worker {id(self)}"
        self._on_news = on_news
        self._child: tuple[BaseProcess, Connection] | None = None
        self._handlers: dict[str, Callable[[Any], None]] = {}
        self._is_ready = False
        self._unsent: bytes | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._handlers)

    def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        on_done: Callable[[Result], None],
        on_progress: Callable[[Any], None] = lambda news: None,
        on_error: Callable[[Exception], None] = _raise,
    ) -> None:
        """Calls `job(report, *arguments)`; what it reports goes to `on_progress`.

        Reports that follow one another too closely are dropped. A job that is under way is
        cancelled, and never answers.
        """
        import pickle

        self.cancel()
        request = pickle.dumps((job, arguments))
        if self._child is None or not self._child[0].is_alive():
            self.close()
            self._child = _spawn()
        self._unsent = request
        self._handlers = {"done": on_done, "progress": on_progress, "error": on_error}
        self._listen(*self._child)
        with suppress(OSError):  # the next look finds out why
            self._send(self._child[1])

    def cancel(self) -> None:
        if self.is_busy:
            self.close()

    def close(self) -> None:
        self._handlers, self._is_ready, self._unsent = {}, False, None
        self._timers.stop(self._timer_name)
        if self._child:
            (process, connection), self._child = self._child, None
            process.kill()
            process.join()
            process.close()
            connection.close()

    def _send(self, connection: "Connection") -> None:
        """Not before the process reads: a large job would fill the pipe, and hold the window."""
        if self._is_ready and self._unsent:
            request, self._unsent = self._unsent, None
            connection.send_bytes(request)

    def _listen(self, process: "BaseProcess", connection: "Connection") -> None:
        look = partial(self._poll, process, connection)
        self._timers.start(self._timer_name, _POLL_SECONDS, look)

    def _poll(self, process: "BaseProcess", connection: "Connection") -> None:
        handlers = self._handlers
        self._listen(process, connection)
        while self._handlers is handlers:
            try:
                # On Windows, one that dies before it has taken its end leaves the pipe open.
                was_alive = process.is_alive()
                if was_alive and not connection.poll():
                    return
                if not connection.poll():
                    raise EOFError
                kind, value = connection.recv()
                if kind == "ready":
                    self._is_ready = True
                    self._send(connection)
                    continue
            except (EOFError, OSError):
                self.close()
                kind, value = "error", ChildProcessError(tr("the background work was cut short"))
            if kind != "progress":
                self._handlers = {}
                self._timers.stop(self._timer_name)
            self._on_news()
            handlers[kind](value)


def _spawn() -> "tuple[BaseProcess, Connection]":
    import multiprocessing  # slow to import, and many games never need it

    context = multiprocessing.get_context("spawn")  # a forked Tk is not safe
    ends: tuple[Any, Any] = context.Pipe()  # of another class on Windows
    ours, theirs = ends
    process = context.Process(target=_serve, args=(theirs, language.current()), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(connection: "Connection", language_code: str) -> None:
    import threading
    import traceback

    next_report = 0.0

    def report(news: object) -> None:
        nonlocal next_report
        if time.monotonic() >= next_report:
            connection.send(("progress", news))
            next_report = time.monotonic() + _REPORT_SECONDS

    language.use(language_code)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # which favours the window in front by itself
        os.nice(10)  # a search takes every core, and must not delay the window
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        connection.send(("ready", None))
        while True:
            job, arguments = connection.recv()
            next_report = 0.0
            try:
                result = job(report, *arguments)
            except Exception as error:
                error.add_note(traceback.format_exc())
                connection.send(("error", error))
            else:
                connection.send(("done", result))
    except (EOFError, OSError):
        return  # the window has gone


def _exit_with_parent() -> None:
    """Even a window that is killed leaves no search running."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
