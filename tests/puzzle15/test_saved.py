"""What is kept of games and wins, by a session with no window."""

import pytest

from retrogames.core.playthrough import Snapshot, log_of
from retrogames.core.rules import Aid
from retrogames.core.session import Attempt, Session
from retrogames.core.size import Size
from retrogames.puzzle15 import rules, tray, window
from retrogames.puzzle15.about import GAME
from retrogames.puzzle15.rules import FEWEST_MOVES, RULES, SIZE, Deal
from retrogames.storage.settings import Settings
from retrogames.storage.store import Save, Store
from tests.puzzle15.playing import near, records

WIDE = Size(2, 3)
FRESH = Deal(rules.slide(rules.GOAL, 15))


def opened():
    session = Session(GAME, Store())
    session.resume(lambda: FRESH)
    return session


def begun(size, moves=0, seconds=0, aids=()):
    (start, route), session = near(size), opened()
    snapshot = Snapshot(Deal(start, size), log_of(route[:moves]), seconds, frozenset(aids))
    session.show(Attempt(RULES, snapshot))
    session.store.save()
    return session


def win(size, seconds=0, aids=()):
    """Whether it set a record."""
    session = begun(size, 1, seconds, aids)
    session.play(near(size)[1][-1])
    return session.is_record


def test_with_nothing_stored_it_is_the_original(settings):
    assert settings[window.DEALT_SIZE] == (4, 4)
    switches = window.HOVER, window.PREVIEW, window.REVERSE_ARROWS, tray.NUMBERS
    assert [settings[field] for field in switches] == [False, False, False, True]


def test_a_game_comes_back_with_its_size_moves_time_and_aids():
    begun(WIDE, 1, 7, [Aid.SOLVE])
    game = opened().game
    assert (game.state, game.clock.seconds, game.aids) == ((1, 2, 3, 4, 0, 5), 7, {Aid.SOLVE})


@pytest.mark.parametrize("log", ["0 plain ::4", "0 plain ::6", "0 plain ::2 ::5", "soon"])
def test_a_game_that_cannot_be_played_does_not_come_back(log):
    store = Store()
    save = Save(RULES.code(Deal((1, 0, 3, 4, 2, 5), WIDE)), log)
    store.keep("puzzle15", "2x3", lambda: save)
    store.save()
    assert opened().game.puzzle == FRESH


@pytest.mark.parametrize("size", ["9x9", "1x4", "four"])
def test_a_bad_size_is_the_originals(settings_file, size):
    settings_file.write_text(f"[puzzle15]\nsize = {size}", encoding="utf-8")
    assert Settings()[window.DEALT_SIZE] == SIZE


def test_an_impossible_game_leaves_no_trace():
    session = opened()
    session.begin(Deal(rules.swap_last_two(near(WIDE)[0], WIDE), WIDE))
    session.play(1)
    session.close()
    session.store.save()
    assert Store().rows("SELECT * FROM saves") == []


@pytest.mark.parametrize(
    ("moves", "aids", "after"),
    [(0, [], []), (0, [Aid.HINT], [Aid.HINT]), (1, [], [Aid.RESTART])],
)
def test_a_restart_keeps_the_aids_and_after_a_move_is_one(moves, aids, after):
    session = begun(SIZE, moves, 9, aids)
    session.restart()
    assert session.game.snapshot() == Snapshot(Deal(near(SIZE)[0]), aids=frozenset(after))


def test_records_only_improve_and_only_undo_is_allowed_on_the_way():
    assert win(WIDE, 30, [Aid.UNDO])
    assert not win(WIDE, 31)
    for aid in set(Aid) - {Aid.UNDO}:
        assert not win(WIDE, 5, [aid])
    assert win(WIDE, 0.2)
    assert records(WIDE) == (2, 1)


def test_a_record_of_nothing_is_none():
    assert FEWEST_MOVES.parsed("0") is None


def test_the_launcher_is_told_the_originals_record_or_else_another_sizes():
    assert RULES.progress(Store()) == "No record yet"
    win(WIDE)
    assert RULES.progress(Store()) == "2x3: 2 moves"
    win(SIZE)
    assert RULES.progress(Store()) == "Best: 2 moves"


@pytest.mark.parametrize(("stored", "kept"), [(1, 1), (3, 2)])
def test_the_fewest_moves_are_kept(stored, kept):
    store = Store()
    store[FEWEST_MOVES.entry(SIZE)] = stored
    store.save()
    win(SIZE)
    assert records()[0] == kept
