"""What teaches the game: the goal, the how-to-play page, and four lessons as data.

Pieces are laid in the order in which a board fills, so that the original's keys can follow.
"""

from retrogames.language import tr_later
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import BLANK, Placement, block, pictured
from retrogames.pentominoes.rules import Move
from retrogames.pentominoes.sets import PieceSet
from retrogames.ui.tutor import Lesson, Step

GOAL = tr_later("Cover a board, using each piece once.")
HOW_TO_PLAY = (
    tr_later(
        "Cover the board with the twelve pieces, each at most once. They may be turned and "
        "flipped. A small board takes only some of them; on a large one, cells stay empty."
    ),
    tr_later(
        "Drag a piece from the picker, or click it and then click the board. Its shadow shows "
        "whether it fits. Or play as in 1987: Plus brings a piece to the yellow cell, the arrows "
        "change it, and Return fixes it."
    ),
    tr_later(
        "GO hands your position to the computer, which never moves your pieces. Hint places just "
        "one. Solutions that you find with neither join your collection."
    ),
    tr_later(
        "New to it? Take the lessons, and then the challenges, where the riveted pieces stay in "
        "place. On the calendar, leave just the month and the day uncovered."
    ),
)


def _board(rows: int, columns: int, pieces: str) -> Board:
    return Board(block(rows, columns), title="Lesson", set=PieceSet.parse(pieces))


def _lay(mark: str, picture: str) -> Move:
    """Spaces part the picture's rows."""
    rows = enumerate(picture.split())
    cells = ((row, column) for row, line in rows for column, at in enumerate(line) if at == mark)
    return Move(put=(Placement(mark, frozenset(cells)),))


_PAIR = "UUX. UXXX UUX."
_LAYING: Lesson[Board, Move] = Lesson(
    tr_later("Laying a piece"),
    [
        Step(
            "Click the U below, press Rotate once, and click on the green marks.",
            [_lay("U", _PAIR)],
            Board(pictured("###. #### ###."), title="Lesson", set=PieceSet.parse("U X")),
            correction=tr_later("Not on the marks."),
        ),
        Step(
            "Now the X. You can also drag it onto the marks.",
            [_lay("X", _PAIR)],
            correction=tr_later("Not on the marks."),
        ),
        Step("The board is covered, and that is the goal. Now try one yourself."),
    ],
)

_TURNED = "VVV VNL VNL NNL NLL"
_TURNING: Lesson[Board, Move] = Lesson(
    tr_later("Turning and flipping"),
    [
        Step(
            "These three pieces cover the board, but none of them lies the right way yet.",
            puzzle=_board(5, 3, "L N V"),
        ),
        Step(
            "Click the V, press Rotate until it matches the marks, and click on them.",
            [_lay("V", _TURNED)],
            correction=tr_later("Not on the marks."),
        ),
        Step(
            "Lay the N likewise, or by keys: + brings a piece, the arrows change it, "
            "Return fixes it.",
            [_lay("N", _TURNED)],
            correction=tr_later("Not on the marks."),
        ),
        Step(
            "This gap is the L's mirror image, so Flip it as well as turning it.",
            [_lay("L", _TURNED)],
        ),
        Step("A piece can lie in up to eight ways: the wheel turns it, a right click flips it."),
    ],
)

_CORNERED = "UUUPP UXUPP XXXFP LXFFF LLLLF"
_AWKWARD: Lesson[Board, Move] = Lesson(
    tr_later("Awkward ones first"),
    [
        Step(
            "Corners and awkward pieces leave the fewest choices, so settle them first.",
            puzzle=_board(5, 5, "F L P U X"),
        ),
        Step(
            "The X can never fill a corner: put the U there, to make a nook for it.",
            [_lay("U", _CORNERED)],
        ),
        Step(
            "The X is the most awkward of all, so lay it while there is room.",
            [_lay("X", _CORNERED)],
        ),
        Step("Now fill the next corner, which suits the L.", [_lay("L", _CORNERED)]),
        Step("The F is awkward too, so it goes before the P.", [_lay("F", _CORNERED)]),
        Step("The P fits more gaps than any other piece: lay it last.", [_lay("P", _CORNERED)]),
        Step("On any board, place X, F and W early, and keep the P for the end."),
    ],
)

_DEAD = "LL--- LWW-- L.WW- L..W-"
_ALIVE = "LLWWP LWWPP LWYPP LYYYY"
_POCKETS: Lesson[Board, Move] = Lesson(
    tr_later("A pocket of seven"),
    [
        Step(
            "A piece can fit and still ruin the board: begin with the L.",
            [_lay("L", _DEAD)],
            _board(4, 5, "L P W Y"),
        ),
        Step("Now lay the W on the marks, and see what it walls off.", [_lay("W", _DEAD)]),
        Step(
            "This pocket is dead: one piece covers five of its seven cells, and two need ten.",
            shown=[_lay(BLANK, _DEAD)],
        ),
        Step(
            "Nothing else can mend that, so take the W off: click it, or press Escape.",
            [Move(take=_lay("W", _DEAD).put)],
        ),
        Step("Laid here, it leaves one space of ten cells.", [_lay("W", _ALIVE)]),
        Step("The Y leaves five, which one piece can cover.", [_lay("Y", _ALIVE)]),
        Step("Finish with the P.", [_lay("P", _ALIVE)]),
        Step("Unless cells are to spare, every pocket must hold five, ten, fifteen and so on."),
    ],
)

LESSONS = _LAYING, _TURNING, _AWKWARD, _POCKETS
