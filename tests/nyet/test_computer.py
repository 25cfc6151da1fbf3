import random
from statistics import median

import pytest

from retrogames.nyet import computer
from retrogames.nyet.computer import SURVIVING, Choice, Speed, places
from retrogames.nyet.controls import Play
from retrogames.nyet.rules import (
    DIG,
    FORTY_ROWS,
    PAIRINGS,
    RULE_SETS,
    SIDEWAYS,
    THREE_MINUTES,
    Classic,
    Ending,
    Modern,
    rows_sent,
)
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import KINDS, Chance, Well, cells_of
from tests.nyet.helpers import game_with, place_piece, play_well, searched, stumble


def positions(rules):
    for seed in range(3):
        game = rules(seed, 9)
        for step, _ in enumerate(stumble(game, seed)):
            if step % 30 == 0 and not game.is_over:
                yield game.copy()


def places_move_by_move(rules, well, start):
    def steered(piece):
        return filter(None, (rules.steered(well, piece, m) for m in (*rules.TURNS[:2], *SIDEWAYS)))

    def closure(first, step):
        found = list(first)
        for piece in found:
            found += {*step(piece)} - {*found}
        return found

    fallen = {well.dropped(piece) for piece in closure([start], steered)}
    tucked = closure(fallen, lambda piece: [well.dropped(other) for other in steered(piece)])
    return {piece.bits for piece in tucked}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_places_are_those_that_the_games_own_moves_reach(rules):
    rng, tucks = random.Random(1), 0
    for game in positions(rules):
        found = places(rules, game.well.bits, game.piece)
        assert found == places_move_by_move(rules, game.well, game.piece)
        hidden = [place for place in found if place & computer.holes(game.well.bits)]
        tucks += len(hidden)
        for place in *hidden[:2], rng.choice(sorted(found)):
            twin = game.copy()
            place_piece(twin, Choice(place, False))
            assert twin.last_landing.piece.bits == place
    assert tucks > 10


def test_a_piece_can_go_everywhere_in_an_empty_well_but_not_past_a_tower():
    for rules in RULE_SETS:
        counts = [len(places(rules, 0, rules.PIECES[kind])) for kind in KINDS]
        assert counts == [34, 34, 34, 17, 17, 9, 17]
    tower = Well.of(["..J......."] * 20)
    found = places(Classic, tower.bits, Classic.PIECES["O"])
    assert {column for place in found for _, column in cells_of(place)} == {*range(3, 10)}


def cost_cell_by_cell(well):
    solid = well.is_blocked
    cells = [(row, column) for row in range(-4, 20) for column in range(10)]
    shafts = {(r, c) for r, c in cells if not solid(r, c) and solid(r, c - 1) and solid(r, c + 1)}

    def depth(row, column):
        return 1 + depth(row + 1, column) if (row, column) in shafts else 0

    return (
        32 * sum(solid(r, c) != solid(r, c + 1) for r in range(-4, 20) for c in range(-1, 10))
        + 93 * sum(solid(r, c) != solid(r + 1, c) for r, c in cells)
        + 79 * sum(not solid(r, c) and any(solid(up, c) for up in range(-4, r)) for r, c in cells)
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
        differences.add(computer.cost_of_well(SURVIVING, well.bits, 0) - cost_cell_by_cell(well))
    assert len(differences) == 1


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_tucks_a_piece_under_an_overhang(rules):
    game = game_with(rules, "O", "JJ........ .....JJJJJ ....JJJJJJ")
    game.can_hold = False
    assert not computer.holes(play_well(game, 1, depth=1).well.bits)


def test_it_takes_the_held_i_for_four_rows():
    game = game_with(Modern, "S", "JJJJJJJJJ. " * 4)
    game.held = "I"
    assert (play_well(game, 1, depth=1).rows, game.held) == (4, "S")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_sees_only_what_the_player_sees(rules):
    game = rules(3, mode=DIG)
    for seed in range(8):
        twin = game.copy()
        twin.chance, twin.seed = Chance(seed), seed
        twin.queue = game.coming or (KINDS[seed % 7],)
        assert searched(twin, width=2).lines == searched(game, width=2).lines
        play_well(game, 1)


def test_it_digs_and_races_in_few_pieces():
    def pieces(mode, seeds, width):
        games = [play_well(Modern(seed, mode=mode), depth=6, width=width) for seed in range(seeds)]
        assert {game.ending for game in games} == {Ending.GOAL}
        return median(game.placed for game in games)

    assert pieces(DIG, 3, 6) <= 25
    assert pieces(FORTY_ROWS, 1, 4) <= 102


def test_in_a_marathon_it_builds_for_four_rows():
    game = Modern(1)
    clears = [play_well(game, 1, depth=4).last_clear for _ in range(130)]
    assert sum(4 for clear in clears if clear.rows == 4) >= 0.6 * game.rows > 0
    assert sum(map(rows_sent, clears)) >= 0.4 * game.placed


def flown(game, speed, until):
    play = Play(game, [speed.value])
    play.resume(now := 0)
    while play.is_running and not until():
        play.tick(now := play.deadline())
    return now


@pytest.mark.parametrize("pairing", PAIRINGS, ids=lambda pairing: pairing.name)
def test_the_pilot_plays_legally_and_well_at_the_top_level(pairing):
    game = pairing.rules(2, pairing.rules.LEVELS[-1], pairing.mode)
    flown(game, Speed.SLOW, lambda: game.rows >= 12)
    assert game.ending in (None, Ending.GOAL)
    assert Tape.of(game).played().well == game.well


def test_three_minutes_take_the_pilot_three_minutes():
    game = Classic(2, 8, THREE_MINUTES)
    assert flown(game, Speed.SLOW, lambda: False) == pytest.approx(180)
    assert game.ending is Ending.TIME_UP


def test_the_pilot_makes_one_move_at_a_time_while_gravity_goes_on():
    game = Classic(2)
    flown(game, Speed.NORMAL, lambda: game.milliseconds >= 2800)
    assert [moment for moment, _ in Tape.of(game).read()[1][:-1]] == list(range(0, 2801, 140))
