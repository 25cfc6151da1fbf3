# FORWARD
from retrogames.pentominoes.board import canonical as canonical
from retrogames.pentominoes.board import moved as moved
from retrogames.pentominoes.board import symmetries as symmetries
