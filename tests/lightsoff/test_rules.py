import random
from itertools import product

import pytest

from retrogames.core.playthrough import Playthrough, Snapshot, log_of
from retrogames.core.rules import Aid
from retrogames.core.size import Size
from retrogames.lightsoff import art, level, solve
from retrogames.lightsoff.levels import LEVELS, pictured
from retrogames.lightsoff.rules import (
    DARK,
    ORIGINAL,
    RULES,
    SIDES,
    Difficulty,
    Field,
    Puzzle,
    dealt,
    help_press,
)

EASY, NORMAL, HARD, HAZARD = Difficulty
PERFECT = [16, 18, 20, 21, 23, 25]
HELP, UNDO, REDO = "help", "undo", "redo"
press = ORIGINAL.press


def at_level(level, difficulty, actions=()):
    attempt = Playthrough(RULES, Snapshot(Puzzle.at_level(level, difficulty)))
    for action in actions:
        if action == HELP:
            attempt.play(help_press(attempt.state), Aid.HINT)
        elif action in (UNDO, REDO):
            getattr(attempt, action)()
        else:
            attempt.play(action)
    return attempt


def test_a_press_toggles_the_button_and_its_neighbours_but_does_not_wrap():
    assert press(DARK, 13) == {8, 12, 13, 14, 18}
    assert press(DARK, 5) == {4, 5, 10}
    assert press(DARK, 6) == {1, 6, 7, 11}


@pytest.mark.parametrize(
    ("difficulty", "last"), [(EASY, 50), (NORMAL, 50), (HARD, 25), (HAZARD, 0)]
)
def test_help_is_for_the_early_levels(difficulty, last):
    helped = [n for n in LEVELS if at_level(n, difficulty).allows(Aid.HINT)]
    assert helped == list(range(1, last + 1))


def test_each_of_the_two_helps_lowers_the_steps_needed_by_one():
    for n in range(1, 51):
        for uses in 1, 2:
            attempt = at_level(n, NORMAL, [HELP] * uses)
            assert len(solve(attempt.state)) == attempt.puzzle.minimum - uses
            assert attempt.moves == uses
        assert not attempt.allows(Aid.HINT)


def test_help_would_play_the_whole_worked_example():
    lit, presses = level(1), []
    while lit:
        presses.append(help_press(lit))
        lit = press(lit, presses[-1])
    assert presses == PERFECT
    assert solve(level(1)) == [1, 3, 5, 6, 8, 10]


@pytest.mark.parametrize(
    ("puzzle", "aids"),
    [
        (Puzzle.at_level(1, EASY), {Aid.HINT, Aid.UNDO}),
        (Puzzle.at_level(1, HAZARD), set()),
        (Puzzle.at_warm_up(9), {Aid.HINT, Aid.UNDO, Aid.SOLVE}),
        (Puzzle(level(1)), {Aid.HINT, Aid.UNDO, Aid.SOLVE}),
        (Puzzle(frozenset([1])), {Aid.UNDO, Aid.SOLVE}),  # it has no solution
    ],
)
def test_the_aids_of_each_kind_of_puzzle(puzzle, aids):
    assert {aid for aid in (Aid.HINT, Aid.UNDO, Aid.SOLVE) if RULES.allows(puzzle, [], aid)} == aids


def test_the_step_limits():
    assert [Puzzle.at_level(1, each).limit for each in Difficulty] == [None, 16, 10, 6]
    assert Puzzle(frozenset([1]), HARD).limit is None  # it has no solution
    assert not at_level(1, HARD, [1] * 9).is_over
    assert at_level(1, HARD, [1] * 10).is_lost


@pytest.mark.parametrize("steps", [1, 4, 8, 9, 50])
def test_a_deal_is_never_the_board_before_and_as_long_as_can_be(steps):
    rng, field = random.Random(0), Field(Size(3, 3))
    before = dealt(rng, field, steps)
    assert (before.field, before.minimum) == (field, min(steps, 9))
    for _ in range(30):
        after = dealt(rng, field, steps, unlike=before.lit)
        assert after.lit != before.lit
        assert after.minimum == min(steps, 8)  # only one board takes all nine


def test_every_ending_stays_on_its_field_and_shows_something():
    for rows, columns, wasted in product(SIDES, SIDES, (0, 2, 14)):
        field = Field(Size(rows, columns))
        log = log_of([2] * wasted + [1])
        show = art.ending(Playthrough(RULES, Snapshot(Puzzle(field.reach(1), field=field), log)))
        assert any(show.frames)
        assert all(frame <= set(field.buttons) for frame in show.frames)
        assert (f"{wasted} extra steps" if wasted else "Perfect!") in show.caption


def test_a_numeral_that_fits_stands_in_the_middle():
    field = Field(Size(7, 9))
    picture = "......... ..#..###. .##....#. ..#..###. ..#..#... .###.###. ........."
    assert art.numeral(12, field) == [pictured(picture)]


def test_undo_brings_back_neither_a_help_nor_the_right_to_one():
    assert not at_level(1, EASY, [1, UNDO]).allows(Aid.HINT)
    assert not at_level(1, EASY, [HELP, HELP, UNDO]).allows(Aid.HINT)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_undo_is_for_easy_only(difficulty):
    assert at_level(1, difficulty, [1]).can_undo == (difficulty is EASY)


def test_undo_takes_the_step_off_the_count_and_redo_puts_it_back():
    assert at_level(1, EASY, [1, 2, UNDO]).moves == 1
    assert at_level(1, EASY, [1, 2, UNDO, REDO]).made == (1, 2)


@pytest.mark.parametrize("actions", [[26], ["jump"], [REDO], [*PERFECT, 1]])
def test_an_illegal_action_is_refused(actions):
    with pytest.raises(ValueError, match=r"no button|not allowed"):
        at_level(1, EASY, actions)


def test_one_digit_stands_still_and_two_scroll():
    assert art.numeral(4) == [pictured(".#.#. .#.#. .###. ...#. ...#.")]
    frames = art.numeral(12)
    assert pictured("..#.. .##.. ..#.. ..#.. .###.") in frames
    assert pictured(".###. ...#. .###. .#... .###.") in frames


def test_the_difficulties_are_numbered_in_order_for_the_cycle_gadget():
    assert [Difficulty(n).title for n in range(4)] == ["Easy", "Normal", "Hard", "Hazard"]
