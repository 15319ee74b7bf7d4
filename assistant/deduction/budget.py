"""A limit on work that is counted in units, so that no result depends on a clock."""

from collections.abc import Iterator
from contextlib import contextmanager

DEFAULT_UNITS = 6_000_000


class OutOfBudget(Exception):
    """The work was cut short."""


class Budget:
    """A unit is the work of a microsecond or less on a laptop. Calls may share one budget."""

    def __init__(self, units: int = DEFAULT_UNITS) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfBudget

    @contextmanager
    def attempt(self, most: int) -> Iterator["Budget"]:
        """A part of this budget, half at most. If the part runs out, the block just ends."""
        units = max(0, min(most, self.left // 2))
        part = Budget(units)
        try:
            yield part
        except OutOfBudget:
            pass
        finally:
            self.left -= units - max(part.left, 0)


class Undivided(Budget):
    """Each part may take all of it, so `left` is below zero if any was cut short."""

    @contextmanager
    def attempt(self, most: int) -> Iterator[Budget]:
        try:
            yield self
        except OutOfBudget:
            # A count gives up as soon as it sees that it can't finish, with units to spare.
            self.left = -1
