"""The play window in another language, without blinking, by Tab, and its help page."""

from itertools import pairwise
from time import monotonic

import pytest

from retrogames import language
from retrogames.core.game import CALM
from retrogames.pentominoes import Board, rules
from retrogames.pentominoes.computer import GO_SPEED, Speed
from retrogames.pentominoes.library import BOARDS, OTHER_SETS, course
from retrogames.ui.tutor import welcomed
from tests import inspection
from tests.pentominoes.playing import finish, is_won
from tests.pixels import photograph


def states(player):
    """Those that no single command brings up."""
    window = player.window
    player.keys("End")
    yield "the end of the chooser"
    window.load([BOARDS["5x4"]])
    player.keys("l", "plus")
    player.wait(lambda: window.adviser.can_finish)
    yield "a piece on trial, and the lamp"
    finish(player)
    yield "a solution"
    player.keys("c")
    yield "the collection"
    window.session.open_shared(Board.named("8x9"))
    corner = frozenset([(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)])
    window.play(rules.Move(put=(rules.Placement("X", corner),)))
    yield "a given board with cells to spare"
    window.load([BOARDS["6x10"]])
    window.play(rules.Move(put=(rules.Placement("X", corner),)))
    player.wait(lambda: window.adviser.can_finish is False)
    yield "a dead end"
    player.keys("l")
    window.load([Board.named("1x10")])
    player.wait_for_dialog()  # its reason comes from a process that has no pseudo-language
    window.dialog.close()
    yield "an impossible board"
    window.load([course.challenge(9).board])
    player.keys("h")
    player.wait(lambda: window.game.state.order)
    yield "a hint in a challenge"
    finish(player)
    yield "a solved challenge"
    player.keys("k", "End")
    yield "the end of the course"
    window.load([Board.named("calendar:9-30")])
    finish(player)
    yield "a solved date"
    player.keys("d")
    yield "the dates"
    window.load([Board.named("weekday-calendar")])
    player.keys("d")
    yield "the dates, with weekdays"
    player.keys("m")
    yield "making a challenge"
    window.load([OTHER_SETS["one-sided"], OTHER_SETS["herringbone"]])
    yield "a set of boards"
    player.keys("F3", "End")
    yield "the player's own boards"
    player.keys("Delete")
    yield "forgetting them"


def faults_of(player, *checks):
    player.window.top.geometry("{}x{}".format(*player.window.SIZE))
    player.wait(lambda: player.window.scene.scale == 1)
    found = {}
    for state in states(player):
        player.window.redraw()
        player.settle()
        found |= {fault: state for check in checks for fault in check(player)}
    return found


def test_every_state_is_translated_and_fits(play, stretched):
    assert not faults_of(play("pentominoes"), inspection.unmarked, inspection.misfits)


def test_every_state_can_be_read(play):
    assert not faults_of(play("pentominoes"), inspection.misfits, inspection.faint)


def pictures_in(player, seconds):
    seen, end = [], monotonic() + seconds
    while monotonic() < end:
        player.idle(0.04)
        seen.append(photograph(player).tobytes())
    return seen


@pytest.mark.parametrize("is_calm", [False, True])
def test_nothing_blinks_when_calm_and_the_marks_stay(play, monkeypatch, is_calm):
    monkeypatch.setattr("retrogames.pentominoes.placing._BLINK_SECONDS", 0.05)
    player = play("pentominoes", boards=[course.challenge(1).board])
    player.focus()
    player.window.settings[CALM] = is_calm
    player.window.blink()
    player.window.redraw()
    lit = photograph(player).tobytes()
    cursor = pictures_in(player, 0.4)
    player.keys("plus")
    trial = pictures_in(player, 0.4)
    finish(player)
    solved = pictures_in(player, 0.4)
    assert [len(set(each)) == 1 for each in (cursor, trial, solved)] == [is_calm, is_calm, True]
    assert lit in cursor
    assert is_won(player)


def test_go_does_not_flicker_when_calm(play):
    player = play("pentominoes", boards=[BOARDS["3x20"]])
    player.window.settings[CALM] = True
    player.window.settings[GO_SPEED] = Speed.SLOW
    began = monotonic()
    player.keys("g")
    changes = sum(one != other for one, other in pairwise(pictures_in(player, 1.4)))
    assert 1 <= changes <= 2 * (monotonic() - began)


@pytest.mark.parametrize(("key", "button"), [("b", "Boards"), ("d", "Calendar")])
def test_tab_goes_straight_to_the_buttons(play, key, button):
    player = play("pentominoes", boards=[BOARDS["6x10"]])
    player.window.store[welcomed("pentominoes")] = True
    player.keys(key, "Tab")
    assert player.window.tabbing.marked.name == button


def test_the_help_pictures_show_a_solution_a_move_and_the_puzzles(play):
    player = play("pentominoes")
    player.keys("F1")
    solution, move, puzzles = (scene.texts for scene in player.window.dialog.scenes)
    assert sorted(solution) == list("FILNPTUVWXYZ")
    assert len([text for text in move if text.isalpha()]) == 1 + 2 + 2
    assert {"Mar", "14"} <= set(puzzles)


@pytest.mark.parametrize("code", language.available())
def test_the_facts_of_a_board_read_as_one_sentence(play, code):
    language.use(code)
    player = play("pentominoes", boards=[BOARDS["5x3"]])
    finish(player)
    player.keys("b")
    facts = player.text.rpartition("5x3: ")[2].split(", ")
    assert [fact[0].isupper() for fact in facts] == [False, False]
