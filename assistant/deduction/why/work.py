"""Shares one work budget between stages, so that a hard stage leaves something for the next."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from assistant.deduction.budget import Budget, OutOfBudget


@contextmanager
def at_most(budget: Budget, units: int) -> Iterator[None]:
    """Limit a block to part of the budget. If that runs out, the block just ends."""
    held_back = max(budget.left - units, 0)
    budget.left -= held_back
    with suppress(OutOfBudget):
        yield
    budget.left += held_back
