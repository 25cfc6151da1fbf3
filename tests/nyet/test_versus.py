"""The rules of a match, and matches in the window."""

import random

import pytest

from retrogames import cli
from retrogames.nyet import art, saved
from retrogames.nyet.computer import STRENGTHS
from retrogames.nyet.controls import TWO_PLAYERS, Play
from retrogames.nyet.dialogs import Slot
from retrogames.nyet.panels import MATCH_WELLS
from retrogames.nyet.rules import (
    KEYS_FRIEND,
    MATCH,
    MOUSE_FRIEND,
    PAIRINGS,
    Clear,
    Ending,
    Match,
    Move,
    Spin,
    rows_sent,
)
from retrogames.nyet.rules.tape import Moments, Tape
from retrogames.nyet.rules.well import Well
from tests.nyet.helpers import advice, deal_only, do, give, picture, state
from tests.nyet.playing import blocks_seen, column, game, skip_countdown
from tests.pixels import colour_in, photograph
from tests.screens import xdotool


def test_the_rows_that_each_clear_sends():
    assert [rows_sent(Clear(rows)) for rows in range(5)] == [0, 0, 1, 2, 4]
    assert [rows_sent(Clear(rows, Spin.FULL)) for rows in range(4)] == [0, 2, 4, 6]
    assert rows_sent(Clear(1, Spin.MINI)) == 0
    assert rows_sent(Clear(4, is_back_to_back=True)) == 5
    assert rows_sent(Clear(1, empties_well=True)) == 10
    runs = [rows_sent(Clear(1, earlier_in_run=earlier)) for earlier in range(14)]
    assert runs == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]


def clear_four(side):
    side.well, side.was_hard, side.run = Well.of(["J........."] + ["JJJJ.JJJJJ"] * 4), False, 0
    give(side, "I")
    assert do(side, "AX")


def gaps(side):
    return [line.index(".") for line in side.well.lines if "X" in line]


def test_an_attack_waits_half_a_second_and_rises_with_one_gap_after_a_piece_that_clears_nothing():
    match = Match(1, 1)
    first, second = match.games
    clear_four(first)
    match.advance(499)
    do(second, "X")
    assert (len(second.waiting), gaps(second)) == (4, [])
    match.advance(1)
    heap = picture(second.well)
    do(second, "X")
    assert (second.waiting, len(gaps(second)), len(set(gaps(second)))) == ((), 4, 1)
    assert len(second.well.blocks) == 8 + 36 > len(heap.split())
    assert first.sent == 4


def test_an_attack_first_cancels_the_oldest_rows_and_the_rest_crosses():
    match = Match(1, 1)
    first, second = match.games
    first.receive(3, 0)
    first.receive(2, 7)
    match.advance(900)
    clear_four(first)
    assert ([row.since for row in first.waiting], second.waiting, gaps(first)) == ([7], (), [])
    clear_four(first)
    assert (first.waiting, len(second.waiting)) == ((), 3)


def test_ten_rows_rise_at_most():
    match = Match(1, 1)
    side = match.games[0]
    side.receive(13, 0)
    match.advance(500)
    do(side, "X")
    assert (len(gaps(side)), len(side.waiting)) == (10, 3)


def test_both_get_the_same_pieces_and_gaps_whatever_each_does():
    match = Match(5, 1)
    dealt = []
    for early, side in enumerate(match.games):
        kinds = []
        for piece in range(9):
            if piece in (2 * early, 3, 6 + early):
                side.receive(1, -500)
            kinds.append(side.piece.kind)
            side.shift_towards(3 * (piece % 4))
            do(side, "X")
        dealt.append((kinds, gaps(side)))
    assert dealt[0] == dealt[1]
    assert len(set(dealt[0][1])) > 1


def test_gravity_follows_the_clock_of_the_round_and_not_the_rows():
    match = Match(1, 1)
    match.games[0].rows = 90
    match.advance(29_999)
    assert [side.level for side in match.games] == [1, 1]
    match.advance(1)
    assert [side.level for side in match.games] == [2, 2]
    lose(match, 0)
    assert match.next_round()
    assert (match.games[0].level, match.next_change) == (1, 31_000)


def lose(match, side):
    while not match.games[side].is_over:
        do(match.games[side], "X")


def test_the_first_to_win_two_rounds_wins():
    match, seeds = Match(1, 1), set()
    for loser, wins in (0, [0, 1]), (1, [1, 1]), (1, [2, 1]):
        assert not match.next_round()
        seeds.add(match.games[0].seed)
        lose(match, loser)
        assert (match.wins, match.games[1 - loser].ending) == (wins, Ending.GOAL)
        assert not do(match.games[1 - loser], "L")
        assert match.next_round() != match.is_over
    assert (match.is_over, len(seeds)) == (True, 3)


def test_a_match_replays_exactly_however_its_time_was_cut_up():
    match, rng, seen = Match(3, KEYS_FRIEND), random.Random(3), []
    while not match.is_over:
        match.next_round()
        match.advance(rng.choice([0, 1, 40, 300, 1100]))
        side = rng.choice(match.games)
        if not side.is_over:
            side.do(rng.choice([*Move, *advice(side)[:1] * 60]))
        seen.append([(side.well, side.waiting, side.score) for side in match.games])
    tape = Tape.of(match)
    assert sum(side.sent for sides in match.rounds for side in sides) > 3
    moments = Moments(tape)
    for again in tape.played(), moments.after(len(moments.times)):
        assert (again.wins, again.milliseconds) == (match.wins, match.milliseconds)
        assert [(side.well, side.waiting, side.score) for side in again.games] == seen[-1]
    every = map(moments.after, range(len(moments.times) + 1))
    shown = [[(side.well, side.waiting, side.score) for side in each.games] for each in every]
    assert all(each in shown for each in seen[::20])


def test_a_stronger_computer_wins_by_real_moves_in_real_time():
    match = Match(1, 1)
    play = Play(match, [STRENGTHS[2], STRENGTHS[4]])
    play.resume(0)
    while play.is_running:
        play.tick(play.deadline())
    assert Tape.of(match).played().wins == match.wins == [0, 2]
    moments = [moment for moment, letter in Tape.of(match).read()[1] if letter in set("lrcaux")]
    assert len(set(moments)) == len(moments) > 100


def versus(play, app, opponent):
    app.settings[saved.CHOSEN], app.settings[saved.OPPONENT] = MATCH, opponent
    player = play("nyet")
    player.keys("Return")
    skip_countdown(player)
    return player


def lose_round(player, key="space"):
    while not game(player).games[0].is_over:
        player.keys(key)


def test_a_match_from_the_command_line_to_the_statistics_its_replay_and_a_rematch(play, app):
    app.settings[saved.OPPONENT] = KEYS_FRIEND
    options = cli._parse(["nyet", "--versus"])
    player = play("nyet", **options.window_options(options))
    assert "Computer 1" in player.text
    player.keys("5", "Return")
    assert player.text.splitlines().count("3") == 2
    skip_countdown(player)
    player.wait(lambda: game(player).games[1].placed)
    lose_round(player)
    assert {"0 : 1", "NO ROOM"} <= set(player.text.splitlines())
    player.wait_for_text("ROUND 2")
    skip_countdown(player)
    lose_round(player)
    assert player.reads_after("WINNER") == "Computer 5"
    assert not any(saved.best(app.store, pairing) for pairing in PAIRINGS)
    player.click("Share")
    assert player.root.clipboard_get() == "Nyet, Versus, Computer 5: 0 : 2"
    player.keys("F4")
    assert (player.reads_after("Won"), player.reads_after("Lost")) == ("0", "1")
    player.click("Replay")
    player.keys("End")
    assert {"0 : 2", "Versus, Computer 5"} <= set(player.text.splitlines())
    player.keys("Escape", "Escape", "Return")
    assert (game(player).opponent, game(player).wins) == (5, [0, 0])
    assert not player.window.dialog


def test_pause_stops_and_hides_both_and_the_match_comes_back_on_the_next_run(play, app):
    player = versus(play, app, 5)
    player.keys("space")
    player.wait(lambda: game(player).games[1].placed)
    player.keys("p")
    before = [state(side) for side in game(player).games]
    player.idle(0.3)
    assert not blocks_seen(player)
    assert not player.is_enabled("Assist", "Hint")
    player.close()
    player = play("nyet")
    assert "PAUSED" in player.text
    assert [state(side) for side in game(player).games] == before


def test_waiting_rows_show_as_a_bar_beside_their_well(play, app):
    player = versus(play, app, KEYS_FRIEND)
    game(player).games[1].receive(3, 0)
    player.keys("a")
    red, picture = tuple(bytes.fromhex(art.COLOUR.title[1:])), photograph(player)
    for side, x in enumerate((MATCH_WELLS[0].right + 16, MATCH_WELLS[1].x - 16)):
        rows = [player.window.panels(side).grid.cell(row, 0) for row in range(15, 20)]
        lit = [colour_in(player, picture, (x, row.centre[1])) == red for row in rows]
        assert lit == [False, False] + [side == 1] * 3


def test_keys_really_held_by_one_player_never_disturb_the_other(play, app, monkeypatch):
    deal_only(monkeypatch, "O")
    player = versus(play, app, KEYS_FRIEND)
    left, right = game(player).games
    try:
        player.really("keydown", "a", "keydown", "Right", "key", "w", "key", "Return")
        player.wait(lambda: (left.piece.column, right.piece.column) == (0, 8))
        assert (left.placed, right.placed) == (0, 1)
        player.really("keyup", "Right", "key", "space", "key", "Return")
        player.wait(lambda: (left.placed, left.piece.column) == (1, 0))
        assert right.piece.column == 4
    finally:
        xdotool("keyup", "a", "Right")
    player.keys("p")
    assert "PAUSED" in player.text


def test_one_plays_by_the_keys_and_one_by_the_mouse(play, app, monkeypatch):
    deal_only(monkeypatch, "O")
    player = versus(play, app, MOUSE_FRIEND)
    left, right = game(player).games
    player.move(column(player, 2, side=1))
    player.move(column(player, 8, side=1))
    player.keys("Left", "space")
    player.click(column(player, 8, side=1))
    assert (picture(left.well)[:10], picture(right.well)[:10]) == ("...OO.....", "........OO")
    assert right.piece.column == 8
    player.click("Held piece")
    assert (left.held, right.held) == (None, "O")


@pytest.mark.parametrize(("one", "other"), [("Shift_L", "Shift_R"), ("4", "KP_4"), ("x", "x")])
def test_keys_that_clash_between_the_players_are_refused(play, one, other):
    player = play("nyet")
    player.prefer("Two players…")
    dialog = player.wait_for_dialog()
    for key_set, key in (TWO_PLAYERS[0], one), (TWO_PLAYERS[1], other):
        assert dialog.buttons["OK"].instate(["!disabled"])
        slot = dialog.slots[Slot(key_set, "hold", 0)]
        slot.invoke()
        slot.focus_force()
        player.really("key", key)
    assert "Hold (Left player) and Hold (Right player)" in dialog.message.cget("text")
    assert dialog.buttons["OK"].instate(["disabled"])
