"""A first answer that is ready at once, so that a saved turn never waits for a long count."""

from dataclasses import replace

from assistant.deduction import Budget, Solution, certainties, solve
from assistant.record import Record

_COUNT_UNITS = 60_000
_SEARCH_UNITS = 200_000
_GLANCE_UNITS = 5_000


def glance(record: Record) -> Solution:
    """The certainties, where finding them costs less than handing the work to another process."""
    return certainties(record, Budget(_GLANCE_UNITS))


def quick_solve(record: Record) -> Solution:
    """With exact odds if they come cheaply, and otherwise with none."""
    solution = solve(record, Budget(_COUNT_UNITS))
    if solution.consistent is False or solution.deals is not None:
        return solution
    if not solution.too_hard:
        return replace(solution, odds=None, margin=None)
    return certainties(record, Budget(_SEARCH_UNITS))
