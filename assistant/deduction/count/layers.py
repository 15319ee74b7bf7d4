"""Deals a card to each taker in each state and merges the equal results, and the weighted count on that."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget, OutOfBudget
from assistant.deduction.count.hands import (
    DEAD,
    Course,
    Crossing,
    Floats,
    Indexes,
    Picks,
    Transition,
    Unmet,
    crossings_for,
    first_state,
    pick_rows,
    running_sums,
)
from assistant.deduction.search import Grid

Children: TypeAlias = NDArray[np.int32]  # (taker, state): the next state, counted from 1, or DEAD.
_FEW_STATES = 20  # Up to here, plain Python is faster than the calls to NumPy.
_MOST_CELLS = 2_500_000  # States times places in one layer. It bounds the memory.


class Front(NamedTuple):
    """The states between two cards."""

    states: Indexes  # One in each column.
    ways: Floats  # To reach each.
    unmet: Unmet | None = None  # None if no clue spans lots.

    @classmethod
    def first(cls, course: Course) -> "Front":
        # Python's integers take over where 64 bits won't do.
        unmet = np.zeros(1, np.int64 if len(course.spreads) < 63 else object) if course.spreads else None
        return cls(first_state(course.transitions), np.ones(1), unmet)


def advance(transition: Transition, crossing: Crossing | None, front: Front) -> tuple[Children, Front]:
    if crossing is None and len(front.ways) <= _FEW_STATES:
        return _advance_few(transition, front.states, front.ways)
    return _advance_many(transition, crossing, front)


def draw_paths(
    layers: Iterable[tuple[Children, Floats]], count: int, rng: np.random.Generator
) -> list[Picks]:
    """For each step, which taker gets the card in each deal. A layer comes with its running sums."""
    state, picks = np.zeros(count, np.intp), []
    for child, sums in layers:
        picks.append(pick_rows(sums.take(state, axis=1), rng))
        state = child.take(picks[-1] * np.intp(child.shape[1]) + state) - np.intp(1)
    return picks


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


_MOST_STATES = 3000


class _Layer(NamedTuple):
    weights: Floats  # For each taker.
    child: Children
    stands_for: Floats  # For each child, DEAD included: one over the chance that it was kept.


def weigh(
    grid: Grid, weights: Floats, count: int, rng: np.random.Generator, budget: Budget
) -> tuple[float, Picks]:
    """Of a narrowed grid that some deal fits, with `weights` by card and lot. Raises `OutOfBudget`.

    The total of all deals, each weighing the product of its cells, and deals drawn by their weight.
    The total is exact while the states are few, and an unbiased estimate beyond that.
    """
    course = Course.of(grid, budget)
    front, spreads, transitions = Front.first(course), course.spreads, course.transitions
    crossings = crossings_for(spreads, transitions)
    own = [weights[step.card, course.takers(step)] for step in transitions]
    promise = _promise(transitions, own)
    layers = []
    for index, transition in enumerate(transitions):
        budget.spend(150 + count // 10 + front.states.size // 4 * (1 + len(spreads) // 63 * 4))
        child, following = advance(transition, crossings[index], front)
        if not len(following.ways):
            raise OutOfBudget  # Every state that leads to a deal was thinned away.
        ways = np.bincount(child.ravel(), np.outer(own[index], front.ways).ravel())[1:].astype(np.float64)
        front, stands_for = following._replace(ways=ways), np.ones(len(ways))
        if len(ways) > _MOST_STATES:
            child, front, stands_for = _thinned(child, front, promise[index], rng)
        layers.append(_Layer(own[index], child, np.concatenate(([0.0], stands_for))))
    total = float(front.ways.sum())
    for card, lot in course.placed():
        total *= float(weights[card, lot])
    if not total:
        raise OutOfBudget
    return total, course.lots(_draw(layers, count, rng), count)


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
    return draw_paths(zip((layer.child for layer in layers), reversed(sums), strict=True), count, rng)
