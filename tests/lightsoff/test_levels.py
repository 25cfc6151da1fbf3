import hashlib
import random
from functools import reduce

import pytest

from retrogames.lightsoff import level, solve
from retrogames.lightsoff.levels import LEVELS
from retrogames.lightsoff.rules import DARK, ORIGINAL
from retrogames.lightsoff.solver import random_board

BUTTONS, button_at, place, press = (
    ORIGINAL.buttons,
    ORIGINAL.button_at,
    ORIGINAL.place,
    ORIGINAL.press,
)


def turns_and_flips(lit):
    cells = [place(button) for button in lit]
    for _ in range(4):
        cells = [(column, 4 - row) for row, column in cells]
        yield frozenset(button_at(row, column) for row, column in cells)
        yield frozenset(button_at(row, 4 - column) for row, column in cells)


def fewest_presses(lit):
    """Meets in the middle over all 2**25 sets of presses, sharing nothing with the solver."""
    wanted = sum(1 << button for button in lit)
    return min(
        (
            count + SECOND_HALF[wanted ^ effect]
            for effect, count in FIRST_HALF.items()
            if wanted ^ effect in SECOND_HALF
        ),
        default=None,
    )


def effects(buttons):
    found = {0: 0}
    for button in buttons:
        toggled = sum(1 << light for light in press(DARK, button))
        for effect, count in list(found.items()):
            found[effect ^ toggled] = min(count + 1, found.get(effect ^ toggled, 99))
    return found


FIRST_HALF, SECOND_HALF = effects(BUTTONS[:12]), effects(BUTTONS[12:])


def test_every_level_is_solved_in_its_steps_and_no_fewer():
    assert range(1, 101) == LEVELS
    for n in LEVELS:
        presses = solve(level(n))
        assert reduce(press, presses, level(n)) == DARK
        assert len(presses) == fewest_presses(level(n)) == 6 + (n - 1) // 10


def test_no_two_levels_are_alike_when_turned_or_flipped():
    assert len({frozenset(turns_and_flips(level(n))) for n in LEVELS}) == 100


def test_early_levels_are_symmetric():
    assert all(len(set(turns_and_flips(level(n)))) < 8 for n in range(1, 51))


def test_the_levels_never_change():
    listing = repr([sorted(level(n)) for n in LEVELS]).encode()
    assert hashlib.sha256(listing).hexdigest()[:16] == "50ff7797fafc66a2"


def test_the_solver_agrees_with_brute_force_on_any_board():
    rng = random.Random(1)
    for _ in range(100):
        lit = rng.sample(BUTTONS, rng.randrange(26))
        presses = solve(lit)
        assert (None if presses is None else len(presses)) == fewest_presses(lit)


@pytest.mark.parametrize("steps", range(1, 16))
def test_a_random_board_has_the_chosen_length(steps):
    assert fewest_presses(random_board(random.Random(steps), steps, ORIGINAL)) == steps


@pytest.mark.parametrize("n", [0, 101, "1", None])
def test_a_level_that_does_not_exist_is_refused(n):
    with pytest.raises(ValueError, match="1 to 100"):
        level(n)


def test_a_button_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="1 to 25, not 0"):
        solve([0, 1])
