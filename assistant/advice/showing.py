"""What to show: my hand in the order of what each card gives away to one asker."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from assistant.advice.position import Position, receivers
from assistant.record import Card, Holds, Leaves, Question, Record, Seat

# From the least given away to the most.
Exposure: TypeAlias = Literal["seen", "deducible", "seen_by_others", "hinted", "maybe_hinted", "unseen"]


@dataclass(frozen=True)
class Showing:
    card: Card
    asker: Seat
    reason: Exposure


def showing_order(record: Record, asker: Seat) -> tuple[Showing, ...]:
    """My whole hand, the card that gives least away first."""
    return _order(Position(record), asker)


def showing_orders(record: Record) -> list[tuple[Showing, ...]]:
    """For each seat as the asker, at half the cost of asking for each. I show nothing to myself."""
    position = Position(record)
    return [() if asker == record.me else _order(position, asker) for asker in record.seats]


def _order(position: Position, asker: Seat) -> tuple[Showing, ...]:
    record = position.record
    ranked = [Showing(card, asker, exposure(position, card, asker)) for card in position.cards(position.hand)]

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
    """A card that was handed to me counts as seen if its last holder showed it: it is crossed off already."""
    record, bit = position.record, position.bit(card)
    if position.shown_to(asker) & bit or any(card == one for one, _ in position.exposed):
        return "seen"
    if _is_deducible(position, card, asker):
        return "deducible"
    if any(position.shown_to(seat, record.me) & bit for seat in position.others):
        return "seen_by_others"
    mine = [asked for asked in position.questions if any(shown.by == record.me for shown in asked.shown)]
    if any(card in asked.cards for asked in mine):
        return "hinted"
    return "maybe_hinted" if any(record.category_of[card] in record.missed(one) for one in mine) else "unseen"


def can_place(position: Position, card: Card, seat: Seat) -> bool:
    """Whether the log proves that the seat can know that I hold this card."""
    me = position.record.me
    was_shown = position.shown_to(seat, me) & position.bit(card) or (card, me) in position.exposed
    return bool(was_shown) or _is_deducible(position, card, seat)


def _is_deducible(position: Position, card: Card, asker: Seat) -> bool:
    """From an answer of mine, when the asker knows that I had none of the question's other cards."""
    record, me = position.record, position.record.me
    not_mine = position.face_up
    # My hand only grows. So what I lack, I lacked before, but an old pass says nothing once I am handed more.
    answered: list[int] = []
    for entry in reversed(position.log):
        if isinstance(entry, Question):
            if me in entry.passed:
                not_mine |= position.mask(entry.cards)
            elif card in entry.cards and not record.missed(entry) and me in (one.by for one in entry.shown):
                answered.append(position.mask(entry.cards))
            if entry.by == asker or entry.public:
                not_mine |= position.mask(one.card for one in entry.shown if one.card and one.by != me)
        elif isinstance(entry, Holds) and entry.public and entry.seat != me:
            not_mine |= position.bit(entry.card)
        elif isinstance(entry, Leaves):
            not_mine |= position.mask(one.card for one in entry.to if one.card and one.seat is None)
            if me in receivers(entry):
                if any(cards & ~not_mine == position.bit(card) for cards in answered):
                    return True
                answered.clear()
    return any(cards & ~not_mine == position.bit(card) for cards in answered)
