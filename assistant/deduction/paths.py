"""Every deal as a path through layers of merged states, one layer for each open card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.arrays import Floats, Indexes, Picks, pick_rows, running_sums
from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.hands import DEAD, Step, first_state

_MOST_CELLS = 2_500_000  # States times places in one layer. It bounds the memory.


@dataclass(frozen=True)
class _Layer:
    ways_here: Floats  # For each state before the card.
    child: NDArray[np.int32]  # (taker, state): the next state, counted from 1, or DEAD.


class Paths:
    """The exact count. A state here is one state of each place's automaton."""

    def __init__(self, steps: Sequence[Step], budget: Budget) -> None:
        """Raises `OutOfBudget`, and does so early when the layers grow too fast to be finished."""
        self._layers: list[_Layer] = []
        states, ways = first_state(steps), np.ones(1)
        for index, step in enumerate(steps):
            cost = 100 + states.size // 8
            if cost * max(1, (len(steps) - index) // 3) > budget.left:
                raise OutOfBudget
            budget.spend(cost)
            child, states, ways_next = _advance(step, states, ways)
            self._layers.append(_Layer(ways, child))
            ways = ways_next
        self._ends = len(ways)
        self._total = float(ways.sum())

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
            (onward * layer.ways_here).sum(axis=1) / self._total
            for layer, onward in zip(self._layers, self._ways_onward, strict=True)
        ]

    def draw(self, count: int, rng: np.random.Generator) -> list[Picks]:
        """For each step, which taker gets the card in each of `count` uniform deals."""
        state = np.zeros(count, np.intp)
        picks = []
        for layer, onward in zip(self._layers, self._ways_onward, strict=True):
            pick = pick_rows(running_sums(onward).take(state, axis=1), rng)
            state = layer.child.take(pick * np.intp(onward.shape[1]) + state) - np.intp(1)
            picks.append(pick)
        return picks

    @cached_property
    def _ways_onward(self) -> list[Floats]:
        """For each layer, the ways to finish the deal from each (taker, state)."""
        result = []
        ways = np.ones(self._ends)
        for layer in reversed(self._layers):
            result.append(np.concatenate(([0.0], ways)).take(layer.child))
            ways = result[-1].sum(axis=0)
        return result[::-1]


def _advance(step: Step, states: Indexes, ways: Floats) -> tuple[NDArray[np.int32], Indexes, Floats]:
    """Give the card to each taker in each state, and merge the equal results."""
    takers = np.array(step.takers)
    skipped = step.moves[0].take(states)
    taken = step.moves[1].take(states[takers])
    stuck = skipped == DEAD
    allowed = (taken != DEAD) & (stuck[takers] == stuck.sum(axis=0, dtype=np.int8))
    taker, parent = allowed.nonzero()
    taken = taken[allowed]
    if math.prod(step.widths) < 2**63:
        digits = [0]
        unit = 1
        for width in step.widths:
            digits += range(0, unit * width, unit)
            unit *= width
        value = np.array(digits, np.int64)
        own = value.take(skipped)
        keys = (own.sum(axis=0) - own[takers])[allowed] + value.take(taken)
    else:
        # Among so many possible states, few would be equal.
        keys = np.arange(len(taken))
    order = keys.argsort(kind="stable")
    keys = keys.take(order)
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    target = np.empty(len(keys), np.int32)
    target[order] = is_new.cumsum()
    child = np.zeros(allowed.shape, np.int32)
    child[allowed] = target
    first = order[is_new]
    if len(first) * len(states) > _MOST_CELLS:
        raise OutOfBudget
    following = skipped.take(parent.take(first), axis=1)
    following[takers.take(taker.take(first)), np.arange(len(first))] = taken.take(first)
    return child, following, np.bincount(target, ways.take(parent))[1:].astype(np.float64)
