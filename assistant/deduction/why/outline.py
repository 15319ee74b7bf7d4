"""Lays a proof out as steps in reading order: only what is used, once, with like steps merged."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from assistant.deduction.budget import Budget
from assistant.deduction.clues import CardSet, Layout, singles
from assistant.deduction.why.proofs import Inference, Mark, Premise
from assistant.deduction.why.steps import Fact, Need, Rule, Step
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
            step = Step(source.rule, (_fact(layout, mark),), entries=source.entries, depth=depth)
            _merge(by_place, (source.rule, _turns(layout, step), mark.place), step)
    by_cards: dict[object, Step] = {}
    for step in by_place.values():
        _merge(by_cards, (step.rule, _turns(layout, step), frozenset(one.card for one in step.facts)), step)
    return steps + list(by_cards.values())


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
        keys = [mark or source]
        if mark and not mark.has:
            keys += [Mark(place, mark.cards, True) for place in self.layout.places if place != mark.place]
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
        assert mark
        self.write(self._settled_before(broken, supposition.supposed, set()), told, depth)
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
    return Step(inference.rule, (), inference.places, cards, needs, inference.entries, depth)


def _fact(layout: Layout, mark: Mark) -> Fact:
    return Fact(cards_in(layout, mark.cards)[0], mark.place, mark.has)


def _turns(layout: Layout, step: Step) -> frozenset[int]:
    return frozenset(layout.record.turn_numbers[index] for index in step.entries)


def _merge(steps: dict[object, Step], key: object, step: Step) -> None:
    if old := steps.get(key):
        entries = tuple(sorted({*old.entries, *step.entries}))
        step = replace(old, facts=old.facts + step.facts, entries=entries)
    steps[key] = step
