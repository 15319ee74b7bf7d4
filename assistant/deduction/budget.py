"""A limit on work that is counted in units, so that no result depends on a clock."""

DEFAULT_UNITS = 4_000_000


class OutOfBudget(Exception):
    """The work was cut short."""


class Budget:
    """A unit is the work of about a microsecond on a laptop. Calls may share one budget."""

    def __init__(self, units: int = DEFAULT_UNITS) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfBudget
