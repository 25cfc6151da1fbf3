"""Reading board files, as people and other programs write them. `writing` makes our own.

`documents` finds the pictures in JSON and YAML, and `text` finds them in anything else; either may
meet a list of `pieces`. `symbols` then makes a board of each picture. `burrtools` has a format
of its own. The readers are imported late, since a built-in board needs none of them.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import FULL_AREA
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.words import cause

Progress = Callable[[float], object]  # hears what fraction of a text has been read

EXACT = "Cell: #"  # the picture below is in our own form, so nothing is to be guessed
MAX_BOARDS = 250_000  # more than a List print-out of full boards can hold within the limit on bytes
MAX_BYTES = 16 * 2**20
MAX_LINES = 3_000_000
MAX_NOTES = 10

# Pictures have too few words to tell more code pages apart than those of Windows and DOS.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp437"]


class AmbiguousCell(ValueError):  # noqa: N818 (it is a question more than an error)
    """Any of `symbols` might be the one that marks a cell."""

    def __init__(self, message: str, symbols: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.symbols = symbols


class Reading(NamedTuple):
    boards: list[AnyBoard]
    notes: list[str]  # what had to be guessed


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Puts the name before the message of a ValueError, which keeps its class."""
    try:
        yield
    except ValueError as error:
        error.args = (f"{name}: {error}",)
        raise


def read(
    source: Path | BinaryIO,
    cell: str | None = None,
    pieces: str | None = None,
    progress: Progress | None = None,
) -> Reading:
    from retrogames.pentominoes.boardfile import burrtools

    data = _contents(source)
    if burrtools.is_burrtools(data):
        return _burrtools(data, pieces)
    return parse(_decoded(data), cell, pieces, progress)


def parse(
    text: str, cell: str | None = None, pieces: str | None = None, progress: Progress | None = None
) -> Reading:
    """Every board in the text, or a ValueError that names the line and the cause.

    `cell` is the symbol for a cell, and `pieces`, in words, beats the text's own. `progress` hears
    what fraction of a long text has been read.
    """
    from retrogames.pentominoes.boardfile import burrtools, documents, symbols
    from retrogames.pentominoes.boardfile import text as plain
    from retrogames.pentominoes.boardfile.pieces import PieceLists

    text = _tidied(text)
    if burrtools.is_burrtools(text[:4096].encode(errors="replace")):
        return _burrtools(text.encode(errors="replace"), pieces)
    if cell is not None and len(cell) != 1:
        raise ValueError(tr("--cell takes one character, not {text}").format(text=repr(cell)))
    is_solid = bool(plain.LAYERS.search(text))
    document = None if is_solid else documents.load(text)
    is_data = documents.is_data(document, text)

    def pictures() -> Iterator[plain.Picture]:
        lists = PieceLists(pieces)
        if (listed := documents.pictures(document, lists) if document else []) or is_data:
            return _reporting(listed, progress)
        return plain.pictures(text, lists, lists.default(is_solid), progress, cell == " ")

    boards, notes = symbols.boards(pictures, cell)
    if not boards:
        raise ValueError(_no_board(text, is_data))
    notes = list(dict.fromkeys(notes + _doubt_of_parts(boards)))
    if (more := len(notes) - MAX_NOTES) > 0:
        notes[MAX_NOTES:] = [tr_count("and {n} more note", "and {n} more notes", more)]
    return Reading([with_pieces(board, pieces) for board in boards], notes)


def _reporting(items: list[Any], progress: Progress | None) -> Iterator[Any]:
    for number, item in enumerate(items, 1):
        if progress and not number % 500:
            progress(number / len(items))
        yield item


def _burrtools(data: bytes, pieces: str | None) -> Reading:
    from retrogames.pentominoes.boardfile import burrtools

    boards = [with_pieces(board, pieces) for board in burrtools.read(data)]
    return Reading(boards, [tr(burrtools.NOTE)])


def with_pieces(board: AnyBoard, words: str | None) -> AnyBoard:
    """The same board played with other pieces, which give their labels to those in place."""
    if words is None:
        return board
    from retrogames.pentominoes.boardfile.pieces import set_of

    chosen: Any = set_of(words, isinstance(board, Solid))
    if chosen == board.set:
        return board
    return board.but(pieces=frozenset(), set=chosen).with_pieces(sorted(board.pieces))


def _contents(source: Path | BinaryIO) -> bytes:
    try:
        with source.open("rb") if isinstance(source, Path) else nullcontext(source) as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        # Translators: a message that begins with "it" comes after the name of a file.
        raise ValueError(tr("it cannot be read: {cause}").format(cause=cause(error))) from error
    check_length(len(data))
    return data


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import

    if data.startswith(b"\x1f\x8b"):
        raise ValueError(tr("it is compressed with gzip: unpack it first"))

    def merit(text: str) -> tuple[bool, bool, int]:
        """In the wrong byte order, UTF-16 loses its line ends and all else that is ASCII."""
        if "\0" in text:
            return False, True, -1
        keeps_lines = text.count("\n") == data.count(b"\n")
        return text.encode() == data, keeps_lines, len(text.encode("ascii", "ignore"))

    # Rows of symbols are noise to its ranking, so none is turned down, and sound UTF-8 comes first.
    readings = from_bytes(data, threshold=100, cp_isolation=_ENCODINGS)
    text = max(map(str, readings), key=merit, default="\0")
    if "\0" in text or text.startswith(("%PDF", "{\\rtf", "<?xml", "<svg", "PK\3\4")):
        raise ValueError(tr("it is not a text file: save the board as plain text or CSV"))
    return text


def _tidied(text: str) -> str:
    """With plain newlines, if it is within the limits."""
    check_length(len(text))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        message = tr("it has more than the limit of {most} lines")
        raise ValueError(message.format(most=figure(MAX_LINES)))
    check_boards(sum(1 for _ in re.finditer(r"\n[ \t]*+\n\s*+", text)))
    return text.removeprefix("\ufeff").rstrip("\x1a")  # DOS ends a file with Ctrl-Z


def _doubt_of_parts(boards: list[AnyBoard]) -> list[str]:
    """A note, if they are flat, and together have just the area of their set."""
    total = sum(len(board.cells) for board in boards)
    are_parts = 1 < len(boards) < FULL_AREA and all(isinstance(board, Board) for board in boards)
    are_named = any(board.pieces for board in boards) and all(board.title for board in boards)
    if are_named or not are_parts or total != boards[0].set.area:
        return []
    return [
        tr_count(
            "took it as {n} board; to make them one, part them only by dots",
            "took it as {n} boards; to make them one, part them only by dots",
            len(boards),
        )
    ]


def _no_board(text: str, is_data: bool) -> str:
    if is_data:
        # Translators: "board" is typed, so it stays in English.
        return tr('there is no board in it: list the rows of one under the key "board"')
    if not (line := re.search(r"[^\s\ufeff].*", text)):
        return tr("there is no board in it")
    number = text.count("\n", 0, line.start()) + 1
    return tr(
        "there is no board in it: line {line} is {text}, and a row has one symbol a cell,"
        " as in ##..##"
    ).format(line=number, text=repr(line[0][:30]))


def check_boards(count: int) -> None:
    if count > MAX_BOARDS:
        message = tr("it has more than the limit of {most} boards")
        raise ValueError(message.format(most=figure(MAX_BOARDS)))


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        message = tr("it is larger than the limit of {most} MB")
        raise ValueError(message.format(most=MAX_BYTES // 2**20))
