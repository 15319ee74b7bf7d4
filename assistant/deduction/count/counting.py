"""Counts the deals that fit a grid, or estimates them from weighted random ones, for odds and draws."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.clues import CellSet
from assistant.deduction.count.hands import (
    DEAD,
    Course,
    Floats,
    Indexes,
    Picks,
    Spread,
    Transition,
    cell_table,
    crossings_for,
    first_state,
    pick_rows,
    running_sums,
)
from assistant.deduction.count.layers import Children, Front, advance, draw_paths
from assistant.deduction.search import Grid
from assistant.record import Card, Place

_ROUNDS = 2  # More make the guide too sure of itself where the clues are tight.
_LEAST_PULL = 0.02  # Keeps every deal within the sampler's reach.
_MUST_TAKE = 1e30
_WEIGHT_RANGE = 1e6
_NOT_ZERO = 1e-300


def pulls(transitions: Sequence[Transition], budget: Budget) -> list[Floats]:
    """For each step, how strongly a place in each state draws the card to itself."""
    places = len(transitions[0].widths)
    # Each state's place, counted from 1 since DEAD has none.
    owners = [
        np.repeat(np.arange(places + 1), [1, *widths])
        for widths in ([1] * places, *(transition.widths for transition in transitions))
    ]
    weights = np.ones((len(transitions), places + 1))
    for _ in range(_ROUNDS):
        budget.spend(sum(80 + len(owner) // 8 for owner in owners))
        _tune(transitions, weights, owners)
    result = []
    for index, after in enumerate(_ways_onward(transitions, weights, owners)):
        skipping, taking = after[transitions[index].moves]
        taking *= weights[index][owners[index]]
        share = (taking / (skipping + taking + _NOT_ZERO)).clip(_LEAST_PULL)
        result.append(np.where(skipping > 0, share, _MUST_TAKE) * (taking > 0))
    return result


def _tune(transitions: Sequence[Transition], weights: Floats, owners: Sequence[Indexes]) -> None:
    others = 1 - np.eye(weights.shape[1])
    ways_here = np.ones(weights.shape[1])
    for index, after in enumerate(_ways_onward(transitions, weights, owners)):
        owner, (skip, take) = owners[index], transitions[index].moves
        skipping = np.bincount(owner, ways_here * after[skip])
        taking = np.bincount(owner, ways_here * after[take])
        wish = taking / (skipping + taking / _WEIGHT_RANGE + _NOT_ZERO)
        # Going only half way keeps the weights from swinging.
        weights[index] = np.sqrt(weights[index] / (others @ wish).clip(1 / _WEIGHT_RANGE))
        ways_here = _scaled(
            np.bincount(skip, ways_here, len(after))
            + np.bincount(take, ways_here * weights[index][owner], len(after)),
            owners[index + 1],
        )


def _ways_onward(
    transitions: Sequence[Transition], weights: Floats, owners: Sequence[Indexes]
) -> list[Floats]:
    """After each step, the weighted ways to fill a place from each of its states."""
    ways = np.ones(len(owners[-1]))
    result = []
    for index in reversed(range(len(transitions))):
        ways = _scaled(ways, owners[index + 1])
        result.append(ways)
        skipping, taking = ways[transitions[index].moves]
        ways = skipping + weights[index][owners[index]] * taking
    return result[::-1]


def _scaled(ways: NDArray[Any], owner: Indexes) -> Floats:
    """Each place's ways add up to 1, and no live state's fall to nothing."""
    scaled: Floats = (ways / (np.bincount(owner, ways)[owner] + _NOT_ZERO)).clip(1e-100)
    scaled[DEAD] = 0
    return scaled


_WANTED_MARGIN = 0.01
_WIDEST_MARGIN = 0.02
_Z_99 = 2.576
_BATCH = 2000  # Small enough to stay in the processor's cache.
_MOST_BATCHES = 200
_NO_HOPE = 1e-9
_SEED = 0  # The same record always gets the same estimate.


class _Steering(NamedTuple):
    """For the clues across lots that name one card."""

    clues: Indexes
    missed: Floats  # (taker, clue): 0 if that taker meets the clue, or else 1.
    log_hope: Floats  # The same, times the log of a rough chance that a later card meets the clue.


class Sample:
    """Each deal's weight is one over its chance of being dealt, so weighted sums are unbiased counts."""

    def __init__(self, transitions: Sequence[Transition], spreads: Sequence[Spread], budget: Budget) -> None:
        """Raises `OutOfBudget` if the margin can't be brought within two points."""
        self._steps = transitions
        guide = pulls(transitions, budget)
        budget.spend(len(spreads) * sum(len(transition.takers) for transition in transitions))
        steering = _steering(transitions, spreads)
        rng = np.random.default_rng(_SEED)
        cost = sum(
            _BATCH * (4 + len(transition.takers) + len(transition.widths)) // 100
            + (_BATCH * (len(transition.takers) + len(steer.clues)) // 100 if steer else 0)
            for transition, steer in zip(transitions, steering, strict=True)
        )
        picks, weights = [], []
        total = squares = 0.0
        for _ in range(min(_MOST_BATCHES, budget.left // cost)):
            budget.spend(cost)
            batch, weight = _deal(transitions, guide, steering, np.ones((len(spreads), _BATCH)), rng)
            picks.append(batch)
            weights.append(weight)
            total += weight.sum()
            squares += np.square(weight).sum()
            if total and _even_odds_margin(total, squares) <= _WANTED_MARGIN:
                break
        if not total:
            raise OutOfBudget
        self._picks = np.concatenate(picks, axis=1)
        self._weights: Floats = np.concatenate(weights) / total
        self.margin = max(_even_odds_margin(total, squares), self._widest_margin())
        if self.margin > _WIDEST_MARGIN:
            raise OutOfBudget

    def shares(self) -> list[Floats]:
        """For each step, the share of the deals in which each taker gets the card."""
        return self._sums(self._weights)

    def draw(self, count: int, rng: np.random.Generator) -> list[Picks]:
        """Nearly uniform: each sampled deal is drawn about as often as its weight says."""
        bounds = self._weights.cumsum()
        points = (rng.permutation(count) + rng.random()) * bounds[-1] / max(count, 1)
        return list(self._picks.take(bounds[:-1].searchsorted(points, "right"), axis=1))

    def _sums(self, weights: Floats) -> list[Floats]:
        return [
            np.bincount(picks, weights, len(transition.takers)).astype(np.float64)
            for transition, picks in zip(self._steps, self._picks, strict=True)
        ]

    def _widest_margin(self) -> float:
        """By the delta method, which notices a cell that holds the heaviest deals."""
        squares = np.square(self._weights)
        share, inside = np.concatenate(self.shares()), np.concatenate(self._sums(squares))
        variance = inside * (1 - share) ** 2 + (squares.sum() - inside) * share**2
        return _Z_99 * float(np.sqrt(variance.max(initial=0)))


def _even_odds_margin(total: float, squares: float) -> float:
    """The margin of odds of one half, from the effective size of the sample."""
    return _Z_99 * float(np.sqrt(squares) / total) / 2


def _steering(transitions: Sequence[Transition], spreads: Sequence[Spread]) -> list[_Steering | None]:
    result: list[_Steering | None] = []
    despair = np.ones(len(spreads))
    for transition in reversed(transitions):
        meets = np.array(
            [[spread[taker] >> transition.card & 1 for spread in spreads] for taker in transition.takers],
            float,
        )
        clues = np.flatnonzero(meets.any(axis=0))
        missed = 1 - meets[:, clues]
        log_hope = np.log((1 - despair[clues]).clip(_NO_HOPE))
        result.append(_Steering(clues, missed, missed * log_hope) if len(clues) else None)
        despair[clues] *= missed.mean(axis=0)
    return result[::-1]


def _deal(
    transitions: Sequence[Transition],
    guide: Sequence[Floats],
    steering: Sequence[_Steering | None],
    unmet: Floats,
    rng: np.random.Generator,
) -> tuple[Picks, Floats]:
    """A batch of deals, card by card. One that runs into a dead end is left out."""
    deal = np.arange(_BATCH)
    states = np.repeat(first_state(transitions), _BATCH, axis=1)
    picks = np.empty((len(transitions), _BATCH), np.int8)
    weights = np.ones(_BATCH)
    for index, (transition, pull_of) in enumerate(zip(transitions, guide, strict=True)):
        takers = np.array(transition.takers)
        own = states[takers]
        pull = pull_of.take(own)
        if steer := steering[index]:
            pull *= np.exp(np.einsum("tc,cd->td", steer.log_hope, unmet[steer.clues]))
        bounds = running_sums(pull)
        picks[index] = pick = pick_rows(bounds, rng)
        if steer:
            unmet[steer.clues] *= steer.missed[pick].T
        chosen = pick * np.intp(_BATCH) + deal
        picked = pull.take(chosen)
        weights *= np.divide(bounds[-1], picked, out=np.zeros(_BATCH), where=picked > 0)
        states = transition.moves[0].take(states)
        states[takers.take(pick), deal] = transition.moves[1].take(own.take(chosen))
    alive = (states != DEAD).all(axis=0) & ~unmet.any(axis=0)
    return picks[:, alive], weights[alive]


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
        return draw_paths(((child, running_sums(ways.take(child))) for child, ways in layers), count, rng)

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
        table = np.argmax([cell_table(layout, stage[place]) for place in layout.places], axis=0)
        return [row.tolist() for row in table[: len(layout.bit)]]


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
