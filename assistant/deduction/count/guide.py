"""Guesses how likely each place is to get each card, so that sampled deals come out nearly uniform.

Each place is filled on its own, with a weight on each card for how little the other places want it.
Belief propagation tunes the weights. A poor guess makes an estimate slower, never biased.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget
from assistant.deduction.count.arrays import Floats, Indexes
from assistant.deduction.count.hands import DEAD, Transition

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
