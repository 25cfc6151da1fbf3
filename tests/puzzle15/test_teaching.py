import random

import pytest

from retrogames.core.size import Size
from retrogames.puzzle15 import rules, shuffle
from retrogames.puzzle15.lessons import LESSONS
from retrogames.puzzle15.method import advise
from retrogames.puzzle15.rules import GOAL, SIZE
from tests.player import Player
from tests.puzzle15.playing import hinted, near, push, records, size_of, take_lesson, tiles


def words(player):
    return " ".join(player.text.split())


@pytest.mark.parametrize(("number", "home"), [(0, 8), (1, 2), (2, 4), (3, 15)])
def test_a_lesson_is_played_through_with_a_wrong_move_at_every_step(
    deal, monkeypatch, number, home
):
    monkeypatch.setattr("retrogames.ui.tutor._WRONG_SECONDS", 60)
    monkeypatch.setattr("retrogames.ui.tutor._RESULT_SECONDS", 0.01)
    lesson, (ours, _) = LESSONS[number], near(SIZE)
    player = deal(ours)
    take_lesson(player, lesson.title)
    assert not any(player.is_enabled("Assist", aid) for aid in ("Hint", "Guide me", "Solve for me"))
    for step in lesson.steps:
        player.wait(lambda step=step: step.text in words(player))
        before, size = tiles(player), size_of(player)
        assert rules.is_solvable(before, size)
        if step.moves:
            beside = (before[cell] for cell in rules.neighbours(size)[before.index(0)])
            wrong = next(tile for tile in beside if tile != step.moves[0])
            push(player, wrong)
            assert tiles(player) == rules.slide(before, wrong, size)
            assert (step.correction or "Not that one.") in words(player)
            player.window.timers.finish("lesson")
            assert tiles(player) == before
            push(player, *step.moves)
        elif step is not lesson.steps[-1]:
            player.click("Next")
    assert tiles(player)[:home] == GOAL[:home]
    player.keys("Escape")
    assert tiles(player) == ours
    player.close()
    assert player.window.store.rows("SELECT slot, log FROM saves") == [("4x4", "0 plain")]
    assert not player.window.app.results.last("puzzle15")


class Pupil:
    """Knows only what the lessons say: how to fetch a tile, the pair, and its awkward case."""

    def __init__(self, tiles, size):
        self.tiles, self.size, self.done, self.traps = tiles, size, set(), 0

    def fetch(self, tile, cell, *spared):
        """False if it cannot be done without moving these tiles or finished ones."""
        fixed, queue = self.done | set(spared), [self.tiles]
        seen = set()
        for position in queue:
            if position[cell] == tile:
                self.tiles = position
                return True
            for place in rules.neighbours(self.size)[position.index(0)]:
                following = rules.slide(position, position[place], self.size)
                key = place, following.index(tile)
                if position[place] not in fixed and key not in seen:
                    seen.add(key)
                    queue.append(following)
        return False

    def pair(self, first, second, inward):
        parked, other = first + 1, second + 1
        assert self.fetch(parked, second)
        if not self.fetch(other, second + inward, parked):
            self.traps += 1
            assert self.fetch(other, first + 2 * inward)
            assert self.fetch(parked, second, other)
            assert self.fetch(other, second + inward, parked)
        assert self.fetch(0, first, parked, other)
        self.tiles = rules.after(self.tiles, [parked, other], self.size)
        self.done |= {parked, other}

    def finish(self):
        rows, columns = self.size
        for row in range(rows - 2):
            *singles, first, second = range(row * columns, (row + 1) * columns)
            for cell in singles:
                assert self.fetch(cell + 1, cell)
                self.done.add(cell + 1)
            self.pair(first, second, columns)
        corner = self.size.cells - columns - 2
        for upper in range((rows - 2) * columns, corner):
            self.pair(upper + columns, upper, 1)
        assert self.fetch(corner + 1, corner)
        assert self.fetch(0, self.size.cells - 1, corner + 1)


@pytest.mark.parametrize("size", [Size(3, 3), SIZE], ids=str)
def test_what_the_lessons_teach_is_enough_for_any_deal(size):
    rng = random.Random(1)
    pupils = [Pupil(tuple(shuffle(rng, size=size)), size) for _ in range(60)]
    for pupil in pupils:
        pupil.finish()
        assert pupil.tiles == rules.goal(size)
    assert sum(pupil.traps for pupil in pupils) > 10


def guided(position, size, most=1000):
    told = []
    while len(told) < most and (advice := advise(position, size)):
        told.append(advice)
        position = rules.slide(position, advice.tile, size)
    return position, told


@pytest.mark.parametrize("size", [Size(2, 2), Size(2, 4), Size(5, 2), SIZE], ids=str)
def test_the_guide_reaches_the_goal_and_says_the_same_of_an_impossible_deal(size):
    corner = size.cells - size.columns
    swap = {corner: corner - 1, corner - 1: corner}
    for seed in range(8):
        fair = tuple(shuffle(random.Random(seed), size=size))
        end, told = guided(fair, size)
        assert end == rules.goal(size)
        _, fooled = guided(tuple(swap.get(tile, tile) for tile in fair), size, len(told))
        assert [advice[1:] for advice in fooled] == [advice[1:] for advice in told]


def test_the_guide_says_what_it_works_on_until_the_game_is_won(deal):
    size = Size(3, 3)
    player, said = deal((8, 6, 7, 2, 5, 4, 3, 0, 1), size), {}
    player.keys("m")
    while hinted(player):
        said[player.text.split("\n")[-1]] = True
        push(player, hinted(player))
    assert tiles(player) == rules.goal(size)
    assert next(iter(said)) == "Row 1: bring 1 home."
    assert {"Row 1: turn 2 and 3 in together.", "Column 1: turn 7 and 4 in together."} <= set(said)
    assert records(size) == (None, None)


@pytest.mark.parametrize("key", ["m", "F2"])
def test_the_guide_ends_when_told_or_with_its_game(play, key):
    player = play("puzzle15")
    player.keys("m")
    assert "Row " in player.text
    player.keys(key)
    assert (hinted(player), "Row " in player.text) == (None, False)


@pytest.mark.parametrize("fool", [False, True])
def test_the_first_opening_states_the_goal_and_offers_the_lesson(play, fool):
    player = play("puzzle15", fool=fool)
    ours = tiles(player)
    assert player.text.endswith("Slide the tiles into order.\nShow me how ▶")
    assert player.window.dialog is None
    player.click("Show me how ▶")
    assert LESSONS[0].steps[0].text in words(player)
    player.keys("Escape")
    assert tiles(player) == ours
    player.close()
    assert "Show me how" not in play("puzzle15", fool=fool).text


def test_the_welcome_goes_for_good_with_the_first_move(play):
    player = play("puzzle15")
    player.keys("Left", "Right", "F2")
    assert "Show me how" not in player.text


def test_a_newcomer_wins_in_twelve_clicks_from_the_launcher(play, app, errors):
    """Knowing nothing: each click is on a bright button, or on a tile that is marked."""
    play().click("Puzzle 15")
    player = Player(app.windows[-1], errors)
    player.click("Show me how ▶")
    clicks = 2
    while "Next lesson" not in player.text:
        player.wait(lambda: not player.window.timers.is_running("lesson"))
        push(player, player.window.tutor.runner.next_move)
        clicks += 1
    assert "Guide me" in words(player)
    player.click("Play")
    clicks += 1
    while "Share" not in player.text:
        push(player, hinted(player))
        clicks += 1
    assert clicks == 12
    player.wait_for_text("Solved!\n6 moves\nPar 6\n")
    player.click("Try 3x4")
    assert (size_of(player), hinted(player)) == ((3, 4), None)


def test_the_click_that_a_lesson_is_about_to_ask_for_is_right(play):
    player = play("puzzle15")
    take_lesson(player, "First row")
    push(player, 1)
    assert LESSONS[1].steps[2].text in words(player)


def test_a_fresh_deal_offers_the_guide_until_a_game_is_won_without_it(deal):
    start, route = near(SIZE)
    player = deal(start)
    push(player, route[0])
    player.keys("F2")
    player.click("Guide me")
    assert "Row 1: " in player.text
    player.keys("Control-z")
    push(player, route[1])
    player.click("Next")
    assert player.text.endswith("with the gap last.")
