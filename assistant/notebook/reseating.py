"""Carries a change that waited on a phone over to the seats as they are now."""

from collections.abc import Iterable

from assistant.language import Message, UserError
from assistant.notebook.edits import StaleChange
from assistant.notebook.fingerprints import player_keys, seating_fingerprint
from assistant.notebook.turns import with_seats
from assistant.record import Record
from assistant.record.fields import Field


def reseated(change: Field, record: Record, history: Iterable[Record]) -> Field:
    """The same change about the same people. `history` is read only if the change doesn't list its seats."""
    seating = change.key("seating", None).value
    if seating in (None, seating_fingerprint(record)):
        return change
    listed = [key.text() for key in change.key("seats", []).items()]
    found = (player_keys(earlier) for earlier in history if seating_fingerprint(earlier) == seating)
    if not (then := listed or next(found, [])):
        raise StaleChange
    now = player_keys(record)
    moves = {seat: now.index(key) for seat, key in enumerate(then) if key in now}
    try:
        return Field(with_seats(dict(change.mapping()), moves) | {"seating": None}, change.path)
    except KeyError:
        raise UserError(Message("It names a player who is no longer in the game.")) from None
