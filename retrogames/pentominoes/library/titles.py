"""Titles are stored in English. These put ours into the player's language, where they are shown."""

import re

from retrogames.language import tr, tr_as, tr_later
from retrogames.pentominoes.library import calendar

GRADES = "easy", "medium", "hard", "expert"

_OURS = {
    # Translators: this and the next eleven are boards in these shapes; up to 10 letters.
    tr_later("Cat"),
    tr_later("Dog"),
    tr_later("Rabbit"),
    tr_later("Elephant"),
    tr_later("Duck"),
    tr_later("Fish"),
    tr_later("Fir"),
    tr_later("House"),
    tr_later("Train"),
    tr_later("Cup"),
    tr_later("Crown"),
    tr_later("Heart"),
    # Translators: this and the next six are boards with other sets of pieces; up to 15 letters.
    tr_later("Chessboard"),
    tr_later("Pyramid"),
    tr_later("Tetrominoes"),
    tr_later("Mosaic"),
    # Translators: a board whose pieces may not be flipped.
    tr_later("One-sided"),
    tr_later("Ribbon"),
    tr_later("Herringbone"),
    tr_later("Calendar"),
    tr_later("Weekday calendar"),
    tr_later("Lesson"),
    # The built-in solids, which mark their own titles: to import them would slow the start.
    *("Soma", "Piano", "Tugboat", "Podium", "Anvil", "Gate", "Bridge", "Truck", "Chapel"),
    # Translators: the boards that the game of 1987 had.
    tr_later("The originals"),
    tr_later("Classic figures"),
    # Translators: a row of boards that grow from small to large.
    tr_later("Beginner's ladder"),
    # Translators: boards that are played with other sets of pieces.
    tr_later("Other pieces"),
    # Translators: boards in the shapes of the pieces, three times as wide and as high.
    tr_later("Triplications"),
}


def shown(title: str) -> str:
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
        return _graded(made[2]).format(board=shown(made[1])) + (made[3] or "")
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


def _graded(grade: str) -> str:
    titles = (
        # Translators: this and the next three are titles of challenges, such as "Cat, easy".
        tr("{board}, easy"),
        tr("{board}, medium"),
        tr("{board}, hard"),
        tr("{board}, expert"),
    )
    return titles[GRADES.index(grade)]
