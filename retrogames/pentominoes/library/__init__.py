"""The boards that come with the game, and the names that stand for them. Each has a solution."""

import re
from collections.abc import Iterable
from functools import cache
from math import prod
from typing import TYPE_CHECKING, cast

from retrogames.language import tr, tr_as, tr_later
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

if TYPE_CHECKING:
    from retrogames.pentominoes.solids import AnyBoard, Solid

GRADES = "easy", "medium", "hard", "expert"

_FIGURES = {
    # Translators: this and the next eleven are boards in these shapes; up to 10 letters.
    tr_later("Cat"): """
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
    tr_later("Dog"): """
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
    tr_later("Rabbit"): """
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
    tr_later("Elephant"): """
        .##..####..
        ##########.
        ###########
        ###########
        #.########.
        #..#######.
        #..##...##.
    """,
    tr_later("Duck"): """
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
    tr_later("Fish"): """
        ....####.....
        ..#######...#
        .##.######.##
        #############
        .############
        ..########..#
        ....####.....
    """,
    tr_later("Fir"): """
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
    tr_later("House"): """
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
    tr_later("Train"): """
        .......####
        .##....#..#
        .##.#..#..#
        ###########
        ###########
        ###########
        .##########
        .##.....##.
    """,
    tr_later("Cup"): """
        ########...
        ###########
        ########..#
        ########..#
        ###########
        ########...
        ..####.....
    """,
    tr_later("Crown"): """
        #....#....#
        ##...#...##
        ###.###.###
        ###########
        #####.#####
        ###########
        ###########
    """,
    tr_later("Heart"): """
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
_WITH_OTHER_SETS: dict[str, tuple[tuple[int, int] | str, str]] = {
    # Translators: this and the next six are boards with other sets of pieces; up to 15 letters.
    tr_later("Chessboard"): ((8, 8), "pentominoes 2x2"),
    tr_later("Pyramid"): (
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
    tr_later("Tetrominoes"): ((5, 8), "tetrominoes tetrominoes"),
    tr_later("Mosaic"): ((8, 10), "pentominoes tetrominoes"),
    # Translators: a board whose pieces may not be flipped.
    tr_later("One-sided"): ((9, 10), "one-sided"),
    tr_later("Ribbon"): ((3, 30), "one-sided"),
    tr_later("Herringbone"): ((5, 10), "Y " * 10),
}

_BOXES = "2x3x10", "2x5x6", "3x4x5"
# By title: the pieces, and the layers as a piece's word has them.
_SOLIDS = {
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


def named(name: str) -> Board:
    """A solid too, for those who take either."""
    if not (board := find(name)):
        raise ValueError(tr("there is no built-in board called {name}").format(name=repr(name)))
    return cast(Board, board)


def find(name: str) -> "AnyBoard | None":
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
        cells = block(*shape) if isinstance(shape, tuple) else pictured(shape)
        return Board(cells, title=title, set=PieceSet.parse(words))
    return _solid(title) if title in _SOLIDS else _sized(name)


def rectangle(rows: int, columns: int) -> Board:
    return Board(block(rows, columns), title=f"{rows}x{columns}")


def _sized(name: str) -> "AnyBoard | None":
    """A rectangle, or a box."""
    words = name.split("x")  # compiling a pattern would slow the start
    if len(words) not in (2, 3) or not all(word.isdecimal() and len(word) < 100 for word in words):
        return None
    sides = list(map(int, words))
    if not all(sides):
        raise ValueError(tr("the board is empty"))
    if len(sides) == 3:
        from retrogames.pentominoes.solids import Solid, box, check_limits

        check_limits(prod(sides), sides)
        return Solid(box(*sides), title="x".join(map(str, sides)))
    if max(sides) > MAX_SIDE or prod(sides) > MAX_CELLS:
        message = tr("a board has at most {side} cells a side and {most} in all")
        raise ValueError(message.format(side=MAX_SIDE, most=MAX_CELLS))
    return rectangle(*sides)


def _solid(title: str) -> "Solid":
    from retrogames.pentominoes.solids import Solid, SolidSet, pictured

    words, picture = _SOLIDS[title]
    return Solid(pictured(picture), title=title, set=SolidSet.parse(words))


@cache
def solids() -> dict[str, "Solid"]:
    """By name. They are made only when wanted, to spare a window's start."""
    return cast("dict[str, Solid]", _by_name(SOLIDS))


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


SOLIDS = [name.lower() for name in (*_BOXES, *_SOLIDS)]
GROUPS = {
    # Translators: the boards that the game of 1987 had.
    tr_later("The originals"): _by_name(["6x10", "5x12", "4x15", "3x20", "8x8"]),
    tr_later("Classic figures"): _by_name(_FIGURES),
    # Translators: a row of boards that grow from small to large.
    tr_later("Beginner's ladder"): _by_name(f"5x{columns}" for columns in range(3, 12)),
}
BOARDS = {name: board for group in GROUPS.values() for name, board in group.items()}
OTHER_SETS = _by_name(_WITH_OTHER_SETS)
TRIPLICATIONS = [f"triplication:{letter}" for letter in LETTERS]  # names, made only when wanted


# Titles are stored in English, and ours are put into the player's language where they are shown.

_OURS = {
    *(*_FIGURES, *_WITH_OTHER_SETS, *_SOLIDS, *GROUPS),
    tr_later("Calendar"),
    tr_later("Weekday calendar"),
    tr_later("Lesson"),
    # Translators: boards that are played with other sets of pieces.
    tr_later("Other pieces"),
    # Translators: boards in the shapes of the pieces, three times as wide and as high.
    tr_later("Triplications"),
}
_GRADED = {
    # Translators: this and the next three are titles of challenges, such as "Cat, easy".
    "easy": tr_later("{board}, easy"),
    "medium": tr_later("{board}, medium"),
    "hard": tr_later("{board}, hard"),
    "expert": tr_later("{board}, expert"),
}


def shown_title(title: str) -> str:
    """Of a built-in board, a group of them, a date or a challenge. Any other is left alone."""
    if title in _OURS:
        return tr(title)
    if title.replace("x", "").isdecimal():  # a size, which spares start-up the patterns below
        return title
    if dated := calendar.split_title(title):
        return f"{_name(dated[0])}, {dated[1].shown()}"
    if tripled := re.fullmatch(r"Triplication of ([A-Z])", title):
        # Translators: a board in the shape of a piece, three times as wide and as high.
        return tr("Triplication of {letter}").format(letter=tripled[1])
    if course := re.fullmatch(r"Challenge (\d+): (.+)", title):
        return tr("Challenge {number}: {board}").format(number=course[1], board=_name(course[2]))
    if made := re.fullmatch(rf"(.{{1,200}}), ({'|'.join(GRADES)})( \d+)?", title):
        return tr(_GRADED[made[2]]).format(board=shown_title(made[1])) + (made[3] or "")
    if bare := re.fullmatch(r"(Easy|Medium|Hard|Expert)( \d+)?", title):
        return grade_name(bare[1].lower()) + (bare[2] or "")
    return title


def grade_names() -> dict[str, str]:
    return {
        "easy": tr_as("grade of a challenge", "Easy"),
        "medium": tr_as("grade of a challenge", "Medium"),
        "hard": tr_as("grade of a challenge", "Hard"),
        "expert": tr_as("grade of a challenge", "Expert"),
    }


def grade_name(grade: str) -> str:
    return grade_names()[grade]


def _name(title: str) -> str:
    return tr(title) if title in _OURS else title
