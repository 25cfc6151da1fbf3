import pytest

from retrogames.nyet.controls import KEYS, MOUSE_BUTTON, TWO_PLAYERS, Play
from retrogames.nyet.rules import FORTY_ROWS, PAIRINGS, RULE_SETS, Classic, Modern, Move
from retrogames.nyet.saved import AT_ONCE, REPEAT_DELAY, REPEAT_RATE
from tests.nyet.helpers import deal_only


@pytest.fixture(autouse=True)
def squares(monkeypatch):
    deal_only(monkeypatch, "O")


def started(rules, **options):
    running = Play(rules(0, **options))
    running.resume(0)
    return running


@pytest.fixture
def running():
    return started(Classic)


def run_until(running, end):
    while (deadline := running.deadline()) <= end:
        running.tick(deadline + 1e-9)


def test_a_held_key_repeats_after_the_delay_and_at_the_rate(running):
    running.press(1, Move.RIGHT, 0)
    for moment, column in (0.19, 6), (0.21, 7), (0.26, 8):
        run_until(running, moment)
        assert running.game.piece.column == column


def test_a_key_that_was_let_go_before_another_press_stays_let_go(running):
    running.press(1, Move.RIGHT, 0)
    running.seats[0].released.add(1)
    running.press(2, Move.ANTICLOCKWISE, 0.1)
    running.seats[0].released.discard(1)  # as when it repeats in a shortcut
    run_until(running, 0.4)
    assert running.game.piece.column == 6


def test_down_repeats_beside_a_sideways_key(running):
    running.press(1, Move.RIGHT, 0)
    running.press(2, Move.DOWN, 0)
    run_until(running, 0.26)
    assert running.game.piece[2:4] == (3, 8)


@pytest.mark.parametrize("action", [Move.LEFT, Move.RIGHT])
def test_a_held_direction_leaves_the_fall_alone(running, action):
    running.press(1, action, 0)
    run_until(running, 5.01)
    assert running.game.piece.row == 10


def test_after_a_stall_it_pauses_rather_than_catching_up(running):
    running.tick(60)
    assert running.is_paused
    assert running.game.piece == Classic.PIECES["O"]


def test_a_key_takes_over_until_the_pointer_really_moves(running):
    running.point((9, 4.5), 0)
    running.point((9, 8.5), 0)
    assert running.game.piece.column == 8
    running.press(1, Move.LEFT, 0)
    running.point((9.2, 8.8), 0)
    assert running.game.piece.column == 7
    running.point((9, 2.5), 0)
    assert running.game.piece.column == 2


def test_each_new_piece_goes_to_the_pointer_and_stays_at_the_wall_that_it_has_passed(running):
    running.point((9, 4.5), 0)
    running.point((9, 2.5), 0)
    running.press(MOUSE_BUTTON, Move.DROP, 0)
    assert running.game.piece.column == 2
    running.point((9, -3), 0)
    running.press(MOUSE_BUTTON, Move.DROP, 0)
    assert running.game.piece.shape.left + running.game.piece.column == 0


def test_a_pointer_outside_the_well_does_not_take_over_from_the_keys(running):
    running.point((9, -6), 0)
    running.point((2, -2), 0)
    assert running.game.piece.column == 5


def test_no_default_keys_clash():
    for group in [KEYS[Classic]], [KEYS[Modern]], TWO_PLAYERS:
        keys = [key for each in group for field in each.fields.values() for key in field.default]
        assert len(keys) == len(set(keys))


@pytest.mark.parametrize(("rules", "at_wall"), [(Modern, True), (Classic, False)])
def test_the_quickest_repeat_is_instant_after_50_ms_under_modern_rules_only(
    settings, rules, at_wall
):
    running = started(rules)
    settings[REPEAT_DELAY], settings[REPEAT_RATE] = 50, AT_ONCE
    running.seats[0].prefer(settings)
    running.press(1, Move.LEFT, 0)
    run_until(running, 0.049)
    assert running.game.piece == rules.PIECES["O"].moved(0, -1)
    run_until(running, 0.051)
    assert running.game.piece == rules.PIECES["O"].moved(0, -4 if at_wall else -1)


@pytest.mark.parametrize("pairing", PAIRINGS, ids=lambda pairing: pairing.name)
def test_a_modern_game_against_the_clock_begins_with_a_countdown(pairing):
    running = started(pairing.rules, mode=pairing.mode)
    counts = []
    while running.count:
        counts.append(running.count)
        running.press(1, Move.DROP, (len(counts) - 1) * 0.6)
        running.tick(running.deadline())
    assert counts == [3, 2, 1] * (pairing.rules is Modern and pairing.mode.has_clock)
    assert (running.game.milliseconds, running.game.placed) == (0, 0)


def test_a_key_held_through_the_countdown_acts_as_it_ends():
    running = started(Modern, mode=FORTY_ROWS)
    running.press(1, Move.LEFT, 1)
    run_until(running, 1.79)
    assert running.game.piece == Modern.PIECES["O"]
    run_until(running, 1.81)
    assert running.game.piece.column == 3


def run_until_locked(running):
    while not running.game.placed:
        running.tick(now := running.deadline() + 1e-9)
    return now


@pytest.mark.parametrize("rules", RULE_SETS)
def test_down_held_as_a_piece_locks_waits_for_a_new_press(rules):
    running = started(rules)
    running.press(1, Move.DOWN, 0)
    now = run_until_locked(running)
    assert now < 2
    running.seats[0].released.add(1)  # the system's repeat
    running.seats[0].released.discard(1)
    run_until(running, now + 0.45)
    assert running.game.piece == rules.PIECES["O"]
    running.press(1, Move.DOWN, now + 0.45)
    assert running.game.piece == rules.PIECES["O"].moved(1, 0)


@pytest.mark.parametrize(("rules", "carries_on"), [(Classic, False), (Modern, True)])
@pytest.mark.parametrize("move", [Move.LEFT, Move.RIGHT])
def test_a_held_direction_reaches_the_next_piece_under_modern_rules_only(rules, carries_on, move):
    running = started(rules)
    running.press(1, move, 0)
    running.press(2, Move.DROP, 0.1)
    run_until(running, 0.45)
    assert (running.game.piece != rules.PIECES["O"]) == carries_on


def test_a_right_click_does_not_end_the_soft_drop_of_a_long_click():
    running = started(Modern)
    running.press(MOUSE_BUTTON, Move.DOWN, 0)
    running.press(MOUSE_BUTTON, Move.CLOCKWISE, 0.1)
    run_until(running, 0.3)
    assert running.game.is_soft_dropping


def test_a_soft_drop_ends_with_its_key_and_with_a_pause():
    for stop in (
        lambda play: play.seats[0].released.add(1),
        lambda play: (play.pause(), play.resume(0.1)),
    ):
        running = started(Modern)
        running.press(1, Move.DOWN, 0)
        run_until(running, 0.11)
        stop(running)
        run_until(running, 1)
        assert running.game.piece.bottom == 2


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_drop_just_as_a_piece_locks_by_itself_spares_the_next(rules):
    running = started(rules)
    now = run_until_locked(running)
    running.press(1, Move.DROP, now + 0.15)
    assert running.game.placed == 1
    running.press(1, Move.DROP, now + 0.21)
    running.press(1, Move.DROP, now + 0.22)  # after a drop there is no such doubt
    assert running.game.placed == 3


def test_a_drop_that_arrives_before_the_overdue_tick_spares_the_next_too(running):
    run_until(running, 9.4)
    running.press(MOUSE_BUTTON, Move.DROP, 9.501)
    assert running.game.placed == 1


def test_steering_the_new_piece_shows_that_a_drop_is_meant_for_it(running):
    now = run_until_locked(running)
    running.press(1, Move.LEFT, now + 0.05)
    running.press(2, Move.DROP, now + 0.1)
    assert running.game.placed == 2


def test_the_clock_stands_during_a_pause_and_wakes_on_each_second():
    running = started(Classic, mode=FORTY_ROWS, start_level=2)
    run_until(running, 0.9)
    assert running.deadline() == 1
    running.pause()
    running.resume(100)
    running.tick(100.15)
    assert running.game.milliseconds == 950
