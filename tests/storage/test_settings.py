import errno
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrogames.storage import fields, files, paths
from retrogames.storage.files import write_atomically
from retrogames.storage.settings import Settings

LEVEL = fields.number("game", "level", 1, range(1, 101))
SOUND = fields.flag("game", "sound", False)
NAME = fields.text("game", "name")

CLEAN = '[game]\nlevel = 87\nsound = yes\nname = "Zoë"\n'


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def open_settings(troubles):
    return lambda: Settings(on_trouble=troubles.append)


def count(key):
    return fields.optional("counts", key, int, str)


def counts():
    return [int(value) for (section, _), value in Settings().stored.items() if section == "counts"]


def save_level(settings, level):
    settings[LEVEL] = level
    settings.save()


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("87", '"87"').replace("yes", "'yes'").encode(),
        "[GAME]\nLevel=87\nSOUND=On\nName=Zoë".encode(),
        '; me\n [ game ] # here\n  level : 87 ; won\nsound = 1\n#sound = no\nname="Zoë"#'.encode(),
        f"[game]\nlevel = 3\n[DEFAULT]\nlevel = 5\n{CLEAN}what is this\n".encode(),
    ],
)
def test_a_file_as_people_edit_it_reads_like_a_clean_one(
    settings_file, open_settings, troubles, data
):
    settings_file.write_bytes(data)
    for _ in range(2):
        settings = open_settings()
        assert (settings[LEVEL], settings[SOUND], settings[NAME]) == (87, True, "Zoë")
        settings[count("saves")] = 1
        settings.save()
    assert (counts(), troubles) == ([1], [])


@pytest.mark.parametrize("bad", ["", "lots", "101", "-1", "8.7", "9" * 5000])
def test_a_bad_value_falls_back_by_itself(settings_file, bad):
    settings_file.write_text(CLEAN.replace("87", bad), encoding="utf-8")
    assert (Settings()[LEVEL], Settings()[SOUND]) == (1, True)


def test_comments_and_unknown_keys_survive_a_save(settings_file):
    text = "; mine\n[retrogames]\nformat = 2\n\n[game]\nlevel = 5  ; wow\n"
    text += 'New = 5%\nname = "A #1"\n# more\n\n[Fifth]\nx = y\n'
    settings_file.write_text(text + "  stray words\n")
    save_level(Settings(), 6)
    assert settings_file.read_text() == text.replace("level = 5", "level = 6") + "; stray words\n"
    assert Settings()[NAME] == "A #1"


def test_a_later_releases_file_is_left_alone_and_that_is_said_once(
    settings_file, open_settings, troubles
):
    settings_file.write_text(text := "[retrogames]\nformat = 7\n[game]\nlevel = 120\nsound = on\n")
    settings = open_settings()
    for level in 2, 3:
        save_level(settings, level)
    assert (settings[LEVEL], settings[SOUND], settings_file.read_text()) == (3, True, text)
    assert ["later release" in trouble for trouble in troubles] == [True]


@pytest.mark.parametrize("stray", [b"; caf\xe9", b"; Gr\xf6\xdfe f\xfcr \x93\xe4\x94 " * 9])
def test_a_stray_byte_of_cp1252_garbles_nothing_else(settings_file, stray):
    settings_file.write_bytes(stray + '\n[game]\nname = "Zoë 李"'.encode())
    save_level(Settings(), 3)
    assert Settings()[NAME] == "Zoë 李"
    assert stray.decode("cp1252").strip() in settings_file.read_text(encoding="utf-8")


@given(st.lists(st.sampled_from([*CLEAN.split(), *'\n\n\n \t[]=:;#"\x0c\x85\u2028', "[ ]"])))
def test_whatever_is_typed_into_it_a_saved_value_comes_back(scraps):
    paths.settings_file().parent.mkdir(parents=True, exist_ok=True)
    paths.settings_file().write_text(CLEAN + "".join(scraps), encoding="utf-8")
    settings = Settings()
    settings[NAME] = name = "a\u2028b\x85 ; [c]"
    save_level(settings, 5)
    assert (Settings()[LEVEL], Settings()[NAME]) == (5, name)


@pytest.mark.parametrize("data", [b"\x00\x01\x02\xff" * 99, b"just some words", b"\0" * 512])
def test_an_unreadable_file_is_set_aside_and_never_overwritten(
    settings_file, open_settings, troubles, data
):
    for number in 1, 2:
        settings_file.write_bytes(data)
        save_level(open_settings(), 2)
        aside = settings_file.with_name(f"settings-unreadable-{number}.ini")
        assert aside.read_bytes() == data
        assert str(aside) in troubles.pop()
    assert (Settings()[LEVEL], troubles) == (2, [])


def test_a_file_that_is_damaged_during_play_is_rebuilt_from_memory(settings_file):
    settings_file.write_text(CLEAN, encoding="utf-8")
    settings = Settings()
    settings_file.write_bytes(b"\0")
    save_level(settings, 2)
    assert (Settings()[LEVEL], Settings()[NAME]) == (2, "Zoë")


def test_a_full_disk_leaves_the_old_file_and_is_mentioned_once(
    settings_file, open_settings, troubles
):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    settings = open_settings()
    save_level(settings, 5)
    before = set(settings_file.parent.iterdir())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", full)
        save_level(settings, 6)
        save_level(settings, 7)
    assert (settings[LEVEL], Settings()[LEVEL]) == (7, 5)
    assert ["No space left" in trouble for trouble in troubles] == [True]
    assert set(settings_file.parent.iterdir()) == before
    settings.save()
    assert Settings()[LEVEL] == 7


@pytest.mark.parametrize("broken_home", ["/proc/no-such-home", "/dev/null", "relative"])
@pytest.mark.linux
def test_without_a_home_to_write_in_play_goes_on(monkeypatch, open_settings, troubles, broken_home):
    monkeypatch.setenv("HOME", broken_home)
    settings = open_settings()
    for level in 2, 3:
        save_level(settings, level)
    assert settings[LEVEL] == 3
    assert ["cannot be saved" in trouble for trouble in troubles] == [True]


@pytest.mark.linux
def test_an_empty_xdg_variable_is_ignored(monkeypatch, home):
    monkeypatch.setenv("XDG_CONFIG_HOME", "")
    assert paths.settings_file() == home / ".config/retrogames/settings.ini"


@pytest.mark.linux
def test_a_symlink_and_the_files_permissions_survive_a_save(settings_file, tmp_path):
    real = tmp_path / "dotfile"
    real.touch(0o600)
    settings_file.symlink_to(real)
    write_atomically(settings_file, [b"new"])
    assert settings_file.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


WRITER = """
import sys
from tests.storage.test_settings import Settings, count, counts
settings = Settings()
for number in range(60):
    settings[count(f"{sys.argv[1]}{number}")] = number
    settings.save()
"""


def test_copies_saving_at_once_keep_each_others_work(importable):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(counts()) == 120


def test_a_value_that_has_been_read_gives_way_to_another_copys():
    behind = Settings()
    assert behind[LEVEL] == 1
    save_level(Settings(), 87)
    behind.refresh()
    assert behind[LEVEL] == 87


def test_a_hung_holder_of_the_lock_delays_a_save_but_loses_nothing(settings_file, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE_SECONDS", 0.01)
    settings = Settings()
    with files.locked(settings_file):
        save_level(settings, 9)
    assert Settings()[LEVEL] == 1
    settings.save()
    assert Settings()[LEVEL] == 9


KILLER = """
import os, random, signal, time
import configupdater, filelock
from tests.storage.test_settings import Settings, count, counts
rng, keys, last = random.Random(9), [count(f"key{n}") for n in range(20)], 0
for _ in range(200):
    if (child := os.fork()) == 0:
        settings = Settings()
        while True:
            last += 1
            for key in keys:
                settings[key] = last
            settings.save()
    while not counts():
        time.sleep(0.001)
    time.sleep(rng.uniform(0.002, 0.012))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    values = counts()
    assert len(values) == 20 and len(set(values)) == 1 and values[0] >= last, values
    last = values[0]
print(last)
"""


@pytest.mark.linux
def test_killed_at_200_moments_the_file_is_always_old_or_new(importable, settings_file):
    saves = int(subprocess.check_output([sys.executable, "-c", KILLER]))
    assert saves > 1  # so no lock of a dead process blocked the later ones
    save_level(Settings(), 2)
    left = {file.name for file in settings_file.parent.iterdir()}
    assert left - {"settings.ini.lock"} == {"settings.ini"}


def test_a_passing_read_error_does_not_retire_a_good_file(settings_file):
    def fail(path):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    settings_file.write_text(CLEAN, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(settings_file), "read_bytes", fail)
        settings = Settings()
    save_level(settings, 2)
    assert (Settings()[LEVEL], Settings()[NAME]) == (2, "Zoë")
