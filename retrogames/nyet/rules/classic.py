# FORWARD
from retrogames.nyet.rules import Classic as Classic
