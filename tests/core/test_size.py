import pytest

from retrogames.core.size import Size


@pytest.mark.parametrize("text", ["3x10", " 3 X 10\n", "3\N{MULTIPLICATION SIGN}10"])
def test_rows_come_first(text):
    size = Size.parse(text, range(3, 11))
    assert (size.rows, size.columns, size.cells, str(size)) == (3, 10, 30, "3x10")


@pytest.mark.parametrize("text", ["", "4", "4x", "-4x4", "4x4x4", "9" * 5000 + "x1"], ids=len)
def test_what_is_no_size_is_refused(text):
    with pytest.raises(ValueError, match="ROWSxCOLUMNS"):
        Size.parse(text, range(3, 11))


def test_a_size_out_of_range_is_refused_with_the_range():
    assert Size.checked([2, 8], range(2, 9)) == Size(2, 8)
    with pytest.raises(ValueError, match="from 2x2 to 8x8, not 9x3"):
        Size.parse("9x3", range(2, 9))
