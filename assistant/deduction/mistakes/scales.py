"""Tries corrections on a record: whether any deal then fits, and how many."""

from collections.abc import Iterable, Sequence

from assistant.deduction.budget import Budget
from assistant.deduction.clues import Clues, Layout
from assistant.deduction.count.counting import count_exactly
from assistant.deduction.mistakes.corrections import Correction, Mend
from assistant.deduction.search.choices import find_deal
from assistant.deduction.search.grid import Grid
from assistant.record import Leaves, MalformedRecord, Record, parse_record, record_to_json
from assistant.record.departures import departure_faults


class Scales:
    """Both tests leave out the entries at the indexes in `without`, and raise `OutOfBudget`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.layout = Layout(record)
        self._clues = self.layout.log_clues()

    def suppose(self, clues: Clues) -> None:
        self._clues.append(clues)

    def fits(
        self, corrections: Sequence[Correction], without: Iterable[int], budget: Budget, *more: Clues
    ) -> bool:
        return self._grid(corrections, without, budget, more) is not None

    def deals(self, corrections: Sequence[Correction], without: Iterable[int], budget: Budget) -> int:
        grid = self._grid(corrections, without, budget, ())
        return (count_exactly(grid, budget).deals or 0) if grid else 0

    def _grid(
        self, corrections: Sequence[Correction], without: Iterable[int], budget: Budget, more: Sequence[Clues]
    ) -> Grid | None:
        entries = dict(pair for one in corrections for pair in one.entries)
        layout, clues = self.layout, list(self._clues)
        budget.spend(20 + 5 * len(entries))
        # Hand sizes and departures shape the lots, and only they can make a record malformed.
        if any(one.sizes for one in corrections) or any(isinstance(one, Leaves) for one in entries.values()):
            budget.spend(200 + 30 * len(clues))
            mended = Mend(tuple(corrections)).apply(self.record)
            if not is_well_formed(mended):
                return None
            layout = Layout(mended)
            clues = layout.log_clues()
        else:
            for index, entry in entries.items():
                clues[index] = layout.clues(entry, index)
        for index in without:
            clues[index] = Clues()
        grid = Grid.of(layout, [*clues, *more], budget)
        return grid if grid and find_deal(grid, None, budget) else None


def is_well_formed(record: Record) -> bool:
    """As far as the set-up and the departures go."""
    try:
        parse_record(record_to_json(record.with_log(())))
    except MalformedRecord:
        return False
    return not any(departure_faults(record))
