"""Counts the deals that fit a grid, and reads odds and random deals off the count."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.count.across import Spread, crossings_for, none_unmet, spreads_of
from assistant.deduction.count.arrays import Floats, Picks, pick_rows, running_sums
from assistant.deduction.count.hands import Transition, Vacancy, first_state, transitions_for, vacancies_of
from assistant.deduction.count.layers import Children, Front, advance
from assistant.deduction.count.orders import counting_order, sampling_order
from assistant.deduction.count.sample import Sample
from assistant.deduction.lots import CellSet, singles
from assistant.deduction.search.grid import Grid
from assistant.deduction.solution import Deals
from assistant.record import Card, Place


class _Layer(NamedTuple):
    ways_here: Floats  # For each state before the card.
    child: Children


class Paths:
    """The exact count. A state here is one state of each place's automaton."""

    def __init__(self, transitions: Sequence[Transition], spreads: Sequence[Spread], budget: Budget) -> None:
        """Raises `OutOfBudget`, and does so early when the layers grow too fast to be finished."""
        self._layers: list[_Layer] = []
        front = Front(first_state(transitions), np.ones(1), none_unmet(spreads) if spreads else None)
        crossings = crossings_for(spreads, transitions) if spreads else None
        for index, transition in enumerate(transitions):
            cost = 100 + front.states.size // (5 if spreads else 8) * (1 + len(spreads) // 63 * 4)
            if cost * max(1, (len(transitions) - index) // 3) > budget.left:
                raise OutOfBudget
            budget.spend(cost)
            ways = front.ways
            child, front = advance(transition, crossings[index] if crossings else None, front)
            self._layers.append(_Layer(ways, child))
        self._ends = len(front.ways)
        self._total = float(front.ways.sum())

    def count(self) -> int:
        """The number of deals, in integers that never overflow."""
        if self._total < 2**53:
            return int(self._total)
        ways: NDArray[Any] = np.ones(self._ends, np.int64)
        for layer in reversed(self._layers):
            if ways.dtype != object and int(ways.max()) * len(layer.child) >= 2**63:
                ways = ways.astype(object)
            ways = np.concatenate(([0], ways)).take(layer.child).sum(axis=0)
        return int(ways[0])

    def shares(self) -> list[Floats]:
        """For each step, the share of the deals in which each taker gets the card."""
        return [
            (onward.take(layer.child) * layer.ways_here).sum(axis=1) / self._total
            for layer, onward in zip(self._layers, self._ways_onward, strict=True)
        ]

    def draw(self, count: int, rng: np.random.Generator) -> list[Picks]:
        """For each step, which taker gets the card in each of `count` uniform deals."""
        state = np.zeros(count, np.intp)
        picks = []
        for layer, onward in zip(self._layers, self._ways_onward, strict=True):
            pick = pick_rows(running_sums(onward.take(layer.child)).take(state, axis=1), rng)
            state = layer.child.take(pick * np.intp(len(layer.ways_here)) + state) - np.intp(1)
            picks.append(pick)
        return picks

    @cached_property
    def _ways_onward(self) -> list[Floats]:
        """For each layer, the ways to finish the deal from each child, DEAD included."""
        result = []
        ways = np.concatenate(([0.0], np.ones(self._ends)))
        for layer in reversed(self._layers):
            result.append(ways)
            ways = np.zeros(len(layer.ways_here) + 1)
            np.add.reduce(result[-1].take(layer.child), axis=0, out=ways[1:])
        return result[::-1]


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
