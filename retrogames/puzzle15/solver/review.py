# FORWARD
from collections.abc import Sequence

from retrogames.core.size import Size


def led_away(positions: Sequence[tuple[int, ...]], size: Size, seconds: float) -> list[bool | None]:
    from retrogames.puzzle15.solver import review

    return [verdict.lost_ground for verdict in review(positions, size, seconds)]
