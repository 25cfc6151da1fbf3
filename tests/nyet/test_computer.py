import random

import pytest

from retrogames.nyet import computer
from retrogames.nyet.computer import Pilot, Speed
from retrogames.nyet.review import costliest, effects
from retrogames.nyet.rules import PAIRINGS, RULE_SETS
from retrogames.nyet.rules.classic import Classic
from retrogames.nyet.rules.game import MARATHON, Ending
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import KINDS, Well, dropped, fits, landed
from tests.nyet.helpers import do, game_with, play_well, stumble


def positions(rules):
    for seed in range(3):
        game = rules(seed, 9)
        for step, _ in enumerate(stumble(game, seed)):
            if step % 25 == 0 and not game.is_over:
                yield game.copy()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_way_can_be_played_and_the_choice_is_the_cheapest(rules):
    for game in positions(rules):
        ways, costs = computer.ways(rules, game.well, game.piece), []
        assert ways == computer._search(rules, game.well, game.piece)
        for way in ways:
            twin = game.copy()
            assert all(map(twin.do, way.moves))
            assert twin.piece == way.piece
            place = dropped(game.well, way.piece)
            assert fits(game.well, place)
            assert not fits(game.well, place.moved(1, 0))
            costs.append(computer.cost(game.well.bits, place.bits))
        choice = computer.advice(game)
        assert all(map(game.do, choice.moves))
        assert (game.last_landing.piece, choice.cost) == (choice.place, min(costs))
        assert game.well == Well.of(reversed(game.well.lines))


def test_a_piece_can_go_everywhere_in_an_empty_well_but_not_past_a_tower():
    counts = [len(computer.ways(Classic, Well(), Classic.entering(kind))) for kind in KINDS]
    assert counts == [34, 34, 34, 17, 17, 9, 17]
    tower = Well.of(["..J......."] * 20)
    assert {way.piece.column for way in computer.ways(Classic, tower, Classic.entering("O"))} == {
        *range(4, 10)
    }


def cost_cell_by_cell(well, piece):
    after, full = landed(well, piece)
    solid = after.is_blocked
    cells = [(row, column) for row in range(-8, 20) for column in range(10)]
    rows = [row for row, _ in piece.cells]
    shafts = {(r, c) for r, c in cells if not solid(r, c) and solid(r, c - 1) and solid(r, c + 1)}

    def depth(row, column):
        return 1 + depth(row + 1, column) if (row, column) in shafts else 0

    return (
        22 * (38 - min(rows) - max(rows))
        - 10 * len(full) * sum(row in full for row in rows)
        + 32 * sum(solid(r, c) != solid(r, c + 1) for r in range(-8, 20) for c in range(-1, 10))
        + 93 * sum(solid(r, c) != solid(r + 1, c) for r, c in cells)
        + 79 * sum(not solid(r, c) and any(solid(up, c) for up in range(-8, r)) for r, c in cells)
        + 34 * sum(depth(*cell) for cell in shafts)
    )


def test_the_measures_on_bits_agree_with_counting_cells():
    rng, differences = random.Random(1), set()
    for _ in range(60):
        gap, share = rng.randrange(10), rng.choice([0.1, 0.6, 1])
        well = Well.of(
            "".join("J" if c != gap and rng.random() < share else "." for c in range(10))
            for _ in range(rng.randrange(19))
        )
        choice = computer.choose(Classic, well, Classic.entering(rng.choice(KINDS)))
        differences.add(choice.cost - cost_cell_by_cell(well, choice.place))
    assert len(differences) == 1


def test_it_takes_four_rows_when_they_are_offered():
    assert play_well(game_with(Classic, "I", "JJJJJJJJJ. " * 4), 1).rows == 4


@pytest.mark.parametrize("pairing", PAIRINGS, ids=lambda pairing: pairing.name)
def test_the_pilot_plays_legally_and_well_at_the_top_level(pairing):
    rules, mode = pairing
    pilot = Pilot(rules(2, rules.LEVELS[-1], mode))
    while not pilot.game.is_over and pilot.game.rows < 50:
        pilot.step(Speed.TOP, round(1000 * Speed.TOP.seconds))
    assert pilot.game.ending is (Ending.GOAL if mode.is_race else None)
    assert Tape.of(pilot.game).played().well == pilot.game.well


def test_the_pilot_makes_one_move_at_a_time_while_gravity_goes_on():
    pilot = Pilot(Classic(2, 1, MARATHON))
    for _ in range(20):
        pilot.step(Speed.NORMAL, round(1000 * Speed.NORMAL.seconds))
    assert [moment for moment, _ in Tape.of(pilot.game).steps()] == list(range(140, 2801, 140))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_review_finds_the_one_bad_move_in_a_good_game(rules):
    game = play_well(rules(4), 20)
    assert costliest(Tape.of(game)) == []
    well, better = game.well, computer.advice(game).place
    ways = computer.ways(rules, well, game.piece)
    worst = max(ways, key=lambda way: effects(well, dropped(well, way.piece))[1])
    assert all(map(game.do, worst.moves))
    do(game, "X")
    (slip,) = costliest(Tape.of(play_well(game, 20)))
    assert slip[:4] == (21, well, dropped(well, worst.piece), better)
    assert effects(well, slip.played)[1] > effects(well, better)[1]


def test_review_keeps_the_five_costliest_in_their_order():
    game = Classic(1)
    game.advance(10**6)
    tape = Tape.of(game)
    losses = [
        computer.cost(well.bits, piece.bits)
        - computer.choose(Classic, well, Classic.entering(piece.kind)).cost
        for well, piece, _, _ in tape.landings()
    ]
    assert [slip.loss for slip in costliest(tape)] == [
        loss for loss in losses if loss >= sorted(losses)[-5]
    ]
