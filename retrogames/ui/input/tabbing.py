# FORWARD
from retrogames.ui.input.keyboard import Tabbing as Tabbing
