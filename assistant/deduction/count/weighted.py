"""Counts and draws deals in which each cell has a weight, in a bounded number of states."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.count.across import crossings_for, none_unmet, spreads_of
from assistant.deduction.count.arrays import Floats, Picks, pick_rows, running_sums
from assistant.deduction.count.hands import DEAD, Transition, first_state, transitions_for, vacancies_of
from assistant.deduction.count.layers import Children, Front, advance
from assistant.deduction.count.orders import counting_order
from assistant.deduction.lots import singles
from assistant.deduction.search.grid import Grid

_MOST_STATES = 3000


class Weighed(NamedTuple):
    total: float  # Of all deals that fit, each weighing the product of its cells.
    lots: Picks  # (card, deal), drawn in proportion to their weight.


class _Layer(NamedTuple):
    weights: Floats  # For each taker.
    child: Children
    stands_for: Floats  # For each child, DEAD included: one over the chance that it was kept.


def weigh(grid: Grid, weights: Floats, count: int, rng: np.random.Generator, budget: Budget) -> Weighed:
    """Of a narrowed grid that some deal fits, with `weights` by card and lot. Raises `OutOfBudget`.

    The total is exact while the states are few, and an unbiased estimate beyond that.
    """
    vacancies = vacancies_of(grid)
    spreads = spreads_of(grid, vacancies, budget)
    transitions = transitions_for(vacancies, counting_order(vacancies, spreads, budget), budget)
    crossings = crossings_for(spreads, transitions) if spreads else None
    takers = [np.array([vacancies[taker].place for taker in step.takers], np.int8) for step in transitions]
    own = [weights[step.card, lots] for step, lots in zip(transitions, takers, strict=True)]
    promise = _promise(transitions, own)
    front = Front(first_state(transitions), np.ones(1), none_unmet(spreads) if spreads else None)
    layers = []
    for index, transition in enumerate(transitions):
        budget.spend(150 + count // 10 + front.states.size // 4 * (1 + len(spreads) // 63 * 4))
        child, following = advance(transition, crossings[index] if crossings else None, front)
        if not len(following.ways):
            raise OutOfBudget  # Every state that leads to a deal was thinned away.
        ways = np.bincount(child.ravel(), np.outer(own[index], front.ways).ravel())[1:].astype(np.float64)
        front, stands_for = following._replace(ways=ways), np.ones(len(ways))
        if len(ways) > _MOST_STATES:
            child, front, stands_for = _thinned(child, front, promise[index], rng)
        layers.append(_Layer(own[index], child, np.concatenate(([0.0], stands_for))))
    total = float(front.ways.sum())
    lots = np.zeros((grid.layout.width, count), np.int8)
    for lot, cards in enumerate(grid.by_lot(grid.may)):
        for card in singles(cards & grid.placed):
            lots[card.bit_length() - 1] = lot
            total *= float(weights[card.bit_length() - 1, lot])
    if not total:
        raise OutOfBudget
    for transition, lots_of, picks in zip(transitions, takers, _draw(layers, count, rng), strict=True):
        lots[transition.card] = lots_of.take(picks)
    return Weighed(total, lots)


def _promise(transitions: Sequence[Transition], weights: Sequence[Floats]) -> list[Floats]:
    """After each step, the weighted ways to fill a place from each of its states, if it were alone."""
    ways = np.ones(1 + sum(transitions[-1].widths) if transitions else 1)
    ways[DEAD] = 0
    result = []
    for index in reversed(range(len(transitions))):
        result.append(ways)
        transition = transitions[index]
        share = np.zeros(len(transition.widths))
        share[transition.takers] = weights[index] / weights[index].sum()
        widths = transitions[index - 1].widths if index else [1] * len(share)
        share = np.repeat([0.0, *share], [1, *widths])
        skipping, taking = ways[transition.moves]
        ways = skipping * (1 - share / 2) + taking * share / 2
    return result[::-1]


def _thinned(
    child: Children, front: Front, promise: Floats, rng: np.random.Generator
) -> tuple[Children, Front, Floats]:
    """Keeps the weightiest states, and a random few that stand for the others."""
    worth = front.ways * promise.take(front.states).prod(axis=0)
    if not worth.any():
        raise OutOfBudget
    chance = worth / worth.sum()
    for _ in range(4):
        chance = np.minimum(chance * (_MOST_STATES / chance.sum()), 1)
    is_kept = np.diff(np.floor(chance.cumsum() + rng.random()), prepend=0) > 0
    kept = np.flatnonzero(is_kept)
    numbers = np.zeros(len(chance) + 1, np.int32)
    numbers[kept + 1] = np.arange(1, len(kept) + 1)
    stands_for = 1 / chance[kept]
    unmet = None if front.unmet is None else front.unmet[kept]
    return numbers.take(child), Front(front.states[:, kept], front.ways[kept] * stands_for, unmet), stands_for


def _draw(layers: Sequence[_Layer], count: int, rng: np.random.Generator) -> list[Picks]:
    """For each step, which taker gets the card in each deal."""
    sums: list[Floats] = []
    for layer in reversed(layers):
        onward = layer.stands_for * (np.concatenate(([0.0], sums[-1][-1])) if sums else 1)
        sums.append(running_sums(onward.take(layer.child) * layer.weights[:, None]))
    state = np.zeros(count, np.intp)
    picks = []
    for layer, bounds in zip(layers, reversed(sums), strict=True):
        picks.append(pick_rows(bounds.take(state, axis=1), rng))
        state = layer.child[picks[-1], state] - np.intp(1)
    return picks
