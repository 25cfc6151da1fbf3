"""The size of a board, for the games that come in several."""

import re
from operator import index
from typing import NamedTuple

from retrogames.language import tr


class Size(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @classmethod
    def parse(cls, text: str, sides: range) -> "Size":
        """From ROWSxCOLUMNS, both of which must be among `sides`."""
        match = re.fullmatch(r"(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})", text.strip())
        if not match:
            message = tr('a size is ROWSxCOLUMNS, from {least} to {most}, not "{text}"')
            raise ValueError(message.format(text=text[:20], **extremes(sides)))
        return cls.checked((int(match[1]), int(match[2])), sides)

    @classmethod
    def checked(cls, size: tuple[int, int], sides: range) -> "Size":
        """From any pair of whole numbers; or a ValueError that names the range."""
        try:
            rows, columns = map(index, size)
        except (TypeError, ValueError):
            message = f"a size is (rows, columns), each from {sides[0]} to {sides[-1]}"
            raise ValueError(f"{message}, not {size!r:.40}") from None
        if rows not in sides or columns not in sides:
            message = tr("sizes go from {least} to {most}, not {size}")
            raise ValueError(message.format(size=cls(rows, columns), **extremes(sides)))
        return cls(rows, columns)

    @classmethod
    def nearest(cls, size: tuple[int, int], sides: range) -> "Size":
        return cls(*(max(sides[0], min(side, sides[-1])) for side in size))


def extremes(sides: range) -> dict[str, Size]:
    """To fill in a text that names them."""
    return {"least": Size(sides[0], sides[0]), "most": Size(sides[-1], sides[-1])}
