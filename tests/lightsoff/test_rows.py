"""A board as rows of 0 and 1."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrogames.core.size import Size
from retrogames.lightsoff.rules import SIDES, Field, read_rows, write_rows

sides = st.sampled_from(SIDES)


@pytest.mark.parametrize(
    "text",
    [
        "3\n1 1 0\n0 0 1\n1 0 0\n",
        "\ufeff3 3\r\n\r\n110\r\n001\r\n100",
        "3x3\n1,1,0\n0,0,1\n1,0,0",
        "1;1;0\n0;0;1\n1;0;0\n",
        "1\t1\t0\n0\t0\t1\n1\t0\t0",
        "110/001/100",
        "1 1 0; 0 0 1; 1 0 0\n",
        "[[1, 1, 0], [0, 0, 1], [1, 0, 0]]",
        "[[1. 1. 0.]\n [0. 0. 1.]\n [1.0 0.0 0.0]]",
        "My board\n```\n|1|1|0|\n|-|-|-|\n|0|0|1|\n|1|0|0|\n```",
    ],
)
def test_rows_are_read_as_people_and_programs_write_them(text):
    assert read_rows(text) == (Field(Size(3, 3)), {1, 2, 6, 7})


@given(sides, sides, st.booleans(), st.frozensets(st.integers(1, 100)))
def test_what_is_written_is_read_back(rows, columns, wrap, buttons):
    field = Field(Size(rows, columns), wrap)
    lit = buttons & set(field.buttons)
    assert read_rows(write_rows(field, lit)) == (field, lit)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear Sir", "neither a code nor rows"),
        ("1 2 3\n4 5 6\n7 8 0", "neither a code nor rows"),
        ("110\n0 2 1\n100", '"0 2 1" is not a row'),
        ("110\n0 x 1\n100\n111", '"0 x 1" is not a row'),
        ("110\n0.5 0 1\n100", '"0.5 0 1" is not a row'),
        ("110\n01\n100", "not all of one length"),
        ("4\n110\n001\n100", "says 4x4, but its rows make 3x3"),
        ("110\n001", "from 3x3 to 10x10, not 2x3"),
    ],
)
def test_anything_else_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_rows(text)
