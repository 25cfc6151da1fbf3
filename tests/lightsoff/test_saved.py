"""What is kept of games and wins, by a session with no window."""

import pytest

from retrogames.core.rules import Aid
from retrogames.core.session import Session
from retrogames.core.size import Size
from retrogames.lightsoff import level, rules, solve
from retrogames.lightsoff.about import GAME
from retrogames.lightsoff.rules import DARK, ORIGINAL, RULES, Best, Difficulty, Field, Puzzle
from retrogames.lightsoff.window import FIELD, STEPS
from retrogames.migrate import migrate
from retrogames.storage.settings import Settings
from retrogames.storage.store import Save, Store
from tests.lightsoff.playing import PERFECT

EASY, NORMAL, HARD, HAZARD = Difficulty
FIRST = Puzzle.at_level(1, NORMAL)
FREE = Puzzle(frozenset([1, 2, 6]))
RING = Puzzle(frozenset([2, 28]), field=Field(Size(4, 7), wrap=True))


def opened():
    session = Session(GAME, Store())
    session.resume(lambda: FIRST)
    return session


def played(puzzle, *actions):
    session = opened()
    session.begin(puzzle)
    for action in actions:
        if action == "help":
            session.play(rules.help_press(session.game.state), Aid.HINT)
        elif action in ("undo", "redo"):
            getattr(session, action)()
        else:
            session.play(action)
    session.store.save()
    return session


def won(puzzle, *actions):
    session = played(puzzle, *actions)
    for button in solve(session.game.state):
        session.play(button)
    return Store()[rules.best_record(puzzle)]


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.at_level(3, EASY),
        FREE,
        RING,
        FREE._replace(field=Field(wrap=True)),
        Puzzle.at_warm_up(7),
    ],
)
def test_the_kind_of_game_last_played_comes_back(puzzle):
    for other in FIRST, Puzzle(frozenset([5])), Puzzle.at_warm_up(2):
        played(other, 1)
    played(puzzle, 9, 4, "undo", "redo")
    game = opened().game
    assert (game.puzzle, game.made) == (puzzle, (9, 4))


def test_a_look_at_the_solution_is_remembered():
    session = played(FREE, 9)
    session.look(Aid.SOLVE)
    session.store.save()
    assert opened().game.aids == {Aid.SOLVE}


@pytest.mark.parametrize(
    "save",
    [
        Save("level 101 easy", "0 plain"),
        Save("level 2 brutal", "0 plain"),
        Save("warm_up 16 easy", "0 plain"),
        Save("warm_up 1 easy", "0 plain ::13"),
        Save("warm_up 4 easy", "0 plain ::jump"),
        Save("warm_up 4 easy", "0 plain ::26"),
        Save("RG-NOTHING", "0 plain"),
    ],
)
def test_a_game_that_cannot_go_on_gives_way_to_the_level(save):
    store = Store()
    store.keep("lightsoff", "warm_up", lambda: save)
    store.save()
    assert (opened().game.puzzle, opened().game.log) == (FIRST, [])


@pytest.mark.parametrize(
    ("puzzle", "following"),
    [
        (Puzzle.at_level(1, HARD), Puzzle.at_level(2, HARD)),
        (Puzzle.at_level(100, EASY), Puzzle.at_level(100, EASY)),
        (FREE, FREE),
        (Puzzle(DARK), FIRST),
        (Puzzle.at_warm_up(14), Puzzle.at_warm_up(15)),
        (Puzzle.at_warm_up(15), FIRST),
    ],
)
def test_what_opens_after_a_win(puzzle, following):
    played(puzzle, *solve(puzzle.lit))
    assert (opened().game.puzzle, opened().game.log) == (following, [])


def test_the_same_level_opens_after_a_loss():
    played(Puzzle.at_level(3, HAZARD), *[1] * 6)
    assert (opened().game.puzzle, opened().game.log) == (Puzzle.at_level(3, HAZARD), [])


@pytest.mark.parametrize(
    ("difficulty", "actions", "best"),
    [
        (HAZARD, PERFECT[::-1], Best(6, HAZARD, True)),
        (HAZARD, [1, 3, 5, 6, 8, 10], Best(6, HAZARD, True)),
        (EASY, [1, "undo"], Best(6, EASY, False)),
        (EASY, ["help"], Best(6, EASY, False)),
        (HARD, [1, 1], Best(8, HARD, False)),
    ],
)
def test_any_shortest_solution_is_perfect_but_not_with_help_or_undo(difficulty, actions, best):
    assert won(Puzzle.at_level(1, difficulty), *actions) == best


@pytest.mark.parametrize("actions", [[1, 1], ["help"]])
def test_a_later_win_never_erases_a_perfect_one(actions):
    assert won(Puzzle.at_level(1, EASY)) == Best(6, EASY, True)
    assert won(Puzzle.at_level(1, HARD), *actions) == Best(6, HARD, True)
    assert won(Puzzle.at_level(1, NORMAL), *actions) == Best(6, HARD, True)


@pytest.mark.parametrize(
    ("solved", "progress"),
    [
        ([], "Level 1 of 100"),
        ([1], "Level 2 of 100"),
        ([40, 1], "Level 41 of 100"),
        ([99], "Level 100 of 100"),
        ([100], "All levels solved"),
    ],
)
def test_the_highest_win_gives_the_progress(solved, progress):
    for number in solved:
        won(Puzzle.at_level(number, EASY))
    played(FIRST, 1)
    assert RULES.progress(Store()) == progress


def test_another_copy_cannot_lower_the_highest_level():
    ours = played(FIRST)
    won(Puzzle.at_level(29, EASY))
    for button in PERFECT:
        ours.play(button)
    assert rules.highest(Store()) == 30


def test_free_play_shared_boards_and_warm_ups_earn_no_level():
    played(Puzzle(level(1)), *PERFECT)
    session = opened()
    session.open_shared(FIRST)
    for button in PERFECT:
        session.play(button)
    assert won(Puzzle.at_warm_up(1)) == Best(1, EASY, True)
    assert (Store()[rules.best_record(FIRST)], rules.highest(Store())) == (None, 1)


def test_the_next_warm_up_is_the_first_unsolved():
    def after(numbers):
        for number in numbers:
            won(Puzzle.at_warm_up(number))
        return rules.next_warm_up(Store()).warm_up

    assert [after([]), after([1, 2, 4]), after(range(1, 16))] == [1, 3, 1]


@pytest.mark.parametrize(
    ("text", "field", "steps"),
    [
        ("field = 10X3 Wrap\nsteps = 100", Field(Size(10, 3), True), 100),
        ("field = 3x10 plain\nsteps = 1", Field(Size(3, 10)), 1),
        ("field = 11x3 plain\nsteps = 101", ORIGINAL, 8),
        ("field = 4x4\nsteps = 0", ORIGINAL, 8),
    ],
)
def test_the_choice_for_free_play(settings_file, text, field, steps):
    settings_file.write_text(f"[lightsoff]\n{text}\n", encoding="utf-8")
    migrate(Settings(), Store())
    assert (Settings()[FIELD], Settings()[STEPS]) == (field, steps)
