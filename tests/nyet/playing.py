"""Working the Nyet window, and reading its well off the screen."""

from retrogames.nyet import art
from retrogames.nyet.computer import STRENGTHS
from retrogames.nyet.controls import COUNT_SECONDS, Play
from retrogames.nyet.panels import Panels
from retrogames.nyet.rules import Modern, Move
from tests.nyet.helpers import advice
from tests.pixels import photograph

_KEYS = {Move.LEFT: "Left", Move.RIGHT: "Right", Move.DROP: "space", Move.CLOCKWISE: "Up"}
_KEYS |= {Move.HALF_TURN: "a", Move.DOWN: "Down"}


def start(play, pairing=None):
    player = play("nyet")
    for label in (pairing.rules.TITLE, pairing.mode.title) if pairing else ():
        player.click(label)
    player.click("Start")
    skip_countdown(player)
    return player


def skip_countdown(player):
    play = player.window.play
    play._origin -= play.count * COUNT_SECONDS
    player.window._tick()


def game(player):
    return player.window.play.game


def grid(player, side=0):
    window = player.window
    is_in_play = window.view is window
    return (window.panels(side) if is_in_play else Panels(window, window.pairing.rules(0))).grid


def column(player, number, side=0):
    return grid(player, side).cell(12, number)


def lose(player):
    while not game(player).is_over:
        player.keys("space")


def take_advice(player):
    """Plays one piece by the keys."""
    keys = {Move.ANTICLOCKWISE: "z" if Move.CLOCKWISE in game(player).TURNS else "Up"} | _KEYS
    player.burst(*(keys[move] for move in advice(game(player))))


def cells_seen(player, where=None):
    """The picture in each cell of the well, and of the two rows above it."""
    where, picture, scene = where or grid(player), photograph(player), player.window.scene
    side = round(where.side * scene.scale)
    corners = {
        (r, c): scene.to_pixels(*where.point(r, c)) for r in range(-2, 20) for c in range(10)
    }
    return {cell: picture.crop((x, y, x + side, y + side)) for cell, (x, y) in corners.items()}


def blocks_seen(player, is_monochrome=False):
    cells = cells_seen(player)
    size = cells[0, 0].size
    colours = is_monochrome, player.window.pairing.rules is Modern
    kinds = {art.paint_block(*size, kind, *colours).tobytes(): kind for kind in art.BLOCK_COLOURS}
    return {cell: kinds[seen.tobytes()] for cell, seen in cells.items() if seen.tobytes() in kinds}


def outlined(player, where=None, is_modern=False):
    """The cells in which there is any of the colour that marks the computer's choice."""
    mark = tuple(bytes.fromhex((art.WHITE if is_modern else art.COLOUR.value)[1:]))
    cells = cells_seen(player, where).items()
    return {cell for cell, seen in cells if any(c == mark for _, c in seen.getcolors(9999))}


def match_in_full_swing(play):
    """For the manual's picture: rubble has risen in one well, and more waits beside one."""
    player = play("nyet", versus=True)
    player.window.rng.seed(3)
    player.keys("4", "Return")
    player.window.pause()
    match = game(player)
    computers = Play(match, [STRENGTHS[4]._replace(pace=190), STRENGTHS[4]])
    computers.resume(0)
    while not (
        min(len(side.well.lines) for side in match.games) > 5
        and any(side.well.rubble_rows for side in match.games)
        and any(side.waiting for side in match.games)
    ):
        computers.tick(computers.deadline())
    player.window.resume()
    skip_countdown(player)
    player.window.timers.stop_all()
    player.window.redraw()
    return player
