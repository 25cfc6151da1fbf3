import random

import pytest

from retrogames.nyet import coach, computer
from retrogames.nyet.coach import Effects, Hint
from retrogames.nyet.computer import SURVIVING, Choice, places
from retrogames.nyet.rules import (
    DIG,
    FORTY_ROWS,
    MARATHON,
    PAIRINGS,
    RULE_SETS,
    Classic,
    Modern,
    Spin,
)
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import Well, cells_of
from tests.nyet.helpers import deal_only, do, game_with, place_piece, play_well, searched, stumble


def mistakes(game):
    return list(coach.review(Moments(Tape.of(game))))[-1]


def stack(game, pieces, column, rng):
    """As a tidy person would: no lookahead, that column left for an I, and no needless hole."""

    def order(place):
        effects = Effects.of(game.well.bits, place)
        is_in_the_way = any(other == column for _, other in cells_of(place))
        walled = game.well.bits | place | Well.of([("." * column + "J").ljust(10, ".")] * 20).bits
        cost = computer.cost_of_well(SURVIVING, walled, 0) + 22 * (place.bit_length() // 6)
        cost += rng.randrange(40)
        return effects.rows != 4, is_in_the_way, effects.new_holes, cost

    while game.placed < pieces and game.well.top > 7:
        found = sorted(places(type(game), game.well.bits, game.piece))
        place_piece(game, Choice(min(found, key=order), False))
    return game


@pytest.mark.parametrize("mode", [MARATHON, FORTY_ROWS], ids=lambda mode: mode.name)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_clean_stacking_for_four_rows_draws_no_complaint(rules, mode):
    games = [stack(rules(n, mode=mode), 50, (9, 0, 5)[n % 3], random.Random(n)) for n in range(6)]
    assert sum(game.rows for game in games) >= 24
    assert [mistake.turn.played for game in games for mistake in mistakes(game)] == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_review_finds_the_one_bad_move_in_a_good_game(rules):
    game = play_well(rules(4), 20)
    assert mistakes(game) == []
    well = game.well
    found = sorted(places(rules, well.bits, game.piece))
    worst = max(found, key=lambda place: Effects.of(well.bits, place).new_holes)
    place_piece(game, Choice(worst, False))
    (mistake,) = mistakes(game)
    assert (mistake.turn.game.well, mistake.turn.played.bits) == (well, worst)
    assert (mistake.reason, Effects.of(well.bits, mistake.better.place)[1]) == (coach.HOLE, 0)
    assert Moments(Tape.of(game)).after(mistake.turn.step).well == game.well


@pytest.mark.parametrize("pairing", PAIRINGS[::3], ids=lambda pairing: pairing.name)
def test_what_is_offered_can_be_played_and_is_worse_in_no_figure(pairing):
    game = pairing.rules(3, mode=pairing.mode)
    list(stumble(game, 3))
    found = mistakes(game)
    assert 0 < len(found) <= 5
    assert [each.turn.step for each in found] == sorted(each.turn.step for each in found)
    for mistake in found:
        twin, blocks = mistake.turn.game.copy(), mistake.turn.game.well.bits
        place_piece(twin, mistake.better)
        assert twin.last_landing.piece.kind == mistake.better_kind
        played = Effects.of(blocks, mistake.turn.played.bits)
        rows, new_holes, height = better = Effects.of(blocks, mistake.better.place)
        assert rows == len(twin.last_landing.full_rows) >= played.rows
        assert height == len(twin.well.lines) <= played.height
        assert new_holes <= played.new_holes
        assert better != played


def test_passing_up_a_row_of_rubble_is_named(monkeypatch):
    deal_only(monkeypatch, "I")
    game = Classic(1, mode=DIG)
    gap = game.well.lines[-1].index(".")
    do(game, "A")
    game.shift_towards(9 if gap < 5 else 0)
    do(game, "X")
    assert [mistake.reason for mistake in mistakes(game)] == [coach.RUBBLE]


def test_the_overhang_of_a_t_spin_is_a_mistake_only_if_it_is_never_used(monkeypatch):
    monkeypatch.setattr(
        "retrogames.nyet.rules.well.Chance.rubble",
        lambda chance, rows: Well.of(["JJJ...JJJJ", "JJJJ.JJJJJ"]),
    )
    monkeypatch.setattr(Modern, "_deal", lambda game: "IT"[hasattr(game, "queue") or 0])
    monkeypatch.setattr(Modern, "QUEUE_LENGTH", 1)
    game = Modern(0)
    assert do(game, "LLLX")
    assert [mistake.reason for mistake in mistakes(game)] == [coach.HOLE]
    assert do(game, "C" + "DE" * 19 + "CX")
    assert game.last_clear.spin is Spin.FULL
    assert mistakes(game) == []


def thought(hint):
    for _ in range(30):
        hint.think()
    return hint.choice


def test_a_hint_is_the_computers_choice_until_the_piece_has_passed_it():
    game = game_with(Classic, "O", "..JJJJJJ.. " * 3 + "..JJJJJJJ. " * 6)
    hint = Hint(game)
    first = thought(hint)
    assert first == searched(game).choice
    assert {column for _, column in cells_of(first.place)} == {0, 1}
    game.shift_towards(9)
    assert thought(hint) == first
    do(game, "D" * 12)
    assert {column for _, column in cells_of(thought(hint).place)} == {8, 9}
