"""Compiles the kernel. setup.py runs this file, so it imports nothing from the package."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

FOLDER = Path(__file__).parent
LIBRARY = "libkernel" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")

_FLAGS = ["-std=c11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden"]
_STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
_SANITIZE = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# Zig would build for this very processor, and the library may be copied to another.
_ZIG = [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline"]


def _installed(for_windows: bool = False) -> Iterator[list[str]]:
    """The system's compilers, best first. Each takes GCC's options."""
    names = [os.environ.get("CC", "").strip(), "cc", "gcc", "clang"]
    for name in ["x86_64-w64-mingw32-gcc"] if for_windows else filter(None, names):
        command = shlex.split(name, posix=os.name == "posix")
        if shutil.which(command[0]):
            yield command


def _compile(command: list[str]) -> str | None:
    """Gives the complaint, if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return f"{shlex.join(command)} failed:\n{done.stderr}" if done.returncode else None


def has_compiler() -> bool:
    """One may be installed and yet lack its headers, or be a stub that only offers to fetch one."""
    with tempfile.TemporaryDirectory() as folder:
        trial = ["-shared", "-fPIC", str(FOLDER / "ordering.c"), "-o", str(Path(folder, LIBRARY))]
        return any(not _compile([*compiler, *trial]) for compiler in _installed())


def build(target: Path, flags: Sequence[str] = (), for_windows: bool = False) -> None:
    """With the first compiler that works, or an OSError that says why none did."""
    compilers = [*_installed(for_windows)]
    if find_spec("ziglang"):
        compilers.append([*_ZIG, *(["-target", "x86_64-windows-gnu"] if for_windows else [])])
    flags = [*_FLAGS, *(flags or ["-s"]), *sorted(map(str, FOLDER.glob("*.c")))]
    if for_windows or sys.platform == "win32":
        flags.append("-static-libgcc")  # or MinGW's library would need a DLL of its own
    complaint: str | None = "there is no C compiler: install one, or run: pip install ziglang"
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, target.name)
        for compiler in compilers:
            if not (complaint := _compile([*compiler, *flags, "-o", str(built)])):
                # By way of a draft, since another process may be loading it, or building it too.
                Path(shutil.copy(built, f"{target}.{os.getpid()}")).replace(target)
                return
    raise OSError(complaint)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compile the search kernel.")
    parser.add_argument("--strict", action="store_true", help="make warnings errors")
    parser.add_argument("--sanitize", action="store_true", help="check addresses and behaviour")
    parser.add_argument("--windows", action="store_true", help="build for 64-bit Windows")
    parser.add_argument("-o", dest="target", metavar="FILE", type=Path)
    options = parser.parse_args()
    target = options.target or FOLDER / ("libkernel.dll" if options.windows else LIBRARY)
    try:
        build(target, _STRICT * options.strict + _SANITIZE * options.sanitize, options.windows)
    except OSError as error:
        sys.exit(f"cannot build the kernel: {error}")


if __name__ == "__main__":
    main()
