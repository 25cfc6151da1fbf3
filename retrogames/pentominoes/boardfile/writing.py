"""Our own forms of a board, and the format that a file's ending asks for."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from retrogames.language import tr
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import EXACT, Reading, parse
from retrogames.pentominoes.pieces import BLANK, FREE
from retrogames.pentominoes.solids import AnyBoard, Solid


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
    if len(set(map(type, boards))) > 1 or any(board.needs_burrtools for board in boards):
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
    import mimetypes  # slow to import

    kind, _ = mimetypes.MimeTypes().guess_type(f"file{ending}", strict=False)
    is_known = ending in " ".join([*ENDINGS.values(), _OTHER_ENDINGS]).split()
    if "list" in formats and not is_known and kind in (None, "text/plain"):
        return "list"
    usual = ", ".join(ENDINGS[format].split()[0] for format in formats if format in ENDINGS)
    message = tr("this cannot be written as a {ending} file; use one of these endings: {endings}")
    raise ValueError(message.format(ending=ending[:20], endings=usual))
