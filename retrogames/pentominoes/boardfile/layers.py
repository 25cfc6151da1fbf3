"""Solids as text and JSON.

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
from itertools import islice
from typing import Any

from retrogames.language import tr
from retrogames.pentominoes.boardfile.pieces import may_change_pieces, may_name_pieces
from retrogames.pentominoes.boardfile.text import MAX_TEXT, Line, at_line, doubt_at, unquoted
from retrogames.pentominoes.pieces import BLANK, FREE, HOLE, MAX_SIDE, MAY_BE_LEFT, Placement
from retrogames.pentominoes.sets import TWELVE
from retrogames.pentominoes.solids import Cube, Solid, SolidSet, check_limits, cornered

_LAYERS = re.compile(r"^[ \t>*_`-]*layers[ \t*_`]*[:=][ \t*_`]*\d+[ \t*_`,;]*\r?$", re.I | re.M)
_FIELD = re.compile(r"[\s>*_`-]*(title|pieces|layers)[\s*_]*[:=](?:[*_]+(?=\s))?(.*)", re.I)
_HEADING = re.compile(r"Solution \d+(?:: (.*))?")
_COMMENT = re.compile(r"\s*(//|%|```|(;+|#+ ) *[^\W\d_]{2}|layer +\d+:?\s*$)", re.I)
_COMMENT_AFTER = re.compile(r"\s(//|[#;] [^\W\d_]{2}).*")
_SEPARATORS = ",;\t"  # a spreadsheet's
_LONGEST_LINE = 1000
_OTHER_CUBES = "xXoO*1█■"  # as other programs draw a cell


def is_solid(text: str) -> bool:
    return bool(_LAYERS.search(text))


def parse(text: str, pieces: str | None = None) -> list[Solid]:
    """Every solid in the text, or a ValueError that names the line and the cause.

    `pieces` beats the `Pieces:` lines. Each of those holds for the solids below it.
    """
    chosen = SolidSet.parse(pieces) if pieces is not None else None
    lines = _Lines(text)
    solids: list[Solid] = []
    title, listed, unused_at = "", SolidSet.parse("pentominoes"), 0
    while lines.next:
        number, line = lines.take()
        field = _FIELD.fullmatch(line)
        key, value = (field[1].lower(), field[2].strip()) if field else ("", "")
        if key == "layers":
            layers = _take_layers(lines, number, value.strip("*_` "))
            solids.append(_solid(layers, chosen or listed, title))
            title, unused_at = "", 0
        elif key == "pieces":
            if unused_at:
                raise at_line(number, tr("the pieces are given twice: put them all on one line"))
            try:
                listed, unused_at = chosen or SolidSet.parse(value.strip("`")), number
            except ValueError as error:
                raise at_line(number, str(error)) from error
        elif key == "title":
            title = unquoted(value)
        elif heading := _HEADING.fullmatch(line.strip()):
            title, listed = heading[1] or "", listed if unused_at else SolidSet.parse("pentominoes")
        elif not line.strip() or lines.is_comment(number, line):
            continue
        elif title or re.search(r"[#?:]|\.\.|^[\sxo.]*$", line) or line == line.upper():
            message = tr(
                "this line is in no layer: check the number after Layers:,"
                " or begin it with Title: or //"
            )
            raise at_line(number, message)
        elif not chosen and (may_name_pieces(line) or may_change_pieces(line, TWELVE)):
            raise doubt_at(number, line)
        else:
            title = line.strip()
    if unused_at:
        raise at_line(unused_at, tr("write Pieces: above Layers:"))
    return solids


def to_text(solid: Solid) -> str:
    """It reads back as the same solid, with the same title. Else a ValueError."""
    picture = f"{solid.set.heading}{solid.picture(solid.marks(open=True))}\n"
    if solid.needs_burrtools:
        raise only_burrtools()
    title = solid.title
    if title != title.strip() or not title.isprintable() or title.strip('"*_,;') != title:
        title = json.dumps(title)
    return f"Title: {title}\n{picture}" if title else picture


def from_document(document: dict[str, Any], pieces: str | None = None) -> Solid:
    """From an object of JSON or YAML that has `layers`. Its pieces are read from their labels."""
    fields = {str(key).lower(): value for key, value in document.items()}
    layers: list[Any] = fields["layers"] if isinstance(fields["layers"], list) else [None]
    layers = [each.get("rows") if isinstance(each, dict) else each for each in layers]
    layers = [each.split() if isinstance(each, str) else each for each in layers]
    if not all(isinstance(rows, list) and all(isinstance(r, str) for r in rows) for rows in layers):
        raise ValueError(tr('"layers" must be a list of layers, each a list of rows in quotes'))
    named: set[str] = set()
    placed: list[Any] = []
    for value in (fields[key] for key in ("set", "pieces") if fields.get(key) is not None):
        if not isinstance(value, list):
            named.add(str(value))
        elif all(isinstance(each, dict) and "cells" in each for each in value):
            placed += value
        else:
            named.add(" ".join(map(str, value)))
    if len(named) > 1 and pieces is None:
        raise ValueError(f"'pieces': {tr('another key has named other pieces')}")
    chosen = SolidSet.parse(min(named, default="pentominoes") if pieces is None else pieces)
    numbered = [[(0, row) for row in rows] for rows in layers]
    solid = _solid(numbered, chosen, str(fields.get("title") or fields.get("name") or ""))
    if pieces is None and not {str(each.get("name")) for each in placed} <= solid.placements.keys():
        raise cannot_honour("pieces")  # they are no mere repeat of the picture
    stated = sorted(map(int, re.findall(r"\d{1,9}", str(fields.get("size")))))
    drawn = len(layers), max(map(len, layers)), max(len(row) for rows in layers for row in rows)
    if len(stated) == 3 and stated not in (sorted(solid.size), sorted(drawn)):
        raise cannot_honour("size")
    return solid


def cannot_honour(key: str) -> ValueError:
    return ValueError(tr("the key {key} cannot be honoured in a solid").format(key=repr(key[:30])))


def only_burrtools() -> ValueError:
    return ValueError(tr("only a BurrTools file can hold this puzzle: end its name in .xmpuzzle"))


class _Lines:
    """They are split only as they are taken, so that a large file is refused at its first fault."""

    def __init__(self, text: str) -> None:
        lines = (line for match in re.finditer(".*\n?", text) for line in match[0].splitlines())
        self._rest = enumerate((line.rstrip(_SEPARATORS + " ") for line in lines), 1)
        self.next = next(self._rest, None)
        self._comments = 0

    def take(self) -> Line:
        assert self.next
        taken, self.next = self.next, next(self._rest, None)
        return taken

    def is_comment(self, number: int, line: str) -> bool:
        if not _COMMENT.match(line):
            return False
        self._comments += 1
        if self._comments > MAX_TEXT + number // 2:
            raise at_line(number, tr("this is mostly text, not boards"))
        return True


def _take_layers(lines: _Lines, number: int, count: str) -> list[list[Line]]:
    if not re.fullmatch("[0-9]{1,9}", count) or not 0 < int(count) <= MAX_SIDE:
        raise at_line(
            number, tr("after Layers: comes a number from 1 to {most}").format(most=MAX_SIDE)
        )
    layers: list[list[Line]] = []
    while len(layers) < int(count):
        if not (rows := list(islice(_take_rows(lines), _LONGEST_LINE))):
            message = tr("layers announced: {count}; found: {found}. Part them with blank lines")
            raise at_line(number, message.format(count=count, found=len(layers)))
        check_limits(0, [len(rows) // 4])  # it may have margins
        layers.append(rows)
    return layers


def _take_rows(lines: _Lines) -> Iterator[Line]:
    has_begun = False
    while lines.next and not (_FIELD.fullmatch(lines.next[1]) or _HEADING.fullmatch(lines.next[1])):
        number, line = lines.take()
        if lines.is_comment(number, line):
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


def _solid(layers: list[list[Line]], pieces: SolidSet, title: str) -> Solid:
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
            raise at_line(first_line[label], message.format(mark=repr(label)))
        if not empty.fits(Placement(label, place)):
            message = tr("the cubes marked {mark} do not have the shape of that piece")
            raise at_line(first_line[label], message.format(mark=label))
    return cornered(empty.but(pieces=frozenset(Placement(*each) for each in drawn.items())))
