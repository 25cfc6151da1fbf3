"""The Solver loses nothing: no board of a file, no drawing, and no label."""

import json

import pytest

from retrogames.pentominoes import Board, boardfile
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver_window.document import DRAFTS, Document
from retrogames.storage.store import Store
from tests.pentominoes.test_solver_window import cell

EIGHT = "\n".join(f"Title: Box {n}\n\n" + f"{'#' * n}\n" * 5 for n in range(3, 11))


@pytest.fixture
def on(play):
    return lambda *boards: play("pentominoes", boards=boards, solver=True)


def open_file(player, path, title):
    player.will_choose_file(path)
    player.click("Open")
    player.wait(lambda: player.window.board.title == title)


def save(player, path, monkeypatch):
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **options: str(path))
    player.click("Save")


def drafts(player):
    return list(player.window.store.entries(DRAFTS).values())


def test_saving_onto_a_file_of_eight_boards_keeps_all_with_their_edits(on, tmp_path, monkeypatch):
    path = tmp_path / "eight.txt"
    path.write_text(f"// my boxes\n\n{EIGHT}")
    before, player = path.read_bytes(), on()
    open_file(player, path, "Box 3")
    player.click(cell(player, 0, 0))
    player.click(">")
    player.click(cell(player, 1, 1))
    player.click(cell(player, 2, 1))
    save(player, path, monkeypatch)
    boards = boardfile.read(path).boards
    assert [len(board.cells) for board in boards] == [14, 18, 25, 30, 35, 40, 45, 50]
    assert [board.title for board in boards] == [f"Box {n}" for n in range(3, 11)]
    assert (tmp_path / "eight.old.txt").read_bytes() == before  # with its comment
    assert "eight.old.txt" in player.text
    assert not drafts(player)
    player.click(cell(player, 3, 1))
    save(player, path, monkeypatch)
    assert len(list(tmp_path.glob("eight*"))) == 2  # nothing more was there to lose


@pytest.mark.parametrize("key", ["e", "l", "b", "F3"])
def test_every_view_says_that_the_board_was_saved(on, tmp_path, monkeypatch, key):
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_: str(tmp_path / "a.txt"))
    player = on(BOARDS["5x3"])
    player.keys(key, "Control-s")
    assert "Saved." in player.text
    player.keys("Right")
    assert "Saved." not in player.text


def test_saving_over_another_file_keeps_a_copy_and_never_replaces_one(tmp_path):
    path = tmp_path / "eight.txt"
    for text in EIGHT, EIGHT.replace("Box", "Tray"):
        path.write_text(text)
        copy = Document(Store(), [BOARDS["5x3"]]).save(0, path)
        assert copy.read_text() == text
    assert (tmp_path / "eight.old.txt").read_text() == EIGHT
    assert boardfile.read(path).boards == [BOARDS["5x3"]]


@pytest.mark.parametrize("ending", ["txt", "json", "xmpuzzle"])
def test_boards_with_different_sets_are_saved_together(tmp_path, ending):
    boards = [rectangle(3, 5).but(set=PieceSet.parse("L T Y")), BOARDS["3x20"], BOARDS["cat"]]
    path = tmp_path / f"mixed.{ending}"
    path.touch()
    Document(Store(), boards, path).save(1, path)
    assert boardfile.read(path).boards == boards


def test_the_ending_decides_what_is_written(on, tmp_path, monkeypatch):
    board = Board.named("one-sided")
    player = on(board)
    save(player, tmp_path / "mine.json", monkeypatch)
    assert json.loads((tmp_path / "mine.json").read_text())[0]["rows"] == ["#" * 10] * 9
    assert boardfile.read(tmp_path / "mine.json").boards == [board]
    save(player, tmp_path / "mine.xlsx", monkeypatch)
    assert ".txt, .json, .xmpuzzle" in player.answer("OK")
    assert not (tmp_path / "mine.xlsx").exists()


@pytest.mark.parametrize("way", ["open", "new", "choose", "from outside"])
def test_a_drawing_that_is_replaced_is_kept_and_comes_back(on, tmp_path, way):
    player = on()
    player.drag(cell(player, 2, 2), cell(player, 2, 8))
    drawn = player.window.board
    if way == "open":
        (tmp_path / "eight.txt").write_text(EIGHT)
        open_file(player, tmp_path / "eight.txt", "Box 3")
    elif way == "new":
        player.click("New")
    elif way == "choose":
        player.click("Choose")
        player.click("6x10")
    else:
        player.close()
        player = on(BOARDS["6x10"])
    assert player.window.board != drawn
    assert "kept under Choose" in player.text
    player.close()
    player = on()
    player.click("Choose")
    player.click("Untitled")
    assert player.window.board == drawn == rectangle(1, 7)
    player.click(cell(player, 0, 0))
    assert drafts(player) == [rectangle(1, 6)]  # it is still the one drawing


def test_undo_goes_back_through_an_opened_board_and_drops_no_draft(on):
    player = on()
    player.drag(cell(player, 2, 2), cell(player, 2, 8))
    player.window.load([BOARDS["5x3"]])
    player.click(cell(player, 0, 0))
    assert len(drafts(player)) == 2
    player.keys("Control-z", "Control-z")
    assert drafts(player) == [player.window.board] == [rectangle(1, 7)]


def test_a_pen_that_is_down_when_the_window_closes_has_drawn(on):
    player = on()
    player.keys("Down", "Return", "Right", "Right")
    player.close()
    assert on().window.board == rectangle(1, 3)


def test_a_drawn_piece_is_kept_though_it_has_no_board(on):
    player = on()
    player.keys("e", "0", "d", "space", "Left", "space", "Up", "space", "Return", "Escape")
    pieces = player.window.board.set
    player.window.load([BOARDS["5x3"]])
    player.keys("F3", "Home", "Return")
    assert player.window.board.set == pieces == PieceSet.parse("##/#.")


def test_a_calendar_keeps_its_labels_through_edits_saving_and_closing(on, tmp_path, monkeypatch):
    start = Board.named("calendar:12-25")
    player = on(start)
    player.click(cell(player, 0, 0))
    assert {*start.labels.values()} - {*player.window.board.labels.values()} == {"Jan"}
    assert {"Feb", "31"} <= {*player.text.split("\n")}
    player.click(cell(player, 0, 0))
    assert player.window.board == start
    player.click(cell(player, 0, -1))
    edited = player.window.board
    assert edited.labels == {(row, column + 1): it for (row, column), it in start.labels.items()}
    save(player, tmp_path / "mine.txt", monkeypatch)
    assert boardfile.read(tmp_path / "mine.txt").boards == [edited]
    player.close()
    assert on().window.board == edited
