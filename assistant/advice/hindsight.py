"""The review of a game: how the possible case files fell, and which of my questions did most."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from assistant.advice import weights
from assistant.advice.belief import refusal
from assistant.advice.position import askers, moves
from assistant.deduction import Budget, OutOfBudget, certainties, fits
from assistant.record import CASE_FILE, Accusation, Card, Cleared, Entry, Lacks, Question, Record, Unclaimed

_UNITS_TO_READ_AN_ENTRY = 4  # the solver doesn't charge for this, which adds up over many calls
_UNITS_TO_READ_A_SET_UP = 60


@dataclass(frozen=True)
class AskedQuestion:
    turn: int  # counted from 1
    cards: tuple[Card, ...]  # without any that were missed
    before: int  # possible case files
    after: int


@dataclass(frozen=True)
class Review:
    case_files: tuple[int, ...]  # item n: how many were possible after turn n; item 0: after the deal
    known_at: int | None  # the first turn after which I could have known; being told doesn't count
    best: AskedQuestion | None  # None unless the counts are complete
    worst: AskedQuestion | None  # None unless it did less than the best
    complete: bool  # False if the budget ran out, so that some counts are only upper limits
    over: bool = True  # False while the log has no ending
    out_at: int | None = None  # the turn of my wrong accusation


def review(record: Record, budget: Budget | None = None) -> Review:
    """Raises `NoAdvice` for an impossible record."""
    budget = budget or Budget(weights.REVIEW_UNITS)
    if fits(record, budget) is False:
        raise refusal(False)
    counts = _case_files(record, budget)
    complete = budget.left >= 0
    made = [(turn, move) for turn, move in moves(record) if move.by == record.me]
    mine = [
        AskedQuestion(turn, move.cards, counts[turn - 1], counts[turn])
        for turn, move in made
        if complete and isinstance(move, Question) and counts[turn - 1] > 1
    ]
    best = min(mine, key=_share_left, default=None)
    worst = max(mine, key=_share_left, default=None)
    if best and worst and _share_left(best) == _share_left(worst):
        worst = None
    known_at = counts.index(1) if 1 in counts else None
    out_at = next((turn for turn, move in made if isinstance(move, Accusation) and not move.correct), None)
    over = record.solved or not askers(record)
    return Review(tuple(counts), known_at, best, worst, complete, over, out_at)


def _share_left(question: AskedQuestion) -> float:
    return question.after / question.before


def earned(record: Record) -> list[Entry]:
    """The log, ignoring what came from opening the case file: at the ending, or after a wrong accusation."""
    log: list[Entry] = []
    is_over = has_looked = False
    for turn in record.turns:
        entries = record.log[turn.start : turn.stop]
        accusers = {entry.by for entry in entries if isinstance(entry, Accusation) and not entry.ignored}
        # In a notebook the look has no entry of its own, and may be noted any number of turns later.
        has_looked |= record.me in accusers
        for entry in entries:
            if isinstance(entry, Accusation):
                is_over |= entry.correct and not entry.ignored
                is_told = entry.by == record.me
            else:
                is_told = (has_looked or bool(accusers)) and _may_note_a_look(entry)
            log.append(replace(entry, ignored=True) if is_over or is_told else entry)
    return log


def _may_note_a_look(entry: Entry) -> bool:
    is_own_note = isinstance(entry, Lacks) and entry.asked_by is None and not entry.public
    return is_own_note or isinstance(entry, Unclaimed | Cleared)


def _case_files(record: Record, budget: Budget) -> list[int]:
    """How many are possible at the start and after each turn."""
    log = earned(record)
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
