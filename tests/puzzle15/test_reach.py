"""Puzzle 15 in another language, with no confetti, and by keyboard alone."""

import subprocess
import sys

import pytest

from retrogames.core.game import CALM
from retrogames.core.size import Size
from retrogames.puzzle15 import notation, rules, tray
from retrogames.puzzle15.method import advise
from retrogames.puzzle15.rules import GOAL, SIZE, Deal
from tests import inspection
from tests.puzzle15.playing import near, paste, push

NEAR, WAY = near(SIZE)
IMPOSSIBLE = "1 2 3 / 4 5 6 / 8 7 0", notation.write(rules.swap_last_two(NEAR))
REFUSED = "1 2 3", "1 1 2 0", "1 2 3 four", "2x2: 1 2 0", "2x2: RRR", "4x4#1", "1 2 3 0", "#"


def states(player):
    """Yields at each that no single command brings up."""
    window = player.window
    window.top.geometry("{}x{}".format(*window.SIZE))
    player.wait(lambda: window.scene.scale == 1)
    window.settings[CALM] = True  # confetti would lie over the text
    push(player, WAY[0])
    player.keys("F3", "Escape")
    assert window.is_covered
    yield "a pause"
    window.uncover()
    push(player, WAY[1])
    yield "a record"
    player.wait(lambda: window.game.par)
    yield "the shortest"
    window.session.begin(Deal(NEAR))
    window.tray.pictures.use(tray.PICTURE, "sunset")
    player.keys("p")
    yield "the finished picture"
    player.keys("m")
    yield "the guide"
    for text in *IMPOSSIBLE, *REFUSED:
        paste(player, text)
        player.wait_for_dialog()
        yield text
        window.dialog.close()


def faults(player, *checks):
    found = [(at, fault) for at in states(player) for check in checks for fault in check(player)]
    return [(at, fault) for at, fault in found if fault != "unmarked: 'four'"]  # it is quoted


def test_every_state_is_translated_and_fits(stretched, deal):
    assert not faults(deal(NEAR), inspection.unmarked, inspection.misfits)


def test_every_state_can_be_read_in_english(deal):
    assert not faults(deal(NEAR), inspection.misfits, inspection.faint)


def test_all_the_guide_says_is_translated(stretched):
    size = Size(3, 4)
    tiles = 11, 10, 9, 8, 7, 6, 5, 4, 3, 1, 2, 0
    while advice := advise(tiles, size):
        assert not any(letter.isascii() for letter in advice.words if letter.isalpha())
        tiles = rules.slide(tiles, advice.tile, size)
    assert tiles[:6] == GOAL[:6]


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_calm_win_has_no_confetti_but_keeps_its_star(deal, is_calm):
    player = deal(NEAR)
    player.window.settings[CALM] = is_calm
    push(player, *WAY)
    assert player.window.timers.is_running("confetti") != is_calm
    player.wait_for_text("★")
    assert "\n2 moves\n" in player.text


def test_tab_passes_over_the_cells_of_the_size_chooser(deal):
    player = deal(NEAR)
    player.keys("F3", "Right", "Tab")
    assert player.window.tabbing.marked.name == "✓ Numbers"
    player.keys(*["Tab"] * 5, "Return")
    assert player.window.game.puzzle.size == Size(4, 5)


def test_the_help_page_has_its_pictures(deal):
    player = deal(NEAR)
    player.keys("F1")
    assert len(player.wait_for_dialog().scenes) == 2


def test_the_window_is_imported_without_the_solver_or_the_notation(importable):
    program = "import sys, retrogames.puzzle15.window; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"retrogames.puzzle15.solver", "retrogames.puzzle15.notation"} & set(modules)
