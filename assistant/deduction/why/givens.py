"""What the set-up and each entry state, as inferences without premises."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from assistant.deduction.clues import CardSet, Layout
from assistant.deduction.why.open_setup import open_places, size_of
from assistant.deduction.why.proofs import Inference, Mark, Premise, Slot
from assistant.deduction.why.steps import Rule
from assistant.record import (
    CASE_FILE,
    FACE_DOWN,
    FACE_UP,
    Accusation,
    Cleared,
    Holds,
    Lacks,
    Peek,
    Place,
    Question,
    Unclaimed,
)

CLUES = (Rule.ANSWERED, Rule.WRONG_ACCUSATION)


def slots_of(layout: Layout) -> list[Slot]:
    """Where a card that isn't known to be face up can lie."""
    slots = [Slot(place, layout.all_cards, size) for place, size in _pile_sizes(layout) if size]
    return slots + [Slot(CASE_FILE, cards, 1) for cards in layout.categories]


def from_setup(layout: Layout) -> Iterator[Inference]:
    record = layout.record
    for place, size in _pile_sizes(layout):
        if not size and place != record.me:
            yield _stated(Rule.EMPTY, [place], layout.all_cards, False)
    unnamed = open_places(record)
    face_up = layout.card_set(record.face_up)
    yield _stated(Rule.FACE_UP, [FACE_UP], face_up, True)
    if FACE_UP not in unnamed:
        yield _stated(Rule.NOT_FACE_UP, [FACE_UP], layout.all_cards ^ face_up, False)
    if record.me is not None:
        hand = layout.card_set(record.hand)
        yield _stated(Rule.IN_MY_HAND, [record.me], hand, True)
        if record.me not in unnamed:
            yield _stated(Rule.NOT_IN_MY_HAND, [record.me], layout.all_cards ^ hand, False)


def from_entry(layout: Layout, index: int) -> Iterator[Inference]:
    entry = layout.record.log[index]
    if entry.ignored:
        return
    cards = layout.card_set(entry.cards if isinstance(entry, Question | Accusation) else [entry.card])
    match entry:
        case Question():
            if entry.passed:
                yield _stated(Rule.PASSED, entry.passed, cards, False, index)
            for shown in entry.shown:
                if shown.card is None:
                    yield _clue(Rule.ANSWERED, shown.by, cards, index)
                else:
                    yield _stated(Rule.SHOWN, [shown.by], layout.bit[shown.card], True, index)
        case Holds():
            yield _stated(Rule.HOLDS, [entry.seat], cards, True, index)
        case Lacks():
            yield _stated(Rule.LACKS, [entry.seat], cards, False, index)
        case Unclaimed():
            yield _stated(Rule.UNCLAIMED, layout.record.seats, cards, False, index)
        case Cleared():
            yield _stated(Rule.CLEARED, [CASE_FILE], cards, False, index)
        case Peek():
            yield _stated(Rule.PEEKED, [FACE_DOWN], cards, True, index)
        case Accusation(correct=True):
            yield _stated(Rule.RIGHT_ACCUSATION, [CASE_FILE], cards, True, index)
        case Accusation():
            yield _clue(Rule.WRONG_ACCUSATION, CASE_FILE, cards, index)
        case _:
            assert_never(entry)


def differing_peeks(layout: Layout, givens: Iterable[Inference]) -> tuple[Premise, ...]:
    """Two peeks that put one card in two positions, or two cards in one. Empty if there are none."""
    seen: dict[tuple[int, CardSet], Premise] = {}
    for given in givens:
        if given.rule is Rule.PEEKED:
            peek = layout.record.log[given.entries[0]]
            assert isinstance(peek, Peek)
            premise = Premise(given, given.marks[0])
            for (position, card), earlier in seen.items():
                if (position == peek.position) != (card == layout.bit[peek.card]):
                    return earlier, premise
            seen.setdefault((peek.position, layout.bit[peek.card]), premise)
    return ()


def _pile_sizes(layout: Layout) -> list[tuple[Place, int]]:
    record = layout.record
    places: list[Place] = [*record.seats, FACE_DOWN]
    if FACE_UP in open_places(record):
        places.append(FACE_UP)
    return [(place, size_of(record, place)) for place in places]


def _stated(rule: Rule, places: Iterable[Place], cards: CardSet, has: bool, *entries: int) -> Inference:
    return Inference(rule, tuple(Mark(place, cards, has) for place in places), entries=entries, given=True)


def _clue(rule: Rule, place: Place, cards: CardSet, index: int) -> Inference:
    return Inference(rule, places=(place,), cards=cards, entries=(index,), given=True)
