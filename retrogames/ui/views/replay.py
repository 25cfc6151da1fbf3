# FORWARD
from retrogames.ui.replay import Film as Film
from retrogames.ui.replay import Replay as Replay
