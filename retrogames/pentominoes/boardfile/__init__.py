"""Board files: reading those that people and other programs write, and writing our own.

`documents` finds the pictures in JSON and YAML, and `text` finds them in anything else; either may
meet a list of `pieces`. `symbols` then makes a board of each picture. `burrtools` has a format
of its own. The readers are imported late, since a built-in board needs none of them.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes import library
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import BLANK, FREE, FULL_AREA
from retrogames.pentominoes.solids import AnyBoard, Solid
from retrogames.words import cause

Progress = Callable[[float], object]  # hears what fraction of a text has been read

STANDARD_INPUT = "-"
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


def load(source: str, cell: str | None, pieces: str | None, progress: Progress) -> Reading:
    """The titled boards of a built-in name, a file or standard input."""
    if board := library.find(source):
        note = tr("took the built-in board; the file of that name is ./{name}").format(name=source)
        hides_file = os.path.isfile(source)  # noqa: PTH113 (it never raises)
        return Reading([with_pieces(board, pieces)], [note] if hides_file else [])
    is_file = source != STANDARD_INPUT
    if is_file and not os.path.lexists(source):
        raise ValueError(tr("no such file or built-in board; 'retrogames boards' lists the boards"))
    if not is_file and sys.stdin is None:
        raise ValueError(tr("it is closed"))
    boards, notes = read(Path(source) if is_file else sys.stdin.buffer, cell, pieces, progress)
    name = Path(source).stem if is_file else ""
    for index, board in enumerate(boards):
        if not board.title:
            is_numbered = len(boards) > 1 and not board.pieces
            boards[index] = board.but(
                title=f"{name or 'Board'} {index + 1}" if is_numbered else name
            )
    return Reading(boards, notes)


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

    def pictures(notes: list[str]) -> Iterator[plain.Picture]:
        lists = PieceLists(pieces)
        found = documents.pictures(document, lists, notes, progress) if document else iter(())
        if first := list(islice(found, 1)):
            found = chain(first, found)
        elif not is_data:
            usual = lists.default(is_solid)
            found = plain.pictures(text, lists, usual, notes, progress, cell == " ")
        yield from islice(found, MAX_BOARDS)
        if next(found, None):
            raise too_many()

    boards, notes = symbols.boards(pictures, cell)
    if not boards:
        raise ValueError(_no_board(text, is_data))
    notes = list(dict.fromkeys(notes + _doubt_of_parts(boards)))
    if (more := len(notes) - MAX_NOTES) > 0:
        notes[MAX_NOTES:] = [tr_count("and {n} more note", "and {n} more notes", more)]
    return Reading([with_pieces(board, pieces) for board in boards], notes)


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
        if isinstance(source, Path):
            with source.open("rb") as stream:
                return _contents(stream)
        data = source.read(MAX_BYTES + 1)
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
    if any(islice(re.finditer(r"\n[ \t]*+\n\s*+", text), MAX_BOARDS, None)):
        raise too_many()
    return text.removeprefix("\ufeff").rstrip("\x1a")  # DOS ends a file with Ctrl-Z


def _doubt_of_parts(boards: list[AnyBoard]) -> list[str]:
    """A note, if together they have just the area of their set."""
    total = sum(len(board.cells) for board in boards if isinstance(board, Board))
    are_named = any(board.pieces for board in boards) and all(board.title for board in boards)
    if are_named or total != boards[0].set.area or not 1 < len(boards) < FULL_AREA:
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


def too_many() -> ValueError:
    message = tr("it has more than the limit of {most} boards")
    return ValueError(message.format(most=figure(MAX_BOARDS)))


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        message = tr("it is larger than the limit of {most} MB")
        raise ValueError(message.format(most=MAX_BYTES // 2**20))


# Writing.


def encoded(boards: Sequence[AnyBoard], format: str) -> bytes:
    """A file that reads back as the same boards, or a ValueError."""
    from retrogames.pentominoes.boardfile import burrtools

    if format == "xmpuzzle":
        return burrtools.write(boards)
    _check_writable(boards)
    if format == "json":
        return ("[" + ",\n".join(json.dumps(to_record(each)) for each in boards) + "]\n").encode()
    # A solid's list of pieces holds for those below it, so the twelve must then be named too.
    twelve = "Pieces: pentominoes\n" if len({board.set for board in boards}) > 1 else ""
    texts = (("" if board.set.heading else twelve) + to_text(board) for board in boards)
    return "\n".join(texts).encode(errors="replace")


def _check_writable(boards: Sequence[AnyBoard]) -> None:
    solids = [board for board in boards if isinstance(board, Solid)]
    if 0 < len(solids) < len(boards) or any(solid.needs_burrtools for solid in solids):
        raise ValueError(
            tr("only a BurrTools file can hold this puzzle: end its name in .xmpuzzle")
        )


def to_text(board: AnyBoard) -> str:
    """Our own form, which reads back as the same board with the same title. Else a ValueError."""
    _check_writable([board])
    marks: dict[Any, str] = board.marks(open=True)
    rows = board.picture(marks) + "\n"
    picture = board.heading + rows
    if isinstance(board, Board) and board.calendar_line and not board.pieces:
        picture = f"{board.set.heading}Calendar:\n{_calendar_rows(board)}"
    elif isinstance(board, Board) and _reading(picture) != Reading([board], []):
        picture = f"{board.heading}{EXACT}\n{rows}"
    if not (title := board.title):
        return picture
    below = "\n" + picture if isinstance(board, Board) else picture
    titled = _reading(f"Title: {title}\n{below}").boards
    if titled != [board] or titled[0].title != title or not title.isprintable():
        title = json.dumps(title)
    return f"Title: {title}\n{below}"


def _calendar_rows(board: Board) -> str:
    rows = board.words()
    for row, column in board.blanks:
        word = rows[row][column]
        rows[row][column] = BLANK if word == FREE else f"[{word}]"
    width = max(len(word) for row in rows for word in row)
    return "".join(" ".join(word.ljust(width) for word in row).rstrip() + "\n" for row in rows)


def _reading(text: str) -> Reading:
    try:
        return parse(text)
    except ValueError:
        return Reading([], [])


def to_record(board: AnyBoard) -> dict[str, object]:
    """Our JSON form, which reads back as the same puzzle."""
    record: dict[str, object] = {"title": board.title}
    if isinstance(board, Solid):
        record["layers"] = board.layers(board.marks())
    else:
        record["rows"] = board.picture(board.marks()).split("\n")
    record["pieces"] = [{"name": name, "cells": cells} for name, cells in board.placements.items()]
    if board.set.heading:
        record["set"] = str(board.set)
    if isinstance(board, Board) and board.calendar_line:
        record["calendar"] = board.calendar_line
    return record


ENDINGS = {  # the usual one first
    "list": ".txt .text",
    "json": ".json",
    "xmpuzzle": ".xmpuzzle",
    "pdf": ".pdf",
    "svg": ".svg",
    "png": ".png",
    "jpeg": ".jpg .jpeg .jpe .jfif",
    "gif": ".gif",
    "webp": ".webp",
    "bmp": ".bmp",
    "dxf": ".dxf",
    "stl": ".stl",
}
# Kinds of file that Python's own table may lack.
_OTHER_ENDINGS = """
    .xhtml .md .markdown .rst .adoc .yaml .yml .toml .ini .jsonl .ndjson .json5 .ipynb .sql .sqlite
    .db .docx .docm .odt .rtf .pages .epub .xps .djvu .xlsx .xlsm .ods .numbers .parquet .pptx .odp
    .odg .svgz .emf .wmf .cdr .psd .xcf .tga .avif .heic .jxl .apng .pcx .icns .jp2 .scad .3mf .amf
    .step .stp .iges .igs .ply .off .glb .gltf .fbx .dae .blend .skp .dwg .f3d .fcstd .gcode .lbrn
    .lbrn2 .hpgl .plt .ldr .wrl .x3d .gz .tgz .bz2 .xz .7z .rar .zst .jar .mkv .ogg .flac .wmv
    .c .cpp .h .java .rs .go .ts .php .bat .ps1
"""


def format_for(path: Path | str, formats: Sequence[str]) -> str:
    """Which of the `formats` a file's ending asks for, or a ValueError that lists their endings.

    No ending gives the first of them. One that means nothing, such as .dat, gives "list".
    """
    ending = Path(path).suffix.lower()
    if not ending:
        return formats[0]
    for format, endings in ENDINGS.items():
        if ending in endings.split() and format in formats:
            return format
    import mimetypes  # slow to import

    kind, _ = mimetypes.MimeTypes().guess_type(f"file{ending}", strict=False)
    is_known = ending in " ".join([*ENDINGS.values(), _OTHER_ENDINGS]).split()
    if "list" in formats and not is_known and kind in (None, "text/plain"):
        return "list"
    usual = ", ".join(ENDINGS[format].split()[0] for format in formats if format in ENDINGS)
    message = tr("this cannot be written as a {ending} file; use one of these endings: {endings}")
    raise ValueError(message.format(ending=ending[:20], endings=usual))
