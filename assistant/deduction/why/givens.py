"""What the set-up and each entry state, as inferences without premises."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from assistant.deduction.clues import CardSet, Layout
from assistant.deduction.why.open_setup import open_places, size_of
from assistant.deduction.why.proofs import Inference, Mark, Premise, Slot
from assistant.deduction.why.steps import Rule
from assistant.record import CASE_FILE, FACE_DOWN, FACE_UP, Peek, Place
from assistant.record.statements import statements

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
    for stated in statements(layout.record.log[index], layout.record.seats):
        rule, cards = Rule[stated.source.upper()], layout.card_set(stated.cards)
        match stated.claim:
            case "all" | "none":
                yield _stated(rule, stated.places, cards, stated.claim == "all", index)
            case "some" | "not_all":
                yield Inference(rule, places=tuple(stated.places), cards=cards, entries=(index,), given=True)
            case _:
                assert_never(stated.claim)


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
