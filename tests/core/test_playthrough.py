import pytest

from retrogames.core.playthrough import Playthrough, Snapshot, log_of, read_log, write_log
from retrogames.core.rules import Act, Aid, Entry
from tests.countdown.rules import RULES


def game_of(start, *moves, rules=RULES, aids=()):
    return Playthrough(rules, Snapshot(start, log_of(moves), aids=frozenset(aids)))


def test_undo_and_redo_walk_the_moves_and_stay_in_the_log():
    game = game_of(20, 5, 3)
    game.undo()
    assert (game.state, game.moves, game.made, game.aids) == (15, 1, (5,), {Aid.UNDO})
    game.redo()
    assert (game.state, game.moves, game.made) == (12, 2, (5, 3))
    assert [entry.act for entry in game.log] == [Act.MOVE, Act.MOVE, Act.UNDO, Act.REDO]


def test_a_new_move_drops_what_could_be_redone_but_a_hint_does_not():
    game = game_of(20, 5)
    game.undo()
    game.look(Aid.HINT)
    assert game.can_redo
    game.play(3)
    assert not game.can_redo


@pytest.mark.parametrize(
    "log",
    [
        log_of([4]),
        log_of([5, 3, 3]),
        (Entry(Act.UNDO),),
        (Entry(Act.REDO),),
        (Entry(Act.MOVE),),
        (*log_of([5, 3]), Entry(Act.UNDO)),
        (*log_of([5, 3]), Entry(Act.LOOK, aid=Aid.HINT)),
    ],
)
def test_what_is_not_allowed_is_refused(log):
    with pytest.raises(ValueError, match=r"not allowed|cannot be taken"):
        Playthrough(RULES, Snapshot(8, log))


def test_a_refused_move_leaves_no_trace():
    game = game_of(4)
    with pytest.raises(ValueError, match="cannot be taken"):
        game.play(5, Aid.HINT)
    assert game.snapshot() == Snapshot(4)


def test_the_log_is_timed_by_a_clock_that_can_stand_still(monkeypatch):
    now = [100]
    monkeypatch.setattr("retrogames.core.playthrough.monotonic", lambda: now[0])
    game = Playthrough(RULES, Snapshot(30, seconds=2))
    for moment, is_running in (110, True), (113, False), (150, True), (152, True):
        now[0] = moment
        game.clock.run(is_running)
        game.play(3)
    assert [entry.at for entry in game.log] == [2, 5, 5, 7]
    now[0] = 153
    assert (game.clock.is_running, game.snapshot().seconds) == (True, 8)


def test_a_log_as_text():
    log = (
        Entry(Act.MOVE, 5),
        Entry(Act.LOOK, None, Aid.SOLVE, 0),
        Entry(Act.MOVE, 3, Aid.HINT, 1.25),
        Entry(Act.UNDO, at=2),
        Entry(Act.REDO, at=4.35),
    )
    begun = Snapshot(20, log, 7.5, frozenset([Aid.HINT, Aid.GIVEN]))
    text = "7500 hint+given ::5 0:solve: 1250:hint:3 2000::undo 4350::redo"
    assert write_log(RULES, begun) == text
    assert read_log(RULES, 20, text) == begun
    assert read_log(RULES, 20, "0 plain") == Snapshot(20)
