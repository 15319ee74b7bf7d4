"""A record as JSON, with Casefile's optional keys. A value of an unexpected type is kept as unknown."""

from collections.abc import Callable, Mapping
from typing import Any

from assistant.record.model import (
    FORMAT,
    GAPS_FORMAT,
    Entry,
    Extensible,
    Handed,
    Player,
    Record,
    Rules,
    Shown,
)


def _is_seats(value: Any) -> bool:
    return isinstance(value, list) and all(type(seat) is int for seat in value)


_FITS: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("edition", "printing", "short"), lambda value: isinstance(value, str)),
    "first_seat": lambda value: type(value) is int,
    "names": lambda value: isinstance(value, dict),
    **dict.fromkeys(("confirmed", "passed_before_find"), lambda value: _is_seats(value) and value != []),
    **dict.fromkeys(("found_at", "after_find"), lambda value: type(value) is int and value >= 0),
    **dict.fromkeys(("public", "private", "open_answer", "overlooked"), lambda value: value is True),
    **dict.fromkeys(("away", "computer", "starts"), lambda value: value is True),
    "verdict": lambda one: (
        one in ("guess", "clash", "unknown") or (type(one) in (int, float) and 0 <= one <= 1)
    ),
    "group": lambda value: isinstance(value, str),
}


class _Defaults(dict[type, Mapping[str, Any]]):
    """The optional fields of each kind of value."""

    def __missing__(self, kind: type) -> Mapping[str, Any]:
        return self.setdefault(kind, {name: getattr(kind, name) for name in _FITS if hasattr(kind, name)})


_DEFAULTS = _Defaults()


def as_fields(kind: type[Extensible], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Each optional field of that kind of value, and `extra` with the remaining keys."""
    found, extra = dict(_DEFAULTS[kind]), dict(keys)
    for name, value in keys.items():
        if name in found and _FITS[name](value):
            found[name] = tuple(value) if isinstance(value, list) else value
            del extra[name]
    return {**found, "extra": extra}


def as_keys(value: Extensible) -> dict[str, Any]:
    keys = dict(value.extra)
    for name, default in _DEFAULTS[type(value)].items():
        if (own := getattr(value, name)) != default:
            keys[name] = list(own) if isinstance(own, tuple) else own
    return keys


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
