"""The arguments of `retrogames lightsoff`."""

from argparse import ArgumentParser, Namespace

from retrogames.core.size import Size
from retrogames.language import tr
from retrogames.lightsoff.rules import SIDES


def configure(command: str, parser: ArgumentParser) -> None:
    meaning = tr("open in free play, on R rows and C columns, each from {least} to {most}")
    parser.add_argument(
        "--size", metavar="RxC", help=meaning.format(least=SIDES[0], most=SIDES[-1])
    )
    parser.set_defaults(window_options=_window_options)


def _window_options(options: Namespace) -> dict[str, Size]:
    return {} if options.size is None else {"size": Size.parse(options.size, SIDES)}
