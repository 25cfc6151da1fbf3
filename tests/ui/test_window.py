import multiprocessing
import random
import tkinter as tk

import pytest

from retrogames.storage import paths
from retrogames.storage.files import log_error
from retrogames.ui.drawing import pixelfont
from retrogames.ui.drawing.display import Display
from retrogames.ui.input.commands import Command
from tests.screens import stored_rows
from tests.windows import WINDOWS, open_named


@pytest.fixture(params=WINDOWS)
def player(request, play):
    return open_named(play, request.param)


def test_every_window_has_a_help_page_that_lists_its_shortcuts(player):
    window = player.window
    player.keys("F1")
    page = player.wait_for_dialog().text.get("1.0", "end")
    shortcuts = [key for command in window.all_commands for key in command.keys]
    assert len(shortcuts) == len(set(shortcuts))
    for command in window.all_commands:
        assert not command.keys or f"{command.keys[0]}\t{command.label.rstrip('…')}" in page
    player.answer("Close")
    player.menu("Help", "About")
    assert "not affiliated" in player.answer("OK")
    assert all(map(pixelfont.can_draw, window.scene.texts))


def test_every_window_remembers_its_size_and_fills_it(player, play, request):
    def lettering_height():
        canvas = player.window.canvas
        return max(
            player.root.tk.call("image", "height", canvas.itemcget(item, "image"))
            for item in canvas.find_all()
            if canvas.type(item) == "image"
        )

    before = lettering_height()
    player.window.top.geometry("1300x860")
    player.wait(lambda: lettering_height() > before)
    player.close()
    again = open_named(play, request.node.callspec.params["player"]).window.canvas
    assert (again.winfo_width(), again.winfo_height()) == (1300, 860)


def test_a_stored_size_never_exceeds_the_screen(play, settings_file):
    settings_file.write_text("[windows]\nnyet = 5000x3000")
    top = play("nyet").window.top
    assert 0 <= top.winfo_rootx() <= top.winfo_screenwidth() - top.winfo_width()
    assert 0 <= top.winfo_rooty() <= top.winfo_screenheight() - top.winfo_height()


def test_zoom(play):
    player = play("lightsoff")
    usual = player.window.scene.scale
    player.keys("Control-plus")
    player.wait(lambda: player.window.scene.scale == pytest.approx(1.25 * usual, 0.01))
    player.keys("Control-0")
    assert player.wait(lambda: player.window.scene.scale == usual)


def test_the_menus_work_from_the_keyboard(probe):
    probe.really("key", "--delay", 60, "F10", "Down", "u")
    assert probe.wait(lambda: "undo" in probe.window.heard)


def test_an_unfinished_game_is_saved_without_closing(play):
    player = play("lightsoff")
    player.click(player.window.box(7))
    assert player.wait(
        lambda: stored_rows(paths.results_file(), "SELECT 1 FROM saves WHERE log > ''")
    )


def test_an_unexpected_error_is_logged_and_shown_once_and_other_windows_go_on(play, app):
    faulty, other = play("nyet"), play("lightsoff")
    app.root.report_callback_exception = app.report_error
    for _ in range(3):
        app.root.after_idle(faulty.window.perform, Command("Fail", lambda: 1 / 0))
    (notice,) = other.wait(app.notices.values)
    assert str(paths.log_file()) in notice.label.cget("text")
    assert paths.log_file().read_text().count("ZeroDivisionError") == 3
    other.click(other.window.box(1))
    assert other.window.game.moves == 1


def test_with_nowhere_to_save_the_game_plays_and_says_so_once(play, app):
    paths.results_file().parents[1].mkdir(parents=True)
    paths.results_file().parent.write_text("a file where the folder should be")
    player = play("lightsoff")
    for button in 16, 18, 20, 21, 23, 25:
        player.click(player.window.box(button))
    (notice,) = player.wait(app.notices.values)
    assert "cannot be" in notice.label.cget("text")
    notice.close()
    player.close()
    assert play("lightsoff").window.game.puzzle.level == 2
    assert not app.notices
    assert not app.timers.is_running("warn")


def test_a_worker_that_dies_is_reported_and_replaced(play):
    player = play("lightsoff")
    worker, news = player.window.worker(), []
    worker.run(echo, "lost", on_done=news.append, on_error=news.append)
    for child in multiprocessing.active_children():
        child.kill()
    player.wait(lambda: news)
    assert isinstance(news.pop(), ChildProcessError)
    worker.run(echo, "back", on_done=news.append, on_progress=news.append)
    player.wait(lambda: not worker.is_busy)
    assert news == ["working", "back"]


def test_a_worker_that_dies_while_starting_is_reported_whatever_the_jobs_size(probe, monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "nowhere")  # so that Python cannot even start
    news = []
    probe.window.worker().run(echo, "x" * 10**6, on_done=news.append, on_error=news.append)
    assert isinstance(probe.wait(lambda: news)[0], ChildProcessError)


def test_the_log_keeps_one_older_file():
    for mark in "abc":
        path = log_error(ValueError(mark * 600_000))
    endings = {each.name: each.read_bytes().strip()[-1:] for each in path.parent.iterdir()}
    assert endings == {"retrogames.log": b"c", "retrogames.log.1": b"b"}


def echo(report, word):
    report("working")
    return word


def test_the_display_ends_up_exactly_as_listed(root):
    canvas, rng = tk.Canvas(root), random.Random(1)
    display = Display(canvas)
    for _ in range(200):
        wanted = rng.sample(range(12), rng.randrange(12))
        display.show(
            ("line", (n, 0, n, 9), (), (n * 300, n * 300, n * 300, n * 300)) for n in wanted
        )
        assert [canvas.coords(item)[0] for item in canvas.find_all()] == wanted
    canvas.destroy()


def test_a_failed_save_is_tried_again_by_itself(play, app, settings_file, monkeypatch):
    monkeypatch.setattr("retrogames.ui.app._RETRY_SECONDS", 0.05)
    settings_file.with_name("settings.ini.lock").mkdir()
    player = play("lightsoff")
    player.prefer("No blinking or flashing")
    player.wait(app.notices.values)
    settings_file.with_name("settings.ini.lock").rmdir()
    player.wait(settings_file.exists)
    assert "calm = yes" in settings_file.read_text()


def test_an_error_that_cannot_be_shown_is_logged_once(play, app, monkeypatch):
    monkeypatch.setattr("retrogames.ui.dialogs.dialog.Notice", None)
    monkeypatch.setattr("sys.excepthook", lambda *error: None)
    player = play("lightsoff")
    app.root.report_callback_exception = app.report_error
    app.root.after_idle(lambda: 1 / 0)
    player.idle(0.3)
    assert paths.log_file().read_text(encoding="utf-8").count("Error: ") == 1
