"""Who may import what, and what the packages offer."""

import ast
import subprocess
import sys
from importlib import import_module

import pytest

from retrogames import catalog
from tests.conftest import ROOT

PACKAGE = ROOT / "retrogames"
NAMES = {game.name for game in catalog.games()}
# Each may import itself and those after it. Games share a layer, but not with one another.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"launcher"},
    {"desktop"},
    {"catalog", "failure", "migrate"},
    NAMES,
    {"kernel"},
    {"ui"},
    {"core"},
    {"storage"},
    {"words"},
    {"language"},
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def tree(module):
    return ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8")))


def imports(module):
    """Wherever they stand: at the top, for types only, or inside a function."""
    found = set()
    for node in tree(module):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found.update(name if name in MODULES else node.module for name in names)
    return found


def test_imports_run_one_way():
    depth = {name: at for at, layer in enumerate(LAYERS) for name in layer}
    for module in MODULES.keys() - {"retrogames"}:
        ours = module.split(".")[1]
        for other in imports(module) & MODULES.keys() - {"retrogames"}:
            theirs = other.split(".")[1]
            assert theirs == ours or depth[theirs] > depth[ours], f"{module} imports {other}"


def test_only_paths_uses_appdirs():
    assert [m for m in MODULES if "appdirs" in imports(m)] == ["retrogames.storage.paths"]


def test_no_game_saves_or_reloads_the_settings_by_hand():
    for module in MODULES:
        if NAMES.intersection(module.split(".")):
            code = MODULES[module].read_text(encoding="utf-8")
            assert "settings.save(" not in code, module
            assert "settings.reload(" not in code, module


@pytest.mark.parametrize("game", sorted(NAMES))
def test_rules_read_no_clock_or_file(game):
    rules = [module for module in MODULES if module.startswith(f"retrogames.{game}.rules")]
    assert rules
    for module in rules:
        assert not imports(module) & {"time", "datetime", "pathlib", "os"}


def test_rules_solvers_printing_and_the_command_line_load_no_tk(importable):
    parts = "rules", "cli"
    modules = [f"retrogames.{game}.{part}" for game in NAMES for part in parts]
    modules += [name for name in MODULES if {"core", "storage", "printing"} & {*name.split(".")}]
    modules += [f"retrogames.{part}" for part in ("cli", "desktop", "puzzle15.solver")]
    modules += [f"retrogames.pentominoes.{part}" for part in ("commands", "solver")]
    code = "".join(f"import {module}\n" for module in modules)
    code += "import sys; print('tkinter' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_public_names():
    offered = {
        game: sorted(getattr(import_module(f"retrogames.{game}"), "__all__", ())) for game in NAMES
    }
    assert {game: names for game, names in offered.items() if names} == {
        "lightsoff": ["level", "solve"],
        "pentominoes": ["Board", "challenge", "count", "solutions"],
        "puzzle15": ["route", "shuffle", "solve"],
    }
