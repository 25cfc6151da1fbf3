import errno
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageStat

from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import parse
from retrogames.pentominoes.pieces import pictured
from retrogames.pentominoes.printing import (
    FORMATS,
    PICTURE_FORMATS,
    SAMPLE,
    Options,
    colour,
    drawing,
    lettering,
    preview,
    render,
    write,
)
from retrogames.pentominoes.printing.drawing import WHITE
from retrogames.pentominoes.printing.figures import COLOURED, HOLE_SHADE, PALE
from retrogames.pentominoes.printing.text import entries
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import Solid
from tests.pentominoes.prints import MM, read_pdf

STRIP = Board.parse("UUXIIIIINNNFTWYYYYZV\nUXXXPPLNNFFFTWWYZZZV\nUUXPPPLLLLFTTTWWZVVV")
SPARE = Board.parse("UUXIIIIINNNFTWYYYYZV--\nUXXXPPLNNFFFTWWYZZZV.-\nUUXPPPLLLLFTTTWWZVVV-.")
RING = Board.parse("UUU.\nU.UP\n..PP\n..PP")
HOLED = Board.parse("UUU\nU.U\n---")
SVG = "{http://www.w3.org/2000/svg}"


def tiled(words, *pictures):
    pieces, places = PieceSet.parse(words), [*map(pictured, pictures)]
    return Board(frozenset().union(*places), pieces.labelled(places), set=pieces)


DOMINOES = tiled("1x2 " * 16, *(". " * row + "##" for row in range(16)))  # the last are 0 and 1
NESTED = tiled("###/#.#/### 1x1", "### #.# ###", "... .#.")
(SOLID,) = parse("Pieces: ##/#.|#./.. ##/#.|#./..\nLayers: 2\nAA\nAB\n\nAB\nBB\n").boards


def printed(boards, format, **options):
    return b"".join(render(boards, format, Options(**options)))


def print_to_file(boards, path, format):
    write(path, render(boards, format))


def opened(boards, format, **options):
    return Image.open(io.BytesIO(printed(boards, format, **options)))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.jpg", "JPEG"), ("a.JPEG", "JPEG"), ("a.Gif", "GIF"), ("a.webP", "WEBP"), ("a.BMP", "BMP")],
)
def test_other_pictures_are_what_their_endings_say(tmp_path, name, kind):
    print_to_file([SPARE] * 2, tmp_path / name, kind.lower())
    with Image.open(tmp_path / name) as image:
        assert image.format == kind
        difference = ImageChops.difference(image.convert("RGB"), opened([SPARE] * 2, "png"))
    assert max(ImageStat.Stat(difference).mean) < 2


def test_list_numbers_only_several():
    assert printed([STRIP], "list").decode() == f"{STRIP}\n"
    two = printed([STRIP, SPARE.but(title="Two\nlines")], "list").decode()
    assert two == f"Solution 1\n{STRIP}\n\nSolution 2: Two lines\n{SPARE}\n"


@pytest.mark.parametrize("copies", [1, 500])
@pytest.mark.parametrize("board", [STRIP, SPARE, RING, DOMINOES, NESTED])
def test_a_list_opens_again(board, copies):
    boards, notes = parse(printed([board.but(title="A: b")] * copies, "list").decode())
    assert (boards, notes) == ([board] * copies, [])
    assert boards[-1].title == ("A: b" if copies > 1 else "")


def test_draw_joins_its_lines_and_outlines_holes():
    board = Board.parse("UUU-\nU.UP\n--PP\n..PP")
    assert printed([board], "draw").decode().splitlines() == [
        "┌───────────┬───┐",
        "│     U     │ - │",
        "│   ┌───┐   ├───┤",
        "│   │   │   │   │",
        "├───┴───┼───┘   │",
        "│ -   - │     P │",
        "└───────┤       │",
        "        │       │",
        "        └───────┘",
    ]
    plain = re.sub("[┌┐└┘├┤┬┴┼]", "+", printed([board], "draw").decode())
    assert printed([board], "draw", ascii=True).decode() == plain.replace("─", "-").replace(
        "│", "|"
    )


def test_ascii_means_the_headings_too():
    assert b"Solution 2: Lodz" in printed([RING.but(title="Łódź")] * 2, "draw", ascii=True)


@pytest.mark.parametrize("title", ['<script>&"', "]]><!--", "猫 é"])
def test_a_title_stays_text_in_an_svg(title):
    boards = [STRIP.but(title=title + "\0\ud800")]
    for sheet in boards, [*boards, STRIP]:
        root = ElementTree.fromstring(printed(sheet, "svg"))
        assert any(title in (text.text or "") for text in root.iter(f"{SVG}text"))
        assert not any("script" in element.tag for element in root.iter())


def test_an_svg_sheet_holds_every_solution():
    count = SAMPLE + 7
    root = ElementTree.fromstring(printed([RING] * (count - 1) + [STRIP], "svg"))
    assert (
        sum(path.get("fill") == COLOURED.fill(RING, "U") for path in root.iter(f"{SVG}path"))
        == count
    )
    _, _, width, height = map(float, root.get("viewBox").split())
    last = root.findall(f"{SVG}g")[-1]
    x, y = map(float, re.findall(r"[\d.]+", last.get("transform")))
    corners = re.findall(r"([\d.]+),([\d.]+)", " ".join(part.get("d", "") for part in last))
    assert corners
    assert all(x + float(across) < width and y + float(down) < height for across, down in corners)


def test_a_png_covers_exactly_the_cells_of_a_board_drawn_away_from_the_corner():
    board = Board.parse("\n".join(["." * 25, *(f"...{row}" for row in str(SPARE).split())]))
    image = Image.open(io.BytesIO(printed([board] * 3, "png")))
    sheet = colour.Sheet.suiting([board] * 3)
    cell, slot, marks = image.width / sheet.width, sheet.place(2, board), SPARE.marks()
    for row in range(4):
        for column in range(-1, 23):
            mark = marks.get((row, column))
            paint = {None: WHITE, "-": PALE}.get(mark) or COLOURED.fill(SPARE, mark)
            paint = HOLE_SHADE if (row, column) == (1, 20) else paint
            at = int((slot.x + column + 0.2) * cell), int((slot.y + row + 0.35) * cell)
            assert image.getpixel(at) == ImageColor.getrgb(paint)


def test_an_endless_png_sheet_is_refused():
    with pytest.raises(ValueError, match="PDF or SVG"):
        printed(iter(lambda: STRIP, None), "png")
    with pytest.raises(ValueError, match="PDF or SVG"):
        printed([Board.parse("I" * 5 + "\n." * 62 + "\n" + "." * 63 + "#")] * 100, "png")
    assert colour.MAX_PIXELS < Image.MAX_IMAGE_PIXELS


def test_a_solid_too_wide_for_a_png_is_refused():
    corners = frozenset([(0, 0, 0), (63, 63, 63)])
    with pytest.raises(ValueError, match=r"too large .* PDF or SVG"):
        printed([Solid(corners)], "png")


def test_a_pdf_has_many_to_a_page():
    title = "a (b) \\ é Ёж"
    pages = read_pdf(printed([STRIP.but(title=title)] * 200, "pdf"))
    assert 1 < len(pages) < 10 and all(page.words[0] == title for page in pages)
    assert sum(page.words.count("X") for page in pages) == 200


@pytest.mark.parametrize("size", [(6, 10), (3, 20), (20, 3), (64, 1), (1, 64), (8, 8)])
@pytest.mark.parametrize("count", [1, 2, 100])
def test_boards_stay_on_the_page_and_a_single_one_fills_it(size, count):
    rows, columns = size
    board = Board.parse(("#" * columns + "\n") * rows)
    for page in read_pdf(printed([board] * count, "pdf")):
        width, height = (side / MM for side in page.points)
        for left, top, right, bottom in (shape.box for shape in page.outlines):
            assert min(left, top, width - right, height - bottom) > 9.9
    assert count > 1 or max((right - left) / width, (bottom - top) / height) > 0.8


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("title", ["Кот", "猫", "🐈", "W" * 3000], ids=range(4))
def test_any_title_prints(format, title):
    assert printed([RING.but(title=title)], format)


@pytest.mark.parametrize("format", FORMATS)
def test_previews_fit(format):
    for board in SPARE, SOLID, Board.parse("#" * 64):
        result = preview(board, format, Options(), 300, 120)
        if isinstance(result, str):
            assert result + "\n" == printed([board], format).decode()
        else:
            assert result.mode == "RGB" and result.width <= 300 and result.height <= 120


@pytest.mark.parametrize("format", sorted({*FORMATS, *PICTURE_FORMATS}))
@pytest.mark.wine
def test_only_a_finished_print_touches_the_file(tmp_path, format):
    folder = tmp_path / "prints"
    folder.mkdir()
    path = folder / "old"
    path.write_bytes(b"old")

    def interrupted():
        yield from [RING] * 3
        # So a killed process leaves nothing. Windows itself deletes the draft then.
        assert list(folder.iterdir()) == [path] or os.name == "nt"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        print_to_file(interrupted(), path, format)
    print_to_file([], path, format)
    assert path.read_bytes() == b"old"
    print_to_file([RING] * 3, path, format)
    assert path.read_bytes() == printed([RING] * 3, format)
    assert list(folder.iterdir()) == [path]


def test_a_hopeless_target_is_refused_before_the_search(tmp_path):
    for path in tmp_path, tmp_path / "missing" / "file":
        with pytest.raises(OSError):
            print_to_file(iter(pytest.fail, None), path, "list")


@pytest.mark.linux
def test_a_print_to_an_open_stream_needs_nothing_of_its_folder(tmp_path):
    """The folder is removed, since no permission holds back the administrator."""
    path = tmp_path / "logs" / "log"
    path.parent.mkdir()
    with path.open("a+", encoding="utf-8") as log:
        print("before", file=log, flush=True)
        path.unlink()
        path.parent.rmdir()
        print_to_file([Board.parse("IIIII")], Path(f"/dev/fd/{log.fileno()}"), "list")
        log.seek(0)
        assert log.read() == "before\nIIIII\n"


def test_a_folder_that_refuses_is_asked_only_once(tmp_path, monkeypatch):
    """As on Windows, where `os.access` calls every folder writable."""
    tries = []

    def refuse(name, *arguments, **keywords):
        tries.append(name)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(
        "tempfile._os", SimpleNamespace(**vars(os) | {"name": "nt", "open": refuse})
    )
    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(PermissionError):
        print_to_file([RING], tmp_path / "a.txt", "list")


def test_json_is_one_array_that_is_written_as_solutions_come():
    def solutions():
        yield NESTED.but(title="Кот\n")
        assert '"rows"' in "".join(parts)
        yield SPARE

    parts = []
    for part in entries(solutions(), "json", False, False):
        parts.append(part)
    first, second = json.loads("".join(parts))
    ring = [[row, column] for row in range(3) for column in range(3) if (row, column) != (1, 1)]
    assert first == {
        "title": "Кот\n",
        "rows": ["AAA", "ABA", "AAA"],
        "pieces": [{"name": "A", "cells": ring}, {"name": "B", "cells": [[1, 1]]}],
        "set": "###/#.#/### 1x1",
    }
    assert second["rows"] == str(SPARE).split()
    assert json.loads("".join(entries([], "json", False, False))) == []


@pytest.mark.parametrize("words", ["one-sided", "I L no-flip", "I I 2x2"])
def test_json_keeps_the_whole_set(words):
    board = Board.parse("IIIII\n#####", words)
    assert PieceSet.parse(json.loads(printed([board], "json"))[0]["set"]) == board.set


def test_neighbouring_copies_are_told_apart():
    labels = [*DOMINOES.set.labels]
    assert printed([DOMINOES], "list").decode().split("\n")[0].startswith("Pieces: 1x2 1x2")
    drawn = printed([DOMINOES], "draw").decode()
    assert drawn.count("├───────┤") == 15 and re.findall(r"\w", drawn) == labels
    (page,) = read_pdf(printed([DOMINOES], "pdf"))
    assert sorted(page.words[1:]) == sorted(labels) and len(page.outlines) == 17
    root = ElementTree.fromstring(printed([DOMINOES], "svg", banner=False, clear=True))
    assert len({path.get("fill") for path in root.iter(f"{SVG}path")} - {"none"}) == 16
    image = opened([DOMINOES], "png", banner=False)
    assert len({image.getpixel((220, 100 + 80 * row)) for row in range(16)}) == 16


def test_a_piece_does_not_hide_what_lies_in_its_hole():
    inner_first = tiled("1x1 ###/#.#/###", "### #.# ###", "... .#.")
    image = opened([inner_first], "png", banner=False)
    assert image.getpixel((172, 172)) == ImageColor.getrgb(COLOURED.fill(inner_first, "A"))


@pytest.mark.parametrize("format", PICTURE_FORMATS)
def test_holes_are_shaded_but_notches_are_not(format):
    for board, has_hole in (HOLED, True), (Board.parse("UUU\nU.U"), False):
        if format == "pdf":
            (page,) = read_pdf(printed([board], format))
            assert any(0.3 < (shape.fill or 0) < 0.7 for shape in page.shapes) == has_hole
        elif format == "svg":
            assert (HOLE_SHADE.encode() in printed([board], format)) == has_hole
        else:
            grey = opened([board], format, banner=False).convert("L").getpixel((200, 180))
            assert 130 < grey < 180 if has_hole else grey > 245


@pytest.mark.parametrize("format", ["png", "gif", "webp", "jpeg", "bmp"])
def test_a_picture_without_its_banner_on_a_clear_ground(format):
    image = opened([RING], format, banner=False, clear=True).convert("RGBA")
    assert image.size == (480, 480)
    assert image.getpixel((5, 5))[3] == (255 if format in ("jpeg", "bmp") else 0)
    assert image.getpixel((100, 100))[3] == 255
    assert opened([RING], format, clear=True).convert("RGBA").getpixel((5, 5))[3] == 255


def test_an_svg_without_its_banner_or_its_ground():
    def rectangles(**options):
        return len(ElementTree.fromstring(printed([RING], "svg", **options)).findall(f"{SVG}path"))

    assert (rectangles(), rectangles(clear=True), rectangles(banner=False, clear=True)) == (2, 1, 0)


def test_pictures_take_a_scale_or_fit_a_paper():
    root = ElementTree.fromstring(printed([STRIP], "svg", scale=10))
    assert (root.get("width"), root.get("viewBox").split()[2]) == ("220mm", "880")
    assert ElementTree.fromstring(printed([STRIP], "svg", paper="a4")).get("width") == "277mm"
    for format in "png", "jpeg", "bmp":
        image = opened([STRIP], format, scale=25.4)
        assert image.width / image.info["dpi"][0] == pytest.approx(22, abs=0.01)
    assert "dpi" not in opened([STRIP], "png").info


def test_a_pdf_takes_a_paper_and_a_scale():
    assert read_pdf(printed([STRIP], "pdf", paper="letter"))[0].points == (792, 612)
    pages = read_pdf(printed([*[RING] * 7, STRIP], "pdf", scale=20))
    sizes = [[shape.size for shape in page.outlines if shape.size[0] > 60] for page in pages]
    assert sizes[:2] == [[(80, 80)] * 4, [(80, 80)] * 3]
    assert [page.words[:2] for page in pages[2:]] == [["8", "Part 1 of 2"], ["8", "Part 2 of 2"]]


@pytest.fixture
def narrow_fonts(monkeypatch):
    """One font with only Cyrillic and one with only Chinese, whatever the machine has."""
    ranges = {
        lettering.OWN_FONT: range(128),
        "east": range(0x4E00, 0xA000),
        "north": range(0x400, 0x500),
    }
    monkeypatch.setattr(lettering, "_SYSTEM_FONTS", ("east", "north"))
    monkeypatch.setattr(lettering, "_has", lambda name, letter: ord(letter) in ranges[name])
    monkeypatch.setattr(lettering, "_listed_with", lambda letter: [])
    yield
    lettering.by_fonts.cache_clear()
    lettering._font_for.cache_clear()


def test_a_title_falls_back_font_by_font(narrow_fonts):
    lettering._font_for.cache_clear()
    assert lettering.by_fonts("Ёж猫 café") == [
        ("north", "Ёж"),
        ("east", "猫"),
        (lettering.OWN_FONT, " cafe"),
    ]


@pytest.mark.parametrize("format", ["png", "pdf"])
@pytest.mark.wine
def test_every_script_of_a_title_is_drawn(format, monkeypatch):
    drawn = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda _, at, text, *rest: drawn.append(text))
    monkeypatch.setattr(drawing, "_stencil", lettering.stencil)  # none is remembered
    title = f"{format} Ёж 猫 Ω"
    data = printed([STRIP.but(title=title)], format)
    if format == "pdf":  # on a machine with no fonts, what is left of the title is set as text
        drawn += read_pdf(data)[0].words
    assert {letter for letter in title if lettering.drawable(letter) == letter} <= {*"".join(drawn)}


@pytest.mark.parametrize("text", ["Jan", "jÉf", "Дý"])
def test_a_stencil_holds_all_that_overhangs(text):
    image, _, _ = lettering.stencil(text, lettering.STENCIL_SIZE, 0)
    left, top, right, bottom = image.getbbox()
    assert min(left, top, image.width - right, image.height - bottom) > 0


def test_a_script_that_our_font_lacks_is_a_picture_in_a_pdf():
    title = "שלום"
    (page,) = read_pdf(printed([STRIP.but(title=title)], "pdf"))
    assert page.pictures == (lettering.drawable(title) == title)


def test_text_needs_no_pillow():
    script = (
        "import sys; from retrogames.pentominoes import Board, printing\n"
        "for format in 'list', 'draw', 'json':\n"
        "    list(printing.render([Board.parse('IIIII')], format))\n"
        "sys.exit('PIL' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])


def test_a_solid_goes_by_layers_in_text():
    assert parse(printed([SOLID] * 2, "list").decode()).boards == [SOLID] * 2
    assert json.loads(printed([SOLID], "json"))[0]["layers"] == [["AA", "AB"], ["AB", "BB"]]
    assert printed([SOLID], "draw").decode().splitlines() == [
        *("Layer 1", "┌───────┐", "│ A   A │", "│   ┌───┤", "│ A │ B │", "└───┴───┘"),
        *("Layer 2", "┌───┬───┐", "│ A │ B │", "├───┘   │", "│ B   B │", "└───────┘"),
    ]


def test_a_picture_of_a_solid_has_the_whole_and_then_each_layer():
    (page,) = read_pdf(printed([SOLID], "pdf"))
    assert "".join(page.words[3:]) == "AAABBottom layerABBBLayer 2"
    assert max(x for _, x, _ in page.texts[1:3]) < min(x for _, x, _ in page.texts[3:])
    assert printed([SOLID], "svg").count(COLOURED.fill(SOLID, "B").encode()) == 2
    image = opened([SOLID], "png", banner=False)
    y = image.height // 2 - 108
    seen = [image.getpixel((image.width - 80 * cells + 15, y)) for cells in (6, 5, 3, 2)]
    assert seen == [ImageColor.getrgb(COLOURED.fill(SOLID, label)) for label in "AAAB"]


PALETTE = "#123456", *["#000000"] * 10, "#fedcba"
CHEQUERED = SOLID.but(colours=frozenset([((0, 0, 1), 1), ((1, 1, 0), 12)]), palette=PALETTE)


def test_a_solution_has_its_puzzles_colours_and_their_numbers():
    assert "│ A   A1│" in printed([CHEQUERED], "draw").decode().split("Layer 2")[0]
    assert "│B12  B │" in printed([CHEQUERED], "draw").decode().split("Layer 2")[1]
    (page,) = read_pdf(printed([CHEQUERED], "pdf"))
    assert "".join(page.words[3:]) == "AAAB1Bottom layerABBB12Layer 2"
    root = ElementTree.fromstring(printed([CHEQUERED], "svg"))
    assert {"1", "12"} < set(root.itertext())
    assert [badge.get("fill") for badge in root.iter(f"{SVG}circle")] == ["#123456", "#fedcba"]
    seen = {pixel for _, pixel in opened([CHEQUERED], "png").getcolors(2**24)}
    assert {(0x12, 0x34, 0x56), (0xFE, 0xDC, 0xBA)} < seen


def test_a_layers_grid_does_not_lighten_its_outlines():
    image = opened([SOLID], "png", banner=False)
    x, y = image.width - 80 * 5, image.height // 2
    assert image.getpixel((x, y)) == ImageColor.getrgb(COLOURED.ink)
