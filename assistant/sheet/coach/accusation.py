"""The passes behind my own accusation. They are picked with no solver, so a wrong one fares the same."""

from collections import Counter
from collections.abc import Collection, Iterator

from assistant.record import Card, Question, Record, Seat


def passes_behind(record: Record, cards: Collection[Card]) -> Iterator[tuple[int, Seat]]:
    """Entries and passers. A card that somebody passed on only once is the likeliest to be overlooked."""
    passes: dict[tuple[int, Seat], set[tuple[Seat, Card]]] = {}
    settled: set[tuple[Seat, Card]] = set()
    for index, entry in reversed(list(enumerate(record.log))):
        if isinstance(entry, Question) and not entry.ignored:
            for seat in (seat for seat in entry.passed if seat != record.me and seat not in record.gone()):
                passes[index, seat] = {(seat, card) for card in entry.cards if card in cards}
                settled |= passes[index, seat] if seat in entry.confirmed else set()
    times = Counter(denial for denials in passes.values() for denial in denials)
    while unsettled := {one: left for one, denials in passes.items() if (left := denials - settled)}:
        best = max(unsettled, key=lambda one: sum(1 / times[denial] for denial in sorted(unsettled[one])))
        settled |= passes[best]
        yield best
