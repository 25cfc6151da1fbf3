"""Solids in the Solver and the Demo."""

import pytest
from PIL import ImageColor

from retrogames.pentominoes import Board, boardfile, library
from retrogames.pentominoes.boardfile import burrtools
from retrogames.pentominoes.solids import SolidSet, box
from retrogames.pentominoes.solver_window.window import SolverWindow
from tests.pentominoes.test_burrtools import file
from tests.pentominoes.test_solver_keeping import save
from tests.pentominoes.test_solver_tools import count_shown
from tests.pentominoes.test_solver_window import cell, solve
from tests.pixels import photograph

SOMA = library.named("soma")


@pytest.fixture
def on(play):
    return lambda *boards: play("pentominoes", boards=boards, solver=True)


def picture(player):
    """Of the solid alone, without the yellow button in its corner."""
    scene, whole = player.window.scene, photograph(player)

    def corners(box):
        return *scene.to_pixels(box.x, box.y), *scene.to_pixels(box.right, box.bottom)

    for zone in scene.zones:
        if zone.name == "3D":
            whole.paste("black", corners(zone.box))
    return whole.crop(corners(player.window.viewer.picture))


def pieces_in_sight(player, solid):
    """By the hues in the picture, since each face has its own shade."""

    def hue(colour):
        return [round(3 * (part - min(colour)) / (max(colour) - min(colour))) for part in colour]

    seen = [hue(c) for n, c in picture(player).getcolors(2**16) if n > 60 and len(set(c)) > 1]
    colours = {label: ImageColor.getrgb(solid.set.colour(label)) for label in solid.set.labels}
    return {label for label, colour in colours.items() if hue(colour) in seen}


def test_a_flat_board_shows_nothing_of_the_solids_until_one_is_chosen(on):
    player = on(Board.named("6x10"))
    assert not {"3D", "Layers"} & set(player.text.split("\n"))
    player.click("Choose")
    player.click("Soma")
    assert {"3D", "Layers"} <= set(player.text.split("\n"))
    assert count_shown(player) == 11_520
    assert player.reads_after("Distinct:") == "240"
    assert not player.is_enabled("Assist", "Play")


def test_a_solution_is_turned_pulled_apart_and_built_from_the_bottom(on):
    player = on(SOMA)
    solution, viewer = solve(player), player.window.viewer
    whole, (x, y) = picture(player), viewer.picture.centre
    player.drag((x, y), (x + 90, y + 20))
    assert picture(player) != whole
    player.drag((x + 90, y + 20), (x, y))
    apart, build = viewer.sliders
    player.drag(apart, (apart.right + 30, apart.y))
    assert pieces_in_sight(player, solution) == set(solution.set.labels)
    player.keys(*["minus"] * 8)
    player.click((build.x, build.centre[1]))
    order = [piece.letter for piece in solution.building_order()]
    assert f"Step 1 of 7: add the {order[0]}." in player.text
    assert pieces_in_sight(player, solution) == {order[0]}
    player.keys("space")
    assert f"Step 2 of 7: add the {order[1]}." in player.text
    assert pieces_in_sight(player, solution) == set(order[:2])


def test_a_solid_and_its_piece_are_painted_layer_by_layer_saved_and_kept(on, tmp_path, monkeypatch):
    player = on(SOMA)
    player.click("New")
    player.click("Rectangle")
    player.drag(cell(player, 3, 3), cell(player, 4, 4))
    player.click("Layer 2")
    player.drag(cell(player, 3, 3), cell(player, 4, 4))
    assert player.window.board.cells == box(2, 2, 2)
    player.keys("e", "0")
    pad = player.window.view.grid()
    player.drag(pad.cell(2, 2), pad.cell(2, 3))
    player.click(pad.cell(3, 2))
    player.click("▶")
    player.click(pad.cell(2, 2))
    player.click("Add")
    player.keys("plus", "Escape")
    assert player.window.board.set == SolidSet.parse("##/#.|#./.. " * 2)
    assert count_shown(player) == 4
    player.click(cell(player, 3, 3), button=3)
    drawn = player.window.board
    assert drawn.optional == {(1, 0, 0)}
    save(player, tmp_path / "mine.txt", monkeypatch)
    assert boardfile.read(tmp_path / "mine.txt").boards == [drawn]
    player.close()
    assert on().window.board == drawn


def test_a_copied_solid_keeps_its_title(on):
    player = on(SOMA)
    player.keys("Control-c")
    (copied,) = boardfile.parse(player.root.clipboard_get()).boards
    assert (copied, copied.title) == (SOMA, "Soma")


def test_erasing_the_bottom_layer_leaves_the_others_where_they_were(on):
    player = on(library.named("2x1x2"))
    player.keys("1")
    player.drag(cell(player, 0, 0), cell(player, 0, 1))
    assert player.window.board.cells == box(1, 1, 2)
    player.click(cell(player, 0, 1))
    assert player.window.board.cells == {(0, 0, 1), (1, 0, 0), (1, 0, 1)}


def test_a_piece_of_a_solution_is_pinned_and_taken_out(on):
    player = on(SOMA)
    solution = solve(player)
    player.keys("3", "plus")
    player.click(cell(player, 1, 1))
    assert player.window.board.pieces == {p for p in solution.pieces if (1, 1, 1) in p.cells}
    assert 0 < count_shown(player) < 11_520
    player.click(cell(player, 1, 1))
    assert player.window.board == SOMA


def test_a_burrtools_file_opens_in_the_solver_with_every_problem(play, app, tmp_path, monkeypatch):
    path = tmp_path / "two.xmpuzzle"
    path.write_bytes(file(problems=2))
    game = play("pentominoes")
    game.window.read(path)
    solver = game.wait(lambda: app.find(SolverWindow))
    player = type(game)(solver, game._errors)
    assert "taken apart" in player.answer("OK")
    assert "1 of 2" in player.text
    assert count_shown(player) == 32
    save(player, path, monkeypatch)
    assert burrtools.read(path.read_bytes()) == [solver.board] * 2
    assert (tmp_path / "two.old.xmpuzzle").read_bytes() == file(problems=2)


def test_the_demo_says_why_it_passes_over_a_solid_that_is_too_large(play, monkeypatch):
    def refuse(self, *job, on_done, on_error):
        on_error(MemoryError("too many places"))

    monkeypatch.setattr("retrogames.ui.worker.Worker.run", refuse)
    player = play("pentominoes", boards=[SOMA], demo=True)
    player.wait_for_text("Too many places.")


def test_the_demo_builds_solids_among_its_boards(play):
    player = play("pentominoes", demo=True)
    demo = player.window
    player.keys("space")
    while demo.board != library.named("2x3x10"):
        player.keys("Right")
    player.wait_for_text("12 of 12 pieces")
    assert "Layers" in player.text
    player.keys("s", "space")
    demo.load([SOMA])
    player.wait_for_text("7 of 7 pieces")
