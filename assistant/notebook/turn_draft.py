"""Between the entry pad and the log. The pad sends entries whose passes may be left to the seating."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, assert_never

from assistant.language import Message
from assistant.notebook.turns import Asking, asking_of, entries_of
from assistant.record import Entry, Holds, Question, Record, model, parse_entry
from assistant.record.fields import Field


def read_turn(record: Record, field: Field) -> list[Entry]:
    """The entries of one turn, as the pad sends them."""
    if not field.items():
        field.refuse(Message("there are no entries"))
    return [entry for item in field.items() for entry in _read(record, item)]


def _read(record: Record, item: Field) -> tuple[Entry, ...]:
    if item.key("type").value != "question" or "passed" in item.mapping():
        return (parse_entry(item.value, record, item.path),)
    # The parser checks the whole question, so a stand-in fills each category that was missed.
    asked = [card.text() for card in item.key("cards").items()]
    stand_ins = [cards[0] for cards in record.deck.values() if not set(cards) & set(asked)]
    whole = {**item.value, "cards": asked + stand_ins, "passed": item.key("excused", []).value}
    question = parse_entry(whole, record, item.path)
    assert isinstance(question, Question)
    return entries_of(record, Asking(question.by, tuple(asked), question.shown, frozenset(question.passed)))


def as_one_turn(entries: Sequence[Entry], group: str) -> list[Entry]:
    if len(entries) == 1:
        return list(entries)
    return [replace(entry, group=group) for entry in entries]


def draft_of(record: Record, turn: Sequence[Entry]) -> dict[str, Any] | None:
    """What the pad starts from to edit a turn. None for a mix of entries that the pad can't make."""
    first = turn[0]
    if isinstance(first, model.Leaves) or any(map(record.has_gap, turn)):
        return None
    if asking := asking_of(record, turn):
        return {
            "kind": "question",
            "by": asking.by,
            "cards": asking.cards,
            "missed": len(asking.cards) < len(record.deck),
            "answerers": asking.answerers,
            "seen": {shown.by: shown.card for shown in asking.shown if shown.card is not None},
            "excused": sorted(asking.excused),
        }
    if exposed := exposed_hand(turn):
        return {"kind": "exposed", "by": exposed[0].seat, "cards": [entry.card for entry in exposed]}
    if len(turn) > 1 or isinstance(first, Question):
        return None
    if isinstance(first, model.Accusation):
        return {"kind": first.type, "by": first.by, "cards": first.cards}
    if not isinstance(first, Holds | model.Lacks | model.Unclaimed | model.Cleared | model.Peek):
        assert_never(first)
    position = first.position if isinstance(first, model.Peek) else None
    kind = "revealed" if isinstance(first, Holds) and first.public else first.type
    return {"kind": kind, "by": getattr(first, "seat", None), "cards": [first.card], "position": position}


def exposed_hand(turn: Sequence[Entry]) -> list[Holds]:
    """The turn's entries, if they are several cards of one hand."""
    holds = [entry for entry in turn if isinstance(entry, Holds)]
    return holds if len(holds) == len(turn) > 1 and len({entry.seat for entry in holds}) == 1 else []
