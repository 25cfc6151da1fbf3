"""What the tests of the window all do."""

from retrogames.lightsoff import solve

PERFECT = [16, 18, 20, 21, 23, 25]


def press(player, *buttons):
    for button in buttons:
        player.click(player.window.box(button))


def skip(player):
    """Clicks a display away, which the cross allows only once it has been seen."""
    timers = player.window.timers
    assert timers.progress("display") is not None
    if player.window.game.is_lost:
        player.wait(lambda: (timers.progress("display") or 1) > 0.5)
    press(player, 1)


def win(player):
    size, wrap = player.window.game.puzzle.field
    press(player, *solve(player.window.lights_shown(), size=size, wrap=wrap))


def choose_difficulty(player, title):
    """By the cycle gadget."""
    while (shown := player.reads_after("Difficulty :")) != title:
        player.click(shown)


def take_lesson(player, lesson):
    player.menu("Help", "Lessons")
    player.answer(lesson.title)


def paste(player, text):
    player.copy(text)
    player.keys("Control-v")
