"""A logician: it deduces all that follows, presses on the likeliest cards, and accuses only when certain."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from assistant.bots.planning import Strategist
from assistant.deduction import Solution, solve
from assistant.engine import Spot
from assistant.record import CASE_FILE, FACE_DOWN, Card, Place, Record, Seat

# What it expects to learn by testing a card: this, plus the card's odds of being in the case file.
ANY_OPEN_CARD = 0.3
ROOM_CARD = 1.5  # rooms are the hardest to ask about


@lru_cache(maxsize=32)
def _solved(record: Record) -> Solution:
    """The moves of one turn share a record."""
    return solve(record)


class Sharp(Strategist):
    @cached_property
    def solution(self) -> Solution:
        return _solved(self.view.record)

    def accusation(self) -> tuple[Card, ...] | None:
        cards = tuple(card for card in self.variant.cards if self.solution.place_of(card) == CASE_FILE)
        return cards if len(cards) == len(self.variant.deck) else None

    def chance(self, card: Card, place: Place) -> float:
        if self.solution.odds:
            # Rounded, so that equal odds are equal on every machine.
            return round(self.solution.odds[card].get(place, 0.0), 9)
        possible = self.solution.possible[card]
        return (place in possible) / len(possible)

    def worth_of_rooms(self) -> Mapping[Spot, float]:
        return {room: self._worth(self._question_in(room)) for room in self.variant.rooms}

    def question(self, rooms: Sequence[Card]) -> tuple[Card, ...]:
        return max(map(self._question_in, rooms), key=self._worth)

    def _question_in(self, room: Card) -> tuple[Card, ...]:
        heard = self._heard(room)
        suspects, weapons = self.variant.suspects, self.variant.weapons
        return (self._card_to_name(suspects, heard), self._card_to_name(weapons, heard), room)

    def _card_to_name(self, cards: Sequence[Card], heard: Sequence[Place]) -> Card:
        """The most telling. Failing that one that nobody can show, and best of all one of its own."""

        def merit(card: Card) -> tuple[float, bool, bool]:
            showable = not self.solution.possible[card].isdisjoint(self._answerers)
            return self._test(card, heard), not showable, card in self.view.hand

        return max(self.rng.sample(cards, len(cards)), key=merit)

    def _worth(self, cards: tuple[Card, ...]) -> float:
        suspect, weapon, room = cards
        heard = self._heard(room)
        tests = self._test(suspect, heard) + self._test(weapon, heard)
        return tests + ROOM_CARD * self._test(room, heard)

    def _test(self, card: Card, heard: Sequence[Place]) -> float:
        """What may be learned about the card by hearing from these places."""
        possible = self.solution.possible[card]
        if CASE_FILE not in possible or len(possible) == 1:
            return 0.0
        share = len(possible.intersection(heard)) / (len(possible) - 1)
        return share * (ANY_OPEN_CARD + self.chance(card, CASE_FILE))

    @cached_property
    def _answerers(self) -> list[Seat]:
        return self.view.state.others(self.seat)

    def _heard(self, room: Card) -> Sequence[Place]:
        """The room's holder ends the question. If nobody does, a face-down card may be looked at."""
        holder = self.solution.place_of(room)
        if isinstance(holder, int) and holder != self.seat:
            return self._answerers[: self._answerers.index(holder)]
        return [*self._answerers, FACE_DOWN]
