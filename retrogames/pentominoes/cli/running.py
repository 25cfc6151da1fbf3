# FORWARD
from retrogames.pentominoes.cli.common import DONE as DONE
from retrogames.pentominoes.cli.common import NO_SOLUTION as NO_SOLUTION
from retrogames.pentominoes.cli.common import about as about
from retrogames.pentominoes.cli.common import load_boards as load_boards
