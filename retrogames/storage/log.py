# FORWARD
from retrogames.storage.files import log_error as log_error
