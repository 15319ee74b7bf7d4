"""One step of the exact count: gives a card to each taker in each state, and merges the equal results."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import OutOfBudget
from assistant.deduction.count.arrays import Floats, Indexes
from assistant.deduction.count.hands import DEAD, Transition

Children: TypeAlias = NDArray[np.int32]  # (taker, state): the next state, counted from 1, or DEAD.
_FEW_STATES = 20  # Up to here, plain Python is faster than the calls to NumPy.
_MOST_CELLS = 2_500_000  # States times places in one layer. It bounds the memory.


def advance(transition: Transition, states: Indexes, ways: Floats) -> tuple[Children, Indexes, Floats]:
    """The children, the next states (one in each column) and the ways to reach each of those."""
    return (_advance_few if len(ways) <= _FEW_STATES else _advance_many)(transition, states, ways)


def _advance_few(transition: Transition, states: Indexes, ways: Floats) -> tuple[Children, Indexes, Floats]:
    skipping, taking = transition.moves.take(states.T, axis=1).tolist()
    numbers: dict[tuple[int, ...], int] = {}
    ways_next = [0.0] * (len(transition.takers) * len(ways) + 1)
    children = []
    for skipped, taken, count in zip(skipping, taking, ways.tolist(), strict=True):
        for taker in transition.takers:
            state = skipped[:]
            state[taker] = taken[taker]
            child = DEAD if DEAD in state else numbers.setdefault(tuple(state), len(numbers) + 1)
            ways_next[child] += count
            children.append(child)
    return (
        np.array(children, np.int32).reshape(len(ways), -1).T,
        np.array(list(numbers), np.intp).T,
        np.array(ways_next[1 : len(numbers) + 1]),
    )


def _advance_many(transition: Transition, states: Indexes, ways: Floats) -> tuple[Children, Indexes, Floats]:
    skip, take = transition.moves
    takers = np.array(transition.takers)
    own = states[takers]
    # A taker may have the card unless another place can't do without it.
    must_take = (skip == DEAD).take(states)
    allowed = (take != DEAD).take(own) & (must_take[takers] == must_take.sum(axis=0, dtype=np.int8))
    moves = np.flatnonzero(allowed)
    taker = moves // len(ways)
    parent = moves - taker * len(ways)
    own = own.take(moves)
    order, is_new = _sort_results(transition, states, parent, own)
    starts = np.flatnonzero(is_new)
    if len(starts) * len(states) > _MOST_CELLS:
        raise OutOfBudget
    child = np.zeros(allowed.shape, np.int32)
    child.put(moves.take(order), is_new.cumsum(dtype=np.int32))
    first = order.take(starts)
    following = skip.take(states).take(parent.take(first), axis=1)
    following[takers.take(taker.take(first)), np.arange(len(first))] = take.take(own.take(first))
    return child, following, np.add.reduceat(ways.take(parent).take(order), starts)


def _sort_results(
    transition: Transition, states: Indexes, parent: Indexes, own: Indexes
) -> tuple[Indexes, NDArray[np.bool]]:
    """An order of the moves that puts equal results together, and where each new result starts."""
    is_new = np.ones(len(parent), bool)
    if math.prod(transition.widths) >= 2**63:
        # No integer can name such a state, and among so many few would be equal.
        return np.arange(len(parent)), is_new
    digits = [0]
    unit = 1
    for width in transition.widths:
        digits += range(0, unit * width, unit)
        unit *= width
    skipped, taken = np.array(digits, np.int64).take(transition.moves)
    keys = skipped.take(states).sum(axis=0).take(parent)
    keys += (taken - skipped).take(own)
    order = keys.argsort(kind="stable")
    keys = keys.take(order)
    is_new[1:] = keys[1:] != keys[:-1]
    return order, is_new
