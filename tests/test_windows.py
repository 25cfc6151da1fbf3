"""Windows, as Wine has it: each window, and each game installed and started from its shortcut."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from PIL import Image

from retrogames import catalog, kernel
from retrogames.lightsoff import level, solve
from retrogames.storage import paths
from tests.conftest import ROOT
from tests.inspection import misfits
from tests.screens import (
    PATIENCE,
    linux_path,
    on_linux,
    press,
    started,
    stored_rows,
    until,
    window_titled,
    xdotool,
)
from tests.test_packaging import OFFLINE, PIP, copy_sources
from tests.windows import WINDOWS, open_named, tour

pytestmark = pytest.mark.windows


@pytest.fixture(scope="module")
def shortcuts(tmp_path_factory):
    """By title. They lead to a virtual environment, as pipx makes, in an awkward folder."""
    profile = tmp_path_factory.mktemp("Users") / "Борис"
    profile.mkdir()
    folder = profile.with_name("Zoë's games")  # Wine follows a shortcut only in its own code page
    venv.create(folder, system_site_packages=True)
    # Built by Linux, which takes seconds where Wine takes minutes.
    sources = copy_sources(tmp_path_factory.mktemp("sources"))
    place = linux_path(sources)
    on_linux(os.environ["LINUX_PYTHON"], *PIP[1:], "wheel", *OFFLINE, "-w", place, place)
    (built,) = sources.glob("*.whl")
    wheel = built.rename(built.with_name(built.name.rpartition("-")[0] + "-win_amd64.whl"))
    pip = [folder / "Scripts/python.exe", *PIP[1:], "install", "--no-compile", *OFFLINE, wheel]
    subprocess.run(pip, check=True, capture_output=True, input=b"")
    shutil.copy(kernel.PATH, folder / "Lib/site-packages/retrogames/kernel")

    def run(command):
        environment = os.environ | {"LOCALAPPDATA": str(profile), "USERPROFILE": str(profile)}
        program = folder / "Scripts/retrogames.exe"
        output = subprocess.check_output([program, command], env=environment, input=b"")
        return [Path(line.split(" ", 1)[1]) for line in output.decode().splitlines()]

    made = run("install-desktop")
    status = [
        folder / "Scripts/python.exe",
        "-Pc",
        "from retrogames import desktop as d; print(d.status())",
    ]
    environment = os.environ | {"USERPROFILE": str(profile)}
    assert subprocess.check_output(status, env=environment, input=b"").strip() == b"present"
    yield {path.stem: path for path in made}
    assert run("uninstall-desktop") == made
    assert not made[0].parent.exists()


@pytest.fixture
def start(shortcuts, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    titles = []

    def start(title):
        os.startfile(shortcuts[title])
        titles.append(title)
        window_titled(f"^{title}$")
        return lambda *keys: press(f"^{title}$", *keys)

    yield start
    for title in titles:
        press(f"^{title}$", "ctrl+q")
        until(lambda title=title: not xdotool("search", "--name", f"^{title}$"))
    assert not paths.log_file().exists(), paths.log_file().read_text(encoding="utf-8")


def wait_until_stored(query):
    until(lambda: stored_rows(paths.results_file(), f"SELECT 1 FROM {query}"))


def share_of_commonest_colour(title, file):
    """In the upper left of the window, where a board is: large until pieces cover it."""
    lines = xdotool("getwindowgeometry", "--shell", window_titled(title)).split()
    x, y, width, height = (int(line.split("=")[1]) for line in lines[1:5])
    box = x + width // 10, y + height // 8, x + width * 2 // 3, y + height // 2
    grab = f"from PIL import ImageGrab; ImageGrab.grab({box}).save({linux_path(file)!r})"
    on_linux(os.environ["LINUX_PYTHON"], "-c", grab)
    with Image.open(file) as picture:
        area = picture.width * picture.height
        return max(picture.getcolors(area))[0] / area


@pytest.mark.parametrize("name", WINDOWS)
def test_a_walk_through_each_window(play, name):
    player = open_named(play, name)
    assert [(place, fault) for place in tour(player) for fault in misfits(player)] == []


def test_the_launcher_and_each_game_are_in_the_start_menu(shortcuts, start):
    assert list(shortcuts) == ["Retro Games", *(game.title for game in catalog.games())]
    assert shortcuts["Nyet"].match("Start Menu/Programs/Retro Games/Nyet.lnk")
    start("Retro Games")("2")
    press("^Nyet$", "ctrl+q")


def test_a_level_of_lightsoff_is_won(start):
    keys, at = ["Up"], (2, 2)  # the first key shows the cursor, in the middle
    for button in solve(level(1)):
        goal = divmod(button - 1, 5)
        keys += ["Down"] * ((goal[0] - at[0]) % 5) + ["Right"] * ((goal[1] - at[1]) % 5) + ["space"]
        at = goal
    start("LightsOff")(*keys)
    wait_until_stored("results WHERE game = 'lightsoff' AND won")


def test_nyet_is_played_to_its_end(start):
    start("Nyet")("Return", "j", "k", "space")
    xdotool("key", "--delay", 100, *"4" * 25)  # more pieces than the well is high
    press("^High score$", "ctrl+slash", "W", "i", "n", "n", "i", "e", "Return")
    wait_until_stored("results WHERE name = 'Winnie'")


def test_puzzle15_goes_on_from_an_older_releases_game(start, settings_file):
    tiles = "1 2 3 4 5 6 7 8 9 10 0 12 13 14 11 15"
    settings_file.write_text(f"[puzzle15]\ngame = {tiles} / 0 no /\n", encoding="utf-8")
    start("Puzzle 15")("Up", "Left")
    wait_until_stored("results WHERE game = 'puzzle15' AND moves = 2")


def test_pentominoes_solves_a_board_and_prints_it(start, settings_file, tmp_path):
    choices = "[pentominoes]\ngo_speed = instant\nprint_format = pdf\n"
    settings_file.write_text(choices, encoding="utf-8")
    type_keys = start("Pentominoes")
    type_keys("Return", "g")  # the first board, and GO
    until(lambda: share_of_commonest_colour("^Pentominoes$", tmp_path / "screen.png") < 0.3)
    type_keys("ctrl+p")
    press("^Print$", "Return")
    window_titled("^Print to a file$")
    xdotool("sleep", 2)  # the system's dialog shows before it takes keys
    press("^Print to a file$", "ctrl+a")
    xdotool("type", "--delay", 30, tmp_path / "solved.pdf")
    xdotool("key", "Return")
    press("^Printed$", "Return")
    assert (tmp_path / "solved.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ("import tkinter; tkinter.Tk.__init__ = lambda *_, **__: fail(tkinter.TclError)", "broken"),
        ("sys.modules['_tkinter'] = None", "_tkinter"),
        ("sys.modules['retrogames.catalog'] = None", "retrogames.catalog"),
        ("sys.argv[1:] = ['niet']", "Did you mean 'nyet'?"),
    ],
)
def test_a_failure_with_no_console_is_shown_and_logged(fault, logged, monkeypatch):
    monkeypatch.chdir(ROOT)
    code = f"""
import runpy, sys
def fail(kind):
    raise kind("broken")
{fault}
runpy.run_module("retrogames", run_name="__main__")
"""
    pythonw = Path(sys.executable).with_name("pythonw.exe")
    with started([pythonw, "-c", code], creationflags=subprocess.DETACHED_PROCESS) as process:
        press("^Retro Games cannot start$", "Return")
        assert process.wait(PATIENCE) in (1, 2)
    assert logged in paths.log_file().read_text(encoding="utf-8")


def test_printing_into_a_folder_that_takes_no_files_fails_at_once(importable):
    command = [sys.executable, "-m", "retrogames", "solve", "3x20", "-o", "Z:/sys/solved.pdf"]
    result = subprocess.run(command, capture_output=True, timeout=PATIENCE)
    assert result.returncode == 2
    assert b"cannot write" in result.stderr
