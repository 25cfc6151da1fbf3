"""Packing pieces onto cells, knowing nothing of their geometry. packing.h tells how.

The tree is split near its root into *tasks*, the same on every machine. They give the threads
their work, the solutions their order and `Part` its shares. They are taken in a shuffled order,
so that those done are a fair sample of the rest, and tell the time left.
"""

import ctypes
import re
import weakref
from array import array
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, cached_property, partial, reduce
from heapq import heappop, heappush
from itertools import accumulate, chain, compress, islice, pairwise, repeat
from operator import or_
from time import monotonic
from typing import NamedTuple

from retrogames import kernel
from retrogames.language import figure, tr, tr_count

Packing = Sequence[int]  # the numbers of its placements
Sift = Callable[[Packing], Sequence[Packing]]  # gives the wanted among a solution's twins
_Path = tuple[int, ...]  # from the root, the number of each option taken
_Ways = Generator[Packing | None, None, bool]

MOST_PARTS = 10_000

_SLICE = 1_000_000  # of the kernel's work between pauses: about 10 ms
_OUT_ROOM = 16_384  # numbers, for the solutions of one slice
_FIRST_SLICES = _SLICE // 256, _SLICE // 32, _SLICE // 4, _SLICE  # small, for a first solution
_SHORT_SEARCH = 16  # slices: not worth splitting
_TASKS = 500
_MOST_EXTRA_TASKS = 5000  # for the sake of splitting the few that are still large
_FAIR_SAMPLE = 60  # runs of tasks, at least
_TASKS_PER_PART = 20
_SPLITTING_WORK = 30_000_000  # at most so many placements are looked at for the sake of _TASKS
_FEW_PIECES = 13  # with no more pieces and gaps, no search is long
_HEAD_START = 200  # solutions
_PATIENCE = 8  # slices without a solution, before dives begin
_LONGEST_HEAD_START = 1000  # slices
_REPORT_SECONDS = 0.05


class Kind(NamedTuple):
    """A piece, with any copies. No search tells copies apart."""

    places: Sequence[Sequence[int]]  # the cells of each placement
    least: int = 1
    most: int = 1

    @property
    def size(self) -> int:
        return len(self.places[0]) if self.places else 1


class Symmetry(NamedTuple):
    """Where each cell goes, and each kind: a mirror may exchange a piece with its twin."""

    cells: Sequence[int]
    kinds: Sequence[int]


class Problem:
    """Cells are numbered from 0, best across the shortest side first. Kinds are tried in order.

    `optional` cells may stay empty. The `symmetries` are a whole group, of at most 64, and each
    must turn every placement into another.
    """

    def __init__(
        self,
        cells: int,
        kinds: Sequence[Kind],
        optional: Collection[int] = (),
        symmetries: Sequence[Symmetry] = (),
    ) -> None:
        self.cells, self.kinds, self.optional = cells, kinds, optional
        maps = dict.fromkeys((tuple(each.cells), tuple(each.kinds)) for each in symmetries)
        maps.pop((tuple(range(cells)), tuple(range(len(kinds)))), None)
        self.symmetries = [Symmetry(*each) for each in maps]
        # By the number of a placement.
        self.places = [*chain.from_iterable(kind.places for kind in kinds)]
        self.kind_of = [*chain(*(repeat(at, len(kind.places)) for at, kind in enumerate(kinds)))]
        self._starts = [0, *accumulate(len(kind.places) for kind in kinds)]
        self._numbers: dict[int, dict[tuple[int, ...], int]] = {}
        gaps = max(0, min(len(optional), cells - sum(kind.least * kind.size for kind in kinds)))
        self.gap = Kind([(cell,) for cell in optional if gaps], 0, gaps)  # fills an empty cell

    def number(self, kind: int, cells: Iterable[int]) -> int:
        """Of the placement of this kind on these cells."""
        if kind not in self._numbers:
            places = map(tuple, map(sorted, self.kinds[kind].places))
            self._numbers[kind] = {place: n for n, place in enumerate(places, self._starts[kind])}
        return self._numbers[kind][tuple(sorted(cells))]

    @cached_property
    def of_kind(self) -> list[int]:
        """The placements of each. For searches in Python, a set of them is an integer's bits."""
        return [(1 << end) - (1 << start) for start, end in pairwise(self._starts)]

    @cached_property
    def covering(self) -> list[int]:
        """The set of placements on each cell."""
        sets = [bytearray(len(self.places) // 8 + 1) for _ in range(self.cells)]
        for number, cells in enumerate(self.places):
            byte, bit = number // 8, 1 << number % 8
            for cell in cells:
                sets[cell][byte] |= bit
        return [int.from_bytes(each, "little") for each in sets]

    def apart_from(self, number: int) -> int:
        """The set of placements that do not overlap this one."""
        overlapping = reduce(or_, map(self.covering.__getitem__, self.places[number]))
        return (1 << len(self.places)) - 1 ^ overlapping

    @cached_property
    def turns(self) -> list[Callable[[int], int]]:
        """For each symmetry, what it makes of a placement."""

        def image(symmetry: Symmetry, number: int) -> int:
            cells = map(symmetry.cells.__getitem__, self.places[number])
            return self.number(symmetry.kinds[self.kind_of[number]], cells)

        return [cache(partial(image, symmetry)) for symmetry in self.symmetries]

    def twins(self, packing: Packing) -> list[tuple[int, ...]]:
        """The different solutions that the symmetries make of this one, itself first."""
        turned = [sorted(map(turn, packing)) for turn in self.turns]
        return [*dict.fromkeys(map(tuple, [sorted(packing), *turned]))]

    @cached_property
    def is_large(self) -> bool:
        """Whether its search may be long."""
        copies = sum(kind.most for kind in self.kinds)
        area = sum(kind.most * kind.size for kind in self.kinds)
        return copies * min(1, self.cells / max(1, area)) + self.gap.most > _FEW_PIECES


class Part(NamedTuple):
    """One of several shares of a search, counted from 1."""

    number: int
    of: int

    @staticmethod
    def parse(text: str) -> "Part":
        if match := re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text):
            part = Part(int(match[1]), int(match[2]))
            if 1 <= part.number <= part.of <= MOST_PARTS:
                return part
        message = tr("a part is K/N, such as 2/8, with K from 1 to N and N at most {most}")
        raise ValueError(message.format(most=figure(MOST_PARTS)))


WHOLE = Part(1, 1)


class Tally(NamedTuple):
    """The counts are exact at the end, and until then never too high."""

    distinct: int
    raw: int
    fraction: float = 1.0  # of the search that is done; it never falls
    seconds_left: float | None = None  # once that can be told

    def describe(self, raw: bool = False) -> str:
        # Translators: a line of progress, in 55 letters. {percent} is such as 12.5%.
        line = tr("{percent} searched, {found} found").format(
            percent=f"{figure(int(1000 * self.fraction) / 10, 1)}%",
            found=figure(self.raw if raw else self.distinct),
        )
        return line if self.seconds_left is None else f"{line}, {_time_left(self.seconds_left)}"


def _time_left(seconds: float) -> str:
    if seconds < 100:
        return tr("about {n} s left").format(n=max(1, round(seconds)))
    if seconds < 100 * 60:
        return tr("about {n} min left").format(n=round(seconds / 60))
    if seconds < 48 * 3600:
        return tr("about {n} h left").format(n=round(seconds / 3600))
    if (days := seconds / 86400) < 365:
        return tr_count("about {n} day left", "about {n} days left", round(days))
    return tr("over a year left")


Listener = Callable[[Tally], object]


class Meter:
    """Adds up a search, and now and then tells a listener, who may raise to stop it."""

    def __init__(self, listener: Listener | None) -> None:
        self.distinct, self.raw, self.fraction = 0, 0, 0.0
        self._listener = listener
        self._began = self._next_report = monotonic()

    def add(self, distinct: int = 0, raw: int = 0, fraction: float = 0.0) -> None:
        self.distinct += distinct
        self.raw += raw
        self.fraction = min(1.0, self.fraction + fraction)
        now = monotonic()
        if not self.fraction:  # a head start tells nothing of the pace
            self._began = now
        if self._listener and now >= self._next_report:
            self._next_report = now + _REPORT_SECONDS
            spent, done = now - self._began, self.fraction
            left = spent * (1 - done) / done if done and spent > 1 else None
            self._listener(Tally(self.distinct, self.raw, done, left))


def packings(
    problem: Problem,
    raw: bool = False,
    part: Part = WHOLE,
    progress: Listener | None = None,
    sift: Sift | None = None,
) -> Iterator[Packing]:
    """Each solution as it is found; of those that are symmetric, only one unless `raw`."""
    meter = Meter(progress)
    sift = sift or (problem.twins if raw and problem.symmetries else lambda packing: [packing])
    with closing(_slices(problem, part, is_listing=True)) as slices:
        for found in slices:
            classes = [*filter(None, map(sift, found.packings))]
            for twins in classes:
                yield from twins if raw else twins[:1]
            meter.add(len(classes), sum(map(len, classes)), found.fraction)


def count(
    problem: Problem, part: Part = WHOLE, progress: Listener | None = None, sift: Sift | None = None
) -> Tally:
    meter = Meter(progress)
    with closing(_slices(problem, part, is_listing=bool(sift))) as slices:
        for found in slices:
            if sift:
                classes = [*filter(None, map(sift, found.packings))]
                meter.add(len(classes), sum(map(len, classes)), found.fraction)
            else:
                meter.add(found.distinct, found.raw, found.fraction)
    return Tally(meter.distinct, meter.raw)


class _Slice(NamedTuple):
    """What a short spell of searching adds."""

    packings: Sequence[Packing] = ()
    distinct: int = 0
    raw: int = 0
    fraction: float = 0.0
    is_last: bool = False


def _slices(problem: Problem, part: Part, is_listing: bool) -> Generator[_Slice, None, None]:
    if not kernel.library():
        if part != WHOLE:  # its shares would not be those of other machines
            raise ValueError(tr("a search can be split into parts only by the compiled kernel"))
        yield from _plain_slices(problem)
        return
    tree = _Tree(problem)
    given: set[Packing] = set()
    if part == WHOLE and is_listing and (yield from _head_start(tree, given)):
        return
    if part == WHOLE and not is_listing and (total := _quick_count(tree)):
        yield _Slice((), total.distinct, total.raw, 1.0)
        return
    jobs = (tree.search(path, is_listing, share) for path, share in tree.split(part).items())
    slices = kernel.on_every_core(jobs, is_listing, lambda each: 1 + len(each.packings))
    with closing(slices):
        for found in slices:
            if found and given:
                new = [each for each in found.packings if tuple(sorted(each)) not in given]
                found = found._replace(packings=new)
            yield found or _Slice()


def _will_be_short(slices: int, fraction: float) -> bool:
    return slices <= len(_FIRST_SLICES) or fraction * _SHORT_SEARCH > slices - len(_FIRST_SLICES)


def quick_count(problem: Problem) -> Tally | None:
    """The count, if it takes too little time to be worth splitting."""
    return _quick_count(_Tree(problem)) if kernel.library() else None


def _quick_count(tree: "_Tree") -> Tally | None:
    total = Meter(None)
    for slices, found in enumerate(tree.search((), is_listing=False), start=1):
        total.add(found.distinct, found.raw, found.fraction)
        if found.is_last:
            return Tally(total.distinct, total.raw)
        if not _will_be_short(slices, total.fraction):
            break
    # Dives try the pieces first, which shows at once if a roomy board has no place for one.
    if not total.raw and tree.problem.gap.most > _FEW_PIECES:
        for found in islice(tree.dives(), _PATIENCE):
            if found.raw or found.is_last:
                return None if found.raw else Tally(0, 0)
    return None


def _head_start(tree: "_Tree", given: set[Packing]) -> Generator[_Slice, None, bool]:
    """The first solutions, which join `given`, from the tree as a whole. Says if that was all.

    With many pieces, an early mistake can take for ever to undo. So while the search finds
    nothing, it takes turns with *dives*: short searches in a random order.
    """
    main, dives = tree.search((), is_listing=True), tree.dives()
    fraction, barren = 0.0, 0
    for turn, found in enumerate(main, start=1):
        fraction, barren = fraction + found.fraction, 0 if found.packings else barren + 1
        spells = [found]
        if barren > _PATIENCE and not found.is_last and tree.problem.is_large:
            spells.append(next(dives))
        for spell in spells:
            new = [each for each in map(tuple, map(sorted, spell.packings)) if each not in given]
            given.update(new)
            yield _Slice(new)
            if spell.is_last:
                return True
        is_wanting = len(given) < _HEAD_START and turn < _LONGEST_HEAD_START
        if not (_will_be_short(turn, fraction) or (is_wanting and tree.problem.is_large)):
            break
    return False


class _Result(ctypes.Structure):
    _fields_ = (
        ("distinct", ctypes.c_uint64),
        ("raw", ctypes.c_uint64),
        ("written", ctypes.c_int64),
        ("fraction", ctypes.c_double),
    )


class _Tree:
    """A problem in the kernel's hands. Any number of threads may search it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._placements = len(problem.places) + len(problem.gap.places)
        facts, cells, symmetries = array("i"), array("i"), array("i")
        for kind in *problem.kinds, problem.gap:
            most = min(kind.most, max(kind.least, problem.cells))
            facts.fromlist([kind.least, most, kind.size, len(kind.places)])
            cells.fromlist([*chain.from_iterable(kind.places)])
        for symmetry in problem.symmetries:
            symmetries.fromlist([*symmetry.cells, *symmetry.kinds, len(problem.kinds)])
        self._arrays = facts, cells, symmetries
        self._idle: list[_Searcher] = []

    def _searcher(self) -> "_Searcher":
        try:
            return self._idle.pop()
        except IndexError:
            return _Searcher(self.problem, *self._arrays)

    def split(self, part: Part) -> dict[_Path, float]:
        """The part's tasks, each with its share of the part if all branches were alike.

        The tasks of a *group* have one set-up and memo, and so are kept in a few runs.
        """
        wanted = min(_TASKS, _SPLITTING_WORK // (1 + self._placements))
        wanted = max(wanted, _TASKS_PER_PART * part.of)
        searcher = self._searcher()
        tasks: list[tuple[int, _Path, _Path]] = []  # 1 / its share, its path, and its group
        largest_first: list[tuple[int, _Path, _Path]] = [(1, (), ())]
        while largest_first:
            extra = len(tasks) + len(largest_first) - wanted
            if extra >= (0 if largest_first[0][0] > wanted / 4 else _MOST_EXTRA_TASKS):
                break
            peers, path, group = heappop(largest_first)
            if not (options := searcher.enter(path)):
                tasks.append((peers, path, group))
            for option in range(abs(options)):
                child = (*path, option)
                heappush(
                    largest_first, (peers * abs(options), child, child if options > 0 else group)
                )
        self._idle.append(searcher)
        tasks += sorted(largest_first)
        runs = 1 + _FAIR_SAMPLE // len({group for _, _, group in tasks})
        tasks.sort(key=lambda task: _shuffled((*task[2], _shuffled(task[1]) % runs)))
        ours = tasks[part.number - 1 :: part.of]
        total = sum(1 / peers for peers, _, _ in ours)
        return {path: 1 / peers / total for peers, path, _ in ours}

    def search(self, path: _Path, is_listing: bool, share: float = 1.0) -> Iterator[_Slice]:
        searcher, done = self._searcher(), 0.0
        searcher.enter(path)
        for budget in chain(() if path else _FIRST_SLICES, repeat(_SLICE)):
            found = searcher.run(budget, is_listing)
            if found.is_last:
                self._idle.append(searcher)
            yield found._replace(fraction=share * (found.fraction - done))
            if found.is_last:
                return
            done = found.fraction

    def dives(self) -> Iterator[_Slice]:
        """Without end. Now and then one is longer, and any that ends has found all there is."""
        searcher, seed = self._searcher(), 0
        while True:
            seed += 1
            searcher.enter((), seed)
            to_bottom = self._placements * sum(kind.most for kind in self.problem.kinds)
            budget = max(_SLICE // 2, to_bottom) * (seed & -seed if seed % 8 == 0 else 1)
            for left in range(budget, 0, -_SLICE):
                yield searcher.run(min(left, _SLICE), is_listing=True)


def _shuffled(path: _Path) -> int:
    mixed = 0
    for option in path:
        mixed = (mixed ^ mixed >> 29 ^ option + 1) * 0x9E3779B97F4A7C15 % 2**64
    return mixed >> 16


class _Searcher:
    """A `Search` of packing.h, for one thread at a time."""

    def __init__(self, problem: Problem, *arrays: "array[int]") -> None:
        self._arrays = facts, cells, symmetries = arrays  # which the kernel goes on reading
        kinds, turns = len(problem.kinds) + 1, len(problem.symmetries)
        new = kernel.function("packing_new", ctypes.c_void_p)
        self._search = ctypes.c_void_p(new(problem.cells, kinds, facts, cells, turns, symmetries))
        if not self._search:
            raise kernel.out_of_memory()
        # Not at exit, when a thread may still be searching.
        weakref.finalize(self, kernel.function("packing_free", None), self._search).atexit = False
        self._out = array("i", [0]) * (_OUT_ROOM + problem.cells)

    def enter(self, path: _Path, seed: int = 0) -> int:
        enter = kernel.function("packing_enter")
        return int(enter(self._search, array("i", path), len(path), seed))

    def run(self, budget: int, is_listing: bool) -> _Slice:
        out, result = self._out if is_listing else None, _Result()
        status = kernel.function("packing_run")(self._search, budget, out, len(self._out), result)
        if status < 0:
            raise kernel.out_of_memory()
        numbers, found, at = self._out[: result.written], [], 0
        while at < len(numbers):
            found.append(numbers[at + 1 : (at := at + 1 + numbers[at])])
        fraction = 1.0 if status else result.fraction
        return _Slice(found, result.distinct, result.raw, fraction, bool(status))


def ones(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class PlainSearch:
    """Goes as a careful person would, by taking the cell or the piece with the fewest options.

    Ties go to the first cell, and then to the first kind in `least`, which has the copies needed.
    So many `gaps` may be left among the optional cells.
    """

    def __init__(self, problem: Problem, least: Mapping[int, int], gaps: int = 0) -> None:
        self.work = 0  # positions looked at
        self._problem, self._gaps, self._apart_from = problem, gaps, cache(problem.apart_from)
        # Each such kind, its placements, and how many of its copies may be left over.
        self._needed = [
            (k, problem.of_kind[k], problem.kinds[k].most - n) for k, n in least.items()
        ]

    def run(self, given: Packing = ()) -> Iterator[Packing | None]:
        """Each way to finish from these placements, and None for each that is tried in vain."""
        problem, left = self._problem, [kind.most for kind in self._problem.kinds]
        covering, places, kind_of = problem.covering, problem.places, problem.kind_of
        optional = set(problem.optional)

        def play(number: int, free: list[int], possible: int) -> tuple[list[int], int]:
            kind, cells = kind_of[number], places[number]
            left[kind] -= 1
            if not left[kind]:
                possible &= ~problem.of_kind[kind]
            return [cell for cell in free if cell not in cells], possible & self._apart_from(number)

        def fewest_options(free: list[int], possible: int) -> int | None:
            """None if nothing more is needed."""
            self.work += 1
            choices = [possible & covering[cell] for cell in free]
            if choices.count(0) > self._gaps:
                return 0
            if self._gaps:
                choices = [*compress(choices, (cell not in optional for cell in free))]
            for kind, placements, unwanted in self._needed:
                lacking = left[kind] - unwanted
                if lacking == 1 or (lacking > 1 and self._gaps):
                    choices.append(possible & placements)
                elif lacking > 1 and (possible & placements).bit_count() < lacking:
                    return 0
            return min(choices, key=int.bit_count, default=None)

        def extend(path: _Path, options: int | None, free: list[int], possible: int) -> _Ways:
            """Says whether it found any."""
            if is_fruitful := options is None and len(free) <= self._gaps:
                yield path
            for number in ones(possible if options is None else options):
                possible ^= 1 << number  # so that no later option's copy comes back here
                position = play(number, free, possible)
                choice = fewest_options(*position)
                if choice != 0 and (yield from extend((*path, number), choice, *position)):
                    is_fruitful = True
                else:
                    yield None
                left[kind_of[number]] += 1
            return is_fruitful

        start = [*range(problem.cells)], sum(compress(problem.of_kind, left))
        for number in given:
            start = play(number, *start)
        return extend((), fewest_options(*start), *start)


def _plain_slices(problem: Problem) -> Iterator[_Slice]:
    least = dict(enumerate(kind.least for kind in problem.kinds))
    seen = set()
    for found in PlainSearch(problem, least, problem.gap.most).run():
        if found is None or min(twins := problem.twins(found)) in seen:
            yield _Slice()
        else:
            seen.add(min(twins))
            yield _Slice(twins[:1], 1, len(twins))
