"""A virtual screen with a window manager, for the tests, the benchmarks and the screenshots.

`python -m tests.screens COMMAND...` runs a command on one.
"""

import os
import shlex
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

IS_WINE = sys.platform == "win32"
PATIENCE = 60 if IS_WINE else 30  # seconds


@contextmanager
def virtual_screen(folder, size="1600x1000", dpi=None):
    """Yields its DISPLAY. `folder` serves the window manager as a home."""
    reader, writer = os.pipe()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    options = f"-screen 0 {size}x24 -dpi 96 -nolisten tcp -noreset -displayfd {writer}"
    processes = [subprocess.Popen(["Xvfb", *options.split()], pass_fds=[writer], **quiet)]
    try:
        os.close(writer)
        with os.fdopen(reader) as pipe:
            number = pipe.readline().strip()
        assert number, "Xvfb did not start"
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": f":{number}"}
        if dpi:
            resources = f"Xft.dpi: {dpi}\n".encode()
            subprocess.run(["xrdb", "-nocpp"], input=resources, env=environment, check=True)
        subprocess.run(["xdotool", "mousemove", "0", "0"], env=environment, check=True)
        ready = folder / "ready"
        ready.unlink(missing_ok=True)  # a window that opens while the manager starts can be lost
        manager = ["openbox", "--startup", f"touch '{ready}'"]
        processes.append(subprocess.Popen(manager, env=environment, **quiet))
        until(ready.exists)
        yield environment["DISPLAY"]
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()


def until(condition, meanwhile=lambda: None, patience=PATIENCE):
    """Waits for the condition's value to be true, and returns it."""
    give_up = time.monotonic() + patience
    while True:
        meanwhile()
        if value := condition():
            return value
        assert time.monotonic() < give_up, "waited in vain"
        time.sleep(0.003)


def on_linux(*words, meanwhile=lambda: None):
    """Runs a Linux program, even from Windows Python under Wine, and returns what it printed."""
    words = list(map(str, words))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        output = Path(folder, "output")
        if IS_WINE:
            _start_from_wine(words, output)
            until(output.exists, meanwhile)
        else:
            with (
                output.open("wb") as stream,
                subprocess.Popen(words, stdout=stream, stderr=subprocess.DEVNULL) as process,
            ):
                try:
                    until(lambda: process.poll() is not None, meanwhile)
                finally:
                    process.kill()
        return output.read_text(encoding="utf-8", errors="replace").strip()


def linux_path(path):
    """What Linux calls a file of Wine's."""
    drive, rest = os.path.splitdrive(path)
    return f"{os.environ['WINEPREFIX']}/dosdevices/{drive.lower()}" + rest.replace("\\", "/")


def _start_from_wine(words, output):
    """Wine can start a Linux program, but gives no handle by which to wait for it or read it."""
    import _winapi

    folder = shlex.quote(linux_path(output.parent))
    # It lets go of the test run's output, which it would hold open if it hung.
    script = f"exec >/dev/null 2>&1; cd {folder}; PATH=/usr/bin:/bin; {shlex.join(words)} >draft"
    script += "; mv draft output"
    command = subprocess.list2cmdline(["sh", "-c", script])
    _winapi.CreateProcess(
        r"Z:\bin\sh", command, None, None, False, 0, None, None, subprocess.STARTUPINFO()
    )


@contextmanager
def started(command, **options):
    """A program that is ended with the test, even by one that fails."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def xdotool(*words):
    return on_linux("xdotool", *words)


def window_titled(pattern):
    """Waits for a window of any process to be on the screen, and returns its id."""
    return until(lambda: xdotool("search", "--onlyvisible", "--name", pattern)).split()[0]


def press(title, *keys):
    """Types into a window of any process, and never gives it the focus by a click."""
    window = window_titled(title)
    xdotool("windowactivate", window)
    # Wine takes the focus only once the program gets round to it, and loses earlier keys.
    until(lambda: xdotool("sleep", 0.1, "getwindowfocus") == window)
    xdotool("key", "--delay", 60, *keys)


def stored_rows(file, query):
    """From the results file of another process, which may not have made it yet."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as store,
    ):
        return store.execute(query).fetchall()
    return []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, virtual_screen(Path(home)) as display:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DISPLAY": display}))
