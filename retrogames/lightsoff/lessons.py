"""What teaches the game: the goal, the how-to-play page, and three lessons as data."""

from retrogames.language import tr_later
from retrogames.lightsoff.levels import level
from retrogames.lightsoff.rules import DARK, ORIGINAL, Lit, Puzzle
from retrogames.ui.tutor import Lesson, Step

GOAL = tr_later("Put out every light.")
HOW_TO_PLAY = (
    tr_later(
        "Put out every light. Each step is to press one: that switches it and its neighbours "
        'above, below, left and right. "Steps to solve" is the fewest steps that can do it.'
    ),
    tr_later(
        "A tip: press below each light that is on, a row at a time, to chase the lights down. "
        "The lessons and the warm-ups are an easy start."
    ),
    tr_later(
        "Easy allows any number of steps, Normal ten over the fewest, Hard four, and Hazard none. "
        "Solve your highest level to reach the next; the slider and Choose go back."
    ),
    tr_later(
        "Help makes a good step for you. On a level it does so twice at most, and only before "
        "your own first step: on levels 1 to 50, on Hard up to level 25, and never on Hazard. "
        "Undo works on Easy and in free play. A perfect solve takes the fewest steps with neither."
    ),
    tr_later(
        "Free play deals boards from 3x3 to 10x10, or lets you paint your own. If the edges wrap "
        "round, a step at one edge reaches the opposite edge."
    ),
)


def _board(*presses: int, on: Lit = DARK) -> Puzzle:
    return Puzzle(on ^ ORIGINAL.lit_by(presses))


def _chase(text: str, *presses: int) -> Step[Puzzle, int]:
    return Step(text, presses, correction=tr_later("Not that one: take the marked light."))


_PRESS: Lesson[Puzzle, int] = Lesson(
    tr_later("What a step does"),
    [
        Step(
            "Press the middle of this cross. That switches it, and its four neighbours.",
            [13],
            _board(13),
            correction=tr_later("That switched another cross."),
        ),
        Step("At an edge a light has only three neighbours: press it.", [3], _board(3, 21)),
        Step("In a corner it has two: put out the rest.", [21]),
        Step(
            "Dark lights switch too: press the marked one, and watch the middle.",
            [12],
            _board(12, 14),
        ),
        Step("The order never matters. Put out what is left.", [14]),
        Step("All dark is the goal, and no light ever needs pressing twice. Try one!"),
    ],
)

_EXAMPLE: Lesson[Puzzle, int] = Lesson(
    tr_later("Level 1, step by step"),
    [
        Step(
            "These three lights take six steps, all in the two rows below them.",
            puzzle=Puzzle(level(1)),
            shown=[11, 13, 15],
        ),
        Step("Put out the left light by pressing just below it.", [16]),
        Step("Do the same for the middle one.", [18]),
        Step("Now the right one, and the third row is dark.", [20]),
        Step("Three lights are on in the fourth row: press below the first.", [21]),
        Step("Press below the second.", [23]),
        Step("What is left is a corner's cross.", [25]),
        Step("That was a perfect solve, and you can now do it on level 1."),
    ],
)

_CHASE: Lesson[Puzzle, int] = Lesson(
    tr_later("Chasing the lights"),
    [
        Step(
            "Any level gives way if you chase its lights down, a row at a time.",
            puzzle=_board(7, 10, 13, 16, 24, on=frozenset([23, 24, 25])),
        ),
        _chase(tr_later("Press below each light that is on in the top row."), 7, 10),
        _chase(tr_later("The top row is dark, so clear the second in the same way."), 13),
        _chase(tr_later("Now press below what is on in the third row."), 16),
        _chase(tr_later("And below what is on in the fourth."), 24),
        Step(
            "The first three lights of the last row now tell what to press in the top row.",
            shown=[21, 22, 23],
        ),
        Step("If the first is on, press the top row's first and second.", shown=[21, 1, 2]),
        Step("If the second is on, press the top row's first and fourth.", shown=[22, 1, 4]),
        Step(
            "If the third is on, as it is here, press the top row's fourth.",
            [4],
            shown=[23],
            correction=tr_later("Only the third of the three is on."),
        ),
        _chase(tr_later("Now chase again: press below each light in the top row."), 8, 9, 10),
        _chase(tr_later("Clear the second row."), 12),
        _chase(tr_later("Clear the third row."), 16, 17, 19, 20),
        _chase(tr_later("Clear the fourth row, and the last goes out with it."), 22),
        Step("When two or three of those lights are on, make the steps for each of them."),
        Step("Chasing is seldom the shortest way, so use it on Easy or in free play."),
    ],
)

LESSONS = _PRESS, _EXAMPLE, _CHASE
