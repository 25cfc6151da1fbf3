# FORWARD
from retrogames.pentominoes.library.course import FIRST_STEPS as FIRST_STEPS
from retrogames.pentominoes.library.course import NUMBERS as NUMBERS
from retrogames.pentominoes.library.course import Challenge as Challenge
from retrogames.pentominoes.library.course import challenge as challenge
from retrogames.pentominoes.library.course import number_of as number_of
