"""Lays a proof out as steps in reading order: only what is used, once, with like steps merged."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from assistant.deduction.budget import Budget
from assistant.deduction.clues import CardSet, Layout, Lot, Share, singles
from assistant.deduction.why.steps import Fact, Inference, Mark, Need, Premise, Rule, Step
from assistant.record import Card


def outline(layout: Layout, proof: Premise, budget: Budget) -> tuple[Step, ...]:
    writer = _Writer(layout, budget)
    writer.write([proof], {}, 0)
    return tuple(writer.steps)


def given_steps(layout: Layout, givens: Iterable[Premise], depth: int = 0) -> list[Step]:
    """Steps for what is simply stated. Each is of one turn, so that no two lists have to be paired up."""
    steps: list[Step] = []
    by_place: dict[object, Step] = {}
    for source, mark in sorted(givens, key=lambda given: (given.source.rule.value, given.source.entries)):
        if mark is None:
            steps.append(_step(layout, source, depth))
        else:
            places = _stated_of(layout, source, mark)
            step = Step(source.rule, (_fact(layout, mark),), places, entries=source.entries, depth=depth)
            _merge(by_place, (source.rule, _turns(layout, step), places or mark.place), step)
    by_cards: dict[object, Step] = {}
    for step in by_place.values():
        _merge(by_cards, (step.rule, _turns(layout, step), frozenset(one.card for one in step.facts)), step)
    return steps + list(by_cards.values())


def with_departures(layout: Layout, steps: Sequence[Step], needed: Collection[int]) -> tuple[Step, ...]:
    """Opens with one step for each departure that is needed or used, or whose lots are reasoned about."""
    named: set[Lot] = set()
    for step in steps:
        if not step.entries:
            named.update(step.places, (one.place for one in step.facts), (one.place for one in step.needs))
    leavers = {lot.giver if isinstance(lot, Share) else lot for lot in named}
    sums = any(step.rule is Rule.ADD_UP for step in steps)
    denied = {one.place for step in steps if step.rule is Rule.NOW for one in step.facts if not one.has}
    opening = []
    for index, entry in layout.departures.items():
        facts = tuple(fact for step in steps if step.entries == (index,) for fact in step.facts)
        if (
            facts
            or sums
            or index in needed
            or entry.seat in leavers
            or denied & {one.place for one in entry.to}
        ):
            opening.append(Step(Rule.LEFT, facts, entries=(index,)))
    return *opening, *(step for step in steps if step.rule is not Rule.LEFT)


def cards_in(layout: Layout, cards: CardSet) -> tuple[Card, ...]:
    return tuple(layout.record.cards[card.bit_length() - 1] for card in singles(cards))


# For each mark or inference that the reader has been told, the index of its step.
_Told = dict[Mark | Inference, int]


class _Writer:
    def __init__(self, layout: Layout, budget: Budget) -> None:
        self.layout = layout
        self.budget = budget
        self.steps: list[Step] = []
        self._given: set[Mark | Inference] = set()  # True whatever is supposed, so never said again.

    def write(self, premises: Iterable[Premise], told: _Told, depth: int) -> None:
        """The longest arguments come first, so that what is simply stated stands next to its use."""
        ordered = sorted(premises, key=lambda premise: -premise.source.length.bit_count())
        self.budget.spend(10 + 8 * len(ordered))
        for premise in ordered:
            if not premise.source.given and not self._is_told(premise, told):
                self._write_derived(premise, told, depth)
        givens = {
            premise.mark or premise.source: premise
            for premise in ordered
            if premise.source.given and not self._is_told(premise, told)
        }
        self._given.update(givens)
        self.steps += given_steps(self.layout, givens.values(), depth)

    def _is_told(self, premise: Premise, told: _Told) -> bool:
        """Having heard where a card is, the reader needs no other reason why it isn't somewhere else."""
        source, mark = premise
        if source.rule is Rule.NOW:
            return False
        keys = [mark or source]
        if mark and not mark.has:
            keys += [Mark(place, mark.cards, True) for place in self.layout.lots if place != mark.place]
        return any(key in told or key in self._given for key in keys)

    def _write_derived(self, premise: Premise, told: _Told, depth: int) -> None:
        source, mark = premise
        if source not in told:
            if source.rule is Rule.OTHERWISE:
                self._write_case(source, told, depth)
            else:
                self.write(source.premises, told, depth)
            told[source] = len(self.steps)
            self.steps.append(_step(self.layout, source, depth))
        if mark:
            index = told[mark] = told[source]
            step = self.steps[index]
            self.steps[index] = replace(step, facts=(*step.facts, _fact(self.layout, mark)))

    def _write_case(self, otherwise: Inference, told: _Told, depth: int) -> None:
        (supposition, mark), broken = otherwise.premises
        self.write(self._settled_before(broken, supposition.supposed, set()), told, depth)
        assert mark
        self.steps.append(Step(Rule.SUPPOSE, (_fact(self.layout, mark),), depth=depth))
        self.write([broken], {**told, mark: len(self.steps) - 1}, depth + 1)

    def _settled_before(self, premise: Premise, level: int, seen: set[Inference]) -> Iterator[Premise]:
        """The arguments inside a case that hold without supposing it, and so belong before it."""
        source = premise.source
        self.budget.spend(2)
        if source.supposed < level:
            if not source.given:
                yield premise
        elif source not in seen:
            seen.add(source)
            for inner in source.premises:
                yield from self._settled_before(inner, level, seen)


def _step(layout: Layout, inference: Inference, depth: int) -> Step:
    needs = tuple(
        Need(place, cards_in(layout, cards), number, answer.entries[0] if answer else None)
        for place, cards, number, answer in inference.demands
    )
    cards = cards_in(layout, inference.cards)
    return Step(inference.rule, (), inference.places, cards, needs, inference.entries, depth, inference.size)


def _fact(layout: Layout, mark: Mark) -> Fact:
    return Fact(cards_in(layout, mark.cards)[0], mark.place, mark.has)


def _stated_of(layout: Layout, given: Inference, mark: Mark) -> tuple[Lot, ...]:
    """The places that an entry spoke of, where those aren't simply the mark's lot."""
    if given.places or not given.entries or not layout.departures:
        return given.places
    return (layout.place_of(mark.cards, mark.place, layout.stage(given.entries[0])),)


def _turns(layout: Layout, step: Step) -> frozenset[int]:
    return frozenset(layout.record.turn_numbers[index] for index in step.entries)


def _merge(steps: dict[object, Step], key: object, step: Step) -> None:
    if old := steps.get(key):
        entries = tuple(sorted({*old.entries, *step.entries}))
        places = tuple(dict.fromkeys(old.places + step.places))
        step = replace(old, facts=old.facts + step.facts, places=places, entries=entries)
    steps[key] = step
