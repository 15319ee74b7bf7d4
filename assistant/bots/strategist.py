"""What `sharp` and `master` share: they plan their routes, and give little away."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

from assistant.advice import showing_order
from assistant.bots import weights
from assistant.bots.bot import Bot
from assistant.bots.planning import Plan
from assistant.engine import CENTRE, Spot
from assistant.record import CASE_FILE, Card, Place, Seat


class Strategist(Bot):
    @abstractmethod
    def worth_of_rooms(self) -> Mapping[Spot, float]:
        """What asking in each room brings. On the way to accuse, as a share of reaching the centre."""

    @abstractmethod
    def chance(self, card: Card, place: Place) -> float:
        """That the card lies there."""

    @property
    def heads_for_centre(self) -> bool:
        return not self.variant.rules.accuse_anywhere and self.accusation() is not None

    def guess(self) -> tuple[Card, ...]:
        categories = self.variant.deck.values()
        return tuple(max(cards, key=lambda card: self.chance(card, CASE_FILE)) for cards in categories)

    @cached_property
    def plan(self) -> Plan:
        worth = dict(self.worth_of_rooms())
        if self.heads_for_centre:
            worth[CENTRE] = 1.0
            bonus = weights.BONUS_SQUARE_ON_THE_WAY
        else:
            bonus = weights.BONUS_SQUARE * max(worth.values())
        if self.view.setup.bonus_cards and not self.view.state.turn.drawn:
            worth |= dict.fromkeys(self.variant.board.bonus_squares, bonus)
        return Plan(worth, self.variant, self.view.state.blocked_for_good(self.seat))

    def appeal(self, spot: Spot) -> float:
        return self.plan.appeal(spot)

    def appeal_of_rolling(self) -> float:
        return self.plan.appeal_of_rolling(self.here, self.view.state.blocked(self.seat))

    def wants_more_steps(self, within_reach: Spot, further: Spot) -> bool:
        if further == CENTRE and self.accusation():
            return within_reach != CENTRE
        return self.appeal(further) > (1 + weights.ADD_SIX) * self.appeal(within_reach)

    def card_to_show(self, cards: Sequence[Card], to: Seat | None) -> Card:
        viewers = self.view.state.others(self.seat) if to is None else [to]
        orders = [[showing.card for showing in showing_order(self.view.record, seat)] for seat in viewers]
        return min(cards, key=lambda card: sum(order.index(card) for order in orders))

    def seat_to_pick(self) -> Seat:
        """The one whose hand is least known, so that the card is likeliest to be news."""

        def doubt(seat: Seat) -> float:
            chances = (self.chance(card, seat) for card in self.view.record.cards)
            return sum(chance * (1 - chance) for chance in chances)

        return max(self.view.state.others(self.seat), key=doubt)
