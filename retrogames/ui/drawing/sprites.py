# FORWARD
from retrogames.ui.drawing.display import photo as photo
