# FORWARD
from retrogames.core.results import as_csv as as_csv
from retrogames.core.results import averages as averages
