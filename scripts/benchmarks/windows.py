"""How quick and how light the windows are, on Linux.

Name any of its parts: start memory redraw waits picture idle growth.
"""

import compileall
import gc
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path

from PIL import Image

from retrogames import catalog, pentominoes, puzzle15
from retrogames.core import daily
from retrogames.core.results import Result, Results
from retrogames.core.size import Size
from retrogames.nyet.panels import WELL
from retrogames.nyet.rules.well import Well
from retrogames.pentominoes import Board, saved
from retrogames.pentominoes.board import canonical
from retrogames.pentominoes.library import BOARDS, rectangle
from retrogames.pentominoes.widgets.sheet import TRACK
from retrogames.storage.settings import Settings
from retrogames.storage.store import Store
from retrogames.ui.app import App
from retrogames.ui.drawing.photos import Picture
from tests.lightsoff.playing import choose_difficulty
from tests.pentominoes.playing import cell, slot
from tests.screens import virtual_screen, window_titled, xdotool
from tests.windows import WINDOWS, open_named, open_window

ROOT = Path(__file__).resolve().parents[2]
HARDEST = "0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1"

# Prints the clock when the window is on the screen, and when its picture has reached the server.
PROBE = """
import os, time, tkinter
def probed(root, mainloop=tkinter.Tk.mainloop):
    moments = []
    def exposed():
        root.update_idletasks()
        root.winfo_pointerxy()
        print(moments[0], time.monotonic(), flush=True)
        os._exit(0)
    def mapped(event):
        if not isinstance(event.widget, str) and not isinstance(event.widget, tkinter.Menu):
            moments.append(time.monotonic())
    root.bind_all("<Map>", mapped)
    root.bind_all("<Expose>", lambda event: root.after_idle(exposed))
    mainloop(root)
tkinter.Tk.mainloop = probed
"""


@contextmanager
def screen(size="1920x1080"):
    """With an empty home folder."""
    with tempfile.TemporaryDirectory() as home, virtual_screen(Path(home), size) as display:
        for name in "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME":
            os.environ.pop(name, None)
        os.environ.update(HOME=home, DISPLAY=display, PYTHONPATH=str(ROOT))
        yield


def keep_results(store, game, mode, count):
    rng, results = random.Random(1), Results(store)
    log = " ".join(f"{number * 400}::{number % 15 + 1}" for number in range(100))
    store.save = lambda: None  # one transaction for them all
    for _ in range(count):
        results.keep(Result(game, mode, rng.uniform(20, 200), rng.randrange(60, 200), log=log))
    del store.save
    store.save()


def play_for_a_year():
    """Ten games a day of each, every daily puzzle, all solutions of 6x10, and 500 boards."""
    store, settings, board = Store(), Settings(), BOARDS["6x10"]
    settings.change({("retrogames", "calm"): "no"})
    settings.save()
    for game in catalog.games():
        keep_results(store, game.name, "4x4", 3650)
        for back in range(1, 366) if game.has_puzzles else ():
            day = daily.Day(daily.Mark.UNAIDED, True, moves=50, seconds=60)
            store[daily.record(game.name, daily.today() - timedelta(back))] = day
    for number, solution in enumerate(pentominoes.solutions(board)):
        store[saved.found(board).entry(saved.digest(canonical(solution)))] = solution
        if number < 500:
            saved.keep_board(store, solution.but(pieces=frozenset(sorted(solution.pieces)[:9])))
    store.save()


def opener():
    app, errors = App(catalog.games), []
    app.root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    return partial(open_window, app, errors)


def isolated(function, *arguments):
    """In a process of its own: Tk does not outlive its screen."""
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(process.exitcode)


@contextmanager
def running(name):
    words, title = WINDOWS[name]
    with subprocess.Popen([sys.executable, "-m", "retrogames", *words]) as process:
        try:
            xdotool("windowactivate", "--sync", window_titled(f"^{title}$"), "sleep", 0.3)
            yield process.pid
        finally:
            process.kill()


def megabytes(pid="self"):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def start():
    print("Start to visible window, and to finished picture: median of 21, beside bare Tk")
    programs = {"bare Tk": ["tkinter.Tk().mainloop()"]}
    for name, (words, _) in WINDOWS.items():
        programs[name] = ["from retrogames.cli import main; main()", *words]
    times = {name: [] for name in programs}
    with screen():
        play_for_a_year()
        for _ in range(21):
            for name, (code, *words) in programs.items():
                began = time.monotonic()
                output = subprocess.check_output([sys.executable, "-c", PROBE + code, *words])
                times[name].append([float(moment) - began for moment in output.split()])
    medians = {
        name: list(map(statistics.median, zip(*t, strict=True))) for name, t in times.items()
    }
    for name, pair in medians.items():
        ratios = zip(pair, medians["bare Tk"], strict=True)
        print(
            f"  {name:12}", *(f"{1000 * ours:4.0f} ms {ours / bare:.2f}x " for ours, bare in ratios)
        )


def memory():
    print("Resident memory after a few moves")
    with screen():
        play_for_a_year()
        for name in WINDOWS:
            with running(name) as pid:
                keys = ["Down", "Right"] if name == "launcher" else ["Return", "Down", "space"] * 3
                xdotool("key", "--delay", 100, *keys)
                print(f"  {name:12} {megabytes(pid):4.1f} MB")


def idle():
    print("Processor use over 20 s, left alone in mid-game")
    keys = {"nyet": "Return p", "pentominoes": "Return", "demo": "p", "puzzle15": "Left Right"}
    with screen():
        for name in WINDOWS:
            with running(name) as pid:
                xdotool("key", *keys.get(name, "Down").split())
                time.sleep(3)
                clock = Path(f"/proc/{pid}/schedstat")
                before = int(clock.read_text().split()[0])
                time.sleep(20)
                print(f"  {name:12} {(int(clock.read_text().split()[0]) - before) / 20e9:.2%}")


def redraw():
    print("Input to finished redraw: median and 99th percentile of 400 inputs")
    for size, is_maximised in ("1920x1080", False), ("3840x2160", True):
        with screen(size):
            isolated(
                time_inputs,
                f"{size}, {'maximised' if is_maximised else 'usual size'}",
                is_maximised,
            )


def time_inputs(heading, is_maximised):
    print(f" {heading}")
    play, rng = opener(), random.Random(1)

    def lightsoff(player):
        choose_difficulty(player, "Easy")
        while True:
            yield "<Button-1>", player.window.box(rng.randrange(1, 26))

    def nyet(player):
        player.click("Start")
        while True:
            if player.window.play.game.well.top < 6:
                player.window.play.game.well = Well()
                player.keys("Down")
            yield "<Motion>", (WELL.x + rng.random() * WELL.width, 200)
            yield rng.choice(["<Button-3>", "<Button-1>"]), WELL

    def puzzle15_searching(player):
        player.copy(HARDEST)
        player.keys("Control-v")
        while True:
            yield "<Button-1>", player.window.tray.box(rng.randrange(16))

    def pentominoes_with_lamp(player):
        player.window.load([BOARDS["6x10"]])
        player.keys("l")
        while True:
            yield "<Button-1>", slot(player, rng.choice(player.window.game.state.board.unused))
            row, column = rng.randrange(6), rng.randrange(10)
            for step in range(6):
                yield "<Motion>", cell(player, row, column - 0.3 * (5 - step))
            yield "<ButtonRelease-1>", cell(player, row, column)

    def solver_counting(player):
        player.window.load([rectangle(9, 9)])
        player.click("Count")
        while True:
            yield "<Motion>", rng.choice(["Stop", "Play", "Open", "Save"])

    def solver_drawing(player):
        while True:
            player.click("Rectangle")
            grid = player.window.editor.grid()
            yield "<Button-1>", grid.cell(0, 0)
            for _ in range(20):
                yield "<Motion>", grid.cell(rng.randrange(10), rng.randrange(16))
            yield "<ButtonRelease-1>", grid.cell(0, 0)
            player.click("New")

    def solver_pinning(player):
        player.window.load([BOARDS["6x10"]])
        while True:
            yield "<Button-1>", (rng.randrange(40, 540), 450)
            row, column = rng.randrange(6), rng.randrange(10)
            for step in range(12):
                yield "<Motion>", player.window.editor.grid().cell(row, column - 0.3 * (11 - step))
            yield "<ButtonRelease-1>", player.window.editor.grid().cell(row, column)

    def solver_scrolling(player):
        player.window.load([BOARDS["6x10"]])
        player.keys("c")
        player.wait(lambda: not player.window.results.is_busy())
        player.click("Browse")
        while True:
            yield "<Button-1>", TRACK
            for _ in range(40):
                yield "<Motion>", (TRACK.x, TRACK.y + rng.random() * TRACK.height)
            yield "<ButtonRelease-1>", TRACK

    def solver_turning(player):
        player.window.load([Board.named("3x4x5")])
        player.keys("s")
        player.wait(lambda: player.window.results.solution)
        x, y = player.window.viewer.picture.centre
        yield "<Button-1>", (x, y)
        while True:
            yield "<Motion>", (x + rng.uniform(-90, 90), y + rng.uniform(-60, 60))

    def launcher(player):
        while True:
            yield "<Motion>", rng.choice(catalog.games()).title

    for inputs in (
        launcher,
        lightsoff,
        nyet,
        puzzle15_searching,
        pentominoes_with_lamp,
        solver_counting,
        solver_drawing,
        solver_pinning,
        solver_scrolling,
        solver_turning,
    ):
        player = open_named(play, inputs.__name__.split("_")[0])
        player.window.top.attributes("-zoomed", is_maximised)
        player.idle(1)
        times = []
        for _, (sequence, target) in zip(range(400), inputs(player), strict=False):
            x, y = player.pixels(target)
            began = time.perf_counter()
            player.window.canvas.event_generate(sequence, x=x, y=y)
            player.root.update_idletasks()
            player.root.winfo_pointerxy()  # a round trip, so the server has done its drawing too
            times.append(1000 * (time.perf_counter() - began))
            player.idle(0.02)
        worst = statistics.quantiles(times, n=100)[-1]
        print(f"  {inputs.__name__:22} {statistics.median(times):5.1f} {worst:5.1f} ms")
        player.close()


def waits():
    print("What a player waits for")
    with screen():
        isolated(time_waits)


def time_waits():
    play, rng = opener(), random.Random(1)

    def timed(player, key, condition):
        began = time.perf_counter()
        player.keys(key)
        player.wait(lambda: condition(player.window))
        return time.perf_counter() - began

    hints = []
    for position in [HARDEST, *(" ".join(map(str, puzzle15.shuffle(rng))) for _ in range(19))]:
        player = play("puzzle15")  # a new window, so each hint starts its own process
        player.copy(position)
        player.keys("Control-v")
        hints.append(timed(player, "h", lambda window: window.hints.tile))
        player.close()
    print(f"  Puzzle 15 hint: 80-move position {hints[0]:.2f} s, worst of 20 {max(hints):.2f} s")
    go = {
        name: timed(play("pentominoes", boards=[board]), "g", lambda window: window.game.is_won)
        for name, board in BOARDS.items()
    }
    print(f"  GO at normal speed, worst built-in board: {max(go.values()):.2f} s")
    player = play("pentominoes", boards=[rectangle(9, 9)], solver=True)
    player.keys("c")
    player.idle(10)
    print(f"  Solver, Stop after 10 s of counting: {timed(player, 'Escape', bool):.3f} s")
    player = play("pentominoes")
    seconds = timed(player, "Control-d", lambda window: window.game.day)
    print(f"  Pentominoes, today's puzzle: {seconds:.2f} s")
    player = play("puzzle15", size=Size(4, 4))
    keep_results(player.window.store, "puzzle15", "4x4", 100_000)
    print(f"  Statistics of 100,000 games: {timed(player, 'F4', bool):.2f} s")


def picture():
    print("Peak memory and time to open a picture of 49 megapixels")
    with screen():
        image = Image.linear_gradient("L").resize((7000, 7000))
        for ending, mode in ("jpg", "RGB"), ("png", "RGBA"), ("tif", "RGB"), ("webp", "RGB"):
            path = Path.home() / f"large.{ending}"
            image.convert(mode).save(path)
            isolated(open_picture, path)


def open_picture(path):
    began = time.process_time()
    Picture(path, "#000000")
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    print(f"  {path.suffix:6} {peak / 1e6:4.0f} MB {time.process_time() - began:.1f} s")


def growth():
    print("MB, canvas items, images and timers: at first, after a long round, and after another")
    with screen():
        isolated(drop_pieces)
        isolated(slide_tiles)
        for name in WINDOWS:
            isolated(open_and_close, name)


def census(player):
    player.settle()
    gc.collect()
    items = len(player.window.canvas.find_all()) if player.window.is_open else 0
    images, timers = player.root.image_names(), player.root.tk.call("after", "info")
    return f"{megabytes():.1f} {items} {len(images)} {len(timers)}"


def drop_pieces():
    player, readings = opener()("nyet"), []
    player.click("Start")
    for count in 500, 10_000, 10_000:
        for _ in range(count):
            player.window.play.game.well = Well()
            player.keys("space")
        readings.append(census(player))
    print("  10,000 Nyet pieces    ", " -> ".join(readings))


def slide_tiles():
    player, rng, times = opener()("puzzle15", size=Size(8, 8)), random.Random(1), []
    while len(times) < 2000:
        before, began = player.window.game.moves, time.thread_time()
        player.keys(rng.choice(["Up", "Down", "Left", "Right"]))
        if player.window.game.moves > before:
            times.append(1000 * (time.thread_time() - began))
    first, last = statistics.median(times[:200]), statistics.median(times[-200:])
    print(f"  2,000 moves on 8x8     {first:.1f} -> {last:.1f} ms of processor time each")


def open_and_close(name):
    play, readings = opener(), []
    for count in 10, 100, 100:
        for _ in range(count):
            player = open_named(play, name)
            player.close()
        readings.append(census(player))
    print(f"  100 times {name:12}", " -> ".join(readings))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, memory, redraw, waits, picture, idle, growth)}
    compileall.compile_dir(ROOT / "retrogames", quiet=1)  # as pip does
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[1:] or parts:
        parts[name]()
