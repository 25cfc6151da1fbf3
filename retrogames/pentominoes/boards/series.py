# FORWARD
from retrogames.pentominoes.library.calendar import DATES as DATES
from retrogames.pentominoes.library.calendar import plain_date as plain_date
from retrogames.pentominoes.library.course import Place as Place
from retrogames.pentominoes.library.course import place_of as place_of

date_of = plain_date
