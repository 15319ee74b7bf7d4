"""Chains the rules, shortest argument first, and argues by cases where they stop."""

from dataclasses import replace
from itertools import chain

from assistant.deduction.clues import singles
from assistant.deduction.why.gap_rules import choices_left, gap_inferences
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.pigeonholes import counting_inferences
from assistant.deduction.why.proofs import Goal, Inference, Mark, Premise, Slot, Whereabouts, finding
from assistant.deduction.why.rules import options, simple_inferences
from assistant.deduction.why.steps import HandSize, Rule, Size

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
    if isinstance(goal, HandSize):
        slot = next((slot for slot in known.slots if slot.place == goal.seat), Slot(goal.seat, 0, 0, 0))
        # A leaver's size is stated outright, and may be spread over several lots.
        sizes = known.layout.hand_sizes[goal.seat]
        left = sizes if goal.seat in known.layout.record.gone() else range(slot.least, slot.most + 1)
        if left != range(goal.number, goal.number + 1):
            return None
        size = Size(goal.seat, goal.number, True)
        return Premise(Inference(Rule.DEALT, premises=slot.why_least + slot.why_most, size=size))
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
        case, supposition = known.supposing(_opposite(_unproven(known, goal)))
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
    return [guess for mark in marks for guess in (mark, mark._replace(has=not mark.has))][:_MOST_GUESSES]


def _otherwise(known: Knowledge, start: int, supposition: Inference, contradiction: Inference) -> Inference:
    """The opposite of a supposition that broke. From `start` on, the case's length bits were its own."""
    if not contradiction.supposed & supposition.supposed:
        return contradiction
    own = known.new_bits((contradiction.length >> start).bit_count() + _CASE_LENGTH)
    mark = next(iter(supposition.marks), None)
    return replace(
        finding(Rule.OTHERWISE, _opposite(supposition.size or supposition.marks[0])),
        premises=(Premise(supposition, mark), Premise(contradiction)),
        length=contradiction.length & (1 << start) - 1 | own,
        supposed=contradiction.supposed ^ supposition.supposed,
    )


def _opposite(found: Mark | Size) -> Mark | Size:
    if isinstance(found, Mark):
        return found._replace(has=not found.has)
    return Size(found.place, found.number + (1 if found.is_most else -1), not found.is_most)


def _unproven(known: Knowledge, goal: Goal) -> Mark | Size:
    if isinstance(goal, Whereabouts):
        return next(mark for mark in goal.outside if not known.knows(mark))
    if isinstance(goal, HandSize):
        is_most = any(slot.place == goal.seat and slot.most > goal.number for slot in known.slots)
        return Size(goal.seat, goal.number, is_most)
    return goal
