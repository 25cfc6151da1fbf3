# Shared by the other scripts: system packages, then a virtual environment with the app in it.
# VENV chooses the environment's folder, and PYTHON the interpreter for a new one.
# PLATFORMS chooses where the other platforms are kept, which all checkouts share.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=${VENV:-$root/.venv}
platforms=${PLATFORMS:-${XDG_CACHE_HOME:-${HOME:-$root/build}/.cache}/retrogames-platforms}

say() { printf 'retrogames: %s\n' "$*" >&2; }

# install_packages WHAT PACKAGE...
install_packages() {
    say "$1 must be installed first."
    shift
    if ! command -v apt-get >/dev/null; then
        say "Install your system's equivalent of these Debian packages, and try again: $*"
        exit 1
    fi
    as_root=
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
        command -v sudo >/dev/null || { say "As root, run: apt-get install $*"; exit 1; }
    fi
    say "Installing with apt: $*"
    $as_root apt-get update -qq >&2 || say "Trying with the package lists at hand."
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends "$@" >&2
}

# need WHAT PROGRAM:PACKAGES...: installs the packages, parted by commas, of each missing program.
need() {
    what=$1 missing=
    shift
    for pair in "$@"; do
        command -v "${pair%:*}" >/dev/null || missing="$missing $(echo "${pair#*:}" | tr , ' ')"
    done
    # shellcheck disable=SC2086  # a list of words
    [ -z "$missing" ] || install_packages "$what" $missing
}

need_screen() {
    need "The tools for testing real windows" Xvfb:xvfb,fonts-dejavu-core xdotool:xdotool \
        openbox:openbox xrdb:x11-xserver-utils setxkbmap:x11-xkb-utils
}

find_python() {
    set -- python3 python3.13 python3.12 python3.11 /usr/bin/python3
    [ -z "${PYTHON:-}" ] || set -- "$PYTHON"
    for python in "$@"; do
        "$python" -c 'import sys, tkinter, ensurepip; sys.exit(sys.version_info < (3, 11))' \
            2>/dev/null && return 0
    done
    return 1
}

has_fresh_kernel() {
    for library in "$root/retrogames/kernel/libkernel.so" \
        "$root/retrogames/kernel/libkernel.dylib"; do
        [ ! -e "$library" ] || [ -n "$(find "${library%/*}" -name '*.[ch]' -newer "$library")" ] ||
            return 0
    done
    return 1
}

# install_app [EXTRAS]: does nothing if it has been done since setup.cfg or the kernel last changed.
# pip builds the kernel, and borrows a compiler for that if the machine has none.
install_app() {
    if ! "$venv/bin/python" -c 'import tkinter, pip' 2>/dev/null; then
        if [ -e "$venv" ] && [ -n "$(ls -A "$venv")" ] && [ ! -e "$venv/made-by-retrogames" ]; then
            say "$venv has no Python with Tk and pip. Remove it, or name another folder in VENV."
            exit 1
        fi
        find_python || [ -n "${PYTHON:-}" ] ||
            install_packages "Python 3.11 or newer, with Tk and venv," python3 python3-tk python3-venv
        find_python || {
            say "There is no Python 3.11 or newer with Tk and venv${PYTHON:+ at $PYTHON}."
            say "Install one, and name it in the variable PYTHON."
            exit 1
        }
        say "Making a virtual environment in $venv"
        made=0
        "$python" -m venv --clear "$venv" >&2 || made=$?
        : >"$venv/made-by-retrogames"  # even if it failed, so that the next run may clear it
        [ "$made" = 0 ] || exit "$made"
    fi
    stamp=$venv/installed${1:-}
    wanted="$root $(cksum <"$root/setup.cfg")"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || ! has_fresh_kernel; then
        say "Installing into $venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --use-pep517 \
            --editable "$root${1:-}" >&2 </dev/null
        "$venv/bin/python" -m compileall -q "$root/retrogames" >&2
        printf '%s' "$wanted" >"$stamp"
    fi
}
