"""How to play, and four lessons that are enough to finish any deal. A move is the tile to push."""

from retrogames.core.size import Size
from retrogames.language import tr_later
from retrogames.puzzle15.rules import Deal
from retrogames.ui.tutor import Lesson, Step

HOW_TO_PLAY = (
    tr_later(
        "Slide the tiles into order, row by row from 1 at the top left, with the gap last. A click "
        "on any tile in the gap's row or column slides the whole run; each tile counts as a move."
    ),
    tr_later(
        "A tip: the last two tiles of a row go in together. Park the first in the corner, bring "
        "the other under it, and turn them in. The lessons teach the whole method, and Guide me "
        "follows it in your own game."
    ),
    tr_later(
        "The clock starts with your first move, and stops while you are in another window; the "
        "tiles are covered meanwhile. Each size keeps your fewest moves and best time, unless you "
        "used Assist, restarted after a move, or pasted the position."
    ),
)


def _board(rows: str) -> Deal:
    side = rows.count("/") + 1
    return Deal(tuple(map(int, rows.replace("/", "").split())), Size(side, side))


FIRST_DEAL = _board("0 1 2 / 4 6 3 / 7 5 8")  # six moves, which show three stages of the method

_SLIDING = Lesson[Deal, int](
    tr_later("Sliding"),
    [
        Step(
            "Click a tile beside the gap, and it slides in.", [3], _board("1 2 0 / 4 5 3 / 7 8 6")
        ),
        Step("Once more, and the tiles are in order, with the gap last.", [6]),
        Step(
            "A click further along the gap's row slides the whole run.",
            [8],
            _board("1 2 3 / 4 5 6 / 0 7 8"),
        ),
        Step("Now play a small one. Guide me marks each tile to slide in gold."),
    ],
)


_FIRST_ROW = Lesson[Deal, int](
    tr_later("First row"),
    [
        Step(
            "Rows are finished from the top, each from the left, so the 1 comes first.",
            puzzle=_board("7 5 12 9 / 10 0 1 14 / 6 13 8 3 / 15 2 11 4"),
            shown=[1],
        ),
        Step("A tile can only step into the gap: slide the 1 to the left.", [1]),
        Step(
            "Now walk the gap round the 1, to where the 1 must go next.",
            [12, 5],
            shown=[1],
            correction=tr_later("Go round by the top."),
        ),
        Step("The way is clear: slide the 1 up.", [1]),
        Step("Once more: the gap goes round to the front, and the 1 steps home.", [10, 7, 1]),
        Step(
            "Leave the 1 alone now, and take the gap down to fetch the 2.", [10, 13, 2], shown=[2]
        ),
        Step(
            "The gap is behind the 2, so go round it and slide it up again.",
            [11, 8, 12, 13, 2],
            shown=[2],
        ),
        Step(
            "Go round on the right, as the left way would move the 1.",
            [12, 13, 5, 10, 2],
            shown=[2],
        ),
        Step("Any tile gets home like that, except the last two of a row.", shown=[3, 4]),
    ],
)

_ROW_ENDS = Lesson[Deal, int](
    tr_later("Row ends"),
    [
        Step(
            "With the 3 home, the 4 cannot get in without moving it, so they go in as a pair.",
            puzzle=_board("1 2 3 9 / 7 5 0 4 / 6 12 13 14 / 15 11 10 8"),
            shown=[3, 4],
        ),
        Step(
            "First park the 3 in the corner, where the 4 belongs.",
            [10, 9, 3],
            _board("1 2 10 9 / 7 5 0 3 / 6 12 13 14 / 15 11 4 8"),
            shown=[3],
        ),
        Step(
            "Leave the 3 there, and bring the 4 right under it.",
            [14, 13, 4, 8, 13, 4, 10, 14, 4],
            shown=[4],
        ),
        Step("Take the gap round both, to the home of the 3.", [10, 14, 9], shown=[3, 4]),
        Step("Turn them in: the 3, and then the 4.", [3, 4]),
        Step("The row is done, but there is one awkward case to learn.", shown=[1, 2, 3, 4]),
        Step(
            "Here the 3 is parked, but the 4 is trapped beside it.",
            puzzle=_board("1 2 4 3 / 7 5 0 10 / 6 12 13 14 / 15 11 8 9"),
            shown=[3, 4],
        ),
        Step("Let the 4 out, and let the 3 leave its corner for now.", [4, 3, 10], shown=[3, 4]),
        Step("Take the 4 down to the third row, out of the way.", [14, 13, 4], shown=[4]),
        Step("Park the 3 again, without moving the 4.", [14, 10, 3], shown=[3]),
        Step("Fill the trap with another tile, so that the 4 cannot fall in.", [14], shown=[4]),
        Step("Now it is as before: bring the 4 under the 3.", [4, 13, 10, 4], shown=[4]),
        Step("Turn them in.", [14, 3, 4]),
        Step("Finish each row like that, at any size, until only two rows are left."),
    ],
)

_LAST_ROWS = Lesson[Deal, int](
    tr_later("Last rows"),
    [
        Step(
            "The last two rows go a column at a time from the left, so 13 and 9 are a pair.",
            puzzle=_board("1 2 3 4 / 5 6 7 8 / 10 13 15 12 / 0 14 9 11"),
            shown=[9, 13],
        ),
        Step("Park the lower one, the 13, where the 9 belongs.", [10, 13], shown=[13]),
        Step("Bring the 9 to the right of the 13.", [15, 9, 14, 15, 9], shown=[9]),
        Step("Take the gap round both, to the home of the 13.", [14, 15, 10], shown=[9, 13]),
        Step("Turn them in: the 13, and then the 9.", [13, 9]),
        Step("The next pair is 14 and 10: park the 14.", [14], shown=[10]),
        Step("The 10 is trapped under it: this is the awkward case, on its side.", shown=[10, 14]),
        Step("Let the 10 out, and let the 14 move for now.", [15, 10, 14, 15], shown=[10, 14]),
        Step("Take the 10 one column further, out of the way.", [12, 11, 10], shown=[10]),
        Step("Park the 14 again, and fill the trap.", [12, 15, 14, 12], shown=[14]),
        Step("Bring the 10 to the right of the 14.", [10, 11, 15, 10], shown=[10]),
        Step("Turn them in.", [12, 14, 10]),
        Step("Turn the last three round until they are home.", [12, 11, 15, 12, 11, 15]),
        Step("That is the whole method. In a game, Guide me leads you through it."),
    ],
)

LESSONS = _SLIDING, _FIRST_ROW, _ROW_ENDS, _LAST_ROWS
