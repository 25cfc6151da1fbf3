import pytest

from retrogames.puzzle15.rules import RULES, SIZE, Deal
from retrogames.puzzle15.window import DEALT_SIZE
from retrogames.storage.store import Save


@pytest.fixture
def deal(play, app):
    """Opens the window on a saved deal."""

    def open_on(tiles, size=SIZE):
        app.settings[DEALT_SIZE] = size
        save = Save(RULES.write_puzzle(Deal(tiles, size)), "0 plain")
        app.store.keep("puzzle15", str(size), lambda: save)
        return play("puzzle15")

    return open_on
