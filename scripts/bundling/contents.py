"""What goes into a bundle. The app finds its parts by name, so PyInstaller cannot trace them."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The games use no network, and hashlib has its own SHA-256. readline is under the GPL.
UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "_uuid", "readline", "curses", "pydoc", "unittest", "setuptools"),
    *("PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageCms", "PIL._imagingcms", "PIL.ImageTk"),
    *("yaml._yaml", "reportlab.graphics", "reportlab.platypus"),
]
# Every desktop has these, and they must match its fonts and their settings. Pillow's own
# copies have a hash in their names, and stay. Windows 10 brings the Universal C Runtime.
_OF_THE_DESKTOP = re.compile(
    r"lib(X11|xcb|Xau|Xdmcp|bsd|md|fontconfig|freetype|png16|brotli\w+|expat|z)\.so.*"
    r"|api-ms-win-.*|ucrtbase\.dll"
)


def modules(root: Path = ROOT) -> list[str]:
    files = (path.relative_to(root) for path in root.glob("retrogames/**/*.py"))
    return sorted(".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)


def data_files(root: Path = ROOT) -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle: the same as in a wheel."""
    patterns = "retrogames/**/*.png", "retrogames/locale/*/LC_MESSAGES/*.mo"
    inside = [path for pattern in patterns for path in sorted(root.glob(pattern))]
    return [
        *((str(path), path.parent.relative_to(root).as_posix()) for path in inside),
        *((str(path), "retrogames/images") for path in sorted(root.glob("images/*.png"))),
    ]


def kernel_library(platform: str) -> Path:
    return ROOT / "retrogames/kernel" / ("libkernel.dll" if platform == "win32" else "libkernel.so")


def oldest_glibc(programs: Iterable[Path]) -> str:
    """The newest version that any of them asks for."""
    headers = subprocess.check_output(["objdump", "--private-headers", *programs], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def refuse_local_paths(files: Iterable[Path]) -> None:
    """A download must not tell of the machine that built it, nor look for its libraries there."""
    marks = [f"{ROOT}/", f"{Path.home()}/."]
    marks += [f"{sys.prefix}/"] * (sys.prefix != "/usr")  # which every machine has
    for file in filter(Path.is_file, files):
        data = file.read_bytes()
        if found := [mark for mark in marks if mark.encode() in data]:
            raise ValueError(f"{file} holds the path {found[0]}")


def is_left_to_the_desktop(library: str) -> bool:
    return bool(_OF_THE_DESKTOP.fullmatch(library))
