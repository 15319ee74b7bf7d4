"""Tries corrections on a record: whether any deal then fits, and how many."""

from collections.abc import Iterable

from assistant.deduction.budget import Budget
from assistant.deduction.clues import Clues, Layout
from assistant.deduction.count.counting import count_exactly
from assistant.deduction.mistakes.corrections import Correction, Slip
from assistant.deduction.search.choices import find_deal
from assistant.deduction.search.grid import Grid
from assistant.record import Leaves, MalformedRecord, Record, parse_record, record_to_json
from assistant.record.departures import departure_faults
from assistant.record.finds import find_times


class Scales:
    """Both tests leave out the entries at the indexes in `without`, and raise `OutOfBudget`.

    A new find with no card is tried as a slip in its own turn. One with a card is tried as that card hidden.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.layout = Layout(record)
        self._clues = self.layout.log_clues()
        self._has_finds = bool(find_times(record.log))

    def suppose(self, clues: Clues) -> None:
        self._clues.append(clues)

    def fits(self, correction: Correction | None, without: Iterable[int], budget: Budget) -> bool:
        return self._grid(correction, without, budget) is not None

    def deals(self, correction: Correction | None, without: Iterable[int], budget: Budget) -> int:
        grid = self._grid(correction, without, budget)
        return (count_exactly(grid, budget).deals or 0) if grid else 0

    def _grid(self, correction: Correction | None, without: Iterable[int], budget: Budget) -> Grid | None:
        entries = dict(correction.entries if correction else ())
        layout, clues = self.layout, list(self._clues)
        budget.spend(20 + 5 * len(entries))
        # Hand sizes and departures shape the lots, and only they can make a record malformed.
        if correction and (correction.sizes or any(isinstance(one, Leaves) for one in entries.values())):
            budget.spend(200 + 30 * len(clues))
            if not is_well_formed(mended := correction.apply(self.record)):
                return None
            layout = Layout(mended)
            clues = layout.log_clues()
        else:
            if correction and (self._has_finds or (correction.slip is Slip.OVERLOOKED and correction.right)):
                budget.spend(10 * len(clues))
                log = correction.apply(self.record).log
                entries = {at: one for at, one in enumerate(log) if one is not self.record.log[at]}
            for index, entry in entries.items():
                clues[index] = layout.clues(entry, index)
        for index in without:
            clues[index] = Clues()
        grid = Grid.of(layout, clues, budget)
        return grid if grid and find_deal(grid, None, budget) else None


def is_well_formed(record: Record) -> bool:
    """As far as the set-up and the departures go."""
    try:
        parse_record(record_to_json(record.with_log(())))
    except MalformedRecord:
        return False
    return not any(departure_faults(record))
