"""The Solver window: any board, flat or solid, drawn, opened or pasted, with any pieces."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from retrogames.language import figure, tr, tr_as, tr_later
from retrogames.pentominoes import about, art, saved
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar, titles
from retrogames.pentominoes.windows.base import BoardWindow, board_files
from retrogames.pentominoes.windows.sheet import button_row
from retrogames.pentominoes.windows.solver.drawing import LATEST, Document, blank
from retrogames.pentominoes.windows.solver.editor import PANEL, Editor, Pins, Tool
from retrogames.pentominoes.windows.solver.pieces import PieceChooser, SolidPieceChooser, draw_gauge
from retrogames.pentominoes.windows.solver.results import Results
from retrogames.ui.app import App
from retrogames.ui.drawing.geometry import Box, Point
from retrogames.ui.drawing.scene import Scene
from retrogames.ui.input import keys
from retrogames.ui.input.commands import Command, Item, undo_and_redo
from retrogames.ui.input.keys import Key
from retrogames.ui.view import Illustration
from retrogames.words import cause

if TYPE_CHECKING:  # the solids and the other views are loaded when they are wanted
    from retrogames.pentominoes.solids.solid import AnyBoard, Solid
    from retrogames.pentominoes.windows.viewer import Viewer

MINIMISED_SECONDS = 600.0  # for which a count or a search goes on out of sight

_TOOLS = Box(10, 8, 780, 36)
_SOLID_PANEL = Box(10, 58, 390, 450)
_PREVIEW = Box(10, 360, 390, 148)
_LAYERS = Box(408, 58, 162, 450)
_SOLUTIONS = Box(580, 58, 210, 340)
_COUNTS = Box(594, 76, 182, 116)
_BUTTONS = Box(592, 196, 186, 192)
_GAUGE = Box(584, 408, 202, 58)
_CHOOSE = Box(580, 472, 210, 36)
_ADVICE = {
    # Translators: the Solver's status line has room for about 80 letters.
    Tool.PAINT: tr_later("Drag to paint cells or clear them. Drag a piece to pin it."),
    Tool.RECTANGLE: tr_later("Drag out a rectangle. Start on the board to cut one out."),
    Tool.PIN: tr_later("Drag a piece to the board. Click one there to pin or unpin it."),
}
_SOLID_ADVICE = _ADVICE | {
    Tool.PAINT: tr_later("Drag to paint cubes. Right click marks one that may stay empty."),
    Tool.PIN: tr_later("Click a piece of a solution to pin it, and again to take it out."),
}


class SolverWindow(BoardWindow):
    KEY, TITLE = "pentominoes_solver", f"{about.GAME.title} Solver"
    TAKES_SOLIDS = True
    HOW_TO_PLAY = (
        tr_later(
            "Draw any board, or open or paste a text picture of one, with # for a cell and a dot "
            "for none. Choose its pieces, and pin some in place. The count follows each change."
        ),
        tr_later(
            "A board with fewer cells than its pieces takes some of them. On one with more, all "
            "are placed and the other cells stay empty."
        ),
        tr_later(
            'Solutions that differ only by turning or flipping the whole board are one "distinct" '
            'solution. "In all" counts each of them.'
        ),
        tr_later('"Make a puzzle" lifts pieces off a solution, leaving just one way to finish it.'),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.top.title(tr("{game} Solver").format(game=self.GAME.title))
        document = Document.resumed(self.store, self.store[LATEST] or Board(frozenset()))
        self.editor = Editor(self.scene, self.timers, document, self._on_change)
        self.pins = Pins(self.editor, lambda: self.results.solution)
        self.helper = self.worker()  # for the work of whichever view is on show
        self._solvers = self.worker(), self.worker()
        self.results: Results = self._new_results()
        self._wants_whole = True  # rather than one layer, if the board is a solid
        self.show([*self._board_commands(), *self._edit_commands(), *self._solving_commands()])

    @property
    def board(self) -> "AnyBoard":
        return self.results.board

    @property
    def is_in_3d(self) -> bool:
        return self._wants_whole and not self._is_flat() and bool(self.board.cells)

    @cached_property
    def viewer(self) -> "Viewer":
        from retrogames.pentominoes.windows.viewer import Viewer

        return Viewer(_SOLID_PANEL.inset(14))

    # The commands.

    def _is_flat(self) -> bool:
        return isinstance(self.board, Board)

    def _has_cells(self) -> bool:
        return bool(self.board.cells)

    def _board_commands(self) -> list[Command]:
        def leaf(label: str, step: int, key: str) -> Command:
            def run() -> None:
                document = self.editor.document
                self.open(document, (self.editor.page + step) % len(document.boards))

            return Command(label, run, [key], lambda: len(self.editor.document.boards) > 1)

        new = Item.NEW.does(self._clear, enabled=self._has_cells)
        self._new = new._replace(label=tr_as("an empty grid", "New"))
        self._pieces = Command(tr("Choose pieces…"), self._choose_pieces, ["E"], place=Item.CHOOSE)
        self._save = Command(
            tr("Save…"), self._ask_to_save, ["Ctrl+S"], self._has_cells, place=Item.OPEN
        )
        self._print = Item.PRINT.does(self._print_board, enabled=self._has_cells)
        self._next_board = leaf(tr("Next board of the file"), 1, "Ctrl+PageDown")
        self._previous_board = leaf(tr("Previous board of the file"), -1, "Ctrl+PageUp")
        self._choose = Item.CHOOSE.does(self._choose_board)
        files = self.open_file, self._save, self._print, self._next_board, self._previous_board
        return [self._new, self._choose, self._pieces, *files]

    def _edit_commands(self) -> list[Command]:
        editor, pins = self.editor, self.pins

        def tool(label: str, tool: Tool, key: str) -> Command:
            def is_chosen() -> bool:
                return editor.tool is tool and not self.is_in_3d

            return Command(label, partial(self._take_tool, tool), [key], checked=is_chosen)

        def take_piece() -> None:
            self.come_back()
            pins.take_next()

        def unpin() -> None:
            editor.change(self.board.but(pieces=frozenset()))

        self._tools = [
            tool(tr_as("tool that paints cells", "Paint"), Tool.PAINT, "1"),
            tool(tr("Rectangle"), Tool.RECTANGLE, "2"),
            tool(tr_as("tool that fixes a piece in place", "Pin"), Tool.PIN, "3"),
        ]
        self._whole = Command(
            # Translators: a button that shows a solid in three dimensions; 3 letters.
            tr("3D"),
            partial(self._take_tool, None),
            ["4"],
            lambda: self._has_cells() and not self._is_flat(),
            lambda: self.is_in_3d,
        )
        self._calendar = Command(
            tr("Calendar…"),
            self._edit_calendar,
            ["L"],
            lambda: self._has_cells() and self._is_flat(),
            place=Item.TAKE_BACK,
        )
        self._undoing = undo_and_redo(editor.undo, editor.redo, editor.can_undo, editor.can_redo)
        return [
            *self._undoing,
            Command(
                tr("Unpin all"), unpin, ["U"], lambda: bool(self.board.pieces), place=Item.TAKE_BACK
            ),
            self._calendar,
            Item.COPY_POSITION.does(self._copy_board, enabled=self._has_cells),
            self.paste,
            *self._tools,
            self._whole,
            Command(tr("Take the next piece"), take_piece, ["T"], pins.can_take),
            Command(tr("Turn the piece"), pins.turn, ["R"], lambda: bool(pins.held)),
        ]

    def _solving_commands(self) -> list[Command]:
        def step(label: str, step: int, *keys: str) -> Command:
            return Command(
                label,
                lambda: self.show_solution(self.results.index + step),
                keys,
                lambda: has_solution() and self.results.can_show(self.results.index + step),
                place=Item.REPLAY,
            )

        def has_solution() -> bool:
            return self.results.solution is not None

        def is_possible() -> bool:
            return self.results.may_have_solutions

        def is_busy() -> bool:
            return self.results.is_counting or self.results.is_searching

        def play() -> None:
            self.app.open("pentominoes", boards=[self.board])

        solve = Item.SOLVE.does(partial(self.show_solution, 0), "G", enabled=is_possible)
        self._solve = solve._replace(label=tr("Solve"))
        self._make = Command(
            tr("Make a puzzle"), self._make_puzzle, ["M"], has_solution, place=Item.SOLVE
        )
        playing = Item.SOLVER.does(play, enabled=lambda: self._has_cells() and self._is_flat())
        self._play = playing._replace(label=tr_as("a puzzle", "Play"))
        count = tr_as("count the solutions", "Count")
        self._count = Command(
            count,
            lambda: self.results.count(),
            ["C"],
            lambda: self.results.can_count(),
            place=Item.STATISTICS,
        )
        self.stop = Command(
            tr("Stop"), lambda: self.results.stop(), ["Escape"], is_busy, place=Item.STATISTICS
        )
        # Translators: a button that shows a sheet of all solutions, with room for 9 letters.
        self._browse = Command(
            tr("Browse"),
            self._open_browser,
            ["B"],
            lambda: is_possible() or bool(self.results.rules),
            place=Item.RECORDS,
        )
        self._next = step(tr("Next solution"), 1, "N", "PageDown")
        self._previous = step(tr("Previous solution"), -1, "P", "PageUp")
        demo = Item.DEMO.does(partial(self.app.open, "pentominoes", demo=True))
        showing = self._next, self._previous, self._browse
        return [self._solve, self._make, self._play, demo, self._count, self.stop, *showing]

    def controls(self) -> Sequence[tuple[str, str]]:
        solid = (
            (tr("Drag, arrows"), tr("In 3D: turn the solid")),
            ("+  -", tr("In 3D: pull the pieces apart. Else: go up or down a layer")),
            (f",  .  {keys.shown('Space')}", tr("In 3D: build it piece by piece")),
            (f"O, {tr('Right click')}", tr("Mark a cube that may stay empty")),
        )
        return (
            (tr("Click, drag"), tr("Paint cells, or clear painted ones")),
            (tr("Drag a piece"), tr("Pin it to the board, move it or take it off")),
            (tr("Right click"), tr("Turn the piece in hand")),
            (tr("Wheel"), tr("Step through the solutions")),
            (tr("Arrows, Space"), tr("Choose a cell; paint, clear or pin there")),
            (keys.shown("Return"), tr("Pen down or up: the arrows then draw")),
            ("D", tr("While choosing pieces: draw one with the arrows and Space")),
            *(() if self._is_flat() else solid),
        )

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.pentominoes.windows import helppictures

        return helppictures.SOLVER

    # The picture.

    def draw(self, scene: Scene) -> None:
        editor, pins, point = self.editor, self.pins, self.pointer.point
        tools = self._tools if self._is_flat() else [self._whole, *self._tools]
        files = self._choose, self.open_file, self._save
        button_row(self, _TOOLS, [*tools, None, *self._undoing, None, self._new, *files])
        self._draw_solutions(scene)
        board = pins.flat or editor.drawing.board
        draw_gauge(scene, _GAUGE, board, board.set.area)
        self.button(_CHOOSE, self._pieces)
        shown = board if editor.is_painting or pins.held else self.results.solution or board
        frame, title = PANEL, titles.shown(board.title) or tr("Board")
        if isinstance(board, Board):
            pins.draw_tray(scene, board)
            editor.draw(scene, shown)
        elif not isinstance(shown, Board):
            frame = _SOLID_PANEL if self.is_in_3d else editor.panel
            self._draw_solid(scene, shown, "" if board.is_solved else "".join(board.placements))
        art.panel(scene, frame, title)
        if len(editor.document.boards) > 1:
            self._draw_leaves(scene, Box(frame.x + 14, frame.bottom - 14, 190, 23))
        if isinstance(board, Board) and board.labels:
            self.button(Box(frame.right - 154, frame.bottom - 14, 140, 23), self._calendar)
        art.status_bar(scene, self._status(shown))
        if editor.tool is not Tool.PIN and not self.dialog and not self.is_in_3d:
            editor.draw_pointer(scene, point)
        pins.draw_held(scene, point)

    def _draw_solid(self, scene: Scene, solid: "Solid", pinned: str) -> None:
        from retrogames.pentominoes.windows.viewer import draw_layers, draw_solid

        editor, viewer, floor = self.editor, self.viewer, self.editor.drawing.floor

        def choose(number: int) -> None:
            self._wants_whole, editor.layer = False, number + floor

        if self.is_in_3d:
            viewer.draw(scene, solid)
            draw_layers(
                scene, _LAYERS, viewer.built(solid), range(solid.size[0]), pinned, None, choose
            )
            return
        editor.draw(scene, solid)
        layers = range(editor.layers.start - floor, editor.layers.stop - floor)
        draw_layers(scene, _LAYERS, solid, layers, pinned, editor.layer - floor, choose)
        draw_solid(scene, art.panel(scene, _PREVIEW).inset(-12), solid, viewer.yaw, viewer.pitch)
        scene.zone("Preview", _PREVIEW.inset(16), lambda: self.perform(self._whole), is_stop=False)

    def _draw_solutions(self, scene: Scene) -> None:
        results = self.results
        # Translators: a heading over the number of solutions that pass a filter; 13 letters.
        art.panel(scene, _SOLUTIONS, tr("Filtered") if results.rules else tr("Solutions"))
        results.draw_counts(scene, _COUNTS)
        counting, solving, stepping, making, using = _BUTTONS.split(1, 5, gap=5)
        pairs = (self._count, self.stop), (self._solve, self._browse), (self._print, self._play)
        for row, pair in zip((counting, solving, using), pairs, strict=True):
            for box, command in zip(row.split(2, gap=6), pair, strict=True):
                self.button(box, command, prominent=command is self._solve)
        # Translators: the number of the solution on show.
        number = tr("No. {number}").format(number=figure(results.index + 1))
        self._draw_stepper(
            scene, stepping, number if results.solution else "-", self._previous, self._next, "◀▶"
        )
        self.button(making, self._make)

    def _draw_leaves(self, scene: Scene, box: Box) -> None:
        number, total = figure(self.editor.page + 1), figure(len(self.editor.document.boards))
        scene.fill(box, art.BLUE)
        place = tr("{number} of {total}").format(number=number, total=total)
        self._draw_stepper(scene, box, place, self._previous_board, self._next_board, "<>")

    def _draw_stepper(
        self, scene: Scene, box: Box, words: str, back: Command, on: Command, arrows: str
    ) -> None:
        width = box.height + 5
        self.button(box._replace(width=width), back, arrows[0])
        self.button(box._replace(x=box.right - width, width=width), on, arrows[1])
        scene.text(box.centre, words, art.WHITE, room=box.width - 2 * width - 4)

    def _status(self, shown: "AnyBoard") -> str:
        editor, pins, results = self.editor, self.pins, self.results
        advice = tr((_ADVICE if isinstance(shown, Board) else _SOLID_ADVICE)[editor.tool])
        if refusal := editor.refusal or pins.refusal:
            return refusal
        if rectangle := editor.rectangle:
            return tr("{rows} by {columns}").format(rows=rectangle.rows, columns=rectangle.columns)
        if editor.is_pen_down:
            return tr("The pen is down: the arrows draw, and Return lifts it.")
        if pins.held:
            return tr("Right click, the wheel or R turns the piece.")
        if editor.is_painting:
            return advice
        if not shown.cells:
            advice = tr("The board is empty. Paint some cells first.")
        elif self.is_in_3d and not isinstance(shown, Board):
            if step := self.viewer.status(shown):
                return step
            advice = tr("Drag to turn it. Click a layer to change it.")
        return results.note or results.progress() or advice

    # Input.

    def on_press(self, point: Point) -> None:
        if self.is_in_3d:
            self.viewer.press(point)
        elif not self.pins.press(point):
            self.editor.press(point)

    def on_motion(self, point: Point) -> None:
        if self.is_in_3d:
            self.viewer.move(point)
        else:
            self.editor.move(point)

    def on_release(self, point: Point) -> None:
        if self.is_in_3d:
            self.viewer.release()
        self.pins.release(point)
        self.editor.finish()

    def on_right_click(self, point: Point) -> None:
        self.pins.turn()
        if not self.is_in_3d and self.editor.panel.holds(point):
            self.editor.toggle_optional(self.editor.cell_at(point))

    def on_wheel(self, point: Point, down: int) -> None:
        if self.pins.held:
            self.pins.turn(down)
        else:
            self.perform(self._next if down > 0 else self._previous)

    def on_key(self, key: Key) -> bool:
        if self.is_in_3d:
            return self.viewer.key(key)
        if key.name in ("+", "=", "-") and not self._is_flat():
            self.editor.climb(-1 if key.name == "-" else 1)
        elif key.name == "O" and self.editor.cursor:
            self.editor.toggle_optional(self.editor.cursor)
        else:
            return self.pins.key(key) or self.editor.key(key)
        return True

    def interrupt(self) -> bool:
        self.results.note = ""
        return False

    def perform(self, command: Command) -> None:
        self.editor.finish()  # a command is about the board as it is seen
        super().perform(command)

    def on_visibility_change(self) -> None:
        self.timers.stop("unseen")
        if self.is_minimised:
            self.timers.start("unseen", MINIMISED_SECONDS, lambda: self.results.rest())

    def on_close(self) -> None:
        self.editor.finish()  # the pen may be down

    def hand_over(self, successor: Self) -> None:
        successor.editor.open(self.editor.document, self.editor.page)

    # Boards in and out.

    def load(self, boards: Sequence["AnyBoard"]) -> None:
        dated = [calendar.playable(each) if isinstance(each, Board) else each for each in boards]
        self.open(Document(self.store, dated, self.source))

    def open(self, document: Document, page: int = 0) -> None:
        self.editor.finish()
        is_leaving_work = document is not self.editor.document and self.editor.document.has_drafts
        self.come_back()
        self._wants_whole = bool(document.boards[page].cells)
        self.editor.open(document, page)
        if is_leaving_work:
            self.results.note = tr("The drawing that you left is kept under Choose.")
        self.redraw()

    def _clear(self) -> None:
        self.editor.tool = Tool.PAINT if self.editor.tool is Tool.PIN else self.editor.tool
        self.open(Document(self.store, [blank(self.board)]))

    def _copy_board(self) -> None:
        from retrogames.pentominoes.boardfile import to_text

        board = self.results.solution or self.board
        self.copy(to_text(board) if isinstance(board, Board) else f"{board}\n")
        self.results.note = tr("Copied.")

    def _ask_to_save(self) -> None:
        from retrogames.ui.dialogs import filedialog

        path, board = self.editor.document.path, self.board
        is_burr = not isinstance(board, Board) and board.needs_burrtools
        is_ours = path and path.suffix.lower() in (".txt", ".json", ".xmpuzzle")
        name = path.name if path and is_ours else "board.xmpuzzle" if is_burr else "board.txt"
        filedialog.ask_to_save(self, tr("Save the board"), board_files(), name, self._write)

    def _write(self, path: Path) -> None:
        try:
            copy = self.editor.document.save(self.editor.page, path)
        except (OSError, ValueError) as error:
            why = cause(error) if isinstance(error, OSError) else error
            message = tr("{file} was not written: {cause}.").format(file=path.name, cause=why)
            self.tell(tr("Not saved"), message)
            return
        self.results.note = tr("Saved.")
        if isinstance(board := self.board, Board):
            saved.keep_board(self.store, board.but(title=board.title or path.stem))
            self.results.note = tr("Saved. It is among your own boards too.")
        if copy:
            self.results.note = tr("Saved. The old file is kept as {file}.").format(file=copy.name)

    def _print_board(self) -> None:
        from retrogames.pentominoes.windows.printform import WORKSHEET

        results = self.results
        board: Any = self.board
        choices: dict[str, Any] = {}
        if results.solution:
            choices[tr("This solution")] = [results.solution]
        if not results.impossibility and not results.rules:  # the dialog knows no filter
            choices[tr("All distinct solutions")] = board
        if not results.is_count_asked:
            results.rest()  # printing has more use for the cores
        dialog = self.print(
            choices, board=board.but(pieces=frozenset()) if board.is_solved else board
        )
        if not results.solution:
            dialog.choice.set(WORKSHEET)

    # The other views.

    def come_back(self) -> None:
        self.timers.stop("making")
        self.helper.close()
        self.results.fetch(range(0))
        self.view = self

    def show_solution(self, index: int) -> None:
        self.come_back()
        self.pins.let_go()
        self.editor.fit()
        self._wants_whole = self._wants_whole or self.editor.tool is not Tool.PIN
        self.results.show(index)

    def filter(self, rules: Sequence[str]) -> None:
        self.results = self._new_results(rules)
        self._open_browser()

    def _take_tool(self, tool: Tool | None) -> None:
        self.come_back()
        self.pins.let_go()
        self._wants_whole, self.editor.tool = tool is None, tool or self.editor.tool

    def _choose_board(self) -> None:
        from retrogames.pentominoes.windows.solver.views import Chooser

        self.come_back()
        self.view = Chooser(self)

    def _choose_pieces(self) -> None:
        self.come_back()
        chooser = PieceChooser if self._is_flat() else SolidPieceChooser
        self.view = chooser(self, self.editor, self.come_back)

    def _edit_calendar(self) -> None:
        from retrogames.pentominoes.windows.solver.calendar import CalendarEditor

        self.come_back()
        self.view = CalendarEditor(self)

    def _open_browser(self) -> None:
        from retrogames.pentominoes.windows.solver.views import Browser

        self.come_back()
        self.view = Browser(self)

    def _make_puzzle(self) -> None:
        from retrogames.pentominoes.windows.solver.views import PuzzleMaker

        self.come_back()
        if solution := self.results.solution:
            self.view = PuzzleMaker(self, solution)

    def _new_results(self, rules: Sequence[str] = ()) -> Results:
        on_none: Callable[[str], None] = partial(self.tell, tr("No solution"))
        return Results(self.editor.drawing.board, rules, self._solvers, self.timers, on_none)

    def _on_change(self) -> None:
        was_flat = self._is_flat()
        self.pins.let_go()
        self.results = self._new_results()
        is_emptied = not self._has_cells() and not isinstance(self.view, PieceChooser)
        if not getattr(self.view, "STAYS", False) or is_emptied or was_flat != self._is_flat():
            self.come_back()
