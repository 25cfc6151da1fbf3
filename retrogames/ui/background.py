# FORWARD
from retrogames.ui.worker import Worker as Worker
