"""Solids: their pieces, notation, counts and projection."""

import json
import math
import pickle
import tracemalloc
from itertools import combinations
from random import Random

import pytest
import yaml

from retrogames.kernel.packing import Part
from retrogames.pentominoes import boardfile, library, projection, solids, solver
from retrogames.pentominoes.boardfile import writing
from retrogames.pentominoes.solids import (
    MOTIONS,
    Piece,
    Solid,
    SolidSet,
    box,
    cornered,
    kind_of,
    twin_of,
)

SCREW, OTHER_SCREW = "##/#.|../#.", "##/#.|.#/.."


def solid(name, pieces="pentominoes"):
    return library.named(name).but(set=SolidSet.parse(pieces))


def read(text, pieces=None):
    (only,) = boardfile.parse(text, pieces=pieces).boards
    return only


def counts(board):
    return solver.tally(board)[:2]


def first(board):
    return next(solver.solutions(board))


@pytest.mark.parametrize(
    ("words", "pieces", "cubes"),
    [("soma", 7, 27), ("tetracubes", 8, 32), ("pentacubes", 29, 145), ("pentominoes", 12, 60)],
)
def test_a_named_set_has_each_shape_once(words, pieces, cubes):
    named = SolidSet.parse(words)
    assert (len(named.kinds), len(named.labels), named.area) == (pieces, pieces, cubes)
    assert str(named) == words
    assert named.can_mirror


def test_a_piece_is_turned_and_never_mirrored():
    screw, other = SolidSet.parse(SCREW), SolidSet.parse(OTHER_SCREW)
    assert screw != other
    assert twin_of(screw.pieces["A"]) == other.pieces["A"]
    assert not screw.can_mirror
    assert counts(solid("2x2x2", f"{SCREW} {SCREW}"))[0] == 1
    assert counts(solid("2x2x2", f"{SCREW} {OTHER_SCREW}")) == (0, 0)
    assert SolidSet.parse("2x2x1") == SolidSet.parse("2x2") == SolidSet.parse("##|##")


@pytest.mark.parametrize(
    ("name", "pieces", "distinct", "raw"),
    [
        ("2x3x10", "pentominoes", 12, 96),
        ("2x5x6", "pentominoes", 264, 2112),
        ("3x3x3", "soma", 240, 11_520),
        ("2x2x8", "tetracubes", 112, 1792),
        ("2x4x4", "tetracubes", 695, 11_120),
        ("3x3x3", "2x2x1 " * 6 + "1x1x1 " * 3, 1, 8),
        ("1x3x20", "pentominoes", 2, 8),
    ],
)
def test_the_published_counts(name, pieces, distinct, raw):
    assert counts(solid(name, pieces)) == (distinct, raw)


def by_brute_force(board):
    """Every packing as a set of places, with no help from the kinds or the symmetries."""
    shapes, room = board.set.shapes, board.cells - board.blanks
    needed = set(board.set.needed(board.set.labels))
    needed = set() if sum(len(shapes[label]) for label in needed) > len(room) else needed
    may_stay = board.optional or (room if board.set.area < len(room) else frozenset())
    found = set()

    def place(labels, free, places):
        if not labels:
            if free <= may_stay:
                found.add(places)
            return
        if labels[0] not in needed:
            place(labels[1:], free, places)
        for way in board.set.orientations[labels[0]]:
            for z, y, x in box(*board.size):
                if (cubes := frozenset((z + a, y + b, x + c) for a, b, c in way)) <= free:
                    place(labels[1:], free - cubes, places | {cubes})

    place(board.unused, board.free, frozenset(cubes for _, cubes in board.pieces))
    return found


def random_solid(rng):
    cubes = sorted(box(2, 2, rng.choice([2, 3])))
    cells = frozenset(rng.sample(cubes, len(cubes) - rng.choice([0, 0, 1, 2])))
    words = ["1x1x2", "1x1x3", "##/#.", "2x2x1", SCREW, OTHER_SCREW, "##/#.|#./..", "1x1x1"]
    chosen = [rng.choice(words) + rng.choice(["", "", "", "?"]) for _ in range(rng.randint(2, 4))]
    optional = frozenset(rng.sample(sorted(cells), rng.choice([0, 0, 0, 4])))
    return cornered(Solid(cells, set=SolidSet.parse(" ".join(chosen)), optional=optional))


def test_random_solids_have_the_solutions_that_brute_force_finds():
    rng, solvable = Random(1), 0
    for _ in range(80):
        board = random_solid(rng)
        if rng.random() < 0.3 and (solution := next(solver.solutions(board), None)):
            board = board.with_piece(min(solution.pieces, key=lambda piece: min(piece.cells)))
        expected = by_brute_force(board)
        found = [frozenset(c for _, c in each.pieces) for each in solver.solutions(board, raw=True)]
        assert (set(found), len(found)) == (expected, len(expected)), str(board)
        pinned = {cubes for _, cubes in board.pieces}
        marked = board.cells, board.must_cover
        moves = [m.of(board.cells).get for m in MOTIONS if m.is_turn or board.set.can_mirror]
        moves = [
            to
            for to in moves
            if all(frozenset(map(to, cubes)) == cubes for cubes in marked)
            and {frozenset(map(to, cubes)) for cubes in pinned} == pinned
        ]
        orbits = {
            frozenset(frozenset(frozenset(map(to, c)) for c in each) for to in moves)
            for each in expected
        }
        assert counts(board) == (len(orbits), len(expected)), str(board)
        assert not (solver.obstacle(board) and expected)
        solvable += bool(expected)
    assert solvable > 25


def test_the_parts_of_a_count_add_up():
    soma = library.named("soma")
    assert sum(solver.tally(soma, part=Part(k, 5)).distinct for k in range(1, 6)) == 240


@pytest.mark.parametrize("name", library.solids())
def test_a_built_in_solid_is_filled_exactly_and_can_be_built_from_the_bottom(name):
    solution = first(library.solids()[name])
    assert solution.is_solved
    assert not solution.free
    assert not solution.unused
    order = solution.building_order()
    assert set(order) == solution.pieces
    assert min(order[0].cells)[0] == 0


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Layers: 2\n###\n###\n\n###\n###", "right volume"),
        ("Pieces: 1x1x4 2x2x1\nLayers: 2\n##\n##\n\n##\n##", "the A fits nowhere"),
        ("Pieces: 1x1x2 1x1x2\nLayers: 2\n##.#\n\n#...", "layer 1, row 1, column 4"),
    ],
)
def test_a_simple_obstacle_is_named(text, reason):
    assert reason in solver.obstacle(read(text))


def test_what_we_write_opens_again():
    rng = Random(2)
    for number in range(60):
        board = random_solid(rng).but(title=rng.choice(["", "A: b", ' "x"', "Layers: 2", "a\nb"]))
        again = read(writing.to_text(board))
        assert (again, again.title) == (board, board.title)
        assert read(json.dumps(writing.to_record(board))) == board
        assert pickle.loads(pickle.dumps(board)) == board
        if (solution := next(solver.solutions(board), None)) and solution.pieces:
            again = read(f"Solution {number}: Box\n{solution}")
            assert (again.pieces, again.set, again.title) == (solution.pieces, board.set, "Box")
            assert counts(again) == (1, 1)
            record = json.loads(json.dumps(solids.write_record(solution)))
            assert solids.read_record(record) == solution


CLEAN = "Pieces: soma\nLayers: 2\n###\n#.#\n\n#..\n...\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace("\n\n", "\n\n\n"),
        CLEAN.replace("Layers: 2\n", "layers : 2\n\n").replace("Pieces", "PIECES"),
        CLEAN.replace("#..\n...", "#"),
        CLEAN.replace("#", "x"),
        CLEAN.replace("#", "1").replace(".", "0"),
        "".join(f"    {line}\n" for line in CLEAN.splitlines()),
        "My stool\n**Pieces:** soma\n**Layers:** 2\n```\n# # #\n# . #\n\n# . .\n```\n",
        "// a stool\nPieces: soma\nLayers: 2\nLayer 1\n### // back\n#.#\n\nLayer 2:\n#..\n",
        "Pieces: soma,,\nLayers: 2,,\n#,#,#\n#,,#\n,,\n#,,\n",
        "Pieces: soma\t\t\nLayers: 2\t\t\n#\t#\t#\n#\t.\t#\n\t\t\n#\t\t\n",
    ],
)
def test_a_solid_as_people_type_it(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Layers: 3\n##\n\n##\n", "line 1: layers announced: 3; found: 2"),
        ("Layers: 1\n##\n\n##\n", "line 4: this line is in no layer"),
        ("Layers: 2\n##\n\n#@\n", "line 4: '@' is no piece"),
        ("Layers: 2\nLL#\n\n###\n", "line 2: the cubes marked L"),
        ("Layers: 1\n##\nPieces: soma\n", "line 3: a list of pieces belongs above"),
        ("Pieces: L\nPieces: T\nLayers: 1\n##\n", "line 2: line 1 has given"),
        ("Pieces: sona\nLayers: 1\n##\n", "line 1: 'sona' is not a solid piece"),
        ("Pieces: #.|.#\nLayers: 1\n##\n", "not all joined"),
        ("Pieces: one-sided\nLayers: 1\n##\n", "is for flat boards"),
        ("Pieces: 11x10x10\nLayers: 1\n##\n", "at most 1,000 cubes"),
        ("Pieces: " + "1x1 " * 101 + "\nLayers: 1\n##\n", "at most 100 pieces"),
        ("Use L and P\nLayers: 1\n##\n", "line 1: 'Use L and P' may be about the pieces"),
        ("no flipping\nLayers: 1\n##\n", "line 1: 'no flipping' may be about the pieces"),
        pytest.param("Layers: 1\n" + "// a\n" * 30_000, "mostly text", id="comments"),
        ('{"layers": [["##"], ["##"]], "size": "3x3x3"}', "size is 3x3x3, but .* is 2x1x2"),
        ("Size: 3x3\nLayers: 1\n##\n", "line 1: the size is 3x3"),
        ("Layers: 1\n##\n\no#\n", "line 4: this line is in no layer"),
        ("Piecs: 1x1x2\nLayers: 1\n##\n", "line 1: this line is in no layer"),
        ("Layers: 65\n##\n", "from 1 to 64"),
        ("Layers: 1\n" + "#" * 65, "64 cubes a side"),
        ("Layers: 1\n" + ("#" * 64 + "\n") * 64, "4,000 in all"),
        ("Layers: 1\n..\n", "empty"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        boardfile.parse(text)


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        ({"rotate": False}, "rotate"),
        ({"mirror": True}, "mirror"),
        ({"flip": False}, "flip"),
        ({"shapes": "soma"}, "shapes"),
        ({"options": {"flip": False}}, "flip"),
        ({"items": ["L"]}, "items"),
        ({"use": "L P"}, "use"),
        ({"rules": "no flipping"}, "rules"),
        ({"fixed": ["L"]}, "fixed"),
        ({"holes": [[0, 0, 0]]}, "holes"),
        ({"set": "soma", "pieces": "L P"}, "pieces"),
        ({"pieces": [{"name": "A", "cells": [[0, 0, 0], [0, 0, 1]]}]}, "pieces"),
    ],
)
@pytest.mark.parametrize("write", [json.dumps, yaml.dump])
def test_a_key_about_the_pieces_is_not_passed_over(rule, key, write):
    with pytest.raises(ValueError, match=f"'{key}'"):
        boardfile.parse(write({"layers": [["##"], ["##"]], **rule}))


@pytest.mark.parametrize("write", [json.dumps, yaml.dump])
def test_keys_that_change_nothing_are_passed_over(write):
    document = {"layers": [["##"], ["##"]], "flip": True, "author": "Turner", "fixed": []}
    document["size"] = [2, 2, 1]
    assert boardfile.parse(write(document)).boards == [library.named("2x1x2")]


def test_a_list_of_pieces_holds_for_the_solids_below_it_but_not_in_a_print_out():
    box = "Layers: 1\n##\n\n"
    boards = boardfile.parse(f"Pieces: soma\n{box}{box}Solution 1\n{box}").boards
    assert [str(board.set) for board in boards] == ["soma", "soma", "pentominoes"]
    assert boardfile.parse(writing.encoded(boards, "list").decode()).boards == boards


@pytest.mark.parametrize("write", [json.dumps, yaml.dump])
def test_solid_pieces_may_be_chosen_for_a_list_of_solids(write):
    boards = boardfile.parse(write([{"layers": [["##"], ["##"]]}] * 2), pieces="soma").boards
    assert boards == [solid("2x1x2", "soma")] * 2


def test_a_solid_beside_a_flat_board_is_no_part_of_it():
    assert boardfile.parse(json.dumps([{"size": "6x10"}, {"layers": [["##"]]}])).notes == []


def test_a_solid_deep_in_a_document_is_not_taken_for_flat_boards():
    with pytest.raises(ValueError, match="top of the file"):
        boardfile.parse(json.dumps({"puzzles": [{"layers": [["##", "##"], ["##", "##"]]}]}))


def test_millions_of_rows_are_refused_without_being_read():
    text = "Layers: 2\n" + "####\n" * 2_000_000
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="64 cells a side"):
            boardfile.parse(text)
        assert tracemalloc.get_traced_memory()[1] < len(text) / 5
    finally:
        tracemalloc.stop()


def test_a_box_past_the_limit_is_refused_before_it_is_built():
    with pytest.raises(ValueError, match="4,000 in all"):
        library.named("99999x99999x99999")


def holds(points, x, y):
    """Well inside the convex polygon."""
    sides = [
        ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / math.hypot(bx - ax, by - ay)
        for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1], strict=True)
    ]
    return min(sides) > 1e-6 or max(sides) < -1e-6


def first_hit(parts, yaw, pitch, x, y):
    """The pieces that a ray from the eye meets first: several, if their faces coincide."""
    eye = math.sin(pitch), math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw)
    right = 0, -math.sin(yaw), math.cos(yaw)
    down = -math.cos(pitch), math.sin(pitch) * math.cos(yaw), math.sin(pitch) * math.sin(yaw)
    point = [x * r + y * d for r, d in zip(right, down, strict=True)]
    hits = []
    for letter, cubes, start in parts:
        for cube in cubes:
            spans = [
                sorted((c + s / 64 + end - p) / e for end in (0, 1))
                for c, s, p, e in zip(cube, start, point, eye, strict=True)
            ]
            if max(low for low, _ in spans) < (nearest := min(high for _, high in spans)):
                hits.append((nearest, letter))
    return {letter for at, letter in hits if at > max(hits)[0] - 1e-9}


def test_no_face_is_drawn_over_one_in_front_of_it():
    rng, met = Random(3), 0
    for solution in first(library.named("3x4x5")), first(library.named("soma")):
        for apart in 0, 0.05, 0.1, 0.2, 0.35, 0.6, 1:
            yaw, pitch = rng.uniform(0, math.tau), rng.uniform(-1.4, 1.4)
            faces = projection.faces(solution, projection.Pose(yaw, pitch, apart))
            reach = projection.radius(solution, apart)
            assert all(math.hypot(*at) <= reach + 1e-9 for face in faces for at in face.points)
            parts = list(projection._parts(solution, apart))
            for _ in range(100):
                x, y = rng.uniform(-reach, reach) * 0.6, rng.uniform(-reach, reach) * 0.6
                painted = [face.letter for face in faces if holds(face.points, x, y)]
                expected = first_hit(parts, yaw, pitch, x, y)
                assert painted[-1] in expected if painted else not expected
                met += bool(painted)
    assert met > 600


def test_the_picture_is_not_a_mirror_image_of_the_layers():
    """From above, it is the same as the top layer's flat picture."""
    board = read("Pieces: 1x1 1x2\nLayers: 1\nA.\nBB")
    from_above = projection.faces(board, projection.Pose(0, math.pi / 2))
    at = {face.letter: face.label_at for face in from_above}
    assert at["A"] == pytest.approx((-0.5, -0.5))


def test_kinds_do_not_depend_on_how_a_piece_lies():
    piece = Piece(SolidSet.parse(SCREW).shapes["A"])
    ways = [kind_of(piece.moved(motion)) for motion in MOTIONS if motion.is_turn]
    assert all(one == other for one, other in combinations(ways, 2))


def test_too_many_places_for_the_memory_are_refused(monkeypatch):
    monkeypatch.setattr("retrogames.pentominoes.solver.solid._MOST_PLACED", 1000)
    with pytest.raises(MemoryError, match="too many places"):
        counts(library.named("3x4x5"))
