"""What has been seen with one's own eyes, with no deduction."""

from assistant.deduction import Solution
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Card, Holds, Place, Question, Record, Seat
from assistant.record.statements import statements


def seen_only(record: Record) -> Solution:
    """The sheet that a player with pencil and paper starts from."""
    hidden: list[Place] = [seat for seat in record.seats if seat != record.me]
    hidden += [CASE_FILE, FACE_DOWN] if record.face_down else [CASE_FILE]
    possible = dict.fromkeys(record.cards, frozenset(hidden))
    for entry in record.log:
        for stated in statements(entry, record.seats):
            if stated.claim == "all":
                possible |= dict.fromkeys(stated.cards, frozenset(stated.places))
    possible |= dict.fromkeys(record.face_up, frozenset([FACE_UP]))
    if record.me is not None:
        possible |= dict.fromkeys(record.hand, frozenset([record.me]))
    return Solution(True, possible)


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
        elif isinstance(entry, Holds) and entry.card in seats and entry.public:
            seats[entry.card].update(record.seats)
    return {card: sorted(viewers - {record.me}) for card, viewers in seats.items()}
