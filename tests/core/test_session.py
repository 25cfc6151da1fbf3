import pytest

from retrogames.core.playthrough import Snapshot
from retrogames.core.results import Results
from retrogames.core.rules import Aid
from retrogames.core.session import Mode, Session, standing
from retrogames.storage import paths
from retrogames.storage.store import Save, Store
from tests.countdown.about import GAME
from tests.countdown.rules import FEWEST, RULES, Countdown
from tests.storage.test_results import held


def new_session(deal=20):
    session = Session(GAME, Store())
    session.resume(lambda: deal)
    return session


def play(session, *steps):
    """A step is a move, perhaps with its aid; an aid to look at; or a method's name."""
    for step in steps:
        if isinstance(step, str):
            getattr(session, step)()
        elif isinstance(step, Aid):
            session.look(step)
        else:
            session.play(*step if isinstance(step, tuple) else [step])
    return session.game


def reopened(session):
    session.close()
    session.store.save()
    return new_session(deal=29)


@pytest.fixture
def session():
    return new_session()


def test_a_game_comes_back_with_its_log_and_aids(session):
    before = play(session, 5, Aid.HINT, 3, "undo").snapshot()
    assert reopened(session).game.snapshot() == before


def test_a_won_game_leaves_a_result_and_a_record_at_once_and_does_not_come_back(session):
    play(session, 5, 5, 5, 5)
    (result,) = Results(Store()).every("countdown")
    assert (result.moves, result.par, result.aids, Store()[FEWEST]) == (4, 4, "", 4)
    assert (session.is_record, new_session(deal=29).game.puzzle) == (True, 29)


def test_a_record_must_beat_other_copies_and_survive_its_aids():
    def win(session, start, *steps):
        session.begin(start)
        play(session, *steps)
        return session.is_record

    behind = new_session()
    assert behind.store[FEWEST] is None
    assert win(new_session(), 8, 5, 3)
    assert not win(behind, 9, 3, 3, 3)
    assert not win(behind, 8, 5, 3)
    assert not win(behind, 5, Aid.HINT, 5)
    assert Store()[FEWEST] == 2


def test_a_game_is_recorded_once_however_often_it_is_won(session, monkeypatch):
    monkeypatch.setattr(Countdown, "ENDS_WHEN_WON", False)
    play(session, 5, 5, 5, 5, "undo", "redo")
    assert len(Results(Store()).every("countdown")) == 1


@pytest.mark.parametrize(
    "log", ["1 plain ::9", "1 magic ::5", "", "x plain", "0 plain" + " ::5" * 4]
)
def test_a_damaged_or_finished_game_is_dropped(session, log):
    session.store.keep("countdown", "game", lambda: Save(RULES.write_puzzle(20), log))
    session.store.save()
    assert new_session(deal=29).game.snapshot() == Snapshot(29)


def test_a_log_is_written_out_once_for_a_save_and_not_at_every_move(session, monkeypatch):
    written = []
    monkeypatch.setattr(RULES, "write_move", lambda puzzle, move: written.append(move) or str(move))
    play(session, 3, 3, 3, 3, 3)
    assert written == [3] * 5  # each just once, to check it
    session.store.save()
    assert written == [3] * 10


@pytest.mark.parametrize(("reader", "named"), [("read_move", "write_move"), ("unpack", "unpack")])
def test_a_reader_that_does_not_match_its_writer_is_named_at_once(
    session, monkeypatch, reader, named
):
    monkeypatch.setattr(RULES, reader, lambda *words: 3)
    with pytest.raises(TypeError, match=named):
        session.play(5)


def test_a_move_that_is_no_number_calls_for_a_reader_of_its_own(session, monkeypatch):
    monkeypatch.setattr(RULES, "after", lambda puzzle, state, move: state - 1)
    with pytest.raises(TypeError, match="write_move"):
        session.play(("from", "to"))


def test_the_end_of_another_copys_game_does_not_take_this_ones_place(session):
    play(session, 3)
    session.store.save()
    other = new_session()
    other.begin(5)
    play(other, 5)
    assert reopened(session).game.state == 17


def test_a_copy_that_was_only_looked_at_spares_the_others_game(session):
    session.store.save()
    idle = new_session()
    play(session, 3)
    session.store.save()
    idle.run_clock(True)
    assert reopened(idle).game.state == 17


def test_a_window_opened_on_a_locked_file_spares_the_game_in_it(session):
    play(session, 3)
    session.store.save()
    blind = Session(GAME, Store())
    blind.store.file.be_patient(0)
    with held(paths.results_file()):
        blind.resume(lambda: 29)
        blind.save()
    blind.run_clock(True)
    assert reopened(blind).game.state == 17


def test_a_shared_game_is_kept_apart_and_leads_back_to_the_players_own(session):
    play(session, 3)
    session.open_shared(20)
    assert (session.mode, play(session, 5).spoilers) == (Mode.SHARED, "given")
    session = reopened(session)
    assert (session.mode, session.game.state) == (Mode.SHARED, 15)
    assert play(session, "come_back").snapshot()[:1] == (20,)
    assert (session.game.state, session.game.counts) == (17, True)
    session.open_shared(20)
    assert session.game.state == 15
    assert (play(session, "undo", "undo").state, session.game.aids) == (17, {Aid.UNDO})


def test_a_lesson_leaves_no_trace(session):
    play(session, 3)
    session.practise(Snapshot(8))
    assert (session.mode, reopened(session).game.state) == (Mode.LESSON, 17)


def test_a_restart_forgets_the_aids_but_not_where_the_puzzle_came_from(session):
    session.open_shared(20)
    assert play(session, 5, Aid.HINT, "restart").snapshot() == Snapshot(20, aids={Aid.GIVEN})


def test_a_game_that_was_thrown_away_comes_back_only_at_the_start_of_the_next(session):
    old = play(session, 5, 3, "undo")
    session.begin(11)
    new = play(session, 3)
    assert not session.can_take_back
    assert play(session, "undo", "undo") is old
    assert (old.state, old.can_redo, old.following) == (15, False, new)
    play(session, 3)
    assert not session.can_redo


def test_an_untouched_game_does_not_bury_the_one_before_it(session):
    old = play(session, 5)
    session.begin(11)
    session.begin(12)
    assert play(session, "take_back") is old


def test_a_game_that_is_over_does_not_come_back(session):
    play(session, 5, 5, 5, 5)
    session.begin(11)
    assert not session.can_take_back


def test_only_ten_earlier_games_are_kept(session):
    game, depth = play(session, *[5, "restart"] * 30), 0
    while game := game.previous:
        depth += 1
    assert depth == 10


@pytest.mark.parametrize(("start", "aids"), [(20, {Aid.HINT}), (21, set())])
def test_a_hint_after_a_restart_follows_the_player_back(session, start, aids):
    play(session, 5)
    session.begin(start)
    assert play(session, Aid.HINT, "take_back").aids == aids


def test_each_reason_for_not_counting_is_called_what_it_is():
    words = map(standing, ["", "restart", "given", "hint+given", "hint+solve", "undo"])
    assert list(words) == [
        "",
        "Second try",
        "Shared puzzle",
        "With hints",
        "Answer shown",
        "With Undo",
    ]
