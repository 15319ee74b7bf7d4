"""What to show: my hand in the order of what each card gives away to one asker."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from assistant.advice.table import Table, is_public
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
    table = Table(record)
    ranked = [
        Showing(card, asker, _exposure(table, card, asker)) for card in table.cards(table.mask(record.hand))
    ]

    def cost(showing: Showing) -> tuple[int, bool, int]:
        # Rooms are the hardest to ask about, and one card says least where there are many.
        category = record.deck[record.category_of[showing.card]]
        return get_args(Exposure).index(showing.reason), showing.card in table.rooms, -len(category)

    return tuple(sorted(ranked, key=cost))


def card_to_show(record: Record, asker: Seat, asked: Iterable[Card]) -> Showing | None:
    """None if I hold none of the cards asked."""
    asked = set(asked)
    return next((showing for showing in showing_order(record, asker) if showing.card in asked), None)


def _exposure(table: Table, card: Card, asker: Seat) -> Exposure:
    record, bit = table.record, table.bit(card)
    exposed = [entry.card for entry in table.log if isinstance(entry, Holds) and is_public(entry)]
    if card in exposed or table.shown_to(asker) & bit:
        return "seen"
    not_mine = table.mask([*record.face_up, *exposed]) & ~table.mask(record.hand)
    not_mine |= table.shown_to(asker) & ~table.mask(record.hand)
    answered = []
    for question in table.questions:
        if record.me in question.passed:
            not_mine |= table.mask(question.cards)
        elif card in question.cards and any(shown.by == record.me for shown in question.shown):
            answered.append(table.mask(question.cards))
    if any(cards & ~not_mine == bit for cards in answered):
        return "deducible"
    if any(table.shown_to(seat) & bit for seat in table.others):
        return "seen_by_others"
    return "hinted" if answered else "unseen"
