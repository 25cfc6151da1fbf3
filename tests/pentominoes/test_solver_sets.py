"""The solver with other sets of pieces: published counts, and a naive solver's on random sets."""

from collections import Counter
from hashlib import sha256
from itertools import islice, pairwise
from random import Random

import pytest

from retrogames.pentominoes import Board, challenge, count, solutions
from retrogames.pentominoes.board import canonical
from retrogames.pentominoes.pieces import block, normalised, pictured
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver import (
    Tally,
    first_solution,
    obstacle,
    plan,
    sweep,
    tally,
)
from retrogames.pentominoes.solver.plan import watch
from tests.pentominoes.test_solver_properties import assert_tiles

TURNS = [lambda r, c: (r, c), lambda r, c: (c, -r), lambda r, c: (-r, -c), lambda r, c: (-c, r)]
FLIPS = [lambda r, c: (c, r), lambda r, c: (r, -c), lambda r, c: (-r, c), lambda r, c: (-c, -r)]
WORDS = [
    "#",
    "##",
    "##",
    "###",
    "##/#.",
    "##/#.",
    "2x2",
    "####",
    "###/#..",
    "###/..#",
    "##./.##",
    ".##/##.",
    "###/.#.",
    "P",
    "L",
    "X",
    "2x3",
]


def board_of(rows, columns, words):
    return Board(block(rows, columns), set=PieceSet.parse(words))


def ways(shape, motions):
    return frozenset(normalised(frozenset(move(*cell) for cell in shape)) for move in motions)


def parts(board):
    return frozenset(piece.cells for piece in board.pieces)


def naive(board):
    """Each solution as a set of sets of cells, and a function that gives its class."""
    allowed = TURNS + FLIPS if board.set.may_flip else TURNS
    shapes = board.set.shapes

    def fill(free, spare, hand, placed):
        if len(free) == spare:
            yield placed
            return
        row, column = min(free)
        for kind in hand:
            for shape in kind:
                top, left = min(shape)
                cells = frozenset((r + row - top, c + column - left) for r, c in shape)
                if cells <= free:
                    yield from fill(free - cells, spare, hand - Counter([kind]), placed | {cells})
        if spare:
            yield from fill(free - {(row, column)}, spare - 1, hand, placed)

    def image(places, move):
        top = min(move(*cell)[0] for cell in board.cells)
        left = min(move(*cell)[1] for cell in board.cells)
        turned = [[move(*cell) for cell in cells] for cells in places]
        return frozenset(frozenset((r - top, c - left) for r, c in cells) for cells in turned)

    kinds = Counter(ways(shape, allowed) for shape in shapes.values())
    twins = Counter(ways(shape, FLIPS) for shape in shapes.values())
    symmetries = [
        move
        for move in (TURNS + FLIPS if board.set.may_flip or kinds == twins else TURNS)
        if all(image(each, move) == each for each in ({board.cells}, {board.blanks}, parts(board)))
    ]
    hand = Counter(ways(shapes[label], allowed) for label in board.unused)
    spare = max(0, len(board.free) - sum(len(shapes[label]) for label in board.unused))
    found = list(fill(board.free, spare, hand, parts(board)))
    return found, lambda places: frozenset(image(places, move) for move in symmetries)


def random_board(seed):
    random = Random(seed)
    rows, columns = random.choice([(2, 4), (3, 3), (3, 4), (4, 4), (2, 7), (3, 5)])
    kinds = random.sample(WORDS, random.randint(1, 6))
    extra = random.choice(["", "", "no-flip", "no-flip ###/#.. ###/..#", "no-flip ##./.## .##/##."])
    words, area = extra.split(), 8 * ("#" in extra)
    wanted = rows * columns + random.choice([-4, -2, 0, 0, 0, 6])
    while area < wanted or not area:
        words.append(random.choice(kinds))
        area = PieceSet.parse(" ".join(words)).area
    board = board_of(rows, columns, " ".join(words))
    if random.random() < 0.2:
        corners = {(0, 0), random.choice([(0, columns - 1), (rows - 1, columns - 1)])}
        board = board.but(blanks=frozenset(corners))
    if random.random() < 0.3 and (solved := first_solution(board)):
        kept = sorted(solved.pieces)[1:]
        board = board.but(pieces=frozenset(random.sample(kept, min(2, len(kept)))))
    return board


@pytest.mark.parametrize("seed", range(150))
def test_random_sets_agree_with_a_naive_solver(seed, monkeypatch):
    monkeypatch.setattr(plan, "_PATIENCE", seed % 2 * 1000)
    monkeypatch.setattr(sweep, "_MEMORY", [0, 20_000, 10**8][seed % 3])
    monkeypatch.setattr(sweep, "_MOST_PAIRS", [0, 10**6][seed % 5 > 0])
    monkeypatch.setattr(plan, "_TURNS_ALONE", seed % 4)
    monkeypatch.setattr(plan, "_LONG_HEAD_START", [1, 3, 200][seed // 3 % 3])
    monkeypatch.setattr(plan, "_MOST_TURNED", [0, 5, 1000][seed // 9 % 3])
    monkeypatch.setattr(plan, "_MANY_PIECES", [0, 20][seed // 2 % 2])
    monkeypatch.setattr(plan, "_TURNS_PER_DIVE", 1)
    board = random_board(seed)
    found, class_of = naive(board)
    expected, classes = Counter(found), Counter({class_of(places) for places in found})

    raw = list(solutions(board, raw=True))
    assert Counter(map(parts, raw)) == expected
    for solved in raw[:20]:
        assert_tiles(board, solved)
    assert Counter(class_of(parts(solved)) for solved in solutions(board)) == classes
    assert tally(board) == Tally(len(classes), len(found), 1.0)
    assert first_solution(board) in (raw or [None])
    assert not (found and obstacle(board))
    if len(found) < 300:
        assert Counter(parts(each) for each in watch(board) if each.is_solved) == expected
        if not board.pieces:
            assert len(set(map(canonical, raw))) == len(classes)
    if not obstacle(board) and not board.is_solved:
        assert sweep.count(board) == Tally(len(classes), len(found))


@pytest.mark.parametrize(
    ("board", "distinct", "raw"),
    [
        (board_of(3, 5, "L T Y"), 1, 4),
        (board_of(2, 4, "## " * 4), 4, 5),
        (board_of(4, 4, "## " * 8), 9, 36),
        (board_of(8, 8, "## " * 32), 1_629_189, 12_988_816),
        (board_of(3, 3, "# ## ### ##/#."), 6, 48),
        (board_of(5, 8, "tetrominoes tetrominoes"), 783, 3106),
        (board_of(3, 30, "one-sided"), 46, 184),
        (Board.named("pyramid"), 473, 946),
        (Board.named("3x21"), 44_692, 178_768),
        (Board.named("3x22"), 17_799_424, 71_197_696),
        (Board.named("calendar:10-6"), 7, 7),
        (Board.named("calendar:1-25"), 216, 216),
        (Board.named("calendar:2-29"), 64, 64),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_known_counts(board, distinct, raw):
    assert tally(board) == Tally(distinct, raw, 1.0)


def test_without_flipping_a_mirror_image_is_another_puzzle():
    face, mirrored = pictured("#### #..."), pictured("#### ...#")
    no_flip = PieceSet.parse("L no-flip")
    assert (count(Board(face, set=no_flip)), count(Board(mirrored, set=no_flip))) == (1, 0)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (board_of(3, 3, "tetrominoes"), "9 cells is not a multiple of four"),
        (board_of(2, 4, "L 2x3"), "no choice of the pieces covers exactly 8 cells"),
        (
            Board(pictured("###.#### ###.####"), set=PieceSet.parse("L P 2x2")),
            "a cut-off part has 6 cells, which no choice of the pieces covers exactly",
        ),
        (board_of(2, 6, "3x3 ###"), "piece A (3x3) fits nowhere"),
        (
            Board(pictured("###.###.### ###.###.###"), set=PieceSet.parse("P 2x2 2x2 2x2")),
            "there is room for only 3 of the 4 pieces still to place",
        ),
        (
            Board(pictured("####.#### ####.####"), set=PieceSet.parse("2x3 2x3 ###")),
            "the pieces still to place have 15 cells, with room for only 12",
        ),
        (
            board_of(4, 5, "tetrominoes"),
            "coloured like a chessboard, the free cells are 10 dark and 10 light,"
            " and the pieces cannot cover just those numbers",
        ),
    ],
)
def test_obstacles(board, reason):
    assert obstacle(board) == reason
    assert naive(board)[0] == []


def test_a_chessboard_without_two_corners_is_refused_without_a_search():
    board = Board(block(14, 14) - {(0, 0), (13, 13)}, set=PieceSet.parse("## " * 97))
    assert "98 dark and 96 light" in obstacle(board)


@pytest.mark.parametrize(
    "board",
    [
        board_of(10, 20, "## " * 100),
        board_of(20, 20, "# " * 100),
        board_of(12, 20, "tetrominoes " * 12),
        board_of(20, 20, "pentominoes " * 4),
        Board.named("one-sided"),
    ],
    ids=["dominoes", "monominoes", "tetrominoes", "four sets", "one-sided"],
)
def test_large_sets_are_solved_lazily(board):
    found = list(islice(solutions(board), 3))
    assert len(set(map(canonical, found))) == 3
    for solved in found:
        assert_tiles(board, solved)


def test_watching_never_relabels_a_copy():
    positions = list(islice(watch(board_of(4, 4, "## " * 8)), 500))
    assert all(len(a.pieces ^ b.pieces) == 1 for a, b in pairwise(positions))
    assert all(len(dict(each.pieces)) == len(each.pieces) for each in positions)


def digest(boards):
    return sha256("\n".join(map(str, boards)).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("board", "steps", "seeded"),
    [
        (board_of(6, 10, "pentominoes"), "1fa8947f45c0", "f0159e10c58e"),
        (board_of(3, 20, "pentominoes"), "96e1be175007", "c925de502b69"),
        (board_of(5, 3, "pentominoes"), "174a49c1e336", "d2d885bdc52c"),
        (board_of(3, 21, "pentominoes"), "68110a823a95", "5eece1f5753b"),
        (board_of(8, 8, "pentominoes"), "dfb5d33ad35d", "574924f988eb"),
        (board_of(4, 4, "## " * 8), "33ef8dc8d0a5", "b2662caca9a6"),
        (board_of(5, 8, "tetrominoes tetrominoes"), "b6770ce1946d", "626cd28adb7c"),
        (board_of(3, 30, "one-sided"), "368cb06fd4f4", "035fea8d861f"),
    ],
)
def test_the_steps_of_go_and_the_seeded_challenges_never_change(board, steps, seeded):
    assert digest(islice(watch(board), 4000)) == steps
    assert digest([challenge(board, "easy", Random(5))]) == seeded
