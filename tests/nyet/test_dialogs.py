"""The Keys and name dialogs in another language, and with only a keyboard or only a mouse."""

import pytest

from retrogames.language import tr
from retrogames.nyet.controls import KEYS, TWO_PLAYERS
from retrogames.nyet.dialogs import KeysDialog, NameDialog
from retrogames.nyet.rules import Classic, Modern
from tests import inspection


def faults(player):
    words = inspection.dialog_words(player.wait_for_dialog().top)
    return [*inspection.misfits(player), *inspection._english_in("\n".join(words))]


@pytest.mark.parametrize("key_sets", [[KEYS[Classic]], [KEYS[Modern]], TWO_PLAYERS])
def test_the_keys_dialog_is_translated_and_fits(play, stretched, key_sets):
    player = play("nyet")
    dialog = KeysDialog(player.window, key_sets, lambda: None)
    assert not faults(player)
    for key in "space", "F2", "Control-a":
        dialog.slots[key_sets[0], "left", 0].invoke()
        dialog.present()
        player.keys(key)
        assert dialog.message["text"] != tr(dialog._ADVICE)
        assert not faults(player)
    assert dialog.buttons[tr("OK")].instate(["disabled"])


def test_keys_are_set_by_keyboard_alone(play):
    player = play("nyet")
    dialog = KeysDialog(player.window, [KEYS[Classic]], lambda: None)
    player.wait(lambda: player.root.focus_get() is dialog.slots[KEYS[Classic], "left", 0])
    player.keys("Return", "a", *["Tab"] * (len(dialog.slots) + 2), "Return")
    assert KEYS[Classic].bindings(player.window.settings)["left"][0] == "A"


def test_the_name_dialog_is_translated_and_one_click_accepts_it(play, stretched):
    player, closed = play("nyet"), []
    NameDialog(player.window, Classic(0), 1, closed.append)
    assert not faults(player)
    player.answer(tr("OK"))
    assert closed
