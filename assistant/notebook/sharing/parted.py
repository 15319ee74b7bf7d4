"""Answers to the table's prompts that still waited on a phone when it was taken off the table."""

from dataclasses import replace

from assistant.language import Message, UserError
from assistant.notebook.fingerprints import turn_fingerprint
from assistant.notebook.sharing.answers import ANSWERS
from assistant.notebook.sharing.seats import DOOR
from assistant.record import Question, Record, Shown, entry_to_json
from assistant.record.fields import Field


def as_edit(record: Record, change: Field) -> Field:
    """A card goes on the latest question that it fits. Any other answer raises `UserError`."""
    action = change.key("action").value
    if action not in (*ANSWERS, *DOOR):
        return change
    if action == "seen":
        by, seat, card = change.key("by").count(), change.key("seat").count(), change.key("card").value
        for index, turn in reversed(list(enumerate(record.turns))):
            entry = record.log[turn.start]
            if not isinstance(entry, Question) or len(turn) > 1 or entry.ignored:
                continue
            if entry.by == by and Shown(seat) in entry.shown and card in entry.cards:
                shown = tuple(Shown(seat, card) if one.by == seat else one for one in entry.shown)
                edit = {
                    "action": "replace",
                    "turn": index,
                    "check": turn_fingerprint([entry]),
                    "entries": [entry_to_json(replace(entry, shown=shown))],
                }
                return Field({**change.mapping(), **edit}, change.path)
    raise UserError(Message("This phone is no longer at the table, so this was not done."))
