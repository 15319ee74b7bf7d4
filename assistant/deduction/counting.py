"""Counts the deals that fit a grid, and reads odds and random deals off the count."""

from dataclasses import dataclass

import numpy as np

from assistant.deduction.budget import Budget
from assistant.deduction.clues import singles
from assistant.deduction.grid import Grid
from assistant.deduction.hands import Need, Step, needs_of, steps_for
from assistant.deduction.paths import Paths
from assistant.deduction.solution import Deals
from assistant.record import Card, Place


@dataclass(frozen=True)
class Count:
    grid: Grid
    needs: list[Need]
    steps: list[Step]
    paths: Paths
    deals: int | None
    margin: float | None

    def odds(self) -> dict[Card, dict[Place, float]]:
        layout = self.grid.layout
        odds = {card: {layout.places[place]: 1.0} for card, place in self._placed()}
        for step, tally in zip(self.steps, self.paths.tallies(), strict=True):
            places = [layout.places[self.needs[taker].place] for taker in step.takers]
            odds[step.card] = dict(zip(places, (tally / self.paths.total).tolist(), strict=True))
        return {card: odds[index] for index, card in enumerate(layout.bit)}

    def draw(self, count: int, rng: np.random.Generator) -> Deals:
        layout = self.grid.layout
        where = np.empty((len(layout.bit), count), np.int8)
        for card, place in self._placed():
            where[card] = place
        for step, picks in zip(self.steps, self.paths.draw(count, rng), strict=True):
            where[step.card] = np.array([self.needs[taker].place for taker in step.takers], np.int8).take(
                picks
            )
        return Deals(layout.places, np.ascontiguousarray(where.T))

    def _placed(self) -> list[tuple[int, int]]:
        return [
            (card.bit_length() - 1, place)
            for place, cards in enumerate(self.grid.by_place(self.grid.may))
            for card in singles(cards & self.grid.placed)
        ]


def count_deals(grid: Grid, budget: Budget) -> Count:
    needs = needs_of(grid)
    steps = steps_for(needs, budget)
    assert steps is not None
    paths = Paths(steps, budget)
    return Count(grid, needs, steps, paths, paths.count(), None)
