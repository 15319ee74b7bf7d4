"""Short hashes, with which a phone says which turn or which set-up it was looking at."""

import hashlib
import json
from collections.abc import Sequence

from assistant.record import Entry, Question, Record, entry_to_json, record_to_json
from assistant.record.older import as_first_written
from assistant.sheet.notes import mark_key


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def turn_fingerprint(turn: Sequence[Entry]) -> str:
    return fingerprint([entry_to_json(entry) for entry in turn])


def is_turn(check: str, turn: Sequence[Entry], group: str | None) -> bool:
    """Whether that is its fingerprint, or was before the upgrade, when its entries had this `group`."""
    older = as_first_written(turn[0], group) if isinstance(turn[0], Question) else turn
    return check in map(turn_fingerprint, (turn, older))


def seating_fingerprint(record: Record) -> str:
    """Changes when a seat's number comes to mean another player."""
    return fingerprint(player_keys(record))


def setup_fingerprint(record: Record) -> str:
    return fingerprint(record_to_json(record.setup))


def player_keys(record: Record) -> list[str]:
    """Each stays with its player when the seats are reordered."""
    return [mark_key(record, seat) for seat in record.seats]
