"""Pentominoes on the command line. The rest is imported late, to spare a game's start."""

from argparse import ArgumentParser, Namespace

from retrogames.language import tr, tr_later

# Translators: calendar[:MM-DD] is typed, so it stays as it is.
BOARD_HELP = tr_later(
    "a built-in board, ROWSxCOLUMNS, LAYERSxROWSxCOLUMNS, calendar[:MM-DD], a file,"
    " or - for standard input"
)


def configure(command: str, parser: ArgumentParser) -> None:
    if command == "pentominoes":
        parser.add_argument("board", nargs="?", metavar="BOARD", help=tr(BOARD_HELP))
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--solver", action="store_true", help=tr("open the Solver"))
        mode.add_argument("--demo", action="store_true", help=tr("open the Demo"))
        parser.set_defaults(window_options=_window_options)
        return
    from retrogames.pentominoes.commands import COMMANDS, Job

    add_arguments, work = COMMANDS[command]
    add_arguments(parser)
    parser.set_defaults(run=lambda options: Job(options).run(work), output=None)


def _window_options(options: Namespace) -> dict[str, object]:
    chosen = {"solver": options.solver, "demo": options.demo}
    if options.board is not None:
        from retrogames.core.terminal import Terminal
        from retrogames.pentominoes.sources import load_boards

        chosen["boards"] = load_boards(options.board, Terminal())
    return chosen
