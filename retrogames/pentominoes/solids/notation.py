"""Solids as text and JSON, and the built-in ones.

    Pieces: 1x2x2 1x2x2
    Layers: 2
    ##
    ##

    ##
    ##

The layers come bottom first, each seen from above with the same top left corner.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from retrogames.language import tr, tr_later
from retrogames.pentominoes.pieces import BLANK, FREE, HOLE, MAX_SIDE
from retrogames.pentominoes.solids.pieces import (
    MAY_BE_LEFT,
    Cube,
    Piece,
    Placement,
    SolidSet,
    box,
    pictured,
    twelve,
)
from retrogames.pentominoes.solids.solid import Solid, check_limits, cornered

BOXES = "2x3x10", "2x5x6", "3x4x5"
# By title: the pieces, and the layers as a piece's word has them.
FIGURES = {
    # Translators: this and the next eight are solid boards in these shapes; up to 10 letters.
    tr_later("Soma"): ("soma", "###/###/###|###/###/###|###/###/###"),
    tr_later("Piano"): ("soma", "#####/#####/..#..|#####/#####|#####|#"),
    tr_later("Tugboat"): ("soma", ".####./######/.####.|.###../.####./.###..|./.##|./.#"),
    tr_later("Podium"): ("soma", "######/######|######/######|..##../..#..."),
    tr_later("Anvil"): ("tetracubes", ".####./.####.|.####./.####.|..##../..##..|######/######"),
    tr_later("Gate"): ("tetracubes", "##.##/##.##|##.##/##.##|#####/#####|#.#.#/#.#.#"),
    tr_later("Bridge"): (
        "pentominoes",
        "###..###/###..###/###..###|########/########/########|.######./.######./.######.",
    ),
    tr_later("Truck"): (
        "pentominoes",
        ".#..##./.#..##./.#..##.|#######/#######/#######|"
        "#######/#######/#######|....###/....###/....###",
    ),
    tr_later("Chapel"): (
        "pentominoes",
        "#####/#####/#####|#####/#####/#####|#####/#####/#####|##.../#####/##...|##/##/##",
    ),
}

_LAYERS = re.compile(r"^[ \t>*_`-]*layers[ \t*_`]*[:=][ \t*_`]*\d+[ \t*_`,;]*\r?$", re.I | re.M)
_FIELD = re.compile(r"[\s>*_`-]*(title|pieces|layers)[\s*_]*[:=](?:[*_]+(?=\s))?(.*)", re.I)
_HEADING = re.compile(r"Solution \d+(?:: (.*))?")
_COMMENT = re.compile(r"\s*(//|%|```|(;+|#+ ) *[^\W\d_]{2}|layer +\d+:?\s*$)", re.I)
_COMMENT_AFTER = re.compile(r"\s(//|[#;] [^\W\d_]{2}).*")
_SEPARATORS = ",;\t"  # a spreadsheet's
_LONGEST_LINE = 1000
_OTHER_CUBES = "xXoO*1█■"  # as other programs draw a cell

Row = tuple[int, str]  # the number of its line, and its marks


def named(name: str) -> Solid | None:
    """None for an unknown name, and a ValueError for a box that cannot be."""
    name = name.lower().replace("\xd7", "x")
    if size := re.fullmatch(r"([0-9]{1,99})x([0-9]{1,99})x([0-9]{1,99})", name):
        layers, rows, columns = sides = [int(side) for side in size.groups()]
        if not all(sides):
            raise ValueError(tr("the board is empty"))
        check_limits(layers * rows * columns, sides)
        return Solid(box(layers, rows, columns), title=f"{layers}x{rows}x{columns}")
    if (title := name.capitalize()) in FIGURES:
        words, picture = FIGURES[title]
        return Solid(pictured(picture), title=title, set=SolidSet.parse(words))
    return None


@cache
def built_in() -> dict[str, Solid]:
    """By name. Each has a solution."""
    return {name.lower(): solid for name in (*BOXES, *FIGURES) if (solid := named(name))}


def is_solid(text: str) -> bool:
    return bool(_LAYERS.search(text))


def parse(text: str, pieces: str | None = None) -> list[Solid]:
    """Every solid in the text, or a ValueError that names the line and the cause.

    `pieces` beats the `Pieces:` lines. Each of those holds for the solids below it.
    """
    chosen = SolidSet.parse(pieces) if pieces is not None else None
    lines = list(enumerate((line.rstrip(_SEPARATORS + " ") for line in text.splitlines()), 1))[::-1]
    solids: list[Solid] = []
    title, listed, unused_at = "", twelve(), 0
    while lines:
        number, line = lines.pop()
        field = _FIELD.fullmatch(line)
        key, value = (field[1].lower(), field[2].strip()) if field else ("", "")
        if key == "layers":
            layers = _take_layers(lines, number, value.strip("*_` "))
            solids.append(_solid(layers, chosen or listed, title))
            title, unused_at = "", 0
        elif key == "pieces":
            if unused_at:
                raise _at(number, tr("the pieces are given twice: put them all on one line"))
            try:
                listed, unused_at = chosen or SolidSet.parse(value.strip("`")), number
            except ValueError as error:
                raise _at(number, str(error)) from error
        elif key == "title":
            title = _unquoted(value)
        elif heading := _HEADING.fullmatch(line.strip()):
            title, listed = heading[1] or "", listed if unused_at else twelve()
        elif _COMMENT.match(line) or not line.strip():
            continue
        elif title or re.search(r"[#?:]|\.\.|^[\sxo.]*$", line) or line == line.upper():
            message = tr(
                "this line is in no layer: check the number after Layers:,"
                " or begin it with Title: or //"
            )
            raise _at(number, message)
        else:
            title = line.strip()
    if unused_at:
        raise _at(unused_at, tr("write Pieces: above Layers:"))
    return solids


def to_text(solid: Solid) -> str:
    """It reads back as the same solid, with the same title. Else a ValueError."""
    picture = f"{solid.set.heading}{solid.picture(solid.open_marks())}\n"
    _check_writable(solid)
    title = solid.title
    if title != title.strip() or not title.isprintable() or title.strip('"*_,;') != title:
        title = json.dumps(title)
    return f"Title: {title}\n{picture}" if title else picture


def to_document(solid: Solid) -> dict[str, Any]:
    """For JSON."""
    placed = [{"name": label, "cells": cubes} for label, cubes in solid.placements.items()]
    document = {"title": solid.title, "layers": solid.layers(solid.marks()), "pieces": placed}
    return document | ({"set": str(solid.set)} if solid.set != twelve() else {})


def from_document(document: dict[str, Any], pieces: str | None = None) -> Solid:
    """From an object of JSON or YAML that has `layers`. Its pieces are read from their labels."""
    fields = {str(key).lower(): value for key, value in document.items()}
    for key, value in fields.items():
        # A solid piece can always be turned, and never mirrored.
        is_rule = re.search("piece|shape|flip|mirror|reflect|sided|rotat|turn", key)
        if is_rule and key != "pieces" and not (value is True and key in ("rotate", "flip")):
            raise ValueError(
                tr("the key {key} cannot be honoured in a solid").format(key=repr(key[:30]))
            )
    layers: list[Any] = fields["layers"] if isinstance(fields["layers"], list) else [None]
    layers = [each.get("rows") if isinstance(each, dict) else each for each in layers]
    layers = [each.split() if isinstance(each, str) else each for each in layers]
    if not all(isinstance(rows, list) and all(isinstance(r, str) for r in rows) for rows in layers):
        raise ValueError(tr('"layers" must be a list of layers, each a list of rows in quotes'))
    words = fields.get("set", fields.get("pieces"))
    if isinstance(words, list):
        is_placed = all(isinstance(each, dict) and "cells" in each for each in words)
        words = None if is_placed else " ".join(map(str, words))
    chosen = SolidSet.parse(str(words or "pentominoes") if pieces is None else pieces)
    numbered = [[(0, row) for row in rows] for rows in layers]
    return _solid(numbered, chosen, str(fields.get("title") or fields.get("name") or ""))


def to_record(solid: Solid) -> list[Any]:
    """All of it, as JSON can hold it, for the Solver's own keeping."""
    kinds = solid.set.pieces
    groups = solid.set.needed(solid.set.labels), solid.set.optional
    pieces = [[[sorted(part) for part in kinds[label]] for label in group] for group in groups]
    marked = solid.cells, solid.blanks, solid.optional, solid.colours, solid.matches
    return [solid.title, pieces, solid.placements, solid.is_strict, *map(sorted, marked)]


def from_record(record: list[Any]) -> Solid:
    def frozen(items: list[Any]) -> frozenset[Any]:
        return frozenset(tuple(tuple(x) if isinstance(x, list) else x for x in i) for i in items)

    title, pieces, placed, is_strict, *marked = record
    cells, blanks, optional, colours, matches = map(frozen, marked)
    chosen = SolidSet(*([Piece(*map(frozen, piece)) for piece in group] for group in pieces))
    solid = Solid(cells, frozenset(), blanks, title, chosen, optional, colours, matches, is_strict)
    for label, cubes in placed.items():
        solid = solid.with_piece(Placement(label, frozen(cubes)))
    return cornered(solid)


def only_burrtools() -> ValueError:
    return ValueError(tr("only a BurrTools file can hold this puzzle: end its name in .xmpuzzle"))


def _check_writable(solid: Solid) -> None:
    try:
        is_writable = not solid.needs_burrtools and SolidSet.parse(str(solid.set)) == solid.set
    except ValueError:  # a piece is in several parts
        is_writable = False
    if not is_writable:
        raise only_burrtools()


def _take_layers(lines: list[Row], number: int, count: str) -> list[list[Row]]:
    """Takes so many pictures off the end of the lines, which are in reverse."""
    if not re.fullmatch("[0-9]{1,9}", count) or not 0 < int(count) <= MAX_SIDE:
        raise _at(number, tr("after Layers: comes a number from 1 to {most}").format(most=MAX_SIDE))
    layers: list[list[Row]] = []
    while len(layers) < int(count):
        if not (rows := list(islice(_take_rows(lines), _LONGEST_LINE))):
            message = tr("layers announced: {count}; found: {found}. Part them with blank lines")
            raise _at(number, message.format(count=count, found=len(layers)))
        check_limits(0, [len(rows) // 4])  # it may have margins
        layers.append(rows)
    return layers


def _take_rows(lines: list[Row]) -> Iterator[Row]:
    has_begun = False
    while lines and not (_FIELD.fullmatch(lines[-1][1]) or _HEADING.fullmatch(lines[-1][1])):
        number, line = lines.pop()
        if _COMMENT.match(line):
            continue
        if len(line) > _LONGEST_LINE:
            check_limits(0, [len(line)])
        if row := _COMMENT_AFTER.sub("", line).rstrip():
            has_begun, fields = True, re.split(f"[{_SEPARATORS}]", row)
            is_record = len(fields) > 1 and all(len(each.strip()) < 2 for each in fields)
            yield (
                number,
                "".join(f.strip() or HOLE for f in fields) if is_record else row.expandtabs(),
            )
        elif has_begun:
            return


def _solid(layers: list[list[Row]], pieces: SolidSet, title: str) -> Solid:
    rows = [row for layer in layers for _, row in layer]
    check_limits(0, [len(layers), *(len(layer) // 4 for layer in layers)])
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows), default=0)
    is_spaced = all(not row[indent + 1 :: 2].strip() for row in rows)  # as in "# # ."
    cubes: defaultdict[str, list[Cube]] = defaultdict(list)
    first_line: dict[str, int] = {}
    for z, layer in enumerate(layers):
        for y, (number, row) in enumerate(layer):
            marks = row[indent :: 2 if is_spaced else 1]
            check_limits(0, [len(marks) // 4])
            for x, mark in enumerate(marks):
                if mark not in (HOLE, " ", "\xa0"):
                    cubes[mark].append((z, y, x))
                    first_line.setdefault(mark, number)
    drawn = {mark: frozenset(found) for mark, found in cubes.items()}
    if set(drawn) == {"0", "1"} and "1" not in pieces.labels:
        del drawn["0"]
    if len(drawn) == 1 and (mark := min(drawn)) in _OTHER_CUBES:
        is_piece = mark in pieces.labels and len(drawn[mark]) == len(pieces.shapes[mark])
        drawn = drawn if is_piece else {FREE: drawn[mark]}
    cells = frozenset().union(*drawn.values())
    if not cells:
        raise ValueError(tr("the board is empty"))
    check_limits(len(cells), [0])
    blanks, optional, _ = (drawn.pop(mark, frozenset()) for mark in (BLANK, MAY_BE_LEFT, FREE))
    empty = Solid(cells, frozenset(), blanks, title, pieces, optional)
    for label, place in drawn.items():
        if label not in pieces.labels:
            message = tr("{mark} is no piece of the set: write # for a cube, and a dot for none")
            raise _at(first_line[label], message.format(mark=repr(label)))
        if not empty.fits(Placement(label, place)):
            message = tr("the cubes marked {mark} do not have the shape of that piece")
            raise _at(first_line[label], message.format(mark=label))
    return cornered(empty.but(pieces=frozenset(Placement(*each) for each in drawn.items())))


def _unquoted(title: str) -> str:
    try:
        return str(json.loads(title)) if title.startswith('"') else title
    except ValueError:
        return title


def _at(line: int, cause: str) -> ValueError:
    return ValueError(tr("line {line}: {cause}").format(line=line, cause=cause) if line else cause)
