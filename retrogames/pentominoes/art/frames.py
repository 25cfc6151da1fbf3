# FORWARD
from retrogames.pentominoes.art import ink_on as ink_on
