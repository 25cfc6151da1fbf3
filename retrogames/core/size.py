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
    def parse(cls, text: str) -> "Size":
        """From ROWSxCOLUMNS. Whether a game comes in that size is for `within` to say."""
        match = re.fullmatch(r"(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})", text.strip())
        if not match:
            message = tr('a size is ROWSxCOLUMNS, such as 4x5, not "{text}"')
            raise ValueError(message.format(text=text[:20]))
        return cls(int(match[1]), int(match[2]))

    @classmethod
    def checked(cls, size: tuple[int, int], sides: range) -> "Size":
        """From any pair of whole numbers, both of which must be among `sides`."""
        try:
            rows, columns = map(index, size)
        except (TypeError, ValueError):
            raise ValueError(
                f"a size is (rows, columns), each from {sides[0]} to {sides[-1]}, not {size!r:.40}"
            ) from None
        return cls(rows, columns).within(sides)

    def within(self, sides: range) -> "Size":
        """This size, or a ValueError that names the range."""
        if self.rows not in sides or self.columns not in sides:
            least, most = Size(sides[0], sides[0]), Size(sides[-1], sides[-1])
            message = tr("sizes go from {least} to {most}, not {size}")
            raise ValueError(message.format(least=least, most=most, size=self))
        return self
