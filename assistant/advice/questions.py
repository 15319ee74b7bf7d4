"""What to ask: the best question in each room, with its score and its reason."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Literal

import numpy as np

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.opponents import danger
from assistant.advice.outcomes import foresee
from assistant.record import CASE_FILE, Card


@dataclass(frozen=True)
class Purpose:
    """Why a question is worth asking."""

    kind: Literal["settles", "isolates", "presses", "tests", "locates", "waits"]
    cards: tuple[Card, ...] = ()  # the cards that it is about
    chance: float = 0.0  # of settling the case


@dataclass(frozen=True)
class Suggestion:
    room: Card
    cards: tuple[Card, ...]  # one of each category, in deck order
    score: float
    reason: Purpose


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
    own = [position.index[card] for card in position.record.hand]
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
    suggestions = []
    for room in rooms:
        best = np.where(room_asked == position.index[room], scores, -np.inf).argmax()
        cards = tuple(position.record.cards[index] for index in questions[best])
        reason = _purpose(belief, cards, float(outcomes.settles[best]), float(outcomes.answer_bits[best]))
        suggestions.append(Suggestion(room, cards, round(float(scores[best]), 2), reason))
    return tuple(sorted(suggestions, key=lambda suggestion: -suggestion.score))


def _shortlists(belief: Belief, rooms: list[Card]) -> list[list[int]]:
    """The cards to try in each category: all of them, unless that makes too many questions."""
    position = belief.position
    lists = {}
    for name, cards in position.record.deck.items():
        hidden = [card for card in cards if card not in position.record.face_up]
        likeliest = sorted(hidden, key=lambda card: -belief.chance(card))
        # One card that nobody can show stays on any list. A face-up card does nothing that my own doesn't.
        own = [card for card in cards if card in position.record.hand]
        blanks = own or [card for card in cards if card not in hidden]
        lists[name] = list(dict.fromkeys([likeliest[0], *blanks[:1], *likeliest]))
    lists[position.room_category] = rooms
    free = [cards for name, cards in lists.items() if name != position.room_category]
    while prod(map(len, lists.values())) > weights.MOST_QUESTIONS:
        max(free, key=len).pop()
    return [[position.index[card] for card in cards] for cards in lists.values()]


def _purpose(belief: Belief, cards: tuple[Card, ...], settles: float, answer_bits: float) -> Purpose:
    position = belief.position
    unplaced = tuple(card for card in cards if belief.solution.place_of(card) is None)
    suspected = tuple(card for card in unplaced if CASE_FILE in belief.solution.possible[card])
    passed_on = {card for question in position.questions if question.passed for card in question.cards}
    if answer_bits < 0.01 or not unplaced:
        return Purpose("waits")
    if not suspected:
        return Purpose("locates", unplaced)
    if settles >= weights.WORTH_A_MENTION and belief.guess[1] < weights.SETTLED_CHANCE:
        return Purpose("settles", suspected, settles)
    if len(unplaced) < len(cards) and all(card in unplaced or card in position.record.hand for card in cards):
        return Purpose("isolates", unplaced)
    pressed = tuple(card for card in suspected if card in passed_on)
    return Purpose("presses", pressed) if pressed else Purpose("tests", suspected)
