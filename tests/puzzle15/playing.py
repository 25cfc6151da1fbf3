"""What the tests of the window share."""

from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import BEST_SECONDS, FEWEST_MOVES
from retrogames.storage.store import Store


def tiles(player):
    return player.window.game.state


def size_of(player):
    return player.window.game.puzzle.size


def push(player, *numbers):
    for tile in numbers:
        player.click(player.window.tray.box(tile))


def paste(player, text):
    player.copy(text)
    player.keys("Control-v")


def near(size):
    """A position two moves from the goal, and those moves."""
    last, above = size.cells - 1, size.cells - 1 - size.columns
    return rules.after(rules.goal(size), [last, above], size), [above, last]


def records(size=rules.SIZE):
    """The fewest moves and the best time, as they are on the disk."""
    return tuple(Store()[best.entry(size)] for best in (FEWEST_MOVES, BEST_SECONDS))


def hinted(player):
    return player.window.hints.tile


def take_lesson(player, title):
    player.menu("Help", "Lessons")
    player.answer(title)
