"""The pieces can be told apart, and their letters read, with any kind of colour vision."""

from itertools import combinations, product

import pytest

from retrogames.pentominoes.art import ink_on
from retrogames.pentominoes.pieces import COLOURS, block
from retrogames.pentominoes.sets import MAX_PIECES, PieceSet
from tests import colours
from tests.inspection import LEAST_CONTRAST, contrast


@pytest.mark.parametrize("vision", colours.VISIONS)
def test_any_two_of_the_twelve_are_far_apart(vision):
    for one, other in combinations(COLOURS, 2):
        assert colours.distance(COLOURS[one], COLOURS[other], vision) > 18, (one, other)


def test_a_letter_can_be_read_on_any_piece_of_any_set():
    largest = PieceSet([block(1, 2)] * MAX_PIECES)
    any_other = ("#" + bytes(parts).hex() for parts in product(range(0, 256, 17), repeat=3))
    for colour in *COLOURS.values(), *map(largest.colour, largest.labels), *any_other:
        assert contrast(ink_on(colour), colour) >= LEAST_CONTRAST, colour
