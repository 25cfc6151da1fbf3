"""LightsOff: put out all the lights in the fewest presses."""

from collections.abc import Iterable

from retrogames.core.size import Size
from retrogames.lightsoff.levels import level

__all__ = ["level", "solve"]


def solve(
    lit: Iterable[int], *, size: tuple[int, int] = (5, 5), wrap: bool = False
) -> list[int] | None:
    """A shortest list of buttons that puts out these lights, or None if nothing does.

    Buttons are numbered from 1, row by row. Of equally short lists, it is the first in order.
    """
    from retrogames.lightsoff.rules import SIDES, Field  # late, so that other games start sooner
    from retrogames.lightsoff.solver import solution

    if wrap not in (False, True):
        raise ValueError(f"wrap is True or False, not {wrap!r:.40}")
    field = Field(Size.checked(size, SIDES), bool(wrap))
    presses = solution(field.checked(lit), field)
    return None if presses is None else sorted(presses)
