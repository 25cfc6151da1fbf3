"""What Pentominoes says of itself."""

from retrogames.core.game import Game
from retrogames.language import tr_later

GAME = Game(
    "retrogames.pentominoes",
    title="Pentominoes",
    summary=tr_later("Tile with twelve pieces"),
    year=1987,
    machine="DOS",
    author="Manny Juan",
    tools=(
        ("boards", tr_later("list the built-in pentomino boards")),
        ("solve", tr_later("solve a pentomino board; needs no display")),
        ("challenge", tr_later("make pentomino puzzles that have just one solution")),
        ("worksheet", tr_later("print pentomino boards to be solved on paper")),
        ("make", tr_later("write a tray and pieces for a laser cutter or a 3D printer")),
    ),
)
