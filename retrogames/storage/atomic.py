# FORWARD
from retrogames.storage.files import open_stream as open_stream
from retrogames.storage.files import remove_drafts as remove_drafts
from retrogames.storage.files import write_atomically as write_atomically
