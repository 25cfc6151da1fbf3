# FORWARD
from retrogames.pentominoes.library import BOARDS as BOARDS
from retrogames.pentominoes.library import GROUPS as GROUPS
from retrogames.pentominoes.library import OTHER_SETS as OTHER_SETS
from retrogames.pentominoes.library import rectangle as rectangle
