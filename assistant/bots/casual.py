"""A player with the paper sheet: it crosses off the cards that it sees, and asks about the rest."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from assistant.bots.bot import Bot
from assistant.engine import BOARD, CENTRE, DECK, Spot
from assistant.record import Card, Holds, Question, Record, Seat

# A spot's appeal is minus its steps from a wanted room. These two are on that scale.
BONUS_SQUARE_APPEAL = -0.5
ROLLING_APPEAL = -1.0


def paper_sheet(record: Record) -> dict[str, list[Card]]:
    """For each category, the cards that are not crossed off, or the one that is ringed."""
    crossed = {*record.hand, *record.face_up, *record.peeked}
    unanswered: set[Card] = set()
    for entry in record.log:
        if isinstance(entry, Question):
            crossed.update(shown.card for shown in entry.shown if shown.card)
            if entry.by == record.me and not entry.shown:
                unanswered.update(entry.cards)
        elif isinstance(entry, Holds):
            crossed.add(entry.card)
    ringed = unanswered - crossed if len(record.peeked) == record.face_down else set()
    return {
        category: [card for card in cards if card in ringed]
        or [card for card in cards if card not in crossed]
        for category, cards in record.deck.items()
    }


class Casual(Bot):
    @cached_property
    def sheet(self) -> Mapping[str, list[Card]]:
        return paper_sheet(self.view.record)

    @cached_property
    def wanted(self) -> list[Spot]:
        return [CENTRE] if self.accusation() else self._worth_naming("room")

    def accusation(self) -> tuple[Card, ...] | None:
        left = tuple(card for cards in self.sheet.values() for card in cards)
        return left if len(left) == len(DECK) else None

    def appeal(self, spot: Spot) -> float:
        steps = min(BOARD.distance(spot, room) for room in self.wanted)
        if spot in BOARD.bonus_squares and self.view.setup.bonus_cards and not self.accusation():
            return BONUS_SQUARE_APPEAL
        return -steps

    def appeal_of_rolling(self) -> float:
        return ROLLING_APPEAL

    def question(self, rooms: Sequence[Card]) -> tuple[Card, ...]:
        wanted = [room for room in rooms if room in self.wanted]
        choices = (self._worth_naming("suspect"), self._worth_naming("weapon"), wanted or rooms)
        return tuple(self.rng.choice(cards) for cards in choices)

    def card_to_show(self, cards: Sequence[Card], to: Seat | None) -> Card:
        return self.rng.choice(cards)

    def seat_to_pick(self) -> Seat:
        return self.rng.choice(self.view.state.others(self.seat))

    def _worth_naming(self, category: str) -> list[Card]:
        """Once a category is solved, any card that nobody else can show will do."""
        left = self.sheet[category]
        if len(left) > 1:
            return left
        return [card for card in DECK[category] if card in (*left, *self.view.hand, *self.view.face_up)]
