# FORWARD
from retrogames.pentominoes.cli import common


class Target(common.Target):
    def note_plain_text(self) -> None:
        self.format(["list"])
