# FORWARD
from retrogames.pentominoes.boardfile import Reading as Reading
from retrogames.pentominoes.boardfile import parse as parse
from retrogames.pentominoes.boardfile import read as read
from retrogames.pentominoes.boardfile import to_text as to_text
