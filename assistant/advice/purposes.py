"""Why a question is worth asking. Every kind but `unpromising` holds in all the deals that fit."""

from dataclasses import dataclass
from typing import Literal

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.record import CASE_FILE, Card


@dataclass(frozen=True)
class Purpose:
    kind: Literal["bluffs", "peeks", "waits", "unpromising", "locates", "isolates", "presses", "tests"]
    cards: tuple[Card, ...] = ()  # the cards that it is about
    chance: float = 0.0  # the odds that it proves the case are at least this; 0 if not worked out

    @property
    def is_bluff(self) -> bool:
        return self.kind in ("bluffs", "peeks")

    @property
    def seeks(self) -> bool:
        """Whether it asks for a card in earnest."""
        return bool(self.cards)


def purpose(belief: Belief, cards: tuple[Card, ...], answer_bits: float) -> Purpose:
    position, solution = belief.position, belief.solution
    hand = position.record.current_hand
    unplaced = tuple(card for card in cards if solution.place_of(card) is None)
    if not unplaced:
        answerers = position.record.answer_order(position.asker)
        if any(solution.place_of(card) in answerers for card in cards):
            return Purpose("waits")
        if any(card in hand for card in cards):
            return Purpose("peeks" if position.peeks else "bluffs")
        return Purpose("waits")
    if answer_bits < weights.LEAST_BITS:
        return Purpose("unpromising")
    suspected = tuple(card for card in unplaced if CASE_FILE in solution.possible[card])
    if not suspected:
        return Purpose("locates", unplaced)
    if len(unplaced) < len(cards) and all(card in unplaced or card in hand for card in cards):
        return Purpose("isolates", unplaced)
    passed_on = {
        card for asked in position.questions if set(asked.passed) - {position.asker} for card in asked.cards
    }
    pressed = tuple(card for card in suspected if card in passed_on)
    return Purpose("presses", pressed) if pressed else Purpose("tests", suspected)
