"""The boards that are open in the Solver, the file that they came from, and how they are kept.

Nothing that is drawn gets lost. Until it is saved, a drawing is a draft in the store, whatever
takes its place in the window. Saving over a file keeps a copy of anything else that was in it.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retrogames.pentominoes import about
from retrogames.pentominoes.board import Board, read_line, write_line
from retrogames.pentominoes.sets import PieceSet
from retrogames.storage.files import keep_copy, write_atomically
from retrogames.storage.store import Record, Store

if TYPE_CHECKING:  # the solids are loaded when one is opened
    from retrogames.pentominoes.solids import AnyBoard

_FORMATS = "list", "json", "xmpuzzle"
_MOST_COMPARED = 100  # boards: a longer file is copied without a look


def _read(value: Any) -> "AnyBoard":
    if "solid" in value:
        from retrogames.pentominoes.solids import read_record

        return read_record(value["solid"])
    if "board" in value:
        return read_line(value["board"])
    return Board(frozenset(), set=PieceSet.parse(value["pieces"]))


def _write(board: "AnyBoard") -> dict[str, object]:
    if isinstance(board, Board):
        return {"board": write_line(board)} if board.cells else {"pieces": str(board.set)}
    from retrogames.pentominoes.solids import write_record

    return {"solid": write_record(board)}


LATEST = Record(about.GAME.name, "solver", _read, _write)  # what the window last showed
DRAFTS = Record(about.GAME.name, "solver_drafts", _read, _write)


def draft_name(board: "AnyBoard") -> str:
    """By its content, so that two copies of the program cannot overwrite each other's."""
    text = json.dumps(_write(board.but(title=""))).encode()
    return f"{zlib.crc32(text):08x}{zlib.adler32(text):08x}"


def keep_draft(store: Store, board: "AnyBoard") -> None:
    """As the drawing with which the Solver opens."""
    store[LATEST] = store[DRAFTS.entry(draft_name(board))] = board


class Document:
    """The boards of a file, a paste or a new page, as they have been edited since."""

    def __init__(
        self, store: Store, boards: Sequence["AnyBoard"], path: Path | None = None
    ) -> None:
        self._store, self.boards, self.path = store, list(boards), path
        self._saved: list[AnyBoard | None] = list(boards)
        self._drafts: dict[int, str] = {}

    @classmethod
    def resumed(cls, store: Store, board: "AnyBoard") -> "Document":
        """If the board is a draft, that follows its edits."""
        document = cls(store, [board])
        if store[DRAFTS.entry(name := draft_name(board))]:
            document._saved, document._drafts = [None], {0: name}
        return document

    @property
    def has_drafts(self) -> bool:
        return any(self._store[DRAFTS.entry(name)] for name in self._drafts.values())

    def put(self, index: int, board: "AnyBoard") -> None:
        self._store[LATEST] = self.boards[index] = board
        self._drop_draft(index)
        is_work = board.cells or "#" in str(board.set)  # an empty page may have a drawn piece
        name = draft_name(board) if is_work and board != self._saved[index] else None
        if name and not self._store[DRAFTS.entry(name)]:
            self._store[DRAFTS.entry(name)], self._drafts[index] = board, name

    def save(self, index: int, path: Path) -> Path | None:
        """One board; but all of them, to their own file. Gives the copy of what was there, if any.

        Raises ValueError or OSError.
        """
        from retrogames.pentominoes.boardfile.writing import encoded, format_for

        format = format_for(path, _FORMATS)
        is_own = bool(
            self.path and self.path.exists() and path.exists() and path.samefile(self.path)
        )
        numbers = range(len(self.boards)) if is_own else [index]
        content = encoded([self.boards[at] for at in numbers if self.boards[at].cells], format)
        has_content = path.is_file() and path.stat().st_size
        is_known = has_content and is_own and self._is_as_saved(path, format)
        names = (path.with_suffix(f".old{number or ''}{path.suffix}") for number in count())
        copy = keep_copy(path, names) if has_content and not is_known else None
        write_atomically(path, [content])
        self.path = path if len(self.boards) == 1 else self.path
        for at in numbers:
            self._saved[at] = self.boards[at]
            self._drop_draft(at)
        return copy

    def _is_as_saved(self, path: Path, format: str) -> bool:
        """Whether the file holds only what we know of: no comments, and nothing added since."""
        from retrogames.pentominoes.boardfile.writing import encoded

        boards = [board for board in self._saved if board and board.cells]
        if len(boards) > _MOST_COMPARED:
            return False
        untitled = [board.but(title="") if board.title == path.stem else board for board in boards]
        try:
            return path.read_bytes() in (encoded(boards, format), encoded(untitled, format))
        except ValueError:
            return False

    def _drop_draft(self, index: int) -> None:
        if index in self._drafts:
            self._store[DRAFTS.entry(self._drafts.pop(index))] = None
