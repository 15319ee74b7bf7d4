"""Counts the deals that fit a grid, and reads odds and random deals off the count."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import CellSet, singles
from assistant.deduction.count.hands import (
    Course,
    Floats,
    Picks,
    crossings_for,
)
from assistant.deduction.count.layers import Children, Front, advance, draw_paths
from assistant.deduction.count.sample import Sample
from assistant.deduction.search import Grid
from assistant.record import Card, Place


@dataclass(frozen=True, eq=False)
class Deals:
    places: tuple[Place, ...]  # The seats in order, then the case file, face down and face up.
    where: Picks  # (deal, card in deck order): where it lies now, as an index into `places`.
    earlier: tuple[Picks, ...] = ()  # The same, just before each of the record's departures.


class _Layer(NamedTuple):
    ways_here: Floats  # For each state before the card.
    child: Children


class Paths:
    """The exact count. A state here is one state of each place's automaton."""

    def __init__(self, course: Course, budget: Budget) -> None:
        """Raises `OutOfBudget`, and does so early when the layers grow too fast to be finished."""
        self._layers: list[_Layer] = []
        front, spreads, transitions = Front.first(course), course.spreads, course.transitions
        crossings = crossings_for(spreads, transitions)
        for index, transition in enumerate(transitions):
            cost = 100 + front.states.size // (5 if spreads else 8) * (1 + len(spreads) // 63 * 4)
            if cost * max(1, (len(transitions) - index) // 3) > budget.left:
                raise OutOfBudget
            budget.spend(cost)
            ways = front.ways
            child, front = advance(transition, crossings[index], front)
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
        layers = zip((layer.child for layer in self._layers), self._ways_onward, strict=True)
        return draw_paths(((child, ways.take(child).cumsum(axis=0)) for child, ways in layers), count, rng)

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
_NEVER_SAMPLED = 1e-9  # The odds of a possible place that an estimate didn't meet.
_NEARLY_CERTAIN = math.nextafter(1, 0)


@dataclass(frozen=True)
class Count:
    course: Course
    source: Paths | Sample

    @property
    def deals(self) -> int | None:
        return self.source.count() if isinstance(self.source, Paths) else None

    @property
    def margin(self) -> float | None:
        return self.source.margin if isinstance(self.source, Sample) else None

    def odds(self) -> dict[Card, dict[Place, float]]:
        """Of a settled grid, whose open cells are neither impossible nor certain, however floats round."""
        grid, vacancies, _, transitions = self.course
        layout = grid.layout
        now = self._places(layout.stage())
        placed = [(card, lot) for card, lot in self.course.placed() if card < len(now)]
        odds = {card: {layout.places[now[card][lot]]: 1.0} for card, lot in placed}
        for transition, shares in zip(transitions, self.source.shares(), strict=True):
            if transition.card < len(now):
                row: dict[Place, float] = {}
                places = now[transition.card]
                for taker, share in zip(transition.takers, shares.tolist(), strict=True):
                    place = layout.places[places[vacancies[taker].place]]
                    share = share + row.get(place, 0) or _NEVER_SAMPLED
                    row[place] = share if share < 1 else _NEARLY_CERTAIN
                odds[transition.card] = row if len(row) > 1 else dict.fromkeys(row, 1.0)
        return {card: odds[index] for index, card in enumerate(layout.bit)}

    def draw(self, count: int, rng: np.random.Generator) -> Deals:
        layout = self.course.grid.layout
        stages = [self.course.lots(self.source.draw(count, rng), count)[: len(layout.bit)]]
        if not layout.is_plain:
            tables = [np.array(self._places(stage), np.int8) for stage in layout.stages]
            stages = [np.take_along_axis(table, stages[0].astype(np.intp), axis=1) for table in tables]
        *earlier, now = (np.ascontiguousarray(where.T) for where in stages)
        return Deals(layout.places, now, tuple(earlier))

    def _places(self, stage: Mapping[Place, CellSet]) -> Sequence[Sequence[int]]:
        """For each card and lot, the index of its place at that stage."""
        layout = self.course.grid.layout
        if layout.is_plain:
            return [range(len(layout.places))] * len(layout.bit)
        table = [[0] * len(layout.lots) for _ in layout.bit]
        for index, place in enumerate(layout.places):
            for cell in singles(stage[place]):
                lot, card = divmod(cell.bit_length() - 1, layout.width)
                table[card][lot] = index
        return table


def count_deals(grid: Grid, budget: Budget) -> Count:
    """Exactly if that is within reach, or else by an estimate. Raises `OutOfBudget`."""
    with budget.attempt(_EXACT_UNITS) as part:
        return count_exactly(grid, part)
    return estimate(grid, budget)


def count_exactly(grid: Grid, budget: Budget) -> Count:
    course = Course.of(grid, budget)
    return Count(course, Paths(course, budget))


def estimate(grid: Grid, budget: Budget) -> Count:
    course = Course.of(grid, budget, for_sampling=True)
    return Count(course, Sample(course.transitions, course.spreads, budget))
