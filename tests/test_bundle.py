"""A bundle's logic, by simulation. scripts/bundle --try tries the real ones."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import appdirs
import pytest
from PIL import Image

from retrogames import __version__, catalog, desktop, kernel
from scripts.bundling import contents, debian, licences, pack, start
from tests.conftest import ROOT


@pytest.fixture
def program(tmp_path, monkeypatch):
    """As PyInstaller's bootloader leaves things."""
    path = tmp_path / "Zoë's games" / "retrogames"
    path.parent.mkdir()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(path))
    return path


def test_entries_start_the_bundle_with_only_the_games_name(program, home):
    wanted = [[], *([game.name] for game in catalog.games())]
    commands = [desktop.invocation(entry) for entry in desktop.all_entries()]
    assert commands == [(home, program, arguments) for arguments in wanted]


def test_entries_start_the_windowed_program_where_there_is_one(program):
    windowed = program.with_name("Retro Games.exe")
    windowed.touch()
    assert {desktop.invocation(entry).program for entry in desktop.all_entries()} == {windowed}


@pytest.mark.linux
@pytest.mark.parametrize("own", [None, "", "/opt/lib"])
def test_other_programs_get_the_users_library_path(own, monkeypatch):
    environment = {"LD_LIBRARY_PATH": "/bundle/_internal"}
    if own is not None:
        environment["LD_LIBRARY_PATH_ORIG"] = own
    monkeypatch.setattr(os, "environ", environment)
    start.restore_environment()
    assert environment.get("LD_LIBRARY_PATH") == own
    assert environment["PYINSTALLER_RESET_ENVIRONMENT"] == "1"  # so that workers get the bundle's


@pytest.mark.linux
def test_tk_finds_files_with_accents_where_no_locale_is_set(tmp_path):
    (tmp_path / "Zoë").touch()
    code = f"""
from scripts.bundling import start
start.prefer_utf8()
import tkinter
print(tkinter.Tcl().call("file", "exists", {str(tmp_path / "Zoë")!a}))
"""
    as_frozen = {"PYTHONCOERCECLOCALE": "0"}
    assert subprocess.check_output([sys.executable, "-c", code], env=as_frozen, cwd=ROOT) == b"1\n"


def test_a_bundle_runs_the_command_line(importable):
    command = [sys.executable, start.__file__, "--version"]
    assert subprocess.check_output(command, text=True).startswith(f"retrogames {__version__}")


def test_a_worker_does_not_run_the_command_line(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("multiprocessing.freeze_support", lambda: sys.exit("worked"))
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: sys.exit("opened the launcher"))
    with pytest.raises(SystemExit, match="worked"):
        start.main()


def test_a_new_game_and_a_new_language_are_collected(tmp_path):
    catalog_file = "retrogames/locale/fr/LC_MESSAGES/retrogames"
    code = "retrogames/go/__init__.py", "retrogames/go/views/board.py"
    data = "retrogames/go/images/card.png", f"{catalog_file}.mo", "images/icon.png"
    for name in *code, *data, f"{catalog_file}.po":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert contents.modules(tmp_path) == ["retrogames.go", "retrogames.go.views.board"]
    assert [f"{to}/{Path(file).name}" for file, to in contents.data_files(tmp_path)] == [
        *data[:2],
        "retrogames/images/icon.png",
    ]


def test_no_kind_of_file_in_the_package_is_left_out():
    collected = {Path(file).resolve() for file, _ in contents.data_files()}
    files = [*ROOT.glob("retrogames/**/*.*"), *ROOT.glob("images/*")]
    left = {path.suffix for path in files if path.is_file() and path.resolve() not in collected}
    assert left <= {".py", ".pyc", ".typed", ".po", ".pot", ".c", ".h", ".so", ".dll", ".dylib"}


def test_the_app_needs_no_module_that_is_left_out(importable):
    code = f"""
import importlib, sys
sys.modules.update(dict.fromkeys({contents.UNUSED_MODULES}))
for name in sys.stdin.read().split():
    importlib.import_module(name)
"""
    names = " ".join(contents.modules())
    subprocess.run([sys.executable, "-c", code], input=names, text=True, check=True)


def test_the_desktop_keeps_its_font_libraries_and_pillow_its_own():
    names = "libfreetype.so.6", "libfreetype-57f805ba.so.6.20.6", "libXft.so.2", "libzstd.so.1"
    assert list(filter(contents.is_left_to_the_desktop, names)) == ["libfreetype.so.6"]


@pytest.mark.linux
def test_each_part_brings_its_licence(tmp_path, monkeypatch):
    real = licences._distribution
    monkeypatch.setattr(  # PyInstaller is not installed for the tests
        licences, "_distribution", lambda name: real("pytest" if name == "pyinstaller" else name)
    )
    sources = Image.core.__file__, appdirs.__file__, os.__file__, catalog.__file__
    licences.write(sources, tmp_path / "licences")
    texts = {
        folder.name: "".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
        for folder in (tmp_path / "licences").iterdir()
        if folder.is_dir()
    }
    assert texts.keys() == {"pillow", "appdirs", "python", "pytest"}
    assert "Secret Labs" in texts["pillow"]
    assert "Python Software Foundation" in texts["python"]


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(LookupError, match=r"libstray\.so"):
        licences.origin(str(tmp_path / "libstray.so"))


def test_a_path_of_this_machine_stops_the_build(tmp_path):
    (tmp_path / "lib.so").write_bytes(b"\0" + f"{Path.home()}/.pyenv/lib".encode())
    with pytest.raises(ValueError, match=r"lib\.so holds the path"):
        contents.refuse_local_paths(tmp_path.iterdir())


@pytest.mark.linux
def test_the_debian_package_has_valid_entries_and_starts_without_the_checkout(tmp_path):
    assert kernel.library()
    debian.write(tmp_path / "deb")
    entries = [*tmp_path.glob("deb/usr/share/applications/*.desktop")]
    assert len(entries) == 1 + len(catalog.games())
    assert subprocess.check_output(["desktop-file-validate", *entries]) == b""
    control = (tmp_path / "deb/DEBIAN/control").read_text(encoding="utf-8")
    assert "python3-pil (>= " in control
    code = "from retrogames import desktop, kernel; print(desktop.status(), bool(kernel.library()))"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "deb" / debian.HOME)
    assert said == b"packaged True\n"


@pytest.mark.linux
def test_the_linux_archive_keeps_its_program_runnable(tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "oldest_glibc", lambda folder: "2.35")
    (tmp_path / "retrogames").mkdir()
    shutil.copy("/bin/sh", tmp_path / "retrogames/retrogames")
    with tarfile.open(pack.pack("linux", tmp_path / "retrogames", tmp_path / "dist")) as made:
        assert made.getmember("retrogames/retrogames").mode & 0o111 == 0o111
        assert b"glibc 2.35" in made.extractfile("retrogames/README.txt").read()


@pytest.mark.linux
def test_an_unknown_system_is_refused():
    result = subprocess.run([ROOT / "scripts/bundle", "amiga"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "'amiga' is not a system" in result.stderr


@pytest.mark.linux
def test_a_missing_micromamba_is_explained(tmp_path):
    script = 'say() { echo "$*"; }; . scripts/wine.sh; fetch_windows_python "$1"'
    command = ["/bin/sh", "-c", script, "scripts/test-windows", tmp_path / "python"]
    result = subprocess.run(command, cwd=ROOT, env={"PATH": str(tmp_path)}, capture_output=True)
    assert result.returncode == 1
    assert b"conda install --channel conda-forge micromamba" in result.stdout
    assert b"run scripts/test-windows again" in result.stdout
