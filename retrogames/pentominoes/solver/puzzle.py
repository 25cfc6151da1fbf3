# FORWARD
from retrogames.pentominoes.solver.moves import Puzzle as Puzzle
from retrogames.pentominoes.solver.moves import Tiling as Tiling
