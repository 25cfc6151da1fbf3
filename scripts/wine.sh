# Windows Python under Wine, for the scripts that test, build and try on it. Source setup.sh first.

need_wine() {
    need_screen
    need "Wine" wine:wine,wine64,fonts-wine flock:util-linux
}

need_micromamba() {
    ! command -v micromamba >/dev/null || return 0
    say "micromamba is not on the PATH. It fetches Windows Python, and apt may not have it."
    say "It is a single program, which needs neither root nor conda. Get it in one of these ways:"
    say "  - follow \"Micromamba Installation\" in the Mamba project's manual, and put it on the PATH"
    say "  - with conda: conda install --channel conda-forge micromamba"
    say "  - with Homebrew: brew install micromamba"
    say "When 'micromamba --version' answers, run $0 again."
    exit 1
}

# take_turn FOLDER: makes it, and keeps other runs out of it until this one ends.
take_turn() {
    mkdir -p "$1"
    exec 9>"$1/lock"
    flock -n 9 || { say "Waiting for another run, which is using $1."; flock 9; }
}

# fetch_windows_python FOLDER: once. The licence of each of its packages is kept in FOLDER/licences.
fetch_windows_python() {
    [ ! -e "$1/fetched" ] || return 0
    need_micromamba
    say "Fetching Windows Python into $1"
    rm -rf "$1"
    mamba=$1-mamba
    CONDA_PKGS_DIRS=$mamba/pkgs micromamba create --yes --quiet --root-prefix "$mamba" \
        --prefix "$1" --platform win-64 --channel conda-forge python=3.11 tk=8.6 >&2
    # On Linux, micromamba writes the folder's path into _tkinter as if it were text, and breaks it.
    find "$mamba/pkgs" -name _tkinter.pyd -exec cp {} "$1/DLLs" \;
    mkdir "$1/licences"
    find "$mamba/pkgs" -path '*/info/licenses' | while read -r found; do
        cp -R "$found" "$1/licences/$(basename "${found%/info/licenses}")"
    done
    rm -rf "${1:?}/lib" "$mamba"  # lib is laid out for Linux, and would clash with Lib
    : >"$1/fetched"
}

# requirements [EXTRA]: what setup.cfg asks for, a line each.
requirements() {
    "$venv/bin/python" -c 'import configparser, sys
setup = configparser.ConfigParser()
setup.read(sys.argv[1])
extras = (setup["options.extras_require"][name] for name in sys.argv[2:])
print(*" ".join([setup["options"]["install_requires"], *extras]).split(), sep="\n")' \
        "$root/setup.cfg" "$@"
}

test_requirements() { requirements dev | grep -Ev '^(mypy|ruff|types-)'; echo pip; }

# install_for_windows PYTHON_FOLDER PACKAGE...: does nothing if these were the last installed.
# pip picks dependencies for Linux, so those that only Windows needs must be named, as is colorama.
install_for_windows() {
    packages=$1/Lib/site-packages
    shift
    [ "$(cat "$packages/installed" 2>/dev/null)" != "$*" ] || return 0
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --upgrade --no-compile \
        --target "$packages" --platform win_amd64 --python-version 3.11 --only-binary :all: \
        colorama "$@" >&2
    printf '%s' "$*" >"$packages/installed"
}

build_kernel_for_windows() {
    need "The compiler for Windows" x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32
    "$venv/bin/python" "$root/retrogames/kernel/build.py" --strict --windows
}

on_screen() { (cd "$root" && "$venv/bin/python" -m tests.screens "$@" 9>&-); }

# use_wine FOLDER: from now on, Wine has its prefix and its home there. It knows of no Python.
use_wine() {
    mkdir -p "$1/home"
    export HOME="$1/home" LANG=C.UTF-8 LC_ALL=C.UTF-8 WINEPREFIX="$1/prefix"
    export WINEDEBUG="${WINEDEBUG:--all}"
    # No .NET, browser, Linux menu entries, or debugger that waits for a click after a crash.
    # The C runtime is Microsoft's where a program has it, since Wine's loses file locks.
    export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b'
    WINEDLLOVERRIDES="$WINEDLLOVERRIDES;winealsa.drv,winepulse.drv=d"  # and no noise
    unset DISPLAY WAYLAND_DISPLAY PYTHONPATH WINEPATH TCL_LIBRARY
    if [ ! -e "$WINEPREFIX/ready" ]; then
        say "Setting Wine up in $WINEPREFIX"
        on_screen sh -ec 'wine wineboot --init; wine winecfg -v win10; wineserver --wait' >&2
        : >"$WINEPREFIX/ready"
    fi
}

# windows_python PYTHON_FOLDER ARGUMENT...: runs it in the checkout, on a screen of its own.
windows_python() (
    folder=$1
    shift
    export WINEPATH="Z:$folder;Z:$folder/Library/bin"
    export TCL_LIBRARY="Z:$folder/Library/lib/tcl8.6"  # with no drive, it is not found from C:
    # Windows Python wants pipes for its standard streams. What it leaves running is ended.
    on_screen bash -c 'set -o pipefail
        : | { wine "$@" 2>&1; status=$?; wineserver --kill; wineserver --wait; exit $status; } | cat' \
        wine "$(echo "Z:$folder/python.exe" | tr / '\\')" "$@"
)
