"""A first answer that is ready at once, so that a saved turn never waits for a long count."""

import threading
from dataclasses import replace

from cachetools import LRUCache

from assistant.deduction import Budget, Solution, certainties, solve
from assistant.jobs import compute
from assistant.record import Record

_COUNT_UNITS = 60_000
_SEARCH_UNITS = 200_000
# Up to here, the work costs less than handing it to another process.
_GLANCE_UNITS = 12_000
_USUAL_ENTRIES = 150
# The advice's request needs the same answer again, and the next turn compares with it.
_latest: LRUCache[tuple[object, Record], Solution] = LRUCache(128)
_lock = threading.Lock()


def glance(record: Record) -> Solution:
    """Its odds, if it has any, are by the way."""
    return _known(record) or certainties(record, Budget(_GLANCE_UNITS))


def quick_solve(record: Record) -> Solution:
    """With exact odds if they come cheaply, and otherwise with none."""
    if known := _known(record):
        return known
    solution = solve(record, Budget(_GLANCE_UNITS))
    if solution.consistent is not False and solution.deals is None:
        solution = compute(_try_harder, record)
    if len(record.log) <= _USUAL_ENTRIES:
        with _lock:
            _latest[solve, record] = solution
    return solution


def _known(record: Record) -> Solution | None:
    with _lock:
        return _latest.get((solve, record))


def _try_harder(record: Record) -> Solution:
    solution = solve(record, Budget(_COUNT_UNITS))
    if solution.consistent is False or solution.deals is not None:
        return solution
    if not solution.too_hard:
        return replace(solution, odds=None, margin=None)
    return certainties(record, Budget(_SEARCH_UNITS))
