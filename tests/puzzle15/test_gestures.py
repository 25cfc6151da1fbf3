import pytest

from retrogames.core.size import Size
from retrogames.puzzle15 import hints
from tests.puzzle15.playing import take_lesson, tiles

START = 1, 2, 3, 4, 0, 5, 7, 8, 6


@pytest.fixture
def player(deal):
    return deal(START, Size(3, 3))


def at(player, *cells):
    return [player.window.tray.grid().cell(*cell) for cell in cells]


def made(player):
    return list(player.window.game.made)


def test_a_dragged_tile_slides_once_and_follows_the_pointer_back(player):
    player.drag(*at(player, (1, 0), (1, 0.5), (1, 1), (1, 2)))
    assert made(player) == [4]
    player.drag(*at(player, (0, 0), (1, 0), (0, 0)))
    assert made(player) == [4, 1, 1]
    player.move(*at(player, (1, 0)))
    player.move(*at(player, (1, 1)))
    assert made(player) == [4, 1, 1]


def test_a_hand_that_trembles_on_an_edge_slides_the_tile_once(player):
    player.drag(*at(player, *[(1, 0.45), (1, 0.6)] * 3, (1, 0.4)))
    assert made(player) == [4]


def test_a_swipe_slides_one_tile_its_way_for_each_straight_stretch(player):
    player.drag(*at(player, (0, 0), (0, 0.1)))
    assert made(player) == []
    player.drag(*at(player, (0, 0), (0, 0.5), (0, 1), (0, 2), (1, 2)))
    assert made(player) == [4, 1]


def test_a_stroke_that_begins_outside_the_tray_slides_nothing(player):
    player.drag((200, 30), *at(player, (0, 1), (1, 1), (2, 1)))
    assert tiles(player) == START


def test_hovering_slides_tiles_only_when_it_is_chosen(player):
    def hover(*cells):
        for box in at(player, *cells):
            player.move(box)

    hover((1, 1), (0, 1), (0, 0))
    assert made(player) == []
    player.prefer("Slide on hover")
    hover((0, 1), (0, 1.2), (0, 0.48), (0, 0), (2, 2))
    assert made(player) == [2, 1]
    hover((0, 1))
    player.keys("Control-z")
    hover((0.1, 1))  # the tile has come to the pointer, and not the pointer to the tile
    assert made(player) == [2, 1]


def test_hovering_disturbs_neither_solve_nor_a_lesson(player, monkeypatch):
    monkeypatch.setattr(hints, "SOLVE_STEP_SECONDS", 60)
    player.prefer("Slide on hover")
    player.keys("s")
    player.wait(lambda: made(player))
    player.move(*at(player, (0, 2)))
    assert made(player) == [5]
    take_lesson(player, "First row")
    player.move(*at(player, (0, 1)))
    assert made(player) == []
