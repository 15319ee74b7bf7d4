"""What to ask: the best question in each room, with its score and its reason."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Literal

import numpy as np

from assistant.advice import weights
from assistant.advice.accusing import danger
from assistant.advice.belief import Belief
from assistant.advice.outcomes import foresee
from assistant.advice.position import Floats
from assistant.record import CASE_FILE, FACE_UP, Card


@dataclass(frozen=True)
class Purpose:
    """Why a question is worth asking. Every kind but `unpromising` holds in all the deals that fit."""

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


@dataclass(frozen=True)
class Suggestion:
    room: Card
    cards: tuple[Card, ...]  # one of each category, in deck order
    score: float
    reason: Purpose
    instead: "Suggestion | None" = None  # the room's best honest question, if this one seeks no card

    @property
    def honest(self) -> "Suggestion | None":
        return self if self.reason.seeks else self.instead


def best_questions(belief: Belief, rooms: Iterable[Card] | None = None) -> tuple[Suggestion, ...]:
    """The best question in each of these rooms, or in every room, best first."""
    position = belief.position
    wanted = set(position.rooms if rooms is None else rooms)
    rooms = [room for room in position.rooms if room in wanted]
    if not rooms:
        return ()
    questions = np.array(list(product(*_shortlists(belief, rooms))))
    room_asked = questions[:, list(position.categories).index(position.room_category)]
    outcomes = foresee(belief, questions)
    in_file = belief.chances[:, belief.places.index(CASE_FILE)]
    own = [position.index[card] for card in position.record.current_hand]
    misleading = weights.MISLEADING_PASS + weights.MISLEADING_PASS_IN_DANGER * danger(belief)
    scores = (
        weights.BEST_GUESS * outcomes.best_guess
        + weights.CASE_FILE_BIT * outcomes.case_file_bits
        + weights.ANSWER_BIT * outcomes.answer_bits
        + weights.TELLING_PASS * outcomes.telling_passes
        + misleading * outcomes.misleading_passes
        + weights.OWN_CARD * np.isin(questions, own).sum(axis=1)
        + weights.OPEN_ROOM * (in_file[room_asked] > 0)
    )
    unplaced = np.array([belief.solution.place_of(card) is None for card in position.record.cards])
    is_honest = unplaced[questions].any(axis=1) & (outcomes.answer_bits >= weights.LEAST_BITS)

    def best_of(room: Card, allowed: Floats) -> Suggestion:
        best = allowed.argmax()
        cards = tuple(position.record.cards[index] for index in questions[best])
        reason = purpose(belief, cards, float(outcomes.answer_bits[best]))
        return Suggestion(room, cards, round(float(scores[best]), 2), reason)

    suggestions = []
    for room in rooms:
        here = room_asked == position.index[room]
        found = best_of(room, np.where(here, scores, -np.inf))
        if not found.reason.seeks and (here & is_honest).any():
            found = replace(found, instead=best_of(room, np.where(here & is_honest, scores, -np.inf)))
        suggestions.append(found)
    return tuple(sorted(suggestions, key=lambda suggestion: -suggestion.score))


def _shortlists(belief: Belief, rooms: list[Card]) -> list[list[int]]:
    """The cards to try in each category: all of them, unless that makes too many questions."""
    position = belief.position
    lists = {}
    for name, cards in position.record.deck.items():
        hidden = [card for card in cards if belief.solution.place_of(card) != FACE_UP]
        likeliest = sorted(hidden, key=lambda card: -belief.chance(card))
        # One card that nobody can show stays on any list. A face-up card does nothing that my own doesn't.
        own = [card for card in cards if card in position.record.current_hand]
        blanks = own or [card for card in cards if card not in hidden]
        lists[name] = list(dict.fromkeys([likeliest[0], *blanks[:1], *likeliest]))
    lists[position.room_category] = rooms
    free = [cards for name, cards in lists.items() if name != position.room_category]
    while prod(map(len, lists.values())) > weights.MOST_QUESTIONS:
        max(free, key=len).pop()
    return [[position.index[card] for card in cards] for cards in lists.values()]
