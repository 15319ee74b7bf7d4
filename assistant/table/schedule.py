"""When a table next changes with nobody tapping."""

from assistant.table.claims import claim_due
from assistant.table.model import Table
from assistant.table.play import computer_due


def next_due(table: Table, pauses: float = 1) -> float | None:
    dues = computer_due(table, pauses), claim_due(table)
    return min((due for due in dues if due is not None), default=None)
