"""The choosers of Linux. The one of Windows is in test_windows.py."""

import os

import pytest

from retrogames import language
from retrogames.core.game import LANGUAGE
from retrogames.ui.dialogs import filedialog
from retrogames.ui.drawing.look import INK
from tests.screens import xdotool

pytestmark = pytest.mark.linux

KINDS = [("Boards", ".txt .board")]


@pytest.fixture
def folder(probe, tmp_path):
    folder = tmp_path / "мои доски"
    folder.mkdir()
    probe.window.settings[filedialog.LAST_FOLDER] = str(folder)
    return folder


@pytest.fixture
def zenity(app, monkeypatch):
    monkeypatch.setattr(filedialog, "PROGRAMS", ["zenity"])
    for name, value in {
        "LC_ALL": "C.UTF-8",
        "GDK_BACKEND": "x11",  # on the virtual screen, whatever desktop the tests are run from
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "GSETTINGS_BACKEND": "memory",
        "NO_AT_BRIDGE": "1",
    }.items():
        monkeypatch.setenv(name, value)


def shown(title):
    return xdotool("search", "--onlyvisible", "--name", f"^{title}$").split()


def activate(probe, title):
    window = probe.wait(lambda: shown(title))[-1]
    probe.really("windowactivate", "--sync", window, "sleep", 0.7)
    return window


def test_zenity_offers_any_letter_case_while_other_windows_go_on(zenity, probe, open_probe, folder):
    for name in "a.png", "b.BoArD":
        (folder / name).touch()
    chosen = []
    filedialog.ask_to_open(probe.window, "Pick", KINDS, chosen.append)
    activate(probe, "Pick")
    other = open_probe()
    other.really("key", "x")
    assert other.window.heard == ["X"]
    activate(probe, "Pick")
    probe.really("key", "Home", "sleep", 0.3, "key", "Return")  # the first that is listed
    assert probe.wait(lambda: chosen) == [folder / "b.BoArD"]


def test_zenity_saves_with_the_usual_ending_but_asks_before_replacing(zenity, probe, folder):
    (folder / "old.txt").touch()
    chosen = []
    filedialog.ask_to_save(probe.window, "Keep", KINDS, "board.txt", chosen.append)
    for name in "old", "new":
        activate(probe, "Keep")
        asking = probe.window.file_chooser
        probe.really("key", "ctrl+a", *name, "sleep", 0.3, "key", "Return")
        probe.wait(lambda asking=asking: chosen or probe.window.file_chooser is not asking)
    assert chosen == [folder / "new.txt"]


@pytest.mark.parametrize("how", ["cancel", "close the window"])
def test_zenity_goes_away_with_no_answer(zenity, probe, folder, how):
    chosen = []
    filedialog.ask_to_open(probe.window, "Pick", KINDS, chosen.append)
    activate(probe, "Pick")
    if how == "cancel":
        probe.really("key", "Escape")
    else:
        probe.close()
    probe.wait(lambda: not shown("Pick") and not probe.window.quiet_timers.is_running("chooser"))
    assert not chosen


def test_zenity_with_no_display_gives_way_to_tks(zenity, probe, folder, monkeypatch):
    chosen = []
    probe.will_choose_file(folder / "mine")
    with monkeypatch.context() as patch:
        patch.delenv("DISPLAY")
        filedialog.ask_to_save(probe.window, "Keep", KINDS, "board.txt", chosen.append)
    assert probe.wait(lambda: chosen) == [folder / "mine.txt"]


@pytest.fixture
def stand_ins(app, tmp_path, monkeypatch):
    """kdialog notes its arguments and answers, and zenity crashes."""
    for name, script in {
        "kdialog": f'printf "%s\\n" "$@" >"{tmp_path}/arguments"; echo /chosen.txt',
        "zenity": "exit 255",
    }.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(filedialog, "PROGRAMS", ["zenity", "kdialog"])


def test_kde_gets_kdialog(stand_ins, probe, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    chosen = []
    filedialog.ask_to_save(probe.window, "Keep", KINDS, "board.txt", chosen.append)
    assert probe.wait(lambda: chosen)[0].name == "chosen.txt"
    assert (tmp_path / "arguments").read_text(encoding="utf-8").splitlines()[2:] == [
        "--getsavefilename",
        f"{folder}/board.txt",
        "Boards (*.txt *.board)",
        "All files (*)",
    ]


@pytest.mark.parametrize(("version", "is_told"), [("3.44.0", True), ("4.0.1", False)])
def test_only_an_old_zenity_is_told_to_confirm(
    stand_ins, probe, tmp_path, monkeypatch, version, is_told
):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    script = f'#!/bin/sh\n[ "$1" = --version ] && echo {version} || echo "/$4$5.txt"\n'
    (tmp_path / "zenity").write_text(script, encoding="utf-8")
    chosen = []
    filedialog.ask_to_save(probe.window, "Keep", KINDS, "board.txt", chosen.append)
    assert ("--confirm-overwrite" in probe.wait(lambda: chosen)[0].name) == is_told


def test_a_broken_chooser_gives_way_to_tks(stand_ins, probe, folder, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    chosen = []
    probe.will_choose_file(folder / "mine")
    filedialog.ask_to_save(probe.window, "Keep", KINDS, "board.txt", chosen.append)
    assert probe.wait(lambda: chosen) == [folder / "mine.txt"]


def test_tks_chooser_lists_any_letter_case_in_ink_on_a_dark_desktop(probe, folder):
    for name in "a.png", "b.TXT", "c.Board":
        (folder / name).touch()
    root, listed = probe.root, {}
    dialog = f"{probe.window.top}.__tk_filedialog"

    def read():
        canvas = f"{dialog}.contents.icons.cHull.canvas"
        if root.tk.call("grab", "current"):
            for item in root.tk.splitlist(root.tk.call(canvas, "find", "withtag", "text")):
                text, fill = (root.tk.call(canvas, "itemcget", item, o) for o in ("-text", "-fill"))
                listed[str(text)] = str(fill)
        if listed:
            root.tk.call(f"{dialog}.contents.f2.cancel", "invoke")
        else:
            root.after(10, read)

    root.option_add("*foreground", "white", "userDefault")  # the priority of X resources
    try:
        root.after(10, read)
        filedialog.ask_to_open(probe.window, "Pick", KINDS, print)
    finally:
        root.option_add("*foreground", "black", "userDefault")
    assert listed == {"b.TXT": INK, "c.Board": INK}


def test_the_desktops_chooser_is_told_the_chosen_language(stand_ins, probe, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    (tmp_path / "zenity").write_text('#!/bin/sh\necho "/$LANGUAGE"\n', encoding="utf-8")
    probe.window.settings[LANGUAGE] = "de"
    chosen = []
    filedialog.ask_to_open(probe.window, "Pick", KINDS, chosen.append)
    assert probe.wait(lambda: chosen)[0].name == "de"


@pytest.mark.parametrize(("code", "cancel"), [("de", "Abbruch"), ("en", "Cancel")])
def test_tks_chooser_speaks_the_language_of_the_games(probe, folder, monkeypatch, code, cancel):
    monkeypatch.setattr(language, "_current", code)
    probe.will_choose_file(folder / "mine")
    filedialog.ask_to_save(probe.window, "Keep", KINDS, "board.txt", lambda path: None)
    button = f"{probe.window.top}.__tk_filedialog.contents.f2.cancel"
    assert str(probe.root.tk.call(button, "cget", "-text")) == cancel
