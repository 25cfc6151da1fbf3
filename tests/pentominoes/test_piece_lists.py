"""The `Pieces:` line, and boards with other sets as text."""

import random

import pytest

from retrogames.pentominoes import solutions
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.boardfile import parse
from retrogames.pentominoes.boardfile import pieces as piece_lists
from retrogames.pentominoes.boardfile.writing import to_text
from retrogames.pentominoes.library import rectangle
from retrogames.pentominoes.pieces import Placement, shifted
from retrogames.pentominoes.printing import render
from retrogames.pentominoes.sets import TWELVE, PieceSet
from tests.pentominoes.test_boardfile import SOLVED, only

BOARD = "#####\n#####\n#####\n"
LTY = PieceSet.parse("L T Y")
SETS = [
    *("L T Y", "U U X", "one-sided", "tetrominoes tetrominoes no-flip", "pentominoes 2x2"),
    *("## ### # ##/#.", "1x2 " * 40, "# " * 100, "pentominoes pentominoes"),
]


@pytest.mark.parametrize(
    "heading",
    [
        "Mine\nPieces: L T Y\n",
        "Pieces: L T Y\nMine\n",
        "Pieces: L T Y\n\nTitle: Mine\n\n",
        "# Mine\n  pieces : lty  // three\n",
        "Mine\nPIECES: [L, T, Y]\n",
        "Mine;;\nPieces:;L;T;Y;\n",
        "Mine\npieces = L, T, Y\n",
        "Mine\nshapes = [L, T, Y]\n",
        "# Mine\n\n**Pieces:** L, T and Y\n\n",
        "Mine\n- **Pieces**: `L T Y`\n",
        "Mine\nPieces\uff1aL T Y\n",
    ],
)
def test_the_line_gives_the_set_and_is_no_title(heading):
    boards, notes = parse(heading + BOARD)
    assert (boards, boards[0].title, notes) == ([rectangle(3, 5).but(set=LTY)], "Mine", [])


def test_shapes_on_the_line_are_neither_rows_nor_comments():
    words = "## ### # ##/#. # L"
    assert only(f"Pieces: {words}\n###\n###") == rectangle(2, 3).but(set=PieceSet.parse(words))


def test_a_mark_inside_a_shape_does_not_part_it_in_two():
    for words in "#_#/###", "###/#*#", "#__#/####":
        with pytest.raises(ValueError, match=r"line 1: .* is not a piece"):
            parse(f"Pieces: {words}\n{BOARD}")
    assert only(f"Pieces: **#.#/###** _##_\n{BOARD}").set == PieceSet.parse("U 1x2")


def test_the_line_covers_one_board():
    boards = parse(f"{BOARD}Pieces: L T Y\n{BOARD}\n{BOARD}").boards
    assert [board.set for board in boards] == [TWELVE, LTY, TWELVE]
    for text in f"{BOARD}Pieces: L T Y", f"{BOARD}Pieces: L T Y\n\n{BOARD}":
        with pytest.raises(ValueError, match="line 4: a list of pieces belongs above"):
            parse(text)


@pytest.mark.parametrize(
    "line",
    [
        *("Pieces: of eight", "Pieces:", "Pieces: 3", "# Pieces: L T Y", "Pieces L T Y", "L T Y"),
        *("Peices: LTY", "LTY", "use l, t and y", "Set: one-sided", "Without X", "## Pieces"),
        *(
            "Use L, T and Y",
            "Tiles: LTY",
            "Teile: L T Y",
            "Pieces;L;T;Y",
            "Flip: no",
            "No flipping",
        ),
    ],
)
def test_what_may_be_a_list_and_is_not_one_is_refused(line):
    with pytest.raises(ValueError, match=r"line 1: .*'Pieces: L T Y'.*'Title:'"):
        parse(f"{line}\n{BOARD}")
    assert parse(f"{line}\n{BOARD}", pieces="LTY").boards == [rectangle(3, 5).but(set=LTY)]
    board = only(f"Title: {line}\n{BOARD}")
    assert (board, board.title) == (rectangle(3, 5), line)


@pytest.mark.parametrize("line", ["No flipping", "Flip: no", "Do not turn them over", "and Y"])
def test_what_may_add_to_a_list_is_refused(line):
    with pytest.raises(ValueError, match=r"line 2: .* may be about the pieces"):
        parse(f"Pieces: L T\n{line}\n{BOARD}")
    assert only(f"Use L, T and Y\nPieces: L T Y no-flip\nNo flipping\n{BOARD}").set.labels == "LTY"


def test_the_chosen_set_beats_the_file_and_labels_what_is_placed():
    assert parse(f"Pieces: U U X\n{BOARD}", pieces="LTY").boards[0].set == LTY
    begun = "Pieces: 1x2 2x2\nBB#\nBB#"
    assert str(Board.parse(begun, "2x2 1x2")) == "Pieces: 2x2 1x2\nAA#\nAA#"
    assert str(Board.parse("AA#\nAA#", "2x2 1x2")) == "Pieces: 2x2 1x2\nAA#\nAA#"
    with pytest.raises(ValueError, match="marked B is not among the chosen pieces"):
        Board.parse(begun, "L T Y")


def test_the_symbol_for_a_cell_goes_by_the_area_of_the_set():
    assert only("Pieces: 2x2 1x2\n1110\n1110").cells == rectangle(2, 3).cells
    assert len(only("Pieces: 2x2 1x2\n##...\n##...").cells) == 4


@pytest.mark.parametrize("between", ["", " ", ","])
def test_rows_of_other_labels_typed_by_hand(between):
    rows = ["ABBC", "AddC", "####"]
    text = "Pieces: 1x2 1x2 1x2 1x2 2x2\nA box\n" + "\n".join(map(between.join, rows))
    board = only(text)
    assert (board.title, str(board).split("\n")[1:]) == ("A box", ["ABBC", "ADDC", "####"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Pieces: L T Y\nIIIII\n#####", "line 2: .* I is not among the pieces"),
        ("Pieces: 2x2 1x2\nAAA\nA##", "line 2: .* not the piece A, which is 2x2"),
        ("Pieces: U U X\nUU#UU\nU###U\nUU#UU", "mark the next copy A"),
        ("Pieces: L P no-flip\nLLLL#\n###L#", "L piece lies flipped"),
        ("Pieces: L L O\n####\n####\n####", "line 1: 'O' is not a pentomino.* 2x2 for O"),
        ("Pieces: 2x2 1x3 1x2\nKK##\nKK##", "line 2: 'K' is not a cell.* write A"),
        (f"Pieces: L\nPieces: T\n{BOARD}", "line 2: line 1 has given"),
    ],
)
def test_pieces_that_do_not_belong(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_a_file_cannot_fill_the_memory_with_sets(monkeypatch):
    monkeypatch.setattr(piece_lists, "MAX_AREA", 100)
    assert len(parse(f"Pieces: 5x5\n{BOARD}\n" * 9).boards) == 9
    with pytest.raises(ValueError, match="100 cells together"):
        parse("".join(f"Pieces: 5x{n}\n{BOARD}\n" for n in range(1, 9)))


def scattered(rng):
    """A board with some of a set's pieces on it, and often with holes."""
    pieces = PieceSet.parse(rng.choice(SETS))
    board = rectangle(rng.randint(1, 11), rng.randint(1, 11)).but(set=pieces, title="Any")
    whole = sorted(board.cells)
    for _ in range(rng.choice([0, 5, 300])):
        label = rng.choice(pieces.labels)
        piece = Placement(
            label, shifted(rng.choice(pieces.orientations[label]), *rng.choice(whole))
        )
        if board.fits(piece):
            board = board.with_piece(piece)
    spare = sorted(board.free - {whole[0], whole[-1]})
    holes = rng.sample(spare, rng.choice([0, len(spare) // 2, len(spare)]))
    return Board(board.cells.difference(holes), board.pieces, title="Any", set=pieces)


def test_any_board_of_any_set_reads_back_from_our_form():
    rng = random.Random(6)
    for _ in range(200):
        board = scattered(rng)
        assert parse(to_text(board)) == ([board], []), to_text(board)


def test_a_list_print_out_of_any_sets_opens_again():
    rng = random.Random(7)
    boards = [board for board in (scattered(rng) for _ in range(200)) if board.is_solved]
    assert len(boards) > 20
    assert parse(b"".join(render(boards, "list")).decode()).boards == boards


def test_our_json_opens_again_with_the_pieces_in_place():
    boards = [Board.parse(SOLVED), Board.parse("Pieces: U U X\nUUXAA\nUXXXA\nUUXAA")]
    assert parse(b"".join(render(boards, "json")).decode()) == (boards, [])


def test_a_calendar_keeps_its_date():
    date = Board.named("calendar:12-25")
    assert Board.parse(str(date)) == only(to_text(date)) == date
    solution = next(solutions(date))
    assert Board.parse(str(solution)) == solution and solution.blanks == date.blanks
