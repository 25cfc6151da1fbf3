"""A game needs its own folder and one line in the catalog. All else follows."""

import pytest

from retrogames import catalog, cli, desktop
from retrogames.storage.store import Store
from tests.countdown.rules import FEWEST
from tests.windows import all_windows


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setattr(catalog, "PACKAGES", [*catalog.PACKAGES, "tests.countdown"])


@pytest.fixture
def player(listed, play):
    player = play("countdown")
    player.window.session.begin(11)
    return player


def test_it_has_a_command_a_menu_entry_and_a_place_in_the_shared_tests(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    assert "Countdown: Take 3 or 5" in capsys.readouterr().out
    assert sum("countdown" in path.name.lower() for path in desktop.install()) == 1
    assert all_windows()["countdown"] == (["countdown"], "Countdown")


def test_it_has_a_card_in_the_launcher(listed, play, app):
    launcher = play()
    cards = [zone.box for zone in launcher.window.scene.zones if zone.name in ("Countdown", "Nyet")]
    assert cards[0].bottom <= cards[1].y < cards[1].bottom < launcher.window.SIZE[1]
    assert "Best: -" in launcher.text
    launcher.click("Countdown")
    assert app.windows[-1].top.title() == "Countdown"


def test_it_is_saved_undone_restarted_and_recorded_by_the_core(player, play):
    player.keys("5", "3", "Control-z")
    player.close()
    player = play("countdown")
    assert player.text.startswith("6\n")
    player.keys("Control-r", "Control-z")
    assert player.text.startswith("6\n")
    player.keys("Control-y", "3", "3", "5")
    assert "Perfect!\n3 moves" in player.text
    assert Store()[FEWEST] == 3
    player.click("Replay")
    player.wait_for_text("3/3")
