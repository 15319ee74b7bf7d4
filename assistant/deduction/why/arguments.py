"""Picks the entries to cite. The solver vouches that none is spare, and the reasoner finds the steps."""

from collections.abc import Sequence

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import Clues, Layout
from assistant.deduction.search import clues_fit
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.minimal import minimal_clash
from assistant.deduction.why.outline import outline
from assistant.deduction.why.proofs import Mark
from assistant.deduction.why.reasoner import by_rules, prove
from assistant.deduction.why.steps import Explanation, Fact, Rule, Step
from assistant.deduction.why.work import at_most
from assistant.record import Card, Place, Record

WORK_UNITS = 2_000_000
# Spent on looking for a shorter argument once there is one.
_POLISH_UNITS = 50_000
_SHORT_ENOUGH = 4
_TOO_HARD = (Step(Rule.TOO_HARD),)


class Arguer:
    """Argues from one record. Every method draws on the one budget."""

    def __init__(self, record: Record, budget: Budget) -> None:
        self.layout = Layout(record)
        self.clues = self.layout.log_clues()
        self.budget = budget
        # Of entries that state the same, the first will do.
        firsts = {clues: index for index, clues in reversed(list(enumerate(self.clues)))}
        self.entries = sorted(index for clues, index in firsts.items() if clues != Clues())

    def force(self, entries: Sequence[int], fact: Fact | None) -> bool:
        """Whether the entries force the fact, or with no fact, can't all be true. Raises `OutOfBudget`."""
        clues = [self.clues[index] for index in entries]
        if fact:
            clues.append((self.layout.lacks if fact.has else self.layout.has)(fact.card, fact.place))
        return not clues_fit(self.layout, clues, self.budget)

    def argue(self, fact: Fact | None) -> Explanation | None:
        """Why the fact follows, or with no fact, why no deal fits. None if that isn't so."""
        best = Explanation(tuple(self.entries), _TOO_HARD, False)
        try:
            draft = self._by_rules(self.entries, fact)
            if not draft and not self.force(self.entries, fact):
                return None
            best = draft or best
            entries = self._shrunk(best.entries, fact)
            best = draft or Explanation(entries, _TOO_HARD, False)
            best = self._from(entries, fact, draft)
        except OutOfBudget:
            return best
        return self._polished(best, fact)

    def _polished(self, best: Explanation, fact: Fact | None) -> Explanation:
        """Do without each cited entry in turn, in case the argument from the others is shorter."""
        banned: list[int] = []
        tried = {best.entries}
        with at_most(self.budget, min(_POLISH_UNITS, self.budget.left // 4)):
            while len(best.steps) > _SHORT_ENOUGH and (left := set(best.entries).difference(banned)):
                banned.append(max(left))
                others = [index for index in self.entries if index != banned[-1]]
                if self.force(others, fact):
                    draft = self._by_rules(others, fact)
                    entries = self._shrunk(draft.entries if draft else others, fact)
                    if entries not in tried:
                        tried.add(entries)
                        best = min(best, self._from(entries, fact, draft), key=_length)
        return best

    def _shrunk(self, entries: Sequence[int], fact: Fact | None) -> tuple[int, ...]:
        return tuple(sorted(minimal_clash(entries, lambda some: self.force(some, fact))))

    def _by_rules(self, entries: Sequence[int], fact: Fact | None) -> Explanation | None:
        proof = by_rules(Knowledge(self.layout, entries, self.budget), self._goal(fact))
        if proof is None:
            return None
        steps = outline(self.layout, proof, self.budget)
        return Explanation(tuple(sorted({index for step in steps for index in step.entries})), steps, False)

    def _from(self, entries: tuple[int, ...], fact: Fact | None, draft: Explanation | None) -> Explanation:
        """Any proof from a minimal set has to cite all of it."""
        if draft and draft.entries == entries:
            return Explanation(entries, draft.steps, True)
        proof = prove(Knowledge(self.layout, entries, self.budget), self._goal(fact))
        return Explanation(entries, outline(self.layout, proof, self.budget), True)

    def _goal(self, fact: Fact | None) -> Mark | None:
        return Mark(fact.place, self.layout.bit[fact.card], fact.has) if fact else None


def _length(explanation: Explanation) -> int:
    return sum(2 + step.depth for step in explanation.steps) + len(explanation.entries)


def explain(
    record: Record, card: Card, place: Place, has: bool = True, budget: Budget | None = None
) -> Explanation | None:
    """Why the place has the card, or hasn't. None if that doesn't follow, or if no deal fits."""
    return explain_each(record, [Fact(card, place, has)], budget)[0]


def explain_each(
    record: Record, facts: Sequence[Fact], budget: Budget | None = None
) -> list[Explanation | None]:
    """Under one budget, shared so that a hard fact doesn't starve those after it."""
    arguer = Arguer(record, budget or Budget(WORK_UNITS))
    with at_most(arguer.budget, arguer.budget.left // 3):
        if arguer.force(arguer.entries, None):
            return [None] * len(facts)
    explanations = []
    for waiting, fact in zip(range(len(facts), 0, -1), facts, strict=True):
        with at_most(arguer.budget, arguer.budget.left * 3 // (waiting + 2)):
            explanations.append(arguer.argue(fact))
    return explanations
