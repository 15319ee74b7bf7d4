"""When a table next changes with nobody tapping."""

from assistant.table.claims import claim_due
from assistant.table.model import Table
from assistant.table.play import computer_due


def next_due(table: Table) -> float | None:
    return min((due for due in (computer_due(table), claim_due(table)) if due is not None), default=None)
