"""One step of the exact count: gives a card to each taker in each state, and merges the equal results."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import OutOfBudget
from assistant.deduction.count.across import Crossing, Unmet
from assistant.deduction.count.arrays import Floats, Indexes
from assistant.deduction.count.hands import DEAD, Transition

Children: TypeAlias = NDArray[np.int32]  # (taker, state): the next state, counted from 1, or DEAD.
_FEW_STATES = 20  # Up to here, plain Python is faster than the calls to NumPy.
_MOST_CELLS = 2_500_000  # States times places in one layer. It bounds the memory.


class Front(NamedTuple):
    """The states between two cards."""

    states: Indexes  # One in each column.
    ways: Floats  # To reach each.
    unmet: Unmet | None = None  # None if no clue spans lots.


def advance(transition: Transition, crossing: Crossing | None, front: Front) -> tuple[Children, Front]:
    if crossing is None and len(front.ways) <= _FEW_STATES:
        return _advance_few(transition, front.states, front.ways)
    return _advance_many(transition, crossing, front)


def _advance_few(transition: Transition, states: Indexes, ways: Floats) -> tuple[Children, Front]:
    skipping, taking = transition.moves.take(states.T, axis=1).tolist()
    numbers: dict[tuple[int, ...], int] = {}
    ways_next = [0.0] * (len(transition.takers) * len(ways) + 1)
    children = []
    for skipped, taken, count in zip(skipping, taking, ways.tolist(), strict=True):
        stuck = skipped.count(DEAD)
        for taker in transition.takers:
            child, own = DEAD, skipped[taker]
            if taken[taker] != DEAD and stuck == (own == DEAD):
                skipped[taker] = taken[taker]
                child = numbers.setdefault(tuple(skipped), len(numbers) + 1)
                skipped[taker] = own
                ways_next[child] += count
            children.append(child)
    return (
        np.array(children, np.int32).reshape(len(ways), -1).T,
        Front(np.array(list(numbers), np.intp).T, np.array(ways_next[1 : len(numbers) + 1])),
    )


def _advance_many(transition: Transition, crossing: Crossing | None, front: Front) -> tuple[Children, Front]:
    states, ways, unmet = front
    skip, take = transition.moves
    takers = np.array(transition.takers)
    own = states.take(takers, axis=0)
    # A taker may have the card unless another place can't do without it.
    must_take = (skip == DEAD).take(states)
    allowed = (take != DEAD).take(own) & (
        must_take.take(takers, axis=0) == must_take.sum(axis=0, dtype=np.int8)
    )
    if crossing and unmet is not None:
        unmet = (unmet | crossing.opened) & ~np.array(crossing.met, unmet.dtype)[:, None]
        allowed &= unmet & crossing.due == 0
    moves = allowed.ravel().nonzero()[0]
    unmet = None if unmet is None else unmet.take(moves)
    taker = moves // len(ways)
    parent = moves - taker * len(ways)
    own = own.take(moves)
    order, is_new = _sort_results(transition, states, parent, own, unmet)
    starts = is_new.nonzero()[0]
    if len(starts) * len(states) > _MOST_CELLS:
        raise OutOfBudget
    child = np.zeros(allowed.shape, np.int32)
    child.put(moves.take(order), is_new.cumsum(dtype=np.int32))
    first = order.take(starts)
    following = skip.take(states).take(parent.take(first), axis=1)
    following[takers.take(taker.take(first)), np.arange(len(first))] = take.take(own.take(first))
    ways = np.add.reduceat(ways.take(parent).take(order), starts)
    return child, Front(following, ways, None if unmet is None else unmet.take(first))


def _sort_results(
    transition: Transition, states: Indexes, parent: Indexes, own: Indexes, unmet: Unmet | None
) -> tuple[Indexes, NDArray[np.bool]]:
    """An order of the moves that puts equal results together, and where each new result starts."""
    is_new = np.empty(len(parent), bool)
    is_new.fill(True)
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
    order = keys.argsort(kind="stable") if unmet is None else np.lexsort((keys, unmet))
    keys = keys.take(order)
    is_new[1:] = keys[1:] != keys[:-1]
    if unmet is not None:
        unmet = unmet.take(order)
        is_new[1:] |= unmet[1:] != unmet[:-1]
    return order, is_new
