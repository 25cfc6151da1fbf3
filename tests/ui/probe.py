"""A window that only notes what it is told, for tests of what all windows share."""

from retrogames.core.game import COLLECTION
from retrogames.launcher import Launcher
from retrogames.ui.input.commands import Item
from retrogames.ui.window import Window

MIDDLE = 200, 150


class Probe(Window):
    KEY, TITLE, GAME = "probe", "Probe", COLLECTION
    SIZE, LOOK, HOW_TO_PLAY = (400, 300), Launcher.LOOK, ("There are no rules.",)

    def __init__(self, app):
        super().__init__(app)
        self.heard = []
        self.focus_changes = []
        self.show(self.commands())

    def commands(self):
        return [
            Item.NEW.does(lambda: self.heard.append("undo"))._replace(label="Undo", keys=["Ctrl+Z"])
        ]

    def draw(self, scene):
        scene.text(MIDDLE, "PROBE", "white")

    def on_key(self, key):
        self.heard.append(key.name)
        return False

    def on_press(self, point):
        self.heard.append("click")

    def on_right_click(self, point):
        self.heard.append("right click")

    def on_wheel(self, point, down):
        self.heard.append(down)

    def on_focus_change(self):
        self.focus_changes.append(self.has_focus)
