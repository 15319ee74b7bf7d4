"""What has been seen with one's own eyes, with no deduction."""

from dataclasses import replace

from assistant.deduction import Solution
from assistant.deduction.why.steps import open_places
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Card,
    Holds,
    Leaves,
    Place,
    Question,
    Record,
    Seat,
)
from assistant.record.statements import statements


def seen_only(record: Record) -> Solution:
    hidden: list[Place] = [seat for seat in record.seats if seat != record.me]
    hidden += [CASE_FILE, FACE_DOWN] if record.face_down else [CASE_FILE]
    possible = dict.fromkeys(record.cards, frozenset(hidden))
    for index, entry in enumerate(record.log):
        if leaves := record.departures.get(index):
            possible = {card: handed_on(places, leaves) or places for card, places in possible.items()}
        for stated in statements(replace(entry, passed=()) if isinstance(entry, Question) else entry, record):
            if stated.claim == "all":
                places = frozenset(stated.places)
                if stated.source == "someone_showed":
                    places = possible[stated.cards[0]] & places or possible[stated.cards[0]]
                possible |= dict.fromkeys(stated.cards, places)
    possible |= dict.fromkeys(record.face_up, frozenset([FACE_UP]))
    if record.me is not None:
        possible |= dict.fromkeys(record.hand, frozenset([record.me]))
    return Solution(True, possible)


def seen_as_doubted(record: Record) -> Solution:
    """A card that I haven't seen may also be the one that a doubtful card stands for."""
    seen, unnamed = seen_only(record), open_places(record)
    possible = {
        card: places if seen.place_of(card) is not None else places.union(unnamed)
        for card, places in seen.possible.items()
    }
    return replace(seen, possible=possible)


def handed_on(places: frozenset[Place], entry: Leaves) -> frozenset[Place]:
    return (places - {entry.seat}).union(entry.unseen) if entry.seat in places else places


def who_has_seen(record: Record) -> dict[Card, list[Seat]]:
    """For each of the writer's cards, the seats that it was shown to."""
    seats: dict[Card, set[Seat]] = {card: set() for card in record.current_hand}
    for entry in record.log:
        if entry.ignored:
            continue
        if isinstance(entry, Question):
            for shown in entry.shown:
                if shown.by == record.me and shown.card in seats:
                    seats[shown.card].add(entry.by)
        elif isinstance(entry, Holds) and entry.card in seats and entry.public:
            seats[entry.card].update(record.seats)
    return {card: sorted(viewers - {record.me}) for card, viewers in seats.items()}
