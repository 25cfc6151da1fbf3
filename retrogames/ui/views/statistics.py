# FORWARD
from retrogames.ui.statistics import Counting as Counting
from retrogames.ui.statistics import Statistics as Statistics
