"""Plays each real window on a virtual screen, and saves its picture in docs/screenshots/.

It needs what scripts/test installs: .venv/bin/python scripts/screenshots.py
"""

# ruff: noqa: E402 (the tests are found by way of the checkout)

import os
import random
import sys
import tempfile
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from PIL import Image, ImageGrab

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from retrogames import catalog
from retrogames import puzzle15 as puzzle15_game
from retrogames.core.results import Result
from retrogames.core.size import Size
from retrogames.pentominoes import Board
from retrogames.pentominoes.library import BOARDS
from retrogames.pentominoes.rules import missing_pieces
from retrogames.pentominoes.solver import first_solution
from retrogames.ui.app import App
from tests.lightsoff.playing import win
from tests.nyet.playing import match_in_full_swing, take_advice
from tests.pentominoes.playing import place, solve
from tests.screens import virtual_screen
from tests.windows import open_window

FOLDER = ROOT / "docs/screenshots"
GAP = 12


def lightsoff(play):
    player = play("lightsoff")
    for level in range(1, 13):
        win(player)
        player.idle(1)
        if player.window.game.puzzle.level == level:
            player.wait_for_text("Next")
            player.click("Next")
        player.wait(lambda: player.window.timers.progress("display") is None)
    return player


def nyet(play):
    player = play("nyet")
    player.window.rng = random.Random(4)
    player.keys("3", "Return", "m")
    for _ in range(44):
        take_advice(player)
    player.keys("Down", "Down", "Down")
    return player


def nyet_versus(play):
    return match_in_full_swing(play)


def chooser(play):
    return play("pentominoes")


def challenges(play):
    player = play("pentominoes")
    player.click("Challenges")
    player.click("1")
    for _ in range(8):
        solve(player)
        player.click("Next")
    player.keys("F3")
    player.click("Challenges")
    return player


def pentominoes(play):
    player = play("pentominoes", boards=[BOARDS["6x10"]])
    for piece in missing_pieces(BOARDS["6x10"], first_solution(BOARDS["6x10"]))[:7]:
        place(player, piece)
    player.keys("plus", "Escape")
    return player


def solver(play):
    player = play("pentominoes", boards=[BOARDS["elephant"]], solver=True)
    for key in "s", "c":
        player.keys(key)
        player.wait(lambda: not player.window.results.is_busy())
    return player


def solids(play):
    player = play("pentominoes", boards=[Board.named("3x4x5")], solver=True)
    for key in "s", "c":
        player.keys(key)
        player.wait(lambda: not player.window.results.is_busy())
    player.keys(*["plus"] * 4)
    return player


def puzzle15(play):
    player = play("puzzle15", size=Size(4, 4))
    player.window.rng = random.Random(12)
    player.keys("F2")
    for tile in puzzle15_game.solve(player.window.game.state)[:-17]:
        player.click(player.window.tray.box(tile))
        player.idle(0.3)
    player.keys("h")
    player.wait(lambda: player.window.hints.tile)
    return player


def statistics(play):
    """Of made-up games, since real ones would take an hour."""
    player, rng = play("puzzle15"), random.Random(3)
    for number in range(60):
        seconds = 190 - 1.6 * number + rng.uniform(-25, 35)
        moves, par = round(seconds * rng.uniform(1, 1.3)), rng.randrange(48, 58)
        when = f"2026-12-{1 + number // 3:02}T{17 + number % 3}:{rng.randrange(60):02}"
        aids = "hint" * (number % 14 == 1)
        result = Result("puzzle15", "4x4", seconds, moves, aids=aids, par=par, finished=when)
        player.window.app.results.keep(result)
    player.keys("F4")
    return player


def launcher(play):
    return play()


def photograph_all():
    app, errors = App(catalog.games), []
    app.root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    pictures = {}
    for scene in (
        lightsoff,
        nyet,
        nyet_versus,
        chooser,
        challenges,
        pentominoes,
        solver,
        solids,
        puzzle15,
        statistics,
        launcher,
    ):
        player = scene(partial(open_window, app, errors))
        player.move((-5, -5))
        player.idle(0.3)
        canvas = player.window.canvas
        left, top = canvas.winfo_rootx(), canvas.winfo_rooty()
        area = left, top, left + canvas.winfo_width(), top + canvas.winfo_height()
        pictures[scene.__name__.replace("_", "-")] = ImageGrab.grab(area)
        player.close()
    pictures["games"] = contact_sheet(
        [[pictures["lightsoff"], pictures["nyet"]], [pictures["pentominoes"], pictures["puzzle15"]]]
    )
    FOLDER.mkdir(exist_ok=True)
    for name, picture in pictures.items():
        picture.save(FOLDER / f"{name}.png", optimize=True)


def contact_sheet(rows, width=1400):
    """Each row is scaled to the same width."""
    heights = [round((width - GAP) / sum(p.width / p.height for p in row)) for row in rows]
    sheet = Image.new("RGBA", (width, sum(heights) + GAP))
    top = 0
    for row, height in zip(rows, heights, strict=True):
        left = 0
        for picture in row:
            size = round(picture.width * height / picture.height), height
            sheet.paste(picture.resize(size, Image.Resampling.LANCZOS), (left, top))
            left += size[0] + GAP
        top += height + GAP
    return sheet


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, virtual_screen(Path(home)) as display:
        folders = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "CACHE", "DATA")}
        os.environ.update(folders, DISPLAY=display)
        # In a process of its own, since Tk must go before its screen.
        process = get_context("spawn").Process(target=photograph_all)
        process.start()
        process.join()
        sys.exit(process.exitcode)
