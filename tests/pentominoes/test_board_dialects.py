"""Boards as other programs write them: dots for cells, Conway's letters, JSON and YAML."""

import gzip
import io
import json
import random

import pytest

from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import documents, parse, read
from retrogames.pentominoes.library import rectangle
from retrogames.pentominoes.sets import PieceSet
from tests.pentominoes.test_boardfile import PLAIN, ROWS, SOLVED, only

BITS = [[int(mark == "#") for mark in row] for row in ROWS]
CELLS = [[r, c] for r, row in enumerate(ROWS) for c, mark in enumerate(row) if mark == "#"]
SMALL = "..#####\n.######\n#######\n#######\n#####.."  # 30 cells


def starred(picture, hole="*"):
    return picture.translate({ord("#"): ".", ord("."): hole})


def pictures(text):
    return [str(board) for board in parse(text).boards]


def lines(form, rows=ROWS):
    return "".join(form.format(row) + "\n" for row in rows)


@pytest.mark.parametrize("row", range(8))
@pytest.mark.parametrize("holes", ["##....##", "....####", "#.#.#.#."])
@pytest.mark.parametrize(("marks", "between"), [(".*", ""), (".*", " "), ("10", ","), ("o*", "")])
def test_a_row_that_has_all_the_holes_is_no_title(row, holes, marks, between):
    rows = ["#" * 8] * 8
    rows[row] = holes
    typed = [between.join(marks[mark == "."] for mark in line) for line in rows]
    board = only("\n".join(typed))
    assert (str(board), board.title) == ("\n".join(rows), "")


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        (starred(SMALL), SMALL),
        (starred(SMALL, "x"), SMALL),
        (starred(SMALL).replace(".", "·"), SMALL),
        (".....\n" * 4, str(rectangle(4, 5))),
        ("........\n" * 8, str(rectangle(8, 8))),
        ("*******\n" + "*.....*\n" * 4 + "*******", str(rectangle(4, 5))),
        ("UU....\nU....*\nUU...*\n*....*", "UU####\nU####.\nUU###.\n.####."),
    ],
)
def test_dots_are_cells_where_nothing_else_works(text, picture):
    reading = parse(text)
    assert [str(board) for board in reading.boards] == [picture]
    assert "as a cell" in reading.notes[0]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (".....\n.***.\n.**..\n.....", 5),  # it works as it is
        (starred(SMALL, "#"), 5),  # a saved board may look like this
        ("." * 12 + "\n" + ".ooooooo....\n" * 7 + "." * 12 + "\n" + "." * 12, 49),
        ("." * 12 + "\n" + ".*******....\n" * 7 + "." * 12 + "\n" + "." * 12, 49),
        ("********\n" * 7 + "***.....", 59),
    ],
)
def test_a_board_with_no_solution_is_not_turned_inside_out(text, cells):
    assert len(only(text).cells) == cells


def test_a_row_may_have_all_the_holes_and_part_of_a_piece():
    assert pictures("I.****..\n" + "I.......\n" * 4 + "........\n" * 3)[0].startswith("I#....##")


def test_the_whole_file_is_the_evidence_for_dots():
    seven = ".......\n" * 7
    assert pictures(f"{starred(PLAIN)}\n\n{seven}") == [PLAIN, str(rectangle(7, 7))]
    assert pictures(f"{starred(PLAIN, '#')}\n\n{starred(SMALL, '#')}") == [PLAIN, SMALL]
    crossed = ".....\n..*..\n.***.\n..*..\n....."
    assert len(parse(f"{crossed}\n\n{starred(SMALL)}").boards[0].cells) == 20
    for text in seven, f"{PLAIN}\n\n.....\n.....":
        with pytest.raises(ValueError, match="the board is empty"):
            parse(text)


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("between", ["", " "])
def test_conways_letters(case, between):
    his = case(SOLVED.translate(str.maketrans("ILFN", "OQRS")))
    boards, notes = parse("A strip\n" + "\n".join(map(between.join, his.split())))
    assert (boards, boards[0].title) == ([Board.parse(SOLVED)], "A strip")
    assert "Conway" in notes[0]


def test_an_o_is_a_hole_unless_conway_has_shown_himself():
    assert str(only("OOOOO\n#####\n#####")) == "#####\n#####"
    assert str(only("OOOOO\nQQQQ#\nQ####")) == "IIIII\nLLLL#\nL####"
    assert str(only("QQQQo\nQoooo\nooooo")) == "LLLL#\nL####\n#####"
    with pytest.raises(ValueError, match="line 3: the cells marked R are not an F"):
        parse("QQQQ#\nQ####\nRRRRR")


@pytest.mark.parametrize(
    "text",
    [
        *(json.dumps(rows, indent=n) for rows in (ROWS, BITS) for n in (None, 2)),
        *(json.dumps({key: BITS}, indent=1) for key in ("space", "tiles", "whatever")),
        json.dumps({"version": 2, "tags": ["easy", "flat"], "board": ROWS, "size": [6, 11]}),
        json.dumps({"board": PLAIN}),
        json.dumps({"board": [list(map(float, row)) for row in BITS]}),
        json.dumps({"board": "/".join(ROWS)}),
        json.dumps({"board": [[bool(bit) for bit in row] for row in BITS]}),
        json.dumps({"board": [list(row) for row in ROWS], "solution": SOLVED.split()}),
        json.dumps({"puzzle": {"board": {"cells": CELLS}}}),
        json.dumps({"cells": [{"x": column, "y": row} for row, column in CELLS]}),
        json.dumps(
            {"rows": 6, "cols": 11, "holes": [[0, 0], [0, 1], [2, 4], [2, 5], [5, 0], [5, 10]]}
        ),
        json.dumps(
            {"width": 11, "height": 6, "holes": [[0, 0], [1, 0], [4, 2], [5, 2], [0, 5], [10, 5]]}
        ),
        "{\n  // by hand\n  board: [\n" + lines("    '{}',") + "  ],\n}",
        f"```json\n{json.dumps({'grid': BITS})}\n```",
        "target: |\n" + lines("  {}"),
        "# a comment\n---\nversion: 1\ntarget: |-  # here\n" + lines("    {}") + "other: 2\n",
        "board:\n" + lines('  - "{}"'),
        "board:\n" + lines("- {}"),
        "board:\n" + lines("  - {}", BITS),
        "board:\n" + lines("  - {}", ["".join(map(str, row)) for row in BITS]),
        "board: [\n" + lines("  {},", BITS) + "]",
        "board:\n" + lines("- - {}", ["\n  - ".join(map(str, row)) for row in BITS]),
    ],
)
def test_a_board_under_any_key_and_no_key_as_its_title(text):
    board = only(text)
    assert (str(board), board.title) == (PLAIN, "")


@pytest.mark.parametrize(
    "text",
    [
        '{"space": [3, 20]}',
        '{"space": [1, 3, 20], "items": 1}',
        '{"board": {"width": 20, "height": 3}}',
        '{"size": {"rows": 3, "cols": 20}}',
        '{"space": ["3", 20.0]}',
        "[3, 20]",
        "size: 3x20",
        "items:\xa01\nsize:\xa0[3, 20]",
        "width: 20  # across\nheight: 3",
        "space:\n  - 3\n  - 20",
    ],
)
def test_a_bare_size(text):
    assert parse(text) == ([rectangle(3, 20)], [])


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"name": "One", "rows": ROWS}, {"title": "Two", "rows": ROWS}]),
        json.dumps({"name": "Both", "boards": {"One": ROWS, "Two": BITS}}),
        json.dumps({"name": "One", "rows": ROWS})
        + "\n"
        + json.dumps({"name": "Two", "rows": ROWS}),
        "".join(f"- name: {name}\n  grid: |\n" + lines("    {}") for name in ("One", "Two")),
        "---\n".join(f"title: '{name}'\ngrid: |\n" + lines(" {}") for name in ("One", "Two")),
    ],
)
def test_several_named_boards(text):
    assert [(b.title, str(b)) for b in parse(text).boards] == [("One", PLAIN), ("Two", PLAIN)]


@pytest.mark.parametrize(
    "text",
    [
        f"Size: 6x11\n{PLAIN.replace('.', ' ')}",
        f"Name: Leaf\nBoard:\n{lines('  {}')}",
        "Board:\n" + lines("{}", [" ".join(row).replace(".", "-") for row in ROWS]),
    ],
)
def test_plain_text_that_would_pass_for_yaml(text):
    assert pictures(text) == [PLAIN]


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ('"shapes_to_use": ["L", "p", "U"]', "L P U"),
        ('"pieces": "LPU"', "L P U"),
        ('"items": {"U": 2, "X": 1, "F": 0}', "U U X"),
        ('"items": {"U": "2", "X": 1.0}', "U U X"),
        ('"items": 2', "pentominoes pentominoes"),
        ('"pieces": "all"', "pentominoes"),
        ('"pieces": 12', "pentominoes"),
        ('"tiles": ["O", "Q", "T"]', "I L T"),
        ('"pieces": [{"name": "U", "count": 2}, {"name": "X"}]', "U U X"),
        ('"pieces": [["###", ".#."], [[1, 1], [1, 0]], [[0, 0], [0, 1]]]', "###/.#. ##/#. 1x2"),
        ('"shapes": {"bar": [[1, 1, 1]], "box": {"shape": "2x2", "copies": 2}}', "1x3 2x2 2x2"),
    ],
)
def test_lists_of_pieces(pieces, words):
    for text in f'{{{pieces}, "board": "3x5"}}', f"{pieces}\nboard: 3x5":
        assert parse(text) == ([rectangle(3, 5).but(set=PieceSet.parse(words))], [])


def test_a_list_of_pieces_in_lines_of_yaml():
    for pieces in "  - U\n  - U\n  - X  # the cross\n", "  U: 2\n  X: 1\n":
        assert only(f"board: 3x5\npieces:\n{pieces}").set == PieceSet.parse("U U X")


@pytest.mark.parametrize(
    "text",
    [
        '{"allow_flips": false, "pieces": "L P U", "board": "3x5"}',
        '{"reflections": 0, "rotations": true, "boards": [{"pieces": "LPU", "size": [3, 5]}]}',
        "flip: no\nsize: 3x5\npiece_count: 3\npieces: [L, P, U]",
        "usual: &usual\n  pieces: L P U no-flip\nboards:\n- <<: *usual\n  size: 3x5",
    ],
)
def test_a_key_that_forbids_flipping_is_honoured(text):
    assert parse(text) == ([rectangle(3, 5).but(set=PieceSet.parse("L P U no-flip"))], [])


def test_yaml_takes_no_row_or_piece_for_a_comment_a_number_or_a_truth():
    board = only("pieces: N Y ##/#. ###  # four\nboard:\n  - 0111\n  - 1111\n  - 1110", "1")
    assert str(board) == "Pieces: N Y ##/#. 1x3\n.###\n####\n###."
    assert str(only("rows:\n- ##.  # the top\n- ###")) == "##.\n###"
    assert str(only("rows:\n- **.\n- ***")) == "##.\n###"
    assert str(only("board: ##./###")) == "##.\n###"


ANCHORS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"pieces": ["dog"], "board": "3x5"}', "'pieces': 'dog' is not a piece.*L T Y"),
        ('{"pieces": {"L": null, "T": 1}, "board": "3x5"}', "'pieces': "),
        ('{"pieces": 3, "board": "3x5"}', "'pieces': it does not say which"),
        ('{"pieces": ["I", "O", "T", "S"], "board": "4x4"}', "'O' is not a pentomino"),
        ('{"pieces": [{"name": "L", "max": 2}], "board": "3x5"}', "its own 'max'"),
        ('{"pieces": "LTY", "shapes": "UUX", "board": "3x5"}', "other pieces"),
        ('{"excluded_pieces": ["X"], "board": "3x5"}', "'excluded_pieces': this cannot be"),
        ('{"allowed": ["L", "T"], "board": "3x5"}', "'allowed': this cannot be"),
        ('{"rules": ["no flipping"], "board": "3x5"}', "this cannot be"),
        ('{"size": [3, 5], "board": ["#####"]}', "the size is 3x5, but the picture is 1x5"),
        ('{"rotate": false, "board": "3x5"}', "'rotate': this cannot be"),
        ('{"one_sided": true, "board": "3x5"}', "'one_sided': this cannot be"),
        ('{"options": {"flip": false}, "board": "3x5"}', "'flip': this cannot be"),
        ('{"fixed": [{"L": [0, 0]}], "board": "3x5"}', "'fixed': show the pieces"),
        ('{"gaps": [[0, 0]], "board": "3x5"}', "'gaps': if these cells are holes"),
        ('{"holes": [[0, 0]], "board": ["###", "###"]}', "'holes': holes go with a size"),
        ('{"boards": ["3x5", "cat"]}', "entry 2 is not a board"),
        ('{"board": "3x5", "board": "4x5"}', "'board' is there twice"),
        ("board: 3x5\nboard: 4x5", "'board' is there twice"),
        ('{"board": [\n' + lines('"{}",'), "line 8: this is not valid JSON"),
        ("board: |\n   ###\n  - [", "line 3: this is not valid YAML"),
        ("{\n“board”: [“#####”]}", "line 2: it has curly quotation marks"),
        pytest.param(ANCHORS, "anchors multiply", id="anchors"),
        pytest.param("board: " + "[" * 100_000, "deep|depth", id="deep YAML"),
        pytest.param("[" * 500 + "]" * 500, "40 deep", id="fairly deep"),
        ('{"space": [3, 4, 5]}', "three dimensions"),
        ('{"space": [3, 400]}', "64 cells a side"),
        ('{"space": [30, 30]}', "900 cells"),
        ('{"size": [3, 5], "holes": [[3, 0]]}', r"\[row, column\] counted from 0"),
        ('{"grid": [[1, 1, 1], [1, 12, 1]]}', "one symbol"),
        ('{"grid": ["#####", "TTTTT"]}', "row 2 of 'grid': the cells marked T"),
        ('{"cells": [[0, 0], [0, 1], [0, 2], [0, 3], [0, 99999999999]]}', "64 a side"),
        ('{"version": 2}', "no board"),
        pytest.param(json.dumps({"a": ["b"] * 20_000}), "mostly other data", id="long"),
        pytest.param("[" * 100_000, "40 deep", id="deep"),
        pytest.param("[" + "[]," * documents.MAX_BRACKETS, "limit", id="wide"),
    ],
)
def test_faulty_documents(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_a_compressed_file_is_named_as_such():
    for data in gzip.compress(PLAIN.encode()), b"\x1f\x8b broken":
        with pytest.raises(ValueError, match="gzip"):
            read(io.BytesIO(data))


@pytest.mark.parametrize(
    "text",
    [f"{PLAIN}\n\n" * 3000, json.dumps([{"rows": ROWS}] * 1200)],
    ids=["text", "JSON"],
)
def test_a_long_text_reports_its_progress(text):
    heard = []
    parse(text, progress=heard.append)
    assert len(heard) > 1 and heard == sorted(heard) and 0 < heard[0] < 0.5 < heard[-1] <= 1
    parse(PLAIN, progress=pytest.fail)


def test_damaged_documents_give_boards_or_a_message():
    rng = random.Random(5)
    seeds = (
        json.dumps({"name": "A", "items": {"U": 2}, "space": BITS[:3]}),
        json.dumps([{"rows": ["AA"], "pieces": [{"name": "A", "cells": [[0, 0], [0, 1]]}]}]),
        "size: [3, 5]\nholes:\n  - [0, 0]\npieces:\n- L\n- [[1, 1]]\n",
        "- grid: |\n    ....\n    .*..\n",
    )
    parts = [*'[]{}",:-|#\n 01', "null", "true", "1e9", "[]", "{}", '""', "rows: "]
    opened = 0
    for _ in range(1500):
        text = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            place = rng.randint(0, len(text))
            text[place : place + rng.choice([0, 1, 3])] = rng.choice(parts)
        try:
            opened += all(board.cells for board in parse("".join(text)).boards)
        except ValueError as error:
            assert type(error).__name__ in ("ValueError", "AmbiguousCell")
    assert opened > 100
