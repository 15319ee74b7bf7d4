"""Puts steps into the reader's language."""

from collections.abc import Iterator, Sequence

from assistant.deduction.lots import Lot
from assistant.deduction.why.phrases import Phrases, Sentence
from assistant.deduction.why.steps import Fact, Rule, Step
from assistant.deduction.why.wording_gaps import gap_statement, size_found, whereabouts
from assistant.deduction.why.wording_rules import breakage, reasons
from assistant.deduction.why.wording_statements import statement
from assistant.language import Message
from assistant.record import CASE_FILE, FACE_UP, Card, Names

_SHORT_CHAIN = 5


def sentences(steps: Sequence[Step], names: Names) -> list[Sentence]:
    """One for each step. It may be a reason and what follows from it."""
    words = Phrases(names)
    found = []
    for step in steps:
        lead, conclusion = ([*map(words.say, part)] for part in _messages(step, steps, words))
        found.append(Sentence(" ".join(lead + conclusion), _cited(step), step.depth, " ".join(conclusion)))
    return found


def _messages(step: Step, steps: Sequence[Step], words: Phrases) -> tuple[list[Message], list[Message]]:
    """What leads up to the step's conclusion, and the conclusion."""
    if step.rule is Rule.SUPPOSE:
        return [_supposition(step.facts[0], words)], []
    if step.rule is Rule.NOW and step.facts[0].place == FACE_UP:
        return [], [_pile_conclusion(FACE_UP, [step.facts[0].card], step.facts[0].has, words)]
    if step.rule is Rule.NOW:
        return [], [whereabouts(step.facts[0], words)]
    if gap := gap_statement(step, words):
        return gap, []
    if stated := statement(step, words):
        return [stated], [*_conclusions(step, words)] if step.rule is Rule.PASSED and len(steps) == 1 else []
    if step.size:
        return [*reasons(step, words)], [size_found(step.size, words)]
    if not step.facts:
        *lead, broken = breakage(step, steps, words)
        return lead, [broken]
    if step.rule is Rule.ONE_OF and len(step.needs[0].cards) > 1 and len(steps) > _SHORT_CHAIN:
        # In a longer argument, the reader needs telling which answer is meant and what was ruled out.
        (fact,) = step.facts
        shown = Message(
            "With %(others)s ruled out, %(who)s must have shown %(card)s in %(turns)s.",
            others=words.all_cards(card for card in step.needs[0].cards if card != fact.card),
            who=words.who(fact.place),
            card=words.names.phrase(fact.card),
            turns=words.turns(_cited(step)),
        )
        return [], [shown]
    lead = [*reasons(step, words)]
    if step.rule is Rule.ELSEWHERE and len(steps) > 2:
        lead.append(Message("A card can be in only one place."))
    return lead, [*_conclusions(step, words)]


def _cited(step: Step) -> tuple[int, ...]:
    return step.entries or tuple(sorted({need.entry for need in step.needs if need.entry is not None}))


def _conclusions(step: Step, words: Phrases) -> Iterator[Message]:
    by_place: dict[Lot, list[Card]] = {}
    for fact in step.facts:
        by_place.setdefault(fact.place, []).append(fact.card)
    has = step.facts[0].has
    seats: dict[str, list[Lot]] = {}
    for place, cards in by_place.items():
        if _is_hand(place, words):
            seats.setdefault(words.all_cards(cards) if has else words.any_card(cards), []).append(place)
    for listed, places in seats.items():
        if has:
            yield Message("So %(who)s has %(cards)s.", who=words.owner(*places), cards=listed)
        else:
            yield Message("So %(who)s can't have %(cards)s.", who=words.lot(*places), cards=listed)
    for place, cards in by_place.items():
        if not _is_hand(place, words):
            yield _pile_conclusion(place, cards, has, words)


def _is_hand(lot: Lot, words: Phrases) -> bool:
    return isinstance(lot, int) or not words.is_plain(lot)


def _pile_conclusion(place: Lot, cards: list[Card], has: bool, words: Phrases) -> Message:
    listed = words.all_cards(cards) if has else words.any_card(cards)
    if place == FACE_UP:
        if has:
            return Message("So %(cards)s must lie face up.", cards=listed)
        return Message("So the face-up cards can't include %(cards)s.", cards=listed)
    if place != CASE_FILE:
        if has:
            return Message("So %(cards)s must lie face down.", cards=listed)
        return Message("So the face-down cards can't include %(cards)s.", cards=listed)
    if has:
        return Message("So %(card)s is in the case file.", card=listed)
    if len(cards) == 1:
        return Message("So %(card)s isn't in the case file.", card=listed)
    return Message("So the case file can't hold %(cards)s.", cards=listed)


def _supposition(fact: Fact, words: Phrases) -> Message:
    card, who = words.names.phrase(fact.card), words.lot(fact.place)
    if _is_hand(fact.place, words) or fact.place == FACE_UP:
        if fact.has:
            return Message("Suppose %(who)s had %(card)s.", who=who, card=card)
        return Message("Suppose %(who)s didn't have %(card)s.", who=who, card=card)
    if fact.place == CASE_FILE:
        if fact.has:
            return Message("Suppose %(card)s was in the case file.", card=card)
        return Message("Suppose %(card)s wasn't in the case file.", card=card)
    if fact.has:
        return Message("Suppose %(card)s lay face down.", card=card)
    return Message("Suppose %(card)s didn't lie face down.", card=card)
