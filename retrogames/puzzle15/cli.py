"""The arguments of `retrogames puzzle15`."""

from argparse import ArgumentParser, ArgumentTypeError

from retrogames.core.size import Size
from retrogames.language import tr
from retrogames.puzzle15.rules import SIDES

_RANGE = {"least": Size(SIDES[0], SIDES[0]), "most": Size(SIDES[-1], SIDES[-1])}


def configure(command: str, parser: ArgumentParser) -> None:
    parser.add_argument(
        "fool",
        nargs="?",
        choices=("F", "f"),
        metavar="F",
        help=tr(
            "start in Fool mode, where no deal can be solved; in the window, Ctrl-F enters it "
            "and Ctrl-N leaves it, from the next new game"
        ),
    )
    parser.add_argument(
        "--size",
        type=_size,
        metavar="RxC",
        help=tr("rows and columns, from {least} to {most}; it is remembered").format(**_RANGE),
    )
    parser.set_defaults(
        window_options=lambda options: {"fool": bool(options.fool), "size": options.size}
    )


def _size(text: str) -> Size:
    try:
        return Size.parse(text).within(SIDES)
    except ValueError:
        message = tr('a size is ROWSxCOLUMNS, from {least} to {most}, not "{text}"')
        raise ArgumentTypeError(message.format(text=text[:20], **_RANGE)) from None
