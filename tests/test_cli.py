import subprocess
import sys
from pathlib import Path

import pytest

from retrogames import __version__, catalog
from retrogames.storage import paths
from retrogames.storage.store import Store
from tests.screens import PATIENCE, press, started, until, window_titled, xdotool

pytestmark = [pytest.mark.usefixtures("importable"), pytest.mark.wine]

PROGRAM = [sys.executable, "-m", "retrogames"]


def run(*words, program=PROGRAM):
    return subprocess.run([*program, *words], capture_output=True, text=True)


def assert_refused(result, advice):
    assert (result.returncode, result.stdout) == (2, "")
    assert advice in result.stderr
    assert "Traceback" not in result.stderr


def test_version_and_help():
    assert run("--version").stdout.startswith(f"retrogames {__version__} (compiled search, ")
    assert "Fool mode" in run("--help").stdout


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["niet"], "Did you mean 'nyet'?"),
        (["--fast"], "--help"),
        (["puzzle15", "G"], "'retrogames puzzle15 --help'"),
        (["solve", "6x10", "--limit", "0"], "from 1 up"),
        (["pentominoes", "nowhere.txt"], "no such file"),
    ],
)
def test_a_mistyped_command_gets_advice(words, advice):
    assert_refused(run(*words), advice)


@pytest.mark.linux
def test_no_display_gets_advice(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert_refused(run("nyet"), "Run it on a desktop")


@pytest.mark.linux
def test_the_advice_is_in_the_stored_language(monkeypatch, settings_file):
    monkeypatch.delenv("DISPLAY", raising=False)
    settings_file.write_text("[retrogames]\nlanguage = de\n", encoding="utf-8")
    assert_refused(run(), "Fenster")


@pytest.mark.parametrize("name", ["launcher", *(game.name for game in catalog.games())])
def test_a_window_is_up_before_any_heavy_library_is_loaded(display, name):
    code = """
import sys, tkinter
from retrogames import cli
tkinter.Tk.mainloop = lambda root: sys.exit(" ".join(sys.modules))
cli.main()
"""
    said = run(*{name} - {"launcher"}, program=[sys.executable, "-c", code]).stderr.split()
    assert f"retrogames.{name}" in said
    heavy = "PIL yaml reportlab tqdm charset_normalizer filelock configupdater argparse"
    assert not {*heavy.split()} & {*said}


def test_no_tkinter_gets_advice():
    code = "import sys, retrogames.cli as cli; sys.modules['_tkinter'] = None; sys.exit(cli.main())"
    assert_refused(run(program=[sys.executable, "-c", code]), "python3-tk")


def test_the_program_ends_with_its_last_window(display):
    with started(PROGRAM) as process:
        press("^Retro Games$", "2")
        window_titled("^Nyet$")
        press("^Retro Games$", "ctrl+q")
        until(lambda: not xdotool("search", "--name", "^Retro Games$"))
        assert process.poll() is None
        press("^Nyet$", "alt+F4")
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize(("words", "is_saved"), [([], True), (["F"], False), (["f"], False)])
def test_the_argument_f_deals_an_impossible_game_which_is_not_saved(display, words, is_saved):
    with started([*PROGRAM, "puzzle15", *words]) as process:
        press("^Puzzle 15$", "Up", "Down", "ctrl+q")
        assert process.wait(PATIENCE) == 0
    assert (Store().latest_slot("puzzle15") is not None) == is_saved


def group_members(group):
    members = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, its_group = stat.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(its_group) == group and state != "Z":
            members.append(stat.parent.name)
    return members


@pytest.mark.linux
def test_a_killed_window_leaves_no_search_running(display):
    words = ["pentominoes", "9x9", "--solver"]
    with started([*PROGRAM, *words], process_group=0) as process:
        press("Solver$", "c")
        until(lambda: len(group_members(process.pid)) > 2)
        process.kill()
    assert until(lambda: not group_members(process.pid))


def test_an_error_while_opening_is_logged_and_shown(display):
    code = "from retrogames import cli, desktop; del desktop._menu; cli.main([])"
    with started([sys.executable, "-c", code]) as process:
        press("^Unexpected error$", "Return")
        assert process.wait(PATIENCE) == 0
    assert "NameError" in paths.log_file().read_text(encoding="utf-8")


def test_a_reader_that_has_had_enough_is_no_fault():
    command = [*PROGRAM, "solve", "6x10", "--all"]
    with started(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 141)


def test_the_null_device_is_no_terminal():
    command = [*PROGRAM, "solve", "3x20", "--format", "png"]
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.linux
def test_install_desktop_names_any_path_in_a_pipe(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "Борис"))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as a pipe has on Windows
    assert "Борис" in subprocess.check_output([*PROGRAM, "install-desktop"], encoding="utf-8")


@pytest.mark.linux
@pytest.mark.parametrize(
    "ending",
    [
        "-o /dev/stdout >> log",
        "-o /dev/stderr 2>> log",
        "-o /dev/fd/7 7>> log",
        "-o /proc/self/fd/1 >> log",
        "-o log >> log",
        "-o link 7>> log",
    ],
)
def test_an_open_stream_is_added_to(ending, tmp_path):
    (tmp_path / "log").write_text("earlier\n", encoding="utf-8")
    (tmp_path / "link").symlink_to("/dev/fd/7")
    script = f'"$@" solve 3x20 --count {ending}'
    subprocess.run(["sh", "-c", script, "sh", *PROGRAM], cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text(encoding="utf-8") == "earlier\n2\n"
