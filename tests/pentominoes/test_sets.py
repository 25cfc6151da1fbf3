"""Sets of pieces, and boards that carry them."""

import pickle
from random import Random

import pytest

from retrogames.pentominoes import Board
from retrogames.pentominoes.pieces import COLOURS, SHAPES, Placement, block, flipped, pictured
from retrogames.pentominoes.sets import MAX_PIECES, TWELVE, PieceSet


@pytest.mark.parametrize(
    ("words", "labels", "area", "written"),
    [
        ("L T Y", "LTY", 15, "L T Y"),
        ("y,tl", "LTY", 15, "L T Y"),
        ("ZYXWVUTPNLIF", "FILNPTUVWXYZ", 60, "pentominoes"),
        ("3X2 L, L", "LAB", 16, "L 2x3 L"),
        ("#./##/#. # 1x5 .#./###/.#.", "IXAB", 15, "I X ###/.#. 1x1"),
        ("..../.##./.#", "A", 3, "##/#."),
        ("Pentominoes ##/##", "FILNPTUVWXYZA", 64, "pentominoes 2x2"),
        ("tetrominoes TETROMINOES", "ABCDEGHJKM", 40, "tetrominoes tetrominoes"),
        ("one-sided", "FILNPTUVWXYZABCDEG", 90, "one-sided"),
        ("NO-FLIP ####/#... ####/...#", "LA", 10, "L ####/...# no-flip"),
        ("# " * 16, "ABCDEGHJKMOQRS01", 16, " ".join(["1x1"] * 16)),
    ],
)
def test_words_and_labels(words, labels, area, written):
    pieces = PieceSet.parse(words)
    assert (pieces.labels, pieces.area, str(pieces)) == (labels, area, written)


@pytest.mark.parametrize("seed", range(30))
def test_a_set_survives_its_words_and_a_pickle(seed):
    random = Random(seed)
    vocabulary = "F L L XY pentominoes one-sided tetrominoes no-flip 3x2 ##./.## ##./.##/.#. ###"
    pieces = PieceSet.parse(" ".join(["#", *random.choices(vocabulary.split(), k=4)][::-1]))
    for again in PieceSet.parse(str(pieces)), pickle.loads(pickle.dumps(pieces)):
        assert (again, hash(again)) == (pieces, hash(pieces))
        assert (again.shapes, again.may_flip) == (pieces.shapes, pieces.may_flip)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "no piece is named"),
        ("no-flip", "no piece is named"),
        ("L Q", "'Q' is not a piece"),
        ("2x", "'2x' is not a piece"),
        ("##//##", "is not a piece"),
        ("0x3", "has no cells"),
        ("../..", "has no cells"),
        ("#./.#", "not all joined"),
        ("11x10", "at most 100 cells"),
        ("1x65", "64 a side"),
        ("9" * 90 + "x" + "9" * 90, "too large"),
        ("L" * 101, "at most 100 pieces"),
        ("#" * 200_000, "at most 100,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_words_are_refused(words, message):
    with pytest.raises(ValueError, match=message):
        PieceSet.parse(words)


def test_flipping():
    one_sided, no_flip = PieceSet.parse("one-sided"), PieceSet.parse("pentominoes no-flip")
    assert sum(map(len, one_sided.orientations.values())) == 63
    assert sum(map(len, no_flip.orientations.values())) == 41
    assert all(one_sided.shapes[letter] == shape for letter, shape in SHAPES.items())
    assert one_sided.labels_for(flipped(SHAPES["F"])) == "A"
    assert (one_sided.can_mirror, no_flip.can_mirror, TWELVE.can_mirror) == (True, False, True)


def test_copies():
    pieces = PieceSet.parse("L ## L #/# ####/...#")
    assert [pieces.copies(label) for label in "LAB"] == ["LBD", "AC", "LBD"]


def test_every_piece_has_a_label_and_a_colour_of_its_own():
    assert {label: TWELVE.colour(label) for label in TWELVE.labels} == COLOURS
    for words in "## " * MAX_PIECES, "pentominoes " * 8:
        pieces = PieceSet.parse(words)
        assert len(set(map(pieces.colour, pieces.labels))) == len(pieces.shapes) >= 96
        assert pieces.labels.isalnum()


def test_a_board_carries_its_set():
    plain = Board(block(2, 4))
    board = plain.but(set=PieceSet.parse("2x3 #"))
    assert board != plain and board == pickle.loads(pickle.dumps(board))
    assert (str(plain), str(board)) == ("####\n####", "Pieces: 2x3 1x1\n####\n####")
    assert (board.unused, board.spare) == ("AB", 1)
    assert not board.fits(Placement("B", block(2, 3))) and not board.fits(
        Placement("L", block(2, 3))
    )
    solved = board.with_piece(Placement("A", block(2, 3))).with_piece(
        Placement("B", pictured(". ...#"))
    )
    assert solved.is_solved and str(solved) == "Pieces: 2x3 1x1\nAAA-\nAAAB"
    assert solved.placements == {"A": sorted(block(2, 3)), "B": [(1, 3)]}


def test_pieces_given_to_parse_beat_the_text():
    assert Board.parse("Pieces: L L\n#####\n#####", pieces="P P").set == PieceSet.parse("PP")
    assert Board.parse("Pieces: L L\n#####\n#####").set == PieceSet.parse("LL")
    assert Board.parse("AAB\nAAB", "2x2 ##").is_solved
    with pytest.raises(ValueError, match="not list"):
        Board.parse("#####", ["L"])


@pytest.mark.parametrize("argument", [None, 5, b"#####", ["#####"]])
@pytest.mark.parametrize("function", [Board.parse, Board.named])
def test_what_is_not_text_raises_the_promised_error_and_the_released_ones(function, argument):
    with pytest.raises(ValueError, match=type(argument).__name__):
        function(argument)


@pytest.mark.parametrize(("word", "number", "size"), [("trominoes", 2, 3), ("hexominoes", 35, 6)])
def test_every_polyomino_of_a_size_comes_once(word, number, size):
    pieces = PieceSet.parse(word)
    assert [len(shape) for shape in pieces.shapes.values()] == [size] * number
    assert all(pieces.copies(label) == label for label in pieces.labels)
    assert PieceSet.parse(str(pieces)).shapes == pieces.shapes and len(str(pieces)) < 12
