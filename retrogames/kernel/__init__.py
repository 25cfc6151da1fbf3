"""The compiled searches: `packing` for pieces on a board, and `sliding` for Puzzle 15.

Each is C, loaded with ctypes, under a Python module of the same name. That module also has a
plain search in Python, which checks the kernel in the tests and stands in where it is not built.
"""

import ctypes
import os
import sys
import threading
from array import array
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from retrogames.language import tr, tr_count

Item = TypeVar("Item")

_FOLDER = Path(__file__).parent
PATH = _FOLDER / ("libkernel" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so"))

_BEAT_SECONDS = 0.05
_MOST_WAITING = 200_000  # the weight of the items that later jobs may make before their turn
_MOST_UNREAD = 4  # items, that the job in turn may make besides


@cache
def library() -> ctypes.CDLL | None:
    """Only a checkout has the sources. There the kernel is built again once they have changed."""
    with suppress(OSError):
        changed = max((source.stat().st_mtime for source in _FOLDER.glob("*.[ch]")), default=0)
        if changed and (not PATH.exists() or PATH.stat().st_mtime < changed):
            from retrogames.kernel.build import build

            build(PATH)
        return ctypes.CDLL(str(PATH))
    return None


def cores() -> int:
    """Those that this process may use, which taskset or a batch system can limit."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def describe() -> str:
    """Which search is in use."""
    if not library():
        return tr("Python search: the kernel is not built")
    return tr_count("compiled search, {n} core", "compiled search, {n} cores", cores())


@cache
def function(name: str, gives: Any = ctypes.c_int) -> Callable[..., Any]:
    """One of the library's. It may use an array's memory for as long as the caller keeps that."""
    compiled = cast(ctypes.CDLL, library())[name]
    compiled.restype = gives

    def for_c(argument: object) -> object:
        if isinstance(argument, array):
            return ctypes.c_void_p(argument.buffer_info()[0])
        return ctypes.byref(argument) if isinstance(argument, ctypes.Structure) else argument

    return lambda *arguments: compiled(*map(for_c, arguments))


def out_of_memory() -> MemoryError:
    return MemoryError(tr("there is not enough memory for this search"))


def on_every_core(
    jobs: Iterable[Iterator[Item]],
    in_order: bool = True,
    weight: Callable[[Item], int] = lambda _: 1,
) -> Generator[Item | None, None, None]:
    """What the jobs yield, while threads run them, with a None whenever that takes a while.

    `in_order` gives just what one job after another would. The threads rest when they are too far
    ahead of the reader, and end after their present item once this is closed.
    """
    unstarted, changed = iter(jobs), threading.Condition()
    outputs: deque[deque[Item]] = deque()  # of each job that is started and not yet read
    running: set[int] = set()  # the ids of those outputs that may still grow
    failures: list[BaseException] = []
    waiting, working, is_closed = 0, 0, False

    def has_room(output: deque[Item]) -> bool:
        is_in_turn = output is outputs[0] and len(output) < _MOST_UNREAD
        return is_closed or is_in_turn or waiting < _MOST_WAITING

    def run(job: Iterator[Item], output: deque[Item]) -> None:
        nonlocal waiting
        for item in job:
            with changed:
                output.append(item)
                waiting += weight(item)
                changed.notify_all()
                changed.wait_for(lambda: has_room(output))
                if is_closed:
                    return

    def work() -> None:
        nonlocal working
        output: deque[Item] = deque()
        try:
            while True:
                with changed:
                    running.discard(id(output))
                    changed.notify_all()
                    if is_closed or (job := next(unstarted, None)) is None:
                        return
                    outputs.append(output := deque())
                    running.add(id(output))
                run(job, output)
        except BaseException as error:
            failures.append(error)
        finally:
            with changed:
                working -= 1
                changed.notify_all()

    def readable() -> deque[Item] | None:
        while outputs and not outputs[0] and id(outputs[0]) not in running:
            outputs.popleft()
        if in_order:
            return outputs[0] if outputs else None
        return next(filter(None, outputs), None)

    try:
        with changed:
            for _ in range(cores()):
                try:
                    threading.Thread(target=work, daemon=True).start()
                except RuntimeError:  # no room for its stack
                    break
                working += 1
            if not working:
                raise out_of_memory()
        while True:
            with changed:
                changed.wait_for(lambda: readable() or failures or not working, _BEAT_SECONDS)
                if failures:
                    raise failures[0]
                if not (output := readable()) and not working:
                    return
                item = output.popleft() if output else None
                waiting -= 0 if item is None else weight(item)
                changed.notify_all()
            yield item
    finally:
        with changed:
            is_closed = True
            changed.notify_all()
