from functools import reduce

import pytest

from retrogames.lightsoff import level
from retrogames.lightsoff.lessons import GOAL, LESSONS
from retrogames.lightsoff.rules import ORIGINAL, RULES
from retrogames.ui.tutor import Runner
from tests.lightsoff.playing import PERFECT, press, take_lesson
from tests.pixels import photograph
from tests.player import Player

PRESS, EXAMPLE, CHASE = LESSONS
MARK = 0x3D, 0xFF, 0x7A


def says(player, words):
    return words in " ".join(player.text.split())


def marked(player):
    picture, boxes = photograph(player), map(player.window.box, ORIGINAL.buttons)
    rims = (picture.getpixel(player.pixels((box.x + 4, box.centre[1]))) for box in boxes)
    return [button for button, colour in enumerate(rims, 1) if colour == MARK]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_is_played_through_with_wrong_moves(player, monkeypatch, lesson):
    def stored():
        window.store.save()
        tables = "slot, puzzle FROM saves", "* FROM records", "* FROM results"
        return [window.store.rows(f"SELECT {table}") for table in tables]

    monkeypatch.setattr("retrogames.ui.tutor._WRONG_SECONDS", 60)
    monkeypatch.setattr("retrogames.ui.tutor._RESULT_SECONDS", 0.01)
    window = player.window
    press(player, 7)
    before = stored()
    take_lesson(player, lesson)
    for step in lesson.steps[:-1]:
        player.wait(lambda step=step: says(player, step.text))
        assert not player.is_enabled("Assist", "Hint")
        assert not player.is_enabled("Assist", "Solve for me")
        if not step.moves:
            player.click("Next")
            continue
        lit = window.lights_shown()
        press(player, 5)
        assert window.lights_shown() == lit ^ {4, 5, 10}
        assert says(player, step.correction or "Not that one.")
        press(player, 5)  # hurries the taking back
        assert window.lights_shown() == lit
        for button in step.moves:
            assert marked(player) == [button]
            press(player, button)
    player.wait(lambda: says(player, lesson.steps[-1].text))
    press(player, 5)  # on a dark board there is nothing to get wrong
    assert not window.lights_shown()
    player.keys("Escape")
    assert (window.game.puzzle.level, window.game.made) == (1, (7,))
    assert stored() == before


def test_the_second_lesson_is_the_worked_example():
    assert EXAMPLE.steps[0].puzzle.lit == level(1)
    assert [button for step in EXAMPLE.steps for button in step.moves] == PERFECT


def test_the_chase_presses_below_exactly_the_lights_that_are_on():
    runner = Runner(RULES, CHASE)
    while not runner.is_at_end:
        moves = list(runner.step.moves)
        if moves and moves[0] > 5:
            topmost = min(ORIGINAL.place(light)[0] for light in runner.game().state)
            row = [light for light in runner.game().state if ORIGINAL.place(light)[0] == topmost]
            assert moves == [light + 5 for light in sorted(row)]
        assert all(map(runner.attempt, moves))
        runner.read_on()
    assert runner.game().is_won


def test_what_the_chase_teaches_of_the_last_row_solves_every_level():
    def chased(lit):
        for button in range(6, 26):
            lit = ORIGINAL.press(lit, button) if button - 5 in lit else lit
        return lit

    told = [
        (step.shown[0], [*step.shown[1:], *step.moves])
        for step in CHASE.steps
        if step.text.startswith("If")
    ]
    endings = set()
    for number in range(1, 101):
        endings.add(lit := chased(level(number)))
        top = [button for light, buttons in told if light in lit for button in buttons]
        assert not chased(reduce(ORIGINAL.press, top, lit))
    assert len(endings) == 8  # which is all that there are


@pytest.mark.parametrize("key", ["Escape", "F2"])
def test_a_lesson_is_left_for_the_game_before_on_its_own_field(player, key):
    player.keys("f", "Down", "Down", "Return")
    press(player, 35)
    lit = player.window.lights_shown()
    take_lesson(player, CHASE)
    press(player, 1)
    player.keys(key)
    assert "Free play · 7x5" in player.text
    assert player.window.lights_shown() == lit


def test_the_keyboard_alone_takes_a_lesson(player):
    take_lesson(player, EXAMPLE)
    player.keys("Return", "Down", "Down", "Left", "Left", "space")
    assert says(player, "Do the same for the middle one.")


def test_the_first_opening_states_the_goal_and_offers_the_lesson(play):
    player = play("lightsoff")
    assert GOAL in player.text
    assert not player.window.dialog
    player.click("Show me how ▶")
    assert PRESS.title in player.text
    player.close()
    assert GOAL not in play("lightsoff").text


def test_the_welcome_goes_with_the_first_press(play):
    player = play("lightsoff")
    press(player, 1)
    assert GOAL not in player.text
    assert "level 1 · steps left: 15" in player.text


def test_a_newcomer_wins_in_nine_clicks_from_the_launcher(play, app, errors):
    """Knowing nothing: each click is on a bright button, a marked light or a lone cross."""
    play().click("LightsOff")
    player = Player(app.windows[-1], errors)
    player.click("Show me how ▶")
    clicks = 2
    while "Next lesson" not in player.text:
        player.wait(lambda: not player.window.timers.is_running("lesson"))
        press(player, *marked(player))
        clicks += 1
    player.click("Play")
    assert "Warm-up 1 of 15" in player.text
    assert player.window.lights_shown() == ORIGINAL.reach(13)
    press(player, 13)
    assert "Perfect!" in player.text
    assert clicks + 2 == 9
    player.click("Next")
    assert "Warm-up 2 of 15" in player.text


def test_the_worked_example_leads_to_its_level(player):
    take_lesson(player, EXAMPLE)
    press(player, *PERFECT)  # the first also stands for Next
    player.click("Play")
    assert "level 1" in player.text
