"""What the record states, the marks made so far with their reasons, and a queue of inferences."""

import copy
import heapq
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from assistant.deduction.budget import Budget
from assistant.deduction.clues import SPARE, CardSet, CellSet, Layout, Lot, Share, singles
from assistant.deduction.why.steps import (
    Fact,
    Inference,
    Mark,
    Premise,
    Rule,
    Size,
    Slot,
    Whereabouts,
    open_places,
)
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
            yield _stated(Rule.EMPTY, place, layout.real_cards, False)
    unnamed = open_places(record)
    face_up = layout.card_set(record.face_up)
    yield _stated(Rule.FACE_UP, FACE_UP, face_up, True)
    if FACE_UP not in unnamed:
        yield _stated(Rule.NOT_FACE_UP, FACE_UP, layout.real_cards ^ face_up, False)
    if record.me is not None:
        hand = layout.card_set(record.hand)
        yield _stated(Rule.IN_MY_HAND, record.me, hand, True)
        if record.me not in unnamed:
            yield _stated(Rule.NOT_IN_MY_HAND, record.me, layout.real_cards ^ hand, False)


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


def _stated(rule: Rule, place: Lot, cards: CardSet, has: bool) -> Inference:
    return Inference(rule, (Mark(place, cards, has),), given=True)


# How long a step feels to a reader. The set-up is known by heart, and counting is hard to follow.
_USUAL_LENGTH = 2
_LENGTHS = {
    Rule.EMPTY: 0,
    Rule.IN_MY_HAND: 1,
    Rule.NOT_IN_MY_HAND: 1,
    Rule.FACE_UP: 1,
    Rule.NOT_FACE_UP: 1,
    Rule.SHARED_OUT: 4,
    Rule.CROWDED: 4,
}


class Knowledge:
    def __init__(self, layout: Layout, entries: Sequence[int], budget: Budget) -> None:
        budget.spend(20 + 4 * len(entries))
        self.layout = layout
        self.budget = budget
        self.slots = slots_of(layout)
        self.has = dict.fromkeys(layout.lots, 0)
        self.lacks = dict.fromkeys(layout.lots, 0)
        self.unplaced: CardSet = layout.real_cards
        self.clues: list[Inference] = []  # Answers and wrong accusations, until they are seen to be met.
        self.spreads: list[Inference] = []  # Likewise, the answers that span lots.
        self.queue: list[tuple[int, int, Inference]] = []
        self.depth = 0
        self.bits_used = 0
        self._queued = 0
        self._why_has: dict[CardSet, Premise] = {}
        self._why_lacks: dict[tuple[Lot, CardSet], Inference] = {}
        self._tried: set[Hashable] = set()
        for given in from_setup(layout):
            self.learn(self._measured(given))
        givens = [given for index in entries for given in from_entry(layout, index)]
        givens += from_departures(layout)
        budget.spend(4 * len(givens))
        for given in givens:
            if given.rule not in CLUES:
                self.offer(given)
            elif self.first_time((given.places, given.cards, given.choices)):
                is_spread = given.choices or given.rule is Rule.SOMEONE_ANSWERED
                (self.spreads if is_spread else self.clues).append(self._measured(given))
        if peeks := differing_peeks(layout, givens):
            self.offer(Inference(Rule.PEEKS_DIFFER, premises=peeks))

    def supposing(self, mark: Mark) -> tuple["Knowledge", Inference]:
        """A copy in which `mark` is taken to be true, and the supposition."""
        self.budget.spend(20 + (len(self._why_lacks) + len(self._tried)) // 30)
        case = copy.copy(self)
        case.has, case.lacks, case.queue = self.has.copy(), self.lacks.copy(), []
        case._why_has, case._why_lacks = self._why_has.copy(), self._why_lacks.copy()
        case._tried = self._tried.copy()
        case.depth += 1
        supposition = case._measured(Inference(Rule.SUPPOSE, (mark,)))
        supposition.given, supposition.supposed = True, 1 << case.depth
        case.learn(supposition)
        return case, supposition

    def first_time(self, occasion: Hashable) -> bool:
        """Rules fire again and again on the same state; this lets each occasion be offered once."""
        if occasion in self._tried:
            return False
        self._tried.add(occasion)
        return True

    def open_in(self, slot: Slot) -> CardSet:
        return slot.cards & self.unplaced & ~self.lacks[slot.place]

    def room_in(self, slot: Slot) -> int:
        return slot.most - (self.has[slot.place] & slot.cards).bit_count()

    def need_of(self, slot: Slot) -> int:
        return self.room_in(slot) - (slot.most - slot.least)

    def knows(self, mark: Mark) -> bool:
        return not mark.cards & ~(self.has if mark.has else self.lacks)[mark.place]

    def why(self, place: Lot, cards: CardSet, has: bool) -> tuple[Premise, ...]:
        """The reason for each card's mark. That a card lies elsewhere is reason enough for a has-not."""
        return tuple(
            Premise(source, Mark(place, card, False))
            if not has and (source := self._why_lacks.get((place, card)))
            else self._why_has[card]
            for card in singles(cards)
        )

    def offer(self, inference: Inference) -> None:
        self._measured(inference)
        self.enqueue(inference)

    def enqueue(self, inference: Inference) -> None:
        self.budget.spend(8 + 2 * len(inference.premises))
        self._queued += 1
        heapq.heappush(self.queue, (inference.length.bit_count(), self._queued, inference))

    def take_shortest(self) -> Inference | None:
        """Learn every queued inference of the shortest length. Returns a contradiction, if one is due."""
        shortest = self.queue[0][0]
        while self.queue and self.queue[0][0] <= shortest:
            inference = heapq.heappop(self.queue)[2]
            if not inference.marks and not inference.size:
                return inference
            self.learn(inference)
        return None

    def learn(self, inference: Inference) -> None:
        if inference.size:
            self.slots = [_resized(slot, inference.size, inference) for slot in self.slots]
        for place, cards, has in inference.marks:
            same, opposite = (self.has, self.lacks) if has else (self.lacks, self.has)
            news = cards & ~same[place]
            self.budget.spend(1 + news.bit_count() * (3 if has else 1))
            for card in singles(news):
                if card & opposite[place]:
                    self._clash(Premise(inference, Mark(place, card, has)))
                elif has:
                    self._place(card, place, inference)
                else:
                    self.lacks[place] |= card
                    self._why_lacks[place, card] = inference

    def new_bits(self, count: int) -> int:
        self.bits_used += count
        return (1 << count) - 1 << self.bits_used - count

    def _place(self, card: CardSet, place: Lot, inference: Inference) -> None:
        self._why_has[card] = Premise(inference, Mark(place, card, True))
        self.unplaced &= ~card
        self.has[place] |= card
        for other in self.lacks:
            if other != place:
                self.lacks[other] |= card

    def _clash(self, new: Premise) -> None:
        assert new.mark
        place, card, has = new.mark
        (old,) = self.why(place, card, not has)
        rule = Rule.TWO_PLACES if has and old.mark and old.mark.has else Rule.CLASH
        self.offer(Inference(rule, premises=(old, new), places=(place,), cards=card))
        # Where the mark was all that was left, it is a step shorter to say that nothing is left.
        for (source, _), other in ((old, new), (new, old)):
            if source.rule in (Rule.ONE_OF, Rule.ONLY_PLACE, Rule.LAST_OF_CATEGORY):
                self.offer(replace(source, marks=(), premises=(*source.premises, other)))

    def _measured(self, inference: Inference) -> Inference:
        inference.length = self.new_bits(_LENGTHS.get(inference.rule, _USUAL_LENGTH))
        for source, _ in inference.premises:
            inference.length |= source.length
            inference.supposed |= source.supposed
        return inference


def _resized(slot: Slot, size: Size, reason: Inference) -> Slot:
    if slot.place == size.place and size.is_most and size.number < slot.most:
        return slot._replace(most=size.number, why_most=(Premise(reason),))
    if slot.place == size.place and not size.is_most and size.number > slot.least:
        return slot._replace(least=size.number, why_least=(Premise(reason),))
    return slot
