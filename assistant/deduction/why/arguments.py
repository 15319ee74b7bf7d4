"""Picks the entries to cite. The solver vouches that none is spare, and the reasoner finds the steps."""

from collections.abc import Sequence

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import Clues
from assistant.deduction.search import clues_fit
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.minimal import minimal_clash
from assistant.deduction.why.open_setup import layout_of
from assistant.deduction.why.outline import outline
from assistant.deduction.why.proofs import Mark
from assistant.deduction.why.reasoner import by_rules, prove
from assistant.deduction.why.steps import Explanation, Fact, Rule, Step
from assistant.record import Card, Place, Record

WORK_UNITS = 3_000_000
# Spent on looking for a shorter argument, once there is one of more than a few steps.
_POLISH_UNITS = 50_000
_SHORT_ENOUGH = 4
_TOO_HARD = (Step(Rule.TOO_HARD),)


def explain(
    record: Record, card: Card, place: Place, has: bool = True, budget: Budget | None = None
) -> Explanation | None:
    """Why the place has the card, or hasn't. None if that doesn't follow, or if no deal fits."""
    return explain_each(record, [Fact(card, place, has)], budget)[0]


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
        self.layout = layout_of(record)
        self.clues = self.layout.log_clues()
        # Of entries that state the same, the first will do.
        firsts = {clues: index for index, clues in reversed(list(enumerate(self.clues)))}
        self.entries = tuple(sorted(index for clues, index in firsts.items() if clues != Clues()))
        self._known: Knowledge | None = None

    def force(self, entries: Sequence[int], fact: Fact | None, budget: Budget) -> bool:
        """Whether the entries force the fact. Raises `OutOfBudget`."""
        clues = [self.clues[index] for index in entries]
        if fact:
            clues.append((self.layout.lacks if fact.has else self.layout.has)(fact.card, fact.place))
        return not clues_fit(self.layout, clues, budget)

    def argue(self, fact: Fact | None, budget: Budget) -> Explanation | None:
        """None if the fact doesn't follow. Out of budget, the best argument so far."""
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
        return Explanation(tuple(sorted({index for step in steps for index in step.entries})), steps, False)

    def _from(
        self, entries: tuple[int, ...], fact: Fact | None, draft: Explanation | None, budget: Budget
    ) -> Explanation:
        """Any proof from a minimal set has to cite all of it."""
        if draft and draft.entries == entries:
            return Explanation(entries, draft.steps, True)
        proof = prove(Knowledge(self.layout, entries, budget), self._goal(fact))
        return Explanation(entries, outline(self.layout, proof, budget), True)

    def _goal(self, fact: Fact | None) -> Mark | None:
        return Mark(fact.place, self.layout.bit[fact.card], fact.has) if fact else None


def _length(explanation: Explanation) -> int:
    """Roughly the words to read, with steps inside a supposition counting for more."""
    return sum(6 + 3 * step.depth + len(step.cards) + len(step.facts) for step in explanation.steps)
