"""The Solver window: any board, flat or solid, drawn, opened or pasted, with any pieces."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from retrogames.language import figure, tr, tr_as, tr_later
from retrogames.pentominoes import about, art, saved
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.library import calendar, shown_title
from retrogames.pentominoes.solver_window.document import LATEST, Document
from retrogames.pentominoes.solver_window.editingpage import EditingPage
from retrogames.pentominoes.solver_window.editor import Editor, Tool, draw_gauge
from retrogames.pentominoes.solver_window.plane import pinned
from retrogames.pentominoes.solver_window.results import Results
from retrogames.pentominoes.widgets.boardwindow import BoardWindow, board_files
from retrogames.pentominoes.widgets.page import button_row
from retrogames.ui.app import App
from retrogames.ui.input import keys
from retrogames.ui.input.commands import Command, Item
from retrogames.ui.view import Box, Key, Point, Scene, View, prose
from retrogames.words import cause

if TYPE_CHECKING:  # the solids and the other views are loaded when they are wanted
    from retrogames.pentominoes.solids import AnyBoard, Solid
    from retrogames.pentominoes.widgets.viewer import Viewer

Action = Callable[[], object]

MINIMISED_SECONDS = 600.0  # for which a count or a search goes on out of sight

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


def _entry(place: Item, label: str, run: Action, keys: str, enabled: Callable[[], bool]) -> Command:
    """One of the Solver's own, beside an item of the five menus."""
    return Command(label, run, keys.split(), enabled, place=place)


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
        self.editor = Editor(self, document)
        self.results = Results(self, document.boards[0])
        self.helper = self.worker()  # for the work of whichever view is on show
        self.note = ""  # the answer to the last input, for the status line of any view
        self._wants_whole = True  # rather than one layer, if the board is a solid
        self.show([*self._board_commands(), *self._edit_commands(), *self._solving_commands()])

    @property
    def board(self) -> "AnyBoard":
        return self.results.board

    @property
    def is_in_3d(self) -> bool:
        return self._wants_whole and self._is_solid()

    @cached_property
    def viewer(self) -> "Viewer":
        from retrogames.pentominoes.widgets.viewer import Viewer

        return Viewer(_SOLID_PANEL.inset(14))

    # The commands.

    def _is_flat(self) -> bool:
        return isinstance(self.board, Board)

    def _has_cells(self) -> bool:
        return bool(self.board.cells)

    def _is_playable(self) -> bool:
        return self._has_cells() and self._is_flat()

    def _is_solid(self) -> bool:
        return self._has_cells() and not self._is_flat()

    def _board_commands(self) -> list[Command]:
        def leaf(label: str, step: int, key: str) -> Command:
            def run() -> None:
                self.open(editor.document, (editor.page + step) % len(editor.document.boards))

            return Command(label, run, [key], lambda: len(editor.document.boards) > 1)

        editor, drawn, pieces = self.editor, self._has_cells, partial(self.turn_to, "pieces")
        self._new = _entry(Item.NEW, tr_as("an empty grid", "New"), self._clear, "F2", drawn)
        self._choose = Item.CHOOSE.does(partial(self.turn_to, "boards"))
        self._pieces = Command(tr("Choose pieces…"), pieces, ["E"], place=Item.CHOOSE)
        self._save = _entry(Item.OPEN, tr("Save…"), self._ask_to_save, "Ctrl+S", drawn)
        self._print = Item.PRINT.does(self._print_board, enabled=drawn)
        self._leaves = (
            leaf(tr("Previous board of the file"), -1, "Ctrl+PageUp"),
            leaf(tr("Next board of the file"), 1, "Ctrl+PageDown"),
        )
        files = self.open_file, self._save, self._print, *self._leaves
        return [self._new, self._choose, self._pieces, *files]

    def _edit_commands(self) -> list[Command]:
        def tool(label: str, tool: Tool | None, key: str) -> Command:
            def take() -> None:
                self.look_at()
                self._wants_whole, editor.tool = tool is None, tool or editor.tool

            def is_chosen() -> bool:
                return tool is (None if self.is_in_3d else editor.tool)

            return Command(label, take, [key], checked=is_chosen)

        def take_piece() -> None:
            if self.view is not self:
                self.look_at()
            editor.take_next()

        def can_take() -> bool:
            return self._is_playable() and bool(self.board.unused)

        def unpin() -> None:
            editor.change(self.board.but(pieces=frozenset()))

        editor, edit, label = self.editor, Item.TAKE_BACK, partial(self.turn_to, "calendar")
        self._tools = [
            tool(tr_as("tool that paints cells", "Paint"), Tool.PAINT, "1"),
            tool(tr("Rectangle"), Tool.RECTANGLE, "2"),
            tool(tr_as("tool that fixes a piece in place", "Pin"), Tool.PIN, "3"),
        ]
        # Translators: a button that shows a solid in three dimensions; 3 letters.
        self._whole = tool(tr("3D"), None, "4")._replace(enabled=self._is_solid)
        self._calendar = _entry(edit, tr("Calendar…"), label, "L", self._is_playable)
        return [
            *(editor.undo, editor.redo, self._calendar, self.paste, *self._tools, self._whole),
            _entry(edit, tr("Unpin all"), unpin, "U", lambda: bool(self.board.pieces)),
            Item.COPY_POSITION.does(self._copy_board, enabled=self._has_cells),
            Command(tr("Take the next piece"), take_piece, ["T"], can_take),
            Command(tr("Turn the piece"), editor.turn, ["R"], lambda: bool(editor.held)),
        ]

    def _solving_commands(self) -> list[Command]:
        def step(label: str, step: int, keys: str) -> Command:
            def can_step() -> bool:
                return has_solution() and results.can_show(results.index + step)

            def run() -> None:
                self.show_solution(results.index + step)

            return _entry(Item.REPLAY, label, run, keys, can_step)

        def has_solution() -> bool:
            return results.solution is not None

        def can_browse() -> bool:  # a filter that passes nothing is changed there
            return results.can_show() or bool(results.rules)

        def play() -> None:
            self.app.open("pentominoes", boards=[self.board])

        results, counting = self.results, Item.STATISTICS
        first, stop = partial(self.show_solution, 0), partial(results.rest, tr("Stopped."))
        make, browse = partial(self.turn_to, "puzzle"), partial(self.turn_to, "solutions")
        self._solve = _entry(Item.SOLVE, tr("Solve"), first, "S G", results.can_show)
        self._make = _entry(Item.SOLVE, tr("Make a puzzle"), make, "M", has_solution)
        self._play = _entry(Item.SOLVER, tr_as("a puzzle", "Play"), play, "F5", self._is_playable)
        count = tr_as("count the solutions", "Count")
        self._count = _entry(counting, count, results.count, "C", results.can_count)
        self.stop = _entry(counting, tr("Stop"), stop, "Escape", results.is_busy)
        # Translators: a button that shows a sheet of all solutions, with room for 9 letters.
        self._browse = _entry(Item.RECORDS, tr("Browse"), browse, "B", can_browse)
        self._next = step(tr("Next solution"), 1, "N PageDown")
        self._previous = step(tr("Previous solution"), -1, "P PageUp")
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

    # The picture.

    def draw(self, scene: Scene) -> None:
        editor, board = self.editor, self.editor.drawing.board
        files = self._new, self._choose, self.open_file, self._save
        button_row(self, EditingPage.ROW, [*self._tools, None, editor.undo, None, *files])
        self._draw_solutions(scene)
        draw_gauge(scene, _GAUGE, board, board.set.area)
        self.button(_CHOOSE, self._pieces)
        shown = board if editor.stroke or editor.held else self.results.solution or board
        if isinstance(shown, Board):
            editor.draw(scene, shown)
        else:
            self._draw_solid(scene, shown, "".join(dict(pinned(board))))
        frame = _SOLID_PANEL if self.is_in_3d else editor.panel
        art.panel(scene, frame, shown_title(board.title) or tr("Board"))
        if len(editor.document.boards) > 1:
            box = Box(frame.x + 14, frame.bottom - 14, 190, 23)
            number, total = figure(editor.page + 1), figure(len(editor.document.boards))
            place = tr("{number} of {total}").format(number=number, total=total)
            scene.fill(box, art.BLUE)
            self._stepper(box, place, self._leaves, "<>")
        if not isinstance(board, Board):
            whole = _SOLID_PANEL if self.is_in_3d else _PREVIEW
            self.button(Box(whole.right - 66, whole.y + 18, 52, 30), self._whole)
        elif board.labels:
            self.button(Box(frame.right - 154, frame.bottom - 14, 140, 23), self._calendar)
        art.status_bar(scene, self.note or editor.status() or self._status(shown))
        if not self.dialog and not self.is_in_3d:
            editor.draw_pointer(scene, self.pointer.point)

    def _draw_solid(self, scene: Scene, solid: "Solid", pinned: str) -> None:
        from retrogames.pentominoes.widgets.viewer import draw_layers, draw_solid

        editor, viewer, floor = self.editor, self.viewer, self.editor.drawing.floor

        def choose(number: int) -> None:
            self._wants_whole, editor.layer = False, number + floor

        if self.is_in_3d:
            viewer.draw(scene, solid)
            draw_layers(scene, _LAYERS, viewer.built(solid), pinned, choose)
            return
        editor.draw(scene, solid)
        layers = range(editor.layers.start - floor, editor.layers.stop - floor)
        draw_layers(scene, _LAYERS, solid, pinned, choose, layers, editor.layer - floor)
        draw_solid(scene, art.panel(scene, _PREVIEW).inset(-12), solid, viewer.turned)
        scene.zone("Preview", _PREVIEW.inset(16), lambda: self.perform(self._whole), is_stop=False)

    def _draw_solutions(self, scene: Scene) -> None:
        results = self.results
        # Translators: a heading over the number of solutions that pass a filter; 13 letters.
        art.panel(scene, _SOLUTIONS, tr("Filtered") if results.rules else tr("Solutions"))
        if results.impossibility:
            prose.paragraph(scene, _COUNTS, results.impossibility, art.YELLOW)
        else:
            self._draw_counts(scene, _COUNTS)
        counting, solving, stepping, making, using = _BUTTONS.split(1, 5, gap=5)
        solve = self._solve._replace(is_prominent=True)
        pairs = (self._count, self.stop), (solve, self._browse), (self._print, self._play)
        for row, pair in zip((counting, solving, using), pairs, strict=True):
            self.button_row(row, pair, gap=6)
        # Translators: the number of the solution on show.
        number = tr("No. {number}").format(number=figure(results.index + 1))
        words = number if results.solution else "-"
        self._stepper(stepping, words, (self._previous, self._next), "◀▶")
        self.button(making, self._make)

    def _draw_counts(self, scene: Scene, box: Box) -> None:
        if (tally := self.results.tally) and not self.results.is_counted:
            # Translators: above a number of solutions, with room for 18 letters.
            names = tr("Distinct so far:"), tr("In all so far:")
            art.bar(scene, Box(box.x, box.y + 102, box.width, 6), tally.fraction, art.GREEN)
        else:
            # Translators: above a number of solutions. Turned or mirrored ones are not distinct.
            names = tr("Distinct:"), tr("In all:")
        values = (figure(tally.distinct), figure(tally.raw)) if tally else ("?", "?")
        for y, name, value in zip((box.y + 12, box.y + 60), names, values, strict=True):
            scene.text((box.x, y), name, art.CYAN, "left", room=box.width)
            scene.text((box.right, y + 20), value, art.YELLOW, "right", room=box.width)

    def _stepper(self, box: Box, words: str, steps: Sequence[Command], arrows: str) -> None:
        """Words between two small buttons."""
        width = box.height + 5
        for x, step, arrow in zip((box.x, box.right - width), steps, arrows, strict=True):
            self.button(box._replace(x=x, width=width), step, arrow)
        self.scene.text(box.centre, words, art.WHITE, room=box.width - 2 * width - 4)

    def _status(self, shown: "AnyBoard") -> str:
        advice = tr((_ADVICE if isinstance(shown, Board) else _SOLID_ADVICE)[self.editor.tool])
        if self.editor.stroke:
            return advice
        if not shown.cells:
            advice = tr("The board is empty. Paint some cells first.")
        elif self.is_in_3d and not isinstance(shown, Board):
            if step := self.viewer.status(shown):
                return step
            advice = tr("Drag to turn it. Click a layer to change it.")
        return self.results.note or self.results.progress() or advice

    # Input.

    @property
    def _in_hand(self) -> "Editor | Viewer":
        return self.viewer if self.is_in_3d else self.editor

    def on_press(self, point: Point) -> None:
        self._in_hand.press(point)

    def on_motion(self, point: Point) -> None:
        if self.pointer.is_dragging or not self.is_in_3d:
            self._in_hand.move(point)

    def on_release(self, point: Point) -> None:
        self.editor.release(point)

    def on_right_click(self, point: Point) -> None:
        self.editor.turn()
        if not self.is_in_3d and self.editor.panel.holds(point):
            self.editor.toggle_optional(self.editor.cell_at(point))

    def on_wheel(self, point: Point, down: int) -> None:
        if self.editor.held:
            self.editor.turn(down)
        else:
            self.perform(self._next if down > 0 else self._previous)

    def on_key(self, key: Key) -> bool:
        return self._in_hand.key(key)

    def takes_input(self) -> bool:
        self.note = self.results.note = ""
        return super().takes_input()

    def perform(self, command: Command) -> None:
        self.editor.finish()  # a command is about the board as it is seen
        self.note = self.results.note = ""
        super().perform(command)

    def on_change(self) -> None:
        """The editor has another board."""
        self.results.start(self.editor.drawing.board)
        if not (isinstance(self.view, EditingPage) and self.view.follow()):
            self.look_at()

    def on_visibility_change(self) -> None:
        self.timers.stop("unseen")
        if self.is_minimised:
            self.timers.start("unseen", MINIMISED_SECONDS, self.results.rest)

    def on_close(self) -> None:
        self.editor.finish()  # the pen may be down

    def hand_over(self, successor: Self) -> None:
        successor.editor.open(self.editor.document, self.editor.page)

    # Boards in and out.

    def load(self, boards: Sequence["AnyBoard"], source: Path | None = None) -> None:
        dated = [calendar.playable(each) if isinstance(each, Board) else each for each in boards]
        self.open(Document(self.store, dated, source))

    def open(self, document: Document, page: int = 0) -> None:
        self.editor.finish()
        is_leaving_work = document is not self.editor.document and self.editor.document.has_drafts
        self.look_at()
        self._wants_whole = bool(document.boards[page].cells)
        self.editor.open(document, page)
        self.note = tr("The drawing that you left is kept under Choose.") if is_leaving_work else ""

    def _clear(self) -> None:
        self.editor.tool = Tool.PAINT if self.editor.tool is Tool.PIN else self.editor.tool
        pieces: Any = self.board.set
        self.open(Document(self.store, [type(self.board)(frozenset(), set=pieces)]))

    def _copy_board(self) -> None:
        from retrogames.pentominoes.boardfile.writing import to_text

        board = self.results.solution or self.board
        self.copy(f"{board}\n" if board.needs_burrtools else to_text(board))
        self.note = tr("Copied.")

    def _ask_to_save(self) -> None:
        from retrogames.ui.dialogs import filedialog

        path, is_burr = self.editor.document.path, self.board.needs_burrtools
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
        self.note = tr("Saved.")
        if isinstance(board := self.board, Board):
            saved.keep_board(self.store, board.but(title=board.title or path.stem))
            self.note = tr("Saved. It is among your own boards too.")
        if copy:
            self.note = tr("Saved. The old file is kept as {file}.").format(file=copy.name)

    def _print_board(self) -> None:
        from retrogames.pentominoes.printing.orders import WORKSHEET

        results = self.results
        board: Any = self.board
        choices: dict[str, Any] = {}
        if results.solution:
            choices[tr("This solution")] = [results.solution]
        if not results.impossibility and not results.rules:  # the dialog knows no filter
            choices[tr("All distinct solutions")] = board
        if not results.is_count_asked:
            results.rest()  # printing has more use for the cores
        dialog = self.print(choices, board=board.but(pieces=pinned(board)))
        if not results.solution:
            dialog.choice.set(WORKSHEET)

    # The other views.

    def look_at(self, view: View | None = None) -> None:
        self.editor.let_go()
        self.timers.stop("making")
        self.helper.close()
        self.results.fetch(range(0))
        super().look_at(view)

    def show_solution(self, index: int) -> None:
        self.look_at()
        self.editor.fit()
        self._wants_whole = self._wants_whole or self.editor.tool is not Tool.PIN
        self.results.show(index)

    def turn_to(self, name: str) -> None:
        from retrogames.pentominoes.solver_window import (
            browser,
            calendareditor,
            chooser,
            piecechooser,
            puzzlemaker,
        )

        named: dict[str, Callable[[SolverWindow], View]] = {
            "boards": chooser.Chooser,
            "solutions": browser.Browser,
            "puzzle": puzzlemaker.PuzzleMaker,
            "pieces": piecechooser.PieceChooser,
            "calendar": calendareditor.CalendarEditor,
        }
        self.look_at()  # first, or it would end the work that the new page begins
        self.view = named[name](self)
