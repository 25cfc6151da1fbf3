"""Puzzles in three dimensions, and the built-in ones.

A `solid` is a board of cubes, with a set of `pieces`, and is pictured by its `projection`. It
shares the board files and the search with flat boards.
"""

import re
from functools import cache

from retrogames.language import tr, tr_later
from retrogames.pentominoes.solids.pieces import SolidSet, box, pictured
from retrogames.pentominoes.solids.solid import Solid, check_limits

BOXES = "2x3x10", "2x5x6", "3x4x5"
# By title: the pieces, and the layers as a piece's word has them.
FIGURES = {
    # Translators: this and the next eight are solid boards in these shapes; up to 10 letters.
    tr_later("Soma"): ("soma", "###/###/###|###/###/###|###/###/###"),
    tr_later("Piano"): ("soma", "#####/#####/..#..|#####/#####|#####|#"),
    tr_later("Tugboat"): ("soma", ".####./######/.####.|.###../.####./.###..|./.##|./.#"),
    tr_later("Podium"): ("soma", "######/######|######/######|..##../..#..."),
    tr_later("Anvil"): ("tetracubes", ".####./.####.|.####./.####.|..##../..##..|######/######"),
    tr_later("Gate"): ("tetracubes", "##.##/##.##|##.##/##.##|#####/#####|#.#.#/#.#.#"),
    tr_later("Bridge"): (
        "pentominoes",
        "###..###/###..###/###..###|########/########/########|.######./.######./.######.",
    ),
    tr_later("Truck"): (
        "pentominoes",
        ".#..##./.#..##./.#..##.|#######/#######/#######|"
        "#######/#######/#######|....###/....###/....###",
    ),
    tr_later("Chapel"): (
        "pentominoes",
        "#####/#####/#####|#####/#####/#####|#####/#####/#####|##.../#####/##...|##/##/##",
    ),
}


def named(name: str) -> Solid | None:
    """None for an unknown name, and a ValueError for a box that cannot be."""
    name = name.lower().replace("\xd7", "x")
    if size := re.fullmatch(r"([0-9]{1,99})x([0-9]{1,99})x([0-9]{1,99})", name):
        layers, rows, columns = sides = [int(side) for side in size.groups()]
        if not all(sides):
            raise ValueError(tr("the board is empty"))
        check_limits(layers * rows * columns, sides)
        return Solid(box(layers, rows, columns), title=f"{layers}x{rows}x{columns}")
    if (title := name.capitalize()) in FIGURES:
        words, picture = FIGURES[title]
        return Solid(pictured(picture), title=title, set=SolidSet.parse(words))
    return None


@cache
def built_in() -> dict[str, Solid]:
    """By name. Each has a solution."""
    return {name.lower(): solid for name in (*BOXES, *FIGURES) if (solid := named(name))}
