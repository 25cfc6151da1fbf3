"""Makes one download from a folder: SYSTEM FOLDER DESTINATION.

For Linux and Windows the folder is PyInstaller's. For Debian it is a new one.
"""

import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from PIL import Image

from retrogames import __version__, catalog, desktop
from retrogames.core.game import COLLECTION
from retrogames.ui.drawing.look import INK
from scripts.bundling import contents, debian
from scripts.bundling.contents import ROOT

MOST_BYTES = 30e6

_README = """\
{title} {version}: LightsOff, Nyet, Pentominoes and Puzzle 15

It needs Linux with glibc {glibc} or newer, X11 or Xwayland, and no Python.
Unpack the whole folder where it can stay, and keep its files together.

  ./retrogames                      opens the games
  ./retrogames install-desktop      adds them to the desktop menu
  ./retrogames uninstall-desktop    takes them out, before you delete this folder
  ./retrogames --help               lists the other commands

Settings and scores are kept in your own user folders, so a newer download finds them.
The licence is in LICENSE.txt, and those of the software that comes with it are in "licences".
"""


def file_name(system: str) -> str:
    if system == "windows":
        return f"retrogames-{__version__}-setup.exe"
    if system == "debian":
        return f"retrogames_{__version__}_{debian.architecture()}.deb"
    return f"retrogames-{__version__}-linux-{platform.machine()}.tar.xz"


def pack(system: str, folder: Path, destination: Path) -> Path:
    draft = folder.with_name(file_name(system))
    {"linux": _archive, "debian": _package, "windows": _installer}[system](folder, draft)
    if draft.stat().st_size > MOST_BYTES:
        raise ValueError(f"{draft} is larger than {MOST_BYTES / 1e6:.0f} MB")
    destination.mkdir(exist_ok=True)
    return Path(shutil.move(draft, destination / draft.name))


def _archive(folder: Path, target: Path) -> None:
    def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    glibc = contents.oldest_glibc([folder / "retrogames", *folder.rglob("*.so*")])
    readme = _README.format(title=COLLECTION.title, version=__version__, glibc=glibc)
    (folder / "README.txt").write_text(readme, encoding="utf-8")
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copyfile(COLLECTION.icon(), folder / "retrogames.png")
    contents.refuse_local_paths(folder.rglob("*"))
    with tarfile.open(target, "w:xz") as packed:
        packed.add(folder, folder.name, filter=without_owner)


def _package(folder: Path, target: Path) -> None:
    debian.write(folder)
    contents.refuse_local_paths(folder.rglob("*"))
    build = ["dpkg-deb", "--root-owner-group", "-Zxz", "--build", folder, target]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["lintian", "--allow-root", "--fail-on", "error", target], check=True)


def _installer(folder: Path, target: Path) -> None:
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    (folder / "LICENSE.txt").write_text(licence, encoding="utf-8", newline="\r\n")
    (folder / "_internal" / desktop.PACKAGED).touch()
    icon = folder.with_name("retrogames.ico")
    with Image.open(COLLECTION.icon()) as image:
        image.save(icon)
    banner = folder.with_name("banner.bmp")
    _banner().save(banner)
    kilobytes = sum(path.stat().st_size for path in folder.rglob("*")) // 1024
    facts = {
        "VERSION": __version__,
        "FOLDER": folder,
        "ICON": icon,
        "BANNER": banner,
        "SIZE": kilobytes,
        "OUTPUT": target,
    }
    options = (f"-D{name}={value}" for name, value in facts.items())
    script = Path(__file__).with_name("installer.nsi")
    subprocess.run(
        ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *options, script], check=True
    )


def _banner() -> Image.Image:
    """The games' cards, at twice the size of NSIS's own picture, for fine screens."""
    banner, games = Image.new("RGB", (328, 628), INK), catalog.games()
    side = (banner.height - 16) // len(games) - 16
    for place, game in enumerate(games):
        with Image.open(game.card()) as card:
            corner = (banner.width - side) // 2, 16 + place * (side + 16)
            banner.paste(card.resize((side, side), Image.Resampling.LANCZOS), corner)
    return banner


if __name__ == "__main__":
    made = pack(sys.argv[1], Path(sys.argv[2]).absolute(), Path(sys.argv[3]))
    print(f"{made}: {made.stat().st_size / 1e6:.1f} MB")
