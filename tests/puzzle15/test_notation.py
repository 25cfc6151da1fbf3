import json
import random
from itertools import product

import pytest

from retrogames.core.size import Size
from retrogames.puzzle15 import rules, shuffle, solve
from retrogames.puzzle15.notation import gap_first_twin, read, write

SIZES = [Size(*sides) for sides in product(rules.SIDES, repeat=2)]


def grid(rows, cell="{:>2}", gap="", between=" ", edges=("", ""), rule=None, end="\n"):
    lines = [between.join(cell.format(tile or gap) for tile in row) for row in rows]
    lines = [(edges[0] + line + edges[1]).rstrip(" ") for line in lines]
    if rule:
        lines = [rule, *(each for line in lines for each in (line, rule))]
    return end.join(lines)


def run(rows, between=" "):
    return between.join(str(tile) for row in rows for tile in row)


STYLES = {
    "plain": lambda rows: grid(rows, "{}", "0"),
    "marked gap": lambda rows: grid(rows, gap="__"),
    "gap as the last number": lambda rows: grid(rows, gap=len(rows) * len(rows[0])),
    "blank, set right": grid,
    "blank, set wide": lambda rows: grid(rows, "{:>4}"),
    "blank, set left": lambda rows: grid(rows, "{:<2}"),
    "blank, single spaces": lambda rows: grid(rows, "{}", "   "),
    "boxed": lambda rows: grid(rows, between="|", edges="||", rule="+--+--+"),
    "line drawing": lambda rows: grid(rows, between=" │ ", edges=("║ ", " ║"), rule="╟──┼──╢"),
    "framed": lambda rows: grid(rows, edges=("| ", " |"), rule="+-----+"),
    "markdown": lambda rows: "| | |\n|:-:|--|\n" + grid(rows, "{}", "", " | ", ("| ", " |")),
    "brackets": lambda rows: grid(rows, "[{:>2}]", between=""),
    "spreadsheet": lambda rows: grid(rows, "{}", between="\t", end="\r\n"),
    "csv": lambda rows: "\ufeff" + grid(rows, "{}", between=","),
    "slashes": lambda rows: grid(rows, "{}", "0", end="/"),
    "json": json.dumps,
    "indented json": lambda rows: "[\n" + grid(rows, "{}", "null", ", ", ("  [", "],")) + "\n]",
    "python": lambda rows: f"start = {rows}  # move 3",
    "comments": lambda rows: "# 2 of 9\n// 4x4\n" + grid(rows, end="  # row\n"),
    "captions": lambda rows: f"Puzzle number 12\n\n{grid(rows)}\n\nSolved in 40 moves",
    "size line": lambda rows: f"{len(rows)} {len(rows[0])}\n{grid(rows, gap='0')}",
    "size line and blank": lambda rows: f"{len(rows)} {len(rows[0])}\n{grid(rows)}",
    "size, width first": lambda rows: f"{len(rows[0])}x{len(rows)}\n{grid(rows)}",
    "size and a run": lambda rows: f"Size: {len(rows)} x {len(rows[0])}\n{run(rows)}",
    "game id": lambda rows: f"{len(rows[0])}x{len(rows)}:{run(rows, ',')}\n",
    "labelled game id": lambda rows: f"Game ID: {len(rows[0])}x{len(rows)}:{run(rows, ',')}",
    "game link": lambda rows: f"fifteen.html#{len(rows[0])}x{len(rows)}:{run(rows, ',')}",
}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_is_read_at_every_size(style):
    rng = random.Random(1)
    for size in SIZES + [size for size in SIZES if size.cells <= 16] * 10:
        tiles = shuffle(rng, rng.random() < 0.5, size=size)
        text = STYLES[style](
            [tiles[at : at + size.columns] for at in range(0, size.cells, size.columns)]
        )
        assert read(text) == (tuple(tiles), size), text


def test_what_is_written_is_read_back():
    for size in SIZES:
        tiles = tuple(shuffle(random.Random(2), size=size))
        assert read(write(tiles, size)) == read(write(tiles, size).strip()) == (tiles, size)


def test_a_square_is_one_line_and_any_other_shape_keeps_its_rows():
    assert write(rules.GOAL) == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0"
    assert write((1, 2, 3, 4, 0, 5), Size(2, 3)) == "1 2 3\n4 0 5"


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
        "(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 15)",
        "1,2,3,4,5,6,7,8,9,10,11,12,13,14,,15",
        "1|2|3|4|5|6|7|8|9|10|11|12|13|14|x|15",
        "1 2 3 4 5 6 7 8 9 10\n11 12 13 14 * 15",
        "\n".join("1 2 3 4 5 6 7 8 9 10 11 12 13 14 - 15".split()),  # noqa: SIM905
        "4\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
        "4 1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
        "n = 4\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 . 15",
        "# saved\n4x4:1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15",
        "123456789ABCDE0F",
        "1 2 3 4\n5 6 7 8\n9 a b c\nd e _ f",
        "R",
        "Scramble: r2 d u l",
        "L",
        "right, down, up",
    ],
)
def test_one_move_from_the_goal(text):
    assert read(text) == (rules.slide(rules.GOAL, 15), (4, 4))


def test_a_scramble_is_played_on_the_size_in_hand_unless_it_shows_its_own():
    assert read("R D2", Size(3, 3)) == ((1, 0, 3, 4, 2, 6, 7, 5, 8), (3, 3))
    assert read("3x3: RDD") == read("3x3\nLUU") == read("R D2", Size(3, 3))
    assert read("R3 D", Size(3, 3)).size == (4, 4)
    assert read("R4 D4 L").size == (5, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no numbers"),
        ("# only this", "no numbers"),
        ("hello", '"hello"'),
        ("1 2 3", "has 3"),
        ("1 " * 16, "lacks 0, 2"),
        ("1 2 3\n4 five 6\n7 8 0", '"five"'),
        ("1 2 3\n4 5 6\n7 8 0\nand 9 10 11\n1 2 3\n4 5 6\n7 8 0", '"and"'),
        (" ".join(map(str, range(1, 16))), "has 15"),
        (" ".join(map(str, range(81))), "2x2 to 8x8, not 9x9"),
        ("9x2:" + ",".join(map(str, range(18))), "2x2 to 8x8, not 2x9"),
        ("3x3\n1 2 3 0", "has 9 numbers, and this has 4"),
        ("4x4#123456", "random seed"),
        ("R D R3", "move 3 of the scramble runs off a 4x4"),
        ("R L2", "move 2"),
        ("1 2 3 4\n5   6   7\n8 9 10 11", "row 2 lacks a number"),
        pytest.param("9" * 5000, "not a tile", id="long number"),
        pytest.param("1 " * 20_000, "too long", id="long text"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_the_gap_first_twin_is_the_same_puzzle():
    tiles = rules.after(tuple(range(16)), [2, 10, 11])  # five moves from the other goal
    assert solve(tiles) is None
    assert solve(gap_first_twin(tiles)) == [16 - tile for tile in (11, 10, 6, 2, 1)]


def test_only_an_impossible_position_with_even_sides_has_a_twin():
    rng = random.Random(3)
    for size in SIZES:
        assert gap_first_twin(tuple(shuffle(rng, size=size)), size) is None
        twin = gap_first_twin(tuple(shuffle(rng, False, size=size)), size)
        assert (twin is not None) == (size.rows % 2 == size.columns % 2 == 0)
