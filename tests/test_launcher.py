import pytest

from retrogames import catalog, desktop
from retrogames.lightsoff.rules import HIGHEST
from retrogames.storage.store import Store
from tests import inspection


def test_a_card_opens_its_game_once(play, app):
    player = play()
    for game in [*catalog.games(), catalog.games()[1]]:
        player.click(game.title)
    assert [window.top.title() for window in app.windows[1:]] == [g.title for g in catalog.games()]


def test_the_keyboard_opens_a_game(play, app):
    play().keys("Down", "Right", "Return")
    assert app.windows[-1].top.title() == "Puzzle 15"


def test_progress_is_brought_up_to_date_on_return(play):
    launcher = play()
    assert "Level 1 of 100" in launcher.text
    player = play("lightsoff")
    for button in 16, 18, 20, 21, 23, 25:
        player.click(player.window.box(button))
    player.close()
    launcher.focus()
    assert "Level 2 of 100" in launcher.text


def test_it_offers_the_desktop_menu_until_that_is_done(play):
    player = play()
    player.click("Add to desktop menu")
    assert desktop.status() == "present"
    assert "Add to desktop menu" not in player.text
    player.prefer("Remove from desktop menu")
    assert desktop.status() == "absent"
    assert "Add to desktop menu" in player.text


@pytest.mark.parametrize(("status", "offers"), [("stale", ["Mend"]), ("packaged", [])])
def test_it_offers_to_mend_entries_but_leaves_an_installers_alone(
    play, monkeypatch, status, offers
):
    monkeypatch.setattr(desktop, "status", lambda: status)
    player = play()
    assert [line.split()[0] for line in player.text.split("\n") if "desktop menu" in line] == offers
    assert any("desktop" in each.label for each in player.window.all_commands) == bool(offers)
    player.keys("F1")
    assert ("desktop" in player.wait_for_dialog().text.get("1.0", "end")) == bool(offers)


def test_it_warns_of_entries_that_may_not_start(play, monkeypatch):
    monkeypatch.setattr(desktop, "warning", lambda: "They are in a guarded folder.")
    player = play()
    player.click("Add to desktop menu")
    assert "guarded folder" in player.answer("OK")


def test_the_second_half_of_a_double_click_does_not_play_in_the_game(play, app):
    launcher = play()
    when = {"rootx": 500, "rooty": 400}
    x, y = launcher.pixels("LightsOff")
    for sequence in "<Button-1>", "<ButtonRelease-1>":
        launcher.window.canvas.event_generate(sequence, x=x, y=y, time=5000, **when)
    game = play("lightsoff")
    x, y = game.pixels(game.window.box(1))
    for time, steps in (5150, 0), (5300, 1):
        game.window.canvas.event_generate("<Button-1>", x=x, y=y, time=time, **when)
        assert game.window.game.moves == steps


def test_continue_opens_the_game_last_played(play, app):
    assert "Start here" in play().text
    play("puzzle15")
    app.close_all()
    play().keys("Return")
    assert app.windows[-1].top.title() == "Puzzle 15"


def test_progress_made_by_another_copy_shows_by_itself(play):
    launcher, other = play(), Store()
    other[HIGHEST] = 42
    other.save()
    launcher.wait_for_text("Level 42 of 100")


@pytest.mark.parametrize("keys", [(), ("m",), ("m", "Prior")])
def test_its_views_are_marked_and_fit_in_a_stretched_language(play, stretched, keys):
    player = play()
    player.window.top.geometry("{}x{}".format(*player.window.SIZE))
    player.wait(lambda: player.window.scene.scale == 1)
    player.keys(*keys)
    assert inspection.misfits(player) + inspection.unmarked(player) + inspection.faint(player) == []
