import datetime

import pytest

from retrogames import cli
from retrogames.core.size import Size
from retrogames.lightsoff import art, chooser, rules
from retrogames.lightsoff.rules import Field
from retrogames.ui.drawing.geometry import Box
from retrogames.ui.view import View
from tests.lightsoff.playing import press, skip, win
from tests.pixels import colour_in, photograph


def cell(player, row, column):
    """Of the chooser's grid, from 1."""
    return player.window.scene.grid(chooser.GRID.inset(6), 10, 10).cell(row - 1, column - 1)


def deal(player, rows, columns, wrap=False):
    player.menu("Game", "Choose…")
    player.click("Free play")
    player.click(cell(player, rows, columns))
    if wrap:
        player.click("Edges wrap round")
    player.click("Deal")


def bright(player, boxes):
    picture = photograph(player)
    return {n for n, box in enumerate(boxes, 1) if sum(colour_in(player, picture, box)) > 600}


def test_free_play_never_changes_level_progress(player):
    press(player, 16)
    player.keys("f", "plus", "Return")
    assert player.reads_after("Steps to solve :") == "9"
    player.click("Solve for me")
    assert player.text.count("✓") == 9
    assert "Answer shown: press each ticked light" in player.text
    win(player)
    assert "Solved in the fewest steps" in player.text
    skip(player)
    player.click("Next")
    player.click("Back to the levels")
    assert player.window.game.made == (16,)
    assert rules.highest(player.window.store) == 1
    assert not player.window.store[rules.best_record(player.window.game.puzzle)]


@pytest.mark.parametrize(
    ("rows", "columns", "wrap"), [(3, 3, False), (3, 10, True), (9, 4, False), (10, 10, True)]
)
def test_any_field_is_dealt_shown_resumed_and_won(player, play, rows, columns, wrap):
    deal(player, rows, columns, wrap)
    field = Field(Size(rows, columns), wrap)
    assert f"Free play · {rows}x{columns}" in player.text
    assert ("edges wrap" in player.text) == wrap
    assert player.reads_after("Steps to solve :") == "8"
    lit = field.press(player.window.lights_shown(), columns)
    press(player, columns)
    player.close()
    player = play("lightsoff")
    assert player.reads_after("Number of steps :") == "1"
    assert bright(player, map(player.window.box, field.buttons)) == lit
    player.keys("Control-z", "s")
    assert player.text.count("✓") == 8
    win(player)
    assert "Solved in the fewest steps" in player.text


def test_the_keys_choose_a_field_and_play_on_it(player):
    player.keys("f", "Up", "Up", "Right", "w", *["minus"] * 9, "plus", "Return")
    assert "Free play · 3x6 · edges wrap" in player.text
    assert player.reads_after("Steps to solve :") == "2"
    lit = player.window.lights_shown()
    player.keys("Up", "Up", "Right", "Right", "space")
    assert player.window.lights_shown() ^ lit == {6, 5, 1, 12, 18}


def test_the_chooser_keeps_to_its_range_and_greys_what_would_leave_it(player):
    def greyed():
        player.settle()
        return [
            zone.name
            for zone in player.window.scene.zones
            if not zone.is_stop and zone.name in "◀▶"
        ]

    player.keys("f", *["Down"] * 6)
    assert (player.reads_after("Rows :"), greyed()) == ("10", ["▶"])
    player.drag(cell(player, 6, 6), cell(player, 2, 1))
    assert "free play · 3x3" in player.text
    player.click("▶")
    player.click("▶")
    assert (player.reads_after("Steps :"), greyed()) == ("9", ["◀", "◀", "▶"])
    player.click("Back")
    assert "Game 1" in player.text


def test_the_choice_is_remembered(player, play):
    player.keys("f", "Down", "plus", "Return", "Escape")
    player.close()
    player = play("lightsoff")
    player.keys("f")
    assert [player.reads_after(f"{name} :") for name in ("Rows", "Columns", "Steps")] == list("659")


@pytest.mark.parametrize(
    "ask", [lambda p: p.click("Next"), lambda p: p.keys("Return"), lambda p: p.keys("n")]
)
def test_a_win_rests_and_offers_another_like_it(player, ask):
    deal(player, 4, 6, wrap=True)
    first = player.window.game.puzzle
    win(player)
    skip(player)
    assert "Free play · 4x6" in player.text
    assert "Perfect!" in player.text
    assert not player.window.lights_shown()
    ask(player)
    second = player.window.game.puzzle
    assert (second.field, second.minimum) == (first.field, first.minimum)
    assert second.lit != first.lit
    win(player)
    skip(player)
    player.click("Start")
    assert player.window.lights_shown() == second.lit


def test_a_painted_board_is_solved_or_said_to_have_no_solution(player, play):
    player.keys("p")
    press(player, 1)
    assert player.reads_after("Steps to solve :") == "none"
    assert not player.is_enabled("Assist", "Solve for me")
    press(player, 2, 6)
    player.click("Solve for me")
    assert player.text.count("✓") == 1
    player.click("Start")
    press(player, 25)
    player.close()
    assert play("lightsoff").window.lights_shown() == {1, 2, 6, 20, 24, 25}


def test_painting_on_another_field(player):
    player.keys("f", "Up", "Right", "w", "p")
    press(player, 1, 2, 6, 7, 19)
    assert player.reads_after("Steps to solve :") == "1"
    player.click("Start")
    press(player, 1)
    assert "Perfect!" in player.text


def test_size_on_the_command_line_deals_or_goes_on(play):
    options = cli._parse(["lightsoff", "--size", "4x7"])
    player = play("lightsoff", **options.window_options(options))
    press(player, 28)
    assert "Free play · 4x7" in player.text
    player.close()
    assert play("lightsoff", size=Size(4, 7)).window.game.made == (28,)
    assert "Free play · 7x4" in play("lightsoff", size=Size(7, 4)).text


@pytest.mark.parametrize(
    ("size", "reason"), [("2x5", "3x3 to 10x10"), ("5x11", "3x3 to 10x10"), ("", "ROWSxCOLUMNS")]
)
def test_a_bad_size_on_the_command_line_is_refused(capsys, size, reason):
    assert cli.main(["lightsoff", "--size", size]) == 2
    assert reason in capsys.readouterr().err


def test_a_daily_puzzle_rests_on_its_win_and_leads_back(player):
    press(player, 7)
    player.window.open_daily(datetime.date(2026, 3, 1))
    start = player.window.lights_shown()
    assert "Another" not in player.text
    win(player)
    skip(player)
    player.keys("n")
    assert "Daily puzzle 2026-03-01" in player.text
    assert "★★ At par" in player.text
    player.click("Start")
    assert "Daily puzzle 2026-03-01 · Second try" in player.text
    assert player.window.lights_shown() == start
    player.click("Back to my game")
    assert (player.window.game.puzzle.level, player.window.game.made) == (1, (7,))


def test_a_position_is_drawn_to_fit_any_box(player):
    box, field, lit = Box(300, 100, 400, 150), Field(Size(4, 7)), frozenset([1, 9, 28])

    class Position(View):
        def draw(self, scene):
            art.draw_position(scene, box, field, lit)

    player.window.view = Position()
    player.move((5, 5))
    grid = art.grid_in(player.window.scene, box, field)
    assert box.height * 0.9 < grid.box.height < box.height
    assert bright(player, [grid.cell(*field.place(button)) for button in field.buttons]) == lit
