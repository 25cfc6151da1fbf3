"""The files of the Debian package, which runs on Debian's own Python and libraries."""

import configparser
import gzip
import hashlib
import os
import subprocess
import sys
import textwrap
from email.utils import formatdate
from importlib import metadata
from pathlib import Path
from xml.sax.saxutils import escape

from retrogames import __version__, catalog, desktop, language
from retrogames.core.game import COLLECTION, ICON_SIZES
from retrogames.desktop import all_entries, identifier, linux
from scripts.bundling import contents
from scripts.bundling.contents import ROOT

PROGRAM, HOME = "usr/games/retrogames", "usr/share/retrogames"
MIME_TYPE = "application/x-xmpuzzle"

_DOCUMENTS = "usr/share/doc/retrogames"
_PACKAGE_OF = {"pillow": "python3-pil", "pyyaml": "python3-yaml"}  # else python3-NAME
# Debian 12 lacks these, so the package brings their modules, each with its licence.
_BROUGHT = {"configupdater": "MIT", "ttf-opensans": "Apache-2.0"}
_FONT = "usr/share/fonts/truetype/open-sans/OpenSans-Bold.ttf"
_ABOUT = (
    "LightsOff, Nyet, Pentominoes and Puzzle 15 keep the rules and keys of their originals.",
    "They add lessons, hints, daily puzzles, replays, and a solver for polyominoes and solids.",
)

_START = f"""\
#!/usr/bin/python3
import sys

sys.path[0] = "/{HOME}"

if __name__ == "__main__":
    from retrogames.cli import main

    sys.exit(main())
"""
_COMPILE = f"py3compile -p retrogames /{HOME}"
_CLEAN = f"py3clean -p retrogames /{HOME}"


def write(folder: Path) -> None:
    """Lays the package out, for dpkg-deb."""
    programs = {
        PROGRAM: _START,
        "DEBIAN/postinst": _script(f'if [ "$1" = configure ]; then {_COMPILE}; fi'),
        "DEBIAN/prerm": _script(_CLEAN),
        "usr/share/python3/runtime.d/retrogames.rtupdate": _script(
            f'if [ "$1" = rtupdate ]; then {_CLEAN}; {_COMPILE}; fi'
        ),
    }
    files = _code() | _menu() | _documents() | programs
    packed = {
        name: data.encode() if isinstance(data, str) else data for name, data in files.items()
    }
    installed = {name: data for name, data in packed.items() if not name.startswith("DEBIAN")}
    sums = (f"{hashlib.md5(data).hexdigest()}  {name}\n" for name, data in installed.items())
    packed["DEBIAN/md5sums"] = "".join(sums).encode()
    packed["DEBIAN/control"] = _control(sum(map(len, installed.values()))).encode()
    for name, data in packed.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for path in folder, *folder.rglob("*"):
        is_run = path.is_dir() or path.relative_to(folder).as_posix() in programs
        path.chmod(0o755 if is_run else 0o644)
    for link, target in {
        f"{HOME}/retrogames/kernel/libkernel.so": "usr/lib/retrogames/libkernel.so",
        f"{HOME}/ttf_opensans/ttf/{Path(_FONT).name}": _FONT,
    }.items():
        (folder / link).parent.mkdir(exist_ok=True)
        (folder / link).symlink_to(os.path.relpath(target, Path(link).parent))


def architecture() -> str:
    return subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()


def dependencies() -> list[str]:
    """From setup.cfg, with its versions."""
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", "utf-8")
    found = [f"python3 (>= {setup['options']['python_requires'].removeprefix('>=')})"]
    for name, least in (line.split(">=") for line in setup["options"]["install_requires"].split()):
        if name not in _BROUGHT:
            found.append(f"{_PACKAGE_OF.get(name, f'python3-{name}')} (>= {least})")
    glibc = contents.oldest_glibc([contents.kernel_library("linux")])
    return [*found, "python3-tk", "fonts-open-sans", f"libc6 (>= {glibc})"]


def _code() -> dict[str, bytes]:
    sources = (path for path in ROOT.glob("retrogames/**/*.py") if path.name != "build.py")
    places = {path.relative_to(ROOT).as_posix(): path for path in sources}
    places |= {f"{to}/{Path(file).name}": Path(file) for file, to in contents.data_files()}
    for name in _BROUGHT:
        modules = (file for file in metadata.files(name) if file.suffix == ".py")
        places |= {file.as_posix(): Path(file.locate()) for file in modules}
    return {f"{HOME}/{name}": path.read_bytes() for name, path in places.items()} | {
        f"{HOME}/{desktop.PACKAGED}": b"",
        "usr/lib/retrogames/libkernel.so": contents.kernel_library("linux").read_bytes(),
    }


def _menu() -> dict[str, bytes | str]:
    files = {}
    for game in all_entries():
        keys = f"TryExec=/{PROGRAM}\nExec=/{PROGRAM}"
        if game != COLLECTION:
            keys += f" {game.name}"
        if game.name == "pentominoes":
            keys += f" %f\nMimeType={MIME_TYPE};"
        files[f"usr/share/applications/{identifier(game)}.desktop"] = linux.entry_text(game, keys)
        for size in ICON_SIZES:
            icon = f"usr/share/icons/hicolor/{size}x{size}/apps/{identifier(game)}.png"
            files[icon] = game.icon(size).read_bytes()
    # Below the usual weight of 50, so that a program that has its own name for the type keeps it.
    files["usr/share/mime/packages/retrogames.xml"] = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>BurrTools puzzle</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.xmpuzzle" weight="40"/>
  </mime-type>
</mime-info>
"""
    summaries = language.translations(COLLECTION.summary).items()
    translated = (
        f'<summary xml:lang="{code}">{escape(text)}</summary>' for code, text in summaries
    )
    files["usr/share/metainfo/local.retrogames.retrogames.metainfo.xml"] = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.retrogames.retrogames</id>
  <name>{COLLECTION.title}</name>
  <summary>{COLLECTION.summary}</summary>
  {"".join(translated)}
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description><p>{" ".join(_ABOUT)}</p></description>
  <launchable type="desktop-id">retrogames.desktop</launchable>
  <provides><binary>retrogames</binary><mediatype>{MIME_TYPE}</mediatype></provides>
  <content_rating type="oars-1.1"/>
  <releases><release version="{__version__}" date="{_last_commit("%cs")}"/></releases>
</component>
"""
    return files


def _documents() -> dict[str, bytes | str]:
    notices = [(ROOT / "LICENSE").read_text(encoding="utf-8")]
    for name, licence in _BROUGHT.items():
        text = f"See /usr/share/common-licenses/{licence}.\n"
        if licence == "MIT":
            file = next(file for file in metadata.files(name) if file.name.startswith("LICENSE"))
            text = file.read_text(encoding="utf-8")
        notices.append(f"The package includes {name}, under the {licence} licence.\n\n{text}")
    changelog = (
        f"retrogames ({__version__}) stable; urgency=medium\n\n  * See CHANGELOG.md.gz.\n\n"
        f" -- {_maintainer()}  {formatdate(int(_last_commit('%ct')), localtime=True)}\n"
    )
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    texts = {f"{_DOCUMENTS}/{page.relative_to(ROOT)}": page.read_text("utf-8") for page in pages}
    texts |= {f"{_DOCUMENTS}/changelog": changelog, "usr/share/man/man6/retrogames.6": _manual()}
    return {f"{name}.gz": gzip.compress(text.encode(), mtime=0) for name, text in texts.items()} | {
        f"{_DOCUMENTS}/copyright": "\n\n".join(notices)
    }


def _manual() -> str:
    """From each command's own help."""

    def help_of(*command: str) -> str:
        program = [sys.executable, "-m", "retrogames", *command, "--help"]
        english = {"LANGUAGE": "en", "COLUMNS": "70", "HOME": os.devnull}
        text = subprocess.check_output(program, cwd=ROOT, env=english, encoding="utf-8")
        lines = text.replace("\\", r"\e").replace("-", r"\-").splitlines()
        return "\n".join([".nf", *(rf"\&{line}" for line in lines), ".fi"])

    games = catalog.games()
    names = [name for game in games for name in (game.name, *dict(game.tools))]
    return "\n".join(
        [
            f'.TH RETROGAMES 6 {_last_commit("%cs")} "retrogames {__version__}"',
            f".SH NAME\nretrogames \\- {COLLECTION.summary}",
            f".SH SYNOPSIS\n{help_of()}",
            ".SH DESCRIPTION",
            *_ABOUT,
            ".SH COMMANDS",
            *(f".SS {name}\n{help_of(name)}" for name in (*names, "daily", "open")),
            ".SH FILES\n.TP\n.I ~/.config/retrogames/settings.ini\nPreferences.",
            ".TP\n.I ~/.local/share/retrogames/results.sqlite\nSaved games, records and results.",
            f".SH SEE ALSO\nThe manual, in\n.IR /{_DOCUMENTS} .\n",
        ]
    )


def _control(size: int) -> str:
    return f"""\
Package: retrogames
Version: {__version__}
Architecture: {architecture()}
Maintainer: {_maintainer()}
Installed-Size: {size // 1024 + 1}
Depends: {", ".join(dependencies())}
Suggests: zenity | kdialog, pipewire-bin | pulseaudio-utils | alsa-utils
Section: games
Priority: optional
Description: four games of 1987-95 for today's desktop
{textwrap.fill(" ".join(_ABOUT), 78, initial_indent=" ", subsequent_indent=" ")}
"""


def _script(command: str) -> str:
    return f"#!/bin/sh\nset -e\n{command}\n"


def _maintainer() -> str:
    return f"The retrogames contributors <{os.environ.get('DEBEMAIL') or _last_commit('%ae')}>"


def _last_commit(fact: str) -> str:
    command = ["git", "log", "-1", f"--format={fact}"]
    return subprocess.check_output(command, cwd=ROOT, text=True).strip()
