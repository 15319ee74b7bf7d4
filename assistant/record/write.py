"""Turns a record back into JSON values, with the unknown keys that it was read with."""

from typing import Any

from assistant.record.keys import as_keys
from assistant.record.model import FORMAT, GAPS_FORMAT, Entry, Handed, Player, Record, Rules, Shown


def record_to_json(record: Record) -> dict[str, Any]:
    rules = {} if record.rules == Rules() else {"rules": _object(record.rules)}
    return {
        "format": GAPS_FORMAT if record.has_gaps else FORMAT,
        "deck": {category: list(cards) for category, cards in record.deck.items()},
        "players": [_object(player) for player in record.players],
        "me": record.me,
        "hand": list(record.hand),
        "face_up": list(record.face_up),
        "face_down": record.face_down,
        **rules,
        **as_keys(record),
        "log": [entry_to_json(entry) for entry in record.log],
    }


def entry_to_json(entry: Entry) -> dict[str, Any]:
    return {"type": entry.type, **_object(entry), **({"ignored": True} if entry.ignored else {})}


def _object(value: Entry | Player | Rules | Shown | Handed) -> dict[str, Any]:
    own = {}
    for name in value.__match_args__:
        item = getattr(value, name)
        if isinstance(item, tuple):
            item = list(map(_object, item) if item and isinstance(item[0], (Shown, Handed)) else item)
        own[name] = item
    return own | as_keys(value)
