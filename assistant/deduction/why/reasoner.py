"""Chains the rules, shortest argument first, and argues by cases where they stop."""

from itertools import chain

from assistant.deduction.lots import singles
from assistant.deduction.why.gap_rules import choices_left, gap_inferences
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.pigeonholes import counting_inferences
from assistant.deduction.why.proofs import Goal, Inference, Mark, Premise, Whereabouts
from assistant.deduction.why.rules import options, simple_inferences
from assistant.deduction.why.steps import Rule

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
