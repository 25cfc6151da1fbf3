"""The rules that pick solutions, against a plain reading of each over the whole list."""

import pytest

from retrogames.pentominoes import Board, solutions, solver
from retrogames.pentominoes.board import canonical

CHIRAL = "###/#.. ###/..# ##./.## .##/##. 1x2 1x2 P ##/##/.# no-flip"  # C and D are twins


def meets(solution, rule):
    rows = solution.picture(solution.marks()).split()
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    if rule == "no-crossroads":
        corners = (
            {marks.get((r + a, c + b), ".") for a in (0, 1) for b in (0, 1)} for r, c in marks
        )
        return all(len(corner - {".", "-"}) < 4 for corner in corners)
    on_edge = {
        mark
        for (r, c), mark in marks.items()
        for side in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        if marks.get(side, ".") == "."
    }
    kind, names = rule.split(":")
    placed = set(solution.placements)
    groups = [placed] if names == "all" else [placed & {*solution.set.copies(n)} for n in names]
    return all(g and (g <= on_edge if kind == "edge" else not g & on_edge) for g in groups)


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (Board.named("5x6"), "no-crossroads"),
        (Board.named("5x6"), "edge:all"),
        (Board.named("5x6"), "inside:P edge:LU"),
        (Board.named("5x6"), "edge:I no-crossroads"),
        (Board.named("6x10"), "inside:I"),
        (Board.named("calendar:01-25"), "inside:P"),
        (Board.parse("####\n" * 4, "1x2 1x2 1x2 2x2 ###/#.."), "inside:D"),
        (Board.parse("####\n" * 4, "1x2 1x2 1x2 2x2 ###/#.."), "edge:B"),
        (Board.parse("#####\n" * 6, CHIRAL), "inside:C"),
        (Board.parse("#####\n" * 4, "one-sided"), "edge:all edge:L"),
        (Board.parse("IIIII\n" + "#####\n" * 4), "edge:I inside:P"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_filter_keeps_just_the_solutions_that_meet_its_rules(board, rules):
    every = list(solutions(board, raw=True))
    wanted = {each for each in every if all(meets(each, rule) for rule in rules.split())}
    assert 0 < len(wanted) < len(every)
    raw, distinct = ([*solver.solutions(board, raw, rules=rules.split())] for raw in (True, False))
    assert (set(raw), len(raw)) == (wanted, len(wanted))
    assert set(distinct) <= wanted
    assert sorted(map(canonical, distinct)) == sorted(set(map(canonical, wanted)))
    assert solver.tally(board, rules=rules.split())[:2] == (len(distinct), len(raw))


def test_a_piece_in_place_may_break_a_rule():
    board, rules = Board.parse("IIIII\n" + "#####\n" * 4), ["INSIDE:i"]
    assert [*solver.solutions(board, rules=rules)] == []
    assert solver.tally(board, rules=rules).raw == 0
