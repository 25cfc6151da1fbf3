"""Boards as plain text: the original's two print forms, List and Draw; JSON; and their titles."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat

from retrogames.language import figure
from retrogames.pentominoes.boardfile.writing import to_record
from retrogames.pentominoes.library import shown_title
from retrogames.pentominoes.pieces import BLANK, FREE, Cell, extent, middle
from retrogames.pentominoes.solids import AnyBoard, Solid

UNTITLED = "Pentominoes"

# Indexed by the lines that meet at a point: 1 up, 2 down, 4 left, 8 right.
_BOX_LINES = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
_ASCII_LINES = "   | +++ +++-+++"


def entries(boards: Iterable[AnyBoard], format: str, ascii: bool, numbered: bool) -> Iterator[str]:
    """One string for each board, as soon as the board comes."""
    if format == "json":
        yield from _json_array(boards)
        return
    for number, board in enumerate(boards, 1):
        picture = drawn(board, ascii) if format == "draw" else str(board)
        if not numbered:
            yield f"{picture}\n"
            continue
        title = one_line(board.title)
        if ascii:
            title = simplified(title, str.isascii)
        heading = f"Solution {number}: {title}" if title else f"Solution {number}"
        gap = "\n" if number > 1 else ""
        yield f"{gap}{heading}\n{picture}\n"


def drawn(board: AnyBoard, ascii: bool = False) -> str:
    if isinstance(board, Solid):
        # A piece may cross a layer at several places, so each cube has its label, and its colour.
        layers: list[dict[Cell, str]] = [{} for _ in range(board.size[0])]
        for (layer, row, column), mark in board.marks().items():
            layers[layer][row, column] = mark
        names = [dict(marks) for marks in layers]
        for (layer, row, column), colour in board.colours:
            names[layer][row, column] += str(colour)
        pictures = map(_outlined, layers, names, repeat(ascii))
        return "\n".join(f"Layer {number}\n{each}" for number, each in enumerate(pictures, 1))
    marks = board.marks()
    labels = {cell: mark for cell, mark in marks.items() if mark in (FREE, BLANK)}
    return _outlined(marks, labels | {middle(cells): label for label, cells in board.pieces}, ascii)


def _outlined(marks: dict[Cell, str], labels: dict[Cell, str], ascii: bool) -> str:
    """A cell is four characters by two, which looks square."""
    lines = _ASCII_LINES if ascii else _BOX_LINES
    if ascii:  # only the largest sets have labels beyond it
        labels = {cell: re.sub("[^ -~]", "*", label) for cell, label in labels.items()}
    rows, columns = extent(frozenset(marks))
    result: list[str] = []
    above: list[str | None] = [None] * (columns + 2)
    for row in range(rows + 1):
        below = [marks.get((row, column)) for column in range(-1, columns + 1)]
        edge, inside = [], []
        for column in range(columns + 1):
            up, down = above[column] != above[column + 1], below[column] != below[column + 1]
            left, right = above[column] != below[column], above[column + 1] != below[column + 1]
            edge.append(lines[up + 2 * down + 4 * left + 8 * right] + lines[12 * right] * 3)
            inside.append(lines[3 * down] + labels.get((row, column), "").ljust(2).rjust(3))
        result += "".join(edge).rstrip(), "".join(inside).rstrip()
        above = below
    return "\n".join(result[:-1])


def _json_array(boards: Iterable[AnyBoard]) -> Iterator[str]:
    opening = "["
    for board in boards:
        yield opening + json.dumps(to_record(board))
        opening = ",\n"
    yield "[]\n" if opening == "[" else "]\n"


# Titles that are safe to print


def one_line(title: str) -> str:
    """Without control characters, which XML forbids and terminals obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in title).split())


def for_people(title: str) -> str:
    """On one line, and in the reader's language if it is one of ours. Results keep the English."""
    return shown_title(one_line(title))


def shared_title(boards: Iterable[AnyBoard]) -> str:
    """The title that they all have, if there is one."""
    different = {board.title for board in boards}
    return for_people(different.pop()) if len(different) == 1 else ""


def numbered_title(number: int, board: AnyBoard, shared: str) -> str:
    """Its title is left out if that is the one which the sheet has."""
    title = for_people(board.title)
    return figure(number) if title in ("", shared) else f"{figure(number)}. {title}"


def simplified(title: str, is_drawable: Callable[[str], bool]) -> str:
    """For a font with few characters: accents are dropped, then whatever is still missing."""
    plain = "".join(c if is_drawable(c) else _unaccented(c, is_drawable) for c in title)
    kept = "".join(c if is_drawable(c) else "?" * c.isalnum() for c in plain)
    return one_line(kept.replace("?", " ") if 3 * kept.count("?") > len(kept) else kept)


def _unaccented(character: str, is_drawable: Callable[[str], bool]) -> str:
    name = unicodedata.name(character, "")
    if latin := re.match(r"LATIN (CAPITAL|SMALL) LETTER (.) WITH", name):
        return latin[2] if latin[1] == "CAPITAL" else latin[2].lower()
    parts = "".join(
        c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)
    )
    return parts if all(map(is_drawable, filter(str.isalnum, parts))) else character
