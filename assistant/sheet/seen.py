"""What has been seen with one's own eyes, with no deduction."""

from collections.abc import Iterator

from assistant.deduction import Solution
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Card,
    Holds,
    Peek,
    Place,
    Question,
    Record,
    Seat,
)


def seen_only(record: Record) -> Solution:
    """The sheet that a player with pencil and paper starts from."""
    hidden: list[Place] = [seat for seat in record.seats if seat != record.me]
    hidden += [CASE_FILE, FACE_DOWN] if record.face_down else [CASE_FILE]
    possible = dict.fromkeys(record.cards, frozenset(hidden))
    possible |= {card: frozenset([place]) for card, place in _sightings(record)}
    return Solution(True, possible)


def _sightings(record: Record) -> Iterator[tuple[Card, Place]]:
    for entry in record.log:
        if entry.ignored:
            continue
        if isinstance(entry, Question):
            yield from ((shown.card, shown.by) for shown in entry.shown if shown.card is not None)
        elif isinstance(entry, Holds):
            yield entry.card, entry.seat
        elif isinstance(entry, Peek):
            yield entry.card, FACE_DOWN
        elif isinstance(entry, Accusation) and entry.correct:
            yield from ((card, CASE_FILE) for card in entry.cards)
    yield from ((card, FACE_UP) for card in record.face_up)
    if record.me is not None:
        yield from ((card, record.me) for card in record.hand)


def who_has_seen(record: Record) -> dict[Card, list[Seat]]:
    """For each of the writer's cards, the seats that it was shown to."""
    seats: dict[Card, set[Seat]] = {card: set() for card in record.hand}
    for entry in record.log:
        if entry.ignored:
            continue
        if isinstance(entry, Question):
            for shown in entry.shown:
                if shown.by == record.me and shown.card in seats:
                    seats[shown.card].add(entry.by)
        elif isinstance(entry, Holds) and entry.card in seats and entry.extra.get("public") is True:
            seats[entry.card].update(record.seats)
    return {card: sorted(viewers - {record.me}) for card, viewers in seats.items()}


def peeked_positions(record: Record) -> dict[Card, int]:
    return {
        entry.card: entry.position for entry in record.log if isinstance(entry, Peek) and not entry.ignored
    }
