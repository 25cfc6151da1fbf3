"""The board: buttons, numbered row by row from 1, and the set of those that are lit."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from retrogames.core.size import Size
from retrogames.language import tr

Lit = frozenset[int]

SIDE = 5
SIZE = Size(SIDE, SIDE)  # the original's
SIDES = range(3, 11)
DARK: Lit = frozenset()
_EDGES = "plain", "wrap"
_HEADING = re.compile(r"\W*(\d\d?)(?:\s*[x,; ]\s*(\d\d?))?\W*(plain|wrap)?\W*")
_PUNCTUATION = re.compile(r"\.0*(?!\d)|[\s,;|\[\](){}\"'`\ufeff]")  # the first is that of 1.0


class Field(NamedTuple):
    """The buttons of one size. With `wrap`, a press at an edge reaches the opposite edge."""

    size: Size = SIZE
    wrap: bool = False

    def __str__(self) -> str:
        return f"{self.size} {_EDGES[self.wrap]}"

    @classmethod
    def parse(cls, text: str) -> "Field":
        size, edges = text.split()
        return cls(Size.parse(size, SIDES), bool(_EDGES.index(edges.lower())))

    @property
    def buttons(self) -> range:
        return range(1, self.size.cells + 1)

    def place(self, button: int) -> tuple[int, int]:
        """Row and column, from 0."""
        return divmod(button - 1, self.size.columns)

    def button_at(self, row: int, column: int) -> int:
        return row * self.size.columns + column + 1

    def checked(self, buttons: Iterable[int]) -> Lit:
        numbering = f"buttons are numbered 1 to {self.size.cells}"
        try:
            lit = frozenset(buttons)
        except TypeError:
            raise ValueError(f"{numbering}, and {buttons!r:.40} is no list of them") from None
        for button in lit:
            if button not in self.buttons:
                raise ValueError(f"{numbering}, not {button!r}")
        return lit

    def pictured(self, picture: str) -> Lit:
        """From rows of # and dots."""
        marks = zip(self.buttons, "".join(picture.split()), strict=True)
        return frozenset(button for button, mark in marks if mark == "#")

    def reach(self, button: int) -> Lit:
        """The lights that this button toggles."""
        if button not in self.buttons:
            raise ValueError(f"there is no button {button}")
        rows, columns = self.size
        row, column = self.place(button)
        steps = (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)
        return frozenset(
            self.button_at((row + down) % rows, (column + right) % columns)
            for down, right in steps
            if self.wrap or (0 <= row + down < rows and 0 <= column + right < columns)
        )

    def press(self, lit: Lit, button: int) -> Lit:
        return lit ^ self.reach(button)


def checked_size(size: tuple[int, int]) -> Size:
    return Size.checked(size, SIDES)


ORIGINAL = Field()


def write_rows(field: Field, lit: Lit) -> str:
    rows, columns = map(range, field.size)
    lines = [" ".join("01"[field.button_at(r, c) in lit] for c in columns) for r in rows]
    return "\n".join([str(field)] * field.wrap + lines)


def read_rows(text: str) -> tuple[Field, Lit]:
    """Rows of 0 and 1, perhaps under a line with their size. A ValueError says what is wrong."""
    breaks = r"[\r\n/]|[\])}],?\s*[\[({]" + "|;" * ("\n" not in text.strip())
    lines = [
        line for line in re.split(breaks, text) if re.search(r"\d", line)
    ]  # no title or border
    head, stated = _HEADING.fullmatch("".join(lines[:1])), None
    if head and all(int(side) in SIDES for side in filter(None, head.groups()[:2])):
        stated, lines = Size(int(head[1]), int(head[2] or head[1])), lines[1:]
    rows = [_PUNCTUATION.sub("", line) for line in lines]
    wrong = [line.strip() for line, row in zip(lines, rows, strict=True) if row.strip("01")]
    if len(wrong) == len(rows):
        raise ValueError(tr("it is neither a code nor rows of 0 and 1"))
    if wrong:
        raise ValueError(tr('"{line}" is not a row of 0 and 1').format(line=wrong[0][:30]))
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(tr("its rows are not all of one length"))
    size = Size.checked((len(rows), len(rows[0])), SIDES)
    if stated not in (None, size):
        message = tr("its first line says {stated}, but its rows make {size}")
        raise ValueError(message.format(stated=stated, size=size))
    field = Field(size, bool(head and head[3] == "wrap"))
    return field, field.pictured("".join(rows).replace("1", "#"))
