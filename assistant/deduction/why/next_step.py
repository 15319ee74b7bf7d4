"""The easiest useful thing to work out next, from what somebody has already marked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import Layout
from assistant.deduction.why.arguments import by_rules, prove, reached
from assistant.deduction.why.knowledge import Knowledge, goal_of
from assistant.deduction.why.outline import outline, with_departures
from assistant.deduction.why.steps import Fact, Goal, Inference, Premise, Rule, Step, Whereabouts
from assistant.record import CASE_FILE, Record

_WORK_UNITS = 1_500_000
# Spent on looking for an easier argument by cases, once there is one.
_CHOOSING_UNITS = 10_000
# How hard a rule is to spot on a sheet. What is simply stated costs nothing.
_USUAL_EFFORT = 4
_EFFORTS = {
    Rule.ELSEWHERE: 0,
    Rule.NOW: 0,
    Rule.ONE_PER_CATEGORY: 1,
    Rule.ONLY_PLACE: 1,
    Rule.LAST_OF_CATEGORY: 1,
    Rule.ONE_OF: 2,
    Rule.FULL: 2,
    Rule.NOT_ALL: 3,
    Rule.ONLY_CARDS_LEFT: 3,
    Rule.SHARED_OUT: 10,
    Rule.CROWDED: 10,
    Rule.OTHERWISE: 10,
}
# A step that leads to no tick, and says nothing of the case file, waits for all but the hard ones.
_IDLE_EFFORT = 6


@dataclass(frozen=True)
class NextStep:
    facts: tuple[Fact, ...]  # All that it finds, of what was wanted.
    steps: tuple[Step, ...]
    crux: Step | None  # The step that finds them. None where they take several.


def next_step(
    record: Record, marked: Iterable[Fact], wanted: Sequence[Fact], begun: Fact | None = None
) -> NextStep:
    """Both `marked` and `wanted` must follow from the log. The step finds some of `wanted`, `begun` first."""
    budget, layout = Budget(_WORK_UNITS), Layout(record)
    wanted = sorted(wanted, key=lambda fact: fact != begun)
    try:
        known = _knowing(layout, marked, budget)
        proofs = _proofs(known, {fact: goal_of(layout, fact) for fact in wanted})
        return _laid_out(layout, proofs, begun if begun and begun in proofs else _easiest(proofs), budget)
    except OutOfBudget:
        return NextStep((wanted[0],), (Step(Rule.TOO_HARD),), None)


def _knowing(layout: Layout, marked: Iterable[Fact], budget: Budget) -> Knowledge:
    """What the log states comes first, so that a reason cites a turn where it can."""
    known = Knowledge(layout, range(len(layout.record.log)), budget)
    while known.queue:
        known.take_shortest()
    for fact in sorted(marked, key=lambda fact: not fact.has):
        goal = goal_of(layout, fact)
        if isinstance(goal, Whereabouts):
            marks = goal.inside if len(goal.inside) == 1 else goal.outside
        else:
            marks = (goal,)
        known.learn(Inference(Rule.MARKED, marks, given=True))
    return known


def _proofs(known: Knowledge, goals: Mapping[Fact, Goal]) -> dict[Fact, Premise]:
    by_rules(known, None)
    if proofs := {fact: proof for fact, goal in goals.items() if (proof := reached(known, goal))}:
        return proofs
    first, *others = goals
    proofs[first] = prove(known, goals[first])
    whole = known.budget
    known.budget = Budget(min(_CHOOSING_UNITS, whole.left))
    with suppress(OutOfBudget):
        for fact in others:
            proofs[fact] = prove(known, goals[fact])
    return proofs


def _easiest(proofs: Mapping[Fact, Premise]) -> Fact:
    """One that needs no other first."""
    used = {fact: set(_derived(proof.source, set())) for fact, proof in proofs.items()}
    finders = {_finder(proof) for proof in proofs.values()}
    useful = set().union(*(used[fact] for fact in proofs if fact.has or fact.place == CASE_FILE))

    def difficulty(fact: Fact) -> tuple[int, ...]:
        finder = _finder(proofs[fact])
        effort = sum(map(_effort, used[fact])) + (0 if finder in useful else _IDLE_EFFORT)
        needs_another = bool(used[fact] & finders - {finder})
        return needs_another, effort, not fact.has, fact.place != CASE_FILE, finder.length.bit_count()

    return min(proofs, key=difficulty)


def _effort(inference: Inference) -> int:
    counts_answers = inference.rule is Rule.FULL and inference.demands
    return _EFFORTS.get(inference.rule, _USUAL_EFFORT) + (2 * len(inference.demands) if counts_answers else 0)


def _derived(inference: Inference, met: set[Inference]) -> Iterator[Inference]:
    if not inference.given and inference not in met:
        met.add(inference)
        yield inference
        for source, _ in inference.premises:
            yield from _derived(source, met)


def _finder(proof: Premise) -> Inference:
    """Past the steps that only restate another."""
    source = proof.source
    while source.rule in (Rule.ELSEWHERE, Rule.NOW):
        restated = {premise.source for premise in source.premises if not premise.source.given}
        if len(restated) != 1:
            break
        (source,) = restated
    return source


def _laid_out(layout: Layout, proofs: Mapping[Fact, Premise], fact: Fact, budget: Budget) -> NextStep:
    proof, finder = proofs[fact], _finder(proofs[fact])
    steps = outline(layout, proof, budget)
    facts: tuple[Fact, ...] = (fact,)
    if not proof.source.given:
        facts += tuple(other for other, own in proofs.items() if own.source is proof.source and other != fact)
        steps = (*steps[:-1], replace(steps[-1], facts=facts))
    if layout.departures:
        steps = with_departures(layout, steps, ())
    is_single = all(source.given for source, _ in finder.premises) or finder.rule is Rule.OTHERWISE
    crux = next((step for step in reversed(steps) if step.rule is finder.rule), None)
    return NextStep(facts, steps, crux if is_single else None)
