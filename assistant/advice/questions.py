"""What to ask: the best question in each room, with its score and its reason."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import prod

import numpy as np

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.opponents import danger
from assistant.advice.outcomes import foresee
from assistant.advice.position import Floats
from assistant.advice.purposes import Purpose, purpose
from assistant.record import CASE_FILE, FACE_UP, Card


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
