"""What may come of a question: its answers in the typical deals, summed up as the terms of its score."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.advice.answers import ANSWER_BITS, Answers
from assistant.advice.belief import Belief
from assistant.advice.position import Floats, Indexes, Masks

_DEAL_BITS = 32 - ANSWER_BITS  # an answer and a deal's number share one sort key
_BATCH = 40  # questions at a time, which keeps the arrays in the processor's cache


class Outcomes(NamedTuple):
    """Each array has an item for each question: a mean over the answers that it may get."""

    best_guess: Floats  # the cube of the best guess's chance afterwards
    case_file_bits: Floats
    answer_bits: Floats
    telling_passes: Floats  # the share of opponents newly seen to pass on case-file cards
    misleading_passes: Floats  # the same on my own cards


def foresee(belief: Belief, questions: Indexes) -> Outcomes:
    """`questions` has a row of card indexes for each question."""
    answers = Answers(belief)
    case_file = belief.case_file[belief.typical]
    shares = np.unique(case_file, return_counts=True)[1] / len(case_file)
    bits = float(-shares @ np.log2(shares))
    batches = [
        _foresee_batch(answers, case_file, bits, questions[start : start + _BATCH])
        for start in range(0, len(questions), _BATCH)
    ]
    return Outcomes(*np.concatenate(batches, axis=1))


def _foresee_batch(answers: Answers, case_file: Masks, bits_before: float, questions: Indexes) -> Outcomes:
    count = len(case_file)
    # Sorting puts equal answers together and, within them, equal case files. Call such a run a case.
    keys = answers.told(questions) << _DEAL_BITS | np.arange(count, dtype=np.uint32)
    keys.sort(axis=1)
    deal = keys & (1 << _DEAL_BITS) - 1
    starts_answer = _changes(keys >> _DEAL_BITS)
    cases = np.flatnonzero(starts_answer | _changes(case_file.take(deal)))
    case_chance = np.diff(cases, append=keys.size).astype(np.float32) / count
    first_case = np.flatnonzero(starts_answer.take(cases))  # of each answer
    first_answer = np.flatnonzero(cases[first_case] % count == 0)  # of each question
    answer_chance = np.add.reduceat(case_chance, first_case)
    best = np.maximum.reduceat(case_chance, first_case) / answer_chance

    def over_answers(values: Floats) -> Floats:
        return np.add.reduceat(answer_chance * values, first_answer)

    def given_answer(values: Floats | Indexes) -> Floats:
        return np.add.reduceat(case_chance * values, first_case) / answer_chance

    answer_bits = over_answers(-np.log2(answer_chance))
    bits_left = over_answers(given_answer(-np.log2(case_chance))) - answer_bits
    example = cases // count * count + deal.take(cases)  # one (question, deal) of each case
    # What the others learn matters only as far as the game goes on.
    telling, misleading = (
        over_answers(given_answer(passes.take(example)) * (1 - best)) / answers.opponents
        for passes in answers.new_passes(questions)
    )
    return Outcomes(
        best_guess=over_answers(best**3),
        case_file_bits=bits_before - bits_left,
        answer_bits=answer_bits,
        telling_passes=telling,
        misleading_passes=misleading,
    )


def _changes(rows: Masks) -> NDArray[np.bool]:
    """Where each run of equal values starts."""
    changed = np.ones(rows.shape, bool)
    np.not_equal(rows[:, 1:], rows[:, :-1], out=changed[:, 1:])
    return changed
