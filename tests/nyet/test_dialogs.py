"""The Keys and name dialogs in another language, and with only a keyboard or only a mouse."""

import pytest

from retrogames.language import tr
from retrogames.nyet import saved
from retrogames.nyet.controls import Action
from retrogames.nyet.dialogs import KeysDialog, NameDialog
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.modern import Modern
from tests import inspection


def faults(player):
    words = inspection.dialog_words(player.wait_for_dialog().top)
    return [*inspection.misfits(player), *inspection._english_in("\n".join(words))]


@pytest.mark.parametrize("rules", [Classic, Modern])
def test_the_keys_dialog_is_translated_and_fits(play, stretched, rules):
    player = play("nyet")
    dialog = KeysDialog(player.window, rules, lambda: None)
    assert not faults(player)
    for key in "p", "F2", "Control-a":
        dialog.slots[Action.LEFT, 0].invoke()
        dialog.present()
        player.keys(key)
        assert dialog.message["text"] != tr(dialog._ADVICE)
        assert not faults(player)
    assert dialog.buttons[tr("OK")].instate(["disabled"])


def test_keys_and_their_repeat_are_set_by_keyboard_alone(play):
    player = play("nyet")
    dialog = KeysDialog(player.window, Classic, lambda: None)
    player.wait(lambda: player.root.focus_get() is dialog.slots[Action.LEFT, 0])
    player.keys("Return", "a", *["Tab"] * len(dialog.slots), "Right", "Return")
    settings = player.window.settings
    assert saved.bindings(settings, Classic)[Action.LEFT][0] == "A"
    assert settings[saved.REPEAT_DELAY] == saved.REPEAT_DELAY.default + 1


def test_the_name_dialog_is_translated_and_one_click_accepts_it(play, stretched):
    player, closed = play("nyet"), []
    player.keys("Return")
    NameDialog(player.window, "", player.window.play.game, lambda: closed.append(True))
    assert not faults(player)
    player.answer(tr("OK"))
    assert closed
