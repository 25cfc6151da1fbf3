import random
import tkinter as tk

import pytest
from PIL import Image

from retrogames import cli
from retrogames.core.size import Size
from retrogames.puzzle15 import art, hints, notation, rules, shuffle
from retrogames.puzzle15.rules import GOAL, SIZE
from retrogames.puzzle15.tray import PICTURE
from retrogames.puzzle15.window import PREVIEW
from retrogames.ui.drawing import display
from retrogames.ui.drawing.geometry import Box
from tests.pixels import colour_in, photograph
from tests.puzzle15.playing import hinted, near, paste, push, records, size_of, tiles

SMALL, WIDE, LARGEST = Size(3, 3), Size(2, 5), Size(8, 8)


def make_a_move(player):
    gap = tiles(player).index(0)
    push(player, tiles(player)[rules.neighbours(size_of(player))[gap][0]])
    return tiles(player)


@pytest.mark.parametrize("size", [Size(2, 2), WIDE, Size(7, 3), LARGEST], ids=str)
def test_a_size_resumes_and_sets_its_own_records(deal, play, size):
    start, route = near(size)
    player = deal(start, size)
    push(player, route[0])
    player.close()
    player = play("puzzle15")
    player.click("Go on")
    push(player, route[1])
    player.wait_for_text("Perfect!\n2 moves\nPar 2\n")
    assert "Best: 2 moves\nBest time 0:" in player.text
    assert (records(size)[0], records()[0]) == (2, None)
    player.keys("F2")
    assert size_of(player) == size


@pytest.mark.parametrize("fool", [False, True])
def test_each_size_keeps_its_game_while_another_is_played(play, fool):
    player, left = play("puzzle15", fool=fool), {}
    assert size_of(player) == SIZE
    for name in "4x4", "3x3", "5x5":
        player.menu("Game", "Choose…")
        player.click(name)
        assert str(size_of(player)) == name
        assert rules.is_solvable(*player.window.game.puzzle) != fool
        left[name] = make_a_move(player)
    for name, position in left.items():
        player.keys(f"Control-{name[0]}")
        assert (tiles(player), player.reads_after("MOVES")) == (position, "1")


def test_fool_mode_spares_the_saved_game_of_every_size(deal, play):
    start, _ = near(SMALL)
    deal(start, SMALL).close()
    player = play("puzzle15", fool=True, size=SIZE)
    player.keys("Control-3")
    assert not rules.is_solvable(make_a_move(player), SMALL)
    player.close()
    assert tiles(play("puzzle15")) == start


def test_any_size_is_chosen_by_pointer_or_by_keys_and_remembered(play):
    player = play("puzzle15")
    player.menu("Game", "Choose…")
    assert not player.is_enabled("Assist", "Solve for me")
    player.move("6x2")
    assert player.reads_after("SIZE") == "6x2"
    player.keys("Escape")
    assert (size_of(player), "MOVES" in player.text.split("\n")) == (SIZE, True)
    player.keys("F3")
    player.click("3x7")
    assert size_of(player) == (3, 7)
    player.keys("F3", *["Up"] * 3, *["Right"] * 3)
    assert "from 2x2 to 8x8" in player.text
    player.keys("Return")
    player.close()
    assert size_of(play("puzzle15")) == (2, 8)


def test_the_command_line_gives_the_size(play):
    options = cli._parse(["puzzle15", "F", "--size", "3x5"])
    player = play("puzzle15", **options.window_options(options))
    assert size_of(player) == (3, 5)
    assert not rules.is_solvable(*player.window.game.puzzle)


@pytest.mark.parametrize("size", ["9x9", "1x4", "4x0", "big", "4", ""])
def test_the_command_line_refuses_another_size_with_the_range(size, capsys):
    assert cli.main(["puzzle15", "--size", size]) == 2
    assert "from 2x2 to 8x8" in capsys.readouterr().err


def test_a_pasted_size_comes_back_but_does_not_change_what_is_dealt(play):
    player = play("puzzle15")
    begun = make_a_move(player)
    paste(player, "1 2 3 4 5\n6 7 8 0 9")
    player.close()
    player = play("puzzle15")
    assert size_of(player) == WIDE
    player.keys("F2")
    assert (size_of(player), player.reads_after("MOVES")) == (SIZE, "0")
    player.keys("Control-z")
    assert tiles(player) == begun


def test_a_daily_puzzle_says_so_and_changes_no_size(play):
    player = play("puzzle15", size=WIDE)
    ours = tiles(player)
    player.menu("Game", "Today's puzzle")
    make_a_move(player)
    assert f"Daily puzzle {player.window.game.day}" in player.text
    player.keys("Control-r")
    assert "Daily puzzle" in player.text
    player.keys("Control-b")
    assert tiles(player) == ours
    player.keys("Control-d")
    player.keys("F2")
    assert (size_of(player), "Daily" in player.text) == (WIDE, False)


def test_a_copied_position_keeps_its_rows(deal):
    start, _ = near(WIDE)
    player = deal(start, WIDE)
    player.keys("Control-c", "Control-4", "Control-v")
    assert player.root.clipboard_get() == "1 2 3 0 5\n6 7 8 4 9"
    assert player.window.game.puzzle == (start, WIDE)


def test_paste_reads_other_programs_and_tries_a_scramble_on_the_board_in_play(deal):
    player = deal(near(SMALL)[0], SMALL)
    paste(player, "R2 D")
    assert tiles(player) == (1, 2, 3, 0, 5, 6, 4, 7, 8)
    paste(player, "3x2:1,2,3,4,0,5")
    assert player.window.game.puzzle == ((1, 2, 3, 4, 0, 5), (2, 3))
    assert "Shared puzzle" in player.text


def test_a_position_for_the_gap_first_goal_is_offered_turned_and_renumbered(play):
    player = play("puzzle15")
    before = tiles(player)
    paste(player, notation.write((1, 0, *range(2, 16))))
    assert "cannot reach our goal" in player.answer("Cancel")
    assert tiles(player) == before
    player.keys("Control-v")
    player.answer(next(iter(player.wait_for_dialog().buttons)))
    assert tiles(player) == rules.slide(GOAL, 15)
    assert "Shared puzzle" in player.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3 4 5 6 8 7 0", "with 7 and 8 swapped"),  # no twin with an odd side
        ("0 1 2 3", "cannot reach our goal"),  # its twin is solved already
        ("1 2 3 0", "solved already"),
        (" ".join(map(str, range(81))), "from 2x2 to 8x8"),
    ],
)
def test_what_cannot_be_played_is_refused_and_changes_nothing(play, text, cause):
    player = play("puzzle15")
    before = tiles(player)
    paste(player, text)
    assert cause in player.answer("OK")
    assert tiles(player) == before


def test_solve_finishes_a_large_board_and_claims_no_shortest(deal, monkeypatch):
    monkeypatch.setattr(hints, "SOLVE_STEP_SECONDS", 0.001)
    size = Size(5, 6)
    player = deal(tuple(shuffle(random.Random(1), size=size)), size)
    player.keys("h")
    assert "Looking for a way" in player.text
    assert rules.pushed_by(tiles(player), player.wait(lambda: hinted(player)), size)
    player.keys("s")
    player.wait(lambda: tiles(player) == rules.goal(size))
    assert not player.window.hints.coach.deal_worker.is_busy
    assert f"Solved!\n{player.window.game.moves} moves\nTime" in player.text


def test_the_finished_picture_shows_what_the_tiles_will_and_replays_show_it_too(deal, tmp_path):
    photo = Image.new("RGB", (100, 100), "black")  # a wide board takes only the middle rows
    photo.paste("blue", (0, 28, 50, 72))
    photo.paste("red", (50, 28, 100, 72))
    photo.save(tmp_path / "flag.png")
    player = deal(near(WIDE)[0], WIDE)
    tray, halves = player.window.tray, art.PANEL._replace(height=146).split(2)
    player.keys("p")
    assert not player.window.settings[PREVIEW]  # it is greyed until there is a picture
    tray.pictures.use(PICTURE, str(tmp_path / "flag.png"))
    player.keys("p", "n")
    boxes = *halves, tray.box(1), tray.box(5)
    shown = photograph(player)
    assert [colour_in(player, shown, box) for box in boxes] == [(0, 0, 255), (255, 0, 0)] * 2
    player.keys("p")
    assert colour_in(player, photograph(player), halves[0]) != (0, 0, 255)
    game, box = player.window.game, Box(0, 0, 540, 240)
    player.window.draw = lambda scene: player.window.draw_position(
        scene, box, game.puzzle, game.state
    )
    player.window.redraw()
    assert colour_in(player, photograph(player), Box(20, 20, 100, 100)) == (0, 0, 255)


def test_the_largest_board_paints_no_tile_again_even_after_a_pause(deal, monkeypatch):
    player, painted, photo = deal(near(LARGEST)[0], LARGEST), [], display.photo
    monkeypatch.setattr(display, "photo", lambda *given: painted.append(given) or photo(*given))
    push(player, 1 + 6 * 8, 1)
    other = tk.Toplevel(player.root)
    player.wait(lambda: other.focus_force() or "PAUSED" in player.text)
    other.destroy()
    player.keys("space", "Left")
    player.wait(lambda: player.window.timers.progress("slide") is None)
    corner = player.window.tray.box(64 - 1).inset(8)
    assert tuple(bytes.fromhex(art.IVORY[1:])) == photograph(player, corner).getpixel((0, 0))
    assert not painted


def test_the_chooser_shows_the_picture_that_is_chosen(play, tmp_path):
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "blue.png")
    player = play("puzzle15")
    player.keys("F3")
    player.will_choose_file(tmp_path / "blue.png")
    player.click("My photo…")
    shown = photograph(player)
    assert [colour_in(player, shown, at) == (0, 0, 255) for at in ("4x4", "5x5")] == [True, False]
