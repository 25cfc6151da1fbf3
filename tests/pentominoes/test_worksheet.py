import plistlib
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from retrogames.cli import main
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import LETTERS
from retrogames.pentominoes.printing import Options, render
from retrogames.pentominoes.printing import pages as papers
from retrogames.pentominoes.printing.worksheet import Worksheet
from retrogames.pentominoes.sets import TWELVE, PieceSet
from retrogames.pentominoes.solids import Piece, Solid, SolidSet, box
from tests.pentominoes.prints import MM, read_pdf

SVG = "{http://www.w3.org/2000/svg}"
BEGUN = Board.parse("UU###\nU####\nUU###").but(title="Begun")
SOLVED = Board.parse("UUVVV\nUPPPV\nUUPPV")
CUT = "Pieces to cut out"


def sheets(boards, **options):
    options = Options(**{"paper": "a4", "key": False, **options})
    return read_pdf(Worksheet(boards, options).pdf())


def titled(pages, title):
    return [page for page in pages if page.words[0] == title]


def test_boards_come_first_then_the_pieces_then_the_key():
    pages = sheets([BEGUN, BEGUN], key=True)
    assert [page.words[0] for page in pages] == ["1. Begun", "2. Begun", CUT, "Key"]
    assert [page.words[-1] for page in pages] == [f"Page {number}" for number in (1, 2, 3, 4)]
    assert {"1. Begun", "2. Begun"} < set(pages[-1].words)
    assert sum(word in tuple(LETTERS) for word in pages[-1].words) == 6
    assert Worksheet([BEGUN, BEGUN]).count_pages() == 4
    assert not titled(sheets([BEGUN]), "Key")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("scale", [None, 7.5, 25.4])
def test_pieces_of_one_print_fit_the_board_of_another(paper, scale):
    cell = scale or 20
    board, *_ = sheets([Board.named("6x10")], paper=paper, scale=scale)
    assert board.outlines[0].size == pytest.approx((10 * cell, 6 * cell))
    cut = [s for page in titled(sheets([BEGUN], scale=scale), CUT) for s in page.outlines]
    assert sorted(TWELVE.labels_for(shape.cells(cell)) for shape in cut) == list(LETTERS)
    for shape in cut:
        assert all(side / cell == pytest.approx(round(side / cell)) for side in shape.size)
    (solution,) = read_pdf(b"".join(render([SOLVED], "pdf", Options(paper=paper, scale=cell))))
    assert solution.outlines[-1].size == pytest.approx((5 * cell, 3 * cell))


def test_the_ruler_is_true_in_both_units():
    for page in sheets([BEGUN]):
        at = {text: x for text, x, _ in page.texts}
        assert (at["10 cm"] - at["0"], at["4 in"] - at["0"]) == pytest.approx(
            (100, 101.6), abs=0.01
        )
        assert any(shape.size[0] == 101.6 for shape in page.shapes)


@pytest.mark.parametrize("words", ["one-sided", "L L L 1x1 ###/#.#/### no-flip", "1x30 5x5 X"])
def test_every_piece_is_there_to_cut_out_face_up_and_none_overlap(words):
    pieces = PieceSet.parse(words)
    found = set()
    for page in titled(sheets([Board.named("6x10").but(set=pieces)]), CUT):
        found.update(
            word for word, _, y in page.texts if len(word) == 1 and y < page.points[1] / MM - 19
        )
        taken = []
        for shape in page.outlines:
            if len(shape.points) != 8 or shape.size != (60, 60):  # the ring has two loops
                assert pieces.labels_for(shape.cells(20))
                left, top, _, _ = shape.box
                taken += [(round(top + 20 * y), round(left + 20 * x)) for y, x in shape.cells(20)]
        assert len(taken) == len(set(taken))
    assert found >= set(pieces.labels)


def test_boards_with_different_sets_share_one_sheet_of_pieces():
    boards = [Board.parse("#####\n" * 3, pieces) for pieces in ("L T Y", "L P V", "P P U")]
    (page,) = titled(sheets(boards), CUT)
    assert sorted(TWELVE.labels_for(shape.cells(20)) for shape in page.outlines) == [*"LPPTUVY"]


def test_placed_pieces_are_shaded_holes_more_darkly_and_only_the_rest_are_pictured():
    page, *_ = sheets([Board.parse("IIIII\n##.##\n#####", "I L 1x2 1x2")])
    fills = {shape.size: shape.fill for shape in page.shapes if shape.fill is not None}
    assert fills[20, 20] < fills[100, 20] - 0.15 and fills[100, 20] < 0.9
    assert [page.words.count(word) for word in ("I", "L", "\xd72")] == [1, 1, 1]
    assert "Fill the board with these pieces. You may turn pieces over." in page.words


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (Board.named("5x3"), "some of these pieces"),
        (Board.named("9x8"), "will be left over"),
        (Board.parse("#####", "I no-flip"), "Do not turn a piece over."),
        (Board.named("calendar:02-29"), "Leave the date uncovered."),
    ],
)
def test_the_task_is_stated(board, words):
    assert words in " ".join(sheets([board])[0].words)


def test_the_calendar_carries_its_months_and_days_with_the_date_ringed():
    page, *_ = sheets([Board.named("calendar:10-06")])
    left, top, _, bottom = page.outlines[0].box
    names = {
        ((y - top) // 20, (x - left) // 20): text for text, x, y in page.texts if top < y < bottom
    }
    assert [names[cell] for cell in [(0, 0), (1, 5), (2, 0), (6, 2)]] == ["Jan", "Dec", "1", "31"]
    assert len(names) == 43
    rings = [s.box for s in page.shapes if s.is_circle]
    assert [names[(y - top) // 20, (x - left) // 20] for x, y, _, _ in rings] == ["Oct", "6"]


@pytest.mark.parametrize(
    ("name", "scale", "parts"), [("3x20", 20, 2), ("8x8", 40, 4), ("6x10", 150, 60)]
)
def test_a_large_board_runs_over_pages_that_join(name, scale, parts):
    board = Board.named(name)
    pages = [p for p in titled(sheets([board], scale=scale), name) if f"of {parts}" in p.words[1]]
    assert len(pages) == parts
    shown, joins = [], Counter()
    for page in pages:
        outline = next(shape for shape in reversed(page.outlines) if shape.clip)
        (x, y, _, _), (left, top, right, bottom) = outline.box, outline.clip
        for row, column in board.cells:
            if left < x + column * scale < right - scale and top < y + row * scale < bottom - scale:
                shown.append((row, column))
        targets = [s.box for s in page.shapes if s.is_circle]
        joins.update((round(box[0] - x), round(box[1] - y)) for box in targets)
    assert sorted(shown) == sorted(board.cells)
    assert joins and set(joins.values()) == {2}  # each target is at one place on two pages


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"scale": 25.4},
        {"scale": 3, "title": "Class 4"},
        {"per_page": 1},
        {"per_page": 5, "title": "W" * 200},
    ],
    ids=str,
)
def test_nothing_leaves_the_printable_part_of_the_page(paper, options):
    boards = [*map(Board.named, ["6x10", "20x3", "8x8", "12x9", "calendar:01-01"])]
    boards.append(Board.parse("#" * 40, "one-sided pentominoes tetrominoes 1x40 9x9"))
    for page in sheets(boards, paper=paper, **options):
        assert sorted(page.points) == {"a4": [595, 842], "letter": [612, 792]}[paper]
        width, height = (side / MM for side in page.points)
        boxes = [shape.clip or shape.box for shape in page.shapes]
        for left, top, right, bottom in boxes:
            assert min(left, top, width - right, height - bottom) > 9.5


def test_for_pencil_there_are_several_to_a_page_under_a_line_for_a_name():
    pages = sheets([BEGUN] * 7, per_page=4)
    assert [
        sum(word[:-1].isdecimal() and word[-1] == "." for word in page.words) for page in pages
    ] == [4, 3]
    for page in pages:
        assert page.words.count("Begun") == " ".join(page.words).count("You may turn") == 1
    assert all("Name:" in page.words and "10 cm" not in page.words for page in pages)


@pytest.mark.parametrize("per_page", [None, 2])
def test_a_title_stands_once_on_every_page_and_stays_text(per_page):
    title = "Класс <4> & (b)"
    boards = [BEGUN, Board.named("3x20"), Board.parse("#####", "I no-flip")]
    pages = sheets(boards, title=f" {title}\n", per_page=per_page, key=True)
    assert all(page.words[0] == title and page.words.count(title) == 1 for page in pages)
    assert "Name:" in pages[0].words and pages[-1].words[1] == "Key"
    said = " ".join(word for page in pages for word in page.words)
    assert (said.count("You may turn pieces over."), said.count("Do not turn")) == (2, 1)


def test_a_solid_has_its_pieces_pictured_and_none_to_cut_out():
    soma = Solid(box(3, 3, 3), set=SolidSet.parse("soma"), title="Soma")
    page, key = sheets([soma], key=True)
    assert {*soma.set.labels, "Bottom layer", "Layer 3", "Name:"} < set(page.words)
    assert sum(word in tuple(soma.set.labels) for word in key.words) >= 27


def test_a_coloured_puzzle_shows_the_colours_of_its_pieces_and_which_go_together():
    domino = Piece(box(1, 1, 2), frozenset([((0, 0, 0), 7)]))
    colours, matches = frozenset([((0, 0, 1), 8)]), frozenset([(7, 8)])
    (page,) = sheets(
        [Solid(domino.cubes, set=SolidSet([domino]), colours=colours, matches=matches)]
    )
    assert {"7", "8"} < set(page.words) and "these pairs: 7/8." in " ".join(page.words)


def test_a_class_sheet_from_the_command_line(tmp_path, capsys):
    boards, sheet = str(tmp_path / "a.txt"), tmp_path / "a.pdf"
    assert main(["challenge", "6x10", "--grade", "Medium,easy", "--number", "2", "-o", boards]) == 0
    assert main(["worksheet", boards, "--title", "4b", "--per-page", "4", "-o", str(sheet)]) == 0
    page, _ = read_pdf(sheet.read_bytes())
    names = [word.removeprefix("6x10, ") for word in page.words if word.startswith(("6x10", "4b"))]
    assert names == ["4b", "easy 1", "easy 2", "medium 1", "medium 2"]
    assert main(["challenge", "3x3x3", "--pieces", "soma", "--left", "3", "-o", boards]) == 0
    assert main(["worksheet", boards, "-o", str(sheet)]) == 0
    assert "Layer 2" in read_pdf(sheet.read_bytes())[0].words
    assert not capsys.readouterr().err


def test_a_solved_board_is_printed_bare_and_is_its_own_key():
    board, _, key = sheets([SOLVED], key=True)
    assert not [shape for shape in board.shapes if shape.fill and shape.size[0] >= 40]
    assert [word for word in key.words if len(word) == 1] == ["P", "U", "V"]


def test_the_key_says_which_board_has_no_solution():
    impossible = Board.named("7x7")
    worksheet = Worksheet([BEGUN, impossible])
    assert "This board has no solution." in read_pdf(worksheet.pdf())[-1].words
    assert worksheet.unsolvable == [impossible]


def test_each_page_of_an_svg_is_a_file_of_the_size_of_the_paper(tmp_path):
    worksheet = Worksheet([BEGUN], Options(paper="letter", scale=25.4))
    (note,) = worksheet.write(tmp_path / "a.svg", "svg")
    assert note.endswith("from a.svg to a-page-4.svg")
    files = [tmp_path / "a.svg", *sorted(tmp_path.glob("a-*"))]
    assert [file.name for file in files] == ["a.svg", *(f"a-page-{n}.svg" for n in (2, 3, 4))]
    roots = [ElementTree.parse(file).getroot() for file in files]
    for number, root in enumerate(roots, 1):
        _, _, width, height = root.get("viewBox").split()
        assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
        assert {width, height} == {"215.9", "279.4"}
        assert f"size: {width}mm {height}mm; margin: 0" in root.findtext(f"{SVG}style")
        assert f"Page {number}" in root.itertext()
    assert "M127,0 127,76.2 0,76.2 0,0Z" in [path.get("d") for path in roots[0].iter(f"{SVG}path")]


def test_a_later_page_replaces_only_an_earlier_print(tmp_path):
    path, other = tmp_path / "a.svg", tmp_path / "a-page-3.svg"
    other.write_text("<svg>mine</svg>")
    with pytest.raises(ValueError, match=r"a-page-3\.svg is in the way"):
        Worksheet([BEGUN]).write(path, "svg")
    assert not path.exists() and other.read_text() == "<svg>mine</svg>"
    other.unlink()
    assert Worksheet([BEGUN]).write(path, "svg") == Worksheet([SOLVED]).write(path, "svg")
    other.write_bytes(other.read_bytes().replace(b"Page 3", b"My page"))
    with pytest.raises(ValueError, match=r"a-page-3\.svg is in the way"):
        Worksheet([BEGUN]).write(path, "svg")


def test_a_shorter_print_clears_away_old_pages_but_names_those_that_are_not_as_printed(tmp_path):
    path, edited, copied = (tmp_path / f"a{end}.svg" for end in ("", "-page-3", "-page-5"))
    Worksheet([BEGUN], Options(paper="letter", scale=25.4)).write(path, "svg")
    edited.write_bytes(edited.read_bytes().replace(b"Page 3", b"My page"))
    copied.write_bytes(path.read_bytes())
    notes = Worksheet([BEGUN], Options(per_page=1, key=False)).write(path, "svg")
    assert set(tmp_path.glob("a*.svg")) == {path, edited, copied}
    assert notes == [f"{file.name} is no page of this worksheet" for file in (edited, copied)]


@pytest.mark.parametrize(
    ("boards", "options", "cause"),
    [
        ([], {}, "no board"),
        ([BEGUN], {"paper": "a3"}, "a4 or letter"),
        *(([BEGUN], {"scale": bad}, "1 to 150") for bad in (0, -1, 151, float("nan"))),
        ([BEGUN], {"per_page": 0}, "1 to 100"),
        ([BEGUN], {"per_page": 2, "scale": 20}, "not both"),
        ([Board.named("2x60")], {"per_page": 100}, "too small"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_the_cause(boards, options, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Worksheet(boards, Options(**options)).pdf()


@pytest.fixture
def no_locale(monkeypatch):
    for name in "LC_ALL", "LC_PAPER", "LANG":
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "paper"),
    [
        ({}, "a4"),
        ({"LANG": "C.UTF-8"}, "a4"),
        ({"LANG": "en_US.UTF-8"}, "letter"),
        ({"LANG": "fr_CA"}, "letter"),
        ({"LANG": "ca_ES@euro"}, "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8", "LC_ALL": ""}, "a4"),
        ({"LC_PAPER": "de_DE.UTF-8", "LC_ALL": "es_MX.UTF-8"}, "letter"),
    ],
)
def test_the_paper_follows_the_locale(no_locale, monkeypatch, variables, paper):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert papers.usual_paper("linux") == paper


def test_a_worksheet_takes_that_paper_but_a_solution_stays_on_a4(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    assert sheets([BEGUN], paper=None)[0].points == (612, 792)
    assert sorted(read_pdf(b"".join(render([SOLVED], "pdf")))[0].points) == [595, 842]


def test_the_paper_on_macos(no_locale, home, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(home))
    path = home / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    for name, paper in ("en_US", "letter"), ("en_US@rg=gbzzzz", "a4"), ("zh-Hans_CA", "letter"):
        path.write_bytes(plistlib.dumps({"AppleLocale": name}, fmt=plistlib.FMT_BINARY))
        assert papers.usual_paper("darwin") == paper
    path.write_bytes(b"<?xml broken")
    assert papers.usual_paper("darwin") == "a4"


@pytest.mark.parametrize(("setting", "paper"), [("1", "letter"), ("9", "a4"), ("", "a4")])
def test_the_paper_on_windows(no_locale, monkeypatch, setting, paper):
    monkeypatch.setattr(papers, "_windows_setting", lambda: setting)
    assert papers.usual_paper("win32") == paper


@pytest.mark.windows
def test_windows_names_a_paper():
    assert papers._windows_setting() in ("1", "5", "8", "9")
