"""Between the entry pad and the log. The pad sends entries whose passes may be left to the seating."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, assert_never

from assistant.language import Message
from assistant.notebook.turns import Asking, asking_of, entries_of, passers
from assistant.record import Entry, Holds, Question, Record, model, parse_entry
from assistant.record.fields import Field
from assistant.record.finds import finds_in, taken_from
from assistant.record.older import upgraded_turn


def read_turn(record: Record, field: Field) -> list[Entry]:
    """The entries of one turn, as the pad sends them."""
    if not field.items():
        field.refuse(Message("there are no entries"))
    return list(upgraded_turn([entry for item in field.items() for entry in _read(record, item)]))


def _read(record: Record, item: Field) -> tuple[Entry, ...]:
    if item.key("type").value != "question" or "passed" in item.mapping():
        return (parse_entry(item.value, record, item.path, gaps=True),)
    whole = {**item.value, "passed": item.key("excused", []).value}
    question = parse_entry(whole, record, item.path, gaps=True)
    assert isinstance(question, Question)
    return entries_of(record, Asking(question.by, question.cards, question.shown, frozenset(question.passed)))


def as_one_turn(entries: Sequence[Entry], group: str) -> list[Entry]:
    if len(entries) == 1:
        return list(entries)
    return [replace(entry, group=group) for entry in entries]


def draft_of(record: Record, turn: Sequence[Entry]) -> dict[str, Any] | None:
    """What the pad starts from to edit a turn. None for a mix of entries that the pad can't make."""
    first = turn[0]
    if isinstance(first, model.Leaves):
        return _departure(record, first)
    if asking := asking_of(record, turn):
        # These did pass. To call them excused would tell a shared table which card was found.
        found = [*taken_from(first), *(find.by for find in finds_in(first))]
        return {
            "kind": "question",
            "by": asking.by,
            "cards": asking.cards,
            "missed": len(asking.cards) < len(record.deck),
            "answerers": [shown.by for shown in asking.shown],
            "passers": (*passers(turn), *found) if asking.has_someone else (),
            "seen": {json.dumps(one.by): one.card for one in asking.shown if one.card is not None},
            "excused": sorted(asking.excused.difference(found)),
        }
    if exposed := exposed_hand(turn):
        return {"kind": "exposed", "by": exposed[0].seat, "cards": [entry.card for entry in exposed]}
    if len(turn) > 1 or isinstance(first, Question):
        return None
    if isinstance(first, model.Accusation):
        return {"kind": first.type, "by": first.by, "cards": first.cards}
    if isinstance(first, model.Peek):
        return {"kind": first.type, "cards": first.cards, "position": first.position}
    if not isinstance(first, Holds | model.Lacks | model.Unclaimed | model.Cleared):
        assert_never(first)
    fact = "revealed" if isinstance(first, Holds) and first.public else first.type
    return {"kind": "fact", "fact": fact, "by": getattr(first, "seat", None), "cards": first.cards}


def _departure(record: Record, entry: model.Leaves) -> dict[str, Any] | None:
    """The pad lays all the cards face up, or deals them all out so that I see only my own."""
    draft = {"kind": entry.type, "by": entry.seat, "cards": entry.cards}
    if all(one.seat is None and one.card is not None for one in entry.to):
        return {**draft, "step": "faceUp"}
    if all(one.seat is not None and (one.seat == record.me) == (one.card is not None) for one in entry.to):
        return {**draft, "step": "dealt", "receivers": entry.unseen}
    return None


def exposed_hand(turn: Sequence[Entry]) -> list[Holds]:
    """The turn's entries, if they are several cards of one hand."""
    holds = [entry for entry in turn if isinstance(entry, Holds)]
    return holds if len(holds) == len(turn) > 1 and len({entry.seat for entry in holds}) == 1 else []
