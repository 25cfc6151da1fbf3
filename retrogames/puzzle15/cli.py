"""The arguments of `retrogames puzzle15`."""

from argparse import ArgumentParser, Namespace

from retrogames.core.size import Size, extremes
from retrogames.language import tr
from retrogames.puzzle15.rules import SIDES


def configure(command: str, parser: ArgumentParser) -> None:
    fool = tr(
        "start in Fool mode, where no deal can be solved; in the window, Ctrl-F enters it "
        "and Ctrl-N leaves it, from the next new game"
    )
    size = tr("rows and columns, from {least} to {most}; it is remembered")
    parser.add_argument("fool", nargs="?", choices=("F", "f"), metavar="F", help=fool)
    parser.add_argument("--size", metavar="RxC", help=size.format(**extremes(SIDES)))
    parser.set_defaults(window_options=_window_options)


def _window_options(options: Namespace) -> dict[str, object]:
    size = None if options.size is None else Size.parse(options.size, SIDES)
    return {"fool": bool(options.fool), "size": size}
