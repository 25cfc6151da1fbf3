"""Square-wave beeps, as from a PC speaker, through whatever player the system has."""

import sys
import time
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from retrogames.storage import paths
from retrogames.storage.files import write_atomically
from retrogames.ui.timers import Timers

if TYPE_CHECKING:
    from subprocess import Popen

Tune = tuple[tuple[int, float], ...]  # notes, as hertz and seconds

_RATE = 22050
_LEVELS = 0x90, 0x70  # a quiet swing about the middle of the 8-bit range
PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_MOST_AT_ONCE = 4
_STUCK_SECONDS = 10  # far longer than any tune


def synthesise(tune: Tune) -> bytes:
    """The tune as a WAV file."""
    import io
    import wave

    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 1, _RATE, 0, "NONE", ""))
        for hertz, seconds in tune:
            # Each sample by its own phase: a wave of a whole number of samples is out of tune.
            halves = (2 * hertz * sample // _RATE for sample in range(round(_RATE * seconds)))
            file.writeframes(bytes(_LEVELS[half % 2] for half in halves))
    return buffer.getvalue()


class Speaker:
    """Never waits and never fails: with no player, device or cache folder it is silent."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._playing: list[tuple[str, Popen[bytes], float]] = []
        self._files: dict[Tune, Path] = {}

    @cached_property
    def _players(self) -> list[str]:
        import shutil

        return [path for name in PLAYERS if (path := shutil.which(name))]

    def play(self, tune: Tune) -> None:
        with suppress(OSError, RuntimeError):
            if sys.platform == "win32":
                import winsound

                flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
                winsound.PlaySound(str(self._file(tune)), flags)
            else:
                self._reap()
                if self._players and len(self._playing) < _MOST_AT_ONCE:
                    self._start(self._players[0], self._file(tune))

    def close(self) -> None:
        for _, process, _ in self._playing:
            process.kill()
            process.wait()
        self._playing.clear()

    def _start(self, player: str, file: Path) -> None:
        import subprocess

        quiet = subprocess.DEVNULL
        process = subprocess.Popen([player, file], stdin=quiet, stdout=quiet, stderr=quiet)
        self._playing.append((player, process, time.monotonic()))
        self._timers.start("sound", 1, self._reap)

    def _reap(self) -> None:
        for player, process, began in list(self._playing):
            if time.monotonic() - began > _STUCK_SECONDS:
                process.kill()
            if process.poll() is not None:
                self._playing.remove((player, process, began))
                if process.returncode:  # it has no device, for now: the others get their turn
                    self._players.remove(player)
                    self._players.append(player)
        if self._playing:
            self._timers.start("sound", 1, self._reap)

    def _file(self, tune: Tune) -> Path:
        if tune not in self._files or not self._files[tune].exists():
            data = synthesise(tune)
            path = paths.cache_folder() / f"sound-{zlib.crc32(data):08x}.wav"
            if not (path.exists() and path.read_bytes() == data):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, [data])
            self._files[tune] = path
        return self._files[tune]
