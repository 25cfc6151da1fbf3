import random
from functools import reduce
from itertools import product

import pytest

from retrogames.core.size import Size
from retrogames.lightsoff import level, solve, solver
from retrogames.lightsoff.rules import DARK, ORIGINAL, SIDES, Field
from retrogames.lightsoff.solver import random_board, step_range

FIELDS = [Field(Size(*sides), wrap) for *sides, wrap in product(SIDES, SIDES, (False, True))]
SMALL = [field for field in FIELDS if field.size.cells <= 16]


def name(field):
    return f"{field.size}{' wrap' * field.wrap}"


def solution(lit, field):
    return solve(lit, size=tuple(field.size), wrap=field.wrap)


def fewest_presses(field):
    """For every board that can be solved, by trying all sets of presses."""
    found = {0: 0}
    for button in field.buttons:
        toggled = sum(1 << light for light in field.reach(button))
        for lit, count in list(found.items()):
            found[lit ^ toggled] = min(count + 1, found.get(lit ^ toggled, 99))
    return found


def test_a_press_reaches_round_the_edges_only_with_wrapping():
    assert Field(Size(3, 4)).press(DARK, 4) == {3, 4, 8}
    assert Field(Size(3, 4), wrap=True).press(DARK, 4) == {1, 3, 4, 8, 12}


@pytest.mark.parametrize("field", SMALL, ids=name)
def test_small_fields_agree_with_brute_force(field):
    fewest, rng = fewest_presses(field), random.Random(1)
    assert step_range(field)[-1] == max(fewest.values())
    for _ in range(200):
        lit = rng.sample(field.buttons, rng.randrange(field.size.cells))
        presses = solution(lit, field)
        expected = fewest.get(sum(1 << light for light in lit))
        assert (None if presses is None else len(presses)) == expected


def test_every_field_is_solved_in_no_more_presses_than_made_the_board():
    rng = random.Random(2)
    for field in FIELDS:
        made_by = rng.sample(field.buttons, field.size.cells // 3)
        lit = reduce(field.press, made_by, DARK)
        presses = solution(lit, field)
        assert reduce(field.press, presses, lit) == DARK
        assert len(presses) <= len(made_by)


def test_of_equal_solutions_the_first_in_order_is_chosen():
    # Saved games rely on it. All four solutions of this board take 15 presses.
    assert solve(range(1, 26)) == [1, 2, 6, 7, 9, 10, 13, 14, 15, 17, 18, 19, 22, 23, 25]


@pytest.mark.parametrize("luck", [True, False])
@pytest.mark.parametrize(
    "field",
    [Field(Size(3, 3)), Field(Size(9, 9)), Field(Size(6, 8), True), Field(Size(10, 10), True)],
    ids=name,
)
def test_a_deal_has_the_chosen_length(field, luck, monkeypatch):
    lengths = step_range(field)
    if not luck:
        monkeypatch.setattr(solver, "_MAX_TRIES", 0)
    for steps in 1, lengths[-1] // 2, lengths[-1]:
        assert len(solution(random_board(random.Random(steps), steps, field), field)) == steps
    with pytest.raises(ValueError, match=f"from 1 to {lengths[-1]} presses"):
        random_board(random.Random(), lengths[-1] + 1, field)


def test_the_original_field_is_dealt_up_to_its_longest():
    assert step_range(ORIGINAL) == range(1, 16)  # no 5x5 board needs over 15 presses


@pytest.mark.parametrize("size", [(2, 5), (5, 11), "5x5", 5, None, (5.5, 5), (5, 5, 5)])
def test_a_bad_size_is_refused_with_the_range(size):
    with pytest.raises(ValueError, match=r"3(x3)? to 10"):
        solve([], size=size)


def test_a_button_beyond_the_field_is_refused():
    with pytest.raises(ValueError, match="1 to 12, not 13"):
        solve([13], size=(3, 4))


@pytest.mark.parametrize("lit", [None, 7, [[1]]])
def test_lights_of_the_wrong_type_are_refused(lit):
    with pytest.raises(ValueError, match="numbered 1 to 25"):
        solve(lit)


@pytest.mark.parametrize("n", [None, [1], "1", 1.5])
def test_a_level_of_the_wrong_type_is_a_value_error(n):
    with pytest.raises(ValueError, match="1 to 100"):
        level(n)
