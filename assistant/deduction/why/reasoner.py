"""Chains the rules, shortest argument first, and argues by cases where they stop."""

from assistant.deduction.clues import singles
from assistant.deduction.why.knowledge import Knowledge
from assistant.deduction.why.pigeonholes import counting_inferences
from assistant.deduction.why.proofs import Inference, Mark, Premise
from assistant.deduction.why.rules import options, simple_inferences
from assistant.deduction.why.steps import Rule

_CASE_LENGTH = 4
_MOST_GUESSES = 24


def by_rules(known: Knowledge, goal: Mark | None) -> Premise | None:
    """Reach the goal or a contradiction with the named rules alone. None if they stop short."""
    while not (goal and known.knows(goal)):
        for inference in simple_inferences(known):
            known.offer(inference)
        if not known.queue:
            for inference in counting_inferences(known):
                known.offer(inference)
        if not known.queue:
            return None
        if contradiction := known.take_shortest():
            return Premise(contradiction)
    (reason,) = known.why(*goal)
    if reason.mark == goal:
        return reason
    return Premise(Inference(Rule.ELSEWHERE, (goal,), (reason,)), goal)


def prove(known: Knowledge, goal: Mark | None) -> Premise:
    """Reach a goal that does follow, or with no goal, a contradiction that is there."""
    if goal is None:
        return Premise(_contradiction(known))
    if reason := by_rules(known, goal):
        return reason
    case, supposition = known.supposing(_opposite(goal))
    return Premise(_otherwise(known, known.bits_used, supposition, _contradiction(case)), goal)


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
    marks = dict.fromkeys(Mark(place, card, has) for place, cards, has in clues for card in singles(cards))
    return [guess for mark in marks for guess in (mark, _opposite(mark))][:_MOST_GUESSES]


def _otherwise(known: Knowledge, start: int, supposition: Inference, contradiction: Inference) -> Inference:
    """The opposite of a supposition that broke. From `start` on, the case's length bits were its own."""
    if not contradiction.supposed & supposition.supposed:
        return contradiction
    own = known.new_bits((contradiction.length >> start).bit_count() + _CASE_LENGTH)
    return Inference(
        Rule.OTHERWISE,
        (_opposite(supposition.marks[0]),),
        (Premise(supposition, supposition.marks[0]), Premise(contradiction)),
        length=contradiction.length & (1 << start) - 1 | own,
        supposed=contradiction.supposed ^ supposition.supposed,
    )


def _opposite(mark: Mark) -> Mark:
    return mark._replace(has=not mark.has)
