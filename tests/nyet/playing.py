"""Working the Nyet window, and reading its well off the screen."""

from retrogames.nyet import art
from retrogames.nyet.computer import advice
from retrogames.nyet.panels import WellPicture
from retrogames.nyet.rules.game import Move
from tests.pixels import photograph

_KEYS = {Move.LEFT: "Left", Move.RIGHT: "Right", Move.DROP: "space", Move.CLOCKWISE: "Up"}


def start(play, pairing=None):
    player = play("nyet")
    for label in (pairing.rules.TITLE, pairing.mode.title) if pairing else ():
        player.click(label)
    player.click("Start")
    return player


def game(player):
    return player.window.play.game


def grid(player):
    return WellPicture(player.window.scene, player.window.rules).grid


def column(player, number):
    return grid(player).cell(12, number)


def lose(player):
    while not game(player).is_over:
        player.keys("space")


def take_advice(player):
    """Plays one piece by the keys."""
    keys = {Move.ANTICLOCKWISE: "z" if Move.CLOCKWISE in game(player).TURNS else "Up"} | _KEYS
    player.burst(*(keys[move] for move in advice(game(player)).moves))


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
    kinds = {art.paint_block(*size, k, is_monochrome).tobytes(): k for k in art.BLOCK_COLOURS}
    return {cell: kinds[seen.tobytes()] for cell, seen in cells.items() if seen.tobytes() in kinds}


def outlined(player, where=None):
    """The cells in which there is any of the yellow that marks the computer's choice."""
    yellow = tuple(bytes.fromhex(art.COLOUR.value[1:]))
    cells = cells_seen(player, where).items()
    return {cell for cell, seen in cells if any(c == yellow for _, c in seen.getcolors(9999))}
