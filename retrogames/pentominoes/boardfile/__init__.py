"""Reads the boards that people and other programs write.

`decoding` makes text of a file. `documents` finds the pictures in JSON and YAML, and `splitting`
finds them in any other text, by its `line_kinds`; either may meet `piece_lists`. `spacing` reduces
a picture to a character a square, and `cell_symbols` makes a `layout` of those, with the `placed`
pieces. If that leaves a board that cannot be, `dots` tries the file inside out.
"""

import json
import mimetypes
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from retrogames.language import figure, tr, tr_count
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import documents, dots, splitting
from retrogames.pentominoes.boardfile.cell_symbols import AmbiguousCell, Marks
from retrogames.pentominoes.boardfile.decoding import MAX_BYTES, check_kind, check_length, decoded
from retrogames.pentominoes.boardfile.layout import Layout, with_set
from retrogames.pentominoes.boardfile.line_kinds import EXACT
from retrogames.pentominoes.boardfile.piece_lists import PieceLists
from retrogames.pentominoes.boardfile.splitting import MAX_BOARDS, Picture, Progress, too_many
from retrogames.pentominoes.pieces import FREE, FULL_AREA
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.words import cause

__all__ = ["MAX_BYTES", "AmbiguousCell", "Layout", "Progress", "Reading", "parse", "parse_one"]

MAX_LINES = 3_000_000
MAX_NOTES = 10


def _parse(
    text: str,
    cell: str | None = None,
    set: PieceSet | None = None,
    progress: Progress | None = None,
) -> tuple[list[Layout], list[str]]:
    """Every board in the text, with notes; or a ValueError with the line and the cause.

    `cell` is the symbol for a cell, and `set` beats the text's own. `progress` hears what
    fraction of a long text has been read.
    """
    if cell is not None and len(cell) != 1:
        raise ValueError(tr("--cell takes one character, not {text}").format(text=repr(cell)))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    _check_size(text)
    check_kind(text)

    def pictures(notes: list[str]) -> Iterator[Picture]:
        lists = PieceLists(set, notes)
        found = documents.pictures(text, lists, notes, progress) or splitting.pictures(
            text, lists, notes, progress, spaces_are_cells=cell == " "
        )
        yield from islice(found, MAX_BOARDS)
        if next(found, None):
            raise too_many()

    boards, notes = _layouts(pictures, cell)
    if not boards:
        raise ValueError(_no_board(text))
    if 1 < len(boards) < FULL_AREA and _are_parts_of_one(boards):
        notes.append(
            tr_count(
                "took it as {n} board; to make them one, part them only by dots",
                "took it as {n} boards; to make them one, part them only by dots",
                len(boards),
            )
        )
    if set:
        boards = [with_set(board, set) for board in boards]
    notes = list(dict.fromkeys(notes))
    if len(notes) > MAX_NOTES:
        more = len(notes) - MAX_NOTES
        notes[MAX_NOTES:] = [tr_count("and {n} more note", "and {n} more notes", more)]
    return boards, notes


def parse_one(text: str, set: PieceSet | None = None) -> Layout:
    boards, _ = _parse(text, set=set)
    if len(boards) > 1:
        raise ValueError(
            tr_count(
                "there is {n} board in it, not one",
                "there are {n} boards in it, not one",
                len(boards),
            )
        )
    return boards[0]


def _layouts(
    pictures: Callable[[list[str]], Iterator[Picture]], cell: str | None
) -> tuple[list[Layout], list[str]]:
    """The usual reading, unless it fails and dots as cells do better."""
    boards: list[Layout] = []
    notes: list[str] = []
    refusal = None
    is_plain = True  # every board has # for a cell
    for picture in pictures(notes):
        try:
            marks = Marks(picture)
            symbol = cell or marks.guess_cell(notes)
            boards.append(marks.layout(symbol, notes, is_named=cell is not None))
        except ValueError as error:
            refusal = error
            break
        is_plain &= symbol == FREE
    if cell is None and (refusal or not (is_plain or all(board.is_workable for board in boards))):
        dotted_notes: list[str] = []
        if dotted := dots.layouts(pictures(dotted_notes), dotted_notes):
            return dotted, dotted_notes
    if refusal:
        raise refusal
    return boards, notes


def _are_parts_of_one(boards: list[Layout]) -> bool:
    is_bare = not any(board.pieces for board in boards)
    total = sum(len(board.cells) for board in boards)
    return total == boards[0].set.area and (is_bare or not all(board.title for board in boards))


def _no_board(text: str) -> str:
    if not (line := re.search(r"[^\s\ufeff].*", text)):
        return tr("there is no board in it")
    number = text.count("\n", 0, line.start()) + 1
    return tr(
        "there is no board in it: line {line} is {text}, and a row has one symbol a cell,"
        " as in ##..##"
    ).format(line=number, text=repr(line[0][:30]))


def _check_size(text: str) -> None:
    check_length(len(text))
    if text.count("\n") > MAX_LINES:
        message = tr("it has more than the limit of {most} lines")
        raise ValueError(message.format(most=figure(MAX_LINES)))
    if any(islice(re.finditer(r"\n[ \t]*+\n\s*+", text), MAX_BOARDS, None)):
        raise too_many()


class Reading(NamedTuple):
    boards: list[Board]
    notes: list[str]  # what had to be guessed


def parse(
    text: str,
    cell: str | None = None,
    pieces: PieceSet | None = None,
    progress: Progress | None = None,
) -> Reading:
    """Every board in the text, or a ValueError that names the line and the cause."""
    layouts, notes = _parse(text, cell, pieces, progress)
    return Reading([Board(*layout) for layout in layouts], notes)


def read(
    source: Path | BinaryIO,
    cell: str | None = None,
    pieces: PieceSet | None = None,
    progress: Progress | None = None,
) -> Reading:
    try:
        if isinstance(source, Path):
            with source.open("rb") as stream:
                text = decoded(stream)
        else:
            text = decoded(source)
    except OSError as error:
        # Translators: a message that begins with "it" comes after the name of a file.
        raise ValueError(tr("it cannot be read: {cause}").format(cause=cause(error))) from error
    return parse(text, cell, pieces, progress)


def to_text(board: Board) -> str:
    """Our own form, which reads back as the same board with the same title."""
    rows = board.picture(board.marks() | dict.fromkeys(board.free, FREE)) + "\n"
    picture = board.set.heading + rows
    if _reading(picture) != Reading([board], []):
        picture = f"{board.set.heading}{EXACT}\n{rows}"
    title = board.title
    if not title:
        return picture
    titled = _reading(f"Title: {title}\n\n{picture}").boards
    if titled != [board] or titled[0].title != title or not title.isprintable():
        title = json.dumps(title)
    return f"Title: {title}\n\n{picture}"


def _reading(text: str) -> Reading:
    try:
        return parse(text)
    except ValueError:
        return Reading([], [])


def to_record(board: Board) -> dict[str, object]:
    """Our JSON form, which reads back as the same puzzle."""
    record: dict[str, object] = {
        "title": board.title,
        "rows": board.picture(board.marks()).split("\n"),
        "pieces": [{"name": name, "cells": cells} for name, cells in board.placements.items()],
    }
    if board.set != TWELVE:
        record["set"] = str(board.set)
    if board.calendar_line:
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
    kind, _ = mimetypes.MimeTypes().guess_type(f"file{ending}", strict=False)
    is_known = ending in " ".join([*ENDINGS.values(), _OTHER_ENDINGS]).split()
    if "list" in formats and not is_known and kind in (None, "text/plain"):
        return "list"
    usual = ", ".join(ENDINGS[format].split()[0] for format in formats if format in ENDINGS)
    message = tr("this cannot be written as a {ending} file; use one of these endings: {endings}")
    raise ValueError(message.format(ending=ending[:20], endings=usual))
