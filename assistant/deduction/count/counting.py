"""Counts the deals that fit a grid, and reads odds and random deals off the count."""

import math
from dataclasses import dataclass

import numpy as np

from assistant.deduction.budget import Budget
from assistant.deduction.clues import singles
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
        odds = {card: {layout.places[place]: 1.0} for card, place in self._placed()}
        for transition, shares in zip(self.transitions, self.source.shares(), strict=True):
            odds[transition.card] = {
                layout.places[self.vacancies[taker].place]: min(share or _NEVER_SAMPLED, _NEARLY_CERTAIN)
                for taker, share in zip(transition.takers, shares.tolist(), strict=True)
            }
        return {card: odds[index] for index, card in enumerate(layout.bit)}

    def draw(self, count: int, rng: np.random.Generator) -> Deals:
        layout = self.grid.layout
        where = np.empty((len(layout.bit), count), np.int8)
        for card, place in self._placed():
            where[card] = place
        for transition, picks in zip(self.transitions, self.source.draw(count, rng), strict=True):
            where[transition.card] = np.array(
                [self.vacancies[taker].place for taker in transition.takers], np.int8
            ).take(picks)
        return Deals(layout.places, np.ascontiguousarray(where.T))

    def _placed(self) -> list[tuple[int, int]]:
        return [
            (card.bit_length() - 1, place)
            for place, cards in enumerate(self.grid.by_place(self.grid.may))
            for card in singles(cards & self.grid.placed)
        ]


def count_deals(grid: Grid, budget: Budget) -> Count:
    """Exactly if that is within reach, or else by an estimate. Raises `OutOfBudget`."""
    with budget.attempt(_EXACT_UNITS) as part:
        return count_exactly(grid, part)
    return estimate(grid, budget)


def count_exactly(grid: Grid, budget: Budget) -> Count:
    vacancies = vacancies_of(grid)
    transitions = transitions_for(vacancies, counting_order(vacancies, budget), budget)
    return Count(grid, vacancies, transitions, Paths(transitions, budget))


def estimate(grid: Grid, budget: Budget) -> Count:
    vacancies = vacancies_of(grid)
    transitions = None
    with budget.attempt(_AUTOMATA_UNITS) as part:
        transitions = transitions_for(vacancies, sampling_order(vacancies), part)
    if transitions is None:
        # Large hands with many clues have small automata only in the other order.
        transitions = transitions_for(vacancies, counting_order(vacancies, budget), budget)
    return Count(grid, vacancies, transitions, Sample(transitions, budget))
