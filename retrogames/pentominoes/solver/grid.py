# FORWARD
from retrogames.pentominoes.solver.layout import ones as ones
