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
_ZIG = [sys.executable, "-m", "ziglang", "cc"]


def compilers(for_windows: bool = False) -> Iterator[list[str]]:
    """Those that are installed, best first. Each takes GCC's options."""
    names = [os.environ.get("CC", ""), "cc", "gcc", "clang"]
    for name in ["x86_64-w64-mingw32-gcc"] if for_windows else filter(None, names):
        command = shlex.split(name, posix=os.name == "posix")
        if shutil.which(command[0]):
            yield command
    if find_spec("ziglang"):
        # Zig would build for this very processor, and the library may be copied to another.
        yield [*_ZIG, "-mcpu=baseline", *(["-target", "x86_64-windows-gnu"] if for_windows else [])]


def build(target: Path, flags: Sequence[str] = (), for_windows: bool = False) -> None:
    """With the first compiler that works, or an OSError that says why none did."""
    complaint = "there is no C compiler: install one, or run: pip install ziglang"
    sources = sorted(map(str, FOLDER.glob("*.c")))
    if for_windows or sys.platform == "win32":
        flags = [*(flags or ["-s"]), "-static-libgcc"]  # or MinGW's would need a DLL of its own
    # By way of a draft, since another process may be loading the library, or building it too.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".build-") as folder:
        draft = Path(folder, target.name)
        for compiler in compilers(for_windows):
            command = [*compiler, *_FLAGS, *(flags or ["-s"]), *sources, "-o", str(draft)]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if done.returncode == 0:
                draft.replace(target)
                return
            complaint = f"{shlex.join(command)} failed:\n{done.stderr}"
    raise OSError(complaint)


def can_build() -> bool:
    """A compiler may be there and yet lack its headers, or be only a stub that offers one."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            build(Path(folder, LIBRARY), ["-O0"])
        except OSError:
            return False
    return True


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
