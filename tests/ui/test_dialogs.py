"""What all dialogs share: their game's look, legibility, the keyboard, and the help page."""

import gc
import tkinter as tk
from tkinter import ttk

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageGrab

from retrogames.ui.dialogs.dialog import Dialog, Notice
from retrogames.ui.dialogs.theme import hovered, palette_of, set_tone
from retrogames.ui.drawing.look import Look
from retrogames.ui.view import Illustration
from tests import inspection
from tests.inspection import LEAST_CONTRAST, contrast
from tests.ui.probe import Probe

GAMES = "launcher", "lightsoff", "nyet", "pentominoes", "puzzle15"
COLOURS = st.binary(min_size=3, max_size=3).map(lambda colour: f"#{colour.hex()}")


def photograph(player, widget):
    player.idle(0.05)
    player.root.winfo_pointerxy()  # a round trip, so that the X server has drawn everything
    x, y = widget.winfo_rootx(), widget.winfo_rooty()
    corners = x, y, x + widget.winfo_width(), y + widget.winfo_height()
    return ImageGrab.grab(corners).convert("RGB")


def ground_of(picture):
    return "#" + bytes(max(picture.getcolors(10**6))[1]).hex()


def focus(player, widget):
    widget.focus_force()
    player.wait(lambda: player.root.focus_get() is widget)


def sampler(player):
    """A dialog whose widgets are made with no thought of styles."""
    dialog = Dialog(player.window, "Sampler")
    for tone in "", "Faint", "Warning":
        dialog.paragraph("Words", tone)
    for kind in ttk.Button, ttk.Checkbutton, ttk.Radiobutton:
        kind(dialog.body, text="Words").pack()
    for kind in ttk.Entry, ttk.Spinbox, ttk.Scale:
        kind(dialog.body).pack()
    dialog.show({"OK": dialog.close, "Cancel": dialog.close})
    player.wait_for_dialog()
    return dialog, [*dialog.body.winfo_children(), *dialog.buttons.values()]


@pytest.mark.parametrize("name", GAMES)
def test_text_is_legible_and_the_focus_is_seen_in_every_look(play, name):
    player = play(name)
    dialog, widgets = sampler(player)
    style = ttk.Style(player.root)
    for widget in widgets:
        behind = "fieldbackground" if isinstance(widget, ttk.Entry) else "background"
        for state in [], ["active"], ["focus"]:
            pair = (str(style.lookup(widget["style"], o, state)) for o in ("foreground", behind))
            assert contrast(*pair) >= LEAST_CONTRAST, (widget, state)
    assert contrast(*(str(dialog.heading[o]) for o in ("fg", "bg"))) >= LEAST_CONTRAST
    for widget in widgets[3:]:
        focus(player, dialog.top)
        before = photograph(player, widget).getpixel((1, 1))
        focus(player, widget)
        assert contrast(before, photograph(player, widget).getpixel((1, 1))) >= 3, widget


@given(st.lists(COLOURS, min_size=7, max_size=7))
def test_any_look_at_all_gives_legible_dialogs(colours):
    palette = palette_of(Look(*colours[:3], print, *colours[3:]))
    inks = palette.text, palette.faint, palette.warning, palette.heading
    buttons = palette.button, palette.default
    pairs = [(palette.ground, ink) for ink in inks]
    for pair in *pairs, palette.banner, palette.field, *buttons, *map(hovered, buttons):
        assert contrast(*pair) >= LEAST_CONTRAST


def test_two_games_dialogs_keep_their_own_looks_at_once(play):
    players = [play("lightsoff"), play("pentominoes")]
    labels = [sampler(player)[1][0] for player in players]
    for player, label in zip(players, labels, strict=True):
        set_tone(label, "Warning")
        player.window.dialog.present()
        assert ground_of(photograph(player, label)) == player.window.LOOK.background


def test_a_notice_takes_the_look_that_it_is_given(play):
    player = play("pentominoes")
    window = player.window
    notice = Notice(window.screen, "Settings", "Trouble.", lambda: None, window)
    try:
        player.wait(notice.top.winfo_viewable)
        assert ground_of(photograph(player, notice.label)) == window.LOOK.background
    finally:
        notice.close()


@pytest.mark.parametrize(("title", "is_lettered"), [("Größe, размер", True), ("大きさ", False)])
def test_a_heading_is_in_the_systems_font_where_ours_lacks_a_letter(probe, title, is_lettered):
    probe.window.tell(title, "Words")
    heading = probe.wait_for_dialog().heading
    assert (heading["text"], bool(heading["image"])) == (title, is_lettered)


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        ("", ["A"]),
        ("Left", ["B"]),
        ("Left Left Left Right", ["B"]),
        ("Tab", []),
        ("Tab Tab", ["B"]),
    ],
)
def test_tab_and_the_arrows_go_along_the_buttons(probe, keys, chosen):
    answers = []
    probe.window.ask("Which", "?", {key: lambda key=key: answers.append(key) for key in "AB"})
    focus(probe, probe.wait_for_dialog().buttons["A"])
    probe.keys(*keys.split(), "Return")
    assert (answers, probe.window.dialog) == (chosen, None)


def test_a_long_message_spreads_out_to_fit(probe):
    probe.window.tell("Long", "A sentence of some length. " * 120)
    probe.wait_for_dialog()
    assert not inspection.misfits(probe)


@pytest.fixture
def open_help(probe, monkeypatch):
    def draw(scene, box):
        scene.fill(box, "#123456")
        scene.text(box.centre, "15", "#ffffff")

    monkeypatch.setattr(Probe, "RULES", "", raising=False)
    monkeypatch.setattr(Probe, "HOW_TO_PLAY", ["One.", "Two.", "Three."])
    pictures = [Illustration(after, 200, draw) for after in (0, 2, 9)]
    monkeypatch.setattr(Probe, "illustrations", lambda window: pictures)

    def open_help():
        probe.keys("F1")
        return probe.wait_for_dialog()

    return open_help


def test_pictures_stand_whole_between_the_paragraphs(probe, open_help):
    text = open_help().text
    parts = text.dump("1.0", "end", text=True, window=True)
    order = ["picture" if kind == "window" else words.strip() for kind, words, _ in parts]
    assert [*filter(None, order)][:6] == ["picture", "One.", "Two.", "picture", "Three.", "picture"]
    canvas = text.winfo_children()[0]
    picture = photograph(probe, canvas)
    assert picture.size == tuple(map(probe.window.screen.pixels, (520, 200)))
    assert picture.getpixel((0, 0)) == picture.getpixel((-1, -1)) == (0x12, 0x34, 0x56)


def test_the_help_page_scrolls_by_the_wheel_over_a_picture_and_by_keys(probe, open_help):
    page = open_help()
    canvas = page.text.winfo_children()[0]
    probe.wait(canvas.winfo_viewable)
    if probe.window.screen.system == "x11" and tk.TkVersion < 8.7:
        canvas.event_generate("<Button-5>")
    else:
        canvas.event_generate("<MouseWheel>", delta=-120)
    assert page.text.yview()[0] > 0
    focus(probe, page.buttons["Close"])
    probe.keys("End")
    assert page.text.yview()[1] == 1
    probe.keys("Tab", "Home")
    assert (page.text.yview()[0], probe.root.focus_get()) == (0, page.text)


def test_the_help_page_leaves_nothing_behind(probe, open_help):
    def remains():
        open_help()
        probe.answer("Close")
        gc.collect()
        return len(probe.root.image_names()), len(probe.root.tk.call("info", "commands"))

    assert remains() == remains()
