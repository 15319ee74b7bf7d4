"""What the set-up and each entry state, as inferences without premises."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from assistant.deduction.clues import Layout
from assistant.deduction.lots import SPARE, CardSet, CellSet, Lot, Share
from assistant.deduction.why.proofs import Inference, Mark, Premise, Slot, Whereabouts
from assistant.deduction.why.steps import Fact, Rule, open_places
from assistant.record import CASE_FILE, FACE_UP, Leaves, Peek, Record
from assistant.record.statements import statements

CLUES = (Rule.ANSWERED, Rule.SOMEONE_ANSWERED, Rule.WRONG_ACCUSATION)


def slots_of(layout: Layout) -> list[Slot]:
    """Where a card that isn't known to be face up can lie."""
    slots = [Slot(lot, layout.real_cards, own[0], own[-1]) for lot, own in _pile_sizes(layout) if own[-1] > 0]
    return slots + [Slot(CASE_FILE, cards, 1, 1) for cards in layout.categories]


def from_setup(layout: Layout) -> Iterator[Inference]:
    record = layout.record
    for place, sizes in _pile_sizes(layout):
        if not sizes[-1] and place != record.me and place not in record.gone():
            yield _stated(Rule.EMPTY, [place], layout.real_cards, False)
    unnamed = open_places(record)
    face_up = layout.card_set(record.face_up)
    yield _stated(Rule.FACE_UP, [FACE_UP], face_up, True)
    if FACE_UP not in unnamed:
        yield _stated(Rule.NOT_FACE_UP, [FACE_UP], layout.real_cards ^ face_up, False)
    if record.me is not None:
        hand = layout.card_set(record.hand)
        yield _stated(Rule.IN_MY_HAND, [record.me], hand, True)
        if record.me not in unnamed:
            yield _stated(Rule.NOT_IN_MY_HAND, [record.me], layout.real_cards ^ hand, False)


def from_departures(layout: Layout) -> Iterator[Inference]:
    for index, against in layout.against.items():
        seen = layout.card_set(layout.departures[index].cards)
        marks = _marks(layout, against, False) + _confined(layout, seen, ~against)[0]
        if marks:
            yield Inference(Rule.LEFT, marks, entries=(index,), given=True)


def from_entry(layout: Layout, index: int) -> Iterator[Inference]:
    """Nothing for a departure, which holds whatever entries are picked."""
    entry = layout.record.log[index]
    for stated in () if isinstance(entry, Leaves) else statements(entry, layout.record):
        rule, cards = Rule[stated.source.upper()], layout.card_set(stated.cards)
        given = Inference(rule, entries=(index,), given=True)
        places = tuple(stated.places)
        is_plain = not layout.departures and rule not in (Rule.SOMEONE_SHOWED, Rule.SOMEONE_ANSWERED)
        inside = layout.cells(cards) & layout.inside(stated, index)
        match stated.claim:
            case "all" | "none" if is_plain:
                given.marks = tuple(Mark(place, cards, stated.claim == "all") for place in places)
            case "none":
                given.marks = _marks(layout, inside, False)
            case "all":
                sure, unsure = _confined(layout, cards, inside)
                given.marks, given.places = (
                    sure + _marks(layout, layout.cells(unsure) & ~inside, False),
                    places,
                )
            case "some" | "not_all":
                given.places, given.cards = places, cards
                choices = () if is_plain else _marks(layout, inside, True)
                if rule is Rule.SOMEONE_ANSWERED or choices not in ((), (Mark(places[0], cards, True),)):
                    given.choices = choices
            case _:
                assert_never(stated.claim)
        if given.marks or rule in CLUES:
            yield given


def goal_of(layout: Layout, fact: Fact) -> Mark | Whereabouts:
    card = layout.bit[fact.card]
    now = Mark(fact.place, card, fact.has)
    if isinstance(fact.place, Share) or not is_changed(layout.record, fact.place):
        return now
    inside = _marks(layout, layout.cells(card) & layout.stage()[fact.place], fact.has)
    if not fact.has:
        return Whereabouts(now, (), inside)
    lots = [slot.place for slot in slots_of(layout) if slot.cards & card]
    if fact.card in layout.record.face_up:
        lots.append(FACE_UP)
    return Whereabouts(
        now, inside, tuple(Mark(lot, card, False) for lot in lots if Mark(lot, card, True) not in inside)
    )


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


def is_changed(record: Record, place: Lot) -> bool:
    """Whether the place gave or got cards after the deal."""
    moves = record.departures.values()
    return any(place == entry.seat or any(place == one.place for one in entry.to) for entry in moves)


def stated_sizes(layout: Layout, lot: Lot) -> range:
    """How many cards the record gives the lot, before anything is worked out."""
    record = layout.record
    if isinstance(lot, int) and lot != record.me and lot not in record.gone():
        return record.players[lot].sizes
    size = layout.sizes[layout.lots.index(lot)]
    return range(size, size + 1)


def _pile_sizes(layout: Layout) -> list[tuple[Lot, range]]:
    closed = (SPARE, CASE_FILE) if layout.record.unnamed_face_up else (SPARE, CASE_FILE, FACE_UP)
    return [(lot, stated_sizes(layout, lot)) for lot in layout.lots if lot not in closed]


def _marks(layout: Layout, cells: CellSet, has: bool) -> tuple[Mark, ...]:
    by_lot = zip(layout.lots, layout.by_lot(cells), strict=True)
    return tuple(Mark(lot, cards, has) for lot, cards in by_lot if cards and lot != SPARE)


def _confined(layout: Layout, cards: CardSet, cells: CellSet) -> tuple[tuple[Mark, ...], CardSet]:
    """The marks for those of the cards that have just one of the cells, and the other cards."""
    once = twice = 0
    for mark in _marks(layout, layout.cells(cards) & cells, True):
        twice |= once & mark.cards
        once |= mark.cards
    return _marks(layout, layout.cells(once ^ twice) & cells, True), cards ^ once ^ twice


def _stated(rule: Rule, places: Iterable[Lot], cards: CardSet, has: bool) -> Inference:
    return Inference(rule, tuple(Mark(place, cards, has) for place in places), given=True)
