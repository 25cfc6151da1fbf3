"""Random input to every window, and long play. MONKEY_STEPS and MONKEY_SEED make other runs."""

import gc
import os
import random
from tkinter import ttk

import pytest
from PIL import Image

from retrogames.core.playthrough import Playthrough, read_log, write_log
from retrogames.nyet.rules.tape import Tape
from retrogames.nyet.rules.well import Well
from retrogames.puzzle15 import rules as puzzle15
from retrogames.ui.puzzle_window import PuzzleWindow
from retrogames.ui.window import Window
from tests.windows import WINDOWS, open_named, tour

STEPS = int(os.environ.get("MONKEY_STEPS", "300"))
SEED = os.environ.get("MONKEY_SEED", "1")
KEYS = """Left Right Up Down Left Right Up Down space space Return Return plus plus Escape
    Tab Delete Prior Next F2 F3 F4 F7 KP_4 KP_Home 1 4 7 b c d f g h j k l m n p r s x minus
    Control-d Control-b Control-k
    Control-z Control-y Control-c Control-v Control-f Control-n Control-p""".split()  # noqa: SIM905


def widgets(parent):
    for child in parent.winfo_children():
        yield child
        yield from widgets(child)


class Monkey:
    def __init__(self, player, rng):
        self.player, self.window, self.rng = player, player.window, rng

    def act(self):
        if self.window.dialog and self.rng.random() < 0.8:
            kinds = ttk.Button, ttk.Radiobutton, ttk.Checkbutton
            self.rng.choice(
                [w for w in widgets(self.window.dialog.top) if isinstance(w, kinds)]
            ).invoke()
        else:
            acts = {self.mouse: 30, self.click: 20, self.zone: 8, self.key: 35, self.menu: 6}
            acts |= {self.resize: 0.5, self.dawdle: 1, self.player.close: 0.5}
            self.rng.choices(list(acts), list(acts.values()))[0]()
        self.player.settle()

    def point(self):
        return tuple(self.rng.uniform(-20, side + 20) for side in self.window.SIZE)

    def mouse(self):
        """Not in tidy pairs, so that keys and commands fall in the middle of drags."""
        events = "Motion", "Motion", "Button-1", "ButtonRelease-1", "Button-3", "Button-4", "Leave"
        self.player.mouse(f"<{self.rng.choice(events)}>", self.point())

    def click(self):
        self.press_and_release(self.point(), self.point() if self.rng.random() < 0.4 else None)

    def zone(self):
        if self.window.scene.zones:
            self.press_and_release(self.rng.choice(self.window.scene.zones).box, None)

    def press_and_release(self, start, end):
        self.player.drag(start, end or start)

    def key(self):
        self.window.canvas.focus_force()
        self.player.settle()
        *modifiers, keysym = self.rng.choice(KEYS).split("-")
        self.window.canvas.event_generate(f"<{'-'.join([*modifiers, 'KeyPress', keysym])}>")

    def menu(self):
        self.window.perform(self.rng.choice(self.window.all_commands))

    def resize(self):
        self.window.top.geometry(f"{self.rng.randrange(200, 1500)}x{self.rng.randrange(200, 900)}")

    def dawdle(self):
        self.player.idle(self.rng.uniform(0, 0.2))


def assert_legal(window: Window):
    """Whatever is in play must pass the checks that a saved game has to."""
    if isinstance(window, PuzzleWindow):
        game = window.game
        again = read_log(game.rules, game.puzzle, write_log(game.rules, game.snapshot()))
        assert Playthrough(game.rules, again).state == game.state
    if window.KEY == "nyet" and not window.play.game.is_over:
        assert Tape.of(window.play.game).played().well == window.play.game.well
    elif window.KEY == "puzzle15":
        assert puzzle15.is_solvable(
            window.game.state, window.game.puzzle.size
        ) == puzzle15.is_solvable(*window.game.puzzle)
    elif window.KEY == "pentominoes":
        board, trial = window.game.state.board, window.hand.trial
        covered = sum(len(board.set.shapes[piece.letter]) for piece in board.pieces)
        assert len(board.free) + len(board.blanks) + covered == len(board.cells)
        assert window.game.puzzle.pieces <= board.pieces
        assert trial is None or board.fits(trial)


@pytest.mark.parametrize("name", WINDOWS)
def test_monkey(name, play, app, tmp_path, monkeypatch):
    rng = random.Random(f"{name} {SEED}")
    Image.new("RGB", (30, 20), "teal").save(tmp_path / "photo.png")
    (tmp_path / "boards.txt").write_text("UU###\nU####\nUU###\n\n" + "#########\n" * 7)
    files = [str(tmp_path / name) for name in ("photo.png", "boards.txt", "gone/away")]
    outputs = [str(tmp_path / name) for name in ("out.txt", "out.pdf", "gone/away")]
    monkeypatch.setattr("tkinter.filedialog.askopenfilename", lambda **_: rng.choice([*files, ""]))
    monkeypatch.setattr(
        "tkinter.filedialog.asksaveasfilename", lambda **_: rng.choice([*outputs, ()])
    )
    monkey = Monkey(open_named(play, name), rng)
    for _ in range(STEPS):
        monkey.act()
        for window in list(app.windows):
            assert_legal(window)
            if window is not monkey.window:
                window.close()
        if not monkey.window.is_open:
            monkey = Monkey(open_named(play, name), rng)
    app.close_all()
    assert not app.root.tk.call("after", "info")


def census(root):
    gc.collect()
    root.update()
    counts = {
        # Tk 9 draws and keeps pictures of its own, such as a menu's check mark, when first needed.
        kind: sum(not name.startswith("::tk::") for name in root.tk.splitlist(root.tk.eval(kind)))
        for kind in ("image names", "after info", "info commands", "info globals")
    }
    return counts | {"windows": sum(isinstance(each, Window) for each in gc.get_objects())}


@pytest.mark.parametrize("name", WINDOWS)
def test_opening_and_closing_leaves_nothing_behind(name, play, root):
    def visit():
        player = open_named(play, name)
        assert len(list(tour(player))) > 5
        player.keys("Return", "Left", "space", "F1")
        player.close()

    for _ in range(1 + (name == "launcher")):  # Return opens another game, once one was played
        visit()
    before = census(root)
    visit()
    assert census(root) == before


def test_long_nyet_play_does_not_pile_up_items_images_or_timers(play, root):
    player = play("nyet")
    player.click("Start")
    for _ in range(400):
        player.window.play.game.well = Well()
        player.keys("space")
    assert player.window.play.game.counts.total() > 400
    assert len(player.window.canvas.find_all()) < 300
    assert len(root.image_names()) < 300
    assert len(root.tk.call("after", "info")) < 5
