"""The refusal of a record that breaks the format."""

import json

from assistant.language import Message, UserError


class MalformedRecord(UserError):
    """Its message names the place in the record and the cause."""


def malformed(place: str | Message, cause: Message) -> MalformedRecord:
    return MalformedRecord(Message("%(place)s: %(cause)s", place=place, cause=cause))


def quoted(value: object) -> str:
    """A value for an error message: short, spelled as in the file, and with control characters escaped."""
    text = repr(value) if isinstance(value, str) else json.dumps(value, default=str)
    return text if len(text) <= 60 else text[:59] + "…"
