import random
import subprocess
import sys
from unittest.mock import Mock

import pytest

from retrogames.core.size import Size
from retrogames.puzzle15 import hints as coaching
from retrogames.puzzle15 import rules, shuffle, solver
from retrogames.puzzle15.hints import Coach
from tests.conftest import ROOT


class Desk:
    """Stands in for a Worker, and does its job when told to."""

    def __init__(self):
        self.job, self.jobs_done = None, 0

    @property
    def is_busy(self):
        return self.job is not None

    def run(self, job, *arguments, on_done, on_progress=lambda news: None):
        self.job = lambda: on_done(job(on_progress, *arguments))

    def cancel(self):
        self.job = None

    def finish(self):
        while self.job:
            job, self.job = self.job, None
            self.jobs_done += 1
            job()


@pytest.fixture
def hints(monkeypatch):
    monkeypatch.setattr(solver, "ROUTE_SECONDS", 0.05)
    monkeypatch.setattr(coaching, "HINT_SEARCH_SECONDS", 0.01)
    return Desk()


def hint(coach, desk, tiles):
    answered = Mock()
    coach.ask(tiles, answered)
    desk.finish()
    answered.assert_called_once()
    return coach.next_tile(tiles)


@pytest.mark.parametrize("solvable", [True, False])
@pytest.mark.parametrize("size", [Size(2, 2), Size(4, 3), Size(3, 6)], ids=str)
def test_hints_finish_after_one_search_however_the_player_strays(size, solvable, hints):
    coach, rng = Coach(hints, Desk()), random.Random(1)
    coach.new_deal(size)
    tiles = tuple(shuffle(rng, solvable, size=size))
    end = rules.goal(size) if solvable else rules.swap_last_two(rules.goal(size), size)
    for move in range(300):
        if tiles == end:
            break
        tile = hint(coach, hints, tiles)
        if move < 30 and move % 3 == 0:
            tile = tiles[rng.choice(rules.neighbours(size)[tiles.index(0)])]
        tiles = rules.slide(tiles, tile, size)
    assert tiles == end
    assert size.cells <= 12 or hints.jobs_done == 1


@pytest.mark.parametrize("size", [Size(2, 2), Size(4, 2), Size(3, 3), Size(4, 4)], ids=str)
def test_in_an_impossible_game_hints_go_on_and_never_count_down_to_nothing(size, hints):
    coach = Coach(hints, Desk())
    coach.new_deal(size)
    end = rules.swap_last_two(rules.goal(size), size)
    tiles, last, met = rules.slide(end, end[size.columns - 1], size), None, set()
    for _ in range(80):
        tile = hint(coach, hints, tiles)
        assert rules.pushed_by(tiles, tile, size) == (tile,) != (last,)
        assert (coach.moves_left(tiles) or 99) > 10
        met.add(tiles := rules.slide(tiles, last := tile, size))
    assert end in met
    assert len(met) >= 12


def test_in_an_impossible_game_a_count_is_a_true_length_or_none(hints):
    coach, size = Coach(hints, Desk()), Size(3, 3)
    coach.new_deal(size)
    tiles, counts = rules.swap_last_two((8, 6, 7, 2, 5, 4, 3, 0, 1), size), []
    for _ in range(70):
        tile = hint(coach, hints, tiles)
        counts.append(coach.moves_left(tiles))
        tiles = rules.slide(tiles, tile, size)
    assert counts == [*range(31, 10, -1)] + [None] * 49


@pytest.mark.parametrize("solvable", [True, False])
def test_following_hurried_hints_reaches_the_goal_or_its_twin(solvable):
    tiles, coach = tuple(shuffle(random.Random(4), solvable)), Coach(Desk(), Desk())
    for _ in range(200):
        if rules.solvable_twin(tiles) == rules.GOAL:
            break
        coach.learn(tiles, *solver.hint_route(None, tiles, 0.0002, rules.SIZE))
        tiles = rules.slide(tiles, coach.next_tile(tiles))
    assert tiles == (rules.GOAL if solvable else rules.swap_last_two(rules.GOAL))


def test_a_longer_route_never_replaces_a_known_one():
    tiles, coach = rules.slide(rules.GOAL, 15), Coach(Desk(), Desk())
    coach.learn(tiles, (15,))
    coach.learn(tiles, (14, 14, 15))
    assert coach.next_tile(tiles) == 15


def test_the_moves_left_count_down_along_a_proven_route(hints):
    coach, tiles = Coach(hints, Desk()), (8, 6, 7, 2, 5, 4, 3, 0, 1)
    coach.new_deal(size := Size(3, 3))
    assert coach.moves_left(tiles) is None
    for left in range(31, 0, -1):
        tile = hint(coach, hints, tiles)
        assert coach.moves_left(tiles) == left
        tiles = rules.slide(tiles, tile, size)


@pytest.mark.parametrize("solvable", [True, False])
@pytest.mark.parametrize(("side", "is_studied"), [(3, True), (4, True), (5, False), (8, False)])
def test_a_hopeless_deal_is_not_studied(side, is_studied, solvable):
    coach, size = Coach(Desk(), Desk()), Size(side, side)
    coach.new_deal(size)
    coach.study(tuple(shuffle(random.Random(2), solvable, size=size)), Mock())
    assert coach.deal_worker.is_busy == is_studied


def test_only_the_workers_load_the_kernel():
    code = "import sys, retrogames.puzzle15.solver; assert 'retrogames.kernel' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_large_deal_near_the_goal_gets_its_shortest_length():
    size, desk = Size(5, 5), Desk()
    coach = Coach(Desk(), desk)
    coach.new_deal(size)
    deal = rules.after(rules.goal(size), [21, 1], size)
    coach.study(deal, told := Mock())
    desk.finish()
    told.assert_called_once()
    assert coach.shortest_length(deal) == 8


def test_an_unproven_route_gives_no_shortest_length(hints):
    coach, size = Coach(hints, Desk()), Size(5, 5)
    coach.new_deal(size)
    deal = tuple(shuffle(random.Random(3), size=size))
    assert hint(coach, hints, deal)
    assert coach.shortest_length(deal) is coach.moves_left(deal) is None


def test_a_late_answer_for_another_size_is_not_taken_for_this_one(hints):
    coach, tiles = Coach(hints, Desk()), (1, 2, 0, 4, 5, 3)
    coach.new_deal(Size(2, 3))
    coach.ask(tiles, pytest.fail)
    coach.new_deal(Size(3, 2))
    assert hint(coach, hints, tiles) in (1, 4, 5)  # those beside the gap; on 2x3 it would be 3
