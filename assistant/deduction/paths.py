"""Every deal as a path through layers of merged states, one layer for each open card."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget
from assistant.deduction.hands import DEAD, Step

Floats: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]
# Given a step's index, its next states and the ways to each: the states to keep, and their chances.
Thinning: TypeAlias = Callable[[int, Indexes, Floats], tuple[Indexes, Floats] | None]


@dataclass(frozen=True)
class _Layer:
    step: Step
    ways_here: Floats  # For each state before the card.
    child: NDArray[np.int32]  # (taker, state): the next state, counted from 1, or DEAD.
    chance: Floats | None  # With which each next state was kept, if the layer was thinned.


class Paths:
    """A state is one state of each place's automaton. Without thinning, every result is exact."""

    def __init__(self, steps: Sequence[Step], budget: Budget, thin: Thinning | None = None) -> None:
        self._layers: list[_Layer] = []
        states = np.arange(1, len(steps[0].widths) + 1 if steps else 1)[:, None]
        ways = np.ones(1)
        for index, step in enumerate(steps):
            budget.spend(60 + states.size // 8)
            child, states, ways_next = _advance(step, states, ways)
            chance = None
            if thin and (thinned := thin(index, states, ways_next)):
                kept, chance = thinned
                renamed = np.zeros(len(ways_next) + 1, np.int32)
                renamed[kept + 1] = np.arange(1, len(kept) + 1)
                child, states, ways_next = renamed[child], states[:, kept], ways_next[kept] / chance
            self._layers.append(_Layer(step, ways, child, chance))
            ways = ways_next
        self._ends = len(ways)
        self.total = float(ways.sum())

    def count(self) -> int:
        """The number of paths, in integers that never overflow."""
        if self.total < 2**53:
            return int(self.total)
        ways: NDArray[Any] = np.ones(self._ends, np.int64)
        for layer in reversed(self._layers):
            if ways.dtype != object and int(ways.max()) * len(layer.child) >= 2**63:
                ways = ways.astype(object)
            ways = np.concatenate(([0], ways))[layer.child].sum(axis=0)
        return int(ways[0])

    def tallies(self) -> list[Floats]:
        """For each step, the number of paths in which each taker gets the card."""
        return [onward @ layer.ways_here for layer, onward in zip(self._layers, self._onward(), strict=True)]

    def draw(self, count: int, rng: np.random.Generator) -> list[NDArray[np.int8]]:
        """For each step, which taker gets the card on each of `count` random paths."""
        state = np.zeros(count, np.intp)
        picks = []
        for layer, onward in zip(self._layers, self._onward(), strict=True):
            bounds = onward.cumsum(axis=0)
            point = rng.random(count) * bounds[-1].take(state)
            pick = np.zeros(count, np.int8)
            for bound in bounds[:-1]:
                pick += bound.take(state) <= point
            state = layer.child.take(pick * np.intp(bounds.shape[1]) + state) - np.intp(1)
            picks.append(pick)
        return picks

    def _onward(self) -> list[Floats]:
        """For each layer, the ways to finish from each (taker, state)."""
        result = []
        ways = np.ones(self._ends)
        for layer in reversed(self._layers):
            padded = np.zeros(len(ways) + 1)
            padded[1:] = ways if layer.chance is None else ways / layer.chance
            result.append(padded.take(layer.child))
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
    following = skipped.take(parent.take(first), axis=1)
    following[takers.take(taker.take(first)), np.arange(len(first))] = taken.take(first)
    return child, following, np.bincount(target, ways.take(parent))[1:]
