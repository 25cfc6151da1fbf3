"""The kernel, against the plain searches and against counts that are known."""

import subprocess
import sys
import threading
from array import array
from collections import Counter, deque
from itertools import count, islice, permutations, product
from random import Random

import pytest

from retrogames import kernel
from retrogames.kernel import packing, sliding
from retrogames.kernel.packing import Kind, Part, Problem, Symmetry, Tally, packings
from retrogames.pentominoes.board import Board
from retrogames.pentominoes.pieces import block
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver.layout import Layout
from tests.conftest import ROOT

pytestmark = pytest.mark.wine


def flat(rows, columns, words="pentominoes", without=()):
    board = Board(block(rows, columns).difference(without), set=PieceSet.parse(words))
    return Layout(board).problem


def without_kernel(work, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernel, "library", lambda: None)
        return work(*arguments)


@pytest.fixture
def hasty(monkeypatch):
    """Even a small search is split, and pauses all the time."""
    monkeypatch.setattr(packing, "_SLICE", 300)
    monkeypatch.setattr(packing, "_FIRST_SLICES", (1, 30))
    monkeypatch.setattr(packing, "_SHORT_SEARCH", 0)
    monkeypatch.setattr(packing, "_OUT_ROOM", 20)
    monkeypatch.setattr(packing, "_TASKS", 12)
    monkeypatch.setattr(packing, "_TASKS_PER_PART", 2)


def test_the_kernel_is_built_and_says_so(monkeypatch):
    monkeypatch.setattr(kernel, "cores", lambda: 3)
    assert kernel.describe() == "compiled search, 3 cores"
    assert without_kernel(kernel.describe) == "Python search: the kernel is not built"


def random_problem(seed):
    """Cells in a ring, with its turns and perhaps its flips. The pieces need not be joined."""
    random = Random(seed)
    cells = random.choice([4, 6, 8, 9, 10, 12])
    stride = random.choice([n for n in range(1, cells + 1) if cells % n == 0])
    signs = random.choice([(1,), (1, -1)])
    kinds, twins = [], []
    for _ in range(random.randint(1, 4)):
        shapes = [random.sample(range(cells), size) for size in [random.randint(1, 4)] * 2]
        least, most = random.choice([(1, 1), (1, 1), (0, 1), (2, 2), (0, 3), (1, 2), (0, 0)])
        has_twin = len(signs) == 2 and random.random() < 0.3
        twins += [len(kinds) + 1, len(kinds)] if has_twin else [len(kinds)]
        for sides in [(1,), (-1,)] if has_twin else [signs]:
            ways = product(shapes, sides, range(0, cells, stride))
            places = {frozenset((by + s * c) % cells for c in shape) for shape, s, by in ways}
            kinds.append(Kind(sorted(map(sorted, places)), least, most))
    symmetries = [
        Symmetry([(by + s * c) % cells for c in range(cells)], twins if s < 0 else sorted(twins))
        for s, by in product(signs, range(0, cells, stride))
    ]
    optional = random.choice([(), range(cells), range(cells), range(0, cells, stride)])
    return Problem(cells, kinds, optional, symmetries)


def by_definition(problem):
    """Every set of placements that do not overlap, sifted."""
    sets = [((), frozenset())]
    for number, (kind, cells) in enumerate(zip(problem.kind_of, problem.places, strict=True)):
        sets += [
            ((*chosen, number), covered.union(cells))
            for chosen, covered in sets
            if covered.isdisjoint(cells)
            and sum(problem.kind_of[n] == kind for n in chosen) < problem.kinds[kind].most
        ]
    for chosen, covered in sets:
        used = Counter(problem.kind_of[number] for number in chosen)
        has_enough = all(used[at] >= kind.least for at, kind in enumerate(problem.kinds))
        if has_enough and len(covered.union(problem.optional)) == problem.cells:
            yield chosen


def raw_list(problem, part=packing.WHOLE):
    return sorted(tuple(sorted(each)) for each in packings(problem, True, part))


SMALL = [
    problem
    for problem in map(random_problem, range(400))
    if sum(kind.most for kind in problem.kinds) * problem.cells <= 50
]


def test_the_plain_search_finds_what_the_definition_does():
    solvable = 0
    for problem in SMALL[:100]:
        expected = sorted(by_definition(problem))
        assert without_kernel(raw_list, problem) == expected
        solvable += bool(expected)
    assert solvable > 40


def test_the_plain_search_spends_no_step_on_an_empty_cell():
    roomy = Problem(3000, [Kind([(0, 1)])], optional=range(3000))
    assert without_kernel(packing.count, roomy) == Tally(1, 1)


@pytest.mark.parametrize("is_hasty", [False, True])
def test_the_kernel_agrees_with_the_plain_search(is_hasty, request):
    if is_hasty:
        request.getfixturevalue("hasty")
    for problem in SMALL[is_hasty::2]:
        expected = without_kernel(raw_list, problem)
        classes = sorted({min(problem.twins(each)) for each in expected})
        assert raw_list(problem) == expected
        assert sorted(min(problem.twins(each)) for each in packings(problem)) == classes
        assert packing.count(problem) == Tally(len(classes), len(expected))


def test_dives_add_nothing_and_lose_nothing(hasty, monkeypatch):
    problems = [*SMALL[:60], flat(4, 5), flat(3, 5, "L T 1x1 1x1")]
    expected = [sorted(map(sorted, packings(problem))) for problem in problems]
    monkeypatch.setattr(packing, "_FEW_PIECES", -1)
    monkeypatch.setattr(packing, "_PATIENCE", -1)
    monkeypatch.setattr(packing, "_HEAD_START", 5)
    assert [sorted(map(sorted, packings(problem))) for problem in problems] == expected


@pytest.mark.parametrize(
    ("problem", "distinct", "raw"),
    [
        (flat(6, 10), 2339, 9356),
        (flat(8, 8, without=product((3, 4), (3, 4))), 65, 520),
        (flat(5, 6), 541, 2164),
        (flat(3, 21), 44_692, 178_768),
        (flat(3, 30, "one-sided"), 46, 184),
        (flat(5, 8, "tetrominoes tetrominoes"), 783, 3106),
        (flat(6, 6, "1x2 " * 18), 930, 6728),
        (flat(9, 9, "3x3 " * 9), 1, 1),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_known_counts(problem, distinct, raw):
    assert packing.count(problem) == Tally(distinct, raw)


@pytest.mark.parametrize(
    ("words", "least"),
    [("pentominoes", 0), ("L T P Y 2x2 2x2 U", None), ("L L P P P 2x2 2x2 2x2 1x3 V", 1)],
)
def test_the_numbering_of_the_cells_changes_no_count(words, least):
    """As it comes the board is narrow, and has a memo. Shuffled, it must be put in order."""
    neat = flat(5, 7, words)
    kinds = [kind if least is None else kind._replace(least=least) for kind in neat.kinds]
    new = Random(1).sample(range(35), 35)
    shuffled = Problem(
        35,
        [
            kind._replace(places=[[new[c] for c in place] for place in kind.places])
            for kind in kinds
        ],
        [new[cell] for cell in neat.optional],
        [
            Symmetry([new[cells[new.index(at)]] for at in range(35)], twins)
            for cells, twins in neat.symmetries
        ],
    )
    expected = packing.count(Problem(35, kinds, neat.optional, neat.symmetries))
    assert packing.count(shuffled) == expected
    assert packing.count(Problem(35, kinds, neat.optional)).raw == expected.raw > 100


def test_a_count_beyond_what_the_memo_holds():
    fibonacci = deque([1, 1], maxlen=2)
    for _ in range(49):
        fibonacci.append(sum(fibonacci))
    strip = flat(2, 50, "1x2 " * 50)
    assert packing.count(Problem(100, strip.kinds)).raw == fibonacci[-1] > 2**32


def test_cells_too_far_apart_and_kinds_too_many_for_one_word():
    far_apart = [Kind([(n, n + 70) for n in range(70)], 70, 70)]
    assert packing.count(Problem(140, far_apart)) == Tally(1, 1)
    pairs = [Kind([(n,), (n ^ 1,)]) for n in range(12)] + [Kind([(n,)]) for n in range(12, 80)]
    assert packing.count(Problem(80, pairs)) == Tally(64, 64)
    assert packing.count(Problem(8, [Kind([*zip(range(8))])] * 8)).raw == len(
        [*permutations(range(8))]
    )


@pytest.mark.parametrize(
    ("problem", "parts"),
    [(flat(4, 10), 2), (flat(4, 4, "1x2 " * 8), 70), (flat(4, 5, "L T P"), 7), (flat(1, 5), 3)],
)
def test_the_parts_together_are_the_whole(problem, parts, monkeypatch):
    monkeypatch.setattr(packing, "_TASKS", 30)
    monkeypatch.setattr(packing, "_TASKS_PER_PART", 1)
    shares = [Part(number + 1, parts) for number in range(parts)]
    lists = [[sorted(each) for each in packings(problem, part=share)] for share in shares]
    assert sorted(each for found in lists for each in found) == sorted(
        map(sorted, packings(problem))
    )
    assert sorted(each for share in shares for each in raw_list(problem, share)) == raw_list(
        problem
    )
    tallies = [packing.count(problem, share) for share in shares]
    assert [each.distinct for each in tallies] == [*map(len, lists)]
    assert sum(each.raw for each in tallies) == packing.count(problem).raw


def test_a_part_is_the_same_on_every_machine():
    """Or else shares that were counted on several would not add up."""
    shares = [packing.count(flat(6, 10), Part(n, 4)).distinct for n in (1, 2, 3, 4)]
    assert shares == [855, 444, 485, 555]


@pytest.mark.parametrize("text", ["0/4", "5/4", "1/0", "2", "a/b", "-1/2", "1/10001", "²/4", ""])
def test_a_bad_part_is_refused(text):
    assert Part.parse(" 2 / 8 ") == Part(2, 8)
    with pytest.raises(ValueError, match="such as 2/8"):
        Part.parse(text)


def test_only_the_kernel_splits():
    with pytest.raises(ValueError, match="only by the compiled kernel"):
        without_kernel(packing.count, flat(3, 5), Part(1, 2))


def test_the_order_is_the_same_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(packing, "_SHORT_SEARCH", 0)
    monkeypatch.setattr(packing, "_FIRST_SLICES", ())
    monkeypatch.setattr(packing, "_SLICE", 20_000)
    monkeypatch.setattr(kernel, "_MOST_WAITING", 3)
    orders = []
    for cores in 1, 2, 7:
        monkeypatch.setattr(kernel, "cores", lambda cores=cores: cores)
        orders.append([list(packings(problem)) for problem in (flat(6, 10), flat(5, 12))])
    assert orders[0] == orders[1] == orders[2]
    assert [*map(len, orders[0])] == [2339, 1010]


def join_new_threads(before):
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_threads_wait_for_a_slow_reader_and_end_with_it(monkeypatch):
    monkeypatch.setattr(kernel, "cores", lambda: 3)
    monkeypatch.setattr(kernel, "_MOST_WAITING", 100)
    before, made = set(threading.enumerate()), count()
    items = kernel.on_every_core((next(made) + 1 for _ in count()) for _ in count())
    read = len([*islice(filter(None, items), 3000)])
    items.close()
    join_new_threads(before)
    assert next(made) - read < kernel._MOST_WAITING + 20


def test_a_failure_in_a_thread_reaches_the_reader():
    with pytest.raises(ZeroDivisionError):
        list(kernel.on_every_core((1 / n for n in (1, job)) for job in (1, 0, 1)))


def test_a_listener_stops_an_endless_count():
    before = set(threading.enumerate())

    def listen(so_far):
        if so_far.raw:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        packing.count(flat(9, 9), progress=listen)
    join_new_threads(before)


def test_the_time_left_follows_the_pace_so_far(monkeypatch):
    clock, heard = iter([90, 100, 100.5, 110, 130]), []
    monkeypatch.setattr(packing, "monotonic", clock.__next__)
    meter = packing.Meter(heard.append)
    meter.add()
    for fraction in 1 / 64, 7 / 64, 3 / 8:
        meter.add(500, 2000, fraction)
    assert [each.describe() for each in heard] == [
        "0.0% searched, 0 found",
        "1.5% searched, 500 found",
        "12.5% searched, 1,000 found, about 70 s left",
        "50.0% searched, 1,500 found, about 30 s left",
    ]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(200, "3 min"), (7200, "2 h"), (3 * 86400, "3 days"), (1e30, "over a year"), (0.1, "1 s")],
)
def test_the_time_left_is_told_roughly(seconds, words):
    assert Tally(1, 8, 0.99999, seconds).describe(raw=True).startswith("99.9% searched, 8 found")
    assert Tally(1, 8, 0.5, seconds).describe().endswith(f"{words} left")


@pytest.mark.linux
def test_in_a_new_process_a_lack_of_memory_is_a_message():
    code = """
import resource
from retrogames.kernel import packing
problem = packing.Problem(4000, [packing.Kind([*zip(range(4000))], 2000, 2000)] * 2)
packing.count(packing.Problem(1, []))
with open("/proc/self/statm") as statm:
    used = int(statm.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 10_000_000,) * 2)
try:
    next(packing.packings(problem))
except MemoryError as error:
    print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert said == "there is not enough memory for this search\n"


def scrambled(rows, columns, moves, random):
    board, gap, last = [*range(1, rows * columns), 0], rows * columns - 1, None
    for _ in range(moves):
        cell = random.choice(
            [n for n in sliding._neighbours(len(board), columns)[gap] if n != last]
        )
        board[gap], board[cell], last, gap = board[cell], 0, gap, cell
    return tuple(board)


@pytest.mark.parametrize("slice_", [7, 10**6])
@pytest.mark.parametrize(
    ("rows", "columns"), [(2, 2), (2, 3), (3, 3), (4, 2), (4, 4), (3, 7), (8, 8)]
)
def test_the_kernel_slides_just_as_the_plain_search_does(rows, columns, slice_, monkeypatch):
    monkeypatch.setattr(sliding, "_SLICE", slice_)
    monkeypatch.setattr(sliding, "_SPLIT_DEPTH", 2)
    random = Random(1)
    for moves in 0, 1, 2, 9, 14, 22, 23:
        position = scrambled(rows, columns, moves, random)
        found = sliding.deepen(position, columns, sliding.Budget())
        assert found == without_kernel(sliding.deepen, position, columns, sliding.Budget())
        assert (found[1] - sliding.lower_bound(position, columns)) in range(0, moves + 1, 2)
        assert (
            found[1]
            <= len(sliding.hurry(position, columns, 1.5, sliding.Budget()))
            <= 1.5 * found[1]
        )


def test_a_long_search_changes_to_larger_tables(monkeypatch):
    position = (0, 5, 3, 2, 1, 9, 4, 8, 7, 6)
    found = sliding.deepen(position, 5, sliding.Budget())
    monkeypatch.setattr(sliding, "_MOST_ENTRIES", (1 << 10, 1 << 20))
    monkeypatch.setattr(sliding, "_BEFORE_LARGE_TABLES", 100)
    monkeypatch.setattr(sliding, "_tables", sliding.cache(sliding._tables.__wrapped__))
    assert sliding.deepen(position, 5, sliding.Budget()) == found
    assert sliding._tables.cache_info().currsize == 2
    assert found[1] == 55  # the most that a 2x5 can need


@pytest.mark.parametrize("by_gap", [False, True])
@pytest.mark.parametrize("group", [(6,), (1, 2, 5), (8, 10, 11)])
def test_a_table_matches_a_plain_search(group, by_gap):
    expected = array("B", [255]) * 12 ** (len(group) + by_gap)
    queue, seen = deque([(0, 11, tuple(tile - 1 for tile in group))]), set()
    while queue:
        distance, gap, cells = queue.popleft()
        if (gap, cells) not in seen:
            seen.add((gap, cells))
            at = sum(cell * 12**digit for digit, cell in enumerate((gap,) * by_gap + cells))
            expected[at] = min(expected[at], distance)
            for cell in sliding._neighbours(12, 4)[gap]:
                if cell in cells:
                    moved = tuple(gap if each == cell else each for each in cells)
                    queue.append((distance + 1, cell, moved))
                else:
                    queue.appendleft((distance, cell, cells))
    assert sliding.Tables(3, 4, [group], by_gap).entries == [expected]
