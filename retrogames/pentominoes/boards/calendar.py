# FORWARD
from retrogames.pentominoes.library.calendar import DAY_CELLS as DAY_CELLS
from retrogames.pentominoes.library.calendar import MONTH_CELLS as MONTH_CELLS
from retrogames.pentominoes.library.calendar import calendar as calendar
from retrogames.pentominoes.library.calendar import shown_labels as shown_labels
from retrogames.pentominoes.library.calendar import uncovered as date_of  # noqa: F401


def labels() -> dict[tuple[int, int], str]:
    return shown_labels(calendar(1, 1))
