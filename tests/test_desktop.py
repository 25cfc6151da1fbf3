import configparser
import os
import plistlib
import site
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from PIL import Image

from retrogames import catalog, cli, desktop
from retrogames.core.game import COLLECTION, ICON_SIZES
from retrogames.desktop import windows
from retrogames.storage import paths

GAMES = {game.name: game for game in (COLLECTION, *catalog.games())}
NAMES = [COLLECTION.name, *(game.name for game in catalog.games())]
TITLES = [COLLECTION.title, *(game.title for game in catalog.games())]
ARGUMENTS = [["-m", "retrogames"], *(["-m", "retrogames", game.name] for game in catalog.games())]
EVERY_ENTRY = desktop.all_entries()
AWKWARD_NAMES = [
    "two  words",
    'it\'s "quoted"',
    "100% %f %%",
    "$HOME `id` $(id)",
    "back\\slash \\\\ \\n \\",
    "Zoë 遊び",
    "a=b:c;d&e|(f)#*~<>",
]

pytestmark = pytest.mark.linux  # where each system is pretended; test_windows.py has the real one


class Pretence:
    """The module sys, but for its platform."""

    def __init__(self, platform):
        self.platform = platform

    def __getattr__(self, name):
        return getattr(sys, name)


def save_shortcut(path, command, *rest):
    path.write_text(f"{command.folder}\n{command.program}")


def read_shortcut(path):
    return tuple(map(Path, path.read_text().split("\n")))


@pytest.fixture(autouse=True)
def pretend(monkeypatch, home):
    """Call it with a value of sys.platform, for the desktop package alone to believe."""

    def set_platform(platform):
        monkeypatch.setattr(desktop, "sys", Pretence(platform))

    monkeypatch.setattr(windows, "programs_folder", lambda: paths.home_folder() / "Moved/Programs")
    monkeypatch.setattr(windows, "set_process_id", Mock())
    monkeypatch.setattr(windows, "read_shortcut", read_shortcut)
    monkeypatch.setattr(windows, "save_shortcut", Mock(side_effect=save_shortcut))
    set_platform("linux")
    return set_platform


@pytest.fixture(params=["linux", "freebsd14", "darwin", "win32"])
def any_platform(request, pretend):
    pretend(request.param)


@pytest.fixture(params=AWKWARD_NAMES)
def awkward_checkout(request, tmp_path, monkeypatch):
    """A checkout whose stand-in interpreter prints its folder and arguments, a line each."""
    folder = tmp_path / request.param
    folder.mkdir()
    interpreter = folder / "python"
    interpreter.write_text('#!/bin/sh\nprintf "%s\\n" "$PWD" "$0" "$@"\n')
    interpreter.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(interpreter))
    monkeypatch.setattr(desktop, "IMPORT_ROOT", folder)
    return folder


def output_of(*command, cwd=None):
    """Also waits for what the command starts, since that holds the pipe open."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_install_and_uninstall(any_platform, home):
    assert desktop.status() == "absent"
    assert desktop.uninstall() == []
    assert not list(home.iterdir())
    made = desktop.install()
    assert len(set(made)) == len(NAMES)
    assert desktop.status() == "present"
    assert desktop.uninstall() == made
    assert desktop.status() == "absent"
    assert not files_in(home)


def test_installing_again_adds_nothing_and_uninstall_spares_the_rest(any_platform, home):
    made = desktop.install()
    ours = files_in(home)
    assert desktop.install() == made
    assert files_in(home) == ours
    shared = {path.parent for path in [*made, *ours] if ".app/" not in str(path)}
    others = {folder / "retrogames-of-my-own" for folder in shared}
    for path in others:
        path.touch()
    desktop.uninstall()
    assert files_in(home) == others


def test_a_missing_entry_counts_as_not_installed(home):
    first, *rest = desktop.install()
    first.unlink()
    assert desktop.status() == "absent"
    assert desktop.uninstall() == rest
    assert not files_in(home)


@pytest.mark.parametrize("moved", ["checkout", "interpreter"])
def test_entries_that_start_another_copy_are_stale_until_mended(any_platform, monkeypatch, moved):
    monkeypatch.setattr(desktop, "all_entries", lambda: EVERY_ENTRY[:1])
    desktop.install()
    monkeypatch.setattr(sys, "executable", sys.executable + "3.99")
    assert desktop.status() == "present"
    if moved == "checkout":
        monkeypatch.setattr(desktop, "IMPORT_ROOT", desktop.IMPORT_ROOT.parent)
    else:
        monkeypatch.setattr(sys, "executable", "/elsewhere/python")
    assert desktop.status() == "stale"
    desktop.install()
    assert desktop.status() == "present"


def test_a_menu_hides_an_entry_whose_program_is_gone(awkward_checkout):
    entry = desktop.install()[0]
    assert desktop.status() == "present"
    Path(sys.executable).unlink()
    assert (
        b"Unable to load"
        in subprocess.run(
            ["gio", "launch", entry], capture_output=True, env=os.environ | {"LC_ALL": "C"}
        ).stderr
    )


def test_a_packaged_copy_needs_no_entries_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setattr(desktop, "IMPORT_ROOT", tmp_path)
    (tmp_path / desktop.PACKAGED).touch()
    assert desktop.status() == "packaged"


def test_a_home_that_cannot_be_written(any_platform, home):
    home.rmdir()
    home.touch()
    assert desktop.status() == "absent"
    with pytest.raises(OSError, match=home.name):
        desktop.install()


def test_no_home(any_platform, monkeypatch):
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    assert desktop.status() == "absent"
    for change in desktop.install, desktop.uninstall:
        with pytest.raises(OSError, match="no home folder"):
            change()


@pytest.mark.parametrize("interpreter", ["", "/new\nline/python", "/latin-\udce9/python"])
def test_an_interpreter_that_no_entry_can_name(interpreter, monkeypatch, home):
    monkeypatch.setattr(sys, "executable", interpreter)
    with pytest.raises(OSError, match=r"cannot tell|control character"):
        desktop.install()
    assert not files_in(home)


def test_asking_loads_nothing_heavy():
    code = """
import sys, retrogames.desktop
retrogames.desktop.status()
print(*{"PIL", "tkinter", "ctypes", "plistlib", "subprocess"} & sys.modules.keys())
"""
    assert output_of(sys.executable, "-c", code, cwd=desktop.IMPORT_ROOT) == [""]


def test_freedesktop_names_classes_and_icons(monkeypatch, tmp_path):
    data = tmp_path / "data"
    monkeypatch.setenv("XDG_DATA_HOME", str(data))
    for path, name, title in zip(desktop.install(), NAMES, TITLES, strict=True):
        assert path.parent == data / "applications"
        parser = configparser.ConfigParser(interpolation=None)
        parser.read(path, "utf-8")
        keys = parser["Desktop Entry"]
        assert (keys["Name"], keys["StartupWMClass"]) == (title, GAMES[name].window_class)
        for size in ICON_SIZES:
            icon = data / f"icons/hicolor/{size}x{size}/apps/{keys['Icon']}.png"
            assert icon.read_bytes() == GAMES[name].icon(size).read_bytes()


def test_freedesktop_entries_are_valid(awkward_checkout):
    assert output_of("desktop-file-validate", *desktop.install()) == []


def test_freedesktop_entries_launch(awkward_checkout):
    for path, arguments in zip(desktop.install(), ARGUMENTS, strict=True):
        assert output_of("gio", "launch", path) == [
            str(awkward_checkout),
            sys.executable,
            *arguments,
        ]


@pytest.mark.parametrize("in_site_packages", [False, True])
def test_a_folder_called_retrogames_does_not_shadow_the_app(
    in_site_packages, monkeypatch, tmp_path, home
):
    root = tmp_path / "our copy"
    for folder, says in (root, "ours"), (home, "decoy"):
        (folder / "retrogames").mkdir(parents=True)
        (folder / "retrogames/__init__.py").touch()
        (folder / "retrogames/__main__.py").write_text(f"print({says!r})")
    monkeypatch.setattr(desktop, "IMPORT_ROOT", root)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if in_site_packages:
        monkeypatch.setattr(site, "getsitepackages", lambda: [str(root)])
        monkeypatch.setenv("PYTHONPATH", str(root))
    assert desktop.invocation(desktop.all_entries()[0]).folder == (
        home if in_site_packages else root
    )
    assert output_of("gio", "launch", desktop.install()[0], cwd=home) == ["ours"]


def test_macos_bundles(pretend, home):
    pretend("darwin")
    identifiers = set()
    for bundle, title in zip(desktop.install(), TITLES, strict=True):
        assert bundle == home / f"Applications/Retro Games/{title}.app"
        info = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
        assert (info["CFBundleName"], info["CFBundlePackageType"]) == (title, "APPL")
        assert os.access(bundle / "Contents/MacOS" / info["CFBundleExecutable"], os.X_OK)
        with Image.open(bundle / "Contents/Resources" / info["CFBundleIconFile"]) as icon:
            assert icon.format == "ICNS"
        identifiers.add(info["CFBundleIdentifier"])
    assert len(identifiers) == len(NAMES)
    desktop.uninstall()
    assert not list((home / "Applications").iterdir())


def test_macos_scripts_launch(awkward_checkout, pretend, monkeypatch):
    pretend("darwin")
    monkeypatch.setattr(
        desktop, "all_entries", lambda: EVERY_ENTRY[-1:]
    )  # icons are slow to convert
    (bundle,) = desktop.install()
    lines = output_of(bundle / "Contents/MacOS/retrogames")
    assert lines == [str(awkward_checkout), sys.executable, *ARGUMENTS[-1]]


@pytest.mark.parametrize("program", ["pythonw.exe", "python.exe"])
def test_windows_shortcuts_use_pythonw_if_there_is_one(
    program, pretend, monkeypatch, tmp_path, home
):
    pretend("win32")
    (tmp_path / program).touch()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python.exe"))
    desktop.install()
    programs = home / "Moved/Programs"
    calls = windows.save_shortcut.call_args_list
    for call, title, arguments in zip(calls, TITLES, ARGUMENTS, strict=True):
        path, command, _, icon_file, _ = call.args
        assert path == programs / f"Retro Games/{title}.lnk"
        assert command.program == tmp_path / program
        assert command.arguments[-len(arguments) :] == arguments
        with Image.open(icon_file) as icon:
            assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]
    desktop.uninstall()
    assert not list(programs.iterdir())


def test_a_failed_windows_shortcut_is_named(pretend):
    pretend("win32")
    windows.save_shortcut.side_effect = OSError("Access is denied")
    with pytest.raises(OSError, match=r"Retro Games\.lnk: Access is denied"):
        desktop.install()


def test_a_window_has_the_taskbar_id_of_its_shortcut(pretend):
    pretend("win32")
    desktop.install()
    for name in None, *NAMES[1:]:
        windows.claim_taskbar_button(name)
    claimed = [call.args[0] for call in windows.set_process_id.call_args_list]
    assert claimed == [call.args[-1] for call in windows.save_shortcut.call_args_list]
    assert len(set(claimed)) == len(NAMES)


def test_the_microsoft_stores_python_is_told_what_to_do(pretend, monkeypatch, home, capsys):
    pretend("win32")
    package = "PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
    monkeypatch.setattr(sys, "base_prefix", rf"C:\Program Files\WindowsApps\{package}")
    assert cli.main(["install-desktop"]) == 2
    assert "Install Python from python.org" in capsys.readouterr().err
    assert not files_in(home)


@pytest.mark.parametrize("folder", ["Desktop", "Documents", "Downloads", "Documentsx", "Games"])
@pytest.mark.parametrize("part", ["checkout", "interpreter"])
def test_macos_warns_of_a_guarded_folder(folder, part, pretend, monkeypatch, home, capsys):
    pretend("darwin")
    monkeypatch.setattr(desktop, "all_entries", list)  # icons are slow to convert
    if part == "checkout":
        monkeypatch.setattr(desktop, "IMPORT_ROOT", home / folder / "retrogames")
    else:
        monkeypatch.setattr(sys, "executable", str(home / folder / "env/bin/python"))
    assert cli.main(["install-desktop"]) == 0
    is_guarded = folder in ("Desktop", "Documents", "Downloads")
    assert (f"in your {folder} folder" in capsys.readouterr().err) == is_guarded
