"""The marks made so far with the reason for each, and a queue of inferences, shortest first."""

import copy
import heapq
from collections.abc import Hashable, Sequence
from dataclasses import replace

from assistant.deduction.budget import Budget
from assistant.deduction.clues import Layout
from assistant.deduction.lots import CardSet, Lot, singles
from assistant.deduction.why.givens import (
    CLUES,
    differing_peeks,
    from_departures,
    from_entry,
    from_setup,
    slots_of,
)
from assistant.deduction.why.proofs import Inference, Mark, Premise, Slot
from assistant.deduction.why.steps import Rule, Size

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
        self.placed: CardSet = 0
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
        return slot.cards & ~self.placed & ~self.lacks[slot.place]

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
        self.placed |= card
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
