"""A player with the paper sheet: it crosses off the cards that it sees, and asks about the rest."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property

from assistant.bots.bot import Bot
from assistant.engine import CENTRE, Spot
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
        walks_to_accuse = self.accusation() and not self.variant.rules.accuse_anywhere
        return [CENTRE] if walks_to_accuse else self._worth_naming("room")

    @cached_property
    def _steps(self) -> Mapping[Spot, int]:
        """To the nearest wanted room, round the tokens in the way. With no dice, a move is a step."""
        board, blocked = self.variant.board, self.view.state.blocked(self.seat)
        onward = board.neighbours if self.variant.dice else self.variant.shortcuts
        steps = dict.fromkeys(self.wanted, 0)
        frontier = deque(steps)
        while frontier:
            spot = frontier.popleft()
            for other in onward(spot):
                if other not in steps and other not in blocked:
                    steps[other] = steps[spot] + 1
                    if other in board.squares or not self.variant.dice:
                        frontier.append(other)
        return steps

    def accusation(self) -> tuple[Card, ...] | None:
        left = tuple(card for cards in self.sheet.values() for card in cards)
        return left if len(left) == len(self.sheet) else None

    def guess(self) -> tuple[Card, ...]:
        return tuple(map(self.rng.choice, self.sheet.values()))

    def appeal(self, spot: Spot) -> float:
        board = self.variant.board
        if spot in board.bonus_squares and self.view.setup.bonus_cards and not self.accusation():
            return BONUS_SQUARE_APPEAL
        if spot in self._steps:
            return -self._steps[spot]
        # Every way is shut, so it goes to wait by a door.
        return -len(board.spots) - min(board.distance(room, spot) for room in self.wanted)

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
        return [
            card
            for card in self.variant.deck[category]
            if card in (*left, *self.view.hand, *self.view.face_up)
        ]
