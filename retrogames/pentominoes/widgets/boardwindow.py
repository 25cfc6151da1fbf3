"""The base of the game's, the Solver's and the Demo's window: their look, Open and Paste."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from retrogames.language import tr, tr_as, tr_later
from retrogames.pentominoes import about, art
from retrogames.pentominoes.board import Board
from retrogames.ui.app import App
from retrogames.ui.input.commands import Item
from retrogames.ui.view import Illustration
from retrogames.ui.window import Window
from retrogames.words import sentence

if TYPE_CHECKING:
    from retrogames.pentominoes.widgets.printdialog import PrintDialog
    from retrogames.ui.dialogs.dialog import Dialog


def board_files() -> list[tuple[str, str]]:
    return [(tr("Board files"), ".txt .board .csv .json .yaml .yml .xmpuzzle")]


class BoardWindow(Window):
    GAME = about.GAME
    SIZE = art.SIZE
    LOOK = art.LOOK
    PASTES = tr_later("Copy a picture of a board first.")
    TAKES_SOLIDS: ClassVar[bool] = False  # else a file with one opens in the Solver

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._reader = self.worker()
        self._progress: Dialog | None = None
        self.open_file = Item.OPEN.does(self._open_file)

    def load(self, boards: Sequence[Board], source: Path | None = None) -> None:
        raise NotImplementedError

    def illustrations(self) -> Sequence[Illustration]:
        from retrogames.pentominoes.widgets import helppictures

        return helppictures.BY_WINDOW[self.KEY]

    def print(
        self,
        choices: dict[str, list[Board] | Board],
        format: str | None = None,
        board: Board | None = None,
    ) -> "PrintDialog":
        from retrogames.pentominoes.widgets.printdialog import PrintDialog

        return PrintDialog(self, choices, format, board)

    def _open_file(self) -> None:
        from retrogames.ui.dialogs import filedialog

        filedialog.ask_to_open(self, tr("Open a board"), board_files(), self.read)

    def on_paste(self, text: str) -> None:
        self.read(text)

    def read(self, source: Path | str, cell: str | None = None) -> None:
        """From a file or from text, in the background: a file may hold thousands of boards."""
        self._close_progress()
        self._reader.run(
            _read_boards,
            source,
            cell,
            on_done=partial(self._take, source),
            on_progress=partial(self._show_progress, source),
            on_error=partial(self._refuse, source),
        )

    def _show_progress(self, source: Path | str, fraction: float) -> None:
        """Closing the dialog gives the reading up."""
        from tkinter import ttk

        from retrogames.ui.dialogs.dialog import Dialog

        if not self.dialog:
            dialog = self._progress = Dialog(self, tr_as("title while a file is read", "Reading"))
            if isinstance(source, Path):
                dialog.paragraph(tr("Reading {file}…").format(file=source.name))
            else:
                dialog.paragraph(tr("Reading the clipboard…"))
            self.progress_bar = ttk.Progressbar(dialog.body, maximum=1.0, length=dialog.pixels(340))
            self.progress_bar.pack(fill="x", pady=(dialog.pixels(12), 0))
            self.progress_bar.bind("<Destroy>", lambda event: self._reader.cancel())
            dialog.show({tr("Cancel"): dialog.close})
        if self.dialog is self._progress:
            self.progress_bar["value"] = fraction

    def _close_progress(self) -> None:
        if self._progress:
            self._progress.close()

    def _take(self, source: Path | str, reading: tuple[list[Any], list[str]]) -> None:
        self._close_progress()
        (boards, notes), window = reading, self
        if not self.TAKES_SOLIDS and not all(isinstance(board, Board) for board in boards):
            window = self.app.open("pentominoes", solver=True)
            window.present()
        path = source if isinstance(source, Path) else None
        title = path.stem if path else ""
        window.load([board if board.title else board.but(title=title) for board in boards], path)
        if notes:
            window.tell(tr("How it was read"), "\n".join(map(sentence, notes)))

    def _refuse(self, source: Path | str, error: Exception) -> None:
        from retrogames.pentominoes.boardfile import AmbiguousCell

        self._close_progress()
        name = source.name if isinstance(source, Path) else tr("The clipboard")
        if isinstance(error, AmbiguousCell):
            answers = {
                repr(symbol): partial(self.read, source, symbol)
                for symbol in list(error.symbols)[:5]
            }
            # Translators: {name} is a file's name, or tr("The clipboard").
            question = tr("{name} can be read in more than one way. Which character marks a cell?")
            self.ask(tr("Which is a cell?"), question.format(name=name), dict(answers))
        elif isinstance(error, ValueError):
            self.tell(tr("Not a board"), f"{name}: {error}.")
        else:
            raise error


def _read_boards(
    report: Callable[[float], None], source: Path | str, cell: str | None
) -> tuple[list[Any], list[str]]:
    """The boards and the notes on them. It runs in the background."""
    from retrogames.pentominoes import boardfile

    if isinstance(source, Path):
        return boardfile.read(source, cell, progress=report)
    return boardfile.parse(source, cell, progress=report)
