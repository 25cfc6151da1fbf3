import pytest

from retrogames import catalog
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.tutor import Lesson, Runner, Step
from tests.core import test_session
from tests.countdown.rules import RULES
from tests.countdown.window import CountdownWindow

FIRST = Lesson(
    "Threes",
    [
        Step("Look at it.", puzzle=14),
        Step("Take three, twice.", [3, 3], correction="Five is too many."),
        Step("Now five.", [5], puzzle=5),
        Step("That is all."),
    ],
)
SECOND = Lesson("Fives", [Step("Take five.", [5], 10), Step("Good.")])


class Taught(CountdownWindow):
    LESSONS = FIRST, SECOND

    def draw(self, scene):
        super().draw(scene)
        self.tutor.welcome(scene, Box(10, 440, 580, 30), "Reach 0.", "#ffffff")


@pytest.fixture
def open_game(monkeypatch, request):
    monkeypatch.setattr(catalog, "PACKAGES", ["tests.countdown"])
    monkeypatch.setattr("tests.countdown.window.CountdownWindow", Taught)
    session = test_session.new_session(deal=20)
    session.play(3)
    session.store.save()
    return lambda: request.getfixturevalue("play")("countdown")


def begin(player, title):
    player.menu("Help", "Lessons")
    player.answer(title)


def test_a_move_that_gets_further_along_the_step_is_right_too():
    class Leaping(type(RULES)):
        def after(self, puzzle, state, move):
            return state - move

    runner = Runner(Leaping(), Lesson("", [Step("", [1, 2, 3], 9), Step("")]))
    assert [runner.attempt(move) for move in (2, 3)] == [False, True]
    assert (runner.game().state, runner.next_move) == (6, 3)


def test_a_lesson_is_played_through_with_wrong_moves_and_changes_nothing(open_game):
    player = open_game()
    player.click("Show me how ▶")
    assert player.text.startswith("14\n")
    assert not player.is_enabled("Edit", "Undo")
    player.keys("Return", "5")
    assert player.text.startswith("9\n")
    assert "Five is too many." in player.text
    player.wait_for_text("14\n")
    player.keys("3", "3")
    player.wait_for_text("Now five.")
    player.keys("5")
    player.click("Next lesson")
    player.keys("5", "Return")
    assert player.text.startswith("17\n")
    player.close()
    assert test_session.new_session().game.made == (3,)
    assert not player.window.app.results.every("countdown")


def test_the_right_move_is_taken_while_a_step_is_still_being_read(open_game):
    player = open_game()
    begin(player, "Threes")
    player.keys("3")
    assert player.text.startswith("11\n")
    assert "Not" not in player.text


@pytest.mark.parametrize(("keys", "state"), [("35", 5), ("33", 10)])
def test_while_a_wrong_move_is_on_show_only_the_right_one_counts(open_game, keys, state):
    player = open_game()
    begin(player, "Fives")
    player.burst(*keys)
    assert player.window.game.state == state


@pytest.mark.parametrize("keys", [["Escape"], ["Control-r"], ["F2", "Control-z"]])
def test_a_lesson_can_be_left_at_any_time(open_game, keys):
    player = open_game()
    begin(player, "Fives")
    player.keys("3", *keys)
    player.idle(0.8)
    assert player.text.startswith("17\n")
    assert "Take five" not in player.text


def test_the_welcome_stays_until_the_first_move(open_game):
    player = open_game()
    assert "Reach 0." in player.text
    player.keys("3")
    assert "Reach 0." not in player.text
    player.close()
    assert "Reach 0." not in open_game().text
