"""Every deal as a path through layers of merged states, one layer for each open card."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.count.across import Spread, crossings_for, none_unmet
from assistant.deduction.count.arrays import Floats, Picks, pick_rows, running_sums
from assistant.deduction.count.hands import Transition, first_state
from assistant.deduction.count.layers import Children, Front, advance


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
