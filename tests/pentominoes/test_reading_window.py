"""Open and Paste in the windows."""

import pytest

from retrogames.pentominoes.widgets.boardwindow import board_files

HUGE = "Title: Box\n\n#####\n#####\n#####\n\n" * 5000


@pytest.fixture
def player(play):
    return play("pentominoes", solver=True)


def test_the_open_dialog_shows_every_kind_that_is_read():
    assert {".txt", ".csv", ".board", ".json", ".yaml"} <= set(board_files()[0][1].split())


def test_a_huge_file_shows_progress_until_it_is_open(player, tmp_path):
    path = tmp_path / "many.board"
    path.write_text(HUGE, encoding="utf-8")
    player.will_choose_file(path)
    player.keys("Control-o")
    player.wait_for_dialog()
    assert 0 < float(player.window.progress_bar["value"]) < 1
    player.wait_for_text("5,000")
    assert not player.window.dialog


def test_cancel_gives_up_a_huge_paste_and_the_next_one_works(player):
    before = player.text
    player.copy(HUGE * 20)
    player.keys("Control-v")
    player.wait_for_dialog()
    player.answer("Cancel")
    player.idle(0.3)
    assert (player.window.dialog, player.text) == (None, before)
    player.copy("name: Strip\nsize: 3x20")
    player.keys("Control-v")
    player.wait_for_text("Strip")


def test_a_fault_far_down_takes_the_place_of_the_progress(player):
    player.copy(HUGE + "#####\nTTTTT")
    player.keys("Control-v")
    player.wait(lambda: "are not a T" in getattr(player.window.dialog, "text", ""))
