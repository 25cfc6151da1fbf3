import random
from functools import cache
from hashlib import sha256
from itertools import accumulate, pairwise, permutations, product

import pytest

from retrogames import kernel
from retrogames.core.rules import Verdict
from retrogames.core.size import Size
from retrogames.kernel.sliding import lower_bound
from retrogames.puzzle15 import method, notation, route, rules, shuffle, solve, solver
from retrogames.puzzle15.rules import GOAL, SIZE
from retrogames.puzzle15.solver import Route, quick_route, review

EIGHTY_MOVES = notation.read("0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1").tiles
# Scrambles, with the lengths that the A* search of the slidingpuzzle package gives them.
KNOWN = {
    "3 5 6 7 13 1 2 4 0 10 8 12 9 11 14 15": 34,
    "10 6 9 8 2 0 4 3 13 1 15 11 5 7 14 12": 36,
    "0 2 7 6 5 10 4 3 13 1 14 12 11 15 8 9": 38,
}
SIZES = [Size(*sides) for sides in product(rules.SIDES, repeat=2)]


def beside_gap(position, size):
    return [position[cell] for cell in rules.neighbours(size)[position.index(0)]]


@cache
def distances(size, depth=99):
    """By plain breadth-first search from the goal."""
    found = {rules.goal(size): 0}
    queue = list(found)
    for position in queue:
        for tile in beside_gap(position, size) if found[position] < depth else ():
            if (following := rules.slide(position, tile, size)) not in found:
                found[following] = found[position] + 1
                queue.append(following)
    return found


def assert_solves(position, tiles, size):
    position = tuple(position)
    for tile in tiles:
        assert rules.pushed_by(position, tile, size) == (tile,)
        position = rules.slide(position, tile, size)
    assert position == rules.goal(size)


def wander(size, moves, rng):
    """Successive positions from the goal, never stepping straight back."""
    positions, last = [rules.goal(size)], None
    for _ in range(moves):
        last = rng.choice([tile for tile in beside_gap(positions[-1], size) if tile != last])
        positions.append(rules.slide(positions[-1], last, size))
    return positions


@pytest.mark.parametrize("size", [Size(2, 2), Size(2, 3), Size(3, 2)], ids=str)
def test_solvable_means_reachable(size):
    orders = permutations(range(size.cells))
    assert {tiles for tiles in orders if rules.is_solvable(tiles, size)} == set(distances(size))


def test_sliding_keeps_a_position_solvable_and_swapping_does_not():
    for size in SIZES:
        for tiles in wander(size, 12, random.Random(1)):
            assert rules.is_solvable(tiles, size)
            assert not rules.is_solvable(rules.swap_last_two(tiles, size), size)
        assert route(shuffle(random.Random(1), False, size=size), size=size) is None


@pytest.mark.parametrize(
    ("size", "depth"),
    [
        ((2, 2), 99),
        ((3, 2), 99),
        ((2, 4), 99),
        ((3, 4), 14),
        ((6, 2), 18),
        ((4, 4), 13),
        ((5, 5), 9),
    ],
    ids=str,
)
def test_solve_matches_breadth_first_search(size, depth):
    size = Size(*size)
    known = distances(size, depth)
    for position in [*random.Random(2).choices(list(known), k=80), list(known)[-1]]:
        tiles = solve(position, size=tuple(size))
        assert_solves(position, tiles, size)
        assert len(tiles) == known[position] >= lower_bound(position, size.columns)


def test_the_hardest_3x3_takes_31_moves():
    assert len(solve([8, 6, 7, 2, 5, 4, 3, 0, 1], size=(3, 3))) == 31


@pytest.mark.parametrize("size", ["2x7", "8x2", "3x5", "4x4", "5x5", "3x8", "7x4", "8x8"])
def test_a_hurried_route_reaches_the_goal_and_beats_the_method(size):
    size = Size.parse(size, rules.SIDES)
    position = tuple(shuffle(random.Random(3), size=size))
    found = quick_route(position, 0.1, size)
    assert_solves(position, found.tiles, size)
    assert len(found.tiles) < len([*method.route(position, size)])


def test_route_is_the_same_every_time(monkeypatch):
    monkeypatch.setattr("retrogames.puzzle15.solver.ROUTE_SECONDS", 0.1)
    tiles = shuffle(random.Random(4), size=(2, 8))
    found = route(tiles, size=(2, 8))
    assert found == route(iter(tiles), size=[2, 8])
    assert_solves(tiles, found, Size(2, 8))


def test_an_easy_large_board_is_not_scrambled_on_the_way():
    size = Size(7, 7)
    position = wander(size, 70, random.Random(5))[-1]
    found = quick_route(position, 1, size)
    assert_solves(position, found.tiles, size)
    assert len(found.tiles) <= 80


def test_a_route_is_called_shortest_only_if_it_is():
    size, rng = Size(3, 5), random.Random(6)
    positions = [wander(size, 50, rng)[-1] for _ in range(10)]
    found = [quick_route(position, 0.0002, size) for position in positions]
    assert {each.is_shortest for each in found} == {True, False}
    for position, each in zip(positions, found, strict=True):
        assert not each.is_shortest or len(each.tiles) == len(solve(position, size=size))


@pytest.mark.parametrize("size", [Size(5, 5), Size(6, 7)], ids=str)
def test_there_is_a_route_even_if_every_beam_fails(size, monkeypatch):
    monkeypatch.setattr(solver, "_beam", lambda *arguments: None)
    tiles = shuffle(random.Random(7), size=size)
    assert_solves(tiles, route(tiles, size=size), size)


@pytest.mark.parametrize("size", [(1, 4), (4, 9), "4x4", None, (4.5, 4)])
@pytest.mark.parametrize("function", [solve, route, shuffle])
def test_a_bad_size_is_refused_with_the_range(function, size):
    with pytest.raises(ValueError, match=r"2(x2)? to 8"):
        function(random.Random() if function is shuffle else rules.GOAL, size=size)


@pytest.mark.parametrize("tiles", [[], range(15), range(1, 17), [1] * 16, "0123456789abcdef", None])
@pytest.mark.parametrize("function", [solve, route])
def test_what_is_no_position_is_refused(function, tiles):
    with pytest.raises(ValueError, match="a position has"):
        function(tiles)


def test_the_goal_needs_no_moves_and_its_twin_has_none():
    assert solve(GOAL) == route(GOAL) == []
    assert solve(rules.swap_last_two(GOAL)) is None


@pytest.mark.parametrize("text", KNOWN)
def test_lengths_match_another_solver_and_only_those_are_called_shortest(text):
    position = notation.read(text).tiles
    assert len(solve(position)) == KNOWN[text]
    routes = [quick_route(position, seconds) for seconds in (0, 0.00001, 0.0001, 100)]
    for each in routes:
        assert_solves(position, each.tiles, SIZE)
        assert len(each.tiles) == KNOWN[text] or not each.is_shortest
    assert not routes[0].is_shortest
    assert routes[-1] == Route(tuple(solve(position)), is_shortest=True)


def test_a_hint_comes_near_the_shortest_on_the_hardest_position():
    found = quick_route(EIGHTY_MOVES, 0.25)
    assert_solves(EIGHTY_MOVES, found.tiles, SIZE)
    assert 80 <= len(found.tiles) <= 86


def test_without_the_kernel_there_is_still_a_route(monkeypatch):
    monkeypatch.setattr(kernel, "library", lambda: None)
    assert_solves(EIGHTY_MOVES, quick_route(EIGHTY_MOVES, 0.01).tiles, SIZE)


def follow_method(position, size):
    """The steps taken and where they end. It fails on a circle."""
    steps, met = [], {position}
    while step := method.advise(position, size):
        assert step.tile in beside_gap(position, size)
        position = rules.slide(position, step.tile, size)
        assert position not in met
        met.add(position)
        steps.append(step)
    return steps, position


def test_the_method_finishes_deals_of_every_size():
    rng = random.Random(8)
    for size in SIZES:
        for _ in range(12 if size.cells <= 16 else size.cells <= 36 or size == (8, 8)):
            assert follow_method(tuple(shuffle(rng, size=size)), size)[1] == rules.goal(size)


@pytest.mark.parametrize("size", [Size(2, 2), Size(2, 3), Size(3, 2)], ids=str)
def test_the_method_finishes_every_position(size):
    for position in distances(size):
        assert follow_method(position, size)[1] == rules.goal(size)


@pytest.mark.parametrize("size", [Size(2, 2), Size(3, 2), Size(2, 4), SIZE, Size(5, 3)], ids=str)
def test_the_method_plays_along_with_the_impossible_and_never_stops_or_steps_back(size):
    corner = size.cells - size.columns
    swap = {corner: corner - 1, corner - 1: corner}
    ends = [rules.swap_last_two(rules.goal(size), size)]
    for position in ends + [tuple(shuffle(random.Random(n), False, size=size)) for n in range(5)]:
        fair, _ = follow_method(tuple(swap.get(tile, tile) for tile in position), size)
        steps = []
        for _ in range(len(fair) + 30):
            steps.append(step := method.advise(position, size))
            assert step.tile in beside_gap(position, size)
            position = rules.slide(position, step.tile, size)
        assert [step[1:] for step in steps[: len(fair)]] == [step[1:] for step in fair]
        assert all(one.tile != other.tile for one, other in pairwise(steps[-30:]))


def test_the_method_works_in_the_taught_order():
    steps, _ = follow_method((0, *range(15, 0, -1)), rules.SIZE)
    assert [*dict.fromkeys(step.words for step in steps if "together" in step.words)] == [
        "Row 1: turn 3 and 4 in together.",
        "Row 2: turn 7 and 8 in together.",
        "Column 1: turn 13 and 9 in together.",
        "Column 2: turn 14 and 10 in together.",
    ]
    assert steps[0][1:] == ("Row 1: bring 1 home.", {1: 0})


@pytest.mark.parametrize(
    ("position", "words", "tile"),
    [
        ((1, 0, 2, 4, 5, 3, 7, 8, 6), "Row 1: turn 2 and 3 in together.", 2),
        ((1, 4, 2, 5, 6, 0, 7, 8, 3), "Row 1: bring 3 under 2.", 3),
        ((1, 3, 2, 4, 5, 0, 7, 8, 6), "Row 1: untangle them, to get 3 under 2.", 5),
        ((1, 4, 0, 3, 5, 2, 7, 8, 6), "Row 1: park 2 in the corner.", 2),
        ((1, 2, 3, 4, 0, 5, 7, 8, 6), "Turn the last three tiles round until home.", 5),
    ],
)
def test_the_method_says_what_it_is_doing(position, words, tile):
    assert method.advise(position, Size(3, 3))[:2] == (tile, words)


@pytest.mark.parametrize("seconds", [0, 0.000001, 5])
def test_a_review_never_errs_and_proves_all_given_time(seconds):
    size, rng = Size(2, 4), random.Random(9)
    known = distances(size)
    game = [*wander(size, 30, rng), *reversed(wander(size, 80, rng))]  # with a jump in it
    truth = [known[after] > known[before] for before, after in pairwise(game)]
    verdicts, betters = zip(*review(game, size, seconds), strict=True)
    for position, verdict, tile in zip(game, verdicts, betters, strict=False):
        assert tile or not (verdict and seconds == 5 and known[position])
        assert not tile or known[rules.slide(position, tile, size)] == known[position] - 1
    assert all(verdict in (None, true) for verdict, true in zip(verdicts, truth, strict=True))
    assert (None in verdicts) == (seconds < 5)


def test_a_review_takes_long_pushes_and_impossible_deals():
    game = list(accumulate([13, 5], rules.slide, initial=rules.GOAL))
    game += game[1::-1]
    verdicts = [Verdict(True), Verdict(True, 13), Verdict(False), Verdict(False)]
    assert review(game) == review(list(map(rules.swap_last_two, game))) == verdicts
    assert review([]) == review(game[:1]) == []


@pytest.mark.parametrize(
    ("function", "size", "seed", "digest"),
    [
        (solve, (3, 3), 1, "25393c5ffae5"),
        (solve, (2, 5), 2, "4414d4a2b539"),
        (solve, (4, 4), 3, "da0107fb399c"),
        (route, (5, 5), 4, "387f59ffa90e"),
        (route, (6, 7), 5, "61fdf67f658d"),
    ],
)
def test_the_routes_given_never_change(function, size, seed, digest):
    found = function(shuffle(random.Random(seed), size=size), size=size)
    assert sha256(str(found).encode()).hexdigest()[:12] == digest
