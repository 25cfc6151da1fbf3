# FORWARD
from retrogames.ui.drawing.screen import Sizing as Sizing
