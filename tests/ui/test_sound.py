import io
import itertools
import math
import wave

import pytest

from retrogames.ui import sound
from retrogames.ui.timers import Timers
from tests.screens import until

TUNE = (440, 0.1), (880, 0.2)


def test_a_tune_lasts_as_long_as_its_notes():
    with wave.open(io.BytesIO(sound.synthesise(TUNE))) as file:
        assert 0.28 < file.getnframes() / file.getframerate() < 0.32


@pytest.mark.parametrize("hertz", [110, 523, 1047, 1568, 2093])
def test_a_note_is_in_tune(hertz):
    with wave.open(io.BytesIO(sound.synthesise(((hertz, 2),)))) as file:
        half_waves = len(list(itertools.groupby(file.readframes(file.getnframes()))))
    assert abs(1200 * math.log2(half_waves / 4 / hertz)) < 1  # cents


@pytest.mark.linux
def test_a_player_with_no_device_gives_way_to_the_next(root, tmp_path, monkeypatch):
    heard = tmp_path / "heard.wav"
    for name, script in (
        ("paplay", "exit 1"),
        ("aplay", f'/bin/cp "$1" {heard}.$$; /bin/mv {heard}.$$ {heard}'),
    ):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    timers = Timers(root)
    speaker = sound.Speaker(timers)
    until(heard.exists, meanwhile=lambda: speaker.play(TUNE))
    speaker.close()
    timers.stop_all()
    assert heard.read_bytes() == sound.synthesise(TUNE)


@pytest.mark.linux
def test_the_only_player_is_tried_again_after_a_failure(root, tmp_path, monkeypatch):
    failed, heard = tmp_path / "failed", tmp_path / "heard"
    script = (
        f"#!/bin/sh\n[ -e {failed} ] && : >{heard} && exit\n/bin/sleep 0.05; : >{failed}; exit 1"
    )
    (tmp_path / "paplay").write_text(script, encoding="utf-8")
    (tmp_path / "paplay").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    timers = Timers(root)
    speaker = sound.Speaker(timers)
    speaker.play(TUNE)
    until(lambda: not timers.is_running("sound"), meanwhile=root.update)
    assert not heard.exists()
    speaker.play(TUNE)
    until(heard.exists)
    speaker.close()
    timers.stop_all()
