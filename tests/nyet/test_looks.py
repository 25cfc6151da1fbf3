"""Every screen in a longer language, and what those who see less, or want less, are shown."""

import json
from itertools import combinations

import pytest

from retrogames.core.game import CALM
from retrogames.language import tr
from retrogames.nyet import art, panels, saved
from retrogames.nyet.rules import MATCH, PAIRINGS, Clear, Modern, Move, Spin, pairing_named, spin
from retrogames.nyet.rules.well import Well
from retrogames.storage.store import Store
from tests import inspection
from tests.colours import VISIONS, distance
from tests.nyet.helpers import deal_only, do, play_well
from tests.nyet.playing import game, grid, lose, skip_countdown, start
from tests.pixels import colour_in, photograph

GOAL = "Fill rows with the falling pieces."


def screens(player):
    """Yields at each one that only play brings up."""
    window = player.window
    yield "the welcome"
    for name in "1988-marathon", "modern-minutes", "modern-dig":
        window.settings[saved.CHOSEN] = pairing_named(name)
        player.keys("Return")
        yield "the countdown"
        skip_countdown(player)
        player.keys("F5")
        game(player).last_clear = Clear(3, Spin.MINI, True, 11)
        game(player).score = 1_234_567
        window.timers.stop("tick")
        yield f"play in {name}"
        player.keys("p")
        yield "a pause"
        player.keys("F2")
        yield "the choice"
        player.keys("Escape", "p")
        lose(player)
        window.timers.stop("quiet")
        yield "the end"
        player.keys("F3")
        if window.dialog:
            window.dialog.close()
        yield "the scores"
        player.keys("F6")
        player.wait(lambda: window.view.summary)
        player.keys("n")
        yield "a mistake"
        player.keys("Left")
        yield "the replay"
        player.keys("F4")
        yield "the statistics"
        player.keys("F2")
    window.settings[saved.CHOSEN] = MATCH
    for opponent in "567":
        player.keys(opponent)
        yield "the choice of an opponent"
        player.keys("Return", "p")
        yield "a paused match"
        for _ in range(2):
            player.keys("p")
            skip_countdown(player)
            while not game(player).games[0].is_over:
                player.keys("space")
            yield "the end of a round"
            player.keys("p")
        player.keys("F6", "End", "Left")
        yield "a match's replay"
        player.keys("F2")


def faults(play, *checks):
    player, found = play("nyet"), {}
    player.window.top.geometry("{}x{}".format(*player.window.SIZE))
    player.wait(lambda: player.window.scene.scale == 1)
    for place in screens(player):
        player.window.redraw()
        player.settle()
        found |= {fault: place for check in checks for fault in check(player)}
    return found


def test_every_screen_is_marked_and_fits_in_a_longer_language(play, stretched):
    assert not faults(play, inspection.unmarked, inspection.misfits)


def test_every_screen_fits_and_has_enough_contrast_in_english(play):
    assert not faults(play, inspection.misfits, inspection.faint)


def test_a_nameless_score_is_stored_in_english_and_shown_translated(play, app, stretched):
    saved.record(app.store, play_well(PAIRINGS[0].rules(1), 3))
    player = play("nyet")
    player.keys("F3")
    assert tr("Anonymous") in player.text
    player.close()
    ((stored,),) = Store().rows("SELECT value FROM records WHERE key LIKE 'scores.%'")
    assert json.loads(stored)["name"] == "Anonymous" != tr("Anonymous")


def test_the_start_panel_states_the_goal_of_each_mode(play):
    player = play("nyet")
    assert GOAL in " ".join(player.text.split())
    player.click("Dig")
    assert "ten rows of rubble" in " ".join(player.text.split())


@pytest.mark.parametrize("is_modern", [False, True])
@pytest.mark.parametrize("vision", VISIONS)
def test_any_two_blocks_differ_for_the_colour_blind(vision, is_modern):
    faces = {
        k: art.paint_block(24, 24, k, False, is_modern).getpixel((12, 12))
        for k in art.BLOCK_COLOURS
    }
    for one, other in combinations(faces, 2):
        assert distance(faces[one], faces[other], vision) >= 20, (one, other)


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_full_row_flashes_or_else_leaves_a_steady_mark(play, app, monkeypatch, is_calm):
    def is_marked():
        row = grid(player).cell(19, 0)
        beside = row.x - 18, row.centre[1]
        return colour_in(player, photograph(player), beside) == (255, 255, 255)

    deal_only(monkeypatch, "O")
    app.settings[CALM] = is_calm
    player, animations = start(play), []
    monkeypatch.setattr(player.window.timers, "animate", lambda name, *_: animations.append(name))
    game(player).well = Well.of(["IIII..IIII"])
    player.keys("space")
    assert player.reads_after("ROWS") == "1"
    assert animations == ([] if is_calm else ["flash 0"])
    player.idle(0.3)
    assert is_marked() == is_calm
    player.keys("space")
    assert not is_marked()


def test_the_statistics_and_the_replay_are_monochrome_when_the_game_is(play, app):
    app.settings[saved.MONOCHROME] = True
    player = start(play, pairing_named("1988-dig"))
    lose(player)
    for key, words in ("F4", "Best time"), ("Return", "Play this one again"):
        player.keys(key)
        assert words in player.text
        canvas = player.window.canvas
        shapes = [item for item in canvas.find_all() if canvas.type(item) != "image"]
        colours = {canvas.itemcget(shape, "fill") for shape in shapes}
        colours |= {text.colour for text in inspection.canvas_texts(player.window)}
        assert all(len(set(canvas.winfo_rgb(colour))) == 1 for colour in colours)


def test_tab_and_return_take_up_the_game_of_another_pairing(play, app):
    dig = pairing_named("1988-dig")
    waiting = dig.rules(1, mode=dig.mode)
    do(waiting, "X")
    saved.keep(app.store, waiting)
    app.store[saved.LAST_PLAYED] = PAIRINGS[0]
    player = play("nyet")
    player.keys("g", "g", "g", "Shift-Tab")
    assert player.window.tabbing.marked.name == "Resume"
    player.keys("Return")
    assert (game(player).well, player.window.play.is_running) == (waiting.well, True)


def test_the_help_pictures_show_what_the_text_says():
    filling, _, spinning = panels.help_strips()
    for (before, at_rest, after), rows in (filling, 1), (spinning, 2):
        assert all(well.fits(piece) for well, piece in (before, at_rest))
        assert len(after[0].blocks) == len(before[0].blocks) + 4 - 10 * rows
    assert spin(*spinning[1], kick=0) is Spin.FULL
    assert Modern.steered(*spinning[0], Move.CLOCKWISE) == spinning[1][1]
