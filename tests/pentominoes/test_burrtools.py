"""BurrTools files, in and out."""

import gzip
import json
import tracemalloc
from random import Random

import pytest

from retrogames.pentominoes import Board, boardfile, solver
from retrogames.pentominoes.boardfile import burrtools, writing
from retrogames.pentominoes.printing import render
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solids import read_record, write_record
from tests.pentominoes.test_solids import counts, first, random_solid

DOMINO = '<voxel x="2" y="1" z="1" type="0">##</voxel>'
BOX = '<voxel x="2" y="2" z="3" type="0">############</voxel>'


def file(shapes=DOMINO + BOX, pieces='<shape id="0" count="6"/>', pairs="", grid=0, problems=1):
    result = shapes.count("<voxel") - 1
    problem = (
        f'<problem name="Mine" state="0"><shapes>{pieces}</shapes><result id="{result}"/>'
        f"<bitmap>{pairs}</bitmap><solutions><solution/></solutions></problem>"
    )
    return (
        f'<?xml version="1.0"?>\n<puzzle version="2"><gridType type="{grid}"/><colors/><new/>'
        f"<shapes>{shapes}</shapes><problems>{problem * problems}</problems><comment/></puzzle>"
    ).encode()


def read(data):
    assert burrtools.is_burrtools(data[:4096])
    return burrtools.read(data)


@pytest.mark.parametrize(
    "data",
    [
        file(),
        gzip.compress(file()),
        b"\xef\xbb\xbf" + file().replace(b"><", b">\r\n<"),
        file().decode().encode("utf-16"),
        file().replace(b"<comment/>", b"<comment>R\xf6ver</comment>"),
        file().replace(b'version="2"', b'version="1"').replace(b'<gridType type="0"/>', b""),
    ],
)
def test_a_file_as_it_is_saved(data):
    (solid,) = read(data)
    assert (solid.title, solid.size, counts(solid)) == ("Mine", (3, 2, 2), (7, 32))


def test_every_problem_is_read():
    assert len(read(file(problems=3))) == 3


def test_an_unfinished_problem_is_empty_and_does_not_cost_the_others():
    first, second = read(file(problems=2).replace(b'result id="1"', b'result id="4294967295"', 1))
    assert (solver.obstacle(first), counts(second)) == ("the board is empty", (7, 32))


def test_ranges_and_cubes_that_may_stay_empty():
    cube, row = '<voxel x="1" y="1" z="1">#</voxel>', '<voxel x="1" y="1" z="4">##++</voxel>'
    pieces = '<shape id="0" count="1"/><shape id="1" min="0" max="999999"/>'
    (solid,) = read(file(DOMINO + cube + row, pieces))
    assert counts(solid) == (7, 7)  # the domino in three places, with 4, 2 and 1 ways for the rest
    limited = file(DOMINO + cube + row, pieces).replace(b'state="0"', b'maxHoles="1"')
    with pytest.raises(ValueError, match="number of holes"):
        read(limited)
    assert read(limited.replace(b'maxHoles="1"', b'maxHoles="2"')) == [solid]


def test_volumes_that_do_not_match_have_no_solution_as_in_burrtools():
    for copies in 5, 7:
        (solid,) = read(file(pieces=f'<shape id="0" count="{copies}"/>'))
        assert counts(solid) == (0, 0)
        assert "right volume" in solver.obstacle(solid)


@pytest.mark.parametrize(
    ("pairs", "raw"), [([], 0), ([(0, 0)], 1), ([(0, 1)], 1), ([(0, 0), (0, 1)], 2), ([(1, 0)], 0)]
)
def test_colours_match_only_by_their_pairs(pairs, raw):
    shapes = '<voxel x="1" y="1" z="1">#1</voxel><voxel x="1" y="1" z="1">#</voxel>'
    pieces = '<shape id="0" count="1"/><shape id="1" count="1"/>'
    allowed = "".join(f'<pair piece="{piece}" result="{result}"/>' for piece, result in pairs)
    (solid,) = read(file(shapes + '<voxel x="1" y="1" z="2">#1#2</voxel>', pieces, allowed))
    assert counts(solid) == (raw, raw)
    assert read(burrtools.write([solid])) == [solid]
    with pytest.raises(ValueError, match="xmpuzzle"):
        writing.to_text(solid)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (file(grid=1).replace(b"<comment/>", b"<comment>\xf6</comment>"), "prisms"),
        (file(grid=2), "spheres"),
        (file(grid=3), "rhombic"),
        (file()[:-30], "damaged"),
        (gzip.compress(file())[:-12], "damaged"),
        (file().replace(b'z="3"', b'z="4"'), "problem 1: .*shape 2 do not fit"),
        (file().replace(b'z="3"', b'z="-3"'), "damaged"),
        (file(pieces='<shape id="7"/>'), "no shape 8"),
        (file(pieces='<shape id="0" count="0"/>'), "no pieces"),
        (file(pieces='<shape id="0" count="999999999"/>'), "at most 100 pieces"),
        (file(problems=0), "no problem"),
        (file(DOMINO + f'<voxel x="20" y="20" z="20">{"#" * 8000}</voxel>'), "4,000 in all"),
        (file().replace(b"<puzzle", b'<!DOCTYPE p [<!ENTITY a "aa">]><puzzle'), "entities"),
    ],
    ids=range(13),
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("filling", "times"),
    [(b" ", 10**8), (b"<a>", 10**6), (b"<shapes/>", 10**5), (b"<a/>", 3 * 10**6)],
)
def test_an_endless_file_is_refused_in_little_memory(filling, times):
    data = gzip.compress(b'<puzzle version="2">' + filling * times, 1)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="large"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 80 * 2**20
    finally:
        tracemalloc.stop()


def test_a_solid_that_we_write_counts_the_same():
    rng = Random(4)
    for _ in range(60):
        solid = random_solid(rng)
        if rng.random() < 0.3 and (solution := next(solver.solutions(solid), None)):
            solid = solid.with_piece(min(solution.pieces, key=lambda piece: min(piece.cells)))
        (again,) = read(burrtools.write([solid]))
        assert counts(again) == counts(solid), str(solid)


def test_the_axes_are_written_as_the_format_has_them():
    (solid,) = boardfile.parse("Pieces: 1x1 1x2 1x1\nLayers: 2\n##\n#.\n\n?.\n..").boards
    text = gzip.decompress(burrtools.write([solid.but(title='<a & "b">')])).decode()
    assert ">#_##__+_</voxel>" in text  # x fastest, then y upwards, then z
    assert '<shape id="0" count="2" />' in text
    assert read(text.encode())[0].title == '<a & "b">'


@pytest.mark.parametrize(
    "board", [Board.named("3x20"), Board.named("5x3"), Board.parse("###\n###\n###", "2x2 1x3")]
)
def test_a_flat_board_comes_back_flat(board):
    assert read(burrtools.write([board])) == [board]


def test_a_flat_board_counts_the_same_with_pins_blanks_or_no_flipping():
    small = Board.named("5x4")
    boards = [
        small.but(set=PieceSet.parse("one-sided")),
        small.but(set=PieceSet.parse("L L P P Y no-flip")),
        small.with_piece(min(first(small).pieces)),
        Board.named("calendar:10-06"),
    ]
    again = read(burrtools.write(boards))
    assert [*map(counts, again)] == [*map(counts, boards)]
    assert all(counts(board)[0] for board in boards)


def test_a_files_own_colours_are_kept():
    shapes = '<voxel x="1" y="1" z="2">#1#2</voxel>' * 2
    colours = b'<color red="255" green="0" blue="16"/><color red="1" green="2" blue="3"/>'
    (solid,) = read(
        file(shapes, '<shape id="0"/>').replace(b"<colors/>", b"<colors>%b</colors>" % colours)
    )
    assert solid.palette == read(burrtools.write([solid]))[0].palette == ("#ff0010", "#010203")
    assert read_record(json.loads(json.dumps(write_record(solid)))).palette == solid.palette


IN_PARTS = file(
    '<voxel x="3" y="1" z="1">#_#</voxel>' + '<voxel x="4" y="1" z="3">############</voxel>'
)
PINNED = burrtools.write([Board.parse("UU###\nU####\nUU###")])  # a coloured pentomino


@pytest.mark.parametrize("data", [IN_PARTS, PINNED], ids=["in parts", "coloured"])
@pytest.mark.parametrize("format", ["list", "json"])
def test_printed_solutions_open_again_whatever_the_pieces(data, format):
    solution = first(*read(data))
    (again,) = boardfile.parse(b"".join(render([solution], format)).decode()).boards
    assert again.is_solved and again.pieces == solution.pieces
