"""Corrections as data, and trying them on a record: whether any deal then fits, and how many."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.deduction.budget import Budget
from assistant.deduction.clues import Clues, Layout
from assistant.deduction.count.counting import count_exactly
from assistant.deduction.search import Grid, find_deal
from assistant.record import Card, Entry, Leaves, MalformedRecord, Record, Seat, parse_record, record_to_json
from assistant.record.departures import departure_faults
from assistant.record.finds import find_times, with_finds


class Slip(Enum):
    """What went wrong at the table."""

    OVERLOOKED = auto()
    ANSWERER = auto()
    ASKER = auto()
    SHOWN_CARD = auto()
    NAMED_CARD = auto()
    HAND = auto()
    FACE_UP = auto()
    HAND_SIZE = auto()
    LEFT_EARLIER = auto()  # A departure was logged some turns after it happened.
    UNKNOWN = auto()
    UNSURE = auto()  # One of several turns is wrong, and the player can't tell which.


SWAPS = (Slip.HAND, Slip.FACE_UP)


@dataclass(frozen=True)
class Correction:
    """New entries by log index, or new hand sizes, or with neither, a swap in the set-up.

    `wrong` is the seat or card that was logged, and `right` the one that should have been. One that `is_gap`
    is for a player who doesn't know which, and states only what is sure. For an overlooked card, `wrong`
    is the seat, and `right` the card if I saw it.
    """

    slip: Slip
    entries: tuple[tuple[int, Entry], ...] = ()
    wrong: Seat | Card | None = None
    right: Seat | Card | None = None
    sizes: tuple[tuple[Seat, int | tuple[int, int]], ...] = ()
    is_gap: bool = False
    by: Seat | None = None  # Who showed the wrong card, since two may be logged with the same.

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(index for index, _ in self.entries)

    @property
    def only_ignores(self) -> bool:
        return bool(self.entries) and all(entry.ignored for _, entry in self.entries)

    def apply(self, record: Record) -> Record:
        """The log keeps its length, and every entry its optional keys."""
        entries, sizes = dict(self.entries), dict(self.sizes)
        # If the right card is elsewhere in the set-up, the two were mixed up and trade places.
        wrong, right = str(self.wrong), str(self.right)
        swaps = {wrong: right, right: wrong} if self.slip in SWAPS else {}
        hand, face_up = (tuple(swaps.get(one, one) for one in own) for own in (record.hand, record.face_up))
        log = tuple(entries.get(index, entry) for index, entry in enumerate(record.log))
        players = tuple(
            replace(one, cards=sizes.get(seat, one.cards)) for seat, one in enumerate(record.players)
        )
        return with_finds(replace(record, players=players, hand=hand, face_up=face_up, log=log))


class Scales:
    """Both tests leave out the entries at the indexes in `without`, and raise `OutOfBudget`.

    A new find with no card is tried as a slip in its own turn. One with a card is tried as that card hidden.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.layout = Layout(record)
        self._clues = self.layout.log_clues()
        self.has_finds = bool(find_times(record.log))
        self._grids: dict[tuple[Correction | None, frozenset[int]], Grid | None] = {}
        self._deals: dict[tuple[Correction | None, frozenset[int]], int] = {}

    def suppose(self, clues: Clues) -> None:
        self._clues.append(clues)
        self._grids.clear()
        self._deals.clear()

    def fits(self, correction: Correction | None, without: Iterable[int], budget: Budget) -> bool:
        if (key := (correction, frozenset(without))) not in self._grids:
            self._grids[key] = self._grid(*key, budget)
        return self._grids[key] is not None

    def deals(self, correction: Correction | None, without: Iterable[int], budget: Budget) -> int:
        if (key := (correction, frozenset(without))) not in self._deals:
            grid = self._grids.pop(key, None) or self._grid(*key, budget)
            self._deals[key] = (count_exactly(grid, budget).deals or 0) if grid else 0
        return self._deals[key]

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
            if correction and (self.has_finds or (correction.slip is Slip.OVERLOOKED and correction.right)):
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
        parse_record(record_to_json(record.setup))
    except MalformedRecord:
        return False
    return not any(departure_faults(record))
