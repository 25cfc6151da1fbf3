"""The app as installed, far from the checkout."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from retrogames import catalog
from retrogames.storage import paths
from tests.conftest import ROOT
from tests.screens import press, started, until, window_titled, xdotool
from tests.windows import WINDOWS

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


pytestmark = pytest.mark.linux  # test_windows.py installs it on Windows


def copy_sources(folder):
    built = shutil.ignore_patterns("__pycache__", "libkernel.*")
    for name in "retrogames", "images":
        shutil.copytree(ROOT / name, folder / name, ignore=built)
    for name in "setup.cfg", "setup.py", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE":
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the sources as they are now."""
    folder = copy_sources(tmp_path_factory.mktemp("repository"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in "init -q", "add .", "commit -qm sources":
        subprocess.run(
            [*git, *command.split()], cwd=folder, env={"PATH": os.environ["PATH"]}, check=True
        )
    return folder


def install(source, folder):
    """Into a new environment, which borrows Pillow and appdirs from this one."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    subprocess.run(
        [
            *PIP,
            "--python",
            folder / "bin/python",
            "install",
            "--ignore-installed",
            *OFFLINE,
            source,
        ],
        check=True,
    )
    assert (packages / "retrogames/images").is_dir()
    code = "from retrogames import kernel; print(kernel.PATH, bool(kernel.library()))"
    said = subprocess.check_output([folder / "bin/python", "-c", code], cwd=folder, text=True)
    assert said == f"{packages}/retrogames/kernel/libkernel.so True\n"
    return folder / "bin/retrogames"


def close(title):
    press(f"^{title}$", "ctrl+q")
    until(lambda: not xdotool("search", "--name", f"^{title}$"))


def assert_every_window_opens(program, home):
    for words, title in WINDOWS.values():
        with started([program, *words], cwd=home) as process:
            close(title)
            assert not paths.log_file().exists()
            assert process.wait(30) == 0


def test_from_a_wheel_in_a_path_with_a_space_and_from_the_desktop_menu(
    repository, tmp_path, home, display
):
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", tmp_path, repository], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name}
    sources = {
        str(path.relative_to(ROOT))
        for path in ROOT.glob("retrogames/**/*.p[yn]*")
        if path.suffix != ".pyc"
    }
    images = {f"retrogames/images/{path.name}" for path in ROOT.glob("images/*")}
    catalogs = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("retrogames/**/*.mo")}
    assert len(catalogs) >= 3
    others = {"retrogames/py.typed", "retrogames/kernel/libkernel.so"}
    assert shipped == sources | images | catalogs | others
    assert f"-py3-none-{sysconfig.get_platform().replace('-', '_')}.whl" in wheel.name

    program = install(wheel, tmp_path / "my games")
    assert_every_window_opens(program, home)
    subprocess.run([program, "install-desktop"], cwd=home, check=True, capture_output=True)
    titles = {f"retrogames-{game.name}": game.title for game in catalog.games()}
    for name, title in {"retrogames": "Retro Games", **titles}.items():
        entry = home / f".local/share/applications/{name}.desktop"
        assert "my games" in entry.read_text()
        subprocess.run(["desktop-file-validate", entry], check=True)
        subprocess.run(["gio", "launch", entry], check=True)
        its_class = entry.read_text().split("StartupWMClass=")[1].split()[0]
        assert window_titled(f"^{title}$") in xdotool("search", "--class", f"^{its_class}$").split()
        close(title)


def test_from_a_git_url(repository, tmp_path):
    program = install(f"git+{repository.as_uri()}", tmp_path / "env")
    assert subprocess.check_output([program, "solve", "3x20", "--count"], cwd=tmp_path) == b"2\n"


def backend(hook, folder, **environment):
    """What pip would be told by the build backend."""
    code = f"from setuptools import build_meta; print(build_meta.{hook})"
    said = subprocess.check_output(
        [sys.executable, "-c", code], cwd=folder, env=os.environ | environment, text=True
    )
    return said.splitlines()[-1]


def test_from_an_sdist(tmp_path):
    sources = copy_sources(tmp_path / "sources")
    install(sources / backend("build_sdist('.')", sources), tmp_path / "env")


def test_a_compiler_is_fetched_only_where_none_works(tmp_path):
    sources, stubs = copy_sources(tmp_path / "sources"), tmp_path / "bin"
    stubs.mkdir()
    (stubs / "cc").symlink_to(shutil.which("false"))
    hook = "get_requires_for_build_wheel()"
    assert backend(hook, sources, PATH=str(stubs), CC="") == "['ziglang']"
    assert backend(hook, sources) == "[]"
