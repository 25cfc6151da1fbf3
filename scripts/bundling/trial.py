"""Installs a download, plays it by real keys, and removes it: SYSTEM SCRATCH.

scripts/bundle --try runs this on a virtual screen.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import traceback
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

from retrogames import __version__, catalog
from retrogames.core.game import COLLECTION
from retrogames.desktop import WINDOWED_PROGRAM
from scripts.bundling import debian
from scripts.bundling.contents import ROOT
from scripts.bundling.pack import file_name
from tests.screens import press, stored_rows, until, window_titled, xdotool

STARTS = 5
PATIENCE = 300  # seconds
MENU_BAR = 0, 20, 600, 40  # in a picture of a window
QUIET = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
FIRST_MOVES = {
    "lightsoff": ["Up", "space"],
    "nyet": ["Return", "j", "space"],
    "pentominoes": ["Return", "h"],
    "puzzle15": ["Up", "Down"],
}


class Trial:
    """A subclass installs, and sets `home`, `environment`, the commands and the player's files."""

    def __init__(self, download, pictures):
        self.download, self.pictures = download, pictures

    def checks(self):
        return [
            self.every_game_keeps_a_move,
            self.the_kernel_counts,
            self.a_worksheet_and_pictures_are_printed,
            self.it_speaks_german,
            self.start_times,
        ]

    def close(self):
        pass

    def output(self, *command, **variables):
        options = {"env": self.environment | variables, "cwd": self.home, "timeout": PATIENCE}
        done = subprocess.run(command, input=b"", capture_output=True, **options)
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout.decode(errors="replace").replace("\r\n", "\n")

    def run(self, *arguments):
        return self.output(*self.console, *arguments)

    def start(self, *command):
        """For one that leaves a window behind it."""
        subprocess.run(command, env=self.environment, cwd=self.home, check=True, **QUIET)

    @contextmanager
    def playing(self, title, *arguments, **variables):
        """Yields a function that types into the window, and then quits by its key."""
        options = {"env": self.environment | variables, "cwd": self.home, **QUIET}
        with subprocess.Popen([*self.windowed, *arguments], **options) as self.process:
            try:
                window_titled(f"^{title}$")
                until(is_drawn)
                yield lambda *keys: press(f"^{title}$", *keys)
                quit_window(title)
                assert self.process.wait(PATIENCE) == 0
            except AssertionError:
                ImageGrab.grab().save(self.pictures / f"failed in {title}.png")
                raise
            finally:
                self.process.kill()

    def photograph(self, name):
        time.sleep(1)  # for the redraw
        picture().save(self.pictures / f"{name}.png")

    def saved_games(self):
        return {
            game for (game,) in stored_rows(self.store, "SELECT game FROM saves WHERE log > ''")
        }

    def every_game_keeps_a_move(self):
        with self.playing(COLLECTION.title) as type_keys:
            self.photograph("launcher")
            type_keys("2")
            quit_window("Nyet")
        for game in catalog.games():
            with self.playing(game.title, game.name) as type_keys:
                type_keys(*FIRST_MOVES[game.name])
                until(lambda game=game: game.name in self.saved_games())
                self.photograph(game.name)

    def the_kernel_counts(self):
        assert re.match(rf"retrogames {__version__}\b.*compiled", self.run("--version"))
        assert self.run("solve", "6x10", "--count") == "2339\n"
        with self.playing("Pentominoes Solver", "pentominoes", "6x10", "--solver") as type_keys:
            type_keys("c")
            time.sleep(4)
            self.photograph("count")

    def a_worksheet_and_pictures_are_printed(self):
        (self.home / "board.yaml").write_text(
            'title: Щит\nrows: ["#####", "#####", "#####"]', "utf-8"
        )
        self.run("worksheet", "board.yaml", "-o", "worksheet.pdf")
        assert (self.home / "worksheet.pdf").read_bytes().startswith(b"%PDF")
        shutil.copy(self.home / "worksheet.pdf", self.pictures)
        (self.home / "old.txt").write_bytes("Größe für Zoë\n#####\n#####\n#####\n".encode("cp1252"))
        for kind in "png", "jpeg", "gif", "webp", "bmp":
            self.run("solve", "old.txt", "-o", f"solved.{kind}")
            with Image.open(self.home / f"solved.{kind}") as image:
                assert image.format == kind.upper()

    def it_speaks_german(self):
        menus = []
        for code in "en", "en", "de":
            with self.playing("LightsOff", "lightsoff", LANGUAGE=code):
                self.photograph(f"language-{code}")
                menus.append(picture().crop(MENU_BAR).tobytes())
        assert menus[0] == menus[1], "the menu bar cannot be compared"
        assert menus[2] != menus[0], "the menu bar is still in English"

    def start_times(self):
        medians = []
        for game in COLLECTION, *catalog.games():
            seconds = []
            for _ in range(STARTS):
                began = time.monotonic()
                with self.playing(game.title, *([] if game == COLLECTION else [game.name])):
                    seconds.append(time.monotonic() - began)
            medians.append(f"{game.title} {statistics.median(seconds):.2f} s")
        return ", ".join(medians)

    def open_a_puzzle_file(self, *opener):
        self.run("solve", "3x20", "-o", "Zoë's puzzle.xmpuzzle")
        self.start(*opener, "Zoë's puzzle.xmpuzzle")
        window_titled("^Pentominoes$")
        self.photograph("xmpuzzle")
        quit_window("Pentominoes")


class Linux(Trial):
    def __init__(self, download, pictures, scratch):
        super().__init__(download, pictures)
        self.home = scratch / "home"
        self.home.mkdir()
        self.store = self.home / ".local/share/retrogames/results.sqlite"
        self.log = self.home / ".cache/retrogames/log/retrogames.log"
        self.environment = {"HOME": str(self.home), "DISPLAY": os.environ["DISPLAY"]}
        self.gio = shutil.which("gio")

    def start_entries(self, entries):
        for game, entry in zip((COLLECTION, *catalog.games()), entries, strict=True):
            self.start(self.gio, "launch", entry)
            quit_window(game.title)


class Archive(Linux):
    """In an awkward folder. The PATH has only stand-ins for the programs that the app starts."""

    HELPERS = "zenity", "paplay"

    def install(self):
        self.tools = self.home / "bin"
        self.tools.mkdir()
        for name in self.HELPERS:
            script = '#!/bin/sh\nexport -p >"$0.environment"\nexit $ZENITY_CANCEL\n'
            (self.tools / name).write_text(script, encoding="utf-8")
            (self.tools / name).chmod(0o755)
        shutil.unpack_archive(self.download, self.home / "Zoë's games")
        self.folder = self.home / "Zoë's games/retrogames"
        self.console = self.windowed = [self.folder / "retrogames"]
        self.environment["PATH"] = str(self.tools)

    def checks(self):
        own = self.it_starts_from_the_menu, self.its_libraries_are_its_own_alone
        return [*super().checks(), *own]

    def it_starts_from_the_menu(self):
        entries = [line.split(" ", 1)[1] for line in self.run("install-desktop").splitlines()]
        self.start_entries(entries)
        assert len(self.run("uninstall-desktop").splitlines()) == len(entries)

    def its_libraries_are_its_own_alone(self):
        seen = {name: self.tools / f"{name}.environment" for name in self.HELPERS}
        with self.playing("Pentominoes Solver", "pentominoes", "6x10", "--solver") as type_keys:
            type_keys("c", "ctrl+o")
            until(seen["zenity"].exists)
            pid = self.process.pid
            workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            assert workers, "no worker was started"
            # This machine's own Python and Tk would hide a gap.
            maps = "".join(Path(f"/proc/{each}/maps").read_text() for each in (pid, *workers))
            for file in map(Path, set(re.findall(r" (/.*\.so.*)", maps))):
                if (self.folder / "_internal" / file.name).exists():
                    assert file.is_relative_to(self.folder), f"it loaded {file}"
        with self.playing("Nyet", "nyet") as type_keys:
            type_keys("p", "space")
            until(seen["paplay"].exists)
        for name, file in seen.items():
            variables = file.read_text(encoding="utf-8")
            assert "HOME=" in variables
            assert "LD_LIBRARY_PATH" not in variables, f"{name} inherited it"


class Package(Linux):
    """On this very system, so it needs root. The package is removed again."""

    def install(self):
        assert not Path("/", debian.PROGRAM).exists(), "retrogames is installed already"
        self.apt("install", "--no-install-recommends", self.download)
        self.close = lambda: self.apt("remove", "retrogames")
        self.console = self.windowed = [f"/{debian.PROGRAM}"]
        self.environment |= {"PATH": os.defpath, "LANG": "C.UTF-8"}

    def apt(self, *words):
        subprocess.run(["apt-get", "-qq", "-y", *words], check=True, stdout=subprocess.DEVNULL)

    def checks(self):
        return [
            *super().checks(),
            self.it_is_in_the_menu,
            self.removal_leaves_only_the_players_files,
        ]

    def it_is_in_the_menu(self):
        entries = sorted(Path("/usr/share/applications").glob("retrogames*"), key=lambda p: p.stem)
        self.output("desktop-file-validate", *entries)
        self.start_entries(entries)
        self.open_a_puzzle_file(self.gio, "open")

    def removal_leaves_only_the_players_files(self):
        self.apt("remove", "retrogames")
        self.close = lambda: None
        left = self.output("find", "/usr/games", "/usr/lib", "/usr/share", "-name", "*retrogames*")
        assert not left, left
        assert self.saved_games()


class Installer(Trial):
    """In the new prefix that WINEPREFIX names."""

    def __init__(self, download, pictures, scratch):
        super().__init__(download, pictures)
        drive = Path(os.environ["WINEPREFIX"], "drive_c")
        assert not [*drive.rglob("python*")], "this prefix has a Python"
        (self.home,) = (path for path in drive.glob("users/*") if path.name != "Public")
        self.store = self.home / "AppData/Local/retrogames/results.sqlite"
        self.log = self.store.parent / "Logs/retrogames.log"
        self.folder = self.home / "AppData/Local/Programs/Retro Games"
        self.console = ["wine", self.folder / "retrogames.exe"]
        self.windowed = ["wine", self.folder / WINDOWED_PROGRAM]
        kept = "HOME", "DISPLAY", "LANG", "WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES"
        self.environment = {name: os.environ[name] for name in kept} | {"PATH": os.defpath}

    def install(self):
        self.start("wineserver", "--persistent")  # as Windows stays up
        self.start("wine", "wineboot")
        self.start("wine", self.download, "/S")

    def close(self):
        for option in "--kill", "--wait":  # only this prefix's
            subprocess.run(["wineserver", option], env=self.environment)

    def checks(self):
        return [
            *super().checks(),
            self.it_is_in_the_start_menu,
            self.an_upgrade_waits_for_the_games_and_replaces_them,
            self.removal_leaves_only_the_players_files,
            self.another_program_keeps_its_kind_of_file,
        ]

    def shortcuts(self):
        return {path.stem: path for path in self.home.rglob("Retro Games/*.lnk")}

    def registry(self):
        return self.output("wine", "reg", "query", r"HKCU\Software", "/s")

    def uninstall(self):
        self.start("wine", self.folder / "uninstall.exe", "/S")
        until(lambda: not self.folder.exists() and "RetroGames" not in self.registry())

    def it_is_in_the_start_menu(self):
        for game in COLLECTION, *catalog.games():
            self.start("wine", "start", "/unix", self.shortcuts()[game.title])
            quit_window(game.title)
        # Windows lays the user's classes over the machine's, and Wine does not.
        keys = ".xmpuzzle", "RetroGames.xmpuzzle"
        for key in keys:
            self.output(
                "wine", "reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKCR\{key}", "/s", "/f"
            )
        self.open_a_puzzle_file("wine", "start")
        for key in keys:
            self.output("wine", "reg", "delete", rf"HKCR\{key}", "/f")

    def an_upgrade_waits_for_the_games_and_replaces_them(self):
        outdated, saved = self.folder / "_internal/outdated.dll", self.saved_games()
        outdated.touch()
        with self.playing(COLLECTION.title):
            refused = subprocess.run(["wine", self.download, "/S"], env=self.environment, **QUIET)
            assert refused.returncode == 2 and outdated.exists()
        self.start("wine", self.download, "/S")
        assert not outdated.exists()
        with self.playing("LightsOff", "lightsoff"):
            assert self.saved_games() == saved

    def removal_leaves_only_the_players_files(self):
        self.uninstall()
        assert not self.shortcuts()
        assert "xmpuzzle" not in self.registry()
        assert self.saved_games()

    def another_program_keeps_its_kind_of_file(self):
        ending = r"HKCU\Software\Classes\.xmpuzzle"
        self.output("wine", "reg", "add", ending, "/ve", "/d", "Other.Puzzle", "/f")
        self.start("wine", self.download, "/S")
        assert "Other.Puzzle" in self.registry()
        self.uninstall()
        assert "Other.Puzzle" in self.registry()


def picture():
    """Of the screen, less its empty part."""
    screen = ImageGrab.grab()
    return screen.crop(screen.getbbox())


def is_drawn():
    """A window is on the screen, blank, before its game is."""
    window = picture()
    return not window.crop((60, 60, window.width - 60, window.height - 60)).getcolors(2)


def quit_window(title):
    press(f"^{title}$", "ctrl+q")
    until(lambda: not xdotool("search", "--name", f"^{title}$"))


def passes(trial, check):
    name = check.__name__.replace("_", " ")
    try:
        remark = check()
    except Exception:
        print(f"  FAILED  {name}\n{traceback.format_exc(-3)}", flush=True)
        return False
    finally:  # if anything was logged the app is broken, and each check would wait in vain
        assert not trial.log.exists(), trial.log.read_text(encoding="utf-8")[:3000]
    print(f"  ok      {name}{f': {remark}' if remark else ''}", flush=True)
    return True


def main(system, scratch):
    download, pictures = ROOT / "dist" / file_name(system), ROOT / "dist/trial" / system
    if not download.exists():
        return f"There is no {download}. Build it with: scripts/bundle {system}"
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir(parents=True)
    print(f"{download.name}: {download.stat().st_size / 1e6:.1f} MB", flush=True)
    kind = {"linux": Archive, "debian": Package, "windows": Installer}[system]
    trial = kind(download, pictures, Path(scratch))
    try:
        trial.install()
        return sum(not passes(trial, check) for check in trial.checks())
    finally:
        trial.close()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
