import multiprocessing

import pytest
from PIL.ImageColor import getrgb

from retrogames.pentominoes import Board, art, computer, rules, saved, solutions
from retrogames.pentominoes.art import ink_on
from retrogames.pentominoes.computer import GO_SPEED, Speed
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.pieces import (
    COLOURS,
    SHAPES,
    Placement,
    flipped,
    middle,
    normalised,
    rotated,
    shifted,
)
from retrogames.pentominoes.sets import TWELVE
from retrogames.pentominoes.solver import first_solution
from retrogames.ui import card
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.geometry import Box
from tests.pentominoes.playing import board, cell, finish, is_won, place, puzzle, slot, zones
from tests.pixels import colour_in, lettering, photograph
from tests.player import Player

SLOTS = art.picker_for(TWELVE).slots


@pytest.fixture
def on(play):
    return lambda board: play("pentominoes", boards=[BOARDS.get(board, board)])


@pytest.fixture
def player(on):
    return on("6x10")


def wall_off_a_corner(player):
    player.drag(SLOTS["I"], cell(player, 5, 7))
    player.drag(SLOTS["X"], cell(player, 1, 1))


def test_it_starts_with_a_choice_of_boards(play):
    player = play("pentominoes")
    names = {zone.name for zone in player.window.scene.zones}
    assert {board.title for board in BOARDS.values()} <= names
    player.click("8x8")
    assert board(player) == BOARDS["8x8"]
    player.keys("b", "Left", "Return")
    assert board(player) == BOARDS["3x20"]


def test_begun_by_hand_finished_by_go_and_printed_in_both_forms(player, tmp_path):
    mine = rules.missing_pieces(BOARDS["6x10"], first_solution(BOARDS["6x10"]))[:2]
    for piece in mine:
        place(player, piece)
    player.click("GO solves")
    player.wait(lambda: is_won(player))
    assert set(mine) < board(player).pieces
    for form in "List", "Draw":
        player.click(f"Print {form}")
        player.wait_for_dialog()
        player.will_choose_file(tmp_path / f"{form}.txt")
        player.answer("Save…")
        player.wait(lambda: "OK" in player.window.dialog.buttons)
        assert "1 solution written" in player.answer("OK")
    assert Board.parse((tmp_path / "List.txt").read_text(encoding="utf-8")) == board(player)
    assert (tmp_path / "Draw.txt").read_text(encoding="utf-8").startswith("┌──")
    player.click("New game")
    assert not board(player).pieces


def test_the_originals_keys(player):
    hand = player.window.hand
    player.keys("KP_Add")
    first = hand.trial
    player.keys("Down")
    assert hand.trial != first
    assert hand.trial.letter == first.letter
    player.keys("Up", "Right")
    assert hand.trial.letter != first.letter
    assert (0, 0) in hand.trial.cells
    player.keys("KP_Enter", "plus", "Return", "plus", "Escape")
    assert (hand.trial, len(board(player).pieces)) == (None, 2)
    earliest = player.window.game.state.order[0]
    player.keys("Escape")
    assert board(player).pieces == {earliest}


def test_the_cursor_blinks(player):
    for colour in art.FLOOR, art.YELLOW:
        player.wait(
            lambda colour=colour: (
                colour_in(player, photograph(player), cell(player, 0, 0)) == getrgb(colour)
            )
        )


def test_it_says_when_no_piece_fits_the_yellow_cell(player):
    wall_off_a_corner(player)
    player.keys("plus")
    assert "No piece fits" in player.text


def test_space_leaves_a_cell_empty_while_there_are_spare_ones(on):
    player = on(rectangle(2, 31))
    assert "fits nowhere" in player.answer("OK")
    player.keys("space", "space", "space")
    assert board(player).blanks == {(0, 0), (1, 0)}
    player.keys("Escape")
    assert board(player).blanks == {(0, 0)}


def test_a_piece_is_dragged_on_moved_and_dragged_off(player):
    player.drag(SLOTS["X"], cell(player, 2, 2))
    player.drag(SLOTS["I"], cell(player, 0, 7))
    player.drag(cell(player, 1, 2), cell(player, 3, 5))
    moved = shifted(SHAPES["X"], 3, 4)
    assert player.window.game.state.movable_at((4, 5)).cells == moved
    player.drag(cell(player, 4, 5), cell(player, 0, 7))  # where it does not fit
    assert player.window.game.state.movable_at((4, 5)).cells == moved
    player.drag(cell(player, 4, 5), art.PICKER)
    assert board(player).unused.count("X") == 1
    player.click("Undo")
    player.keys("Control-z", "Control-y")
    assert player.window.game.state.movable_at((4, 5)).cells == moved


def test_visible_buttons_reach_all_63_orientations(player):
    for letter, orientations in TWELVE.orientations.items():
        player.click(SLOTS[letter])
        seen = set()
        for button in ["Rotate"] * 4 + ["Flip"] + ["Rotate"] * 3:
            player.click(button)
            seen.add(player.window.hand.shapes[letter])
        assert seen == set(orientations)


@pytest.mark.parametrize(("gesture", "way"), [("click", 3), ("wheel", -1), ("wheel", 1)])
def test_turning_one_piece_leaves_the_other_eleven(player, gesture, way):
    getattr(player, gesture)(SLOTS["F"], way)
    shapes = player.window.hand.shapes
    assert [letter for letter in SHAPES if shapes[letter] != SHAPES[letter]] == ["F"]


@pytest.mark.parametrize("stop", [lambda p: p.keys("x"), lambda p: p.click("New game")])
def test_one_key_or_click_stops_go_and_leaves_the_position(player, stop):
    player.drag(SLOTS["I"], cell(player, 0, 2))
    before = board(player)
    player.window.settings[GO_SPEED] = Speed.STEP_BY_STEP
    player.click("GO solves")
    player.wait(lambda: len(player.window.go.showing.pieces) > 1)
    stop(player)
    assert (board(player), player.window.go.showing) == (before, None)


def test_go_again_gives_each_next_solution(on):
    player = on(Board.parse("UU###\nU####\nUU###"))
    player.prefer("Instant")
    found = []
    while "no more" not in player.text:
        player.keys("g")
        player.wait(lambda: not player.window.go.showing)
        found.append(board(player))
    assert len(found) - 1 == len(set(found))
    assert set(found) == set(solutions(player.window.game.puzzle, raw=True))
    assert not player.window.store.count(saved.found(puzzle(player)))


@pytest.mark.parametrize("button", ["GO solves", "Hint"])
def test_a_dead_end_offers_to_pop_back(player, button):
    wall_off_a_corner(player)
    player.drag(SLOTS["P"], cell(player, 1, 7))
    player.click(button)
    assert "no solution. Pop back 2 pieces" in player.answer("Pop back")
    assert [piece.letter for piece in board(player).pieces] == ["I"]


def test_following_hints_alone_finishes_from_a_dead_end(player):
    wall_off_a_corner(player)
    while not board(player).is_solved:
        before = board(player)
        player.click("Hint")
        player.wait(lambda before=before: board(player) != before or player.window.dialog)
        if player.window.dialog:
            player.answer("Pop back")
        else:
            assert len(board(player).pieces) == len(before.pieces) + 1


def test_a_board_with_no_solution_says_why(on):
    player = on(rectangle(7, 7))
    assert "49 cells" in player.answer("OK")
    player.click("No solution: why?")
    assert "49 cells" in player.answer("OK")
    player.click("GO solves")
    assert "49 cells" in player.answer("OK")


def test_a_move_during_a_search_never_gets_the_stale_hint(player):
    player.burst("h", "plus", "Return")
    player.idle(0.6)
    assert (len(board(player).pieces), player.window.game.counts) == (1, True)


def test_the_lamp_shows_whether_the_position_can_be_finished(player):
    player.keys("l")
    player.wait_for_text("can be finished")
    wall_off_a_corner(player)
    assert "can be finished" not in player.text
    player.wait_for_text("dead end")


def test_unaided_solutions_join_the_collection_once(on, tmp_path):
    player = on("5x3")
    assert not player.is_enabled("Results", "Records")
    first, second = list(solutions(BOARDS["5x3"]))[:2]
    upside_down = Board.parse("\n".join(str(first).split()[::-1]))
    for solution, praise in (
        (first, "A new solution! You have found 1 of this board's 7."),
        (upside_down, "already"),
        (second, "A new solution! You have found 2 of this board's 7."),
    ):
        player.keys("F2")
        for piece in solution.pieces:
            place(player, piece)
        player.wait_for_text(praise)
    player.menu("Results", "Records")
    player.click("◀ Previous")
    assert "Number 1 of the 2" in player.text
    player.click("Print")
    player.wait_for_dialog().choice.set("The whole collection")
    player.will_choose_file(tmp_path / "mine.txt")
    player.answer("Save…")
    player.wait((tmp_path / "mine.txt").exists)
    assert str(second) in (tmp_path / "mine.txt").read_text(encoding="utf-8")


def test_each_board_keeps_its_position_and_the_window_reopens_on_the_last(player, play):
    player.drag(SLOTS["X"], cell(player, 2, 2))
    begun = board(player)
    player.click("Choose")
    player.click("Cat")
    player.keys("plus", "Return")
    cat = board(player)
    player.close()
    player = play("pentominoes")
    assert board(player) == cat
    player.click("Choose")
    player.click("6x10")
    assert board(player) == begun


def test_an_opened_board_joins_the_players_own_until_it_is_forgotten(play, tmp_path):
    (tmp_path / "ell.txt").write_text("#####\n#####\n###\n##\n")
    player = play("pentominoes")
    player.will_choose_file(tmp_path / "ell.txt")
    player.click("Open")
    player.wait(lambda: len(board(player).cells) == 15)
    player.click("Choose")
    player.move("ell")
    player.click("Forget")
    player.answer("Forget")
    assert not saved.lists(player.window.store)[0]


def test_a_hint_on_its_way_survives_the_lamp_but_gives_way_to_go(player):
    player.burst("h", "l")
    player.wait(lambda: board(player).pieces)
    player.click("Choose")
    player.click("5x12")
    player.burst("h", "g")
    player.wait(lambda: is_won(player))
    assert len(player.window.game.made) == 1


def test_a_question_about_one_board_goes_when_another_is_opened(player, on):
    wall_off_a_corner(player)
    player.click("Hint")
    player.wait_for_dialog()
    assert on("5x5").window.dialog is None


def test_new_game_can_be_undone_with_its_aid_and_the_window_says_what_counts(player):
    player.drag(SLOTS["I"], cell(player, 0, 2))
    assert "With hints" not in player.text
    player.click("Hint")
    player.wait_for_text("With hints")
    before = board(player)
    player.click("New game")
    assert not board(player).pieces
    assert "With hints" not in player.text
    player.click("Undo")
    assert board(player) == before
    assert "With hints" in player.text


def test_the_pixels_show_which_piece_is_where(player):
    for piece in rules.missing_pieces(BOARDS["6x10"], first_solution(BOARDS["6x10"]))[:4]:
        place(player, piece)
    player.move(art.PICKER)
    picture, marks = photograph(player), board(player).marks()
    marks.pop(rules.next_cell(board(player)))
    for at, mark in marks.items():
        beside_the_letter = cell(player, *at).moved(cell(player, *at).width * 0.28, 0)
        expected = getrgb(COLOURS.get(mark, art.FLOOR))
        assert colour_in(player, picture, beside_the_letter) == expected, at
    for letter, cells in board(player).pieces:
        shown = photograph(player, cell(player, *middle(cells)))
        glyph = pixelfont.rows(letter)[: pixelfont.CAPITAL_HEIGHT]
        assert lettering(shown, ink_on(COLOURS[letter])) == list(glyph)


def test_a_count_without_end_is_given_up(on, monkeypatch):
    monkeypatch.setattr(computer, "COUNT_SECONDS", 0.5)
    player = on(rectangle(9, 8))
    player.window.play(rules.Move(put=tuple(first_solution(rectangle(9, 8)).pieces)))
    player.idle(0.1)
    player.wait(lambda: not multiprocessing.active_children())
    assert "A new solution! You have found 1." in player.text


def test_the_lamp_and_a_hint_give_up_in_time(player, monkeypatch):
    for limit in "LAMP_SECONDS", "ASKED_SECONDS":
        monkeypatch.setattr(computer, limit, 0)
    player.keys("l")
    player.wait_for_text("too hard to tell")
    player.keys("h")
    player.wait_for_text("No hint was found in time")
    assert not multiprocessing.active_children()
    assert player.window.game.counts


def test_go_stops_in_a_hidden_window(player, monkeypatch):
    monkeypatch.setattr(computer, "_UNSEEN_SECONDS", 0.1)
    player.window.settings[GO_SPEED] = Speed.STEP_BY_STEP
    player.click("GO solves")
    player.idle(0.3)
    assert player.window.go.showing
    player.window.top.withdraw()
    player.wait(lambda: not player.window.go.showing)
    assert not board(player).pieces


def test_five_menus_hold_27_items(player):
    items = {menu.label: len(list(filter(None, menu.entries))) for menu in player.window.menus}
    assert items == {"Game": 8, "Edit": 7, "Assist": 5, "Results": 4, "Help": 3}


@pytest.mark.parametrize(("button", "turn"), [("Rotate", rotated), ("Flip", flipped)])
def test_with_an_empty_hand_the_last_piece_turns_where_it_lies(player, button, turn):
    player.drag(SLOTS["I"], cell(player, 0, 2))
    player.drag(SLOTS["F"], cell(player, 3, 6))
    before = board(player)
    player.click(button)
    turned = player.window.game.state.movable_at((3, 6))
    assert (turned.letter, normalised(turned.cells)) == ("F", turn(SHAPES["F"]))
    assert board(player).placements["I"] == before.placements["I"]
    player.click("Undo")
    assert board(player) == before


def test_a_last_piece_that_does_not_fit_when_turned_is_in_hand(on):
    player = on("3x20")
    player.drag(SLOTS["I"], cell(player, 0, 2))
    player.keys("r")
    assert not board(player).pieces
    assert "Put it on the board" in player.text
    player.keys("r")
    player.click(cell(player, 2, 9))
    assert board(player).placements == {"I": [(2, column) for column in range(7, 12)]}


def test_a_button_that_can_do_nothing_is_greyed(on):
    def greyed():
        return {zone.name for zone in player.window.scene.zones if not zone.is_stop} - {"Card"}

    player = on("5x3")
    assert greyed() == {"Rotate", "Flip", "Undo", "New game"}
    player.click(slot(player, "P"))
    assert greyed() == {"Undo", "New game"}
    finish(player)
    assert greyed() == {"Rotate", "Flip", "Hint", "GO solves"}


def test_go_is_the_computers_and_weighs_what_hint_does(player):
    picture, boxes = photograph(player), zones(player)
    go, hint = boxes["GO solves"], boxes["Hint"]
    faces = {colour_in(player, picture, (box.x + 3, box.y + 3)) for box in (go, hint)}
    assert (go[2:], faces) == (hint[2:], {getrgb(art.GREY)})
    assert "Computer:" in player.text


def test_a_small_board_says_how_many_pieces_it_takes(on):
    assert "Pieces: the board takes 3" in on("5x3").text
    assert "takes" not in on("6x10").text


def test_the_win_panel_lies_beside_the_board_and_list_and_draw_are_quieter(on):
    player = on("5x3")
    finish(player)
    boxes = zones(player)
    assert boxes["Card"].y > player.window.grid.box.bottom
    assert {"Next", "Replay", "Share"} < boxes.keys()
    assert boxes["Print List"].height == boxes["Print Draw"].height < boxes["Share"].height
    assert "3 moves" in player.text


def test_the_solver_opens_on_the_position_and_leaves_the_game(player, app, errors):
    player.drag(SLOTS["X"], cell(player, 2, 2))
    player.keys("F5")
    solver = Player(app.windows[-1], errors)
    solver.keys("Control-c")
    assert Board.parse(app.root.clipboard_get()) == board(player) != puzzle(player)


def test_a_replay_shows_where_a_piece_belonged_and_plays_on_from_before_it(player):
    wall_off_a_corner(player)
    player.keys("Escape")
    before = board(player)
    finish(player)
    player.click("Replay")
    player.wait(lambda: "Next mark" in zones(player))
    player.click("Next mark")
    assert "green was better" in player.text
    assert list(player.window.view.remarks) == [2]
    grid = art.board_grid(player.window.scene, Box(27, 47, 746, 372), before)
    picture = photograph(player)
    green = frozenset(
        at
        for at in before.cells
        if colour_in(player, picture, (grid.cell(*at).x + 4, grid.cell(*at).centre[1]))
        == getrgb(card.GOOD)
    )
    assert first_solution(before.with_piece(Placement("X", green)))
    player.click("Play on from here")
    assert board(player) == before
    assert "Second try" in player.text


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("b", "The originals"),
        ("k", "First steps"),
        ("m", "A new challenge"),
        ("a", "A new challenge"),
        ("d", "Play this date"),
        ("t", "Another date"),
        ("y", "Your boards"),
    ],
)
def test_a_letter_leads_to_each_part_of_choose(player, key, words):
    player.keys(key)
    assert words in player.text


def test_a_hint_that_is_left_behind_no_longer_says_that_it_is_thinking(player):
    player.burst("h", "b", "Escape")
    assert (player.window.is_playing, "Thinking" in player.text) == (True, False)


def test_a_collection_that_is_all_damaged_is_not_shown(player):
    store = player.window.store
    store[saved.FOUND.entry(saved.key_of(puzzle(player))).entry("key")] = "no solution"
    store.save()
    player.keys("c")
    assert player.window.is_playing


def test_a_solution_that_was_found_serves_again_after_a_wrong_move(player):
    player.keys("h")
    player.wait_for_text("goes there")
    player.drag(slot(player, board(player).unused[0]), cell(player, 3, 7))
    assert len(board(player).pieces) == 2
    player.burst("Escape", "h")
    assert len(board(player).pieces) == 2
