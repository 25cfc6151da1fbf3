"""LightsOff in another language, with no blinking, and by keyboard or mouse alone."""

import pytest

from retrogames.core.game import CALM
from retrogames.core.size import Size
from retrogames.lightsoff import art, level
from retrogames.lightsoff.rules import ORIGINAL, RULES, Difficulty, Field, Puzzle
from retrogames.lightsoff.window import STEPS
from tests import inspection
from tests.lightsoff.playing import PERFECT, press, skip, win


def states(player):
    """Yields at each that no single command brings up."""
    window = player.window
    window.top.geometry("{}x{}".format(*window.SIZE))
    player.wait(lambda: window.scene.scale == 1)
    for difficulty in Difficulty:
        window.session.begin(Puzzle.at_level(difficulty + 1, difficulty))
        press(player, *[1, 1] * (difficulty is Difficulty.NORMAL))
        win(player)
        yield f"a win on {difficulty.name}"
        skip(player)
    press(player, *[1] * 6)
    yield "a loss"
    window.session.begin(Puzzle.at_level(50, Difficulty.NORMAL))
    player.keys("h")
    yield "Help"
    skip(player)
    yield "an aided level"
    window.session.begin(Puzzle.at_level(100, Difficulty.EASY))
    yield "the last level"
    win(player)
    yield "the finale"
    skip(player)
    player.keys("m", "Prior", "Prior", "Prior")
    for keys in ["Right"], ["Right"], ["Prior"]:
        yield "the level map"
        player.keys(*keys)
    player.keys("Escape", "f", "Up", "Up", "Up")
    yield "a refused size"
    player.keys("w", "Return", "s")
    yield "a shown solution"
    win(player)
    skip(player)
    yield "a win in free play"
    window.session.begin(Puzzle(frozenset([1])))
    player.keys("s")
    yield "no solution"
    player.keys("F4")
    yield "the statistics"


def faults(player, *checks):
    return [(at, fault) for at in states(player) for check in checks for fault in check(player)]


def test_every_state_is_translated_and_fits(stretched, player):
    assert not faults(player, inspection.unmarked, inspection.misfits)


def test_every_state_can_be_read_in_english(player):
    assert not faults(player, inspection.misfits, inspection.faint)


def test_a_stored_result_is_the_same_in_any_language(stretched, player):
    press(player, *PERFECT)
    result = player.window.app.results.last("lightsoff")
    assert (result.mode, result.name) == ("levels", "#1")


def test_each_mode_has_a_title(player):
    puzzles = (
        Puzzle.at_level(1, Difficulty.EASY),
        Puzzle.at_warm_up(1),
        Puzzle(level(1)),
        Puzzle(level(1), field=Field(Size(4, 7), wrap=True)),
    )
    titles = [player.window.title_of(RULES.group(puzzle)) for puzzle in puzzles]
    assert titles == ["Levels", "Warm-ups", "5x5", "4x7 wrapped"]


RIM = {button for button in ORIGINAL.buttons if {0, 4} & set(ORIGINAL.place(button))}


@pytest.mark.parametrize(
    ("presses", "still", "words"),
    [
        (PERFECT, RIM, "Perfect!"),
        ([1, 1, *PERFECT], art.numeral(2)[0], "2 extra steps"),
        ([1] * 10 + PERFECT, set(), "10 extra steps"),
        ([], level(1), "Help makes this step"),
    ],
)
def test_a_calm_display_stands_still_and_tells_as_much(player, presses, still, words):
    window = player.window
    window.settings[CALM] = True
    press(player, *presses) if presses else player.keys("h")
    assert words in player.text
    seen = set()

    def has_run_a_while():
        if progress := window.timers.progress("display"):
            seen.add(window.lights_shown())
        return progress is None or progress > 0.4

    player.wait(has_run_a_while)
    assert seen == {frozenset(still)}


def test_a_board_is_painted_and_solved_by_keyboard_alone(player):
    player.keys("f", "p", "Up", "space")
    for keys in ["Up"], ["Down", "Left"], ["Right", "Right"], ["Left", "Down"]:
        player.keys(*keys, "space")
    assert player.window.game.state == ORIGINAL.reach(13)
    player.keys("F2", "Up", "space")
    assert player.window.game.is_won


def test_a_board_is_chosen_by_mouse_alone(player):
    player.menu("Game", "Choose…")
    for button in "Free play", "◀", "Edges wrap round", "Deal":
        player.click(button)
    assert player.window.game.puzzle.field.wrap
    assert player.window.game.puzzle.minimum == STEPS.default - 1


def test_the_help_page_has_its_pictures(player):
    player.keys("F1")
    assert len(player.wait_for_dialog().scenes) == 3
