"""When a sheet offers the double-check, and its passes in words that can be said aloud."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from assistant.advice import Advice
from assistant.deduction.check import Check
from assistant.deduction.mistakes.slips import findable
from assistant.language import Message
from assistant.record import Card, Names, Question, Record, Seat
from assistant.sheet.findings import Findings
from assistant.sheet.rows import is_solved

_LOOKS = 3


@dataclass(frozen=True)
class SpokenPass:
    entry: int
    seat: Seat
    turn: int
    cards: tuple[Card, ...]
    words: Message
    notes: tuple[Message, ...]  # For the player alone.
    findable: tuple[Card, ...]


def is_due(found: Findings, advice: Advice | Message | None) -> bool:
    """It solves nothing, since every saved turn asks."""
    record = found.record
    if (
        found.diagnosis
        or found.has_old_find
        or not found.is_deduced
        or record.solved
        or record.me in record.out
    ):
        return False
    is_advised = isinstance(advice, Advice) and (advice.accuse.goes or advice.accuse.now)
    return is_advised or is_solved(record, found.solution)


def looks(check: Check, names: Names) -> list[SpokenPass]:
    """The passes most worth a second look."""
    return [_look(doubt.entry, doubt.seat, names) for doubt in check.ask[:_LOOKS]]


def own_looks(cards: tuple[Card, ...], names: Names) -> list[SpokenPass]:
    """Likewise for the player's own accusation, with no word on whether it follows."""
    return [_look(*one, names) for one in islice(_passes_behind(names.record, cards), _LOOKS)]


def describe_trust(check: Check) -> Message:
    """Never a round 100%, while any pass could make the answer wrong."""
    assert check.trust is not None
    if check.trust == 1:
        return Message("No overlooked card could make the answer wrong.")
    if check.trust > 0.99:
        return Message(
            "If cards are overlooked as often as we assume, the answer is right more than 99 times in 100."
        )
    return Message(
        "If cards are overlooked as often as we assume, the answer is right about %(times)s times in 100.",
        times=round(check.trust * 100),
    )


def _passes_behind(record: Record, cards: Collection[Card]) -> Iterator[tuple[int, Seat]]:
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


def _look(entry: int, seat: Seat, names: Names) -> SpokenPass:
    record = names.record
    question, turn = record.log[entry], record.turn_numbers[entry]
    assert isinstance(question, Question)
    # Always every card, in the deck's order, so that nothing points to the one in doubt.
    cards = tuple(card for card in record.cards if card in question.cards)
    words = Message(
        "%(who)s, you passed in turn %(number)s. Will you look again for %(cards)s?",
        who=names.player(seat),
        number=turn,
        cards=names.one_of(map(names.phrase, cards)),
    )
    notes = []
    if record.players[seat].away:
        notes.append(Message("Ask whoever answers for them."))
    if record.missed(question):
        notes.append(Message("You missed a card of that turn, so naming the rest gives more away."))
    if any(at > entry and any(one.seat == seat for one in left.to) for at, left in record.departures.items()):
        notes.append(Message("Cards that they have since got from a player who left don't count."))
    return SpokenPass(entry, seat, turn, cards, words, tuple(notes), tuple(findable(record, entry, seat)))
