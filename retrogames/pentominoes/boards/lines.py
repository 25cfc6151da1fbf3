# FORWARD
from retrogames.pentominoes.board import read_line as read_line
from retrogames.pentominoes.board import read_rows as read_rows
from retrogames.pentominoes.board import write_line as write_line
from retrogames.pentominoes.board import write_rows as write_rows
