"""What a sheet may show of a record, at the player's level of help."""

import threading
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache

from assistant.deduction import Budget, Solution, certainties, solve
from assistant.deduction.budget import Undivided
from assistant.deduction.mistakes import Correction, Diagnosis, provisional
from assistant.deduction.mistakes.diagnosis import locate, suspects_in
from assistant.deduction.mistakes.inquiry import likeliest
from assistant.deduction.mistakes.slips import without_entries
from assistant.jobs import compute
from assistant.record import Record
from assistant.record.finds import passes_in_doubt, with_old_finds
from assistant.sheet.notes import shows_deductions, shows_odds
from assistant.sheet.seen import seen_as_doubted

_COUNT_UNITS = 60_000
_SEARCH_UNITS = 200_000
# Up to here, the work costs less than handing it to another process.
_GLANCE_UNITS = 12_000
_USUAL_ENTRIES = 150
# The advice's request needs the same answer again, and the next turn compares with it.
_latest: LRUCache[Record, "_Solved"] = LRUCache(256)
_lock = threading.Lock()


class _Solved(NamedTuple):
    solution: Solution
    is_counted: bool  # Its odds have been tried for.


def glance(record: Record) -> Solution:
    """Its odds, if it has any, are by the way."""
    known = _known(record)
    return known.solution if known else certainties(record, Budget(_GLANCE_UNITS))


def quick_solve(record: Record) -> Solution:
    """With exact odds if they come cheaply, and otherwise with none."""
    if (known := _known(record)) and known.is_counted:
        return known.solution
    solution = solve(record, Budget(_GLANCE_UNITS))
    if solution.consistent is not False and solution.deals is None:
        solution = compute(_try_harder, record)
    return _kept(record, _Solved(solution, True))


def quick_search(record: Record) -> Solution:
    """It waits for no odds."""
    if known := _known(record):
        return known.solution
    solution = certainties(record, Budget(_GLANCE_UNITS))
    return _kept(record, _Solved(compute(_search_harder, record) if solution.too_hard else solution, False))


def _known(record: Record) -> _Solved | None:
    with _lock:
        return _latest.get(record)


def _kept(record: Record, solved: _Solved) -> Solution:
    if len(record.log) <= _USUAL_ENTRIES:
        with _lock:
            _latest[record] = solved
    return solved.solution


def _search_harder(record: Record) -> Solution:
    return certainties(record, Budget(_SEARCH_UNITS))


def _try_harder(record: Record) -> Solution:
    solution = solve(record, Budget(_COUNT_UNITS))
    if solution.consistent is False or solution.deals is not None:
        return solution
    if not solution.too_hard:
        return replace(solution, odds=None, margin=None)
    return _search_harder(record)


@dataclass(frozen=True)
class Findings:
    record: Record  # What the solution was drawn from: without suspect entries and doubtful cards.
    solution: Solution
    diagnosis: Diagnosis | None  # Set when the whole log is impossible.
    is_deduced: bool
    is_pending: bool  # A longer look will find more.
    has_old_find: bool = False  # It has left passes in the log, which `record` is without.
    mend: Correction | None = None  # The likeliest, unless the set-up is to blame.


def findings(record: Record, help_level: str, patient: bool = False) -> Findings:
    if passes_in_doubt(record):
        return replace(findings(with_old_finds(record), help_level, patient), has_old_find=True)
    with_odds = shows_odds(help_level)
    solution, diagnosis, mend = _solve(record, patient, with_odds), None, None
    if solution.consistent is False:
        diagnosis, mend = _diagnosed_at_a_glance(record) or compute(_diagnosed, record)
        record = provisional(record, diagnosis)
        solution = _solve(record, patient, with_odds)
    is_pending = not patient and (solution.too_hard or (with_odds and solution.odds is None))
    if solution.consistent is False:
        record, is_pending = without_entries(record, range(len(record.log))), False
    # Until the log is known to fit, a deduction from it could be false.
    is_unfit = solution.consistent is False or (solution.consistent is None and is_pending)
    is_deduced = shows_deductions(help_level) and not is_unfit
    if not is_deduced:
        solution = seen_as_doubted(record)
    elif not with_odds:
        solution = replace(solution, odds=None, margin=None)
    return Findings(record, solution, diagnosis, is_deduced, is_pending, mend=mend)


def _diagnosed(record: Record, budget: Budget | None = None) -> tuple[Diagnosis, Correction | None]:
    """As one job, since each is a trip to another process."""
    found = suspects_in(record, budget)
    return found, None if found.blames_setup else likeliest(record, found, budget)


@lru_cache(16)
def _diagnosed_at_a_glance(record: Record) -> tuple[Diagnosis, Correction | None] | None:
    diagnosed = _diagnosed(record, budget := Undivided(_GLANCE_UNITS))
    return diagnosed if budget.left >= 0 else None


def clashing_entries(record: Record) -> set[int]:
    """For a record with a diagnosis: those that "Fix it" argues from."""
    return compute(locate, with_old_finds(record) if passes_in_doubt(record) else record).clashing


def earlier_solution(found: Findings, earlier: Record) -> Solution | None:
    """Of a beginning of the same log, unless that is too hard to compare with."""
    solution = quick_search(earlier) if found.is_deduced else seen_as_doubted(earlier)
    return solution if solution.consistent and not solution.too_hard else None


def _solve(record: Record, patient: bool, with_odds: bool) -> Solution:
    solution = quick_solve(record) if with_odds else quick_search(record)
    is_final = solution.consistent is False or (solution.odds if with_odds else not solution.too_hard)
    return compute(solve if with_odds else certainties, record) if patient and not is_final else solution
