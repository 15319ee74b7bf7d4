"""The largest record that is accepted, and the refusal of one that breaks the format."""

import json

from assistant.language import Message, UserError

MAX_CARDS = 60
MAX_PLAYERS = 12
MAX_ENTRIES = 2000
MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32


class MalformedRecord(UserError):
    """Its message names the place in the record and the cause."""


def malformed(place: str | Message, cause: Message) -> MalformedRecord:
    return MalformedRecord(Message("%(place)s: %(cause)s", place=place, cause=cause))


def quoted(value: object) -> str:
    """A value for an error message: short, spelled as in the file, and with control characters escaped."""
    text = repr(value) if isinstance(value, str) else json.dumps(value, default=str)
    return text if len(text) <= 60 else text[:59] + "…"
