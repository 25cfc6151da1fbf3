"""The boards that come with the game, and the names that stand for them. Each has a solution."""

from collections.abc import Iterable

from retrogames.language import tr
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.pieces import (
    LETTERS,
    MAX_CELLS,
    MAX_SIDE,
    SHAPES,
    block,
    pictured,
    shifted,
)
from retrogames.pentominoes.sets import PieceSet

_FIGURES = {
    "Cat": """
        #...#.....
        #####.....
        #####.....
        #####....#
        .###.....#
        .#####...#
        .######..#
        .#######.#
        .#########
        .########.
    """,
    "Dog": """
        ..#..........
        .###.........
        ####........#
        ..###########
        ..###########
        ..###########
        ...##########
        ...##......##
        ...##......##
    """,
    "Rabbit": """
        .#.#.......
        .#.#.......
        .#.#.......
        ####.......
        #####.###..
        ##########.
        ..########.
        ..#########
        ..########.
        .####..###.
    """,
    "Elephant": """
        .##..####..
        ##########.
        ###########
        ###########
        #.########.
        #..#######.
        #..##...##.
    """,
    "Duck": """
        ..###......
        .##.#......
        #####......
        ..###.....#
        ..###....##
        .#######.##
        .##########
        .##########
        ..#######..
        ...####....
    """,
    "Fish": """
        ....####.....
        ..#######...#
        .##.######.##
        #############
        .############
        ..########..#
        ....####.....
    """,
    "Fir": """
        .....#.....
        ....###....
        ...#####...
        ..#######..
        ...#####...
        ..#######..
        .#########.
        ###########
        ....###....
        ....###....
        ....###....
        ....###....
    """,
    "House": """
        ....##....
        ...####...
        ..######..
        .########.
        ##########
        .########.
        .########.
        .########.
        .###..###.
    """,
    "Train": """
        .......####
        .##....#..#
        .##.#..#..#
        ###########
        ###########
        ###########
        .##########
        .##.....##.
    """,
    "Cup": """
        ########...
        ###########
        ########..#
        ########..#
        ###########
        ########...
        ..####.....
    """,
    "Crown": """
        #....#....#
        ##...#...##
        ###.###.###
        ###########
        #####.#####
        ###########
        ###########
    """,
    "Heart": """
        .###..###.
        ##########
        ##########
        ##########
        .########.
        .########.
        ..######..
        ....##....
    """,
}

_HOLED_SQUARE = "######## " * 3 + "###..### " * 2 + "######## " * 3

# A size or a picture, and the set of pieces.
_WITH_OTHER_SETS = {
    "Chessboard": ("8x8", "pentominoes 2x2"),
    "Pyramid": (
        """
        .......#.......
        ......###......
        .....#####.....
        ....#######....
        ...#########...
        ..###########..
        .#############.
        ###############
        """,
        "pentominoes 2x2",
    ),
    "Tetrominoes": ("5x8", "tetrominoes tetrominoes"),
    "Mosaic": ("8x10", "pentominoes tetrominoes"),
    "One-sided": ("9x10", "one-sided"),
    "Ribbon": ("3x30", "one-sided"),
    "Herringbone": ("5x10", "Y " * 10),
}


def named(name: str) -> Board:
    if not (board := find(name)):
        raise ValueError(tr("there is no built-in board called {name}").format(name=repr(name)))
    return board


def find(name: str) -> Board | None:
    """None for an unknown name, and a ValueError for a size or a date that cannot be."""
    name = name.lower().replace("\xd7", "x")
    family, colon, member = name.partition(":")
    title = name.capitalize()
    if name == "8x8":
        return Board(pictured(_HOLED_SQUARE), title=name)
    if family in calendar.BUILT_IN:
        return calendar.named(family, member if colon else None)
    if family == "triplication":
        return _triplication(member.upper())
    if title in _FIGURES:
        return Board(pictured(_FIGURES[title]), title=title)
    if title in _WITH_OTHER_SETS:
        shape, words = _WITH_OTHER_SETS[title]
        board = _sized(shape) or Board(pictured(shape))
        return board.but(title=title, set=PieceSet.parse(words))
    return _sized(name)


def rectangle(rows: int, columns: int) -> Board:
    return Board(block(rows, columns), title=f"{rows}x{columns}")


def _sized(name: str) -> Board | None:
    sides = name.split("x")  # compiling a pattern would slow the start
    if len(sides) != 2 or not all(side.isdecimal() and len(side) < 100 for side in sides):
        return None
    rows, columns = map(int, sides)
    if not rows * columns:
        raise ValueError(tr("the board is empty"))
    if max(rows, columns) > MAX_SIDE or rows * columns > MAX_CELLS:
        message = tr("a board has at most {side} cells a side and {most} in all")
        raise ValueError(message.format(side=MAX_SIDE, most=MAX_CELLS))
    return rectangle(rows, columns)


def _triplication(letter: str) -> Board:
    """A pentomino at three times its size, to be made from nine of the others."""
    if letter not in SHAPES:
        # Translators: triplication:F is typed, so it stays as it is.
        message = tr("name one of the pieces {letters}, as in triplication:F")
        raise ValueError(message.format(letters=LETTERS))
    squares = (shifted(block(3, 3), 3 * row, 3 * column) for row, column in SHAPES[letter])
    others = PieceSet.parse(LETTERS.replace(letter, ""))
    return Board(frozenset().union(*squares), title=f"Triplication of {letter}", set=others)


def _by_name(names: Iterable[str]) -> dict[str, Board]:
    return {name.lower(): named(name) for name in names}


GROUPS = {
    "The originals": _by_name(["6x10", "5x12", "4x15", "3x20", "8x8"]),
    "Classic figures": _by_name(_FIGURES),
    "Beginner's ladder": _by_name(f"5x{columns}" for columns in range(3, 12)),
}
BOARDS = {name: board for group in GROUPS.values() for name, board in group.items()}
OTHER_SETS = _by_name(_WITH_OTHER_SETS)
TRIPLICATIONS = [f"triplication:{letter}" for letter in LETTERS]  # names, made only when wanted
