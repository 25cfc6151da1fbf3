"""Positions as people and other programs write them, and as we write them.

A position is its numbers, in rows or in one run, perhaps after its size; or a scramble, as moves
from the goal. Numbers in rows have the size of those rows. A run has the size that it states,
or else is square.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import isqrt

from retrogames.core.size import Size
from retrogames.language import tr
from retrogames.puzzle15 import rules
from retrogames.puzzle15.rules import GAP, SIDES, SIZE, Deal, Tiles, checked_size

MAX_LENGTH = 20_000  # characters

_COMMENT = re.compile(r"(#|//|^\s*%).*")
_LABEL = re.compile(r"^\s*[^\W\d_][\w ]{0,30}[:=]")  # as in "start: " or "tiles = "
_WORD = re.compile(r"[^\W\d_]{2}")
_GAME_ID = re.compile(r"(?:\S*#)?(\d{1,3})(?:x(\d{1,3}))?(?::|%3A)(\d+,[\d,\s]*)")
_SEED_ID = re.compile(r"(?:\S*#)?\d+x\d+(?:#|%23)\d+")
_SIZE = re.compile(r"\s*(\d{1,3})\s*[x*\N{MULTIPLICATION SIGN}]\s*(\d{1,3})\s*(?:[:;]|$)", re.I)
_BARE_SIZE = re.compile(r"\s*(\d{1,3})(?:[\s,]+(\d{1,3}))?\s*$")
_MOVE = re.compile(r"([UDLR])(\d{0,3})[\s,;.]*", re.I)
_DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
_SPELT_MOVE = re.compile(r"\b(up|down|left|right)\b", re.I)

_GAP_WORDS = re.compile(r"\b(none|null|nil|blank|gap|empty|x+)\b", re.I)

_BARS = "|\u2502\u2503\u2551\u00a6"  # the upright lines of boxes
_BOX = "\u2500-\u257f"
_RULE = re.compile(rf"[\s+=:~*_.'`|\-\u2014{_BOX}]*")
_EMPTY_BRACKETS = re.compile(r"\[\s*\]|\(\s*\)|\"\s*\"|'\s*'")
_TOKEN = re.compile(rf"[^\s,;/()\[\]{{}}\"'`{_BARS}]+")
_GAP_MARKS = "_.-*?@\u00b7\u2022\u2013\u2014\u2588\u2591\u25a0\u25a1\u2b1b\u2b1c"
_ROW_BREAKS = r"[\])}]\s*,?\s*[\[({]", "/", ";", f"[{_BARS}]"
_FIELD_BREAKS = f"[{_BARS}]", "\t", ",", ";"
_MAX_DIGITS = 4

_Moves = list[tuple[str, int]]  # each letter, with its count


def write(tiles: Tiles, size: Size = SIZE) -> str:
    """A square is one line of numbers. Any other shape needs its rows, to be read back."""
    if size.rows == size.columns:
        return " ".join(map(str, tiles))
    width = len(str(size.cells - 1))
    rows = (tiles[at : at + size.columns] for at in range(0, size.cells, size.columns))
    return "\n".join(" ".join(f"{tile:{width}}" for tile in row) for row in rows)


def read(text: str, size: Size = SIZE) -> Deal:
    """The position, which may be impossible, or a ValueError that says why there is none.

    `size` is the board that a scramble is tried on first, unless it names its own.
    """
    if len(text) > MAX_LENGTH:
        raise ValueError(tr("the text is too long to be a position"))
    text = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "")
    if _SEED_ID.fullmatch(text.strip()):
        message = tr("this is a random seed; copy the game ID instead, which lists the tiles")
        raise ValueError(message)
    # Spaces stand in for a label, to keep the columns in line.
    lines = [_LABEL.sub(_blanked, _COMMENT.sub("", line)) for line in text.splitlines()]
    for whole in text, " ".join(lines):
        if match := _GAME_ID.fullmatch(whole.strip()):  # Simon Tatham's, with the width first
            size = checked_size((int(match[2] or match[1]), int(match[1])))
            return _fitted(_rows_in([" ".join(match[3].split())])[0], size)
    errors = []
    for stated, body in _readings([line for line in lines if line.strip()]):
        try:
            return _from_lines(body, stated and checked_size(stated), size)
        except ValueError as error:
            errors.append(error)
    raise errors[0] if errors else ValueError(tr("there are no numbers or moves in the text"))


def gap_first_twin(tiles: Tiles, size: Size = SIZE) -> Tiles | None:
    """For an impossible position, the same puzzle if it was meant for a goal with the gap first.

    Turning it half round and renumbering it makes that goal ours. Only when both sides are even
    do the two goals lie in different halves of all orders; otherwise there is no twin.
    """
    twin = tuple(GAP if tile == GAP else size.cells - tile for tile in reversed(tiles))
    is_cured = rules.is_solvable(twin, size) and not rules.is_solvable(tiles, size)
    return twin if is_cured else None


def _blanked(label: re.Match[str]) -> str:
    return " " * len(label[0])


def _readings(lines: list[str]) -> Iterator[tuple[Size | None, list[str]]]:
    """The ways to take the lines, as a stated size and the rest. The likeliest comes first."""
    for version in filter(None, [lines, [line for line in lines if not _is_caption(line)]]):
        first, *rest = version
        if match := _SIZE.match(first):
            rest = [line for line in (first[match.end() :], *rest) if line.strip()]
            yield Size(int(match[1]), int(match[2])), rest
        elif (match := _BARE_SIZE.match(first)) and rest:
            stated = Size(int(match[1]), int(match[2] or match[1]))
            # It may as well be the first row of a narrow board, or the first number of a run.
            if len(re.findall(r"\d+", " ".join(rest))) not in (stated.cells, stated.cells - 1):
                yield None, version
            yield stated, rest
        yield None, version


def _is_caption(line: str) -> bool:
    return bool(_WORD.search(_GAP_WORDS.sub("", line))) and not _moves(line)


def _from_lines(lines: list[str], stated: Size | None, usual: Size) -> Deal:
    if moves := _moves(" ".join(lines)):
        return _scrambled(moves, stated, usual)
    rows = _rows_in(lines)
    numbers = [number for row in rows for number in row]
    is_grid = len(rows) > 1 and all(len(row) == len(rows[0]) > 1 for row in rows)
    shape = Size(len(rows), len(rows[0])) if is_grid else None
    if stated:
        # Some programs state the width first; the rows show which was meant.
        return _fitted(numbers, shape if shape and sorted(shape) == sorted(stated) else stated)
    side = isqrt(len(numbers))
    is_square = side > 1 and side * side == len(numbers)
    if shape and (max(shape) in SIDES or not is_square):
        return _fitted(numbers, checked_size(shape))
    if is_square:
        return _fitted(numbers, checked_size((side, side)))
    if numbers[:1] == [side]:
        with suppress(ValueError):  # a size before the numbers, on the same line
            return _fitted(numbers[1:], checked_size((side, side)))
    message = tr(
        "a position has rows of one length, or a square count of numbers, such as 9, 16 or 25; "
        "this has {found}"
    )
    raise ValueError(message.format(found=len(numbers)))


def _fitted(numbers: list[int], size: Size) -> Deal:
    """The gap may also be the number after the last tile."""
    tiles = (GAP if number == size.cells else number for number in numbers)
    return Deal(rules.checked(tiles, size), size)


def _moves(text: str) -> _Moves:
    """None, unless the text is all moves."""
    text = _SPELT_MOVE.sub(lambda word: word[0][0], re.sub(r"[\[\]\"']", "", text)).strip()
    if _MOVE.sub("", text):
        return []
    return [(letter.upper(), int(count or 1)) for letter, count in _MOVE.findall(text)]


def _gap_path(moves: _Moves) -> Iterator[tuple[int, int, int]]:
    """Each move's number, and how far above and left of its corner the gap then is.

    A letter is the way that tiles move. From the goal none can go up or left, so a scramble that
    begins so must be naming the way of the gap.
    """
    sense = -1 if moves[0][0] in "UL" else 1
    above = left = 0
    for number, (letter, count) in enumerate(moves, 1):
        down, right = _DIRECTIONS[letter]
        for _ in range(min(count, SIDES[-1])):  # more than that fits no board
            above, left = above + sense * down, left + sense * right
            yield number, above, left


def _scrambled(moves: _Moves, stated: Size | None, usual: Size) -> Deal:
    """On the stated size, or else on the first likely one that has room for the moves."""
    path = list(_gap_path(moves))
    sizes = [stated] if stated else [usual, SIZE]
    # A full scramble takes the gap to every row and column, and so shows its size.
    height = 1 + max((above for _, above, _ in path), default=0)
    width = 1 + max((left for _, _, left in path), default=0)
    if not stated and height == width and height in SIDES:
        sizes.append(Size(height, width))

    def misfit(size: Size) -> int:
        rows, columns = map(range, size)
        return next((n for n, above, left in path if above not in rows or left not in columns), 0)

    size = next((size for size in sizes if not misfit(size)), sizes[0])
    if number := misfit(size):
        message = tr("move {number} of the scramble runs off a {size} board")
        raise ValueError(message.format(number=number, size=size))
    board, gap = list(rules.goal(size)), size.cells - 1
    for _, above, left in path:
        cell = size.cells - 1 - above * size.columns - left
        board[gap], board[cell], gap = board[cell], GAP, cell
    return Deal(tuple(board), size)


# Finding the rows of numbers, whatever parts them and however the gap is shown.


def _rows_in(lines: list[str]) -> list[list[int]]:
    """The numbers of each row, with 0 for the gap, or a ValueError that names what is no number."""
    lines = [_EMPTY_BRACKETS.sub(lambda box: "_".ljust(len(box[0])), line) for line in lines]
    lines = [line for line in lines if not _is_border(line)]
    if len(lines) == 1:
        lines = _split(lines[0])
    words = _spelt_out([_TOKEN.findall(line) for line in lines])
    found = [[_number(word) for word in row] for row in words]
    numbers = [number for row in found for number in row]
    is_full_run = len(found) == 1 and isqrt(len(numbers)) ** 2 == len(numbers)
    if GAP not in numbers and not is_full_run:
        _insert_blank(found, lines)
    return found


def _is_border(line: str) -> bool:
    """A lone mark on a line is the gap, in a list of one number to a line."""
    marks = line.strip(" \t,")
    is_gap = len(marks) <= 2 and not marks.strip(_GAP_MARKS)
    return not _TOKEN.findall(line) or (bool(_RULE.fullmatch(line)) and not is_gap)


def _split(line: str) -> list[str]:
    """The rows that one line holds, as in 1 2/3 0."""
    for pattern in _ROW_BREAKS:
        parts = [part for part in re.split(pattern, line) if _TOKEN.findall(part)]
        if len(parts) > 1 and any(len(part.strip()) > 2 for part in parts):
            return parts
    return [line]


def _spelt_out(words: list[list[str]]) -> list[list[str]]:
    """Boards of up to 16 cells are also written with one character to a tile, 10 being A."""
    marks = [mark for row in words for word in row for mark in word]
    is_unspaced = all(len(row) == 1 for row in words)
    is_spaced = len(marks) == sum(map(len, words))
    if not (4 <= len(set(marks)) == len(marks) <= 16 and (is_unspaced or is_spaced)):
        return words
    if not re.fullmatch(f"[0-9a-fA-FxX{re.escape(_GAP_MARKS)}]*", "".join(marks)):
        return words
    return [
        [str(int(mark, 16)) if mark in "abcdef" else mark for mark in "".join(row).lower()]
        for row in words
    ]


def _number(word: str) -> int:
    if not word.strip(_GAP_MARKS + "xX") or _GAP_WORDS.fullmatch(word):
        return GAP
    if not word.isdecimal() or len(word) > _MAX_DIGITS:
        message = tr('a position is made of numbers, and "{word}" is not a tile')
        raise ValueError(message.format(word=word[:20]))
    return int(word)


def _insert_blank(found: list[list[int]], lines: list[str]) -> None:
    """Puts the gap where a blank stands for it, if just one place is blank."""
    if len(found) == 1:
        if (place := _empty_field(lines[0], [])) is not None:
            found[0].insert(place, GAP)
        return
    width = max(map(len, found), default=0)
    short = [number for number, row in enumerate(found) if len(row) < width]
    if len(short) != 1 or len(found[short[0]]) != width - 1:
        return
    (number,) = short
    line, others = lines[number], lines[:number] + lines[number + 1 :]
    for find in _empty_field, _unused_column, _widest_space:
        if (place := find(line, others)) is not None:
            found[number].insert(place, GAP)
            return
    raise ValueError(
        tr("row {row} lacks a number; write 0 where the gap is").format(row=number + 1)
    )


def _empty_field(line: str, others: list[str]) -> int | None:
    """Between bars, tabs, commas or semicolons, which must part the full rows too."""
    # A box has a bar at each side, and a list may end in a comma.
    for pattern, inside in product(_FIELD_BREAKS, (slice(None), slice(1, -1), slice(-1))):
        counts, *full = (
            [len(_TOKEN.findall(field)) for field in re.split(pattern, each)[inside]]
            for each in (line, *others[:1])
        )
        is_like_others = all(each == [1] * len(counts) for each in full)
        if is_like_others and sorted(counts) == [0] + [1] * len(_TOKEN.findall(line)):
            return counts.index(0)
    return None


def _unused_column(line: str, others: list[str]) -> int | None:
    """If the full rows are set in columns, to the left or the right, the one that this skips."""
    for edge in re.Match.end, re.Match.start:
        used, *layouts = ([*map(edge, _TOKEN.finditer(each))] for each in (line, *others))
        # The first row may have lost its indent in being copied.
        columns, lost = layouts[-1], layouts[-1][0] - layouts[0][0]
        layouts[0] = [column + lost for column in layouts[0]]
        if set(used) <= set(columns) and layouts.count(columns) == len(layouts):
            return next(at for at, column in enumerate(columns) if column not in used)
    return None


def _widest_space(line: str, others: list[str]) -> int | None:
    """The one space that is wider than the rest. If none is wide, the blank is at the end."""
    indent = min(next(_TOKEN.finditer(other)).start() for other in others)
    *spaces, _ = map(len, _TOKEN.split(line))
    spaces[0] -= indent - 1
    if max(spaces) <= 1:
        return len(spaces)
    return spaces.index(max(spaces)) if spaces.count(max(spaces)) == 1 else None
