import multiprocessing
import re

import pytest
from PIL import ImageColor

from retrogames.pentominoes import Board, solutions
from retrogames.pentominoes.boardfile import read
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.pieces import COLOURS, shifted
from retrogames.pentominoes.window import PlayWindow
from tests.pixels import colour_in, photograph


@pytest.fixture
def on(play):
    return lambda *boards: play("pentominoes", boards=boards, solver=True)


def cell(player, row, column):
    return player.window.editor.grid().cell(row, column)


def solve(player):
    player.click("Solve")
    return player.wait(lambda: player.window.results.solution)


def start_printing(player, path, format, choice="This solution"):
    player.click("Print")
    dialog = player.wait_for_dialog()
    dialog.format.set(format)
    dialog.choice.set(choice)
    player.will_choose_file(path)
    player.answer("Save…")
    return dialog


def test_a_board_drawn_away_from_the_corner_is_covered_exactly(on, tmp_path):
    player = on()
    for row in 5, 6, 7:
        player.drag(cell(player, row, 9), cell(player, row, 13))
    solution = solve(player)
    picture, colours = photograph(player), set(map(ImageColor.getrgb, COLOURS.values()))
    visible = player.window.editor.visible.cells

    def is_covered(row, column):
        return colour_in(player, picture, cell(player, row, column).inset(9)[:2]) in colours

    covered = {place for place in visible if is_covered(*place)}
    assert covered == shifted(rectangle(3, 5).cells, 5, 9)
    start_printing(player, tmp_path / "out.txt", "list")
    player.wait((tmp_path / "out.txt").exists)
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == f"{solution}\n"
    assert solution.size == (3, 5)


@pytest.mark.parametrize("menu", [("Assist", "Solve"), ("Results", "Count")])
def test_an_empty_board_is_called_empty(on, menu):
    player = on()
    assert not player.is_enabled(*menu)
    assert "The board is empty" in player.text
    assert "no solution" not in player.text.lower()


def test_a_long_count_shows_progress_and_stop_ends_it_at_once(on):
    player = on(rectangle(9, 9))
    player.click("Count")
    player.wait(lambda: (tally := player.window.results.tally) and tally.raw)
    assert "Distinct so far:" in player.text
    assert "%" in player.text
    assert "Expect" not in player.text  # a guess at the total would contradict the percentage
    player.click("Stop")
    assert not multiprocessing.active_children()  # within the click itself
    assert "Stopped" in player.text


def test_both_counts_are_labelled(on):
    player = on(BOARDS["6x10"])
    player.click("Count")
    player.wait(lambda: player.window.results.is_counted)
    assert (player.reads_after("Distinct:"), player.reads_after("In all:")) == ("2,339", "9,356")


def test_no_solution_comes_with_the_reason(on):
    player = on(BOARDS["6x10"])
    player.click(player.window.editor.grid().cell(*player.window.editor.drawing.origin))
    player.window.timers.stop("count")  # which would give the reason unasked
    player.click("Solve")
    assert "59 cells" in player.answer("OK")
    player.keys("Control-z")
    assert solve(player)


def test_browsing_goes_through_the_solutions_in_order(on):
    player = on(BOARDS["5x3"])
    seen = [solve(player)]
    while player.is_enabled("Results", "Next solution"):
        player.click("▶")
        player.wait(lambda: not player.window.results.searcher.is_busy)
        seen.append(player.window.results.solution)
    assert list(dict.fromkeys(seen)) == list(solutions(BOARDS["5x3"]))
    player.click("◀")
    assert player.window.results.solution == seen[5]


def test_painting_by_keyboard_saving_playing_and_reopening(on, app, tmp_path):
    player = on()
    player.keys(
        "Down", "Return", *["Right"] * 4, "Down", *["Left"] * 4, "Return", "Down", "space", "space"
    )
    assert player.window.results.board == rectangle(2, 5)
    player.will_choose_file(tmp_path / "mine.txt")
    player.click("Save")
    assert read(tmp_path / "mine.txt").boards == [rectangle(2, 5)]
    player.click("Play")
    assert app.find(PlayWindow).game.puzzle == rectangle(2, 5)
    player.close()
    assert on().window.results.board == rectangle(2, 5)


def test_pasting_asks_when_the_cell_is_unclear_and_names_a_fault(on):
    player = on()
    player.copy("aaaaabbbbb\n" * 6)
    player.menu("Edit", "Paste")
    player.answer("'b'")
    player.wait(lambda: player.window.results.board == rectangle(6, 5))
    player.copy("TTTTT\n#####\n#####")
    player.keys("Control-v")
    assert "line 1" in player.answer("OK")
    assert player.window.results.board == rectangle(6, 5)


def test_the_boards_of_a_file_can_be_leafed_through(on):
    player = on(BOARDS["3x20"], rectangle(6, 64))
    player.keys("Control-Next")
    assert player.window.results.board == rectangle(6, 64)
    assert "2 of 2" in player.text
    player.click(">")
    assert player.window.results.board == BOARDS["3x20"]
    player.click("<")
    assert player.window.results.board == rectangle(6, 64)


@pytest.mark.parametrize(
    ("format", "start"), [("svg", b"<"), ("png", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_all_solutions_are_printed_as_pictures(on, tmp_path, format, start):
    player = on(BOARDS["5x3"])
    solve(player)
    start_printing(player, tmp_path / f"all.{format}", format, "All distinct solutions")
    player.wait(lambda: "OK" in player.window.dialog.buttons)
    assert "7 solutions" in player.answer("OK")
    assert (tmp_path / f"all.{format}").read_bytes().startswith(start)


def test_a_cancelled_print_leaves_the_file_as_it_was(on, tmp_path, monkeypatch):
    path = tmp_path / "prints" / "old.txt"
    path.parent.mkdir()
    path.write_text("precious")
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **options: str(path))
    player = on(rectangle(9, 9))
    solve(player)
    player.click("Print")
    dialog = player.wait_for_dialog()
    dialog.choice.set("All distinct solutions")
    player.answer("Save…")
    player.wait(lambda: re.search(r"\d\d so far", dialog.message.cget("text")))
    player.answer("Cancel")
    assert [(file, file.read_text(encoding="utf-8")) for file in path.parent.iterdir()] == [
        (path, "precious")
    ]


def test_the_solutions_are_browsed_while_they_are_counted(on):
    player = on(rectangle(9, 9))
    results = player.window.results
    player.click("Count")
    first = solve(player)
    player.click("▶")
    player.wait(lambda: results.solution != first)
    player.click("Browse")
    player.wait(lambda: results.at(player.window.view.in_sight[-1]))
    so_far = player.wait(lambda: results.tally).raw
    player.wait(lambda: results.tally.raw > so_far)
    player.wait_for_text(" left")
    assert results.counter.is_busy


@pytest.mark.linux
def test_a_failed_print_names_the_cause(on, monkeypatch):
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **options: "/dev/full")
    player = on(BOARDS["5x3"])
    solve(player)
    player.click("Print")
    player.answer("Save…")
    message = player.window.dialog.message
    assert player.wait(lambda: "No space left" in message.cget("text"))


def test_no_search_outlives_the_window(on):
    player = on(rectangle(9, 9))
    player.click("Count")
    assert multiprocessing.active_children()
    player.close()
    assert not multiprocessing.active_children()


def test_the_demo_assembles_boards_with_pause_next_previous_and_speed(play):
    player = play("pentominoes", demo=True)
    demo = player.window
    player.click("Normal pace")
    player.wait(lambda: demo.laid >= 2)
    player.click("Pause")
    laid = demo.laid
    player.idle(0.2)
    assert demo.laid == laid < 12
    player.click("Next ▶")
    player.wait(lambda: demo.laid == 12)
    assert demo.board != BOARDS["6x10"]
    player.keys("Left", "Left", "space")
    assert demo.place == len(demo.boards) - 1
    player.wait(lambda: demo.board == BOARDS["6x10"] and demo.pieces)
    assert set(demo.pieces) != next(solutions(BOARDS["6x10"])).pieces  # another, this time round


def test_the_demo_shows_a_list_file(play, tmp_path):
    (tmp_path / "list.txt").write_text("UUUPP\nUYUPP\nYYYYP\n")
    player = play("pentominoes", demo=True)
    player.will_choose_file(tmp_path / "list.txt")
    player.click("Open")
    player.wait_for_text("Board 1 of 1")
    assert set(player.window.pieces) == Board.parse("UUUPP\nUYUPP\nYYYYP").pieces


def test_the_demo_keeps_its_boards_through_a_change_of_language(play, app):
    player = play("pentominoes", boards=[BOARDS["5x3"]], demo=True)
    app.choose_language("de")
    player.wait(lambda: app.windows and app.windows != [player.window])
    assert app.windows[0].boards == [BOARDS["5x3"]]


def test_the_demo_shows_a_list_file_of_other_pieces(play, tmp_path):
    solution = next(solutions(Board.parse("####\n####\n####", "2x2 2x2 1x4")))
    (tmp_path / "list.txt").write_text(f"{solution}\n", encoding="utf-8")
    player = play("pentominoes", demo=True)
    player.will_choose_file(tmp_path / "list.txt")
    player.click("Open")
    player.wait_for_text("3 of 3 pieces")
    seen = {colour for _, colour in photograph(player).getcolors(2**16)}
    assert {ImageColor.getrgb(solution.set.colour(label)) for label in "ABC"} <= seen


@pytest.mark.parametrize("tool", ["solver", "demo"])
def test_a_pasted_code_opens_in_its_own_game(play, app, tool):
    lights = play("lightsoff")
    lights.keys("Control-k")
    lights.close()
    player = play("pentominoes", **{tool: True})
    player.keys("Control-v")
    assert [window.GAME.name for window in app.windows] == ["pentominoes", "lightsoff"]


@pytest.mark.parametrize("name", ["calendar:12-25", "weekday-calendar:2026-12-25"])
def test_a_calendars_labels_are_as_tall_as_the_words_on_the_buttons(play, monkeypatch, name):
    player = play("pentominoes", boards=[Board.named(name)], solver=True)
    scene, dots = player.window.scene, {}
    face = scene._face
    monkeypatch.setattr(
        scene, "_face", lambda text, *size: dots.setdefault(text, face(text, *size))
    )
    player.window.redraw()
    player.settle()
    assert dots["May"][0] == dots["28"][0] == dots["Solve"][0]
