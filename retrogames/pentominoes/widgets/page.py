"""What all further screens of the three windows have: a row of buttons, and a status line."""

from collections.abc import Callable, Sequence

from retrogames.pentominoes import art
from retrogames.pentominoes.library import grade_names
from retrogames.ui.input.commands import Command, choices
from retrogames.ui.view import Box, Key, Page, Scene, W
from retrogames.ui.window import Window

SIGNS = {"+": 1, "=": 1, "-": -1}  # the keys for more and less
_GAP, _GROUP_GAP, _PADDING = 6, 14, 12


class BoardPage(Page[W]):
    ROW = Box(10, 472, 780, 38)
    buttons: Sequence[Command | None]

    def status(self) -> str:
        raise NotImplementedError

    def draw(self, scene: Scene) -> None:
        button_row(self.window, self.ROW, self.buttons)
        art.status_bar(scene, self.status())

    def on_key(self, key: Key) -> bool:
        """The buttons hear their keys here, since the window knows only those of its menus."""
        if button := next((each for each in self.buttons if each and key.name in each.keys), None):
            self.window.perform(button)
        return button is not None or super().on_key(key)


def button_row(window: Window, box: Box, commands: Sequence[Command | None]) -> None:
    """Each is as wide as its label asks, and they share the rest. None parts two groups."""
    labels = [command.label.removesuffix("…") for command in commands if command]
    widths = [window.scene.text_width(label) + _PADDING for label in labels]
    gaps = _GAP * (len(widths) - 1) + _GROUP_GAP * (len(commands) - len(widths))
    squeeze = min(1, (box.width - gaps) / sum(widths))
    extra, left = (box.width - gaps - squeeze * sum(widths)) / len(widths), box.x
    for command in commands:
        if command:
            width = squeeze * widths.pop(0) + extra
            window.button(box._replace(x=left, width=width), command)
        left += width + _GAP if command else _GROUP_GAP


def grade_buttons(current: Callable[[], str], choose: Callable[[str], object]) -> list[Command]:
    grades = enumerate(choices(grade_names(), current, choose), start=1)
    return [grade._replace(keys=[str(number)]) for number, grade in grades]
