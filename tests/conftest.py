"""The fixtures of every test.

Mark a test that can differ on Windows `wine`; all in tests/storage and tests/ui count as marked.
Mark one about a single platform `linux` or `windows`: the other deselects it, so none is skipped.
Use Player.wheel, whose events differ between Tks; Player.really or screens.press for real keys;
and Player.will_choose_file for a file. Give text files encoding="utf-8".
"""

import multiprocessing
import os
import shutil
import sys
import tkinter as tk
from functools import partial
from pathlib import Path

import appdirs
import pytest
from hypothesis import settings as hypothesis_settings

from retrogames import catalog, language
from retrogames.desktop import windows
from retrogames.storage import paths
from retrogames.storage.settings import Settings
from retrogames.ui import sound
from retrogames.ui.app import App
from retrogames.ui.dialogs import filedialog
from tests.inspection import Stretched
from tests.screens import IS_WINE, virtual_screen
from tests.windows import open_window

ROOT = Path(__file__).parents[1]
CLOSE_TO_THE_SYSTEM = "storage", "ui"  # folders whose every test counts as marked "wine"

hypothesis_settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "wine: can differ on Windows, so CI runs it under Wine too")
    if IS_WINE and not hasattr(appdirs, "follows_environment"):
        raise pytest.UsageError("Use scripts/test-windows: here the tests would use your settings.")


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(config, items):
    """A test that is about the other platform is left out, so that a skip is always news."""
    for item in items:
        if item.path.parent.name in CLOSE_TO_THE_SYSTEM:
            item.add_marker("wine")
    other = "linux" if sys.platform == "win32" else "windows"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(scope="session", autouse=True)
def a_font_file():
    """Wine's folder of fonts is empty, where that of Windows has Arial."""
    if IS_WINE:
        font = Path("Z:/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
        shutil.copy(font, Path(os.environ["WINDIR"], "Fonts"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home folder, for the test and for any program that it starts."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    if IS_WINE:  # see wine_site.py
        monkeypatch.setenv("USERPROFILE", str(folder))
        monkeypatch.setenv("APPDATA", str(folder / "AppData/Roaming"))
        monkeypatch.setenv("LOCALAPPDATA", str(folder / "AppData/Local"))
        monkeypatch.setattr(windows, "programs_folder", lambda: folder / "Programs")
    for name in "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME":
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def settings():
    return Settings()


@pytest.fixture
def settings_file():
    path = paths.settings_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@pytest.fixture
def importable(monkeypatch):
    """Lets the programs that a test starts import this checkout."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture(scope="session")
def display(tmp_path_factory):
    if IS_WINE:  # Wine itself was started on one
        yield None
        return
    with (
        virtual_screen(tmp_path_factory.mktemp("screen")) as name,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("DISPLAY", name)
        yield name


@pytest.fixture(scope="session")
def root(display):
    root = tk.Tk()
    root.withdraw()
    yield root
    root.destroy()


@pytest.fixture
def errors():
    """Exceptions from Tk callbacks. Any that is left fails the test."""
    found = []
    yield found
    assert not found


@pytest.fixture
def app(root, errors, monkeypatch):
    monkeypatch.setattr(sound, "PLAYERS", ())
    monkeypatch.setattr(filedialog, "PROGRAMS", ())
    app = App(catalog.games, root)
    root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    root.createcommand("bgerror", lambda message: errors.append(tk.TclError(message)))
    yield app
    app.close_all()
    for notice in list(app.notices.values()):
        notice.close()
    app.timers.stop_all()
    root.update()
    assert not multiprocessing.active_children()


@pytest.fixture
def play(app, errors):
    """Opens a game by its name, or the launcher, and returns someone to play it."""
    return partial(open_window, app, errors)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    language.use("en")


@pytest.fixture
def stretched(monkeypatch):
    """A pseudo-language, in which `inspection.unmarked` finds the English that is left."""
    monkeypatch.setattr(language, "_translations", Stretched())
