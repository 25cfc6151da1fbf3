# FORWARD
from retrogames.pentominoes.window import PlayWindow as PlayWindow
