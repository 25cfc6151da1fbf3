# FORWARD
from retrogames.pentominoes.search import problem_of as problem_of
from retrogames.pentominoes.search import solutions as solutions
from retrogames.pentominoes.search import tally as tally
