"""Reasons for there being no solution that are simple enough to tell the player."""

from itertools import chain

from retrogames.language import tr, tr_as, tr_count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import LETTERS, Shape
from retrogames.pentominoes.solver.layout import Layout, ones


class NoSolution(ValueError):  # noqa: N818 (it reads as what it means)
    """The message is a clause that says why."""


def obstacle(board: Board) -> str | None:
    """The simple reason that the board has no solution, if there is one, as a clause."""
    return obstacle_in(Layout(board))


def obstacle_in(layout: Layout) -> str | None:
    board = layout.board
    area = len(board.cells) - len(board.blanks)
    if not area:
        return tr("the board is empty")
    if board.is_solved:
        return None
    return _too_little_room(layout) if board.spare else _no_exact_cover(layout, area)


def _no_exact_cover(layout: Layout, area: int) -> str | None:
    if reason := _wrong_area(layout, area):
        return reason
    if bare := layout.grid.free & ~_coverable(layout):
        row, column = layout.grid.cells[next(ones(bare))]
        reason = tr("no piece can cover the cell at row {row}, column {column}")
        return reason.format(row=row + 1, column=column + 1)
    return (layout.uses_every_piece and _homeless_piece(layout)) or _wrong_colours(layout)


def _coverable(layout: Layout) -> int:
    cells = 0
    for offsets, room in chain(*layout.rooms.values()):
        for offset in offsets:
            cells |= room << offset
    return cells


def _wrong_area(layout: Layout, area: int) -> str | None:
    grid = layout.grid
    parts = [part.bit_count() for part in grid.parts(grid.free)]
    odd = [part for part in parts if not layout.areas >> part & 1]
    size, *other_sizes = {len(shape) for shape in layout.board.set.shapes.values()}
    if other_sizes:
        if not layout.areas >> layout.to_cover & 1:
            return tr_count(
                "no choice of the pieces covers exactly {n} cell",
                "no choice of the pieces covers exactly {n} cells",
                layout.to_cover,
            )
        if odd:
            return tr_count(
                "a cut-off part has {n} cell, which no choice of the pieces covers exactly",
                "a cut-off part has {n} cells, which no choice of the pieces covers exactly",
                min(odd),
            )
    elif area % size:
        return tr_count(
            "{n} cell is not a multiple of {size}", "{n} cells is not a multiple of {size}", area
        ).format(size=_in_words(size))
    elif odd:
        return tr_count(
            "a cut-off part has {n} cell, which is not a multiple of {size}",
            "a cut-off part has {n} cells, which is not a multiple of {size}",
            min(odd),
        ).format(size=_in_words(size))
    return None


def _in_words(size: int) -> str:
    words = {
        2: tr_as("a multiple of", "two"),
        3: tr_as("a multiple of", "three"),
        4: tr_as("a multiple of", "four"),
        5: tr_as("a multiple of", "five"),
        6: tr_as("a multiple of", "six"),
        7: tr_as("a multiple of", "seven"),
        8: tr_as("a multiple of", "eight"),
    }
    return words.get(size, str(size))


def _wrong_colours(layout: Layout) -> str | None:
    """Wherever a piece lies on a chessboard, it splits its cells between the colours alike."""
    board = layout.board
    # By area: bit n is set if some choice of the pieces with that area can cover n dark cells.
    darks = {0: 1}
    for letter in layout.copies.elements():
        size, dark = layout.sizes[letter], _dark_cells(board.set.shapes[letter])
        for area, before in list(darks.items()):
            if area + size <= layout.to_cover:
                after = before << dark | before << size - dark
                darks[area + size] = darks.get(area + size, 0) | after
    dark = _dark_cells(board.free)
    if darks[layout.to_cover] >> dark & 1:
        return None
    # Translators: {dark} and {light} may be any numbers, so let no word agree with them.
    return tr(
        "coloured like a chessboard, the free cells are {dark} dark and"
        " {light} light, and the pieces cannot cover just those numbers"
    ).format(dark=dark, light=layout.to_cover - dark)


def _dark_cells(cells: Shape) -> int:
    return sum((row + column) % 2 for row, column in cells)


def _too_little_room(layout: Layout) -> str | None:
    if reason := _homeless_piece(layout):
        return reason
    grid, pieces = layout.grid, layout.copies.total()
    parts = [part.bit_count() for part in grid.parts(_coverable(layout))]
    room = sum(part // min(layout.sizes.values()) for part in parts)
    if room < pieces:
        return tr_count(
            "there is room for only {room} of the {n} piece still to place",
            "there is room for only {room} of the {n} pieces still to place",
            pieces,
        ).format(room=room)
    # The greatest area, of those that the pieces can make, that is no more than each part's.
    usable = sum((layout.areas % (2 << part)).bit_length() - 1 for part in parts)
    if usable < layout.to_cover:
        return tr_count(
            "the pieces still to place have {n} cell, with room for only {room}",
            "the pieces still to place have {n} cells, with room for only {room}",
            layout.to_cover,
        ).format(room=usable)
    return None


def _homeless_piece(layout: Layout) -> str | None:
    for letter in layout.pieces:
        if not any(room for _, room in layout.rooms[letter]):
            if letter in LETTERS:
                return tr("the {letter} fits nowhere").format(letter=letter)
            shape = layout.board.set.word(letter)
            return tr("piece {letter} ({shape}) fits nowhere").format(letter=letter, shape=shape)
    return None
