# FORWARD
from retrogames.pentominoes.printing import draft_for as draft_for
from retrogames.pentominoes.printing import keep as keep
