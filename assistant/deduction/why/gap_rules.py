"""The rules for an answer that spans lots, and for hands of unknown size."""

from collections.abc import Iterator

from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.proofs import Demand, Inference, Mark, Premise, Slot
from assistant.deduction.why.rules import kept_apart, most_apart
from assistant.deduction.why.steps import Rule, Size
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP
from assistant.record.departures import cards_dealt


def gap_inferences(known: Knowledge) -> Iterator[Inference]:
    known.spreads = [
        clue for clue in known.spreads if not any(known.has[lot] & cards for lot, cards, _ in clue.choices)
    ]
    for clue in known.spreads:
        yield from _last_answer(known, clue)
    if unsized := [slot for slot in known.slots if slot.least < slot.most]:
        known.budget.spend(10 * len(unsized))
        for slot in unsized:
            yield from _at_least(known, slot)
            yield from _at_most(known, slot)
    if unsized or any(slot.why_least or slot.why_most for slot in known.slots):
        yield from _add_up(known)


def choices_left(known: Knowledge, clue: Inference) -> list[Mark]:
    return [Mark(lot, left, True) for lot, cards, _ in clue.choices if (left := cards & ~known.lacks[lot])]


def _last_answer(known: Knowledge, clue: Inference) -> Iterator[Inference]:
    """One card is left that can have been shown, or none."""
    known.budget.spend(2 + len(clue.choices))
    left = choices_left(known, clue)
    card = left[0].cards if left else 0
    if card.bit_count() > 1 or any(mark.cards != card for mark in left):
        return
    lots = [mark.place for mark in left]
    marks = left
    if len(left) > 1:
        others = [slot.place for slot in known.slots if known.open_in(slot) & card and slot.place not in lots]
        marks = [Mark(lot, card, False) for lot in others]
    if (marks or not left) and known.first_time((clue, *marks)):
        gone = [
            known.why(lot, cards & ~card if lot in lots else cards, False) for lot, cards, _ in clue.choices
        ]
        yield Inference(
            Rule.LAST_ANSWER,
            tuple(marks),
            (Premise(clue), *(premise for premises in gone for premise in premises)),
            clue.places,
            card,
            tuple(Demand(lot, cards, 1, clue) for lot, cards, _ in clue.choices)
            or (Demand(CASE_FILE, 0, 1, clue),),
        )


def _at_least(known: Knowledge, slot: Slot) -> Iterator[Inference]:
    place, held = slot.place, known.has[slot.place]
    answers = [clue for clue in known.clues if clue.rule is Rule.ANSWERED and clue.places == (place,)]
    apart = most_apart(known, answers, known.need_of(slot) + 1)
    size = Size(place, held.bit_count() + len(apart), False)
    if slot.least < size.number <= slot.most and known.first_time((Rule.AT_LEAST, size)):
        demands, premises = kept_apart(known, apart, held)
        premises += known.why(place, held, True)
        yield Inference(Rule.AT_LEAST, (), tuple(premises), (place,), held, demands, size=size)


def _at_most(known: Knowledge, slot: Slot) -> Iterator[Inference]:
    place, left = slot.place, slot.cards & ~known.lacks[slot.place]
    size = Size(place, left.bit_count(), True)
    if slot.least <= size.number < slot.most and known.first_time((Rule.AT_MOST, size)):
        yield Inference(
            Rule.AT_MOST, (), known.why(place, slot.cards ^ left, False), (place,), left, size=size
        )


def _add_up(known: Knowledge) -> Iterator[Inference]:
    """The hands got all the cards that were dealt, so the others' sizes bound each one's."""
    hands = [slot for slot in known.slots if slot.place not in (CASE_FILE, FACE_DOWN, FACE_UP)]
    total = cards_dealt(known.layout.record)
    short, over = total - sum(slot.least for slot in hands), sum(slot.most for slot in hands) - total

    def inference(size: Size | None, from_least: bool) -> Iterator[Inference]:
        if known.first_time((Rule.ADD_UP, size)):
            others = [slot for slot in hands if not size or slot.place != size.place]
            premises = [one for slot in others for one in (slot.why_least if from_least else slot.why_most)]
            yield Inference(Rule.ADD_UP, (), tuple(premises), size=size)

    if short < 0 or over < 0:
        yield from inference(None, short < 0)
        return
    for slot in hands:
        if slot.least + short < slot.most:
            yield from inference(Size(slot.place, slot.least + short, True), True)
        if slot.most - over > slot.least:
            yield from inference(Size(slot.place, slot.most - over, False), False)
