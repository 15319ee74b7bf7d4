"""Counts the deals that fit a grid, and reads odds and random deals off the count."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.deduction.budget import Budget
from assistant.deduction.clues import CellSet, singles
from assistant.deduction.count.across import spreads_of
from assistant.deduction.count.hands import Transition, Vacancy, transitions_for, vacancies_of
from assistant.deduction.count.orders import counting_order, sampling_order
from assistant.deduction.count.paths import Paths
from assistant.deduction.count.sample import Sample
from assistant.deduction.search.grid import Grid
from assistant.deduction.solution import Deals
from assistant.record import Card, Place

_EXACT_UNITS = 2_500_000
_AUTOMATA_UNITS = 400_000
_NEVER_SAMPLED = 1e-9  # The odds of a possible place that an estimate didn't meet.
_NEARLY_CERTAIN = math.nextafter(1, 0)


@dataclass(frozen=True)
class Count:
    grid: Grid
    vacancies: list[Vacancy]
    transitions: list[Transition]
    source: Paths | Sample

    @property
    def deals(self) -> int | None:
        return self.source.count() if isinstance(self.source, Paths) else None

    @property
    def margin(self) -> float | None:
        return self.source.margin if isinstance(self.source, Sample) else None

    def odds(self) -> dict[Card, dict[Place, float]]:
        """Of a settled grid, whose open cells are neither impossible nor certain, however floats round."""
        layout = self.grid.layout
        now = self._places(layout.stage())
        odds = {card: {layout.places[now[card][lot]]: 1.0} for card, lot in self._placed()}
        for transition, shares in zip(self.transitions, self.source.shares(), strict=True):
            if transition.card < len(now):
                row: dict[Place, float] = {}
                places = now[transition.card]
                for taker, share in zip(transition.takers, shares.tolist(), strict=True):
                    place = layout.places[places[self.vacancies[taker].place]]
                    share = share + row.get(place, 0) or _NEVER_SAMPLED
                    row[place] = share if share < 1 else _NEARLY_CERTAIN
                odds[transition.card] = row if len(row) > 1 else dict.fromkeys(row, 1.0)
        return {card: odds[index] for index, card in enumerate(layout.bit)}

    def draw(self, count: int, rng: np.random.Generator) -> Deals:
        layout = self.grid.layout
        lots = np.empty((layout.width, count), np.int8)
        for card, lot in self._placed():
            lots[card] = lot
        for transition, picks in zip(self.transitions, self.source.draw(count, rng), strict=True):
            lots[transition.card] = np.array(
                [self.vacancies[taker].place for taker in transition.takers], np.int8
            ).take(picks)
        stages = [lots[: len(layout.bit)]]
        if not layout.is_plain:
            tables = [np.array(self._places(stage), np.int8) for stage in layout.stages]
            stages = [np.take_along_axis(table, stages[0].astype(np.intp), axis=1) for table in tables]
        *earlier, now = (np.ascontiguousarray(where.T) for where in stages)
        return Deals(layout.places, now, tuple(earlier))

    def _places(self, stage: Mapping[Place, CellSet]) -> Sequence[Sequence[int]]:
        """For each card and lot, the index of its place at that stage."""
        layout = self.grid.layout
        if layout.is_plain:
            return [range(len(layout.places))] * len(layout.bit)
        table = [[0] * len(layout.lots) for _ in layout.bit]
        for index, place in enumerate(layout.places):
            for cell in singles(stage[place]):
                lot, card = divmod(cell.bit_length() - 1, layout.width)
                table[card][lot] = index
        return table

    def _placed(self) -> list[tuple[int, int]]:
        placed = self.grid.placed & self.grid.layout.real_cards
        return [
            (card.bit_length() - 1, lot)
            for lot, cards in enumerate(self.grid.by_lot(self.grid.may))
            for card in singles(cards & placed)
        ]


def count_deals(grid: Grid, budget: Budget) -> Count:
    """Exactly if that is within reach, or else by an estimate. Raises `OutOfBudget`."""
    with budget.attempt(_EXACT_UNITS) as part:
        return count_exactly(grid, part)
    return estimate(grid, budget)


def count_exactly(grid: Grid, budget: Budget) -> Count:
    vacancies = vacancies_of(grid)
    spreads = spreads_of(grid, vacancies, budget)
    transitions = transitions_for(vacancies, counting_order(vacancies, spreads, budget), budget)
    return Count(grid, vacancies, transitions, Paths(transitions, spreads, budget))


def estimate(grid: Grid, budget: Budget) -> Count:
    vacancies = vacancies_of(grid)
    spreads = spreads_of(grid, vacancies, budget)
    transitions = None
    with budget.attempt(_AUTOMATA_UNITS) as part:
        transitions = transitions_for(vacancies, sampling_order(vacancies, spreads), part)
    if transitions is None:
        # Large hands with many clues have small automata only in the other order.
        transitions = transitions_for(vacancies, counting_order(vacancies, spreads, budget), budget)
    return Count(grid, vacancies, transitions, Sample(transitions, spreads, budget))
