"""The review after a game: how the possible case files fell, and which of my questions did most."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from assistant.advice import weights
from assistant.advice.belief import refusal
from assistant.deduction import Budget, OutOfBudget, certainties, fits
from assistant.record import CASE_FILE, Accusation, Card, Entry, Question, Record

_UNITS_TO_READ_AN_ENTRY = 4  # the solver doesn't charge for this, which adds up over many calls
_UNITS_TO_READ_A_SET_UP = 60


@dataclass(frozen=True)
class AskedQuestion:
    turn: int  # counted from 1
    cards: tuple[Card, ...]
    before: int  # possible case files
    after: int


@dataclass(frozen=True)
class Review:
    case_files: tuple[int, ...]  # item n: how many were possible after turn n; item 0: after the deal
    known_at: int | None  # the first turn after which I could have known; being told doesn't count
    best: AskedQuestion | None
    worst: AskedQuestion | None  # None unless it did less than the best
    complete: bool  # False if the budget ran out, so that some counts are only upper limits


def review(record: Record, budget: Budget | None = None) -> Review:
    """Raises `NoAdvice` for an impossible record."""
    budget = budget or Budget(weights.REVIEW_UNITS)
    if fits(record, budget) is False:
        raise refusal(False)
    counts = _case_files(record, budget)
    mine = [
        AskedQuestion(turn, entry.cards, counts[turn - 1], counts[turn])
        for entry, turn in zip(record.log, record.turn_numbers, strict=True)
        if isinstance(entry, Question) and entry.by == record.me and not entry.ignored
        if counts[turn - 1] > 1
    ]
    best = min(mine, key=_share_left, default=None)
    worst = max(mine, key=_share_left, default=None)
    if best and worst and _share_left(best) == _share_left(worst):
        worst = None
    known_at = counts.index(1) if 1 in counts else None
    return Review(tuple(counts), known_at, best, worst, complete=budget.left >= 0)


def _share_left(question: AskedQuestion) -> float:
    return question.after / question.before


def _case_files(record: Record, budget: Budget) -> list[int]:
    """How many are possible at the start and after each turn."""
    log = [
        replace(entry, ignored=True) if isinstance(entry, Accusation) and entry.correct else entry
        for entry in record.log
    ]
    ends = [0, *(turn.stop for turn in record.turns)]
    candidates = _candidates(record, log, ends, budget)
    counts = [prod(map(len, cards)) for cards in candidates]
    # Backwards, because a combination that fits one turn fits all before it, and is proven only once.
    proven: set[tuple[Card, ...]] = set()
    with suppress(OutOfBudget):
        for turn in reversed(range(1, len(ends))):
            if counts[turn] > 1:
                budget.spend(counts[turn] // 10)
                for cards in product(*candidates[turn]):
                    if cards not in proven and _can_be(record, log[: ends[turn]], cards, budget):
                        proven.add(cards)
                counts[turn] = len(proven)
    return counts


def _candidates(record: Record, log: list[Entry], ends: list[int], budget: Budget) -> list[list[list[Card]]]:
    """For each length of log, each category's possible cards. Their combinations are an upper limit."""
    known = {*record.hand, *record.face_up}
    found = [[[card for card in cards if card not in known] for cards in record.deck.values()]]
    with suppress(OutOfBudget):
        for end in ends[1:]:
            if prod(map(len, found[-1])) == 1:
                break
            possible = certainties(_charged(record, log[:end], budget), budget).possible
            if not possible:
                raise refusal(False)
            found.append([[card for card in cards if CASE_FILE in possible[card]] for cards in found[-1]])
    return found + found[-1:] * (len(ends) - len(found))


def _can_be(record: Record, log: list[Entry], cards: tuple[Card, ...], budget: Budget) -> bool:
    answer = fits(_charged(record, [*log, Accusation(0, cards, True)], budget), budget)
    if answer is None:
        raise OutOfBudget
    return answer


def _charged(record: Record, log: list[Entry], budget: Budget) -> Record:
    budget.spend(_UNITS_TO_READ_A_SET_UP + _UNITS_TO_READ_AN_ENTRY * len(log))
    return record.with_log(log)
