"""The clues that span lots, which no one lot's automaton can follow. A state keeps those unmet as bits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from assistant.deduction.budget import Budget
from assistant.deduction.count.hands import Transition, Vacancy
from assistant.deduction.lots import CardSet
from assistant.deduction.search.grid import Grid

Spread: TypeAlias = list[CardSet]  # For each vacancy, the cards that would meet the clue there.
Unmet: TypeAlias = NDArray[Any]  # A set of clues for each state.


@dataclass(frozen=True)
class Crossing:
    """What one card does to the clues."""

    opened: int  # The clues of which it is the first card,
    due: int  # and the last.
    met: list[int]  # For each taker, the clues that are met if it gets the card.


def spreads_of(grid: Grid, vacancies: Sequence[Vacancy], budget: Budget) -> list[Spread]:
    """Of a grid that has been narrowed. A clue that follows from another is left out."""
    needed: list[int] = []
    own = [cards << slot * grid.layout.width for slot, clues in enumerate(grid.one_of) for cards in clues]
    for cells in sorted(grid.any_of, key=int.bit_count):
        budget.spend(5 + (len(needed) + len(own)) // 10)
        if all(other & ~cells for other in (*own, *needed)):
            needed.append(cells)
    by_lot = map(grid.layout.by_lot, needed)
    return [[cards[vacancy.place] for vacancy in vacancies] for cards in by_lot]


def cards_of(spread: Spread) -> CardSet:
    cards = 0
    for own in spread:
        cards |= own
    return cards


def crossings_for(spreads: Sequence[Spread], transitions: Sequence[Transition]) -> list[Crossing]:
    """One for each transition."""
    crossings, dealt, named = [], 0, [cards_of(spread) for spread in spreads]
    for transition in transitions:
        card = 1 << transition.card
        opened = due = 0
        met = [0] * len(transition.takers)
        for index, cards in enumerate(named):
            if cards & card:
                opened |= (not cards & dealt) << index
                due |= (not cards & ~dealt & ~card) << index
                for number, taker in enumerate(transition.takers):
                    met[number] |= bool(spreads[index][taker] & card) << index
        dealt |= card
        crossings.append(Crossing(opened, due, met))
    return crossings


def none_unmet(spreads: Sequence[Spread]) -> Unmet:
    """For one state. Python's integers take over where 64 bits won't do."""
    return np.zeros(1, np.int64 if len(spreads) < 63 else object)
