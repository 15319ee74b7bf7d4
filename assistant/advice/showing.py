"""What to show: my hand in the order of what each card gives away to one asker."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal, TypeAlias, get_args

from assistant.advice.position import Position, receivers
from assistant.record import Card, Holds, Leaves, Question, Record, Seat
from assistant.record.statements import cards_meant

# From the least given away to the most.
Exposure: TypeAlias = Literal["seen", "deducible", "seen_by_others", "hinted", "maybe_hinted", "unseen"]
_EXPOSURES = get_args(Exposure)


@dataclass(frozen=True)
class Showing:
    card: Card
    asker: Seat
    reason: Exposure


def showing_order(record: Record, asker: Seat) -> tuple[Showing, ...]:
    """My whole hand, the card that gives least away first."""
    return _orders(Position(record), [asker])[0]


def showing_orders(record: Record) -> list[tuple[Showing, ...]]:
    """For each seat as the asker, at little more than the cost of one. I show nothing to myself."""
    orders = _orders(Position(record), record.seats)
    return [() if asker == record.me else order for asker, order in enumerate(orders)]


def _orders(position: Position, askers: Iterable[Seat]) -> list[tuple[Showing, ...]]:
    """A card that was handed to me counts as seen if its last holder showed it: it is crossed off already."""
    record, hand = position.record, position.cards(position.hand)
    answered = [one for one in position.questions if any(shown.by == record.me for shown in one.shown)]
    hinted = {card for one in answered for card in one.cards}
    maybe_hinted = {card for one in answered for card in cards_meant(record, one)}
    exposed = position.mask(card for card, _ in position.exposed)
    shown = reduce(or_, (position.shown_to(seat, record.me) for seat in position.others), 0)

    def exposure(card: Card, seen: int, deducible: int) -> Exposure:
        bit = position.bit(card)
        if (seen | deducible | shown) & bit:
            return "seen" if seen & bit else "deducible" if deducible & bit else "seen_by_others"
        return "hinted" if card in hinted else "maybe_hinted" if card in maybe_hinted else "unseen"

    def cost(showing: Showing) -> tuple[int, bool, int]:
        # Rooms are the hardest to ask about, and one card says least where there are many.
        category = record.deck[record.category_of[showing.card]]
        return _EXPOSURES.index(showing.reason), showing.card in position.rooms, -len(category)

    def order(asker: Seat) -> tuple[Showing, ...]:
        seen, deducible = position.shown_to(asker) | exposed, _deducible(position, asker) if hinted else 0
        return tuple(
            sorted((Showing(card, asker, exposure(card, seen, deducible)) for card in hand), key=cost)
        )

    return list(map(order, askers))


def card_to_show(record: Record, asker: Seat, asked: Iterable[Card]) -> Showing | None:
    """None if I hold none of the cards asked."""
    asked = set(asked)
    return next((showing for showing in showing_order(record, asker) if showing.card in asked), None)


def can_place(position: Position, card: Card, seat: Seat) -> bool:
    """Whether the log proves that the seat can know that I hold this card."""
    me = position.record.me
    was_shown = position.shown_to(seat, me) & position.bit(card) or (card, me) in position.exposed
    return bool(was_shown or _deducible(position, seat) & position.bit(card))


def _deducible(position: Position, asker: Seat) -> int:
    """Each from an answer of mine, when the asker knows that I had none of the question's other cards."""
    record, me = position.record, position.record.me
    not_mine, found = position.face_up, 0
    # My hand only grows. So what I lack, I lacked before, but an old pass says nothing once I am handed more.
    answered: list[int] = []

    def lone_cards() -> int:
        return sum({left for cards in answered if (left := cards & ~not_mine).bit_count() == 1})

    for entry in reversed(position.log):
        if isinstance(entry, Question):
            if me in entry.passed:
                not_mine |= position.mask(entry.cards)
            elif me in [one.by for one in entry.shown] and not record.missed(entry):
                answered.append(position.mask(entry.cards))
            if entry.by == asker or entry.public:
                not_mine |= position.mask(one.card for one in entry.shown if one.card and one.by != me)
        elif isinstance(entry, Holds) and entry.public and entry.seat != me:
            not_mine |= position.bit(entry.card)
        elif isinstance(entry, Leaves):
            not_mine |= position.mask(one.card for one in entry.to if one.card and one.seat is None)
            if me in receivers(entry):
                found |= lone_cards()
                answered.clear()
    return found | lone_cards()
