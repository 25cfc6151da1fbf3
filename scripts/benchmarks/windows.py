"""How quick and how light the windows are. Linux only; it needs what scripts/test installs.

.venv/bin/python scripts/bench_windows.py [start] [memory] [redraw] [waits] [fall] [idle] [growth]
"""

import compileall
import gc
import itertools
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from retrogames import catalog, puzzle15  # noqa: E402
from retrogames.nyet.rules.well import Well  # noqa: E402
from retrogames.nyet.views.wells import WELL  # noqa: E402
from retrogames.pentominoes.art import SLOTS  # noqa: E402
from retrogames.pentominoes.boards.builtin import BOARDS, rectangle  # noqa: E402
from retrogames.pentominoes.windows.solver.views.sheet import TRACK  # noqa: E402
from retrogames.puzzle15 import solver  # noqa: E402
from retrogames.ui.app import App  # noqa: E402
from tests.screens import virtual_screen, window_titled, xdotool  # noqa: E402
from tests.windows import WINDOWS, open_named, open_window  # noqa: E402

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


def opener():
    app, errors = App(catalog.games), []
    app.root.report_callback_exception = lambda kind, error, trace: errors.append(error)
    return partial(open_window, app, errors)


def isolated(function, *arguments):
    """In a process of its own: Tk does not outlive its screen."""
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()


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
        for name in WINDOWS:
            with running(name) as pid:
                keys = ["Down", "Right"] if name == "launcher" else ["Return", "Down", "space"] * 3
                xdotool("key", "--delay", 100, *keys)
                print(f"  {name:12} {megabytes(pid):4.0f} MB")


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
    solver.prepare()

    def lightsoff(player):
        player.menu("Level", "Easy")
        while True:
            yield "<Button-1>", player.window.keypad.box(rng.randrange(1, 26))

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
            yield "<Button-1>", player.window.tray.box(player.window.game.state, rng.randrange(16))

    def pentominoes_with_lamp(player):
        player.click("6x10")
        player.keys("l")
        while True:
            yield "<Button-1>", SLOTS[rng.choice(player.window.game.state.board.unused)]
            row, column = rng.randrange(6), rng.randrange(10)
            for step in range(6):
                yield "<Motion>", player.window.table.grid().cell(row, column - 0.3 * (5 - step))
            yield "<ButtonRelease-1>", player.window.table.grid().cell(row, column)

    def solver_counting(player):
        player.window.load([rectangle(9, 9)])
        player.click("Count")
        while True:
            yield "<Motion>", rng.choice(["Stop", "Play", "Open", "Save"])

    def solver_drawing(player):
        while True:
            player.click("Rectangle")
            grid = player.window.easel.grid()
            yield "<Button-1>", grid.cell(0, 0)
            for _ in range(20):
                yield "<Motion>", grid.cell(rng.randrange(10), rng.randrange(16))
            yield "<ButtonRelease-1>", grid.cell(0, 0)
            player.click("Clear")

    def solver_pinning(player):
        player.window.load([BOARDS["6x10"]])
        while True:
            yield "<Button-1>", (rng.randrange(40, 540), 450)
            row, column = rng.randrange(6), rng.randrange(10)
            for step in range(12):
                yield "<Motion>", player.window.easel.grid().cell(row, column - 0.3 * (11 - step))
            yield "<ButtonRelease-1>", player.window.easel.grid().cell(row, column)

    def solver_scrolling(player):
        player.window.load([BOARDS["6x10"]])
        player.wait(lambda: player.window.results.is_counted)
        player.click("Browse")
        while True:
            yield "<Button-1>", TRACK
            for _ in range(40):
                yield "<Motion>", (TRACK.x, TRACK.y + rng.random() * TRACK.height)
            yield "<ButtonRelease-1>", TRACK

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
    solver.prepare()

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
        hints.append(timed(player, "h", lambda window: window.hinted))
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


def fall():
    print("Nyet's fall over a minute at level 10, against the rule")
    with screen():
        isolated(time_fall, "idle")
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
            isolated(time_fall, "other core busy")
            busy.kill()


def time_fall(heading):
    player = opener()("nyet")
    if player.window.play.is_paused:
        player.keys("F2")
    player.keys("0", "Return")
    game, moments = player.window.play.game, []
    step_down, row_seconds = game._step_down, game.row_microseconds(10) / 1e6

    def noted_step():
        moments.append(time.monotonic())
        game.well = Well()
        return step_down()

    game._step_down = noted_step
    player.root.after(60_000, player.root.quit)
    player.root.mainloop()
    pace = (moments[-1] - moments[0]) / (len(moments) - 1) / row_seconds
    late = max(b - a for a, b in itertools.pairwise(moments)) - row_seconds
    print(
        f"  {heading:16} {len(moments)} steps, {pace - 1:+.3%}; at most {1000 * late:.0f} ms late"
    )


def growth():
    print("MB, canvas items, images and timers: at first, after a long round, and after another")
    with screen():
        isolated(drop_pieces)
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


def open_and_close(name):
    play, readings = opener(), []
    for count in 10, 100, 100:
        for _ in range(count):
            player = open_named(play, name)
            player.close()
        readings.append(census(player))
    print(f"  100 times {name:12}", " -> ".join(readings))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, memory, redraw, waits, fall, idle, growth)}
    compileall.compile_dir(ROOT / "retrogames", quiet=1)  # as pip does
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[1:] or parts:
        parts[name]()
