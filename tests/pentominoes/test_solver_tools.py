"""The Solver's tools: drawing, choosing and pinning pieces, the sheet, and making a puzzle."""

import multiprocessing
from itertools import islice

import pytest

from retrogames.pentominoes import Board, art, solutions, solver
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.printing.orders import WORKSHEET
from retrogames.pentominoes.sets import PieceSet
from retrogames.pentominoes.solver_window import results, window
from retrogames.pentominoes.solver_window.editor import PANEL, TRAY
from retrogames.pentominoes.widgets.sheet import TRACK
from retrogames.pentominoes.window import PlayWindow
from tests.pentominoes.test_solver_views import cards
from tests.pentominoes.test_solver_window import cell, solve


@pytest.fixture
def on(play):
    return lambda *boards: play("pentominoes", boards=boards, solver=True)


def board_of(player):
    return player.window.results.board


def slot(player, label):
    return art.picker_for(board_of(player).set, None, TRAY).slots[label]


def count_shown(player):
    player.wait(lambda: player.window.results.is_counted)
    return int(player.reads_after("In all:").replace(",", ""))


def test_a_rectangle_is_dragged_out_centred_cut_into_and_undone(on):
    player = on()
    editor = player.window.editor
    player.click("Rectangle")
    player.drag(cell(player, 1, 1), cell(player, 8, 9), cell(player, 4, 5))
    assert board_of(player) == rectangle(4, 5)
    before = editor.grid().side
    player.move("Solve")
    assert editor.grid(editor.drawing.area).box.centre == pytest.approx(PANEL.centre, abs=1)
    assert editor.grid().side > before
    player.drag(cell(player, 2, 2), cell(player, 3, 4))
    assert str(board_of(player)) == "#####\n#...#\n#...#\n#####"
    player.click("Undo")
    assert board_of(player) == rectangle(4, 5)
    player.menu("Edit", "Redo")
    assert len(board_of(player).cells) == 14


def test_the_grid_grows_while_a_drag_is_held_past_its_edge(on):
    player = on()
    player.mouse("<Button-1>", cell(player, 4, 0))
    player.move((PANEL.right + 10, cell(player, 4, 0).centre[1]))
    player.wait(lambda: player.window.editor.drawing.board.size[1] >= 19)
    player.mouse("<ButtonRelease-1>", (PANEL.right + 10, 200))
    assert board_of(player).size[0] == 1
    assert board_of(player).size[1] >= 19


def test_keys_draw_a_rectangle_past_the_edge_as_one_edit(on):
    player = on()
    player.keys("2", "Down", "space", *["Left"] * 19, "Up", "Up", "space")
    assert board_of(player) == rectangle(3, 20)
    player.keys("Control-z")
    assert not board_of(player).cells


def test_a_board_with_chosen_pieces_is_printed_for_a_class_and_remembered(on, tmp_path):
    player = on()
    for target in "Choose pieces", "None", "Piece 3", "Piece 6", "Piece 11":
        player.click(target)
    assert player.reads_after("Piece cells") == "15"
    player.click("Done")
    player.close()
    player = on()  # with no board yet
    player.click("Rectangle")
    player.drag(cell(player, 2, 2), cell(player, 4, 6))
    assert player.reads_after("Board cells") == "15"
    player.click("Print")
    assert player.wait_for_dialog().choice.get() == WORKSHEET
    player.will_choose_file(tmp_path / "class.pdf")
    player.answer("Save…")
    player.wait(lambda: "OK" in player.window.dialog.buttons)
    assert "no solution" not in player.answer("OK")
    assert (tmp_path / "class.pdf").read_bytes().startswith(b"%PDF")
    player.close()
    assert board_of(on()) == rectangle(3, 5).but(set=PieceSet.parse("L T Y"))


def test_sets_copies_flipping_and_a_drawn_piece(on):
    player = on(rectangle(4, 6))
    player.keys("e")
    player.click("One-sided")
    assert str(board_of(player).set) == "one-sided"
    player.click("May flip")
    assert str(board_of(player).set) == "pentominoes F L N P Y Z"
    player.keys("0", "Right", "plus", "plus", "plus", "minus")
    pad = player.window.view.grid()
    player.drag(pad.cell(2, 2), pad.cell(2, 4))
    player.click(pad.cell(4, 2))
    player.click("Add")
    assert "joined" in player.text
    player.click(pad.cell(4, 2))
    player.click("Add")
    assert str(board_of(player).set) == "I I 1x3"
    player.keys("Control-z")
    assert player.reads_after("Piece cells") == "10"


def test_another_set_keeps_the_pinned_pieces_that_it_has(on):
    player = on(Board.parse("Pieces: 2x2 2x2 1x4\nAABB\nAABB\nCCCC"))
    player.keys("e", "2")  # the tetrominoes, among which 1x4 comes before 2x2
    assert str(board_of(player)) == "Pieces: tetrominoes\nCC##\nCC##\nAAAA"


def test_the_count_follows_pieces_that_are_pinned_moved_and_unpinned(on):
    player = on(rectangle(3, 10))
    unpinned = count_shown(player)
    player.drag(slot(player, "I"), cell(player, 1, 4), cell(player, 0, 2))
    assert str(board_of(player)).startswith("IIIII#####\n")
    assert 0 < count_shown(player) == solver.tally(board_of(player)).raw < unpinned
    player.drag(cell(player, 0, 0), cell(player, 2, 8))
    assert "does not fit" in player.text
    player.drag(cell(player, 0, 0), cell(player, 2, 5))
    assert str(board_of(player)).endswith("\n#####IIIII")
    player.click(cell(player, 2, 7))
    assert count_shown(player) == unpinned


def test_a_piece_is_turned_in_hand_and_pinned_by_keys(on):
    player = on(rectangle(5, 3))
    player.click(slot(player, "I"))
    player.click(cell(player, 2, 0), button=3)
    player.click(cell(player, 2, 0))
    assert str(board_of(player)) == "\n".join(["I##"] * 5)
    player.keys("u", "t", "t", "r", "Down", "Down", "Right", "space")
    assert str(board_of(player)) == "\n".join(["#I#"] * 5)


def test_a_click_pins_a_piece_of_the_solution(on):
    player = on(BOARDS["5x3"])
    solution = solve(player)
    player.click("Pin")
    player.click(cell(player, 0, 0))
    assert board_of(player).pieces == {each for each in solution.pieces if (0, 0) in each.cells}


def test_an_impossible_board_says_why_unasked(on):
    player = on(rectangle(3, 4))
    player.wait(lambda: "12 cells is not a multiple of five" in player.text.replace("\n", " "))
    assert not player.window.dialog


def test_a_count_that_was_not_asked_for_has_a_limit(on, monkeypatch):
    monkeypatch.setattr(results, "UNASKED_SECONDS", 0.3)
    player = on(rectangle(9, 9))
    player.wait_for_text("There is more to count")
    assert not multiprocessing.active_children()


def test_a_count_out_of_sight_has_a_limit(on, monkeypatch):
    monkeypatch.setattr(window, "MINIMISED_SECONDS", 0.1)
    player = on(rectangle(9, 9))
    player.click("Count")
    assert multiprocessing.active_children()
    player.window.top.iconify()
    player.wait(lambda: not multiprocessing.active_children())


def test_the_numbers_come_back_when_the_scroll_bar_is_held_still(on):
    player = on(BOARDS["5x5"])
    count_shown(player)
    player.click("Browse")
    player.mouse("<Button-1>", TRACK.centre)
    first = player.window.view.in_sight.start + 1
    assert first > 1
    player.wait(lambda: str(first) in player.window.scene.texts)


def test_the_sheet_scrolls_to_any_solution_and_keeps_only_the_near_ones(on, monkeypatch):
    monkeypatch.setattr(results, "MOST_KEPT", 60)
    board = BOARDS["5x5"]
    expected = list(solutions(board))
    player = on(board)
    count_shown(player)
    player.click("Browse")

    def wait_for_card(number):
        player.wait(lambda: number in cards(player))

    wait_for_card(1)
    player.drag((TRACK.centre[0], TRACK.y + 5), (TRACK.centre[0], TRACK.bottom))
    wait_for_card(len(expected))
    assert sum(bool(player.window.results.at(at)) for at in range(len(expected))) <= 60
    player.click(str(len(expected)))
    assert player.window.results.solution == expected[-1]
    player.keys("b", "Home")
    player.wheel(PANEL, 1)
    first = player.window.view.in_sight.start
    wait_for_card(first + 1)
    player.click(str(first + 1))
    assert first
    assert player.window.results.solution == expected[first]


def test_a_search_goes_back_for_solutions_that_it_has_let_go(monkeypatch):
    monkeypatch.setattr(results, "_BATCH", 5)
    board = Board.parse("#####\n" * 5, "2x2 2x2 1x3 L P")  # with copies, and cells to spare
    expected = list(islice(solutions(board), 20))
    report = [].append  # one for both jobs, as in a worker
    for index in 19, 2:
        batch = results.solutions(report, board, (), range(index, index + 1))
        assert results.unpacked(board, batch.latest[-1]) == expected[index]


def test_a_puzzle_made_of_a_solution_is_printed_and_played(on, app):
    player = on(BOARDS["5x6"])
    solution = solve(player)
    player.click("Make a puzzle")
    puzzle = player.wait(lambda: player.window.view.puzzle)
    assert solver.tally(puzzle).distinct == 1
    assert puzzle.pieces < solution.pieces
    player.click("Print")
    assert player.wait_for_dialog().choice.get() == WORKSHEET
    player.answer("Cancel")
    player.click("Play")
    assert app.find(PlayWindow).game.puzzle == puzzle


def test_a_few_solutions_grow_once_they_are_known_to_be_few(on):
    player = on(BOARDS["3x20"])
    player.burst("b")  # before the count
    player.wait(lambda: player.window.results.is_counted and cards(player))
    early = player.pixels("2")
    player.keys("Escape", "b")
    assert player.pixels("2") == early


def test_browsing_goes_to_a_number_or_a_random_solution(on):
    expected = list(solutions(BOARDS["5x5"]))
    player = on(BOARDS["5x5"])
    count_shown(player)
    player.click("Browse")
    player.click("Go to")
    dialog = player.wait_for_dialog()
    (entry,) = dialog.entries.values()
    entry.insert(0, "1000")
    dialog.buttons["OK"].invoke()
    assert f"1 to {len(expected)}" in dialog.refusal.cget("text")
    entry.delete(3)
    player.answer("OK")
    assert player.wait(lambda: player.window.results.solution) == expected[99]
    picked = set()
    while len(picked) < 3:
        player.keys("b", "r")
        player.wait(lambda: not player.window.results.searcher.is_busy)
        picked.add(player.window.results.index)
        assert player.window.results.solution == expected[player.window.results.index]


def test_a_filter_is_counted_and_browsed_until_the_board_changes(on):
    def is_inside(solution):
        cells = solution.placements.get("U", ())
        return cells and all(0 < row < 4 and 0 < column < 5 for row, column in cells)

    board = BOARDS["5x6"]
    everything = list(solutions(board))
    expected = [*filter(is_inside, everything)]
    player = on(board)
    player.keys("b", "f")
    dialog = player.wait_for_dialog()
    entry = dialog.entries["Pieces that do not:"]
    entry.insert(0, "U@")
    dialog.buttons["OK"].invoke()
    assert "@" in dialog.refusal.cget("text")
    entry.delete(1)
    player.answer("OK")
    player.wait(lambda: player.window.results.is_counted and cards(player))
    assert 0 < player.window.results.total == len(expected) < len(everything)
    player.click("1")
    assert is_inside(player.window.results.solution)
    assert "Filtered" in player.text
    player.click(cell(player, 0, 0))
    assert "Filtered" not in player.text


@pytest.mark.parametrize("key", ["Right", "n", "3"])
def test_a_refusal_is_gone_at_the_next_input(on, key):
    player = on(rectangle(3, 10))
    player.drag(slot(player, "I"), cell(player, 1, 4), cell(player, 0, 9))
    assert "does not fit" in player.text
    player.keys(key)
    assert "does not fit" not in player.text


@pytest.mark.parametrize("key", ["e", "l", "b", "F3"])
def test_another_view_drops_the_piece_in_hand(on, key):
    player = on(rectangle(3, 10))
    player.keys("t")
    assert player.window.editor.held
    player.keys(key)
    assert not player.window.editor.held
    player.keys("Escape", "space")
    assert not board_of(player).pieces


def test_the_page_keys_stay_among_the_pieces(on):
    player = on(BOARDS["5x3"].but(set=PieceSet.parse("hexominoes L T Y")))
    solve(player)
    player.keys("e", "Next")
    assert "Piece 25" in {zone.name for zone in player.window.scene.zones}
