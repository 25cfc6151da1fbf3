"""The games, listed once for the launcher, the command line and the desktop menu."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from retrogames.core.game import Game

PACKAGES = [
    "retrogames.lightsoff",
    "retrogames.nyet",
    "retrogames.pentominoes",
    "retrogames.puzzle15",
]


def games(name: str = "") -> "list[Game]":
    """Just the one, if that is a game's name: starting it need not import the others."""
    named = [package for package in PACKAGES if package.endswith(f".{name}")]
    return [import_module(f"{package}.about").GAME for package in named or PACKAGES]
