"""What Nyet says of itself."""

from retrogames.core.game import Game
from retrogames.language import tr_later

GAME = Game(
    "retrogames.nyet",
    title="Nyet",
    summary=tr_later("Fit the falling blocks"),
    year=1988,
    machine="DOS",
    author="David Howorth",
    category="BlocksGame",
    has_puzzles=False,
)

HOW_TO_PLAY = (
    tr_later(
        "Shift and rotate the falling pieces to fill rows. A full row disappears. The game ends "
        "when a new piece has no room. The level rises every ten rows, but a start at level 3 "
        "stays there until 30 rows are gone."
    ),
    tr_later(
        "Under the 1988 rules a piece turns one way. It scores more on a higher level, and more "
        "the sooner you drop it. Rows score nothing. Peeking at the next piece costs a third of "
        "the points."
    ),
    tr_later(
        "Under modern rules a piece turns both ways, can be held for later, and slides for half a "
        "second after it lands. Rows score, and most of all four at once or by turning a T into a "
        "gap."
    ),
    tr_later(
        "Marathon lasts as long as you do. In 3 minutes the best score wins; in 40 rows, and in "
        "Dig, where you clear ten rows of rubble, the best time."
    ),
    tr_later(
        "In Versus, clearing two rows or more sends rubble to the other well, and first cancels "
        "any that waits beside your own. Whoever runs out of room loses the round. The first to "
        "win two rounds wins the match."
    ),
    tr_later(
        "With the mouse inside the well, the piece follows the pointer. A key takes over until "
        "you move the mouse again."
    ),
)
