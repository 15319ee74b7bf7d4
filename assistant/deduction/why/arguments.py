"""Finds an argument: chains the rules, shortest first, and argues by cases where they stop.

The solver vouches that no cited entry is spare.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import Clues, Layout, Share, singles
from assistant.deduction.search import clues_fit, minimal_clash
from assistant.deduction.why.knowledge import Knowledge, goal_of
from assistant.deduction.why.outline import outline, with_departures
from assistant.deduction.why.rules import (
    choices_left,
    counting_inferences,
    gap_inferences,
    options,
    simple_inferences,
)
from assistant.deduction.why.steps import (
    Explanation,
    Fact,
    Goal,
    Inference,
    Mark,
    Premise,
    Rule,
    Step,
    Whereabouts,
)
from assistant.record import Card, Place, Record

_CASE_LENGTH = 4
_MOST_GUESSES = 24


def by_rules(known: Knowledge, goal: Goal | None) -> Premise | None:
    """Reach the goal or a contradiction with the named rules alone. None if they stop short."""
    while not (reason := goal and reached(known, goal)):
        for inference in chain(simple_inferences(known), gap_inferences(known)):
            known.offer(inference)
        if not known.queue:
            for inference in counting_inferences(known):
                known.offer(inference)
        if not known.queue:
            return None
        if contradiction := known.take_shortest():
            return Premise(contradiction)
    return reason


def reached(known: Knowledge, goal: Goal) -> Premise | None:
    if isinstance(goal, Whereabouts):
        marks = [mark for mark in goal.inside if known.knows(mark)] or goal.outside
        if not all(map(known.knows, marks)):
            return None
        reasons = tuple(reason for mark in marks for reason in known.why(*mark))
        return Premise(Inference(Rule.NOW, (goal.now,), reasons), goal.now)
    if not known.knows(goal):
        return None
    (reason,) = known.why(*goal)
    if reason.mark == goal:
        return reason
    return Premise(Inference(Rule.ELSEWHERE, (goal,), (reason,)), goal)


def prove(known: Knowledge, goal: Goal | None) -> Premise:
    """Reach a goal that does follow, or with no goal, a contradiction that is there."""
    if goal is None:
        return Premise(_contradiction(known))
    while not (reason := by_rules(known, goal)):
        marks = goal.outside if isinstance(goal, Whereabouts) else (goal,)
        case, supposition = known.supposing(next(mark for mark in marks if not known.knows(mark)).opposite)
        known.learn(_otherwise(known, known.bits_used, supposition, _contradiction(case)))
    return reason


def _contradiction(known: Knowledge) -> Inference:
    while not (found := by_rules(known, None)):
        start = known.bits_used
        cases = [known.supposing(guess) for guess in _guesses(known)]
        broken = [(supposed, end.source) for case, supposed in cases if (end := by_rules(case, None))]
        if not broken:
            case, supposed = max(cases, key=lambda tried: sum(map(int.bit_count, tried[0].lacks.values())))
            broken = [(supposed, _contradiction(case))]
        for supposed, contradiction in broken:
            known.enqueue(_otherwise(known, start, supposed, contradiction))
    return found.source


def _guesses(known: Knowledge) -> list[Mark]:
    """The ways to meet the open clues. With none open, the counting rules have settled everything."""
    clues = sorted((options(known, clue) for clue in known.clues), key=lambda mark: mark.cards.bit_count())
    for left in sorted((choices_left(known, clue) for clue in known.spreads), key=len):
        clues += left
    marks = dict.fromkeys(Mark(place, card, has) for place, cards, has in clues for card in singles(cards))
    return [guess for mark in marks for guess in (mark, mark.opposite)][:_MOST_GUESSES]


def _otherwise(known: Knowledge, start: int, supposition: Inference, contradiction: Inference) -> Inference:
    """The opposite of a supposition that broke. From `start` on, the case's length bits were its own."""
    if not contradiction.supposed & supposition.supposed:
        return contradiction
    own = known.new_bits((contradiction.length >> start).bit_count() + _CASE_LENGTH)
    (mark,) = supposition.marks
    return Inference(
        Rule.OTHERWISE,
        (mark.opposite,),
        (Premise(supposition, mark), Premise(contradiction)),
        length=contradiction.length & (1 << start) - 1 | own,
        supposed=contradiction.supposed ^ supposition.supposed,
    )


WORK_UNITS = 3_000_000
# Spent on looking for a shorter argument, once there is one of more than a few steps.
_POLISH_UNITS = 50_000
_SHORT_ENOUGH = 4
_TOO_HARD = (Step(Rule.TOO_HARD),)


def explain(record: Record, card: Card, place: Place, has: bool = True) -> Explanation | None:
    """Why the place has the card, or hasn't. None if that doesn't follow, or if no deal fits."""
    return explain_each(record, [Fact(card, place, has)])[0]


def explain_each(
    record: Record, facts: Sequence[Fact], budget: Budget | None = None
) -> list[Explanation | None]:
    """Under one budget, shared so that a hard fact doesn't starve those after it."""
    budget = budget or Budget(WORK_UNITS)
    arguer = Arguer(record)
    with budget.attempt(budget.left // 4) as part:
        if arguer.force(arguer.entries, None, part):
            return [None] * len(facts)
    explanations = []
    for waiting, fact in zip(range(len(facts), 0, -1), facts, strict=True):
        with budget.attempt(budget.left * 5 // (waiting + 4)) as part:
            explanations.append(arguer.argue(fact, part))
    return explanations


class Arguer:
    """Argues from one record. Where a fact is None, the aim is to show that no deal fits."""

    def __init__(self, record: Record) -> None:
        self.layout = Layout(record)
        self.clues = self.layout.log_clues()
        # Of entries that state the same, the first will do.
        firsts = {clues: index for index, clues in reversed(list(enumerate(self.clues)))}
        self.entries = tuple(sorted(index for clues, index in firsts.items() if clues != Clues()))
        self._known: Knowledge | None = None

    def force(self, entries: Sequence[int], fact: Fact | None, budget: Budget) -> bool:
        """Whether the entries force the fact. Raises `OutOfBudget`."""
        return _forces(self.layout, [self.clues[index] for index in entries], fact, budget)

    def argue(self, fact: Fact | None, budget: Budget) -> Explanation | None:
        """None if the fact doesn't follow. Out of budget, the best argument so far."""
        found = self._argue(fact, budget)
        departures = list(self.layout.record.departures)
        if not found or not departures:
            return found
        complete = False
        with suppress(OutOfBudget):
            while (spare := self._spare(found.entries, departures, fact, budget)) is not None:
                departures.remove(spare)
            complete = found.complete
        steps = (
            found.steps if found.steps == _TOO_HARD else with_departures(self.layout, found.steps, departures)
        )
        return Explanation(tuple(sorted({*found.entries, *departures})), steps, complete)

    def _spare(
        self, entries: Sequence[int], departures: list[int], fact: Fact | None, budget: Budget
    ) -> int | None:
        """A departure without which the entries, as a log of their own, are as conclusive."""
        record = self.layout.record
        for spare in reversed(departures):
            budget.spend(100 + 10 * len(entries))
            rest = sorted({*entries, *departures} - {spare})
            layout = Layout(record.with_log(record.log[index] for index in rest))
            clues = layout.log_clues()
            is_well_formed = len(layout.departures) == len(departures) - 1
            if (
                is_well_formed
                and _forces(layout, clues, fact, budget)
                and (not fact or clues_fit(layout, clues, budget))
            ):
                return spare
        return None

    def _argue(self, fact: Fact | None, budget: Budget) -> Explanation | None:
        """With every departure taken for granted, since those decide what the other entries mean."""
        if self.layout.is_broken and not self.layout.departures:
            return Explanation((), (), True)
        best = Explanation(self.entries, _TOO_HARD, False)
        try:
            # The rules run once over the whole log, each fact taking up where the last left off.
            self._known = self._known or Knowledge(self.layout, self.entries, budget)
            self._known.budget = budget
            draft = self._by_rules(self._known, fact)
            if not draft and not self.force(self.entries, fact, budget):
                return None
            best = draft or best
            entries = self._shrunk(best.entries, fact, budget)
            best = draft or Explanation(entries, _TOO_HARD, False)
            best = self._from(entries, fact, draft, budget)
        except OutOfBudget:
            return best
        return self._polished(best, fact, budget)

    def _polished(self, best: Explanation, fact: Fact | None, whole: Budget) -> Explanation:
        """Do without each cited entry in turn, in case the argument from the others is shorter."""
        banned: list[int] = []
        tried = {best.entries}
        with whole.attempt(min(_POLISH_UNITS, whole.left // 10)) as budget:
            while len(best.steps) > _SHORT_ENOUGH and (left := set(best.entries).difference(banned)):
                banned.append(max(left))
                others = [index for index in self.entries if index != banned[-1]]
                if self.force(others, fact, budget):
                    draft = self._by_rules(Knowledge(self.layout, others, budget), fact)
                    entries = self._shrunk(draft.entries if draft else others, fact, budget)
                    if entries not in tried:
                        tried.add(entries)
                        best = min(best, self._from(entries, fact, draft, budget), key=_length)
        return best

    def _shrunk(self, entries: Sequence[int], fact: Fact | None, budget: Budget) -> tuple[int, ...]:
        return tuple(sorted(minimal_clash(entries, lambda some: self.force(some, fact, budget))))

    def _by_rules(self, known: Knowledge, fact: Fact | None) -> Explanation | None:
        """Its entries force the fact, but some may be spare."""
        proof = by_rules(known, self._goal(fact))
        if proof is None:
            return None
        steps = outline(self.layout, proof, known.budget)
        cited = {index for step in steps if step.rule is not Rule.LEFT for index in step.entries}
        return Explanation(tuple(sorted(cited)), steps, False)

    def _from(
        self,
        entries: tuple[int, ...],
        fact: Fact | None,
        draft: Explanation | None,
        budget: Budget,
    ) -> Explanation:
        """Any proof from a minimal set has to cite all of it."""
        if draft and draft.entries == entries:
            return Explanation(entries, draft.steps, True)
        proof = prove(Knowledge(self.layout, entries, budget), self._goal(fact))
        return Explanation(entries, outline(self.layout, proof, budget), True)

    def _goal(self, fact: Fact | None) -> Goal | None:
        return goal_of(self.layout, fact) if fact else None


def _forces(layout: Layout, clues: list[Clues], fact: Fact | None, budget: Budget) -> bool:
    if fact:
        assert not isinstance(fact.place, Share)
        clues = [*clues, (layout.lacks if fact.has else layout.has)(fact.card, fact.place)]
    return not clues_fit(layout, clues, budget)


def _length(explanation: Explanation) -> int:
    """Roughly the words to read, with steps inside a supposition counting for more."""
    return sum(6 + 3 * step.depth + len(step.cards) + len(step.facts) for step in explanation.steps)
