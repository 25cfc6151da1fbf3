"""Real keys on real keyboard layouts. xdotool takes a number for the place of a key."""

from functools import partial
from tkinter import ttk

import pytest

from retrogames import language
from retrogames.ui.dialogs.dialog import Dialog
from retrogames.ui.input.commands import Command, Item
from tests.player import Player
from tests.screens import IS_WINE, on_linux
from tests.ui.probe import Probe

Q, W, U, G, J, Z, V, SIX, SEVEN = 24, 25, 30, 42, 44, 52, 55, 15, 16
L, SEMICOLON, B = 46, 47, 56
CTRL, SHIFT, ALT = 37, 50, 64
linux = pytest.mark.linux  # Wine gets these layouts wrong, or leaves the job to Windows


@pytest.fixture
def use_layout(probe):
    def use(name):
        on_linux("setxkbmap", f"{name},us" if IS_WINE else name)
        probe.idle(0.5 if IS_WINE else 0.05)

    yield use
    use("us")


def type_keys(probe, *keys):
    probe.really("key", "--delay", 40, *keys)


@pytest.mark.parametrize(
    "layout", ["ru", *(pytest.param(name, marks=linux) for name in ("gr", "il", "ua", "ara"))]
)
def test_letters_and_shortcuts_go_by_their_place(probe, use_layout, layout):
    use_layout(layout)
    type_keys(probe, J, Q, W, SEVEN, f"{CTRL}+{Z}")
    probe.wait(lambda: "undo" in probe.window.heard)
    assert probe.window.heard == ["J", "Q", "W", "7", "Ctrl+Z", "undo"]
    type_keys(probe, f"{CTRL}+{Q}")
    probe.wait(lambda: not probe.window.is_open)


@linux
@pytest.mark.parametrize(
    ("layout", "names"),
    [
        ("fr", ["W", "A", "7", "6", "Ctrl+-"]),
        ("de", ["Y", "Q", "7", "6", "Ctrl+6"]),
        ("us(dvorak)", [";", "Apostrophe", "7", "6", "Ctrl+6"]),
    ],
)
def test_latin_letters_go_by_their_labels(probe, use_layout, layout, names):
    use_layout(layout)
    type_keys(probe, Z, Q, SEVEN, SIX, f"{CTRL}+{SIX}")
    assert probe.window.heard == names


@linux
def test_the_underlined_letters_of_menus_go_by_their_place(probe, use_layout):
    use_layout("ru")
    type_keys(probe, f"{ALT}+{G}", "sleep", 0.2, "key", U)
    assert probe.wait(lambda: probe.window.heard) == ["undo"]


class RussianProbe(Probe):
    def commands(self):
        labels = "LightsOff", "Добавить", "Журнал"
        return [
            Command(label, partial(self.heard.append, label), place=Item.NEW) for label in labels
        ]


@linux
@pytest.mark.parametrize("layout", ["ru", "us"])
def test_underlined_cyrillic_letters_work_on_either_layout(use_layout, app, errors, layout):
    use_layout(layout)
    language.use("ru")
    probe = Player(RussianProbe(app), errors)
    # The first letter of the second item is on the L key, which the first item has taken.
    for key, label in (L, "LightsOff"), (J, "Добавить"), (SEMICOLON, "Журнал"):
        probe.wait(lambda: probe.window.has_focus)
        type_keys(probe, f"{ALT}+{B}", "sleep", 0.2, "key", key)
        assert probe.wait(lambda: probe.window.heard) == [label]
        probe.window.heard.clear()


@linux
def test_a_name_is_typed_in_the_layouts_own_letters_and_can_be_pasted(probe, use_layout):
    use_layout("ru")
    dialog = Dialog(probe.window, "Name")
    entry = ttk.Entry(dialog.body)
    entry.pack()
    dialog.show({"OK": dialog.close}, focus=entry)
    probe.wait(lambda: probe.root.focus_get() is entry)
    probe.copy("ша")
    type_keys(probe, f"{SHIFT}+{Z}", f"{CTRL}+{V}")
    assert entry.get() == "Яша"


@pytest.mark.parametrize(("hears", "heard"), [(False, []), (True, ["Shift", "up"])])
def test_shift_alone_reaches_only_a_view_that_asks(probe, hears, heard):
    window = probe.window
    window.HEARS_SHIFT = hears
    window.on_key_up = lambda code: window.heard.append("up")
    type_keys(probe, SHIFT)
    probe.idle(0.1)
    assert window.heard == heard
