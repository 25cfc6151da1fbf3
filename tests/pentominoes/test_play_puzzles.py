"""Challenges, the calendar, other sets of pieces and sets of boards, in the play window."""

import datetime
import multiprocessing
from itertools import combinations, islice
from unittest.mock import patch

import pytest
from PIL.ImageColor import getrgb

from retrogames.pentominoes import Board, art, computer, count, library, saved, series, solutions
from retrogames.pentominoes.board import read_line
from retrogames.pentominoes.challenges import grade_of
from retrogames.pentominoes.library import BOARDS, OTHER_SETS, calendar, course, rectangle
from retrogames.pentominoes.library.course import Challenge
from retrogames.pentominoes.pieces import COLOURS, SHAPES, Placement, block, middle, shifted
from retrogames.pentominoes.sets import PieceSet
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.geometry import Box
from tests.pentominoes.playing import (
    board,
    cell,
    finish,
    is_won,
    place,
    puzzle,
    slot,
    solve,
    words,
    zones,
)
from tests.pixels import colour_in, lettering, photograph
from tests.player import Player
from tests.screens import until

THREE_BOARDS = "UU###\nU####\nUU###\n\n#####\n#####\n#####\n#####\n\n#####\n#####\n###\n##\n"


@pytest.fixture
def player(play):
    return play("pentominoes")


@pytest.fixture
def on(play):
    return lambda *boards: play("pentominoes", boards=boards)


def face(player, picture, at):
    """The colour of a cell, clear of any letter or rivet."""
    box = cell(player, *at)
    return colour_in(player, picture, box.moved(box.width * 0.3, 0))


def test_three_challenges_in_a_row_by_mouse(player, play):
    player.click("Challenges")
    player.click("1")
    for number in 1, 2, 3:
        assert f"Challenge {number}:" in player.text
        if number == 2:
            player.click("Hint")
            player.wait_for_text("With hints")
        solve(player)
        player.click("Next")
    player.close()
    player = play("pentominoes")
    assert puzzle(player) == course.challenge(4).board
    player.click("Choose")
    assert "First steps: 3 of 6 solved" in player.text
    assert [player.reads_after(number) for number in "1234"] == ["★", "✓", "★", "5"]
    assert not saved.lists(player.window.store)[0]


def test_the_puzzles_own_pieces_look_fixed_and_stay(on):
    player = on(course.challenge(5).board)
    assert set(player.window.picker.slots) == set(puzzle(player).unused)
    player.click("Hint")
    player.wait(lambda: player.window.game.state.order)
    picture = photograph(player)
    for piece in board(player).pieces:
        is_fixed = piece in puzzle(player).pieces
        plain = max(piece.cells - {middle(piece.cells)})
        has_rivet = colour_in(player, picture, cell(player, *plain)) != face(player, picture, plain)
        is_bright = face(player, picture, plain) == getrgb(COLOURS[piece.letter])
        assert (has_rivet, is_bright) == (is_fixed, not is_fixed)
    before = board(player)
    player.drag(cell(player, 0, 0), art.PICKER)
    assert board(player) == before
    assert "part of the puzzle" in player.text
    player.keys("Escape", "Escape", "Escape")
    assert board(player) == puzzle(player)


def test_another_like_this_keeps_board_and_grade_and_can_be_resumed(on, play):
    model = course.challenge(25)
    player = on(model.board)
    player.keys("a")
    assert "Making a challenge" in player.text
    player.wait(lambda: puzzle(player) != model.board)
    made = puzzle(player)
    assert (made.cells, grade_of(made), count(made)) == (model.base.cells, model.grade, 1)
    player.close()
    player = play("pentominoes")
    assert (puzzle(player), puzzle(player).title) == (made, "8x8, medium")
    finish(player)
    player.click("Choose")
    player.keys("End")
    assert "Solved unaided" in player.text


def test_a_challenge_of_any_grade_on_any_board_or_the_reason_why_not(player):
    player.click("Challenges")
    player.click("Make one")
    player.click("Expert")
    player.click("5x3")
    assert "no expert challenge could be found" in player.answer("OK")
    player.keys("3")
    player.click("Cat")
    player.wait_for_text("Cat, hard")
    assert grade_of(puzzle(player)) == "hard"


def test_making_is_stopped_by_a_key_or_by_time(on, monkeypatch):
    player = on(course.challenge(60).board)
    player.burst("a", "x")
    assert not multiprocessing.active_children()
    monkeypatch.setattr(computer, "ASKED_SECONDS", 0)
    player.keys("a")
    assert "took too long" in player.answer("OK")
    assert not multiprocessing.active_children()


def test_todays_date_is_solved_by_mouse_and_earns_a_star(player):
    player.click("Calendar")
    player.click("Today")
    assert puzzle(player) == Board.named("calendar")
    assert set(calendar.MONTH_LABELS + calendar.DAY_LABELS) <= set(player.text.split())
    assert set(player.window.picker.slots) == set("LNPUVYZA")
    solve(player)
    assert "A new solution!" in player.text
    player.click("Another date")
    assert player.text.count("★") == 1


def test_any_date_can_be_had_and_is_resumed(on, play):
    player = on(Board.named("calendar:01-31"))
    player.click("Another date")
    player.click("Feb")
    assert "30" not in zones(player)
    player.click("29")
    shown = photograph(player, cell(player, *max(puzzle(player).blanks)).inset(4))
    assert lettering(shown, art.YELLOW) == list(pixelfont.rows("29")[: pixelfont.CAPITAL_HEIGHT])
    player.click("▶")
    player.keys("plus", "Return")
    begun = board(player)
    player.close()
    player = play("pentominoes")
    assert (board(player), puzzle(player)) == (begun, Board.named("calendar:03-01"))
    player.keys("d", "Next", "Down", "Left", "Return")
    assert puzzle(player) == Board.named("calendar:04-07")


@pytest.mark.parametrize("name", ["chessboard", "tetrominoes", "one-sided", "herringbone"])
def test_another_set_is_hinted_resumed_and_finished_by_go(on, play, name):
    player = on(OTHER_SETS[name])
    player.prefer("Instant")
    for pieces in 1, 2, 3, 4, 5:
        player.keys("h")
        player.wait(lambda pieces=pieces: len(board(player).pieces) == pieces)
    begun = board(player)
    player.close()
    player = play("pentominoes")
    assert board(player) == begun
    player.click("GO solves")
    player.wait(lambda: is_won(player))
    assert begun.pieces < board(player).pieces


def test_copies_share_a_slot_that_counts_them_and_their_solution_is_collected(on):
    player = on(rectangle(2, 6).but(set=PieceSet.parse("##/#. " * 4)))
    assert len(player.window.picker.slots) == 1
    assert "x4" in player.text
    player.keys("plus", "Right", "Return")
    assert "x3" in player.text
    solve(player)
    player.keys("c")
    assert "Number 1 of the 1" in player.text


def test_flip_is_off_where_flipping_is(on):
    player = on(OTHER_SETS["one-sided"])
    player.click(slot(player, "F"), 3)
    assert "cannot be flipped" in player.text
    player.keys("f")
    assert player.window.hand.shapes["F"] == SHAPES["F"]
    player.click(slot(player, "F"))
    assert {zone.name: zone.is_stop for zone in player.window.scene.zones}["Flip"] is False


def test_a_piece_with_a_hole_shows_what_lies_in_it(on):
    start = rectangle(3, 4).but(set=PieceSet.parse("###/#.#/### 1x1 1x3"))
    player = on(start)
    place(player, Placement("A", start.set.shapes["A"]))
    picture = photograph(player)
    assert face(player, picture, (1, 0)) == getrgb(start.set.colour("A"))
    beside_the_cursor = cell(player, 1, 1).moved(cell(player, 1, 1).width * 0.4, 0)
    assert colour_in(player, picture, beside_the_cursor) == getrgb(art.FLOOR)
    place(player, Placement("B", frozenset([(1, 1)])))
    assert face(player, photograph(player), (1, 1)) == getrgb(start.set.colour("B"))


def test_a_hundred_kinds_of_piece_each_have_a_slot_in_the_picker():
    blocks = [
        f"{rows}x{columns}"
        for rows in range(1, 6)
        for columns in range(rows, 51)
        if rows * columns <= 100
    ]
    slots = art.picker_for(PieceSet.parse(" ".join(blocks[:100]))).slots.values()
    assert len(set(slots)) == 100
    assert all(art.PICKER.holds(box.centre) and min(box[2:]) > 18 for box in slots)


def test_a_dragged_piece_is_as_large_as_on_the_board(on):
    player = on(BOARDS["6x10"])
    player.mouse("<Button-1>", slot(player, "I"))
    player.move((400, 450))
    picture, side = photograph(player), player.window.grid.side
    for cells_along, is_covered in (2.3, True), (-2.3, True), (2.7, False):
        colour = colour_in(player, picture, (400 + cells_along * side, 450))
        assert (colour == getrgb(COLOURS["I"])) == is_covered


def test_a_file_opens_as_a_set_with_next_until_it_is_forgotten(player, play, tmp_path):
    (tmp_path / "class.txt").write_text(THREE_BOARDS, encoding="utf-8")
    player.will_choose_file(tmp_path / "class.txt")
    player.click("Open")
    player.wait_for_text("1 of 3: class")
    solve(player)
    player.click("Next")
    assert puzzle(player) == rectangle(4, 5)
    player.close()
    player = play("pentominoes")
    player.keys("n")
    assert "3 of 3: class" in player.text
    player.keys("n")
    assert "3 of 3: class" in player.text
    player.click("Choose")
    assert player.reads_after("1") == "★"
    player.keys("Delete")
    player.answer("Forget")
    assert not saved.lists(player.window.store)[1:]


@pytest.fixture
def boards_read(monkeypatch):
    """Of those that are stored."""
    lines = []

    def read(line):
        lines.append(line)
        return read_line(line)

    monkeypatch.setattr(saved, "_read_line", read)
    return lines


def different_boards(number):
    notches = islice(combinations(sorted(block(8, 8))[9:-1], 4), number)
    return [Board(block(8, 8) - set(cells), title="Notched") for cells in notches]


def test_a_set_of_thousands_is_kept_and_only_the_boards_in_sight_are_read(on, play, boards_read):
    boards = different_boards(3000)
    player = on(*boards)
    player.close()
    player = play("pentominoes")
    assert "1 of 3,000" in player.text
    player.keys("F3", "End", "Return", "p")
    assert ("2,999 of 3,000" in player.text, puzzle(player)) == (True, boards[-2])
    player.keys("m", "End")
    assert len(set(boards_read)) < 100


def test_a_start_reads_neither_the_players_boards_nor_the_collection(app, on, play, boards_read):
    for each in different_boards(500):
        saved.keep_board(app.store, each)
    for number, solution in enumerate(islice(solutions(BOARDS["6x10"]), 200)):
        app.store[saved.found(BOARDS["6x10"]).entry(number)] = solution
    player = on(BOARDS["6x10"])
    player.keys("plus", "Return")
    player.close()
    with patch.object(saved, "read_rows", side_effect=AssertionError):
        player = play("pentominoes")
        player.click("Choose")
        assert "200 solutions found" in player.text
    assert not boards_read


def test_every_made_challenge_is_kept_until_it_is_forgotten(app, player):
    made = [Challenge(each, "easy", each) for each in different_boards(20)]
    for each in made:
        app.store[saved.MADE.entry(saved.key_of(each.board))] = each
    player.keys("m", "1")
    player.click("5x12")
    player.wait_for_text("5x12, easy")
    player.keys("k", "End", "Return")
    assert puzzle(player) == made[0].board
    assert app.store.count(saved.MADE) == 21
    player.wait(lambda: not multiprocessing.active_children())
    player.keys("k", "End", "Delete")
    player.answer("Forget")
    assert app.store.count(saved.MADE) == 20


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("5x3", "5x4"),
        ("5x11", "6x10"),
        ("8x8", "Cat"),
        ("heart", "Chessboard"),
        ("triplication:F", "Triplication of I"),
        ("calendar:12-31", "Calendar, 1 January"),
        ("weekday-calendar:2027-03-31", "Weekday calendar, Thu 1 April"),
    ],
)
def test_next_leads_on(on, name, following):
    player = on(Board.named(name))
    finish(player)
    player.click("Next")
    assert following in player.text.split("\n")
    assert not saved.lists(player.window.store)[0]


def test_next_after_the_course_or_a_made_challenge_makes_another_like_it(on, monkeypatch):
    monkeypatch.setattr(course, "NUMBERS", range(1, 10))
    player = on(course.challenge(9).board)
    for _ in range(2):
        solved = puzzle(player)
        finish(player)
        player.keys("Return")
        player.wait(lambda solved=solved: puzzle(player) != solved)
        assert "5x8, easy" in player.text


@pytest.mark.parametrize("boards", [[rectangle(4, 5)], [rectangle(4, 5), BOARDS["5x3"]]])
def test_next_after_the_players_own_board_or_set_is_their_list(on, boards):
    player = on(*boards)
    for _ in boards:
        finish(player)
        player.click("Next")
    assert "Your boards" in player.text


def test_go_asks_first_while_a_star_is_at_stake_and_earns_none(on):
    player = on(course.challenge(1).board)
    player.click("GO solves")
    assert "no star" in player.answer("Cancel")
    assert board(player) == puzzle(player)
    player.keys("g")
    player.answer("Show the answer")
    player.wait(lambda: is_won(player))
    assert "Answer shown" in words(player)
    assert not player.is_enabled("Assist", "Solve for me (GO)")
    player.keys("k")
    assert player.reads_after("1") == "✓"
    player.click("1")
    finish(player)
    player.keys("F2", "g")
    player.wait(lambda: is_won(player))


def test_the_solver_asks_too_before_it_takes_a_challenge(on, app):
    player = on(course.challenge(5).board)
    player.keys("plus", "Return", "F5")
    assert "no star" in player.answer("Show the answer")
    assert app.windows[-1].TITLE == "Pentominoes Solver"
    assert "Answer shown" in words(player)


def test_a_triplication_is_in_choose(player):
    player.wheel((400, 200), 6)
    player.click("T")
    assert "Triplication of T" in player.text
    assert "the board takes 9" in player.text


@pytest.mark.parametrize("way", ["Choose", "file", "paste", "name"])
def test_a_solid_opens_in_the_solver(play, app, errors, tmp_path, way):
    soma = Board.named("soma")
    if way == "name":
        play("pentominoes", boards=[soma])
    elif way == "Choose":
        player = play("pentominoes")
        player.keys("End")
        assert {solid.title for solid in library.solids().values()} < zones(player).keys()
        player.move("Soma")
        assert "Soma is solid, and opens in the Solver." in player.text
        player.click("Soma")
    elif way == "file":
        (tmp_path / "Soma.txt").write_text(str(soma), encoding="utf-8")
        player = play("pentominoes")
        player.will_choose_file(tmp_path / "Soma.txt")
        player.click("Open")
    else:
        player = play("pentominoes")
        player.copy(f"Title: Soma\n{soma}")
        player.keys("Control-v")
    until(lambda: app.windows[-1].TITLE == "Pentominoes Solver", app.root.update)
    assert "Soma" in Player(app.windows[-1], errors).text
    assert len(app.windows) == 1 + (way != "name")


def test_the_weekday_calendar_takes_the_true_weekday_or_the_one_clicked(player):
    today = datetime.date.today()
    player.click("Calendar")
    player.click("Weekday calendar")
    player.click("1")
    assert puzzle(player) == Board.named(f"weekday-calendar:{today.replace(day=1)}")
    player.click("Another date")
    for label in "Fri", "Aug", "13":
        player.click(label)
    assert "Weekday calendar, Fri 13 August" in player.text
    solve(player)
    player.keys("d")
    assert player.text.count("★") == 1
    player.keys("w")
    assert ("Sat 13 August" in player.text, "★" in player.text) == (True, False)


def test_a_calendar_of_ones_own_keeps_its_labels_and_has_only_its_own_dates(player, play):
    player.copy("Title: Mine\nPieces: 1x1 1x2 1x3\nCalendar:\nJan Feb 1 2\n3 30 # #\n")
    player.keys("Control-v")
    player.wait_for_text("Mine, ")
    player.click("Another date")
    player.click("Feb")
    assert "30" not in zones(player)
    player.click("3")
    player.keys("n", "p", "plus", "Return", "Control-k")
    begun, code = board(player), player.root.clipboard_get()
    player.close()
    player = play("pentominoes")
    assert (board(player), "Mine, 3 February" in player.text) == (begun, True)
    assert {"Feb", "3", "30"} < set(player.text.split("\n"))
    player.keys("n")
    assert "Mine, 1 January" in player.text
    player.click("Choose")
    player.click("Mine")
    assert series.date_of(puzzle(player))
    player.copy(code)
    player.keys("Control-v")
    assert puzzle(player) == begun.but(pieces=frozenset())


def test_the_chooser_scrolls_to_every_puzzle_and_they_look_different(app, play):
    for column in range(8):
        for row in range(4):
            fixed = Placement("X", shifted(SHAPES["X"], row, column))
            saved.keep_board(
                app.store, BOARDS["6x10"].with_piece(fixed).but(title=f"{row}/{column}")
            )
    player = play("pentominoes")
    player.click("Yours")
    assert "0/0" not in zones(player)
    player.wheel((400, 200), 20)
    player.move((-5, -5))
    pictures = [
        photograph(player, Box(box.x + 4, box.y + 4, box.width - 30, 56)).tobytes()
        for name, box in zones(player).items()
        if "/" in name
    ]
    assert len(set(pictures)) == len(pictures) >= 24
    player.drag((781, 440), (781, 0))
    assert "3/7" in zones(player)
    assert "0/0" not in zones(player)
    player.keys("End", "Return")
    assert puzzle(player).title == "0/0"


def test_a_board_that_only_a_search_rules_out_says_so_too(on):
    player = on(rectangle(3, 5).but(set=PieceSet.parse("L L Y")))
    assert "has been tried" in player.answer("OK")
    assert "This board has no solution." in player.text


def test_an_unsolved_challenge_prints_as_a_worksheet(on, tmp_path):
    player = on(course.challenge(5).board)
    player.click("Print")
    player.wait_for_dialog()
    player.will_choose_file(tmp_path / "sheet.pdf")
    player.answer("Save…")
    player.wait((tmp_path / "sheet.pdf").exists)
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


def test_another_date_stands_beside_the_lamp_and_the_standing(on):
    player = on(Board.named("calendar:01-31"))
    player.keys("l", "h")
    player.wait(lambda: "With hints" in player.text and "can be finished" in player.text)
    player.click("Another date")
    assert "Play this date" in player.text
