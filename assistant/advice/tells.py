"""Hunches: table reads that differ clearly from the exact odds, each with what prompted it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.position import Position
from assistant.record import CASE_FILE, Card, Place, Question, Seat
from assistant.record.statements import cards_meant

TellKind: TypeAlias = Literal[
    "repeated", "pressed", "shared", "others_dropped", "answered", "dropped", "avoided", "pattern"
]


@dataclass(frozen=True)
class Tell:
    """Something that the log shows about a player and a card."""

    kind: TellKind
    seats: tuple[Seat, ...] = ()
    times: int = 0


@dataclass(frozen=True)
class Hunch:
    card: Card
    place: Place  # the case file or a seat
    chance: float  # with the table reads
    odds: float  # without them
    reason: Tell


def hunches(belief: Belief) -> tuple[Hunch, ...]:
    """Those on the case file come first, and then the strongest."""
    position = belief.position
    found = []
    for card, places in (belief.solution.odds or {}).items():
        for place, odds in places.items():
            chance = min(belief.chance(card, place), weights.SUREST_HUNCH)
            if chance < max(weights.HUNCH_CHANCE, odds + weights.HUNCH_LEAD):
                continue
            if place == CASE_FILE:
                found.append(Hunch(card, place, chance, odds, _case_file_tell(belief, card)))
            elif isinstance(place, int):
                found.append(Hunch(card, place, chance, odds, _hand_tell(position, card, place)))
    found.sort(key=lambda hunch: (hunch.place != CASE_FILE, -hunch.chance))
    return tuple(found[: weights.MOST_HUNCHES])


def _case_file_tell(belief: Belief, card: Card) -> Tell:
    position = belief.position
    about = [question for question in position.questions if card in question.cards]
    askers = [question.by for question in about if question.by in position.others]
    if askers and askers.count(keenest := max(askers, key=askers.count)) > 1:
        return Tell("repeated", (keenest,), askers.count(keenest))
    if len(askers) > 1:
        return Tell("shared", tuple(sorted(askers)))
    for index, question in enumerate(about):
        if question.by in askers and any(earlier.passed for earlier in about[:index]):
            return Tell("pressed", (question.by,))
    category = position.record.deck[position.record.category_of[card]]
    rest = [other for other in category if other != card and CASE_FILE in belief.solution.possible[other]]
    if all(any(_dropped_by(position, other, seat) is not None for seat in position.others) for other in rest):
        return Tell("others_dropped")
    return Tell("pattern")


def _hand_tell(position: Position, card: Card, seat: Seat) -> Tell:
    if (asker := _dropped_by(position, card, seat)) is not None:
        return Tell("dropped", (asker, seat))
    answered = sum(_may_have_shown(question, card, seat) for question in position.questions)
    if answered > 1:
        return Tell("answered", (seat,), answered)
    asked = [question for question in position.questions if question.by == seat]
    if len(asked) > 1 and not any(card in cards_meant(position.record, question) for question in asked):
        return Tell("avoided", (seat,), len(asked))
    return Tell("pattern")


def _may_have_shown(question: Question, card: Card, seat: Seat) -> bool:
    return card in question.cards and any(shown.by == seat and shown.card is None for shown in question.shown)


def _dropped_by(position: Position, card: Card, seat: Seat) -> Seat | None:
    """A player who has asked on without the card since this seat answered their question about it."""
    for asker in position.others:
        asked = [question for question in position.questions if question.by == asker]
        about = [index for index, one in enumerate(asked) if card in cards_meant(position.record, one)]
        if about and about[-1] < len(asked) - 1 and _may_have_shown(asked[about[-1]], card, seat):
            return asker
    return None
