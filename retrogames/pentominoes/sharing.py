# FORWARD
import sys

from retrogames.pentominoes import rules

sys.modules[__name__] = rules
