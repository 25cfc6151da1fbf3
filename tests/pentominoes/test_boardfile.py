import io
import random

import pytest

from retrogames.pentominoes import boardfile
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import AmbiguousCell, parse, read
from retrogames.pentominoes.boardfile.writing import to_text
from retrogames.pentominoes.library import rectangle
from retrogames.pentominoes.pieces import LETTERS, Placement, normalised, shifted
from retrogames.pentominoes.printing.text import drawn
from retrogames.pentominoes.sets import TWELVE

# Lopsided, so that a shifted or dropped row shows.
ROWS = [
    "..#########",
    "###########",
    "####..#####",
    "###########",
    "###########",
    ".#########.",
]
PLAIN = "\n".join(ROWS)
SOLVED = "UUXIIIIINNNFTWYYYYZV\nUXXXPPLNNFFFTWWYZZZV\nUUXPPPLLLLFTTTWWZVVV"


def typed(cell="#", hole=".", between="", line="{}", end="\n"):
    symbols = {"#": cell, ".": hole}
    return "".join(line.format(between.join(symbols[m] for m in row)) + end for row in ROWS)


def with_line(index, line):
    return "\n".join([*ROWS[:index], line, *ROWS[index:]])


def only(text, cell=None):
    (board,) = parse(text, cell).boards
    return board


@pytest.mark.parametrize(
    "text",
    [
        *(typed(*pair) for pair in ("o ", "X.", "x ", ".*", ".#", "0-", "10", "01", "█ ", "█░")),
        *(typed(*pair) for pair in ("#-", "#_", "#x", "#o", "# ", "+-", "YN", "ox", "_#", "■□")),
        typed("⬛\ufe0f", "⬜\ufe0f"),
        typed("#", "\xa0"),
        typed("██", "  "),
        typed("[]", "  "),
        typed(" ", "#", line="#{}#").join(["#" * 13 + "\n", "#" * 13]).replace("#", "*"),
        typed(end="\r\n"),
        typed(end="\r"),
        typed(end="\r\r\n"),
        typed(end="\n\n"),
        typed(line="\t{} \t"),
        typed(line="...{}."),
        typed(hole=" ", line="    {}"),
        typed(between=" "),
        typed("o", " ", "  "),
        *(typed("x", "", delimiter) for delimiter in ",;\t"),
        typed('"x"', '""', ","),
        typed("1.0", "0.0", ","),
        typed("1.000e+00", "0.000e+00", " "),
        typed("1E+00", "0E+00", ","),
        typed("1.", "0.", " ", " [{}]"),
        typed(" True", "False", " "),
        typed("1,0", "0,0", ";"),
        typed("TRUE", "FALSE", ";"),
        typed("WAHR", "", "\t"),
        typed("1", "0", ", "),
        "sep=;\nMy board;;;\n;;;\n" + typed("x", "", ";", ";{};") + ";;;;\n",
        "[\n" + typed("1", "0", ", ", "  [{}],") + "]",
        "[\n" + typed(line='  "{}",') + "]",
        "+-----------+\n" + typed(hole=" ", line="|{}|") + "+-----------+",
        typed("x", " ", " | ", "| {} |").replace("\n", "\n" + "|---" * 11 + "|\n", 1),
        f"```text\n{PLAIN}\n```",
        f"6 11\n{typed('1', '0', ' ')}",
        f"11x6\n{PLAIN}",
        f"Tulip\n=====\n{PLAIN}\nby me",
        f"### Board 1 ###\n{PLAIN}\n-----",
        f"#1\n{PLAIN}",
        typed(line="{}  // a row"),
        typed(line="{} # a row"),
        with_line(3, "# the lower half"),
        "\n".join(row.replace("#", "x").replace("x", "X", 1) for row in ROWS),
        f"\ufeff{PLAIN}\n\x1a",
    ],
)
def test_ordinary_ways_of_typing_a_board(text):
    assert str(only(text)) == PLAIN


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp437"]
)
def test_encodings(tmp_path, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes(("Café board\r\n" + typed("█", " ", end="\r\n")).encode(encoding))
    (board,) = read(path).boards
    assert (str(board), board.title) == (PLAIN, "Café board")


@pytest.mark.parametrize("title", ["é", "Кот", "猫", "“a”", "Größe"])
@pytest.mark.parametrize("rows", ["#", "@@\n@@", "■·■\n■■■", "Pieces: tetrominoes\n##"])
def test_the_shortest_utf_8_is_not_taken_for_another_encoding(title, rows):
    (board,) = read(io.BytesIO(f"Title: {title}\r\n{rows}".encode())).boards
    assert (board, board.title) == (only(rows), title)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_is_read_in_the_right_byte_order(encoding):
    rng = random.Random(1)
    for _ in range(60):
        cell, hole = rng.choice(["#.", "X.", "10", "█·", "■□", "█ ", "⬛⬜", "●○"])
        width, end = rng.choice([3, 5, 10, 20]), rng.choice(["\n", "\r\n", "\r"])
        rows = [cell * width, *("".join(rng.sample(cell * width + hole, width)) for _ in "ab")]
        text = rng.choice(["", "", "Title: Кот\n", "Title: 猫\n"]) + end.join(rows)
        assert read(io.BytesIO(text.encode(encoding)), cell) == parse(text, cell), text


def test_a_stray_zero_does_not_make_a_file_utf_16():
    with pytest.raises(ValueError, match="not a text file"):
        read(io.BytesIO(b"####\n\0###\n####\n#"))


def test_a_byte_order_mark_settles_it():
    assert read(io.BytesIO("Title: 上\n##\n##".encode("utf-16"))).boards[0].title == "上"


def test_a_windows_code_page(tmp_path):
    (tmp_path / "board.txt").write_bytes(f"Château fort\n{PLAIN}".encode("cp1252"))
    assert read(tmp_path / "board.txt").boards[0].title == "Château fort"


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("A leaf\n\n", "A leaf"),
        ("Tiny\n", "Tiny"),
        ("TULIP\n", "TULIP"),
        ("# A leaf\n# by me\n", "A leaf"),
        ("#\n# My board\n#\n", "My board"),
        ("############\n# My board #\n############\n\n", "My board"),
        ("// 60 cells\n", "60 cells"),
        ("a remark\nTitle: ####\n", "####"),
        ("6 11\n", ""),
        *((f"{title}\n", title) for title in ("Zoo", "Board 1", "7", "B", "Puzzle #2", "Кошка")),
        *((f"{title}\n", title) for title in ("Pentominoes: 6x11", "Calendar: my own", "Fun")),
        ("***********\n* My board *\n***********\n", "My board"),
        ("Title: III\n", "III"),
    ],
)
def test_titles(heading, title):
    board = only(heading + PLAIN)
    assert (str(board), board.title) == (PLAIN, title)


@pytest.mark.parametrize(
    "between", ["", "  ", "---", "=" * 11, "-" * 11, "Second", "# two", "6x11"]
)
def test_several_boards(between):
    assert [str(b) for b in parse(f"{PLAIN}\n{between}\n{PLAIN}").boards] == [PLAIN, PLAIN]
    with pytest.raises(ValueError, match="2 boards"):
        Board.parse(f"{PLAIN}\n{between}\n{PLAIN}")


def test_an_empty_record_parts_full_boards_but_not_the_halves_of_one():
    half = "x;x;x;x;x;x\n" * 5
    assert only(f"{half};;;;;\n{half}").size == (11, 6)
    assert len(parse(f"{half * 2};;;;;\n{half * 2}").boards) == 2


def test_rows_of_nothing_but_spaces_may_be_cells():
    board = only("#      #\n" + "        \n" * 6 + "#      #\n")
    assert (len(board.cells), board.size) == (60, (8, 8))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (typed("o"), "took 'o' as a cell"),
        ("#####\n" + ".....\n" * 12, "took '#' as a cell, though '.' would make 60"),
        ("#####\n##*##\n#####", "line 2: took '*' as a hole"),
        (f"{PLAIN}\nthe end", "line 7: skipped 'the end'"),
        (typed(end="\n\n"), "one board"),
        (with_line(3, ""), "took it as 2 boards"),
        ("x;x;x\n;;\nx;x;", "line 2: took an empty row as holes"),
        ("IIIII...\n........", "only the pieces"),
    ],
)
def test_no_guess_is_silent(text, note):
    assert note in " ".join(parse(text).notes)


def test_a_comment_does_not_swallow_a_narrow_first_row():
    assert only("# a triangle\n#\n##\n###\n####").size == (4, 4)


def test_a_short_row_of_any_symbol_is_a_row():
    assert str(only("Pieces: tetrominoes\n*\n***")).split("\n")[1:] == ["#..", "###"]
    assert only("Pieces: 1x2 1x2\n**\n**").size == (2, 2)
    assert only("x\nxx\nxx").size == (3, 2)


def test_a_margin_of_dashes_is_not_part_of_the_board():
    assert only("-" * 22 + ("\n-" + "#" * 21) * 3) == rectangle(3, 21)


def test_our_own_form_needs_no_note():
    assert parse(PLAIN).notes == parse(SOLVED).notes == []


@pytest.mark.parametrize("cell", "#.ox")
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_placed_pieces(cell, case):
    text = case("UU\nU#\nUU").replace("\n", "#" * 18 + "\n") + "#" * 18
    board = only(text.replace("#", cell))
    assert (len(board.cells), [piece.letter for piece in board.pieces]) == (60, ["U"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board"),
        ("Just a few words.\n", "no board in it: line 1"),
        ("....\n....\n", "line 1: the board is empty"),
        ("#####\nTTTTT", "line 2: the cells marked T are not a T"),
        ("#####\n#LLLL", "line 2: the cells marked L are not an L: there are 4"),
        (SOLVED.replace("PPP", "PPL"), "line 2: the cells marked [LP] are not"),
        ("IIIII\niiiii\n#####", "line 2: the I piece is there twice"),
        ("##**#\n#####\n###?#", r"line 3: '\?' is not a cell"),
        (PLAIN.replace("####..", "3###.."), "line 3: '3' is not a cell"),
        ("#####\n#*#.#\n#####", r"line 2: '\*' is not a cell"),
        (f"7 11\n{PLAIN}", "line 1: the size is 7x11, but the picture is 6x11"),
        ("3 4\n###\n#.#\n\n###\n##.\n\n##", "line 1: .* if the pictures are pieces"),
        (f"{PLAIN}\n\n3x20", "line 8: a size needs"),
        ("III\n#####\n#####", "line 1: .*'Title: III'"),
        ("about 1,1,1\n1,1,1\n1,1,1", "line 1: .* may be a row.*Title:"),
        ("x;maybe;x\nx;x;x", "line 1: "),
        ("#####\nhello\n#####", "line 2: .* may be a row"),
        ("#####\n#### short\n#####", "line 2: .* may be a row"),
        ("#####\n#####\nlast: #####", "line 3: .* may be a row"),
        ("#####\n##\t##\n#####", "line 2: a tab"),
        ("x,x,x\nx,xx,x\nx,x,x", "line 2: the field 'xx'"),
        ("# # # #\n# ## #\n# # # #", "line 2: .* line up"),
        (PLAIN.replace("\n", " top row\n", 1), "line 1: "),
        (typed(line="{} 1").replace("1", "2", 1), "line 1: '2'"),
        (drawn(Board.parse(SOLVED)), r"line \d: a Draw print-out"),
        (drawn(Board.parse(SOLVED), ascii=True), r"line \d: a Draw print-out"),
        ("\n" + "#" * 65, "line 2: .* 64 cells a side"),
        ("#\n" * 65, "64 cells a side"),
        (("#" * 21 + "\n") * 20, "420 cells.* 400"),
        pytest.param("#" * 2**20, "too large", id="long line"),
        pytest.param("Some words\n\n" * 50_000, "mostly text", id="a book"),
        pytest.param("#\n" * 2000, "too large", id="many rows"),
        pytest.param("#\n\n" * 5_000_000, "limit", id="many lines"),
        pytest.param("#####\n\n" * 300_000, "limit", id="many boards"),
    ],
)
def test_bad_input_names_the_line_and_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_an_ambiguous_picture_offers_its_symbols():
    text = "aaaaabbbbb\n" * 6
    with pytest.raises(AmbiguousCell, match=r"'a'.*'b'.*--cell") as caught:
        parse(text)
    assert caught.value.symbols == ("a", "b")
    assert only(text, cell="b") == rectangle(6, 5)
    for cell, message in ("c", "no 'c'"), ("ab", "one character"):
        with pytest.raises(ValueError, match=message):
            parse(text, cell)


def test_the_named_cell_may_be_the_letter_of_a_piece():
    assert only(".X.\nXXX\n.X.").is_solved
    assert not only(".X.\nXXX\n.X.", cell="X").pieces


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    (tmp_path / "large").write_bytes(b"#" * (boardfile.MAX_BYTES + 1))
    for name, message in ("picture", "not a text"), ("large", "16 MB"), ("no", "cannot be read"):
        with pytest.raises(ValueError, match=message):
            read(tmp_path / name)


def random_board(rng):
    """With any pieces, and with blanks if it has cells to spare."""
    whole = sorted(rectangle(rng.randint(1, 13), rng.randint(1, 13)).cells)
    area = rng.choice([len(whole), len(whole) - 60, 59, 60, 63, rng.randint(1, len(whole))])
    board = Board(normalised(frozenset(rng.sample(whole, min(len(whole), max(1, area))))))
    board = board.but(
        blanks=frozenset(rng.sample(sorted(board.cells), rng.randint(0, board.spare) % 4))
    )
    for _ in range(rng.choice([0, 20, 400])):
        letter = rng.choice(LETTERS)
        piece = Placement(
            letter, shifted(rng.choice(TWELVE.orientations[letter]), *rng.choice(whole))
        )
        if board.fits(piece):
            board = board.with_piece(piece)
    return board


def test_any_board_reads_back_from_our_form():
    rng = random.Random(1)
    for _ in range(250):
        board = random_board(rng)
        assert parse(to_text(board)) == ([board], []), to_text(board)


def test_a_board_reads_back_from_its_list_form_unless_that_is_also_another_board():
    rng = random.Random(2)
    for _ in range(250):
        board = random_board(rng)
        text, area = str(board), len(board.cells) - len(board.blanks)
        dots_are_cells = text.count(".") + 5 * len(board.pieces) == 60 and area < 60 and area % 5
        dashes_are_holes = set(text) <= set("#-\n") and board.blanks and area == 60
        if not (dots_are_cells or dashes_are_holes or (board.is_solved and board.blanks)):
            assert Board.parse(text) == board


@pytest.mark.parametrize(
    "text", ["#", "#\n.\n#", "##\n..\n..\n##", "IIIII", "I\nI\nI\nI\nI", ".X.\nXXX\n.X.", SOLVED]
)
def test_small_and_odd_boards_read_back(text):
    assert str(Board.parse(text)) == text
    assert to_text(Board.parse(text)) == text + "\n"


def test_any_title_reads_back():
    rng = random.Random(4)
    parts = [*'#.-"\\ \n\r\t:1xé猫…\0\x1a\ud800', SOLVED, "Cell: #", "Title:", "---+   |"]
    for title in "x" * 20_000, *("".join(rng.choices(parts, k=n % 6)) for n in range(300)):
        board = only(to_text(rectangle(5, 3).but(title=title)).encode().decode())
        assert (board, board.title) == (rectangle(5, 3), title)


def test_damaged_files_give_a_board_or_a_message():
    rng = random.Random(3)
    seeds = PLAIN, SOLVED, typed("x", "", ";"), "6 11\n" + typed("1", "0", " "), "#", ""
    parts = [*"#.-xXoI01 \t\n\n,;|\"'[]█é", "Title: ", "Cell: #\n", "Solution 1\n", "---", "//"]
    for _ in range(1200):
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 8)):
            place = rng.randint(0, len(text))
            text[place : place + rng.choice([0, 1, 9])] = rng.choice(parts) * rng.choice([1, 1, 5])
        try:
            boards = parse("".join(text), rng.choice([None, None, None, "#", " ", "x"])).boards
        except ValueError as error:
            assert str(error).startswith(("line ", "there is no board", "row ", "the key")), (
                "".join(text)
            )
        else:
            assert all(b.cells and b.cells == normalised(b.cells) for b in boards)
