import pytest

from tests.pixels import photograph
from tests.windows import WINDOWS, open_named


def marked(player):
    zone = player.window.tabbing.marked
    return zone and zone.name


@pytest.mark.parametrize("name", WINDOWS)
def test_tab_reaches_every_button_that_works_and_the_mark_shows(play, name):
    player = open_named(play, name)
    if name == "demo":
        player.keys("space")
    stops = [zone for zone in player.window.scene.zones if zone.is_stop]
    reached = []
    for zone in stops:
        edge = zone.box.inset(-2)
        before = photograph(player, edge)
        player.keys("Tab")
        reached.append(player.window.tabbing.marked.box)
        assert photograph(player, edge) != before
    assert reached == [zone.box for zone in stops] != []


def test_return_presses_the_marked_button_and_is_otherwise_the_games_own(play):
    player = play("lightsoff")
    player.keys("Down", "Return")
    player.really("key", "shift+Tab", "shift+Tab", "shift+Tab")
    assert marked(player) == "Start"  # Help is greyed, and so passed over
    player.keys("Return")
    assert player.reads_after("Number of steps :") == "0"
    player.keys("Left", "Return")
    assert (marked(player), player.reads_after("Number of steps :")) == (None, "1")
    player.keys("Tab")
    player.click(player.window.box(1))
    assert marked(player) is None
