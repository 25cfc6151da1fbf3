# FORWARD
from retrogames.pentominoes.pieces import outlines as outlines
