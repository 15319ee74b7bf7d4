"""Answers questions about a record: the search says what is possible, and the count how likely."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import Layout, singles
from assistant.deduction.count.counting import Count, Deals, count_deals
from assistant.deduction.search import Grid, clues_fit, find_deal, settle
from assistant.record import Card, Place, Record


@dataclass(frozen=True)
class Solution:
    consistent: bool | None  # None: the budget ran out first.
    possible: Mapping[Card, frozenset[Place]]  # The places not ruled out. Empty if no deal fits.
    odds: Mapping[Card, Mapping[Place, float]] | None = None
    deals: int | None = None  # None unless counted exactly.
    margin: float | None = None  # For an estimate, the half-width of its widest 99% interval.
    too_hard: bool = False  # `possible` is then sound, but may not be complete.
    # For each seat, the numbers of cards that it can have been dealt. Empty if no deal fits.
    hand_sizes: tuple[frozenset[int], ...] = field(default=(), kw_only=True)

    def place_of(self, card: Card) -> Place | None:
        """The card's place, when that is certain."""
        places = self.possible.get(card, ())
        return next(iter(places)) if len(places) == 1 else None


def fits(record: Record, budget: Budget | None = None) -> bool | None:
    """Whether any deal fits the record. None if the budget ran out first."""
    layout = Layout(record)
    try:
        return clues_fit(layout, layout.log_clues(), budget or Budget())
    except OutOfBudget:
        return None


def certainties(record: Record, budget: Budget | None = None) -> Solution:
    """Where each card can lie, without odds."""
    return _search(record, budget or Budget())[0]


def solve(record: Record, budget: Budget | None = None) -> Solution:
    """Where each card can lie, and how likely each place is."""
    return _search_and_count(record, budget or Budget())[0]


def solve_and_draw(
    record: Record, count: int, rng: np.random.Generator, budget: Budget | None = None
) -> tuple[Solution, Deals | None]:
    """With random deals that fit, each as likely as any other. None if it is impossible or too hard."""
    solution, counted = _search_and_count(record, budget or Budget())
    return solution, counted.draw(count, rng) if counted else None


def _search(record: Record, budget: Budget) -> tuple[Solution, Grid | None]:
    """The certainties, and their grid if they are complete."""
    layout = Layout(record)
    # Reading the clues is linear work, and is done whatever the budget.
    grid = Grid.of(layout, layout.log_clues(), Budget())
    deal = None
    if grid is None:
        return Solution(False, {}), None
    try:
        if not (deal := find_deal(grid, None, budget)):
            return Solution(False, {}), None
        settle(grid, deal, budget)
        sizes = _hand_sizes(grid, budget)
    except OutOfBudget:
        return Solution(
            True if deal else None, _possible(grid), too_hard=True, hand_sizes=_hand_sizes(grid)
        ), None
    return Solution(True, _possible(grid), hand_sizes=sizes), grid


def _search_and_count(record: Record, budget: Budget) -> tuple[Solution, Count | None]:
    solution, grid = _search(record, budget)
    if grid is None:
        return solution, None
    try:
        counted = count_deals(grid, budget)
    except OutOfBudget:
        return replace(solution, too_hard=True), None
    return replace(solution, odds=counted.odds(), deals=counted.deals, margin=counted.margin), counted


def _possible(grid: Grid) -> dict[Card, frozenset[Place]]:
    layout = grid.layout
    rows = list(zip(layout.places, grid.by_lot(grid.may), strict=False))
    if not layout.is_plain:
        cells = grid.cells(grid.by_lot(grid.may))
        rows = [(place, own) for place, now in layout.stage().items() for own in layout.by_lot(cells & now)]
    return {
        card: frozenset([place for place, cards in rows if cards & bit]) for card, bit in layout.bit.items()
    }


def _hand_sizes(grid: Grid, budget: Budget | None = None) -> tuple[frozenset[int], ...]:
    """A settled grid gives each hand's least and most. With a budget, those between are tried too."""
    if not grid.layout.blanks:
        return tuple(map(frozenset, grid.layout.hand_sizes))
    found = []
    for seat, sizes in enumerate(grid.layout.hand_sizes):
        blanks = grid.layout.blanks.get(seat, 0) & grid.may[seat]
        most, unsure = sizes.stop - 1 - (blanks & grid.placed).bit_count(), blanks & ~grid.placed
        left = {most, most - unsure.bit_count()}
        for taken, blank in enumerate(list(singles(unsure))[:-1], 1):
            supposed = grid.copy()
            supposed.put(blank, seat)
            supposed.may[seat] &= ~(blank << 1)
            if budget is None or find_deal(supposed, None, budget):
                left.add(most - taken)
        found.append(frozenset(left))
    return tuple(found)
