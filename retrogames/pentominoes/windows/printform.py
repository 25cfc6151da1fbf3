# FORWARD
from retrogames.pentominoes.windows.printdialog import WORKSHEET as WORKSHEET
