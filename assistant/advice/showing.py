"""What to show: my hand in the order of what each card gives away to one asker."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from assistant.advice.position import Position
from assistant.record import Card, Holds, Record, Seat

# From the least given away to the most.
Exposure: TypeAlias = Literal["seen", "deducible", "seen_by_others", "hinted", "unseen"]


@dataclass(frozen=True)
class Showing:
    card: Card
    asker: Seat
    reason: Exposure


def showing_order(record: Record, asker: Seat) -> tuple[Showing, ...]:
    """My whole hand, the card that gives least away first."""
    position = Position(record)
    ranked = [
        Showing(card, asker, exposure(position, card, asker))
        for card in position.cards(position.mask(record.current_hand))
    ]

    def cost(showing: Showing) -> tuple[int, bool, int]:
        # Rooms are the hardest to ask about, and one card says least where there are many.
        category = record.deck[record.category_of[showing.card]]
        return get_args(Exposure).index(showing.reason), showing.card in position.rooms, -len(category)

    return tuple(sorted(ranked, key=cost))


def card_to_show(record: Record, asker: Seat, asked: Iterable[Card]) -> Showing | None:
    """None if I hold none of the cards asked."""
    asked = set(asked)
    return next((showing for showing in showing_order(record, asker) if showing.card in asked), None)


def exposure(position: Position, card: Card, asker: Seat) -> Exposure:
    record, bit = position.record, position.bit(card)
    exposed = [entry.card for entry in position.log if isinstance(entry, Holds) and entry.public]
    if card in exposed or position.shown_to(asker) & bit:
        return "seen"
    not_mine = position.mask([*record.face_up, *exposed]) & ~position.mask(record.current_hand)
    not_mine |= position.shown_to(asker) & ~position.mask(record.current_hand)
    answered = []
    for question in position.questions:
        if record.me in question.passed:
            not_mine |= position.mask(question.cards)
        elif record.missed(question):
            continue  # It may have been the card that I missed.
        elif card in question.cards and any(shown.by == record.me for shown in question.shown):
            answered.append(position.mask(question.cards))
    # Once cards have been handed on, an old pass no longer tells what I lack.
    if not record.departures and any(cards & ~not_mine == bit for cards in answered):
        return "deducible"
    if any(position.shown_to(seat) & bit for seat in position.others):
        return "seen_by_others"
    mine = [asked for asked in position.heard if any(shown.by == record.me for shown in asked.shown)]
    return "hinted" if any(card in asked.cards for asked in mine) else "unseen"
