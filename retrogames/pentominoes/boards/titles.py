# FORWARD
from retrogames.pentominoes.library.titles import GRADES as GRADES
from retrogames.pentominoes.library.titles import grade_name as grade_name
from retrogames.pentominoes.library.titles import grade_names as grade_names
from retrogames.pentominoes.library.titles import shown as shown
