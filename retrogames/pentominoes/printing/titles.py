# FORWARD
from retrogames.pentominoes.printing.text import for_people as for_people
