"""What only this seat can fill in about the public turns. Nobody waits for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from assistant.record import Card, Leaves, Question, Record, Seat


@dataclass(frozen=True)
class Blank:
    """`card`: which did `seat` show? `who`: who showed, to me or perhaps from me? `got`: which did I get?"""

    kind: Literal["card", "who", "got"]
    turn: int  # An index of the record's turns.
    by: Seat  # The asker or the leaver.
    cards: tuple[Card, ...] = ()
    seat: Seat | None = None
    count: int = 1


def asks(record: Record) -> Iterator[Blank]:
    """Which are asked never depends on my hand, so a glance from across the table learns nothing."""
    me = record.me
    for index, turn in enumerate(record.turns if me is not None else ()):
        entry = record.log[turn.start]
        if entry.ignored:
            continue
        if isinstance(entry, Leaves) and any(one.seat == me and one.card is None for one in entry.to):
            yield Blank("got", index, entry.seat, count=sum(one.seat == me for one in entry.to))
        if not isinstance(entry, Question):
            continue
        answerers = [one.by for one in entry.shown]
        if (entry.awaits_answerer or None in answerers) and me not in (*entry.passed, *answerers):
            yield Blank("who", index, entry.by, entry.cards)
        for one in entry.shown:
            if one.card is None and one.by is not None and me in (entry.by, one.by) and not one.overlooked:
                yield Blank("card", index, entry.by, entry.cards, one.by)
