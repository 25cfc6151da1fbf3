"""DOS blue with double-line frames, and the boards, solids and pieces that are drawn on it."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from retrogames.language import tr
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.pieces import Corner, Placement, Shape, extent, middle, outlines, parts
from retrogames.pentominoes.sets import PieceSet
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.look import Button, Look, contrast, darker, draw_key, lighter, mix
from retrogames.ui.view import Box, Grid, Point, Scene

if TYPE_CHECKING:  # a game starts without the solids
    from retrogames.pentominoes.projection import Face
    from retrogames.pentominoes.solids import AnyBoard, Solid

BLUE, DEEP, FLOOR, BLACK, WHITE = "#0000aa", "#000058", "#2f43cf", "#000000", "#ffffff"
CYAN, TEAL, YELLOW, GREY = "#55ffff", "#00aaaa", "#ffff55", "#c0c0c0"
GREEN, RED, PINK = "#55ff55", "#ff5555", "#ff8f8f"  # red words would be faint on the blue

SIZE = 800, 548
STATUS_TOP = 516
BOARD_PANEL = Box(10, 14, 626, 380)
PICKER = Box(10, 408, 780, 98)

_LEAST_CONTRAST = 4.5
_LONGEST_TITLE = 120
_TITLE_ROOM = 480  # between the arrows on the board's frame
_LARGEST_CELL = 64
_SMALLEST_LETTERED_CELL = 11
_SMALLEST_DATED_CELL = 24
_STEEL, _PLATE = "#6a7396", "#7a83a6"


@lru_cache(maxsize=256)
def ink_on(colour: str) -> str:
    """Its own dark shade, if that can be read on it. Black or white always can."""
    inks = darker(colour, 0.75), BLACK
    return next((ink for ink in inks if contrast(ink, colour) >= _LEAST_CONTRAST), WHITE)


def panel(scene: Scene, box: Box, title: str = "") -> Box:
    """A double-line frame with a title let into it. Returns the room inside."""
    line = scene.snap(2)
    scene.frame(box, CYAN, line)
    scene.frame(box.inset(2 * line), CYAN, line)
    if title:
        caption(scene, (box.centre[0], box.y + 3), title, YELLOW, min(_TITLE_ROOM, box.width - 40))
    return box.inset(20)


def caption(scene: Scene, at: Point, text: str, colour: str, room: float) -> None:
    """Words that break a frame's line. A player's title may be in any script."""
    width = min(room, scene.text_width(text[:_LONGEST_TITLE]))
    scene.fill(Box(*at, 0, 0).centred(width + 20, 22), BLUE)
    scene.text(at, text[:_LONGEST_TITLE], colour, room=room)


def short_name(scene: Scene, at: Point, name: str, room: float, mark: str = "") -> None:
    """It grows narrower to fit the room, and is cut if need be."""
    if mark:
        room, at = room - 18, (at[0] - 9, at[1])
    name = name[:_LONGEST_TITLE]
    scene.text(at, name, WHITE, room=room)
    if mark:
        scene.text((at[0] + min(room, scene.text_width(name)) / 2 + 4, at[1]), mark, YELLOW, "left")


def status_bar(scene: Scene, message: str) -> None:
    visible = scene.visible
    scene.fill(Box(visible.x, STATUS_TOP, visible.width, visible.bottom - STATUS_TOP), TEAL)
    scene.text((12, STATUS_TOP + 15), message, BLACK, "left", room=SIZE[0] - 24)


def bar(scene: Scene, box: Box, share: float, colour: str) -> None:
    scene.fill(box, DEEP)
    if share:
        scene.fill(box._replace(width=max(2, box.width * share)), colour)


def _draw_button(scene: Scene, button: Button) -> None:
    face = "#3fdc5a" if button.is_prominent else YELLOW if button.is_checked else GREY
    draw_key(scene, button, face, BLACK, DEEP)


LOOK = Look(BLUE, BLUE, YELLOW, _draw_button)


# Flat boards and pieces, of any set and at any size.


def board_grid(scene: Scene, room: Box, board: Board) -> Grid:
    return scene.grid(room, *board.size, largest=_LARGEST_CELL)


def draw_position(
    scene: Scene, box: Box, start: Board, board: Board, background: str = BLUE
) -> Grid:
    """The board in the middle of the box, with the start's pieces looking fixed."""
    grid = board_grid(scene, box.inset(3), board)
    draw_board(scene, grid, board, background, start.pieces)
    return grid


def draw_board(
    scene: Scene,
    grid: Grid,
    board: Board,
    background: str = BLUE,
    fixed: frozenset[Placement] = frozenset(),
) -> None:
    scene.group(floor, grid, board.cells, FLOOR, background)
    scene.group(outline, grid, board.cells, WHITE, -1)
    if board.labels:
        _dates(scene, grid, board)
    else:
        _blanks(scene, grid, board.blanks)
    for laid in sorted(board.pieces):
        piece(scene, grid, laid, board.set.colour(laid.letter), laid in fixed)


def thumbnail(
    scene: Scene,
    box: Box,
    board: "AnyBoard",
    colour: str,
    background: str = BLUE,
    largest: float = 12,
    fixed: frozenset[Placement] = frozenset(),
) -> None:
    """With free cells in `colour`. Through `scene.group`, it can be shown by the dozen."""
    if not board.cells:
        return
    if not isinstance(board, Board):
        _solid_thumbnail(scene, box, board, colour, 1.5 * largest)
        return
    grid = scene.grid(box, *board.size, largest=largest)
    floor(scene, grid, board.free, colour, background)
    for cell in sorted(board.blanks):
        scene.fill(grid.cell(*cell), BLACK)
    seam = background if grid.side * scene.scale >= 3 else ""
    for laid in sorted(board.pieces):
        face = _STEEL if laid in fixed else board.set.colour(laid.letter)
        loops = outlines(laid.cells)
        if len(loops) > 1:  # it has holes; any other piece is one item, face and seam together
            flat(scene, grid, laid.cells, face)
            face = ""
        for loop in loops:
            scene.polygon([grid.point(*corner) for corner in loop], face, seam, 1)


def floor(scene: Scene, grid: Grid, cells: Shape, colour: str, background: str) -> None:
    """The cells as one polygon with lines ruled over it: far fewer items than squares."""
    if cells:
        flat(scene, grid, cells, colour)
    if grid.side * scene.scale >= 3:
        rule(scene, grid, background)


def rule(scene: Scene, grid: Grid, colour: str) -> None:
    """Every line of the grid, as two zigzags."""
    sides, ends = (0, grid.columns), (0, grid.rows)
    across = [(row, sides[(row + n) % 2]) for row in range(grid.rows + 1) for n in (0, 1)]
    down = [(ends[(column + n) % 2], column) for column in range(grid.columns + 1) for n in (0, 1)]
    for corners in across, down:
        scene.line([grid.point(*corner) for corner in corners], colour, 2 if grid.side > 28 else 1)


def outline(
    scene: Scene, grid: Grid, cells: Shape, colour: str, side: int, width: float = 2
) -> None:
    """Just inside the cells if `side` is 1, and just outside if it is -1."""
    for loop in outlines(cells):
        points = _inset(grid, loop, side * scene.snap(1))
        for start, end in zip(points, points[1:] + points[:1], strict=True):
            scene.line([start, end], colour, width)


def piece(
    scene: Scene, grid: Grid, placement: Placement, colour: str, is_fixed: bool = False
) -> None:
    """One bevelled shape with its label. As part of the puzzle, it is a dull, riveted plate."""
    letter, cells = placement
    colour = mix(colour, _PLATE, 0.72) if is_fixed else colour
    scene.group(_riveted if is_fixed else bevelled, grid, cells, colour)
    if grid.side >= _SMALLEST_LETTERED_CELL:
        at = grid.cell(*middle(cells)).centre
        if pixelfont.can_draw(letter):
            scene.text(at, letter, ink_on(colour), dot=max(1, grid.side / 14))
        else:
            scene.label(at, letter, ink_on(colour), height=grid.side * 0.7)


def flat(scene: Scene, grid: Grid, cells: Shape, colour: str, depth: float = 0) -> None:
    """One polygon, even with holes: a bridge to each is crossed both ways, so it covers nothing."""
    points, *others = (_inset(grid, loop, depth) for loop in outlines(cells))
    for loop in others:
        points += points[0], *loop, loop[0], points[0]
    scene.polygon(points, colour)


def bevelled(scene: Scene, grid: Grid, cells: Shape, colour: str) -> None:
    seam = scene.snap(grid.side / 40)
    rim = seam + scene.snap(grid.side / 11)
    flat(scene, grid, cells, DEEP)
    if grid.side < 2 * rim + 1:
        flat(scene, grid, cells, colour)
        return
    flat(scene, grid, cells, darker(colour, 0.35), seam)
    for loop in outlines(cells):
        outer, face = _inset(grid, loop, seam), _inset(grid, loop, rim)
        for at, (corner, previous) in enumerate(zip(loop, loop[-1:] + loop[:-1], strict=True)):
            if corner[1] > previous[1] or corner[0] < previous[0]:  # an edge that faces up or left
                edge = outer[at - 1], outer[at], face[at], face[at - 1]
                scene.polygon(edge, lighter(colour, 0.55))
    flat(scene, grid, cells, colour, rim)


def _riveted(scene: Scene, grid: Grid, cells: Shape, colour: str) -> None:
    flat(scene, grid, cells, DEEP)
    flat(scene, grid, cells, colour, scene.snap(grid.side / 40))
    if grid.side >= _SMALLEST_LETTERED_CELL:
        size = scene.snap(grid.side / 8)
        for cell in sorted(cells - {middle(cells)}):
            scene.fill(grid.cell(*cell).centred(size, size), darker(colour, 0.4))


def _blanks(scene: Scene, grid: Grid, cells: Shape) -> None:
    for cell in sorted(cells):
        scene.fill(grid.cell(*cell).inset(1), DEEP)
        scene.fill(grid.cell(*cell).centred(grid.side / 3, max(2, grid.side / 12)), GREY)


def _dates(scene: Scene, grid: Grid, board: Board) -> None:
    for cell in sorted(board.blanks):
        scene.fill(grid.cell(*cell).inset(1), BLACK)
        scene.frame(grid.cell(*cell).inset(1), YELLOW, 1)
    labels = calendar.shown_labels(board) if grid.side >= _SMALLEST_DATED_CELL else {}
    for cell in sorted((board.free | board.blanks) & labels.keys()):
        ink = YELLOW if cell in board.blanks else lighter(FLOOR, 0.8)
        dot = 2 if grid.side >= 30 else 1
        scene.text(grid.cell(*cell).centre, labels[cell], ink, dot=dot, room=grid.side - 4)


def _inset(grid: Grid, loop: tuple[Corner, ...], depth: float) -> list[Point]:
    """The loop's corners, each moved this far in from both of its edges."""
    points = []
    for before, corner, after in zip(loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True):
        x, y = grid.point(*corner)
        down, right = after[0] - before[0], after[1] - before[1]
        points.append((x - (depth if down > 0 else -depth), y + (depth if right > 0 else -depth)))
    return points


# Solids.


def draw_faces(
    scene: Scene,
    centre: Point,
    side: float,
    solid: "Solid",
    faces: "Iterable[Face]",
    free: str = "",
) -> None:
    """Of the solid, at `side` to a cube. Given a colour for `free` cubes, it has no labels."""
    x, y = centre
    colours = {label: solid.set.colour(label) for label, _ in solid.pieces}
    # Beside pieces, free cubes are duller than any of them.
    colours |= {"": free or lighter(FLOOR, 0.1 if solid.pieces else 0.5), "?": GREY}
    for letter, points, light, edges, seams, label_at in faces:
        colour = _lit(colours[letter], round(light, 2))
        # An outline in its own colour closes the cracks where a face was cut in two.
        is_whole = sum(len(line) - 1 for line in edges + seams) == len(points)
        rim = darker(colour, 0.22) if is_whole else colour
        scene.polygon([(x + side * u, y + side * v) for u, v in points], colour, rim, 1)
        for line in () if is_whole else seams:
            scene.line([(x + side * u, y + side * v) for u, v in line], darker(colour, 0.22), 1)
        for line in edges if side >= 8 else ():
            scene.line([(x + side * u, y + side * v) for u, v in line], BLACK, 1 + (side > 40))
        if label_at and not free and side >= 18 and pixelfont.can_draw(letter):
            at = x + side * label_at[0], y + side * label_at[1]
            scene.text(at, letter, ink_on(colour), dot=1 + (side >= 34))


def draw_layer(
    scene: Scene, grid: Grid, solid: "Solid", number: int, background: str = BLUE, fixed: str = ""
) -> None:
    """As a flat picture, on a grid of the solid's rows and columns. `fixed` are labels."""
    layer = solid.layer(number)
    scene.group(floor, grid, layer.cells, FLOOR, background)
    scene.group(outline, grid, layer.cells, WHITE, -1, 1 + (grid.side > 28))
    _blanks(scene, grid, layer.blanks)
    for _, row, column in sorted(cube for cube in solid.optional & solid.free if cube[0] == number):
        if not solid.is_solved and grid.side >= _SMALLEST_LETTERED_CELL:
            scene.text(grid.cell(row, column).centre, "?", WHITE, dot=max(1, grid.side / 14))
    for letter, cells in sorted(layer.pieces):
        for part in map(frozenset, parts(cells)):  # which may be joined in another layer
            piece(scene, grid, Placement(letter, part), solid.set.colour(letter), letter in fixed)


def _solid_thumbnail(scene: Scene, box: Box, solid: "Solid", colour: str, largest: float) -> None:
    from retrogames.pentominoes import projection

    faces = projection.faces(solid)
    left, top, right, bottom = projection.bounds(faces)
    side = min(largest, box.width / max(1, right - left), box.height / max(1, bottom - top))
    centre = box.centre[0] - side * (left + right) / 2, box.centre[1] - side * (top + bottom) / 2
    draw_faces(scene, centre, side, solid, faces, colour)


def _lit(colour: str, light: float) -> str:
    return darker(colour, 0.8 - light) if light < 0.8 else lighter(colour, light - 0.8)


# The picker: a slot for each kind of piece, with the number of copies that are left.

_CELLS = range(15, 5, -1)  # the sizes to try, for one row with a line of words below it
_LONGEST = 6  # a longer piece is drawn smaller than the rest
_WORDS_HEIGHT = 24
_GAP, _WIDEST_GAP = 12, 36


class Picker:
    """For these `labels` of a set. A kind goes by the label of its first copy among them."""

    def __init__(self, pieces: PieceSet, labels: str, box: Box) -> None:
        self._set, self._box = pieces, box
        kinds = ("".join(c for c in pieces.copies(label) if c in labels) for label in labels)
        self._copies = {copies[0]: copies for copies in kinds}
        room = Box(box.x + 10, box.y + 12, box.width - 20, box.height - 20)
        cell = next((cell for cell in _CELLS if sum(self._widths(cell)) <= room.width), None)
        self._is_crowded, self._cell = cell is None, cell or _CELLS[-1]
        boxes = self._in_rows(room) if self._is_crowded else self._in_line(room)
        self.slots = dict(zip(self._copies, boxes, strict=False))

    def label_at(self, point: Point, unused: str) -> str | None:
        """Of the first unused copy in the slot under the point."""
        kinds = (kind for kind, slot in self.slots.items() if slot.holds(point))
        return next((c for kind in kinds for c in self._copies[kind] if c in unused), None)

    def grid(self, scene: Scene, label: str, shape: Shape) -> Grid:
        """Where that piece is drawn, when it lies like this."""
        kind = next(kind for kind, copies in self._copies.items() if label in copies)
        room = self.slots[kind]
        if self._is_crowded:
            room = room.inset(2)
        elif not self._stands_beside_label(kind, shape):
            room = Box(room.x + 2, room.y + 7, room.width - 4, room.height - _WORDS_HEIGHT - 4)
        return scene.grid(room, *extent(shape), largest=self._cell)

    def draw(
        self,
        scene: Scene,
        shapes: Mapping[str, Shape],
        unused: str,
        chosen: str | None = None,
        needed: int | None = None,
    ) -> None:
        """`shapes` says how each piece lies, and `needed` how many the board takes."""
        title = tr("Pieces") if self._set.may_flip else tr("Pieces, not to be flipped")
        if needed and needed < sum(map(len, self._copies.values())):
            # Translators: {pieces} is the heading "Pieces".
            title = tr("{pieces}: the board takes {number}").format(pieces=title, number=needed)
        panel(scene, self._box, title)
        for kind, slot in self.slots.items():
            copies = self._copies[kind]
            left = [copy for copy in copies if copy in unused]
            label = chosen if chosen and chosen in copies else left[0] if left else kind
            if label == chosen:
                scene.fill(slot, DEEP)
                scene.frame(slot, YELLOW)
            shape = shapes[label]
            grid = self.grid(scene, label, shape)
            if left:
                scene.group(bevelled, grid, shape, self._set.colour(label))
            else:
                scene.group(_imprint, grid, shape)
            ink = WHITE if left else mix(BLUE, WHITE, 0.6)
            number = f"x{len(left)}" if len(copies) > 1 else ""
            if self._is_crowded:
                scene.text((slot.right, slot.bottom - 4), number, ink, "right", dot=1)
                continue
            # The label stands below, since these cells are too small to carry it legibly.
            x = grid.box.x - 10 if self._stands_beside_label(kind, shape) else slot.centre[0]
            words = number or label
            write = scene.text if pixelfont.can_draw(words) else scene.label
            write((x, slot.bottom - 12), words, ink)

    def _stands_beside_label(self, kind: str, shape: Shape) -> bool:
        rows, columns = extent(shape)
        slot = self.slots[kind]
        is_tall = rows * self._cell > slot.height - _WORDS_HEIGHT - 4
        return is_tall and len(self._copies[kind]) == 1 and columns * self._cell + 40 < slot.width

    def _widths(self, cell: int) -> list[int]:
        """Each slot is as wide as its piece is long, and has room for its number."""
        return [
            _GAP
            + max(
                min(_LONGEST, max(extent(self._set.shapes[kind]))) * cell,
                14 * len(f"x{len(copies)}") if len(copies) > 1 else 14,
            )
            for kind, copies in self._copies.items()
        ]

    def _in_line(self, room: Box) -> list[Box]:
        widths = self._widths(self._cell)
        extra = min(_WIDEST_GAP - _GAP, (room.width - sum(widths)) // max(1, len(widths)))
        left = room.x + (room.width - sum(widths) - extra * len(widths)) // 2
        edges = accumulate((width + extra for width in widths), initial=left)
        return [room._replace(x=x, width=right - x) for x, right in pairwise(edges)]

    def _in_rows(self, room: Box) -> list[Box]:
        rows = math.ceil(math.sqrt(len(self._copies) * room.height / room.width))
        return room.split(math.ceil(len(self._copies) / rows), rows)


@lru_cache(maxsize=8)
def picker_for(pieces: PieceSet, labels: str | None = None, box: Box = PICKER) -> Picker:
    """For the whole set, unless `labels` names a part of it."""
    return Picker(pieces, pieces.labels if labels is None else labels, box)


def _imprint(scene: Scene, grid: Grid, shape: Shape) -> None:
    flat(scene, grid, shape, mix(BLUE, WHITE, 0.25))
    flat(scene, grid, shape, DEEP, scene.snap(1))
