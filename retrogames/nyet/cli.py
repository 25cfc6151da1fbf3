"""The arguments of `retrogames nyet`."""

from argparse import ArgumentParser


def configure(command: str, parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--demo", action="store_true", help="watch the computer play")
    start.add_argument("--versus", action="store_true", help="play a match against the computer")
    parser.set_defaults(
        window_options=lambda options: {"demo": options.demo, "versus": options.versus}
    )
