"""What a window does about the desktop around it. macOS is simulated, by its events."""

import multiprocessing
import tkinter as tk

import pytest

from retrogames import catalog
from retrogames.ui import app as app_module
from retrogames.ui.drawing.screen import Screen
from retrogames.ui.input.pointer import Wheel
from tests.player import Player
from tests.ui.probe import MIDDLE, Probe
from tests.windows import WINDOWS, open_named

SHIFT = 0x1


def test_keys_work_with_no_click_on_opening_and_after_a_dialog_or_minimising(probe):
    window = probe.window
    probe.really("key", "a", "F1")
    probe.wait(lambda: not window.has_focus)
    probe.really("key", "Escape")
    probe.wait(lambda: window.has_focus)
    probe.really("key", "b")
    window.top.iconify()
    probe.wait(lambda: window.is_minimised and not window.has_focus)
    window.present()
    probe.wait(lambda: window.has_focus and not window.is_minimised)
    probe.really("key", "c")
    assert probe.wait(lambda: "C" in window.heard and window.heard) == ["A", "F1", "B", "C"]


@pytest.mark.parametrize("name", WINDOWS)
def test_a_window_opens_at_the_same_size_each_time(play, name):
    sizes = []
    for _ in range(2):
        player = open_named(play, name)
        sizes.append((player.window.canvas.winfo_width(), player.window.canvas.winfo_height()))
        player.close()
    assert sizes == 2 * [tuple(round(1.2 * side) for side in player.window.SIZE)]


def test_an_open_menu_takes_the_focus_until_it_closes(probe):
    window = probe.window
    window.focus_changes.clear()
    # Down passes over the separator. The system's menu holds the test up, so it is one script.
    steps = "alt+g", "Down", "Up", "Escape", "Escape"
    probe.really(*(word for key in steps for word in ("key", key, "sleep", 0.25)))
    probe.wait(lambda: window.has_focus)
    assert window.focus_changes == [False, True]


def test_a_minimised_demo_rests(play):
    player = play("pentominoes", demo=True)
    window = player.window
    player.prefer("Fast")
    for is_busy in (lambda: window.laid), multiprocessing.active_children:
        player.wait(is_busy)
        window.top.iconify()
        player.wait(lambda: window.is_minimised)
        resting_at = window.place, window.laid
        player.idle(0.4)
        assert (window.place, window.laid) == resting_at
        assert not player.root.tk.call("after", "info")[1:]  # at most the saving of the speed
        window.present()
        player.wait(lambda at=resting_at: (window.place, window.laid) > at)
        window.step(1)


def middle(top):
    return top.winfo_rootx() + top.winfo_width() / 2, top.winfo_rooty() + top.winfo_height() / 2


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_notice_opens_over_the_window_or_else_in_mid_screen(probe, app, is_closed):
    top = probe.window.top
    top.geometry("+1000+500")
    probe.wait(lambda: top.winfo_rootx() >= 1000)
    expected = (800, 400) if is_closed else middle(top)
    if is_closed:
        probe.close()
    app.report_error(OSError, OSError("the disk is full"), None)
    (notice,) = probe.wait(app.notices.values)
    probe.wait(notice.top.winfo_viewable)
    probe.idle(0.1)
    assert middle(notice.top) == pytest.approx(expected, abs=80)


def steps(deltas, gap, notch=120):
    wheel = Wheel()
    rolls = (wheel.roll(delta, 1000 + gap * place, notch) for place, delta in enumerate(deltas))
    return [down for down in rolls if down]


def test_each_notch_of_a_wheel_is_a_step_and_a_gesture_is_a_few():
    assert steps([-120] * 8 + [120], gap=100) == [1] * 8 + [-1]
    assert steps([-120] * 30, gap=15) == [1] * 3  # a trackpad on X11
    assert steps([8] * 60, gap=8) == [-1]  # on Windows
    assert steps([-9] * 20 + [-1] * 50, gap=16, notch=1) == [1, 1]  # on macOS, gliding for a second
    assert steps([-1] * 3, gap=300, notch=1) == [1] * 3  # a mouse there
    assert steps([50, -50] * 9, gap=8) == []  # a resting finger


def test_a_window_takes_a_gesture_as_a_step_and_ignores_a_sideways_one(probe):
    for began, state in (1000, SHIFT), (5000, 0):
        for moment in range(began, began + 400, 10):
            probe.window.canvas.event_generate("<MouseWheel>", delta=-30, time=moment, state=state)
    probe.wheel(MIDDLE, -2)
    assert probe.window.heard == [1, -1, -1]


@pytest.fixture
def mac(app, errors, monkeypatch):
    class Aqua(Screen):
        def __init__(self, root):
            super().__init__(root)
            self.system = "aqua"

    monkeypatch.setattr(app_module, "Screen", Aqua)
    app.root.tk.eval("namespace eval ::tk::mac {}")
    handler = app.root.report_callback_exception
    mac = app_module.App(catalog.games, app.root)
    app.root.report_callback_exception = handler
    yield Player(Probe(mac), errors)
    mac.close_all()
    for name in "::tk::mac::Quit", "::tk::mac::ReopenApplication", "tkAboutDialog":
        app.root.tk.deletecommand(name)


@pytest.mark.linux
def test_on_a_mac_control_click_is_a_right_click(mac):
    for sequence in "<Control-Button-1>", "<Control-ButtonRelease-1>":
        mac.mouse(sequence, MIDDLE)
    assert mac.window.heard == ["right click"]


@pytest.mark.linux
def test_on_a_mac_the_dock_restores_the_window_and_about_is_ours(mac):
    mac.window.top.iconify()
    mac.wait(lambda: mac.window.is_minimised)
    mac.root.tk.call("::tk::mac::ReopenApplication")
    mac.wait(lambda: not mac.window.is_minimised)
    mac.root.tk.call("tkAboutDialog")
    assert "not affiliated" in mac.answer("OK")


@pytest.mark.linux
def test_on_a_mac_quit_closes_a_notice_too(mac):
    app = mac.window.app
    app.report_error(OSError, OSError("the disk is full"), None)
    mac.wait(app.notices.values)
    mac.root.tk.call("::tk::mac::Quit")
    assert not app.windows
    assert not app.notices


@pytest.mark.linux
def test_on_a_mac_a_menu_is_seen_to_close_without_an_event(mac):
    menu, index = mac.menu_item("Game", "Undo")
    menu.activate(index)
    menu.winfo_id()  # which gives it a window to get the event
    menu.event_generate("<<MenuSelect>>")
    assert not mac.window.has_focus
    menu.activate(tk.NONE)
    mac.wait(lambda: mac.window.has_focus)
