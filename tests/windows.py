"""Every window, for the checks that apply to them all."""

from datetime import date
from unittest.mock import patch

from retrogames import catalog, lightsoff, pentominoes, puzzle15
from retrogames.launcher import Launcher
from retrogames.pentominoes.rules import Move, missing_pieces
from retrogames.ui.puzzle_window import PuzzleWindow
from tests.player import Player


def all_windows():
    """For each: its command-line words, and its title."""
    return {
        "launcher": ([], "Retro Games"),
        **{game.name: ([game.name], game.title) for game in catalog.games()},
        "solver": (["pentominoes", "--solver"], "Pentominoes Solver"),
        "demo": (["pentominoes", "--demo"], "Pentominoes Demo"),
    }


WINDOWS = all_windows()


def open_window(app, errors, name="launcher", **options):
    return Player(Launcher(app) if name == "launcher" else app.open(name, **options), errors)


def open_named(play, name):
    return play("pentominoes", **{name: True}) if name in ("solver", "demo") else play(name)


def tour(player):
    """Stops at each view or dialog that a command brings up, and at each step of each lesson."""
    with patch("retrogames.ui.dialogs.filedialog._ask"):
        for place in _places(player):
            player.window.redraw()
            player.settle()
            yield place


def _places(player):
    window = player.window
    window.top.clipboard_clear()  # or Paste would bring in whatever an earlier test had copied
    yield "the start"
    if window.KEY == "pentominoes" and window.view is not window:
        player.click("6x10")
        yield "a board"
    for command in window.all_commands:
        if command.is_choice or {"Ctrl+Q", "Ctrl++", "Ctrl+-", "Ctrl+0"} & {*command.keys}:
            continue
        window.perform(command)
        for other in [each for each in window.app.windows if each is not window]:
            other.close()
        yield command.label
        if window.dialog:
            window.dialog.close()
        if window.view is not window or getattr(window, "is_in_lesson", False):
            player.keys("Escape")
    for lesson in getattr(window, "LESSONS", ()):
        window.tutor.begin(lesson)
        for step in lesson.steps[1:]:
            yield f"the lesson before {step.text}"
            window.tutor._go_on()
        yield f"the end of {lesson.title}"
    if isinstance(window, PuzzleWindow):
        window.open_daily(date(2027, 3, 22))
        advance(player)
        yield "a win"
        window.come_back()


def advance(player, count=None):
    """Makes good moves in a puzzle game, or all of them. Input is tested with each game."""
    game = player.window.game
    if player.window.KEY == "lightsoff":
        moves = lightsoff.solve(game.state)
    elif player.window.KEY == "puzzle15":
        moves = (
            [game.state[game.state.index(0) ^ 1]]
            if count
            else puzzle15.solve(game.state, size=game.puzzle.size)
        )
    elif player.window.KEY == "pentominoes":
        pieces = missing_pieces(game.state.board, next(pentominoes.solutions(game.state.board)))
        moves = [Move(put=(piece,)) for piece in pieces]
    else:
        assert player.window.KEY == "countdown", "add this game's winning moves to advance()"
        moves = [3] * (2 * game.state % 5) + [5] * game.state
    for move in moves[:count]:
        if not game.is_won:
            player.window.play(move)
    player.settle()
