"""Carries a change that waited on a phone over to the seats as they are now."""

from collections.abc import Iterable
from typing import Any

from assistant.language import Message, UserError
from assistant.notebook.edits import StaleChange
from assistant.notebook.fingerprints import player_keys, seating_fingerprint
from assistant.record import Record
from assistant.record.fields import Field

_NAMING_SEATS = ("by", "seat", "passed", "excused", "asked_by", "answered_by")
_NESTING = ("entries", "shown", "to")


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
    return Field({**_moved(change, moves), "seating": None}, change.path)


def _moved(item: Field, moves: dict[int, int]) -> dict[str, Any]:
    def seat(field: Field) -> int:
        if field.count() not in moves:
            raise UserError(Message("It names a player who is no longer in the game."))
        return moves[field.count()]

    moved = dict(item.mapping())
    for name in moved:
        field = item.key(name)
        if name in _NESTING:
            moved[name] = [_moved(inner, moves) for inner in field.items()]
        elif name in _NAMING_SEATS and field.value is not None:
            moved[name] = list(map(seat, field.items())) if isinstance(field.value, list) else seat(field)
    return moved
