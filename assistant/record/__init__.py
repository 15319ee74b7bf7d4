"""The game record: everything that one player knows about one game."""

from assistant.record.errors import MalformedRecord
from assistant.record.keys import entry_to_json, record_to_json
from assistant.record.model import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    FORMAT,
    Accusation,
    Card,
    Cleared,
    Entry,
    Handed,
    Holds,
    Lacks,
    Leaves,
    Peek,
    Place,
    Player,
    Question,
    Record,
    Rules,
    Seat,
    Shown,
    Unclaimed,
)
from assistant.record.names import Names
from assistant.record.parse import parse_entry, parse_record
