"""What may come of a question: its answers in the typical deals, summed up as the terms of its score."""

from dataclasses import dataclass

import numpy as np

from assistant.advice import weights
from assistant.advice.belief import Belief
from assistant.advice.table import Floats, Indexes, Masks
from assistant.record import CASE_FILE, FACE_DOWN, Place

_DEAL_BITS = 12  # an answer and a deal's number share one 32-bit sort key


@dataclass(frozen=True)
class Outcomes:
    """Each array has an item for each question: a mean over the answers that it may get."""

    best_guess: Floats  # the cube of the best guess's chance afterwards
    settles: Floats  # the chance that the case is as good as solved afterwards
    case_file_bits: Floats
    answer_bits: Floats
    telling_passes: Floats  # the share of opponents newly seen to pass on case-file cards
    misleading_passes: Floats  # the same on my own cards


def foresee(belief: Belief, questions: Indexes) -> Outcomes:
    """`questions` has a row of card indexes for each question."""
    table, count = belief.table, len(belief.typical)
    where, case_file = belief.where[:, belief.typical], belief.case_file[belief.typical]
    order = table.record.answer_order(table.asker)
    turns = [order.index(place) if place in order else len(order) for place in belief.places]
    turn = np.array(turns, np.uint32)[where]  # when each card's holder answers

    # Sorting puts equal answers together and, within them, equal case files. Call such a run a case.
    keys = _answers(belief, questions, turn) << _DEAL_BITS | np.arange(count, dtype=np.uint32)
    keys.sort(axis=1)
    deal = (keys & (1 << _DEAL_BITS) - 1).ravel()
    starts_answer = _changes((keys >> _DEAL_BITS).ravel())
    starts_answer[::count] = True
    cases = np.flatnonzero(starts_answer | _changes(case_file.take(deal)))
    question, deal = cases // count, deal[cases].astype(np.intp)
    case_chance = np.diff(cases, append=keys.size) / count
    answers = np.flatnonzero(starts_answer[cases])
    answer_chance = np.add.reduceat(case_chance, answers)
    best = np.maximum.reduceat(case_chance, answers) / answer_chance

    def over_answers(values: Floats) -> Floats:
        return np.bincount(question[answers], answer_chance * values, len(questions))

    def over_cases(values: Floats) -> Floats:
        return np.bincount(question, case_chance * values, len(questions))

    answer_bits = over_answers(-np.log2(answer_chance))
    before = np.unique(case_file, return_counts=True)[1] / count
    bits_left = over_cases(-np.log2(case_chance)) - answer_bits
    # What the others learn matters only as far as the game goes on.
    goes_on = np.repeat(1 - best, np.diff(answers, append=len(cases))) / max(1, len(order))
    telling, misleading = _new_passes(belief, questions.T[:, question], deal, turn)
    return Outcomes(
        best_guess=over_answers(best**3),
        settles=over_answers((best >= weights.SETTLED_CHANCE).astype(float)),
        case_file_bits=-(before * np.log2(before)).sum() - bits_left,
        answer_bits=answer_bits,
        telling_passes=over_cases(telling * goes_on),
        misleading_passes=over_cases(misleading * goes_on),
    )


def _changes(values: Masks) -> Indexes:
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def _answers(belief: Belief, questions: Indexes, turn: Masks) -> Masks:
    """By question and deal, a number that stands for all that the asker is told."""
    table = belief.table
    rng = np.random.default_rng(0)
    nobody = len(table.record.players) - 1
    cards = np.arange(len(turn), dtype=np.uint32)[:, None]
    sight = turn << 6 | cards  # who shows which card
    # A player with a choice shows a card that I have seen before, or else any.
    seen = table.shown_to(table.asker)
    is_new = np.array([[not seen & table.bit(card)] for card in table.record.cards], np.uint32)
    reluctance = is_new << 8 | rng.integers(256, size=turn.shape, dtype=np.uint32)
    rank = turn << 20 | reluctance << 10 | sight  # the lowest is shown first
    if table.record.rules.answers == "first" or nobody == 1:
        rank = np.where(turn == nobody, nobody << 20 | nobody << 6 | _peeked(belief, rng), rank)
        lowest: Masks = rank[questions[:, 0]]
        for column in questions.T[1:]:
            np.minimum(lowest, rank[column], out=lowest)
        return lowest & 1023
    tags = rng.integers(1 << 32 - _DEAL_BITS, size=1024, dtype=np.uint32)[sight] * (turn != nobody)
    held = [(turn[column], rank[column]) for column in questions.T]
    answers = np.zeros_like(held[0][0])
    for column, (holder, own_rank) in zip(questions.T, held, strict=True):
        withheld = np.logical_or.reduce([(other == holder) & (lower < own_rank) for other, lower in held])
        answers ^= tags[column] * ~withheld
    return answers


def _peeked(belief: Belief, rng: np.random.Generator) -> Masks:
    """By typical deal, the face-down card that I would look at if nobody answered."""
    if not belief.table.peeks:
        return np.zeros(len(belief.typical), np.uint32)
    face_down = belief.where[:, belief.typical] == belief.places.index(FACE_DOWN)
    new = face_down & ~face_down.all(axis=1, keepdims=True)
    peeked: Masks = (new * rng.random(new.shape)).argmax(axis=0).astype(np.uint32)
    return peeked


def _new_passes(belief: Belief, asked: Indexes, deal: Indexes, turn: Masks) -> tuple[Floats, Floats]:
    """By case, the passes that are news to the table: on case-file cards, and on the asker's own."""
    table = belief.table
    order = table.record.answer_order(table.asker)
    # From here a mask is a set of seats, in their answering order.
    not_yet_passed = np.full(len(turn), (1 << len(order)) - 1)
    for question in table.questions:
        passed = sum(1 << position for position, seat in enumerate(order) if seat in question.passed)
        not_yet_passed[[table.index[card] for card in question.cards]] &= ~passed
    cells = asked * turn.shape[1] + deal
    holders = np.bitwise_or.reduce((1 << turn.astype(np.int16)).take(cells))
    passers = (holders & -holders) - 1 if table.record.rules.answers == "first" else ~holders
    where = belief.where[:, belief.typical]

    def passes_on(place: Place) -> Floats:
        news = (not_yet_passed[:, None] * (where == belief.places.index(place))).astype(np.int16)
        passes: Floats = np.bitwise_count(news.take(cells) & passers).sum(axis=0)
        return passes

    return passes_on(CASE_FILE), passes_on(table.asker)
